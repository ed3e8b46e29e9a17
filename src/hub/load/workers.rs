//! Slow work, which is done off the async workers and a little at a time.

use crate::game::{DealRequest, Game, World};
use anyhow::{Context, anyhow};
use std::sync::Arc;
use tokio::sync::Semaphore;

/// What a player is told after a panic.
pub const WENT_WRONG: &str = "something went wrong in the arcade, and has been logged";

/// Runs a few jobs at once on tokio's blocking threads. The rest wait their turn.
pub struct BlockingPool {
    permits: Arc<Semaphore>,
}

impl BlockingPool {
    fn new(max_jobs: usize) -> Self {
        Self {
            permits: Arc::new(Semaphore::new(max_jobs)),
        }
    }

    /// Fails if `work` panics.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let permit = self.permits.clone().acquire_owned().await?;
        let working = tokio::task::spawn_blocking(move || {
            // The job keeps the permit, since it goes on even if nobody waits for it any more.
            let _permit = permit;
            work()
        });
        working.await.ok().context(WENT_WRONG)
    }

    /// Counts `work`, which has threads of its own, as one of this pool's jobs.
    pub async fn run_async<T>(
        &self,
        work: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<T> {
        let _permit = self.permits.acquire().await?;
        work.await
    }
}

/// A pool for each kind of work, so that none waits behind another kind.
pub struct Workers {
    /// Dealing and restoring the worlds that a player is waiting for.
    pub deals: BlockingPool,
    /// Making the output of text commands.
    pub short_answers: BlockingPool,
    pub long_answers: BlockingPool,
    /// Opening replays.
    pub films: BlockingPool,
    /// Filming, dealing ahead, and writing the metrics file.
    pub background: BlockingPool,
}

impl Default for Workers {
    fn default() -> Self {
        Self {
            deals: BlockingPool::new(2),
            short_answers: BlockingPool::new(2),
            long_answers: BlockingPool::new(1),
            films: BlockingPool::new(1),
            background: BlockingPool::new(1),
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
