//! Gathers the facts that [`visibility`] goes by, and puts its refusals into words.

use super::{SharedRun, rounds};
use crate::competition::{Refusal, RunSecrecy, Viewer, visibility};
use crate::game::{RoundId, RunId, RunSpec, Seating, SecretSeed, Seed};
use crate::hub::{Hub, User};
use crate::store::{Owner, Record};
use anyhow::anyhow;

/// What is secret in a deal, whoever played it.
pub(super) fn of_deal(
    hub: &Hub,
    game: &str,
    round: Option<RoundId>,
    seed: SecretSeed,
) -> RunSecrecy {
    let window = round.map(|round| hub.round_windows.of(game, round));
    RunSecrecy {
        seed,
        is_round_open: window.is_some_and(|window| !window.has_closed(hub.clock.moment())),
        is_race_on: false,
        is_taken_down: false,
        refuses_watchers: false,
    }
}

pub(super) fn of_run(hub: &Hub, run: &SharedRun) -> RunSecrecy {
    let deal = of_deal(hub, run.game.spec().name, run.spec.round, run.spec.seed);
    let state = run.state();
    RunSecrecy {
        is_race_on: run.spec.seating() == Seating::Race && !state.is_over(),
        refuses_watchers: !state.allows_watchers(),
        ..deal
    }
}

pub(super) fn of_record(hub: &Hub, record: &Record) -> RunSecrecy {
    let in_memory = hub.runs.get(record.run);
    RunSecrecy {
        is_race_on: in_memory.is_some_and(|run| of_run(hub, &run).is_race_on),
        is_taken_down: record.hidden,
        ..of_deal(hub, &record.game, record.round, record.seed)
    }
}

pub(super) async fn takes_on_private_run(hub: &Hub, run_spec: &RunSpec) -> anyhow::Result<bool> {
    match run_spec.against {
        Some(against) => hub.store.read(move |db| db.is_private(against)).await,
        None => Ok(false),
    }
}

/// The seed of a result, once it may be told.
pub fn seed_of_record(hub: &Hub, record: &Record) -> Option<Seed> {
    visibility(&of_record(hub, record), &Viewer::default()).seed
}

/// The seed of a run in memory, once it may be told. The run must not be locked.
pub fn seed_of_run(hub: &Hub, run: &SharedRun) -> Option<Seed> {
    visibility(&of_run(hub, run), &Viewer::default()).seed
}

/// How the user stands to the runs of a round, or to those of none.
pub(super) async fn viewer(
    user: &User,
    game: &'static str,
    round: Option<RoundId>,
) -> anyhow::Result<Viewer> {
    let mut viewer = Viewer {
        is_staff: user.staff().is_some(),
        ..Viewer::default()
    };
    let Some(id) = round else {
        return Ok(viewer);
    };
    let owner = user.session.owner();
    let reading = user.hub.store.read(move |db| match db.round(game, id)? {
        Some(round) => db.is_in_audience(owner, round.audience),
        None => Ok(!id.has_audience()),
    });
    viewer.is_outsider = !reading.await?;
    viewer.has_had_try = rounds::has_had_try(user, game, id).await?;
    Ok(viewer)
}

/// Whether the viewer is kept out of a run. A private run is for its own players, and for its round's audience if
/// that has one. `viewer` is how they stand to the round.
pub(super) fn is_kept_out(
    is_private_to_them: bool,
    round: Option<RoundId>,
    viewer: &Viewer,
) -> bool {
    let is_in_audience = round.is_some_and(RoundId::has_audience) && !viewer.is_outsider;
    is_private_to_them && !is_in_audience
}

/// Whether `owner` may watch the run just now. `viewer` is how they stand to its round.
pub(super) fn check_live(
    hub: &Hub,
    run: &SharedRun,
    owner: Owner,
    mut viewer: Viewer,
) -> Result<(), Refusal> {
    let secrecy = of_run(hub, run);
    let state = run.state();
    viewer.is_outsider = is_kept_out(state.is_private_to(owner), run.spec.round, &viewer);
    if secrecy.is_race_on
        && let Some(own_seat) = state.seat_of(owner)
    {
        viewer.is_racing = state.result(own_seat).is_none();
    }
    visibility(&secrecy, &viewer).live
}

/// `player` is whose run it is.
pub(super) fn explain(
    refusal: Refusal,
    run: RunId,
    game: &str,
    round: Option<RoundId>,
    player: &str,
) -> anyhow::Error {
    match refusal {
        Refusal::TakenDown => anyhow!("run {run} has been taken down"),
        Refusal::Private => anyhow!("run {run} is private"),
        Refusal::OwnTryFirst if round.is_some_and(RoundId::has_audience) => {
            anyhow!("that is a round of a cup: finish it yourself first, or wait for the close")
        }
        Refusal::RaceIsOn => anyhow!("that race is not over yet"),
        Refusal::OwnTryFirst => anyhow!("that is the daily {game}: finish it yourself first"),
        Refusal::OwnRaceFirst => anyhow!("finish your own race first"),
        Refusal::NoWatchers => anyhow!("{player} does not want to be watched"),
    }
}
