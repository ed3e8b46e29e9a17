//! A player's hands on a run: the one layer that turns their keys, mouse and layout into a game's actions.

use crate::game::{
    Button, GameSpec, Hold, Input, PauseCause, Pointer, Reply, Spot, Status, Stroke,
};
use crate::hub::account;
use crate::hub::parts::live::SeatHandle;
use crate::settings::Movement;
use crate::term::{Key, KeyEvent, KeyKind, Layout, Mouse, MouseAction, Panel};
use crate::ui::input::held_keys::Holding;
use crate::ui::page::{Motion, PageContext, Releases, Tick, Typed};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Hint};
use crate::ui::widgets::viewer::Viewer;
use ratatui::layout::Rect;
use std::time::Instant;

/// The game hears of the lag when it has changed by this many milliseconds.
const LAG_STEP: u16 = 10;

pub struct GameInput {
    pub seated: SeatHandle,
    pub viewer: Viewer,
    holding: Holding,
    /// The version of the profile whose settings the run was last told.
    told: Option<u64>,
    movement: Movement,
    layout: Layout,
    /// As the run was last told it. A resumed one still has that of its last link.
    lag: Option<u16>,
    fighting: bool,
    /// Where a button that is down was last on something.
    pointer: Option<Spot>,
    /// It shows the player's keys, and a status.
    footer: Panel<(u64, String)>,
}

impl GameInput {
    pub fn new(seated: SeatHandle) -> Self {
        Self {
            viewer: Viewer::new(seated.live.game),
            seated,
            holding: Holding::default(),
            told: None,
            movement: Movement::default(),
            layout: Layout::default(),
            lag: None,
            fighting: false,
            pointer: None,
            footer: Panel::default(),
        }
    }

