//! The limits on who gets in, and on how often they may do things.

use super::{Caller, Hub};
use crate::calendar::span_text;
use crate::config::Network;
use crate::rate::{Allowance, Rate};
use crate::store::Banned;
use std::collections::HashMap;
use std::fmt;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A limit, named by its key in the config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Limited {
    Connections,
    ConnectionsPerAddress,
    PendingLogins,
    LoginTime,
    IdleTime,
    Stalled,
    ConnectionRate,
    ProfileRate,
    CommandRate,
    GuessRate,
    Channels,
    CommandLength,
    Ban,
}

impl Limited {
    pub fn name(self) -> &'static str {
        match self {
            Self::Connections => "connections",
            Self::ConnectionsPerAddress => "connections_per_address",
            Self::PendingLogins => "pending_logins",
            Self::LoginTime => "login_seconds",
            Self::IdleTime => "idle_minutes",
            Self::Stalled => "stalled_seconds",
            Self::ConnectionRate => "connections_per_minute",
            Self::ProfileRate => "profiles_per_hour",
            Self::CommandRate => "commands_per_minute",
            Self::GuessRate => "guesses_per_hour",
            Self::Channels => "channels_per_connection",
            Self::CommandLength => "command_bytes",
            Self::Ban => "ban",
        }
    }
}

/// What a refused client is told.
#[derive(Clone, Debug)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refusal {}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Spender {
    Network(Network),
    Key(String),
}

#[derive(Default)]
pub(super) struct Door {
    pub(super) pending: usize,
    pub(super) inside: usize,
    by_network: HashMap<Network, usize>,
    allowances: HashMap<(Limited, Spender), Allowance>,
}

impl Door {
    pub(super) fn forget_full_allowances(&mut self, now: Instant) {
        self.allowances.retain(|_, allowance| !allowance.is_full(now));
        self.allowances.shrink_to_fit();
    }
}

/// One connection's share of the limits, given back when it is dropped.
pub struct Pass {
    hub: Arc<Hub>,
    network: Option<Network>,
    inside: bool,
}

impl Pass {
    /// Applies the limits of the client's address, once that is known.
    pub fn come_from(&mut self, address: IpAddr) -> Result<(), Refusal> {
        let (hub, config) = (&self.hub, self.hub.config());
        hub.check_address(address)?;
        if Network::any_contains(&config.limits.exempt, address) {
            return Ok(());
        }
        let network = Network::of_client(address);
        hub.spend(Limited::ConnectionRate, Spender::Network(network), 1)?;
        let mut door = hub.door.lock();
        let open = door.by_network.entry(network).or_default();
        if *open >= config.limits.connections_per_address.count() {
            drop(door);
            return Err(hub.refuse(
                Limited::ConnectionsPerAddress,
                "Too many connections from your address. Close one and try again.",
            ));
        }
        *open += 1;
        self.network = Some(network);
        Ok(())
    }

    /// Counts the connection as logged in. There is always room for an admin.
    pub fn enter(&mut self, admin: bool) -> Result<(), Refusal> {
        let most = self.hub.config().limits.connections.count();
        let mut door = self.hub.door.lock();
        if door.inside >= most && !admin {
            drop(door);
            return Err(self
                .hub
                .refuse(Limited::Connections, "The arcade is full. Please try again in a few minutes."));
        }
        door.pending -= 1;
        door.inside += 1;
        self.inside = true;
        Ok(())
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut door = self.hub.door.lock();
        *(if self.inside { &mut door.inside } else { &mut door.pending }) -= 1;
        if let Some(network) = self.network
            && let Some(open @ 2..) = door.by_network.remove(&network)
        {
            door.by_network.insert(network, open - 1);
        }
    }
}

impl Hub {
    /// Admits a connection as far as the login.
    pub fn knock(self: &Arc<Self>) -> Result<Pass, Refusal> {
        let most = self.config().limits.pending_logins.count();
        let mut door = self.door.lock();
        if door.pending >= most {
            drop(door);
            return Err(
                self.refuse(Limited::PendingLogins, "The arcade is busy. Please try again in a moment.")
            );
        }
        door.pending += 1;
        Ok(Pass { hub: self.clone(), network: None, inside: false })
    }

    /// Counts a refusal for the metrics.
    pub fn refuse(&self, limit: Limited, message: impl Into<String>) -> Refusal {
        self.metrics.count_refusal(limit);
        Refusal(message.into())
    }

    pub(super) fn check_address(&self, address: IpAddr) -> Result<(), Refusal> {
        self.check_bans(|target| matches!(target, Banned::Network(network) if network.contains(address)))
    }

    pub(super) fn check_bans(&self, covers: impl Fn(&Banned) -> bool) -> Result<(), Refusal> {
        let now = self.clock.now();
        let notice =
            self.bans.read().iter().find(|ban| ban.holds(now) && covers(&ban.target)).map(|ban| ban.notice());
        notice.map_or(Ok(()), |notice| Err(self.refuse(Limited::Ban, notice)))
    }

    /// Uses up one of the caller's commands or new profiles.
    pub fn allow(&self, limit: Limited, caller: &Caller) -> Result<(), Refusal> {
        if self.is_exempt(caller) || self.is_admin(caller) {
            return Ok(());
        }
        self.spend(limit, Spender::Network(Network::of_client(caller.address)), 1)
    }

    pub fn is_admin(&self, caller: &Caller) -> bool {
        caller.key.as_deref().is_some_and(|key| self.config().is_admin(key))
    }

    fn is_exempt(&self, caller: &Caller) -> bool {
        Network::any_contains(&self.config().limits.exempt, caller.address)
    }

    /// Looks a code up, unless the caller has given too many wrong ones. Nobody is exempt from this.
    pub(super) async fn guess<T>(
        &self,
        caller: &Caller,
        look_up: impl Future<Output = anyhow::Result<Option<T>>>,
    ) -> anyhow::Result<Option<T>> {
        let spender = match &caller.key {
            Some(key) if self.is_exempt(caller) => Spender::Key(key.clone()),
            _ => Spender::Network(Network::of_client(caller.address)),
        };
        self.spend(Limited::GuessRate, spender.clone(), 0)?;
        let found = look_up.await?;
        self.spend(Limited::GuessRate, spender, found.is_none().into())?;
        Ok(found)
    }

    fn spend(&self, limit: Limited, spender: Spender, amount: u32) -> Result<(), Refusal> {
        let (limits, now) = (&self.config().limits, Instant::now());
        let (count, minutes, what) = match limit {
            Limited::ConnectionRate => (limits.connections_per_minute, 1, "connections"),
            Limited::ProfileRate => (limits.profiles_per_hour, 60, "new profiles"),
            Limited::GuessRate => (limits.guesses_per_hour, 60, "wrong codes"),
            _ => (limits.commands_per_minute, 1, "requests"),
        };
        let rate = Rate { count: count.0, period: Duration::from_secs(60 * minutes) };
        let mut door = self.door.lock();
        let allowance = door.allowances.entry((limit, spender)).or_insert(Allowance::full(now));
        let wait = allowance.wait(rate, now);
        if wait.is_zero() {
            allowance.spend(amount, rate, now);
            return Ok(());
        }
        drop(door);
        let wait = span_text(wait.as_secs() as i64 + 1);
        Err(self.refuse(limit, format!("Too many {what} from your address. Try again in {wait}.")))
    }
}
