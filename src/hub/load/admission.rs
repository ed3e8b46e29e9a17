//! The limits on who gets in, and on how often they may do things.

use super::HubMetrics;
use crate::calendar::{Moment, span_text};
use crate::config::{Config, Network, Staff};
use crate::hub::Peer;
use crate::hub::policy::ban_notice;
use crate::rate::{Rate, RateLimiter};
use crate::store::{Ban, BanTarget, PlayerId};
use jiff::tz::TimeZone;
use parking_lot::{Mutex, RwLock};

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

/// How often a client from a refused address may go as far as the login, in case it is an admin's or a member's.
const MAX_TRIALS_PER_MINUTE: u32 = 600;

/// A limit, named by its key in the config if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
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
    Memory,
    Ban,
    Access,
}

impl Limit {
    pub(super) const ALL: [Self; 18] = [
        Self::Connections,
        Self::ConnectionsPerAddress,
        Self::PendingLogins,
        Self::LoginTime,
        Self::IdleTime,
        Self::Stalled,
        Self::ConnectionRate,
        Self::ProfileRate,
        Self::CommandRate,
        Self::GuessRate,
        Self::TrialRate,
        Self::Channels,
        Self::CommandLength,
        Self::Answers,
        Self::AnswersPerAddress,
        Self::Memory,
        Self::Ban,
        Self::Access,
    ];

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
            Self::Memory => "memory",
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

/// Whom the limits count a connection as: its address, or in a private arcade the member.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ClientId {
    Network(Network),
    Player(PlayerId),
    /// A fingerprint, where there is no profile to go by.
    Key(String),
}

impl ClientId {
    pub fn of_address(address: IpAddr) -> Self {
        Self::Network(Network::of_client(address))
    }

    /// What a refusal calls it, after "your".
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Network(_) => "address",
            Self::Player(_) => "profile",
            Self::Key(_) => "key",
        }
    }
}

pub struct Admission {
    counts: Mutex<ConnectionCounts>,
    bans: RwLock<Vec<Ban>>,
    /// While it is set, no new profiles or names are taken.
    is_locked: AtomicBool,
    /// Until then no race, party or daily may start, since a restart is coming.
    drain_end: Mutex<Option<Instant>>,
    metrics: Arc<HubMetrics>,
}

#[derive(Default)]
struct ConnectionCounts {
    last_permit_id: u64,
    /// The connections that have not logged in, by the id of their permit, and so oldest first.
    pending: BTreeMap<u64, PendingLogin>,
    logged_in: usize,
    /// Pending or logged in. Exempt addresses are not counted.
    by_client: HashMap<ClientId, usize>,
    rate_limiters: HashMap<(Limit, ClientId), RateLimiter>,
}

struct PendingLogin {
    network: Network,
    displaced: CancellationToken,
}

impl ConnectionCounts {
    /// Ends one pending login to make room for a newcomer's. True if it did.
    ///
    /// A few addresses could otherwise fill all the places, and never log in. So the address with the most pending
    /// logins loses its oldest, unless the newcomer's own address has as many.
    fn make_room(&mut self, newcomer: Network) -> bool {
        let mut logins_by_network = HashMap::<Network, usize>::new();
        for login in self.pending.values() {
            *logins_by_network.entry(login.network).or_default() += 1;
        }
        let newcomers_logins = logins_by_network.get(&newcomer).copied().unwrap_or(0);
        let max_logins = logins_by_network.values().copied().max().unwrap_or(0);
        if max_logins <= newcomers_logins {
            return false;
        }

        let oldest = self
            .pending
            .iter()
            .find(|(_, login)| logins_by_network[&login.network] == max_logins);
        let Some((&id, login)) = oldest else {
            return false;
        };
        login.displaced.cancel();
        self.pending.remove(&id);
        true
    }

    fn release(&mut self, client: &ClientId) {
        if let Some(open) = self.by_client.get_mut(client) {
            *open -= 1;
            if *open == 0 {
                self.by_client.remove(client);
            }
        }
    }
}

