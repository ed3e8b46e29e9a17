//! The fewest keystrokes that win a maze, from every tile, with and without the key.
//!
//! The search leaves out `.`, which never shortens a line: it only carries on the way that the last motion
//! went, and one count for the whole distance grows by at most a digit for each `.` that it replaces.

use super::board::{HeroMove, HeroState, MazeBoard, UNREACHABLE, keys_of};
use super::grid::{Dir, TileGrid};
use super::motion::MazeMotion;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// States that the search has yet to visit, each with its cost, the cheapest first.
type CostQueue = BinaryHeap<Reverse<(u16, HeroState)>>;

/// For each state of the hero, the fewest keystrokes that win from there.
pub struct KeystrokeCosts {
    without_key: TileGrid<u16>,
    with_key: TileGrid<u16>,
}

impl KeystrokeCosts {
    /// Dijkstra's search, backwards from the exit.
    pub fn of(board: &MazeBoard) -> Self {
        let mut costs = Self {
            without_key: board.tiles.same_size(UNREACHABLE),
            with_key: board.tiles.same_size(UNREACHABLE),
        };
        let escaped = HeroState {
            pos: board.exit,
            has_key: true,
        };
        costs.set(escaped, 0);

        let mut queue = CostQueue::from([Reverse((0, escaped))]);
        while let Some(Reverse((cost, to))) = queue.pop() {
            // A cheaper way from this state was found after it was queued.
            if cost > costs.get(to) {
                continue;
            }
            for dir in Dir::ALL {
                costs.relax_moves_into(board, to, dir, &mut queue);
            }
        }
        costs
    }

    /// Lowers the cost of each state from which one motion in direction `dir` ends at `to`, if that is a cheaper way to
    /// win.
    fn relax_moves_into(
        &mut self,
        board: &MazeBoard,
        to: HeroState,
        dir: Dir,
        queue: &mut CostQueue,
    ) {
        let cost_after = self.get(to);
        // A slide ends here only if the next step is blocked.
        let is_blocked = board.step(to, dir).is_none();
        let slide_cost = if is_blocked {
            MazeMotion::Slide(dir).cost()
        } else {
            UNREACHABLE
        };

        let behind = board
            .tiles
            .floor_ray(to.pos, dir.opposite())
            .take_while(|&pos| pos != board.exit);
        let mut passes_key = to.pos == board.key;
        for (count, pos) in (1..).zip(behind) {
            let motion_cost = MazeMotion::Steps(dir, count).cost().min(slide_cost);
            let total = cost_after.saturating_add(motion_cost);
            for has_key in [false, true] {
                let from = HeroState { pos, has_key };
                let arrives_with_key = has_key || passes_key;
                if arrives_with_key == to.has_key && total < self.get(from) {
                    self.set(from, total);
                    queue.push(Reverse((total, from)));
                }
            }
            passes_key |= pos == board.key;
        }
    }

    /// [`UNREACHABLE`] where the maze cannot be won.
    pub fn get(&self, hero: HeroState) -> u16 {
        let costs = if hero.has_key {
            &self.with_key
        } else {
            &self.without_key
        };
        costs.get(hero.pos).unwrap_or(UNREACHABLE)
    }

    fn set(&mut self, hero: HeroState, cost: u16) {
        if hero.has_key {
            self.with_key[hero.pos] = cost;
        } else {
            self.without_key[hero.pos] = cost;
        }
    }

    /// Moves that win in par.
    pub fn best_line(&self, board: &MazeBoard) -> Vec<HeroMove> {
        let mut line = Vec::new();
        let mut hero = board.hero_at_start();
        while let Some(best) = self.best_move(board, hero) {
            line.push(best);
            hero = best.to;
        }
        line
    }

    /// The first move of a cheapest win. Of equal ones it takes the one that makes the line easiest to read: few
    /// motions, and slides before counts.
    fn best_move(&self, board: &MazeBoard, from: HeroState) -> Option<HeroMove> {
        let mut moves = Vec::new();
        for dir in Dir::ALL {
            for (count, to) in (1..).zip(board.corridor(from, dir)) {
                let motion = MazeMotion::Steps(dir, count);
                moves.push(HeroMove { from, to, motion });
            }
            moves.push(board.travel(from, MazeMotion::Slide(dir)));
        }

        let wastes_nothing = |candidate: &HeroMove| {
            let cost_left = self.get(from).checked_sub(candidate.motion.cost());
            cost_left == Some(self.get(candidate.to))
        };
        moves
            .into_iter()
            .filter(wastes_nothing)
            .max_by_key(|best| (best.motion.cost(), best.length(), best.motion.reach()))
    }
}

pub fn par(board: &MazeBoard) -> u16 {
    KeystrokeCosts::of(board).get(board.hero_at_start())
}

pub fn best_keys(board: &MazeBoard) -> String {
    keys_of(&KeystrokeCosts::of(board).best_line(board))
}
