//! Dealing with players and their runs. Moderators can do all of this, but for what involves an address.

use super::StaffUser;
use crate::config::{Network, Staff};
use crate::game::{Input, Millis, RunId};
use crate::hub::parts::presence::{Dismissal, SessionHandle};
use crate::hub::{account, policy, upkeep};
use crate::store::{Ban, Banned, Code, Db, Name, Owner, Record};
use crate::term::KeyKind;
use anyhow::{Context, ensure};

/// A result that took a first place, for review.
pub struct Lead {
    pub name: String,
    pub record: Record,
    /// The times between its key presses, shortest first. Empty without a replay.
    pub gaps: Vec<Millis>,
}

impl StaffUser {
    /// Gives the number of sessions ended.
    pub async fn kick(&self, name: &str) -> anyhow::Result<usize> {
        let hub = self.hub();
        let own = self.user.visitor.id;
        let named = |visitor: &SessionHandle| visitor.name().is(name) && visitor.id != own;
        let found = hub.presence.all(named);
        ensure!(!found.is_empty(), "nobody named {name:?} is connected");
        if found
            .iter()
            .any(|visitor| visitor.owner().player().is_some())
        {
            self.player(name).await?;
        }
        let is_admin = |visitor: &std::sync::Arc<SessionHandle>| {
            hub.staff(&visitor.caller) == Some(Staff::Admin)
        };
        ensure!(
            self.is_admin() || !found.iter().any(is_admin),
            "a moderator cannot do that to an admin"
        );
        let who = if self.is_admin() {
            "An admin"
        } else {
            "A moderator"
        };
        let kicked = hub
            .presence
            .dismiss(
                Dismissal::for_now(format!("{who} has disconnected you.")),
                named,
            )
            .await;
        self.note(format!("kick {name}"), Some(found[0].name().to_string()))
            .await;
        Ok(kicked)
    }

    async fn target(&self, player_or_address: &str) -> anyhow::Result<Banned> {
        let Ok(network) = player_or_address.parse::<Network>() else {
            return self
                .player(player_or_address)
                .await
                .map(|(player, name)| Banned::Player(player, name));
        };
        self.need_admin()?;
        Ok(Banned::Network(if player_or_address.contains('/') {
            network
        } else {
            Network::of_client(network.0.addr())
        }))
    }

    /// Gives the bans that were made.
    pub async fn ban(
        &self,
        target: &str,
        reason: String,
        seconds: Option<i64>,
        with_address: bool,
    ) -> anyhow::Result<Vec<Ban>> {
        let hub = self.hub();
        let covers = |target: &Banned, visitor: &SessionHandle| match target {
            Banned::Player(player, _) => visitor.owner() == Owner::Player(*player),
            Banned::Network(network) => network.contains(visitor.caller.address),
        };
        let mut connected = hub
            .presence
            .all(|visitor| visitor.name().is(target) && visitor.owner().player().is_none());
        ensure!(
            connected.is_empty() || with_address,
            "a guest has no profile to ban; add --address"
        );
        let mut targets = if connected.is_empty() {
            vec![self.target(target).await?]
        } else {
            Vec::new()
        };
        let player = match targets.first() {
            Some(Banned::Player(player, name)) => Some((*player, name.clone())),
            _ => None,
        };
        connected.extend(
            player
                .iter()
                .flat_map(|(player, _)| hub.presence.of(Owner::Player(*player))),
        );
        if with_address && (targets.is_empty() || player.is_some()) {
            self.need_admin()?;
            ensure!(
                !connected.is_empty(),
                "{target} is not connected, and addresses are not stored; leave out --address"
            );
            targets.extend(
                connected
                    .iter()
                    .map(|visitor| Banned::Network(Network::of_client(visitor.caller.address))),
            );
            targets.dedup();
        }
        ensure!(
            !targets
                .iter()
                .any(|target| covers(target, &self.user.visitor)),
            "that would ban you too"
        );

        let at = hub.clock.moment();
        let until = seconds.map(|seconds| at.plus(seconds));
        let names: Vec<_> = targets.iter().map(Banned::to_string).collect();
        let action = format!(
            "ban {}{}: {reason}",
            names.join(", "),
            until
                .map(|until| format!(" until {until}"))
                .unwrap_or_default()
        );
        let bans: Vec<_> = targets
            .into_iter()
            .map(|target| Ban {
                target,
                reason: reason.clone(),
                at,
                until,
            })
            .collect();
        let stored = bans.clone();
        let along = player.as_ref().map(|(player, _)| *player);
        let subject = player.as_ref().map(|(_, name)| name.to_string());
        let role = self.role;
        self.change(action, subject, move |db| {
            stored
                .iter()
                .try_for_each(|ban| policy::ban(db, ban, along, role))
        })
        .await?;
        upkeep::reload_bans(hub).await?;
        let is_covered = |visitor: &SessionHandle| {
            bans.iter().any(|ban| covers(&ban.target, visitor))
                && hub.staff(&visitor.caller) != Some(Staff::Admin)
        };
        let seated: Vec<_> = hub
            .presence
            .all(is_covered)
            .iter()
            .map(|visitor| visitor.owner())
            .collect();
        hub.presence
            .dismiss(
                Dismissal::for_good(policy::ban_notice(&bans[0])),
                is_covered,
            )
            .await;
        for owner in seated {
            hub.tables.unseat(owner);
        }
        for (player, name) in player.iter() {
            account::vanish(hub, Owner::Player(*player), name);
        }
        Ok(bans)
    }

