//! A series: numbered rounds with one audience, whose points are added up.

use super::{Audience, Round, Window};
use crate::calendar::{Day, HOUR};
use crate::game::{GameSpec, RoundId, SecretSeed, SeriesId};
use jiff::tz::TimeZone;

#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub id: SeriesId,
    pub audience: Audience,
    /// For how many seconds after a round's end a try that has begun can be finished.
    pub grace: i64,
}

impl Series {
    pub const DAILIES: Self = Self {
        id: SeriesId::DAILIES,
        audience: Audience::Everybody,
        grace: HOUR,
    };

    /// The window of a round that lasts for that day.
    pub fn window_on(self, day: Day, zone: &TimeZone) -> Window {
        let ends_at = day.plus(1).start_in(zone);
        Window {
            opens_at: day.start_in(zone),
            ends_at,
            closes_at: ends_at.plus(self.grace),
        }
    }

    /// One of its rounds, under today's rules.
    pub fn round(
        self,
        number: i64,
        spec: &GameSpec,
        level: &str,
        seed: SecretSeed,
        window: Window,
    ) -> Round {
        Round {
            id: RoundId {
                series: self.id,
                number,
            },
            game: spec.name.into(),
            level: level.into(),
            edition: spec.edition_of(level),
            seed,
            window,
            audience: self.audience,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_daily_starts_by_midnight_and_closes_an_hour_later() {
        let zone = TimeZone::get("Australia/Sydney").unwrap();
        // The clocks go forward on this day.
        let day: Day = "2030-10-06".parse().unwrap();
        let window = Series::DAILIES.window_on(day, &zone);
        let after = |seconds| day.start_in(&zone).plus(seconds);

        let starts = [-1, 0, 23 * HOUR - 1, 23 * HOUR].map(|at| window.takes_new_tries(after(at)));
        assert_eq!(starts, [false, true, true, false]);
        let closed = [24 * HOUR - 1, 24 * HOUR].map(|at| window.has_closed(after(at)));
        assert_eq!(closed, [false, true]);
    }
}
