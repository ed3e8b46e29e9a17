//! Reading what is stored: boards, standings, profiles, news and histories.

pub(super) mod cache;
mod news;

use super::{FeedEvent, Hub, User};
use crate::calendar::{Day, Moment, Month};
use crate::competition::{Figure, Span, Streak};
use crate::game::{Counts, DAILY, Edition, GameSpec, RunId};
use crate::store::{
    AchievementProgress, Best, BoardEntry, Club, Cup, GameStats, HeadToHead, Leaders, MAX_LEADERS,
    Name, NewsItem, Owner, Period, PlayerId, Profile, ProfileKey, Record, RungWon, SaveSummary,
    Scoreboard, StandingsRow, Trophy,
};
use anyhow::Context;
use std::collections::HashMap;
use std::sync::Arc;

/// How many are shown on each side of a player who is below the top of the standings.
const NEIGHBOURS: usize = 2;
const MAX_RECENT_RESULTS: u32 = 200;

/// A board as one viewer sees it.
#[derive(Clone, Debug)]
pub struct BoardView {
    pub board: Scoreboard,
    pub leaders: Arc<Leaders>,
    /// The viewer between their neighbours, as far as those are not among the leaders.
    pub below: Vec<BoardEntry>,
    /// For a club's, of which the hub keeps no copy: [`Hub::board_changes`] when it was read.
    pub(super) read_at: Option<u64>,
}

impl BoardView {
    pub fn entries(&self) -> impl Iterator<Item = &BoardEntry> {
        self.leaders.entries.iter().chain(&self.below)
    }

    pub fn is_current(&self, hub: &Hub) -> bool {
        match self.read_at {
            Some(read_at) => read_at == hub.board_changes(),
            None => hub.boards.is_current(&self.board, &self.leaders),
        }
    }
}

pub async fn board(user: &User, board: Scoreboard) -> anyhow::Result<BoardView> {
    let hub = &user.hub;
    let viewer = user.session.owner().player();
    let queried = board.clone();
    let reading = hub.store.read(move |db| db.leaders(&queried, MAX_LEADERS));
    let leaders = hub.boards.get(board.clone(), reading).await?;

    let leader_count = leaders.entries.len();
    let has_more_entrants = leaders.entrants > leader_count as u64;
    let own_index = leaders.entries.iter().position(|entry| entry.has(viewer));
    let leaders_show_all_neighbours =
        own_index.is_some_and(|index| index + NEIGHBOURS < leader_count);
    let mut below = Vec::new();
    if let Some(viewer) = viewer
        && has_more_entrants
        && !leaders_show_all_neighbours
    {
        let queried = board.clone();
        below = hub
            .store
            .read(move |db| db.around(&queried, viewer))
            .await?;
        below.retain(|entry| {
            leaders
                .entries
                .iter()
                .all(|leader| leader.record.run != entry.record.run)
        });
    }
    Ok(BoardView {
        board,
        leaders,
        below,
        read_at: None,
    })
}

/// More of a board's top than is kept in memory.
pub async fn long_board(hub: &Hub, board: Scoreboard, top: u32) -> anyhow::Result<Leaders> {
    let reading = hub.store.read(move |db| db.leaders(&board, top));
    hub.workers.long_answers.run_async(reading).await
}

/// A past daily's board is that of the last edition that it was played in.
pub async fn daily_board(hub: &Hub, spec: &GameSpec, day: Day) -> anyhow::Result<Scoreboard> {
    let board = Scoreboard::solo(spec, DAILY, Period::Day(day));
    if day >= hub.now().today {
        return Ok(board);
    }
    let played_editions = editions(hub, board.clone()).await?;
    let edition = played_editions.last().copied().unwrap_or(board.edition);
    Ok(Scoreboard { edition, ..board })
}

/// The editions of the rules in which somebody is on this board, oldest first.
pub async fn editions(hub: &Hub, board: Scoreboard) -> anyhow::Result<Vec<Edition>> {
    hub.store.read(move |db| db.editions(&board)).await
}

/// The solo boards of today's editions that somebody is on in that period, the fullest first.
pub async fn populated_boards(hub: &Hub, period: Period) -> anyhow::Result<Vec<Scoreboard>> {
    let boards = hub.store.read(move |db| db.nonempty_boards(period)).await?;

    let is_current = |board: &Scoreboard| {
        hub.game(&board.game)
            .is_ok_and(|game| game.spec().edition_of(&board.level) == board.edition)
    };
    Ok(boards.into_iter().filter(is_current).collect())
}

/// Which dailies are added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StandingsQuery {
    pub span: Span,
    /// `None` for all games.
    pub game: Option<&'static str>,
}

impl StandingsQuery {
    pub fn season(month: Month) -> Self {
        Self {
            span: Span::Month(month),
            game: None,
        }
    }

