//! Own puzzles: reading them in every form, the causes of a refusal, and the tools.

use super::forms::{each_row, forms, pencil_mark_forms, pencilled, rows, text_forms};
use super::*;
use crate::game::Game;
use crate::games::sudoku::{Sudoku, read, tools};
use proptest::prelude::*;
use serde_json::json;

/// [`PUZZLE`] with one row blank.
fn without_row(row: usize) -> SudokuGrid {
    let mut puzzle = grid(PUZZLE);
    for column in 0..9 {
        puzzle[CellId::at(row, column)] = None;
    }
    puzzle
}

fn read_grids(text: &str) -> Vec<Result<SudokuGrid, String>> {
    read::puzzles(text)
        .into_iter()
        .map(|found| found.parsed.map(|parsed| parsed.givens))
        .collect()
}

#[test]
fn every_form_is_read_however_it_was_saved() {
    for form in forms(PUZZLE) {
        let saved = [
            form.clone(),
            format!("\u{feff}{}\r\n", form.replace('\n', "\r\n")),
            form.replace('\n', "\r"),
        ];
        for text in saved {
            assert_eq!(read_grids(&text), [Ok(grid(PUZZLE))], "{text}");
        }
        assert_eq!(
            read_grids(&format!("{form}\n\n{form}")),
            [Ok(grid(PUZZLE)), Ok(grid(PUZZLE))],
            "{form}"
        );
    }
}

#[test]
fn words_around_a_puzzle_are_passed_over() {
    for form in [text_forms(PUZZLE), pencil_mark_forms(PUZZLE)].concat() {
        let text = format!("\n\nSunday's puzzle no. 12\n\n{form}\n\nGood luck!");
        assert_eq!(read_grids(&text), [Ok(grid(PUZZLE))], "{text}");
    }
}

#[test]
fn a_date_or_a_number_can_be_a_title() {
    let dates = ["12/1/2024", "1.12.2024", "01.02.24", "2024-02-01 10:30"];
    let numbers = ["0", "001", "12345", "Ex. 1", "P1", "(1)", "=== 1 ==="];
    for title in dates.iter().chain(&numbers) {
        for form in [PUZZLE.into(), rows(PUZZLE, ".", "").join("\n")] {
            let text = format!("{title}\n{form}\n").repeat(2);
            assert_eq!(
                read_grids(&text),
                [Ok(grid(PUZZLE)), Ok(grid(PUZZLE))],
                "{text}"
            );
        }
    }
    for title in ["12", "12/1/2024"] {
        let text = format!("{title},,,,,,,,\n{}", rows(PUZZLE, "", ",").join("\n"));
        assert_eq!(read_grids(&text), [Ok(grid(PUZZLE))], "{text}");
    }
}

#[test]
fn a_record_that_is_cut_anywhere_is_reported_on_its_line() {
    let record = format!(
        "{{\"id\":1,\"grid\":[[{}]]}}",
        rows(PUZZLE, "0", ",").join("],[")
    );
    for length in "{\"id\":".len()..record.len() {
        let text = format!("{record}\n{}\n{record}\ndone", &record[..length]);
        let found = read::puzzles(&text);
        let read: Vec<_> = found
            .iter()
            .map(|found| (found.line, found.parsed.is_ok()))
            .collect();
        assert_eq!(read, [(1, true), (2, false), (3, true)], "{text}");
    }
}

