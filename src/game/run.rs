//! One run of any game: its status, its clock and its input log. The time is always passed in.

use super::input_log::{InputLog, RecordedRun};
use super::pauses::Pauses;
use super::typing_check::TypingCheck;
use super::{
    Game, Ghost, Input, Millis, Outcome, PauseCause, Reply, RunId, RunSpec, RunSummary, Seat,
    Seating, Unranked, World, WorldEvent,
};
use crate::calendar::Moment;
use std::time::{Duration, Instant};

mod snapshot;
#[cfg(test)]
mod tests;

pub use snapshot::Snapshot;

/// A fight goes on only while somebody draws it. If the server or the link stalls, the player would come back to a
/// hero who was hit unseen. So a real-time run plays at most this much of a stall, and the rest is skipped.
const MAX_UNSEEN_TIME: Duration = Duration::from_millis(500);
/// What a world is taken to hold in memory, beside its [`World::extra_bytes`]. Most hold less.
const WORLD_BYTES: usize = 128 << 10;
const RESUME_COUNTDOWN: Duration = Duration::from_millis(1500);
const TABLE_COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunStatus {
    Waiting,
    Countdown { until: Instant, length: Duration },
    Playing,
    Paused,
    Over,
}

impl RunStatus {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Countdown { .. } | Self::Playing)
    }

    /// The digit that a countdown shows, from 3 to 1, and when it next changes.
    pub fn countdown_digit(self, now: Instant) -> Option<(u32, Instant)> {
        let Self::Countdown { until, length } = self else {
            return None;
        };
        let beat = length / 3;
        let left = until.saturating_duration_since(now);
        let mut digit = 3;
        while digit > 1 && left <= beat * (digit - 1) {
            digit -= 1;
        }
        Some((digit, until - beat * (digit - 1)))
    }
}

pub struct Run {
    pub id: RunId,
    pub game: &'static dyn Game,
    pub spec: RunSpec,
    /// One for each seat in a race, else one for all.
    worlds: Vec<Box<dyn World>>,
    status: RunStatus,
    /// The time played, as of `since`.
    played: Duration,
    /// When the run was last stepped, or paused.
    since: Instant,
    pub(super) pauses: Pauses,
    was_resumed: bool,
    /// One for each world.
    typing: Vec<TypingCheck>,
    /// One for each world. One whose log outgrows its limit is dropped.
    recordings: Vec<Option<RecordedRun>>,
    /// What a challenge is played against.
    pub ghost: Option<Ghost>,
    /// The typing speed beyond which it does not rank; 0 for any.
    pub max_keys_per_second: u32,
    /// When it first started, which the hub sets. A save from an earlier release does not say.
    pub started: Option<Moment>,
}

impl Run {
    pub fn new(
        id: RunId,
        game: &'static dyn Game,
        run_spec: RunSpec,
        world: Box<dyn World>,
        now: Instant,
    ) -> anyhow::Result<Self> {
        let mut worlds = vec![world];
        if run_spec.seating() == Seating::Race {
            let dealt = worlds[0].save()?;
            for _ in 1..run_spec.seats {
                worlds.push(game.restore(&dealt)?);
            }
            for world in &mut worlds {
                world.enter_race();
            }
        }
        let recording = RecordedRun {
            opening: worlds[0].save()?,
            log: InputLog::default(),
        };
        let typing = vec![TypingCheck::default(); worlds.len()];
        let recordings = vec![Some(recording); worlds.len()];
        Ok(Self {
            id,
            game,
            spec: run_spec,
            worlds,
            status: RunStatus::Waiting,
            played: Duration::ZERO,
            since: now,
            pauses: Pauses::default(),
            was_resumed: false,
            typing,
            recordings,
            ghost: None,
            max_keys_per_second: 0,
            started: None,
        })
    }

    pub fn status(&self) -> RunStatus {
        self.status
    }

    pub fn has_been_paused(&self) -> bool {
        self.was_resumed || self.status == RunStatus::Paused
    }

    pub fn clock(&self) -> Millis {
        self.played.as_millis() as Millis
    }

    pub fn world(&self, seat: Seat) -> &dyn World {
        &*self.worlds[self.world_index(seat)]
    }

