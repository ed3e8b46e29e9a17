//! The arcade between the screens and the store. Game time passes here and nowhere else.
//!
//! | Folder | Its subject |
//! |---|---|
//! | `runs` | the runs in memory: opening, playing, watching and storing them |
//! | `tables` | where people gather for a race or a co-op run |
//! | `players` | signing in, sessions and profiles |
//! | `load` | limits, thread pools and metrics |
//! | `records` | reading boards, standings and histories |
//! | `clubs` | sets of players, and the boards among them |
//! | `cups` | series of rounds for a club, or for whoever has the code |
//! | `staff` | what admins and moderators can do |
//! | `policy` | the rules for changing profiles, codes and bans |
//!
//! The hub's state is private. Pages and commands call the functions of the modules that are exported here, most of
//! which take a [`User`]. A page holds a [`SeatHandle`] or a [`TableHandle`], through which it gets views and sends
//! requests.
//!
//! # Lock order
//!
//! A thread that holds one of these locks may take only those further down, and never two of one kind:
//!
//! 1. the list of tables
//! 2. a table
//! 3. the list of runs, which dropping a `RunLease` takes too
//! 4. a run
//! 5. the list of sessions
//! 6. a session's fields
//! 7. a profile, or the list of profiles
//!
//! Nothing in this list is taken under any other lock, and none is held across an await. The two async locks in
//! [`Hub`] are, and come before all of these: an owner's first, then a run's.

mod address;
mod chores;
pub mod clubs;
pub mod cups;
mod events;
mod keyed_locks;
mod load;
mod players;
mod policy;
pub mod records;
#[cfg(test)]
pub mod rig;
mod runs;
#[cfg(test)]
mod simulation;
pub mod staff;
mod tables;
pub mod upkeep;

pub use events::{Changes, EventKind, FeedEvent};
pub use load::{
    BlockingPool, ClientId, ConnectionPermit, FrameGovernor, FrameQueue, HubMetrics, Limit,
    Refusal, Reservation, Workers, census,
};
pub use players::{
    Dismissal, Mail, Peer, SessionHandle, TableInvitation, User, access, account, linking, sign_in,
};
pub use runs::{
    Opponent, RunSetup, RunState, RunTick, SeatHandle, SeatResult, SharedRun, SoloRun, ladder,
    play, random_seed, replays, rounds, secrecy, watch,
};
pub use tables::{
    MemberView, TableHandle, TableListing, TablePhase, TableStatus, TableView, seating,
};

use crate::calendar::Now;
use crate::clock::Clock;
use crate::config::{Config, Staff};
use crate::game::{Game, PauseCause, RunId};
use crate::share::{self, MemoryAccount};
use crate::store::{Leaders, MonthlyPoints, Owner, Scoreboard, StandingsRow, Store};
use anyhow::Context;
use events::Events;
use jiff::tz::TimeZone;
use keyed_locks::KeyedLocks;
use load::{Admission, Shares};
use parking_lot::RwLock;
use players::Presence;
use records::cache::QueryCache;
use runs::{ResultQueue, RunRegistry, WorldDealer};
use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tables::TableRegistry;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

const CLOSING: &str = "The arcade is shutting down for now. Come back in a moment.";
const NEEDS_KEY: &str = "that needs an SSH key: run ssh-keygen -t ed25519, then connect again";
const DEFAULT_SSH_PORT: u16 = 22;

pub struct Hub {
    pub clock: Clock,
    pub metrics: Arc<HubMetrics>,
    pub workers: Workers,
    pub governor: FrameGovernor,
    pub frame_queue: FrameQueue,
    /// Cancelled when the arcade begins to stop.
    pub closing: CancellationToken,
    /// Cancelled when it has stored what it could. That ends the hub's tasks.
    stopped: CancellationToken,

    store: Store,
    runs: Arc<RunRegistry>,
    result_queue: Arc<ResultQueue>,
    tables: TableRegistry,
    presence: Presence,
    access: access::AccessState,
    admission: Arc<Admission>,
    shares: Shares,
    /// What all clients' long answers and open replays hold.
    answer_memory: Arc<MemoryAccount>,
    board_revisions: AtomicU64,
    events: Arc<Events>,
    dealer: WorldDealer,
    round_windows: Arc<rounds::RoundWindows>,
    boards: QueryCache<Scoreboard, Leaders>,
    standings: QueryCache<records::StandingsQuery, Vec<StandingsRow>>,
    monthly_points: Arc<MonthlyPoints>,
    chores: chores::Chores,
    films: replays::OpenFilms,

