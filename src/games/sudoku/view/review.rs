//! Draws the review's first page: where the time went, and the longest stops.

use super::text;
use crate::game::{Millis, Scene, clock_text};
use crate::games::sudoku::message::{Message, Tone};
use crate::term::{Role, Screen};
use ratatui::layout::{Constraint, Rect};

const WIDEST: u16 = 72;
const TALLEST_CHART: u16 = 6;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// One line of the list of stops.
pub struct StopLine {
    /// Its place among the waits.
    pub wait: usize,
    pub from: Millis,
    pub technique: &'static str,
    pub was_helped: bool,
}

pub struct Overview<'a> {
    /// The time that each digit took, in the order of play.
    pub waits: &'a [Millis],
    pub stops: &'a [StopLine],
    pub chosen: usize,
    /// The time spent where each technique was the way on, the most first.
    pub shares: &'a [(&'static str, Millis)],
}

pub fn draw_overview(overview: &Overview, scene: &Scene, screen: &mut Screen) {
    let look = scene.look;
    let Overview {
        waits,
        stops,
        chosen,
        shares,
    } = overview;
    let width = scene.area.width.saturating_sub(2).min(WIDEST);
    let total = waits
        .iter()
        .fold(0, |sum: Millis, &wait| sum.saturating_add(wait));
    let share = |&(name, time): &(&str, Millis)| {
        format!(
            "{name} {}%",
            u128::from(time) * 100 / u128::from(total.max(1))
        )
    };
    let shares = shares
        .iter()
        .take(4)
        .map(share)
        .collect::<Vec<_>>()
        .join(", ");
    let shares = text::lines(
        &Message::new(Tone::Hint, "time by technique", &shares, ""),
        width,
        scene,
    );
    let fixed = 7 + shares.len() as u16 + stops.len() as u16;
    let chart = scene
        .area
        .height
        .saturating_sub(fixed)
        .clamp(1, TALLEST_CHART);
    let area = scene
        .area
        .centered(Constraint::Length(width), Constraint::Length(fixed + chart));
    let x = area.x;
    let mut y = area.y;

    let total_text = clock_text(total);
    screen.print(
        x,
        y,
        "Where the time went",
        look.fg(Role::Magenta).bold(),
        look,
    );
    screen.print(
        area.right() - total_text.len() as u16,
        y,
        &total_text,
        look.fg(Role::Text).bold(),
        look,
    );
    draw_chart(overview, Rect::new(x, y + 2, width, chart), scene, screen);
    y += 2 + chart;
    screen.print(
        x,
        y,
        "the time to each digit, first to last",
        look.fg(Role::Muted),
        look,
    );
    text::draw(
        &shares,
        Rect::new(x, y + 2, width, shares.len() as u16),
        false,
        scene,
        screen,
    );
    y += 3 + shares.len() as u16;
    let row =
        |from: &str, length: &str, technique: &str| format!("{from:<8} {length:<8} {technique}");
    screen.print(
        x + 2,
        y,
        &row("at", "stopped", "the way on"),
        look.fg(Role::Muted),
        look,
    );
    for (nth, stop) in stops.iter().enumerate() {
        let help = match stop.was_helped {
            true if width >= 50 => ", with a hint",
            _ => "",
        };
        let line = row(
            &clock_text(stop.from),
            &clock_text(waits[stop.wait]),
            stop.technique,
        ) + help;
        y += 1;
        if nth == *chosen {
            screen.print(
                x,
                y,
                &format!("> {line}"),
                look.fg(Role::Highlight).bold(),
                look,
            );
            screen.park((x, y).into());
        } else {
            screen.print(x + 2, y, &line, look.fg(Role::Text), look);
        }
    }
}

/// A bar for each digit, or for a few where the window is narrow.
fn draw_chart(overview: &Overview, area: Rect, scene: &Scene, screen: &mut Screen) {
    let Overview {
        waits,
        stops,
        chosen,
        ..
    } = overview;
    let count = waits.len();
    let width = usize::from(area.width);
    let longest = waits.iter().copied().max().unwrap_or(0).max(1);
    for (column, x) in (0..width).zip(area.x..) {
        let first = column * count / width;
        let shown = first..((column + 1) * count / width).max(first + 1);
        let wait = waits[shown.clone()].iter().copied().max().unwrap_or(0);
        let eighths =
            (u128::from(wait) * u128::from(area.height) * 8 / u128::from(longest)).max(1) as usize;
        let role = match stops.iter().position(|stop| shown.contains(&stop.wait)) {
            _ if stops
                .get(*chosen)
                .is_some_and(|stop| shown.contains(&stop.wait)) =>
            {
                Role::Highlight
            }
            Some(_) => Role::Magenta,
            None => Role::Border,
        };
        for (level, y) in (area.top()..area.bottom()).rev().enumerate() {
            let bar = BARS[eighths.saturating_sub(level * 8).min(8)];
            screen.print(x, y, &bar.to_string(), scene.look.fg(role), scene.look);
        }
    }
}
