//! Draws a board or the standings, with the viewer's own row kept in sight.

use super::{PeriodTab, ScoresAction, ScoresPage, ShownRanking};
use crate::calendar::Day;
use crate::competition::{self, Medal};
use crate::game::GameSpec;
use crate::hub::records::{BoardView, StandingsView};
use crate::store::MAX_LEADERS;
use crate::term::{Key, Look, Role};
use crate::text::{POINTS_RULE, TextTable, board_grid, standings_grid};
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{
    Frame, ListRow, StyledLine, prose, scroll_offset, span, split_top,
};
use crate::words::{count, ordinal, shortened};
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;
use std::ops::Range;

/// The columns left of the table, for the mark on the viewer's row.
const GUTTER: usize = 2;
/// With fewer rows, the viewer's own is shown without those above and below it.
const MIN_HEIGHT_FOR_NEIGHBOURS: usize = 8;

/// A row of a ranking that is on the screen.
struct VisibleRow {
    /// Among all the rows that were loaded.
    index: usize,
    rank: u64,
    is_own: bool,
}

/// The rows that a plain list of this height would show.
fn scroll_window(length: usize, cursor: usize, height: usize) -> Range<usize> {
    let start = scroll_offset(cursor, length, height);
    start..length.min(start + height)
}

/// The indices of the rows to show. If the viewer's row would be below the others, it is pinned at
/// the bottom, with its neighbours.
fn visible_indices(length: usize, cursor: usize, own: Option<usize>, height: usize) -> Vec<usize> {
    let window = scroll_window(length, cursor, height);
    let Some(own) = own else {
        return window.collect();
    };
    if own + 1 < window.end || window.end == length {
        return window.collect();
    }

    let pinned = if height >= MIN_HEIGHT_FOR_NEIGHBOURS {
        own.saturating_sub(1)..length.min(own + 2)
    } else {
        own..own + 1
    };
    let above = scroll_window(length, cursor, height.saturating_sub(pinned.len()));
    let mut indices: Vec<_> = above.filter(|&index| index < pinned.start).collect();
    indices.extend(pinned);
    indices.truncate(height);
    indices
}

/// Whether entrants are left out between two rows: either scrolled away, or never loaded, since only
/// the top places and those around the viewer are.
fn skips_entrants(row: &VisibleRow, next: &VisibleRow) -> bool {
    let ends_top_places = next.index == MAX_LEADERS as usize;
    next.index > row.index + 1 || (ends_top_places && next.rank > row.rank + 1)
}

/// Styles `grid`, which has a line of headings and then one for each of the `visible` rows.
fn styled_rows(look: &Look, grid: &TextTable, visible: &[VisibleRow], width: u16) -> Vec<ListRow> {
    let mut lines = grid.lines(usize::from(width) - GUTTER).into_iter();
    let headings = format!("  {}", lines.next().unwrap_or_default());
    let mut rows = vec![(span(look, Role::Muted, headings).into(), None)];
    for (position, (row, line)) in visible.iter().zip(lines).enumerate() {
        let mut style = if row.is_own {
            look.fg(Role::Highlight).bold()
        } else if row.rank == 1 {
            look.fg(Role::Cyan)
        } else {
            look.fg(Role::Text)
        };
        if let Some(next) = visible.get(position + 1)
            && skips_entrants(row, next)
        {
            style = style.underlined();
        }
        let mark = if row.is_own { '▸' } else { ' ' };
        let line = Span::styled(format!("{mark} {line}"), style);
        rows.push((line.into(), Some(row.index)));
    }
    rows
}

fn board_rows(
    context: &PageContext,
    spec: &GameSpec,
    view: &BoardView,
    cursor: usize,
    size: Size,
) -> Vec<ListRow> {
    let entries: Vec<_> = view.entries().collect();
    let viewer = context.user.session.owner().player();
    let own = entries.iter().position(|entry| entry.has(viewer));
    let height = usize::from(size.height).saturating_sub(1);

    let mut visible = Vec::new();
    let mut visible_entries = Vec::new();
    for index in visible_indices(entries.len(), cursor, own, height) {
        visible.push(VisibleRow {
            index,
            rank: entries[index].rank,
            is_own: own == Some(index),
        });
        visible_entries.push(entries[index]);
    }
    let grid = board_grid(spec, &visible_entries, usize::from(size.width) - GUTTER);
    styled_rows(&context.look, &grid, &visible, size.width)
}

