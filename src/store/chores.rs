//! Work that is too long for one write.
//!
//! A ban can touch every daily of a year, and the trophies of every month. Done in one write, that would keep all
//! other players' results waiting. So the write that causes such work only adds a *chore* to a table, in the same
//! transaction, where it survives a kill. Chores are then done a step at a time, and other writes go between the steps.
//!
//! A step has two halves. [`Db::plan_step`] does the long reading, on a reader. [`Db::take_step`] writes.

use super::achievements::Recount;
use super::columns::Json;
use super::upkeep::Cutoffs;
use super::{Db, GuestId, MonthlyPoints, PlayerId};
use crate::calendar::{Day, Month};
use crate::game::RunId;
use rusqlite::params;
use serde::{Deserialize, Serialize};

/// How many results or bests one step changes. Each lies on several pages of its own.
pub(super) const STEP_ROWS: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Chore {
    /// Takes a banned player off the boards, or has one who is no longer banned put back.
    FollowBan(PlayerId),
    SetHidden {
        runs: Vec<RunId>,
        hidden: bool,
    },
    /// Gives a guest's results to a player.
    Claim {
        guest: i64,
        player: PlayerId,
    },
    /// Empties a profile that was merged or forgotten, and deletes it.
    Dissolve(PlayerId),
    /// Enters each of the player's results on the boards where it is their best.
    Relist(PlayerId),
    /// Works out the player's achievements and counts again.
    Recount(PlayerId),
    /// Of the month that starts on this day.
    AwardTrophies(i64),
    DeleteExpired(Cutoffs),
}

/// Chores up to this stage change the boards.
const LAST_BOARD_STAGE: u8 = 1;
/// It comes last, and nobody waits for it.
const DELETION_STAGE: u8 = 3;

impl Chore {
    /// A chore waits for all those of lower stages, since it builds on what they change.
    fn stage(&self) -> u8 {
        match self {
            Self::FollowBan(_)
            | Self::SetHidden { .. }
            | Self::Claim { .. }
            | Self::Dissolve(_) => 0,
            Self::Relist(_) => LAST_BOARD_STAGE,
            Self::Recount(_) | Self::AwardTrophies(_) => 2,
            Self::DeleteExpired(_) => DELETION_STAGE,
        }
    }

    pub fn award_trophies(month: Month) -> Self {
        Self::AwardTrophies(month.0.0)
    }
}

/// The next step of one chore.
pub struct Step {
    id: i64,
    chore: Chore,
    cursor: Option<i64>,
    /// For [`Chore::Recount`].
    recount: Option<Recount>,
    /// For [`Chore::AwardTrophies`]: players, and their places.
    winners: Vec<(PlayerId, u64)>,
}

impl Step {
    pub fn changes_boards(&self) -> bool {
        self.chore.stage() <= LAST_BOARD_STAGE
    }

    /// It only deletes what has expired, and no other kind of chore is left.
    pub fn is_deletion(&self) -> bool {
        self.chore.stage() == DELETION_STAGE
    }
}

impl Db {
    /// If the same chore is waiting or under way, it starts again.
    pub(super) fn add_chore(&self, chore: &Chore) -> anyhow::Result<()> {
        let sql = "REPLACE INTO chores (chore, stage) VALUES (?, ?)";
        self.execute(sql, params![Json(chore), chore.stage()])?;
        Ok(())
    }

    pub(super) fn cancel_deletion(&self) -> anyhow::Result<()> {
        self.execute("DELETE FROM chores WHERE stage = ?", [DELETION_STAGE])?;
        Ok(())
    }

    pub(super) fn has_chore(&self, chore: &Chore) -> anyhow::Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM chores WHERE chore = ?)";
        self.query_value(sql, [Json(chore)])
    }

    /// Whether the boards are yet to follow a ban, a merge or a hidden run.
    pub(super) fn boards_are_behind(&self) -> anyhow::Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM chores WHERE stage <= ?)";
        self.query_value(sql, [LAST_BOARD_STAGE])
    }

    /// `None` if all chores are done. It writes nothing.
    pub fn plan_step(&self, points: &MonthlyPoints) -> anyhow::Result<Option<Step>> {
        let sql = "SELECT id, chore, cursor FROM chores ORDER BY stage, id LIMIT 1";
        let Some((id, Json(chore), cursor)) = self.query_optional(sql, [], |row| row.try_into())?
        else {
            return Ok(None);
        };
        let mut step = Step {
            id,
            chore,
            cursor,
            recount: None,
            winners: Vec::new(),
        };
        match step.chore {
            Chore::Recount(player) => step.recount = Some(self.recount(player)?),
            Chore::AwardTrophies(first_day) => {
                step.winners = self.winners(points, Month(Day(first_day)))?;
            }
            _ => {}
        }
        Ok(Some(step))
    }

    pub fn take_step(&self, step: Step) -> anyhow::Result<()> {
        // A chore that was started again since the plan has a new id, and the plan may be out of date.
        if self.execute("DELETE FROM chores WHERE id = ?", [step.id])? == 0 {
            return Ok(());
        }
        let mut cursor = None;
        let is_done = match &step.chore {
            Chore::FollowBan(player) => self.follow_ban(*player)?,
            Chore::SetHidden { runs, hidden } => {
                self.mark_hidden(runs, *hidden)?;
                true
            }
            Chore::Claim { guest, player } => self.claim_some(GuestId(*guest), *player)?,
            Chore::Dissolve(player) => self.dissolve_some(*player)?,
            Chore::Relist(player) => {
                cursor = self.relist_some(*player, step.cursor)?;
                cursor.is_none()
            }
            Chore::Recount(player) => {
                if let Some(recount) = step.recount {
                    self.put_recount(*player, recount)?;
                }
                true
            }
            Chore::AwardTrophies(first_day) => {
                self.put_trophies(Month(Day(*first_day)), &step.winners)?;
                true
            }
            Chore::DeleteExpired(cutoffs) => self.delete_some_expired(cutoffs)?,
        };
        if !is_done {
            // It goes to the back of its stage, so that a long chore does not hold up a short one.
            let sql = "INSERT OR IGNORE INTO chores (chore, stage, cursor) VALUES (?, ?, ?)";
            self.execute(sql, params![Json(&step.chore), step.chore.stage(), cursor])?;
        }
        Ok(())
    }
}
