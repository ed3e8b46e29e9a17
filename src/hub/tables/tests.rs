//! A table alone, and in a hub.

use super::rounds::TableStep;
use super::seating::{host, join};
use super::table::Table;
use super::*;
use crate::calendar::Moment;
use crate::clock::Clock;
use crate::game::Game;
use crate::games::{dungeon::Dungeon, maze::Maze};
use crate::hub::linking;
use crate::hub::players::{Presence, SessionHandle, test_session};
use crate::hub::rig::TestHub;
use crate::store::Code;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const MAX_ABSENCE: Duration = Duration::from_secs(120);

/// A maze table with no task, and its members.
struct Gathering {
    table: Arc<Table>,
    sessions: Vec<Arc<SessionHandle>>,
    handles: Vec<TableHandle>,
}

fn gather(players: i64) -> Gathering {
    let presence = Presence::default();
    let level = Maze.spec().default_level();
    let clock = Clock::set_to(Moment(0));
    let table = Table::new(Code::typed("A"), &Maze, level, true, clock, Arc::default());
    let sessions: Vec<_> = (1..=players)
        .map(|player| test_session(&presence, player))
        .collect();
    let handles = sessions
        .iter()
        .map(|session| table.admit(session).unwrap())
        .collect();
    Gathering {
        table,
        sessions,
        handles,
    }
}

#[tokio::test(start_paused = true)]
async fn a_round_is_dealt_when_all_are_ready_unless_the_arcade_is_draining() {
    let Gathering { table, handles, .. } = gather(2);
    handles[0].toggle_ready();
    assert!(matches!(
        table.advance(MAX_ABSENCE, None),
        TableStep::Wait(None)
    ));

    handles[1].toggle_ready();
    let draining_until = Some(Instant::now() + MAX_ABSENCE);
    assert!(matches!(
        table.advance(MAX_ABSENCE, draining_until),
        TableStep::Wait(Some(_))
    ));

    let step = table.advance(MAX_ABSENCE, None);
    assert!(matches!(step, TableStep::Deal(request) if request.party.len() == 2));
}

#[tokio::test(start_paused = true)]
async fn a_table_closes_once_its_dropped_players_have_had_their_time() {
    let Gathering { table, handles, .. } = gather(2);
    drop(handles);
    assert!(matches!(
        table.advance(MAX_ABSENCE, None),
        TableStep::Wait(Some(_))
    ));
    tokio::time::advance(MAX_ABSENCE).await;
    assert!(matches!(table.advance(MAX_ABSENCE, None), TableStep::Close));
}

#[tokio::test(start_paused = true)]
async fn the_host_alone_changes_the_game_and_ejects_and_the_ejected_stay_out() {
    let Gathering {
        table,
        sessions,
        handles,
    } = gather(5);
    let host = &handles[0];
    let other = &handles[1];
    let level = Dungeon.spec().default_level();
    assert!(
        host.choose_game(&Dungeon, level).is_err(),
        "five are too many for a party"
    );

    let pest = sessions[4].name();
    assert!(other.eject(pest.as_str()).is_err());
    host.eject(pest.as_str()).unwrap();
    let readmitted = table.admit(&sessions[4]);
    assert!(readmitted.is_err_and(|error| error.to_string().contains("sent you away")));

    assert!(other.choose_game(&Dungeon, level).is_err());
    assert!(host.choose_game(&Dungeon, level).is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_player_merged_into_one_who_had_left_the_party_comes_back_to_one_seat() {
    let rig = TestHub::open("limits.rejoin_seconds = 20").await;
    let ada = rig.sign_in("ada").await;
    let twin = rig.sign_in("twin").await;
    let level = Dungeon.spec().default_level();
    let ada_handle = host(&ada, &Dungeon, level, true).await.unwrap();
    let code = ada_handle.code().clone();
    let twin_handle = join(&twin, &code.to_string()).await.unwrap();
    ada_handle.toggle_ready();
    twin_handle.toggle_ready();
    sleep(Duration::from_secs(5)).await;

    drop(ada_handle);
    sleep(Duration::from_secs(30)).await;
    let link = linking::link_code(&ada).await.unwrap().to_string();
    linking::link(&twin, &link, true).await.unwrap();

    let ada_handle = join(&ada, &code.to_string()).await.unwrap();
    let seat = ada_handle.seat().unwrap();
    let owners = seat.run.view(|run| run.owners());
    assert_eq!(seat.index, 0);
    assert_eq!(owners[0], ada.session.owner());
    assert_ne!(owners[1], ada.session.owner());

    drop(ada_handle);
    drop(twin_handle);
    sleep(Duration::from_secs(30)).await;
    assert!(rig.hub.tables.get(&code).is_none());
}
