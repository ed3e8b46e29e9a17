//! Playing the three games, and leaving and coming back.

use crate::harness::{ANY_SPEED, Arcade, Terminal, column, until};
use serde_json::json;

/// Walks from the spawn room of `classic` into a fight, and does not fight.
pub async fn get_killed(terminal: &Terminal) {
    let way = terminal.wait("a plain room on the map", |state| {
        let screen = state.text();
        let map: Vec<_> = screen
            .lines()
            .map(|line| line.get(61..).unwrap_or_default().as_bytes())
            .collect();
        let (x, y) = map
            .iter()
            .enumerate()
            .find_map(|(y, row)| Some((row.iter().position(|&byte| byte == b'@')?, y)))?;
        let ways = [
            ("w", x, y - 1),
            ("s", x, y + 1),
            ("a", x - 2, y),
            ("d", x + 2, y),
        ];
        ways.into_iter()
            .find(|&(_, x, y)| map[y].get(x) == Some(&b'o'))
            .map(|(key, ..)| key)
    });
    terminal.insist(way.await, "Slain by").await;
}

#[tokio::test]
async fn results_of_all_three_games_reach_the_boards_and_outlast_a_restart() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let boards = bob.open("maze").await;
    boards.sees("Space start").await;
    boards.press("s", "This board is still empty").await;

    let maze = ada.win_maze("maze").await;
    assert!(maze.text().contains("Rank 1st of 1") && maze.text().contains("New personal best"));
    boards.sees("1  ada").await;
    maze.insist("n", "Space to start").await;

    let sudoku = ada.start("sudoku easy").await;
    sudoku.solve_sudoku().await;
    sudoku.sees("Rank 1st of 1").await;

    let dungeon = ada.start("dungeon classic").await;
    get_killed(&dungeon).await;
    assert!(dungeon.sees("Rank 1st of 1").await.contains("Slain by"));
    dungeon.insist("r", "Space to start").await;

    let arcade = arcade.restart().await;
    for (board, outcome, field) in [
        ("maze", "won", "par"),
        ("sudoku easy", "won", "hints"),
        ("dungeon classic", "lost", "kills"),
    ] {
        let rows = bob.json(&format!("scores {board}")).await;
        assert_eq!(
            (column(&rows, "name"), &rows[0]["rank"], &rows[0]["outcome"]),
            (vec![json!("ada")], &json!(1), &json!(outcome))
        );
        assert!(rows[0][field].is_number() && rows[0]["time_ms"].is_number());
        assert_eq!(rows[0].get("score").is_none(), board.starts_with("sudoku"));
    }
    assert_eq!(bob.json("scores overall").await[0]["points"], 300);
    assert_eq!(arcade.count("results"), 3);
}

#[tokio::test]
async fn a_run_is_resumed_where_it_stood_however_it_was_left() {
    let mut arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let mut terminal = ada.start("maze beginner").await;
    let (to_key, to_exit) = terminal.maze_keys().await;
    terminal.press(&to_key, "reach the exit").await;
    let board = terminal.maze().await;
    for way in ["cut", "quit", "restart"] {
        match way {
            "cut" => drop(terminal),
            "quit" => assert!(terminal.quit().await.ends_with("localhost maze beginner")),
            _ => {
                arcade = arcade.restart().await;
                terminal.sent_away("shutting down").await;
            }
        }
        let clock = || {
            arcade
                .database()
                .query_row("SELECT time_ms FROM saves WHERE progress > 0", [], |row| {
                    row.get::<_, u64>(0)
                })
                .ok()
        };
        until("it is left", async || {
            (arcade.census().players == 0).then_some(())
        })
        .await;
        arcade.server.hub.settled().await;
        let stood = clock().unwrap();
        terminal = ada.open("maze beginner").await;
        let paused = terminal
            .sees(&format!(
                "Paused  at {}",
                ssh_arcade::game::clock_text(stood)
            ))
            .await;
        assert!(!paused.contains("####"), "the board is hidden");
        terminal.start().await;
        assert_eq!(terminal.maze().await, board, "after a {way}");
    }
    terminal.press(&to_exit, "Rank 1st").await;
    let history = ada.json("history").await;
    assert_eq!(
        (column(&history, "outcome"), arcade.count("saves")),
        (vec![json!("won")], 0)
    );
}

