//! How many dailies a player has kept up.

use crate::calendar::Day;

/// The days on which a daily was played to its end, since the last missed weekday. A missed Saturday or Sunday ends
/// no streak, and adds nothing to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    pub current: u32,
    pub longest: u32,
}

impl Streak {
    /// `days` is in rising order. Today is not missed until it is over.
    pub fn of(days: &[Day], today: Day) -> Self {
        let mut streak = Self::default();
        for unbroken in days.chunk_by(|&earlier, &later| !has_weekday_between(earlier, later)) {
            let length = unbroken.len() as u32;
            let is_alive = unbroken
                .last()
                .is_some_and(|&last| !has_weekday_between(last, today));
            streak.current = if is_alive { length } else { 0 };
            streak.longest = streak.longest.max(length);
        }
        streak
    }
}

fn has_weekday_between(earlier: Day, later: Day) -> bool {
    let mut days_between = (earlier.0 + 1..later.0).map(Day);
    days_between.any(|day| day < day.monday().plus(5))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The current and the longest streak, with days counted from a Monday, which is 0.
    fn streak(played: &[i64], today: i64) -> (u32, u32) {
        let monday: Day = "2031-03-03".parse().unwrap();
        let days: Vec<_> = played.iter().map(|&day| monday.plus(day)).collect();
        let streak = Streak::of(&days, monday.plus(today));
        (streak.current, streak.longest)
    }

    #[test]
    fn only_a_missed_weekday_ends_a_streak() {
        assert_eq!(streak(&[3, 4], 7), (2, 2), "on Monday morning");
        assert_eq!(streak(&[3, 4, 7], 8), (3, 3));
        assert_eq!(
            streak(&[3, 4, 6, 7], 8),
            (4, 4),
            "a Sunday that is played counts"
        );
        assert_eq!(streak(&[3, 4], 8), (0, 2), "Monday was missed");
        assert_eq!(streak(&[2, 3, 7], 7), (1, 2), "Friday was missed");
        assert_eq!(streak(&[], 7), (0, 0));
    }
}
