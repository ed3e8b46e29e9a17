//! `scores` and `history`.

use super::answer::{Answer, ListStyle, OutputFormat, paged, reserve_rows};
use super::clubs::{with_label, with_labels};
use super::names::{game_named, level_named, usage};
use super::options::{PeriodOption, ScoresQuery};
use super::{csv, json};
use crate::competition::Span;
use crate::game::{DAILY, GameSpec, Multiplayer};
use crate::hub::Reservation;
use crate::hub::records::{self, StandingsQuery};
use crate::hub::{Hub, User, clubs};
use crate::store::{
    BoardEntry, Club, MAX_LEADERS, Owner, Period, Record, Scoreboard, StandingsRow,
};
use crate::text::{POINTS_RULE, board_grid, history_grid, standings_grid};
use crate::words::{count, ordinal};
use serde_json::{Value, json};

pub async fn scores(
    user: &User,
    query: ScoresQuery,
    format: OutputFormat,
) -> anyhow::Result<Answer> {
    let today = user.hub.now().today;
    let club = match &query.club {
        Some(name) => Some(clubs::named(user, name).await?),
        None => None,
    };
    let most_rows = match &club {
        Some(club) if query.team.is_none() => query.limit.min(club.members.len() as u32),
        _ => query.limit,
    };
    let reservation = reserve_rows(user, most_rows)?;
    let (period, span) = match query.period {
        Some(PeriodOption::Day) => (Period::Day(today), Span::Day(today)),
        Some(PeriodOption::Week) => (Period::week_of(today), Span::week_of(today)),
        Some(PeriodOption::All) | None => (Period::All, Span::AllTime),
    };
    let span = match query.game.to_ascii_lowercase().as_str() {
        "overall" => Some(span),
        "season" => Some(Span::Month(query.month.unwrap_or(today.month()))),
        _ => None,
    };
    check_options(&query, span)?;

    let answer = match span {
        Some(span) => standings(user, &query, span, club).await?,
        None => board(user, &query, period, club).await?,
    };
    answer
        .with_reservation(reservation, &user.hub, format)
        .await
}

fn is_daily(query: &ScoresQuery) -> bool {
    query
        .level
        .as_ref()
        .is_some_and(|level| level.eq_ignore_ascii_case(DAILY))
}

/// Refuses options that do not apply to what was asked for: the standings of `span`, or else a board.
fn check_options(query: &ScoresQuery, span: Option<Span>) -> anyhow::Result<()> {
    let is_season = matches!(span, Some(Span::Month(_)));
    let has_board_options =
        query.level.is_some() || query.team.is_some() || query.edition.is_some();
    if span.is_some() && has_board_options {
        return Err(usage(
            "the standings have no levels, teams or editions; for one game's, use --game GAME",
        ));
    }
    if span.is_none() && query.only_game.is_some() {
        return Err(usage("--game is for `scores overall` and `scores season`"));
    }
    if query.date.is_some() && !is_daily(query) {
        return Err(usage("--date is for the level `daily`"));
    }
    if query.month.is_some() && !is_season {
        return Err(usage("--month is for `scores season`"));
    }
    if query.period.is_some() && is_season {
        return Err(usage(
            "a season is a month; --period is for `scores overall`",
        ));
    }
    if query.period.is_some() && is_daily(query) {
        return Err(usage(
            "a daily's board has no --period; to add dailies up, use `scores overall --game GAME`",
        ));
    }
    Ok(())
}

