//! The changes to keys that the rule of `crate::access` depends on: removing one, and guessing old lenders.

use crate::access::{KnownKeys, Loan, LoanKind};

use crate::config::Config;
use crate::store::{Db, PlayerId};
use anyhow::ensure;

/// Stores what must outlast this config: who has a grant in it, and whether it is private.
pub fn record_config(db: &Db, config: &Config) -> anyhow::Result<()> {
    for staff in config.admins.iter().chain(&config.moderators) {
        db.mark_granted(&staff.fingerprint)?;
    }
    for line in config.access.members.lines() {
        if !line.is_authority {
            db.mark_granted(&line.fingerprint)?;
        }
    }
    if config.access.is_private() {
        db.mark_private()?;
        for player in db.unsettled_players()? {
            guess_lenders(db, config, player)?;
        }
    }
    Ok(())
}

/// Earlier releases let in every key of a member's profile, and did not store which key had linked which. So that
/// those keys still get in, each that has no grant of its own borrows the profile's best.
fn guess_lenders(db: &Db, config: &Config, player: PlayerId) -> anyhow::Result<()> {
    let keys = db.fingerprints(player)?;
    if keys.iter().any(|key| config.access.members.lists(key)) {
        // Such an invitation would void the limits of the line.
        for key in db.keys(player)? {
            if key.is_invitation_guessed {
                db.set_invitation(&key.fingerprint, None)?;
            }
        }
    }

    let known = db.known_keys(&keys)?;
    let lender = known.best_lender(config, &keys);
    for key in db.settle_keys(player)? {
        if !known.own_grants(config, &key).is_empty() {
            db.mark_granted(&key)?;
        } else if let Some(lender) = lender {
            let loan = Loan {
                lender: lender.into(),
                kind: LoanKind::Guess,
            };
            db.set_loan(&key, Some(&loan))?;
        }
    }
    Ok(())
}

/// Takes `key` out of the profile, and with it the keys that borrow from it: if it was stolen, they may be the thief's.
/// Gives all that were removed.
///
/// The `caller` and those that borrow through it stay. So do all the borrowers if they are the only keys left, as when
/// a key links its successor and then removes itself.
pub fn remove_key(
    db: &Db,
    config: &Config,
    player: PlayerId,
    key: &str,
    caller: &str,
) -> anyhow::Result<Vec<String>> {
    let keys = db.fingerprints(player)?;
    ensure!(
        keys.iter().any(|own| own == key),
        "that key is not one of yours; `keys` lists them"
    );
    ensure!(
        keys.len() > 1,
        "the last key cannot be removed; `forget NAME` deletes the profile"
    );

    let known = db.known_keys(&keys)?;
    let is_caller_a_borrower = known.borrows_from(config, caller, key);
    let mut removed = vec![key.to_string()];
    for other in &keys {
        let is_spared =
            other == caller || (is_caller_a_borrower && known.borrows_from(config, other, caller));
        if !is_spared && known.borrows_from(config, other, key) {
            removed.push(other.clone());
        }
    }
    if removed.len() == keys.len() {
        removed.truncate(1);
    }

    for other in &keys {
        if !removed.contains(other) {
            take_over_grant(db, config, &known, other, &removed)?;
        }
    }
    for key in &removed {
        // The key could otherwise start a new profile, and play today's dailies again.
        db.spend_tries(player, key)?;
        db.delete_key(key)?;
    }
    Ok(removed)
}

/// Lets a key that stays go on getting in, though what was stored about its lenders is `removed`.
fn take_over_grant(
    db: &Db,
    config: &Config,
    known: &KnownKeys,
    key: &str,
    removed: &[String],
) -> anyhow::Result<()> {
    for loan in known.loans(config, key) {
        let lender = known.facts(&loan.lender);
        let is_cut_off = lender.is_revoked && loan.kind != LoanKind::Recovery;
        if is_cut_off || !removed.contains(&loan.lender) {
            return db.set_loan(key, Some(loan));
        }
        db.add_former_lender(key, &loan.lender)?;
        if let Some(note) = &lender.invitation {
            return db.set_invitation(key, Some(note));
        }
        // A line or a staff entry is in the config, and lends whether or not its key has a profile.
        db.set_loan(key, Some(loan))?;
    }
    Ok(())
}
