//! Applies the rule of `crate::access`: at a login, as a session opens, and when the config or a key changes.

use super::{Dismissal, Peer};
use crate::access::{self, Admitted, Denial, KnownKeys};
use crate::config::Config;
use crate::hub::{ClientId, Hub, Limit, Refusal, policy};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use tokio::sync::watch;

/// The login name under which a stranger's key is accepted, so that a client in batch mode can use a code.
pub const INVITED_LOGIN: &str = "invited";
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

pub(in crate::hub) struct AccessState {
    was_private: AtomicBool,
    /// How many configs are on their way into the database. Decisions wait for them.
    configs_in_flight: watch::Sender<usize>,
}

impl AccessState {
    pub fn new(was_private: bool) -> Self {
        Self {
            was_private: was_private.into(),
            configs_in_flight: watch::Sender::new(0),
        }
    }

    /// Refuses a config that would open a private arcade by saying nothing.
    pub fn accept(&self, config: &Config) -> anyhow::Result<()> {
        if self.was_private.load(Relaxed) {
            config.access.check_is_stated()?;
        }
        if config.access.is_private() {
            self.was_private.store(true, Relaxed);
        }
        Ok(())
    }
}

/// Stores what must outlast the hub's config, and sends away those whom it no longer lets in.
///
/// The config holds even while the database takes no writes, since a reload may be what puts a thief out.
pub(in crate::hub) fn apply_config(hub: &Arc<Hub>) {
    let config = hub.config();
    let record = move |hub: &Hub| {
        let config = config.clone();
        hub.store
            .write(move |db| policy::record_config(db, &config))
    };
    hub.access
        .configs_in_flight
        .send_modify(|count| *count += 1);
    let first_try = record(hub);

    let task_hub = hub.clone();
    hub.spawn(async move {
        let hub = task_hub;
        let mut recorded = first_try.await;
        hub.access
            .configs_in_flight
            .send_modify(|count| *count -= 1);
        dismiss_denied(&hub, |_| true).await;
        while recorded.is_err() {
            tokio::time::sleep(RETRY_INTERVAL).await;
            recorded = record(&hub).await;
        }
    });
}

/// Whether the peer gets in now. The outer error is the database's.
pub async fn decide(hub: &Hub, peer: &Peer) -> anyhow::Result<Result<Admitted, Denial>> {
    let mut in_flight = hub.access.configs_in_flight.subscribe();
    in_flight.wait_for(|&count| count == 0).await?;

    let mut known = KnownKeys::default();
    if let Some(key) = peer.key() {
        let key = key.to_string();
        known = hub.store.read(move |db| db.known_key(&key)).await?;
    }
    let credential = peer.credential.as_ref();
    Ok(access::decide(
        &hub.config(),
        &known,
        credential,
        peer.address,
        hub.clock.moment(),
    ))
}

/// Fails, saying why and how to ask, for somebody who does not get in.
pub async fn check_access(hub: &Hub, peer: &Peer) -> anyhow::Result<Admitted> {
    let decision = decide(hub, peer).await?;
    Ok(decision.map_err(|denial| refusal(hub, peer, denial))?)
}

/// Whom the limits count a member of a private arcade as: their profile, or their key until it has one.
pub async fn member_id(hub: &Hub, key: &str) -> ClientId {
    let looked_up = key.to_string();
    match hub.store.read(move |db| db.player_of_key(&looked_up)).await {
        Ok(Some(player)) => ClientId::Player(player),
        _ => ClientId::Key(key.into()),
    }
}

pub(super) fn refusal(hub: &Hub, peer: &Peer, denial: Denial) -> Refusal {
    hub.refuse(Limit::Access, explain(hub, peer, denial))
}

/// What somebody who does not get in is told.
pub fn explain(hub: &Hub, peer: &Peer, denial: Denial) -> String {
    let access = &hub.config().access;
    let key = peer.key().unwrap_or_default();
    let reason = match denial {
        Denial::NoKey if !access.is_private() => {
            return "This arcade takes no guests. Make a key with ssh-keygen -t ed25519, then connect again.".into();
        }
        Denial::NoKey => "you have shown no key. Make one with ssh-keygen -t ed25519".into(),
        Denial::NoGrant => format!("the key {key} is not a member's"),
        Denial::Revoked => format!("the key {key} has been revoked"),
        Denial::LenderRevoked => format!("the key {key} was linked by one that has been revoked"),
        Denial::WrongAddress => format!("the key {key} does not get in from your address"),
        Denial::LineExpired => format!("the membership of the key {key} has expired"),
        Denial::CertificateExpired => format!("the certificate of the key {key} has expired"),
    };
    if !access.is_private() {
        return format!("You cannot come in: {reason}.");
    }
    let ask = if access.how_to_ask.0.is_empty() {
        "Ask its admin to add your public key, or for an invitation."
    } else {
        &access.how_to_ask.0
    };
    let line = hub.invitation_line("CODE");
    format!("This arcade is for its members, and {reason}.\n{ask}\nWith an invitation:  {line}")
}

/// For a change to some keys. It ends no session whose time has merely run out, as that has nothing to do with it.
pub(in crate::hub) async fn dismiss_after_key_change(hub: &Hub) {
    let has_only_expired =
        |denial| matches!(denial, Denial::LineExpired | Denial::CertificateExpired);
    dismiss_denied(hub, |denial| !has_only_expired(denial)).await;
}

async fn dismiss_denied(hub: &Hub, ends_session: impl Fn(Denial) -> bool) {
    for session in hub.presence.all() {
        if !session.is_using_code
            && let Ok(Err(denial)) = decide(hub, &session.peer).await
            && ends_session(denial)
        {
            let why = explain(hub, &session.peer, denial);
            session.dismiss(Dismissal::for_good(format!(
                "This arcade no longer lets you in.\n{why}"
            )));
            hub.tables.remove_from_all(session.owner());
        }
    }
}
