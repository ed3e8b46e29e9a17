//! The dungeon: a real-time, room-by-room crawler.
//!
//! `crawl` steps the rules; `look` turns a crawl into a `sight`, which is all that `view` draws and a replay keeps.

mod about;
mod balance;
mod bestiary;
pub mod bot;
mod crawl;
mod fight;
mod floor;
mod foe;
mod hands;
mod hero;
mod items;
mod look;
mod score;
mod sheet;
mod sight;
mod space;
mod spoils;
mod terrain;
#[cfg(test)]
mod tests;
mod view;
mod weapons;
mod world;

use crate::game::{About, Game, Order, Scene, World};
use crate::term::{Look, Screen};
use about::ABOUT;
use balance::Difficulty;
use crawl::Crawl;
use floor::Descent;
use ratatui::layout::Rect;
use sight::Sight;

pub struct Dungeon;

fn deal(order: &Order) -> Result<Crawl, String> {
    let mut levels = ABOUT.levels.iter().zip(Difficulty::ALL);
    let (_, level) = levels
        .find(|(level, _)| level.name == order.level.name)
        .ok_or_else(|| format!("the dungeon has no level named {}", order.level.name))?;
    let most = ABOUT.together.most_seats();
    if !(1..=most).contains(&order.party.len()) {
        return Err(format!("the dungeon takes 1 to {most} heroes"));
    }
    Ok(Crawl::new(Descent { level, seed: order.seed }, order.party.len()))
}

impl Game for Dungeon {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn deal(&self, order: &Order) -> Result<Box<dyn World>, String> {
        Ok(Box::new(deal(order)?))
    }

    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>> {
        Ok(Box::new(Crawl::restore(save)?))
    }

    fn draw_frame(&self, sight: &[u8], scene: &mut Scene, screen: &mut Screen) -> anyhow::Result<()> {
        let filmed = Sight::read(sight)?;
        view::draw(|sight| *sight = filmed, scene, screen);
        Ok(())
    }

    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen) {
        view::draw_emblem(area, look, screen);
    }
}
