//! A terminal emulator at the end of a channel.

use super::{Connection, TIMEOUT, wait_until};
use russh::{ChannelMsg, ChannelReadHalf, ChannelWriteHalf, client};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;
use tokio::task::JoinHandle;

/// Quits.
pub const CTRL_C: &str = "\x03";
/// Asks for the whole screen again.
pub const CTRL_L: &str = "\x0c";
/// Clears a text field.
pub const CTRL_U: &str = "\x15";
pub const CLEAR_SCREEN: &str = "\x1b[2J";

/// The server measures lag by asking where the cursor is. It does not mind what the answer says.
const CURSOR_QUERY: &str = "\x1b[6n";
const CURSOR_REPORT: &str = "\x1b[1;1R";
const KITTY_QUERY: &str = "\x1b[?u";
const KITTY_REPORT: &str = "\x1b[?15u";
const KEY_RELEASES_ON: &str = "\x1b[>15u";
const KEY_RELEASES_OFF: &str = "\x1b[<u";
const FOCUS_REPORTS_ON: &str = "\x1b[?1004h";
const FOCUS_REPORTS_OFF: &str = "\x1b[?1004l";

/// What a terminal sends when `text` is pasted into it.
pub fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// The `vt100` crate lacks `ESC D`, which moves down a row. This puts a vertical tab in its place, which does the same.
pub fn for_vt100(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for at in 1..bytes.len() {
        let pair = &mut bytes[at - 1..=at];
        if pair == b"\x1bD" {
            pair.copy_from_slice(b"\0\x0b");
        }
    }
    bytes
}

/// The kind of terminal that the client says it has.
#[derive(Clone, Copy)]
pub struct Window {
    /// Columns and rows.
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

impl Window {
    pub fn sized(columns: u32, rows: u32) -> Self {
        Self {
            size: (columns, rows),
            ..Self::default()
        }
    }
}

/// What the terminal has received.
pub struct TerminalState {
    pub emulator: vt100::Parser,
    /// Every byte so far.
    pub raw: String,
    /// The exit status, once the server has sent it.
    pub status: Option<u32>,
    pub closed: bool,
    /// While this is set, cursor queries get no answer, as if the link had frozen.
    frozen: bool,
    unanswered_queries: usize,
}

pub struct Terminal {
    pub connection: Arc<Connection>,
    keyboard: Arc<ChannelWriteHalf<client::Msg>>,
    state: watch::Sender<TerminalState>,
    reader: JoinHandle<()>,
}

/// Feeds the channel's output to the emulator, and sends back the answers that a real terminal would.
async fn read_channel(
    mut output: ChannelReadHalf,
    keyboard: Arc<ChannelWriteHalf<client::Msg>>,
    state: watch::Sender<TerminalState>,
    window: Window,
) {
    while let Some(message) = output.wait().await {
        match message {
            ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                let mut answer = String::new();
                state.send_modify(|state| answer = state.receive(&data, window));
                if !answer.is_empty() {
                    // The server may have closed the channel meanwhile.
                    let _ = keyboard.data_bytes(answer).await;
                }
            }
            ChannelMsg::ExitStatus { exit_status } => {
                state.send_modify(|state| state.status = Some(exit_status));
            }
            _ => {}
        }
    }
    state.send_modify(|state| state.closed = true);
}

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
            channel.request_shell(true).await.unwrap();
        } else {
            channel.exec(true, command).await.unwrap();
        }

        let state = watch::Sender::new(TerminalState::new(window));
        let (output, keyboard) = channel.split();
        let keyboard = Arc::new(keyboard);
        let reader = tokio::spawn(read_channel(
            output,
            keyboard.clone(),
            state.clone(),
            window,
        ));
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

    /// Stops answering cursor queries, so that the server takes the link to have frozen.
    pub fn freeze(&self) {
        self.state.send_modify(|state| state.frozen = true);
    }

    /// Answers the cursor queries that came meanwhile, and those that follow.
    pub async fn unfreeze(&self) {
        let mut reports = String::new();
        self.state.send_modify(|state| {
            state.frozen = false;
            reports = state.take_cursor_reports();
        });
        self.send(reports).await;
    }

    pub fn state(&self) -> watch::Ref<'_, TerminalState> {
        self.state.borrow()
    }

    pub fn text(&self) -> String {
        self.state().text()
    }

    /// Calls `find` at each change of the terminal, until it gives a value. `what` completes "never saw …".
    pub async fn wait_for<T>(
        &self,
        what: &str,
        mut find: impl FnMut(&TerminalState) -> Option<T>,
    ) -> T {
        let mut changes = self.state.subscribe();
        let mut found = None;
        let waiting = changes.wait_for(|state| {
            found = find(state);
            found.is_some() || state.closed
        });
        // A time-out leaves nothing found, as a closed channel does.
        drop(tokio::time::timeout(TIMEOUT, waiting).await);
        found.unwrap_or_else(|| panic!("never saw {what} on:\n{}", self.text()))
    }

    /// Like [`Self::wait_for`], for a condition that gives no value.
    pub async fn wait_until(&self, what: &str, mut condition: impl FnMut(&TerminalState) -> bool) {
        self.wait_for(what, |state| condition(state).then_some(()))
            .await;
    }

    /// Waits until the screen shows `text`, and gives the screen.
    pub async fn sees(&self, text: &str) -> String {
        self.sees_any(&[text]).await
    }

    pub async fn sees_any(&self, texts: &[&str]) -> String {
        self.wait_for(&format!("{texts:?}"), |state| {
            let screen = state.text();
            let is_shown = texts.iter().any(|text| screen.contains(text));
            is_shown.then_some(screen)
        })
        .await
    }

    pub async fn stops_seeing(&self, text: &str) {
        self.wait_until(&format!("the end of {text:?}"), |state| {
            !state.text().contains(text)
        })
        .await;
    }

    /// The word that follows `text`.
    pub async fn word_after(&self, text: &str) -> String {
        let screen = self.sees(text).await;
        let after = screen.split(text).nth(1).unwrap();
        after.split_whitespace().next().unwrap().into()
    }

    /// Presses keys, and gives the screen once it shows `text`.
    pub async fn press(&self, keys: &str, text: &str) -> String {
        self.send(keys).await;
        self.sees(text).await
    }

    /// Presses `keys` again and again until the screen shows `text`, so one press too many must do no harm. A result
    /// screen needs this, since it ignores keys for its first second.
    pub async fn press_until(&self, keys: &str, text: &str) {
        const RETRY_AFTER: Duration = Duration::from_millis(400);

        wait_until(text, async || {
            self.send(keys).await;
            let seen = tokio::time::timeout(RETRY_AFTER, self.sees(text)).await;
            seen.is_ok()
        })
        .await;
    }

    /// Starts or resumes the run that is on the screen.
    pub async fn start(&self) {
        self.sees_any(&["Space start", "Space resume"]).await;
        self.press(" ", "p pause").await;
    }

    /// Waits for the end of the session, and checks that it had this exit status and left the terminal as it found it.
    /// Gives what stays on the screen.
    pub async fn exits_with(&self, status: u32) -> String {
        self.wait_until("the end", |state| state.closed).await;
        let state = self.state();
        state.assert_modes_are_off();
        let scrollback = state.emulator.screen().contents();
        assert_eq!(state.status, Some(status), "{scrollback}");
        scrollback
    }

    /// Presses Ctrl-C, and gives what stays on the screen.
    pub async fn quit(&self) -> String {
        self.send(CTRL_C).await;
        self.exits_with(0).await
    }

    /// Checks that the server ends the session with `message`.
    pub async fn assert_disconnected(&self, message: &str) {
        let scrollback = self.exits_with(1).await;
        assert!(scrollback.contains(message), "{scrollback}");
    }
}

