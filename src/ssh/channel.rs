//! One channel's task: it runs a command or a screen, and always ends the channel properly.

use super::handler::Standing;
use super::screen;
use crate::commands::{self, Asked, Usage};
use crate::hub::{Caller, Hub, Limited, Presence, Refusal};
use crate::term::{Client, harmless, modes};
use crate::text::sentence;
use anyhow::{Context, bail};
use futures_util::{FutureExt, StreamExt};
use ratatui::layout::Size;
use russh::ChannelId;
use russh::server::Handle;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

const STDERR: u32 = 1;
/// Text is handed over in pieces of this size, so that a stall is noticed by the lack of progress.
const PIECE: usize = 16 << 10;

pub enum Incoming {
    Bytes(Vec<u8>),
    Resize(Size),
}

#[derive(Clone, Copy)]
pub struct Terminal {
    pub client: Client,
    pub size: Size,
}

/// The way back to the client. It counts as one of the connection's sessions while it lives.
pub struct Link {
    pub hub: Arc<Hub>,
    pub handle: Handle,
    pub id: ChannelId,
    standing: watch::Sender<Standing>,
}

impl Link {
    pub fn new(hub: Arc<Hub>, handle: Handle, id: ChannelId, standing: watch::Sender<Standing>) -> Self {
        standing.send_modify(|standing| standing.sessions += 1);
        Self { hub, handle, id, standing }
    }

    /// Drops the whole connection.
    pub fn cut(&self) {
        self.standing.send_modify(|standing| standing.stalled = true);
    }

    /// Waits for the client to take something, but not for ever.
    pub async fn patiently<E>(&self, sending: impl Future<Output = Result<(), E>>) -> anyhow::Result<()> {
        let sent =
            timeout(self.hub.config().limits.stalled_seconds.0, sending).await.inspect_err(|_| self.cut());
        sent.ok().and_then(Result::ok).context("the client is gone")
    }

    pub async fn send(&self, bytes: &[u8]) -> anyhow::Result<()> {
        for piece in bytes.chunks(PIECE) {
            self.patiently(self.handle.data(self.id, piece.to_vec())).await?;
        }
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.standing.send_modify(|standing| standing.sessions -= 1);
    }
}

pub struct Channel {
    pub link: Link,
    pub caller: Caller,
    pub terminal: Option<Terminal>,
    pub incoming: mpsc::Receiver<Incoming>,
}

impl Channel {
    pub async fn serve(mut self, command: Result<Vec<u8>, Refusal>) {
        let mut on_screen = false;
        let ran = AssertUnwindSafe(self.run(command, &mut on_screen)).catch_unwind().await;
        // The connection may be waiting for room in the inbox, and could then send nothing.
        self.incoming.close();
        let _ = Box::pin(self.end(ran.ok(), on_screen)).await;
    }

    async fn run(&mut self, command: Result<Vec<u8>, Refusal>, on_screen: &mut bool) -> anyhow::Result<u32> {
        let (hub, command) = (self.link.hub.clone(), command?);
        hub.allow(Limited::CommandRate, &self.caller)?;
        if !hub.is_admin(&self.caller) && command.split(u8::is_ascii_whitespace).next() == Some(b"admin") {
            bail!("only the arcade's admins can do that");
        }
        match (commands::parse(hub.games, &command, self.terminal.is_some())?, self.terminal) {
            (Asked::Screen(destination), Some(terminal)) => {
                let visitor = Box::pin(hub.sign_in(self.caller.clone(), true)).await?;
                tracing::info!(name = %visitor.name(), address = %self.caller.address, "arrived");
                let session = Box::pin(crate::ui::Session::open(
                    hub,
                    visitor,
                    terminal.client,
                    terminal.size,
                    destination,
                ))
                .await?;
                *on_screen = true;
                Ok(screen::show(Box::new(session), &self.link, &mut self.incoming).await)
            }
            (Asked::Screen(_), None) => bail!(Usage("that needs a terminal: add -t after ssh".into())),
            (Asked::Text { command, json }, _) => {
                Box::pin(async {
                    let visitor = hub.sign_in(self.caller.clone(), false).await?;
                    let output = commands::run(&hub, &visitor, command, json).await?;
                    self.print(output, &visitor).await.map(|()| 0)
                })
                .await
            }
        }
    }

    /// Sends a command's output until it ends, the client leaves, or the visitor is dismissed.
    async fn print(&mut self, mut output: commands::Output, visitor: &Presence) -> anyhow::Result<()> {
        let (link, terminal) = (&self.link, self.terminal.is_some());
        let printing = async {
            while let Some(text) = output.next().await {
                link.send(&for_client(&text?, terminal)).await?;
            }
            Ok(())
        };
        let interrupted = async {
            while let Some(incoming) = self.incoming.recv().await {
                if terminal && matches!(incoming, Incoming::Bytes(bytes) if bytes.contains(&0x03)) {
                    break;
                }
            }
        };
        let dismissed = async {
            loop {
                visitor.bell.notified().await;
                if let Some(why) = visitor.take_mail().dismissal {
                    return why;
                }
            }
        };
        tokio::select! {
            biased;
            printed = printing => printed,
            () = interrupted => Ok(()),
            why = dismissed => Err(Refusal(why).into()),
        }
    }

    /// `ran` is `None` after a panic.
    async fn end(self, ran: Option<anyhow::Result<u32>>, on_screen: bool) -> anyhow::Result<()> {
        let Self { link, terminal, .. } = &self;
        let (status, error) = match ran {
            Some(Ok(status)) => (status, None),
            Some(Err(error)) if error.is::<Usage>() => (2, Some(format!("error: {error}"))),
            Some(Err(error)) if error.is::<Refusal>() => (1, Some(sentence(&error.to_string()))),
            Some(Err(error)) => (1, Some(format!("error: {error:#}"))),
            None => {
                if on_screen {
                    link.send(&[modes::RELEASES_OFF, modes::FOCUS_OFF, modes::LEAVE].concat()).await?;
                }
                (1, Some("Something went wrong in the arcade, and has been logged. Sorry!".into()))
            }
        };
        if let Some(error) = error {
            let bytes = for_client(&(error + "\n"), terminal.is_some());
            link.patiently(link.handle.extended_data(link.id, STDERR, bytes)).await?;
        }
        link.patiently(link.handle.exit_status_request(link.id, status)).await?;
        link.patiently(link.handle.eof(link.id)).await?;
        link.patiently(link.handle.close(link.id)).await
    }
}

/// Text as it may be sent. A client with a terminal has turned off its own translation of line ends.
pub fn for_client(text: &str, terminal: bool) -> Vec<u8> {
    let text = harmless(text);
    if terminal { text.replace('\n', "\r\n") } else { text }.into_bytes()
}
