//! The memory that long answers and open replays may hold, for each address and for the server.

use super::admission::Limited;
use super::presence::Peer;
use crate::config::{Config, Network, Staff};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Budget(Mutex<Held>);

#[derive(Default)]
struct Held {
    total: usize,
    by_network: HashMap<Network, usize>,
}

/// Given back when it is dropped.
pub struct Reservation {
    budget: Arc<Budget>,
    network: Network,
    bytes: usize,
}

impl Budget {
    /// An admin is counted, and never refused.
    pub fn reserve(
        self: &Arc<Self>,
        caller: &Peer,
        bytes: usize,
        config: &Config,
    ) -> Result<Reservation, (Limited, &'static str)> {
        let limits = &config.limits;
        let network = Network::of_client(caller.address);
        let mut held = self.0.lock();
        let own = held.by_network.get(&network).copied().unwrap_or(0) + bytes;
        if caller.key().and_then(|key| config.staff(key)) != Some(Staff::Admin) {
            let exempt = Network::any_contains(&limits.exempt, caller.address);
            if own > limits.answer_megabytes_per_address.count() << 20 && !exempt {
                let words = "Your address has too many long answers and replays open. Read or close some first.";
                return Err((Limited::AnswersPerAddress, words));
            }
            if held.total + bytes > limits.answer_megabytes.count() << 20 {
                return Err((
                    Limited::Answers,
                    "The arcade is giving too many long answers. Try again in a minute.",
                ));
            }
        }
        held.total += bytes;
        held.by_network.insert(network, own);
        Ok(Reservation {
            budget: self.clone(),
            network,
            bytes,
        })
    }

    pub fn held(&self) -> usize {
        self.0.lock().total
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut held = self.budget.0.lock();
        held.total -= self.bytes;
        if let Some(rest @ 1..) = held
            .by_network
            .remove(&self.network)
            .map(|own| own - self.bytes)
        {
            held.by_network.insert(self.network, rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_cannot_take_the_whole_budget() {
        let budget = Arc::<Budget>::default();
        let config = Config::default();
        let reserve = |host, megabytes: usize| {
            budget.reserve(
                &Peer::at([192, 0, 2, host].into()),
                megabytes << 20,
                &config,
            )
        };
        let held = [reserve(1, 20), reserve(2, 20)];
        assert!(held.iter().all(Result::is_ok));
        assert!(matches!(
            reserve(1, 1),
            Err((Limited::AnswersPerAddress, _))
        ));
        assert!(matches!(reserve(3, 9), Err((Limited::Answers, _))));
        drop(held);
        assert!(budget.held() == 0 && budget.0.lock().by_network.is_empty());
    }
}
