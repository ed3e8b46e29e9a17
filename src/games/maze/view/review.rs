//! The screen after a win: the best line on the maze, beside the player's own.

use super::Marker;
use super::canvas::MazeCanvas;
use super::layout::{LayoutNeeds, MazeLayout, StatsArea};
use crate::game::{KeyHelp, Keymap, Review, Scene};
use crate::games::maze::board::{MazeBoard, keys_of};
use crate::games::maze::comparison::{Comparison, Improvement, Leg};
use crate::games::maze::motion::MazeMotion;
use crate::games::trainer::pen::{TextPen, shortened};
use crate::games::trainer::review_list::{BEST_COLOR, OWN_COLOR, ReviewList, ReviewRow, TypedKeys};
use crate::games::trainer::score::ParScore;
use crate::games::trainer::status;
use crate::term::{Key, Role, Screen};
use crate::words::count;

/// The columns that the list gives to a leg's best keys.
const BEST_WIDTH: u16 = 5;

pub struct MazeReview {
    board: MazeBoard,
    comparison: Comparison,
    review_list: ReviewList,
}

impl MazeReview {
    pub fn new(board: MazeBoard, typed: &str, score: ParScore) -> Self {
        let comparison = Comparison::new(&board, typed);
        let rows = comparison.legs.iter().map(review_row).collect();
        let savings = comparison
            .savings()
            .into_iter()
            .map(|(improvement, keys)| (advice(improvement), keys))
            .collect();
        let review_list = ReviewList::new(rows, score, savings, BEST_WIDTH);
        Self {
            board,
            comparison,
            review_list,
        }
    }

    /// The leg that is selected in the list.
    fn leg(&self) -> &Leg {
        &self.comparison.legs[self.review_list.selected()]
    }

    /// Draws the maze with both lines on it, and the selected leg brighter than the rest.
    fn draw_lines(&self, canvas: &mut MazeCanvas) {
        let look = canvas.look;
        let leg = self.leg();
        for pos in leg.best.iter().flat_map(|hero_move| hero_move.tiles()) {
            canvas.highlight(pos);
        }
        canvas.walls();
        canvas.trail('×', Role::Muted);
        for pos in leg.own.iter().flat_map(|own| own.hero_move.tiles()) {
            canvas.mark(pos, '×', look.fg(OWN_COLOR));
        }
        for hero_move in self.comparison.legs.iter().flat_map(|leg| &leg.best) {
            for pos in hero_move.tiles() {
                canvas.mark(pos, '·', look.fg(BEST_COLOR));
            }
            canvas.mark(hero_move.to.pos, '•', look.fg(BEST_COLOR));
        }
        for hero_move in &leg.best {
            for pos in hero_move.tiles() {
                canvas.mark(
                    pos,
                    hero_move.motion.dir().arrow(),
                    look.fg(BEST_COLOR).bold(),
                );
            }
        }

        let hero = leg.best[0].from;
        for goal in Marker::goals(hero, self.board.key, self.board.exit) {
            canvas.badge(goal);
        }
        canvas.badge(Marker::hero(hero));
        canvas.row_numbers(hero.pos);
        canvas.column_numbers(hero.pos);
        canvas.park(hero.pos);
    }

    fn remark(&self, keymap: &Keymap) -> String {
        let leg = self.leg();
        let best = shortened(&keymap.spell(&keys_of(&leg.best)), 8);
        let cost = count(leg.best_cost(), "key");
        format!("`{best}` is {cost}; {}", verdict(leg))
    }
}

fn review_row(leg: &Leg) -> ReviewRow {
    let mut own = Vec::new();
    for own_move in &leg.own {
        if !own_move.wasted.is_empty() {
            own.push(TypedKeys {
                text: own_move.wasted.clone(),
                wasted: true,
            });
        }
        own.push(TypedKeys {
            text: own_move.keys.clone(),
            wasted: false,
        });
    }
    ReviewRow {
        best: keys_of(&leg.best),
        own,
        lost: leg.saving(),
    }
}

fn advice(improvement: Improvement) -> String {
    match improvement {
        Improvement::Counts => "use counts".to_owned(),
        Improvement::Slide(dir) => format!("slide with `{}`", MazeMotion::Slide(dir)),
        Improvement::NoDetours => "no wrong turns".to_owned(),
        Improvement::NoWastedKeys => "no blocked keys".to_owned(),
    }
}

/// How the player did on a leg, in words.
fn verdict(leg: &Leg) -> String {
    if leg.own.is_empty() {
        return "your keys were too many to keep".to_owned();
    }
    if leg.saving() == 0 {
        return "you matched it".to_owned();
    }
    let cost = leg.own_cost();
    let [(improvement, saved), (_, blocked)] = leg.improvements();
    if improvement == Improvement::NoDetours && saved > 0 {
        return format!("you took {cost}, going astray");
    }
    if blocked > 0 {
        return format!("you took {cost}, {blocked} of them blocked");
    }
    format!("you took {cost}")
}

impl Review for MazeReview {
    fn title(&self) -> &'static str {
        "best line"
    }

    fn footer(&self) -> &'static [KeyHelp] {
        const FOOTER: &[KeyHelp] = &[
            KeyHelp::new("j k", "step"),
            KeyHelp::new("n N", "costliest"),
            KeyHelp::new("g G", "ends"),
        ];
        FOOTER
    }

    fn key(&mut self, key: Key) -> Option<String> {
        self.review_list.key(key);
        None
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        let look = scene.look;
        let tiles = &self.board.tiles;
        let needs = LayoutNeeds {
            heading_lines: 0,
            strip_lines: 2,
            may_be_slim: false,
        };
        let layout = MazeLayout::new(scene, tiles, self.leg().best[0].from.pos, needs);
        self.draw_lines(&mut layout.canvas(tiles, look, screen));

        let (area, status) = match layout.stats {
            StatsArea::Sidebar { sidebar, status } => (sidebar, status),
            StatsArea::Strip { strip, status } => (strip, status),
            // Ruled out by `may_be_slim`.
            StatsArea::Column(_) => return,
        };
        let mut pen = TextPen::new(screen, look, status);
        let indent = status::begin("best line", BEST_COLOR, &mut pen);
        status::end(&self.review_list.position(), Role::Accent, &mut pen);
        let spell = |keys: &str| scene.keys.spell(keys);
        if MazeLayout::is_narrow(scene.area) {
            pen.area.x += indent;
            pen.area.width = pen.area.width.saturating_sub(indent);
            self.review_list
                .draw_row(self.review_list.selected(), &spell, &mut pen);
            pen.area = area;
            pen.paragraph(&self.remark(scene.keys), look.fg(Role::Text));
        } else {
            pen.write_with_keys(indent, &self.remark(scene.keys), look.fg(Role::Text));
            pen.area = area;
            self.review_list.draw(&spell, &mut pen);
        }
    }
}
