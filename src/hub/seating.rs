//! Opening tables, finding one by its code, inviting people, and the task that serves each.

use super::parts::live::Setup;
use super::parts::presence::TableInvitation;
use super::parts::runs::RunLease;
use super::parts::table::{Next, Phase, Table, TableHandle};
use super::{Hub, User, account, keeper, play};
use crate::game::{Game, Level, Mode, Multiplayer, Run, RunSpec};
use crate::store::{Code, Name, Owner, Slot};
use anyhow::{Context, ensure};
use std::sync::Arc;

const CODE_LENGTH: usize = 6;
const MAX_INVITED: usize = 64;

pub async fn host(
    user: &User,
    game: &'static dyn Game,
    level: &'static Level,
    public: bool,
) -> anyhow::Result<TableHandle> {
    let hub = &user.hub;
    ensure!(
        level.is_ranked(),
        "the level {} is for one player",
        level.name
    );
    user.allow_request()?;
    hub.admission.check_not_draining(hub.clock.instant())?;
    play::check_room_for_a_save(user).await?;
    check_table_limit(user, None)?;
    loop {
        let table = Table::new(
            Code::random(CODE_LENGTH),
            game,
            level,
            public,
            hub.clock.clone(),
            hub.events.clone(),
        );
        if hub.tables.add(&table) {
            return open(user, table);
        }
    }
}

pub async fn join(user: &User, code: &str) -> anyhow::Result<TableHandle> {
    let hub = &user.hub;
    let code = Code::typed(code);
    user.allow_request()?;
    if hub.tables.get(&code).is_none()
        && let Some(round) = play::unfinished(user, &Slot::Table(code.clone())).await?
    {
        check_table_limit(user, Some(&code))?;
        let game = round.game;
        let about = round.game.about();
        let level = about
            .level(&round.terms.level)
            .unwrap_or(about.usual_level());
        let table = Table::new(
            code.clone(),
            game,
            level,
            false,
            hub.clock.clone(),
            hub.events.clone(),
        );
        // Locked, so that another of the party who finds it in the list finds their seat there too.
        let mut seating = table.seating();
        if hub.tables.add(&table) {
            table.regather(&mut seating, round);
            drop(seating);
            return open(user, table);
        }
    }
    // Only a private table's code is a secret, and not from its own players.
    let table = match hub.tables.get(&code) {
        Some(table) if table.seating().is_known_to(user.visitor.owner()) => Some(table),
        found => user.guess(async { Ok(found) }).await?,
    };
    let table = table.with_context(|| {
        format!("there is no table {code}: the code is wrong, or the table has expired")
    })?;
    if !table
        .seating()
        .members
        .iter()
        .any(|member| member.owner == user.visitor.owner())
    {
        play::check_room_for_a_save(user).await?;
    }
    check_table_limit(user, Some(&code))?;
    table.admit(&user.visitor)
}

/// Seats the first to come, and only then starts the task, which closes an empty table.
fn open(user: &User, table: Arc<Table>) -> anyhow::Result<TableHandle> {
    let chair = table.admit(&user.visitor);
    user.hub.spawn(serve(user.hub.clone(), table));
    chair
}

fn check_table_limit(User { hub, visitor }: &User, besides: Option<&Code>) -> anyhow::Result<()> {
    hub.tables.release_kept_seats(visitor.owner(), besides);
    let most = hub.config().limits.tables_per_player.count();
    let others = hub
        .tables
        .holding(visitor.owner())
        .iter()
        .filter(|table| Some(&table.code) != besides)
        .count();
    ensure!(
        others < most,
        "you are at as many tables as one player can be ({most}); leave one first"
    );
    Ok(())
}

/// For the next round, and as the player's usual one. A run under way, or a game without that hero, stays as it is.
pub fn pick_hero(user: &User, chair: &TableHandle, hero: &str) {
    let seating = chair.table.seating();
    let about = seating.game.about();
    let is_gathering = seating.phase == Phase::Gathering;
    drop(seating);
    if is_gathering
        && about
            .levels
            .iter()
            .flat_map(|level| level.heroes)
            .any(|known| known.name == hero)
    {
        chair.pick_hero(hero);
        account::remember(user, |habits| {
            _ = habits.heroes.insert(about.name.into(), hero.into())
        });
    }
}

/// Those who are online, take invitations, and have not had one to this table.
pub fn invitable(user: &User, table: &Table) -> Vec<Name> {
    let seating = table.seating();
    let known: Vec<_> = seating
        .members
        .iter()
        .map(|member| member.owner)
        .chain(seating.invited.iter().copied())
        .collect();
    drop(seating);
    let others = user
        .hub
        .presence
        .all(|other| other.on_screen && other.profile().settings.invitations.is_on());
    let mut names: Vec<_> = others
        .iter()
        .filter(|other| !known.contains(&other.owner()))
        .map(|other| other.name())
        .collect();
    names.sort_by_key(|name| name.as_str().to_ascii_lowercase());
    names.dedup();
    names
}

