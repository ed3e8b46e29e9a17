//! How long the codes for `link CODE` last, and what each kind does.

use super::profiles;
use crate::access::{Loan, LoanKind};
use crate::calendar::{DAY, MINUTE, Moment};
use crate::config::{Config, Staff};
use crate::store::{Code, CodeMaker, CodePurpose, Db, OpenCode, PlayerId, Profile};
use anyhow::{Context, ensure};

pub const BAD_CODE: &str = "that code is wrong, used or expired";

const LINK_CODE_SECONDS: i64 = 10 * MINUTE;
/// Longer, since an admin has to pass the code on.
const RECOVERY_CODE_SECONDS: i64 = DAY;

/// A code with which a player adds another key to their profile.
pub fn issue_link_code(
    db: &Db,
    player: PlayerId,
    maker: &CodeMaker,
    now: Moment,
) -> anyhow::Result<Code> {
    db.issue_profile_code(player, false, maker, now.plus(LINK_CODE_SECONDS))
}

/// A code for a player who has lost their key.
pub fn issue_recovery_code(
    db: &Db,
    player: PlayerId,
    admin_key: String,
    now: Moment,
) -> anyhow::Result<Code> {
    let maker = CodeMaker {
        key: admin_key,
        by_certificate: false,
    };
    db.issue_profile_code(player, true, &maker, now.plus(RECOVERY_CODE_SECONDS))
}

/// Whether a code that an admin made with this key still works.
pub fn is_makers_key_good(config: &Config, maker: Option<&str>) -> bool {
    maker.is_none_or(|key| config.staff(key) == Some(Staff::Admin))
}

/// The code, if it can be used. A code dies with the key that made it.
pub fn open_code(
    db: &Db,
    config: &Config,
    code: &Code,
    now: Moment,
) -> anyhow::Result<Option<OpenCode>> {
    let Some(open) = db.look_up_code(code, now)? else {
        return Ok(None);
    };
    let Some(maker) = &open.maker else {
        return Ok(Some(open));
    };
    let is_alive = if let CodePurpose::Link(..) = open.purpose {
        let known = db.known_key(&maker.key)?;
        let needs_grant = config.access.is_private() && !maker.by_certificate;
        let is_revoked = known.grant_holder(config, &maker.key).is_err();
        !is_revoked && (!needs_grant || known.has_grant(config, &maker.key))
    } else {
        is_makers_key_good(config, Some(&maker.key))
    };
    Ok(is_alive.then_some(open))
}

/// Uses the code for the holder of `key`, who `gets_in` already or not. Returns the profile that the key then has.
pub fn redeem_code(
    db: &Db,
    config: &Config,
    code: &Code,
    key: &str,
    gets_in: bool,
    now: Moment,
) -> anyhow::Result<Profile> {
    let open = open_code(db, config, code, now)?.context(BAD_CODE)?;
    let known = db.known_key(key)?;
    let facts = known.facts(key);
    ensure!(
        !facts.is_revoked,
        "this key has been revoked; make a new one"
    );
    let own = db.player_of_key(key)?;
    // Whoever holds a key that was put out must not carry its profile off.
    let was_put_out = !gets_in && (facts.has_had_grant || facts.loan.is_some());
    let check_may_join = |target: PlayerId| {
        ensure!(
            !was_put_out || own.is_none_or(|own| own == target),
            "this key no longer gets in, so it cannot take its profile into another"
        );
        Ok(())
    };

    let player = match open.purpose {
        CodePurpose::Invitation { note, for_many } => {
            ensure!(
                !gets_in || !config.access.is_private(),
                "this key is a member's already, so the invitation was not used"
            );
            // It may be a stolen key. It gets its profile back only by an invitation of its own, if nobody else has that profile.
            if was_put_out && let Some(own) = own {
                ensure!(
                    !for_many && !has_key_with_grant(db, config, own, key)?,
                    "this key was put out, and an invitation does not bring it back; use a new key, or ask the admin"
                );
            }
            db.use_invitation(code)?;
            db.clear_former_lenders(key)?;
            let player = enrol(db, key, now)?;
            db.set_invitation(key, Some(&note))?;
            player
        }
        CodePurpose::Link(target, _) => {
            ensure!(
                own != Some(target) || !gets_in,
                "this key is already in that profile; use the code from the other key"
            );
            check_may_join(target)?;
            db.delete_code(code)?;
            let loan = loan_for_link(db, config, target, open.maker)?;
            join(db, config, key, target, loan, now)?;
            target
        }
        CodePurpose::Recovery(target, _) => {
            ensure!(
                own != Some(target),
                "this is one of the old keys; choose the new one with ssh -o IdentitiesOnly=yes -i KEY"
            );
            check_may_join(target)?;
            recover(db, config, key, target, now)?;
            target
        }
        CodePurpose::GuestResults(guest) => {
            ensure!(gets_in, "this key does not get in");
            let player = own.context("this key has no profile to keep the results in")?;
            db.delete_code(code)?;
            db.claim_results(guest, player)?;
            player
        }
    };
    db.profile(player)
}

