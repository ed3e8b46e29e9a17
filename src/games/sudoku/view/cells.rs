//! Draws what is in the cells: digits, marks and colours.

use super::paint::{Paint, needs_letters};
use super::shape::{Form, Shape};
use crate::games::sudoku::frame::{Light, SudokuFrame, Tile};
use crate::games::sudoku::grid::{Cell, Digit};
use crate::games::sudoku::square::Hue;
use crate::term::{Depth, Glyphs, Look, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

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

/// Characters in a line, each in its own style.
type Run = Vec<(char, Style)>;

pub fn put(screen: &mut Screen, x: u16, y: u16, char: char, style: Style, look: &Look) {
    screen.print(x, y, char.encode_utf8(&mut [0; 4]), style, look);
}

fn put_run(screen: &mut Screen, x: u16, y: u16, run: &Run, look: &Look) {
    for (x, &(char, style)) in (x..).zip(run) {
        put(screen, x, y, char, style, look);
    }
}

fn put_centred(screen: &mut Screen, line: Rect, run: &Run, look: &Look) {
    put_run(
        screen,
        line.x + line.width.saturating_sub(run.len() as u16) / 2,
        line.y,
        run,
        look,
    );
}

/// A centre mark, with the letter of its colour where colours cannot be seen.
fn mark(paint: &Paint, cell: Cell, digit: Digit) -> Run {
    let hue = paint.frame.notes(cell).mark_hues[digit.index()];
    let style = paint.mark(cell, digit);
    let letter =
        (hue != Hue::Plain && needs_letters(paint.look)).then(|| hue.letter().to_ascii_lowercase());
    [digit.char()]
        .into_iter()
        .chain(letter)
        .map(|char| (char, style))
        .collect()
}

fn centre_marks(paint: &Paint, cell: Cell) -> Run {
    paint
        .frame
        .tile(cell)
        .marks
        .digits()
        .iter()
        .flat_map(|digit| mark(paint, cell, digit))
        .collect()
}

fn corner_marks(paint: &Paint, cell: Cell, ground: Style) -> Run {
    let corner = paint.frame.notes(cell).corner.digits();
    corner
        .iter()
        .map(|digit| (digit.char(), paint.corner_mark(digit, ground)))
        .collect()
}

/// Whether a mark is picked out: preselected, coloured, or part of a hint.
fn is_lit(&(_, style): &(char, Style)) -> bool {
    style
        .add_modifier
        .intersects(Modifier::BOLD | Modifier::REVERSED)
}

/// A sign that stands for `hidden` marks, and is lit as one of them is.
fn sign(char: char, hidden: &[(char, Style)]) -> (char, Style) {
    (
        char,
        hidden
            .iter()
            .find(|mark| is_lit(mark))
            .unwrap_or(&hidden[0])
            .1,
    )
}

/// Shortens a list of marks to `width`: by ranges, such as `1-46-9`, or else by a `+` for the rest. Lit marks are the
/// last to be hidden, since a solver takes a cell in which nothing is lit to lack the digit.
fn fitted(run: Run, width: u16) -> Run {
    let width = usize::from(width);
    if run.len() <= width {
        return run;
    }
    let range = |chunk: &[(char, Style)]| match chunk {
        [first, hidden @ .., last] if hidden.len() > 1 => vec![*first, sign('-', hidden), *last],
        _ => chunk.to_vec(),
    };
    for spares_lit in [true, false] {
        let joins = |one: &(char, Style), next: &(char, Style)| {
            one.0 as u32 + 1 == next.0 as u32 && !(spares_lit && (is_lit(one) || is_lit(next)))
        };
        let ranged: Run = run.chunk_by(joins).flat_map(range).collect();
        if ranged.len() <= width {
            return ranged;
        }
    }
    let mut shown: Vec<_> = (0..run.len()).collect();
    shown.sort_by_key(|&index| !is_lit(&run[index]));
    let hidden: Run = shown.drain(width - 1..).map(|index| run[index]).collect();
    shown.sort_unstable();
    shown
        .into_iter()
        .map(|index| run[index])
        .chain([sign('+', &hidden)])
        .collect()
}

/// Where no shade sets a digit off from a mark, brackets do.
fn digit_run(paint: &Paint, cell: Cell, digit: Digit) -> Run {
    let text = match paint.frame.tile(cell) {
        _ if paint.look.has_shades() => digit.to_string(),
        Tile { conflict: true, .. } => format!("!{digit}!"),
        Tile { given: true, .. } => format!("[{digit}]"),
        _ if paint.frame.notes(cell).on_trial => format!("{{{digit}}}"),
        _ => format!("({digit})"),
    };
    text.chars()
        .map(|char| (char, paint.digit(cell).bold()))
        .collect()
}

pub fn draw(paint: &Paint, shape: &Shape, cell: Cell, area: Rect, screen: &mut Screen) {
    let look = paint.look;
    for row in area.rows() {
        screen.print(
            row.x,
            row.y,
            &" ".repeat(row.width.into()),
            paint.ground(cell),
            look,
        );
    }
    let hue = paint.frame.notes(cell).hue;
    if hue != Hue::Plain && needs_letters(look) {
        // A cell of one character has its letter in the gap before it.
        let x = area.x - u16::from(area.width == 1);
        put(
            screen,
            x,
            area.bottom() - 1,
            hue.letter(),
            paint.ground(cell).bold(),
            look,
        );
    }
    match shape.form {
        Form::Compact => draw_compact(paint, cell, area, screen),
        Form::Listed => draw_listed(paint, shape, cell, area, screen),
        Form::Large => draw_large(paint, shape, cell, area, screen),
    }
}

fn draw_compact(paint: &Paint, cell: Cell, area: Rect, screen: &mut Screen) {
    let tile = paint.frame.tile(cell);
    let look = paint.look;
    let chosen = paint.frame.digit;
    let marks = tile.marks.digits() | paint.frame.notes(cell).corner.digits();
    let (char, style) = match tile.digit() {
        Some(digit) => (digit.char(), paint.digit(cell)),
        None if tile.light == Light::Target => ('×', paint.stressed(cell, Role::Red)),
        None if tile.light == Light::Pattern => ('○', paint.stressed(cell, Role::Green)),
        None if marks.has(chosen) && !paint.hinting => ('•', paint.mark(cell, chosen)),
        None if !marks.is_empty() => (':', paint.blank(cell)),
        None => ('·', paint.blank(cell)),
    };
    put(screen, area.x + area.width / 2, area.y, char, style, look);
    if tile.conflict && look.depth == Depth::Mono {
        put(
            screen,
            area.x + area.width / 2 + 1,
            area.y,
            '!',
            look.base().bold(),
            look,
        );
    }
}

/// Corner marks stand on the rule above, at its left end. Without a rule they come before the centre marks.
fn draw_listed(paint: &Paint, shape: &Shape, cell: Cell, area: Rect, screen: &mut Screen) {
    let look = paint.look;
    let run = match paint.frame.tile(cell).digit() {
        Some(digit) => digit_run(paint, cell, digit),
        None if shape.has_row_rules() => {
            put_run(
                screen,
                area.x,
                area.y - 1,
                &fitted(corner_marks(paint, cell, look.base()), area.width),
                look,
            );
            centre_marks(paint, cell)
        }
        None => [
            corner_marks(paint, cell, paint.ground(cell)),
            centre_marks(paint, cell),
        ]
        .concat(),
    };
    let has_letter = paint.frame.notes(cell).hue != Hue::Plain && needs_letters(look);
    let inset = u16::from(
        has_letter && run.len() + 2 > area.width.into() && paint.frame.tile(cell).digit().is_none(),
    );
    let line = Rect {
        x: area.x + inset,
        width: area.width - inset,
        ..area
    };
    put_centred(screen, line, &fitted(run, line.width), look);
}

/// Centre marks stand as on a keypad, unless there are corner marks to take the top line.
fn draw_large(paint: &Paint, shape: &Shape, cell: Cell, area: Rect, screen: &mut Screen) {
    let tile = paint.frame.tile(cell);
    let look = paint.look;
    let middle = Rect {
        y: area.y + 1,
        ..area
    };
    let corner = corner_marks(paint, cell, paint.ground(cell));
    match tile.digit() {
        Some(digit) if look.glyphs == Glyphs::Unicode && look.depth != Depth::Mono => {
            for (row, numerals) in area.rows().zip(if tile.given { GIVENS } else { ENTRIES }) {
                screen.print(
                    row.x + 2,
                    row.y,
                    numerals[digit.index()],
                    paint.digit(cell).not_underlined(),
                    look,
                );
            }
        }
        Some(digit) => put_centred(screen, middle, &digit_run(paint, cell, digit), look),
        None if corner.is_empty() => {
            for digit in tile.marks.digits().iter() {
                let index = digit.index() as u16;
                put_run(
                    screen,
                    area.x + 1 + index % 3 * 2,
                    area.y + index / 3,
                    &mark(paint, cell, digit),
                    look,
                );
            }
        }
        None => {
            put_run(screen, area.x, area.y, &fitted(corner, area.width), look);
            put_centred(
                screen,
                middle,
                &fitted(centre_marks(paint, cell), area.width),
                look,
            );
        }
    }
    // Where neither a rule nor a shade parts one row of cells from the next, an underline does.
    if !shape.has_row_rules() && !look.has_shades() && cell.row() % 3 < 2 {
        for x in area.left()..area.right() {
            screen.amend(x, area.bottom() - 1, |old| {
                let fg = if old.char() == ' ' {
                    look.color(Role::Muted).into()
                } else {
                    old.fg()
                };
                crate::term::Cell::styled(
                    old.char(),
                    fg,
                    old.bg(),
                    old.modifier() | Modifier::UNDERLINED,
                )
            });
        }
    }
}

/// All the marks of the cursor's cell, for shapes whose cells may be too small for them.
pub fn draw_cursor_marks(frame: &SudokuFrame, line: Rect, look: &Look, screen: &mut Screen) {
    if line.is_empty() {
        return;
    }
    let paint = Paint::off_the_grid(frame, look);
    let cell = frame.cursor;
    let words = |text: &str| {
        text.chars()
            .map(|char| (char, look.fg(Role::Muted)))
            .collect::<Run>()
    };
    let mut run = words("marks ");
    for digit in Digit::all() {
        let has = frame.tile(cell).marks.digits().has(digit);
        let shown = if has {
            mark(&paint, cell, digit)
        } else {
            vec![('·', look.fg(Role::Border))]
        };
        run.extend(shown.into_iter().chain(words(" ")).take(2));
    }
    let corner = corner_marks(&paint, cell, look.base());
    if !corner.is_empty() {
        run.extend(words("corner ").into_iter().chain(corner));
    }
    put_centred(screen, line, &run, look);
}
