//! `scores` and `history`.

use super::grammar::{game_named, level_named};
use super::{Answer, usage};
use crate::calendar::Day;
use crate::game::{DAILY, Together};
use crate::hub::{Hub, Visitor};
use crate::store::{Board, OVERALL_FORMULA, Period};
use crate::text::{board_grid, history_grid, overall_grid};
use clap::{Args, ValueEnum, value_parser};
use serde_json::{Map, json};

#[derive(Clone, Copy, ValueEnum)]
enum Span {
    Day,
    Week,
    All,
}

#[derive(Args)]
pub struct Query {
    game: String,
    level: Option<String>,
    #[arg(long, value_enum, default_value = "all", ignore_case = true)]
    period: Span,
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1000))]
    limit: u32,
    /// The board of co-op teams of this size
    #[arg(long, value_name = "SIZE", value_parser = value_parser!(u8).range(2..=4))]
    team: Option<u8>,
    /// The daily of this date, not today's
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Day>,
}

/// The table adds the caller's own place if it is below the top. The JSON is the top alone.
pub async fn scores(hub: &Hub, visitor: &Visitor, query: Query) -> anyhow::Result<Answer> {
    let (now, viewer, limit) = (hub.clock.now(), visitor.owner().player(), query.limit);
    let period = match query.period {
        Span::Day => Period::Day(now.day()),
        Span::Week => Period::week_of(now.day()),
        Span::All => Period::All,
    };
    let daily = query.level.as_ref().is_some_and(|level| level.eq_ignore_ascii_case(DAILY));
    if query.date.is_some() && !daily {
        return Err(usage("--date is for the level `daily`"));
    }
    if query.game.eq_ignore_ascii_case("overall") {
        if query.level.is_some() || query.team.is_some() {
            return Err(usage("the overall ranking has no levels and no teams"));
        }
        let table = hub.store.read(move |db| db.overall(period, limit, viewer)).await?;
        let top = table.iter().take(limit as usize).filter(|points| points.total > 0);
        let json = top.map(|points| json!({ "rank": points.rank, "name": points.name, "points": points.total, "games": points.by_game }));
        let text = format!(
            "{}\n{OVERALL_FORMULA}",
            overall_grid(hub.games, &table).or("Nobody has any points yet.\n")
        );
        return Answer::new(text, json.collect::<Vec<_>>());
    }

    let about = game_named(hub.games, &query.game)?.about();
    if query.team.is_some() && (daily || about.together != Together::Coop) {
        return Err(usage("only co-op runs have team boards"));
    }
    let level = level_named(about, query.level.as_deref().filter(|_| !daily))?;
    let (board, play) = match daily {
        true => (
            Board::solo(about.name, DAILY, Period::Day(query.date.unwrap_or(now.day()))),
            format!("daily {}", about.name),
        ),
        false if !level.is_ranked() => {
            return Err(usage(format_args!("the level {} has no scoreboard", level.name)));
        }
        false => {
            let board = Board {
                seats: query.team.map_or(1, usize::from),
                ..Board::solo(about.name, level.name, period)
            };
            (
                board,
                format!("{}{} {}", if query.team.is_some() { "host " } else { "" }, about.name, level.name),
            )
        }
    };
    let view = hub.store.read(move |db| db.board(&board, limit, viewer)).await?;
    let mut text = board_grid(about, &view.entries)
        .or(&format!("Nobody is on this board yet. Be the first:  {}", hub.ssh_line(true, &play)));
    if view.entries.iter().any(|entry| entry.record.paused) {
        text += "* paused for over a minute";
    }
    let rows = view.entries.iter().take(limit as usize).map(|entry| {
        let head = [("rank".to_string(), json!(entry.rank)), ("name".to_string(), json!(entry.name()))];
        head.into_iter().chain(entry.record.json(now)).collect::<Map<_, _>>()
    });
    Answer::new(text, rows.collect::<Vec<_>>())
}

pub async fn history(hub: &Hub, visitor: &Visitor, limit: u32) -> anyhow::Result<Answer> {
    let (owner, now) = (visitor.owner(), hub.clock.now());
    let records = hub.store.read(move |db| db.history(owner, limit)).await?;
    let none =
        if owner.player().is_some() { "You have no results yet." } else { "A guest's runs are not kept." };
    Answer::new(
        history_grid(&records).or(none),
        records.iter().map(|record| record.json(now)).collect::<Vec<_>>(),
    )
}
