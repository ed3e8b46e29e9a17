//! Checks the sudoku solver and grader against rated puzzles, and fails if a criterion does.
//!
//! `cargo run --example sudoku_check -- DIR`. DIR holds two files, whose sources are in docs/sudoku-grading.md:
//!
//! - `rated.tsv` has a header, and then hash, puzzle, rating, the rating's source and solution.
//! - `solution-counts.txt` has lines of `puzzle:count[:solution]`.

use anyhow::{Context, bail, ensure};
use ssh_arcade::games::sudoku::grid::SudokuGrid;
use ssh_arcade::games::sudoku::position::Position;
use ssh_arcade::games::sudoku::search::{Solutions, solutions};
use ssh_arcade::games::sudoku::solver::{self, Grade};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A puzzle's rating in the file, and the grade that the solver's steps give it.
struct Rated {
    rating: f64,
    grade: Grade,
}

/// What the solver did over all the rated puzzles.
#[derive(Default)]
struct Findings {
    rated: Vec<Rated>,
    /// How often each technique was used.
    steps: BTreeMap<(Grade, &'static str), usize>,
    false_steps: usize,
    /// Puzzles that the quick grader grades otherwise than their steps do.
    misgraded: usize,
}

impl Findings {
    /// Solves `puzzle` step by step, checks each step against `solution`, and returns the hardest grade used.
    fn solve(&mut self, puzzle: &SudokuGrid, solution: &SudokuGrid) -> Grade {
        let is_true = |(cell, digit)| solution[cell] == Some(digit);
        let mut position = Position::new(puzzle);
        let mut grade = Grade::Easy;
        while let Some((technique, step)) = solver::next_step(&position) {
            *self
                .steps
                .entry((technique.grade, technique.name))
                .or_insert(0) += 1;
            if step.removes.iter().any(is_true) || !step.places.is_none_or(is_true) {
                println!("false {} in {puzzle}: {}", technique.name, step.effect());
                self.false_steps += 1;
                break;
            }
            step.apply(&mut position);
            grade = grade.max(technique.grade);
        }
        if position.is_solved() {
            grade
        } else {
            Grade::Beyond
        }
    }
}

fn check_rated(text: &str) -> anyhow::Result<Findings> {
    let mut findings = Findings::default();
    for line in text.lines().skip(1) {
        let [_, puzzle, rating, _, solution] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("rated.tsv has a line without five columns: {line}");
        };
        let puzzle = grid(puzzle)?;
        let grade = findings.solve(&puzzle, &grid(solution)?);
        if grade != solver::grade(&puzzle) {
            findings.misgraded += 1;
        }
        let rating = rating
            .parse()
            .with_context(|| format!("bad rating: {line}"))?;
        findings.rated.push(Rated { rating, grade });
    }
    Ok(findings)
}

/// Of the puzzles rated up to `max_rating`, how many were solved, and how many there are.
fn count_solved(rated: &[Rated], max_rating: f64) -> (usize, usize) {
    let within = rated.iter().filter(|puzzle| puzzle.rating <= max_rating);
    let solved = within
        .clone()
        .filter(|puzzle| puzzle.grade != Grade::Beyond);
    (solved.count(), within.count())
}

fn main() -> anyhow::Result<ExitCode> {
    let dir = std::env::args_os()
        .nth(1)
        .context("usage: sudoku_check DIR")?;
    let dir = PathBuf::from(dir);
    let Findings {
        rated,
        steps,
        false_steps,
        misgraded,
    } = check_rated(&read(&dir, "rated.tsv")?)?;
    for ((grade, name), count) in &steps {
        println!("{:<7} {name:<28} {count:>7} steps", grade.name());
    }

    let (plain, all_plain) = count_solved(&rated, 4.4);
    let (chained, all_chained) = count_solved(&rated, 7.2);
    ensure!(all_plain > 0, "rated.tsv has no puzzle rated 4.4 or less");
    let ratings: Vec<_> = rated.iter().map(|puzzle| puzzle.rating).collect();
    let grades: Vec<_> = rated
        .iter()
        .map(|puzzle| f64::from(puzzle.grade as u8))
        .collect();
    let correlation = spearman(&ratings, &grades);
    let (told_apart, counts) = check_counts(&read(&dir, "solution-counts.txt")?)?;
    let all_steps: usize = steps.values().sum();
    let criteria = [
        (
            false_steps == 0,
            format!(
                "{false_steps} of {all_steps} steps are false, over {} puzzles",
                rated.len()
            ),
        ),
        (
            misgraded == 0,
            format!("{misgraded} puzzles are graded otherwise than their steps say"),
        ),
        (
            plain == all_plain,
            format!("{plain} of {all_plain} rated 4.4 or less are solved (all must be)"),
        ),
        (
            chained * 10 >= all_chained * 9,
            format!("{chained} of {all_chained} rated 7.2 or less are solved (90% must be)"),
        ),
        (
            correlation >= 0.9,
            format!("the rank correlation of level and rating is {correlation:.3} (0.9 at least)"),
        ),
        (
            told_apart == counts && counts > 0,
            format!("{told_apart} of {counts} solution counts are right"),
        ),
    ];
    for (holds, words) in &criteria {
        println!("{} {words}", if *holds { "ok  " } else { "FAIL" });
    }
    Ok(if criteria.iter().all(|(holds, _)| *holds) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn read(dir: &Path, name: &str) -> anyhow::Result<String> {
    let path = dir.join(name);
    std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn grid(text: &str) -> anyhow::Result<SudokuGrid> {
    SudokuGrid::try_from(text.to_owned()).map_err(|cause| anyhow::anyhow!("{cause}: {text}"))
}

/// How many lines of `puzzle:count[:solution]` the search agrees with, and how many there are.
fn check_counts(text: &str) -> anyhow::Result<(usize, usize)> {
    let mut right = 0;
    for line in text.lines() {
        let mut fields = line.split(':');
        let puzzle = grid(fields.next().unwrap_or_default())?;
        let count: u64 = fields
            .next()
            .and_then(|count| count.parse().ok())
            .with_context(|| format!("no count: {line}"))?;
        let agrees = match solutions(&puzzle) {
            Solutions::None => count == 0,
            Solutions::One(found) => {
                count == 1 && fields.next().is_none_or(|known| known == found.to_string())
            }
            Solutions::Several(..) => count > 1,
            Solutions::Unknown => false,
        };
        if agrees {
            right += 1;
        }
    }
    Ok((right, text.lines().count()))
}

/// Spearman's rank correlation. Ties share the mean of their ranks.
fn spearman(xs: &[f64], ys: &[f64]) -> f64 {
    // The number of smaller values less the number of larger ones is twice a value's distance from the mean rank.
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        let balance = |value: &f64| {
            values
                .iter()
                .map(|other| f64::from(value.total_cmp(other) as i8))
                .sum()
        };
        values.iter().map(balance).collect()
    };
    let xs = centred_ranks(xs);
    let ys = centred_ranks(ys);
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    dot(&xs, &ys) / (dot(&xs, &xs) * dot(&ys, &ys)).sqrt()
}
