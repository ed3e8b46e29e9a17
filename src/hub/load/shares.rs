//! Finds each client's share, and refuses the memory that it has no room for.

use super::{ClientId, Limit, Refusal};
use crate::config::{Network, Staff};
use crate::hub::{Hub, Peer};
use crate::share::{HeldMemory, Share};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

/// One share is enough for this many players. A config that lets an address have more gives it more shares.
const CONNECTIONS_PER_SHARE: u32 = 32;
const MEGABYTE: usize = 1024 * 1024;
const ADDRESS_IS_FULL: &str =
    "You have too many long answers and replays open. Read or close some first.";
const SERVER_IS_FULL: &str = "The arcade is giving too many long answers. Try again in a minute.";

/// A share outlives its client's connections, so that hanging up pays no debt.
#[derive(Default)]
pub struct Shares {
    by_client: Mutex<HashMap<ClientId, Arc<Share>>>,
}

impl Shares {
    pub fn prune(&self, now: Instant) {
        let mut by_client = self.by_client.lock();
        by_client.retain(|_, share| Arc::strong_count(share) > 1 || !share.is_unused(now));
        by_client.shrink_to_fit();
    }
}

/// Memory for a long answer or a replay, which is given back when this is dropped.
pub struct Reservation {
    _of_client: HeldMemory,
    _of_server: HeldMemory,
}

impl Hub {
    /// Many people may be behind an exempt address, so there each connection has a share of its own. So has an
    /// admin's, who must be able to work beside a flood from their own address.
    pub fn share_for(&self, peer: &Peer) -> Arc<Share> {
        let new_share = || Share::new(Some(self.metrics.slowed.clone()));
        if self.is_exempt(peer) {
            return new_share();
        }
        let connections = self.config().limits.connections_per_address.0;
        let mut by_client = self.shares.by_client.lock();
        let share = by_client
            .entry(peer.client.clone())
            .or_insert_with(new_share);
        share.set_weight(connections.div_ceil(CONNECTIONS_PER_SHARE));
        share.clone()
    }

    fn is_exempt(&self, peer: &Peer) -> bool {
        self.staff(peer) == Some(Staff::Admin)
            || Network::any_contains(&self.config().limits.exempt, peer.address)
    }

    /// Takes room in the peer's share, for a screen, a command or a run.
    pub fn hold_memory(&self, peer: &Peer, bytes: usize) -> Result<HeldMemory, Refusal> {
        peer.share.hold(bytes).ok_or_else(|| {
            let whose = peer.client.noun();
            let message = format!("Too much is open from your {whose}. Close something first.");
            self.refuse(Limit::Memory, message)
        })
    }

    /// Takes room for a long answer or a replay. An admin is counted, but never refused.
    pub(in crate::hub) fn reserve(
        &self,
        peer: &Peer,
        bytes: usize,
    ) -> Result<Reservation, Refusal> {
        let limits = &self.config().limits;
        let mut client_max = limits.answer_megabytes_per_address.count() * MEGABYTE;
        let mut server_max = limits.answer_megabytes.count() * MEGABYTE;
        if self.is_exempt(peer) {
            client_max = usize::MAX;
        }
        if self.staff(peer) == Some(Staff::Admin) {
            server_max = usize::MAX;
        }

        let Some(of_client) = peer.share.answer_memory.hold(bytes, client_max) else {
            return Err(self.refuse(Limit::AnswersPerAddress, ADDRESS_IS_FULL));
        };
        let Some(of_server) = self.answer_memory.hold(bytes, server_max) else {
            return Err(self.refuse(Limit::Answers, SERVER_IS_FULL));
        };
        Ok(Reservation {
            _of_client: of_client,
            _of_server: of_server,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hub::rig::TestHub;

    fn peer_at(hub: &Hub, address: [u8; 4]) -> Peer {
        let mut peer = Peer::at(address.into());
        peer.share = hub.share_for(&peer);
        peer
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_cannot_take_all_the_memory_for_answers() {
        let rig = TestHub::open("").await;
        let hub = &rig.hub;
        let reserve = |host, megabytes: usize| {
            let reserved = hub.reserve(&peer_at(hub, [192, 0, 2, host]), megabytes * MEGABYTE);
            reserved.map_err(|refusal| refusal.0)
        };
        let held = [reserve(1, 20), reserve(2, 20)];
        assert!(held.iter().all(Result::is_ok));
        hub.shares.prune(hub.clock.instant());
        assert_eq!(reserve(1, 1).err().unwrap(), ADDRESS_IS_FULL);
        assert_eq!(reserve(3, 9).err().unwrap(), SERVER_IS_FULL);

        drop(held);
        assert_eq!(hub.answer_memory.bytes(), 0);
        hub.shares.prune(hub.clock.instant());
        assert!(hub.shares.by_client.lock().is_empty());
    }

    #[tokio::test(start_paused = true)]
    async fn connections_have_their_addresss_share_unless_it_is_exempt() {
        let rig = TestHub::open("").await;
        let is_shared = |address| {
            let first = peer_at(&rig.hub, address);
            Arc::ptr_eq(&first.share, &peer_at(&rig.hub, address).share)
        };
        assert!(is_shared([192, 0, 2, 1]));
        assert!(!is_shared([127, 0, 0, 1]));
    }
}
