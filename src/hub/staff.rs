//! What admins and moderators can do. An action is in the audit only if it was done, and in the same transaction.

use super::{Hub, SessionHandle, User};
use crate::config::Staff;
use crate::store::{AuditEntry, Db, Name, PlayerId};
use anyhow::{Context, ensure};
use std::sync::Arc;

mod bans;
mod clubs;
mod cups;
mod members;
mod moderation;
mod operations;

pub use members::{GrantKind, KeyReport, PlayerReport, Recovery};
pub use moderation::LeadReview;
pub use operations::Drained;

/// A user who is an admin or a moderator. The staff's requests are its methods.
#[derive(Clone)]
pub struct StaffUser {
    user: User,
    role: Staff,
}

impl StaffUser {
    pub fn of(user: &User) -> anyhow::Result<Self> {
        let role = user
            .staff()
            .context("only the arcade's admins can do that")?;
        Ok(Self {
            user: user.clone(),
            role,
        })
    }

    fn hub(&self) -> &Arc<Hub> {
        &self.user.hub
    }

    fn key(&self) -> String {
        self.user.session.peer.key().unwrap_or_default().into()
    }

    pub fn is_admin(&self) -> bool {
        self.role == Staff::Admin
    }

    pub fn require_admin(&self) -> anyhow::Result<()> {
        ensure!(
            self.is_admin(),
            "only the arcade's admins can do that, and you are a moderator"
        );
        Ok(())
    }

    /// `subject` is the name of the player whom the action concerns.
    fn audit_entry(&self, action: String, subject: Option<String>) -> AuditEntry {
        let session = &self.user.session;
        let role = if self.is_admin() {
            "admin"
        } else {
            "moderator"
        };
        AuditEntry {
            at: self.hub().clock.moment(),
            admin: session.name().to_string(),
            key: self.key(),
            role: role.into(),
            action,
            subject,
        }
    }

    /// Makes `change` and its entry in the audit in one transaction.
    async fn write_audited<T: Send + 'static>(
        &self,
        action: String,
        subject: Option<String>,
        change: impl FnOnce(&Db) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let entry = self.audit_entry(action, subject);
        let stored_entry = entry.clone();
        let writing = self.hub().store.write(move |db| {
            let value = change(db)?;
            db.put_audit(&stored_entry)?;
            Ok(value)
        });
        let value = writing.await?;
        log(&entry);
        Ok(value)
    }

    /// For an action that stores nothing else. While the database takes no writes, it is only in the log.
    async fn add_to_audit(&self, action: String, subject: Option<String>) {
        let entry = self.audit_entry(action, subject);
        log(&entry);
        let _ = self.hub().store.write(move |db| db.put_audit(&entry)).await;
    }

    /// By name, former name or fingerprint. A moderator is refused an admin's profile.
    async fn find_player(&self, known_as: &str) -> anyhow::Result<(PlayerId, Name)> {
        let known_as = known_as.to_string();
        let staff = self.clone();
        let finding = self.hub().store.read(move |db| {
            let player = db
                .player_known_as(&known_as)?
                .with_context(|| format!("there is no player {known_as:?}"))?;
            staff.check_may_act_on(db, player)?;
            Ok((player, db.profile(player)?.name))
        });
        finding.await
    }

    /// For what cannot be taken back. A former name may since have been somebody else's, so it is not enough.
    async fn player_by_current_name(&self, known_as: &str) -> anyhow::Result<(PlayerId, Name)> {
        let (player, name) = self.find_player(known_as).await?;
        let is_fingerprint = known_as.parse::<Name>().is_err();
        ensure!(
            name.is(known_as) || is_fingerprint,
            "nobody is named {known_as} now; {name} once was"
        );
        Ok((player, name))
    }

    fn check_not_own_profile(&self, player: PlayerId) -> anyhow::Result<()> {
        let is_own = self.user.session.owner().player() == Some(player);
        ensure!(
            self.is_admin() || !is_own,
            "a moderator cannot do that to their own profile"
        );
        Ok(())
    }

    fn check_may_act_on(&self, db: &Db, player: PlayerId) -> anyhow::Result<()> {
        let config = self.hub().config();
        let belongs_to_an_admin = db
            .fingerprints(player)?
            .iter()
            .any(|key| config.staff(key) == Some(Staff::Admin));
        ensure!(
            self.is_admin() || !belongs_to_an_admin,
            "a moderator cannot do that to an admin"
        );
        Ok(())
    }

    /// Everybody who is connected. An admin is shown their addresses, so that goes in the audit.
    pub async fn who(&self) -> Vec<Arc<SessionHandle>> {
        if self.is_admin() {
            self.add_to_audit("who".into(), None).await;
        }
        self.hub().presence.all()
    }
}

fn log(entry: &AuditEntry) {
    tracing::info!(
        "{} {} ({}): {:?}",
        entry.role,
        entry.admin,
        entry.key,
        entry.action
    );
}
