//! The small map of a maze that scrolls: the part in view, the trail, and where things are.

use super::camera::Window;
use crate::games::maze::board::Tile;
use crate::games::maze::grid::{Grid, Pos};
use crate::games::trainer::pen::Pen;
use crate::term::{Glyphs, Role};
use ratatui::layout::Rect;
use ratatui::widgets::{Block, BorderType, Widget};

/// The bit of each dot of a Braille character, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BLANK_BRAILLE: u32 = 0x2800;
/// With its frame.
pub const MIN_LINES: u16 = 5;

/// Later `places` cover earlier ones.
pub fn draw(tiles: &Grid<Tile>, window: Window, places: &[(Pos, char, Role)], pen: &mut Pen) {
    let look = pen.look;
    let room = pen.area;
    if room.height < MIN_LINES || room.width < MIN_LINES {
        return;
    }
    // A cell is twice as tall as it is wide, and a tile is square.
    let width = tiles.width() as u16;
    let height = tiles.height() as u16;
    let cols = (room.width - 2)
        .min(((room.height - 2) * 2 * width).div_ceil(height))
        .max(3);
    let rows = (cols * height)
        .div_ceil(2 * width)
        .clamp(2, room.height - 2);
    let frame = Rect::new(
        room.x + (room.width - cols - 2) / 2,
        room.y,
        cols + 2,
        rows + 2,
    );
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(look.fg(Role::Border));
    pen.screen
        .widgets(frame, look, |area, buffer| border.render(area, buffer));

    let dot = |pos: Pos| {
        let scale =
            |at: i16, dots: u16, tiles: u16| at as usize * usize::from(dots) / usize::from(tiles);
        (
            scale(pos.x, cols * 2, width),
            scale(pos.y, rows * 4, height),
        )
    };
    let cell = |pos: Pos| Pos::new((dot(pos).0 / 2) as i16, (dot(pos).1 / 4) as i16);
    let mut trail = Grid::new(cols as u8, rows as u8, 0);
    for pos in tiles.positions().filter(|&pos| tiles[pos] == Tile::Trail) {
        trail[cell(pos)] |= DOTS[dot(pos).1 % 4][dot(pos).0 % 2];
    }
    let first = cell(window.corner);
    let last = cell(window.nearest(Pos::new(i16::MAX, i16::MAX)));
    let mut put = |at: Pos, glyph: char, style| {
        let x = frame.x + 1 + at.x as u16;
        let y = frame.y + 1 + at.y as u16;
        pen.screen
            .overprint(x, y, glyph.encode_utf8(&mut [0; 4]), style, look);
    };
    for at in trail.positions() {
        let in_view = (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y);
        let (glyph, role) = match trail[at] {
            0 if in_view && !look.has_shades() => ('·', Role::Border),
            0 => (' ', Role::Border),
            _ if look.glyphs == Glyphs::Ascii => (':', Role::Accent),
            dots => (
                char::from_u32(BLANK_BRAILLE + u32::from(dots)).unwrap_or(' '),
                Role::Accent,
            ),
        };
        put(
            at,
            glyph,
            look.fg(role).bg(look.color(if in_view {
                Role::Panel
            } else {
                Role::Background
            })),
        );
    }
    // The capitals and `@` stand only on the maze itself.
    for &(pos, letter, role) in places.iter().filter(|place| tiles.is_floor(place.0)) {
        put(
            cell(pos),
            if letter == '@' {
                '●'
            } else {
                letter.to_ascii_lowercase()
            },
            look.fg(role).bold(),
        );
    }
}
