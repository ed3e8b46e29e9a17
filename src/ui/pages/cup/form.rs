//! The form that makes a cup. Only its name must be typed.

use crate::calendar::{read_duration, read_time};
use crate::competition::Repeat;
use crate::hub::clubs;
use crate::hub::cups::{self, CupRequest, MAX_CUP_ROUNDS};
use crate::store::{Club, CupLevel, Label};
use crate::term::{Key, KeyKind, Role};
use crate::ui::page::{Page, PageContext, PageStep, TypedKey};
use crate::ui::pages::cup;
use crate::ui::widgets::frame::{Frame, StyledLine, bold, prose, span};
use crate::ui::widgets::shortcuts::{self, KeyHint};
use crate::words::{sentence, shortened};
use anyhow::anyhow;
use async_trait::async_trait;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::Span;

const MAX_SIZE: Size = Size::new(64, 26);
const LABEL_WIDTH: usize = 9;
/// For what the selected field means, or an error.
const NOTE_HEIGHT: u16 = 3;
const REPEATS: [Option<Repeat>; 3] = [None, Some(Repeat::Day), Some(Repeat::Week)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Name,
    /// By its index in `rounds`.
    Round(usize),
    Opens,
    Lasts,
    Repeats,
    Audience,
    Submit,
}

struct CupForm {
    /// What a round can be. The first is `None`, which is no round.
    levels: Vec<Option<CupLevel>>,
    clubs: Vec<Club>,
    field: Field,
    error: Option<String>,

    name: String,
    /// Indices into `levels`. The last is 0 while there is room for another round.
    rounds: Vec<usize>,
    opens: String,
    lasts: String,
    /// An index into [`REPEATS`].
    repeat: usize,
    /// 0 for whoever has the code, or one more than an index into `clubs`.
    audience: usize,
}

/// Fails for a guest, who is told how to make a key.
pub async fn open(context: &PageContext) -> anyhow::Result<Box<dyn Page>> {
    context.user().player()?;
    let clubs = clubs::list(context.user()).await?;
    let mut levels = vec![None];
    for game in context.hub().games() {
        for level in game.spec().ranked_levels() {
            levels.push(Some(CupLevel {
                game: game.spec().name.into(),
                level: level.name.into(),
            }));
        }
    }

    Ok(Box::new(CupForm {
        levels,
        clubs,
        field: Field::Name,
        error: None,
        name: String::new(),
        rounds: vec![1, 0],
        opens: String::new(),
        lasts: String::new(),
        repeat: 0,
        audience: 0,
    }))
}

impl CupForm {
    fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::Name];
        fields.extend((0..self.rounds.len()).map(Field::Round));
        fields.extend([Field::Opens, Field::Lasts, Field::Repeats]);
        if !self.clubs.is_empty() {
            fields.push(Field::Audience);
        }
        fields.push(Field::Submit);
        fields
    }

    fn cursor_row(&self) -> usize {
        self.fields()
            .iter()
            .position(|&field| field == self.field)
            .unwrap_or(0)
    }

    fn move_by(&mut self, rows: isize) {
        let fields = self.fields();
        let row = (self.cursor_row() as isize + rows).rem_euclid(fields.len() as isize);
        self.field = fields[row as usize];
    }

    /// The selected field's text, if it is one that is typed.
    fn text_mut(&mut self) -> Option<&mut String> {
        match self.field {
            Field::Name => Some(&mut self.name),
            Field::Opens => Some(&mut self.opens),
            Field::Lasts => Some(&mut self.lasts),
            _ => None,
        }
    }

    fn change_choice(&mut self, key: Key) {
        let (choice, length) = match self.field {
            Field::Round(index) => (&mut self.rounds[index], self.levels.len()),
            Field::Repeats => (&mut self.repeat, REPEATS.len()),
            Field::Audience => (&mut self.audience, self.clubs.len() + 1),
            _ => return,
        };
        if let Some(next) = shortcuts::cycle_tab(*choice, length, key) {
            *choice = next;
        }
        if self.rounds.last() != Some(&0) && self.rounds.len() < MAX_CUP_ROUNDS {
            self.rounds.push(0);
        }
    }

    fn club(&self) -> Option<&Club> {
        self.clubs.get(self.audience.checked_sub(1)?)
    }

    /// Where a field cannot be read, the cursor goes to it.
    fn request(&mut self, context: &PageContext) -> anyhow::Result<CupRequest> {
        let hub = context.hub();
        let mut request = CupRequest {
            name: self.name.clone(),
            rounds: self
                .rounds
                .iter()
                .filter_map(|&index| self.levels[index].clone())
                .collect(),
            every: REPEATS[self.repeat],
            club: self.club().map(|club| club.id),
            ..CupRequest::default()
        };
        if self.name.trim().is_empty() {
            return Err(self.refuse(Field::Name, "give the cup a name"));
        }
        if !self.opens.trim().is_empty() {
            let at = read_time(self.opens.trim(), hub.now().at, &hub.config().timezone.0);
            request.at = Some(at.map_err(|reason| self.refuse(Field::Opens, reason))?);
        }
        if !self.lasts.trim().is_empty() {
            let seconds = read_duration(self.lasts.trim());
            request.seconds = Some(seconds.map_err(|reason| self.refuse(Field::Lasts, reason))?);
        }
        Ok(request)
    }

    fn refuse(&mut self, field: Field, reason: &'static str) -> anyhow::Error {
        self.field = field;
        anyhow!(reason)
    }

    async fn submit(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let request = self.request(context)?;
        let cup = cups::create(context.user(), request).await?.cup;
        let command = cups::play_line(context.hub(), &cup);
        context.leave_in_scrollback(format!("To play {}:  {command}", cup.name));
        Ok(PageStep::Swap(cup::open(context, &cup).await?))
    }

    fn note(&self, context: &PageContext) -> String {
        match self.field {
            Field::Name => "What the players will see it called.".into(),
            Field::Round(_) => "Everybody gets the same hidden deal, and one try at it.".into(),
            Field::Opens => {
                let now = context
                    .hub()
                    .now()
                    .at
                    .local_text(&context.hub().config().timezone.0);
                format!("Such as 14:00 or fri 14:00. It is now {now}.")
            }
            Field::Lasts => format!("Such as 45m, 2h or 7d. {}", cup::words::grace()),
            Field::Repeats => "It has new deals each time.".into(),
            Field::Audience => "Only a club's members can see its cup.".into(),
            Field::Submit => {
                "You get a line to pass to the players. You need not play yourself.".into()
            }
        }
    }

    fn line(&self, context: &PageContext, field: Field, width: usize) -> StyledLine {
        let look = &context.look;
        let room = width - LABEL_WIDTH;
        let is_selected = field == self.field;
        let every = REPEATS[self.repeat];
        let choice = |text: &str| {
            let text = shortened(text, room - 4);
            let shown = if is_selected {
                format!("‹ {text} ›")
            } else {
                text
            };
            span(look, Role::Text, shown)
        };
        let typed = |text: &str, default: &str| {
            if text.is_empty() {
                return span(look, Role::Muted, default);
            }
            let cursor = if is_selected { "_" } else { "" };
            span(
                look,
                Role::Text,
                end_that_fits(&format!("{text}{cursor}"), room),
            )
        };
        let (label, value) = match field {
            Field::Name => ("Name".into(), typed(&self.name, "type one")),
            Field::Round(index) => {
                let level = self.levels[self.rounds[index]].as_ref();
                let text = level.map_or("none".into(), ToString::to_string);
                (format!("Round {}", index + 1), choice(&text))
            }
            Field::Opens => ("Opens".into(), typed(&self.opens, "now")),
            Field::Lasts => {
                let default = every.map_or("a day", |_| "until it repeats");
                ("Lasts".into(), typed(&self.lasts, default))
            }
            Field::Repeats => {
                let text = every.map_or("never".into(), |every| format!("every {}", every.name()));
                ("Repeats".into(), choice(&text))
            }
            Field::Audience => {
                let text = self
                    .club()
                    .map_or("whoever has the code", |club| club.name.as_str());
                ("For".into(), choice(text))
            }
            Field::Submit => return bold(look, Role::Green, "Make the cup").into(),
        };
        span(look, Role::Muted, format!("{label:LABEL_WIDTH$}")) + value
    }
}

