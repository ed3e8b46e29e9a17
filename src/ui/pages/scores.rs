//! The scoreboards: every level and daily, and the standings, of everybody or of one club.

use crate::calendar::Day;
use crate::competition::Span;
use crate::game::{DAILY, Edition, Game, GameSpec, Multiplayer, RoundId, RunId, RunSpec};
use crate::hub::clubs;
use crate::hub::play::PlayRequest;
use crate::hub::records::{self, BoardView, StandingsQuery, StandingsView};
use crate::store::{BoardEntry, Club, ClubId, MAX_LEADERS, Period, Scoreboard};
use crate::term::Key;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy};
use crate::ui::pages::{play, profile};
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
    /// Turn from everybody to each of the player's clubs, and back.
    NextClub,
    Replay,
    Challenge,
    /// Open the deal of the daily that is shown.
    Play,
    Period,
    Earlier,
    Later,
    Profile,
    Teams,
    Edition,
    Back,
}

pub const KEYS: [Shortcut<ScoresAction>; 12] = [
    on(ScoresAction::NextClub, 'b', "club"),
    Shortcut(ScoresAction::NextGame, Key::Tab, "game"),
    Shortcut(ScoresAction::Replay, Key::Enter, "replay"),
    on(ScoresAction::Challenge, 'a', "take on"),
    on(ScoresAction::Play, 'p', "practise"),
    on(ScoresAction::Period, 't', "period"),
    on(ScoresAction::Earlier, '[', "earlier"),
    on(ScoresAction::Later, ']', "later"),
    on(ScoresAction::Edition, 'e', "older rules"),
    on(ScoresAction::Profile, 'u', "player"),
    on(ScoresAction::Teams, 'c', "co-op"),
    on(ScoresAction::Back, 'q', "back"),
];

/// The standings' next span, of those that have `today` in them.
fn next_span(span: Span, today: Day) -> Span {
    match span {
        Span::Day(_) => Span::week_of(today),
        Span::Week(_) => Span::Month(today.month()),
        Span::Month(_) => Span::AllTime,
        Span::AllTime => Span::Day(today),
    }
}

struct ScoresPage {
    games: Vec<&'static dyn Game>,
    /// An index into `games`. The tab of the standings follows them.
    tab: usize,
    /// An index into [`ScoresPage::subtabs`].
    level: usize,
    period: PeriodTab,
    /// The size of team whose board is shown, for a co-op game.
    seats: usize,
    /// The day of a daily.
    day: Day,
    /// What the standings cover.
    span: Span,
    /// An edition of the level's rules, if the player has picked one other than the current.
    edition: Option<Edition>,
    /// The player's clubs.
    clubs: Vec<Club>,
    /// The club whose members are shown, or `None` for everybody.
    club_id: Option<ClubId>,
    /// The first load may go to another board, if nobody is on the selected one.
    may_fall_back: bool,
    cursor: Cursor,
    ranking: Option<ShownRanking>,
    /// The choices above have changed since `ranking` was loaded.
    selection_changed: bool,
}

/// What has been loaded for the selected tab.
enum ShownRanking {
    /// With all the editions that its level has boards for.
    Board(BoardView, Vec<Edition>),
    Standings(StandingsView),
}

/// A game's level tabs.
fn level_names(spec: &GameSpec) -> Vec<&'static str> {
    spec.ranked_levels()
        .map(|level| level.name)
        .chain([DAILY])
        .collect()
}

impl ScoresPage {
    /// It starts on this week's standings.
    fn new(context: &PageContext) -> Self {
        let today = context.hub().now().today;
        let games = context.hub().games();
        Self {
            tab: games.len(),
            games,
            level: 0,
            period: PeriodTab::Week,
            seats: 1,
            day: today,
            span: Span::week_of(today),
            edition: None,
            clubs: Vec::new(),
            club_id: None,
            may_fall_back: false,
            cursor: Cursor::default(),
            ranking: None,
            selection_changed: true,
        }
    }

    /// Selects the standings if the game is not offered.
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

    fn club(&self) -> Option<&Club> {
        self.clubs.iter().find(|club| Some(club.id) == self.club_id)
    }

