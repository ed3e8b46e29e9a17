//! Clubs on screen: running one from a phone, and a month of six friends among strangers.

use super::Tty;
use crate::calendar::DAY;
use crate::game::{DAILY, RunSummary};
use crate::hub::rig::TestHub;
use crate::hub::{clubs, records};
use crate::store::Club;
use crate::term::{DEFAULT_WINDOW, MIN_WINDOW};
use crate::text::news_text;
use ratatui::layout::Size;

const FRIENDS: [&str; 6] = ["ada", "bob", "cy", "dee", "eve", "fay"];

async fn put_maze(rig: &TestHub, key: &str, level: &str, seconds: u64) {
    let summary = RunSummary {
        time: seconds * 1000,
        rank_time: seconds * 1000,
        ..RunSummary::default()
    };
    let spec = rig.hub.game("maze").unwrap().spec();
    rig.put_win(&[key], spec, level, summary).await;
}

/// The first of `members` owns it.
async fn found(rig: &TestHub, name: &str, members: &[&str]) -> Club {
    for member in members {
        rig.enrol(member).await;
    }
    let club = clubs::create(&*rig.sign_in(members[0]).await, name)
        .await
        .unwrap();
    for member in &members[1..] {
        let user = rig.sign_in(member).await;
        clubs::join(&user, &club.code.to_string()).await.unwrap();
    }
    club
}

async fn enrol_strangers(rig: &TestHub, count: usize) -> Vec<String> {
    let names: Vec<_> = (0..count)
        .map(|number| format!("stranger{number}"))
        .collect();
    for name in &names {
        rig.enrol(name).await;
    }
    names
}

async fn own_club(rig: &TestHub, key: &str) -> Club {
    clubs::list(&*rig.sign_in(key).await)
        .await
        .unwrap()
        .remove(0)
}

#[tokio::test(start_paused = true)]
async fn a_club_is_made_joined_and_run_in_the_smallest_window() {
    let rig = TestHub::open("address = 'play.example.com:22'").await;
    for name in ["ada", "bob", "cy"] {
        rig.enrol(name).await;
    }
    let ada = Tty::open_in(MIN_WINDOW, &rig, "ada", "").await;
    ada.expect("b", "New club").await;
    ada.expect("\r=1\r", "A club's name is").await;
    let invitation = ada.expect("\x15Attic\r", "A friend joins").await;
    let code = own_club(&rig, "ada").await.code;
    assert!(invitation.contains(&code.to_string()));
    assert!(!ada.reports_mouse());

    let bob = Tty::open_in(MIN_WINDOW, &rig, "bob", "").await;
    bob.expect("bj\rWRONG\r", "No club has that code").await;
    let screen = bob.expect(&format!("\x15{code}\r"), "2 members").await;
    assert!(!screen.contains("Change the code"));
    let cy = Tty::open_in(MIN_WINDOW, &rig, "cy", "").await;
    let pasted = format!("bj\rssh play.example.com club join {code}\r");
    cy.expect(&pasted, "3 members").await;
    assert!(!cy.expect("G\r", "Profile").await.contains("label"));
    cy.press("q").await;

    rig.skip(60).await;
    ada.expect("qq", "3 members").await;
    ada.expect("g\rGk\rj\r", "A label for bob").await;
    insta::assert_snapshot!("club", ada.expect("Bob Ross\r", "Bob Ross").await);
    ada.expect("G\rG\r", "Remove cy?").await;
    ada.expect("nq", "3 members").await;
    ada.expect("\rG\ry", "2 members").await;
    tokio::time::sleep(std::time::Duration::from_secs(6)).await;
    cy.expect("", "no longer in that club").await;

    ada.expect("gjj\r", "Change the code?").await;
    let invitation = ada.press("y").await;
    let new_code = own_club(&rig, "ada").await.code;
    assert_ne!(new_code, code);
    assert!(invitation.contains(&new_code.to_string()));

    ada.expect("qG\rjj\r", "Make bob the owner").await;
    ada.expect("y", "bob's").await;
    ada.expect("gjj\r", "Leave Attic?").await;
    assert!(!ada.expect("y", "New club").await.contains("Attic"));
    assert_eq!(own_club(&rig, "bob").await.members.len(), 1);
    let exit_message = ada.quit().await;
    assert!(exit_message.contains(&format!("club join {new_code}")));
    assert!(!exit_message.contains(&code.to_string()));
}

#[tokio::test(start_paused = true)]
async fn a_guest_is_told_how_to_get_a_key() {
    let rig = TestHub::open("").await;
    let guest = Tty::open(&rig, "", "").await;
    guest.expect("b\r", "ssh-keygen").await;
}

