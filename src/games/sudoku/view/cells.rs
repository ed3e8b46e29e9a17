//! Draws what is in the cells: digits, marks and colours.

use super::shape::{CellFormat, GridShape};
use super::style::{CellStyler, needs_letters};
use crate::games::sudoku::frame::{HintHighlight, SudokuFrame};
use crate::games::sudoku::grid::{CellId, Digit};
use crate::games::sudoku::square::PlayerHue;
use crate::term::{Depth, Glyphs, Look, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

/// The digits 1 to 9, three lines high: heavy for givens, and light for entries.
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

#[derive(Clone, Copy)]
struct StyledChar {
    char: char,
    style: Style,
}

impl StyledChar {
    /// Whether it is a mark that stands out: preselected, coloured, or part of a hint.
    fn is_highlighted(&self) -> bool {
        self.style
            .add_modifier
            .intersects(Modifier::BOLD | Modifier::REVERSED)
    }
}

fn styled(text: &str, style: Style) -> Vec<StyledChar> {
    text.chars()
        .map(|char| StyledChar { char, style })
        .collect()
}

pub fn put(screen: &mut Screen, x: u16, y: u16, char: char, style: Style, look: &Look) {
    screen.print(x, y, char.encode_utf8(&mut [0; 4]), style, look);
}

fn put_chars(screen: &mut Screen, x: u16, y: u16, chars: &[StyledChar], look: &Look) {
    for (x, styled) in (x..).zip(chars) {
        put(screen, x, y, styled.char, styled.style, look);
    }
}

fn put_centred(screen: &mut Screen, line: Rect, chars: &[StyledChar], look: &Look) {
    let indent = line.width.saturating_sub(chars.len() as u16) / 2;
    put_chars(screen, line.x + indent, line.y, chars, look);
}

/// A centre mark, with the letter of its colour where colours cannot be seen.
fn mark(styler: &CellStyler, cell: CellId, digit: Digit) -> Vec<StyledChar> {
    let hue = styler.frame.notes(cell).mark_hues[digit.index()];
    let style = styler.mark(cell, digit);
    let mut chars = vec![StyledChar {
        char: digit.char(),
        style,
    }];
    if hue != PlayerHue::Plain && needs_letters(styler.look) {
        let char = hue.letter().to_ascii_lowercase();
        chars.push(StyledChar { char, style });
    }
    chars
}

fn centre_marks(styler: &CellStyler, cell: CellId) -> Vec<StyledChar> {
    let digits = styler.frame.tile(cell).marks.digits();
    digits
        .iter()
        .flat_map(|digit| mark(styler, cell, digit))
        .collect()
}

fn corner_marks(styler: &CellStyler, cell: CellId, background: Style) -> Vec<StyledChar> {
    let digits = styler.frame.notes(cell).corner.digits();
    digits
        .iter()
        .map(|digit| StyledChar {
            char: digit.char(),
            style: styler.corner_mark(digit, background),
        })
        .collect()
}

/// A `-` or `+` that stands for the `hidden` marks. It is highlighted if any of them is.
fn placeholder(char: char, hidden: &[StyledChar]) -> StyledChar {
    let highlighted = hidden.iter().find(|mark| mark.is_highlighted());
    let style = highlighted.unwrap_or(&hidden[0]).style;
    StyledChar { char, style }
}

/// Shortens a list of marks to `width`: by ranges, such as `1-46-9`, or else by a `+` for the rest.
///
/// Highlighted marks are the last to be hidden, since a player who sees no highlight in a cell takes it to lack the
/// digit.
fn shortened(marks: Vec<StyledChar>, width: u16) -> Vec<StyledChar> {
    let width = usize::from(width);
    if marks.len() <= width {
        return marks;
    }
    for keep_highlighted in [true, false] {
        let ranged = with_ranges(&marks, keep_highlighted);
        if ranged.len() <= width {
            return ranged;
        }
    }
    truncated(&marks, width)
}

/// Writes four or more digits in a row as the first, a dash and the last.
fn with_ranges(marks: &[StyledChar], keep_highlighted: bool) -> Vec<StyledChar> {
    let joins = |one: &StyledChar, next: &StyledChar| {
        let must_show = keep_highlighted && (one.is_highlighted() || next.is_highlighted());
        one.char as u32 + 1 == next.char as u32 && !must_show
    };
    let mut ranged = Vec::new();
    for chunk in marks.chunk_by(joins) {
        match chunk {
            [first, hidden @ .., last] if hidden.len() > 1 => {
                ranged.extend([*first, placeholder('-', hidden), *last]);
            }
            _ => ranged.extend(chunk),
        }
    }
    ranged
}

/// Keeps `width - 1` of the marks, highlighted ones by preference, and ends with a `+`.
fn truncated(marks: &[StyledChar], width: usize) -> Vec<StyledChar> {
    let mut indices: Vec<_> = (0..marks.len()).collect();
    indices.sort_by_key(|&index| !marks[index].is_highlighted());
    let (shown, hidden) = indices.split_at_mut(width - 1);
    shown.sort_unstable();

    let hidden: Vec<_> = hidden.iter().map(|&index| marks[index]).collect();
    let mut chars: Vec<_> = shown.iter().map(|&index| marks[index]).collect();
    chars.push(placeholder('+', &hidden));
    chars
}

/// A cell's digit. Where no shaded background sets it off from a mark, brackets do.
fn digit_chars(styler: &CellStyler, cell: CellId, digit: Digit) -> Vec<StyledChar> {
    let tile = styler.frame.tile(cell);
    let text = if styler.look.has_shades() {
        digit.to_string()
    } else if tile.conflict {
        format!("!{digit}!")
    } else if tile.given {
        format!("[{digit}]")
    } else if styler.frame.notes(cell).since_bookmark {
        format!("{{{digit}}}")
    } else {
        format!("({digit})")
    };
    styled(&text, styler.digit(cell).bold())
}

pub fn draw(styler: &CellStyler, shape: &GridShape, cell: CellId, area: Rect, screen: &mut Screen) {
    let look = styler.look;
    let background = styler.background(cell);
    let blank = " ".repeat(area.width.into());
    for row in area.rows() {
        screen.print(row.x, row.y, &blank, background, look);
    }
    let hue = styler.frame.notes(cell).hue;
    if hue != PlayerHue::Plain && needs_letters(look) {
        // A cell of one character has its letter in the gap before it.
        let x = if area.width == 1 { area.x - 1 } else { area.x };
        let y = area.bottom() - 1;
        put(screen, x, y, hue.letter(), background.bold(), look);
    }
    match shape.form {
        CellFormat::Compact => draw_compact(styler, cell, area, screen),
        CellFormat::Listed => draw_listed(styler, shape, cell, area, screen),
        CellFormat::Large => draw_large(styler, shape, cell, area, screen),
    }
}

fn draw_compact(styler: &CellStyler, cell: CellId, area: Rect, screen: &mut Screen) {
    let tile = styler.frame.tile(cell);
    let look = styler.look;
    let chosen = styler.frame.digit;
    let marks = tile.marks.digits() | styler.frame.notes(cell).corner.digits();
    let (char, style) = match tile.digit() {
        Some(digit) => (digit.char(), styler.digit(cell)),
        None if tile.light == HintHighlight::Target => ('×', styler.bold_text(cell, Role::Red)),
        None if tile.light == HintHighlight::Pattern => ('○', styler.bold_text(cell, Role::Green)),
        None if marks.has(chosen) && !styler.hinting => ('•', styler.mark(cell, chosen)),
        None if !marks.is_empty() => (':', styler.muted_text(cell)),
        None => ('·', styler.muted_text(cell)),
    };
    let x = area.x + area.width / 2;
    put(screen, x, area.y, char, style, look);
    if tile.conflict && look.depth == Depth::Mono {
        put(screen, x + 1, area.y, '!', look.base().bold(), look);
    }
}

/// Corner marks stand on the rule above, at its left end. Without a rule they come before the centre marks.
fn draw_listed(
    styler: &CellStyler,
    shape: &GridShape,
    cell: CellId,
    area: Rect,
    screen: &mut Screen,
) {
    let look = styler.look;
    let digit = styler.frame.tile(cell).digit();
    let chars = match digit {
        Some(digit) => digit_chars(styler, cell, digit),
        None if shape.has_row_rules() => {
            let corner = shortened(corner_marks(styler, cell, look.base()), area.width);
            put_chars(screen, area.x, area.y - 1, &corner, look);
            centre_marks(styler, cell)
        }
        None => {
            let mut marks = corner_marks(styler, cell, styler.background(cell));
            marks.extend(centre_marks(styler, cell));
            marks
        }
    };

    // A long list of marks leaves the first column to the letter of the cell's colour.
    let has_letter = styler.frame.notes(cell).hue != PlayerHue::Plain && needs_letters(look);
    let mut line = area;
    if has_letter && digit.is_none() && chars.len() + 2 > area.width.into() {
        line.x += 1;
        line.width -= 1;
    }
    put_centred(screen, line, &shortened(chars, line.width), look);
}

/// Centre marks stand as on a keypad, unless there are corner marks to take the top line.
fn draw_large(
    styler: &CellStyler,
    shape: &GridShape,
    cell: CellId,
    area: Rect,
    screen: &mut Screen,
) {
    let tile = styler.frame.tile(cell);
    let look = styler.look;
    let middle = Rect {
        y: area.y + 1,
        ..area
    };
    let corner = corner_marks(styler, cell, styler.background(cell));
    match tile.digit() {
        Some(digit) if look.glyphs == Glyphs::Unicode && look.depth != Depth::Mono => {
            let glyphs = if tile.given { GIVENS } else { ENTRIES };
            let style = styler.digit(cell).not_underlined();
            for (row, numerals) in area.rows().zip(glyphs) {
                screen.print(row.x + 2, row.y, numerals[digit.index()], style, look);
            }
        }
        Some(digit) => put_centred(screen, middle, &digit_chars(styler, cell, digit), look),
        None if corner.is_empty() => {
            for digit in tile.marks.digits().iter() {
                let index = digit.index() as u16;
                let x = area.x + 1 + index % 3 * 2;
                let y = area.y + index / 3;
                put_chars(screen, x, y, &mark(styler, cell, digit), look);
            }
        }
        None => {
            put_chars(screen, area.x, area.y, &shortened(corner, area.width), look);
            let centre = shortened(centre_marks(styler, cell), area.width);
            put_centred(screen, middle, &centre, look);
        }
    }

    // Where neither a rule nor a shade parts one row of cells from the next, an underline does.
    if !shape.has_row_rules() && !look.has_shades() && cell.row() % 3 < 2 {
        underline_last_row(area, look, screen);
    }
}

fn underline_last_row(area: Rect, look: &Look, screen: &mut Screen) {
    for x in area.left()..area.right() {
        screen.update_cell(x, area.bottom() - 1, |old| {
            let fg = if old.char() == ' ' {
                look.color(Role::Muted).into()
            } else {
                old.fg()
            };
            let modifier = old.modifier() | Modifier::UNDERLINED;
            crate::term::Cell::styled(old.char(), fg, old.bg(), modifier)
        });
    }
}

/// All the marks of the cursor's cell, for shapes whose cells may be too small for them.
pub fn draw_cursor_marks(frame: &SudokuFrame, line: Rect, look: &Look, screen: &mut Screen) {
    if line.is_empty() {
        return;
    }
    let styler = CellStyler::outside_grid(frame, look);
    let cell = frame.cursor;
    let muted = look.fg(Role::Muted);
    let mut chars = styled("marks ", muted);
    for digit in Digit::all() {
        let mut shown = if frame.tile(cell).marks.digits().has(digit) {
            mark(&styler, cell, digit)
        } else {
            styled("·", look.fg(Role::Border))
        };
        // Each digit takes two columns: the second is its colour's letter, or a space.
        if shown.len() == 1 {
            shown.extend(styled(" ", muted));
        }
        chars.extend(shown);
    }
    let corner = corner_marks(&styler, cell, look.base());
    if !corner.is_empty() {
        chars.extend(styled("corner ", muted));
        chars.extend(corner);
    }
    put_centred(screen, line, &chars, look);
}
