//! What a player's results have earned them: achievements, and the counts that fill their
//! collections, such as how many of each foe they have beaten.

use super::chores::Chore;
use super::columns::Json;
use super::records::SELECT_RECORDS;
use super::{Db, Owner, PlayerId, Record};
use crate::calendar::Moment;
use crate::game::{Achievement, Counts, GameSpec, Progress, RunFacts};
use rusqlite::params;
use std::collections::HashMap;

/// A player's results are read this many at a time, to bound the memory that a rebuild takes.
const PAGE_SIZE: usize = 1000;

/// An achievement, and how far one player has come with it.
#[derive(Clone, Copy, Debug)]
pub struct AchievementProgress {
    pub spec: &'static GameSpec,
    pub achievement: &'static Achievement,
    pub progress: Progress,
    pub earned_at: Option<Moment>,
}

impl AchievementProgress {
    /// Counts one more result. Returns whether it brought progress.
    fn advance(&mut self, record: &Record) -> bool {
        if self.earned_at.is_some() || self.spec.name != record.game || !record.is_fair() {
            return false;
        }
        // A daily counts as the level that it is dealt from.
        let level = match self.spec.dealt_from(&record.level) {
            Some(level) => level.name,
            None => &record.level,
        };
        let facts = RunFacts {
            level,
            mode: record.mode,
            seats: record.seats,
            outcome: record.outcome,
            ranked: record.unranked.is_none(),
            score: record.score,
            time: record.time,
            rank_time: record.sort_key.rank_time(),
            metrics: &record.metrics,
        };
        let goal = &self.achievement.goal;
        let before = self.progress;
        self.progress = goal.advance(before, &facts);
        self.earned_at = goal.is_met(self.progress).then_some(record.at);
        self.progress != before
    }
}

/// What a player's results add up to, as far as the one numbered `last_id`.
pub(super) struct Recount {
    attainments: Vec<AchievementProgress>,
    /// Each has a game, a name and a count.
    counts: Vec<(String, String, i64)>,
    last_id: i64,
}

impl Db {
    /// Every achievement of every game. A guest, `None`, has earned none.
    pub fn achievements(
        &self,
        player: Option<PlayerId>,
    ) -> anyhow::Result<Vec<AchievementProgress>> {
        let sql = "SELECT game, id, progress, earned_at FROM achievements WHERE player = ?";
        let rows: Vec<(String, String, _, _)> =
            self.query_all(sql, [player], |row| row.try_into())?;
        let mut stored = HashMap::new();
        for (game, id, progress, earned_at) in &rows {
            stored.insert(
                (game.as_str(), id.as_str()),
                (Progress(*progress), *earned_at),
            );
        }

        let mut all = Vec::new();
        for game in self.games {
            let spec = game.spec();
            for achievement in spec.achievements {
                let key = (spec.name, achievement.id);
                let (progress, earned_at) = stored.get(&key).copied().unwrap_or_default();
                all.push(AchievementProgress {
                    spec,
                    achievement,
                    progress,
                    earned_at,
                });
            }
        }
        Ok(all)
    }

    /// Each count is capped so that it fits in 32 bits.
    pub fn counts(&self, player: PlayerId, game: &str) -> anyhow::Result<Counts> {
        let sql = "SELECT name, min(count, 4000000000) FROM counts WHERE player = ? AND game = ?";
        Ok(self
            .query_all(sql, params![player, game], |row| row.try_into())?
            .into_iter()
            .collect())
    }

    fn put_attainment(
        &self,
        player: PlayerId,
        attainment: &AchievementProgress,
    ) -> anyhow::Result<()> {
        let row = params![
            player,
            attainment.spec.name,
            attainment.achievement.id,
            attainment.progress.0,
            attainment.earned_at
        ];
        self.execute("REPLACE INTO achievements VALUES (?, ?, ?, ?, ?)", row)?;
        Ok(())
    }