    fn world_index(&self, seat: Seat) -> usize {
        seat.min(self.worlds.len() - 1)
    }

    pub fn recording(&self, seat: Seat) -> Option<&RecordedRun> {
        self.recordings[self.world_index(seat)].as_ref()
    }

    /// The run goes on, and will have no replay.
    pub fn drop_recordings(&mut self) {
        self.recordings.fill(None);
    }

    pub fn recording_bytes(&self) -> usize {
        let recordings = self.recordings.iter().flatten();
        recordings
            .map(|recording| recording.opening.len() + recording.log.bytes().len())
            .sum()
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let world_count = self.worlds.len() + usize::from(self.ghost.is_some());
        world_count * WORLD_BYTES + self.extra_bytes()
    }

    /// The part of [`Run::bytes`] that its players can make large.
    pub fn extra_bytes(&self) -> usize {
        let world_bytes: usize = self.worlds.iter().map(|world| world.extra_bytes()).sum();
        let ghost_bytes = self.ghost.as_ref().map_or(0, Ghost::extra_bytes);
        world_bytes + ghost_bytes + self.recording_bytes()
    }

    /// What the typing check has against the keys that the seat's world was given.
    pub(super) fn typing_objection(&self, seat: Seat) -> Option<Unranked> {
        let typists = self.spec.seats / self.worlds.len();
        let max_speed = self.max_keys_per_second * typists as u32;
        let can_be_planned = self.game.spec().pace.can_be_planned;
        self.typing[self.world_index(seat)].objection(self.time(seat), max_speed, can_be_planned)
    }

    /// Its pauses, with the one that it is in.
    pub(super) fn pauses_at(&self, now: Instant) -> Pauses {
        if self.status != RunStatus::Paused {
            return self.pauses;
        }
        let paused_for = now.saturating_duration_since(self.since);
        self.pauses.after(paused_for.as_millis() as Millis)
    }

    /// Starts or resumes, after a countdown where a player needs one.
    pub fn start(&mut self, now: Instant) {
        let countdown = match self.status {
            RunStatus::Waiting | RunStatus::Paused if self.spec.mode.is_shared() => {
                Some(TABLE_COUNTDOWN)
            }
            RunStatus::Paused if self.world(0).in_danger() => Some(RESUME_COUNTDOWN),
            RunStatus::Waiting | RunStatus::Paused => None,
            _ => return,
        };
        self.was_resumed = self.status == RunStatus::Paused;
        self.pauses = self.pauses_at(now);
        self.since = now;
        self.status = match countdown {
            Some(length) => RunStatus::Countdown {
                until: now + length,
                length,
            },
            None => RunStatus::Playing,
        };
    }

    /// Pauses it. If it is paused already the cause stays, unless the server stops: from then on the pause is free.
    pub fn pause(&mut self, cause: PauseCause, now: Instant) {
        for seat in 0..self.spec.seats {
            self.input(seat, Input::Halt, now);
        }
        if self.status.is_running() {
            self.pauses.begin(cause, self.fight_floor());
            self.status = RunStatus::Paused;
            self.since = now;
        } else if self.status == RunStatus::Paused && cause == PauseCause::Server {
            self.pauses = self.pauses_at(now);
            self.since = now;
            self.pauses.begin(cause, None);
        }
    }

    /// One of a party has gone while others stay. That may hold a fight still, so it costs what a pause does.
    pub fn note_absence(&mut self, cause: PauseCause) {
        if self.status.is_running() {
            self.pauses.begin(cause, self.fight_floor());
        }
    }

    fn fight_floor(&self) -> Option<u32> {
        let world = self.world(0);
        world.in_danger().then(|| world.floor())
    }

    /// Ends the run where it stands.
    pub fn stop(&mut self, now: Instant) {
        self.pauses = self.pauses_at(now);
        self.status = RunStatus::Over;
    }

