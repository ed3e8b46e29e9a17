//! Deals worlds off the async workers, and keeps a few of each level ready.

use super::Hub;
use crate::calendar::Day;
use crate::game::{Game, Level, Order, Seed, World};
use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::{Notify, Semaphore};

const STOCK: usize = 3;
/// Slow work that somebody is waiting for runs on at most this many threads.
const WORKERS: usize = 2;
/// Short enough to pass on, exact in any JSON reader, and too many to search during a run.
const SEEDS: Seed = 1_000_000_000_000;

type Dealt = (Seed, Box<dyn World>);

pub(super) struct Dealer {
    /// By game and level.
    stock: Mutex<HashMap<(&'static str, &'static str), Vec<Dealt>>>,
    taken: Notify,
    workers: Arc<Semaphore>,
    /// Replays have a thread of their own, so that no player waits behind them.
    projection: Arc<Semaphore>,
}

impl Default for Dealer {
    fn default() -> Self {
        Self {
            stock: Mutex::default(),
            taken: Notify::new(),
            workers: Arc::new(Semaphore::new(WORKERS)),
            projection: Arc::new(Semaphore::new(1)),
        }
    }
}

async fn in_turn<T: Send + 'static>(
    turns: &Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> anyhow::Result<T> {
    let turn = turns.clone().acquire_owned().await?;
    let working = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    working.await.ok().context("something went wrong in the arcade, and has been logged")
}

impl Hub {
    pub fn random_seed() -> Seed {
        rand::random_range(0..SEEDS)
    }

    /// Nobody can work it out without the database's secret.
    pub(super) fn daily_seed(&self, game: &dyn Game, day: Day) -> Seed {
        let hash = Sha256::new()
            .chain_update(format!("{}/{day}/", game.about().name))
            .chain_update(&self.daily_secret);
        hash.finalize().first_chunk().map_or(0, |&bytes| Seed::from_le_bytes(bytes)) % SEEDS
    }

    /// Does slow `work` on another thread, in its turn.
    pub async fn off_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        in_turn(&self.dealer.workers, work).await
    }

    /// Like [`Hub::off_thread`], for work on replays.
    pub async fn in_projection_room<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        in_turn(&self.dealer.projection, work).await
    }

    pub async fn deal(&self, game: &'static dyn Game, order: Order) -> anyhow::Result<Box<dyn World>> {
        self.off_thread(move || game.deal(&order)).await?.map_err(|why| anyhow!(why))
    }

    /// A world that nobody has seen.
    pub(super) async fn deal_fresh(
        &self,
        game: &'static dyn Game,
        level: &'static Level,
        heroes: usize,
    ) -> anyhow::Result<Dealt> {
        if heroes == 1 {
            let stocked =
                self.dealer.stock.lock().get_mut(&(game.about().name, level.name)).and_then(Vec::pop);
            self.dealer.taken.notify_one();
            if let Some(dealt) = stocked {
                return Ok(dealt);
            }
        }
        let seed = Self::random_seed();
        Ok((seed, self.deal(game, Order { party: vec![""; heroes], ..Order::solo(level, seed) }).await?))
    }

    pub(super) async fn keep_stocked(self: Arc<Self>) {
        let levels: Vec<_> = self
            .games
            .iter()
            .flat_map(|&game| game.about().levels.iter().map(move |level| (game, level)))
            .collect();
        loop {
            for depth in 0..STOCK {
                for &(game, level) in &levels {
                    let shelf = (game.about().name, level.name);
                    if self.dealer.stock.lock().get(&shelf).map_or(0, Vec::len) > depth {
                        continue;
                    }
                    let seed = Self::random_seed();
                    match tokio::task::spawn_blocking(move || game.deal(&Order::solo(level, seed))).await {
                        Ok(Ok(world)) => {
                            self.dealer.stock.lock().entry(shelf).or_default().push((seed, world))
                        }
                        _ => tracing::error!(game = shelf.0, level = shelf.1, seed, "a deal failed"),
                    }
                }
            }
            self.dealer.taken.notified().await;
        }
    }
}
