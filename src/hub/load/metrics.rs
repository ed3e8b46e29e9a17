//! Counts of what the arcade does.

use super::Limit;
use prometheus::{Histogram, HistogramOpts, IntCounter, IntCounterVec, Opts, Registry};
use std::time::Duration;

const LAG_BUCKETS_SECONDS: [f64; 7] = [0.002, 0.005, 0.01, 0.017, 0.034, 0.1, 0.5];

pub struct HubMetrics {
    pub(super) registry: Registry,
    pub(in crate::hub) results: IntCounter,
    /// A frame was due, and the client's link or the worker was not ready for it.
    pub skipped_frames: IntCounter,
    pub(super) slowed: IntCounter,
    frames: IntCounter,
    bytes: IntCounter,
    lag: Histogram,
    refusals: IntCounterVec,
}

impl HubMetrics {
    /// An empty registry that puts the arcade's prefix before each name.
    pub(super) fn new_registry() -> prometheus::Result<Registry> {
        Registry::new_custom(Some("ssh_arcade".into()), None)
    }

    pub(in crate::hub) fn new() -> prometheus::Result<Self> {
        let registry = Self::new_registry()?;
        let counter = |name: &str, help: &str| -> prometheus::Result<IntCounter> {
            let counter = IntCounter::new(name, help)?;
            registry.register(Box::new(counter.clone()))?;
            Ok(counter)
        };
        let lag_options = HistogramOpts::new(
            "tick_lag_seconds",
            "How long after it was due a screen got its turn",
        );
        let lag = Histogram::with_opts(lag_options.buckets(LAG_BUCKETS_SECONDS.to_vec()))?;
        let refusals = IntCounterVec::new(
            Opts::new("refusals_total", "Clients refused or dropped, by limit"),
            &["limit"],
        )?;
        // A counter that first appears at 1 shows no increase, so an alert would miss the first refusal.
        for limit in Limit::ALL {
            refusals.with_label_values(&[limit.name()]).reset();
        }
        registry.register(Box::new(lag.clone()))?;
        registry.register(Box::new(refusals.clone()))?;
        Ok(Self {
            results: counter("results_total", "Runs ended")?,
            skipped_frames: counter("skipped_frames_total", "Frames left out for a slow link")?,
            slowed: counter(
                "slowed_total",
                "Waits of clients that were past their share",
            )?,
            frames: counter("frames_total", "Frames sent")?,
            bytes: counter("frame_bytes_total", "Bytes of frames, before SSH")?,
            lag,
            refusals,
            registry,
        })
    }

    pub fn count_frame(&self, bytes: usize) {
        self.frames.inc();
        self.bytes.inc_by(bytes as u64);
    }

    pub fn count_lag(&self, lag: Duration) {
        self.lag.observe(lag.as_secs_f64());
    }

    pub fn count_refusal(&self, limit: &str) {
        self.refusals.with_label_values(&[limit]).inc();
    }
}

#[cfg(test)]
mod tests {
    use super::Limit;
    use crate::hub::census;
    use crate::hub::rig::TestHub;

    #[tokio::test]
    async fn every_limits_refusals_are_there_from_the_start() {
        let rig = TestHub::open("").await;
        rig.hub.refuse(Limit::Ban, "no");
        let text = census::prometheus(&rig.hub).unwrap();
        for limit in Limit::ALL {
            let count = u8::from(limit == Limit::Ban);
            let sample = format!("refusals_total{{limit=\"{}\"}} {count}\n", limit.name());
            assert!(text.contains(&sample), "no {sample} in {text}");
        }
    }
}
