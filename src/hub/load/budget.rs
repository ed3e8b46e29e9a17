//! The memory that long answers and open replays may hold, for each client and for the server.

use super::{ClientId, Limit};
use crate::config::{Config, Network, Staff};
use crate::hub::Peer;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;

const MEGABYTE: usize = 1024 * 1024;
const ADDRESS_IS_FULL: &str =
    "You have too many long answers and replays open. Read or close some first.";
const SERVER_IS_FULL: &str = "The arcade is giving too many long answers. Try again in a minute.";

#[derive(Default)]
pub struct MemoryBudget {
    reserved: Mutex<ReservedBytes>,
}

#[derive(Default)]
struct ReservedBytes {
    total: usize,
    by_client: HashMap<ClientId, usize>,
}

/// Bytes of the budget, which are given back when this is dropped.
pub struct Reservation {
    budget: Arc<MemoryBudget>,
    client: ClientId,
    bytes: usize,
}

impl MemoryBudget {
    /// A refusal has the limit that was reached, and words for the peer. An admin is counted, but never refused.
    pub fn reserve(
        self: &Arc<Self>,
        peer: &Peer,
        bytes: usize,
        config: &Config,
    ) -> Result<Reservation, (Limit, &'static str)> {
        let limits = &config.limits;
        let client = peer.client.clone();
        let is_admin = peer.key().and_then(|key| config.staff(key)) == Some(Staff::Admin);
        let is_exempt = is_admin || Network::any_contains(&limits.exempt, peer.address);

        let mut reserved = self.reserved.lock();
        let client_total = reserved.by_client.get(&client).copied().unwrap_or(0) + bytes;
        if !is_exempt && client_total > limits.answer_megabytes_per_address.count() * MEGABYTE {
            return Err((Limit::AnswersPerAddress, ADDRESS_IS_FULL));
        }
        if !is_admin && reserved.total + bytes > limits.answer_megabytes.count() * MEGABYTE {
            return Err((Limit::Answers, SERVER_IS_FULL));
        }

        reserved.total += bytes;
        reserved.by_client.insert(client.clone(), client_total);
        Ok(Reservation {
            budget: self.clone(),
            client,
            bytes,
        })
    }

    pub fn reserved_bytes(&self) -> usize {
        self.reserved.lock().total
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut reserved = self.budget.reserved.lock();
        reserved.total -= self.bytes;
        if let Some(client_total) = reserved.by_client.get_mut(&self.client) {
            *client_total -= self.bytes;
            if *client_total == 0 {
                reserved.by_client.remove(&self.client);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_cannot_take_the_whole_budget() {
        let budget = Arc::<MemoryBudget>::default();
        let config = Config::default();
        let reserve = |host, megabytes: usize| {
            let peer = Peer::at([192, 0, 2, host].into());
            budget.reserve(&peer, megabytes * MEGABYTE, &config)
        };
        let held = [reserve(1, 20), reserve(2, 20)];
        assert!(held.iter().all(Result::is_ok));
        assert!(matches!(reserve(1, 1), Err((Limit::AnswersPerAddress, _))));
        assert!(matches!(reserve(3, 9), Err((Limit::Answers, _))));
        drop(held);
        assert_eq!(budget.reserved_bytes(), 0);
        assert!(budget.reserved.lock().by_client.is_empty());
    }
}
