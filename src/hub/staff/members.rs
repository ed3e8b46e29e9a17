//! Who gets in: invitations, lost and revoked keys, and the list of players. These are for admins alone.

use super::StaffUser;
use crate::access::{Grant, KnownKeys, Loan};
use crate::calendar::Moment;
use crate::config::{Config, Staff};
use crate::hub::{access, policy};
use crate::store::{Code, Db, Invitation, Name, PlayerRow, ProfileKey};
use anyhow::{Context, ensure};

/// What a key gets in by, or why it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrantKind {
    Staff(Staff),
    Line,
    /// Its only lines have expired.
    ExpiredLine,
    Certificate,
    /// The last that it showed has expired.
    ExpiredCertificate,
    Invitation,
    /// The arcade is not private.
    NotNeeded,
    Missing,
    /// It is, or a key that it borrows from.
    Revoked,
}

#[derive(Clone, Debug)]
pub struct KeyReport {
    pub key: ProfileKey,
    pub grant: GrantKind,
    /// The line's comment, or the invitation's note.
    pub comment: String,
    pub loan: Option<Loan>,
}

#[derive(Clone, Debug)]
pub struct PlayerReport {
    pub player: PlayerRow,
    pub keys: Vec<KeyReport>,
}

/// The code of `admin link`, and what its key will borrow.
pub struct Recovery {
    pub name: Name,
    pub code: Code,
    pub grant: GrantKind,
    pub comment: String,
}

/// The best of the holder's own grants, with its comment or note.
fn own_grant(config: &Config, known: &KnownKeys, holder: &str, now: Moment) -> (GrantKind, String) {
    if !config.access.is_private() {
        return (GrantKind::NotNeeded, String::new());
    }
    let mut found = (GrantKind::Missing, String::new());
    for grant in known.own_grants(config, holder) {
        match grant {
            Grant::Staff(role) => return (GrantKind::Staff(role), String::new()),
            Grant::Invitation(note) => return (GrantKind::Invitation, note.into()),
            Grant::Line(line) if line.has_expired(now, &config.timezone.0) => {
                found = (GrantKind::ExpiredLine, line.comment.clone());
            }
            Grant::Line(line) => return (GrantKind::Line, line.comment.clone()),
        }
    }
    found
}

fn report_key(config: &Config, known: &KnownKeys, key: ProfileKey, now: Moment) -> KeyReport {
    let (mut grant, mut comment) = match known.grant_holder(config, &key.fingerprint) {
        Ok(holder) => own_grant(config, known, holder, now),
        Err(_) => (GrantKind::Revoked, String::new()),
    };
    if grant == GrantKind::Missing
        && let Some(certification) = &key.certification
    {
        let lines = config.access.members.lines_of(&certification.authority);
        if let Some(line) = lines.iter().find(|line| line.is_authority) {
            grant = if certification.until > now {
                GrantKind::Certificate
            } else {
                GrantKind::ExpiredCertificate
            };
            comment.clone_from(&line.comment);
        }
    }
    let loan = known.loan(config, &key.fingerprint).cloned();
    KeyReport {
        key,
        grant,
        comment,
        loan,
    }
}

impl StaffUser {
    /// Newest first, from below the player numbered `before`.
    pub async fn players(&self, before: i64, limit: u32) -> anyhow::Result<Vec<PlayerReport>> {
        self.require_admin()?;
        let config = self.hub().config();
        let now = self.hub().clock.moment();
        let reading = self.hub().store.read(move |db| {
            let mut reports = Vec::new();
            for player in db.players(before, limit)? {
                let known = db.known_keys(&db.fingerprints(player.id)?)?;
                let keys = db.keys(player.id)?.into_iter();
                let keys = keys
                    .map(|key| report_key(&config, &known, key, now))
                    .collect();
                reports.push(PlayerReport { player, keys });
            }
            Ok(reports)
        });
        self.hub().workers.long_answers.run_async(reading).await
    }

    pub async fn invite(
        &self,
        note: String,
        uses: u32,
        seconds: i64,
    ) -> anyhow::Result<Invitation> {
        self.require_admin()?;
        let expires_at = self.hub().clock.moment().plus(seconds);
        let maker = self.key();
        let mut action = format!("invite {note}").trim_end().to_string();
        if uses > 1 {
            action += &format!(" --uses {uses}");
        }
        self.write_audited(action, None, move |db| {
            db.invite(note, uses, maker, expires_at)
        })
        .await
    }