#[test]
fn no_puzzle_of_a_list_is_left_out() {
    let zeros = PUZZLE.replace('.', "0");
    let cut = (1..81).map(|length| &zeros[..length]);
    for middle in cut.chain([
        "53",
        "5.1E+80",
        "5,1E+80",
        "#VALUE!",
        "https://sudokupad.app/abc",
        PUZZLE,
    ]) {
        let list = json!([PUZZLE, middle, PUZZLE]);
        for text in [
            format!("{PUZZLE}\n{middle}\n{PUZZLE}"),
            format!("{list}"),
            format!("{list:#}"),
        ] {
            let read: Vec<_> = read_grids(&text).iter().map(Result::is_ok).collect();
            assert_eq!(read, [true, middle == PUZZLE, true], "{text}");
        }
    }
    for text in [
        format!("{PUZZLE} {PUZZLE}"),
        format!(r#"{{"a":"{PUZZLE}","a":"{PUZZLE}"}}"#),
    ] {
        assert_eq!(read_grids(&text).len(), 2, "{text}");
    }
    let cut = &zeros[..17];
    for middle in [
        format!("Sunday {cut}"),
        PUZZLE.replace('.', "o"),
        format!("{cut}?{cut} hard"),
        format!("{{\"quiz\":\"{cut}\"}}"),
    ] {
        let text = format!("{PUZZLE}\n{middle}\n{PUZZLE}");
        let read: Vec<_> = read_grids(&text).iter().map(Result::is_ok).collect();
        assert_eq!(read, [true, false, true], "{text}");
    }
    let numbered = format!("1.\n{PUZZLE}\n2.\n{PUZZLE}");
    assert_eq!(read_grids(&numbered), [Ok(grid(PUZZLE)), Ok(grid(PUZZLE))]);
    let indented = format!("{:#}", json!([PUZZLE, PUZZLE]));
    assert_eq!(read::puzzles(&indented)[1].line, 3);
}

#[test]
fn a_grid_of_sixteen_gets_one_true_error() {
    let letters: Vec<_> = "1.3.5.7.9A.CD.FG".chars().map(String::from).collect();
    let numbers: Vec<_> = (1..=16)
        .map(|number| (number * (number % 2)).to_string())
        .collect();
    for row in [
        letters.concat(),
        letters.join(" "),
        numbers.join(" "),
        numbers.join(","),
    ] {
        let cause = "the puzzle is 16 by 16, and only 9 by 9 is played";
        assert_eq!(
            read_grids(&format!("{row}\n").repeat(16)),
            [Err(cause.into())],
            "{row}"
        );
    }
}

#[test]
fn an_empty_row_beside_a_margin_is_read_if_the_grid_has_one_place() {
    for empty in 0..9 {
        let puzzle = without_row(empty);
        let sheet = each_row(&puzzle.to_string(), "", ",", |_, row| format!(",{row}"));
        let cause =
            "an empty row at the edge could be the puzzle's or a margin: write 0 in its blanks";
        let expected = if empty == 8 {
            Err(cause.into())
        } else {
            Ok(puzzle)
        };
        assert_eq!(
            read_grids(&format!("Sunday,,,,,,,,,\n,,,,,,,,,\n{sheet}")),
            [expected]
        );
    }
}

#[test]
fn an_empty_row_of_a_spreadsheet_can_be_a_row_of_the_puzzle() {
    for empty in [0, 4, 8] {
        let expected = without_row(empty);
        let text = each_row(PUZZLE, "", "\t", |index, row| {
            if index == empty {
                "\t".repeat(8)
            } else {
                row.into()
            }
        });
        assert_eq!(read_grids(&text), [Ok(expected)], "{text}");
    }
}

#[test]
fn a_drawn_row_of_spaces_can_be_a_row_of_the_puzzle() {
    for empty in [0, 4, 8] {
        let expected = without_row(empty);
        let text = each_row(PUZZLE, " ", "|", |index, row| {
            if index == empty {
                "| ".repeat(9) + "|"
            } else {
                format!("|{row}|")
            }
        });
        assert_eq!(read_grids(&text), [Ok(expected)], "{text}");
    }
}

#[test]
fn a_row_of_nine_dashes_can_be_a_row_of_the_puzzle() {
    let expected = without_row(3);
    let text = each_row(PUZZLE, "-", "", |index, row| {
        if index == 3 {
            "-".repeat(9)
        } else {
            row.into()
        }
    });
    assert_eq!(read_grids(&text), [Ok(expected)]);
}

#[test]
fn entries_and_marks_come_with_a_half_solved_puzzle() {
    let sdx = pencilled(PUZZLE, |marks| marks)
        .chunks(9)
        .map(|row| row.join(" ") + "\n")
        .collect::<String>();
    let sdx = format!("u1 {}", sdx.split_once(' ').unwrap().1).replacen(" 459 ", " 45 ", 1);
    for text in [
        format!(":0000:x:{}:955::", PUZZLE.replacen('.', "+1", 1)),
        sdx,
    ] {
        let sheet = custom_puzzle::play(&text).unwrap().sheet;
        assert_eq!(
            (sheet.givens(), sheet.grid()[cell(1, 1)]),
            (&grid(PUZZLE), Some(digit(1)))
        );
        assert_eq!(
            sheet.position().digits(CellId::CENTRE),
            [4, 5].map(digit).into_iter().collect(),
            "{text}"
        );
    }
}

#[test]
fn an_own_puzzle_tells_its_grade_before_the_start() {
    let told = |play: SudokuWorld| {
        play.notes(0)
            .into_iter()
            .map(|(_, value)| value)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let own = [PUZZLE, solving::BEYOND].map(|text| told(custom_puzzle::play(text).unwrap()));
    assert_eq!(
        own,
        [
            "easy, hidden single, 36/81",
            "beyond, beyond the hints, 26/81"
        ]
    );
    assert_eq!(
        told(after("")),
        "36/81",
        "a dealt one keeps its technique to itself"
    );
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    let nine = rows(PUZZLE, ".", "");
    let bad = [
        "hello".into(),
        "12345".into(),
        PUZZLE[1..].into(),
        format!("{PUZZLE}5"),
        format!("{PUZZLE}{PUZZLE}ABCDEFG{PUZZLE}......"),
        PUZZLE.replacen('4', "O", 1),
        PUZZLE.replacen('4', "\x1b", 1),
        nine[1..].join("\n"),
        nine.join("\n").replacen("\n4", "\n", 1),
        nine.join("\n").replacen("\n4", "\n?", 1),
        rows(PUZZLE, "", ",").join("\n").replacen('4', "44", 1),
        rows(PUZZLE, "0", ",").join("\n").replacen("\n4,", "\n", 1),
        rows(PUZZLE, "", ",")
            .join("\n")
            .replacen("\n4", "\n#DIV/0!", 1),
        rows(PUZZLE, "", ";")
            .join("\n")
            .replacen("1;6", "#N/A;#REF!", 1),
        rows(PUZZLE, "", ",")
            .join("\n")
            .replacen("1,6", "one,six", 1),
        nine.join("\n").replacen("16", "lb", 1),
        pencilled(PUZZLE, |marks| marks)[1..].join(" "),
        "https://sudokupad.app/abc123".into(),
        after("6 ").sheet.grid().to_string(),
        after("9 ").sheet.grid().to_string(),
        ".".repeat(81),
        generate(Grade::Easy, 1).solution.to_string(),
    ];
    insta::assert_snapshot!(
        bad.map(|text| custom_puzzle::play(&text).unwrap_err())
            .join("\n")
    );
}

#[test]
fn grade_goes_on_after_a_bad_puzzle() {
    let text = format!(
        "{}\n{PUZZLE}\n\n{}\n\n{}\n",
        &PUZZLE[1..],
        rows(PUZZLE, ".", "")[1..].join("\n"),
        solving::BEYOND
    );
    let mut out = Vec::new();
    let mut errors = Vec::new();
    assert!(!tools::write_grades(&text, &mut out, &mut errors).unwrap());
    assert_eq!(
        str::from_utf8(&out).unwrap(),
        format!(
            "{PUZZLE}\teasy\thidden single\n{}\tbeyond\tunknown\n",
            solving::BEYOND
        )
    );
    assert_eq!(
        str::from_utf8(&errors).unwrap(),
        "line 1: the puzzle is too short: it has 80 cells, not 81\nline 4: the puzzle has 8 rows, not 9\n"
    );
}

#[test]
fn generate_prints_what_its_seeds_deal_and_grade_agrees() {
    let mut puzzles = Vec::new();
    let mut grades = Vec::new();
    tools::write_puzzles(Grade::Expert, u64::MAX, 2, &mut puzzles).unwrap();
    let printed = |seed| dealt(Grade::Expert, seed).print().unwrap().rows.concat() + "\n";
    assert_eq!(
        str::from_utf8(&puzzles).unwrap(),
        printed(u64::MAX) + &printed(0)
    );
    assert!(
        tools::write_grades(
            str::from_utf8(&puzzles).unwrap(),
            &mut grades,
            &mut Vec::new()
        )
        .unwrap()
    );
    assert_eq!(
        str::from_utf8(&grades)
            .unwrap()
            .matches("\texpert\t")
            .count(),
        2
    );
}

#[test]
fn the_puzzle_option_takes_several_words() {
    let words = ["sudoku".to_owned(), "--puzzle".to_owned()]
        .into_iter()
        .chain(rows(PUZZLE, "-", ""))
        .chain(["--seed".into(), "1".into()]);
    let options = clap::Command::new("sudoku")
        .args(Sudoku.options())
        .get_matches_from(words);
    assert_eq!(
        custom_puzzle::play(&Sudoku.custom(&options).unwrap())
            .unwrap()
            .sheet
            .givens(),
        &grid(PUZZLE)
    );
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn any_puzzle_is_read_back_from_every_form(
        shown in prop::collection::vec(prop::bool::weighted(0.35), 81),
        seed in 0..1000_u64,
        empty_row in 0..12_usize,
    ) {
        let solution = generate(Grade::Easy, seed).solution.to_string();
        let cell = |(index, char): (usize, char)| if shown[index] && index / 9 != empty_row { char } else { '.' };
        let puzzle: String = solution.chars().enumerate().map(cell).collect();
        let is_blank = |start: usize, step| puzzle.chars().skip(start).step_by(step).take(9).all(|char| char == '.');
        let has_empty_edge = is_blank(0, 1) || is_blank(72, 1) || is_blank(0, 9) || is_blank(8, 9);
        let has_empty_row = (0..9).any(|row| is_blank(row * 9, 1));
        let mut wrong = Vec::new();
        for form in forms(&puzzle) {
            let read = read_grids(&form);
            // Two forms lose what an empty row is: tabs that were trimmed, and dashes for both blanks and rules.
            let is_trimmed = form.contains('\t') && form.matches('\t').count() < 72;
            let is_lossy = is_trimmed || has_empty_row && form.starts_with("---|---|---");
            let is_refused = match &read[..] {
                [Err(cause)] if cause.contains("at the edge") => has_empty_edge || is_lossy,
                _ => is_lossy && !read.is_empty() && read.iter().all(Result::is_err),
            };
            if !is_refused && read != [Ok(grid(&puzzle))] {
                wrong.push(format!("{form}\n{read:?}"));
            }
        }
        prop_assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_damaged_form_is_played_or_refused_in_plain_text(
        form in prop::sample::select(forms(PUZZLE)),
        at: prop::sample::Index,
        cut in 0..12_usize,
        junk in "[0-9.,;\t\n\r |#\\[é５\u{1b}-]{0,12}",
    ) {
        let mut chars: Vec<_> = form.chars().collect();
        let at = at.index(chars.len());
        chars.splice(at..chars.len().min(at + cut), junk.chars());
        match custom_puzzle::play(&String::from_iter(chars)) {
            Ok(play) => prop_assert!(Sudoku.restore(&play.save().unwrap()).is_ok()),
            Err(cause) => prop_assert!(cause.chars().all(|char| char == ' ' || char.is_ascii_graphic()), "{cause}"),
        }
    }
}

#[test]
fn a_damaged_line_of_json_is_reported_and_costs_no_other() {
    let puzzle =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    for damaged in [r#"{"quiz":"53..7"#, r#"{"quiz":5.1e80}"#] {
        let grids = read_grids(&format!("{{\"quiz\":\"{puzzle}\"}}\n{damaged}"));
        let are_read: Vec<_> = grids.iter().map(Result::is_ok).collect();
        assert_eq!(are_read, [true, false], "{damaged}");
    }
}
