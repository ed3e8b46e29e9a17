//! Draws what moves: figures from the sheets, and arcs, rings and bursts from their geometry.

use super::super::sight::{Figure, GRAIN, Mood, Thing};
use super::super::space::{CIRCLE, Point};
use super::canvas::Canvas;
use super::palette::{DANGER, Hue, SEATS};
use ratatui::style::Modifier;

/// Draws one thing around its middle. Lengths are in grains.
struct Brush<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    thing: Thing,
    middle: Point,
}

pub fn draw(canvas: &mut Canvas, thing: Thing, party: u8) {
    let middle = Point::new(thing.x.into(), thing.y.into()).scaled(canvas.scale.tile, GRAIN);
    canvas.modifier = Modifier::empty();
    let mut brush = Brush { canvas, thing, middle };
    let (angle, size, frame) = (i32::from(thing.detail), i32::from(thing.size), i32::from(thing.frame));
    match thing.figure {
        Figure::Nothing => {}
        Figure::Barrel => brush.barrel(angle, size),
        Figure::Aim => (size / 2..=size).step_by(8).for_each(|far| brush.dot(angle, far, 0, DANGER, b'!')),
        Figure::Lane => {
            for far in (frame + 8..=size).step_by(12) {
                brush.dot(angle, far, frame, DANGER, b'!');
                brush.dot(angle, far, -frame, DANGER, b'!');
            }
        }
        Figure::Swing => brush.swing(angle, size, frame),
        Figure::Mark => {
            brush.ring(size, 2, DANGER, b'!');
            brush.ring(size * frame / 4, 4, b'y', b'!');
        }
        Figure::Blast => {
            let (hue, sign) =
                [(b'y', b'X'), (b'o', b'X'), (b'o', b'x'), (b'd', b'.')][thing.frame as usize % 4];
            brush.ring(size, 1 + frame / 2, hue, sign);
            if frame == 0 {
                brush.ring(size * 2 / 3, 1, b'w', sign);
            }
        }
        Figure::Remains => brush.remains(size, frame),
        _ => brush.figure(party),
    }
}

impl Brush<'_, '_> {
    /// A dot `far` towards `angle`, and `aside` to the right of that line.
    fn dot(&mut self, angle: i32, far: i32, aside: i32, hue: Hue, sign: u8) {
        const FINE: i32 = 64;
        let offset = Point::new(far * FINE, aside * FINE).turned(angle).scaled(self.canvas.scale.tile, GRAIN);
        let nearest = |fine: i32| (fine + FINE / 2 - 1).div_euclid(FINE);
        self.canvas.dot(self.middle.x + nearest(offset.x), self.middle.y + nearest(offset.y), hue, sign);
    }

    /// With dots about `apart` of the art's pixels apart.
    fn ring(&mut self, radius: i32, apart: i32, hue: Hue, sign: u8) {
        let around = 6 * radius * self.canvas.scale.tile / self.canvas.scale.zoom() / GRAIN;
        let stride = ((CIRCLE * apart / around.max(1)).clamp(1, CIRCLE / 4) as usize).next_power_of_two();
        (0..CIRCLE).step_by(stride).for_each(|angle| self.dot(angle, radius, 0, hue, sign));
    }

    fn barrel(&mut self, angle: i32, length: i32) {
        let is_knife = self.thing.frame == 1;
        let sign = if is_knife { b'+' } else { b"-\\|/"[(angle as usize + 4) / 8 % 4] };
        let hue = if is_knife { b'w' } else { b's' };
        // Pointing up or down, it is held out to the side, where the body does not hide it.
        let (tip, aside) = match angle * 8 / CIRCLE {
            2 => (length / 2, -GRAIN / 2),
            6 => (length / 2, GRAIN / 2),
            _ => (length, 0),
        };
        let grip = if self.canvas.scale.tile == 4 { tip } else { tip - 4 };
        (grip..=tip).step_by(2).for_each(|far| self.dot(angle, far, aside, hue, sign));
    }

