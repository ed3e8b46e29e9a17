//! What stands beside the grid: the state of the run, and the progress of a race.

use super::capitalized;
use super::paint::mode_color;
use crate::game::{Scene, clock_text};
use crate::games::sudoku::play::Mode;
use crate::games::sudoku::sight::Sight;
use crate::term::{Look, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

pub const HEIGHT: u16 = 13;

/// Text at the left and at the right of one line.
type Row = [(String, Style); 2];

/// Draws from the top of `area`, and gives the first line below. A `brief` one leaves room for a long message.
pub fn draw(sight: &Sight, area: Rect, brief: bool, scene: &Scene, screen: &mut Screen) -> u16 {
    let look = scene.look;
    let (text, muted) = (look.fg(Role::Text), look.fg(Role::Muted));
    let unless_zero = |count: u32, shown: String| if count > 0 { shown } else { String::new() };
    let filled = sight.spots().filter(|spot| spot.digit().is_some()).count();
    let placed = sight.spots().filter(|spot| spot.digit() == Some(sight.digit)).count();

    let level = (capitalized(&sight.level), look.fg(Role::Magenta).bold());
    let filled = (format!("{filled}/81"), text);
    let plural = if sight.hints == 1 { "" } else { "s" };
    let hints =
        (unless_zero(sight.hints.into(), format!("{} hint{plural}", sight.hints)), look.fg(Role::Orange));
    let timer = (clock_text(sight.time(scene.now)), text.bold());
    let penalty = (
        unless_zero(sight.penalty_ms, format!("+{}", clock_text(sight.penalty_ms.into()))),
        look.fg(Role::Orange),
    );
    let digit = (format!("[{}]", sight.digit), look.fg(Role::Highlight).bold());
    let count_color = match placed {
        ..9 => Role::Text,
        9 => Role::Green,
        _ => Role::Red,
    };
    let count = (format!("{placed} / 9"), look.fg(count_color));
    let mode = |mode, name, key: &str| -> Row {
        if mode != sight.mode {
            return [(format!("  {name}"), muted), (key.into(), muted)];
        }
        let style = look.fg(mode_color(mode)).bold();
        [(format!("> {name}"), style), (if sight.once { "once".into() } else { String::new() }, style)]
    };
    let modes = [mode(Mode::Edit, "Edit", "i"), mode(Mode::Mark, "Mark", "a"), mode(Mode::Go, "Go", "g")];
    let none = || (String::new(), text);

    let sections: Vec<Vec<Row>> = if brief {
        let [active, _] = modes[sight.mode as usize].clone();
        vec![vec![[level, filled], [timer, hints], [active, (format!("{} {}", digit.0, count.0), digit.1)]]]
    } else {
        vec![
            vec![[level, none()], [filled, hints]],
            vec![[timer, penalty]],
            modes.into(),
            vec![[digit, none()], [count, none()]],
        ]
    };
    draw_sections(&sections, area, look, screen)
}

fn draw_sections(sections: &[Vec<Row>], area: Rect, look: &Look, screen: &mut Screen) -> u16 {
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
        frame(screen, y, if y == area.y { ["╭", "─", "╮"] } else { ["├", "─", "┤"] });
        y += 1;
        for [(left, left_style), (right, right_style)] in rows {
            frame(screen, y, ["│", " ", "│"]);
            let left: String = left.chars().filter(char::is_ascii).take(inner - 2).collect();
            screen.print(area.x + 2, y, &left, *left_style, look);
            if left.len() + right.len() < inner - 2 {
                screen.print(area.right() - 2 - right.len() as u16, y, right, *right_style, look);
            }
            y += 1;
        }
    }
    frame(screen, y, ["╰", "─", "╯"]);
    y + 1
}

pub struct Racer<'a> {
    name: &'a str,
    seat: usize,
    progress: u8,
    is_viewed: bool,
}

/// Everyone in the race, the leader first; nobody outside one.
pub fn racers<'a>(own_progress: Option<u8>, scene: &Scene<'a>) -> Vec<Racer<'a>> {
    let mut racers: Vec<_> = scene
        .rivals
        .iter()
        .map(|rival| Racer {
            name: rival.name,
            seat: rival.seat,
            progress: rival.world.progress(),
            is_viewed: false,
        })
        .collect();
    if let Some(progress) = own_progress.filter(|_| !racers.is_empty()) {
        let name = scene.names.get(scene.seat).filter(|_| !scene.playing).map_or("you", String::as_str);
        racers.push(Racer { name, seat: scene.seat, progress, is_viewed: true });
    }
    racers.sort_by_key(|racer| (std::cmp::Reverse(racer.progress), racer.seat));
    racers
}

/// A line for each racer: name, bar and percentage.
pub fn race<'a>(racers: &[Racer], width: u16, look: &Look) -> Vec<Line<'a>> {
    let room = usize::from(width).saturating_sub(6);
    let longest = racers.iter().map(|racer| racer.name.chars().count()).max().unwrap_or(0);
    let name_width = longest.min(room / 2);
    let bar_width = room - name_width;
    let line = |racer: &Racer| {
        let color = look.fg(Role::of_seat(racer.seat));
        let done = usize::from(racer.progress.min(100)) * bar_width / 100;
        let figure = if racer.progress >= 100 { "done".into() } else { format!("{}%", racer.progress) };
        let name = format!("{:name_width$.name_width$} ", racer.name);
        Line::from(vec![
            Span::styled(name, if racer.is_viewed { color.bold() } else { color }),
            Span::styled("■".repeat(done), color),
            Span::styled("·".repeat(bar_width - done), look.fg(Role::Border)),
            Span::styled(
                format!(" {figure:>4}"),
                look.fg(if racer.is_viewed { Role::Text } else { Role::Muted }),
            ),
        ])
    };
    racers.iter().map(line).collect()
}
