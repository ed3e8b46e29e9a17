//! Running the arcade: its members, its players' data, and its restarts. These are for admins alone.

use super::StaffUser;
use crate::calendar::{Moment, span_text};
use crate::config::{Credential, Who};
use crate::game::Mode;
use crate::hub::records::{self, Dossier};
use crate::hub::{access, account, policy, sign_in};
use crate::store::{AuditEntry, Code, Db, Invitation, Name, PlayerId, Totals};
use anyhow::ensure;
use std::sync::atomic::Ordering;
use std::time::Duration;

/// How long after a drain has ended the arcade still waits for its restart.
const RESTART_WINDOW: Duration = Duration::from_secs(600);
const DRAIN_LOOKS_EVERY: Duration = Duration::from_millis(250);

/// What was still going on when a drain ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Drained {
    pub fights: usize,
    pub races: usize,
}

impl StaffUser {
    pub async fn totals(&self) -> anyhow::Result<Totals> {
        self.need_admin()?;
        self.hub().store.read(Db::totals).await
    }

    /// Newest first, from below the entry numbered `before`, each with its number.
    pub async fn audit(&self, before: i64, limit: u32) -> anyhow::Result<Vec<(i64, AuditEntry)>> {
        self.need_admin()?;
        self.hub()
            .store
            .read(move |db| db.audit(before, limit))
            .await
    }

    pub async fn set_locked(&self, locked: bool) -> anyhow::Result<()> {
        self.need_admin()?;
        self.change(
            if locked { "lock" } else { "unlock" }.into(),
            None,
            move |db| db.put_locked(locked),
        )
        .await?;
        self.hub().admission.locked.store(locked, Ordering::Relaxed);
        Ok(())
    }

    fn tell_everybody(&self, text: &str) -> usize {
        let audience = self.hub().presence.all(|visitor| visitor.on_screen);
        for visitor in audience.iter() {
            visitor.post(|mail| mail.notice = Some(text.into()));
        }
        audience.len()
    }

    /// Gives the number of screens that show it.
    pub async fn announce(&self, text: &str) -> anyhow::Result<usize> {
        self.need_admin()?;
        let screens = self.tell_everybody(text);
        self.note(format!("announce {text}"), None).await;
        Ok(screens)
    }

    /// Warns everybody, and returns when no fight or race is going on, or after `seconds`.
    pub async fn drain(&self, seconds: i64) -> anyhow::Result<Drained> {
        self.need_admin()?;
        let hub = self.hub();
        let end = hub.clock.instant() + Duration::from_secs(seconds as u64);
        hub.admission.drain_until(Some(end + RESTART_WINDOW));
        let within = span_text(seconds);
        self.tell_everybody(&sign_in::restart_warning(&format!("in about {within}")));
        self.note(format!("drain for {within}"), None).await;
        loop {
            let mut left = Drained::default();
            for live in hub.runs.all() {
                let state = live.state();
                left.fights += usize::from(state.is_in_a_fight());
                left.races += usize::from(live.terms.mode == Mode::Race && !state.is_over());
            }
            let now = hub.clock.instant();
            ensure!(
                hub.admission.draining(now).is_some(),
                "the drain was cancelled"
            );
            if left == Drained::default() || now >= end {
                hub.admission.drain_until(Some(now + RESTART_WINDOW));
                return Ok(left);
            }
            tokio::time::sleep(DRAIN_LOOKS_EVERY).await;
        }
    }

    pub async fn cancel_drain(&self) -> anyhow::Result<()> {
        self.need_admin()?;
        ensure!(
            self.hub()
                .admission
                .draining(self.hub().clock.instant())
                .is_some(),
            "no drain is going on"
        );
        self.hub().admission.drain_until(None);
        for table in self.hub().tables.all().iter() {
            table.wake.notify_one();
        }
        self.tell_everybody("The restart is off. Play on.");
        self.note("drain --cancel".into(), None).await;
        Ok(())
    }

    pub async fn invite(&self, note: String, seconds: i64) -> anyhow::Result<Invitation> {
        self.need_admin()?;
        let expires_at = self.hub().clock.moment().plus(seconds);
        self.change(
            format!("invite {note}").trim_end().into(),
            None,
            move |db| db.invite(note, expires_at),
        )
        .await
    }

    pub async fn invitations(&self) -> anyhow::Result<Vec<Invitation>> {
        self.need_admin()?;
        let now = self.hub().clock.moment();
        self.hub().store.read(move |db| db.invitations(now)).await
    }

    /// Those who came in by invitation, each with its note and when they were last seen.
    pub async fn invited(&self) -> anyhow::Result<Vec<(Name, String, Moment)>> {
        self.need_admin()?;
        self.hub().store.read(Db::invited).await
    }

    /// Whether the members file has one of the player's keys.
    async fn is_listed(&self, player: PlayerId) -> anyhow::Result<bool> {
        let keys = self.hub().store.read(move |db| db.keys(player)).await?;
        let config = self.hub().config();
        let address = self.user.visitor.caller.address;
        let now = self.hub().clock.moment();
        Ok(keys.into_iter().any(|(key, _)| {
            config
                .access
                .members
                .admits(&Credential::of_key(key), address, now)
        }))
    }

    /// Withdraws an invitation by its code, or by the name of the player who used it. True if the members file still
    /// lets that player in.
    pub async fn uninvite(&self, code_or_player: &str) -> anyhow::Result<bool> {
        self.need_admin()?;
        let hub = self.hub();
        let code = Code::typed(code_or_player);
        if self
            .invitations()
            .await?
            .iter()
            .any(|invitation| invitation.code == code)
        {
            return self
                .change(format!("uninvite {code}"), None, move |db| {
                    db.withdraw(&code).map(|_| false)
                })
                .await;
        }
        let (player, name) = self
            .player_by_current_name(code_or_player)
            .await
            .map_err(|error| error.context("there is no such invitation"))?;
        let withdraw = move |db: &Db| {
            ensure!(
                db.is_invited(player)?,
                "they came by no invitation; take their key out of the members file"
            );
            db.set_invitation(player, None)
        };
        self.change(format!("uninvite {name}"), Some(name.to_string()), withdraw)
            .await?;
        access::dismiss_strangers(hub.clone()).await;
        self.is_listed(player).await
    }

    /// A code that brings a new key into the player's profile.
    pub async fn recovery_code(&self, player: &str) -> anyhow::Result<(Name, Code)> {
        self.need_admin()?;
        let (player, name) = self.player_by_current_name(player).await?;
        let now = self.hub().clock.moment();
        let admits =
            self.hub().config().access.who == Who::Members && !self.is_listed(player).await?;
        let issuing = self.change(format!("link {name}"), Some(name.to_string()), move |db| {
            policy::issue_recovery_code(db, player, admits, now)
        });
        Ok((name, issuing.await?))
    }

    pub async fn export(&self, player: &str) -> anyhow::Result<Dossier> {
        self.need_admin()?;
        let (player, name) = self.player_by_current_name(player).await?;
        self.note(format!("export {name}"), Some(name.to_string()))
            .await;
        records::dossier_of(self.hub(), player).await
    }

    /// Deletes a profile, and with it its ban. The audit keeps its number, and not its name.
    pub async fn forget(&self, player: &str) -> anyhow::Result<Name> {
        self.need_admin()?;
        let (player, name) = self.player_by_current_name(player).await?;
        let entry = self.entry(format!("forget profile {}", player.0), None);
        let stored = entry.clone();
        account::erase(self.hub().clone(), player, name.clone(), None, move |db| {
            db.put_audit(&stored)
        })
        .await?;
        super::log(&entry);
        Ok(name)
    }
}
