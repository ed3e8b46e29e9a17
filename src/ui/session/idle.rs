//! Ends a session in which no key has come for too long, after a warning.

use super::{Announcement, Exit, Session};
use crate::calendar::span_text;
use crate::hub::{Dismissal, Limit};
use std::time::{Duration, Instant};

/// Under a limit of less than twice this, the warning comes halfway.
const WARNING_TIME: Duration = Duration::from_secs(60);

impl Session {
    /// Gives or withdraws the warning, and returns when to check again.
    pub(super) fn check_idle(&mut self, now: Instant, max_idle: Duration) -> Result<Instant, Exit> {
        let warning_time = WARNING_TIME.min(max_idle / 2);
        let warn_at = self.last_input_at + (max_idle - warning_time);
        if now < warn_at {
            if self.idle_warning.take().is_some() {
                self.needs_redraw = true;
            }
            return Ok(warn_at);
        }

        // Counted from the warning, so that a reload that lowers the limit drops nobody unwarned.
        let ends_at = match &self.idle_warning {
            Some(warning) => warning.until,
            None => self.warn_of_idleness(now, warning_time),
        };
        if now < ends_at {
            return Ok(ends_at);
        }
        let metrics = &self.context.hub().metrics;
        metrics.count_refusal(Limit::IdleTime.name());
        let idle = span_text(max_idle.as_secs() as i64);
        let message = format!("Disconnected after {idle} idle.");
        Err(Exit::Dismissed(Dismissal::for_now(message)))
    }

    /// Returns when the session will end.
    fn warn_of_idleness(&mut self, now: Instant, warning_time: Duration) -> Instant {
        let left = span_text(warning_time.as_secs() as i64);
        let text = format!("Still there? Press a key within {left} to stay connected.");
        let until = now + warning_time;
        self.alert(text.clone());
        self.idle_warning = Some(Announcement { text, until });
        until
    }
}