pub fn invite(user: &User, table: &Table, name: &str) -> anyhow::Result<()> {
    user.allow_request()?;
    ensure!(
        invitable(user, table).iter().any(|known| known.is(name)),
        "{name} cannot be invited just now"
    );
    let mut seating = table.seating();
    ensure!(
        seating.invited.len() < MAX_INVITED,
        "this table has sent {MAX_INVITED} invitations"
    );
    let title = format!("{} {}", seating.game.about().name, seating.level.name);
    let invitation = TableInvitation {
        from: user.visitor.name(),
        code: table.code.clone(),
        title,
    };
    for guest in user
        .hub
        .presence
        .all(|other| other.on_screen && other.name().is(name))
    {
        seating.invited.push(guest.owner());
        guest.post(|mail| mail.invitation = Some(invitation.clone()));
    }
    user.hub.events.note_activity();
    Ok(())
}

async fn serve(hub: Arc<Hub>, table: Arc<Table>) {
    // A stop gives nobody up: a race that it ends records nothing for those still in it.
    while !hub.closing.is_cancelled() {
        match table.next(
            hub.config().limits.rejoin_seconds.0,
            hub.admission.draining(hub.clock.instant()),
        ) {
            Next::Wait(Some(until)) => {
                _ = tokio::time::timeout_at(until.into(), table.wake.notified()).await
            }
            Next::Wait(None) => table.wake.notified().await,
            Next::Deal { game, level, party } => {
                let round = deal(&hub, &table.code, game, level, party).await;
                table.begin(
                    round
                        .inspect_err(|error| tracing::error!("a table could not be dealt: {error}"))
                        .ok(),
                );
            }
            Next::Close => break,
        }
    }
    hub.tables.remove(&table.code);
    hub.events.note_activity();
}

async fn deal(
    hub: &Arc<Hub>,
    code: &Code,
    game: &'static dyn Game,
    level: &'static Level,
    party: Vec<(Owner, String, &'static str)>,
) -> anyhow::Result<RunLease> {
    let (mode, heroes, slot) = match game.about().together {
        Multiplayer::Race => (Mode::Race, vec![""], None),
        Multiplayer::Coop => (
            Mode::Coop,
            party.iter().map(|&(.., hero)| hero).collect(),
            Some(Slot::Table(code.clone())),
        ),
    };
    let (seed, world) = hub
        .dealer
        .deal_fresh(&hub.workers, game, level, heroes)
        .await?;
    let terms = RunSpec {
        seats: party.len(),
        ..RunSpec::solo(mode, game.about(), level.name, seed)
    };
    let run = Run::new(hub.runs.next_id(), game, terms, world, hub.clock.instant())?;
    let party = party
        .into_iter()
        .map(|(owner, name, _)| (owner, name))
        .collect();
    Ok(keeper::adopt(
        hub,
        run,
        party,
        Setup {
            slot,
            ..Setup::default()
        },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::dungeon::Dungeon;
    use crate::hub::account;
    use crate::hub::rig::Rig;
    use std::time::Duration;
    use tokio::time::sleep;

    #[tokio::test(start_paused = true)]
    async fn a_player_merged_into_one_who_had_left_the_party_comes_back_to_one_seat() {
        let rig = Rig::open("limits.rejoin_seconds = 20").await;
        let ada = rig.sign_in("ada").await;
        let twin = rig.sign_in("twin").await;
        let first = host(&ada, &Dungeon, Dungeon.about().usual_level(), true)
            .await
            .unwrap();
        let table = first.table.clone();
        let code = first.table.code.to_string();
        let second = join(&twin, &code).await.unwrap();
        first.toggle_ready();
        second.toggle_ready();
        sleep(Duration::from_secs(5)).await;
        drop(first);
        sleep(Duration::from_secs(30)).await;
        let link = account::link_code(&ada).await.unwrap().to_string();
        account::link(&twin, &link, true).await.unwrap();

        let back = join(&ada, &code).await.unwrap();
        let seated = back.seated().unwrap();
        let owner = ada.visitor.owner();
        let owners = seated.live.state().owners();
        assert_eq!(
            (seated.seat, owners[0] == owner, owners[1] == owner),
            (0, true, false)
        );
        drop((back, second));
        sleep(Duration::from_secs(30)).await;
        assert!(rig.hub.tables.get(&table.code).is_none());
    }
}
