//! Recorded runs: who may see one, its film, and its ghost.
//!
//! A finished run is stored as its opening world and its keys. Its film is the frames that come of playing those
//! again, and outlasts a change of the rules. Its ghost is the same playing, done live beside a challenger.

use super::{SharedRun, secrecy};
use crate::calendar::DAY;
use crate::competition::visibility;
use crate::game::film::FilmReader;
use crate::game::{
    Game, GameSpec, Ghost, Millis, Mode, PauseCharge, RecordedRun, RunId, RunSpec, Seating,
};
use crate::hub::{BlockingPool, Hub, Reservation, User};
use crate::share::Resource;
use crate::store::{Db, Footage, KEPT_DAYS, Name, Record, SHARED_DAYS, StoredReplay};
use anyhow::{Context, ensure};
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

/// The memory that one viewer of a film holds beside it.
const VIEWER_BYTES: usize = 64 * 1024;

/// A decoded film, which all its viewers share. It counts against the address of the first.
struct OpenFilm {
    reader: FilmReader,
    _reservation: Reservation,
}

/// The films that somebody is viewing.
#[derive(Default)]
pub(in crate::hub) struct OpenFilms {
    by_run: Mutex<HashMap<RunId, Weak<OpenFilm>>>,
}

impl OpenFilms {
    fn get(&self, run: RunId) -> Option<Arc<OpenFilm>> {
        self.by_run.lock().get(&run)?.upgrade()
    }

    fn insert(&self, run: RunId, film: &Arc<OpenFilm>) {
        let mut by_run = self.by_run.lock();
        by_run.retain(|_, film| film.strong_count() > 0);
        by_run.insert(run, Arc::downgrade(film));
    }
}

/// A replay that one viewer has open.
pub struct Replay {
    pub game: &'static dyn Game,
    pub record: Record,
    /// By seat.
    pub names: Vec<String>,
    pub length: Millis,
    pub reader: FilmReader,
    _film: Arc<OpenFilm>,
    _reservation: Reservation,
}

impl Replay {
    /// What makes the frame at `at` show the result's figure, if it is the last.
    pub fn pause_charge(&self, at: Millis) -> PauseCharge {
        if at < self.length {
            return PauseCharge::default();
        }
        PauseCharge::Settled {
            rank_time: self.record.sort_key.rank_time(),
            score: self.record.score.unwrap_or(0),
        }
    }
}

/// The game of a run, for opening its challenge.
pub async fn game_of(hub: &Hub, run: RunId) -> anyhow::Result<&'static dyn Game> {
    let record = hub.store.read(move |db| db.record(run)).await?;
    let record = record.with_context(|| format!("there is no run {run}"))?;
    hub.game(&record.game)
}

/// The run's result and keys, if the user may see them.
pub async fn find(user: &User, run: RunId) -> anyhow::Result<(&'static dyn Game, StoredReplay)> {
    let hub = &user.hub;
    let owner = user.session.owner();
    let reading = hub.store.read(move |db| {
        let record = db
            .record(run)?
            .with_context(|| format!("there is no run {run}"))?;
        Ok((
            record,
            db.has_banned_player(run)?,
            db.is_private_to(run, owner)?,
        ))
    });
    let (record, has_banned_player, is_private) = reading.await?;
    let game = hub.game(&record.game)?;

    let mut viewer = secrecy::viewer(user, game.spec().name, record.round).await?;
    viewer.is_outsider = secrecy::is_kept_out(is_private, record.round, &viewer);
    let mut secrets = secrecy::of_record(hub, &record);
    secrets.is_taken_down |= has_banned_player;
    if let Err(refusal) = visibility(&secrets, &viewer).recorded {
        return Err(secrecy::explain(
            refusal,
            run,
            &record.game,
            record.round,
            "its player",
        ));
    }

    let stored = hub.store.read(move |db| db.replay(run)).await?;
    let stored = stored.with_context(|| {
        format!(
            "run {run} has no replay; a finished run keeps one for {KEPT_DAYS} days, \
             or while it is on a board"
        )
    })?;
    Ok((game, stored))
}

