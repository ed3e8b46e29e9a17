//! `scores` and `history`.

use super::answer::{Answer, Form, Listing, paged, reserve_rows};
use super::json;
use super::names::{game_named, level_named, usage};
use super::options::{Query, Span};
use crate::game::{DAILY, Multiplayer};
use crate::hub::parts::budget::Reservation;
use crate::hub::records::{self, League, Secrets};
use crate::hub::{Hub, User};
use crate::store::{
    Board, Entry, OVERALL_FORMULA, Owner, PAID_PLACES, Period, Record, SEASON_FORMULA,
};
use crate::text::{board_grid, history_grid, league_grid};
use crate::words::ordinal;
use serde_json::json;

pub async fn scores(user: &User, query: Query, form: Form) -> anyhow::Result<Answer> {
    let today = user.hub.now().today;
    let reservation = reserve_rows(user, query.limit)?;
    let period = match query.period {
        Span::Day => Period::Day(today),
        Span::Week => Period::week_of(today),
        Span::All => Period::All,
    };
    let is_daily = query
        .level
        .as_ref()
        .is_some_and(|level| level.eq_ignore_ascii_case(DAILY));
    let league = match query.game.to_ascii_lowercase().as_str() {
        "overall" => Some(League::Overall(period)),
        "season" => Some(League::Season(query.month.unwrap_or(today.month()))),
        _ => None,
    };
    let answer = match league {
        _ if query.date.is_some() && !is_daily => Err(usage("--date is for the level `daily`")),
        None | Some(League::Overall(_)) if query.month.is_some() => {
            Err(usage("--month is for `scores season`"))
        }
        Some(_) if query.level.is_some() || query.team.is_some() || query.edition.is_some() => {
            Err(usage("that ranking has no levels, teams or editions"))
        }
        Some(league) => league_table(user, league, query.limit as usize).await,
        None => board(user, &query, is_daily, period).await,
    };
    answer?.holding(reservation, &user.hub, form).await
}

async fn league_table(user: &User, league: League, limit: usize) -> anyhow::Result<Answer> {
    let games = user.hub.games();
    let viewer = user.visitor.owner().player();
    Answer::of(
        records::league(&user.hub, league).await?,
        move |view| {
            let own = view
                .table
                .iter()
                .skip(limit)
                .find(|line| Some(line.player) == viewer);
            let own = own.map(|own| {
                format!(
                    "You are {} of {}, with {}.\n",
                    ordinal(own.rank),
                    view.table.len(),
                    own.total
                )
            });
            let formula = if matches!(league, League::Season(_)) {
                SEASON_FORMULA
            } else {
                OVERALL_FORMULA
            };
            let table =
                league_grid(&games, &view.lines(limit, None)).or("Nobody has any points yet.\n");
            format!("{table}\n{}{formula}", own.unwrap_or_default())
        },
        move |view| {
            let line = |it: &crate::store::Points| {
                let mut line = json!({ "rank": it.rank, "name": it.name, "points": it.total, "games": it.by_game });
                if let Some(days) = it.days {
                    line["days"] = days.into();
                }
                line
            };
            view.lines(limit, None)
                .into_iter()
                .map(line)
                .collect::<Vec<_>>()
        },
    )
}

