//! One connection, from its first byte to its last.
//!
//! russh has no login deadline, and cannot disconnect a client that does not read. So its future is
//! raced against the deadlines here, and dropped.

use super::handler::Handler;
use super::handshake_limiter::HandshakeLimiter;
use super::link::ConnectionState;
use super::proxy;
use super::throttle::Throttled;
use crate::config::{Config, Network};
use crate::hub::Hub;
use crate::hub::{Limited, Refusal};
use russh::keys::PrivateKey;
use russh::{MethodKind, MethodSet, Preferred, SshId, cipher, compression, mac};
use socket2::SockRef;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};
use tokio_util::task::TaskTracker;

const IDENTITY: &str = "SSH-2.0-ssh-arcade";
/// Keeps the kernel from queueing frames that would be stale by the time they left.
#[cfg(target_os = "linux")]
const UNSENT_BYTES: u32 = 8 << 10;
/// How long a client gets to read its last words and hang up.
const LINGER: Duration = Duration::from_secs(1);

/// What all connections share.
pub struct Shared {
    pub hub: Arc<Hub>,
    pub host_key: PrivateKey,
    /// Every connection and channel, so that a stop can wait for them.
    pub tasks: TaskTracker,
    pub turnstile: HandshakeLimiter,
}

pub async fn serve(shared: Arc<Shared>, mut socket: TcpStream, peer: IpAddr) {
    let hub = shared.hub.clone();
    let config = shared.hub.config();
    let login_ends = Instant::now() + config.limits.login_seconds.0;
    let mut pass = match hub.admit_connection(peer, &config) {
        Ok(pass) => pass,
        Err(refusal) => return Box::pin(turn_away(socket, &refusal)).await,
    };
    let mut address = peer;
    let displaced = pass.displaced.clone();
    if Network::any_contains(&config.proxy.trusted, peer) {
        let header = displaced
            .run_until_cancelled(timeout_at(login_ends, proxy::read_client(&mut socket)))
            .await;
        let Some(header) = header else { return };
        match header {
            Ok(Ok(client)) => address = client.unwrap_or(peer).to_canonical(),
            Ok(Err(error)) => {
                return tracing::debug!(
                    "the proxy {peer} sent no usable header: {:?}",
                    error.to_string()
                );
            }
            Err(_) => return hub.metrics.count_refusal(Limited::LoginTime.name()),
        }
    }
    let now = hub.clock.instant();
    let refusal = pass
        .come_from(address, &config, hub.clock.moment(), now)
        .err();
    if let Some(refusal) = refusal
        .clone()
        .filter(|_| !pass.may_try(address, &config, now))
    {
        tracing::debug!("refused {address}: {refusal}");
        drop(pass);
        return Box::pin(turn_away(socket, &refusal)).await;
    }

    let tuning = SockRef::from(&socket);
    let _ = tuning.set_tcp_nodelay(true);
    #[cfg(target_os = "linux")]
    let _ = (
        tuning.set_tcp_notsent_lowat(UNSENT_BYTES),
        tuning.set_tcp_user_timeout(Some(config.limits.stalled_seconds.0)),
    );
    let socket = Throttled::new(socket, config.limits.input_bytes_per_second.0);
    let (standing, mut standings) = watch::channel(ConnectionState::default());
    let protocol = Arc::new(protocol(&config, &shared.host_key));
    let mut handler = Handler::new(hub.clone(), shared.tasks.clone(), address, pass, standing);
    handler.refusal = refusal;
    let talk = async {
        shared.turnstile.pass(hub.governor.is_crowded()).await;
        // Boxed, or its size would be held twice for the life of the connection.
        let (_, session) = Box::pin(russh::server::start_stream(protocol, socket, handler))
            .await
            .map(|(handle, session)| (handle, Box::pin(session)))?;
        session.await
    };
    let deadlines = async {
        loop {
            let now = *standings.borrow_and_update();
            let deadline = async {
                match now {
                    ConnectionState { stalled: true, .. } => Some(Limited::Stalled),
                    ConnectionState {
                        admitted: false, ..
                    } => {
                        let waiting = displaced.run_until_cancelled(sleep_until(login_ends));
                        hub.closing
                            .run_until_cancelled(waiting)
                            .await
                            .flatten()
                            .map(|()| Limited::LoginTime)
                    }
                    ConnectionState { sessions: 0, .. } => {
                        let idle = hub.config().limits.idle_minutes.0;
                        let waited = hub.closing.run_until_cancelled(sleep(idle)).await;
                        sleep(LINGER).await;
                        waited.map(|()| Limited::IdleTime)
                    }
                    _ => std::future::pending().await,
                }
            };
            tokio::select! {
                limit = deadline => return limit,
                Ok(()) = standings.changed() => {}
            }
        }
    };
    tokio::select! {
        biased;
        ended = talk => tracing::debug!("{address} disconnected: {:?}", ended.err()),
        limit = deadlines => limit.into_iter().for_each(|limit| hub.metrics.count_refusal(limit.name())),
    }
}