/// One connection's share of the limits, given back when it is dropped.
pub struct ConnectionPermit {
    admission: Arc<Admission>,
    id: u64,
    /// Cancelled if a newcomer needs its place among the pending logins.
    pub displaced: CancellationToken,
    /// The client whose count of connections includes this one.
    counted_in: Option<ClientId>,
    /// The rates of its address that it has used one of.
    spent: Vec<Limit>,
    is_logged_in: bool,
}

impl ConnectionPermit {
    /// Applies the limits of the client's address. Behind a proxy, that is known only after the connection is accepted.
    pub fn set_address(
        &mut self,
        address: IpAddr,
        config: &Config,
        wall: Moment,
        now: Instant,
    ) -> Result<(), Refusal> {
        if let Some(login) = self.admission.counts.lock().pending.get_mut(&self.id) {
            login.network = Network::of_client(address);
        }
        self.admission
            .check_address(address, wall, &config.timezone.0)?;
        if Network::any_contains(&config.limits.exempt, address) {
            return Ok(());
        }
        let client = ClientId::of_address(address);
        self.admission
            .spend(Limit::ConnectionRate, client.clone(), 1, config, now)?;
        self.spent.push(Limit::ConnectionRate);
        self.count_in(client, config)
    }

    fn count_in(&mut self, client: ClientId, config: &Config) -> Result<(), Refusal> {
        let mut counts = self.admission.counts.lock();
        let open = counts.by_client.entry(client.clone()).or_default();
        if *open >= config.limits.connections_per_address.count() {
            let message = format!(
                "Too many connections from your {}. Close one and try again.",
                client.noun()
            );
            return Err(self.admission.refuse(Limit::ConnectionsPerAddress, message));
        }
        *open += 1;
        if let Some(earlier) = self.counted_in.replace(client) {
            counts.release(&earlier);
        }
        Ok(())
    }

    /// Whether a client whose address was refused may still show that it is an admin's or a member's.
    pub fn allow_trial(&mut self, address: IpAddr, config: &Config, now: Instant) -> bool {
        if config.admins.is_empty() && !config.access.is_private() {
            return false;
        }
        let client = ClientId::of_address(address);
        if self
            .admission
            .spend(Limit::TrialRate, client, 1, config, now)
            .is_err()
        {
            return false;
        }
        self.spent.push(Limit::TrialRate);
        true
    }

    /// Counts the connection for the member who has logged in on it, and no longer for its address. A class that shares
    /// one address thus meets no limit of that address.
    pub fn move_to_member(
        &mut self,
        peer: &Peer,
        config: &Config,
        wall: Moment,
        now: Instant,
    ) -> Result<(), Refusal> {
        self.admission
            .check_address(peer.address, wall, &config.timezone.0)?;
        if Network::any_contains(&config.limits.exempt, peer.address) {
            return Ok(());
        }
        self.admission
            .spend(Limit::ConnectionRate, peer.client.clone(), 1, config, now)?;
        self.count_in(peer.client.clone(), config)?;

        let mut counts = self.admission.counts.lock();
        for limit in self.spent.drain(..) {
            let key = (limit, ClientId::of_address(peer.address));
            if let Some(limiter) = counts.rate_limiters.get_mut(&key) {
                let (rate, _) = rate_of(limit, config);
                limiter.refund(rate);
            }
        }
        Ok(())
    }

    /// Counts the connection as logged in. There is always room for an admin.
    pub fn log_in(&mut self, is_admin: bool, config: &Config) -> Result<(), Refusal> {
        let mut counts = self.admission.counts.lock();
        if counts.logged_in >= config.limits.connections.count() && !is_admin {
            let message = "The arcade is full. Please try again in a few minutes.";
            return Err(self.admission.refuse(Limit::Connections, message));
        }
        counts.pending.remove(&self.id);
        if !self.is_logged_in {
            self.is_logged_in = true;
            counts.logged_in += 1;
        }
        Ok(())
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts = self.admission.counts.lock();
        counts.pending.remove(&self.id);
        if self.is_logged_in {
            counts.logged_in -= 1;
        }
        if let Some(client) = &self.counted_in {
            counts.release(client);
        }
    }
}

impl Admission {
    pub fn new(bans: Vec<Ban>, is_locked: bool, metrics: Arc<HubMetrics>) -> Self {
        Self {
            counts: Mutex::default(),
            bans: bans.into(),
            is_locked: is_locked.into(),
            drain_end: Mutex::default(),
            metrics,
        }
    }

