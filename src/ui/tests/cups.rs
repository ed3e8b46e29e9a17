//! Cups on screen: making and playing one from a phone, and a class on a projector.

use super::Tty;
use crate::calendar::{DAY, HOUR, MINUTE};
use crate::competition::{CUP_GRACE, Repeat};
use crate::hub::clubs;
use crate::hub::cups::{self, CupRequest};
use crate::hub::play::{self, PlayRequest};
use crate::hub::rig::{TestHub, best_keys, type_keys};
use crate::store::Cup;
use crate::term::{DEFAULT_WINDOW, MIN_WINDOW};
use ratatui::layout::Size;
use std::time::Duration;
use tokio::time::sleep;

const PROJECTOR: Size = Size::new(132, 40);
const CONFIG: &str = "address = 'play.example.com:22'";

/// Its organiser is "teacher". It is open for an hour unless the request says otherwise.
async fn hold(rig: &TestHub, rounds: &[&str], mut request: CupRequest) -> Cup {
    rig.enrol("teacher").await;
    request.name = "Friday".into();
    request.seconds = request.seconds.or(Some(HOUR));
    for round in rounds {
        request
            .rounds
            .push(cups::level_named(&rig.hub, round).unwrap());
    }
    cups::create(&*rig.sign_in("teacher").await, request)
        .await
        .unwrap()
        .cup
}

async fn show(rig: &TestHub, key: &str, size: Size, cup: &Cup) -> Tty {
    Tty::open_in(size, rig, key, &format!("cup show {}", cup.code)).await
}

async fn enter(rig: &TestHub, key: &str, size: Size, cup: &Cup) -> Tty {
    rig.enrol(key).await;
    Tty::open_in(size, rig, key, &format!("cup play {}", cup.code)).await
}

/// Joins the cup and wins its next rounds, without a screen.
async fn win_rounds(rig: &TestHub, key: &str, cup: &Cup, rounds: usize, seconds: u64) {
    let user = rig.sign_in(key).await;
    let view = cups::join(&user, &cup.code.to_string()).await.unwrap();
    for round in &view.to_play[..rounds] {
        let game = rig.hub.game(&round.level.game).unwrap();
        let mut solo = play::play(&user, game, PlayRequest::Round(round.id))
            .await
            .unwrap();
        solo.start().unwrap();
        sleep(Duration::from_secs(seconds)).await;
        type_keys(&solo.seat, best_keys(&solo.seat).unwrap()).await;
        rig.hub.flush().await;
    }
}

async fn after(seconds: i64, tty: &Tty) -> String {
    sleep(Duration::from_secs(seconds as u64)).await;
    tty.settle().await
}

#[track_caller]
fn assert_shows(screen: &str, text: &str) {
    assert!(screen.contains(text), "no {text:?} on:\n{screen}");
}

#[tokio::test(start_paused = true)]
async fn a_cup_is_made_played_and_closed_in_the_smallest_window() {
    let rig = TestHub::open(CONFIG).await;
    rig.enrol("ada").await;
    rig.enrol("bob").await;
    let ada = Tty::open_in(MIN_WINDOW, &rig, "ada", "").await;
    ada.expect("bjj\r", "type one").await;
    ada.expect("\x1b[A\r", "Give the cup a name.").await;
    ada.press("Pub quiz\r").await;
    for _ in 0..2 {
        let mut presses = 0;
        while !ada.press("l").await.contains("‹ maze small ›") {
            presses += 1;
            assert!(presses < 50, "the level is not offered");
        }
        ada.press("\r").await;
    }
    ada.expect("\r\rsoon\r\r\r", "Write a number and a unit")
        .await;
    let form = ada.expect("\x1590m", "90m").await;
    let table = ada.expect("\r\r\r", "no players yet").await;
    assert_shows(&table, "Open for 1h 30m");
    assert!(!ada.reports_mouse(), "the line must be selectable");

    let cup = cups::list(&*rig.sign_in("ada").await)
        .await
        .unwrap()
        .remove(0)
        .cup;
    let line = cups::play_line(&rig.hub, &cup);
    let bob = Tty::open_in(MIN_WINDOW, &rig, "bob", "").await;
    bob.expect("bjjj\rWRONG\r", "No cup has that code").await;
    let start = bob
        .expect(&format!("\x15{line}\r"), "Pub quiz · round 1 of 2")
        .await;
    assert_shows(&after(1, &ada).await, "bob    not started");

    bob.win(&rig, "bob", 30).await;
    let result = after(1, &bob).await;
    assert_shows(&result, "1st of 1 so far in this round");
    assert_shows(&result, "for round 2 of 2: maze small");
    // There is no second try, and no other deal.
    assert_eq!(bob.press("nr").await, result);
    bob.expect(" ", "round 2 of 2").await;
    bob.press(" ").await;
    assert_shows(&after(1, &ada).await, "1 playing");

    ada.expect("x", "Close this cup for good?").await;
    ada.expect("n", "Open for").await;
    let closing = ada.expect("xy", "Ended: 10m to finish").await;
    assert_shows(&after(2, &bob).await, "Cup ended");
    assert_shows(&after(CUP_GRACE, &ada).await, "Closed");

    let screens = [form, start, result, closing].join("\n");
    insta::assert_snapshot!("phone", screens.replace(&cup.code.to_string(), "CODECODE"));
    assert_shows(&ada.quit().await, &line);
    bob.quit().await;
}

