//! How far each player of a race has come, or a challenge's ghost. It never shows a digit of theirs.

use crate::game::{Rival, Scene};
use crate::term::{Look, Role, Screen};
use ratatui::layout::Rect;

/// The least and the most that one racer takes of a line, with the gap after.
const ENTRY: (u16, u16) = (20, 40);

pub struct Racer<'a> {
    name: &'a str,
    seat: usize,
    progress: u8,
    is_viewed: bool,
}

/// Everyone in the race, the leader first; nobody outside one.
pub fn racers<'a>(own_progress: Option<u8>, scene: &Scene<'a>) -> Vec<Racer<'a>> {
    let racer = |rival: &Rival<'a>| Racer {
        name: rival.name,
        seat: rival.seat,
        progress: rival.world.progress(),
        is_viewed: false,
    };
    let mut racers: Vec<_> = scene.rivals.iter().map(racer).collect();
    if let Some(progress) = own_progress.filter(|_| !racers.is_empty()) {
        let name = scene
            .names
            .get(scene.seat)
            .filter(|_| !scene.playing)
            .map_or("you", String::as_str);
        racers.push(Racer {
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
    (width / ENTRY.0).min(racers as u16).max(1)
}

pub fn height(racers: usize, width: u16) -> u16 {
    (racers as u16).div_ceil(columns(racers, width))
}

/// A name, a bar and a percentage each. Where not all fit, the leaders and the viewer do.
pub fn draw(racers: &[Racer], area: Rect, look: &Look, screen: &mut Screen) {
    let columns = columns(racers.len(), area.width);
    let places = usize::from(columns * area.height);
    let mut shown: Vec<_> = racers.iter().take(places).collect();
    if let (Some(own), Some(last)) = (
        racers.iter().skip(places).find(|racer| racer.is_viewed),
        shown.last_mut(),
    ) {
        *last = own;
    }
    let width = (area.width / columns).min(ENTRY.1);
    let room = usize::from(width).saturating_sub(8);
    let longest = racers
        .iter()
        .map(|racer| racer.name.chars().count())
        .max()
        .unwrap_or(0);
    let name_width = longest.min(room * 2 / 3);
    let bar_width = room - name_width;
    for (nth, racer) in (0..).zip(shown) {
        let color = look.fg(Role::of_seat(racer.seat));
        let done = usize::from(racer.progress.min(100)) * bar_width / 100;
        let figure = if racer.progress >= 100 {
            "done".into()
        } else {
            format!("{}%", racer.progress)
        };
        let mut x = area.x + (area.width - width * columns) / 2 + nth % columns * width + 1;
        for (text, style) in [
            (
                format!("{:name_width$.name_width$} ", racer.name),
                if racer.is_viewed { color.bold() } else { color },
            ),
            ("■".repeat(done), color),
            ("·".repeat(bar_width - done), look.fg(Role::Border)),
            (
                format!(" {figure:>4}"),
                look.fg(if racer.is_viewed {
                    Role::Text
                } else {
                    Role::Muted
                }),
            ),
        ] {
            screen.print(x, area.y + nth / columns, &text, style, look);
            x += text.chars().count() as u16;
        }
    }
}
