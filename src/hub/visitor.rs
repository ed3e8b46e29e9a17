//! Who is here. Each open channel is one visitor.

use super::Hub;
use crate::calendar::Moment;
use crate::rate::Allowance;
use crate::store::{Name, Owner, Profile, VisitId};
use parking_lot::{Mutex, MutexGuard};
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::Notify;

/// How long a change to a profile waits for its other sessions to save and go.
const DISMISSAL_WAIT: Duration = Duration::from_secs(2);

/// The other end of a connection that has logged in.
#[derive(Clone, Debug)]
pub struct Caller {
    pub address: IpAddr,
    /// The fingerprint of the key that it proved.
    pub key: Option<String>,
    pub visit: VisitId,
}

/// What has come for a visitor since they last looked.
#[derive(Debug, Default)]
pub struct Mail {
    /// They must go, and this is why.
    pub dismissal: Option<String>,
    pub notice: Option<String>,
    pub profile_changed: bool,
}

#[derive(Debug)]
pub struct Visitor {
    pub id: u64,
    pub caller: Caller,
    pub since: Moment,
    /// They have a screen open, not a text command.
    pub on_screen: bool,
    /// Why somebody with a key is a guest.
    pub demoted: Option<String>,
    /// Rung when there is mail, or when something that they look at has changed.
    pub bell: Notify,
    profile: Mutex<Profile>,
    mail: Mutex<Mail>,
    pub(super) habit_writes: Mutex<HabitWrites>,
}

#[derive(Debug)]
pub(super) struct HabitWrites {
    pub allowance: Allowance,
    /// The last change is not stored yet.
    pub owed: bool,
}

impl Visitor {
    pub fn profile(&self) -> MutexGuard<'_, Profile> {
        self.profile.lock()
    }

    pub fn owner(&self) -> Owner {
        self.profile().owner
    }

    pub fn name(&self) -> Name {
        self.profile().name.clone()
    }

    pub fn take_mail(&self) -> Mail {
        std::mem::take(&mut self.mail.lock())
    }

    pub(super) fn post(&self, write: impl FnOnce(&mut Mail)) {
        write(&mut self.mail.lock());
        self.bell.notify_one();
    }

    pub(super) fn dismiss(&self, why: &str) {
        self.post(|mail| mail.dismissal = Some(why.into()));
    }

    pub(super) fn amend(&self, change: impl FnOnce(&mut Profile)) {
        change(&mut self.profile());
        self.post(|mail| mail.profile_changed = true);
    }
}

#[derive(Default)]
pub(super) struct Visitors {
    by_id: BTreeMap<u64, Arc<Visitor>>,
    last_id: u64,
    pub(super) on_screen: usize,
}

/// A visitor who is here until this is dropped.
pub struct Presence {
    hub: Arc<Hub>,
    visitor: Arc<Visitor>,
}

impl Deref for Presence {
    type Target = Arc<Visitor>;

    fn deref(&self) -> &Arc<Visitor> {
        &self.visitor
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        if self.habit_writes.lock().owed {
            self.hub.store_habits(self);
        }
        let mut visitors = self.hub.visitors.lock();
        visitors.by_id.remove(&self.id);
        visitors.on_screen -= usize::from(self.on_screen);
        drop(visitors);
        if self.on_screen {
            self.hub.slots.lock().remove(&Owner::Guest(self.caller.visit));
            self.hub.stir();
        }
    }
}

impl Hub {
    pub(super) fn seat_visitor(
        self: &Arc<Self>,
        caller: Caller,
        profile: Profile,
        demoted: Option<String>,
        on_screen: bool,
    ) -> Presence {
        let mut visitors = self.visitors.lock();
        visitors.last_id += 1;
        visitors.on_screen += usize::from(on_screen);
        let visitor = Arc::new(Visitor {
            id: visitors.last_id,
            caller,
            since: self.clock.now(),
            on_screen,
            demoted,
            bell: Notify::new(),
            profile: Mutex::new(profile),
            mail: Mutex::default(),
            habit_writes: Mutex::new(HabitWrites { allowance: Allowance::full(Instant::now()), owed: false }),
        });
        visitors.by_id.insert(visitor.id, visitor.clone());
        drop(visitors);
        if on_screen {
            self.stir();
        }
        Presence { hub: self.clone(), visitor }
    }

    /// Newest first.
    pub fn visitors(&self, which: impl Fn(&Visitor) -> bool) -> Vec<Arc<Visitor>> {
        self.visitors.lock().by_id.values().rev().filter(|visitor| which(visitor)).cloned().collect()
    }

    /// How many are at a screen, and the names of up to `most` of the newest.
    pub fn online(&self, most: usize) -> (usize, Vec<Name>) {
        let visitors = self.visitors.lock();
        let (mut count, mut names) = (visitors.on_screen, Vec::new());
        for visitor in visitors.by_id.values().rev().filter(|visitor| visitor.on_screen).take(most) {
            match visitor.name() {
                name if names.contains(&name) => count -= 1,
                name => names.push(name),
            }
        }
        (count, names)
    }

    /// Ends the sessions of `which`, and waits a little for them to have saved and gone. Gives their number.
    pub(super) async fn dismiss(&self, why: &str, which: impl Fn(&Visitor) -> bool) -> usize {
        let mut pulse = self.pulse();
        let dismissed = self.visitors(&which);
        dismissed.iter().for_each(|visitor| visitor.dismiss(why));
        let gone = async {
            while !self.visitors(|visitor| visitor.on_screen && which(visitor)).is_empty()
                && pulse.changed().await.is_ok()
            {}
        };
        let _ = tokio::time::timeout(DISMISSAL_WAIT, gone).await;
        dismissed.len()
    }

    /// Ends every session, now and from now on.
    pub fn close(&self) {
        self.closing.cancel();
        self.visitors(|_| true).iter().for_each(|visitor| visitor.dismiss(CLOSING));
    }
}

pub(super) const CLOSING: &str = "The arcade is shutting down for now. Come back in a moment.";
