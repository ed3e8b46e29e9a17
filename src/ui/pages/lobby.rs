//! The lobby, which answers one question: what should I play now?

use crate::calendar::{Day, Moment};
use crate::game::{CUSTOM, DAILY, Game, GameSpec};
use crate::hub::account;
use crate::hub::parts::events::Event;
use crate::hub::parts::table::TableListing;
use crate::hub::play::{self, Request, usual_level};
use crate::hub::records::{self, BoardView, Today};
use crate::hub::watch::{self, Listing};
use crate::store::{Board, Name, Period, SaveSummary, Slot, Story};
use crate::term::Key;
use crate::ui::destination::Destination;
use crate::ui::page::{Follow, Page, PageContext, Step};
use crate::ui::pages::prompt::{self, Question};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, Hint, Shortcut, on};
use crate::ui::{pages::course, pages::news, pages::profile, pages::scores, pages::settings};
use async_trait::async_trait;
use std::sync::Arc;
use std::time::Duration;

mod card;
mod view;

pub use view::backdrop;

/// Of each of tables and live runs.
const LISTED: usize = 4;
const NEWS_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    Enter,
    Challenge,
    Daily,
    Table,
    Scores,
    Profile,
    News,
    Settings,
    Join,
    PrivateTable,
    Quit,
}

pub const KEYS: [Shortcut<Do>; 11] = [
    Shortcut(Do::Enter, Key::Enter, "play"),
    on(Do::Challenge, 'a', "take on"),
    on(Do::Table, 't', "table"),
    on(Do::News, 'n', "news"),
    on(Do::Daily, 'd', "daily"),
    on(Do::Scores, 's', "scoreboards"),
    on(Do::Profile, 'u', "profile"),
    on(Do::Settings, 'o', "settings"),
    on(Do::Join, 'c', "join by code"),
    on(Do::PrivateTable, 'T', "private table"),
    on(Do::Quit, 'q', "quit"),
];

#[derive(Clone, PartialEq)]
enum Item {
    /// By its index in the news.
    News(usize),
    /// By its index among the games.
    Game(usize),
    Daily,
    Resume(SaveSummary),
    /// A table that is keeping the player's seat.
    Return(TableListing),
    Table(TableListing),
    Live(Listing),
    /// One of the arcade's own pages.
    Page(Do),
}

impl Item {
    /// Whether this is still the same thing, though its details have changed.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Resume(a), Self::Resume(b)) => a.run == b.run,
            (Self::Table(a), Self::Table(b)) => a.code == b.code,
            (Self::Live(a), Self::Live(b)) => a.name == b.name,
            _ => self == other,
        }
    }
}

struct Lobby {
    games: Vec<&'static dyn Game>,
    items: Vec<Item>,
    cursor: Cursor,
    /// The game that the visitor came for.
    came_for: Option<usize>,
    /// The chosen level, by game.
    levels: Vec<usize>,
    /// The game whose daily is chosen.
    daily: usize,
    offered_name: bool,
    /// News from this moment on is new to the player.
    unseen_from: Moment,

    online: (usize, Vec<Name>),
    ticker: Vec<Arc<Event>>,
    today: Today,
    /// The version of the news, and the day, that `today` was loaded at.
    loaded: Option<(u64, Day)>,
    board: Option<BoardView>,
}

pub fn open(context: &PageContext, came_for: Option<&dyn Game>) -> Box<dyn Page> {
    let games = context.hub().games();
    let wanted = came_for.map(|game| game.about().name);
    let usual = |game: &&dyn Game| {
        game.about()
            .levels
            .iter()
            .position(|level| level == usual_level(&context.user.visitor, game.about()))
    };
    let levels = games.iter().map(|game| usual(game).unwrap_or(0)).collect();
    Box::new(Lobby {
        came_for: games
            .iter()
            .position(|game| Some(game.about().name) == wanted),
        levels,
        games,
        items: Vec::new(),
        cursor: Cursor::default(),
        daily: 0,
        offered_name: false,
        unseen_from: Moment(context.user.visitor.profile().habits.news_seen),
        online: (0, Vec::new()),
        ticker: Vec::new(),
        today: Today::default(),
        loaded: None,
        board: None,
    })
}

