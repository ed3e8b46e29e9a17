//! The scoreboards: every level and daily, the overall ranking, and the seasons.

use crate::calendar::{Day, Month};
use crate::game::{DAILY, Edition, Game, GameSpec, Multiplayer, RunId};
use crate::hub::records::{self, BoardView, League, LeagueView};
use crate::store::{BoardEntry, PAID_PLACES, Period, Scoreboard};
use crate::term::Key;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy};
use crate::ui::pages::profile;
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint, Shortcut, on};
use async_trait::async_trait;
use std::time::Duration;

mod view;

pub use view::summary;

const REFRESH_INTERVAL: Duration = Duration::from_secs(2);

/// The span of time that a board covers, relative to today.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PeriodTab {
    Today,
    Week,
    AllTime,
}

impl PeriodTab {
    const ALL: [Self; 3] = [Self::Today, Self::Week, Self::AllTime];

    fn label(self) -> &'static str {
        match self {
            Self::Today => "today",
            Self::Week => "this week",
            Self::AllTime => "all time",
        }
    }

    fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    fn period(self, today: Day) -> Period {
        match self {
            Self::Today => Period::Day(today),
            Self::Week => Period::week_of(today),
            Self::AllTime => Period::All,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScoresAction {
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

pub const KEYS: [Shortcut<ScoresAction>; 10] = [
    Shortcut(ScoresAction::NextGame, Key::Tab, "game"),
    Shortcut(ScoresAction::Replay, Key::Enter, "replay"),
    on(ScoresAction::Challenge, 'a', "take on"),
    on(ScoresAction::Period, 't', "period"),
    on(ScoresAction::Earlier, '[', "earlier"),
    on(ScoresAction::Later, ']', "later"),
    on(ScoresAction::Edition, 'e', "older rules"),
    on(ScoresAction::Profile, 'u', "player"),
    on(ScoresAction::Teams, 'c', "co-op"),
    on(ScoresAction::Back, 'q', "back"),
];

/// What the page may show when it opens, in place of a board that nobody is on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fallback {
    None,
    /// The same level over a longer period.
    LongerPeriod,
    /// That, or else any board that has an entrant.
    AnyBoard,
}

struct ScoresPage {
    games: Vec<&'static dyn Game>,
    /// An index into `games`. Two more tabs follow them: the overall ranking, and the seasons.
    tab: usize,
    /// An index into the game's [`level_names`].
    level: usize,
    period: PeriodTab,
    /// The size of team whose board is shown, for a co-op game.
    seats: usize,
    /// The day of a daily, or a day in the month of a season.
    day: Day,
    /// An edition of the level's rules, if the player has picked one other than the current.
    edition: Option<Edition>,
    fallback: Fallback,
    cursor: Cursor,
    ranking: Option<ShownRanking>,
    /// The choices above have changed since `ranking` was loaded.
    selection_changed: bool,
}

/// What has been loaded for the selected tab.
enum ShownRanking {
    /// With all the editions that its level has boards for.
    Board(BoardView, Vec<Edition>),
    League(LeagueView),
}

/// A game's level tabs.
fn level_names(spec: &GameSpec) -> Vec<&'static str> {
    spec.ranked_levels()
        .map(|level| level.name)
        .chain([DAILY])
        .collect()
}

impl ScoresPage {
    /// It starts on this week's overall ranking.
    fn new(context: &PageContext, fallback: Fallback) -> Self {
        let games = context.hub().games();
        Self {
            tab: games.len(),
            games,
            level: 0,
            period: PeriodTab::Week,
            seats: 1,
            day: context.hub().now().today,
            edition: None,
            fallback,
            cursor: Cursor::default(),
            ranking: None,
            selection_changed: true,
        }
    }

    /// Selects the overall ranking if the game is not offered.
    fn select_level(&mut self, game: &str, level: &str) {
        let tab = self
            .games
            .iter()
            .position(|known| known.spec().name == game);
        self.select_tab(tab.unwrap_or(self.games.len()), Some(level));
    }

    /// Selects the game's default level unless it has a tab for `level`.
    fn select_tab(&mut self, tab: usize, level: Option<&str>) {
        self.tab = tab;
        self.level = 0;
        let Some(spec) = self.spec() else { return };
        let names = level_names(spec);
        let index_of = |wanted: &str| names.iter().position(|&name| name == wanted);
        self.level = level
            .and_then(index_of)
            .or(index_of(spec.default_level))
            .unwrap_or(0);
    }

    /// `None` on the overall and season tabs.
    fn spec(&self) -> Option<&'static GameSpec> {
        self.games.get(self.tab).map(|game| game.spec())
    }

    fn is_season(&self) -> bool {
        self.tab > self.games.len()
    }

    fn is_daily(&self) -> bool {
        self.spec()
            .is_some_and(|spec| level_names(spec)[self.level] == DAILY)
    }

    fn selected_entry(&self) -> Option<&BoardEntry> {
        let Some(ShownRanking::Board(view, _)) = &self.ranking else {
            return None;
        };
        view.entries().nth(self.cursor.row)
    }

    fn selected_name(&self, context: &PageContext) -> Option<String> {
        match self.ranking.as_ref()? {
            ShownRanking::Board(..) => self.selected_entry().map(BoardEntry::name),
            ShownRanking::League(view) => {
                let viewer = context.user.session.owner().player();
                let lines = view.lines(PAID_PLACES as usize, viewer);
                Some(lines.get(self.cursor.row)?.name.to_string())
            }
        }
    }

    fn row_count(&self, context: &PageContext) -> usize {
        match &self.ranking {
            Some(ShownRanking::Board(view, _)) => view.entries().count(),
            Some(ShownRanking::League(view)) => view
                .lines(PAID_PLACES as usize, context.user.session.owner().player())
                .len(),
            None => 0,
        }
    }

    fn applies(&self, action: ScoresAction, context: &PageContext) -> bool {
        let is_dated = self.is_daily() || self.is_season();
        let today = context.hub().now().today;
        match action {
            ScoresAction::Replay | ScoresAction::Challenge => self.selected_entry().is_some(),
            ScoresAction::Profile => self.row_count(context) > 0,
            ScoresAction::Period => !is_dated,
            ScoresAction::Earlier => is_dated,
            ScoresAction::Later if self.is_season() => self.day.month() < today.month(),
            ScoresAction::Later => self.is_daily() && self.day < today,
            ScoresAction::Teams => {
                self.spec()
                    .is_some_and(|spec| spec.multiplayer == Multiplayer::Coop)
                    && !is_dated
            }
            ScoresAction::Edition => {
                matches!(&self.ranking, Some(ShownRanking::Board(_, editions)) if editions.len() > 1)
            }
            ScoresAction::NextGame | ScoresAction::Back => true,
        }
    }

    /// Moves the selection to a board that somebody is on, as far as the fallback allows.
    async fn apply_fallback(&mut self, context: &PageContext) -> anyhow::Result<()> {
        let fallback = self.fallback;
        if fallback == Fallback::None {
            return Ok(());
        }
        // It applies only to the first load. After that, the player chooses.
        self.fallback = Fallback::None;

        // Today's dailies, then this week's levels, then those of all time.
        let today = context.hub().now().today;
        let mut candidates = Vec::new();
        for tab in PeriodTab::ALL {
            let wants_dailies = tab == PeriodTab::Today;
            for board in records::populated_boards(context.hub(), tab.period(today)).await? {
                if board.is_daily() == wants_dailies {
                    candidates.push((tab.max(PeriodTab::Week), board));
                }
            }
        }

        if let Some((period, _)) = candidates.iter().find(|(_, board)| self.covers(board)) {
            self.period = *period;
        } else if fallback == Fallback::AnyBoard
            && let Some((period, board)) = candidates.first()
        {
            self.period = *period;
            self.select_level(&board.game, &board.level);
        }
        Ok(())
    }

    /// Whether the runs on `board` show on the selected tab and level.
    fn covers(&self, board: &Scoreboard) -> bool {
        match self.spec() {
            Some(spec) => spec.name == board.game && level_names(spec)[self.level] == board.level,
            None => !board.is_daily(),
        }
    }

    async fn load(&self, context: &PageContext) -> anyhow::Result<ShownRanking> {
        let hub = context.hub();
        let period = self.period.period(hub.now().today);
        let Some(spec) = self.spec() else {
            let league = if self.is_season() {
                League::Season(self.day.month())
            } else {
                League::Overall(period)
            };
            return records::league(hub, league).await.map(ShownRanking::League);
        };

        let mut board = if self.is_daily() {
            records::daily_board(hub, spec, self.day).await?
        } else {
            Scoreboard::solo(spec, level_names(spec)[self.level], period)
        };
        if self.applies(ScoresAction::Teams, context) {
            board.seats = self.seats;
        }
        let editions = self.load_editions(&board, context).await?;
        if let Some(edition) = self.edition {
            board.edition = edition;
        }
        let view = records::board(context.user(), board).await?;
        Ok(ShownRanking::Board(view, editions))
    }

    /// The editions that `board`'s level has been played in, and `board`'s own.
    async fn load_editions(
        &self,
        board: &Scoreboard,
        context: &PageContext,
    ) -> anyhow::Result<Vec<Edition>> {
        if !self.selection_changed
            && let Some(ShownRanking::Board(_, editions)) = &self.ranking
        {
            return Ok(editions.clone());
        }
        let mut searched = board.clone();
        if !self.is_daily() {
            // An edition that has ended has no runs this week.
            searched.period = Period::All;
        }
        let mut editions = records::editions(context.hub(), searched).await?;
        if !editions.contains(&board.edition) {
            editions.push(board.edition);
        }
        Ok(editions)
    }

    async fn act(
        &mut self,
        action: ScoresAction,
        key: Key,
        context: &PageContext,
    ) -> anyhow::Result<PageStep> {
        match action {
            ScoresAction::Back => return Ok(PageStep::Back),
            ScoresAction::Replay => return self.open_run(Destination::Replay, context).await,
            ScoresAction::Challenge => return self.open_run(Destination::Challenge, context).await,
            ScoresAction::Profile => {
                let name = self.selected_name(context).unwrap_or_default();
                return Ok(profile::open_entrant(&name));
            }
            ScoresAction::Edition => {
                let edition = self.older_edition();
                if edition.is_some() {
                    self.period = PeriodTab::AllTime;
                }
                return Ok(self.reload(edition));
            }
            ScoresAction::NextGame => {
                let tab = shortcuts::cycle_tab(self.tab, self.games.len() + 2, key).unwrap_or(0);
                // Going through the dailies of one day stays on them.
                let level = self.is_daily().then_some(DAILY);
                self.select_tab(tab, level);
            }
            ScoresAction::Period => self.period = self.period.next(),
            ScoresAction::Earlier => {
                let first_day = if self.is_season() {
                    self.day.month().0
                } else {
                    self.day
                };
                self.day = first_day.plus(-1).max(Day(0));
            }
            ScoresAction::Later => {
                let next = if self.is_season() {
                    self.day.month().next().0
                } else {
                    self.day.plus(1)
                };
                self.day = next.min(context.hub().now().today);
            }
            ScoresAction::Teams => self.seats = self.seats % Multiplayer::Coop.max_seats() + 1,
        }
        Ok(self.reload(None))
    }

    async fn open_run(
        &self,
        destination: fn(RunId) -> Destination,
        context: &PageContext,
    ) -> anyhow::Result<PageStep> {
        match self.selected_entry() {
            Some(entry) => destination(entry.record.run).open(context).await,
            None => Ok(PageStep::Stay),
        }
    }

    /// The edition before the one shown. `None` after the oldest, which leads back to the current.
    fn older_edition(&self) -> Option<Edition> {
        let Some(ShownRanking::Board(view, editions)) = &self.ranking else {
            return None;
        };
        editions
            .iter()
            .copied()
            .rfind(|&edition| edition < view.board.edition)
    }

    /// Shows the new selection from its top, in this edition or else the current one.
    fn reload(&mut self, edition: Option<Edition>) -> PageStep {
        self.edition = edition;
        self.cursor = Cursor::default();
        self.selection_changed = true;
        PageStep::Refresh
    }
}

