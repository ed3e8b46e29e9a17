//! A run in memory, which its players, its watchers and its saver share.
//!
//! No task steps it. Whoever touches it, with a key or for a frame, first plays it up to now. So frames spread out by
//! themselves, and a stalled viewer holds nobody up. What happened is noted for the run's saver, which stores it.

use super::SeatHandle;
use super::rounds::RoundWindows;
use super::state::{RunReport, RunState, SeatState, TableLink};
use crate::calendar::DAY;
use crate::clock::Clock;
use crate::competition::Window;
use crate::game::{
    Game, Input, PauseCause, RoundId, Run, RunId, RunSpec, RunStatus, Seat, Seating, WorldEvent,
};
use crate::hub::events::run_title;
use crate::hub::players::{Dismissal, SeatOwner, SessionHandle, SharedProfile};
use crate::share::HeldMemory;
use crate::store::{Owner, Record, Save, SaveSummary, Slot};
use parking_lot::{Mutex, MutexGuard};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

/// With the time that a commit takes, a puzzle's save is never five seconds old.
const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(4);
const COOP_SAVE_LIFETIME: i64 = 14 * DAY;
pub const TAKEN_OVER: &str = "Your run was taken over by another connection.";
const BROKEN: &str = "Something went wrong in this run, and has been logged. Sorry!";

/// What the hub knows of a run, and its game does not.
#[derive(Default)]
pub struct RunSetup {
    /// Where it is saved. A race is not.
    pub slot: Option<Slot>,
    pub(in crate::hub) round_windows: Arc<RoundWindows>,
    pub opponent: Option<Opponent>,
    pub(in crate::hub) takes_on_private_run: bool,
    /// Its room in the share of the client that began it.
    pub(in crate::hub) memory: Option<Mutex<HeldMemory>>,
    /// A guest's run has no save. It waits in memory until their connection ends, which cancels this.
    pub(in crate::hub) guest_connection: Option<CancellationToken>,
}

/// The result that a challenge takes on.
pub struct Opponent {
    pub name: String,
    pub record: Record,
}

/// How a run stands once it has been played up to now.
pub struct RunTick {
    /// When to call [`SharedRun::tick`] again. `None` if nothing changes without a key.
    pub due: Option<Instant>,
    pub is_running: bool,
    pub is_in_a_fight: bool,
}

pub struct SharedRun {
    pub id: RunId,
    pub game: &'static dyn Game,
    pub spec: RunSpec,
    pub setup: RunSetup,
    pub(super) clock: Clock,
    state: Mutex<RunState>,
    pub(super) saver_wake: Arc<Notify>,
    /// False while a save or a result has yet to reach the database.
    pub(super) is_stored: watch::Sender<bool>,
}

/// What pages can do with a run. Its players change it through a [`SeatHandle`].
impl SharedRun {
    /// Lends the run to `read`, so that a frame can be drawn without a copy.
    ///
    /// The run is locked meanwhile, so `read` must ask nothing of any run or table. If it panics, the run is unharmed.
    pub fn view<T>(&self, read: impl FnOnce(&RunState) -> T) -> T {
        read(&self.state())
    }

    pub fn status(&self) -> RunStatus {
        self.state().run.status()
    }

    /// Such as "maze small".
    pub fn title(&self) -> String {
        run_title(self.game.spec().name, &self.spec.level, self.spec.mode)
    }

    /// Plays up to `now`. `None` if the run is broken.
    pub fn tick(&self, now: Instant) -> Option<RunTick> {
        self.change(now, |state| {
            state.run.step(now);
            let next_change = state.run.next_change(now);
            let next_autosave = self.autosave_due(state).filter(|&due| due > now);
            RunTick {
                due: next_change.into_iter().chain(next_autosave).min(),
                is_running: state.run.status().is_running(),
                is_in_a_fight: state.is_in_a_fight(),
            }
        })
    }

    pub fn is_stored(&self) -> bool {
        *self.is_stored.borrow()
    }

    /// Resolves once its last save or its result is on disk.
    pub async fn wait_until_stored(&self) {
        // It cannot fail, since `self` holds the sender.
        let _ = self.is_stored.subscribe().wait_for(|&stored| stored).await;
    }
}

