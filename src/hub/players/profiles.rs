//! The one copy of each profile that is in memory.
//!
//! A player may have several sessions, seats in runs, and places at tables. All of them point at one
//! [`SharedProfile`], so a new name or setting is written once, and holds everywhere.

use crate::game::RunId;
use crate::hub::keyed_locks::KeyedLocks;
use crate::store::{GuestId, Name, Owner, Profile};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

#[derive(Debug)]
pub struct SharedProfile {
    pub owner: Owner,
    current: Mutex<Arc<Profile>>,
    /// One for each [`SeatOwner`] that points here, oldest first. Only `SeatOwner` changes it.
    run_ids: Mutex<Vec<RunId>>,
}

impl SharedProfile {
    fn new(profile: Profile) -> Arc<Self> {
        Arc::new(Self {
            owner: profile.owner,
            current: Mutex::new(Arc::new(profile)),
            run_ids: Mutex::default(),
        })
    }

    /// The owner of a seat that is nobody's: a guest who is not connected, and never will be.
    pub fn stand_in_guest(name: Name) -> Arc<Self> {
        let guest = Profile::of_guest(GuestId(rand::random()));
        Self::new(Profile { name, ..guest })
    }

    /// As it is now. No lock is handed out, since a page may ask again while it still holds the first answer.
    pub fn get(&self) -> Arc<Profile> {
        self.current.lock().clone()
    }

    pub fn name(&self) -> Name {
        self.current.lock().name.clone()
    }

    pub fn change(&self, change: impl FnOnce(&mut Profile)) {
        change(Arc::make_mut(&mut self.current.lock()));
    }

    /// The runs in which this profile has a seat, oldest first.
    pub fn run_ids(&self) -> Vec<RunId> {
        self.run_ids.lock().clone()
    }
}

/// Whose a seat in a run is. While it exists, the run is among the profile's [`SharedProfile::run_ids`].
pub struct SeatOwner {
    profile: Arc<SharedProfile>,
    run: RunId,
    /// What others see in place of a banned or deleted player: the same owner, without the name.
    nameless: Option<Arc<SharedProfile>>,
}

impl SeatOwner {
    pub fn new(profile: Arc<SharedProfile>, run: RunId) -> Self {
        profile.run_ids.lock().push(run);
        Self {
            profile,
            run,
            nameless: None,
        }
    }

    pub fn id(&self) -> Owner {
        self.profile.owner
    }

    /// Gives the seat to `profile`, under its own name.
    pub fn set(&mut self, profile: Arc<SharedProfile>) {
        if Arc::ptr_eq(&profile, &self.profile) {
            self.nameless = None;
        } else {
            *self = Self::new(profile, self.run);
        }
    }

    pub fn hide_name(&mut self) {
        let mut profile = Profile::clone(&self.profile.get());
        profile.name = Name::nobody();
        self.nameless = Some(SharedProfile::new(profile));
    }

    /// The profile that others see at this seat.
    pub fn shown(&self) -> &Arc<SharedProfile> {
        self.nameless.as_ref().unwrap_or(&self.profile)
    }
}

impl Drop for SeatOwner {
    fn drop(&mut self) {
        let mut run_ids = self.profile.run_ids.lock();
        if let Some(index) = run_ids.iter().position(|&id| id == self.run) {
            run_ids.remove(index);
        }
    }
}

/// Finds a profile by its owner, for as long as a session, a run or a table holds it.
#[derive(Default)]
pub struct ProfileRegistry {
    by_owner: Mutex<HashMap<Owner, Weak<SharedProfile>>>,
    /// Held by a sign-in from before it reads a profile until that is in memory.
    pub(super) loading: KeyedLocks<Owner>,
}

impl ProfileRegistry {
    pub fn get(&self, owner: Owner) -> Option<Arc<SharedProfile>> {
        self.by_owner.lock().get(&owner)?.upgrade()
    }

    /// A copy in memory wins over `stored`: it has had every change, and some are stored only later.
    pub fn get_or_insert(&self, stored: Profile) -> Arc<SharedProfile> {
        let mut by_owner = self.by_owner.lock();
        if let Some(in_memory) = by_owner.get(&stored.owner).and_then(Weak::upgrade) {
            return in_memory;
        }
        let profile = SharedProfile::new(stored);
        by_owner.insert(profile.owner, Arc::downgrade(&profile));
        profile
    }

    /// Frees the entries of the profiles that nothing holds any more.
    pub fn prune(&self) {
        let mut by_owner = self.by_owner.lock();
        by_owner.retain(|_, profile| profile.strong_count() > 0);
        by_owner.shrink_to_fit();
    }
}
