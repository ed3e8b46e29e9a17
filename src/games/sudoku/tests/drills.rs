//! Drills, held to the solver, and the review that leads to them.

use super::*;
use crate::game::{DealRequest, Game, Keymap, Outcome};
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::drill::{Drill, ROUND_LENGTH, course};
use crate::games::sudoku::play::Notice;
use crate::games::sudoku::position::{Candidate, Position};
use crate::games::sudoku::search::{Solutions, solutions};
use crate::games::sudoku::solver::{PathStep, SolverStep, TECHNIQUES, Technique, next_step, path};
use crate::term::{Key, Look};
use insta::assert_snapshot;

pub fn drill(id: &str, seed: u64) -> SudokuWorld {
    SudokuWorld::of_drill(Drill::deal(Technique::named(id).unwrap(), seed))
}

fn toggle(play: &mut SudokuWorld, (cell, digit): Candidate, now: Millis) {
    play.cursor = cell;
    press(play, &format!("{digit} "), now);
}

fn make_step(play: &mut SudokuWorld, step: &SolverStep) {
    for candidate in step.places.into_iter().chain(step.removes.iter()) {
        toggle(play, candidate, 0);
    }
}

fn results(play: &SudokuWorld) -> &[bool] {
    &play.drill.as_ref().unwrap().results
}

#[test]
fn in_every_drill_its_technique_is_the_easiest_step_and_making_it_counts() {
    for technique in &TECHNIQUES {
        for seed in 0..20 {
            play_perfect_round(technique, seed);
        }
    }
}

fn play_perfect_round(technique: &Technique, seed: u64) {
    let mut play = drill(technique.id, seed);
    while play.outcome().is_none() {
        let position = play.sheet.position();
        let done = results(&play).len();
        assert_eq!(position.candidates(), play.sheet.marks());
        assert_eq!(
            solutions(position.grid()),
            Solutions::One(play.sheet.puzzle().solution)
        );
        assert!(play.sheet.puzzle().solution.digits().all(|(cell, digit)| {
            !position.open().has(cell) || position.digits(cell).has(digit)
        }));
        let (easiest, step) = next_step(&position).unwrap();
        assert_eq!(easiest.id, technique.id, "seed {seed}");
        // A smaller instance may be complete before this one is.
        for candidate in step.places.into_iter().chain(step.removes.iter()) {
            if results(&play).len() == done {
                toggle(&mut play, candidate, 0);
            }
        }
        assert_eq!(results(&play).len(), done + 1, "{} {seed}", technique.id);
    }
    assert_eq!(results(&play), [true; ROUND_LENGTH]);
}

#[test]
fn any_instance_counts_and_not_only_the_solvers_first() {
    for id in [
        "hidden-single",
        "naked-single",
        "pointing",
        "claiming",
        "naked-pair",
        "skyscraper",
        "w-wing",
        "chain",
    ] {
        let other = (0..100).find_map(|seed| {
            let play = drill(id, seed);
            let technique = play.technique?;
            let position = play.sheet.position();
            let first = technique.find(&position)?;
            let is_other = |step: &SolverStep| match step.places {
                Some(_) => step.places != first.places,
                None => {
                    (step.removes & first.removes).is_empty() && step.removes.iter().count() == 1
                }
            };
            Some((play, technique.find_where(&position, is_other)?))
        });
        let (mut play, step) = other.unwrap_or_else(|| panic!("no second {id}"));
        make_step(&mut play, &step);
        assert_eq!(results(&play), [true], "{id}");
    }
}

/// Whether an X-Wing in rows, or if `in_columns` in columns, removes a candidate. It is worked out apart from the
/// solver: two other lines have the same two places for the digit, and one of those is in line with the cell.
fn x_wing_removes(position: &Position, (cell, digit): Candidate, in_columns: bool) -> bool {
    let own_line = if in_columns {
        cell.column()
    } else {
        cell.row()
    };
    let own_place = if in_columns {
        cell.row()
    } else {
        cell.column()
    };
    let at = |line, place| {
        if in_columns {
            CellId::at(place, line)
        } else {
            CellId::at(line, place)
        }
    };

    let mut pairs = Vec::new();
    for line in (0..9).filter(|&line| line != own_line) {
        let places: Vec<_> = (0..9)
            .filter(|&place| position.digits(at(line, place)).has(digit))
            .collect();
        if places.len() != 2 || !places.contains(&own_place) {
            continue;
        }
        if pairs.contains(&places) {
            return true;
        }
        pairs.push(places);
    }
    false
}
#[test]
fn an_x_wing_drill_takes_exactly_the_removals_of_x_wings() {
    for start in (0..6).map(|seed| drill("x-wing", seed)) {
        for mark in start.sheet.marks().iter() {
            let mut play = start.clone();
            toggle(&mut play, mark, 0);
            let position = start.sheet.position();
            let is_removal =
                x_wing_removes(&position, mark, false) || x_wing_removes(&position, mark, true);
            assert_eq!(matches!(play.notice, Some(Notice::Right(_))), is_removal);
        }
    }
}

