//! The measured players, each at an address of their own. Some time their keys, and some their commands.

use crate::arcade::Arcade;
use crate::terminal::{ClientOptions, Terminal, new_key};
use crate::typist::{self, TypistScreen};
use anyhow::Context;
use futures_util::future::try_join_all;
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

const TYPISTS_PER_SCREEN: usize = 5;
const ASKERS: usize = 10;
/// The mean keeps each asker under `commands_per_minute`.
const PAUSE_MS: std::ops::Range<u64> = 200..500;
const MAX_WAIT: Duration = Duration::from_secs(60);

/// In milliseconds.
pub struct Waits {
    pub keys: Vec<f64>,
    pub commands: Vec<f64>,
}

/// They have logged in, and wait to be told for how long to measure.
pub struct Bystanders {
    start: oneshot::Sender<Duration>,
    waits: JoinHandle<anyhow::Result<Waits>>,
}

impl Bystanders {
    pub async fn arrive(arcade: &Arcade) -> anyhow::Result<Self> {
        let address = arcade.process.address;
        let run = short_run(arcade).await?;
        let (arrived, arrival) = oneshot::channel();
        let (start, started) = oneshot::channel();
        let attend = move || async move {
            let terminals = Terminals::log_in(address).await?;
            // Nobody is waiting if the row has failed meanwhile.
            let _ = arrived.send(());
            terminals.measure(run, started.await?).await
        };
        let mut waits = tokio::spawn(crate::on_own_threads(0, attend));
        if arrival.await.is_err() {
            // This gives the reason.
            (&mut waits).await??;
        }
        Ok(Self { start, waits })
    }

    pub async fn measure(self, time: Duration) -> anyhow::Result<Waits> {
        // If they have failed, the next line says why.
        let _ = self.start.send(time);
        self.waits.await?.context("a bystander failed")
    }
}

/// Wins a small maze, so that there is a replay to ask for. Gives its number.
async fn short_run(arcade: &Arcade) -> anyhow::Result<i64> {
    let player = arcade.connect(ClientOptions::default()).await?;
    let printout = player
        .command("print maze beginner --seed 1 --json")
        .await?;
    let printout: serde_json::Value = serde_json::from_str(&printout)?;
    let keys = printout["best_keys"]
        .as_str()
        .context("no keys are given")?;
    player.open("maze beginner --seed 1").await?;
    player.press_and_see(" ").await?;
    arcade.finish_run(&player, keys).await
}

struct Terminals {
    typists: Vec<Terminal>,
    askers: Vec<Terminal>,
}

impl Terminals {
    async fn log_in(address: SocketAddr) -> anyhow::Result<Self> {
        let screens = [TypistScreen::Lobby, TypistScreen::Sudoku].repeat(TYPISTS_PER_SCREEN);
        let typists = screens.iter().map(|&screen| typist::open(address, screen));
        let askers =
            (0..ASKERS).map(|_| Terminal::connect(address, new_key(), ClientOptions::default()));
        let (typists, askers) = tokio::try_join!(try_join_all(typists), try_join_all(askers))?;
        Ok(Self { typists, askers })
    }

    async fn measure(&self, run: i64, time: Duration) -> anyhow::Result<Waits> {
        let typing = self.typists.iter().map(|typist| time_keys(typist, time));
        let asking = self
            .askers
            .iter()
            .map(|asker| time_commands(asker, run, time));
        let (keys, commands) = tokio::try_join!(try_join_all(typing), try_join_all(asking))?;
        Ok(Waits {
            keys: keys.concat(),
            commands: commands.concat(),
        })
    }
}

async fn time_keys(terminal: &Terminal, time: Duration) -> anyhow::Result<Vec<f64>> {
    let began = Instant::now();
    let mut waits = Vec::new();
    for key in ["j", "k"].into_iter().cycle() {
        if began.elapsed() >= time {
            break;
        }
        let wait = typist::move_cursor(terminal, key).await?;
        waits.push(1000.0 * wait.as_secs_f64());
    }
    Ok(waits)
}

/// The commands differ in what they wait for: a worker, the store's readers, its writer, or a pool.
async fn time_commands(terminal: &Terminal, run: i64, time: Duration) -> anyhow::Result<Vec<f64>> {
    let commands = [
        "whoami".into(),
        "history".into(),
        "scores maze".into(),
        "set controls step".into(),
        "print maze beginner".into(),
        format!("replay {run} --cast"),
    ];
    let first = rand::random_range(0..commands.len());
    let began = Instant::now();
    let mut waits = Vec::new();
    for command in commands.iter().cycle().skip(first) {
        if began.elapsed() >= time {
            break;
        }
        sleep(Duration::from_millis(rand::random_range(PAUSE_MS))).await;
        let asked = Instant::now();
        timeout(MAX_WAIT, terminal.command(command))
            .await
            .with_context(|| format!("`{command}` was not answered"))??;
        waits.push(1000.0 * asked.elapsed().as_secs_f64());
    }
    Ok(waits)
}
