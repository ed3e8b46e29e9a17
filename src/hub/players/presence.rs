//! The list of open sessions.

use super::profiles::ProfileRegistry;
use super::sign_in::SessionPurpose;
use super::{Dismissal, Peer, SessionHandle, SharedProfile};
use crate::calendar::Moment;
use crate::store::{Name, Owner, Profile};
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Notify;

/// How long a dismissal waits for the screens to save their runs and go.
const MAX_DISMISSAL_WAIT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Presence {
    pub profiles: ProfileRegistry,
    sessions: Mutex<SessionList>,
    session_left: Notify,
}

#[derive(Default)]
struct SessionList {
    by_id: BTreeMap<u64, Arc<SessionHandle>>,
    by_owner: HashMap<Owner, Vec<Arc<SessionHandle>>>,
    last_id: u64,
    screen_count: usize,
}

impl SessionList {
    fn add_to_owner(&mut self, session: &Arc<SessionHandle>) {
        self.by_owner
            .entry(session.owner())
            .or_default()
            .push(session.clone());
    }

    fn remove_from_owner(&mut self, session: &SessionHandle) {
        let owner = session.owner();
        let Some(sessions) = self.by_owner.get_mut(&owner) else {
            return;
        };
        sessions.retain(|other| other.id != session.id);
        if sessions.is_empty() {
            self.by_owner.remove(&owner);
        }
    }
}

impl Presence {
    pub fn arrive(
        &self,
        peer: Peer,
        profile: Profile,
        guest_reason: Option<String>,
        purpose: SessionPurpose,
        since: Moment,
    ) -> Arc<SessionHandle> {
        let on_screen = purpose == SessionPurpose::Screen;
        let profile = self.profiles.get_or_insert(profile);
        let mut sessions = self.sessions.lock();
        sessions.last_id += 1;
        let session = Arc::new(SessionHandle {
            id: sessions.last_id,
            peer,
            since,
            on_screen,
            is_using_code: purpose == SessionPurpose::Link,
            guest_reason,
            wake: Notify::new(),
            profile_writes: Mutex::default(),
            profile: Mutex::new(profile),
            mail: Mutex::default(),
        });
        sessions.by_id.insert(session.id, session.clone());
        sessions.add_to_owner(&session);
        if on_screen {
            sessions.screen_count += 1;
        }
        session
    }

    pub fn leave(&self, session: &SessionHandle) {
        let mut sessions = self.sessions.lock();
        sessions.by_id.remove(&session.id);
        sessions.remove_from_owner(session);
        if session.on_screen {
            sessions.screen_count -= 1;
        }
        self.session_left.notify_waiters();
    }

    /// Gives a session, which may have ended meanwhile, another profile.
    pub fn switch_profile(&self, session: &Arc<SessionHandle>, profile: Arc<SharedProfile>) {
        let mut sessions = self.sessions.lock();
        sessions.remove_from_owner(session);
        *session.profile.lock() = profile;
        if sessions.by_id.contains_key(&session.id) {
            sessions.add_to_owner(session);
        }
        session.post(|mail| {
            mail.profile_changed = true;
            mail.has_news = true;
        });
    }

    /// Changes the profile if it is in memory, and tells its sessions.
    pub fn change_profile(&self, owner: Owner, change: impl FnOnce(&mut Profile)) {
        if let Some(profile) = self.profiles.get(owner) {
            profile.change(change);
        }
        for session in self.sessions_of(owner) {
            session.post(|mail| mail.profile_changed = true);
        }
    }

    pub fn sessions_of(&self, owner: Owner) -> Vec<Arc<SessionHandle>> {
        let sessions = self.sessions.lock();
        sessions.by_owner.get(&owner).cloned().unwrap_or_default()
    }

    /// Newest first.
    pub fn all(&self) -> Vec<Arc<SessionHandle>> {
        self.matching(|_| true)
    }

