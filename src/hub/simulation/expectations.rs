//! What the simulated players have been told, which the arcade is then held to.

use super::clubs::ClubExpectations;
use super::cups::CupExpectations;
use crate::game::{Millis, RunId, Stakes};
use crate::hub::{SeatHandle, SharedRun};
use crate::store::{Db, Owner, PlayerId};
use anyhow::ensure;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Arc, Weak};

/// The latest that anybody saw of a run.
struct Sighting {
    clock: Millis,
    /// The copy in memory that showed it.
    copy: Weak<SharedRun>,
}

#[derive(Default)]
pub struct Expectations {
    seen: BTreeMap<RunId, Sighting>,
    /// The runs that a player was told are saved, and at what clock.
    saves: BTreeMap<(RunId, PlayerId), Millis>,
    results: BTreeSet<(RunId, PlayerId)>,
    /// These are noted before they are asked for, since they go on if the player drops.
    pub merges: Vec<(PlayerId, PlayerId)>,
    pub forgotten: BTreeSet<PlayerId>,
    pub clubs: ClubExpectations,
    pub cups: CupExpectations,
    /// How often each kind of thing came to pass.
    pub done: BTreeMap<&'static str, usize>,
}

impl Expectations {
    pub fn count(&mut self, what: &'static str) {
        *self.done.entry(what).or_default() += 1;
    }

    /// Checks that the run has not gone back in time, and that no other copy of it is being played.
    pub fn look_at(&mut self, seat: &SeatHandle) {
        let run = &seat.run;
        let clock = run.view(|state| state.run.clock());
        let has_receipt = run.view(|state| {
            state
                .result(seat.index)
                .is_some_and(|result| result.receipt.is_some())
        });

        let sighting = Sighting {
            clock,
            copy: Arc::downgrade(run),
        };
        if let Some(before) = self.seen.insert(run.id, sighting) {
            assert!(
                clock >= before.clock,
                "run {} went back from {} to {clock}",
                run.id,
                before.clock
            );
            if let Some(other) = before.copy.upgrade()
                && !Arc::ptr_eq(&other, run)
            {
                let holders = other.view(|state| state.holders().count());
                assert_eq!(holders, 0, "run {} is played twice", run.id);
            }
        }

        if has_receipt && let Some(player) = seat.session.owner().player() {
            let is_new = self.results.insert((run.id, player));
            if is_new {
                self.count("result");
            }
        }
    }

    pub fn note_save(&mut self, run: RunId, player: PlayerId, clock: Millis) {
        self.saves.insert((run, player), clock);
        self.count("save");
    }

    /// After a kill, a run may go back as far as what was acknowledged.
    pub fn restart(&mut self, was_clean: bool) {
        let mut acknowledged = BTreeMap::<RunId, Millis>::new();
        for (&(run, _), &clock) in &self.saves {
            let latest = acknowledged.entry(run).or_default();
            *latest = clock.max(*latest);
        }
        self.seen.retain(|run, _| acknowledged.contains_key(run));
        for (run, sighting) in &mut self.seen {
            sighting.copy = Weak::new();
            if !was_clean {
                sighting.clock = acknowledged[run];
            }
        }
    }

    /// Whether they, or a profile that they may have joined, asked to be forgotten.
    fn may_be_forgotten(&self, player: PlayerId) -> bool {
        let mut reached = BTreeSet::from([player]);
        // No chain of merges is longer than their number.
        for _ in 0..self.merges.len() {
            for (from, to) in &self.merges {
                if reached.contains(from) {
                    reached.insert(*to);
                }
            }
        }
        !reached.is_disjoint(&self.forgotten)
    }

    pub fn check(&self, db: &Db) -> anyhow::Result<()> {
        for &(run, player) in self.saves.keys() {
            self.check_run(db, run, player, false)?;
        }
        for &(run, player) in &self.results {
            self.check_run(db, run, player, true)?;
        }
        self.cups.check(db)?;
        self.clubs.check(db)
    }

    /// The player, or the profile that they were merged into, has the run exactly once: as a save or as a result.
    fn check_run(
        &self,
        db: &Db,
        run: RunId,
        player: PlayerId,
        has_ended: bool,
    ) -> anyhow::Result<()> {
        let Some(Owner::Player(heir)) = db.resolve_owner(Owner::Player(player))? else {
            ensure!(
                self.may_be_forgotten(player),
                "the profile {player:?} is gone"
            );
            return Ok(());
        };
        let history = db.history(Owner::Player(heir), i64::MAX, u32::MAX)?;
        let results = history.iter().filter(|record| record.run == run).count();
        let saves = db
            .saves(heir)?
            .iter()
            .filter(|save| save.run == run)
            .count();
        ensure!(
            results + saves == 1,
            "run {run} of {heir:?} has {results} results and {saves} saves"
        );
        ensure!(
            results == 1 || !has_ended,
            "the result of run {run} is lost"
        );

        if let Some(record) = db.record(run)? {
            let owners = db.players_of(run)?.map_or(0, |players| players.len());
            ensure!(owners <= record.seats, "run {run} has {owners} owners");
        }

        let mut ranked_rounds = HashSet::new();
        for record in &history {
            if record.mode.stakes() == Stakes::Round && record.unranked.is_none() {
                let is_first = ranked_rounds.insert((&record.game, record.round));
                ensure!(is_first, "{heir:?} ranks twice in one round");
            }
        }
        Ok(())
    }
}
