//! Draws the profile.

use super::{KEYS, Profile, Tab, chart};
use crate::calendar::span_text;
use crate::hub::records::Card;
use crate::term::{Key, Role};
use crate::text::{Grid, Section, bests_grid, head_to_head_text, history_grid, standing_text};
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{Frame, Text, bold, flow, labelled, prose, span};
use crate::ui::widgets::shortcuts;
use crate::words::{count, ordinal, shortened};
use ratatui::layout::{Constraint, Layout, Rect};

const CHART: u16 = 22;

pub fn draw(profile: &mut Profile, context: &PageContext, frame: &mut Frame) {
    let Some(card) = &profile.card else { return };
    let look = &context.look;
    let area = frame.sheet(card.name.as_str());
    let names: Vec<_> = profile.tabs().iter().map(|(_, name)| *name).collect();
    frame.tabs(area, Role::Accent, &names, profile.tab as usize, Key::Right);
    let body = Rect {
        y: area.y + 2,
        height: area.height - 2,
        ..area
    };
    let say = |frame: &mut Frame, text: &str| {
        _ = frame.lines(body, prose(look, Role::Muted, text, body.width.into()))
    };
    match profile.tab {
        Tab::History if profile.private.recent.is_empty() => {
            say(frame, "Your runs will be listed here.")
        }
        Tab::History => frame.grid(
            body,
            history_grid(&profile.private.recent).lines(body.width.into()),
            profile.cursor.row,
        ),
        Tab::Earned => earned(profile, card, context, body, frame),
        _ if profile.name.is_none() && context.user.is_guest() => {
            say(frame, &context.guest_advice())
        }
        Tab::Bests => bests(profile, card, context, body, frame),
        Tab::Account => account(profile, context, body, frame),
        Tab::Collection => {
            let mut lines = Vec::new();
            for (about, shelf) in &profile.collection {
                lines.extend(flow(
                    bold(
                        look,
                        about.color,
                        format!("{} · {}", about.title, shelf.heading),
                    )
                    .into(),
                    body.width.into(),
                ));
                lines.extend(labelled(
                    look,
                    Role::Cyan,
                    &Section::new("", shelf.rows.iter().cloned()),
                    body.width.into(),
                ));
                lines.push(Text::default());
            }
            profile.last_top = lines.len().saturating_sub(usize::from(body.height) + 1);
            frame.lines(
                body,
                lines
                    .into_iter()
                    .skip(profile.cursor.row.min(profile.last_top))
                    .take(body.height.into())
                    .collect(),
            );
        }
    }
}

/// What stands above the bests: one's own statistics, or how one has fared against this player.
fn standing(profile: &Profile, card: &Card, context: &PageContext, area: Rect) -> Vec<Text> {
    let look = &context.look;
    let width = usize::from(area.width);
    let streak = profile.private.streak;
    let trophies = card.trophies.iter().take(3).map(|it| {
        bold(
            look,
            Role::Yellow,
            format!("★ {} in {}  ", ordinal(it.place), it.month.title()),
        )
    });
    let mut lines = if card.trophies.is_empty() {
        Vec::new()
    } else {
        flow(Text::from_iter(trophies), width)
    };
    if profile.name.is_some() {
        let words = head_to_head_text(&card.head_to_head)
            .unwrap_or("You have not met on a board yet.".into());
        lines.extend(prose(look, Role::Cyan, &words, width));
        return lines;
    }
    let streak = span(
        look,
        Role::Orange,
        format!("streak {}", count(streak.current, "day")),
    ) + span(look, Role::Muted, format!(" · longest {}", streak.longest));
    lines.extend(flow(streak, width));
    let stats = profile.private.stats.iter().map(|it| {
        [
            it.game.clone(),
            it.runs.to_string(),
            it.wins.to_string(),
            span_text(it.time_ms as i64 / 1000),
            it.race_wins.to_string(),
        ]
    });
    if !profile.private.stats.is_empty()
        && usize::from(area.height) > lines.len() + profile.private.stats.len() + 6
    {
        let grid = Grid::new(["game", ">runs", ">wins", ">played", ">race wins"])
            .with(stats)
            .lines(width);
        lines.extend(grid.into_iter().enumerate().map(|(row, line)| {
            span(look, if row == 0 { Role::Muted } else { Role::Text }, line).into()
        }));
    }
    lines
}

