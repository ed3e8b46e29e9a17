//! What happens in the arcade: for the lobby's ticker, for `feed`, and for screens that wait for a change.

use super::Hub;
use crate::calendar::Moment;
use crate::competition::Figure;
use crate::game::{Millis, Mode, Outcome, RunId};
use crate::store::{Name, Record};
use crate::words::ordinal;
use parking_lot::Mutex;
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;
use tokio::sync::{broadcast, watch};

/// A reader of the feed who falls this many events behind is dropped.
const MAX_FEED_BACKLOG: usize = 1024;
const MAX_TICKER_LINES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Started,
    /// A point that the game thinks worth telling, such as a boss beaten.
    Milestone,
    Won,
    Lost,
    /// The run took first place on its board.
    Record,
    Challenge,
    Medal,
    Achievement,
    Trophy,
}

/// One line of the feed. `feed --json` gives it as it stands.
#[derive(Clone, Debug, Serialize)]
pub struct FeedEvent {
    pub event: EventKind,
    /// The player, or the team joined by `+`.
    pub name: String,
    /// Everybody whom `text` names, which includes the rivals of a challenge.
    #[serde(skip)]
    pub(super) concerns: Vec<Name>,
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

/// Such as "maze small race".
pub fn run_title(game: &str, level: &str, mode: Mode) -> String {
    let kind = match mode {
        Mode::Race => " race",
        Mode::Coop => " co-op",
        Mode::Practice if level != "practice" => " practice",
        Mode::Challenge => " challenge",
        _ => "",
    };
    format!("{game} {level}{kind}")
}

impl FeedEvent {
    /// What the events of one run have in common. [`FeedEvent::with`] makes each of them from it.
    pub(super) fn new(
        players: Vec<Name>,
        game: &str,
        level: &str,
        mode: Mode,
        run: RunId,
        at: Moment,
    ) -> Self {
        Self {
            event: EventKind::Started,
            name: Name::join(&players),
            concerns: players,
            game: game.into(),
            level: level.into(),
            at,
            run,
            mode,
            text: String::new(),
            time_ms: None,
            rank_time_ms: None,
            score: None,
        }
    }

    pub fn title(&self) -> String {
        run_title(&self.game, &self.level, self.mode)
    }

    /// Another event of the same run. Its text is the player's name, then `deed`.
    pub(super) fn with(&self, kind: EventKind, deed: impl std::fmt::Display) -> Self {
        Self {
            event: kind,
            text: format!("{} {deed}", self.name),
            ..self.clone()
        }
    }

    /// The event of the run's end. One that was abandoned is not told. `place` is a racer's.
    ///
    /// The text says "won" only of first place, though the kind is `Won` for any puzzle solved or dungeon cleared.
    pub(super) fn ending(
        &self,
        outcome: Outcome,
        figure: Figure,
        place: Option<u64>,
    ) -> Option<Self> {
        let title = self.title();
        let phrase = figure_phrase(figure);
        let deed = match (place, outcome, figure) {
            (Some(1), ..) => format!("won {title} {phrase}"),
            (Some(rank), ..) => format!("came {} in {title} {phrase}", ordinal(rank)),
            (None, Outcome::Won, _) => format!("finished {title} {phrase}"),
            (None, _, Figure::Score { .. }) => format!("lost {title} {phrase}"),
            // The time of an unsolved puzzle says nothing.
            (None, _, Figure::Time(_)) => format!("lost {title}"),
        };
        match outcome {
            Outcome::Won => Some(self.with(EventKind::Won, deed)),
            Outcome::Lost => Some(self.with(EventKind::Lost, deed)),
            Outcome::Abandoned => None,
        }
    }

    /// The event of a run that took first place. One that was abandoned is not told.
    pub(super) fn new_lead(&self, outcome: Outcome, figure: Figure) -> Option<Self> {
        if outcome == Outcome::Abandoned {
            return None;
        }
        let deed = format!(
            "took the lead in {} {}",
            self.title(),
            figure_phrase(figure)
        );
        Some(self.with(EventKind::Record, deed))
    }

    /// What the feed told of a stored result.
    pub(super) fn of_record(players: Vec<Name>, record: &Record) -> Vec<Self> {
        let base = Self {
            time_ms: Some(record.time),
            rank_time_ms: Some(record.sort_key.rank_time()),
            score: record.score,
            ..Self::new(
                players,
                &record.game,
                &record.level,
                record.mode,
                record.run,
                record.at,
            )
        };
        let mut events = Vec::new();
        let place = record.place.map(|place| place as u64);
        events.extend(base.ending(record.outcome, record.figure(), place));
        if record.took_lead {
            events.extend(base.new_lead(record.outcome, record.figure()));
        }
        events
    }
}

fn figure_phrase(figure: Figure) -> String {
    match figure {
        Figure::Score { .. } => format!("with {figure}"),
        Figure::Time(_) => format!("in {figure}"),
    }
}

/// Counts changes, so that a screen can wait for one instead of polling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Who is here, what they play, their tables, the ticker.
    pub activity: u64,
    pub boards: u64,
    /// A cup was made, joined or closed, or a try at one has begun or ended.
    pub cups: u64,
}

