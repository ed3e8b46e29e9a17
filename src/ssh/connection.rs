//! One connection, from its first byte to its last.
//!
//! russh has no login deadline, and cannot disconnect a client that does not read. So its task is
//! raced against the deadlines here, and aborted.

use super::handler::Handler;
use super::handshake_limiter::HandshakeLimiter;
use super::link::ConnectionState;
use super::proxy;
use super::socket::SharedSocket;
use super::throttle::Throttled;
use crate::config::{Config, Network};
use crate::hub::{Hub, Limit, Peer, Refusal};
use crate::share;
use russh::keys::PrivateKey;
use russh::{MethodKind, MethodSet, Preferred, SshId, cipher, compression, mac};
use socket2::SockRef;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

const IDENTITY: &str = "SSH-2.0-ssh-arcade";
/// Keeps the kernel from queueing frames that would be stale by the time they left.
#[cfg(target_os = "linux")]
const MAX_UNSENT_BYTES: u32 = 8 << 10;
/// russh reads a packet in two parts. With room for a few keys' packets, one system call does for both.
const READ_BUFFER_BYTES: usize = 256;
/// Each key of an agent that is no member's takes one attempt, and its certificate another.
const MAX_AUTH_ATTEMPTS: usize = 40;
/// How long a client gets to read the last message and hang up.
const LINGER: Duration = Duration::from_secs(1);
/// For how long a connection is still read after its client has hung up.
const LAST_INPUT_TIME: Duration = Duration::from_millis(100);

/// What all connections share.
pub struct SharedState {
    pub hub: Arc<Hub>,
    pub host_key: PrivateKey,
    /// Every connection and channel, so that a stop can wait for them.
    pub tasks: TaskTracker,
    pub handshakes: HandshakeLimiter,
}

/// `source` is the address at the other end of the socket, which may be a proxy's.
pub async fn serve(shared: Arc<SharedState>, mut socket: TcpStream, source: IpAddr) {
    let hub = shared.hub.clone();
    let config = hub.config();
    let login_ends = Instant::now() + config.limits.login_seconds.0;
    let mut permit = match hub.admit_connection(source, &config) {
        Ok(permit) => permit,
        Err(refusal) => {
            Box::pin(send_refusal(socket, &refusal)).await;
            return;
        }
    };
    let displaced = permit.displaced.clone();

    let mut address = source;
    if Network::any_contains(&config.proxy.trusted, source) {
        let reading = address_behind_proxy(&hub, &mut socket, source, login_ends);
        let Some(Some(client)) = displaced.run_until_cancelled(reading).await else {
            return;
        };
        address = client;
    }

    // A refused address may still get to log in, in case it is an admin's or a member's.
    let now = hub.clock.instant();
    let refusal = permit
        .set_address(address, &config, hub.clock.moment(), now)
        .err();
    if let Some(refusal) = &refusal
        && !permit.allow_trial(address, &config, now)
    {
        tracing::debug!("refused {address}: {refusal}");
        drop(permit);
        Box::pin(send_refusal(socket, refusal)).await;
        return;
    }

    tune_socket(&socket, &config);
    let watched_socket = SharedSocket::new(socket);
    let input_rate = config.limits.input_bytes_per_second.0;
    let socket = Throttled::new(watched_socket.clone(), input_rate);
    let socket = BufReader::with_capacity(READ_BUFFER_BYTES, socket);
    let mut peer = Peer::at(address);
    peer.share = hub.share_for(&peer);
    let share = peer.share.clone();
    let (state_sender, state) = watch::channel(ConnectionState::default());
    let russh_config = Arc::new(russh_config(&config, &shared.host_key));
    let mut handler = Handler::new(
        hub.clone(),
        shared.tasks.clone(),
        peer,
        permit,
        state_sender,
    );
    handler.refusal = refusal;
    let tasks = shared.tasks.clone();
    let talk = async move {
        let is_crowded = shared.hub.governor.is_crowded();
        shared.handshakes.wait_for_turn(is_crowded).await;
        // Both futures are boxed, or their size would be held twice for the life of the connection.
        let (_, session) = Box::pin(russh::server::start_stream(russh_config, socket, handler))
            .await
            .map(|(handle, session)| (handle, Box::pin(session)))?;
        session.await
    };
    // In a task of its own, a frame that goes out does not have the deadlines below polled.
    let talk = AbortOnDropHandle::new(tasks.spawn(share::charged_to(share, talk)));
    let hung_up = async {
        watched_socket.hung_up().await;
        sleep(LAST_INPUT_TIME).await;
    };
    tokio::select! {
        biased;
        ended = talk => tracing::debug!("{address} disconnected: {:?}", ended.map(Result::err)),
        () = hung_up => tracing::debug!("{address} hung up, with input unread"),
        limit = first_deadline(&hub, state, login_ends, &displaced) => {
            if let Some(limit) = limit {
                hub.metrics.count_refusal(limit.name());
            }
        }
    }
}

