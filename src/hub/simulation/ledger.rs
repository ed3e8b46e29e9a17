//! What the simulated players have been told, which the arcade is then held to.

use crate::game::{Millis, Mode, RunId};
use crate::hub::parts::live::{SeatHandle, SharedRun};
use crate::store::{Db, Owner, PlayerId};
use anyhow::ensure;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

#[derive(Default)]
pub struct Ledger {
    /// The latest clock that anybody saw, and the one copy of the run that showed it.
    seen: BTreeMap<RunId, (Millis, Weak<SharedRun>)>,
    /// What they were told is saved.
    saves: BTreeMap<(RunId, PlayerId), Millis>,
    results: BTreeSet<(RunId, PlayerId)>,
    /// These are noted before they are asked for, since they go on if the player drops.
    pub merges: Vec<(PlayerId, PlayerId)>,
    pub forgotten: BTreeSet<PlayerId>,
    /// How often each kind of thing came to pass.
    pub done: BTreeMap<&'static str, usize>,
}

impl Ledger {
    pub fn count(&mut self, what: &'static str) {
        *self.done.entry(what).or_default() += 1;
    }

    pub fn look_at(
        &mut self,
        SeatHandle {
            live,
            seat,
            visitor,
        }: &SeatHandle,
    ) {
        let (clock, has_receipt) = {
            let state = live.state();
            (
                state.run.clock(),
                state
                    .finish(*seat)
                    .is_some_and(|finish| finish.receipt.is_some()),
            )
        };
        if let Some((before, copy)) = self.seen.insert(live.id, (clock, Arc::downgrade(live))) {
            assert!(
                clock >= before,
                "run {} went back from {before} to {clock}",
                live.id
            );
            let other = copy.upgrade().filter(|copy| !Arc::ptr_eq(copy, live));
            assert!(
                other.is_none_or(|it| it.state().holders().count() == 0),
                "run {} is played twice",
                live.id
            );
        }
        if let Some(player) = visitor.owner().player().filter(|_| has_receipt)
            && self.results.insert((live.id, player))
        {
            self.count("result");
        }
    }

    pub fn note_save(&mut self, run: RunId, player: PlayerId, clock: Millis) {
        self.saves.insert((run, player), clock);
        self.count("save");
    }

    /// After a kill, a run may go back as far as what was acknowledged.
    pub fn restart(&mut self, was_clean: bool) {
        self.seen
            .retain(|run, _| self.saves.keys().any(|(saved, _)| saved == run));
        for (run, (clock, copy)) in &mut self.seen {
            let acknowledged = self
                .saves
                .iter()
                .filter(|((saved, _), _)| saved == run)
                .map(|(_, &clock)| clock)
                .max();
            *clock = if was_clean {
                *clock
            } else {
                acknowledged.unwrap_or(0)
            };
            *copy = Weak::new();
        }
    }

    /// Whether they, or a profile that they may have joined, asked to be forgotten.
    fn may_be_forgotten(&self, player: PlayerId) -> bool {
        let mut reached = BTreeSet::from([player]);
        for _ in &self.merges {
            reached.extend(
                self.merges
                    .iter()
                    .filter(|(from, _)| reached.contains(from))
                    .map(|(_, to)| *to)
                    .collect::<Vec<_>>(),
            );
        }
        !reached.is_disjoint(&self.forgotten)
    }

    pub fn check(&self, db: &Db) -> anyhow::Result<()> {
        let saves = self.saves.keys().map(|&(run, player)| (run, player, false));
        for (run, player, has_ended) in saves.chain(
            self.results
                .iter()
                .map(|&(run, player)| (run, player, true)),
        ) {
            let Some(Owner::Player(heir)) = db.heir_of(Owner::Player(player))? else {
                ensure!(
                    self.may_be_forgotten(player),
                    "the profile {player:?} is gone"
                );
                continue;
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
            let record = db.record(run)?;
            let owners = db.players_of(run)?.map_or(0, |players| players.len());
            ensure!(
                record.is_none_or(|record| owners <= record.seats),
                "run {run} has {owners} owners"
            );
            let mut dailies = BTreeSet::new();
            let mut ranked = history
                .iter()
                .filter(|it| it.mode == Mode::Daily && it.unranked.is_none());
            ensure!(
                ranked.all(|it| dailies.insert((&it.game, it.day))),
                "{heir:?} ranks twice in one daily"
            );
        }
        Ok(())
    }
}
