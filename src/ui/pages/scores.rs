//! The scoreboards: every level and daily, the overall ranking, and the seasons.

use crate::calendar::{Day, Month};
use crate::game::{DAILY, Edition, Game, GameSpec, Multiplayer};
use crate::hub::records::{self, BoardView, League, LeagueView};
use crate::store::{Board, Entry, PAID_PLACES, Period};
use crate::term::Key;
use crate::ui::destination::Destination;
use crate::ui::page::{Follow, Page, PageContext, Step};
use crate::ui::pages::profile;
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, Hint, Shortcut, on};
use async_trait::async_trait;
use std::time::Duration;

mod view;

pub use view::summary;

const PERIODS: [&str; 3] = ["today", "this week", "all time"];
const WEEK: usize = 1;
const ALL_TIME: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    NextGame,
    Replay,
    Challenge,
    Period,
    Earlier,
    Later,
    Profile,
    Teams,
    Edition,
    Back,
}

pub const KEYS: [Shortcut<Do>; 10] = [
    Shortcut(Do::NextGame, Key::Tab, "game"),
    Shortcut(Do::Replay, Key::Enter, "replay"),
    on(Do::Challenge, 'a', "take on"),
    on(Do::Period, 't', "period"),
    on(Do::Earlier, '[', "earlier"),
    on(Do::Later, ']', "later"),
    on(Do::Edition, 'e', "older rules"),
    on(Do::Profile, 'u', "player"),
    on(Do::Teams, 'c', "co-op"),
    on(Do::Back, 'q', "back"),
];

/// How far the first board to be shown may be from the one asked for, so as not to be empty.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leeway {
    None,
    Period,
    AnyBoard,
}

struct Scores {
    games: Vec<&'static dyn Game>,
    /// After the games come the overall ranking and the seasons.
    tab: usize,
    level: usize,
    period: usize,
    seats: usize,
    /// Of a daily, or in the month of a season.
    day: Day,
    /// Another than the usual one.
    edition: Option<Edition>,
    leeway: Leeway,
    cursor: Cursor,
    shown: Option<Shown>,
    /// The choices have changed since `shown` was loaded.
    turned: bool,
}

enum Shown {
    /// With the editions that it has.
    Board(BoardView, Vec<Edition>),
    League(LeagueView),
}

fn levels(about: &GameSpec) -> Vec<&'static str> {
    about
        .ranked_levels()
        .map(|level| level.name)
        .chain([DAILY])
        .collect()
}

impl Scores {
    fn new(context: &PageContext, leeway: Leeway) -> Self {
        let games = context.hub().games();
        let day = context.hub().now().today;
        let tab = games.len();
        let cursor = Cursor::default();
        Self {
            games,
            tab,
            level: 0,
            period: WEEK,
            seats: 1,
            day,
            edition: None,
            leeway,
            cursor,
            shown: None,
            turned: true,
        }
    }

    fn turn_to(&mut self, game: &str, level: &str) {
        self.tab = self
            .games
            .iter()
            .position(|known| known.about().name == game)
            .unwrap_or(self.games.len());
        let find = |about: &GameSpec, wanted| levels(about).iter().position(|&name| name == wanted);
        self.level = self
            .about()
            .and_then(|about| find(about, level).or(find(about, about.default_level)))
            .unwrap_or(0);
    }

