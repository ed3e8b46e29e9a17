//! Draws a run.

mod camera;
mod canvas;
mod emblem;
mod layout;
mod numbers;
mod overview;
mod review;
mod sidebar;
mod status;

pub use emblem::draw_emblem;
pub use layout::toggle_zoom;
pub use review::MazeReview;

use super::board::HeroState;
use super::frame::{Cue, MazeFrame};
use super::grid::{Dir, Pos};
use super::tutorial::{LESSONS, MazeLesson};
use crate::game::Scene;
use crate::games::trainer::pen::TextPen;
use crate::games::trainer::standings::{self, Standing};
use crate::term::{Role, Screen};
use canvas::MazeCanvas;
use layout::{LayoutNeeds, MazeLayout, StatsArea};

const LESSON_LINES: u16 = 5;

/// Something that is drawn on a tile as a letter: the hero, the key, the exit or a rival.
#[derive(Clone, Copy)]
pub struct Marker {
    pub pos: Pos,
    pub letter: char,
    pub color: Role,
}

impl Marker {
    fn new(pos: Pos, letter: char, color: Role) -> Self {
        Self { pos, letter, color }
    }

    fn hero(hero: HeroState) -> Self {
        let color = if hero.has_key {
            Role::Yellow
        } else {
            Role::Text
        };
        Self::new(hero.pos, '@', color)
    }

    /// The key and the locked exit, or only the open exit once the hero has the key.
    fn goals(hero: HeroState, key: Pos, exit: Pos) -> Vec<Self> {
        if hero.has_key {
            vec![Self::new(exit, 'E', Role::Green)]
        } else {
            vec![
                Self::new(key, 'K', Role::Yellow),
                Self::new(exit, 'E', Role::Red),
            ]
        }
    }
}

/// The others in a race or a challenge.
#[derive(Default)]
pub struct MazeRivals {
    /// Where each rival is, shown in the viewer's own maze.
    pub ghosts: Vec<Marker>,
    pub standings: Vec<Standing>,
}

pub fn draw(frame: &MazeFrame, rivals: &MazeRivals, scene: &mut Scene, screen: &mut Screen) {
    let look = scene.look;
    let lesson = frame.lesson.and_then(|index| LESSONS.get(index));
    let needs = LayoutNeeds {
        heading_lines: if lesson.is_some() { LESSON_LINES } else { 0 },
        strip_lines: if rivals.standings.is_empty() { 1 } else { 2 },
        may_be_slim: lesson.is_none(),
    };
    let layout = MazeLayout::new(scene, &frame.tiles, frame.hero.pos, needs);
    let goals = Marker::goals(frame.hero, frame.key, frame.exit);

    let mut canvas = layout.canvas(&frame.tiles, look, screen);
    let cue = frame.cue(scene.now);
    draw_ground(frame, cue, &mut canvas);
    draw_numbers(frame.hero.pos, layout.stats, &mut canvas);
    draw_markers(frame.hero, &goals, &rivals.ghosts, cue, &mut canvas);

    let mut pen = TextPen::new(screen, look, layout.heading);
    if let Some(index) = frame.lesson
        && let Some(lesson) = lesson
    {
        draw_lesson(index + 1, lesson, scene, &mut pen);
    }
    match layout.stats {
        StatsArea::Column(column) => {
            pen.area = column;
            sidebar::draw_slim(frame, &rivals.standings, scene, &mut pen);
        }
        StatsArea::Strip { strip, status } => {
            pen.area = strip;
            sidebar::draw_strip(frame, scene, &mut pen);
            standings::draw_across(&rivals.standings, &mut pen);
            pen.area = status;
            status::draw(frame, scene, layout.could_zoom, &mut pen);
        }
        StatsArea::Sidebar { sidebar, status } => {
            pen.area = sidebar;
            draw_sidebar(frame, rivals, layout.scrolls, scene, &mut pen);
            if layout.scrolls {
                let hero = [Marker::hero(frame.hero)];
                let markers = [&rivals.ghosts[..], &goals, &hero].concat();
                overview::draw(&frame.tiles, layout.viewport, &markers, &mut pen);
            } else if scene.playing && lesson.is_none() {
                let last_move = cue.and_then(Cue::hero_move);
                let last_motion = last_move.map(|last| last.motion);
                sidebar::draw_compass(last_motion, scene.keys, &mut pen);
            }
            pen.area = status;
            status::draw(frame, scene, layout.could_zoom, &mut pen);
        }
    }
}

