//! Private arcades.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Player, column};
use russh::keys::ssh_key::certificate::CertType;
use serde_json::json;
use ssh_arcade::calendar::DAY;
use ssh_arcade::config::{Config, Members};

pub const MEMBERS_ONLY: &str =
    "[access]\nwho = 'members'\nmembers_file = 'members'\nhow_to_ask = 'Ask Sam.'";

/// Reloads the config, as if the members file now held `file`.
pub fn set_members(arcade: &Arcade, file: &str) {
    arcade.reconfigure(|config| config.access.members = Members::parse(file).unwrap());
}

#[tokio::test]
async fn a_stranger_sees_nothing_and_a_removed_member_is_sent_away() {
    let arcade = Arcade::open(MEMBERS_ONLY).await;
    let ada = arcade.stranger();

    set_members(&arcade, &ada.public_key());
    let playing = ada.clone().named("ada").await.start("maze").await;
    for stranger in [arcade.stranger(), arcade.guest()] {
        for command in [
            "",
            "who",
            "scores maze",
            "feed",
            "link",
            "pong",
            "help",
            "admin status",
        ] {
            stranger.fails(command, 1, "Ask Sam.").await;
        }
        stranger.open_fails("", "for its members").await;
    }
    assert_eq!(arcade.count("players"), 1);
    set_members(&arcade, "# nobody");
    playing.assert_disconnected("no longer lets you in").await;
}

#[tokio::test]
async fn an_arcade_for_keys_takes_no_guests() {
    let arcade = Arcade::open("[access]\nwho = 'keys'").await;
    arcade.stranger().ok("who").await;
    arcade.guest().fails("who", 1, "takes no guests").await;
    arcade.admin().await.ok("admin lock").await;
    arcade.stranger().fails("who", 1, "no new profiles").await;
}

#[tokio::test]
async fn an_invitation_works_once_until_it_expires_or_is_withdrawn() {
    let arcade = Arcade::open(MEMBERS_ONLY).await;
    let admin = arcade.admin().await;
    let ada = arcade.stranger();
    let bob = arcade.stranger();

    let used = admin.new_code("admin invite").await;
    let withdrawn = admin.new_code("admin invite").await;
    let expired = admin.new_code("admin invite --for 1d").await;
    ada.ok(&format!("link {used}")).await;
    ada.ok("name ada").await;
    admin.ok(&format!("admin uninvite {withdrawn}")).await;
    assert_eq!(
        column(&admin.json("admin invitations").await, "code"),
        [json!(expired)]
    );

    arcade.clock.skip(DAY);
    for code in [used, withdrawn, expired] {
        bob.fails(&format!("link {code}"), 1, "wrong, used or expired")
            .await;
    }
    bob.fails("whoami", 1, "Ask Sam.").await;
    admin.ok("admin uninvite ada").await;
    ada.fails("whoami", 1, "Ask Sam.").await;
}

#[tokio::test]
async fn an_admin_gives_a_lost_profile_back_and_exports_and_deletes_a_banned_one() {
    let arcade = Arcade::open(&format!("{NO_TYPING_LIMIT}{MEMBERS_ONLY}")).await;
    let admin = arcade.admin().await;
    let lost = arcade.stranger();
    let new = arcade.stranger();

    set_members(&arcade, &lost.public_key());
    lost.named("ada").await.win_maze("maze").await;
    let code = admin.new_code("admin link ada").await;
    let linked = new.ok(&format!("link {code}")).await;
    assert_eq!(linked, "This key is now ada.\n");
    assert_eq!(new.last_result().await["outcome"], "won");
    admin.ok("admin ban ada").await;
    assert_eq!(
        admin.json("admin export ada").await["history"][0]["outcome"],
        "won"
    );
    admin.ok("admin forget ada").await;
    assert_eq!(arcade.count("players"), 1);
    assert_eq!(arcade.count("results"), 0);
}

#[tokio::test]
async fn a_certificate_counts_only_as_openssh_would_count_it() {
    let arcade = Arcade::open(MEMBERS_ONLY).await;
    let authority = arcade.stranger();
    let other = arcade.stranger();

    let now = arcade.clock.moment().0 as u64;
    set_members(
        &arcade,
        &format!("cert-authority {}", authority.public_key()),
    );
    let mut ada = arcade.stranger();
    ada.login = "ada";
    let far_future = Player::FAR_FUTURE;

    let invalid = [
        (
            "from another authority",
            other.certify(&ada, CertType::User, "ada", far_future),
        ),
        (
            "for a host",
            authority.certify(&ada, CertType::Host, "ada", far_future),
        ),
        (
            "for another user",
            authority.certify(&ada, CertType::User, "bob", far_future),
        ),
        (
            "expired",
            authority.certify(&ada, CertType::User, "ada", now - 1),
        ),
    ];
    for (flaw, certificate) in invalid {
        ada.certificate = Some(certificate);
        // russh refuses some at the login itself.
        if let Ok(connection) = ada.try_connect().await {
            let output = connection.run("whoami").await;
            assert!(output.stderr.contains("for its members"), "{flaw}");
        }
    }

    ada.certificate = Some(authority.certify(&ada, CertType::User, "ada", far_future));
    assert!(ada.ok("whoami").await.contains(&ada.fingerprint()));
}

#[tokio::test]
async fn a_game_that_is_taken_away_keeps_its_saves_and_boards() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await.quit().await;
    ada.start("maze").await.quit().await;
    let only_sudoku = Config::parse("games = ['sudoku']").unwrap();
    arcade.reconfigure(|config| config.games = only_sudoku.games);

    let arcade = arcade.restart().await;
    assert_eq!(column(&ada.json("info").await, "name"), ["sudoku"]);
    ada.fails("scores maze", 2, "there is no game").await;
    let lobby = ada.open("").await.sees("Sudoku").await;
    assert!(!lobby.to_lowercase().contains("maze"));
    arcade.reconfigure(|config| config.games.clear());
    assert_eq!(ada.names_on_board("maze").await, ["ada"]);
    ada.open("maze").await.sees("Paused").await;
}

#[tokio::test]
async fn a_member_of_the_file_stays_one_only_by_the_file() {
    let arcade = Arcade::open(MEMBERS_ONLY).await;
    let admin = arcade.admin().await;
    let ada = arcade.stranger();
    let new = arcade.stranger();
    let bob = arcade.stranger();

    set_members(&arcade, &ada.public_key());
    ada.ok("name ada").await;
    let invitation = format!("link {}", admin.new_code("admin invite for Bob").await);
    ada.fails(&invitation, 1, "a member's already").await;
    bob.ok(&invitation).await;
    let recovery_code = admin.new_code("admin link ada").await;
    new.ok(&format!("link {recovery_code}")).await;
    assert_eq!(
        column(&admin.json("admin invited").await, "note"),
        ["for Bob"]
    );
    set_members(&arcade, "");
    ada.fails("whoami", 1, "Ask Sam.").await;
}
