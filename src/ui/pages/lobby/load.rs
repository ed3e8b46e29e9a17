//! Loads what the lobby lists from the hub, and picks where its cursor starts.

use super::{Lobby, LobbyAction, LobbyItem, index_of_game};
use crate::game::DAILY;
use crate::hub::{account, clubs, cups, play, records, watch};
use crate::store::{Period, Scoreboard, Slot, Story};
use crate::ui::page::PageContext;
use crate::ui::pages::news;

const MAX_NEWS_SHOWN: usize = 3;
const MAX_CUPS_SHOWN: usize = 4;
const MAX_TABLES_SHOWN: usize = 4;
const MAX_LIVE_RUNS_SHOWN: usize = 4;
/// More are fetched than shown, because some cannot be watched.
const MAX_LIVE_RUNS_FETCHED: usize = 8 * MAX_LIVE_RUNS_SHOWN;
const MAX_ONLINE_NAMES: usize = 24;

/// Whether the story is about something that the player earned, and not about a rival.
fn is_reward(story: &Story) -> bool {
    matches!(story, Story::Achievement(_) | Story::Medal(..))
}

impl Lobby {
    /// Loads the player's news and dailies, unless neither the news nor the date has changed.
    pub(super) async fn load_today(&mut self, context: &PageContext) -> anyhow::Result<()> {
        let now = context.hub().now();
        let version = (context.news_version, now.today);
        if self.today_loaded_for == Some(version) {
            return Ok(());
        }
        self.today = records::today(context.user()).await?;
        self.today_loaded_for = Some(version);

        let is_first_load = self.items.is_empty();
        if is_first_load || self.has_played_daily(self.games[self.daily_game]) {
            let usual = self.unplayed_usual_daily().or(self.usual_dailies().next());
            self.daily_game = usual.unwrap_or(0);
        }

        let unseen_from = self.unseen_from;
        let session_start = context.user.session.since;
        self.today.news.retain(|item| {
            // What they earned in this session, they have seen on its result screen.
            let was_shown = is_reward(&item.story) && item.at >= session_start;
            item.at >= unseen_from && !was_shown
        });
        // Club mates go first, and rewards last, since they call for no answer. Being passed by strangers can happen
        // on many boards at once.
        self.today.news.sort_by_key(|item| {
            let story = &item.story;
            let is_about_club_mate = story.is_about_club() && news::has_rival(story);
            (
                !is_about_club_mate,
                !story.is_about_club(),
                is_reward(story),
                !story.is_kept(),
            )
        });
        account::remember(context.user(), |ui_state| ui_state.news_seen = now.at.0);
        Ok(())
    }

    /// A player's bests change with their own results, which come as news, and when the boards are revised.
    pub(super) async fn load_bests(&mut self, context: &PageContext) -> anyhow::Result<()> {
        let version = (context.news_version, context.hub().board_revisions());
        if self.bests_loaded_for != Some(version) {
            self.bests = records::own_bests(context.user()).await?;
            self.bests_loaded_for = Some(version);
        }
        Ok(())
    }

    /// Builds the menu again. The cursor stays on its item, if that is still there.
    pub(super) async fn load_items(&mut self, context: &PageContext) -> anyhow::Result<()> {
        let items = self.current_items(context).await?;
        let wanted = if self.items.is_empty() {
            self.choose_first_item(context)
        } else {
            self.selected_item().cloned().unwrap_or(LobbyItem::Game(0))
        };
        match items.iter().position(|item| item.is_same_as(&wanted)) {
            Some(row) => self.cursor.row = row,
            None => self.cursor.keep_within(items.len()),
        }
        self.items = items;

        let hub = context.hub();
        let (count, names) = hub.online(MAX_ONLINE_NAMES);
        self.online_count = count;
        self.online_names = names;
        self.ticker = hub.ticker();
        self.clubs = clubs::today(context.user()).await?;
        Ok(())
    }

