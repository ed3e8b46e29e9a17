//! A player at a run of their own.

use super::play::PlayRequest;
use super::shared_run::TAKEN_OVER;
use super::{RunLease, SeatHandle, SharedRun};
use crate::game::{Mode, Outcome, PauseCause};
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

    /// Starts or resumes the run.
    pub fn start(&mut self) -> anyhow::Result<()> {
        let run = &self.seat.run;
        let begins_a_daily = run.spec.mode == Mode::Daily && !run.can_be_resumed();
        if begins_a_daily {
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
            if run.spec.mode == Mode::Solo && spec.is_ranked(&run.spec.level) {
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

    /// A daily and a challenge come with their hero.
    pub fn can_pick_hero(&self) -> bool {
        let run_spec = &self.seat.run.spec;
        self.hero.is_some() && run_spec.day.is_none() && run_spec.against.is_none()
    }

    /// Gives the run up. One that never started leaves no trace.
    pub fn abandon(&self) {
        if self.seat.is_still_held() {
            self.seat.run.give_up(0, Outcome::Abandoned);
        }
    }

    /// What to ask for to play again. With `same_board`, a challenge or a chosen seed is kept.
    pub fn next_request(&self, same_board: bool, hero: Option<&'static str>) -> PlayRequest {
        let run_spec = &self.seat.run.spec;
        let spec = self.seat.run.game.spec();
        let level = spec.level(&run_spec.level).unwrap_or(spec.default_level());
        let hero = hero.or(self.hero);

        if same_board && let Some(against) = run_spec.against {
            return PlayRequest::Challenge(against);
        }
        if run_spec.day.is_some() {
            return PlayRequest::Daily;
        }
        if run_spec.custom.is_some() {
            return PlayRequest::Practice {
                level,
                seed: None,
                custom: run_spec.custom.clone(),
                hero,
            };
        }
        if same_board && run_spec.mode == Mode::Practice {
            return PlayRequest::Practice {
                level,
                seed: Some(run_spec.seed),
                custom: None,
                hero,
            };
        }
        if same_board && !level.is_ranked() {
            // After the tutorial comes the game.
            return PlayRequest::Level { level: None, hero };
        }
        PlayRequest::Level {
            level: Some(level),
            hero,
        }
    }
}

impl Drop for SoloRun {
    fn drop(&mut self) {
        let cause = self.user.hub.pause_cause(self.leave_cause);
        self.seat.run.leave(0, &self.seat.session, cause);
    }
}
