//! Codes that people pass along: for tables, for linking a key, for joining the arcade, and for keeping a guest's results.

use super::{Db, GuestId, Name, Owner, PlayerId, Profile};
use crate::calendar::{DAY, MINUTE, Moment};
use anyhow::{Context, bail, ensure};
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use rand::seq::IndexedRandom;
use rusqlite::params;
use serde::Serialize;
use std::fmt;

/// Without vowels, which spell words, and without look-alikes.
const ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXYZ";
const LINK_LENGTH: usize = 10;
const LINK_LASTS: i64 = 10 * MINUTE;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Code(String);

impl Code {
    /// From the operating system's generator.
    pub fn random(length: usize) -> Self {
        Self(
            (0..length)
                .filter_map(|_| ALPHABET.choose(&mut UnwrapErr(SysRng)))
                .map(|&byte| char::from(byte))
                .collect(),
        )
    }

    /// Case, dashes and spaces do not matter.
    pub fn typed(text: &str) -> Self {
        Self(
            text.chars()
                .filter(char::is_ascii_alphanumeric)
                .take(32)
                .map(|char| char.to_ascii_uppercase())
                .collect(),
        )
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What a link code gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grant {
    Profile(PlayerId, Name),
    /// A guest's results.
    Visit(GuestId),
    /// A new profile, which is a member.
    Invitation,
}

#[derive(Clone, Debug, Serialize)]
pub struct Invitation {
    pub code: Code,
    pub note: String,
    pub expires_at: Moment,
}

impl Db {
    /// A player's new code replaces their old one. A visit keeps its one code, good for a day from now.
    pub fn issue_code(&self, owner: Owner, now: Moment) -> anyhow::Result<Code> {
        let sql = "INSERT INTO codes VALUES (?1, ?2, ?3, ?4, 0)
                   ON CONFLICT (player) DO UPDATE SET code = ?1, expires_at = ?4, admits = 0
                   ON CONFLICT (visit) DO UPDATE SET expires_at = ?4 RETURNING code";
        let lasts = if owner.player().is_some() {
            LINK_LASTS
        } else {
            DAY
        };
        self.value(
            sql,
            params![
                Code::random(LINK_LENGTH).0,
                owner.player(),
                owner.visit(),
                now.plus(lasts)
            ],
        )
        .map(Code)
    }

    /// For a player who has lost their key. It is good for a day, since an admin has to pass it on.
    pub fn issue_recovery_code(
        &self,
        player: PlayerId,
        admits: bool,
        now: Moment,
    ) -> anyhow::Result<Code> {
        let code = self.issue_code(Owner::Player(player), now)?;
        self.run(
            "UPDATE codes SET expires_at = ?, admits = ? WHERE player = ?",
            params![now.plus(DAY), admits, player],
        )?;
        Ok(code)
    }

    pub fn invite(&self, note: String, expires_at: Moment) -> anyhow::Result<Invitation> {
        let code = Code::random(LINK_LENGTH);
        self.run(
            "INSERT INTO invitations VALUES (?, ?, ?)",
            params![code.0, note, expires_at],
        )?;
        Ok(Invitation {
            code,
            note,
            expires_at,
        })
    }

    /// Those that can still be used.
    pub fn invitations(&self, now: Moment) -> anyhow::Result<Vec<Invitation>> {
        self.all(
            "SELECT * FROM invitations WHERE expires_at > ? ORDER BY expires_at",
            [now],
            |row| {
                Ok(Invitation {
                    code: Code(row.get(0)?),
                    note: row.get(1)?,
                    expires_at: row.get(2)?,
                })
            },
        )
    }

    /// Gives its note, if there was one with that code.
    pub fn withdraw(&self, code: &Code) -> anyhow::Result<Option<String>> {
        self.one(
            "DELETE FROM invitations WHERE code = ? RETURNING note",
            [&code.0],
            |row| row.get(0),
        )
    }

    pub fn grant(&self, code: &Code, now: Moment) -> anyhow::Result<Option<Grant>> {
        let sql = "SELECT player, name, visit FROM codes LEFT JOIN players ON id = player WHERE code = ?1 AND expires_at > ?2
                   UNION ALL SELECT NULL, NULL, NULL FROM invitations WHERE code = ?1 AND expires_at > ?2";
        self.one(sql, params![code.0, now], |row| {
            Ok(match row.try_into()? {
                (Some(player), Some(name), _) => Grant::Profile(player, name),
                (.., Some(visit)) => Grant::Visit(visit),
                _ => Grant::Invitation,
            })
        })
    }

    /// Uses the code up for the holder of `key`, and gives the profile that the key then has.
    pub fn redeem(&self, code: &Code, key: &str, now: Moment) -> anyhow::Result<Profile> {
        let grant = self.grant(code, now)?;
        let admits = self.one(
            "DELETE FROM codes WHERE code = ? RETURNING admits",
            [&code.0],
            |row| row.get(0),
        )?;
        let note = self
            .withdraw(code)?
            .or((admits == Some(true)).then(|| "admin link".into()));
        let own = self
            .profile_of_key(key)?
            .and_then(|profile| profile.owner.player());
        // A key that was refused a profile of its own can still be given one by a code.
        let enrolled = || {
            self.enrol(key, now)?
                .owner
                .player()
                .context("a profile has a player")
        };
        let player = match (grant, own) {
            (None, _) => bail!("that code is wrong, used or expired"),
            (Some(Grant::Invitation), _) => enrolled()?,
            (Some(Grant::Profile(target, _)), own) => {
                ensure!(
                    own != Some(target),
                    "this key is already in that profile; use the code from the other key"
                );
                self.merge(enrolled()?, target, now)?;
                target
            }
            (Some(Grant::Visit(_)), None) => {
                bail!("this key has no profile to keep the results in")
            }
            (Some(Grant::Visit(visit)), Some(own)) => {
                // A seat beside one's own stays a guest's.
                self.run(
                    "UPDATE results SET player = ?1, visit = NULL WHERE id IN (
                         SELECT min(id) FROM results AS seat WHERE visit = ?2 AND NOT EXISTS (
                             SELECT 1 FROM results AS own WHERE own.run = seat.run AND +own.player = ?1) GROUP BY run)",
                    params![own, visit],
                )?;
                self.mark_played(own)?;
                self.rebuild_derived(own, &[])?;
                own
            }
        };
        note.iter()
            .try_for_each(|note| self.set_invitation(player, Some(note)))?;
        self.profile(player)
    }
}
