//! Recorded runs: who may see one, its film, and its ghost.

use super::parts::budget::Reservation;
use super::parts::live::SharedRun;
use super::{Hub, User, dailies};
use crate::calendar::DAY;
use crate::game::film::FilmReader;
use crate::game::{Game, GameSpec, Ghost, Millis, Mode, RecordedRun, RunId, RunSpec};
use crate::store::{Footage, KEPT_DAYS, Name, Record, SHARED_DAYS, StoredReplay};
use anyhow::{Context, ensure};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

/// What one viewer of a film holds beside it.
const VIEWER_BYTES: usize = 64 << 10;

/// The decoded films that somebody is viewing. The first viewer's address pays for each.
#[derive(Default)]
pub(super) struct Films(Mutex<HashMap<RunId, Weak<(FilmReader, Reservation)>>>);

pub struct Replay {
    pub game: &'static dyn Game,
    pub record: Record,
    /// By seat.
    pub names: Vec<String>,
    pub length: Millis,
    pub reader: FilmReader,
    _held: (Arc<(FilmReader, Reservation)>, Reservation),
}

/// The game of a run, for opening its challenge.
pub async fn game_of(hub: &Hub, run: RunId) -> anyhow::Result<&'static dyn Game> {
    let record = hub.store.read(move |db| db.record(run)).await?;
    hub.game(
        &record
            .with_context(|| format!("there is no run {run}"))?
            .game,
    )
}

/// The run's result and keys, if the user may see them.
pub async fn find(user: &User, run: RunId) -> anyhow::Result<(&'static dyn Game, StoredReplay)> {
    let hub = &user.hub;
    let is_staff = user.staff().is_some();
    let viewer = user.visitor.owner();
    let stored = hub.store.read(move |db| {
        let record = db.record(run)?.with_context(|| format!("there is no run {run}"))?;
        ensure!(is_staff || !(record.hidden || db.is_barred(run)?), "run {run} has been taken down");
        ensure!(is_staff || !db.is_private_to(run, viewer)?, "run {run} was a private race");
        db.replay(run)?.with_context(|| {
            format!("run {run} has no replay; a finished run keeps one for {KEPT_DAYS} days, or while it is on a board")
        })
    });
    let stored = stored.await?;
    let game = hub.game(&stored.record.game)?;
    ensure!(
        hub.runs.get(run).is_none_or(|live| live.state().is_over()),
        "that race is not over yet"
    );
    dailies::guard_daily(user, game.about(), stored.record.day).await?;
    Ok((game, stored))
}

/// The film, made now if it was not before.
async fn film(
    hub: &Hub,
    game: &'static dyn Game,
    stored: &StoredReplay,
) -> anyhow::Result<Vec<u8>> {
    let record = stored.record.clone();
    let run = stored.record.run;
    let footage = hub.store.read(move |db| db.footage(&record)).await?;
    let (opening, ending) = match footage.with_context(|| format!("run {run} has no replay"))? {
        Footage::Film(film) => return Ok(film),
        Footage::Opening(opening, ending) => (opening, ending),
    };
    let is_current = stored.record.edition == game.about().edition_of(&stored.record.level);
    let tape = RecordedRun {
        opening,
        log: stored.log.clone(),
    };
    let length = stored.length;
    let filming = hub.workers.background.run(move || {
        ensure!(is_current, "the rules changed before it was filmed");
        tape.film(game, length, ending)
    });
    match filming.await.and_then(|film| film) {
        Ok(film) => {
            let copy = film.clone();
            // It can be shown even if it cannot be stored just now.
            let _ = hub.store.write(move |db| db.put_film(run, &copy)).await;
            Ok(film)
        }
        Err(error) => {
            let flaw = error.to_string();
            let _ = hub.store.write(move |db| db.put_flaw(run, &flaw)).await;
            Err(error.context(format!("run {run} has only its keys (replay {run} --json)")))
        }
    }
}

pub async fn open(user: &User, run: RunId) -> anyhow::Result<Replay> {
    user.allow_request()?;
    let hub = &user.hub;
    let own = user.reserve(VIEWER_BYTES)?;
    // One at a time, so that those who ask together share one film, and few logs are in memory at once.
    let opening = hub.workers.films.wait(async {
        let (game, stored) = find(user, run).await?;
        let viewed = hub.films.0.lock().get(&run).and_then(Weak::upgrade);
        let shared = match viewed {
            Some(shared) => shared,
            None => {
                let film = film(hub, game, &stored).await?;
                let reader = hub
                    .workers
                    .long_answers
                    .run(move || FilmReader::load(&film))
                    .await??;
                let reservation = user.reserve(reader.shared_bytes())?;
                let shared = Arc::new((reader, reservation));
                let mut films = hub.films.0.lock();
                films.retain(|_, film| film.strong_count() > 0);
                films.insert(run, Arc::downgrade(&shared));
                shared
            }
        };
        let names = stored.names.iter().map(Name::to_string).collect();
        let reader = shared.0.clone();
        Ok(Replay {
            game,
            record: stored.record,
            names,
            length: stored.length,
            reader,
            _held: (shared, own),
        })
    });
    opening.await
}

