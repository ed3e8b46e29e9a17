//! Many players at once, and how one of them fights.

use crate::arcade::Arcade;
use crate::terminal::{Terminal, Traits, new_key};
use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::{interval, sleep, timeout};

/// A ranked run, freshly dealt.
pub const DUNGEON: &str = "dungeon hard";
/// How many log in at a time, unless a burst is wanted.
pub const TRICKLE: usize = 16;
/// Runs start spread over this long, so that players are not in step.
const WARM_UP: Duration = Duration::from_secs(12);
/// One fighter in so many aims with the mouse, has a large truecolor window, or is watched.
const MOUSE_EVERY: usize = 4;
const LARGE_EVERY: usize = 10;
const WATCHED_EVERY: usize = 20;

/// The time between two keys.
const BEAT: Duration = Duration::from_millis(200);
/// Each direction with its beats. From the middle of a room, this walk tries all four doors.
const WALK: [(char, usize); 6] = [
    ('d', 10),
    ('a', 18),
    ('d', 8),
    ('w', 8),
    ('s', 12),
    ('w', 6),
];
const ARROWS: [&str; 4] = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"];
/// A run that is not over by then is abandoned for the next.
const LONGEST_RUN: Duration = Duration::from_secs(45);
/// A result screen takes no key for its first second.
pub const RESULT_SCREEN: Duration = Duration::from_millis(1100);

/// Logs in `count` new players, `at_once` at a time, and opens the `screen` for each.
pub async fn gather(
    address: SocketAddr,
    count: usize,
    at_once: usize,
    screen: impl Fn(usize) -> (String, Traits),
) -> anyhow::Result<Vec<Arc<Terminal>>> {
    let arrive = |(command, traits): (String, Traits)| async move {
        let terminal = Terminal::connect(address, new_key(), traits).await?;
        terminal.open(&command).await.map(|()| Arc::new(terminal))
    };
    let arrivals = stream::iter(0..count).map(|index| tokio::spawn(arrive(screen(index))));
    arrivals
        .buffered(at_once)
        .map(|arrived| arrived?)
        .try_collect()
        .await
}

/// The same screen for all, in the usual window.
pub fn all_at(command: &str) -> impl Fn(usize) -> (String, Traits) {
    move |_| (command.into(), Traits::default())
}

pub fn fighter_traits(index: usize) -> Traits {
    Traits {
        large: index % LARGE_EVERY == 1,
        mouse: index % MOUSE_EVERY == 3,
        ..Traits::default()
    }
}

/// They play until this is dropped.
pub struct Fighters {
    pub terminals: Vec<Arc<Terminal>>,
    pub watchers: Vec<Arc<Terminal>>,
    playing: JoinSet<anyhow::Result<()>>,
}

impl Fighters {
    /// Returns when all have been playing for a little.
    pub async fn gather(arcade: &Arcade, count: usize) -> anyhow::Result<Self> {
        let address = arcade.process.address;
        let terminals = gather(address, count, TRICKLE, |index| {
            (DUNGEON.into(), fighter_traits(index))
        })
        .await?;
        // Only a run that is under way can be watched, and in its first room it cannot end meanwhile.
        let mut watch = Vec::new();
        for terminal in terminals.iter().step_by(WATCHED_EVERY) {
            start_run(terminal).await?;
            watch.push(format!("watch {}", terminal.name().await?));
        }
        let screen = |index: usize| (watch[index].clone(), Traits::default());
        let watchers = gather(address, watch.len(), TRICKLE, screen).await?;
        let fighters = Self {
            watchers,
            ..Self::start(terminals, WARM_UP, fight)
        };
        sleep(WARM_UP + Duration::from_secs(2)).await;
        Ok(fighters)
    }

    /// Has each `play`, from some time within `spread`.
    pub fn start<F: Future<Output = anyhow::Result<()>> + Send + 'static>(
        terminals: Vec<Arc<Terminal>>,
        spread: Duration,
        play: fn(Arc<Terminal>) -> F,
    ) -> Self {
        let mut playing = JoinSet::new();
        for terminal in terminals.iter().cloned() {
            let wait = spread.mul_f64(rand::random());
            playing.spawn(async move {
                sleep(wait).await;
                play(terminal).await
            });
        }
        Self {
            terminals,
            watchers: Vec::new(),
            playing,
        }
    }

    /// Fails if any of them has.
    pub fn check(&mut self) -> anyhow::Result<()> {
        self.playing.try_join_next().map_or(Ok(()), |ended| ended?)
    }
}

/// Walks and attacks for ever, without looking: a ranked run's seed is secret, so no recorded keys would fit it.
pub async fn press_keys(terminal: Arc<Terminal>) -> anyhow::Result<()> {
    let mut beats = interval(BEAT);
    beats.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let walk = WALK
        .into_iter()
        .cycle()
        .flat_map(|(way, length)| (0..length).map(move |beat| (way, beat)));
    for (way, beat) in walk {
        beats.tick().await;
        let pointer = |button| {
            format!(
                "\x1b[<{button};{};{}M",
                rand::random_range(4..56),
                rand::random_range(3..20)
            )
        };
        let keys = match beat {
            0 => format!("x{way}"),
            _ if beat % 2 == 0 => way.to_string(),
            _ if terminal.traits.mouse => pointer(if beat == 1 { 0 } else { 32 }),
            _ => ARROWS[rand::random_range(0..4)].into(),
        };
        terminal.press(keys).await?;
        // A drag is reported more often than a finger taps.
        if terminal.traits.mouse {
            sleep(BEAT / 2).await;
            terminal.press(pointer(32)).await?;
        }
    }
    Ok(())
}

pub async fn start_run(terminal: &Terminal) -> anyhow::Result<()> {
    terminal.press(" ").await?;
    timeout(LONGEST_RUN, terminal.until_steering(true))
        .await
        .context("a run did not start")
}

/// Plays the run that is open, and a new one whenever the hero dies.
pub async fn fight(terminal: Arc<Terminal>) -> anyhow::Result<()> {
    loop {
        start_run(&terminal).await?;
        tokio::select! {
            pressed = press_keys(terminal.clone()) => pressed?,
            () = terminal.until_steering(false) => {}
            () = sleep(LONGEST_RUN) => terminal.press("p").await?,
        }
        sleep(RESULT_SCREEN + BEAT).await;
        terminal.press("ny").await?;
    }
}
