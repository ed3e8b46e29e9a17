//! Pictures for the lobby and the waiting screen.

use super::art::{LARGE_TILE, SMALL_TILE, Scale};
use super::canvas::Canvas;
use super::drawables;
use super::palette::Palette;
use super::placement::centred;
use crate::games::dungeon::content::{Class, ContentCode, Realm};
use crate::games::dungeon::frame::{DrawShape, Drawable, PartyStatus, hue};
use crate::term::{Look, Screen};
use ratatui::layout::{Rect, Size};

const SMALL_EMBLEM: Size = Size::new(24, 6);
const LARGE_EMBLEM: Size = Size::new(48, 10);
const HERO_PORTRAIT: Size = Size::new(16, 5);

/// Its middle is at `x` and `y`, in frame units.
fn sprite(name: &str, x: u8, y: u8) -> Drawable {
    Drawable {
        shape: DrawShape::Sprite,
        art: ContentCode::of(name),
        hue: hue::SEATS[0],
        x,
        y,
        ..Drawable::default()
    }
}

fn draw_on_floor(
    sprites: &[Drawable],
    tile_pixels: i32,
    area: Rect,
    look: &Look,
    screen: &mut Screen,
) {
    let palette = Palette::new(look, Realm::Crypt);
    let mut canvas = Canvas::new(screen, area, Scale::new(tile_pixels, look), &palette);
    canvas.clear(hue::FLOOR);
    for &sprite in sprites {
        drawables::draw(&mut canvas, sprite, &PartyStatus::default());
    }
}

/// A hero firing at the Tyrant.
pub fn draw_emblem(area: Rect, look: &Look, screen: &mut Screen) {
    let fits_large = area.width >= LARGE_EMBLEM.width && area.height >= LARGE_EMBLEM.height;
    let (size, tile_pixels) = if fits_large {
        (LARGE_EMBLEM, LARGE_TILE)
    } else {
        (SMALL_EMBLEM, SMALL_TILE)
    };
    let sprites = [
        sprite("ranger", 12, 26),
        sprite("shot", 30, 26),
        sprite("shot", 42, 26),
        sprite("bolt", 40, 10),
        sprite("tyrant", 72, 21),
    ];
    let area = centred(size, area).intersection(area);
    draw_on_floor(&sprites, tile_pixels, area, look, screen);
}

pub fn draw_hero(class: Class, area: Rect, look: &Look, screen: &mut Screen) {
    let area = centred(HERO_PORTRAIT, area).intersection(area);
    draw_on_floor(
        &[sprite(class.id(), 16, 10)],
        LARGE_TILE,
        area,
        look,
        screen,
    );
}
