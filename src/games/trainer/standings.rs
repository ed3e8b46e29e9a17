//! Who leads a race or a challenge.

use super::pen::{Pen, shortened, width_of};
use crate::game::{Millis, Outcome, Scene, Seat, World, clock_text};
use crate::term::Role;
use std::cmp::Reverse;

/// In less room than this, a row has no name.
const NAMED_WIDTH: u16 = 16;

pub struct Racer<'a, W> {
    pub seat: Seat,
    pub world: &'a W,
    /// The one whose board is drawn. A ghost may have the same seat.
    pub is_shown: bool,
    name: &'a str,
}

impl<W: World> Racer<'_, W> {
    /// What tells ghosts apart without colour.
    pub fn number(&self) -> char {
        char::from(b'1' + (self.seat % 9) as u8)
    }

    /// The rank time of a win.
    fn finish(&self) -> Option<Millis> {
        let (_, at) = self
            .world
            .outcome()
            .filter(|&(outcome, _)| outcome == Outcome::Won)?;
        Some(self.world.tally(at).rank_time)
    }
}

/// One line of the standings.
pub struct Standing {
    sign: String,
    name: String,
    color: Role,
    figure: (String, Role),
}

/// Everyone in the race, the leader first; nobody outside one.
pub fn racers<'a, W: World>(own: &'a W, scene: &Scene<'a>) -> Vec<Racer<'a, W>> {
    if scene.rivals.is_empty() {
        return Vec::new();
    }
    let rivals = scene.rivals.iter().filter_map(|rival| {
        Some(Racer {
            seat: rival.seat,
            world: rival.world()?,
            is_shown: false,
            name: rival.name,
        })
    });
    let name = scene.names.get(scene.seat).map_or("", String::as_str);
    let mut racers: Vec<_> = rivals
        .chain([Racer {
            seat: scene.seat,
            world: own,
            is_shown: true,
            name,
        }])
        .collect();
    racers
        .sort_by_cached_key(|racer| (Reverse(racer.world.progress()), racer.finish(), racer.seat));
    racers
}

impl Standing {
    /// `figure` says how far one has come who has not finished. A watcher is not `playing`.
    pub fn of<W: World>(racer: &Racer<W>, playing: bool, figure: (String, Role)) -> Self {
        let (sign, color) = match racer.is_shown && playing {
            true => ("you".to_owned(), Role::Text),
            false => (format!("({})", racer.number()), Role::of_seat(racer.seat)),
        };
        let figure = racer
            .finish()
            .map_or(figure, |time| (clock_text(time), Role::Green));
        Self {
            sign,
            name: racer.name.to_owned(),
            color,
            figure,
        }
    }
}

/// One below another, as many as there is room for.
pub fn draw(standings: &[Standing], pen: &mut Pen) {
    let look = pen.look;
    for Standing {
        sign,
        name,
        color,
        figure,
    } in standings.iter().take(pen.area.height.into())
    {
        let after = pen.at(0, sign, look.fg(*color).bold()) + 1;
        let before = pen.right(&figure.0, look.fg(figure.1));
        if pen.area.width >= NAMED_WIDTH {
            pen.at(
                after,
                &shortened(name, before.saturating_sub(after + 1)),
                look.fg(*color),
            );
        }
        pen.down(1);
    }
}

/// Side by side on one line, as many as there is room for.
pub fn draw_across(standings: &[Standing], pen: &mut Pen) {
    let mut indent = 0;
    for Standing {
        sign,
        color,
        figure,
        ..
    } in standings
    {
        let text = figure.0.trim_start();
        if indent + width_of(sign) + 1 + width_of(text) > pen.area.width {
            break;
        }
        indent = pen.at(indent, sign, pen.look.fg(*color).bold()) + 1;
        indent = pen.at(indent, text, pen.look.fg(figure.1)) + 2;
    }
    pen.down(1);
}
