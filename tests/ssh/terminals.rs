//! Terminals of every kind, and bad input from them.

use crate::harness::{Arcade, CLEAR_SCREEN, CTRL_L, Terminal, Window, paste, wait_until};
use russh::ChannelMsg;

/// What the server's output makes use of.
#[derive(Debug, PartialEq)]
struct Features {
    colours: Colours,
    unicode: bool,
}

#[derive(Debug, PartialEq)]
enum Colours {
    None,
    Basic,
    Indexed,
    True,
}

/// Opens a maze in a terminal of type `term`, and sees what the server sends to it.
async fn features_used(
    arcade: &Arcade,
    term: &'static str,
    env: &'static [(&'static str, &'static str)],
) -> Features {
    let window = Window {
        term,
        env,
        ..Window::default()
    };
    let terminal = arcade.guest().open_in(window, "maze").await;
    terminal.sees("q lobby").await;

    let state = terminal.state();
    // The middle of the sequences that set a foreground (38) or a background (48).
    let has_rgb = state.raw.contains("8;2;");
    let has_indexed = state.raw.contains("8;5;");
    let corner = state.emulator.screen().cell(23, 79).unwrap();
    let has_background = corner.bgcolor() != vt100::Color::Default;

    let colours = match (has_background, has_indexed, has_rgb) {
        (false, false, false) => Colours::None,
        (true, false, false) => Colours::Basic,
        (true, true, false) => Colours::Indexed,
        (true, false, true) => Colours::True,
        mixed => panic!("{term} {env:?} got a mixture of colours: {mixed:?}"),
    };
    Features {
        colours,
        unicode: !state.raw.is_ascii(),
    }
}

#[tokio::test]
async fn colours_and_glyphs_follow_the_client() {
    let arcade = Arcade::open("").await;
    let unicode = |colours| Features {
        colours,
        unicode: true,
    };
    let ascii = |colours| Features {
        colours,
        unicode: false,
    };

    let used = features_used(&arcade, "xterm-256color", &[("COLORTERM", "truecolor")]).await;
    assert_eq!(used, unicode(Colours::True));
    let used = features_used(&arcade, "xterm", &[]).await;
    assert_eq!(used, unicode(Colours::Indexed));
    let used = features_used(&arcade, "linux", &[]).await;
    assert_eq!(used, unicode(Colours::Basic));
    let used = features_used(&arcade, "xterm-256color", &[("NO_COLOR", "1")]).await;
    assert_eq!(used, unicode(Colours::None));
    let used = features_used(&arcade, "xterm-256color", &[("LANG", "C")]).await;
    assert_eq!(used, ascii(Colours::Indexed));
}

#[tokio::test]
async fn any_window_size_is_safe_and_a_small_one_pauses() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    for window in [Window::sized(0, 0), Window::sized(65_535, 65_535)] {
        let lobby = ada.open_in(window, "").await;
        lobby.sees("Scoreboards").await;
    }
    let tiny = ada.open_in(Window::sized(1, 1), "maze").await;
    tiny.quit().await;

    let terminal = ada.start("maze").await;
    terminal.resize(60, 19).await;
    terminal.sees("needs 40x20").await;
    terminal.resize(80, 24).await;
    terminal.sees("Paused").await;
}

#[tokio::test]
async fn a_still_screen_costs_no_bytes_and_can_be_redrawn() {
    let arcade = Arcade::open("").await;
    let terminal = arcade.guest().open("maze").await;
    let screen = terminal.sees("? help").await;
    let received = terminal.state().raw.len();
    let frames = arcade.counter("frames_total");

    // These keys do nothing. The command takes long enough for the server to have read them.
    terminal.send("xxxx").await;
    arcade.guest().ok("who").await;
    assert_eq!(arcade.counter("frames_total"), frames);

    terminal.send(CTRL_L).await;
    terminal
        .wait_until("a redraw", |state| {
            state.raw[received..].contains(CLEAR_SCREEN) && state.text() == screen
        })
        .await;
}

#[tokio::test]
async fn floods_and_broken_bytes_do_no_harm() {
    let arcade = Arcade::open("[limits]\ninput_bytes_per_second = 10000000").await;
    let ada = arcade.player("ada").await;

    let terminal = ada.start("maze").await;
    terminal.send(paste(&"p q?n".repeat(200_000))).await;

    let not_utf8: &[u8] = b"\xff\xfe\xc3";
    let endless_sequence = format!("\x1b[{}z", "9".repeat(100_000));
    let huge_count = b"99999999999999999999j";
    let two_escapes = b"\x1b\x1b";
    let garbage = [
        not_utf8,
        endless_sequence.as_bytes(),
        huge_count,
        two_escapes,
    ];
    terminal.send(garbage.concat()).await;

    terminal.press("p", "Paused").await;
    terminal.quit().await;
    ada.open("maze").await.sees("Paused").await;
}

#[tokio::test]
async fn a_flood_of_view_changes_is_few_writes_and_the_last_is_remembered() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    let terminal = ada.start("sudoku").await;
    terminal.send("z".repeat(5001)).await;
    terminal.quit().await;
    arcade.server.hub.flush().await;
    assert!(arcade.writes() < 100);
    assert_eq!(
        ada.json("export").await["habits"]["prefs"]["sudoku"]["view"],
        "compact"
    );
}

#[tokio::test]
async fn key_releases_are_on_only_during_live_play() {
    const FOCUS_LOST: &str = "\x1b[O";
    const KITTY_CTRL_C: &str = "\x1b[99;5u";

    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    let kitty = Window {
        kitty: true,
        ..Window::default()
    };
    let terminal = ada.open_in(kitty, "dungeon").await;
    terminal.sees("Space to start").await;
    let wait_for_releases = async |on: bool| {
        terminal
            .wait_until("the mode to change", |state| state.reports_releases() == on)
            .await;
    };

    wait_for_releases(false).await;
    terminal.start().await;
    wait_for_releases(true).await;
    terminal.press(FOCUS_LOST, "Controls: held").await;
    wait_for_releases(false).await;
    terminal.start().await;
    wait_for_releases(true).await;
    terminal.send(KITTY_CTRL_C).await;
    terminal.exits_with(0).await;
}

#[tokio::test]
async fn a_frozen_link_pauses_a_fight() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    let terminal = ada.start("dungeon").await;
    terminal.stops_seeing("00:00").await;
    terminal.freeze();
    wait_until("it pauses", async || {
        ada.json("who").await[0]["paused"] == true
    })
    .await;
    terminal.unfreeze().await;
    terminal.sees("Paused").await;
}

#[tokio::test]
async fn one_connection_carries_several_channels() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    let maze = ada.start("maze").await;
    let sudoku = Terminal::open(maze.connection.clone(), Window::default(), "sudoku").await;
    sudoku.start().await;
    for _ in 0..30 {
        let who = maze.connection.run("who").await;
        assert_eq!(who.stdout.matches("ada").count(), 2);
    }
    sudoku.quit().await;
    maze.press("p", "Paused").await;
}

#[tokio::test]
async fn forwarding_and_sftp_are_refused() {
    let arcade = Arcade::open("").await;
    let connection = arcade.stranger().connect().await;
    let port = arcade.port().into();
    let forward = connection.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1);
    assert!(forward.await.is_err());
    assert!(connection.tcpip_forward("127.0.0.1", 0).await.is_err());
    let mut channel = connection.channel_open_session().await.unwrap();
    channel.request_subsystem(true, "sftp").await.unwrap();
    assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
}