fn level_names(about: &GameSpec) -> Vec<&'static str> {
    let more = [
        about.course.map(|course| course.name),
        about.custom.map(|_| CUSTOM),
    ];
    about
        .levels
        .iter()
        .map(|level| level.name)
        .chain(more.into_iter().flatten())
        .collect()
}

impl Lobby {
    fn item(&self) -> Option<&Item> {
        self.items.get(self.cursor.row)
    }

    fn story(&self) -> Option<&Story> {
        let &Item::News(index) = self.item()? else {
            return None;
        };
        Some(&self.today.news.get(index)?.story)
    }

    fn has_played_daily(&self, game: &dyn Game) -> bool {
        self.today
            .dailies
            .iter()
            .any(|record| record.game == game.about().name)
    }

    /// The game and level that the cursor is on, if it is on one.
    fn subject(&self) -> Option<(&'static dyn Game, &str)> {
        let named = |name: &str| crate::game::named(&self.games, name).ok();
        Some(match self.item()? {
            &Item::Game(index) => (
                self.games[index],
                level_names(self.games[index].about())[self.levels[index]],
            ),
            Item::Daily => (self.games[self.daily], DAILY),
            Item::Resume(save) => (named(&save.game)?, &save.level),
            Item::Return(table) | Item::Table(table) => (named(table.game)?, table.level),
            Item::Live(run) => (named(run.game)?, &run.level),
            Item::News(_) => match self.story()? {
                Story::Passed(it) | Story::Challenged(it) => (named(&it.own.game)?, &it.own.level),
                Story::Medal(_, record) => (named(&record.game)?, &record.level),
                Story::Dailies(_, ends) => (named(&ends[0].board.game)?, DAILY),
                Story::Achievement(it) => (named(it.about.name)?, it.about.default_level),
                Story::Trophy(_) => return None,
            },
            Item::Page(_) => return None,
        })
    }

    async fn load_today(&mut self, context: &PageContext) -> anyhow::Result<()> {
        let now = context.hub().now();
        if self.loaded != Some((context.news_version, now.today)) {
            self.today = records::today(context.user()).await?;
            self.loaded = Some((context.news_version, now.today));
            let unplayed = self
                .games
                .iter()
                .position(|game| !self.has_played_daily(*game));
            self.daily = unplayed
                .filter(|_| self.has_played_daily(self.games[self.daily]))
                .unwrap_or(self.daily);
            // What they earned in this visit, they have seen on its result screen.
            let is_own_deed =
                |story: &Story| matches!(story, Story::Achievement(_) | Story::Medal(..));
            let from = self.unseen_from;
            let since = context.user.visitor.since;
            self.today
                .news
                .retain(|item| item.at >= from && (item.at < since || !is_own_deed(&item.story)));
            self.today.news.sort_by_key(|item| is_own_deed(&item.story));
            account::remember(context.user(), |habits| habits.news_seen = now.at.0);
        }
        Ok(())
    }

    /// Where the cursor starts: on what they came for, the daily that they keep up, or a rival to answer.
    fn suggestion(&mut self, context: &PageContext) -> Item {
        let index_of = |name: &str| self.games.iter().position(|game| game.about().name == name);
        let kept_up = self.today.news.iter().find_map(|item| match &item.story {
            Story::Dailies(_, ends) => ends
                .iter()
                .filter_map(|end| index_of(&end.board.game))
                .find(|&game| !self.has_played_daily(self.games[game])),
            _ => None,
        });
        let rival = self
            .today
            .news
            .iter()
            .take(NEWS_SHOWN)
            .position(|item| news::has_rival(&item.story));
        self.daily = kept_up.unwrap_or(self.daily);
        let suggested = self
            .came_for
            .map(Item::Game)
            .or(kept_up.map(|_| Item::Daily))
            .or(rival.map(Item::News));
        let fitting = self
            .games
            .iter()
            .position(|game| context.fits(game.about().smallest));
        suggested.unwrap_or(Item::Game(fitting.unwrap_or(0)))
    }

