//! What is behind a run's lock: the run itself, its seats, and its watchers.

use super::ending::{EndedSeats, PlacedRacer, SeatResult};
use super::result_queue::{ResultQueue, Ticket};
use crate::game::{RoundId, Run, RunStatus, Seat};
use crate::hub::players::{SeatOwner, SessionHandle, SharedProfile};
use crate::share::HeldMemory;
use crate::store::{Name, Owner};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;
use tokio::sync::Notify;

/// Pages read this through [`super::SharedRun::view`], and cannot change it.
pub struct RunState {
    pub run: Run,
    pub(super) seats: Vec<SeatState>,
    pub(super) watchers: Vec<Arc<SessionHandle>>,
    /// `None` for a solo run.
    pub(super) table: Option<Arc<TableLink>>,
    /// It is a challenge of a private run, whose players, number and deal it would give away.
    pub(super) takes_on_private_run: bool,
    /// `None` while the run has no saver.
    pub(super) result_queue: Option<Arc<ResultQueue>>,
    /// What has happened since the saver last looked.
    pub(super) reports: Vec<RunReport>,
    pub(super) wants_save: bool,
    /// The save that is wanted does not wait for its client's share.
    pub(super) is_save_urgent: bool,
    pub(super) save_asked_at: Instant,
    pub(super) is_broken: bool,
    /// See [`RunState::is_being_played`]. It is kept so that a change can be reported.
    pub(super) is_being_played: bool,
}

pub(super) struct SeatState {
    /// Whose the seat is, whether or not they are connected. The result is theirs.
    pub owner: SeatOwner,
    /// The session whose keys count. `None` while the player is away.
    pub holder: Option<Arc<SessionHandle>>,
    /// What the seat takes in that session's share.
    pub holder_memory: Option<HeldMemory>,
    pub result: Option<SeatResult>,
}

/// What a run tells its saver.
pub(super) enum RunReport {
    Started,
    Milestone(Seat, String),
    Ended(Box<EndedSeats>, Option<Ticket>),
    /// A race is over, and these are its places, best first. It comes after every `Ended`.
    Placed(Vec<PlacedRacer>, Option<Ticket>),
    /// It has ended without a result, and its save must go.
    Withdrawn,
    /// [`RunState::is_being_played`] has changed, so the lobby's list has.
    ListingChanged,
}

/// The part of a table that its runs share with it. A run cannot take its table's lock, so this needs none.
pub struct TableLink {
    /// Wakes the table's task. A run does so when its status changes, or a seat ends.
    pub wake: Notify,
    /// The one place that says whether the table is public, and with it its runs.
    is_public: AtomicBool,
}

impl TableLink {
    pub fn new(is_public: bool) -> Self {
        Self {
            wake: Notify::new(),
            is_public: is_public.into(),
        }
    }

    pub fn is_public(&self) -> bool {
        self.is_public.load(Relaxed)
    }

    pub fn toggle_public(&self) {
        self.is_public.fetch_not(Relaxed);
    }
}

impl RunState {
    /// How the run ended for the seat, once it has.
    pub fn result(&self, seat: Seat) -> Option<&SeatResult> {
        self.seats.get(seat)?.result.as_ref()
    }

    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub fn watcher_count(&self) -> usize {
        self.watchers.len()
    }

    /// Whether the seat's player is at it just now.
    pub fn is_held(&self, seat: Seat) -> bool {
        self.seats[seat].holder.is_some()
    }

    pub fn name(&self, seat: Seat) -> Name {
        self.seats[seat].owner.shown().name()
    }

    /// Makes `names` hold each seat's name. It allocates only when a name has changed, so each frame can call it.
    pub fn refresh_names(&self, names: &mut Vec<String>) {
        names.resize(self.seats.len(), String::new());
        for (name, seat) in names.iter_mut().zip(&self.seats) {
            name.clear();
            name.push_str(seat.owner.shown().get().name.as_str());
        }
    }

    /// Whether its rules panicked. Its last save then stands.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    pub fn is_over(&self) -> bool {
        self.is_broken || self.run.status() == RunStatus::Over
    }

    /// It has started, has not ended, and has a player at it. It may be paused.
    pub fn is_being_played(&self) -> bool {
        self.is_being_played
    }

    pub fn is_in_a_fight(&self) -> bool {
        !self.is_broken && self.run.status().is_running() && self.run.world(0).in_danger()
    }

    /// A run of guests alone has no profile to be saved under.
    pub fn has_only_guests(&self) -> bool {
        self.seats
            .iter()
            .all(|seat| seat.owner.id().player().is_none())
    }

    /// A private run is not listed, nor told in the feed.
    pub(super) fn is_private(&self) -> bool {
        let is_at_private_table = self.table.as_ref().is_some_and(|table| !table.is_public());
        let has_audience = self.run.spec.round.is_some_and(RoundId::has_audience);
        is_at_private_table || has_audience || self.takes_on_private_run
    }

    /// Whether it is private, and `owner` is not one of its players.
    pub(super) fn is_private_to(&self, owner: Owner) -> bool {
        self.is_private() && self.seat_of(owner).is_none()
    }

    /// False if one of its players has turned watching off.
    pub(super) fn allows_watchers(&self) -> bool {
        self.holders()
            .all(|holder| holder.profile().settings.watchable.is_on())
    }

    /// By seat.
    pub(in crate::hub) fn owners(&self) -> Vec<Owner> {
        self.seats.iter().map(|seat| seat.owner.id()).collect()
    }

    pub(in crate::hub) fn seat_of(&self, owner: Owner) -> Option<Seat> {
        self.seats.iter().position(|seat| seat.owner.id() == owner)
    }

    /// The profile under which others see the seat's owner.
    pub(in crate::hub) fn shown_owner(&self, seat: Seat) -> Arc<SharedProfile> {
        self.seats[seat].owner.shown().clone()
    }

    pub(in crate::hub) fn holders(&self) -> impl Iterator<Item = &Arc<SessionHandle>> {
        self.seats.iter().filter_map(|seat| seat.holder.as_ref())
    }

    pub(super) fn is_held_by(&self, seat: Seat, session: &SessionHandle) -> bool {
        let holder = self.seats[seat].holder.as_ref();
        holder.is_some_and(|holder| holder.id == session.id)
    }

    pub(super) fn wake_table(&self) {
        if let Some(table) = &self.table {
            table.wake.notify_one();
        }
    }

    pub(super) fn wake_holders(&self) {
        for holder in self.holders() {
            holder.wake.notify_one();
        }
    }

    /// Has its players and watchers draw it again.
    pub(in crate::hub) fn wake_viewers(&self) {
        for viewer in self.holders().chain(&self.watchers) {
            viewer.wake.notify_one();
        }
    }

    pub(super) fn wake_viewers_except(&self, session: &SessionHandle) {
        for viewer in self.holders().chain(&self.watchers) {
            if viewer.id != session.id {
                viewer.wake.notify_one();
            }
        }
    }
}
