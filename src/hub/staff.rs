//! What admins and moderators can do. An action is in the audit only if it was done, and in the same transaction.

use super::parts::presence::SessionHandle;
use super::{Hub, User};
use crate::config::Staff;
use crate::store::{AuditEntry, Db, Name, PlayerId};
use anyhow::{Context, ensure};
use std::sync::Arc;

mod moderation;
mod running;

pub use moderation::Lead;
pub use running::Drained;

/// The powers of one admin or moderator.
#[derive(Clone)]
pub struct StaffUser {
    user: User,
    role: Staff,
}

impl StaffUser {
    pub fn of(user: &User) -> anyhow::Result<Self> {
        Ok(Self {
            user: user.clone(),
            role: user
                .staff()
                .context("only the arcade's admins can do that")?,
        })
    }

    fn hub(&self) -> &Arc<Hub> {
        &self.user.hub
    }

    pub fn is_admin(&self) -> bool {
        self.role == Staff::Admin
    }

    pub fn need_admin(&self) -> anyhow::Result<()> {
        ensure!(
            self.is_admin(),
            "only the arcade's admins can do that, and you are a moderator"
        );
        Ok(())
    }

    fn entry(&self, action: String, subject: Option<String>) -> AuditEntry {
        let visitor = &self.user.visitor;
        let admin = visitor.name().to_string();
        let key = visitor.caller.key().unwrap_or_default().into();
        let role = if self.is_admin() {
            "admin"
        } else {
            "moderator"
        }
        .into();
        AuditEntry {
            at: self.hub().clock.moment(),
            admin,
            key,
            role,
            action,
            subject,
        }
    }

    async fn change<T: Send + 'static>(
        &self,
        action: String,
        subject: Option<String>,
        change: impl FnOnce(&Db) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let entry = self.entry(action, subject);
        let stored = entry.clone();
        let done = self
            .hub()
            .store
            .write(move |db| change(db).and_then(|done| db.put_audit(&stored).map(|()| done)))
            .await?;
        log(&entry);
        Ok(done)
    }

    /// Notes an action that stores nothing else. During a fault it is done all the same, and is only in the log.
    async fn note(&self, action: String, subject: Option<String>) {
        let entry = self.entry(action, subject);
        log(&entry);
        let _ = self.hub().store.write(move |db| db.put_audit(&entry)).await;
    }

    /// By name, former name or fingerprint. A moderator is refused an admin's profile.
    async fn player(&self, known_as: &str) -> anyhow::Result<(PlayerId, Name)> {
        let known_as = known_as.to_string();
        let powers = self.clone();
        let finding = self.hub().store.read(move |db| {
            let player = db
                .player_known_as(&known_as)?
                .with_context(|| format!("there is no player {known_as:?}"))?;
            powers.check_may_touch(db, player)?;
            Ok((player, db.profile(player)?.name))
        });
        finding.await
    }

    /// For what cannot be taken back. A former name may since have been somebody else's, so it is not enough.
    async fn player_by_current_name(&self, known_as: &str) -> anyhow::Result<(PlayerId, Name)> {
        let (player, name) = self.player(known_as).await?;
        let is_fingerprint = known_as.parse::<Name>().is_err();
        ensure!(
            name.is(known_as) || is_fingerprint,
            "nobody is named {known_as} now; {name} once was"
        );
        Ok((player, name))
    }

    fn check_is_other(&self, player: PlayerId) -> anyhow::Result<()> {
        let is_own = self.user.visitor.owner().player() == Some(player);
        ensure!(
            self.is_admin() || !is_own,
            "a moderator cannot do that to their own profile"
        );
        Ok(())
    }

    fn check_may_touch(&self, db: &Db, player: PlayerId) -> anyhow::Result<()> {
        let config = self.hub().config();
        let is_admins = db
            .keys(player)?
            .iter()
            .any(|(key, _)| config.staff(key) == Some(Staff::Admin));
        ensure!(
            self.is_admin() || !is_admins,
            "a moderator cannot do that to an admin"
        );
        Ok(())
    }

    /// Everybody who is connected. It is noted when it shows addresses.
    pub async fn who(&self) -> Vec<Arc<SessionHandle>> {
        if self.is_admin() {
            self.note("who".into(), None).await;
        }
        self.hub().presence.all(|_| true)
    }
}

fn log(
    AuditEntry {
        role,
        admin,
        key,
        action,
        ..
    }: &AuditEntry,
) {
    tracing::info!("{role} {admin} ({key}): {action:?}");
}
