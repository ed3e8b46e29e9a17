//! Giving racers their places.
//!
//! A racer's result is stored as soon as they finish, so that it survives a restart. But somebody who is still racing
//! may yet have a better figure. So until the race ends the row has `awaits_place`, which keeps it out of histories, the
//! feed and achievements, and the race has no replay to show.

use super::{Db, NewResult, PlayerId, SortKey};
use crate::competition::{Place, places};
use crate::game::{Achievement, Outcome, RunId, Seat, Seating};
use rusqlite::params;

impl NewResult {
    /// It is that of a racer who got to the end.
    pub(super) fn awaits_place(&self) -> bool {
        self.run_spec.seating() == Seating::Race && self.outcome == Outcome::Won
    }
}

impl Db {
    /// Gives each seat its place, and returns the achievements that follow. Doing so again changes nothing.
    pub fn settle_race(
        &self,
        run: RunId,
        placed: &[(Seat, Place)],
    ) -> anyhow::Result<Vec<(Seat, &'static Achievement)>> {
        // The row becomes the newest, or a feed that had read past it would never tell of it.
        let sql = "UPDATE results SET awaits_place = 0, place = ?, outcome = ?, id = (SELECT max(id) + 1 FROM results)
                   WHERE run = ? AND seat = ? AND awaits_place RETURNING player";
        let mut earned = Vec::new();
        for &(seat, place) in placed {
            let row = params![place.rank, place.outcome(), run, seat];
            let players: Vec<Option<PlayerId>> = self.query_column(sql, row)?;
            for player in players.into_iter().flatten() {
                for achievement in self.credit_latest_result(player)? {
                    earned.push((seat, achievement));
                }
            }
        }
        Ok(earned)
    }

    /// No race outlasts the process, so those who had finished one are placed among themselves.
    pub(super) fn settle_interrupted_races(&self) -> anyhow::Result<()> {
        let transaction = self.sql.unchecked_transaction()?;
        let sql = "SELECT DISTINCT run FROM results WHERE awaits_place";
        for run in self.query_column(sql, [])? {
            self.settle_race(run, &self.places_so_far(run)?)?;
        }
        Ok(transaction.commit()?)
    }

    /// Of those who await a place, best first.
    fn places_so_far(&self, run: RunId) -> anyhow::Result<Vec<(Seat, Place)>> {
        let sql =
            "SELECT seat, merit FROM results WHERE run = ? AND awaits_place ORDER BY merit, seat";
        let rows: Vec<(Seat, SortKey)> = self.query_all(sql, [run], |row| row.try_into())?;
        let figures: Vec<_> = rows.iter().map(|(_, key)| key.figure()).collect();
        let seats = rows.iter().map(|&(seat, _)| seat);
        Ok(seats.zip(places(&figures)).collect())
    }

    /// Whether the seat has the best result of its race so far.
    pub(super) fn leads_race(&self, run: RunId, seat: Seat) -> anyhow::Result<bool> {
        let placed = self.places_so_far(run)?;
        Ok(placed.first().is_some_and(|&(leader, _)| leader == seat))
    }
}
