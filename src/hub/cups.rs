//! Cups: making, joining and closing one, and how it stands.
//!
//! Whoever has a cup's code can see it, but a club's cup only if they are in the club. A round is played through
//! [`PlayRequest::Round`](super::play::PlayRequest::Round). Every change counts in [`Changes::cups`](super::Changes).

#[cfg(test)]
mod tests;
mod view;

use super::policy::{self, NO_SUCH_CUP};
use super::{Hub, User, rounds};
use crate::calendar::Moment;
use crate::competition::{CUP_GRACE, Heat, Phase, Repeat};
use crate::game::{RoundId, SeriesId};
use crate::store::{BegunTry, ClubId, Code, Cup, CupLevel, CupRow, Db, NewCup};
use anyhow::{Context, bail, ensure};
use view::Viewpoint;

pub use super::policy::MAX_CUP_ROUNDS;
pub use view::{CupRound, CupView};

const MAX_LISTED: u32 = 100;

/// What an organiser asks for.
#[derive(Clone, Debug, Default)]
pub struct CupRequest {
    pub name: String,
    /// From [`level_named`].
    pub rounds: Vec<CupLevel>,
    /// Now, if there is none.
    pub at: Option<Moment>,
    /// A day if there are none, or until it repeats.
    pub seconds: Option<i64>,
    pub every: Option<Repeat>,
    pub club: Option<ClubId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CupTable {
    pub view: CupView,
    /// The one that the rows are of.
    pub heat: Heat,
    /// Most points first, and those who have not started last.
    pub rows: Vec<CupRow>,
}

async fn read<T: Send + 'static>(
    user: &User,
    query: impl FnOnce(&Db, &Viewpoint) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    let viewpoint = Viewpoint::of(user);
    user.hub.store.read(move |db| query(db, &viewpoint)).await
}

async fn write<T: Send + 'static>(
    user: &User,
    change: impl FnOnce(&Db) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    let writing = user.run_to_completion(move |user| async move {
        let value = user.hub.store.write(change).await?;
        user.hub.events.note_cups();
        Ok(value)
    });
    writing.await
}

/// Reads `GAME:LEVEL`. A game alone stands for its default level.
pub fn level_named(hub: &Hub, text: &str) -> anyhow::Result<CupLevel> {
    let (game, level) = match text.split_once(':') {
        Some((game, level)) => (game, Some(level)),
        None => (text, None),
    };
    let spec = hub.game(game)?.spec();
    let name = level.unwrap_or(spec.default_level);
    let Some(level) = spec.level(name).filter(|level| level.is_ranked()) else {
        let names: Vec<_> = spec.ranked_levels().map(|level| level.name).collect();
        bail!(
            "{} has no level {name:?} for a cup; it has {}",
            spec.name,
            names.join(", ")
        );
    };
    Ok(CupLevel {
        game: spec.name.into(),
        level: level.name.into(),
    })
}

pub async fn create(user: &User, request: CupRequest) -> anyhow::Result<CupView> {
    let hub = &user.hub;
    let organiser = user.player()?;
    let now = hub.clock.moment();
    let mut rounds = Vec::new();
    for CupLevel { game, level } in &request.rounds {
        rounds.push(level_named(hub, &format!("{game}:{level}"))?);
    }
    let zone = hub.config().timezone.0.clone();
    let new_cup = NewCup {
        name: policy::cup_name(&request.name)?,
        organiser,
        club: request.club,
        rounds,
        schedule: policy::cup_schedule(request.at, request.seconds, request.every, now, &zone)?,
    };
    let cup = write(user, move |db| policy::create_cup(db, &new_cup, now)).await?;
    refresh(user, &cup).await
}

/// The line that a friend pastes to join and play.
pub fn play_line(hub: &Hub, cup: &Cup) -> String {
    hub.ssh_line(true, &format!("cup play {}", cup.code))
}

