//! Opening tables, listing them, and finding one by its code.

use super::{Chair, Member, Phase, Seating, Table};
use crate::game::{Game, Level};
use crate::hub::{Hub, Limited, Live, Visitor};
use crate::store::{Code, Name, Owner, Save, Slot, VisitId};
use anyhow::{Context, ensure};
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

const CODE_LENGTH: usize = 6;
const SAVE_WAIT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableListing {
    /// The host.
    pub name: String,
    pub game: &'static str,
    pub level: &'static str,
    pub code: Code,
    pub players: usize,
    pub seats: usize,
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

    pub(in crate::hub) fn rename_at_tables(&self, owner: Owner, name: &Name) {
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
        ensure!(level.is_ranked(), "the level {} is for one player", level.name);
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
    pub(in crate::hub) async fn party_of(&self, save: &Save) -> anyhow::Result<Vec<(Owner, String)>> {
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