fn standings_rows(
    page: &ScoresPage,
    context: &PageContext,
    view: &StandingsView,
    size: Size,
) -> Vec<ListRow> {
    let viewer = context.user.session.owner().player();
    let lines = view.lines(MAX_LEADERS as usize, viewer);
    let own = lines.iter().position(|line| Some(line.player) == viewer);
    let height = usize::from(size.height) - 1;

    let mut visible = Vec::new();
    let mut visible_lines = Vec::new();
    for index in visible_indices(lines.len(), page.cursor.row, own, height) {
        visible.push(VisibleRow {
            index,
            rank: lines[index].standing.rank,
            is_own: own == Some(index),
        });
        visible_lines.push(lines[index]);
    }
    let mut columns = Vec::new();
    if view.query.game.is_none() {
        columns.extend(page.games.iter().map(|game| game.spec().name));
    }
    let grid = standings_grid(&columns, &visible_lines);
    styled_rows(&context.look, &grid, &visible, size.width)
}

/// A board's top, for the lobby.
pub fn summary(
    context: &PageContext,
    spec: &GameSpec,
    view: &BoardView,
    size: Size,
) -> Vec<StyledLine> {
    board_rows(context, spec, view, 0, size)
        .into_iter()
        .map(|(line, _)| line)
        .take(size.height.into())
        .collect()
}

/// The text below the table.
fn footnote(page: &ScoresPage, context: &PageContext) -> String {
    let Some(ShownRanking::Board(view, _)) = &page.ranking else {
        return POINTS_RULE.into();
    };
    let entrants = view.leaders.entrants;
    let viewer = context.user.session.owner().player();
    let mut text = match view.entries().find(|entry| entry.has(viewer)) {
        _ if entrants == 0 => String::new(),
        Some(own) => format!("You are {} of {entrants}.", ordinal(own.rank)),
        None if viewer.is_none() => {
            format!("{}. Guests are not entered.", count(entrants, "entrant"))
        }
        None => format!("{}. You are not on this board.", count(entrants, "entrant")),
    };
    if view.entries().any(|entry| entry.record.paused) {
        text += " A * marks a long pause.";
    }
    if let Some(spec) = page.spec()
        && view.board.edition < spec.edition_of(&view.board.level)
    {
        text += &format!(" Edition {}, under earlier rules.", view.board.edition);
    }
    text
}

/// What the club that is shown calls the selected player.
fn selected_label(page: &ScoresPage, context: &PageContext) -> Option<String> {
    let name = page.selected_name(context)?;
    let member = page
        .club()?
        .members
        .iter()
        .find(|member| member.name.is(&name))?;
    member.label.as_ref().map(ToString::to_string)
}

fn empty_board_text(page: &ScoresPage, view: &BoardView, spec: &GameSpec) -> String {
    if let Some(club) = page.club() {
        return format!("Nobody in {} is on this board.", club.name);
    }
    if page.is_daily() {
        return "Nobody is on this day's board.".into();
    }
    if view.board.seats != 1 {
        return format!("No team of {} is on this board.", view.board.seats);
    }
    let mut medals = Vec::new();
    if let Some(level) = spec.level(&view.board.level) {
        for (medal, threshold) in Medal::marks(level, spec.ranking) {
            medals.push(format!("{} at {}", medal.name(), threshold.short_text()));
        }
    }
    format!("This board is still empty. There is {}.", medals.join(", "))
}

pub fn draw(page: &ScoresPage, context: &PageContext, frame: &mut Frame) {
    let title = match page.club() {
        Some(club) => format!("Scoreboards · {}", club.name),
        None if page.clubs.is_empty() => "Scoreboards".into(),
        None => "Scoreboards · everybody".into(),
    };
    let area = frame.page_box(&title);
    let below_tabs = draw_game_and_level_tabs(page, area, frame);
    let (period_row, rest) = split_top(below_tabs, 1);
    let (spare_row, body) = split_top(rest, 1);
    if page.spec().is_none() {
        draw_span_tabs(page, period_row, frame);
        draw_date_picker(page, context, spare_row, frame);
    } else if page.is_daily() {
        draw_date_picker(page, context, period_row, frame);
    } else {
        draw_period_tabs(page, context, period_row, frame);
    }
    let width = usize::from(area.width);
    let mut footnote = prose(&context.look, Role::Muted, &footnote(page, context), width);
    if let Some(label) = selected_label(page, context) {
        footnote.insert(
            0,
            span(&context.look, Role::Cyan, shortened(&label, width)).into(),
        );
    }
    let (table_area, footnote_area) = split_top(body, body.height - footnote.len() as u16);
    frame.lines(footnote_area, footnote);
    let rows = table_rows(page, context, table_area.as_size());
    frame.list(table_area, rows, page.cursor.row);
}

