//! A player's terminal on a session, without SSH between them.

use anyhow::{Context, bail};
use futures_util::FutureExt;
use ssh_arcade::commands::{self, ParsedCommand};
use ssh_arcade::games::GAMES;
use ssh_arcade::hub::sign_in::SignedIn;
use ssh_arcade::term::{Client, DEFAULT_WINDOW};
use ssh_arcade::ui::{Incoming, OutputSink, Session};
use std::time::Duration;
use tokio::sync::mpsc;

const PATIENCE: Duration = Duration::from_secs(15);

/// The session ends when this is dropped.
pub struct Screen {
    emulator: vt100::Parser,
    frames: mpsc::UnboundedReceiver<Vec<u8>>,
    keyboard: mpsc::Sender<Incoming>,
}

impl Screen {
    pub async fn open(user: SignedIn, command: &str) -> anyhow::Result<Self> {
        let ParsedCommand::Screen(destination) = commands::parse(GAMES, command.as_bytes(), true)?
        else {
            bail!("it opens no screen")
        };
        let session = Session::open(user, Client::default(), DEFAULT_WINDOW, destination).await?;
        let (keyboard, mut inbox) = mpsc::channel(8);
        let (output, frames) = mpsc::unbounded_channel();
        let sink: OutputSink =
            Box::new(move |bytes| std::future::ready(output.send(bytes).is_ok()).boxed());
        tokio::spawn(async move { session.run(sink, &mut inbox).await.exit_message().await });
        Ok(Self {
            emulator: vt100::Parser::default(),
            frames,
            keyboard,
        })
    }

    pub async fn press(&self, keys: &str) -> anyhow::Result<()> {
        let sent = self.keyboard.send(Incoming::Bytes(keys.into())).await;
        sent.ok().context("the session has ended")
    }

    pub async fn wait_for(&mut self, text: &str) -> anyhow::Result<()> {
        while !self.emulator.screen().contents().contains(text) {
            let Ok(Some(frame)) = tokio::time::timeout(PATIENCE, self.frames.recv()).await else {
                bail!("{text:?} is not on:\n{}", self.emulator.screen().contents())
            };
            // The emulator lacks `ESC D` (cursor down), but does the same for a vertical tab.
            let frame = String::from_utf8_lossy(&frame).replace("\x1bD", "\x0b");
            self.emulator.process(frame.as_bytes());
        }
        Ok(())
    }
}
