//! Counts of what the arcade does, in Prometheus's text format.

use super::{Hub, Limited};
use parking_lot::Mutex;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The upper bounds of the tick lag's buckets.
const LAG_MILLIS: [u64; 7] = [2, 5, 10, 17, 34, 100, 500];

#[derive(Debug, Default)]
pub struct Metrics {
    frames: AtomicU64,
    bytes: AtomicU64,
    skipped_frames: AtomicU64,
    results: AtomicU64,
    /// The last one is for everything above.
    lags: [AtomicU64; LAG_MILLIS.len() + 1],
    lag_micros: AtomicU64,
    refusals: Mutex<BTreeMap<Limited, u64>>,
}

impl Metrics {
    pub fn count_frame(&self, bytes: usize) {
        self.frames.fetch_add(1, Relaxed);
        self.bytes.fetch_add(bytes as u64, Relaxed);
    }

    /// A frame was due, and the client's link was not ready for it.
    pub fn count_skipped_frame(&self) {
        self.skipped_frames.fetch_add(1, Relaxed);
    }

    /// How long after it was due a screen got its turn.
    pub fn count_lag(&self, lag: Duration) {
        let micros = lag.as_micros() as u64;
        self.lags[LAG_MILLIS.partition_point(|&bound| bound * 1000 < micros)].fetch_add(1, Relaxed);
        self.lag_micros.fetch_add(micros, Relaxed);
    }

    pub(super) fn count_result(&self) {
        self.results.fetch_add(1, Relaxed);
    }

    pub fn count_refusal(&self, limit: Limited) {
        *self.refusals.lock().entry(limit).or_default() += 1;
    }
}

/// The arcade at this moment.
#[derive(Debug, Serialize)]
pub struct Census {
    pub uptime_seconds: u64,
    pub connections: usize,
    pub pending_logins: usize,
    pub players: usize,
    pub runs: usize,
    pub tables: usize,
    pub tasks: usize,
    pub locked: bool,
    pub store_faulty: bool,
    pub store_waiting: u64,
}

impl Hub {
    pub fn census(&self) -> Census {
        let (connections, pending_logins) = {
            let door = self.door.lock();
            (door.inside, door.pending)
        };
        let players = self.visitors.lock().on_screen;
        let runs = self.playing.lock().len();
        let tables = self.tables.lock().len();
        Census {
            uptime_seconds: self.started.elapsed().as_secs(),
            connections,
            pending_logins,
            players,
            runs,
            tables,
            tasks: tokio::runtime::Handle::current().metrics().num_alive_tasks(),
            locked: self.is_locked(),
            store_faulty: self.store.stats().faulty.load(Relaxed),
            store_waiting: self.store.stats().waiting.load(Relaxed),
        }
    }

    pub fn prometheus(&self) -> String {
        let (census, counts, store) = (self.census(), &self.metrics, self.store.stats());
        let seconds = |micros: &AtomicU64| micros.load(Relaxed) as f64 / 1e6;
        let mut page = Page::default();
        page.single("uptime_seconds", "gauge", "Time since the start", census.uptime_seconds);
        page.single("connections", "gauge", "Connections that have logged in", census.connections);
        page.single("pending_logins", "gauge", "Connections that have not", census.pending_logins);
        page.single("players", "gauge", "Open screens", census.players);
        page.single("runs", "gauge", "Runs that have a player at them", census.runs);
        let fights = self.live_runs(usize::MAX).into_iter().filter(|live| {
            let run = &live.state().run;
            run.status().is_running() && run.world(0).in_danger()
        });
        page.single("runs_in_danger", "gauge", "Runs in the middle of a fight", fights.count());
        page.single("tables", "gauge", "Open tables", census.tables);
        page.single("tasks", "gauge", "Async tasks", census.tasks);
        page.single("results_total", "counter", "Runs ended", counts.results.load(Relaxed));
        page.single("frames_total", "counter", "Frames sent", counts.frames.load(Relaxed));
        page.single(
            "frame_bytes_total",
            "counter",
            "Bytes of frames, before SSH",
            counts.bytes.load(Relaxed),
        );
        page.single(
            "skipped_frames_total",
            "counter",
            "Frames left out for a slow link",
            counts.skipped_frames.load(Relaxed),
        );

        page.family("tick_lag_seconds", "histogram", "How long after it was due a screen got its turn");
        let bounds =
            LAG_MILLIS.iter().map(|&millis| (millis as f64 / 1000.0).to_string()).chain(["+Inf".into()]);
        let mut ticks = 0;
        for (bound, bucket) in bounds.zip(&counts.lags) {
            ticks += bucket.load(Relaxed);
            page.sample(format_args!("tick_lag_seconds_bucket{{le=\"{bound}\"}}"), ticks);
        }
        page.sample("tick_lag_seconds_sum", seconds(&counts.lag_micros));
        page.sample("tick_lag_seconds_count", ticks);

        page.family("store_latency_seconds", "summary", "From a write being asked for to its commit");
        page.sample("store_latency_seconds_sum", seconds(&store.write_micros));
        page.sample("store_latency_seconds_count", store.writes.load(Relaxed));
        page.single(
            "store_faulty",
            "gauge",
            "1 while the database takes no writes",
            u8::from(census.store_faulty),
        );
        page.single("store_waiting", "gauge", "Writes waiting in memory", census.store_waiting);

        page.family("refusals_total", "counter", "Clients refused or dropped, by limit");
        for (limit, count) in counts.refusals.lock().iter() {
            page.sample(format_args!("refusals_total{{limit=\"{}\"}}", limit.name()), count);
        }
        page.0
    }
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn family(&mut self, name: &str, kind: &str, help: &str) {
        let _ = writeln!(self.0, "# HELP ssh_arcade_{name} {help}\n# TYPE ssh_arcade_{name} {kind}");
    }

    fn sample(&mut self, name: impl Display, value: impl Display) {
        let _ = writeln!(self.0, "ssh_arcade_{name} {value}");
    }

    fn single(&mut self, name: &str, kind: &str, help: &str, value: impl Display) {
        self.family(name, kind, help);
        self.sample(name, value);
    }
}
