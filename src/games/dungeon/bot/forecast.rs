//! Predicts the hero's movement. A key takes a while to arrive, so the bot plans from where the hero will be by then.

use super::config::InputMethod;
use super::controller::Controller;
use crate::games::dungeon::content::balance::{DODGE_SPEED, DODGE_STEPS};
use crate::games::dungeon::rules::{Crawl, Hero, HeroCommand};
use crate::games::dungeon::space::{Heading, Point};
use crate::games::dungeon::terrain::Tile;

/// The hero at some step in the future.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub at: Point,
    /// How the last step moved them, which matters on ice.
    velocity: Point,
    pub heading: Heading,
    pub dodge_steps_left: u8,
    dodge_velocity: Point,
}

impl Forecast {
    /// The hero in `delay` steps, once the keys that are on their way have had their effect. `None` if they will be
    /// in another room by then.
    pub fn after_pending_keys(
        crawl: &Crawl,
        hero: &Hero,
        controller: &Controller,
        delay: i32,
    ) -> Option<Self> {
        let mut intent = hero.intent;
        let mut forecast = Self {
            at: hero.at,
            velocity: hero.velocity,
            heading: intent.walk(),
            dodge_steps_left: hero.dodge.steps_left,
            dodge_velocity: hero.dodge.velocity,
        };

        for steps_ahead in 0..delay as u32 {
            for event in controller.keys_arriving_at(crawl.steps + steps_ahead) {
                match HeroCommand::of(event.key) {
                    Some(HeroCommand::Dodge) => forecast.start_dodge(intent.walk()),
                    Some(command) => intent.apply(command, event.kind, hero.facing),
                    None => {}
                }
            }
            forecast.heading = intent.walk();
            let is_room_frozen = steps_ahead < crawl.freeze_left.into();
            if is_room_frozen {
                intent.age_tap();
            } else {
                forecast.step(crawl, hero);
                intent.tick(true);
            }
            if crawl.fight.terrain.at(forecast.at) == Tile::Door {
                return None;
            }
        }

        // Under the step controls a walk runs out between taps, which is no change of course.
        forecast.heading = if controller.method == InputMethod::Step {
            controller.course
        } else {
            intent.walk()
        };
        Some(forecast)
    }

    pub fn start_dodge(&mut self, heading: Heading) {
        self.dodge_steps_left = DODGE_STEPS;
        self.dodge_velocity = heading.with_length(DODGE_SPEED);
    }

    pub fn is_dodging(&self) -> bool {
        self.dodge_steps_left > 0
    }

    pub fn step(&mut self, crawl: &Crawl, hero: &Hero) {
        let footing = crawl.movement(hero);
        let next = if self.is_dodging() {
            footing.slide(self.at, self.dodge_velocity)
        } else {
            footing.next_place(self.at, self.velocity, self.heading)
        };
        self.velocity = next - self.at;
        self.at = next;
        self.dodge_steps_left = self.dodge_steps_left.saturating_sub(1);
    }
}