#[tokio::test(start_paused = true)]
async fn a_class_of_thirty_fits_the_table() {
    let rig = TestHub::open(CONFIG).await;
    let cup = hold(
        &rig,
        &["maze:small", "maze:small", "maze:medium"],
        CupRequest::default(),
    )
    .await;
    let projector = show(&rig, "teacher", DEFAULT_WINDOW, &cup).await;
    let names: Vec<_> = (10..39)
        .map(|number| format!("Wwwwwwwwwwwwww{number}"))
        .collect();
    for (index, name) in names.iter().enumerate() {
        rig.enrol(name).await;
        let rounds = 3_usize.saturating_sub(index / 2);
        win_rounds(&rig, name, &cup, rounds, 10 + index as u64).await;
    }
    let late = enter(&rig, "late", DEFAULT_WINDOW, &cup).await;
    late.press(" ").await;
    after(1, &projector).await;

    let mut screens = Vec::new();
    for size in [DEFAULT_WINDOW, PROJECTOR] {
        let screen = projector.resize(size).await;
        for name in &names {
            assert_shows(&screen, name);
        }
        assert_shows(&screen, "1 playing  23 not started");
        screens.push(screen);
    }
    let phone = projector.resize(MIN_WINDOW).await;
    assert!(!phone.contains(&names[28]));
    screens.push(phone);
    projector.expect("G", &names[28]).await;
    insta::assert_snapshot!(
        "class",
        screens
            .join("\n")
            .replace(&cup.code.to_string(), "CODECODE")
    );
    projector.quit().await;
}

#[tokio::test(start_paused = true)]
async fn a_table_is_not_idle_until_its_cup_has_closed() {
    let rig = TestHub::open("[limits]\nidle_minutes = 5").await;
    let request = CupRequest {
        at: Some(rig.hub.now().at.plus(20 * MINUTE)),
        ..CupRequest::default()
    };
    let cup = hold(&rig, &["maze:small"], request).await;
    let early = enter(&rig, "early", DEFAULT_WINDOW, &cup).await;
    assert_shows(&early.settle().await, "Opens in");
    assert_shows(
        &after(20 * MINUTE, &early).await,
        "Enter plays round 1 of 1",
    );
    assert_shows(&after(30 * MINUTE + 10, &early).await, "Open for 29m");
    assert_shows(&after(30 * MINUTE + CUP_GRACE, &early).await, "Closed");
    assert!(!early.session.is_finished());
    after(5 * MINUTE, &early).await;
    assert!(early.session.is_finished());
    assert_shows(&early.quit().await, "idle");
}