    /// Held while one owner's runs are looked up and begun, or their profile changes.
    owner_locks: KeyedLocks<Owner>,
    /// Held while a run is brought from the database into memory.
    load_locks: KeyedLocks<RunId>,
    /// Wakes the task that films replays.
    replay_added: Notify,
    /// How many seconds the clock had run at the last sweep.
    seconds_at_last_sweep: AtomicI64,
    /// Including those that the config does not offer.
    all_games: &'static [&'static dyn Game],
    config: RwLock<Arc<Config>>,
    /// What players are told to connect to, unless the config has an `address`.
    listening: SocketAddr,
    opened_at: tokio::time::Instant,
}

impl Hub {
    pub async fn open(
        games: &'static [&'static dyn Game],
        store: Store,
        config: Config,
        clock: Clock,
        listening: SocketAddr,
    ) -> anyhow::Result<Arc<Self>> {
        let (stored, bans) = store.read(|db| Ok((db.arcade_row()?, db.bans()?))).await?;
        let round_windows = Arc::<rounds::RoundWindows>::default();
        let windows = round_windows.clone();
        store.read(move |db| windows.reload(db)).await?;
        let access = access::AccessState::new(stored.was_private);
        access.accept(&config)?;
        let metrics = Arc::new(HubMetrics::new()?);
        let worker_count = tokio::runtime::Handle::current().metrics().num_workers();
        let hub = Arc::new(Self {
            admission: Arc::new(Admission::new(bans, stored.locked, metrics.clone())),
            metrics,
            workers: Workers::default(),
            governor: FrameGovernor::default(),
            frame_queue: FrameQueue::new(worker_count),
            closing: CancellationToken::new(),
            stopped: CancellationToken::new(),
            store,
            runs: Arc::new(RunRegistry::new(stored.last_run)),
            result_queue: Arc::default(),
            tables: TableRegistry::default(),
            presence: Presence::default(),
            access,
            shares: Shares::default(),
            answer_memory: Arc::default(),
            board_revisions: AtomicU64::default(),
            events: Arc::default(),
            dealer: WorldDealer::new(stored.daily_secret),
            round_windows,
            boards: QueryCache::default(),
            standings: QueryCache::default(),
            monthly_points: Arc::default(),
            chores: chores::Chores::default(),
            films: replays::OpenFilms::default(),
            owner_locks: KeyedLocks::default(),
            load_locks: KeyedLocks::default(),
            replay_added: Notify::new(),
            seconds_at_last_sweep: clock.seconds_run().into(),
            all_games: games,
            config: RwLock::new(Arc::new(config)),
            listening,
            opened_at: tokio::time::Instant::now(),
            clock,
        });

        access::apply_config(&hub);
        let waking = hub.clone();
        hub.spawn(async move { waking.frame_queue.wake_forever().await });
        hub.spawn(chores::work_forever(hub.clone()));
        upkeep::sweep_at_start(&hub).await;
        hub.spawn(upkeep::restock_forever(hub.clone()));
        hub.spawn(replays::film_forever(hub.clone()));
        hub.spawn(upkeep::sweep_forever(hub.clone()));
        hub.spawn(census::write_metrics_forever(hub.clone()));
        Ok(hub)
    }

    /// Starts a task that ends, at the latest, when the hub has stopped. The client who caused it pays for it.
    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        let work = share::inherit(work);
        tokio::spawn(self.stopped.clone().run_until_cancelled_owned(work));
    }

    pub fn config(&self) -> Arc<Config> {
        self.config.read().clone()
    }

    /// If it fails, the old config stays.
    pub fn reconfigure(self: &Arc<Self>, config: Config) -> anyhow::Result<()> {
        self.access.accept(&config)?;
        *self.config.write() = Arc::new(config);
        self.invalidate_boards();
        access::apply_config(self);
        Ok(())
    }

    /// The zone in which days turn, and in which every date is shown.
    pub fn zone(&self) -> TimeZone {
        self.config().timezone.0.clone()
    }

    pub fn now(&self) -> Now {
        Now::new(self.clock.moment(), &self.config().timezone.0)
    }

    pub fn next_midnight(&self) -> crate::calendar::Moment {
        let tomorrow = self.now().today.plus(1);
        tomorrow.start_in(&self.config().timezone.0)
    }

    /// The games that the arcade offers, in the lobby's order.
    pub fn games(&self) -> Vec<&'static dyn Game> {
        let config = self.config();
        let games = self.all_games.iter().copied();
        games
            .filter(|game| config.offers(game.spec().name))
            .collect()
    }

    /// Fails for a game that the arcade does not offer.
    pub fn game(&self, name: &str) -> anyhow::Result<&'static dyn Game> {
        crate::game::find_game(&self.games(), name)
    }

    /// The line that a player types to run `command` here.
    pub fn ssh_line(&self, opens_screen: bool, command: &str) -> String {
        let (host, port) = self.public_address();
        // Given a command, ssh asks for a terminal only if it is told to.
        let needs_flag = opens_screen && !command.is_empty();
        ssh_command(needs_flag, &host, port, command)
    }

    /// The line with which a key that does not get in yet uses a code.
    pub fn invitation_line(&self, code: impl Display) -> String {
        let (host, port) = self.public_address();
        // The config's `address` may name a user of its own.
        let bare_host = host.rsplit('@').next().unwrap_or_default();
        let destination = format!("{}@{bare_host}", access::INVITED_LOGIN);
        ssh_command(false, &destination, port, &format!("link {code}"))
    }

    /// The line with which another key joins a profile.
    pub fn link_line(&self, code: impl Display) -> String {
        if self.config().access.is_private() {
            return self.invitation_line(code);
        }
        self.ssh_line(false, &format!("link {code}"))
    }

    /// The host and port that players connect to.
    fn public_address(&self) -> (String, u16) {
        let port = self.listening.port();
        if let Some(address) = &self.config().address {
            return (address.host.clone(), address.port.unwrap_or(port));
        }
        (address::default_host(self.listening.ip()), port)
    }

    pub fn staff(&self, peer: &Peer) -> Option<Staff> {
        self.config().staff(peer.key()?)
    }

    /// The cause to record for a pause. Once a restart is announced it is the server, so that heeding the warning
    /// costs a player nothing.
    pub fn pause_cause(&self, cause: PauseCause) -> PauseCause {
        if self.closing.is_cancelled() || self.is_draining() {
            PauseCause::Server
        } else {
            cause
        }
    }

    /// Rises with each change to a board or a club.
    fn board_changes(&self) -> u64 {
        self.changes().borrow().boards
    }

    /// For a change that may touch any board.
    fn invalidate_boards(&self) {
        self.boards.invalidate(|_| true);
        self.standings.invalidate(|_| true);
        self.board_revisions.fetch_add(1, Relaxed);
        self.events.note_boards();
    }

    /// Counts the times that boards have changed other than by a new result, as by a merge or a hidden run.
    pub fn board_revisions(&self) -> u64 {
        self.board_revisions.load(Relaxed)
    }

    /// Ends every session, and refuses new ones.
    pub fn close(&self) {
        self.closing.cancel();
        for session in self.presence.all() {
            session.dismiss(Dismissal::for_now(CLOSING));
        }
        for run in self.runs.all() {
            run.wake_saver();
        }
    }

    /// Resolves when every save and result that is due has been stored.
    pub async fn flush(&self) {
        for run in self.runs.all() {
            run.wait_until_stored().await;
        }
        let _ = self.store.flush().await;
    }

    /// Waits up to `max_wait` for the last writes, and leaves all that is stored in the database's own file.
    pub async fn stop(&self, max_wait: Duration) -> anyhow::Result<()> {
        let _ = tokio::time::timeout(max_wait, self.flush()).await;
        self.stopped.cancel();

        let runs = self.runs.all();
        let lost = runs.iter().filter(|run| !run.is_stored()).count();
        anyhow::ensure!(
            lost == 0,
            "the database takes no writes, and the latest of {lost} runs was lost"
        );
        let checkpoint = self.store.checkpoint().await;
        checkpoint.context("keep arcade.db-wal with arcade.db, which does not hold everything")
    }

    /// Returns only if no part of the hub is stuck. A full disk is not stuck: a restart would not cure it.
    pub async fn health_check(&self) -> anyhow::Result<()> {
        // A census takes the lock of every list and every run.
        census::census(self);
        self.store.flush().await
    }
}

fn ssh_command(asks_for_terminal: bool, destination: &str, port: u16, command: &str) -> String {
    let mut line = String::from("ssh");
    if asks_for_terminal {
        line += " -t";
    }
    if port != DEFAULT_SSH_PORT {
        line += &format!(" -p {port}");
    }
    line += &format!(" {destination} {command}");
    line.trim_end().into()
}
