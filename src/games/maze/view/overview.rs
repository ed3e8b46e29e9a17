//! The small map of a maze that scrolls: the part in view, the trail, and where things are.

use super::Marker;
use super::camera::Viewport;
use crate::games::maze::board::MazeTile;
use crate::games::maze::grid::{Pos, TileGrid};
use crate::games::trainer::pen::TextPen;
use crate::term::{Glyphs, Role};
use ratatui::layout::{Rect, Size};
use ratatui::widgets::{Block, BorderType, Widget};

/// The bit of each dot of a Braille character, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BLANK_BRAILLE: u32 = 0x2800;
/// The height of the smallest map, with its border.
pub const MIN_LINES: u16 = 5;

/// Maps the maze's tiles to the map's Braille dots. A cell has two columns and four rows of dots.
struct MapScale {
    tiles: Size,
    cells: Size,
}

impl MapScale {
    /// The largest map of the maze's shape that fits in `room` with a border.
    fn fit(tiles: Size, room: Rect) -> Self {
        let max_cols = room.width - 2;
        let max_rows = room.height - 2;
        // A cell is twice as tall as it is wide, and a tile is square.
        let cols_at_full_height = (max_rows * 2 * tiles.width).div_ceil(tiles.height);
        let cols = max_cols.min(cols_at_full_height).max(3);
        let rows = (cols * tiles.height)
            .div_ceil(2 * tiles.width)
            .clamp(2, max_rows);
        Self {
            tiles,
            cells: Size::new(cols, rows),
        }
    }

    /// The column and row of a tile's dot.
    fn dot(&self, tile: Pos) -> (usize, usize) {
        let x = tile.x as usize * usize::from(self.cells.width * 2) / usize::from(self.tiles.width);
        let y =
            tile.y as usize * usize::from(self.cells.height * 4) / usize::from(self.tiles.height);
        (x, y)
    }

    /// The cell of the map that holds a tile's dot.
    fn cell(&self, tile: Pos) -> Pos {
        let (x, y) = self.dot(tile);
        Pos::new((x / 2) as i16, (y / 4) as i16)
    }

    /// For each cell of the map, the bits of the dots that the hero has walked.
    fn trail_dots(&self, tiles: &TileGrid<MazeTile>) -> TileGrid<u8> {
        let mut trail = TileGrid::new(self.cells.width as u8, self.cells.height as u8, 0);
        for pos in tiles.positions() {
            if tiles[pos] == MazeTile::Trail {
                let (x, y) = self.dot(pos);
                trail[self.cell(pos)] |= DOTS[y % 4][x % 2];
            }
        }
        trail
    }
}

/// Later `markers` cover earlier ones.
pub fn draw(tiles: &TileGrid<MazeTile>, viewport: Viewport, markers: &[Marker], pen: &mut TextPen) {
    let look = pen.look;
    let room = pen.area;
    if room.height < MIN_LINES || room.width < MIN_LINES {
        return;
    }

    let scale = MapScale::fit(Size::new(tiles.width() as u16, tiles.height() as u16), room);
    let width = scale.cells.width + 2;
    let height = scale.cells.height + 2;
    let frame = Rect::new(room.x + (room.width - width) / 2, room.y, width, height);
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(look.fg(Role::Border));
    pen.screen
        .widgets(frame, look, |area, buffer| border.render(area, buffer));

    let mut put = |cell: Pos, glyph: char, style| {
        let x = frame.x + 1 + cell.x as u16;
        let y = frame.y + 1 + cell.y as u16;
        pen.screen
            .overprint(x, y, glyph.encode_utf8(&mut [0; 4]), style, look);
    };

    let trail = scale.trail_dots(tiles);
    let top_left = scale.cell(viewport.corner);
    let bottom_right = scale.cell(viewport.nearest(Pos::new(i16::MAX, i16::MAX)));
    for cell in trail.positions() {
        let in_view = (top_left.x..=bottom_right.x).contains(&cell.x)
            && (top_left.y..=bottom_right.y).contains(&cell.y);
        let (glyph, role) = match trail[cell] {
            0 if in_view && !look.has_shades() => ('·', Role::Border),
            0 => (' ', Role::Border),
            _ if look.glyphs == Glyphs::Ascii => (':', Role::Accent),
            dots => (braille(dots), Role::Accent),
        };
        let background = if in_view {
            Role::Panel
        } else {
            Role::Background
        };
        put(cell, glyph, look.fg(role).bg(look.color(background)));
    }

    for marker in markers {
        if !tiles.is_floor(marker.pos) {
            continue;
        }
        // The capitals and `@` stand only on the maze itself.
        let glyph = match marker.letter {
            '@' => '●',
            letter => letter.to_ascii_lowercase(),
        };
        put(scale.cell(marker.pos), glyph, look.fg(marker.color).bold());
    }
}

fn braille(dots: u8) -> char {
    char::from_u32(BLANK_BRAILLE + u32::from(dots)).unwrap_or(' ')
}