#[tokio::test(start_paused = true)]
async fn an_open_cup_is_in_the_lobby_and_its_round_can_be_resumed_or_given_up() {
    let rig = TestHub::open(CONFIG).await;
    let cup = hold(&rig, &["maze:small", "sudoku"], CupRequest::default()).await;
    let bob = enter(&rig, "bob", DEFAULT_WINDOW, &cup).await;
    bob.press(" ").await;
    assert_shows(&bob.quit().await, &cups::play_line(&rig.hub, &cup));

    let bob = Tty::open(&rig, "bob", "").await;
    assert_shows(&bob.settle().await, "2 to play");
    assert_shows(&bob.click("2 to play").await, "Your next is round 1 of 2");
    bob.expect("\r", "Paused").await;
    bob.expect("s", "playing").await;
    bob.expect("\rn", "Give up your one").await;
    bob.expect("y", "for round 2 of 2").await;
    after(2, &bob).await;
    bob.expect(" ", "Friday · round 2 of 2").await;

    // A card that was dealt in time starts nothing once the cup has ended.
    cups::close(&*rig.sign_in("teacher").await, &cup.code.to_string())
        .await
        .unwrap();
    let table = bob.expect(" ", "The cup ended before you started.").await;
    assert_shows(&table, "gave up");
    bob.expect("dy", "PLAY").await;
    assert!(
        cups::list(&*rig.sign_in("bob").await)
            .await
            .unwrap()
            .is_empty()
    );
    bob.quit().await;
}

#[tokio::test(start_paused = true)]
async fn a_clubs_daily_shows_labels_and_earlier_days() {
    let rig = TestHub::open(CONFIG).await;
    rig.enrol("bob").await;
    let teacher = rig.sign_in("teacher").await;
    let club = clubs::create(&teacher, "Year9").await.unwrap();
    let user = rig.sign_in("bob").await;
    clubs::join(&user, &club.code.to_string()).await.unwrap();
    clubs::set_label(&teacher, club.id, "bob", &"李".repeat(32))
        .await
        .unwrap();
    let request = CupRequest {
        seconds: Some(DAY),
        every: Some(Repeat::Day),
        club: Some(club.id),
        ..CupRequest::default()
    };
    let cup = hold(&rig, &["maze:small"; 12], request).await;
    win_rounds(&rig, "bob", &cup, 1, 10).await;
    let bob = show(&rig, "bob", DEFAULT_WINDOW, &cup).await;
    assert_shows(&bob.settle().await, "1 of 12");

    rig.skip(DAY).await;
    assert_shows(&after(MINUTE, &bob).await, "not started");
    assert_shows(&bob.expect("h", "Held Sat 2031-03-01").await, "1 of 12");
    for size in [MIN_WINDOW, Size::new(79, 20), Size::new(300, 100)] {
        let screen = bob.resize(size).await;
        assert_shows(&screen, "李");
        assert_shows(&screen, "Total");
    }
    bob.quit().await;
}

#[tokio::test(start_paused = true)]
async fn an_organiser_sees_a_run_only_after_sitting_out() {
    let rig = TestHub::open(CONFIG).await;
    let cup = hold(&rig, &["maze:small"], CupRequest::default()).await;
    rig.enrol("bob").await;
    win_rounds(&rig, "bob", &cup, 1, 10).await;
    let teacher = show(&rig, "teacher", DEFAULT_WINDOW, &cup).await;
    teacher.expect("w\r", "Round 1: maze small").await;
    teacher.expect("qo", "Give up your own tries").await;
    teacher.expect("yw", "Round 1: maze small").await;
    teacher.press("\r").await;
    let replay = after(1, &teacher).await;
    assert!(!replay.contains("Round 1: maze small"), "{replay}");
    teacher.quit().await;
}

#[tokio::test(start_paused = true)]
async fn every_games_cards_fit_its_smallest_window() {
    let rig = TestHub::open(CONFIG).await;
    rig.enrol("teacher").await;
    for game in rig.hub.games() {
        let request = CupRequest {
            name: "W".repeat(32),
            rounds: vec![cups::level_named(&rig.hub, game.spec().name).unwrap(); 12],
            ..CupRequest::default()
        };
        let cup = cups::create(&*rig.sign_in("teacher").await, request)
            .await
            .unwrap()
            .cup;
        let bob = enter(&rig, "bob", game.spec().min_size, &cup).await;
        bob.expect("", "round 1 of 12").await;
        bob.press(" ").await;
        // The terminal loses the focus.
        bob.expect("\x1b[O", "Paused").await;
        bob.expect("ny", "for round 2 of 12").await;
        bob.quit().await;
    }
}
