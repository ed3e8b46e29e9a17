//! A run in memory, with the people at it.
//!
//! No task steps it. Whoever touches it, with a key or for a frame, first plays it up to now. So frames spread out by
//! themselves, and a stalled viewer holds nobody up. What happened is noted for the run's keeper, which stores it.

use super::events::title;
use super::presence::{Dismissal, SessionHandle};
use crate::calendar::{DAY, Day, Moment};
use crate::clock::Clock;
use crate::game::{
    Game, Input, Mode, PauseCause, Reply, Run, RunId, RunSpec, Seat, Snapshot, Status, WorldEvent,
};
use crate::store::{GuestId, Name, Owner, Record, Save, SaveSummary, Slot};
use parking_lot::{Mutex, MutexGuard};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

mod ending;
#[cfg(test)]
mod tests;

pub use ending::{Ended, Finish};

/// With the time that a commit takes, a puzzle's save is never five seconds old.
const AUTOSAVE: Duration = Duration::from_secs(4);
const COOP_SAVE_LASTS: i64 = 14 * DAY;
pub const TAKEN_OVER: &str = "Your run was taken over by another connection.";
const BROKEN: &str = "Something went wrong in this run, and has been logged. Sorry!";

/// What a run is, beyond its rules.
#[derive(Default)]
pub struct Setup {
    /// Where it is saved. A race is not.
    pub slot: Option<Slot>,
    /// When its daily closes.
    pub closes_at: Option<Moment>,
    /// The result that a challenge takes on, with its player's name.
    pub against: Option<(String, Record)>,
    /// A guest's run has no save, and waits in memory until this ends with their connection.
    pub guest: Option<CancellationToken>,
}

pub struct SharedRun {
    pub id: RunId,
    pub game: &'static dyn Game,
    pub terms: RunSpec,
    pub setup: Setup,
    clock: Clock,
    state: Mutex<RunState>,
    keeper: Notify,
    /// False while a save or a result is owed to the database.
    stored: watch::Sender<bool>,
}

/// What a run tells its keeper.
pub enum Report {
    Started,
    Milestone(Seat, String),
    Ended(Box<Ended>),
    /// It has come into the list of what is being played, or left it.
    Listing,
}

pub struct RunState {
    pub run: Run,
    /// By seat.
    pub names: Vec<String>,
    /// Its table is.
    pub private: bool,
    /// Notified when its status changes, or a seat ends.
    pub table: Option<Arc<Notify>>,
    pub watchers: Vec<Arc<SessionHandle>>,
    seats: Vec<SeatState>,
    reports: Vec<Report>,
    wants_save: bool,
    save_asked: Instant,
    broken: bool,
    listed: bool,
}

struct SeatState {
    owner: Owner,
    holder: Option<Arc<SessionHandle>>,
    finish: Option<Finish>,
}

impl RunState {
    pub fn finish(&self, seat: Seat) -> Option<&Finish> {
        self.seats.get(seat)?.finish.as_ref()
    }

    pub fn is_held(&self, seat: Seat) -> bool {
        self.seats[seat].holder.is_some()
    }

    /// Its rules panicked. Its last save stands.
    pub fn is_broken(&self) -> bool {
        self.broken
    }

    pub fn is_over(&self) -> bool {
        self.broken || self.run.status() == Status::Over
    }

    /// It has started, and has a player at it.
    pub fn is_listed(&self) -> bool {
        self.listed
    }

    pub fn is_in_a_fight(&self) -> bool {
        !self.broken && self.run.status().is_running() && self.run.world(0).in_danger()
    }

    pub fn minds_watchers(&self) -> bool {
        self.holders()
            .any(|holder| !holder.profile().settings.watchable.is_on())
    }

    pub fn owners(&self) -> Vec<Owner> {
        self.seats.iter().map(|sitter| sitter.owner).collect()
    }

    pub fn seat_of(&self, owner: Owner) -> Option<Seat> {
        self.seats.iter().position(|sitter| sitter.owner == owner)
    }

    pub fn holders(&self) -> impl Iterator<Item = &Arc<SessionHandle>> {
        self.seats
            .iter()
            .filter_map(|sitter| sitter.holder.as_ref())
    }