    /// Whether the points of that board are among those added up.
    pub fn includes(&self, board: &Scoreboard) -> bool {
        let Period::Day(day) = board.period else {
            return false;
        };
        board.is_daily()
            && self.span.days().contains(&day)
            && self.game.is_none_or(|game| game == board.game)
    }
}

#[derive(Clone, Debug)]
pub struct StandingsView {
    pub query: StandingsQuery,
    pub table: Arc<Vec<StandingsRow>>,
    /// As in [`BoardView`].
    pub(super) read_at: Option<u64>,
}

impl StandingsView {
    /// The first `top`, then the viewer with their neighbours if they are below those.
    pub fn lines(&self, top: usize, viewer: Option<PlayerId>) -> Vec<&StandingsRow> {
        let mut lines: Vec<_> = self.table.iter().take(top).collect();
        if let Some(own) = self
            .table
            .iter()
            .position(|line| Some(line.player) == viewer)
        {
            let first = own.saturating_sub(NEIGHBOURS).max(top);
            let last = own + NEIGHBOURS;
            lines.extend((first..=last).filter_map(|index| self.table.get(index)));
        }
        lines
    }

    pub fn is_current(&self, hub: &Hub) -> bool {
        match self.read_at {
            Some(read_at) => read_at == hub.board_changes(),
            None => hub.standings.is_current(&self.query, &self.table),
        }
    }
}

pub async fn standings(hub: &Hub, query: StandingsQuery) -> anyhow::Result<StandingsView> {
    let kept = hub.monthly_points.clone();
    let reading = hub
        .store
        .read(move |db| db.standings(&kept, query.span.days(), query.game));
    let table = hub.standings.get(query, reading).await?;
    Ok(StandingsView {
        query,
        table,
        read_at: None,
    })
}

/// What anybody may know of a player.
#[derive(Clone, Debug)]
pub struct PublicProfile {
    pub name: Name,
    pub bests: Vec<Best>,
    pub attainments: Vec<AchievementProgress>,
    pub trophies: Vec<Trophy>,
    pub rungs: Vec<RungWon>,
    /// From the viewer's side.
    pub head_to_head: HeadToHead,
}

/// The player of that name, or else the user.
pub async fn public_profile(user: &User, name: Option<String>) -> anyhow::Result<PublicProfile> {
    let viewer = user.session.owner().player();
    let own_name = user.session.name();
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
        let mut card = PublicProfile {
            name: own_name,
            bests: Vec::new(),
            attainments: db.achievements(player)?,
            trophies: Vec::new(),
            rungs: Vec::new(),
            head_to_head: HeadToHead::default(),
        };
        if let Some(player) = player {
            card.name = db.profile(player)?.name;
            card.bests = db.bests(player)?;
            card.trophies = db.trophies(player)?;
            card.rungs = db.rungs_won(Owner::Player(player))?;
            if let Some(viewer) = viewer.filter(|&viewer| viewer != player) {
                card.head_to_head = db.head_to_head(viewer, player)?;
            }
        }
        card.bests.retain(|best| config.offers(&best.record.game));
        card.rungs.retain(|won| config.offers(&won.game));
        card.attainments
            .retain(|attainment| config.offers(attainment.spec.name));
        Ok(card)
    });
    reading.await
}

/// What only the player sees of themselves.
#[derive(Clone, Debug, Default)]
pub struct PrivateProfile {
    pub stats: Vec<GameStats>,
    pub streak: Streak,
    pub recent: Vec<Record>,
    pub keys: Vec<ProfileKey>,
}

pub async fn private_profile(user: &User) -> anyhow::Result<PrivateProfile> {
    let owner = user.session.owner();
    let today = user.hub.now().today;
    let reading = user.hub.store.read(move |db| {
        let recent = db.history(owner, i64::MAX, MAX_RECENT_RESULTS)?;
        let Some(player) = owner.player() else {
            return Ok(PrivateProfile {
                recent,
                ..PrivateProfile::default()
            });
        };
        Ok(PrivateProfile {
            stats: db.game_stats(player)?,
            streak: db.streak(player, today)?,
            recent,
            keys: db.keys(player)?,
        })
    });
    reading.await
}

pub async fn keys(user: &User) -> anyhow::Result<Vec<ProfileKey>> {
    let player = user.player()?;
    user.hub.store.read(move |db| db.keys(player)).await
}

/// What the game has counted over all the user's runs.
pub async fn counts(user: &User, spec: &'static GameSpec) -> anyhow::Result<Counts> {
    let Some(player) = user.session.owner().player() else {
        return Ok(Counts::new());
    };
    user.hub
        .store
        .read(move |db| db.counts(player, spec.name))
        .await
}

/// The user's best on a level of today's edition, in free play or in a daily.
pub async fn own_best(
    user: &User,
    spec: &'static GameSpec,
    level: &str,
) -> anyhow::Result<Option<Figure>> {
    let Some(player) = user.session.owner().player() else {
        return Ok(None);
    };
    let level = level.to_string();
    user.hub
        .store
        .read(move |db| db.personal_best(player, spec, &level))
        .await
}

