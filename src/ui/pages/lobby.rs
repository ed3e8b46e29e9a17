//! The lobby, which answers one question: what should I play now?

use crate::calendar::{Day, Moment};
use crate::game::{CUSTOM, DAILY, Game, GameSpec};

use crate::hub::FeedEvent;
use crate::hub::TableListing;
use crate::hub::clubs::ClubToday;
use crate::hub::cups::CupView;
use crate::hub::play::{PlayRequest, usual_level};
use crate::hub::records::{BoardView, OwnBests, TodaySummary};
use crate::hub::watch::PlayerListing;
use crate::store::{Name, SaveSummary, Slot, Story};
use crate::term::Key;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy};
use crate::ui::pages::clubs;
use crate::ui::pages::prompt::{self, Question};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint, Shortcut, on};
use crate::ui::{pages::course, pages::news, pages::profile, pages::scores, pages::settings};
use async_trait::async_trait;
use std::sync::Arc;
use std::time::Duration;

mod cups;
mod details;
mod header;
mod load;
mod menu;
mod motd;
mod view;

pub use header::draw_banner_above_card;

const REFRESH_INTERVAL: Duration = Duration::from_secs(5);
/// A lobby that is left open stops following the arcade after this long, until the next key.
const MAX_IDLE_WHILE_REFRESHING: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LobbyAction {
    Enter,
    Challenge,
    Daily,
    Table,
    Scores,
    Profile,
    Player,
    News,
    Settings,
    Join,
    Clubs,
    PrivateTable,
    Quit,
}

pub const KEYS: [Shortcut<LobbyAction>; 13] = [
    Shortcut(LobbyAction::Enter, Key::Enter, "play"),
    on(LobbyAction::Challenge, 'a', "take on"),
    on(LobbyAction::Table, 't', "table"),
    on(LobbyAction::News, 'n', "news"),
    on(LobbyAction::Daily, 'd', "daily"),
    on(LobbyAction::Scores, 's', "scoreboards"),
    on(LobbyAction::Profile, 'u', "profile"),
    on(LobbyAction::Player, 'p', "player"),
    on(LobbyAction::Settings, 'o', "settings"),
    on(LobbyAction::Join, 'c', "join by code"),
    on(LobbyAction::Clubs, 'b', "clubs and cups"),
    on(LobbyAction::PrivateTable, 'T', "private table"),
    on(LobbyAction::Quit, 'q', "quit"),
];

/// A row that the cursor can be on.
#[derive(Clone, PartialEq)]
enum LobbyItem {
    /// By its index in the news.
    News(usize),
    /// By its index among the games.
    Game(usize),
    Daily,
    Resume(SaveSummary),
    /// A table that is keeping the player's seat.
    Return(TableListing),
    Table(TableListing),
    /// One of the player's cups that is open.
    Cup(Box<CupView>),
    /// Another player's run, which can be watched.
    Live(PlayerListing),
    /// One of the arcade's own pages.
    Page(LobbyAction),
}

impl LobbyItem {
    /// Whether this is still the same thing, though its details have changed.
    fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Resume(a), Self::Resume(b)) => a.run == b.run,
            (Self::Table(a), Self::Table(b)) => a.code == b.code,
            (Self::Cup(a), Self::Cup(b)) => a.cup.id == b.cup.id,
            (Self::Live(a), Self::Live(b)) => a.name == b.name,
            _ => self == other,
        }
    }
}

struct Lobby {
    games: Vec<&'static dyn Game>,
    items: Vec<LobbyItem>,
    cursor: Cursor,
    /// The game that the player named on the command line.
    requested_game: Option<usize>,
    /// For each game, an index into its [`level_names`].
    level_by_game: Vec<usize>,
    /// The game whose daily is chosen.
    daily_game: usize,
    /// The cursor is where the player put it, and not where it started.
    has_chosen: bool,
    has_refreshed: bool,
    /// News from this moment on is new to the player.
    unseen_from: Moment,

