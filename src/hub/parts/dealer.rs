//! Slow work off the async workers, and a few worlds of each level kept ready.

use crate::calendar::Day;
use crate::game::{DealRequest, Game, GameSpec, Level, Seed, World};
use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::{Notify, Semaphore};

pub const WENT_WRONG: &str = "something went wrong in the arcade, and has been logged";
const STOCK: usize = 3;
/// Short enough to pass on, exact in any JSON reader, and too many to search during a run.
const SEEDS: Seed = 1_000_000_000_000;

/// Work that takes its turn on a few threads.
pub struct BlockingPool(Arc<Semaphore>);

impl BlockingPool {
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let turn = self.0.clone().acquire_owned().await?;
        let working = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        working.await.ok().context(WENT_WRONG)
    }

    /// Waits for `work`, which has threads of its own, in a turn of this lane.
    pub async fn wait<T>(
        &self,
        work: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<T> {
        let _turn = self.0.acquire().await?;
        work.await
    }
}

/// Each kind of work has a lane, so that none waits behind another kind.
pub struct Workers {
    pub deals: BlockingPool,
    pub short_answers: BlockingPool,
    pub long_answers: BlockingPool,
    pub films: BlockingPool,
    /// What nobody is waiting for.
    pub background: BlockingPool,
}

impl Default for Workers {
    fn default() -> Self {
        let [deals, short_answers, long_answers, films, background] =
            [2, 2, 1, 1, 1].map(|threads| BlockingPool(Arc::new(Semaphore::new(threads))));
        Self {
            deals,
            short_answers,
            long_answers,
            films,
            background,
        }
    }
}

impl Workers {
    pub async fn deal(
        &self,
        game: &'static dyn Game,
        order: DealRequest,
    ) -> anyhow::Result<Box<dyn World>> {
        self.deals
            .run(move || game.deal(&order))
            .await?
            .map_err(|why| anyhow!(why))
    }
}

pub fn random_seed() -> Seed {
    rand::random_range(0..SEEDS)
}

type Dealt = (Seed, Box<dyn World>);

pub struct Dealer {
    daily_secret: Vec<u8>,
    /// By game and level: for one player, with the default hero.
    stock: Mutex<HashMap<(&'static str, &'static str), Vec<Dealt>>>,
    taken: Notify,
}

impl Dealer {
    pub fn new(daily_secret: Vec<u8>) -> Self {
        Self {
            daily_secret,
            stock: Mutex::default(),
            taken: Notify::new(),
        }
    }

    /// Nobody can work it out without the database's secret.
    pub fn daily_seed(&self, about: &GameSpec, day: Day) -> Seed {
        // Another edition's deal must tell nothing of this one, for which an upgrade at midday opens a new board.
        let edition = if about.daily_edition > 1 {
            format!("{}/", about.daily_edition)
        } else {
            String::new()
        };
        let hash = Sha256::new()
            .chain_update(format!("{}/{day}/{edition}", about.name))
            .chain_update(&self.daily_secret);
        hash.finalize()
            .first_chunk()
            .map_or(0, |&bytes| Seed::from_le_bytes(bytes))
            % SEEDS
    }

    /// A world that nobody has seen.
    pub async fn deal_fresh(
        &self,
        workers: &Workers,
        game: &'static dyn Game,
        level: &'static Level,
        party: Vec<&'static str>,
    ) -> anyhow::Result<Dealt> {
        if matches!(party[..], [hero] if level.hero(hero) == level.hero("")) {
            let stocked = self
                .stock
                .lock()
                .entry((game.about().name, level.name))
                .or_default()
                .pop();
            self.taken.notify_one();
            if let Some(dealt) = stocked {
                return Ok(dealt);
            }
        }
        let seed = random_seed();
        Ok((
            seed,
            workers
                .deal(
                    game,
                    DealRequest {
                        party,
                        ..DealRequest::solo(level, seed)
                    },
                )
                .await?,
        ))
    }

    /// Waits until a level has been asked for, and fills its stock. A level that nobody plays costs nothing.
    pub async fn restock(&self, workers: &Workers, games: &[&'static dyn Game]) {
        self.taken.notified().await;
        for &game in games {
            for level in game.about().levels {
                let shelf = (game.about().name, level.name);
                while self
                    .stock
                    .lock()
                    .get(&shelf)
                    .is_some_and(|stock| stock.len() < STOCK)
                {
                    let seed = random_seed();
                    let Ok(Ok(world)) = workers
                        .background
                        .run(move || game.deal(&DealRequest::solo(level, seed)))
                        .await
                    else {
                        tracing::error!(
                            "a deal of {} {} failed, with the seed {seed}",
                            shelf.0,
                            shelf.1
                        );
                        break;
                    };
                    self.stock
                        .lock()
                        .entry(shelf)
                        .or_default()
                        .push((seed, world));
                }
            }
        }
    }
}
