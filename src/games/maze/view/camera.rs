//! Which part of a maze a viewer sees.

use crate::games::maze::grid::Pos;

/// The most tiles that are kept between the hero and an edge with more maze behind it.
const MARGIN: i16 = 8;

/// Kept for each viewer, so that the maze stands still until the hero nears an edge.
#[derive(Default)]
pub struct Camera {
    corner: Pos,
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub corner: Pos,
    pub cols: i16,
    pub rows: i16,
}

impl Window {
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
    /// Sizes are columns and rows of tiles, and `shown` is no larger than `maze`.
    pub fn follow(&mut self, hero: Pos, shown: (i16, i16), maze: (i16, i16)) -> Window {
        let follow = |start: i16, hero: i16, shown: i16, whole: i16| {
            let margin = MARGIN.min(shown / 3);
            start
                .min(hero - margin)
                .max(hero + margin + 1 - shown)
                .min(whole - shown)
                .max(0)
        };
        self.corner.x = follow(self.corner.x, hero.x, shown.0, maze.0);
        self.corner.y = follow(self.corner.y, hero.y, shown.1, maze.1);
        Window {
            corner: self.corner,
            cols: shown.0,
            rows: shown.1,
        }
    }
}
