//! The dungeon: a real-time, room-by-room crawler.
//!
//! Each folder imports only from those before it: `content` (tables), `floors` (dealing them), `rules` (a run and
//! its step), `frame` (what is seen of a run) and `view` (drawing that). `save` and `bot` are built on `rules`.

mod achievements;
mod asset_file;
pub mod bot;
mod collection;
mod content;
mod discoveries;
mod floors;
mod frame;
mod rules;
mod save;
mod space;
mod spec;
mod terrain;
#[cfg(test)]
mod tests;
mod view;
mod world;

use crate::game::{
    Catalogue, CollectionSection, Counts, DealRequest, Game, GameSpec, KeyHelp, Keymap, Random,
    Scene, Seed, Twist, World,
};
use crate::term::{Look, Screen};
use content::{Bane, Boon, Class, Difficulty, RuleChange};
use frame::DungeonFrame;
use ratatui::layout::Rect;
use spec::{FOOTER_WITHOUT_TAKING, SPEC};

pub struct Dungeon;

impl Game for Dungeon {
    fn spec(&self) -> &'static GameSpec {
        &SPEC
    }

    fn deal(&self, request: &DealRequest) -> Result<Box<dyn World>, String> {
        Ok(Box::new(world::deal(request)?))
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
        let filmed = DungeonFrame::read(frame)?;
        view::draw(&filmed, view::LiveExtras::default(), scene, screen);
        Ok(())
    }

    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen) {
        view::portraits::draw_emblem(area, look, screen);
    }

    fn draw_hero(&self, hero: &str, area: Rect, look: &Look, screen: &mut Screen) {
        view::portraits::draw_hero(Class::named(hero), area, look, screen);
    }

    fn daily_twists(&self, seed: Seed) -> Vec<Twist> {
        let mut random = Random::stream(seed, 0);
        let boon = Boon::ALL[random.below(Boon::ALL.len())];
        let bane = Bane::ALL[random.below(Bane::ALL.len())];
        vec![
            twist(boon.id(), boon.entry()),
            twist(bane.id(), bane.entry()),
        ]
    }

    fn footer(&self, level: &str) -> &'static [KeyHelp] {
        match Difficulty::named(level) {
            Some(level) if !level.rules().takes_by_key => FOOTER_WITHOUT_TAKING,
            _ => SPEC.footer,
        }
    }

    fn catalogues(&self, _keys: &Keymap) -> Vec<Catalogue> {
        collection::catalogues()
    }

    fn collection(&self, counts: &Counts, _keys: &Keymap) -> Vec<CollectionSection> {
        collection::shelves(counts)
    }

    fn discoveries(&self, earlier: &Counts, added: &Counts) -> Vec<String> {
        discoveries::describe(earlier, added)
    }
}

fn twist(id: &'static str, change: &RuleChange) -> Twist {
    Twist {
        id,
        name: change.name,
        about: change.about,
    }
}