async fn standings(
    user: &User,
    query: &ScoresQuery,
    span: Span,
    club: Option<Club>,
) -> anyhow::Result<Answer> {
    let games = user.hub.games();
    let mut game = None;
    let mut columns = Vec::new();
    match &query.only_game {
        Some(name) => game = Some(game_named(&games, name)?.spec().name),
        None => columns.extend(games.iter().map(|game| game.spec().name)),
    }
    let limit = query.limit as usize;
    let viewer = user.session.owner().player();
    let wants_csv = query.csv;
    let query = StandingsQuery { span, game };
    let view = match &club {
        Some(club) => clubs::standings(user, club.id, query).await?,
        None => records::standings(&user.hub, query).await?,
    };
    if wants_csv {
        let mut headings = entrant_columns(club.as_ref());
        headings.extend(["points", "played", "won"]);
        headings.extend(&columns);
        return Ok(csv::answer(headings, move || {
            json::array(view.lines(limit, None), |line| {
                let fields = json::merged(standing_json(line), json!(line.points_by_game()));
                with_label(fields, club.as_ref(), Some(line.player))
            })
        }));
    }
    Answer::lazy(
        (view, club),
        move |(view, club)| {
            let lines = view.lines(limit, None);
            let players = lines.iter().map(|line| Some(line.player));
            let grid = with_labels(standings_grid(&columns, &lines), club.as_ref(), players);
            let mut text = grid.to_string_or("Nobody has any points yet.\n") + "\n";
            let mut unlisted = view.table.iter().skip(limit);
            if let Some(own) = unlisted.find(|line| Some(line.player) == viewer) {
                let rank = ordinal(own.standing.rank);
                let points = count(own.standing.points, "point");
                text += &format!("You are {rank} of {}, with {points}.\n", view.table.len());
            }
            text + POINTS_RULE
        },
        move |(view, club)| {
            json::array(view.lines(limit, None), |line| {
                with_label(standing_json(line), club.as_ref(), Some(line.player))
            })
        },
    )
}

/// The columns with which a sheet begins.
fn entrant_columns(club: Option<&Club>) -> Vec<&'static str> {
    match club {
        Some(_) => vec!["rank", "name", "label"],
        None => vec!["rank", "name"],
    }
}

fn standing_json(line: &StandingsRow) -> Value {
    json!({
        "rank": line.standing.rank,
        "name": line.name,
        "points": line.standing.points,
        "played": line.standing.played,
        "won": line.standing.won,
        "games": line.points_by_game(),
        "days": line.days,
    })
}

/// The board that the query names.
async fn find_board(
    hub: &Hub,
    spec: &GameSpec,
    query: &ScoresQuery,
    period: Period,
) -> anyhow::Result<Scoreboard> {
    if query.team.is_some() && (is_daily(query) || spec.multiplayer != Multiplayer::Coop) {
        return Err(usage("only co-op runs have team boards"));
    }
    let mut board = if is_daily(query) {
        let day = query.date.unwrap_or(hub.now().today);
        anyhow::ensure!(day <= hub.now().today, "there is no daily for {day} yet");
        records::daily_board(hub, spec, day).await?
    } else {
        let level = level_named(spec, query.level.as_deref())?;
        if !level.is_ranked() {
            return Err(usage(format_args!(
                "the level {} has no scoreboard",
                level.name
            )));
        }
        if query.team.is_some() && !spec.has_teams(level.name) {
            return Err(usage(format_args!(
                "the level {} has no team boards",
                level.name
            )));
        }
        Scoreboard {
            seats: query.team.map_or(1, usize::from),
            ..Scoreboard::solo(spec, level.name, period)
        }
    };

    if let Some(edition) = query.edition {
        board.edition = edition;
    }
    let newest = spec.edition_of(&board.level);
    if board.edition > newest {
        return Err(usage(format_args!(
            "{} {} is in edition {newest}",
            spec.name, board.level
        )));
    }
    Ok(board)
}

fn empty_board_text(hub: &Hub, spec: &GameSpec, board: &Scoreboard) -> String {
    if board.edition != spec.edition_of(&board.level) {
        return "Nobody was on this board.\n".into();
    }
    let command = if board.is_daily() {
        format!("daily {}", board.game)
    } else if board.seats > 1 {
        format!("host {} {}", board.game, board.level)
    } else {
        format!("{} {}", board.game, board.level)
    };
    let line = hub.ssh_line(true, &command);
    format!("Nobody is on this board yet. Be the first:  {line}\n")
}

