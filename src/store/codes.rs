//! Codes that people pass along: for a table, for linking a key, for joining a private arcade, and
//! for claiming a guest's results.

use super::chores::{Chore, STEP_ROWS};
use super::{Db, GuestId, Name, Owner, PlayerId};
use crate::calendar::{DAY, Moment};
use crate::game::RunId;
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

/// What a code for `link CODE` does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodePurpose {
    /// Adds a key to this profile.
    Link(PlayerId, Name),
    /// Puts a key in the place of this profile's keys.
    Recovery(PlayerId, Name),
    /// Gives a guest's results to the key's profile.
    GuestResults(GuestId),
    /// Gives the key an invitation with this note. `for_many` if it was made for more than one key.
    Invitation { note: String, for_many: bool },
}

/// The key that asked for a code.
#[derive(Clone, Debug)]
pub struct CodeMaker {
    pub key: String,
    /// It got in by a certificate, which cannot be checked again once it has left.
    pub by_certificate: bool,
}

/// A code that has not expired.
#[derive(Clone, Debug)]
pub struct OpenCode {
    pub purpose: CodePurpose,
    /// `None` for a guest's code, and for one that an earlier release made.
    pub maker: Option<CodeMaker>,
}

#[derive(Clone, Debug)]
pub struct Invitation {
    pub code: Code,
    pub note: String,
    pub expires_at: Moment,
    /// How many more keys can use it.
    pub uses: u32,
    /// The key of the admin who made it. Earlier releases did not store that.
    pub maker: Option<String>,
}

