//! A player's own page: statistics, bests, history and keys.

use super::page::{Destination, Page, Step, Visit};
use super::parts::{self, is_back};
use super::prompt::{self, Question};
use crate::calendar::Moment;
use crate::store::{Best, Code, GameStats, Record, Streak};
use crate::term::{Key, Screen};
use async_trait::async_trait;

mod view;

const HISTORY: u32 = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Bests,
    History,
    Account,
}

const TABS: [(Tab, &str); 3] =
    [(Tab::Bests, "Bests"), (Tab::History, "History"), (Tab::Account, "Keys and account")];

#[derive(Default)]
struct Facts {
    stats: Vec<GameStats>,
    streak: Streak,
    bests: Vec<Best>,
    history: Vec<Record>,
    keys: Vec<(String, Moment)>,
}

#[derive(Default)]
struct Profile {
    facts: Facts,
    tab: Tab,
    row: usize,
    code: Option<Code>,
    /// `x` has asked whether to remove the key under the cursor.
    asking: bool,
}

pub fn open() -> Box<dyn Page> {
    Box::<Profile>::default()
}

impl Profile {
    fn rows(&self) -> usize {
        match self.tab {
            Tab::Bests => self.facts.bests.len(),
            Tab::History => self.facts.history.len(),
            Tab::Account => self.facts.keys.len(),
        }
    }

    fn record(&self) -> Option<&Record> {
        match self.tab {
            Tab::Bests => self.facts.bests.get(self.row).map(|best| &best.record),
            Tab::History => self.facts.history.get(self.row),
            Tab::Account => None,
        }
    }

    async fn remove_key(&self, visit: &Visit) -> anyhow::Result<Step> {
        let Some((key, _)) = self.facts.keys.get(self.row) else { return Ok(Step::Stay) };
        visit.hub.remove_key(&visit.visitor, key).await?;
        let own = visit.visitor.caller.key.as_ref() == Some(key);
        Ok(if own {
            Step::Quit(Some("This key is no longer in that profile.".into()))
        } else {
            Step::Refresh
        })
    }
}

#[async_trait]
impl Page for Profile {
    async fn refresh(&mut self, visit: &mut Visit) -> anyhow::Result<Step> {
        let (owner, today) = (visit.visitor.owner(), visit.hub.clock.now().day());
        let loading = visit.hub.store.read(move |db| {
            let history = db.history(owner, HISTORY)?;
            let Some(player) = owner.player() else { return Ok(Facts { history, ..Facts::default() }) };
            Ok(Facts {
                stats: db.game_stats(player)?,
                streak: db.streak(player, today)?,
                bests: db.bests(player)?,
                history,
                keys: db.keys(player)?,
            })
        });
        self.facts = loading.await?;
        self.row = self.row.min(self.rows().saturating_sub(1));
        Ok(Step::Stay)
    }

    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        if std::mem::take(&mut self.asking) {
            return if key == Key::Char('y') { self.remove_key(visit).await } else { Ok(Step::Stay) };
        }
        if let Some(tab) = parts::turned(self.tab as usize, TABS.len(), key) {
            (self.tab, self.row) = (TABS[tab].0, 0);
        }
        self.row = parts::moved(self.row, self.rows(), key).unwrap_or(self.row);
        let ask = |question, offer: &str| {
            visit.hub.player(&visit.visitor).map(|_| Step::Push(prompt::open(question, offer)))
        };
        match (key, self.tab) {
            (Key::Char('r'), _) => return ask(Question::Rename, visit.visitor.name().as_str()),
            (Key::Char('e'), Tab::Account) => return ask(Question::Link, ""),
            (Key::Char('D'), Tab::Account) => return ask(Question::Forget, ""),
            (Key::Char('c'), Tab::Account) => self.code = Some(visit.hub.link_code(&visit.visitor).await?),
            (Key::Char('x'), Tab::Account) => self.asking = self.rows() > 0,
            (Key::Enter, _) => {
                if let Some(run) = self.record().map(|record| record.run) {
                    return Destination::Replay(run).go(visit).await;
                }
            }
            (key, _) if is_back(key) => return Ok(Step::Back),
            _ => {}
        }
        Ok(Step::Stay)
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        view::draw(self, visit, screen);
    }
}
