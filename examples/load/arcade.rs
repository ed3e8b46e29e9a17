//! The arcade under test, seen as its operator sees it: through `admin metrics`, its database and its process.

use crate::address::EXEMPT;
use crate::process::{self, Process};
use crate::terminal::{ClientOptions, Terminal, new_key};
use anyhow::{Context, bail, ensure};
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
            "listen = ['127.0.0.1:0']\nadmins = ['{}']\n\
             [limits]\nexempt = ['{EXEMPT}']\nconnections = 15000\npending_logins = 2000\n{limits}",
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
        let admin = Terminal::connect(process.address, key, ClientOptions::exempt()).await?;
        Ok(Self {
            process,
            admin,
            dir,
        })
    }

    pub fn database(&self) -> anyhow::Result<Connection> {
        let data = DataDir(self.dir.path().join("data"));
        Ok(Connection::open(data.database())?)
    }

    /// The first value that `query` finds.
    pub fn query<T: FromSql>(&self, query: &str) -> anyhow::Result<T> {
        self.database()?
            .query_row(query, [], |row| row.get(0))
            .with_context(|| query.to_owned())
    }

    /// The size of the database, with what is still in its write-ahead log.
    pub fn stored_kib(&self) -> anyhow::Result<f64> {
        self.query(
            "SELECT page_count * page_size / 1024.0 FROM pragma_page_count, pragma_page_size",
        )
    }

    /// Has `player` end the only run with `keys`. Gives its number, once it is stored.
    pub async fn finish_run(&self, player: &Terminal, keys: &str) -> anyhow::Result<i64> {
        let results = self.sample().await?.get("results_total");
        player.press(keys.to_owned()).await?;
        self.wait_for_metric("results_total", results + 1.0).await?;
        self.wait_for_metric("store_waiting", 0.0).await?;
        self.query("SELECT max(run) FROM replays")
    }

    /// Logs in a new player.
    pub async fn connect(&self, options: ClientOptions) -> anyhow::Result<Terminal> {
        Terminal::connect(self.process.address, new_key(), options).await
    }

    pub async fn sample(&self) -> anyhow::Result<Sample> {
        let text = self.admin.command("admin metrics").await?;
        let mut values: HashMap<_, _> = text.lines().filter_map(parse_metric).collect();
        values.insert("cpu".into(), self.process.cpu()?);
        values.insert("load_cpu".into(), process::cpu("self")?);
        Ok(Sample {
            at: Instant::now(),
            values,
        })
    }

    pub async fn wait_for_metric(&self, name: &str, value: f64) -> anyhow::Result<()> {
        let began = Instant::now();
        while self.sample().await?.get(name) != value {
            if began.elapsed() > Duration::from_secs(60) {
                bail!("{name} never came to {value}");
            }
            sleep(Duration::from_millis(50)).await;
        }
        Ok(())
    }

    /// Samples the metrics once a second, for `time`.
    pub async fn observe(&self, time: Duration) -> anyhow::Result<Series> {
        let mut samples = vec![self.sample().await?];
        while samples[0].at.elapsed() < time {
            sleep(Duration::from_secs(1)).await;
            samples.push(self.sample().await?);
        }
        Ok(Series(samples))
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
        // The time and the player's frame count at the last check, if the run was in a fight then.
        let mut last_check: Option<(Instant, u64)> = None;
        let give_up_after = 3 * time + Duration::from_secs(90);
        while fought < time {
            ensure!(began.elapsed() < give_up_after, "the player hardly fights");
            let is_fighting = self.sample().await?.get("runs_in_danger") > 0.0;
            if is_fighting {
                let now = Instant::now();
                let frames_now = player.frames();
                if let Some((then, frames_then)) = last_check {
                    fought += now - then;
                    frames += frames_now - frames_then;
                    look();
                }
                last_check = Some((now, frames_now));
            } else {
                last_check = None;
            }
            sleep(Duration::from_millis(50)).await;
        }
        Ok(frames as f64 / fought.as_secs_f64())
    }
}

/// The name, without its prefix, and the value on a line of Prometheus text.
fn parse_metric(line: &str) -> Option<(String, f64)> {
    let (name, value) = line.strip_prefix("ssh_arcade_")?.rsplit_once(' ')?;
    Some((name.to_owned(), value.parse().ok()?))
}

/// The metrics at one moment. Two more are among them: the seconds of CPU that the server has used, as `cpu`, and
/// those that this process has used, as `load_cpu`.
pub struct Sample {
    at: Instant,
    values: HashMap<String, f64>,
}

impl Sample {
    pub fn get(&self, name: &str) -> f64 {
        *self
            .values
            .get(name)
            .unwrap_or_else(|| panic!("the arcade has no metric {name}"))
    }

    /// How many requests the server has refused, over all of its limits.
    pub fn refusals(&self) -> f64 {
        let mut total = 0.0;
        for (name, count) in &self.values {
            if name.starts_with("refusals_total") {
                total += count;
            }
        }
        total
    }

    /// The refusals by each limit, and the waits of clients who were past their share. `None` if there were none.
    pub fn limits_met(&self) -> Option<String> {
        let mut met = Vec::new();
        for (name, &count) in &self.values {
            if count == 0.0 {
                continue;
            }
            if let Some(rest) = name.strip_prefix("refusals_total{limit=\"") {
                met.push(format!("{} {count}", rest.trim_end_matches("\"}")));
            } else if name == "slowed_total" {
                met.push(format!("slowed {count}"));
            }
        }
        met.sort();
        (!met.is_empty()).then(|| met.join(", "))
    }

    pub fn describe_limits(&self) -> String {
        let met = self.limits_met().unwrap_or_else(|| "none".into());
        format!("limits met: {met}")
    }
}

/// Two samples or more, oldest first.
pub struct Series(pub Vec<Sample>);

impl Series {
    fn first(&self) -> &Sample {
        &self.0[0]
    }

    pub fn last(&self) -> &Sample {
        &self.0[self.0.len() - 1]
    }

    pub fn growth(&self, name: &str) -> f64 {
        self.last().get(name) - self.first().get(name)
    }

    pub fn per_second(&self, name: &str) -> f64 {
        let span = self.last().at - self.first().at;
        self.growth(name) / span.as_secs_f64()
    }

    pub fn mean(&self, name: &str) -> f64 {
        let sum: f64 = self.0.iter().map(|sample| sample.get(name)).sum();
        sum / self.0.len() as f64
    }

    /// The percentage of frames that were drawn more than `millis` after they were due.
    pub fn percent_late(&self, millis: u32) -> f64 {
        let seconds = f64::from(millis) / 1000.0;
        let timely = self.growth(&format!("tick_lag_seconds_bucket{{le=\"{seconds}\"}}"));
        100.0 * (1.0 - timely / self.growth("tick_lag_seconds_count"))
    }
}
