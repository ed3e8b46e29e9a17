//! Draws what moves: sprites from the sheets, and arcs, rings and bursts from their geometry.

use super::super::content::Code;
use super::super::frame::{GRAIN, Hue, METER, Mood, Shape, Status, Thing};
use super::super::space::{CIRCLE, Point};
use super::canvas::Canvas;
use super::palette::{DANGER, DOOMED, darker};
use super::sprite::Sprite;
use ratatui::style::Modifier;
use std::ops::Range;

/// Directions are vectors this long.
const UNIT: i32 = 256;

/// Each `x` for which `slope * x + offset` is `within`.
fn solve(slope: i32, offset: i32, within: Range<i32>) -> Range<i32> {
    let first_from = |bound: i32| (bound - offset + slope - 1).div_euclid(slope);
    match slope {
        0 if within.contains(&offset) => i16::MIN.into()..i16::MAX.into(),
        0 => 0..0,
        1.. => first_from(within.start)..first_from(within.end),
        _ => solve(-slope, -offset, 1 - within.end..1 - within.start),
    }
}

/// Draws one thing around its middle. Lengths are in grains.
struct Brush<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    thing: Thing,
    middle: Point,
}

pub fn draw(canvas: &mut Canvas, thing: Thing, status: &Status) {
    let middle = Point::new(thing.x.into(), thing.y.into()).scaled(canvas.scale.tile, GRAIN);
    canvas.modifier = Modifier::empty();
    let is_lettered = canvas.scale.lettered;
    let mut brush = Brush {
        canvas,
        thing,
        middle,
    };
    let angle = i32::from(thing.angle);
    let size = i32::from(thing.size);
    let frame = i32::from(thing.frame);
    match thing.shape {
        Shape::Nothing => {}
        Shape::Sprite | Shape::Bargain | Shape::Champion | Shape::Hero | Shape::Grave => {
            brush.figure(status)
        }
        Shape::Barrel => brush.barrel(angle, size),
        Shape::Aim => {
            for far in (size / 2..=size).step_by(8) {
                brush.dot(angle, far, 0, DANGER, b'!');
            }
        }
        Shape::Lane if !is_lettered => brush.lane(angle, size, frame),
        Shape::Lane => {
            for far in (frame + 8..=size).step_by(12) {
                brush.dot(angle, far, frame, DANGER, b'!');
                brush.dot(angle, far, -frame, DANGER, b'!');
            }
        }
        Shape::Swing => brush.swing(angle, size, frame),
        Shape::Thrust => {
            let shaft = (GRAIN * (1 + frame) / 2..=size).step_by(2);
            for far in shaft {
                brush.dot(angle, far, 0, thing.hue, b'+');
            }
        }
        Shape::Whirl => brush.ring(size, 1 + frame, thing.hue, b'+'),
        Shape::Mark if !is_lettered => {
            let radius = size * brush.canvas.scale.tile / GRAIN;
            let edge = brush.canvas.scale.zoom();
            // Where two overlap, only the outline of both together is left.
            brush.disc(radius, DANGER, &[]);
            brush.disc(radius - edge, DOOMED[0], &[DANGER]);
            brush.disc((radius - edge) * (frame % 4 + 1) / 4, DOOMED[1], &DOOMED);
        }
        Shape::Mark => {
            brush.ring(size, 2, DANGER, b'!');
            brush.ring(size * frame / 4, 4, b'y', b'!');
        }
        Shape::Blast => {
            let (hue, sign) =
                [(b'y', b'X'), (b'o', b'X'), (b'o', b'x'), (b'd', b'.')][frame as usize % 4];
            brush.ring(size, 1 + frame / 2, hue, sign);
            if frame == 0 {
                brush.ring(size * 2 / 3, 1, b'w', sign);
            }
        }
        Shape::Flare if frame < 3 => brush.ring(
            size * (frame + 2) / 4,
            2 + frame,
            b"wcb"[frame as usize],
            b'\'',
        ),
        Shape::Flare => {}
        Shape::Remains => brush.remains(size, frame),
        Shape::Arc => {
            for far in (0..=size).step_by(5) {
                brush.dot(angle, far, far % 3 * 3 - 3, b'c', b'~');
            }
        }
        Shape::Halo => brush.ring(size, 2, thing.hue, b'.'),
    }
}

