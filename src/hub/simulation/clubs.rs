//! What simulated players do with clubs, and what must hold of clubs afterwards.

use super::expectations::Expectations;
use crate::game::Random;
use crate::hub::records::StandingsQuery;
use crate::hub::{User, clubs};
use crate::store::{ClubId, Code, Db, Owner, PlayerId};
use anyhow::{Context, ensure};
use parking_lot::Mutex;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct ClubExpectations {
    codes: Vec<Code>,
    joined: BTreeSet<(ClubId, PlayerId)>,
    /// These are noted before they are asked for, since they go on if the player drops.
    left: BTreeSet<(ClubId, PlayerId)>,
}

pub async fn use_clubs(
    user: &User,
    random: &mut Random,
    expectations: &Mutex<Expectations>,
) -> anyhow::Result<()> {
    let player = user.player()?;
    let own = clubs::list(user).await?;
    let code = random.pick(&expectations.lock().clubs.codes).cloned();
    let club = match (random.below(10), random.pick(&own), code) {
        (0, Some(club), _) => {
            expectations.lock().clubs.left.insert((club.id, player));
            return clubs::leave(user, club.id).await;
        }
        (1, Some(club), _) => {
            let member = random.pick(&club.members).context("it has members")?;
            expectations
                .lock()
                .clubs
                .left
                .insert((club.id, member.player));
            clubs::remove_member(user, club.id, member.name.as_str()).await?
        }
        (2, Some(club), _) => {
            let member = random.pick(&club.members).context("it has members")?;
            clubs::hand_over(user, club.id, member.name.as_str()).await?
        }
        (3, Some(club), _) => clubs::change_code(user, club.id).await?,
        (5.., _, Some(code)) => clubs::join(user, &code.to_string()).await?,
        _ => clubs::create(user, &format!("club{}", random.below(3))).await?,
    };
    {
        let mut expectations = expectations.lock();
        expectations.clubs.codes.push(club.code);
        expectations.clubs.joined.insert((club.id, player));
        expectations.count("club");
    }
    clubs::today(user).await?;
    let season = StandingsQuery::season(user.hub.now().today.month());
    clubs::standings(user, club.id, season).await?;
    Ok(())
}

impl ClubExpectations {
    /// Whoever joined and did not go is still a member, and each club's owner is one.
    pub fn check(&self, db: &Db) -> anyhow::Result<()> {
        let heir_of = |player| db.resolve_owner(Owner::Player(player));
        let mut gone = BTreeSet::new();
        for &(club, player) in &self.left {
            gone.insert((club, heir_of(player)?.and_then(Owner::player)));
        }
        for &(club, player) in &self.joined {
            if let Some(Owner::Player(heir)) = heir_of(player)?
                && !gone.contains(&(club, Some(heir)))
            {
                let is_member = db.club_ids_of(heir)?.contains(&club);
                ensure!(is_member, "{heir:?} has lost {club:?}");
            }
        }
        for club in db.all_clubs(i64::MAX, u32::MAX)? {
            let is_member = db.club_ids_of(club.owner)?.contains(&club.id);
            ensure!(is_member, "the owner of {club:?} is not in it");
        }
        Ok(())
    }
}
