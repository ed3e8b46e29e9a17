//! One member of a club, and what its owner can do about them.

use super::club::is_owner;
use super::menu;
use crate::hub::clubs;
use crate::store::{Club, ClubId, ClubMember, PlayerId};
use crate::term::{Key, Role};
use crate::ui::page::{Page, PageContext, PageStep};
use crate::ui::pages::profile;
use crate::ui::pages::prompt::{self, Question};
use crate::ui::widgets::frame::{Frame, StyledLine, prose};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint};
use async_trait::async_trait;

#[derive(Clone, Copy)]
enum Action {
    Profile,
    Label,
    HandOver,
    Remove,
}

impl Action {
    fn name(self) -> &'static str {
        match self {
            Self::Profile => "Profile",
            Self::Label => "Give a label",
            Self::HandOver => "Hand the club over",
            Self::Remove => "Remove from the club",
        }
    }

    /// What is asked first, if the owner cannot undo it.
    fn question(self, club: &Club, member: &ClubMember) -> Option<String> {
        let name = &member.name;
        match self {
            Self::Profile | Self::Label => None,
            Self::HandOver => Some(format!(
                "Make {name} the owner of {}, in your place?",
                club.name
            )),
            Self::Remove => Some(format!("Remove {name}? The club's code changes too.")),
        }
    }
}

struct MemberPage {
    club_id: ClubId,
    player: PlayerId,
    /// `None` until the first load.
    loaded: Option<(Club, ClubMember)>,
    actions: Vec<Action>,
    cursor: Cursor,
    /// The question about the selected action, while it waits for an answer.
    question: Option<String>,
}

pub fn open(club_id: ClubId, player: PlayerId) -> Box<dyn Page> {
    Box::new(MemberPage {
        club_id,
        player,
        loaded: None,
        actions: Vec::new(),
        cursor: Cursor::default(),
        question: None,
    })
}

async fn perform(
    context: &PageContext,
    action: Action,
    club: ClubId,
    member: &ClubMember,
) -> anyhow::Result<PageStep> {
    let name = member.name.clone();
    match action {
        Action::Profile => Ok(PageStep::Push(profile::open(Some(name.to_string())))),
        Action::Label => {
            let label = member.label.as_ref().map_or("", |label| label.as_str());
            Ok(PageStep::Swap(prompt::open(
                Question::Label(club, name),
                label,
            )))
        }
        Action::HandOver => {
            clubs::hand_over(context.user(), club, name.as_str()).await?;
            Ok(PageStep::Back)
        }
        Action::Remove => {
            clubs::remove_member(context.user(), club, name.as_str()).await?;
            Ok(PageStep::Back)
        }
    }
}

#[async_trait]
impl Page for MemberPage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let club = clubs::get(context.user(), self.club_id).await?;
        let Some(member) = club.member(self.player).cloned() else {
            return Ok(PageStep::Back);
        };
        self.actions = vec![Action::Profile];
        if is_owner(context, &club) {
            self.actions.push(Action::Label);
            if member.player != club.owner {
                self.actions.extend([Action::HandOver, Action::Remove]);
            }
        }
        self.cursor.keep_within(self.actions.len());
        self.question = None;
        self.loaded = Some((club, member));
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        let Some((club, member)) = &self.loaded else {
            return Ok(PageStep::Back);
        };
        let action = self.actions[self.cursor.row];
        if self.question.take().is_some() {
            if menu::is_yes(key) {
                return perform(context, action, club.id, member).await;
            }
        } else if shortcuts::is_back(key) {
            return Ok(PageStep::Back);
        } else if menu::is_enter(key) {
            self.question = action.question(club, member);
            if self.question.is_none() {
                return perform(context, action, club.id, member).await;
            }
        } else {
            self.cursor.key(key, self.actions.len());
        }
        Ok(PageStep::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        if let Some((club, member)) = &self.loaded {
            let area = frame.page_box(&format!("{} in {}", member.name, club.name));
            let width = usize::from(area.width);
            let mut lines = Vec::new();
            if let Some(label) = &member.label {
                lines = prose(look, Role::Cyan, label.as_str(), width);
                lines.push(StyledLine::default());
            }
            let list_area = frame.lines(area, lines);
            let mut rows = Vec::new();
            for (index, action) in self.actions.iter().enumerate() {
                rows.push((menu::line(look, action.name(), "", width), Some(index)));
            }
            frame.list(list_area, rows, self.cursor.row);
        }
        match &self.question {
            Some(question) => frame.question(question, &self.hints(context)),
            None => frame.footer(&self.hints(context), ""),
        }
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        if self.question.is_some() {
            return shortcuts::yes_or_no();
        }
        menu::hints()
    }
}
