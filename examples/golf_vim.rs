//! Checks golf's motions against real Vim: `cargo run --example golf_vim [CASES]`. It needs `vim` on the path.
//!
//! A case is a page, a place and a few commands. Vim gets each command as typed keys, and after each the two must
//! agree on the line, the column and the remembered column. Then the best keys of dealt rounds are typed into Vim
//! one hole after another, and must land on every hole.

use anyhow::{Context, ensure};
use ssh_arcade::game::{DealRequest, Game, Random};
use ssh_arcade::games::golf::Golf;
use ssh_arcade::games::golf::command::{Direction, SIMPLE_MOTIONS, commands, is_plain};
use ssh_arcade::games::golf::page::{LineColumn, MAX_LINES, TextPage};
use ssh_arcade::games::golf::vim::{LINE_END, Vim};
use ssh_arcade::games::golf::writing::PageStyle;
use ssh_arcade::term::{Key, keys};
use std::process::{Command, Stdio};
use std::time::Instant;

const CASES_PER_PAGE: usize = 100;
const ROUNDS_PER_LEVEL: u64 = 50;
const MAX_DIFFERENCES_SHOWN: usize = 10;
/// Few letters, so that words and patterns repeat and overlap.
const SCRAPS: [&str; 32] = [
    "a", "a", "b", "ab", "aa", "A", "_", "1", " ", " ", " ", "  ", "(", ")", "(", ")", "[", "]",
    "{", "}", "\"", "'", "'('", "'\"'", ",", ".", "*", "?", "<", "^$", "~", "-",
];

/// Reads `cases.json`, and writes the line, column and remembered column after each command, all from 1.
const SCRIPT: &str = r#"
let out = []
for page in json_decode(readfile('cases.json')[0])
  silent %delete _
  call setline(1, page.rows)
  for case in page.cases
    " An empty character would not clear the last find. No page has a tab.
    call setcharsearch({'char': "\t"})
    let @/ = ''
    call cursor(case.line, case.column)
    for typed in case.commands
      silent! call feedkeys(typed, 'ntx')
      let at = getcurpos()
      call add(out, at[1] . ' ' . at[2] . ' ' . (at[4] > 999 ? '$' : at[4]))
    endfor
  endfor
endfor
call writefile(out, 'places.txt')
qall!
"#;

struct Case {
    start: LineColumn,
    commands: Vec<String>,
    /// Where a printed round says that each of `commands` ends.
    holes: Vec<LineColumn>,
}

/// A page, and the cases that are played on it.
struct PageCases {
    page: TextPage,
    cases: Vec<Case>,
}

/// A page of random [`SCRAPS`].
fn scrap_page(random: &mut Random) -> TextPage {
    loop {
        let mut rows = Vec::new();
        for _ in 0..2 + random.below(9) {
            rows.push(scrap_row(random));
        }
        if let Ok(page) = TextPage::new(&rows) {
            return page;
        }
    }
}

fn scrap_row(random: &mut Random) -> String {
    let mut row = String::new();
    if random.percent(25) {
        return row;
    }
    for _ in 0..random.below(16) {
        row.push_str(SCRAPS[random.below(SCRAPS.len())]);
    }
    row.trim_end().to_owned()
}

/// A find, usually for a character that is on the cursor's line.
fn random_find(page: &TextPage, vim: Vim, random: &mut Random) -> String {
    let line = &page.bytes()[page.line_at(vim.at)];
    let wanted = match random.pick(line) {
        Some(&byte) if random.percent(90) => char::from(byte),
        _ => 'a',
    };
    let key = ['f', 'F', 't', 'T'][random.below(4)];
    format!("{key}{wanted}")
}

/// A search for a piece of the page, or for something that is not there if the piece is not plain text.
fn random_search(page: &TextPage, random: &mut Random) -> String {
    let (key, direction) = [('/', Direction::Forward), ('?', Direction::Back)][random.below(2)];
    let start = random.below(page.text().len());
    let length = random.below(5);
    let piece: String = page.text()[start..].chars().take(length).collect();
    let pattern = if is_plain(direction, &piece) {
        &piece
    } else {
        "zq"
    };
    format!("{key}{pattern}\r")
}

fn random_command(page: &TextPage, vim: Vim, random: &mut Random) -> String {
    let motion = match random.below(10) {
        0 | 1 => random_find(page, vim, random),
        2 => random_search(page, random),
        3 => [";", ",", "n", "N", "j", "k", "%"][random.below(7)].to_owned(),
        _ => {
            let (keys, _) = SIMPLE_MOTIONS[random.below(SIMPLE_MOTIONS.len())];
            keys.to_owned()
        }
    };
    let max_count = match random.below(20) {
        0..=5 => 4,
        6 | 7 => 25,
        8 => 250,
        _ => return motion,
    };
    // After a count, `0` would be one more digit.
    if motion == "0" {
        return motion;
    }
    let count = 1 + random.below(max_count);
    format!("{count}{motion}")
}

fn after(page: &TextPage, vim: Vim, typed: &str) -> Vim {
    commands(typed).fold(vim, |vim, command| vim.after(page, command))
}

fn random_case(page: &TextPage, random: &mut Random) -> Case {
    let line = random.below(page.last_line() + 1);
    let column = random.below(page.line(line).len() + 1);
    let start = page.nearest(line, column);
    let mut vim = Vim::fresh(page, start);
    let mut commands = Vec::new();
    for _ in 0..1 + random.below(6) {
        let typed = random_command(page, vim, random);
        vim = after(page, vim, &typed);
        commands.push(typed);
    }
    Case {
        start: page.place(start),
        commands,
        holes: Vec::new(),
    }
}

