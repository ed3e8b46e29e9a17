//! Opening a solo run: the saved one if there is one, else a new one.

use super::live::TAKEN_OVER;
use super::{Hub, Limited, Live, Seated, Visitor};
use crate::calendar::Day;
use crate::game::{About, CUSTOM, DAILY, Game, Level, Mode, Order, Outcome, Run, Seed, Terms, World};
use crate::store::{Owner, Save, SaveSummary, Slot};
use anyhow::{Context, bail};
use std::sync::Arc;
use std::time::Instant;

/// What a player asks to play.
#[derive(Clone, Debug)]
pub enum Request {
    Level(&'static Level),
    /// The level last played, or else the game's default.
    Usual,
    /// At least one of `seed` and `custom` is given.
    Practice {
        level: &'static Level,
        seed: Option<Seed>,
        custom: Option<String>,
    },
    Daily,
    Saved(Slot),
}

pub fn usual_level(visitor: &Visitor, about: &About) -> &'static Level {
    let last = visitor.profile().habits.levels.get(about.name).and_then(|last| about.level(last));
    last.unwrap_or(about.usual_level())
}

/// A player at their own run. Dropping it pauses and saves the run.
pub struct Solo {
    hub: Arc<Hub>,
    pub seated: Seated,
    owner: Owner,
    /// The practice run that starting this one would abandon.
    pub displaced: Option<Arc<Live>>,
}

impl Solo {
    pub fn start(&mut self) {
        let live = &self.seated.live;
        if let Some(displaced) = self.displaced.take()
            && let Some(slot) = live.slot.clone()
        {
            let current = self.hub.slots.lock().entry(self.owner).or_default().insert(slot, live.clone());
            let old = current.unwrap_or(displaced);
            old.state().holders().for_each(|holder| holder.dismiss(TAKEN_OVER));
            old.give_up(0, Outcome::Abandoned);
        }
        self.seated.act(|state, now| {
            state.names[0] = self.seated.visitor.name().to_string();
            state.run.start(now);
        });
        if live.terms.mode == Mode::Solo && live.game.about().is_ranked(&live.terms.level) {
            let (game, level) = (live.game.about().name.into(), live.terms.level.clone());
            self.hub.remember(&self.seated.visitor, |habits| _ = habits.levels.insert(game, level));
        }
    }

    /// Gives the run up. One that never started leaves no trace.
    pub fn abandon(&self) {
        if self.seated.act(|_, _| ()).is_some() {
            self.seated.live.give_up(0, Outcome::Abandoned);
        }
    }

    /// What to ask for to play this again; with `same_board`, on the board that the player chose.
    pub fn sequel(&self, same_board: bool) -> Request {
        let (terms, about) = (&self.seated.live.terms, self.seated.live.game.about());
        let level = about.level(&terms.level).unwrap_or(about.usual_level());
        match (terms.mode, &terms.custom) {
            _ if terms.day.is_some() => Request::Daily,
            (Mode::Practice, Some(_)) => {
                Request::Practice { level, seed: None, custom: terms.custom.clone() }
            }
            (Mode::Practice, None) if same_board => {
                Request::Practice { level, seed: Some(terms.seed), custom: None }
            }
            // After the tutorial comes the game.
            _ if same_board && !level.is_ranked() => Request::Usual,
            _ => Request::Level(level),
        }
    }
}

impl Drop for Solo {
    fn drop(&mut self) {
        let (hub, live, owner) = (self.hub.clone(), self.seated.live.clone(), self.owner);
        live.vacate(0, Some(&self.seated.visitor));
        // A guest's runs stay in memory for their visit; a player's until the database has caught up.
        if owner.player().is_some() {
            let settled = hub.store.settled();
            let sittings = live.state().sittings;
            tokio::spawn(async move {
                let _ = settled.await;
                let state = live.state();
                if state.holders().next().is_none() && state.sittings == sittings {
                    hub.retire(owner, &live);
                }
            });
        }
    }
}

