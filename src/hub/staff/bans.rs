//! Banning players and addresses. Only an admin may do or see anything that involves an address.

use super::StaffUser;
use crate::config::{Network, Staff};
use crate::hub::{Dismissal, SessionHandle, account, chores, policy, upkeep};
use crate::store::{Ban, BanTarget, Db, Name, Owner, PlayerId};
use anyhow::ensure;
use std::sync::Arc;

impl StaffUser {
    /// Bans a player or an address, for `seconds` or for good. `with_address` also bans the addresses that the player,
    /// or a guest of that name, is connected from. Gives the bans that were made.
    pub async fn ban(
        &self,
        target: &str,
        reason: String,
        seconds: Option<i64>,
        with_address: bool,
    ) -> anyhow::Result<Vec<Ban>> {
        let hub = self.hub();
        let targets = self.ban_targets(target, with_address).await?;
        let bans_self = targets
            .iter()
            .any(|target| covers(target, &self.user.session));
        ensure!(!bans_self, "that would ban you too");
        let player = banned_player(&targets);

        let at = hub.clock.moment();
        let until = seconds.map(|seconds| at.plus(seconds));
        let names: Vec<_> = targets.iter().map(BanTarget::to_string).collect();
        let names = names.join(", ");
        let action = match until {
            Some(until) => format!("ban {names} until {until}: {reason}"),
            None => format!("ban {names}: {reason}"),
        };
        let bans: Vec<_> = targets
            .into_iter()
            .map(|target| Ban {
                target,
                reason: reason.clone(),
                at,
                until,
            })
            .collect();

        let subject = player.as_ref().map(|(_, name)| name.to_string());
        let player_id = player.as_ref().map(|(id, _)| *id);
        let stored_bans = bans.clone();
        let role = self.role;
        let store_bans = move |db: &Db| {
            for ban in &stored_bans {
                policy::ban(db, ban, player_id, role)?;
            }
            Ok(())
        };
        self.write_audited(action, subject, store_bans).await?;
        upkeep::reload_bans(hub).await?;

        self.dismiss_banned(&bans).await;
        if let Some((id, name)) = player {
            account::hide_player(hub, Owner::Player(id), &name);
            chores::finish(hub).await?;
        }
        Ok(bans)
    }

    /// All that is to be banned. If a player is among them, they come first.
    async fn ban_targets(
        &self,
        target: &str,
        with_address: bool,
    ) -> anyhow::Result<Vec<BanTarget>> {
        let presence = &self.hub().presence;
        let guests = presence
            .matching(|session| session.name().is(target) && session.owner().player().is_none());
        if !guests.is_empty() {
            ensure!(with_address, "a guest has no profile to ban; add --address");
            self.require_admin()?;
            return Ok(addresses_of(&guests));
        }

        let mut targets = vec![self.parse_target(target).await?];
        if with_address && let Some((player, _)) = banned_player(&targets) {
            self.require_admin()?;
            let sessions = presence.sessions_of(Owner::Player(player));
            ensure!(
                !sessions.is_empty(),
                "{target} is not connected, and addresses are not stored; leave out --address"
            );
            targets.extend(addresses_of(&sessions));
        }
        Ok(targets)
    }

    async fn parse_target(&self, player_or_address: &str) -> anyhow::Result<BanTarget> {
        let Ok(network) = player_or_address.parse::<Network>() else {
            let (player, name) = self.find_player(player_or_address).await?;
            return Ok(BanTarget::Player(player, name));
        };
        self.require_admin()?;
        if player_or_address.contains('/') {
            return Ok(BanTarget::Network(network));
        }
        // A bare address stands for the whole network that the limits count as one client.
        Ok(BanTarget::Network(Network::of_client(network.0.addr())))
    }

    /// Ends the sessions that `bans` cover, but for admins', and takes their owners away from their tables.
    async fn dismiss_banned(&self, bans: &[Ban]) {
        let hub = self.hub();
        let is_banned = |session: &SessionHandle| {
            let is_admin = hub.staff(&session.peer) == Some(Staff::Admin);
            !is_admin && bans.iter().any(|ban| covers(&ban.target, session))
        };
        let sessions = hub.presence.matching(is_banned);
        let dismissal = Dismissal::for_good(policy::ban_notice(&bans[0], &hub.zone()));
        hub.presence.dismiss(dismissal, is_banned).await;
        for session in sessions {
            hub.tables.remove_from_all(session.owner());
        }
    }

    pub async fn unban(&self, target: &str) -> anyhow::Result<BanTarget> {
        let target = self.parse_target(target).await?;
        let subject = match target {
            BanTarget::Player(..) => Some(target.to_string()),
            BanTarget::Network(_) => None,
        };
        let lifted = target.clone();
        let role = self.role;
        let lift = move |db: &Db| policy::unban(db, &lifted, role);
        self.write_audited(format!("unban {target}"), subject, lift)
            .await?;
        upkeep::reload_bans(self.hub()).await?;
        self.hub().invalidate_boards();
        chores::finish(self.hub()).await?;
        Ok(target)
    }

    /// The bans that are in force.
    pub async fn bans(&self) -> anyhow::Result<Vec<Ban>> {
        let mut bans = self.hub().store.read(Db::bans).await?;
        let now = self.hub().clock.moment();
        bans.retain(|ban| ban.is_active(now));
        if !self.is_admin() {
            bans.retain(|ban| matches!(ban.target, BanTarget::Player(..)));
        }
        Ok(bans)
    }
}

fn covers(target: &BanTarget, session: &SessionHandle) -> bool {
    match target {
        BanTarget::Player(player, _) => session.owner() == Owner::Player(*player),
        BanTarget::Network(network) => network.contains(session.peer.address),
    }
}

fn banned_player(targets: &[BanTarget]) -> Option<(PlayerId, Name)> {
    match targets.first()? {
        BanTarget::Player(player, name) => Some((*player, name.clone())),
        BanTarget::Network(_) => None,
    }
}

fn addresses_of(sessions: &[Arc<SessionHandle>]) -> Vec<BanTarget> {
    let networks = sessions
        .iter()
        .map(|session| Network::of_client(session.peer.address));
    let mut targets: Vec<_> = networks.map(BanTarget::Network).collect();
    targets.dedup();
    targets
}
