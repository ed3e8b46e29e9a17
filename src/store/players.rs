//! Profiles.

use super::chores::{Chore, STEP_ROWS};
use super::columns::Json;
use super::{Db, Name, StoreError};
use crate::calendar::Moment;
use crate::game::{BoundKeys, RoundId, RunId};
use crate::settings::{Settings, UiState};
use anyhow::Context;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAX_NAME_ATTEMPTS: u32 = 100;
const MAX_FORMER_NAMES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

/// One connection of a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GuestId(pub i64);

/// Who a run or a result belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Player(PlayerId),
    Guest(GuestId),
}

impl Owner {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(player) => Some(player),
            Self::Guest(_) => None,
        }
    }

    pub(super) fn guest(self) -> Option<GuestId> {
        match self {
            Self::Player(_) => None,
            Self::Guest(guest) => Some(guest),
        }
    }
}

/// A player's name and choices. A guest has a profile too, which is never stored.
#[derive(Clone, Debug)]
pub struct Profile {
    pub owner: Owner,
    pub name: Name,
    pub settings: Settings,
    /// The keys that they have moved, by game.
    pub bindings: BTreeMap<String, BoundKeys>,
    pub ui_state: UiState,
}

impl Profile {
    pub fn of_guest(guest: GuestId) -> Self {
        let owner = Owner::Guest(guest);
        let name = Name::for_guest(guest.0.unsigned_abs());
        Self {
            owner,
            name,
            settings: Settings::default(),
            bindings: BTreeMap::new(),
            ui_state: UiState::default(),
        }
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            owner: Owner::Player(row.get("id")?),
            name: row.get("name")?,
            settings: row.get::<_, Json<_>>("settings")?.0,
            bindings: row.get::<_, Json<_>>("bindings")?.0,
            ui_state: row.get::<_, Json<_>>("habits")?.0,
        })
    }
}

impl Db {
    pub fn profile(&self, player: PlayerId) -> anyhow::Result<Profile> {
        self.query_optional(
            "SELECT * FROM players WHERE id = ?",
            [player],
            Profile::read,
        )?
        .context(StoreError::ProfileGone)
    }

    pub fn profile_of_key(&self, fingerprint: &str) -> anyhow::Result<Option<Profile>> {
        self.query_optional(
            "SELECT players.* FROM keys JOIN players ON id = player WHERE fingerprint = ?",
            [fingerprint],
            Profile::read,
        )
    }

    pub fn player_named(&self, name: &str) -> anyhow::Result<Option<PlayerId>> {
        self.query_optional("SELECT id FROM players WHERE name = ?", [name], |row| {
            row.get(0)
        })
    }