/// What a hue of the art becomes on this thing.
#[inline]
fn tint(thing: Thing, hue: Hue) -> Hue {
    match (thing.mood, hue) {
        (Mood::Plain, b'H') => thing.hue,
        (Mood::Plain, b'h') => darker(thing.hue),
        (Mood::Plain, _) | (_, b'k') => hue,
        (Mood::Struck, _) | (Mood::Dodging, b'H') => b'w',
        (Mood::Dodging, _) => thing.hue,
        (Mood::Hurt, _) => b'r',
        (Mood::Faded, _) if thing.shape == Shape::Hero => darker(thing.hue),
        (Mood::Faded, _) => b's',
        (Mood::WindingUp, b'r') => b'R',
        (Mood::WindingUp, b'A'..=b'Z' | b'd') => b'o',
        (Mood::WindingUp, _) => b'y',
        (Mood::Chilled, b'A'..=b'Z') => b'b',
        (Mood::Burning, b'A'..=b'Z') => b'J',
        (Mood::Poisoned, b'A'..=b'Z') => b'U',
        (Mood::Enraged, b'R') => b'o',
        (Mood::Enraged, b'A'..=b'Z') => b'R',
        _ => hue,
    }
}

impl Brush<'_, '_> {
    /// A dot `far` towards `angle`, and `aside` to the right of that line.
    fn dot(&mut self, angle: i32, far: i32, aside: i32, hue: Hue, sign: u8) {
        const FINE: i32 = 64;
        let offset = Point::new(far * FINE, aside * FINE)
            .turned(angle)
            .scaled(self.canvas.scale.tile, GRAIN);
        let nearest = |fine: i32| (fine + FINE / 2 - 1).div_euclid(FINE);
        self.canvas.dot(
            self.middle.x + nearest(offset.x),
            self.middle.y + nearest(offset.y),
            hue,
            sign,
        );
    }

    /// With dots about `apart` of the art's pixels apart.
    fn ring(&mut self, radius: i32, apart: i32, hue: Hue, sign: u8) {
        let around = 6 * radius * self.canvas.scale.tile / self.canvas.scale.zoom() / GRAIN;
        let stride =
            ((CIRCLE * apart / around.max(1)).clamp(1, CIRCLE / 4) as usize).next_power_of_two();
        for angle in (0..CIRCLE).step_by(stride) {
            self.dot(angle, radius, 0, hue, sign);
        }
    }

    /// The radius is in pixels.
    fn disc(&mut self, radius: i32, hue: Hue, over: &[Hue]) {
        let Point { x, y } = self.middle;
        self.canvas.stain(y - radius..y + radius, hue, over, |row| {
            let off = 2 * (row - y) + 1;
            let half = ((4 * radius * radius - off * off).max(0).isqrt() + 1) / 2;
            x - half..x + half
        });
    }

    /// The ground that a charge will cover, `half` wide to each side, between two bright lines.
    fn lane(&mut self, angle: i32, length: i32, half: i32) {
        let middle = self.middle;
        let tile = self.canvas.scale.tile;
        let way = Point::new(UNIT, 0).turned(angle);
        let length = length * tile * UNIT / GRAIN;
        let half = half * tile * UNIT / GRAIN;
        let end = middle.y + length * way.y / UNIT / UNIT;
        let reach = half / UNIT + 1;
        let rows = middle.y.min(end) - reach..middle.y.max(end) + reach;
        let inner = half - UNIT * self.canvas.scale.zoom();
        for (half, hue, over) in [(half, DANGER, &[][..]), (inner, DOOMED[0], &[DANGER])] {
            self.canvas.stain(rows.clone(), hue, over, |row| {
                let down = row - middle.y;
                let along = solve(way.x, down * way.y, 0..length);
                let across = solve(-way.y, down * way.x, -half..half);
                middle.x + along.start.max(across.start)..middle.x + along.end.min(across.end)
            });
        }
    }