    pub async fn unban(&self, target: &str) -> anyhow::Result<Banned> {
        let target = self.target(target).await?;
        let lifted = target.clone();
        let subject = matches!(target, Banned::Player(..)).then(|| target.to_string());
        let role = self.role;
        let lift = move |db: &Db| policy::unban(db, &lifted, role);
        self.change(format!("unban {target}"), subject, lift)
            .await?;
        upkeep::reload_bans(self.hub()).await?;
        self.hub().boards_changed();
        Ok(target)
    }

    /// A moderator is shown those of players only.
    pub async fn bans(&self) -> anyhow::Result<Vec<Ban>> {
        let mut bans = self.hub().store.read(Db::bans).await?;
        bans.retain(|ban| {
            ban.holds(self.hub().clock.moment())
                && (self.is_admin() || matches!(ban.target, Banned::Player(..)))
        });
        Ok(bans)
    }

    /// The player cannot change it again, unless it is left `free`.
    pub async fn rename(&self, old: &str, new: &str, free: bool) -> anyhow::Result<Name> {
        let (player, old) = self.player(old).await?;
        self.check_is_other(player)?;
        let new: Name = new.parse().map_err(anyhow::Error::msg)?;
        let is_reserved = policy::is_reserved_name(&new, &self.hub().config());
        ensure!(
            self.is_admin() || !is_reserved,
            "the name {new} is reserved"
        );
        let stored = new.clone();
        let rename = move |db: &Db| {
            policy::rename(db, player, &stored, policy::ChosenBy::Staff)?;
            db.set_name_fixed(player, !free)
        };
        self.change(format!("rename {old} {new}"), Some(new.to_string()), rename)
            .await?;
        account::show_name(self.hub(), player, &new);
        self.hub().events.forget_name(old.as_str());
        Ok(new)
    }

    /// Whose history a moderator may read.
    pub async fn owner(&self, player: &str) -> anyhow::Result<Owner> {
        self.player(player)
            .await
            .map(|(player, _)| Owner::Player(player))
    }

    /// `verb` is what the audit calls it.
    pub async fn set_run_hidden(&self, verb: &str, run: RunId, hidden: bool) -> anyhow::Result<()> {
        let powers = self.clone();
        let whose = self.hub().store.read(move |db| {
            let players = db
                .players_of(run)?
                .with_context(|| format!("there is no run {run}"))?;
            players
                .iter()
                .try_for_each(|(player, _)| powers.check_may_touch(db, *player))?;
            players
                .iter()
                .filter(|_| !hidden)
                .try_for_each(|(player, _)| powers.check_is_other(*player))?;
            Ok(Name::join(players.iter().map(|(_, name)| name)))
        });
        self.set_hidden(format!("{verb} {run}"), whose.await?, vec![run], hidden)
            .await
            .map(drop)
    }

    /// Gives their number. A moderator's leaves out the runs that an admin took part in.
    pub async fn set_runs_hidden(
        &self,
        verb: &str,
        player: &str,
        hidden: bool,
    ) -> anyhow::Result<usize> {
        let (player, name) = self.player(player).await?;
        let powers = self.clone();
        self.check_is_other(player)?;
        let runs = self.hub().store.read(move |db| {
            let mut runs = db.runs_of(player)?;
            let may_touch = |(other, _): &(_, Name)| {
                *other == player || powers.check_may_touch(db, *other).is_ok()
            };
            runs.retain(|&run| {
                db.players_of(run)
                    .is_ok_and(|players| players.iter().flatten().all(may_touch))
            });
            Ok(runs)
        });
        self.set_hidden(
            format!("{verb} --all {name}"),
            name.to_string(),
            runs.await?,
            hidden,
        )
        .await
    }

    async fn set_hidden(
        &self,
        action: String,
        whose: String,
        runs: Vec<RunId>,
        hidden: bool,
    ) -> anyhow::Result<usize> {
        let hub = self.hub();
        let stored = runs.clone();
        self.change(action, Some(whose), move |db| {
            db.set_hidden(&stored, hidden)
        })
        .await?;
        hub.events.forget_runs(&runs);
        hub.boards_changed();
        Ok(runs.len())
    }

    pub async fn leads(&self, limit: u32) -> anyhow::Result<Vec<Lead>> {
        let lead = |db: &Db, record: Record| {
            let log = db
                .replay(record.run)?
                .map(|replay| replay.log)
                .unwrap_or_default();
            let is_press =
                |input| matches!(input, Input::Key(event) if event.kind == KeyKind::Press);
            let presses: Vec<_> = log
                .entries()
                .filter(|&(.., input)| is_press(input))
                .map(|(at, ..)| at)
                .collect();
            let mut gaps: Vec<_> = presses
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .take(2000)
                .collect();
            gaps.sort_unstable();
            Ok(Lead {
                name: db.name_of(&record)?,
                record,
                gaps,
            })
        };
        self.hub()
            .store
            .read(move |db| {
                db.leads_taken(limit)?
                    .into_iter()
                    .map(|record| lead(db, record))
                    .collect()
            })
            .await
    }

    pub async fn close_table(&self, code: &str) -> anyhow::Result<Code> {
        let code = Code::typed(code);
        let table = self
            .hub()
            .tables
            .get(&code)
            .with_context(|| format!("there is no table {code}"))?;
        let (players, host): (Vec<_>, _) = {
            let seating = table.seating();
            (
                seating
                    .members
                    .iter()
                    .filter_map(|member| member.owner.player())
                    .collect(),
                seating.host().map(|it| it.name.clone()),
            )
        };
        let powers = self.clone();
        self.hub()
            .store
            .read(move |db| {
                players
                    .into_iter()
                    .try_for_each(|player| powers.check_may_touch(db, player))
            })
            .await?;
        table.close();
        self.note(format!("close {code}"), host).await;
        Ok(code)
    }
}
