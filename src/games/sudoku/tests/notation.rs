//! Direct entry, selections, corner marks, colours, the bookmark and the pointer.

use super::*;
use crate::game::{Button, GamePoint, Offscreen, Pointer, PointerAction, Reply};
use crate::games::sudoku::command::TapTarget;
use crate::games::sudoku::play::Notice;
use crate::games::sudoku::square::{PlayerHue, Square};
use crate::term::Look;
use ratatui::layout::Position;

/// Sets `entry` to modal (0) or direct (1).
fn set_entry(play: &mut SudokuWorld, value: u8) -> Reply {
    play.input(0, Input::Choice { choice: 0, value }, 0)
}

/// As [`after`], but with direct entry.
fn direct(keys: &str) -> SudokuWorld {
    let mut play = after("");
    assert_eq!(set_entry(&mut play, 1), Reply::Used);
    press(&mut play, keys, 0);
    play
}

/// The cells that are not given and of which `test` holds.
fn cells(play: &SudokuWorld, test: impl Fn(Square) -> bool) -> String {
    let found =
        CellId::all().filter(|&cell| !play.sheet.is_given(cell) && test(play.sheet.square(cell)));
    found
        .map(|cell| cell.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn marked(play: &SudokuWorld) -> String {
    cells(play, |square| !square.marks.is_empty())
}

fn point(
    play: &mut SudokuWorld,
    button: Button,
    stroke: PointerAction,
    target: TapTarget,
) -> Reply {
    let pointer = Pointer {
        button,
        action: stroke,
        spot: target.spot(),
    };
    play.input(0, Input::Pointer(pointer), 0)
}

#[test]
fn in_direct_entry_a_digit_writes_at_once() {
    for (keys, modal) in [
        ("5", "5 "),
        ("55", "5  "),
        ("a58", "a5 8 "),
        ("c5", "c5 "),
        ("f5", ""),
        ("g5", ""),
        ("H5", ""),
    ] {
        assert_eq!(direct(keys).sheet, after(modal).sheet, "{keys}");
    }
    assert_eq!(direct("H5").digit, digit(5));
    assert_eq!(direct("H5").notice, None);
    assert_eq!(direct("f7").digit, digit(7));
    assert_eq!(set_entry(&mut after(""), 0), Reply::Ignored);
}

#[test]
fn a_newcomer_who_presses_a_digit_is_told_of_both_ways() {
    let tip = "{write} writes the 5. Digits can write at once: see entry in Settings";
    assert_eq!(said(&after("5")), format!("{tip} (p, o)."));
    assert_eq!(
        said(&SudokuWorld {
            racing: true,
            ..after("5")
        }),
        format!("{tip}.")
    );
    assert_eq!(after("5 6").notice, None);
}

#[test]
fn backspace_and_delete_clear_a_cell_in_every_mode() {
    for keys in ["5 <BS>", "5 a<Del>", "a5 c6 o<BS>"] {
        assert_eq!(
            after(keys).sheet.square(CellId::CENTRE),
            Square::default(),
            "{keys}"
        );
    }
}

#[test]
fn one_key_writes_to_a_whole_selection_in_one_undo_step() {
    #[rustfmt::skip]
    let cases = [
        ("vl ", "r5c5 r5c6"), ("vhj ", "r5c4 r5c5 r6c4"), ("vl u", ""), ("vl  ", ""), ("a vl ", "r5c5 r5c6"),
        ("VllVk ", "r5c5 r5c7"), ("vlVJV ", "r5c5 r5c6 r8c6"), ("VlVllVV ", "r5c5 r5c6"), ("avlv ", "r5c6"),
        ("avl<Esc> ", "r5c6"), ("vl <BS>", ""), ("vl 2 x", ""), ("avl l ", "r5c5 r5c6 r5c7"),
    ];
    for (keys, expected) in cases {
        assert_eq!(marked(&after(keys)), expected, "{keys}");
    }
    assert_eq!(
        cells(&after("vl4 9 "), |square| square.marks.len() == 2),
        "r5c5 r5c6",
        "it stays for more"
    );
    assert_eq!(
        cells(&after("vlo"), |square| square.hue == PlayerHue::A),
        "r5c5 r5c6"
    );
}

#[test]
fn corner_marks_are_notes_of_their_own() {
    let play = after("c5 l5 a5 ");
    assert_eq!(
        (
            cells(&play, |square| square.corner.has(digit(5))),
            marked(&play)
        ),
        ("r5c5 r5c6".into(), "r5c6".into())
    );
    assert_eq!(
        cells(&after("c5l h I "), |square| !square.corner.is_empty()),
        "r5c5",
        "kept under its digit"
    );
    assert_eq!(after("c5  ").sheet.mistake(), None);
}

#[test]
fn colours_toggle_and_clear() {
    let centre = |keys| after(keys).sheet.square(CellId::CENTRE);
    let hues = [
        "o", "<Tab>o", "<S-Tab>o", "oo", "o<Tab>o", "ou", "olX", "ovlX", "olvlX",
    ]
    .map(|keys| centre(keys).hue);
    assert_eq!(
        hues.map(PlayerHue::letter),
        ['A', 'B', 'D', ' ', 'B', ' ', ' ', ' ', 'A']
    );
    assert_eq!(
        ["F5O", "F5OO", "F9O", "F5OX"].map(|keys| centre(keys).mark_hues[4].letter()),
        ['A', ' ', ' ', ' ']
    );
    assert_eq!(after("5O").notice, Some(Notice::NoMarkToColor));
}

#[test]
fn the_bookmark_is_gone_back_to_in_one_undo_step() {
    let same = |keys, other| {
        CellId::all().all(|cell| after(keys).sheet.square(cell) == after(other).sheet.square(cell))
    };
    assert!(same("Fm9 lo4 '", "F"));
    assert!(same("Fm9 lo4 'u", "F9 lo4 "));
    assert!(same("Fm9 '5 `", "F"));
    assert!(
        same("m5 ml4 '", "5 ") && same("m5 mul4 '", ""),
        "undo brings the earlier one back"
    );
    for keys in ["'", "M", "mu'", "m5 M'"] {
        assert_eq!(after(keys).notice, Some(Notice::NoBookmark), "{keys}");
    }
}

#[test]
fn a_tap_picks_a_drag_selects_and_the_pad_writes() {
    use {Button::*, PointerAction::*};
    let mut play = after("");
    let at = |row, column| TapTarget::Cell(cell(row, column));
    assert_eq!(
        point(&mut play, Left, Drag, at(1, 1)),
        Reply::Ignored,
        "it began elsewhere"
    );
    for (button, stroke, target) in [
        (Left, Press, at(1, 1)),
        (Left, Release, at(1, 1)),
        (Left, Press, TapTarget::Digit(digit(1))),
        (Left, Press, at(5, 5)),
        (Left, Drag, at(5, 6)),
        (Left, Drag, at(5, 7)),
        (Left, Release, at(5, 7)),
        (Left, Press, TapTarget::Digit(digit(4))),
        (Left, Press, TapTarget::Tool(6)),
        (Right, Press, at(1, 5)),
    ] {
        assert_eq!(point(&mut play, button, stroke, target), Reply::Used);
    }
    assert_eq!(play.sheet, after("g1hk g5vll4 <Tab>og2kA ").sheet);
    for (x, y) in [(-1, 0), (9, 0), (9, 9), (99, 10), (0, i32::MAX)] {
        let pointer = Pointer {
            button: Left,
            action: Press,
            spot: GamePoint { x, y },
        };
        assert_eq!(play.input(0, Input::Pointer(pointer), 0), Reply::Ignored);
    }
}

#[test]
fn every_cell_and_digit_is_located_where_it_is_drawn() {
    for size in screens::SIZES {
        check_locations(size, false, &after(""));
        check_locations(size, true, &after("Ftt"));
    }
}

fn check_locations(size: (u16, u16), compact: bool, play: &SudokuWorld) {
    let (width, height) = size;
    let look = Look::plain(crate::term::Depth::True, crate::term::Glyphs::Ascii);
    let mut stage = screens::stage(width, height, compact, look);
    let screen = stage.draw(play, 0);
    let mut seen = Vec::new();
    let locate = |stage: &mut Offscreen, at: Position| {
        let mut spot = None;
        stage.show(0, &[], |scene, _| spot = play.locate(at, scene));
        spot
    };
    // The numbers of the columns stand on a rule.
    for at in screen
        .area()
        .positions()
        .filter(|at| screen.get(at.x.saturating_sub(1), at.y).char() != '-')
    {
        let Some(shown) = Digit::from_char(screen.get(at.x, at.y).char()) else {
            continue;
        };
        let Some(spot) = locate(&mut stage, at) else {
            continue;
        };
        let given = CellId::all()
            .find(|&cell| TapTarget::Cell(cell).spot() == spot)
            .and_then(|cell| play.sheet.givens()[cell]);
        assert!(
            given == Some(shown) || TapTarget::Digit(shown).spot() == spot,
            "{size:?} {at}\n{screen}"
        );
        seen.push(spot);
    }
    assert_eq!(seen.len(), 36 + 9, "{size:?}\n{screen}");
    assert_eq!(
        locate(&mut stage, screen.cursor().unwrap()),
        Some(TapTarget::Cell(CellId::CENTRE).spot())
    );
}
