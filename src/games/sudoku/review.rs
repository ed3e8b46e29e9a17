//! The review of a solved puzzle: where the player was stuck, and which technique would have led on.
//!
//! A *wait* is the time from one right digit to the next. A *stop* is a wait that is long enough to be listed.

use super::drill::course;
use super::frame::SudokuFrame;
use super::generate::Puzzle;
use super::grid::CellId;
use super::hint::{HintStage, SudokuHint};
use super::message::{Message, MessageTone};
use super::play::SudokuWorld;
use super::position::Position;
use super::sheet::Worksheet;
use super::solver::{PathStep, path};
use super::stats::{SolveStats, Wait};
use super::view::draw_still;
use super::view::review::{Overview, StopLine, draw_overview};
use crate::game::{KeyHelp, Millis, Review, Scene};
use crate::term::{Key, Screen};
use std::cmp::Reverse;

const MAX_STOPS: usize = 6;
/// A wait is a stop if it is over this many times the median wait. The longest always is one.
const STOP_FACTOR: Millis = 2;
const NO_TECHNIQUE: &str = "trial and error";

static FOOTER: [KeyHelp; 3] = [
    KeyHelp::new("d", "drill it"),
    KeyHelp::new("Space", "board"),
    KeyHelp::new("j k", "stop"),
];

/// A wait, and what the solver makes of the board as it then was.
struct Stop {
    wait: Wait,
    /// Its place among all the waits, in the order of play.
    index: usize,
    /// The hardest step on the easiest way to the next digit; `None` if the solver knows no way.
    key_step: Option<PathStep>,
    position: Position,
}

impl Stop {
    fn technique_name(&self) -> &'static str {
        match &self.key_step {
            Some(key_step) => course::short_name(key_step.technique),
            None => NO_TECHNIQUE,
        }
    }
}

pub struct SolveReview {
    puzzle: Puzzle,
    level: String,
    /// The length of every wait, in the order of play.
    waits: Vec<Millis>,
    /// The longest first.
    stops: Vec<Stop>,
    lines: Vec<StopLine>,
    /// The time spent waiting on each technique, the most first.
    shares: Vec<(&'static str, Millis)>,
    /// The selected one of `stops`.
    chosen: usize,
    shows_board: bool,
}

/// Takes the easiest steps until one places a digit, and returns the hardest of them. The candidates that they remove
/// stay removed from `position`, but the digit is not placed.
fn find_key_step(position: &mut Position) -> Option<PathStep> {
    let mut hardest: Option<PathStep> = None;
    for taken in path(position.clone()) {
        let places_digit = taken.step.places.is_some();
        position.remove(taken.step.removes);
        if hardest
            .as_ref()
            .is_none_or(|known| known.technique.is_easier_than(taken.technique))
        {
            hardest = Some(taken);
        }
        if places_digit {
            return hardest;
        }
    }
    None
}

/// Places the player's right digits again in their order, and asks the solver before each.
fn analyse_waits(puzzle: &Puzzle, stats: &SolveStats) -> Option<Vec<Stop>> {
    // The start is all that the player did not enter, since a pasted puzzle may come with entries.
    let mut start = puzzle.solution;
    for cell in CellId::all() {
        if stats.answered_at[cell.index()].is_some() {
            start[cell] = None;
        }
    }

    let mut position = Position::new(&start);
    let mut stops = Vec::new();
    for (index, wait) in stats.waits().into_iter().enumerate() {
        let key_step = find_key_step(&mut position);
        stops.push(Stop {
            wait,
            index,
            key_step,
            position: position.clone(),
        });
        position.place((wait.cell, puzzle.solution[wait.cell]?));
    }
    Some(stops)
}

fn time_by_technique(stops: &[Stop]) -> Vec<(&'static str, Millis)> {
    let mut shares: Vec<(&str, Millis)> = Vec::new();
    for stop in stops {
        let technique = stop.technique_name();
        match shares.iter_mut().find(|(name, _)| *name == technique) {
            Some((_, time)) => *time += stop.wait.length,
            None => shares.push((technique, stop.wait.length)),
        }
    }
    shares.sort_by_key(|&(_, time)| Reverse(time));
    shares
}

/// Those that are long enough to list, the longest first. `None` if there were no waits at all.
fn longest_stops(mut stops: Vec<Stop>) -> Option<Vec<Stop>> {
    stops.sort_by_key(|stop| Reverse(stop.wait.length));
    let median = stops.get(stops.len() / 2)?.wait.length;
    let threshold = median.saturating_mul(STOP_FACTOR);
    let count = stops
        .iter()
        .filter(|stop| stop.wait.length > threshold)
        .count();
    stops.truncate(count.clamp(1, MAX_STOPS));
    Some(stops)
}

impl SolveReview {
    /// `None` unless the puzzle was solved, and its statistics were kept.
    pub fn of(play: &SudokuWorld) -> Option<Self> {
        let is_solved = play.won_at.is_some();
        if !is_solved {
            return None;
        }
        let stats = play.stats.as_ref()?;
        let puzzle = *play.sheet.puzzle();

        let all = analyse_waits(&puzzle, stats)?;
        let shares = time_by_technique(&all);
        let waits = all.iter().map(|stop| stop.wait.length).collect();
        let stops = longest_stops(all)?;
        let line = |stop: &Stop| StopLine {
            wait: stop.index,
            from: stop.wait.from,
            technique: stop.technique_name(),
            was_helped: stats.helped.has(stop.wait.cell),
        };
        let lines = stops.iter().map(line).collect();
        Some(Self {
            puzzle,
            level: play.level.clone(),
            waits,
            stops,
            lines,
            shares,
            chosen: 0,
            shows_board: false,
        })
    }

