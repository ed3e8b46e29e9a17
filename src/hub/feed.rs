//! What happens in the arcade, for the lobby's ticker and for `feed`.

use super::Hub;
use crate::calendar::Moment;
use crate::game::{Millis, Mode, RunId};
use parking_lot::Mutex;
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;
use tokio::sync::broadcast;

/// A reader who falls this many events behind is dropped.
const BACKLOG: usize = 1024;
const TICKER: usize = 12;

#[derive(Clone, Debug, Serialize)]
pub struct Event {
    /// `started`, `milestone`, `won`, `lost` or `record`.
    pub event: &'static str,
    pub name: String,
    pub game: &'static str,
    pub level: String,
    pub at: Moment,
    pub run: RunId,
    pub mode: Mode,
    /// The event as a sentence.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
}

pub(super) struct Feed {
    readers: broadcast::Sender<Arc<Event>>,
    ticker: Mutex<VecDeque<Arc<Event>>>,
}

impl Default for Feed {
    fn default() -> Self {
        Self { readers: broadcast::Sender::new(BACKLOG), ticker: Mutex::default() }
    }
}

impl Feed {
    pub(super) fn forget(&self, name: &str) {
        self.ticker.lock().retain(|event| !event.name.split('+').any(|player| player == name));
    }
}

impl Hub {
    pub(super) fn publish(&self, event: Event) {
        let event = Arc::new(event);
        let mut ticker = self.feed.ticker.lock();
        // A run has one line in the ticker, its latest.
        ticker.retain(|older| (older.run, &older.name) != (event.run, &event.name));
        ticker.truncate(TICKER - 1);
        ticker.push_front(event.clone());
        drop(ticker);
        // Having no reader is no error.
        let _ = self.feed.readers.send(event);
        self.stir();
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Arc<Event>> {
        self.feed.readers.subscribe()
    }

    /// Newest first.
    pub fn ticker(&self) -> Vec<Arc<Event>> {
        self.feed.ticker.lock().iter().cloned().collect()
    }
}
