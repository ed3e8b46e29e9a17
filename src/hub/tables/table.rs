//! One table, and who has a place at it.

use super::TableHandle;
use crate::clock::Clock;
use crate::competition::Standing;
use crate::config::Network;
use crate::game::{Game, Level, Outcome, PauseCause, Seat, Seating};
use crate::hub::Hub;
use crate::hub::events::Events;
use crate::hub::players::{Dismissal, SessionHandle, SharedProfile};
use crate::hub::runs::{RunLease, TableLink};
use crate::store::{Code, Name, Owner, PlayerId};
use anyhow::ensure;
use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use std::time::Instant;

pub struct Table {
    pub code: Code,
    /// The same as the state's, so that the task can be woken without the lock.
    pub(super) link: Arc<TableLink>,
    pub(super) clock: Clock,
    pub(super) events: Arc<Events>,
    state: Mutex<TableState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TablePhase {
    /// Before the first round, and between rounds.
    Gathering,
    /// The party of a saved co-op run is coming back.
    Regathering,
    Dealing,
    Playing,
    Closed,
}

pub(super) struct TableState {
    /// Of the round being played, or the next.
    pub game: &'static dyn Game,
    pub level: &'static Level,
    pub phase: TablePhase,
    pub link: Arc<TableLink>,
    /// In the order that they came.
    pub members: Vec<TableMember>,
    /// The round being played, or the last one.
    pub round: Option<RunLease>,
    pub rounds_played: u32,
    /// When those still racing are out of time. It is set once a finisher asks for a rematch.
    pub race_deadline: Option<Instant>,
    /// Nobody is invited twice.
    pub invited: Vec<Owner>,
    /// The host has said to start without waiting for everybody to be ready.
    pub start_requested: bool,
    pub ejected: Vec<EjectedMember>,
}

/// Somebody with a place at a table. The place is kept for a while after they go.
pub(super) struct TableMember {
    pub profile: Arc<SharedProfile>,
    /// Empty for the level's default.
    pub hero: String,
    pub is_ready: bool,
    /// Over the races since they came.
    pub standing: Standing,
    pub coop_wins: u64,
    /// Their seat in the table's `round`. `None` for somebody who came after it.
    pub seat: Option<Seat>,
    /// `None` while they are away.
    pub session: Option<Arc<SessionHandle>>,
    pub away_since: Option<Instant>,
}

/// Somebody whom the host has sent away.
pub(super) struct EjectedMember {
    pub owner: Owner,
    /// A guest comes back as somebody new, so guests are kept out by address.
    pub network: Option<Network>,
}

impl TableMember {
    fn new(profile: Arc<SharedProfile>, seat: Option<Seat>, hero: Option<String>) -> Self {
        Self {
            profile,
            hero: hero.unwrap_or_default(),
            is_ready: false,
            standing: Standing::default(),
            coop_wins: 0,
            seat,
            session: None,
            away_since: None,
        }
    }

    pub fn owner(&self) -> Owner {
        self.profile.owner
    }

    pub fn is_here(&self) -> bool {
        self.session.is_some()
    }

    pub fn is(&self, session: &SessionHandle) -> bool {
        self.session
            .as_ref()
            .is_some_and(|own| own.id == session.id)
    }

    fn wake(&self) {
        if let Some(session) = &self.session {
            session.wake.notify_one();
        }
    }
}

impl TableState {
    pub fn is_public(&self) -> bool {
        self.link.is_public()
    }

    /// Of the members who are here, the one who came first.
    pub fn host(&self) -> Option<&TableMember> {
        self.members.iter().find(|member| member.is_here())
    }

    pub fn is_host(&self, session: &SessionHandle) -> bool {
        self.host().is_some_and(|host| host.is(session))
    }

    pub fn index_of_session(&self, session: &SessionHandle) -> Option<usize> {
        self.members.iter().position(|member| member.is(session))
    }

    pub fn index_of(&self, owner: Owner) -> Option<usize> {
        self.members
            .iter()
            .position(|member| member.owner() == owner)
    }

    pub fn has_member(&self, owner: Owner) -> bool {
        self.index_of(owner).is_some()
    }

