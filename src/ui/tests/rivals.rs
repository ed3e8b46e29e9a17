//! Challenges, news, invitations and what pauses cost, as players meet them.

use super::Tty;
use crate::calendar::DAY;
use crate::competition::Figure;
use crate::config::Config;
use crate::game::{Game, Mode, Outcome, RunSummary};
use crate::games::dungeon::Dungeon;
use crate::hub::rig::{TestHub, best_keys, type_keys};
use crate::hub::{account, records};
use crate::term::DEFAULT_WINDOW;
use std::time::Duration;
use tokio::time::sleep;

async fn with_players() -> TestHub {
    let rig = TestHub::open("").await;
    for name in ["ada", "bob"] {
        rig.enrol(name).await;
    }
    rig
}

/// Wins the puzzle that `command` opens, in `seconds`, and leaves. Returns the result screen.
async fn win(rig: &TestHub, key: &str, command: &str, seconds: u64) -> String {
    let tty = Tty::open(rig, key, command).await;
    let result = tty.win(rig, key, seconds).await;
    tty.quit().await;
    result
}

#[tokio::test(start_paused = true)]
async fn a_run_is_shared_taken_on_and_answered() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.win(&rig, "ada", 40).await;
    ada.expect("c", "ssh -t -p 2222 localhost challenge 1")
        .await;
    assert!(ada.quit().await.contains("within 30 days"));

    let bob = Tty::open(&rig, "bob", "challenge 1").await;
    bob.expect("", "You take on ada's run, which came to 00:40.00")
        .await;
    let result = bob.win(&rig, "bob", 37).await;
    assert!(
        result.contains("You beat ada's 00:40.00 by 3.00 s."),
        "{result}"
    );
    bob.quit().await;
    let record = records::private_profile(&*rig.sign_in("bob").await)
        .await
        .unwrap()
        .recent
        .remove(0);
    assert_eq!(record.mode, Mode::Challenge);
    assert_eq!(record.against.unwrap().0, 1);
    assert!(record.unranked.is_some());

    let ada = Tty::open(&rig, "ada", "").await;
    ada.expect("", "bob took on your maze small and won by 3.00 s")
        .await;
    ada.expect("\r", "You take on bob's run").await;
}

#[tokio::test(start_paused = true)]
async fn whoever_is_passed_hears_of_it_and_has_every_answer_on_one_key() {
    let rig = with_players().await;
    win(&rig, "ada", "maze small", 40).await;
    let result = win(&rig, "bob", "maze small", 45).await;
    assert!(result.contains("Next is ada, 5.00 s ahead."), "{result}");
    let result = win(&rig, "bob", "maze small", 38).await;
    assert!(result.contains("You passed ada."), "{result}");
    let ada = Tty::open(&rig, "ada", "").await;
    ada.expect("", "bob passed you in maze small by 2.00 s")
        .await;
    ada.expect("u", "╭ ada").await;
    ada.expect("qp", "You against them: boards 0–1").await;
    ada.expect("qa", "You take on bob's run").await;
    ada.expect("q\r", "your best: 00:40.00").await;
    ada.expect("s", "bob").await;
    ada.expect("g\r?", "back 30 s").await;
    ada.expect("qa", "You take on bob's run").await;
}

#[tokio::test(start_paused = true)]
async fn a_daily_cannot_be_taken_on_before_ones_own_attempt() {
    let rig = with_players().await;
    win(&rig, "ada", "daily maze", 60).await;
    let refusal = Tty::try_open(DEFAULT_WINDOW, &rig, "bob", "challenge 1")
        .await
        .err()
        .unwrap();
    assert!(refusal.to_string().contains("finish it yourself first"));
    rig.skip(DAY).await;
    Tty::open(&rig, "bob", "challenge 1")
        .await
        .expect("", "You take on ada's run")
        .await;
}

