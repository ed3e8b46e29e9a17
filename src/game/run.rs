//! One run of any game: its status, its clock and its input log. The time is always passed in.

use super::input_log::{InputLog, RecordedRun};
use super::pauses::Pauses;
use super::typing_check::TypingCheck;
use super::{
    Game, Ghost, Input, Millis, Mode, Outcome, PauseCause, Reply, RunId, RunSpec, RunSummary, Seat,
    World, WorldEvent,
};
use std::time::{Duration, Instant};

mod snapshot;
#[cfg(test)]
mod tests;

pub use snapshot::Snapshot;

/// If a real-time run goes unstepped for longer than this after a change was due, the excess is not played: nobody
/// saw it.
const LONGEST_LEAP: Duration = Duration::from_millis(500);
const RESUME_COUNTDOWN: Duration = Duration::from_millis(1500);
const TABLE_COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Waiting,
    Countdown { until: Instant, length: Duration },
    Playing,
    Paused,
    Over,
}

impl Status {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Countdown { .. } | Self::Playing)
    }

    /// The digit that a countdown shows, from 3 to 1, and when it next changes.
    pub fn count(self, now: Instant) -> Option<(u32, Instant)> {
        let Self::Countdown { until, length } = self else {
            return None;
        };
        let beat = length / 3;
        let later = (1..3)
            .filter(|&beats| until.saturating_duration_since(now) > beat * beats)
            .count() as u32;
        Some((later + 1, until - beat * later))
    }
}

pub struct Run {
    pub id: RunId,
    pub game: &'static dyn Game,
    pub terms: RunSpec,
    /// One for each seat in a race, else one for all.
    worlds: Vec<Box<dyn World>>,
    status: Status,
    /// The time played, as of `since`.
    played: Duration,
    /// When the run was last stepped, or paused.
    since: Instant,
    pub(super) pauses: Pauses,
    pub(super) conduct: TypingCheck,
    /// One for each world. A tape that outgrows its limit is dropped.
    tapes: Vec<Option<RecordedRun>>,
    /// What a challenge is played against.
    pub ghost: Option<Ghost>,
    /// The typing speed beyond which it does not rank; 0 for any.
    pub keys_per_second: u32,
}

