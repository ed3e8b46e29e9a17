//! Lays out what is seen: the grid in the largest shape that suits, a sidebar, a message and the rivals.

mod board;
mod emblem;
mod paint;
mod shape;
mod sidebar;

pub use emblem::draw as draw_emblem;

use super::sight::{Message, Sight, Tone};
use crate::game::{Prefs, Scene};
use crate::term::{Look, Role, Screen};
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use shape::Shape;

const VIEW: &str = "view";
const ROOMY: &str = "roomy";

const COMPACT_SIDEBAR: u16 = 18;
const RACE_WIDTH: u16 = 28;
const MESSAGE_WIDTH: u16 = 78;
/// The least and the most.
const ROOMY_SIDEBAR: (u16, u16) = (23, 32);

fn is_roomy(prefs: &Prefs) -> bool {
    prefs.get(VIEW).is_some_and(|view| view == ROOMY)
}

pub fn switch(prefs: &mut Prefs) {
    let other = if is_roomy(prefs) { "compact" } else { ROOMY };
    prefs.insert(VIEW.into(), other.into());
}

/// `progress` is the viewer's own, to show among a race's rivals.
pub fn draw(sight: &Sight, progress: Option<u8>, scene: &Scene, screen: &mut Screen) {
    let message = sight.message.as_ref().filter(|message| scene.playing || message.tone != Tone::Tip);
    let racers = sidebar::racers(progress, scene);
    let (area, look) = (scene.area, scene.look);
    let roomy = is_roomy(scene.prefs);
    let shape = Shape::fitting(area.as_size(), roomy);
    let size = shape.size();
    let beside = match roomy {
        true => 1 + area.width.saturating_sub(size.width + 2).clamp(ROOMY_SIDEBAR.0, ROOMY_SIDEBAR.1),
        false if racers.is_empty() => 1 + COMPACT_SIDEBAR,
        false => 3 + COMPACT_SIDEBAR + RACE_WIDTH,
    };
    let mut whole = area.centered(Constraint::Length(size.width + beside), Constraint::Length(size.height));
    // Row and column numbers go to the left of the grid and above it.
    (whole.x, whole.y) = (whole.x.max(area.x + 1), whole.y.max(area.y + 1));
    board::draw(sight, shape, whole.as_position(), scene, screen);

    let side = Rect { x: whole.x + size.width + 1, width: beside - 1, ..whole };
    if roomy {
        let mut lines =
            message.map(|message| words(message, side.width - 1, false, look)).unwrap_or_default();
        let below = racers.len() + lines.len();
        let brief = below > usize::from(side.height - sidebar::HEIGHT);
        let top = sidebar::draw(sight, side, brief, scene, screen);
        let mut rest = sidebar::race(&racers, side.width - 1, look);
        rest.append(&mut lines);
        show(
            rest,
            Rect::new(side.x + 1, top, side.width - 1, area.bottom().saturating_sub(top)),
            look,
            screen,
        );
        return;
    }
    sidebar::draw(sight, Rect { width: COMPACT_SIDEBAR, ..side }, false, scene, screen);
    let race = Rect::new(side.x + COMPACT_SIDEBAR + 2, side.y + 1, RACE_WIDTH, racers.len() as u16);
    show(sidebar::race(&racers, RACE_WIDTH, look), race, look, screen);
    board::draw_cursor_marks(sight, Position::new(whole.x + size.width / 2, whole.bottom()), look, screen);
    if let Some(message) = message {
        let top = whole.bottom() + 1;
        let below = Rect { y: top, height: area.bottom().saturating_sub(top), ..area };
        let lines = words(message, MESSAGE_WIDTH, true, look);
        let gap = Line::default();
        let lines = (lines.len() < usize::from(below.height)).then_some(gap).into_iter().chain(lines);
        show(lines.map(Line::centered).collect(), below, look, screen);
    }
}

fn show(lines: Vec<Line>, area: Rect, look: &Look, screen: &mut Screen) {
    let area = Rect { height: area.height.min(lines.len() as u16), ..area };
    screen.widgets(area, look, |area, buffer| Paragraph::new(lines).render(area, buffer));
}

/// The message, wrapped. Where lines are `scarce`, its parts run on from each other.
fn words<'a>(message: &Message, width: u16, scarce: bool, look: &Look) -> Vec<Line<'a>> {
    let role = match message.tone {
        Tone::Tip => Role::Muted,
        Tone::Warning => Role::Orange,
        Tone::Hint => Role::Text,
        Tone::Success => Role::Green,
    };
    let title = (!message.title.is_empty()).then(|| format!("{}:", capitalized(&message.title)));
    let parts: [(Vec<&str>, _); 3] = [
        (title.iter().flat_map(|title| title.split(' ')).collect(), look.fg(Role::Green).bold()),
        (message.text.split(' ').collect(), look.fg(role)),
        (vec![&message.offer], look.fg(Role::Muted)),
    ];
    let mut lines: Vec<Line> = Vec::new();
    for (words, style) in parts {
        for (nth, word) in words.into_iter().filter(|word| !word.is_empty()).enumerate() {
            match lines.last_mut() {
                Some(line) if (scarce || nth > 0) && line.width() + word.len() < usize::from(width) => {
                    line.push_span(Span::styled(format!(" {word}"), style));
                }
                _ => lines.push(Span::styled(word.to_owned(), style).into()),
            }
        }
    }
    lines
}

fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}
