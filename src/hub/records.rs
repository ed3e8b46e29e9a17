//! Reading what is stored: boards, leagues, profiles, news and histories.

use super::parts::events::Event;
use super::{Hub, User};
use crate::calendar::{Day, Moment, Month, Now};
use crate::game::{Counts, DAILY, Edition, Figure, GameSpec, Mode, RunId};
use crate::store::{
    Attainment, Best, Board, Entry, GameStats, HeadToHead, Leaders, Name, NewsItem, Owner,
    PAID_PLACES, Period, PlayerId, Points, Profile, Record, SaveSummary, Streak, Trophy,
};
use anyhow::Context;
use std::sync::Arc;

/// How many are shown on each side of a player who is below the top of a league.
const NEIGHBOURS: usize = 2;
const RECENT: u32 = 200;

/// The seeds that may not be told yet: those of open dailies, and of races that somebody is still in.
pub struct Secrets {
    now: Now,
    races: Vec<RunId>,
}

impl Secrets {
    /// Ask after reading the records, so that no race among them is missed.
    pub fn of(hub: &Hub) -> Self {
        let races = hub
            .runs
            .all()
            .into_iter()
            .filter(|live| live.terms.mode == Mode::Race && !live.state().is_over());
        Self {
            now: hub.now(),
            races: races.map(|live| live.id).collect(),
        }
    }

    pub fn hides_seed_of(&self, record: &Record) -> bool {
        let is_open_daily = record.day.is_some_and(|day| self.now.is_open(day));
        is_open_daily || self.races.contains(&record.run)
    }
}

/// A board as one viewer sees it.
#[derive(Clone, Debug)]
pub struct BoardView {
    pub board: Board,
    pub leaders: Arc<Leaders>,
    /// The viewer between their neighbours, as far as those are not among the leaders.
    pub below: Vec<Entry>,
}

impl BoardView {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.leaders.entries.iter().chain(&self.below)
    }

    pub fn is_current(&self, hub: &Hub) -> bool {
        hub.boards.holds(&self.board, &self.leaders)
    }
}

pub async fn board(user: &User, board: Board) -> anyhow::Result<BoardView> {
    let hub = &user.hub;
    let viewer = user.visitor.owner().player();
    let wanted = board.clone();
    let leaders = hub
        .boards
        .get(
            board.clone(),
            hub.store.read(move |db| db.leaders(&wanted, PAID_PLACES)),
        )
        .await?;
    let shown = leaders.entries.len() as u64;
    let mut below = Vec::new();
    let is_in_sight = leaders
        .entries
        .iter()
        .any(|entry| entry.has(viewer) && entry.rank + (NEIGHBOURS as u64) <= shown);
    if let Some(viewer) = viewer.filter(|_| leaders.entrants > shown && !is_in_sight) {
        let wanted = board.clone();
        below = hub.store.read(move |db| db.around(&wanted, viewer)).await?;
        below.retain(|entry| entry.rank > shown);
    }
    Ok(BoardView {
        board,
        leaders,
        below,
    })
}

/// More of a board's top than is kept in memory.
pub async fn long_board(hub: &Hub, board: Board, top: u32) -> anyhow::Result<Leaders> {
    hub.workers
        .long_answers
        .wait(hub.store.read(move |db| db.leaders(&board, top)))
        .await
}

/// A past daily's board is that of the last edition that it was played in.
pub async fn daily_board(hub: &Hub, about: &GameSpec, day: Day) -> anyhow::Result<Board> {
    let board = Board::solo(about, DAILY, Period::Day(day));
    if day >= hub.now().today {
        return Ok(board);
    }
    Ok(Board {
        edition: editions(hub, board.clone())
            .await?
            .pop()
            .unwrap_or(board.edition),
        ..board
    })
}

/// Those in which somebody is on this board, oldest first.
pub async fn editions(hub: &Hub, board: Board) -> anyhow::Result<Vec<Edition>> {
    hub.store.read(move |db| db.editions(&board)).await
}

