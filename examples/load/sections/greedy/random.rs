//! A connection that does whatever its seed says, to find the overloads that nobody has thought of.

use super::client::{CHANNELS, Greedy, HUGE, Screen};
use crate::crowd::{LEFT_CLICK, LEFT_DRAG, REDRAW, mouse_report_at};
use crate::terminal::Terminal;
use futures_util::future::join_all;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use ratatui::layout::Size;
use ssh_arcade::games::GAMES;
use ssh_arcade::term::DEFAULT_WINDOW;
use std::time::Duration;
use tokio::time::{sleep, timeout};

/// In these and in the commands, a word in capitals is filled in at random.
const SCREENS: [&str; 12] = [
    "",
    "",
    "GAME",
    "GAME LEVEL",
    "GAME LEVEL --seed NUMBER",
    "maze --rows 200 --cols 200 --time NUMBER",
    "sudoku --drill x-wing",
    "daily GAME",
    "host GAME",
    "challenge NUMBER",
    "replay NUMBER",
    "watch greedyNUMBER",
];
const COMMANDS: [&str; 20] = [
    "help",
    "whoami",
    "who",
    "news",
    "profile",
    "achievements",
    "export",
    "link",
    "info GAME",
    "history --limit 10000 --json",
    "scores GAME LEVEL --limit 1000",
    "scores overall",
    "scores season",
    "print GAME LEVEL",
    "replay NUMBER --json",
    "replay NUMBER --cast",
    "feed --since 0",
    "name greedyNUMBER",
    "set controls steer",
    "bind GAME --reset",
];
/// Beside these, any printable character is pressed.
const SPECIAL_KEYS: [&str; 9] = [
    " ", "\r", "\t", "\x1b", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", REDRAW,
];
const WHEEL_DOWN: u8 = 65;
/// How many keys or clicks are sent at a time.
const BATCH_SIZES: [usize; 4] = [1, 10, 100, 3000];

/// One connection, which hangs up after a while. Its choices follow from `seed`, but not how they interleave.
pub async fn visit(greedy: Greedy, seed: u64) -> anyhow::Result<()> {
    let mut rng = Rng::seed_from_u64(seed);
    let terminal = if rng.random() {
        greedy.guest().await?
    } else {
        greedy.player().await?
    };
    let stay = Duration::from_millis(rng.random_range(1000..20_000));
    let seeds: [u64; CHANNELS] = rng.random();
    let channels = seeds.map(|seed| use_channel(&greedy, &terminal, seed));
    // The channels go on until the time is up.
    let _ = timeout(stay, join_all(channels)).await;
    terminal.hang_up().await
}

async fn use_channel(greedy: &Greedy, terminal: &Terminal, seed: u64) {
    let mut rng = Rng::seed_from_u64(seed);
    while !terminal.is_closed() {
        let outcome = if rng.random_ratio(1, 3) {
            let command = fill_in(any(&COMMANDS, &mut rng), &mut rng);
            greedy.command(terminal, &command).await
        } else {
            use_screen(greedy, terminal, &mut rng).await
        };
        if outcome.is_err() {
            sleep(Duration::from_millis(rng.random_range(100..1000))).await;
        }
    }
}

async fn use_screen(greedy: &Greedy, terminal: &Terminal, rng: &mut Rng) -> anyhow::Result<()> {
    let command = fill_in(any(&SCREENS, rng), rng);
    let screen = greedy.open(terminal, &command, any_size(rng)).await?;
    for _ in 0..rng.random_range(1..200) {
        act(&screen, rng).await?;
        sleep(Duration::from_millis(rng.random_range(0..50))).await;
    }
    screen.close().await
}

async fn act(screen: &Screen, rng: &mut Rng) -> anyhow::Result<()> {
    let count = any(&BATCH_SIZES, rng);
    let input: String = match rng.random_range(0..4) {
        0 => return screen.resize(any_size(rng)).await,
        1 => any_key(rng).repeat(count),
        2 => (0..count).map(|_| any_key(rng)).collect(),
        _ => (0..count).map(|_| any_mouse_report(rng)).collect(),
    };
    screen.press(input).await
}

fn any<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    *choices.choose(rng).expect("there are choices")
}

fn fill_in(template: &str, rng: &mut Rng) -> String {
    let spec = any(GAMES, rng).spec();
    let level = spec.levels.choose(rng).expect("a game has levels");
    template
        .replace("GAME", spec.name)
        .replace("LEVEL", level.name)
        .replace("NUMBER", &rng.random_range(1..30).to_string())
}

fn any_size(rng: &mut Rng) -> Size {
    let odd = Size::new(rng.random_range(1..400), rng.random_range(1..150));
    any(&[DEFAULT_WINDOW, HUGE, odd], rng)
}

fn any_key(rng: &mut Rng) -> String {
    if rng.random_ratio(1, 4) {
        return any(&SPECIAL_KEYS, rng).into();
    }
    rng.random_range('!'..='~').into()
}

fn any_mouse_report(rng: &mut Rng) -> String {
    let button = any(&[LEFT_CLICK, LEFT_DRAG, WHEEL_DOWN], rng);
    let within = any(&[DEFAULT_WINDOW, HUGE], rng);
    let column = rng.random_range(1..=within.width);
    let row = rng.random_range(1..=within.height);
    mouse_report_at(button, column, row)
}
