//! Listing, renaming and closing clubs. Moderators can do all of this.

use super::StaffUser;
use crate::store::{Club, ClubId, ClubName, Code, Db};
use anyhow::{Context, ensure};

/// By its number, its code, or a name that no other club has.
fn club_known_as(db: &Db, text: &str) -> anyhow::Result<Club> {
    let mut ids = db.clubs_named(text, 2)?;
    ids.extend(db.club_with_code(&Code::typed(text))?);
    if let Ok(number) = text.parse()
        && let Some(club) = db.club(ClubId(number))?
    {
        return Ok(club);
    }
    ensure!(
        ids.len() < 2,
        "several clubs are named {text:?}; give a number from `admin clubs`"
    );
    let club = match ids.first() {
        Some(&id) => db.club(id)?,
        None => None,
    };
    club.with_context(|| format!("there is no club {text:?}"))
}

impl StaffUser {
    /// Newest first, from below the one numbered `before`.
    pub async fn clubs(&self, before: i64, limit: u32) -> anyhow::Result<Vec<Club>> {
        let hub = self.hub();
        let reading = hub.store.read(move |db| db.all_clubs(before, limit));
        hub.workers.long_answers.run_async(reading).await
    }

    /// A moderator is refused a club that an admin owns.
    async fn find_club(&self, known_as: &str) -> anyhow::Result<Club> {
        let known_as = known_as.to_string();
        let staff = self.clone();
        let finding = self.hub().store.read(move |db| {
            let club = club_known_as(db, &known_as)?;
            staff.check_may_act_on(db, club.owner)?;
            Ok(club)
        });
        finding.await
    }

    /// `action` is what the audit calls the change.
    async fn change_club(
        &self,
        club: &Club,
        action: String,
        change: impl FnOnce(&Db, ClubId) -> anyhow::Result<()> + Send + 'static,
    ) -> anyhow::Result<()> {
        let id = club.id;
        let owner = club.owner_name().map(ToString::to_string);
        self.write_audited(action, owner, move |db| change(db, id))
            .await?;
        self.hub().events.note_boards();
        Ok(())
    }

    pub async fn rename_club(&self, known_as: &str, new: &str) -> anyhow::Result<ClubName> {
        let club = self.find_club(known_as).await?;
        let new: ClubName = new.parse()?;
        let action = format!("club rename {} {new}", club.name);
        let stored_name = new.clone();
        self.change_club(&club, action, move |db, id| {
            db.rename_club(id, &stored_name)
        })
        .await?;
        Ok(new)
    }

    pub async fn close_club(&self, known_as: &str) -> anyhow::Result<ClubName> {
        let club = self.find_club(known_as).await?;
        let action = format!("club close {}", club.name);
        self.change_club(&club, action, Db::delete_club).await?;
        Ok(club.name)
    }
}
