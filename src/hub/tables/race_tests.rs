//! How races are placed, in a hub on virtual time.

use super::TableHandle;
use super::seating::{host, join};

use crate::game::{Game, Input, Outcome, RunId, Unranked};
use crate::games::maze::Maze;
use crate::hub::records;
use crate::hub::rig::{TestHub, best_keys, type_keys};
use crate::hub::sign_in::SignedIn;
use crate::share::Resource;
use crate::store::Record;
use crate::term::keys;
use std::time::Duration;
use tokio::time::sleep;

const COUNTDOWN: Duration = Duration::from_millis(3500);
const RACE: RunId = RunId(1);

struct Racer {
    table: TableHandle,
    user: SignedIn,
}

impl Racer {
    async fn finish_on_par(&self) {
        let seat = self.table.seat().unwrap();
        type_keys(&seat, best_keys(&seat).unwrap()).await;
    }

    /// Wastes 60 keys first.
    async fn finish_over_par(&self) {
        type_keys(&self.table.seat().unwrap(), keys(&"h".repeat(60))).await;
        self.finish_on_par().await;
    }

    /// Points, rounds played and rounds won.
    fn standing(&self) -> (u64, u64, u64) {
        let standing = self.table.view().own_member().unwrap().standing;
        (standing.points, standing.played, standing.won)
    }
}

/// A maze race of these players, whose countdown is over.
async fn start_race<const N: usize>(names: [&str; N]) -> (TestHub, [Racer; N]) {
    let rig = TestHub::open("").await;
    let mut racers: Vec<Racer> = Vec::new();
    for name in names {
        rig.enrol(name).await;
        let user = rig.sign_in(name).await;
        let table = match racers.first() {
            Some(first) => join(&user, &first.table.code().to_string()).await,
            None => host(&user, &Maze, Maze.spec().level("medium").unwrap(), true).await,
        };
        racers.push(Racer {
            table: table.unwrap(),
            user,
        });
    }
    racers[0].table.start_now().unwrap();
    sleep(COUNTDOWN).await;
    (rig, racers.try_into().ok().unwrap())
}

async fn last_result(rig: &TestHub, name: &str) -> Option<Record> {
    sleep(Duration::from_millis(10)).await;
    rig.hub.flush().await;
    let user = rig.sign_in(name).await;
    let profile = records::private_profile(&user).await.unwrap();
    profile.recent.into_iter().next()
}

async fn ending_of(rig: &TestHub, name: &str) -> (Outcome, Option<usize>) {
    let record = last_result(rig, name).await.unwrap();
    (record.outcome, record.place)
}

/// What `feed --since 0` tells, without the figures.
async fn past_feed(rig: &TestHub) -> Vec<String> {
    let page = records::past_events(&rig.hub, 0, 100).await.unwrap();
    let events = page.map(|(events, _)| events).unwrap_or_default();
    let deed = |text: &str| text.split(" maze").next().unwrap().to_string();
    events.iter().map(|event| deed(&event.text)).collect()
}

async fn replayed_racer(rig: &TestHub) -> Option<String> {
    let stored = rig.hub.store.read(|db| db.replay(RACE)).await.unwrap()?;
    Some(stored.names[0].to_string())
}

#[tokio::test(start_paused = true)]
async fn the_lower_figure_wins_and_nothing_is_settled_until_the_race_ends() {
    let (rig, [ada, bob]) = start_race(["ada", "bob"]).await;
    bob.finish_over_par().await;
    assert_eq!(last_result(&rig, "bob").await, None);
    assert!(past_feed(&rig).await.is_empty());
    assert!(
        !rig.hub
            .ticker()
            .iter()
            .any(|event| event.text.contains("won"))
    );
    assert_eq!(replayed_racer(&rig).await, None);

    ada.finish_on_par().await;
    let adas = last_result(&rig, "ada").await.unwrap();
    let bobs = last_result(&rig, "bob").await.unwrap();
    assert!(bobs.time < adas.time);
    assert_eq!((adas.outcome, adas.place), (Outcome::Won, Some(1)));
    assert_eq!((bobs.outcome, bobs.place), (Outcome::Lost, Some(2)));
    assert_eq!(past_feed(&rig).await, ["ada won", "bob came 2nd in"]);
    assert_eq!(replayed_racer(&rig).await.unwrap(), "ada");
    assert_eq!([ada.standing(), bob.standing()], [(2, 1, 1), (1, 1, 0)]);

    ada.table.start_now().unwrap();
    sleep(COUNTDOWN).await;
    bob.finish_on_par().await;
    ada.finish_on_par().await;
    sleep(Duration::from_secs(1)).await;
    assert_eq!([ada.standing(), bob.standing()], [(3, 2, 1), (3, 2, 1)]);
}

