//! The film of a replay: the frames that the player saw. It needs no rules to play, so it outlives them.
//!
//! A film is a version byte and then zstd over its frames. A frame is its time since the one before,
//! its length, and runs of (bytes changed, bytes skipped before them, their differences), ended by an empty run.
//! Numbers are varints. A thing that moves steadily has the same differences in every frame, which
//! compresses well.

use super::Millis;
use anyhow::{Context, ensure};
use std::io::Read;
use std::sync::Arc;

const VERSION: u8 = 1;
const ZSTD_LEVEL: i32 = 12;
const MAX_FRAME_BYTES: usize = 1 << 20;
const MAX_FILM_BYTES: u64 = 16 << 20;
/// A run of changed bytes goes on across fewer unchanged ones than this.
const MIN_SKIP_BYTES: usize = 6;

#[derive(Default)]
pub struct FilmWriter {
    frames: Vec<u8>,
    last: Vec<u8>,
    last_at: Millis,
}

impl FilmWriter {
    /// Adds `frame` as what is seen from `at` on, unless nothing has changed.
    pub fn push(&mut self, at: Millis, frame: &[u8]) {
        if frame == self.last {
            return;
        }
        write_varint(&mut self.frames, at.saturating_sub(self.last_at));
        write_varint(&mut self.frames, frame.len() as u64);
        self.last_at = self.last_at.max(at);
        self.last.resize(frame.len(), 0);
        let changes: Vec<u8> = frame
            .iter()
            .zip(&self.last)
            .map(|(new, old)| new.wrapping_sub(*old))
            .collect();
        write_runs(&mut self.frames, &changes);
        self.last.copy_from_slice(frame);
    }

    pub fn finish(self) -> anyhow::Result<Vec<u8>> {
        ensure!(
            self.frames.len() as u64 <= MAX_FILM_BYTES,
            "the run is too long for a replay"
        );
        let mut film = vec![VERSION];
        film.extend(zstd::bulk::compress(&self.frames, ZSTD_LEVEL)?);
        Ok(film)
    }
}

fn write_varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

/// Writes the stretches of `changes` that are not zero, and then the empty run that ends a frame.
fn write_runs(out: &mut Vec<u8>, changes: &[u8]) {
    let mut rest = changes;
    while let Some(skipped) = rest.iter().position(|&change| change != 0) {
        rest = &rest[skipped..];
        let length = (1..rest.len())
            .find(|&from| starts_with_gap(&rest[from..]))
            .unwrap_or(rest.len());
        write_varint(out, length as u64);
        write_varint(out, skipped as u64);
        out.extend_from_slice(&rest[..length]);
        rest = &rest[length..];
    }
    write_varint(out, 0);
}

fn starts_with_gap(changes: &[u8]) -> bool {
    changes
        .iter()
        .take(MIN_SKIP_BYTES)
        .all(|&change| change == 0)
}

fn read_varint(bytes: &mut &[u8]) -> Option<u64> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

/// Reads a length or a distance within a frame. `None` if it is too large to be true.
fn read_size(bytes: &mut &[u8]) -> Option<usize> {
    let size = usize::try_from(read_varint(bytes)?).ok()?;
    (size <= MAX_FRAME_BYTES).then_some(size)
}

/// Plays a film, forwards or back. Clones share the decoded frames, and each has a place of its own.
#[derive(Clone)]
pub struct FilmReader {
    frames: Arc<[u8]>,
    /// Where the next frame starts.
    offset: usize,
    at: Millis,
    frame: Vec<u8>,
}

impl FilmReader {
    pub fn load(film: &[u8]) -> anyhow::Result<Self> {
        let (&version, packed) = film.split_first().context("the replay is empty")?;
        ensure!(
            version == VERSION,
            "the replay is of format {version}, which this release does not know"
        );
        let mut frames = Vec::new();
        zstd::Decoder::new(packed)?
            .take(MAX_FILM_BYTES)
            .read_to_end(&mut frames)?;
        let mut reader = Self {
            frames: frames.into(),
            offset: 0,
            at: 0,
            frame: Vec::new(),
        };
        reader.seek(Millis::MAX);
        ensure!(
            reader.offset == reader.frames.len(),
            "the replay is damaged"
        );
        Ok(reader)
    }

    /// The memory that all clones take together.
    pub fn shared_bytes(&self) -> usize {
        self.frames.len()
    }

    /// What was seen at `time`.
    pub fn seek(&mut self, time: Millis) -> &[u8] {
        if time < self.at {
            self.offset = 0;
            self.at = 0;
            self.frame.clear();
        }
        while self.next_frame().is_some_and(|at| at <= time) {
            if self.apply_next_frame().is_none() {
                break;
            }
        }
        &self.frame
    }

    /// The time of the frame after the one last sought.
    pub fn next_frame(&self) -> Option<Millis> {
        let mut bytes = &self.frames[self.offset..];
        let wait = read_varint(&mut bytes)?;
        self.at.checked_add(wait)
    }

    /// `None` if the frame is damaged.
    fn apply_next_frame(&mut self) -> Option<()> {
        let mut bytes = &self.frames[self.offset..];
        let wait = read_varint(&mut bytes)?;
        let at = self.at.checked_add(wait)?;
        let frame_length = read_size(&mut bytes)?;
        self.frame.resize(frame_length, 0);

        let mut position = 0;
        loop {
            let length = read_size(&mut bytes)?;
            if length == 0 {
                break;
            }
            position += read_size(&mut bytes)?;
            let changes = bytes.split_off(..length)?;
            let changed = self.frame.get_mut(position..position + length)?;
            for (byte, change) in changed.iter_mut().zip(changes) {
                *byte = byte.wrapping_add(*change);
            }
            position += length;
        }
        self.offset = self.frames.len() - bytes.len();
        self.at = at;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn every_frame_is_seen_again_in_any_order(
            frames in vec(vec(prop_oneof![9 => Just(0), 1 => any::<u8>()], 1..200), 1..20),
            visits in vec(any::<prop::sample::Index>(), 20),
        ) {
            let mut writer = FilmWriter::default();
            for (index, frame) in frames.iter().enumerate() {
                writer.push(index as Millis * 200, frame);
            }
            let mut reader = FilmReader::load(&writer.finish().unwrap()).unwrap();
            for index in visits.iter().map(|visit| visit.index(frames.len())) {
                prop_assert_eq!(reader.seek(index as Millis * 200 + 199), &frames[index]);
            }
        }
    }

    #[test]
    fn a_cut_film_is_refused() {
        let mut writer = FilmWriter::default();
        writer.push(0, b"a whole frame");
        writer.frames.truncate(8);
        assert!(FilmReader::load(&writer.finish().unwrap()).is_err());
    }
}
