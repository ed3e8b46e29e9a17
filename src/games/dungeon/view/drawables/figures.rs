//! Draws a sprite, and what goes with it: its condition, a crown, clothes, a price or a seat's number.

use super::ShapePainter;
use crate::games::dungeon::content::ContentCode;
use crate::games::dungeon::frame::hue::{self, HueCode};
use crate::games::dungeon::frame::{
    Appearance, DrawShape, Drawable, FULL_METER, PartyStatus, UNITS_PER_TILE,
};
use crate::games::dungeon::space::{FULL_TURN, Point};
use crate::games::dungeon::view::art::SMALL_TILE;
use crate::games::dungeon::view::canvas::Canvas;
use crate::games::dungeon::view::sprite::Sprite;
use ratatui::style::Modifier;
use std::ops::Range;

/// What a hue of the art becomes on this drawable. A figure keeps its own colours in nearly every condition, so that
/// it can still be recognised: see [`draw_outline`] and [`ShapePainter::condition_marks`].
#[inline]
fn tint(drawable: Drawable, art_hue: HueCode) -> HueCode {
    let is_hero = drawable.shape == DrawShape::Hero;
    match (drawable.appearance, art_hue) {
        (_, hue::BLACK) => art_hue,
        (Appearance::Faded, _) if is_hero => hue::darker(drawable.hue),
        (Appearance::Faded, _) => hue::GREY,
        (Appearance::Dodging, _) | (_, hue::OWN) => drawable.hue,
        (_, hue::DARK_OWN) => hue::darker(drawable.hue),
        (Appearance::Enraged, hue::DARK_RED) => hue::ORANGE,
        (Appearance::Enraged, _) if art_hue.is_ascii_uppercase() => hue::DARK_RED,
        _ => art_hue,
    }
}

/// A line round a hero or an enemy, which parts it from whatever it overlaps. An enemy's is the floor's colour until
/// it winds up, so that it costs no bytes on open ground.
pub fn draw_outline(canvas: &mut Canvas, figure: Drawable) {
    let sprite = canvas.scale.sheet().sprite(figure.art, figure.phase.into());
    let Some(outline) = sprite.and_then(|sprite| sprite.outline.as_deref()) else {
        return;
    };
    let hue = match (figure.shape, figure.appearance) {
        (DrawShape::Hero, Appearance::Hurt) => hue::RED,
        (DrawShape::Hero, Appearance::Dodging) => hue::WHITE,
        (DrawShape::Hero, Appearance::Faded) => figure.hue,
        (DrawShape::Hero, _) => hue::BLACK,
        (DrawShape::Sprite | DrawShape::Champion, Appearance::WindingUp) => hue::DANGER,
        (DrawShape::Sprite | DrawShape::Champion, _) => hue::FLOOR,
        _ => return,
    };
    let Point { x, y } = canvas.scale.centre_of(figure);
    canvas.sprite(outline, x, y, figure.mirrored, |_| hue);
}

/// How character art shows a condition, since it may have no colour.
fn character_style(drawable: Drawable) -> Modifier {
    const BOLT: ContentCode = ContentCode::of("bolt");
    match drawable.appearance {
        Appearance::Faded | Appearance::Dodging => Modifier::DIM,
        Appearance::WindingUp | Appearance::Hurt => Modifier::REVERSED | Modifier::BOLD,
        _ if drawable.art == BOLT => Modifier::REVERSED | Modifier::BOLD,
        Appearance::Struck => Modifier::UNDERLINED | Modifier::BOLD,
        _ => Modifier::BOLD,
    }
}

fn last_digit(number: u8) -> u8 {
    b'0' + number % 10
}

