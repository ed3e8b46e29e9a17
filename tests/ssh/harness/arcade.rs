//! A server inside the test, with a clock that the test can put forward.

use super::{Player, until};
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
    pub games: &'static [&'static dyn Game],
}

impl Arcade {
    /// It is noon on a Wednesday.
    pub async fn open(config: &str) -> Self {
        Self::with_games(GAMES, config).await
    }

    pub async fn with_games(games: &'static [&'static dyn Game], config: &str) -> Self {
        let clock = Clock::set_to(
            "2031-04-02"
                .parse::<Day>()
                .unwrap()
                .utc_start()
                .plus(12 * HOUR),
        );
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        Self::start(
            games,
            Config::parse(config).unwrap(),
            clock,
            TempDir::new().unwrap(),
            listener,
        )
        .await
    }

    /// On a copy of `database`, at that moment.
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
        until("the directory is free", async || {
            data.claim().ok().map(drop)
        })
        .await;
        let start = async || {
            Server::start(
                games,
                &data,
                config.clone(),
                clock.clone(),
                vec![listener.try_clone().unwrap()],
            )
            .await
            .ok()
        };
        Self {
            server: until("the server starts", start).await,
            clock,
            dir,
            listener,
            games,
        }
    }

    pub async fn restart(self) -> Self {
        self.restart_after(|_| {}).await
    }

    /// `meanwhile` gets the database of the stopped server.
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

    pub fn count(&self, table: &str) -> i64 {
        self.database()
            .query_row(&format!("SELECT count(*) FROM {table}"), [], |row| {
                row.get(0)
            })
            .unwrap()
    }

    pub fn port(&self) -> u16 {
        self.server.addresses[0].port()
    }

    /// A key that has not been here before.
    pub fn stranger(&self) -> Player {
        Player::new(self.port())
    }

    pub fn guest(&self) -> Player {
        Player {
            key: None,
            ..self.stranger()
        }
    }

    pub async fn player(&self, name: &str) -> Player {
        self.stranger().named(name).await
    }

    pub async fn admin(&self) -> Player {
        let admin = self.stranger();
        self.reconfigure(|config| config.admins.push(admin.public_key().parse().unwrap()));
        admin.named("boss").await
    }

    pub fn reconfigure(&self, change: impl FnOnce(&mut Config)) {
        let mut config = (*self.server.hub.config()).clone();
        change(&mut config);
        self.server.hub.reconfigure(config);
    }

    pub fn census(&self) -> Census {
        census::census(&self.server.hub)
    }

    pub fn metrics(&self) -> String {
        census::prometheus(&self.server.hub).unwrap()
    }

    /// How many changes the database has taken.
    pub fn writes(&self) -> u64 {
        let metrics = self.metrics();
        metrics
            .split("store_latency_seconds_count ")
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .parse()
            .unwrap()
    }

    pub async fn sweep(&self) {
        ssh_arcade::hub::upkeep::sweep(&self.server.hub)
            .await
            .unwrap();
    }

    /// Waits until a limit has turned somebody away.
    pub async fn refused_by(&self, limit: &str) {
        let sample = format!("refusals_total{{limit=\"{limit}\"}}");
        until(&sample, async || {
            self.metrics().contains(&sample).then_some(())
        })
        .await;
    }

    pub async fn wait_until_empty(&self) {
        let empty = |census: Census| {
            census.connections + census.pending_logins + census.players + census.runs == 0
        };
        until("everybody has gone", async || {
            empty(self.census()).then_some(())
        })
        .await;
    }
}
