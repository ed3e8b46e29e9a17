//! What an entry that conflicts does to the marks, and to its digit's button.

use super::*;
use crate::games::sudoku::frame::SudokuFrame;
use crate::games::sudoku::save;
use crate::term::{Look, Role};

#[test]
fn a_conflicting_slip_costs_no_marks_however_it_is_taken_away() {
    let marked = after("F").sheet.marks();
    let slipped = after("F6 ");
    assert!(slipped.sheet.grid().conflicts().has(CellId::CENTRE));
    assert_eq!(slipped.sheet.marks(), marked);
    for keys in ["F6  ", "F6 u"] {
        assert_eq!(after(keys).sheet.marks(), marked, "{keys}");
    }
    assert_eq!(after("F6 5 ").sheet.marks(), after("F5 ").sheet.marks());

    let cleared = after("F6 x");
    for peer in CellId::CENTRE.peers().iter() {
        assert_eq!(cleared.sheet.marks().at(peer), marked.at(peer));
    }
}

#[test]
fn an_entry_clears_its_marks_once_its_conflict_is_gone() {
    // A wrong 5 at r5c3, and then the right one in the centre. Of the two, only the centre is a peer of r1c5.
    let conflicting = "kkkka5 jjjjihh ll ";
    let has_mark = |keys: &str| {
        let play = after(&format!("{conflicting}{keys}"));
        play.sheet.square(cell(1, 5)).marks.has(digit(5))
    };
    assert!(has_mark(""));
    for remedy in ["hhx", "hh ", "hh9 "] {
        assert!(!has_mark(remedy), "{remedy}");
        assert!(has_mark(&format!("{remedy}u")), "{remedy}");
    }
}

#[test]
fn the_keys_of_a_run_from_an_earlier_release_play_as_they_did() {
    let opening = after("").save().unwrap();
    let earlier = opening.replace(r#""conflicts_spare_marks":true,"#, "");
    // A mark of 6 at r1c5, and then a 6 in the centre.
    let keys = "kkkka6 jjjji ";
    let has_mark = |save: &str| {
        let mut play = save::read(save).unwrap();
        press(&mut play, keys, 0);
        play.sheet.square(cell(1, 5)).marks.has(digit(6))
    };
    assert!(has_mark(&opening));
    assert!(!has_mark(&earlier));
}

#[test]
fn a_digit_is_done_only_when_its_nine_do_not_conflict() {
    let five = digit(5);
    let mut play = after("1");
    for cell in CellId::all() {
        if play.sheet.answer(cell) == Some(five) {
            play.sheet.place((cell, five));
        }
    }
    let look = Look::default();
    let is_greyed = |play: &SudokuWorld| {
        let screen = screens::shown(play, 80, 24, false);
        screen.area().positions().any(|at| {
            let cell = screen.get(at.x, at.y);
            cell.char() == '5' && cell.fg() == look.color(Role::Border).into()
        })
    };
    assert!(is_greyed(&play));

    play.sheet.remove_digit(CellId::CENTRE);
    play.sheet.place((cell(5, 3), five));
    assert_eq!(SudokuFrame::of(&play).placed(five), 9);
    assert!(!is_greyed(&play));
}
