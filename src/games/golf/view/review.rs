//! The screen after a round: each hole's best line beside the player's own, a motion at a time.

use super::canvas::{PageCanvas, PageView, cursor_style};
use super::layout::GolfLayout;
use crate::game::{KeyHelp, Keymap, Review, Scene};
use crate::games::golf::card::{losses, played};
use crate::games::golf::command::{commands, shown};
use crate::games::golf::course::GolfCourse;
use crate::games::golf::page::{Offset, TextPage};
use crate::games::golf::practice::MAX_WEAKEST_SKILLS;
use crate::games::golf::round::{GolfShot, Round};
use crate::games::golf::skill::SkillSet;
use crate::games::golf::spelling::spell_list;
use crate::games::golf::vim::Vim;
use crate::games::trainer::pen::{TextPen, shortened, width_of};
use crate::games::trainer::review_list::{BEST_COLOR, OWN_COLOR, ReviewList, ReviewRow, TypedKeys};
use crate::games::trainer::score::ParScore;
use crate::games::trainer::status;
use crate::term::{Key, Role, Screen};
use ratatui::layout::Rect;

/// As wide as `/ab<CR>`.
const BEST_WIDTH: u16 = 7;
/// Where the keys start on the two lines below the page.
const KEYS_COLUMN: u16 = 7;
const MAX_SHOT_WIDTH: u16 = 16;

/// One hole: the shots of the best line, and the player's.
struct HoleReview {
    best: Vec<GolfShot>,
    own: Vec<GolfShot>,
    score: ParScore,
}

pub struct GolfReview {
    course: GolfCourse,
    holes: Vec<HoleReview>,
    review_list: ReviewList,
    /// How many shots of each line have been stepped through, on the selected hole.
    step: usize,
    /// The skills that `r` starts a practice round of.
    weakest: SkillSet,
}

impl GolfReview {
    pub fn new(round: &Round) -> Self {
        let course = &round.course;
        let mut holes = Vec::new();
        let mut rows = Vec::new();
        for (index, played) in played(round).enumerate() {
            let tee = course.tee(index);
            let score = played.score();
            rows.push(ReviewRow {
                best: shown(&played.hole.best),
                own: typed_keys(tee, &played.attempt.shots),
                lost: score.over() as usize,
            });
            holes.push(HoleReview {
                best: shots_of(&course.page, tee, &played.hole.best),
                own: played.attempt.shots.clone(),
                score,
            });
        }

        let losses = losses(round);
        let savings = losses
            .iter()
            .map(|&(skill, lost)| (format!("`{}`", skill.keys()), lost as usize))
            .collect();
        let weakest = if losses.is_empty() {
            course.holes.iter().map(|hole| hole.skill).collect()
        } else {
            losses
                .iter()
                .take(MAX_WEAKEST_SKILLS)
                .map(|&(skill, _)| skill)
                .collect()
        };
        let review_list = ReviewList::new(rows, round.score(), savings, BEST_WIDTH);
        Self {
            course: course.clone(),
            holes,
            review_list,
            step: 0,
            weakest,
        }
    }

    /// The hole that is selected in the list.
    fn hole(&self) -> &HoleReview {
        &self.holes[self.review_list.selected()]
    }

    fn last_step(&self) -> usize {
        self.hole().best.len().max(self.hole().own.len())
    }

    /// Where the cursor is after the shots that have been stepped through.
    fn cursor(&self, shots: &[GolfShot]) -> Offset {
        let stepped = &shots[..self.step.min(shots.len())];
        match stepped.last() {
            Some(shot) => shot.to,
            None => self.course.tee(self.review_list.selected()),
        }
    }

    /// Draws the page, with the stops and the cursor of each line.
    fn draw_page(&self, area: Rect, scene: &mut Scene, screen: &mut Screen) {
        let look = scene.look;
        let page = &self.course.page;
        let HoleReview { best, own, .. } = self.hole();
        let cursor = page.place(self.cursor(best));
        let own_cursor = page.place(self.cursor(own));
        let target = page.place(self.course.holes[self.review_list.selected()].target);
        let rows = page.rows();
        let view = PageView {
            rows: &rows,
            style: self.course.style,
            cursor,
            target,
        };

        let mut canvas = PageCanvas::draw(view, area, scene.cache.get(), look, screen);
        for (shots, role) in [(own, OWN_COLOR), (best, BEST_COLOR)] {
            for shot in shots {
                let place = page.place(shot.to);
                if place != target {
                    canvas.paint(place, look.fg(role).bold().underlined());
                }
            }
        }
        let cursor_role = if self.step == 0 {
            Role::Text
        } else {
            BEST_COLOR
        };
        canvas.paint(own_cursor, cursor_style(look, OWN_COLOR));
        canvas.paint(cursor, cursor_style(look, cursor_role));
        canvas.preview_target();
        if let Some(at) = canvas.position(cursor) {
            screen.set_cursor(at);
        }
    }

