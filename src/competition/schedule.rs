//! When a cup is open. Each time that it opens is a *heat*, and a cup that does not repeat has only heat 0.

use super::Window;
use crate::calendar::{DAY, MINUTE, Moment};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

/// For how many seconds after a heat's end a try that has begun can be finished.
pub const CUP_GRACE: i64 = 10 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Repeat {
    Day,
    Week,
}

impl Repeat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Week => "week",
        }
    }

    fn days(self) -> i64 {
        match self {
            Self::Day => 1,
            Self::Week => 7,
        }
    }

    pub fn seconds(self) -> i64 {
        self.days() * DAY
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// Of the first heat. Later ones open at the same time of day in the arcade's zone.
    pub opens_at: Moment,
    /// The length of a heat.
    pub seconds: i64,
    pub every: Option<Repeat>,
    /// No try starts from this on. `None` while it repeats.
    pub ends_at: Option<Moment>,
    /// No try counts from this on. `None` while it repeats.
    pub closes_at: Option<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heat {
    /// From 0.
    pub number: i64,
    pub window: Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Open,
    /// Tries that have begun can be finished.
    Closing,
    Upcoming,
    Closed,
}

impl Heat {
    pub fn phase(self, now: Moment) -> Phase {
        if self.window.has_closed(now) {
            Phase::Closed
        } else if now >= self.window.ends_at {
            Phase::Closing
        } else if now >= self.window.opens_at {
            Phase::Open
        } else {
            Phase::Upcoming
        }
    }
}

impl Schedule {
    pub fn new(opens_at: Moment, seconds: i64, every: Option<Repeat>) -> Self {
        let ends_at = every.is_none().then_some(opens_at.plus(seconds));
        Self {
            opens_at,
            seconds,
            every,
            ends_at,
            closes_at: ends_at.map(|end| end.plus(CUP_GRACE)),
        }
    }

    /// Whether no try will start any more.
    pub fn has_ended(&self, now: Moment) -> bool {
        self.ends_at.is_some_and(|end| end <= now)
    }

    fn opening(&self, number: i64, zone: &TimeZone) -> Moment {
        let days = self.every.map_or(0, Repeat::days);
        self.opens_at.days_later(days.saturating_mul(number), zone)
    }

    pub fn heat(&self, number: i64, zone: &TimeZone) -> Heat {
        let opens_at = self.opening(number, zone);
        let mut ends_at = opens_at.plus(self.seconds);
        // A day may have 23 hours or 25. Heats never overlap, and those that last a whole day leave no gap.
        if let Some(every) = self.every {
            let next = self.opening(number.saturating_add(1), zone);
            if self.seconds == every.seconds() || next < ends_at {
                ends_at = next;
            }
        }
        let closes_at = ends_at.plus(CUP_GRACE);
        let window = Window {
            opens_at,
            ends_at: self.ends_at.map_or(ends_at, |last| last.min(ends_at)),
            closes_at: self.closes_at.map_or(closes_at, |last| last.min(closes_at)),
        };
        Heat { number, window }
    }

    /// The last heat to have opened, or the first if none has.
    pub fn latest_heat(&self, now: Moment, zone: &TimeZone) -> Heat {
        let Some(every) = self.every else {
            return self.heat(0, zone);
        };
        let until = self.ends_at.map_or(now, |end| now.min(end.plus(-1)));
        // A change of the clocks can put the estimate out by one.
        let mut number = self.opens_at.seconds_until(until) / every.seconds() + 1;
        while number > 0 && self.opening(number, zone) > until {
            number -= 1;
        }
        self.heat(number, zone)
    }

    /// When it next opens, if it does.
    pub fn next_opening(&self, now: Moment, zone: &TimeZone) -> Option<Moment> {
        if self.has_ended(now) {
            return None;
        }
        if now < self.opens_at {
            return Some(self.opens_at);
        }
        self.every?;
        Some(self.opening(self.latest_heat(now, zone).number + 1, zone))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calendar::{Day, HOUR};

    #[test]
    fn a_daily_cup_turns_at_midnight_all_year_without_a_gap() {
        let zone = TimeZone::get("Europe/London").unwrap();
        let first: Day = "2031-01-01".parse().unwrap();
        let schedule = Schedule::new(first.start_in(&zone), DAY, Some(Repeat::Day));
        for number in 0..366 {
            let start = first.plus(number).start_in(&zone);
            let end = first.plus(number + 1).start_in(&zone);
            for now in [start, end.plus(-1)] {
                let heat = schedule.latest_heat(now, &zone);
                assert_eq!(heat.number, number);
                assert_eq!((heat.window.opens_at, heat.window.ends_at), (start, end));
                assert_eq!(schedule.next_opening(now, &zone), Some(end));
            }
        }
    }

    #[test]
    fn a_heat_goes_through_its_phases_and_a_closed_cup_has_no_more() {
        let zone = TimeZone::UTC;
        let mut schedule = Schedule::new(Moment(DAY), HOUR, Some(Repeat::Week));
        let phase = |at| schedule.latest_heat(Moment(at), &zone).phase(Moment(at));
        assert_eq!(phase(DAY - 1), Phase::Upcoming);
        assert_eq!(phase(DAY), Phase::Open);
        assert_eq!(phase(DAY + HOUR), Phase::Closing);
        assert_eq!(phase(DAY + HOUR + CUP_GRACE), Phase::Closed);
        assert_eq!(phase(8 * DAY), Phase::Open);

        schedule.ends_at = Some(Moment(10 * DAY));
        assert_eq!(schedule.latest_heat(Moment(99 * DAY), &zone).number, 1);
        assert_eq!(schedule.next_opening(Moment(11 * DAY), &zone), None);
    }
}
