//! A question that is answered with text.

use crate::game::Game;
use crate::hub::account::{self, Linking};
use crate::hub::play::Request;
use crate::store::Name;
use crate::term::{Key, KeyEvent, KeyKind, Role};
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, Step, Tick, Typed};
use crate::ui::widgets::frame::{Card, Frame, Need, bold, span};
use crate::ui::widgets::shortcuts::Hint;
use crate::words::sentence;
use async_trait::async_trait;
use ratatui::style::Style;
use ratatui::text::Span;
use std::time::{Duration, Instant};

/// A terminal that does not bracket a paste sends it as keys. An Enter that more follows this soon is a line's end.
const PASTE_GAP: Duration = Duration::from_millis(150);
const LONGEST_BOARD: usize = 4096;
const LONGEST_CODE: usize = 24;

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
    /// When a board is taken as complete, unless more of it comes first.
    entered: Option<Instant>,
    submitting: bool,
}

pub fn open(question: Question, offer: &str) -> Box<dyn Page> {
    Box::new(Prompt {
        question,
        text: offer.into(),
        offered: !offer.is_empty(),
        error: None,
        entered: None,
        submitting: false,
    })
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
            (Key::Tab, _) if lines => '\t',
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
                self.error = Some(format!(
                    "There is room for {longest} characters; Ctrl-U clears them."
                ))
            }
        }
        Some(())
    }

    async fn answer(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        let text = self.text.trim();
        let destination = match &self.question {
            Question::Welcome | Question::Rename => {
                if !text.is_empty() && text != context.user.visitor.name().as_str() {
                    account::rename(context.user(), text).await?;
                }
                return Ok(Step::Back);
            }
            Question::Link => return link(context, text, false).await,
            Question::Merge { code, .. } if text.eq_ignore_ascii_case("merge") => {
                return link(context, code, true).await;
            }
            Question::Merge { .. } => {
                anyhow::bail!("type merge, or press Esc to leave both as they are")
            }
            Question::Forget => {
                account::forget(context.user(), text).await?;
                return Ok(Step::Quit(Some(
                    "Your profile and all of its data are deleted.".into(),
                )));
            }
            Question::Join => Destination::join(text),
            Question::Custom(game) => {
                Destination::Play(*game, Request::custom(game.about(), self.text.clone()))
            }
        };
        Ok(destination.go(context).await?.instead())
    }

    async fn submit(&mut self, context: &mut PageContext) -> Step {
        self.answer(context).await.unwrap_or_else(|error| {
            self.error = Some(sentence(&format!("{error:#}")));
            Step::Stay
        })
    }

    fn wording(&self, context: &PageContext) -> (String, String) {
        let names = "A name is 2 to 16 letters, digits, dashes or underscores.";
        let (title, text) = match &self.question {
            Question::Welcome => {
                let text = String::from(
                    "Your SSH key is your profile, and this is your name on the boards. Press Enter to keep it, or type another.",
                );
                return (
                    format!("Welcome to {}", context.hub().config().name.0),
                    text,
                );
            }
            Question::Rename => ("Your name", names.into()),
            Question::Link => (
                "Link this key",
                format!(
                    "Where you played before, run  {}  and type its code here. A guest's code works too.",
                    context.hub().ssh_line(false, "link")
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
                    context.user.visitor.name()
                ),
            ),
            Question::Join => (
                "Join a table",
                "Type the code that its host gave you.".into(),
            ),
            Question::Custom(game) => (
                game.about().title,
                game.about()
                    .custom
                    .as_ref()
                    .map_or("", |custom| custom.prompt)
                    .into(),
            ),
        };
        (title.into(), text)
    }
}

async fn link(context: &mut PageContext, code: &str, merge: bool) -> anyhow::Result<Step> {
    context.remark = Some(match account::link(context.user(), code, merge).await? {
        Linking::NeedsMerge { own, target } => {
            return Ok(Step::Swap(open(
                Question::Merge {
                    code: code.into(),
                    own,
                    target,
                },
                "",
            )));
        }
        Linking::Joined(name) => format!("Welcome back, {name}."),
        Linking::Invited => "You are a member now.".into(),
        Linking::Claimed => "That visit's results are now yours.".into(),
    });
    account::remember(context.user(), |habits| habits.welcomed = true);
    Ok(Step::Back)
}

