//! Running the arcade: its players' data, and its restarts. These are for admins alone.

use super::StaffUser;
use crate::calendar::span_text;
use crate::game::Seating;
use crate::hub::records::{self, PlayerExport};
use crate::hub::{account, census, sign_in};
use crate::store::{AuditEntry, Db, Name, Totals};
use crate::words::count;
use anyhow::{bail, ensure};
use std::time::Duration;

/// How long after a drain has ended the arcade still waits for its restart.
const RESTART_WINDOW: Duration = Duration::from_secs(600);
/// How long a drain waits for the database to take the last saves and results.
const MAX_STORE_WAIT: Duration = Duration::from_secs(15);
const DRAIN_POLL_INTERVAL: Duration = Duration::from_millis(250);

/// What was still going on when a drain ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Drained {
    pub fights: usize,
    pub races: usize,
}

impl StaffUser {
    pub async fn totals(&self) -> anyhow::Result<Totals> {
        self.require_admin()?;
        self.hub().store.read(Db::totals).await
    }

    /// Newest first, from below the entry numbered `before`, each with its number.
    pub async fn audit(&self, before: i64, limit: u32) -> anyhow::Result<Vec<(i64, AuditEntry)>> {
        self.require_admin()?;
        self.hub()
            .store
            .read(move |db| db.audit(before, limit))
            .await
    }

    /// While the arcade is locked, it takes no new profiles or names.
    pub async fn set_locked(&self, locked: bool) -> anyhow::Result<()> {
        self.require_admin()?;
        let action = if locked { "lock" } else { "unlock" };
        self.write_audited(action.into(), None, move |db| db.put_locked(locked))
            .await?;
        self.hub().admission.set_locked(locked);
        Ok(())
    }

    fn notify_all_screens(&self, text: &str) -> usize {
        let audience = self.hub().presence.matching(|session| session.on_screen);
        for session in &audience {
            session.post(|mail| mail.notice = Some(text.into()));
        }
        audience.len()
    }

    /// Gives the number of screens that show it.
    pub async fn announce(&self, text: &str) -> anyhow::Result<usize> {
        self.require_admin()?;
        let screens = self.notify_all_screens(text);
        self.add_to_audit(format!("announce {text}"), None).await;
        Ok(screens)
    }

    /// Prepares for a restart. It warns everybody, lets no race, party or daily start, and returns when no fight or race
    /// is going on, or after `seconds`. It fails if a restart would lose what the database has not taken.
    pub async fn drain(&self, seconds: i64) -> anyhow::Result<Drained> {
        self.require_admin()?;
        let hub = self.hub();
        let end = hub.clock.instant() + Duration::from_secs(seconds as u64);
        hub.admission.drain_until(Some(end + RESTART_WINDOW));
        let within = span_text(seconds);
        self.notify_all_screens(&sign_in::restart_warning(&format!("in about {within}")));
        self.add_to_audit(format!("drain for {within}"), None).await;
        loop {
            let left = self.count_fights_and_races();
            let now = hub.clock.instant();
            ensure!(hub.is_draining(), "the drain was cancelled");
            if left == Drained::default() || now >= end {
                hub.admission.drain_until(Some(now + RESTART_WINDOW));
                self.check_all_is_stored().await?;
                return Ok(left);
            }
            tokio::time::sleep(DRAIN_POLL_INTERVAL).await;
        }
    }

    async fn check_all_is_stored(&self) -> anyhow::Result<()> {
        let hub = self.hub();
        let storing = async {
            for run in hub.runs.all() {
                run.hurry_save();
                run.wait_until_stored().await;
            }
            let _ = hub.store.flush().await;
        };
        let flushed = tokio::time::timeout(MAX_STORE_WAIT, storing).await;
        if flushed.is_err() {
            let waiting = count(census::census(hub).store_waiting, "run");
            bail!(
                "do not restart: the database has not taken the result or save of {waiting}, which would be lost; \
                 the log says why"
            );
        }
        ensure!(
            !hub.store.is_faulty(),
            "do not restart: the database takes no writes, so no run could be saved; the log says why"
        );
        Ok(())
    }

    fn count_fights_and_races(&self) -> Drained {
        let mut counts = Drained::default();
        for run in self.hub().runs.all() {
            run.view(|state| {
                if state.is_in_a_fight() {
                    counts.fights += 1;
                }
                if run.spec.seating() == Seating::Race && !state.is_over() {
                    counts.races += 1;
                }
            });
        }
        counts
    }

    pub async fn cancel_drain(&self) -> anyhow::Result<()> {
        self.require_admin()?;
        ensure!(self.hub().is_draining(), "no drain is going on");
        self.hub().admission.drain_until(None);
        for table in self.hub().tables.all() {
            table.wake_task();
        }
        self.notify_all_screens("The restart is off. Play on.");
        self.add_to_audit("drain --cancel".into(), None).await;
        Ok(())
    }

    pub async fn export(&self, player: &str) -> anyhow::Result<PlayerExport> {
        self.require_admin()?;
        let (player, name) = self.player_by_current_name(player).await?;
        self.add_to_audit(format!("export {name}"), Some(name.to_string()))
            .await;
        records::export_of(self.hub(), player).await
    }

    /// Deletes a profile, and with it its ban. The audit keeps its number, and not its name.
    pub async fn forget(&self, player: &str) -> anyhow::Result<Name> {
        self.require_admin()?;
        let (player, name) = self.player_by_current_name(player).await?;
        let entry = self.audit_entry(format!("forget profile {}", player.0), None);
        let stored_entry = entry.clone();
        account::delete_profile(self.hub().clone(), player, name.clone(), None, move |db| {
            db.put_audit(&stored_entry)
        })
        .await?;
        super::log(&entry);
        Ok(name)
    }
}
