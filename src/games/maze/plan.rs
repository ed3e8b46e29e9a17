//! The size and time limit of each level, and of a custom maze.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// The rows or columns that a custom maze may have.
pub const SIDES: RangeInclusive<i64> = 6..=200;
pub const SECONDS: RangeInclusive<i64> = 1..=u32::MAX as i64;
const USUAL_SECONDS: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub rows: u8,
    pub cols: u8,
    pub seconds: u32,
    /// What a fair deal stays close to: the median of seeds 0 to 2,000 dealt without this rule.
    pub median_par: Option<u16>,
}

const fn ranked(rows: u8, cols: u8, minutes: u32, median_par: u16) -> Plan {
    Plan {
        rows,
        cols,
        seconds: minutes * 60,
        median_par: Some(median_par),
    }
}

const LEVELS: [(&str, Plan); 6] = [
    ("beginner", ranked(12, 16, 15, 33)),
    ("small", ranked(16, 24, 10, 61)),
    ("medium", ranked(24, 32, 10, 108)),
    ("large", ranked(32, 48, 10, 195)),
    ("speed", ranked(24, 32, 5, 108)),
    ("marathon", ranked(48, 64, 20, 346)),
];

impl Plan {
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

    /// How many steps off the direct way the key lies at the least: half the side of a square maze.
    pub fn least_detour(&self) -> u16 {
        (self.area().isqrt() / 2).max(4)
    }
}

/// `30x40`, or `30x40 300` with a time limit in seconds.
impl FromStr for Plan {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let between =
            |char: char| char.is_whitespace() || matches!(char, 'x' | 'X' | '×' | '*' | ',');
        let words: Vec<&str> = text
            .split(between)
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
        Ok(Self {
            rows: number("rows", rows, SIDES)?,
            cols: number("columns", cols, SIDES)?,
            seconds: seconds.map_or(Ok(USUAL_SECONDS), |seconds| {
                number("seconds", seconds, SECONDS)
            })?,
            median_par: None,
        })
    }
}

fn number<T: TryFrom<i64>>(
    name: &str,
    word: &str,
    range: RangeInclusive<i64>,
) -> Result<T, String> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| {
            format!(
                "{name} must be a whole number from {} to {}",
                range.start(),
                range.end()
            )
        })
}
