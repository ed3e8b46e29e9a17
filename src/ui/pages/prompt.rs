//! A question that is answered with text.

use crate::game::Game;
use crate::hub::linking::{self, LinkOutcome};
use crate::hub::play::PlayRequest;
use crate::hub::{account, clubs};
use crate::store::{ClubId, ClubName, Label, Name};
use crate::term::{Key, KeyEvent, KeyKind, Role};
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep, Tick, TypedKey};
use crate::ui::pages::clubs::{open_at_invitation, open_club};
use crate::ui::pages::lobby;
use crate::ui::widgets::frame::{Card, Frame, Priority, bold, span};
use crate::ui::widgets::shortcuts::KeyHint;
use crate::words::sentence;
use async_trait::async_trait;
use ratatui::style::Style;
use ratatui::text::Span;
use std::time::{Duration, Instant};

/// A terminal without bracketed paste sends a pasted board as ordinary keys, with an Enter after
/// each line. So Enter submits a board only once no more input has followed it for this long.
const PASTE_GAP: Duration = Duration::from_millis(150);
const MAX_BOARD_LENGTH: usize = 4096;
const MAX_CODE_LENGTH: usize = 24;
/// Room for the whole `ssh` command that ends in a code.
const MAX_COMMAND_LENGTH: usize = 160;

#[derive(Clone)]
pub enum Question {
    /// The first visit's offer of a name.
    Welcome,
    Rename,
    /// Asks for a code that links this key to a profile.
    Link,
    /// Whether to bring this key's runs into the profile that `code` opens.
    Merge {
        code: String,
        own: Name,
        target: Name,
    },
    /// Confirms the deletion of the profile.
    Forget,
    /// Asks for a table's code.
    Join,
    NewClub,
    /// Asks for a club's code.
    JoinClub,
    /// Asks for a cup's code.
    JoinCup,
    /// Asks a club's owner for this member's label.
    Label(ClubId, Name),
    /// Asks for a board of the player's own.
    Custom(&'static dyn Game),
}

struct Prompt {
    question: Question,
    text: String,
    /// The text is only a suggestion: typing replaces it.
    is_suggestion: bool,
    error: Option<String>,
    /// When a board is taken as complete, unless more of it comes first.
    submit_at: Option<Instant>,
    /// That time has come. `tick` cannot await, so it sets this and asks for a refresh, which submits.
    should_submit: bool,
}

pub fn open(question: Question, suggestion: &str) -> Box<dyn Page> {
    Box::new(Prompt {
        question,
        text: suggestion.into(),
        is_suggestion: !suggestion.is_empty(),
        error: None,
        submit_at: None,
        should_submit: false,
    })
}

impl Prompt {
    /// Returns whether the key is one that edits text.
    fn edit(&mut self, event: KeyEvent) -> bool {
        let is_multiline = matches!(self.question, Question::Custom(_));
        match event.key {
            Key::Char(char) => self.insert(char),
            Key::Enter if is_multiline && event.pasted => self.insert('\n'),
            Key::Tab if is_multiline => self.insert('\t'),
            Key::Backspace if !event.pasted => {
                self.text.pop();
                self.is_suggestion = false;
            }
            Key::Ctrl('u' | 'w') if !event.pasted => self.text.clear(),
            _ => return false,
        }
        true
    }

    fn insert(&mut self, char: char) {
        if self.is_suggestion {
            self.text.clear();
            self.is_suggestion = false;
        }
        let max_length = match self.question {
            Question::Custom(_) => MAX_BOARD_LENGTH,
            Question::NewClub => ClubName::MAX_LENGTH,
            Question::JoinClub | Question::JoinCup => MAX_COMMAND_LENGTH,
            Question::Label(..) => Label::MAX_LENGTH,
            Question::Link | Question::Join => MAX_CODE_LENGTH,
            _ => Name::MAX_LENGTH,
        };
        if self.text.chars().count() < max_length {
            self.text.push(char);
        } else {
            self.error = Some(format!(
                "There is room for {max_length} characters; Ctrl-U clears them."
            ));
        }
    }