#[tokio::test(start_paused = true)]
async fn a_month_of_six_friends_among_strangers() {
    let rig = TestHub::open("address = 'play.example.com:22'").await;
    found(&rig, "Attic", &FRIENDS).await;
    let strangers = enrol_strangers(&rig, 4).await;
    for day in 0..31 {
        for (index, stranger) in (0..).zip(&strangers) {
            put_maze(&rig, stranger, DAILY, 30 + 9 * index).await;
        }
        // Each day another friend stays away, and Cy gets better.
        for (index, friend) in (0..).zip(FRIENDS) {
            let seconds = if friend == "cy" {
                75 - day
            } else {
                50 + 4 * index
            };
            if index != day % 6 {
                put_maze(&rig, friend, DAILY, seconds).await;
            }
        }
        rig.skip(DAY).await;
    }
    put_maze(&rig, &strangers[0], DAILY, 30).await;
    for (friend, seconds) in [("bob", 50), ("cy", 70), ("dee", 80)] {
        put_maze(&rig, friend, DAILY, seconds).await;
    }

    put_maze(&rig, "ada", "small", 60).await;
    put_maze(&rig, "fay", "small", 55).await;

    let lobby = Tty::open(&rig, "ada", "").await;
    let mut seen = lobby
        .expect("", "Attic today: bob leads · yet to play: you, eve, fay")
        .await;
    let daily = Tty::open(&rig, "ada", "daily maze").await;
    let result = daily.win(&rig, "ada", 60).await;
    assert!(result.contains("Rank 3rd of 5"), "{result}");
    assert!(result.contains("2nd of 4 in Attic"), "{result}");
    let exit_message = daily.quit().await;
    assert!(
        exit_message.contains(" · 2nd of 4 in Attic\n"),
        "{exit_message}"
    );
    assert_eq!(exit_message.matches("daily maze 2031").count(), 1);

    lobby
        .expect("", "you are 2nd of 4, bob leads · yet to play: eve, fay")
        .await;
    seen += &lobby.resize(MIN_WINDOW).await;
    lobby.resize(DEFAULT_WINDOW).await;
    seen += &lobby
        .expect("n", "in Attic in the season of March 2031")
        .await;
    let season = lobby.expect("j\r", "Scoreboards · Attic").await;
    assert!(!season.contains("stranger"));
    seen += &season;
    assert!(
        lobby
            .expect("b", "Scoreboards · everybody")
            .await
            .contains("stranger0")
    );
    lobby.expect("b", "Scoreboards · Attic").await;
    lobby.quit().await;
    insta::assert_snapshot!("april", seen);

    let stranger = Tty::open(&rig, &strangers[0], "").await;
    for keys in ["", "n", "qs", "b", "qb"] {
        assert!(!stranger.press(keys).await.contains("Attic"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_club_mate_who_passes_is_news_however_many_strangers_do() {
    let rig = TestHub::open("").await;
    found(&rig, "Attic", &["ada", "bob"]).await;
    let strangers = enrol_strangers(&rig, 52).await;
    // More lie between the two than a result tells of being passed.
    for (seconds, stranger) in (30..).zip(&strangers[..25]) {
        put_maze(&rig, stranger, "small", seconds).await;
    }
    put_maze(&rig, "ada", "small", 200).await;
    put_maze(&rig, "ada", "large", 200).await;
    put_maze(&rig, "bob", "small", 20).await;
    put_maze(&rig, "bob", "small", 19).await;
    rig.skip(60).await;
    // More pass her afterwards than the news keeps for one board.
    rig.enrol("last").await;
    for (seconds, stranger) in (100..).zip(&strangers[25..]) {
        put_maze(&rig, stranger, "small", seconds).await;
    }
    for number in 0..25 {
        let name = format!("late{number}");
        rig.enrol(&name).await;
        put_maze(&rig, &name, "small", 150 + number).await;
    }
    put_maze(&rig, "last", "large", 100).await;

    let news = records::today(&*rig.sign_in("ada").await)
        .await
        .unwrap()
        .news;
    assert_eq!(
        news_text(&news[0].story, rig.hub.now().today),
        "bob passed you in maze small by 03:00, as did 49 more"
    );
    let lobby = Tty::open(&rig, "ada", "").await.settle().await;
    assert!(lobby.find("bob passed").unwrap() < lobby.find("last passed").unwrap());
}

#[tokio::test(start_paused = true)]
async fn the_longest_names_and_labels_fit() {
    let rig = TestHub::open("").await;
    let names: Vec<_> = (10..22)
        .map(|number| format!("Wwwwwwwwwwwwww{number}"))
        .collect();
    let members: Vec<_> = names.iter().map(String::as_str).collect();
    for letter in ["屋", "W", "X", "Y"] {
        let club = found(&rig, &letter.repeat(20), &members).await;
        let owner = rig.sign_in(members[0]).await;
        for member in &members {
            clubs::set_label(&owner, club.id, member, &letter.repeat(32))
                .await
                .unwrap();
        }
    }
    for _ in 0..2 {
        rig.skip(DAY).await;
        put_maze(&rig, members[1], DAILY, 40).await;
        put_maze(&rig, members[0], DAILY, 50).await;
    }
    let tty = Tty::open(&rig, members[0], "").await;
    for keys in [
        "", "b", "\r", "\r", "qj\r", "qj\r", "nj\r", "nG\r", "jj\r", "nk\r",
    ] {
        tty.press(keys).await;
        for size in [Size::new(132, 44), Size::new(76, 20), MIN_WINDOW] {
            tty.resize(size).await;
        }
    }
    tty.expect("", "A label for").await;
    tty.quit().await;

    let tty = Tty::open(&rig, members[0], "maze small").await;
    assert!(
        tty.win(&rig, members[0], 59)
            .await
            .contains("1st of 1 in WWW")
    );
    tty.resize(MIN_WINDOW).await;
    tty.quit().await;
}
