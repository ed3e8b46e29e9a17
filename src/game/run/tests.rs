//! A run's clock, pauses, races and saves, with the time passed in.

use super::*;
use crate::game::film::FilmReader;
use crate::game::{Controls, DealRequest, Ending, Mode, Unranked};
use crate::games::{dungeon::Dungeon, maze::Maze};
use crate::term::{Key, KeyEvent, KeyKind, keys};

const SECOND: Duration = Duration::from_secs(1);

fn deal(game: &'static dyn Game, mode: Mode, seats: usize, now: Instant) -> Run {
    let level = &game.spec().levels[0];
    let run_spec = RunSpec {
        seats,
        ..RunSpec::solo(mode, game.spec(), level.name, 7)
    };
    let world = game.deal(&DealRequest::solo(level, 7)).unwrap();
    Run::new(RunId(1), game, run_spec, world, now).unwrap()
}

/// The shortest way through a maze.
fn best_keys(run: &Run) -> Vec<Input> {
    let printout = run.world(0).print().unwrap();
    let line = printout.extra["best_keys"].as_str().unwrap();
    keys(line).into_iter().map(Input::Key).collect()
}

fn send(run: &mut Run, seat: Seat, inputs: &[Input], now: Instant) {
    for &input in inputs {
        run.input(seat, input, now);
    }
}

#[test]
fn the_clock_runs_only_in_play() {
    let start = Instant::now();
    let mut run = deal(&Maze, Mode::Solo, 1, start);
    let key = best_keys(&run)[0];
    assert_eq!(run.input(0, key, start + SECOND), Reply::Ignored);
    run.start(start + 5 * SECOND);
    run.pause(PauseCause::Player, start + 7 * SECOND);
    assert_eq!(
        (
            run.input(0, key, start + 8 * SECOND),
            run.next_change(start)
        ),
        (Reply::Ignored, None)
    );
    run.start(start + 17 * SECOND);
    run.step(start + 18 * SECOND);
    assert_eq!(
        (
            run.clock(),
            run.pauses_at(start + 30 * SECOND).time_charged()
        ),
        (3000, 10_000)
    );
}

#[test]
fn a_fight_that_nobody_stepped_does_not_leap_ahead() {
    let start = Instant::now();
    let mut run = deal(&Dungeon, Mode::Solo, 1, start);
    run.start(start);
    run.step(start + 60 * SECOND);
    assert!((500..=1500).contains(&run.clock()));
}

#[test]
fn standing_in_a_still_room_counts_in_full() {
    let start = Instant::now();
    let mut run = deal(&Dungeon, Mode::Solo, 1, start);
    let mut now = start;
    run.start(start);
    while now < start + 15 * SECOND {
        now = run
            .next_change(now)
            .unwrap()
            .clamp(now + SECOND / 50, start + 16 * SECOND);
        run.step(now);
    }
    assert_eq!(run.clock(), (now - start).as_millis() as Millis);
}

/// Wins a maze in two seconds of play, around a pause of that cause and length.
fn charge_for(cause: PauseCause, seconds: u32) -> Millis {
    let start = Instant::now();
    let mut run = deal(&Maze, Mode::Solo, 1, start);
    let back = start + (1 + seconds) * SECOND;
    run.start(start);
    run.pause(cause, start + SECOND);
    run.start(back);
    let line = best_keys(&run);
    send(&mut run, 0, &line, back + SECOND);
    run.verdict(0, Outcome::Won, true, back + SECOND)
        .summary
        .rank_time
        - 2000
}

#[test]
fn a_pause_is_charged_for_a_minute_at_most_unless_the_server_caused_it() {
    for cause in [PauseCause::Player, PauseCause::Link] {
        assert_eq!(
            [7, 86_400].map(|seconds| charge_for(cause, seconds)),
            [7000, 60_000]
        );
    }
    assert_eq!(charge_for(PauseCause::Server, 86_400), 0);
}

#[test]
fn a_pause_that_is_saved_and_read_again_is_still_one_pause() {
    let start = Instant::now();
    let mut run = deal(&Maze, Mode::Solo, 1, start);
    run.start(start);
    run.pause(PauseCause::Player, start);
    for expected in [25_000, 50_000, 60_000] {
        let saved = run.snapshot(start).unwrap();
        run = Run::resume(&Maze, saved, 25_000, start).unwrap();
        assert_eq!(run.running_time(0, start), expected);
        assert_eq!(run.next_second_in_pause(start).is_some(), expected < 60_000);
    }
}

#[test]
fn what_a_save_of_the_second_format_had_been_charged_stays_charged() {
    let start = Instant::now();
    let charge = |game: &'static dyn Game| {
        let mut saved = deal(game, Mode::Solo, 1, start).snapshot(start).unwrap();
        let mut json: serde_json::Value = serde_json::from_str(&saved.json).unwrap();
        json["version"] = 2.into();
        json["pauses"] = serde_json::json!({
            "cause": "server", "chosen_ms": 9_000_000, "link_ms": 0, "uncharged_ms": 0, "fight_quarters": 21
        });
        saved.json = json.to_string();
        Run::resume(game, saved, 5000, start)
            .unwrap()
            .pause_charge(start)
    };
    let bronze = Millis::from(Maze.spec().levels[0].medals.unwrap()[0]) * 1000;
    assert_eq!(charge(&Maze).applied_to_time(0), bronze);
    assert_eq!(charge(&Dungeon).applied_to_score(1000), 960);
}

