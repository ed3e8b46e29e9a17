//! What a viewer may see of a run. Nothing else decides what is secret.

use crate::game::{SecretSeed, Seed};

/// What there is to hide in a run.
#[derive(Clone, Copy, Debug)]
pub struct RunSecrecy {
    pub seed: SecretSeed,
    /// Its deal is that of a round that has not closed.
    pub is_round_open: bool,
    /// It is a race that somebody is still in.
    pub is_race_on: bool,
    /// Staff have hidden it, or banned one of its players.
    pub is_taken_down: bool,
    /// One of its players has turned watching off.
    pub refuses_watchers: bool,
}

/// How a viewer stands to a run. The default is any member of the public.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewer {
    pub is_staff: bool,
    /// The run's table is private, or its round has an audience, and they are not part of it.
    pub is_outsider: bool,
    /// Their own try at its round is over.
    pub has_had_try: bool,
    /// They are still in this very race.
    pub is_racing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TakenDown,
    Private,
    RaceIsOn,
    OwnTryFirst,
    OwnRaceFirst,
    NoWatchers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visibility {
    pub seed: Option<Seed>,
    /// Watching it as it is played.
    pub live: Result<(), Refusal>,
    /// Its replay, its keys, and playing its deal.
    pub recorded: Result<(), Refusal>,
}

pub fn visibility(run: &RunSecrecy, viewer: &Viewer) -> Visibility {
    // A seed can be passed on to somebody who has yet to play, so nobody gets it early.
    let is_seed_secret = run.is_round_open || run.is_race_on || viewer.is_outsider;
    Visibility {
        seed: (!is_seed_secret).then_some(run.seed.expose_seed()),
        live: live(run, viewer),
        recorded: recorded(run, viewer),
    }
}

fn live(run: &RunSecrecy, viewer: &Viewer) -> Result<(), Refusal> {
    if viewer.is_outsider {
        return Err(Refusal::Private);
    }
    if run.is_round_open && !viewer.has_had_try {
        return Err(Refusal::OwnTryFirst);
    }
    if run.refuses_watchers {
        return Err(Refusal::NoWatchers);
    }
    if viewer.is_racing {
        return Err(Refusal::OwnRaceFirst);
    }
    Ok(())
}

/// Staff review what is hidden from others, but they compete too, and so get no early look at a deal.
fn recorded(run: &RunSecrecy, viewer: &Viewer) -> Result<(), Refusal> {
    if run.is_taken_down && !viewer.is_staff {
        return Err(Refusal::TakenDown);
    }
    if viewer.is_outsider && !viewer.is_staff {
        return Err(Refusal::Private);
    }
    if run.is_race_on {
        return Err(Refusal::RaceIsOn);
    }
    if run.is_round_open && !viewer.has_had_try {
        return Err(Refusal::OwnTryFirst);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every run, with every viewer.
    fn all_cases() -> impl Iterator<Item = (RunSecrecy, Viewer, Visibility)> {
        (0..=u8::MAX).map(|bits| {
            let bit = |index: u8| bits >> index & 1 == 1;
            let run = RunSecrecy {
                seed: 7.into(),
                is_round_open: bit(0),
                is_race_on: bit(1),
                is_taken_down: bit(2),
                refuses_watchers: bit(3),
            };
            let viewer = Viewer {
                is_staff: bit(4),
                is_outsider: bit(5),
                has_had_try: bit(6),
                is_racing: bit(7),
            };
            (run, viewer, visibility(&run, &viewer))
        })
    }

    #[test]
    fn nobody_sees_a_deal_that_they_could_still_play_for_points() {
        for (run, viewer, seen) in all_cases() {
            if run.is_round_open || run.is_race_on {
                assert_eq!(seen.seed, None);
            }
            if run.is_round_open && !viewer.has_had_try {
                assert!(seen.live.is_err() && seen.recorded.is_err());
            }
            if run.is_race_on && viewer.is_racing {
                assert!(seen.live.is_err() && seen.recorded.is_err());
            }
        }
    }

    #[test]
    fn only_staff_replay_what_is_private_or_taken_down() {
        for (run, viewer, seen) in all_cases() {
            if run.is_round_open || run.is_race_on {
                continue;
            }
            let is_public = !viewer.is_outsider && !run.is_taken_down;
            assert_eq!(seen.recorded.is_ok(), is_public || viewer.is_staff);
            if viewer.is_outsider {
                assert_eq!((seen.seed, seen.live), (None, Err(Refusal::Private)));
            } else {
                assert_eq!(seen.seed, Some(7));
            }
        }
    }
}
