//! A client's fair share of the server: the one account to which all that it causes is charged.
//!
//! Work is charged after it is done, and to the share of the task that did it (see [`charged_to`]). The pools and the
//! store do that by themselves, so a feature is bounded without knowing of shares. A charge never fails, and so loses
//! nothing. It leaves the share in debt, and the client's next work waits until the debt is paid.
//!
//! A task may wait only where it holds nothing that another client needs: before a screen's input or frame, before a
//! page or a command asks the hub, before a piece of an answer, a save, a round or a job on a pool.

mod memory;
mod pool;
mod resource;
mod task;
#[cfg(test)]
mod tests;

pub use memory::{HeldMemory, MemoryAccount};
pub use pool::{FairPool, for_all_clients};
pub use resource::Resource;
pub use task::{charge, charged_to, current, inherit, switch_to, timed};

use crate::rate::{Rate, RateLimiter};
use parking_lot::Mutex;
use prometheus::IntCounter;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tokio::sync::Semaphore;

/// For screens, commands and runs. Long answers and replays have an account of their own, whose size the config sets.
const MAX_MEMORY: usize = 36 << 20;
/// In microseconds. A client that has used a worker for longer than this at a stretch takes turns with the others.
const MAX_STRETCH: Rate = Rate {
    count: 2000,
    period: Duration::from_millis(8),
};
/// What a screen's input and frames, and the pieces of an answer, wait for.
const FOR_A_TURN: [Resource; 2] = [Resource::WorkerTime, Resource::BytesOut];
/// What a request to the hub, and a save, wait for.
const FOR_THE_STORE: [Resource; 3] = [
    Resource::DatabaseTime,
    Resource::Writes,
    Resource::StoredBytes,
];

#[derive(Debug)]
pub struct Share {
    /// How many ordinary shares this one is worth.
    weight: AtomicU32,
    usage: Mutex<Usage>,
    /// Its one permit is held by the first of the client's tasks that wait for a turn.
    turn: Semaphore,
    /// The client's own queue for each pool, by the pool's name.
    queues: Mutex<HashMap<&'static str, Arc<Semaphore>>>,
    memory: Arc<MemoryAccount>,
    /// What the client's long answers and open replays hold.
    pub answer_memory: Arc<MemoryAccount>,
    /// Counts the waits for a debt.
    slowed: Option<IntCounter>,
}

#[derive(Debug)]
struct Usage {
    by_resource: [RateLimiter; Resource::COUNT],
    stretch: RateLimiter,
}

/// The runtime's time, which is virtual in tests.
fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

impl Share {
    pub fn new(slowed: Option<IntCounter>) -> Arc<Self> {
        let unused = RateLimiter::full(now());
        Arc::new(Self {
            weight: 1.into(),
            usage: Mutex::new(Usage {
                by_resource: [unused; Resource::COUNT],
                stretch: unused,
            }),
            turn: Semaphore::new(1),
            queues: Mutex::default(),
            memory: Arc::default(),
            answer_memory: Arc::default(),
            slowed,
        })
    }

    pub fn set_weight(&self, weight: u32) {
        self.weight.store(weight, Relaxed);
    }

    fn rate(&self, resource: Resource) -> Rate {
        let mut rate = resource.rate();
        rate.count = rate.count.saturating_mul(self.weight.load(Relaxed));
        rate
    }

    pub fn charge(&self, resource: Resource, amount: usize, now: Instant) {
        let amount = u32::try_from(amount).unwrap_or(u32::MAX);
        let mut usage = self.usage.lock();
        usage.by_resource[resource as usize].spend(amount, self.rate(resource), now);
        // Only the last stretch matters, so this limiter runs up no debt beyond it.
        if resource == Resource::WorkerTime && usage.stretch.wait(MAX_STRETCH, now).is_zero() {
            usage.stretch.spend(amount, MAX_STRETCH, now);
        }
    }

    /// How long until the client may have more of all these; zero if it may now.
    pub fn debt(&self, resources: &[Resource], now: Instant) -> Duration {
        let usage = self.usage.lock();
        let mut longest = Duration::ZERO;
        for &resource in resources {
            let wait = usage.by_resource[resource as usize].wait(self.rate(resource), now);
            longest = longest.max(wait);
        }
        longest
    }

    /// Waits out the present debt. What is charged meanwhile falls to the next who waits, so nobody starves.
    pub async fn wait_for(&self, resources: &[Resource]) {
        let debt = self.debt(resources, now());
        if debt.is_zero() {
            return;
        }
        if let Some(slowed) = &self.slowed {
            slowed.inc();
        }
        tokio::time::sleep(debt).await;
    }

    /// Whether [`Share::wait_for_turn`] is needed. A client at play goes straight on.
    pub fn must_take_turns(&self, now: Instant) -> bool {
        let is_stretched = !self.usage.lock().stretch.wait(MAX_STRETCH, now).is_zero();
        is_stretched || self.turn.available_permits() == 0 || !self.debt(&FOR_A_TURN, now).is_zero()
    }

    /// Lets the client's tasks go on one at a time, with a look at the sockets between them. Another client's key thus
    /// waits for one of them, and not for hundreds.
    ///
    /// The future must be polled or dropped, since the client's other tasks queue behind it.
    pub async fn wait_for_turn(&self) {
        if !self.must_take_turns(now()) {
            return;
        }
        let _turn = self.turn.acquire().await;
        tokio::task::yield_now().await;
        self.wait_for(&FOR_A_TURN).await;
    }

    /// How long until the client may use the database again.
    pub fn store_debt(&self, now: Instant) -> Duration {
        self.debt(&FOR_THE_STORE, now)
    }

    /// Waits, behind the client's other tasks, until it may use the database again.
    pub async fn wait_for_store(&self) {
        if self.store_debt(now()).is_zero() {
            return;
        }
        let queue = self.queue("store");
        let _first = queue.acquire().await;
        self.wait_for(&FOR_THE_STORE).await;
    }

    /// A queue that lets one of the client's tasks through at a time.
    fn queue(&self, name: &'static str) -> Arc<Semaphore> {
        let mut queues = self.queues.lock();
        let new_queue = || Arc::new(Semaphore::new(1));
        queues.entry(name).or_insert_with(new_queue).clone()
    }

    /// Counts memory as the client's until the result is dropped. `None` if its share has no room for that much.
    pub fn hold(&self, bytes: usize) -> Option<HeldMemory> {
        let weight = self.weight.load(Relaxed) as usize;
        self.memory.hold(bytes, MAX_MEMORY.saturating_mul(weight))
    }

    /// Whether it is the same as a new share, and so need not be kept.
    pub fn is_unused(&self, now: Instant) -> bool {
        let limiters = self.usage.lock().by_resource;
        let holds_memory = self.memory.bytes() + self.answer_memory.bytes() > 0;
        !holds_memory && limiters.iter().all(|limiter| limiter.is_full(now))
    }
}
