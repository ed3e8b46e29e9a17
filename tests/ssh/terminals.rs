//! Terminals of every kind, and bad input from them.

use crate::harness::{Arcade, Terminal, Window, until};
use russh::ChannelMsg;

#[tokio::test]
async fn colours_and_glyphs_follow_the_client() {
    let arcade = Arcade::open("").await;
    let cases: [(_, &[_], _); 5] = [
        (
            "xterm-256color",
            &[("COLORTERM", "truecolor")],
            (true, false, true, true),
        ),
        ("xterm", &[], (false, true, true, true)),
        ("linux", &[], (false, false, true, true)),
        (
            "xterm-256color",
            &[("NO_COLOR", "1")],
            (false, false, false, true),
        ),
        (
            "xterm-256color",
            &[("LANG", "C")],
            (false, true, true, false),
        ),
    ];
    for (term, env, expected) in cases {
        let terminal = arcade
            .guest()
            .open_in(
                Window {
                    term,
                    env,
                    ..Window::default()
                },
                "maze",
            )
            .await;
        terminal.sees("q lobby").await;
        let state = terminal.state();
        let painted =
            state.emulator.screen().cell(23, 79).unwrap().bgcolor() != vt100::Color::Default;
        assert_eq!(
            (
                state.raw.contains("8;2;"),
                state.raw.contains("8;5;"),
                painted,
                !state.raw.is_ascii()
            ),
            expected,
            "{term} {env:?}"
        );
    }
}

#[tokio::test]
async fn any_window_size_is_safe_and_a_small_one_pauses() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    for size in [(0, 0), (65_535, 65_535)] {
        ada.open_in(
            Window {
                size,
                ..Window::default()
            },
            "",
        )
        .await
        .sees("Scoreboards")
        .await;
    }
    ada.open_in(
        Window {
            size: (1, 1),
            ..Window::default()
        },
        "maze",
    )
    .await
    .quit()
    .await;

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
    let frames = || {
        arcade
            .metrics()
            .lines()
            .find(|line| line.starts_with("ssh_arcade_frames_total"))
            .map(String::from)
    };
    let first = terminal.state().raw.len();
    let before = frames();
    terminal.send("xxxx").await;
    arcade.guest().ok("who").await;
    assert_eq!(frames(), before);
    terminal.send("\x0c").await;
    terminal
        .wait("a redraw", |state| {
            (state.raw[first..].contains("\x1b[2J") && state.text() == screen).then_some(())
        })
        .await;
}

#[tokio::test]
async fn floods_and_broken_bytes_do_no_harm() {
    let arcade = Arcade::open("[limits]\ninput_bytes_per_second = 10000000").await;
    let ada = arcade.player("ada").await;
    let terminal = ada.start("maze").await;
    terminal
        .send([&b"\x1b[200~"[..], &b"p q?n".repeat(200_000), b"\x1b[201~"].concat())
        .await;
    terminal
        .send(
            [
                &b"\xff\xfe\xc3\x1b["[..],
                &[b'9'; 100_000],
                b"z99999999999999999999j\x1b\x1b",
            ]
            .concat(),
        )
        .await;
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
    arcade.server.hub.settled().await;
    assert!(arcade.writes() < 100);
    assert_eq!(
        ada.json("export").await["habits"]["prefs"]["sudoku"]["view"],
        "compact"
    );
}

#[tokio::test]
async fn key_releases_are_on_only_during_live_play() {
    let arcade = Arcade::open("").await;
    let terminal = arcade
        .player("ada")
        .await
        .open_in(
            Window {
                kitty: true,
                ..Window::default()
            },
            "dungeon",
        )
        .await;
    terminal.sees("Controls: held").await;
    let releases = async |on: bool| {
        terminal
            .wait("the mode to change", |state| {
                (state.reports_releases() == on).then_some(())
            })
            .await
    };
    releases(false).await;
    terminal.start().await;
    releases(true).await;
    terminal.press("\x1b[O", "Paused").await;
    releases(false).await;
    terminal.start().await;
    releases(true).await;
    terminal.send("\x1b[99;5u").await;
    assert_eq!(terminal.ended().await.0, Some(0));
}

#[tokio::test]
async fn a_frozen_link_pauses_a_fight() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    let terminal = ada.start("dungeon").await;
    terminal.loses_sight_of("00:00").await;
    terminal.set_mute(true).await;
    until("it pauses", async || {
        (ada.json("who").await[0]["paused"] == true).then_some(())
    })
    .await;
    terminal.set_mute(false).await;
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
        assert_eq!(
            maze.connection
                .run("who")
                .await
                .stdout
                .matches("ada")
                .count(),
            2
        );
    }
    sudoku.quit().await;
    maze.press("p", "Paused").await;
}

#[tokio::test]
async fn forwarding_and_sftp_are_refused() {
    let arcade = Arcade::open("").await;
    let connection = arcade.stranger().connect().await;
    assert!(
        connection
            .channel_open_direct_tcpip("127.0.0.1", arcade.port().into(), "127.0.0.1", 1)
            .await
            .is_err()
    );
    assert!(connection.tcpip_forward("127.0.0.1", 0).await.is_err());
    let mut channel = connection.channel_open_session().await.unwrap();
    channel.request_subsystem(true, "sftp").await.unwrap();
    assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
}