impl Hub {
    pub async fn play(
        self: &Arc<Self>,
        visitor: &Arc<Visitor>,
        game: &'static dyn Game,
        request: Request,
    ) -> anyhow::Result<Solo> {
        self.allow(Limited::CommandRate, &visitor.caller)?;
        let (owner, name) = (visitor.owner(), game.about().name);
        let (live, displaced) = match request {
            Request::Saved(slot) => {
                (self.unfinished(owner, game, &slot).await?.context("that run has ended")?, None)
            }
            Request::Level(_) | Request::Usual => {
                let level = if let Request::Level(level) = request {
                    level
                } else {
                    usual_level(visitor, game.about())
                };
                let slot = Slot::Level { game: name.into(), level: level.name.into() };
                match self.unfinished(owner, game, &slot).await? {
                    Some(live) => (live, None),
                    None => {
                        let (seed, world) = self.deal_fresh(game, level, 1).await?;
                        let terms = Terms::solo(Mode::Solo, level.name, seed);
                        (self.begin(owner, game, terms, slot, world)?, None)
                    }
                }
            }
            Request::Practice { level, seed, custom } => {
                let shown = if custom.is_some() { CUSTOM } else { level.name };
                let terms = Terms {
                    custom,
                    ..Terms::solo(Mode::Practice, shown, seed.unwrap_or_else(Self::random_seed))
                };
                self.practise(owner, game, level, terms, seed.is_some()).await?
            }
            Request::Daily => self.daily(visitor, game).await?,
        };
        let live = if displaced.is_none() { self.shelve(owner, live) } else { live };
        let seated = live.sit(0, visitor);
        if displaced.is_none() {
            // It may have been retired between being found and being sat at.
            self.shelve(owner, live);
        }
        Ok(Solo { hub: self.clone(), seated, owner, displaced })
    }

    async fn practise(
        self: &Arc<Self>,
        owner: Owner,
        game: &'static dyn Game,
        level: &'static Level,
        terms: Terms,
        seed_matters: bool,
    ) -> anyhow::Result<(Arc<Live>, Option<Arc<Live>>)> {
        let slot = Slot::Practice { game: game.about().name.into() };
        let world =
            self.deal(game, Order { custom: terms.custom.clone(), ..Order::solo(level, terms.seed) }).await?;
        let old = self.unfinished(owner, game, &slot).await?;
        let same = |old: &Terms| {
            *old == Terms { seed: if seed_matters { terms.seed } else { old.seed }, ..terms.clone() }
        };
        Ok(match old {
            Some(old) if same(&old.terms) => (old, None),
            old => (self.begin(owner, game, terms, slot, world)?, old),
        })
    }

    async fn daily(
        self: &Arc<Self>,
        visitor: &Visitor,
        game: &'static dyn Game,
    ) -> anyhow::Result<(Arc<Live>, Option<Arc<Live>>)> {
        let (owner, about, now) = (Owner::Player(self.player(visitor)?), game.about(), self.clock.now());
        let today = now.day();
        for day in [today.plus(-1), today].into_iter().filter(|day| now < day.daily_deadline()) {
            if let Some(live) = self.unfinished(owner, game, &Slot::daily(about.name, day)).await? {
                return Ok((live, None));
            }
        }
        let level = about.level(about.daily_level).unwrap_or(about.usual_level());
        let terms =
            Terms { day: Some(today), ..Terms::solo(Mode::Daily, DAILY, self.daily_seed(game, today)) };
        let world = self.deal(game, Order::solo(level, terms.seed)).await?;
        if self.has_ended_daily(owner, game, today).await? {
            return self.practise(owner, game, level, Terms { mode: Mode::Practice, ..terms }, true).await;
        }
        Ok((self.begin(owner, game, terms, Slot::daily(about.name, today), world)?, None))
    }

    /// Whether the one ranked attempt is behind them.
    pub(super) async fn has_ended_daily(
        &self,
        owner: Owner,
        game: &'static dyn Game,
        day: Day,
    ) -> anyhow::Result<bool> {
        let (name, Some(player)) = (game.about().name, owner.player()) else { return Ok(false) };
        if self.shelved(owner, &Slot::daily(name, day)).is_some_and(|live| live.state().finish(0).is_some()) {
            return Ok(true);
        }
        self.store.read(move |db| Ok(db.daily_attempt(player, name, day)?.is_some())).await
    }

    fn begin(
        self: &Arc<Self>,
        owner: Owner,
        game: &'static dyn Game,
        terms: Terms,
        slot: Slot,
        world: Box<dyn World>,
    ) -> anyhow::Result<Arc<Live>> {
        let run = Run::new(self.next_run(), game, terms, world, Instant::now())?;
        Ok(Live::new(self, run, Some(slot), vec![(owner, String::new())], None))
    }

