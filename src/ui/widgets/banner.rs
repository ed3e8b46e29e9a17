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

pub struct Banner {
    /// Rows of `#` and spaces.
    pixels: [String; 5],
    /// A pixel is two cells, not half of one.
    large: bool,
}

impl Banner {
    /// The largest lettering of `text` that fits in `room`, if the font has its letters.
    pub fn fit(text: &str, room: Size, look: &Look) -> Option<Self> {
        let letter = |char: char| {
            FONT.iter()
                .find(|(known, _)| *known == char.to_ascii_uppercase())
                .map(|(_, rows)| rows)
        };
        let letters = text
            .chars()
            .map(letter)
            .collect::<Option<Vec<_>>>()
            .filter(|letters| !letters.is_empty())?;
        let pixels: [String; 5] = std::array::from_fn(|y| {
            letters
                .iter()
                .map(|rows| rows[y])
                .collect::<Vec<_>>()
                .join(" ")
        });
        let sizes = [true, false]
            .into_iter()
            .filter(|&large| large || look.glyphs == Glyphs::Unicode);
        sizes
            .map(|large| Self {
                pixels: pixels.clone(),
                large,
            })
            .find(|banner| banner.size().width <= room.width && banner.size().height <= room.height)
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
        let size = self.size();
        let behind = Ink::from(look.color(Role::Background));
        let lit = |x: u16, y: u16| {
            self.pixels
                .get(usize::from(y))
                .is_some_and(|row| row.as_bytes()[usize::from(x)] == b'#')
        };
        for x in 0..size.width {
            let shade = look.shade(colors.0).mix(
                look.shade(colors.1),
                (u32::from(x) * 100 / u32::from(size.width)) as u8,
            );
            let ink = Ink::from(if look.has_shades() {
                shade.at(look.depth)
            } else {
                look.color(colors.0)
            });
            for y in 0..size.height {
                let (top, bottom) = if self.large {
                    (lit(x / 2, y), lit(x / 2, y))
                } else {
                    (lit(x, 2 * y), lit(x, 2 * y + 1))
                };
                let glyph = look
                    .glyphs
                    .fit([' ', '▄', '▀', '█'][usize::from(top) * 2 + usize::from(bottom)]);
                // Some fonts leave seams between full blocks, which the background then fills.
                screen.put(
                    at.x + x,
                    at.y + y,
                    Cell::new(glyph, ink, if top && bottom { ink } else { behind }),
                );
            }
        }
    }
}
