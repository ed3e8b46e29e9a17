//! The spans of days that standings cover.

use crate::calendar::{Day, Month};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Span {
    Day(Day),
    /// From this Monday.
    Week(Day),
    /// A season.
    Month(Month),
    AllTime,
}

impl Span {
    pub fn week_of(day: Day) -> Self {
        Self::Week(day.monday())
    }

    pub fn days(self) -> Range<Day> {
        match self {
            Self::Day(day) => day..day.plus(1),
            Self::Week(monday) => monday..monday.plus(7),
            Self::Month(month) => month.0..month.next().0,
            Self::AllTime => Day(i64::MIN)..Day(i64::MAX),
        }
    }

    /// The span of the same kind that has `day` in it.
    pub fn moved_to(self, day: Day) -> Self {
        match self {
            Self::Day(_) => Self::Day(day),
            Self::Week(_) => Self::week_of(day),
            Self::Month(_) => Self::Month(day.month()),
            Self::AllTime => Self::AllTime,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_span_begins_where_the_one_before_it_ends() {
        let day = Day(20_000);
        for span in [Span::Day(day), Span::week_of(day), Span::Month(day.month())] {
            let days = span.days();
            assert!(days.contains(&day));
            assert_eq!(span.moved_to(days.end).days().start, days.end);
            assert_eq!(span.moved_to(days.end.plus(-1)), span);
        }
    }
}
