//! Answers a client's requests. Nothing here awaits russh's handle, which would deadlock.

use super::channel::{Channel, Pty};
use super::link::{ConnectionState, Link};
use crate::access::{Admitted, Credential, Denial, PresentedCertificate};
use crate::config::Staff;
use crate::hub::access::{self, INVITED_LOGIN};
use crate::hub::{ConnectionPermit, Hub, Limit, Peer, Refusal};
use crate::share;
use crate::term::{Client, window_size};
use crate::ui::Incoming;
use ratatui::layout::Size;
use russh::keys::{Certificate, HashAlg};
use russh::server::{Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{ChannelId, ChannelOpenFailure, ChannelWriteHalf, Error};
use std::sync::Arc;
use tokio::sync::{mpsc, watch};
use tokio_util::task::TaskTracker;

/// A session gets its input in pieces of this size, since each byte may become an event that is many times larger.
const INPUT_PIECE_BYTES: usize = 1024;
/// Pieces that wait for a session. When they are this many, the connection is not read.
const MAX_QUEUED_PIECES: usize = 4;

pub struct Handler {
    hub: Arc<Hub>,
    tasks: TaskTracker,
    peer: Peer,
    permit: ConnectionPermit,
    /// The client began by asking for the method `none`, as all do that can go on to another key.
    has_asked_for_methods: bool,
    /// It has proved a key that makes it a member of a private arcade.
    is_member: bool,
    /// Why it may not stay, unless it turns out to be an admin's or a member's.
    pub refusal: Option<Refusal>,
    connection: watch::Sender<ConnectionState>,
    channels: Vec<(ChannelId, ChannelState)>,
}

enum ChannelState {
    /// The client may still describe its terminal, before it asks for a shell or a command.
    Opened {
        client: Client,
        window: Option<Size>,
        /// `None` only while it is being handed to the channel's task.
        channel: Option<ChannelWriteHalf<Msg>>,
    },
    /// The channel has a task, and this is its inbox.
    Running(mpsc::Sender<Incoming>),
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.peer.disconnected.cancel();
    }
}

impl Handler {
    pub fn new(
        hub: Arc<Hub>,
        tasks: TaskTracker,
        peer: Peer,
        permit: ConnectionPermit,
        connection: watch::Sender<ConnectionState>,
    ) -> Self {
        Self {
            hub,
            tasks,
            peer,
            permit,
            has_asked_for_methods: false,
            is_member: false,
            refusal: None,
            connection,
            channels: Vec::new(),
        }
    }

    fn state(&mut self, id: ChannelId) -> Option<&mut ChannelState> {
        self.channels
            .iter_mut()
            .find(|(open, _)| *open == id)
            .map(|(_, state)| state)
    }

    /// A key that does not get in is failed, so that the client tries its next. If it has none, it goes on to
    /// keyboard-interactive, which lets anybody through. The connection is then the failed key's, so that its holder can
    /// be told why they do not get in, or use a code.
    ///
    /// Two kinds of client would not go on. One in batch mode says by its login name that it has a code. And paramiko, which
    /// does not ask for `none` first, hangs once a key has been failed.
    async fn authenticate(&mut self, login: &str, credential: Credential) -> Result<Auth, Error> {
        let earlier = self.peer.credential.replace(credential);
        let denial = match access::decide(&self.hub, &self.peer).await {
            Ok(Err(denial)) => denial,
            Ok(Ok(admitted)) => {
                self.is_member = admitted != Admitted::AsAnybody;
                return Ok(Auth::Accept);
            }
            // Each session asks again, and says what is wrong with the database.
            Err(_) => return Ok(Auth::Accept),
        };
        let may_use_a_code = login == INVITED_LOGIN && denial != Denial::Revoked;
        if may_use_a_code || !self.has_asked_for_methods {
            return Ok(Auth::Accept);
        }
        // The first key is kept, unless there is more to say about a later one.
        if denial == Denial::NoGrant && earlier.is_some() {
            self.peer.credential = earlier;
        }
        Ok(Auth::reject())
    }

