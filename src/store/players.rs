//! Profiles and their keys.

use super::columns::Json;
use super::results::SECOND_ATTEMPT;
use super::{Db, Habits, Name, Settings};
use crate::calendar::Moment;
use anyhow::{Context, bail, ensure};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

const MOST_KEYS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

/// One connection of a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VisitId(pub i64);

/// Whose a run or a result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Player(PlayerId),
    Guest(VisitId),
}

impl Owner {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(player) => Some(player),
            Self::Guest(_) => None,
        }
    }

    pub(super) fn visit(self) -> Option<VisitId> {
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
    pub habits: Habits,
}

impl Profile {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            owner: Owner::Player(row.get("id")?),
            name: row.get("name")?,
            settings: row.get::<_, Json<_>>("settings")?.0,
            habits: row.get::<_, Json<_>>("habits")?.0,
        })
    }
}

impl Db {
    pub fn profile(&self, player: PlayerId) -> anyhow::Result<Profile> {
        self.one("SELECT * FROM players WHERE id = ?", [player], Profile::read)?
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
        self.one("SELECT id FROM players WHERE name = ?", [name], |row| row.get(0))
    }

    pub(super) fn exists(&self, player: PlayerId) -> anyhow::Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM players WHERE id = ?)", [player])
    }

    /// The key's profile, made under a generated name if it has none.
    pub fn enrol(&self, fingerprint: &str, now: Moment) -> anyhow::Result<Profile> {
        if let Some(profile) = self.profile_of_key(fingerprint)? {
            return Ok(profile);
        }
        for name in (0..100).map(Name::generated) {
            let insert =
                "INSERT OR IGNORE INTO players (name, created_at, seen_at) VALUES (?1, ?2, ?2) RETURNING id";
            if let Some(player) = self.one(insert, params![name, now], |row| row.get::<_, PlayerId>(0))? {
                self.run("INSERT INTO keys VALUES (?, ?, ?)", params![fingerprint, player, now])?;
                return self.profile(player);
            }
        }
        bail!("no name is free")
    }

    /// Kept to the day, so that most visits write nothing.
    pub fn mark_seen(&self, player: PlayerId, now: Moment) -> anyhow::Result<()> {
        let sql = "UPDATE players SET seen_at = ? WHERE id = ? AND seen_at < ?";
        self.run(sql, params![now, player, now.day().start()]).map(drop)
    }

    pub(super) fn mark_played(&self, player: PlayerId) -> anyhow::Result<()> {
        self.run("UPDATE players SET played = 1 WHERE id = ? AND NOT played", [player]).map(drop)
    }

    /// When the profile was made, and last used.
    pub fn dates(&self, player: PlayerId) -> anyhow::Result<(Moment, Moment)> {
        let sql = "SELECT created_at, seen_at FROM players WHERE id = ?";
        self.one(sql, [player], |row| row.try_into())?.context("that profile is gone")
    }

    pub fn rename(&self, player: PlayerId, name: &Name) -> anyhow::Result<()> {
        ensure!(
            self.player_named(name.as_str())?.is_none_or(|holder| holder == player),
            "the name {name} is taken"
        );
        self.run("UPDATE players SET name = ? WHERE id = ?", params![name, player]).map(drop)
    }

    pub fn put_settings(&self, player: PlayerId, settings: &Settings) -> anyhow::Result<()> {
        self.run("UPDATE players SET settings = ? WHERE id = ?", params![Json(settings), player]).map(drop)
    }

    pub fn put_habits(&self, player: PlayerId, habits: &Habits) -> anyhow::Result<()> {
        self.run("UPDATE players SET habits = ? WHERE id = ?", params![Json(habits), player]).map(drop)
    }

    /// Fingerprints, each with when it was added.
    pub fn keys(&self, player: PlayerId) -> anyhow::Result<Vec<(String, Moment)>> {
        let sql = "SELECT fingerprint, added_at FROM keys WHERE player = ? ORDER BY added_at, fingerprint";
        self.all(sql, [player], |row| row.try_into())
    }

    pub fn remove_key(&self, player: PlayerId, fingerprint: &str) -> anyhow::Result<()> {
        let removed =
            self.run("DELETE FROM keys WHERE player = ? AND fingerprint = ?", params![player, fingerprint])?;
        ensure!(removed == 1, "that key is not one of yours; `keys` lists them");
        ensure!(
            !self.keys(player)?.is_empty(),
            "the last key cannot be removed; `forget NAME` deletes the profile"
        );
        // A code that the removed key asked for would let it back in.
        self.run("DELETE FROM codes WHERE player = ?", [player]).map(drop)
    }

    pub fn has_results(&self, player: PlayerId) -> anyhow::Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM results WHERE player = ?)", [player])
    }

    /// Moves the keys, results and saves of `from` to `into`, and deletes `from`.
    pub(super) fn merge(&self, from: PlayerId, into: PlayerId, now: Moment) -> anyhow::Result<()> {
        self.run("UPDATE keys SET player = ?, added_at = ? WHERE player = ?", params![into, now, from])?;
        ensure!(
            self.keys(into)?.len() <= MOST_KEYS,
            "a profile holds at most {MOST_KEYS} keys; remove one first"
        );
        self.run(
            "UPDATE players SET played = played OR (SELECT played FROM players WHERE id = ?) WHERE id = ?",
            [from, into],
        )?;
        self.move_saves(from, into)?;
        self.run("UPDATE results SET player = ? WHERE player = ?", [into, from])?;
        self.run(
            "UPDATE results SET unranked = ?2
             WHERE player = ?1 AND mode = 'daily' AND EXISTS (
                 SELECT 1 FROM results AS first WHERE first.player = ?1 AND first.mode = 'daily'
                 AND first.day = results.day AND first.game = results.game AND first.id < results.id)",
            params![into, SECOND_ATTEMPT],
        )?;
        self.run("DELETE FROM players WHERE id = ?", [from])?;
        self.refile(into, &[from.0], now)
    }

    /// Deletes all that is stored about the player. Their team mates keep their shared results.
    pub fn forget(&self, player: PlayerId, now: Moment) -> anyhow::Result<()> {
        let entrants = self.entrants_with(player)?;
        self.run("DELETE FROM players WHERE id = ?", [player])?;
        self.refile_entrants(&entrants, now)
    }
}
