//! A run that people are at.
//!
//! No task steps it. Whoever touches it, with a key or for a frame, first plays it up to now. So a
//! frame costs one wake-up, frames spread out by themselves, and a stalled viewer holds nobody up.

use super::{Event, Hub, Visitor};
use crate::calendar::DAY;
use crate::game::{Game, Input, Mode, News, Reply, Run, RunId, Seat, Status, Terms};
use crate::store::{Owner, Save, SaveSummary, Slot};
use parking_lot::{Mutex, MutexGuard};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::Notify;

mod ending;

pub use ending::Finish;

/// With the time that a commit takes, a puzzle's save is never five seconds old.
const AUTOSAVE: Duration = Duration::from_secs(4);
const COOP_SAVE_LASTS: i64 = 14 * DAY;
pub(super) const TAKEN_OVER: &str = "Your run was taken over by another connection.";
const BROKEN: &str = "Something went wrong in this run, and has been logged. Sorry!";

pub struct Live {
    hub: Arc<Hub>,
    pub id: RunId,
    pub game: &'static dyn Game,
    pub terms: Terms,
    /// Where it is saved. A race is not.
    pub(super) slot: Option<Slot>,
    state: Mutex<RunState>,
}

pub struct RunState {
    pub run: Run,
    /// By seat.
    pub names: Vec<String>,
    seats: Vec<Sitter>,
    pub(super) watchers: Vec<Arc<Visitor>>,
    table: Option<Arc<Notify>>,
    saved: Instant,
    /// Its rules panicked. Its last save stands.
    pub(super) broken: bool,
    /// How often somebody has sat down at it.
    pub(super) sittings: u64,
    listed: bool,
}

struct Sitter {
    owner: Owner,
    holder: Option<Arc<Visitor>>,
    finish: Option<Finish>,
}

impl RunState {
    pub fn finish(&self, seat: Seat) -> Option<&Finish> {
        self.seats.get(seat)?.finish.as_ref()
    }

    pub fn is_held(&self, seat: Seat) -> bool {
        self.seats[seat].holder.is_some()
    }

    pub fn watchers(&self) -> usize {
        self.watchers.len()
    }

    pub fn is_over(&self) -> bool {
        self.broken || self.run.status() == Status::Over
    }

    pub fn minds_watchers(&self) -> bool {
        self.holders().any(|holder| !holder.profile().settings.watchable())
    }

    pub(super) fn seat_of(&self, owner: Owner) -> Option<Seat> {
        self.seats.iter().position(|sitter| sitter.owner == owner)
    }

    pub(super) fn holders(&self) -> impl Iterator<Item = &Arc<Visitor>> {
        self.seats.iter().filter_map(|sitter| sitter.holder.as_ref())
    }

    fn is_held_by(&self, seat: Seat, visitor: &Visitor) -> bool {
        self.seats[seat].holder.as_ref().is_some_and(|holder| holder.id == visitor.id)
    }

    /// Has everybody but `except` look again.
    pub(super) fn ring(&self, except: Option<&Visitor>) {
        let viewers = self.holders().chain(&self.watchers);
        viewers
            .filter(|viewer| except.is_none_or(|except| except.id != viewer.id))
            .for_each(|viewer| viewer.bell.notify_one());
    }
}

impl Live {
    pub(super) fn new(
        hub: &Arc<Hub>,
        run: Run,
        slot: Option<Slot>,
        party: Vec<(Owner, String)>,
        table: Option<Arc<Notify>>,
    ) -> Arc<Self> {
        let (seats, names) = party
            .into_iter()
            .map(|(owner, name)| (Sitter { owner, holder: None, finish: None }, name))
            .unzip();
        Arc::new(Self {
            hub: hub.clone(),
            id: run.id,
            game: run.game,
            terms: run.terms.clone(),
            slot,
            state: Mutex::new(RunState {
                run,
                names,
                seats,
                watchers: Vec::new(),
                table,
                saved: Instant::now(),
                broken: false,
                sittings: 0,
                listed: false,
            }),
        })
    }

