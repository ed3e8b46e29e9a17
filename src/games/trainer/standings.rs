//! Who leads a race or a challenge.

use super::pen::{TextPen, shortened, width_of};
use crate::game::{Millis, Outcome, Scene, Seat, World, clock_text};
use crate::term::Role;
use std::cmp::Reverse;

/// In a narrower area than this, the standings leave out the names.
const MIN_WIDTH_FOR_NAMES: u16 = 16;

/// One player in a race, or the recorded run that a challenge is played against.
pub struct Competitor<'a, W> {
    pub seat: Seat,
    pub world: &'a W,
    /// This is the one whose board is on the screen. The seat cannot tell, since a recorded run may have the same one.
    pub is_shown: bool,
    name: &'a str,
}

impl<W: World> Competitor<'_, W> {
    /// A digit that tells rivals apart without colour.
    pub fn number(&self) -> char {
        char::from(b'1' + (self.seat % 9) as u8)
    }

    /// The rank time, once this competitor has won.
    fn finish_time(&self) -> Option<Millis> {
        match self.world.outcome() {
            Some((Outcome::Won, at)) => Some(self.world.summary(at).rank_time),
            _ => None,
        }
    }
}

/// One line of the standings.
pub struct Standing {
    /// "you", or a number in brackets.
    label: String,
    name: String,
    color: Role,
    /// How far the competitor has come, or the finishing time.
    progress: String,
    progress_color: Role,
}

/// Everyone in the race, the leader first. Empty in a solo run.
pub fn competitors<'a, W: World>(own: &'a W, scene: &Scene<'a>) -> Vec<Competitor<'a, W>> {
    let mut competitors = Vec::new();
    if scene.rivals.is_empty() {
        return competitors;
    }

    for rival in scene.rivals {
        if let Some(world) = rival.world() {
            competitors.push(Competitor {
                seat: rival.seat,
                world,
                is_shown: false,
                name: rival.name,
            });
        }
    }
    let name = scene.names.get(scene.seat).map_or("", String::as_str);
    competitors.push(Competitor {
        seat: scene.seat,
        world: own,
        is_shown: true,
        name,
    });

    competitors.sort_by_cached_key(|competitor| {
        (
            Reverse(competitor.world.progress()),
            competitor.finish_time(),
            competitor.seat,
        )
    });
    competitors
}

impl Standing {
    /// `progress` is shown until the competitor finishes. `playing` is false for a watcher, to whom nobody is "you".
    pub fn of<W: World>(
        competitor: &Competitor<W>,
        playing: bool,
        progress: String,
        progress_color: Role,
    ) -> Self {
        let mut standing = Self {
            label: format!("({})", competitor.number()),
            name: competitor.name.to_owned(),
            color: Role::of_seat(competitor.seat),
            progress,
            progress_color,
        };
        if competitor.is_shown && playing {
            standing.label = "you".to_owned();
            standing.color = Role::Text;
        }
        if let Some(time) = competitor.finish_time() {
            standing.progress = clock_text(time);
            standing.progress_color = Role::Green;
        }
        standing
    }
}

/// Draws the standings one below another, as many as there is room for.
pub fn draw(standings: &[Standing], pen: &mut TextPen) {
    let look = pen.look;
    for standing in standings.iter().take(pen.area.height.into()) {
        let style = look.fg(standing.color);
        let name_column = pen.write(0, &standing.label, style.bold()) + 1;
        let progress_column = pen.write_right(&standing.progress, look.fg(standing.progress_color));
        if pen.area.width >= MIN_WIDTH_FOR_NAMES {
            let room = progress_column.saturating_sub(name_column + 1);
            pen.write(name_column, &shortened(&standing.name, room), style);
        }
        pen.down(1);
    }
}

/// Draws the standings side by side on one line, as many as there is room for.
pub fn draw_across(standings: &[Standing], pen: &mut TextPen) {
    let look = pen.look;
    let mut indent = 0;
    for standing in standings {
        let progress = standing.progress.trim_start();
        if indent + width_of(&standing.label) + 1 + width_of(progress) > pen.area.width {
            break;
        }
        indent = pen.write(indent, &standing.label, look.fg(standing.color).bold()) + 1;
        indent = pen.write(indent, progress, look.fg(standing.progress_color)) + 2;
    }
    pen.down(1);
}
