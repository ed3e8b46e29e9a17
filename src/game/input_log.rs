//! The log of a run's inputs, which is cheap to keep while playing, and how a film is made from it afterwards.

use super::film::FilmWriter;
use super::{Game, Input, Millis, Outcome, RunSummary, Seat};
use anyhow::ensure;

/// Every input that changed the world, in postcard's encoding.
#[derive(Clone, Debug, Default)]
pub struct InputLog {
    bytes: Vec<u8>,
    last_at: Millis,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LogCursor {
    offset: usize,
    at: Millis,
}

impl InputLog {
    /// A run with more bytes of input than this, some 80,000 keys, keeps no replay.
    pub const MAX_BYTES: usize = 512 << 10;

    /// `None` if `bytes` is damaged.
    pub fn read(bytes: Vec<u8>) -> Option<Self> {
        let mut rest = bytes.as_slice();
        let mut last_at = 0;
        while !rest.is_empty() {
            next_entry(&mut rest, &mut last_at)?;
        }
        Some(Self { bytes, last_at })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn entries(&self) -> impl Iterator<Item = (Millis, Seat, Input)> {
        let mut cursor = LogCursor::default();
        std::iter::from_fn(move || self.next(&mut cursor))
    }

    /// The entry at `cursor`, which moves on.
    pub fn next(&self, cursor: &mut LogCursor) -> Option<(Millis, Seat, Input)> {
        let mut rest = &self.bytes[cursor.offset..];
        let entry = next_entry(&mut rest, &mut cursor.at)?;
        cursor.offset = self.bytes.len() - rest.len();
        Some(entry)
    }

    /// False once the log is full.
    pub(super) fn push(&mut self, at: Millis, seat: Seat, input: Input) -> bool {
        let entry = (at.saturating_sub(self.last_at), seat, input);
        self.last_at = at;
        let written = postcard::to_io(&entry, &mut self.bytes);
        written.is_ok() && self.bytes.len() <= Self::MAX_BYTES
    }
}

/// Reads one entry, and moves `bytes` and the time `at` past it. An entry stores the wait since the one before.
fn next_entry(bytes: &mut &[u8], at: &mut Millis) -> Option<(Millis, Seat, Input)> {
    let (entry, rest) = postcard::take_from_bytes::<(Millis, Seat, Input)>(bytes).ok()?;
    let (wait, seat, input) = entry;
    *at = at.checked_add(wait)?;
    *bytes = rest;
    Some((*at, seat, input))
}

/// Enough to play a run again under the rules that it was played under.
#[derive(Clone, Debug)]
pub struct RecordedRun {
    /// The world's save before the first input.
    pub opening: String,
    pub log: InputLog,
}

/// What a run came to by its game's own account, before the core's charges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub score: Option<i64>,
    pub time: Millis,
}

impl Ending {
    pub fn of(outcome: Outcome, summary: &RunSummary) -> Self {
        Self {
            outcome,
            score: summary.score,
            time: summary.time,
        }
    }
}

impl RecordedRun {
    /// Plays the run again and films it. Fails unless it comes to that `ending` by `length`, as it did the first time.
    pub fn film(&self, game: &dyn Game, length: Millis, ending: Ending) -> anyhow::Result<Vec<u8>> {
        let mut world = game.restore(&self.opening)?;
        let mut writer = FilmWriter::default();
        let mut frame = Vec::new();
        let mut inputs = self.log.entries().peekable();
        let mut now = 0;
        loop {
            while let Some((at, seat, input)) = inputs.next_if(|&(at, ..)| at <= now) {
                world.advance(at);
                if world.outcome().is_none() {
                    world.input(seat, input, at);
                }
            }
            world.advance(now);
            world.take_events();
            frame.clear();
            world.write_frame(&mut frame);
            writer.push(now, &frame);
            if now >= length {
                break;
            }
            let next_frame = match game.spec().pace.film_step {
                Some(step) => now + step,
                None => inputs.peek().map_or(length, |&(at, ..)| at),
            };
            now = next_frame.min(length);
        }
        let second_ending = world
            .outcome()
            .map(|(outcome, at)| Ending::of(outcome, &world.summary(at)));
        ensure!(
            second_ending == Some(ending),
            "the run did not play the same way twice"
        );
        writer.finish()
    }
}
