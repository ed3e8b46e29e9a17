//! The search, the solver and the generator.

use super::*;
use crate::games::sudoku::position::Position;
use crate::games::sudoku::search::{Solutions, solutions, solutions_within};
use crate::games::sudoku::solver::{grade, hardest, next_step};
use proptest::prelude::*;

/// Dealt by the generator. Between them they need every technique.
pub const EXAMPLES: &[&str] = &[
    ".5.8..4.......2..5.34.....65..4.8.9...29.56...4.2.6..38.....31.7..3.......3..9.8.",
    ".19..6.....5....8.6.3..541......9.56...5.3...75.2......846..2.1.3....9.....9..74.",
    "..562...71..4......9.8...1..67..35..9.......2..17..36..3...2.4......5..92...647..",
    "2.......3.8...497..6782....1...568.............973...5....4579..951...3.7.......1",
    ".4.7.5.....1.3.5....9.4..6.....6.3...7.2.9.1...4.7.....1..2.9....3.9.7.....5.1.4.",
    ".2..9.1..3.685.94......3....87...45.4.......6.32...81....6......65.487.1..8.3..6.",
    "...481....81.2...6...9.....2.9...1....41.28....6...5.2.....3...7...4.63....879...",
    "7.683.....9...1..381............91.812.....393.96............454..5...9.....487.6",
    "1...7....8.5..1.....358..4...71..52.9.......6.16..37...2..681.....7..2.8....1...5",
    "9..7.28..4...9.1...87...2...5...1.....9.5.3.....4...8...3...61...1.7...8..82.6..5",
    ".......4.1.97..5...5..18..6.....542...51.73...829.....4..65..7...6..92.4.9.......",
    "19.6.2...4.2.......6.87..2....79....92.1.8.75....25....1..46.9.......4.3...9.7.82",
    "3....5...8.1.6.....96...3...1752..4...........2..4179...2...58.....8.2.6...2....4",
    ".8.12..7.2.....1.8...9.7.3.1.....7.3..7...6..6.2.....4.5.2.9...9.3.....5.1..63.8.",
];
/// Made by qqwing.
pub const BEYOND: &str =
    "..5.....8.....6....16.29..7.....8.......7.6.3789....213..8..9...923.5...6.......5";

/// The hardest step taken, after checking that every step is true.
fn checked_grade(givens: &SudokuGrid, solution: &SudokuGrid) -> Grade {
    let mut position = Position::new(givens);
    let mut hardest = Grade::Easy;
    while let Some((technique, step)) = next_step(&position) {
        let is_true = |(cell, digit)| solution[cell] == Some(digit);
        assert!(
            step.places.is_none_or(is_true) && !step.removes.iter().any(is_true),
            "{givens}: {step:?}"
        );
        step.apply(&mut position);
        hardest = hardest.max(technique.grade);
    }
    if position.is_solved() {
        hardest
    } else {
        Grade::Beyond
    }
}

#[test]
fn every_technique_is_sound_on_its_example() {
    for puzzle in EXAMPLES
        .iter()
        .chain([&BEYOND])
        .map(|text| custom_puzzle::check(grid(text)).unwrap())
    {
        assert_eq!(
            checked_grade(&puzzle.givens, &puzzle.solution),
            grade(&puzzle.givens)
        );
    }
}

#[test]
fn solutions_are_counted_within_a_bound() {
    assert!(
        matches!(solutions(&SudokuGrid::EMPTY), Solutions::Several(one, other) if one != other)
    );
    assert!(matches!(solutions(&grid(BEYOND)), Solutions::One(_)));
    assert_eq!(solutions_within(&grid(BEYOND), 1), Solutions::Unknown);
    assert_eq!(solutions(&after("9 ").sheet.grid()), Solutions::None);
    assert_eq!(solutions(&after("6 ").sheet.grid()), Solutions::None);
}

#[test]
fn seeds_always_deal_the_same() {
    let line = |level: Grade, seed| {
        let givens = generate(level, seed).givens;
        format!(
            "{:<6} {seed} {givens} {}\n",
            level.name(),
            hardest(&givens, level).unwrap().name
        )
    };
    insta::assert_snapshot!(
        Grade::LEVELS
            .map(|level| line(level, 1) + &line(level, 2))
            .concat()
    );
}

proptest! {
    #![proptest_config(crate::seeded(20))]

    #[test]
    fn deals_are_symmetric_have_one_solution_and_need_their_level(seed: u64) {
        for level in Grade::LEVELS {
            let puzzle = generate(level, seed);
            let filled = puzzle.givens.filled();
            prop_assert!(filled.iter().all(|cell| filled.has(cell.opposite())));
            prop_assert!(puzzle.solution.conflicts().is_empty());
            prop_assert_eq!(solutions(&puzzle.givens), Solutions::One(puzzle.solution));
            prop_assert_eq!(checked_grade(&puzzle.givens, &puzzle.solution), level);
        }
    }
}
