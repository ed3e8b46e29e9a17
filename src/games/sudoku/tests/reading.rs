//! Own puzzles: the forms that they come in, the causes of a refusal, and the tools.

use super::*;
use crate::game::Game;
use crate::games::sudoku::grid::Digits;
use crate::games::sudoku::position::Position;
use crate::games::sudoku::{Sudoku, read, tools};
use proptest::prelude::*;
use serde_json::json;

/// The rows of `puzzle`, with this blank and this between cells.
fn rows(puzzle: &str, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<_> = puzzle
        .chars()
        .map(|char| char.to_string().replace('.', blank))
        .collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

fn each_row(
    puzzle: &str,
    blank: &str,
    between: &str,
    format_row: impl Fn(usize, &str) -> String,
) -> String {
    rows(puzzle, blank, between)
        .iter()
        .enumerate()
        .map(|(index, row)| format_row(index, row) + "\n")
        .collect()
}

fn drawn(puzzle: &str, rule: &str) -> String {
    each_row(puzzle, ".", "", |index, row| {
        let rule = if index % 3 == 0 { rule } else { "" };
        format!("{rule}| {} | {} | {} |", &row[..3], &row[3..6], &row[6..])
    }) + rule
}

/// `puzzle` as Sudoku Exchange's short links write it.
fn shortened(puzzle: &str) -> String {
    let signs: Vec<_> = ('0'..='9').chain('A'..='Z').chain('a'..='x').collect();
    let mut values: Vec<usize> = Vec::new();
    for char in puzzle.chars() {
        match (char.to_digit(10), values.last_mut()) {
            (None, Some(last)) if *last < 50 => *last += 10,
            (digit, _) => values.push(digit.unwrap_or(0) as usize),
        }
    }
    values.into_iter().map(|value| signs[value]).collect()
}

fn json_forms(puzzle: &str) -> Vec<String> {
    let solution = generate(Grade::Easy, 1).solution.to_string();
    let cells: Vec<_> = puzzle.chars().map(|char| char.to_digit(10)).collect();
    let grid: Vec<_> = cells.chunks(9).collect();
    let values = [
        json!(cells),
        json!(grid),
        json!([puzzle]),
        json!({"puzzle": puzzle, "ratings": [1.2, 2.3], "moves": [[0, 1, 5]], "links": ["https://example.org/1"]}),
        json!(rows(puzzle, ".", "")),
        json!({"id": 123456, "at": "2024-02-01T10:00:00Z", "grid": grid, "size": [9, 9]}),
        json!({"puzzles": [{"solution": solution, "puzzle": puzzle, "rating": 1.5}]}),
    ];
    values
        .iter()
        .flat_map(|value| [format!("{value}"), format!("{value:#}")])
        .collect()
}

/// The cells of `puzzle`, with each blank's candidates as `format_marks` writes them. A lone candidate would be read
/// as a given, so such a cell gets all nine.
fn pencilled(puzzle: &str, format_marks: impl Fn(String) -> String) -> Vec<String> {
    let position = Position::new(&grid(puzzle));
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

/// `puzzle` in every form that the reader should know.
fn forms(puzzle: &str) -> Vec<String> {
    [
        text_forms(puzzle),
        json_forms(puzzle),
        pencil_mark_forms(puzzle),
    ]
    .concat()
}

fn text_forms(puzzle: &str) -> Vec<String> {
    let solution = generate(Grade::Easy, 1).solution;
    let short = shortened(puzzle);
    let mut forms: Vec<_> = ["0", ".", "x", "X", "*", "_", "-"]
        .map(|blank| puzzle.replace('.', blank))
        .into();
    forms.extend([",", ";", "\t", ", ", " "].map(|between| rows(puzzle, "0", between).join("\n")));
    forms.extend([",", ";", "\t"].map(|between| rows(puzzle, "", between).join("\n")));
    forms.extend(["\n", "\n\n", " ", "/"].map(|between| rows(puzzle, ".", "").join(between)));
    forms.extend(
        [
            "+-----+-----+-----+\n",
            "*-----------*\n",
            ".---.---.\n",
            "├───┼───┤\n",
            "\n",
        ]
        .map(|rule| drawn(puzzle, rule)),
    );
    forms.extend([
        format!("0123456789ab {puzzle}  4.5"),
        format!("puzzle,solution\n\"{puzzle}\",\"{solution}\""),
        format!("{solution};{puzzle} # from 2024"),
        format!("{}\n{}\n{}", &puzzle[..27], &puzzle[27..54], &puzzle[54..]),
        format!("{}\n{}", &puzzle[..72], &puzzle[72..]),
        format!("{} {}", &puzzle[..27], &puzzle[27..]),
        format!("{}\n{}", &puzzle[..80], &puzzle[80..]),
        format!(
            "#A Someone\n#D 123456789\n#B 01.02.2024\n{}",
            rows(puzzle, ".", "").join("\n")
        ),
        format!(
            "[Puzzle]\n{0}\n[State]\n{0}",
            rows(puzzle, ".", "").join("\n")
        ),
        format!("#AAda\n{}", rows(puzzle, ".", "").join("\n")),
        format!(
            "[Puzzle]\n{0}\n[State]\n{0}\n[PencilMarks]\n{1}\n[Colours]\n{0}",
            rows(puzzle, ".", "").join("\n"),
            ",12,,3,,,,,\n".repeat(9)
        ),
        rows(puzzle, "-", "").join("\n"),
        rows(puzzle, "-", " ").join("\n"),
        drawn(puzzle, "---|---|---\n").replace('.', "-"),
        drawn(puzzle, &format!("{}\n", "-".repeat(81))),
        format!(":0000:x:{puzzle}:::"),
        format!(":0300:5:{}:911 915::", puzzle.replacen('.', "+1", 1)),
        format!(
            "https://sudokuexchange.com/play/?s={}&d=1",
            puzzle.replace('.', "0")
        ),
        format!(
            "https://sudokuexchange.com/play/?s={}",
            rows(puzzle, "0", ",").join(",")
        ),
        format!("https://sudoku.coach/en/play/{puzzle}"),
        format!("From https://example.org/puzzles/123456789\n{puzzle}"),
        format!("<game data=\"{}\"/>", puzzle.replace('.', "0")),
        format!("https://sudokuexchange.com/play/?s={short}&d=1"),
        format!("https://sudokupad.app/scf{short}"),
        format!(
            "https://www.sudokuwiki.org/sudoku.htm?bd=S9B{}",
            rows(puzzle, "z", "0")
                .iter()
                .map(|row| format!("0{row}"))
                .collect::<String>()
        ),
        format!("3x3:{}", puzzle.replace('.', "a").replace("aaa", "c")),
        format!(
            "Sunday,,,,,,,,\n,,,,,,,,\n{}",
            rows(puzzle, "", ",").join("\n")
        ),
        ";;;;;;;;;\n".to_owned() + &each_row(puzzle, "", ";", |_, row| format!(";{row}")),
        format!("0123456789ab\t{puzzle}\t1.2\tlocal\t{solution}"),
        format!("{puzzle}:1:{solution}"),
        format!("2024-02-01,,,,,,,,\n{}", rows(puzzle, "", ",").join("\n")),
        format!("sep=;\n{}", rows(puzzle, "", ";").join("\n")),
        format!("01.02.2024\n{}", rows(puzzle, ".", "").join("\n")),
        format!("Grid01\n{}", rows(puzzle, "0", "").join("\n")),
        format!(
            "No. 123456789 of 2024-02-01\n{}",
            rows(puzzle, ".", "").join("\n")
        ),
        format!("第1题\n```\n{}\n```", rows(puzzle, ".", "").join("\n")),
        format!(
            "{0}a{0} {puzzle} 0.30000000000000004",
            "1234567890".repeat(3)
        ),
        format!("12345678-1234-4234-a234-123456789012,{puzzle}"),
        format!("A,B,C,D,E,F,G,H,I\n{}", rows(puzzle, "", ",").join("\n")),
        format!("rows = ['{}']", rows(puzzle, "-", "").join("', '")),
        each_row(puzzle, ".", "", |_, row| format!("\t\"{row}\",")),
        rows(puzzle, "-", "").join(" "),
        rows(puzzle, "*", "").join("\n"),
        format!(
            "int[][] g = new int[][] {{{{{}}}}}; // hard",
            rows(puzzle, "0", ",").join("},{")
        ),
        format!(
            "g = np.array([[{}]])",
            rows(puzzle, "0", ", ").join("], // band\n[")
        ),
        format!(
            "{{'id': 0, 'grid': [[{}]]}}",
            rows(puzzle, "0", ", ").join("], [")
        ),
        format!(
            "```\n{{\"id\":0,\"grid\":[[{}]]}}\n```",
            rows(puzzle, "0", ",").join("],[")
        ),
        format!(
            "int g[81] = {{\n{}\n}};",
            rows(puzzle, "0", ",").join(",\n")
        ),
        format!("Puzzle 2: {}", rows(puzzle, ".", "").join(" ")),
        format!("Monday,{},hard", rows(puzzle, "0", ",").join(",")),
        format!("#2,{puzzle}"),
        each_row(puzzle, ".", "", |index, row| {
            format!("Row {}: {row}", index + 1)
        }),
        format!("1,2,3,4,5,6,7,8,9\n{}", rows(puzzle, "", ",").join("\n")),
        format!(
            ",,,,,,,,\n{}\n,,,,,,,,\n,,,,,,,,",
            rows(puzzle, "", ",").join("\n")
        ),
        rows(puzzle, "0", ",").join(","),
        rows(puzzle, "0", ".00;").join(".00\n"),
        format!("Puzzle,1,,,,,,,\n{}", rows(puzzle, "", ",").join("\n")),
        format!("Sunday,,,,,,,,\n{}", rows(puzzle, "", ",").join("\n")),
        each_row(puzzle, "", "\t", |_, row| row.trim_end().into()),
        each_row(puzzle, "", ",", |_, row| format!(",{row},,")),
        each_row(puzzle, "", ",", |index, row| format!("{index},{row}")),
        each_row(puzzle, "", "\",\"", |_, row| format!("\"{row}\"")),
        each_row(puzzle, "0", ", ", |_, row| format!("  [{row}],")),
        format!("board = [[{}]]", rows(puzzle, "0", ", ").join("],\n    [")),
        format!(
            "int grid[9][9] = {{\n{{{}}}\n}};",
            rows(puzzle, "0", ", ").join("},\n{")
        ),
        format!(
            "int[][] grid = {{{{{}}}}};",
            rows(puzzle, "0", ",").join("},\n{")
        ),
        format!("[[\"{}\"]]", rows(puzzle, ".", "\",\"").join("\"]\n,[\"")),
        format!("[[{}]]", rows(puzzle, "null", ",").join("],[")),
        format!("[code]{}[/code]", rows(puzzle, ".", " ").join("\n")),
        each_row(puzzle, ".", "", |_, row| format!("> > {row}")),
        each_row(puzzle, ".", " ", |index, row| {
            format!("r{} {row}", index + 1)
        }),
        "  1 2 3 4 5 6 7 8 9\n".to_owned()
            + &each_row(puzzle, ".", " ", |index, row| {
                format!("{} {row}", &"ABCDEFGHJ"[index..=index])
            }),
        each_row(puzzle, "", ",", |index, row| {
            format!("{},{row}", &"abcdefghi"[index..=index])
        }),
        each_row(puzzle, " ", " | ", |_, row| format!("+---+---+\n| {row} |")),
        each_row(puzzle, " ", " ", |_, row| {
            format!("│ {} │ {} │ {} │", &row[..5], &row[6..11], &row[12..])
        }),
        each_row(puzzle, " ", "", |_, row| {
            format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..])
        }),
        format!(
            "{}|\n{}|\n{}",
            "|  ".repeat(9),
            "|--".repeat(9),
            each_row(puzzle, "", " | ", |_, row| format!("| {row} |"))
        ),
        each_row(puzzle, ".", "", |_, row| {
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

fn pencil_mark_forms(puzzle: &str) -> Vec<String> {
    let mut forms = Vec::new();
    for (cells, rule) in [
        (pencilled(puzzle, |marks| marks), ".---"),
        (pencilled(puzzle, |marks| format!("*{marks}")), "+---"),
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
    forms.push(
        pencilled(puzzle, |marks| marks)
            .iter()
            .map(in_place)
            .collect(),
    );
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
