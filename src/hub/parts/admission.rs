//! The limits on who gets in, and on how often they may do things.

use super::metrics::Metrics;
use super::presence::Peer;
use crate::calendar::{Moment, span_text};
use crate::config::{Config, Network, Staff};
use crate::hub::policy::ban_notice;
use crate::rate::{Rate, RateLimiter};
use crate::store::{Ban, Banned, PlayerId};
use parking_lot::{Mutex, RwLock};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

/// How often a client from a refused address may go as far as the login, in case it is an admin's.
const TRIALS_A_MINUTE: u32 = 600;

/// A limit, named by its key in the config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    TrialRate,
    Channels,
    CommandLength,
    Answers,
    AnswersPerAddress,
    Ban,
    Access,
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
            Self::ConnectionRate | Self::TrialRate => "connections_per_minute",
            Self::ProfileRate => "profiles_per_hour",
            Self::CommandRate => "commands_per_minute",
            Self::GuessRate => "guesses_per_hour",
            Self::Channels => "channels_per_connection",
            Self::CommandLength => "command_bytes",
            Self::Answers => "answer_megabytes",
            Self::AnswersPerAddress => "answer_megabytes_per_address",
            Self::Ban => "ban",
            Self::Access => "access",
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

pub struct Admission {
    counts: Mutex<Counts>,
    bans: RwLock<Vec<Ban>>,
    /// No new profiles or names.
    pub locked: AtomicBool,
    /// Until when no race, party or daily may start.
    draining: Mutex<Option<Instant>>,
    metrics: Arc<Metrics>,
}

#[derive(Default)]
struct Counts {
    last_pass: u64,
    /// The connections that have not logged in, oldest first, each with what ends it.
    pending: BTreeMap<u64, (Network, CancellationToken)>,
    inside: usize,
    by_network: HashMap<Network, usize>,
    allowances: HashMap<(Limited, Spender), RateLimiter>,
}

impl Counts {
    /// Ends the oldest login of the address that has the most, if that is more than the newcomer's has.
    fn make_room(&mut self, newcomer: Network) -> bool {
        let mut held = HashMap::<Network, (usize, Reverse<u64>)>::new();
        for (&pass, &(network, _)) in &self.pending {
            held.entry(network).or_insert((0, Reverse(pass))).0 += 1;
        }
        let own = held.get(&newcomer).map_or(0, |&(count, _)| count);
        let oldest = held.into_values().max().filter(|&(most, _)| most > own);
        oldest
            .and_then(|(_, Reverse(pass))| self.pending.remove(&pass))
            .map(|(_, end)| end.cancel())
            .is_some()
    }
}

/// One connection's share of the limits, given back when it is dropped.
pub struct ConnectionPermit {
    admission: Arc<Admission>,
    id: u64,
    /// Cancelled if a newcomer needs its place among the pending logins.
    pub displaced: CancellationToken,
    network: Option<Network>,
    inside: bool,
}

impl ConnectionPermit {
    /// Applies the limits of the client's address, once that is known.
    pub fn come_from(
        &mut self,
        address: IpAddr,
        config: &Config,
        wall: Moment,
        now: Instant,
    ) -> Result<(), Refusal> {
        let admission = &self.admission;
        let network = Network::of_client(address);
        admission
            .counts
            .lock()
            .pending
            .entry(self.id)
            .and_modify(|pending| pending.0 = network);
        admission.check_address(address, wall)?;
        if Network::any_contains(&config.limits.exempt, address) {
            return Ok(());
        }
        admission.spend(
            Limited::ConnectionRate,
            Spender::Network(network),
            1,
            config,
            now,
        )?;
        let mut counts = admission.counts.lock();
        let open = counts.by_network.entry(network).or_default();
        if *open >= config.limits.connections_per_address.count() {
            let words = "Too many connections from your address. Close one and try again.";
            return Err(admission.refuse(Limited::ConnectionsPerAddress, words));
        }
        *open += 1;
        self.network = Some(network);
        Ok(())
    }

