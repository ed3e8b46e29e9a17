//! The time of day, and the UTC days and weeks that boards and dailies go by.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// The system's clock, which a test can put forward.
#[derive(Clone, Debug, Default)]
pub struct Clock(Arc<AtomicI64>);

impl Clock {
    pub fn now(&self) -> Moment {
        Moment(Timestamp::now().as_second()).plus(self.0.load(Ordering::Relaxed))
    }

    pub fn skip(&self, seconds: i64) {
        self.0.fetch_add(seconds, Ordering::Relaxed);
    }
}

/// Seconds since 1970. Shown, and written in JSON, as RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i64);

impl Moment {
    pub fn plus(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds))
    }

    pub fn seconds_until(self, later: Self) -> i64 {
        later.0.saturating_sub(self.0).max(0)
    }

    pub fn day(self) -> Day {
        Day(self.0.div_euclid(DAY))
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.0).unwrap_or(Timestamp::MAX)
    }

    /// For tables: `2031-04-05 17:30`.
    pub fn brief(self) -> String {
        self.timestamp().strftime("%Y-%m-%d %H:%M").to_string()
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.timestamp().fmt(f)
    }
}

impl Serialize for Moment {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// UTC days since 1970. Shown as a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i64);

impl Day {
    pub fn plus(self, days: i64) -> Self {
        Self(self.0.saturating_add(days))
    }

    pub fn start(self) -> Moment {
        Moment(self.0.saturating_mul(DAY))
    }

    /// When this day's challenge can no longer be finished, and so stops being secret.
    pub fn daily_deadline(self) -> Moment {
        self.plus(1).start().plus(HOUR)
    }

    /// The first day of its week.
    pub fn monday(self) -> Self {
        self.plus(-(self.0.saturating_add(3)).rem_euclid(7))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start().timestamp().strftime("%Y-%m-%d").fmt(f)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(date: &str) -> Result<Self, Self::Err> {
        let start = format!("{date}T00:00:00Z").parse::<Timestamp>();
        Ok(Moment(start.map_err(|_| "write the date as YYYY-MM-DD")?.as_second()).day())
    }
}

/// A span to the nearest useful unit: `3d 4h`, `5h 12m`, `7m`, `40s`.
pub fn span_text(seconds: i64) -> String {
    match seconds {
        DAY.. => format!("{}d {}h", seconds / DAY, seconds % DAY / HOUR),
        HOUR.. => format!("{}h {}m", seconds / HOUR, seconds % HOUR / MINUTE),
        MINUTE.. => format!("{}m", seconds / MINUTE),
        _ => format!("{seconds}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weeks_start_on_monday() {
        let monday = |date: &str| date.parse::<Day>().unwrap().monday().to_string();
        assert_eq!(monday("2027-01-03"), "2026-12-28");
        assert_eq!(monday("2027-01-04"), "2027-01-04");
    }

    #[test]
    fn a_daily_closes_an_hour_after_its_day() {
        let day: Day = "2028-02-28".parse().unwrap();
        assert_eq!(day.daily_deadline().to_string(), "2028-02-29T01:00:00Z");
    }
}
