//! Scoreboards and standings among a club's members.
//!
//! Nothing is stored for them. They are worked out from the members' rows in `bests`, so a result from before
//! somebody joined counts, and the cost follows the size of the club and not that of the arcade.

use super::boards::BoardPosition;
use super::{
    BoardEntry, Club, Db, Leaders, Name, PlayerId, Record, Scoreboard, SortKey, StandingsRow,
};
use crate::calendar::Day;
use crate::competition::{Series, places};
use rusqlite::params;
use std::ops::Range;

/// A club's board lists at most so many, which only a board of teams can pass.
const MAX_ENTRIES: usize = 1000;

impl Db {
    /// The best of each entrant of the club, in order. A team belongs to the club if all of its players do.
    fn club_bests(
        &self,
        club: &Club,
        board: &Scoreboard,
    ) -> anyhow::Result<Vec<(BoardPosition, i64)>> {
        let Some(row) = self.board_row(board)? else {
            return Ok(Vec::new());
        };
        let mut entrants: Vec<i64> = club.members.iter().map(|member| member.player.0).collect();
        if board.seats > 1 {
            let sql = "SELECT entrant FROM bests WHERE board = ?1 AND entrant IN (
                           SELECT entrant FROM audience_members JOIN results USING (player)
                           WHERE audience = ?2 AND entrant < 0)
                       AND NOT EXISTS (SELECT 1 FROM results WHERE results.run = bests.run AND +player NOT IN (
                           SELECT player FROM audience_members WHERE audience = ?2))";
            entrants = self.query_column(sql, params![row.id, club.id])?;
        }
        let mut bests = Vec::new();
        for entrant in entrants {
            if let Some(position) = self.best(row.id, entrant)? {
                bests.push((position, entrant));
            }
        }
        bests.sort_unstable();
        Ok(bests)
    }

    /// The whole board, with places and points among the members.
    pub fn club_board(&self, club: &Club, board: &Scoreboard) -> anyhow::Result<Leaders> {
        let bests = self.club_bests(club, board)?;
        let keys: Vec<SortKey> = bests.iter().map(|(best, _)| best.sort_key).collect();
        let mut entries = Vec::new();
        for ((best, _), place) in bests.iter().zip(places(&keys)).take(MAX_ENTRIES) {
            let record = self.record_of_best(best.run)?;
            entries.push(BoardEntry {
                rank: place.rank,
                points: board.is_daily().then_some(place.points),
                players: self.players_in(&record)?,
                record,
            });
        }
        Ok(Leaders {
            entrants: bests.len() as u64,
            entries: entries.into(),
        })
    }

    /// The rank of a result among the other members' bests on its main board, and how many that makes.
    /// `None` if it is on no board, or one of its players is not in the club.
    pub fn club_rank(&self, club: &Club, record: &Record) -> anyhow::Result<Option<(u64, u64)>> {
        let sql = "SELECT entrant FROM results WHERE id = ? AND unranked IS NULL AND NOT hidden";
        let entrant: Option<Option<i64>> =
            self.query_optional(sql, [record.id], |row| row.get(0))?;
        let Some(own) = entrant.flatten() else {
            return Ok(None);
        };
        let mut others = self.club_bests(club, &Scoreboard::of(record))?;
        let Some(index) = others.iter().position(|&(_, entrant)| entrant == own) else {
            return Ok(None);
        };
        others.remove(index);
        let better = others.partition_point(|(best, _)| best.sort_key < record.sort_key);
        Ok(Some((better as u64 + 1, others.len() as u64 + 1)))
    }

    /// The sum of the dailies of those days, as if only the members had played. Most points first.
    pub fn club_standings(
        &self,
        club: &Club,
        days: Range<Day>,
        game: Option<&str>,
    ) -> anyhow::Result<Vec<StandingsRow>> {
        let players: Vec<PlayerId> = club.members.iter().map(|member| member.player).collect();
        self.ranked_rows(self.point_totals_among(&players, days, game)?)
    }

    /// The members who have ended none of that day's dailies.
    pub fn yet_to_play(&self, club: &Club, day: Day) -> anyhow::Result<Vec<Name>> {
        let sql = "SELECT EXISTS (SELECT 1 FROM results WHERE player = ? AND series = ? AND round = ? AND is_try)";
        let mut names = Vec::new();
        for member in &club.members {
            let has_played: bool =
                self.query_value(sql, params![member.player, Series::DAILIES.id, day])?;
            if !has_played {
                names.push(member.name.clone());
            }
        }
        Ok(names)
    }
}
