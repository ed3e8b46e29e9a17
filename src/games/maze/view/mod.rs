//! Draws a run.

mod camera;
mod emblem;
mod field;
mod layout;
mod overview;
mod review;
mod sidebar;
mod status;

pub use emblem::draw_emblem;
pub use layout::toggle_zoom;
pub use review::BestLine;

use super::frame::{Cue, MazeFrame};
use super::grid::{Dir, Pos};
use super::tutorial::{LESSONS, Lesson};
use crate::game::Scene;
use crate::games::trainer::pen::Pen;
use crate::games::trainer::standings::{self, Standing};
use crate::term::{Role, Screen};
use field::Field;
use layout::{Figures, MazeLayout, Needs};

const LESSON_LINES: u16 = 5;

/// Something on the maze: where it is, its letter and its colour.
type Place = (Pos, char, Role);

/// The others in a race or a challenge.
#[derive(Default)]
pub struct Company {
    pub ghosts: Vec<Place>,
    pub standings: Vec<Standing>,
}

pub fn draw(frame: &MazeFrame, company: &Company, scene: &mut Scene, screen: &mut Screen) {
    let look = scene.look;
    let Company { ghosts, standings } = company;
    let lesson = frame
        .lesson
        .and_then(|index| Some((index + 1, LESSONS.get(index)?)));
    let needs = Needs {
        heading_lines: lesson.map_or(0, |_| LESSON_LINES),
        strip_lines: 1 + u16::from(!standings.is_empty()),
        may_be_slim: lesson.is_none(),
    };
    let layout = MazeLayout::new(scene, &frame.tiles, frame.hero.pos, needs);
    let cue = frame.cue(scene.now);

    let goals = match frame.hero.has_key {
        true => vec![(frame.exit, 'E', Role::Green)],
        false => vec![(frame.key, 'K', Role::Yellow), (frame.exit, 'E', Role::Red)],
    };
    let hero = (
        frame.hero.pos,
        '@',
        if frame.hero.has_key {
            Role::Yellow
        } else {
            Role::Text
        },
    );

    let mut field = layout.field(&frame.tiles, look, screen);
    draw_ground(frame, cue, &mut field);
    field.row_numbers(hero.0);
    if let Figures::Column(_) = layout.figures {
        field.numbers_at_turns(hero.0);
        field.edges();
    } else {
        field.column_numbers(hero.0);
    }
    for &(pos, number, role) in ghosts.iter() {
        field.ghost(pos, number, role);
    }
    for &(pos, letter, role) in goals.iter().chain([&hero]) {
        field.badge(pos, letter, role);
    }
    if let Some(Cue::Blocked(dir) | Cue::Locked(dir)) = cue {
        draw_bump(frame.hero.pos, dir, &mut field);
    }
    field.pointers(goals.iter().copied());
    field.park(hero.0);

    let mut pen = Pen {
        screen,
        look,
        area: layout.heading,
    };
    if let Some((number, lesson)) = lesson {
        draw_lesson(number, lesson, scene, &mut pen);
    }
    pen.area = match layout.figures {
        Figures::Column(column) => {
            pen.area = column;
            return sidebar::draw_slim(frame, standings, scene, &mut pen);
        }
        Figures::Strip { strip, status } => {
            pen.area = strip;
            sidebar::draw_strip(frame, scene, &mut pen);
            standings::draw_across(standings, &mut pen);
            status
        }
        Figures::Sidebar { sidebar, status } => {
            pen.area = sidebar;
            let map_lines = if layout.scrolls {
                overview::MIN_LINES + 2
            } else {
                0
            };
            let roomy =
                pen.area.height >= sidebar::ROOMY_LINES + standings.len() as u16 + map_lines;
            sidebar::draw(frame, scene.now, roomy, &mut pen);
            standings::draw(standings, &mut pen);
            if layout.scrolls {
                overview::draw(
                    &frame.tiles,
                    layout.window,
                    &[ghosts, &goals, &[hero][..]].concat(),
                    &mut pen,
                );
            } else if scene.playing && lesson.is_none() {
                sidebar::draw_compass(
                    cue.and_then(Cue::made).map(|made| made.motion),
                    scene.keys,
                    &mut pen,
                );
            }
            status
        }
    };
    status::draw(frame, scene, layout.could_zoom, &mut pen);
}

fn draw_lesson(number: usize, lesson: &Lesson, scene: &Scene, pen: &mut Pen) {
    let look = pen.look;
    let after = pen.at(0, lesson.title, look.fg(Role::Accent).bold());
    pen.at(
        after + 2,
        &format!("lesson {number} of {}", LESSONS.len()),
        look.fg(Role::Muted),
    );
    pen.down(if MazeLayout::is_narrow(scene.area) {
        1
    } else {
        2
    });
    for line in lesson.text.iter() {
        pen.paragraph(&scene.keys.spell(line), look.fg(Role::Text));
    }
}

/// The walls, the corridors in the hero's reach, the trail, and the streak of the last move.
fn draw_ground(frame: &MazeFrame, cue: Option<Cue>, field: &mut Field) {
    let hero = frame.hero.pos;
    let in_reach = |dir| hero.ray(dir).take_while(|&pos| frame.tiles.is_floor(pos));
    for pos in Dir::ALL.into_iter().flat_map(in_reach).chain([hero]) {
        field.light(pos);
    }
    field.walls();
    field.trail('·', Role::Muted);
    if let Some(made) = cue.and_then(Cue::made) {
        let style = field.look.fg(Role::Cyan).bold();
        let glyph = if field.is_ascii() { '.' } else { '•' };
        for pos in made.tiles().chain([made.from.pos]) {
            field.mark(pos, glyph, style);
        }
    }
}

fn draw_bump(hero: Pos, dir: Dir, field: &mut Field) {
    let look = field.look;
    let wall = hero.step(dir);
    field.badge(hero, '@', Role::Red);
    if field.tiles.is_floor(wall) {
        return;
    }
    if field.is_ascii() {
        field.wall(wall, look.on(Role::Red));
    } else {
        field.wall(wall, look.fg(Role::Red));
        field.mark(wall, '×', look.fg(Role::Red).bold());
    }
}