/// [`own_best`] on every level that has one, by the names of the game and the level.
pub type OwnBests = HashMap<(&'static str, &'static str), Figure>;

pub async fn own_bests(user: &User) -> anyhow::Result<OwnBests> {
    let Some(player) = user.session.owner().player() else {
        return Ok(OwnBests::new());
    };
    let games = user.hub.games();
    let reading = user.hub.store.read(move |db| {
        let mut bests = OwnBests::new();
        for game in games {
            let spec = game.spec();
            for level in spec.ranked_levels() {
                if let Some(best) = db.personal_best(player, spec, level.name)? {
                    bests.insert((spec.name, level.name), best);
                }
            }
        }
        Ok(bests)
    });
    reading.await
}

/// How the user stands today, for the lobby.
#[derive(Clone, Debug, Default)]
pub struct TodaySummary {
    pub streak: Streak,
    pub dailies: Vec<Record>,
    /// The games whose dailies they have played lately, the most played first.
    pub usual_dailies: Vec<String>,
    pub news: Vec<NewsItem>,
}

pub async fn today(user: &User) -> anyhow::Result<TodaySummary> {
    let now = user.hub.now();
    let games = user.hub.games();
    let Some(player) = user.session.owner().player() else {
        return Ok(TodaySummary::default());
    };
    let config = user.hub.config();
    let mut news = news::news_of(&user.hub, player).await?;
    news.retain(|item| item.story.game().is_none_or(|game| config.offers(game)));
    let reading = user.hub.store.read(move |db| {
        let mut dailies = Vec::new();
        for game in games {
            dailies.extend(db.daily_attempt(player, game.spec().name, now.today)?);
        }
        Ok(TodaySummary {
            streak: db.streak(player, now.today)?,
            dailies,
            usual_dailies: db.usual_dailies(player, now.today)?,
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
    let reading = hub.store.read(move |db| db.history(owner, before, limit));
    hub.workers.long_answers.run_async(reading).await
}

/// All that is stored about a player, but for their results.
pub struct PlayerExport {
    pub profile: Profile,
    /// When the profile was made, and when it was last seen.
    pub dates: (Moment, Moment),
    pub former_names: Vec<Name>,
    pub invited: bool,
    pub keys: Vec<ProfileKey>,
    pub stats: Vec<GameStats>,
    pub streak: Streak,
    pub saves: Vec<SaveSummary>,
    pub bests: Vec<Best>,
    pub attainments: Vec<AchievementProgress>,
    pub trophies: Vec<Trophy>,
    pub counts: Vec<(&'static str, Counts)>,
    pub clubs: Vec<Club>,
    pub cups: Vec<Cup>,
    pub news: Vec<NewsItem>,
}

pub(super) async fn export_of(hub: &Hub, player: PlayerId) -> anyhow::Result<PlayerExport> {
    let now = hub.now();
    let games = hub.all_games;
    let news = news::news_of(hub, player).await?;
    let reading = hub.store.read(move |db| {
        let mut counts = Vec::new();
        for game in games {
            let name = game.spec().name;
            counts.push((name, db.counts(player, name)?));
        }
        Ok(PlayerExport {
            profile: db.profile(player)?,
            dates: db.dates(player)?,
            former_names: db.former_names(player)?,
            invited: db.is_invited(player)?,
            keys: db.keys(player)?,
            stats: db.game_stats(player)?,
            streak: db.streak(player, now.today)?,
            saves: db.saves(player)?,
            bests: db.bests(player)?,
            attainments: db.achievements(Some(player))?,
            trophies: db.trophies(player)?,
            counts,
            clubs: db.clubs_of(player)?,
            cups: db.cups_in_export(player)?,
            news,
        })
    });
    hub.workers.long_answers.run_async(reading).await
}

pub async fn export(user: &User) -> anyhow::Result<PlayerExport> {
    export_of(&user.hub, user.player()?).await
}

/// The number of the result that the feed goes on from, after `run`. Run 0 stands for the very start.
pub async fn feed_position(hub: &Hub, run: RunId) -> anyhow::Result<i64> {
    if run == RunId(0) {
        return Ok(0);
    }
    hub.store.read(move |db| db.result_of_run(run)).await
}

/// What the feed told of the results after the one numbered `after`, and the number of the last. `None` at the end.
pub async fn past_events(
    hub: &Hub,
    after: i64,
    limit: u32,
) -> anyhow::Result<Option<(Vec<FeedEvent>, i64)>> {
    let reading = hub.store.read(move |db| {
        let records = db.results_after(after, limit)?;
        let mut events = Vec::new();
        for record in &records {
            events.extend(FeedEvent::of_record(db.names_in(record)?, record));
        }
        Ok(records.last().map(|last| (events, last.id)))
    });
    hub.workers.long_answers.run_async(reading).await
}
