//! One profile with many keys, and taking one's data away.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Window, column};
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
    session.assert_disconnected("was removed").await;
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
    thief.open_fails("join DDDDDD", "there is no table").await;
    thief.fails(&link, 1, "Too many wrong codes").await;
    thief
        .open_fails("join DDDDDD", "Too many wrong codes")
        .await;
}

#[tokio::test]
async fn a_key_with_results_must_ask_to_merge_and_keeps_them_all() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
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
    playing
        .assert_disconnected("has joined the profile ada")
        .await;
    assert_eq!(ada.outcomes().await, ["won"; 3]);
    for board in ["maze", "maze beginner"] {
        assert_eq!(ada.names_on_board(board).await, ["ada"]);
    }
    let lobby = ada.open("").await.sees("RESUME").await;
    assert_eq!(lobby.matches("  sudoku medium").count(), 2);
}

#[tokio::test]
async fn a_merge_buys_no_second_attempt_at_a_daily() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let scout = arcade.player("scout").await;

    let playing = ada.start("daily sudoku").await;
    // Pause, ask for a new run, and confirm.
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
async fn after_a_merge_the_first_try_to_end_is_the_one_that_ranks() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let laptop = arcade.player("laptop").await;

    ada.start("daily sudoku").await.quit().await;
    let won = laptop.start("daily sudoku").await;
    won.solve_sudoku().await;
    won.sees("1st of 1").await;
    let first_to_end = laptop.last_result().await["run"].clone();
    laptop
        .ok(&format!("{} --merge", ada.link_command().await))
        .await;

    let resumed = ada.start("daily sudoku").await;
    resumed.solve_sudoku().await;
    resumed.sees("Not ranked: a second attempt").await;
    assert_eq!(
        ada.json("scores sudoku daily").await[0]["run"],
        first_to_end
    );
}

#[tokio::test]
async fn a_first_visit_can_link_from_the_screen() {
    let arcade = Arcade::open("").await;
    let profile = arcade.player("ada").await.open("").await;
    profile.sees("PLAY").await;
    // Opens the profile, goes to its last tab, and asks for a code.
    profile.send("uhc").await;
    let code = profile.word_after("localhost link ").await;
    let laptop = arcade.stranger().open("").await;
    laptop.sees("Played before?").await;
    laptop
        .press(&format!("\t{code}\r"), "Welcome back, ada")
        .await;
    profile.press("Dada\r", "deleted").await;
    laptop.assert_disconnected("This profile was deleted").await;
}

#[tokio::test]
async fn a_guest_can_keep_their_results_for_a_day() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let mut links = Vec::new();
    for _ in 0..2 {
        let ascii = Window {
            env: &[("LANG", "C")],
            ..Window::default()
        };
        let terminal = arcade.guest().open_in(ascii, "maze").await;
        terminal.start().await;
        terminal.solve_maze().await;
        terminal.sees("This would rank 1st of 1").await;
        let code = terminal.word_after("localhost link ").await;
        let link = format!("link {code}");
        assert!(terminal.quit().await.contains(&link));
        links.push(link);
    }
    let ada = arcade.player("ada").await;
    assert_eq!(ada.json("scores maze").await, json!([]));
    ada.ok(&links[0]).await;
    let board = ada.json("scores maze").await;
    assert_eq!(column(&board, "name"), ["ada"]);
    assert_eq!(board[0]["replay"], true);

    arcade.clock.skip(DAY + MINUTE);
    ada.fails(&links[1], 1, "expired").await;
    arcade.sweep().await;
    assert_eq!(arcade.count("results"), 1);
    assert_eq!(arcade.count("replays"), 1);
    assert_eq!(arcade.count("codes"), 0);
}

#[tokio::test]
async fn export_gives_everything_and_forget_leaves_nothing() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await.quit().await;
    let playing = ada.start("sudoku").await;
    ada.ok("link").await;
    let data = ada.json("export").await;
    assert_eq!(data["history"], ada.json("history").await);
    assert_eq!(data["saves"][0]["game"], "sudoku");
    assert_eq!(data["keys"][0]["fingerprint"], ada.fingerprint());

    ada.fails("forget bob", 1, "give its name: ada").await;
    ada.ok("forget ADA").await;
    playing.assert_disconnected("deleted").await;
    for table in [
        "players", "keys", "results", "bests", "saves", "replays", "codes",
    ] {
        assert_eq!(arcade.count(table), 0, "{table}");
    }
}
