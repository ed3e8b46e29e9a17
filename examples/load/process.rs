//! A server in a process of its own, on the cores that it is given, and what Linux says that it uses.

use anyhow::{Context, bail, ensure};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

/// Set when this program is to be one of the servers.
pub const ROLE: &str = "LOAD_ROLE";
const TICKS_A_SECOND: f64 = 100.0;

/// Lists for `taskset`.
pub struct Cores {
    pub one: String,
    pub all: String,
}

impl Cores {
    /// Leaves the last core to the servers, and moves this process to the others.
    pub fn divide() -> anyhow::Result<Self> {
        let all = status("self", "Cpus_allowed_list")?;
        let mut cores = Vec::new();
        for range in all.split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            cores.extend((first.parse::<u32>()?..=last.parse()?).map(|core| core.to_string()));
        }
        let (Some(one), false) = (cores.pop(), cores.is_empty()) else {
            bail!("this needs two cores")
        };
        let own = std::process::id().to_string();
        let moved = Command::new("taskset")
            .args(["-apc", &cores.join(","), &own])
            .output();
        ensure!(
            moved.context("cannot run taskset")?.status.success(),
            "taskset failed"
        );
        Ok(Self { one, all })
    }
}

/// It is killed when this is dropped.
pub struct Process {
    child: Child,
    pub address: SocketAddr,
}

impl Process {
    /// Returns once the server has printed where it is listening.
    pub fn start(
        role: &str,
        cores: &str,
        arguments: &[&str],
        log: Option<File>,
    ) -> anyhow::Result<Self> {
        let mut command = Command::new("taskset");
        command
            .args(["-c", cores])
            .arg(std::env::current_exe()?)
            .args(arguments)
            .env(ROLE, role);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(log.map_or_else(Stdio::inherit, Stdio::from))
            .spawn()?;
        let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let address = lines.find_map(|line| {
            line.ok()?
                .trim()
                .strip_prefix("listening")?
                .trim()
                .parse()
                .ok()
        });
        eprintln!("  the {role} is process {}", child.id());
        Ok(Self {
            child,
            address: address.with_context(|| format!("the {role} did not start"))?,
        })
    }

    /// In seconds, user and system, of all threads.
    pub fn cpu(&self) -> anyhow::Result<f64> {
        cpu(&self.child.id().to_string())
    }

    /// Each of the async workers' own.
    pub fn cpu_by_worker(&self) -> anyhow::Result<Vec<f64>> {
        let id = self.child.id();
        let threads = fs::read_dir(format!("/proc/{id}/task"))?.flatten();
        let threads = threads.map(|thread| format!("{id}/task/{}", thread.file_name().display()));
        let workers = threads
            .filter(|thread| status(thread, "Name").is_ok_and(|name| name.starts_with("tokio")));
        Ok(workers.filter_map(|thread| cpu(&thread).ok()).collect())
    }

    /// In KiB, without the program's own pages.
    pub fn memory(&self) -> anyhow::Result<f64> {
        Ok(status(&self.child.id().to_string(), "RssAnon")?
            .trim_end_matches(" kB")
            .parse()?)
    }

    /// The KiB that it has had written to the disk.
    pub fn written(&self) -> anyhow::Result<f64> {
        Ok(field(&format!("{}/io", self.child.id()), "write_bytes")?.parse::<f64>()? / 1024.0)
    }

    /// The KiB that the kernel holds for the server's clients to take.
    pub fn unsent(&self) -> anyhow::Result<f64> {
        let port = format!(":{:04X}", self.address.port());
        let queued = |line: &str| {
            let fields: Vec<_> = line.split_whitespace().collect();
            let (bytes, _) = fields
                .get(4)?
                .split_once(':')
                .filter(|_| fields[1].ends_with(&port))?;
            u32::from_str_radix(bytes, 16).ok()
        };
        Ok(f64::from(
            fs::read_to_string("/proc/net/tcp")?
                .lines()
                .filter_map(queued)
                .sum::<u32>(),
        ) / 1024.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// `process` is a path under /proc.
pub fn cpu(process: &str) -> anyhow::Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let (_, after_name) = stat.rsplit_once(") ").context("an unknown /proc")?;
    let ticks = after_name
        .split(' ')
        .skip(11)
        .take(2)
        .map(str::parse::<f64>)
        .sum::<Result<f64, _>>()?;
    Ok(ticks / TICKS_A_SECOND)
}

fn status(process: &str, name: &str) -> anyhow::Result<String> {
    field(&format!("{process}/status"), name)
}

fn field(file: &str, name: &str) -> anyhow::Result<String> {
    let text = fs::read_to_string(format!("/proc/{file}"))?;
    let value = text
        .lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
    Ok(value
        .with_context(|| format!("/proc has no {name}"))?
        .trim()
        .into())
}
