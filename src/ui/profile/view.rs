//! Draws the profile.

use super::{Profile, TABS, Tab};
use crate::calendar::span_text;
use crate::game::{Binding, Outcome, clock_text};
use crate::store::Record;
use crate::term::{Glyphs, Look, Role, Screen};
use crate::text::{Grid, Section, count, feat, history_grid, ordinal};
use crate::ui::cards::{labelled, prose};
use crate::ui::page::Visit;
use crate::ui::parts::{self, BACK, bold, span};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Bar, BarChart, Widget};

pub fn draw(profile: &Profile, visit: &Visit, screen: &mut Screen) {
    let (look, streak) = (&visit.look, profile.facts.streak);
    parts::sheet(screen, look, visit.visitor.name().as_str(), |area, buffer| {
        parts::rows(
            area,
            buffer,
            [parts::tabs(look, Role::Accent, TABS.map(|(_, name)| name), profile.tab as usize)],
        );
        let streak = span(look, Role::Orange, format!("streak {}", count(streak.current, "day")))
            + span(look, Role::Muted, format!(" · longest {}", streak.longest));
        parts::rows(area, buffer, [streak.right_aligned()]);
        let body = Rect { y: area.y + 2, height: area.height - 2, ..area };
        match profile.tab {
            Tab::History if !profile.facts.history.is_empty() => parts::rows(
                body,
                buffer,
                list(look, &history_grid(&profile.facts.history), profile.row, body),
            ),
            Tab::History => {
                parts::rows(body, buffer, prose(look, Role::Muted, "Your runs will be listed here."))
            }
            _ if visit.is_guest() => {
                parts::rows(body, buffer, prose(look, Role::Text, &visit.guest_advice()))
            }
            Tab::Bests => bests(profile, visit, body, buffer),
            Tab::Account => parts::rows(body, buffer, account(profile, visit, body)),
        }
    });
    let keys = [
        Binding::new("h/l", "page"),
        Binding::new("j/k", "row"),
        Binding::new("Enter", "replay"),
        Binding::new("r", "rename"),
        BACK,
    ];
    parts::footer(
        screen,
        look,
        keys.iter().filter(|key| key.keys != "Enter" || profile.tab != Tab::Account),
        "",
    );
    if profile.asking {
        parts::notice(screen, look, "Remove this key from your profile? y/n", Role::Red);
    }
}

fn list<'a>(look: &Look, grid: &Grid, selected: usize, area: Rect) -> Vec<Line<'a>> {
    let mut lines = grid.lines(area.width.into());
    let (heading, height) = (lines.remove(0), usize::from(area.height).saturating_sub(1));
    let first = parts::scrolled(selected, lines.len(), height);
    let rows = lines
        .into_iter()
        .enumerate()
        .skip(first)
        .take(height)
        .map(|(index, line)| parts::row(look, line.into(), index == selected));
    std::iter::once(span(look, Role::Muted, heading).into()).chain(rows).collect()
}

fn bests(profile: &Profile, visit: &Visit, area: Rect, buffer: &mut Buffer) {
    let (look, facts) = (&visit.look, &profile.facts);
    let stats = Grid::new(["game", ">runs", ">wins", ">race wins", ">played"]).with(
        visit.hub.games.iter().map(|game| {
            let own = facts.stats.iter().find(|stats| stats.game == game.about().name);
            let [runs, wins, races, time] =
                own.map_or([0; 4], |stats| [stats.runs, stats.wins, stats.race_wins, stats.time_ms]);
            [
                game.about().title.into(),
                runs.to_string(),
                wins.to_string(),
                races.to_string(),
                span_text(time as i64 / 1000),
            ]
        }),
    );
    let [top, rest] =
        Layout::vertical([Constraint::Length(visit.hub.games.len() as u16 + 1), Constraint::Fill(1)])
            .spacing(1)
            .areas(area);
    parts::rows(top, buffer, list(look, &stats, usize::MAX, top));
    let Some(chosen) = profile.record() else {
        return parts::rows(
            rest,
            buffer,
            prose(look, Role::Muted, "Your bests will be here, with a chart of your recent results."),
        );
    };
    let grid = Grid::new(["board", "best", "rank"]).with(facts.bests.iter().map(|best| {
        [
            format!("{} {}", best.record.game, best.record.level),
            feat(&best.record),
            format!("{} of {}", ordinal(best.rank), best.entrants),
        ]
    }));
    let table = (grid.lines(usize::MAX)[0].len() as u16).min(rest.width - 24);
    let [left, right] =
        Layout::horizontal([Constraint::Length(table), Constraint::Fill(1)]).spacing(2).areas(rest);
    parts::rows(left, buffer, list(look, &grid, profile.row, left));
    chart(look, chosen, &facts.history, Rect { height: right.height.min(16), ..right }, buffer);
}

