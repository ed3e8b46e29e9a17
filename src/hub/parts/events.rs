//! What happens in the arcade: for the lobby's ticker, for `feed`, and for screens that wait for a change.

use crate::calendar::Moment;
use crate::game::{Figure, Millis, Mode, Outcome, RunId};
use crate::store::Record;
use parking_lot::Mutex;
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;
use tokio::sync::{broadcast, watch};

/// A reader who falls this many events behind is dropped.
const BACKLOG: usize = 1024;
const TICKER: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Started,
    Milestone,
    Won,
    Lost,
    Record,
    Challenge,
    Medal,
    Achievement,
    Trophy,
}

#[derive(Clone, Debug, Serialize)]
pub struct Event {
    pub event: EventKind,
    pub name: String,
    pub game: String,
    pub level: String,
    pub at: Moment,
    /// 0 for a trophy.
    pub run: RunId,
    pub mode: Mode,
    /// The event as a sentence.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank_time_ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
}

/// "maze small race"
pub fn title(game: &str, level: &str, mode: Mode) -> String {
    let kind = match mode {
        Mode::Race => " race",
        Mode::Coop => " co-op",
        Mode::Practice if level != "practice" => " practice",
        Mode::Challenge => " challenge",
        _ => "",
    };
    format!("{game} {level}{kind}")
}

impl Event {
    pub fn new(name: String, game: &str, level: &str, mode: Mode, run: RunId, at: Moment) -> Self {
        let game = game.into();
        let level = level.into();
        let text = String::new();
        Self {
            event: EventKind::Started,
            name,
            game,
            level,
            at,
            run,
            mode,
            text,
            time_ms: None,
            rank_time_ms: None,
            score: None,
        }
    }

    pub fn title(&self) -> String {
        title(&self.game, &self.level, self.mode)
    }

    /// Another event of the same run. `deed` follows the player's name.
    pub fn and(&self, event: EventKind, deed: impl std::fmt::Display) -> Self {
        Self {
            event,
            text: format!("{} {deed}", self.name),
            ..self.clone()
        }
    }

    /// How the run ended, and the record that it set if it `took_lead`.
    pub fn endings(&self, outcome: Outcome, figure: Figure, took_lead: bool) -> Vec<Self> {
        let title = self.title();
        let by = if matches!(figure, Figure::Points(_)) {
            "with"
        } else {
            "in"
        };
        let ending = match outcome {
            Outcome::Won => self.and(EventKind::Won, format_args!("won {title} {by} {figure}")),
            Outcome::Lost => self.and(EventKind::Lost, format_args!("lost {title}")),
            Outcome::Abandoned => return Vec::new(),
        };
        let record = self.and(
            EventKind::Record,
            format_args!("took the lead in {title} {by} {figure}"),
        );
        [ending]
            .into_iter()
            .chain(took_lead.then_some(record))
            .collect()
    }

    /// What the feed told of a stored result.
    pub fn of_record(name: String, record: &Record) -> Vec<Self> {
        let plain = Self::new(
            name,
            &record.game,
            &record.level,
            record.mode,
            record.run,
            record.at,
        );
        let time_ms = Some(record.time);
        let rank_time_ms = Some(record.merit.rank_time());
        Self {
            time_ms,
            rank_time_ms,
            score: record.score,
            ..plain
        }
        .endings(record.outcome, record.figure(), record.took_lead)
    }
}

/// Counts changes, so that a screen can wait for one instead of polling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Who is here, what they play, their tables, the ticker.
    pub activity: u64,
    pub boards: u64,
}

pub struct Events {
    readers: broadcast::Sender<Arc<Event>>,
    ticker: Mutex<VecDeque<Arc<Event>>>,
    changes: watch::Sender<Changes>,
}

impl Default for Events {
    fn default() -> Self {
        Self {
            readers: broadcast::Sender::new(BACKLOG),
            ticker: Mutex::default(),
            changes: watch::Sender::default(),
        }
    }
}

impl Events {
    pub fn publish(&self, event: Event) {
        let event = Arc::new(event);
        if event.event != EventKind::Started {
            let mut ticker = self.ticker.lock();
            // A run has one line in the ticker: its record if it set one, else its latest.
            let is_same = |older: &Arc<Event>| (older.run, &older.name) == (event.run, &event.name);
            if !ticker
                .iter()
                .any(|older| is_same(older) && older.event == EventKind::Record)
            {
                ticker.retain(|older| !is_same(older));
                ticker.truncate(TICKER - 1);
                ticker.push_front(event.clone());
            }
        }
        // Having no reader is no error.
        let _ = self.readers.send(event);
        self.note_activity();
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Arc<Event>> {
        self.readers.subscribe()
    }

    /// Newest first.
    pub fn ticker(&self) -> Vec<Arc<Event>> {
        self.ticker.lock().iter().cloned().collect()
    }

    /// Takes out of the ticker whatever names the player.
    pub fn forget_name(&self, name: &str) {
        self.ticker
            .lock()
            .retain(|event| !event.text.split([' ', '+', '\'']).any(|word| word == name));
        self.note_activity();
    }

    pub fn forget_runs(&self, runs: &[RunId]) {
        self.ticker
            .lock()
            .retain(|event| !runs.contains(&event.run));
    }

    pub fn changes(&self) -> watch::Receiver<Changes> {
        self.changes.subscribe()
    }

    pub fn note_activity(&self) {
        self.changes.send_modify(|changes| changes.activity += 1);
    }

    pub fn note_boards(&self) {
        self.changes.send_modify(|changes| changes.boards += 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticker_has_the_best_line_of_each_run_and_no_starts() {
        let events = Events::default();
        let run = |name: &str, run| {
            Event::new(
                name.into(),
                "maze",
                "small",
                Mode::Solo,
                RunId(run),
                Moment(0),
            )
        };
        let mut told = run("ada", 1).endings(Outcome::Won, Figure::Time(3500), true);
        told.extend([
            run("ada", 1).and(EventKind::Medal, "won gold"),
            run("bob", 2).and(EventKind::Started, "started"),
        ]);
        for event in told {
            events.publish(event);
        }
        let lines = || {
            events
                .ticker()
                .iter()
                .map(|event| event.text.clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(lines(), ["ada took the lead in maze small in 00:03.50"]);
        events.forget_name("ada");
        assert!(lines().is_empty());
    }
}
