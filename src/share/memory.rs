//! Counts the memory that a client, or the whole server, holds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Debug, Default)]
pub struct MemoryAccount {
    bytes: AtomicUsize,
}

/// Bytes in an account, which are given back when this is dropped.
#[derive(Debug)]
pub struct HeldMemory {
    account: Arc<MemoryAccount>,
    bytes: usize,
    /// What the whole account may come to.
    max: usize,
}

impl MemoryAccount {
    /// `None` if the account would then come to more than `max`.
    pub fn hold(self: &Arc<Self>, bytes: usize, max: usize) -> Option<HeldMemory> {
        let mut held = HeldMemory {
            account: self.clone(),
            bytes: 0,
            max,
        };
        held.resize(bytes).then_some(held)
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }
}

impl HeldMemory {
    /// False, and nothing changes, if there is no room to grow. Shrinking always works.
    pub fn resize(&mut self, bytes: usize) -> bool {
        let new_total = |total: usize| {
            let total = total - self.bytes + bytes;
            (bytes <= self.bytes || total <= self.max).then_some(total)
        };
        let updated = self.account.bytes.fetch_update(Relaxed, Relaxed, new_total);
        if updated.is_ok() {
            self.bytes = bytes;
        }
        updated.is_ok()
    }

    /// Like [`HeldMemory::resize`], for memory that is in use already. The account may go past its limit, and then
    /// refuses all else.
    pub fn resize_regardless(&mut self, bytes: usize) {
        self.account.bytes.fetch_add(bytes, Relaxed);
        self.account.bytes.fetch_sub(self.bytes, Relaxed);
        self.bytes = bytes;
    }
}

impl Drop for HeldMemory {
    fn drop(&mut self) {
        self.account.bytes.fetch_sub(self.bytes, Relaxed);
    }
}