/// Keeps one's own run for a friend to take on, and gives the number of days.
pub async fn share(user: &User, live: &SharedRun) -> anyhow::Result<i64> {
    user.allow_request()?;
    ensure!(live.is_stored(), "this result is not stored yet");
    let run = live.id;
    let until = user.hub.clock.moment().plus(SHARED_DAYS * DAY);
    ensure!(
        user.hub
            .store
            .write(move |db| db.keep_replay(run, until))
            .await?,
        "this run has no recording to take on"
    );
    user.hub.replay_added.notify_one();
    Ok(SHARED_DAYS)
}

/// Those of a challenge to that run, but for whom it is against.
pub(super) fn terms_of(
    about: &GameSpec,
    StoredReplay { record, custom, .. }: &StoredReplay,
) -> RunSpec {
    RunSpec {
        day: record.day,
        custom: custom.clone(),
        ..RunSpec::solo(Mode::Challenge, about, &record.level, record.seed())
    }
}

/// The hero of each who shared the run's world.
pub(super) fn party_of(about: &GameSpec, record: &Record) -> Vec<&'static str> {
    let mut named = record
        .metrics
        .get("hero")
        .and_then(|hero| hero.as_str())
        .unwrap_or_default()
        .split('+');
    let hero = |name| {
        about
            .dealt_from(&record.level)
            .and_then(|level| level.hero(name))
            .map_or("", |hero| hero.name)
    };
    let seats = if record.mode == Mode::Coop {
        record.seats
    } else {
        1
    };
    (0..seats)
        .map(|_| hero(named.next().unwrap_or_default()))
        .collect()
}

/// The run, played again up to `now`.
pub(super) async fn ghost(
    hub: &Hub,
    game: &'static dyn Game,
    stored: StoredReplay,
    now: Millis,
) -> anyhow::Result<Ghost> {
    let about = game.about();
    let record = &stored.record;
    ensure!(
        record.edition == about.edition_of(&record.level),
        "run {} was played under earlier rules",
        record.run
    );
    let mut world = hub
        .workers
        .deal(
            game,
            terms_of(about, &stored).order(about, party_of(about, record)),
        )
        .await?;
    if record.mode == Mode::Race {
        world.enter_race();
    }
    let mut ghost = Ghost::new(Name::join(&stored.names), world, stored.log);
    let catching_up = hub.workers.deals.run(move || {
        ghost.advance(now);
        ghost
    });
    catching_up.await
}

/// Films replays one at a time as they come, and keeps them all within the config's cap.
pub(super) async fn keep_filming(hub: Arc<Hub>) {
    let mut last = None;
    loop {
        match film_next(&hub, last).await {
            Ok(Some(run)) => last = Some(run),
            rest => {
                for error in rest.err().iter() {
                    tracing::warn!("replays wait to be filmed: {:?}", format!("{error:#}"))
                }
                hub.replay_added.notified().await;
                last = None;
            }
        }
    }
}

/// Gives the run that it tried, unless there was none, or the `last` one is still waiting for the database.
async fn film_next(hub: &Hub, last: Option<RunId>) -> anyhow::Result<Option<RunId>> {
    let cap = u64::from(hub.config().limits.replay_megabytes.0) << 20;
    let surplus = hub.store.read(move |db| db.surplus_replays(cap)).await?;
    if !surplus.is_empty() {
        hub.store
            .write(move |db| surplus.iter().try_for_each(|&run| db.drop_replay(run)))
            .await?;
        hub.boards_changed();
    }
    let next = hub
        .store
        .read(|db| {
            db.next_to_film()?
                .map(|run| Ok((run, db.replay(run)?)))
                .transpose()
        })
        .await?;
    let Some((run, stored)) = next.filter(|&(run, _)| Some(run) != last) else {
        return Ok(None);
    };
    match stored.and_then(|stored| {
        Some((
            crate::game::named(hub.all_games, &stored.record.game).ok()?,
            stored,
        ))
    }) {
        Some((game, stored)) => {
            _ = film(hub, game, &stored)
                .await
                .inspect_err(|error| tracing::warn!("{error:#}"))
        }
        None => {
            hub.store
                .write(move |db| db.put_flaw(run, "its result or its game is gone"))
                .await?
        }
    }
    Ok(Some(run))
}
