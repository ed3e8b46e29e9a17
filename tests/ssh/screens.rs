//! The arcade's own screens, as text.

use crate::harness::{Arcade, CLEAR_SCREEN, CTRL_L, CTRL_U, NO_TYPING_LIMIT, Terminal, Window};

const CONFIG: &str = "address = \"play.example.com:22\"\nmotd = \"Race night is Friday.\"\n";

/// Presses `keys`, and gives the screen once it shows `text`. Lines are cut short before what differs from one test
/// run to the next: the time to the next daily, and a par.
async fn screenshot(terminal: &Terminal, keys: &str, text: &str) -> String {
    let screen = terminal.press(keys, text).await;
    let mut stable = String::new();
    for line in screen.lines() {
        let varies_from = line.find("next daily").or(line.find("(par "));
        let end = varies_from.unwrap_or(line.len());
        stable += line[..end].trim_end();
        stable.push('\n');
    }
    stable
}

#[tokio::test]
async fn a_first_visit_offers_a_name_once() {
    let arcade = Arcade::open(CONFIG).await;
    let _taken = arcade.player("ada").await;
    let newcomer = arcade.stranger();

    let terminal = newcomer.open("").await;
    terminal.sees("Played before?").await;
    terminal.press("ADA\r", "The name ADA is taken").await;
    let retype_name = format!("{CTRL_U}grace\r");
    insta::assert_snapshot!(
        "lobby",
        screenshot(&terminal, &retype_name, "1 online").await
    );
    insta::assert_snapshot!(
        "waiting",
        screenshot(&terminal, "jl\r", "Space to start").await
    );
    insta::assert_snapshot!("help", screenshot(&terminal, "?", "Goal").await);
    insta::assert_snapshot!(
        "settings",
        screenshot(&terminal, "qojl", "Marks what").await
    );
    terminal.press("q ", "p pause").await;
    terminal.send("qqq").await;
    terminal.exits_with(0).await;

    let again = newcomer.open("").await;
    let lobby = again.press("j", "‹ medium ›").await;
    assert!(lobby.contains("grace"), "{lobby}");
    assert!(lobby.contains("RESUME"), "{lobby}");
    assert_eq!(
        newcomer.json("whoami").await["settings"]["highlight"],
        "orange"
    );
}

#[tokio::test]
async fn a_long_board_keeps_the_viewer_and_their_neighbours_in_sight() {
    let arcade = Arcade::open(&format!("{CONFIG}{NO_TYPING_LIMIT}")).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await.quit().await;
    // Gives Ada's run a fixed time, and adds 149 rivals whose times are half a second apart.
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
    insta::assert_snapshot!(
        "lobby_with_scores",
        screenshot(&terminal, "j", "rival2").await
    );
    insta::assert_snapshot!(
        "scores",
        screenshot(&terminal, "s", "You are 124th of 150").await
    );
    insta::assert_snapshot!(
        "overall",
        screenshot(&terminal, "\t\t\t", "A daily gives").await
    );
    insta::assert_snapshot!("profile", screenshot(&terminal, "qu", "RACE WINS").await);
    let table = ada.ok("scores maze --limit 3").await;
    assert!(table.contains("You are 124th of 150"));
    assert_eq!(ada.names_on_board("maze --limit 3").await.len(), 3);
}

#[tokio::test]
async fn no_key_on_any_screen_at_any_size_ends_a_session() {
    let arcade = Arcade::open(&format!("name = \"ゲーム広場\"\n{NO_TYPING_LIMIT}")).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await;
    ada.ok("set glyphs auto").await;
    // The long ones are Esc and then an arrow, so that the server need not wait to see whether Esc stands alone.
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
    for (player, window) in [
        (&ada, Window::sized(80, 24)),
        (&ada, Window::sized(97, 35)),
        (&arcade.guest(), Window::sized(160, 48)),
        (&ada, Window::sized(300, 100)),
    ] {
        let terminal = player.open_in(window, "").await;
        terminal.sees("ゲーム広場").await;
        for _ in 0..120 {
            // The redraw shows that the session has taken the key and is still alive.
            let received = terminal.state().raw.len();
            let key = random.pick(&keys).unwrap();
            terminal.send(format!("{key}{CTRL_L}")).await;
            terminal
                .wait_until("a redraw", |state| {
                    state.raw[received..].contains(CLEAR_SCREEN)
                })
                .await;
        }
        terminal.quit().await;
    }
}
