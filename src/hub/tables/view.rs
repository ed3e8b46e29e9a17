//! What pages and commands are shown of a table. These are copies, so nothing above the hub holds a table's lock.

use super::TablePhase;
use super::table::TableState;
use crate::competition::Standing;
use crate::game::{Game, Level, Seat};
use crate::hub::players::SessionHandle;
use crate::hub::runs::SharedRun;
use crate::store::{Code, Name};
use std::sync::Arc;
use std::time::Instant;

/// How a table stands for one session. Making it allocates nothing, so each frame of a fight can ask for it.
#[derive(Clone, Copy)]
pub struct TableStatus {
    /// Of the round being played, or the next.
    pub game: &'static dyn Game,
    pub level: &'static Level,
    pub phase: TablePhase,
    pub is_public: bool,
    pub member_count: usize,
    pub rounds_played: u32,
    /// It has enough players for a round.
    pub can_start: bool,
    /// When those still racing are out of time.
    pub race_deadline: Option<Instant>,
    /// False once the session has left the table, or has been sent away.
    pub is_member: bool,
    pub is_host: bool,
    /// The session came after the party's run had started, and has no seat in it.
    pub is_latecomer: bool,
    /// Somebody has come late, and can still join the run.
    pub awaits_latecomer: bool,
}

/// All that the screen between rounds shows.
pub struct TableView {
    pub status: TableStatus,
    /// In the order that they came.
    pub members: Vec<MemberView>,
    /// The round being played, or the last one.
    pub round: Option<Arc<SharedRun>>,
}

pub struct MemberView {
    pub name: Name,
    /// `None` on a level without heroes.
    pub hero: Option<&'static str>,
    /// In the table's `round`.
    pub seat: Option<Seat>,
    /// Over the races since they came.
    pub standing: Standing,
    pub coop_wins: u64,
    pub is_ready: bool,
    pub is_here: bool,
    pub is_host: bool,
    /// This member is the session that asked for the view.
    pub is_viewer: bool,
}

/// A table's line in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableListing {
    /// The host's.
    pub name: String,
    pub game: &'static str,
    pub level: &'static str,
    pub code: Code,
    pub players: usize,
    pub seats: usize,
    pub public: bool,
}

impl TableView {
    pub fn own_member(&self) -> Option<&MemberView> {
        self.members.iter().find(|member| member.is_viewer)
    }
}

impl TableState {
    pub fn status_for(&self, session: &SessionHandle) -> TableStatus {
        TableStatus {
            game: self.game,
            level: self.level,
            phase: self.phase,
            is_public: self.is_public(),
            member_count: self.members.len(),
            rounds_played: self.rounds_played,
            can_start: self.can_start(),
            race_deadline: self.race_deadline,
            is_member: self.index_of_session(session).is_some(),
            is_host: self.is_host(session),
            is_latecomer: self.latecomers().any(|member| member.is(session)),
            awaits_latecomer: self.latecomers().next().is_some() && self.takes_latecomers(),
        }
    }

    pub fn view_for(&self, session: &SessionHandle) -> TableView {
        let members = self.members.iter().map(|member| MemberView {
            name: member.profile.name(),
            hero: self.level.hero(&member.hero).map(|hero| hero.name),
            seat: member.seat,
            standing: member.standing,
            coop_wins: member.coop_wins,
            is_ready: member.is_ready,
            is_here: member.is_here(),
            is_host: self.host().is_some_and(|host| std::ptr::eq(host, member)),
            is_viewer: member.is(session),
        });
        TableView {
            status: self.status_for(session),
            members: members.collect(),
            round: self.round.as_deref().cloned(),
        }
    }

    pub fn listing(&self, code: &Code) -> TableListing {
        let spec = self.game.spec();
        let host_name = self.host().map(|host| host.profile.name().to_string());
        TableListing {
            name: host_name.unwrap_or_default(),
            game: spec.name,
            level: self.level.name,
            code: code.clone(),
            players: self.members.len(),
            seats: spec.multiplayer.max_seats(),
            public: self.is_public(),
        }
    }
}
