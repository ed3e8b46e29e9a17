//! Clubs: making, joining and running one, and the arcade as its members see it.
//!
//! Every function here gives a club only to one of its members. A change to a club counts as a change to the boards
//! in [`Hub::changes`](super::Hub::changes).

use super::records::{BoardView, StandingsQuery, StandingsView};
use super::{User, policy};
use crate::competition::Span;
use crate::store::{
    Club, ClubId, ClubName, Code, Db, Label, Name, PlayerId, Scoreboard, StandingsRow,
};
use anyhow::Context;
use std::sync::Arc;

#[cfg(test)]
mod tests;

const BAD_CODE: &str = "no club has that code; its owner may have changed it";

async fn read<T: Send + 'static>(
    user: &User,
    query: impl FnOnce(&Db, PlayerId) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    let player = user.player()?;
    user.hub.store.read(move |db| query(db, player)).await
}

/// Asks `query` about each of the user's clubs. A guest has none.
async fn read_each<T: Send + 'static>(
    user: &User,
    query: impl Fn(&Db, Club) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<Vec<T>> {
    if user.is_guest() {
        return Ok(Vec::new());
    }
    let reading = read(user, move |db, player| {
        let clubs = db.clubs_of(player)?.into_iter();
        clubs.map(|club| query(db, club)).collect()
    });
    reading.await
}

async fn write<T: Send + 'static>(
    user: &User,
    change: impl FnOnce(&Db, PlayerId) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    let player = user.player()?;
    let writing = user.run_to_completion(move |user| async move {
        let value = user.hub.store.write(move |db| change(db, player)).await?;
        user.hub.events.note_boards();
        Ok(value)
    });
    writing.await
}

/// Makes a change that only the owner may, and gives the club as it is then.
async fn change_as_owner(
    user: &User,
    id: ClubId,
    change: impl FnOnce(&Db, &Club) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<Club> {
    let writing = write(user, move |db, player| {
        change(db, &policy::owned_club(db, player, id)?)?;
        policy::own_club(db, player, id)
    });
    writing.await
}

/// The user's clubs, in the order that they joined. A guest has none.
pub async fn list(user: &User) -> anyhow::Result<Vec<Club>> {
    read_each(user, |_, club| Ok(club)).await
}

pub async fn get(user: &User, id: ClubId) -> anyhow::Result<Club> {
    read(user, move |db, player| policy::own_club(db, player, id)).await
}

/// One of the user's own clubs, by its name or its code.
pub async fn named(user: &User, name: &str) -> anyhow::Result<Club> {
    let name = name.to_string();
    read(user, move |db, player| {
        policy::club_named(db, player, &name)
    })
    .await
}

pub async fn create(user: &User, name: &str) -> anyhow::Result<Club> {
    let name: ClubName = name.parse()?;
    let now = user.hub.clock.moment();
    let writing = write(user, move |db, player| {
        let id = policy::create_club(db, player, &name, now)?;
        policy::own_club(db, player, id)
    });
    writing.await
}

pub async fn join(user: &User, code: &str) -> anyhow::Result<Club> {
    let code = Code::typed(code);
    let guessed = code.clone();
    let looking = read(user, move |db, _| db.club_with_code(&guessed));
    user.guess(looking).await?.context(BAD_CODE)?;

    let now = user.hub.clock.moment();
    let writing = write(user, move |db, player| {
        let id = db.club_with_code(&code)?.context(BAD_CODE)?;
        policy::join_club(db, player, id, now)?;
        policy::own_club(db, player, id)
    });
    writing.await
}

/// An owner leaves the club to the member who joined first. It ends when its last member leaves.
pub async fn leave(user: &User, id: ClubId) -> anyhow::Result<()> {
    let writing = write(user, move |db, player| {
        policy::own_club(db, player, id)?;
        db.drop_club_member(id, player)
    });
    writing.await
}

/// The code changes too, so that they cannot join again.
pub async fn remove_member(user: &User, id: ClubId, member: &str) -> anyhow::Result<Club> {
    let name = member.to_string();
    let changing = change_as_owner(user, id, move |db, club| {
        policy::remove_member(db, club, &name)
    });
    changing.await
}

pub async fn change_code(user: &User, id: ClubId) -> anyhow::Result<Club> {
    change_as_owner(user, id, move |db, _| db.change_club_code(id)).await
}

pub async fn hand_over(user: &User, id: ClubId, member: &str) -> anyhow::Result<Club> {
    let name = member.to_string();
    let changing = change_as_owner(user, id, move |db, club| {
        db.set_club_owner(id, policy::member_named(club, &name)?.player)
    });
    changing.await
}

/// A blank `label` takes the member's label away.
pub async fn set_label(user: &User, id: ClubId, member: &str, label: &str) -> anyhow::Result<Club> {
    let name = member.to_string();
    let label = Label::read(label)?;
    let changing = change_as_owner(user, id, move |db, club| {
        let member = policy::member_named(club, &name)?.player;
        db.set_label(id, member, label.as_ref())
    });
    changing.await
}

/// The line that a friend pastes to join.
pub fn join_line(user: &User, club: &Club) -> String {
    user.hub
        .ssh_line(false, &format!("club join {}", club.code))
}

/// A board among the members. All of them are in `leaders`.
pub async fn board(user: &User, id: ClubId, board: Scoreboard) -> anyhow::Result<BoardView> {
    let read_at = Some(user.hub.board_changes());
    let reading = read(user, move |db, player| {
        let club = policy::own_club(db, player, id)?;
        Ok(BoardView {
            leaders: Arc::new(db.club_board(&club, &board)?),
            board,
            below: Vec::new(),
            read_at,
        })
    });
    reading.await
}

/// The standings as if only the members had played.
pub async fn standings(
    user: &User,
    id: ClubId,
    query: StandingsQuery,
) -> anyhow::Result<StandingsView> {
    let read_at = Some(user.hub.board_changes());
    let reading = read(user, move |db, player| {
        let club = policy::own_club(db, player, id)?;
        Ok(StandingsView {
            query,
            table: Arc::new(db.club_standings(&club, query.span.days(), query.game)?),
            read_at,
        })
    });
    reading.await
}

/// How a club stands in today's dailies.
#[derive(Clone, Debug)]
pub struct ClubToday {
    pub club: Club,
    /// Those who have points, the most first.
    pub standings: Vec<StandingsRow>,
    /// Those who have played none of today's dailies. The user may be one of them.
    pub yet_to_play: Vec<Name>,
}

/// For each of the user's clubs.
pub async fn today(user: &User) -> anyhow::Result<Vec<ClubToday>> {
    let today = user.hub.now().today;
    let reading = read_each(user, move |db, club| {
        Ok(ClubToday {
            standings: db.club_standings(&club, Span::Day(today).days(), None)?,
            yet_to_play: db.yet_to_play(&club, today)?,
            club,
        })
    });
    reading.await
}
