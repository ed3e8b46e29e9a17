//! One channel's task: it runs a command or a screen, and always ends the channel properly.

use super::link::{Gone, Link, for_client};
use crate::commands::{self, Asked, Usage};
use crate::hub::Peer;
use crate::hub::User;
use crate::hub::access::check_access;
use crate::hub::sign_in::{Purpose, sign_in};
use crate::hub::{Limited, Refusal};
use crate::term::{Client, modes};
use crate::ui::{Destination, Exit, Incoming, Session, Teardown, Wire};
use crate::words::sentence;
use anyhow::bail;
use futures_util::{FutureExt, StreamExt};
use ratatui::layout::Size;
use std::panic::AssertUnwindSafe;
use std::time::Duration;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

const STDERR: u32 = 1;
/// How long a parting terminal gets to send what it still owes.
const PARTING: Duration = Duration::from_millis(700);

#[derive(Clone, Copy)]
pub struct Terminal {
    pub client: Client,
    pub size: Size,
}

pub struct Channel {
    pub link: Link,
    pub caller: Peer,
    pub terminal: Option<Terminal>,
    pub incoming: mpsc::Receiver<Incoming>,
}

/// Resolves when the client closes the channel, or presses Ctrl-C in a terminal. Other input goes to `kept`.
async fn interruption(
    incoming: &mut mpsc::Receiver<Incoming>,
    terminal: bool,
    mut kept: impl FnMut(Incoming),
) {
    while let Some(incoming) = incoming.recv().await {
        match incoming {
            Incoming::Bytes(bytes) if terminal && bytes.contains(&0x03) => return,
            other => kept(other),
        }
    }
}

impl Channel {
    pub async fn serve(mut self, command: Result<Vec<u8>, Refusal>) {
        let mut on_screen = false;
        let ran = AssertUnwindSafe(self.run(command, &mut on_screen))
            .catch_unwind()
            .await;
        // The connection may be waiting for room in the inbox, and could then send nothing.
        self.incoming.close();
        let _ = Box::pin(self.end(ran.ok(), on_screen)).await;
    }

    async fn run(
        &mut self,
        command: Result<Vec<u8>, Refusal>,
        on_screen: &mut bool,
    ) -> anyhow::Result<u32> {
        match (Box::pin(self.read(command?)).await?, self.terminal) {
            (Asked::Screen(destination), Some(terminal)) => {
                let Some(session) = Box::pin(self.open(destination, terminal)).await? else {
                    return Ok(0);
                };
                *on_screen = true;
                let channel = self.link.channel.clone();
                let wire: Wire = Box::new(move |bytes| {
                    let channel = channel.clone();
                    async move { channel.data_bytes(bytes).await.is_ok() }.boxed()
                });
                let parting = session.run(wire, &mut self.incoming).await;
                Box::pin(self.part(parting)).await
            }
            (Asked::Screen(_), None) => {
                bail!(Usage("that needs a terminal: add -t after ssh".into()))
            }
            (asked, _) => Box::pin(self.answer(asked)).await.map(|()| 0),
        }
    }

    async fn read(&self, command: Vec<u8>) -> anyhow::Result<Asked> {
        let hub = &self.link.hub;
        let terminal = self.terminal.is_some();
        hub.allow(Limited::CommandRate, &self.caller)?;
        let games = hub.games();
        let is_admins = command.split(u8::is_ascii_whitespace).next() == Some(b"admin");
        let asked = match command.is_empty() && terminal {
            true => Ok(Asked::Screen(Destination::Lobby)),
            false => {
                hub.workers
                    .short_answers
                    .run(move || commands::parse(&games, &command, terminal))
                    .await?
            }
        };
        // A stranger learns nothing from a mistake.
        if asked.is_err() || is_admins {
            check_access(hub, &self.caller).await?;
        }
        anyhow::ensure!(
            !is_admins || hub.staff(&self.caller).is_some(),
            "only the arcade's admins can do that"
        );
        asked
    }

    /// `None` if the player left before there was anything to show.
    async fn open(
        &mut self,
        destination: Destination,
        terminal: Terminal,
    ) -> anyhow::Result<Option<Box<Session>>> {
        let opening = async {
            let user = sign_in(&self.link.hub, self.caller.clone(), Purpose::Screen).await?;
            tracing::info!(
                "{} arrived from {}",
                user.visitor.name(),
                self.caller.address
            );
            Session::open(user, terminal.client, terminal.size, destination).await
        };
        // What is typed ahead is kept, up to what the channel's window holds.
        let mut typed = Vec::new();
        let mut size = None;
        let keep = |incoming| match incoming {
            Incoming::Bytes(bytes) => typed.extend(
                bytes
                    .into_iter()
                    .take((64_usize << 10).saturating_sub(typed.len())),
            ),
            Incoming::Resize(new) => size = Some(new),
        };
        let mut session = tokio::select! {
            biased;
            session = opening => session?,
            () = interruption(&mut self.incoming, true, keep) => return Ok(None),
        };
        for early in size
            .map(Incoming::Resize)
            .into_iter()
            .chain([Incoming::Bytes(typed)])
        {
            session.receive(early);
        }
        Ok(Some(session))
    }

