//! For tests: a hub with a real database and no sockets. Under a paused runtime it runs on virtual time.

use super::parts::live::SeatHandle;
use super::parts::presence::Peer;
use super::sign_in::{Purpose, SignedIn, sign_in};
use super::{Hub, account, upkeep};
use crate::calendar::{Day, HOUR};
use crate::clock::Clock;
use crate::config::{Config, Credential};
use crate::game::{GameSpec, Input, Mode, Outcome, RunSpec, RunSummary, Verdict};
use crate::games::GAMES;
use crate::store::{DataDir, NewResult, Store};
use crate::term::KeyEvent;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

/// A pace that no limit objects to.
pub const BETWEEN_KEYS: Duration = Duration::from_millis(100);

pub struct Rig {
    pub hub: Arc<Hub>,
    dir: TempDir,
}

/// The caller who holds the key of that name; a guest if it is empty.
pub fn caller(key: &str) -> Peer {
    let credential = (!key.is_empty()).then(|| Credential::of_key(format!("SHA256:{key}")));
    Peer {
        credential,
        ..Peer::at([127, 0, 0, 1].into())
    }
}

/// The keys that win the seat's board on par, in a game that knows them.
pub fn best_keys(seated: &SeatHandle) -> Option<Vec<KeyEvent>> {
    let printout = seated.live.state().run.world(seated.seat).print()?;
    let whole = [serde_json::Value::Object(printout.extra)];
    let parts = whole[0]["holes"]
        .as_array()
        .map_or(&whole[..], Vec::as_slice);
    Some(crate::term::keys(
        &parts
            .iter()
            .map(|part| part["best_keys"].as_str())
            .collect::<Option<String>>()?,
    ))
}

pub async fn type_keys(seated: &SeatHandle, keys: Vec<KeyEvent>) {
    for key in keys {
        tokio::time::sleep(BETWEEN_KEYS).await;
        seated.input(Input::Key(key));
    }
}

impl Rig {
    /// It is noon on the first of March 2031.
    pub async fn open(config: &str) -> Self {
        let clock = Clock::set_to(
            "2031-03-01"
                .parse::<Day>()
                .unwrap()
                .utc_start()
                .plus(12 * HOUR),
        );
        Self::start(
            TempDir::new().unwrap(),
            Config::parse(config).unwrap(),
            clock,
        )
        .await
    }

    async fn start(dir: TempDir, config: Config, clock: Clock) -> Self {
        std::fs::create_dir_all(dir.path().join("db")).unwrap();
        let store = Store::open(&DataDir(dir.path().into()), GAMES).unwrap();
        store.clear_daily_secret();
        Self {
            hub: Hub::open(GAMES, store, config, clock, ([127, 0, 0, 1], 2222).into())
                .await
                .unwrap(),
            dir,
        }
    }

    /// Ends the hub's tasks where they stand, as a kill would.
    pub async fn crash(&self) {
        self.hub.stopped.cancel();
        self.hub.store.flush().await.unwrap();
        self.set_fault(true);
    }

    /// A new hub on the same database, for one that has stopped or crashed.
    pub async fn reopen(self) -> Self {
        Self::start(
            self.dir,
            (*self.hub.config()).clone(),
            self.hub.clock.clone(),
        )
        .await
    }

    pub fn set_fault(&self, fault: bool) {
        self.hub.store.set_fault(fault);
    }

    pub async fn sign_in(&self, key: &str) -> SignedIn {
        sign_in(&self.hub, caller(key), Purpose::Screen)
            .await
            .unwrap()
    }

    /// Gives the key of that name a profile of that name.
    pub async fn enrol(&self, name: &str) {
        account::rename(&*self.sign_in(name).await, name)
            .await
            .unwrap();
    }

    pub async fn skip(&self, seconds: i64) {
        self.hub.settled().await;
        self.hub.clock.skip(seconds);
        upkeep::sweep(&self.hub).await.unwrap();
    }

    /// The seat at which the key of that name is playing.
    pub fn seat_of(&self, key: &str) -> SeatHandle {
        let visitor = self
            .hub
            .presence
            .all(|visitor| visitor.caller.key() == caller(key).key())
            .remove(0);
        let live = self.hub.runs.of(visitor.owner()).remove(0);
        let seat = live.state().seat_of(visitor.owner()).unwrap();
        SeatHandle {
            live,
            seat,
            visitor,
        }
    }

    /// Stores a ranked win that nobody played.
    pub async fn put_win(
        &self,
        keys: &[&str],
        about: &'static GameSpec,
        level: &str,
        tally: RunSummary,
    ) {
        let mut owners = Vec::new();
        for (seat, key) in keys.iter().enumerate() {
            owners.push((seat, self.sign_in(key).await.visitor.owner()));
        }
        let ended = self.hub.now();
        let is_daily = level == crate::game::DAILY;
        let mode = [Mode::Solo, Mode::Coop, Mode::Daily][if is_daily {
            2
        } else {
            usize::from(keys.len() > 1)
        }];
        let result = NewResult {
            run: self.hub.runs.next_id(),
            about,
            terms: RunSpec {
                seats: keys.len(),
                day: is_daily.then_some(ended.today),
                ..RunSpec::solo(mode, about, level, 1)
            },
            owners,
            outcome: Outcome::Won,
            verdict: Verdict {
                tally,
                unranked: None,
                paused: true,
            },
            place: None,
            recording: None,
            ended,
        };
        self.hub
            .store
            .write(move |db| db.put_result(&result))
            .await
            .unwrap();
        self.hub.boards_changed();
    }
}