    fn about(&self) -> &'static GameSpec {
        self.seated.live.game.about()
    }

    pub fn status(&self) -> Status {
        self.seated.live.state().run.status()
    }

    pub fn wants_text(&self) -> bool {
        let run = &self.seated.live.state().run;
        run.status() == Status::Playing && run.world(self.seated.seat).wants_text()
    }

    /// Tells the run what has changed of the player's settings and link.
    pub fn sync(&mut self, context: &mut PageContext) {
        let about = self.about();
        if self.told.replace(context.profile_version) != Some(context.profile_version) {
            let settings = context.user.visitor.profile().settings.clone();
            self.movement = settings.controls;
            self.layout = settings.layout;
            for (choice, known) in (0..).zip(about.choices) {
                self.seated.input(Input::Choice {
                    choice,
                    value: settings.chosen(known) as u8,
                });
            }
            if about.is_real_time() {
                self.holding.forget();
                self.seated.input(Input::Controls(self.movement.scheme()));
            }
        }
        if about.is_real_time() {
            context.ask_about_releases(about);
            let lag = context
                .lag
                .map_or(0, |lag| lag.as_millis().min(u16::MAX.into()) as u16);
            if self.lag.is_none_or(|told| lag.abs_diff(told) >= LAG_STEP) {
                self.lag = Some(lag);
                self.seated.input(Input::Lag(lag));
            }
        }
    }

    fn send(&self, events: Vec<KeyEvent>) -> Reply {
        events.into_iter().fold(Reply::Ignored, |_, event| {
            self.seated.input(Input::Key(event))
        })
    }

    pub fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        self.sync(context);
        let ticked = self.seated.live.tick(now, |state| {
            (state.run.status().is_running(), state.is_in_a_fight())
        });
        let Some((due, (true, fighting))) = ticked else {
            self.holding.forget();
            return Tick::default();
        };
        if !self.about().is_real_time() {
            return Tick {
                due,
                ..Tick::default()
            };
        }
        let mut events = self.holding.tick(now, fighting);
        // A walk that goes on by itself must not carry the hero into the pack.
        if !std::mem::replace(&mut self.fighting, fighting) && fighting {
            let stop = self
                .about()
                .actions
                .iter()
                .find(|action| action.hold == Hold::Stop && self.movement == Movement::Steer);
            events.extend(
                self.holding
                    .stop_walking()
                    .into_iter()
                    .chain(stop.map(|action| KeyEvent::press(action.key))),
            );
        }
        let due = if self.send(events) == Reply::Used {
            Some(now)
        } else {
            due
        };
        Tick {
            due: due.into_iter().chain(self.holding.due()).min(),
            motion: Motion::Steered,
            ..Tick::default()
        }
    }

    pub fn halt(&mut self, cause: PauseCause) {
        self.holding.forget();
        self.seated.halt(cause);
    }

    /// Passes a key on to the game. `None` for the key of help, which is the session's.
    pub fn key(
        &mut self,
        context: &mut PageContext,
        Typed { event, physical }: Typed,
    ) -> Option<Reply> {
        self.sync(context);
        let about = self.about();
        let is_typed = event.kind == KeyKind::Press && !event.pasted;
        if !about.is_real_time() && event.kind != KeyKind::Press {
            return Some(Reply::Ignored);
        }
        if !about.is_real_time() && self.wants_text() {
            return Some(self.seated.input(Input::Key(event)))
                .filter(|_| is_typed)
                .or(Some(Reply::Ignored));
        }
        let mut key = if physical {
            self.layout.at_place_of(event.key)
        } else {
            self.layout.as_command(event.key)
        };
        let keymap = self.viewer.keymap(context);
        if let Key::Char(char) = key
            && (about.is_real_time() || char == 'P')
            && keymap.action(key).is_none()
        {
            key = Key::Char(char.to_ascii_lowercase());
        }
        let action = keymap.action(key);
        let translated = keymap.translate(key);
        let reply = match (key, translated) {
            (Key::Char('?'), _) if is_typed && action.is_none() => return None,
            (Key::Char('p'), _) => Reply::Pause,
            _ if is_typed && self.viewer.key(context, key) => Reply::Ignored,
            (_, None) => Reply::Ignored,
            (_, Some(sent)) => {
                if event.kind == KeyKind::Release
                    && std::mem::replace(&mut context.releases, Releases::Seen) != Releases::Seen
                {
                    self.holding.forget();
                }
                // A terminal that reports releases sends a letter as a sequence. A plain byte has no release to come.
                let will_be_released = context.releases == Releases::Seen
                    && (physical || !matches!(event.key, Key::Char(_) | Key::Tab));
                match action.filter(|_| {
                    about.is_real_time()
                        && self.movement == Movement::Auto
                        && !will_be_released
                        && !event.pasted
                }) {
                    Some(action) => {
                        let now = context.now();
                        let events = self.holding.tap(action, &mut context.repeat, now);
                        self.send(events)
                    }
                    None => self
                        .seated
                        .input(Input::Key(KeyEvent { key: sent, ..event })),
                }
            }
        };
        Some(match reply {
            Reply::Used => self.hurry(context),
            // Stray letters in a paste must not wander through the menus.
            _ if !is_typed => Reply::Ignored,
            Reply::Unknown => {
                let small = if let Key::Char(char @ 'A'..='Z') = key {
                    Key::Char(char.to_ascii_lowercase())
                } else {
                    key
                };
                let is_shouted =
                    small != key && self.viewer.keymap(context).action(small).is_some();
                context.remark = if is_shouted {
                    Some(format!(
                        "{} does nothing here. Is Caps Lock on?",
                        key.label()
                    ))
                } else if about.is_real_time() {
                    shortcuts::foreign(key)
                } else {
                    shortcuts::lacking(key, about.title)
                };
                Reply::Ignored
            }
            other => other,
        })
    }

    /// Asks for a frame as soon as one can show what was just done.
    fn hurry(&self, context: &mut PageContext) -> Reply {
        if self.about().is_real_time() {
            context
                .key_shows_at
                .get_or_insert_with(|| self.seated.live.state().run.next_step());
        }
        Reply::Used
    }

    /// False for a click on the footer, which stands for a key.
    pub fn mouse(&mut self, context: &mut PageContext, mouse: Mouse) -> bool {
        let stroke = match mouse.action {
            MouseAction::Press
                if mouse.at.y + 1 == context.size.height && !self.about().is_real_time() =>
            {
                return false;
            }
            MouseAction::Press => Stroke::Press,
            MouseAction::Drag => Stroke::Drag,
            MouseAction::Release => Stroke::Release,
            MouseAction::WheelUp | MouseAction::WheelDown => return true,
        };
        self.sync(context);
        let located = self.viewer.locate(
            context,
            &self.seated.live.state(),
            self.seated.seat,
            mouse.at,
        );
        let spot = match stroke {
            Stroke::Press => located,
            Stroke::Drag => located.filter(|&spot| Some(spot) != self.pointer),
            Stroke::Release => located.or(self.pointer),
        };
        if let Some(spot) = spot {
            self.pointer = Some(spot);
            let button = if mouse.secondary {
                Button::Right
            } else {
                Button::Left
            };
            if self.seated.input(Input::Pointer(Pointer {
                button,
                stroke,
                spot,
            })) == Reply::Used
                && stroke == Stroke::Press
            {
                self.hurry(context);
            }
        }
        true
    }

    pub fn hints(&self, context: &PageContext) -> Vec<Hint> {
        let about = self.about();
        let is_shared = self.seated.live.terms.mode.is_shared();
        let keymap = account::keymap(&context.user.visitor.profile(), about);
        let own = about
            .footer
            .iter()
            .filter(|binding| !(is_shared && binding.solo))
            .map(|binding| Hint::of_game(binding, &keymap));
        let help = keymap
            .action(Key::Char('?'))
            .is_none()
            .then(|| Hint::new("?", "help"));
        own.chain([Hint::new("p", if is_shared { "leave" } else { "pause" })])
            .chain(help)
            .collect()
    }

    /// The board with its keys below. False, and nothing is drawn, unless the run is running.
    pub fn draw(&mut self, context: &PageContext, status: &str, frame: &mut Frame) -> bool {
        let state = self.seated.live.state();
        if !state.run.status().is_running() {
            return false;
        }
        self.viewer
            .draw(context, &state, self.seated.seat, true, frame);
        let watchers = state.watchers.len();
        drop(state);
        let status = if watchers > 0 && status.is_empty() {
            format!("{watchers} watching")
        } else {
            status.into()
        };
        if frame.is_for_a_click() {
            frame.footer(&self.hints(context), &status);
            return true;
        }
        let mut footer = std::mem::take(&mut self.footer);
        let look = frame.look;
        let area = Rect {
            y: context.size.height - 1,
            height: 1,
            ..frame.screen.area()
        };
        footer.draw_cells(
            frame.screen,
            area,
            look,
            (context.profile_version, status),
            |(_, status), line| {
                Frame::new(line, look, None).footer(&self.hints(context), status);
            },
        );
        self.footer = footer;
        true
    }
}
