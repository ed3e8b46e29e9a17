//! What a player's results have earned them: achievements, and the sums that fill their collections.

use super::columns::Json;
use super::results::RECORDS;
use super::{Db, PlayerId, Record};
use crate::calendar::Moment;
use crate::game::{Achievement, Counts, Facts, GameSpec, Progress};
use rusqlite::params;
use std::collections::HashMap;

/// Results are gone through in pages of this many.
const PAGE: u32 = 1000;

/// An achievement, and how far one player has come with it.
#[derive(Clone, Copy, Debug)]
pub struct Attainment {
    pub about: &'static GameSpec,
    pub achievement: &'static Achievement,
    pub progress: Progress,
    pub earned_at: Option<Moment>,
}

impl Attainment {
    /// True if the record brought progress.
    fn advance(&mut self, record: &Record) -> bool {
        if self.earned_at.is_some() || self.about.name != record.game || !record.is_fair() {
            return false;
        }
        let facts = Facts {
            level: self
                .about
                .dealt_from(&record.level)
                .map_or(&record.level, |level| level.name),
            mode: record.mode,
            seats: record.seats,
            outcome: record.outcome,
            ranked: record.unranked.is_none(),
            score: record.score,
            time: record.time,
            rank_time: record.merit.rank_time(),
            metrics: &record.metrics,
        };
        let goal = &self.achievement.goal;
        let before = self.progress;
        self.progress = goal.advance(before, &facts);
        self.earned_at = goal.is_met(self.progress).then_some(record.at);
        self.progress != before
    }
}

impl Db {
    /// Every achievement of every game. A guest has earned none.
    pub fn attainments(&self, player: Option<PlayerId>) -> anyhow::Result<Vec<Attainment>> {
        let sql =
            "SELECT game || '/' || id, progress, earned_at FROM achievements WHERE player = ?";
        let stored = self.all(sql, [player], |row| {
            Ok((row.get(0)?, (Progress(row.get(1)?), row.get(2)?)))
        })?;
        let stored: HashMap<String, _> = stored.into_iter().collect();
        let all = self.games.iter().map(|game| game.about());
        let all = all.flat_map(|about| {
            about
                .achievements
                .iter()
                .map(move |achievement| (about, achievement))
        });
        let attainment = |(about, achievement): (&'static GameSpec, &'static Achievement)| {
            let (progress, earned_at) = stored
                .get(&format!("{}/{}", about.name, achievement.id))
                .copied()
                .unwrap_or_default();
            Attainment {
                about,
                achievement,
                progress,
                earned_at,
            }
        };
        Ok(all.map(attainment).collect())
    }

    pub fn counts(&self, player: PlayerId, game: &str) -> anyhow::Result<Counts> {
        let sql = "SELECT name, min(count, 4000000000) FROM counts WHERE player = ? AND game = ?";
        Ok(self
            .all(sql, params![player, game], |row| row.try_into())?
            .into_iter()
            .collect())
    }

    fn put_attainment(&self, player: PlayerId, it: &Attainment) -> anyhow::Result<()> {
        let row = params![
            player,
            it.about.name,
            it.achievement.id,
            it.progress.0,
            it.earned_at
        ];
        self.run("REPLACE INTO achievements VALUES (?, ?, ?, ?, ?)", row)
            .map(drop)
    }

    /// Adds the counts of the player's results from the one numbered `from` on.
    fn add_counts(&self, player: PlayerId, from: i64) -> anyhow::Result<()> {
        let sql = "INSERT INTO counts SELECT player, game, one.key, sum(one.value) FROM results, json_each(counts) AS one
                   WHERE player = ? AND results.id >= ? AND NOT hidden GROUP BY game, one.key
                   ON CONFLICT DO UPDATE SET count = count + excluded.count";
        self.run(sql, params![player, from]).map(drop)
    }

    /// Counts the result that was stored last for the player. Gives what it earned.
    pub(super) fn credit_latest(
        &self,
        player: PlayerId,
    ) -> anyhow::Result<Vec<&'static Achievement>> {
        let mut earned = Vec::new();
        for record in self.history(super::Owner::Player(player), i64::MAX, 1)? {
            self.add_counts(player, record.id)?;
            for mut attainment in self.attainments(Some(player))? {
                if attainment.advance(&record) {
                    self.put_attainment(player, &attainment)?;
                    earned.extend(attainment.earned_at.map(|_| attainment.achievement));
                }
            }
        }
        Ok(earned)
    }

    /// Counts all of the player's results from the start.
    pub(super) fn credit_anew(&self, player: PlayerId) -> anyhow::Result<()> {
        self.run("DELETE FROM achievements WHERE player = ?", [player])?;
        self.run("DELETE FROM counts WHERE player = ?", [player])?;
        self.add_counts(player, 0)?;
        let mut attainments = self.attainments(None)?;
        let mut after = Some(0);
        while let Some(id) = after {
            let sql = format!("{RECORDS} WHERE player = ? AND id > ? ORDER BY id LIMIT ?");
            let page = self.all(&sql, params![player, id, PAGE], Record::read)?;
            for record in &page {
                attainments
                    .iter_mut()
                    .for_each(|attainment| _ = attainment.advance(record));
            }
            after = page.get(PAGE as usize - 1).map(|record| record.id);
        }
        let mut begun = attainments
            .iter()
            .filter(|attainment| attainment.progress != Progress::default());
        begun.try_for_each(|attainment| self.put_attainment(player, attainment))
    }

    /// Awards what stored results already prove, if the games' achievements are not those that they were tried for.
    pub(super) fn award_in_arrears(&self) -> anyhow::Result<()> {
        let known: Vec<_> = self
            .attainments(None)?
            .iter()
            .map(|it| (it.about.name, it.achievement.id))
            .collect();
        if self.value("SELECT awarded = ? FROM arcade", [Json(&known)])? {
            return Ok(());
        }
        let transaction = self.sql.unchecked_transaction()?;
        for player in self.all("SELECT id FROM players WHERE played", [], |row| row.get(0))? {
            self.credit_anew(player)?;
        }
        self.run("UPDATE arcade SET awarded = ?", [Json(&known)])?;
        Ok(transaction.commit()?)
    }
}
