//! Profiles and their keys.

use super::columns::Json;
use super::{Db, Name, Settings, UiState};
use crate::calendar::{Day, Moment, Now};
use crate::game::Bound;
use anyhow::{Context, bail, ensure};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAX_KEYS: usize = 32;
const FORMER_NAMES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

/// One connection of a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GuestId(pub i64);

/// Whose a run or a result is.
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

    pub(super) fn visit(self) -> Option<GuestId> {
        match self {
            Self::Player(_) => None,
            Self::Guest(visit) => Some(visit),
        }
    }
}

/// A guest has one too, which is never stored.
#[derive(Clone, Debug)]
pub struct Profile {
    pub owner: Owner,
    pub name: Name,
    pub settings: Settings,
    /// By game.
    pub bindings: BTreeMap<String, Bound>,
    pub habits: UiState,
}

impl Profile {
    pub fn of_guest(visit: GuestId) -> Self {
        let owner = Owner::Guest(visit);
        let name = Name::for_guest(visit.0.unsigned_abs());
        Self {
            owner,
            name,
            settings: Settings::default(),
            bindings: BTreeMap::new(),
            habits: UiState::default(),
        }
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            owner: Owner::Player(row.get("id")?),
            name: row.get("name")?,
            settings: row.get::<_, Json<_>>("settings")?.0,
            bindings: row.get::<_, Json<_>>("bindings")?.0,
            habits: row.get::<_, Json<_>>("habits")?.0,
        })
    }
}

impl Db {
    pub fn profile(&self, player: PlayerId) -> anyhow::Result<Profile> {
        self.one(
            "SELECT * FROM players WHERE id = ?",
            [player],
            Profile::read,
        )?
        .context("that profile is gone")
    }

    pub fn profile_of_key(&self, fingerprint: &str) -> anyhow::Result<Option<Profile>> {
        self.one(
            "SELECT players.* FROM keys JOIN players ON id = player WHERE fingerprint = ?",
            [fingerprint],
            Profile::read,
        )
    }

    pub fn player_named(&self, name: &str) -> anyhow::Result<Option<PlayerId>> {
        self.one("SELECT id FROM players WHERE name = ?", [name], |row| {
            row.get(0)
        })
    }