fn bests(profile: &Profile, card: &Card, context: &PageContext, area: Rect, frame: &mut Frame) {
    let rest = frame.lines(
        area,
        [
            standing(profile, card, context, area),
            vec![Text::default()],
        ]
        .concat(),
    );
    let Some(chosen) = profile.record() else {
        let words = "No bests yet. They come from ranked runs of a level; a daily counts towards the season.";
        frame.lines(
            rest,
            prose(&context.look, Role::Muted, words, rest.width.into()),
        );
        return;
    };
    let lines = bests_grid(&card.bests).lines(rest.width.into());
    let width = lines[0].chars().count() as u16;
    if profile.name.is_some() || rest.width < width + 3 + CHART {
        return frame.grid(rest, lines, profile.cursor.row);
    }
    let [left, right] = Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)])
        .spacing(3)
        .areas(rest);
    frame.grid(left, lines, profile.cursor.row);
    chart::draw(
        chosen,
        &profile.private.recent,
        Rect {
            height: right.height.min(16),
            ..right
        },
        frame,
    );
}

fn earned(profile: &Profile, card: &Card, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let width = usize::from(area.width);
    let has = card
        .attainments
        .iter()
        .filter(|it| it.earned_at.is_some())
        .count();
    let medals = card
        .bests
        .iter()
        .filter(|best| best.medal.is_some())
        .count();
    let summary = format!(
        "{has} of {} achievements, {}",
        card.attainments.len(),
        count(medals, "medal")
    );
    let rest = frame.lines(area, prose(look, Role::Muted, &summary, width));
    let is_wide = width >= 96;
    let [list, words] = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(if is_wide { 0 } else { 2 }),
    ])
    .spacing(u16::from(!is_wide))
    .areas(rest);
    let rows = card.attainments.iter().enumerate().map(|(index, it)| {
        let is_earned = it.earned_at.is_some();
        let standing = if profile.name.is_some() && it.earned_at.is_none() {
            String::new()
        } else {
            standing_text(it)
        };
        let mut line = span(look, it.about.color, if is_earned { "★ " } else { "☆ " })
            + span(
                look,
                if is_earned { Role::Text } else { Role::Muted },
                format!("{:<21}", shortened(it.achievement.title, 20)),
            )
            + span(
                look,
                if is_earned { Role::Green } else { Role::Muted },
                format!("{standing:<11}"),
            );
        let more = if is_wide {
            it.achievement.about
        } else {
            it.about.name
        };
        line.extend((width >= 44).then(|| span(look, Role::Muted, format!(" {more}"))));
        (line, Some(index))
    });
    frame.list(list, rows.collect(), profile.cursor.row);
    if let Some(chosen) = card
        .attainments
        .get(profile.cursor.row)
        .filter(|_| !is_wide)
    {
        frame.lines(
            words,
            prose(look, Role::Text, chosen.achievement.about, width),
        );
    }
}

fn account(profile: &Profile, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let width = usize::from(area.width);
    let actions = shortcuts::hints(&KEYS[2..7], |_| true).map(|hint| (hint.keys, hint.does));
    let (what, role, command) = match &profile.code {
        Some(code) => (
            "Within ten minutes, run this with your other key:",
            Role::Yellow,
            format!("link {code}"),
        ),
        None => ("For all of your data:", Role::Cyan, "export".into()),
    };
    let lines = [
        labelled(look, Role::Accent, &Section::new("", actions), width),
        vec![Text::default()],
        prose(look, Role::Muted, what, width),
        prose(look, role, &context.hub().ssh_line(false, &command), width),
    ]
    .concat();
    let keys = profile.private.keys.iter().map(|(key, at)| {
        let own = if context.user.visitor.caller.key() == Some(key) {
            "this one"
        } else {
            ""
        };
        [
            shortened(key, width - 10),
            own.into(),
            at.utc_day().to_string(),
        ]
    });
    let height =
        (profile.private.keys.len() as u16 + 2).min(area.height.saturating_sub(lines.len() as u16));
    frame.grid(
        Rect { height, ..area },
        Grid::new(["key", "", "added"]).with(keys).lines(width),
        profile.cursor.row,
    );
    frame.lines(
        Rect {
            y: area.y + height,
            height: area.height - height,
            ..area
        },
        lines,
    );
}