/// Returns the part of `area` below them.
fn draw_game_and_level_tabs(page: &ScoresPage, area: Rect, frame: &mut Frame) -> Rect {
    let (game_row, rest) = split_top(area, 1);
    let mut titles: Vec<_> = page.games.iter().map(|game| game.spec().title).collect();
    titles.push("Standings");
    let role = page.spec().map_or(Role::Yellow, |spec| spec.color);
    frame.tabs(game_row, role, &titles, page.tab, Key::Tab);

    let (level_row, rest) = split_top(rest, 1);
    frame.tabs(
        level_row,
        Role::Text,
        &page.subtabs(),
        page.level,
        Key::Right,
    );
    rest
}

/// A co-op game has tabs for the size of the team in the same row.
fn draw_period_tabs(page: &ScoresPage, context: &PageContext, row: Rect, frame: &mut Frame) {
    let has_teams = page.applies(ScoresAction::Teams, context);
    let mut period_area = row;
    if has_teams {
        period_area.width /= 2;
    }
    let labels = PeriodTab::ALL.map(PeriodTab::label);
    let used = frame.tabs(
        period_area,
        Role::Muted,
        &labels,
        page.period as usize,
        Key::Char('t'),
    );

    if has_teams {
        let x = row.x + used + 1;
        let team_area = Rect::new(x, row.y, row.right() - x, 1);
        let sizes = ["solo", "two", "three", "four"];
        frame.tabs(
            team_area,
            Role::Muted,
            &sizes,
            page.seats - 1,
            Key::Char('c'),
        );
    }
}

fn draw_span_tabs(page: &ScoresPage, row: Rect, frame: &mut Frame) {
    let selected = match page.span {
        competition::Span::Day(_) => 0,
        competition::Span::Week(_) => 1,
        competition::Span::Month(_) => 2,
        competition::Span::AllTime => 3,
    };
    let labels = ["day", "week", "season", "all time"];
    frame.tabs(row, Role::Muted, &labels, selected, Key::Char('t'));
}

fn dates_text(dates: competition::Span, today: Day) -> String {
    use competition::Span;
    match dates {
        Span::Day(day) if day == today => "today".into(),
        Span::Day(day) if day.plus(1) == today => "yesterday".into(),
        Span::Day(day) => day.to_string(),
        Span::Week(monday) if monday == today.monday() => "this week".into(),
        Span::Week(monday) => format!("week of {monday}"),
        Span::Month(month) => month.title(),
        Span::AllTime => "all time".into(),
    }
}

/// The day, week or month that is shown, between two arrows.
fn draw_date_picker(page: &ScoresPage, context: &PageContext, row: Rect, frame: &mut Frame) {
    const ARROW_WIDTH: u16 = 3;
    let look = &context.look;
    let Some(dates) = page.dates() else { return };
    let date = dates_text(dates, context.hub().now().today);
    let label = format!(" {date} ");
    let later_x = row.x + ARROW_WIDTH + label.len() as u16;

    let mut line = span(look, Role::Muted, " ‹ ") + Span::styled(label, look.on(Role::Muted));
    if page.applies(ScoresAction::Later, context) {
        line.push_span(span(look, Role::Muted, " › "));
    }
    frame.lines(row, vec![line]);
    frame.click_target(Rect::new(row.x, row.y, ARROW_WIDTH, 1), Key::Char('['), 1);
    frame.click_target(Rect::new(later_x, row.y, ARROW_WIDTH, 1), Key::Char(']'), 1);
}

fn table_rows(page: &ScoresPage, context: &PageContext, size: Size) -> Vec<ListRow> {
    let message = match (&page.ranking, page.spec()) {
        (Some(ShownRanking::Board(view, _)), Some(spec)) => {
            if view.leaders.entrants > 0 {
                return board_rows(context, spec, view, page.cursor.row, size);
            }
            empty_board_text(page, view, spec)
        }
        (Some(ShownRanking::Standings(view)), _) if !view.table.is_empty() => {
            return standings_rows(page, context, view, size);
        }
        _ => "Nobody has any points yet.".into(),
    };
    let lines = prose(&context.look, Role::Text, &message, size.width.into());
    lines.into_iter().map(|line| (line, None)).collect()
}