/// The solo boards of today's editions that somebody is on in that period, the fullest first.
pub async fn peopled_boards(hub: &Hub, period: Period) -> anyhow::Result<Vec<Board>> {
    let boards = hub
        .store
        .read(move |db| db.peopled_boards(period))
        .await?
        .into_iter()
        .map(|(_, board)| board);
    let is_current = |board: &Board| {
        hub.game(&board.game)
            .is_ok_and(|game| game.about().edition_of(&board.level) == board.edition)
    };
    Ok(boards.filter(is_current).collect())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum League {
    Overall(Period),
    Season(Month),
}

#[derive(Clone, Debug)]
pub struct LeagueView {
    pub league: League,
    pub table: Arc<Vec<Points>>,
}

impl LeagueView {
    /// The first `top`, then the viewer with their neighbours if they are below those.
    pub fn lines(&self, top: usize, viewer: Option<PlayerId>) -> Vec<&Points> {
        let own = self
            .table
            .iter()
            .position(|line| Some(line.player) == viewer);
        let around = own.map_or(0..0, |own| {
            own.saturating_sub(NEIGHBOURS).max(top)..own + NEIGHBOURS + 1
        });
        (0..top)
            .chain(around)
            .filter_map(|index| self.table.get(index))
            .collect()
    }

    pub fn is_current(&self, hub: &Hub) -> bool {
        hub.leagues.holds(&self.league, &self.table)
    }
}

pub async fn league(hub: &Hub, league: League) -> anyhow::Result<LeagueView> {
    let games: Vec<_> = hub.games().iter().map(|game| game.about()).collect();
    let reading = hub.store.read(move |db| match league {
        League::Overall(period) => db.overall(&games, period),
        League::Season(month) => db.season(month),
    });
    Ok(LeagueView {
        league,
        table: hub.leagues.get(league, reading).await?,
    })
}

/// What anybody may know of a player.
#[derive(Clone, Debug)]
pub struct Card {
    pub name: Name,
    pub bests: Vec<Best>,
    pub attainments: Vec<Attainment>,
    pub trophies: Vec<Trophy>,
    /// From the viewer's side.
    pub head_to_head: HeadToHead,
}

/// The player of that name, or else the user.
pub async fn card(user: &User, name: Option<String>) -> anyhow::Result<Card> {
    let viewer = user.visitor.owner().player();
    let own_name = user.visitor.name();
    let config = user.hub.config();
    let admission = user.hub.admission.clone();
    let now = user.hub.clock.moment();
    let reading = user.hub.store.read(move |db| {
        let player = match &name {
            Some(name) => {
                let found = db
                    .player_named(name)?
                    .filter(|&player| !admission.is_banned(player, now));
                Some(found.with_context(|| format!("there is no player {name:?}"))?)
            }
            None => viewer,
        };
        let mut card = Card {
            name: own_name,
            bests: Vec::new(),
            attainments: db.attainments(player)?,
            trophies: Vec::new(),
            head_to_head: HeadToHead::default(),
        };
        if let Some(player) = player {
            (card.name, card.bests, card.trophies) = (
                db.profile(player)?.name,
                db.bests(player)?,
                db.trophies(player)?,
            );
            if let Some(viewer) = viewer.filter(|&viewer| viewer != player) {
                card.head_to_head = db.head_to_head(viewer, player)?;
            }
        }
        card.bests.retain(|best| config.offers(&best.record.game));
        card.attainments
            .retain(|attainment| config.offers(attainment.about.name));
        Ok(card)
    });
    reading.await
}

/// What only the player sees of themselves.
#[derive(Clone, Debug, Default)]
pub struct Private {
    pub stats: Vec<GameStats>,
    pub streak: Streak,
    pub recent: Vec<Record>,
    pub keys: Vec<(String, Moment)>,
}

pub async fn private(user: &User) -> anyhow::Result<Private> {
    let owner = user.visitor.owner();
    let today = user.hub.now().today;
    let reading = user.hub.store.read(move |db| {
        let recent = db.history(owner, i64::MAX, RECENT)?;
        let Some(player) = owner.player() else {
            return Ok(Private {
                recent,
                ..Private::default()
            });
        };
        Ok(Private {
            stats: db.game_stats(player)?,
            streak: db.streak(player, today)?,
            recent,
            keys: db.keys(player)?,
        })
    });
    reading.await
}

pub async fn keys(user: &User) -> anyhow::Result<Vec<(String, Moment)>> {
    let player = user.player()?;
    user.hub.store.read(move |db| db.keys(player)).await
}

pub async fn counts(user: &User, about: &'static GameSpec) -> anyhow::Result<Counts> {
    let Some(player) = user.visitor.owner().player() else {
        return Ok(Counts::new());
    };
    user.hub
        .store
        .read(move |db| db.counts(player, about.name))
        .await
}

/// The user's all-time best on a level of today's edition.
pub async fn own_best(
    user: &User,
    about: &GameSpec,
    level: &str,
) -> anyhow::Result<Option<Figure>> {
    let view = board(user, Board::solo(about, level, Period::All)).await?;
    let own = user.visitor.owner().player();
    Ok(view
        .entries()
        .find(|entry| entry.has(own))
        .map(|entry| entry.record.figure()))
}

/// How the user stands today, for the lobby.
#[derive(Clone, Debug, Default)]
pub struct Today {
    pub streak: Streak,
    pub dailies: Vec<Record>,
    pub news: Vec<NewsItem>,
}

pub async fn today(user: &User) -> anyhow::Result<Today> {
    let now = user.hub.now();
    let games = user.hub.games();
    let config = user.hub.config();
    let Some(player) = user.visitor.owner().player() else {
        return Ok(Today::default());
    };
    let reading = user.hub.store.read(move |db| {
        let dailies = games.iter().filter_map(|game| {
            db.daily_attempt(player, game.about().name, now.today)
                .transpose()
        });
        let mut news = db.news(player, now, |day| day.plus(1).start_in(&config.timezone.0))?;
        news.retain(|item| item.story.game().is_none_or(|game| config.offers(game)));
        Ok(Today {
            streak: db.streak(player, now.today)?,
            dailies: dailies.collect::<anyhow::Result<_>>()?,
            news,
        })
    });
    reading.await
}

/// Newest first, from below the result numbered `before`.
pub async fn history(
    hub: &Hub,
    owner: Owner,
    before: i64,
    limit: u32,
) -> anyhow::Result<Vec<Record>> {
    hub.workers
        .long_answers
        .wait(hub.store.read(move |db| db.history(owner, before, limit)))
        .await
}

/// All that is stored about a player, but for their results.
pub struct Dossier {
    pub profile: Profile,
    pub dates: (Moment, Moment),
    pub former_names: Vec<Name>,
    pub invited: bool,
    pub keys: Vec<(String, Moment)>,
    pub stats: Vec<GameStats>,
    pub streak: Streak,
    pub saves: Vec<SaveSummary>,
    pub bests: Vec<Best>,
    pub attainments: Vec<Attainment>,
    pub trophies: Vec<Trophy>,
    pub counts: Vec<(&'static str, Counts)>,
    pub news: Vec<NewsItem>,
}

pub(super) async fn dossier_of(hub: &Hub, player: PlayerId) -> anyhow::Result<Dossier> {
    let now = hub.now();
    let games = hub.all_games;
    let zone = hub.config().timezone.0.clone();
    let reading = hub.store.read(move |db| {
        let counts = games
            .iter()
            .map(|game| Ok((game.about().name, db.counts(player, game.about().name)?)));
        Ok(Dossier {
            profile: db.profile(player)?,
            dates: db.dates(player)?,
            former_names: db.former_names(player)?,
            invited: db.is_invited(player)?,
            keys: db.keys(player)?,
            stats: db.game_stats(player)?,
            streak: db.streak(player, now.today)?,
            saves: db.saves(player)?,
            bests: db.bests(player)?,
            attainments: db.attainments(Some(player))?,
            trophies: db.trophies(player)?,
            counts: counts.collect::<anyhow::Result<_>>()?,
            news: db.news(player, now, |day| day.plus(1).start_in(&zone))?,
        })
    });
    hub.workers.long_answers.wait(reading).await
}

pub async fn dossier(user: &User) -> anyhow::Result<Dossier> {
    dossier_of(&user.hub, user.player()?).await
}

/// The number of the result that the feed goes on from, after `run`.
pub async fn feed_position(hub: &Hub, run: RunId) -> anyhow::Result<i64> {
    hub.store.read(move |db| db.result_of_run(run)).await
}

/// What the feed told of the results after the one numbered `after`, and the number of the last. `None` at the end.
pub async fn past_events(
    hub: &Hub,
    after: i64,
    limit: u32,
) -> anyhow::Result<Option<(Vec<Event>, i64)>> {
    let reading = hub.store.read(move |db| {
        let records = db.results_after(after, limit)?;
        let mut events = Vec::new();
        for record in &records {
            events.extend(Event::of_record(db.name_of(record)?, record));
        }
        Ok(records.last().map(|last| (events, last.id)))
    });
    hub.workers.long_answers.wait(reading).await
}
