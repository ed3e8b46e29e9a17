//! A proxy on loopback for one connection, which can be slow or freeze. Like a bad router, it queues without bound.

use crate::address;
use parking_lot::Mutex;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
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
    pub to_server: Arc<Direction>,
    pub to_client: Arc<Direction>,
}

/// One direction of a link.
pub struct Direction {
    speed: Speed,
    frozen: watch::Sender<bool>,
    /// When the bytes that were last delivered had been sent.
    last_delivered_sent_at: Mutex<Instant>,
}

impl Link {
    pub async fn to(server: SocketAddr, speed: Speed) -> anyhow::Result<Self> {
        let direction = || {
            Arc::new(Direction {
                speed,
                frozen: watch::Sender::new(false),
                last_delivered_sent_at: Instant::now().into(),
            })
        };
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let link = Self {
            address: listener.local_addr()?,
            to_server: direction(),
            to_client: direction(),
        };
        let to_server = link.to_server.clone();
        let to_client = link.to_client.clone();
        tokio::spawn(async move {
            let (client, _) = listener.accept().await?;
            let socket = address::socket_at(address::unused())?;
            socket.set_recv_buffer_size(RECEIVE_BUFFER)?;
            let server = socket.connect(server).await?;
            client.set_nodelay(true)?;

            let (client_reader, client_writer) = client.into_split();
            let (server_reader, server_writer) = server.into_split();
            tokio::try_join!(
                to_server.forward(client_reader, server_writer),
                to_client.forward(server_reader, client_writer)
            )
        });
        Ok(link)
    }

    pub fn freeze(&self) {
        self.to_server.freeze();
        self.to_client.freeze();
    }
}

impl Direction {
    /// Stops reading, so that the sender's buffers fill up.
    pub fn freeze(&self) {
        self.frozen.send_replace(true);
    }

    /// How far behind the receiver is: the time since the last bytes that reached it were sent.
    pub fn age(&self) -> Duration {
        self.last_delivered_sent_at.lock().elapsed()
    }

    /// Copies bytes, each delayed by the time that it would take at this speed.
    async fn forward(
        &self,
        mut from: OwnedReadHalf,
        mut to: OwnedWriteHalf,
    ) -> std::io::Result<()> {
        let (queue, mut queued) = mpsc::unbounded_channel();
        let mut frozen = self.frozen.subscribe();
        let receive = async move {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let length = from.read(&mut buffer).await?;
                let _ = frozen.wait_for(|frozen| !frozen).await;
                if length == 0 {
                    return Ok(());
                }
                let packet = (Instant::now(), buffer[..length].to_vec());
                if queue.send(packet).is_err() {
                    return Ok(());
                }
            }
        };
        let deliver = async {
            let mut busy_until = Instant::now();
            while let Some((sent_at, bytes)) = queued.recv().await {
                let bits = 8.0 * bytes.len() as f64;
                let transmission = Duration::from_secs_f64(bits / self.speed.bits_per_second);
                busy_until = busy_until.max(sent_at) + transmission;
                sleep_until(busy_until + self.speed.round_trip / 2).await;
                to.write_all(&bytes).await?;
                *self.last_delivered_sent_at.lock() = sent_at;
            }
            to.shutdown().await
        };
        tokio::try_join!(receive, deliver)?;
        Ok(())
    }
}
