//! A run and the registry, without a hub.

use super::shared_run::TAKEN_OVER;
use super::state::RunReport;
use super::*;
use crate::calendar::Moment;
use crate::clock::Clock;
use crate::game::{DealRequest, Game, Mode, Outcome, PauseCause, Run, RunId, RunSpec, RunStatus};
use crate::games::maze::Maze;
use crate::hub::players::{Presence, SessionHandle, test_session};
use crate::store::{Name, Slot};
use std::time::Duration;

fn maze_run(session: &SessionHandle) -> Arc<SharedRun> {
    let clock = Clock::set_to(Moment(0));
    let level = &Maze.spec().levels[0];
    let run_spec = RunSpec::solo(Mode::Solo, Maze.spec(), level.name, 7);
    let world = Maze.deal(&DealRequest::solo(level, 7)).unwrap();
    let run = Run::new(RunId(1), &Maze, run_spec, world, clock.instant()).unwrap();
    let setup = RunSetup {
        slot: Some(Slot::Spare),
        ..RunSetup::default()
    };
    SharedRun::new(run, vec![session.shared_profile()], setup, clock)
}

#[tokio::test(start_paused = true)]
async fn a_run_stays_the_truth_until_it_has_no_lease_and_is_stored() {
    let registry = Arc::new(RunRegistry::new(RunId(0)));
    let session = test_session(&Presence::default(), 1);
    let run = maze_run(&session);
    let lease = registry.add(run.clone());
    run.sit(0, &session).start();
    tokio::time::advance(Duration::from_secs(3)).await;
    run.vacate(0, PauseCause::Link);
    drop(lease);

    assert_eq!(run.take_save().unwrap().summary.time, 3000);
    run.take_reports();
    run.save_failed();
    run.saver_caught_up();
    assert!(
        !registry.retire(&run),
        "its save did not reach the database"
    );

    run.take_save();
    run.saver_caught_up();
    let second_lease = registry.lease(run.id).unwrap();
    assert!(!registry.retire(&run), "somebody has come back to it");

    drop(second_lease);
    assert!(registry.retire(&run));
    assert!(registry.is_empty());
}

#[tokio::test(start_paused = true)]
async fn only_the_latest_holder_has_a_say_and_a_run_ends_once() {
    let presence = Presence::default();
    let old_session = test_session(&presence, 1);
    let new_session = test_session(&presence, 1);
    let run = maze_run(&old_session);
    let old_seat = run.sit(0, &old_session);
    let new_seat = run.sit(0, &new_session);

    old_seat.start();
    assert_eq!(run.status(), RunStatus::Waiting);
    assert_eq!(old_session.take_mail().dismissal.unwrap().why, TAKEN_OVER);

    new_seat.start();
    run.give_up(0, Outcome::Abandoned);
    run.give_up(0, Outcome::Abandoned);
    let reports = run.take_reports();
    let endings = reports
        .iter()
        .filter(|report| matches!(report, RunReport::Ended(..)));
    assert_eq!(endings.count(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_seat_shows_its_owners_current_name_unless_that_is_hidden() {
    let presence = Presence::default();
    let session = test_session(&presence, 1);
    let run = maze_run(&session);
    let name: Name = "ada".parse().unwrap();

    presence.change_profile(session.owner(), |profile| profile.name = name.clone());
    assert_eq!(run.state().name(0), name);
    run.hide_name_of(session.owner());
    assert_eq!(run.state().name(0), Name::nobody());
    run.sit(0, &session);
    assert_eq!(run.state().name(0), name);
}

#[tokio::test(start_paused = true)]
async fn a_profiles_list_of_runs_follows_its_seats() {
    let presence = Presence::default();
    let merged = test_session(&presence, 1).shared_profile();
    let heir = test_session(&presence, 2).shared_profile();
    let run = maze_run(&test_session(&presence, 1));
    assert_eq!(merged.run_ids(), [run.id]);

    run.transfer_seat(merged.owner, &heir);
    assert_eq!(merged.run_ids(), []);
    assert_eq!(heir.run_ids(), [run.id]);

    drop(run);
    assert_eq!(heir.run_ids(), []);
}
