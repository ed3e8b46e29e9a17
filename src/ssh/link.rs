//! The way back to a client, and what a connection's channels tell it of themselves.

use crate::hub::Hub;
use crate::hub::Limit;
use crate::term::replace_control_chars;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use std::sync::Arc;
use tokio::sync::watch;
use tokio::time::timeout;

/// Text is handed over in pieces of this size, so that a stall is noticed by the lack of progress.
const CHUNK_BYTES: usize = 16 << 10;

/// What the connection's deadlines depend on.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConnectionState {
    /// It has logged in, and no limit keeps it out.
    pub admitted: bool,
    /// Channels that are running something.
    pub sessions: usize,
    /// It has stopped reading.
    pub stalled: bool,
}

/// The sending half of one channel. It counts as one of the connection's sessions while it lives.
pub struct Link {
    pub hub: Arc<Hub>,
    /// It waits for the channel's own window. Sending beyond that would have russh hold up every other channel.
    pub channel: Arc<ChannelWriteHalf<Msg>>,
    connection: watch::Sender<ConnectionState>,
}

impl Link {
    pub fn new(
        hub: Arc<Hub>,
        channel: ChannelWriteHalf<Msg>,
        connection: watch::Sender<ConnectionState>,
    ) -> Self {
        connection.send_modify(|connection| connection.sessions += 1);
        Self {
            hub,
            channel: Arc::new(channel),
            connection,
        }
    }

    /// Gives up on this channel, and on the connection if it has no other.
    pub async fn give_up(&self) {
        let has_other_sessions = self.connection.borrow().sessions > 1;
        if has_other_sessions {
            let closed = timeout(self.max_stall(), self.channel.close()).await;
            if matches!(closed, Ok(Ok(()))) {
                self.hub.metrics.count_refusal(Limit::Stalled.name());
                return;
            }
        }
        self.connection.send_modify(|state| state.stalled = true);
    }

    fn max_stall(&self) -> std::time::Duration {
        self.hub.config().limits.stalled_seconds.0
    }

    /// Waits for the client to take something, but not for ever.
    pub async fn with_timeout<E>(
        &self,
        sending: impl Future<Output = Result<(), E>>,
    ) -> Result<(), Gone> {
        match timeout(self.max_stall(), sending).await {
            Ok(sent) => sent.map_err(|_| Gone),
            Err(_) => {
                self.give_up().await;
                Err(Gone)
            }
        }
    }

    pub async fn send(&self, bytes: &[u8]) -> anyhow::Result<()> {
        for piece in bytes.chunks(CHUNK_BYTES) {
            self.with_timeout(self.channel.data_bytes(piece.to_vec()))
                .await?;
        }
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.connection
            .send_modify(|connection| connection.sessions -= 1);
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
    let text = replace_control_chars(text);
    if terminal {
        return text.replace('\n', "\r\n").into_bytes();
    }
    text.into_bytes()
}