    /// The round and the member's seat in it, if they have one.
    pub fn seat_of_member(&self, index: usize) -> Option<(&RunLease, Seat)> {
        Some((self.round.as_ref()?, self.members[index].seat?))
    }

    /// Whether the table's code is no secret from `owner`.
    pub fn is_known_to(&self, owner: Owner) -> bool {
        self.is_public() || self.has_member(owner) || self.invited.contains(&owner)
    }

    /// It takes two, though a saved run's party need not all be back.
    pub fn can_start(&self) -> bool {
        if self.phase == TablePhase::Regathering {
            return self.members.len() > 1;
        }
        self.members
            .iter()
            .filter(|member| member.is_here())
            .count()
            > 1
    }

    /// The members who are here, and came after the round that is being played had started.
    pub fn latecomers(&self) -> impl Iterator<Item = &TableMember> {
        let is_playing = self.phase == TablePhase::Playing;
        self.members
            .iter()
            .filter(move |member| is_playing && member.is_here() && member.seat.is_none())
    }

    /// Whether the party is still at its start, so that its run can be dealt again for one more.
    ///
    /// All of it must be here. So nobody loses a seat by it, and each new deal is for a larger party than the last.
    pub fn takes_latecomers(&self) -> bool {
        let Some(round) = &self.round else {
            return false;
        };
        if self.phase != TablePhase::Playing || round.spec.seating() != Seating::Team {
            return false;
        }
        round.view(|state| {
            let is_all_here = (0..state.seat_count()).all(|seat| state.is_held(seat));
            // A run that the party has left was promised to them as saved, and is not withdrawn.
            let is_fresh = !state.run.has_been_paused() && state.run.world(0).is_at_start();
            is_all_here && is_fresh && !state.is_over()
        })
    }

    pub fn wake_members(&self) {
        for member in &self.members {
            member.wake();
        }
    }

    /// Takes a member away from the table, and out of its race.
    pub fn remove(&mut self, index: usize) -> TableMember {
        if let Some((round, seat)) = self.seat_of_member(index) {
            round.vacate(seat, PauseCause::Link);
            if round.spec.seating() == Seating::Race {
                round.give_up(seat, Outcome::Abandoned);
            }
        }
        let member = self.members.remove(index);
        member.wake();
        member
    }

    fn has_ejected(&self, session: &SessionHandle) -> bool {
        let owner = session.owner();
        let is_guest = owner.player().is_none();
        let network = Some(Network::of_client(session.peer.address));
        self.ejected
            .iter()
            .any(|ejected| ejected.owner == owner || (is_guest && ejected.network == network))
    }

    /// A party's run is theirs for as long as it lasts. So one of them who stayed away until they lost their place at
    /// the table gets it back.
    fn restore_party_member(&mut self, session: &SessionHandle) {
        let Some(round) = &self.round else { return };
        if round.spec.seating() != Seating::Team || self.phase != TablePhase::Playing {
            return;
        }
        let owner = session.owner();
        let Some(seat) = round.view(|run| run.seat_of(owner)) else {
            return;
        };
        if self.members.iter().any(|member| member.seat == Some(seat)) {
            return;
        }
        let hero = round.view(|run| run.run.hero(seat));
        // After a merge they may be listed at a second seat, which is now nobody's.
        if let Some(second) = self.index_of(owner) {
            self.remove(second);
        }
        self.members
            .push(TableMember::new(session.shared_profile(), Some(seat), hero));
    }

    /// The place that is being kept for the session's owner.
    fn kept_place(&self, session: &SessionHandle) -> Option<usize> {
        let owner = session.owner();
        if let Some(own) = self.index_of(owner) {
            return Some(own);
        }
        if owner.player().is_some() {
            return None;
        }
        // A guest who reconnects is somebody new, so any guest may have the place of a guest who is away.
        self.members
            .iter()
            .position(|member| member.owner().player().is_none() && !member.is_here())
    }

    /// Gives the new member's index.
    fn add_member(&mut self, session: &SessionHandle) -> anyhow::Result<usize> {
        let spec = self.game.spec();
        ensure!(
            self.phase == TablePhase::Gathering || self.takes_latecomers(),
            "that table has started; `who` lists the runs that you can watch"
        );
        ensure!(
            self.members.len() < spec.multiplayer.max_seats(),
            "that table is full"
        );
        let usual_hero = session.profile().ui_state.heroes.get(spec.name).cloned();
        self.members
            .push(TableMember::new(session.shared_profile(), None, usual_hero));
        Ok(self.members.len() - 1)
    }

