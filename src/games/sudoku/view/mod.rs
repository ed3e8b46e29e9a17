//! Draws a frame: the grid, the state of the run, the pad, the rivals and a message.

mod board;
mod cells;
mod emblem;
mod pad;
mod paint;
mod plan;
mod race;
pub mod review;
mod shape;
mod status;
mod text;

pub use emblem::draw as draw_emblem;

use super::command::Target;
use super::frame::SudokuFrame;
use super::grid::Cell;
use super::message::Tone;
use crate::game::{Prefs, Scene};
use crate::term::Screen;
use plan::{Needs, Plan, Status};
use ratatui::layout::Position;
use text::Line;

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
fn lay_out(frame: &SudokuFrame, racers: usize, has_pad: bool, scene: &Scene) -> (Plan, Vec<Line>) {
    let message = frame
        .message
        .as_ref()
        .filter(|message| scene.playing || message.tone != Tone::Tip);
    let mut plan = Plan::new(scene.area, is_compact(scene.prefs));
    let lines = message
        .map(|message| text::lines(message, plan.rest.width, scene))
        .unwrap_or_default();
    plan.share_out(Needs {
        pad: if has_pad {
            pad::height(plan.rest.width)
        } else {
            0
        },
        racers: race::height(racers, plan.rest.width),
        message: lines.len() as u16,
        is_urgent: message.is_some_and(|message| message.tone != Tone::Tip),
    });
    (plan, lines)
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
    racers: &[race::Racer],
    has_pad: bool,
    scene: &Scene,
    screen: &mut Screen,
) {
    let (plan, lines) = lay_out(frame, racers.len(), has_pad, scene);
    let look = scene.look;
    board::draw(frame, &plan.shape, plan.origin, scene, screen);
    match plan.status {
        Status::Line(area) => status::draw_line(frame, area, scene, screen),
        Status::Sidebar(area) => status::draw_sidebar(frame, area, scene, screen),
    }
    cells::draw_cursor_marks(frame, plan.cursor_marks, look, screen);
    pad::draw(frame, plan.pad, look, screen);
    race::draw(racers, plan.racers, look, screen);
    text::draw(&lines, plan.message, plan.is_centred, scene, screen);
}

pub fn locate(frame: &SudokuFrame, progress: u8, at: Position, scene: &Scene) -> Option<Target> {
    let (plan, _) = lay_out(
        frame,
        race::racers(Some(progress), scene).len(),
        true,
        scene,
    );
    let cell = Cell::all().find(|&cell| plan.shape.reach(plan.origin, cell).contains(at));
    let button = || {
        pad::buttons(plan.pad)
            .into_iter()
            .find(|(area, _)| area.contains(at))
    };
    cell.map(Target::Cell).or_else(|| Some(button()?.1))
}
