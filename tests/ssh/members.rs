//! Private arcades.

use crate::harness::{ANY_SPEED, Arcade, Player, column};
use russh::keys::ssh_key::certificate::{Builder, CertType};
use serde_json::json;
use ssh_arcade::calendar::DAY;
use ssh_arcade::config::Members;

const MEMBERS_ONLY: &str =
    "[access]\nwho = 'members'\nmembers_file = 'members'\nhow_to_ask = 'Ask Sam.'";

fn admit(arcade: &Arcade, file: &str) {
    arcade.reconfigure(|config| config.access.members = Members::parse(file).unwrap());
}

async fn code(admin: &Player, command: &str) -> String {
    admin.json(command).await["code"].as_str().unwrap().into()
}

#[tokio::test]
async fn a_stranger_sees_nothing_and_a_removed_member_is_sent_away() {
    let arcade = Arcade::open(MEMBERS_ONLY).await;
    let ada = arcade.stranger();
    admit(&arcade, &ada.public_key());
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
        stranger.open("").await.sent_away("for its members").await;
    }
    assert_eq!(arcade.count("players"), 1);
    admit(&arcade, "# nobody");
    playing.sent_away("no longer lets you in").await;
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
    let [used, withdrawn, expired] = [
        code(&admin, "admin invite").await,
        code(&admin, "admin invite").await,
        code(&admin, "admin invite --for 1d").await,
    ];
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
    let arcade = Arcade::open(&format!("{ANY_SPEED}{MEMBERS_ONLY}")).await;
    let admin = arcade.admin().await;
    let lost = arcade.stranger();
    let new = arcade.stranger();
    admit(&arcade, &lost.public_key());
    lost.named("ada").await.win_maze("maze").await;
    admit(&arcade, "");
    assert_eq!(
        new.ok(&format!("link {}", code(&admin, "admin link ada").await))
            .await,
        "This key is now ada.\n"
    );
    assert_eq!(new.last_result().await["outcome"], "won");
    admin.ok("admin ban ada").await;
    assert_eq!(
        admin.json("admin export ada").await["history"][0]["outcome"],
        "won"
    );
    admin.ok("admin forget ada").await;
    assert_eq!((arcade.count("players"), arcade.count("results")), (1, 0));
}

#[tokio::test]
async fn a_certificate_counts_only_as_openssh_would_count_it() {
    let arcade = Arcade::open(MEMBERS_ONLY).await;
    let authority = arcade.stranger();
    let other = arcade.stranger();
    let now = arcade.clock.moment().0 as u64;
    admit(
        &arcade,
        &format!("cert-authority {}", authority.public_key()),
    );
    for (signer, kind, principal, until, is_member) in [
        (&authority, CertType::User, "ada", u64::MAX >> 30, true),
        (&other, CertType::User, "ada", u64::MAX >> 30, false),
        (&authority, CertType::Host, "ada", u64::MAX >> 30, false),
        (&authority, CertType::User, "bob", u64::MAX >> 30, false),
        (&authority, CertType::User, "ada", now - 1, false),
    ] {
        let holder = arcade.stranger();
        let key = holder.key.clone().unwrap();
        let mut builder =
            Builder::new([7; 16], key.public_key().key_data().clone(), 0, until).unwrap();
        builder
            .cert_type(kind)
            .unwrap()
            .valid_principal(principal)
            .unwrap();
        let certificate = builder.sign(&**signer.key.as_ref().unwrap()).unwrap();
        let mut connection = holder.greet().await.unwrap();
        let key = russh::keys::PrivateKeyWithHashAlg::new(key, None);
        let login = connection
            .handle
            .authenticate_openssh_cert("ada", key, certificate)
            .await
            .unwrap();
        assert_eq!(
            login.success(),
            is_member,
            "{kind:?} for {principal} until {until}"
        );
        if is_member {
            assert!(
                connection
                    .run("whoami")
                    .await
                    .stdout
                    .contains(&holder.fingerprint())
            );
        }
    }
}

#[tokio::test]
async fn a_game_that_is_taken_away_keeps_its_saves_and_boards() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    ada.win_maze("maze").await.quit().await;
    ada.start("maze").await.quit().await;
    let only_sudoku = ssh_arcade::config::Config::parse("games = ['sudoku']")
        .unwrap()
        .games;
    arcade.reconfigure(|config| config.games = only_sudoku);
    let arcade = arcade.restart().await;
    assert_eq!(column(&ada.json("info").await, "name"), ["sudoku"]);
    ada.fails("scores maze", 2, "there is no game").await;
    assert!(
        !ada.open("")
            .await
            .sees("Sudoku")
            .await
            .to_lowercase()
            .contains("maze")
    );
    arcade.reconfigure(|config| config.games.clear());
    assert_eq!(column(&ada.json("scores maze").await, "name"), ["ada"]);
    ada.open("maze").await.sees("Paused").await;
}

#[tokio::test]
async fn a_member_of_the_file_stays_one_only_by_the_file() {
    let arcade = Arcade::open(MEMBERS_ONLY).await;
    let admin = arcade.admin().await;
    let ada = arcade.stranger();
    let new = arcade.stranger();
    let bob = arcade.stranger();
    admit(&arcade, &ada.public_key());
    ada.ok("name ada").await;
    let invitation = format!("link {}", code(&admin, "admin invite for Bob").await);
    ada.fails(&invitation, 1, "a member's already").await;
    bob.ok(&invitation).await;
    new.ok(&format!("link {}", code(&admin, "admin link ada").await))
        .await;
    assert_eq!(
        column(&admin.json("admin invited").await, "note"),
        ["for Bob"]
    );
    admit(&arcade, "");
    ada.fails("whoami", 1, "Ask Sam.").await;
}
