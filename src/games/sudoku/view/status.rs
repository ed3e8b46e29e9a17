//! The state of the run, in a sidebar or on one line.

use super::paint::mode_color;
use crate::game::{Scene, clock_text};
use crate::games::sudoku::command::Mode;
use crate::games::sudoku::drill::ROUND;
use crate::games::sudoku::frame::SudokuFrame;
use crate::games::sudoku::message::capitalized;
use crate::term::{Look, Role, Screen};
use crate::words::count;
use ratatui::layout::Rect;
use ratatui::style::Style;

type Text = (String, Style);
/// Text at the left and at the right of one line.
type Row = [Text; 2];

/// What has nothing to say is empty.
struct Figures {
    level: Text,
    filled: Text,
    hints: Text,
    timer: Text,
    penalty: Text,
    digit: Text,
    placed: Text,
    pairs: Text,
    bookmark: Text,
    /// A mode that will not last.
    passing: Text,
}

impl Figures {
    fn of(frame: &SudokuFrame, scene: &Scene) -> Self {
        let look = scene.look;
        let notation = &frame.notation;
        let when = |holds: bool, text: String, role| {
            (if holds { text } else { String::new() }, look.fg(role))
        };
        let filled = match &notation.drill {
            Some(results) => (0..ROUND)
                .map(|nth| {
                    results
                        .get(nth)
                        .map_or('·', |&right| if right { '✓' } else { '✗' })
                })
                .collect(),
            None => format!(
                "{}/81",
                frame.tiles().filter(|tile| tile.digit().is_some()).count()
            ),
        };
        let placed = frame.placed(frame.digit);
        let placed_color = match placed {
            ..9 => Role::Text,
            9 => Role::Green,
            _ => Role::Red,
        };
        let passing = if frame.once {
            "once"
        } else {
            frame.mode.name()
        };
        Self {
            level: (capitalized(&frame.level), look.fg(Role::Magenta).bold()),
            filled: (filled, look.fg(Role::Text)),
            hints: when(frame.hints > 0, count(frame.hints, "hint"), Role::Orange),
            timer: (
                clock_text(frame.time(scene.now)),
                look.fg(Role::Text).bold(),
            ),
            penalty: when(
                frame.penalty_ms > 0,
                format!("+{}", clock_text(frame.penalty_ms.into())),
                Role::Orange,
            ),
            digit: (
                format!("[{}]", frame.digit),
                look.fg(Role::Highlight).bold(),
            ),
            placed: (format!("{placed} / 9"), look.fg(placed_color)),
            pairs: when(notation.pairs, "pairs".into(), Role::Highlight),
            bookmark: when(notation.bookmark, "bookmark".into(), Role::Orange),
            passing: when(
                frame.once || matches!(frame.mode, Mode::Go | Mode::Find),
                passing.into(),
                mode_color(frame.mode),
            ),
        }
    }
}

fn width((text, _): &Text) -> u16 {
    text.chars().count() as u16
}

/// As many figures as fit, each whole.
pub fn draw_line(frame: &SudokuFrame, area: Rect, scene: &Scene, screen: &mut Screen) {
    let it = Figures::of(frame, scene);
    let placed = (format!("{} {}", it.digit.0, it.placed.0), it.placed.1);
    // In the order that they stand, each with its turn for room.
    let left = [
        (2, it.level),
        (1, it.filled),
        (0, it.timer),
        (6, it.penalty),
        (8, it.hints),
    ];
    let right = [
        (3, it.passing),
        (4, it.pairs),
        (5, it.bookmark),
        (7, placed),
    ];
    let mut turns: Vec<_> = left
        .iter()
        .chain(&right)
        .filter(|(_, text)| width(text) > 0)
        .collect();
    turns.sort_by_key(|(turn, _)| *turn);
    let mut room = area.width;
    turns.retain(|(_, text)| {
        room.checked_sub(width(text) + 2)
            .inspect(|&left| room = left)
            .is_some()
    });
    let mut x = area.x + 1;
    for (side, skip) in [(&left[..], 0), (&right[..], room)] {
        x += skip;
        for (_, text) in side.iter().filter(|figure| turns.contains(figure)) {
            screen.print(x, area.y, &text.0, text.1, scene.look);
            x += width(text) + 2;
        }
    }
}

pub fn draw_sidebar(frame: &SudokuFrame, area: Rect, scene: &Scene, screen: &mut Screen) {
    let it = Figures::of(frame, scene);
    let look = scene.look;
    let mode = |mode: Mode, key: &str| -> Row {
        if mode != frame.mode {
            return [format!("  {}", mode.name()), scene.keys.spell(key)]
                .map(|text| (text, look.fg(Role::Muted)));
        }
        [format!("> {}", mode.name()), String::new()]
            .map(|text| (text, look.fg(mode_color(mode)).bold()))
    };
    let sections = [
        vec![[it.level, it.passing], [it.filled, it.hints]],
        vec![[it.timer, it.penalty]],
        vec![
            mode(Mode::Edit, "{edit}"),
            mode(Mode::Mark, "{mark}"),
            mode(Mode::Corner, "{corner}"),
        ],
        vec![[it.digit, it.pairs], [it.placed, it.bookmark]],
    ];
    draw_sections(&sections, area, look, screen);
}

fn draw_sections(sections: &[Vec<Row>], area: Rect, look: &Look, screen: &mut Screen) {
    let inner = usize::from(area.width - 2);
    let frame = |screen: &mut Screen, y, [left, middle, right]: [&str; 3]| {
        screen.print(
            area.x,
            y,
            &format!("{left}{}{right}", middle.repeat(inner)),
            look.fg(Role::Border),
            look,
        );
    };
    let mut y = area.y;
    for rows in sections {
        frame(
            screen,
            y,
            if y == area.y {
                ["╭", "─", "╮"]
            } else {
                ["├", "─", "┤"]
            },
        );
        y += 1;
        for [left, right] in rows {
            frame(screen, y, ["│", " ", "│"]);
            screen.print(
                area.x + 2,
                y,
                &left.0.chars().take(inner - 2).collect::<String>(),
                left.1,
                look,
            );
            if width(left) + width(right) < area.width - 4 {
                screen.print(area.right() - 2 - width(right), y, &right.0, right.1, look);
            }
            y += 1;
        }
    }
    frame(screen, y, ["╰", "─", "╯"]);
}