    /// Draws a line's commands, scrolled so that the one just stepped through is in view.
    fn draw_keys(
        &self,
        label: &str,
        shots: &[GolfShot],
        role: Role,
        keymap: &Keymap,
        pen: &mut TextPen,
    ) {
        let look = pen.look;
        pen.write(0, label, look.fg(role).bold());
        let texts: Vec<String> = shots
            .iter()
            .map(|shot| shortened(&spell_list(&shown(&shot.keys), keymap), MAX_SHOT_WIDTH))
            .collect();
        let stepped = self.step.min(texts.len());
        let room = pen.area.width.saturating_sub(KEYS_COLUMN + 2);
        let width = |texts: &[String]| texts.iter().map(|text| width_of(text) + 1).sum::<u16>();
        let first = (0..stepped)
            .find(|&first| width(&texts[first..stepped]) <= room)
            .unwrap_or(0);
        let mut indent = KEYS_COLUMN;
        for (index, text) in texts.iter().enumerate().skip(first) {
            if indent + width_of(text) + 2 > pen.area.width {
                pen.write(indent, "…", look.fg(Role::Muted));
                break;
            }
            let style = if index + 1 == stepped {
                look.bold_on(role)
            } else {
                look.fg(Role::Text)
            };
            indent = pen.write(indent, text, style) + 1;
        }
        pen.down(1);
    }
}

/// The shots that `keys` make from `tee`, with nothing remembered.
fn shots_of(page: &TextPage, tee: Offset, keys: &str) -> Vec<GolfShot> {
    let mut vim = Vim::fresh(page, tee);
    let mut shots = Vec::new();
    for command in commands(keys) {
        vim = vim.after(page, command);
        shots.push(GolfShot {
            keys: command.to_string(),
            to: vim.at,
        });
    }
    shots
}

/// The player's shots, as the list shows them.
fn typed_keys(tee: Offset, shots: &[GolfShot]) -> Vec<TypedKeys> {
    let mut from = tee;
    let mut keys = Vec::new();
    for shot in shots {
        keys.push(TypedKeys {
            text: shown(&shot.keys),
            wasted: shot.to == from,
        });
        from = shot.to;
    }
    keys
}

impl Review for GolfReview {
    fn title(&self) -> &'static str {
        "review"
    }

    fn footer(&self) -> &'static [KeyHelp] {
        const FOOTER: &[KeyHelp] = &[
            KeyHelp::new("j k", "hole"),
            KeyHelp::new("l h", "motion"),
            KeyHelp::new("n", "costliest"),
            KeyHelp::new("r", "practise"),
        ];
        FOOTER
    }

    fn key(&mut self, key: Key) -> Option<String> {
        let is_next = matches!(key, Key::Char('l' | ' ') | Key::Right);
        let hole = self.review_list.selected();
        match key {
            Key::Char('r') => return Some(self.weakest.ids()),
            Key::Char('h') | Key::Left if self.step > 0 => self.step -= 1,
            _ if is_next && self.step < self.last_step() => self.step += 1,
            _ => self.review_list.key(key),
        }
        if self.review_list.selected() != hole {
            self.step = 0;
        }
        None
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        let look = scene.look;
        let layout = GolfLayout::new(scene.area, 0, 2);
        self.draw_page(layout.page, scene, screen);

        let HoleReview { best, own, score } = self.hole();
        let mut pen = TextPen::new(screen, look, layout.status);
        let indent = status::begin("review", BEST_COLOR, &mut pen);
        let text = format!("par {}, you took {}", score.par, score.keystrokes.min(9999));
        pen.write(indent, &text, look.fg(score.role()));
        status::end(&self.review_list.position(), Role::Accent, &mut pen);
        pen.area = layout.remarks;
        self.draw_keys("best", best, BEST_COLOR, scene.keys, &mut pen);
        self.draw_keys("yours", own, OWN_COLOR, scene.keys, &mut pen);
        if let Some(sidebar) = layout.sidebar {
            pen.area = sidebar;
            let spell = |keys: &str| spell_list(keys, scene.keys);
            self.review_list.draw(&spell, &mut pen);
        }
    }
}
