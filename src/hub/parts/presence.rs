//! Who is here. Each open channel is one visitor.

use crate::calendar::Moment;
use crate::config::Credential;
use crate::rate::RateLimiter;
use crate::store::{Code, GuestId, Name, Owner, Profile};
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

/// How long a change to a profile waits for its other sessions to save and go.
const DISMISSAL_WAIT: Duration = Duration::from_secs(2);

/// The other end of a connection that has logged in.
#[derive(Clone, Debug)]
pub struct Peer {
    pub address: IpAddr,
    pub credential: Option<Credential>,
    pub visit: GuestId,
    /// Cancelled when the connection ends.
    pub gone: CancellationToken,
}

impl Peer {
    pub fn at(address: IpAddr) -> Self {
        Self {
            address,
            credential: None,
            visit: GuestId(rand::random()),
            gone: CancellationToken::new(),
        }
    }

    /// The fingerprint of the key that it proved.
    pub fn key(&self) -> Option<&str> {
        self.credential
            .as_ref()
            .map(|credential| credential.fingerprint.as_str())
    }
}

/// Why a visitor must go.
#[derive(Clone, Debug)]
pub struct Dismissal {
    pub why: String,
    /// The same key can come back to its runs and seats.
    pub may_return: bool,
}

impl Dismissal {
    pub fn for_now(why: impl Into<String>) -> Self {
        Self {
            why: why.into(),
            may_return: true,
        }
    }

