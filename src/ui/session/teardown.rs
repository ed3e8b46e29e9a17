//! The end of a session: the bytes that leave the terminal as it was found, and the last words.

use super::terminal_io::Modes;
use super::{Exit, Session};
use crate::term::{Event, Parser, modes};
use crate::ui::page::{Leaving, Promise};
use futures_util::future::BoxFuture;
use std::time::Duration;

/// How long the last words wait to be able to say that a run is saved.
const SAVING: Duration = Duration::from_millis(1500);
const NOT_SAVED: &str = "Your run is not stored: the arcade's database takes no writes just now.";

pub struct Teardown {
    pub exit: Exit,
    /// The last frame, if the client has not taken it yet.
    pub sending: Option<BoxFuture<'static, bool>>,
    pub restore: Vec<u8>,
    pub owed: PendingReplies,
    exit_lines: Vec<String>,
    promises: Vec<Promise>,
    is_stopping: bool,
}

impl Teardown {
    pub async fn last_words(&mut self) -> String {
        let mut lines = std::mem::take(&mut self.exit_lines);
        for Promise { live, words } in std::mem::take(&mut self.promises) {
            lines.push(match (tokio::time::timeout(SAVING, live.stored()).await, self.is_stopping) {
                (Ok(()), _) => words,
                (Err(_), true) => format!("{NOT_SAVED} What you played since its last save may be lost."),
                (Err(_), false) => {
                    format!("{NOT_SAVED} It is kept in memory, and will be stored as soon as it can be.")
                }
            });
        }
        lines.extend(match &self.exit {
            Exit::Quit(words) => words.clone(),
            Exit::Dismissed(dismissal) => Some(dismissal.why.clone()),
            Exit::Stalled | Exit::Gone => None,
        });
        lines
            .into_iter()
            .filter(|line| !line.is_empty())
            .map(|line| line + "\n")
            .collect()
    }
}

/// The answers that a terminal has yet to send.
#[derive(Default)]
pub struct PendingReplies {
    parser: Parser,
    answers: usize,
}

impl PendingReplies {
    pub fn receive(&mut self, bytes: &[u8]) {
        let mut events = Vec::new();
        self.parser.feed(bytes, &mut events);
        self.answers = self
            .answers
            .saturating_sub(events.iter().filter(|&&event| event == Event::Echo).count());
    }

    pub fn is_paid(&self) -> bool {
        self.answers == 0
    }
}

impl Session {
    /// Pauses what there is to pause, before anything that waits on the client.
    pub(super) fn close(mut self: Box<Self>, exit: Exit, leaving: Leaving) -> Teardown {
        let promises = self
            .pages
            .drain(..)
            .filter_map(|mut page| page.leave(&mut self.context, leaving))
            .collect();
        let Self {
            mut line, context, ..
        } = *self;
        let confirm = line.modes != Modes::default() && line.pacer.gets_answers();
        let mut restore = std::mem::take(&mut line.preface);
        line.switch_modes(Modes::default(), &mut restore);
        restore.extend([if confirm { modes::PROBE } else { b"" }, modes::LEAVE].concat());
        let answered = line
            .events
            .iter()
            .filter(|&&event| event == Event::Echo)
            .count();
        let answers =
            (line.pacer.owed(context.now()) + usize::from(confirm)).saturating_sub(answered);
        Teardown {
            exit,
            sending: line.sending.map(|(sending, _)| sending),
            restore,
            owed: PendingReplies {
                parser: line.parser,
                answers,
            },
            is_stopping: context.hub().closing.is_cancelled(),
            exit_lines: context.exit_lines,
            promises,
        }
    }
}