fn random_cases(seed: u64) -> anyhow::Result<PageCases> {
    let random = &mut Random::new(seed);
    let page =
        match seed % 4 {
            0 => TextPage::new(&PageStyle::Prose.write(MAX_LINES, random))
                .map_err(anyhow::Error::msg)?,
            1 => TextPage::new(&PageStyle::Code.write(MAX_LINES, random))
                .map_err(anyhow::Error::msg)?,
            _ => scrap_page(random),
        };
    let mut cases = Vec::new();
    for _ in 0..CASES_PER_PAGE {
        cases.push(random_case(&page, random));
    }
    Ok(PageCases { page, cases })
}

/// One case that plays a dealt round with the best keys that `print` gives.
fn printed_round(request: &DealRequest) -> anyhow::Result<PageCases> {
    let printout = Golf
        .deal(request)
        .map_err(anyhow::Error::msg)?
        .print()
        .context("golf prints")?;
    let place = |json: &serde_json::Value| {
        let [line, column] =
            ["line", "column"].map(|name| json[name].as_u64().unwrap_or(1) as usize - 1);
        LineColumn { line, column }
    };
    let typed = |hole: &serde_json::Value| {
        let keys = keys(hole["best_keys"].as_str().unwrap_or_default());
        keys.iter()
            .map(|event| match event.key {
                Key::Char(char) => char,
                _ => '\r',
            })
            .collect()
    };
    let holes = printout.extra["holes"]
        .as_array()
        .context("a round has holes")?;
    let case = Case {
        start: place(&printout.extra["start"]),
        commands: holes.iter().map(typed).collect(),
        holes: holes.iter().map(place).collect(),
    };
    let page = TextPage::new(&printout.rows).map_err(anyhow::Error::msg)?;
    Ok(PageCases {
        page,
        cases: vec![case],
    })
}

fn case_json(case: &Case) -> serde_json::Value {
    serde_json::json!({
        "line": case.start.line + 1,
        "column": case.start.column + 1,
        "commands": case.commands,
    })
}

/// Runs all the cases in one Vim, and returns a line for each command, as [`SCRIPT`] writes them.
fn ask_vim(pages: &[PageCases]) -> anyhow::Result<String> {
    let mut json = Vec::new();
    for PageCases { page, cases } in pages {
        let cases: Vec<_> = cases.iter().map(case_json).collect();
        json.push(serde_json::json!({ "rows": page.rows(), "cases": cases }));
    }
    let scratch = tempfile::tempdir()?;
    std::fs::write(
        scratch.path().join("cases.json"),
        serde_json::to_string(&json)?,
    )?;
    std::fs::write(scratch.path().join("script.vim"), SCRIPT)?;
    Command::new("vim")
        .args([
            "-Nu",
            "NONE",
            "-i",
            "NONE",
            "-n",
            "-es",
            "page.txt",
            "-S",
            "script.vim",
        ])
        .current_dir(&scratch)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .status()
        .context("cannot run vim")?;
    std::fs::read_to_string(scratch.path().join("places.txt")).context("vim wrote no answers")
}

/// Describes the first command of a case after which golf and Vim differ. `answers` are Vim's, one for each command.
fn first_difference(
    page: &TextPage,
    case: &Case,
    answers: &[&str],
) -> anyhow::Result<Option<String>> {
    let start = page
        .offset(case.start)
        .context("a case starts on its page")?;
    let mut vim = Vim::fresh(page, start);
    for (index, typed) in case.commands.iter().enumerate() {
        vim = after(page, vim, typed);
        let at = case.holes.get(index).copied().unwrap_or(page.place(vim.at));
        let column = if vim.column == LINE_END {
            "$".to_owned()
        } else {
            (vim.column + 1).to_string()
        };
        let ours = format!("{} {} {column}", at.line + 1, at.column + 1);
        let theirs = answers[index];
        if ours != theirs {
            let keys = &case.commands[..=index];
            let text = page.text();
            let start = case.start;
            return Ok(Some(format!(
                "{text}from {start:?}, {keys:?}: golf {ours}, Vim {theirs}\n"
            )));
        }
    }
    Ok(None)
}

fn main() -> anyhow::Result<()> {
    let cases: usize = match std::env::args().nth(1) {
        Some(cases) => cases.parse()?,
        None => 100_000,
    };
    let random_pages = cases.div_ceil(CASES_PER_PAGE);
    let mut pages = Vec::new();
    for seed in 0..random_pages as u64 {
        pages.push(random_cases(seed)?);
    }
    for level in Golf.spec().levels {
        let rounds = if level.is_ranked() {
            ROUNDS_PER_LEVEL
        } else {
            1
        };
        for seed in 0..rounds {
            pages.push(printed_round(&DealRequest::solo(level, seed))?);
        }
    }

    let started = Instant::now();
    let answers = ask_vim(&pages)?;
    let took = started.elapsed();

    let answers: Vec<&str> = answers.lines().collect();
    let mut compared = 0;
    let mut differences = 0;
    for PageCases { page, cases } in &pages {
        for case in cases {
            let end = compared + case.commands.len();
            let case_answers = answers.get(compared..end).context("vim stopped early")?;
            compared = end;
            if let Some(difference) = first_difference(page, case, case_answers)? {
                differences += 1;
                if differences <= MAX_DIFFERENCES_SHOWN {
                    eprintln!("{difference}");
                }
            }
        }
    }

    let cases = random_pages * CASES_PER_PAGE;
    let rounds = pages.len() - random_pages;
    println!(
        "{cases} cases and {rounds} rounds, {compared} places, {differences} differences; Vim took {took:.1?}"
    );
    ensure!(differences == 0, "golf differs from Vim");
    Ok(())
}
