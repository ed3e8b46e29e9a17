//! An SSH client.

use super::{PATIENCE, Terminal, Window};
use russh::client::{self, DisconnectReason, KeyboardInteractiveAuthResponse};
use russh::keys::ssh_key::certificate::{self, CertType, Certificate};
use russh::keys::{Algorithm, HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use serde_json::Value;
use std::net::{Shutdown, TcpStream};
use std::ops::Deref;
use std::sync::Arc;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

#[derive(Clone)]
pub struct Player {
    pub port: u16,
    /// The SSH user name.
    pub login: &'static str,
    /// A guest has none.
    pub key: Option<Arc<PrivateKey>>,
    /// Shown at the login in place of the bare key.
    pub certificate: Option<Certificate>,
    /// Sent as a PROXY header.
    pub address: Option<&'static str>,
    pub config: Arc<client::Config>,
}

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = anyhow::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> anyhow::Result<bool> {
        Ok(true)
    }

    async fn disconnected(&mut self, reason: DisconnectReason<Self::Error>) -> anyhow::Result<()> {
        match reason {
            DisconnectReason::ReceivedDisconnect(info) => anyhow::bail!(info.message),
            DisconnectReason::Error(error) => Err(error),
        }
    }
}

/// Dropping it cuts the link without a word.
pub struct Connection {
    pub handle: client::Handle<Trusting>,
    socket: TcpStream,
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

impl Deref for Connection {
    type Target = client::Handle<Trusting>;

    fn deref(&self) -> &Self::Target {
        &self.handle
    }
}

#[derive(Debug, Default)]
pub struct Output {
    pub status: Option<u32>,
    pub stdout: String,
    pub stderr: String,
}

impl Connection {
    pub async fn exec(&self, command: impl Into<Vec<u8>>) -> Channel<client::Msg> {
        let channel = self.channel_open_session().await.unwrap();
        channel.exec(true, command).await.unwrap();
        channel
    }

    pub async fn run(&self, command: impl Into<Vec<u8>>) -> Output {
        let mut channel = self.exec(command).await;
        let mut output = Output::default();
        let mut stdout = Vec::new();
        while let Some(message) = timeout(PATIENCE, channel.wait())
            .await
            .expect("the command hangs")
        {
            match message {
                ChannelMsg::Data { data } => stdout.extend(data),
                ChannelMsg::ExtendedData { data, .. } => {
                    output.stderr += str::from_utf8(&data).unwrap()
                }
                ChannelMsg::ExitStatus { exit_status } => output.status = Some(exit_status),
                _ => {}
            }
        }
        Output {
            stdout: String::from_utf8(stdout).unwrap(),
            ..output
        }
    }
}

impl Player {
    /// An expiry time for certificates, in Unix seconds.
    pub const FAR_FUTURE: u64 = u64::MAX >> 30;

    /// A player with a new key.
    pub fn new(port: u16) -> Self {
        let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap();
        Self {
            port,
            login: "anyone",
            key: Some(Arc::new(key)),
            certificate: None,
            address: None,
            config: Arc::default(),
        }
    }

    /// Takes the name, and plain characters that a test can read.
    pub async fn named(self, name: &str) -> Self {
        self.ok(&format!("name {name}")).await;
        self.ok("set glyphs ascii").await;
        self
    }

    pub fn from(self, address: &'static str) -> Self {
        Self {
            address: Some(address),
            ..self
        }
    }

    pub fn public_key(&self) -> String {
        self.key
            .as_ref()
            .unwrap()
            .public_key()
            .to_openssh()
            .unwrap()
    }

    pub fn fingerprint(&self) -> String {
        self.key
            .as_ref()
            .unwrap()
            .fingerprint(HashAlg::Sha256)
            .to_string()
    }

    /// Signs a certificate for the key of `holder`, with this player's key as the authority.
    pub fn certify(
        &self,
        holder: &Player,
        kind: CertType,
        principal: &str,
        expires_at: u64,
    ) -> Certificate {
        let nonce = [7; 16];
        let holders_key = holder.private_key().public_key().key_data().clone();
        let mut builder = certificate::Builder::new(nonce, holders_key, 0, expires_at).unwrap();
        builder.cert_type(kind).unwrap();
        builder.valid_principal(principal).unwrap();
        builder.sign(self.private_key()).unwrap()
    }

