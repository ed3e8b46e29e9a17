//! The hub's side of a session. Each open SSH channel is one session, whether it shows a screen or runs a command.

use super::SharedProfile;
use super::profile_writes::ProfileWrites;
use crate::access::Credential;
use crate::calendar::Moment;
use crate::hub::ClientId;
use crate::share::Share;
use crate::store::{Code, GuestId, Name, Owner, Profile};
use parking_lot::Mutex;
use std::net::IpAddr;
use std::sync::Arc;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

/// The other end of a connection that has logged in.
#[derive(Clone, Debug)]
pub struct Peer {
    pub address: IpAddr,
    pub credential: Option<Credential>,
    /// Whom the limits count it as.
    pub client: ClientId,
    /// What it causes is charged to this. See `Hub::share_for`.
    pub share: Arc<Share>,
    /// Who it is for as long as it has no profile.
    pub guest_id: GuestId,
    /// Cancelled when the connection ends.
    pub disconnected: CancellationToken,
}

impl Peer {
    pub fn at(address: IpAddr) -> Self {
        Self {
            address,
            credential: None,
            client: ClientId::of_address(address),
            share: Share::new(None),
            guest_id: GuestId(rand::random()),
            disconnected: CancellationToken::new(),
        }
    }

    /// The fingerprint of the key that it proved.
    pub fn key(&self) -> Option<&str> {
        Some(&self.credential.as_ref()?.fingerprint)
    }
}

/// Why a session must end.
#[derive(Clone, Debug)]
pub struct Dismissal {
    pub why: String,
    /// The same key can come back to its runs and seats.
    pub may_return: bool,
}

impl Dismissal {
    pub fn for_now(why: impl Into<String>) -> Self {
        Self {
            why: why.into(),
            may_return: true,
        }
    }

    pub fn for_good(why: impl Into<String>) -> Self {
        Self {
            why: why.into(),
            may_return: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableInvitation {
    pub from: Name,
    pub code: Code,
    /// Such as "maze small".
    pub title: String,
}

/// What has come for a session since it last looked. A newer item replaces an older one of its kind.
#[derive(Debug, Default)]
pub struct Mail {
    pub dismissal: Option<Dismissal>,
    pub notice: Option<String>,
    pub invitation: Option<TableInvitation>,
    pub profile_changed: bool,
    pub has_news: bool,
}

/// How the rest of the arcade reaches a session.
#[derive(Debug)]
pub struct SessionHandle {
    pub id: u64,
    pub peer: Peer,
    pub since: Moment,
    /// It shows a screen, and is not a text command.
    pub on_screen: bool,
    /// It is `link CODE`, which needs no grant.
    pub is_using_code: bool,
    /// Why somebody who has a key is a guest all the same.
    pub guest_reason: Option<String>,
    /// Notified when there is mail, or when something that the session shows has changed.
    pub wake: Notify,
    pub(super) profile_writes: Mutex<ProfileWrites>,
    /// Replaced when `link` puts the session's key into another profile.
    pub(super) profile: Mutex<Arc<SharedProfile>>,
    pub(super) mail: Mutex<Mail>,
}

impl SessionHandle {
    /// As it is now.
    pub fn profile(&self) -> Arc<Profile> {
        self.profile.lock().get()
    }

    pub(in crate::hub) fn shared_profile(&self) -> Arc<SharedProfile> {
        self.profile.lock().clone()
    }

    pub fn owner(&self) -> Owner {
        self.profile.lock().owner
    }

    pub fn name(&self) -> Name {
        self.profile.lock().name()
    }

    pub fn take_mail(&self) -> Mail {
        std::mem::take(&mut self.mail.lock())
    }

    /// Resolves once the session is dismissed, and leaves the rest of its mail.
    pub async fn dismissed(&self) -> Dismissal {
        loop {
            let dismissal = self.mail.lock().dismissal.take();
            if let Some(dismissal) = dismissal {
                return dismissal;
            }
            self.wake.notified().await;
        }
    }

    pub(in crate::hub) fn post(&self, write: impl FnOnce(&mut Mail)) {
        write(&mut self.mail.lock());
        self.wake.notify_one();
    }

    pub(in crate::hub) fn dismiss(&self, dismissal: Dismissal) {
        self.post(|mail| mail.dismissal = Some(dismissal));
    }
}
