//! The colour themes.

use super::Rgb;

#[derive(Debug, Eq)]
pub struct Theme {
    pub name: &'static str,
    /// A few words for the settings page.
    pub about: &'static str,
    /// Dark text on a light background.
    pub light: bool,
    /// Red and green must not be all that tells two things apart.
    pub color_blind: bool,
    /// The background and the text are the terminal's own, which may be light or dark.
    pub keeps_background: bool,
    /// In the order of [`super::Role`], without the highlight.
    colors: [u32; 13],
}

/// Every theme lives in [`THEMES`], so comparing addresses is enough.
impl PartialEq for Theme {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Theme {
    pub fn named(name: &str) -> Option<&'static Theme> {
        THEMES
            .iter()
            .find(|theme| theme.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn color(&self, index: usize) -> Rgb {
        Rgb::hex(self.colors[index])
    }
}

/// The first is the default.
#[rustfmt::skip]
pub static THEMES: [Theme; 6] = [
    // background, panel, border, muted, text, accent
    // red, orange, yellow, green, cyan, blue, magenta
    Theme {
        name: "tokyo-night", about: "city lights on deep blue", light: false, color_blind: false,
        keeps_background: false,
        colors: [0x1a1b26, 0x292e42, 0x414868, 0x828bb8, 0xc0caf5, 0x7aa2f7,
                 0xf7768e, 0xff9e64, 0xe0af68, 0x9ece6a, 0x7dcfff, 0x7aa2f7, 0xbb9af7],
    },
    Theme {
        name: "ember", about: "warm firelight", light: false, color_blind: false,
        keeps_background: false,
        colors: [0x1d1815, 0x352b25, 0x5c4c40, 0xa8937e, 0xf0dfc4, 0xffaf5f,
                 0xff6b5b, 0xff8f3f, 0xf5c84c, 0xb3c94f, 0x86cfb0, 0x86aecf, 0xdd8fb5],
    },
    Theme {
        name: "phosphor", about: "a green screen", light: false, color_blind: false,
        keeps_background: false,
        colors: [0x07110b, 0x14301e, 0x24603a, 0x5faf73, 0xb8f5c4, 0x5fff87,
                 0xff6f61, 0xffaf5f, 0xe8f060, 0x5fff87, 0x5fffd7, 0x5fbfff, 0xd7a0ff],
    },
    Theme {
        name: "paper", about: "dark ink on a light page", light: true, color_blind: false,
        keeps_background: false,
        colors: [0xf7f4ec, 0xe2ddd0, 0xaaa596, 0x6b675e, 0x26252b, 0x1f5fbf,
                 0xc02040, 0xb85400, 0x8a6500, 0x2a7a1f, 0x00748a, 0x1f5fbf, 0x8236b8],
    },
    Theme {
        name: "colorblind", about: "safe for red-green colour blindness", light: false, color_blind: true,
        keeps_background: false,
        colors: [0x121212, 0x303030, 0x585858, 0xa0a0a0, 0xf0f0f0, 0x56b4e9,
                 0xff6a1f, 0xe69f00, 0xf0e442, 0x56b4e9, 0xafeaff, 0x5f87ff, 0xcc79a7],
    },
    // Its colours are middle tones of the 256-colour palette, which stand out from both black and white. Its
    // background, panel and text are never shown.
    Theme {
        name: "terminal", about: "your terminal's own background, light or dark", light: false, color_blind: false,
        keeps_background: true,
        colors: [0x000000, 0x000000, 0x767676, 0x808080, 0xffffff, 0x0087ff,
                 0xff0000, 0xd75f00, 0xaf8700, 0x008700, 0x0087af, 0x5f87ff, 0xaf5fd7],
    },
];
