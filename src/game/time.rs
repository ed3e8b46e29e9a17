//! Time on a run's clock.

/// Milliseconds of play: the clock stands while a run waits or is paused.
pub type Millis = u64;

/// Whole seconds: `01:22`, or `1:01:22` from an hour.
pub fn clock_text(time: Millis) -> String {
    let seconds = time / 1000;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes:02}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// With hundredths, for results: `01:22.48`.
pub fn precise_text(time: Millis) -> String {
    format!("{}.{:02}", clock_text(time), time % 1000 / 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_round_down() {
        assert_eq!(clock_text(82_999), "01:22");
        assert_eq!(precise_text(3_682_489), "1:01:22.48");
    }
}
