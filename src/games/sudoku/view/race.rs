//! How far each player of a race has come, or a challenge's ghost. It never shows a digit of theirs.

use crate::game::{Rival, Scene};
use crate::term::{Look, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::Style;

// How much of a line one racer takes, with the gap after it.
const MIN_RACER_WIDTH: u16 = 20;
const MAX_RACER_WIDTH: u16 = 40;
/// What of that is neither name nor bar: the spaces and the percentage.
const FIXED_WIDTH: usize = 8;

pub struct RacerProgress<'a> {
    name: &'a str,
    seat: usize,
    progress: u8,
    /// This is the racer whose grid is on the screen.
    is_viewed: bool,
}

/// Everyone in the race, the leader first; nobody outside one.
pub fn racers<'a>(own_progress: Option<u8>, scene: &Scene<'a>) -> Vec<RacerProgress<'a>> {
    let racer = |rival: &Rival<'a>| RacerProgress {
        name: rival.name,
        seat: rival.seat,
        progress: rival.world.progress(),
        is_viewed: false,
    };
    let mut racers: Vec<_> = scene.rivals.iter().map(racer).collect();
    if !racers.is_empty()
        && let Some(progress) = own_progress
    {
        let name = match scene.names.get(scene.seat) {
            Some(name) if !scene.playing => name.as_str(),
            _ => "you",
        };
        racers.push(RacerProgress {
            name,
            seat: scene.seat,
            progress,
            is_viewed: true,
        });
    }
    racers.sort_by_key(|racer| (std::cmp::Reverse(racer.progress), racer.seat));
    racers
}

fn columns(racers: usize, width: u16) -> u16 {
    (width / MIN_RACER_WIDTH).min(racers as u16).max(1)
}

pub fn height(racers: usize, width: u16) -> u16 {
    (racers as u16).div_ceil(columns(racers, width))
}

/// A name, a bar and a percentage each. Where not all fit, the leaders and the viewer do.
pub fn draw(racers: &[RacerProgress], area: Rect, look: &Look, screen: &mut Screen) {
    let columns = columns(racers.len(), area.width);
    let places = usize::from(columns * area.height);
    let mut shown: Vec<_> = racers.iter().take(places).collect();
    let viewed_but_left_out = racers.iter().skip(places).find(|racer| racer.is_viewed);
    if let Some(viewed) = viewed_but_left_out
        && let Some(last) = shown.last_mut()
    {
        *last = viewed;
    }

    let width = (area.width / columns).min(MAX_RACER_WIDTH);
    let room = usize::from(width).saturating_sub(FIXED_WIDTH);
    let longest_name = racers.iter().map(|racer| racer.name.chars().count()).max();
    let name_width = longest_name.unwrap_or(0).min(room * 2 / 3);
    let bar_width = room - name_width;

    let left = area.x + (area.width - width * columns) / 2 + 1;
    for (nth, racer) in (0..).zip(shown) {
        let mut x = left + nth % columns * width;
        let y = area.y + nth / columns;
        for (text, style) in racer_spans(racer, name_width, bar_width, look) {
            screen.print(x, y, &text, style, look);
            x += text.chars().count() as u16;
        }
    }
}

/// The name, the filled and the empty part of the bar, and the percentage.
fn racer_spans(
    racer: &RacerProgress,
    name_width: usize,
    bar_width: usize,
    look: &Look,
) -> [(String, Style); 4] {
    let color = look.fg(Role::of_seat(racer.seat));
    let name = format!("{:name_width$.name_width$} ", racer.name);
    let name_style = if racer.is_viewed { color.bold() } else { color };
    let filled = usize::from(racer.progress.min(100)) * bar_width / 100;
    let figure = if racer.progress >= 100 {
        "done".into()
    } else {
        format!("{}%", racer.progress)
    };
    let figure_color = if racer.is_viewed {
        Role::Text
    } else {
        Role::Muted
    };
    [
        (name, name_style),
        ("■".repeat(filled), color),
        ("·".repeat(bar_width - filled), look.fg(Role::Border)),
        (format!(" {figure:>4}"), look.fg(figure_color)),
    ]
}