    /// The board at a stop, with every candidate marked and the key step shown as a hint.
    fn board(&self, stop: &Stop) -> SudokuFrame {
        let position = match &stop.key_step {
            Some(key_step) => &key_step.before,
            None => &stop.position,
        };
        let sheet = Worksheet::with_work(self.puzzle, position.grid(), position.candidates());
        let mut play = SudokuWorld::on_sheet(sheet, &self.level);
        play.cursor = stop.wait.cell;

        let message = if let Some(key_step) = &stop.key_step {
            let mut hint = SudokuHint::of_step(key_step.technique, &key_step.step, position);
            hint.stage = HintStage::Why;
            if let Some(cell) = hint.removes.cells().first().or(hint.cells.first()) {
                play.cursor = cell;
            }
            let why = &hint.words[HintStage::Why as usize];
            let message = Message::new(MessageTone::Hint, &hint.name, why, "");
            play.hint = Some(hint);
            message
        } else {
            let text = "No technique that hints know leads to a digit here.";
            Message::new(MessageTone::Hint, NO_TECHNIQUE, text, "")
        };

        let mut frame = SudokuFrame::of(&play);
        frame.message = Some(message);
        frame
    }
}

impl Review for SolveReview {
    fn title(&self) -> &'static str {
        "review"
    }

    fn footer(&self) -> &'static [KeyHelp] {
        let can_drill = self.stops[self.chosen].key_step.is_some();
        if can_drill { &FOOTER } else { &FOOTER[1..] }
    }

    fn key(&mut self, key: Key) -> Option<String> {
        let count = self.stops.len();
        match key {
            Key::Char('j' | 'l') | Key::Down | Key::Right => {
                self.chosen = (self.chosen + 1) % count;
            }
            Key::Char('k' | 'h') | Key::Up | Key::Left => {
                self.chosen = (self.chosen + count - 1) % count;
            }
            Key::Char(' ') | Key::Enter => self.shows_board = !self.shows_board,
            Key::Char('d') => {
                let key_step = self.stops[self.chosen].key_step.as_ref()?;
                return Some(course::custom_text(key_step.technique.id));
            }
            _ => {}
        }
        None
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        let stop = &self.stops[self.chosen];
        if self.shows_board {
            // The clock shows when the stop began.
            let now = std::mem::replace(&mut scene.now, stop.wait.from);
            draw_still(&self.board(stop), scene, screen);
            scene.now = now;
        } else {
            let overview = Overview {
                waits: &self.waits,
                stops: &self.lines,
                chosen: self.chosen,
                shares: &self.shares,
            };
            draw_overview(&overview, scene, screen);
        }
    }
}
