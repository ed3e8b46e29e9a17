//! What a session takes from its client's share: turns on a worker, and memory for its window.

use super::{Exit, Inbox, Session};
use crate::hub::{Refusal, User};
use crate::share::HeldMemory;
use ratatui::layout::Size;

/// For a session's pages and its queue of input.
const SESSION_BYTES: usize = 128 << 10;
/// For the cells that the painter lists, a page's pictures, and a frame that has not been taken.
const BYTES_PER_CELL: usize = 24;

fn bytes_for(window: Size) -> usize {
    SESSION_BYTES + usize::from(window.width) * usize::from(window.height) * BYTES_PER_CELL
}

pub(super) fn hold_memory(user: &User, window: Size) -> Result<HeldMemory, Refusal> {
    user.hub.hold_memory(&user.session.peer, bytes_for(window))
}

impl Session {
    /// If the share has no room for a larger window, the session goes on drawing in a corner of it.
    pub(super) fn resize(&mut self, mut window: Size) {
        if !self.memory.resize(bytes_for(window)) {
            window.width = window.width.min(self.context.size.width);
            window.height = window.height.min(self.context.size.height);
        }
        self.context.size = window;
        self.needs_redraw = true;
    }

    /// No input is read and no frame is drawn meanwhile. If the client goes, so does the input that it left.
    pub(super) async fn wait_for_turn(&mut self, inbox: &Inbox) -> Result<(), Exit> {
        let User { hub, session } = self.context.user().clone();
        tokio::select! {
            biased;
            () = session.peer.share.wait_for_turn() => {}
            () = session.peer.disconnected.cancelled() => return Err(Exit::Gone),
            () = hub.closing.cancelled() => {}
        }
        self.drop_input_if_gone(inbox)
    }

    /// The last few keys before a hang-up still count, since one of them may win a run. A backlog does not.
    pub(super) fn drop_input_if_gone(&self, inbox: &Inbox) -> Result<(), Exit> {
        const MAX_LAST_EVENTS: usize = 16;
        if inbox.is_closed() && self.io.events.len() > MAX_LAST_EVENTS {
            return Err(Exit::Gone);
        }
        Ok(())
    }
}
