//! Who may make, see, join and close a cup.

use super::own_club;
use crate::calendar::{DAY, MINUTE, Moment};
use crate::competition::{Repeat, Schedule};
use crate::store::{ClubId, Code, Cup, Db, Label, NewCup, Owner, PlayerId};
use anyhow::{Context, anyhow, ensure};
use jiff::tz::TimeZone;

pub const NO_SUCH_CUP: &str = "no cup has that code, or it is for a club that you are not in";

pub const MAX_CUP_ROUNDS: usize = 12;
const MAX_CUP_PLAYERS: usize = 500;
const MAX_CUP_DAYS: i64 = 31;
const MAX_DAYS_AHEAD: i64 = 366;
const MAX_CUPS_MADE_A_DAY: usize = 50;
/// These three count the cups that have not ended.
const MAX_CUPS_PER_CLUB: usize = 20;
const MAX_CLUBLESS_CUPS_PER_PLAYER: usize = 50;
const MAX_CUPS: usize = 100_000;

/// It follows the rules of a label.
pub fn cup_name(text: &str) -> anyhow::Result<String> {
    match Label::read(text) {
        Ok(Some(name)) => Ok(name.as_str().into()),
        _ => Err(anyhow!(
            "a cup's name is 1 to {} characters, without control characters",
            Label::MAX_LENGTH
        )),
    }
}

/// Without `seconds`, a cup lasts a day, or until it repeats. If it repeats and has no times at all, it turns at
/// midnight, as the dailies do.
pub fn cup_schedule(
    at: Option<Moment>,
    seconds: Option<i64>,
    every: Option<Repeat>,
    now: Moment,
    zone: &TimeZone,
) -> anyhow::Result<Schedule> {
    let opens_at = match (at, seconds, every) {
        (Some(at), _, _) => at,
        (None, None, Some(_)) => now.day_in(zone).start_in(zone),
        (None, _, _) => now,
    };
    let seconds = seconds.or(every.map(Repeat::seconds)).unwrap_or(DAY);
    ensure!(
        (1..=MAX_CUP_DAYS * DAY).contains(&seconds),
        "a cup lasts from a second to {MAX_CUP_DAYS} days"
    );
    if let Some(every) = every {
        let period = every.name();
        ensure!(
            seconds <= every.seconds(),
            "a cup that repeats every {period} lasts a {period} at most"
        );
        ensure!(
            seconds >= MINUTE,
            "a cup that repeats lasts a minute at least"
        );
    }
    ensure!(
        opens_at <= now.plus(MAX_DAYS_AHEAD * DAY),
        "a cup opens within {MAX_DAYS_AHEAD} days"
    );
    let schedule = Schedule::new(opens_at, seconds, every);
    ensure!(
        now < schedule.heat(0, zone).window.ends_at,
        "that time has passed, so the cup would be over already"
    );
    Ok(schedule)
}

/// The cup, unless it is for a club that the viewer is not in.
pub fn visible_cup(db: &Db, viewer: Owner, code: &Code) -> anyhow::Result<Option<Cup>> {
    let Some(cup) = db.cup_with_code(code)? else {
        return Ok(None);
    };
    let is_visible = cup.club.is_none() || db.is_in_audience(viewer, cup.audience())?;
    Ok(is_visible.then_some(cup))
}

/// The organiser may, and so may the owner of its club.
pub fn may_close_cup(db: &Db, player: PlayerId, cup: &Cup) -> anyhow::Result<bool> {
    if cup.is_organised_by(player) {
        return Ok(true);
    }
    let Some((club, _)) = cup.club else {
        return Ok(false);
    };
    Ok(db.club(club)?.is_some_and(|club| club.owner == player))
}

/// The player's cups that have not ended and are of that club, or of none.
fn running_cups(
    db: &Db,
    player: PlayerId,
    club: Option<ClubId>,
    now: Moment,
) -> anyhow::Result<Vec<Cup>> {
    let mut cups = db.cups_of(player, now, u32::MAX)?;
    cups.retain(|cup| !cup.schedule.has_ended(now) && cup.club.as_ref().map(|(id, _)| *id) == club);
    Ok(cups)
}

fn check_room_for_a_cup(db: &Db, player: PlayerId, now: Moment) -> anyhow::Result<()> {
    ensure!(
        running_cups(db, player, None, now)?.len() < MAX_CLUBLESS_CUPS_PER_PLAYER,
        "you are in {MAX_CLUBLESS_CUPS_PER_PLAYER} cups that have not ended; close or leave one first"
    );
    Ok(())
}

pub fn create_cup(db: &Db, cup: &NewCup, now: Moment) -> anyhow::Result<Cup> {
    ensure!(
        (1..=MAX_CUP_ROUNDS).contains(&cup.rounds.len()),
        "a cup has 1 to {MAX_CUP_ROUNDS} rounds"
    );
    match cup.club {
        Some(id) => {
            let club = own_club(db, cup.organiser, id)?;
            let mut running = running_cups(db, cup.organiser, Some(id), now)?;
            // Members' cups cannot crowd out the owner's.
            if cup.organiser == club.owner {
                running.retain(|other| other.is_organised_by(club.owner));
            }
            ensure!(
                running.len() < MAX_CUPS_PER_CLUB,
                "{} has {MAX_CUPS_PER_CLUB} cups that have not ended; close one first",
                club.name
            );
        }
        None => check_room_for_a_cup(db, cup.organiser, now)?,
    }
    ensure!(
        db.cups_made_since(cup.organiser, now.plus(-DAY))? < MAX_CUPS_MADE_A_DAY,
        "you can make {MAX_CUPS_MADE_A_DAY} cups in a day at most"
    );
    ensure!(
        db.running_cup_count(now)? < MAX_CUPS,
        "the arcade has no room for another cup"
    );
    let code = db.add_cup(cup, now)?;
    db.cup_with_code(&code)?.context("the cup was not stored")
}

/// Joining twice does no harm, and joining a cup that has ended does nothing.
pub fn join_cup(db: &Db, player: PlayerId, code: &Code, now: Moment) -> anyhow::Result<()> {
    let owner = Owner::Player(player);
    let cup = visible_cup(db, owner, code)?.context(NO_SUCH_CUP)?;
    if cup.schedule.has_ended(now) || db.is_in_audience(owner, cup.audience())? {
        return Ok(());
    }
    check_room_for_a_cup(db, player, now)?;
    ensure!(
        db.cup_size(&cup)? < MAX_CUP_PLAYERS,
        "that cup is full, with {MAX_CUP_PLAYERS} players"
    );
    db.add_cup_player(&cup, player, now)
}
