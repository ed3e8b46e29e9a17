//! Storing a result, with all that follows from it, and hiding one.

use super::chores::{Chore, STEP_ROWS};
use super::columns::Json;
use super::{ClubPlace, Code, Db, Name, Owner, Placing, PlayerId, SortKey};
use crate::calendar::{Day, Moment, Now};
use crate::competition::{Figure, Place};
use crate::game::{
    Achievement, Counts, Ending, GameSpec, Millis, Outcome, RecordedRun, RunId, RunSpec, Seat,
    Seating, Unranked, Verdict,
};
use rusqlite::{named_params, params};
use std::collections::{BTreeMap, BTreeSet};

/// The end of a run, for the seats that it ended for.
#[derive(Clone, Debug)]
pub struct NewResult {
    pub run: RunId,
    pub spec: &'static GameSpec,
    pub run_spec: RunSpec,
    pub owners: Vec<(Seat, Owner)>,
    pub outcome: Outcome,
    pub verdict: Verdict,

    pub recording: Option<Recording>,
    /// `None` if it is not known.
    pub started: Option<Moment>,
    pub ended: Now,
}

impl NewResult {
    pub(super) fn sort_key(&self) -> SortKey {
        SortKey::of(Figure::of(
            self.spec.ranking,
            self.outcome,
            &self.verdict.summary,
        ))
    }
}

/// All that it takes to play a run again, and to know that it went the same way.
#[derive(Clone, Debug)]
pub struct Recording {
    pub run: RecordedRun,
    pub length: Millis,
    pub ending: Ending,
}

/// What came of storing a result.
#[derive(Clone, Debug, Default)]
pub struct Receipt {
    pub unranked: Option<Unranked>,
    /// `None` if it does not rank.
    pub placing: Option<Placing>,
    /// Where it stands in each player's featured clubs.
    pub club_places: BTreeMap<Seat, Vec<ClubPlace>>,
    /// For practice on a round's deal: where it would have come, and out of how many.
    pub place_if_tried: Option<(Place, u64)>,
    /// What each guest types to keep it.
    pub claims: Vec<(Seat, Code)>,
    pub earned: Vec<(Seat, &'static Achievement)>,
    /// What the game had counted for each player before this result.
    pub earlier_counts: BTreeMap<Seat, Counts>,
    /// The players who have news because of it.
    pub told: Vec<PlayerId>,
    /// Whose run a challenge took on. Empty if that has been hidden or deleted since.
    pub rivals: Vec<Name>,
}

impl Db {
    /// Stores the result with all that follows from it, and deletes the run's save. Doing so again
    /// changes nothing.
    pub fn put_result(&self, result: &NewResult) -> anyhow::Result<Receipt> {
        self.delete_save(result.run)?;
        self.add_result(result)
    }

    pub(super) fn add_result(&self, result: &NewResult) -> anyhow::Result<Receipt> {
        self.note_run(result.run)?;
        let mut receipt = Receipt {
            unranked: result.verdict.unranked,
            place_if_tried: self.place_if_tried(result)?,
            ..Receipt::default()
        };
        for &(seat, owner) in &result.owners {
            // The profile may have been merged or deleted while the result waited to be stored.
            if let Some(owner) = self.resolve_owner(owner)? {
                self.add_seat(result, seat, owner, &mut receipt)?;
            }
        }
        let Some(record) = self.record(result.run)? else {
            return Ok(receipt);
        };

        // A guest may yet claim the run and put it on a board.
        let is_replay_wanted = !receipt.claims.is_empty() && receipt.unranked.is_none();
        self.add_replay(result, is_replay_wanted)?;
        if receipt.unranked.is_none() && record.is_for_the_boards() {
            let placing = self.enter_on_boards(&record)?;
            receipt.told = self.notify_passed(&record, &placing)?;
            receipt.placing = Some(placing);
            for &(seat, owner) in &result.owners {
                if let Some(player) = owner.player() {
                    receipt
                        .club_places
                        .insert(seat, self.club_places(player, &record)?);
                }
            }
        }
        receipt.told.extend(self.notify_challenged(&record)?);
        if let Some(challenged) = record.against {
            receipt.rivals = self.visible_names(challenged)?;
        }
        Ok(receipt)
    }

    /// A run has one replay. A race's is that of its best result.
    fn add_replay(&self, result: &NewResult, wanted: bool) -> anyhow::Result<()> {
        let Some(&(seat, _)) = result.owners.first() else {
            return Ok(());
        };
        if result.run_spec.seating() == Seating::Race {
            if !self.leads_race(result.run, seat)? {
                return Ok(());
            }
            self.drop_replay(result.run)?;
        }
        match &result.recording {
            Some(recording) => {
                self.put_recording(result.run, seat, recording, result.ended.at, wanted)
            }
            None => Ok(()),
        }
    }

    /// Stores one seat's row, and adds what that brings its owner to the receipt.
    fn add_seat(
        &self,
        result: &NewResult,
        seat: Seat,
        owner: Owner,
        receipt: &mut Receipt,
    ) -> anyhow::Result<()> {
        if self.is_second_attempt(result, owner)? {
            receipt.unranked = Some(Unranked::SecondAttempt);
        }
        let is_new = self.insert_seat(result, seat, owner, receipt.unranked)?;
        match owner {
            Owner::Player(player) if result.awaits_place() => self.mark_played(player)?,
            Owner::Player(player) if is_new => {
                self.mark_played(player)?;
                if !result.verdict.summary.counts.is_empty() {
                    let counts = self.counts(player, result.spec.name)?;
                    receipt.earlier_counts.insert(seat, counts);
                }
                for achievement in self.credit_latest_result(player)? {
                    receipt.earned.push((seat, achievement));
                }
            }
            Owner::Player(_) => {}
            Owner::Guest(guest) => {
                let code = self.issue_claim_code(guest, result.ended.at)?;
                receipt.claims.push((seat, code));
            }
        }
        Ok(())
    }

