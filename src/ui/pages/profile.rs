//! A player's page: their bests and what they have earned. One's own has the collection, history and keys too.

use crate::game::{GameSpec, Shelf};
use crate::hub::account;
use crate::hub::records::{self, Card, Private};
use crate::store::{Code, Name, Record};
use crate::term::Key;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, Step};
use crate::ui::pages::prompt::{self, Question};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, Hint, Shortcut, on};
use async_trait::async_trait;

mod chart;
mod view;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Bests,
    Earned,
    Collection,
    History,
    Account,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Bests, "Bests"),
    (Tab::Earned, "Earned"),
    (Tab::Collection, "Collection"),
    (Tab::History, "History"),
    (Tab::Account, "Account"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    Replay,
    Challenge,
    Rename,
    GetCode,
    EnterCode,
    RemoveKey,
    Forget,
    Back,
}

pub const KEYS: [Shortcut<Do>; 8] = [
    Shortcut(Do::Replay, Key::Enter, "replay"),
    on(Do::Challenge, 'a', "take on"),
    on(Do::Rename, 'r', "rename"),
    on(Do::GetCode, 'c', "code for another key"),
    on(Do::EnterCode, 'e', "enter a code"),
    on(Do::RemoveKey, 'x', "remove this key"),
    on(Do::Forget, 'D', "delete this profile"),
    on(Do::Back, 'q', "back"),
];

#[derive(Default)]
struct Profile {
    /// Somebody else's.
    name: Option<String>,
    card: Option<Card>,
    private: Private,
    collection: Vec<(&'static GameSpec, Shelf)>,
    tab: Tab,
    cursor: Cursor,
    /// The last line that can be at the collection's top, as last drawn.
    last_top: usize,
    code: Option<Code>,
    /// `x` has asked whether to remove the key under the cursor.
    asking: bool,
}

pub fn open(name: Option<String>) -> Box<dyn Page> {
    Box::new(Profile {
        name,
        ..Profile::default()
    })
}

pub fn open_earned() -> Box<dyn Page> {
    Box::new(Profile {
        tab: Tab::Earned,
        ..Profile::default()
    })
}

/// That of a player, or of the first of a team who has one.
pub fn open_first_of(names: &str) -> Step {
    names
        .split('+')
        .find(|name| name.parse::<Name>().is_ok())
        .map_or(Step::Stay, |name| Step::Push(open(Some(name.into()))))
}

impl Profile {
    fn tabs(&self) -> &'static [(Tab, &'static str)] {
        if self.name.is_some() {
            &TABS[..2]
        } else {
            &TABS
        }
    }

    fn rows(&self) -> usize {
        match (self.tab, &self.card) {
            (Tab::Bests, Some(card)) => card.bests.len(),
            (Tab::Earned, Some(card)) => card.attainments.len(),
            (Tab::Collection, _) => self.last_top + 1,
            (Tab::History, _) => self.private.recent.len(),
            (Tab::Account, _) => self.private.keys.len(),
            (_, None) => 0,
        }
    }

    fn record(&self) -> Option<&Record> {
        match self.tab {
            Tab::Bests => self
                .card
                .as_ref()?
                .bests
                .get(self.cursor.row)
                .map(|best| &best.record),
            Tab::History => self.private.recent.get(self.cursor.row),
            _ => None,
        }
    }

    fn applies(&self, action: Do) -> bool {
        match action {
            Do::Replay | Do::Challenge => self.record().is_some(),
            Do::Rename => self.name.is_none(),
            Do::GetCode | Do::EnterCode | Do::RemoveKey | Do::Forget => self.tab == Tab::Account,
            Do::Back => true,
        }
    }

    async fn remove_key(&self, context: &PageContext) -> anyhow::Result<Step> {
        let Some((key, _)) = self.private.keys.get(self.cursor.row) else {
            return Ok(Step::Stay);
        };
        account::remove_key(context.user(), key).await?;
        let is_own = context.user.visitor.caller.key() == Some(key);
        Ok(if is_own {
            Step::Quit(Some("This key is no longer in that profile.".into()))
        } else {
            Step::Refresh
        })
    }
}

#[async_trait]
impl Page for Profile {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        self.name
            .take_if(|name| context.user.visitor.name().is(name));
        match records::card(context.user(), self.name.clone()).await {
            Ok(card) => self.card = Some(card),
            Err(error) => {
                context.remark = Some(crate::words::sentence(&error.to_string()));
                return Ok(Step::Back);
            }
        }
        if self.name.is_none() {
            self.private = records::private(context.user()).await?;
            self.collection = Vec::new();
            for game in context.hub().games() {
                let shelves =
                    game.collection(&records::counts(context.user(), game.about()).await?);
                self.collection
                    .extend(shelves.into_iter().map(|shelf| (game.about(), shelf)));
            }
        }
        self.cursor.keep_within(self.rows());
        Ok(Step::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        if std::mem::take(&mut self.asking) {
            return if matches!(key, Key::Char('y' | 'Y')) {
                self.remove_key(context).await
            } else {
                Ok(Step::Stay)
            };
        }
        if let Some(tab) = shortcuts::turned(self.tab as usize, self.tabs().len(), key) {
            self.tab = TABS[tab].0;
            self.cursor = Cursor::default();
        }
        self.cursor.key(key, self.rows());
        let ask = |question, offer: &str| {
            context
                .user
                .player()
                .map(|_| Step::Push(prompt::open(question, offer)))
        };
        match (
            shortcuts::action(&KEYS, key).filter(|&action| self.applies(action)),
            self.record().map(|record| record.run),
        ) {
            (Some(Do::Replay), Some(run)) => return Destination::Replay(run).go(context).await,
            (Some(Do::Challenge), Some(run)) => {
                return Destination::Challenge(run).go(context).await;
            }
            (Some(Do::Rename), _) => {
                return ask(Question::Rename, context.user.visitor.name().as_str());
            }
            (Some(Do::EnterCode), _) => return ask(Question::Link, ""),
            (Some(Do::Forget), _) => return ask(Question::Forget, ""),
            (Some(Do::GetCode), _) => self.code = Some(account::link_code(context.user()).await?),
            (Some(Do::RemoveKey), _) => self.asking = self.rows() > 0,
            (Some(Do::Back), _) => return Ok(Step::Back),
            _ => {}
        }
        Ok(Step::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        view::draw(self, context, frame);
        frame.footer(&self.hints(context), "");
        if self.asking {
            frame.notice(
                "Remove this key from your profile? y/n",
                crate::term::Role::Red,
            );
        }
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        let moves = [Hint::new("h/l", "page"), Hint::new("j/k", "row")];
        moves
            .into_iter()
            .chain(shortcuts::hints(&KEYS, |action| self.applies(action)))
            .chain([Hint::new("?", "help")])
            .collect()
    }
}
