//! How a cup stands for one user: whether it is open, and what they can play.

use crate::calendar::Moment;
use crate::competition::{Heat, Phase};
use crate::game::RoundId;
use crate::hub::{User, policy};
use crate::store::{Code, Cup, CupLevel, Db, Owner};
use jiff::tz::TimeZone;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CupRound {
    pub id: RoundId,
    /// Its index in [`Cup::rounds`].
    pub position: usize,
    pub level: CupLevel,
}

/// A cup, as it stands for one user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CupView {
    pub cup: Cup,
    /// The last to have opened, or the first if none has.
    pub heat: Heat,
    pub phase: Phase,
    pub next_opening: Option<Moment>,
    /// They have joined it, organised it, or are in its club.
    pub is_member: bool,
    pub is_organiser: bool,
    pub may_close: bool,
    /// The rounds that they can play now, in order. One that they have begun comes first.
    pub to_play: Vec<CupRound>,
}

/// All that a view depends on beside the database.
pub(super) struct Viewpoint {
    viewer: Owner,
    now: Moment,
    pub zone: TimeZone,
    games_offered: Vec<&'static str>,
    /// The viewer's tries that are in memory, and whether each is over.
    in_memory: Vec<(RoundId, bool)>,
}

impl Viewpoint {
    pub fn of(user: &User) -> Self {
        let hub = &user.hub;
        let viewer = user.session.owner();
        let mut in_memory = Vec::new();
        for run in hub.runs_of(viewer) {
            if let Some((_, round)) = run.begun_try() {
                in_memory.push((round, run.view(|state| state.result(0).is_some())));
            }
        }
        Self {
            viewer,
            now: hub.clock.moment(),
            zone: hub.config().timezone.0.clone(),
            games_offered: hub.games().iter().map(|game| game.spec().name).collect(),
            in_memory,
        }
    }

    pub fn look_up(&self, db: &Db, code: &Code) -> anyhow::Result<Option<CupView>> {
        let cup = policy::visible_cup(db, self.viewer, code)?;
        cup.map(|cup| self.view(db, cup)).transpose()
    }

    pub fn view(&self, db: &Db, cup: Cup) -> anyhow::Result<CupView> {
        let heat = cup.schedule.latest_heat(self.now, &self.zone);
        let player = self.viewer.player();
        let is_member = db.is_in_audience(self.viewer, cup.audience())?;
        let may_close = match player {
            Some(player) => policy::may_close_cup(db, player, &cup)?,
            None => false,
        };
        let to_play = if is_member {
            self.to_play(db, &cup, heat)?
        } else {
            Vec::new()
        };
        Ok(CupView {
            heat,
            phase: heat.phase(self.now),
            next_opening: cup.schedule.next_opening(self.now, &self.zone),
            is_member,
            is_organiser: player.is_some_and(|player| cup.is_organised_by(player)),
            may_close,
            to_play,
            cup,
        })
    }

    fn to_play(&self, db: &Db, cup: &Cup, latest: Heat) -> anyhow::Result<Vec<CupRound>> {
        let Some(player) = self.viewer.player() else {
            return Ok(Vec::new());
        };
        let mut begun = Vec::new();
        let mut fresh = Vec::new();
        // The heat before may still be in its grace.
        for number in (latest.number - 1).max(0)..=latest.number {
            let phase = cup.schedule.heat(number, &self.zone).phase(self.now);
            if !matches!(phase, Phase::Open | Phase::Closing) {
                continue;
            }
            let saves = db.saves(player)?;
            for (position, level) in cup.rounds.iter().enumerate() {
                let id = cup.round_id(number, position);
                if !self.games_offered.contains(&level.game.as_str())
                    || self.in_memory.contains(&(id, true))
                    || db.has_tried(player, &level.game, id, None)?
                {
                    continue;
                }
                let level = level.clone();
                let round = CupRound {
                    id,
                    position,
                    level,
                };
                let is_saved = saves.iter().any(|save| save.slot.round_id() == Some(id));
                if is_saved || self.in_memory.contains(&(id, false)) {
                    begun.push(round);
                } else if phase == Phase::Open {
                    fresh.push(round);
                }
            }
        }
        begun.append(&mut fresh);
        Ok(begun)
    }
}
