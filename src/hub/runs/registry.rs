//! The list of runs that are in memory, and the rule for which copy of a run is the true one.
//!
//! **While a run is listed here, it is the truth, and its save in the database may be older.** It is listed from when
//! it is dealt or loaded until it has no [`RunLease`] and all that it has to store is stored. Only then is the database
//! the truth again. So look here first, and load a save only if its run is not here.

use super::SharedRun;
use crate::game::RunId;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

pub struct RunRegistry {
    list: Mutex<RunList>,
}

struct RunList {
    last_id: RunId,
    by_id: BTreeMap<RunId, ListedRun>,
}

struct ListedRun {
    run: Arc<SharedRun>,
    leases: usize,
}

impl RunList {
    /// `None` if the run is not listed, or another copy has taken its place, as happens to a broken run.
    fn entry_of(&mut self, run: &Arc<SharedRun>) -> Option<&mut ListedRun> {
        let entry = self.by_id.get_mut(&run.id)?;
        Arc::ptr_eq(&entry.run, run).then_some(entry)
    }
}

/// Keeps a run in the registry until it is dropped. Dropping it locks the registry, so no run may be locked then.
pub struct RunLease {
    registry: Arc<RunRegistry>,
    run: Arc<SharedRun>,
}

impl Deref for RunLease {
    type Target = Arc<SharedRun>;

    fn deref(&self) -> &Arc<SharedRun> {
        &self.run
    }
}

impl Drop for RunLease {
    fn drop(&mut self) {
        if let Some(entry) = self.registry.list.lock().entry_of(&self.run) {
            entry.leases -= 1;
        }
        self.run.wake_saver();
    }
}

impl RunRegistry {
    /// New runs are numbered on from `last_id`.
    pub fn new(last_id: RunId) -> Self {
        let by_id = BTreeMap::new();
        Self {
            list: Mutex::new(RunList { last_id, by_id }),
        }
    }

    pub fn next_id(&self) -> RunId {
        let mut list = self.list.lock();
        list.last_id.0 += 1;
        list.last_id
    }

    pub fn add(self: &Arc<Self>, run: Arc<SharedRun>) -> RunLease {
        let entry = ListedRun {
            run: run.clone(),
            leases: 1,
        };
        self.list.lock().by_id.insert(run.id, entry);
        RunLease {
            registry: self.clone(),
            run,
        }
    }

    /// A run whose rules panicked is not given: its last save stands in for it.
    pub fn lease(self: &Arc<Self>, id: RunId) -> Option<RunLease> {
        let mut list = self.list.lock();
        let entry = list.by_id.get_mut(&id)?;
        if entry.run.state().is_broken() {
            return None;
        }
        entry.leases += 1;
        Some(RunLease {
            registry: self.clone(),
            run: entry.run.clone(),
        })
    }

    /// Takes the run off the list, if nothing needs it any more. True once it is no longer listed.
    pub fn retire(&self, run: &Arc<SharedRun>) -> bool {
        let mut list = self.list.lock();
        let Some(entry) = list.entry_of(run) else {
            return true;
        };
        if entry.leases > 0 || !run.is_stored() || run.is_kept_for_a_guest() {
            return false;
        }
        list.by_id.remove(&run.id);
        true
    }

    pub fn get(&self, id: RunId) -> Option<Arc<SharedRun>> {
        let list = self.list.lock();
        Some(list.by_id.get(&id)?.run.clone())
    }

    pub fn is_leased(&self, run: &Arc<SharedRun>) -> bool {
        let mut list = self.list.lock();
        list.entry_of(run).is_some_and(|entry| entry.leases > 0)
    }

    /// The runs that nobody needs, and that are listed only because they are not stored.
    pub fn waiting_for_the_store(&self) -> Vec<Arc<SharedRun>> {
        let list = self.list.lock();
        let entries = list.by_id.values();
        entries
            .filter(|entry| entry.leases == 0 && !entry.run.is_stored())
            .map(|entry| entry.run.clone())
            .collect()
    }

    /// Newest first.
    pub fn all(&self) -> Vec<Arc<SharedRun>> {
        self.newest(usize::MAX)
    }

    pub fn newest(&self, max_runs: usize) -> Vec<Arc<SharedRun>> {
        let list = self.list.lock();
        let newest = list.by_id.values().rev().take(max_runs);
        newest.map(|entry| entry.run.clone()).collect()
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.list.lock().by_id.is_empty()
    }
}
