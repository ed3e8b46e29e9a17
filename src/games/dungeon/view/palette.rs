//! The hues that art is drawn in, each chosen for truecolor, 256 colours and 16.
//!
//! A hue is a letter of [`COMMON`], one of `0` to `9` and `:` for a realm's shades, or `H` and `h` for a thing's own.

use super::super::content::Realm;
use super::super::frame::Hue;
use crate::term::{Depth, Ink, Look, Rgb};
use ratatui::style::Color::{self, *};

pub const FLOOR: Hue = b'0';
/// What can be walked on is made of these: floor, specks, shadow, growth, and a hazard's ground.
pub const GROUND: [Hue; 5] = *b"01289";
pub const SHADOW: Hue = b'2';
pub const MORTAR: Hue = b'3';
pub const RIM: Hue = b'5';
pub const DANGER: Hue = b'p';
/// Ground that is about to be struck, and the part of it that shows how soon.
pub const DOOMED: [Hue; 2] = *b"Qq";
pub const OPEN_DOOR: Hue = b'f';

#[rustfmt::skip]
const COMMON: [(Hue, u32, Color); 33] = [
    (b'k', 0x080808, Black), (b'd', 0x585858, DarkGray), (b's', 0xa8a8a8, Gray), (b'w', 0xffffff, White),
    (b'e', 0xd7d7af, White), (b'f', 0xffd7af, White), (b'n', 0xd7875f, Yellow), (b'O', 0x875f00, Yellow),
    (b'r', 0xff5f5f, LightRed), (b'R', 0xd70000, Red), (b'o', 0xff8700, LightRed),
    (b'y', 0xffd700, LightYellow), (b'Y', 0xaf8700, Yellow), (b'g', 0x87d75f, LightGreen), (b'G', 0x5f8700, Green),
    (b'c', 0xafffff, LightCyan), (b'C', 0x00af87, Cyan), (b'b', 0x87afff, LightBlue), (b'B', 0x005faf, Blue),
    (b'm', 0xd787ff, LightMagenta), (b'M', 0x875faf, Magenta), (DANGER, 0xff005f, LightRed),
    (b'i', 0x5fd7ff, LightCyan), (b'I', 0x0087d7, LightBlue), (b'j', 0xffaf5f, LightYellow), (b'J', 0xd75f00, Yellow),
    (b'l', 0xffafff, LightMagenta), (b'u', 0xafff87, LightGreen), (b'U', 0x00af00, Green),
    (b'a', 0x767676, DarkGray), (b'A', 0x4e4e4e, DarkGray), (b'Q', 0x5f0000, Black), (b'q', 0x870000, Red),
];

/// Danger is told by brightness and by orange against blue, never by red against green.
const COLOR_BLIND: [(Hue, u32, Color); 7] = [
    (DOOMED[0], 0x5f5f00, Black),
    (DOOMED[1], 0x875f00, Red),
    (DANGER, 0xff8700, LightRed),
    (b'g', 0xafd7d7, LightCyan),
    (b'G', 0x008787, Cyan),
    (b'R', 0xd75f00, Red),
    (b'u', 0xffffff, White),
];

/// The shade that goes with a thing's own hue.
pub fn darker(hue: Hue) -> Hue {
    match hue {
        b'w' | b'e' | b'f' => b's',
        b's' => b'd',
        b'n' => b'O',
        b'o' => b'J',
        b'l' => b'M',
        _ => hue.to_ascii_uppercase(),
    }
}

/// Every hue as one viewer's terminal takes it. The dungeon is dark in every theme.
pub struct Palette([Ink; 128]);

impl Palette {
    pub fn new(look: &Look, realm: Realm) -> Self {
        let mut inks = [Ink::DEFAULT; 128];
        let changes = if look.theme.color_blind {
            &COLOR_BLIND[..]
        } else {
            &[]
        };
        for &(hue, rgb, basic) in COMMON.iter().chain(changes) {
            inks[usize::from(hue)] = Ink::from(match look.depth {
                Depth::Basic => basic,
                // Each is one of the 256, and its index takes half the bytes.
                Depth::True => Rgb::hex(rgb).at(Depth::Indexed),
                depth => Rgb::hex(rgb).at(depth),
            });
        }
        let [wall, hazard] = realm.basic;
        let basics = [
            Black, Black, Black, Black, wall, wall, Blue, DarkGray, Black, Black, hazard,
        ];
        for (ink, ((rgb, index), basic)) in inks[FLOOR.into()..]
            .iter_mut()
            .zip(realm.shades.into_iter().zip(basics))
        {
            *ink = Ink::from(match look.depth {
                Depth::Indexed => Indexed(index),
                Depth::Basic => basic,
                depth => Rgb::hex(rgb).at(depth),
            });
        }
        Self(inks)
    }

    /// With the floor of the 256 colours. Whatever moves leaves floor behind it, so this saves a sixth of the bytes.
    pub fn with_plain_floor(mut self, look: &Look, realm: Realm) -> Self {
        let floor = usize::from(FLOOR)..=usize::from(SHADOW);
        self.0[floor.clone()]
            .copy_from_slice(&Self::new(&look.within(Depth::Indexed), realm).0[floor]);
        self
    }

    /// The walls' edges turn red, for a hero on their last heart.
    pub fn alarmed(mut self) -> Self {
        self.0[usize::from(RIM)] = self.ink(b'R');
        self
    }

    #[inline]
    pub fn ink(&self, hue: Hue) -> Ink {
        self.0[usize::from(hue & 127)]
    }
}
