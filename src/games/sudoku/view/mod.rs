//! Draws a frame: the grid, the state of the run, the pad, the rivals and a message.

mod board;
mod cells;
mod emblem;
mod layout;
mod pad;
mod race;
pub mod review;
mod shape;
mod status;
mod style;
mod text;

pub use emblem::draw as draw_emblem;

use super::command::TapTarget;
use super::frame::SudokuFrame;
use super::grid::CellId;
use super::message::MessageTone;
use crate::game::{Prefs, Scene};
use crate::term::Screen;
use layout::{StatusArea, SudokuLayout, WantedLines};
use ratatui::layout::Position;
use text::StyledLine;

/// The preference that holds the choice between the roomy and the compact view.
const VIEW: &str = "view";
const COMPACT: &str = "compact";

fn is_compact(prefs: &Prefs) -> bool {
    prefs.get(VIEW).is_some_and(|view| view == COMPACT)
}

pub fn switch(prefs: &mut Prefs) {
    let other = if is_compact(prefs) { "roomy" } else { COMPACT };
    prefs.insert(VIEW.into(), other.into());
}

/// Where everything goes, and the message in lines of the width that it gets.
fn lay_out(
    frame: &SudokuFrame,
    racers: usize,
    has_pad: bool,
    scene: &Scene,
) -> (SudokuLayout, Vec<StyledLine>) {
    let message = frame
        .message
        .as_ref()
        .filter(|message| scene.playing || message.tone != MessageTone::Tip);
    let mut layout = SudokuLayout::new(scene.area, is_compact(scene.prefs));
    let lines = message
        .map(|message| text::lines(message, layout.rest.width, scene))
        .unwrap_or_default();
    let pad = if has_pad {
        pad::height(layout.rest.width)
    } else {
        0
    };
    layout.share_out(WantedLines {
        pad,
        racers: race::height(racers, layout.rest.width),
        message: lines.len() as u16,
        is_urgent: message.is_some_and(|message| message.tone != MessageTone::Tip),
    });
    (layout, lines)
}

/// `progress` is the viewer's own, to show among a race's rivals.
pub fn draw(frame: &SudokuFrame, progress: Option<u8>, scene: &Scene, screen: &mut Screen) {
    draw_with(frame, &race::racers(progress, scene), true, scene, screen);
}

/// A position to look at, with no pad.
pub fn draw_still(frame: &SudokuFrame, scene: &Scene, screen: &mut Screen) {
    draw_with(frame, &[], false, scene, screen);
}

fn draw_with(
    frame: &SudokuFrame,
    racers: &[race::RacerProgress],
    has_pad: bool,
    scene: &Scene,
    screen: &mut Screen,
) {
    let (layout, lines) = lay_out(frame, racers.len(), has_pad, scene);
    let look = scene.look;
    board::draw(frame, &layout.shape, layout.origin, scene, screen);
    match layout.status {
        StatusArea::Line(area) => status::draw_line(frame, area, scene, screen),
        StatusArea::Sidebar(area) => status::draw_sidebar(frame, area, scene, screen),
    }
    cells::draw_cursor_marks(frame, layout.cursor_marks, look, screen);
    pad::draw(frame, layout.pad, look, screen);
    race::draw(racers, layout.racers, look, screen);
    text::draw(&lines, layout.message, layout.is_centred, scene, screen);
}

/// The cell or button that is drawn at `at`.
pub fn locate(frame: &SudokuFrame, progress: u8, at: Position, scene: &Scene) -> Option<TapTarget> {
    let racers = race::racers(Some(progress), scene).len();
    let (layout, _) = lay_out(frame, racers, true, scene);
    for cell in CellId::all() {
        if layout.shape.tap_area(layout.origin, cell).contains(at) {
            return Some(TapTarget::Cell(cell));
        }
    }
    for (area, target) in pad::buttons(layout.pad) {
        if area.contains(at) {
            return Some(target);
        }
    }
    None
}
