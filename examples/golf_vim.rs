//! Holds golf's motions to real Vim: `cargo run --example golf_vim [CASES]`. It needs `vim` on the path.
//!
//! A case is a page, a place and a few commands. Vim gets each command as typed keys, and after each the two must
//! agree on the line, the column and the remembered column. Then the best keys of dealt rounds are typed into Vim
//! one hole after another, and must land on every hole.

use anyhow::{Context, ensure};
use ssh_arcade::game::{DealRequest, Game, Random};
use ssh_arcade::games::golf::Golf;
use ssh_arcade::games::golf::command::{PLAIN, Way, commands, is_plain};
use ssh_arcade::games::golf::page::{MAX_LINES, Page, Place};
use ssh_arcade::games::golf::vim::{LINE_END, Vim};
use ssh_arcade::games::golf::writing::Style;
use ssh_arcade::term::{Key, keys};
use std::process::{Command, Stdio};
use std::time::Instant;

const CASES_A_PAGE: usize = 100;
const ROUNDS_A_LEVEL: u64 = 50;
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
    start: Place,
    commands: Vec<String>,
    /// Where a printed round says that each of `commands` ends.
    holes: Vec<Place>,
}

fn scrap_page(random: &mut Random) -> Page {
    loop {
        let rows: Vec<String> = (0..2 + random.below(9))
            .map(|_| {
                let scraps = if random.percent(25) {
                    0
                } else {
                    random.below(16)
                };
                (0..scraps)
                    .map(|_| SCRAPS[random.below(SCRAPS.len())])
                    .collect::<String>()
                    .trim_end()
                    .to_owned()
            })
            .collect();
        if let Ok(page) = Page::new(&rows) {
            return page;
        }
    }
}

fn random_command(page: &Page, vim: Vim, random: &mut Random) -> String {
    let motion = match random.below(10) {
        0 | 1 => {
            let line = &page.bytes()[page.line_at(vim.at)];
            let byte = random
                .pick(line)
                .filter(|_| random.percent(90))
                .map_or('a', |&byte| byte.into());
            format!("{}{byte}", ['f', 'F', 't', 'T'][random.below(4)])
        }
        2 => {
            let (key, way) = [('/', Way::Forward), ('?', Way::Back)][random.below(2)];
            let piece: String = page.text()[random.below(page.text().len())..]
                .chars()
                .take(random.below(5))
                .collect();
            format!(
                "{key}{}\r",
                if is_plain(way, &piece) { &piece } else { "zq" }
            )
        }
        3 => [";", ",", "n", "N", "j", "k", "%"][random.below(7)].to_owned(),
        _ => PLAIN[random.below(PLAIN.len())].0.to_owned(),
    };
    match random.below(20) {
        _ if motion == "0" => motion,
        0..=5 => format!("{}{motion}", 1 + random.below(4)),
        6 | 7 => format!("{}{motion}", 1 + random.below(25)),
        8 => format!("{}{motion}", 1 + random.below(250)),
        _ => motion,
    }
}

fn after(page: &Page, vim: Vim, typed: &str) -> Vim {
    commands(typed).fold(vim, |vim, command| vim.after(page, command))
}

fn random_cases(seed: u64) -> anyhow::Result<(Page, Vec<Case>)> {
    let random = &mut Random::new(seed);
    let page = match seed % 4 {
        0 => Page::new(&Style::Prose.write(MAX_LINES, random)).map_err(anyhow::Error::msg)?,
        1 => Page::new(&Style::Code.write(MAX_LINES, random)).map_err(anyhow::Error::msg)?,
        _ => scrap_page(random),
    };
    let case = |_| {
        let line = random.below(page.last_line() + 1);
        let start = page.nearest(line, random.below(page.line(line).len() + 1));
        let mut vim = Vim::fresh(&page, start);
        let commands = (0..1 + random.below(6)).map(|_| {
            let typed = random_command(&page, vim, random);
            vim = after(&page, vim, &typed);
            typed
        });
        Case {
            start: page.place(start),
            commands: commands.collect(),
            holes: Vec::new(),
        }
    };
    let cases = (0..CASES_A_PAGE).map(case).collect();
    Ok((page, cases))
}

