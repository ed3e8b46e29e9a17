//! Who has had their one attempt at a daily.
//!
//! Results show that for a profile. But a player could remove a key, or delete the profile, and
//! come back as somebody new. So when a key leaves a profile, the open dailies that the profile has
//! begun are noted in `spent_dailies`, under a salted hash of the key, until they close.

use super::records::SELECT_RECORDS;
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
            "{SELECT_RECORDS} WHERE player = ? AND day = ? AND game = ? AND mode = 'daily' ORDER BY id LIMIT 1"
        );
        self.query_optional(&sql, params![player, day, game], Record::read)
    }

    /// Whether an attempt other than `besides` has ended, in this profile or with one of its keys
    /// in another.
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
        for key in self.fingerprints(player)? {
            let sql = "SELECT EXISTS (SELECT 1 FROM spent_dailies WHERE key = ? AND game = ? AND day = ?)";
            if self.query_value(sql, params![self.salted_key_hash(&key)?, game, day])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Remembers the open dailies that the player has begun, for a key that is leaving their
    /// profile.
    pub fn spend_dailies(&self, player: PlayerId, key: &str, now: Now) -> anyhow::Result<()> {
        let sql = "INSERT OR IGNORE INTO spent_dailies
                   SELECT ?1, game, day FROM results WHERE player = ?2 AND day >= ?3 AND mode = 'daily'
                   UNION SELECT ?1, game, slot_day FROM save_seats JOIN saves USING (run)
                   WHERE player = ?2 AND slot = 'daily' AND NOT lapsed AND NOT unreadable";
        self.execute(
            sql,
            params![self.salted_key_hash(key)?, player, now.first_open],
        )?;
        Ok(())
    }

    pub(super) fn spend_daily(&self, key: &str, game: &str, day: Day) -> anyhow::Result<()> {
        self.execute(
            "INSERT OR IGNORE INTO spent_dailies VALUES (?, ?, ?)",
            params![self.salted_key_hash(key)?, game, day],
        )?;
        Ok(())
    }

    pub(super) fn salted_key_hash(&self, key: &str) -> anyhow::Result<Vec<u8>> {
        let secret: Vec<u8> = self.query_value("SELECT daily_secret FROM arcade", [])?;
        Ok(Sha256::new()
            .chain_update(key)
            .chain_update(secret)
            .finalize()
            .to_vec())
    }

    /// Whether the day's dailies have already closed once. They can seem open again after a change
    /// of the arcade's time zone, which moves the date back by two days at most.
    pub fn has_closed_before(&self, day: Day) -> anyhow::Result<bool> {
        self.query_value(
            "SELECT ? BETWEEN first_open - 2 AND first_open - 1 FROM arcade",
            [day],
        )
    }

    /// A merge can bring two attempts at one daily into a profile. This unranks the later result,
    /// even where the earlier attempt is still only a save.
    pub(super) fn unrank_second_attempts(&self, player: PlayerId) -> anyhow::Result<()> {
        let sql = "UPDATE results SET unranked = ?2, speed_limit = NULL
                   WHERE player = ?1 AND mode = 'daily' AND (EXISTS (
                       SELECT 1 FROM results AS first WHERE first.player = ?1 AND first.mode = 'daily'
                       AND first.day = results.day AND first.game = results.game AND first.id < results.id)
                   OR EXISTS (SELECT 1 FROM save_seats JOIN saves USING (run) WHERE save_seats.player = ?1
                       AND slot = 'daily' AND saves.game = results.game AND slot_day = results.day
                       AND NOT unreadable AND saves.run < results.run))";
        self.execute(sql, params![player, Unranked::SecondAttempt.code()])?;
        Ok(())
    }
}
