//! The hues that art is drawn in, each chosen for truecolor, 256 colours and 16.

use crate::term::{Depth, Ink, Look, Rgb};
use ratatui::style::Color::{self, *};

/// A letter of [`COMMON`], a digit for a realm's shade, or `H` and `h` for a hero's own two.
pub type Hue = u8;

pub const FLOOR: Hue = b'0';
pub const SHADOW: Hue = b'2';
pub const MORTAR: Hue = b'3';
pub const RIM: Hue = b'5';
pub const DANGER: Hue = b'p';

#[rustfmt::skip]
const COMMON: [(Hue, u32, Color); 29] = [
    (b'k', 0x080808, Black), (b'd', 0x585858, DarkGray), (b's', 0xa8a8a8, Gray), (b'w', 0xffffff, White),
    (b'e', 0xd7d7af, White), (b'f', 0xffd7af, White), (b'n', 0xd7875f, Yellow), (b'O', 0x875f00, Yellow),
    (b'r', 0xff5f5f, LightRed), (b'R', 0xd70000, Red), (b'o', 0xff8700, LightRed),
    (b'y', 0xffd700, LightYellow), (b'Y', 0xaf8700, Yellow), (b'g', 0x87d75f, LightGreen), (b'G', 0x5f8700, Green),
    (b'c', 0xafffff, LightCyan), (b'C', 0x00af87, Cyan), (b'b', 0x87afff, LightBlue), (b'B', 0x005faf, Blue),
    (b'm', 0xd787ff, LightMagenta), (b'M', 0x875faf, Magenta), (DANGER, 0xff005f, LightRed),
    (b'i', 0x5fd7ff, LightCyan), (b'I', 0x0087d7, LightBlue), (b'j', 0xffaf5f, LightYellow), (b'J', 0xd75f00, Yellow),
    (b'l', 0xffafff, LightMagenta), (b'u', 0xafff87, LightGreen), (b'U', 0x00af00, Green),
];

/// Danger is told by brightness and by orange against blue, never by red against green.
const COLOR_BLIND: [(Hue, u32, Color); 5] = [
    (DANGER, 0xff8700, LightRed),
    (b'g', 0xafd7d7, LightCyan),
    (b'G', 0x5f8787, Cyan),
    (b'R', 0xd75f00, Red),
    (b'u', 0xffffff, White),
];

/// Each seat's light and dark hue, like its colour in the rest of the arcade.
pub const SEATS: [[Hue; 2]; 4] = [*b"iI", *b"jJ", *b"lM", *b"uU"];

pub struct Realm {
    pub name: &'static str,
    /// Floor, speck, shadow, mortar, wall, rim, pit, lip and growth: in truecolor, and as an index of the 256.
    shades: [(u32, u8); 9],
    /// The walls in 16 colours.
    basic: Color,
}

#[rustfmt::skip]
static REALMS: [Realm; 5] = [
    Realm { name: "The Crypt", basic: DarkGray, shades: [
        (0x24222e, 235), (0x2f2c3c, 236), (0x1b1a24, 234), (0x2c2a40, 237), (0x4c4a6e, 60), (0x7c7aa6, 103),
        (0x030306, 16), (0x38364f, 238), (0x47505a, 239)] },
    Realm { name: "The Warrens", basic: Green, shades: [
        (0x22261c, 235), (0x2d3324, 236), (0x191d15, 234), (0x22301e, 234), (0x3f5c35, 22), (0x74935a, 65),
        (0x020503, 16), (0x31422a, 238), (0x3f6a2c, 58)] },
    Realm { name: "The Frozen Vault", basic: Cyan, shades: [
        (0x1b2631, 235), (0x243442, 236), (0x141d27, 234), (0x17334a, 17), (0x2b6088, 24), (0x76b0d0, 74),
        (0x01040a, 16), (0x21445f, 238), (0x4a7590, 67)] },
    Realm { name: "The Sanctum", basic: Magenta, shades: [
        (0x291d2c, 235), (0x36263a, 236), (0x1f1522, 234), (0x31173a, 234), (0x5e2c6c, 53), (0x9a62a8, 97),
        (0x050107, 16), (0x452250, 238), (0x7a6238, 94)] },
    Realm { name: "The Furnace", basic: Red, shades: [
        (0x2a1e1b, 235), (0x382722, 236), (0x1f1513, 234), (0x331512, 233), (0x6c2a1e, 52), (0xb0603a, 130),
        (0x070100, 16), (0x4e2018, 238), (0x8a3a14, 88)] },
];

pub fn realm(index: u8) -> &'static Realm {
    &REALMS[usize::from(index) % REALMS.len()]
}

/// Every hue as one viewer's terminal takes it. The dungeon is dark in every theme.
pub struct Palette([Ink; 128]);

impl Palette {
    pub fn new(look: &Look, realm: &Realm) -> Self {
        let mut inks = [Ink::DEFAULT; 128];
        let changes = if look.theme.color_blind { &COLOR_BLIND[..] } else { &[] };
        for &(hue, rgb, basic) in COMMON.iter().chain(changes) {
            inks[usize::from(hue)] =
                if look.depth == Depth::Basic { basic } else { Rgb::hex(rgb).at(look.depth) }.into();
        }
        let basics = [Black, Black, Black, Black, realm.basic, Gray, Blue, LightBlue, Black];
        for (ink, ((rgb, index), basic)) in
            inks[FLOOR.into()..].iter_mut().zip(realm.shades.into_iter().zip(basics))
        {
            *ink = Ink::from(match look.depth {
                Depth::Indexed => Indexed(index),
                Depth::Basic => basic,
                depth => Rgb::hex(rgb).at(depth),
            });
        }
        Self(inks)
    }

    pub fn ink(&self, hue: Hue) -> Ink {
        self.0[usize::from(hue & 127)]
    }
}
