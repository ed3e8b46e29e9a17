//! An SSH client that behaves like OpenSSH in an xterm, and counts what it is sent.

use crate::address;
use anyhow::{Context, ensure};
use bytes::Bytes;
use parking_lot::Mutex;
use ratatui::layout::Size;
use russh::client::{self, Handle, Msg, Session};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{
    Channel, ChannelId, ChannelMsg, ChannelWriteHalf, Disconnect, Preferred, cipher, compression,
    kex,
};
use ssh_arcade::term::{DEFAULT_WINDOW, modes};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tokio::sync::{Notify, watch};
use tokio::time::timeout;

const TIMEOUT: Duration = Duration::from_secs(30);
/// Changes of mode come within this many bytes of a frame's start.
const MODE_PREFIX_BYTES: usize = 64;
/// The answer to the server's cursor query, by which it measures lag.
const CURSOR_REPORT: &[u8] = b"\x1b[24;80R";
const LARGE: Size = Size::new(160, 48);

#[derive(Clone, Copy, Default)]
pub struct ClientOptions {
    /// The address that it comes from. Without one, it has an address to itself.
    pub from: Option<Ipv4Addr>,
    /// It keeps the screen's text, which costs too much for a crowd.
    pub keeps_text: bool,
    /// It does not say where its cursor is, so the server cannot tell that it is behind.
    pub ignores_cursor_queries: bool,
    /// It has a large window in truecolor, and not 80×24 in 256 colours.
    pub large: bool,
    /// Its player aims with the mouse.
    pub mouse: bool,
}

impl ClientOptions {
    pub fn exempt() -> Self {
        Self {
            from: Some(address::EXEMPT),
            ..Self::default()
        }
    }

    pub fn keeping_text() -> Self {
        Self {
            keeps_text: true,
            ..Self::default()
        }
    }
}

pub fn new_key() -> PrivateKey {
    Ed25519Keypair::from_seed(&rand::random()).into()
}

/// What the client knows of the server's output. The connection's task writes it, and the `Terminal` reads it.
struct Received {
    frames: AtomicU64,
    /// Notified at each frame.
    arrived: Notify,
    /// Whether a dungeon run is being played. The server turns focus reports on for just that time, so this is known
    /// without reading the screen.
    playing: watch::Sender<bool>,
    emulator: Option<Mutex<vt100::Parser>>,
    ignores_cursor_queries: bool,
}

/// Whether `frame` starts by sending the escape sequence `mode`, perhaps among others.
fn sets_mode(frame: &[u8], mode: &[u8]) -> bool {
    if !frame.starts_with(b"\x1b[?") {
        return false;
    }
    let mut prefix = frame.windows(mode.len()).take(MODE_PREFIX_BYTES);
    prefix.any(|part| part == mode)
}

struct FrameHandler(Arc<Received>);

impl client::Handler for FrameHandler {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }

    async fn data(
        &mut self,
        id: ChannelId,
        frame: &[u8],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        let received = &self.0;
        if sets_mode(frame, modes::FOCUS_ON) {
            received.playing.send_replace(true);
        }
        if sets_mode(frame, modes::FOCUS_OFF) {
            received.playing.send_replace(false);
        }
        if let Some(emulator) = &received.emulator {
            // The emulator lacks `ESC D`, which moves down a row. A vertical tab does the same.
            let text = String::from_utf8_lossy(frame).replace("\x1bD", "\x0b");
            emulator.lock().process(text.as_bytes());
        }
        received.frames.fetch_add(1, Relaxed);
        received.arrived.notify_waiters();
        if frame.ends_with(modes::PROBE) && !received.ignores_cursor_queries {
            session.data(id, CURSOR_REPORT)?;
        }
        Ok(())
    }
}

pub struct Terminal {
    pub options: ClientOptions,
    handle: Handle<FrameHandler>,
    received: Arc<Received>,
    /// The channel of the screen that is open, which takes the keys.
    screen: Mutex<Option<Arc<ChannelWriteHalf<Msg>>>>,
}

impl Terminal {
    pub async fn connect(
        address: SocketAddr,
        key: PrivateKey,
        options: ClientOptions,
    ) -> anyhow::Result<Self> {
        let mut terminal = Self::shake_hands(address, options).await?;
        let key = PrivateKeyWithHashAlg::new(Arc::new(key), None);
        let login = terminal.handle.authenticate_publickey("load", key).await?;
        ensure!(login.success(), "the login was refused");
        Ok(terminal)
    }

    pub async fn connect_as_guest(
        address: SocketAddr,
        options: ClientOptions,
    ) -> anyhow::Result<Self> {
        let mut terminal = Self::shake_hands(address, options).await?;
        let login = terminal.handle.authenticate_none("guest").await?;
        ensure!(login.success(), "the login was refused");
        Ok(terminal)
    }