#[tokio::test(start_paused = true)]
async fn equal_figures_share_a_place() {
    let (rig, [ada, bob]) = start_race(["ada", "bob"]).await;
    tokio::join!(ada.finish_on_par(), bob.finish_on_par());
    for name in ["ada", "bob"] {
        assert_eq!(ending_of(&rig, name).await, (Outcome::Won, Some(1)));
    }
    assert_eq!([ada.standing(), bob.standing()], [(1, 1, 1); 2]);
}

#[tokio::test(start_paused = true)]
async fn a_restart_places_those_who_had_finished() {
    let (rig, racers) = start_race(["ada", "bob", "cy"]).await;
    racers[1].finish_over_par().await;
    racers[0].finish_on_par().await;
    assert_eq!(last_result(&rig, "ada").await, None);
    rig.crash().await;

    let rig = rig.reopen().await;
    assert_eq!(ending_of(&rig, "ada").await, (Outcome::Won, Some(1)));
    assert_eq!(ending_of(&rig, "bob").await, (Outcome::Lost, Some(2)));
    assert_eq!(last_result(&rig, "cy").await, None);
    assert_eq!(past_feed(&rig).await, ["ada won", "bob came 2nd in"]);
    assert_eq!(replayed_racer(&rig).await.unwrap(), "ada");
}

#[tokio::test(start_paused = true)]
async fn a_race_that_ends_during_a_fault_is_settled_when_it_clears() {
    let (rig, [ada, bob]) = start_race(["ada", "bob"]).await;
    rig.set_fault(true);
    ada.finish_on_par().await;
    bob.finish_on_par().await;
    sleep(Duration::from_secs(5)).await;
    rig.set_fault(false);
    assert_eq!(ending_of(&rig, "ada").await, (Outcome::Won, Some(1)));
    assert_eq!(ending_of(&rig, "bob").await, (Outcome::Lost, Some(2)));
}

#[tokio::test(start_paused = true)]
async fn a_solution_sent_in_one_burst_gets_no_place_and_costs_the_others_nothing() {
    let (rig, [ada, bob]) = start_race(["ada", "bob"]).await;
    sleep(Duration::from_secs(30)).await;
    let seat = bob.table.seat().unwrap();
    for key in best_keys(&seat).unwrap() {
        seat.input(Input::Key(key));
    }
    ada.finish_on_par().await;

    let bobs = last_result(&rig, "bob").await.unwrap();
    assert_eq!((bobs.outcome, bobs.place), (Outcome::Lost, None));
    assert_eq!(bobs.unranked, Some(Unranked::Bunched));
    assert_eq!(ending_of(&rig, "ada").await, (Outcome::Won, Some(1)));
    assert_eq!(replayed_racer(&rig).await.unwrap(), "ada");
    assert_eq!([ada.standing(), bob.standing()], [(1, 1, 1), (0, 0, 0)]);
}

#[tokio::test(start_paused = true)]
async fn those_who_leave_without_a_move_abandon_it_and_one_who_stays_loses() {
    let (rig, [ada, bob, cy, _dee]) = start_race(["ada", "bob", "cy", "dee"]).await;
    bob.table.leave();
    drop(cy);
    ada.finish_on_par().await;
    ada.table.toggle_ready();
    sleep(Duration::from_secs(61)).await;

    assert_eq!(ending_of(&rig, "ada").await, (Outcome::Won, Some(1)));
    assert_eq!(ending_of(&rig, "bob").await, (Outcome::Abandoned, None));
    assert_eq!(ending_of(&rig, "cy").await, (Outcome::Abandoned, None));
    assert_eq!(ending_of(&rig, "dee").await, (Outcome::Lost, None));
}

#[tokio::test(start_paused = true)]
async fn a_rematch_waits_for_each_racers_share_of_seats() {
    let (rig, [ada, bob]) = start_race(["ada", "bob"]).await;
    ada.finish_on_par().await;
    bob.finish_on_par().await;
    sleep(COUNTDOWN).await;
    let share = &bob.user.session.peer.share;
    let debt = || share.debt(&[Resource::Seats], rig.hub.clock.instant());
    while debt() < 2 * COUNTDOWN {
        share.charge(Resource::Seats, 1, rig.hub.clock.instant());
    }

    let round = || ada.table.seat().map(|seat| seat.run.id);
    let wait = debt();
    ada.table.start_now().unwrap();
    sleep(wait - Duration::from_millis(10)).await;
    assert_eq!(round(), Some(RACE));
    sleep(Duration::from_millis(20)).await;
    assert_eq!(round(), Some(RunId(2)));
    assert!(!debt().is_zero(), "the seat has been charged");
}