    /// Counts the player's newest result. Returns the achievements that it earned.
    pub(super) fn credit_latest_result(
        &self,
        player: PlayerId,
    ) -> anyhow::Result<Vec<&'static Achievement>> {
        match self.history(Owner::Player(player), i64::MAX, 1)?.pop() {
            Some(record) => self.credit(player, &record),
            None => Ok(Vec::new()),
        }
    }

    /// Counts a result that has only now become the player's.
    pub(super) fn credit_earlier_result(&self, player: PlayerId, id: i64) -> anyhow::Result<()> {
        let sql = format!("{SELECT_RECORDS} WHERE id = ? AND NOT awaits_place");
        if let Some(record) = self.query_optional(&sql, [id], Record::read)? {
            self.credit(player, &record)?;
        }
        // A recount that is under way has missed it.
        let recount = Chore::Recount(player);
        if self.has_chore(&recount)? {
            self.add_chore(&recount)?;
        }
        Ok(())
    }

    /// Returns the achievements that the result earned.
    fn credit(
        &self,
        player: PlayerId,
        record: &Record,
    ) -> anyhow::Result<Vec<&'static Achievement>> {
        let sql = "INSERT INTO counts SELECT player, game, one.key, one.value FROM results, json_each(counts) AS one
                   WHERE results.id = ? AND NOT hidden
                   ON CONFLICT DO UPDATE SET count = count + excluded.count";
        self.execute(sql, [record.id])?;

        let mut earned = Vec::new();
        for mut attainment in self.achievements(Some(player))? {
            let progressed = attainment.advance(record);
            if !progressed {
                continue;
            }
            self.put_attainment(player, &attainment)?;
            if attainment.earned_at.is_some() {
                earned.push(attainment.achievement);
            }
        }
        Ok(earned)
    }

    /// The next page of the player's results, oldest first.
    fn results_to_count(&self, player: PlayerId, after: i64) -> anyhow::Result<Vec<Record>> {
        let sql = format!(
            "{SELECT_RECORDS} WHERE player = ? AND id > ? AND NOT awaits_place ORDER BY id LIMIT ?"
        );
        self.query_all(&sql, params![player, after, PAGE_SIZE], Record::read)
    }

    /// Counts all of the player's results from the start. It writes nothing.
    pub(super) fn recount(&self, player: PlayerId) -> anyhow::Result<Recount> {
        let sql = "SELECT game, one.key, sum(one.value) FROM results, json_each(counts) AS one
                   WHERE player = ? AND NOT hidden AND NOT awaits_place GROUP BY game, one.key";
        let mut recount = Recount {
            attainments: self.achievements(None)?,
            counts: self.query_all(sql, [player], |row| row.try_into())?,
            last_id: 0,
        };
        loop {
            let page = self.results_to_count(player, recount.last_id)?;
            for record in &page {
                for attainment in &mut recount.attainments {
                    attainment.advance(record);
                }
                recount.last_id = record.id;
            }
            if page.len() < PAGE_SIZE {
                return Ok(recount);
            }
        }
    }

    /// Stores a recount, and adds the few results that have come since it was made.
    pub(super) fn put_recount(&self, player: PlayerId, recount: Recount) -> anyhow::Result<()> {
        let owner = Owner::Player(player);
        if self.resolve_owner(owner)? != Some(owner) {
            return Ok(());
        }
        self.execute("DELETE FROM achievements WHERE player = ?", [player])?;
        self.execute("DELETE FROM counts WHERE player = ?", [player])?;
        for (game, name, count) in &recount.counts {
            let row = params![player, game, name, count];
            self.execute("INSERT INTO counts VALUES (?, ?, ?, ?)", row)?;
        }
        for attainment in &recount.attainments {
            if attainment.progress != Progress::default() {
                self.put_attainment(player, attainment)?;
            }
        }
        for record in self.results_to_count(player, recount.last_id)? {
            self.credit(player, &record)?;
        }
        Ok(())
    }

    /// A release may add achievements that stored results already earn. The database remembers the
    /// list that it last saw, and when that differs, everybody's achievements are rebuilt.
    pub(super) fn backfill_achievements(&self) -> anyhow::Result<()> {
        let ids: Vec<_> = self
            .achievements(None)?
            .iter()
            .map(|attainment| (attainment.spec.name, attainment.achievement.id))
            .collect();
        let is_current: bool = self.query_value("SELECT awarded = ? FROM arcade", [Json(&ids)])?;
        if is_current {
            return Ok(());
        }

        let transaction = self.sql.unchecked_transaction()?;
        for player in self.query_column("SELECT id FROM players WHERE played", [])? {
            self.put_recount(player, self.recount(player)?)?;
        }
        self.execute("UPDATE arcade SET awarded = ?", [Json(&ids)])?;
        Ok(transaction.commit()?)
    }
}
