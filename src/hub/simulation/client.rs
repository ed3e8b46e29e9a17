//! One simulated client, who comes and goes and does whatever the dice say. Any request may be refused.

use super::CLIENT_KEYS;
use super::clubs::use_clubs;
use super::cups::use_cups;
use super::expectations::Expectations;
use crate::game::{Game, Input, Random, RunStatus};
use crate::games::{dungeon::Dungeon, maze::Maze};
use crate::hub::SeatHandle;
use crate::hub::account;
use crate::hub::linking::{self, LinkOutcome};
use crate::hub::play::{self, PlayRequest};
use crate::hub::rig::{best_keys, peer_with_key, type_keys};
use crate::hub::sign_in::{SessionPurpose, sign_in};
use crate::hub::{Hub, User, records, replays, seating};
use crate::store::Slot;
use anyhow::Context;
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{sleep, timeout};

const FRAME_INTERVAL: Duration = Duration::from_millis(400);

struct SimulatedClient {
    user: User,
    random: Random,
    expectations: Arc<Mutex<Expectations>>,
}

pub async fn visit_forever(
    hub: Arc<Hub>,
    key: &str,
    mut random: Random,
    expectations: Arc<Mutex<Expectations>>,
) {
    loop {
        sleep(Duration::from_millis(random.below(3000) as u64)).await;
        let peer = peer_with_key(key);
        let _connection = peer.disconnected.clone().drop_guard();
        let Ok(user) = sign_in(&hub, peer, SessionPurpose::Screen).await else {
            continue;
        };
        let time_until_link_drops = Duration::from_millis(random.below(90_000) as u64);
        let mut client = SimulatedClient {
            user: user.clone(),
            random: Random::new(random.bits()),
            expectations: expectations.clone(),
        };
        tokio::select! {
            biased;
            _ = user.session.dismissed() => {}
            _ = timeout(time_until_link_drops, client.visit()) => {}
        }
    }
}

/// Whether no key has reached the seat's world yet.
fn is_untouched(seat: &SeatHandle) -> bool {
    seat.run
        .view(|state| match state.run.recording(seat.index) {
            Some(recorded) => !recorded
                .log
                .entries()
                .any(|(.., input)| matches!(input, Input::Key(_))),
            None => false,
        })
}

