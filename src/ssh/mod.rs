//! Accepts, limits and authenticates connections, and moves their bytes.

mod channel;
mod connection;
mod handler;
mod handshake_limiter;
pub mod host_key;
mod link;
mod proxy;
mod throttle;

use crate::hub::Hub;
use connection::Shared;
use handshake_limiter::HandshakeLimiter;
use russh::keys::PrivateKey;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;

/// How long to leave the queue alone when a connection cannot be taken from it.
const BREATHER: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Acceptor(Arc<Shared>);

impl Acceptor {
    pub fn new(hub: Arc<Hub>, host_key: PrivateKey, tasks: TaskTracker) -> Self {
        let workers = tokio::runtime::Handle::current().metrics().num_workers();
        Self(Arc::new(Shared {
            hub,
            host_key,
            tasks,
            turnstile: HandshakeLimiter::new(workers),
        }))
    }

    /// Accepts until the hub closes.
    pub async fn accept(self, listener: TcpListener) {
        let mut failing = false;
        while let Some(accepted) = self
            .0
            .hub
            .closing
            .run_until_cancelled(listener.accept())
            .await
        {
            match accepted {
                Ok((socket, peer)) => {
                    failing = false;
                    self.0.tasks.spawn(connection::serve(
                        self.0.clone(),
                        socket,
                        peer.ip().to_canonical(),
                    ));
                }
                // Out of descriptors, most likely. Those who are in play on, and the queue waits.
                Err(error) => {
                    if !std::mem::replace(&mut failing, true) {
                        tracing::warn!("cannot accept connections for now: {error}");
                    }
                    tokio::time::sleep(BREATHER).await;
                }
            }
        }
    }
}
