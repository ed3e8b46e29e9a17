//! What admins can do, and that nobody else can.

use crate::harness::{Arcade, NO_TYPING_LIMIT, column, poll};
use serde_json::json;
use ssh_arcade::calendar::HOUR;

const ADMIN_COMMANDS: &[&str] = &[
    "invite",
    "link ada",
    "export ada",
    "forget ada",
    "drain",
    "hide 1",
    "status",
    "who",
    "kick ada",
    "ban ada",
    "unban ada",
    "bans",
    "lock",
    "unlock",
    "rename ada eve",
    "announce hello",
    "audit",
    "metrics",
];

#[tokio::test]
async fn only_admins_are_admins() {
    let arcade = Arcade::open("").await;
    let admin = arcade.admin().await;
    let ada = arcade.player("ada").await;

    // Sharing an admin's profile does not make a key an admin's.
    let linked = arcade.stranger();
    linked.ok(&admin.link_command().await).await;

    let refusal = "only the arcade's admins";
    for player in [&ada, &linked, &arcade.guest()] {
        for command in ADMIN_COMMANDS {
            player.fails(&format!("admin {command}"), 1, refusal).await;
            player
                .fails(&format!("--json admin {command}"), 1, refusal)
                .await;
        }
    }
    assert!(!ada.ok("help").await.contains("admin"));
    assert!(admin.ok("help").await.contains("admin"));
    assert_eq!(admin.json("admin audit").await, json!([]));
}

#[tokio::test]
async fn an_admin_sees_tells_renames_and_kicks() {
    let arcade = Arcade::open("").await;
    let admin = arcade.admin().await;
    let ada = arcade.player("ada").await;

    let playing = ada.start("maze").await;
    assert_eq!(admin.json("admin status").await["players"], 1);
    assert!(admin.ok("admin who").await.contains(&ada.fingerprint()));
    let metrics = admin.ok("admin metrics").await;
    assert!(metrics.contains("\nssh_arcade_players 1\n"));

    admin.ok("admin announce don't go, it's free").await;
    playing.sees("don't go, it's free").await;
    admin
        .fails("admin announce \u{9b}2J", 2, "control character")
        .await;
    admin.ok("admin rename ADA eve").await;
    assert_eq!(admin.json("who").await[0]["name"], "eve");
    admin.ok("admin kick eve").await;
    playing
        .assert_disconnected("An admin has disconnected you")
        .await;
    admin.fails("admin kick eve", 1, "nobody named").await;
    ada.open("maze").await.sees("Paused").await;
    assert_eq!(
        column(&admin.json("admin audit").await, "action"),
        [
            "kick eve",
            "rename ada eve",
            "announce don't go, it's free",
            "who"
        ]
    );
}

#[tokio::test]
async fn a_ban_keeps_a_player_out_and_off_the_boards_until_it_ends() {
    let arcade = Arcade::open(&format!(
        "{NO_TYPING_LIMIT}[proxy]\ntrusted = [\"127.0.0.1\"]"
    ))
    .await;
    let at = |address| arcade.stranger().with_address(address);
    let admin = at("192.0.2.1");
    let ada = at("198.51.100.7").named("ada").await;
    arcade.make_admin(&admin);
    let neighbour = at("198.51.100.7");

    let playing = ada.win_maze("maze").await;
    admin
        .fails("admin ban 192.0.2.0/24", 1, "would ban you too")
        .await;
    admin.ok("admin ban ada rude name --for 2h --address").await;
    playing.assert_disconnected("rude name").await;
    assert_eq!(admin.json("scores maze").await, json!([]));

    let arcade = arcade.restart().await;
    assert_eq!(
        column(&admin.json("admin bans").await, "target"),
        ["ada", "198.51.100.7"]
    );
    neighbour
        .fails("whoami", 1, "banned from this arcade until 2031-04-02 14:")
        .await;
    let admin_at_banned_address = admin.clone().with_address("198.51.100.7");
    admin_at_banned_address.ok("admin status").await;
    let ada_elsewhere = ada.clone().with_address("203.0.113.1");
    ada_elsewhere.fails("whoami", 1, "rude name").await;

    arcade.clock.skip(2 * HOUR);
    arcade.sweep().await;
    let board = ada.json("scores maze").await;
    assert_eq!(board[0]["name"], "ada");
    assert_eq!(board[0]["replay"], true);

    let already_open = ada.connect().await;
    admin.ok("admin ban 198.51.100.0/24").await;
    assert_eq!(
        already_open.run("whoami").await.status,
        Some(1),
        "a connection from before the ban is no way in"
    );
    ada.fails("whoami", 1, "no reason was given").await;
    admin.ok("admin unban 198.51.100.0/24").await;
    admin.fails("admin unban ada", 1, "ada is not banned").await;
    ada.ok("whoami").await;
}

#[tokio::test]
async fn a_lock_stops_new_profiles_and_renames() {
    let arcade = Arcade::open("").await;
    let admin = arcade.admin().await;
    let ada = arcade.player("ada").await;
    let newcomer = arcade.stranger();

    admin.ok("admin lock").await;

    let _arcade = arcade.restart().await;
    ada.fails("name eve", 1, "cannot be changed").await;
    assert_eq!(newcomer.json("whoami").await["guest"], true);
    newcomer.open("").await.sees("takes no new profiles").await;
    admin.ok("admin unlock").await;
    assert_eq!(newcomer.json("whoami").await["guest"], false);
}

#[tokio::test]
async fn the_next_best_takes_the_place_of_a_hidden_run() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let admin = arcade.admin().await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await;
    ada.win_maze("maze").await;
    let mut runs = column(&ada.json("history").await, "run");
    while !runs.is_empty() {
        let best = ada.json("scores maze").await[0]["run"].clone();
        let index = runs.iter().position(|run| *run == best).unwrap();
        runs.remove(index);
        admin.ok(&format!("admin hide {best}")).await;
    }
    assert_eq!(ada.json("scores maze --period day").await, json!([]));
    admin
        .fails("admin hide 999", 1, "there is no run 999")
        .await;
}

#[tokio::test]
async fn metrics_can_go_to_a_file() {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("arcade.prom");
    let _arcade = Arcade::open(&format!("[metrics]\nfile = {file:?}")).await;
    let text = poll("it is written", async || {
        std::fs::read_to_string(&file).ok()
    })
    .await;
    assert!(text.contains("# TYPE ssh_arcade_tick_lag_seconds histogram\n"));
}