#[test]
fn a_miss_is_taken_back_and_explained_and_the_step_then_moves_on() {
    let start = drill("x-wing", 1);
    let step = next_step(&start.sheet.position()).unwrap().1;
    let answer = start
        .sheet
        .marks()
        .iter()
        .find(|&(cell, digit)| start.sheet.answer(cell) == Some(digit))
        .unwrap();
    let mut play = start.clone();
    toggle(&mut play, answer, 0);
    assert_snapshot!(screens::shown(&play, 80, 24, false));
    press(&mut play, "<C-r>i <BS>F", 0);
    assert_eq!(play.sheet, start.sheet);
    press(&mut play, "a", 0);
    make_step(&mut play, &step);
    assert_eq!(results(&play), [false]);
}

#[test]
fn a_drill_takes_no_mark_that_its_position_lacks() {
    for start in [drill("x-wing", 1), drill("naked-single", 1)] {
        let marks = start.sheet.marks();
        let open = start.sheet.position().open();
        for cell in open.iter() {
            for digit in Digit::all().filter(|&digit| !marks.has((cell, digit))) {
                let mut play = SudokuWorld {
                    cursor: cell,
                    ..start.clone()
                };
                press(&mut play, &format!("a{digit} "), 0);
                assert_eq!(
                    (&play.sheet, &play.notice),
                    (&start.sheet, &Some(Notice::NoMarkToRemove))
                );
            }
        }
    }
}

#[test]
fn in_a_drill_a_selection_loses_a_mark_that_only_some_of_it_has() {
    let mut play = drill("x-wing", 1);
    let marks = play.sheet.marks();
    let position = play.sheet.position();
    let step = next_step(&position).unwrap().1;
    let digit = step.removes.iter().next().unwrap().1;
    let without = position
        .open()
        .iter()
        .find(|&cell| !marks.has((cell, digit)))
        .unwrap();
    for cell in step.removes.cells().iter().chain([without]) {
        play.cursor = cell;
        press(&mut play, "V", 0);
    }
    press(&mut play, &format!("{digit} "), 0);
    assert_eq!(results(&play), [true]);
}

#[test]
fn a_round_ends_with_counts_that_the_course_shows() {
    let mut play = drill("pointing", 3);
    press(&mut play, "ttt", 0);
    while play.outcome().is_none() {
        let step = next_step(&play.sheet.position()).unwrap().1;
        make_step(&mut play, &step);
    }
    let summary = play.summary(9000);
    assert_eq!(play.outcome(), Some((Outcome::Won, 0)));
    assert_eq!(summary.time, 9000);
    assert_eq!(summary.headline, "Pointing drill: 4 of 5 right");
    let course = Sudoku.exercises(&summary.counts, &Keymap::default());
    assert_eq!(
        [2, 3].map(|nth| (&*course[nth].progress, course[nth].done)),
        [("4/5", true), ("", false)]
    );
    for exercise in course {
        assert!(exercise.name.len() <= 22 && exercise.about.len() <= 240);
        let request = DealRequest {
            custom: Some(exercise.custom.clone()),
            ..DealRequest::solo(Sudoku.spec().default_level(), 1)
        };
        assert_eq!(Sudoku.custom_level(&exercise.custom), "drill");
        let (_, drill_name) = &Sudoku.deal(&request).unwrap().notes(0)[0];
        assert_eq!(drill_name, &exercise.name);
    }
}

#[test]
fn the_option_takes_a_technique_however_it_is_spelled() {
    let asked = |words: &str| {
        let options = clap::Command::new("sudoku")
            .args(Sudoku.options())
            .get_matches_from(words.split(' '));
        course::requested_technique(&Sudoku.custom(&options).unwrap())
            .unwrap()
            .map(|technique| technique.id)
    };
    assert_eq!(
        ["sudoku --drill XWing", "sudoku --drill hidden pair"].map(asked),
        [Ok("x-wing"), Ok("hidden-pair")]
    );
    assert!(
        asked("sudoku --drill jellyfish")
            .unwrap_err()
            .starts_with("there is no drill \"jellyfish\"; there are hidden-single, ")
    );
}

/// An `expert` puzzle, solved in the solver's order: 4 s a digit, and longer the harder the steps before it.
pub fn solved_slowly() -> SudokuWorld {
    let mut play = dealt(Grade::Expert, 1);
    let mut now = 0;
    for PathStep {
        technique, step, ..
    } in path(play.sheet.position())
    {
        now += 4000 + 8000 * (technique.grade as u64).pow(3);
        if let Some(placed) = step.places {
            toggle(&mut play, placed, now);
        }
    }
    play
}

#[test]
fn the_review_names_the_way_on_at_the_longest_stop_and_drills_it() {
    let play = solved_slowly();
    let mut review = play.review().unwrap();
    let mut stage = screens::stage(80, 24, false, Look::default());
    let overview = stage.show(0, &[], |scene, screen| review.draw(scene, screen));
    assert_eq!(
        review.key(Key::Char('d')),
        Some(course::custom_text(play.technique.unwrap().id))
    );
    assert_eq!(review.key(Key::Char(' ')), None);
    assert_snapshot!(format!(
        "{overview}{}",
        stage.show(0, &[], |scene, screen| review.draw(scene, screen))
    ));
    assert!(after("5 ").review().is_none());
}
