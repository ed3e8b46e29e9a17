//! What the holes that are done come to: the result, and the keys lost to each motion.

use super::command::shown;
use super::course::Hole;
use super::frame::{Remark, Tone};
use super::round::{Attempt, Round};
use super::skill::{Skill, Skills};
use crate::game::{Counts, Millis, RunSummary};
use crate::games::trainer::score::Score;
use crate::words::count;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// One held key should not make a motion a player's weakest for good.
const MOST_LOST_A_HOLE: u32 = 10;

/// A hole that is done.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub hole: &'a Hole,
    pub attempt: &'a Attempt,
}

impl Played<'_> {
    pub fn score(self) -> Score {
        Score {
            keystrokes: self.attempt.keystrokes,
            par: self.hole.par(),
        }
    }

    fn is_on_par(self) -> bool {
        self.score().over() == 0
    }

    /// Where keys were lost, a motion of the best line that the player did not use; or else the hole's own.
    pub fn blamed(self) -> Skill {
        let mut unused = [self.hole.skill]
            .into_iter()
            .chain(Skills::used_by(&self.hole.best).iter().rev());
        unused
            .find(|&skill| !self.is_on_par() && !self.attempt.used.has(skill))
            .unwrap_or(self.hole.skill)
    }
}

pub fn played(round: &Round) -> impl Iterator<Item = Played<'_>> {
    round
        .course
        .holes
        .iter()
        .zip(&round.done)
        .map(|(hole, attempt)| Played { hole, attempt })
}

/// The names in [`Counts`] of a skill's holes, and of the keys lost on them.
pub fn count_names(skill: Skill) -> [String; 2] {
    ["holes", "lost"].map(|what| format!("{what}/{}", skill.id()))
}

/// The skills that cost keys, the costliest first.
pub fn losses(round: &Round) -> Vec<(Skill, u32)> {
    let mut losses = BTreeMap::<Skill, u32>::new();
    for played in played(round).filter(|played| !played.is_on_par()) {
        let lost = losses.entry(played.blamed()).or_default();
        *lost = lost.saturating_add(played.score().over());
    }
    let mut losses = Vec::from_iter(losses);
    losses.sort_by_key(|&(_, lost)| Reverse(lost));
    losses
}

/// The line about the last hole that was done.
pub fn verdict(round: &Round) -> Option<Remark> {
    let (number, played) = (1..).zip(played(round)).last()?;
    let Score { keystrokes, par } = played.score();
    let (tone, words) = match keystrokes {
        _ if keystrokes > par => (
            Tone::Advice,
            format!(
                "`{}` does it in {par}; you took {keystrokes}",
                shown(&played.hole.best)
            ),
        ),
        _ if keystrokes == par => (Tone::Praise, format!("par, in {}", count(par, "key"))),
        _ => (
            Tone::Praise,
            format!("a birdie! {keystrokes} against a par of {par}"),
        ),
    };
    Some(Remark {
        tone,
        text: format!("Hole {number}: {words}"),
    })
}

pub fn tally(round: &Round, now: Millis) -> RunSummary {
    let score = round.score();
    let holes = Vec::from_iter(played(round));
    let mut tally = match round.ended {
        Some(_) => score.winning_tally("Holed out", now),
        None => RunSummary {
            headline: format!(
                "Stopped on hole {} of {}",
                holes.len() + 1,
                round.course.holes.len()
            ),
            brag: "not finished".to_owned(),
            ..score.tally(now)
        },
    };
    let on_par = || holes.iter().filter(|played| played.is_on_par());
    let birdies = holes
        .iter()
        .filter(|played| played.attempt.keystrokes < played.hole.par())
        .count();
    let streak = holes
        .split(|played| !played.is_on_par())
        .map(<[_]>::len)
        .max()
        .unwrap_or(0);
    let motions: Skills = holes
        .iter()
        .flat_map(|played| played.attempt.used.iter())
        .collect();
    let motions_on_par: Skills = on_par()
        .flat_map(|played| played.attempt.used.iter())
        .collect();
    let metrics = [
        ("holes_on_par", on_par().count().into()),
        ("birdies", birdies.into()),
        ("streak", streak.into()),
        ("motions", motions.ids().into()),
        ("motions_on_par", motions_on_par.ids().into()),
    ];
    tally
        .metrics
        .extend(metrics.map(|(name, value)| (name.to_owned(), value)));
    if round.is_tutorial() {
        if round.ended.is_some() {
            tally.headline = "Every lesson done: words is the place to go next".to_owned();
        }
        return tally;
    }
    tally.counts = counts(&holes);
    let mut row = |label: &str, value: String| tally.breakdown.push((label.to_owned(), value));
    if !holes.is_empty() {
        row(
            "Holes",
            holes
                .iter()
                .map(|played| mark(played.score()))
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
    if let Some((skill, lost)) = losses(round).first() {
        row(
            "Lost most on",
            format!("{}  ({})", skill.keys(), count(*lost, "key")),
        );
    }
    tally
}

/// A hole in two columns.
fn mark(score: Score) -> String {
    match score.over() {
        0 if score.keystrokes == score.par => "=".to_owned(),
        10.. => "++".to_owned(),
        _ => score.difference(),
    }
}

fn counts(holes: &[Played]) -> Counts {
    let mut counts = Counts::new();
    for played in holes {
        let amounts = [1, played.score().over().min(MOST_LOST_A_HOLE)];
        for (name, amount) in count_names(played.blamed()).into_iter().zip(amounts) {
            *counts.entry(name).or_default() += amount;
        }
    }
    counts
}