pub async fn open(user: &User, run: RunId) -> anyhow::Result<Replay> {
    user.allow_request()?;
    let reservation = user.reserve(VIEWER_BYTES)?;
    // One at a time for each client, so that its viewers share one film, and few logs are in memory at once.
    let opening = user.hub.workers.films.run_async(async {
        let (game, stored) = find(user, run).await?;
        let film = open_film(user, game, &stored).await?;
        Ok(Replay {
            game,
            names: stored.names.iter().map(Name::to_string).collect(),
            record: stored.record,
            length: stored.length,
            reader: film.reader.clone(),
            _film: film,
            _reservation: reservation,
        })
    });
    opening.await
}

async fn open_film(
    user: &User,
    game: &'static dyn Game,
    stored: &StoredReplay,
) -> anyhow::Result<Arc<OpenFilm>> {
    let hub = &user.hub;
    let run = stored.record.run;
    if let Some(film) = hub.films.get(run) {
        return Ok(film);
    }
    let encoded = load_or_make_film(hub, &hub.workers.filming, game, stored).await?;
    let decoding = hub
        .workers
        .long_answers
        .run(move || FilmReader::load(&encoded));
    let reader = decoding.await??;
    let film = Arc::new(OpenFilm {
        _reservation: user.reserve(reader.shared_bytes())?,
        reader,
    });
    hub.films.insert(run, &film);
    Ok(film)
}

async fn load_or_make_film(
    hub: &Hub,
    pool: &BlockingPool,
    game: &'static dyn Game,
    stored: &StoredReplay,
) -> anyhow::Result<Vec<u8>> {
    let run = stored.record.run;
    let record = stored.record.clone();
    let footage = hub.store.read(move |db| db.footage(&record)).await?;
    let (opening, ending) = match footage.with_context(|| format!("run {run} has no replay"))? {
        Footage::Film(film) => return Ok(film),
        Footage::Opening(opening, ending) => (opening, ending),
    };

    let has_current_rules = stored.record.edition == game.spec().edition_of(&stored.record.level);
    let recorded = RecordedRun {
        opening,
        log: stored.log.clone(),
    };
    let length = stored.length;
    let filming = pool.run(move || {
        ensure!(has_current_rules, "the rules changed before it was filmed");
        recorded.film(game, length, ending)
    });

    // A write that fails here is no matter: the film can be shown all the same, and is made again next time.
    match filming.await {
        Ok(Ok(film)) => {
            let copy = film.clone();
            let _ = hub.store.write(move |db| db.put_film(run, &copy)).await;
            Ok(film)
        }
        Ok(Err(error)) | Err(error) => {
            let reason = error.to_string();
            let _ = hub
                .store
                .write(move |db| db.mark_unfilmable(run, &reason))
                .await;
            Err(error.context(format!("run {run} has only its keys (replay {run} --json)")))
        }
    }
}

/// Keeps the replay of the user's own run for a friend to take on. Gives for how many days.
pub async fn share(user: &User, run: &SharedRun) -> anyhow::Result<i64> {
    let hub = &user.hub;
    user.allow_request()?;
    ensure!(run.is_stored(), "this result is not stored yet");
    let share = &user.session.peer.share;
    let debt = share.debt(&[Resource::PromisedBytes], hub.clock.instant());
    ensure!(
        debt.is_zero(),
        "you have shared many long runs: try again later"
    );
    let id = run.id;
    let until = hub.clock.moment().plus(SHARED_DAYS * DAY);
    let cap = replay_cap(hub);
    let keeping = hub.store.write(move |db| {
        ensure!(
            db.has_room_to_share(id, cap)?,
            "the arcade has no room to keep another shared run"
        );
        db.keep_replay(id, until)?
            .context("this run has no recording to take on")
    });
    let bytes = keeping.await?;
    share.charge(Resource::PromisedBytes, bytes, hub.clock.instant());
    hub.replay_added.notify_one();
    Ok(SHARED_DAYS)
}