fn protocol(config: &Config, host_key: &PrivateKey) -> russh::server::Config {
    russh::server::Config {
        server_id: SshId::Standard(IDENTITY.into()),
        // Not `none`: clients try it first, and everybody would be a guest.
        methods: MethodSet::from(
            &[
                MethodKind::PublicKey,
                MethodKind::KeyboardInteractive,
                MethodKind::Password,
            ][..],
        ),
        // There is no password to guess, so a delay would only slow honest clients.
        auth_rejection_time: Duration::ZERO,
        auth_rejection_time_initial: Some(Duration::ZERO),
        keys: vec![host_key.clone()],
        window_size: 64 << 10,
        channel_buffer_size: 1,
        event_buffer_size: 1,
        inactivity_timeout: None,
        keepalive_interval: Some(config.limits.keepalive_seconds.0),
        keepalive_max: 3,
        preferred: Preferred {
            cipher: (&[
                cipher::CHACHA20_POLY1305,
                cipher::AES_256_GCM,
                cipher::AES_128_GCM,
                cipher::AES_256_CTR,
                cipher::AES_128_CTR,
            ])
                .into(),
            mac: (&[mac::HMAC_SHA256_ETM, mac::HMAC_SHA512_ETM, mac::HMAC_SHA256]).into(),
            // russh starts compressing a packet late, which ends a connection whose first is a keepalive.
            compression: (&[compression::NONE]).into(),
            ..Preferred::DEFAULT
        },
        ..Default::default()
    }
}

/// Says why in a disconnect message. That needs no key exchange, and clients print it.
async fn turn_away(mut socket: TcpStream, refusal: &Refusal) {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    let reason = refusal.0.as_bytes();
    let payload = [
        &[DISCONNECT][..],
        &TOO_MANY_CONNECTIONS.to_be_bytes(),
        &(reason.len() as u32).to_be_bytes(),
        reason,
        &[0; 4],
    ]
    .concat();
    let padding = 4 + (8 - (payload.len() + 9) % 8) % 8;
    let length = (1 + payload.len() + padding) as u32;
    let words = [
        IDENTITY.as_bytes(),
        b"\r\n",
        &length.to_be_bytes(),
        &[padding as u8],
        &payload,
        &[0; 16][..padding],
    ]
    .concat();

    // Closing on unread bytes would reset the connection, and the client might never see the words.
    // A flood of refused clients must not hold the descriptors, so only a few are waited for.
    static LINGERING: Semaphore = Semaphore::const_new(64);
    let Ok(_turn) = LINGERING.try_acquire() else {
        return drop(socket.write_all(&words).await);
    };
    let farewell = async {
        socket.write_all(&words).await?;
        socket.shutdown().await?;
        tokio::io::copy(&mut socket.take(16 << 10), &mut tokio::io::sink()).await
    };
    let _ = timeout(LINGER, farewell).await;
}