    /// Plays up to `now`.
    pub fn step(&mut self, now: Instant) {
        if let RunStatus::Countdown { until, .. } = self.status
            && until <= now
        {
            self.status = RunStatus::Playing;
            self.since = until;
        }
        if self.status != RunStatus::Playing {
            return;
        }
        let mut passed = now.saturating_duration_since(self.since);
        if passed > MAX_UNSEEN_TIME && self.game.spec().pace.moves_by_itself {
            passed = passed.min(self.time_until_change().saturating_add(MAX_UNSEEN_TIME));
        }
        self.played += passed;
        self.since = self.since.max(now);

        let clock = self.clock();
        for world in &mut self.worlds {
            if world.outcome().is_none() {
                world.advance(clock);
            }
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.advance(clock);
        }
        self.end_if_decided();
    }

    fn end_if_decided(&mut self) {
        if self.worlds.iter().all(|world| world.outcome().is_some()) {
            self.status = RunStatus::Over;
        }
    }

    pub fn input(&mut self, seat: Seat, input: Input, now: Instant) -> Reply {
        self.step(now);
        let clock = self.clock();
        let index = self.world_index(seat);
        if !self.accepts(input) || self.worlds[index].outcome().is_some() {
            return Reply::Ignored;
        }
        // Each racer is alone in their world.
        let seat_in_world = if self.spec.seating() == Seating::Race {
            0
        } else {
            seat
        };
        let reply = self.worlds[index].input(seat_in_world, input, clock);
        if reply != Reply::Used {
            return reply;
        }

        self.typing[index].note(input, clock, self.max_keys_per_second);
        if let Some(recording) = &mut self.recordings[index] {
            let has_room = recording.log.push(clock, seat_in_world, input);
            if !has_room {
                self.recordings[index] = None;
            }
        }
        self.end_if_decided();
        reply
    }

    fn accepts(&self, input: Input) -> bool {
        // A solution could be worked out elsewhere and pasted, and a stray paste would spoil a run.
        if matches!(input, Input::Key(event) if event.pasted) {
            return false;
        }
        match self.status {
            RunStatus::Playing => true,
            RunStatus::Over => false,
            // Keys held through a countdown count, but nobody gets a head start on a puzzle.
            RunStatus::Countdown { .. } if self.game.spec().pace.keys_are_held => true,
            RunStatus::Countdown { .. } | RunStatus::Waiting | RunStatus::Paused => {
                !matches!(input, Input::Key(_) | Input::Pointer(_))
            }
        }
    }

    /// When something next changes without an input.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        if self.status != RunStatus::Playing {
            return self.status.countdown_digit(now).map(|(_, until)| until);
        }
        self.since.checked_add(self.time_until_change())
    }

    /// The first moment at which a frame can show an input that has just been given.
    pub fn next_step(&self) -> Instant {
        let step_at = Duration::from_millis(self.world(0).next_step().unwrap_or(0));
        self.since + step_at.saturating_sub(self.played)
    }

    /// How long after it was last stepped something changes.
    fn time_until_change(&self) -> Duration {
        let mut change_at = Millis::MAX;
        for world in &self.worlds {
            if world.outcome().is_none() {
                change_at = change_at.min(world.next_change(self.clock()));
            }
        }
        // Pauses shift the moment at which a puzzle's figure shows its next second.
        if self.game.spec().pace.can_be_planned {
            let shown = self.clock().saturating_add(self.pauses.time_charged());
            change_at = change_at.min(self.clock() + 1000 - shown % 1000);
        }
        // A real-time ghost shows only as a line about its pace, which can wait for the next frame.
        if !self.game.spec().pace.moves_by_itself
            && let Some(ghost) = &self.ghost
            && let Some(move_at) = ghost.next_move()
        {
            change_at = change_at.min(move_at);
        }
        Duration::from_millis(change_at).saturating_sub(self.played)
    }

    /// What has happened since the last call, and on whose board.
    pub fn take_events(&mut self) -> Vec<(Seat, WorldEvent)> {
        let mut events = Vec::new();
        for (seat, world) in self.worlds.iter_mut().enumerate() {
            for event in world.take_events() {
                events.push((seat, event));
            }
        }
        events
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

    pub fn summary(&self, seat: Seat) -> RunSummary {
        self.world(seat).summary(self.time(seat))
    }

    /// Whom that seat plays, alone or in a party, where the level has heroes.
    pub fn hero(&self, seat: Seat) -> Option<String> {
        let heroes = self.summary(seat).heroes;
        heroes.get(seat).map(ToString::to_string)
    }
}