    /// Whether a client whose address was refused may still show that it is an admin's.
    pub fn may_try(&self, address: IpAddr, config: &Config, now: Instant) -> bool {
        let spender = Spender::Network(Network::of_client(address));
        !config.admins.is_empty()
            && self
                .admission
                .spend(Limited::TrialRate, spender, 1, config, now)
                .is_ok()
    }

    /// Counts the connection as logged in. There is always room for an admin.
    pub fn enter(&mut self, admin: bool, config: &Config) -> Result<(), Refusal> {
        let mut counts = self.admission.counts.lock();
        if counts.inside >= config.limits.connections.count() && !admin {
            let words = "The arcade is full. Please try again in a few minutes.";
            return Err(self.admission.refuse(Limited::Connections, words));
        }
        counts.pending.remove(&self.id);
        counts.inside += usize::from(!std::mem::replace(&mut self.inside, true));
        Ok(())
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts = self.admission.counts.lock();
        counts.pending.remove(&self.id);
        counts.inside -= usize::from(self.inside);
        if let Some(network) = self.network
            && let Some(open @ 2..) = counts.by_network.remove(&network)
        {
            counts.by_network.insert(network, open - 1);
        }
    }
}

impl Admission {
    pub fn new(bans: Vec<Ban>, locked: bool, metrics: Arc<Metrics>) -> Self {
        Self {
            counts: Mutex::default(),
            bans: bans.into(),
            locked: locked.into(),
            draining: Mutex::default(),
            metrics,
        }
    }

    /// Admits a connection as far as the login.
    pub fn acquire(
        self: &Arc<Self>,
        peer: IpAddr,
        config: &Config,
    ) -> Result<ConnectionPermit, Refusal> {
        let mut counts = self.counts.lock();
        let network = Network::of_client(peer);
        if counts.pending.len() >= config.limits.pending_logins.count() {
            let refusal = self.refuse(
                Limited::PendingLogins,
                "The arcade is busy. Please try again in a moment.",
            );
            if !counts.make_room(network) {
                return Err(refusal);
            }
        }
        counts.last_pass += 1;
        let id = counts.last_pass;
        let displaced = CancellationToken::new();
        counts.pending.insert(id, (network, displaced.clone()));
        Ok(ConnectionPermit {
            admission: self.clone(),
            id,
            displaced,
            network: None,
            inside: false,
        })
    }

    /// How many connections have logged in, and how many have not.
    pub fn connections(&self) -> (usize, usize) {
        let counts = self.counts.lock();
        (counts.inside, counts.pending.len())
    }

    /// Counts a refusal for the metrics.
    pub fn refuse(&self, limit: Limited, message: impl Into<String>) -> Refusal {
        self.metrics.count_refusal(limit.name());
        Refusal(message.into())
    }

    pub fn is_locked(&self) -> bool {
        self.locked.load(Relaxed)
    }

    pub fn drain_until(&self, end: Option<Instant>) {
        *self.draining.lock() = end;
    }

    /// Until when it is draining, if it is.
    pub fn draining(&self, now: Instant) -> Option<Instant> {
        self.draining.lock().filter(|&end| now < end)
    }

