//! The hub's side of rounds: dealing one, knowing which are open, and who has had their try.

use crate::calendar::Day;
use crate::competition::{CUP_GRACE, Round, Series, Window};
use crate::game::{DAILY, Game, GameSpec, RoundId, RunSpec, SecretSeed, Twist};
use crate::hub::{Hub, User};
use crate::store::{Cup, Db};
use anyhow::{Context, ensure};
use parking_lot::RwLock;
use std::collections::HashMap;

/// The windows of the rounds that have not closed for good, by game. It is a copy of their rows, for those who
/// cannot wait for the database: a run as it ends, and a screen as it is drawn.
#[derive(Default)]
pub struct RoundWindows {
    by_round: RwLock<HashMap<RoundId, HashMap<String, Window>>>,
}

impl RoundWindows {
    /// Once the hub is open, call it only in the writer, so that an older copy cannot overtake a newer one.
    pub(in crate::hub) fn reload(&self, db: &Db) -> anyhow::Result<()> {
        let mut by_round: HashMap<_, HashMap<_, _>> = HashMap::new();
        for round in db.unclosed_rounds()? {
            by_round
                .entry(round.id)
                .or_default()
                .insert(round.game, round.window);
        }
        *self.by_round.write() = by_round;
        Ok(())
    }

    /// For a round that has just been stored. Call it only in the writer.
    fn put(&self, round: &Round) {
        let mut by_round = self.by_round.write();
        let games = by_round.entry(round.id).or_default();
        games.insert(round.game.clone(), round.window);
    }

    pub fn of(&self, game: &str, round: RoundId) -> Window {
        let by_round = self.by_round.read();
        let window = by_round.get(&round).and_then(|games| games.get(game));
        window.copied().unwrap_or(Window::CLOSED)
    }
}

/// The hero that goes with a round's deal, where its level has any.
pub(super) fn hero_of(spec: &GameSpec, level: &str, seed: SecretSeed) -> Option<&'static str> {
    let hero = seed.pick(spec.dealt_from(level)?.heroes)?;
    Some(hero.name)
}

pub fn daily_hero(hub: &Hub, spec: &GameSpec, day: Day) -> Option<&'static str> {
    hero_of(
        spec,
        DAILY,
        hub.dealer.round_seed(spec, DAILY, RoundId::daily(day)),
    )
}

pub fn daily_twists(hub: &Hub, game: &dyn Game, day: Day) -> Vec<Twist> {
    hub.dealer.round_twists(game, RoundId::daily(day))
}

/// The twists that a run was dealt with. One that was saved under earlier rules may lack those of its round.
pub fn twists_of_run(hub: &Hub, game: &dyn Game, run_spec: &RunSpec) -> Vec<Twist> {
    let Some(round) = run_spec.round else {
        return Vec::new();
    };
    let mut twists = hub.dealer.round_twists(game, round);
    twists.retain(|twist| run_spec.variant.twists.iter().any(|id| id == twist.id));
    twists
}

/// The round, which is dealt now if nobody has asked for it before, or if it is open and the rules have changed.
pub(in crate::hub) async fn deal(
    hub: &Hub,
    spec: &'static GameSpec,
    id: RoundId,
) -> anyhow::Result<Round> {
    let stored = hub.store.read(move |db| db.round(spec.name, id)).await?;
    let round = match stored {
        None => match id.day() {
            Some(day) => new_daily(hub, spec, day)?,
            None => return deal_cup_round(hub, spec, id).await,
        },
        Some(round) if round.edition == spec.edition_of(&round.level) => return Ok(round),
        Some(round) if round.window.has_closed(hub.clock.moment()) => return Ok(round),
        Some(round) => Round {
            edition: spec.edition_of(&round.level),
            seed: hub.dealer.round_seed(spec, &round.level, id),
            ..round
        },
    };
    let windows = hub.round_windows.clone();
    hub.store.write(move |db| store(db, &windows, &round)).await
}

fn store(db: &Db, windows: &RoundWindows, round: &Round) -> anyhow::Result<Round> {
    db.put_round(round)?;
    let stored = db.round(&round.game, round.id)?;
    let stored = stored.context("a round was not stored")?;
    windows.put(&stored);
    Ok(stored)
}

async fn deal_cup_round(hub: &Hub, spec: &'static GameSpec, id: RoundId) -> anyhow::Result<Round> {
    const NO_SUCH_ROUND: &str = "there is no such round";
    let (heat, position) = Cup::heat_and_position(id);
    let cup = hub.store.read(move |db| db.cup(id.series)).await?;
    let level = cup.and_then(|cup| cup.rounds.into_iter().nth(position));
    let level = level.filter(|level| level.game == spec.name);
    let level = level.context(NO_SUCH_ROUND)?.level;
    let seed = hub.dealer.round_seed(spec, &level, id);

    let now = hub.clock.moment();
    let zone = hub.config().timezone.0.clone();
    let windows = hub.round_windows.clone();
    let storing = hub.store.write(move |db| {
        // Its times are read here, since it may have been closed meanwhile.
        let cup = db.cup(id.series)?.context(NO_SUCH_ROUND)?;
        let latest = cup.schedule.latest_heat(now, &zone);
        ensure!((0..=latest.number).contains(&heat), NO_SUCH_ROUND);
        let window = cup.schedule.heat(heat, &zone).window;
        ensure!(window.opens_at <= now, "that cup has not opened yet");
        let series = Series {
            id: cup.id,
            audience: cup.audience(),
            grace: CUP_GRACE,
        };
        db.mark_cup_dealt(cup.id)?;
        store(
            db,
            &windows,
            &series.round(id.number, spec, &level, seed, window),
        )
    });
    storing.await
}

fn new_daily(hub: &Hub, spec: &GameSpec, day: Day) -> anyhow::Result<Round> {
    let id = RoundId::daily(day);
    ensure!(day >= Day(0), "there was no daily on {day}");
    ensure!(
        day <= hub.now().today,
        "the daily of {day} has not opened yet"
    );
    let window = Series::DAILIES.window_on(day, &hub.config().timezone.0);
    let seed = hub.dealer.round_seed(spec, DAILY, id);
    Ok(Series::DAILIES.round(id.number, spec, DAILY, seed, window))
}

/// Whether the user's one try is over.
pub(super) async fn has_had_try(
    user: &User,
    game: &'static str,
    round: RoundId,
) -> anyhow::Result<bool> {
    let hub = &user.hub;
    let owner = user.session.owner();
    let Some(player) = owner.player() else {
        return Ok(false);
    };
    // Its result may not be stored yet.
    for run in hub.runs_of(owner) {
        if run.begun_try() == Some((game, round)) && run.state().result(0).is_some() {
            return Ok(true);
        }
    }
    hub.store
        .read(move |db| db.has_tried(player, game, round, None))
        .await
}