/// How a run changes.
impl SharedRun {
    /// `party` has the owner of each seat.
    pub(super) fn new(
        run: Run,
        party: Vec<Arc<SharedProfile>>,
        setup: RunSetup,
        clock: Clock,
    ) -> Arc<Self> {
        let id = run.id;
        let empty_seat = |profile| SeatState {
            owner: SeatOwner::new(profile, id),
            holder: None,
            holder_memory: None,
            result: None,
        };
        Arc::new(Self {
            id,
            game: run.game,
            spec: run.spec.clone(),
            state: Mutex::new(RunState {
                run,
                seats: party.into_iter().map(empty_seat).collect(),
                watchers: Vec::new(),
                table: None,
                takes_on_private_run: setup.takes_on_private_run,
                result_queue: None,
                reports: Vec::new(),
                wants_save: false,
                is_save_urgent: false,
                save_asked_at: clock.instant(),
                is_broken: false,
                is_being_played: false,
            }),
            setup,
            clock,
            saver_wake: Arc::default(),
            is_stored: watch::Sender::new(true),
        })
    }

    pub(super) fn state(&self) -> MutexGuard<'_, RunState> {
        self.state.lock()
    }

    /// Every call into the game's rules goes through here, so that a panic in them breaks only this run, and so that
    /// whatever a change sets off (a save, a result, a report) is never missed. `None` if the run is broken.
    pub(super) fn change<T>(
        &self,
        now: Instant,
        change: impl FnOnce(&mut RunState) -> T,
    ) -> Option<T> {
        let mut state = self.state();
        if state.is_broken {
            return None;
        }
        let status_before = state.run.status();
        let reports_before = state.reports.len();

        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let value = change(&mut state);
            self.follow_up(&mut state, status_before, now);
            value
        }));
        if outcome.is_err() {
            self.mark_broken(&mut state);
        }

        let has_started = state.run.status() != RunStatus::Waiting;
        let is_being_played = has_started && !state.is_over() && state.holders().next().is_some();
        if is_being_played != state.is_being_played {
            state.is_being_played = is_being_played;
            state.reports.push(RunReport::ListingChanged);
        }
        if state.reports.len() > reports_before {
            self.wake_saver();
        }
        outcome.ok()
    }

    fn mark_broken(&self, state: &mut RunState) {
        tracing::error!(
            "run {} of {} panicked, with the seed {}",
            self.id,
            self.title(),
            self.spec.seed.expose_seed()
        );
        state.is_broken = true;
        self.place_racers(state);
        for holder in state.holders() {
            holder.dismiss(Dismissal::for_good(BROKEN));
        }
        state.wake_table();
        state.wake_viewers();
    }

    fn follow_up(&self, state: &mut RunState, status_before: RunStatus, now: Instant) {
        let status = state.run.status();
        let status_changed = status != status_before;
        if status_before == RunStatus::Waiting && status.is_running() {
            state.run.started = Some(self.clock.moment());
            state.reports.push(RunReport::Started);
        }

        // A save at each resume too, or a crash would leave a pause that had ended still running.
        let started_or_paused =
            status_changed && (!status_before.is_running() || status == RunStatus::Paused);
        let is_autosave_due = self.autosave_due(state).is_some_and(|due| now >= due);
        let mut needs_save = started_or_paused || is_autosave_due;
        for (seat, event) in state.run.take_events() {
            match event {
                WorldEvent::Checkpoint => needs_save = true,
                WorldEvent::Milestone(what) => state.reports.push(RunReport::Milestone(seat, what)),
            }
        }

        let a_seat_ended = self.record_endings(state, now);
        if needs_save {
            self.ask_for_save(state, now);
        }
        if a_seat_ended || status_changed {
            state.wake_table();
            state.wake_viewers();
        }
    }

    /// A puzzle is saved by the clock while it is played. A real-time game names its own checkpoints.
    fn autosave_due(&self, state: &RunState) -> Option<Instant> {
        let saves_by_time = self.setup.slot.is_some()
            && self.game.spec().pace.saves_by_time
            && state.run.status() == RunStatus::Playing;
        saves_by_time.then(|| state.save_asked_at + AUTOSAVE_INTERVAL)
    }

    fn ask_for_save(&self, state: &mut RunState, now: Instant) {
        state.save_asked_at = now;
        if self.setup.slot.is_none() || state.has_only_guests() {
            return;
        }
        state.wants_save = true;
        self.is_stored.send_replace(false);
        self.wake_saver();
    }

    /// Starts or resumes it.
    pub(in crate::hub) fn start(&self) {
        let now = self.clock.instant();
        self.change(now, |state| state.run.start(now));
    }

    /// Ends it without a trace, unless it has started. True if it was ended.
    pub(super) fn discard_if_waiting(&self) -> bool {
        let now = self.clock.instant();
        let discarded = self.change(now, |state| {
            let is_waiting = state.run.status() == RunStatus::Waiting;
            if is_waiting {
                state.run.stop(now);
            }
            is_waiting
        });
        discarded == Some(true)
    }

    /// Ends it without a result, and has its save deleted.
    pub(in crate::hub) fn withdraw(&self) {
        let now = self.clock.instant();
        self.change(now, |state| {
            state.run.stop(now);
            state.reports.push(RunReport::Withdrawn);
            self.is_stored.send_replace(false);
        });
    }

    /// The game and round whose one try this run has used up.
    pub(in crate::hub) fn begun_try(&self) -> Option<(&'static str, RoundId)> {
        let round = self.spec.try_at()?;
        let state = self.state();
        let has_begun = self.save_summary_of(&state).is_some() || state.result(0).is_some();
        has_begun.then_some((self.game.spec().name, round))
    }

    /// The window of the round that this run is a try at.
    pub fn try_window(&self) -> Option<Window> {
        let round = self.spec.try_at()?;
        Some(self.setup.round_windows.of(self.game.spec().name, round))
    }
}