#[async_trait]
impl Page for Prompt {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        Ok(if std::mem::take(&mut self.submitting) {
            self.submit(context).await
        } else {
            Step::Stay
        })
    }

    fn intercept(&mut self, context: &mut PageContext, Typed { event, .. }: Typed) -> Option<Step> {
        if event.kind != KeyKind::Press {
            return Some(Step::Stay);
        }
        self.error = None;
        // Whatever follows an Enter at once is more of the same paste, be it a second puzzle or no puzzle at all.
        let is_pasting = self.entered.is_some();
        let is_entered =
            matches!(self.question, Question::Custom(_)) && event == KeyEvent::press(Key::Enter);
        if is_pasting || is_entered {
            self.entered = Some(context.now() + PASTE_GAP);
            self.edit(KeyEvent {
                pasted: true,
                ..event
            });
        } else {
            self.edit(event)?;
        }
        Some(Step::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        let step = match (key, &self.question) {
            (Key::Enter, _) => self.submit(context).await,
            (Key::Tab, Question::Welcome) => Step::Swap(open(Question::Link, "")),
            (Key::Esc, _) => Step::Back,
            _ => Step::Stay,
        };
        if matches!((&self.question, &step), (Question::Welcome, Step::Back)) {
            account::remember(context.user(), |habits| habits.welcomed = true);
        }
        Ok(step)
    }

    fn wants_text(&self) -> bool {
        true
    }

    fn tick(&mut self, _: &mut PageContext, now: Instant) -> Tick {
        self.submitting = self.entered.take_if(|due| *due <= now).is_some();
        Tick {
            step: if self.submitting {
                Step::Refresh
            } else {
                Step::Stay
            },
            due: self.entered,
            ..Tick::default()
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let (title, text) = self.wording(context);
        let mut card = Card::new(frame);
        card.text(Need::Useful, Role::Text, &text).gap();
        // A wide character takes two columns, so a row has room for half as many.
        let typed: Vec<char> = self.text.replace('\t', " ").chars().collect();
        let width = (card.width - 3) / if self.text.is_ascii() { 1 } else { 2 };
        let rows = typed
            .split(|&char| char == '\n')
            .flat_map(|row| row.chunks(width).chain(row.is_empty().then_some(row)));
        let rows: Vec<String> = rows.map(String::from_iter).collect();
        let style = if self.offered {
            look.on(Role::Accent)
        } else {
            Style::new().bold()
        };
        for (index, row) in rows.iter().enumerate().skip(
            rows.len()
                .saturating_sub(usize::from(context.size.height) / 2),
        ) {
            let mut line = bold(look, Role::Accent, if index == 0 { "› " } else { "  " })
                + Span::styled(row.clone(), style);
            line.extend(
                (index + 1 == rows.len() && !self.offered)
                    .then(|| Span::styled(" ", look.on(Role::Text))),
            );
            card.line(Need::Vital, line);
        }
        card.gap().text(
            Need::Vital,
            Role::Red,
            self.error.as_deref().unwrap_or_default(),
        );
        if matches!(self.question, Question::Welcome) {
            let tab = span(look, Role::Muted, "Played before? ") + bold(look, Role::Accent, "Tab");
            card.line(
                Need::Useful,
                tab + span(look, Role::Muted, " links this key to your profile."),
            );
            if !frame.is_narrow() {
                crate::ui::pages::lobby::backdrop(context, frame);
            }
        }
        let area = card.draw(frame, Role::Accent, &title);
        frame.screen.park(area.as_position());
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        let escape = if matches!(self.question, Question::Welcome) {
            "skip"
        } else {
            "cancel"
        };
        vec![
            Hint::new("Enter", "accept"),
            Hint::new("Ctrl-U", "clear"),
            Hint::new("Esc", escape),
        ]
    }
}
