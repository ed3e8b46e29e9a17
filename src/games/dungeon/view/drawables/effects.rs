//! Draws weapons, their strokes, and bursts. Each `age` counts up from 0 as the effect fades.

use super::{FIXED_ONE, ShapePainter};
use crate::games::dungeon::frame::{UNITS_PER_TILE, hue};
use crate::games::dungeon::space::{FULL_TURN, Point};
use crate::games::dungeon::view::art::{LARGE_TILE, SMALL_TILE};

/// The character nearest to a line at this angle.
fn line_symbol(angle: i32) -> u8 {
    let nearest_eighth = (angle + FULL_TURN / 16) / (FULL_TURN / 8);
    b"-\\|/"[nearest_eighth as usize % 4]
}

impl ShapePainter<'_, '_> {
    pub(super) fn held_weapon(&mut self, angle: i32, length: i32) {
        // In eighths of a circle.
        const DOWN: i32 = 2;
        const UP: i32 = 6;
        let is_blade = self.drawable.phase == 1;
        let symbol = if is_blade { b'+' } else { line_symbol(angle) };

        // Pointing up or down, it is held out to the side, where the body does not hide it.
        let (tip, aside) = match angle * 8 / FULL_TURN {
            DOWN => (length / 2, -UNITS_PER_TILE / 2),
            UP => (length / 2, UNITS_PER_TILE / 2),
            _ => (length, 0),
        };
        let is_single_dot = self.canvas.scale.tile_pixels == SMALL_TILE;
        let grip = if is_single_dot {
            tip
        } else {
            tip - UNITS_PER_TILE / 4
        };
        for ahead in (grip..=tip).step_by(2) {
            self.dot(angle, ahead, aside, self.drawable.hue, symbol);
        }
    }

    pub(super) fn thrust(&mut self, angle: i32, reach: i32, age: i32) {
        let tail = UNITS_PER_TILE * (1 + age) / 2;
        for ahead in (tail..=reach).step_by(2) {
            self.dot(angle, ahead, 0, self.drawable.hue, b'+');
        }
    }

    /// A crescent: what lies in the circle of the reach, but not in a like circle set back from it. It sweeps from
    /// left to right as it ages.
    pub(super) fn swing(&mut self, angle: i32, reach: i32, age: i32) {
        let zoom = self.canvas.scale.zoom();
        let reach_dots = self.canvas.scale.pixels(reach) / zoom;

        // These lengths are fixed-point dots.
        let direction = Point::new(FIXED_ONE, 0).turned(angle);
        let radius = reach_dots * FIXED_ONE + FIXED_ONE / 2;
        let thickness = radius / 5;
        let edge_thickness = FIXED_ONE * 3 / 2;
        let (swept, edge_hue) = match age % 3 {
            0 => (-radius..radius / 4, self.drawable.hue),
            1 => (-radius..radius, self.drawable.hue),
            _ => (0..radius, hue::GREY),
        };

        for y in -reach_dots..=reach_dots {
            for x in -reach_dots..=reach_dots {
                let ahead = x * direction.x + y * direction.y;
                let aside = y * direction.x - x * direction.y;
                let is_in_circle = |set_back: i32| {
                    Point::new(ahead, aside).is_near(Point::new(-set_back, 0), radius)
                };
                if ahead <= thickness || !swept.contains(&aside) {
                    continue;
                }
                if !is_in_circle(0) || is_in_circle(thickness) {
                    continue;
                }
                let hue = if is_in_circle(edge_thickness) {
                    hue::BLUE
                } else {
                    edge_hue
                };
                let symbol = if self.canvas.scale.uses_characters {
                    let tangent = Point::new(x, y).angle() + FULL_TURN / 4;
                    line_symbol(tangent)
                } else {
                    b' '
                };
                self.canvas.dot(
                    self.centre.x + x * zoom,
                    self.centre.y + y * zoom,
                    hue,
                    symbol,
                );
            }
        }
    }

    pub(super) fn blast(&mut self, radius: i32, age: i32) {
        let (hue, symbol) = match age % 4 {
            0 | 1 => (hue::DANGER, b'X'),
            2 => (hue::DARK_RED, b'x'),
            _ => (hue::DARK_GREY, b'.'),
        };
        self.ring(radius, 1 + age / 2, hue, symbol);
        if age == 0 {
            self.ring(radius * 2 / 3, 1, hue::WHITE, symbol);
        }
    }

    pub(super) fn flare(&mut self, radius: i32, age: i32) {
        let hue = match age {
            0 => hue::WHITE,
            1 => hue::CYAN,
            2 => hue::BLUE,
            _ => return,
        };
        self.ring(radius * (age + 2) / 4, 2 + age, hue, b'\'');
    }

    pub(super) fn lightning(&mut self, angle: i32, length: i32) {
        for ahead in (0..=length).step_by(5) {
            let zigzag = ahead % 3 * 3 - 3;
            self.dot(angle, ahead, zigzag, hue::CYAN, b'~');
        }
    }

    /// Pieces of a slain enemy, in its own colours, fly out, thin and turn to dust.
    pub(super) fn remains(&mut self, radius: i32, age: i32) {
        const MIN_PIECES: i32 = 6;
        let scale = self.canvas.scale;
        let Some(sprite) = scale.sheet().sprite(self.drawable.art, 0) else {
            return;
        };
        let pieces = (radius * scale.tile_pixels.min(LARGE_TILE) / 12).max(MIN_PIECES);
        let sampled_dots = sprite.dots.iter().cycle().step_by(5);
        let symbol = b"%+,."[age as usize % 4];
        // Any number that differs from one death to the next will do.
        let first_angle = i32::from(self.drawable.x);

        for (piece, dot) in (0..pieces).zip(sampled_dots) {
            if age >= 3 && piece % 2 == 1 {
                continue;
            }
            // Four speeds take turns, so that the pieces do not form a ring.
            let speed = 5 + piece * 7 % 4;
            let distance = radius * (age + 2) * speed / 40;
            let angle = first_angle + piece * FULL_TURN / pieces;
            let hue = if age < 2 { dot.hue } else { hue::DARK_GREY };
            self.dot(angle, distance, 0, hue, symbol);
        }
    }
}
