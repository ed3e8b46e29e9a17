//! Codes that people pass along: for a table, for linking a key, for joining a private arcade, and
//! for claiming a guest's results.

use super::{Db, GuestId, Name, PlayerId};
use crate::calendar::{DAY, Moment};
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use rand::seq::IndexedRandom;
use rusqlite::params;
use serde::Serialize;
use std::fmt;

/// Without vowels, which spell words, and without look-alikes.
const ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXYZ";
const LINK_CODE_LENGTH: usize = 10;
/// How long a guest has to claim their results, from the last of them.
pub(super) const CLAIM_SECONDS: i64 = DAY;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Code(pub(super) String);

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
    GuestResults(GuestId),
    /// A new profile, which is a member.
    Invitation,
}

#[derive(Clone, Debug)]
pub struct Invitation {
    pub code: Code,
    pub note: String,
    pub expires_at: Moment,
}

impl Db {
    /// A code that adds a key to the player's profile. It replaces their earlier one. If it
    /// `admits`, it is meant to make them a member too.
    pub fn issue_profile_code(
        &self,
        player: PlayerId,
        expires_at: Moment,
        admits: bool,
    ) -> anyhow::Result<Code> {
        let code = Code::random(LINK_CODE_LENGTH);
        self.execute(
            "INSERT INTO codes (code, player, expires_at, admits) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (player) DO UPDATE SET code = ?1, expires_at = ?3, admits = ?4",
            params![code.0, player, expires_at, admits],
        )?;
        Ok(code)
    }

    /// The code that claims a guest's results. A guest keeps one code, which each call extends.
    pub(super) fn issue_claim_code(&self, guest: GuestId, now: Moment) -> anyhow::Result<Code> {
        let sql = "INSERT INTO codes (code, visit, expires_at) VALUES (?1, ?2, ?3)
                   ON CONFLICT (visit) DO UPDATE SET expires_at = ?3 RETURNING code";
        let new_code = Code::random(LINK_CODE_LENGTH);
        let code = self.query_value(sql, params![new_code.0, guest, now.plus(CLAIM_SECONDS)])?;
        Ok(Code(code))
    }

    pub fn invite(&self, note: String, expires_at: Moment) -> anyhow::Result<Invitation> {
        let code = Code::random(LINK_CODE_LENGTH);
        self.execute(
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
        self.query_all(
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

    /// Deletes an invitation. Returns its note, if there was one with that code.
    pub fn delete_invitation(&self, code: &Code) -> anyhow::Result<Option<String>> {
        self.query_optional(
            "DELETE FROM invitations WHERE code = ? RETURNING note",
            [&code.0],
            |row| row.get(0),
        )
    }

    /// What the code gives. `None` if it is unknown or has expired.
    pub fn look_up_code(&self, code: &Code, now: Moment) -> anyhow::Result<Option<Grant>> {
        let sql = "SELECT player, name, visit FROM codes LEFT JOIN players ON id = player WHERE code = ?1 AND expires_at > ?2
                   UNION ALL SELECT NULL, NULL, NULL FROM invitations WHERE code = ?1 AND expires_at > ?2";
        self.query_optional(sql, params![code.0, now], |row| {
            Ok(match row.try_into()? {
                (Some(player), Some(name), _) => Grant::Profile(player, name),
                (.., Some(visit)) => Grant::GuestResults(visit),
                _ => Grant::Invitation,
            })
        })
    }

    /// Deletes a profile's or a guest's code. Returns whether it was one that admits.
    pub fn delete_code(&self, code: &Code) -> anyhow::Result<bool> {
        let sql = "DELETE FROM codes WHERE code = ? RETURNING admits";
        let admits = self.query_optional(sql, [&code.0], |row| row.get(0))?;
        Ok(admits.unwrap_or(false))
    }

    pub fn delete_code_of(&self, player: PlayerId) -> anyhow::Result<()> {
        self.execute("DELETE FROM codes WHERE player = ?", [player])?;
        Ok(())
    }

    /// Gives a guest's results to a player. A player has one seat in a run, so where they played
    /// beside the guest, the guest's seat stays a guest's.
    pub fn claim_results(&self, guest: GuestId, player: PlayerId) -> anyhow::Result<()> {
        self.execute(
            "UPDATE results SET player = ?1, visit = NULL WHERE id IN (
                 SELECT min(id) FROM results AS seat
                 WHERE visit = ?2 AND NOT EXISTS (
                     SELECT 1 FROM results AS own WHERE own.run = seat.run AND +own.player = ?1)
                 GROUP BY run)",
            params![player, guest],
        )?;
        self.mark_played(player)?;
        self.rebuild_derived(player, &[])
    }
}
