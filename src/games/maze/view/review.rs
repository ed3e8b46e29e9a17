//! The screen after a win: the best line on the maze, beside the player's own.

use super::field::Field;
use super::layout::{Figures, MazeLayout, Needs};
use crate::game::{Binding, Review, Scene};
use crate::games::maze::board::{Board, keys_of};
use crate::games::maze::comparison::{Comparison, Leg, Remedy};
use crate::games::maze::motion::Motion;
use crate::games::trainer::ledger::{BEST, Entry, Keys, Ledger, OWN};
use crate::games::trainer::pen::{Pen, shortened};
use crate::games::trainer::score::Score;
use crate::games::trainer::status;
use crate::term::{Key, Role, Screen};
use crate::words::count;

/// The columns that the list gives to a leg's best keys.
const BEST_WIDTH: u16 = 5;

pub struct BestLine {
    board: Board,
    comparison: Comparison,
    ledger: Ledger,
}

impl BestLine {
    pub fn new(board: Board, typed: &str, score: Score) -> Self {
        let comparison = Comparison::new(&board, typed);
        let entry = |leg: &Leg| {
            let keys = |text: &String, idle| Keys {
                text: text.clone(),
                idle,
            };
            let own = leg
                .own
                .iter()
                .flat_map(|own| [keys(&own.idle, true), keys(&own.keys, false)]);
            Entry {
                best: keys_of(&leg.best),
                own: own.filter(|keys| !keys.text.is_empty()).collect(),
                lost: leg.saving(),
            }
        };
        let advice = |remedy| match remedy {
            Remedy::Counts => "use counts".to_owned(),
            Remedy::Slide(dir) => format!("slide with `{}`", Motion::Slide(dir)),
            Remedy::NoDetours => "no wrong turns".to_owned(),
            Remedy::NoIdleKeys => "no blocked keys".to_owned(),
        };
        let savings = comparison
            .savings()
            .into_iter()
            .map(|(remedy, keys)| (advice(remedy), keys))
            .collect();
        let ledger = Ledger::new(
            comparison.legs.iter().map(entry).collect(),
            score,
            savings,
            BEST_WIDTH,
        );
        Self {
            board,
            comparison,
            ledger,
        }
    }

    fn leg(&self) -> &Leg {
        &self.comparison.legs[self.ledger.at()]
    }

    fn draw_lines(&self, field: &mut Field) {
        let look = field.look;
        let leg = self.leg();
        for pos in leg.best.iter().flat_map(|made| made.tiles()) {
            field.light(pos);
        }
        field.walls();
        field.trail('×', Role::Muted);
        for pos in leg.own.iter().flat_map(|own| own.made.tiles()) {
            field.mark(pos, '×', look.fg(OWN));
        }
        for made in self.comparison.legs.iter().flat_map(|leg| &leg.best) {
            for pos in made.tiles() {
                field.mark(pos, '·', look.fg(BEST));
            }
            field.mark(made.to.pos, '•', look.fg(BEST));
        }
        for made in &leg.best {
            for pos in made.tiles() {
                field.mark(pos, made.motion.dir().arrow(), look.fg(BEST).bold());
            }
        }
        let hero = leg.best[0].from;
        if !hero.has_key {
            field.badge(self.board.key, 'K', Role::Yellow);
        }
        field.badge(
            self.board.exit,
            'E',
            if hero.has_key { Role::Green } else { Role::Red },
        );
        field.badge(
            hero.pos,
            '@',
            if hero.has_key {
                Role::Yellow
            } else {
                Role::Text
            },
        );
        field.row_numbers(hero.pos);
        field.column_numbers(hero.pos);
        field.park(hero.pos);
    }

    fn remark(&self) -> String {
        let leg = self.leg();
        let best = shortened(&keys_of(&leg.best), 8);
        let cost = count(leg.best_cost(), "key");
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

impl Review for BestLine {
    fn title(&self) -> &'static str {
        "best line"
    }

    fn footer(&self) -> &'static [Binding] {
        const FOOTER: &[Binding] = &[
            Binding::new("j k", "step"),
            Binding::new("n N", "costliest"),
            Binding::new("g G", "ends"),
        ];
        FOOTER
    }

    fn key(&mut self, key: Key) -> Option<String> {
        self.ledger.key(key);
        None
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        let look = scene.look;
        let tiles = &self.board.tiles;
        let needs = Needs {
            heading_lines: 0,
            strip_lines: 2,
            may_be_slim: false,
        };
        let layout = MazeLayout::new(scene, tiles, self.leg().best[0].from.pos, needs);
        self.draw_lines(&mut layout.field(tiles, look, screen));
        let (Figures::Sidebar {
            sidebar: area,
            status,
        }
        | Figures::Strip {
            strip: area,
            status,
        }) = layout.figures
        else {
            return;
        };
        let mut pen = Pen {
            screen,
            look,
            area: status,
        };
        let indent = status::begin("best line", BEST, &mut pen);
        status::end(&self.ledger.position(), Role::Accent, &mut pen);
        if MazeLayout::is_narrow(scene.area) {
            pen.area.x = pen.area.x + indent;
            pen.area.width = pen.area.width.saturating_sub(indent);
            self.ledger.draw_entry(self.ledger.at(), &mut pen);
            pen.area = area;
            pen.paragraph(&self.remark(), look.fg(Role::Text));
        } else {
            pen.prose(indent, &self.remark(), look.fg(Role::Text));
            pen.area = area;
            self.ledger.draw(&mut pen);
        }
    }
}
