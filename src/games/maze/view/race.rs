//! The standings of a race.

use super::pen::Pen;
use crate::game::{Millis, Outcome, Scene, Seat, World, clock_text};
use crate::games::maze::board::Spot;
use crate::games::maze::world::MazeWorld;
use crate::term::Role;

pub struct Racer {
    pub seat: Seat,
    pub spot: Spot,
    name: String,
    escaped_at: Option<Millis>,
    progress: u8,
    steps_left: u32,
}

impl Racer {
    /// What tells ghosts apart without colour.
    pub fn number(&self) -> char {
        char::from(b'1' + (self.seat % 9) as u8)
    }
}

/// Everyone in the race, the leader first; nobody outside one.
pub fn racers(own: &MazeWorld, scene: &Scene) -> Vec<Racer> {
    if scene.rivals.is_empty() {
        return Vec::new();
    }
    let racer = |seat: Seat, name: &str, world: &MazeWorld| Racer {
        seat,
        spot: world.hero(),
        name: name.to_owned(),
        escaped_at: world.outcome().filter(|&(outcome, _)| outcome == Outcome::Won).map(|(_, at)| at),
        progress: world.progress(),
        steps_left: world.steps_left(),
    };
    let rivals = scene.rivals.iter().filter_map(|rival| Some(racer(rival.seat, rival.name, rival.world()?)));
    let name = scene.names.get(scene.seat).map_or("you", String::as_str);
    let mut racers: Vec<Racer> = rivals.chain([racer(scene.seat, name, own)]).collect();
    racers.sort_by_key(|racer| (racer.steps_left, racer.escaped_at, racer.seat));
    racers
}

/// A watcher has no seat of their `own`.
pub fn draw_standings(racers: &[Racer], own: Option<Seat>, pen: &mut Pen) {
    let look = pen.look;
    for racer in racers {
        let (sign, style) = match Some(racer.seat) == own {
            true => ("you".to_owned(), look.fg(Role::Text).bold()),
            false => (format!("({})", racer.number()), look.fg(Role::of_seat(racer.seat))),
        };
        let after = pen.at(0, &sign, style.bold());
        pen.at(after + 1, &racer.name, style);
        match racer.escaped_at {
            Some(at) => pen.right(&format!(" {}", clock_text(at)), look.fg(Role::Green).bold()),
            None if racer.spot.has_key => {
                pen.right(&format!(" ◆{:>2}%", racer.progress), look.fg(Role::Yellow))
            }
            None => pen.right(&format!(" {:>3}%", racer.progress), look.fg(Role::Muted)),
        };
        pen.down(1);
    }
}
