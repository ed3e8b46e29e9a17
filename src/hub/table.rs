//! Tables: where people gather for a race or a co-op run, and stay for the rematch.

use super::{Hub, Live, Visitor};
use crate::game::{Game, Level, Mode, Seat};
use crate::store::{Code, Owner};
use anyhow::{bail, ensure};
use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use std::time::Instant;
use tokio::sync::Notify;

mod chair;
mod finding;
mod rounds;

pub use chair::Chair;
pub use finding::TableListing;

pub struct Table {
    hub: Arc<Hub>,
    pub code: Code,
    pub game: &'static dyn Game,
    pub level: &'static Level,
    /// Wakes the table's own task.
    bell: Arc<Notify>,
    seating: Mutex<Seating>,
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
    pub public: bool,
    pub phase: Phase,
    /// In the order that they came.
    pub members: Vec<Member>,
    /// The round being played, or the last one.
    pub round: Option<Arc<Live>>,
    pub rounds_played: u32,
    /// When those still racing are out of time.
    pub last_call: Option<Instant>,
    /// The host has said to start without waiting.
    hurried: bool,
}

pub struct Member {
    owner: Owner,
    pub name: String,
    pub ready: bool,
    pub wins: u32,
    /// In `round`.
    pub seat: Option<Seat>,
    visitor: Option<Arc<Visitor>>,
    dropped: Option<Instant>,
}

impl Member {
    fn new(owner: Owner, name: String) -> Self {
        Self { owner, name, ready: false, wins: 0, seat: None, visitor: None, dropped: None }
    }

    pub fn is_here(&self) -> bool {
        self.visitor.is_some()
    }

    pub fn is(&self, visitor: &Visitor) -> bool {
        self.visitor.as_ref().is_some_and(|own| own.id == visitor.id)
    }
}

impl Seating {
    /// Whoever has been here longest.
    pub fn host(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.is_here())
    }

    pub fn member(&self, visitor: &Visitor) -> Option<&Member> {
        self.members.iter().find(|member| member.is(visitor))
    }

    /// It takes two, though a saved run's party need not all be back.
    pub fn can_start(&self) -> bool {
        self.members.iter().filter(|member| member.is_here() || self.phase == Phase::Regathering).count() > 1
    }

    fn ring(&self) {
        self.members
            .iter()
            .filter_map(|member| member.visitor.as_ref())
            .for_each(|visitor| visitor.bell.notify_one());
    }
}

impl Table {
    pub fn seating(&self) -> MutexGuard<'_, Seating> {
        self.seating.lock()
    }

    fn admit(self: &Arc<Self>, visitor: &Arc<Visitor>) -> anyhow::Result<Chair> {
        let (owner, mut seating) = (visitor.owner(), self.seating());
        ensure!(seating.phase != Phase::Closed, "that table has closed");
        // A guest who comes back is a new visit, so any guest may have a dropped guest's seat.
        let vacant =
            |member: &Member| !member.is_here() && member.owner.player().or(owner.player()).is_none();
        // A party's run is theirs for as long as it lasts.
        let coop = seating
            .round
            .as_ref()
            .filter(|round| round.terms.mode == Mode::Coop && seating.phase == Phase::Playing);
        if let Some(seat) = coop.and_then(|round| round.state().seat_of(owner))
            && !seating.members.iter().any(|member| member.seat == Some(seat))
        {
            seating.members.push(Member { seat: Some(seat), ..Member::new(owner, String::new()) });
        }
        let members = &seating.members;
        let own = match members
            .iter()
            .position(|member| member.owner == owner)
            .or_else(|| members.iter().position(vacant))
        {
            Some(own) => own,
            None if seating.phase != Phase::Gathering => {
                bail!("that table has started; `who` lists the runs that you can watch")
            }
            None => {
                ensure!(members.len() < self.game.about().together.most_seats(), "that table is full");
                seating.members.push(Member::new(owner, String::new()));
                seating.members.len() - 1
            }
        };
        let member = &mut seating.members[own];
        if let Some(old) = member.visitor.replace(visitor.clone()) {
            old.dismiss("Your seat was taken over by another connection.");
        }
        (member.owner, member.name, member.dropped) = (owner, visitor.name().to_string(), None);
        if let (Some(seat), Some(round)) = (seating.members[own].seat, &seating.round) {
            round.sit(seat, visitor);
            if seating.phase == Phase::Playing {
                round.start();
            }
        }
        seating.ring();
        self.bell.notify_one();
        self.hub.stir();
        Ok(Chair { table: self.clone(), visitor: visitor.clone() })
    }
}