/// Draws the statistics and the standings, compactly if the overview map needs the room below them.
fn draw_sidebar(
    frame: &MazeFrame,
    rivals: &MazeRivals,
    has_map: bool,
    scene: &Scene,
    pen: &mut TextPen,
) {
    let map_lines = if has_map { overview::MIN_LINES + 2 } else { 0 };
    let lines_wanted = sidebar::ROOMY_LINES + rivals.standings.len() as u16 + map_lines;
    let roomy = pen.area.height >= lines_wanted;
    sidebar::draw(frame, scene, roomy, pen);
    standings::draw(&rivals.standings, pen);
}

fn draw_numbers(hero: Pos, stats: StatsArea, canvas: &mut MazeCanvas) {
    canvas.row_numbers(hero);
    if let StatsArea::Column(_) = stats {
        // The slim layout has no spare line above the maze or below it.
        canvas.numbers_at_turns(hero);
        canvas.edges();
    } else {
        canvas.column_numbers(hero);
    }
}

fn draw_markers(
    hero: HeroState,
    goals: &[Marker],
    ghosts: &[Marker],
    cue: Option<Cue>,
    canvas: &mut MazeCanvas,
) {
    for &ghost in ghosts {
        canvas.ghost(ghost);
    }
    for &goal in goals {
        canvas.badge(goal);
    }
    canvas.badge(Marker::hero(hero));
    if let Some(Cue::Blocked(dir) | Cue::Locked(dir)) = cue {
        draw_bump(hero.pos, dir, canvas);
    }
    canvas.pointers(goals);
    canvas.park(hero.pos);
}

fn draw_lesson(number: usize, lesson: &MazeLesson, scene: &Scene, pen: &mut TextPen) {
    let look = pen.look;
    let after = pen.write(0, lesson.title, look.fg(Role::Accent).bold());
    let position = format!("lesson {number} of {}", LESSONS.len());
    pen.write(after + 2, &position, look.fg(Role::Muted));
    pen.down(1);
    if !MazeLayout::is_narrow(scene.area) {
        pen.down(1);
    }
    for line in lesson.text {
        pen.paragraph(&scene.keys.fill_in_keys(line), look.fg(Role::Text));
    }
}

/// The walls, the corridors in the hero's reach, the trail, and the streak of the last move.
fn draw_ground(frame: &MazeFrame, cue: Option<Cue>, canvas: &mut MazeCanvas) {
    let hero = frame.hero.pos;
    for dir in Dir::ALL {
        for pos in frame.tiles.floor_ray(hero, dir) {
            canvas.highlight(pos);
        }
    }
    canvas.highlight(hero);
    canvas.walls();
    canvas.trail('·', Role::Muted);
    if let Some(hero_move) = cue.and_then(Cue::hero_move) {
        let style = canvas.look.fg(Role::Cyan).bold();
        let glyph = if canvas.is_ascii() { '.' } else { '•' };
        for pos in hero_move.tiles().chain([hero_move.from.pos]) {
            canvas.mark(pos, glyph, style);
        }
    }
}

/// Turns the hero red, and the wall that blocked it too.
fn draw_bump(hero: Pos, dir: Dir, canvas: &mut MazeCanvas) {
    let look = canvas.look;
    let wall = hero.step(dir);
    canvas.badge(Marker::new(hero, '@', Role::Red));
    if canvas.tiles.is_floor(wall) {
        return;
    }
    if canvas.is_ascii() {
        canvas.wall(wall, look.on(Role::Red));
    } else {
        canvas.wall(wall, look.fg(Role::Red));
        canvas.mark(wall, '×', look.fg(Role::Red).bold());
    }
}
