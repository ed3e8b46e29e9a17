//! Which part of a maze a viewer sees.

use crate::games::maze::grid::Pos;
use ratatui::layout::Size;

/// The most tiles that are kept between the hero and an edge with more maze behind it.
const MARGIN: i16 = 8;

/// Kept for each viewer, so that the maze stands still until the hero nears an edge.
#[derive(Default)]
pub struct Camera {
    corner: Pos,
}

/// The rectangle of tiles that is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The top left tile.
    pub corner: Pos,
    pub cols: i16,
    pub rows: i16,
}

impl Viewport {
    /// The tile in view that is nearest to `pos`.
    pub fn nearest(self, pos: Pos) -> Pos {
        let Pos { x, y } = self.corner;
        Pos::new(
            pos.x.min(x + self.cols - 1).max(x),
            pos.y.min(y + self.rows - 1).max(y),
        )
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.nearest(pos) == pos
    }

    pub fn positions(self) -> impl Iterator<Item = Pos> {
        let Pos { x, y } = self.corner;
        (y..y + self.rows).flat_map(move |y| (x..x + self.cols).map(move |x| Pos::new(x, y)))
    }
}

impl Camera {
    /// Scrolls as little as keeps `hero` away from the edges. Sizes are in tiles, and `shown` is no larger than `maze`.
    pub fn follow(&mut self, hero: Pos, shown: Size, maze: Size) -> Viewport {
        let cols = shown.width as i16;
        let rows = shown.height as i16;
        self.corner.x = scroll(self.corner.x, hero.x, cols, maze.width as i16);
        self.corner.y = scroll(self.corner.y, hero.y, rows, maze.height as i16);
        Viewport {
            corner: self.corner,
            cols,
            rows,
        }
    }
}

/// The new first tile in view along one axis, on which `shown` of `total` tiles fit.
fn scroll(start: i16, hero: i16, shown: i16, total: i16) -> i16 {
    let margin = MARGIN.min(shown / 3);
    let max_start = hero - margin;
    let min_start = hero + margin + 1 - shown;
    let start = start.min(max_start).max(min_start);
    start.min(total - shown).max(0)
}