/// The recent results on the board of `best`, oldest first: scores, or times where the score says little.
fn chart(look: &Look, best: &Record, history: &[Record], area: Rect, buffer: &mut Buffer) {
    let alike = |record: &&Record| {
        (&record.game, &record.level, record.seats, record.unranked.is_none())
            == (&best.game, &best.level, 1, true)
    };
    let mut recent: Vec<_> =
        history.iter().filter(alike).take(usize::from(area.width.saturating_sub(3)) / 2).collect();
    recent.reverse();
    let by_score = recent.iter().any(|record| record.score != best.score);
    let value =
        |record: &Record| if by_score { record.score.unwrap_or(0).unsigned_abs() } else { record.time };
    let values = || recent.iter().map(|record| value(record));
    let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    // From zero, results that are close would all look the same.
    let floor = least.saturating_sub((most - least) / 4 + 1);
    let text = |value: u64| if by_score { value.to_string() } else { clock_text(value) };
    let scale = format!(" {} to {} ", text(least), text(most));
    let block = parts::block(look, Role::Muted, if by_score { "recent scores" } else { "recent times" })
        .title_bottom(span(look, Role::Muted, scale));
    let bars = recent.iter().map(|record| {
        let role = if record.run == best.run {
            Role::Highlight
        } else if record.outcome == Outcome::Won {
            Role::Green
        } else {
            Role::Red
        };
        Bar::new(value(record) - floor).text_value("").style(look.fg(role))
    });
    let steps = if look.glyphs == Glyphs::Ascii {
        ratatui::symbols::bar::THREE_LEVELS
    } else {
        ratatui::symbols::bar::NINE_LEVELS
    };
    BarChart::vertical(bars.collect::<Vec<_>>()).bar_set(steps).block(block).render(area, buffer);
}

fn account<'a>(profile: &Profile, visit: &Visit, area: Rect) -> Vec<Line<'a>> {
    let look = &visit.look;
    let keys = Grid::new(["key", "added", ""]).with(profile.facts.keys.iter().map(|(key, at)| {
        [
            key.clone(),
            at.day().to_string(),
            if visit.visitor.caller.key.as_ref() == Some(key) { "this one" } else { "" }.into(),
        ]
    }));
    let mut lines = list(look, &keys, profile.row, Rect { height: area.height.saturating_sub(12), ..area });
    lines.push(Line::default());
    let actions = [
        ("c", "get a code that adds another machine's key to this profile"),
        ("e", "enter a code from another key, or from a visit as a guest"),
        ("x", "remove the key under the cursor"),
        ("D", "delete this profile and all of its data"),
    ];
    lines.extend(labelled(look, Role::Accent, &Section::new("", actions), area.width.into()));
    let mut command = |what, role, line: String| {
        lines.extend([
            Line::default(),
            span(look, Role::Muted, what).into(),
            bold(look, role, format!("  {line}")).into(),
        ])
    };
    command("For all of your data:", Role::Cyan, visit.hub.ssh_line(false, "export"));
    if let Some(code) = &profile.code {
        command(
            "Within ten minutes, run this with your other key:",
            Role::Yellow,
            visit.hub.ssh_line(false, &format!("link {code}")),
        );
    }
    lines
}
