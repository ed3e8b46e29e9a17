//! A modal sudoku, graded and hinted by a solver that reasons as people do.
//!
//! "Modal" is as in Vim: what a key writes depends on the mode. These words are used throughout:
//!
//! - A *house* is a row, a column or a 3×3 block. Two cells that share one are *peers*, and *see* each other.
//! - A *given* is a digit that the puzzle starts with, and an *entry* is one that the player wrote.
//! - A *candidate* is a digit that can still go in a cell. A *mark* is the player's pencilled note of one.
//! - A *technique* is a named kind of deduction, such as an X-Wing, and a *step* is one use of it.
//! - A *drill* is a short exercise in one technique.
//!
//! A key becomes a `command`, which `play` carries out on the `sheet`. A `frame` is then taken of the result, and
//! `view` draws it.

mod achievements;
mod command;
mod custom_puzzle;
mod drill;
mod frame;
pub mod generate;
pub mod grid;
mod hint;
mod history;
mod message;
mod play;
pub mod position;
mod read;
mod review;
mod save;
pub mod search;
mod selection;
mod sheet;
pub mod solver;
mod spec;
mod square;
mod stats;
mod summary;
#[cfg(test)]
mod tests;
mod tools;
mod view;
mod world;

use crate::game::{
    CUSTOM, Catalogue, Counts, DealRequest, Exercise, Game, GameSpec, Keymap, Prefs, Scene, World,
};
use crate::term::{Key, Look, Screen};
use drill::{Drill, course};
use play::SudokuWorld;
use ratatui::layout::Rect;
use solver::{Grade, TECHNIQUES, Technique};
use std::process::ExitCode;

pub struct Sudoku;

impl Game for Sudoku {
    fn spec(&self) -> &'static GameSpec {
        &spec::SPEC
    }

    fn deal(&self, request: &DealRequest) -> Result<Box<dyn World>, String> {
        if let Some(text) = &request.custom {
            let play = match course::requested_technique(text) {
                Some(technique) => SudokuWorld::of_drill(Drill::deal(technique?, request.seed)),
                None => custom_puzzle::play(text)?,
            };
            return Ok(Box::new(play));
        }

        let name = request.level.name;
        let level =
            Grade::of_level(name).ok_or_else(|| format!("sudoku has no level named {name}"))?;
        let puzzle = generate::generate(level, request.seed);
        Ok(Box::new(SudokuWorld::new(puzzle, name)))
    }

    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>> {
        Ok(Box::new(save::read(save)?))
    }

    fn draw_frame(
        &self,
        frame: &[u8],
        scene: &mut Scene,
        screen: &mut Screen,
    ) -> anyhow::Result<()> {
        view::draw(&frame::SudokuFrame::read(frame)?, None, scene, screen);
        Ok(())
    }

    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen) {
        view::draw_emblem(area, look, screen);
    }

    fn catalogues(&self, _keys: &Keymap) -> Vec<Catalogue> {
        let entry = |technique: &Technique| {
            let fields = [
                ("name", technique.id),
                ("level", technique.grade.name()),
                ("about", course::lesson(technique)),
            ];
            fields
                .into_iter()
                .map(|(key, text)| (key.into(), text.into()))
                .collect()
        };
        vec![Catalogue {
            name: "drills",
            entries: TECHNIQUES.iter().map(entry).collect(),
        }]
    }

    fn exercises(&self, counts: &Counts, _keys: &Keymap) -> Vec<Exercise> {
        course::exercises(counts)
    }

    fn custom_level(&self, custom: &str) -> &'static str {
        if course::requested_technique(custom).is_some() {
            Drill::LEVEL
        } else {
            CUSTOM
        }
    }

    fn canonical_custom(&self, custom: &str) -> Option<String> {
        if let Some(technique) = course::requested_technique(custom) {
            return Some(course::custom_text(technique.ok()?.id));
        }
        let first = read::puzzles(custom).into_iter().next()?;
        Some(read::one_line(&first.parsed.ok()?))
    }

    fn view_key(&self, key: Key, prefs: &mut Prefs) -> bool {
        let switches = key == Key::Char(command::VIEW_KEY);
        if switches {
            view::switch(prefs);
        }
        switches
    }

    fn options(&self) -> Vec<clap::Arg> {
        let option = |name, value| {
            clap::Arg::new(name)
                .long(name)
                .value_name(value)
                .num_args(1..)
        };
        vec![
            option("puzzle", "TEXT")
                .allow_hyphen_values(true)
                .help("Play your own puzzle: 81 characters, with 0 or . for a blank"),
            option("drill", "TECHNIQUE")
                .conflicts_with("puzzle")
                .help("Practise one technique, such as x-wing or hidden-pair"),
        ]
    }

    fn custom(&self, options: &clap::ArgMatches) -> Option<String> {
        if let Some(puzzle) = option_text(options, "puzzle") {
            return Some(puzzle);
        }
        let technique = option_text(options, "drill")?;
        Some(course::custom_text(&technique))
    }

    fn tools(&self) -> Vec<clap::Command> {
        tools::commands()
    }

    fn run_tool(&self, name: &str, arguments: &clap::ArgMatches) -> anyhow::Result<ExitCode> {
        tools::run(name, arguments)
    }
}

/// The words given to an option, joined by spaces.
///
/// ssh drops the quotes around an argument, so text with spaces arrives as several words. A puzzle may begin with
/// dashes, so its option also swallows any later flag, such as `--seed`. The text ends at the first of those.
fn option_text(options: &clap::ArgMatches, name: &str) -> Option<String> {
    let words: Vec<_> = options
        .get_many::<String>(name)?
        .map(String::as_str)
        .take_while(|word| !is_flag(word))
        .collect();
    Some(words.join(" "))
}

fn is_flag(word: &str) -> bool {
    word.strip_prefix("--")
        .is_some_and(|name| name.starts_with(char::is_alphabetic))
}