    async fn list(&mut self, context: &PageContext) -> anyhow::Result<()> {
        let hub = context.hub();
        let owner = context.user.visitor.owner();
        let name = context.user.visitor.name();
        let held = hub.tables.holding(owner);
        let mut saves = play::resumable(context.user()).await?;
        saves.retain(|save| {
            !held
                .iter()
                .any(|table| save.slot == Slot::Table(table.code.clone()))
        });
        let mut tables = hub.tables.open_to(owner);
        tables.retain(|table| !held.contains(table));
        tables.sort_by_key(|table| table.public);
        let live = watch::listings(hub, 8 * LISTED)
            .into_iter()
            .filter(|run| run.watchable && !name.is(&run.name));

        let mut items: Vec<_> = (0..self.today.news.len().min(NEWS_SHOWN))
            .map(Item::News)
            .collect();
        items.extend((0..self.games.len()).map(Item::Game).chain([Item::Daily]));
        items.extend(
            held.into_iter()
                .map(Item::Return)
                .chain(saves.into_iter().map(Item::Resume)),
        );
        items.extend(
            tables
                .into_iter()
                .take(LISTED)
                .map(Item::Table)
                .chain(live.take(LISTED).map(Item::Live)),
        );
        items.extend([Do::Scores, Do::Profile, Do::Settings].map(Item::Page));
        let first = if self.items.is_empty() {
            self.suggestion(context)
        } else {
            Item::Game(0)
        };
        let kept = items
            .iter()
            .position(|item| item.is(self.item().unwrap_or(&first)));
        self.cursor.row = kept.unwrap_or(self.cursor.row.min(items.len() - 1));
        self.items = items;
        self.online = hub.presence.online(24);
        self.ticker = hub.events.ticker();
        Ok(())
    }

    async fn load_board(&mut self, context: &PageContext) -> anyhow::Result<Step> {
        let period = |level| {
            if level == DAILY {
                Period::Day(context.hub().now().today)
            } else {
                Period::All
            }
        };
        let wanted = match self.story() {
            Some(Story::Passed(rivalry)) => Some(Board::of(&rivalry.own)),
            Some(Story::Dailies(_, ends)) => Some(ends[0].board.clone()),
            _ => self
                .subject()
                .map(|(game, level)| Board::solo(game.about(), level, period(level))),
        };
        if let Some(wanted) = wanted.filter(|wanted| {
            !self
                .board
                .as_ref()
                .is_some_and(|view| view.board == *wanted && view.is_current(context.hub()))
        }) {
            self.board = Some(records::board(context.user(), wanted).await?);
        }
        Ok(Step::Stay)
    }

    async fn enter(&self, context: &PageContext) -> anyhow::Result<Step> {
        if let Some(story) = self.story() {
            return news::answer(story, context).await;
        }
        let destination = match (self.item(), self.subject()) {
            (Some(&Item::Page(page)), _) => return Box::pin(self.act(page, context)).await,
            (Some(Item::Return(table) | Item::Table(table)), _) => Destination::join(&table.code),
            (
                Some(Item::Resume(SaveSummary {
                    slot: Slot::Table(code),
                    ..
                })),
                _,
            ) => Destination::join(code),
            (Some(Item::Live(run)), _) => Destination::Watch(run.name.clone()),
            (Some(Item::Resume(save)), Some((game, _))) => {
                Destination::Play(game, Request::Saved(save.run))
            }
            (Some(Item::Daily), Some((game, _))) => Destination::Play(game, Request::Daily),
            (_, Some((game, CUSTOM))) => Destination::Custom(game),
            (_, Some((game, level))) => match game.about().level(level) {
                Some(level) => Destination::Play(game, Request::level(level)),
                None => return Ok(Step::Push(course::open(game))),
            },
            (_, None) => return Ok(Step::Stay),
        };
        destination.go(context).await
    }

