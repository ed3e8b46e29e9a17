//! What a run is worth.

use crate::game::{Millis, Outcome, Tally, precise_text};

const FULL_SCORE: i128 = 1000;
/// A point is lost every ten seconds, and every two keystrokes.
const MILLIS_A_POINT: i128 = 10_000;
const MILLIS_A_KEYSTROKE: i128 = MILLIS_A_POINT / 2;
/// Mazes of more rows × cols than this multiply the score.
const PLAIN_AREA: u16 = 500;
/// What each keystroke over par adds to the time that boards rank by.
const OVER_PAR_PENALTY: Millis = 1000;

pub struct Scorecard {
    pub outcome: Option<Outcome>,
    pub time: Millis,
    pub keystrokes: u32,
    pub par: u32,
    /// Rows × cols.
    pub area: u16,
    pub has_key: bool,
    pub steps_left: u32,
}

pub fn score(time: Millis, keystrokes: u32, area: u16) -> i64 {
    let left = FULL_SCORE * MILLIS_A_POINT - i128::from(time) - i128::from(keystrokes) * MILLIS_A_KEYSTROKE;
    let unit = MILLIS_A_POINT * i128::from(PLAIN_AREA);
    ((left * i128::from(area.max(PLAIN_AREA)) + unit / 2) / unit).clamp(0, FULL_SCORE) as i64
}

/// "1 step", "2 steps".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Scorecard {
    pub fn tally(&self) -> Tally {
        let Self { time, keystrokes, par, area, .. } = *self;
        let over = keystrokes.saturating_sub(par);
        let rank_time = time.saturating_add(Millis::from(over) * OVER_PAR_PENALTY);
        let won = self.outcome == Some(Outcome::Won);
        let against_par = if over == 0 { "right on par".to_owned() } else { format!("{over} over par") };
        let keys = counted(keystrokes, "keystroke");
        let short = format!("{} from the exit", counted(self.steps_left, "step"));
        let (headline, brag) = match self.outcome {
            Some(Outcome::Won) => {
                (format!("Escaped in {keys}, {against_par}"), format!("{keys}, {against_par}"))
            }
            Some(_) => (format!("Out of time, {short}"), "out of time".to_owned()),
            None => (format!("Stopped {short}"), "not finished".to_owned()),
        };
        let mut breakdown = Vec::new();
        let mut row = |label: &str, value: String| breakdown.push((label.to_owned(), value));
        if won {
            row("Escape", format!("{FULL_SCORE} points"));
            row("Seconds", format!("-{:.1} for {}", time as f64 / MILLIS_A_POINT as f64, precise_text(time)));
            row("Keystrokes", format!("-{:.1} for {keystrokes} (par {par})", f64::from(keystrokes) / 2.0));
            if area > PLAIN_AREA {
                row("Size", format!("×{:.2}, up to {FULL_SCORE}", f64::from(area) / f64::from(PLAIN_AREA)));
            }
            row("Tie-break", format!("{} (time + {over} s over par)", precise_text(rank_time)));
        } else {
            row("Keystrokes", format!("{keystrokes} (par {par})"));
            row("Key", if self.has_key { "held" } else { "not found" }.to_owned());
        }
        let metrics = [("keystrokes", keystrokes), ("par", par)];
        Tally {
            score: Some(if won { score(time, keystrokes, area) } else { 0 }),
            time,
            rank_time,
            metrics: metrics.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect(),
            counts: Default::default(),
            headline,
            breakdown,
            brag,
        }
    }
}
