//! What admins can do. Each action is written to the audit log in the same transaction.

use super::{Hub, Visitor};
use crate::config::Network;
use crate::game::RunId;
use crate::store::{AuditEntry, Ban, Banned, Db, Name, Owner, PlayerId};
use anyhow::{Context, ensure};
use std::sync::Arc;
use std::sync::atomic::Ordering;

/// The powers of one admin.
pub struct Admin<'a> {
    hub: &'a Hub,
    visitor: &'a Visitor,
}

impl Hub {
    pub fn admin<'a>(&'a self, visitor: &'a Visitor) -> anyhow::Result<Admin<'a>> {
        ensure!(self.is_admin(&visitor.caller), "only the arcade's admins can do that");
        Ok(Admin { hub: self, visitor })
    }

    pub(super) async fn reload_bans(&self) -> anyhow::Result<()> {
        let bans = self.store.read(Db::bans).await?;
        *self.bans.write() = bans;
        Ok(())
    }
}

impl Admin<'_> {
    fn entry(&self, action: String) -> AuditEntry {
        let (admin, key) =
            (self.visitor.name().to_string(), self.visitor.caller.key.clone().unwrap_or_default());
        tracing::info!(admin, key, ?action, "admin");
        AuditEntry { at: self.hub.clock.now(), admin, key, action }
    }

    async fn change(
        &self,
        action: String,
        change: impl Fn(&Db) -> anyhow::Result<()> + Send + 'static,
    ) -> anyhow::Result<()> {
        let entry = self.entry(action);
        self.hub.store.write(move |db| change(db).and_then(|()| db.put_audit(&entry))).await
    }

    /// Logs an action that stores nothing else, and so works during a fault too.
    async fn log(&self, action: String) {
        let entry = self.entry(action);
        let logging = self.hub.store.keep(move |db| db.put_audit(&entry));
        if self.hub.store.answers().await.is_ok() && !self.hub.census().store_faulty {
            let _ = logging.await;
        }
    }

    async fn player(&self, name: &str) -> anyhow::Result<(PlayerId, Name)> {
        let name = name.to_string();
        self.hub
            .store
            .read(move |db| {
                let player =
                    db.player_named(&name)?.with_context(|| format!("there is no player {name:?}"))?;
                Ok((player, db.profile(player)?.name))
            })
            .await
    }

    async fn target(&self, name_or_address: &str) -> anyhow::Result<Banned> {
        match name_or_address.parse::<Network>() {
            Ok(Network(net)) if !name_or_address.contains('/') => {
                Ok(Banned::Network(Network::of_client(net.addr())))
            }
            Ok(network) => Ok(Banned::Network(network)),
            Err(_) => self.player(name_or_address).await.map(|(player, name)| Banned::Player(player, name)),
        }
    }

    /// Logged, since it shows addresses.
    pub async fn who(&self) -> Vec<Arc<Visitor>> {
        self.log("who".into()).await;
        self.hub.visitors(|_| true)
    }

    /// Gives the number of sessions ended.
    pub async fn kick(&self, name: &str) -> anyhow::Result<usize> {
        let named = |visitor: &Visitor| visitor.name().is(name) && visitor.id != self.visitor.id;
        let kicked = self.hub.dismiss("An admin has disconnected you.", named).await;
        ensure!(kicked > 0, "nobody named {name:?} is connected");
        self.log(format!("kick {name}")).await;
        Ok(kicked)
    }

    /// Gives the bans that were made.
    pub async fn ban(
        &self,
        target: &str,
        reason: String,
        seconds: Option<i64>,
        with_address: bool,
    ) -> anyhow::Result<Vec<Ban>> {
        let hub = self.hub;
        let connected = hub.visitors(|visitor| visitor.name().is(target));
        let is_guest = connected.iter().any(|visitor| visitor.owner().player().is_none());
        ensure!(!is_guest || with_address, "a guest has no profile to ban; add --address");
        let mut targets = if is_guest { Vec::new() } else { vec![self.target(target).await?] };
        let along = targets
            .iter()
            .find_map(|target| if let Banned::Player(player, _) = target { Some(*player) } else { None });
        if with_address && (is_guest || along.is_some()) {
            ensure!(
                !connected.is_empty(),
                "{target} is not connected, and addresses are not stored; leave out --address"
            );
            targets.extend(
                connected.iter().map(|visitor| Banned::Network(Network::of_client(visitor.caller.address))),
            );
            targets.dedup();
        }
        let covers = |target: &Banned, visitor: &Visitor| match target {
            Banned::Player(player, _) => visitor.owner() == Owner::Player(*player),
            Banned::Network(network) => network.contains(visitor.caller.address),
        };
        ensure!(!targets.iter().any(|target| covers(target, self.visitor)), "that would ban you too");

        let at = hub.clock.now();
        let until = seconds.map(|seconds| at.plus(seconds));
        let bans: Vec<_> =
            targets.into_iter().map(|target| Ban { target, reason: reason.clone(), at, until }).collect();
        let names: Vec<_> = bans.iter().map(|ban| ban.target.to_string()).collect();
        let action = format!(
            "ban {}{}: {reason}",
            names.join(", "),
            until.map(|until| format!(" until {until}")).unwrap_or_default()
        );
        let stored = bans.clone();
        self.change(action, move |db| stored.iter().try_for_each(|ban| db.put_ban(ban, along))).await?;
        hub.reload_bans().await?;
        hub.dismiss(&bans[0].notice(), |visitor| bans.iter().any(|ban| covers(&ban.target, visitor))).await;
        hub.feed.forget(&names[0]);
        hub.boards_changed();
        Ok(bans)
    }

    pub async fn unban(&self, target: &str) -> anyhow::Result<Banned> {
        let (target, now) = (self.target(target).await?, self.hub.clock.now());
        let lifted = target.clone();
        self.change(format!("unban {target}"), move |db| {
            ensure!(db.lift_ban(&lifted, now)?, "{lifted} is not banned");
            Ok(())
        })
        .await?;
        self.hub.reload_bans().await?;
        self.hub.boards_changed();
        Ok(target)
    }

    pub async fn set_locked(&self, locked: bool) -> anyhow::Result<()> {
        self.change(if locked { "lock" } else { "unlock" }.into(), move |db| db.put_locked(locked)).await?;
        self.hub.locked.store(locked, Ordering::Relaxed);
        Ok(())
    }

    pub async fn rename(&self, old: &str, new: &str) -> anyhow::Result<Name> {
        let (player, old) = self.player(old).await?;
        let new: Name = new.parse().map_err(anyhow::Error::msg)?;
        let stored = new.clone();
        self.change(format!("rename {old} {new}"), move |db| db.rename(player, &stored)).await?;
        self.hub.renamed(player, &new);
        self.hub.feed.forget(old.as_str());
        Ok(new)
    }

    pub async fn remove_run(&self, run: RunId) -> anyhow::Result<()> {
        let now = self.hub.clock.now();
        self.change(format!("remove-run {run}"), move |db| {
            ensure!(db.strike_run(run, now)?, "there is no run {run}");
            Ok(())
        })
        .await?;
        self.hub.boards_changed();
        Ok(())
    }

    /// Gives the number of screens that show it.
    pub async fn announce(&self, text: &str) -> usize {
        let audience = self.hub.visitors(|visitor| visitor.on_screen);
        audience.iter().for_each(|visitor| visitor.post(|mail| mail.notice = Some(text.into())));
        self.log(format!("announce {text}")).await;
        audience.len()
    }
}
