//! The state of the run, in a sidebar or on one line.

use super::style::mode_color;
use crate::game::{Scene, clock_text};
use crate::games::sudoku::command::InputMode;
use crate::games::sudoku::drill::ROUND_LENGTH;
use crate::games::sudoku::frame::SudokuFrame;
use crate::games::sudoku::message::capitalized;
use crate::term::{Look, Role, Screen};
use crate::words::count;
use ratatui::layout::Rect;
use ratatui::style::Style;

/// The space between two items of the status line.
const GAP: u16 = 2;

struct StatusItem {
    text: String,
    style: Style,
}

impl StatusItem {
    fn new(text: impl Into<String>, style: Style) -> Self {
        Self {
            text: text.into(),
            style,
        }
    }

    /// An item that is empty unless `is_shown`.
    fn shown_if(is_shown: bool, text: &str, style: Style) -> Self {
        Self::new(if is_shown { text } else { "" }, style)
    }

    fn width(&self) -> u16 {
        self.text.chars().count() as u16
    }
}

/// The items at the left and at the right of one line of the sidebar.
type SidebarRow = [StatusItem; 2];

/// Everything that the status can show. An item with nothing to say is empty.
struct StatusItems {
    level: StatusItem,
    progress: StatusItem,
    hints: StatusItem,
    timer: StatusItem,
    penalty: StatusItem,
    /// The preselected digit.
    digit: StatusItem,
    /// How many cells hold that digit.
    placed: StatusItem,
    pairs: StatusItem,
    bookmark: StatusItem,
    temporary_mode: StatusItem,
}

impl StatusItems {
    fn of(frame: &SudokuFrame, scene: &Scene) -> Self {
        let look = scene.look;
        let notation = &frame.notation;
        let orange = look.fg(Role::Orange);
        let highlight = look.fg(Role::Highlight);
        let time = scene.running_clock(scene.pause_charge.applied_to_time(frame.time(scene.now)));
        let penalty = format!("+{}", clock_text(frame.penalty_ms.into()));
        let placed = frame.placed(frame.digit);
        let placed_color = match placed {
            ..9 => Role::Text,
            _ if frame.is_done(frame.digit) => Role::Green,
            _ => Role::Red,
        };
        let temporary_mode = match frame.mode {
            _ if frame.once => "once",
            InputMode::Go | InputMode::Find => frame.mode.name(),
            _ => "",
        };
        Self {
            level: StatusItem::new(capitalized(&frame.level), look.fg(Role::Magenta).bold()),
            progress: StatusItem::new(progress_text(frame), look.fg(Role::Text)),
            hints: StatusItem::shown_if(frame.hints > 0, &count(frame.hints, "hint"), orange),
            timer: StatusItem::new(time, look.fg(Role::Text).bold()),
            penalty: StatusItem::shown_if(frame.penalty_ms > 0, &penalty, orange),
            digit: StatusItem::new(format!("[{}]", frame.digit), highlight.bold()),
            placed: StatusItem::new(format!("{placed} / 9"), look.fg(placed_color)),
            pairs: StatusItem::shown_if(notation.pairs, "pairs", highlight),
            bookmark: StatusItem::shown_if(notation.bookmark, "bookmark", orange),
            temporary_mode: StatusItem::new(temporary_mode, look.fg(mode_color(frame.mode))),
        }
    }
}

/// The cells that are filled, or in a drill, how each position went.
fn progress_text(frame: &SudokuFrame) -> String {
    let Some(results) = &frame.notation.drill else {
        let filled = frame.tiles().filter(|tile| tile.digit().is_some()).count();
        return format!("{filled}/81");
    };
    let sign = |nth: usize| match results.get(nth) {
        Some(true) => '✓',
        Some(false) => '✗',
        None => '·',
    };
    (0..ROUND_LENGTH).map(sign).collect()
}

/// Draws as many items as fit, each whole.
pub fn draw_line(frame: &SudokuFrame, area: Rect, scene: &Scene, screen: &mut Screen) {
    let items = StatusItems::of(frame, scene);
    let placed = format!("{} {}", items.digit.text, items.placed.text);
    let placed = StatusItem::new(placed, items.placed.style);
    // In the order that they stand, each with its priority. The lowest number gets room first.
    let mut left = [
        (2, items.level),
        (1, items.progress),
        (0, items.timer),
        (6, items.penalty),
        (8, items.hints),
    ];
    let mut right = [
        (3, items.temporary_mode),
        (4, items.pairs),
        (5, items.bookmark),
        (7, placed),
    ];

    let mut by_priority: Vec<_> = left.iter_mut().chain(&mut right).collect();
    by_priority.sort_by_key(|(priority, _)| *priority);
    let mut spare = area.width;
    for (_, item) in by_priority {
        if item.width() + GAP > spare {
            item.text.clear();
        } else if !item.text.is_empty() {
            spare -= item.width() + GAP;
        }
    }

    let mut x = area.x + 1;
    for (side, indent) in [(&left[..], 0), (&right[..], spare)] {
        x += indent;
        for (_, item) in side.iter().filter(|(_, item)| !item.text.is_empty()) {
            screen.print(x, area.y, &item.text, item.style, scene.look);
            x += item.width() + GAP;
        }
    }
}

pub fn draw_sidebar(frame: &SudokuFrame, area: Rect, scene: &Scene, screen: &mut Screen) {
    let items = StatusItems::of(frame, scene);
    let look = scene.look;
    let mode_row = |mode: InputMode, key: &str| -> SidebarRow {
        if mode == frame.mode {
            let style = look.fg(mode_color(mode)).bold();
            [format!("> {}", mode.name()), String::new()].map(|text| StatusItem::new(text, style))
        } else {
            let style = look.fg(Role::Muted);
            [format!("  {}", mode.name()), scene.keys.fill_in_keys(key)]
                .map(|text| StatusItem::new(text, style))
        }
    };
    let sections = [
        vec![
            [items.level, items.temporary_mode],
            [items.progress, items.hints],
        ],
        vec![[items.timer, items.penalty]],
        vec![
            mode_row(InputMode::Edit, "{edit}"),
            mode_row(InputMode::Mark, "{mark}"),
            mode_row(InputMode::Corner, "{corner}"),
        ],
        vec![[items.digit, items.pairs], [items.placed, items.bookmark]],
    ];
    draw_sections(&sections, area, look, screen);
}

/// Draws a box, with a line between its sections.
fn draw_sections(sections: &[Vec<SidebarRow>], area: Rect, look: &Look, screen: &mut Screen) {
    let inner = usize::from(area.width - 2);
    let draw_border = |screen: &mut Screen, y, [left, middle, right]: [&str; 3]| {
        let line = format!("{left}{}{right}", middle.repeat(inner));
        screen.print(area.x, y, &line, look.fg(Role::Border), look);
    };

    let mut y = area.y;
    for rows in sections {
        let top = if y == area.y {
            ["╭", "─", "╮"]
        } else {
            ["├", "─", "┤"]
        };
        draw_border(screen, y, top);
        y += 1;
        for [left, right] in rows {
            draw_border(screen, y, ["│", " ", "│"]);
            let clipped: String = left.text.chars().take(inner - 2).collect();
            screen.print(area.x + 2, y, &clipped, left.style, look);
            if left.width() + right.width() < area.width - 4 {
                let x = area.right() - 2 - right.width();
                screen.print(x, y, &right.text, right.style, look);
            }
            y += 1;
        }
    }
    draw_border(screen, y, ["╰", "─", "╯"]);
}