    /// For drawing. A panic while this is held leaves the run unharmed.
    pub fn state(&self) -> MutexGuard<'_, RunState> {
        self.state.lock()
    }

    /// Plays up to now, and says when to do so again.
    pub fn tick(self: &Arc<Self>, now: Instant) -> Option<Instant> {
        self.change(now, |state| {
            state.run.step(now);
            let autosave = self.saves_by_time(state).then(|| state.saved + AUTOSAVE);
            state.run.next_change(now).into_iter().chain(autosave).min()
        })?
    }

    fn saves_by_time(&self, state: &RunState) -> bool {
        self.slot.is_some() && !self.game.about().is_real_time() && state.run.status() == Status::Playing
    }

    /// Every change goes through here, and is followed by whatever it sets off.
    fn change<T>(self: &Arc<Self>, now: Instant, change: impl FnOnce(&mut RunState) -> T) -> Option<T> {
        let mut state = self.state.lock();
        if state.broken {
            return None;
        }
        let before = state.run.status();
        let changed = catch_unwind(AssertUnwindSafe(|| {
            let value = change(&mut state);
            self.follow_up(&mut state, before, now);
            value
        }));
        if changed.is_err() {
            tracing::error!(run = %self.id, game = self.game.about().name, seed = self.terms.seed, "a run panicked");
            state.broken = true;
            state.holders().for_each(|holder| holder.dismiss(BROKEN));
            state.table.iter().for_each(|table| table.notify_one());
            state.ring(None);
        }
        let listed =
            !state.is_over() && state.run.status() != Status::Waiting && state.holders().next().is_some();
        if std::mem::replace(&mut state.listed, listed) != listed {
            match listed {
                true => self.hub.playing.lock().insert(self.id, self.clone()),
                false => self.hub.playing.lock().remove(&self.id),
            };
            self.hub.stir();
        }
        changed.ok()
    }

    fn follow_up(self: &Arc<Self>, state: &mut RunState, before: Status, now: Instant) {
        let status = state.run.status();
        if before == Status::Waiting && status.is_running() {
            let event = self.event(state, "started", None);
            self.hub.publish(Event { text: format!("{} started {}", event.name, self.title()), ..event });
        }
        let mut due = status != before && (before == Status::Waiting || status == Status::Paused);
        due |= self.saves_by_time(state) && now >= state.saved + AUTOSAVE;
        for (seat, news) in state.run.take_news() {
            match news {
                News::Checkpoint => due = true,
                News::Milestone(what) => {
                    let event = self.event(state, "milestone", Some(seat));
                    self.hub.publish(Event {
                        text: format!("{} {what} in {}", event.name, self.title()),
                        ..event
                    });
                }
            }
        }
        let ended = self.settle_endings(state, now);
        if due {
            self.save(state, now);
        }
        if ended || status != before {
            state.table.iter().for_each(|table| table.notify_one());
            state.ring(None);
        }
    }

    /// "maze small"
    pub fn title(&self) -> String {
        let kind = match self.terms.mode {
            Mode::Race => " race",
            Mode::Coop => " co-op",
            Mode::Practice => " practice",
            Mode::Solo | Mode::Daily => "",
        };
        format!("{} {}{kind}", self.game.about().name, self.terms.level)
    }

    /// An event of the whole party, or in a race of one `seat`.
    fn event(&self, state: &RunState, event: &'static str, seat: Option<Seat>) -> Event {
        let racer = seat.filter(|_| self.terms.mode == Mode::Race);
        Event {
            event,
            name: racer.map_or_else(|| state.names.join("+"), |seat| state.names[seat].clone()),
            game: self.game.about().name,
            level: self.terms.level.clone(),
            at: self.hub.clock.now(),
            run: self.id,
            mode: self.terms.mode,
            text: String::new(),
            time_ms: None,
            score: None,
        }
    }

    /// `None` unless there is something to resume.
    pub(super) fn summary(&self, state: &RunState) -> Option<SaveSummary> {
        let saved_at = self.hub.clock.now();
        (!state.is_over() && state.run.status() != Status::Waiting).then_some(SaveSummary {
            slot: self.slot.clone()?,
            run: self.id,
            game: self.game.about().name.into(),
            level: self.terms.level.clone(),
            time: state.run.tally(0).time,
            progress: state.run.world(0).progress(),
            saved_at,
            expires_at: match self.terms.mode {
                Mode::Daily => self.terms.day.map(|day| day.daily_deadline()),
                Mode::Coop => Some(saved_at.plus(COOP_SAVE_LASTS)),
                _ => None,
            },
        })
    }

    fn save(&self, state: &mut RunState, now: Instant) {
        state.saved = now;
        let party: Vec<_> = state.seats.iter().map(|sitter| sitter.owner.player()).collect();
        let Some(summary) = self.summary(state).filter(|_| party.iter().any(Option::is_some)) else { return };
        match state.run.snapshot(now) {
            Ok(snapshot) => self.hub.store.save(Save { summary, party, snapshot }),
            Err(error) => tracing::error!(run = %self.id, %error, "a run could not be saved"),
        }
    }

    /// Puts `visitor` in the seat. Whoever had it is told, and a solo run pauses for the handover.
    pub(super) fn sit(self: &Arc<Self>, seat: Seat, visitor: &Arc<Visitor>) -> Seated {
        let now = Instant::now();
        let sat = self.change(now, |state| {
            (state.seats[seat].owner, state.names[seat]) = (visitor.owner(), visitor.name().to_string());
            state.sittings += 1;
            let old = state.seats[seat].holder.replace(visitor.clone());
            old.iter().filter(|old| old.id != visitor.id).for_each(|old| old.dismiss(TAKEN_OVER));
            match self.terms.mode {
                Mode::Race => {}
                Mode::Coop => _ = state.run.input(seat, Input::Back, now),
                _ => state.run.pause(now),
            }
            state.ring(None);
        });
        if sat.is_none() {
            visitor.dismiss(BROKEN);
        }
        Seated { live: self.clone(), seat, visitor: visitor.clone() }
    }

    /// Empties the seat. When the last player goes, anything but a race pauses and is saved.
    pub(super) fn vacate(self: &Arc<Self>, seat: Seat, only_if_held_by: Option<&Visitor>) {
        let now = Instant::now();
        self.change(now, |state| {
            if only_if_held_by.is_some_and(|visitor| !state.is_held_by(seat, visitor)) {
                return;
            }
            state.run.step(now);
            state.seats[seat].holder = None;
            if self.terms.mode != Mode::Race && state.holders().next().is_none() {
                state.run.pause(now);
            }
            if self.terms.mode == Mode::Coop {
                state.run.input(seat, Input::Away, now);
            }
            state.ring(None);
        });
    }

    /// Starts or resumes a table's run.
    pub(super) fn start(self: &Arc<Self>) {
        let now = Instant::now();
        self.change(now, |state| state.run.start(now));
    }
}

/// A visitor's hands on a run. They do nothing once somebody else has the seat.
#[derive(Clone)]
pub struct Seated {
    pub live: Arc<Live>,
    pub seat: Seat,
    pub(super) visitor: Arc<Visitor>,
}

impl Seated {
    pub(super) fn act<T>(&self, act: impl FnOnce(&mut RunState, Instant) -> T) -> Option<T> {
        let now = Instant::now();
        self.live.change(now, |state| state.is_held_by(self.seat, &self.visitor).then(|| act(state, now)))?
    }

    pub fn input(&self, input: Input) -> Reply {
        let reply = self.act(|state, now| {
            let reply = state.run.input(self.seat, input, now);
            // Viewers of a real-time run look at every frame anyway.
            if reply == Reply::Used && !self.live.game.about().is_real_time() {
                state.ring(Some(&self.visitor));
            }
            reply
        });
        reply.unwrap_or(Reply::Ignored)
    }

    /// Pauses a solo run. A shared one goes on, with this player's keys let go.
    pub fn halt(&self) {
        self.act(|state, now| match self.live.terms.mode.is_shared() {
            true => _ = state.run.input(self.seat, Input::Halt, now),
            false => state.run.pause(now),
        });
    }
}
