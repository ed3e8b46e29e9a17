//! Draws the grid: its rules, digits and marks.

use super::paint::Paint;
use super::shape::{Pitch, Shape};
use crate::game::Scene;
use crate::games::sudoku::grid::{Cell, Digit};
use crate::games::sudoku::sight::{Light, Sight, Spot};
use crate::term::{Depth, Glyphs, Look, Role, Screen};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

/// Digits for cells three lines high.
#[rustfmt::skip]
const GIVENS: [[&str; 9]; 3] = [
    ["╺┓ ", "╺━┓", "╺━┓", "╻ ╻", "┏━╸", "┏━╸", "╺━┓", "┏━┓", "┏━┓"],
    [" ┃ ", "┏━┛", " ━┫", "┗━┫", "┗━┓", "┣━┓", "  ┃", "┣━┫", "┗━┫"],
    ["╺┻╸", "┗━╸", "╺━┛", "  ╹", "╺━┛", "┗━┛", "  ╹", "┗━┛", "╺━┛"],
];
#[rustfmt::skip]
const ENTRIES: [[&str; 9]; 3] = [
    ["╶╮ ", "╶─╮", "╶─╮", "╷ ╷", "╭─╴", "╭─╴", "╶─╮", "╭─╮", "╭─╮"],
    [" │ ", "╭─╯", " ─┤", "╰─┤", "╰─╮", "├─╮", "  │", "├─┤", "╰─┤"],
    ["╶┴╴", "╰─╴", "╶─╯", "  ╵", "╶─╯", "╰─╯", "  ╵", "╰─╯", "╶─╯"],
];
/// By whether a junction is first, inside or last: down, then across.
const JUNCTIONS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];

fn put(screen: &mut Screen, x: u16, y: u16, char: char, style: Style, look: &Look) {
    screen.print(x, y, char.encode_utf8(&mut [0; 4]), style, look);
}

pub fn draw(sight: &Sight, shape: &Shape, origin: Position, scene: &Scene, screen: &mut Screen) {
    let look = scene.look;
    let glowing = scene.now < sight.glow_until;
    let hinting = sight.spots().any(|spot| spot.light != Light::Off);
    let paint =
        Paint { sight, look, glowing, hinting, chequered: shape.is_packed(), small: !shape.shows_marks() };
    draw_rules(shape, origin, if sight.won_at.is_some() { Role::Green } else { Role::Muted }, look, screen);
    if paint.small {
        wash_gaps(&paint, shape, origin, screen);
    }
    for cell in Cell::all() {
        if shape.shows_marks() {
            draw_roomy(&paint, shape, cell, shape.area(origin, cell), screen);
        } else {
            draw_small(&paint, cell, shape.area(origin, cell), screen);
        }
    }
    if paint.small && paint.is_cursor(sight.cursor) {
        let area = shape.area(origin, sight.cursor);
        let middle = area.x + area.width / 2;
        let (sides, style) = match look.depth {
            Depth::Mono if sight.spot(sight.cursor).conflict => (['[', '!'], look.base().bold()),
            Depth::Mono => (['[', ']'], look.base().bold()),
            _ => ([' ', ' '], paint.ground(sight.cursor)),
        };
        put(screen, middle - 1, area.y, sides[0], style, look);
        put(screen, middle + 1, area.y, sides[1], style, look);
    }
    // Hints name cells by row and column.
    if hinting {
        for (index, digit) in Digit::all().enumerate() {
            let (area, style) = (shape.area(origin, Cell::at(index, index)), look.fg(Role::Muted));
            put(screen, area.x + area.width / 2, origin.y - 1, digit.char(), style, look);
            put(screen, origin.x - 1, area.y + (area.height - 1) / 2, digit.char(), style, look);
        }
    }
}

fn draw_rules(shape: &Shape, origin: Position, role: Role, look: &Look, screen: &mut Screen) {
    let size = shape.size();
    let rule = |pitch: &Pitch, offset: u16| {
        offset.is_multiple_of(pitch.block()).then(|| [0, 1, 1, 2][usize::from(offset / pitch.block())])
    };
    let (thick, thin) = (look.fg(role), look.fg(if look.has_shades() { Role::Panel } else { Role::Border }));
    // Without colour, thin rules need glyphs of their own.
    let [thin_across, thin_down, thin_cross] =
        if look.depth == Depth::Mono { ['·', ':', '·'] } else { ['─', '│', '┼'] };
    for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
        let (char, style) = match (rule(&shape.down, y), rule(&shape.across, x)) {
            (Some(down), Some(across)) => (JUNCTIONS[down][across], thick),
            (Some(_), None) => ('─', thick),
            (None, Some(_)) => ('│', thick),
            (None, None) => match (shape.ruled, shape.down.is_gap(y), shape.across.is_gap(x)) {
                (true, true, true) => (thin_cross, thin),
                (true, true, false) => (thin_across, thin),
                (true, false, true) => (thin_down, thin),
                _ => continue,
            },
        };
        put(screen, origin.x + x, origin.y + y, char, style, look);
    }
}

