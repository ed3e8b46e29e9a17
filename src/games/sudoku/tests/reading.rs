//! Own puzzles: the forms that they come in, the causes of a refusal, and the tools.

use super::*;
use crate::game::Game;
use crate::games::sudoku::grid::Digits;
use crate::games::sudoku::position::Position;
use crate::games::sudoku::{Sudoku, read, tools};
use proptest::prelude::*;

/// The rows of [`PUZZLE`], with this blank and this between cells.
fn rows(blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<_> = PUZZLE
        .chars()
        .map(|char| char.to_string().replace('.', blank))
        .collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

fn each_row(blank: &str, between: &str, format_row: impl Fn(usize, &str) -> String) -> String {
    rows(blank, between)
        .iter()
        .enumerate()
        .map(|(index, row)| format_row(index, row) + "\n")
        .collect()
}

fn drawn(rule: &str) -> String {
    each_row(".", "", |index, row| {
        let rule = if index % 3 == 0 { rule } else { "" };
        format!("{rule}| {} | {} | {} |", &row[..3], &row[3..6], &row[6..])
    }) + rule
}

/// [`PUZZLE`] as Sudoku Exchange's short links write it.
const SHORTENED: &str = "025h8Y1GdGMDC41Q7JuB7P82DGLDaE5b3n87F";

/// The cells of [`PUZZLE`], with each blank's candidates as `format_marks` writes them. A lone candidate would be read
/// as a given, so such a cell gets all nine.
fn pencilled(format_marks: impl Fn(String) -> String) -> Vec<String> {
    let position = Position::new(&grid(PUZZLE));
    let cell = |cell| match (position.grid()[cell], position.digits(cell)) {
        (Some(given), _) => given.to_string(),
        (None, marks) => format_marks(
            (if marks.len() > 1 { marks } else { Digits::ALL })
                .iter()
                .map(Digit::char)
                .collect(),
        ),
    };
    CellId::all().map(cell).collect()
}

/// [`PUZZLE`] in every form that the reader should know.
fn forms() -> Vec<String> {
    [text_forms(), pencil_mark_forms()].concat()
}

fn text_forms() -> Vec<String> {
    let solution = generate(Grade::Easy, 1).solution;
    let mut forms: Vec<_> = ["0", ".", "x", "X", "*", "_", "-"]
        .map(|blank| PUZZLE.replace('.', blank))
        .into();
    forms.extend([",", ";", "\t", ", ", " "].map(|between| rows("0", between).join("\n")));
    forms.extend([",", ";", "\t"].map(|between| rows("", between).join("\n")));
    forms.extend(["\n", "\n\n", " ", "/"].map(|between| rows(".", "").join(between)));
    forms.extend(
        [
            "+-----+-----+-----+\n",
            "*-----------*\n",
            ".---.---.\n",
            "├───┼───┤\n",
            "\n",
        ]
        .map(drawn),
    );
    forms.extend([
        format!("0123456789ab {PUZZLE}  4.5"),
        format!("puzzle,solution\n\"{PUZZLE}\",\"{solution}\""),
        format!("{solution};{PUZZLE} # from 2024"),
        format!("{}\n{}\n{}", &PUZZLE[..27], &PUZZLE[27..54], &PUZZLE[54..]),
        format!("{}\n{}", &PUZZLE[..72], &PUZZLE[72..]),
        format!("{}\n{}", &PUZZLE[..80], &PUZZLE[80..]),
        format!(
            "#A Someone\n#D 123456789\n#B 01.02.2024\n{}",
            rows(".", "").join("\n")
        ),
        format!("[Puzzle]\n{0}\n[State]\n{0}", rows(".", "").join("\n")),
        format!("#AAda\n{}", rows(".", "").join("\n")),
        format!(
            "[Puzzle]\n{0}\n[State]\n{0}\n[PencilMarks]\n{1}\n[Colours]\n{0}",
            rows(".", "").join("\n"),
            ",12,,3,,,,,\n".repeat(9)
        ),
        rows("-", "").join("\n"),
        rows("-", " ").join("\n"),
        drawn("---|---|---\n").replace('.', "-"),
        drawn(&format!("{}\n", "-".repeat(81))),
        format!(":0000:x:{PUZZLE}:::"),
        format!(":0300:5:{}:911 915::", PUZZLE.replacen('.', "+1", 1)),
        format!(
            "https://sudokuexchange.com/play/?s={}&d=1",
            PUZZLE.replace('.', "0")
        ),
        format!(
            "https://sudokuexchange.com/play/?s={}",
            rows("0", ",").join(",")
        ),
        format!("https://sudoku.coach/en/play/{PUZZLE}"),
        format!("From https://example.org/puzzles/123456789\n{PUZZLE}"),
        format!("<game data=\"{}\"/>", PUZZLE.replace('.', "0")),
        format!("https://sudokuexchange.com/play/?s={SHORTENED}&d=1"),
        format!("https://sudokupad.app/scf{SHORTENED}"),
        format!(
            "https://www.sudokuwiki.org/sudoku.htm?bd=S9B{}",
            rows("z", "0")
                .iter()
                .map(|row| format!("0{row}"))
                .collect::<String>()
        ),
        "3x3:a2_5_3d8_4c1_6a9c6a2b3a2a4_1_6b7_9a6e1a7_5b8_2_3a6a1b3a6c4a5_7c3_9d8_7_5a".into(),
        format!("01.02.2024\n{}", rows(".", "").join("\n")),
        format!("1,2,3,4,5,6,7,8,9\n{}", rows("", ",").join("\n")),
        format!(",,,,,,,,\n{}\n,,,,,,,,\n,,,,,,,,", rows("", ",").join("\n")),
        rows("0", ",").join(","),
        rows("0", ".00;").join(".00\n"),
        format!("Puzzle,1,,,,,,,\n{}", rows("", ",").join("\n")),
        format!("Sunday,,,,,,,,\n{}", rows("", ",").join("\n")),
        each_row("", "\t", |_, row| row.trim_end().into()),
        each_row("", ",", |_, row| format!(",{row},,")),
        each_row("", ",", |index, row| format!("{index},{row}")),
        each_row("", "\",\"", |_, row| format!("\"{row}\"")),
        each_row("0", ", ", |_, row| format!("  [{row}],")),
        format!("board = [[{}]]", rows("0", ", ").join("],\n    [")),
        format!(
            "int grid[9][9] = {{\n{{{}}}\n}};",
            rows("0", ", ").join("},\n{")
        ),
        format!("int[][] grid = {{{{{}}}}};", rows("0", ",").join("},\n{")),
        format!("[[\"{}\"]]", rows(".", "\",\"").join("\"]\n,[\"")),
        format!("[[{}]]", rows("null", ",").join("],[")),
        format!("[code]{}[/code]", rows(".", " ").join("\n")),
        each_row(".", "", |_, row| format!("> > {row}")),
        each_row(".", " ", |index, row| format!("r{} {row}", index + 1)),
        "  1 2 3 4 5 6 7 8 9\n".to_owned()
            + &each_row(".", " ", |index, row| {
                format!("{} {row}", &"ABCDEFGHJ"[index..=index])
            }),
        each_row("", ",", |index, row| {
            format!("{},{row}", &"abcdefghi"[index..=index])
        }),
        each_row(" ", " | ", |_, row| format!("+---+---+\n| {row} |")),
        each_row(" ", " ", |_, row| {
            format!("│ {} │ {} │ {} │", &row[..5], &row[6..11], &row[12..])
        }),
        each_row(" ", "", |_, row| {
            format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..])
        }),
        format!(
            "{}|\n{}|\n{}",
            "|  ".repeat(9),
            "|--".repeat(9),
            each_row("", " | ", |_, row| format!("| {row} |"))
        ),
        each_row(".", "", |_, row| {
            format!(
                "|{}|{}|{}|\n|   |   |   |",
                &row[..3],
                &row[3..6],
                &row[6..]
            )
        }),
    ]);
    forms
}