#[tokio::test(start_paused = true)]
async fn an_invitation_waits_for_a_timed_run_and_a_table_changes_its_game() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "host maze --private").await;
    let bob = Tty::open(&rig, "bob", "sudoku").await;
    bob.press(" ").await;
    ada.expect("i\r", "bob is invited").await;
    assert!(!bob.settle().await.contains("invites"));
    bob.expect("p", "ada invites you to maze small").await;
    bob.expect("q", "invites you").await;
    bob.click("ada    ").await;
    bob.expect("\r", "2 of 8").await;
    ada.press("gl").await;
    bob.expect("", "Sudoku race · hard").await;
    ada.press("x\r").await;
    bob.expect("", "no longer at that table").await;
}

#[tokio::test(start_paused = true)]
async fn a_party_names_its_heroes_by_command_and_has_them_after_a_restart() {
    let assert_heroes = |screen: String| {
        let plays = |name, hero| {
            screen
                .lines()
                .any(|line| line.contains(name) && line.contains(hero))
        };
        assert!(plays("ada", "witch") && plays("bob", "tinker"), "{screen}");
    };
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "host dungeon --hero Witch").await;
    let code = rig.hub.all_tables()[0].code.clone();
    let bob = Tty::open(&rig, "bob", &format!("join {code} --hero tinker")).await;
    assert_heroes(bob.settle().await);
    ada.press("\r").await;
    sleep(Duration::from_secs(8)).await;
    rig.hub.close();
    rig.hub.stop(Duration::from_secs(1)).await.unwrap();
    let rig = rig.reopen().await;
    let bob = Tty::open(&rig, "bob", &format!("join {code} --hero knight")).await;
    assert_heroes(bob.settle().await);
}

#[tokio::test(start_paused = true)]
async fn a_pause_does_not_help_towards_an_achievement_for_speed() {
    let rig = with_players().await;
    let result = win(&rig, "bob", "maze small", 30).await;
    assert!(result.contains("Sprinter"), "{result}");
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.press(" p").await;
    sleep(Duration::from_secs(20)).await;
    let result = ada.win(&rig, "ada", 30).await;
    assert!(
        result.contains("Time 00:50") && !result.contains("Sprinter"),
        "{result}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_chosen_pause_is_charged_and_one_of_the_servers_is_not() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.expect(" p", "Each pause adds up to a minute").await;
    sleep(Duration::from_millis(9800)).await;
    let result = ada.win(&rig, "ada", 30).await;
    assert!(result.contains("Time 00:40.00"), "{result}");

    let bob = Tty::open(&rig, "bob", "daily maze").await;
    bob.press(" ").await;
    rig.hub.close();
    assert!(bob.session.await.unwrap().contains("Your run is saved"));
    rig.hub.stop(Duration::from_secs(1)).await.unwrap();
    rig.hub.clock.skip(67);
    let rig = rig.reopen().await;
    let result = win(&rig, "bob", "daily maze", 60).await;
    assert!(
        result.contains("Rank 1st") && !result.contains("Pauses") && !result.contains("Marked"),
        "{result}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_cleared_rooms_clock_keeps_time() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "dungeon classic").await;
    ada.press(" ").await;
    sleep(Duration::from_secs(15)).await;
    ada.expect("p", "at 00:15").await;
}

#[tokio::test(start_paused = true)]
async fn the_exit_message_says_saved_only_of_a_stored_run() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "sudoku").await;
    rig.set_fault(true);
    ada.press(" ").await;
    let words = ada.quit().await;
    assert!(
        words.starts_with("Your run is not stored") && !words.contains("is saved"),
        "{words}"
    );
    rig.set_fault(false);
    let ada = Tty::open(&rig, "ada", "sudoku").await;
    ada.expect("", "Paused").await;
    assert!(ada.quit().await.starts_with("Your run is saved"));
}

#[tokio::test(start_paused = true)]
async fn a_screen_that_waits_for_the_hub_says_so_and_hears_ctrl_c() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "").await;
    // Both threads that deal are taken for good.
    let occupy_thread = || {
        rig.hub
            .workers
            .deals
            .run_async(std::future::pending::<anyhow::Result<()>>())
    };
    let first = occupy_thread();
    let second = occupy_thread();
    let waiting = async {
        ada.press("j\r").await;
        ada.expect("", "Working. Ctrl-C leaves.").await;
        ada.quit().await
    };
    tokio::select! {
        biased;
        _ = async { tokio::join!(first, second) } => unreachable!(),
        words = waiting => assert_eq!(words, ""),
    }
}

