//! Draws a board or a league, with the viewer's own row kept in sight.

use super::{Do, PERIODS, Scores, Shown, levels};
use crate::game::{GameSpec, Medal};
use crate::hub::records::BoardView;
use crate::store::{OVERALL_FORMULA, PAID_PLACES, SEASON_FORMULA};
use crate::term::{Key, Look, Role};
use crate::text::{Grid, board_grid, league_grid};
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{Frame, Row, Text, prose, scroll_offset, span};
use crate::words::{count, ordinal};
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;

/// Of `length` rows, those that fit in `height`: some around the cursor, and the viewer's with their neighbours.
fn in_sight(length: usize, cursor: usize, own: Option<usize>, height: usize) -> Vec<usize> {
    let window = |height: usize| {
        scroll_offset(cursor, length, height)
            ..length.min(scroll_offset(cursor, length, height) + height)
    };
    let Some(own) = own.filter(|&own| own + 1 >= window(height).end && window(height).end < length)
    else {
        return window(height).collect();
    };
    let around = if height > 7 {
        own.saturating_sub(1)..length.min(own + 2)
    } else {
        own..own + 1
    };
    window(height.saturating_sub(around.len()))
        .filter(|&index| index < around.start)
        .chain(around.clone())
        .take(height)
        .collect()
}

/// The headings, then a line for each of the rows that are `shown`: its index, its rank, and whether it is the viewer's.
fn standings(look: &Look, grid: &Grid, shown: &[(usize, u64, bool)], width: u16) -> Vec<Row> {
    let mut lines = grid.lines(usize::from(width) - 2).into_iter();
    let mut rows = vec![(
        span(
            look,
            Role::Muted,
            format!("  {}", lines.next().unwrap_or_default()),
        )
        .into(),
        None,
    )];
    for (position, (&(index, rank, own), line)) in shown.iter().zip(lines).enumerate() {
        let mut style = if own {
            look.fg(Role::Highlight).bold()
        } else {
            look.fg(if rank == 1 { Role::Cyan } else { Role::Text })
        };
        if shown
            .get(position + 1)
            .is_some_and(|&(next, next_rank, _)| {
                next > index + 1 || next == PAID_PLACES as usize && next_rank > rank + 1
            })
        {
            style = style.underlined();
        }
        rows.push((
            Span::styled(format!("{} {line}", if own { '▸' } else { ' ' }), style).into(),
            Some(index),
        ));
    }
    rows
}

fn board_rows(
    context: &PageContext,
    about: &GameSpec,
    view: &BoardView,
    cursor: usize,
    room: Size,
) -> Vec<Row> {
    let entries: Vec<_> = view.entries().collect();
    let viewer = context.user.visitor.owner().player();
    let own = entries.iter().position(|entry| entry.has(viewer));
    let shown = in_sight(
        entries.len(),
        cursor,
        own,
        usize::from(room.height).saturating_sub(1),
    );
    let grid = board_grid(
        about,
        &shown
            .iter()
            .map(|&index| entries[index])
            .collect::<Vec<_>>(),
        usize::from(room.width) - 2,
    );
    let shown: Vec<_> = shown
        .into_iter()
        .map(|index| (index, entries[index].rank, own == Some(index)))
        .collect();
    standings(&context.look, &grid, &shown, room.width)
}

/// A board's top, for the lobby.
pub fn summary(context: &PageContext, about: &GameSpec, view: &BoardView, room: Size) -> Vec<Text> {
    board_rows(context, about, view, 0, room)
        .into_iter()
        .map(|(line, _)| line)
        .take(room.height.into())
        .collect()
}

fn foot(scores: &Scores, context: &PageContext) -> String {
    let Some(Shown::Board(view, _)) = &scores.shown else {
        return if scores.is_season() {
            SEASON_FORMULA
        } else {
            OVERALL_FORMULA
        }
        .into();
    };
    let entrants = view.leaders.entrants;
    let viewer = context.user.visitor.owner().player();
    let mut words = match view.entries().find(|entry| entry.has(viewer)) {
        _ if entrants == 0 => String::new(),
        Some(own) => format!("You are {} of {entrants}.", ordinal(own.rank)),
        None if viewer.is_none() => {
            format!("{}. Guests are not entered.", count(entrants, "entrant"))
        }
        None => format!("{}. You are not on this board.", count(entrants, "entrant")),
    };
    if view.entries().any(|entry| entry.record.paused) {
        words += " A * marks a long pause.";
    }
    if scores
        .about()
        .is_some_and(|about| view.board.edition < about.edition_of(&view.board.level))
    {
        words += &format!(" Edition {}, under earlier rules.", view.board.edition);
    }
    words
}

