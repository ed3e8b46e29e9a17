//! The arcade at this moment: for `admin status`, and in Prometheus's text format.

use super::Hub;
use super::parts::metrics::Metrics;
use crate::store::DataDir;
use prometheus::proto::{Metric, MetricFamily, MetricType, Summary};
use prometheus::{Gauge, TextEncoder};
use serde::Serialize;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const METRICS_EVERY: Duration = Duration::from_secs(15);

#[derive(Debug, Serialize)]
pub struct Census {
    pub uptime_seconds: u64,
    pub connections: usize,
    pub pending_logins: usize,
    pub players: usize,
    pub runs: usize,
    pub runs_in_memory: usize,
    pub runs_in_danger: usize,
    pub tables: usize,
    pub tasks: usize,
    pub answer_bytes: usize,
    pub locked: bool,
    pub draining: bool,
    pub store_faulty: bool,
    pub store_waiting: usize,
}

pub fn census(hub: &Hub) -> Census {
    let (connections, pending_logins) = hub.admission.connections();
    let runs = hub.runs.all();
    Census {
        uptime_seconds: hub.opened.elapsed().as_secs(),
        connections,
        pending_logins,
        players: hub.presence.screens(),
        runs: runs.iter().filter(|live| live.state().is_listed()).count(),
        runs_in_memory: runs.len(),
        runs_in_danger: runs
            .iter()
            .filter(|live| live.state().is_in_a_fight())
            .count(),
        tables: hub.tables.all().len(),
        tasks: tokio::runtime::Handle::current()
            .metrics()
            .num_alive_tasks(),
        answer_bytes: hub.budget.held(),
        locked: hub.admission.is_locked(),
        draining: hub.admission.draining(hub.clock.instant()).is_some(),
        store_faulty: hub.store.is_faulty(),
        store_waiting: runs.iter().filter(|live| !live.is_stored()).count(),
    }
}

pub fn prometheus(hub: &Hub) -> anyhow::Result<String> {
    let now = census(hub);
    let gauges = Metrics::new_registry()?;
    let frame_rate = 1.0 / hub.governor.period(hub.config().frame_time()).as_secs_f64();
    for (name, help, value) in [
        (
            "uptime_seconds",
            "Time since the start",
            now.uptime_seconds as usize,
        ),
        (
            "connections",
            "Connections that have logged in",
            now.connections,
        ),
        (
            "pending_logins",
            "Connections that have not",
            now.pending_logins,
        ),
        ("players", "Open screens", now.players),
        ("runs", "Runs that have a player at them", now.runs),
        (
            "runs_in_danger",
            "Runs in the middle of a fight",
            now.runs_in_danger,
        ),
        (
            "frame_rate",
            "The cap on frames a second, which falls under load",
            frame_rate.round() as usize,
        ),
        ("tables", "Open tables", now.tables),
        ("tasks", "Async tasks", now.tasks),
        (
            "answer_bytes",
            "Memory set aside for long answers and replays",
            now.answer_bytes,
        ),
        (
            "store_faulty",
            "1 while the database takes no writes",
            now.store_faulty.into(),
        ),
        (
            "store_waiting",
            "Runs whose save or result waits in memory",
            now.store_waiting,
        ),
    ] {
        let gauge = Gauge::new(name, help)?;
        gauge.set(value as f64);
        gauges.register(Box::new(gauge))?;
    }
    let families = [
        gauges.gather(),
        hub.metrics.registry.gather(),
        vec![store_latency(hub)],
    ]
    .concat();
    Ok(TextEncoder::new().encode_to_string(&families)?)
}

fn store_latency(hub: &Hub) -> MetricFamily {
    let stats = hub.store.stats();
    let mut summary = Summary::default();
    let mut metric = Metric::default();
    let mut family = MetricFamily::default();
    summary.set_sample_count(stats.writes.load(Relaxed));
    summary.set_sample_sum(stats.write_micros.load(Relaxed) as f64 / 1e6);
    metric.set_summary(summary);
    family.set_name("ssh_arcade_store_latency_seconds".into());
    family.set_help("From a write being asked for to its commit".into());
    family.set_field_type(MetricType::SUMMARY);
    family.set_metric(vec![metric]);
    family
}

pub(super) async fn keep_writing_metrics(hub: Arc<Hub>) {
    let mut failing = false;
    loop {
        if let Some(path) = hub.config().metrics.file.clone() {
            let text = prometheus(&hub);
            let write = move |draft: &Path| {
                fs::write(draft, text?)?;
                Ok(fs::set_permissions(draft, Permissions::from_mode(0o644))?)
            };
            let written = hub
                .workers
                .background
                .run(move || DataDir::place(&path, write))
                .await
                .and_then(|it| it);
            if let (Err(error), false) = (&written, failing) {
                tracing::warn!(
                    "the metrics file cannot be written: {:?}",
                    format!("{error:#}")
                );
            }
            failing = written.is_err();
        }
        tokio::time::sleep(METRICS_EVERY).await;
    }
}
