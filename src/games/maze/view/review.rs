//! The screen after a win: the best line on the maze, beside the player's own.

use super::field::Field;
use super::layout::Layout;
use super::pen::{Pen, block};
use super::status;
use crate::game::{Binding, Review, Scene};
use crate::games::maze::board::{Board, keys_of};
use crate::games::maze::comparison::{Comparison, Leg, Remedy};
use crate::games::maze::motion::Motion;
use crate::games::maze::score::counted;
use crate::term::{Key, Role, Screen};
use std::cmp::Reverse;

const BEST: Role = Role::Green;
const OWN: Role = Role::Red;
const SAVINGS_SHOWN: usize = 4;
/// Where the player's keys start in a line of the list.
const OWN_COLUMN: u16 = 8;

pub struct BestLine {
    board: Board,
    comparison: Comparison,
    savings: Vec<(Remedy, usize)>,
    /// The legs on which keys were lost, the costliest first.
    costly: Vec<usize>,
    /// Which of those was last jumped to.
    toured: Option<usize>,
    keystrokes: u32,
    /// The leg that is shown.
    at: usize,
}

impl BestLine {
    pub fn new(board: Board, typed: &str, keystrokes: u32) -> Self {
        let comparison = Comparison::new(&board, typed);
        let legs = &comparison.legs;
        let mut costly: Vec<usize> = (0..legs.len()).filter(|&leg| legs[leg].saving() > 0).collect();
        costly.sort_by_key(|&leg| Reverse(legs[leg].saving()));
        Self { board, savings: comparison.savings(), comparison, costly, toured: None, keystrokes, at: 0 }
    }

    fn leg(&self) -> &Leg {
        &self.comparison.legs[self.at]
    }

    /// The costly leg that is `shift` places on, wrapping. The first jump is to the costliest.
    fn tour(&mut self, shift: usize) -> usize {
        self.toured = self.toured.map_or(0, |rank| rank + shift).checked_rem(self.costly.len());
        self.toured.map_or(self.at, |rank| self.costly[rank])
    }

    fn draw_lines(&self, field: &mut Field) {
        let (look, leg) = (field.look, self.leg());
        leg.best.iter().flat_map(|made| made.tiles()).for_each(|pos| field.light(pos));
        field.walls();
        field.trail('×', Role::Muted);
        for pos in leg.own.iter().flat_map(|stroke| stroke.made.tiles()) {
            field.mark(pos, '×', look.fg(OWN));
        }
        for made in self.comparison.legs.iter().flat_map(|leg| &leg.best) {
            made.tiles().for_each(|pos| field.mark(pos, '·', look.fg(BEST)));
            field.mark(made.to.pos, '•', look.fg(BEST));
        }
        for made in &leg.best {
            made.tiles().for_each(|pos| field.mark(pos, made.motion.dir().arrow(), look.fg(BEST).bold()));
        }
        let hero = leg.best[0].from;
        if !hero.has_key {
            field.badge(self.board.key, 'K', Role::Yellow);
        }
        field.badge(self.board.exit, 'E', if hero.has_key { Role::Green } else { Role::Red });
        field.badge(hero.pos, '@', if hero.has_key { Role::Yellow } else { Role::Text });
        field.rulers(hero.pos);
    }

    fn draw_summary(&self, pen: &mut Pen) {
        let par: usize = self.comparison.legs.iter().map(Leg::best_cost).sum();
        pen.down(1);
        pen.row("par", &par.to_string(), BEST);
        pen.row("your keystrokes", &self.keystrokes.to_string(), Role::Text);
        pen.down(1);
        if self.savings.is_empty() && self.comparison.complete {
            pen.at(0, "★ a perfect line", pen.look.fg(Role::Yellow).bold());
            pen.down(1);
        } else {
            pen.rule("would have saved");
        }
        for &(remedy, keys) in self.savings.iter().take(SAVINGS_SHOWN) {
            let advice = match remedy {
                Remedy::Counts => "use counts".to_owned(),
                Remedy::Slide(dir) => format!("slide with `{}`", Motion::Slide(dir)),
                Remedy::NoDetours => "no wrong turns".to_owned(),
                Remedy::NoIdleKeys => "no blocked keys".to_owned(),
            };
            pen.prose(0, &advice, pen.look.fg(Role::Text));
            pen.right(&keys.to_string(), pen.look.fg(Role::Orange).bold());
            pen.down(1);
        }
        pen.down(1);
    }