    /// Admits a connection as far as the login.
    pub fn acquire(
        self: &Arc<Self>,
        address: IpAddr,
        config: &Config,
    ) -> Result<ConnectionPermit, Refusal> {
        let mut counts = self.counts.lock();
        let network = Network::of_client(address);
        if counts.pending.len() >= config.limits.pending_logins.count() {
            // It is counted either way, since one of the two connections is refused.
            let message = "The arcade is busy. Please try again in a moment.";
            let refusal = self.refuse(Limit::PendingLogins, message);
            if !counts.make_room(network) {
                return Err(refusal);
            }
        }

        counts.last_permit_id += 1;
        let id = counts.last_permit_id;
        let displaced = CancellationToken::new();
        counts.pending.insert(
            id,
            PendingLogin {
                network,
                displaced: displaced.clone(),
            },
        );
        Ok(ConnectionPermit {
            admission: self.clone(),
            id,
            displaced,
            counted_in: None,
            spent: Vec::new(),
            is_logged_in: false,
        })
    }

    /// How many connections have logged in, and how many have not.
    pub fn connections(&self) -> (usize, usize) {
        let counts = self.counts.lock();
        (counts.logged_in, counts.pending.len())
    }

    /// Makes a refusal, and counts it in the metrics.
    pub fn refuse(&self, limit: Limit, message: impl Into<String>) -> Refusal {
        self.metrics.count_refusal(limit.name());
        Refusal(message.into())
    }

    pub fn is_locked(&self) -> bool {
        self.is_locked.load(Relaxed)
    }

    pub fn set_locked(&self, is_locked: bool) {
        self.is_locked.store(is_locked, Relaxed);
    }

    /// `None` cancels a drain.
    pub fn drain_until(&self, end: Option<Instant>) {
        *self.drain_end.lock() = end;
    }

    /// `None` unless a drain is going on.
    pub fn draining_until(&self, now: Instant) -> Option<Instant> {
        self.drain_end.lock().filter(|&end| now < end)
    }

    pub fn set_bans(&self, bans: Vec<Ban>) {
        *self.bans.write() = bans;
    }

    pub fn check_address(
        &self,
        address: IpAddr,
        wall: Moment,
        zone: &TimeZone,
    ) -> Result<(), Refusal> {
        self.check_bans(
            wall,
            zone,
            |target| matches!(target, BanTarget::Network(network) if network.contains(address)),
        )
    }

    pub fn check_player(
        &self,
        player: PlayerId,
        wall: Moment,
        zone: &TimeZone,
    ) -> Result<(), Refusal> {
        self.check_bans(wall, zone, |target| is_ban_of(target, player))
    }

    /// Unlike [`Admission::check_player`], this counts no refusal.
    pub fn is_banned(&self, player: PlayerId, wall: Moment) -> bool {
        let bans = self.bans.read();
        bans.iter()
            .any(|ban| ban.is_active(wall) && is_ban_of(&ban.target, player))
    }

    fn check_bans(
        &self,
        wall: Moment,
        zone: &TimeZone,
        applies: impl Fn(&BanTarget) -> bool,
    ) -> Result<(), Refusal> {
        let bans = self.bans.read();
        match bans
            .iter()
            .find(|ban| ban.is_active(wall) && applies(&ban.target))
        {
            Some(ban) => Err(self.refuse(Limit::Ban, ban_notice(ban, zone))),
            None => Ok(()),
        }
    }

    /// Counts one use against the peer's client. Admins and exempt addresses have no limit.
    pub fn allow(
        &self,
        limit: Limit,
        peer: &Peer,
        config: &Config,
        now: Instant,
    ) -> Result<(), Refusal> {
        let is_admin = peer.key().and_then(|key| config.staff(key)) == Some(Staff::Admin);
        if is_admin || Network::any_contains(&config.limits.exempt, peer.address) {
            return Ok(());
        }
        self.spend(limit, peer.client.clone(), 1, config, now)
    }

