//! Bans, the lock on new profiles, and the audit log of what staff have done.

use super::chores::Chore;
use super::{Db, Name, PlayerId};
use crate::calendar::Moment;
use crate::config::{Network, Staff};
use rusqlite::{Row, params};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BanTarget {
    Player(PlayerId, Name),
    Network(Network),
}

impl fmt::Display for BanTarget {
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
    pub target: BanTarget,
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
            Some(network) => BanTarget::Network(network),
            None => BanTarget::Player(row.get("player")?, row.get("name")?),
        };
        Ok(Self {
            target,
            reason: row.get("reason")?,
            at: row.get("at")?,
            until: row.get("until")?,
        })
    }

    pub fn is_active(&self, now: Moment) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

#[derive(Clone, Debug)]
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
        self.query_all(
            "SELECT bans.*, name FROM bans LEFT JOIN players ON id = player ORDER BY at",
            [],
            Ban::read,
        )
    }

    /// An address that is banned `along` with a player is unbanned with them.
    pub fn put_ban(&self, ban: &Ban, along: Option<PlayerId>, by: Staff) -> anyhow::Result<()> {
        let (player, network) = columns(&ban.target);
        let by_admin = by == Staff::Admin;
        self.execute(
            "REPLACE INTO bans (player, network, along, reason, at, until, by_admin)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![
                player, network, along, ban.reason, ban.at, ban.until, by_admin
            ],
        )?;
        if let Some(player) = player {
            // They leave the boards that are in play at once, and those of old dailies in steps.
            self.unlist_some(&self.entrants_with(player)?)?;
            self.add_chore(&Chore::FollowBan(player))?;
        }
        Ok(())
    }

    /// False if there was no such ban.
    pub fn lift_ban(&self, target: &BanTarget) -> anyhow::Result<bool> {
        let (player, network) = columns(target);
        let lifted = self.execute(
            "DELETE FROM bans WHERE player = ?1 OR along = ?1 OR network = ?2",
            params![player, network],
        )?;
        if let Some(player) = player {
            self.add_chore(&Chore::FollowBan(player))?;
        }
        Ok(lifted > 0)
    }

    /// Whether an admin's ban is in force on the player, or on an address along with them.
    pub fn has_ban_by_admin(&self, player: PlayerId) -> anyhow::Result<bool> {
        let sql = "SELECT EXISTS (
                       SELECT 1 FROM bans WHERE ? IN (player, along) AND by_admin AND NOT lapsed)";
        self.query_value(sql, [player])
    }

    /// One step of [`Chore::FollowBan`]. True if it was the last.
    pub(super) fn follow_ban(&self, player: PlayerId) -> anyhow::Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM bans WHERE player = ? AND NOT lapsed)";
        let is_banned: bool = self.query_value(sql, [player])?;
        if !is_banned {
            self.add_chore(&Chore::Relist(player))?;
        } else if !self.unlist_some(&self.entrants_with(player)?)? {
            return Ok(false);
        }
        for month in self.seasons_of(player)? {
            self.review_trophies(month)?;
        }
        Ok(true)
    }

    pub fn put_locked(&self, locked: bool) -> anyhow::Result<()> {
        self.execute("UPDATE arcade SET locked = ?", [locked])?;
        Ok(())
    }

    pub fn put_audit(&self, entry: &AuditEntry) -> anyhow::Result<()> {
        self.execute(
            "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            params![
                entry.at,
                entry.admin,
                entry.key,
                entry.action,
                entry.role,
                entry.subject
            ],
        )?;
        Ok(())
    }

    /// Newest first, from below the entry numbered `before`, each with its number.
    pub fn audit(&self, before: i64, limit: u32) -> anyhow::Result<Vec<(i64, AuditEntry)>> {
        let sql = "SELECT id, at, admin, key, role, action, subject FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?";
        self.query_all(sql, params![before, limit], |row| {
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

    /// Marks the bans that have ended by the wall clock as lapsed, which puts their players back on
    /// the boards. If the clock has gone back, that is undone. A ban is deleted only once the
    /// trusted time has passed its end too. Returns whether any player's standing changed.
    pub(super) fn settle_bans(&self, wall: Moment, trusted: Moment) -> anyhow::Result<bool> {
        let changed: Vec<Option<PlayerId>> = self.query_column(
            "UPDATE bans SET lapsed = until <= ?1 WHERE lapsed != (until <= ?1) RETURNING player",
            [wall],
        )?;
        self.execute("DELETE FROM bans WHERE lapsed AND until <= ?", [trusted])?;

        let players: Vec<PlayerId> = changed.into_iter().flatten().collect();
        for &player in &players {
            self.add_chore(&Chore::FollowBan(player))?;
        }
        Ok(!players.is_empty())
    }
}

/// The values of the columns `player` and `network`.
fn columns(target: &BanTarget) -> (Option<PlayerId>, Option<String>) {
    match target {
        BanTarget::Player(player, _) => (Some(*player), None),
        BanTarget::Network(network) => (None, Some(network.0.to_string())),
    }
}