    async fn answer(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let text = self.text.trim();
        let destination = match &self.question {
            Question::Welcome | Question::Rename => {
                if !text.is_empty() && text != context.user.session.name().as_str() {
                    account::rename(context.user(), text).await?;
                }
                return Ok(PageStep::Back);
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
                return Ok(PageStep::Quit(Some(crate::text::profile_deleted(
                    &context.user().session.name(),
                ))));
            }
            Question::NewClub => {
                let club = clubs::create(context.user(), text).await?;
                return Ok(PageStep::Swap(open_at_invitation(club.id)));
            }
            Question::JoinClub => {
                let code = text.rsplit_once("club join").map_or(text, |(_, code)| code);
                let club = clubs::join(context.user(), code.trim()).await?;
                return Ok(PageStep::Swap(open_club(club.id)));
            }
            Question::Label(club, member) => {
                clubs::set_label(context.user(), *club, member.as_str(), text).await?;
                return Ok(PageStep::Back);
            }
            Question::JoinCup => {
                let code = text.rsplit_once("cup play").map_or(text, |(_, code)| code);
                Destination::PlayCup(code.trim().into())
            }
            Question::Join => Destination::join(text),
            Question::Custom(game) => {
                Destination::Play(*game, PlayRequest::custom(game.spec(), self.text.clone()))
            }
        };
        Ok(destination.open(context).await?.replacing_page())
    }

    /// Acts on the text. An error is shown under it, so that the player can correct it.
    async fn submit(&mut self, context: &mut PageContext) -> PageStep {
        match self.answer(context).await {
            Ok(step) => step,
            Err(error) => {
                self.error = Some(sentence(&format!("{error:#}")));
                PageStep::Stay
            }
        }
    }

    fn title(&self, context: &PageContext) -> String {
        match &self.question {
            Question::Welcome => format!("Welcome to {}", context.hub().config().name.0),
            Question::Rename => "Your name".into(),
            Question::Link => "Link this key".into(),
            Question::Merge { .. } => "Merge two profiles?".into(),
            Question::Forget => "Delete your profile?".into(),
            Question::NewClub => "New club".into(),
            Question::JoinClub => "Join a club".into(),
            Question::JoinCup => "Join a cup".into(),
            Question::Label(_, member) => format!("A label for {member}"),
            Question::Join => "Join a table".into(),
            Question::Custom(game) => game.spec().title.into(),
        }
    }

    fn explanation(&self, context: &PageContext) -> String {
        match &self.question {
            Question::Welcome => String::from(
                "Your SSH key is your profile, and this is your name on the boards. Press Enter to keep it, or type another.",
            ),
            Question::Rename => "A name is 2 to 16 letters, digits, dashes or underscores.".into(),
            Question::Link => format!(
                "Where you played before, run  {}  and type its code here. A guest's code works too.",
                context.hub().ssh_line(false, "link")
            ),
            Question::Merge { own, target, .. } => format!(
                "This key has runs of its own, as {own}. Type merge to move them and the key into the profile {target}."
            ),
            Question::Forget => format!(
                "Every result, save and replay goes, for good. Type {} to confirm.",
                context.user.session.name()
            ),
            Question::NewClub => "What is it called? You get a line to send to friends.".into(),
            Question::JoinClub | Question::JoinCup => {
                "Type its code, or paste the line that you were sent.".into()
            }
            Question::Label(..) => {
                "Only the club sees it, so it can be a real name. Leave it empty for none.".into()
            }
            Question::Join => "Type the code that its host gave you.".into(),
            Question::Custom(game) => game.spec().custom.map_or("", |custom| custom.prompt).into(),
        }
    }

    /// The typed text, cut into rows of at most `width` columns.
    fn text_rows(&self, width: usize) -> Vec<String> {
        // A character outside ASCII may take two columns.
        let chars_per_row = if self.text.is_ascii() {
            width
        } else {
            width / 2
        };
        let mut rows = Vec::new();
        for line in self.text.replace('\t', " ").split('\n') {
            if line.is_empty() {
                rows.push(String::new());
            }
            let chars: Vec<char> = line.chars().collect();
            rows.extend(chars.chunks(chars_per_row).map(String::from_iter));
        }
        rows
    }

