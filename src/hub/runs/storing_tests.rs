//! What is stored of a run, and what waits while the database takes no writes, in a hub on virtual time.

use super::SoloRun;
use super::memory::MAX_WAITING_BYTES;
use super::play::{PlayRequest, play};
use crate::config::{Config, StaffKey};
use crate::game::{DealRequest, Game, Input, Outcome, RunId};
use crate::games::{golf::Golf, maze::Maze, sudoku::Sudoku};
use crate::hub::rig::{TestHub, best_keys, type_keys};
use crate::hub::staff::StaffUser;
use crate::hub::{User, seating};
use crate::share::{Resource, charged_to};
use crate::term::keys;
use std::time::Duration;
use tokio::time::sleep;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

async fn start_maze(user: &User) -> anyhow::Result<SoloRun> {
    let request = PlayRequest::level(Maze.spec().level("beginner").unwrap());
    let mut solo = play(user, &Maze, request).await?;
    solo.start()?;
    Ok(solo)
}

async fn win(solo: SoloRun) -> RunId {
    type_keys(&solo.seat, best_keys(&solo.seat).unwrap()).await;
    assert_eq!(solo.seat.run.state().run.outcome(0), Some(Outcome::Won));
    solo.seat.run.id
}

fn waste_keys(solo: &SoloRun, count: usize) {
    let key = keys("h")[0];
    for _ in 0..count {
        solo.seat.input(Input::Key(key));
    }
}

async fn stored_runs(rig: &TestHub, user: &User) -> Vec<(RunId, bool)> {
    rig.hub.flush().await;
    let owner = user.session.owner();
    let reading = rig
        .hub
        .store
        .read(move |db| db.history(owner, i64::MAX, 1000));
    let oldest_first = reading.await.unwrap().into_iter().rev();
    oldest_first
        .map(|record| (record.run, record.has_replay))
        .collect()
}

#[tokio::test(start_paused = true)]
async fn results_that_waited_are_stored_in_the_order_that_they_ended() {
    let rig = TestHub::open("").await;
    let ada = rig.sign_in("ada").await;
    rig.set_fault(true);
    let mut ended = Vec::new();
    for _ in 0..6 {
        ended.push((win(start_maze(&ada).await.unwrap()).await, true));
        sleep(Duration::from_millis(70)).await;
    }
    rig.set_fault(false);
    assert_eq!(stored_runs(&rig, &ada).await, ended);
}