impl Hub {
    /// Every event from now on.
    pub fn subscribe_to_feed(&self) -> broadcast::Receiver<Arc<FeedEvent>> {
        self.events.feed.subscribe()
    }

    /// The latest events, for the lobby. Newest first.
    pub fn ticker(&self) -> Vec<Arc<FeedEvent>> {
        self.events.ticker.lock().iter().cloned().collect()
    }

    pub fn changes(&self) -> watch::Receiver<Changes> {
        self.events.changes.subscribe()
    }
}

pub struct Events {
    feed: broadcast::Sender<Arc<FeedEvent>>,
    ticker: Mutex<VecDeque<Arc<FeedEvent>>>,
    changes: watch::Sender<Changes>,
}

impl Default for Events {
    fn default() -> Self {
        Self {
            feed: broadcast::Sender::new(MAX_FEED_BACKLOG),
            ticker: Mutex::default(),
            changes: watch::Sender::default(),
        }
    }
}

impl Events {
    pub fn publish(&self, event: FeedEvent) {
        let event = Arc::new(event);
        if event.event != EventKind::Started {
            self.add_to_ticker(&event);
        }
        // Having no reader is no error.
        let _ = self.feed.send(event);
        self.note_activity();
    }

    /// A run has one line in the ticker for each name: that it took the lead if it did, else its latest event.
    fn add_to_ticker(&self, event: &Arc<FeedEvent>) {
        let mut ticker = self.ticker.lock();
        let is_same_run = |older: &FeedEvent| older.run == event.run && older.name == event.name;
        if ticker
            .iter()
            .any(|older| is_same_run(older) && older.event == EventKind::Record)
        {
            return;
        }
        ticker.retain(|older| !is_same_run(older));
        ticker.truncate(MAX_TICKER_LINES - 1);
        ticker.push_front(event.clone());
    }

    /// Takes out of the ticker whatever names the player.
    pub fn forget_name(&self, name: &Name) {
        self.ticker
            .lock()
            .retain(|event| !event.concerns.contains(name));
        self.note_activity();
    }

    pub fn forget_runs(&self, runs: &[RunId]) {
        self.ticker
            .lock()
            .retain(|event| !runs.contains(&event.run));
    }

    pub fn note_activity(&self) {
        self.changes.send_modify(|changes| changes.activity += 1);
    }

    pub fn note_cups(&self) {
        self.changes.send_modify(|changes| {
            changes.cups += 1;
            changes.activity += 1;
        });
    }

    pub fn note_boards(&self) {
        self.changes.send_modify(|changes| changes.boards += 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIME: Figure = Figure::Time(3500);

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    fn base(players: &[&str], run: i64) -> FeedEvent {
        let players = players.iter().copied().map(name).collect();
        FeedEvent::new(players, "maze", "small", Mode::Solo, RunId(run), Moment(0))
    }

    fn lines(events: &Events) -> Vec<String> {
        let ticker = events.ticker.lock();
        ticker.iter().map(|event| event.text.clone()).collect()
    }

    #[test]
    fn the_ticker_has_the_best_line_of_each_run_and_no_starts() {
        let events = Events::default();
        let ada = base(&["ada"], 1);
        events.publish(ada.ending(Outcome::Won, TIME, None).unwrap());
        events.publish(ada.new_lead(Outcome::Won, TIME).unwrap());
        events.publish(ada.with(EventKind::Medal, "earned gold"));
        events.publish(base(&["bob"], 2).with(EventKind::Started, "started"));
        assert_eq!(
            lines(&events),
            ["ada took the lead in maze small in 00:03.50"]
        );
    }

    #[test]
    fn forgetting_a_name_takes_only_the_lines_that_concern_its_player() {
        let events = Events::default();
        events.publish(base(&["ada"], 1).with(EventKind::Won, "finished maze small"));
        events.publish(base(&["bob", "small"], 2).with(EventKind::Won, "finished"));
        events.forget_name(&name("small"));
        assert_eq!(lines(&events), ["ada finished maze small"]);
    }

    #[test]
    fn the_word_won_is_for_first_place() {
        let told = |outcome, place| {
            let event = base(&["ada"], 1).ending(outcome, TIME, place).unwrap();
            (event.event, event.text)
        };
        let event = |kind, text: &str| (kind, text.to_string());
        assert_eq!(
            told(Outcome::Won, None),
            event(EventKind::Won, "ada finished maze small in 00:03.50")
        );
        assert_eq!(
            told(Outcome::Won, Some(1)),
            event(EventKind::Won, "ada won maze small in 00:03.50")
        );
        assert_eq!(
            told(Outcome::Lost, Some(2)),
            event(EventKind::Lost, "ada came 2nd in maze small in 00:03.50")
        );
    }
}
