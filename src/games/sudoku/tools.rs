//! The command-line tools `ssh-arcade sudoku generate` and `ssh-arcade sudoku grade`.

use super::generate::generate;
use super::solver::{Grade, hardest};
use super::{custom_puzzle, read};
use crate::game::Seed;
use anyhow::{Context, bail, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command, value_parser};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// About three million puzzles.
const MAX_FILE_BYTES: u64 = 256 << 20;

pub fn commands() -> Vec<Command> {
    let levels = PossibleValuesParser::new(Grade::LEVELS.map(Grade::name));
    let number = |name| {
        Arg::new(name)
            .long(name)
            .value_name("N")
            .value_parser(value_parser!(u64))
    };
    vec![
        Command::new("generate")
            .about("Print new puzzles, one 81-character line each")
            .arg(
                Arg::new("level")
                    .value_name("LEVEL")
                    .required(true)
                    .ignore_case(true)
                    .value_parser(levels),
            )
            .arg(number("count").default_value("1").help("How many"))
            .arg(number("seed").help("The first puzzle's seed; each later one takes the next")),
        Command::new("grade")
            .about("Print each puzzle with its level and hardest technique")
            .arg(
                Arg::new("file")
                    .value_name("FILE")
                    .value_parser(value_parser!(PathBuf))
                    .help("The puzzles; standard input if left out, or -"),
            ),
    ]
}

pub fn run(name: &str, arguments: &ArgMatches) -> anyhow::Result<ExitCode> {
    let out = &mut io::stdout().lock();
    let all_good = match name {
        "generate" => {
            let level = arguments
                .get_one::<String>("level")
                .and_then(|name| Grade::of_level(name));
            let seed = arguments
                .get_one("seed")
                .copied()
                .unwrap_or_else(rand::random);
            let count = arguments.get_one("count").copied().unwrap_or(1);
            write_puzzles(level.context("a level is needed")?, seed, count, out).map(|()| true)
        }
        "grade" => write_grades(&load(arguments.get_one("file"))?, out, &mut io::stderr()),
        _ => bail!("there is no tool named {name}"),
    };
    match all_good {
        Ok(true) => Ok(ExitCode::SUCCESS),
        Ok(false) => Ok(ExitCode::FAILURE),
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        Err(error) => Err(error).context("cannot write the output"),
    }
}

fn load(path: Option<&PathBuf>) -> anyhow::Result<String> {
    let path = path.filter(|path| path.as_os_str() != "-");
    let name = path.map_or("standard input".into(), |path| path.display().to_string());
    let mut bytes = Vec::new();
    let cannot_read = || format!("cannot read {name}");
    let source: Box<dyn Read> = match path {
        Some(path) => Box::new(File::open(path).with_context(cannot_read)?),
        None => Box::new(io::stdin()),
    };
    source
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(cannot_read)?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "{name} is over {} MiB: split it",
        MAX_FILE_BYTES >> 20
    );

    let encoding = match bytes[..] {
        [_, 0, ..] => encoding_rs::UTF_16LE,
        [0, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(&bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte order mark overrides `encoding`.
    let (text, ..) = encoding.decode(&bytes);
    Ok(text.into_owned())
}

pub fn write_puzzles(level: Grade, seed: Seed, count: u64, out: &mut impl Write) -> io::Result<()> {
    for nth in 0..count {
        let puzzle = generate(level, seed.wrapping_add(nth));
        writeln!(out, "{}", puzzle.givens)?;
    }
    Ok(())
}

/// Says whether there were puzzles and all were valid.
pub fn write_grades(text: &str, out: &mut impl Write, errors: &mut impl Write) -> io::Result<bool> {
    let found = read::puzzles(text);
    let mut all_good = !found.is_empty();
    if found.is_empty() {
        writeln!(errors, "{}", custom_puzzle::NO_PUZZLE)?;
    }
    for read::FoundPuzzle { line, parsed } in found {
        match parsed.and_then(|parsed| custom_puzzle::check_parsed(&parsed)) {
            Ok(puzzle) => {
                let hardest = hardest(&puzzle.givens, Grade::Master);
                let grade = hardest.map_or(Grade::Beyond, |technique| technique.grade);
                let technique = hardest.map_or("unknown", |technique| technique.name);
                writeln!(out, "{}\t{}\t{technique}", puzzle.givens, grade.name())?;
            }
            Err(cause) => {
                all_good = false;
                writeln!(errors, "line {line}: {cause}")?;
            }
        }
    }
    Ok(all_good)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_is_read_in_the_encodings_that_windows_writes() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut saved = vec![b"1\xb7".to_vec()];
        for text in ["\u{feff}1·", "1·"] {
            saved.push(text.into());
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                saved.push(text.encode_utf16().flat_map(unit).collect());
            }
        }
        for bytes in saved {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(super::load(Some(&file.path().into())).unwrap(), "1·");
        }
    }
}
