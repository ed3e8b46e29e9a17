//! Who has had their one attempt at a daily.

use super::results::RECORDS;
use super::{Db, PlayerId, Record};
use crate::calendar::{Day, Now};
use crate::game::{RunId, Unranked};
use rusqlite::params;
use sha2::{Digest, Sha256};

impl Db {
    /// The player's ended attempt at that daily.
    pub fn daily_attempt(
        &self,
        player: PlayerId,
        game: &str,
        day: Day,
    ) -> anyhow::Result<Option<Record>> {
        let sql = format!(
            "{RECORDS} WHERE player = ? AND day = ? AND game = ? AND mode = 'daily' ORDER BY id LIMIT 1"
        );
        self.one(&sql, params![player, day, game], Record::read)
    }

    /// Whether an attempt other than `besides` has ended, in this profile or with one of its keys in another.
    pub fn has_attempted(
        &self,
        player: PlayerId,
        game: &str,
        day: Day,
        besides: Option<RunId>,
    ) -> anyhow::Result<bool> {
        if let Some(first) = self.daily_attempt(player, game, day)? {
            return Ok(Some(first.run) != besides);
        }
        for (key, _) in self.keys(player)? {
            let sql = "SELECT EXISTS (SELECT 1 FROM spent_dailies WHERE key = ? AND game = ? AND day = ?)";
            if self.value(sql, params![self.salted_key_hash(&key)?, game, day])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Remembers the open dailies that the player has begun, for a key that is leaving their profile.
    pub(super) fn spend_dailies(
        &self,
        player: PlayerId,
        key: &str,
        now: Now,
    ) -> anyhow::Result<()> {
        let sql = "INSERT OR IGNORE INTO spent_dailies
                   SELECT ?1, game, day FROM results WHERE player = ?2 AND day >= ?3 AND mode = 'daily'
                   UNION SELECT ?1, game, CAST(substr(slot, length(game) + 8) AS INTEGER)
                   FROM save_seats JOIN saves USING (run) WHERE player = ?2 AND slot LIKE 'daily/%' AND NOT lapsed";
        self.run(
            sql,
            params![self.salted_key_hash(key)?, player, now.first_open],
        )
        .map(drop)
    }

    pub(super) fn spend_daily(&self, key: &str, game: &str, day: Day) -> anyhow::Result<()> {
        self.run(
            "INSERT OR IGNORE INTO spent_dailies VALUES (?, ?, ?)",
            params![self.salted_key_hash(key)?, game, day],
        )
        .map(drop)
    }

    fn salted_key_hash(&self, key: &str) -> anyhow::Result<Vec<u8>> {
        let secret: Vec<u8> = self.value("SELECT daily_secret FROM arcade", [])?;
        Ok(Sha256::new()
            .chain_update(key)
            .chain_update(secret)
            .finalize()
            .to_vec())
    }

    /// Whether the day's dailies have closed once, and are back only because the time zone has changed.
    pub fn has_closed_before(&self, day: Day) -> anyhow::Result<bool> {
        self.value(
            "SELECT ? BETWEEN first_open - 2 AND first_open - 1 FROM arcade",
            [day],
        )
    }

    /// After a merge, only the first of two attempts at one daily ranks, be it one that is still saved.
    pub(super) fn unrank_second_attempts(&self, player: PlayerId) -> anyhow::Result<()> {
        let sql = "UPDATE results SET unranked = ?2
                   WHERE player = ?1 AND mode = 'daily' AND (EXISTS (
                       SELECT 1 FROM results AS first WHERE first.player = ?1 AND first.mode = 'daily'
                       AND first.day = results.day AND first.game = results.game AND first.id < results.id)
                   OR EXISTS (SELECT 1 FROM save_seats JOIN saves USING (run) WHERE save_seats.player = ?1
                       AND slot = 'daily/' || results.game || '/' || results.day AND saves.run < results.run))";
        self.run(sql, params![player, Unranked::SecondAttempt.to_string()])
            .map(drop)
    }
}
