//! Draws the profile.

use super::{KEYS, ProfileAction, ProfilePage, ProfileTab, chart};
use crate::calendar::span_text;
use crate::hub::records::PublicProfile;
use crate::term::{Key, Look, Role};
use crate::text::{
    Section, TextTable, bests_grid, head_to_head_text, history_grid, progress_text, rungs_lines,
};
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{
    Frame, MouseUse, StyledLine, bold, labelled, prose, span, split_top, wrap_line,
};
use crate::ui::widgets::shortcuts;
use crate::words::{count, ordinal, shortened};
use jiff::tz::TimeZone;
use ratatui::layout::{Constraint, Layout, Rect};

/// The chart stands beside the bests only if it gets this many columns.
const MIN_CHART_WIDTH: u16 = 22;
const MAX_CHART_HEIGHT: u16 = 16;
const CHART_GAP: u16 = 3;
const MAX_TROPHIES_SHOWN: usize = 3;
/// The statistics are left out unless this many rows remain for their headings and for the bests.
const MIN_ROWS_BESIDE_STATS: usize = 7;
/// From this width, each achievement's row has its description. Below it, only the selected one's is shown.
const MIN_WIDTH_FOR_DESCRIPTIONS: usize = 96;
const MIN_WIDTH_FOR_GAME_NAMES: usize = 44;

pub fn draw(page: &mut ProfilePage, context: &PageContext, frame: &mut Frame) {
    let Some(card) = &page.card else { return };
    let area = frame.page_box(card.name.as_str());
    let (tab_rows, body) = split_top(area, 2);
    let names: Vec<_> = page.tabs().iter().map(|(_, name)| *name).collect();
    frame.tabs(
        tab_rows,
        Role::Accent,
        &names,
        page.tab as usize,
        Key::Right,
    );

    let is_guests_own = page.other_player.is_none() && context.user.is_guest();
    let zone = context.hub().zone();
    match page.tab {
        ProfileTab::History => draw_history(page, &zone, body, frame),
        ProfileTab::Earned => draw_achievements(page, card, &zone, body, frame),
        _ if is_guests_own => draw_note(&context.guest_advice(), body, frame),
        ProfileTab::Bests => draw_bests(page, context, card, body, frame),
        ProfileTab::Account => draw_account(page, context, body, frame),
        ProfileTab::Collection => draw_collection(page, body, frame),
    }
}

fn draw_note(text: &str, area: Rect, frame: &mut Frame) {
    frame.lines(
        area,
        prose(frame.look, Role::Muted, text, area.width.into()),
    );
}

fn draw_history(page: &ProfilePage, zone: &TimeZone, area: Rect, frame: &mut Frame) {
    if page.private.recent.is_empty() {
        draw_note("Your runs will be listed here.", area, frame);
        return;
    }
    let lines = history_grid(&page.private.recent, zone).lines(area.width.into());
    frame.grid(area, lines, page.cursor.row);
}

fn draw_collection(page: &mut ProfilePage, area: Rect, frame: &mut Frame) {
    let look = frame.look;
    let width = usize::from(area.width);
    let height = usize::from(area.height);
    let mut lines = Vec::new();
    for (spec, shelf) in &page.collection {
        let heading = bold(
            look,
            spec.color,
            format!("{} · {}", spec.title, shelf.heading),
        );
        lines.extend(wrap_line(heading.into(), width));
        let section = Section::new("", shelf.rows.iter().cloned());
        lines.extend(labelled(look, Role::Cyan, &section, width));
        lines.push(StyledLine::default());
    }

    // The last line is empty, and need not come into sight.
    page.max_scroll = lines.len().saturating_sub(height + 1);
    let top = page.cursor.row.min(page.max_scroll);
    frame.lines(area, lines.into_iter().skip(top).take(height).collect());
}

