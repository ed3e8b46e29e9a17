//! `who` and `feed`.

use super::answer::{Answer, LONG_ANSWER, PAGE};
use crate::game::RunId;
use crate::hub::parts::events::{Event, EventKind};
use crate::hub::parts::table::TableListing;
use crate::hub::{User, records, watch};
use crate::text::Grid;
use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::Arc;

/// The most runs that `who` lists: the newest.
const LISTED: usize = 500;
/// More results than can end while a reader catches up and is not dropped.
const OVERLAP: usize = 2048;

pub fn table_json(table: &TableListing) -> Value {
    json!({
        "name": table.name, "game": table.game, "level": table.level, "watchers": 0,
        "code": table.code, "players": table.players, "seats": table.seats,
    })
}

pub fn who(user: &User) -> anyhow::Result<Answer> {
    let mut tables = user.hub.tables.open_to(user.visitor.owner());
    tables.truncate(LISTED);
    Answer::of(
        (watch::listings(&user.hub, LISTED), tables),
        |(runs, tables)| {
            let runs = runs.into_iter().map(|run| {
                let watchers = if run.watchable {
                    run.watchers.to_string()
                } else {
                    "private".into()
                };
                let state = format!(
                    "{}{}",
                    run.mode.name(),
                    if run.paused { ", paused" } else { "" }
                );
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
            Grid::new(["name", "game", "level", ">watchers", ""])
                .with(runs.chain(tables))
                .or("Nobody is playing just now.")
        },
        |(runs, tables)| {
            runs.iter()
                .map(|run| json!(run))
                .chain(tables.iter().map(table_json))
                .collect::<Vec<_>>()
        },
    )
}

/// Listening starts before the past is read, so that nothing falls between. What both have is told once.
pub async fn feed(user: &User, since: Option<i64>, limit: Option<u32>) -> anyhow::Result<Answer> {
    let hub = user.hub.clone();
    let listener = user.hub.events.subscribe();
    let start = match since {
        Some(run) => Some((
            user.reserve(LONG_ANSWER)?,
            records::feed_position(&hub, RunId(run)).await?,
        )),
        None => None,
    };
    let told = Arc::new(Mutex::new(VecDeque::<(RunId, EventKind, String)>::new()));
    let noted = told.clone();
    let past = stream::try_unfold((hub, start), |(hub, start)| async move {
        let Some((reservation, after)) = start else {
            return anyhow::Ok(None);
        };
        let page = records::past_events(&hub, after, PAGE).await?;
        Ok(page.map(|(events, last)| {
            (
                stream::iter(events).map(|event| anyhow::Ok(Arc::new(event))),
                (hub, Some((reservation, last))),
            )
        }))
    });
    let past = past.try_flatten().inspect_ok(move |event| {
        let mut noted = noted.lock();
        noted.truncate(OVERLAP);
        noted.push_front((event.run, event.event, event.name.clone()));
    });
    let present = stream::try_unfold(listener, |mut listener| async {
        let event = listener
            .recv()
            .await
            .ok()
            .context("you read the feed too slowly, and were dropped")?;
        Ok(Some((event, listener)))
    });
    let is_new =
        move |event: &Arc<Event>| {
            std::future::ready(!told.lock().iter().any(|(run, kind, name)| {
                (*run, *kind, name) == (event.run, event.event, &event.name)
            }))
        };
    let events = past
        .chain(present.try_filter(is_new))
        .take(limit.map_or(usize::MAX, |limit| limit as usize));
    Ok(Answer::InPieces(
        events
            .map(|event| Ok(serde_json::to_string(&event?)? + "\n"))
            .boxed(),
    ))
}