/// The spec of a challenge on the same board as that replay. Its `against` is left to the caller.
pub(super) fn challenge_spec(spec: &GameSpec, replay: &StoredReplay) -> RunSpec {
    let record = &replay.record;
    RunSpec {
        round: record.round,
        custom: replay.custom.clone(),
        variant: record.variant.clone(),
        ..RunSpec::solo(Mode::Challenge, spec, &record.level, record.seed)
    }
}

/// The hero of each who shared the run's world. The names are empty on a level without heroes.
pub(super) fn party_of(spec: &GameSpec, record: &Record) -> Vec<&'static str> {
    let level = spec.dealt_from(&record.level);
    let seats = if record.mode.seating() == Seating::Team {
        record.seats
    } else {
        1
    };

    let mut party = Vec::new();
    for seat in 0..seats {
        let name = record.heroes.get(seat).map_or("", String::as_str);
        let hero = level.and_then(|level| level.hero(name));
        party.push(hero.map_or("", |hero| hero.name));
    }
    party
}

/// The recorded run, played again up to `now` on its clock.
pub(super) async fn ghost(
    hub: &Hub,
    game: &'static dyn Game,
    stored: StoredReplay,
    now: Millis,
) -> anyhow::Result<Ghost> {
    let spec = game.spec();
    let record = &stored.record;
    ensure!(
        record.edition == spec.edition_of(&record.level),
        "run {} was played under earlier rules",
        record.run
    );

    let request = challenge_spec(spec, &stored).deal_request(spec, party_of(spec, record));
    let mut world = hub.workers.deal(game, request).await?;
    if record.mode.seating() == Seating::Race {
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
pub(in crate::hub) async fn film_forever(hub: Arc<Hub>) {
    loop {
        if let Err(error) = film_all_waiting(&hub).await {
            tracing::warn!("replays wait to be filmed: {:?}", format!("{error:#}"));
        }
        hub.replay_added.notified().await;
    }
}

async fn film_all_waiting(hub: &Hub) -> anyhow::Result<()> {
    let mut last_tried = None;
    loop {
        evict_surplus_replays(hub).await?;
        let reading = hub.store.read(|db| match db.next_to_film()? {
            Some(run) => Ok(Some((run, db.replay(run)?))),
            None => Ok(None),
        });
        let Some((run, stored)) = reading.await? else {
            return Ok(());
        };
        // If the same run comes up again, the database took neither its film nor its failure.
        if last_tried == Some(run) {
            return Ok(());
        }
        last_tried = Some(run);

        if let Some(stored) = stored
            && let Ok(game) = crate::game::find_game(hub.all_games, &stored.record.game)
        {
            if let Err(error) = load_or_make_film(hub, &hub.workers.background, game, &stored).await
            {
                tracing::warn!("{error:#}");
            }
        } else {
            hub.store
                .write(move |db| db.mark_unfilmable(run, "its result or its game is gone"))
                .await?;
        }
    }
}

pub(super) fn replay_cap(hub: &Hub) -> u64 {
    u64::from(hub.config().limits.replay_megabytes.0) * 1024 * 1024
}

/// It frees a twentieth more than it must, which leaves the newest replays some time to be viewed and shared.
async fn evict_surplus_replays(hub: &Hub) -> anyhow::Result<()> {
    let cap = replay_cap(hub);
    if hub.store.read(Db::replay_bytes).await? <= cap {
        return Ok(());
    }
    let target = cap - cap / 20;
    while let Some(surplus) = hub.store.read(move |db| db.surplus_replays(target)).await? {
        let runs = surplus.runs.clone();
        hub.store.write(move |db| db.evict(&surplus)).await?;
        refresh_boards_of(hub, runs).await?;
    }
    Ok(())
}

/// A board says which of its runs have replays.
async fn refresh_boards_of(hub: &Hub, runs: Vec<RunId>) -> anyhow::Result<()> {
    let reading = hub.store.read(move |db| {
        let mut levels = HashSet::new();
        for run in runs {
            if let Some(record) = db.record(run)?
                && record.unranked.is_none()
            {
                levels.insert((record.game, record.level));
            }
        }
        Ok(levels)
    });
    for (game, level) in reading.await? {
        hub.boards
            .invalidate(|board| board.game == game && board.level == level);
        hub.events.note_boards();
    }
    Ok(())
}
