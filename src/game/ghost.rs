//! A recorded run, played again beside a live one.

use super::{InputLog, LogCursor, Millis, World};

pub struct Ghost {
    pub name: String,
    world: Box<dyn World>,
    log: InputLog,
    cursor: LogCursor,
}

impl Ghost {
    /// `world` is the recorded run's board, as it was dealt.
    pub fn new(name: String, world: Box<dyn World>, log: InputLog) -> Self {
        Self {
            name,
            world,
            log,
            cursor: LogCursor::default(),
        }
    }

    pub fn world(&self) -> &dyn World {
        &*self.world
    }

    /// Like [`World::extra_bytes`], with its log.
    pub(super) fn extra_bytes(&self) -> usize {
        self.world.extra_bytes() + self.log.bytes().len()
    }

    /// When its next input is due.
    pub(super) fn next_move(&self) -> Option<Millis> {
        if self.world.outcome().is_some() {
            return None;
        }
        let mut peeking = self.cursor;
        let entry = self.log.next(&mut peeking)?;
        Some(entry.0)
    }

    pub fn advance(&mut self, now: Millis) {
        while self.next_move().is_some_and(|at| at <= now) {
            let Some((at, seat, input)) = self.log.next(&mut self.cursor) else {
                break;
            };
            self.world.advance(at);
            if self.world.outcome().is_none() {
                self.world.input(seat, input, at);
            }
        }
        if self.world.outcome().is_none() {
            self.world.advance(now);
        }
        self.world.take_events();
    }
}
