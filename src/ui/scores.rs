//! The scoreboards.

use super::cards::prose;
use super::page::{Destination, Follow, Page, Step, Visit};
use super::parts::{self, BACK, bold, is_back, span};
use crate::game::{About, Binding, DAILY, Game, Together};
use crate::store::{Board, BoardView, OVERALL_FORMULA, Period, Points};
use crate::term::{Key, Look, Role, Screen};
use crate::text::{board_grid, count, ordinal, overall_grid};
use async_trait::async_trait;
use ratatui::text::Line;
use std::time::Duration;

const TOP: u32 = 100;
const PERIODS: [&str; 3] = ["today", "this week", "all time"];

struct Scores {
    /// One past the games is the overall ranking.
    tab: usize,
    level: usize,
    period: usize,
    seats: usize,
    row: usize,
    shown: Shown,
    /// What `shown` was loaded for: the pulse of the boards, and the choices above.
    loaded: Option<(u64, [usize; 4])>,
}

enum Shown {
    Board(BoardView),
    Overall(Vec<Points>),
}

fn levels(about: &About) -> Vec<&'static str> {
    about.ranked_levels().map(|level| level.name).chain([DAILY]).collect()
}

/// At that game's level, or at the overall ranking.
pub fn open(visit: &Visit, at: Option<(&'static dyn Game, &str)>) -> Box<dyn Page> {
    let games = visit.hub.games;
    let tab = games
        .iter()
        .position(|game| at.is_some_and(|(at, _)| at.about().name == game.about().name))
        .unwrap_or(games.len());
    let level = at.map_or(0, |(game, level)| level_index(game.about(), level));
    Box::new(Scores {
        tab,
        level,
        period: 1,
        seats: 1,
        row: 0,
        shown: Shown::Overall(Vec::new()),
        loaded: None,
    })
}

fn level_index(about: &About, level: &str) -> usize {
    let find = |wanted| levels(about).iter().position(|&name| name == wanted);
    find(level).or(find(about.default_level)).unwrap_or(0)
}

/// A table's lines, with the viewer's own row and its neighbours kept in sight.
pub fn standings<'a>(
    look: &Look,
    mut lines: Vec<String>,
    rows: &[(u64, bool)],
    selected: Option<usize>,
    height: usize,
) -> Vec<Line<'a>> {
    let own = rows.iter().position(|&(_, own)| own);
    let window = |height: usize| {
        let first = parts::scrolled(selected.unwrap_or(0), rows.len(), height);
        first..rows.len().min(first + height)
    };
    let height = height.saturating_sub(1);
    let mut shown: Vec<usize> = window(height).collect();
    if let Some(own) = own.filter(|&own| own + 1 >= window(height).end && window(height).end < rows.len()) {
        let around = if height > 7 { own.saturating_sub(1)..rows.len().min(own + 2) } else { own..own + 1 };
        shown = window(height.saturating_sub(around.len()))
            .filter(|&index| index < around.start)
            .chain(around.clone())
            .collect();
    }
    let mut table = vec![Line::from(span(look, Role::Muted, format!("  {}", lines[0])))];
    for (position, &index) in shown.iter().enumerate() {
        let (rank, own) = rows[index];
        let role = if own {
            Role::Highlight
        } else if rank == 1 {
            Role::Cyan
        } else {
            Role::Text
        };
        let text = format!("{} {}", if own { '▸' } else { ' ' }, std::mem::take(&mut lines[index + 1]));
        let mut style = if own { look.fg(role).bold() } else { look.fg(role) };
        if shown
            .get(position + 1)
            .is_some_and(|&next| next > index + 1 || rows[next].0 > rank + 1 && index + 1 == TOP as usize)
        {
            style = style.underlined();
        }
        table.push(parts::row(
            look,
            ratatui::text::Span::styled(text, style).into(),
            selected == Some(index),
        ));
    }
    table
}

/// What an empty board says.
pub fn vacancy<'a>(visit: &Visit, about: &About, level: &str) -> Vec<Line<'a>> {
    let look = &visit.look;
    let target =
        match (about.ranking, about.dealt_from(level).and_then(|level| level.medals).unwrap_or_default()) {
            (crate::game::Ranking::Score, [_, points, _]) => format!("{points} points"),
            (crate::game::Ranking::Time, [_, seconds, _]) => {
                crate::game::clock_text(u64::from(seconds) * 1000)
            }
        };
    vec![
        span(look, Role::Text, "Nobody is here yet. Can you beat ")
            + bold(look, Role::Yellow, target)
            + span(look, Role::Text, "?"),
        span(look, Role::Muted, "Invite a friend: ") + span(look, Role::Cyan, visit.hub.ssh_line(true, "")),
    ]
}

impl Scores {
    fn game(&self, visit: &Visit) -> Option<&'static dyn Game> {
        visit.hub.games.get(self.tab).copied()
    }

    /// Each row's rank, and whether it is the viewer's.
    fn rows(&self) -> Vec<(u64, bool)> {
        match &self.shown {
            Shown::Board(view) => view.entries.iter().map(|entry| (entry.rank, entry.own)).collect(),
            Shown::Overall(table) => table.iter().map(|points| (points.rank, points.own)).collect(),
        }
    }

    fn is_daily(&self, visit: &Visit) -> bool {
        self.game(visit).is_some_and(|game| levels(game.about())[self.level] == DAILY)
    }

    fn has_teams(&self, visit: &Visit) -> bool {
        self.game(visit).is_some_and(|game| game.about().together == Together::Coop) && !self.is_daily(visit)
    }

    fn summary(&self, visit: &Visit) -> String {
        let Shown::Board(view) = &self.shown else { return OVERALL_FORMULA.into() };
        let own = match view.entries.iter().find(|entry| entry.own) {
            Some(own) => format!("You are {} of {}.", ordinal(own.rank), view.entrants),
            None if visit.is_guest() => {
                format!("{}. Guests are not entered.", count(view.entrants, "entrant"))
            }
            None => format!("{}. You are not on this board yet.", count(view.entrants, "entrant")),
        };
        own + if view.entries.iter().any(|entry| entry.record.paused) {
            " A * marks a long pause."
        } else {
            ""
        }
    }
}

