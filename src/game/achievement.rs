//! Achievements, which each game declares as data and the core awards from results.

use super::{Millis, Mode, Outcome};
use serde_json::{Map, Value};

#[derive(Debug)]
pub struct Achievement {
    /// Stored, and so never changed. Unique within its game.
    pub id: &'static str,
    /// Up to 20 characters.
    pub title: &'static str,
    /// What to do, in up to 60 characters.
    pub about: &'static str,
    pub goal: Goal,
}

#[derive(Debug)]
pub enum Goal {
    /// One run for which this is true.
    Once(fn(&RunFacts) -> bool),
    /// One run that measures this much. The best so far shows as progress.
    Reach(u32, fn(&RunFacts) -> u32),
    /// A run for each of these names, up to 32. Progress is stored by position: add new names at the end.
    Each(&'static [&'static str], fn(&RunFacts, &str) -> bool),
}

/// What a goal can ask about a run that a person played to its end. Older results lack newer metrics.
#[derive(Clone, Copy, Debug)]
pub struct RunFacts<'a> {
    /// For a daily, the level that it was dealt from.
    pub level: &'a str,
    pub mode: Mode,
    pub seats: usize,
    pub outcome: Outcome,
    /// False for practice, races and challenges, whose boards a player may have seen before.
    pub ranked: bool,
    pub score: Option<i64>,
    /// On the clock.
    pub time: Millis,
    /// With penalties and what pauses cost, as on a board.
    pub rank_time: Millis,
    pub metrics: &'a Map<String, Value>,
}

impl RunFacts<'_> {
    pub fn is_ranked_win(&self) -> bool {
        self.ranked && self.outcome == Outcome::Won
    }

    pub fn number(&self, metric: &str) -> Option<u32> {
        self.metrics.get(metric)?.as_u64()?.try_into().ok()
    }

    pub fn text(&self, metric: &str) -> Option<&str> {
        self.metrics.get(metric)?.as_str()
    }
}

/// How far a player has come with one [`Goal`]: a measure, or one bit for each name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress(pub u32);

impl Goal {
    /// The progress after one more run.
    pub fn advance(&self, Progress(before): Progress, run: &RunFacts) -> Progress {
        match self {
            Self::Once(is_met_by) if is_met_by(run) => Progress(before.max(1)),
            Self::Once(_) => Progress(before),
            Self::Reach(target, measure) => {
                let reached = measure(run).min(*target);
                Progress(before.max(reached))
            }
            Self::Each(names, is_met_by) => {
                let mut bits = before;
                for (position, name) in names.iter().enumerate() {
                    if is_met_by(run, name) {
                        bits |= 1 << position;
                    }
                }
                Progress(bits)
            }
        }
    }

    /// How much is done, and of how much.
    pub fn done_and_total(&self, Progress(progress): Progress) -> (u32, u32) {
        match self {
            Self::Once(_) => (progress, 1),
            Self::Reach(goal, _) => (progress, *goal),
            Self::Each(names, _) => (progress.count_ones(), names.len() as u32),
        }
    }

    pub fn is_met(&self, progress: Progress) -> bool {
        let (done, goal) = self.done_and_total(progress);
        done >= goal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_only_grows_and_a_name_counts_once() {
        let metrics = Map::new();
        let run = |level, time| RunFacts {
            level,
            mode: Mode::Solo,
            seats: 1,
            outcome: Outcome::Won,
            ranked: true,
            score: None,
            time,
            rank_time: time,
            metrics: &metrics,
        };
        let after = |goal: Goal| {
            let runs = [run("a", 7), run("a", 3), run("c", 1)];
            goal.done_and_total(
                runs.iter()
                    .fold(Progress(0), |progress, run| goal.advance(progress, run)),
            )
        };
        assert_eq!(after(Goal::Once(|run| run.time == 3)), (1, 1));
        assert_eq!(after(Goal::Reach(9, |run| run.time as u32)), (7, 9));
        assert_eq!(
            after(Goal::Each(&["a", "b", "c"], |run, name| run.level == name)),
            (2, 3)
        );
    }
}
