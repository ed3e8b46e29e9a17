//! An SSH client that behaves like OpenSSH in an xterm, and counts what it is sent.

use anyhow::{Context, ensure};
use bytes::Bytes;
use parking_lot::Mutex;
use ratatui::layout::Size;
use russh::client::{self, Handle, Msg, Session};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{
    Channel, ChannelId, ChannelMsg, ChannelWriteHalf, Preferred, cipher, compression, kex,
};
use ssh_arcade::term::{USUAL, modes};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tokio::sync::{Notify, watch};
use tokio::time::timeout;

const PATIENCE: Duration = Duration::from_secs(30);
/// Changes of mode come within this many bytes of a frame's start.
const PREFACE: usize = 64;
const LARGE: Size = Size::new(160, 48);

#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// It keeps the screen's text, which costs too much for a crowd.
    pub reads: bool,
    /// It does not say where its cursor is, so the server cannot tell that it is behind.
    pub mute: bool,
    /// It has a large window in truecolor, and not 80×24 in 256 colours.
    pub large: bool,
    /// Its player aims with the mouse.
    pub mouse: bool,
}

pub fn new_key() -> PrivateKey {
    Ed25519Keypair::from_seed(&rand::random()).into()
}

struct Glass {
    frames: AtomicU64,
    arrived: Notify,
    /// Focus reports are on, as they are just while a dungeon run is being played.
    steering: watch::Sender<bool>,
    emulator: Option<Mutex<vt100::Parser>>,
    mute: bool,
}

struct Receiver(Arc<Glass>);

impl client::Handler for Receiver {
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
        let glass = &self.0;
        for (mode, on) in [(modes::FOCUS_ON, true), (modes::FOCUS_OFF, false)] {
            if frame.starts_with(b"\x1b[?")
                && frame
                    .windows(mode.len())
                    .take(PREFACE)
                    .any(|part| part == mode)
            {
                glass.steering.send_replace(on);
            }
        }
        if let Some(emulator) = &glass.emulator {
            // It lacks `ESC D`, and takes a vertical tab for the same.
            emulator.lock().process(
                String::from_utf8_lossy(frame)
                    .replace("\x1bD", "\x0b")
                    .as_bytes(),
            );
        }
        glass.frames.fetch_add(1, Relaxed);
        glass.arrived.notify_waiters();
        if frame.ends_with(modes::PROBE) && !glass.mute {
            session.data(id, &b"\x1b[24;80R"[..])?;
        }
        Ok(())
    }
}

pub struct Terminal {
    pub traits: Traits,
    handle: Handle<Receiver>,
    glass: Arc<Glass>,
    screen: Mutex<Option<Arc<ChannelWriteHalf<Msg>>>>,
}

impl Terminal {
    pub async fn connect(
        address: SocketAddr,
        key: PrivateKey,
        traits: Traits,
    ) -> anyhow::Result<Self> {
        let rows = USUAL.height.try_into()?;
        let columns = USUAL.width.try_into()?;
        let glass = Arc::new(Glass {
            frames: AtomicU64::new(0),
            arrived: Notify::new(),
            steering: watch::Sender::new(false),
            emulator: traits
                .reads
                .then(|| Mutex::new(vt100::Parser::new(rows, columns, 0))),
            mute: traits.mute,
        });
        let preferred = Preferred {
            kex: (&[kex::MLKEM768X25519_SHA256]).into(),
            cipher: (&[cipher::CHACHA20_POLY1305]).into(),
            compression: (&[compression::NONE]).into(),
            ..Preferred::DEFAULT
        };
        let config = Arc::new(client::Config {
            preferred,
            nodelay: true,
            ..Default::default()
        });
        let mut handle = client::connect(config, address, Receiver(glass.clone())).await?;
        let login =
            handle.authenticate_publickey("load", PrivateKeyWithHashAlg::new(Arc::new(key), None));
        ensure!(login.await?.success(), "the login was refused");
        Ok(Self {
            traits,
            handle,
            glass,
            screen: Mutex::default(),
        })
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
                    output.extend(data)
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
        let profile: serde_json::Value =
            serde_json::from_str(&self.command("whoami --json").await?)?;
        Ok(profile["name"]
            .as_str()
            .context("whoami gave no name")?
            .into())
    }

    /// Opens a screen in place of the last one, and waits for its first frame.
    pub async fn open(&self, command: &str) -> anyhow::Result<()> {
        if let Ok(old) = self.screen() {
            old.close().await?;
        }
        let (_, screen) = self.channel().await?.split();
        self.glass.steering.send_replace(false);
        let (term, size) = if self.traits.large {
            ("xterm-direct", LARGE)
        } else {
            ("xterm-256color", USUAL)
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
        let first = self.glass.arrived.notified();
        screen.exec(false, command).await?;
        *self.screen.lock() = Some(Arc::new(screen));
        timeout(PATIENCE, first)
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
        let next = self.glass.arrived.notified();
        self.press(keys).await?;
        timeout(PATIENCE, next)
            .await
            .with_context(|| format!("{keys:?} changed nothing"))
    }

    pub async fn next_frame(&self) -> anyhow::Result<()> {
        timeout(PATIENCE, self.glass.arrived.notified())
            .await
            .context("no frame came")
    }

    pub async fn until_steering(&self, on: bool) {
        let _ = self
            .glass
            .steering
            .subscribe()
            .wait_for(|&steering| steering == on)
            .await;
    }

    pub fn frames(&self) -> u64 {
        self.glass.frames.load(Relaxed)
    }

    /// The line that has `word`, from there to its end, with its colours. `None` unless this terminal reads.
    pub fn after_word(&self, word: &str) -> Option<String> {
        let emulator = self.glass.emulator.as_ref()?.lock();
        let find = |(row, line): (usize, String)| {
            Some((row, line.split_once(word)?.0.chars().count() as u16))
        };
        let (row, column) = emulator
            .screen()
            .rows(0, USUAL.width)
            .enumerate()
            .find_map(find)?;
        emulator
            .screen()
            .rows_formatted(column, USUAL.width - column)
            .nth(row)
    }

    /// Empty unless this terminal reads.
    pub fn text(&self) -> String {
        self.glass
            .emulator
            .as_ref()
            .map(|emulator| emulator.lock().screen().contents())
            .unwrap_or_default()
    }
}
