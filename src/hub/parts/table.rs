//! Tables: where people gather for a race or a co-op run, and stay for the rematch.

use super::events::Events;
use super::presence::{Dismissal, SessionHandle};
use super::runs::RunLease;
use crate::clock::Clock;
use crate::config::Network;
use crate::game::{Game, Level, Mode, Outcome, PauseCause, Seat};
use crate::store::{Code, Name, Owner};
use anyhow::{bail, ensure};
use parking_lot::{Mutex, MutexGuard};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;
use tokio::sync::Notify;

mod chair;
mod rounds;
#[cfg(test)]
mod tests;

pub use chair::TableHandle;
pub use rounds::Next;

pub struct Table {
    pub code: Code,
    /// Wakes the table's own task.
    pub wake: Arc<Notify>,
    seating: Mutex<Seating>,
    clock: Clock,
    events: Arc<Events>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before the first round, and between rounds.
    Gathering,
    /// The party of a saved co-op run is coming back.
    Regathering,
    Dealing,
    Playing,
    Closed,
}

pub struct Seating {
    /// Of the round being played, or the next.
    pub game: &'static dyn Game,
    pub level: &'static Level,
    pub public: bool,
    pub phase: Phase,
    /// In the order that they came.
    pub members: Vec<Member>,
    /// The round being played, or the last one.
    pub round: Option<RunLease>,
    pub rounds_played: u32,
    /// When those still racing are out of time.
    pub last_call: Option<Instant>,
    /// Each is asked once.
    pub invited: Vec<Owner>,
    /// The host has said to start without waiting.
    hurried: bool,
    /// Each with their address, since a guest comes back as somebody new.
    ejected: Vec<(Owner, Option<Network>)>,
}

pub struct Member {
    pub owner: Owner,
    pub name: String,
    pub hero: String,
    pub ready: bool,
    pub wins: u32,
    /// In `round`.
    pub seat: Option<Seat>,
    visitor: Option<Arc<SessionHandle>>,
    dropped: Option<Instant>,
}

impl Member {
    fn new(owner: Owner, name: String, seat: Option<Seat>, hero: Option<String>) -> Self {
        let hero = hero.unwrap_or_default();
        Self {
            owner,
            name,
            hero,
            ready: false,
            wins: 0,
            seat,
            visitor: None,
            dropped: None,
        }
    }

    pub fn is_here(&self) -> bool {
        self.visitor.is_some()
    }

    pub fn is(&self, visitor: &SessionHandle) -> bool {
        self.visitor
            .as_ref()
            .is_some_and(|own| own.id == visitor.id)
    }
}

impl Seating {
    /// Whoever has been here longest.
    pub fn host(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.is_here())
    }

    pub fn member(&self, visitor: &SessionHandle) -> Option<&Member> {
        self.members.iter().find(|member| member.is(visitor))
    }

    fn position_of(&self, owner: Owner) -> Option<usize> {
        self.members.iter().position(|member| member.owner == owner)
    }

    /// Whether its code is no secret from them.
    pub fn is_known_to(&self, owner: Owner) -> bool {
        self.public || self.position_of(owner).is_some() || self.invited.contains(&owner)
    }

    /// It takes two, though a saved run's party need not all be back.
    pub fn can_start(&self) -> bool {
        self.members
            .iter()
            .filter(|member| member.is_here() || self.phase == Phase::Regathering)
            .count()
            > 1
    }

    fn wake_members(&self) {
        for visitor in self
            .members
            .iter()
            .filter_map(|member| member.visitor.as_ref())
        {
            visitor.wake.notify_one();
        }
    }

    /// Takes a member away from the table, and out of its race.
    fn remove(&mut self, index: usize) -> Member {
        let member = self.members.remove(index);
        if let Some((round, seat)) = self.round.as_ref().zip(member.seat) {
            round.vacate(seat, None, PauseCause::Link);
            if round.terms.mode == Mode::Race {
                round.give_up(seat, Outcome::Abandoned);
            }
        }
        for visitor in member.visitor.iter() {
            visitor.wake.notify_one();
        }
        member
    }
}

