//! Answers a client's requests. Nothing here awaits russh's handle, which would deadlock.

use super::channel::{Channel, Terminal};
use super::link::{ConnectionState, Link};
use crate::config::{Credential, Staff, Who};
use crate::hub::Hub;
use crate::hub::Peer;
use crate::hub::access::is_member;
use crate::hub::{ConnectionPermit, Limited, Refusal};
use crate::term::{Client, window_size};
use crate::ui::Incoming;
use ratatui::layout::Size;
use russh::keys::{Certificate, HashAlg};
use russh::server::{Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{ChannelId, ChannelOpenFailure, ChannelWriteHalf, Error, Pty};
use std::net::IpAddr;
use std::sync::Arc;
use tokio::sync::{mpsc, watch};
use tokio_util::task::TaskTracker;

/// Packets that wait for a session. When they are this many, the connection is not read.
const INBOX: usize = 2;

pub struct Handler {
    hub: Arc<Hub>,
    tasks: TaskTracker,
    caller: Peer,
    pass: ConnectionPermit,
    /// Why it may not stay, unless it turns out to be an admin's.
    pub refusal: Option<Refusal>,
    standing: watch::Sender<ConnectionState>,
    channels: Vec<(ChannelId, ChannelState)>,
}

enum ChannelState {
    Opened {
        client: Client,
        window: Option<Size>,
        channel: Option<ChannelWriteHalf<Msg>>,
    },
    Running(mpsc::Sender<Incoming>),
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.caller.gone.cancel();
    }
}

impl Handler {
    pub fn new(
        hub: Arc<Hub>,
        tasks: TaskTracker,
        address: IpAddr,
        pass: ConnectionPermit,
        standing: watch::Sender<ConnectionState>,
    ) -> Self {
        Self {
            hub,
            tasks,
            caller: Peer::at(address),
            pass,
            refusal: None,
            standing,
            channels: Vec::new(),
        }
    }

    fn state(&mut self, id: ChannelId) -> Option<&mut ChannelState> {
        self.channels
            .iter_mut()
            .find(|(open, _)| *open == id)
            .map(|(_, state)| state)
    }

    /// Takes the first key that is proved, so that even a stranger can be told why they are one. Only where members
    /// come by certificate does a stranger's key have to fail, since clients offer a key before its certificate. That
    /// key is kept, and is whose the connection is if the client goes on to log in without one.
    async fn take(&mut self, login: &str, credential: Credential) -> Result<Auth, Error> {
        let access = &self.hub.config().access;
        let earlier = self.caller.credential.replace(credential);
        let is_choosy =
            access.who == Who::Members && access.members.has_authorities() && login != "invited";
        if is_choosy && !is_member(&self.hub, &self.caller).await.unwrap_or(true) {
            self.caller.credential = earlier.or(self.caller.credential.take());
            return Ok(Auth::reject());
        }
        Ok(Auth::Accept)
    }

    fn start(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Result<(), Error> {
        let Some(state) = self.state(id) else {
            return session.channel_failure(id);
        };
        let ChannelState::Opened {
            client,
            window,
            channel,
        } = state
        else {
            return session.channel_failure(id);
        };
        let Some(channel) = channel.take() else {
            return session.channel_failure(id);
        };
        let terminal = window.map(|size| Terminal {
            client: *client,
            size,
        });
        let (inbox, incoming) = mpsc::channel(INBOX);
        *state = ChannelState::Running(inbox);
        let most = self.hub.config().limits.command_bytes.count();
        let command = match &self.refusal {
            Some(refusal) => Err(refusal.clone()),
            None if command.len() > most => Err(self.hub.refuse(
                Limited::CommandLength,
                format!("The command is longer than {most} bytes."),
            )),
            None => Ok(command.to_vec()),
        };
        let link = Link::new(self.hub.clone(), channel, self.standing.clone());
        self.tasks.spawn(
            Channel {
                link,
                caller: self.caller.clone(),
                terminal,
                incoming,
            }
            .serve(command),
        );
        session.channel_success(id)
    }

    async fn deliver(&mut self, id: ChannelId, incoming: Incoming) {
        if let Some(ChannelState::Running(inbox)) = self.state(id) {
            // A text command takes no input, and has closed its inbox.
            let _ = inbox.send(incoming).await;
        }
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    /// Called once the client has proved that it holds the key, unlike `auth_publickey_offered`.
    async fn auth_publickey(
        &mut self,
        login: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.take(
            login,
            Credential::of_key(key.public_key.fingerprint(HashAlg::Sha256).to_string()),
        )
        .await
    }

    /// The client has proved the key in it, and is known by that whoever signed it.
    async fn auth_openssh_certificate(
        &mut self,
        login: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Error> {
        let fingerprint = certificate
            .public_key()
            .fingerprint(HashAlg::Sha256)
            .to_string();
        self.take(
            login,
            Credential {
                fingerprint,
                certificate: Some(Arc::new((certificate.clone(), login.into()))),
            },
        )
        .await
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    /// For clients that know no other way without a key. The password is not looked at.
    async fn auth_password(&mut self, _: &str, _: &str) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    /// In batch mode a client will not try keyboard-interactive, so it has to ask to be a guest.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(if user.eq_ignore_ascii_case("guest") {
            Auth::Accept
        } else {
            Auth::reject()
        })
    }

    async fn auth_succeeded(&mut self, _: &mut Session) -> Result<(), Error> {
        let is_admin = self.hub.staff(&self.caller) == Some(Staff::Admin);
        self.refusal = self
            .refusal
            .take()
            .filter(|_| !is_admin)
            .or_else(|| self.pass.enter(is_admin, &self.hub.config()).err());
        self.standing
            .send_modify(|standing| standing.admitted = self.refusal.is_none());
        Ok(())
    }

    /// The channel's reading half is dropped: one that is kept but not read would freeze the connection.
    async fn channel_open_session(
        &mut self,
        channel: russh::Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        let hub = &self.hub;
        let standing = *self.standing.borrow();
        // A session that the server has ended is done with, whether or not the client has said so.
        self.channels.retain(
            |(_, state)| !matches!(state, ChannelState::Running(inbox) if inbox.is_closed()),
        );
        let waiting = self
            .channels
            .iter()
            .filter(|(_, state)| matches!(state, ChannelState::Opened { .. }))
            .count();
        if waiting + standing.sessions >= hub.config().limits.channels_per_connection.count() {
            hub.metrics.count_refusal(Limited::Channels.name());
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
        } else {
            self.channels.push((
                channel.id(),
                ChannelState::Opened {
                    client: Client::default(),
                    window: None,
                    channel: Some(channel.split().1),
                },
            ));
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
        let Some(ChannelState::Opened { client, window, .. }) = self.state(id) else {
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
        let Some(ChannelState::Opened { client, .. }) = self.state(id) else {
            return session.channel_failure(id);
        };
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
        if let Some(ChannelState::Opened {
            window: Some(window),
            ..
        }) = self.state(id)
        {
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