/// Who sits where.
impl SharedRun {
    /// Puts `session` in the seat. Whoever had it is told, and a solo run pauses for the handover.
    pub(in crate::hub) fn sit(
        self: &Arc<Self>,
        seat: Seat,
        session: &Arc<SessionHandle>,
    ) -> SeatHandle {
        let now = self.clock.instant();
        let sat = self.change(now, |state| {
            state.seats[seat].owner.set(session.shared_profile());
            let previous = state.seats[seat].holder.replace(session.clone());
            self.begin_charging_holder(state, seat, session);
            if let Some(previous) = previous
                && previous.id != session.id
            {
                previous.dismiss(Dismissal::for_good(TAKEN_OVER));
            }
            match self.spec.seating() {
                Seating::Race => {}
                Seating::Team => {
                    state.run.input(seat, Input::Back, now);
                }
                Seating::Alone => state.run.pause(PauseCause::Link, now),
            }
            state.wake_viewers();
        });
        if sat.is_none() {
            session.dismiss(Dismissal::for_good(BROKEN));
        }
        SeatHandle::new(self.clone(), seat, session.clone())
    }

    /// Empties the seat, whoever is in it. When the last player goes, anything but a race pauses and is saved.
    pub(in crate::hub) fn vacate(&self, seat: Seat, cause: PauseCause) {
        let now = self.clock.instant();
        self.change(now, |state| self.empty_seat(state, seat, cause, now));
    }

    /// As [`SharedRun::vacate`], unless another session has taken the seat over from this one.
    pub(in crate::hub) fn leave(&self, seat: Seat, session: &SessionHandle, cause: PauseCause) {
        let now = self.clock.instant();
        self.change(now, |state| {
            if state.is_held_by(seat, session) {
                self.empty_seat(state, seat, cause, now);
            }
        });
    }

    fn empty_seat(&self, state: &mut RunState, seat: Seat, cause: PauseCause, now: Instant) {
        state.run.step(now);
        let was_held = state.is_held(seat);
        state.seats[seat].holder = None;
        state.seats[seat].holder_memory = None;

        let is_deserted = state.holders().next().is_none();
        if is_deserted && self.spec.seating() != Seating::Race {
            state.run.pause(cause, now);
            // If it was paused already, its status stays, but the save must say that the pause is now the server's.
            if was_held && cause == PauseCause::Server {
                self.ask_for_save(state, now);
            }
        }
        if self.spec.seating() == Seating::Team {
            if was_held {
                state.run.note_absence(cause);
            }
            state.run.input(seat, Input::Away, now);
        }
        state.wake_viewers();
    }