    fn is_held_by(&self, seat: Seat, visitor: &SessionHandle) -> bool {
        self.seats[seat]
            .holder
            .as_ref()
            .is_some_and(|holder| holder.id == visitor.id)
    }

    /// An owner has one seat at most, so a second becomes nobody's.
    pub(super) fn transfer(&mut self, from: Owner, to: Owner) {
        let is_taken = self.seat_of(to).is_some();
        if let Some(seat) = self.seat_of(from) {
            self.seats[seat].owner = if is_taken {
                Owner::Guest(GuestId(rand::random()))
            } else {
                to
            };
        }
    }

    pub fn rename(&mut self, owner: Owner, name: &Name) {
        if let Some(seat) = self.seat_of(owner) {
            self.names[seat] = name.to_string();
            self.wake_viewers(None);
        }
    }

    /// Has everybody but `except` look again.
    pub fn wake_viewers(&self, except: Option<&SessionHandle>) {
        let viewers = self.holders().chain(&self.watchers);
        for viewer in viewers.filter(|viewer| except.is_none_or(|except| except.id != viewer.id)) {
            viewer.wake.notify_one();
        }
    }
}

impl SharedRun {
    pub fn new(run: Run, party: Vec<(Owner, String)>, setup: Setup, clock: Clock) -> Arc<Self> {
        let (seats, names) = party
            .into_iter()
            .map(|(owner, name)| {
                (
                    SeatState {
                        owner,
                        holder: None,
                        finish: None,
                    },
                    name,
                )
            })
            .unzip();
        let id = run.id;
        let game = run.game;
        let terms = run.terms.clone();
        let state = Mutex::new(RunState {
            run,
            names,
            private: false,
            table: None,
            watchers: Vec::new(),
            seats,
            reports: Vec::new(),
            wants_save: false,
            save_asked: clock.instant(),
            broken: false,
            listed: false,
        });
        Arc::new(Self {
            id,
            game,
            terms,
            setup,
            clock,
            state,
            keeper: Notify::new(),
            stored: watch::Sender::new(true),
        })
    }

