//! The keys that players press: the dungeon's bot, recorded when the benchmark starts.
//!
//! Over a network some keys land a step late, and the run then goes its own way. So each recording is
//! rehearsed with such slips, and those that keep their player fighting the most are used.

use anyhow::Context;
use ssh_arcade::game::{Game, Input, Millis, Order, Random, Seed};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::games::dungeon::bot::{self, Press, Style};
use ssh_arcade::term::{Key, KeyEvent};
use std::time::Duration;

const LEVEL: &str = "hard";
const TRIED: Seed = 80;
const KEPT: usize = 12;
/// A run that is not over by then is abandoned for the next.
const LENGTH: Millis = 30_000;
const STEP: Millis = 17;
/// For each rehearsal, the percentage of keys that slip.
const SLIPS: [u32; 6] = [0, 2, 5, 10, 20, 40];
/// A result screen takes no key for its first second.
pub const RESULT_SCREEN: Duration = Duration::from_millis(1100);

pub struct Script {
    pub command: String,
    /// From the start of the run.
    pub keys: Vec<(Duration, &'static str)>,
}

pub fn record() -> anyhow::Result<Vec<Script>> {
    let level = Dungeon.about().level(LEVEL).context("the dungeon has no such level")?;
    let mut scripts = Vec::new();
    for seed in 0..TRIED {
        let order = Order::solo(level, seed);
        let mut presses = bot::play(&order, Style::Both).map_err(anyhow::Error::msg)?.presses;
        presses.retain(|press| press.at < LENGTH);
        let fighting =
            SLIPS.iter().map(|&slips| rehearse(&order, &presses, slips)).sum::<anyhow::Result<f64>>()?;
        // In the middle of its step, a key may be early or late by half of one.
        let timed = |press: &Press| Ok((Duration::from_millis(press.at + STEP / 2), typed(press.key)?));
        let keys = presses.iter().map(timed).collect::<anyhow::Result<_>>()?;
        scripts.push((fighting, Script { command: format!("dungeon {LEVEL} --seed {seed}"), keys }));
    }
    scripts.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(scripts.into_iter().take(KEPT).map(|(_, script)| script).collect())
}

/// The share of the time that is spent in fights.
fn rehearse(order: &Order, presses: &[Press], slips: u32) -> anyhow::Result<f64> {
    let mut world = Dungeon.deal(order).map_err(anyhow::Error::msg)?;
    let (mut random, mut now, mut fought) = (Random::stream(order.seed, slips.into()), 0, 0);
    for press in presses {
        let at = now.max(press.at + if random.below(100) < slips as usize { STEP } else { 0 });
        world.advance(at);
        if world.outcome().is_some() {
            break;
        }
        world.input(press.seat, Input::Key(KeyEvent::press(press.key)), at);
        (now, fought) = (at, fought + if world.in_danger() { at - now } else { 0 });
    }
    Ok(fought as f64 / (now as f64 + RESULT_SCREEN.as_millis() as f64))
}

fn typed(key: Key) -> anyhow::Result<&'static str> {
    const LETTERS: &str = "wasdxefc";
    Ok(match key {
        Key::Up => "\x1b[A",
        Key::Down => "\x1b[B",
        Key::Right => "\x1b[C",
        Key::Left => "\x1b[D",
        Key::Tab => "\t",
        Key::Char(letter) => {
            LETTERS.matches(letter).next().with_context(|| format!("the bot pressed {letter}"))?
        }
        _ => anyhow::bail!("the bot pressed {key:?}"),
    })
}
