//! Whether what matters stands out, on every floor and in every theme and colour depth.

use super::*;

use crate::games::dungeon::frame::HueCode;
use crate::games::dungeon::frame::hue::{self, DANGER, FLOOR, GROUND, OPEN_DOOR, RIM, SEATS};
use crate::games::dungeon::view::Placement;
use crate::games::dungeon::view::palette::Palette;
use crate::term::{Rgb, THEMES};
use ratatui::layout::Rect;
use ratatui::style::Color;

const HAZARD_MARKINGS: HueCode = b':';
/// What stays put on the ground or around it: mortar, wall, pit, lip, a hazard's markings, and the two shades of a rock.
const SCENERY: &[HueCode] = b"3467:aA";

/// The 16 colours as xterm has them.
#[rustfmt::skip]
const XTERM: [(Color, u32); 16] = {
    use Color::*;
    [(Black, 0x000000), (Red, 0xcd0000), (Green, 0x00cd00), (Yellow, 0xcdcd00), (Blue, 0x0000ee),
     (Magenta, 0xcd00cd), (Cyan, 0x00cdcd), (Gray, 0xe5e5e5), (DarkGray, 0x7f7f7f), (LightRed, 0xff0000),
     (LightGreen, 0x00ff00), (LightYellow, 0xffff00), (LightBlue, 0x5c5cff), (LightMagenta, 0xff00ff),
     (LightCyan, 0x00ffff), (White, 0xffffff)]
};

fn rgb_of(palette: &Palette, hue: HueCode) -> Rgb {
    let color = Color::from(palette.ink(hue));
    if let Some(rgb) = Rgb::of(color) {
        return rgb;
    }
    let &(_, hex) = XTERM.iter().find(|(basic, _)| *basic == color).unwrap();
    Rgb::hex(hex)
}

/// As WCAG defines it.
fn luminance(Rgb(red, green, blue): Rgb) -> f64 {
    let linear = |channel: u8| {
        let value = f64::from(channel) / 255.0;
        if value <= 0.04045 {
            value / 12.92
        } else {
            ((value + 0.055) / 1.055).powf(2.4)
        }
    };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

/// A test of two colours. WCAG's contrast goes from 1 to 21, and 3 is its least for graphics.
fn min_contrast(min: f64) -> impl Fn(Rgb, Rgb) -> bool {
    move |a, b| {
        let a = luminance(a) + 0.05;
        let b = luminance(b) + 0.05;
        a.max(b) / a.min(b) >= min
    }
}

/// A test that two colours are as far apart as a difference of `min` in each of red, green and blue.
fn min_difference(min: u8) -> impl Fn(Rgb, Rgb) -> bool {
    let min_distance = Rgb(0, 0, 0).distance(Rgb(min, min, min));
    move |a, b| a.distance(b) >= min_distance
}

/// Each palette that has colour, with a description of it.
fn all_palettes() -> Vec<(String, Palette)> {
    let mut palettes = Vec::new();
    for theme in &THEMES {
        for depth in [Depth::True, Depth::Indexed, Depth::Basic] {
            let look = Look::new(theme, None, depth, Glyphs::Unicode);
            for &realm in Realm::ALL {
                let description = format!("{realm:?}, {depth:?}, {}", theme.name);
                palettes.push((description, Palette::new(&look, realm)));
            }
        }
    }
    palettes
}

/// Every palette must keep each of `these` apart from each of `those`.
#[track_caller]
fn assert_apart(these: &[HueCode], those: &[HueCode], are_apart: impl Fn(Rgb, Rgb) -> bool) {
    let mut clashes = Vec::new();
    for (description, palette) in all_palettes() {
        for &this in these {
            for &that in those {
                if !are_apart(rgb_of(&palette, this), rgb_of(&palette, that)) {
                    clashes.push(format!(
                        "{} on {}: {description}",
                        char::from(this),
                        char::from(that)
                    ));
                }
            }
        }
    }
    clashes.dedup();
    assert!(clashes.is_empty(), "{clashes:#?}");
}

#[test]
fn heroes_shots_dangers_and_doors_stand_out_from_the_ground() {
    let items: Vec<_> = Item::ALL.iter().map(|item| item.hue).collect();
    let doors = [
        hue::RED,
        hue::YELLOW,
        hue::GREEN,
        hue::MAGENTA,
        hue::ORANGE,
        OPEN_DOOR,
    ];
    assert_apart(&SEATS, &[FLOOR], min_contrast(3.0));
    assert_apart(&items, &[FLOOR], min_contrast(3.0));
    assert_apart(&doors, &[FLOOR], min_contrast(3.0));
    assert_apart(&[DANGER], &[FLOOR], min_contrast(3.0));

    assert_apart(&SEATS, &GROUND, min_difference(75));
    assert_apart(&[DANGER], &GROUND, min_difference(75));
}

#[test]
fn no_scenery_has_the_colour_of_a_hero_a_danger_or_an_open_door() {
    assert_apart(&[SEATS[0], DANGER, OPEN_DOOR], SCENERY, min_difference(75));
    assert_apart(&SEATS, &[hue::ROCK, hue::DARK_ROCK], min_difference(75));
    assert_apart(&[OPEN_DOOR], &[RIM], min_difference(75));
    assert_apart(
        &SEATS,
        &[hue::TARGETED, hue::TARGETED_TIMER],
        min_difference(75),
    );
}

#[test]
fn no_shot_has_the_colour_of_a_bolt() {
    assert_apart(&SEATS, &[DANGER], min_difference(50));
}

#[test]
fn a_hazards_markings_show_on_the_floor() {
    assert_apart(&[HAZARD_MARKINGS], &[FLOOR], min_contrast(2.0));
}

#[test]
fn no_enemy_has_the_colour_of_a_rock_or_a_hero() {
    let small_window = Placement::new(Rect::new(0, 0, 80, 23), &Look::default());
    let sheet = small_window.scale.sheet();
    let mut main_hues = Vec::new();
    for kind in Kind::ALL.iter().filter(|kind| !kind.is_boss()) {
        let dots = &sheet.sprite(kind.code(), 0).unwrap().dots;
        let count_of = |hue| dots.iter().filter(|dot| dot.hue == hue).count();
        let commonest = dots.iter().max_by_key(|dot| count_of(dot.hue)).unwrap();
        main_hues.push(commonest.hue);
    }
    assert_apart(
        &main_hues,
        &[hue::ROCK, hue::DARK_ROCK, SEATS[0]],
        min_difference(30),
    );
}

#[test]
fn a_hero_who_was_hit_never_turns_grey() {
    let mut crawl = normal_crawl(1);
    let look = Look::plain(Depth::Indexed, Glyphs::Unicode);
    let palette = Palette::new(&look, crawl.floor.destination.realm);
    let allowed = [SEATS[0], hue::darker(SEATS[0]), hue::RED].map(|hue| palette.ink(hue));
    crawl.heroes[0].safe_steps = SAFE_AFTER_HIT;
    while crawl.heroes[0].safe_steps > 0 {
        let screen = window(80, 24, look).draw(&crawl, 0);
        let at = screen.cursor().unwrap();
        let ink = screen.get(at.x, at.y).bg();
        assert!(allowed.contains(&ink), "{}", crawl.heroes[0].safe_steps);
        crawl.step();
    }
}
