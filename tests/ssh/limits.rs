//! Each limit in the config, and clients that misbehave.

use crate::harness::{Arcade, TIMEOUT, poll, wait_until};
use russh::keys::agent::AgentIdentity;
use russh::keys::{HashAlg, PublicKey};
use ssh_arcade::calendar::DAY;
use tokio::io::AsyncReadExt;
use tokio::time::timeout;

/// An arcade behind a proxy, so that a test can come from any address.
async fn proxied(limits: &str) -> Arcade {
    Arcade::open(&format!(
        "[proxy]\ntrusted = [\"127.0.0.1\"]\n[limits]\n{limits}"
    ))
    .await
}

#[tokio::test]
async fn a_full_arcade_says_so_and_still_admits_an_admin() {
    let arcade = Arcade::open("[limits]\nconnections = 1").await;
    let admin = arcade.admin().await;

    arcade.wait_until_empty().await;
    let inside = arcade.guest().connect().await;
    arcade
        .stranger()
        .fails("whoami", 1, "The arcade is full")
        .await;
    admin.ok("admin status").await;
    assert_eq!(arcade.count("players"), 1);
    drop(inside);
    arcade.wait_until_empty().await;
    arcade.stranger().ok("whoami").await;
}

#[tokio::test]
async fn connections_from_one_address_are_limited() {
    let arcade = proxied("connections_per_address = 2\nexempt = [\"192.0.2.0/24\"]").await;
    let at = |address| arcade.guest().with_address(address);
    // In IPv6, a whole /64 counts as one address.
    let held = [
        at("2001:db8::1").connect().await,
        at("2001:db8::2").connect().await,
    ];
    let rejection = at("2001:db8::3").rejection_message().await;
    assert!(rejection.contains("Too many connections from your address"));
    at("2001:db8:0:1::1").ok("who").await;
    let _exempt = [
        at("192.0.2.1").connect().await,
        at("192.0.2.1").connect().await,
        at("192.0.2.1").connect().await,
    ];
    drop(held);
    poll("there is room again", async || {
        at("2001:db8::3").try_connect().await.ok()
    })
    .await;
}

#[tokio::test]
async fn a_full_classroom_does_not_lock_its_admin_out() {
    let arcade = proxied("connections_per_address = 1").await;
    let pupil = arcade.stranger().with_address("192.0.2.1");
    let admin = arcade.stranger().with_address("192.0.2.1");
    arcade.make_admin(&admin);
    let _inside = pupil.connect().await;
    pupil
        .fails("whoami", 1, "Too many connections from your address")
        .await;
    admin.ok("admin status").await;
}

#[tokio::test]
async fn a_proxy_header_counts_only_from_a_trusted_source() {
    let arcade = Arcade::open("").await;
    let posing = arcade
        .stranger()
        .with_address("192.0.2.9")
        .try_connect()
        .await;
    assert!(posing.is_err(), "from anybody else, it is no SSH greeting");
    let arcade = proxied("").await;
    let without_header = arcade.stranger().try_connect().await;
    assert!(without_header.is_err(), "a trusted source must send one");
}

#[tokio::test]
async fn logins_are_few_at_a_time_and_have_a_deadline() {
    let arcade = Arcade::open("[limits]\npending_logins = 2").await;
    let _pending = [
        arcade.guest().handshake().await.unwrap(),
        arcade.guest().handshake().await.unwrap(),
    ];
    let rejection = arcade.guest().rejection_message().await;
    assert!(rejection.contains("The arcade is busy"));

    let arcade = Arcade::open("[limits]\nlogin_seconds = 0.2").await;
    let mut silent = arcade.guest().connect_tcp().await.unwrap();
    let mut received = Vec::new();
    let until_closed = silent.read_to_end(&mut received);
    timeout(TIMEOUT, until_closed).await.unwrap().unwrap();
    arcade.wait_for_refusal("login_seconds").await;
}

#[tokio::test]
async fn connections_profiles_and_commands_have_rates() {
    let arcade = proxied("connections_per_minute = 1").await;
    let guest = arcade.guest().with_address("192.0.2.1");
    guest.ok("who").await;
    assert!(guest.rejection_message().await.contains("Try again in"));

    let arcade = proxied("profiles_per_hour = 1").await;
    for (address, is_guest) in [
        ("192.0.2.1", false),
        ("192.0.2.1", true),
        ("192.0.2.2", false),
    ] {
        let newcomer = arcade.stranger().with_address(address);
        assert_eq!(newcomer.json("whoami").await["guest"], is_guest);
    }

    let arcade = proxied("commands_per_minute = 1").await;
    let guest = arcade.guest().with_address("192.0.2.1");
    guest.ok("who").await;
    guest.fails("who", 1, "Too many requests").await;
}

