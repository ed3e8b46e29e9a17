//! The one layer that turns a player's keys and mouse, by their layout and bindings, into a game's inputs.

use crate::game::{
    Action, Button, GamePoint, GameSpec, Hold, Input, PauseCause, Pointer, PointerAction,
    RefusedCommand, Reply, RunStatus,
};
use crate::hub::{SeatHandle, account};
use crate::settings::Movement;
use crate::term::{Key, KeyEvent, KeyKind, KeyboardLayout, Mouse, MouseAction, Panel};
use crate::ui::input::held_keys::HeldKeys;
use crate::ui::page::{KeyReleases, PageContext, ScreenMotion, Tick, TypedKey};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, KeyHint};
use crate::ui::widgets::viewer::GameViewer;
use ratatui::layout::Rect;
use std::time::Instant;

/// The game hears of the lag again only when it has changed by this many milliseconds, since each input is logged.
const MIN_LAG_CHANGE: u16 = 10;

const REFUSED_REMARK: &str = "Finish that command, or press Esc.";
const LATIN_SIGNS_REMARK: &str = "$ and ^ need a Latin layout.";

/// What a key is to a world that wants text.
fn text_input(key: Key) -> Input {
    match key {
        Key::Ctrl('w') => Input::EraseWord,
        Key::Ctrl('u') => Input::EraseLine,
        _ => Input::Key(KeyEvent::press(KeyboardLayout::as_latin(key))),
    }
}

pub struct GameInput {
    pub seat: SeatHandle,
    pub viewer: GameViewer,
    held_keys: HeldKeys,
    /// A command that the game has refused, and that is still being typed.
    refused: Option<Box<dyn RefusedCommand>>,
    /// The version of the profile whose settings the run was last sent.
    sent_profile_version: Option<u64>,
    /// `None` at first, so that the lag is always sent once: a resumed run still has that of its last link.
    sent_lag: Option<u16>,
    movement: Movement,
    layout: KeyboardLayout,
    /// Whether the last letter that was typed was Cyrillic.
    types_cyrillic: bool,
    was_in_a_fight: bool,
    /// The last spot in the world that the mouse was sent at.
    pointer: Option<GamePoint>,
    /// The footer as it was drawn, for a version of the profile and a status.
    footer: Panel<(u64, String)>,
}

impl GameInput {
    pub fn new(seat: SeatHandle) -> Self {
        Self {
            viewer: GameViewer::new(seat.run.game),
            seat,
            held_keys: HeldKeys::default(),
            refused: None,
            sent_profile_version: None,
            sent_lag: None,
            movement: Movement::default(),
            layout: KeyboardLayout::default(),
            types_cyrillic: false,
            was_in_a_fight: false,
            pointer: None,
            footer: Panel::default(),
        }
    }

