//! The arcade's own screens, as text.

use crate::harness::{ANY_SPEED, Arcade, Terminal, Window};

const CONFIG: &str = "address = \"play.example.com:22\"\nmotd = \"Race night is Friday.\"\n";

/// The screen once it shows `text`, without what differs from run to run: the time to the next daily, and a par.
async fn shot(terminal: &Terminal, keys: &str, text: &str) -> String {
    let screen = terminal.press(keys, text).await;
    let steady = |line: &str| {
        let end = ["next daily", "(par "]
            .iter()
            .find_map(|mark| line.find(mark))
            .unwrap_or(line.len());
        format!("{}\n", line[..end].trim_end())
    };
    screen.lines().map(steady).collect()
}

#[tokio::test]
async fn a_first_visit_offers_a_name_once() {
    let arcade = Arcade::open(CONFIG).await;
    let _taken = arcade.player("ada").await;
    let newcomer = arcade.stranger();
    let terminal = newcomer.open("").await;
    terminal.sees("Played before?").await;
    terminal.press("ADA\r", "The name ADA is taken").await;
    insta::assert_snapshot!("lobby", shot(&terminal, "\x15grace\r", "1 online").await);
    insta::assert_snapshot!("waiting", shot(&terminal, "jl\r", "Space to start").await);
    insta::assert_snapshot!("help", shot(&terminal, "?", "Goal").await);
    insta::assert_snapshot!("settings", shot(&terminal, "qojl", "Marks what").await);
    terminal.press("q ", "p pause").await;
    terminal.send("qqq").await;
    assert_eq!(terminal.ended().await.0, Some(0));

    let again = newcomer.open("").await;
    let lobby = again.press("j", "‹ medium ›").await;
    assert!(
        lobby.contains("grace") && lobby.contains("RESUME"),
        "{lobby}"
    );
    assert_eq!(
        newcomer.json("whoami").await["settings"]["highlight"],
        "orange"
    );
}

#[tokio::test]
async fn a_long_board_keeps_the_viewer_and_their_neighbours_in_sight() {
    let arcade = Arcade::open(&format!("{CONFIG}{ANY_SPEED}")).await;
    let ada = arcade.player("ada").await;
    ada.win_maze("maze").await.quit().await;
    let rivals = "
        UPDATE results SET time_ms = 61000, merit = 62500, metrics = '{\"keystrokes\":90,\"par\":60}', run = 1000;
        UPDATE bests SET merit = 62500, run = 1000;
        DELETE FROM achievements;
        WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 150)
        INSERT INTO players (id, name, created_at, seen_at, played) SELECT i, 'rival' || i, 0, 0, 1 FROM n;
        INSERT INTO results (run, seat, seats, player, entrant, game, level, mode, seed, edition, outcome, score, time_ms,
            merit, paused, metrics, ended_at, ended_day)
        SELECT 1000 + players.id, 0, 1, players.id, players.id, game, level, mode, seed, edition, outcome, 500, 500 * players.id,
            500 * players.id + 250, players.id = 3, metrics, ended_at, ended_day FROM players, results WHERE players.id > 1;
        INSERT INTO bests SELECT player, boards.id, merit, run FROM results, boards WHERE player > 1;";
    let _arcade = arcade
        .restart_after(|db| db.execute_batch(rivals).unwrap())
        .await;
    ada.ok("set glyphs unicode").await;
    let terminal = ada.open("").await;
    insta::assert_snapshot!("lobby_with_scores", shot(&terminal, "j", "rival2").await);
    insta::assert_snapshot!("scores", shot(&terminal, "s", "You are 124th of 150").await);
    insta::assert_snapshot!("overall", shot(&terminal, "\t\t\t", "POINTS").await);
    insta::assert_snapshot!("profile", shot(&terminal, "qu", "RACE WINS").await);
    assert!(
        ada.ok("scores maze --limit 3")
            .await
            .contains("You are 124th of 150")
    );
    assert_eq!(
        ada.json("scores maze --limit 3")
            .await
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[tokio::test]
async fn no_key_on_any_screen_at_any_size_ends_a_session() {
    let arcade = Arcade::open(&format!("name = \"ゲーム広場\"\n{ANY_SPEED}")).await;
    let ada = arcade.player("ada").await;
    ada.win_maze("maze").await;
    ada.ok("set glyphs auto").await;
    let keys = [
        "j",
        "j",
        "k",
        "h",
        "l",
        "\r",
        "\r",
        " ",
        "\t",
        "\x1b\x1b[A",
        "?",
        "s",
        "u",
        "o",
        "t",
        "d",
        "n",
        "y",
        "p",
        "c",
        "v",
        "G",
        "z",
        "\x1b\x1b[B",
    ];
    let mut random = ssh_arcade::game::Random::new(1);
    for (player, size) in [
        (ada.clone(), (80, 24)),
        (ada.clone(), (97, 35)),
        (arcade.guest(), (160, 48)),
        (ada, (300, 100)),
    ] {
        let terminal = player
            .open_in(
                Window {
                    size,
                    ..Window::default()
                },
                "",
            )
            .await;
        terminal.sees("ゲーム広場").await;
        for _ in 0..120 {
            let seen = terminal.state().raw.len();
            terminal
                .send(format!("{}\x0c", random.pick(&keys).unwrap()))
                .await;
            terminal
                .wait("a redraw", |state| {
                    state.raw[seen..].contains("\x1b[2J").then_some(())
                })
                .await;
        }
        terminal.quit().await;
    }
}
