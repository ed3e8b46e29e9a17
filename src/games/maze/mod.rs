//! The maze: fetch the key and reach the exit with vim motions, against the clock and against par.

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
use plan::{Plan, SECONDS, SIDES};
use ratatui::layout::Rect;
use world::MazeWorld;

pub struct Maze;

impl Game for Maze {
    fn about(&self) -> &'static GameSpec {
        &spec::SPEC
    }

    fn deal(&self, order: &DealRequest) -> Result<Box<dyn World>, String> {
        let (level, plan) = match (&order.custom, order.level.name) {
            (Some(text), _) => ("custom", text.parse()?),
            (None, spec::TUTORIAL) => return Ok(Box::new(MazeWorld::tutorial())),
            (None, name) => (
                name,
                Plan::of_level(name).ok_or(format!("the maze has no level {name}"))?,
            ),
        };
        Ok(Box::new(MazeWorld::new(
            level,
            &plan,
            generate::deal(&plan, order.seed),
        )))
    }

    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>> {
        Ok(Box::new(MazeWorld::restore(save::read(save)?)?))
    }

    fn draw_frame(
        &self,
        frame: &[u8],
        scene: &mut Scene,
        screen: &mut Screen,
    ) -> anyhow::Result<()> {
        view::draw(
            &MazeFrame::read(frame)?,
            &view::Company::default(),
            scene,
            screen,
        );
        Ok(())
    }

    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen) {
        view::draw_emblem(area, look, screen);
    }

    fn view_key(&self, key: Key, prefs: &mut Prefs) -> bool {
        let zooms = key == Key::Char('z');
        if zooms {
            view::toggle_zoom(prefs);
        }
        zooms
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
        let [rows, cols, time] = ["rows", "cols", "time"].map(|name| options.get_one::<u32>(name));
        let time = time
            .map(|seconds| format!(" {seconds}"))
            .unwrap_or_default();
        Some(format!("{}x{}{time}", rows?, cols?))
    }
}
