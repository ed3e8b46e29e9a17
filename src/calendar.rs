//! Moments, and the days, weeks and months that boards, dailies and seasons go by.

mod times;

pub use times::{read_duration, read_time, read_time_of_day};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// A moment, and what it means in the arcade's time zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Now {
    pub at: Moment,
    pub today: Day,
    /// The first day whose challenge can still be finished: yesterday, for the first hour of a day.
    pub first_open: Day,
}

impl Now {
    pub fn new(at: Moment, zone: &TimeZone) -> Self {
        Self {
            at,
            today: at.day_in(zone),
            first_open: at.plus(-HOUR).day_in(zone),
        }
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

    pub fn utc_day(self) -> Day {
        Day(self.0.div_euclid(DAY))
    }

    pub fn day_in(self, zone: &TimeZone) -> Day {
        let offset = zone.to_offset(self.timestamp());
        self.plus(offset.seconds().into()).utc_day()
    }

    /// The same time of day in `zone`, that many days on.
    pub fn days_later(self, days: i64, zone: &TimeZone) -> Self {
        // When the clocks go back, a time of day comes twice, and this may be the second.
        if days == 0 {
            return self;
        }
        let time = zone.to_datetime(self.timestamp()).time();
        let date = self.day_in(zone).plus(days).date();
        match zone.to_timestamp(date.to_datetime(time)) {
            Ok(later) => Self(later.as_second()),
            Err(_) => self.plus(days.saturating_mul(DAY)),
        }
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.0).unwrap_or(Timestamp::MAX)
    }

    /// For tables: `2031-04-05 17:30 CEST`.
    pub fn brief(self, zone: &TimeZone) -> String {
        let local = self.timestamp().to_zoned_datetime(zone.clone());
        local.strftime("%Y-%m-%d %H:%M %Z").to_string()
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

/// A date, as days since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Day(pub i64);

impl Day {
    pub fn plus(self, days: i64) -> Self {
        Self(self.0.saturating_add(days))
    }

    pub fn utc_start(self) -> Moment {
        Moment(self.0.saturating_mul(DAY))
    }

    fn date(self) -> Date {
        TimeZone::UTC
            .to_datetime(self.utc_start().timestamp())
            .date()
    }

    pub fn start_in(self, zone: &TimeZone) -> Moment {
        let midnight = self.date().to_datetime(jiff::civil::Time::midnight());
        match zone.to_timestamp(midnight) {
            Ok(start) => Moment(start.as_second()),
            Err(_) => self.utc_start(),
        }
    }

    /// When this day's challenge can no longer be finished.
    pub fn daily_deadline(self, zone: &TimeZone) -> Moment {
        self.plus(1).start_in(zone).plus(HOUR)
    }

    pub fn month(self) -> Month {
        Month(self.plus(1 - i64::from(self.date().day())))
    }

    /// The first day of its week.
    pub fn monday(self) -> Self {
        // Day 0 was a Thursday, three days after a Monday.
        let days_since_monday = self.0.saturating_add(3).rem_euclid(7);
        self.plus(-days_since_monday)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.date().fmt(f)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(date: &str) -> Result<Self, Self::Err> {
        let Ok(start) = format!("{date}T00:00:00Z").parse::<Timestamp>() else {
            return Err("write the date as YYYY-MM-DD");
        };
        Ok(Moment(start.as_second()).utc_day())
    }
}

/// A calendar month, by its first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Month(pub Day);

impl Month {
    pub fn days(self) -> i64 {
        self.0.date().days_in_month().into()
    }

    pub fn next(self) -> Self {
        Self(self.0.plus(self.days()))
    }

    pub fn previous(self) -> Self {
        self.0.plus(-1).month()
    }

    /// "April 2031"
    pub fn title(self) -> String {
        self.0.date().strftime("%B %Y").to_string()
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.date().strftime("%Y-%m").fmt(f)
    }
}

impl Serialize for Month {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Month {
    type Err = &'static str;

    fn from_str(month: &str) -> Result<Self, Self::Err> {
        format!("{month}-01")
            .parse()
            .map(Self)
            .map_err(|_| "write the month as YYYY-MM")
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
        assert_eq!(
            day.daily_deadline(&TimeZone::UTC).to_string(),
            "2028-02-29T01:00:00Z"
        );
        assert_eq!(
            (day.month().to_string(), day.month().days()),
            ("2028-02".into(), 29)
        );
    }

    #[test]
    fn days_of_23_and_25_hours_turn_at_midnight() {
        let zone = TimeZone::get("Australia/Sydney").unwrap();
        for (date, hours) in [("2030-10-06", 23), ("2031-04-06", 25)] {
            let day: Day = date.parse().unwrap();
            let start = day.start_in(&zone);
            let end = day.plus(1).start_in(&zone);
            assert_eq!(start.seconds_until(end), hours * HOUR);
            assert_eq!(
                [start, end.plus(-1), end].map(|at| at.day_in(&zone)),
                [day, day, day.plus(1)]
            );
            let is_open = |seconds| {
                Now::new(day.daily_deadline(&zone).plus(seconds), &zone).first_open <= day
            };
            assert_eq!([-1, 0].map(is_open), [true, false]);
        }
    }
}
