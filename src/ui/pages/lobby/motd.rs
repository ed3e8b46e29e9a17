//! The lobby's message of the day, wrapped to the rows that it is given.

use crate::term::Role;
use crate::ui::widgets::frame::{Frame, span};
use crate::words::{shortened, wrap};
use ratatui::layout::Rect;

/// The page of news shows the whole message.
const MORE: &str = " n for more";

pub fn rows_needed(text: &str, width: u16) -> u16 {
    wrap(text, width.into()).len() as u16
}

/// A message that does not fit ends with the key that shows the rest.
pub fn draw(text: &str, area: Rect, frame: &mut Frame) {
    let width = usize::from(area.width);
    let height = usize::from(area.height);
    let mut lines = wrap(text, width);
    if height > 0 && lines.len() > height {
        let rest = lines.split_off(height - 1).join(" ");
        lines.push(shortened(&rest, width.saturating_sub(MORE.len())) + MORE);
    }
    let look = frame.look;
    let lines = lines
        .into_iter()
        .map(|line| span(look, Role::Yellow, line).into());
    frame.lines(area, lines.collect());
}
