//! The serving process: its signals, and what it tells systemd and whoever started it.

use super::data::DataDirArg;
use super::log;
use crate::clock::Clock;
use crate::config::{Config, read_listen_address};
use crate::games::GAMES;
use crate::server::Server;
use crate::store::DataDir;
use anyhow::Context;
use clap::Args;
use listenfd::ListenFd;
use sd_notify::NotifyState;
use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::time::Duration;
use tokio::signal::unix::{SignalKind, signal};

/// The same on Linux, macOS and the BSDs.
const SIGXFSZ: i32 = 25;
/// Listeners, the database and the like.
const OWN_FILES: u64 = 128;

#[derive(Args)]
pub struct Flags {
    /// Listen here; may be given more than once [default: 127.0.0.1:2222]
    #[arg(long, value_name = "ADDR", value_parser = read_listen_address)]
    listen: Vec<SocketAddr>,
    #[command(flatten)]
    data_dir: DataDirArg,
    /// A TOML file; SIGHUP reloads it, and flags win over it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Log refused and closed connections too
    #[arg(long)]
    verbose: bool,
}

impl Flags {
    fn config(&self) -> anyhow::Result<Config> {
        let mut config = match &self.config {
            Some(path) => Config::load(path)?,
            None => Config::default(),
        };
        if !self.listen.is_empty() {
            config.listen.clone_from(&self.listen);
        }
        if let Some(warning) = config.warning() {
            tracing::warn!("{warning}");
        }
        Ok(config)
    }
}

pub fn serve(flags: &Flags) -> anyhow::Result<()> {
    log::start(flags.verbose);
    let config = flags.config()?;
    let dir = flags.data_dir.dir()?;
    let files =
        rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit on open files")?;
    if files < u64::from(config.limits.connections.0 + config.limits.pending_logins.0) + OWN_FILES {
        tracing::warn!("the limit of {files} open files will be reached before limits.connections");
    }
    // This changes the environment, so it comes before there are threads.
    let inherited = sockets_from_systemd()?;
    if !inherited.is_empty() && config.listen != Config::default().listen {
        tracing::warn!("`listen` is not used: the socket unit says where to listen");
    }

    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .max_blocking_threads(16)
        .build()?;
    let served = runtime.block_on(run(flags, config, &dir, inherited));
    runtime.shutdown_background();
    served
}

fn sockets_from_systemd() -> anyhow::Result<Vec<TcpListener>> {
    let mut sockets = ListenFd::from_env();
    let mut listeners = Vec::new();
    for index in 0..sockets.len() {
        let listener = sockets
            .take_tcp_listener(index)
            .context("systemd passed a socket that is not a TCP listener")?;
        listeners.extend(listener);
    }
    Ok(listeners)
}

async fn run(
    flags: &Flags,
    config: Config,
    dir: &DataDir,
    inherited: Vec<TcpListener>,
) -> anyhow::Result<()> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    // With a handler, a file size limit is an error like a full disk, and not the end.
    let _too_large = signal(SignalKind::from_raw(SIGXFSZ))?;

    let server = Server::start(GAMES, dir, config, Clock::system(), inherited).await?;
    // Nobody may be reading, which is no reason to stop.
    let _ = greet(&server, dir);
    notify(NotifyState::Ready);
    let watchdog = sd_notify::watchdog_enabled();
    let mut check =
        tokio::time::interval(watchdog.map_or(Duration::from_secs(1), |limit| limit / 4));
    loop {
        tokio::select! {
            _ = terminate.recv() => break,
            _ = interrupt.recv() => break,
            _ = hang_up.recv() => reload(flags, &server),
            _ = check.tick(), if watchdog.is_some() => feed_watchdog(&server, check.period()).await,
        }
    }
    notify(NotifyState::Stopping);
    tracing::info!("stopping, with {} screens open", server.hub.screen_count());
    server.stop().await
}

/// Tells systemd that the arcade is alive, if it proves so in time. systemd restarts one that stays silent.
async fn feed_watchdog(server: &Server, patience: Duration) {
    match tokio::time::timeout(patience, server.prove_alive()).await {
        Ok(Ok(())) => notify(NotifyState::Watchdog),
        Ok(Err(error)) => tracing::error!("the arcade is not healthy: {error}"),
        Err(_) => tracing::error!("the arcade does not answer"),
    }
}

fn notify(state: NotifyState) {
    if let Err(error) = sd_notify::notify(&[state]) {
        tracing::warn!("cannot notify systemd: {error}");
    }
}

fn reload(flags: &Flags, server: &Server) {
    if let Err(error) = try_reload(flags, server) {
        let why = format!("{error:#}").replace(char::is_control, "?");
        tracing::error!("the config was refused, and the old one stays: {why}");
    }
}

fn try_reload(flags: &Flags, server: &Server) -> anyhow::Result<()> {
    let config = flags.config()?;
    if config.listen != server.hub.config().listen {
        tracing::warn!("a change to `listen` needs a restart, and a socket unit overrides it");
    }
    let members = super::members_note(&config);
    server.hub.reconfigure(config)?;
    tracing::info!("reloaded the config{members}");
    Ok(())
}

fn greet(server: &Server, dir: &DataDir) -> std::io::Result<()> {
    let addresses: Vec<_> = server.addresses.iter().map(ToString::to_string).collect();
    let mut out = std::io::stdout().lock();
    writeln!(
        out,
        "{} is open. To play:  {}",
        server.hub.config().name.0,
        server.hub.ssh_line(true, "")
    )?;
    writeln!(out, "  listening  {}", addresses.join(" "))?;
    writeln!(out, "  host key   {}", server.fingerprint)?;
    writeln!(out, "  data       {}", dir.0.display())?;
    if server
        .addresses
        .iter()
        .all(|address| address.ip().is_loopback())
    {
        writeln!(
            out,
            "Only this machine can connect. To open it to others, add:  --listen 0.0.0.0:{}",
            server.addresses[0].port()
        )?;
    } else if server.hub.config().address.is_none() {
        writeln!(
            out,
            "If players know this machine by another name, set `address` in the config."
        )?;
    }
    out.flush()
}
