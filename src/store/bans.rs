//! What admins decide: bans, the lock, and the log of it all.

use super::{Db, Name, PlayerId};
use crate::calendar::Moment;
use crate::config::Network;
use rusqlite::{Row, params};
use serde::Serialize;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Banned {
    Player(PlayerId, Name),
    Network(Network),
}

impl fmt::Display for Banned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(_, name) => name.fmt(f),
            Self::Network(Network(net)) if net.prefix_len() == net.max_prefix_len() => net.addr().fmt(f),
            Self::Network(network) => network.0.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub target: Banned,
    pub reason: String,
    pub at: Moment,
    pub until: Option<Moment>,
}

impl Ban {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let network = row.get::<_, Option<String>>("network")?.and_then(|text| text.parse().ok());
        let target = match network {
            Some(network) => Banned::Network(network),
            None => Banned::Player(row.get("player")?, row.get("name")?),
        };
        Ok(Self { target, reason: row.get("reason")?, at: row.get("at")?, until: row.get("until")? })
    }

    pub fn holds(&self, now: Moment) -> bool {
        self.until.is_none_or(|until| now < until)
    }

    /// What the banned are told.
    pub fn notice(&self) -> String {
        let until = self.until.map(|until| format!(" until {} UTC", until.brief())).unwrap_or_default();
        format!("You are banned from this arcade{until}: {}", self.reason)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct AuditEntry {
    pub at: Moment,
    pub admin: String,
    pub key: String,
    pub action: String,
}

impl Db {
    pub fn bans(&self) -> anyhow::Result<Vec<Ban>> {
        self.all("SELECT bans.*, name FROM bans LEFT JOIN players ON id = player ORDER BY at", [], Ban::read)
    }

    /// An address banned `along` with a player is unbanned with them.
    pub fn put_ban(&self, ban: &Ban, along: Option<PlayerId>) -> anyhow::Result<()> {
        let (player, network) = columns(&ban.target);
        self.run(
            "REPLACE INTO bans VALUES (?, ?, ?, ?, ?, ?)",
            params![player, network, along, ban.reason, ban.at, ban.until],
        )?;
        player.map_or(Ok(()), |player| self.refile(player, &[], ban.at))
    }

    /// False if there was no such ban.
    pub fn lift_ban(&self, target: &Banned, now: Moment) -> anyhow::Result<bool> {
        let (player, network) = columns(target);
        let lifted = self.run(
            "DELETE FROM bans WHERE player = ?1 OR along = ?1 OR network = ?2",
            params![player, network],
        )?;
        player.map(|player| self.refile(player, &[], now)).transpose()?;
        Ok(lifted > 0)
    }

    pub fn put_locked(&self, locked: bool) -> anyhow::Result<()> {
        self.run("UPDATE arcade SET locked = ?", [locked]).map(drop)
    }

    pub fn put_audit(&self, entry: &AuditEntry) -> anyhow::Result<()> {
        self.run(
            "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?)",
            params![entry.at, entry.admin, entry.key, entry.action],
        )
        .map(drop)
    }

    /// Newest first.
    pub fn audit(&self, limit: u32) -> anyhow::Result<Vec<AuditEntry>> {
        self.all("SELECT at, admin, key, action FROM audit ORDER BY id DESC LIMIT ?", [limit], |row| {
            let (at, admin, key, action) = row.try_into()?;
            Ok(AuditEntry { at, admin, key, action })
        })
    }
}

fn columns(target: &Banned) -> (Option<PlayerId>, Option<String>) {
    match target {
        Banned::Player(player, _) => (Some(*player), None),
        Banned::Network(network) => (None, Some(network.0.to_string())),
    }
}
