//! The review of a solve: its longest stops, and the technique that was the way on at each.

use super::diary::Wait;
use super::drill::course;
use super::frame::SudokuFrame;
use super::generate::Puzzle;
use super::grid::{Cell, Grid};
use super::hint::{Hint, HintStage};
use super::message::{Message, Tone};
use super::play::Play;
use super::position::Position;
use super::sheet::Sheet;
use super::solver::{Step, Technique, path};
use super::view::draw_still;
use super::view::review::{Overview, StopLine, draw_overview};
use crate::game::{Binding, Millis, Review, Scene};
use crate::term::{Key, Screen};
use std::cmp::Reverse;

const MAX_STOPS: usize = 6;
/// A wait is a stop if it is this many times the median one. The longest always is.
const LONG: Millis = 2;
const NO_TECHNIQUE: &str = "trial and error";

static FOOTER: [Binding; 3] = [
    Binding::new("d", "drill it"),
    Binding::new("Space", "board"),
    Binding::new("j k", "stop"),
];

/// The hardest of the easiest steps that lead to a digit, and where it is taken from.
type Crux = (Position, &'static Technique, Step);

struct Stop {
    wait: Wait,
    /// `None` where the solver knows no way on.
    crux: Option<Crux>,
    position: Position,
}

pub struct SolveReview {
    puzzle: Puzzle,
    level: String,
    waits: Vec<Millis>,
    stops: Vec<Stop>,
    lines: Vec<StopLine>,
    shares: Vec<(&'static str, Millis)>,
    chosen: usize,
    shows_board: bool,
}

/// Takes the steps that remove candidates until there is a digit to place. What they remove stays removed.
fn crux(position: &mut Position) -> Option<Crux> {
    let mut hardest: Option<Crux> = None;
    for (before, technique, step) in path(position.clone()) {
        let places = step.places.is_some();
        position.remove(step.removes);
        if hardest
            .as_ref()
            .is_none_or(|(_, known, _)| known.is_easier_than(technique))
        {
            hardest = Some((before, technique, step));
        }
        if places {
            return hardest;
        }
    }
    None
}

fn way_on(stop: &Stop) -> &'static str {
    stop.crux
        .as_ref()
        .map_or(NO_TECHNIQUE, |(_, technique, _)| {
            course::short_name(technique)
        })
}

impl SolveReview {
    /// `None` unless the puzzle was solved, with a diary.
    pub fn of(play: &Play) -> Option<Self> {
        let diary = play.diary.as_ref().filter(|_| play.won_at.is_some())?;
        let puzzle = *play.sheet.puzzle();
        // A pasted puzzle may have come with entries.
        let was_there = |cell: Cell| diary.answered_at[cell.index()].is_none();
        let mut position = Position::new(&Grid::from_fn(|cell| {
            puzzle.solution[cell].filter(|_| was_there(cell))
        }));
        let mut all = Vec::new();
        for wait in diary.waits() {
            all.push(Stop {
                wait,
                crux: crux(&mut position),
                position: position.clone(),
            });
            position.place((wait.cell, puzzle.solution[wait.cell]?));
        }
        let mut shares: Vec<(&str, Millis)> = Vec::new();
        for stop in &all {
            match shares.iter_mut().find(|(name, _)| *name == way_on(stop)) {
                Some((_, time)) => *time += stop.wait.length,
                None => shares.push((way_on(stop), stop.wait.length)),
            }
        }
        shares.sort_by_key(|&(_, time)| Reverse(time));
        let waits: Vec<_> = all.iter().map(|stop| stop.wait.length).collect();
        let mut longest: Vec<_> = all.into_iter().enumerate().collect();
        longest.sort_by_key(|(_, stop)| Reverse(stop.wait.length));
        let median = longest.get(longest.len() / 2)?.1.wait.length;
        let long = longest
            .iter()
            .take_while(|(_, stop)| stop.wait.length > median.saturating_mul(LONG))
            .count();
        longest.truncate(long.clamp(1, MAX_STOPS));
        let line = |(wait, stop): &(usize, Stop)| StopLine {
            wait: *wait,
            from: stop.wait.from,
            technique: way_on(stop),
            was_helped: diary.helped.has(stop.wait.cell),
        };
        let lines = longest.iter().map(line).collect();
        let stops = longest.into_iter().map(|(_, stop)| stop).collect();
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

    /// The board at a stop, with every candidate and the way on lit.
    fn board(&self, stop: &Stop) -> SudokuFrame {
        let position = stop
            .crux
            .as_ref()
            .map_or(&stop.position, |(position, ..)| position);
        let sheet = Sheet::begun(self.puzzle, position.grid(), position.candidates());
        let hint = stop.crux.as_ref().map(|(_, technique, step)| Hint {
            stage: HintStage::Why,
            ..Hint::of_step(technique, step, position)
        });
        let message = match &hint {
            Some(hint) => Message::new(
                Tone::Hint,
                &hint.name,
                &hint.words[HintStage::Why as usize],
                "",
            ),
            None => Message::new(
                Tone::Hint,
                NO_TECHNIQUE,
                "No technique that hints know leads to a digit here.",
                "",
            ),
        };
        let cursor = hint
            .as_ref()
            .and_then(|hint| hint.removes.cells().first().or(hint.cells.first()))
            .unwrap_or(stop.wait.cell);
        let mut frame = SudokuFrame::of(&Play {
            hint,
            cursor,
            ..Play::on(sheet, &self.level)
        });
        frame.message = Some(message);
        frame
    }
}

impl Review for SolveReview {
    fn title(&self) -> &'static str {
        "review"
    }

    fn footer(&self) -> &'static [Binding] {
        &FOOTER[usize::from(self.stops[self.chosen].crux.is_none())..]
    }

    fn key(&mut self, key: Key) -> Option<String> {
        let count = self.stops.len();
        match key {
            Key::Char('j' | 'l') | Key::Down | Key::Right => {
                self.chosen = (self.chosen + 1) % count
            }
            Key::Char('k' | 'h') | Key::Up | Key::Left => {
                self.chosen = (self.chosen + count - 1) % count
            }
            Key::Char(' ') | Key::Enter => self.shows_board = !self.shows_board,
            Key::Char('d') => {
                return self.stops[self.chosen]
                    .crux
                    .as_ref()
                    .map(|(_, technique, _)| course::order(technique.id));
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
