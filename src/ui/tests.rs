//! Whole sessions on virtual time, with an emulated terminal in the place of SSH.

use crate::commands::{ParsedCommand, parse};
use crate::hub::rig::{BETWEEN_KEYS, TestHub, best_keys, type_keys};
use crate::hub::sign_in::SignedIn;
use crate::term::{Client, DEFAULT_WINDOW, Screen, for_vt100};
use crate::ui::input::leftover_keys::RESULT_KEY_DELAY;
use crate::ui::{Incoming, OutputSink, Session};
use futures_util::FutureExt;
use parking_lot::Mutex;
use ratatui::layout::Size;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::sleep;

mod clubs;
mod competition;
mod crowd;
mod cups;
mod dates;
mod figure;
mod keys;
mod ladder;
mod looks;
mod month;
mod newcomer;
mod news;
mod reference;
mod rivals;
mod shares;
mod sizes;
mod waiting;

thread_local! {
    /// The frames in which text was cut off or overlapped.
static CLIPPED: RefCell<Vec<String>> = RefCell::default();
    static FRAMES_DRAWN: Cell<usize> = Cell::default();
}

/// Every frame of every test passes here.
pub fn note_frame(screen: &Screen, is_window_too_small: bool) {
    FRAMES_DRAWN.set(FRAMES_DRAWN.get() + 1);
    if screen.is_clipped() && !is_window_too_small {
        CLIPPED.with_borrow_mut(|clipped| clipped.push(format!("{}:\n{screen}", screen.size())));
    }
}

/// The column and row where `text` starts, counted from 1 as in a mouse report.
fn find_text(screen: &str, text: &str) -> Option<(usize, usize)> {
    for (row, line) in (1..).zip(screen.lines()) {
        if let Some((before, _)) = line.split_once(text) {
            return Some((before.chars().count() + 1, row));
        }
    }
    None
}

/// A player's terminal, connected to a session.
struct Tty {
    emulator: Arc<Mutex<vt100::Parser>>,
    /// All that the session has sent, its teardown included.
    raw: Arc<Mutex<String>>,
    keyboard: mpsc::Sender<Incoming>,
    /// Resolves to the exit message.
    session: JoinHandle<String>,
}

impl Tty {
    /// Signs in with the SSH key that the rig knows as `key`, or as a guest if that is empty, and runs
    /// `command` as `ssh` would pass it.
    async fn open(rig: &TestHub, key: &str, command: &str) -> Self {
        Self::open_in(DEFAULT_WINDOW, rig, key, command).await
    }

    async fn open_in(size: Size, rig: &TestHub, key: &str, command: &str) -> Self {
        Self::try_open(size, rig, key, command).await.unwrap()
    }

    async fn try_open(size: Size, rig: &TestHub, key: &str, command: &str) -> anyhow::Result<Self> {
        Self::try_open_as(rig.sign_in(key).await, size, command).await
    }

    async fn try_open_as(user: SignedIn, size: Size, command: &str) -> anyhow::Result<Self> {
        let ParsedCommand::Screen(destination) =
            parse(&user.hub.games(), command.as_bytes(), true)?
        else {
            anyhow::bail!("{command} is no screen")
        };

        let share = user.session.peer.share.clone();
        let opening = Session::open(user, Client::default(), size, destination);
        let session = crate::share::charged_to(share.clone(), opening).await?;
        let emulator = Arc::<Mutex<vt100::Parser>>::default();
        let (keyboard, mut inbox) = mpsc::channel(8);
        let shared = emulator.clone();
        let raw = Arc::<Mutex<String>>::default();
        let sent = raw.clone();
        let sink: OutputSink = Box::new(move |bytes| {
            sent.lock().push_str(&String::from_utf8_lossy(&bytes));
            shared.lock().process(&for_vt100(&bytes));
            std::future::ready(true).boxed()
        });
        let sent = raw.clone();
        let running = async move {
            let mut teardown = session.run(sink, &mut inbox).await;
            sent.lock()
                .push_str(&String::from_utf8_lossy(&teardown.restore));
            teardown.exit_message().await
        };
        let session = tokio::spawn(crate::share::charged_to(share, running));
        let tty = Self {
            emulator,
            raw,
            keyboard,
            session,
        };
        tty.resize(size).await;
        Ok(tty)
    }

    /// Waits until the session has nothing left to do, and returns the text on the screen. A short
    /// sleep is enough, because virtual time moves on only when every task is idle.
    async fn settle(&self) -> String {
        sleep(Duration::from_millis(200)).await;
        let emulator = self.emulator.lock();
        let screen = emulator.screen();
        screen
            .rows(0, screen.size().1.get())
            .map(|row| format!("{}\n", row.trim_end()))
            .collect()
    }

    async fn resize(&self, size: Size) -> String {
        *self.emulator.lock() = vt100::Parser::new(
            size.height.try_into().unwrap(),
            size.width.try_into().unwrap(),
            0,
        );
        let _ = self.keyboard.send(Incoming::Resize(size)).await;
        self.settle().await
    }

    async fn press(&self, keys: &str) -> String {
        let _ = self.keyboard.send(Incoming::Bytes(keys.into())).await;
        self.settle().await
    }

    /// Presses keys, after which the screen must show `text`.
    async fn expect(&self, keys: &str, text: &str) -> String {
        let screen = self.press(keys).await;
        assert!(
            screen.contains(text),
            "after {keys:?}, no {text:?} on:\n{screen}"
        );
        screen
    }

    /// Clicks on the first character of `text`.
    async fn click(&self, text: &str) -> String {
        let screen = self.settle().await;
        let Some((x, y)) = find_text(&screen, text) else {
            panic!("no {text:?} on:\n{screen}")
        };
        self.press(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
            .await
    }

    /// Starts the puzzle that is waiting and wins it on par, with the clock at `seconds`.
    async fn win(&self, rig: &TestHub, key: &str, seconds: u64) -> String {
        self.press(" ").await;
        let seat = rig.seat_of(key);
        let mut keys = best_keys(&seat).unwrap();
        let last = keys.split_off(keys.len() - 1);
        type_keys(&seat, keys).await;
        let played = Duration::from_millis(seat.run.view(|state| state.run.clock())) + BETWEEN_KEYS;
        sleep(Duration::from_secs(seconds) - played).await;
        type_keys(&seat, last).await;
        sleep(RESULT_KEY_DELAY).await;
        self.settle().await
    }

    /// Whether the session has asked for clicks, which keeps the player from selecting text.
    fn reports_mouse(&self) -> bool {
        self.emulator.lock().screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    }

    /// Returns the exit message.
    async fn quit(self) -> String {
        self.press("\x03").await;
        assert_eq!(CLIPPED.take().first(), None, "a frame was clipped");
        self.session.await.unwrap()
    }
}
