//! An SSH client: a player's identity, their connections, and the commands that they run.

use super::{TIMEOUT, Terminal, Window, column};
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

/// Who connects, and how. It holds no connection: each command and each terminal opens its own.
#[derive(Clone)]
pub struct Player {
    pub port: u16,
    /// The SSH user name.
    pub login: &'static str,
    /// A guest has none.
    pub key: Option<Arc<PrivateKey>>,
    /// Shown at the login in place of the bare key.
    pub certificate: Option<Certificate>,
    /// The address that the player claims in a PROXY header, if they send one.
    pub address: Option<&'static str>,
    pub config: Arc<client::Config>,
}

pub struct AcceptAnyHostKey;

impl client::Handler for AcceptAnyHostKey {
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

/// Dropping it closes the socket with no SSH goodbye, as when a link fails.
pub struct Connection {
    pub handle: client::Handle<AcceptAnyHostKey>,
    socket: TcpStream,
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

impl Deref for Connection {
    type Target = client::Handle<AcceptAnyHostKey>;

    fn deref(&self) -> &Self::Target {
        &self.handle
    }
}

/// What a text command gave.
#[derive(Debug, Default)]
pub struct Output {
    pub status: Option<u32>,
    pub stdout: String,
    pub stderr: String,
}

impl Connection {
    /// Starts a command, and leaves its output for the caller to read.
    pub async fn exec(&self, command: impl Into<Vec<u8>>) -> Channel<client::Msg> {
        let channel = self.channel_open_session().await.unwrap();
        channel.exec(true, command).await.unwrap();
        channel
    }

    /// Runs a command to its end.
    pub async fn run(&self, command: impl Into<Vec<u8>>) -> Output {
        let mut channel = self.exec(command).await;
        let mut output = Output::default();
        let mut stdout = Vec::new();
        loop {
            let waited = timeout(TIMEOUT, channel.wait()).await;
            let Some(message) = waited.expect("the command hangs") else {
                break;
            };
            match message {
                ChannelMsg::Data { data } => stdout.extend(data),
                ChannelMsg::ExtendedData { data, .. } => {
                    output.stderr += str::from_utf8(&data).unwrap();
                }
                ChannelMsg::ExitStatus { exit_status } => output.status = Some(exit_status),
                _ => {}
            }
        }
        output.stdout = String::from_utf8(stdout).unwrap();
        output
    }

