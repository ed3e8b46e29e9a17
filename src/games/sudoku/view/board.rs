//! Draws the grid: its rules, its cells, the cursor and the numbers of rows and columns.

use super::cells::{self, put};
use super::paint::{Paint, mode_color};
use super::shape::{Form, Pitch, Shape};
use crate::game::Scene;
use crate::games::sudoku::frame::SudokuFrame;
use crate::games::sudoku::grid::{Cell, Digit};
use crate::term::{Depth, Glyphs, Look, Role, Screen};
use ratatui::layout::{Position, Rect};

/// By whether a junction is first, inside or last: down, then across.
const JUNCTIONS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];

pub fn draw(
    frame: &SudokuFrame,
    shape: &Shape,
    origin: Position,
    scene: &Scene,
    screen: &mut Screen,
) {
    let look = scene.look;
    let paint = Paint::new(frame, shape, look, scene.now);
    draw_rules(
        shape,
        origin,
        if frame.won_at.is_some() {
            Role::Green
        } else {
            Role::Muted
        },
        look,
        screen,
    );
    let cursor = shape.area(origin, frame.cursor);
    let has_cursor = paint.is_cursor(frame.cursor);
    match shape.form {
        Form::Compact => wash_gaps(&paint, shape, origin, screen),
        _ if has_cursor && shape.is_framed() => draw_cursor_frame(&paint, shape, cursor, screen),
        _ => {}
    }
    // Hints and drills name cells by row and column.
    if paint.hinting || frame.notation.drill.is_some() {
        for (index, digit) in Digit::all().enumerate() {
            let area = shape.area(origin, Cell::at(index, index));
            let style = look.fg(Role::Muted);
            put(
                screen,
                area.x + area.width / 2,
                origin.y,
                digit.char(),
                style,
                look,
            );
            put(
                screen,
                origin.x - 1,
                area.y + area.height / 2,
                digit.char(),
                style,
                look,
            );
        }
    }
    for cell in Cell::all() {
        cells::draw(&paint, shape, cell, shape.area(origin, cell), screen);
    }
    if has_cursor && !shape.is_framed() {
        draw_cursor_sides(&paint, shape, cursor, screen);
    }
    screen.park(Position::new(
        cursor.x + cursor.width / 2,
        cursor.y + cursor.height / 2,
    ));
}

fn draw_rules(shape: &Shape, origin: Position, role: Role, look: &Look, screen: &mut Screen) {
    let size = shape.size();
    let rule = |pitch: &Pitch, offset: u16| {
        offset
            .is_multiple_of(pitch.block())
            .then(|| [0, 1, 1, 2][usize::from(offset / pitch.block())])
    };
    let thick = look.fg(role);
    let thin = look.fg(if look.has_shades() {
        Role::Panel
    } else {
        Role::Border
    });
    // Without colour, thin rules need glyphs of their own.
    let [thin_across, thin_down, thin_cross] = if look.depth == Depth::Mono {
        ['·', ':', '·']
    } else {
        ['─', '│', '┼']
    };
    for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
        let (char, style) = match (rule(&shape.down, y), rule(&shape.across, x)) {
            (Some(down), Some(across)) => (JUNCTIONS[down][across], thick),
            (Some(_), None) => ('─', thick),
            (None, Some(_)) => ('│', thick),
            (None, None) => match (
                shape.is_framed(),
                shape.down.is_gap(y),
                shape.across.is_gap(x),
            ) {
                (true, true, true) => (thin_cross, thin),
                (true, true, false) => (thin_across, thin),
                (true, false, true) => (thin_down, thin),
                _ => continue,
            },
        };
        put(screen, origin.x + x, origin.y + y, char, style, look);
    }
}

/// A frame on the rules around the cell, which leaves the cell free to show its own colour.
fn draw_cursor_frame(paint: &Paint, shape: &Shape, area: Rect, screen: &mut Screen) {
    let look = paint.look;
    let style = look.fg(mode_color(paint.frame.mode)).bold();
    let is_plain =
        look.glyphs == Glyphs::Ascii || look.depth == Depth::Mono && !shape.has_row_rules();
    let [left, right] = if is_plain { ['>', '<'] } else { ['┃', '┃'] };
    for y in area.top()..area.bottom() {
        put(screen, area.x - 1, y, left, style, look);
        put(screen, area.right(), y, right, style, look);
    }
    if shape.has_row_rules() {
        let edge = "━".repeat(area.width.into());
        screen.print(area.x - 1, area.y - 1, &format!("┏{edge}┓"), style, look);
        screen.print(area.x - 1, area.bottom(), &format!("┗{edge}┛"), style, look);
    }
}

/// Where no rule surrounds a cell.
fn draw_cursor_sides(paint: &Paint, shape: &Shape, area: Rect, screen: &mut Screen) {
    let look = paint.look;
    let cell = paint.frame.cursor;
    let (sides, style) = match (shape.form, look.depth) {
        (Form::Compact, Depth::Mono) if paint.frame.tile(cell).conflict => {
            (['[', '!'], look.base().bold())
        }
        (Form::Compact, Depth::Mono) => (['[', ']'], look.base().bold()),
        (Form::Compact, _) => ([' ', ' '], paint.ground(cell)),
        // No mark stands in the last corner.
        (_, Depth::Mono) => {
            return put(
                screen,
                area.right() - 1,
                area.bottom() - 1,
                '<',
                paint.ground(cell).bold(),
                look,
            );
        }
        _ => return,
    };
    let middle = area.x + area.width / 2;
    put(screen, middle - 1, area.y, sides[0], style, look);
    put(screen, middle + 1, area.y, sides[1], style, look);
}

/// Joins the cells of a lit house, which would otherwise show as stripes.
fn wash_gaps(paint: &Paint, shape: &Shape, origin: Position, screen: &mut Screen) {
    for (cell, style) in Cell::all().filter_map(|cell| Some((cell, paint.wash(cell)?))) {
        let joins = |next: &Cell| next.block() == cell.block() && paint.wash(*next).is_some();
        let next = [
            Cell::at(cell.row(), cell.column() + 1),
            Cell::at(cell.row() + 1, cell.column()),
        ];
        let area = next
            .into_iter()
            .filter(joins)
            .fold(shape.area(origin, cell), |area, next| {
                area.union(shape.area(origin, next))
            });
        for y in area.top()..area.bottom() {
            screen.print(area.x, y, &" ".repeat(area.width.into()), style, paint.look);
        }
    }
}
