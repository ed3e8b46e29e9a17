//! The runs that are in memory, and the rule for where a run's truth is.
//!
//! **While a run is listed here, it is the truth, and its save in the database may be older.** It is listed from when
//! it is dealt or loaded until nothing pins it and all that it has to store is stored. Only then is the database the
//! truth again. So look here first, and load a save only if its run is not here.

use super::live::SharedRun;
use crate::game::RunId;
use crate::store::Owner;
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};
use std::ops::Deref;
use std::sync::Arc;

pub struct Runs(Mutex<Listed>);

#[derive(Default)]
struct Listed {
    last_id: i64,
    by_id: BTreeMap<RunId, Entry>,
    by_owner: HashMap<Owner, Vec<RunId>>,
}

struct Entry {
    live: Arc<SharedRun>,
    pins: usize,
    owners: Vec<Owner>,
}

impl Listed {
    fn remove(&mut self, id: RunId) {
        for owner in self
            .by_id
            .remove(&id)
            .into_iter()
            .flat_map(|entry| entry.owners)
        {
            let mut runs = self.by_owner.remove(&owner).unwrap_or_default();
            runs.retain(|&run| run != id);
            if !runs.is_empty() {
                self.by_owner.insert(owner, runs);
            }
        }
    }

    fn entry_of(&mut self, live: &Arc<SharedRun>) -> Option<&mut Entry> {
        self.by_id
            .get_mut(&live.id)
            .filter(|entry| Arc::ptr_eq(&entry.live, live))
    }
}

/// Keeps a run in memory.
pub struct RunLease {
    runs: Arc<Runs>,
    live: Arc<SharedRun>,
}

impl Deref for RunLease {
    type Target = Arc<SharedRun>;

    fn deref(&self) -> &Arc<SharedRun> {
        &self.live
    }
}

impl Drop for RunLease {
    fn drop(&mut self) {
        if let Some(entry) = self.runs.0.lock().entry_of(&self.live) {
            entry.pins -= 1;
        }
        self.live.wake_keeper();
    }
}

impl Runs {
    pub fn after(last: RunId) -> Self {
        Self(Mutex::new(Listed {
            last_id: last.0,
            ..Listed::default()
        }))
    }

    pub fn next_id(&self) -> RunId {
        let mut listed = self.0.lock();
        listed.last_id += 1;
        RunId(listed.last_id)
    }

    pub fn add(self: &Arc<Self>, live: Arc<SharedRun>) -> RunLease {
        let owners = live.state().owners();
        let mut listed = self.0.lock();
        listed.remove(live.id);
        for &owner in owners.iter() {
            listed.by_owner.entry(owner).or_default().push(live.id);
        }
        listed.by_id.insert(
            live.id,
            Entry {
                live: live.clone(),
                pins: 1,
                owners,
            },
        );
        RunLease {
            runs: self.clone(),
            live,
        }
    }

    /// A run whose rules panicked is not given: its last save stands in for it.
    pub fn pin(self: &Arc<Self>, id: RunId) -> Option<RunLease> {
        let mut listed = self.0.lock();
        let entry = listed
            .by_id
            .get_mut(&id)
            .filter(|entry| !entry.live.state().is_broken())?;
        entry.pins += 1;
        Some(RunLease {
            runs: self.clone(),
            live: entry.live.clone(),
        })
    }

    /// Lets the database be the truth again, if it can be. True once the run is no longer listed.
    pub fn retire(&self, live: &Arc<SharedRun>) -> bool {
        let mut listed = self.0.lock();
        let Some(entry) = listed.entry_of(live) else {
            return true;
        };
        let is_done = entry.pins == 0 && live.is_stored() && !live.is_kept_for_a_guest();
        if is_done {
            listed.remove(live.id);
        }
        is_done
    }

    pub fn get(&self, id: RunId) -> Option<Arc<SharedRun>> {
        self.0.lock().by_id.get(&id).map(|entry| entry.live.clone())
    }

    /// Newest first.
    pub fn all(&self) -> Vec<Arc<SharedRun>> {
        self.newest(usize::MAX)
    }

    pub fn newest(&self, most: usize) -> Vec<Arc<SharedRun>> {
        self.0
            .lock()
            .by_id
            .values()
            .rev()
            .take(most)
            .map(|entry| entry.live.clone())
            .collect()
    }

    pub fn of(&self, owner: Owner) -> Vec<Arc<SharedRun>> {
        let listed = self.0.lock();
        let ids = listed.by_owner.get(&owner).into_iter().flatten().rev();
        ids.filter_map(|id| listed.by_id.get(id))
            .map(|entry| entry.live.clone())
            .collect()
    }

    /// Gives one owner's seats to another, after a merge.
    pub fn transfer(&self, from: Owner, to: Owner) {
        let mut listed = self.0.lock();
        for id in listed.by_owner.remove(&from).unwrap_or_default() {
            let Some(entry) = listed.by_id.get_mut(&id) else {
                continue;
            };
            entry.live.state().transfer(from, to);
            entry.owners.retain(|&owner| owner != from);
            if !entry.owners.contains(&to) {
                entry.owners.push(to);
                listed.by_owner.entry(to).or_default().push(id);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        let listed = self.0.lock();
        listed.by_id.is_empty() && listed.by_owner.is_empty()
    }
}
