//! Every key gets in by its own grant: lost, stolen and several keys, and what a login does with them.

use crate::harness::{Arcade, Player, Process, column};
use crate::members::{MEMBERS_ONLY, set_members};
use russh::keys::PrivateKeyWithHashAlg;
use russh::keys::ssh_key::certificate::CertType;
use serde_json::json;
use ssh_arcade::calendar::HOUR;

const NOT_A_MEMBER: &str = "is not a member's";
const BAD_CODE: &str = "wrong, used or expired";

/// A private arcade, with its admin, and `ada`, whose line has those options.
async fn club(options: &str) -> (Arcade, Player, Player) {
    let arcade = Arcade::open(MEMBERS_ONLY).await;
    let admin = arcade.admin().await;
    let ada = arcade.stranger();
    set_members(
        &arcade,
        &format!("{options} {} ada@laptop", ada.public_key()),
    );
    let ada = ada.named("ada").await;
    (arcade, admin, ada)
}

async fn linked_by(arcade: &Arcade, lender: &Player) -> Player {
    let borrower = arcade.stranger();
    borrower.ok(&lender.link_command().await).await;
    borrower
}

async fn recovered(arcade: &Arcade, admin: &Player, name: &str) -> Player {
    let new = arcade.stranger();
    let code = admin.new_code(&format!("admin link {name}")).await;
    new.ok(&format!("link {code}")).await;
    new
}

#[tokio::test]
async fn deleting_a_stolen_keys_line_puts_it_out_with_its_borrowers_and_its_code() {
    let (arcade, _, ada) = club("").await;
    let stolen = linked_by(&arcade, &ada).await;
    set_members(
        &arcade,
        &format!("{}\n{}", ada.public_key(), stolen.public_key()),
    );
    let thiefs = linked_by(&arcade, &stolen).await;
    let code = stolen.link_command().await;

    set_members(&arcade, &ada.public_key());
    stolen.fails("forget ada", 1, NOT_A_MEMBER).await;
    thiefs.fails("whoami", 1, NOT_A_MEMBER).await;
    arcade.stranger().fails(&code, 1, BAD_CODE).await;
    assert_eq!(ada.json("whoami").await["name"], "ada");
}

#[tokio::test]
async fn a_key_that_was_put_out_cannot_carry_its_profile_into_another() {
    let (arcade, admin, ada) = club("").await;
    set_members(&arcade, "");
    let merge = format!("{} --merge", admin.link_command().await);
    ada.fails(&merge, 1, "no longer gets in").await;
}

#[tokio::test]
async fn an_invitation_does_not_give_a_stolen_key_its_profile_back() {
    let (arcade, admin, ada) = club("").await;
    let stolen = linked_by(&arcade, &ada).await;
    set_members(
        &arcade,
        &format!("{}\n{}", ada.public_key(), stolen.public_key()),
    );
    set_members(&arcade, &ada.public_key());
    let for_one = format!("link {}", admin.new_code("admin invite").await);
    stolen.fails(&for_one, 1, "was put out").await;

    set_members(&arcade, "");
    let for_a_class = format!("link {}", admin.new_code("admin invite --uses 30").await);
    ada.fails(&for_a_class, 1, "was put out").await;
    ada.ok(&for_one).await;
}

#[tokio::test]
async fn removing_the_stolen_key_does_not_save_a_thief_from_its_revocation() {
    let (arcade, admin, ada) = club("").await;
    let invited = arcade.stranger();
    invited
        .ok(&format!("link {}", admin.new_code("admin invite").await))
        .await;
    for stolen in [invited, linked_by(&arcade, &ada).await] {
        let mut thiefs = stolen.clone();
        for _ in 0..2 {
            let next = linked_by(&arcade, &thiefs).await;
            next.ok(&format!("keys remove {}", thiefs.fingerprint()))
                .await;
            thiefs = next;
        }
        thiefs.ok("whoami").await;
        admin
            .ok(&format!("admin revoke {}", stolen.fingerprint()))
            .await;
        thiefs
            .fails("whoami", 1, "linked by one that has been revoked")
            .await;
    }
    ada.ok("whoami").await;
}

#[tokio::test]
async fn a_recovered_key_takes_the_place_of_the_lost_one() {
    let (arcade, admin, lost) = club("").await;
    let playing = lost.start("maze").await;
    let advice = admin.ok("admin link ada").await;
    assert!(
        advice.contains("line (ada@laptop)") && advice.contains("Replace"),
        "{advice}"
    );

    let code = admin.new_code("admin link ada").await;
    lost.ok("link").await;
    lost.fails(&format!("link {code}"), 1, "one of the old keys")
        .await;
    let new = arcade.stranger();
    new.ok(&format!("link {code}")).await;
    playing.assert_disconnected("has been revoked").await;

    new.ok(&format!("keys remove {}", lost.fingerprint())).await;
    assert_eq!(new.json("whoami").await["name"], "ada");
    lost.fails("whoami", 1, "has been revoked").await;
}

