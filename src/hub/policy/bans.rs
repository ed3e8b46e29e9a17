//! Who may make and lift a ban.

use crate::config::Staff;
use crate::store::{Ban, BanTarget, Db, PlayerId};
use anyhow::ensure;
use jiff::tz::TimeZone;

/// An address that is banned `along` with a player is unbanned with them.
pub fn ban(db: &Db, ban: &Ban, along: Option<PlayerId>, by: Staff) -> anyhow::Result<()> {
    check_may_overrule(db, &ban.target, by)?;
    db.put_ban(ban, along, by)
}

pub fn unban(db: &Db, target: &BanTarget, by: Staff) -> anyhow::Result<()> {
    check_may_overrule(db, target, by)?;
    let was_banned = db.lift_ban(target)?;
    ensure!(was_banned, "{target} is not banned");
    Ok(())
}

/// A moderator may not replace or lift an admin's ban of a player, or of that player's address.
fn check_may_overrule(db: &Db, target: &BanTarget, by: Staff) -> anyhow::Result<()> {
    if by == Staff::Admin {
        return Ok(());
    }
    if let BanTarget::Player(player, _) = target {
        ensure!(
            !db.has_ban_by_admin(*player)?,
            "an admin made that ban, and only an admin can change it"
        );
    }
    Ok(())
}

/// What the banned are told.
pub fn ban_notice(ban: &Ban, zone: &TimeZone) -> String {
    let until = match ban.until {
        Some(until) => format!(" until {}", until.brief(zone)),
        None => String::new(),
    };
    format!("You are banned from this arcade{until}: {}", ban.reason)
}