    async fn act(&self, action: Do, context: &PageContext) -> anyhow::Result<Step> {
        let (game, level) = self.subject().unwrap_or((self.games[0], ""));
        let level = game
            .about()
            .level(level)
            .filter(|level| level.is_ranked())
            .unwrap_or(game.about().usual_level());
        let rival = self.story().filter(|story| news::has_rival(story));
        Ok(Step::Push(match (action, rival, self.item()) {
            (Do::Enter, ..) => return self.enter(context).await,
            (Do::Quit, ..) => return Ok(Step::Back),
            (Do::Challenge, Some(story), _) => {
                return news::rival_key(story, news::Do::Challenge, context).await;
            }
            (Do::Challenge, ..) => return Ok(Step::Stay),
            (Do::Profile, Some(story), _) => {
                return news::rival_key(story, news::Do::Profile, context).await;
            }
            (
                Do::Profile,
                _,
                Some(Item::Live(Listing { name, .. }) | Item::Table(TableListing { name, .. })),
            ) => profile::open(Some(name.clone())),
            (Do::Profile, ..) => profile::open(None),
            (Do::Daily, ..) => return Destination::Play(game, Request::Daily).go(context).await,
            (Do::Table | Do::PrivateTable, ..) => {
                return Destination::Host {
                    game,
                    level,
                    public: action == Do::Table,
                    hero: None,
                }
                .go(context)
                .await;
            }
            (Do::Join, ..) => prompt::open(Question::Join, ""),
            (Do::Scores, ..) => scores::open_near(context, self.subject()),
            (Do::News, ..) => news::open(),
            (Do::Settings, ..) => settings::open(),
        }))
    }
}

#[async_trait]
impl Page for Lobby {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        let is_new = !context.user.visitor.profile().habits.welcomed && !context.user.is_guest();
        if !std::mem::replace(&mut self.offered_name, true) && is_new {
            return Ok(Step::Push(prompt::open(
                Question::Welcome,
                context.user.visitor.name().as_str(),
            )));
        }
        let offered = context.hub().games();
        if !offered
            .iter()
            .map(|game| game.about().name)
            .eq(self.games.iter().map(|game| game.about().name))
        {
            return Ok(Step::Swap(open(context, None)));
        }
        self.load_today(context).await?;
        self.list(context).await?;
        self.load_board(context).await
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        // Esc is pressed by habit, and must not end the session.
        if let Some(action) = shortcuts::action(&KEYS, key).filter(|_| key != Key::Esc) {
            return self.act(action, context).await;
        }
        let turn = |index: &mut usize, length| {
            *index = shortcuts::turned(*index, length, key).unwrap_or(*index)
        };
        match self.item() {
            Some(&Item::Game(index)) => turn(
                &mut self.levels[index],
                level_names(self.games[index].about()).len(),
            ),
            Some(Item::Daily) => turn(&mut self.daily, self.games.len()),
            _ => {}
        }
        let before = self.cursor.row;
        let last = self.items.len().saturating_sub(1);
        self.cursor.key(key, self.items.len());
        match key {
            Key::Char('k') | Key::Up if before == 0 => self.cursor.row = last,
            Key::Char('j') | Key::Down if before == last => self.cursor.row = 0,
            _ => {}
        }
        self.load_board(context).await
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        view::draw(self, context, frame);
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        let (choice, enter) = match (self.item(), self.story()) {
            (_, Some(story)) => (None, news::answer_name(story)),
            (Some(Item::Game(_)), _) => (Some("level"), "play"),
            (Some(Item::Daily), _) => (Some("game"), "play"),
            (Some(Item::Resume(_) | Item::Return(_)), _) => (None, "resume"),
            (Some(Item::Table(_)), _) => (None, "join"),
            (Some(Item::Live(_)), _) => (None, "watch"),
            _ => (None, "open"),
        };
        let first = [
            Some(Hint::new("Enter", enter)),
            Some(Hint::new("j/k", "move")),
            choice.map(|choice| Hint::new("h/l", choice)),
        ];
        let applies = |action| {
            action != Do::Enter
                && (action != Do::Challenge || self.story().is_some_and(news::has_rival))
        };
        first
            .into_iter()
            .flatten()
            .chain(shortcuts::hints(&KEYS, applies))
            .chain([Hint::new("?", "help")])
            .collect()
    }

    fn follows(&self) -> Option<Follow> {
        Some(Follow {
            gap: Duration::from_secs(5),
            shows_mail: true,
            rests_after: Some(Duration::from_secs(60)),
        })
    }
}
