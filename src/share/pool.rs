//! A few places for slow work, of which a client holds one at a time.
//!
//! A client's jobs wait in a queue of its own, and only the first of them waits for a place. So however many it asks
//! for, another client finds a place free.

use super::{Resource, current};
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

tokio::task_local! {
    /// Set inside [`for_all_clients`].
    static IS_FOR_ALL: ();
}

pub struct FairPool {
    /// No two pools have the same.
    name: &'static str,
    size: u32,
    places: Arc<Semaphore>,
    /// What a job waits for before it takes a place.
    needs: &'static [Resource],
}

/// It is given back when this is dropped.
pub struct Place {
    _place: OwnedSemaphorePermit,
    _first_in_queue: Option<OwnedSemaphorePermit>,
}

impl FairPool {
    pub fn new(name: &'static str, size: u32, needs: &'static [Resource]) -> Self {
        Self {
            name,
            size,
            places: Arc::new(Semaphore::new(size as usize)),
            needs,
        }
    }

    pub async fn acquire(&self) -> anyhow::Result<Place> {
        let mut first_in_queue = None;
        if let Some(share) = current()
            && !is_for_all()
        {
            first_in_queue = Some(share.queue(self.name).acquire_owned().await?);
            share.wait_for(self.needs).await;
        }
        Ok(Place {
            _place: self.places.clone().acquire_owned().await?,
            _first_in_queue: first_in_queue,
        })
    }

    /// Keeps everybody else out until the result is dropped.
    pub async fn acquire_all(&self) -> anyhow::Result<OwnedSemaphorePermit> {
        Ok(self.places.clone().acquire_many_owned(self.size).await?)
    }
}

fn is_for_all() -> bool {
    IS_FOR_ALL.try_with(|()| ()).is_ok()
}

/// For work that other clients may come to wait for, such as filling a cache.
///
/// They must not wait behind this client's queues. So the client does one such piece of work at a time, and once that
/// has begun, its jobs go straight to the pools. They are charged as usual.
pub async fn for_all_clients<F: Future>(work: F) -> F::Output {
    let mut _first_in_queue = None;
    if let Some(share) = current()
        && !is_for_all()
    {
        _first_in_queue = share.queue("for all").acquire_owned().await.ok();
    }
    IS_FOR_ALL.scope((), work).await
}
