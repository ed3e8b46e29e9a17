//! A terminal emulator at the end of a channel.

use super::{Connection, PATIENCE, until};
use russh::{ChannelMsg, ChannelWriteHalf, client};
use std::sync::Arc;
use tokio::sync::watch;
use tokio::task::JoinHandle;

#[derive(Clone, Copy)]
pub struct Window {
    pub size: (u32, u32),
    pub term: &'static str,
    pub env: &'static [(&'static str, &'static str)],
    /// It has the kitty keyboard protocol.
    pub kitty: bool,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            size: (80, 24),
            term: "xterm-256color",
            env: &[],
            kitty: false,
        }
    }
}

pub struct State {
    pub emulator: vt100::Parser,
    /// Every byte so far.
    pub raw: String,
    pub status: Option<u32>,
    pub closed: bool,
    /// It answers no questions, as if the link had frozen.
    mute: bool,
    unanswered: usize,
}

pub struct Terminal {
    pub connection: Arc<Connection>,
    keyboard: Arc<ChannelWriteHalf<client::Msg>>,
    state: watch::Sender<State>,
    reader: JoinHandle<()>,
}

const ECHO: &str = "\x1b[1;1R";

impl Drop for Terminal {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

impl Terminal {
    pub async fn open(connection: Arc<Connection>, window: Window, command: &str) -> Self {
        let channel = connection.channel_open_session().await.unwrap();
        let (columns, rows) = window.size;
        channel
            .request_pty(true, window.term, columns, rows, 0, 0, &[])
            .await
            .unwrap();
        for &(name, value) in window.env {
            channel.set_env(true, name, value).await.unwrap();
        }
        if command.is_empty() {
            channel.request_shell(true).await
        } else {
            channel.exec(true, command).await
        }
        .unwrap();

        let fit = |size: u32, least: u32| (size.clamp(least, 300) as u16).try_into().unwrap();
        let emulator = vt100::Parser::new(fit(rows, 24), fit(columns, 80), 0);
        let state = watch::Sender::new(State {
            emulator,
            raw: String::new(),
            status: None,
            closed: false,
            mute: false,
            unanswered: 0,
        });
        let (mut screen, keyboard) = channel.split();
        let keyboard = Arc::new(keyboard);
        let shared = state.clone();
        let answers = keyboard.clone();
        let reader = tokio::spawn(async move {
            while let Some(message) = screen.wait().await {
                let mut answer = String::new();
                shared.send_modify(|state| match message {
                    ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                        let text = String::from_utf8_lossy(&data);
                        state.emulator.process(&super::for_vt100(&data));
                        state.raw += &text;
                        answer += if window.kitty && text.contains("\x1b[?u") {
                            "\x1b[?15u"
                        } else {
                            ""
                        };
                        state.unanswered += text.matches("\x1b[6n").count();
                        if !state.mute {
                            answer += &ECHO.repeat(std::mem::take(&mut state.unanswered));
                        }
                    }
                    ChannelMsg::ExitStatus { exit_status } => state.status = Some(exit_status),
                    _ => {}
                });
                if !answer.is_empty() {
                    let _ = answers.data_bytes(answer).await;
                }
            }
            shared.send_modify(|state| state.closed = true);
        });
        Self {
            connection,
            keyboard,
            state,
            reader,
        }
    }

    pub async fn send(&self, keys: impl AsRef<[u8]>) {
        self.keyboard
            .data_bytes(keys.as_ref().to_vec())
            .await
            .unwrap();
    }

    pub async fn resize(&self, columns: u32, rows: u32) {
        self.keyboard
            .window_change(columns, rows, 0, 0)
            .await
            .unwrap();
    }

    pub async fn set_mute(&self, mute: bool) {
        let mut owed = 0;
        self.state.send_modify(|state| {
            state.mute = mute;
            owed = std::mem::take(&mut state.unanswered);
        });
        self.send(ECHO.repeat(owed)).await;
    }

    pub fn state(&self) -> watch::Ref<'_, State> {
        self.state.borrow()
    }

    pub fn text(&self) -> String {
        self.state().text()
    }

    /// Waits for the terminal to be in a state that gives something.
    pub async fn wait<T>(&self, what: &str, mut condition: impl FnMut(&State) -> Option<T>) -> T {
        let mut changes = self.state.subscribe();
        let mut found = None;
        let waiting = changes.wait_for(|state| {
            found = condition(state);
            found.is_some() || state.closed
        });
        drop(tokio::time::timeout(PATIENCE, waiting).await);
        found.unwrap_or_else(|| panic!("never saw {what} on:\n{}", self.text()))
    }

    /// Gives the screen once it shows `text`.
    pub async fn sees(&self, text: &str) -> String {
        self.sees_any(&[text]).await
    }

    pub async fn sees_any(&self, texts: &[&str]) -> String {
        self.wait(&format!("{texts:?}"), |state| {
            Some(state.text()).filter(|screen| texts.iter().any(|text| screen.contains(text)))
        })
        .await
    }

    pub async fn loses_sight_of(&self, text: &str) {
        self.wait(&format!("the end of {text:?}"), |state| {
            (!state.text().contains(text)).then_some(())
        })
        .await;
    }

    /// The word that follows `text`.
    pub async fn word_after(&self, text: &str) -> String {
        self.sees(text)
            .await
            .split(text)
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .into()
    }

    /// Presses keys, and gives the screen once it shows `text`.
    pub async fn press(&self, keys: &str, text: &str) -> String {
        self.send(keys).await;
        self.sees(text).await
    }

    /// For a result screen, which takes no key at first. Pressing `keys` again after that must do no harm.
    pub async fn insist(&self, keys: &str, text: &str) {
        until(text, async || {
            self.send(keys).await;
            tokio::time::timeout(std::time::Duration::from_millis(400), self.sees(text))
                .await
                .ok()
        })
        .await;
    }

    pub async fn start(&self) {
        self.sees_any(&["Space start", "Space resume"]).await;
        self.press(" ", "p pause").await;
    }

    /// Waits for the end of the session, and checks that the terminal is as it was. Gives the status and the screen.
    pub async fn ended(&self) -> (Option<u32>, String) {
        self.wait("the end", |state| state.closed.then_some(()))
            .await;
        let state = self.state();
        let screen = state.emulator.screen();
        assert!(
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None,
            "a mode was left on"
        );
        assert!(
            !state.reports_releases()
                && !state
                    .raw
                    .rsplit("\x1b[?1004l")
                    .next()
                    .unwrap()
                    .contains("\x1b[?1004h")
        );
        (state.status, screen.contents())
    }

    pub async fn quit(&self) -> String {
        self.send("\x03").await;
        let (status, scrollback) = self.ended().await;
        assert_eq!(status, Some(0));
        scrollback
    }

    /// Checks that the server ends the session, saying this.
    pub async fn sent_away(&self, saying: &str) {
        let (status, scrollback) = self.ended().await;
        assert!(
            status == Some(1) && scrollback.contains(saying),
            "{status:?}: {scrollback}"
        );
    }
}

impl State {
    pub fn text(&self) -> String {
        let screen = self.emulator.screen();
        screen
            .rows(0, screen.size().1.get())
            .map(|row| format!("{}\n", row.trim_end()))
            .collect()
    }

    pub fn reports_releases(&self) -> bool {
        self.raw.matches("\x1b[>15u").count() > self.raw.matches("\x1b[<u").count()
    }
}
