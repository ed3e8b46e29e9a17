//! How long the codes for `link CODE` last, and what each kind does.

use super::profiles;
use crate::calendar::{DAY, MINUTE, Moment};
use crate::store::{Code, Db, Grant, PlayerId, Profile};
use anyhow::{Context, ensure};

pub const BAD_CODE: &str = "that code is wrong, used or expired";

const LINK_CODE_SECONDS: i64 = 10 * MINUTE;
/// Longer, since an admin has to pass the code on.
const RECOVERY_CODE_SECONDS: i64 = DAY;
/// What `admin invited` shows beside a player whom a recovery code made a member.
const RECOVERY_NOTE: &str = "admin link";

/// A code with which a player adds another key to their profile.
pub fn issue_link_code(db: &Db, player: PlayerId, now: Moment) -> anyhow::Result<Code> {
    db.issue_profile_code(player, now.plus(LINK_CODE_SECONDS), false)
}

/// A code for a player who has lost their key. If it `admits`, it also makes them a member.
pub fn issue_recovery_code(
    db: &Db,
    player: PlayerId,
    admits: bool,
    now: Moment,
) -> anyhow::Result<Code> {
    db.issue_profile_code(player, now.plus(RECOVERY_CODE_SECONDS), admits)
}

/// Uses the code up for the holder of `key`. Returns the profile that the key then has.
pub fn redeem_code(db: &Db, code: &Code, key: &str, now: Moment) -> anyhow::Result<Profile> {
    let grant = db.look_up_code(code, now)?.context(BAD_CODE)?;
    let own = db
        .profile_of_key(key)?
        .and_then(|profile| profile.owner.player());

    let player = match grant {
        Grant::Invitation => {
            let note = db.delete_invitation(code)?;
            let player = enrol(db, key, now)?;
            db.set_invitation(player, note.as_deref())?;
            player
        }
        Grant::Profile(target, _) => {
            ensure!(
                own != Some(target),
                "this key is already in that profile; use the code from the other key"
            );
            let admits = db.delete_code(code)?;
            let joining = enrol(db, key, now)?;
            profiles::merge(db, joining, target, now)?;
            if admits {
                db.set_invitation(target, Some(RECOVERY_NOTE))?;
            }
            target
        }
        Grant::GuestResults(guest) => {
            let player = own.context("this key has no profile to keep the results in")?;
            db.delete_code(code)?;
            db.claim_results(guest, player)?;
            player
        }
    };
    db.profile(player)
}

/// The key's player, who is created if need be. A code thus gives a profile even to a key that was
/// refused one at sign-in, as it is while the arcade is locked.
fn enrol(db: &Db, key: &str, now: Moment) -> anyhow::Result<PlayerId> {
    let profile = db.enrol(key, now)?;
    profile.owner.player().context("a profile has a player")
}