fn vacancy(scores: &Scores, view: &BoardView, about: &GameSpec) -> String {
    let marks = about
        .level(&view.board.level)
        .into_iter()
        .flat_map(|level| Medal::marks(level, about.ranking));
    let marks: Vec<_> = marks
        .map(|(medal, mark)| format!("{} at {}", medal.name(), mark.round()))
        .collect();
    match view.board.seats {
        _ if scores.is_daily() => "Nobody is on this day's board.".into(),
        1 => format!("This board is still empty. There is {}.", marks.join(", ")),
        seats => format!("No team of {seats} is on this board."),
    }
}

pub fn draw(scores: &Scores, context: &PageContext, frame: &mut Frame) {
    let look = &context.look;
    let about = scores.about();
    let area = frame.sheet("Scoreboards");
    let row = |index: u16| Rect {
        y: area.y + index,
        height: 1,
        ..area
    };
    let titles: Vec<_> = scores
        .games
        .iter()
        .map(|game| game.about().title)
        .chain(["Overall", "Season"])
        .collect();
    frame.tabs(
        row(0),
        about.map_or(Role::Yellow, |about| about.color),
        &titles,
        scores.tab,
        Key::Tab,
    );
    for about in about.iter() {
        _ = frame.tabs(row(1), Role::Text, &levels(about), scores.level, Key::Right)
    }
    let when = row(1 + u16::from(about.is_some()));
    if scores.applies(Do::Period, context) {
        let has_teams = scores.applies(Do::Teams, context);
        let room = Rect {
            width: if has_teams {
                area.width / 2
            } else {
                area.width
            },
            ..when
        };
        let x = area.x + frame.tabs(room, Role::Muted, &PERIODS, scores.period, Key::Char('t')) + 1;
        if has_teams {
            frame.tabs(
                Rect {
                    x,
                    width: area.right() - x,
                    ..when
                },
                Role::Muted,
                &["solo", "two", "three", "four"],
                scores.seats - 1,
                Key::Char('c'),
            );
        }
    } else {
        let date = match context.hub().now().today.0 - scores.day.0 {
            _ if scores.is_season() => scores.day.month().title(),
            0 => "today".into(),
            1 => "yesterday".into(),
            _ => scores.day.to_string(),
        };
        let later = if scores.applies(Do::Later, context) {
            " › "
        } else {
            ""
        };
        let width = date.len() as u16 + 5;
        frame.lines(
            when,
            vec![
                span(look, Role::Muted, " ‹ ")
                    + Span::styled(format!(" {date} "), look.on(Role::Muted))
                    + span(look, Role::Muted, later),
            ],
        );
        frame.target(Rect { width: 3, ..when }, Key::Char('['), 1);
        frame.target(
            Rect {
                x: when.x + width,
                width: 3,
                ..when
            },
            Key::Char(']'),
            1,
        );
    }

    let foot = prose(look, Role::Muted, &foot(scores, context), area.width.into());
    let top = when.y + 2;
    let table = Rect {
        y: top,
        height: area.bottom() - top - foot.len() as u16,
        ..area
    };
    frame.lines(
        Rect {
            y: table.bottom(),
            height: foot.len() as u16,
            ..area
        },
        foot,
    );
    let words = |text: &str| {
        prose(look, Role::Text, text, area.width.into())
            .into_iter()
            .map(|line| (line, None))
            .collect()
    };
    let cursor = scores.cursor.row;
    let rows = match (&scores.shown, about) {
        (Some(Shown::Board(view, _)), Some(about)) if view.leaders.entrants == 0 => {
            words(&vacancy(scores, view, about))
        }
        (Some(Shown::Board(view, _)), Some(about)) => {
            board_rows(context, about, view, cursor, table.as_size())
        }
        (Some(Shown::League(view)), _) if !view.table.is_empty() => {
            let viewer = context.user.visitor.owner().player();
            let lines = view.lines(PAID_PLACES as usize, viewer);
            let own = lines.iter().position(|line| Some(line.player) == viewer);
            let shown = in_sight(lines.len(), cursor, own, usize::from(table.height) - 1);
            let grid = league_grid(
                &scores.games,
                &shown.iter().map(|&index| lines[index]).collect::<Vec<_>>(),
            );
            standings(
                look,
                &grid,
                &shown
                    .into_iter()
                    .map(|index| (index, lines[index].rank, own == Some(index)))
                    .collect::<Vec<_>>(),
                table.width,
            )
        }
        _ => words("Nobody has any points yet."),
    };
    frame.list(table, rows, cursor);
}
