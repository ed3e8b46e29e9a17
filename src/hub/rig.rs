//! For tests: a hub with a real database and no sockets. Under a paused runtime it runs on virtual time.

use super::sign_in::{SessionPurpose, SignedIn, sign_in};
use super::staff::StaffUser;
use super::{Hub, Peer, SeatHandle, SessionHandle, account, upkeep};
use crate::access::Credential;
use crate::calendar::{Day, HOUR};
use crate::clock::Clock;
use crate::config::{Config, StaffKey};
use crate::game::{GameSpec, Input, Mode, Outcome, RunSpec, RunSummary, Verdict};
use crate::games::GAMES;
use crate::store::{DataDir, NewResult, Store};
use crate::term::KeyEvent;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A pace that no limit objects to.
pub const BETWEEN_KEYS: Duration = Duration::from_millis(100);

pub struct TestHub {
    pub hub: Arc<Hub>,
    dir: TempDir,
}

/// The peer that holds the key of that name, or a guest if the name is empty.
pub fn peer_with_key(key: &str) -> Peer {
    let mut peer = Peer::at([127, 0, 0, 1].into());
    if !key.is_empty() {
        peer.credential = Some(Credential::of_key(format!("SHA256:{key}")));
    }
    peer
}

/// The keys that win the seat's board on par, in a game that knows them.
pub fn best_keys(seat: &SeatHandle) -> Option<Vec<KeyEvent>> {
    let printout = seat.run.view(|state| state.run.world(seat.index).print())?;
    let board = serde_json::Value::Object(printout.extra);
    // Golf gives them for each hole, and the maze for the whole board.
    let parts = match board["holes"].as_array() {
        Some(holes) => holes.as_slice(),
        None => std::slice::from_ref(&board),
    };
    let mut notation = String::new();
    for part in parts {
        notation += part["best_keys"].as_str()?;
    }
    Some(crate::term::keys(&notation))
}

pub async fn type_keys(seat: &SeatHandle, keys: Vec<KeyEvent>) {
    for key in keys {
        tokio::time::sleep(BETWEEN_KEYS).await;
        seat.input(Input::Key(key));
    }
}

impl TestHub {
    /// It is noon on the first of March 2031.
    pub async fn open(config: &str) -> Self {
        let day: Day = "2031-03-01".parse().unwrap();
        let clock = Clock::set_to(day.utc_start().plus(12 * HOUR));
        let config = Config::parse(config).unwrap();
        Self::start(TempDir::new().unwrap(), config, clock).await
    }

    async fn start(dir: TempDir, config: Config, clock: Clock) -> Self {
        std::fs::create_dir_all(dir.path().join("db")).unwrap();
        let store = Store::open(&DataDir(dir.path().into()), GAMES).unwrap();
        store.clear_daily_secret();
        let address = ([127, 0, 0, 1], 2222).into();
        let hub = Hub::open(GAMES, store, config, clock, address)
            .await
            .unwrap();
        Self { hub, dir }
    }

    /// Ends the hub's tasks where they stand, as a kill would.
    pub async fn crash(&self) {
        self.hub.stopped.cancel();
        self.hub.store.flush().await.unwrap();
        self.set_fault(true);
    }

    /// A new hub on the same database, for one that has stopped or crashed.
    pub async fn reopen(self) -> Self {
        let config = Config::clone(&self.hub.config());
        Self::start(self.dir, config, self.hub.clock.clone()).await
    }

    /// While it is set, the database takes no writes.
    pub fn set_fault(&self, fault: bool) {
        self.hub.store.set_fault(fault);
    }

    pub fn drain_until(&self, end: Option<Instant>) {
        self.hub.admission.drain_until(end);
    }

    /// Makes the key `admin` the arcade's one admin, and signs it in.
    pub async fn appoint_admin(&self) -> (SignedIn, StaffUser) {
        let mut config = Config::clone(&self.hub.config());
        config.admins = vec![StaffKey {
            fingerprint: "SHA256:admin".into(),
        }];
        self.hub.reconfigure(config).unwrap();
        let user = self.sign_in("admin").await;
        let staff = StaffUser::of(&user).unwrap();
        (user, staff)
    }

    /// Newest first.
    pub fn sessions(&self) -> Vec<Arc<SessionHandle>> {
        self.hub.presence.all()
    }

    pub async fn sign_in(&self, key: &str) -> SignedIn {
        sign_in(&self.hub, peer_with_key(key), SessionPurpose::Screen)
            .await
            .unwrap()
    }

    /// Gives the key of that name a profile of that name.
    pub async fn enrol(&self, name: &str) {
        let user = self.sign_in(name).await;
        account::rename(&user, name).await.unwrap();
    }

    /// Moves the clock on, and sweeps.
    pub async fn skip(&self, seconds: i64) {
        self.hub.flush().await;
        self.hub.clock.skip(seconds);
        upkeep::sweep(&self.hub).await.unwrap();
    }

    /// The seat at which the key of that name is playing.
    pub fn seat_of(&self, key: &str) -> SeatHandle {
        let peer = peer_with_key(key);
        let session = self
            .hub
            .presence
            .matching(|session| session.peer.key() == peer.key())
            .remove(0);
        let run = self.hub.runs_of(session.owner()).remove(0);
        let seat = run.view(|state| state.seat_of(session.owner())).unwrap();
        SeatHandle::new(run, seat, session)
    }

    /// Stores a ranked win that nobody played.
    pub async fn put_win(
        &self,
        keys: &[&str],
        spec: &'static GameSpec,
        level: &str,
        summary: RunSummary,
    ) {
        self.put_win_with(keys, spec, level, summary, None).await;
    }

    /// With a recording, it can be taken on.
    pub async fn put_win_with(
        &self,
        keys: &[&str],
        spec: &'static GameSpec,
        level: &str,
        summary: RunSummary,
        recording: Option<crate::store::Recording>,
    ) {
        let mut owners = Vec::new();
        for (seat, key) in keys.iter().enumerate() {
            owners.push((seat, self.sign_in(key).await.session.owner()));
        }
        let ended = self.hub.now();
        let is_daily = level == crate::game::DAILY;
        let mode = if is_daily {
            Mode::Daily
        } else if keys.len() > 1 {
            Mode::Coop
        } else {
            Mode::Solo
        };
        let round = crate::game::RoundId::daily(ended.today);
        if is_daily {
            super::rounds::deal(&self.hub, spec, round).await.unwrap();
        }
        let result = NewResult {
            run: self.hub.runs.next_id(),
            spec,
            run_spec: RunSpec {
                seats: keys.len(),
                variant: summary.variant.clone(),
                round: is_daily.then_some(round),
                ..RunSpec::solo(mode, spec, level, 1)
            },
            owners,
            outcome: Outcome::Won,
            verdict: Verdict {
                summary,
                unranked: None,
                paused: true,
            },
            recording,
            started: None,
            ended,
        };
        self.hub
            .store
            .write(move |db| db.put_result(&result))
            .await
            .unwrap();
        self.hub.invalidate_boards();
    }
}
