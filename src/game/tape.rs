//! The cheap record kept while playing, and how it is developed into a film.

use super::film::FilmWriter;
use super::{Game, Input, Millis, Pace, Seat};
use anyhow::ensure;

/// A run with more input than this, some 80,000 keys, keeps no replay.
const LONGEST_LOG: usize = 512 << 10;

/// Every input that changed the world, in postcard's encoding.
#[derive(Clone, Debug, Default)]
pub struct Log {
    bytes: Vec<u8>,
    last_at: Millis,
}

impl Log {
    /// `None` if `bytes` is damaged.
    pub fn read(bytes: Vec<u8>) -> Option<Self> {
        let (mut rest, mut last_at) = (bytes.as_slice(), 0);
        while !rest.is_empty() {
            next_entry(&mut rest, &mut last_at)?;
        }
        Some(Self { bytes, last_at })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn entries(&self) -> impl Iterator<Item = (Millis, Seat, Input)> {
        let (mut rest, mut at) = (self.bytes.as_slice(), 0);
        std::iter::from_fn(move || next_entry(&mut rest, &mut at))
    }

    /// False once the log is full.
    pub(super) fn push(&mut self, at: Millis, seat: Seat, input: Input) -> bool {
        let entry = (at.saturating_sub(self.last_at), seat, input);
        self.last_at = at;
        postcard::to_io(&entry, &mut self.bytes).is_ok() && self.bytes.len() <= LONGEST_LOG
    }
}

fn next_entry(bytes: &mut &[u8], at: &mut Millis) -> Option<(Millis, Seat, Input)> {
    let ((wait, seat, input), rest): ((Millis, _, _), _) = postcard::take_from_bytes(bytes).ok()?;
    (*bytes, *at) = (rest, at.checked_add(wait)?);
    Some((*at, seat, input))
}

/// Enough to play a run again under the rules that it was played under.
#[derive(Clone, Debug)]
pub struct Tape {
    /// The world's save before the first input.
    pub opening: String,
    pub log: Log,
}

impl Tape {
    /// Plays the run again and films it. Fails unless it ends at `length`, as it did the first time.
    pub fn film(&self, game: &dyn Game, length: Millis) -> anyhow::Result<Vec<u8>> {
        let mut world = game.restore(&self.opening)?;
        let (mut writer, mut frame) = (FilmWriter::default(), Vec::new());
        let mut inputs = self.log.entries().peekable();
        let mut now = 0;
        loop {
            while let Some((at, seat, input)) = inputs.next_if(|&(at, ..)| at <= now) {
                world.advance(at);
                world.input(seat, input, at);
            }
            world.advance(now);
            world.take_news();
            frame.clear();
            world.write_frame(&mut frame);
            writer.push(now, &frame);
            if now >= length {
                break;
            }
            now = length.min(match game.about().pace {
                Pace::RealTime { film_step } => now + film_step,
                Pace::Puzzle => inputs.peek().map_or(length, |&(at, ..)| at),
            });
        }
        ensure!(world.outcome().is_some(), "the run did not play the same way twice");
        writer.finish()
    }
}
