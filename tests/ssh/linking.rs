//! One profile with many keys, and taking one's data away.

use crate::harness::{ANY_SPEED, Arcade, column};
use serde_json::json;
use ssh_arcade::calendar::{DAY, MINUTE};

#[tokio::test]
async fn a_code_works_once_and_for_ten_minutes() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    let laptop = arcade.stranger();
    let thief = arcade.stranger();
    let link = ada.link_command().await;
    ada.fails(&link, 1, "already in that profile").await;
    arcade.clock.skip(8 * MINUTE);
    assert_eq!(
        laptop.ok(&link.to_lowercase()).await,
        "This key is now ada.\n"
    );
    assert_eq!(laptop.json("whoami").await, ada.json("whoami").await);
    thief.fails(&link, 1, "wrong, used or expired").await;

    let link = ada.link_command().await;
    arcade.clock.skip(10 * MINUTE);
    thief.fails(&link, 1, "wrong, used or expired").await;

    let session = laptop.open("").await;
    session.sees("ada").await;
    ada.ok(&format!("keys remove {}", laptop.fingerprint()))
        .await;
    session.sent_away("was removed").await;
    assert_ne!(laptop.json("whoami").await["name"], "ada");
    ada.fails(
        &format!("keys remove {}", ada.fingerprint()),
        1,
        "the last key",
    )
    .await;
    ada.fails(
        &format!("keys remove {}", thief.fingerprint()),
        1,
        "not one of yours",
    )
    .await;
}

#[tokio::test]
async fn guesses_run_out() {
    let arcade = Arcade::open("[limits]\nguesses_per_hour = 3").await;
    let ada = arcade.player("ada").await;
    let thief = arcade.stranger();
    let link = ada.link_command().await;
    thief.fails("link BBBBBBBBBB", 1, "wrong").await;
    thief.fails("link CCCCCCCCCC", 1, "wrong").await;
    thief
        .open("join DDDDDD")
        .await
        .sent_away("there is no table")
        .await;
    thief.fails(&link, 1, "Too many wrong codes").await;
    thief
        .open("join DDDDDD")
        .await
        .sent_away("Too many wrong codes")
        .await;
}

#[tokio::test]
async fn a_key_with_results_must_ask_to_merge_and_keeps_them_all() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let old = arcade.player("old").await;
    ada.win_maze("maze").await;
    old.win_maze("maze").await;
    old.win_maze("maze beginner").await;
    ada.start("sudoku").await.quit().await;
    let playing = old.start("sudoku").await;
    let link = ada.link_command().await;
    old.fails(&link, 1, "into the profile ada, add --merge")
        .await;
    old.ok(&format!("{link} --merge")).await;
    playing.sent_away("has joined the profile ada").await;
    assert_eq!(column(&ada.json("history").await, "outcome"), ["won"; 3]);
    for board in ["maze", "maze beginner"] {
        assert_eq!(
            column(&ada.json(&format!("scores {board}")).await, "name"),
            ["ada"]
        );
    }
    assert_eq!(
        ada.open("")
            .await
            .sees("RESUME")
            .await
            .matches("  sudoku medium")
            .count(),
        2
    );
}

#[tokio::test]
async fn a_merge_buys_no_second_attempt_at_a_daily() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let scout = arcade.player("scout").await;
    let playing = ada.start("daily sudoku").await;
    scout
        .start("daily sudoku")
        .await
        .press("pny", "practice")
        .await;
    scout
        .ok(&format!("{} --merge", ada.link_command().await))
        .await;
    playing.solve_sudoku().await;
    playing.sees("Not ranked: a second attempt").await;
}

#[tokio::test]
async fn a_first_visit_can_link_from_the_screen() {
    let arcade = Arcade::open("").await;
    let profile = arcade.player("ada").await.open("").await;
    profile.sees("PLAY").await;
    profile.send("uhc").await;
    let code = profile.word_after("localhost link ").await;
    let laptop = arcade.stranger().open("").await;
    laptop.sees("Played before?").await;
    laptop
        .press(&format!("\t{code}\r"), "Welcome back, ada")
        .await;
    profile.press("Dada\r", "deleted").await;
    laptop.sent_away("This profile was deleted").await;
}

#[tokio::test]
async fn a_guest_can_keep_their_results_for_a_day() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let mut links = Vec::new();
    for _ in 0..2 {
        let terminal = arcade
            .guest()
            .open_in(
                crate::harness::Window {
                    env: &[("LANG", "C")],
                    ..Default::default()
                },
                "maze",
            )
            .await;
        terminal.start().await;
        terminal.solve_maze().await;
        terminal.sees("This would rank 1st of 1").await;
        links.push(format!(
            "link {}",
            terminal.word_after("localhost link ").await
        ));
        assert!(terminal.quit().await.contains(links.last().unwrap()));
    }
    let ada = arcade.player("ada").await;
    assert_eq!(ada.json("scores maze").await, json!([]));
    ada.ok(&links[0]).await;
    let board = ada.json("scores maze").await;
    assert_eq!(
        (column(&board, "name"), &board[0]["replay"]),
        (vec![json!("ada")], &json!(true))
    );

    arcade.clock.skip(DAY + MINUTE);
    ada.fails(&links[1], 1, "expired").await;
    arcade.sweep().await;
    assert_eq!(
        (
            arcade.count("results"),
            arcade.count("replays"),
            arcade.count("codes")
        ),
        (1, 1, 0)
    );
}

#[tokio::test]
async fn export_gives_everything_and_forget_leaves_nothing() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    ada.win_maze("maze").await.quit().await;
    let playing = ada.start("sudoku").await;
    ada.ok("link").await;
    let data = ada.json("export").await;
    assert_eq!(
        (&data["history"], &data["saves"][0]["game"]),
        (&ada.json("history").await, &json!("sudoku"))
    );
    assert_eq!(data["keys"][0]["fingerprint"], ada.fingerprint());

    ada.fails("forget bob", 1, "give its name: ada").await;
    ada.ok("forget ADA").await;
    playing.sent_away("deleted").await;
    for table in [
        "players", "keys", "results", "bests", "saves", "replays", "codes",
    ] {
        assert_eq!(arcade.count(table), 0, "{table}");
    }
}