    online_count: usize,
    /// Some of those who are online.
    online_names: Vec<Name>,
    /// What has lately happened in the arcade.
    ticker: Vec<Arc<FeedEvent>>,
    /// The player's news, streak and dailies.
    today: TodaySummary,
    /// The version of the news, and the day, that `today` was loaded at.
    today_loaded_for: Option<(u64, Day)>,
    /// How the player's clubs stand today.
    clubs: Vec<ClubToday>,
    /// The board of the level under the cursor.
    board: Option<BoardView>,
    /// Those of all levels, so that moving the cursor does not wait for the database.
    bests: OwnBests,
    /// The version of the news, and the revision of the boards, that `bests` were loaded at.
    bests_loaded_for: Option<(u64, u64)>,
}

pub fn open(context: &PageContext, requested_game: Option<&dyn Game>) -> Box<dyn Page> {
    let games = context.hub().games();
    let requested_game = requested_game.and_then(|game| index_of_game(&games, game.spec().name));
    let level_by_game = games
        .iter()
        .map(|game| usual_level_index(context, game.spec()))
        .collect();
    Box::new(Lobby {
        requested_game,
        level_by_game,
        games,
        items: Vec::new(),
        cursor: Cursor::default(),
        daily_game: 0,
        has_chosen: requested_game.is_some(),
        has_refreshed: false,
        unseen_from: Moment(context.user.session.profile().ui_state.news_seen),
        online_count: 0,
        online_names: Vec::new(),
        ticker: Vec::new(),
        today: TodaySummary::default(),
        today_loaded_for: None,
        clubs: Vec::new(),
        board: None,
        bests: OwnBests::new(),
        bests_loaded_for: None,
    })
}

fn index_of_game(games: &[&dyn Game], name: &str) -> Option<usize> {
    games.iter().position(|game| game.spec().name == name)
}

fn usual_level_index(context: &PageContext, spec: &'static GameSpec) -> usize {
    let usual = usual_level(&context.user.session, spec);
    spec.levels
        .iter()
        .position(|level| level == usual)
        .unwrap_or(0)
}

/// What `h` and `l` go through on a game's row: its levels, its course, and a board of one's own.
fn level_names(spec: &GameSpec) -> Vec<&'static str> {
    let mut names: Vec<_> = spec.levels.iter().map(|level| level.name).collect();
    if let Some(course) = spec.course {
        names.push(course.name);
    }
    if spec.custom.is_some() {
        names.push(CUSTOM);
    }
    names
}

impl Lobby {
    fn selected_item(&self) -> Option<&LobbyItem> {
        self.items.get(self.cursor.row)
    }

    fn selected_story(&self) -> Option<&Story> {
        let &LobbyItem::News(index) = self.selected_item()? else {
            return None;
        };
        Some(&self.today.news.get(index)?.story)
    }

    fn has_played_daily(&self, game: &dyn Game) -> bool {
        self.today
            .dailies
            .iter()
            .any(|record| record.game == game.spec().name)
    }

    /// The game and level that the cursor is on, if it is on one.
    fn selected_level(&self) -> Option<(&'static dyn Game, &str)> {
        let named = |name: &str| crate::game::find_game(&self.games, name).ok();
        Some(match self.selected_item()? {
            &LobbyItem::Game(index) => (
                self.games[index],
                level_names(self.games[index].spec())[self.level_by_game[index]],
            ),
            LobbyItem::Daily => (self.games[self.daily_game], DAILY),
            LobbyItem::Resume(save) => (named(&save.game)?, &save.level),
            LobbyItem::Return(table) | LobbyItem::Table(table) => (named(table.game)?, table.level),
            LobbyItem::Live(run) => (named(run.game)?, &run.level),
            LobbyItem::News(_) => match self.selected_story()? {
                Story::Passed(rivalry) | Story::Challenged(rivalry) => {
                    (named(&rivalry.own.game)?, &rivalry.own.level)
                }
                Story::Medal(_, record) => (named(&record.game)?, &record.level),
                Story::Dailies(_, ends) => (named(&ends[0].board.game)?, DAILY),
                Story::Achievement(earned) => (named(earned.spec.name)?, earned.spec.default_level),
                Story::Standing { .. } | Story::Trophy(_) => return None,
                Story::CupOpened(_) | Story::CupEnded(..) => return None,
            },
            LobbyItem::Cup(_) | LobbyItem::Page(_) => return None,
        })
    }