fn printed_round(order: &DealRequest) -> anyhow::Result<(Page, Vec<Case>)> {
    let printout = Golf
        .deal(order)
        .map_err(anyhow::Error::msg)?
        .print()
        .context("golf prints")?;
    let place = |json: &serde_json::Value| {
        let [line, column] =
            ["line", "column"].map(|name| json[name].as_u64().unwrap_or(1) as usize - 1);
        Place { line, column }
    };
    let typed = |hole: &serde_json::Value| {
        let keys = keys(hole["best_keys"].as_str().unwrap_or_default());
        keys.iter()
            .map(|event| {
                if let Key::Char(char) = event.key {
                    char
                } else {
                    '\r'
                }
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
    Ok((
        Page::new(&printout.rows).map_err(anyhow::Error::msg)?,
        vec![case],
    ))
}

fn ask_vim(pages: &[(Page, Vec<Case>)]) -> anyhow::Result<String> {
    let case = |case: &Case| serde_json::json!({ "line": case.start.line + 1, "column": case.start.column + 1, "commands": case.commands });
    let pages = pages.iter().map(|(page, cases)| {
        serde_json::json!({ "rows": page.rows(), "cases": cases.iter().map(case).collect::<Vec<_>>() })
    });
    let scratch = tempfile::tempdir()?;
    std::fs::write(
        scratch.path().join("cases.json"),
        serde_json::Value::from_iter(pages).to_string(),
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

fn main() -> anyhow::Result<()> {
    let cases: usize = std::env::args()
        .nth(1)
        .map_or(Ok(100_000), |cases| cases.parse())?;
    let mut pages = (0..cases.div_ceil(CASES_A_PAGE) as u64)
        .map(random_cases)
        .collect::<Result<Vec<_>, _>>()?;
    let random_pages = pages.len();
    for level in Golf.about().levels {
        for seed in 0..if level.is_ranked() { ROUNDS_A_LEVEL } else { 1 } {
            pages.push(printed_round(&DealRequest::solo(level, seed))?);
        }
    }
    let started = Instant::now();
    let answers = ask_vim(&pages)?;
    let took = started.elapsed();
    let mut answers = answers.lines();
    let mut compared = 0;
    let mut differences = 0;
    for (page, case) in pages
        .iter()
        .flat_map(|(page, cases)| cases.iter().map(move |case| (page, case)))
    {
        let mut vim = Vim::fresh(
            page,
            page.offset(case.start)
                .context("a case starts on its page")?,
        );
        let mut agreed = true;
        for (index, typed) in case.commands.iter().enumerate() {
            vim = after(page, vim, typed);
            let at = case.holes.get(index).copied().unwrap_or(page.place(vim.at));
            let column = if vim.column == LINE_END {
                "$".to_owned()
            } else {
                (vim.column + 1).to_string()
            };
            let ours = format!("{} {} {column}", at.line + 1, at.column + 1);
            let theirs = answers.next().context("vim stopped early")?;
            compared += 1;
            if agreed && ours != theirs {
                agreed = false;
                differences = differences + 1;
                if differences <= 10 {
                    let keys = &case.commands[..=index];
                    eprintln!(
                        "{}from {:?}, {keys:?}: golf {ours}, Vim {theirs}\n",
                        page.text(),
                        case.start
                    );
                }
            }
        }
    }
    let cases = random_pages * CASES_A_PAGE;
    let rounds = pages.len() - random_pages;
    println!(
        "{cases} cases and {rounds} rounds, {compared} places, {differences} differences; Vim took {took:.1?}"
    );
    ensure!(differences == 0, "golf differs from Vim");
    Ok(())
}
