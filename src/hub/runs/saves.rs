//! Finding a player's unfinished runs, and bringing one from the database into memory.

use super::secrecy::takes_on_private_run;
use super::shared_run::TAKEN_OVER;
use super::{Opponent, RunLease, RunSetup, register, replays};
use crate::game::{Run, RunId};
use crate::hub::players::{Dismissal, SharedProfile};
use crate::hub::{Hub, User};
use crate::store::{Name, Owner, PlayerId, Save, SaveSummary, Slot};
use anyhow::{bail, ensure};
use std::sync::Arc;

/// More than a profile's slots, which leaves room for parties' runs and for those that merges bring.
const MAX_SAVES: usize = 64;

pub async fn check_room_for_a_save(user: &User) -> anyhow::Result<()> {
    let saves = resumable(user).await?;
    ensure!(
        saves.len() < MAX_SAVES,
        "you have {MAX_SAVES} saved runs; finish or abandon one first"
    );
    Ok(())
}

/// The runs that the user can resume, newest first.
pub async fn resumable(user: &User) -> anyhow::Result<Vec<SaveSummary>> {
    let hub = &user.hub;
    let owner = user.session.owner();
    let now = hub.now();

    // Memory first: a run that is retired in between is then in the database.
    let in_memory = hub.runs_of(owner);
    let mut saves = match owner.player() {
        Some(player) => hub.store.read(move |db| db.saves(player)).await?,
        None => Vec::new(),
    };

    // A run in memory overrides its save, unless it is broken.
    for run in in_memory.iter().rev() {
        let state = run.state();
        if state.is_broken() {
            continue;
        }
        saves.retain(|save| save.run != run.id);
        if let Some(summary) = run.save_summary_of(&state) {
            saves.insert(0, summary);
        }
    }

    let config = hub.config();
    saves.retain(|save| config.offers(&save.game) && !save.has_expired(now));
    Ok(saves)
}

/// The user's newest run in that slot that has started and not ended.
pub async fn find_unfinished(user: &User, slot: &Slot) -> anyhow::Result<Option<RunLease>> {
    if !matches!(slot, Slot::Table(_)) {
        discard_waiting_runs(user, slot);
    }
    for save in resumable(user).await? {
        if save.slot == *slot
            && let Some(run) = load(&user.hub, save.run).await?
        {
            return Ok(Some(run));
        }
    }
    Ok(None)
}

/// Ends a run that is still waiting to start on another screen, so that one slot never starts two.
fn discard_waiting_runs(user: &User, slot: &Slot) {
    for run in user.hub.runs_of(user.session.owner()) {
        if run.setup.slot.as_ref() != Some(slot) {
            continue;
        }
        let holders: Vec<_> = run.state().holders().cloned().collect();
        if !run.discard_if_waiting() {
            continue;
        }
        for holder in holders {
            if holder.id != user.session.id {
                holder.dismiss(Dismissal::for_good(TAKEN_OVER));
            }
        }
    }
}

/// The run, from memory or else from its save. `None` if it has ended.
pub(super) async fn load(hub: &Arc<Hub>, id: RunId) -> anyhow::Result<Option<RunLease>> {
    let _load_lock = hub.load_locks.lock(id).await;
    if let Some(run) = hub.runs.lease(id) {
        let is_over = run.state().is_over();
        return Ok(if is_over { None } else { Some(run) });
    }

    let Some(save) = hub.store.read(move |db| db.save(id)).await? else {
        return Ok(None);
    };
    hub.make_room_for_a_run()?;
    let mut setup = RunSetup {
        slot: Some(save.summary.slot.clone()),
        ..RunSetup::default()
    };
    let party = load_party(hub, save.party.clone()).await?;
    let mut run = restore(hub, save).await?;

    setup.takes_on_private_run = takes_on_private_run(hub, &run.spec).await?;

    // If the replay that a challenge was against is gone, the challenge goes on without its ghost.
    if let Some(against) = run.spec.against
        && let Some(name) = hub.store.read(move |db| db.visible_name(against)).await?
        && let Some(replay) = hub.store.read(move |db| db.replay(against)).await?
    {
        let record = replay.record.clone();
        setup.opponent = Some(Opponent { name, record });
        run.ghost = replays::ghost(hub, run.game, replay, run.clock())
            .await
            .ok();
    }

    let run = register(hub, run, party, setup);
    hide_banned_names(hub, &run);
    Ok(Some(run))
}

/// The owner of each seat. The seat of a guest, or of a deleted profile, is free for any guest.
async fn load_party(
    hub: &Hub,
    players: Vec<Option<PlayerId>>,
) -> anyhow::Result<Vec<Arc<SharedProfile>>> {
    let reading = hub.store.read(move |db| {
        let mut profiles = Vec::new();
        for player in players {
            profiles.push(player.map(|player| db.profile(player)).transpose()?);
        }
        Ok(profiles)
    });
    let party = reading.await?.into_iter().map(|profile| match profile {
        Some(profile) => hub.presence.profiles.get_or_insert(profile),
        None => SharedProfile::stand_in_guest(Name::nobody()),
    });
    Ok(party.collect())
}

fn hide_banned_names(hub: &Hub, run: &RunLease) {
    let now = hub.clock.moment();
    let owners = run.state().owners();
    for owner in owners {
        if let Owner::Player(player) = owner
            && hub.admission.is_banned(player, now)
        {
            run.hide_name_of(owner);
        }
    }
}

/// Makes a run of a save. A save that cannot be read is set aside, so that its slot can be used again.
pub async fn restore(hub: &Hub, save: Save) -> anyhow::Result<Run> {
    let id = save.summary.run;
    let game = crate::game::find_game(hub.all_games, &save.summary.game)?;
    let now = hub.clock.instant();
    let millis_away = save.summary.saved_at.seconds_until(hub.clock.moment()) as u64 * 1000;
    let resuming = hub
        .workers
        .deals
        .run(move || Run::resume(game, save.snapshot, millis_away, now));
    let error = match resuming.await {
        Ok(Ok(run)) => return Ok(run),
        Ok(Err(error)) | Err(error) => error,
    };

    let cause = error.to_string();
    tracing::error!("the save of run {id} could not be read, and was set aside: {cause:?}");
    hub.store.write(move |db| db.set_save_aside(id)).await?;
    bail!("your saved run could not be read ({error}) and was set aside; ask again for a new one")
}
