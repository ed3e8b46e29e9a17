//! What the hub does by the clock.

use super::Hub;
use crate::store::DataDir;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::time::{Duration, Instant};

const SWEEP_EVERY: Duration = Duration::from_secs(60);
const METRICS_EVERY: Duration = Duration::from_secs(15);

impl Hub {
    pub(super) async fn keep_house(self: Arc<Self>) {
        loop {
            if let Err(error) = self.sweep().await {
                tracing::warn!(error = %format_args!("{error:#}"), "housekeeping failed");
            }
            tokio::time::sleep(SWEEP_EVERY).await;
        }
    }

    /// Removes what has had its time.
    pub async fn sweep(self: &Arc<Self>) -> anyhow::Result<()> {
        self.door.lock().forget_full_allowances(Instant::now());
        let (now, unplayed) =
            (self.clock.now(), self.config().limits.unplayed_profile_days.0.as_secs() as i64);
        if self.store.write(move |db| db.sweep(now, unplayed)).await? {
            self.boards_changed();
        }
        self.reload_bans().await?;
        self.abandon_expired().await
    }

    pub(super) async fn write_metrics(self: Arc<Self>) {
        let mut failing = false;
        loop {
            if let Some(path) = self.config().metrics.file.clone() {
                let text = self.prometheus();
                let write = move |draft: &std::path::Path| {
                    fs::write(draft, text)?;
                    Ok(fs::set_permissions(draft, Permissions::from_mode(0o644))?)
                };
                let written =
                    self.off_thread(move || DataDir::place(&path, write)).await.and_then(|written| written);
                if let (Err(error), false) = (&written, failing) {
                    tracing::warn!(error = %format_args!("{error:#}"), "the metrics file cannot be written");
                }
                failing = written.is_err();
            }
            tokio::time::sleep(METRICS_EVERY).await;
        }
    }
}
