//! The daily challenge.

use crate::harness::{Arcade, NO_TYPING_LIMIT, column};
use serde_json::json;
use ssh_arcade::calendar::{DAY, HOUR, MINUTE};
use ssh_arcade::config::Config;

async fn move_to(arcade: &Arcade, zone: &str) {
    let parsed = Config::parse(&format!("timezone = {zone:?}")).unwrap();
    arcade.reconfigure(|config| config.timezone = parsed.timezone);
    arcade.sweep().await;
}

#[tokio::test]
async fn everybody_has_the_same_board_and_one_ranked_attempt() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    arcade
        .guest()
        .open_fails("daily sudoku", "needs an SSH key")
        .await;
    // Ada's ranked attempt. Bob may not see it until he has had his.
    let first = ada.start("daily sudoku").await;
    let puzzle = first.sudoku().await;
    bob.open_fails("watch ada", "finish it yourself first")
        .await;
    first.solve_sudoku().await;
    first.sees("Rank 1st of 1").await;
    let shared = first.quit().await;
    assert!(shared.contains("daily sudoku 2031-04-02"), "{shared}");
    assert!(shared.contains("ssh -t -p"), "{shared}");
    let result = ada.last_result().await;
    assert!(result.get("seed").is_none(), "the seed is secret");
    let replay = format!("replay {} --cast", result["run"]);
    bob.fails(&replay, 1, "finish it yourself first").await;

    // Her second attempt is practice, even after a restart.
    let arcade = arcade.restart().await;
    let again = ada.open("daily sudoku").await;
    again.sees("this one is practice").await;
    again.start().await;
    bob.open_fails("watch ada", "finish it yourself first")
        .await;
    again.solve_sudoku().await;
    again.sees("Not ranked: practice").await;

    // Bob starts before midnight, and finishes after it and after a restart.
    let late = bob.start("daily sudoku").await;
    assert_eq!(late.sudoku().await, puzzle);
    late.quit().await;

    let arcade = arcade.restart().await;
    arcade.clock.skip(12 * HOUR + 30 * MINUTE);
    let late = bob.start("daily sudoku").await;
    assert_eq!(late.sudoku().await, puzzle);
    late.solve_sudoku().await;
    late.sees("Rank 2nd of 2").await;
    bob.ok(&replay).await;
    assert_eq!(
        bob.names_on_board("sudoku daily --date 2031-04-02").await,
        ["ada", "bob"]
    );
    assert_eq!(bob.json("scores sudoku daily").await, json!([]));

    // The new day has a new board.
    let next = ada.start("daily sudoku").await;
    assert_ne!(next.sudoku().await, puzzle);
    next.solve_sudoku().await;
    next.sees("Rank 1st of 1").await;
    ada.open("").await.sees("2-day streak").await;

    // Once a daily has closed, its seed is public.
    arcade.clock.skip(HOUR);
    let seed = ada.json("scores sudoku daily --date 2031-04-02").await[0]["seed"].clone();
    let printed = ada.ok(&format!("print sudoku --seed {seed}")).await;
    assert_eq!(printed.replace('\n', ""), puzzle);

    let other_arcade = Arcade::open("").await;
    let other_player = other_arcade.player("ada").await;
    let other_daily = other_player.start("daily sudoku").await;
    assert_ne!(
        other_daily.sudoku().await,
        puzzle,
        "the date alone gives nothing away"
    );
}

#[tokio::test]
async fn giving_up_or_missing_the_deadline_uses_the_attempt() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let maze = ada.start("daily maze").await;
    maze.press("pn", "Give up your one ranked attempt").await;
    maze.press("y", "this one is practice").await;
    ada.start("daily sudoku").await.quit().await;
    drop(maze);

    let arcade = arcade.restart().await;
    arcade.clock.skip(DAY);
    arcade.sweep().await;
    arcade.server.hub.flush().await;
    assert_eq!(ada.outcomes().await, ["abandoned", "abandoned"]);
    ada.open("daily sudoku")
        .await
        .sees("You have one ranked attempt")
        .await;
}

#[tokio::test]
async fn boards_go_by_day_and_week() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await;
    // From Wednesday to Thursday, and then to Tuesday of the next week.
    for (days_passed, expected_rows) in [(0, [1, 1, 1]), (1, [0, 1, 1]), (5, [0, 0, 1])] {
        arcade.clock.skip(days_passed * DAY);
        arcade.sweep().await;
        for (period, rows) in ["day", "week", "all"].into_iter().zip(expected_rows) {
            let names = ada.names_on_board(&format!("maze --period {period}")).await;
            assert_eq!(names.len(), rows, "{period}");
        }
    }
    assert_eq!(arcade.count("boards"), 1);
    assert_eq!(arcade.count("replays"), 1);
}

#[tokio::test]
async fn a_start_with_the_clock_a_week_ahead_loses_nothing() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await.quit().await;
    ada.start("daily sudoku").await.quit().await;
    arcade.clock.jump(8 * DAY);

    let arcade = arcade.restart().await;
    assert_eq!(ada.json("scores maze --period week").await, json!([]));
    arcade.clock.jump(-8 * DAY);

    let _arcade = arcade.restart().await;
    for period in ["day", "week"] {
        assert_eq!(
            ada.names_on_board(&format!("maze --period {period}")).await,
            ["ada"]
        );
    }
    let daily = ada.start("daily sudoku").await;
    daily.solve_sudoku().await;
    daily.sees("Rank 1st of 1").await;
    assert_eq!(ada.outcomes().await, ["won", "won"]);
}

