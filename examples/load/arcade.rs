//! The arcade under test, seen as its operator sees it: through `admin metrics`, its database and its process.

use crate::process::{self, Process};
use crate::terminal::{Terminal, Traits, new_key};
use anyhow::{Context, bail};
use rusqlite::Connection;
use rusqlite::types::FromSql;
use ssh_arcade::store::DataDir;
use std::collections::HashMap;
use std::fs::{self, File};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tokio::time::sleep;

pub const ROLE: &str = "arcade";

pub struct Arcade {
    pub process: Process,
    pub admin: Terminal,
    dir: TempDir,
}

impl Arcade {
    /// `limits` are lines for that table of the config.
    pub async fn start(cores: &str, limits: &str) -> anyhow::Result<Self> {
        let dir = tempfile::tempdir()?;
        let key = new_key();
        let path = |name| dir.path().join(name).display().to_string();
        let config = format!(
            "listen = ['127.0.0.1:0']\nadmins = ['{}']\n[limits]\nconnections = 15000\npending_logins = 2000\n{limits}",
            key.public_key().to_openssh()?
        );
        fs::write(path("config.toml"), config)?;
        let arguments = [
            "--config",
            &path("config.toml"),
            "--data-dir",
            &path("data"),
        ];
        let process = Process::start(ROLE, cores, &arguments, Some(File::create(path("log"))?))?;
        let admin = Terminal::connect(process.address, key, Traits::default()).await?;
        Ok(Self {
            process,
            admin,
            dir,
        })
    }

    pub fn database(&self) -> anyhow::Result<Connection> {
        Ok(Connection::open(
            DataDir(self.dir.path().join("data")).database(),
        )?)
    }

    /// The first value that `query` finds.
    pub fn stored<T: FromSql>(&self, query: &str) -> anyhow::Result<T> {
        self.database()?
            .query_row(query, [], |row| row.get(0))
            .with_context(|| query.to_owned())
    }

    /// A new player.
    pub async fn connect(&self, traits: Traits) -> anyhow::Result<Terminal> {
        Terminal::connect(self.process.address, new_key(), traits).await
    }

    pub async fn read(&self) -> anyhow::Result<Reading> {
        let text = self.admin.command("admin metrics").await?;
        let sample = |line: &str| {
            let (name, value) = line.strip_prefix("ssh_arcade_")?.rsplit_once(' ')?;
            Some((name.to_owned(), value.parse().ok()?))
        };
        let mut values: HashMap<_, _> = text.lines().filter_map(sample).collect();
        values.insert("cpu".into(), self.process.cpu()?);
        values.insert("load_cpu".into(), process::cpu("self")?);
        Ok(Reading {
            at: Instant::now(),
            values,
        })
    }

    /// How long it takes until the metric `name` has `value`.
    pub async fn until(&self, name: &str, value: f64) -> anyhow::Result<Duration> {
        let began = Instant::now();
        while self.read().await?.get(name) != value {
            if began.elapsed() > Duration::from_secs(60) {
                bail!("{name} never came to {value}");
            }
            sleep(Duration::from_millis(50)).await;
        }
        Ok(began.elapsed())
    }

    pub async fn observe(&self, time: Duration) -> anyhow::Result<Observed> {
        let mut readings = vec![self.read().await?];
        while readings[0].at.elapsed() < time {
            sleep(Duration::from_secs(1)).await;
            readings.push(self.read().await?);
        }
        Ok(Observed(readings))
    }

    /// Calls `look` 20 times a second while the only run is in a fight, for `time` of fighting. Gives the
    /// frames a second that `player` got meanwhile.
    pub async fn during_fights(
        &self,
        time: Duration,
        player: &Terminal,
        mut look: impl FnMut(),
    ) -> anyhow::Result<f64> {
        let began = Instant::now();
        let mut fought = Duration::ZERO;
        let mut frames = 0;
        let mut last: Option<(Instant, u64)> = None;
        while fought < time {
            (began.elapsed() < 3 * time + Duration::from_secs(90))
                .then_some(())
                .context("the player hardly fights")?;
            let fighting = self.read().await?.get("runs_in_danger") > 0.0;
            let now = fighting.then(|| (Instant::now(), player.frames()));
            if let Some((last, now)) = last.zip(now) {
                fought = fought + (now.0 - last.0);
                frames = frames + now.1 - last.1;
                look();
            }
            last = now;
            sleep(Duration::from_millis(50)).await;
        }
        Ok(frames as f64 / fought.as_secs_f64())
    }
}

/// The metrics at one moment, with the server's `cpu` and this process's `load_cpu` among them.
pub struct Reading {
    at: Instant,
    values: HashMap<String, f64>,
}

impl Reading {
    pub fn get(&self, name: &str) -> f64 {
        *self
            .values
            .get(name)
            .unwrap_or_else(|| panic!("the arcade has no metric {name}"))
    }

    pub fn refusals(&self) -> f64 {
        let counts = self
            .values
            .iter()
            .filter(|(name, _)| name.starts_with("refusals_total"));
        counts.fold(0.0, |sum, (_, count)| sum + count)
    }
}

/// Two readings or more.
pub struct Observed(pub Vec<Reading>);

impl Observed {
    pub fn last(&self) -> &Reading {
        &self.0[self.0.len() - 1]
    }

    pub fn growth(&self, name: &str) -> f64 {
        self.last().get(name) - self.0[0].get(name)
    }

    pub fn per_second(&self, name: &str) -> f64 {
        self.growth(name) / (self.last().at - self.0[0].at).as_secs_f64()
    }

    pub fn mean(&self, name: &str) -> f64 {
        self.0.iter().map(|reading| reading.get(name)).sum::<f64>() / self.0.len() as f64
    }

    /// The percentage of frames that were drawn more than `millis` after they were due.
    pub fn late(&self, millis: u32) -> f64 {
        let timely = self.growth(&format!(
            "tick_lag_seconds_bucket{{le=\"{}\"}}",
            f64::from(millis) / 1000.0
        ));
        100.0 * (1.0 - timely / self.growth("tick_lag_seconds_count"))
    }
}
