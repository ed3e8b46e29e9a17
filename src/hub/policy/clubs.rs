//! Who may make, join and change a club.

use crate::calendar::Moment;
use crate::store::{Club, ClubId, ClubMember, ClubName, Code, Db, PlayerId};
use anyhow::{Context, bail, ensure};

const MAX_CLUB_MEMBERS: usize = 500;
const MAX_CLUBS_PER_PLAYER: usize = 20;
const MAX_CLUBS: usize = 100_000;

/// The club, if the player is in it. An outsider is told the same whether or not it exists.
pub fn own_club(db: &Db, player: PlayerId, id: ClubId) -> anyhow::Result<Club> {
    let club = db.club(id)?.filter(|club| club.member(player).is_some());
    club.context("you are not in that club")
}

/// One of the player's own clubs. Where two of them have one name, the code tells them apart.
pub fn club_named(db: &Db, player: PlayerId, name: &str) -> anyhow::Result<Club> {
    let code = Code::typed(name);
    let mut clubs = db.clubs_of(player)?;
    clubs.retain(|club| club.name.is(name) || club.code == code);
    if clubs.len() > 1 {
        let described: Vec<_> = clubs.iter().map(code_and_owner).collect();
        bail!(
            "you are in {} clubs named {name:?}; give a code in place of the name: {}",
            clubs.len(),
            described.join(", ")
        );
    }
    let club = clubs.pop();
    club.with_context(|| format!("you are in no club named {name:?}; `club` lists yours"))
}

fn code_and_owner(club: &Club) -> String {
    match club.owner_name() {
        Some(owner) => format!("{} ({owner}'s)", club.code),
        None => club.code.to_string(),
    }
}

/// The club, if the player owns it.
pub fn owned_club(db: &Db, player: PlayerId, id: ClubId) -> anyhow::Result<Club> {
    let club = own_club(db, player, id)?;
    ensure!(
        club.owner == player,
        "only the owner of {} can do that",
        club.name
    );
    Ok(club)
}

pub fn member_named<'a>(club: &'a Club, name: &str) -> anyhow::Result<&'a ClubMember> {
    let member = club.members.iter().find(|member| member.name.is(name));
    member.with_context(|| format!("{} has no member {name:?}", club.name))
}

fn check_room_for_a_club(db: &Db, player: PlayerId) -> anyhow::Result<()> {
    ensure!(
        db.club_ids_of(player)?.len() < MAX_CLUBS_PER_PLAYER,
        "you can be in {MAX_CLUBS_PER_PLAYER} clubs at most; leave one first"
    );
    Ok(())
}

pub(super) fn check_clubs_fit_one_profile(
    db: &Db,
    one: PlayerId,
    other: PlayerId,
) -> anyhow::Result<()> {
    let mut clubs = db.club_ids_of(one)?;
    clubs.extend(db.club_ids_of(other)?);
    clubs.sort_unstable();
    clubs.dedup();
    ensure!(
        clubs.len() <= MAX_CLUBS_PER_PLAYER,
        "together these profiles are in more than {MAX_CLUBS_PER_PLAYER} clubs; leave some first"
    );
    Ok(())
}

pub fn create_club(
    db: &Db,
    player: PlayerId,
    name: &ClubName,
    now: Moment,
) -> anyhow::Result<ClubId> {
    check_room_for_a_club(db, player)?;
    let clubs = db.clubs_of(player)?;
    ensure!(
        !clubs.iter().any(|club| club.name.is(name.as_str())),
        "you are in a club named {name} already; `club show {name}` gives its code"
    );
    ensure!(
        db.club_count()? < MAX_CLUBS,
        "the arcade has no room for another club"
    );
    db.add_club(name, player, now)
}

pub fn remove_member(db: &Db, club: &Club, name: &str) -> anyhow::Result<()> {
    let member = member_named(club, name)?.player;
    ensure!(
        member != club.owner,
        "you cannot remove yourself, but you can leave"
    );
    // They know the code, and could come back with another key.
    db.change_club_code(club.id)?;
    db.drop_club_member(club.id, member)
}

/// Joining twice does no harm.
pub fn join_club(db: &Db, player: PlayerId, club: ClubId, now: Moment) -> anyhow::Result<()> {
    if db.club_ids_of(player)?.contains(&club) {
        return Ok(());
    }
    check_room_for_a_club(db, player)?;
    ensure!(
        db.club_size(club)? < MAX_CLUB_MEMBERS,
        "that club is full, with {MAX_CLUB_MEMBERS} members"
    );
    db.add_club_member(club, player, now)
}
