//! What simulated players do with cups, and what must hold of cups afterwards.

use super::expectations::Expectations;
use crate::calendar::{HOUR, Moment};
use crate::competition::{Phase, Repeat};
use crate::game::Random;
use crate::hub::cups::{self, CupRequest, CupRound};
use crate::hub::{User, clubs};
use crate::store::{Code, CupTry, Db, Owner, PlayerId};
use anyhow::{Context, ensure};
use parking_lot::Mutex;

#[derive(Default)]
pub struct CupExpectations {
    codes: Vec<Code>,
    /// Who was told that they are in which cup, and when it ends. A club's cups go with the club.
    without_club: Vec<(PlayerId, Code, Option<Moment>)>,
}

async fn create(user: &User, random: &mut Random) -> anyhow::Result<cups::CupView> {
    let mut request = CupRequest {
        name: "cup".into(),
        seconds: *random.pick(&[None, Some(HOUR), Some(90)]).unwrap(),
        every: random.percent(30).then_some(Repeat::Day),
        ..CupRequest::default()
    };
    if random.percent(40) {
        request.club = random.pick(&clubs::list(user).await?).map(|club| club.id);
    }
    for name in ["maze:beginner", "maze:beginner", "dungeon"] {
        request.rounds.push(cups::level_named(&user.hub, name)?);
    }
    cups::create(user, request).await
}

/// Makes, joins or closes a cup, and gives the round of it that the user can play next.
pub async fn use_cups(
    user: &User,
    random: &mut Random,
    expectations: &Mutex<Expectations>,
) -> anyhow::Result<CupRound> {
    let player = user.player()?;
    let newest = expectations.lock().cups.codes.last().cloned();
    let open = cups::open(user).await?;
    let view = match (random.below(10), random.pick(&open), newest) {
        (0, Some(view), _) => cups::close(user, &view.cup.code.to_string()).await?,
        (1..4, Some(view), _) => view.clone(),
        (4..8, _, Some(code)) => cups::join(user, &code.to_string()).await?,
        _ => {
            let view = create(user, random).await?;
            expectations.lock().cups.codes.push(view.cup.code.clone());
            view
        }
    };
    if view.is_member && view.cup.club.is_none() {
        let told = (player, view.cup.code.clone(), view.cup.schedule.ends_at);
        expectations.lock().cups.without_club.push(told);
    }

    let table = cups::table(user, &view.cup, None).await?;
    for row in &table.rows {
        let points = row.tries.iter().map(|one| match one {
            CupTry::Ended {
                place: Some(place), ..
            } => place.points,
            _ => 0,
        });
        assert_eq!(points.sum::<u64>(), row.standing.points, "{row:?}");
    }
    assert!(view.phase != Phase::Upcoming || view.to_play.is_empty());
    view.to_play.into_iter().next().context("no round is left")
}

impl CupExpectations {
    /// Nobody who still has a profile has lost a cup, and none ends later than a player was told.
    pub fn check(&self, db: &Db) -> anyhow::Result<()> {
        for (player, code, told_end) in &self.without_club {
            let Some(heir) = db.resolve_owner(Owner::Player(*player))? else {
                continue;
            };
            let cup = db.cup_with_code(code)?;
            let cup = cup.with_context(|| format!("the cup {code} is lost"))?;
            let is_member = db.is_in_audience(heir, cup.audience())?;
            ensure!(is_member, "{heir:?} has lost {cup:?}");
            if let Some(told_end) = *told_end {
                ensure!(cup.schedule.has_ended(told_end), "{cup:?} has reopened");
            }
        }
        Ok(())
    }
}
