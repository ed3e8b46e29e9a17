//! A month of four players who are never online together.

use super::Tty;
use crate::calendar::{HOUR, MINUTE};
use crate::config::Config;
use crate::game::RunSummary;
use crate::hub::records::{self, League};
use crate::hub::rig::Rig;
use crate::hub::staff::StaffUser;

const PLAYERS: [&str; 4] = ["ada", "bob", "cy", "dee"];

/// Ada is quick and misses three days, Bob never misses one, Cy gets better, and Dee comes every third day.
fn seconds(player: &str, day: u64) -> Option<u64> {
    match player {
        "ada" => (!(10..13).contains(&day)).then_some(50 + day % 3 * 6),
        "bob" => Some(60),
        "cy" => Some(89 - day),
        _ => (day % 3 == 1).then_some(48),
    }
}

#[tokio::test(start_paused = true)]
async fn four_regulars_have_something_to_come_back_to() {
    let rig = Rig::open("address = 'play.example.com:22'").await;
    for player in PLAYERS {
        rig.enrol(player).await;
    }
    let march = rig.hub.now().today.month();
    let mut seen = String::new();
    for day in 1..=32 {
        let noon = march.0.plus(day as i64 - 1).utc_start().plus(12 * HOUR);
        let is_shown = [1, 2, 32].contains(&day);
        for (turn, player) in (0..).zip(PLAYERS) {
            rig.skip(
                rig.hub
                    .clock
                    .moment()
                    .seconds_until(noon.plus(turn * HOUR + MINUTE / 2)),
            )
            .await;
            let lobby = Tty::open(&rig, player, "").await;
            if is_shown {
                seen += &format!(
                    "{player} arrives on day {day}:\n{}\n",
                    lobby.expect("", "1 online").await
                );
            }
            lobby.quit().await;
            let Some(time) = seconds(player, day) else {
                continue;
            };
            let tty = Tty::open(&rig, player, "daily maze").await;
            assert!(tty.win(&rig, player, time).await.contains("Rank "));
            tty.quit().await;
            // A fresh deal would differ from one test run to the next.
            if day <= 2 {
                let maze = rig.hub.game("maze").unwrap();
                let time = (time + 20 - 8 * turn as u64) * 1000;
                rig.put_win(
                    &[player],
                    maze.about(),
                    "small",
                    RunSummary {
                        time,
                        rank_time: time,
                        ..RunSummary::default()
                    },
                )
                .await;
            }
        }
        if is_shown {
            insta::assert_snapshot!(format!("day_{day}"), std::mem::take(&mut seen));
        }
    }
    let season = records::league(&rig.hub, League::Season(march))
        .await
        .unwrap();
    assert_eq!(
        season
            .table
            .iter()
            .map(|line| line.name.as_str())
            .collect::<Vec<_>>(),
        ["ada", "bob", "dee", "cy"]
    );
    let ada = Tty::open(&rig, "ada", "").await;
    ada.expect("Gk\r", "1st in March 2031").await;
    insta::assert_snapshot!("march", ada.expect("qs\t[", "March 2031").await);

    // Trophies follow a ban, and come back when it ends.
    let key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGOy8aURyfF870Ifrl7vt/auFkPCQIJStBgzH7tEp8j5";
    rig.hub
        .reconfigure(Config::parse(&format!("admins = ['{key}']")).unwrap());
    let admin = rig
        .sign_in("XUwFk2Sj4h0NTlRDBp7UVi5t/TvNUyHLJeh3x8gN8WQ")
        .await;
    let place_of = async |name: &str| {
        records::card(&admin, Some(name.into()))
            .await
            .unwrap()
            .trophies
            .first()
            .map(|it| it.place)
    };
    StaffUser::of(&admin)
        .unwrap()
        .ban("ada", String::new(), Some(HOUR), false)
        .await
        .unwrap();
    assert_eq!(place_of("bob").await, Some(1));
    rig.skip(HOUR).await;
    assert_eq!(
        [
            place_of("ada").await,
            place_of("bob").await,
            place_of("cy").await
        ],
        [Some(1), Some(2), None]
    );
}
