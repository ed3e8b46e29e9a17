//! What a player's results add up to.

use super::boards::{BoardPosition, BoardRow};
use super::{Db, Period, PlayerId, Record, Scoreboard};
use crate::calendar::Day;
use crate::competition::{Figure, Medal, Streak};
use crate::game::{DAILY, GameSpec, Millis, RunId};
use rusqlite::{Params, params};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameStats {
    pub game: String,
    pub runs: u64,
    pub wins: u64,
    pub race_wins: u64,
    pub time_ms: Millis,
}

/// A player's best on one all-time solo board, or a daily of theirs that beats their free play on its level.
#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    /// The level that it counts for. A daily's record names no level.
    pub level: String,
    /// On the record's own board, which for a daily is that day's.
    pub rank: u64,
    pub entrants: u64,
    pub record: Record,
    /// It is of today's edition, as it must be for a medal.
    pub is_current: bool,
    /// A level has one medal, which goes with the best run on it.
    pub medal: Option<Medal>,
}

/// How one player has fared against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeadToHead {
    /// The all-time boards that both are on.
    pub boards: Meetings,
    pub dailies: Meetings,
    pub races: Meetings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meetings {
    pub won: u64,
    pub lost: u64,
}

fn medal_of(spec: &GameSpec, record: &Record) -> Option<Medal> {
    let level = spec.dealt_from(&record.level)?;
    Medal::earned(level, spec.ranking, record.figure())
}

impl Db {
    pub fn game_stats(&self, player: PlayerId) -> anyhow::Result<Vec<GameStats>> {
        let sql = "SELECT game, runs, wins, race_wins, time_ms FROM game_totals
                   WHERE player = ? AND runs > 0 ORDER BY game";
        self.query_all(sql, [player], |row| {
            let (game, runs, wins, race_wins, time_ms) = row.try_into()?;
            Ok(GameStats {
                game,
                runs,
                wins,
                race_wins,
                time_ms,
            })
        })
    }

    pub fn streak(&self, player: PlayerId, today: Day) -> anyhow::Result<Streak> {
        let sql = "SELECT DISTINCT day FROM results WHERE player = ? AND mode = 'daily' AND outcome != 'abandoned' AND NOT hidden ORDER BY day";
        Ok(Streak::of(
            &self.query_all(sql, [player], |row| row.get(0))?,
            today,
        ))
    }

    /// The player's all-time solo bests.
    pub fn bests(&self, player: PlayerId) -> anyhow::Result<Vec<Best>> {
        let sql = "SELECT board, run, entrants FROM bests JOIN boards ON id = board
                   WHERE entrant = ? AND period = 'all'";
        let mut bests = Vec::new();
        for (id, run, entrants) in self.query_all(sql, [player], |row| row.try_into())? {
            bests.push(self.read_best(BoardRow { id, entrants }, run)?);
        }

        for game in self.games {
            let Some(daily) = self.best_daily(player, game.spec())? else {
                continue;
            };
            let free_play = bests.iter_mut().find(|best| {
                best.is_current
                    && best.record.game == daily.record.game
                    && best.level == daily.level
            });
            if let Some(free_play) = free_play {
                if !daily.record.figure().beats(free_play.record.figure()) {
                    continue;
                }
                free_play.medal = None;
            }
            bests.push(daily);
        }
        bests.sort_by_key(|best| {
            (
                best.record.game.clone(),
                !best.is_current,
                best.level.clone(),
                best.medal.is_none(),
            )
        });
        Ok(bests)
    }

    fn read_best(&self, board: BoardRow, run: RunId) -> anyhow::Result<Best> {
        let record = self.record_of_best(run)?;
        let spec = self.spec_if_current(&record);
        let level = spec.and_then(|spec| spec.dealt_from(&record.level));
        Ok(Best {
            level: level
                .map_or(record.level.as_str(), |level| level.name)
                .into(),
            rank: self.rank(board.id, BoardPosition::of(&record))?,
            entrants: board.entrants,
            is_current: spec.is_some(),
            medal: spec.and_then(|spec| medal_of(spec, &record)),
            record,
        })
    }

    /// Among the dailies of today's edition.
    fn best_daily(&self, player: PlayerId, spec: &GameSpec) -> anyhow::Result<Option<Best>> {
        let sql = "SELECT board, run, entrants FROM bests CROSS JOIN boards ON id = board
                   WHERE entrant = ? AND game = ? AND level = ? AND edition = ? ORDER BY merit, run LIMIT 1";
        let params = params![player, spec.name, DAILY, spec.daily_edition];
        let Some((id, run, entrants)) = self.query_optional(sql, params, |row| row.try_into())?
        else {
            return Ok(None);
        };
        self.read_best(BoardRow { id, entrants }, run).map(Some)
    }

    /// The player's best figure on a level under today's rules, in free play or in a daily. [`DAILY`]
    /// stands for the level that the daily deals.
    pub fn personal_best(
        &self,
        player: PlayerId,
        spec: &GameSpec,
        level: &str,
    ) -> anyhow::Result<Option<Figure>> {
        let Some(level) = spec.dealt_from(level) else {
            return Ok(None);
        };
        let mut figures = Vec::new();
        if let Some(board) = self.board_row(&Scoreboard::solo(spec, level.name, Period::All))?
            && let Some(best) = self.best(board.id, player.0)?
        {
            figures.push(best.sort_key.figure());
        }
        if level.name == spec.daily_level
            && let Some(daily) = self.best_daily(player, spec)?
        {
            figures.push(daily.record.figure());
        }
        Ok(figures.into_iter().min())
    }

    /// The record's game, if its level is still in the edition that was played.
    pub(super) fn spec_if_current(&self, record: &Record) -> Option<&'static GameSpec> {
        let spec = crate::game::find_game(self.games, &record.game)
            .ok()?
            .spec();
        (spec.edition_of(&record.level) == record.edition).then_some(spec)
    }

    /// Counts the wins and losses in a query whose rows have a column `won`.
    fn meetings(&self, outcomes: &str, params: impl Params) -> anyhow::Result<Meetings> {
        let sql = format!(
            "SELECT count(*) FILTER (WHERE won), count(*) FILTER (WHERE NOT won) FROM ({outcomes})"
        );
        let counts = self.query_optional(&sql, params, |row| row.try_into())?;
        let (won, lost) = counts.unwrap_or_default();
        Ok(Meetings { won, lost })
    }

    /// From the side of `one`.
    pub fn head_to_head(&self, one: PlayerId, other: PlayerId) -> anyhow::Result<HeadToHead> {
        let shared = "SELECT own.merit < theirs.merit AS won
                      FROM bests AS own JOIN bests AS theirs USING (board) JOIN boards ON id = board
                      WHERE own.entrant = ? AND theirs.entrant = ? AND own.merit != theirs.merit";
        // Somebody who did not finish has no place, and counts as behind all who did.
        let raced = "SELECT coalesce(own.place, 99) < coalesce(theirs.place, 99) AS won
                     FROM results AS own CROSS JOIN results AS theirs USING (run)
                     WHERE own.player = ? AND +theirs.player = ? AND own.mode = 'race' AND NOT own.hidden
                     AND own.place IS NOT theirs.place";
        Ok(HeadToHead {
            boards: self.meetings(&format!("{shared} AND period = 'all'"), params![one, other])?,
            dailies: self.meetings(
                &format!("{shared} AND level = ?"),
                params![one, other, DAILY],
            )?,
            races: self.meetings(raced, params![one, other])?,
        })
    }
}
