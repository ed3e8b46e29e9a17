//! What moderators can and cannot do, what a ban hides, and restarts that are announced.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Player, seat_at_table, start_round, wait_until};
use serde_json::json;

/// A moderator named `sam`.
async fn moderator(arcade: &Arcade) -> Player {
    let sam = arcade.player("sam").await;
    arcade.reconfigure(|config| config.moderators.push(sam.public_key().parse().unwrap()));
    sam
}

#[tokio::test]
async fn a_moderator_cannot_touch_an_admin_take_a_profile_or_see_addresses() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let admin = arcade.admin().await;
    let sam = moderator(&arcade).await;
    let _ada = arcade.player("ada").await;

    let _playing = admin.win_maze("maze").await;
    for command in [
        "kick boss",
        "ban boss",
        "rename boss eve",
        "hide 1",
        "hide --all boss",
    ] {
        sam.fails(&format!("admin {command}"), 1, "cannot do that to an admin")
            .await;
    }
    for command in [
        "link ada",
        "export ada",
        "forget ada",
        "invite",
        "ban 192.0.2.1",
        "ban ada --address",
        "audit",
        "drain",
    ] {
        sam.fails(&format!("admin {command}"), 1, "you are a moderator")
            .await;
    }
    admin.ok("admin ban 192.0.2.1").await;
    assert!(!sam.ok("admin who").await.contains("127.0.0.1"));
    assert!(sam.json("admin bans").await == json!([]));
}

#[tokio::test]
async fn hidden_runs_keep_their_replays_for_staff_and_the_audit_says_who_and_whose() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let admin = arcade.admin().await;
    let sam = moderator(&arcade).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await;
    let first = &sam.json("admin firsts").await[0];
    assert!(first["name"] == "ada", "{first}");
    assert!(first["key_gaps_ms"]["median"].is_number(), "{first}");
    admin.ok("name other").await;
    sam.ok("name boss").await;
    sam.ok("admin hide 1").await;
    assert_eq!(ada.json("scores maze").await, json!([]));
    ada.fails("replay 1 --json", 1, "taken down").await;

    arcade.clock.skip(30 * ssh_arcade::calendar::DAY);
    arcade.sweep().await;
    sam.ok("replay 1 --cast").await;
    assert_eq!(sam.json("admin runs ada").await[0]["ranked"], false);
    let entry = &admin.json("admin audit").await[0];
    assert_eq!(entry["key"], sam.fingerprint());
    assert_eq!(entry["role"], "moderator");
    assert_eq!(entry["subject"], "ada");
    sam.ok("admin unhide 1").await;
    assert_eq!(ada.names_on_board("maze").await, ["ada"]);
}

#[tokio::test]
async fn names_are_reserved_a_forced_one_sticks_and_a_former_one_is_found() {
    let arcade = Arcade::open("reserved_names = ['acme']").await;
    let sam = moderator(&arcade).await;
    let pest = arcade.player("rude").await;

    for name in ["Admin", "root", "ACME"] {
        pest.fails(&format!("name {name}"), 1, "is reserved").await;
    }
    sam.ok("admin rename rude polite").await;
    pest.fails("name rude", 1, "staff").await;
    for known_as in ["rude", &pest.fingerprint()] {
        assert_eq!(
            sam.json(&format!("admin ban {known_as}")).await[0]["target"],
            "polite"
        );
        sam.ok("admin unban polite").await;
    }
}

#[tokio::test]
async fn a_banned_players_name_seat_and_replays_vanish_and_nothing_is_promised() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let sam = moderator(&arcade).await;
    let ada = arcade.player("ada").await;
    let pest = arcade.player("pest").await;

    pest.win_maze("maze").await.quit().await;
    let (_, terminals) = seat_at_table("maze", &[&ada, &pest]).await;
    start_round(&terminals).await;
    sam.ok("admin ban pest").await;
    let farewell = terminals[1].exits_with(1).await;
    assert!(farewell.contains("banned"), "{farewell}");
    assert!(!farewell.contains("kept"), "{farewell}");
    terminals[0].stops_seeing("pest").await;
    ada.fails("replay 1 --cast", 1, "taken down").await;
    assert!(!ada.open("").await.sees("online").await.contains("pest"));
    sam.ok("admin unban pest").await;
    ada.ok("replay 1 --cast").await;
}

