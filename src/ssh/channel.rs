//! One channel's task: it runs a command or a screen, and always ends the channel properly.
//!
//! A future is as large as its largest step, and this one lives as long as the session. So the steps that come before
//! and after the screen are boxed.

use super::link::{Gone, Link, for_client};
use crate::commands::{self, ParsedCommand, UsageError};

use crate::hub::access::check_access;
use crate::hub::sign_in::{SessionPurpose, sign_in};
use crate::hub::{Limit, Peer, Refusal, User};
use crate::share::Resource;
use crate::term::{Client, modes};
use crate::ui::{Destination, Exit, Incoming, OutputSink, Session, Teardown};
use crate::words::sentence;
use anyhow::bail;
use futures_util::{FutureExt, StreamExt};
use ratatui::layout::Size;
use std::panic::AssertUnwindSafe;
use std::time::Duration;
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout;

const STDERR: u32 = 1;
const CTRL_C: u8 = 0x03;
/// Keys that are typed before the screen has opened are kept. Past this many bytes, the rest wait unread.
const MAX_TYPED_AHEAD: usize = 2 << 10;
/// What a channel holds in its client's share, for its task, its command and a short answer.
const CHANNEL_BYTES: usize = 48 << 10;
/// How long a terminal gets, as its session ends, to reply to the last probes.
const MAX_REPLY_WAIT: Duration = Duration::from_millis(700);

/// The terminal that a client asked for, as with `ssh -t`.
#[derive(Clone, Copy)]
pub struct Pty {
    pub client: Client,
    pub size: Size,
}

pub struct Channel {
    pub link: Link,
    pub peer: Peer,
    pub terminal: Option<Pty>,
    pub incoming: mpsc::Receiver<Incoming>,
}

