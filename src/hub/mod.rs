//! The arcade between the screens and the store. Game time passes here and nowhere else.
//!
//! Each of the [`parts`] owns its state and knows nothing of the hub. The other modules are what a [`User`] can ask
//! for, and the tasks that work in the background. They put the parts and the store together.

pub mod access;
pub mod account;
pub mod census;
pub mod dailies;
mod keeper;
pub mod parts;
pub mod play;
mod policy;
pub mod records;
pub mod replays;
#[cfg(test)]
pub mod rig;
pub mod seating;
pub mod sign_in;
#[cfg(test)]
mod simulation;
pub mod staff;
pub mod upkeep;
pub mod watch;

use crate::calendar::Now;
use crate::clock::Clock;
use crate::config::{Config, Staff};
use crate::game::{Game, PauseCause, RunId};
use crate::store::{Board, Leaders, Owner, PlayerId, Points, Store};
use anyhow::Context;
use parking_lot::RwLock;
use parts::admission::{Admission, Limited, Refusal};
use parts::budget::{Budget, Reservation};
use parts::cache::Cache;
use parts::dealer::{Dealer, Workers};
use parts::events::Events;
use parts::governor::Governor;
use parts::locks::Locks;
use parts::metrics::Metrics;
use parts::presence::{Dismissal, Peer, Presence, SessionHandle};
use parts::runs::Runs;
use parts::table::Tables;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::time::Duration;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

const CLOSING: &str = "The arcade is shutting down for now. Come back in a moment.";
const NEEDS_KEY: &str = "that needs an SSH key: run ssh-keygen -t ed25519, then connect again";

pub struct Hub {
    pub clock: Clock,
    pub metrics: Arc<Metrics>,
    pub admission: Arc<Admission>,
    pub presence: Presence,
    pub events: Arc<Events>,
    pub tables: Tables,
    pub workers: Workers,
    pub governor: Governor,
    /// Cancelled when the arcade begins to stop.
    pub closing: CancellationToken,
    /// Cancelled when it has stored what it could.
    stopped: CancellationToken,
    store: Store,
    runs: Arc<Runs>,
    dealer: Dealer,
    budget: Arc<Budget>,
    boards: Cache<Board, Leaders>,
    leagues: Cache<records::League, Vec<Points>>,
    films: replays::Films,
    /// Held while one owner's runs are looked up and begun, or their profile changes.
    owners: Locks<Owner>,
    /// Held while a run is brought from the database into memory.
    loading: Locks<RunId>,
    replay_added: Notify,
    /// How many seconds the clock had run at the last sweep.
    swept_after: AtomicI64,
    /// Offered or not.
    all_games: &'static [&'static dyn Game],
    config: RwLock<Arc<Config>>,
    /// Stands in for the config's `address`.
    listening: SocketAddr,
    opened: tokio::time::Instant,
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
        let metrics = Arc::new(Metrics::new()?);
        let hub = Arc::new(Self {
            admission: Arc::new(Admission::new(bans, house.locked, metrics.clone())),
            metrics,
            presence: Presence::default(),
            events: Arc::default(),
            tables: Tables::default(),
            workers: Workers::default(),
            governor: Governor::new(tokio::runtime::Handle::current().metrics().num_workers()),
            closing: CancellationToken::new(),
            stopped: CancellationToken::new(),
            store,
            runs: Arc::new(Runs::after(house.last_run)),
            dealer: Dealer::new(house.daily_secret),
            budget: Arc::default(),
            boards: Cache::default(),
            leagues: Cache::default(),
            films: replays::Films::default(),
            owners: Locks::default(),
            loading: Locks::default(),
            replay_added: Notify::new(),
            swept_after: clock.seconds_run().into(),
            all_games: games,
            config: RwLock::new(Arc::new(config)),
            listening,
            opened: tokio::time::Instant::now(),
            clock,
        });
        // Whoever comes first finds the bans and seasons as they should be by now.
        upkeep::sweep_and_log(&hub).await;
        hub.spawn(upkeep::keep_stocked(hub.clone()));
        hub.spawn(replays::keep_filming(hub.clone()));
        hub.spawn(upkeep::keep_house(hub.clone()));
        hub.spawn(census::keep_writing_metrics(hub.clone()));
        Ok(hub)
    }

    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopped.clone().run_until_cancelled_owned(work));
    }

    pub fn config(&self) -> Arc<Config> {
        self.config.read().clone()
    }

    pub fn reconfigure(self: &Arc<Self>, config: Config) {
        *self.config.write() = Arc::new(config);
        self.boards_changed();
        self.spawn(access::dismiss_strangers(self.clone()));
    }

    pub fn now(&self) -> Now {
        Now::new(self.clock.moment(), &self.config().timezone.0)
    }

    /// Those that the arcade offers, in the lobby's order.
    pub fn games(&self) -> Vec<&'static dyn Game> {
        let config = self.config();
        self.all_games
            .iter()
            .copied()
            .filter(|game| config.offers(game.about().name))
            .collect()
    }

    /// Among those that it offers.
    pub fn game(&self, name: &str) -> anyhow::Result<&'static dyn Game> {
        crate::game::named(&self.games(), name)
    }

    /// The line that a player types to run `command` here. A command that opens a `screen` needs `-t`.
    pub fn ssh_line(&self, screen: bool, command: &str) -> String {
        let config = self.config();
        let ip = self.listening.ip();
        let own = if ip.is_unspecified() || ip.is_loopback() {
            "localhost".into()
        } else {
            ip.to_string()
        };
        let host = config
            .address
            .as_ref()
            .map_or(&own, |address| &address.host);
        let port = config
            .address
            .as_ref()
            .and_then(|address| address.port)
            .unwrap_or(self.listening.port());
        let terminal = if screen && !command.is_empty() {
            " -t"
        } else {
            ""
        };
        let port = if port == 22 {
            String::new()
        } else {
            format!(" -p {port}")
        };
        format!("ssh{terminal}{port} {host} {command}")
            .trim_end()
            .into()
    }

    pub fn staff(&self, caller: &Peer) -> Option<Staff> {
        self.config().staff(caller.key()?)
    }

    /// Uses up one of the caller's commands or new profiles.
    pub fn allow(&self, limit: Limited, caller: &Peer) -> Result<(), Refusal> {
        self.admission
            .allow(limit, caller, &self.config(), self.clock.instant())
    }

    /// What a pause is put down to. Whoever heeds the warning of a restart pays nothing for it.
    pub fn pause_cause(&self, cause: PauseCause) -> PauseCause {
        let is_stopping =
            self.closing.is_cancelled() || self.admission.draining(self.clock.instant()).is_some();
        if is_stopping {
            PauseCause::Server
        } else {
            cause
        }
    }

    /// After a change that may touch any board.
    fn boards_changed(&self) {
        self.boards.forget(|_| true);
        self.leagues.forget(|_| true);
        self.events.note_boards();
    }

    /// Ends every session, now and from now on.
    pub fn close(&self) {
        self.closing.cancel();
        for visitor in self.presence.all(|_| true).iter() {
            visitor.dismiss(Dismissal::for_now(CLOSING));
        }
        for live in self.runs.all().iter() {
            live.wake_keeper();
        }
    }

    /// Resolves when every save and result that is due has been stored.
    pub async fn settled(&self) {
        for live in self.runs.all() {
            live.stored().await;
        }
        let _ = self.store.flush().await;
    }

    /// Waits up to `patience` for the last writes, and leaves all that is stored in the database's own file.
    pub async fn stop(&self, patience: Duration) -> anyhow::Result<()> {
        let _ = tokio::time::timeout(patience, self.settled()).await;
        self.stopped.cancel();
        let lost = self
            .runs
            .all()
            .iter()
            .filter(|live| !live.is_stored())
            .count();
        anyhow::ensure!(
            lost == 0,
            "the database takes no writes, and the latest of {lost} runs was lost"
        );
        self.store
            .checkpoint()
            .await
            .context("keep arcade.db-wal with arcade.db, which does not hold everything")
    }

    /// Returns only if no part of the hub is stuck. A full disk is not stuck: a restart would not cure it.
    pub async fn prove_alive(&self) -> anyhow::Result<()> {
        census::census(self);
        self.store.flush().await
    }
}