impl Table {
    pub fn new(
        code: Code,
        game: &'static dyn Game,
        level: &'static Level,
        public: bool,
        clock: Clock,
        events: Arc<Events>,
    ) -> Arc<Self> {
        let seating = Mutex::new(Seating {
            game,
            level,
            public,
            phase: Phase::Gathering,
            members: Vec::new(),
            round: None,
            rounds_played: 0,
            last_call: None,
            invited: Vec::new(),
            hurried: false,
            ejected: Vec::new(),
        });
        Arc::new(Self {
            code,
            wake: Arc::default(),
            seating,
            clock,
            events,
        })
    }

    pub fn seating(&self) -> MutexGuard<'_, Seating> {
        self.seating.lock()
    }

    /// Changes the seating, and has the members, the table's task and the lobbies look again.
    fn change<T>(&self, change: impl FnOnce(&mut Seating) -> T) -> T {
        let mut seating = self.seating();
        let value = change(&mut seating);
        seating.wake_members();
        self.wake.notify_one();
        self.events.note_activity();
        value
    }

    /// Makes a saved co-op run this table's round, with its party's seats kept.
    pub fn regather(&self, seating: &mut Seating, round: RunLease) {
        let mut state = round.state();
        state.table = Some(self.wake.clone());
        state.private = true;
        let party = state
            .owners()
            .into_iter()
            .zip(state.names.clone())
            .enumerate();
        seating.members = party
            .map(|(seat, (owner, name))| Member::new(owner, name, Some(seat), state.run.hero(seat)))
            .collect();
        drop(state);
        for seat in 0..round.terms.seats {
            round.vacate(seat, None, PauseCause::Link);
        }
        seating.phase = Phase::Regathering;
        seating.round = Some(round);
    }

    pub fn admit(self: &Arc<Self>, visitor: &Arc<SessionHandle>) -> anyhow::Result<TableHandle> {
        self.change(|seating| {
            let owner = visitor.owner();
            let network = Network::of_client(visitor.caller.address);
            let is_guest = owner.player().is_none();
            ensure!(seating.phase != Phase::Closed, "that table has closed");
            let was_ejected = |&(ejected, from): &(Owner, _)| {
                ejected == owner || is_guest && from == Some(network)
            };
            ensure!(
                !seating.ejected.iter().any(was_ejected),
                "that table's host has sent you away"
            );
            // A party's run is theirs for as long as it lasts.
            let coop = seating
                .round
                .as_ref()
                .filter(|round| round.terms.mode == Mode::Coop && seating.phase == Phase::Playing);
            let place = |round: &RunLease| {
                let state = round.state();
                state
                    .seat_of(owner)
                    .map(|seat| (seat, state.run.hero(seat)))
            };
            if let Some((seat, hero)) = coop.and_then(place)
                && !seating
                    .members
                    .iter()
                    .any(|member| member.seat == Some(seat))
            {
                // After a merge they may be listed at a second seat, which is now nobody's.
                if let Some(second) = seating.position_of(owner) {
                    seating.remove(second);
                }
                seating
                    .members
                    .push(Member::new(owner, String::new(), Some(seat), hero));
            }
            // A guest who comes back is a new visit, so any guest may have a dropped guest's seat.
            let is_vacant =
                |member: &Member| is_guest && member.owner.player().is_none() && !member.is_here();
            let own = match seating
                .position_of(owner)
                .or_else(|| seating.members.iter().position(is_vacant))
            {
                Some(own) => own,
                None if seating.phase != Phase::Gathering => {
                    bail!("that table has started; `who` lists the runs that you can watch")
                }
                None => {
                    ensure!(
                        seating.members.len() < seating.game.about().together.most_seats(),
                        "that table is full"
                    );
                    let hero = visitor
                        .profile()
                        .habits
                        .heroes
                        .get(seating.game.about().name)
                        .cloned();
                    seating
                        .members
                        .push(Member::new(owner, String::new(), None, hero));
                    seating.members.len() - 1
                }
            };
            let member = &mut seating.members[own];
            if let Some(old) = member
                .visitor
                .replace(visitor.clone())
                .filter(|old| old.id != visitor.id)
            {
                old.dismiss(Dismissal::for_good(
                    "Your seat was taken over by another connection.",
                ));
            }
            member.owner = owner;
            member.name = visitor.name().to_string();
            member.dropped = None;
            if let (Some(seat), Some(round)) = (seating.members[own].seat, &seating.round) {
                round.sit(seat, visitor);
                if seating.phase == Phase::Playing {
                    round.start();
                }
            }
            Ok(TableHandle::new(self.clone(), visitor.clone()))
        })
    }

    /// Sends everybody away. A party's run is saved, and a race ends.
    pub fn close(&self) {
        self.change(|seating| {
            while !seating.members.is_empty() {
                seating.remove(0);
            }
            seating.phase = Phase::Closed;
        });
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableListing {
    /// The host.
    pub name: String,
    pub game: &'static str,
    pub level: &'static str,
    pub code: Code,
    pub players: usize,
    pub seats: usize,
    pub public: bool,
}

#[derive(Default)]
pub struct Tables(Mutex<BTreeMap<Code, Arc<Table>>>);

impl Tables {
    pub fn get(&self, code: &Code) -> Option<Arc<Table>> {
        self.0.lock().get(code).cloned()
    }

    /// False if another table has its code.
    pub fn add(&self, table: &Arc<Table>) -> bool {
        Arc::ptr_eq(
            self.0
                .lock()
                .entry(table.code.clone())
                .or_insert_with(|| table.clone()),
            table,
        )
    }

    pub fn remove(&self, code: &Code) {
        self.0.lock().remove(code);
    }

    pub fn all(&self) -> Vec<Arc<Table>> {
        self.0.lock().values().cloned().collect()
    }

    pub fn list(&self, which: impl Fn(&Seating) -> bool) -> Vec<TableListing> {
        let listing = |table: Arc<Table>| {
            let seating = table.seating();
            (seating.phase != Phase::Closed && which(&seating)).then(|| TableListing {
                name: seating
                    .host()
                    .map(|host| host.name.clone())
                    .unwrap_or_default(),
                game: seating.game.about().name,
                level: seating.level.name,
                code: table.code.clone(),
                players: seating.members.len(),
                seats: seating.game.about().together.most_seats(),
                public: seating.public,
            })
        };
        self.all().into_iter().filter_map(listing).collect()
    }

    /// Those that are gathering, and are public or have invited `owner`, who is not at them.
    pub fn open_to(&self, owner: Owner) -> Vec<TableListing> {
        self.list(|seating| {
            let is_open = seating.public
                || seating.invited.contains(&owner) && seating.position_of(owner).is_none();
            is_open && seating.phase == Phase::Gathering && seating.host().is_some()
        })
    }

    /// Those that hold a seat for `owner`.
    pub fn holding(&self, owner: Owner) -> Vec<TableListing> {
        self.list(|seating| seating.position_of(owner).is_some())
    }

    fn change_seats_of(&self, owner: Owner, change: impl Fn(&Code, &mut Seating, usize)) {
        for table in self
            .all()
            .into_iter()
            .filter(|table| table.seating().position_of(owner).is_some())
        {
            table.change(|seating| {
                seating
                    .position_of(owner)
                    .map(|own| change(&table.code, seating, own))
            });
        }
    }

    pub fn rename(&self, owner: Owner, name: &Name) {
        self.change_seats_of(owner, |_, seating, own| {
            seating.members[own].name = name.to_string()
        });
    }

    /// Gives one owner's seats to another, after a merge.
    pub fn transfer(&self, from: Owner, to: Owner) {
        self.change_seats_of(from, |_, seating, own| match seating.position_of(to) {
            Some(_) => drop(seating.remove(own)),
            None => seating.members[own].owner = to,
        });
    }

    pub fn unseat(&self, owner: Owner) {
        self.change_seats_of(owner, |_, seating, own| drop(seating.remove(own)));
    }

    /// Gives up the seats that are only being kept for `owner` between rounds.
    pub fn release_kept_seats(&self, owner: Owner, besides: Option<&Code>) {
        self.change_seats_of(owner, |code, seating, own| {
            if Some(code) != besides
                && seating.phase == Phase::Gathering
                && !seating.members[own].is_here()
            {
                seating.remove(own);
            }
        });
    }
}
