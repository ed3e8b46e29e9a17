//! Turns what the terminal sent into what the top page does.

use super::{Exit, Inbox, Session};
use crate::game::PauseCause;
use crate::rate::Rate;
use crate::term::{Event, Key, KeyEvent, KeyKind, Mouse, MouseAction};
use crate::ui::page::{Motion, Releases, Step, Typed};
use crate::ui::{pages::help, widgets::shortcuts};
use std::time::{Duration, Instant};

/// In microseconds: a session's input gets a quarter of a worker, 2 ms at a time.
const KEY_TIME: Rate = Rate {
    count: 2000,
    period: Duration::from_millis(8),
};
/// The most that one key is charged. Beyond that, the worker's thread was most likely waiting for its core.
const DEAREST_KEY: Duration = Duration::from_millis(15);
/// The most that is charged for one that waited for the hub, which is no work.
const DEAREST_WAIT: Duration = Duration::from_millis(1);
const LONGEST_COMMAND: usize = 24;

/// What is to be done about a key.
enum Handling {
    Take(Step),
    /// The page's own `key` gets it, and may have to wait for the hub.
    AskPage(Key),
}

impl Session {
    /// How long queued events must wait.
    pub(super) fn rest(&self, now: Instant) -> Duration {
        self.key_time.wait(KEY_TIME, now)
    }

    pub(super) async fn handle_events(
        &mut self,
        frame_time: Duration,
        inbox: &mut Inbox,
    ) -> Result<(), Exit> {
        let mut since = self.context.now();
        while let Some(event) = self.line.events.pop_front() {
            let typed = match event {
                Event::Echo => {
                    self.line.pacer.answered(since, frame_time);
                    self.context.lag = self.line.pacer.round_trip();
                    continue;
                }
                Event::Releases(has) if self.context.releases != Releases::Seen => {
                    self.context.releases = if has {
                        Releases::Claimed
                    } else {
                        Releases::None
                    };
                    None
                }
                Event::Releases(_) => None,
                Event::FocusLost => {
                    self.interrupt(PauseCause::Player);
                    None
                }
                Event::Mouse(mouse) => {
                    self.key_at = since;
                    self.mouse(mouse);
                    None
                }
                Event::Key(event) => Some(Typed {
                    event,
                    physical: false,
                }),
                Event::Physical(event) => Some(Typed {
                    event,
                    physical: true,
                }),
            };
            self.dirty = true;
            if let Some(typed) = typed {
                self.key_at = since;
                self.line.pacer.heard_key(since);
                match self.key(typed) {
                    Handling::Take(Step::Stay) => {}
                    handling => {
                        Box::pin(self.carry_out(handling, inbox)).await?;
                        since = since.max(self.context.now() - DEAREST_WAIT);
                    }
                }
            }
            let now = self.context.now();
            self.key_time.spend(
                (now - since).min(DEAREST_KEY).as_micros() as u32,
                KEY_TIME,
                since,
            );
            since = now;
            if !self.rest(now).is_zero() {
                return Ok(());
            }
        }
        self.line.events.shrink_to(8);
        Ok(())
    }

    async fn carry_out(&mut self, handling: Handling, inbox: &mut Inbox) -> Result<(), Exit> {
        let step = match (handling, self.pages.last_mut()) {
            (Handling::Take(step), _) => Ok(step),
            (Handling::AskPage(key), Some(page)) => {
                self.line
                    .attend(
                        inbox,
                        self.context.user().clone(),
                        page.key(&mut self.context, key),
                    )
                    .await?
            }
            (Handling::AskPage(_), None) => Ok(Step::Stay),
        };
        self.read_mail(self.context.now())?;
        self.take(step, inbox).await?;
        // A page that needs no hub never gives the worker up by itself.
        tokio::task::yield_now().await;
        Ok(())
    }

