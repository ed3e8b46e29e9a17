//! Many players at once, and how one of them fights.

use crate::Bench;
use crate::arcade::Arcade;
use crate::script::{RESULT_SCREEN, Script};
use crate::terminal::{Terminal, Traits, new_key};
use futures_util::{StreamExt, TryStreamExt, stream};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

/// Runs start spread over this long, so that players are not in step.
const WARM_UP: Duration = Duration::from_secs(8);
/// How many log in at a time, unless a burst is wanted.
pub const TRICKLE: usize = 16;

/// Logs in `count` new players, `at_once` at a time, and opens the `screen` for each.
pub async fn gather(
    address: SocketAddr,
    count: usize,
    at_once: usize,
    screen: impl Fn(usize) -> String,
) -> anyhow::Result<Vec<Arc<Terminal>>> {
    let arrive = |command: String| async move {
        let terminal = Terminal::connect(address, new_key(), Traits::default()).await?;
        terminal.open(&command).await.map(|()| Arc::new(terminal))
    };
    let arrivals = stream::iter(0..count).map(|index| tokio::spawn(arrive(screen(index))));
    arrivals.buffered(at_once).map(|arrived| arrived?).try_collect().await
}

/// They fight until this is dropped.
pub struct Fighters {
    pub terminals: Vec<Arc<Terminal>>,
    playing: JoinSet<anyhow::Result<()>>,
}

impl Fighters {
    /// Returns when all have been playing for a little.
    pub async fn gather(bench: &Bench, arcade: &Arcade, count: usize) -> anyhow::Result<Self> {
        let screen = |index: usize| bench.scripts[index % bench.scripts.len()].command.clone();
        let fighters =
            Self::start(bench, gather(arcade.process.address, count, TRICKLE, screen).await?, WARM_UP);
        sleep(WARM_UP + Duration::from_secs(2)).await;
        Ok(fighters)
    }

    /// Each terminal must have opened the script of its index.
    pub fn start(bench: &Bench, terminals: Vec<Arc<Terminal>>, spread: Duration) -> Self {
        let mut playing = JoinSet::new();
        for (index, terminal) in terminals.iter().cloned().enumerate() {
            let (scripts, wait) = (bench.scripts.clone(), spread.mul_f64(rand::random()));
            playing.spawn(async move {
                sleep(wait).await;
                fight(&terminal, &scripts, index).await
            });
        }
        Self { terminals, playing }
    }

    /// Fails if any of them has.
    pub fn check(&mut self) -> anyhow::Result<()> {
        self.playing.try_join_next().map_or(Ok(()), |ended| ended?)
    }
}

/// Plays the open script, again whenever the hero dies, and the next one whenever the keys run out.
pub async fn fight(terminal: &Terminal, scripts: &[Script], mut index: usize) -> anyhow::Result<()> {
    loop {
        let began = Instant::now();
        terminal.press(" ").await?;
        let keys = async {
            for &(at, key) in &scripts[index % scripts.len()].keys {
                sleep_until(began + at).await;
                terminal.press(key).await?;
            }
            anyhow::Ok(())
        };
        let over = async {
            terminal.until_steering(true).await;
            terminal.until_steering(false).await;
        };
        tokio::select! {
            pressed = keys => {
                pressed?;
                index += 1;
                terminal.open(&scripts[index % scripts.len()].command).await?;
            }
            () = over => {
                sleep(RESULT_SCREEN).await;
                terminal.press("r").await?;
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}
