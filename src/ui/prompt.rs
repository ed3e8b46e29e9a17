//! A question that is answered with text.

use super::cards::{WIDTH, prose};
use super::page::{Destination, Page, Step, Visit};
use super::parts::{self, bold, span};
use crate::game::{Binding, Game};
use crate::hub::{Linking, Request};
use crate::store::Name;
use crate::term::{Key, KeyEvent, KeyKind, Role, Screen};
use crate::text::sentence;
use async_trait::async_trait;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

const LONGEST_BOARD: usize = 4096;
const LONGEST_CODE: usize = 24;
const ROWS_SHOWN: usize = 12;

#[derive(Clone)]
pub enum Question {
    /// The first visit's offer of a name.
    Welcome,
    Rename,
    Link,
    /// Whether to bring this key's runs into the profile that `code` opens.
    Merge {
        code: String,
        own: Name,
        target: Name,
    },
    Forget,
    Join,
    Custom(&'static dyn Game),
}

struct Prompt {
    question: Question,
    text: String,
    /// The text is only an offer: typing replaces it.
    offered: bool,
    error: Option<String>,
}

pub fn open(question: Question, offer: &str) -> Box<dyn Page> {
    Box::new(Prompt { question, text: offer.into(), offered: !offer.is_empty(), error: None })
}

impl Prompt {
    fn edit(&mut self, event: KeyEvent) -> Option<()> {
        let (longest, lines) = match self.question {
            Question::Custom(_) => (LONGEST_BOARD, true),
            Question::Link | Question::Join => (LONGEST_CODE, false),
            _ => (Name::LONGEST, false),
        };
        let char = match (event.key, event.pasted) {
            (Key::Char(char), _) => char,
            (Key::Enter, true) if lines => '\n',
            (Key::Tab, true) if lines => '\t',
            (Key::Backspace, false) => {
                self.text.pop();
                self.offered = false;
                return Some(());
            }
            (Key::Ctrl('u' | 'w'), false) => {
                self.text.clear();
                return Some(());
            }
            _ => return None,
        };
        if std::mem::take(&mut self.offered) {
            self.text.clear();
        }
        match self.text.len() + char.len_utf8() <= longest {
            true => self.text.push(char),
            false => {
                self.error = Some(format!("There is room for {longest} characters; Ctrl-U clears them."))
            }
        }
        Some(())
    }

    async fn answer(&mut self, visit: &mut Visit) -> anyhow::Result<Step> {
        let (hub, text) = (visit.hub.clone(), self.text.trim());
        let destination = match &self.question {
            Question::Welcome | Question::Rename => {
                if !text.is_empty() && text != visit.visitor.name().as_str() {
                    hub.rename(&visit.visitor, text).await?;
                }
                return Ok(Step::Back);
            }
            Question::Link => return link(visit, text, false).await,
            Question::Merge { code, .. } if text.eq_ignore_ascii_case("merge") => {
                return link(visit, code, true).await;
            }
            Question::Merge { .. } => anyhow::bail!("type merge, or press Esc to leave both as they are"),
            Question::Forget => {
                hub.forget(&visit.visitor, text).await?;
                return Ok(Step::Quit(Some("Your profile and all of its data are deleted.".into())));
            }
            Question::Join => Destination::Join(text.into()),
            Question::Custom(game) => Destination::Play(
                *game,
                Request::Practice {
                    level: game.about().usual_level(),
                    seed: None,
                    custom: Some(self.text.clone()),
                },
            ),
        };
        Ok(match destination.go(visit).await? {
            Step::Push(page) => Step::Swap(page),
            step => step,
        })
    }