/// By the code as it was typed. A guest can look too.
pub async fn find(user: &User, code: &str) -> anyhow::Result<CupView> {
    let code = Code::typed(code);
    let found = read(user, move |db, viewpoint| viewpoint.look_up(db, &code)).await?;
    match found {
        // Wrong codes from others at their address must not shut a member out.
        Some(view) if view.is_member => Ok(view),
        found => user.guess(async { Ok(found) }).await?.context(NO_SUCH_CUP),
    }
}

/// A cup that the user has found before, as it stands now.
pub async fn refresh(user: &User, cup: &Cup) -> anyhow::Result<CupView> {
    let code = cup.code.clone();
    let reading = read(user, move |db, viewpoint| viewpoint.look_up(db, &code));
    reading.await?.context(NO_SUCH_CUP)
}

/// The cup that a round belongs to, if the user is in it. [`Cup::heat_and_position`] says which round it is.
pub async fn of_round(user: &User, round: RoundId) -> anyhow::Result<Option<CupView>> {
    let reading = read(user, move |db, viewpoint| {
        let cup = db.cup(round.series)?;
        cup.map(|cup| viewpoint.view(db, cup)).transpose()
    });
    Ok(reading.await?.filter(|view| view.is_member))
}

/// The user's cups and those of their clubs: the open ones first, and those that have closed last. A guest has none.
pub async fn list(user: &User) -> anyhow::Result<Vec<CupView>> {
    list_since(user, Moment(0)).await
}

/// Those of [`list`] that are open or in their grace.
pub async fn open(user: &User) -> anyhow::Result<Vec<CupView>> {
    let mut views = list_since(user, user.hub.clock.moment()).await?;
    views.retain(|view| matches!(view.phase, Phase::Open | Phase::Closing));
    Ok(views)
}

async fn list_since(user: &User, since: Moment) -> anyhow::Result<Vec<CupView>> {
    let Some(player) = user.session.owner().player() else {
        return Ok(Vec::new());
    };
    let reading = read(user, move |db, viewpoint| {
        let mut views = Vec::new();
        for cup in db.cups_of(player, since, MAX_LISTED)? {
            views.push(viewpoint.view(db, cup)?);
        }
        views.sort_by_key(|view| view.phase);
        Ok(views)
    });
    reading.await
}

/// Joining twice does no harm, and a cup that has ended is only shown. A guest is told that it needs a key.
pub async fn join(user: &User, code: &str) -> anyhow::Result<CupView> {
    let player = user.player()?;
    let view = find(user, code).await?;
    if view.is_member {
        return Ok(view);
    }
    let code = view.cup.code.clone();
    let now = user.hub.clock.moment();
    write(user, move |db| policy::join_cup(db, player, &code, now)).await?;
    refresh(user, &view.cup).await
}

/// Takes a cup out of the user's list and lobby. Their results stay in its table.
pub async fn leave(user: &User, code: &str) -> anyhow::Result<CupView> {
    let player = user.player()?;
    let view = find(user, code).await?;
    ensure!(view.is_member, "you are not in that cup");
    if let Some((_, club)) = &view.cup.club {
        bail!("that cup is for everybody in {club}, so you cannot leave it alone");
    }
    ensure!(
        !view.is_organiser,
        "you organise that cup, so close it instead"
    );
    let cup = view.cup.clone();
    write(user, move |db| db.drop_cup_player(&cup, player)).await?;
    refresh(user, &view.cup).await
}

