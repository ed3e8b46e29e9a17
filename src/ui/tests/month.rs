//! A month of four players who are never online together.

use super::Tty;
use crate::calendar::{HOUR, MINUTE};
use crate::config::Config;
use crate::game::RunSummary;
use crate::hub::records::{self, StandingsQuery};
use crate::hub::rig::TestHub;
use crate::hub::staff::StaffUser;

const PLAYERS: [&str; 4] = ["ada", "bob", "cy", "dee"];

/// Ada is quick and misses three days, Bob never misses one, Cy gets better, and Dee comes every third day.
/// Returns the time of the day's maze, or `None` if the player skips it.
fn daily_seconds(player: &str, day: u64) -> Option<u64> {
    match player {
        "ada" if (10..13).contains(&day) => None,
        "ada" => Some(50 + day % 3 * 6),
        "bob" => Some(60),
        "cy" => Some(89 - day),
        "dee" if day % 3 == 1 => Some(48),
        _ => None,
    }
}

#[tokio::test(start_paused = true)]
async fn four_regulars_have_something_to_come_back_to() {
    let rig = TestHub::open("address = 'play.example.com:22'").await;
    for player in PLAYERS {
        rig.enrol(player).await;
    }
    let march = rig.hub.now().today.month();
    let mut seen = String::new();
    for day in 1..=32 {
        let noon = march.0.plus(day as i64 - 1).utc_start().plus(12 * HOUR);
        let is_shown = [1, 2, 32].contains(&day);
        for (turn, player) in (0..).zip(PLAYERS) {
            let arrival = noon.plus(turn * HOUR + MINUTE / 2);
            let wait = rig.hub.clock.moment().seconds_until(arrival);
            rig.skip(wait).await;
            let lobby = Tty::open(&rig, player, "").await;
            if is_shown {
                let screen = lobby.expect("", "1 online").await;
                seen += &format!("{player} arrives on day {day}:\n{screen}\n");
            }
            lobby.quit().await;
            let Some(time) = daily_seconds(player, day) else {
                continue;
            };
            let tty = Tty::open(&rig, player, "daily maze").await;
            assert!(tty.win(&rig, player, time).await.contains("Rank "));
            tty.quit().await;
            // These wins are put straight into the store, since a fresh deal would differ from one test run to the next.
            if day <= 2 {
                let maze = rig.hub.game("maze").unwrap();
                let time = (time + 20 - 8 * turn as u64) * 1000;
                let summary = RunSummary {
                    time,
                    rank_time: time,
                    ..RunSummary::default()
                };
                rig.put_win(&[player], maze.spec(), "small", summary).await;
            }
        }
        if is_shown {
            insta::assert_snapshot!(format!("day_{day}"), std::mem::take(&mut seen));
        }
    }
    let season = records::standings(&rig.hub, StandingsQuery::season(march))
        .await
        .unwrap();
    let names: Vec<_> = season.table.iter().map(|line| line.name.as_str()).collect();
    assert_eq!(names, ["ada", "bob", "dee", "cy"]);
    let ada = Tty::open(&rig, "ada", "").await;
    ada.expect("Gk\r", "1st in March 2031").await;
    insta::assert_snapshot!("march", ada.expect("qst[", "March 2031").await);

    // Trophies follow a ban, and come back when it ends.
    let key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGOy8aURyfF870Ifrl7vt/auFkPCQIJStBgzH7tEp8j5";
    rig.hub
        .reconfigure(Config::parse(&format!("admins = ['{key}']")).unwrap())
        .unwrap();
    // The fingerprint of that key.
    let admin = rig
        .sign_in("XUwFk2Sj4h0NTlRDBp7UVi5t/TvNUyHLJeh3x8gN8WQ")
        .await;
    let place_of = async |name: &str| {
        records::public_profile(&admin, Some(name.into()))
            .await
            .unwrap()
            .trophies
            .first()
            .map(|trophy| trophy.place)
    };
    StaffUser::of(&admin)
        .unwrap()
        .ban("ada", String::new(), Some(HOUR), false)
        .await
        .unwrap();
    assert_eq!(place_of("bob").await, Some(1));
    rig.skip(HOUR).await;
    assert_eq!(place_of("ada").await, Some(1));
    assert_eq!(place_of("bob").await, Some(2));
    assert_eq!(place_of("cy").await, None);
}