/// Whether a key of the player, other than `besides`, has or borrows a grant.
fn has_key_with_grant(
    db: &Db,
    config: &Config,
    player: PlayerId,
    besides: &str,
) -> anyhow::Result<bool> {
    let keys = db.fingerprints(player)?;
    let known = db.known_keys(&keys)?;
    Ok(keys
        .iter()
        .any(|key| key != besides && known.has_grant(config, key)))
}

fn loan_for_link(
    db: &Db,
    config: &Config,
    target: PlayerId,
    maker: Option<CodeMaker>,
) -> anyhow::Result<Option<Loan>> {
    if let Some(maker) = maker {
        return Ok(Some(Loan {
            lender: maker.key,
            kind: LoanKind::Link,
        }));
    }
    let keys = db.fingerprints(target)?;
    let known = db.known_keys(&keys)?;
    let lender = known.best_lender(config, &keys);
    Ok(lender.map(|lender| Loan {
        lender: lender.into(),
        kind: LoanKind::Guess,
    }))
}

/// Puts `key` in the place of the profile's other keys, which are revoked. The config alone speaks for staff keys.
fn recover(
    db: &Db,
    config: &Config,
    key: &str,
    target: PlayerId,
    now: Moment,
) -> anyhow::Result<()> {
    let old_keys = db.fingerprints(target)?;
    for old in &old_keys {
        if config.staff(old).is_none() {
            db.revoke(old, now)?;
        }
    }
    db.delete_codes_of(target)?;

    let known = db.known_keys(&old_keys)?;
    let loan = known.best_lender(config, &old_keys).map(|lender| {
        let kind = if known.facts(lender).is_revoked {
            LoanKind::Recovery
        } else {
            LoanKind::Link
        };
        Loan {
            lender: lender.into(),
            kind,
        }
    });
    join(db, config, key, target, loan, now)
}

/// Brings the key into the profile, with the profile that it had. It takes the `loan` unless it has a grant already.
fn join(
    db: &Db,
    config: &Config,
    key: &str,
    target: PlayerId,
    loan: Option<Loan>,
    now: Moment,
) -> anyhow::Result<()> {
    let joining = enrol(db, key, now)?;
    if joining != target {
        profiles::merge(db, joining, target, now)?;
    }
    if db.known_key(key)?.has_grant(config, key) {
        return Ok(());
    }
    if let Some(loan) = &loan {
        let lenders = db.known_key(&loan.lender)?;
        let would_circle = loan.lender == key || lenders.borrows_from(config, &loan.lender, key);
        if would_circle {
            return Ok(());
        }
    }
    db.clear_former_lenders(key)?;
    db.set_loan(key, loan.as_ref())
}

/// The key's player, who is created if need be. A code thus gives a profile even to a key that was
/// refused one at sign-in, as it is while the arcade is locked.
fn enrol(db: &Db, key: &str, now: Moment) -> anyhow::Result<PlayerId> {
    let profile = db.enrol(key, now)?;
    profile.owner.player().context("a profile has a player")
}