    async fn current_items(&self, context: &PageContext) -> anyhow::Result<Vec<LobbyItem>> {
        let hub = context.hub();
        let owner = context.user.session.owner();
        let own_name = context.user.session.name();

        // A table that keeps the player's seat is listed once: not as a save or an open table too.
        let held_tables = hub.tables_of(owner);
        let mut saves = play::resumable(context.user()).await?;
        for table in &held_tables {
            saves.retain(|save| save.slot != Slot::Table(table.code.clone()));
        }
        let mut open_tables = hub.tables_open_to(owner);
        open_tables.retain(|table| !held_tables.contains(table));
        // Private tables, to which the player was invited, come first.
        open_tables.sort_by_key(|table| table.public);
        open_tables.truncate(MAX_TABLES_SHOWN);

        let mut open_cups = cups::open(context.user()).await?;
        open_cups.sort_by_key(|view| (view.to_play.is_empty(), view.heat.window.ends_at));
        open_cups.truncate(MAX_CUPS_SHOWN);

        let mut live_runs = watch::listings(hub, MAX_LIVE_RUNS_FETCHED);
        live_runs.retain(|run| run.watchable && !own_name.is(&run.name));
        live_runs.truncate(MAX_LIVE_RUNS_SHOWN);

        let news_count = self.today.news.len().min(MAX_NEWS_SHOWN);
        let pages = [
            LobbyAction::Clubs,
            LobbyAction::Scores,
            LobbyAction::Profile,
            LobbyAction::Settings,
        ];
        let mut items = Vec::new();
        items.extend((0..news_count).map(LobbyItem::News));
        items.extend((0..self.games.len()).map(LobbyItem::Game));
        items.push(LobbyItem::Daily);
        items.extend(held_tables.into_iter().map(LobbyItem::Return));
        items.extend(saves.into_iter().map(LobbyItem::Resume));
        items.extend(open_cups.into_iter().map(Box::new).map(LobbyItem::Cup));
        items.extend(open_tables.into_iter().map(LobbyItem::Table));
        items.extend(live_runs.into_iter().map(LobbyItem::Live));
        items.extend(pages.map(LobbyItem::Page));
        Ok(items)
    }

    /// Where the cursor starts.
    fn choose_first_item(&self, context: &PageContext) -> LobbyItem {
        if let Some(game) = self.requested_game {
            return LobbyItem::Game(game);
        }
        if self.unplayed_usual_daily().is_some() {
            return LobbyItem::Daily;
        }
        let mut shown_news = self.today.news.iter().take(MAX_NEWS_SHOWN);
        if let Some(index) = shown_news.position(|item| news::has_rival(&item.story)) {
            return LobbyItem::News(index);
        }
        let first_that_fits = self
            .games
            .iter()
            .position(|game| context.fits(game.spec().min_size));
        LobbyItem::Game(first_that_fits.unwrap_or(0))
    }

    /// The games whose dailies the player usually plays, the most played first.
    fn usual_dailies(&self) -> impl Iterator<Item = usize> {
        let names = self.today.usual_dailies.iter();
        names.filter_map(|name| index_of_game(&self.games, name))
    }

    fn unplayed_usual_daily(&self) -> Option<usize> {
        self.usual_dailies()
            .find(|&game| !self.has_played_daily(self.games[game]))
    }

    /// Loads the selected item's board, unless it is loaded and has not changed.
    pub(super) async fn load_board(&mut self, context: &PageContext) -> anyhow::Result<()> {
        let Some(wanted) = self.selected_board(context) else {
            return Ok(());
        };
        if let Some(view) = &self.board
            && view.board == wanted
            && view.is_current(context.hub())
        {
            return Ok(());
        }
        self.board = Some(records::board(context.user(), wanted).await?);
        Ok(())
    }

    fn selected_board(&self, context: &PageContext) -> Option<Scoreboard> {
        match self.selected_story() {
            Some(Story::Passed(rivalry)) => return Some(Scoreboard::of(&rivalry.own)),
            Some(Story::Dailies(_, results)) => return Some(results[0].board.clone()),
            _ => {}
        }
        let (game, level) = self.selected_level()?;
        let period = if level == DAILY {
            Period::Day(context.hub().now().today)
        } else {
            Period::All
        };
        Some(Scoreboard::solo(game.spec(), level, period))
    }
}