#[tokio::test]
async fn days_turn_in_the_arcades_zone_and_moving_it_gives_no_second_attempt() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("daily maze").await.quit().await;
    ada.win_maze("maze").await.quit().await;
    // Fourteen hours ahead of UTC, it is already tomorrow.
    move_to(&arcade, "Pacific/Kiritimati").await;
    ada.win_maze("daily maze").await.quit().await;
    assert_eq!(ada.last_result().await["day"], "2031-04-03");
    move_to(&arcade, "UTC").await;
    assert_eq!(ada.names_on_board("maze --period day").await, ["ada"]);
    // Ada has used both today's attempt and tomorrow's.
    for _ in 0..2 {
        let again = ada.open("daily maze").await;
        again.sees("this one is practice").await;
        again.quit().await;
        arcade.clock.skip(DAY);
    }
}

#[tokio::test]
async fn the_standings_are_the_daily_boards_added_up() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    ada.win_maze("daily maze").await;
    assert_eq!(ada.json("scores maze daily").await[0]["points"], 1);
    assert_eq!(ada.json("scores overall").await[0]["points"], 1);
    bob.win_maze("daily maze").await;

    let board = ada.json("scores maze daily").await;
    for command in [
        "scores overall",
        "scores overall --period day --game MAZE",
        "scores season",
    ] {
        let standings = ada.json(command).await;
        for field in ["rank", "name", "points"] {
            assert_eq!(
                column(&standings, field),
                column(&board, field),
                "{command}"
            );
        }
        assert_eq!(column(&standings, "played"), [1, 1]);
        assert_eq!(standings[0]["won"], 1);
    }
    assert_eq!(ada.json("scores season --game golf").await, json!([]));

    for (command, cause) in [
        ("scores season --period week", "--period"),
        ("scores golf daily --period week", "--period"),
        ("scores maze --game golf", "--game"),
        ("scores overall maze", "--game"),
        ("scores overall --month 2031-04", "--month"),
        ("scores overall --game chess", "chess"),
    ] {
        ada.fails(command, 2, cause).await;
    }
}

#[tokio::test]
async fn a_closed_daily_stays_closed_when_the_zone_moves_west_after_an_outage() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    ada.win_maze("daily maze").await.quit().await;
    // The clock leaps, so the arcade does not trust it yet.
    arcade.clock.jump(14 * HOUR);
    let arcade = arcade.restart().await;
    assert!(ada.last_result().await["seed"].is_u64());

    move_to(&arcade, "America/Los_Angeles").await;
    assert_eq!(bob.names_on_board("maze daily").await, ["ada"]);
    bob.open("daily maze")
        .await
        .sees("this one is practice")
        .await;
}

#[tokio::test]
async fn an_open_daily_and_its_saves_follow_the_zone_west() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    ada.win_maze("daily maze").await.quit().await;
    bob.start("daily maze").await.quit().await;
    move_to(&arcade, "America/Los_Angeles").await;
    arcade.clock.skip(14 * HOUR);
    arcade.sweep().await;

    assert!(ada.last_result().await.get("seed").is_none());
    bob.win_maze("daily maze").await.sees("of 2").await;
}

#[tokio::test]
async fn a_card_that_was_opened_before_midnight_starts_the_new_days_daily() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let card = ada.open("daily sudoku").await;
    card.sees("one ranked attempt").await;
    arcade.clock.skip(12 * HOUR + MINUTE);
    card.start().await;
    card.solve_sudoku().await;
    card.sees("1st of 1").await;
    assert_eq!(ada.last_result().await["day"], "2031-04-03");
    assert_eq!(ada.outcomes().await, ["won"]);
}

#[tokio::test]
async fn an_open_lobby_turns_to_the_new_day_by_itself() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("daily maze").await.quit().await;
    let now = arcade.clock.moment();
    arcade
        .clock
        .skip(now.seconds_until(arcade.server.hub.next_midnight()) - 3);
    let lobby = ada.open("").await;
    lobby.sees("PLAY").await;
    lobby.sees("esterday").await;
}

#[tokio::test]
async fn a_past_daily_opens_as_practice_and_says_where_it_would_have_come() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let past = "daily sudoku --date 2031-04-02";

    let ranked = ada.start("daily sudoku").await;
    let puzzle = ranked.sudoku().await;
    ranked.solve_sudoku().await;
    ranked.sees("1st of 1").await;
    bob.open_fails("daily sudoku --date 2031-04-03", "has not opened yet")
        .await;
    arcade.clock.skip(12 * HOUR + 30 * MINUTE);
    bob.open_fails(past, "others may still be playing").await;

    arcade.clock.skip(HOUR);
    // Ada's try is made an hour slower, so that Bob's practice beats it.
    let arcade = arcade
        .restart_after(|db| {
            db.execute_batch("UPDATE bests SET merit = merit + 3600000")
                .unwrap();
        })
        .await;
    let practice = bob.open(past).await;
    practice.sees("The daily of 2031-04-02").await;
    practice.start().await;
    assert_eq!(practice.sudoku().await, puzzle);
    practice.solve_sudoku().await;
    practice.sees("You would have come 1st of 2").await;
    assert_eq!(
        bob.names_on_board("sudoku daily --date 2031-04-02").await,
        ["ada"]
    );

    // A day on which nobody came has a deal too, and practice needs no key.
    let unplayed = arcade.guest().open("daily maze --date 2031-03-01").await;
    unplayed.sees("this one is practice").await;
}