#[tokio::test(start_paused = true)]
async fn when_too_much_waits_recordings_go_and_then_new_runs_but_no_result() {
    let rig = TestHub::open("").await;
    let ada = rig.sign_in("ada").await;
    rig.set_fault(true);
    let long = start_maze(&ada).await.unwrap();
    waste_keys(&long, 50_000);
    let long_run = long.seat.run.clone();
    let mut ended = vec![win(long).await];

    let mut waited_with_recording = 0;
    let refusal = loop {
        // Each sign-in has a share of its own, so it is the server's bound that is met.
        match start_maze(&*rig.sign_in("ada").await).await {
            Ok(solo) => {
                ended.push(solo.seat.run.id);
                solo.abandon();
            }
            Err(refusal) => break refusal,
        }
        if long_run.state().run.recording(0).is_some() {
            waited_with_recording = ended.len();
        }
        assert!(ended.len() < 1000);
    };
    assert!(refusal.to_string().contains("cannot store results"));
    assert!((200..ended.len()).contains(&waited_with_recording));
    let level = Maze.spec().default_level();
    assert!(seating::host(&ada, &Maze, level, true).await.is_err());
    let runs = rig.hub.runs.all();
    let held: usize = runs.iter().map(|run| run.state().run.bytes()).sum();
    assert!(held < MAX_WAITING_BYTES + (1 << 20));

    rig.set_fault(false);
    let expected: Vec<_> = ended.into_iter().map(|run| (run, false)).collect();
    assert_eq!(stored_runs(&rig, &ada).await, expected);
    assert!(start_maze(&ada).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_guests_paused_runs_stay_within_their_share() {
    let rig = TestHub::open("").await;
    let guest = rig.sign_in("").await;
    let share = &guest.session.peer.share;
    let pause_long_run = async |level| {
        let request = PlayRequest::level(Maze.spec().level(level).unwrap());
        let mut solo = play(&guest, &Maze, request).await?;
        solo.start()?;
        waste_keys(&solo, 50_000);
        let run = solo.seat.run.clone();
        drop(solo);
        sleep(Duration::from_millis(1)).await;
        anyhow::Ok(run)
    };
    // Takes all the room that is left, as other screens would.
    let fill_share = || std::iter::from_fn(|| share.hold(16 << 10)).collect::<Vec<_>>();

    let room_before = fill_share().len();
    let first = pause_long_run("beginner").await.unwrap();
    assert!(first.state().run.recording_bytes() > 200_000);
    let mut others = fill_share();
    assert!((room_before - others.len()) * (16 << 10) > 300_000);

    others.truncate(others.len() - 64);
    let second = pause_long_run("small").await.unwrap();
    assert_eq!(second.state().run.recording_bytes(), 0);

    others.extend(fill_share());
    let refusal = pause_long_run("medium").await.err().unwrap();
    assert!(refusal.to_string().contains("Too much is open"));
    assert_eq!(start_maze(&guest).await.unwrap().seat.run.id, first.id);
}

#[tokio::test(start_paused = true)]
async fn a_long_undo_history_fills_the_share_in_play_and_in_a_pause() {
    let rig = TestHub::open("").await;
    let guest = rig.sign_in("").await;
    let share = &guest.session.peer.share;
    let request = PlayRequest::level(Sudoku.spec().default_level());
    let mut solo = play(&guest, &Sudoku, request).await.unwrap();
    solo.start().unwrap();
    let mut others: Vec<_> = std::iter::from_fn(|| share.hold(16 << 10)).collect();
    others.truncate(others.len() - 16);
    assert!(share.hold(16 << 10).is_some());

    // Each of these sets or drops the bookmark, which is a step of undo.
    for key in keys(&"mM".repeat(5000)) {
        solo.seat.input(Input::Key(key));
    }
    assert!(share.hold(16 << 10).is_none());

    drop(solo);
    sleep(Duration::from_millis(1)).await;
    assert!(share.hold(16 << 10).is_none());
}

#[tokio::test(start_paused = true)]
async fn a_run_takes_the_same_room_in_play_paused_and_resumed() {
    let rig = TestHub::open("").await;
    let guest = rig.sign_in("").await;
    let share = &guest.session.peer.share;
    let room = || {
        let pieces: Vec<_> = std::iter::from_fn(|| share.hold(16 << 10)).collect();
        pieces.len()
    };
    let solo = start_maze(&guest).await.unwrap();
    waste_keys(&solo, 50_000);
    let in_play = room();

    drop(solo);
    sleep(Duration::from_millis(1)).await;
    let paused = room();
    let _resumed = start_maze(&guest).await.unwrap();
    assert_eq!([paused, room()], [in_play; 2]);
}

#[tokio::test(start_paused = true)]
async fn a_full_share_does_not_rid_an_ordinary_run_of_its_replay() {
    let rig = TestHub::open("").await;
    let guest = rig.sign_in("").await;
    let share = &guest.session.peer.share;
    let solo = start_maze(&guest).await.unwrap();
    waste_keys(&solo, 1000);
    let run = solo.seat.run.clone();
    let _others: Vec<_> = std::iter::from_fn(|| share.hold(16 << 10)).collect();

    drop(solo);
    sleep(Duration::from_millis(1)).await;
    assert!(run.state().run.recording(0).is_some());
}

async fn with_ada_as_admin() -> TestHub {
    let rig = TestHub::open("").await;
    let admins = vec![StaffKey {
        fingerprint: "SHA256:ada".into(),
    }];
    let config = Config {
        admins,
        ..Config::default()
    };
    rig.hub.reconfigure(config).unwrap();
    rig
}

#[tokio::test(start_paused = true)]
async fn a_client_past_its_share_does_not_make_a_drain_fail() {
    let rig = with_ada_as_admin().await;
    let ada = rig.sign_in("ada").await;
    let bob = rig.sign_in("bob").await;
    let share = &bob.session.peer.share;
    let pausing = async {
        let solo = start_maze(&bob).await.unwrap();
        share.charge(Resource::Writes, 2000, rig.hub.clock.instant());
        waste_keys(&solo, 1);
        solo.seat.run.clone()
    };
    let run = charged_to(share.clone(), pausing).await;
    sleep(Duration::from_secs(1)).await;
    assert!(!run.is_stored());

    StaffUser::of(&ada).unwrap().drain(1).await.unwrap();
    assert!(run.is_stored());
}

#[tokio::test(start_paused = true)]
async fn a_drain_fails_while_a_restart_would_lose_something() {
    let rig = with_ada_as_admin().await;
    let ada = rig.sign_in("ada").await;
    let admin = StaffUser::of(&ada).unwrap();
    let refusal = async || admin.drain(1).await.unwrap_err().to_string();

    rig.set_fault(true);
    assert!(refusal().await.contains("the database takes no writes"));
    win(start_maze(&ada).await.unwrap()).await;
    assert!(refusal().await.contains("1 run, which would be lost"));

    rig.set_fault(false);
    admin.drain(1).await.unwrap();
    assert!(rig.hub.runs.all().iter().all(|run| run.is_stored()));
}

#[tokio::test(start_paused = true)]
async fn of_a_players_text_only_the_board_is_stored() {
    let rig = TestHub::open("").await;
    let ada = rig.sign_in("ada").await;
    let spaces = " ".repeat(3900);
    let words = "padding ".repeat(490);
    let cases: [(&'static dyn Game, String, &str); 4] = [
        (&Sudoku, format!("{PUZZLE} {words}"), PUZZLE),
        (&Sudoku, format!("drill:x{spaces}wing"), "drill:x-wing"),
        (&Maze, format!("6{spaces}x0007"), "6x7 600"),
        (&Golf, "find,".repeat(700), "find"),
    ];
    for (game, text, stored) in cases {
        let request = PlayRequest::custom(game.spec(), text);
        let mut solo = play(&ada, game, request.clone()).await.unwrap();
        solo.start().unwrap();
        let id = solo.seat.run.id;
        // A result takes its board from here too.
        assert_eq!(solo.seat.run.spec.custom.as_deref(), Some(stored));
        drop(solo);

        rig.hub.flush().await;
        let save = rig.hub.store.read(move |db| db.save(id)).await.unwrap();
        let json = save.unwrap().snapshot.json;
        assert!(json.contains(&format!("\"custom\":\"{stored}\"")));
        let resumed = play(&ada, game, request).await.unwrap();
        assert_eq!(resumed.seat.run.id, id);
    }
}

#[test]
fn a_begun_puzzle_is_stored_with_its_entries_and_marks() {
    let begun = format!(":0000:x:53+4{}:214 226::", &PUZZLE[3..]);
    let deal = |text: &str| {
        let request = DealRequest {
            custom: Some(text.into()),
            ..DealRequest::solo(Sudoku.spec().default_level(), 1)
        };
        Sudoku.deal(&request).unwrap().save().unwrap()
    };
    let stored = Sudoku.canonical_custom(&begun).unwrap();
    assert_eq!(deal(&stored), deal(&begun));
    assert_ne!(deal(&stored), deal(PUZZLE));
}

#[tokio::test(start_paused = true)]
async fn an_arcade_without_room_for_replays_writes_none() {
    let rig = TestHub::open("limits.replay_megabytes = 0").await;
    let ada = rig.sign_in("ada").await;
    let run = win(start_maze(&ada).await.unwrap()).await;
    assert_eq!(stored_runs(&rig, &ada).await, [(run, false)]);
}

#[tokio::test(start_paused = true)]
async fn one_client_cannot_fill_the_room_for_shared_replays() {
    let rig = TestHub::open("").await;
    let ada = rig.sign_in("ada").await;
    let solo = start_maze(&ada).await.unwrap();
    waste_keys(&solo, 10_000);
    let run = solo.seat.run.clone();
    win(solo).await;
    rig.hub.flush().await;

    let share = &ada.session.peer.share;
    share.charge(Resource::PromisedBytes, 8_290_000, rig.hub.clock.instant());
    super::replays::share(&ada, &run).await.unwrap();
    let refusal = super::replays::share(&ada, &run).await.unwrap_err();
    assert!(refusal.to_string().contains("shared many long runs"));
    sleep(Duration::from_secs(2 * 60 * 60)).await;
    assert!(
        share
            .debt(&[Resource::PromisedBytes], rig.hub.clock.instant())
            .is_zero()
    );
}