    /// Puts the session in the member's place, and in their seat if a round has one for them.
    fn occupy(&mut self, index: usize, session: &Arc<SessionHandle>) {
        let member = &mut self.members[index];
        let previous = member.session.replace(session.clone());
        if let Some(previous) = previous
            && previous.id != session.id
        {
            previous.dismiss(Dismissal::for_good(
                "Your seat was taken over by another connection.",
            ));
        }
        member.profile = session.shared_profile();
        member.away_since = None;

        if let Some((round, seat)) = self.seat_of_member(index) {
            round.sit(seat, session);
            if self.phase == TablePhase::Playing {
                round.start();
            }
        }
    }
}

impl Table {
    pub(super) fn new(
        code: Code,
        game: &'static dyn Game,
        level: &'static Level,
        is_public: bool,
        clock: Clock,
        events: Arc<Events>,
    ) -> Arc<Self> {
        let link = Arc::new(TableLink::new(is_public));
        let state = Mutex::new(TableState {
            game,
            level,
            phase: TablePhase::Gathering,
            link: link.clone(),
            members: Vec::new(),
            round: None,
            rounds_played: 0,
            race_deadline: None,
            invited: Vec::new(),
            start_requested: false,
            ejected: Vec::new(),
        });
        Arc::new(Self {
            code,
            link,
            clock,
            events,
            state,
        })
    }

    /// A private table whose round is a saved co-op run, with a place kept for each of its party.
    pub(super) fn for_saved_run(hub: &Hub, code: Code, round: RunLease) -> Arc<Self> {
        let spec = round.game.spec();
        let level = spec
            .level(&round.spec.level)
            .unwrap_or(spec.default_level());
        let table = Self::new(
            code,
            round.game,
            level,
            false,
            hub.clock.clone(),
            hub.events.clone(),
        );
        round.attach_to_table(table.link.clone());

        let mut state = table.state();
        round.view(|run| {
            for seat in 0..run.seat_count() {
                let member =
                    TableMember::new(run.shown_owner(seat), Some(seat), run.run.hero(seat));
                state.members.push(member);
            }
        });
        for seat in 0..round.spec.seats {
            round.vacate(seat, PauseCause::Link);
        }
        state.phase = TablePhase::Regathering;
        state.round = Some(round);
        drop(state);
        table
    }

    pub(super) fn state(&self) -> MutexGuard<'_, TableState> {
        self.state.lock()
    }

    /// Changes the table, and has its members, its task and the lobbies look again.
    pub(super) fn change<T>(&self, change: impl FnOnce(&mut TableState) -> T) -> T {
        let mut state = self.state();
        let value = change(&mut state);
        state.wake_members();
        self.wake_task();
        self.events.note_activity();
        value
    }

    pub fn wake_task(&self) {
        self.link.wake.notify_one();
    }

    /// Gives the session its owner's place at the table, or else a new one.
    pub(super) fn admit(
        self: &Arc<Self>,
        session: &Arc<SessionHandle>,
    ) -> anyhow::Result<TableHandle> {
        self.change(|state| {
            ensure!(state.phase != TablePhase::Closed, "that table has closed");
            ensure!(
                !state.has_ejected(session),
                "that table's host has sent you away"
            );
            state.restore_party_member(session);
            let index = match state.kept_place(session) {
                Some(index) => index,
                None => state.add_member(session)?,
            };
            state.occupy(index, session);
            Ok(TableHandle::new(self.clone(), session.clone()))
        })
    }

    /// Its members, but for guests.
    pub fn players(&self) -> Vec<PlayerId> {
        let state = self.state();
        state
            .members
            .iter()
            .filter_map(|member| member.owner().player())
            .collect()
    }

    pub fn host_name(&self) -> Option<Name> {
        self.state().host().map(|host| host.profile.name())
    }

    /// Sends everybody away. A party's run is saved, and a race ends.
    pub fn close(&self) {
        self.change(|state| {
            while !state.members.is_empty() {
                state.remove(0);
            }
            state.phase = TablePhase::Closed;
        });
    }
}