    fn about(&self) -> Option<&'static GameSpec> {
        self.games.get(self.tab).map(|game| game.about())
    }

    fn is_season(&self) -> bool {
        self.tab > self.games.len()
    }

    fn is_daily(&self) -> bool {
        self.about()
            .is_some_and(|about| levels(about)[self.level] == DAILY)
    }

    fn entry(&self) -> Option<&Entry> {
        let Some(Shown::Board(view, _)) = &self.shown else {
            return None;
        };
        view.entries().nth(self.cursor.row)
    }

    fn name(&self, context: &PageContext) -> Option<String> {
        match self.shown.as_ref()? {
            Shown::Board(..) => self.entry().map(Entry::name),
            Shown::League(view) => Some(
                view.lines(PAID_PLACES as usize, context.user.visitor.owner().player())
                    .get(self.cursor.row)?
                    .name
                    .to_string(),
            ),
        }
    }

    fn rows(&self, context: &PageContext) -> usize {
        match &self.shown {
            Some(Shown::Board(view, _)) => view.entries().count(),
            Some(Shown::League(view)) => view
                .lines(PAID_PLACES as usize, context.user.visitor.owner().player())
                .len(),
            None => 0,
        }
    }

    fn applies(&self, action: Do, context: &PageContext) -> bool {
        let is_dated = self.is_daily() || self.is_season();
        let today = context.hub().now().today;
        match action {
            Do::Replay | Do::Challenge => self.entry().is_some(),
            Do::Profile => self.rows(context) > 0,
            Do::Period => !is_dated,
            Do::Earlier => is_dated,
            Do::Later => {
                self.is_daily() && self.day < today
                    || self.is_season() && self.day.month() < today.month()
            }
            Do::Teams => {
                self.about()
                    .is_some_and(|about| about.together == Multiplayer::Coop)
                    && !is_dated
            }
            Do::Edition => {
                matches!(&self.shown, Some(Shown::Board(_, editions)) if editions.len() > 1)
            }
            Do::NextGame | Do::Back => true,
        }
    }

    /// Moves to a board that somebody is on.
    async fn settle(&mut self, context: &PageContext) -> anyhow::Result<()> {
        let leeway = std::mem::replace(&mut self.leeway, Leeway::None);
        let today = context.hub().now().today;
        if leeway == Leeway::None {
            return Ok(());
        }
        let mut found = Vec::new();
        for (index, period) in [
            (0, Period::Day(today)),
            (WEEK, Period::week_of(today)),
            (ALL_TIME, Period::All),
        ] {
            let boards = records::peopled_boards(context.hub(), period).await?;
            found.extend(
                boards
                    .into_iter()
                    .filter(|board| board.is_daily() == (index == 0))
                    .map(|board| (index, board)),
            );
        }
        let is_asked = |board: &Board| {
            self.about().map_or(!board.is_daily(), |about| {
                about.name == board.game && levels(about)[self.level] == board.level
            })
        };
        if let Some((period, _)) = found.iter().find(|(_, board)| is_asked(board)) {
            self.period = WEEK.max(*period);
        } else if let Some((period, board)) = found.first().filter(|_| leeway == Leeway::AnyBoard) {
            self.period = WEEK.max(*period);
            self.turn_to(&board.game, &board.level);
        }
        Ok(())
    }

    async fn load(&self, context: &PageContext) -> anyhow::Result<Shown> {
        let hub = context.hub();
        let today = context.hub().now().today;
        let period = [Period::Day(today), Period::week_of(today), Period::All][self.period];
        let Some(about) = self.about() else {
            let league = if self.is_season() {
                League::Season(self.day.month())
            } else {
                League::Overall(period)
            };
            return records::league(hub, league).await.map(Shown::League);
        };
        let usual = match self.is_daily() {
            true => records::daily_board(hub, about, self.day).await?,
            false => Board {
                seats: if self.applies(Do::Teams, context) {
                    self.seats
                } else {
                    1
                },
                ..Board::solo(about, levels(about)[self.level], period)
            },
        };
        let editions = match &self.shown {
            Some(Shown::Board(_, editions)) if !self.turned => editions.clone(),
            // An edition that has ended is looked for on the all-time board.
            _ => {
                let lasting = Board {
                    period: if self.is_daily() {
                        usual.period
                    } else {
                        Period::All
                    },
                    ..usual.clone()
                };
                let mut editions = records::editions(hub, lasting).await?;
                editions.extend((!editions.contains(&usual.edition)).then_some(usual.edition));
                editions
            }
        };
        let board = Board {
            edition: self.edition.unwrap_or(usual.edition),
            ..usual
        };
        Ok(Shown::Board(
            records::board(context.user(), board).await?,
            editions,
        ))
    }
}