async fn board(
    user: &User,
    query: &ScoresQuery,
    period: Period,
    club: Option<Club>,
) -> anyhow::Result<Answer> {
    let hub = &user.hub;
    let spec = game_named(&hub.games(), &query.game)?.spec();
    let viewer = user.session.owner().player();
    let limit = query.limit as usize;
    let board = find_board(hub, spec, query, period).await?;
    let editions = records::editions(hub, board.clone()).await?;
    let view = match &club {
        Some(club) => clubs::board(user, club.id, board.clone()).await?,
        None => records::board(user, board.clone()).await?,
    };

    let mut notes = Vec::new();
    if let Some((index, own)) = view
        .entries()
        .enumerate()
        .find(|(_, entry)| entry.has(viewer))
        && (index >= limit || own.rank > limit as u64)
    {
        let rank = ordinal(own.rank);
        let entrants = view.leaders.entrants;
        notes.push(format!(
            "You are {rank} of {entrants}, with {}.",
            own.record.figure()
        ));
    }
    if let Some(earlier) = editions
        .into_iter()
        .rfind(|&edition| edition < board.edition)
    {
        notes.push(format!("The board of earlier rules:  --edition {earlier}"));
    }
    let empty_text = empty_board_text(hub, spec, &board);

    // The hub keeps only the top of each board in memory.
    let leaders = if club.is_none() && query.limit > MAX_LEADERS {
        records::long_board(hub, board, query.limit).await?.entries
    } else {
        view.leaders.entries.clone()
    };
    let hub = user.hub.clone();
    if query.csv {
        let mut headings = entrant_columns(club.as_ref());
        if is_daily(query) {
            headings.push("points");
        }
        headings.extend(csv::RESULT_COLUMNS);
        return Ok(csv::answer(headings, move || {
            json::array(leaders.iter().take(limit), |entry| {
                let fields = json::merged(entry_json(entry, &hub), csv::result(&entry.record));
                with_label(fields, club.as_ref(), entry.only_player())
            })
        }));
    }
    Answer::lazy(
        (leaders, club),
        move |(leaders, club)| {
            let top: Vec<_> = leaders.iter().take(limit).collect();
            if top.iter().any(|entry| entry.record.paused) {
                notes.insert(0, "* paused for over a minute".into());
            }
            let players = top.iter().map(|entry| entry.only_player());
            let grid = with_labels(board_grid(spec, &top, usize::MAX), club.as_ref(), players);
            grid.to_string_or(&empty_text) + &notes.join("\n")
        },
        move |(leaders, club)| {
            json::array(leaders.iter().take(limit), |entry| {
                with_label(entry_json(entry, &hub), club.as_ref(), entry.only_player())
            })
        },
    )
}

fn entry_json(entry: &BoardEntry, hub: &Hub) -> Value {
    let mut head = json!({ "rank": entry.rank, "name": entry.name() });
    if let Some(points) = entry.points {
        head["points"] = points.into();
    }
    json::merged(head, json::result(&entry.record, hub))
}

pub fn history(
    user: &User,
    owner: Owner,
    limit: u32,
    format: OutputFormat,
) -> anyhow::Result<Answer> {
    let empty_text = if owner.player().is_some() {
        "There are no results yet."
    } else {
        "A guest's runs are not kept."
    };
    let style = ListStyle {
        empty_text,
        ..results_style(format)
    };
    Ok(results(
        user,
        reserve_rows(user, limit)?,
        owner,
        limit,
        style,
    ))
}

pub fn results_style(format: OutputFormat) -> ListStyle<Record> {
    let json = |hub: &Hub, records: &[Record]| {
        records
            .iter()
            .map(|record| json::result(record, hub))
            .collect()
    };
    ListStyle {
        format,
        brackets: ("[".into(), "]\n"),
        grid: history_grid,
        json,
        empty_text: "",
        id: |record| record.id,
    }
}

/// The owner's results, newest first, written a page at a time.
pub fn results(
    user: &User,
    reservation: Option<Reservation>,
    owner: Owner,
    limit: u32,
    style: ListStyle<Record>,
) -> Answer {
    let hub = user.hub.clone();
    paged(
        user.hub.clone(),
        reservation,
        limit,
        style,
        move |before, rows| {
            let hub = hub.clone();
            async move { records::history(&hub, owner, before, rows).await }
        },
    )
}