impl Run {
    pub fn new(
        id: RunId,
        game: &'static dyn Game,
        terms: RunSpec,
        world: Box<dyn World>,
        now: Instant,
    ) -> anyhow::Result<Self> {
        let mut worlds = vec![world];
        if terms.mode == Mode::Race {
            let dealt = worlds[0].save()?;
            for _ in 1..terms.seats {
                worlds.push(game.restore(&dealt)?);
            }
            for world in worlds.iter_mut() {
                world.enter_race();
            }
        }
        let tapes = vec![
            Some(RecordedRun {
                opening: worlds[0].save()?,
                log: InputLog::default()
            });
            worlds.len()
        ];
        Ok(Self {
            id,
            game,
            terms,
            worlds,
            status: Status::Waiting,
            played: Duration::ZERO,
            since: now,
            pauses: Pauses::default(),
            conduct: TypingCheck::default(),
            tapes,
            ghost: None,
            keys_per_second: 0,
        })
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn clock(&self) -> Millis {
        self.played.as_millis() as Millis
    }

    pub fn world(&self, seat: Seat) -> &dyn World {
        &*self.worlds[self.board_of(seat)]
    }

    fn board_of(&self, seat: Seat) -> usize {
        seat.min(self.worlds.len() - 1)
    }

    pub fn tape(&self, seat: Seat) -> Option<&RecordedRun> {
        self.tapes[self.board_of(seat)].as_ref()
    }

    /// Its pauses, with the one that it is in.
    pub(super) fn pauses_at(&self, now: Instant) -> Pauses {
        let standing = now.saturating_duration_since(self.since).as_millis() as Millis;
        self.pauses.after(if self.status == Status::Paused {
            standing
        } else {
            0
        })
    }

    /// Starts or resumes, after a countdown where a player needs one.
    pub fn start(&mut self, now: Instant) {
        let countdown = match self.status {
            Status::Waiting | Status::Paused if self.terms.mode.is_shared() => {
                Some(TABLE_COUNTDOWN)
            }
            Status::Paused if self.world(0).in_danger() => Some(RESUME_COUNTDOWN),
            Status::Waiting | Status::Paused => None,
            _ => return,
        };
        self.pauses = self.pauses_at(now);
        self.since = now;
        self.status = countdown.map_or(Status::Playing, |length| Status::Countdown {
            until: now + length,
            length,
        });
    }

    /// Pauses it. If it is paused already, only the server can take the pause upon itself.
    pub fn pause(&mut self, cause: PauseCause, now: Instant) {
        for seat in 0..self.terms.seats {
            self.input(seat, Input::Halt, now);
        }
        if self.status.is_running() {
            self.pauses.begin(cause, self.world(0).in_danger());
            self.status = Status::Paused;
            self.since = now;
        } else if self.status == Status::Paused && cause == PauseCause::Server {
            self.pauses = self.pauses_at(now);
            self.since = now;
            self.pauses.begin(cause, false);
        }
    }

    /// One of a party has gone while others stay. That may hold a fight still, so it costs what a pause does.
    pub fn note_absence(&mut self, cause: PauseCause) {
        if self.status.is_running() {
            self.pauses.begin(cause, self.world(0).in_danger());
        }
    }

    /// Ends the run where it stands.
    pub fn stop(&mut self, now: Instant) {
        self.pauses = self.pauses_at(now);
        self.status = Status::Over;
    }

    /// Plays up to `now`.
    pub fn step(&mut self, now: Instant) {
        if let Status::Countdown { until, .. } = self.status
            && until <= now
        {
            self.status = Status::Playing;
            self.since = until;
        }
        if self.status != Status::Playing {
            return;
        }
        let passed = now.saturating_duration_since(self.since);
        let unseen = passed > LONGEST_LEAP && self.game.about().is_real_time();
        self.played += if unseen {
            passed.min(self.still_for().saturating_add(LONGEST_LEAP))
        } else {
            passed
        };
        self.since = self.since.max(now);
        let clock = self.clock();
        for world in self
            .worlds
            .iter_mut()
            .filter(|world| world.outcome().is_none())
        {
            world.advance(clock);
        }
        for ghost in self.ghost.iter_mut() {
            ghost.advance(clock);
        }
        self.notice_end();
    }

    fn notice_end(&mut self) {
        if self.worlds.iter().all(|world| world.outcome().is_some()) {
            self.status = Status::Over;
        }
    }

    pub fn input(&mut self, seat: Seat, input: Input, now: Instant) -> Reply {
        self.step(now);
        let clock = self.clock();
        let board = self.board_of(seat);
        let heard = match (self.status, input) {
            // A race has no board to be kept off.
            (_, Input::Key(event)) if event.pasted && self.terms.mode == Mode::Race => false,
            (Status::Playing, _) => true,
            // Keys held through a countdown count, but nobody gets a head start on a puzzle.
            (Status::Countdown { .. }, _) if self.game.about().is_real_time() => true,
            (Status::Over, _) | (_, Input::Key(_) | Input::Pointer(_)) => false,
            _ => true,
        };
        if !heard || self.worlds[board].outcome().is_some() {
            return Reply::Ignored;
        }
        let seat_there = if self.terms.mode == Mode::Race {
            0
        } else {
            seat
        };
        let reply = self.worlds[board].input(seat_there, input, clock);
        if reply == Reply::Used {
            self.conduct.note(input, clock, self.keys_per_second);
            self.tapes[board].take_if(|tape| !tape.log.push(clock, seat_there, input));
            self.notice_end();
        }
        reply
    }

    /// When something next changes without an input.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        if self.status != Status::Playing {
            return self.status.count(now).map(|(_, until)| until);
        }
        self.since.checked_add(self.still_for())
    }

    /// The first moment at which a frame can show an input that has just been given.
    pub fn next_step(&self) -> Instant {
        self.since
            + Duration::from_millis(self.world(0).next_step().unwrap_or(0))
                .saturating_sub(self.played)
    }

    /// How long after it was last stepped something changes.
    fn still_for(&self) -> Duration {
        let going = self.worlds.iter().filter(|world| world.outcome().is_none());
        // A fight's ghost is only a pace, which the next frame is soon enough for.
        let ghost = self
            .ghost
            .as_ref()
            .filter(|_| !self.game.about().is_real_time())
            .and_then(Ghost::next_move);
        let next = going
            .map(|world| world.next_change(self.clock()))
            .chain(ghost)
            .min();
        Duration::from_millis(next.unwrap_or(Millis::MAX)).saturating_sub(self.played)
    }

    /// What has happened since the last call, and on whose board.
    pub fn take_news(&mut self) -> Vec<(Seat, WorldEvent)> {
        let worlds = self.worlds.iter_mut().enumerate();
        worlds
            .flat_map(|(seat, world)| world.take_news().into_iter().map(move |news| (seat, news)))
            .collect()
    }

    /// How the seat's board ended, if it has.
    pub fn outcome(&self, seat: Seat) -> Option<Outcome> {
        self.world(seat).outcome().map(|(outcome, _)| outcome)
    }

    /// The time on the seat's clock, which stops when its board ends.
    pub fn time(&self, seat: Seat) -> Millis {
        self.world(seat)
            .outcome()
            .map_or(self.clock(), |(_, at)| at)
    }

    pub fn tally(&self, seat: Seat) -> RunSummary {
        self.world(seat).tally(self.time(seat))
    }

    /// Whom that seat plays, alone or in a party, where the level has heroes.
    pub fn hero(&self, seat: Seat) -> Option<String> {
        self.tally(seat)
            .metrics
            .get("hero")?
            .as_str()?
            .split('+')
            .nth(seat)
            .map(String::from)
    }
}
