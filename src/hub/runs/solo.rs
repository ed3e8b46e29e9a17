//! A player at a run of their own.

use super::play::PlayRequest;
use super::shared_run::TAKEN_OVER;
use super::{RunLease, SeatHandle, SharedRun};
use crate::game::{Origin, Outcome, PauseCause, RunStatus, Stakes};
use crate::hub::players::Dismissal;
use crate::hub::{User, account};

/// Dropping it pauses and saves the run.
pub struct SoloRun {
    pub seat: SeatHandle,
    /// The hero that a new run was dealt for. `None` for a resumed run, and in a game without heroes.
    pub hero: Option<&'static str>,
    /// The cause of the pause that dropping this makes.
    pub leave_cause: PauseCause,
    user: User,
    _lease: RunLease,
    displaced: Option<RunLease>,
}

/// A run that has been found or dealt, before its player sits down.
pub(super) struct OpenedRun {
    pub run: RunLease,
    /// See [`SoloRun::displaced`].
    pub displaced: Option<RunLease>,
    pub hero: Option<&'static str>,
}

impl OpenedRun {
    pub fn resumed(run: RunLease) -> Self {
        Self {
            run,
            displaced: None,
            hero: None,
        }
    }
}

impl SoloRun {
    pub(super) fn sit_at(user: &User, opened: OpenedRun) -> Self {
        Self {
            seat: opened.run.sit(0, &user.session),
            hero: opened.hero,
            leave_cause: PauseCause::Player,
            user: user.clone(),
            _lease: opened.run,
            displaced: opened.displaced,
        }
    }

    /// The practice run or challenge that is saved in this one's slot. Starting this one abandons it.
    pub fn displaced(&self) -> Option<&SharedRun> {
        let lease = self.displaced.as_ref()?;
        Some(lease)
    }

    /// Whether it is a try that has not started, at a round that takes no more: a daily dealt before midnight.
    pub fn is_too_late(&self) -> bool {
        let run = &self.seat.run;
        let now = self.user.hub.clock.moment();
        run.status() == RunStatus::Waiting
            && run
                .try_window()
                .is_some_and(|window| !window.takes_new_tries(now))
    }

    /// Starts or resumes the run.
    pub fn start(&mut self) -> anyhow::Result<()> {
        let run = &self.seat.run;
        anyhow::ensure!(!self.is_too_late(), "that round has ended");
        let begins_a_try = run.spec.stakes() == Stakes::Round && !run.can_be_resumed();
        if begins_a_try {
            self.user.hub.check_not_draining()?;
        }
        if let Some(displaced) = self.displaced.take() {
            for holder in displaced.state().holders() {
                holder.dismiss(Dismissal::for_good(TAKEN_OVER));
            }
            displaced.give_up(0, Outcome::Abandoned);
        }
        self.seat.start();
        self.remember_level_and_hero();
        Ok(())
    }

    fn remember_level_and_hero(&self) {
        let run = &self.seat.run;
        let spec = run.game.spec();
        account::remember(&self.user, |ui_state| {
            if run.spec.stakes() == Stakes::Board && spec.is_ranked(&run.spec.level) {
                ui_state
                    .levels
                    .insert(spec.name.into(), run.spec.level.clone());
            }
            if let Some(hero) = self.hero
                && self.can_pick_hero()
            {
                ui_state.heroes.insert(spec.name.into(), hero.into());
            }
        });
    }

    /// Called after a win. If the run was the game's tutorial, the lobby stops offering it.
    pub fn note_win(&self) {
        let run = &self.seat.run;
        let spec = run.game.spec();
        let is_tutorial = spec
            .tutorial()
            .is_some_and(|level| level.name == run.spec.level);
        if is_tutorial {
            account::remember(&self.user, |ui_state| {
                ui_state.tutored.insert(spec.name.into());
            });
        }
    }

    /// A round and a challenge come with their hero.
    pub fn can_pick_hero(&self) -> bool {
        let origin = self.seat.run.spec.origin();
        self.hero.is_some() && matches!(origin, Origin::Fresh | Origin::Chosen)
    }

    /// Gives the run up. One that never started leaves no trace.
    pub fn abandon(&self) {
        if self.seat.is_still_held() {
            self.seat.run.give_up(0, Outcome::Abandoned);
        }
    }

    /// `None` where the highest open rung comes next: after a win, and after a challenge, whose rung may be closed.
    fn rung_to_repeat(&self) -> Option<u8> {
        let run = &self.seat.run;
        let has_won = run.view(|state| state.run.outcome(0)) == Some(Outcome::Won);
        match run.spec.origin() {
            Origin::Fresh if has_won => None,
            Origin::Fresh | Origin::Chosen => run.spec.rung(),
            Origin::Round(_) | Origin::Run(_) => None,
        }
    }

    /// What to ask for to play again. With `same_board`, a challenge or a chosen seed is kept.
    pub fn next_request(&self, same_board: bool, hero: Option<&'static str>) -> PlayRequest {
        let run_spec = &self.seat.run.spec;
        let spec = self.seat.run.game.spec();
        let level = spec.level(&run_spec.level).unwrap_or(spec.default_level());
        let hero = hero.or(self.hero);
        let rung = self.rung_to_repeat();

        match run_spec.origin() {
            Origin::Run(against) if same_board => return PlayRequest::Challenge(against),
            Origin::Round(round) if same_board && run_spec.stakes() == Stakes::Nothing => {
                return PlayRequest::Round(round);
            }
            _ if run_spec.day().is_some() => return PlayRequest::Daily,
            _ => {}
        }
        if run_spec.custom.is_some() {
            return PlayRequest::Practice {
                level,
                seed: None,
                custom: run_spec.custom.clone(),
                hero,
                rung,
            };
        }
        if same_board && run_spec.origin() == Origin::Chosen {
            return PlayRequest::Practice {
                level,
                seed: Some(run_spec.seed),
                custom: None,
                hero,
                rung,
            };
        }
        if same_board && !level.is_ranked() {
            // After the tutorial comes the game.
            return PlayRequest::Level {
                level: None,
                hero,
                rung: None,
            };
        }
        PlayRequest::Level {
            level: Some(level),
            hero,
            rung,
        }
    }
}

impl Drop for SoloRun {
    fn drop(&mut self) {
        let cause = self.user.hub.pause_cause(self.leave_cause);
        self.seat.run.leave(0, &self.seat.session, cause);
    }
}
