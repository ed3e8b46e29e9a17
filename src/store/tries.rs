//! Who has had their one try at a round.
//!
//! Results show that for a profile. But a player could remove a key, or delete the profile, and
//! come back as somebody new. So when a key leaves a profile, the open rounds that the profile has
//! begun are noted in `spent_tries`, under a salted hash of the key, until they close.

use super::records::SELECT_RECORDS;
use super::{Db, PlayerId, Record};
use crate::calendar::Day;
use crate::game::{RoundId, RunId, Unranked};
use rusqlite::params;
use sha2::{Digest, Sha256};

impl Db {
    /// The player's ended try at that daily.
    pub fn daily_attempt(
        &self,
        player: PlayerId,
        game: &str,
        day: Day,
    ) -> anyhow::Result<Option<Record>> {
        self.first_try(player, game, RoundId::daily(day))
    }

    fn first_try(
        &self,
        player: PlayerId,
        game: &str,
        round: RoundId,
    ) -> anyhow::Result<Option<Record>> {
        let sql = format!(
            "{SELECT_RECORDS} WHERE player = ? AND series = ? AND round = ? AND game = ? AND is_try ORDER BY id LIMIT 1"
        );
        self.query_optional(
            &sql,
            params![player, round.series, round.number, game],
            Record::read,
        )
    }

    /// Whether a try other than `besides` has ended, in this profile or with one of its keys in
    /// another.
    pub fn has_tried(
        &self,
        player: PlayerId,
        game: &str,
        round: RoundId,
        besides: Option<RunId>,
    ) -> anyhow::Result<bool> {
        if let Some(first) = self.first_try(player, game, round)? {
            return Ok(Some(first.run) != besides);
        }
        for key in self.fingerprints(player)? {
            let sql = "SELECT EXISTS (SELECT 1 FROM spent_tries WHERE key = ? AND series = ? AND round = ? AND game = ?)";
            let hash = self.salted_key_hash(&key)?;
            if self.query_value(sql, params![hash, round.series, round.number, game])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Remembers the open rounds that the player has begun, for a key that is leaving their profile.
    pub fn spend_tries(&self, player: PlayerId, key: &str) -> anyhow::Result<()> {
        let sql = "INSERT OR IGNORE INTO spent_tries
                   SELECT ?1, series, number, game FROM rounds INDEXED BY rounds_unclosed WHERE NOT closed AND (
                       EXISTS (SELECT 1 FROM results WHERE player = ?2 AND is_try
                           AND results.series = rounds.series AND round = number AND results.game = rounds.game)
                       OR (series, number, game) IN (
                           SELECT slot_series, slot_round, game FROM save_seats JOIN saves USING (run)
                           WHERE player = ?2 AND NOT lapsed AND NOT unreadable))";
        self.execute(sql, params![self.salted_key_hash(key)?, player])?;
        Ok(())
    }

    /// Uses up the player's tries at those rounds, which have been dealt, without a result. Each is a game and a round.
    pub fn give_up_tries(
        &self,
        player: PlayerId,
        rounds: &[(&str, RoundId)],
    ) -> anyhow::Result<()> {
        for key in self.fingerprints(player)? {
            for &(game, round) in rounds {
                self.spend_try(&key, game, round)?;
            }
        }
        Ok(())
    }

    fn spend_try(&self, key: &str, game: &str, round: RoundId) -> anyhow::Result<()> {
        self.execute(
            "INSERT OR IGNORE INTO spent_tries VALUES (?, ?, ?, ?)",
            params![self.salted_key_hash(key)?, round.series, round.number, game],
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

    /// A merge can bring two tries at one round into a profile. The first to end is the one that ranks. This
    /// settles the round of the result numbered `id`.
    pub(super) fn unrank_second_attempts(&self, id: i64) -> anyhow::Result<()> {
        let sql = "UPDATE results SET unranked = ?2, speed_limit = NULL WHERE id IN (
                       SELECT id FROM results WHERE is_try AND (player, series, round, game) = (
                           SELECT player, series, round, game FROM results WHERE id = ?1 AND is_try)
                       ORDER BY id LIMIT -1 OFFSET 1)
                   RETURNING run";
        for run in self.query_column(sql, params![id, Unranked::SecondAttempt.code()])? {
            self.unlist_run(run)?;
        }
        Ok(())
    }
}
