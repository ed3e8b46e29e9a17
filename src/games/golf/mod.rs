//! Golf: reach nine places on a page of text in as few keystrokes as you can, with Vim's own motions.
//!
//! The words are golf's. A *round* is played on a *course*: one page, with its *holes*. A hole is a character to move
//! the cursor to, and its *tee* is where the cursor starts. Each command is a *shot*. *Par* is the fewest keystrokes
//! for a hole with nothing remembered from earlier holes, and a *birdie* is a hole played in fewer.
//! A hole's *best line* is a sequence of keys that plays it in par.

mod achievements;
mod brackets;
mod card;
pub mod command;
mod course;
mod frame;
pub mod page;
mod par;
mod placement;
mod practice;
mod refused;
mod round;
mod save;
mod skill;
mod spec;
mod spelling;
#[cfg(test)]
mod tests;
mod view;
pub mod vim;
mod world;
pub mod writing;

use crate::game::{
    Catalogue, CollectionSection, Counts, DealRequest, Exercise, Game, GameSpec, Keymap, Scene,
    World,
};
use crate::term::{Look, Screen};
use clap::{Arg, ArgMatches};
use course::{GolfCourse, PLANS};
use frame::GolfFrame;
use ratatui::layout::Rect;
use round::Round;
use skill::SkillSet;
use spec::{PRACTICE, TUTORIAL};

pub struct Golf;

impl Game for Golf {
    fn spec(&self) -> &'static GameSpec {
        &spec::SPEC
    }

    fn deal(&self, request: &DealRequest) -> Result<Box<dyn World>, String> {
        if let Some(ids) = &request.custom {
            let course = GolfCourse::practice(SkillSet::parse(ids)?, request.seed)?;
            return Ok(Box::new(Round::new(PRACTICE, course)));
        }

        let level = request.level.name;
        let course = if level == TUTORIAL {
            GolfCourse::tutorial()?
        } else {
            let Some(plan) = PLANS.iter().find(|plan| plan.level == level) else {
                return Err(format!("golf has no level {level}"));
            };
            GolfCourse::ranked(plan, request.seed)?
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
        let frame = GolfFrame::read(frame)?;
        view::draw(frame, &view::GolfRivals::default(), scene, screen);
        Ok(())
    }

    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen) {
        view::draw_emblem(area, look, screen);
    }

    fn catalogues(&self, keys: &Keymap) -> Vec<Catalogue> {
        vec![practice::catalogue(keys)]
    }

    fn collection(&self, counts: &Counts, keys: &Keymap) -> Vec<CollectionSection> {
        practice::collection(counts, keys)
    }

    fn exercises(&self, counts: &Counts, keys: &Keymap) -> Vec<Exercise> {
        practice::exercises(counts, keys)
    }

    fn custom_level(&self, _custom: &str) -> &'static str {
        PRACTICE
    }

    fn canonical_custom(&self, custom: &str) -> Option<String> {
        SkillSet::parse(custom).ok().map(SkillSet::ids)
    }

    fn options(&self) -> Vec<Arg> {
        let help = "Nine holes that these motions win, such as find,search; `info golf` lists them";
        let ids = |text: &str| SkillSet::parse(text).map(SkillSet::ids);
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
