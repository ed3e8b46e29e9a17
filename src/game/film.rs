//! A replay's frames, stored as what was seen, so that it outlives the rules.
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
const COMPRESSION: i32 = 12;
const LARGEST_FRAME: usize = 1 << 20;
const LARGEST_FILM: u64 = 16 << 20;
/// A run of changed bytes goes on across fewer unchanged ones than this.
const SHORTEST_SKIP: usize = 6;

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
        put(&mut self.frames, at.saturating_sub(self.last_at));
        put(&mut self.frames, frame.len() as u64);
        self.last_at = self.last_at.max(at);
        self.last.resize(frame.len(), 0);
        let changes: Vec<u8> = frame
            .iter()
            .zip(&self.last)
            .map(|(new, old)| new.wrapping_sub(*old))
            .collect();
        let mut rest = changes.as_slice();
        while let Some(skip) = rest.iter().position(|&change| change != 0) {
            rest = &rest[skip..];
            let quiet = |from: usize| {
                rest[from..]
                    .iter()
                    .take(SHORTEST_SKIP)
                    .all(|&change| change == 0)
            };
            let length = (1..rest.len())
                .find(|&from| quiet(from))
                .unwrap_or(rest.len());
            put(&mut self.frames, length as u64);
            put(&mut self.frames, skip as u64);
            self.frames.extend_from_slice(&rest[..length]);
            rest = &rest[length..];
        }
        put(&mut self.frames, 0);
        self.last.copy_from_slice(frame);
    }

    pub fn finish(self) -> anyhow::Result<Vec<u8>> {
        ensure!(
            self.frames.len() as u64 <= LARGEST_FILM,
            "the run is too long for a replay"
        );
        let mut film = vec![VERSION];
        film.extend(zstd::bulk::compress(&self.frames, COMPRESSION)?);
        Ok(film)
    }
}

fn put(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

fn take(bytes: &mut &[u8]) -> Option<u64> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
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
            .take(LARGEST_FILM)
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
        while self.next_frame().is_some_and(|at| at <= time) && self.step().is_some() {}
        &self.frame
    }

    /// The time of the frame after the one last sought.
    pub fn next_frame(&self) -> Option<Millis> {
        self.at.checked_add(take(&mut &self.frames[self.offset..])?)
    }

    fn step(&mut self) -> Option<()> {
        let size = |bytes: &mut &[u8]| {
            usize::try_from(take(bytes)?)
                .ok()
                .filter(|&size| size <= LARGEST_FRAME)
        };
        let mut bytes = &self.frames[self.offset..];
        let at = self.at.checked_add(take(&mut bytes)?)?;
        self.frame.resize(size(&mut bytes)?, 0);
        let mut position = 0;
        while let length @ 1.. = size(&mut bytes)? {
            position += size(&mut bytes)?;
            let changes = bytes.split_off(..length)?;
            for (byte, change) in self
                .frame
                .get_mut(position..position + length)?
                .iter_mut()
                .zip(changes)
            {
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
