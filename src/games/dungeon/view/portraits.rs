//! Pictures for the lobby and the waiting screen.

use super::super::content::{Class, Code, Realm};
use super::super::frame::{SEATS, Shape, Status, Thing};
use super::art::Scale;
use super::canvas::Canvas;
use super::palette::{FLOOR, Palette};
use super::placement::centred;
use super::things;
use crate::term::{Look, Screen};
use ratatui::layout::{Rect, Size};

/// Places are in grains.
fn stage(cast: &[(&str, u8, u8)], tile: i32, area: Rect, look: &Look, screen: &mut Screen) {
    let scale = Scale {
        tile,
        ..Scale::fitting(Size::ZERO, look)
    };
    let palette = Palette::new(look, Realm::Crypt);
    let mut canvas = Canvas::new(screen, area, scale, &palette);
    canvas.clear(FLOOR);
    for &(art, x, y) in cast {
        let thing = Thing {
            shape: Shape::Sprite,
            art: Code::of(art),
            hue: SEATS[0],
            x,
            y,
            ..Thing::default()
        };
        things::draw(&mut canvas, thing, &Status::default());
    }
}

/// A hero firing at the Tyrant.
pub fn draw_emblem(area: Rect, look: &Look, screen: &mut Screen) {
    let (size, tile) = if area.width >= 48 && area.height >= 10 {
        (Size::new(48, 10), 8)
    } else {
        (Size::new(24, 6), 4)
    };
    let cast = [
        ("ranger", 12, 26),
        ("shot", 30, 26),
        ("shot", 42, 26),
        ("bolt", 40, 10),
        ("tyrant", 72, 21),
    ];
    stage(
        &cast,
        tile,
        centred(size, area).intersection(area),
        look,
        screen,
    );
}

pub fn draw_hero(class: Class, area: Rect, look: &Look, screen: &mut Screen) {
    stage(
        &[(class.id(), 16, 10)],
        8,
        centred(Size::new(16, 5), area).intersection(area),
        look,
        screen,
    );
}
