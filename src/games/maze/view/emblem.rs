//! The maze's picture in the lobby: a small maze, half run.

use super::Marker;
use super::camera::Viewport;
use super::canvas::MazeCanvas;
use crate::games::maze::generate::deal;
use crate::games::maze::grid::Pos;
use crate::games::maze::par::KeystrokeCosts;
use crate::games::maze::plan::MazePlan;
use crate::term::{Look, Role, Screen};
use ratatui::layout::{Position, Rect, Size};

const SEED: u64 = 7;
/// The smallest picture, in tiles, that has room to hide a key.
const MIN_SIZE: Size = Size::new(11, 5);
const MAX_SIZE: Size = Size::new(23, 11);

pub fn draw_emblem(area: Rect, look: &Look, screen: &mut Screen) {
    let rows = area.height.min(MAX_SIZE.height);
    let cols = (area.width / 2).min(MAX_SIZE.width);
    if rows < MIN_SIZE.height || cols < MIN_SIZE.width {
        return;
    }
    let plan = MazePlan {
        rows: rows as u8 - 1,
        cols: cols as u8 - 1,
        seconds: 0,
        median_par: None,
    };
    let mut board = deal(&plan, SEED);

    // The hero has made two thirds of its moves towards the key.
    let mut moves = KeystrokeCosts::of(&board).best_line(&board);
    moves.retain(|hero_move| !hero_move.to.has_key);
    moves.truncate(moves.len() * 2 / 3);
    for &hero_move in &moves {
        board.mark_trail(hero_move);
    }
    let hero = moves.last().map_or(board.start, |last| last.to.pos);

    let viewport = Viewport {
        corner: Pos::default(),
        cols: board.tiles.width(),
        rows: board.tiles.height(),
    };
    let spare_x = area.width - 2 * viewport.cols as u16;
    let spare_y = area.height - viewport.rows as u16;
    let origin = Position::new(area.x + spare_x.div_ceil(2), area.y + spare_y / 2);
    let mut canvas = MazeCanvas {
        screen,
        look,
        tiles: &board.tiles,
        viewport,
        origin,
        zoom: 1,
    };
    canvas.walls();
    canvas.trail('·', Role::Muted);
    canvas.badge(Marker::new(board.key, 'K', Role::Yellow));
    canvas.badge(Marker::new(board.exit, 'E', Role::Green));
    canvas.badge(Marker::new(hero, '@', Role::Text));
}
