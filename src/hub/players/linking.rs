//! Adding keys to a profile with codes, and removing them.

use super::account::apply_new_name;
use super::{Dismissal, SessionHandle, User, access};
use crate::access::Admitted;
use crate::hub::{Hub, NEEDS_KEY, chores, policy};
use crate::store::{Code, CodeMaker, CodePurpose, Name, Owner, PlayerId};
use anyhow::Context;

/// What came of a code.
pub enum LinkOutcome {
    /// The key is now in this profile. It may still have no grant, and then `why_not_in` says so.
    Joined {
        name: Name,
        why_not_in: Option<String>,
    },
    /// A guest's results are now in the key's profile.
    Claimed,
    /// The key is now a member's.
    Invited,
    /// The key has runs of its own, and nothing was done.
    NeedsMerge { own: Name, target: Name },
}

/// A code with which another key can join the user's profile.
pub async fn link_code(user: &User) -> anyhow::Result<Code> {
    let hub = &user.hub;
    let peer = &user.session.peer;
    let player = user.player()?;
    let admitted = access::check_access(hub, peer).await?;
    let maker = CodeMaker {
        key: peer.key().context(NEEDS_KEY)?.into(),
        by_certificate: matches!(admitted, Admitted::ByCertificate(_)),
    };
    let now = hub.clock.moment();
    hub.store
        .write(move |db| policy::issue_link_code(db, player, &maker, now))
        .await
}

/// Uses a code. A key that has played under a profile of its own joins another only with `may_merge`.
pub async fn link(user: &User, code: &str, may_merge: bool) -> anyhow::Result<LinkOutcome> {
    let code = Code::typed(code);
    user.run_to_completion(|user| redeem(user, code, may_merge))
        .await
}

async fn redeem(user: User, code: Code, may_merge: bool) -> anyhow::Result<LinkOutcome> {
    let hub = &user.hub;
    let session = &user.session;
    let key = session.peer.key().context(NEEDS_KEY)?.to_string();
    let old_owner = session.owner();
    let now = hub.clock.moment();
    let purpose = look_up_code(&user, code.clone()).await?;

    let mut is_a_merge = false;
    if let CodePurpose::Link(target, target_name) | CodePurpose::Recovery(target, target_name) =
        &purpose
    {
        hub.admission.check_player(*target, now, &hub.zone())?;
        if let Some(player) = old_owner.player()
            && player != *target
        {
            if !may_merge && has_played(hub, player).await? {
                return Ok(LinkOutcome::NeedsMerge {
                    own: session.name(),
                    target: target_name.clone(),
                });
            }
            is_a_merge = true;
        }
    }

    let gets_in = access::decide(hub, &session.peer).await?.is_ok();
    let config = hub.config();
    let redeeming = hub
        .store
        .write(move |db| policy::redeem_code(db, &config, &code, &key, gets_in, now));
    let stored = redeeming.await?;
    let name = stored.name.clone();
    let profile = hub.presence.profiles.get_or_insert(stored);
    if is_a_merge {
        let farewell =
            format!("This key has joined the profile {name}. Connect again to play as {name}.");
        let is_other_session =
            |other: &SessionHandle| other.owner() == old_owner && other.id != session.id;
        hub.presence
            .dismiss(Dismissal::for_now(farewell), is_other_session)
            .await;
        for run in hub.runs_of(old_owner) {
            run.transfer_seat(old_owner, &profile);
        }
        hub.tables.transfer_places(old_owner, &profile);
        // A merge may rename the profile that is joined.
        apply_new_name(hub, profile.owner, &name);
    }
    if let CodePurpose::Recovery(..) = purpose {
        access::dismiss_after_key_change(hub).await;
    }
    hub.presence.switch_profile(session, profile);
    hub.invalidate_boards();
    hub.replay_added.notify_one();
    if is_a_merge {
        chores::finish(hub).await?;
    } else {
        // A guest with many results leaves some to a chore.
        chores::begin(hub);
    }

    Ok(match purpose {
        CodePurpose::Link(..) | CodePurpose::Recovery(..) => {
            let denial = access::decide(hub, &session.peer).await?.err();
            let why_not_in = denial.map(|denial| access::explain(hub, &session.peer, denial));
            LinkOutcome::Joined { name, why_not_in }
        }
        CodePurpose::GuestResults(_) => LinkOutcome::Claimed,
        CodePurpose::Invitation { .. } => LinkOutcome::Invited,
    })
}

/// What the code would do, without using it up.
async fn look_up_code(user: &User, code: Code) -> anyhow::Result<CodePurpose> {
    let hub = &user.hub;
    let now = hub.clock.moment();
    let config = hub.config();
    let reading = hub
        .store
        .read(move |db| policy::open_code(db, &config, &code, now));
    let open = user.guess(reading).await?.context(policy::BAD_CODE)?;
    Ok(open.purpose)
}

/// Whether the player has a result or an unfinished run, stored or not.
async fn has_played(hub: &Hub, player: PlayerId) -> anyhow::Result<bool> {
    let in_memory = hub.runs_of(Owner::Player(player));
    if in_memory
        .iter()
        .any(|run| run.can_be_resumed() || !run.is_stored())
    {
        return Ok(true);
    }
    hub.store
        .read(move |db| Ok(db.has_results(player)? || !db.saves(player)?.is_empty()))
        .await
}

/// The `SHA256:` in front may be left out. Gives the keys that were removed: that one first, then its borrowers.
pub async fn remove_key(user: &User, fingerprint: &str) -> anyhow::Result<Vec<String>> {
    let player = user.player()?;
    let hash = fingerprint.strip_prefix("SHA256:").unwrap_or(fingerprint);
    let key = format!("SHA256:{hash}");
    let caller = user.session.peer.key().context(NEEDS_KEY)?.to_string();
    let removing = user.run_to_completion(|user| async move {
        let hub = &user.hub;
        let config = hub.config();
        let writing = hub
            .store
            .write(move |db| policy::remove_key(db, &config, player, &key, &caller));
        let removed = writing.await?;

        let dismissal = Dismissal::for_good("This key was removed from its profile.");
        let has_removed_key = |other: &SessionHandle| {
            let is_removed = removed.iter().any(|key| other.peer.key() == Some(key));
            is_removed && other.id != user.session.id
        };
        hub.presence.dismiss(dismissal, has_removed_key).await;
        Ok(removed)
    });
    removing.await
}
