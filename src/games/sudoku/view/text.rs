//! Wraps a message in its colours, and turns its pages where the window is too small for it.

use crate::game::{Millis, Scene};
use crate::games::sudoku::message::{Message, MessageTone, capitalized};
use crate::term::{Role, Screen};
use crate::words::wrap;
use ratatui::layout::Rect;
use ratatui::style::Style;

/// How long a page stays, for each of its lines.
const READING_MS_PER_LINE: Millis = 2000;

/// The words of one line, each with the space after it and its style.
pub type StyledLine = Vec<(String, Style)>;

pub fn lines(message: &Message, width: u16, scene: &Scene) -> Vec<StyledLine> {
    let look = scene.look;
    let (title_role, role) = match message.tone {
        MessageTone::Tip => (Role::Green, Role::Muted),
        MessageTone::Warning => (Role::Orange, Role::Orange),
        MessageTone::Hint => (Role::Green, Role::Text),
        MessageTone::Success => (Role::Green, Role::Green),
        MessageTone::Miss => (Role::Orange, Role::Text),
    };
    // A miss has a whole sentence for its title. Other titles are names.
    let title = if message.title.is_empty() || message.tone == MessageTone::Miss {
        message.title.clone()
    } else {
        capitalized(&message.title) + ":"
    };
    let text = scene.keys.fill_in_keys(&message.text);
    let offer = if scene.playing {
        scene.keys.fill_in_keys(&message.offer)
    } else {
        String::new()
    };
    let parts = [
        (&title, look.fg(title_role).bold()),
        (&text, look.fg(role)),
        (&offer, look.fg(Role::Muted)),
    ];
    // The text is wrapped without its styles, and each word then gets its own back, in order.
    let mut styles = parts
        .iter()
        .flat_map(|(text, style)| text.split_whitespace().map(|_| *style));

    let mut lines = wrap(format!("{title} {text}").trim_start(), width.into());
    // An offer is kept in one piece.
    match lines.last_mut() {
        Some(last) if !offer.is_empty() && last.len() + offer.len() < width.into() => {
            *last += &format!(" {offer}");
        }
        _ => lines.extend(wrap(&offer, width.into())),
    }

    let mut styled_lines = Vec::new();
    for line in &lines {
        let mut words = Vec::new();
        for word in line.split_inclusive(' ') {
            let style = styles.next().unwrap_or_default();
            words.push((word.to_owned(), style));
        }
        styled_lines.push(words);
    }
    styled_lines
}

pub fn draw(
    lines: &[StyledLine],
    area: Rect,
    is_centred: bool,
    scene: &Scene,
    screen: &mut Screen,
) {
    let pages: Vec<_> = lines.chunks(area.height.max(1).into()).collect();
    let turns = scene.now / (READING_MS_PER_LINE * Millis::from(area.height.max(2)));
    let Some(page) = pages.get(turns as usize % pages.len().max(1)) else {
        return;
    };
    for (row, line) in area.rows().zip(*page) {
        let mut x = row.x;
        if is_centred {
            let line_width = line.iter().map(|(word, _)| width(word)).sum();
            x += row.width.saturating_sub(line_width) / 2;
        }
        for (word, style) in line {
            screen.print(x, row.y, word, *style, scene.look);
            x += width(word);
        }
    }
}

fn width(word: &str) -> u16 {
    word.chars().count() as u16
}
