//! Playing the maze, the sudoku and the dungeon, and leaving and coming back.

use crate::harness::{Arcade, CTRL_U, NO_TYPING_LIMIT, Terminal, column, paste, wait_until};
use serde_json::json;
use ssh_arcade::game::clock_text;

/// The ways to leave a run that is under way.
#[derive(Debug)]
enum Leaving {
    DroppedLink,
    Quit,
    ServerRestart,
}

/// The time on the clock of the one saved run that has made progress.
fn saved_time_ms(arcade: &Arcade) -> u64 {
    let query = "SELECT time_ms FROM saves WHERE progress > 0";
    let database = arcade.database();
    database.query_row(query, [], |row| row.get(0)).unwrap()
}

#[tokio::test]
async fn results_of_all_three_games_reach_the_boards_and_outlast_a_restart() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    let boards = bob.open("maze").await;
    boards.sees("Space start").await;
    boards.press("s", "This board is still empty").await;

    let maze = ada.win_maze("maze").await;
    assert!(maze.text().contains("Rank 1st of 1"));
    assert!(maze.text().contains("New personal best"));
    boards.sees("1  ada").await;
    maze.press_until("n", "Space to start").await;

    let sudoku = ada.start("sudoku easy").await;
    sudoku.solve_sudoku().await;
    sudoku.sees("Rank 1st of 1").await;

    let dungeon = ada.start("dungeon classic").await;
    dungeon.get_killed().await;
    assert!(dungeon.sees("Rank 1st of 1").await.contains("Slain by"));
    dungeon.press_until("r", "Space to start").await;

    let arcade = arcade.restart().await;
    for (board, outcome, field) in [
        ("maze", "won", "par"),
        ("sudoku easy", "won", "hints"),
        ("dungeon classic", "lost", "kills"),
    ] {
        let rows = bob.json(&format!("scores {board}")).await;
        assert_eq!(column(&rows, "name"), ["ada"]);
        assert_eq!(rows[0]["rank"], 1);
        assert_eq!(rows[0]["outcome"], outcome);
        assert!(rows[0][field].is_number());
        assert!(rows[0]["time_ms"].is_number());
        assert_eq!(rows[0].get("score").is_none(), board.starts_with("sudoku"));
    }
    assert_eq!(
        bob.json("scores overall").await,
        json!([]),
        "free play gives no points"
    );
    assert_eq!(arcade.count("results"), 3);
}

#[tokio::test]
async fn a_run_is_resumed_where_it_stood_however_it_was_left() {
    let mut arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let mut terminal = ada.start("maze beginner").await;
    let (to_key, to_exit) = terminal.maze_keys().await;
    terminal.press(&to_key, "reach the exit").await;
    let board = terminal.maze().await;
    for leaving in [Leaving::DroppedLink, Leaving::Quit, Leaving::ServerRestart] {
        match leaving {
            Leaving::DroppedLink => drop(terminal),
            Leaving::Quit => {
                let farewell = terminal.quit().await;
                assert!(farewell.ends_with("localhost maze beginner"));
            }
            Leaving::ServerRestart => {
                arcade = arcade.restart().await;
                terminal.assert_disconnected("shutting down").await;
            }
        }
        wait_until("it is left", async || arcade.census().players == 0).await;
        arcade.server.hub.flush().await;
        let clock = clock_text(saved_time_ms(&arcade));
        terminal = ada.open("maze beginner").await;
        let paused = terminal.sees(&format!("Paused  at {clock}")).await;
        assert!(!paused.contains("####"), "the board is hidden");
        terminal.start().await;
        assert_eq!(terminal.maze().await, board, "{leaving:?}");
    }
    terminal.press(&to_exit, "Rank 1st").await;
    let history = ada.json("history").await;
    assert_eq!(column(&history, "outcome"), ["won"]);
    assert_eq!(arcade.count("saves"), 0);
}

#[tokio::test]
async fn closing_one_screen_keeps_a_guests_runs_on_the_others() {
    let arcade = Arcade::open("").await;
    let maze = arcade.guest().start("maze").await;
    // Pause, and go to the lobby.
    maze.press("pq", "RESUME").await;
    let other = Terminal::open(maze.connection.clone(), Default::default(), "sudoku").await;
    other.start().await;
    other.quit().await;
    maze.press("\r", "Paused").await;
}

#[tokio::test]
async fn a_newer_connection_takes_the_run_over() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let old = ada.start("sudoku").await;
    let puzzle = old.sudoku().await;
    let new = ada.open("sudoku").await;
    old.assert_disconnected("taken over by another connection")
        .await;
    new.sees("Paused").await;
    new.start().await;
    assert_eq!(new.sudoku().await, puzzle);
}

