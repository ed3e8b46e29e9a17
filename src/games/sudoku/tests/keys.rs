//! Keys, modes, undo and winning.

use super::*;
use crate::game::{Outcome, Reply};
use crate::games::sudoku::command::InputMode;
use crate::games::sudoku::history::MAX_UNDO_STEPS;
use crate::games::sudoku::play::Notice;
use crate::games::sudoku::sheet::Worksheet;
use crate::term::{Key, KeyEvent};
use proptest::prelude::*;

fn marks(play: &SudokuWorld, cell: CellId) -> String {
    play.sheet
        .square(cell)
        .marks
        .iter()
        .map(Digit::char)
        .collect()
}

/// Returns how many steps there were.
fn undo_all(sheet: &mut Worksheet) -> usize {
    let mut steps = 0;
    while sheet.undo().is_some() {
        steps += 1;
    }
    steps
}

/// The digit and the marks of the centre cell after `keys`.
fn centre(keys: &str) -> (Option<Digit>, String) {
    let play = after(keys);
    (
        play.sheet.square(CellId::CENTRE).digit,
        marks(&play, CellId::CENTRE),
    )
}

#[test]
fn motions_wrap() {
    #[rustfmt::skip]
    let cases = [
        ("", "r5c5"), ("h", "r5c4"), ("jj", "r7c5"), ("<Up><Right>", "r4c6"), ("<Down><Left>", "r6c4"),
        ("hhhhh", "r5c9"), ("kkkkk", "r9c5"), ("HK", "r2c2"), ("LLJJ", "r2c2"),
        ("g1", "r2c2"), ("g3", "r2c8"), ("g8", "r8c5"), ("g<Esc>3", "r5c5"), ("gj3", "r6c5"),
    ];
    for (keys, cursor) in cases {
        assert_eq!(after(keys).cursor.to_string(), cursor, "{keys}");
    }
}

#[test]
fn modes_come_back() {
    use InputMode::*;
    #[rustfmt::skip]
    let cases = [
        ("", Edit), ("a", Mark), ("ai", Edit), ("a<Esc>", Edit), ("ag", Go), ("ag1", Mark), ("ag<Esc>", Edit),
        ("A", Mark), ("Al3", Mark), ("A ", Edit), ("Ag5", Mark), ("aI", Edit), ("aI ", Mark),
        // Nothing was changed: the cell is a given, or has no mark to remove.
        ("AH ", Mark), ("Ax", Mark),
    ];
    for (keys, mode) in cases {
        assert_eq!(after(keys).mode(), mode, "{keys}");
    }
}

#[test]
fn digits_preselect_and_space_writes() {
    #[rustfmt::skip]
    let cases = [
        ("5", None, ""), (" ", Some(1), ""), ("5 ", Some(5), ""), ("5  ", None, ""), ("5 6 ", Some(6), ""),
        ("5 x", None, ""), ("g5 ", Some(1), ""), ("a5 8 ", None, "58"), ("a5 8 5 ", None, "8"),
        ("a5 8 x", None, "5"), ("a5 8 ix", None, ""), ("a5 8 i  ", None, "58"), ("5 a6 ", Some(5), ""),
    ];
    for (keys, value, marks) in cases {
        assert_eq!(centre(keys), (value.map(digit), marks.into()), "{keys}");
    }
}

#[test]
fn givens_are_locked() {
    for keys in ["H ", "Hx", "H6 ", "Ha "] {
        let play = after(keys);
        assert_eq!(
            (&play.sheet, play.notice),
            (&after("").sheet, Some(Notice::Given)),
            "{keys}"
        );
    }
}

#[test]
fn placing_clears_the_mark_from_peers_in_one_undo_step() {
    let mut play = after("a5l 9 5hHKh g5i ");
    assert_eq!(
        (marks(&play, cell(5, 6)), marks(&play, cell(2, 1))),
        ("9".into(), "".into())
    );
    let placed = play.sheet.clone();
    press(&mut play, "g1u", 0);
    assert_eq!(
        (marks(&play, cell(5, 6)), play.cursor),
        ("59".into(), CellId::CENTRE)
    );
    press(&mut play, "<C-r>", 0);
    assert_eq!(play.sheet, placed);
    assert_eq!(
        marks(&after("a5g1 g5i "), cell(2, 2)),
        "5",
        "no peer of the centre"
    );
}

#[test]
fn a_change_ends_redo_and_undo_has_a_bound() {
    assert_eq!(after("5 u6 <C-r>").notice, Some(Notice::NothingToRedo));
    let mut play = after(&" ".repeat(MAX_UNDO_STEPS + 5));
    assert_eq!(undo_all(&mut play.sheet), MAX_UNDO_STEPS);
}

#[test]
fn keys_for_the_core_change_nothing() {
    let mut play = after("g");
    let replies = ['s', 'q', '0', 'é']
        .map(|char| play.input(0, Input::Key(KeyEvent::press(Key::Char(char))), 0));
    assert_eq!(
        replies,
        [Reply::Scores, Reply::Leave, Reply::Unknown, Reply::Unknown]
    );
    assert_eq!(play, after("g"));
}

#[test]
fn the_last_right_digit_wins_and_the_time_has_the_penalties() {
    let mut play = after("ttF");
    let keys = winning_keys(&play);
    press(&mut play, &keys, 61_500);
    assert_eq!(
        (play.outcome(), play.progress()),
        (Some((Outcome::Won, 61_500)), 100)
    );
    let summary = play.summary(61_500);
    assert_eq!(summary.score, None);
    assert_eq!(summary.time, 151_500);
    assert_eq!(summary.rank_time, 151_500);
    assert_eq!(
        [&summary.metrics["hints"], &summary.metrics["fills"]],
        [1, 1]
    );
}

#[test]
fn a_full_grid_with_a_mistake_is_no_win() {
    let play = after(&winning_keys(&after("")).replacen("1 ", "3 ", 1));
    assert_eq!(
        (play.sheet.grid().filled().len(), play.outcome()),
        (81, None)
    );
}

#[test]
fn progress_does_not_tell_right_from_wrong() {
    let right = after("5 ");
    let wrong = after("9 ");
    assert!(wrong.sheet.mistake().is_some() && right.sheet.mistake().is_none());
    assert!(right.progress() > 0);
    assert_eq!(right.progress(), wrong.progress());
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn undo_goes_back_to_the_deal_and_redo_returns(keys in any_keys()) {
        let mut sheet = after(&keys).sheet;
        let played = sheet.clone();
        let undone = undo_all(&mut sheet);
        let fresh = after("").sheet;
        prop_assert!(CellId::all().all(|cell| sheet.square(cell) == fresh.square(cell)));
        for _ in 0..undone {
            sheet.redo();
        }
        prop_assert_eq!(sheet, played);
    }
}
