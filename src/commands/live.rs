//! `who` and `feed`.

use super::answer::{Answer, LONG_ANSWER_BYTES, PAGE_ROWS};
use crate::game::RunId;
use crate::hub::Reservation;
use crate::hub::TableListing;
use crate::hub::{EventKind, FeedEvent};
use crate::hub::{Hub, User, records, watch};
use crate::text::TextTable;
use anyhow::Context;
use futures_util::stream::{self, Stream, StreamExt, TryStreamExt};
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::Arc;

/// `who` lists only the newest runs and tables.
const MAX_LISTED: usize = 500;
/// How many past events a feed remembers, so as not to send them again live. It is more than can
/// happen while a reader catches up without being dropped.
const MAX_REMEMBERED: usize = 2048;

pub fn table_json(table: &TableListing) -> Value {
    json!({
        "name": table.name,
        "game": table.game,
        "level": table.level,
        "watchers": 0,
        "code": table.code,
        "players": table.players,
        "seats": table.seats,
    })
}

pub fn who(user: &User) -> anyhow::Result<Answer> {
    let mut tables = user.hub.tables_open_to(user.session.owner());
    tables.truncate(MAX_LISTED);
    Answer::lazy(
        (watch::listings(&user.hub, MAX_LISTED), tables),
        |(runs, tables)| {
            let runs = runs.into_iter().map(|run| {
                let watchers = if run.watchable {
                    run.watchers.to_string()
                } else {
                    "private".into()
                };
                let mut state = run.mode.name().to_string();
                if run.paused {
                    state += ", paused";
                }
                [run.name, run.game.into(), run.level, watchers, state]
            });
            let tables = tables.into_iter().map(|table| {
                let state = format!(
                    "table {}/{}: join {}",
                    table.players, table.seats, table.code
                );
                [
                    table.name,
                    table.game.into(),
                    table.level.into(),
                    String::new(),
                    state,
                ]
            });
            TextTable::new(["name", "game", "level", ">watchers", ""])
                .with_rows(runs.chain(tables))
                .to_string_or("Nobody is playing just now.")
        },
        |(runs, tables)| {
            runs.iter()
                .map(|run| json!(run))
                .chain(tables.iter().map(table_json))
                .collect::<Vec<_>>()
        },
    )
}

/// The latest of the past events that a feed has sent.
#[derive(Default)]
struct SentEvents(VecDeque<SentEvent>);

struct SentEvent {
    run: RunId,
    kind: EventKind,
    name: String,
}

impl SentEvents {
    fn add(&mut self, event: &FeedEvent) {
        self.0.truncate(MAX_REMEMBERED);
        self.0.push_front(SentEvent {
            run: event.run,
            kind: event.event,
            name: event.name.clone(),
        });
    }

    fn contains(&self, event: &FeedEvent) -> bool {
        self.0.iter().any(|sent| {
            sent.run == event.run && sent.kind == event.event && sent.name == event.name
        })
    }
}

/// How far a feed has come in reading the past.
struct CatchUp {
    hub: Arc<Hub>,
    /// The id of the last result that was read.
    after: i64,
    _reservation: Reservation,
}

fn past_events(catch_up: CatchUp) -> impl Stream<Item = anyhow::Result<Arc<FeedEvent>>> {
    let pages = stream::try_unfold(catch_up, |mut catch_up| async move {
        let page = records::past_events(&catch_up.hub, catch_up.after, PAGE_ROWS).await?;
        let Some((events, last)) = page else {
            return anyhow::Ok(None);
        };
        catch_up.after = last;
        let events = stream::iter(events).map(|event| anyhow::Ok(Arc::new(event)));
        Ok(Some((events, catch_up)))
    });
    pages.try_flatten()
}

/// Sends the stored events after the run `since`, if one is given, and then live ones.
///
/// It subscribes before it reads the past, so that no event falls between the two. An event may
/// then be in both, so the past ones are remembered, and skipped when they come again live.
pub async fn feed(user: &User, since: Option<i64>, limit: Option<u32>) -> anyhow::Result<Answer> {
    let hub = user.hub.clone();
    let listener = user.hub.subscribe_to_feed();
    let mut past = stream::empty().boxed();
    if let Some(run) = since {
        let reservation = user.reserve(LONG_ANSWER_BYTES)?;
        let after = records::feed_position(&hub, RunId(run)).await?;
        past = past_events(CatchUp {
            hub,
            after,
            _reservation: reservation,
        })
        .boxed();
    }
    let live = stream::try_unfold(listener, |mut listener| async {
        let event = listener.recv().await.ok();
        let event = event.context("you read the feed too slowly, and were dropped")?;
        Ok(Some((event, listener)))
    });

    let sent = Arc::new(Mutex::new(SentEvents::default()));
    let past = past.inspect_ok({
        let sent = sent.clone();
        move |event| sent.lock().add(event)
    });
    let live = live.try_filter(move |event| {
        let is_new = !sent.lock().contains(event);
        std::future::ready(is_new)
    });

    let limit = limit.map_or(usize::MAX, |limit| limit as usize);
    let events = past.chain(live).take(limit);
    let lines = events.map(|event| Ok(serde_json::to_string(&event?)? + "\n"));
    Ok(Answer::InPieces(lines.boxed()))
}