#[async_trait]
impl Page for Scores {
    async fn refresh(&mut self, visit: &mut Visit) -> anyhow::Result<Step> {
        let wanted = (visit.hub.pulse().borrow().boards, [self.tab, self.level, self.period, self.seats]);
        if self.loaded == Some(wanted) {
            return Ok(Step::Stay);
        }
        let (today, viewer) = (visit.hub.clock.now().day(), visit.visitor.owner().player());
        let period = [Period::Day(today), Period::week_of(today), Period::All]
            [if self.is_daily(visit) { 0 } else { self.period }];
        let seats = if self.has_teams(visit) { self.seats } else { 1 };
        let board = self.game(visit).map(|game| Board {
            seats,
            ..Board::solo(game.about().name, levels(game.about())[self.level], period)
        });
        let loading = visit.hub.store.read(move |db| match board {
            Some(board) => db.board(&board, TOP, viewer).map(Shown::Board),
            None => db.overall(period, TOP, viewer).map(Shown::Overall),
        });
        (self.shown, self.loaded) = (loading.await?, Some(wanted));
        self.row = self.row.min(self.rows().len().saturating_sub(1));
        Ok(Step::Stay)
    }

    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        if let Some(row) = parts::moved(self.row, self.rows().len(), key) {
            self.row = row;
            return Ok(Step::Stay);
        }
        match (key, &self.shown) {
            (Key::Enter, Shown::Board(view)) if !view.entries.is_empty() => {
                return Destination::Replay(view.entries[self.row].record.run).go(visit).await;
            }
            (Key::Tab | Key::BackTab, _) => {
                self.tab = parts::turned(self.tab, visit.hub.games.len() + 1, key).unwrap_or(0);
                self.level = self.game(visit).map_or(0, |game| level_index(game.about(), ""));
            }
            (Key::Char('t'), _) => self.period = (self.period + 1) % PERIODS.len(),
            (Key::Char('c'), _) if self.has_teams(visit) => {
                self.seats = self.seats % Together::Coop.most_seats() + 1
            }
            (key, _) if is_back(key) => return Ok(Step::Back),
            _ => match self
                .game(visit)
                .and_then(|game| parts::turned(self.level, levels(game.about()).len(), key))
            {
                Some(level) => self.level = level,
                None => return Ok(Step::Stay),
            },
        }
        self.row = 0;
        Ok(Step::Refresh)
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let (look, about) = (&visit.look, self.game(visit).map(|game| game.about()));
        let role = about.map_or(Role::Yellow, |about| about.color);
        let titles = visit.hub.games.iter().map(|game| game.about().title).chain(["Overall"]);
        let mut lines = vec![parts::tabs(look, role, titles, self.tab)];
        lines
            .push(about.map_or_else(Line::default, |about| {
                parts::tabs(look, Role::Text, levels(about), self.level)
            }));
        let periods = if self.is_daily(visit) {
            parts::tabs(look, Role::Muted, ["today"], 0)
        } else {
            parts::tabs(look, Role::Muted, PERIODS, self.period)
        };
        let teams = self
            .has_teams(visit)
            .then(|| parts::tabs(look, Role::Muted, ["solo", "two", "three", "four"], self.seats - 1));
        lines.push(Line::default());
        parts::sheet(screen, look, "Scoreboards", |area, buffer| {
            let foot = prose(look, Role::Muted, &self.summary(visit));
            let (width, height) = (usize::from(area.width) - 2, usize::from(area.height) - 4 - foot.len());
            lines.extend(match (&self.shown, about) {
                (Shown::Board(view), Some(about)) if view.entries.is_empty() => {
                    vacancy(visit, about, levels(about)[self.level])
                }
                (Shown::Board(view), Some(about)) => standings(
                    look,
                    board_grid(about, &view.entries).lines(width),
                    &self.rows(),
                    Some(self.row),
                    height,
                ),
                (Shown::Overall(table), _) if table.is_empty() => {
                    vec![span(look, Role::Text, "Nobody has any points yet.").into()]
                }
                (Shown::Overall(table), _) => standings(
                    look,
                    overall_grid(visit.hub.games, table).lines(width),
                    &self.rows(),
                    Some(self.row),
                    height,
                ),
                (Shown::Board(_), None) => Vec::new(),
            });
            lines.resize(usize::from(area.height) - foot.len(), Line::default());
            parts::rows(area, buffer, lines.into_iter().chain(foot));
            parts::rows(area, buffer, [periods].into_iter().chain(teams).map(Line::right_aligned));
        });
        let keys = [
            Binding::new("Tab", "game"),
            Binding::new("h/l", "level"),
            Binding::new("t", "period"),
            Binding::new("j/k", "row"),
            Binding::new("Enter", "replay"),
        ];
        let team = self.has_teams(visit).then_some(Binding::new("c", "co-op"));
        parts::footer(screen, look, keys.iter().chain(&team).chain([&BACK]), "");
    }

    fn follows(&self) -> Option<Follow> {
        Some(Follow { gap: Duration::from_secs(1), rests_after: None })
    }
}
