//! Codes that people pass along: for tables, for linking a key, and for keeping a guest's results.

use super::{Db, Name, Owner, PlayerId, Profile, VisitId};
use crate::calendar::{DAY, MINUTE, Moment};
use anyhow::{bail, ensure};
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
    Visit(VisitId),
}

impl Db {
    /// A player's new code replaces their old one. A visit keeps its one code, good for a day from now.
    pub fn issue_code(&self, owner: Owner, now: Moment) -> anyhow::Result<Code> {
        let sql = "INSERT INTO codes VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT (player) DO UPDATE SET code = ?1, expires_at = ?4
                   ON CONFLICT (visit) DO UPDATE SET expires_at = ?4 RETURNING code";
        let lasts = if owner.player().is_some() { LINK_LASTS } else { DAY };
        self.value(sql, params![Code::random(LINK_LENGTH).0, owner.player(), owner.visit(), now.plus(lasts)])
            .map(Code)
    }

    pub fn grant(&self, code: &Code, now: Moment) -> anyhow::Result<Option<Grant>> {
        let sql = "SELECT player, name, visit FROM codes LEFT JOIN players ON id = player WHERE code = ? AND expires_at > ?";
        self.one(sql, params![code.0, now], |row| match row.get("visit")? {
            Some(visit) => Ok(Grant::Visit(visit)),
            None => Ok(Grant::Profile(row.get("player")?, row.get("name")?)),
        })
    }

    /// Uses the code up for the holder of `key`, and gives the profile that the key then has.
    pub fn redeem(&self, code: &Code, key: &str, now: Moment) -> anyhow::Result<Profile> {
        let grant = self.grant(code, now)?;
        self.run("DELETE FROM codes WHERE code = ?", [&code.0])?;
        let own = self.profile_of_key(key)?.and_then(|profile| profile.owner.player());
        match (grant, own) {
            (None, _) => bail!("that code is wrong, used or expired"),
            (Some(Grant::Profile(target, _)), own) => {
                ensure!(
                    own != Some(target),
                    "this key is already in that profile; use the code from the other key"
                );
                // A key that was refused a profile of its own can still join one.
                let own = own.or(self.enrol(key, now)?.owner.player());
                own.map(|own| self.merge(own, target, now)).transpose()?;
                self.profile(target)
            }
            (Some(Grant::Visit(_)), None) => bail!("this key has no profile to keep the results in"),
            (Some(Grant::Visit(visit)), Some(own)) => {
                self.run("UPDATE results SET player = ?, visit = NULL WHERE visit = ?", params![own, visit])?;
                self.mark_played(own)?;
                self.refile(own, &[], now)?;
                self.profile(own)
            }
        }
    }
}
