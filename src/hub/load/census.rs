//! The arcade at this moment: for `admin status`, and in Prometheus's text format.

use super::HubMetrics;
use crate::hub::{Hub, RunState};
use crate::store::write_atomically;
use prometheus::{Gauge, Registry, TextEncoder};
use serde::Serialize;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use std::time::Duration;

const METRICS_FILE_INTERVAL: Duration = Duration::from_secs(15);
/// The collector that reads the file runs as another user.
const METRICS_FILE_MODE: u32 = 0o644;

#[derive(Debug, Serialize)]
pub struct Census {
    pub uptime_seconds: u64,
    /// Those that have logged in.
    pub connections: usize,
    pub pending_logins: usize,
    /// Open screens.
    pub players: usize,
    /// Those that have a player at them.
    pub runs: usize,
    pub runs_in_memory: usize,
    /// Those in the middle of a fight.
    pub runs_in_danger: usize,
    pub tables: usize,
    pub tasks: usize,
    /// The memory that is set aside for long answers and replays.
    pub answer_bytes: usize,
    /// No new profiles or names are taken.
    pub locked: bool,
    pub draining: bool,
    pub store_faulty: bool,
    /// Runs whose save or result waits in memory.
    pub store_waiting: usize,
}

pub fn census(hub: &Hub) -> Census {
    let (connections, pending_logins) = hub.admission.connections();
    let runs = hub.runs.all();
    let being_played = runs
        .iter()
        .filter(|run| run.view(RunState::is_being_played));
    let in_a_fight = runs.iter().filter(|run| run.view(RunState::is_in_a_fight));
    let runtime = tokio::runtime::Handle::current().metrics();
    Census {
        uptime_seconds: hub.opened_at.elapsed().as_secs(),
        connections,
        pending_logins,
        players: hub.screen_count(),
        runs: being_played.count(),
        runs_in_memory: runs.len(),
        runs_in_danger: in_a_fight.count(),
        tables: hub.tables.all().len(),
        tasks: runtime.num_alive_tasks(),
        answer_bytes: hub.answer_memory.bytes(),
        locked: hub.admission.is_locked(),
        draining: hub.is_draining(),
        store_faulty: hub.store.is_faulty(),
        store_waiting: runs.iter().filter(|run| !run.is_stored()).count(),
    }
}

pub fn prometheus(hub: &Hub) -> anyhow::Result<String> {
    let store_metrics = HubMetrics::new_registry()?;
    store_metrics.register(Box::new(hub.store.stats().latency.clone()))?;

    let mut families = gauges(hub)?.gather();
    families.extend(hub.metrics.registry.gather());
    families.extend(store_metrics.gather());
    Ok(TextEncoder::new().encode_to_string(&families)?)
}

/// The figures that are read when they are asked for, and not counted as things happen.
fn gauges(hub: &Hub) -> prometheus::Result<Registry> {
    let census = census(hub);
    let frame_period = hub.governor.period(hub.config().frame_time());
    let frame_rate = (1.0 / frame_period.as_secs_f64()).round() as usize;

    let registry = HubMetrics::new_registry()?;
    let add = |name: &str, value: usize, help: &str| {
        let gauge = Gauge::new(name, help)?;
        gauge.set(value as f64);
        registry.register(Box::new(gauge))
    };
    add(
        "uptime_seconds",
        census.uptime_seconds as usize,
        "Time since the start",
    )?;
    add(
        "connections",
        census.connections,
        "Connections that have logged in",
    )?;
    add(
        "pending_logins",
        census.pending_logins,
        "Connections that have not",
    )?;
    add("players", census.players, "Open screens")?;
    add("runs", census.runs, "Runs that have a player at them")?;
    add(
        "runs_in_danger",
        census.runs_in_danger,
        "Runs in the middle of a fight",
    )?;
    add(
        "frame_rate",
        frame_rate,
        "The cap on frames a second, which falls under load",
    )?;
    add("tables", census.tables, "Open tables")?;
    add("tasks", census.tasks, "Async tasks")?;
    add(
        "answer_bytes",
        census.answer_bytes,
        "Memory set aside for long answers and replays",
    )?;
    add(
        "store_faulty",
        census.store_faulty.into(),
        "1 while the database takes no writes",
    )?;
    add(
        "store_waiting",
        census.store_waiting,
        "Runs whose save or result waits in memory",
    )?;
    Ok(registry)
}

pub(in crate::hub) async fn write_metrics_forever(hub: Arc<Hub>) {
    let mut was_failing = false;
    loop {
        if let Some(path) = hub.config().metrics.file.clone() {
            let written = write_metrics_file(&hub, path).await;
            if let Err(error) = &written
                && !was_failing
            {
                tracing::warn!(
                    "the metrics file cannot be written: {:?}",
                    format!("{error:#}")
                );
            }
            was_failing = written.is_err();
        }
        tokio::time::sleep(METRICS_FILE_INTERVAL).await;
    }
}

async fn write_metrics_file(hub: &Hub, path: PathBuf) -> anyhow::Result<()> {
    let text = prometheus(hub)?;
    let write_draft = move |draft: &Path| {
        fs::write(draft, text)?;
        fs::set_permissions(draft, Permissions::from_mode(METRICS_FILE_MODE))?;
        Ok(())
    };
    hub.workers
        .short_answers
        .run(move || write_atomically(&path, write_draft))
        .await?
}
