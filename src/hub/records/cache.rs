//! One copy of what many viewers read, loaded once and kept until it is known to have changed.

use crate::share;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use tokio::sync::OnceCell;

/// Clients choose what is asked for, so the cache needs a bound.
const MAX_ENTRIES: usize = 48;
/// Once so many entries have been asked for only once, those make room for new ones. So somebody who pages through
/// the past does not push out what everybody reads.
const MAX_UNPROVEN: usize = MAX_ENTRIES / 4;

pub struct QueryCache<K, V> {
    cells: Mutex<HashMap<K, Entry<V>>>,
}

struct Entry<V> {
    /// It is empty while its value is being loaded.
    cell: Arc<OnceCell<Arc<V>>>,
    /// Higher for an entry that was asked for later.
    last_use: u64,
    is_reused: bool,
}

/// The entry that gives way to a new one.
fn least_wanted<K: Clone, V>(cells: &HashMap<K, Entry<V>>) -> Option<K> {
    let unproven = cells.values().filter(|entry| !entry.is_reused).count();
    let spares_reused = unproven >= MAX_UNPROVEN;
    let (key, _) = cells
        .iter()
        .min_by_key(|(_, entry)| (spares_reused && entry.is_reused, entry.last_use))?;
    Some(key.clone())
}

impl<K, V> Default for QueryCache<K, V> {
    fn default() -> Self {
        Self {
            cells: Mutex::default(),
        }
    }
}

impl<K: Clone + Eq + Hash, V> QueryCache<K, V> {
    /// Those who ask together share one `load`. A load that began before [`QueryCache::invalidate`] answers only those
    /// who had asked by then.
    pub async fn get(
        &self,
        key: K,
        load: impl Future<Output = anyhow::Result<V>>,
    ) -> anyhow::Result<Arc<V>> {
        let cell = self.cell(key);
        if let Some(value) = cell.get() {
            return Ok(value.clone());
        }
        let loading = cell.get_or_try_init(|| async { load.await.map(Arc::new) });
        let value = share::for_all_clients(loading).await?;
        Ok(value.clone())
    }

    fn cell(&self, key: K) -> Arc<OnceCell<Arc<V>>> {
        let mut cells = self.cells.lock();
        let latest = cells.values().map(|entry| entry.last_use).max();
        let last_use = latest.unwrap_or(0) + 1;
        if let Some(entry) = cells.get_mut(&key) {
            entry.last_use = last_use;
            entry.is_reused = true;
            return entry.cell.clone();
        }

        if cells.len() >= MAX_ENTRIES
            && let Some(evicted) = least_wanted(&cells)
        {
            cells.remove(&evicted);
        }
        let cell = Arc::<OnceCell<_>>::default();
        let entry = Entry {
            cell: cell.clone(),
            last_use,
            is_reused: false,
        };
        cells.insert(key, entry);
        cell
    }

    /// Whether `value` is still what `key` gives.
    pub fn is_current(&self, key: &K, value: &Arc<V>) -> bool {
        let cells = self.cells.lock();
        let cached = cells.get(key).and_then(|entry| entry.cell.get());
        cached.is_some_and(|cached| Arc::ptr_eq(cached, value))
    }

    /// Replaces a loaded value by what `change` makes of it. One that is still loading is invalidated.
    pub fn update(&self, key: K, change: impl FnOnce(&V) -> V) {
        let mut cells = self.cells.lock();
        let Some(entry) = cells.remove(&key) else {
            return;
        };
        if let Some(old) = entry.cell.get() {
            let new = Arc::new(change(old));
            let cell = Arc::new(OnceCell::from(new));
            cells.insert(key, Entry { cell, ..entry });
        }
    }

    pub fn invalidate(&self, is_stale: impl Fn(&K) -> bool) {
        self.cells.lock().retain(|key, _| !is_stale(key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn paging_through_many_keys_leaves_one_that_is_asked_for_often() {
        let cache = QueryCache::default();
        cache.get(0, async { Ok(()) }).await.unwrap();
        let popular = cache.get(0, async { Ok(()) }).await.unwrap();
        for page in 1..10 * MAX_ENTRIES {
            cache.get(page, async { Ok(()) }).await.unwrap();
        }
        assert!(cache.is_current(&0, &popular));
        assert_eq!(cache.cells.lock().len(), MAX_ENTRIES);
    }

    #[tokio::test]
    async fn a_value_is_loaded_again_only_when_its_own_key_is_invalidated() {
        let cache = QueryCache::default();
        let first = cache.get('a', async { Ok(1) }).await.unwrap();

        cache.invalidate(|&key| key == 'b');
        assert!(cache.is_current(&'a', &first));
        assert_eq!(*cache.get('a', async { Ok(2) }).await.unwrap(), 1);

        cache.invalidate(|&key| key == 'a');
        assert!(!cache.is_current(&'a', &first));
        assert_eq!(*cache.get('a', async { Ok(3) }).await.unwrap(), 3);
    }
}
