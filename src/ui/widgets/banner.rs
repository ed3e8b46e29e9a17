//! Large letters, five pixels high.

use crate::term::{Cell, Glyphs, Ink, Look, Role, Screen};
use ratatui::layout::{Position, Size};

const HEIGHT: u16 = 5;

#[rustfmt::skip]
const FONT: [(char, [&str; 5]); 41] = [
    ('A', [" ## ", "#  #", "####", "#  #", "#  #"]), ('B', ["### ", "#  #", "### ", "#  #", "### "]),
    ('C', [" ###", "#   ", "#   ", "#   ", " ###"]), ('D', ["### ", "#  #", "#  #", "#  #", "### "]),
    ('E', ["####", "#   ", "### ", "#   ", "####"]), ('F', ["####", "#   ", "### ", "#   ", "#   "]),
    ('G', [" ###", "#   ", "# ##", "#  #", " ###"]), ('H', ["#  #", "#  #", "####", "#  #", "#  #"]),
    ('I', ["###", " # ", " # ", " # ", "###"]), ('J', ["   #", "   #", "   #", "#  #", " ## "]),
    ('K', ["#  #", "# # ", "##  ", "# # ", "#  #"]), ('L', ["#  ", "#  ", "#  ", "#  ", "###"]),
    ('M', ["#   #", "## ##", "# # #", "#   #", "#   #"]), ('N', ["#  #", "## #", "# ##", "#  #", "#  #"]),
    ('O', [" ## ", "#  #", "#  #", "#  #", " ## "]), ('P', ["### ", "#  #", "### ", "#   ", "#   "]),
    ('Q', [" ## ", "#  #", "#  #", "# # ", " # #"]), ('R', ["### ", "#  #", "### ", "# # ", "#  #"]),
    ('S', [" ###", "#   ", " ## ", "   #", "### "]), ('T', ["###", " # ", " # ", " # ", " # "]),
    ('U', ["#  #", "#  #", "#  #", "#  #", " ## "]), ('V', ["#   #", "#   #", "#   #", " # # ", "  #  "]),
    ('W', ["#   #", "#   #", "# # #", "## ##", "#   #"]), ('X', ["#  #", "#  #", " ## ", "#  #", "#  #"]),
    ('Y', ["# #", "# #", " # ", " # ", " # "]), ('Z', ["####", "   #", " ## ", "#   ", "####"]),
    ('0', ["###", "# #", "# #", "# #", "###"]), ('1', [" # ", "## ", " # ", " # ", "###"]),
    ('2', ["###", "  #", "###", "#  ", "###"]), ('3', ["###", "  #", " ##", "  #", "###"]),
    ('4', ["# #", "# #", "###", "  #", "  #"]), ('5', ["###", "#  ", "###", "  #", "###"]),
    ('6', ["###", "#  ", "###", "# #", "###"]), ('7', ["###", "  #", "  #", " # ", " # "]),
    ('8', ["###", "# #", "###", "# #", "###"]), ('9', ["###", "# #", "###", "  #", "###"]),
    (' ', ["  "; 5]), ('-', ["  ", "  ", "##", "  ", "  "]), ('.', [" ", " ", " ", " ", "#"]),
    ('!', ["#", "#", "#", " ", "#"]), ('\'', ["#", "#", " ", " ", " "]),
];

fn letter(char: char) -> Option<&'static [&'static str; 5]> {
    let (_, rows) = FONT
        .iter()
        .find(|(known, _)| *known == char.to_ascii_uppercase())?;
    Some(rows)
}

pub struct Banner {
    /// Rows of `#` and spaces.
    pixels: [String; 5],
    /// A large pixel is two cells side by side. A small one is the top or bottom half of a cell.
    large: bool,
}

impl Banner {
    /// The largest lettering of `text` that fits in `room`, if the font has its letters.
    pub fn fit(text: &str, room: Size, look: &Look) -> Option<Self> {
        if text.is_empty() {
            return None;
        }
        let letters: Vec<_> = text.chars().map(letter).collect::<Option<_>>()?;
        let pixels = std::array::from_fn(|y| {
            let pieces: Vec<_> = letters.iter().map(|rows| rows[y]).collect();
            pieces.join(" ")
        });

        let mut banner = Self {
            pixels,
            large: true,
        };
        if banner.fits_in(room) {
            return Some(banner);
        }
        // The small size is drawn with half blocks, which ASCII lacks.
        banner.large = false;
        if look.glyphs == Glyphs::Unicode && banner.fits_in(room) {
            return Some(banner);
        }
        None
    }

    fn fits_in(&self, room: Size) -> bool {
        let size = self.size();
        size.width <= room.width && size.height <= room.height
    }

    pub fn size(&self) -> Size {
        let width = self.pixels[0].len() as u16;
        if self.large {
            Size::new(2 * width, HEIGHT)
        } else {
            Size::new(width, HEIGHT.div_ceil(2))
        }
    }

    /// The colour runs from one role's to another's, left to right.
    pub fn draw(&self, at: Position, colors: (Role, Role), look: &Look, screen: &mut Screen) {
        let (left_role, right_role) = colors;
        let size = self.size();
        let background = Ink::from(look.color(Role::Background));
        for x in 0..size.width {
            let color = if look.has_shades() {
                let percent = (u32::from(x) * 100 / u32::from(size.width)) as u8;
                look.shade(left_role)
                    .mix(look.shade(right_role), percent)
                    .at(look.depth)
            } else {
                look.color(left_role)
            };
            let fg = Ink::from(color);
            for y in 0..size.height {
                let block = self.block_at(x, y);
                // Some fonts leave seams between full blocks, which a background of the same colour hides.
                let bg = if block == '█' { fg } else { background };
                screen.put(
                    at.x + x,
                    at.y + y,
                    Cell::new(look.glyphs.fit(block), fg, bg),
                );
            }
        }
    }

    /// The character for one cell of the banner.
    fn block_at(&self, x: u16, y: u16) -> char {
        if self.large {
            return if self.is_lit(x / 2, y) { '█' } else { ' ' };
        }
        match (self.is_lit(x, 2 * y), self.is_lit(x, 2 * y + 1)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        }
    }

    fn is_lit(&self, x: u16, y: u16) -> bool {
        let row = self.pixels.get(usize::from(y));
        row.is_some_and(|row| row.as_bytes()[usize::from(x)] == b'#')
    }
}
