//! The size and time limit of each level, and of a custom maze.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// The rows or columns that a custom maze may have.
pub const SIDES: RangeInclusive<i64> = 6..=200;
/// The time limits that a custom maze may have.
pub const SECONDS: RangeInclusive<i64> = 1..=u32::MAX as i64;
const DEFAULT_SECONDS: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MazePlan {
    pub rows: u8,
    pub cols: u8,
    pub seconds: u32,
    /// A ranked maze's par must be close to this, so that times on one board can be compared. It is the median par of
    /// seeds 0 to 2,000, dealt without that rule. `None` accepts any maze.
    pub median_par: Option<u16>,
}

const fn ranked(rows: u8, cols: u8, minutes: u32, median_par: u16) -> MazePlan {
    MazePlan {
        rows,
        cols,
        seconds: minutes * 60,
        median_par: Some(median_par),
    }
}

const LEVELS: [(&str, MazePlan); 6] = [
    ("beginner", ranked(12, 16, 15, 33)),
    ("small", ranked(16, 24, 10, 61)),
    ("medium", ranked(24, 32, 10, 108)),
    ("large", ranked(32, 48, 10, 195)),
    ("speed", ranked(24, 32, 5, 108)),
    ("marathon", ranked(48, 64, 20, 346)),
];

impl MazePlan {
    pub fn of_level(name: &str) -> Option<Self> {
        LEVELS
            .iter()
            .find(|(level, _)| *level == name)
            .map(|&(_, plan)| plan)
    }

    /// Rows × cols, as the score counts them.
    pub fn area(&self) -> u16 {
        u16::from(self.rows) * u16::from(self.cols)
    }

    /// The fewest steps that the key may lie off the direct path to the exit: half the side of a square maze.
    pub fn min_detour(&self) -> u16 {
        (self.area().isqrt() / 2).max(4)
    }
}

/// `30x40`, or `30x40 300` with a time limit in seconds.
impl FromStr for MazePlan {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_separator =
            |char: char| char.is_whitespace() || matches!(char, 'x' | 'X' | '×' | '*' | ',');
        let words: Vec<&str> = text
            .split(is_separator)
            .filter(|word| !word.is_empty())
            .collect();
        let (rows, cols, seconds) = match words[..] {
            [rows, cols] => (rows, cols, None),
            [rows, cols, seconds] => (
                rows,
                cols,
                Some(seconds.strip_suffix('s').unwrap_or(seconds)),
            ),
            _ => {
                return Err(
                    "give rows x columns, then seconds if you like: 30x40 or 30x40 300".into(),
                );
            }
        };

        let rows = parse_number("rows", rows, SIDES)?;
        let cols = parse_number("columns", cols, SIDES)?;
        let seconds = match seconds {
            Some(word) => parse_number("seconds", word, SECONDS)?,
            None => DEFAULT_SECONDS,
        };
        Ok(Self {
            rows,
            cols,
            seconds,
            median_par: None,
        })
    }
}

fn parse_number<T: TryFrom<i64>>(
    name: &str,
    word: &str,
    range: RangeInclusive<i64>,
) -> Result<T, String> {
    if let Ok(number) = word.parse::<i64>()
        && range.contains(&number)
        && let Ok(number) = T::try_from(number)
    {
        return Ok(number);
    }
    Err(format!(
        "{name} must be a whole number from {} to {}",
        range.start(),
        range.end()
    ))
}
