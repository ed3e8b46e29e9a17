//! What a run is worth.

use super::comparison::OwnMove;
use super::motion::Motion;
use crate::game::{Millis, Outcome, RunSummary};
use crate::games::trainer::score::Score;
use crate::words::count;

const FULL_SCORE: i128 = 1000;
/// A point is lost every ten seconds, and every two keystrokes.
const MILLIS_A_POINT: i128 = 10_000;
const MILLIS_A_KEYSTROKE: i128 = MILLIS_A_POINT / 2;
/// Mazes of more rows × cols than this multiply the score.
const PLAIN_AREA: u16 = 500;

pub struct Scorecard {
    pub outcome: Option<Outcome>,
    pub time: Millis,
    pub score: Score,
    pub moves: Vec<OwnMove>,
    /// Rows × cols.
    pub area: u16,
    pub has_key: bool,
    pub steps_left: u32,
}

pub fn score(time: Millis, keystrokes: u32, area: u16) -> i64 {
    let left = FULL_SCORE * MILLIS_A_POINT
        - i128::from(time)
        - i128::from(keystrokes) * MILLIS_A_KEYSTROKE;
    let unit = MILLIS_A_POINT * i128::from(PLAIN_AREA);
    ((left * i128::from(area.max(PLAIN_AREA)) + unit / 2) / unit).clamp(0, FULL_SCORE) as i64
}

impl Scorecard {
    pub fn tally(&self) -> RunSummary {
        let short = format!("{} from the exit", count(self.steps_left, "step"));
        let mut tally = match self.outcome {
            Some(Outcome::Won) => self.won(),
            Some(_) => self.not_won(format!("Out of time, {short}"), "out of time"),
            None => self.not_won(format!("Stopped {short}"), "not finished"),
        };
        let moves = |test: fn(Motion) -> bool| {
            self.moves
                .iter()
                .filter(|own| test(own.made.motion))
                .count()
        };
        let metrics = [
            ("blocked", self.moves.iter().map(|own| own.idle.len()).sum()),
            ("slides", moves(|motion| matches!(motion, Motion::Slide(_)))),
            (
                "counts",
                moves(|motion| matches!(motion, Motion::Steps(_, 2..))),
            ),
        ];
        tally
            .metrics
            .extend(metrics.map(|(name, value)| (name.to_owned(), value.into())));
        tally
    }

    fn won(&self) -> RunSummary {
        let points = score(self.time, self.score.keystrokes, self.area);
        let mut tally = RunSummary {
            score: Some(points),
            ..self.score.winning_tally("Escaped", self.time)
        };
        tally.breakdown.push((
            "Score".to_owned(),
            format!("{points} (boards go by rank time)"),
        ));
        tally
    }

    fn not_won(&self, headline: String, brag: &str) -> RunSummary {
        let mut tally = RunSummary {
            score: Some(0),
            headline,
            brag: brag.to_owned(),
            ..self.score.tally(self.time)
        };
        tally.breakdown.push((
            "Key".to_owned(),
            if self.has_key { "held" } else { "not found" }.to_owned(),
        ));
        tally
    }
}
