//! A running arcade: its data, its hub and its listeners, from start to stop.

use crate::clock::Clock;
use crate::config::Config;
use crate::game::Game;
use crate::hub::Hub;
use crate::ssh::{Acceptor, host_key};
use crate::store::{DataDir, DirLock, Store};
use anyhow::ensure;
use rustix::io::Errno;
use socket2::{Domain, Socket, Type};
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

/// Together these keep a stop under five seconds.
const MAX_GOODBYE_TIME: Duration = Duration::from_millis(3000);
const MAX_FLUSH_TIME: Duration = Duration::from_millis(1200);

pub struct Server {
    pub hub: Arc<Hub>,
    pub addresses: Vec<SocketAddr>,
    pub fingerprint: String,
    tasks: TaskTracker,
    accepting: Vec<JoinHandle<()>>,
    _lock: DirLock,
}

impl Server {
    /// Listens on the `inherited` sockets if there are any, else where the config says.
    pub async fn start(
        games: &'static [&'static dyn Game],
        dir: &DataDir,
        config: Config,
        clock: Clock,
        inherited: Vec<TcpListener>,
    ) -> anyhow::Result<Self> {
        let lock = dir.claim()?;
        let mut listeners = inherited;
        if listeners.is_empty() {
            for &address in &config.listen {
                listeners.push(listen(address, &config.listen)?);
            }
        }
        let addresses = listeners
            .iter()
            .map(TcpListener::local_addr)
            .collect::<Result<Vec<_>, _>>()?;
        let key = host_key::load_or_make(dir)?;
        let store = Store::open(dir, games)?;
        let public = addresses.iter().find(|address| !address.ip().is_loopback());
        let advertised = *public.unwrap_or(&addresses[0]);
        let hub = Hub::open(games, store, config, clock, advertised).await?;
        let fingerprint = host_key::fingerprint(&key);
        let tasks = TaskTracker::new();
        let acceptor = Acceptor::new(hub.clone(), key, tasks.clone());
        let governed = hub.clone();
        tasks.spawn(async move {
            governed
                .closing
                .run_until_cancelled(governed.governor.sample_forever())
                .await
        });
        let mut accepting = Vec::new();
        for listener in listeners {
            listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(listener)?;
            accepting.push(tasks.spawn(acceptor.clone().accept(listener)));
        }
        Ok(Self {
            hub,
            addresses,
            fingerprint,
            tasks,
            accepting,
            _lock: lock,
        })
    }

    /// Succeeds if every listener is served, and the workers, the hub and the store all answer.
    pub async fn prove_alive(&self) -> anyhow::Result<()> {
        ensure!(
            !self.accepting.iter().any(JoinHandle::is_finished),
            "a listener has stopped"
        );
        let hub = self.hub.clone();
        tokio::spawn(async move { hub.health_check().await }).await?
    }

    /// Tells every player, saves every run and restores every terminal that will listen.
    pub async fn stop(self) -> anyhow::Result<()> {
        self.hub.close();
        self.tasks.close();
        // A session saves before it says goodbye, so one that is still at it has lost nothing.
        let _ = timeout(MAX_GOODBYE_TIME, self.tasks.wait()).await;
        self.hub.stop(MAX_FLUSH_TIME).await
    }
}

fn listen(address: SocketAddr, all: &[SocketAddr]) -> anyhow::Result<TcpListener> {
    // `[::]` takes IPv4 as well, unless that has a listener of its own.
    let only_v6 = all
        .iter()
        .any(|other| other.is_ipv4() && other.port() == address.port());
    bind_or_fall_back(address, only_v6, bind).map_err(|error| {
        let advice = match error.kind() {
            ErrorKind::AddrInUse => " (another program has that port; choose one with --listen)",
            ErrorKind::PermissionDenied => {
                " (a port below 1024 needs the socket unit, or privilege)"
            }
            _ => "",
        };
        anyhow::anyhow!("cannot listen on {address}: {error}{advice}")
    })
}

/// Where `[::]` stands for both families and the machine has no IPv6, it is IPv4 alone.
fn bind_or_fall_back<T>(
    address: SocketAddr,
    only_v6: bool,
    bind: impl Fn(SocketAddr, bool) -> std::io::Result<T>,
) -> std::io::Result<T> {
    let error = match bind(address, only_v6) {
        Ok(listener) => return Ok(listener),
        Err(error) => error,
    };
    let is_for_both = address.is_ipv6() && address.ip().is_unspecified() && !only_v6;
    let lacks_ipv6 = matches!(
        Errno::from_io_error(&error),
        Some(Errno::AFNOSUPPORT | Errno::ADDRNOTAVAIL)
    );
    if !is_for_both || !lacks_ipv6 {
        return Err(error);
    }
    tracing::info!("this machine has no IPv6, so {address} takes IPv4 only");
    bind((Ipv4Addr::UNSPECIFIED, address.port()).into(), false)
}

fn bind(address: SocketAddr, only_v6: bool) -> std::io::Result<TcpListener> {
    const BACKLOG: i32 = 4096;
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket.set_reuse_address(true)?;
    if address.is_ipv6() {
        socket.set_only_v6(only_v6)?;
    }
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The address that is bound on a machine where IPv6 fails with `errno`.
    fn bound(address: &str, errno: Errno) -> Option<String> {
        let bind = |address: SocketAddr, _| {
            if address.is_ipv6() {
                return Err(errno.into());
            }
            Ok(address.to_string())
        };
        bind_or_fall_back(address.parse().unwrap(), false, bind).ok()
    }

    #[test]
    fn all_interfaces_are_those_of_ipv4_where_there_is_no_ipv6() {
        assert_eq!(
            bound("[::]:2222", Errno::AFNOSUPPORT).unwrap(),
            "0.0.0.0:2222"
        );
        assert_eq!(bound("[::]:2222", Errno::ADDRINUSE), None);
        assert_eq!(bound("[::1]:2222", Errno::AFNOSUPPORT), None);
    }
}