/// Resolves when the client closes the channel, or presses Ctrl-C in a terminal. Other input goes to `keep`, which
/// says whether it has room for more.
async fn interruption(
    incoming: &mut mpsc::Receiver<Incoming>,
    terminal: bool,
    mut keep: impl FnMut(Incoming) -> bool,
) {
    while let Some(incoming) = incoming.recv().await {
        let has_room = match incoming {
            Incoming::Bytes(bytes) if terminal && bytes.contains(&CTRL_C) => return,
            other => keep(other),
        };
        if !has_room {
            std::future::pending::<()>().await;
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
        let command = command?;
        let _memory = self.link.hub.hold_memory(&self.peer, CHANNEL_BYTES)?;
        let asked = Box::pin(self.read(command)).await?;
        let ParsedCommand::Screen(destination) = asked else {
            Box::pin(self.answer(asked)).await?;
            return Ok(0);
        };
        let Some(terminal) = self.terminal else {
            bail!(UsageError("that needs a terminal: add -t after ssh".into()));
        };
        let Some(session) = Box::pin(self.open(destination, terminal)).await? else {
            return Ok(0);
        };

        *on_screen = true;
        let channel = self.link.channel.clone();
        let wire: OutputSink = Box::new(move |bytes| {
            let channel = channel.clone();
            async move { channel.data_bytes(bytes).await.is_ok() }.boxed()
        });
        let teardown = session.run(wire, &mut self.incoming).await;
        Box::pin(self.tear_down(teardown)).await
    }

    async fn read(&self, command: Vec<u8>) -> anyhow::Result<ParsedCommand> {
        let hub = &self.link.hub;
        let terminal = self.terminal.is_some();
        hub.allow(Limit::CommandRate, &self.peer)?;
        self.peer.share.wait_for_store().await;
        self.peer.share.wait_for_turn().await;
        let games = hub.games();
        let is_admin_command = command.split(u8::is_ascii_whitespace).next() == Some(b"admin");
        let asked = if command.is_empty() && terminal {
            Ok(ParsedCommand::Screen(Destination::Lobby))
        } else {
            let parse = move || commands::parse(&games, &command, terminal);
            hub.workers.short_answers.run(parse).await?
        };
        // A stranger learns nothing from a mistake.
        if asked.is_err() || is_admin_command {
            check_access(hub, &self.peer).await?;
        }
        anyhow::ensure!(
            !is_admin_command || hub.staff(&self.peer).is_some(),
            "only the arcade's admins can do that"
        );
        asked
    }

    /// `None` if the player left before there was anything to show.
    async fn open(
        &mut self,
        destination: Destination,
        terminal: Pty,
    ) -> anyhow::Result<Option<Box<Session>>> {
        let opening = async {
            let user = sign_in(&self.link.hub, self.peer.clone(), SessionPurpose::Screen).await?;
            tracing::info!("{} arrived from {}", user.session.name(), self.peer.address);
            Session::open(user, terminal.client, terminal.size, destination).await
        };

        let mut typed = Vec::new();
        let mut size = None;
        let keep = |incoming| {
            match incoming {
                Incoming::Bytes(bytes) => typed.extend(bytes),
                Incoming::Resize(new) => size = Some(new),
            }
            typed.len() < MAX_TYPED_AHEAD
        };
        let mut session = tokio::select! {
            biased;
            session = opening => session?,
            () = interruption(&mut self.incoming, true, keep) => return Ok(None),
        };
        if let Some(size) = size {
            session.receive(Incoming::Resize(size));
        }
        session.receive(Incoming::Bytes(typed));
        Ok(Some(session))
    }

    /// Leaves the terminal as it was found, and gives the exit status.
    async fn tear_down(&mut self, mut teardown: Teardown) -> anyhow::Result<u32> {
        let link = &self.link;
        let status = match teardown.exit {
            Exit::Quit(_) => 0,
            Exit::Dismissed(_) => 1,
            Exit::Gone => bail!(Gone),
            Exit::Stalled => {
                link.give_up().await;
                bail!(Gone)
            }
        };
        let mut pending_replies = std::mem::take(&mut teardown.pending_replies);
        let all_replied = Notify::new();
        let send = async {
            if let Some(last_frame) = teardown.sending.take() {
                link.with_timeout(last_frame.map(|sent| sent.then_some(()).ok_or(Gone)))
                    .await?;
            }
            link.send(&teardown.restore).await?;
            let message = teardown.exit_message().await;
            link.send(&for_client(&message, true)).await?;
            let _ = timeout(MAX_REPLY_WAIT, all_replied.notified()).await;
            Ok(status)
        };
        // Replies, clicks and key releases that are still on their way would be typed into the player's shell.
        let swallow_input = async {
            loop {
                if pending_replies.is_empty() {
                    all_replied.notify_one();
                }
                match self.incoming.recv().await {
                    Some(Incoming::Bytes(bytes)) => pending_replies.receive(&bytes),
                    Some(Incoming::Resize(_)) => {}
                    None => break,
                }
            }
        };
        tokio::select! {
            sent = send => sent,
            () = swallow_input => Ok(status),
        }
    }

    /// Sends a command's output until it ends, the client leaves, or the session is dismissed.
    async fn answer(&mut self, asked: ParsedCommand) -> anyhow::Result<()> {
        let purpose = if asked.is_link() {
            SessionPurpose::Link
        } else {
            SessionPurpose::Text
        };
        let ParsedCommand::Text { command, json } = asked else {
            return Ok(());
        };
        let link = &self.link;
        let terminal = self.terminal.is_some();
        let signed_in = sign_in(&link.hub, self.peer.clone(), purpose).await?;
        let user: &User = &signed_in;
        // What a command changes is done before there is any output, and is not interrupted.
        let running = commands::run(user, command, json);
        let dropping_input = async {
            while self.incoming.recv().await.is_some() {}
            std::future::pending::<()>().await;
        };
        let mut output = tokio::select! {
            output = running => output?,
            () = dropping_input => unreachable!("it never ends"),
        };
        let share = &self.peer.share;
        let printing = async {
            while let Some(text) = output.next().await {
                let bytes = for_client(&text?, terminal);
                share.wait_for_turn().await;
                share.charge(Resource::BytesOut, bytes.len(), link.hub.clock.instant());
                link.send(&bytes).await?;
                // The next piece may be read from the database.
                share.wait_for(&[Resource::DatabaseTime]).await;
            }
            Ok(())
        };
        tokio::select! {
            biased;
            printed = printing => printed,
            () = interruption(&mut self.incoming, terminal, |_| true) => Ok(()),
            dismissal = user.session.dismissed() => Err(Refusal(dismissal.why).into()),
        }
    }

    /// `ran` is `None` after a panic.
    async fn end(self, ran: Option<anyhow::Result<u32>>, on_screen: bool) -> anyhow::Result<()> {
        let Self { link, terminal, .. } = &self;
        let (status, error) = match ran {
            Some(Ok(status)) => (status, None),
            Some(Err(error)) if error.is::<Gone>() => return Ok(()),
            Some(Err(error)) if error.is::<UsageError>() => (2, Some(format!("error: {error}"))),
            Some(Err(error)) if error.is::<Refusal>() => (1, Some(sentence(&error.to_string()))),
            Some(Err(error)) => (1, Some(format!("error: {error:#}"))),
            None => {
                if on_screen {
                    let restore = [
                        modes::RELEASES_OFF,
                        modes::FOCUS_OFF,
                        modes::MOUSE_OFF,
                        crate::term::window::POP_TITLE,
                        modes::LEAVE,
                    ];
                    link.send(&restore.concat()).await?;
                }
                (
                    1,
                    Some("Something went wrong in the arcade, and has been logged. Sorry!".into()),
                )
            }
        };
        if let Some(error) = error {
            let bytes = for_client(&(error + "\n"), terminal.is_some());
            link.with_timeout(link.channel.extended_data_bytes(STDERR, bytes))
                .await?;
        }
        link.with_timeout(link.channel.exit_status(status)).await?;
        link.with_timeout(link.channel.eof()).await?;
        Ok(link.with_timeout(link.channel.close()).await?)
    }
}
