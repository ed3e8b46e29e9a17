//! The order in which results are stored: that in which they ended.
//!
//! Each run has a saver of its own. If they all tried again by themselves, chance would say whose result came first
//! after a fault, and so who took a lead, and what the feed tells first. So a result takes a ticket as it ends, and its
//! saver stores it only once every earlier ticket has been given back.

use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;
use tokio::sync::Notify;

#[derive(Default)]
pub struct ResultQueue {
    tickets: Mutex<Tickets>,
}

#[derive(Default)]
struct Tickets {
    last_number: u64,
    /// What wakes the saver of each.
    held: BTreeMap<u64, Arc<Notify>>,
}

/// A place in the queue, which is given back when this is dropped.
pub struct Ticket {
    queue: Arc<ResultQueue>,
    number: u64,
}

impl ResultQueue {
    /// `saver` is woken when the ticket's turn comes.
    pub fn take_ticket(self: &Arc<Self>, saver: Arc<Notify>) -> Ticket {
        let mut tickets = self.tickets.lock();
        tickets.last_number += 1;
        let number = tickets.last_number;
        tickets.held.insert(number, saver);
        Ticket {
            queue: self.clone(),
            number,
        }
    }
}

impl Ticket {
    pub fn is_first(&self) -> bool {
        let tickets = self.queue.tickets.lock();
        tickets.held.keys().next() == Some(&self.number)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut tickets = self.queue.tickets.lock();
        tickets.held.remove(&self.number);
        if let Some(saver) = tickets.held.values().next() {
            saver.notify_one();
        }
    }
}