    fn shelved(&self, owner: Owner, slot: &Slot) -> Option<Arc<Live>> {
        let live = self.slots.lock().get(&owner)?.get(slot).cloned()?;
        if live.state().broken {
            // Its last save stands in for it.
            self.retire(owner, &live);
            return None;
        }
        Some(live)
    }

    /// Puts `live` in its slot, unless another connection has just put a run there: gives whichever is there now.
    fn shelve(&self, owner: Owner, live: Arc<Live>) -> Arc<Live> {
        let Some(slot) = live.slot.clone() else { return live };
        let ended = self.shelved(owner, &slot).filter(|old| old.state().is_over());
        let mut slots = self.slots.lock();
        let there = slots.entry(owner).or_default().entry(slot).or_insert_with(|| live.clone());
        // A run that ended since it was read from the database stays ended.
        if ended.is_some_and(|ended| Arc::ptr_eq(&ended, there) && ended.id != live.id) {
            *there = live;
        }
        there.clone()
    }

    fn retire(&self, owner: Owner, live: &Arc<Live>) {
        let mut slots = self.slots.lock();
        if let Some(own) = slots.get_mut(&owner) {
            own.retain(|_, shelved| !Arc::ptr_eq(shelved, live));
            if own.is_empty() {
                slots.remove(&owner);
            }
        }
    }

    /// The run in that slot, from memory or else from the database.
    async fn unfinished(
        self: &Arc<Self>,
        owner: Owner,
        game: &'static dyn Game,
        slot: &Slot,
    ) -> anyhow::Result<Option<Arc<Live>>> {
        if let Some(live) = self.shelved(owner, slot) {
            let over = live.state().is_over();
            return Ok((!over).then_some(live));
        }
        let (wanted, Some(player)) = (slot.clone(), owner.player()) else { return Ok(None) };
        let Some(save) = self.store.read(move |db| db.save(player, &wanted)).await? else { return Ok(None) };
        let run = self.revive(game, save).await?;
        Ok(Some(Live::new(self, run, Some(slot.clone()), vec![(owner, String::new())], None)))
    }

    /// A save that cannot be read is set aside, so that its slot can be used again.
    pub(super) async fn revive(&self, game: &'static dyn Game, save: Save) -> anyhow::Result<Run> {
        let (id, away) =
            (save.summary.run, save.summary.saved_at.seconds_until(self.clock.now()) as u64 * 1000);
        match self
            .off_thread(move || Run::resume(game, save.snapshot, away, Instant::now()))
            .await
            .and_then(|run| run)
        {
            Ok(run) => Ok(run),
            Err(error) => {
                tracing::error!(run = %id, error = ?error.to_string(), "a save could not be read, and was set aside");
                self.store.write(move |db| db.set_saves_aside(id)).await?;
                bail!("your saved run could not be read ({error}) and was set aside; ask again for a new one")
            }
        }
    }

    /// The runs that `owner` can resume, newest first.
    pub async fn resumable(&self, owner: Owner) -> anyhow::Result<Vec<SaveSummary>> {
        let shelved: Vec<_> =
            self.slots.lock().get(&owner).into_iter().flat_map(|own| own.values().cloned()).collect();
        let mut stored = match owner.player() {
            Some(player) => self.store.read(move |db| db.saves(player)).await?,
            None => Vec::new(),
        };
        for live in shelved {
            let state = live.state();
            if state.broken {
                continue;
            }
            stored.retain(|save| Some(&save.slot) != live.slot.as_ref());
            stored.splice(0..0, live.summary(&state));
        }
        let now = self.clock.now();
        stored.retain(|save| save.expires_at.is_none_or(|end| now < end));
        Ok(stored)
    }

    /// Records as abandoned the saved runs whose time is up, but for those being played.
    pub(super) async fn abandon_expired(self: &Arc<Self>) -> anyhow::Result<()> {
        let now = self.clock.now();
        for save in self.store.read(move |db| db.expired_saves(now)).await? {
            let (slot, party) = (save.summary.slot.clone(), self.party_of(&save).await?);
            let in_use = match &slot {
                Slot::Table(code) => self.tables.lock().contains_key(code),
                _ => party.iter().any(|(owner, _)| self.shelved(*owner, &slot).is_some()),
            };
            if !in_use {
                let run = self.revive(self.game(&save.summary.game)?, save).await?;
                Live::new(self, run, Some(slot), party, None).give_up(0, Outcome::Abandoned);
            }
        }
        Ok(())
    }
}
