//! Draws where an enemy is about to strike. Pixel art colours the ground; character art outlines it with `!`.

use super::{FIXED_ONE, ShapePainter};
use crate::games::dungeon::frame::HueCode;
use crate::games::dungeon::frame::hue::{DANGER, TARGETED, TARGETED_TIMER};
use crate::games::dungeon::space::Point;
use std::ops::Range;

/// Each `x` for which `slope * x + offset` lies in `range`.
fn solve_linear(slope: i32, offset: i32, range: Range<i32>) -> Range<i32> {
    if slope < 0 {
        let negated = 1 - range.end..1 - range.start;
        return solve_linear(-slope, -offset, negated);
    }
    if slope == 0 {
        let everywhere = i16::MIN.into()..i16::MAX.into();
        return if range.contains(&offset) {
            everywhere
        } else {
            0..0
        };
    }
    let first_to_reach = |bound: i32| (bound - offset + slope - 1).div_euclid(slope);
    first_to_reach(range.start)..first_to_reach(range.end)
}

impl ShapePainter<'_, '_> {
    pub(super) fn aim(&mut self, angle: i32, length: i32) {
        for ahead in (length / 2..=length).step_by(8) {
            self.dot(angle, ahead, 0, DANGER, b'!');
        }
    }

    /// A circle with a bright outline, which fills from the middle as `age` goes from 0 to 3.
    pub(super) fn mark(&mut self, radius: i32, age: i32) {
        let scale = self.canvas.scale;
        if scale.uses_characters {
            self.ring(radius, 2, DANGER, b'!');
            self.ring(radius * age / 4, 4, DANGER, b'!');
            return;
        }
        let outer = scale.pixels(radius);
        let inner = outer - scale.zoom();
        let timer = inner * (age % 4 + 1) / 4;
        // The inside paints over any outline, so where two marks overlap only the outline of both together is left.
        self.disc(outer, DANGER, &[]);
        self.disc(inner, TARGETED, &[DANGER]);
        self.disc(timer, TARGETED_TIMER, &[TARGETED, TARGETED_TIMER]);
    }

    /// The radius is in pixels.
    fn disc(&mut self, radius: i32, hue: HueCode, also_over: &[HueCode]) {
        let centre = self.centre;
        let ys = centre.y - radius..centre.y + radius;
        self.canvas.paint_ground(ys, hue, also_over, |y| {
            // Pythagoras, with lengths doubled so as to measure from the middle of the pixel.
            let twice_dy = 2 * (y - centre.y) + 1;
            let chord = (4 * radius * radius - twice_dy * twice_dy).max(0).isqrt();
            let half_chord = (chord + 1) / 2;
            centre.x - half_chord..centre.x + half_chord
        });
    }

    /// The ground that a charge will cover, between two bright lines.
    pub(super) fn lane(&mut self, angle: i32, length: i32, half_width: i32) {
        let scale = self.canvas.scale;
        if scale.uses_characters {
            for ahead in (half_width + 8..=length).step_by(12) {
                self.dot(angle, ahead, half_width, DANGER, b'!');
                self.dot(angle, ahead, -half_width, DANGER, b'!');
            }
            return;
        }

        // From here on, lengths are fixed-point pixels.
        let direction = Point::new(FIXED_ONE, 0).turned(angle);
        let length = scale.pixels(length * FIXED_ONE);
        let outer = scale.pixels(half_width * FIXED_ONE);
        let inner = outer - scale.zoom() * FIXED_ONE;

        let start = self.centre;
        let end_y = start.y + length * direction.y / FIXED_ONE / FIXED_ONE;
        let margin = outer / FIXED_ONE + 1;
        let ys = start.y.min(end_y) - margin..start.y.max(end_y) + margin;

        // A pixel is in the lane if its distances along it and across it are both in range.
        let xs_at = |y: i32, half_width: i32| {
            let dy = y - start.y;
            let along = solve_linear(direction.x, dy * direction.y, 0..length);
            let across = solve_linear(-direction.y, dy * direction.x, -half_width..half_width);
            start.x + along.start.max(across.start)..start.x + along.end.min(across.end)
        };
        self.canvas
            .paint_ground(ys.clone(), DANGER, &[], |y| xs_at(y, outer));
        self.canvas
            .paint_ground(ys, TARGETED, &[DANGER], |y| xs_at(y, inner));
    }
}
