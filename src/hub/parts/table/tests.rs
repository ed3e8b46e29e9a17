use super::*;
use crate::calendar::Moment;
use crate::games::{dungeon::Dungeon, maze::Maze};
use crate::hub::parts::presence::{Presence, arrival};
use std::time::Duration;

const GRACE: Duration = Duration::from_secs(120);

fn gathered(players: i64) -> (Arc<Table>, Vec<Arc<SessionHandle>>, Vec<TableHandle>) {
    let presence = Presence::default();
    let level = Maze.about().usual_level();
    let table = Table::new(
        Code::typed("A"),
        &Maze,
        level,
        true,
        Clock::set_to(Moment(0)),
        Arc::default(),
    );
    let visitors: Vec<_> = (1..=players)
        .map(|player| arrival(&presence, player))
        .collect();
    let chairs = visitors
        .iter()
        .map(|visitor| table.admit(visitor).unwrap())
        .collect();
    (table, visitors, chairs)
}

#[tokio::test(start_paused = true)]
async fn a_round_is_dealt_when_all_are_ready_unless_the_arcade_is_draining() {
    let (table, _, chairs) = gathered(2);
    chairs[0].toggle_ready();
    assert!(matches!(table.next(GRACE, None), Next::Wait(None)));
    chairs[1].toggle_ready();
    assert!(matches!(
        table.next(GRACE, Some(Instant::now() + GRACE)),
        Next::Wait(Some(_))
    ));
    assert!(matches!(table.next(GRACE, None), Next::Deal { party, .. } if party.len() == 2));
}

#[tokio::test(start_paused = true)]
async fn a_table_closes_once_its_dropped_players_have_had_their_time() {
    let (table, ..) = gathered(2);
    assert!(matches!(table.next(GRACE, None), Next::Wait(Some(_))));
    tokio::time::advance(GRACE).await;
    assert!(matches!(table.next(GRACE, None), Next::Close));
}

#[tokio::test(start_paused = true)]
async fn the_host_alone_changes_the_game_and_ejects_and_the_ejected_stay_out() {
    let (table, visitors, chairs) = gathered(5);
    let level = Dungeon.about().usual_level();
    let pest = visitors[4].name();
    assert!(
        chairs[0].choose(&Dungeon, level).is_err(),
        "five are too many for a party"
    );
    assert!(chairs[1].eject(pest.as_str()).is_err());
    chairs[0].eject(pest.as_str()).unwrap();
    assert!(
        table
            .admit(&visitors[4])
            .is_err_and(|error| error.to_string().contains("sent you away"))
    );
    assert!(
        chairs[1].choose(&Dungeon, level).is_err() && chairs[0].choose(&Dungeon, level).is_ok()
    );
}