    fn spec(&self) -> &'static GameSpec {
        self.seat.run.game.spec()
    }

    /// Whether the game takes keys as text just now.
    pub fn wants_text(&self) -> bool {
        self.seat.run.view(|state| {
            state.run.status() == RunStatus::Playing
                && (self.refused.is_some() || state.run.world(self.seat.index).wants_text())
        })
    }

    fn attacks_by_itself(&self) -> bool {
        let seat = self.seat.index;
        self.seat
            .run
            .view(|state| state.run.world(seat).attacks_by_itself(seat))
    }

    /// Tells the run what has changed of the player's settings and link.
    pub fn sync(&mut self, context: &mut PageContext) {
        if self.sent_profile_version != Some(context.profile_version) {
            self.sent_profile_version = Some(context.profile_version);
            self.send_settings(context);
        }
        if self.spec().pace.keys_are_held {
            context.ask_about_releases();
            self.send_lag(context);
        }
    }

    fn send_settings(&mut self, context: &PageContext) {
        let spec = self.spec();
        let profile = context.user.session.profile();
        let settings = &profile.settings;
        self.movement = settings.controls;
        self.layout = settings.layout;
        for (index, choice) in (0..).zip(spec.choices) {
            self.seat.input(Input::Choice {
                choice: index,
                value: settings.chosen(choice) as u8,
            });
        }
        if spec.pace.keys_are_held {
            self.held_keys.clear();
            self.seat.input(Input::Controls(self.movement.scheme()));
        }
    }

    fn send_lag(&mut self, context: &PageContext) {
        let millis = context.lag.unwrap_or_default().as_millis();
        let lag = u16::try_from(millis).unwrap_or(u16::MAX);
        if self
            .sent_lag
            .is_none_or(|sent| lag.abs_diff(sent) >= MIN_LAG_CHANGE)
        {
            self.sent_lag = Some(lag);
            self.seat.input(Input::Lag(lag));
        }
    }

    /// Gives `Used` if any was, and else the reply to the last.
    fn send_keys(&self, events: Vec<KeyEvent>) -> Reply {
        let mut reply = Reply::Ignored;
        for event in events {
            let latest = self.seat.input(Input::Key(event));
            if reply != Reply::Used {
                reply = latest;
            }
        }
        reply
    }

    /// Plays the run up to `now`, and releases the keys that are no longer held.
    pub fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        self.sync(context);
        let Some(run) = self.seat.run.tick(now).filter(|run| run.is_running) else {
            self.held_keys.clear();
            return Tick::default();
        };
        if !self.spec().pace.moves_by_itself {
            return Tick {
                due: run.due,
                ..Tick::default()
            };
        }

        let attacks_unasked = self.attacks_by_itself();
        let mut events = self.held_keys.tick(now, run.is_in_a_fight, attacks_unasked);
        if run.is_in_a_fight && !self.was_in_a_fight {
            self.stop_walking(&mut events);
        }
        self.was_in_a_fight = run.is_in_a_fight;

        let reply = self.send_keys(events);
        let run_due = if reply == Reply::Used {
            Some(now)
        } else {
            run.due
        };
        Tick {
            due: run_due.into_iter().chain(self.held_keys.due()).min(),
            motion: ScreenMotion::Steered,
            ..Tick::default()
        }
    }

    /// When a fight begins, a walk that goes on by itself must not carry the hero into the enemies.
    fn stop_walking(&mut self, events: &mut Vec<KeyEvent>) {
        self.held_keys.stop_walking(events);
        if self.movement == Movement::Steer
            && let Some(stop) = self
                .spec()
                .actions
                .iter()
                .find(|action| action.hold == Hold::Stop)
        {
            events.push(KeyEvent::press(stop.key));
        }
    }

    /// Pauses a solo run. A shared one goes on, with this player's keys let go.
    pub fn halt(&mut self, cause: PauseCause) {
        self.held_keys.clear();
        self.refused = None;
        self.seat.halt(cause);
    }

    /// Passes a key on to the game. `None` for the key of help, which is the session's.
    pub fn key(&mut self, context: &mut PageContext, typed: TypedKey) -> Option<Reply> {
        let reply = self.play_key(context, typed);
        if !typed.event.pasted {
            self.warn_of_missing_signs(context, typed.event.key);
        }
        reply
    }

    /// A Russian layout has `;` and `:` in the places of `$` and `^`. Those have meanings of their own, and nothing
    /// tells which layout sent them. So the player is told at their first Cyrillic letter, and at a `;` after one.
    fn warn_of_missing_signs(&mut self, context: &mut PageContext, key: Key) {
        let was_cyrillic = self.types_cyrillic;
        if matches!(key, Key::Char(letter) if letter.is_alphabetic()) {
            self.types_cyrillic = KeyboardLayout::is_cyrillic(key);
        }
        if !self.types_cyrillic || (was_cyrillic && key != Key::Char(';')) {
            return;
        }
        let keymap = self.viewer.keymap(context);
        let is_used = |sign| keymap.action(Key::Char(sign)).is_some();
        if is_used('$') || is_used('^') {
            context.remark = Some(LATIN_SIGNS_REMARK.into());
        }
    }

    fn play_key(&mut self, context: &mut PageContext, typed: TypedKey) -> Option<Reply> {
        self.sync(context);
        let event = typed.event;
        if event.pasted {
            context.remark =
                Some("The paste was ignored: a run takes only keys that you type.".into());
            return Some(Reply::Ignored);
        }
        // A key that repeats or comes up must not open a menu.
        let is_deliberate = event.kind == KeyKind::Press;

        if !self.spec().pace.keys_are_held {
            if event.kind != KeyKind::Press {
                return Some(Reply::Ignored);
            }
            if let Some(refused) = self.refused.take() {
                self.continue_refused(context, refused, typed);
                return Some(Reply::Ignored);
            }
            if self.wants_text() {
                return Some(self.seat.input(text_input(event.key)));
            }
        }

        let key = self.command_key(context, typed);
        let keymap = self.viewer.keymap(context);
        let action = keymap.action(key);
        let default_key = keymap.translate(key);
        if is_deliberate && key == Key::Char('?') && action.is_none() {
            return None;
        }
        if key == Key::Char('p') {
            return Some(if is_deliberate {
                Reply::Pause
            } else {
                Reply::Ignored
            });
        }
        if is_deliberate {
            let changed_the_view = self.viewer.key(context, key);
            if changed_the_view {
                return Some(Reply::Ignored);
            }
        }
        let Some(default_key) = default_key else {
            return Some(Reply::Ignored);
        };

        let refused = self.seat.run.view(|state| {
            let world = state.run.world(self.seat.index);
            world.refused_command(default_key)
        });
        let reply = self.send_key(context, typed, action, default_key);
        if reply == Reply::Used {
            self.refused = refused;
            if self.refused.is_some() {
                context.remark = Some(REFUSED_REMARK.into());
            }
            self.request_early_frame(context);
            return Some(Reply::Used);
        }
        if !is_deliberate {
            return Some(Reply::Ignored);
        }
        if reply == Reply::Unknown {
            context.remark = self.explain_unknown_key(context, key);
            return Some(Reply::Ignored);
        }
        Some(reply)
    }

    fn continue_refused(
        &mut self,
        context: &mut PageContext,
        mut refused: Box<dyn RefusedCommand>,
        typed: TypedKey,
    ) {
        let mut key = self.command_key(context, typed);
        // Enter and Esc end a command, whatever is bound to them.
        if matches!(key, Key::Char(_)) {
            key = self.viewer.keymap(context).translate(key).unwrap_or(key);
        }
        if refused.continues_after(key) {
            self.refused = Some(refused);
            context.remark = Some(REFUSED_REMARK.into());
        }
    }

    /// The key that bindings are looked up by, after the player's layout.
    fn command_key(&mut self, context: &PageContext, typed: TypedKey) -> Key {
        let keymap = self.viewer.keymap(context);
        let key = if typed.physical {
            let place = self.layout.at_place_of(typed.event.key);
            match typed.printed {
                Some(printed) => keymap.by_print_or_place(printed, place),
                None => place,
            }
        } else if keymap.action(typed.event.key).is_some() {
            // Screens name this key, so the layout must not turn it into another.
            typed.event.key
        } else {
            self.layout.as_command(typed.event.key)
        };
        // Caps Lock must not cost a fight, or keep a player from pausing.
        if let Key::Char(letter) = key
            && (self.spec().pace.keys_are_held || letter == 'P')
            && self.viewer.keymap(context).action(key).is_none()
        {
            return Key::Char(letter.to_ascii_lowercase());
        }
        key
    }

    /// `default_key` is the game's own for the key that was typed, whatever the player has bound.
    fn send_key(
        &mut self,
        context: &mut PageContext,
        typed: TypedKey,
        action: Option<&Action>,
        default_key: Key,
    ) -> Reply {
        let event = typed.event;
        if event.kind == KeyKind::Release && context.releases != KeyReleases::Seen {
            // From its first release on, the terminal is believed, and nothing more is guessed.
            context.releases = KeyReleases::Seen;
            self.held_keys.clear();
        }

        // A terminal that reports releases sends a letter as a sequence. A plain byte has no release to come.
        let is_plain_byte = !typed.physical && matches!(event.key, Key::Char(_) | Key::Tab);
        let will_be_released = context.releases == KeyReleases::Seen && !is_plain_byte;
        let must_guess_release =
            self.spec().pace.keys_are_held && self.movement == Movement::Auto && !will_be_released;
        if must_guess_release && let Some(action) = action {
            let now = context.now();
            let events = self.held_keys.press(action, &mut context.repeat, now);
            return self.send_keys(events);
        }
        self.seat.input(Input::Key(KeyEvent {
            key: default_key,
            ..event
        }))
    }

    fn explain_unknown_key(&mut self, context: &PageContext, key: Key) -> Option<String> {
        if let Key::Char(capital @ 'A'..='Z') = key {
            let small = Key::Char(capital.to_ascii_lowercase());
            if self.viewer.keymap(context).action(small).is_some() {
                return Some(format!(
                    "{} does nothing here. Is Caps Lock on?",
                    key.label()
                ));
            }
        }
        if self.spec().pace.keys_are_held {
            shortcuts::foreign_letter_remark(key)
        } else {
            shortcuts::unsupported_key_remark(key, self.spec().title)
        }
    }

    /// Asks for a frame as soon as one can show what was just done, which in a real-time game is at its next step.
    fn request_early_frame(&self, context: &mut PageContext) {
        // A busy server does not hurry for a key.
        if context.hub().governor.is_holding_back() {
            return;
        }
        if self.spec().pace.moves_by_itself && context.key_shows_at.is_none() {
            context.key_shows_at = Some(self.seat.run.view(|state| state.run.next_step()));
        }
    }

    /// False for a click on a puzzle's footer, which stands for a key.
    pub fn mouse(&mut self, context: &mut PageContext, mouse: Mouse) -> bool {
        let stroke = match mouse.action {
            MouseAction::Press => PointerAction::Press,
            MouseAction::Drag => PointerAction::Drag,
            MouseAction::Release => PointerAction::Release,
            MouseAction::WheelUp | MouseAction::WheelDown => return true,
        };
        let is_on_footer = mouse.at.y + 1 == context.size.height;
        if stroke == PointerAction::Press && is_on_footer && !self.spec().pace.keys_are_held {
            return false;
        }

        self.sync(context);
        let located = self.seat.run.view(|state| {
            self.viewer
                .locate(context, state, self.seat.index, mouse.at)
        });
        let spot = match stroke {
            PointerAction::Press => located,
            // A drag within one spot tells the game nothing new.
            PointerAction::Drag => located.filter(|&spot| Some(spot) != self.pointer),
            // The game must hear of a release even if it is outside the world.
            PointerAction::Release => located.or(self.pointer),
        };
        let Some(spot) = spot else { return true };

        self.pointer = Some(spot);
        let button = if mouse.secondary {
            Button::Right
        } else {
            Button::Left
        };
        let reply = self.seat.input(Input::Pointer(Pointer {
            button,
            action: stroke,
            spot,
        }));
        if reply == Reply::Used && stroke == PointerAction::Press {
            self.request_early_frame(context);
        }
        true
    }

    pub fn hints(&self, context: &PageContext) -> Vec<KeyHint> {
        let spec = self.spec();
        let is_shared = self.seat.run.spec.mode.is_shared();
        let keymap = account::keymap(&context.user.session.profile(), spec);

        let run = &self.seat.run;
        let bindings = run
            .game
            .footer(&run.spec.level)
            .iter()
            .filter(|binding| !(is_shared && binding.solo));
        let mut hints: Vec<_> = bindings
            .map(|binding| KeyHint::of_game(binding, &keymap))
            .collect();
        hints.push(KeyHint::new("p", if is_shared { "leave" } else { "pause" }));
        if keymap.action(Key::Char('?')).is_none() {
            hints.push(KeyHint::help());
        }
        hints
    }

    /// Draws the world with its keys below. If the run is not running, it draws nothing, and gives false.
    pub fn draw_if_running(
        &mut self,
        context: &PageContext,
        status: &str,
        frame: &mut Frame,
    ) -> bool {
        let watchers = self.seat.run.view(|state| {
            if !state.run.status().is_running() {
                return None;
            }
            self.viewer
                .draw(context, state, self.seat.index, true, frame);
            Some(state.watcher_count())
        });
        let Some(watchers) = watchers else {
            return false;
        };
        let status = if watchers > 0 && status.is_empty() {
            format!("{watchers} watching")
        } else {
            status.into()
        };
        self.draw_footer(context, status, frame);
        true
    }

    /// The footer's cells are kept between frames, since laying it out allocates.
    fn draw_footer(&mut self, context: &PageContext, status: String, frame: &mut Frame) {
        // The cells do not say what a click on them does.
        if frame.is_hit_test() {
            frame.footer(&self.hints(context), &status);
            return;
        }
        let look = frame.look;
        let area = Rect {
            y: context.size.height - 1,
            height: 1,
            ..frame.screen.area()
        };
        let cache_key = (context.profile_version, status);
        let mut footer = std::mem::take(&mut self.footer);
        footer.draw_cells(frame.screen, area, look, cache_key, |(_, status), line| {
            Frame::new(line, look, None).footer(&self.hints(context), status);
        });
        self.footer = footer;
    }
}
