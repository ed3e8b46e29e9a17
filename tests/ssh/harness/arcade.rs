//! A server inside the test, with a clock that the test can put forward.

use super::{Player, poll, wait_until};
use ssh_arcade::calendar::{Day, HOUR, Moment};
use ssh_arcade::clock::Clock;
use ssh_arcade::config::Config;
use ssh_arcade::game::Game;
use ssh_arcade::games::GAMES;
use ssh_arcade::hub::census::{self, Census};
use ssh_arcade::server::Server;
use ssh_arcade::store::DataDir;
use std::net::TcpListener;
use tempfile::TempDir;

pub struct Arcade {
    pub server: Server,
    pub clock: Clock,
    pub dir: TempDir,
    /// Outlives a restart, as under systemd, so that players keep their port.
    listener: TcpListener,
    /// What the next restart will serve. A test changes it to stand for an upgrade.
    pub games: &'static [&'static dyn Game],
}

impl Arcade {
    /// Starts an empty arcade from the text of a config file. Its clock says noon on Wednesday, 2 April 2031.
    pub async fn open(config: &str) -> Self {
        Self::with_games(GAMES, config).await
    }

    pub async fn with_games(games: &'static [&'static dyn Game], config: &str) -> Self {
        let day: Day = "2031-04-02".parse().unwrap();
        let clock = Clock::set_to(day.utc_start().plus(12 * HOUR));
        let config = Config::parse(config).unwrap();
        let dir = TempDir::new().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        Self::start(games, config, clock, dir, listener).await
    }

    /// Starts an arcade on a copy of `database`, with its clock at `now`.
    pub async fn from_database(database: &[u8], now: Moment, config: Config) -> Self {
        let clock = Clock::set_to(now);
        let dir = TempDir::new().unwrap();
        std::fs::create_dir_all(dir.path().join("db")).unwrap();
        std::fs::write(DataDir(dir.path().into()).database(), database).unwrap();
        super::Process::run(dir.path(), &["new-host-key", "--data-dir", "."]).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        Self::start(GAMES, config, clock, dir, listener).await
    }

    async fn start(
        games: &'static [&'static dyn Game],
        config: Config,
        clock: Clock,
        dir: TempDir,
        listener: TcpListener,
    ) -> Self {
        let data = DataDir(dir.path().into());
        // A process that another test is just starting can hold the old lock for a moment.
        wait_until("the directory is free", async || data.claim().is_ok()).await;

        let try_start = async || {
            let listeners = vec![listener.try_clone().unwrap()];
            let started =
                Server::start(games, &data, config.clone(), clock.clone(), listeners).await;
            started.ok()
        };
        let server = poll("the server starts", try_start).await;
        Self {
            server,
            clock,
            dir,
            listener,
            games,
        }
    }

    pub async fn restart(self) -> Self {
        self.restart_after(|_| {}).await
    }

    /// Stops the server, lets `meanwhile` change its database, and starts it again.
    pub async fn restart_after(self, meanwhile: impl FnOnce(&rusqlite::Connection)) -> Self {
        let config = (*self.server.hub.config()).clone();
        let database = self.database();
        self.server.stop().await.unwrap();
        meanwhile(&database);
        Self::start(self.games, config, self.clock, self.dir, self.listener).await
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(DataDir(self.dir.path().into()).database()).unwrap()
    }

    /// Counts rows. `from` is what follows `FROM`: a table, and perhaps a `WHERE`.
    pub fn count(&self, from: &str) -> i64 {
        let query = format!("SELECT count(*) FROM {from}");
        let database = self.database();
        database.query_row(&query, [], |row| row.get(0)).unwrap()
    }

    pub fn port(&self) -> u16 {
        self.server.addresses[0].port()
    }

    /// A player whose key has not been here before.
    pub fn stranger(&self) -> Player {
        Player::new(self.port())
    }

    /// A player without a key.
    pub fn guest(&self) -> Player {
        Player {
            key: None,
            ..self.stranger()
        }
    }

    /// A player who has a profile of that name.
    pub async fn player(&self, name: &str) -> Player {
        self.stranger().named(name).await
    }

    /// An admin named `boss`.
    pub async fn admin(&self) -> Player {
        let admin = self.stranger();
        self.make_admin(&admin);
        admin.named("boss").await
    }

    pub fn make_admin(&self, player: &Player) {
        let key = player.public_key().parse().unwrap();
        self.reconfigure(|config| config.admins.push(key));
    }

    pub fn reconfigure(&self, change: impl FnOnce(&mut Config)) {
        let mut config = (*self.server.hub.config()).clone();
        change(&mut config);
        self.server.hub.reconfigure(config).unwrap();
    }

    /// The counts that `admin status` shows: connections, players, runs and so on.
    pub fn census(&self) -> Census {
        census::census(&self.server.hub)
    }

    /// The metrics, as Prometheus text.
    pub fn metrics(&self) -> String {
        census::prometheus(&self.server.hub).unwrap()
    }

    /// The value of a counter, by its name after `ssh_arcade_`.
    pub fn counter(&self, name: &str) -> u64 {
        let prefix = format!("ssh_arcade_{name} ");
        let metrics = self.metrics();
        let value = metrics.lines().find_map(|line| line.strip_prefix(&prefix));
        value.unwrap().parse().unwrap()
    }

    /// How many changes the database has taken.
    pub fn writes(&self) -> u64 {
        self.counter("store_latency_seconds_count")
    }

    /// Runs the periodic clean-up now: it expires codes, bans, saves and so on.
    pub async fn sweep(&self) {
        ssh_arcade::hub::upkeep::sweep(&self.server.hub)
            .await
            .unwrap();
    }

    /// Waits until a limit has turned somebody away.
    pub async fn wait_for_refusal(&self, limit: &str) {
        let sample = format!("refusals_total{{limit=\"{limit}\"}}");
        wait_until(&sample, async || self.counter(&sample) > 0).await;
    }

    /// Waits until the server holds no connection, player or run.
    pub async fn wait_until_empty(&self) {
        wait_until("everybody has gone", async || {
            let census = self.census();
            census.connections + census.pending_logins + census.players + census.runs == 0
        })
        .await;
    }
}
