//! Decides when a session draws its next frame.
//!
//! Three things have a say. The pacer spaces frames out to suit the frame cap and the link. The
//! hub's governor spaces out the frames of all moving screens when the server is busy. And a key
//! press may have the next frame early, so that the player sees its effect at once. The session's
//! loop then waits for that time: in the hub's queue of frames if the screen moves, else on its timer.

use super::{Exit, Inbox, Session};
use crate::ui::page::ScreenMotion;
use std::time::{Duration, Instant};

impl Session {
    /// When [`Session::draw_if_due`] will next have work to do.
    pub(super) fn next_draw_at(&self, is_behind: bool, frame_time: Duration) -> Option<Instant> {
        let allowed_at = self.frame_allowed_at(frame_time);
        if self.needs_redraw && !is_behind {
            return Some(allowed_at);
        }
        self.next_tick_at.map(|due| due.max(allowed_at))
    }

    /// Ticks the top page and sends a frame, if one is wanted and allowed. While the terminal is
    /// behind, the page is still ticked, so that its game goes on, but the frame is skipped.
    pub(super) async fn draw_if_due(
        &mut self,
        now: Instant,
        is_behind: bool,
        frame_time: Duration,
        inbox: &mut Inbox,
    ) -> Result<(), Exit> {
        let allowed_at = self.frame_allowed_at(frame_time);
        let due_tick = self.next_tick_at.filter(|&due| now >= due);
        let can_redraw = self.needs_redraw && !is_behind;
        let is_wanted = due_tick.is_some() || can_redraw;
        let has_turn = std::mem::take(&mut self.has_frame_turn);
        if now < allowed_at || !is_wanted {
            return Ok(());
        }
        if !has_turn && self.must_queue(now - allowed_at, frame_time) {
            return Ok(());
        }

        if let Some(due) = due_tick {
            self.context
                .hub()
                .metrics
                .count_lag(now - due.max(allowed_at));
        }
        self.tick(now, inbox).await?;

        if is_behind {
            self.needs_redraw = true;
            self.context.hub().metrics.skipped_frames.inc();
        } else {
            self.needs_redraw = false;
            self.send_frame(now).await?;
        }

        // A frame that shows nothing new counts too, since it cost as much to draw.
        let governor = &self.context.hub().governor;
        let period = match self.motion {
            ScreenMotion::Still => frame_time,
            ScreenMotion::Moving | ScreenMotion::Steered => governor.period(frame_time),
        };
        self.io.pacer.record_frame(now, period);
        if self.context.key_shows_at.is_some_and(|at| at <= now) {
            self.context.key_shows_at = None;
        }
        Ok(())
    }

    /// Whether a frame that has been allowed for `waited` must still wait for its turn. If any pass could draw it, a
    /// crowd's keys would let all frames past the queue. It waits one period at most, however many keys come.
    fn must_queue(&self, waited: Duration, frame_time: Duration) -> bool {
        self.motion != ScreenMotion::Still
            && self.context.key_shows_at.is_none()
            && waited < self.context.hub().governor.period(frame_time)
    }

    /// The earliest time for the next frame.
    fn frame_allowed_at(&self, frame_time: Duration) -> Instant {
        let regular = self.io.pacer.next_frame_at();
        let early = self.io.pacer.early_frame_at(frame_time);
        // Otherwise a key in a puzzle could wait behind the frame that has just updated its clock.
        if self.motion == ScreenMotion::Still {
            return early;
        }
        match self.context.key_shows_at {
            Some(at) => at.max(early).min(regular),
            None => regular,
        }
    }
}
