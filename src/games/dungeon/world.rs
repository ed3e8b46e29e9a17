//! Implements [`World`] for a [`Crawl`]: how the core gives a run its time and inputs, draws it and saves it.

use super::content::balance::SECOND;
use super::content::{Class, Difficulty, Setup};
use super::floors::DungeonSeed;
use super::frame::DungeonFrame;
use super::rules::{Crawl, time_of};
use super::save::{self, MAX_STEPS};
use super::view::{self, ChallengeLead, LiveExtras, Placement};
use crate::game::{
    DealRequest, GamePoint, Input, Millis, Multiplayer, Outcome, Reply, RunSummary, Scene, Seat,
    World, WorldEvent,
};
use crate::term::Screen;
use ratatui::layout::Position;

pub fn deal(request: &DealRequest) -> Result<Crawl, String> {
    let name = request.level.name;
    let Some(level) = Difficulty::named(name) else {
        return Err(format!("the dungeon has no level named {name}"));
    };
    let max_heroes = Multiplayer::Coop.max_seats();
    if !(1..=max_heroes).contains(&request.party.len()) {
        return Err(format!("the dungeon takes 1 to {max_heroes} heroes"));
    }

    let descent = DungeonSeed::new(Setup::new(level, &request.variant)?, request.seed);
    let party: Vec<Class> = if descent.rules.has_classes {
        request.party.iter().map(|id| Class::named(id)).collect()
    } else {
        vec![Class::Ranger; request.party.len()]
    };
    Ok(Crawl::new(descent, &party))
}

impl World for Crawl {
    fn advance(&mut self, now: Millis) {
        let steps_by_now = now.saturating_mul(SECOND.into()) / 1000;
        let due = steps_by_now.min(MAX_STEPS.into()) as u32;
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
        self.handle_input(seat, input)
    }

    /// Anywhere in the window will do to aim at.
    fn locate(&self, at: Position, scene: &mut Scene) -> Option<GamePoint> {
        let point = Placement::new(scene.area, scene.look).point_at(at);
        Some(GamePoint {
            x: point.x,
            y: point.y,
        })
    }

    fn next_change(&self, now: Millis) -> Millis {
        if !self.is_still() {
            return now;
        }
        // Only the clock on screen moves, at its next whole second.
        let clock = now.saturating_sub(time_of(self.frozen_steps));
        now + 1000 - clock % 1000
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        let (outcome, due_step) = self.result()?;
        if self.steps < due_step {
            return None;
        }
        Some((outcome, time_of(due_step)))
    }

    fn summary(&self, now: Millis) -> RunSummary {
        self.run_summary(now)
    }

    fn progress(&self) -> u8 {
        let rooms = &self.floor.rooms;
        let visited = rooms.iter().filter(|room| room.visited).count();
        // In hundredths of a floor. The spawn room does not count.
        let on_this_floor = visited.saturating_sub(1) * 100 / rooms.len();
        let explored = usize::from(self.floor.depth) * 100 + on_this_floor;
        let cleared = usize::from(self.score.floors) * 100;

        let floors = usize::from(self.dungeon.rules.floors);
        (explored.max(cleared) / floors).min(100) as u8
    }

    fn take_events(&mut self) -> Vec<WorldEvent> {
        std::mem::take(&mut self.events)
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        let lead = scene
            .rivals
            .first()
            .and_then(|rival| rival.world::<Self>())
            .map(|ghost| ChallengeLead {
                floors: i32::from(self.floor.depth) - i32::from(ghost.floor.depth),
                points: scene.pause_charge.applied_to_score(self.points().into())
                    - i64::from(ghost.points()),
            });
        let extras = LiveExtras {
            lead,
            attacks_by_itself: scene
                .playing
                .then(|| self.attacks_automatically(scene.seat)),
        };
        view::draw_live(|frame| self.capture_frame(frame), extras, scene, screen);
    }

    fn save(&self) -> serde_json::Result<String> {
        save::write(self)
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        let mut frame = DungeonFrame::default();
        self.capture_frame(&mut frame);
        frame.write(out);
    }

    fn in_danger(&self) -> bool {
        self.fight.is_on() && self.finish.is_none()
    }

    fn attacks_by_itself(&self, seat: Seat) -> bool {
        self.attacks_automatically(seat)
    }

    fn is_at_start(&self) -> bool {
        let visited = self.floor.rooms.iter().filter(|room| room.visited);
        self.floor.depth == 0 && visited.count() == 1
    }

    fn floor(&self) -> u32 {
        self.floor.depth.into()
    }

    fn notes(&self, seat: Seat) -> Vec<(String, String)> {
        if !self.dungeon.rules.has_items {
            return Vec::new();
        }
        let Some(hero) = self.heroes.get(seat) else {
            return Vec::new();
        };
        let mut notes = Vec::new();
        for pair in hero.gear.pairs() {
            notes.push((pair.name.to_owned(), pair.description.to_owned()));
        }
        for item in hero.gear.items().iter().rev() {
            notes.push((item.name.to_owned(), item.description.to_owned()));
        }
        // Before the start, the hero's own description tells of it.
        if self.steps > 0 {
            let ability = &hero.class.ability;
            notes.push((ability.name.to_owned(), ability.description.to_owned()));
        }
        for change in self.dungeon.setup.changes() {
            notes.push((change.name.to_owned(), change.about.to_owned()));
        }
        notes
    }
}