    fn private_key(&self) -> &PrivateKey {
        self.key.as_ref().expect("a guest has no key")
    }

    pub async fn dial(&self) -> anyhow::Result<tokio::net::TcpStream> {
        let mut stream = tokio::net::TcpStream::connect(("127.0.0.1", self.port)).await?;
        stream.set_nodelay(true)?;
        if let Some(address) = self.address {
            let (family, own) = if address.contains(':') {
                ("TCP6", "::1")
            } else {
                ("TCP4", "127.0.0.1")
            };
            stream
                .write_all(format!("PROXY {family} {address} {own} 50000 22\r\n").as_bytes())
                .await?;
        }
        Ok(stream)
    }

    /// Exchanges keys, and does not log in.
    pub async fn greet(&self) -> anyhow::Result<Connection> {
        let socket = self.dial().await?.into_std()?;
        let stream = tokio::net::TcpStream::from_std(socket.try_clone()?)?;
        Ok(Connection {
            handle: client::connect_stream(self.config.clone(), stream, Trusting).await?,
            socket,
        })
    }

    pub async fn try_connect(&self) -> anyhow::Result<Connection> {
        let mut connection = self.greet().await?;
        let accepted = self.log_in(&mut connection.handle).await?;
        anyhow::ensure!(accepted, "the login was refused");
        Ok(connection)
    }

    /// Gives whether the server accepted the login.
    async fn log_in(&self, handle: &mut client::Handle<Trusting>) -> anyhow::Result<bool> {
        let Some(key) = self.key.clone() else {
            let response = handle
                .authenticate_keyboard_interactive_start(self.login, None)
                .await?;
            return Ok(matches!(response, KeyboardInteractiveAuthResponse::Success));
        };
        let key = PrivateKeyWithHashAlg::new(key, None);
        let result = match self.certificate.clone() {
            Some(certificate) => {
                handle
                    .authenticate_openssh_cert(self.login, key, certificate)
                    .await?
            }
            None => handle.authenticate_publickey(self.login, key).await?,
        };
        Ok(result.success())
    }

    pub async fn connect(&self) -> Connection {
        self.try_connect().await.unwrap()
    }

    /// What the server says in the clear to a client that it turns away.
    pub async fn turned_away(&self) -> String {
        let mut stream = self.dial().await.unwrap();
        let mut words = Vec::new();
        timeout(PATIENCE, tokio::io::copy(&mut stream, &mut words))
            .await
            .unwrap()
            .unwrap();
        String::from_utf8_lossy(&words).into()
    }

    pub async fn run(&self, command: &str) -> Output {
        self.connect().await.run(command).await
    }

    pub async fn ok(&self, command: &str) -> String {
        let output = self.run(command).await;
        assert_eq!(
            (output.status, output.stderr.as_str()),
            (Some(0), ""),
            "{command}"
        );
        output.stdout
    }

    pub async fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{command} --json")).await).unwrap()
    }

    pub async fn fails(&self, command: &str, status: u32, saying: &str) {
        let output = self.run(command).await;
        assert!(
            output.status == Some(status)
                && output.stdout.is_empty()
                && output.stderr.contains(saying),
            "{command}: {output:?}"
        );
    }

    /// `ssh -t`, at 80×24.
    pub async fn open(&self, command: &str) -> Terminal {
        self.open_in(Window::default(), command).await
    }

    pub async fn open_in(&self, window: Window, command: &str) -> Terminal {
        Terminal::open(Arc::new(self.connect().await), window, command).await
    }

    /// Opens a game and presses Space.
    pub async fn start(&self, command: &str) -> Terminal {
        let terminal = self.open(command).await;
        terminal.start().await;
        terminal
    }

    /// Wins a maze, and stays at its result.
    pub async fn win_maze(&self, command: &str) -> Terminal {
        let terminal = self.start(command).await;
        terminal.solve_maze().await;
        terminal
            .sees_any(&["Rank ", "would rank", "Not ranked"])
            .await;
        terminal
    }

    /// The command that brings another key into this profile.
    pub async fn link_command(&self) -> String {
        format!("link {}", self.json("link").await["code"].as_str().unwrap())
    }

    pub async fn last_result(&self) -> Value {
        self.json("history").await[0].clone()
    }
}
