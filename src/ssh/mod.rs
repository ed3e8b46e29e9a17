//! Accepts, limits and authenticates connections, and moves their bytes.

mod channel;
mod connection;
mod handler;
mod handshake_limiter;
pub mod host_key;
mod link;
mod proxy;
mod socket;
mod throttle;

use crate::hub::Hub;
use connection::SharedState;
use handshake_limiter::HandshakeLimiter;
use russh::keys::PrivateKey;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;

/// How long to leave the queue alone when a connection cannot be taken from it.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Acceptor(Arc<SharedState>);

impl Acceptor {
    pub fn new(hub: Arc<Hub>, host_key: PrivateKey, tasks: TaskTracker) -> Self {
        let workers = tokio::runtime::Handle::current().metrics().num_workers();
        Self(Arc::new(SharedState {
            hub,
            host_key,
            tasks,
            handshakes: HandshakeLimiter::new(workers),
        }))
    }

    /// Accepts until the hub closes.
    pub async fn accept(self, listener: TcpListener) {
        let mut failing = false;
        let shared = self.0;
        let closing = &shared.hub.closing;
        while let Some(accepted) = closing.run_until_cancelled(listener.accept()).await {
            match accepted {
                Ok((socket, peer)) => {
                    failing = false;
                    let address = peer.ip().to_canonical();
                    shared
                        .tasks
                        .spawn(connection::serve(shared.clone(), socket, address));
                }
                // Out of descriptors, most likely. Those who are in play on, and the queue waits.
                Err(error) => {
                    if !failing {
                        failing = true;
                        tracing::warn!("cannot accept connections for now: {error}");
                    }
                    tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
                }
            }
        }
    }
}