#[tokio::test]
async fn a_private_table_is_unseen_and_staff_can_close_it() {
    let arcade = Arcade::open("").await;
    let sam = moderator(&arcade).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    let (code, terminals) = seat_at_table("maze --private", &[&ada, &bob]).await;
    start_round(&terminals).await;
    assert_eq!(arcade.guest().json("who").await, json!([]));
    arcade
        .guest()
        .open_fails("watch ada", "is not playing")
        .await;
    assert_eq!(sam.json("admin tables").await[0]["code"], code);
    sam.ok(&format!("admin close {code}")).await;
    terminals[1].sees("no longer at that table").await;
}

#[tokio::test]
async fn a_drain_warns_starts_nothing_timed_and_ends_with_the_last_race() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let admin = arcade.admin().await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    let (_, terminals) = seat_at_table("maze beginner", &[&ada, &bob]).await;
    start_round(&terminals).await;
    assert_eq!(
        admin.json("admin drain --for 1s").await,
        json!({ "fights": 0, "races": 1 })
    );
    admin.ok("admin drain --cancel").await;
    let racing = async {
        wait_until("it drains", async || arcade.census().draining).await;
        terminals[0].sees("The arcade restarts in about").await;
        for command in ["daily maze", "host maze"] {
            ada.open_fails(command, "about to restart").await;
        }
        terminals[0].send("py").await;
        terminals[1].solve_maze().await;
    };
    let (still_running, ()) = tokio::join!(admin.json("admin drain"), racing);
    assert_eq!(still_running, json!({ "fights": 0, "races": 0 }));
}

#[tokio::test]
async fn at_a_stop_racers_and_parties_are_told_what_became_of_their_run() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    let (_, race) = seat_at_table("maze", &[&ada, &bob]).await;
    let (code, party) = seat_at_table("dungeon", &[&ada, &bob]).await;
    tokio::join!(start_round(&race), start_round(&party));

    let _arcade = arcade.restart().await;
    for (racer, hero) in race.iter().zip(&party) {
        racer.assert_disconnected("The race has ended").await;
        hero.assert_disconnected("Your party's run is saved").await;
    }
    ada.open(&format!("join {code}"))
        .await
        .sees("saved run is here")
        .await;
}

#[tokio::test]
async fn a_former_name_deletes_nobody() {
    let arcade = Arcade::open("").await;
    let admin = arcade.admin().await;
    let ada = arcade.player("sam").await;

    ada.ok("name ada").await;
    for verb in ["forget", "export", "link"] {
        admin
            .fails(&format!("admin {verb} sam"), 1, "ada once was")
            .await;
    }
}

#[tokio::test]
async fn a_forced_name_outlasts_a_merge() {
    let arcade = Arcade::open("").await;
    let admin = arcade.admin().await;
    let old = arcade.player("rude").await;

    admin.ok("admin rename rude polite").await;
    let new = arcade.player("rude").await;
    old.ok(&format!("{} --merge", new.link_command().await))
        .await;
    assert_eq!(new.json("whoami").await["name"], "polite");
    new.fails("name rude", 1, "staff chose your name").await;
}

#[tokio::test]
async fn a_moderator_does_not_overrule_an_admin() {
    let arcade = Arcade::open("").await;
    let admin = arcade.admin().await;
    let sam = moderator(&arcade).await;

    arcade.player("ada").await;
    admin.ok("admin ban ada").await;
    for command in ["admin unban ada", "admin ban ada --for 1s"] {
        sam.fails(command, 1, "only an admin can change it").await;
    }
    for command in ["admin rename sam samuel --free", "admin unhide --all sam"] {
        sam.fails(command, 1, "their own profile").await;
    }
}
