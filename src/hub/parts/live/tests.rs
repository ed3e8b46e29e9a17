use super::*;
use crate::game::{DealRequest, Outcome};
use crate::games::maze::Maze;
use crate::hub::parts::presence::{Presence, arrival};
use crate::hub::parts::runs::Runs;

fn maze(visitor: &SessionHandle) -> Arc<SharedRun> {
    let clock = Clock::set_to(Moment(0));
    let level = &Maze.about().levels[0];
    let terms = RunSpec::solo(Mode::Solo, Maze.about(), level.name, 7);
    let world = Maze.deal(&DealRequest::solo(level, 7));
    let run = Run::new(RunId(1), &Maze, terms, world.unwrap(), clock.instant()).unwrap();
    SharedRun::new(
        run,
        vec![(visitor.owner(), String::new())],
        Setup {
            slot: Some(Slot::Spare),
            ..Setup::default()
        },
        clock,
    )
}

#[tokio::test(start_paused = true)]
async fn a_run_stays_the_truth_until_it_is_unpinned_and_stored() {
    let runs = Arc::new(Runs::after(RunId(0)));
    let visitor = arrival(&Presence::default(), 1);
    let live = maze(&visitor);
    let pinned = runs.add(live.clone());
    live.sit(0, &visitor).start();
    tokio::time::advance(Duration::from_secs(3)).await;
    live.vacate(0, None, PauseCause::Link);
    drop(pinned);
    assert_eq!(live.take_save().unwrap().summary.time, 3000);
    live.take_reports();
    live.save_failed();
    live.caught_up();
    assert!(!runs.retire(&live), "its save did not reach the database");
    live.take_save();
    live.caught_up();
    let again = runs.pin(live.id).unwrap();
    assert!(!runs.retire(&live), "somebody has come back to it");
    drop(again);
    assert!(runs.retire(&live) && runs.is_empty());
}

#[tokio::test(start_paused = true)]
async fn only_the_latest_holder_has_a_say_and_a_run_ends_once() {
    let presence = Presence::default();
    let [old, new] = [1, 1].map(|player| arrival(&presence, player));
    let live = maze(&old);
    let stale = live.sit(0, &old);
    let current = live.sit(0, &new);
    stale.start();
    assert_eq!(
        (
            live.state().run.status(),
            old.take_mail().dismissal.unwrap().why
        ),
        (Status::Waiting, TAKEN_OVER.into())
    );
    current.start();
    for _ in 0..2 {
        live.give_up(0, Outcome::Abandoned);
    }
    assert_eq!(
        live.take_reports()
            .iter()
            .filter(|report| matches!(report, Report::Ended(_)))
            .count(),
        1
    );
}
