//! Compares the player's moves with the best line, in parts called legs, and says what would have saved keystrokes.

use super::board::{HeroMove, HeroState, MazeBoard};
use super::grid::Dir;
use super::motion::{KeyEffect, MazeMotion, MotionParser};
use super::par::KeystrokeCosts;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// One of the player's moves.
pub struct OwnMove {
    pub hero_move: HeroMove,
    /// As typed: `^` and `.` stay what they were.
    pub keys: String,
    /// The keystrokes since the previous move that achieved nothing: blocked motions and dropped commands.
    pub wasted: String,
}

/// A part of the run between two places where both the player and the best line stopped.
pub struct Leg {
    /// Never empty.
    pub best: Vec<HeroMove>,
    pub own: Vec<OwnMove>,
}

/// What would have saved keystrokes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Improvement {
    Counts,
    Slide(Dir),
    NoDetours,
    NoWastedKeys,
}

impl Leg {
    pub fn best_cost(&self) -> usize {
        self.best
            .iter()
            .map(|hero_move| usize::from(hero_move.motion.cost()))
            .sum()
    }

    pub fn own_cost(&self) -> usize {
        self.own
            .iter()
            .map(|own| own.keys.len() + own.wasted.len())
            .sum()
    }

    /// How many more keystrokes the player took than the best line.
    pub fn saving(&self) -> usize {
        self.own_cost().saturating_sub(self.best_cost())
    }

    /// Divides [`Leg::saving`] in two: what better motions would have saved, and then the wasted keys.
    pub fn improvements(&self) -> [(Improvement, usize); 2] {
        let wasted: usize = self.own.iter().map(|own| own.wasted.len()).sum();
        let wasted = wasted.min(self.saving());

        let own_steps: usize = self.own.iter().map(|own| own.hero_move.length()).sum();
        let best_steps: usize = self.best.iter().map(|best| best.length()).sum();
        let improvement = if own_steps > best_steps {
            Improvement::NoDetours
        } else if let MazeMotion::Slide(dir) = self.best[0].motion {
            Improvement::Slide(dir)
        } else {
            Improvement::Counts
        };
        [
            (improvement, self.saving() - wasted),
            (Improvement::NoWastedKeys, wasted),
        ]
    }
}

pub struct Comparison {
    /// Never empty. If the run had more keys than were kept, the last have no moves of the player's.
    pub legs: Vec<Leg>,
}

impl Comparison {
    /// Follows the best line, and ends a leg wherever it stops in a state that the player also stopped in.
    pub fn new(board: &MazeBoard, typed: &str) -> Self {
        let own_moves = retrace(board, typed);
        let has_all_moves = own_moves
            .last()
            .is_some_and(|own| own.hero_move.to.pos == board.exit);
        // For each state that the player stopped in, how many moves had been made at each visit.
        let mut visits: BTreeMap<HeroState, Vec<usize>> = BTreeMap::new();
        for (count, own) in (1..).zip(&own_moves) {
            visits.entry(own.hero_move.to).or_default().push(count);
        }

        let line = KeystrokeCosts::of(board).best_line(board);
        let mut own_moves = own_moves.into_iter();
        let mut moves_used = 0;
        let mut legs = Vec::new();
        let mut best = Vec::new();
        for (index, &best_move) in line.iter().enumerate() {
            best.push(best_move);

            // Where the best line turns back, it has overshot on purpose, and the player need not have.
            let back = best_move.motion.dir().opposite();
            let turns_back = line
                .get(index + 1)
                .is_some_and(|next| next.motion.dir() == back);
            if turns_back && best_move.to.pos != board.key {
                continue;
            }

            let next_visit = visits
                .get(&best_move.to)
                .and_then(|counts| counts.iter().find(|&&count| count > moves_used));
            let own_count = match next_visit {
                Some(count) => count - moves_used,
                None if has_all_moves => continue,
                None => 0,
            };
            let own = own_moves.by_ref().take(own_count).collect();
            moves_used += own_count;
            legs.push(Leg { best, own });
            best = Vec::new();
        }
        if !best.is_empty() {
            let own = own_moves.collect();
            legs.push(Leg { best, own });
        }
        Self { legs }
    }

    /// The keystrokes that each improvement would have saved in all, the most first.
    pub fn savings(&self) -> Vec<(Improvement, usize)> {
        let mut totals = BTreeMap::new();
        for (improvement, keys) in self.legs.iter().flat_map(Leg::improvements) {
            if keys > 0 {
                *totals.entry(improvement).or_default() += keys;
            }
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by_key(|&(_, keys)| Reverse(keys));
        totals
    }
}

/// Plays the keys in `typed` again from the start, and returns the moves that they made.
pub fn retrace(board: &MazeBoard, typed: &str) -> Vec<OwnMove> {
    let mut parser = MotionParser::default();
    let mut hero = board.hero_at_start();
    let mut moves = Vec::new();
    let mut keys = String::new();
    let mut wasted = String::new();
    for key in typed.chars() {
        let effect = parser.press(key);
        if effect.is_keystroke() {
            keys.push(key);
        }
        match effect {
            KeyEffect::Nothing | KeyEffect::Pending => {}
            KeyEffect::Motion(motion) if board.step(hero, motion.dir()).is_some() => {
                let hero_move = board.travel(hero, motion);
                moves.push(OwnMove {
                    hero_move,
                    keys,
                    wasted,
                });
                keys = String::new();
                wasted = String::new();
                hero = hero_move.to;
            }
            KeyEffect::Motion(_) | KeyEffect::Dropped | KeyEffect::NothingToRepeat => {
                wasted.push_str(&keys);
                keys.clear();
            }
        }
    }
    moves
}