    fn draw_legs(&self, pen: &mut Pen) {
        let (look, legs) = (pen.look, &self.comparison.legs);
        pen.rule("best ── yours");
        let lines = usize::from(pen.area.height.saturating_sub(1));
        let first = self.at.saturating_sub(lines / 2).min(legs.len().saturating_sub(lines));
        for (index, leg) in legs.iter().enumerate().skip(first).take(lines) {
            if index == self.at {
                pen.fill(Role::Panel);
                pen.at(0, "▸", look.fg(Role::Accent).bold());
            }
            let lost = if leg.saving() > 0 { format!(" +{}", leg.saving()) } else { String::new() };
            let room = pen.right(&lost, look.fg(Role::Orange).bold()).saturating_sub(OWN_COLUMN);
            pen.at(2, &shortened(keys_of(&leg.best).chars(), OWN_COLUMN - 3), look.fg(BEST).bold());
            let useful = look.fg(if lost.is_empty() { Role::Muted } else { Role::Text });
            let runs = leg
                .own
                .iter()
                .flat_map(|stroke| [(&stroke.idle, look.fg(OWN).underlined()), (&stroke.keys, useful)]);
            let own = runs.flat_map(|(keys, style)| keys.chars().map(move |key| (key, style)));
            let shown = shortened(own.clone().map(|(key, _)| key), room);
            for ((indent, key), (_, style)) in (OWN_COLUMN..).zip(shown.chars()).zip(own) {
                pen.at(indent, key.encode_utf8(&mut [0; 4]), style);
            }
            pen.down(1);
        }
    }

    fn remark(&self) -> String {
        let leg = self.leg();
        let (best, cost) = (shortened(keys_of(&leg.best).chars(), 8), counted(leg.best_cost() as u32, "key"));
        let verdict = match leg.remedies() {
            _ if leg.own.is_empty() => "your keys were too many to keep".to_owned(),
            _ if leg.saving() == 0 => "you matched it".to_owned(),
            [(Remedy::NoDetours, 1..), _] => format!("you took {}, going astray", leg.own_cost()),
            [_, (_, idle @ 1..)] => format!("you took {}, {idle} of them blocked", leg.own_cost()),
            _ => format!("you took {}", leg.own_cost()),
        };
        format!("`{best}` is {cost}; {verdict}")
    }
}

fn shortened(text: impl Iterator<Item = char>, width: u16) -> String {
    let mut chars: Vec<char> = text.take(usize::from(width) + 1).collect();
    if chars.len() > usize::from(width) {
        chars.truncate(usize::from(width.saturating_sub(1)));
        chars.push('…');
    }
    chars.into_iter().collect()
}

impl Review for BestLine {
    fn title(&self) -> &'static str {
        "best line"
    }

    fn footer(&self) -> &'static [Binding] {
        const FOOTER: &[Binding] =
            &[Binding::new("j k", "step"), Binding::new("n N", "costliest"), Binding::new("g G", "ends")];
        FOOTER
    }

    fn key(&mut self, key: Key) -> Option<String> {
        let last = self.comparison.legs.len() - 1;
        self.at = match key {
            Key::Char('j' | 'l' | ' ') | Key::Down | Key::Right => last.min(self.at + 1),
            Key::Char('k' | 'h') | Key::Up | Key::Left => self.at.saturating_sub(1),
            Key::Char('g' | '0' | '^') | Key::Home => 0,
            Key::Char('G' | '$') | Key::End => last,
            Key::Char('n') => self.tour(1),
            Key::Char('N') => self.tour(self.costly.len().saturating_sub(1)),
            _ => self.at,
        };
        None
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        let (look, tiles) = (scene.look, &self.board.tiles);
        let layout = Layout::new(scene, tiles, self.leg().best[0].from.pos, 0);
        self.draw_lines(&mut layout.field(tiles, look, screen));
        let mut pen = Pen { screen, look, area: layout.sidebar };
        self.draw_summary(&mut pen);
        self.draw_legs(&mut pen);
        pen.area = layout.status;
        let indent = status::begin("best line", BEST, &mut pen);
        pen.prose(indent, &self.remark(), look.fg(Role::Text));
        pen.right(&format!(" {}/{} ", self.at + 1, self.comparison.legs.len()), block(look, Role::Accent));
    }
}
