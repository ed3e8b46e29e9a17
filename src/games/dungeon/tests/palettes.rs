//! Whether what matters stands out, on every floor and in every theme and colour depth.

use super::super::frame::{Hue, SEATS};
use super::super::view::Placement;
use super::super::view::palette::{DANGER, DOOMED, FLOOR, GROUND, OPEN_DOOR, Palette, RIM};
use super::*;
use crate::term::{Rgb, THEMES};
use ratatui::layout::Rect;
use ratatui::style::Color;

/// What stays put on the ground or around it: mortar, wall, pit, lip, a hazard's markings, and the two shades of a rock.
const SCENERY: &[Hue] = b"3467:aA";

/// The 16 colours as xterm has them.
#[rustfmt::skip]
const XTERM: [(Color, u32); 16] = {
    use Color::*;
    [(Black, 0x000000), (Red, 0xcd0000), (Green, 0x00cd00), (Yellow, 0xcdcd00), (Blue, 0x0000ee),
     (Magenta, 0xcd00cd), (Cyan, 0x00cdcd), (Gray, 0xe5e5e5), (DarkGray, 0x7f7f7f), (LightRed, 0xff0000),
     (LightGreen, 0x00ff00), (LightYellow, 0xffff00), (LightBlue, 0x5c5cff), (LightMagenta, 0xff00ff),
     (LightCyan, 0x00ffff), (White, 0xffffff)]
};

fn shade(palette: &Palette, hue: Hue) -> Rgb {
    let color = Color::from(palette.ink(hue));
    Rgb::of(color)
        .or(XTERM
            .iter()
            .find(|known| known.0 == color)
            .map(|known| Rgb::hex(known.1)))
        .unwrap()
}

/// As WCAG defines it: from 1 to 21, and 3 is its least for graphics.
fn contrast(a: Rgb, b: Rgb) -> f64 {
    let linear = |value: u8| match f64::from(value) / 255.0 {
        value if value <= 0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    let [a, b] = [a, b]
        .map(|Rgb(r, g, b)| 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
    a.max(b) / a.min(b)
}

/// Each pair of hues that some palette does not keep apart.
fn clashes(these: &[Hue], those: &[Hue], are_apart: impl Fn(Rgb, Rgb) -> bool) -> Vec<String> {
    let mut clashes = Vec::new();
    for (theme, depth) in THEMES
        .iter()
        .flat_map(|it| [Depth::True, Depth::Indexed, Depth::Basic].map(|depth| (it, depth)))
    {
        for &realm in Realm::ALL {
            let palette = Palette::new(&Look::new(theme, None, depth, Glyphs::Unicode), realm);
            for (&this, &that) in these
                .iter()
                .flat_map(|this| those.iter().map(move |that| (this, that)))
            {
                if !are_apart(shade(&palette, this), shade(&palette, that)) {
                    let [this, that] = [this, that].map(char::from);
                    clashes.push(format!(
                        "{this} on {that}: {realm:?}, {depth:?}, {}",
                        theme.name
                    ));
                }
            }
        }
    }
    clashes.dedup();
    clashes
}

/// A difference of 75 in each of red, green and blue.
fn differ(a: Rgb, b: Rgb) -> bool {
    a.distance(b) >= Rgb(0, 0, 0).distance(Rgb(75, 75, 75))
}

#[test]
fn heroes_shots_dangers_and_doors_stand_out_from_the_ground() {
    let shots = Item::ALL.iter().map(|item| item.hue);
    let doors = *b"rygmo";
    let vital: Vec<_> = SEATS
        .into_iter()
        .chain(shots)
        .chain(doors)
        .chain([DANGER, OPEN_DOOR])
        .collect();
    assert_eq!(
        clashes(&vital, &[FLOOR], |a, b| contrast(a, b) >= 3.0),
        [""; 0]
    );
    let vital: Vec<_> = SEATS.into_iter().chain([DANGER]).collect();
    assert_eq!(clashes(&vital, &GROUND, differ), [""; 0]);
}

#[test]
fn no_scenery_has_the_colour_of_a_hero_a_danger_or_an_open_door() {
    assert_eq!(
        clashes(&[SEATS[0], DANGER, OPEN_DOOR], SCENERY, differ),
        [""; 0]
    );
    assert_eq!(clashes(&SEATS, b"aA", differ), [""; 0]);
    assert_eq!(clashes(&[OPEN_DOOR], &[RIM], differ), [""; 0]);
    assert_eq!(clashes(&SEATS, &DOOMED, differ), [""; 0]);
}

#[test]
fn no_shot_has_the_colour_of_a_bolt() {
    let shots = Item::ALL
        .iter()
        .filter(|item| item.icon.1 == super::super::content::Worn::Shots);
    let shots: Vec<_> = shots.map(|item| item.hue).chain(SEATS).collect();
    assert_eq!(
        clashes(&shots, &[DANGER], |a, b| a.distance(b)
            >= Rgb(0, 0, 0).distance(Rgb(50, 50, 50))),
        [""; 0]
    );
}

#[test]
fn a_hazards_markings_show_on_the_floor() {
    assert_eq!(
        clashes(b":", &[FLOOR], |a, b| contrast(a, b) >= 2.0),
        [""; 0]
    );
}

#[test]
fn no_enemy_has_the_colour_of_a_rock_or_a_hero() {
    let sheet = Placement::new(Rect::new(0, 0, 80, 23), &Look::default())
        .scale
        .sheet();
    let commonest = |kind: &Kind| {
        let dots = &sheet.sprite(kind.code(), 0).unwrap().dots;
        dots.iter()
            .map(|dot| dot.hue)
            .max_by_key(|&hue| dots.iter().filter(|dot| dot.hue == hue).count())
    };
    let hues: Vec<_> = Kind::ALL
        .iter()
        .filter(|kind| !kind.is_boss())
        .filter_map(commonest)
        .collect();
    let are_apart = |a: Rgb, b| a.distance(b) >= Rgb(0, 0, 0).distance(Rgb(30, 30, 30));
    assert_eq!(clashes(&hues, &[b'a', b'A', SEATS[0]], are_apart), [""; 0]);
}

#[test]
fn a_hero_who_was_hit_never_turns_grey() {
    let mut crawl = normal(1);
    let look = Look::plain(Depth::Indexed, Glyphs::Unicode);
    let palette = Palette::new(&look, crawl.floor.way.realm);
    crawl.heroes[0].safe = SAFE_AFTER_HIT;
    while crawl.heroes[0].safe > 0 {
        let screen = window(80, 24, look).draw(&crawl, 0);
        let at = screen.cursor().unwrap();
        let ink = screen.get(at.x, at.y).bg();
        assert!(
            b"iIr".iter().any(|&hue| palette.ink(hue) == ink),
            "{}",
            crawl.heroes[0].safe
        );
        crawl.step();
    }
}
