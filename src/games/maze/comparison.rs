//! Sets the player's line beside the best one, leg by leg.

use super::board::{Board, Footing, Move};
use super::grid::Dir;
use super::motion::{Motion, Typed, Typist};
use super::par::Costs;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// One of the player's moves.
pub struct OwnMove {
    pub made: Move,
    /// As typed: `^` and `.` stay what they were.
    pub keys: String,
    /// The keys since the move before that went nowhere: blocked, or dropped half typed.
    pub idle: String,
}

/// A stretch between two places where both lines stop.
pub struct Leg {
    /// Never empty.
    pub best: Vec<Move>,
    pub own: Vec<OwnMove>,
}

/// What would have saved keystrokes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    Counts,
    Slide(Dir),
    NoDetours,
    NoIdleKeys,
}

impl Leg {
    pub fn best_cost(&self) -> usize {
        self.best
            .iter()
            .map(|made| usize::from(made.motion.cost()))
            .sum()
    }

    pub fn own_cost(&self) -> usize {
        self.own
            .iter()
            .map(|own| own.keys.len() + own.idle.len())
            .sum()
    }

    pub fn saving(&self) -> usize {
        self.own_cost().saturating_sub(self.best_cost())
    }

    /// How [`Leg::saving`] divides.
    pub fn remedies(&self) -> [(Remedy, usize); 2] {
        let idle = self
            .own
            .iter()
            .map(|own| own.idle.len())
            .sum::<usize>()
            .min(self.saving());
        let own_steps: usize = self.own.iter().map(|own| own.made.length()).sum();
        let remedy = match self.best[0].motion {
            _ if own_steps > self.best.iter().map(|made| made.length()).sum() => Remedy::NoDetours,
            Motion::Slide(dir) => Remedy::Slide(dir),
            Motion::Steps(..) => Remedy::Counts,
        };
        [(remedy, self.saving() - idle), (Remedy::NoIdleKeys, idle)]
    }
}

pub struct Comparison {
    /// Never empty. If the run had more keys than were kept, the last have no moves of the player's.
    pub legs: Vec<Leg>,
}

impl Comparison {
    pub fn new(board: &Board, typed: &str) -> Self {
        let moves = retrace(board, typed);
        let complete = moves
            .last()
            .is_some_and(|own| own.made.to.pos == board.exit);
        let mut visits: BTreeMap<Footing, Vec<usize>> = BTreeMap::new();
        for (count, own) in (1..).zip(&moves) {
            visits.entry(own.made.to).or_default().push(count);
        }
        let mut moves = moves.into_iter();
        let mut used = 0;
        let mut legs = Vec::new();
        let mut best = Vec::new();
        let mut line = Costs::of(board).best_line(board).into_iter().peekable();
        while let Some(made) = line.next() {
            best.push(made);
            let visit = visits
                .get(&made.to)
                .and_then(|counts| counts.iter().find(|&&count| count > used));
            // Where the best line turns back, it has overshot on purpose, and the player need not have.
            let overshot = made.to.pos != board.key
                && line
                    .peek()
                    .is_some_and(|next| next.motion.dir() == made.motion.dir().back());
            if !overshot && (visit.is_some() || !complete) {
                let count = visit.map_or(0, |count| count - used);
                legs.push(Leg {
                    best: std::mem::take(&mut best),
                    own: moves.by_ref().take(count).collect(),
                });
                used += count;
            }
        }
        if !best.is_empty() {
            legs.push(Leg {
                best,
                own: moves.collect(),
            });
        }
        Self { legs }
    }

    /// What each remedy would have saved in all, the most first.
    pub fn savings(&self) -> Vec<(Remedy, usize)> {
        let mut totals = BTreeMap::new();
        for (remedy, keys) in self
            .legs
            .iter()
            .flat_map(Leg::remedies)
            .filter(|&(_, keys)| keys > 0)
        {
            *totals.entry(remedy).or_default() += keys;
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by_key(|&(_, keys)| Reverse(keys));
        totals
    }
}

/// Plays `typed` again from the start.
pub fn retrace(board: &Board, typed: &str) -> Vec<OwnMove> {
    let mut typist = Typist::default();
    let mut footing = board.first_footing();
    let mut moves = Vec::new();
    let mut keys = String::new();
    let mut idle = String::new();
    for key in typed.chars() {
        let pressed = typist.press(key);
        if pressed.is_keystroke() {
            keys.push(key);
        }
        match pressed {
            Typed::Nothing | Typed::Pending => {}
            Typed::Motion(motion) if board.step(footing, motion.dir()).is_some() => {
                let made = board.travel(footing, motion);
                moves.push(OwnMove {
                    made,
                    keys: std::mem::take(&mut keys),
                    idle: std::mem::take(&mut idle),
                });
                footing = made.to;
            }
            _ => idle += &std::mem::take(&mut keys),
        }
    }
    moves
}