    /// What Enter does on the selected item.
    async fn enter(&self, context: &PageContext) -> anyhow::Result<PageStep> {
        if let Some(story) = self.selected_story() {
            return news::follow_up(story, context).await;
        }
        let Some(item) = self.selected_item() else {
            return Ok(PageStep::Stay);
        };
        let destination = match item {
            // Boxed, because `act` calls this function too.
            &LobbyItem::Page(action) => return Box::pin(self.act(action, context)).await,
            LobbyItem::Return(table) | LobbyItem::Table(table) => Destination::join(&table.code),
            LobbyItem::Resume(SaveSummary {
                slot: Slot::Table(code),
                ..
            }) => Destination::join(code),
            LobbyItem::Cup(view) => return cups::enter(context, view).await,
            LobbyItem::Live(run) => Destination::Watch(run.name.clone()),
            _ => return self.play(item, context).await,
        };
        destination.open(context).await
    }

    /// Starts or resumes the solo run that the selected item stands for.
    async fn play(&self, item: &LobbyItem, context: &PageContext) -> anyhow::Result<PageStep> {
        let Some((game, level_name)) = self.selected_level() else {
            return Ok(PageStep::Stay);
        };
        let request = match item {
            LobbyItem::Resume(save) => PlayRequest::Saved(save.run),
            LobbyItem::Daily => PlayRequest::Daily,
            _ if level_name == CUSTOM => return Destination::Custom(game).open(context).await,
            _ => match game.spec().level(level_name) {
                Some(level) => PlayRequest::level(level),
                // The only other name in `level_names` is the course's.
                None => return Ok(PageStep::Push(course::open(game))),
            },
        };
        Destination::Play(game, request).open(context).await
    }

    async fn act(&self, action: LobbyAction, context: &PageContext) -> anyhow::Result<PageStep> {
        match action {
            LobbyAction::Enter => self.enter(context).await,
            LobbyAction::Quit => Ok(PageStep::Back),
            LobbyAction::Challenge => match self.selected_story() {
                Some(story) => news::challenge_rival(story, context).await,
                None => Ok(PageStep::Stay),
            },
            LobbyAction::Profile => Ok(PageStep::Push(profile::open(None))),
            LobbyAction::Player => match self.selected_player() {
                Some(name) => Ok(profile::open_entrant(name)),
                None => Ok(PageStep::Stay),
            },
            LobbyAction::Daily => {
                Destination::Play(self.game_for_daily(), PlayRequest::Daily)
                    .open(context)
                    .await
            }
            LobbyAction::Table | LobbyAction::PrivateTable => {
                let public = action == LobbyAction::Table;
                self.new_table(public).open(context).await
            }
            LobbyAction::Join => Ok(PageStep::Push(prompt::open(Question::Join, ""))),
            LobbyAction::Scores => Ok(PageStep::Push(scores::open_near(
                context,
                self.selected_level(),
            ))),
            LobbyAction::Clubs => Ok(PageStep::Push(clubs::open())),
            LobbyAction::News => Ok(PageStep::Push(news::open())),
            LobbyAction::Settings => Ok(PageStep::Push(settings::open())),
        }
    }

