//! Answers a client's requests. Nothing here awaits russh's handle, which would deadlock.

use super::Gate;
use super::channel::{Channel, Incoming, Link, Terminal};
use crate::hub::{Caller, Limited, Pass, Refusal};
use crate::store::VisitId;
use crate::term::{Client, window_size};
use ratatui::layout::Size;
use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{ChannelId, ChannelOpenFailure, Error, Pty};
use std::sync::Arc;
use tokio::sync::{mpsc, watch};

/// Packets that wait for a session. When they are this many, the connection is not read.
const INBOX: usize = 2;

/// What the connection's deadlines depend on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub admitted: bool,
    /// Channels that are running something.
    pub sessions: usize,
    /// It has stopped reading.
    pub stalled: bool,
}

pub struct Handler {
    gate: Gate,
    caller: Caller,
    pass: Pass,
    /// Why it may not stay, though it has logged in.
    refusal: Option<Refusal>,
    standing: watch::Sender<Standing>,
    channels: Vec<(ChannelId, Stage)>,
}

enum Stage {
    Opened { client: Client, window: Option<Size> },
    Running(mpsc::Sender<Incoming>),
}

impl Handler {
    pub fn new(gate: Gate, address: std::net::IpAddr, pass: Pass, standing: watch::Sender<Standing>) -> Self {
        let caller = Caller { address, key: None, visit: VisitId(rand::random()) };
        Self { gate, caller, pass, refusal: None, standing, channels: Vec::new() }
    }

    fn stage(&mut self, id: ChannelId) -> Option<&mut Stage> {
        self.channels.iter_mut().find(|(open, _)| *open == id).map(|(_, stage)| stage)
    }

    fn start(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Result<(), Error> {
        let Some(stage @ &mut Stage::Opened { client, window }) = self.stage(id) else {
            return session.channel_failure(id);
        };
        let (inbox, incoming) = mpsc::channel(INBOX);
        *stage = Stage::Running(inbox);
        let hub = &self.gate.hub;
        let most = hub.config().limits.command_bytes.count();
        let command = match &self.refusal {
            Some(refusal) => Err(refusal.clone()),
            None if command.len() > most => {
                Err(hub.refuse(Limited::CommandLength, format!("The command is longer than {most} bytes.")))
            }
            None => Ok(command.to_vec()),
        };
        let channel = Channel {
            link: Link::new(Arc::clone(hub), session.handle(), id, self.standing.clone()),
            caller: self.caller.clone(),
            terminal: window.map(|size| Terminal { client, size }),
            incoming,
        };
        self.gate.tasks.spawn(channel.serve(command));
        session.channel_success(id)
    }

    async fn deliver(&mut self, id: ChannelId, incoming: Incoming) {
        if let Some(Stage::Running(inbox)) = self.stage(id) {
            // A text command takes no input, and has closed its inbox.
            let _ = inbox.send(incoming).await;
        }
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    /// Called once the client has proved that it holds the key, unlike `auth_publickey_offered`.
    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        self.caller.key = Some(key.public_key.fingerprint(HashAlg::Sha256).to_string());
        Ok(Auth::Accept)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.caller.key = None;
        Ok(Auth::Accept)
    }

    /// In batch mode a client will not try keyboard-interactive, so it has to ask to be a guest.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(if user.eq_ignore_ascii_case("guest") { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_succeeded(&mut self, _: &mut Session) -> Result<(), Error> {
        self.refusal = self.pass.enter(self.gate.hub.is_admin(&self.caller)).err();
        self.standing.send_modify(|standing| standing.admitted = self.refusal.is_none());
        Ok(())
    }

    /// The channel object is dropped: one that is kept but not read would freeze the connection.
    async fn channel_open_session(
        &mut self,
        channel: russh::Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        let (hub, standing) = (&self.gate.hub, *self.standing.borrow());
        // A session that the server has ended is done with, whether or not the client has said so.
        self.channels.retain(|(_, stage)| !matches!(stage, Stage::Running(inbox) if inbox.is_closed()));
        let waiting = self.channels.iter().filter(|(_, stage)| matches!(stage, Stage::Opened { .. })).count();
        if waiting + standing.sessions >= hub.config().limits.channels_per_connection.count() {
            hub.metrics.count_refusal(Limited::Channels);
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
        } else {
            self.channels.push((channel.id(), Stage::Opened { client: Client::default(), window: None }));
            reply.accept().await;
        }
        Ok(())
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.channels.retain(|(open, _)| *open != id);
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(Stage::Opened { client, window }) = self.stage(id) else {
            return session.channel_failure(id);
        };
        client.set_term(term);
        *window = Some(window_size(columns, rows));
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(Stage::Opened { client, .. }) = self.stage(id) else { return session.channel_failure(id) };
        client.set_variable(name, value);
        session.channel_success(id)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        let size = window_size(columns, rows);
        if let Some(Stage::Opened { window: Some(window), .. }) = self.stage(id) {
            *window = size;
        }
        self.deliver(id, Incoming::Resize(size)).await;
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.start(id, b"", session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start(id, command, session)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn data(&mut self, id: ChannelId, data: &[u8], _: &mut Session) -> Result<(), Error> {
        self.deliver(id, Incoming::Bytes(data.to_vec())).await;
        Ok(())
    }
}
