//! Own puzzles: the forms that they come in, the causes of a refusal, and the tools.

use super::*;
use crate::game::Game;
use crate::games::sudoku::{Sudoku, read, tools};
use proptest::prelude::*;

/// The rows of [`PUZZLE`], with this blank and this between cells.
fn rows(blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<_> = PUZZLE.chars().map(|char| char.to_string().replace('.', blank)).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

fn each_row(blank: &str, between: &str, dress: impl Fn(usize, &str) -> String) -> String {
    rows(blank, between).iter().enumerate().map(|(index, row)| dress(index, row) + "\n").collect()
}

fn drawn(rule: &str) -> String {
    each_row(".", "", |index, row| {
        let rule = if index % 3 == 0 { rule } else { "" };
        format!("{rule}| {} | {} | {} |", &row[..3], &row[3..6], &row[6..])
    }) + rule
}

fn forms() -> Vec<String> {
    let solution = generate(Grade::Easy, 1).solution;
    let mut forms: Vec<_> = ["0", ".", "x", "X", "*", "_"].map(|blank| PUZZLE.replace('.', blank)).into();
    forms.extend([",", ";", "\t", ", ", " "].map(|between| rows("0", between).join("\n")));
    forms.extend([",", ";", "\t"].map(|between| rows("", between).join("\n")));
    forms.extend(["\n", "\n\n", " ", "/"].map(|between| rows(".", "").join(between)));
    forms.extend(["+-----+-----+-----+\n", "*-----------*\n", ".---.---.\n", "├───┼───┤\n", "\n"].map(drawn));
    forms.extend([
        format!("0123456789ab {PUZZLE}  4.5"),
        format!("puzzle,solution\n\"{PUZZLE}\",\"{solution}\""),
        format!("{solution};{PUZZLE} # from 2024"),
        format!("{}\n{}\n{}", &PUZZLE[..27], &PUZZLE[27..54], &PUZZLE[54..]),
        format!("{}\n{}", &PUZZLE[..72], &PUZZLE[72..]),
        format!("{}\n{}", &PUZZLE[..80], &PUZZLE[80..]),
        format!("#A Someone\n#D 123456789\n#B 01.02.2024\n{}", rows(".", "").join("\n")),
        format!("[Puzzle]\n{0}\n[State]\n{0}", rows(".", "").join("\n")),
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
    ]);
    forms
}

fn read_grids(text: &str) -> Vec<Result<Grid, String>> {
    read::puzzles(text).into_iter().map(|found| found.grid).collect()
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
        assert_eq!(read_grids(&format!("{form}\n\n{form}")), [Ok(grid(PUZZLE)), Ok(grid(PUZZLE))], "{form}");
    }
}

#[test]
fn an_empty_row_of_a_spreadsheet_can_be_a_row_of_the_puzzle() {
    for empty in [0, 4, 8] {
        let expected = Grid::from_fn(|cell| grid(PUZZLE)[cell].filter(|_| cell.row() != empty));
        let text = each_row("", "\t", |index, row| if index == empty { "\t".repeat(8) } else { row.into() });
        assert_eq!(read_grids(&text), [Ok(expected)], "{text}");
    }
}

#[test]
fn utf_16_is_decoded() {
    let units = || "\u{feff}1·".encode_utf16();
    for bytes in
        [units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), units().flat_map(u16::to_be_bytes).collect()]
    {
        assert_eq!(read::decode(&bytes), "\u{feff}1·");
    }
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    let nine = rows(".", "");
    let bad = [
        "hello".into(),
        "12345".into(),
        PUZZLE[1..].into(),
        format!("{PUZZLE}5"),
        PUZZLE.replacen('4', "O", 1),
        PUZZLE.replacen('4', "\x1b", 1),
        nine[1..].join("\n"),
        nine.join("\n").replacen("\n4", "\n", 1),
        nine.join("\n").replacen("\n4", "\n?", 1),
        rows("", ",").join("\n").replacen('4', "44", 1),
        rows("0", ",").join("\n").replacen("\n4,", "\n", 1),
        after("6 ").sheet.grid().to_string(),
        after("9 ").sheet.grid().to_string(),
        ".".repeat(81),
        generate(Grade::Easy, 1).solution.to_string(),
    ];
    insta::assert_snapshot!(bad.map(|text| own::play(&text).unwrap_err()).join("\n"));
}

#[test]
fn grade_goes_on_after_a_bad_puzzle() {
    let text =
        format!("{}\n{PUZZLE}\n\n{}\n\n{}\n", &PUZZLE[1..], rows(".", "")[1..].join("\n"), solving::BEYOND);
    let (mut out, mut errors) = (Vec::new(), Vec::new());
    assert!(!tools::write_grades(&text, &mut out, &mut errors).unwrap());
    assert_eq!(
        read::decode(&out),
        format!("{PUZZLE}\teasy\thidden single\n{}\tbeyond\tunknown\n", solving::BEYOND)
    );
    assert_eq!(
        read::decode(&errors),
        "line 1: the puzzle is too short: it has 80 cells, not 81\nline 4: the puzzle has 8 rows, not 9\n"
    );
}

#[test]
fn generate_prints_what_its_seeds_deal_and_grade_agrees() {
    let (mut puzzles, mut grades) = (Vec::new(), Vec::new());
    tools::write_puzzles(Grade::Expert, u64::MAX, 2, &mut puzzles).unwrap();
    let printed = |seed| dealt(Grade::Expert, seed).print().unwrap().rows.concat() + "\n";
    assert_eq!(read::decode(&puzzles), printed(u64::MAX) + &printed(0));
    assert!(tools::write_grades(&read::decode(&puzzles), &mut grades, &mut Vec::new()).unwrap());
    assert_eq!(read::decode(&grades).matches("\texpert\t").count(), 2);
}

#[test]
fn the_puzzle_option_takes_several_words() {
    let words = ["sudoku".to_owned(), "--puzzle".to_owned()].into_iter().chain(rows("0", ""));
    let options = clap::Command::new("sudoku").args(Sudoku.options()).get_matches_from(words);
    assert_eq!(own::play(&Sudoku.custom(&options).unwrap()).unwrap().sheet.givens(), &grid(PUZZLE));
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
        match own::play(&String::from_iter(chars)) {
            Ok(play) => prop_assert!(play.sheet.is_sound()),
            Err(cause) => prop_assert!(cause.chars().all(|char| char == ' ' || char.is_ascii_graphic()), "{cause}"),
        }
    }
}