#[tokio::test]
async fn closing_one_screen_keeps_a_guests_runs_on_the_others() {
    let arcade = Arcade::open("").await;
    let maze = arcade.guest().start("maze").await;
    maze.press("pq", "RESUME").await;
    let other = Terminal::open(maze.connection.clone(), Default::default(), "sudoku").await;
    other.start().await;
    other.quit().await;
    maze.press("\r", "Paused").await;
}

#[tokio::test]
async fn a_newer_connection_takes_the_run_over() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let old = ada.start("sudoku").await;
    let puzzle = old.sudoku().await;
    let new = ada.open("sudoku").await;
    old.sent_away("taken over by another connection").await;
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
    arcade.server.hub.settled().await;
    assert_eq!(
        column(&ada.json("history").await, "outcome"),
        ["abandoned"],
        "runs that never started leave no trace"
    );
    assert_eq!(arcade.count("saves"), 0);
}

#[tokio::test]
async fn practice_is_never_ranked_and_has_one_slot() {
    let arcade = Arcade::open(ANY_SPEED).await;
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
    let shown: Vec<String> = terminal
        .maze()
        .await
        .iter()
        .map(String::from_iter)
        .collect();
    assert_eq!(json!(shown), printed["rows"]);
    terminal
        .press(
            printed["best_keys"].as_str().unwrap(),
            "Not ranked: practice",
        )
        .await;
    let history = ada.json("history").await;
    assert_eq!(column(&history, "outcome"), ["won", "abandoned"]);
    assert_eq!(
        (&history[0]["keystrokes"], &history[0]["seed"]),
        (&printed["par"], &json!(7))
    );
    assert_eq!(ada.json("scores maze beginner").await, json!([]));
}

#[tokio::test]
async fn a_pasted_puzzle_is_played_or_refused_with_its_cause() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    let rows = ada.ok("print sudoku easy --seed 1").await;
    let terminal = ada.open("sudoku").await;
    terminal.sees("Space to start").await;
    terminal
        .press(
            &format!("\x1b[200~{}\x1b[201~\r", &rows[..40]),
            "4 rows, not 9",
        )
        .await;
    terminal
        .press(
            &format!("\x15\x1b[200~{}\x1b[201~\r", rows.replace('\n', "\r\n")),
            "Sudoku . custom",
        )
        .await;
    terminal.start().await;
    assert_eq!(terminal.sudoku().await, rows.replace('\n', ""));
    ada.open(&format!("sudoku --puzzle {}", ".".repeat(81)))
        .await
        .sent_away("solution")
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
    terminal
        .press(
            &format!("\x1b[200~{to_key}{to_exit}\x1b[201~"),
            "Not ranked: keys were pasted",
        )
        .await;
    assert_eq!(column(&ada.json("history").await, "ranked"), [false, false]);
    assert_eq!(ada.json("scores overall").await, json!([]));
    assert!(
        ada.ok("scores overall")
            .await
            .starts_with("Nobody has any points"),
        "no points, no rank"
    );
}

#[tokio::test]
async fn the_tutorial_and_the_last_level_are_remembered() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    let lobby = ada.open("").await;
    lobby.press("j", "has a tutorial").await;
    lobby.press("hhh\r", "Maze . tutorial").await;
    lobby.start().await;
    lobby
        .press(
            ada.json("print maze tutorial").await["best_keys"]
                .as_str()
                .unwrap(),
            "You won",
        )
        .await;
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
        .restart_after(|db| assert_eq!(db.execute("UPDATE saves SET snapshot = '{}'", []), Ok(1)))
        .await;
    ada.open("maze").await.sent_away("could not be read").await;
    ada.start("maze").await.quit().await;
    until("both saves are there", async || {
        (arcade.count("saves") == 2).then_some(())
    })
    .await;
}
