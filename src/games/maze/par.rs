//! The fewest keystrokes that win, from every footing of a maze.
//!
//! The search leaves out `.`, which never shortens a line: it only carries on the way that the last motion
//! went, and one count for the whole distance grows by at most a digit for each `.` that it replaces.

use super::board::{Board, Footing, Move, NO_WAY, keys_of};
use super::grid::{Dir, Grid};
use super::motion::Motion;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Without the key, and with it.
pub struct Costs([Grid<u16>; 2]);

impl Costs {
    /// Dijkstra's search, backwards from the exit.
    pub fn of(board: &Board) -> Self {
        let mut costs = Self([board.tiles.alike(NO_WAY), board.tiles.alike(NO_WAY)]);
        costs.0[1][board.exit] = 0;
        let mut queue = BinaryHeap::from([Reverse((
            0,
            Footing {
                pos: board.exit,
                has_key: true,
            },
        ))]);
        while let Some(Reverse((cost, to))) = queue.pop() {
            if cost > costs.from(to) {
                continue;
            }
            for dir in Dir::ALL {
                let slide = board
                    .step(to, dir)
                    .map_or(Motion::Slide(dir).cost(), |_| NO_WAY);
                let behind = to
                    .pos
                    .ray(dir.back())
                    .take_while(|&pos| board.tiles.is_floor(pos) && pos != board.exit);
                let mut passes_key = to.pos == board.key;
                for (count, pos) in (1..).zip(behind) {
                    let total = cost.saturating_add(Motion::Steps(dir, count).cost().min(slide));
                    for has_key in [false, true] {
                        let known = &mut costs.0[usize::from(has_key)][pos];
                        if (has_key || passes_key) == to.has_key && total < *known {
                            *known = total;
                            queue.push(Reverse((total, Footing { pos, has_key })));
                        }
                    }
                    passes_key |= pos == board.key;
                }
            }
        }
        costs
    }

    /// [`NO_WAY`] where the maze cannot be won.
    pub fn from(&self, footing: Footing) -> u16 {
        self.0[usize::from(footing.has_key)]
            .get(footing.pos)
            .unwrap_or(NO_WAY)
    }

    /// A line that wins in par. Of equal ones it takes the easiest to read: few motions, slides before counts.
    pub fn best_line(&self, board: &Board) -> Vec<Move> {
        let best_from = |from: Footing| {
            let counted = |dir| {
                let footings = (1..).zip(board.corridor(from, dir));
                footings.map(move |(count, to)| Move {
                    from,
                    to,
                    motion: Motion::Steps(dir, count),
                })
            };
            Dir::ALL
                .into_iter()
                .flat_map(|dir| counted(dir).chain([board.travel(from, Motion::Slide(dir))]))
                .filter(|made| {
                    self.from(from).checked_sub(made.motion.cost()) == Some(self.from(made.to))
                })
                .max_by_key(|made| (made.motion.cost(), made.length(), made.motion.reach()))
        };
        std::iter::successors(best_from(board.first_footing()), |made| best_from(made.to)).collect()
    }
}

pub fn par(board: &Board) -> u16 {
    Costs::of(board).from(board.first_footing())
}

pub fn best_keys(board: &Board) -> String {
    keys_of(&Costs::of(board).best_line(board))
}
