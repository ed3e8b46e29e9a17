//! Draws what moves over the backdrop: sprites from the sheets, and lines, rings and bursts from their geometry.

mod effects;
mod figures;
mod names;
mod warnings;

pub use figures::draw_outline;

use super::canvas::Canvas;
use crate::games::dungeon::frame::{DrawShape, Drawable, HueCode, PartyStatus, UNITS_PER_TILE};
use crate::games::dungeon::space::{FULL_TURN, Point};
use ratatui::style::Modifier;

/// The fixed-point 1: a direction is a vector of this length, so that whole numbers can hold it.
const FIXED_ONE: i32 = 256;

pub fn draw(canvas: &mut Canvas, drawable: Drawable, status: &PartyStatus) {
    canvas.modifier = Modifier::empty();
    let mut painter = ShapePainter {
        centre: canvas.scale.centre_of(drawable),
        canvas,
        drawable,
    };
    let angle = i32::from(drawable.angle);
    let size = i32::from(drawable.size);
    let phase = i32::from(drawable.phase);
    match drawable.shape {
        DrawShape::Nothing => {}
        DrawShape::Sprite
        | DrawShape::Bargain
        | DrawShape::Champion
        | DrawShape::Hero
        | DrawShape::Grave => {
            painter.figure(status);
        }
        DrawShape::Name => painter.name(size),
        DrawShape::HeldWeapon => painter.held_weapon(angle, size),
        DrawShape::Aim => painter.aim(angle, size),
        DrawShape::Lane => painter.lane(angle, size, phase),
        DrawShape::Swing => painter.swing(angle, size, phase),
        DrawShape::Thrust => painter.thrust(angle, size, phase),
        DrawShape::Whirl => painter.ring(size, 1 + phase, drawable.hue, b'+'),
        DrawShape::Mark => painter.mark(size, phase),
        DrawShape::Blast => painter.blast(size, phase),
        DrawShape::Flare => painter.flare(size, phase),
        DrawShape::Remains => painter.remains(size, phase),
        DrawShape::Lightning => painter.lightning(angle, size),
        DrawShape::Halo => painter.ring(size, 2, drawable.hue, b'.'),
    }
}

/// Draws one [`Drawable`] around its centre. Unless a method says otherwise, lengths are in frame units and angles in
/// 64ths of a circle. A `symbol` is what stands for a dot in character art.
struct ShapePainter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    drawable: Drawable,
    /// In pixels.
    centre: Point,
}

impl ShapePainter<'_, '_> {
    /// A dot `ahead` of the centre towards `angle`, and `aside` to the right of that line.
    fn dot(&mut self, angle: i32, ahead: i32, aside: i32, hue: HueCode, symbol: u8) {
        // Worked out in parts of a pixel, so that it is rounded only once.
        const SUBPIXELS: i32 = 64;
        let offset = Point::new(ahead * SUBPIXELS, aside * SUBPIXELS)
            .turned(angle)
            .scaled(self.canvas.scale.tile_pixels, UNITS_PER_TILE);
        let nearest_pixel = |subpixels: i32| (subpixels + SUBPIXELS / 2 - 1).div_euclid(SUBPIXELS);
        let x = self.centre.x + nearest_pixel(offset.x);
        let y = self.centre.y + nearest_pixel(offset.y);
        self.canvas.dot(x, y, hue, symbol);
    }

    /// A dotted circle. A `spacing` of 1 makes the dots about touch, 2 leaves a gap of one dot, and so on.
    fn ring(&mut self, radius: i32, spacing: i32, hue: HueCode, symbol: u8) {
        let scale = self.canvas.scale;
        // In dots, with 3 for π.
        let circumference = scale.pixels(6 * radius) / scale.zoom();
        let angle_step = (FULL_TURN * spacing / circumference.max(1)).clamp(1, FULL_TURN / 4);
        // Only a power of two divides the circle evenly.
        let angle_step = (angle_step as usize).next_power_of_two();
        for angle in (0..FULL_TURN).step_by(angle_step) {
            self.dot(angle, radius, 0, hue, symbol);
        }
    }
}
