//! Lists one game's actions, and lets the player bind each to another key.

use crate::game::Game;
use crate::hub::account;
use crate::term::{Key, KeyKind, Role};
use crate::ui::page::{Page, PageContext, PageStep, TypedKey};
use crate::ui::widgets::frame::{Frame, span};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint, Shortcut, on};
use async_trait::async_trait;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BindingsAction {
    Bind,
    Reset,
    Back,
}

pub const KEYS: [Shortcut<BindingsAction>; 3] = [
    Shortcut(BindingsAction::Bind, Key::Enter, "change"),
    on(BindingsAction::Reset, 'r', "defaults"),
    on(BindingsAction::Back, 'q', "back"),
];

struct BindingsPage {
    game: &'static dyn Game,
    cursor: Cursor,
    /// The next key will be bound to the action under the cursor.
    awaits_new_key: bool,
}

pub fn open(game: &'static dyn Game) -> Box<dyn Page> {
    Box::new(BindingsPage {
        game,
        cursor: Cursor::default(),
        awaits_new_key: false,
    })
}

#[async_trait]
impl Page for BindingsPage {
    fn intercept(
        &mut self,
        context: &mut PageContext,
        TypedKey { event, .. }: TypedKey,
    ) -> Option<PageStep> {
        // Otherwise the session would open help, and leave the question unanswered.
        let is_help_key = event.kind == KeyKind::Press && event.key == Key::Char('?');
        if !self.awaits_new_key || !is_help_key {
            return None;
        }
        self.awaits_new_key = false;
        context.remark = Some("? is kept for help.".into());
        Some(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        let spec = self.game.spec();
        if self.awaits_new_key {
            self.awaits_new_key = false;
            if key != Key::Esc
                && let Some(action) = spec.actions.get(self.cursor.row)
            {
                account::bind(context.user(), spec, action.name.into(), key).await?;
            }
            return Ok(PageStep::Stay);
        }
        self.cursor.key(key, spec.actions.len());
        match shortcuts::action(&KEYS, key) {
            Some(BindingsAction::Bind) => self.awaits_new_key = true,
            Some(BindingsAction::Reset) => account::unbind(context.user(), spec).await?,
            Some(BindingsAction::Back) => return Ok(PageStep::Back),
            None => {}
        }
        Ok(PageStep::Stay)
    }

    fn wants_text(&self) -> bool {
        self.awaits_new_key
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let spec = self.game.spec();
        let area = frame.page_box(&format!("{} keys", spec.title));
        let keymap = account::keymap(&context.user.session.profile(), spec);
        let rows = spec.actions.iter().enumerate().map(|(index, action)| {
            let key = keymap.key_of(action.name);
            let is_default = key == Some(action.key);
            let role = if is_default {
                Role::Accent
            } else {
                Role::Yellow
            };
            let name = span(look, Role::Text, format!("{:<24}", action.name));
            let label = span(look, role, key.map_or("none".into(), Key::label));
            (name + label, Some(index))
        });
        frame.list(area, rows.collect(), self.cursor.row);
        frame.footer(&self.hints(context), "");
        if self.awaits_new_key
            && let Some(action) = spec.actions.get(self.cursor.row)
        {
            frame.notice(
                &format!("Press the new key for {}, or Esc.", action.name),
                Role::Accent,
            );
        }
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        shortcuts::hints(&KEYS, |_| true)
            .chain([KeyHint::help()])
            .collect()
    }

    fn help_topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}
