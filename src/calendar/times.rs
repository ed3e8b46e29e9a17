//! Times and durations as people type them, and times as they read them in the arcade's zone.

use super::{DAY, Day, HOUR, MINUTE, Moment};
use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;

const TIME_FORMS: &str = "write the time as 14:00, fri 14:00 or 2031-04-04 14:00";
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];

impl Moment {
    /// Such as `Fri 2031-04-04 14:00 CEST`.
    pub fn local_text(self, zone: &TimeZone) -> String {
        let local = self.timestamp().to_zoned_datetime(zone.clone());
        local.strftime("%a %Y-%m-%d %H:%M %Z").to_string()
    }
}

/// Reads a duration such as `12h`, and gives it in seconds.
pub fn read_duration(text: &str) -> Result<i64, &'static str> {
    let units = [
        ('s', 1),
        ('m', MINUTE),
        ('h', HOUR),
        ('d', DAY),
        ('w', 7 * DAY),
    ];
    for (suffix, unit_seconds) in units {
        if let Some(digits) = text.strip_suffix(suffix)
            && let Ok(count) = digits.parse::<u16>()
            && count > 0
        {
            return Ok(i64::from(count) * unit_seconds);
        }
    }
    Err("write a number and a unit: 30m, 12h, 7d or 2w")
}

/// Reads a time of day such as `9:30`.
pub fn read_time_of_day(text: &str) -> Option<Time> {
    let with_seconds = Time::strptime("%H:%M:%S", text);
    with_seconds.or(Time::strptime("%H:%M", text)).ok()
}

/// Reads a day, a time of day, or both. Without a date it means the next such time, and without a time midnight.
/// A time that states its offset, as those in the JSON do, is taken as it stands.
pub fn read_time(text: &str, now: Moment, zone: &TimeZone) -> Result<Moment, &'static str> {
    if let Ok(exact) = text.parse::<Timestamp>() {
        return Ok(Moment(exact.as_second()));
    }
    let text = text.trim().to_ascii_lowercase();
    if text == "now" {
        return Ok(now);
    }
    let (day_text, time) = split_off_time(&text).ok_or(TIME_FORMS)?;
    let time_on = |day: Day| {
        let start = zone.to_timestamp(day.date().to_datetime(time));
        start.map(|start| Moment(start.as_second())).ok()
    };

    let today = now.day_in(zone);
    let (day, days_to_the_next) = match day_text {
        "" => (today, 1),
        "today" => (today, 0),
        "tomorrow" => (today.plus(1), 0),
        _ => match read_weekday(day_text) {
            Some(index) => (today.monday().plus(index), 7),
            None => (day_text.parse().or(Err(TIME_FORMS))?, 0),
        },
    };
    let first = time_on(day).ok_or(TIME_FORMS)?;
    // It is still 14:00 until 14:01.
    if first.plus(MINUTE) > now {
        return Ok(first);
    }
    time_on(day.plus(days_to_the_next)).ok_or(TIME_FORMS)
}

/// The text before the time of day, and that time.
fn split_off_time(text: &str) -> Option<(&str, Time)> {
    if !text.contains(':') {
        return (!text.is_empty()).then_some((text, Time::midnight()));
    }
    let (day, time) = text.rsplit_once([' ', 't']).unwrap_or(("", text));
    Some((day.trim_end(), read_time_of_day(time)?))
}

/// The days since Monday.
fn read_weekday(text: &str) -> Option<i64> {
    let is_meant = |name: &&str| text.len() >= 3 && name.starts_with(text);
    WEEKDAYS.iter().position(is_meant).map(|index| index as i64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// At 10:00:30 on a Wednesday in Berlin, four days before its clocks go forward.
    fn read(text: &str) -> Result<String, &'static str> {
        let zone = TimeZone::get("Europe/Berlin").unwrap();
        let day: Day = "2031-03-26".parse().unwrap();
        let now = day.start_in(&zone).plus(10 * HOUR + 30);
        read_time(text, now, &zone).map(|moment| moment.local_text(&zone))
    }

    #[test]
    fn a_time_without_a_date_is_the_next_one() {
        for (text, meant) in [
            ("14:00", "Wed 2031-03-26 14:00 CET"),
            ("10:00", "Wed 2031-03-26 10:00 CET"),
            ("9:59", "Thu 2031-03-27 09:59 CET"),
            ("Fri 14:00", "Fri 2031-03-28 14:00 CET"),
            ("sat 8:00", "Sat 2031-03-29 08:00 CET"),
            ("wednesday 9:00", "Wed 2031-04-02 09:00 CEST"),
            ("mon", "Mon 2031-03-31 00:00 CEST"),
            ("tomorrow 14:00", "Thu 2031-03-27 14:00 CET"),
            ("2031-03-30 02:30", "Sun 2031-03-30 03:30 CEST"),
            ("2031-03-01T14:00", "Sat 2031-03-01 14:00 CET"),
            ("2031-04-04T12:00:00Z", "Fri 2031-04-04 14:00 CEST"),
        ] {
            assert_eq!(read(text).as_deref(), Ok(meant), "{text}");
        }
        for text in ["", "25:00", "14", "s 14:00", "2031-02-30 14:00"] {
            assert_eq!(read(text), Err(TIME_FORMS), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn any_text_is_a_time_or_is_told_the_forms(
            text in "((9999-12-3[01]|0000-01-01|fri|23:59|T|Z|\\PC) ?){0,4}",
        ) {
            prop_assert!(read(&text).err().is_none_or(|error| error == TIME_FORMS));
        }
    }
}
