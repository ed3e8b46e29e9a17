//! Slow work, which is done off the async workers and a little at a time.

use crate::game::{DealRequest, Game, World};
use crate::share::{self, FairPool, Resource};
use anyhow::{Context, anyhow};

/// What a player is told after a panic.
pub const WENT_WRONG: &str = "something went wrong in the arcade, and has been logged";

/// Runs a few jobs at once on tokio's blocking threads, and charges each to its client. The rest wait their turn.
pub struct BlockingPool {
    places: FairPool,
}

impl BlockingPool {
    fn new(name: &'static str, max_jobs: u32) -> Self {
        Self {
            places: FairPool::new(name, max_jobs, &[Resource::PoolTime]),
        }
    }

    /// Fails if `work` panics.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let place = self.places.acquire().await?;
        let work = share::timed(Resource::PoolTime, move |(): &()| work());
        let working = tokio::task::spawn_blocking(move || {
            // The job keeps the place, since it goes on even if nobody waits for it any more.
            let _place = place;
            work(&())
        });
        working.await.ok().context(WENT_WRONG)
    }

    /// Counts `work`, which has threads of its own, as one of this pool's jobs.
    pub async fn run_async<T>(
        &self,
        work: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<T> {
        let _place = self.places.acquire().await?;
        work.await
    }
}

/// A pool for each kind of work, so that none waits behind another kind. Those that clients wait for have two places,
/// so that no one client fills them.
pub struct Workers {
    /// Dealing and restoring the worlds that a player is waiting for.
    pub deals: BlockingPool,
    /// Making the output of text commands.
    pub short_answers: BlockingPool,
    pub long_answers: BlockingPool,
    /// Opening replays.
    pub films: BlockingPool,
    /// Filming a run whose replay somebody is waiting for.
    pub filming: BlockingPool,
    /// Filming ahead, dealing ahead, and writing the metrics file.
    pub background: BlockingPool,
}

impl Default for Workers {
    fn default() -> Self {
        Self {
            deals: BlockingPool::new("deals", 2),
            short_answers: BlockingPool::new("short answers", 2),
            long_answers: BlockingPool::new("long answers", 2),
            films: BlockingPool::new("films", 2),
            filming: BlockingPool::new("filming", 2),
            background: BlockingPool::new("background", 1),
        }
    }
}

impl Workers {
    pub async fn deal(
        &self,
        game: &'static dyn Game,
        request: DealRequest,
    ) -> anyhow::Result<Box<dyn World>> {
        let dealt = self.deals.run(move || game.deal(&request)).await?;
        dealt.map_err(|why| anyhow!(why))
    }
}