/// What stands above the bests: trophies, rungs, and then the viewer's own statistics, or how they have
/// fared against this player.
fn summary_lines(
    page: &ProfilePage,
    card: &PublicProfile,
    look: &Look,
    area: Rect,
) -> Vec<StyledLine> {
    let width = usize::from(area.width);
    let mut lines = Vec::new();
    if !card.trophies.is_empty() {
        let mut line = StyledLine::default();
        for trophy in card.trophies.iter().take(MAX_TROPHIES_SHOWN) {
            let text = format!("★ {} in {}  ", ordinal(trophy.place), trophy.month.title());
            line.push_span(bold(look, Role::Yellow, text));
        }
        lines.extend(wrap_line(line, width));
    }

    for line in rungs_lines(&card.rungs) {
        lines.extend(prose(look, Role::Magenta, &line, width));
    }

    if page.other_player.is_some() {
        let text = head_to_head_text(&card.head_to_head)
            .unwrap_or("You have not met on a board yet.".into());
        lines.extend(prose(look, Role::Cyan, &text, width));
        return lines;
    }

    let streak = page.private.streak;
    let current = span(
        look,
        Role::Orange,
        format!("streak {}", count(streak.current, "day")),
    );
    let longest = span(look, Role::Muted, format!(" · longest {}", streak.longest));
    lines.extend(wrap_line(current + longest, width));

    let games_played = page.private.stats.len();
    let has_room = lines.len() + games_played + MIN_ROWS_BESIDE_STATS <= usize::from(area.height);
    if games_played > 0 && has_room {
        for (row, line) in stats_grid(page).lines(width).into_iter().enumerate() {
            let role = if row == 0 { Role::Muted } else { Role::Text };
            lines.push(span(look, role, line).into());
        }
    }
    lines
}

fn stats_grid(page: &ProfilePage) -> TextTable {
    let rows = page.private.stats.iter().map(|stats| {
        [
            stats.game.clone(),
            stats.runs.to_string(),
            stats.wins.to_string(),
            span_text(stats.time_ms as i64 / 1000),
            stats.race_wins.to_string(),
        ]
    });
    TextTable::new(["game", ">runs", ">wins", ">played", ">race wins"]).with_rows(rows)
}

fn draw_bests(
    page: &ProfilePage,
    context: &PageContext,
    card: &PublicProfile,
    area: Rect,
    frame: &mut Frame,
) {
    let mut summary = summary_lines(page, card, frame.look, area);
    summary.push(StyledLine::default());
    let rest = frame.lines(area, summary);
    let Some(selected) = page.selected_record() else {
        let text = "No bests yet. They come from ranked runs of a level, and from dailies.";
        draw_note(text, rest, frame);
        return;
    };

    let lines = bests_grid(&card.bests).lines(rest.width.into());
    let table_width = lines[0].chars().count() as u16;
    let has_room_for_chart = rest.width >= table_width + CHART_GAP + MIN_CHART_WIDTH;
    if page.other_player.is_some() || !has_room_for_chart {
        frame.grid(rest, lines, page.cursor.row);
        return;
    }

    let [table_area, mut chart_area] =
        Layout::horizontal([Constraint::Length(table_width), Constraint::Fill(1)])
            .spacing(CHART_GAP)
            .areas(rest);
    chart_area.height = chart_area.height.min(MAX_CHART_HEIGHT);
    frame.grid(table_area, lines, page.cursor.row);
    let Ok(game) = context.hub().game(&selected.game) else {
        return;
    };
    let spec = game.spec();
    chart::draw(selected, spec, &page.private.recent, chart_area, frame);
}