    /// Those that can still be used.
    pub async fn invitations(&self) -> anyhow::Result<Vec<Invitation>> {
        self.require_admin()?;
        let now = self.hub().clock.moment();
        let config = self.hub().config();
        let mut invitations = self.hub().store.read(move |db| db.invitations(now)).await?;
        invitations
            .retain(|invitation| policy::is_makers_key_good(&config, invitation.maker.as_deref()));
        Ok(invitations)
    }

    /// Those who came in by invitation, each with its note and when they were last seen.
    pub async fn invited(&self) -> anyhow::Result<Vec<(Name, String, Moment)>> {
        self.require_admin()?;
        self.hub().store.read(Db::invited).await
    }

    /// Withdraws an invitation by its code, or by the name of the player who used it. True if a key of that player
    /// still has a grant.
    pub async fn uninvite(&self, code_or_player: &str) -> anyhow::Result<bool> {
        self.require_admin()?;
        let code = Code::typed(code_or_player);
        let invitations = self.invitations().await?;
        if invitations.iter().any(|invitation| invitation.code == code) {
            let action = format!("uninvite {code}");
            self.write_audited(action, None, move |db| db.delete_invitation(&code))
                .await?;
            return Ok(false);
        }

        let finding = self.player_by_current_name(code_or_player);
        let (player, name) = finding.await.context("there is no such invitation")?;
        let config = self.hub().config();
        let withdraw = move |db: &Db| {
            ensure!(
                db.is_invited(player)?,
                "they came by no invitation; take their key out of the members file, or revoke it"
            );
            let keys = db.fingerprints(player)?;
            for key in &keys {
                db.set_invitation(key, None)?;
            }
            db.delete_codes_of(player)?;
            let known = db.known_keys(&keys)?;
            Ok(keys.iter().any(|key| known.has_grant(&config, key)))
        };
        let writing =
            self.write_audited(format!("uninvite {name}"), Some(name.to_string()), withdraw);
        let still_has_grant = writing.await?;
        access::dismiss_after_key_change(self.hub()).await;
        Ok(still_has_grant)
    }

    /// A code that puts a new key in the place of the player's keys.
    pub async fn recovery_code(&self, player: &str) -> anyhow::Result<Recovery> {
        self.require_admin()?;
        let (player, name) = self.player_by_current_name(player).await?;
        let now = self.hub().clock.moment();
        let config = self.hub().config();
        let maker = self.key();
        let action = format!("link {name}");
        let issuing = self.write_audited(action, Some(name.to_string()), move |db| {
            let code = policy::issue_recovery_code(db, player, maker, now)?;
            let keys = db.fingerprints(player)?;
            let known = db.known_keys(&keys)?;
            let lender = known.best_lender(&config, &keys).unwrap_or_default();
            let (grant, comment) = own_grant(&config, &known, lender, now);
            Ok(Recovery {
                name,
                code,
                grant,
                comment,
            })
        });
        issuing.await
    }

    /// Puts out a key and those that borrow from it. Gives the name of its player, if it has one.
    pub async fn revoke(&self, key: String) -> anyhow::Result<Option<Name>> {
        self.require_admin()?;
        ensure!(key != self.key(), "that is the key that you are using");
        let now = self.hub().clock.moment();
        let name = self.name_of_key(key.clone()).await?;
        let subject = name.as_ref().map(Name::to_string);
        self.write_audited(format!("revoke {key}"), subject, move |db| {
            ensure!(db.revoke(&key, now)?, "{key} is revoked already");
            Ok(())
        })
        .await?;
        access::dismiss_after_key_change(self.hub()).await;
        Ok(name)
    }

    pub async fn unrevoke(&self, key: String) -> anyhow::Result<()> {
        self.require_admin()?;
        let subject = self
            .name_of_key(key.clone())
            .await?
            .map(|name| name.to_string());
        let writing = self.write_audited(format!("unrevoke {key}"), subject, move |db| {
            ensure!(db.unrevoke(&key)?, "{key} is not revoked");
            Ok(())
        });
        writing.await
    }

    /// The newest `limit`, each with when it was revoked, and its player if it has one.
    pub async fn revoked_keys(
        &self,
        limit: usize,
    ) -> anyhow::Result<Vec<(String, Moment, Option<Name>)>> {
        self.require_admin()?;
        self.hub()
            .store
            .read(move |db| db.revoked_keys(limit))
            .await
    }

    async fn name_of_key(&self, key: String) -> anyhow::Result<Option<Name>> {
        let profile = self
            .hub()
            .store
            .read(move |db| db.profile_of_key(&key))
            .await?;
        Ok(profile.map(|profile| profile.name))
    }
}
