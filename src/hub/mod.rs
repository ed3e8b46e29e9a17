//! Who is here, live runs, watchers, tables and events. Game time passes here and nowhere else.
//!
//! Locks are taken in this order: a table, a run, then any one of the hub's own. None is held across an await.

mod admin;
mod dealer;
mod door;
mod feed;
mod live;
mod metrics;
mod profiles;
mod replays;
mod solo;
mod table;
mod upkeep;
mod visitor;
mod watching;

pub use door::{Limited, Pass, Refusal};
pub use feed::Event;
pub use live::{Finish, Live, RunState, Seated};
pub use metrics::{Census, Metrics};
pub use profiles::Linking;
pub use replays::Replay;
pub use solo::{Request, Solo, usual_level};
pub use table::{Chair, Phase, Seating, Table, TableListing};
pub use visitor::{Caller, Presence, Visitor};
pub use watching::{Listing, Watching};

use crate::calendar::Clock;
use crate::config::Config;
use crate::game::{Game, RunId};
use crate::store::{Ban, Code, Owner, Slot, Store};
use parking_lot::{Mutex, RwLock};
use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::time::Instant;
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

/// Counts changes, so that a screen can wait for one instead of polling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pulse {
    /// Who is here, what they play, their tables, the ticker.
    pub activity: u64,
    pub boards: u64,
}

pub struct Hub {
    pub games: &'static [&'static dyn Game],
    pub store: Store,
    pub clock: Clock,
    pub metrics: Metrics,
    /// Cancelled when the arcade stops.
    pub closing: CancellationToken,
    config: RwLock<Arc<Config>>,
    /// Stands in for the config's `address`.
    listening: SocketAddr,
    started: Instant,
    daily_secret: Vec<u8>,
    last_run: AtomicI64,
    locked: AtomicBool,
    bans: RwLock<Vec<Ban>>,
    door: Mutex<door::Door>,
    visitors: Mutex<visitor::Visitors>,
    /// Solo runs that are on a screen, or not yet stored. These are newer than the database's.
    slots: Mutex<HashMap<Owner, HashMap<Slot, Arc<Live>>>>,
    /// Runs that have started and have a player at them.
    playing: Mutex<BTreeMap<RunId, Arc<Live>>>,
    tables: Mutex<BTreeMap<Code, Arc<Table>>>,
    dealer: dealer::Dealer,
    feed: feed::Feed,
    undeveloped: Notify,
    pulse: watch::Sender<Pulse>,
}

impl Hub {
    pub async fn open(
        games: &'static [&'static dyn Game],
        store: Store,
        config: Config,
        clock: Clock,
        listening: SocketAddr,
    ) -> anyhow::Result<Arc<Self>> {
        let (house, bans) = store.read(|db| Ok((db.house()?, db.bans()?))).await?;
        let hub = Arc::new(Self {
            games,
            store,
            clock,
            metrics: Metrics::default(),
            closing: CancellationToken::new(),
            config: RwLock::new(Arc::new(config)),
            listening,
            started: Instant::now(),
            daily_secret: house.daily_secret,
            last_run: AtomicI64::new(house.last_run.0),
            locked: AtomicBool::new(house.locked),
            bans: RwLock::new(bans),
            door: Mutex::default(),
            visitors: Mutex::default(),
            slots: Mutex::default(),
            playing: Mutex::default(),
            tables: Mutex::default(),
            dealer: dealer::Dealer::default(),
            feed: feed::Feed::default(),
            undeveloped: Notify::new(),
            pulse: watch::Sender::default(),
        });
        hub.until_closing(hub.clone().keep_stocked());
        hub.until_closing(hub.clone().develop_replays());
        hub.until_closing(hub.clone().keep_house());
        hub.until_closing(hub.clone().write_metrics());
        Ok(hub)
    }

    fn until_closing(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.closing.clone().run_until_cancelled_owned(work));
    }

    pub fn config(&self) -> Arc<Config> {
        self.config.read().clone()
    }

    pub fn reconfigure(&self, config: Config) {
        *self.config.write() = Arc::new(config);
        self.stir();
    }

    pub fn game(&self, name: &str) -> anyhow::Result<&'static dyn Game> {
        crate::game::named(self.games, name)
    }

    /// The line that a player types to run `command` here. A command that opens a `screen` needs `-t`.
    pub fn ssh_line(&self, screen: bool, command: &str) -> String {
        let config = self.config();
        let ip = self.listening.ip();
        let own = if ip.is_unspecified() || ip.is_loopback() { "localhost".into() } else { ip.to_string() };
        let host = config.address.as_ref().map_or(&own, |address| &address.host);
        let port = config.address.as_ref().and_then(|address| address.port).unwrap_or(self.listening.port());
        let terminal = if screen && !command.is_empty() { " -t" } else { "" };
        let port = if port == 22 { String::new() } else { format!(" -p {port}") };
        format!("ssh{terminal}{port} {host} {command}").trim_end().into()
    }

    pub fn pulse(&self) -> watch::Receiver<Pulse> {
        self.pulse.subscribe()
    }

    fn stir(&self) {
        self.pulse.send_modify(|pulse| pulse.activity += 1);
    }

    fn boards_changed(&self) {
        self.pulse.send_modify(|pulse| pulse.boards += 1);
    }

    fn next_run(&self) -> RunId {
        RunId(self.last_run.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// Returns only if no part of the hub is stuck. A full disk is not stuck: a restart would not cure it.
    pub async fn prove_alive(&self) -> anyhow::Result<()> {
        drop(self.door.lock());
        drop(self.visitors.lock());
        drop(self.slots.lock());
        drop(self.playing.lock());
        drop(self.tables.lock());
        self.store.answers().await
    }
}
