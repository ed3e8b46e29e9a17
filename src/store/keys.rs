//! Keys, and what is stored about their grants. `crate::access` says what it means.

use super::{Db, Name, PlayerId};
use crate::access::{Certification, KeyFacts, KnownKeys, Loan};
use crate::calendar::Moment;
use rusqlite::{Row, params};

/// A key in a profile.
#[derive(Clone, Debug)]
pub struct ProfileKey {
    pub fingerprint: String,
    pub added_at: Moment,
    /// Its first visit on the last day that it came.
    pub seen_at: Option<Moment>,
    pub certification: Option<Certification>,
    /// Its invitation stands for an `admin link` of release 2.
    pub is_invitation_guessed: bool,
}

/// A player, for the admin's list.
#[derive(Clone, Debug)]
pub struct PlayerRow {
    pub id: PlayerId,
    pub name: Name,
    pub seen_at: Moment,
}

const SELECT_KEYS: &str = "SELECT fingerprint, added_at, seen_at, authority, certified_until, invitation_guessed FROM keys";

fn read_certification(row: &Row) -> rusqlite::Result<Option<Certification>> {
    let Some(authority) = row.get("authority")? else {
        return Ok(None);
    };
    Ok(Some(Certification {
        authority,
        until: row.get("certified_until")?,
    }))
}

impl ProfileKey {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            fingerprint: row.get(0)?,
            added_at: row.get(1)?,
            seen_at: row.get(2)?,
            certification: read_certification(row)?,
            is_invitation_guessed: row.get("invitation_guessed")?,
        })
    }
}

impl Db {
    /// Oldest first.
    pub fn keys(&self, player: PlayerId) -> anyhow::Result<Vec<ProfileKey>> {
        let sql = format!("{SELECT_KEYS} WHERE player = ? ORDER BY added_at, fingerprint");
        self.query_all(&sql, [player], ProfileKey::read)
    }

    pub fn fingerprints(&self, player: PlayerId) -> anyhow::Result<Vec<String>> {
        let keys = self.keys(player)?;
        Ok(keys.into_iter().map(|key| key.fingerprint).collect())
    }

    pub fn key(&self, fingerprint: &str) -> anyhow::Result<Option<ProfileKey>> {
        let sql = format!("{SELECT_KEYS} WHERE fingerprint = ?");
        self.query_optional(&sql, [fingerprint], ProfileKey::read)
    }

    pub fn player_of_key(&self, fingerprint: &str) -> anyhow::Result<Option<PlayerId>> {
        let sql = "SELECT player FROM keys WHERE fingerprint = ?";
        self.query_optional(sql, [fingerprint], |row| row.get(0))
    }

    /// Newest first, from below the id `before`.
    pub fn players(&self, before: i64, limit: u32) -> anyhow::Result<Vec<PlayerRow>> {
        let sql = "SELECT id, name, seen_at FROM players WHERE id < ? ORDER BY id DESC LIMIT ?";
        self.query_all(sql, params![before, limit], |row| {
            let (id, name, seen_at) = row.try_into()?;
            Ok(PlayerRow { id, name, seen_at })
        })
    }

    /// What is stored about `keys` and all their lenders.
    pub fn known_keys(&self, keys: &[String]) -> anyhow::Result<KnownKeys> {
        let mut known = KnownKeys::default();
        let mut wanted = keys.to_vec();
        while let Some(key) = wanted.pop() {
            if known.0.contains_key(&key) {
                continue;
            }
            let facts = self.key_facts(&key)?;
            if let Some(loan) = &facts.loan {
                wanted.push(loan.lender.clone());
            }
            known.0.insert(key, facts);
        }
        Ok(known)
    }

    pub fn known_key(&self, key: &str) -> anyhow::Result<KnownKeys> {
        self.known_keys(&[key.into()])
    }

    fn key_facts(&self, key: &str) -> anyhow::Result<KeyFacts> {
        let sql =
            "SELECT invitation, lender, loan, EXISTS (SELECT 1 FROM granted_keys WHERE key = ?2),
                       EXISTS (SELECT 1 FROM revoked_keys WHERE fingerprint = ?1), authority, certified_until,
                       EXISTS (SELECT 1 FROM former_lenders AS former
                           JOIN revoked_keys ON revoked_keys.fingerprint = former.lender WHERE key = ?1)
                   FROM arcade LEFT JOIN keys ON fingerprint = ?1";
        let facts = self.query_optional(sql, params![key, self.salted_key_hash(key)?], |row| {
            let lender: Option<String> = row.get(1)?;
            let loan = lender
                .zip(row.get(2)?)
                .map(|(lender, kind)| Loan { lender, kind });
            Ok(KeyFacts {
                invitation: row.get(0)?,
                certification: read_certification(row)?,
                loan,
                has_had_grant: row.get(3)?,
                is_revoked: row.get(4)?,
                is_former_lender_revoked: row.get(7)?,
            })
        })?;
        Ok(facts.unwrap_or_default())
    }

    /// Notes a visit of the key and its profile, and the certificate that it got in by.
    pub fn mark_key_seen(
        &self,
        key: &str,
        certification: Option<&Certification>,
        now: Moment,
    ) -> anyhow::Result<()> {
        self.execute(
            "UPDATE keys SET seen_at = ? WHERE fingerprint = ?",
            params![now, key],
        )?;
        if let Some(certification) = certification {
            let sql = "UPDATE keys SET authority = ?, certified_until = ? WHERE fingerprint = ?";
            self.execute(
                sql,
                params![certification.authority, certification.until, key],
            )?;
            self.mark_granted(key)?;
        }
        match self.player_of_key(key)? {
            Some(player) => self.mark_seen(player, now),
            None => Ok(()),
        }
    }