/// The end of a text is where the typing is.
fn end_that_fits(text: &str, width: usize) -> String {
    let mut chars = text.chars();
    while Span::raw(chars.as_str()).width() > width {
        chars.next();
    }
    chars.as_str().into()
}

#[async_trait]
impl Page for CupForm {
    fn intercept(
        &mut self,
        _: &mut PageContext,
        TypedKey { event, .. }: TypedKey,
    ) -> Option<PageStep> {
        if event.kind != KeyKind::Press {
            return Some(PageStep::Stay);
        }
        self.error = None;
        let text = self.text_mut()?;
        match event.key {
            Key::Char(char) if text.chars().count() < Label::MAX_LENGTH => text.push(char),
            Key::Char(_) => {
                self.error = Some(format!(
                    "There is room for {} characters.",
                    Label::MAX_LENGTH
                ));
            }
            Key::Backspace => {
                text.pop();
            }
            Key::Ctrl('u' | 'w') => text.clear(),
            _ => return None,
        }
        Some(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        match key {
            Key::Esc => return Ok(PageStep::Back),
            Key::Enter if self.field == Field::Submit => match self.submit(context).await {
                Ok(step) => return Ok(step),
                Err(error) => self.error = Some(sentence(&format!("{error:#}"))),
            },
            Key::Enter | Key::Tab | Key::Down | Key::Char('j') => self.move_by(1),
            Key::BackTab | Key::Up | Key::Char('k') => self.move_by(-1),
            _ => self.change_choice(key),
        }
        Ok(PageStep::Stay)
    }

    fn wants_text(&self) -> bool {
        matches!(self.field, Field::Name | Field::Opens | Field::Lasts)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let title = bold(look, Role::Accent, "New cup");
        let area = frame.boxed(frame.centered_area(MAX_SIZE), Role::Border, title);
        let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(NOTE_HEIGHT)]);
        let [list_area, note_area] = layout.spacing(1).areas(area);

        let mut rows = Vec::new();
        for (index, field) in self.fields().into_iter().enumerate() {
            rows.push((self.line(context, field, area.width.into()), Some(index)));
        }
        frame.list(list_area, rows, self.cursor_row());
        // The list has left the screen's cursor on the selected row.
        let is_choice = !self.wants_text() && self.field != Field::Submit;
        if is_choice && let Some(at) = frame.screen.cursor() {
            frame.click_target(Rect::new(at.x, at.y, area.width, 1), Key::Right, 1);
        }

        let mut note = match &self.error {
            Some(error) => prose(look, Role::Red, error, area.width.into()),
            None => prose(look, Role::Muted, &self.note(context), area.width.into()),
        };
        note.truncate(NOTE_HEIGHT.into());
        frame.lines(note_area, note);
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let mut hints = match self.field {
            Field::Submit => vec![KeyHint::new("Enter", "make it")],
            _ if self.wants_text() => vec![KeyHint::new("Enter", "next")],
            _ => vec![KeyHint::new("Enter", "next"), KeyHint::new("h/l", "change")],
        };
        hints.push(KeyHint::new("Up", "previous"));
        hints.push(KeyHint::new("Esc", "cancel"));
        hints
    }
}
