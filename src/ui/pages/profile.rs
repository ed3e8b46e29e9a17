//! A player's page: their bests and what they have earned. One's own has the collection, history and keys too.

use crate::game::{CollectionSection, GameSpec};
use crate::hub::records::{self, PrivateProfile, PublicProfile};
use crate::hub::{account, linking};
use crate::store::{Code, Name, Record};
use crate::term::{Key, Role};
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep};
use crate::ui::pages::prompt::{self, Question};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint, Shortcut, on};
use crate::words::sentence;
use async_trait::async_trait;

mod chart;
mod view;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ProfileTab {
    #[default]
    Bests,
    Earned,
    Collection,
    History,
    Account,
}

/// Another player's profile has only the first two.
const TABS: [(ProfileTab, &str); 5] = [
    (ProfileTab::Bests, "Bests"),
    (ProfileTab::Earned, "Earned"),
    (ProfileTab::Collection, "Collection"),
    (ProfileTab::History, "History"),
    (ProfileTab::Account, "Account"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProfileAction {
    Replay,
    Challenge,
    Rename,
    GetCode,
    EnterCode,
    RemoveKey,
    Forget,
    Back,
}

pub const KEYS: [Shortcut<ProfileAction>; 8] = [
    Shortcut(ProfileAction::Replay, Key::Enter, "replay"),
    on(ProfileAction::Challenge, 'a', "take on"),
    on(ProfileAction::Rename, 'r', "rename"),
    on(ProfileAction::GetCode, 'c', "code for another key"),
    on(ProfileAction::EnterCode, 'e', "enter a code"),
    on(ProfileAction::RemoveKey, 'x', "remove this key"),
    on(ProfileAction::Forget, 'D', "delete this profile"),
    on(ProfileAction::Back, 'q', "back"),
];

#[derive(Default)]
struct ProfilePage {
    /// Whose profile this is. `None` for the viewer's own.
    other_player: Option<String>,
    /// What anybody may see.
    card: Option<PublicProfile>,
    /// What only the owner sees. It stays empty for another player.
    private: PrivateProfile,
    collection: Vec<(&'static GameSpec, CollectionSection)>,
    tab: ProfileTab,
    cursor: Cursor,
    /// The furthest that the collection can scroll, as of the last frame.
    max_scroll: usize,
    /// The code for linking another key, once the player has asked for one.
    link_code: Option<Code>,
    /// `x` has asked whether to remove the key under the cursor.
    is_confirming_removal: bool,
}

pub fn open(name: Option<String>) -> Box<dyn Page> {
    Box::new(ProfilePage {
        other_player: name,
        ..ProfilePage::default()
    })
}

pub fn open_earned() -> Box<dyn Page> {
    Box::new(ProfilePage {
        tab: ProfileTab::Earned,
        ..ProfilePage::default()
    })
}

/// Opens a profile by a name on a board, where a team's names are joined with `+`.
pub fn open_entrant(entrant: &str) -> PageStep {
    open_first_player(entrant.split('+'))
}

/// Opens the profile of the first of `names` that can have one, which a guest's cannot.
pub fn open_first_player<'a>(names: impl IntoIterator<Item = &'a str>) -> PageStep {
    for name in names {
        if name.parse::<Name>().is_ok() {
            return PageStep::Push(open(Some(name.into())));
        }
    }
    PageStep::Stay
}

/// Opens a prompt about the account. It fails for a guest, who has none.
fn ask(context: &PageContext, question: Question, suggestion: &str) -> anyhow::Result<PageStep> {
    context.user.player()?;
    Ok(PageStep::Push(prompt::open(question, suggestion)))
}

impl ProfilePage {
    fn tabs(&self) -> &'static [(ProfileTab, &'static str)] {
        if self.other_player.is_some() {
            &TABS[..2]
        } else {
            &TABS
        }
    }

    fn row_count(&self) -> usize {
        match (self.tab, &self.card) {
            (ProfileTab::Bests, Some(card)) => card.bests.len(),
            (ProfileTab::Earned, Some(card)) => card.attainments.len(),
            (ProfileTab::Collection, _) => self.max_scroll + 1,
            (ProfileTab::History, _) => self.private.recent.len(),
            (ProfileTab::Account, _) => self.private.keys.len(),
            (_, None) => 0,
        }
    }

    fn selected_record(&self) -> Option<&Record> {
        match self.tab {
            ProfileTab::Bests => self
                .card
                .as_ref()?
                .bests
                .get(self.cursor.row)
                .map(|best| &best.record),
            ProfileTab::History => self.private.recent.get(self.cursor.row),
            _ => None,
        }
    }

    fn applies(&self, action: ProfileAction) -> bool {
        match action {
            ProfileAction::Replay | ProfileAction::Challenge => self.selected_record().is_some(),
            ProfileAction::Rename => self.other_player.is_none(),
            ProfileAction::GetCode
            | ProfileAction::EnterCode
            | ProfileAction::RemoveKey
            | ProfileAction::Forget => self.tab == ProfileTab::Account,
            ProfileAction::Back => true,
        }
    }

    async fn act(
        &mut self,
        action: ProfileAction,
        context: &PageContext,
    ) -> anyhow::Result<PageStep> {
        let selected_run = self.selected_record().map(|record| record.run);
        match (action, selected_run) {
            (ProfileAction::Replay, Some(run)) => Destination::Replay(run).open(context).await,
            (ProfileAction::Challenge, Some(run)) => {
                Destination::Challenge(run).open(context).await
            }
            (ProfileAction::Replay | ProfileAction::Challenge, None) => Ok(PageStep::Stay),
            (ProfileAction::Rename, _) => {
                let name = context.user.session.name();
                ask(context, Question::Rename, name.as_str())
            }
            (ProfileAction::EnterCode, _) => ask(context, Question::Link, ""),
            (ProfileAction::Forget, _) => ask(context, Question::Forget, ""),
            (ProfileAction::GetCode, _) => {
                self.link_code = Some(linking::link_code(context.user()).await?);
                Ok(PageStep::Stay)
            }
            (ProfileAction::RemoveKey, _) => {
                self.is_confirming_removal = self.row_count() > 0;
                Ok(PageStep::Stay)
            }
            (ProfileAction::Back, _) => Ok(PageStep::Back),
        }
    }

    async fn remove_key(&self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let Some(key) = self.private.keys.get(self.cursor.row) else {
            return Ok(PageStep::Stay);
        };
        let key = &key.fingerprint;
        let removed = linking::remove_key(context.user(), key).await?;
        if removed.len() > 1 {
            let borrowers = crate::words::count(removed.len() - 1, "key");
            context.remark = Some(format!("Removed it, and {borrowers} that it had linked."));
        }
        let is_own = context.user.session.peer.key() == Some(key);
        if is_own {
            return Ok(PageStep::Quit(Some(
                "This key is no longer in that profile.".into(),
            )));
        }
        Ok(PageStep::Refresh)
    }
}

