//! The screen after a round: each hole's best line beside the player's own, a motion at a time.

use super::layout::Layout;
use super::sheet::{Sheet, Text, cursor_style};
use crate::game::{Binding, Review, Scene};
use crate::games::golf::card::{losses, played};
use crate::games::golf::command::{commands, shown};
use crate::games::golf::course::Course;
use crate::games::golf::page::Offset;
use crate::games::golf::practice::WEAKEST;
use crate::games::golf::round::{Round, Shot};
use crate::games::golf::skill::Skills;
use crate::games::golf::vim::Vim;
use crate::games::trainer::ledger::{BEST, Entry, Keys, Ledger, OWN};
use crate::games::trainer::pen::{Pen, block, shortened, width_of};
use crate::games::trainer::score::Score;
use crate::games::trainer::status;
use crate::term::{Key, Role, Screen};

/// As wide as `/ab<CR>`.
const BEST_WIDTH: u16 = 7;
/// Where the keys start on the two lines below the page.
const KEYS_COLUMN: u16 = 7;
const WIDEST_SHOT: u16 = 16;

struct Lines {
    best: Vec<Shot>,
    own: Vec<Shot>,
    score: Score,
}

pub struct Walkthrough {
    course: Course,
    /// By hole.
    lines: Vec<Lines>,
    ledger: Ledger,
    /// How many motions of each line have been made.
    step: usize,
    /// What a practice round would be of.
    weakest: Skills,
}

impl Walkthrough {
    pub fn new(round: &Round) -> Self {
        let course = &round.course;
        let mut lines = Vec::new();
        let mut entries = Vec::new();
        for (index, played) in played(round).enumerate() {
            let tee = course.tee(index);
            let own = played.attempt.shots.clone();
            let score = played.score();
            let best =
                commands(&played.hole.best).scan(Vim::fresh(&course.page, tee), |vim, command| {
                    *vim = vim.after(&course.page, command);
                    Some(Shot {
                        keys: command.to_string(),
                        to: vim.at,
                    })
                });
            let starts = [tee].into_iter().chain(own.iter().map(|shot| shot.to));
            let keys = own.iter().zip(starts).map(|(shot, from)| Keys {
                text: shown(&shot.keys),
                idle: shot.to == from,
            });
            entries.push(Entry {
                best: shown(&played.hole.best),
                own: keys.collect(),
                lost: score.over() as usize,
            });
            lines.push(Lines {
                best: best.collect(),
                own,
                score,
            });
        }
        let losses = losses(round);
        let savings = losses
            .iter()
            .map(|&(skill, lost)| (format!("`{}`", skill.keys()), lost as usize))
            .collect();
        let weakest = match losses.is_empty() {
            true => course.holes.iter().map(|hole| hole.skill).collect(),
            false => losses.iter().take(WEAKEST).map(|loss| loss.0).collect(),
        };
        let ledger = Ledger::new(entries, round.score(), savings, BEST_WIDTH);
        Self {
            course: course.clone(),
            lines,
            ledger,
            step: 0,
            weakest,
        }
    }

    fn hole(&self) -> &Lines {
        &self.lines[self.ledger.at()]
    }

    fn last_step(&self) -> usize {
        self.hole().best.len().max(self.hole().own.len())
    }

    /// Where a line has come to.
    fn cursor(&self, shots: &[Shot]) -> Offset {
        shots[..self.step.min(shots.len())]
            .last()
            .map_or(self.course.tee(self.ledger.at()), |shot| shot.to)
    }

    /// A line's commands, from far enough on that the one just made is in view.
    fn draw_keys(&self, label: &str, shots: &[Shot], role: Role, pen: &mut Pen) {
        let look = pen.look;
        pen.at(0, label, look.fg(role).bold());
        let texts: Vec<String> = shots
            .iter()
            .map(|shot| shortened(&shown(&shot.keys), WIDEST_SHOT))
            .collect();
        let made = self.step.min(texts.len());
        let room = pen.area.width.saturating_sub(KEYS_COLUMN + 2);
        let width = |texts: &[String]| texts.iter().map(|text| width_of(text) + 1).sum::<u16>();
        let first = (0..made)
            .find(|&first| width(&texts[first..made]) <= room)
            .unwrap_or(0);
        let mut indent = KEYS_COLUMN;
        for (index, text) in texts.iter().enumerate().skip(first) {
            if indent + width_of(text) + 2 > pen.area.width {
                pen.at(indent, "…", look.fg(Role::Muted));
                break;
            }
            indent = pen.at(
                indent,
                text,
                if index + 1 == made {
                    block(look, role)
                } else {
                    look.fg(Role::Text)
                },
            ) + 1;
        }
        pen.down(1);
    }
}

impl Review for Walkthrough {
    fn title(&self) -> &'static str {
        "review"
    }

    fn footer(&self) -> &'static [Binding] {
        const FOOTER: &[Binding] = &[
            Binding::new("j k", "hole"),
            Binding::new("l h", "motion"),
            Binding::new("n", "costliest"),
            Binding::new("r", "practise"),
        ];
        FOOTER
    }

    fn key(&mut self, key: Key) -> Option<String> {
        let is_next = matches!(key, Key::Char('l' | ' ') | Key::Right);
        let hole = self.ledger.at();
        match key {
            Key::Char('r') => return Some(self.weakest.ids()),
            Key::Char('h') | Key::Left if self.step > 0 => self.step -= 1,
            _ if is_next && self.step < self.last_step() => self.step += 1,
            _ => self.ledger.key(key),
        }
        if self.ledger.at() != hole {
            self.step = 0;
        }
        None
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        let look = scene.look;
        let page = &self.course.page;
        let Lines { best, own, score } = self.hole();
        let layout = Layout::new(scene.area, 0, 2);
        let cursor = page.place(self.cursor(best));
        let target = page.place(self.course.holes[self.ledger.at()].target);
        let rows = page.rows();
        let own_cursor = page.place(self.cursor(own));
        let text = Text {
            rows: &rows,
            style: self.course.style,
            cursor,
            target,
        };
        let mut sheet = Sheet::draw(text, layout.sheet, scene.cache.get(), look, screen);
        for (shots, role) in [(own, OWN), (best, BEST)] {
            let stops = shots
                .iter()
                .map(|shot| page.place(shot.to))
                .filter(|&place| place != target);
            for place in stops {
                sheet.paint(place, look.fg(role).bold().underlined());
            }
        }
        sheet.paint(own_cursor, cursor_style(look, OWN));
        sheet.paint(
            cursor,
            cursor_style(look, if self.step == 0 { Role::Text } else { BEST }),
        );
        sheet.preview_target();
        if let Some(at) = sheet.position(cursor) {
            screen.park(at);
        }

        let mut pen = Pen {
            screen,
            look,
            area: layout.status,
        };
        let indent = status::begin("review", BEST, &mut pen);
        let figures = format!("par {}, you took {}", score.par, score.keystrokes.min(9999));
        pen.at(indent, &figures, look.fg(score.role()));
        status::end(&self.ledger.position(), Role::Accent, &mut pen);
        pen.area = layout.remarks;
        self.draw_keys("best", best, BEST, &mut pen);
        self.draw_keys("yours", own, OWN, &mut pen);
        if let Some(sidebar) = layout.sidebar {
            pen.area = sidebar;
            self.ledger.draw(&mut pen);
        }
    }
}