fn feed_mentions(rig: &TestHub, word: &str) -> bool {
    rig.hub
        .ticker()
        .iter()
        .any(|event| event.text.contains(word))
}

async fn news_of(rig: &TestHub, key: &str) -> String {
    Tty::open(rig, key, "").await.press("n").await
}

#[tokio::test(start_paused = true)]
async fn repeated_challenges_by_one_rival_make_one_news_item() {
    let rig = with_players().await;
    rig.enrol("cy").await;
    win(&rig, "ada", "maze small", 40).await;
    for (key, seconds) in [("bob", 37), ("bob", 36), ("cy", 45), ("", 50)] {
        win(&rig, key, "challenge 1", seconds).await;
    }
    let news = news_of(&rig, "ada").await;
    for item in [
        "bob took on your maze small and won by 4.00 s (×2)",
        "cy took on",
        "guest took on",
    ] {
        assert!(news.contains(item), "{news}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_challenge_that_is_sent_all_at_once_beats_nobody() {
    let rig = with_players().await;
    win(&rig, "ada", "maze small", 40).await;
    let bob = Tty::open(&rig, "bob", "challenge 1").await;
    bob.press(" ").await;
    let keys: String = best_keys(&rig.seat_of("bob"))
        .unwrap()
        .iter()
        .map(|event| event.key.to_string())
        .collect();
    let result = bob.expect(&keys, "Not ranked").await;
    assert!(!result.contains("You beat"));
    let news = news_of(&rig, "ada").await;
    assert!(news.contains("did not play it by hand"));
    assert!(!feed_mentions(&rig, "beat"));
}

#[tokio::test(start_paused = true)]
async fn a_name_that_is_forgotten_during_a_challenge_stays_out_of_the_feed() {
    let rig = with_players().await;
    win(&rig, "ada", "maze small", 40).await;
    let bob = Tty::open(&rig, "bob", "challenge 1").await;
    account::forget(&*rig.sign_in("ada").await, "ada")
        .await
        .unwrap();
    bob.win(&rig, "bob", 30).await;
    assert!(!feed_mentions(&rig, "ada"));
}

#[tokio::test(start_paused = true)]
async fn a_guests_shared_run_lasts_as_long_as_was_said() {
    let rig = with_players().await;
    let guest = Tty::open(&rig, "", "maze small").await;
    guest.win(&rig, "", 40).await;
    guest.expect("c", "For 30 days").await;
    guest.quit().await;
    for (days, is_there) in [(29, true), (2, false), (1, false)] {
        rig.skip(days * DAY).await;
        assert_eq!(
            Tty::try_open(DEFAULT_WINDOW, &rig, "bob", "replay 1")
                .await
                .is_ok(),
            is_there
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_lobby_that_has_been_idle_shows_an_invitation() {
    let rig = with_players().await;
    let bob = Tty::open(&rig, "bob", "").await;
    sleep(Duration::from_secs(100)).await;
    let ada = Tty::open(&rig, "ada", "host maze --private").await;
    ada.press("i\r").await;
    bob.expect("", "WITH OTHERS").await;
}

#[tokio::test(start_paused = true)]
async fn a_dungeon_challenge_is_judged_as_the_board_would() {
    let rig = with_players().await;
    let summary = RunSummary {
        score: Some(500),
        time: 60_000,
        rank_time: 60_000,
        ..RunSummary::default()
    };
    let spec = Dungeon.spec();
    rig.put_win(&["ada"], spec, spec.default_level().name, summary)
        .await;
    let profile = records::private_profile(&*rig.sign_in("ada").await)
        .await
        .unwrap();
    let beats = |outcome, points, time| {
        profile.recent[0].is_beaten_by(
            outcome,
            Figure::Score {
                rung: 0,
                points,
                time,
            },
        )
    };

    assert!(beats(Outcome::Lost, 500, 59_000));
    assert!(!beats(Outcome::Won, 500, 60_000));
    assert!(!beats(Outcome::Won, 499, 1000));
    assert!(!beats(Outcome::Abandoned, 900, 1000));
}

#[tokio::test(start_paused = true)]
async fn a_private_race_is_its_players_own_until_one_shares_it() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "host maze --private").await;
    let bob = Tty::open(
        &rig,
        "bob",
        &format!("join {}", rig.hub.all_tables()[0].code),
    )
    .await;
    ada.press("\r").await;
    sleep(Duration::from_secs(3)).await;
    type_keys(&rig.seat_of("ada"), best_keys(&rig.seat_of("ada")).unwrap()).await;
    bob.press("py").await;
    sleep(Duration::from_secs(2)).await;
    let may_see = async |key| {
        Tty::try_open(DEFAULT_WINDOW, &rig, key, "replay 1")
            .await
            .is_ok()
    };
    assert!(may_see("bob").await);
    assert!(!may_see("cy").await);
    assert!(!feed_mentions(&rig, "race"));
    ada.expect("c", "To take on the winner").await;
    assert!(may_see("cy").await);
}

#[tokio::test(start_paused = true)]
async fn a_small_window_is_a_charged_pause_and_leaving_for_a_restart_is_free() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.press(" ").await;
    ada.resize(ratatui::layout::Size::new(30, 10)).await;
    sleep(Duration::from_millis(9600)).await;
    ada.resize(DEFAULT_WINDOW).await;
    let result = ada.win(&rig, "ada", 30).await;
    assert!(result.contains("Time 00:40.00"), "{result}");

    rig.drain_until(Some(rig.hub.clock.instant() + Duration::from_secs(60)));
    let bob = Tty::open(&rig, "bob", "maze small").await;
    bob.expect(" ", "The arcade restarts soon").await;
    bob.quit().await;
    rig.skip(300).await;
    assert!(!win(&rig, "bob", "maze small", 30).await.contains("Pauses"));
}

#[tokio::test(start_paused = true)]
async fn a_daily_that_a_new_time_zone_brings_back_is_practice() {
    let rig = with_players().await;
    for (zone, words) in [
        ("Pacific/Kiritimati", "one ranked attempt"),
        ("UTC", "this one is practice"),
    ] {
        rig.hub
            .reconfigure(Config::parse(&format!("timezone = '{zone}'")).unwrap())
            .unwrap();
        rig.skip(60).await;
        Tty::open(&rig, "ada", "daily maze")
            .await
            .expect("", words)
            .await;
    }
}

#[tokio::test(start_paused = true)]
async fn the_board_of_a_past_daily_opens_its_deal_as_practice() {
    let rig = with_players().await;
    win(&rig, "ada", "daily maze", 30).await;
    rig.skip(DAY).await;
    let bob = Tty::open(&rig, "bob", "daily maze").await;
    bob.expect("s[", "ada").await;
    bob.expect("p", "this one is practice").await;
    let card = bob.win(&rig, "bob", 40).await;
    assert!(card.contains("You would have come 2nd of 2"), "{card}");
}

#[tokio::test(start_paused = true)]
async fn a_result_leads_to_the_board_that_it_ranks_on() {
    let rig = with_players().await;
    win(&rig, "ada", "maze small", 30).await;
    rig.skip(8 * DAY).await;
    let bob = Tty::open(&rig, "bob", "maze small").await;
    assert!(bob.win(&rig, "bob", 40).await.contains("2nd of 2"));
    bob.expect("s", "You are 2nd of 2").await;
}

#[tokio::test(start_paused = true)]
async fn a_dailys_medal_is_not_earned_again_in_free_play() {
    let rig = with_players().await;
    let daily = win(&rig, "ada", "daily maze", 50).await;
    assert!(daily.contains("New medal: gold!"), "{daily}");
    let free_play = win(&rig, "ada", "maze medium", 55).await;
    assert!(free_play.contains("● gold"), "{free_play}");
    assert!(!free_play.contains("New personal best"), "{free_play}");
}
