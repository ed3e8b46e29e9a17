//! The way back to a client, and what a connection's channels tell it of themselves.

use crate::hub::Hub;
use crate::hub::Limited;
use crate::term::harmless;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use std::sync::Arc;
use tokio::sync::watch;
use tokio::time::timeout;

/// Text is handed over in pieces of this size, so that a stall is noticed by the lack of progress.
const PIECE: usize = 16 << 10;

/// What the connection's deadlines depend on.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConnectionState {
    pub admitted: bool,
    /// Channels that are running something.
    pub sessions: usize,
    /// It has stopped reading.
    pub stalled: bool,
}

/// It counts as one of the connection's sessions while it lives.
pub struct Link {
    pub hub: Arc<Hub>,
    /// It waits for the channel's own window. Sending beyond that would have russh hold up every other channel.
    pub channel: Arc<ChannelWriteHalf<Msg>>,
    standing: watch::Sender<ConnectionState>,
}

impl Link {
    pub fn new(
        hub: Arc<Hub>,
        channel: ChannelWriteHalf<Msg>,
        standing: watch::Sender<ConnectionState>,
    ) -> Self {
        standing.send_modify(|standing| standing.sessions += 1);
        Self {
            hub,
            channel: Arc::new(channel),
            standing,
        }
    }

    /// Gives up on this channel, and on the connection if it has no other.
    pub async fn cut(&self) {
        if self.standing.borrow().sessions > 1
            && matches!(
                timeout(self.stall(), self.channel.close()).await,
                Ok(Ok(()))
            )
        {
            return self.hub.metrics.count_refusal(Limited::Stalled.name());
        }
        self.standing
            .send_modify(|standing| standing.stalled = true);
    }

    fn stall(&self) -> std::time::Duration {
        self.hub.config().limits.stalled_seconds.0
    }

    /// Waits for the client to take something, but not for ever.
    pub async fn with_timeout<E>(
        &self,
        sending: impl Future<Output = Result<(), E>>,
    ) -> Result<(), Gone> {
        match timeout(self.stall(), sending).await {
            Ok(sent) => sent.map_err(|_| Gone),
            Err(_) => {
                self.cut().await;
                Err(Gone)
            }
        }
    }

    pub async fn send(&self, bytes: &[u8]) -> anyhow::Result<()> {
        for piece in bytes.chunks(PIECE) {
            self.with_timeout(self.channel.data_bytes(piece.to_vec()))
                .await?;
        }
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.standing.send_modify(|standing| standing.sessions -= 1);
    }
}

/// The client has left or stalled, and can be told nothing more.
#[derive(Clone, Copy, Debug)]
pub struct Gone;

impl std::fmt::Display for Gone {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the client is gone")
    }
}

impl std::error::Error for Gone {}

/// Text as it may be sent. A client with a terminal has turned off its own translation of line ends.
pub fn for_client(text: &str, terminal: bool) -> Vec<u8> {
    let text = harmless(text);
    if terminal {
        text.replace('\n', "\r\n")
    } else {
        text
    }
    .into_bytes()
}