    pub async fn assert_is_guest(&self) {
        let whoami = self.run("whoami").await;
        assert!(whoami.stdout.contains("You are guest-"), "{whoami:?}");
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

    /// Gives the profile a name, and sets it to ASCII screens, which the tests can read.
    pub async fn named(self, name: &str) -> Self {
        self.ok(&format!("name {name}")).await;
        self.ok("set glyphs ascii").await;
        self
    }

    pub fn with_address(self, address: &'static str) -> Self {
        Self {
            address: Some(address),
            ..self
        }
    }

    /// The same player, with a client that takes `window_size` bytes on a channel, and no more until they are read.
    pub fn with_small_window(&self, window_size: u32) -> Self {
        let config = client::Config {
            window_size,
            channel_buffer_size: 1,
            ..Default::default()
        };
        Self {
            config: Arc::new(config),
            ..self.clone()
        }
    }

    /// The key as a line of `authorized_keys`.
    pub fn public_key(&self) -> String {
        self.private_key().public_key().to_openssh().unwrap()
    }

    pub fn fingerprint(&self) -> String {
        self.private_key().fingerprint(HashAlg::Sha256).to_string()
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

    /// Opens the socket and sends the PROXY header, but speaks no SSH.
    pub async fn connect_tcp(&self) -> anyhow::Result<tokio::net::TcpStream> {
        let mut stream = tokio::net::TcpStream::connect(("127.0.0.1", self.port)).await?;
        stream.set_nodelay(true)?;
        if let Some(address) = self.address {
            let header = if address.contains(':') {
                format!("PROXY TCP6 {address} ::1 50000 22\r\n")
            } else {
                format!("PROXY TCP4 {address} 127.0.0.1 50000 22\r\n")
            };
            stream.write_all(header.as_bytes()).await?;
        }
        Ok(stream)
    }

    /// Exchanges keys, and does not log in.
    pub async fn handshake(&self) -> anyhow::Result<Connection> {
        let socket = self.connect_tcp().await?.into_std()?;
        let stream = tokio::net::TcpStream::from_std(socket.try_clone()?)?;
        let handle = client::connect_stream(self.config.clone(), stream, AcceptAnyHostKey).await?;
        Ok(Connection { handle, socket })
    }

    pub async fn try_connect(&self) -> anyhow::Result<Connection> {
        let mut connection = self.handshake().await?;
        let accepted = self.log_in(&mut connection.handle).await?;
        anyhow::ensure!(accepted, "the login was refused");
        Ok(connection)
    }

    /// Gives whether the server accepted the login.
    async fn log_in(&self, handle: &mut client::Handle<AcceptAnyHostKey>) -> anyhow::Result<bool> {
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

    /// The plain text that the server sends before it closes a connection that it will not take.
    pub async fn rejection_message(&self) -> String {
        let mut stream = self.connect_tcp().await.unwrap();
        let mut received = Vec::new();
        let reading = tokio::io::copy(&mut stream, &mut received);
        timeout(TIMEOUT, reading).await.unwrap().unwrap();
        String::from_utf8_lossy(&received).into()
    }

    pub async fn run(&self, command: &str) -> Output {
        self.connect().await.run(command).await
    }

    /// Runs a command that must succeed, and gives its output.
    pub async fn ok(&self, command: &str) -> String {
        let output = self.run(command).await;
        assert_eq!(output.status, Some(0), "{command}: {output:?}");
        assert_eq!(output.stderr, "", "{command}");
        output.stdout
    }

    /// Runs a command with `--json`. It must succeed.
    pub async fn json(&self, command: &str) -> Value {
        let output = self.ok(&format!("{command} --json")).await;
        serde_json::from_str(&output).unwrap()
    }

    /// Runs a command that must exit with `status`, and have `message` in its error.
    pub async fn fails(&self, command: &str, status: u32, message: &str) {
        let output = self.run(command).await;
        assert_eq!(output.status, Some(status), "{command}: {output:?}");
        assert_eq!(output.stdout, "", "{command}");
        assert!(output.stderr.contains(message), "{command}: {output:?}");
    }

    /// Runs a command in a terminal of 80×24, as `ssh -t` does. The empty command opens the lobby.
    pub async fn open(&self, command: &str) -> Terminal {
        self.open_in(Window::default(), command).await
    }

    pub async fn open_in(&self, window: Window, command: &str) -> Terminal {
        Terminal::open(Arc::new(self.connect().await), window, command).await
    }

    /// Runs a command in a terminal, which the server must close with `message`.
    pub async fn open_fails(&self, command: &str, message: &str) {
        let terminal = self.open(command).await;
        terminal.assert_disconnected(message).await;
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
        format!("link {}", self.new_code("link").await)
    }

    /// Runs a command that makes a code, such as `admin invite`, and gives the code.
    pub async fn new_code(&self, command: &str) -> String {
        let answer = self.json(command).await;
        answer["code"].as_str().unwrap().into()
    }

    /// The names on a scoreboard, best first. `board` is the arguments of `scores`.
    pub async fn names_on_board(&self, board: &str) -> Vec<Value> {
        column(&self.json(&format!("scores {board}")).await, "name")
    }

    /// The outcome of each of the player's runs, newest first.
    pub async fn outcomes(&self) -> Vec<Value> {
        column(&self.json("history").await, "outcome")
    }

    /// Null if the player has no result.
    pub async fn last_result(&self) -> Value {
        self.json("history").await[0].clone()
    }
}
