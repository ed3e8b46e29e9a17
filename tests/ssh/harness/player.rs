//! An SSH client.

use super::{PATIENCE, Terminal, Window};
use russh::client::{self, DisconnectReason, KeyboardInteractiveAuthResponse};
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
    pub key: Option<Arc<PrivateKey>>,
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
    pub fn new(port: u16) -> Self {
        let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap();
        Self {
            port,
            key: Some(Arc::new(key)),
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
        let handle = &mut connection.handle;
        let accepted = match self.key.clone() {
            Some(key) => handle
                .authenticate_publickey("anyone", PrivateKeyWithHashAlg::new(key, None))
                .await?
                .success(),
            None => matches!(
                handle
                    .authenticate_keyboard_interactive_start("anyone", None)
                    .await?,
                KeyboardInteractiveAuthResponse::Success
            ),
        };
        anyhow::ensure!(accepted, "the login was refused");
        Ok(connection)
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