    /// For drawing. A panic while this is held leaves the run unharmed.
    pub fn state(&self) -> MutexGuard<'_, RunState> {
        self.state.lock()
    }

    /// "maze small"
    pub fn title(&self) -> String {
        title(self.game.about().name, &self.terms.level, self.terms.mode)
    }

    /// Plays up to `now`. Says when to do so again, with what `look` makes of the run then.
    pub fn tick<T>(
        &self,
        now: Instant,
        look: impl FnOnce(&RunState) -> T,
    ) -> Option<(Option<Instant>, T)> {
        self.change(now, |state| {
            state.run.step(now);
            let autosave = self
                .saves_by_time(state)
                .then(|| state.save_asked + AUTOSAVE)
                .filter(|&due| due > now);
            (
                state.run.next_change(now).into_iter().chain(autosave).min(),
                look(state),
            )
        })
    }

    fn saves_by_time(&self, state: &RunState) -> bool {
        self.setup.slot.is_some()
            && !self.game.about().is_real_time()
            && state.run.status() == Status::Playing
    }

    /// Every change goes through here, and is followed by whatever it sets off.
    fn change<T>(&self, now: Instant, change: impl FnOnce(&mut RunState) -> T) -> Option<T> {
        let mut state = self.state.lock();
        if state.broken {
            return None;
        }
        let before = state.run.status();
        let reports = state.reports.len();
        let changed = catch_unwind(AssertUnwindSafe(|| {
            let value = change(&mut state);
            self.follow_up(&mut state, before, now);
            value
        }));
        if changed.is_err() {
            tracing::error!(
                "run {} of {} panicked, with the seed {}",
                self.id,
                self.title(),
                self.terms.seed
            );
            state.broken = true;
            for holder in state.holders() {
                holder.dismiss(Dismissal::for_good(BROKEN));
            }
            for table in state.table.iter() {
                table.notify_one();
            }
            state.wake_viewers(None);
        }
        let listed = !state.is_over()
            && state.run.status() != Status::Waiting
            && state.holders().next().is_some();
        if std::mem::replace(&mut state.listed, listed) != listed {
            state.reports.push(Report::Listing);
        }
        if state.reports.len() > reports {
            self.wake_keeper();
        }
        changed.ok()
    }

    fn follow_up(&self, state: &mut RunState, before: Status, now: Instant) {
        let status = state.run.status();
        if before == Status::Waiting && status.is_running() {
            state.reports.push(Report::Started);
        }
        // A save at each resume too, or a crash would leave a pause that had ended still running.
        let mut due = status != before && (!before.is_running() || status == Status::Paused);
        due |= self.saves_by_time(state) && now >= state.save_asked + AUTOSAVE;
        for (seat, news) in state.run.take_news() {
            match news {
                WorldEvent::Checkpoint => due = true,
                WorldEvent::Milestone(what) => state.reports.push(Report::Milestone(seat, what)),
            }
        }
        let ended = self.settle_endings(state, now);
        if due {
            self.ask_for_save(state, now);
        }
        if ended || status != before {
            for table in state.table.iter() {
                table.notify_one();
            }
            state.wake_viewers(None);
        }
    }

    fn ask_for_save(&self, state: &mut RunState, now: Instant) {
        state.save_asked = now;
        if self.setup.slot.is_some()
            && state
                .seats
                .iter()
                .any(|sitter| sitter.owner.player().is_some())
        {
            state.wants_save = true;
            self.stored.send_replace(false);
            self.wake_keeper();
        }
    }

    /// `None` unless there is something to resume.
    pub fn summary(&self, state: &RunState) -> Option<SaveSummary> {
        let saved_at = self.clock.moment();
        let slot = self
            .setup
            .slot
            .clone()
            .filter(|_| !state.is_over() && state.run.status() != Status::Waiting)?;
        Some(SaveSummary {
            slot,
            run: self.id,
            game: self.game.about().name.into(),
            level: self.terms.level.clone(),
            time: state.run.tally(0).time,
            progress: state.run.world(0).progress(),
            saved_at,
            expires_at: match self.terms.mode {
                Mode::Daily => self.setup.closes_at,
                Mode::Coop => Some(saved_at.plus(COOP_SAVE_LASTS)),
                _ => None,
            },
        })
    }

    /// Puts `visitor` in the seat. Whoever had it is told, and a solo run pauses for the handover.
    pub fn sit(self: &Arc<Self>, seat: Seat, visitor: &Arc<SessionHandle>) -> SeatHandle {
        let now = self.clock.instant();
        let sat = self.change(now, |state| {
            state.seats[seat].owner = visitor.owner();
            state.names[seat] = visitor.name().to_string();
            let old = state.seats[seat].holder.replace(visitor.clone());
            for old in old.iter().filter(|old| old.id != visitor.id) {
                old.dismiss(Dismissal::for_good(TAKEN_OVER));
            }
            match self.terms.mode {
                Mode::Race => {}
                Mode::Coop => _ = state.run.input(seat, Input::Back, now),
                _ => state.run.pause(PauseCause::Link, now),
            }
            state.wake_viewers(None);
        });
        if sat.is_none() {
            visitor.dismiss(Dismissal::for_good(BROKEN));
        }
        SeatHandle {
            live: self.clone(),
            seat,
            visitor: visitor.clone(),
        }
    }

    /// Empties the seat. When the last player goes, anything but a race pauses and is saved.
    pub fn vacate(&self, seat: Seat, only_if_held_by: Option<&SessionHandle>, cause: PauseCause) {
        let now = self.clock.instant();
        self.change(now, |state| {
            if only_if_held_by.is_some_and(|visitor| !state.is_held_by(seat, visitor)) {
                return;
            }
            state.run.step(now);
            let was_held = state.seats[seat].holder.take().is_some();
            if self.terms.mode != Mode::Race && state.holders().next().is_none() {
                state.run.pause(cause, now);
                if was_held && cause == PauseCause::Server {
                    self.ask_for_save(state, now);
                }
            }
            if self.terms.mode == Mode::Coop {
                if was_held {
                    state.run.note_absence(cause);
                }
                state.run.input(seat, Input::Away, now);
            }
            state.wake_viewers(None);
        });
    }

    /// Ends it without a trace, unless it has started. True if so.
    pub fn discard_if_waiting(&self) -> bool {
        let now = self.clock.instant();
        self.change(now, |state| {
            (state.run.status() == Status::Waiting).then(|| state.run.stop(now))
        })
        .flatten()
        .is_some()
    }

    /// The game and day of the daily whose ranked attempt this has used.
    pub fn begun_daily(&self) -> Option<(&'static str, Day)> {
        let state = self.state();
        let has_begun = self.terms.mode == Mode::Daily
            && (self.summary(&state).is_some() || state.finish(0).is_some());
        self.terms
            .day
            .filter(|_| has_begun)
            .map(|day| (self.game.about().name, day))
    }

    /// Pauses and saves it for everybody at once, because the arcade is stopping.
    pub fn pause_for_a_stop(&self) {
        let now = self.clock.instant();
        self.change(now, |state| state.run.pause(PauseCause::Server, now));
    }

    /// Starts or resumes it.
    pub fn start(&self) {
        let now = self.clock.instant();
        self.change(now, |state| state.run.start(now));
    }
}