    /// After the last club comes everybody.
    fn next_club(&self) -> Option<ClubId> {
        let shown = self
            .clubs
            .iter()
            .position(|club| Some(club.id) == self.club_id);
        let next = shown.map_or(0, |index| index + 1);
        self.clubs.get(next).map(|club| club.id)
    }

    /// `None` on the tab of the standings.
    fn spec(&self) -> Option<&'static GameSpec> {
        self.games.get(self.tab).map(|game| game.spec())
    }

    /// The second row of tabs: a game's levels, or the games whose dailies the standings add up.
    fn subtabs(&self) -> Vec<&'static str> {
        if let Some(spec) = self.spec() {
            return level_names(spec);
        }
        let mut names = vec!["all"];
        names.extend(self.games.iter().map(|game| game.spec().name));
        names
    }

    /// The days that the page shows, if `[` and `]` can move them.
    fn dates(&self) -> Option<Span> {
        if self.is_daily() {
            return Some(Span::Day(self.day));
        }
        if self.spec().is_some() || self.span == Span::AllTime {
            return None;
        }
        Some(self.span)
    }

    /// Moves those days on or back, so that they have `day` in them.
    fn move_to(&mut self, day: Day) {
        if self.is_daily() {
            self.day = day;
        } else {
            self.span = self.span.moved_to(day);
        }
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
            ShownRanking::Standings(view) => {
                let viewer = context.user.session.owner().player();
                let lines = view.lines(MAX_LEADERS as usize, viewer);
                Some(lines.get(self.cursor.row)?.name.to_string())
            }
        }
    }

    fn row_count(&self, context: &PageContext) -> usize {
        match &self.ranking {
            Some(ShownRanking::Board(view, _)) => view.entries().count(),
            Some(ShownRanking::Standings(view)) => view
                .lines(MAX_LEADERS as usize, context.user.session.owner().player())
                .len(),
            None => 0,
        }
    }

    fn applies(&self, action: ScoresAction, context: &PageContext) -> bool {
        let today = context.hub().now().today;
        match action {
            ScoresAction::Replay | ScoresAction::Challenge => self.selected_entry().is_some(),
            ScoresAction::Profile => self.row_count(context) > 0,
            ScoresAction::Play => self.is_daily() && self.day < today,
            ScoresAction::Period => !self.is_daily(),
            ScoresAction::Earlier => self.dates().is_some_and(|span| span.days().start > Day(0)),
            ScoresAction::Later => self.dates().is_some_and(|span| span.days().end <= today),
            ScoresAction::Teams => self.spec().is_some_and(|spec| {
                !self.is_daily() && spec.has_teams(level_names(spec)[self.level])
            }),
            ScoresAction::Edition => {
                matches!(&self.ranking, Some(ShownRanking::Board(_, editions)) if editions.len() > 1)
            }
            ScoresAction::NextClub => !self.clubs.is_empty(),
            ScoresAction::NextGame | ScoresAction::Back => true,
        }
    }

    /// Moves the selection to a board that somebody is on, if it may.
    async fn apply_fallback(&mut self, context: &PageContext) -> anyhow::Result<()> {
        if !self.may_fall_back {
            return Ok(());
        }
        // It applies only to the first load. After that, the player chooses.
        self.may_fall_back = false;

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
        } else if let Some((period, board)) = candidates.first() {
            self.period = *period;
            self.select_level(&board.game, &board.level);
        }
        Ok(())
    }

    /// Whether `board` is of the selected game and level.
    fn covers(&self, board: &Scoreboard) -> bool {
        self.spec().is_some_and(|spec| {
            spec.name == board.game && level_names(spec)[self.level] == board.level
        })
    }

    async fn load(&self, context: &PageContext) -> anyhow::Result<ShownRanking> {
        let hub = context.hub();
        let period = self.period.period(hub.now().today);
        let Some(spec) = self.spec() else {
            let game = (self.level > 0).then(|| self.subtabs()[self.level]);
            let query = StandingsQuery {
                span: self.span,
                game,
            };
            let view = match self.club() {
                Some(club) => clubs::standings(context.user(), club.id, query).await?,
                None => records::standings(hub, query).await?,
            };
            return Ok(ShownRanking::Standings(view));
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
        let view = match self.club() {
            Some(club) => clubs::board(context.user(), club.id, board).await?,
            None => records::board(context.user(), board).await?,
        };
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
            ScoresAction::Play => {
                let request = PlayRequest::Round(RoundId::daily(self.day));
                let page = play::open(context.user(), self.games[self.tab], request).await?;
                return Ok(PageStep::Push(page));
            }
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
            ScoresAction::NextClub => {
                self.club_id = self.next_club();
                return Ok(self.reload(self.edition));
            }
            ScoresAction::NextGame => {
                let tab = shortcuts::cycle_tab(self.tab, self.games.len() + 1, key).unwrap_or(0);
                // Going through the dailies of one day stays on them.
                let level = self.is_daily().then_some(DAILY);
                self.select_tab(tab, level);
            }
            ScoresAction::Period if self.spec().is_some() => self.period = self.period.next(),
            ScoresAction::Period => self.span = next_span(self.span, context.hub().now().today),
            ScoresAction::Earlier => {
                if let Some(span) = self.dates() {
                    self.move_to(span.days().start.plus(-1));
                }
            }
            ScoresAction::Later => {
                if let Some(span) = self.dates() {
                    self.move_to(span.days().end);
                }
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

/// Opens at this game and level, or if nobody is on that board, at one that somebody is on. Without
/// a game, it opens at the standings.
pub fn open_near(context: &PageContext, at: Option<(&'static dyn Game, &str)>) -> Box<dyn Page> {
    let mut scores = ScoresPage::new(context);
    if let Some((game, level)) = at {
        scores.select_level(game.spec().name, level);
        scores.may_fall_back = true;
    }
    Box::new(scores)
}

/// Opens at the board that the run's result gives its rank on.
pub fn open_board_of(context: &PageContext, spec: &GameSpec, run: &RunSpec) -> Box<dyn Page> {
    if !level_names(spec).contains(&run.level.as_str()) {
        return open_board(
            context,
            &Scoreboard::solo(spec, spec.default_level, Period::All),
        );
    }
    let period = run.day().map_or(Period::All, Period::Day);
    let board = Scoreboard {
        edition: run.edition,
        ..Scoreboard::solo(spec, &run.level, period)
    };
    open_board(context, &board)
}

pub fn open_board(context: &PageContext, board: &Scoreboard) -> Box<dyn Page> {
    let mut scores = ScoresPage {
        period: PeriodTab::AllTime,
        seats: board.seats,
        edition: Some(board.edition),
        ..ScoresPage::new(context)
    };
    scores.select_level(&board.game, &board.level);
    if let Period::Day(day) = board.period {
        scores.day = day;
    }
    Box::new(scores)
}

pub fn open_standings(context: &PageContext, span: Span, club_id: Option<ClubId>) -> Box<dyn Page> {
    Box::new(ScoresPage {
        span,
        club_id,
        ..ScoresPage::new(context)
    })
}

#[async_trait]
impl Page for ScoresPage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        self.apply_fallback(context).await?;
        let is_current = match &self.ranking {
            Some(ShownRanking::Board(view, _)) => view.is_current(context.hub()),
            Some(ShownRanking::Standings(view)) => view.is_current(context.hub()),
            None => false,
        };
        if self.selection_changed || !is_current {
            if self.selection_changed || self.club_id.is_some() {
                self.clubs = clubs::list(context.user()).await?;
            }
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
        if let Some(level) = shortcuts::cycle_tab(self.level, self.subtabs().len(), key) {
            self.level = level;
            return Ok(self.reload(None));
        }
        Ok(PageStep::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        view::draw(self, context, frame);
        frame.footer(&self.hints(context), "");
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Scoreboards")
    }

    fn hints(&self, context: &PageContext) -> Vec<KeyHint> {
        let mut hints = Vec::new();
        for shortcut in &KEYS {
            if self.applies(shortcut.action(), context) {
                hints.push(shortcut.hint());
            }
            if shortcut.action() == ScoresAction::NextGame {
                let label = if self.spec().is_some() {
                    "level"
                } else {
                    "filter"
                };
                hints.push(KeyHint::new("h/l", label));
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
