//! `who` and `feed`.

use super::{Answer, Output};
use crate::hub::Hub;
use crate::text::Grid;
use anyhow::Context;
use futures_util::stream;
use serde_json::json;

pub fn who(hub: &Hub) -> anyhow::Result<Answer> {
    let (mut rows, mut json) = (Vec::new(), Vec::new());
    for run in hub.listings(usize::MAX) {
        let watchers = if run.watchable { run.watchers.to_string() } else { "private".into() };
        let state = format!("{}{}", run.mode.name(), if run.paused { ", paused" } else { "" });
        rows.push([run.name.clone(), run.game.into(), run.level.clone(), watchers, state]);
        json.push(serde_json::to_value(run)?);
    }
    for table in hub.open_tables() {
        let state = format!("table {}/{}: join {}", table.players, table.seats, table.code);
        rows.push([table.name.clone(), table.game.into(), table.level.into(), String::new(), state]);
        json.push(json!({
            "name": table.name, "game": table.game, "level": table.level, "watchers": 0,
            "code": table.code, "players": table.players, "seats": table.seats,
        }));
    }
    Answer::new(
        Grid::new(["name", "game", "level", ">watchers", ""]).with(rows).or("Nobody is playing just now."),
        json,
    )
}

pub fn feed(hub: &Hub) -> Output {
    Box::pin(stream::try_unfold(hub.subscribe(), |mut events| async {
        let event = events.recv().await.ok().context("you read the feed too slowly, and were dropped")?;
        Ok(Some((serde_json::to_string(&event)? + "\n", events)))
    }))
}
