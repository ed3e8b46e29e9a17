//! Players who time their keys, from sending one to the frame that shows it.

use crate::terminal::{ClientOptions, Terminal, new_key};
use anyhow::{Context, ensure};
use futures_util::future::try_join_all;
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const TYPISTS_PER_SCREEN: usize = 8;
/// How long a typist in the dungeon walks one way.
const STRIDE: Duration = Duration::from_millis(280);
const MAX_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub enum TypistScreen {
    Lobby,
    Sudoku,
    Dungeon,
}

/// The waits in milliseconds, by screen. On threads of their own, the typists do not queue behind the other clients.
pub async fn waits(
    address: SocketAddr,
    screens: &'static [TypistScreen],
    time: Duration,
) -> anyhow::Result<Vec<Vec<f64>>> {
    let measure = move || {
        try_join_all(
            screens
                .iter()
                .map(move |&screen| waits_on(address, screen, time)),
        )
    };
    crate::on_own_threads(0, measure).await
}

async fn waits_on(
    address: SocketAddr,
    screen: TypistScreen,
    time: Duration,
) -> anyhow::Result<Vec<f64>> {
    let typists = (0..TYPISTS_PER_SCREEN).map(|_| typist(address, screen, time));
    Ok(try_join_all(typists).await?.concat())
}

/// Logs in, opens the screen, and gets past what it shows first.
pub async fn open(address: SocketAddr, screen: TypistScreen) -> anyhow::Result<Terminal> {
    let (command, first_key) = match screen {
        TypistScreen::Lobby => ("", "\r"),
        TypistScreen::Sudoku => ("sudoku easy", " "),
        TypistScreen::Dungeon => ("dungeon easy", " "),
    };
    let options = ClientOptions {
        keeps_text: matches!(screen, TypistScreen::Dungeon),
        ..ClientOptions::default()
    };
    let terminal = Terminal::connect(address, new_key(), options).await?;
    terminal.open(command).await?;
    terminal.press_and_see(first_key).await?;
    Ok(terminal)
}

async fn typist(
    address: SocketAddr,
    screen: TypistScreen,
    time: Duration,
) -> anyhow::Result<Vec<f64>> {
    let terminal = open(address, screen).await?;
    sleep(Duration::from_millis(rand::random_range(1000..2000))).await;

    let began = Instant::now();
    let mut waits = Vec::new();
    while began.elapsed() < time {
        // Every other key goes back, so that the typist never reaches an edge.
        let goes_back = waits.len() % 2 == 1;
        let wait = match screen {
            TypistScreen::Dungeon if goes_back => dodge(&terminal, ["xa", "xd"]).await?,
            TypistScreen::Dungeon => dodge(&terminal, ["xd", "xa"]).await?,
            _ if goes_back => move_cursor(&terminal, "k").await?,
            _ => move_cursor(&terminal, "j").await?,
        };
        waits.push(1000.0 * wait.as_secs_f64());
    }
    Ok(waits)
}

pub async fn move_cursor(terminal: &Terminal, key: &'static str) -> anyhow::Result<Duration> {
    sleep(Duration::from_millis(rand::random_range(60..200))).await;
    let pressed = Instant::now();
    terminal.press_and_see(key).await?;
    Ok(pressed.elapsed())
}

/// Times one dodge. The dungeon sends frames all the time, so the next frame need not be the one that shows a key. A
/// dodge is used because it is easy to see: its meter empties. Like any move, it waits for the game's next step.
///
/// The typist first walks to and fro with the keys in `ways`, so that the dodge is ready and frames come at full rate.
async fn dodge(terminal: &Terminal, ways: [&'static str; 2]) -> anyhow::Result<Duration> {
    for way in ways.repeat(3) {
        terminal.press(way).await?;
        sleep(STRIDE).await;
    }
    terminal.press(ways[0]).await?;
    sleep(STRIDE.mul_f64(rand::random_range(0.4..0.6))).await;
    let meter = || terminal.after_word("Dodge").context("no dodge is shown");
    let full = meter()?;
    let pressed = Instant::now();
    terminal.press("e").await?;
    while meter()? == full {
        ensure!(
            pressed.elapsed() < MAX_WAIT,
            "a dodge did not show:\n{}",
            terminal.text()
        );
        terminal.next_frame().await?;
    }
    let wait = pressed.elapsed();
    sleep(STRIDE).await;
    Ok(wait)
}
