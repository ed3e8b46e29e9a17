//! Many players at once, and how one of them fights.

use crate::arcade::Arcade;
use crate::terminal::{ClientOptions, Terminal, new_key};
use crate::walk::{KEY_INTERVAL, WALK};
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
pub const CONCURRENT_LOGINS: usize = 16;
/// Runs start spread over this long, so that players are not in step.
const WARM_UP: Duration = Duration::from_secs(12);
/// One fighter in so many aims with the mouse, has a large truecolor window, or is watched.
const MOUSE_EVERY: usize = 4;
const LARGE_EVERY: usize = 10;
const WATCHED_EVERY: usize = 20;

const ARROWS: [&str; 4] = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"];
/// Button codes in mouse reports.
pub const LEFT_CLICK: u8 = 0;
pub const LEFT_DRAG: u8 = 32;
/// Ctrl-L, which asks for the whole screen again.
pub const REDRAW: &str = "\x0c";
/// A held key repeats about this often.
pub const KEY_REPEAT: Duration = Duration::from_millis(33);
/// A run that is not over by then is abandoned for the next.
const MAX_RUN_TIME: Duration = Duration::from_secs(45);
/// A result screen takes no key for its first second.
pub const RESULT_SCREEN_DELAY: Duration = Duration::from_millis(1100);

/// Logs in `count` new players, `at_once` at a time, and opens a screen for each. `screen` gives the command and
/// the options for the player at an index.
pub async fn log_in(
    address: SocketAddr,
    count: usize,
    at_once: usize,
    screen: impl Fn(usize) -> (String, ClientOptions),
) -> anyhow::Result<Vec<Arc<Terminal>>> {
    let arrive = |(command, options): (String, ClientOptions)| async move {
        let terminal = Terminal::connect(address, new_key(), options).await?;
        terminal.open(&command).await?;
        anyhow::Ok(Arc::new(terminal))
    };
    let arrivals = stream::iter(0..count).map(|index| tokio::spawn(arrive(screen(index))));
    arrivals
        .buffered(at_once)
        .map(|arrived| arrived?)
        .try_collect()
        .await
}

/// The same screen for all, in the usual window.
pub fn all_at(command: &str) -> impl Fn(usize) -> (String, ClientOptions) {
    move |_| (command.into(), ClientOptions::default())
}

pub fn total_frames(terminals: &[Arc<Terminal>]) -> u64 {
    terminals.iter().map(|terminal| terminal.frames()).sum()
}

pub fn fighter_options(index: usize) -> ClientOptions {
    ClientOptions {
        large: index % LARGE_EVERY == 1,
        mouse: index % MOUSE_EVERY == 3,
        ..ClientOptions::default()
    }
}

/// Players in the dungeon, and those who watch some of them. They play until this is dropped.
pub struct Fighters {
    pub terminals: Vec<Arc<Terminal>>,
    pub watchers: Vec<Arc<Terminal>>,
    playing: JoinSet<anyhow::Result<()>>,
}

impl Fighters {
    /// Returns when all have been playing for a little.
    pub async fn gather(arcade: &Arcade, count: usize) -> anyhow::Result<Self> {
        let address = arcade.process.address;
        let terminals = log_in(address, count, CONCURRENT_LOGINS, |index| {
            (DUNGEON.into(), fighter_options(index))
        })
        .await?;
        // Only a run that is under way can be watched, and in its first room it cannot end meanwhile.
        let mut watch_commands = Vec::new();
        for terminal in terminals.iter().step_by(WATCHED_EVERY) {
            start_run(terminal).await?;
            watch_commands.push(format!("watch {}", terminal.name().await?));
        }
        let screen = |index: usize| (watch_commands[index].clone(), ClientOptions::default());
        let watchers = log_in(address, watch_commands.len(), CONCURRENT_LOGINS, screen).await?;

        let mut fighters = Self::start(terminals, WARM_UP, fight);
        fighters.watchers = watchers;
        sleep(WARM_UP + Duration::from_secs(2)).await;
        Ok(fighters)
    }

    /// Runs `play` for each terminal, after a random wait of up to `spread`.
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
        match self.playing.try_join_next() {
            Some(ended) => ended?,
            None => Ok(()),
        }
    }
}

/// What a terminal sends for the mouse at a random place in the room.
fn mouse_report(button: u8) -> String {
    let column = rand::random_range(4..56);
    let row = rand::random_range(3..20);
    mouse_report_at(button, column, row)
}

pub fn mouse_report_at(button: u8, column: u16, row: u16) -> String {
    format!("\x1b[<{button};{column};{row}M")
}

/// What a fighter presses at `step` of a stretch in one direction. Even steps walk, and odd steps attack.
fn keys_at(step: usize, direction: char, uses_mouse: bool) -> String {
    if step == 0 {
        // `x` stops the walk in the last direction.
        return format!("x{direction}");
    }
    if step.is_multiple_of(2) {
        return direction.to_string();
    }
    if !uses_mouse {
        return ARROWS[rand::random_range(0..ARROWS.len())].into();
    }
    mouse_report(if step == 1 { LEFT_CLICK } else { LEFT_DRAG })
}

/// Walks and attacks for ever, without looking: a ranked run's seed is secret, so no recorded keys would fit it.
pub async fn press_keys(terminal: Arc<Terminal>) -> anyhow::Result<()> {
    let uses_mouse = terminal.options.mouse;
    let mut ticks = interval(KEY_INTERVAL);
    ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    for (direction, steps) in WALK.into_iter().cycle() {
        for step in 0..steps {
            ticks.tick().await;
            terminal.press(keys_at(step, direction, uses_mouse)).await?;
            // A drag is reported more often than a finger taps.
            if uses_mouse {
                sleep(KEY_INTERVAL / 2).await;
                terminal.press(mouse_report(LEFT_DRAG)).await?;
            }
        }
    }
    Ok(())
}

pub async fn start_run(terminal: &Terminal) -> anyhow::Result<()> {
    terminal.press(" ").await?;
    timeout(MAX_RUN_TIME, terminal.wait_until_playing(true))
        .await
        .context("a run did not start")
}

/// Plays the run that is open, and a new one whenever the hero dies.
pub async fn fight(terminal: Arc<Terminal>) -> anyhow::Result<()> {
    loop {
        start_run(&terminal).await?;
        tokio::select! {
            pressed = press_keys(terminal.clone()) => pressed?,
            () = terminal.wait_until_playing(false) => {}
            () = sleep(MAX_RUN_TIME) => terminal.press("p").await?,
        }
        sleep(RESULT_SCREEN_DELAY + KEY_INTERVAL).await;
        // Asks for a new run, and confirms that a paused one is to be abandoned.
        terminal.press("ny").await?;
    }
}
