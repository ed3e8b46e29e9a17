//! Draws a run.

mod camera;
mod emblem;
mod field;
mod layout;
mod overview;
mod pen;
mod race;
mod review;
mod sidebar;
mod status;

pub use emblem::draw_emblem;
pub use layout::toggle_zoom;
pub use race::racers;
pub use review::BestLine;

use super::grid::{Dir, Pos};
use super::sight::{Cue, Sight};
use super::tutorial::LESSONS;
use crate::game::Scene;
use crate::term::{Role, Screen};
use field::Field;
use layout::Layout;
use pen::Pen;
use race::Racer;

const LESSON_LINES: u16 = 5;

/// Something on the maze: where it is, its letter and its colour.
type Place = (Pos, char, Role);

pub fn draw(sight: &Sight, racers: &[Racer], scene: &mut Scene, screen: &mut Screen) {
    let look = scene.look;
    let lesson = sight.lesson.and_then(|index| Some((index + 1, LESSONS.get(index)?)));
    let layout = Layout::new(scene, &sight.tiles, sight.hero.pos, lesson.map_or(0, |_| LESSON_LINES));
    let cue = sight.cue(scene.now);

    let rivals = racers.iter().rev().filter(|racer| racer.seat != scene.seat);
    let ghosts: Vec<Place> =
        rivals.map(|racer| (racer.spot.pos, racer.number(), Role::of_seat(racer.seat))).collect();
    let goals = match sight.hero.has_key {
        true => vec![(sight.exit, 'E', Role::Green)],
        false => vec![(sight.key, 'K', Role::Yellow), (sight.exit, 'E', Role::Red)],
    };
    let hero = (sight.hero.pos, '@', if sight.hero.has_key { Role::Yellow } else { Role::Text });

    let mut field = layout.field(&sight.tiles, look, screen);
    draw_ground(sight, cue, &mut field);
    ghosts.iter().for_each(|&(pos, number, role)| field.ghost(pos, number, role));
    goals.iter().chain([&hero]).for_each(|&(pos, letter, role)| field.badge(pos, letter, role));
    if let Some(Cue::Blocked(dir) | Cue::Locked(dir)) = cue {
        draw_bump(sight.hero.pos, dir, &mut field);
    }
    field.pointers(goals.iter().copied());

    let mut pen = Pen { screen, look, area: layout.sidebar };
    let map_lines = if layout.scrolls { overview::LEAST_LINES + 2 } else { 0 };
    let roomy = pen.area.height >= sidebar::ROOMY_LINES + racers.len() as u16 + map_lines;
    sidebar::draw(sight, scene.now, roomy, &mut pen);
    race::draw_standings(racers, scene.playing.then_some(scene.seat), &mut pen);
    if layout.scrolls {
        overview::draw(&sight.tiles, layout.window, &[ghosts, goals, vec![hero]].concat(), &mut pen);
    } else if scene.playing && lesson.is_none() {
        sidebar::draw_compass(cue.and_then(Cue::made).map(|made| made.motion), &mut pen);
    }

    if let Some((number, lesson)) = lesson {
        pen.area = layout.heading;
        let after = pen.at(0, lesson.title, look.fg(Role::Accent).bold());
        pen.at(after + 2, &format!("lesson {number} of {}", LESSONS.len()), look.fg(Role::Muted));
        pen.down(2);
        for line in lesson.text {
            pen.prose(0, line, look.fg(Role::Text));
            pen.down(1);
        }
    }
    pen.area = layout.status;
    status::draw(sight, scene, layout.could_zoom, &mut pen);
}

/// The walls, the corridors in the hero's reach, the trail, and the streak of the last move.
fn draw_ground(sight: &Sight, cue: Option<Cue>, field: &mut Field) {
    let hero = sight.hero.pos;
    let in_reach = |dir| hero.ray(dir).take_while(|&pos| sight.tiles.is_floor(pos));
    Dir::ALL.into_iter().flat_map(in_reach).chain([hero]).for_each(|pos| field.light(pos));
    field.walls();
    field.trail('·', Role::Muted);
    if let Some(made) = cue.and_then(Cue::made) {
        let style = field.look.fg(Role::Cyan).bold();
        let glyph = if field.is_ascii() { '.' } else { '•' };
        made.tiles().chain([made.from.pos]).for_each(|pos| field.mark(pos, glyph, style));
    }
    field.rulers(hero);
}

fn draw_bump(hero: Pos, dir: Dir, field: &mut Field) {
    let (look, wall) = (field.look, hero.step(dir));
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