    /// Fails if the peer has given too many wrong codes, and otherwise counts `wrong_guesses` more.
    ///
    /// Nobody is exempt. But many people share an exempt address, so there each key is counted by itself.
    pub fn check_guesses(
        &self,
        peer: &Peer,
        wrong_guesses: u32,
        config: &Config,
        now: Instant,
    ) -> Result<(), Refusal> {
        let is_exempt = Network::any_contains(&config.limits.exempt, peer.address);
        let key = match peer.key() {
            Some(fingerprint) if is_exempt => ClientId::Key(fingerprint.into()),
            _ => peer.client.clone(),
        };
        self.spend(Limit::GuessRate, key, wrong_guesses, config, now)
    }

    fn spend(
        &self,
        limit: Limit,
        key: ClientId,
        amount: u32,
        config: &Config,
        now: Instant,
    ) -> Result<(), Refusal> {
        let (rate, what) = rate_of(limit, config);
        let whose = key.noun();
        let mut counts = self.counts.lock();
        let limiter = counts
            .rate_limiters
            .entry((limit, key))
            .or_insert(RateLimiter::full(now));
        let wait = limiter.wait(rate, now);
        if !wait.is_zero() {
            let wait = span_text(wait.as_secs() as i64 + 1);
            let message = format!("Too many {what} from your {whose}. Try again in {wait}.");
            return Err(self.refuse(limit, message));
        }
        limiter.spend(amount, rate, now);
        Ok(())
    }

    /// A limiter that has filled up again is the same as a new one, and need not be kept.
    pub fn prune_rate_limiters(&self, now: Instant) {
        let mut counts = self.counts.lock();
        counts
            .rate_limiters
            .retain(|_, limiter| !limiter.is_full(now));
        counts.rate_limiters.shrink_to_fit();
    }
}

fn is_ban_of(target: &BanTarget, player: PlayerId) -> bool {
    matches!(target, BanTarget::Player(banned, _) if *banned == player)
}

/// The rate that a limit allows, and the word for what it counts.
fn rate_of(limit: Limit, config: &Config) -> (Rate, &'static str) {
    let limits = &config.limits;
    let per_minute = |count| Rate {
        count,
        period: Duration::from_secs(60),
    };
    let per_hour = |count| Rate {
        count,
        period: Duration::from_secs(3600),
    };
    match limit {
        Limit::ConnectionRate => (per_minute(limits.connections_per_minute.0), "connections"),
        Limit::TrialRate => (per_minute(MAX_TRIALS_PER_MINUTE), "connections"),
        Limit::ProfileRate => (per_hour(limits.profiles_per_hour.0), "new profiles"),
        Limit::GuessRate => (per_hour(limits.guesses_per_hour.0), "wrong codes"),
        _ => (per_minute(limits.commands_per_minute.0), "requests"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admission() -> Arc<Admission> {
        let metrics = Arc::new(HubMetrics::new().unwrap());
        Arc::new(Admission::new(Vec::new(), false, metrics))
    }

    #[test]
    fn sixteen_addresses_cannot_keep_a_seventeenth_from_logging_in() {
        let admission = admission();
        let config = Config::default();
        let acquire = |host: usize| admission.acquire([192, 0, 2, host as u8].into(), &config);
        let crowd: Vec<_> = (0..512).map(|index| acquire(index % 16).unwrap()).collect();
        assert!(acquire(0).is_err());

        let newcomer = acquire(99).unwrap();
        let _more: Vec<_> = (0..2000).map(|index| acquire(index % 16)).collect();
        assert!(crowd[0].displaced.is_cancelled());
        assert!(!newcomer.displaced.is_cancelled());
        assert_eq!(admission.connections(), (0, 512));
    }

    #[test]
    fn a_dropped_permit_gives_everything_back() {
        let admission = admission();
        let config = Config::default();
        let address = [192, 0, 2, 1].into();
        let mut permit = admission.acquire(address, &config).unwrap();
        permit
            .set_address(address, &config, Moment(0), Instant::now())
            .unwrap();
        permit.log_in(false, &config).unwrap();
        assert_eq!(admission.connections(), (1, 0));

        drop(permit);
        assert_eq!(admission.connections(), (0, 0));
        assert!(admission.counts.lock().by_client.is_empty());
    }
}
