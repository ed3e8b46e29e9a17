//! The maze's picture in the lobby: a small maze, half run.

use super::camera::Window;
use super::field::Field;
use crate::games::maze::generate::deal;
use crate::games::maze::grid::Pos;
use crate::games::maze::par::Costs;
use crate::games::maze::plan::Plan;
use crate::term::{Look, Role, Screen};
use ratatui::layout::{Position, Rect};

const SEED: u64 = 7;
/// The smallest picture, in rows and columns of tiles, that has room to hide a key.
const SMALLEST: (u16, u16) = (5, 11);
const LARGEST: (u16, u16) = (11, 23);

pub fn draw_emblem(area: Rect, look: &Look, screen: &mut Screen) {
    let rows = area.height.min(LARGEST.0);
    let cols = (area.width / 2).min(LARGEST.1);
    if rows < SMALLEST.0 || cols < SMALLEST.1 {
        return;
    }
    let plan = Plan {
        rows: rows as u8 - 1,
        cols: cols as u8 - 1,
        seconds: 0,
        median_par: None,
    };
    let mut board = deal(&plan, SEED);
    let mut way = Costs::of(&board).best_line(&board);
    way.retain(|made| !made.to.has_key);
    way.truncate(way.len() * 2 / 3);
    for &made in way.iter() {
        board.tread(made);
    }

    let window = Window {
        corner: Pos::default(),
        cols: board.tiles.width(),
        rows: board.tiles.height(),
    };
    let spare_x = area.width - 2 * window.cols as u16;
    let spare_y = area.height - window.rows as u16;
    let origin = Position::new(area.x + spare_x.div_ceil(2), area.y + spare_y / 2);
    let mut field = Field {
        screen,
        look,
        tiles: &board.tiles,
        window,
        origin,
        zoom: 1,
    };
    field.walls();
    field.trail('·', Role::Muted);
    field.badge(board.key, 'K', Role::Yellow);
    field.badge(board.exit, 'E', Role::Green);
    field.badge(
        way.last().map_or(board.start, |made| made.to.pos),
        '@',
        Role::Text,
    );
}