fn draw_achievements(
    page: &ProfilePage,
    card: &PublicProfile,
    zone: &TimeZone,
    area: Rect,
    frame: &mut Frame,
) {
    let look = frame.look;
    let width = usize::from(area.width);
    let earned = card
        .attainments
        .iter()
        .filter(|progress| progress.earned_at.is_some())
        .count();
    let medals = card
        .bests
        .iter()
        .filter(|best| best.medal.is_some())
        .count();
    let summary = format!(
        "{earned} of {} achievements, {}",
        card.attainments.len(),
        count(medals, "medal")
    );
    let rest = frame.lines(area, prose(look, Role::Muted, &summary, width));

    let is_wide = width >= MIN_WIDTH_FOR_DESCRIPTIONS;
    let mut rows = Vec::new();
    for (index, progress) in card.attainments.iter().enumerate() {
        let is_earned = progress.earned_at.is_some();
        let (star, title_role, status_role) = if is_earned {
            ("★ ", Role::Text, Role::Green)
        } else {
            ("☆ ", Role::Muted, Role::Muted)
        };
        // How near somebody is to an achievement is shown only to them.
        let status = if is_earned || page.other_player.is_none() {
            progress_text(progress, zone)
        } else {
            String::new()
        };
        let title = shortened(progress.achievement.title, 20);
        let mut line = span(look, progress.spec.color, star)
            + span(look, title_role, format!("{title:<21}"))
            + span(look, status_role, format!("{status:<11}"));
        if is_wide {
            line.push_span(span(
                look,
                Role::Muted,
                format!(" {}", progress.achievement.about),
            ));
        } else if width >= MIN_WIDTH_FOR_GAME_NAMES {
            line.push_span(span(look, Role::Muted, format!(" {}", progress.spec.name)));
        }
        rows.push((line, Some(index)));
    }

    if is_wide {
        frame.list(rest, rows, page.cursor.row);
        return;
    }
    let [list_area, description_area] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(2)])
            .spacing(1)
            .areas(rest);
    frame.list(list_area, rows, page.cursor.row);
    if let Some(selected) = card.attainments.get(page.cursor.row) {
        frame.lines(
            description_area,
            prose(look, Role::Text, selected.achievement.about, width),
        );
    }
}

/// The profile's SSH keys, and below them what can be done with the account.
fn draw_account(page: &ProfilePage, context: &PageContext, area: Rect, frame: &mut Frame) {
    let width = usize::from(area.width);
    let instructions = account_instructions(page, context, width);
    // They end in a command.
    frame.mouse_use = MouseUse::CopyingText;

    let key_rows = page.private.keys.iter().map(|key| {
        let is_current = context.user.session.peer.key() == Some(&key.fingerprint);
        let note = if is_current { "this one" } else { "" };
        [
            shortened(&key.fingerprint, width - 10),
            note.into(),
            key.added_at.day_in(&context.hub().zone()).to_string(),
        ]
    });
    let key_lines = TextTable::new(["key", "", "added"])
        .with_rows(key_rows)
        .lines(width);

    // The keys have a row of headings above, and an empty row below.
    let wanted_height = page.private.keys.len() as u16 + 2;
    let max_height = area.height.saturating_sub(instructions.len() as u16);
    let (keys_area, rest) = split_top(area, wanted_height.min(max_height));
    frame.grid(keys_area, key_lines, page.cursor.row);
    frame.lines(rest, instructions);
}

fn account_instructions(
    page: &ProfilePage,
    context: &PageContext,
    width: usize,
) -> Vec<StyledLine> {
    use ProfileAction::*;
    let look = &context.look;
    let is_about_account =
        |action| matches!(action, Rename | GetCode | EnterCode | RemoveKey | Forget);
    let actions = shortcuts::hints(&KEYS, is_about_account).map(|hint| (hint.keys, hint.label));
    let mut lines = labelled(look, Role::Accent, &Section::new("", actions), width);
    lines.push(StyledLine::default());

    let mut add_command = |purpose: &str, role: Role, line: String| {
        lines.extend(prose(look, Role::Muted, purpose, width));
        lines.extend(prose(look, role, &line, width));
    };
    let hub = context.hub();
    match &page.link_code {
        Some(code) => add_command(
            "Within ten minutes, run this with your other key:",
            Role::Yellow,
            hub.link_line(code),
        ),
        None => add_command(
            "For all of your data:",
            Role::Cyan,
            hub.ssh_line(false, "export"),
        ),
    }
    lines
}
