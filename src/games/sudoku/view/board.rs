//! Draws the grid: its rules (the lines between cells), its cells, the cursor and the numbers of rows and columns.

use super::cells::{self, put};
use super::shape::{AxisSpacing, CellFormat, GridShape};
use super::style::{CellStyler, mode_color};
use crate::game::Scene;
use crate::games::sudoku::frame::SudokuFrame;
use crate::games::sudoku::grid::{CellId, Digit};
use crate::term::{Depth, Glyphs, Look, Role, Screen};
use ratatui::layout::{Position, Rect};

/// Where two block rules meet. The indices are those of [`block_rule_at`]: down, then across.
const JUNCTIONS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];

pub fn draw(
    frame: &SudokuFrame,
    shape: &GridShape,
    origin: Position,
    scene: &Scene,
    screen: &mut Screen,
) {
    let look = scene.look;
    let styler = CellStyler::new(frame, shape, look, scene.now);
    let cursor = shape.area(origin, frame.cursor);
    let has_cursor = styler.is_cursor(frame.cursor);

    let rule_color = if frame.won_at.is_some() {
        Role::Green
    } else {
        Role::Muted
    };
    draw_rules(shape, origin, rule_color, look, screen);
    if shape.form == CellFormat::Compact {
        fill_highlighted_gaps(&styler, shape, origin, screen);
    }
    if has_cursor && shape.is_framed() {
        draw_cursor_frame(&styler, shape, cursor, screen);
    }
    // Hints and drills name cells by row and column.
    if styler.hinting || frame.notation.drill.is_some() {
        draw_coordinates(shape, origin, look, screen);
    }

    for cell in CellId::all() {
        cells::draw(&styler, shape, cell, shape.area(origin, cell), screen);
    }
    if has_cursor && !shape.is_framed() {
        draw_cursor_sides(&styler, shape, cursor, screen);
    }
    screen.set_cursor(Position::new(
        cursor.x + cursor.width / 2,
        cursor.y + cursor.height / 2,
    ));
}

/// Numbers the columns on the top rule, and the rows to the left of the grid.
fn draw_coordinates(shape: &GridShape, origin: Position, look: &Look, screen: &mut Screen) {
    let style = look.fg(Role::Muted);
    for (index, digit) in Digit::all().enumerate() {
        let diagonal = shape.area(origin, CellId::at(index, index));
        let x = diagonal.x + diagonal.width / 2;
        let y = diagonal.y + diagonal.height / 2;
        put(screen, x, origin.y, digit.char(), style, look);
        put(screen, origin.x - 1, y, digit.char(), style, look);
    }
}

/// Which block rule lies at `offset`, if any: 0 for the first, 1 for an inner one and 2 for the last.
fn block_rule_at(spacing: &AxisSpacing, offset: u16) -> Option<usize> {
    if !offset.is_multiple_of(spacing.block()) {
        return None;
    }
    match offset / spacing.block() {
        0 => Some(0),
        1 | 2 => Some(1),
        _ => Some(2),
    }
}

fn draw_rules(shape: &GridShape, origin: Position, role: Role, look: &Look, screen: &mut Screen) {
    let size = shape.size();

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

    for y in 0..size.height {
        for x in 0..size.width {
            let between_rows = shape.is_framed() && shape.down.is_gap(y);
            let between_columns = shape.is_framed() && shape.across.is_gap(x);
            let horizontal = block_rule_at(&shape.down, y);
            let vertical = block_rule_at(&shape.across, x);
            let (char, style) = match (horizontal, vertical) {
                (Some(down), Some(across)) => (JUNCTIONS[down][across], thick),
                (Some(_), None) => ('─', thick),
                (None, Some(_)) => ('│', thick),
                (None, None) if between_rows && between_columns => (thin_cross, thin),
                (None, None) if between_rows => (thin_across, thin),
                (None, None) if between_columns => (thin_down, thin),
                (None, None) => continue,
            };
            put(screen, origin.x + x, origin.y + y, char, style, look);
        }
    }
}

/// A frame on the rules around the cell, which leaves the cell free to show its own colour.
fn draw_cursor_frame(styler: &CellStyler, shape: &GridShape, area: Rect, screen: &mut Screen) {
    let look = styler.look;
    let style = look.fg(mode_color(styler.frame.mode)).bold();
    let is_plain =
        look.glyphs == Glyphs::Ascii || (look.depth == Depth::Mono && !shape.has_row_rules());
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

/// Shows the cursor where there are no rules around a cell to draw a frame on.
fn draw_cursor_sides(styler: &CellStyler, shape: &GridShape, area: Rect, screen: &mut Screen) {
    let look = styler.look;
    let cell = styler.frame.cursor;
    let (sides, style) = match (shape.form, look.depth) {
        (CellFormat::Compact, Depth::Mono) if styler.frame.tile(cell).conflict => {
            (['[', '!'], look.base().bold())
        }
        (CellFormat::Compact, Depth::Mono) => (['[', ']'], look.base().bold()),
        (CellFormat::Compact, _) => ([' ', ' '], styler.background(cell)),
        // No mark stands in the last corner.
        (_, Depth::Mono) => {
            let style = styler.background(cell).bold();
            put(
                screen,
                area.right() - 1,
                area.bottom() - 1,
                '<',
                style,
                look,
            );
            return;
        }
        _ => return,
    };
    let middle = area.x + area.width / 2;
    put(screen, middle - 1, area.y, sides[0], style, look);
    put(screen, middle + 1, area.y, sides[1], style, look);
}

/// Colours the gaps between the cells of a highlighted house, which would otherwise show as stripes.
fn fill_highlighted_gaps(
    styler: &CellStyler,
    shape: &GridShape,
    origin: Position,
    screen: &mut Screen,
) {
    for cell in CellId::all() {
        let Some(style) = styler.house_highlight(cell) else {
            continue;
        };
        let right = CellId::at(cell.row(), cell.column() + 1);
        let below = CellId::at(cell.row() + 1, cell.column());
        let mut area = shape.area(origin, cell);
        for next in [right, below] {
            if next.block() == cell.block() && styler.house_highlight(next).is_some() {
                area = area.union(shape.area(origin, next));
            }
        }
        for y in area.top()..area.bottom() {
            screen.print(
                area.x,
                y,
                &" ".repeat(area.width.into()),
                style,
                styler.look,
            );
        }
    }
}
