//! A player for tests and benchmarks. It sends only keys and clicks, and each arrives 250 ms after what prompted it.
//!
//! Five times a second it imagines each way that it could walk or dodge, supposing that everything else keeps its
//! course, and takes the one that comes nearest its goal with the least danger. Like a person, it notices only the
//! nearest dangers, misjudges them, and has lapses; without that it is hardly ever hit, and says nothing of a level's
//! difficulty.

mod config;
mod controller;
mod errands;
mod forecast;
mod moves;
mod navigation;
mod player;
mod threats;

pub use config::{BotConfig, FightingStyle, InputMethod, SimulatedTerminal};

use super::content::Item;
use super::content::balance::SECOND;
use super::rules::{Crawl, MANUAL_ATTACK, time_of};
use crate::game::{DealRequest, Input, Millis, Outcome, RunSummary, Seat, World};
use crate::term::{Key, KeyKind};
use player::Bot;

/// After this, the run is given up as stuck.
const MAX_STEPS_WITHOUT_POINTS: u32 = 180 * SECOND as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// On the run's clock.
    pub at: Millis,
    pub seat: Seat,
    pub key: Key,
}

#[derive(Clone, Copy, Debug)]
pub struct SentInput {
    /// On the run's clock.
    pub at: Millis,
    pub seat: Seat,
    pub input: Input,
}

pub struct BotRun {
    /// Given to a new world dealt from the same request, these play the same run.
    pub inputs: Vec<SentInput>,
    /// The keys that went down: all that a steering bot with both weapons sends.
    pub presses: Vec<Press>,
    /// `None` if the bot got stuck.
    pub outcome: Option<Outcome>,
    /// Unlike the summary's time, this includes the moments when the room holds still.
    pub length: Millis,
    pub summary: RunSummary,
}

/// Plays a run to its end under the steer controls, with a bot in every seat.
pub fn play(request: &DealRequest, style: FightingStyle) -> Result<BotRun, String> {
    play_with(
        request,
        &BotConfig {
            style,
            ..BotConfig::default()
        },
    )
}

pub fn play_with(request: &DealRequest, config: &BotConfig) -> Result<BotRun, String> {
    let mut crawl = super::world::deal(request)?;
    for name in &config.starting_items {
        let Some(&item) = Item::ALL.iter().find(|item| item.name == name) else {
            return Err(format!("no item is named {name:?}"));
        };
        for hero in &mut crawl.heroes {
            hero.equip(item);
        }
        crawl.score.found.push(item);
    }

    let mut recorder = RecordingCrawl {
        crawl,
        inputs: Vec::new(),
    };
    recorder.play_to_end(config);
    Ok(recorder.into_run())
}

/// A crawl, and every input that it has been sent.
struct RecordingCrawl {
    crawl: Crawl,
    inputs: Vec<SentInput>,
}

impl RecordingCrawl {
    fn send(&mut self, seat: Seat, input: Input) {
        self.crawl.handle_input(seat, input);
        let at = time_of(self.crawl.steps);
        self.inputs.push(SentInput { at, seat, input });
    }

    fn play_to_end(&mut self, config: &BotConfig) {
        let mut players = Vec::new();
        for seat in 0..self.crawl.heroes.len() {
            if config.input_method != InputMethod::Steer {
                self.send(seat, Input::Controls(config.input_method.controls()));
            }
            if config.style.needs_manual_attack() {
                self.send(seat, MANUAL_ATTACK);
            }
            let bot = Bot::new(seat, config, self.crawl.dungeon.seed);
            let terminal = config.new_terminal.map(|new_terminal| new_terminal());
            players.push((bot, terminal));
        }

        let mut points = self.crawl.points();
        let mut steps_without_points = 0;
        while self.crawl.outcome().is_none() && steps_without_points < MAX_STEPS_WITHOUT_POINTS {
            for (seat, (bot, terminal)) in players.iter_mut().enumerate() {
                self.deliver_inputs(seat, bot, terminal);
                bot.observe(&self.crawl);
            }
            self.crawl.step();

            steps_without_points += 1;
            if self.crawl.points() != points {
                points = self.crawl.points();
                steps_without_points = 0;
            }
        }
    }

    /// Sends those of the bot's inputs that arrive at this step. Keys go through its terminal, if it has one.
    fn deliver_inputs(
        &mut self,
        seat: Seat,
        bot: &mut Bot,
        terminal: &mut Option<Box<dyn SimulatedTerminal>>,
    ) {
        let mut keys = Vec::new();
        while let Some(input) = bot.controller.take_arrived(self.crawl.steps) {
            match input {
                Input::Key(event) if terminal.is_some() => keys.push(event),
                _ => self.send(seat, input),
            }
        }
        if let Some(terminal) = terminal {
            let now = time_of(self.crawl.steps);
            for event in terminal.translate(&keys, now, &self.crawl) {
                self.send(seat, Input::Key(event));
            }
        }
    }

    fn into_run(self) -> BotRun {
        let mut presses = Vec::new();
        for &SentInput { at, seat, input } in &self.inputs {
            if let Input::Key(event) = input
                && event.kind == KeyKind::Press
            {
                presses.push(Press {
                    at,
                    seat,
                    key: event.key,
                });
            }
        }
        let length = time_of(self.crawl.steps);
        BotRun {
            inputs: self.inputs,
            presses,
            outcome: self.crawl.outcome().map(|(outcome, _)| outcome),
            length,
            summary: self.crawl.summary(length),
        }
    }
}
