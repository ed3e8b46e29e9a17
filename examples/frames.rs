//! Plays many fights at once on virtual time, with no SSH and no sockets. Every run of it draws the same frames, so a
//! simulator such as cachegrind gives counts that can be compared.
//!
//! `cargo run --release --example frames -- --players 200 --seconds 20`

#[path = "load/walk.rs"]
mod walk;

use anyhow::bail;
use clap::Parser;
use futures_util::FutureExt;
use futures_util::future::try_join_all;
use ssh_arcade::clock::Clock;
use ssh_arcade::commands::{ParsedCommand, parse};
use ssh_arcade::config::Config;
use ssh_arcade::games::GAMES;
use ssh_arcade::hub::sign_in::{SessionPurpose, sign_in};
use ssh_arcade::hub::{Hub, Peer};
use ssh_arcade::store::{DataDir, Store};
use ssh_arcade::term::{Client, DEFAULT_WINDOW, modes};
use ssh_arcade::ui::{Incoming, OutputSink, Session};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use walk::{KEY_INTERVAL, WALK};

const PROBE_REPLY: &[u8] = b"\x1b[1;1R";

/// What all terminals have been sent.
static FRAMES: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);

#[derive(Parser)]
struct Flags {
    #[arg(long, default_value_t = 200)]
    players: u64,
    /// How long each fights, in virtual time. A hero who dies starts no new run, so keep it short.
    #[arg(long, default_value_t = 20)]
    seconds: u64,
}

type Keyboard = mpsc::Sender<Incoming>;

/// Takes every frame at once, and answers its probe.
fn terminal(keyboard: Keyboard) -> OutputSink {
    Box::new(move |frame| {
        FRAMES.fetch_add(1, Relaxed);
        BYTES.fetch_add(frame.len(), Relaxed);
        if frame.ends_with(modes::PROBE) {
            let _ = keyboard.try_send(Incoming::Bytes(PROBE_REPLY.into()));
        }
        std::future::ready(true).boxed()
    })
}

async fn open_dungeon(hub: &Arc<Hub>, seed: u64) -> anyhow::Result<Keyboard> {
    let command = format!("dungeon hard --seed {seed}");
    let ParsedCommand::Screen(destination) = parse(GAMES, command.as_bytes(), true)? else {
        bail!("{command} opens no screen");
    };
    let peer = Peer::at(Ipv4Addr::LOCALHOST.into());
    let user = sign_in(hub, peer, SessionPurpose::Screen).await?;
    let session = Session::open(user, Client::default(), DEFAULT_WINDOW, destination).await?;
    let (keyboard, mut inbox) = mpsc::channel(8);
    let sink = terminal(keyboard.clone());
    tokio::spawn(async move { session.run(sink, &mut inbox).await });
    Ok(keyboard)
}

/// Starts the run after `delay`, and walks for ever. The hero attacks unasked.
async fn fight(keyboard: Keyboard, delay: Duration) -> anyhow::Result<()> {
    sleep(delay).await;
    keyboard.send(Incoming::Bytes(" ".into())).await?;
    for (direction, presses) in WALK.into_iter().cycle() {
        // `x` stops the walk in the last direction.
        keyboard.send(Incoming::Bytes("x".into())).await?;
        for _ in 0..presses {
            let key = direction.to_string();
            keyboard.send(Incoming::Bytes(key.into())).await?;
            sleep(KEY_INTERVAL).await;
        }
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn main() -> anyhow::Result<()> {
    let flags = Flags::parse();
    let temp_dir = tempfile::tempdir()?;
    let dir = DataDir(temp_dir.path().join("data"));
    let _lock = dir.claim()?;
    let store = Store::open(&dir, GAMES)?;
    let address = (Ipv4Addr::LOCALHOST, 22).into();
    let hub = Hub::open(GAMES, store, Config::default(), Clock::system(), address).await?;

    let mut fights = Vec::new();
    for seed in 0..flags.players {
        let keyboard = open_dungeon(&hub, seed).await?;
        let delay = Duration::from_millis(seed);
        fights.push(fight(keyboard, delay));
    }
    let began = Instant::now();
    let fighting = timeout(Duration::from_secs(flags.seconds), try_join_all(fights));
    if let Ok(ended) = fighting.await {
        ended?;
    }

    let frames = FRAMES.load(Relaxed);
    let bytes = BYTES.load(Relaxed);
    let micros = began.elapsed().as_micros() as f64 / frames as f64;
    println!("{frames} frames, {bytes} bytes, {micros:.1} µs a frame");
    Ok(())
}
