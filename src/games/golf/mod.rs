//! Golf: reach nine places on a page of text in as few keystrokes as you can, with Vim's own motions.

mod achievements;
mod brackets;
mod card;
pub mod command;
mod course;
mod frame;
pub mod page;
mod par;
mod practice;
mod round;
mod save;
mod skill;
mod spec;
#[cfg(test)]
mod tests;
mod view;
pub mod vim;
mod world;
pub mod writing;

use crate::game::{Catalogue, Counts, DealRequest, Exercise, Game, GameSpec, Scene, Shelf, World};
use crate::term::{Look, Screen};
use clap::{Arg, ArgMatches};
use course::{Course, PLANS};
use frame::GolfFrame;
use ratatui::layout::Rect;
use round::Round;
use skill::Skills;
use spec::{PRACTICE, TUTORIAL};

pub struct Golf;

impl Game for Golf {
    fn about(&self) -> &'static GameSpec {
        &spec::SPEC
    }

    fn deal(&self, order: &DealRequest) -> Result<Box<dyn World>, String> {
        let (level, course) = match (&order.custom, order.level.name) {
            (Some(motions), _) => (
                PRACTICE,
                Course::practice(Skills::parse(motions)?, order.seed)?,
            ),
            (None, TUTORIAL) => (TUTORIAL, Course::tutorial()?),
            (None, name) => {
                let plan = PLANS.iter().find(|plan| plan.level == name);
                (
                    name,
                    Course::ranked(plan.ok_or(format!("golf has no level {name}"))?, order.seed)?,
                )
            }
        };
        Ok(Box::new(Round::new(level, course)))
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
        view::draw(
            &GolfFrame::read(frame)?,
            &view::Company::default(),
            scene,
            screen,
        );
        Ok(())
    }

    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen) {
        view::draw_emblem(area, look, screen);
    }

    fn catalogues(&self) -> Vec<Catalogue> {
        vec![practice::catalogue()]
    }

    fn collection(&self, counts: &Counts) -> Vec<Shelf> {
        practice::collection(counts)
    }

    fn exercises(&self, counts: &Counts) -> Vec<Exercise> {
        practice::exercises(counts)
    }

    fn custom_level(&self, _custom: &str) -> &'static str {
        PRACTICE
    }

    fn options(&self) -> Vec<Arg> {
        let help = "Nine holes that these motions win, such as find,search; `info golf` lists them";
        let ids = |text: &str| Skills::parse(text).map(Skills::ids);
        vec![
            Arg::new(PRACTICE)
                .long(PRACTICE)
                .value_name("MOTIONS")
                .value_parser(ids)
                .help(help),
        ]
    }

    fn custom(&self, options: &ArgMatches) -> Option<String> {
        options.get_one::<String>(PRACTICE).cloned()
    }
}
