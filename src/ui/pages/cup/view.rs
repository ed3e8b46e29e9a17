//! Draws a cup's table. It takes as many columns of players as it needs to show them all, and each round's figure
//! where there is room for that too.

use super::{CupPage, words};
use crate::competition::Phase;
use crate::hub::cups::{self, CupTable, CupView};
use crate::store::{CupRow, CupTry};
use crate::term::{Look, Role};
use crate::text::cup_rounds_text;
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{Frame, MouseUse, StyledLine, bold, prose, span, wrap_line};
use crate::words::{padded, shortened};
use ratatui::layout::{Rect, Size};
use unicode_width::UnicodeWidthStr;

const MAX_SIZE: Size = Size::new(160, 60);
/// A column of players is never narrower than the one in the smallest window.
const MIN_COLUMN_WIDTH: usize = 36;
const COLUMN_GAP: usize = 3;
const RANK_WIDTH: usize = 4;
const POINTS_WIDTH: usize = 4;
const TOTAL_WIDTH: usize = 6;
/// Of a round's figure, or of how far a player is. It has a space at its left.
const CELL_WIDTH: usize = 12;
/// Names are cut to this, if that makes room for each round's figure.
const MIN_NAME_WIDTH: usize = 16;

/// What each row of the table has room for.
struct RowLayout {
    name_width: usize,
    shows_each_round: bool,
    shows_total: bool,
}

/// A few lines on a cup, for a list that has it selected.
pub fn summary(context: &PageContext, view: &CupView, size: Size) -> Vec<StyledLine> {
    let look = &context.look;
    let width = usize::from(size.width);
    let mut lines = prose(look, Role::Text, &words::state(context.hub(), view), width);
    lines.extend(prose(look, Role::Muted, &cup_rounds_text(&view.cup), width));
    if let Some(round) = view.to_play.first() {
        let text = format!("Your next is {}", words::round(&view.cup, round));
        lines.extend(prose(look, Role::Green, &text, width));
    }
    lines.truncate(size.height.into());
    lines
}

/// The club knows its members by their labels.
fn shown_name(row: &CupRow) -> &str {
    row.label
        .as_ref()
        .map_or(row.name.as_str(), |label| label.as_str())
}

fn cell(text: &str) -> String {
    format!(" {}", padded(text, CELL_WIDTH - 1))
}

fn try_role(attempt: &CupTry) -> Role {
    match attempt {
        CupTry::Playing(_) => Role::Green,
        CupTry::Ended {
            place: Some(place), ..
        } if place.is_win() => Role::Yellow,
        CupTry::Ended { place: Some(_), .. } => Role::Text,
        _ => Role::Muted,
    }
}

/// How far a player is, in one cell.
fn progress(row: &CupRow) -> (String, Role) {
    let ended = row
        .tries
        .iter()
        .filter(|attempt| matches!(attempt, CupTry::Ended { .. }))
        .count();
    let rounds = row.tries.len();
    if row.is_playing() {
        ("playing".into(), Role::Green)
    } else if ended == 0 {
        ("not started".into(), Role::Muted)
    } else if ended == rounds {
        ("done".into(), Role::Text)
    } else {
        (format!("{ended} of {rounds}"), Role::Text)
    }
}

impl RowLayout {
    fn new(table: &CupTable, width: usize) -> Self {
        let shows_total = table.view.heat.number > 0;
        let total_width = if shows_total { TOTAL_WIDTH } else { 0 };
        let room = width - RANK_WIDTH - POINTS_WIDTH - total_width;
        let names = table.rows.iter().map(|row| shown_name(row).width());
        let longest_name = names.fold("Player".len(), usize::max);

        let rounds = table.view.cup.rounds.len();
        let shows_each_round = longest_name.min(MIN_NAME_WIDTH) + rounds * CELL_WIDTH <= room;
        let cells = if shows_each_round { rounds } else { 1 };
        Self {
            name_width: longest_name.min(room - cells * CELL_WIDTH),
            shows_each_round,
            shows_total,
        }
    }

    fn headings(&self, table: &CupTable) -> String {
        let mut text = format!("{:RANK_WIDTH$}{}", "", padded("Player", self.name_width));
        if self.shows_each_round {
            for level in &table.view.cup.rounds {
                let name = level.to_string();
                let fits = name.len() < CELL_WIDTH;
                text += &cell(if fits { &name } else { &level.game });
            }
        } else {
            text += &cell("");
        }
        text += &format!("{:>POINTS_WIDTH$}", "Pts");
        if self.shows_total {
            text += &format!("{:>TOTAL_WIDTH$}", "Total");
        }
        text
    }

    fn line(&self, look: &Look, row: &CupRow, is_viewer: bool) -> StyledLine {
        let standing = row.standing;
        let mut rank = String::new();
        let mut points = String::new();
        if standing.played > 0 {
            rank = format!("{} ", standing.rank);
            points = standing.points.to_string();
        }
        let name = padded(shown_name(row), self.name_width);
        let mut line = StyledLine::from(span(look, Role::Muted, format!("{rank:>RANK_WIDTH$}")));
        line.push_span(if is_viewer {
            bold(look, Role::Accent, name)
        } else {
            span(look, Role::Text, name)
        });

        let mut cells = vec![progress(row)];
        if self.shows_each_round && row.has_started() {
            cells = row
                .tries
                .iter()
                .map(|attempt| (words::try_text(attempt), try_role(attempt)))
                .collect();
        } else if self.shows_each_round {
            cells.resize(row.tries.len(), (String::new(), Role::Muted));
        }
        for (text, role) in cells {
            line.push_span(span(look, role, cell(&text)));
        }

        line.push_span(bold(look, Role::Text, format!("{points:>POINTS_WIDTH$}")));
        if self.shows_total {
            line.push_span(span(
                look,
                Role::Muted,
                format!("{:>TOTAL_WIDTH$}", row.total_points),
            ));
        }
        line
    }
}

