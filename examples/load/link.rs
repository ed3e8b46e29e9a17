//! A proxy on loopback for one connection, which can be slow or freeze. Like a bad router, it queues without bound.

use parking_lot::Mutex;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

/// Small, so that the server soon feels a freeze.
const RECEIVE_BUFFER: u32 = 16 << 10;

#[derive(Clone, Copy)]
pub struct Speed {
    pub round_trip: Duration,
    pub bits_per_second: f64,
}

impl Speed {
    pub const FULL: Self = Self {
        round_trip: Duration::ZERO,
        bits_per_second: f64::INFINITY,
    };
}

pub struct Link {
    pub address: SocketAddr,
    pub to_server: Arc<Lane>,
    pub to_client: Arc<Lane>,
}

pub struct Lane {
    speed: Speed,
    frozen: watch::Sender<bool>,
    /// When the bytes that were last delivered had set out.
    newest: Mutex<Instant>,
}

impl Link {
    pub async fn to(server: SocketAddr, speed: Speed) -> anyhow::Result<Self> {
        let lane = || {
            Arc::new(Lane {
                speed,
                frozen: watch::Sender::new(false),
                newest: Instant::now().into(),
            })
        };
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let link = Self {
            address: listener.local_addr()?,
            to_server: lane(),
            to_client: lane(),
        };
        let up = link.to_server.clone();
        let down = link.to_client.clone();
        tokio::spawn(async move {
            let (client, _) = listener.accept().await?;
            let socket = TcpSocket::new_v4()?;
            socket.set_recv_buffer_size(RECEIVE_BUFFER)?;
            let server = socket.connect(server).await?;
            [&client, &server]
                .into_iter()
                .try_for_each(|socket| socket.set_nodelay(true))?;
            let client = client.into_split();
            let server = server.into_split();
            tokio::try_join!(up.carry(client.0, server.1), down.carry(server.0, client.1))
        });
        Ok(link)
    }

    pub fn freeze(&self) {
        self.to_server.freeze();
        self.to_client.freeze();
    }
}

impl Lane {
    /// Reads no more.
    pub fn freeze(&self) {
        self.frozen.send_replace(true);
    }

    /// How old the newest thing is that the far end knows.
    pub fn age(&self) -> Duration {
        self.newest.lock().elapsed()
    }

    async fn carry(&self, mut from: OwnedReadHalf, mut to: OwnedWriteHalf) -> std::io::Result<()> {
        let (queue, mut queued) = mpsc::unbounded_channel();
        let mut frozen = self.frozen.subscribe();
        let take = async move {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let length = from.read(&mut buffer).await?;
                let _ = frozen.wait_for(|frozen| !frozen).await;
                if length == 0
                    || queue
                        .send((Instant::now(), buffer[..length].to_vec()))
                        .is_err()
                {
                    return Ok(());
                }
            }
        };
        let deliver = async {
            let mut free = Instant::now();
            while let Some((sent, bytes)) = queued.recv().await {
                free = free.max(sent)
                    + Duration::from_secs_f64(
                        8.0 * bytes.len() as f64 / self.speed.bits_per_second,
                    );
                sleep_until(free + self.speed.round_trip / 2).await;
                to.write_all(&bytes).await?;
                *self.newest.lock() = sent;
            }
            to.shutdown().await
        };
        tokio::try_join!(take, deliver).map(drop)
    }
}
