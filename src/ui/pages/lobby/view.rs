//! Lays the lobby out. From top to bottom: the header, the news, the menu with the details of its
//! selected item, how the player's clubs stand, and who is online.

use super::{Lobby, LobbyItem, details, header, menu};
use crate::hub::EventKind;
use crate::store::MAX_FEATURED_CLUBS;
use crate::term::Role;
use crate::text::news_text;
use crate::ui::page::PageContext;
use crate::ui::pages::{clubs, news};
use crate::ui::widgets::frame::{Frame, StyledLine, bold, span};
use crate::words::shortened;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};

const MAX_SIZE: Size = Size::new(132, 44);
/// From this height there is room for the banner, the news and several recent events all at once.
const MIN_ROOMY_HEIGHT: u16 = 34;
const MIN_MENU_WIDTH: u16 = 30;
/// A long message of the day takes rows from the menu, but leaves it these.
const MIN_BODY_HEIGHT: u16 = 10;
/// Lines text that has no box up with the text in boxes.
const TEXT_MARGIN: Margin = Margin::new(2, 0);
/// The rows that a box's borders take.
const BORDER_ROWS: u16 = 2;

pub fn draw(lobby: &Lobby, context: &PageContext, frame: &mut Frame) {
    let area = frame.centered_area(MAX_SIZE);
    let is_narrow = frame.is_narrow();
    let is_roomy = area.height >= MIN_ROOMY_HEIGHT && !is_narrow;
    let news_count = lobby
        .items
        .iter()
        .filter(|item| matches!(item, LobbyItem::News(_)))
        .count() as u16;
    let has_news = news_count > 0;

    let header_height = if is_roomy && area.width == MAX_SIZE.width {
        7
    } else if is_narrow || (has_news && !is_roomy) {
        // There is no room for the banner, or the news takes its place.
        1
    } else {
        4
    };
    let news_height = if has_news {
        news_count + BORDER_ROWS
    } else {
        0
    };
    let activity_height = if is_roomy {
        6
    } else if is_narrow {
        1
    } else {
        2
    };
    let club_lines = club_lines(lobby, context, area.inner(TEXT_MARGIN).width, is_narrow);
    let fixed_rows = header_height + news_height + club_lines.len() as u16 + activity_height;
    let spare_rows = area.height.saturating_sub(fixed_rows + MIN_BODY_HEIGHT);
    let header_size = Size::new(area.inner(TEXT_MARGIN).width, header_height);
    let motd_rows = header::extra_rows(lobby, context, header_size, is_narrow).min(spare_rows);
    let [header_area, news_area, body, clubs_area, activity_area] = Layout::vertical([
        Length(header_height + motd_rows),
        Length(news_height),
        Fill(1),
        Length(club_lines.len() as u16),
        Length(activity_height),
    ])
    .areas(area);

    let header_area = header_area.inner(TEXT_MARGIN);
    header::draw(lobby, context, header_area, header_height, frame);
    if has_news {
        draw_news(lobby, context, news_area, frame);
    }
    if is_narrow {
        let [menu_area, details_area] = Layout::vertical([Fill(1), Length(3)]).areas(body);
        menu::draw(lobby, context, menu_area, frame);
        details::draw_compact(lobby, context, details_area.inner(TEXT_MARGIN), frame);
    } else {
        let menu_width = (area.width / 3).max(MIN_MENU_WIDTH);
        let [menu_area, details_area] =
            Layout::horizontal([Length(menu_width), Fill(1)]).areas(body);
        menu::draw(lobby, context, menu_area, frame);
        details::draw(lobby, context, details_area, frame);
    }
    frame.lines(clubs_area.inner(TEXT_MARGIN), club_lines);
    draw_activity(lobby, activity_area.inner(TEXT_MARGIN), frame);
}

/// A line for each club, or in a narrow window two lines for the first.
fn club_lines(
    lobby: &Lobby,
    context: &PageContext,
    width: u16,
    is_narrow: bool,
) -> Vec<StyledLine> {
    let (max_clubs, height) = if is_narrow {
        (1, 2)
    } else {
        (MAX_FEATURED_CLUBS, 1)
    };
    let mut lines = Vec::new();
    for today in lobby.clubs.iter().take(max_clubs) {
        lines.extend(clubs::today_lines(context, today, width.into(), height));
    }
    lines
}

fn draw_news(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let today = context.hub().now().today;
    let shown = usize::from(area.height - BORDER_ROWS);
    let hidden = lobby.today.news.len() - shown;
    let title = if hidden > 0 {
        format!("While you were away · n for {hidden} more")
    } else {
        "While you were away".into()
    };
    let inside = frame.boxed(area, Role::Border, bold(look, Role::Yellow, title));

    let mut rows = Vec::new();
    // The news items are the lobby's first, so their indices are their cursor rows.
    for (index, item) in lobby.today.news.iter().take(shown).enumerate() {
        let (icon, role) = news::icon(&item.story);
        let text = shortened(
            &news_text(&item.story, today),
            usize::from(inside.width) - 2,
        );
        let line = span(look, role, format!("{icon} ")) + span(look, Role::Text, text);
        rows.push((line, Some(index)));
    }
    frame.list(inside, rows, lobby.cursor.row);
}

/// Who is online, and as many recent events as fit.
fn draw_activity(lobby: &Lobby, area: Rect, frame: &mut Frame) {
    let look = frame.look;
    let width = usize::from(area.width);
    let count = bold(
        look,
        Role::Green,
        format!("● {} online  ", lobby.online_count),
    );
    let names: Vec<_> = lobby
        .online_names
        .iter()
        .map(|name| name.as_str())
        .collect();
    let names = shortened(&names.join(", "), width - count.width());
    let mut lines = vec![count + span(look, Role::Muted, names)];

    let max_events = usize::from(area.height).saturating_sub(1);
    for event in lobby.ticker.iter().take(max_events) {
        let (icon, role) = match event.event {
            EventKind::Record | EventKind::Trophy | EventKind::Medal | EventKind::Achievement => {
                ("★ ", Role::Yellow)
            }
            EventKind::Won | EventKind::Challenge => ("✓ ", Role::Green),
            _ => ("· ", Role::Muted),
        };
        let text = shortened(&event.text, width - 2);
        lines.push(span(look, role, icon) + span(look, Role::Muted, text));
    }
    frame.lines(area, lines);
}
