//! Each limit, and clients that misbehave.

use crate::harness::{Arcade, PATIENCE, Player, until};
use russh::keys::agent::AgentIdentity;
use russh::keys::{HashAlg, PublicKey};
use ssh_arcade::calendar::DAY;
use ssh_arcade::game::{
    DealRequest, Game, GameSpec, Input, Millis, Outcome, Reply, RunSummary, Scene, Seat, World,
    WorldEvent,
};
use ssh_arcade::games::maze::Maze;
use ssh_arcade::term::{Key, KeyEvent, Look, Screen};
use std::sync::Arc;
use tokio::io::AsyncReadExt;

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
async fn an_address_has_so_many_connections() {
    let arcade = proxied("connections_per_address = 2\nexempt = [\"192.0.2.0/24\"]").await;
    let at = |address| arcade.guest().from(address);
    let held = [
        at("2001:db8::1").connect().await,
        at("2001:db8::2").connect().await,
    ];
    assert!(
        at("2001:db8::3")
            .turned_away()
            .await
            .contains("Too many connections from your address")
    );
    at("2001:db8:0:1::1").ok("who").await;
    let _exempt = [
        at("192.0.2.1").connect().await,
        at("192.0.2.1").connect().await,
        at("192.0.2.1").connect().await,
    ];
    drop(held);
    until("there is room again", async || {
        at("2001:db8::3").try_connect().await.ok()
    })
    .await;
}

#[tokio::test]
async fn a_full_classroom_does_not_lock_its_admin_out() {
    let arcade = proxied("connections_per_address = 1").await;
    let [pupil, admin] = [(); 2].map(|()| arcade.stranger().from("192.0.2.1"));
    arcade.reconfigure(|config| config.admins.push(admin.public_key().parse().unwrap()));
    let _inside = pupil.connect().await;
    pupil
        .fails("whoami", 1, "Too many connections from your address")
        .await;
    admin.ok("admin status").await;
}

#[tokio::test]
async fn a_proxy_header_counts_only_from_a_trusted_source() {
    let arcade = Arcade::open("").await;
    let posing = arcade.stranger().from("192.0.2.9").try_connect().await;
    assert!(posing.is_err(), "from anybody else, it is no SSH greeting");
    assert!(
        proxied("").await.stranger().try_connect().await.is_err(),
        "a trusted source must send one"
    );
}

#[tokio::test]
async fn logins_are_few_at_a_time_and_have_a_deadline() {
    let arcade = Arcade::open("[limits]\npending_logins = 2").await;
    let _pending = [
        arcade.guest().greet().await.unwrap(),
        arcade.guest().greet().await.unwrap(),
    ];
    assert!(
        arcade
            .guest()
            .turned_away()
            .await
            .contains("The arcade is busy")
    );

    let arcade = Arcade::open("[limits]\nlogin_seconds = 0.2").await;
    let mut silent = arcade.guest().dial().await.unwrap();
    tokio::time::timeout(PATIENCE, silent.read_to_end(&mut Vec::new()))
        .await
        .unwrap()
        .unwrap();
    arcade.refused_by("login_seconds").await;
}

#[tokio::test]
async fn connections_profiles_and_commands_have_rates() {
    let arcade = proxied("connections_per_minute = 1").await;
    arcade.guest().from("192.0.2.1").ok("who").await;
    assert!(
        arcade
            .guest()
            .from("192.0.2.1")
            .turned_away()
            .await
            .contains("Try again in")
    );

    let arcade = proxied("profiles_per_hour = 1").await;
    for (address, guest) in [
        ("192.0.2.1", false),
        ("192.0.2.1", true),
        ("192.0.2.2", false),
    ] {
        assert_eq!(
            arcade.stranger().from(address).json("whoami").await["guest"],
            guest
        );
    }

    let arcade = proxied("commands_per_minute = 1").await;
    arcade.guest().from("192.0.2.1").ok("who").await;
    arcade
        .guest()
        .from("192.0.2.1")
        .fails("who", 1, "Too many requests")
        .await;
}