impl ShapePainter<'_, '_> {
    pub(super) fn figure(&mut self, status: &PartyStatus) {
        let drawable = self.drawable;
        let Some(sprite) = self
            .canvas
            .scale
            .sheet()
            .sprite(drawable.art, drawable.phase.into())
        else {
            return;
        };
        let Point { x, y } = self.centre;
        self.canvas.modifier = character_style(drawable);
        self.canvas
            .sprite(sprite, x, y, drawable.mirrored, |hue| tint(drawable, hue));

        self.condition_marks(sprite);

        self.canvas.modifier = Modifier::BOLD;
        match drawable.shape {
            DrawShape::Champion => self.crown(sprite, drawable.hue),
            DrawShape::Hero => self.hero_details(sprite, drawable.size, status),
            DrawShape::Grave => {
                self.revival_progress(drawable.size);
                self.seat_number(sprite, drawable.phase, status);
            }
            _ => self.price_tag(sprite, drawable.size),
        }
    }

    /// In pixels.
    fn half_height(&self, sprite: &Sprite) -> i32 {
        sprite.height * self.canvas.scale.zoom() / 2
    }

    /// A dot by its place in the art of `sprite`, which may lie outside it. It is mirrored with the sprite.
    fn dot_on(&mut self, sprite: &Sprite, x: i32, y: i32, hue: HueCode, symbol: u8) {
        let zoom = self.canvas.scale.zoom();
        let x = if self.drawable.mirrored {
            sprite.width - 1 - x
        } else {
            x
        };
        let corner = self.centre - Point::new(sprite.width, sprite.height).scaled(zoom, 2);
        self.canvas
            .dot(corner.x + x * zoom, corner.y + y * zoom, hue, symbol);
    }

    /// A hit shows on an enemy's head, and an ailment at its feet. The stunned have stars, and the armoured a shield.
    fn condition_marks(&mut self, sprite: &Sprite) {
        let band = (sprite.height / 4).max(1);
        let head = 0..band;
        let last_y = sprite.dots.last().map_or(0, |dot| i32::from(dot.y));
        let feet = last_y + 1 - band..sprite.height;
        match self.drawable.appearance {
            Appearance::Struck => self.recolour(sprite, head, hue::WHITE),
            Appearance::Chilled => self.recolour(sprite, feet, hue::BLUE),
            Appearance::Burning => self.recolour(sprite, feet, hue::ORANGE),
            Appearance::Poisoned => self.recolour(sprite, feet, hue::DARK_LIME),
            // Character art has no outline to show it.
            Appearance::WindingUp if self.canvas.scale.uses_characters => {
                self.recolour(sprite, 0..sprite.height, hue::DANGER);
            }
            Appearance::Stunned => {
                for x in (0..sprite.width).step_by(2) {
                    self.dot_on(sprite, x, -2, hue::WHITE, b'z');
                }
            }
            Appearance::Armoured => {
                for y in 1..sprite.height {
                    self.dot_on(sprite, sprite.width, y, hue::WHITE, b'|');
                }
            }
            _ => {}
        }
    }

    /// Gives one hue to these rows of the art.
    fn recolour(&mut self, sprite: &Sprite, rows: Range<i32>, hue: HueCode) {
        for dot in &sprite.dots {
            if rows.contains(&dot.y.into()) {
                let symbol = dot.symbol_facing(self.drawable.mirrored);
                self.dot_on(sprite, dot.x.into(), dot.y.into(), hue, symbol);
            }
        }
    }

    /// A band, with a point on every other dot of it. A small hero's hat is only the band.
    fn crown(&mut self, sprite: &Sprite, hue: HueCode) {
        let uses_characters = self.canvas.scale.uses_characters;
        let is_large = sprite.width > 6 && !uses_characters;
        let has_points = is_large || self.drawable.shape == DrawShape::Champion;
        let width = if is_large { 5 } else { 3 };
        let left = sprite.width / 2 - width / 2;
        let band_y = if uses_characters { -2 } else { -1 };
        for offset in 0..width {
            self.dot_on(sprite, left + offset, band_y, hue, b'w');
            if has_points && offset % 2 == 0 {
                self.dot_on(sprite, left + offset, -2, hue, b'W');
            }
        }
    }

