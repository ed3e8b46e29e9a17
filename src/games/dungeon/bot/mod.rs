//! A player for tests and benchmarks. It sends only keys and clicks, and each lands 250 ms after what prompted it.
//!
//! Five times a second it imagines each way that it could walk or dodge, supposing that everything else keeps its
//! course, and takes the one that comes nearest its goal with the least danger. Like a person, it heeds only the
//! nearest dangers, misjudges them, and has lapses; without that it is hardly ever hit, and says nothing of a level's
//! difficulty.

mod errands;
mod fingers;
mod habits;
mod mind;
mod threats;
mod ways;

pub use habits::{Habits, Scheme, Style, Terminal};

use super::content::Item;
use super::rules::{Crawl, time_of};
use crate::game::{DealRequest, Input, Millis, Outcome, RunSummary, Seat, World};
use crate::term::{Key, KeyKind};
use mind::Bot;

/// With nothing achieved for this many steps, the run is given up as stuck.
const PATIENCE: u32 = 180 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// On the run's clock.
    pub at: Millis,
    pub seat: Seat,
    pub key: Key,
}

pub struct Played {
    /// Given to a new world of the same order, these play the same run.
    pub inputs: Vec<(Millis, Seat, Input)>,
    /// The keys that went down: all that a steering bot without lag sends.
    pub presses: Vec<Press>,
    /// `None` if the bot got stuck.
    pub outcome: Option<Outcome>,
    /// On the run's clock, which unlike the tally's goes on through big moments.
    pub length: Millis,
    pub tally: RunSummary,
}

/// Plays a run to its end by steer keys, with a bot in every seat.
pub fn play(order: &DealRequest, style: Style) -> Result<Played, String> {
    play_with(
        order,
        &Habits {
            style,
            ..Habits::default()
        },
    )
}

pub fn play_with(order: &DealRequest, habits: &Habits) -> Result<Played, String> {
    let mut crawl = super::world::deal(order)?;
    for name in &habits.head_start {
        let item = Item::ALL
            .iter()
            .find(|item| item.name == name)
            .ok_or(format!("no item is named {name:?}"))?;
        for hero in crawl.heroes.iter_mut() {
            hero.equip(*item);
        }
        crawl.score.found.push(*item);
    }
    Ok(finish(crawl, habits))
}

/// Plays on from wherever the crawl stands.
pub(super) fn finish(mut crawl: Crawl, habits: &Habits) -> Played {
    let mut bots: Vec<Bot> = (0..crawl.heroes.len())
        .map(|seat| Bot::new(seat, habits, crawl.descent.seed))
        .collect();
    let mut terminals: Vec<_> = bots
        .iter()
        .map(|_| habits.terminal.map(|make| make()))
        .collect();
    let mut inputs = Vec::new();
    let mut send = |crawl: &mut Crawl, seat, input| {
        crawl.hear(seat, input);
        inputs.push((time_of(crawl.steps), seat, input));
    };
    for seat in 0..bots.len() {
        if habits.scheme != Scheme::Steer {
            send(&mut crawl, seat, Input::Controls(habits.scheme.controls()));
        }
        if habits.claimed_lag > 0 {
            send(&mut crawl, seat, Input::Lag(habits.claimed_lag));
        }
    }
    let mut progress = (crawl.points(), crawl.steps);
    while crawl.outcome().is_none() && crawl.steps - progress.1 < PATIENCE {
        for (seat, bot) in bots.iter_mut().enumerate() {
            let mut keys = Vec::new();
            while let Some(input) = bot.fingers.landed(crawl.steps) {
                match input {
                    Input::Key(event) if terminals[seat].is_some() => keys.push(event),
                    _ => send(&mut crawl, seat, input),
                }
            }
            if let Some(terminal) = &mut terminals[seat] {
                for event in terminal.pass(&keys, time_of(crawl.steps), crawl.in_danger()) {
                    send(&mut crawl, seat, Input::Key(event));
                }
            }
            bot.glance(&crawl);
        }
        crawl.step();
        if crawl.points() != progress.0 {
            progress = (crawl.points(), crawl.steps);
        }
    }
    let press = |&(at, seat, input): &(Millis, Seat, Input)| match input {
        Input::Key(event) if event.kind == KeyKind::Press => Some(Press {
            at,
            seat,
            key: event.key,
        }),
        _ => None,
    };
    let length = time_of(crawl.steps);
    let outcome = crawl.outcome().map(|(outcome, _)| outcome);
    Played {
        presses: inputs.iter().filter_map(press).collect(),
        inputs,
        outcome,
        length,
        tally: crawl.tally(length),
    }
}