    fn wording(&self, visit: &Visit) -> (String, String) {
        let names = "A name is 2 to 16 letters, digits, dashes or underscores.";
        let (title, text) = match &self.question {
            Question::Welcome => {
                let text = String::from(
                    "Your SSH key is your profile, and this is your name on the boards. Press Enter to keep it, or type another.",
                );
                return (format!("Welcome to {}", visit.hub.config().name.0), text);
            }
            Question::Rename => ("Your name", names.into()),
            Question::Link => (
                "Link this key",
                format!(
                    "Where you played before, run  {}  and type its code here. A guest's code works too.",
                    visit.hub.ssh_line(false, "link")
                ),
            ),
            Question::Merge { own, target, .. } => (
                "Merge two profiles?",
                format!(
                    "This key has runs of its own, as {own}. Type merge to move them and the key into the profile {target}."
                ),
            ),
            Question::Forget => (
                "Delete your profile?",
                format!(
                    "Every result, save and replay goes, for good. Type {} to confirm.",
                    visit.visitor.name()
                ),
            ),
            Question::Join => ("Join a table", "Type the code that its host gave you.".into()),
            Question::Custom(game) => {
                (game.about().title, game.about().custom.as_ref().map_or("", |custom| custom.prompt).into())
            }
        };
        (title.into(), text)
    }
}

async fn link(visit: &mut Visit, code: &str, merge: bool) -> anyhow::Result<Step> {
    visit.remark = Some(match visit.hub.link(&visit.visitor, code, merge).await? {
        Linking::NeedsMerge { own, target } => {
            return Ok(Step::Swap(open(Question::Merge { code: code.into(), own, target }, "")));
        }
        Linking::Joined(name) => format!("Welcome back, {name}."),
        Linking::Claimed => "That visit's results are now yours.".into(),
    });
    visit.hub.remember(&visit.visitor, |habits| habits.welcomed = true);
    Ok(Step::Back)
}

#[async_trait]
impl Page for Prompt {
    fn intercept(&mut self, _: &mut Visit, event: KeyEvent) -> Option<Step> {
        if event.kind == KeyKind::Press {
            self.error = None;
            self.edit(event)?;
        }
        Some(Step::Stay)
    }

    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        let step = match (key, &self.question) {
            (Key::Enter, _) => self.answer(visit).await.unwrap_or_else(|error| {
                self.error = Some(sentence(&format!("{error:#}")));
                Step::Stay
            }),
            (Key::Tab, Question::Welcome) => Step::Swap(open(Question::Link, "")),
            (Key::Esc, _) => Step::Back,
            _ => Step::Stay,
        };
        if matches!((&self.question, &step), (Question::Welcome, Step::Back)) {
            visit.hub.remember(&visit.visitor, |habits| habits.welcomed = true);
        }
        Ok(step)
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let (look, (title, text)) = (&visit.look, self.wording(visit));
        let mut lines = prose(look, Role::Text, &text);
        lines.push(Line::default());
        let typed: Vec<char> = self.text.replace('\t', " ").chars().collect();
        let rows = typed
            .split(|&char| char == '\n')
            .flat_map(|row| row.chunks(WIDTH - 3).chain(row.is_empty().then_some(row)));
        let rows: Vec<String> = rows.map(String::from_iter).collect();
        let style = if self.offered { look.on(Role::Accent) } else { Style::new().bold() };
        for (index, row) in rows.iter().enumerate().skip(rows.len().saturating_sub(ROWS_SHOWN)) {
            let mut line = bold(look, Role::Accent, if index == 0 { "› " } else { "  " })
                + Span::styled(row.clone(), style);
            line.extend(
                (index + 1 == rows.len() && !self.offered).then(|| Span::styled(" ", look.on(Role::Text))),
            );
            lines.push(line);
        }
        lines.push(Line::default());
        lines.extend(prose(look, Role::Red, self.error.as_deref().unwrap_or_default()));
        let welcome = matches!(self.question, Question::Welcome);
        if welcome {
            lines.push(
                span(look, Role::Muted, "Played before? ")
                    + bold(look, Role::Accent, "Tab")
                    + span(look, Role::Muted, " links this key to your profile."),
            );
        }
        lines.pop_if(|line| line.width() == 0);
        if welcome {
            super::lobby::backdrop(visit, screen);
        }
        parts::card(screen, look, Role::Accent, &title, lines);
        let keys = [
            Binding::new("Enter", "accept"),
            Binding::new("Ctrl-U", "clear"),
            Binding::new("Esc", if welcome { "skip" } else { "cancel" }),
        ];
        parts::footer(screen, look, &keys, "");
    }
}