    /// Adds the typed text, or as much of its end as fills half the window.
    fn add_text_field(&self, card: &mut Card, context: &PageContext) {
        let look = &context.look;
        let style = if self.is_suggestion {
            look.on(Role::Accent)
        } else {
            Style::new().bold()
        };
        // The prefix takes two columns, and the cursor one.
        let rows = self.text_rows(card.width - 3);
        let last = rows.len() - 1;
        let hidden = rows
            .len()
            .saturating_sub(usize::from(context.size.height) / 2);
        for (index, row) in rows.into_iter().enumerate().skip(hidden) {
            let prefix = if index == 0 { "› " } else { "  " };
            let mut line = bold(look, Role::Accent, prefix) + Span::styled(row, style);
            if index == last && !self.is_suggestion {
                let cursor = Span::styled(" ", look.on(Role::Text));
                line.push_span(cursor);
            }
            card.line(Priority::Vital, line);
        }
    }
}

async fn link(context: &mut PageContext, code: &str, merge: bool) -> anyhow::Result<PageStep> {
    let remark = match linking::link(context.user(), code, merge).await? {
        LinkOutcome::NeedsMerge { own, target } => {
            let question = Question::Merge {
                code: code.into(),
                own,
                target,
            };
            return Ok(PageStep::Swap(open(question, "")));
        }
        LinkOutcome::Joined { name, .. } => format!("Welcome back, {name}."),
        LinkOutcome::Invited => "You are a member now.".into(),
        LinkOutcome::Claimed => "That visit's results are now yours.".into(),
    };
    context.remark = Some(remark);
    account::remember(context.user(), |ui_state| ui_state.welcomed = true);
    Ok(PageStep::Back)
}

#[async_trait]
impl Page for Prompt {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        if !self.should_submit {
            return Ok(PageStep::Stay);
        }
        self.should_submit = false;
        Ok(self.submit(context).await)
    }

    fn intercept(
        &mut self,
        context: &mut PageContext,
        TypedKey { event, .. }: TypedKey,
    ) -> Option<PageStep> {
        if event.kind != KeyKind::Press {
            return Some(PageStep::Stay);
        }
        self.error = None;
        // Whatever follows an Enter at once is more of the same paste, be it a second puzzle or no puzzle at all.
        let is_pasting = self.submit_at.is_some();
        let is_board_enter =
            matches!(self.question, Question::Custom(_)) && event == KeyEvent::press(Key::Enter);
        if is_pasting || is_board_enter {
            self.submit_at = Some(context.now() + PASTE_GAP);
            self.edit(KeyEvent {
                pasted: true,
                ..event
            });
            return Some(PageStep::Stay);
        }
        let was_edited = self.edit(event);
        was_edited.then_some(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        let step = match (key, &self.question) {
            (Key::Enter, _) => self.submit(context).await,
            (Key::Tab, Question::Welcome) => PageStep::Swap(open(Question::Link, "")),
            (Key::Esc, _) => PageStep::Back,
            _ => PageStep::Stay,
        };
        if matches!((&self.question, &step), (Question::Welcome, PageStep::Back)) {
            account::remember(context.user(), |ui_state| ui_state.welcomed = true);
        }
        Ok(step)
    }

    fn wants_text(&self) -> bool {
        true
    }

    fn tick(&mut self, _: &mut PageContext, now: Instant) -> Tick {
        self.should_submit = self.submit_at.is_some_and(|due| due <= now);
        if self.should_submit {
            self.submit_at = None;
            return Tick {
                step: PageStep::Refresh,
                ..Tick::default()
            };
        }
        Tick {
            due: self.submit_at,
            ..Tick::default()
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let mut card = Card::new(frame);
        card.text(Priority::Useful, Role::Text, &self.explanation(context))
            .gap();
        self.add_text_field(&mut card, context);
        card.gap();
        if let Some(error) = &self.error {
            card.text(Priority::Vital, Role::Red, error);
        }
        if matches!(self.question, Question::Welcome) {
            let tab = span(look, Role::Muted, "Played before? ") + bold(look, Role::Accent, "Tab");
            card.line(
                Priority::Useful,
                tab + span(look, Role::Muted, " links this key to your profile."),
            );
            if !frame.is_narrow() {
                lobby::draw_banner_above_card(context, frame);
            }
        }
        let area = card.draw(frame, Role::Accent, &self.title(context));
        frame.screen.set_cursor(area.as_position());
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let escape = if matches!(self.question, Question::Welcome) {
            "skip"
        } else {
            "cancel"
        };
        vec![
            KeyHint::new("Enter", "accept"),
            KeyHint::new("Ctrl-U", "clear"),
            KeyHint::new("Esc", escape),
        ]
    }
}
