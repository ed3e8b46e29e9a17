//! Opening a table, joining one by its code, choosing a hero there, and inviting people.

use super::table::Table;
use super::{TableHandle, TablePhase, rounds};
use crate::game::{Game, Level};
use crate::hub::players::TableInvitation;
use crate::hub::runs::saves;
use crate::hub::{User, account};
use crate::store::{Code, Name, Owner, Slot};
use anyhow::{Context, ensure};
use std::sync::Arc;

const CODE_LENGTH: usize = 6;
const MAX_INVITED: usize = 64;

pub async fn host(
    user: &User,
    game: &'static dyn Game,
    level: &'static Level,
    is_public: bool,
) -> anyhow::Result<TableHandle> {
    let hub = &user.hub;
    ensure!(
        level.suits_a_table(),
        "the level {} is for one player",
        level.name
    );
    user.allow_request()?;
    hub.check_not_draining()?;
    hub.make_room_for_a_run()?;
    saves::check_room_for_a_save(user).await?;
    check_table_limit(user, None)?;
    loop {
        let code = Code::random(CODE_LENGTH);
        let make = || {
            Table::new(
                code.clone(),
                game,
                level,
                is_public,
                hub.clock.clone(),
                hub.events.clone(),
            )
        };
        if let Some(table) = hub.tables.add(&code, make) {
            return open(user, table);
        }
    }
}

/// Joins the table with that code. If there is none, but the user's party saved a run under it, it is opened again.
pub async fn join(user: &User, code: &str) -> anyhow::Result<TableHandle> {
    let hub = &user.hub;
    let code = Code::typed(code);
    user.allow_request()?;

    if hub.tables.get(&code).is_none()
        && let Some(round) = saves::find_unfinished(user, &Slot::Table(code.clone())).await?
    {
        check_table_limit(user, Some(&code))?;
        let make = || Table::for_saved_run(hub, code.clone(), round);
        if let Some(table) = hub.tables.add(&code, make) {
            return open(user, table);
        }
    }

    let table = find_table(user, &code).await?;
    let is_member = table.state().has_member(user.session.owner());
    if !is_member {
        saves::check_room_for_a_save(user).await?;
    }
    check_table_limit(user, Some(&code))?;
    table.admit(&user.session)
}

/// A private table's code is a secret, so trying one counts as a guess, unless the user knows it by right.
async fn find_table(user: &User, code: &Code) -> anyhow::Result<Arc<Table>> {
    let found = user.hub.tables.get(code);
    if let Some(table) = &found
        && table.state().is_known_to(user.session.owner())
    {
        return Ok(table.clone());
    }
    let found = user.guess(async { Ok(found) }).await?;
    found.with_context(|| {
        format!("there is no table {code}: the code is wrong, or the table has expired")
    })
}

/// Admits the first member, and only then starts the task, which would close an empty table.
fn open(user: &User, table: Arc<Table>) -> anyhow::Result<TableHandle> {
    let handle = table.admit(&user.session);
    user.hub.spawn(rounds::serve(user.hub.clone(), table));
    handle
}

/// Fails if the user is at too many tables besides the one that they are `joining`. First it gives up the places that
/// are only being kept for them.
fn check_table_limit(user: &User, joining: Option<&Code>) -> anyhow::Result<()> {
    let hub = &user.hub;
    let owner = user.session.owner();
    hub.tables.release_kept_places(owner, joining);

    let max_tables = hub.config().limits.tables_per_player.count();
    let tables = hub.tables_of(owner);
    let others = tables.iter().filter(|table| Some(&table.code) != joining);
    ensure!(
        others.count() < max_tables,
        "you are at as many tables as one player can be ({max_tables}); leave one first"
    );
    Ok(())
}

/// Picks a hero for the next round, and as the user's usual one. It does nothing for a player in a round, or if the game has
/// no such hero.
pub fn pick_hero(user: &User, handle: &TableHandle, hero: &str) {
    let status = handle.status();
    let spec = status.game.spec();
    let mut heroes = spec.levels.iter().flat_map(|level| level.heroes);
    let has_choice = status.phase == TablePhase::Gathering || status.is_latecomer;
    if !has_choice || !heroes.any(|known| known.name == hero) {
        return;
    }
    handle.set_hero(hero);
    account::remember(user, |ui_state| {
        ui_state.heroes.insert(spec.name.into(), hero.into());
    });
}

/// Those who are online, take invitations, and are neither at this table nor invited to it already.
pub fn invitable(user: &User, handle: &TableHandle) -> Vec<Name> {
    let state = handle.table.state();
    let mut excluded: Vec<Owner> = state.invited.clone();
    excluded.extend(state.members.iter().map(|member| member.owner()));
    drop(state);

    let sessions = user.hub.presence.matching(|session| {
        session.on_screen
            && session.profile().settings.invitations.is_on()
            && !excluded.contains(&session.owner())
    });
    let mut names: Vec<_> = sessions.iter().map(|session| session.name()).collect();
    names.sort_by_key(|name| name.as_str().to_ascii_lowercase());
    names.dedup();
    names
}

pub fn invite(user: &User, handle: &TableHandle, name: &str) -> anyhow::Result<()> {
    let hub = &user.hub;
    user.allow_request()?;
    let is_invitable = invitable(user, handle).iter().any(|known| known.is(name));
    ensure!(is_invitable, "{name} cannot be invited just now");

    let mut state = handle.table.state();
    ensure!(
        state.invited.len() < MAX_INVITED,
        "this table has sent {MAX_INVITED} invitations"
    );
    let invitation = TableInvitation {
        from: user.session.name(),
        code: handle.code().clone(),
        title: format!("{} {}", state.game.spec().name, state.level.name),
    };
    for session in hub
        .presence
        .matching(|session| session.on_screen && session.name().is(name))
    {
        state.invited.push(session.owner());
        session.post(|mail| mail.invitation = Some(invitation.clone()));
    }
    hub.events.note_activity();
    Ok(())
}
