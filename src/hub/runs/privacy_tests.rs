//! What strangers learn of a challenge, in a hub on virtual time.

use super::play::{PlayRequest, play};
use super::{SoloRun, replays, watch};
use crate::game::{Game, RunId};
use crate::games::maze::Maze;
use crate::hub::rig::{TestHub, best_keys, type_keys};
use crate::hub::{User, records, seating};
use std::time::Duration;
use tokio::time::sleep;

const RACE: RunId = RunId(1);

/// Ada wins a race against Bob.
async fn after_a_race(is_public: bool) -> TestHub {
    let rig = TestHub::open("").await;
    for name in ["ada", "bob", "eve"] {
        rig.enrol(name).await;
    }
    let ada = rig.sign_in("ada").await;
    let bob = rig.sign_in("bob").await;
    let level = Maze.spec().level("small").unwrap();
    let host = seating::host(&ada, &Maze, level, is_public).await.unwrap();
    let other = seating::join(&bob, &host.code().to_string()).await.unwrap();
    host.start_now().unwrap();
    sleep(Duration::from_secs(4)).await;
    for table in [&host, &other] {
        let seat = table.seat().unwrap();
        type_keys(&seat, best_keys(&seat).unwrap()).await;
        sleep(Duration::from_secs(1)).await;
    }
    rig.hub.flush().await;
    rig
}

async fn take_on(user: &User, run: RunId) -> SoloRun {
    let request = PlayRequest::Challenge(run);
    let mut solo = play(user, &Maze, request).await.unwrap();
    solo.start().unwrap();
    solo
}

async fn win(rig: &TestHub, solo: SoloRun) -> RunId {
    type_keys(&solo.seat, best_keys(&solo.seat).unwrap()).await;
    rig.hub.flush().await;
    solo.seat.run.id
}

#[tokio::test(start_paused = true)]
async fn a_challenge_is_as_private_as_its_run() {
    for is_public in [true, false] {
        let rig = after_a_race(is_public).await;
        let bob = rig.sign_in("bob").await;
        let eve = rig.sign_in("eve").await;

        let solo = take_on(&bob, RACE).await;
        assert_eq!(!watch::listings(&rig.hub, 10).is_empty(), is_public);
        assert_eq!(watch::watch(&eve, "bob").await.is_ok(), is_public);
        let challenge = win(&rig, solo).await;

        // Ada has news of it, and can return it.
        let ada = rig.sign_in("ada").await;
        let returned = win(&rig, take_on(&ada, challenge).await).await;

        for run in [challenge, returned] {
            assert!(replays::find(&bob, run).await.is_ok());
            assert_eq!(replays::find(&eve, run).await.is_ok(), is_public);
        }
        assert_eq!(!rig.hub.ticker().is_empty(), is_public);
        let past = records::past_events(&rig.hub, 0, 100).await.unwrap();
        assert_eq!(
            past.is_some_and(|(events, _)| !events.is_empty()),
            is_public
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_private_challenge_stays_so_over_a_restart() {
    let rig = after_a_race(false).await;
    let solo = take_on(&*rig.sign_in("bob").await, RACE).await;
    let challenge = solo.seat.run.id;
    drop(solo);
    rig.hub.stop(Duration::from_secs(5)).await.unwrap();

    let rig = rig.reopen().await;
    let bob = rig.sign_in("bob").await;
    let solo = take_on(&bob, RACE).await;
    assert_eq!(watch::listings(&rig.hub, 10), []);
    assert_eq!(win(&rig, solo).await, challenge);
    assert!(rig.hub.ticker().is_empty());
    let eve = rig.sign_in("eve").await;
    assert!(replays::find(&eve, challenge).await.is_err());
}