/// Joins the cells of a lit house, which would otherwise show as stripes.
fn wash_gaps(paint: &Paint, shape: &Shape, origin: Position, screen: &mut Screen) {
    for (cell, style) in Cell::all().filter_map(|cell| Some((cell, paint.wash(cell)?))) {
        let joins = |next: &Cell| next.block() == cell.block() && paint.wash(*next).is_some();
        let next = [Cell::at(cell.row(), cell.column() + 1), Cell::at(cell.row() + 1, cell.column())];
        let area = next
            .into_iter()
            .filter(joins)
            .fold(shape.area(origin, cell), |area, next| area.union(shape.area(origin, next)));
        for y in area.top()..area.bottom() {
            screen.print(area.x, y, &" ".repeat(area.width.into()), style, paint.look);
        }
    }
}

fn draw_small(paint: &Paint, cell: Cell, area: Rect, screen: &mut Screen) {
    let (spot, look) = (paint.sight.spot(cell), paint.look);
    let marks = spot.marks.digits();
    let (char, style) = match spot.digit() {
        Some(digit) => (digit.char(), paint.digit(cell)),
        None if spot.light == Light::Target => ('×', paint.stressed(cell, Role::Red)),
        None if spot.light == Light::Pattern => ('○', paint.stressed(cell, Role::Green)),
        None if marks.has(paint.sight.digit) && !paint.hinting => {
            ('•', paint.stressed(cell, Role::Highlight))
        }
        None if !marks.is_empty() => (':', paint.blank(cell)),
        None => ('·', paint.blank(cell)),
    };
    screen.print(area.x, area.y, &" ".repeat(area.width.into()), paint.ground(cell), look);
    put(screen, area.x + area.width / 2, area.y, char, style, look);
    if spot.conflict && look.depth == Depth::Mono {
        put(screen, area.x + area.width / 2 + 1, area.y, '!', look.base().bold(), look);
    }
}

fn draw_roomy(paint: &Paint, shape: &Shape, cell: Cell, area: Rect, screen: &mut Screen) {
    let (spot, look) = (paint.sight.spot(cell), paint.look);
    // Where shades cannot part one row of cells from the next, an underline does.
    let underline =
        (shape.is_packed() && !look.has_shades() && cell.row() % 3 < 2).then_some(area.height - 1);
    let mut print = |x: u16, y: u16, text: &str, style: Style| {
        screen.print(
            area.x + x,
            area.y + y,
            text,
            if underline == Some(y) { style.underlined() } else { style },
            look,
        );
    };
    for y in 0..area.height {
        print(0, y, &" ".repeat(area.width.into()), paint.blank(cell));
    }
    let (middle, line) = (area.width / 2, (area.height - 1) / 2);
    match spot.digit() {
        Some(digit) if area.height == 3 && look.glyphs == Glyphs::Unicode && look.depth != Depth::Mono => {
            for (y, numerals) in (0..).zip(if spot.given { GIVENS } else { ENTRIES }) {
                print(middle - 1, y, numerals[digit.index()], paint.digit(cell));
            }
        }
        // A bare digit could be taken for a mark.
        Some(digit) if !look.has_shades() => {
            let text = match spot {
                Spot { conflict: true, .. } => format!("!{digit}!"),
                Spot { given: true, .. } => format!("[{digit}]"),
                _ => format!("({digit})"),
            };
            print(middle - 1, line, &text, paint.digit(cell));
        }
        Some(digit) => print(middle, line, &digit.to_string(), paint.digit(cell).bold()),
        None => {
            for digit in spot.marks.digits().iter() {
                let (x, y) = shape.mark(digit);
                print(x, y, &digit.to_string(), paint.mark(cell, digit));
            }
        }
    }
    // No mark stands in the last corner.
    if paint.is_cursor(cell) && look.depth == Depth::Mono {
        print(area.width - 1, area.height - 1, "<", paint.ground(cell).bold());
    }
}

/// The cursor cell's marks, each in its own place on a line centred on `middle`.
pub fn draw_cursor_marks(sight: &Sight, middle: Position, look: &Look, screen: &mut Screen) {
    let spot = sight.spot(sight.cursor);
    let left = middle.x - 11;
    screen.print(left, middle.y, "marks", look.fg(Role::Muted), look);
    for (digit, x) in Digit::all().zip((left + 6..).step_by(2)) {
        let (char, style) = match digit {
            _ if !spot.marks.digits().has(digit) => ('·', look.fg(Role::Border)),
            _ if spot.doomed.digits().has(digit) => (digit.char(), look.fg(Role::Red).underlined()),
            _ if spot.pattern.digits().has(digit) => (digit.char(), look.fg(Role::Green).bold()),
            _ if digit == sight.digit => (digit.char(), look.fg(Role::Highlight).bold()),
            _ => (digit.char(), look.fg(Role::Text)),
        };
        put(screen, x, middle.y, char, style, look);
    }
}