impl TerminalState {
    fn new(window: Window) -> Self {
        // Tests claim absurd sizes too, which the emulator should not allocate.
        let (columns, rows) = window.size;
        let columns = columns.clamp(80, 300) as u16;
        let rows = rows.clamp(24, 300) as u16;
        Self {
            emulator: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            raw: String::new(),
            status: None,
            closed: false,
            frozen: false,
            unanswered_queries: 0,
        }
    }

    /// Takes output from the server, and gives the answers to the queries in it.
    fn receive(&mut self, bytes: &[u8], window: Window) -> String {
        let text = String::from_utf8_lossy(bytes);
        self.emulator.process(&for_vt100(bytes));
        self.raw += &text;
        self.unanswered_queries += text.matches(CURSOR_QUERY).count();

        let mut answer = String::new();
        if window.kitty && text.contains(KITTY_QUERY) {
            answer += KITTY_REPORT;
        }
        if !self.frozen {
            answer += &self.take_cursor_reports();
        }
        answer
    }

    fn take_cursor_reports(&mut self) -> String {
        let reports = CURSOR_REPORT.repeat(self.unanswered_queries);
        self.unanswered_queries = 0;
        reports
    }

    fn assert_modes_are_off(&self) {
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen());
        assert!(!screen.hide_cursor());
        assert!(!screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(!self.reports_releases());
        assert!(!self.reports_focus());
    }

    fn reports_focus(&self) -> bool {
        let since_last_off = self.raw.rsplit(FOCUS_REPORTS_OFF).next().unwrap();
        since_last_off.contains(FOCUS_REPORTS_ON)
    }

    /// The screen, with no colours and no spaces at the ends of lines.
    pub fn text(&self) -> String {
        let screen = self.emulator.screen();
        screen
            .rows(0, screen.size().1.get())
            .map(|row| format!("{}\n", row.trim_end()))
            .collect()
    }

    /// Whether the server has asked to be told when keys are released.
    pub fn reports_releases(&self) -> bool {
        self.raw.matches(KEY_RELEASES_ON).count() > self.raw.matches(KEY_RELEASES_OFF).count()
    }
}