#[tokio::test]
async fn channels_and_commands_are_bounded() {
    let arcade = Arcade::open("[limits]\nchannels_per_connection = 2\ncommand_bytes = 128").await;
    let connection = arcade.guest().connect().await;
    let _open = (
        connection.exec("feed").await,
        connection.channel_open_session().await.unwrap(),
    );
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
    ada.start("maze").await.sent_away("idle").await;
    ada.open("maze").await.sees("Paused").await;
    until("the bare connection is closed", async || {
        without_a_channel.is_closed().then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_with_its_run_saved() {
    let arcade = Arcade::open("[limits]\nstalled_seconds = 1").await;
    let ada = arcade.player("ada").await;
    // It grants a window of next to nothing, and nobody takes what it has received.
    let config = russh::client::Config {
        window_size: 256,
        channel_buffer_size: 1,
        ..Default::default()
    };
    let connection = Player {
        config: Arc::new(config),
        ..ada.clone()
    }
    .connect()
    .await;
    let channel = connection.channel_open_session().await.unwrap();
    channel
        .request_pty(false, "xterm", 80, 24, 0, 0, &[])
        .await
        .unwrap();
    channel.exec(false, "dungeon").await.unwrap();
    channel.data_bytes(" ").await.unwrap();
    arcade.refused_by("stalled_seconds").await;
    arcade.wait_until_empty().await;
    ada.open("dungeon").await.sees("Paused").await;
}

#[tokio::test]
async fn a_dead_client_is_noticed() {
    let arcade = Arcade::open("[limits]\nkeepalive_seconds = 0.3").await;
    let relay = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let behind = Player {
        port: relay.local_addr().unwrap().port(),
        ..arcade.guest()
    };
    let mut far = arcade.guest().dial().await.unwrap();
    let opening = behind.open("");
    let mut near = None;
    let _terminal = tokio::select! {
        _ = async { tokio::io::copy_bidirectional(&mut near.insert(relay.accept().await.unwrap()).0, &mut far).await } => unreachable!(),
        terminal = async { let terminal = opening.await; terminal.sees("PLAY").await; terminal } => terminal,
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
        signed.extend(
            [
                &[0, 0, 0, 83, 0, 0, 0, 11][..],
                b"ssh-ed25519",
                &[0, 0, 0, 64],
                &[7; 64],
            ]
            .concat(),
        );
        Ok(signed)
    }
}

#[tokio::test]
async fn a_key_that_is_offered_but_not_proven_gives_nothing() {
    let arcade = Arcade::open("").await;
    let key = PublicKey::from_openssh(&arcade.admin().await.public_key()).unwrap();
    let mut connection = arcade.guest().greet().await.unwrap();
    assert!(
        !connection
            .handle
            .authenticate_publickey_with("guest", key, None, &mut Impostor)
            .await
            .unwrap()
            .success()
    );
    assert!(
        connection
            .handle
            .authenticate_none("guest")
            .await
            .unwrap()
            .success()
    );
    assert!(
        connection
            .run("whoami")
            .await
            .stdout
            .contains("You are guest-")
    );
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
    assert_eq!(
        (
            arcade.count("players"),
            arcade.count("players WHERE name = 'idler'")
        ),
        (2, 0)
    );
}

/// The maze, with a bug in its rules and one in its view.
struct Buggy;
struct BuggyWorld(Box<dyn World>);

impl Game for Buggy {
    fn about(&self) -> &'static GameSpec {
        Maze.about()
    }

    fn deal(&self, order: &DealRequest) -> Result<Box<dyn World>, String> {
        Ok(Box::new(BuggyWorld(Maze.deal(order)?)))
    }

    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>> {
        Ok(Box::new(BuggyWorld(Maze.restore(save)?)))
    }

    fn draw_frame(
        &self,
        frame: &[u8],
        scene: &mut Scene,
        screen: &mut Screen,
    ) -> anyhow::Result<()> {
        Maze.draw_frame(frame, scene, screen)
    }

    fn draw_emblem(&self, _: ratatui::layout::Rect, _: &Look, _: &mut Screen) {}
}

#[rustfmt::skip]
impl World for BuggyWorld {
    fn input(&mut self, seat: Seat, input: Input, now: Millis) -> Reply {
        assert_ne!(input, Input::Key(KeyEvent::press(Key::Char('!'))), "the bug in the rules");
        self.0.input(seat, input, now)
    }
    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        assert_ne!(scene.area.width, 99, "the bug in the view");
        self.0.draw(scene, screen);
    }
    fn advance(&mut self, now: Millis) { self.0.advance(now) }
    fn next_change(&self, now: Millis) -> Millis { self.0.next_change(now) }
    fn outcome(&self) -> Option<(Outcome, Millis)> { self.0.outcome() }
    fn tally(&self, now: Millis) -> RunSummary { self.0.tally(now) }
    fn progress(&self) -> u8 { self.0.progress() }
    fn take_news(&mut self) -> Vec<WorldEvent> { self.0.take_news() }
    fn save(&self) -> serde_json::Result<String> { self.0.save() }
    fn write_frame(&self, out: &mut Vec<u8>) { self.0.write_frame(out) }
}

#[tokio::test]
async fn a_panic_ends_one_session_and_its_last_save_stands() {
    let arcade = Arcade::with_games(&[&Buggy], "").await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let unlucky = ada.start("maze").await;
    let lucky = bob.start("maze").await;
    let watcher = arcade.guest().open("watch bob").await;
    watcher.sees("watching bob").await;
    watcher.resize(99, 24).await;
    watcher.sent_away("Something went wrong").await;
    unlucky.send("!").await;
    unlucky.sent_away("Something went wrong").await;

    lucky.solve_maze().await;
    lucky.sees("You won").await;
    ada.open("maze").await.sees("Paused").await;
}