/// The keeper's side.
impl SharedRun {
    pub fn wake_keeper(&self) {
        self.keeper.notify_one();
    }

    /// Resolves when there may be something for the keeper to do.
    pub async fn needs_keeper(&self) {
        match self
            .setup
            .guest
            .as_ref()
            .filter(|connection| !connection.is_cancelled())
        {
            Some(connection) => _ = connection.run_until_cancelled(self.keeper.notified()).await,
            None => self.keeper.notified().await,
        }
    }

    pub fn take_reports(&self) -> Vec<Report> {
        std::mem::take(&mut self.state().reports)
    }

    pub fn wants_save(&self) -> bool {
        self.state().wants_save
    }

    /// The run as it is now, if it can be resumed. Call [`Live::save_failed`] unless this reaches the database.
    pub fn take_save(&self) -> Option<Save> {
        let now = self.clock.instant();
        self.state().wants_save = false;
        self.change(now, |state| {
            let summary = self.summary(state)?;
            let party = state.owners().into_iter().map(Owner::player).collect();
            let snapshot: Snapshot = state
                .run
                .snapshot(now)
                .expect("a world can be written as JSON");
            Some(Save {
                summary,
                party,
                snapshot,
            })
        })?
    }

    pub fn save_failed(&self) {
        self.state().wants_save = true;
    }

    /// The keeper has stored all that it was told of. That counts unless more has come meanwhile.
    pub fn caught_up(&self) {
        let state = self.state();
        if !state.wants_save && state.reports.is_empty() {
            self.stored
                .send_if_modified(|stored| !std::mem::replace(stored, true));
        }
    }

    pub fn is_stored(&self) -> bool {
        *self.stored.borrow()
    }

    /// Resolves once its last save or its result is on disk.
    pub async fn stored(&self) {
        let _ = self.stored.subscribe().wait_for(|&stored| stored).await;
    }

    pub(super) fn is_kept_for_a_guest(&self) -> bool {
        let is_connected = self
            .setup
            .guest
            .as_ref()
            .is_some_and(|connection| !connection.is_cancelled());
        is_connected && matches!(self.state().run.status(), Status::Paused)
    }
}

/// A visitor's hands on a run. They do nothing once somebody else has the seat.
#[derive(Clone)]
pub struct SeatHandle {
    pub live: Arc<SharedRun>,
    pub seat: Seat,
    pub visitor: Arc<SessionHandle>,
}

impl SeatHandle {
    fn act<T>(&self, act: impl FnOnce(&mut RunState, Instant) -> T) -> Option<T> {
        let now = self.live.clock.instant();
        self.live.change(now, |state| {
            state
                .is_held_by(self.seat, &self.visitor)
                .then(|| act(state, now))
        })?
    }

    pub fn is_theirs(&self) -> bool {
        self.live.state().is_held_by(self.seat, &self.visitor)
    }

    pub fn start(&self) {
        self.act(|state, now| state.run.start(now));
    }

    pub fn input(&self, input: Input) -> Reply {
        let reply = self.act(|state, now| {
            let reply = state.run.input(self.seat, input, now);
            if reply == Reply::Used {
                state.wake_viewers(Some(&self.visitor));
            }
            reply
        });
        reply.unwrap_or(Reply::Ignored)
    }

    /// Pauses a solo run. A shared one goes on, with this player's keys let go.
    pub fn halt(&self, cause: PauseCause) {
        self.act(|state, now| match self.live.terms.mode.is_shared() {
            true => _ = state.run.input(self.seat, Input::Halt, now),
            false => state.run.pause(cause, now),
        });
    }
}