#[tokio::test]
async fn linked_and_recovered_keys_have_the_limits_of_the_line() {
    let (arcade, admin, ada) = club(r#"expiry-time="20310403""#).await;
    let linked = linked_by(&arcade, &ada).await;
    set_members(&arcade, &format!("from=\"192.0.2.1\" {}", ada.public_key()));
    linked.fails("whoami", 1, "from your address").await;

    set_members(
        &arcade,
        &format!("expiry-time=\"20310403\" {}", ada.public_key()),
    );
    let new = recovered(&arcade, &admin, "ada").await;
    new.ok("whoami").await;
    arcade.clock.skip(12 * HOUR);
    new.fails("whoami", 1, "has expired").await;
}

#[tokio::test]
async fn a_keys_limit_holds_beside_a_key_that_has_none() {
    let (arcade, _, ada) = club("").await;
    let limited = linked_by(&arcade, &ada).await;
    set_members(
        &arcade,
        &format!(
            "{}\nfrom=\"192.0.2.1\" {}",
            ada.public_key(),
            limited.public_key()
        ),
    );
    limited.fails("whoami", 1, "from your address").await;
}

#[tokio::test]
async fn a_certificate_lends_nothing_and_its_end_stops_no_game() {
    let (arcade, admin, ada) = club("").await;
    let authority = arcade.stranger();
    set_members(
        &arcade,
        &format!(
            "{}\ncert-authority {}",
            ada.public_key(),
            authority.public_key()
        ),
    );
    let end = (arcade.clock.moment().0 + HOUR) as u64;
    let certified = || {
        let mut holder = arcade.stranger();
        holder.certificate = Some(authority.certify(&holder, CertType::User, "anyone", end));
        holder
    };

    let bob = certified().named("bob").await;
    linked_by(&arcade, &bob)
        .await
        .fails("whoami", 1, NOT_A_MEMBER)
        .await;
    recovered(&arcade, &admin, "bob")
        .await
        .fails("whoami", 1, NOT_A_MEMBER)
        .await;

    let without_profile = certified();
    admin
        .ok(&format!("admin revoke {}", without_profile.fingerprint()))
        .await;
    without_profile.fails("whoami", 1, "has been revoked").await;

    let cy = certified().named("cy").await;
    let playing = cy.start("maze").await;
    arcade.clock.skip(HOUR);
    let spare = linked_by(&arcade, &ada).await;
    ada.ok(&format!("keys remove {}", spare.fingerprint()))
        .await;
    admin
        .ok(&format!("admin revoke {}", spare.fingerprint()))
        .await;
    playing.send("p").await;
    playing.sees("Paused").await;
    cy.fails("whoami", 1, "certificate of the key").await;
    let with_bare_key = Player {
        certificate: None,
        ..cy
    };
    with_bare_key.fails("whoami", 1, "has expired").await;
}

#[tokio::test]
async fn an_invitation_for_a_class_is_withdrawn_with_the_players_codes() {
    let (arcade, admin, _) = club("").await;
    let said = admin.ok("admin invite").await;
    assert!(said.contains(" invited@localhost link "), "{said}");
    let invitation = format!(
        "link {}",
        admin.new_code("admin invite Year 9 --uses 2").await
    );
    let bob = arcade.stranger();
    bob.ok(&invitation).await;
    arcade.stranger().ok(&invitation).await;
    arcade.stranger().fails(&invitation, 1, BAD_CODE).await;

    let bob = bob.named("bob").await;
    let phone = linked_by(&arcade, &bob).await;
    phone
        .ok(&format!("keys remove {}", bob.fingerprint()))
        .await;
    bob.fails("whoami", 1, NOT_A_MEMBER).await;
    phone.ok("whoami").await;

    let code = admin.new_code("admin link bob").await;
    admin.ok("admin uninvite bob").await;
    arcade
        .stranger()
        .fails(&format!("link {code}"), 1, BAD_CODE)
        .await;
    phone.fails("whoami", 1, NOT_A_MEMBER).await;
}

#[tokio::test]
async fn an_invitation_dies_with_its_admins_key() {
    let (arcade, admin, _) = club("").await;
    let code = admin.new_code("admin invite").await;
    arcade.reconfigure(|config| config.admins.clear());
    arcade
        .stranger()
        .fails(&format!("link {code}"), 1, BAD_CODE)
        .await;
}

#[tokio::test]
async fn a_revocation_takes_the_borrowers_outlasts_forget_and_can_be_undone() {
    let (arcade, admin, ada) = club("").await;
    let phone = linked_by(&arcade, &ada).await;
    let key = ada.fingerprint();
    admin
        .fails("admin revoke ada", 2, "whole fingerprint")
        .await;
    admin.ok(&format!("admin revoke {key}")).await;
    phone
        .fails("whoami", 1, "linked by one that has been revoked")
        .await;
    admin.ok(&format!("admin unrevoke {key}")).await;
    phone.ok("whoami").await;

    admin.ok(&format!("admin revoke {key}")).await;
    admin.ok("admin forget ada").await;
    let arcade = arcade.restart().await;
    ada.fails("whoami", 1, "has been revoked").await;
    assert_eq!(
        column(&admin.json("admin revoked").await, "fingerprint"),
        [json!(key)]
    );
    assert_eq!(arcade.count("players"), 1);
}

#[tokio::test]
async fn removing_a_key_takes_its_borrowers_but_never_the_caller() {
    let (arcade, admin, ada) = club("").await;
    let stolen = linked_by(&arcade, &ada).await;
    let thiefs = linked_by(&arcade, &stolen).await;
    let caller = linked_by(&arcade, &stolen).await;

    let answer = caller
        .json(&format!("keys remove {}", stolen.fingerprint()))
        .await;
    assert_eq!(answer["borrowers"], json!([thiefs.fingerprint()]));
    stolen.fails("whoami", 1, NOT_A_MEMBER).await;
    thiefs.fails("whoami", 1, NOT_A_MEMBER).await;
    assert_eq!(caller.json("whoami").await["name"], "ada");

    let players = admin.json("admin players").await;
    assert_eq!(column(&players, "name"), ["ada", "boss"]);
    let keys = &players[0]["keys"];
    assert_eq!(column(keys, "grant"), ["line", "line"]);
    assert_eq!(column(keys, "comment"), ["ada@laptop", "ada@laptop"]);
    assert!(column(keys, "borrowed_from").contains(&json!(ada.fingerprint())));
    assert!(column(keys, "seen_at").iter().all(|at| at.is_string()));
}

/// Logs in as OpenSSH does: it asks for `none`, tries each key, and then keyboard-interactive. Gives what `whoami` says.
async fn whoami_with_agent(keys: &[Player]) -> String {
    let mut connection = keys[0].handshake().await.unwrap();
    let handle = &mut connection.handle;
    let mut is_in = handle.authenticate_none("me").await.unwrap().success();
    for player in keys {
        if !is_in {
            let key = PrivateKeyWithHashAlg::new(player.key.clone().unwrap(), None);
            is_in = handle
                .authenticate_publickey("me", key)
                .await
                .unwrap()
                .success();
        }
    }
    if !is_in {
        handle
            .authenticate_keyboard_interactive_start("me", None)
            .await
            .unwrap();
    }
    let output = connection.run("whoami").await;
    output.stdout + &output.stderr
}

#[tokio::test]
async fn a_client_goes_on_to_the_key_that_gets_in() {
    let (arcade, admin, ada) = club("").await;
    let others: Vec<_> = (0..9).map(|_| arcade.stranger()).collect();
    for (last, name) in [(ada, "You are ada"), (admin, "You are boss")] {
        let said = whoami_with_agent(&[&others[..], &[last]].concat()).await;
        assert!(said.contains(name), "{said}");
    }
    let said = whoami_with_agent(&others).await;
    assert!(
        said.contains(&others[0].fingerprint()) && said.contains("Ask Sam."),
        "{said}"
    );
}

#[tokio::test]
async fn members_are_limited_by_profile_and_not_by_address() {
    let limits = "[proxy]\ntrusted = ['127.0.0.1']\n[limits]\nconnections_per_address = 2\nconnections_per_minute = 4\n\
                  commands_per_minute = 4\nprofiles_per_hour = 1";
    let arcade = Arcade::open(&format!("{MEMBERS_ONLY}\n{limits}")).await;
    let class: Vec<_> = (0..8)
        .map(|_| arcade.stranger().with_address("192.0.2.7"))
        .collect();
    let lines: Vec<_> = class.iter().map(Player::public_key).collect();
    set_members(&arcade, &lines.join("\n"));

    let mut connections = Vec::new();
    for pupil in &class {
        assert_eq!(pupil.json("whoami").await["guest"], false);
        connections.push(pupil.connect().await);
    }
    let _second = class[0].connect().await;
    class[0]
        .fails("whoami", 1, "connections from your profile")
        .await;
    assert_eq!(connections[1].run("whoami").await.status, Some(0));
}

#[tokio::test]
async fn data_that_has_been_private_refuses_a_config_that_does_not_say_who() {
    let dir = tempfile::tempdir().unwrap();
    let mut server = Process::serve(dir.path(), "access.who = 'members'");
    let stranger = server.client_for(&Player::new(0));
    stranger.fails("whoami", 1, NOT_A_MEMBER).await;

    std::fs::write(dir.path().join("config.toml"), "").unwrap();
    server.signal("HUP");
    server.logged("does not state access.who").await;
    stranger.fails("whoami", 1, NOT_A_MEMBER).await;
    let check = ["check-config", "config.toml", "--data-dir", "data"];
    assert!(
        Process::run(dir.path(), &check)
            .unwrap_err()
            .contains("access.who")
    );

    server.signal("TERM");
    server.exited().await;
    let start = ["--listen", "127.0.0.1:0", "--data-dir", "data"];
    assert!(
        Process::run(dir.path(), &start)
            .unwrap_err()
            .contains("access.who")
    );
    let opened = Process::serve(dir.path(), "access.who = 'everyone'");
    opened.client_for(&stranger).ok("whoami").await;
}