    fn barrel(&mut self, angle: i32, length: i32) {
        let is_knife = self.thing.frame == 1;
        let sign = if is_knife {
            b'+'
        } else {
            b"-\\|/"[(angle as usize + 4) / 8 % 4]
        };
        let hue = self.thing.hue;
        // Pointing up or down, it is held out to the side, where the body does not hide it.
        let (tip, aside) = match angle * 8 / CIRCLE {
            2 => (length / 2, -GRAIN / 2),
            6 => (length / 2, GRAIN / 2),
            _ => (length, 0),
        };
        let grip = if self.canvas.scale.tile == 4 {
            tip
        } else {
            tip - 4
        };
        for far in (grip..=tip).step_by(2) {
            self.dot(angle, far, aside, hue, sign);
        }
    }

    /// A crescent that sweeps across the arc: what lies in the circle of the reach, but not in one set back from it.
    fn swing(&mut self, angle: i32, reach: i32, age: i32) {
        let zoom = self.canvas.scale.zoom();
        let lettered = self.canvas.scale.lettered;
        let dots = reach * self.canvas.scale.tile / GRAIN / zoom;
        let radius = dots * UNIT + UNIT / 2;
        let ahead = Point::new(UNIT, 0).turned(angle);
        let (swept, hue) = [
            (-radius..radius / 4, self.thing.hue),
            (-radius..radius, self.thing.hue),
            (0..radius, b's'),
        ][age as usize % 3]
            .clone();
        for y in -dots..=dots {
            for x in -dots..=dots {
                let place = Point::new(x * ahead.x + y * ahead.y, y * ahead.x - x * ahead.y);
                let is_within = |back: i32| place.is_near(Point::new(-back, 0), radius);
                if place.x > radius / 5
                    && swept.contains(&place.y)
                    && is_within(0)
                    && !is_within(radius / 5)
                {
                    let hue = if is_within(UNIT * 3 / 2) { b'b' } else { hue };
                    let sign = if lettered {
                        b"|/-\\"[(Point::new(x, y).angle() as usize + 4) / 8 % 4]
                    } else {
                        b' '
                    };
                    self.canvas.dot(
                        self.middle.x + x * zoom,
                        self.middle.y + y * zoom,
                        hue,
                        sign,
                    );
                }
            }
        }
    }