/// The organiser gives up their tries in the open heat, and so may watch and replay its rounds.
pub async fn sit_out(user: &User, code: &str) -> anyhow::Result<CupView> {
    let hub = &user.hub;
    let player = user.player()?;
    let _owner_lock = hub.owner_locks.lock(user.session.owner()).await;
    let view = find(user, code).await?;
    ensure!(
        view.is_organiser,
        "only the organiser of a cup can sit it out"
    );
    ensure!(
        matches!(view.phase, Phase::Open | Phase::Closing),
        "that cup is not open"
    );
    let begun = begun_tries(hub, view.cup.id).await?;
    ensure!(
        !begun.iter().any(|one| one.player == player),
        "you have begun a round of that cup; finish or abandon it first"
    );

    let mut given_up = Vec::new();
    for (position, level) in view.cup.rounds.iter().enumerate() {
        let Ok(game) = hub.game(&level.game) else {
            continue;
        };
        let id = view.cup.round_id(view.heat.number, position);
        rounds::deal(hub, game.spec(), id).await?;
        given_up.push((game.spec().name, id));
    }
    write(user, move |db| db.give_up_tries(player, &given_up)).await?;
    refresh(user, &view.cup).await
}

/// Ends it now, and a repeating one for good. Closing it again does no harm.
pub async fn close(user: &User, code: &str) -> anyhow::Result<CupView> {
    user.player()?;
    let view = find(user, code).await?;
    ensure!(
        view.may_close,
        "only the organiser of a cup, or the owner of its club, can close it"
    );
    let id = view.cup.id;
    let ending =
        user.run_to_completion(move |user| async move { end(&user.hub, id, |_| Ok(())).await });
    ending.await?;
    refresh(user, &view.cup).await
}

/// `also` is done in the transaction that ends it. There is a grace only if somebody is in a round.
pub(super) async fn end(
    hub: &Hub,
    id: SeriesId,
    also: impl FnOnce(&Db) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<()> {
    let now = hub.clock.moment();
    let windows = hub.round_windows.clone();
    let ending = hub.store.write(move |db| {
        also(db)?;
        db.end_cup(id, now, now.plus(CUP_GRACE))?;
        windows.reload(db)
    });
    ending.await?;

    // No try starts from here on, so none can be missed.
    if begun_tries(hub, id).await?.is_empty() {
        let windows = hub.round_windows.clone();
        let closing = hub.store.write(move |db| {
            db.end_cup(id, now, now)?;
            windows.reload(db)
        });
        closing.await?;
    }
    hub.events.note_cups();
    Ok(())
}

/// The cup's tries that are in memory, and have begun and have no stored result.
fn tries_in_memory(hub: &Hub, cup: SeriesId) -> Vec<BegunTry> {
    let mut tries = Vec::new();
    for run in hub.runs.all() {
        if run.spec.try_at().is_none_or(|round| round.series != cup) {
            continue;
        }
        let Some((_, round)) = run.begun_try() else {
            continue;
        };
        let is_stored = run.view(|state| {
            state
                .result(0)
                .is_some_and(|result| result.receipt.is_some())
        });
        if !is_stored && let Some(player) = run.view(|state| state.owners()[0].player()) {
            tries.push(BegunTry {
                player,
                round,
                run: run.id,
            });
        }
    }
    tries
}

async fn begun_tries(hub: &Hub, cup: SeriesId) -> anyhow::Result<Vec<BegunTry>> {
    // Memory first: a run that is retired in between is then in the database.
    let mut tries = tries_in_memory(hub, cup);
    tries.extend(hub.store.read(move |db| db.saved_tries(cup)).await?);
    Ok(tries)
}

/// The table of a cup that the user has found before. Without a `heat`, it is that of the latest.
pub async fn table(user: &User, cup: &Cup, heat: Option<i64>) -> anyhow::Result<CupTable> {
    let code = cup.code.clone();
    let unstored = tries_in_memory(&user.hub, cup.id);
    let reading = read(user, move |db, viewpoint| {
        let view = viewpoint.look_up(db, &code)?.context(NO_SUCH_CUP)?;
        let number = heat.unwrap_or(view.heat.number);
        ensure!(
            (0..=view.heat.number).contains(&number),
            "the cup was not held then"
        );
        let heat = view.cup.schedule.heat(number, &viewpoint.zone);
        let rows = db.cup_table(&view.cup, heat, &unstored)?;
        Ok(CupTable { view, heat, rows })
    });
    reading.await
}