    fn is_second_attempt(&self, result: &NewResult, owner: Owner) -> anyhow::Result<bool> {
        if let Some(round) = result.run_spec.try_at()
            && let Some(player) = owner.player()
        {
            return self.has_tried(player, result.spec.name, round, Some(result.run));
        }
        Ok(false)
    }

    /// False if the seat, or its player, is in the run already.
    fn insert_seat(
        &self,
        result: &NewResult,
        seat: Seat,
        owner: Owner,
        unranked: Option<Unranked>,
    ) -> anyhow::Result<bool> {
        let run_spec = &result.run_spec;
        let summary = &result.verdict.summary;
        // A player's own board is needed only to play the recording again.
        let custom = if result.recording.is_some() {
            run_spec.custom.as_ref()
        } else {
            None
        };
        let counts = if summary.counts.is_empty() {
            None
        } else {
            Some(Json(&summary.counts))
        };
        // Nobody has won a race that is not over.
        let outcome = if result.awaits_place() {
            Outcome::Lost
        } else {
            result.outcome
        };
        let inserted = self.execute(
            "INSERT INTO results (run, seat, seats, player, visit, game, level, mode, day, seed,
                 edition, outcome, unranked, speed_limit, score, time_ms, merit, paused, awaits_place,
                 metrics, ended_at, ended_day, against, custom, counts, heroes, series, round, is_try,
                 rung, twists, started_at)
             SELECT :run, :seat, :seats, :player, :visit, :game, :level, :mode, :day, :seed,
                 :edition, :outcome, :unranked, :speed_limit, :score, :time_ms, :merit, :paused, :awaits_place,
                 :metrics, :ended_at, :ended_day, :against, :custom, :counts, :heroes,
                 :series, :round, :is_try, :rung, :twists, :started_at
             WHERE NOT EXISTS (
                 SELECT 1 FROM results WHERE run = :run AND (seat = :seat OR +player = :player))",
            named_params! {
                ":run": result.run,
                ":seat": seat,
                ":seats": run_spec.seats,
                ":player": owner.player(),
                ":visit": owner.guest(),
                ":game": result.spec.name,
                ":level": run_spec.level,
                ":mode": run_spec.mode,
                ":day": run_spec.day(),
                ":series": run_spec.round.map(|round| round.series),
                ":round": run_spec.round.map(|round| round.number),
                ":is_try": run_spec.try_at().is_some(),
                ":seed": run_spec.seed,
                ":edition": run_spec.edition,
                ":outcome": outcome,
                ":unranked": unranked.map(Unranked::code),
                ":speed_limit": unranked.and_then(Unranked::speed_limit),
                ":score": summary.score,
                ":time_ms": summary.time,
                ":merit": result.sort_key(),
                ":paused": result.verdict.paused,
                ":awaits_place": result.awaits_place(),
                ":metrics": Json(&summary.metrics),
                ":started_at": result.started,
                ":ended_at": result.ended.at,
                ":ended_day": result.ended.today,
                ":against": run_spec.against,
                ":custom": custom,
                ":counts": counts,
":heroes": Json(&summary.heroes),
                ":rung": run_spec.variant.rung,
                ":twists": Json(&run_spec.variant.twists),
            },
        )?;
        Ok(inserted == 1)
    }

    /// Remembers the highest run id, so that an id is not used again after its run is deleted.
    pub(super) fn note_run(&self, run: RunId) -> anyhow::Result<()> {
        self.execute("UPDATE arcade SET last_run = ?1 WHERE last_run < ?1", [run])?;
        Ok(())
    }

    /// Keeps a run out of the feed and from strangers, or lets them see it.
    pub fn set_private(&self, run: RunId, private: bool) -> anyhow::Result<()> {
        self.execute(
            "UPDATE results SET private = ?1 WHERE run = ?2 AND private != ?1",
            params![private, run],
        )?;
        Ok(())
    }

    /// Takes runs off the boards and out of sight, or brings them back. They stay in their players'
    /// histories.
    pub fn set_hidden(&self, runs: &[RunId], hidden: bool) -> anyhow::Result<()> {
        for runs in runs.rchunks(STEP_ROWS) {
            let runs = runs.to_vec();
            self.add_chore(&Chore::SetHidden { runs, hidden })?;
        }
        Ok(())
    }

    /// Does a [`Chore::SetHidden`].
    pub(super) fn mark_hidden(&self, runs: &[RunId], hidden: bool) -> anyhow::Result<()> {
        let mut players = BTreeSet::new();
        let mut months = BTreeSet::new();
        for &run in runs {
            let sql = "UPDATE results SET hidden = ? WHERE run = ? RETURNING player, day";
            let seats: Vec<(Option<PlayerId>, Option<Day>)> =
                self.query_all(sql, params![hidden, run], |row| row.try_into())?;
            for (player, day) in seats {
                players.extend(player);
                months.extend(day.map(Day::month));
            }
            self.start_replay_expiry(run)?;
            if hidden {
                self.unlist_run(run)?;
            } else {
                self.relist_run(run)?;
            }
        }
        for player in players {
            self.add_chore(&Chore::Recount(player))?;
        }
        for month in months {
            self.review_trophies(month)?;
        }
        Ok(())
    }
}
