//! A crawl as the core sees it: time, inputs, pictures and saves.

use super::content::Class;
use super::content::balance::{Difficulty, SECOND};
use super::floors::Descent;
use super::frame::DungeonFrame;
use super::rules::{Crawl, time_of};
use super::save::{self, LAST_STEP};
use super::view::{self, Lead, Placement};
use crate::game::{
    DealRequest, Input, Millis, Multiplayer, Outcome, Reply, RunSummary, Scene, Seat, Spot, World,
    WorldEvent,
};
use crate::term::Screen;
use ratatui::layout::Position;

pub fn deal(order: &DealRequest) -> Result<Crawl, String> {
    let level = (Difficulty::ALL
        .into_iter()
        .find(|level| level.plan().name == order.level.name))
    .ok_or_else(|| format!("the dungeon has no level named {}", order.level.name))?;
    let most = Multiplayer::Coop.most_seats();
    if !(1..=most).contains(&order.party.len()) {
        return Err(format!("the dungeon takes 1 to {most} heroes"));
    }
    let class = |name: &&str| Class::named(if level.is_classic() { "" } else { name });
    Ok(Crawl::new(
        Descent {
            level,
            seed: order.seed,
        },
        &order.party.iter().map(class).collect::<Vec<_>>(),
    ))
}

impl World for Crawl {
    fn advance(&mut self, now: Millis) {
        let due = (now.saturating_mul(SECOND.into()) / 1000).min(LAST_STEP.into()) as u32;
        while self.steps < due && self.outcome().is_none() {
            self.step();
        }
    }

    fn stepped_to(&self) -> Option<Millis> {
        Some(time_of(self.steps))
    }

    fn next_step(&self) -> Option<Millis> {
        Some(time_of(self.steps + 1))
    }

    fn input(&mut self, seat: Seat, input: Input, _now: Millis) -> Reply {
        self.hear(seat, input)
    }

    /// Anywhere in the window will do to aim at.
    fn locate(&self, at: Position, scene: &mut Scene) -> Option<Spot> {
        let point = Placement::new(scene.area, scene.look).point_at(at);
        Some(Spot {
            x: point.x,
            y: point.y,
        })
    }

    fn next_change(&self, now: Millis) -> Millis {
        let shown = now.saturating_sub(time_of(self.held));
        if self.is_still() {
            now + 1000 - shown % 1000
        } else {
            now
        }
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        self.result()
            .filter(|&(_, step)| self.steps >= step)
            .map(|(outcome, step)| (outcome, time_of(step)))
    }

    fn tally(&self, now: Millis) -> RunSummary {
        self.sum_up(now)
    }

    fn progress(&self) -> u8 {
        let rooms = &self.floor.rooms;
        let floors = usize::from(self.descent.level.plan().floors);
        let explored = rooms
            .iter()
            .filter(|room| room.visited)
            .count()
            .saturating_sub(1)
            * 100
            / rooms.len();
        let reached = (usize::from(self.floor.depth) * 100 + explored)
            .max(usize::from(self.score.floors) * 100);
        (reached / floors).min(100) as u8
    }

    fn take_news(&mut self) -> Vec<WorldEvent> {
        std::mem::take(&mut self.news)
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        let lead = scene
            .rivals
            .first()
            .and_then(|rival| rival.world::<Self>())
            .map(|ghost| Lead {
                floors: i32::from(self.floor.depth) - i32::from(ghost.floor.depth),
                points: i64::from(self.points()) - i64::from(ghost.points()),
            });
        view::draw(|frame| self.look(frame), lead, scene, screen);
    }

    fn save(&self) -> serde_json::Result<String> {
        save::write(self)
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        let mut frame = DungeonFrame::default();
        self.look(&mut frame);
        frame.write(out);
    }

    fn in_danger(&self) -> bool {
        self.fight.is_on() && self.finish.is_none()
    }

    fn notes(&self, seat: Seat) -> Vec<(String, String)> {
        let Some(hero) = self
            .heroes
            .get(seat)
            .filter(|_| !self.descent.level.is_classic())
        else {
            return Vec::new();
        };
        let ability = [(hero.class.ability.name, hero.class.ability.does)];
        let pairs = hero.gear.pairs().iter().map(|pair| (pair.name, pair.does));
        let items = hero
            .gear
            .items()
            .iter()
            .rev()
            .map(|item| (item.name, item.does));
        pairs
            .chain(items)
            .chain(ability)
            .map(|(name, does)| (name.to_owned(), does.to_owned()))
            .collect()
    }
}