    /// Bits of the dead, in their own colours, fly out and thin.
    fn remains(&mut self, radius: i32, age: i32) {
        let Some(sprite) = self.canvas.scale.sheet().sprite(self.thing.art, 0) else {
            return;
        };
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

    fn figure(&mut self, status: &Status) {
        const BOLT: Code = Code::of("bolt");
        let thing = self.thing;
        let Point { x, y } = self.middle;
        let scale = self.canvas.scale;
        let Some(sprite) = scale.sheet().sprite(thing.art, thing.frame.into()) else {
            return;
        };
        self.canvas.modifier = match (thing.mood, thing.art) {
            (Mood::Faded | Mood::Dodging | Mood::Stunned, _) => Modifier::DIM,
            (Mood::WindingUp | Mood::Hurt, _) | (_, BOLT) => Modifier::REVERSED | Modifier::BOLD,
            (Mood::Struck, _) => Modifier::UNDERLINED | Modifier::BOLD,
            _ => Modifier::BOLD,
        };
        self.canvas
            .sprite(sprite, x, y, thing.mirrored, |hue| tint(thing, hue));
        self.canvas.modifier = Modifier::BOLD;

        self.show_state(sprite);
        let half = sprite.height * scale.zoom() / 2;
        match thing.shape {
            Shape::Champion => self.crown(sprite, thing.hue),
            Shape::Hero => self.dress(sprite, status),
            Shape::Grave => {
                let parts = 0..i32::from(thing.size) * 2;
                for part in parts {
                    self.dot(part * 4 - CIRCLE / 4, GRAIN, 0, thing.hue, b'+');
                }
            }
            _ if thing.size == 0 => {}
            Shape::Bargain => self.canvas.text(
                x,
                y + half + 3,
                b'r',
                &[b'-', b'0' + thing.size % 10, b'H', b'P'],
            ),
            _ if thing.size < 10 => {
                self.canvas
                    .text(x, y + half + 3, b'y', &[b'$', b'0' + thing.size])
            }
            _ => self.canvas.text(
                x,
                y + half + 3,
                b'y',
                &[b'$', b'0' + thing.size / 10 % 10, b'0' + thing.size % 10],
            ),
        }
        if matches!(thing.shape, Shape::Hero | Shape::Grave) && status.party > 1 {
            // Colour alone would not tell heroes apart everywhere.
            let seat = if thing.shape == Shape::Hero {
                thing.size
            } else {
                thing.frame
            };
            self.canvas
                .letter(x, y - half - 2, thing.hue, b'1' + seat % 4);
        }
    }

    /// A dot by its place in `sprite`, which may lie outside it.
    fn on(&mut self, sprite: &Sprite, x: i32, y: i32, hue: Hue, sign: u8) {
        let zoom = self.canvas.scale.zoom();
        let x = if self.thing.mirrored {
            sprite.width - 1 - x
        } else {
            x
        };
        let corner = self.middle - Point::new(sprite.width, sprite.height).scaled(zoom, 2);
        self.canvas
            .dot(corner.x + x * zoom, corner.y + y * zoom, hue, sign);
    }

    /// Stars over the stunned, and a shield before the armoured. Both keep their colours, which a rock lacks.
    fn show_state(&mut self, sprite: &Sprite) {
        let width = sprite.width;
        let height = sprite.height;
        match self.thing.mood {
            Mood::Stunned => {
                for x in (0..width).step_by(2) {
                    self.on(sprite, x, -2, b'w', b'z');
                }
            }
            Mood::Armoured => {
                for y in 1..height {
                    self.on(sprite, width, y, b'w', b'|');
                }
            }
            _ => {}
        }
    }

    fn crown(&mut self, sprite: &Sprite, hue: Hue) {
        let middle = sprite.width / 2;
        let lettered = self.canvas.scale.lettered;
        let half = if sprite.width > 6 && !lettered { 2 } else { 1 };
        for x in -half..=half {
            self.on(
                sprite,
                middle + x,
                if lettered { -2 } else { -1 },
                hue,
                b'w',
            );
            if (x + half) % 2 == 0 && (half > 1 || self.thing.shape == Shape::Champion) {
                self.on(sprite, middle + x, -2, hue, b'W');
            }
        }
    }

    /// What a hero wears, and beneath them the wait for the next dodge.
    fn dress(&mut self, sprite: &Sprite, status: &Status) {
        let vitals = &status.heroes[usize::from(self.thing.size) % status.heroes.len()];
        let [head, back, feet] = vitals.worn;
        let height = sprite.height;
        if self.thing.mood == Mood::Plain {
            if head != 0 {
                self.crown(sprite, head);
            }
            for y in (height * 2 / 5..height - 1).filter(|_| back != 0) {
                self.on(sprite, -1, y, back, b'}');
            }
            let soles = sprite
                .dots
                .iter()
                .rev()
                .take_while(|dot| Some(dot.y) == sprite.dots.last().map(|last| last.y));
            for dot in soles.filter(|_| feet != 0) {
                self.on(sprite, dot.x.into(), dot.y.into(), feet, dot.sign);
            }
        }
        if status.has_skills && vitals.kit.dodge < METER {
            let left = sprite.width * i32::from(METER - vitals.kit.dodge) / i32::from(METER);
            for x in 0..left {
                self.on(
                    sprite,
                    (sprite.width - left) / 2 + x,
                    height + 1,
                    b's',
                    b'-',
                )
            }
        }
    }
}
