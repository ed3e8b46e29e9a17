//! Draws a round.

mod emblem;
mod layout;
mod review;
mod sheet;
mod sidebar;

pub use emblem::draw_emblem;
pub use review::Walkthrough;

use super::frame::{GolfFrame, Lesson, Tone};
use super::page::Place;
use crate::game::{Scene, Seat, clock_text};
use crate::games::trainer::pen::{Pen, tail};
use crate::games::trainer::score::Score;
use crate::games::trainer::standings::{self, Standing};
use crate::games::trainer::status;
use crate::term::{Role, Screen};
use crate::words::wrap;
use layout::Layout;
use sheet::{Sheet, Text, cursor_style};

/// The others in a race or a challenge.
#[derive(Default)]
pub struct Company {
    pub ghosts: Vec<(Place, Seat)>,
    pub standings: Vec<Standing>,
}

pub fn draw(frame: &GolfFrame, company: &Company, scene: &mut Scene, screen: &mut Screen) {
    let look = scene.look;
    let is_wide = Layout::has_sidebar(scene.area);
    let lesson_lines = frame.lesson.as_ref().map_or(0, |lesson| {
        1 + wrap(&lesson.text, Layout::heading_width(scene.area).into())
            .len()
            .clamp(2, 4) as u16
    });
    let standings_lines = u16::from(!is_wide && !company.standings.is_empty());
    let layout = Layout::new(
        scene.area,
        lesson_lines + standings_lines,
        if is_wide { 1 } else { 2 },
    );

    let text = Text {
        rows: &frame.rows,
        style: frame.style,
        cursor: frame.cursor,
        target: frame.target,
    };
    let mut sheet = Sheet::draw(text, layout.sheet, scene.cache.get(), look, screen);
    for &(place, seat) in company
        .ghosts
        .iter()
        .filter(|ghost| ghost.0 != frame.target)
    {
        sheet.paint(place, look.fg(Role::of_seat(seat)).bold().underlined());
    }
    sheet.paint(frame.cursor, cursor_style(look, Role::Text));
    sheet.preview_target();
    if let Some(at) = sheet.position(frame.cursor) {
        screen.park(at);
    }

    let mut pen = Pen {
        screen,
        look,
        area: layout.heading,
    };
    if standings_lines > 0 {
        standings::draw_across(&company.standings, &mut pen);
    }
    if let Some(lesson) = &frame.lesson {
        draw_lesson(lesson, &mut pen);
    }
    if let Some(sidebar) = layout.sidebar {
        pen.area = sidebar;
        sidebar::draw(frame, &company.standings, &mut pen);
    }
    pen.area = layout.status;
    draw_status(frame, scene, is_wide, &mut pen);
    pen.area = layout.remarks;
    draw_remarks(frame, scene.playing, &mut pen);
}

fn draw_lesson(lesson: &Lesson, pen: &mut Pen) {
    let after = pen.at(0, &lesson.title, pen.look.fg(Role::Accent).bold());
    let task = lesson
        .answer
        .as_ref()
        .map_or("now on your own".to_owned(), |keys| {
            format!("type `{keys}`")
        });
    pen.prose(after + 2, &task, pen.look.fg(Role::Muted));
    pen.down(1);
    pen.paragraph(&lesson.text, pen.look.fg(Role::Text));
}

fn draw_status(frame: &GolfFrame, scene: &Scene, is_wide: bool, pen: &mut Pen) {
    let look = pen.look;
    let hole = frame.hole();
    let score = Score {
        keystrokes: frame.keystrokes,
        par: frame.pars[hole],
    };
    let position = format!(
        "{}{}/{}",
        if is_wide { "hole " } else { "" },
        hole + 1,
        frame.pars.len()
    );
    let mut taken = status::begin(
        if frame.ended.is_some() {
            "holed out"
        } else {
            &position
        },
        Role::Green,
        pen,
    );
    if frame.ended.is_none() {
        taken = pen.at(
            taken,
            &format!("par {}", score.par),
            look.fg(Role::Text).bold(),
        );
        let role = if score.over() == 0 {
            Role::Muted
        } else {
            score.role()
        };
        taken = pen.at(
            taken + 2,
            &format!("keys {}", score.keystrokes.min(999)),
            look.fg(role),
        );
    }
    if is_wide && frame.ended.is_none() {
        let target = format!("target on line {}", frame.target.line + 1);
        taken = pen.at(taken + 2, &target, look.fg(Role::Muted));
    }
    status::end(
        &clock_text(frame.ended.unwrap_or(scene.now)),
        Role::Accent,
        pen,
    );
    status::keys(
        taken,
        &frame.recent,
        if frame.is_searching {
            ""
        } else {
            &frame.pending
        },
        pen,
    );
}

/// Vim's command line: the search being typed, or a word about the last key or hole.
fn draw_remarks(frame: &GolfFrame, playing: bool, pen: &mut Pen) {
    let look = pen.look;
    let refusal = frame
        .remark
        .as_ref()
        .filter(|remark| remark.tone == Tone::Refusal);
    if frame.is_searching {
        let after = pen.at(
            0,
            &tail(&frame.pending, pen.area.width.saturating_sub(1)),
            look.fg(Role::Text).bold(),
        );
        pen.at(after, " ", cursor_style(look, Role::Text));
        match refusal {
            Some(remark) if pen.area.height == 1 => {
                _ = pen.prose(after + 2, &remark.text, look.fg(Role::Red))
            }
            Some(remark) => {
                pen.down(1);
                pen.prose(0, &remark.text, look.fg(Role::Red));
            }
            None => {}
        }
        return;
    }
    match &frame.remark {
        Some(remark) => {
            let role = match remark.tone {
                Tone::Praise => Role::Green,
                Tone::Advice => Role::Text,
                Tone::Refusal => Role::Red,
            };
            pen.paragraph(&remark.text, look.fg(role));
        }
        None if playing => pen.paragraph(
            "Move the cursor to the lit character, in as few keys as you can.",
            look.fg(Role::Muted),
        ),
        None => {}
    }
}
