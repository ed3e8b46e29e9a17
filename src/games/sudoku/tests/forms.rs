//! Writes a puzzle in each of the forms that people have them in.

use super::*;
use crate::games::sudoku::grid::Digits;
use crate::games::sudoku::position::Position;
use serde_json::json;

/// The rows of `puzzle`, with this blank and this between cells.
pub fn rows(puzzle: &str, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<_> = puzzle
        .chars()
        .map(|char| char.to_string().replace('.', blank))
        .collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

pub fn each_row(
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
pub fn pencilled(puzzle: &str, format_marks: impl Fn(String) -> String) -> Vec<String> {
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
pub fn forms(puzzle: &str) -> Vec<String> {
    [
        text_forms(puzzle),
        json_forms(puzzle),
        pencil_mark_forms(puzzle),
    ]
    .concat()
}

pub fn text_forms(puzzle: &str) -> Vec<String> {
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

pub fn pencil_mark_forms(puzzle: &str) -> Vec<String> {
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