#[async_trait]
impl Page for ProfilePage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        if let Some(name) = &self.other_player
            && context.user.session.name().is(name)
        {
            self.other_player = None;
        }
        match records::public_profile(context.user(), self.other_player.clone()).await {
            Ok(card) => self.card = Some(card),
            Err(error) => {
                context.remark = Some(sentence(&error.to_string()));
                return Ok(PageStep::Back);
            }
        }
        if self.other_player.is_none() {
            self.private = records::private_profile(context.user()).await?;
            self.collection = Vec::new();
            for game in context.hub().games() {
                let counts = records::counts(context.user(), game.spec()).await?;
                let keymap = account::keymap(&context.user.session.profile(), game.spec());
                for shelf in game.collection(&counts, &keymap) {
                    self.collection.push((game.spec(), shelf));
                }
            }
        }
        self.cursor.keep_within(self.row_count());
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        if self.is_confirming_removal {
            self.is_confirming_removal = false;
            if matches!(key, Key::Char('y' | 'Y')) {
                return self.remove_key(context).await;
            }
            return Ok(PageStep::Stay);
        }

        if let Some(index) = shortcuts::cycle_tab(self.tab as usize, self.tabs().len(), key) {
            self.tab = TABS[index].0;
            self.cursor = Cursor::default();
        }
        self.cursor.key(key, self.row_count());
        match shortcuts::action(&KEYS, key) {
            Some(action) if self.applies(action) => self.act(action, context).await,
            _ => Ok(PageStep::Stay),
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        view::draw(self, context, frame);
        frame.footer(&self.hints(context), "");
        if self.is_confirming_removal {
            frame.notice("Remove this key from your profile? y/n", Role::Red);
        }
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Profile")
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let mut hints = vec![KeyHint::new("h/l", "page"), KeyHint::new("j/k", "row")];
        hints.extend(shortcuts::hints(&KEYS, |action| self.applies(action)));
        hints.push(KeyHint::help());
        hints
    }
}