    /// By their name, one that they had, or the fingerprint of one of their keys.
    pub fn player_known_as(&self, text: &str) -> anyhow::Result<Option<PlayerId>> {
        self.query_value(
            "SELECT coalesce((SELECT id FROM players WHERE name = ?1), (SELECT player FROM former_names WHERE name = ?1),
                 (SELECT player FROM keys WHERE fingerprint IN (?1, 'SHA256:' || ?1)))",
            [text],
        )
    }

    /// The same owner, the profile that theirs was merged into, or `None` if it was deleted.
    pub fn resolve_owner(&self, owner: Owner) -> anyhow::Result<Option<Owner>> {
        let Some(player) = owner.player() else {
            return Ok(Some(owner));
        };
        // A merged profile keeps its row until all its results have moved.
        let sql = "SELECT player FROM merges WHERE old = ?1 UNION ALL SELECT id FROM players WHERE id = ?1";
        self.query_optional(sql, [player], |row| row.get(0).map(Owner::Player))
    }

    /// The key's profile, made under a generated name if it has none.
    pub fn enrol(&self, fingerprint: &str, now: Moment) -> anyhow::Result<Profile> {
        if let Some(profile) = self.profile_of_key(fingerprint)? {
            return Ok(profile);
        }
        for name in (0..MAX_NAME_ATTEMPTS).map(Name::generated) {
            let insert = "INSERT OR IGNORE INTO players (name, created_at, seen_at) VALUES (?1, ?2, ?2) RETURNING id";
            if let Some(player) =
                self.query_optional(insert, params![name, now], |row| row.get::<_, PlayerId>(0))?
            {
                self.execute(
                    "INSERT INTO keys (fingerprint, player, added_at, seen_at) VALUES (?1, ?2, ?3, ?3)",
                    params![fingerprint, player, now],
                )?;
                return self.profile(player);
            }
        }
        Err(StoreError::NoFreeName.into())
    }

    /// Updates `seen_at` at most once a day, so that most visits write nothing.
    pub(super) fn mark_seen(&self, player: PlayerId, now: Moment) -> anyhow::Result<()> {
        let sql = "UPDATE players SET seen_at = ? WHERE id = ? AND seen_at < ?";
        self.execute(sql, params![now, player, now.utc_day().utc_start()])?;
        Ok(())
    }

    /// Exempts the profile from the deletion of those that have never played.
    pub(super) fn mark_played(&self, player: PlayerId) -> anyhow::Result<()> {
        self.execute(
            "UPDATE players SET played = 1 WHERE id = ? AND NOT played",
            [player],
        )?;
        Ok(())
    }

    /// When the profile was made, and last used.
    pub fn dates(&self, player: PlayerId) -> anyhow::Result<(Moment, Moment)> {
        let sql = "SELECT created_at, seen_at FROM players WHERE id = ?";
        self.query_optional(sql, [player], |row| row.try_into())?
            .context(StoreError::ProfileGone)
    }

    /// The player's name, if staff have fixed it.
    pub fn fixed_name(&self, player: PlayerId) -> anyhow::Result<Option<Name>> {
        let sql = "SELECT name FROM players WHERE id = ? AND name_fixed";
        self.query_optional(sql, [player], |row| row.get(0))
    }

    /// The old name is kept among the player's former names.
    pub fn set_name(&self, player: PlayerId, name: &Name) -> anyhow::Result<()> {
        self.execute(
            "REPLACE INTO former_names SELECT name, id FROM players WHERE id = ?",
            [player],
        )?;
        self.execute(
            "DELETE FROM former_names WHERE rowid IN (
                 SELECT rowid FROM former_names WHERE player = ?
                 ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            params![player, MAX_FORMER_NAMES],
        )?;
        let sql = "UPDATE players SET name = ? WHERE id = ?";
        if self.execute(sql, params![name, player])? == 0 {
            return Err(StoreError::ProfileGone.into());
        }
        Ok(())
    }

    pub fn set_name_fixed(&self, player: PlayerId, is_fixed: bool) -> anyhow::Result<()> {
        self.execute(
            "UPDATE players SET name_fixed = ? WHERE id = ?",
            params![is_fixed, player],
        )?;
        Ok(())
    }

    pub fn former_names(&self, player: PlayerId) -> anyhow::Result<Vec<Name>> {
        self.query_all(
            "SELECT name FROM former_names WHERE player = ? ORDER BY rowid",
            [player],
            |row| row.get(0),
        )
    }

    /// Stores the profile's settings, bindings and what its screens remember.
    pub fn put_preferences(&self, player: PlayerId, profile: &Profile) -> anyhow::Result<()> {
        self.execute(
            "UPDATE players SET settings = ?, bindings = ?, habits = ? WHERE id = ?",
            params![
                Json(&profile.settings),
                Json(&profile.bindings),
                Json(&profile.ui_state),
                player
            ],
        )?;
        Ok(())
    }

    pub fn has_results(&self, player: PlayerId) -> anyhow::Result<bool> {
        self.query_value(
            "SELECT EXISTS (SELECT 1 FROM results WHERE player = ?)",
            [player],
        )
    }

    /// Moves the results, saves, news, trophies and former names of `from` to `into`, and deletes `from`.
    /// Chores do the rest, if there are many results, and rebuild what follows from them.
    pub fn merge_rows(&self, from: PlayerId, into: PlayerId) -> anyhow::Result<()> {
        self.execute(
            "UPDATE players SET played = (SELECT max(played) FROM players WHERE id IN (?1, ?2))
             WHERE id = ?2",
            [from, into],
        )?;
        self.pass_clubs_on(from, into)?;
        self.pass_cups_on(from, Some(into))?;
        for table in [
            "save_seats",
            "news",
            "former_names",
            "merges",
            "audience_members",
        ] {
            let sql = format!("UPDATE OR IGNORE {table} SET player = ? WHERE player = ?");
            self.execute(&sql, [into, from])?;
        }
        self.copy_trophies(from, into)?;
        self.execute("INSERT INTO merges VALUES (?, ?)", [from, into])?;
        self.dissolve(from)
    }

    /// Deletes all that is stored about the player. Their team mates keep their shared results, and no trophy moves.
    ///
    /// `begun` are tries of theirs that may not be stored yet, by game and round.
    pub fn forget(&self, player: PlayerId, begun: &[(&str, RoundId)]) -> anyhow::Result<()> {
        for key in self.fingerprints(player)? {
            self.spend_tries(player, &key)?;
        }
        self.give_up_tries(player, begun)?;
        self.pass_cups_on(player, None)?;
        self.dissolve(player)
    }

    /// Frees the profile's name and shuts its keys out at once. Its row goes with the last of its results.
    fn dissolve(&self, player: PlayerId) -> anyhow::Result<()> {
        for table in [
            "keys",
            "codes",
            "save_seats",
            "former_names",
            "merges",
            "audience_members",
        ] {
            let sql = format!("DELETE FROM {table} WHERE player = ?");
            self.execute(&sql, [player])?;
        }
        let sql = "UPDATE players SET name = 'gone-' || lower(hex(randomblob(5))) WHERE id = ?";
        self.execute(sql, [player])?;
        if !self.dissolve_some(player)? {
            self.add_chore(&Chore::Dissolve(player))?;
        }
        Ok(())
    }

    /// One step of [`Chore::Dissolve`]. True if it was the last. The newest results go first, so that a merge
    /// brings today's tries at once.
    pub(super) fn dissolve_some(&self, player: PlayerId) -> anyhow::Result<bool> {
        let sql = "SELECT player FROM merges WHERE old = ?";
        let heir: Option<PlayerId> = self.query_optional(sql, [player], |row| row.get(0))?;
        let is_unlisted = self.unlist_some(&[player.0])?;

        let sql = "SELECT id, run FROM results WHERE player = ? ORDER BY id DESC LIMIT ?";
        let results: Vec<(i64, RunId)> =
            self.query_all(sql, params![player, STEP_ROWS], |row| row.try_into())?;
        for &(id, run) in &results {
            match heir {
                Some(heir) => self.move_result(id, run, heir)?,
                None => self.delete_result(id, run)?,
            }
        }
        if let Some(heir) = heir
            && !results.is_empty()
        {
            self.add_chore(&Chore::Relist(heir))?;
            self.add_chore(&Chore::Recount(heir))?;
        }

        let is_done = is_unlisted && results.len() < STEP_ROWS;
        if is_done {
            self.execute("DELETE FROM players WHERE id = ?", [player])?;
        }
        Ok(is_done)
    }

    /// A player has one seat in a run, so if `heir` was in it too, the result is deleted.
    fn move_result(&self, id: i64, run: RunId, heir: PlayerId) -> anyhow::Result<()> {
        let sql = "UPDATE results SET player = ?1 WHERE id = ?2 AND NOT EXISTS (
                       SELECT 1 FROM results AS own WHERE own.run = results.run AND +own.player = ?1)";
        if self.execute(sql, params![heir, id])? == 0 {
            self.delete_result(id, run)?;
        }
        self.unrank_second_attempts(id)?;
        self.reassign_run(run)
    }

    /// The run stays on the boards if a team mate still has a result of it.
    fn delete_result(&self, id: i64, run: RunId) -> anyhow::Result<()> {
        let sql = "DELETE FROM results WHERE id = ? RETURNING entrant";
        let entrant: Option<i64> = self.query_value(sql, [id])?;
        self.drop_orphaned_replays(&[run])?;
        let sql = "DELETE FROM bests WHERE run = ?1 AND NOT EXISTS (
                       SELECT 1 FROM results WHERE run = ?1 AND +player IS NOT NULL)";
        if self.execute(sql, [run])? > 0 {
            self.start_replay_expiry(run)?;
        }
        // The team may have been off the boards for this player's ban.
        if entrant.is_some_and(|entrant| entrant < 0) {
            self.relist_run(run)?;
        }
        Ok(())
    }
}