/// At that game's level or the overall ranking, unless that is empty and another board is not.
pub fn open_near(context: &PageContext, at: Option<(&'static dyn Game, &str)>) -> Box<dyn Page> {
    let mut scores = Scores::new(context, Leeway::AnyBoard);
    for (game, level) in at {
        scores.turn_to(game.about().name, level);
    }
    Box::new(scores)
}

pub fn open_level(context: &PageContext, game: &dyn Game, level: &str) -> Box<dyn Page> {
    let mut scores = Scores::new(context, Leeway::Period);
    scores.turn_to(game.about().name, level);
    Box::new(scores)
}

pub fn open_board(context: &PageContext, board: &Board) -> Box<dyn Page> {
    let mut scores = Scores {
        period: ALL_TIME,
        seats: board.seats,
        edition: Some(board.edition),
        ..Scores::new(context, Leeway::None)
    };
    scores.turn_to(&board.game, &board.level);
    if let Period::Day(day) = board.period {
        scores.day = day;
    }
    Box::new(scores)
}

pub fn open_season(context: &PageContext, month: Month) -> Box<dyn Page> {
    let scores = Scores::new(context, Leeway::None);
    Box::new(Scores {
        tab: scores.games.len() + 1,
        day: month.0,
        ..scores
    })
}

#[async_trait]
impl Page for Scores {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        self.settle(context).await?;
        let is_current = match &self.shown {
            Some(Shown::Board(view, _)) => view.is_current(context.hub()),
            Some(Shown::League(view)) => view.is_current(context.hub()),
            None => false,
        };
        if self.turned || !is_current {
            self.shown = Some(self.load(context).await?);
            self.turned = false;
            self.cursor.keep_within(self.rows(context));
        }
        Ok(Step::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        if self.cursor.key(key, self.rows(context)) {
            return Ok(Step::Stay);
        }
        let run = self.entry().map(|entry| entry.record.run);
        let today = context.hub().now().today;
        let tabs = self.games.len() + 2;
        let action = if key == Key::BackTab {
            Some(Do::NextGame)
        } else {
            shortcuts::action(&KEYS, key)
        };
        let mut edition = None;
        match (
            action.filter(|&action| self.applies(action, context)),
            run,
            &self.shown,
        ) {
            (Some(Do::Replay), Some(run), _) => return Destination::Replay(run).go(context).await,
            (Some(Do::Challenge), Some(run), _) => {
                return Destination::Challenge(run).go(context).await;
            }
            (Some(Do::Profile), ..) => {
                return Ok(profile::open_first_of(
                    &self.name(context).unwrap_or_default(),
                ));
            }
            (Some(Do::Back), ..) => return Ok(Step::Back),
            (Some(Do::NextGame), ..) => {
                // Going through the dailies of one day stays on them.
                let tab = shortcuts::turned(self.tab, tabs, key).unwrap_or(0);
                let level = if self.is_daily() { DAILY } else { "" };
                self.turn_to(
                    self.games.get(tab).map_or("", |game| game.about().name),
                    level,
                );
                self.tab = tab;
            }
            (Some(Do::Period), ..) => self.period = (self.period + 1) % PERIODS.len(),
            (Some(Do::Earlier), ..) => {
                self.day = if self.is_season() {
                    self.day.month().0
                } else {
                    self.day
                }
                .plus(-1)
                .max(Day(0))
            }
            (Some(Do::Later), ..) => {
                self.day = if self.is_season() {
                    self.day.month().next().0
                } else {
                    self.day.plus(1)
                }
                .min(today)
            }
            (Some(Do::Teams), ..) => self.seats = self.seats % Multiplayer::Coop.most_seats() + 1,
            (Some(Do::Edition), _, Some(Shown::Board(view, editions))) => {
                edition = editions
                    .iter()
                    .rfind(|&&edition| edition < view.board.edition)
                    .copied();
                self.period = if edition.is_some() {
                    ALL_TIME
                } else {
                    self.period
                };
            }
            _ => match self
                .about()
                .and_then(|about| shortcuts::turned(self.level, levels(about).len(), key))
            {
                Some(level) => self.level = level,
                None => return Ok(Step::Stay),
            },
        }
        self.edition = edition;
        self.cursor = Cursor::default();
        self.turned = true;
        Ok(Step::Refresh)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        view::draw(self, context, frame);
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, context: &PageContext) -> Vec<Hint> {
        let mut hints: Vec<_> = shortcuts::hints(&KEYS, |action| self.applies(action, context))
            .chain([Hint::new("?", "help")])
            .collect();
        hints.splice(1..1, self.about().map(|_| Hint::new("h/l", "level")));
        hints
    }

    fn follows(&self) -> Option<Follow> {
        Some(Follow {
            gap: Duration::from_secs(2),
            shows_mail: false,
            rests_after: None,
        })
    }
}