    fn price_tag(&mut self, sprite: &Sprite, price: u8) {
        if price == 0 {
            return;
        }
        let x = self.centre.x;
        let y = self.centre.y + self.half_height(sprite) + 3;
        let ones = last_digit(price);
        if self.drawable.shape == DrawShape::Bargain {
            self.canvas.label(x, y, hue::RED, &[b'-', ones, b'H', b'P']);
        } else if price < 10 {
            self.canvas.label(x, y, hue::YELLOW, &[b'$', ones]);
        } else {
            let tens = last_digit(price / 10);
            self.canvas.label(x, y, hue::YELLOW, &[b'$', tens, ones]);
        }
    }

    /// A ring round a grave that grows clockwise from the top.
    fn revival_progress(&mut self, eighths: u8) {
        let top = -FULL_TURN / 4;
        for sixteenth in 0..2 * i32::from(eighths) {
            let angle = top + sixteenth * FULL_TURN / 16;
            self.dot(angle, UNITS_PER_TILE, 0, self.drawable.hue, b'+');
        }
    }

    /// In a party, since colour alone would not tell heroes apart on every terminal.
    fn seat_number(&mut self, sprite: &Sprite, seat: u8, status: &PartyStatus) {
        if status.hero_count > 1 {
            let y = self.centre.y - self.half_height(sprite) - 2;
            self.canvas
                .character(self.centre.x, y, self.drawable.hue, b'1' + seat % 4);
        }
    }

    fn hero_details(&mut self, sprite: &Sprite, seat: u8, status: &PartyStatus) {
        let hero = &status.heroes[usize::from(seat) % status.heroes.len()];
        let scale = self.canvas.scale;
        if scale.tile_pixels == SMALL_TILE && !scale.uses_characters {
            self.badges(sprite, hero.worn);
        } else if self.drawable.appearance == Appearance::Plain {
            self.clothes(sprite, hero.worn);
        }
        if status.has_skills && hero.kit.dodge_meter < FULL_METER {
            self.dodge_wait(sprite, hero.kit.dodge_meter);
        }
        self.seat_number(sprite, seat, status);
    }

    fn clothes(&mut self, sprite: &Sprite, [hat, cape, boots]: [HueCode; 3]) {
        if hat != hue::NONE {
            self.crown(sprite, hat);
        }
        if cape != hue::NONE {
            let shoulders = sprite.height * 2 / 5;
            for y in shoulders..sprite.height - 1 {
                self.dot_on(sprite, -1, y, cape, b'}');
            }
        }
        if boots != hue::NONE
            && let Some(lowest) = sprite.dots.last()
        {
            for sole in sprite.dots.iter().rev().take_while(|dot| dot.y == lowest.y) {
                self.dot_on(sprite, sole.x.into(), sole.y.into(), boots, sole.symbol);
            }
        }
    }

    /// Whole clothes would hide the smallest hero, so each is one pixel.
    fn badges(&mut self, sprite: &Sprite, worn: [HueCode; 3]) {
        let places = [
            (sprite.width / 2, -1),
            (-1, sprite.height / 2),
            (1, sprite.height - 1),
        ];
        for (hue, (x, y)) in worn.into_iter().zip(places) {
            if hue != hue::NONE {
                self.dot_on(sprite, x, y, hue, b' ');
            }
        }
    }

    /// A bar under the hero, which shrinks to nothing as the next dodge gets ready.
    fn dodge_wait(&mut self, sprite: &Sprite, meter: u8) {
        let length = sprite.width * i32::from(FULL_METER - meter) / i32::from(FULL_METER);
        let left = (sprite.width - length) / 2;
        for x in left..left + length {
            self.dot_on(sprite, x, sprite.height + 1, hue::GREY, b'-');
        }
    }
}