#[test]
fn a_race_counts_down_and_each_seat_has_its_own_board_and_time() {
    let start = Instant::now();
    let mut run = deal(&Maze, Mode::Race, 2, start);
    let line = best_keys(&run);
    run.start(start);
    assert_eq!(
        [0, 1, 2].map(|seconds| run
            .status()
            .countdown_digit(start + seconds * SECOND)
            .unwrap()
            .0),
        [3, 2, 1]
    );
    assert_eq!(
        run.input(0, line[0], start + 2 * SECOND),
        Reply::Ignored,
        "no head start"
    );
    send(&mut run, 1, &line, start + 4 * SECOND);
    assert_eq!(
        (run.outcome(0), run.outcome(1), run.status()),
        (None, Some(Outcome::Won), RunStatus::Playing)
    );
    send(&mut run, 0, &line, start + 9 * SECOND);
    assert_eq!(
        (run.time(0), run.time(1), run.status()),
        (6000, 1000, RunStatus::Over)
    );
}

/// Plays half of a maze, saves it, has `edit` change the save, and wins from there.
fn won_across_a_save(edit: impl Fn(String) -> String) -> Run {
    let start = Instant::now();
    let mut run = deal(&Maze, Mode::Solo, 1, start);
    let line = best_keys(&run);
    run.start(start);
    send(&mut run, 0, &line[..10], start + 2 * SECOND);
    let saved = run.snapshot(start + 2 * SECOND).unwrap();
    let mut run = Run::resume(
        &Maze,
        Snapshot {
            json: edit(saved.json),
            ..saved
        },
        70_000,
        start,
    )
    .unwrap();
    assert_eq!(
        (
            run.status(),
            run.clock(),
            run.pauses_at(start).time_charged()
        ),
        (RunStatus::Paused, 2000, 0)
    );
    run.start(start);
    send(&mut run, 0, &line[10..], start + SECOND);
    assert_eq!((run.outcome(0), run.time(0)), (Some(Outcome::Won), 3000));
    run
}

#[test]
fn a_resumed_run_is_filmed_to_its_last_picture() {
    let run = won_across_a_save(|json| json);
    let recording = run.recording(0).unwrap();
    let ending = Ending::of(Outcome::Won, &run.summary(0));
    assert!(
        recording
            .film(
                &Maze,
                run.clock(),
                Ending {
                    score: Some(1),
                    ..ending
                }
            )
            .is_err(),
        "another ending"
    );
    let film = recording.film(&Maze, run.clock(), ending).unwrap();
    let mut last = Vec::new();
    run.world(0).write_frame(&mut last);
    assert_eq!(FilmReader::load(&film).unwrap().seek(run.clock()), last);
    assert!(
        recording.film(&Maze, 2500, ending).is_err(),
        "a recording that does not reach its end is refused"
    );
}

#[test]
fn a_run_resumed_under_other_rules_plays_to_its_end_unranked() {
    let run = won_across_a_save(|json| json.replacen("\"edition\":1", "\"edition\":0", 1));
    let verdict = run.verdict(0, Outcome::Won, true, Instant::now());
    assert_eq!(
        (verdict.unranked, run.spec.edition),
        (Some(Unranked::RulesChanged), 0)
    );
    assert!(run.recording(0).is_none());
}

#[test]
fn the_first_format_of_saves_and_logs_is_read() {
    let world = Maze
        .deal(&DealRequest::solo(&Maze.spec().levels[0], 7))
        .unwrap()
        .save()
        .unwrap();
    let json = format!(
        r#"{{"version":1,"run":12,"game":"maze","edition":1,"clock_ms":900,"paused_ms":5,"opening":{world:?},
            "terms":{{"mode":"daily","level":"daily","seed":7,"day":20000,"custom":null,"seats":1}},
            "conduct":{{"keys":2,"pasted":true}},"world":{world}}}"#
    );
    let log = vec![
        200, 1, 0, 0, 0, 1, b'j', 0, 0, 50, 1, 0, 4, 2, 0, 0, 0, 1, 2, 0, 0, 2, 0, 0, 3, 0, 0, 4,
    ];
    let run = Run::resume(&Maze, Snapshot { json, log }, 0, Instant::now()).unwrap();
    assert_eq!(
        (run.id, run.clock(), run.spec.mode),
        (RunId(12), 900, Mode::Daily)
    );
    assert!(run.typing[0].objection(900, 0, true).is_some());
    let expected = [
        (200, 0, Input::Key(KeyEvent::press(Key::Char('j')))),
        (
            250,
            1,
            Input::Key(KeyEvent::new(Key::Left, KeyKind::Release)),
        ),
        (250, 0, Input::Controls(Controls::Step)),
        (250, 0, Input::Halt),
        (250, 0, Input::Away),
        (250, 0, Input::Back),
    ];
    assert_eq!(
        run.recording(0).unwrap().log.entries().collect::<Vec<_>>(),
        expected
    );
}