    /// Remembers for good that the key has had a grant of its own.
    pub fn mark_granted(&self, key: &str) -> anyhow::Result<()> {
        self.execute(
            "INSERT OR IGNORE INTO granted_keys VALUES (?)",
            [self.salted_key_hash(key)?],
        )?;
        Ok(())
    }

    pub fn set_loan(&self, key: &str, loan: Option<&Loan>) -> anyhow::Result<()> {
        let lender = loan.map(|loan| &loan.lender);
        let kind = loan.map(|loan| loan.kind);
        let sql = "UPDATE keys SET lender = ?, loan = ?, unsettled = 0 WHERE fingerprint = ?";
        self.execute(sql, params![lender, kind, key])?;
        Ok(())
    }

    /// Notes that `key` borrowed through `removed`, and so through the former lenders of that. Those that are revoked
    /// already are left out, since the key got in regardless.
    pub fn add_former_lender(&self, key: &str, removed: &str) -> anyhow::Result<()> {
        const MAX_FORMER_LENDERS: usize = 32;
        let sql = "INSERT OR IGNORE INTO former_lenders SELECT ?1, lender FROM (
                   SELECT rowid AS age, lender FROM former_lenders WHERE key = ?2 UNION ALL SELECT NULL, ?2)
               WHERE lender NOT IN (SELECT fingerprint FROM revoked_keys) ORDER BY age NULLS LAST
               LIMIT max(0, ?3 - (SELECT count(*) FROM former_lenders WHERE key = ?1))";
        self.execute(sql, params![key, removed, MAX_FORMER_LENDERS])?;
        Ok(())
    }

    /// For a key that gets in on a new footing.
    pub fn clear_former_lenders(&self, key: &str) -> anyhow::Result<()> {
        self.execute("DELETE FROM former_lenders WHERE key = ?", [key])?;
        Ok(())
    }

    /// Gives the key an invitation with that note. `None` takes it away.
    pub fn set_invitation(&self, key: &str, note: Option<&str>) -> anyhow::Result<()> {
        let sql = "UPDATE keys SET invitation = ?, invitation_guessed = 0 WHERE fingerprint = ?";
        self.execute(sql, params![note, key])?;
        if note.is_some() {
            self.mark_granted(key)?;
        }
        Ok(())
    }

    pub fn is_invited(&self, player: PlayerId) -> anyhow::Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM keys WHERE player = ? AND invitation IS NOT NULL)";
        self.query_value(sql, [player])
    }

    /// The players with a key that used an invitation, each with its note and when they were last seen.
    pub fn invited(&self) -> anyhow::Result<Vec<(Name, String, Moment)>> {
        let sql =
            "SELECT name, max(invitation), players.seen_at FROM keys JOIN players ON id = player
                   WHERE invitation IS NOT NULL GROUP BY player ORDER BY name";
        self.query_all(sql, [], |row| row.try_into())
    }

    /// False if it was revoked already.
    pub fn revoke(&self, key: &str, now: Moment) -> anyhow::Result<bool> {
        self.delete_codes_made_by(key)?;
        Ok(self.execute(
            "INSERT OR IGNORE INTO revoked_keys VALUES (?, ?)",
            params![key, now],
        )? == 1)
    }

    /// False if it was not revoked. A key that had taken its place then borrows as any other does.
    pub fn unrevoke(&self, key: &str) -> anyhow::Result<bool> {
        self.execute(
            "UPDATE keys SET loan = 'link' WHERE lender = ? AND loan = 'recovery'",
            [key],
        )?;
        Ok(self.execute("DELETE FROM revoked_keys WHERE fingerprint = ?", [key])? == 1)
    }

    /// Newest first, each with when it was revoked, and its player if it has one.
    pub fn revoked_keys(
        &self,
        limit: usize,
    ) -> anyhow::Result<Vec<(String, Moment, Option<Name>)>> {
        let sql =
            "SELECT fingerprint, at, name FROM revoked_keys LEFT JOIN keys USING (fingerprint)
                   LEFT JOIN players ON id = player ORDER BY at DESC, fingerprint LIMIT ?";
        self.query_all(sql, [limit], |row| row.try_into())
    }

    /// The players who have keys whose lender is yet to be guessed.
    pub fn unsettled_players(&self) -> anyhow::Result<Vec<PlayerId>> {
        self.query_column("SELECT DISTINCT player FROM keys WHERE unsettled", [])
    }

    /// Gives the player's keys whose lender was yet to be guessed, and notes that it no longer is.
    pub fn settle_keys(&self, player: PlayerId) -> anyhow::Result<Vec<String>> {
        let sql =
            "UPDATE keys SET unsettled = 0 WHERE player = ? AND unsettled RETURNING fingerprint";
        self.query_column(sql, [player])
    }

    pub fn mark_private(&self) -> anyhow::Result<()> {
        self.execute(
            "UPDATE arcade SET was_private = 1 WHERE NOT was_private",
            [],
        )?;
        Ok(())
    }

    pub fn delete_key(&self, fingerprint: &str) -> anyhow::Result<()> {
        self.execute("DELETE FROM keys WHERE fingerprint = ?", [fingerprint])?;
        self.delete_link_codes_made_by(fingerprint)
    }

    pub fn move_keys(&self, from: PlayerId, into: PlayerId, now: Moment) -> anyhow::Result<()> {
        let sql = "UPDATE keys SET player = ?, added_at = ? WHERE player = ?";
        self.execute(sql, params![into, now, from])?;
        Ok(())
    }
}
