//! An async lock for each of many keys. A key's lock exists only while somebody holds it or waits for it.

use parking_lot::Mutex;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

pub struct KeyedLocks<K> {
    by_key: Mutex<HashMap<K, Weak<AsyncMutex<()>>>>,
}

impl<K> Default for KeyedLocks<K> {
    fn default() -> Self {
        Self {
            by_key: Mutex::default(),
        }
    }
}

impl<K: Eq + Hash> KeyedLocks<K> {
    pub async fn lock(&self, key: K) -> OwnedMutexGuard<()> {
        self.get_or_create(key).lock_owned().await
    }

    fn get_or_create(&self, key: K) -> Arc<AsyncMutex<()>> {
        let mut by_key = self.by_key.lock();
        by_key.retain(|_, lock| lock.strong_count() > 0);
        let lock = by_key.get(&key).and_then(Weak::upgrade).unwrap_or_default();
        by_key.insert(key, Arc::downgrade(&lock));
        lock
    }
}
