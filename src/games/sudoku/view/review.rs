//! Draws the review's first page: where the time went, and the longest stops.

use super::text;
use crate::game::{Millis, Scene, clock_text};
use crate::games::sudoku::message::{Message, MessageTone};
use crate::term::{Role, Screen};
use ratatui::layout::{Constraint, Rect};

const MAX_WIDTH: u16 = 72;
const MAX_CHART_HEIGHT: u16 = 6;
const MAX_TECHNIQUES_LISTED: usize = 4;
/// The lines that headings, the caption and the gaps take.
const FIXED_LINES: u16 = 7;
const MIN_WIDTH_TO_MENTION_HINTS: u16 = 50;
/// By height, in eighths of a line.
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
    let width = scene.area.width.saturating_sub(2).min(MAX_WIDTH);
    let total = overview
        .waits
        .iter()
        .copied()
        .fold(0, Millis::saturating_add);
    let shares = text::lines(&shares_message(overview, total), width, scene);
    let shares_height = shares.len() as u16;
    let stops_height = overview.stops.len() as u16;
    let text_height = FIXED_LINES + shares_height + stops_height;
    let chart_height = scene
        .area
        .height
        .saturating_sub(text_height)
        .clamp(1, MAX_CHART_HEIGHT);
    let area = scene.area.centered(
        Constraint::Length(width),
        Constraint::Length(text_height + chart_height),
    );

    let title_style = look.fg(Role::Magenta).bold();
    screen.print(area.x, area.y, "Where the time went", title_style, look);
    let total = clock_text(total);
    let total_x = area.right() - total.len() as u16;
    screen.print(total_x, area.y, &total, look.fg(Role::Text).bold(), look);

    let chart = Rect::new(area.x, area.y + 2, width, chart_height);
    draw_chart(overview, chart, scene, screen);
    let caption = "the time to each digit, first to last";
    screen.print(area.x, chart.bottom(), caption, look.fg(Role::Muted), look);

    let shares_area = Rect::new(area.x, chart.bottom() + 2, width, shares_height);
    text::draw(&shares, shares_area, false, scene, screen);

    let table = Rect::new(area.x, shares_area.bottom() + 1, width, 1 + stops_height);
    draw_stops(overview, table, scene, screen);
}

fn shares_message(overview: &Overview, total: Millis) -> Message {
    let mut shares = Vec::new();
    for &(name, time) in overview.shares.iter().take(MAX_TECHNIQUES_LISTED) {
        let percent = u128::from(time) * 100 / u128::from(total.max(1));
        shares.push(format!("{name} {percent}%"));
    }
    Message::new(
        MessageTone::Hint,
        "time by technique",
        &shares.join(", "),
        "",
    )
}

fn draw_stops(overview: &Overview, area: Rect, scene: &Scene, screen: &mut Screen) {
    let look = scene.look;
    let row =
        |from: &str, length: &str, technique: &str| format!("{from:<8} {length:<8} {technique}");
    let header = row("at", "stopped", "the way on");
    screen.print(area.x + 2, area.y, &header, look.fg(Role::Muted), look);

    for (nth, stop) in overview.stops.iter().enumerate() {
        let length = clock_text(overview.waits[stop.wait]);
        let mut line = row(&clock_text(stop.from), &length, stop.technique);
        if stop.was_helped && area.width >= MIN_WIDTH_TO_MENTION_HINTS {
            line += ", with a hint";
        }
        let y = area.y + 1 + nth as u16;
        if nth == overview.chosen {
            let style = look.fg(Role::Highlight).bold();
            screen.print(area.x, y, &format!("> {line}"), style, look);
            screen.set_cursor((area.x, y).into());
        } else {
            screen.print(area.x + 2, y, &line, look.fg(Role::Text), look);
        }
    }
}

/// A bar for each wait. In a narrow window, one bar shows the longest of several.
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
        let is_in_bar = |stop: &StopLine| shown.contains(&stop.wait);
        let role = if stops.get(*chosen).is_some_and(is_in_bar) {
            Role::Highlight
        } else if stops.iter().any(is_in_bar) {
            Role::Magenta
        } else {
            Role::Border
        };
        for (level, y) in (area.top()..area.bottom()).rev().enumerate() {
            let bar = BARS[eighths.saturating_sub(level * 8).min(8)];
            screen.print(x, y, &bar.to_string(), scene.look.fg(role), scene.look);
        }
    }
}