#[tokio::test]
async fn channels_and_commands_are_bounded() {
    let arcade = Arcade::open("[limits]\nchannels_per_connection = 2\ncommand_bytes = 128").await;
    let connection = arcade.guest().connect().await;
    let _first = connection.exec("feed").await;
    let _second = connection.channel_open_session().await.unwrap();
    assert!(connection.channel_open_session().await.is_err());
    arcade
        .guest()
        .fails(&"x".repeat(129), 1, "longer than 128 bytes")
        .await;
}

#[tokio::test]
async fn input_beyond_its_rate_waits_and_is_not_lost() {
    let arcade = Arcade::open("[limits]\ninput_bytes_per_second = 4096").await;
    let terminal = arcade.guest().start("maze").await;
    terminal.send([b'x'; 24_000]).await;
    let paused = terminal.press("p", "Paused").await;
    assert!(
        !paused.contains("at 00:00"),
        "the burst is 16 KiB, and the rest takes over a second: {paused}"
    );
}

#[tokio::test]
async fn an_idle_player_is_sent_away_with_their_run_saved() {
    let arcade = Arcade::open("[limits]\nidle_minutes = 0.05").await;
    let ada = arcade.player("ada").await;

    let without_a_channel = arcade.guest().connect().await;
    ada.start("maze").await.assert_disconnected("idle").await;
    ada.open("maze").await.sees("Paused").await;
    wait_until("the bare connection is closed", async || {
        without_a_channel.is_closed()
    })
    .await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_with_its_run_saved() {
    let arcade = Arcade::open("[limits]\nstalled_seconds = 1").await;
    let ada = arcade.player("ada").await;

    let connection = ada.with_small_window(256).connect().await;
    let channel = connection.channel_open_session().await.unwrap();
    channel
        .request_pty(false, "xterm", 80, 24, 0, 0, &[])
        .await
        .unwrap();
    channel.exec(false, "dungeon").await.unwrap();
    channel.data_bytes(" ").await.unwrap();
    arcade.wait_for_refusal("stalled_seconds").await;
    arcade.wait_until_empty().await;
    ada.open("dungeon").await.sees("Paused").await;
}

#[tokio::test]
async fn a_dead_client_is_noticed() {
    let arcade = Arcade::open("[limits]\nkeepalive_seconds = 0.3").await;
    let relay = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut player = arcade.guest();
    player.port = relay.local_addr().unwrap().port();
    let mut to_server = arcade.guest().connect_tcp().await.unwrap();

    let open_lobby = async {
        let terminal = player.open("").await;
        terminal.sees("PLAY").await;
        terminal
    };
    // Declared out here, so that the socket stays open when the relaying stops.
    let mut kept_socket = None;
    let relay_bytes = async {
        let (socket, _) = relay.accept().await.unwrap();
        let to_client = kept_socket.insert(socket);
        tokio::io::copy_bidirectional(to_client, &mut to_server).await
    };
    let _terminal = tokio::select! {
        terminal = open_lobby => terminal,
        ended = relay_bytes => panic!("the relay stopped: {ended:?}"),
    };

    // Both sockets are still open, and nothing passes between them.
    arcade.wait_until_empty().await;
}

/// Has somebody's public key, and not their private one.
struct Impostor;

impl russh::Signer for Impostor {
    type Error = anyhow::Error;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        mut signed: Vec<u8>,
    ) -> anyhow::Result<Vec<u8>> {
        // A signature of the right form, whose 64 bytes are made up. Each part follows its length.
        signed.extend(83_u32.to_be_bytes());
        signed.extend(11_u32.to_be_bytes());
        signed.extend(b"ssh-ed25519");
        signed.extend(64_u32.to_be_bytes());
        signed.extend([7; 64]);
        Ok(signed)
    }
}

#[tokio::test]
async fn a_key_that_is_offered_but_not_proven_gives_nothing() {
    let arcade = Arcade::open("").await;
    let key = PublicKey::from_openssh(&arcade.admin().await.public_key()).unwrap();
    let mut connection = arcade.guest().handshake().await.unwrap();
    let handle = &mut connection.handle;
    let forged = handle
        .authenticate_publickey_with("guest", key, None, &mut Impostor)
        .await;
    assert!(!forged.unwrap().success());

    let as_guest = handle.authenticate_none("guest").await;
    assert!(as_guest.unwrap().success());
    connection.assert_is_guest().await;
    assert_eq!(connection.run("admin status").await.status, Some(1));
}

#[tokio::test]
async fn scanners_leave_nothing_and_profiles_that_never_played_expire() {
    let arcade = Arcade::open("").await;
    drop(arcade.stranger().connect().await);
    arcade.wait_until_empty().await;
    assert_eq!(arcade.count("players"), 0);

    let _idler = arcade.player("idler").await;
    let regular = arcade.player("regular").await;
    let ada = arcade.player("ada").await;
    ada.start("maze").await.quit().await;

    arcade.clock.skip(20 * DAY);
    regular.ok("whoami").await;

    arcade.clock.skip(12 * DAY);
    arcade.sweep().await;
    assert_eq!(arcade.count("players"), 2);
    assert_eq!(arcade.count("players WHERE name = 'idler'"), 0);
}
