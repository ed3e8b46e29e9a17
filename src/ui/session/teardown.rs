//! The end of a session: the bytes that leave the terminal as it was found, and the lines that are
//! printed after them.

use super::terminal_io::Modes;
use super::{Exit, Session};
use crate::game::PauseCause;
use crate::term::{Parser, TerminalEvent, modes};
use crate::ui::page::{LeaveReason, SaveNotice};
use futures_util::future::BoxFuture;
use std::time::Duration;

/// How long the exit message waits for a run to be stored, before it says that it is not.
const SAVE_TIMEOUT: Duration = Duration::from_millis(1500);
const NOT_SAVED: &str = "Your run is not stored: the arcade's database takes no writes just now.";

/// What is left to send and to wait for, once a session has ended.
pub struct Teardown {
    pub exit: Exit,
    /// The last frame, if the client has not taken it yet.
    pub sending: Option<BoxFuture<'static, bool>>,
    /// Switches off every mode that the session switched on.
    pub restore: Vec<u8>,
    pub pending_replies: PendingReplies,
    exit_lines: Vec<String>,
    save_notices: Vec<SaveNotice>,
    /// The whole server is stopping.
    is_stopping: bool,
}

impl Teardown {
    /// The lines to print in the player's shell.
    pub async fn exit_message(&mut self) -> String {
        let mut lines = std::mem::take(&mut self.exit_lines);
        for notice in std::mem::take(&mut self.save_notices) {
            let stored = tokio::time::timeout(SAVE_TIMEOUT, notice.run.wait_until_stored()).await;
            if stored.is_ok() {
                lines.push(notice.text);
            } else if self.is_stopping {
                lines.push(format!(
                    "{NOT_SAVED} What you played since its last save may be lost."
                ));
            } else {
                lines.push(format!(
                    "{NOT_SAVED} It is kept in memory, and will be stored as soon as it can be."
                ));
            }
        }
        match &self.exit {
            Exit::Quit(Some(message)) => lines.push(message.clone()),
            Exit::Dismissed(dismissal) => lines.push(dismissal.why.clone()),
            Exit::Quit(None) | Exit::Stalled | Exit::Gone => {}
        }
        lines.retain(|line| !line.is_empty());
        lines.into_iter().map(|line| line + "\n").collect()
    }
}

/// Counts the replies to probes that a terminal has yet to send. The channel stays open for them,
/// because a reply that comes after it has closed would be typed into the player's shell.
#[derive(Default)]
pub struct PendingReplies {
    parser: Parser,
    count: usize,
}

impl PendingReplies {
    pub fn receive(&mut self, bytes: &[u8]) {
        let mut events = Vec::new();
        self.parser.feed(bytes, &mut events);
        self.count = self.count.saturating_sub(count_replies(&events));
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}

fn count_replies<'a>(events: impl IntoIterator<Item = &'a TerminalEvent>) -> usize {
    events
        .into_iter()
        .filter(|&&event| event == TerminalEvent::ProbeReply)
        .count()
}

impl Session {
    /// Closes the pages, which pauses their runs. That comes before anything that waits on the client.
    pub(super) fn close(mut self: Box<Self>, exit: Exit) -> Teardown {
        let reason = self.leave_reason(&exit);
        let mut save_notices = Vec::new();
        for mut page in self.pages.drain(..) {
            if let Some(notice) = page.leave(&mut self.context, reason) {
                save_notices.push(notice);
            }
        }

        let mut restore = std::mem::take(&mut self.io.unsent_setup);
        self.restore_title(&mut restore);

        let Self {
            mut io, context, ..
        } = *self;
        let mut expected_replies = io.pacer.pending_replies(context.now());
        let had_modes = io.modes != Modes::default();
        io.switch_modes(Modes::default(), &mut restore);
        // Clicks and key releases may still be on their way. The reply to one more probe shows that
        // the terminal has switched them off, and that the last has arrived.
        if had_modes && io.pacer.gets_replies() {
            restore.extend_from_slice(modes::PROBE);
            expected_replies += 1;
        }
        restore.extend_from_slice(modes::LEAVE);

        let queued_replies = count_replies(&io.events);
        Teardown {
            exit,
            sending: io.pending_send.map(|send| send.future),
            restore,
            pending_replies: PendingReplies {
                parser: io.parser,
                count: expected_replies.saturating_sub(queued_replies),
            },
            is_stopping: context.hub().closing.is_cancelled(),
            exit_lines: context.exit_lines,
            save_notices,
        }
    }

    fn leave_reason(&self, exit: &Exit) -> LeaveReason {
        let cause = if self.context.hub().closing.is_cancelled() {
            PauseCause::Server
        } else if matches!(exit, Exit::Quit(_)) {
            PauseCause::Player
        } else {
            PauseCause::Link
        };
        let may_return = match exit {
            Exit::Dismissed(dismissal) => dismissal.may_return,
            Exit::Quit(_) | Exit::Stalled | Exit::Gone => true,
        };
        LeaveReason { cause, may_return }
    }
}