#[tokio::test]
async fn a_new_deal_asks_first_and_records_the_old_run_as_abandoned() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    let terminal = ada.start("maze").await;
    terminal.press("pn", "Abandon this run").await;
    terminal.press("x", "Space to resume").await;
    terminal.press("ny", "Space to start").await;
    terminal.press("nq", "PLAY").await;
    arcade.server.hub.flush().await;
    assert_eq!(
        ada.outcomes().await,
        ["abandoned"],
        "runs that never started leave no trace"
    );
    assert_eq!(arcade.count("saves"), 0);
}

#[tokio::test]
async fn practice_is_never_ranked_and_has_one_slot() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.start("maze --rows 10 --cols 12").await.quit().await;
    ada.open("maze --rows 10 --cols 12")
        .await
        .sees("Paused")
        .await;

    let terminal = ada.open("maze beginner --seed 7").await;
    terminal.sees("abandons your saved practice run").await;
    terminal.start().await;
    let printed = ada.json("print maze beginner --seed 7").await;
    let maze = terminal.maze().await;
    let shown: Vec<String> = maze.iter().map(String::from_iter).collect();
    assert_eq!(json!(shown), printed["rows"]);
    let best_keys = printed["best_keys"].as_str().unwrap();
    terminal.press(best_keys, "Not ranked: practice").await;
    let history = ada.json("history").await;
    assert_eq!(column(&history, "outcome"), ["won", "abandoned"]);
    assert_eq!(history[0]["keystrokes"], printed["par"]);
    assert_eq!(history[0]["seed"], 7);
    assert_eq!(ada.json("scores maze beginner").await, json!([]));
}

#[tokio::test]
async fn a_pasted_puzzle_is_played_or_refused_with_its_cause() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    let rows = ada.ok("print sudoku easy --seed 1").await;
    let terminal = ada.open("sudoku").await;
    terminal.sees("Space to start").await;
    let four_rows = paste(&rows[..40]);
    terminal
        .press(&format!("{four_rows}\r"), "4 rows, not 9")
        .await;
    let from_windows = paste(&rows.replace('\n', "\r\n"));
    terminal
        .press(&format!("{CTRL_U}{from_windows}\r"), "Sudoku . custom")
        .await;
    terminal.start().await;
    assert_eq!(terminal.sudoku().await, rows.replace('\n', ""));
    let blank = ".".repeat(81);
    ada.open_fails(&format!("sudoku --puzzle {blank}"), "solution")
        .await;
}

#[tokio::test]
async fn scripts_and_pastes_stay_off_the_boards() {
    let arcade = Arcade::open("[limits]\nranked_keys_per_second = 1").await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze")
        .await
        .sees("Not ranked: faster than 1 keys a second")
        .await;
    let terminal = ada.start("maze beginner").await;
    let (to_key, to_exit) = terminal.maze_keys().await;
    let pasted = paste(&(to_key + &to_exit));
    terminal.press(&pasted, "The paste was ignored").await;
    assert_eq!(column(&ada.json("history").await, "ranked"), [false]);
    assert_eq!(ada.json("scores overall").await, json!([]));
    let overall = ada.ok("scores overall").await;
    assert!(overall.starts_with("Nobody has any points"), "{overall}");
}

#[tokio::test]
async fn the_tutorial_and_the_last_level_are_remembered() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    let lobby = ada.open("").await;
    lobby.press("j", "has a tutorial").await;
    lobby.press("hhh\r", "Maze . tutorial").await;
    lobby.start().await;
    let tutorial = ada.json("print maze tutorial").await;
    let best_keys = tutorial["best_keys"].as_str().unwrap();
    lobby.press(best_keys, "You won").await;
    ada.start("maze beginner").await.quit().await;

    let _arcade = arcade.restart().await;
    ada.open("maze").await.sees("Maze . beginner").await;
    ada.open("").await.press("jhh", "five lessons + done").await;
}

#[tokio::test]
async fn an_unreadable_save_is_reported_and_kept() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    ada.start("maze").await.quit().await;

    let arcade = arcade
        .restart_after(|db| {
            let changed = db.execute("UPDATE saves SET snapshot = '{}'", []);
            assert_eq!(changed, Ok(1));
        })
        .await;
    ada.open_fails("maze", "could not be read").await;
    ada.start("maze").await.quit().await;
    wait_until("both saves are there", async || arcade.count("saves") == 2).await;
}
