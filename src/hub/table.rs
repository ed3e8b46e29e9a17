//! Tables: where people gather for a race or a co-op run, and stay for the rematch.

use super::{Hub, Limited, Live, Seated, Visitor};
use crate::game::{Game, Level, Mode, Outcome, Seat, Together};
use crate::store::{Code, Name, Owner, Save, Slot, VisitId};
use anyhow::{Context, bail, ensure};
use parking_lot::{Mutex, MutexGuard};
use serde::Serialize;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use tokio::sync::Notify;

mod rounds;

const CODE_LENGTH: usize = 6;
/// What the rest of a race have left once a finisher asks for a rematch.
const LAST_CALL: Duration = Duration::from_secs(60);
const SAVE_WAIT: Duration = Duration::from_secs(2);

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TableListing {
    /// The host.
    pub name: String,
    pub game: &'static str,
    pub level: &'static str,
    pub code: Code,
    pub players: usize,
    pub seats: usize,
}

/// A visitor's place at a table. Dropping it keeps their seat for a while.
pub struct Chair {
    pub table: Arc<Table>,
    visitor: Arc<Visitor>,
}

impl Chair {
    /// The visitor's seat in the round being played, or in the last one.
    pub fn seated(&self) -> Option<Seated> {
        let seating = self.table.seating();
        Some(Seated {
            live: seating.round.clone()?,
            seat: seating.member(&self.visitor)?.seat?,
            visitor: self.visitor.clone(),
        })
    }

    fn change(&self, change: impl FnOnce(&mut Seating, usize)) {
        let mut seating = self.table.seating();
        if let Some(own) = seating.members.iter().position(|member| member.is(&self.visitor)) {
            change(&mut seating, own);
            seating.ring();
            self.table.bell.notify_one();
        }
    }

    pub fn toggle_ready(&self) {
        self.change(|seating, own| {
            seating.members[own].ready ^= true;
            let finished = |(round, seat): (&Arc<Live>, Seat)| {
                round.state().finish(seat).is_some_and(|finish| finish.place.is_some())
            };
            if seating.phase == Phase::Playing
                && seating.round.as_ref().zip(seating.members[own].seat).is_some_and(finished)
            {
                seating.last_call.get_or_insert(Instant::now() + LAST_CALL);
            }
        });
    }

    fn as_host(&self, change: impl FnOnce(&mut Seating) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let mut outcome = Ok(());
        self.change(|seating, _| {
            let hosting = seating.host().is_some_and(|host| host.is(&self.visitor));
            outcome =
                if hosting { change(seating) } else { Err(anyhow::anyhow!("only the host can do that")) };
        });
        outcome
    }

    /// Starts without waiting for everybody to be ready.
    pub fn hurry(&self) -> anyhow::Result<()> {
        self.as_host(|seating| {
            ensure!(seating.can_start(), "it takes two: pass the line above to a friend");
            seating.hurried = matches!(seating.phase, Phase::Gathering | Phase::Regathering);
            Ok(())
        })
    }

    pub fn toggle_public(&self) -> anyhow::Result<()> {
        self.as_host(|seating| {
            seating.public ^= true;
            Ok(())
        })?;
        self.table.hub.stir();
        Ok(())
    }

    /// Leaves for good, unless a round still needs this player.
    pub fn stand_up(&self) {
        self.get_up(false);
    }

    fn get_up(&self, keep_seat: bool) {
        self.change(|seating, own| {
            let round = seating.round.as_ref().zip(seating.members[own].seat);
            round.iter().for_each(|(round, seat)| round.vacate(*seat, Some(&self.visitor)));
            let needed = seating.phase == Phase::Dealing
                || round.is_some_and(|(round, seat)| round.state().finish(seat).is_none());
            let member = &mut seating.members[own];
            (member.visitor, member.ready, member.dropped) = (None, false, Some(Instant::now()));
            if !keep_seat && !needed {
                seating.members.remove(own);
            }
        });
        self.table.hub.stir();
    }