/// A visitor who has signed in, and the hub that they ask things of.
#[derive(Clone)]
pub struct User {
    pub hub: Arc<Hub>,
    pub visitor: Arc<SessionHandle>,
}

impl User {
    /// Their profile, or why they have none.
    pub fn player(&self) -> anyhow::Result<PlayerId> {
        self.visitor
            .owner()
            .player()
            .with_context(|| match &self.visitor.demoted {
                Some(why) => format!("you are a guest for now: {why}"),
                None => NEEDS_KEY.into(),
            })
    }

    pub fn is_guest(&self) -> bool {
        self.visitor.owner().player().is_none()
    }

    pub fn staff(&self) -> Option<Staff> {
        self.hub.staff(&self.visitor.caller)
    }

    fn allow_request(&self) -> Result<(), Refusal> {
        self.hub.allow(Limited::CommandRate, &self.visitor.caller)
    }

    /// Takes room from the budget for what an answer holds until it has been read.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Refusal> {
        let reserved = self
            .hub
            .budget
            .reserve(&self.visitor.caller, bytes, &self.hub.config());
        reserved.map_err(|(limit, words)| self.hub.admission.refuse(limit, words))
    }

    /// Does `work` to its end, even if whoever waits for it leaves.
    async fn run_to_completion<T, F>(&self, work: impl FnOnce(Self) -> F) -> anyhow::Result<T>
    where
        T: Send + 'static,
        F: Future<Output = anyhow::Result<T>> + Send + 'static,
    {
        tokio::spawn(work(self.clone()))
            .await
            .ok()
            .context(parts::dealer::WENT_WRONG)?
    }

    /// Looks a code up, unless they have given too many wrong ones.
    async fn guess<T>(
        &self,
        look_up: impl Future<Output = anyhow::Result<Option<T>>>,
    ) -> anyhow::Result<Option<T>> {
        let Self { hub, visitor } = self;
        hub.admission
            .guess(&visitor.caller, false, &hub.config(), hub.clock.instant())?;
        let found = look_up.await?;
        hub.admission.guess(
            &visitor.caller,
            found.is_none(),
            &hub.config(),
            hub.clock.instant(),
        )?;
        Ok(found)
    }
}
