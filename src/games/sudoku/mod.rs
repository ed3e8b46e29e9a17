//! A modal sudoku, graded and hinted by a solver that reasons as people do.

mod about;
pub mod generate;
pub mod grid;
mod hint;
mod own;
mod play;
pub mod position;
mod read;
pub mod search;
mod sheet;
mod sight;
pub mod solver;
#[cfg(test)]
mod tests;
mod tools;
mod view;
mod world;

use crate::game::{About, Game, Order, Prefs, Scene, World};
use crate::term::{Key, Look, Screen};
use play::Play;
use ratatui::layout::Rect;
use solver::Grade;
use std::process::ExitCode;

pub struct Sudoku;

impl Game for Sudoku {
    fn about(&self) -> &'static About {
        &about::ABOUT
    }

    fn deal(&self, order: &Order) -> Result<Box<dyn World>, String> {
        if let Some(text) = &order.custom {
            return Ok(Box::new(own::play(text)?));
        }
        let name = order.level.name;
        let level = Grade::of_level(name).ok_or_else(|| format!("sudoku has no level named {name}"))?;
        Ok(Box::new(Play::new(generate::generate(level, order.seed), name)))
    }

    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>> {
        Ok(Box::new(world::restore(save)?))
    }

    fn draw_frame(&self, sight: &[u8], scene: &mut Scene, screen: &mut Screen) -> anyhow::Result<()> {
        view::draw(&sight::Sight::read(sight)?, None, scene, screen);
        Ok(())
    }

    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen) {
        view::draw_emblem(area, look, screen);
    }

    fn view_key(&self, key: Key, prefs: &mut Prefs) -> bool {
        let switches = key == Key::Char('z');
        if switches {
            view::switch(prefs);
        }
        switches
    }

    fn options(&self) -> Vec<clap::Arg> {
        let help = "Play your own puzzle: 81 characters, with 0 or . for a blank";
        vec![clap::Arg::new("puzzle").long("puzzle").value_name("TEXT").num_args(1..).help(help)]
    }

    fn custom(&self, options: &clap::ArgMatches) -> Option<String> {
        // ssh drops the quotes around an argument, so a puzzle with spaces arrives as several.
        let words: Vec<_> = options.get_many::<String>("puzzle")?.map(String::as_str).collect();
        Some(words.join(" "))
    }

    fn tools(&self) -> Vec<clap::Command> {
        tools::commands()
    }

    fn run_tool(&self, name: &str, arguments: &clap::ArgMatches) -> anyhow::Result<ExitCode> {
        tools::run(name, arguments)
    }
}
