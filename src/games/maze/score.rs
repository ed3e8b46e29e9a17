//! A run's points, and its summary for the result screen.

use super::comparison::OwnMove;
use super::motion::MazeMotion;
use crate::game::{Millis, Outcome, RunSummary};
use crate::games::trainer::score::ParScore;
use crate::words::count;

const FULL_SCORE: i128 = 1000;
/// A point is lost every ten seconds, and every two keystrokes.
const MILLIS_PER_POINT: i128 = 10_000;
const MILLIS_PER_KEYSTROKE: i128 = MILLIS_PER_POINT / 2;
/// Mazes of more rows × cols than this multiply the score.
const BASE_AREA: u16 = 500;

/// What the summary of a run is made from.
pub struct Scorecard {
    pub outcome: Option<Outcome>,
    pub time: Millis,
    pub score: ParScore,
    pub moves: Vec<OwnMove>,
    /// Rows × cols.
    pub area: u16,
    pub has_key: bool,
    pub steps_left: u32,
}

/// The points for a win: `(1000 - seconds/10 - keystrokes/2) × max(1, area/500)`, rounded, and kept from 0 to 1000.
pub fn score(time: Millis, keystrokes: u32, area: u16) -> i64 {
    // Points are counted in milliseconds and divided once, at the end, so that no fraction is lost.
    let millis_lost = i128::from(time) + i128::from(keystrokes) * MILLIS_PER_KEYSTROKE;
    let millis_left = FULL_SCORE * MILLIS_PER_POINT - millis_lost;
    let scaled = millis_left * i128::from(area.max(BASE_AREA));
    let divisor = MILLIS_PER_POINT * i128::from(BASE_AREA);
    let rounded = (scaled + divisor / 2) / divisor;
    rounded.clamp(0, FULL_SCORE) as i64
}

impl Scorecard {
    pub fn summary(&self) -> RunSummary {
        let distance = format!("{} from the exit", count(self.steps_left, "step"));
        let mut summary = match self.outcome {
            Some(Outcome::Won) => self.won(),
            Some(_) => self.not_won(format!("Out of time, {distance}"), "out of time"),
            None => self.not_won(format!("Stopped {distance}"), "not finished"),
        };

        let mut blocked = 0;
        let mut slides = 0;
        let mut counts = 0;
        for own in &self.moves {
            blocked += own.wasted.len();
            match own.hero_move.motion {
                MazeMotion::Slide(_) => slides += 1,
                MazeMotion::Steps(_, 2..) => counts += 1,
                MazeMotion::Steps(..) => {}
            }
        }
        for (name, value) in [("blocked", blocked), ("slides", slides), ("counts", counts)] {
            summary.metrics.insert(name.to_owned(), value.into());
        }
        summary
    }

    fn won(&self) -> RunSummary {
        let points = score(self.time, self.score.keystrokes, self.area);
        let mut summary = self.score.winning_summary("Escaped", self.time);
        summary.score = Some(points);
        let text = format!("{points} (boards go by time)");
        summary.breakdown.push(("Score".to_owned(), text));
        summary
    }

    fn not_won(&self, headline: String, share_line: &str) -> RunSummary {
        let mut summary = self.score.summary(self.time);
        summary.score = Some(0);
        summary.headline = headline;
        summary.share_line = share_line.to_owned();
        let key = if self.has_key { "held" } else { "not found" };
        summary.breakdown.push(("Key".to_owned(), key.to_owned()));
        summary
    }
}
