//! The maze: fetch the key and reach the exit with vim motions, against the clock and against par.
//!
//! *Par* is the fewest keystrokes that win a maze. A *line* is a sequence of moves, and the *best line* wins in par.
//! A *slide* is a motion that goes on until a wall stops it.

mod achievements;
mod board;
mod comparison;
mod frame;
mod generate;
mod grid;
mod motion;
mod par;
mod plan;
mod save;
mod score;
mod spec;
#[cfg(test)]
mod tests;
mod tutorial;
mod view;
mod world;

use crate::game::{DealRequest, Game, GameSpec, Prefs, Scene, World};
use crate::term::{Key, Look, Screen};
use clap::{Arg, ArgMatches, value_parser};
use frame::MazeFrame;
use plan::{MazePlan, SECONDS, SIDES};
use ratatui::layout::Rect;
use world::MazeWorld;

pub struct Maze;

impl Game for Maze {
    fn spec(&self) -> &'static GameSpec {
        &spec::SPEC
    }

    fn deal(&self, request: &DealRequest) -> Result<Box<dyn World>, String> {
        let (level, plan) = match &request.custom {
            Some(text) => ("custom", text.parse()?),
            None if request.level.name == spec::TUTORIAL => {
                return Ok(Box::new(MazeWorld::tutorial()));
            }
            None => {
                let name = request.level.name;
                let plan =
                    MazePlan::of_level(name).ok_or(format!("the maze has no level {name}"))?;
                (name, plan)
            }
        };
        let board = generate::deal(&plan, request.seed);
        Ok(Box::new(MazeWorld::new(level, &plan, board)))
    }

    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>> {
        let state = save::read(save)?;
        Ok(Box::new(MazeWorld::restore(state)?))
    }

    fn draw_frame(
        &self,
        frame: &[u8],
        scene: &mut Scene,
        screen: &mut Screen,
    ) -> anyhow::Result<()> {
        let frame = MazeFrame::read(frame)?;
        view::draw(&frame, &view::MazeRivals::default(), scene, screen);
        Ok(())
    }

    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen) {
        view::draw_emblem(area, look, screen);
    }

    fn canonical_custom(&self, custom: &str) -> Option<String> {
        let plan: MazePlan = custom.parse().ok()?;
        Some(format!("{}x{} {}", plan.rows, plan.cols, plan.seconds))
    }

    fn view_key(&self, key: Key, prefs: &mut Prefs) -> bool {
        if key != Key::Char('z') {
            return false;
        }
        view::toggle_zoom(prefs);
        true
    }

    fn options(&self) -> Vec<Arg> {
        let option = |name: &'static str, value: &'static str, range, help: &'static str| {
            Arg::new(name)
                .long(name)
                .value_name(value)
                .value_parser(value_parser!(u32).range(range))
                .help(help)
        };
        vec![
            option("rows", "R", SIDES, "Rows of a custom maze, 6 to 200").requires("cols"),
            option("cols", "C", SIDES, "Columns of a custom maze, 6 to 200").requires("rows"),
            option(
                "time",
                "SECONDS",
                SECONDS,
                "Time limit of a custom maze [default: 600]",
            )
            .requires("rows"),
        ]
    }

    fn custom(&self, options: &ArgMatches) -> Option<String> {
        let rows = options.get_one::<u32>("rows")?;
        let cols = options.get_one::<u32>("cols")?;
        match options.get_one::<u32>("time") {
            Some(seconds) => Some(format!("{rows}x{cols} {seconds}")),
            None => Some(format!("{rows}x{cols}")),
        }
    }
}
