//! Wraps a message in its colours, and turns its pages where the window is too small for it.

use crate::game::{Millis, Scene};
use crate::games::sudoku::message::{Message, Tone, capitalized};
use crate::term::{Role, Screen};
use crate::words::wrap;
use ratatui::layout::Rect;
use ratatui::style::Style;

/// How long a page stays, for each of its lines.
const READING: Millis = 2000;

/// Its words, each with the space after it.
pub type Line = Vec<(String, Style)>;

pub fn lines(message: &Message, width: u16, scene: &Scene) -> Vec<Line> {
    let look = scene.look;
    let (title_role, role) = match message.tone {
        Tone::Tip => (Role::Green, Role::Muted),
        Tone::Warning => (Role::Orange, Role::Orange),
        Tone::Hint => (Role::Green, Role::Text),
        Tone::Success => (Role::Green, Role::Green),
        Tone::Miss => (Role::Orange, Role::Text),
    };
    let title = match message.title.as_str() {
        sentence if sentence.is_empty() || message.tone == Tone::Miss => sentence.into(),
        name => capitalized(name) + ":",
    };
    let parts = [
        (title, look.fg(title_role).bold()),
        (scene.keys.spell(&message.text), look.fg(role)),
        (
            if scene.playing {
                scene.keys.spell(&message.offer)
            } else {
                String::new()
            },
            look.fg(Role::Muted),
        ),
    ];
    let mut styles = parts
        .iter()
        .flat_map(|(text, style)| text.split_whitespace().map(|_| *style));
    let [title, text, offer] = parts.each_ref().map(|(text, _)| text);
    let mut lines = wrap(format!("{title} {text}").trim_start(), width.into());
    // An offer is kept in one piece.
    match lines.last_mut() {
        Some(last) if !offer.is_empty() && last.len() + offer.len() < width.into() => {
            *last += &format!(" {offer}")
        }
        _ => lines.extend(wrap(offer, width.into())),
    }
    let line = |line: &String| {
        line.split_inclusive(' ')
            .map(|word| (word.to_owned(), styles.next().unwrap_or_default()))
            .collect()
    };
    lines.iter().map(line).collect()
}

pub fn draw(lines: &[Line], area: Rect, is_centred: bool, scene: &Scene, screen: &mut Screen) {
    let pages: Vec<_> = lines.chunks(area.height.max(1).into()).collect();
    let turns = scene.now / (READING * Millis::from(area.height.max(2)));
    let Some(page) = pages.get(turns as usize % pages.len().max(1)) else {
        return;
    };
    for (row, line) in area.rows().zip(*page) {
        let width = |(word, _): &(String, Style)| word.chars().count() as u16;
        let mut x = row.x
            + if is_centred {
                row.width.saturating_sub(line.iter().map(width).sum()) / 2
            } else {
                0
            };
        for word in line {
            screen.print(x, row.y, &word.0, word.1, scene.look);
            x += width(word);
        }
    }
}
