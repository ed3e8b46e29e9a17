//! Draws a round.

mod canvas;
mod emblem;
mod layout;
mod review;
mod sidebar;
mod syntax;

pub use emblem::draw_emblem;
pub use review::GolfReview;

use super::frame::{GolfFrame, LessonText, RemarkTone};
use super::page::LineColumn;
use super::spelling;
use crate::game::{Scene, Seat};
use crate::games::trainer::pen::{TextPen, tail};
use crate::games::trainer::score::ParScore;
use crate::games::trainer::standings::{self, Standing};
use crate::games::trainer::status;
use crate::term::{Role, Screen};
use crate::words::wrap;
use canvas::{PageCanvas, PageView, cursor_style};
use layout::GolfLayout;
use ratatui::layout::Rect;

/// The others in a race or a challenge.
#[derive(Default)]
pub struct GolfRivals {
    /// Where each rival's cursor is, shown on the viewer's own page.
    pub ghosts: Vec<(LineColumn, Seat)>,
    pub standings: Vec<Standing>,
}

pub fn draw(mut frame: GolfFrame, rivals: &GolfRivals, scene: &mut Scene, screen: &mut Screen) {
    spelling::respell(&mut frame, scene.keys);
    let frame = &frame;
    let is_wide = GolfLayout::has_sidebar(scene.area);
    let has_standings_line = !is_wide && !rivals.standings.is_empty();
    let mut heading_lines = lesson_lines(frame, scene.area);
    if has_standings_line {
        heading_lines += 1;
    }
    let remark_lines = if is_wide { 1 } else { 2 };
    let layout = GolfLayout::new(scene.area, heading_lines, remark_lines);

    draw_page(frame, &rivals.ghosts, layout.page, scene, screen);

    let mut pen = TextPen::new(screen, scene.look, layout.heading);
    if has_standings_line {
        standings::draw_across(&rivals.standings, &mut pen);
    }
    if let Some(lesson) = &frame.lesson {
        draw_lesson(lesson, &mut pen);
    }
    if let Some(sidebar) = layout.sidebar {
        pen.area = sidebar;
        sidebar::draw(frame, &rivals.standings, &mut pen);
    }
    pen.area = layout.status;
    draw_status(frame, scene, is_wide, &mut pen);
    pen.area = layout.remarks;
    if frame.is_searching {
        draw_search(frame, &mut pen);
    } else {
        draw_remark(frame, scene.playing, &mut pen);
    }
}

/// The height of the lesson: its title, and two to four lines of text.
fn lesson_lines(frame: &GolfFrame, area: Rect) -> u16 {
    let Some(lesson) = &frame.lesson else {
        return 0;
    };
    let text_lines = wrap(&lesson.text, GolfLayout::heading_width(area).into()).len();
    1 + text_lines.clamp(2, 4) as u16
}

fn draw_page(
    frame: &GolfFrame,
    ghosts: &[(LineColumn, Seat)],
    area: Rect,
    scene: &mut Scene,
    screen: &mut Screen,
) {
    let look = scene.look;
    let view = PageView {
        rows: &frame.rows,
        style: frame.style,
        cursor: frame.cursor,
        target: frame.target,
    };
    let mut canvas = PageCanvas::draw(view, area, scene.cache.get(), look, screen);
    for &(place, seat) in ghosts {
        if place != frame.target {
            canvas.paint(place, look.fg(Role::of_seat(seat)).bold().underlined());
        }
    }
    canvas.paint(frame.cursor, cursor_style(look, Role::Text));
    canvas.preview_target();
    if let Some(at) = canvas.position(frame.cursor) {
        screen.set_cursor(at);
    }
}

fn draw_lesson(lesson: &LessonText, pen: &mut TextPen) {
    let after = pen.write(0, &lesson.title, pen.look.fg(Role::Accent).bold());
    let task = match &lesson.answer {
        Some(keys) => format!("type `{keys}`"),
        None => "now on your own".to_owned(),
    };
    pen.write_with_keys(after + 2, &task, pen.look.fg(Role::Muted));
    pen.down(1);
    pen.paragraph(&lesson.text, pen.look.fg(Role::Text));
}

fn draw_status(frame: &GolfFrame, scene: &Scene, is_wide: bool, pen: &mut TextPen) {
    let taken = match frame.ended {
        Some(_) => status::begin("holed out", Role::Green, pen),
        None => draw_hole_status(frame, is_wide, pen),
    };
    let figure = scene
        .pause_charge
        .applied_to_time(frame.running_time(scene.now));
    status::end(&scene.running_clock(figure), Role::Accent, pen);
    // A search is shown on a line of its own.
    let pending = if frame.is_searching {
        ""
    } else {
        &frame.pending
    };
    status::keys(taken, &frame.recent, pending, pen);
}

/// Starts the status line with the hole being played, and returns the first free column.
fn draw_hole_status(frame: &GolfFrame, is_wide: bool, pen: &mut TextPen) -> u16 {
    let look = pen.look;
    let hole = frame.hole();
    let prefix = if is_wide { "hole " } else { "" };
    let position = format!("{prefix}{}/{}", hole + 1, frame.pars.len());
    let mut taken = status::begin(&position, Role::Green, pen);

    let score = ParScore {
        keystrokes: frame.keystrokes,
        par: frame.pars[hole],
    };
    let par = format!("par {}", score.par);
    taken = pen.write(taken, &par, look.fg(Role::Text).bold());
    let keys = format!("keys {}", score.keystrokes.min(999));
    let role = if score.over() == 0 {
        Role::Muted
    } else {
        score.role()
    };
    taken = pen.write(taken + 2, &keys, look.fg(role));

    if is_wide {
        let target = format!("target on line {}", frame.target.line + 1);
        taken = pen.write(taken + 2, &target, look.fg(Role::Muted));
    }
    taken
}

/// Draws the search being typed, as on Vim's command line, and any refusal beside it or below it.
fn draw_search(frame: &GolfFrame, pen: &mut TextPen) {
    let look = pen.look;
    let search = tail(&frame.pending, pen.area.width.saturating_sub(1));
    let after = pen.write(0, &search, look.fg(Role::Text).bold());
    pen.write(after, " ", cursor_style(look, Role::Text));

    let Some(remark) = &frame.remark else { return };
    if remark.tone != RemarkTone::Refusal {
        return;
    }
    if pen.area.height == 1 {
        pen.write_with_keys(after + 2, &remark.text, look.fg(Role::Red));
    } else {
        pen.down(1);
        pen.write_with_keys(0, &remark.text, look.fg(Role::Red));
    }
}

/// Draws the remark about the last key or hole. Before there is one, a player is told what to do.
fn draw_remark(frame: &GolfFrame, playing: bool, pen: &mut TextPen) {
    let look = pen.look;
    if let Some(remark) = &frame.remark {
        let role = match remark.tone {
            RemarkTone::Praise => Role::Green,
            RemarkTone::Advice => Role::Text,
            RemarkTone::Refusal => Role::Red,
        };
        pen.paragraph(&remark.text, look.fg(role));
    } else if playing {
        let task = "Move the cursor to the lit character, in as few keys as you can.";
        pen.paragraph(task, look.fg(Role::Muted));
    }
}
