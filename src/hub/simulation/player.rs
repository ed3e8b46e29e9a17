//! One simulated client, who comes and goes and does whatever the dice say. Any request may be refused.

use super::CLIENTS;
use super::ledger::Ledger;
use crate::game::{Game, Input, Random, Status};
use crate::games::{dungeon::Dungeon, maze::Maze};
use crate::hub::account::{self, Linking};
use crate::hub::parts::live::SeatHandle;
use crate::hub::play::{self, Request};
use crate::hub::rig::{best_keys, caller, type_keys};
use crate::hub::sign_in::{Purpose, sign_in};
use crate::hub::{Hub, User, records, replays, seating};
use crate::store::Slot;
use anyhow::Context;
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{sleep, timeout};

const FRAME: Duration = Duration::from_millis(400);

struct Player {
    user: User,
    random: Random,
    ledger: Arc<Mutex<Ledger>>,
}

pub async fn keep_visiting(
    hub: Arc<Hub>,
    key: &str,
    mut random: Random,
    ledger: Arc<Mutex<Ledger>>,
) {
    loop {
        sleep(Duration::from_millis(random.below(3000) as u64)).await;
        let caller = caller(key);
        let _connection = caller.gone.clone().drop_guard();
        let Ok(user) = sign_in(&hub, caller, Purpose::Screen).await else {
            continue;
        };
        let link_drops = Duration::from_millis(random.below(90_000) as u64);
        let mut player = Player {
            user: user.clone(),
            random: Random::new(random.bits()),
            ledger: ledger.clone(),
        };
        tokio::select! {
            biased;
            _ = user.visitor.dismissed() => {}
            _ = timeout(link_drops, player.visit()) => {}
        }
    }
}

impl Player {
    async fn visit(&mut self) -> anyhow::Result<()> {
        match self.random.below(40) {
            0..18 => self.play_alone().await,
            18..36 => self.play_together().await,
            36..39 => self.link().await,
            _ => {
                self.ledger.lock().forgotten.insert(self.user.player()?);
                account::forget(&self.user, self.user.visitor.name().as_str()).await?;
                self.ledger.lock().count("forget");
                Ok(())
            }
        }
    }

    fn game(&mut self) -> &'static dyn Game {
        if self.random.percent(70) {
            &Maze
        } else {
            &Dungeon
        }
    }

    /// Watches the clock for a while, and may solve the board.
    async fn play(&mut self, seated: &SeatHandle) {
        let has_keys = |seated: &SeatHandle| {
            let state = seated.live.state();
            state.run.tape(seated.seat).is_none_or(|tape| {
                tape.log
                    .entries()
                    .any(|(.., input)| matches!(input, Input::Key(_)))
            })
        };
        for _ in 0..self.random.below(40) {
            seated.live.tick(self.user.hub.clock.instant(), |_| ());
            if !seated.is_theirs() {
                return;
            }
            self.ledger.lock().look_at(seated);
            let is_playing = seated.live.state().run.status() == Status::Playing;
            if is_playing && !has_keys(seated) && self.random.percent(10) {
                type_keys(seated, best_keys(seated).unwrap_or_default()).await;
            }
            sleep(FRAME).await;
        }
    }

    async fn play_alone(&mut self) -> anyhow::Result<()> {
        let mut game = self.game();
        let saves = play::resumable(&self.user).await?;
        let past = records::private(&self.user).await?.recent;
        let level = &game.about().levels[0];
        let request = match (
            self.random.below(6),
            self.random.pick(&saves),
            self.random.pick(&past),
        ) {
            (0, Some(save), _) => {
                game = self.user.hub.game(&save.game)?;
                Request::Saved(save.run)
            }
            (1, _, Some(record)) => {
                let _viewing = replays::open(&self.user, record.run).await?;
                game = self.user.hub.game(&record.game)?;
                Request::Challenge(record.run)
            }
            (2, ..) => Request::Daily,
            (3, ..) => Request::Practice {
                level,
                seed: Some(self.random.below(2) as u64),
                custom: None,
                hero: None,
            },
            _ => Request::level(level),
        };
        let mut solo = play::play(&self.user, game, request).await?;
        let seated = solo.seated.clone();
        if seated.live.state().run.clock() > 0 {
            self.ledger.lock().count("resume");
        }
        solo.start()?;
        self.play(&seated).await;
        if self.random.percent(30) {
            solo.abandon();
        }
        drop(solo);
        self.await_promise(&seated).await
    }

    /// A screen says that a run is saved once this is over.
    async fn await_promise(&self, SeatHandle { live, .. }: &SeatHandle) -> anyhow::Result<()> {
        let player = self.user.player()?;
        let clock = live.state().run.clock();
        let is_left = live.summary(&live.state()).is_some() && live.state().holders().count() == 0;
        live.stored().await;
        if is_left {
            self.ledger.lock().note_save(live.id, player, clock);
        }
        Ok(())
    }

    async fn play_together(&mut self) -> anyhow::Result<()> {
        let game = self.game();
        let hub = self.user.hub.clone();
        let owner = self.user.visitor.owner();
        let saved = play::resumable(&self.user).await?.into_iter();
        let mut codes: Vec<_> = saved
            .filter_map(|save| {
                if let Slot::Table(code) = save.slot {
                    Some(code)
                } else {
                    None
                }
            })
            .collect();
        codes.extend(
            hub.tables
                .open_to(owner)
                .into_iter()
                .chain(hub.tables.holding(owner))
                .map(|table| table.code),
        );
        let chair = match self.random.pick(&codes) {
            Some(code) => seating::join(&self.user, &code.to_string()).await?,
            None => seating::host(&self.user, game, &game.about().levels[0], true).await?,
        };
        chair.toggle_ready();
        for _ in 0..20 {
            sleep(FRAME).await;
            let _ = self.random.percent(10).then(|| chair.hurry());
            if let Some(seated) = chair
                .seated()
                .filter(|it| it.live.state().run.status().is_running())
            {
                self.ledger.lock().count("round");
                self.play(&seated).await;
                self.random.percent(50).then(|| chair.concede());
                drop(chair);
                return self.await_promise(&seated).await;
            }
        }
        chair.stand_up();
        Ok(())
    }

    async fn link(&mut self) -> anyhow::Result<()> {
        let key = self.random.pick(&CLIENTS).context("there are clients")?;
        let other = sign_in(&self.user.hub, caller(key), Purpose::Text).await?;
        let code = account::link_code(&other).await?;
        self.ledger
            .lock()
            .merges
            .push((self.user.player()?, other.player()?));
        if let Linking::Joined(_) = account::link(&self.user, &code.to_string(), true).await? {
            self.ledger.lock().count("link");
        }
        Ok(())
    }
}