    /// Gives up a race, so that nobody waits for this player.
    pub fn concede(&self) {
        if let Some(seated) = self.seated().filter(|_| self.table.game.about().together == Together::Race) {
            seated.live.give_up(seated.seat, Outcome::Abandoned);
        }
    }
}

impl Drop for Chair {
    fn drop(&mut self) {
        self.get_up(true);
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

impl Hub {
    fn all_tables(&self) -> Vec<Arc<Table>> {
        self.tables.lock().values().cloned().collect()
    }

    fn list_tables(&self, which: impl Fn(&Seating) -> bool) -> Vec<TableListing> {
        let listing = |table: Arc<Table>| {
            let seating = table.seating();
            which(&seating).then(|| TableListing {
                name: seating.host().map(|host| host.name.clone()).unwrap_or_default(),
                game: table.game.about().name,
                level: table.level.name,
                code: table.code.clone(),
                players: seating.members.len(),
                seats: table.game.about().together.most_seats(),
            })
        };
        self.all_tables().into_iter().filter_map(listing).collect()
    }

    /// The public tables that are gathering.
    pub fn open_tables(&self) -> Vec<TableListing> {
        self.list_tables(|seating| {
            seating.public && seating.phase == Phase::Gathering && seating.host().is_some()
        })
    }

    /// The tables that hold a seat for `owner`.
    pub fn seats_held(&self, owner: Owner) -> Vec<TableListing> {
        self.list_tables(|seating| {
            seating.phase != Phase::Closed && seating.members.iter().any(|member| member.owner == owner)
        })
    }

    pub(super) fn rename_at_tables(&self, owner: Owner, name: &Name) {
        for table in self.all_tables() {
            let mut seating = table.seating();
            if let Some(member) = seating.members.iter_mut().find(|member| member.owner == owner) {
                member.name = name.to_string();
                seating.ring();
            }
        }
    }

    /// Seats that are only being kept for the visitor between rounds are given up for the new one.
    fn check_table_limit(&self, visitor: &Visitor, besides: Option<&Code>) -> anyhow::Result<()> {
        for table in self.all_tables().into_iter().filter(|table| Some(&table.code) != besides) {
            let mut seating = table.seating();
            let kept = seating
                .members
                .iter()
                .position(|member| member.owner == visitor.owner() && !member.is_here());
            if let Some(kept) = kept.filter(|_| seating.phase == Phase::Gathering) {
                seating.members.remove(kept);
                seating.ring();
                table.bell.notify_one();
            }
        }
        let most = self.config().limits.tables_per_player.count();
        let others =
            self.seats_held(visitor.owner()).iter().filter(|table| Some(&table.code) != besides).count();
        ensure!(others < most, "you are at as many tables as one player can be ({most}); leave one first");
        Ok(())
    }

    fn new_table(
        self: &Arc<Self>,
        code: Code,
        game: &'static dyn Game,
        level: &'static Level,
        public: bool,
    ) -> Arc<Table> {
        let seating = Seating {
            public,
            phase: Phase::Gathering,
            members: Vec::new(),
            round: None,
            rounds_played: 0,
            last_call: None,
            hurried: false,
        };
        Arc::new(Table {
            hub: self.clone(),
            code,
            game,
            level,
            bell: Arc::default(),
            seating: Mutex::new(seating),
        })
    }

    /// Seats the visitor at `table` and starts its task, or at the one that already has its code.
    fn lay(&self, table: Arc<Table>, visitor: &Arc<Visitor>) -> anyhow::Result<Chair> {
        let laid = self.tables.lock().entry(table.code.clone()).or_insert_with(|| table.clone()).clone();
        let chair = laid.admit(visitor);
        if Arc::ptr_eq(&laid, &table) {
            self.until_closing(table.serve());
        }
        chair
    }

    pub fn host(
        self: &Arc<Self>,
        visitor: &Arc<Visitor>,
        game: &'static dyn Game,
        level: &'static Level,
        public: bool,
    ) -> anyhow::Result<Chair> {
        ensure!(level.ranked, "the level {} is for one player", level.name);
        self.allow(Limited::CommandRate, &visitor.caller)?;
        self.check_table_limit(visitor, None)?;
        let mut codes = std::iter::repeat_with(|| Code::random(CODE_LENGTH));
        let code = codes.find(|code| !self.tables.lock().contains_key(code)).context("no code is free")?;
        self.lay(self.new_table(code, game, level, public), visitor)
    }

    pub async fn join(self: &Arc<Self>, visitor: &Arc<Visitor>, code: &str) -> anyhow::Result<Chair> {
        let code = Code::typed(code);
        self.allow(Limited::CommandRate, &visitor.caller)?;
        let open = self.tables.lock().get(&code).cloned();
        if open.is_none()
            && let Some(saved) = self.saved_table(visitor, &code).await?
        {
            self.check_table_limit(visitor, Some(&code))?;
            return self.lay(saved, visitor);
        }
        // Only a private table's code is a secret, and not from its own players.
        let is_known = |table: &Arc<Table>| {
            let seating = table.seating();
            seating.public || seating.members.iter().any(|member| member.owner == visitor.owner())
        };
        let table = match open.as_ref().is_some_and(is_known) {
            true => open,
            false => self.guess(&visitor.caller, async { Ok(open) }).await?,
        };
        let table = table.with_context(|| {
            format!("there is no table {code}: the code is wrong, or the table has expired")
        })?;
        self.check_table_limit(visitor, Some(&code))?;
        table.admit(visitor)
    }

    /// The table of the visitor's saved co-op run, not yet laid.
    async fn saved_table(
        self: &Arc<Self>,
        visitor: &Visitor,
        code: &Code,
    ) -> anyhow::Result<Option<Arc<Table>>> {
        let (slot, Some(player)) = (Slot::Table(code.clone()), visitor.owner().player()) else {
            return Ok(None);
        };
        let read = || {
            let slot = slot.clone();
            self.store.read(move |db| db.save(player, &slot))
        };
        if read().await?.is_none() && self.store.stats().faulty.load(Ordering::Relaxed) {
            return Ok(None);
        }
        // An older save than the last would undo what happened since.
        tokio::time::timeout(SAVE_WAIT, self.store.settled())
            .await
            .ok()
            .context("the arcade's storage is behind; try again soon")??;
        let Some(save) = read().await? else { return Ok(None) };
        let (game, party) = (self.game(&save.summary.game)?, self.party_of(&save).await?);
        let level = game.about().level(&save.summary.level).unwrap_or(game.about().usual_level());
        let table = self.new_table(code.clone(), game, level, false);
        let round = Live::new(
            self,
            self.revive(game, save).await?,
            Some(slot),
            party.clone(),
            Some(table.bell.clone()),
        );
        let mut seating = table.seating();
        for (seat, (owner, name)) in party.into_iter().enumerate() {
            round.vacate(seat, None);
            seating.members.push(Member { seat: Some(seat), ..Member::new(owner, name) });
        }
        (seating.phase, seating.round) = (Phase::Regathering, Some(round));
        drop(seating);
        Ok(Some(table))
    }

    /// Who sat where. The seat of a guest, or of a deleted profile, is free for any guest.
    pub(super) async fn party_of(&self, save: &Save) -> anyhow::Result<Vec<(Owner, String)>> {
        let party = save.party.clone();
        let nobody = || (Owner::Guest(VisitId(rand::random())), Name::nobody().to_string());
        self.store
            .read(move |db| {
                let profiles = party.into_iter().map(|player| db.profile(player?).ok());
                Ok(profiles
                    .map(|profile| {
                        profile.map_or_else(nobody, |profile| (profile.owner, profile.name.to_string()))
                    })
                    .collect())
            })
            .await
    }
}