    /// By their name, one that they had, or the fingerprint of one of their keys.
    pub fn player_known_as(&self, text: &str) -> anyhow::Result<Option<PlayerId>> {
        self.value(
            "SELECT coalesce((SELECT id FROM players WHERE name = ?1), (SELECT player FROM former_names WHERE name = ?1),
                 (SELECT player FROM keys WHERE fingerprint IN (?1, 'SHA256:' || ?1)))",
            [text],
        )
    }

    /// The same owner, the profile that theirs was merged into, or nobody if it was deleted.
    pub fn heir_of(&self, owner: Owner) -> anyhow::Result<Option<Owner>> {
        let Some(player) = owner.player() else {
            return Ok(Some(owner));
        };
        let sql = "SELECT id FROM players WHERE id = ?1 UNION ALL SELECT player FROM merges WHERE old = ?1";
        self.one(sql, [player], |row| row.get(0).map(Owner::Player))
    }

    /// The key's profile, made under a generated name if it has none.
    pub fn enrol(&self, fingerprint: &str, now: Moment) -> anyhow::Result<Profile> {
        if let Some(profile) = self.profile_of_key(fingerprint)? {
            return Ok(profile);
        }
        for name in (0..100).map(Name::generated) {
            let insert = "INSERT OR IGNORE INTO players (name, created_at, seen_at) VALUES (?1, ?2, ?2) RETURNING id";
            if let Some(player) =
                self.one(insert, params![name, now], |row| row.get::<_, PlayerId>(0))?
            {
                self.run(
                    "INSERT INTO keys VALUES (?, ?, ?)",
                    params![fingerprint, player, now],
                )?;
                return self.profile(player);
            }
        }
        bail!("no name is free")
    }

    /// Kept to the day, so that most visits write nothing.
    pub fn mark_seen(&self, player: PlayerId, now: Moment) -> anyhow::Result<()> {
        let sql = "UPDATE players SET seen_at = ? WHERE id = ? AND seen_at < ?";
        self.run(sql, params![now, player, now.utc_day().utc_start()])
            .map(drop)
    }

    pub(super) fn mark_played(&self, player: PlayerId) -> anyhow::Result<()> {
        self.run(
            "UPDATE players SET played = 1 WHERE id = ? AND NOT played",
            [player],
        )
        .map(drop)
    }

    /// When the profile was made, and last used.
    pub fn dates(&self, player: PlayerId) -> anyhow::Result<(Moment, Moment)> {
        let sql = "SELECT created_at, seen_at FROM players WHERE id = ?";
        self.one(sql, [player], |row| row.try_into())?
            .context("that profile is gone")
    }

    /// A name that `staff` gave can be changed only by staff.
    pub fn rename(&self, player: PlayerId, name: &Name, staff: bool) -> anyhow::Result<()> {
        let fixed: bool = self.value("SELECT name_fixed FROM players WHERE id = ?", [player])?;
        ensure!(
            staff || !fixed,
            "the arcade's staff chose your name, and only they can change it"
        );
        ensure!(
            self.player_named(name.as_str())?
                .is_none_or(|holder| holder == player),
            "the name {name} is taken"
        );
        self.run(
            "REPLACE INTO former_names SELECT name, id FROM players WHERE id = ?",
            [player],
        )?;
        self.run(
            "DELETE FROM former_names WHERE rowid IN (
                 SELECT rowid FROM former_names WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            params![player, FORMER_NAMES],
        )?;
        self.run(
            "UPDATE players SET name = ?, name_fixed = ? WHERE id = ?",
            params![name, staff, player],
        )
        .map(drop)
    }

    pub fn free_name(&self, player: PlayerId) -> anyhow::Result<()> {
        self.run("UPDATE players SET name_fixed = 0 WHERE id = ?", [player])
            .map(drop)
    }

    pub fn former_names(&self, player: PlayerId) -> anyhow::Result<Vec<Name>> {
        self.all(
            "SELECT name FROM former_names WHERE player = ? ORDER BY rowid",
            [player],
            |row| row.get(0),
        )
    }

    /// Changes the settings and bindings as they are stored now, so that no other change is lost. Gives the profile.
    pub fn change_choices(
        &self,
        player: PlayerId,
        change: impl FnOnce(&mut Profile) -> anyhow::Result<()>,
    ) -> anyhow::Result<Profile> {
        let mut profile = self.profile(player)?;
        change(&mut profile)?;
        let sql = "UPDATE players SET settings = ?, bindings = ? WHERE id = ?";
        self.run(
            sql,
            params![Json(&profile.settings), Json(&profile.bindings), player],
        )?;
        Ok(profile)
    }

    pub fn put_habits(&self, player: PlayerId, habits: &UiState) -> anyhow::Result<()> {
        self.run(
            "UPDATE players SET habits = ? WHERE id = ?",
            params![Json(habits), player],
        )
        .map(drop)
    }

    pub fn is_invited(&self, player: PlayerId) -> anyhow::Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM players WHERE id = ? AND invitation IS NOT NULL)",
            [player],
        )
    }

    /// Makes the player a member by an invitation with that note, or by none.
    pub fn set_invitation(&self, player: PlayerId, note: Option<&str>) -> anyhow::Result<()> {
        self.run(
            "UPDATE players SET invitation = ? WHERE id = ?",
            params![note, player],
        )
        .map(drop)
    }

    /// Those who are members by invitation, each with its note and the day on which they were last seen.
    pub fn invited(&self) -> anyhow::Result<Vec<(Name, String, Moment)>> {
        let sql = "SELECT name, invitation, seen_at FROM players WHERE invitation IS NOT NULL ORDER BY name";
        self.all(sql, [], |row| row.try_into())
    }

    /// Fingerprints, each with when it was added.
    pub fn keys(&self, player: PlayerId) -> anyhow::Result<Vec<(String, Moment)>> {
        let sql = "SELECT fingerprint, added_at FROM keys WHERE player = ? ORDER BY added_at, fingerprint";
        self.all(sql, [player], |row| row.try_into())
    }

    pub fn remove_key(&self, player: PlayerId, fingerprint: &str, now: Now) -> anyhow::Result<()> {
        self.spend_dailies(player, fingerprint, now)?;
        let removed = self.run(
            "DELETE FROM keys WHERE player = ? AND fingerprint = ?",
            params![player, fingerprint],
        )?;
        ensure!(
            removed == 1,
            "that key is not one of yours; `keys` lists them"
        );
        ensure!(
            !self.keys(player)?.is_empty(),
            "the last key cannot be removed; `forget NAME` deletes the profile"
        );
        // A code that the removed key asked for would let it back in.
        self.run("DELETE FROM codes WHERE player = ?", [player])
            .map(drop)
    }

    pub fn has_results(&self, player: PlayerId) -> anyhow::Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM results WHERE player = ?)",
            [player],
        )
    }

    /// Moves the keys, results and saves of `from` to `into`, and deletes `from`.
    pub(super) fn merge(&self, from: PlayerId, into: PlayerId, now: Moment) -> anyhow::Result<()> {
        self.run(
            "UPDATE keys SET player = ?, added_at = ? WHERE player = ?",
            params![into, now, from],
        )?;
        ensure!(
            self.keys(into)?.len() <= MAX_KEYS,
            "a profile holds at most {MAX_KEYS} keys; remove one first"
        );
        // A name that staff gave outlasts one that they did not.
        let sql = "SELECT name FROM players WHERE id = ?1 AND name_fixed > (SELECT name_fixed FROM players WHERE id = ?2)";
        let fixed: Option<Name> = self.one(sql, [from, into], |row| row.get(0))?;
        self.run(
            "UPDATE players SET (played, invitation) = (
                 SELECT max(played), max(invitation) FROM players WHERE id IN (?1, ?2)) WHERE id = ?2",
            [from, into],
        )?;
        let lost = self.entrants_with(from)?;
        let months = self.seasons_of(from)?;
        let has_played = self.has_results(from)? || !self.saves(from)?.is_empty();
        // Where both had a seat in one run, that of `from` goes with its profile.
        self.run(
            "UPDATE results SET player = ?1 WHERE player = ?2
             AND NOT EXISTS (SELECT 1 FROM results AS own WHERE own.run = results.run AND +own.player = ?1)",
            [into, from],
        )?;
        for table in ["save_seats", "news", "former_names", "merges"] {
            self.run(
                &format!("UPDATE OR IGNORE {table} SET player = ? WHERE player = ?"),
                [into, from],
            )?;
        }
        self.run("INSERT INTO merges VALUES (?, ?)", [from, into])?;
        let runs = self.runs_of(from)?;
        self.run("DELETE FROM players WHERE id = ?", [from])?;
        fixed
            .iter()
            .try_for_each(|name| self.rename(into, name, true))?;
        if has_played {
            self.unrank_second_attempts(into)?;
            self.drop_orphaned_replays(&runs)?;
            self.rebuild_derived(into, &lost)?;
        }
        self.award_trophies(&months)
    }

    /// Deletes all that is stored about the player. Their team mates keep their shared results.
    ///
    /// `begun` are dailies of theirs that may not be stored yet, by game and day.
    pub fn forget(&self, player: PlayerId, begun: &[(&str, Day)], now: Now) -> anyhow::Result<()> {
        for (key, _) in self.keys(player)? {
            self.spend_dailies(player, &key, now)?;
            begun
                .iter()
                .try_for_each(|&(game, day)| self.spend_daily(&key, game, day))?;
        }
        let entrants = self.entrants_with(player)?;
        let runs = self.runs_of(player)?;
        let months = self.seasons_of(player)?;
        self.run("DELETE FROM players WHERE id = ?", [player])?;
        self.drop_orphaned_replays(&runs)?;
        self.refile(&entrants)?;
        self.award_trophies(&months)
    }
}
