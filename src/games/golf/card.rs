//! The scorecard of the holes that are done: the round's summary, and the keys lost to each skill.

use super::command::shown;
use super::course::Hole;
use super::frame::{Remark, RemarkTone};
use super::round::{Attempt, Round};
use super::skill::{SkillSet, VimSkill};
use crate::game::{Counts, Millis, RunSummary};
use crate::games::trainer::score::ParScore;
use crate::words::count;
use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

/// A profile counts at most this many keys lost on one hole, so that one held key does not make a skill a player's
/// weakest for good.
const MAX_LOST_PER_HOLE: u32 = 10;

/// A hole that is done.
#[derive(Clone, Copy)]
pub struct PlayedHole<'a> {
    pub hole: &'a Hole,
    pub attempt: &'a Attempt,
}

impl PlayedHole<'_> {
    pub fn score(self) -> ParScore {
        ParScore {
            keystrokes: self.attempt.keystrokes,
            par: self.hole.par(),
        }
    }

    /// Under par counts too.
    fn is_on_par(self) -> bool {
        self.score().over() == 0
    }

    fn is_birdie(self) -> bool {
        self.attempt.keystrokes < self.hole.par()
    }

    /// The skill that this hole, and the keys lost on it, count against.
    ///
    /// That is the hole's own skill, unless the player used it and still lost keys. Then it is the hardest skill of the
    /// best line that the player did not use.
    pub fn blamed(self) -> VimSkill {
        let used = self.attempt.used;
        if self.is_on_par() || !used.has(self.hole.skill) {
            return self.hole.skill;
        }
        let needed = SkillSet::used_by(&self.hole.best);
        let hardest_unused = needed.iter().rev().find(|&skill| !used.has(skill));
        hardest_unused.unwrap_or(self.hole.skill)
    }
}

pub fn played(round: &Round) -> impl Iterator<Item = PlayedHole<'_>> {
    round
        .course
        .holes
        .iter()
        .zip(&round.done)
        .map(|(hole, attempt)| PlayedHole { hole, attempt })
}

/// The names in [`Counts`] of a skill's holes, and of the keys lost on them.
pub fn count_names(skill: VimSkill) -> [String; 2] {
    ["holes", "lost"].map(|what| format!("{what}/{}", skill.id()))
}

/// The skills that cost keys, the costliest first.
pub fn losses(round: &Round) -> Vec<(VimSkill, u32)> {
    let mut losses = BTreeMap::<VimSkill, u32>::new();
    for played in played(round).filter(|played| !played.is_on_par()) {
        let lost = losses.entry(played.blamed()).or_default();
        *lost = lost.saturating_add(played.score().over());
    }
    let mut losses = Vec::from_iter(losses);
    losses.sort_by_key(|&(_, lost)| Reverse(lost));
    losses
}

/// The remark about the last hole that was done.
pub fn verdict(round: &Round) -> Option<Remark> {
    let number = round.done.len();
    let played = played(round).last()?;
    let ParScore { keystrokes, par } = played.score();
    let words = match keystrokes.cmp(&par) {
        Ordering::Greater => {
            let best = shown(&played.hole.best);
            format!("`{best}` does it in {par}; you took {keystrokes}")
        }
        Ordering::Equal => format!("par, in {}", count(par, "key")),
        Ordering::Less => format!("a birdie! {keystrokes} against a par of {par}"),
    };
    let tone = if played.is_on_par() {
        RemarkTone::Praise
    } else {
        RemarkTone::Advice
    };
    Some(Remark {
        tone,
        text: format!("Hole {number}: {words}"),
    })
}

pub fn summary(round: &Round, now: Millis) -> RunSummary {
    let score = round.score();
    let holes: Vec<PlayedHole> = played(round).collect();
    let mut summary = match round.ended {
        Some(_) => score.winning_summary("Holed out", now),
        None => RunSummary {
            headline: format!(
                "Stopped on hole {} of {}",
                holes.len() + 1,
                round.course.holes.len()
            ),
            share_line: "not finished".to_owned(),
            ..score.summary(now)
        },
    };
    add_metrics(&holes, &mut summary);

    if round.is_tutorial() {
        if round.ended.is_some() {
            summary.headline = "Every lesson done: words is the place to go next".to_owned();
        }
        return summary;
    }

    summary.counts = counts(&holes);
    if !holes.is_empty() {
        let marks: Vec<String> = holes.iter().map(|played| mark(played.score())).collect();
        summary
            .breakdown
            .push(("Holes".to_owned(), marks.join(" ")));
    }
    if let Some(&(skill, lost)) = losses(round).first() {
        let text = format!("{}  ({})", skill.title(), count(lost, "key"));
        summary.breakdown.push(("Lost most on".to_owned(), text));
    }
    summary
}

fn add_metrics(holes: &[PlayedHole], summary: &mut RunSummary) {
    let on_par: Vec<PlayedHole> = holes
        .iter()
        .copied()
        .filter(|played| played.is_on_par())
        .collect();
    let birdies = holes.iter().filter(|played| played.is_birdie()).count();
    let streaks = holes.split(|played| !played.is_on_par());
    let longest_streak = streaks.map(|streak| streak.len()).max().unwrap_or(0);
    let metrics = [
        ("holes_on_par", on_par.len().into()),
        ("birdies", birdies.into()),
        ("streak", longest_streak.into()),
        ("motions", skills_used(holes).ids().into()),
        ("motions_on_par", skills_used(&on_par).ids().into()),
    ];
    for (name, value) in metrics {
        summary.metrics.insert(name.to_owned(), value);
    }
}

fn skills_used(holes: &[PlayedHole]) -> SkillSet {
    holes
        .iter()
        .flat_map(|played| played.attempt.used.iter())
        .collect()
}

/// A hole's score in at most two characters: "=", "-1", "+3", or "++" for ten or more over par.
fn mark(score: ParScore) -> String {
    match score.over() {
        0 if score.keystrokes == score.par => "=".to_owned(),
        10.. => "++".to_owned(),
        _ => score.difference(),
    }
}

/// What these holes add to the player's profile.
fn counts(holes: &[PlayedHole]) -> Counts {
    let mut counts = Counts::new();
    for played in holes {
        let [holes_name, lost_name] = count_names(played.blamed());
        let lost = played.score().over().min(MAX_LOST_PER_HOLE);
        *counts.entry(holes_name).or_default() += 1;
        *counts.entry(lost_name).or_default() += lost;
    }
    counts
}
