//! A server in a process of its own, on the cores that it is given, and what Linux says that it uses.

use anyhow::{Context, ensure};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

/// The environment variable that makes this program one of the servers, and says which.
pub const ROLE: &str = "LOAD_ROLE";
/// The environment variable that names another build of this program, to be the servers.
const OTHER_BUILD: &str = "LOAD_SERVER";
/// The unit of CPU time in /proc.
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;

/// Lists of cores, as `taskset` takes them.
pub struct Cores {
    /// The core that is kept for the server.
    pub one: String,
    /// Every core that this program was allowed when it started.
    pub all: String,
}

impl Cores {
    /// Leaves the last core to the servers, and moves this process to the others.
    pub fn divide() -> anyhow::Result<Self> {
        let all = status("self", "Cpus_allowed_list")?;
        let mut cores = Vec::new();
        for range in all.split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            for core in first.parse::<u32>()?..=last.parse()? {
                cores.push(core.to_string());
            }
        }
        ensure!(cores.len() >= 2, "this needs two cores");
        let one = cores.remove(cores.len() - 1);

        let own_id = std::process::id().to_string();
        let taskset = Command::new("taskset")
            .args(["-apc", &cores.join(","), &own_id])
            .output()
            .context("cannot run taskset")?;
        ensure!(taskset.status.success(), "taskset failed");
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
        let program = match std::env::var_os(OTHER_BUILD) {
            Some(path) => path.into(),
            None => std::env::current_exe()?,
        };
        let mut command = Command::new("taskset");
        command
            .args(["-c", cores])
            .arg(program)
            .args(arguments)
            .env(ROLE, role);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(log.map_or_else(Stdio::inherit, Stdio::from))
            .spawn()?;
        let output = BufReader::new(child.stdout.take().context("no output")?);
        let address = output
            .lines()
            .map_while(Result::ok)
            .find_map(|line| listening_address(&line));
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

    /// The seconds of CPU that each of tokio's threads has used.
    pub fn cpu_by_worker(&self) -> anyhow::Result<Vec<f64>> {
        let id = self.child.id();
        let mut seconds = Vec::new();
        for entry in fs::read_dir(format!("/proc/{id}/task"))?.flatten() {
            // A thread may end while this looks at it, so errors are passed over.
            let thread = format!("{id}/task/{}", entry.file_name().display());
            let is_worker = status(&thread, "Name").is_ok_and(|name| name.starts_with("tokio"));
            if is_worker && let Ok(used) = cpu(&thread) {
                seconds.push(used);
            }
        }
        Ok(seconds)
    }

    /// Its resident memory, without the pages of the program itself.
    pub fn memory_kib(&self) -> anyhow::Result<f64> {
        let resident = status(&self.child.id().to_string(), "RssAnon")?;
        Ok(resident.trim_end_matches(" kB").parse()?)
    }

    /// Its memory, and what the kernel has queued for its clients.
    pub fn held_kib(&self) -> anyhow::Result<f64> {
        Ok(self.memory_kib()? + self.unsent_kib()?)
    }

    /// How much it has written to the disk.
    pub fn written_kib(&self) -> anyhow::Result<f64> {
        let bytes: f64 = field(&format!("{}/io", self.child.id()), "write_bytes")?.parse()?;
        Ok(bytes / 1024.0)
    }

    fn unsent_kib(&self) -> anyhow::Result<f64> {
        let sockets = fs::read_to_string("/proc/net/tcp")?;
        let port = self.address.port();
        let bytes: u32 = sockets
            .lines()
            .filter_map(|line| send_queue_bytes(line, port))
            .sum();
        Ok(f64::from(bytes) / 1024.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn listening_address(line: &str) -> Option<SocketAddr> {
    let address = line.trim().strip_prefix("listening")?;
    address.trim().parse().ok()
}

/// The size of the send queue on a line of /proc/net/tcp, if that socket's local port is `port`.
fn send_queue_bytes(line: &str, port: u16) -> Option<u32> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let [_, local_address, _, _, queues, ..] = fields[..] else {
        return None;
    };
    if !local_address.ends_with(&format!(":{port:04X}")) {
        return None;
    }
    let (send_queue, _) = queues.split_once(':')?;
    u32::from_str_radix(send_queue, 16).ok()
}

/// The seconds of CPU that a process or a thread has used. `process` is its path under /proc.
pub fn cpu(process: &str) -> anyhow::Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let (_, after_name) = stat.rsplit_once(") ").context("an unknown /proc")?;
    // The 12th and 13th fields after the name are the user time and the system time.
    let ticks = after_name
        .split(' ')
        .skip(11)
        .take(2)
        .map(str::parse::<f64>)
        .sum::<Result<f64, _>>()?;
    Ok(ticks / CLOCK_TICKS_PER_SECOND)
}

fn status(process: &str, name: &str) -> anyhow::Result<String> {
    field(&format!("{process}/status"), name)
}

/// The value on the line `name: value` of a file under /proc.
fn field(file: &str, name: &str) -> anyhow::Result<String> {
    let text = fs::read_to_string(format!("/proc/{file}"))?;
    let value = text
        .lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
    let value = value.with_context(|| format!("/proc has no {name}"))?;
    Ok(value.trim().into())
}
