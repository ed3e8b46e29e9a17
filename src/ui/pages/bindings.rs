//! One game's actions and their keys, each of which can be moved.

use crate::game::Game;
use crate::hub::account;
use crate::term::{Key, KeyKind, Role};
use crate::ui::page::{Page, PageContext, Step, Typed};
use crate::ui::widgets::frame::{Frame, span};
use crate::ui::widgets::shortcuts::{self, Cursor, Hint, Shortcut, on};
use async_trait::async_trait;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    Bind,
    Reset,
    Back,
}

pub const KEYS: [Shortcut<Do>; 3] = [
    Shortcut(Do::Bind, Key::Enter, "change"),
    on(Do::Reset, 'r', "defaults"),
    on(Do::Back, 'q', "back"),
];

struct Bindings {
    game: &'static dyn Game,
    cursor: Cursor,
    /// The next key is the new one.
    listening: bool,
}

pub fn open(game: &'static dyn Game) -> Box<dyn Page> {
    Box::new(Bindings {
        game,
        cursor: Cursor::default(),
        listening: false,
    })
}

#[async_trait]
impl Page for Bindings {
    fn intercept(&mut self, context: &mut PageContext, Typed { event, .. }: Typed) -> Option<Step> {
        // Help would take it, and leave the question open.
        (self.listening && event.kind == KeyKind::Press && event.key == Key::Char('?')).then(|| {
            (self.listening, context.remark) = (false, Some("? is kept for help.".into()));
            Step::Stay
        })
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        let about = self.game.about();
        if std::mem::take(&mut self.listening) {
            if let Some(action) = about
                .actions
                .get(self.cursor.row)
                .filter(|_| key != Key::Esc)
            {
                account::bind(context.user(), about, action.name.into(), key).await?;
            }
            return Ok(Step::Stay);
        }
        self.cursor.key(key, about.actions.len());
        match shortcuts::action(&KEYS, key) {
            Some(Do::Bind) => self.listening = true,
            Some(Do::Reset) => account::unbind(context.user(), about).await?,
            Some(Do::Back) => return Ok(Step::Back),
            None => {}
        }
        Ok(Step::Stay)
    }

    fn wants_text(&self) -> bool {
        self.listening
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let about = self.game.about();
        let area = frame.sheet(&format!("{} keys", about.title));
        let keymap = account::keymap(&context.user.visitor.profile(), about);
        let rows = about.actions.iter().enumerate().map(|(index, action)| {
            let key = keymap.key_of(action.name);
            let role = if key == Some(action.key) {
                Role::Accent
            } else {
                Role::Yellow
            };
            (
                span(look, Role::Text, format!("{:<24}", action.name))
                    + span(look, role, key.map_or("none".into(), Key::label)),
                Some(index),
            )
        });
        frame.list(area, rows.collect(), self.cursor.row);
        frame.footer(&self.hints(context), "");
        if let Some(action) = about
            .actions
            .get(self.cursor.row)
            .filter(|_| self.listening)
        {
            frame.notice(
                &format!("Press the new key for {}, or Esc.", action.name),
                Role::Accent,
            );
        }
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        shortcuts::hints(&KEYS, |_| true)
            .chain([Hint::new("?", "help")])
            .collect()
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}
