//! Players who time their keys, from sending one to the frame that shows it.

use crate::terminal::{Terminal, Traits, new_key};
use anyhow::{Context, ensure};
use futures_util::future::try_join_all;
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use tokio::time::sleep;

/// In each place.
const TYPISTS: usize = 8;
const STRIDE: Duration = Duration::from_millis(280);
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Lobby,
    Sudoku,
    Dungeon,
}

/// The waits in milliseconds, by place. On threads of their own, the typists do not queue behind the other clients.
pub async fn waits(
    address: SocketAddr,
    places: &'static [Place],
    time: Duration,
) -> anyhow::Result<Vec<Vec<f64>>> {
    let all_in = move |&place| async move {
        try_join_all((0..TYPISTS).map(|_| typist(address, place, time)))
            .await
            .map(|waits| waits.concat())
    };
    crate::on_own_threads(0, move || try_join_all(places.iter().map(all_in))).await
}

async fn typist(address: SocketAddr, place: Place, time: Duration) -> anyhow::Result<Vec<f64>> {
    let (command, enter, reads) = match place {
        Place::Lobby => ("", "\r", false),
        Place::Sudoku => ("sudoku easy", " ", false),
        Place::Dungeon => ("dungeon easy", " ", true),
    };
    let terminal = Terminal::connect(
        address,
        new_key(),
        Traits {
            reads,
            ..Traits::default()
        },
    )
    .await?;
    terminal.open(command).await?;
    terminal.press_and_see(enter).await?;
    sleep(Duration::from_millis(rand::random_range(1000..2000))).await;
    let began = Instant::now();
    let mut waits = Vec::new();
    while began.elapsed() < time {
        let is_back = waits.len() % 2 == 1;
        waits.push(match place {
            Place::Dungeon => {
                dodge(&terminal, if is_back { ["xa", "xd"] } else { ["xd", "xa"] }).await?
            }
            _ => move_cursor(&terminal, if is_back { "k" } else { "j" }).await?,
        });
    }
    Ok(waits
        .iter()
        .map(|wait| 1000.0 * wait.as_secs_f64())
        .collect())
}

async fn move_cursor(terminal: &Terminal, key: &'static str) -> anyhow::Result<Duration> {
    sleep(Duration::from_millis(rand::random_range(60..200))).await;
    let pressed = Instant::now();
    terminal
        .press_and_see(key)
        .await
        .map(|()| pressed.elapsed())
}

/// Walks to and fro, so that frames come at the full rate, until a dodge is ready. Like a stride, a dodge begins only
/// with the game's next step; unlike one, it is easy to see, since its meter empties.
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
            pressed.elapsed() < LONGEST_WAIT,
            "a dodge did not show:\n{}",
            terminal.text()
        );
        terminal.next_frame().await?;
    }
    let wait = pressed.elapsed();
    sleep(STRIDE).await;
    Ok(wait)
}
