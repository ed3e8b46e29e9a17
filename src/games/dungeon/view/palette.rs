//! What each hue looks like, chosen for truecolor, for 256 colours and for 16.

use crate::games::dungeon::content::Realm;
use crate::games::dungeon::frame::{HueCode, hue};
use crate::term::{Depth, Ink, Look, Rgb};
use ratatui::style::Color;

struct Shade {
    hue: HueCode,
    /// Exactly one of the 256 colours.
    rgb: u32,
    /// For a terminal with only 16.
    basic: Color,
}

impl Shade {
    const fn new(hue: HueCode, rgb: u32, basic: Color) -> Self {
        Self { hue, rgb, basic }
    }

    fn ink(&self, depth: Depth) -> Ink {
        let color = match depth {
            Depth::Basic => self.basic,
            // Its index looks the same, and takes half the bytes.
            Depth::True => Rgb::hex(self.rgb).at(Depth::Indexed),
            depth => Rgb::hex(self.rgb).at(depth),
        };
        Ink::from(color)
    }
}

/// The hues that are the same in every realm.
const COMMON: [Shade; 33] = [
    Shade::new(hue::BLACK, 0x080808, Color::Black),
    Shade::new(hue::DARK_GREY, 0x585858, Color::DarkGray),
    Shade::new(hue::GREY, 0xa8a8a8, Color::Gray),
    Shade::new(hue::WHITE, 0xffffff, Color::White),
    Shade::new(hue::BONE, 0xd7d7af, Color::White),
    Shade::new(hue::SKIN, 0xffd7af, Color::White),
    Shade::new(hue::TAN, 0xd7875f, Color::Yellow),
    Shade::new(hue::BROWN, 0x875f00, Color::Yellow),
    Shade::new(hue::RED, 0xff5f5f, Color::Red),
    Shade::new(hue::DARK_RED, 0xd70000, Color::Red),
    Shade::new(hue::ORANGE, 0xff8700, Color::Yellow),
    Shade::new(hue::YELLOW, 0xffd700, Color::LightYellow),
    Shade::new(hue::DARK_YELLOW, 0xaf8700, Color::Yellow),
    Shade::new(hue::GREEN, 0x87d75f, Color::LightGreen),
    Shade::new(hue::DARK_GREEN, 0x5f8700, Color::Green),
    Shade::new(hue::CYAN, 0xafffff, Color::LightCyan),
    Shade::new(hue::DARK_CYAN, 0x00af87, Color::Cyan),
    Shade::new(hue::BLUE, 0x87afff, Color::LightBlue),
    Shade::new(hue::DARK_BLUE, 0x005faf, Color::Blue),
    Shade::new(hue::MAGENTA, 0xd787ff, Color::LightMagenta),
    Shade::new(hue::DARK_MAGENTA, 0x875faf, Color::Magenta),
    Shade::new(hue::DANGER, 0xff005f, Color::LightRed),
    Shade::new(hue::SKY, 0x5fd7ff, Color::LightCyan),
    Shade::new(hue::DARK_SKY, 0x0087d7, Color::LightBlue),
    Shade::new(hue::AMBER, 0xffaf5f, Color::LightYellow),
    Shade::new(hue::DARK_AMBER, 0xd75f00, Color::Yellow),
    Shade::new(hue::PINK, 0xffafff, Color::LightMagenta),
    Shade::new(hue::LIME, 0xafff87, Color::LightGreen),
    Shade::new(hue::DARK_LIME, 0x00af00, Color::Green),
    Shade::new(hue::ROCK, 0x767676, Color::DarkGray),
    Shade::new(hue::DARK_ROCK, 0x4e4e4e, Color::DarkGray),
    Shade::new(hue::TARGETED, 0x5f0000, Color::Black),
    Shade::new(hue::TARGETED_TIMER, 0x870000, Color::Red),
];

/// What the colour-blind theme replaces. Danger is told by brightness and by orange against blue, never by red
/// against green.
const COLOR_BLIND: [Shade; 8] = [
    Shade::new(hue::ORANGE, 0xd7af87, Color::Yellow),
    Shade::new(hue::TARGETED, 0x5f5f00, Color::Black),
    Shade::new(hue::TARGETED_TIMER, 0x875f00, Color::Red),
    Shade::new(hue::DANGER, 0xff8700, Color::LightRed),
    Shade::new(hue::GREEN, 0xafd7d7, Color::Gray),
    Shade::new(hue::DARK_GREEN, 0x008787, Color::Cyan),
    Shade::new(hue::DARK_RED, 0xd75f00, Color::Red),
    Shade::new(hue::LIME, 0xffffff, Color::White),
];

/// Every hue as one viewer's terminal takes it, indexed by its character. The dungeon is dark in every theme.
pub struct Palette([Ink; 128]);

impl Palette {
    pub fn new(look: &Look, realm: Realm) -> Self {
        let mut palette = Self([Ink::DEFAULT; 128]);
        palette.set_shades(&COMMON, look.depth);
        if look.theme.color_blind {
            palette.set_shades(&COLOR_BLIND, look.depth);
        }
        palette.set_realm_shades(realm, look.depth);
        palette
    }

    fn set(&mut self, hue: HueCode, ink: Ink) {
        self.0[usize::from(hue)] = ink;
    }

    fn set_shades(&mut self, shades: &[Shade], depth: Depth) {
        for shade in shades {
            self.set(shade.hue, shade.ink(depth));
        }
    }

    fn set_realm_shades(&mut self, realm: Realm, depth: Depth) {
        let [wall, hazard] = realm.basic;
        let basic_colors = [
            Color::Black, // floor
            Color::Black, // speck
            Color::Black, // shadow
            Color::Black, // mortar
            wall,
            wall,            // rim
            Color::Blue,     // pit
            Color::DarkGray, // a pit's lip
            Color::Black,    // growth
            Color::Black,    // a hazard's ground
            hazard,          // its markings
        ];
        for (offset, (rgb, index)) in realm.shades.into_iter().enumerate() {
            let color = match depth {
                Depth::Indexed => Color::Indexed(index),
                Depth::Basic => basic_colors[offset],
                depth => Rgb::hex(rgb).at(depth),
            };
            self.set(hue::FLOOR + offset as u8, Ink::from(color));
        }
    }

    /// Takes the floor from the 256 colours even in truecolor. Whatever moves leaves floor behind it, so the shorter
    /// escape sequence saves a sixth of the bytes.
    pub fn use_indexed_floor(&mut self, look: &Look, realm: Realm) {
        let indexed = Self::new(&look.within(Depth::Indexed), realm);
        for hue in hue::FLOOR..=hue::SHADOW {
            self.set(hue, indexed.ink(hue));
        }
    }

    /// The warning for a hero on their last heart.
    pub fn turn_wall_rims_red(&mut self) {
        self.set(hue::RIM, self.ink(hue::DARK_RED));
    }

    /// A damaged frame may hold any byte as a hue, so it is cut to seven bits.
    #[inline]
    pub fn ink(&self, hue: HueCode) -> Ink {
        self.0[usize::from(hue & 127)]
    }
}