fn pencil_mark_forms() -> Vec<String> {
    let mut forms = Vec::new();
    for (cells, rule) in [
        (pencilled(|marks| marks), ".---"),
        (pencilled(|marks| format!("*{marks}")), "+---"),
    ] {
        let row = |row: &[String]| {
            format!(
                "| {} | {} | {} |\n",
                row[..3].join("  "),
                row[3..6].join("  "),
                row[6..].join("  ")
            )
        };
        let rule = rule.repeat(18) + "\n";
        let drawn = cells
            .chunks(27)
            .map(|band| rule.clone() + &band.chunks(9).map(row).collect::<String>())
            .collect::<String>()
            + &rule;
        forms.extend([drawn.replace('\n', " "), drawn, cells.join(" ")]);
    }
    let in_place = |marks: &String| {
        ('1'..='9')
            .map(|digit| if marks.contains(digit) { digit } else { '.' })
            .collect::<String>()
    };
    forms.push(pencilled(|marks| marks).iter().map(in_place).collect());
    forms
}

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
    for form in forms() {
        let saved = [
            form.clone(),
            format!("\u{feff}{}\r\n", form.replace('\n', "\r\n")),
            form.replace('\n', "\r"),
            format!("\n\nSunday's puzzle no. 12\n\n{form}\n\nGood luck!"),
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
fn an_empty_row_of_a_spreadsheet_can_be_a_row_of_the_puzzle() {
    for empty in [0, 4, 8] {
        let expected = without_row(empty);
        let text = each_row("", "\t", |index, row| {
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
        let text = each_row(" ", "|", |index, row| {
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
    let text = each_row("-", "", |index, row| {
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
    let sdx = pencilled(|marks| marks)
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
    let nine = rows(".", "");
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
        rows("", ",").join("\n").replacen('4', "44", 1),
        rows("0", ",").join("\n").replacen("\n4,", "\n", 1),
        rows("", ",").join("\n").replacen("\n4", "\n#DIV/0!", 1),
        rows("", ";").join("\n").replacen("1;6", "#N/A;#REF!", 1),
        rows("", ",").join("\n").replacen("1,6", "one,six", 1),
        nine.join("\n").replacen("16", "lb", 1),
        pencilled(|marks| marks)[1..].join(" "),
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
        rows(".", "")[1..].join("\n"),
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
        .chain(rows("-", ""))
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
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_damaged_form_is_played_or_refused_in_plain_text(
        form in prop::sample::select(forms()),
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