    /// Leaves the terminal as it was found, and gives the exit status.
    async fn part(&mut self, mut parting: Teardown) -> anyhow::Result<u32> {
        let link = &self.link;
        let status = u32::from(!matches!(parting.exit, Exit::Quit(_)));
        match parting.exit {
            Exit::Gone => bail!(Gone),
            Exit::Stalled => {
                link.cut().await;
                bail!(Gone)
            }
            Exit::Quit(_) | Exit::Dismissed(_) => {}
        }
        let mut owed = std::mem::take(&mut parting.owed);
        let (paid, is_paid) = oneshot::channel();
        let leave = async {
            if let Some(sending) = parting.sending.take() {
                link.with_timeout(sending.map(|sent| sent.then_some(()).ok_or(Gone)))
                    .await?;
            }
            link.send(&std::mem::take(&mut parting.restore)).await?;
            link.send(&for_client(&parting.last_words().await, true))
                .await?;
            let _ = timeout(PARTING, is_paid).await;
            Ok(status)
        };
        // Answers, clicks and key releases that are still on their way would be typed into the player's shell.
        let listen = async {
            let mut paid = Some(paid);
            loop {
                paid.take_if(|_| owed.is_paid()).map(|paid| paid.send(()));
                match self.incoming.recv().await {
                    Some(Incoming::Bytes(bytes)) => owed.receive(&bytes),
                    Some(Incoming::Resize(_)) => {}
                    None => break,
                }
            }
        };
        tokio::select! {
            left = leave => left,
            () = listen => Ok(status),
        }
    }

    /// Sends a command's output until it ends, the client leaves, or the visitor is dismissed.
    async fn answer(&mut self, asked: Asked) -> anyhow::Result<()> {
        let purpose = if asked.is_link() {
            Purpose::Link
        } else {
            Purpose::Text
        };
        let Asked::Text { command, json } = asked else {
            return Ok(());
        };
        let link = &self.link;
        let terminal = self.terminal.is_some();
        let signed_in = sign_in(&link.hub, self.caller.clone(), purpose).await?;
        let user: &User = &signed_in;
        // What a command changes is done before there is any output, and is not interrupted.
        let running = commands::run(user, command, json);
        let dropping_input = async {
            while self.incoming.recv().await.is_some() {}
            std::future::pending().await
        };
        let mut output = tokio::select! {
            output = running => output?,
            () = dropping_input => unreachable!("it never ends"),
        };
        let printing = async {
            while let Some(text) = output.next().await {
                let bytes = for_client(&text?, terminal);
                link.send(&bytes).await?;
            }
            Ok(())
        };
        tokio::select! {
            biased;
            printed = printing => printed,
            () = interruption(&mut self.incoming, terminal, drop) => Ok(()),
            dismissal = user.visitor.dismissed() => Err(Refusal(dismissal.why).into()),
        }
    }

    /// `ran` is `None` after a panic.
    async fn end(self, ran: Option<anyhow::Result<u32>>, on_screen: bool) -> anyhow::Result<()> {
        let Self { link, terminal, .. } = &self;
        let (status, error) = match ran {
            Some(Ok(status)) => (status, None),
            Some(Err(error)) if error.is::<Gone>() => return Ok(()),
            Some(Err(error)) if error.is::<Usage>() => (2, Some(format!("error: {error}"))),
            Some(Err(error)) if error.is::<Refusal>() => (1, Some(sentence(&error.to_string()))),
            Some(Err(error)) => (1, Some(format!("error: {error:#}"))),
            None => {
                if on_screen {
                    link.send(
                        &[
                            modes::RELEASES_OFF,
                            modes::FOCUS_OFF,
                            modes::MOUSE_OFF,
                            modes::LEAVE,
                        ]
                        .concat(),
                    )
                    .await?;
                }
                (
                    1,
                    Some("Something went wrong in the arcade, and has been logged. Sorry!".into()),
                )
            }
        };
        if let Some(error) = error {
            link.with_timeout(
                link.channel
                    .extended_data_bytes(STDERR, for_client(&(error + "\n"), terminal.is_some())),
            )
            .await?;
        }
        link.with_timeout(link.channel.exit_status(status)).await?;
        link.with_timeout(link.channel.eof()).await?;
        Ok(link.with_timeout(link.channel.close()).await?)
    }
}
