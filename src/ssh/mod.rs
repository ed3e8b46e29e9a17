//! Accepts, limits and authenticates connections, and moves their bytes.

mod channel;
mod connection;
mod handler;
pub mod host_key;
mod proxy;
mod screen;
mod throttle;
mod turnstile;

use crate::hub::Hub;
use russh::keys::PrivateKey;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;
use turnstile::Turnstile;

/// How long to leave the queue alone when a connection cannot be taken from it.
const BREATHER: Duration = Duration::from_millis(100);

/// What all connections share.
#[derive(Clone)]
pub struct Gate {
    hub: Arc<Hub>,
    host_key: Arc<PrivateKey>,
    /// Every connection and channel, so that a stop can wait for them.
    tasks: TaskTracker,
    turnstile: Arc<Turnstile>,
}

impl Gate {
    pub fn new(hub: Arc<Hub>, host_key: PrivateKey, tasks: TaskTracker) -> Self {
        let workers = tokio::runtime::Handle::current().metrics().num_workers();
        Self { hub, host_key: Arc::new(host_key), tasks, turnstile: Arc::new(Turnstile::new(workers)) }
    }

    /// Accepts until the hub closes.
    pub async fn accept(self, listener: TcpListener) {
        let mut failing = false;
        while let Some(accepted) = self.hub.closing.run_until_cancelled(listener.accept()).await {
            match accepted {
                Ok((socket, peer)) => {
                    failing = false;
                    self.tasks.spawn(connection::serve(self.clone(), socket, peer.ip().to_canonical()));
                }
                // Out of descriptors, most likely. Those who are in play on, and the queue waits.
                Err(error) => {
                    if !std::mem::replace(&mut failing, true) {
                        tracing::warn!(%error, "cannot accept connections for now");
                    }
                    tokio::time::sleep(BREATHER).await;
                }
            }
        }
    }
}