    /// Gives the seat of a profile to the one that it was merged into.
    pub(in crate::hub) fn transfer_seat(&self, from: Owner, to: &Arc<SharedProfile>) {
        let mut state = self.state();
        let Some(seat) = state.seat_of(from) else {
            return;
        };
        // An owner has one seat at most, so a second becomes nobody's.
        let heir = if state.seat_of(to.owner).is_some() {
            SharedProfile::stand_in_guest(state.name(seat))
        } else {
            to.clone()
        };
        state.seats[seat].owner.set(heir);
    }

    /// Shows the owner's seat as a nameless guest's, until they sit in it again.
    pub(in crate::hub) fn hide_name_of(&self, owner: Owner) {
        let mut state = self.state();
        if let Some(seat) = state.seat_of(owner) {
            state.seats[seat].owner.hide_name();
            state.wake_viewers();
        }
    }

    pub(in crate::hub) fn attach_to_table(&self, table: Arc<TableLink>) {
        self.state().table = Some(table);
    }
}

/// What the saver needs.
impl SharedRun {
    pub(in crate::hub) fn wake_saver(&self) {
        self.saver_wake.notify_one();
    }

    /// Has a save that was put off for its client's share stored now.
    pub(in crate::hub) fn hurry_save(&self) {
        let mut state = self.state();
        state.is_save_urgent = state.wants_save;
        self.wake_saver();
    }

    /// Resolves when there may be something for the saver to do, which includes the end of a guest's connection.
    pub(super) async fn needs_saver(&self) {
        let woken = self.saver_wake.notified();
        match self.open_guest_connection() {
            Some(connection) => {
                connection.run_until_cancelled(woken).await;
            }
            None => woken.await,
        }
    }

    fn open_guest_connection(&self) -> Option<&CancellationToken> {
        let connection = self.setup.guest_connection.as_ref();
        connection.filter(|connection| !connection.is_cancelled())
    }

    pub(super) fn is_kept_for_a_guest(&self) -> bool {
        self.open_guest_connection().is_some() && self.status() == RunStatus::Paused
    }

    pub(super) fn take_reports(&self) -> Vec<RunReport> {
        std::mem::take(&mut self.state().reports)
    }

    pub(super) fn wants_save(&self) -> bool {
        self.state().wants_save
    }

    /// Whether it has a slot, has started, and has not ended.
    pub(in crate::hub) fn can_be_resumed(&self) -> bool {
        self.save_summary_of(&self.state()).is_some()
    }

    /// `None` unless there is something to resume.
    pub(super) fn save_summary_of(&self, state: &RunState) -> Option<SaveSummary> {
        if state.is_over() || state.run.status() == RunStatus::Waiting {
            return None;
        }
        let slot = self.setup.slot.clone()?;
        let saved_at = self.clock.moment();
        let expires_at = match self.spec.seating() {
            Seating::Team => Some(saved_at.plus(COOP_SAVE_LIFETIME)),
            _ => self.try_window().map(|window| window.closes_at),
        };
        Some(SaveSummary {
            slot,
            run: self.id,
            game: self.game.spec().name.into(),
            level: self.spec.level.clone(),
            time: state.run.summary(0).time,
            progress: state.run.world(0).progress(),
            saved_at,
            expires_at,
        })
    }

    /// The run as it is now, if it can be resumed. Call [`SharedRun::save_failed`] unless this reaches the database.
    pub(super) fn take_save(&self) -> Option<Save> {
        let now = self.clock.instant();
        self.state().wants_save = false;
        let save = self.change(now, |state| {
            let summary = self.save_summary_of(state)?;
            let party = state.owners().into_iter().map(Owner::player).collect();
            let snapshot = state
                .run
                .snapshot(now)
                .expect("a world can be written as JSON");
            Some(Save {
                summary,
                party,
                snapshot,
            })
        });
        save.flatten()
    }

    pub(super) fn save_failed(&self) {
        self.state().wants_save = true;
    }

    /// The saver has stored all that it was told of. So the run is stored, unless more has come meanwhile.
    pub(super) fn saver_caught_up(&self) {
        let state = self.state();
        if !state.wants_save && state.reports.is_empty() && !self.is_stored() {
            self.is_stored.send_replace(true);
        }
    }
}
