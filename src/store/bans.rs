//! What admins decide: bans, the lock, and the log of it all.

use super::{Db, Name, PlayerId};
use crate::calendar::Moment;
use crate::config::{Network, Staff};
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
            Self::Network(Network(net)) if net.prefix_len() == net.max_prefix_len() => {
                net.addr().fmt(f)
            }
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
        let network = row
            .get::<_, Option<String>>("network")?
            .and_then(|text| text.parse().ok());
        let target = match network {
            Some(network) => Banned::Network(network),
            None => Banned::Player(row.get("player")?, row.get("name")?),
        };
        Ok(Self {
            target,
            reason: row.get("reason")?,
            at: row.get("at")?,
            until: row.get("until")?,
        })
    }

    pub fn holds(&self, now: Moment) -> bool {
        self.until.is_none_or(|until| now < until)
    }

    /// What the banned are told.
    pub fn notice(&self) -> String {
        let until = self
            .until
            .map(|until| format!(" until {} UTC", until.brief()))
            .unwrap_or_default();
        format!("You are banned from this arcade{until}: {}", self.reason)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct AuditEntry {
    pub at: Moment,
    pub admin: String,
    pub key: String,
    /// `admin` or `moderator`.
    pub role: String,
    pub action: String,
    /// Whose profile or run it was.
    pub subject: Option<String>,
}

impl Db {
    pub fn bans(&self) -> anyhow::Result<Vec<Ban>> {
        self.all(
            "SELECT bans.*, name FROM bans LEFT JOIN players ON id = player ORDER BY at",
            [],
            Ban::read,
        )
    }

    /// An address banned `along` with a player is unbanned with them.
    pub fn put_ban(&self, ban: &Ban, along: Option<PlayerId>, by: Staff) -> anyhow::Result<()> {
        let (player, network) = columns(&ban.target);
        self.check_may_overrule(player, by)?;
        self.run(
            "REPLACE INTO bans VALUES (?, ?, ?, ?, ?, ?, 0, ?)",
            params![
                player,
                network,
                along,
                ban.reason,
                ban.at,
                ban.until,
                by == Staff::Admin
            ],
        )?;
        player.map_or(Ok(()), |player| self.follow_ban(player))
    }

    /// False if there was no such ban.
    pub fn lift_ban(&self, target: &Banned, by: Staff) -> anyhow::Result<bool> {
        let (player, network) = columns(target);
        self.check_may_overrule(player, by)?;
        let lifted = self.run(
            "DELETE FROM bans WHERE player = ?1 OR along = ?1 OR network = ?2",
            params![player, network],
        )?;
        player.map(|player| self.follow_ban(player)).transpose()?;
        Ok(lifted > 0)
    }

    fn check_may_overrule(&self, player: Option<PlayerId>, by: Staff) -> anyhow::Result<()> {
        let sql = "SELECT EXISTS (SELECT 1 FROM bans WHERE ? IN (player, along) AND by_admin AND NOT lapsed)";
        let is_admins: bool = self.value(sql, [player])?;
        anyhow::ensure!(
            by == Staff::Admin || !is_admins,
            "an admin made that ban, and only an admin can change it"
        );
        Ok(())
    }

    fn follow_ban(&self, player: PlayerId) -> anyhow::Result<()> {
        self.rebuild_derived(player, &[])?;
        self.award_trophies(&self.seasons_of(player)?)
    }

    pub fn put_locked(&self, locked: bool) -> anyhow::Result<()> {
        self.run("UPDATE arcade SET locked = ?", [locked]).map(drop)
    }

    pub fn put_audit(&self, entry: &AuditEntry) -> anyhow::Result<()> {
        self.run(
            "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            params![
                entry.at,
                entry.admin,
                entry.key,
                entry.action,
                entry.role,
                entry.subject
            ],
        )
        .map(drop)
    }

    /// Newest first, from below the entry numbered `before`, each with its number.
    pub fn audit(&self, before: i64, limit: u32) -> anyhow::Result<Vec<(i64, AuditEntry)>> {
        let sql = "SELECT id, at, admin, key, role, action, subject FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?";
        self.all(sql, params![before, limit], |row| {
            let (id, at, admin, key, role, action, subject) = row.try_into()?;
            Ok((
                id,
                AuditEntry {
                    at,
                    admin,
                    key,
                    role,
                    action,
                    subject,
                },
            ))
        })
    }

    /// Puts players back on the boards whose bans the wall clock has passed, or takes them off again if it has gone
    /// back. True if there were any.
    pub(super) fn settle_bans(&self, wall: Moment, trusted: Moment) -> anyhow::Result<bool> {
        let sql =
            "UPDATE bans SET lapsed = until <= ?1 WHERE lapsed != (until <= ?1) RETURNING player";
        let mut players = self.all(sql, [wall], |row| row.get::<_, Option<PlayerId>>(0))?;
        self.run("DELETE FROM bans WHERE lapsed AND until <= ?", [trusted])?;
        players.retain(Option::is_some);
        players
            .iter()
            .flatten()
            .try_for_each(|&player| self.follow_ban(player))?;
        Ok(!players.is_empty())
    }
}

fn columns(target: &Banned) -> (Option<PlayerId>, Option<String>) {
    match target {
        Banned::Player(player, _) => (Some(*player), None),
        Banned::Network(network) => (None, Some(network.0.to_string())),
    }
}
