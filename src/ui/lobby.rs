//! The lobby: what there is to do, and who else is here.

use super::page::{Destination, Follow, Page, Step, Visit};
use super::prompt::{self, Question};
use super::{help, parts, profile, scores, settings};
use crate::calendar::Day;
use crate::game::{About, Binding, CUSTOM, DAILY, Game};
use crate::hub::{Event, Listing, Request, TableListing, usual_level};
use crate::store::{Board, BoardView, Name, Period, Record, SaveSummary, Slot, Streak};
use crate::term::{Key, Screen};
use async_trait::async_trait;
use std::sync::Arc;
use std::time::Duration;

mod view;

pub use view::backdrop;

/// Of each of tables and live runs.
const LISTED: usize = 8;
const TOP: u32 = 12;

pub const KEYS: [Binding; 12] = [
    Binding::new("j/k", "move"),
    Binding::new("h/l", "level"),
    Binding::new("Enter", "play"),
    Binding::new("t", "table"),
    Binding::new("s", "scores"),
    Binding::new("?", "help"),
    Binding::new("q", "quit"),
    Binding::new("d", "this game's daily"),
    Binding::new("T", "private table"),
    Binding::new("c", "join by code"),
    Binding::new("u", "profile"),
    Binding::new("o", "settings"),
];

#[derive(Clone, PartialEq)]
enum Item {
    /// By its index among the games.
    Game(usize),
    Daily,
    Resume(SaveSummary),
    /// A table that is keeping the player's seat.
    Return(TableListing),
    Table(TableListing),
    Live(Listing),
    Door(Door),
}

#[derive(Clone, Copy, PartialEq)]
enum Door {
    Join,
    Scores,
    Profile,
    Settings,
    Help,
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

/// What is stored about the player's dailies.
#[derive(Default)]
struct Dailies {
    streak: Streak,
    /// Today's, by game.
    attempts: Vec<Option<Record>>,
}

#[derive(Default)]
struct Lobby {
    items: Vec<Item>,
    cursor: usize,
    /// The chosen level, by game.
    levels: Vec<usize>,
    /// The game whose daily is chosen.
    daily: usize,
    offered_name: bool,

    online: (usize, Vec<Name>),
    ticker: Vec<Arc<Event>>,
    dailies: Dailies,
    board: Option<(Board, BoardView)>,
    /// The pulse of the boards, and the day, that those two were loaded at.
    loaded: Option<(u64, Day)>,
}

/// With the cursor on the game that the visitor came for, if any.
pub fn open(visit: &Visit, came_for: Option<&dyn Game>) -> Box<dyn Page> {
    let wanted = came_for.map(|game| game.about().name);
    let cursor = visit.hub.games.iter().position(|game| Some(game.about().name) == wanted).unwrap_or(0);
    Box::new(Lobby { cursor, ..Lobby::default() })
}

fn level_names(about: &About) -> Vec<&'static str> {
    about.levels.iter().map(|level| level.name).chain(about.custom.as_ref().map(|_| CUSTOM)).collect()
}

impl Lobby {
    /// The game and level that the cursor is on, if it is on one.
    fn subject(&self, visit: &Visit) -> Option<(&'static dyn Game, &str)> {
        let (hub, games) = (&visit.hub, visit.hub.games);
        Some(match self.items.get(self.cursor)? {
            &Item::Game(index) => (games[index], level_names(games[index].about())[self.levels[index]]),
            Item::Daily => (games[self.daily], DAILY),
            Item::Resume(save) => (hub.game(&save.game).ok()?, &save.level),
            Item::Return(table) | Item::Table(table) => (hub.game(table.game).ok()?, table.level),
            Item::Live(run) => (hub.game(run.game).ok()?, &run.level),
            Item::Door(_) => return None,
        })
    }

    async fn list(&mut self, visit: &Visit) -> anyhow::Result<()> {
        let (hub, owner, name) = (&visit.hub, visit.visitor.owner(), visit.visitor.name());
        let held = hub.seats_held(owner);
        let mut saves = hub.resumable(owner).await?;
        saves.retain(|save| !held.iter().any(|table| save.slot == Slot::Table(table.code.clone())));
        let live = hub.listings(2 * LISTED).into_iter().filter(|run| run.watchable && !name.is(&run.name));
        let items = (0..hub.games.len()).map(Item::Game).chain([Item::Daily]);
        let items =
            items.chain(held.into_iter().map(Item::Return)).chain(saves.into_iter().map(Item::Resume));
        let items = items
            .chain(hub.open_tables().into_iter().take(LISTED).map(Item::Table))
            .chain(live.take(LISTED).map(Item::Live));
        let items: Vec<_> = items
            .chain([Door::Join, Door::Scores, Door::Profile, Door::Settings, Door::Help].map(Item::Door))
            .collect();
        let kept = self.items.get(self.cursor).and_then(|old| items.iter().position(|item| item.is(old)));
        self.cursor = kept.unwrap_or(self.cursor.min(items.len() - 1));
        (self.items, self.online, self.ticker) = (items, hub.online(24), hub.ticker());
        Ok(())
    }