    /// A crescent that sweeps across the arc: what lies in the circle of the reach, but not in one set back from it.
    fn swing(&mut self, angle: i32, reach: i32, age: i32) {
        const UNIT: i32 = 16;
        let (zoom, lettered) = (self.canvas.scale.zoom(), self.canvas.scale.lettered);
        let dots = reach * self.canvas.scale.tile / GRAIN / zoom;
        let (radius, ahead) = (dots * UNIT + UNIT / 2, Point::new(UNIT, 0).turned(angle));
        let (swept, hue) = [(-radius..radius / 4, b'w'), (-radius..radius, b'w'), (0..radius, b's')]
            [age as usize % 3]
            .clone();
        for y in -dots..=dots {
            for x in -dots..=dots {
                let place = Point::new(x * ahead.x + y * ahead.y, y * ahead.x - x * ahead.y);
                let is_within = |back: i32| place.is_near(Point::new(-back, 0), radius);
                if place.x > radius / 5 && swept.contains(&place.y) && is_within(0) && !is_within(radius / 5)
                {
                    let hue = if is_within(UNIT * 3 / 2) { b'b' } else { hue };
                    let sign = if lettered {
                        b"|/-\\"[(Point::new(x, y).angle() as usize + 4) / 8 % 4]
                    } else {
                        b' '
                    };
                    self.canvas.dot(self.middle.x + x * zoom, self.middle.y + y * zoom, hue, sign);
                }
            }
        }
    }

    /// Bits of the dead, in their own colours, fly out and thin.
    fn remains(&mut self, radius: i32, age: i32) {
        let Some(sprite) = self.canvas.scale.sheet().figure(self.thing.detail, 0) else { return };
        let bits = (radius * self.canvas.scale.tile.min(8) / 12).max(6);
        for (bit, dot) in (0..bits).zip(sprite.dots.iter().cycle().step_by(5)) {
            if age < 3 || bit % 2 == 0 {
                let far = radius * (age + 2) * (5 + bit * 7 % 4) / 40;
                let hue = if age == 0 { b'w' } else { dot.hue };
                self.dot(
                    bit * CIRCLE / bits + i32::from(self.thing.x),
                    far,
                    0,
                    hue,
                    b"%+,."[age as usize % 4],
                );
            }
        }
    }

    fn figure(&mut self, party: u8) {
        let (thing, Point { x, y }, scale) = (self.thing, self.middle, self.canvas.scale);
        let Some(sprite) = scale.sheet().figure(thing.figure as u8, thing.frame) else { return };
        let [light, dark] = SEATS[usize::from(thing.detail) % SEATS.len()];
        let tint = |hue: Hue| match (thing.mood, hue) {
            (_, b'k') => hue,
            (Mood::Struck, _) => b'w',
            (Mood::Hurt, _) => b'r',
            (Mood::Faded, _) => b's',
            (Mood::WindingUp, b'r') => b'R',
            (Mood::WindingUp, b'A'..=b'Z' | b'd') => b'o',
            (Mood::WindingUp, _) => b'y',
            (Mood::Chilled, b'A'..=b'Z') => b'b',
            (Mood::Burning, b'A'..=b'Z') => b'J',
            (Mood::Enraged, b'R') => b'o',
            (Mood::Enraged, b'A'..=b'Z') => b'R',
            (_, b'H') => light,
            (_, b'h') => dark,
            _ => hue,
        };
        self.canvas.modifier = match (thing.mood, thing.figure) {
            (Mood::Faded, _) => Modifier::DIM,
            (Mood::WindingUp | Mood::Hurt, _) | (_, Figure::Bolt) => Modifier::REVERSED | Modifier::BOLD,
            (Mood::Struck, _) => Modifier::UNDERLINED | Modifier::BOLD,
            _ => Modifier::BOLD,
        };
        self.canvas.sprite(sprite, x, y, thing.mirrored, tint);

        let half = sprite.height * scale.zoom() / 2;
        if matches!(thing.figure, Figure::Hero | Figure::Grave) && party > 1 {
            // Colour alone would not tell heroes apart everywhere.
            self.canvas.letter(x, y - half - 2, light, b'1' + thing.detail % 4);
        }
        match (thing.figure, thing.size) {
            (_, 0) => {}
            (Figure::Grave, eighths) => {
                (0..i32::from(eighths) * 2)
                    .for_each(|part| self.dot(part * 4 - CIRCLE / 4, GRAIN, 0, light, b'+'));
            }
            (_, price) => {
                let digits = [b'$', b'0' + price / 10 % 10, b'0' + price % 10];
                let shown = digits.into_iter().enumerate().filter(|&(place, _)| place != 1 || price >= 10);
                (x - 1..)
                    .zip(shown)
                    .for_each(|(x, (_, sign))| self.canvas.letter(x, y + half + 3, b'y', sign));
            }
        }
    }
}