    async fn shake_hands(server: SocketAddr, options: ClientOptions) -> anyhow::Result<Self> {
        let rows = DEFAULT_WINDOW.height.try_into()?;
        let columns = DEFAULT_WINDOW.width.try_into()?;
        let received = Arc::new(Received {
            frames: AtomicU64::new(0),
            arrived: Notify::new(),
            playing: watch::Sender::new(false),
            emulator: options
                .keeps_text
                .then(|| Mutex::new(vt100::Parser::new(rows, columns, 0))),
            ignores_cursor_queries: options.ignores_cursor_queries,
        });
        let preferred = Preferred {
            kex: (&[kex::MLKEM768X25519_SHA256]).into(),
            cipher: (&[cipher::CHACHA20_POLY1305]).into(),
            compression: (&[compression::NONE]).into(),
            ..Preferred::DEFAULT
        };
        let config = Arc::new(client::Config {
            preferred,
            ..Default::default()
        });
        let from = options.from.unwrap_or_else(address::unused);
        let stream = address::socket_at(from)?.connect(server).await?;
        let handle = client::connect_stream(config, stream, FrameHandler(received.clone())).await?;
        Ok(Self {
            options,
            handle,
            received,
            screen: Mutex::default(),
        })
    }

    /// Ends the connection, right after what has been sent.
    pub async fn hang_up(&self) -> anyhow::Result<()> {
        Ok(self
            .handle
            .disconnect(Disconnect::ByApplication, "", "")
            .await?)
    }

    pub fn is_closed(&self) -> bool {
        self.handle.is_closed()
    }

    pub async fn channel(&self) -> anyhow::Result<Channel<Msg>> {
        Ok(self.handle.channel_open_session().await?)
    }

    /// Runs a text command.
    pub async fn command(&self, command: &str) -> anyhow::Result<String> {
        let mut channel = self.channel().await?;
        let mut output = Vec::new();
        channel.exec(false, command).await?;
        while let Some(message) = channel.wait().await {
            match message {
                ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                    output.extend(data);
                }
                ChannelMsg::ExitStatus { exit_status } => {
                    ensure!(
                        exit_status == 0,
                        "{command}: {}",
                        String::from_utf8_lossy(&output)
                    );
                    return Ok(String::from_utf8(output)?);
                }
                _ => {}
            }
        }
        anyhow::bail!("{command} was cut off")
    }

    pub async fn name(&self) -> anyhow::Result<String> {
        let answer = self.command("whoami --json").await?;
        let profile: serde_json::Value = serde_json::from_str(&answer)?;
        let name = profile["name"].as_str().context("whoami gave no name")?;
        Ok(name.into())
    }

    /// Opens a screen in place of the last one, and waits for its first frame.
    pub async fn open(&self, command: &str) -> anyhow::Result<()> {
        if let Ok(old) = self.screen() {
            old.close().await?;
        }
        let (_, screen) = self.channel().await?.split();
        self.received.playing.send_replace(false);
        let (term, size) = if self.options.large {
            ("xterm-direct", LARGE)
        } else {
            ("xterm-256color", DEFAULT_WINDOW)
        };
        screen
            .request_pty(
                false,
                term,
                size.width.into(),
                size.height.into(),
                0,
                0,
                &[],
            )
            .await?;
        let first = self.received.arrived.notified();
        screen.exec(false, command).await?;
        *self.screen.lock() = Some(Arc::new(screen));
        timeout(TIMEOUT, first)
            .await
            .with_context(|| format!("`{command}` showed nothing"))
    }

    fn screen(&self) -> anyhow::Result<Arc<ChannelWriteHalf<Msg>>> {
        self.screen.lock().clone().context("no screen is open")
    }

    pub async fn press(&self, keys: impl Into<Bytes>) -> anyhow::Result<()> {
        self.handle
            .data(self.screen()?.id(), keys.into())
            .await
            .ok()
            .context("the server hung up")
    }

    /// Presses `keys`, and waits for the next frame.
    pub async fn press_and_see(&self, keys: &'static str) -> anyhow::Result<()> {
        let next = self.received.arrived.notified();
        self.press(keys).await?;
        timeout(TIMEOUT, next)
            .await
            .with_context(|| format!("{keys:?} changed nothing"))
    }

    pub async fn next_frame(&self) -> anyhow::Result<()> {
        timeout(TIMEOUT, self.received.arrived.notified())
            .await
            .context("no frame came")
    }

    pub async fn wait_until_playing(&self, on: bool) {
        let mut changes = self.received.playing.subscribe();
        // This cannot fail, since `self` holds the sender.
        let _ = changes.wait_for(|&playing| playing == on).await;
    }

    pub fn frames(&self) -> u64 {
        self.received.frames.load(Relaxed)
    }

    /// The line that has `word`, from there to its end, with its colours. `None` unless this terminal keeps text.
    pub fn after_word(&self, word: &str) -> Option<String> {
        let emulator = self.received.emulator.as_ref()?.lock();
        let screen = emulator.screen();
        for (row, line) in screen.rows(0, DEFAULT_WINDOW.width).enumerate() {
            if let Some((before, _)) = line.split_once(word) {
                let column = before.chars().count() as u16;
                return screen
                    .rows_formatted(column, DEFAULT_WINDOW.width - column)
                    .nth(row);
            }
        }
        None
    }

    /// The code of the table that is shown. This terminal must keep text.
    pub fn table_code(&self) -> anyhow::Result<String> {
        let text = self.text();
        let mut from_label = text.split_whitespace().skip_while(|&word| word != "Code");
        let code = from_label.nth(1).context("no code is shown")?;
        Ok(code.into())
    }

    /// Empty unless this terminal keeps text.
    pub fn text(&self) -> String {
        match &self.received.emulator {
            Some(emulator) => emulator.lock().screen().contents(),
            None => String::new(),
        }
    }
}
