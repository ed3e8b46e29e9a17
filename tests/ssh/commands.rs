//! The text commands.

use crate::harness::{Arcade, column};
use russh::keys::{Algorithm, EcdsaCurve, PrivateKey};
use serde_json::json;
use std::sync::Arc;

#[tokio::test]
async fn a_key_is_a_profile_at_once() {
    let arcade = Arcade::open("").await;
    let ed25519_player = arcade.stranger();

    let ecdsa = Algorithm::Ecdsa {
        curve: EcdsaCurve::NistP256,
    };
    let ecdsa_key = PrivateKey::random(&mut rand::rng(), ecdsa).unwrap();
    let mut ecdsa_player = arcade.stranger();
    ecdsa_player.key = Some(Arc::new(ecdsa_key));

    for player in [ed25519_player, ecdsa_player] {
        let me = player.json("whoami").await;
        assert_eq!(me["guest"], false);
        assert_eq!(me["keys"], json!([player.fingerprint()]));
        assert_ne!(me["name"], "anyone", "the login name is not published");
        assert_eq!(player.json("WHOAMI").await, me);
    }
}

#[tokio::test]
async fn a_client_without_a_key_is_a_guest() {
    let arcade = Arcade::open("").await;
    assert_eq!(arcade.guest().json("whoami").await["guest"], true);
    for command in ["name someone", "set theme paper", "link", "keys", "export"] {
        arcade.guest().fails(command, 1, "ssh-keygen").await;
    }
    // A client that cannot answer prompts, as in a script, gets in only under the name `guest`.
    let mut connection = arcade.guest().handshake().await.unwrap();
    let as_ada = connection.handle.authenticate_none("ada").await;
    assert!(!as_ada.unwrap().success());
    let as_guest = connection.handle.authenticate_none("guest").await;
    assert!(as_guest.unwrap().success());
    connection.assert_is_guest().await;
    assert_eq!(arcade.count("players"), 0);
}

#[tokio::test]
async fn names_and_settings_are_checked_and_kept() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("Ada").await;
    let bob = arcade.player("bob").await;

    bob.fails("name ADA", 1, "the name ADA is taken").await;
    bob.fails("name x", 1, "2 to 16").await;
    bob.fails("name a';DROP", 1, "2 to 16").await;
    ada.ok("name ADA").await;
    ada.ok("set highlight #FF8800").await;
    ada.fails("set theme neon", 2, "choose tokyo-night").await;
    ada.fails("set volume 11", 2, "there is no setting").await;

    let _arcade = arcade.restart().await;
    let me = ada.json("whoami").await;
    let settings = json!({
        "theme": "tokyo-night",
        "highlight": "#ff8800",
        "colors": "auto",
        "glyphs": "ascii",
        "controls": "auto",
        "watchable": "on",
        "layout": "qwerty",
        "mouse": "on",
        "clock": "on",
        "invitations": "on",
        "alerts": "on",
        "entry": "modal",
        "attack": "auto",
    });
    assert_eq!(me["name"], "ADA");
    assert_eq!(me["settings"], settings);
}

#[tokio::test]
async fn mistakes_go_to_stderr_with_their_exit_code() {
    let arcade = Arcade::open("").await;
    let ada = arcade.stranger();

    for (command, status, message) in [
        ("pong", 2, "there is no command"),
        ("scores", 2, "<GAME>"),
        ("scores chess", 2, "there is no game"),
        ("scores maze huge", 2, "no level"),
        ("scores maze --limit 0", 2, "1..=1000"),
        ("scores maze --period year", 2, "day, week, all"),
        ("print dungeon", 2, "no board to print"),
        ("dungeon", 2, "add -t"),
        ("join ABC", 2, "add -t"),
        ("replay 12 --cast", 1, "there is no run 12"),
    ] {
        ada.fails(command, status, message).await;
    }
    let output = ada.connect().await.run(&b"name \xff\x1b]0;x\x07"[..]).await;
    assert_eq!(output.status, Some(2));
    assert_eq!(output.stderr.as_str(), "error: the command is not UTF-8\n");
}

#[tokio::test]
async fn every_text_command_answers_in_both_forms() {
    let arcade = Arcade::open("address = \"play.example.com:22\"").await;
    let ada = arcade.player("ada").await;

    insta::assert_snapshot!(ada.ok("").await);
    assert!(ada.ok("scores --help").await.contains("--period"));
    assert!(ada.ok("help cup new").await.contains("Usage: cup new"));
    for command in [
        "help",
        "whoami",
        "scores MAZE Small",
        "scores overall",
        "history",
        "info",
        "print sudoku",
        "who",
        "keys",
        "link",
        "export",
        "news",
        "profile",
        "achievements",
        "club",
        "scores season",
        "bind maze",
    ] {
        assert!(!ada.ok(command).await.trim().is_empty(), "{command}");
        let json = ada.json(command).await;
        assert!(json.is_array() || json.is_object(), "{command}");
    }
    let games = ada.json("info").await;
    assert_eq!(games[1], ada.json("info maze").await);
    for field in [
        "name",
        "objective",
        "levels",
        "controls",
        "rules",
        "scoring",
        "game_over",
        "generation",
        "metrics",
    ] {
        for description in column(&games, field) {
            // As JSON, `null`, `""` and `[]` are all shorter than this.
            assert!(description.to_string().len() > 5, "{field}");
        }
    }
}

#[tokio::test]
async fn two_settings_changed_at_once_are_both_kept() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    let one = ada.connect().await;
    let other = ada.connect().await;
    for (theme, watchable) in [("paper", "off"), ("tokyo-night", "on")].repeat(10) {
        tokio::join!(
            one.run(format!("set theme {theme}")),
            other.run(format!("set watchable {watchable}"))
        );
        let settings = &ada.json("whoami").await["settings"];
        assert_eq!(settings["theme"], theme);
        assert_eq!(settings["watchable"], watchable);
    }
}

#[tokio::test]
async fn keys_are_bound_by_command_and_conflicts_refused() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    ada.fails("bind maze down k", 1, "k is the key of up").await;
    ada.fails("bind maze jump x", 1, "there is no action").await;
    let key_of_down = |bindings: serde_json::Value| {
        let rows = bindings.as_array().unwrap();
        let down = rows.iter().find(|row| row["action"] == "down").unwrap();
        down["key"].clone()
    };
    assert_eq!(key_of_down(ada.json("bind maze down x").await), "x");
    assert_eq!(key_of_down(ada.json("bind maze --reset").await), "j");
}

#[tokio::test]
async fn a_client_that_knows_only_passwords_is_a_guest() {
    let arcade = Arcade::open("").await;
    let mut connection = arcade.guest().handshake().await.unwrap();
    let login = connection.handle.authenticate_password("ada", "anything");
    assert!(login.await.unwrap().success());
    connection.assert_is_guest().await;
}

#[tokio::test]
async fn no_binding_or_layout_leaves_an_action_out_of_reach() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;

    for (binding, why) in [
        ("maze down Z", "ZZ"),
        ("maze up 0", "digits"),
        ("dungeon dodge W", "capitals"),
    ] {
        let refusal = ada.run(&format!("bind {binding}")).await;
        assert!(refusal.status != Some(0), "{refusal:?}");
        assert!(refusal.stderr.contains(why), "{refusal:?}");
    }
    ada.ok("bind dungeon dodge z").await;
    ada.fails("set layout azerty", 1, "the place of up in the dungeon")
        .await;
}