    /// Counts the connection as logged in, unless a limit keeps it out.
    async fn log_in(&mut self) -> Result<(), Refusal> {
        let hub = &self.hub;
        let config = hub.config();
        let is_admin = hub.staff(&self.peer) == Some(Staff::Admin);
        let address_refusal = self.refusal.take();
        if self.is_member
            && let Some(key) = self.peer.key()
        {
            self.peer.client = access::member_id(hub, key).await;
            let moved = self.permit.move_to_member(
                &self.peer,
                &config,
                hub.clock.moment(),
                hub.clock.instant(),
            );
            if !is_admin {
                moved?;
            }
        } else if !is_admin && let Some(refusal) = address_refusal {
            return Err(refusal);
        }
        // Now that it is known who has come, they may have another share than their address's.
        self.peer.share = hub.share_for(&self.peer);
        share::switch_to(self.peer.share.clone());
        self.permit.log_in(is_admin, &config)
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
        let terminal = window.map(|size| Pty {
            client: *client,
            size,
        });
        let (inbox, incoming) = mpsc::channel(MAX_QUEUED_PIECES);
        *state = ChannelState::Running(inbox);
        let command = self.check_command(command);
        let channel = Channel {
            link: Link::new(self.hub.clone(), channel, self.connection.clone()),
            peer: self.peer.clone(),
            terminal,
            incoming,
        };
        self.tasks.spawn(share::inherit(channel.serve(command)));
        session.channel_success(id)
    }

    fn check_command(&self, command: &[u8]) -> Result<Vec<u8>, Refusal> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        let max_bytes = self.hub.config().limits.command_bytes.count();
        if command.len() > max_bytes {
            let why = format!("The command is longer than {max_bytes} bytes.");
            return Err(self.hub.refuse(Limit::CommandLength, why));
        }
        Ok(command.to_vec())
    }

    /// How many of its channels count against the limit.
    fn channels_in_use(&mut self) -> usize {
        let running = self.connection.borrow().sessions;
        // A session that the server has ended is done with, whether or not the client has said so.
        self.channels.retain(
            |(_, state)| !matches!(state, ChannelState::Running(inbox) if inbox.is_closed()),
        );
        let waiting = self
            .channels
            .iter()
            .filter(|(_, state)| matches!(state, ChannelState::Opened { .. }));
        running + waiting.count()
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
        let fingerprint = key.public_key.fingerprint(HashAlg::Sha256).to_string();
        self.authenticate(login, Credential::of_key(fingerprint))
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
        let presented = PresentedCertificate {
            certificate: certificate.clone(),
            login: login.into(),
        };
        let credential = Credential {
            fingerprint,
            certificate: Some(Arc::new(presented)),
        };
        self.authenticate(login, credential).await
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
        self.has_asked_for_methods = true;
        Ok(if user.eq_ignore_ascii_case("guest") {
            Auth::Accept
        } else {
            Auth::reject()
        })
    }

    async fn auth_succeeded(&mut self, _: &mut Session) -> Result<(), Error> {
        self.refusal = self.log_in().await.err();
        let is_admitted = self.refusal.is_none();
        self.connection
            .send_modify(|state| state.admitted = is_admitted);
        Ok(())
    }

    /// The channel's reading half is dropped: one that is kept but not read would freeze the connection.
    async fn channel_open_session(
        &mut self,
        channel: russh::Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        let max_channels = self.hub.config().limits.channels_per_connection.count();
        if self.channels_in_use() >= max_channels {
            self.hub.metrics.count_refusal(Limit::Channels.name());
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
            return Ok(());
        }
        let id = channel.id();
        let (_, write_half) = channel.split();
        let state = ChannelState::Opened {
            client: Client::default(),
            window: None,
            channel: Some(write_half),
        };
        self.channels.push((id, state));
        reply.accept().await;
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
        _: &[(russh::Pty, u32)],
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
        for piece in data.chunks(INPUT_PIECE_BYTES) {
            self.deliver(id, Incoming::Bytes(piece.to_vec())).await;
        }
        Ok(())
    }
}