/// Opens at this game and level, or else at the overall ranking. If nobody is on that board, it
/// opens at one that somebody is on.
pub fn open_near(context: &PageContext, at: Option<(&'static dyn Game, &str)>) -> Box<dyn Page> {
    let mut scores = ScoresPage::new(context, Fallback::AnyBoard);
    if let Some((game, level)) = at {
        scores.select_level(game.spec().name, level);
    }
    Box::new(scores)
}

pub fn open_level(context: &PageContext, game: &dyn Game, level: &str) -> Box<dyn Page> {
    let mut scores = ScoresPage::new(context, Fallback::LongerPeriod);
    scores.select_level(game.spec().name, level);
    Box::new(scores)
}

pub fn open_board(context: &PageContext, board: &Scoreboard) -> Box<dyn Page> {
    let mut scores = ScoresPage {
        period: PeriodTab::AllTime,
        seats: board.seats,
        edition: Some(board.edition),
        ..ScoresPage::new(context, Fallback::None)
    };
    scores.select_level(&board.game, &board.level);
    if let Period::Day(day) = board.period {
        scores.day = day;
    }
    Box::new(scores)
}

pub fn open_season(context: &PageContext, month: Month) -> Box<dyn Page> {
    let scores = ScoresPage::new(context, Fallback::None);
    Box::new(ScoresPage {
        tab: scores.games.len() + 1,
        day: month.0,
        ..scores
    })
}

#[async_trait]
impl Page for ScoresPage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        self.apply_fallback(context).await?;
        let is_current = match &self.ranking {
            Some(ShownRanking::Board(view, _)) => view.is_current(context.hub()),
            Some(ShownRanking::League(view)) => view.is_current(context.hub()),
            None => false,
        };
        if self.selection_changed || !is_current {
            self.ranking = Some(self.load(context).await?);
            self.selection_changed = false;
            self.cursor.keep_within(self.row_count(context));
        }
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        if self.cursor.key(key, self.row_count(context)) {
            return Ok(PageStep::Stay);
        }
        let action = if key == Key::BackTab {
            Some(ScoresAction::NextGame)
        } else {
            shortcuts::action(&KEYS, key)
        };
        if let Some(action) = action
            && self.applies(action, context)
        {
            return self.act(action, key, context).await;
        }
        if let Some(spec) = self.spec()
            && let Some(level) = shortcuts::cycle_tab(self.level, level_names(spec).len(), key)
        {
            self.level = level;
            return Ok(self.reload(None));
        }
        Ok(PageStep::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        view::draw(self, context, frame);
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, context: &PageContext) -> Vec<KeyHint> {
        let mut hints = Vec::new();
        for shortcut in &KEYS {
            if self.applies(shortcut.action(), context) {
                hints.push(shortcut.hint());
            }
            if shortcut.action() == ScoresAction::NextGame && self.spec().is_some() {
                hints.push(KeyHint::new("h/l", "level"));
            }
        }
        hints.push(KeyHint::help());
        hints
    }

    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        Some(RefreshPolicy {
            min_interval: REFRESH_INTERVAL,
            shows_mail: false,
            max_idle: None,
        })
    }
}
