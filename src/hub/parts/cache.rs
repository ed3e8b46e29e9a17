//! One copy of what many viewers read, loaded once and kept until it is known to have changed.

use parking_lot::Mutex;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use tokio::sync::OnceCell;

/// Clients choose what is asked for, so when this many are held, all are let go.
const MOST: usize = 96;

pub struct Cache<K, V>(Mutex<HashMap<K, Arc<OnceCell<Arc<V>>>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    /// A load that began before [`Cache::forget`] answers only those who had asked by then.
    pub async fn get(
        &self,
        key: K,
        load: impl Future<Output = anyhow::Result<V>>,
    ) -> anyhow::Result<Arc<V>> {
        let cell = {
            let mut cells = self.0.lock();
            if cells.len() >= MOST && !cells.contains_key(&key) {
                cells.clear();
            }
            cells.entry(key).or_default().clone()
        };
        cell.get_or_try_init(|| async { load.await.map(Arc::new) })
            .await
            .cloned()
    }

    /// Whether `value` is still what `key` gives.
    pub fn holds(&self, key: &K, value: &Arc<V>) -> bool {
        self.0
            .lock()
            .get(key)
            .and_then(|cell| cell.get())
            .is_some_and(|held| Arc::ptr_eq(held, value))
    }

    /// Replaces a loaded value by what `change` makes of it. One that is still loading is forgotten.
    pub fn amend(&self, key: K, change: impl FnOnce(&V) -> V) {
        let mut cells = self.0.lock();
        if let Some(value) = cells.remove(&key).as_deref().and_then(OnceCell::get) {
            cells.insert(key, Arc::new(OnceCell::from(Arc::new(change(value)))));
        }
    }

    pub fn forget(&self, which: impl Fn(&K) -> bool) {
        self.0.lock().retain(|key, _| !which(key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_value_is_loaded_again_only_when_its_own_key_is_forgotten() {
        let cache = Cache::default();
        let first = cache.get('a', async { Ok(1) }).await.unwrap();
        cache.forget(|&key| key == 'b');
        assert!(cache.holds(&'a', &first) && *cache.get('a', async { Ok(2) }).await.unwrap() == 1);
        cache.forget(|&key| key == 'a');
        assert!(!cache.holds(&'a', &first) && *cache.get('a', async { Ok(3) }).await.unwrap() == 3);
    }
}