async fn board(
    user: &User,
    query: &Query,
    is_daily: bool,
    period: Period,
) -> anyhow::Result<Answer> {
    let hub = &user.hub;
    let about = game_named(&user.hub.games(), &query.game)?.about();
    let viewer = user.visitor.owner().player();
    if query.team.is_some() && (is_daily || about.together != Multiplayer::Coop) {
        return Err(usage("only co-op runs have team boards"));
    }
    let level = level_named(about, query.level.as_deref().filter(|_| !is_daily))?;
    let (board, play) = match is_daily {
        true => (
            records::daily_board(hub, about, query.date.unwrap_or(hub.now().today)).await?,
            format!("daily {}", about.name),
        ),
        false if !level.is_ranked() => {
            return Err(usage(format_args!(
                "the level {} has no scoreboard",
                level.name
            )));
        }
        false => (
            Board {
                seats: query.team.map_or(1, usize::from),
                ..Board::solo(about, level.name, period)
            },
            format!(
                "{}{} {}",
                if query.team.is_some() { "host " } else { "" },
                about.name,
                level.name
            ),
        ),
    };
    let newest = about.edition_of(&board.level);
    let board = Board {
        edition: query.edition.unwrap_or(board.edition),
        ..board
    };
    if board.edition > newest {
        return Err(usage(format_args!(
            "{} {} is in edition {newest}",
            about.name, board.level
        )));
    }
    let earlier = records::editions(hub, board.clone())
        .await?
        .into_iter()
        .rfind(|&edition| edition < board.edition);
    let view = records::board(user, board.clone()).await?;
    let limit = query.limit as usize;
    let own = view
        .entries()
        .find(|entry| entry.has(viewer))
        .filter(|own| own.rank > limit as u64);
    let mut notes: Vec<_> = own
        .map(|own| {
            format!(
                "You are {} of {}, with {}.",
                ordinal(own.rank),
                view.leaders.entrants,
                own.record.figure()
            )
        })
        .into_iter()
        .collect();
    notes
        .extend(earlier.map(|edition| format!("The board of earlier rules:  --edition {edition}")));
    let none = match board.edition == newest {
        true => format!(
            "Nobody is on this board yet. Be the first:  {}\n",
            hub.ssh_line(true, &play)
        ),
        false => "Nobody was on this board.\n".into(),
    };
    let leaders = match query.limit > PAID_PLACES {
        true => records::long_board(hub, board, query.limit).await?.entries,
        false => view.leaders.entries.clone(),
    };
    let secrets = Secrets::of(hub);
    Answer::of(
        leaders,
        move |leaders| {
            let top: Vec<_> = leaders.iter().take(limit).collect();
            let marked = top
                .iter()
                .any(|entry| entry.record.paused)
                .then(|| "* paused for over a minute".into());
            board_grid(about, &top, usize::MAX).or(&none)
                + &marked
                    .into_iter()
                    .chain(notes)
                    .collect::<Vec<_>>()
                    .join("\n")
        },
        move |leaders| {
            let row = |entry: &Entry| {
                let head = json!({ "rank": entry.rank, "name": entry.name() });
                json::merged(head, json::result(&entry.record, &secrets))
            };
            leaders.iter().take(limit).map(row).collect::<Vec<_>>()
        },
    )
}

pub fn history(user: &User, owner: Owner, limit: u32, form: Form) -> anyhow::Result<Answer> {
    let none = if owner.player().is_some() {
        "There are no results yet."
    } else {
        "A guest's runs are not kept."
    };
    let listing = Listing {
        none,
        ..results_listing(form)
    };
    Ok(results(
        user,
        reserve_rows(user, limit)?,
        owner,
        limit,
        listing,
    ))
}

pub fn results_listing(form: Form) -> Listing<Record> {
    let json = |hub: &Hub, records: &[Record]| {
        let secrets = Secrets::of(hub);
        records
            .iter()
            .map(|record| json::result(record, &secrets))
            .collect()
    };
    Listing {
        form,
        brackets: ("[".into(), "]\n"),
        grid: history_grid,
        json,
        none: "",
        number: |record| record.id,
    }
}

pub fn results(
    user: &User,
    reservation: Option<Reservation>,
    owner: Owner,
    limit: u32,
    listing: Listing<Record>,
) -> Answer {
    let hub = user.hub.clone();
    paged(
        user.hub.clone(),
        reservation,
        limit,
        listing,
        move |before, rows| {
            let hub = hub.clone();
            async move { records::history(&hub, owner, before, rows).await }
        },
    )
}
