//! Seeds, and new worlds. A few worlds of each level are dealt ahead, so that a player seldom waits for one.

use crate::game::{
    DealRequest, Game, GameSpec, Level, RoundId, SecretSeed, Seed, Twist, Variant, World,
};
use crate::hub::load::Workers;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use tokio::sync::Notify;

const WORLDS_IN_STOCK: usize = 3;
/// Seeds are short enough to pass on, exact in any JSON reader, and too many to search during a run.
const SEED_COUNT: Seed = 1_000_000_000_000;

pub fn random_seed() -> Seed {
    rand::random_range(0..SEED_COUNT)
}

fn round_name(round: RoundId) -> String {
    match round.day() {
        Some(day) => day.to_string(),
        None => format!("{}.{}", round.series.0, round.number),
    }
}

type SeededWorld = (SecretSeed, Box<dyn World>);
/// The names of a game and of one of its levels.
type LevelKey = (&'static str, &'static str);

pub struct WorldDealer {
    daily_secret: Vec<u8>,
    /// Worlds for one player with the default hero. A level has an entry once it has been asked for.
    stock: Mutex<HashMap<LevelKey, Vec<SeededWorld>>>,
    stock_taken: Notify,
}

impl WorldDealer {
    pub fn new(daily_secret: Vec<u8>) -> Self {
        Self {
            daily_secret,
            stock: Mutex::default(),
            stock_taken: Notify::new(),
        }
    }

    /// Nobody can work it out without the database's secret.
    pub fn round_seed(&self, spec: &GameSpec, level: &str, round: RoundId) -> SecretSeed {
        let name = round_name(round);
        // An upgrade at midday opens a new board for the new edition, so the morning's deal must tell nothing of it.
        let edition = match spec.edition_of(level) {
            1 => String::new(),
            later => format!("{later}/"),
        };
        SecretSeed::from(self.seed_named(&format!("{}/{name}/{edition}", spec.name)))
    }

    /// They are public, so they come from a hash of their own, and rule out no seed of the deal.
    /// Only a daily has any: a cup deals the level that its organiser named.
    pub fn round_twists(&self, game: &dyn Game, round: RoundId) -> Vec<Twist> {
        if round.day().is_none() {
            return Vec::new();
        }
        let name = format!("twists/{}/{}/", game.spec().name, round_name(round));
        game.daily_twists(self.seed_named(&name))
    }

    fn seed_named(&self, name: &str) -> Seed {
        let hash = Sha256::new()
            .chain_update(name)
            .chain_update(&self.daily_secret)
            .finalize();
        let first_bytes = hash.first_chunk().expect("a hash is longer than a seed");
        Seed::from_le_bytes(*first_bytes) % SEED_COUNT
    }

    /// A world that nobody has seen. `party` has each player's hero, or "" for the default.
    pub async fn deal_fresh(
        &self,
        workers: &Workers,
        game: &'static dyn Game,
        level: &'static Level,
        party: Vec<&'static str>,
        variant: Variant,
    ) -> anyhow::Result<SeededWorld> {
        let can_be_in_stock = variant == level.first_variant()
            && party.len() == 1
            && level.hero(party[0]) == level.hero("");
        if can_be_in_stock {
            let key = (game.spec().name, level.name);
            let stocked = self.stock.lock().entry(key).or_default().pop();
            self.stock_taken.notify_one();
            if let Some(stocked) = stocked {
                return Ok(stocked);
            }
        }
        let seed = random_seed();
        let request = DealRequest {
            party,
            variant,
            ..DealRequest::solo(level, seed)
        };
        let world = workers.deal(game, request).await?;
        Ok((seed.into(), world))
    }

    /// Waits until a level has been asked for, and fills its stock. A level that nobody plays costs nothing.
    pub async fn restock(&self, workers: &Workers, games: &[&'static dyn Game]) {
        self.stock_taken.notified().await;
        for &game in games {
            for level in game.spec().levels {
                self.restock_level(workers, game, level).await;
            }
        }
    }

    async fn restock_level(
        &self,
        workers: &Workers,
        game: &'static dyn Game,
        level: &'static Level,
    ) {
        let game_name = game.spec().name;
        let key = (game_name, level.name);
        while self.is_short_of(key) {
            let seed = random_seed();
            let dealing = workers
                .background
                .run(move || game.deal(&DealRequest::solo(level, seed)));
            let Ok(Ok(world)) = dealing.await else {
                tracing::error!(
                    "a deal of {game_name} {} failed, with the seed {seed}",
                    level.name
                );
                return;
            };
            self.stock
                .lock()
                .entry(key)
                .or_default()
                .push((seed.into(), world));
        }
    }

    fn is_short_of(&self, key: LevelKey) -> bool {
        let stock = self.stock.lock();
        stock
            .get(&key)
            .is_some_and(|worlds| worlds.len() < WORLDS_IN_STOCK)
    }
}
