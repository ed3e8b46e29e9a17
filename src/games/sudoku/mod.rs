//! A modal sudoku, graded and hinted by a solver that reasons as people do.

mod achievements;
mod command;
mod diary;
mod drill;
mod frame;
pub mod generate;
pub mod grid;
mod hint;
mod history;
mod message;
mod own;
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
mod tally;
#[cfg(test)]
mod tests;
mod tools;
mod view;
mod world;

use crate::game::{
    CUSTOM, Catalogue, Counts, DealRequest, Exercise, Game, GameSpec, Prefs, Scene, World,
};
use crate::term::{Key, Look, Screen};
use drill::{Drill, course};
use play::Play;
use ratatui::layout::Rect;
use solver::{Grade, TECHNIQUES, Technique};
use std::process::ExitCode;

pub struct Sudoku;

impl Game for Sudoku {
    fn about(&self) -> &'static GameSpec {
        &spec::SPEC
    }

    fn deal(&self, order: &DealRequest) -> Result<Box<dyn World>, String> {
        if let Some(text) = &order.custom {
            return Ok(Box::new(match course::ordered(text) {
                Some(technique) => Play::of_drill(Drill::deal(technique?, order.seed)),
                None => own::play(text)?,
            }));
        }
        let name = order.level.name;
        let level =
            Grade::of_level(name).ok_or_else(|| format!("sudoku has no level named {name}"))?;
        Ok(Box::new(Play::new(
            generate::generate(level, order.seed),
            name,
        )))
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

    fn catalogues(&self) -> Vec<Catalogue> {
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

    fn exercises(&self, counts: &Counts) -> Vec<Exercise> {
        course::exercises(counts)
    }

    fn custom_level(&self, custom: &str) -> &'static str {
        if course::ordered(custom).is_some() {
            Drill::LEVEL
        } else {
            CUSTOM
        }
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
        // ssh drops the quotes around an argument, so text with spaces arrives as several. A puzzle may begin with
        // dashes, and so takes in the flags after it, such as `--seed`, which mean nothing to it.
        let is_flag = |word: &str| {
            word.strip_prefix("--")
                .is_some_and(|name| name.starts_with(char::is_alphabetic))
        };
        let text = |name| {
            let words = options.get_many::<String>(name)?.map(String::as_str);
            Some(
                words
                    .take_while(|word| !is_flag(word))
                    .collect::<Vec<_>>()
                    .join(" "),
            )
        };
        text("puzzle").or_else(|| Some(course::order(&text("drill")?)))
    }

    fn tools(&self) -> Vec<clap::Command> {
        tools::commands()
    }

    fn run_tool(&self, name: &str, arguments: &clap::ArgMatches) -> anyhow::Result<ExitCode> {
        tools::run(name, arguments)
    }
}