    pub fn for_good(why: impl Into<String>) -> Self {
        Self {
            why: why.into(),
            may_return: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableInvitation {
    pub from: Name,
    pub code: Code,
    /// "maze small"
    pub title: String,
}

/// What has come for a visitor since they last looked.
#[derive(Debug, Default)]
pub struct Mail {
    pub dismissal: Option<Dismissal>,
    pub notice: Option<String>,
    pub invitation: Option<TableInvitation>,
    pub profile_changed: bool,
    pub has_news: bool,
}

#[derive(Debug)]
pub struct SessionHandle {
    pub id: u64,
    pub caller: Peer,
    pub since: Moment,
    /// They have a screen open, not a text command.
    pub on_screen: bool,
    /// Why somebody with a key is a guest.
    pub demoted: Option<String>,
    /// Notified when there is mail, or when something that they look at has changed.
    pub wake: Notify,
    pub habit_writes: Mutex<HabitWrites>,
    profile: Mutex<Arc<Profile>>,
    mail: Mutex<Mail>,
}

#[derive(Debug, Default)]
pub struct HabitWrites {
    pub allowance: Option<RateLimiter>,
    /// The last change is not stored yet.
    pub owed: bool,
}

impl SessionHandle {
    /// As it is now. No lock is handed out, since screens read it from within their own reads of it.
    pub fn profile(&self) -> Arc<Profile> {
        self.profile.lock().clone()
    }

    pub fn change_profile(&self, change: impl FnOnce(&mut Profile)) {
        change(Arc::make_mut(&mut self.profile.lock()));
    }

    pub fn owner(&self) -> Owner {
        self.profile.lock().owner
    }

    pub fn name(&self) -> Name {
        self.profile().name.clone()
    }

    pub fn take_mail(&self) -> Mail {
        std::mem::take(&mut self.mail.lock())
    }

    /// Resolves once they are dismissed, and leaves the rest of their mail.
    pub async fn dismissed(&self) -> Dismissal {
        loop {
            if let Some(dismissal) = self.mail.lock().dismissal.take() {
                return dismissal;
            }
            self.wake.notified().await;
        }
    }

    pub fn post(&self, write: impl FnOnce(&mut Mail)) {
        write(&mut self.mail.lock());
        self.wake.notify_one();
    }

    pub fn dismiss(&self, dismissal: Dismissal) {
        self.post(|mail| mail.dismissal = Some(dismissal));
    }
}

#[derive(Default)]
pub struct Presence {
    visitors: Mutex<Visitors>,
    left: Notify,
}

#[derive(Default)]
struct Visitors {
    by_id: BTreeMap<u64, Arc<SessionHandle>>,
    by_owner: HashMap<Owner, Vec<Arc<SessionHandle>>>,
    last_id: u64,
    on_screen: usize,
}

impl Visitors {
    fn unlist(&mut self, visitor: &SessionHandle) {
        let owner = visitor.owner();
        let mut others = self.by_owner.remove(&owner).unwrap_or_default();
        others.retain(|other| other.id != visitor.id);
        if !others.is_empty() {
            self.by_owner.insert(owner, others);
        }
    }
}

impl Presence {
    pub fn arrive(
        &self,
        caller: Peer,
        mut profile: Profile,
        demoted: Option<String>,
        on_screen: bool,
        since: Moment,
    ) -> Arc<SessionHandle> {
        let mut visitors = self.visitors.lock();
        let owner = profile.owner;
        // Habits are stored late, so those of a session that is open are the newest.
        if let Some(open) = visitors.by_owner.get(&owner).and_then(|open| open.first()) {
            profile.habits = open.profile().habits.clone();
        }
        visitors.last_id += 1;
        visitors.on_screen += usize::from(on_screen);
        let visitor = Arc::new(SessionHandle {
            id: visitors.last_id,
            caller,
            since,
            on_screen,
            demoted,
            wake: Notify::new(),
            habit_writes: Mutex::default(),
            profile: Mutex::new(Arc::new(profile)),
            mail: Mutex::default(),
        });
        visitors.by_id.insert(visitor.id, visitor.clone());
        visitors
            .by_owner
            .entry(owner)
            .or_default()
            .push(visitor.clone());
        visitor
    }

    pub fn leave(&self, visitor: &SessionHandle) {
        let mut visitors = self.visitors.lock();
        visitors.by_id.remove(&visitor.id);
        visitors.unlist(visitor);
        visitors.on_screen -= usize::from(visitor.on_screen);
        self.left.notify_waiters();
    }

    /// Gives a visitor, who may have left meanwhile, another profile.
    pub fn switch(&self, visitor: &Arc<SessionHandle>, profile: Profile) {
        let mut visitors = self.visitors.lock();
        visitors.unlist(visitor);
        if visitors.by_id.contains_key(&visitor.id) {
            visitors
                .by_owner
                .entry(profile.owner)
                .or_default()
                .push(visitor.clone());
        }
        *visitor.profile.lock() = Arc::new(profile);
        visitor.post(|mail| (mail.profile_changed, mail.has_news) = (true, true));
    }

    pub fn of(&self, owner: Owner) -> Vec<Arc<SessionHandle>> {
        self.visitors
            .lock()
            .by_owner
            .get(&owner)
            .cloned()
            .unwrap_or_default()
    }

    /// Changes the profile in every session that has it open.
    pub fn amend(&self, owner: Owner, change: impl Fn(&mut Profile)) {
        for visitor in self.of(owner) {
            visitor.change_profile(&change);
            visitor.post(|mail| mail.profile_changed = true);
        }
    }

    /// Newest first.
    pub fn all(&self, which: impl Fn(&SessionHandle) -> bool) -> Vec<Arc<SessionHandle>> {
        self.visitors
            .lock()
            .by_id
            .values()
            .rev()
            .filter(|visitor| which(visitor))
            .cloned()
            .collect()
    }

    pub fn screens(&self) -> usize {
        self.visitors.lock().on_screen
    }

    /// How many are at a screen, and the names of up to `most` of the newest.
    pub fn online(&self, most: usize) -> (usize, Vec<Name>) {
        let visitors = self.visitors.lock();
        let mut count = visitors.on_screen;
        let mut names = Vec::new();
        for visitor in visitors
            .by_id
            .values()
            .rev()
            .filter(|visitor| visitor.on_screen)
            .take(most)
        {
            match visitor.name() {
                name if names.contains(&name) => count -= 1,
                name => names.push(name),
            }
        }
        (count, names)
    }

    /// Ends the sessions of `which`, and waits a little for their screens to have gone. Gives their number.
    pub async fn dismiss(
        &self,
        dismissal: Dismissal,
        which: impl Fn(&SessionHandle) -> bool,
    ) -> usize {
        let dismissed = self.all(which);
        for visitor in dismissed.iter() {
            visitor.dismiss(dismissal.clone());
        }
        let is_here = |visitor: &Arc<SessionHandle>| {
            visitor.on_screen && self.visitors.lock().by_id.contains_key(&visitor.id)
        };
        let gone = async {
            loop {
                let left = self.left.notified();
                if !dismissed.iter().any(is_here) {
                    return;
                }
                left.await;
            }
        };
        let _ = tokio::time::timeout(DISMISSAL_WAIT, gone).await;
        dismissed.len()
    }
}

#[cfg(test)]
pub(super) fn arrival(presence: &Presence, player: i64) -> Arc<SessionHandle> {
    let profile = Profile {
        owner: Owner::Player(crate::store::PlayerId(player)),
        ..Profile::of_guest(GuestId(player))
    };
    presence.arrive(
        Peer::at([192, 0, 2, player as u8].into()),
        profile,
        None,
        true,
        Moment(0),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_dismissal_waits_for_the_screen_and_nothing_is_left_of_it() {
        let presence = Presence::default();
        let [first, second, other] = [1, 1, 2].map(|player| arrival(&presence, player));
        assert_eq!(
            (presence.online(9).0, presence.of(first.owner()).len()),
            (2, 2)
        );
        presence.switch(&second, Profile::clone(&other.profile()));
        let began = tokio::time::Instant::now();
        let leaving = async {
            first.dismissed().await;
            presence.leave(&first);
        };
        assert_eq!(
            tokio::join!(
                presence.dismiss(Dismissal::for_now(""), |it| it.owner() == first.owner()),
                leaving
            )
            .0,
            1
        );
        assert!(began.elapsed().is_zero());
        for visitor in [second, other].iter() {
            presence.leave(visitor);
        }
        assert!(presence.screens() == 0 && presence.visitors.lock().by_owner.is_empty());
    }

    #[test]
    fn a_second_session_has_the_habits_that_are_not_stored_yet() {
        let presence = Presence::default();
        arrival(&presence, 1).change_profile(|profile| profile.habits.news_seen = 7);
        assert_eq!(
            [1, 2].map(|player| arrival(&presence, player).profile().habits.news_seen),
            [7, 0]
        );
    }
}
