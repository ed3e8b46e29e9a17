//! Slow work, which is done off the async workers and a little at a time.

use crate::game::{DealRequest, Game, World};
use crate::share::{self, FairPool, Resource};
use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use std::panic::resume_unwind;
use std::thread;

/// What a player is told after a panic.
pub const WENT_WRONG: &str = "something went wrong in the arcade, and has been logged";

/// How far below the arcade's other threads a background job runs, in the steps of `nice`.
#[cfg(target_os = "linux")]
const BACKGROUND_NICENESS: i32 = 19;

/// Runs `work` on a thread of its own, which gives way to all others. A thread of tokio's will not do, since it could
/// not take its priority back. If the system refuses the thread or the priority, the work is done all the same.
fn at_low_priority<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // A thread that fails to start drops its closure. So the work stays here, for either thread to take.
    let waiting = Mutex::new(Some(work));
    let take_and_run = || {
        let work = waiting.lock().take().expect("only one thread takes it");
        work()
    };
    let lower_and_run = || {
        // On other systems this would lower the whole process.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(BACKGROUND_NICENESS);
        take_and_run()
    };
    thread::scope(|scope| {
        let Ok(thread) = thread::Builder::new().spawn_scoped(scope, lower_and_run) else {
            return take_and_run();
        };
        thread.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// Runs a few jobs at once on tokio's blocking threads, and charges each to its client. The rest wait their turn.
pub struct BlockingPool {
    places: FairPool,
    /// No client waits for its jobs, so they should keep no key waiting.
    gives_way: bool,
}

impl BlockingPool {
    fn new(name: &'static str, max_jobs: u32) -> Self {
        Self {
            places: FairPool::new(name, max_jobs, &[Resource::PoolTime]),
            gives_way: false,
        }
    }

    fn giving_way(self) -> Self {
        Self {
            gives_way: true,
            ..self
        }
    }

    /// Fails if `work` panics.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let place = self.places.acquire().await?;
        let work = share::timed(Resource::PoolTime, move |(): &()| work());
        let gives_way = self.gives_way;
        let working = tokio::task::spawn_blocking(move || {
            // The job keeps the place, since it goes on even if nobody waits for it any more.
            let _place = place;
            if gives_way {
                at_low_priority(|| work(&()))
            } else {
                work(&())
            }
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
    /// Making the output of text commands, and the metrics file.
    pub short_answers: BlockingPool,
    pub long_answers: BlockingPool,
    /// Opening replays.
    pub films: BlockingPool,
    /// Filming a run whose replay somebody is waiting for.
    pub filming: BlockingPool,
    /// Filming ahead and dealing ahead.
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
            background: BlockingPool::new("background", 1).giving_way(),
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn niceness() -> i32 {
        rustix::process::getpriority_process(None).unwrap()
    }

    #[tokio::test]
    async fn only_background_jobs_run_at_a_low_priority() {
        let workers = Workers::default();
        let usual = niceness();
        assert_eq!(workers.background.run(niceness).await.unwrap(), 19);
        assert_eq!(workers.filming.run(niceness).await.unwrap(), usual);
        assert_eq!(niceness(), usual);
    }

    #[tokio::test]
    async fn a_background_job_that_panics_fails_alone() {
        let workers = Workers::default();
        let failed = workers.background.run(|| panic!("a broken game")).await;
        assert_eq!(failed.unwrap_err().to_string(), WENT_WRONG);
        assert_eq!(workers.background.run(|| 1).await.unwrap(), 1);
    }
}