    /// The game that the player has moved the cursor to, or else that of an unfinished daily, or else their usual one.
    fn game_for_daily(&self) -> &'static dyn Game {
        if self.has_chosen
            && let Some((game, _)) = self.selected_level()
        {
            return game;
        }
        for item in &self.items {
            if let LobbyItem::Resume(save) = item
                && save.level == DAILY
                && let Some(index) = index_of_game(&self.games, &save.game)
            {
                return self.games[index];
            }
        }
        self.games[self.daily_game]
    }

    /// The player or team whom the selected item is about.
    fn selected_player(&self) -> Option<&str> {
        if let Some(Story::Passed(rivalry) | Story::Challenged(rivalry)) = self.selected_story() {
            return Some(&rivalry.name);
        }
        match self.selected_item()? {
            LobbyItem::Live(run) => Some(&run.name),
            LobbyItem::Table(table) => Some(&table.name),
            _ => None,
        }
    }

    /// A table for the selected level if that suits one, or else for the game's usual level.
    fn new_table(&self, public: bool) -> Destination {
        let (game, level_name) = self.selected_level().unwrap_or((self.games[0], ""));
        let level = match game.spec().level(level_name) {
            Some(level) if level.suits_a_table() => level,
            _ => game.spec().default_level(),
        };
        Destination::Host {
            game,
            level,
            public,
            hero: None,
        }
    }

    /// Left and right change the level on a game's row, and the game on the daily's.
    fn change_choice(&mut self, key: Key) {
        let (choice, length) = match self.selected_item() {
            Some(&LobbyItem::Game(index)) => {
                let length = level_names(self.games[index].spec()).len();
                (&mut self.level_by_game[index], length)
            }
            Some(LobbyItem::Daily) => (&mut self.daily_game, self.games.len()),
            _ => return,
        };
        if let Some(next) = shortcuts::cycle_tab(*choice, length, key) {
            *choice = next;
        }
    }

    /// Unlike other lists, the menu wraps round at its ends.
    fn move_cursor(&mut self, key: Key) {
        let before = self.cursor.row;
        let last = self.items.len().saturating_sub(1);
        self.cursor.key(key, self.items.len());
        match key {
            Key::Char('k') | Key::Up if before == 0 => self.cursor.row = last,
            Key::Char('j') | Key::Down if before == last => self.cursor.row = 0,
            _ => {}
        }
    }

    /// Whether the arcade's games are no longer those listed, as after a reload of its config.
    fn games_have_changed(&self, context: &PageContext) -> bool {
        let name = |game: &&dyn Game| game.spec().name;
        let offered = context.hub().games();
        offered.iter().map(name).ne(self.games.iter().map(name))
    }

    fn enter_label(&self) -> &'static str {
        if let Some(story) = self.selected_story() {
            return news::follow_up_label(story);
        }
        match self.selected_item() {
            Some(LobbyItem::Game(_) | LobbyItem::Daily) => "play",
            Some(LobbyItem::Resume(_) | LobbyItem::Return(_)) => "resume",
            Some(LobbyItem::Table(_)) => "join",
            Some(LobbyItem::Cup(view)) if cups::enter_plays(view) => "play",
            Some(LobbyItem::Live(_)) => "watch",
            _ => "open",
        }
    }
}

#[async_trait]
impl Page for Lobby {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let is_new = !context.user.session.profile().ui_state.welcomed && !context.user.is_guest();
        let is_first_refresh = !self.has_refreshed;
        self.has_refreshed = true;
        if is_new && is_first_refresh {
            let name = context.user.session.name();
            return Ok(PageStep::Push(prompt::open(
                Question::Welcome,
                name.as_str(),
            )));
        }

        if self.games_have_changed(context) {
            return Ok(PageStep::Swap(open(context, None)));
        }
        self.load_today(context).await?;
        self.load_items(context).await?;
        self.load_bests(context).await?;
        self.load_board(context).await?;
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        // Esc is pressed by habit, and must not end the session.
        if key != Key::Esc
            && let Some(action) = shortcuts::action(&KEYS, key)
        {
            return self.act(action, context).await;
        }
        self.change_choice(key);
        let row = self.cursor.row;
        self.move_cursor(key);
        if self.cursor.row != row {
            self.has_chosen = true;
        }
        self.load_board(context).await?;
        Ok(PageStep::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        view::draw(self, context, frame);
        frame.footer(&self.hints(context), "");
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Lobby")
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let mut hints = vec![
            KeyHint::new("Enter", self.enter_label()),
            KeyHint::new("j/k", "move"),
        ];
        match self.selected_item() {
            Some(LobbyItem::Game(_)) => hints.push(KeyHint::new("h/l", "level")),
            Some(LobbyItem::Daily) => hints.push(KeyHint::new("h/l", "game")),
            _ => {}
        }
        hints.extend(shortcuts::hints(&KEYS, |action| match action {
            LobbyAction::Enter => false,
            LobbyAction::Player => self.selected_player().is_some(),
            LobbyAction::Challenge => self.selected_story().is_some_and(news::has_rival),
            _ => true,
        }));
        hints.push(KeyHint::help());
        hints
    }

    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        Some(RefreshPolicy {
            min_interval: REFRESH_INTERVAL,
            shows_mail: true,
            max_idle: Some(MAX_IDLE_WHILE_REFRESHING),
        })
    }
}
