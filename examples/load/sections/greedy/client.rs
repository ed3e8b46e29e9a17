//! The greedy address: its connections, which have many screens each, and the count of what it has asked for.

use crate::address;
use crate::terminal::{ClientOptions, Terminal, new_key};
use anyhow::{Context, bail};
use bytes::Bytes;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use ratatui::layout::Size;
use russh::client::Msg;
use russh::{ChannelMsg, ChannelWriteHalf};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::sleep;

/// The default of `connections_per_address`, less two for those that are still closing.
pub const CONNECTIONS: usize = 30;
/// The default of `channels_per_connection`.
pub const CHANNELS: usize = 10;
/// The largest window that the arcade draws.
pub const HUGE: Size = Size::new(300, 100);
/// How long a refused client waits before it tries again.
pub const RETRY_DELAY: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct Greedy {
    server: SocketAddr,
    from: Ipv4Addr,
    requests: Arc<AtomicU64>,
}

impl Greedy {
    pub fn new(server: SocketAddr) -> Self {
        Self {
            server,
            from: address::unused(),
            requests: Arc::default(),
        }
    }

    /// How many commands had their answer begun, and how many batches of keys were sent to a screen that had opened.
    pub fn requests(&self) -> u64 {
        self.requests.load(Relaxed)
    }

    fn options(&self) -> ClientOptions {
        ClientOptions {
            from: Some(self.from),
            ..ClientOptions::default()
        }
    }

    pub async fn guest(&self) -> anyhow::Result<Terminal> {
        Terminal::connect_as_guest(self.server, self.options()).await
    }

    pub async fn player(&self) -> anyhow::Result<Terminal> {
        Terminal::connect(self.server, new_key(), self.options()).await
    }

    pub async fn player_keeping_text(&self) -> anyhow::Result<Terminal> {
        let options = ClientOptions {
            keeps_text: true,
            ..self.options()
        };
        Terminal::connect(self.server, new_key(), options).await
    }

    pub async fn command(&self, terminal: &Terminal, command: &str) -> anyhow::Result<()> {
        let mut channel = terminal.channel().await?;
        channel.exec(false, command).await?;
        let mut is_answered = false;
        while let Some(message) = channel.wait().await {
            match message {
                // A long answer may not end within the measurement.
                ChannelMsg::Data { .. } if !is_answered => {
                    is_answered = true;
                    self.requests.fetch_add(1, Relaxed);
                }
                ChannelMsg::ExitStatus { exit_status: 0 } => return Ok(()),
                _ => {}
            }
        }
        bail!("`{command}` was refused")
    }

    /// Opens one more screen, and waits for its first frame.
    pub async fn open(
        &self,
        terminal: &Terminal,
        command: &str,
        size: Size,
    ) -> anyhow::Result<Screen> {
        let (mut output, input) = terminal.channel().await?.split();
        let columns = size.width.into();
        let rows = size.height.into();
        input
            .request_pty(false, "xterm-direct", columns, rows, 0, 0, &[])
            .await?;
        input.exec(false, command).await?;
        loop {
            match output.wait().await {
                // A refusal is plain text.
                Some(ChannelMsg::Data { data }) if data.starts_with(b"\x1b") => break,
                Some(ChannelMsg::Close) | None => bail!("`{command}` was refused"),
                Some(_) => {}
            }
        }
        Ok(Screen {
            input,
            reader: tokio::spawn(async move { while output.wait().await.is_some() {} }),
            requests: self.requests.clone(),
        })
    }
}

/// A screen whose frames are read and thrown away.
pub struct Screen {
    input: ChannelWriteHalf<Msg>,
    /// It ends when the channel does.
    reader: JoinHandle<()>,
    requests: Arc<AtomicU64>,
}

impl Screen {
    /// Waits while SSH's window is full, so that a loop sends as fast as the server reads.
    pub async fn press(&self, keys: impl Into<Bytes>) -> anyhow::Result<()> {
        if self.reader.is_finished() {
            bail!("the screen has closed");
        }
        self.input.data_bytes(keys).await?;
        self.requests.fetch_add(1, Relaxed);
        Ok(())
    }

    pub async fn resize(&self, size: Size) -> anyhow::Result<()> {
        let columns = size.width.into();
        let rows = size.height.into();
        Ok(self.input.window_change(columns, rows, 0, 0).await?)
    }

    /// Closes the channel, whatever keys the server has yet to read.
    pub async fn close(self) -> anyhow::Result<()> {
        Ok(self.input.close().await?)
    }

    /// Presses Ctrl-C, and waits until the server has got to it.
    pub async fn quit(self) -> anyhow::Result<()> {
        self.press("\x03").await?;
        self.reader.await.context("the screen's reader failed")
    }
}

/// What the address will do at once. Nothing runs before [`Clients::start`].
#[derive(Default)]
pub struct Clients(Vec<BoxFuture<'static, ()>>);

impl Clients {
    /// `count` clients, each of which does `visit` over and over. An error is taken for a refusal, and it tries again.
    pub fn repeating<F: Future<Output = anyhow::Result<()>> + Send>(
        count: usize,
        greedy: &Greedy,
        visit: impl Fn(Greedy) -> F + Clone + Send + 'static,
    ) -> Self {
        let mut clients = Vec::new();
        for _ in 0..count {
            let greedy = greedy.clone();
            let visit = visit.clone();
            let client = async move {
                loop {
                    if visit(greedy.clone()).await.is_err() {
                        sleep(RETRY_DELAY).await;
                    }
                }
            };
            clients.push(client.boxed());
        }
        Self(clients)
    }

    pub fn start(self) -> JoinSet<()> {
        self.0.into_iter().collect()
    }
}

/// Does `work` over and over on each channel of a connection, until the connection ends.
pub async fn on_every_channel<F: Future<Output = anyhow::Result<()>>>(
    terminal: &Terminal,
    work: impl Fn() -> F,
) -> anyhow::Result<()> {
    let channels = (0..CHANNELS).map(|_| async {
        while !terminal.is_closed() {
            if work().await.is_err() {
                sleep(RETRY_DELAY).await;
            }
        }
    });
    futures_util::future::join_all(channels).await;
    bail!("the server hung up")
}
