//! Gathers a session's changes to its profile, so that a key that is held down makes few writes.
//!
//! The first few changes are stored at once. Later ones are made in memory, and stored together after a short while or
//! when the session ends.

use super::User;
use crate::rate::{Rate, RateLimiter};
use crate::store::Db;
use std::time::Duration;

const MAX_PROMPT_WRITES: Rate = Rate {
    count: 10,
    period: Duration::from_secs(60),
};
const GATHERING_TIME: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub(super) struct ProfileWrites {
    limiter: Option<RateLimiter>,
    has_unstored_change: bool,
}

/// Stores the profile as it is in memory, now or soon. If now, the write is made whether or not the result is awaited.
pub(super) fn store(user: &User) -> impl Future<Output = anyhow::Result<()>> + use<> {
    let writing = if gather(user) { None } else { write(user) };
    async {
        match writing {
            Some(writing) => writing.await,
            None => Ok(()),
        }
    }
}

/// False if the change is to be stored at once.
fn gather(user: &User) -> bool {
    let now = user.hub.clock.instant();
    let mut writes = user.session.profile_writes.lock();
    let limiter = writes.limiter.get_or_insert(RateLimiter::full(now));
    if limiter.wait(MAX_PROMPT_WRITES, now).is_zero() {
        limiter.spend(1, MAX_PROMPT_WRITES, now);
        return false;
    }
    if !writes.has_unstored_change {
        writes.has_unstored_change = true;
        let later = user.clone();
        user.hub.spawn(async move {
            tokio::time::sleep(GATHERING_TIME).await;
            flush(&later);
        });
    }
    true
}

/// Stores what has been gathered.
pub(super) fn flush(user: &User) {
    let has_change = std::mem::take(&mut user.session.profile_writes.lock().has_unstored_change);
    if has_change {
        drop(write(user));
    }
}

/// `None` for a guest, whose choices are not stored.
fn write(user: &User) -> Option<impl Future<Output = anyhow::Result<()>> + use<>> {
    let profile = user.session.shared_profile();
    let player = profile.owner.player()?;
    // The profile is read when the write is made, so that of two sessions' writes the later never holds the older state.
    let change = move |db: &Db| db.put_preferences(player, &profile.get());
    Some(user.hub.store.write(change))
}