    /// Newest first.
    pub fn matching(&self, is_wanted: impl Fn(&SessionHandle) -> bool) -> Vec<Arc<SessionHandle>> {
        let sessions = self.sessions.lock();
        let newest_first = sessions.by_id.values().rev();
        newest_first
            .filter(|session| is_wanted(session))
            .cloned()
            .collect()
    }

    pub fn screen_count(&self) -> usize {
        self.sessions.lock().screen_count
    }

    /// How many people are at a screen, and the names of up to `max_names` of the newest.
    ///
    /// Somebody with two screens counts once only if both are among those, which saves a walk over all sessions.
    pub fn online(&self, max_names: usize) -> (usize, Vec<Name>) {
        let sessions = self.sessions.lock();
        let mut count = sessions.screen_count;
        let mut names = Vec::new();
        let screens = sessions
            .by_id
            .values()
            .rev()
            .filter(|session| session.on_screen);
        for session in screens.take(max_names) {
            let name = session.name();
            if names.contains(&name) {
                count -= 1;
            } else {
                names.push(name);
            }
        }
        (count, names)
    }

    /// Ends the sessions that `is_meant` picks, and waits a little for their screens to go. Gives their number.
    pub async fn dismiss(
        &self,
        dismissal: Dismissal,
        is_meant: impl Fn(&SessionHandle) -> bool,
    ) -> usize {
        let dismissed = self.matching(is_meant);
        for session in &dismissed {
            session.dismiss(dismissal.clone());
        }
        let _ = tokio::time::timeout(MAX_DISMISSAL_WAIT, self.screens_closed(&dismissed)).await;
        dismissed.len()
    }

    async fn screens_closed(&self, sessions: &[Arc<SessionHandle>]) {
        let is_open_screen = |session: &Arc<SessionHandle>| {
            session.on_screen && self.sessions.lock().by_id.contains_key(&session.id)
        };
        loop {
            // Made before the check, so that a session that leaves in between is not missed.
            let one_has_left = self.session_left.notified();
            if !sessions.iter().any(is_open_screen) {
                return;
            }
            one_has_left.await;
        }
    }
}

/// A new screen of the player with that number.
#[cfg(test)]
pub fn test_session(presence: &Presence, player: i64) -> Arc<SessionHandle> {
    use crate::store::{GuestId, PlayerId};
    let profile = Profile {
        owner: Owner::Player(PlayerId(player)),
        ..Profile::of_guest(GuestId(player))
    };
    let peer = Peer::at([192, 0, 2, player as u8].into());
    presence.arrive(peer, profile, None, SessionPurpose::Screen, Moment(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_dismissal_waits_for_the_screen_and_nothing_is_left_of_it() {
        let presence = Presence::default();
        let [first, second, other] = [1, 1, 2].map(|player| test_session(&presence, player));
        assert_eq!(presence.online(9).0, 2);
        assert_eq!(presence.sessions_of(first.owner()).len(), 2);
        presence.switch_profile(&second, other.shared_profile());

        let began = tokio::time::Instant::now();
        let dismissing = presence.dismiss(Dismissal::for_now(""), |session| {
            session.owner() == first.owner()
        });
        let leaving = async {
            first.dismissed().await;
            presence.leave(&first);
        };
        let (dismissed, ()) = tokio::join!(dismissing, leaving);
        assert_eq!(dismissed, 1);
        assert!(began.elapsed().is_zero());

        presence.leave(&second);
        presence.leave(&other);
        assert_eq!(presence.screen_count(), 0);
        assert!(presence.sessions.lock().by_owner.is_empty());
    }

    #[test]
    fn a_second_session_has_the_ui_state_that_is_not_stored_yet() {
        let presence = Presence::default();
        let first = test_session(&presence, 1);
        first
            .shared_profile()
            .change(|profile| profile.ui_state.news_seen = 7);
        assert_eq!(test_session(&presence, 1).profile().ui_state.news_seen, 7);
        assert_eq!(test_session(&presence, 2).profile().ui_state.news_seen, 0);
    }
}