    pub fn check_not_draining(&self, now: Instant) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.draining(now).is_none(),
            "the arcade is about to restart; try again in a few minutes"
        );
        Ok(())
    }

    pub fn set_bans(&self, bans: Vec<Ban>) {
        *self.bans.write() = bans;
    }

    pub fn check_address(&self, address: IpAddr, wall: Moment) -> Result<(), Refusal> {
        self.check_bans(
            wall,
            |target| matches!(target, Banned::Network(network) if network.contains(address)),
        )
    }

    pub fn check_player(&self, player: PlayerId, wall: Moment) -> Result<(), Refusal> {
        self.check_bans(
            wall,
            |target| matches!(target, Banned::Player(banned, _) if *banned == player),
        )
    }

    pub fn is_banned(&self, player: PlayerId, wall: Moment) -> bool {
        self.bans.read().iter().any(|ban| {
            ban.holds(wall) && matches!(ban.target, Banned::Player(banned, _) if banned == player)
        })
    }

    fn check_bans(&self, wall: Moment, covers: impl Fn(&Banned) -> bool) -> Result<(), Refusal> {
        let notice = self
            .bans
            .read()
            .iter()
            .find(|ban| ban.holds(wall) && covers(&ban.target))
            .map(ban_notice);
        notice.map_or(Ok(()), |notice| Err(self.refuse(Limited::Ban, notice)))
    }

    pub fn allow(
        &self,
        limit: Limited,
        caller: &Peer,
        config: &Config,
        now: Instant,
    ) -> Result<(), Refusal> {
        let is_admin = caller.key().and_then(|key| config.staff(key)) == Some(Staff::Admin);
        if is_admin || Network::any_contains(&config.limits.exempt, caller.address) {
            return Ok(());
        }
        self.spend(
            limit,
            Spender::Network(Network::of_client(caller.address)),
            1,
            config,
            now,
        )
    }

    /// Fails if the caller has given too many wrong codes, and counts one more if this was. Nobody is exempt.
    pub fn guess(
        &self,
        caller: &Peer,
        wrong: bool,
        config: &Config,
        now: Instant,
    ) -> Result<(), Refusal> {
        let spender = match caller.key() {
            Some(key) if Network::any_contains(&config.limits.exempt, caller.address) => {
                Spender::Key(key.into())
            }
            _ => Spender::Network(Network::of_client(caller.address)),
        };
        self.spend(Limited::GuessRate, spender, wrong.into(), config, now)
    }

    fn spend(
        &self,
        limit: Limited,
        spender: Spender,
        amount: u32,
        config: &Config,
        now: Instant,
    ) -> Result<(), Refusal> {
        let (count, minutes, what) = match limit {
            Limited::ConnectionRate => (config.limits.connections_per_minute.0, 1, "connections"),
            Limited::TrialRate => (TRIALS_A_MINUTE, 1, "connections"),
            Limited::ProfileRate => (config.limits.profiles_per_hour.0, 60, "new profiles"),
            Limited::GuessRate => (config.limits.guesses_per_hour.0, 60, "wrong codes"),
            _ => (config.limits.commands_per_minute.0, 1, "requests"),
        };
        let rate = Rate {
            count,
            period: Duration::from_secs(60 * minutes),
        };
        let mut counts = self.counts.lock();
        let allowance = counts
            .allowances
            .entry((limit, spender))
            .or_insert(RateLimiter::full(now));
        let wait = allowance.wait(rate, now);
        if wait.is_zero() {
            allowance.spend(amount, rate, now);
            return Ok(());
        }
        let wait = span_text(wait.as_secs() as i64 + 1);
        Err(self.refuse(
            limit,
            format!("Too many {what} from your address. Try again in {wait}."),
        ))
    }

    pub fn forget_full_allowances(&self, now: Instant) {
        let allowances = &mut self.counts.lock().allowances;
        allowances.retain(|_, allowance| !allowance.is_full(now));
        allowances.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admission() -> Arc<Admission> {
        Arc::new(Admission::new(
            Vec::new(),
            false,
            Arc::new(Metrics::new().unwrap()),
        ))
    }

    #[test]
    fn sixteen_addresses_cannot_keep_a_seventeenth_from_logging_in() {
        let admission = admission();
        let config = Config::default();
        let acquire = |host: usize| admission.acquire([192, 0, 2, host as u8].into(), &config);
        let crowd: Vec<_> = (0..512).map(|pass| acquire(pass % 16).unwrap()).collect();
        assert!(acquire(0).is_err());
        let newcomer = acquire(99).unwrap();
        let _more: Vec<_> = (0..2000).map(|pass| acquire(pass % 16)).collect();
        assert!(crowd[0].displaced.is_cancelled() && !newcomer.displaced.is_cancelled());
        assert_eq!(admission.connections(), (0, 512));
    }

    #[test]
    fn a_dropped_pass_gives_everything_back() {
        let admission = admission();
        let config = Config::default();
        let address = [192, 0, 2, 1].into();
        let mut pass = admission.acquire(address, &config).unwrap();
        pass.come_from(address, &config, Moment(0), Instant::now())
            .unwrap();
        pass.enter(false, &config).unwrap();
        assert_eq!(admission.connections(), (1, 0));
        drop(pass);
        assert!(admission.connections() == (0, 0) && admission.counts.lock().by_network.is_empty());
    }
}