    fn key(&mut self, typed: Typed) -> Handling {
        let layout = self.context.user.visitor.profile().settings.layout;
        let KeyEvent { key, kind, pasted } = typed.event;
        let pressed = (kind == KeyKind::Press && !pasted).then(|| layout.as_command(key));
        self.context.remark.take_if(|_| pressed.is_some());
        let step = match pressed {
            Some(Key::Ctrl('c')) => Step::Quit(None),
            Some(Key::Ctrl('l')) => {
                self.line.painter.forget();
                Step::Stay
            }
            _ if self.cramped().is_some() => pressed
                .filter(|&key| key != Key::Esc && shortcuts::is_back(key))
                .map_or(Step::Stay, |_| Step::Back),
            _ => match pressed.and_then(|key| self.command_key(key)) {
                Some(step) => step,
                None => return self.page_key(typed, pressed),
            },
        };
        Handling::Take(step)
    }

    fn page_key(&mut self, typed: Typed, pressed: Option<Key>) -> Handling {
        let (page, context) = self.top();
        Handling::Take(match (page.intercept(context, typed), pressed) {
            (Some(step), _) => step,
            (None, Some(Key::Char('?'))) => {
                Step::Push(help::open(page.topic(), page.hints(context)))
            }
            (None, Some(key)) => {
                context.remark = shortcuts::foreign(key);
                return Handling::AskPage(key);
            }
            (None, None) => Step::Stay,
        })
    }

    /// Reads Vim's ways to leave. `None` for a key that is no part of one.
    fn command_key(&mut self, key: Key) -> Option<Step> {
        let typed = self.command.take();
        let is_fighting = self.motion == Motion::Steered;
        let (page, context) = self.top();
        let command = match (typed, key) {
            (None, Key::Char(char @ (':' | 'Z'))) if !is_fighting && !page.wants_text() => {
                char.to_string()
            }
            (None, _) => return None,
            (Some(typed), key) if typed == "Z" => {
                return matches!(key, Key::Char('Z' | 'Q')).then(|| page.close(context));
            }
            (Some(typed), Key::Enter) => {
                return Some(
                    match typed[1..]
                        .trim()
                        .trim_end_matches('!')
                        .to_ascii_lowercase()
                        .as_str()
                    {
                        "q" | "quit" | "wq" | "x" | "exit" => page.close(context),
                        "qa" | "qall" | "wqa" | "xa" => Step::Quit(None),
                        "h" | "help" => Step::Push(help::open(page.topic(), page.hints(context))),
                        other => {
                            context.remark = (!other.is_empty()).then(|| {
                                "The arcade knows :q, :qa and :help. A run saves itself.".into()
                            });
                            Step::Stay
                        }
                    },
                );
            }
            (Some(typed), Key::Char(char)) if typed.len() < LONGEST_COMMAND && char.is_ascii() => {
                format!("{typed}{char}")
            }
            (Some(typed), Key::Backspace) => typed[..typed.len() - 1].into(),
            (Some(_), _) => String::new(),
        };
        self.command = Some(command).filter(|command| !command.is_empty());
        Some(Step::Stay)
    }

    /// What the page has no use of its own for becomes keys.
    fn mouse(&mut self, mouse: Mouse) {
        if !self.line.modes.mouse || self.cramped().is_some() {
            return;
        }
        let (page, context) = self.top();
        context
            .remark
            .take_if(|_| mouse.action == MouseAction::Press);
        let pressed = match mouse.action {
            _ if page.mouse(context, mouse) => None,
            MouseAction::WheelUp => Some((Key::Up, 1)),
            MouseAction::WheelDown => Some((Key::Down, 1)),
            MouseAction::Press if !mouse.secondary => self.key_at_place(mouse.at),
            _ => None,
        };
        if let Some((key, times)) = pressed {
            for _ in 0..times {
                self.line
                    .events
                    .push_front(Event::Key(KeyEvent::press(key)))
            }
        }
    }
}
