//! Hints, and filling in marks.

use super::*;
use crate::games::sudoku::hint::{HintStage, SudokuHint};
use crate::games::sudoku::history::MAX_UNDO_STEPS;
use crate::games::sudoku::play::{FILL_PENALTY, HINT_PENALTIES};
use crate::games::sudoku::solver::{TECHNIQUES, next_step};
use crate::games::sudoku::spec::SPEC;
use proptest::prelude::*;

#[test]
fn only_the_third_press_changes_the_board_and_each_costs_what_is_stated() {
    let runs = ["", "t", "tt", "ttt", "tttt"].map(after);
    assert_eq!(
        runs.each_ref()
            .map(|play| play.sheet.grid().filled().len() - 36),
        [0, 0, 0, 1, 1]
    );
    assert_eq!(
        runs.each_ref().map(|play| play.penalty_ms / 1000),
        [0, 10, 30, 60, 70]
    );
    assert_eq!(runs.each_ref().map(|play| play.hints), [0, 1, 1, 1, 2]);
    let [one, two, three] = HINT_PENALTIES;
    assert!(SPEC.scoring.contains(&format!(
        "{one}, {two} and {three} seconds, and {{fill}} adds {FILL_PENALTY}."
    )));
}

#[test]
fn a_hint_stays_through_moves_and_marks_but_not_past_a_digit() {
    let stage = |keys| after(keys).hint.map(|hint| hint.stage);
    assert_eq!(stage("tg5a5 <Esc>t"), Some(HintStage::Why));
    assert_eq!([stage("t5 "), stage("5 tu"), stage("tttl")], [None; 3]);
}

#[test]
fn the_oldest_wrong_entry_comes_first_and_is_undone() {
    let keys = "g1hk1 g59 g1hj4 ";
    assert_eq!(
        said(&after(&format!("{keys}t"))),
        "There is a mistake in block 5."
    );
    assert!(
        said(&after(&format!("{keys}tt")))
            .starts_with("The 9 in r5c5 is wrong. Mend it, or let the hint undo 2 changes")
    );
    assert_eq!(
        after(&format!("{keys}ttt")).sheet.grid(),
        after("g1hk1 ").sheet.grid()
    );
    assert_eq!(
        after(&format!("{keys}ttt<C-r><C-r>")).sheet.grid(),
        after(keys).sheet.grid()
    );
}

#[test]
fn a_struck_true_mark_is_a_mistake_and_sparse_notes_are_not() {
    let is_mistake = |keys| after(keys).sheet.mistake().is_some();
    assert_eq!(["Fa5x", "a5  "].map(is_mistake), [true; 2]);
    assert_eq!(
        ["a9 ", "a5x", "Fa9x", "Fa5x ", "Fx", "Fa5xI "].map(is_mistake),
        [false; 6]
    );
    assert!(
        after("Fa5xttt")
            .sheet
            .square(CellId::CENTRE)
            .marks
            .has(digit(5))
    );
}

#[test]
fn a_mistake_older_than_undo_is_cleared() {
    let play = after(&format!("9 g1hk{}ttt", " ".repeat(MAX_UNDO_STEPS)));
    assert_eq!(play.sheet.grid(), grid(PUZZLE));
}

#[test]
fn filling_marks_every_candidate_and_is_paid_once() {
    let play = after("FF");
    let open = |cell: CellId| {
        let seen: Vec<_> = cell
            .peers()
            .iter()
            .filter_map(|peer| play.sheet.grid()[peer])
            .collect();
        Digit::all()
            .filter(|digit| !play.sheet.is_given(cell) && !seen.contains(digit))
            .collect()
    };
    assert!(CellId::all().all(|cell| play.sheet.square(cell).marks == open(cell)));
    assert_eq!((play.penalty_ms, play.fills), (60_000, 1));
    assert_eq!(after("Fu").penalty_ms, 60_000, "undo refunds nothing");
    assert!(
        !after("Fa9xF")
            .sheet
            .square(CellId::CENTRE)
            .marks
            .has(digit(9)),
        "what was struck stays struck"
    );
}

#[test]
fn a_race_has_no_help() {
    let mut play = after("");
    play.enter_race();
    press(&mut play, "tttF", 0);
    assert_eq!(play.sheet, after("").sheet);
    assert_eq!(play.hint, None);
    assert_eq!(play.penalty_ms, 0);
}

#[test]
fn hints_finish_a_puzzle_beyond_the_solver() {
    let mut play = custom_puzzle::play(solving::BEYOND).unwrap();
    assert_eq!(play.level, "beyond");
    press(&mut play, &"t".repeat(1500), 0);
    assert!(play.outcome().is_some());
}

#[test]
fn every_technique_is_put_into_words() {
    let mut told = TECHNIQUES.each_ref().map(|_| None);
    for puzzle in solving::EXAMPLES {
        let mut sheet = custom_puzzle::play(puzzle).unwrap().sheet;
        while let Some((technique, _)) = next_step(&sheet.position()) {
            let hint = SudokuHint::find(&sheet).unwrap();
            let index = TECHNIQUES
                .iter()
                .position(|known| known.name == technique.name)
                .unwrap();
            told[index].get_or_insert(format!("{}\n  {}", hint.name, hint.words.join("\n  ")));
            hint.apply(&mut sheet);
        }
    }
    insta::assert_snapshot!(told.map(Option::unwrap).join("\n"));
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn hints_alone_win_from_any_mess(level in prop::sample::select(&Grade::LEVELS), seed: u64, keys in any_keys()) {
        let mut play = dealt(level, seed);
        press(&mut play, &(keys + &"t".repeat(600)), 0);
        prop_assert!(play.outcome().is_some());
    }
}