/// `None` if the proxy sent no usable header in time.
async fn address_behind_proxy(
    hub: &Hub,
    socket: &mut TcpStream,
    proxy: IpAddr,
    deadline: Instant,
) -> Option<IpAddr> {
    let Ok(header) = timeout_at(deadline, proxy::read_client(socket)).await else {
        hub.metrics.count_refusal(Limit::LoginTime.name());
        return None;
    };
    match header {
        Ok(client) => Some(client.unwrap_or(proxy).to_canonical()),
        Err(error) => {
            tracing::debug!(
                "the proxy {proxy} sent no usable header: {:?}",
                error.to_string()
            );
            None
        }
    }
}

/// The connection works without any of these options, so a failure is ignored.
fn tune_socket(socket: &TcpStream, config: &Config) {
    let socket = SockRef::from(socket);
    let _ = socket.set_tcp_nodelay(true);
    #[cfg(target_os = "linux")]
    {
        let _ = socket.set_tcp_notsent_lowat(MAX_UNSENT_BYTES);
        let _ = socket.set_tcp_user_timeout(Some(config.limits.stalled_seconds.0));
    }
}

/// Resolves when the connection has to end, with the limit that it broke if it broke one. Which deadline
/// holds depends on the connection's state, so the wait starts again whenever that changes.
async fn first_deadline(
    hub: &Hub,
    mut state: watch::Receiver<ConnectionState>,
    login_ends: Instant,
    displaced: &CancellationToken,
) -> Option<Limit> {
    loop {
        let current = *state.borrow_and_update();
        tokio::select! {
            limit = deadline_in_state(hub, current, login_ends, displaced) => return limit,
            Ok(()) = state.changed() => {}
        }
    }
}

async fn deadline_in_state(
    hub: &Hub,
    state: ConnectionState,
    login_ends: Instant,
    displaced: &CancellationToken,
) -> Option<Limit> {
    if state.stalled {
        return Some(Limit::Stalled);
    }
    if !state.admitted {
        return tokio::select! {
            () = sleep_until(login_ends) => Some(Limit::LoginTime),
            () = displaced.cancelled() => None,
            () = hub.closing.cancelled() => None,
        };
    }
    if state.sessions > 0 {
        // Each session watches for idleness itself.
        return std::future::pending().await;
    }
    let idle_time = hub.config().limits.idle_minutes.0;
    let limit = tokio::select! {
        () = sleep(idle_time) => Some(Limit::IdleTime),
        () = hub.closing.cancelled() => None,
    };
    sleep(LINGER).await;
    limit
}

fn russh_config(config: &Config, host_key: &PrivateKey) -> russh::server::Config {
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
        max_auth_attempts: MAX_AUTH_ATTEMPTS,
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
async fn send_refusal(mut socket: TcpStream, refusal: &Refusal) {
    const MAX_DRAINED_BYTES: u64 = 16 << 10;
    let mut message = format!("{IDENTITY}\r\n").into_bytes();
    message.extend(disconnect_packet(&refusal.0));

    // Closing on unread bytes would reset the connection, and the client might never see the message.
    // A flood of refused clients must not hold the descriptors, so only a few are waited for.
    static LINGERING: Semaphore = Semaphore::const_new(64);
    let Ok(_permit) = LINGERING.try_acquire() else {
        let _ = socket.write_all(&message).await;
        return;
    };
    let send_and_drain = async {
        socket.write_all(&message).await?;
        socket.shutdown().await?;
        tokio::io::copy(&mut socket.take(MAX_DRAINED_BYTES), &mut tokio::io::sink()).await
    };
    let _ = timeout(LINGER, send_and_drain).await;
}

/// An unencrypted `SSH_MSG_DISCONNECT`, as in sections 6 and 11.1 of RFC 4253.
fn disconnect_packet(reason: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    const NO_LANGUAGE: [u8; 4] = [0; 4];
    const HEADER_BYTES: usize = 5;
    const MIN_PADDING: usize = 4;

    let mut payload = vec![DISCONNECT];
    payload.extend(TOO_MANY_CONNECTIONS.to_be_bytes());
    payload.extend((reason.len() as u32).to_be_bytes());
    payload.extend(reason.as_bytes());
    payload.extend(NO_LANGUAGE);

    let total = (HEADER_BYTES + payload.len() + MIN_PADDING).next_multiple_of(8);
    let padding = total - HEADER_BYTES - payload.len();
    // The length leaves out its own four bytes.
    let mut packet = (total as u32 - 4).to_be_bytes().to_vec();
    packet.push(padding as u8);
    packet.extend(payload);
    packet.resize(total, 0);
    packet
}
