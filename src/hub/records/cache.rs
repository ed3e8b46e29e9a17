//! One copy of what many viewers read, loaded once and kept until it is known to have changed.

use parking_lot::Mutex;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use tokio::sync::OnceCell;

/// Clients choose what is asked for, so the cache needs a bound. When it is full, it is emptied.
const MAX_ENTRIES: usize = 96;

pub struct QueryCache<K, V> {
    /// A cell is empty while its value is being loaded.
    cells: Mutex<HashMap<K, Arc<OnceCell<Arc<V>>>>>,
}

impl<K, V> Default for QueryCache<K, V> {
    fn default() -> Self {
        Self {
            cells: Mutex::default(),
        }
    }
}

impl<K: Eq + Hash, V> QueryCache<K, V> {
    /// Those who ask together share one `load`. A load that began before [`QueryCache::invalidate`] answers only those
    /// who had asked by then.
    pub async fn get(
        &self,
        key: K,
        load: impl Future<Output = anyhow::Result<V>>,
    ) -> anyhow::Result<Arc<V>> {
        let cell = self.cell(key);
        let value = cell
            .get_or_try_init(|| async { load.await.map(Arc::new) })
            .await?;
        Ok(value.clone())
    }

    fn cell(&self, key: K) -> Arc<OnceCell<Arc<V>>> {
        let mut cells = self.cells.lock();
        if cells.len() >= MAX_ENTRIES && !cells.contains_key(&key) {
            cells.clear();
        }
        cells.entry(key).or_default().clone()
    }

    /// Whether `value` is still what `key` gives.
    pub fn is_current(&self, key: &K, value: &Arc<V>) -> bool {
        let cells = self.cells.lock();
        let cached = cells.get(key).and_then(|cell| cell.get());
        cached.is_some_and(|cached| Arc::ptr_eq(cached, value))
    }

    /// Replaces a loaded value by what `change` makes of it. One that is still loading is invalidated.
    pub fn update(&self, key: K, change: impl FnOnce(&V) -> V) {
        let mut cells = self.cells.lock();
        let Some(cell) = cells.remove(&key) else {
            return;
        };
        if let Some(old) = cell.get() {
            let new = Arc::new(change(old));
            cells.insert(key, Arc::new(OnceCell::from(new)));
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