impl CupPage {
    /// Returns how many players are out of sight below.
    pub(super) fn draw_table(&mut self, context: &PageContext, frame: &mut Frame) -> usize {
        let look = &context.look;
        let title = bold(look, Role::Accent, words::title(&self.view().cup));
        let area = frame.boxed(frame.centered_area(MAX_SIZE), Role::Border, title);
        let mut header = self.header(context, area.width.into());
        if let Some(command) = self.invitation(context) {
            frame.mouse_use = MouseUse::CopyingText;
            header.extend(prose(look, Role::Cyan, &command, area.width.into()));
        }
        if !frame.is_narrow() {
            header.push(StyledLine::default());
        }
        let body = frame.lines(area, header);
        if self.live.table.rows.is_empty() {
            self.max_scroll = 0;
            frame.lines(
                body,
                prose(
                    look,
                    Role::Muted,
                    "There are no players yet.",
                    body.width.into(),
                ),
            );
            return 0;
        }
        self.draw_rows(context, body, frame)
    }

    /// The line that joins the cup, for as long as anybody can.
    fn invitation(&self, context: &PageContext) -> Option<String> {
        let cup = &self.view().cup;
        let has_ended = cup.schedule.has_ended(context.hub().now().at);
        (!has_ended).then(|| cups::play_line(context.hub(), cup))
    }

    fn header(&self, context: &PageContext, width: usize) -> Vec<StyledLine> {
        let look = &context.look;
        let table = &self.live.table;
        let view = self.view();
        let zone = &context.hub().config().timezone.0;
        let mut lines = wrap_line(self.state_line(context), width);

        if table.heat.number != view.heat.number
            || (view.phase == Phase::Closed && view.next_opening.is_some())
        {
            let text = format!("Held {}", table.heat.window.opens_at.local_text(zone));
            lines.push(span(look, Role::Yellow, shortened(&text, width)).into());
        }
        // The organiser's screen may be the one that everybody is looking at.
        let (text, role) = match view.to_play.first() {
            Some(round) if !view.is_organiser => (
                format!("Enter plays {}", words::round(&view.cup, round)),
                Role::Green,
            ),
            _ => (cup_rounds_text(&view.cup), Role::Muted),
        };
        lines.push(span(look, role, shortened(&text, width)).into());
        lines
    }

    /// "Open for 54m  3 playing  5 not started"
    fn state_line(&self, context: &PageContext) -> StyledLine {
        let look = &context.look;
        let view = self.view();
        let rows = &self.live.table.rows;
        let mut line = StyledLine::from(bold(look, Role::Text, words::state(context.hub(), view)));
        if view.phase == Phase::Upcoming {
            let opening = view
                .heat
                .window
                .opens_at
                .local_text(&context.hub().config().timezone.0);
            line.push_span(span(look, Role::Muted, format!("  {opening}")));
            return line;
        }
        let playing = rows.iter().filter(|row| row.is_playing()).count();
        if playing > 0 {
            line.push_span(span(look, Role::Green, format!("  {playing} playing")));
        }
        let not_started = rows.iter().filter(|row| !row.has_started()).count();
        if not_started > 0 {
            line.push_span(span(
                look,
                Role::Muted,
                format!("  {not_started} not started"),
            ));
        }
        line
    }

    fn draw_rows(&mut self, context: &PageContext, area: Rect, frame: &mut Frame) -> usize {
        let look = &context.look;
        let table = &self.live.table;
        let players = table.rows.len();
        // The headings take a row.
        let height = usize::from(area.height).saturating_sub(1).max(1);
        let width = usize::from(area.width) + COLUMN_GAP;
        let max_columns = (width / (MIN_COLUMN_WIDTH + COLUMN_GAP)).max(1);
        let columns = players.div_ceil(height).min(max_columns);
        let rows_per_column = players.div_ceil(columns).min(height);
        let column_step = width / columns;
        let layout = RowLayout::new(table, column_step - COLUMN_GAP);

        self.max_scroll = players.saturating_sub(columns * rows_per_column);
        self.scroll.keep_within(self.max_scroll + 1);
        let viewer = context.user.session.owner().player();
        let chunks = table.rows[self.scroll.row..].chunks(rows_per_column);
        for (index, rows) in chunks.take(columns).enumerate() {
            let mut lines = vec![span(look, Role::Muted, layout.headings(table)).into()];
            for row in rows {
                lines.push(layout.line(look, row, viewer == Some(row.player)));
            }
            let column = Rect {
                x: area.x + (index * column_step) as u16,
                width: (column_step - COLUMN_GAP) as u16,
                ..area
            };
            frame.lines(column, lines);
        }
        self.max_scroll - self.scroll.row
    }
}