impl SimulatedClient {
    async fn visit(&mut self) -> anyhow::Result<()> {
        let roll = self.random.below(40);
        if self.random.percent(40) {
            // Whether or not that is refused, they go on to play.
            let _ = use_clubs(&self.user, &mut self.random, &self.expectations).await;
        }
        match roll {
            0..13 => self.play_alone().await,
            13..18 => self.play_in_cup().await,
            18..36 => self.play_together().await,
            36..39 => self.link().await,
            _ => {
                self.expectations
                    .lock()
                    .forgotten
                    .insert(self.user.player()?);
                account::forget(&self.user, self.user.session.name().as_str()).await?;
                self.expectations.lock().count("forget");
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
    async fn play(&mut self, seat: &SeatHandle) {
        for _ in 0..self.random.below(40) {
            seat.run.tick(self.user.hub.clock.instant());
            if !seat.is_still_held() {
                return;
            }
            self.expectations.lock().look_at(seat);
            // The best keys solve a board only from its start.
            if seat.run.status() == RunStatus::Playing
                && is_untouched(seat)
                && self.random.percent(10)
            {
                type_keys(seat, best_keys(seat).unwrap_or_default()).await;
            }
            sleep(FRAME_INTERVAL).await;
        }
    }

    async fn play_alone(&mut self) -> anyhow::Result<()> {
        let mut game = self.game();
        let saves = play::resumable(&self.user).await?;
        let past = records::private_profile(&self.user).await?.recent;
        let level = &game.spec().levels[0];
        let roll = self.random.below(6);
        let save = self.random.pick(&saves);
        let record = self.random.pick(&past);
        let request = match (roll, save, record) {
            (0, Some(save), _) => {
                game = self.user.hub.game(&save.game)?;
                PlayRequest::Saved(save.run)
            }
            (1, _, Some(record)) => {
                let _viewing = replays::open(&self.user, record.run).await?;
                game = self.user.hub.game(&record.game)?;
                PlayRequest::Challenge(record.run)
            }
            (2, ..) => PlayRequest::Daily,
            (3, ..) => PlayRequest::Practice {
                level,
                seed: Some((self.random.below(2) as u64).into()),
                custom: None,
                hero: None,
                rung: None,
            },
            _ => PlayRequest::level(level),
        };
        self.play_solo(game, request).await
    }

    async fn play_in_cup(&mut self) -> anyhow::Result<()> {
        let round = use_cups(&self.user, &mut self.random, &self.expectations).await?;
        let game = self.user.hub.game(&round.level.game)?;
        self.play_solo(game, PlayRequest::Round(round.id)).await?;
        self.expectations.lock().count("cup");
        Ok(())
    }

    async fn play_solo(
        &mut self,
        game: &'static dyn Game,
        request: PlayRequest,
    ) -> anyhow::Result<()> {
        let mut solo = play::play(&self.user, game, request).await?;
        let seat = solo.seat.clone();
        if seat.run.view(|state| state.run.clock()) > 0 {
            self.expectations.lock().count("resume");
        }
        solo.start()?;
        self.play(&seat).await;
        if self.random.percent(30) {
            solo.abandon();
        }
        drop(solo);
        self.wait_until_saved(&seat).await
    }

    /// A screen says that a run is saved once this is over.
    async fn wait_until_saved(&self, seat: &SeatHandle) -> anyhow::Result<()> {
        let run = &seat.run;
        let player = self.user.player()?;
        let clock = run.view(|state| state.run.clock());
        let is_left_to_resume =
            run.can_be_resumed() && run.view(|state| state.holders().count() == 0);
        run.wait_until_stored().await;
        if is_left_to_resume {
            self.expectations.lock().note_save(run.id, player, clock);
        }
        Ok(())
    }

    async fn play_together(&mut self) -> anyhow::Result<()> {
        let game = self.game();
        let hub = self.user.hub.clone();
        let owner = self.user.session.owner();

        let mut codes = Vec::new();
        for save in play::resumable(&self.user).await? {
            if let Slot::Table(code) = save.slot {
                codes.push(code);
            }
        }
        for listing in [hub.tables_open_to(owner), hub.tables_of(owner)].concat() {
            codes.push(listing.code);
        }

        let table = match self.random.pick(&codes) {
            Some(code) => seating::join(&self.user, &code.to_string()).await?,
            None => seating::host(&self.user, game, &game.spec().levels[0], true).await?,
        };
        table.toggle_ready();
        for _ in 0..20 {
            sleep(FRAME_INTERVAL).await;
            if self.random.percent(10) {
                let _ = table.start_now();
            }
            if let Some(seat) = table.seat()
                && seat.run.status().is_running()
            {
                self.expectations.lock().count("round");
                self.play(&seat).await;
                if self.random.percent(50) {
                    table.concede();
                }
                drop(table);
                return self.wait_until_saved(&seat).await;
            }
        }
        table.leave();
        Ok(())
    }

    async fn link(&mut self) -> anyhow::Result<()> {
        let key = self
            .random
            .pick(&CLIENT_KEYS)
            .context("there are clients")?;
        let other = sign_in(&self.user.hub, peer_with_key(key), SessionPurpose::Text).await?;
        let code = linking::link_code(&other).await?;
        let merge = (self.user.player()?, other.player()?);
        self.expectations.lock().merges.push(merge);
        if let LinkOutcome::Joined { .. } =
            linking::link(&self.user, &code.to_string(), true).await?
        {
            self.expectations.lock().count("link");
        }
        Ok(())
    }
}
