//! Checks the sudoku solver and grader against rated puzzles, and fails if a criterion does.
//!
//! `cargo run --example sudoku_check -- DIR`; docs/sudoku-grading.md describes the two files in DIR.

use anyhow::{Context, bail, ensure};
use ssh_arcade::games::sudoku::grid::Grid;
use ssh_arcade::games::sudoku::position::Position;
use ssh_arcade::games::sudoku::search::{Solutions, solutions};
use ssh_arcade::games::sudoku::solver::{self, Grade};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

struct Rated {
    rating: f64,
    grade: Grade,
}

fn main() -> anyhow::Result<ExitCode> {
    let dir = PathBuf::from(
        std::env::args_os()
            .nth(1)
            .context("usage: sudoku_check DIR")?,
    );
    let mut steps = BTreeMap::new();
    let mut rated = Vec::new();
    let mut false_steps = 0;
    let mut misgraded = 0;
    for line in read(&dir, "rated.tsv")?.lines().skip(1) {
        let [_, puzzle, rating, _, solution] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("rated.tsv has a line without five columns: {line}");
        };
        let puzzle = grid(puzzle)?;
        let solution = grid(solution)?;
        let mut position = Position::new(&puzzle);
        let mut grade = Grade::Easy;
        while let Some((technique, step)) = solver::next_step(&position) {
            *steps.entry((technique.grade, technique.name)).or_insert(0) += 1;
            let is_true = |(cell, digit)| solution[cell] == Some(digit);
            if step.removes.iter().any(is_true) || !step.places.is_none_or(is_true) {
                println!("false {} in {puzzle}: {}", technique.name, step.effect());
                false_steps += 1;
                break;
            }
            step.apply(&mut position);
            grade = grade.max(technique.grade);
        }
        let grade = if position.is_solved() {
            grade
        } else {
            Grade::Beyond
        };
        misgraded += usize::from(grade != solver::grade(&puzzle));
        rated.push(Rated {
            rating: rating
                .parse()
                .with_context(|| format!("bad rating: {line}"))?,
            grade,
        });
    }
    for ((grade, name), count) in &steps {
        println!("{:<7} {name:<28} {count:>7} steps", grade.name());
    }

    let solved = |most: f64| {
        let within = || rated.iter().filter(move |puzzle| puzzle.rating <= most);
        (
            within()
                .filter(|puzzle| puzzle.grade != Grade::Beyond)
                .count(),
            within().count(),
        )
    };
    let (plain, all_plain) = solved(4.4);
    let (chained, all_chained) = solved(7.2);
    ensure!(all_plain > 0, "rated.tsv has no puzzle rated 4.4 or less");
    let correlation = spearman(
        &rated.iter().map(|puzzle| puzzle.rating).collect::<Vec<_>>(),
        &rated
            .iter()
            .map(|puzzle| f64::from(puzzle.grade as u8))
            .collect::<Vec<_>>(),
    );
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

fn grid(text: &str) -> anyhow::Result<Grid> {
    Grid::try_from(text.to_owned()).map_err(|cause| anyhow::anyhow!("{cause}: {text}"))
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
        right += usize::from(match solutions(&puzzle) {
            Solutions::None => count == 0,
            Solutions::One(found) => {
                count == 1 && fields.next().is_none_or(|known| known == found.to_string())
            }
            Solutions::Several(..) => count > 1,
            Solutions::Unknown => false,
        });
    }
    Ok((right, text.lines().count()))
}

/// Ties share the mean of their ranks.
fn spearman(xs: &[f64], ys: &[f64]) -> f64 {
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