impl Db {
    /// A code that adds a key to the player's profile. It replaces their earlier one of the same kind.
    pub fn issue_profile_code(
        &self,
        player: PlayerId,
        is_recovery: bool,
        maker: &CodeMaker,
        expires_at: Moment,
    ) -> anyhow::Result<Code> {
        let code = Code::random(LINK_CODE_LENGTH);
        self.execute(
        "REPLACE INTO codes (code, player, recovery, maker, by_certificate, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
        params![code.0, player, is_recovery, maker.key, maker.by_certificate, expires_at],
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

    pub fn invite(
        &self,
        note: String,
        uses: u32,
        maker: String,
        expires_at: Moment,
    ) -> anyhow::Result<Invitation> {
        let code = Code::random(LINK_CODE_LENGTH);
        self.execute(
            "INSERT INTO invitations (code, note, expires_at, uses, maker, for_many) VALUES (?1, ?2, ?3, ?4, ?5, ?4 > 1)",
            params![code.0, note, expires_at, uses, maker],
        )?;
        Ok(Invitation {
            code,
            note,
            expires_at,
            uses,
            maker: Some(maker),
        })
    }

    /// Takes one use off an invitation, and deletes it with its last.
    pub fn use_invitation(&self, code: &Code) -> anyhow::Result<()> {
        self.execute(
            "UPDATE invitations SET uses = uses - 1 WHERE code = ?",
            [&code.0],
        )?;
        self.execute(
            "DELETE FROM invitations WHERE code = ? AND uses <= 0",
            [&code.0],
        )?;
        Ok(())
    }

    /// Those that can still be used.
    pub fn invitations(&self, now: Moment) -> anyhow::Result<Vec<Invitation>> {
        self.query_all(
            "SELECT code, note, expires_at, uses, maker FROM invitations WHERE expires_at > ? ORDER BY expires_at",
            [now],
            |row| {
                Ok(Invitation {
                    code: Code(row.get(0)?),
                    note: row.get(1)?,
                    expires_at: row.get(2)?, uses: row.get(3)?, maker: row.get(4)?,
                })
            },
        )
    }

    pub fn delete_invitation(&self, code: &Code) -> anyhow::Result<()> {
        self.execute("DELETE FROM invitations WHERE code = ?", [&code.0])?;
        Ok(())
    }

    /// `None` if it is unknown or has expired.
    pub fn look_up_code(&self, code: &Code, now: Moment) -> anyhow::Result<Option<OpenCode>> {
        let sql = "SELECT maker, by_certificate, player, name, recovery, visit, NULL AS note, 0 AS for_many
               FROM codes LEFT JOIN players ON id = player WHERE code = ?1 AND expires_at > ?2
               UNION ALL SELECT maker, 0, NULL, NULL, 0, NULL, note, for_many
               FROM invitations WHERE code = ?1 AND expires_at > ?2";
        self.query_optional(sql, params![code.0, now], |row| {
            let purpose = if let Some(note) = row.get("note")? {
                CodePurpose::Invitation {
                    note,
                    for_many: row.get("for_many")?,
                }
            } else if let Some(guest) = row.get("visit")? {
                CodePurpose::GuestResults(guest)
            } else if row.get("recovery")? {
                CodePurpose::Recovery(row.get("player")?, row.get("name")?)
            } else {
                CodePurpose::Link(row.get("player")?, row.get("name")?)
            };
            let by_certificate = row.get("by_certificate")?;
            let maker: Option<String> = row.get("maker")?;
            let maker = maker.map(|key| CodeMaker {
                key,
                by_certificate,
            });
            Ok(OpenCode { purpose, maker })
        })
    }

    /// Deletes a profile's or a guest's code.
    pub fn delete_code(&self, code: &Code) -> anyhow::Result<()> {
        self.execute("DELETE FROM codes WHERE code = ?", [&code.0])?;
        Ok(())
    }

    /// Deletes the key's invitations, too.
    pub(super) fn delete_codes_made_by(&self, key: &str) -> anyhow::Result<()> {
        self.execute("DELETE FROM codes WHERE maker = ?", [key])?;
        self.execute("DELETE FROM invitations WHERE maker = ?", [key])?;
        Ok(())
    }

    pub(super) fn delete_link_codes_made_by(&self, key: &str) -> anyhow::Result<()> {
        self.execute("DELETE FROM codes WHERE maker = ? AND NOT recovery", [key])?;
        Ok(())
    }

    pub fn delete_codes_of(&self, player: PlayerId) -> anyhow::Result<()> {
        self.execute("DELETE FROM codes WHERE player = ?", [player])?;
        Ok(())
    }

    /// Gives a guest's results to a player. A player has one seat in a run, so where they played
    /// beside the guest, the guest's seat stays a guest's.
    pub fn claim_results(&self, guest: GuestId, player: PlayerId) -> anyhow::Result<()> {
        self.mark_played(player)?;
        if !self.claim_some(guest, player)? {
            let guest = guest.0;
            self.add_chore(&Chore::Claim { guest, player })?;
        }
        Ok(())
    }

    /// One step of [`Chore::Claim`]. True if it was the last.
    pub(super) fn claim_some(&self, guest: GuestId, player: PlayerId) -> anyhow::Result<bool> {
        // The profile may have been merged or deleted since the first step.
        let Some(Owner::Player(player)) = self.resolve_owner(Owner::Player(player))? else {
            return Ok(true);
        };
        let sql = "SELECT min(id), run FROM results AS seat
                   WHERE visit = ? AND NOT EXISTS (
                       SELECT 1 FROM results AS own WHERE own.run = seat.run AND +own.player = ?)
                   GROUP BY run ORDER BY 1 LIMIT ?";
        let seats: Vec<(i64, RunId)> =
            self.query_all(sql, params![guest, player, STEP_ROWS], |row| row.try_into())?;
        for &(id, run) in &seats {
            let sql = "UPDATE results SET player = ?, visit = NULL WHERE id = ?";
            self.execute(sql, params![player, id])?;
            self.reassign_run(run)?;
            self.relist_run(run)?;
            self.credit_earlier_result(player, id)?;
        }
        Ok(seats.len() < STEP_ROWS)
    }
}