    /// Reads from the database only what has changed there, or is newly under the cursor.
    async fn load(&mut self, visit: &Visit) -> anyhow::Result<()> {
        let (hub, player, today) = (&visit.hub, visit.visitor.owner().player(), visit.hub.clock.now().day());
        let state = Some((hub.pulse().borrow().boards, today));
        let wanted = self.subject(visit).map(|(game, level)| {
            Board::solo(
                game.about().name,
                level,
                if level == DAILY { Period::Day(today) } else { Period::All },
            )
        });
        let (stale, games) = (self.loaded != state, hub.games);
        if !stale
            && wanted
                .as_ref()
                .is_none_or(|wanted| self.board.as_ref().is_some_and(|(board, _)| board == wanted))
        {
            return Ok(());
        }
        let loading = hub.store.read(move |db| {
            let board = wanted
                .map(|board| anyhow::Ok((board.clone(), db.board(&board, TOP, player)?)))
                .transpose()?;
            let Some(player) = player.filter(|_| stale) else { return Ok((board, None)) };
            let attempts = games.iter().map(|game| db.daily_attempt(player, game.about().name, today));
            Ok((
                board,
                Some(Dailies {
                    streak: db.streak(player, today)?,
                    attempts: attempts.collect::<anyhow::Result<_>>()?,
                }),
            ))
        });
        let (board, dailies) = loading.await?;
        (self.board, self.loaded) = (board, state);
        self.dailies = dailies.unwrap_or(std::mem::take(&mut self.dailies));
        Ok(())
    }

    fn through(&self, door: Door, visit: &Visit) -> Step {
        Step::Push(match door {
            Door::Join => prompt::open(Question::Join, ""),
            Door::Scores => scores::open(visit, self.subject(visit)),
            Door::Profile => profile::open(),
            Door::Settings => settings::open(),
            Door::Help => help::open(None),
        })
    }

    async fn enter(&self, visit: &mut Visit) -> anyhow::Result<Step> {
        let destination = match (self.items.get(self.cursor), self.subject(visit)) {
            (Some(&Item::Door(door)), _) => return Ok(self.through(door, visit)),
            (Some(Item::Return(table) | Item::Table(table)), _) => Destination::Join(table.code.to_string()),
            (Some(Item::Resume(SaveSummary { slot: Slot::Table(code), .. })), _) => {
                Destination::Join(code.to_string())
            }
            (Some(Item::Live(run)), _) => Destination::Watch(run.name.clone()),
            (Some(Item::Resume(save)), Some((game, _))) => {
                Destination::Play(game, Request::Saved(save.slot.clone()))
            }
            (Some(Item::Daily), Some((game, _))) => Destination::Play(game, Request::Daily),
            (_, Some((game, level))) => game
                .about()
                .level(level)
                .map_or(Destination::Custom(game), |level| Destination::Play(game, Request::Level(level))),
            (_, None) => return Ok(Step::Stay),
        };
        destination.go(visit).await
    }
}

#[async_trait]
impl Page for Lobby {
    async fn refresh(&mut self, visit: &mut Visit) -> anyhow::Result<Step> {
        let profile = visit.visitor.profile().clone();
        if self.levels.is_empty() {
            self.levels.extend(visit.hub.games.iter().map(|game| {
                let usual = usual_level(&visit.visitor, game.about());
                game.about().levels.iter().position(|level| level == usual).unwrap_or(0)
            }));
        }
        if !std::mem::replace(&mut self.offered_name, true) && !profile.habits.welcomed && !visit.is_guest() {
            return Ok(Step::Push(prompt::open(Question::Welcome, profile.name.as_str())));
        }
        self.list(visit).await?;
        self.load(visit).await.map(|()| Step::Stay)
    }

    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        let games = visit.hub.games;
        let (game, level) = self.subject(visit).unwrap_or((games[0], ""));
        let level =
            game.about().level(level).filter(|level| level.is_ranked()).unwrap_or(game.about().usual_level());
        match (key, self.items.get(self.cursor)) {
            (Key::Enter | Key::Char(' '), _) => return self.enter(visit).await,
            (Key::Char('q'), _) => return Ok(Step::Back),
            (Key::Char('d'), _) => return Destination::Play(game, Request::Daily).go(visit).await,
            (Key::Char(char @ ('t' | 'T')), _) => {
                return Destination::Host { game, level, public: char == 't' }.go(visit).await;
            }
            (Key::Char('c'), _) => return Ok(self.through(Door::Join, visit)),
            (Key::Char('s'), _) => return Ok(self.through(Door::Scores, visit)),
            (Key::Char('u'), _) => return Ok(self.through(Door::Profile, visit)),
            (Key::Char('o'), _) => return Ok(self.through(Door::Settings, visit)),
            (Key::Char('k') | Key::Up, _) if self.cursor == 0 => {
                self.cursor = self.items.len().saturating_sub(1)
            }
            (Key::Char('j') | Key::Down, _) if self.cursor + 1 == self.items.len() => self.cursor = 0,
            (_, item) => {
                let turn =
                    |index: &mut usize, length| *index = parts::turned(*index, length, key).unwrap_or(*index);
                match item {
                    Some(&Item::Game(index)) => {
                        turn(&mut self.levels[index], level_names(games[index].about()).len())
                    }
                    Some(Item::Daily) => turn(&mut self.daily, games.len()),
                    _ => {}
                }
                self.cursor = parts::moved(self.cursor, self.items.len(), key).unwrap_or(self.cursor);
            }
        }
        self.load(visit).await.map(|()| Step::Stay)
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        view::draw(self, visit, screen);
    }

    fn follows(&self) -> Option<Follow> {
        Some(Follow { gap: Duration::from_secs(5), rests_after: Some(Duration::from_secs(60)) })
    }
}
