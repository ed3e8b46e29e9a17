//! Opening a solo run: the saved one if there is one, else a new one.

use super::dailies::{daily_hero, has_ended_daily};
use super::parts::dealer::random_seed;
use super::parts::live::{SeatHandle, Setup, TAKEN_OVER};
use super::parts::presence::{Dismissal, SessionHandle};
use super::parts::runs::RunLease;
use super::{Hub, User, account, keeper, replays};
use crate::game::{
    CUSTOM, DAILY, Game, GameSpec, Level, Mode, Outcome, PauseCause, Run, RunId, RunSpec, Seed,
    World,
};
use crate::store::{GuestId, Name, Owner, Save, SaveSummary, Slot};
use anyhow::{Context, bail, ensure};
use std::sync::Arc;

/// More than a profile's slots, which leaves room for parties' runs and for those that merges bring.
const MAX_SAVES: usize = 64;

/// What a player asks to play.
#[derive(Clone, Debug)]
pub enum Request {
    /// Without a `level`, the one last played; without a `hero`, the one last played there.
    Level {
        level: Option<&'static Level>,
        hero: Option<&'static str>,
    },
    /// At least one of `seed` and `custom` is given.
    Practice {
        level: &'static Level,
        seed: Option<Seed>,
        custom: Option<String>,
        hero: Option<&'static str>,
    },
    Daily,
    Challenge(RunId),
    Saved(RunId),
}

impl Request {
    pub fn level(level: &'static Level) -> Self {
        Self::Level {
            level: Some(level),
            hero: None,
        }
    }

    pub fn custom(about: &GameSpec, text: String) -> Self {
        Self::Practice {
            level: about.usual_level(),
            seed: None,
            custom: Some(text),
            hero: None,
        }
    }
}

pub fn usual_level(visitor: &SessionHandle, about: &GameSpec) -> &'static Level {
    let last = visitor
        .profile()
        .habits
        .levels
        .get(about.name)
        .and_then(|last| about.level(last));
    last.unwrap_or(about.usual_level())
}

/// A player at their own run. Dropping it pauses and saves the run.
pub struct Solo {
    user: User,
    pub seated: SeatHandle,
    _pinned: RunLease,
    /// The practice run or challenge that starting this one would abandon.
    pub displaced: Option<RunLease>,
    /// Whom a run that has just been dealt was dealt for, where there is a choice.
    pub hero: Option<&'static str>,
    /// What the pause is put down to when this is dropped.
    pub leaving: PauseCause,
}

impl Solo {
    pub fn start(&mut self) -> anyhow::Result<()> {
        let live = &self.seated.live;
        let hub = &self.user.hub;
        if live.terms.mode == Mode::Daily && live.summary(&live.state()).is_none() {
            hub.admission.check_not_draining(hub.clock.instant())?;
        }
        if let Some(old) = self.displaced.take() {
            for holder in old.state().holders() {
                holder.dismiss(Dismissal::for_good(TAKEN_OVER));
            }
            old.give_up(0, Outcome::Abandoned);
        }
        self.seated.start();
        let about = live.game.about();
        account::remember(&self.user, |habits| {
            if live.terms.mode == Mode::Solo && about.is_ranked(&live.terms.level) {
                habits
                    .levels
                    .insert(about.name.into(), live.terms.level.clone());
            }
            if let Some(hero) = self.hero.filter(|_| self.can_pick_hero()) {
                habits.heroes.insert(about.name.into(), hero.into());
            }
        });
        Ok(())
    }

    /// Remembers a tutorial that has been won.
    pub fn note_win(&self) {
        let about = self.seated.live.game.about();
        let level = &self.seated.live.terms.level;
        if about
            .tutorial()
            .is_some_and(|tutorial| tutorial.name == level)
        {
            account::remember(&self.user, |habits| {
                _ = habits.tutored.insert(about.name.into())
            });
        }
    }

    pub fn can_pick_hero(&self) -> bool {
        let terms = &self.seated.live.terms;
        self.hero.is_some() && terms.day.is_none() && terms.against.is_none()
    }

    /// Gives the run up. One that never started leaves no trace.
    pub fn abandon(&self) {
        if self.seated.is_theirs() {
            self.seated.live.give_up(0, Outcome::Abandoned);
        }
    }

    /// What to ask for to play this again; with `same_board`, on the board that the player chose.
    pub fn sequel(&self, same_board: bool, hero: Option<&'static str>) -> Request {
        let terms = &self.seated.live.terms;
        let about = self.seated.live.game.about();
        let level = about.level(&terms.level).unwrap_or(about.usual_level());
        let hero = hero.or(self.hero);
        match (terms.mode, terms.against, terms.custom.clone()) {
            (_, Some(run), _) if same_board => Request::Challenge(run),
            _ if terms.day.is_some() => Request::Daily,
            (.., custom @ Some(_)) => Request::Practice {
                level,
                seed: None,
                custom,
                hero,
            },
            (Mode::Practice, ..) if same_board => Request::Practice {
                level,
                seed: Some(terms.seed),
                custom: None,
                hero,
            },
            // After the tutorial comes the game.
            _ => Request::Level {
                level: Some(level).filter(|level| level.is_ranked() || !same_board),
                hero,
            },
        }
    }
}

impl Drop for Solo {
    fn drop(&mut self) {
        self.seated.live.vacate(
            0,
            Some(&self.seated.visitor),
            self.user.hub.pause_cause(self.leaving),
        );
    }
}

/// A run that has been found or dealt.
struct Opened {
    run: RunLease,
    displaced: Option<RunLease>,
    hero: Option<&'static str>,
}

impl From<RunLease> for Opened {
    fn from(run: RunLease) -> Self {
        Self {
            run,
            displaced: None,
            hero: None,
        }
    }
}

pub async fn play(user: &User, game: &'static dyn Game, request: Request) -> anyhow::Result<Solo> {
    user.allow_request()?;
    let hub = &user.hub;
    let about = game.about();
    let _alone = hub.owners.lock(user.visitor.owner()).await;
    let pick = |level: &Level, hero: Option<&str>| {
        let last = user
            .visitor
            .profile()
            .habits
            .heroes
            .get(about.name)
            .cloned()
            .unwrap_or_default();
        level.hero(hero.unwrap_or(&last)).map(|hero| hero.name)
    };
    let opened = match request {
        Request::Saved(run) => {
            let own = resumable(user)
                .await?
                .iter()
                .any(|save| save.run == run && !matches!(save.slot, Slot::Table(_)));
            if own { load(hub, run).await? } else { None }
                .context("that run has ended")?
                .into()
        }
        Request::Level { level, hero } => {
            let last = Some(usual_level(&user.visitor, about))
                .filter(|last| hero.is_none() || !last.heroes.is_empty());
            let level = level.or(last).unwrap_or(about.usual_level());
            let slot = Slot::Level {
                game: about.name.into(),
                level: level.name.into(),
            };
            let hero = pick(level, hero);
            match unfinished(user, &slot).await? {
                Some(run) => run.into(),
                None => {
                    let (seed, world) = hub
                        .dealer
                        .deal_fresh(&hub.workers, game, level, vec![hero.unwrap_or("")])
                        .await?;
                    let run = begin(
                        user,
                        game,
                        RunSpec::solo(Mode::Solo, about, level.name, seed),
                        slot,
                        world,
                    )
                    .await?;
                    Opened { hero, ..run.into() }
                }
            }
        }
        Request::Practice {
            level,
            seed,
            custom,
            hero,
        } => {
            let shown = custom
                .as_deref()
                .map_or(level.name, |text| game.custom_level(text));
            let terms = RunSpec {
                custom,
                ..RunSpec::solo(
                    Mode::Practice,
                    about,
                    shown,
                    seed.unwrap_or_else(random_seed),
                )
            };
            practise(user, game, terms, pick(level, hero), seed.is_some()).await?
        }
        Request::Daily => daily(user, game).await?,
        Request::Challenge(run) => challenge(user, game, run).await?,
    };
    let Opened {
        run,
        displaced,
        hero,
    } = opened;
    Ok(Solo {
        user: user.clone(),
        seated: run.sit(0, &user.visitor),
        _pinned: run,
        displaced,
        hero,
        leaving: PauseCause::Player,
    })
}

async fn practise(
    user: &User,
    game: &'static dyn Game,
    terms: RunSpec,
    hero: Option<&'static str>,
    seed_matters: bool,
) -> anyhow::Result<Opened> {
    let about = game.about();
    let name = game.about().name.into();
    // A drill is taken between other things, and must not cost a half-solved puzzle.
    let is_lesson = terms.custom.is_some() && terms.level != CUSTOM;
    let slot = if is_lesson {
        Slot::Level {
            game: name,
            level: terms.level.clone(),
        }
    } else {
        Slot::Practice { game: name }
    };
    let is_same = |old: &RunSpec| {
        (&old.level, &old.custom, old.day) == (&terms.level, &terms.custom, terms.day)
            && (old.seed == terms.seed || !seed_matters)
    };
    match unfinished(user, &slot).await? {
        Some(old) if is_same(&old.terms) => Ok(old.into()),
        displaced => {
            let world = user
                .hub
                .workers
                .deal(game, terms.order(about, vec![hero.unwrap_or("")]))
                .await?;
            Ok(Opened {
                run: begin(user, game, terms, slot, world).await?,
                displaced,
                hero,
            })
        }
    }
}

async fn daily(user: &User, game: &'static dyn Game) -> anyhow::Result<Opened> {
    let hub = &user.hub;
    let about = game.about();
    let now = user.hub.now();
    user.player()?;
    for day in [now.first_open, now.today] {
        if let Some(run) = unfinished(user, &Slot::daily(about.name, day)).await? {
            return Ok(run.into());
        }
    }
    let seed = hub.dealer.daily_seed(about, now.today);
    let hero = daily_hero(hub, about, now.today);
    let terms = RunSpec {
        day: Some(now.today),
        ..RunSpec::solo(Mode::Daily, about, DAILY, seed)
    };
    let has_closed = hub
        .store
        .read(move |db| db.has_closed_before(now.today))
        .await?;
    if has_closed || has_ended_daily(user, about, now.today).await? {
        return practise(
            user,
            game,
            RunSpec {
                mode: Mode::Practice,
                ..terms
            },
            hero,
            true,
        )
        .await;
    }
    hub.admission.check_not_draining(hub.clock.instant())?;
    let world = hub
        .workers
        .deal(game, terms.order(about, vec![hero.unwrap_or("")]))
        .await?;
    Ok(Opened {
        hero,
        ..begin(user, game, terms, Slot::daily(about.name, now.today), world)
            .await?
            .into()
    })
}

async fn challenge(user: &User, game: &'static dyn Game, against: RunId) -> anyhow::Result<Opened> {
    let about = game.about();
    let slot = Slot::Challenge {
        game: game.about().name.into(),
    };
    let displaced = match unfinished(user, &slot).await? {
        Some(old) if old.terms.against == Some(against) => return Ok(old.into()),
        displaced => displaced,
    };
    let (_, stored) = replays::find(user, against).await?;
    let record = stored.record.clone();
    let hero = replays::party_of(about, &stored.record)[0];
    let terms = RunSpec {
        against: Some(against),
        ..replays::terms_of(about, &stored)
    };
    let ghost = replays::ghost(&user.hub, game, stored, 0).await?;
    let world = user
        .hub
        .workers
        .deal(game, terms.order(about, vec![hero]))
        .await?;
    let setup = Setup {
        slot: Some(slot),
        against: Some((ghost.name.clone(), record)),
        ..Setup::default()
    };
    let run = begin_with(user, game, terms, setup, world).await?;
    run.state().run.ghost = Some(ghost);
    Ok(Opened {
        run,
        displaced,
        hero: Some(hero).filter(|hero| !hero.is_empty()),
    })
}

async fn begin(
    user: &User,
    game: &'static dyn Game,
    terms: RunSpec,
    slot: Slot,
    world: Box<dyn World>,
) -> anyhow::Result<RunLease> {
    begin_with(
        user,
        game,
        terms,
        Setup {
            slot: Some(slot),
            ..Setup::default()
        },
        world,
    )
    .await
}

async fn begin_with(
    user: &User,
    game: &'static dyn Game,
    terms: RunSpec,
    setup: Setup,
    world: Box<dyn World>,
) -> anyhow::Result<RunLease> {
    check_room_for_a_save(user).await?;
    let User { hub, visitor } = user;
    let run = Run::new(hub.runs.next_id(), game, terms, world, hub.clock.instant())?;
    let setup = Setup {
        guest: user.is_guest().then(|| visitor.caller.gone.clone()),
        ..setup
    };
    Ok(keeper::adopt(
        hub,
        run,
        vec![(visitor.owner(), String::new())],
        setup,
    ))
}

pub(super) async fn check_room_for_a_save(user: &User) -> anyhow::Result<()> {
    ensure!(
        resumable(user).await?.len() < MAX_SAVES,
        "you have {MAX_SAVES} saved runs; finish or abandon one first"
    );
    Ok(())
}

/// The runs that they can resume, newest first.
pub async fn resumable(user: &User) -> anyhow::Result<Vec<SaveSummary>> {
    let hub = &user.hub;
    let owner = user.visitor.owner();
    let now = user.hub.now();
    // Memory first: a run that is retired in between is then in the database.
    let in_memory = hub.runs.of(owner);
    let mut saves = match owner.player() {
        Some(player) => hub.store.read(move |db| db.saves(player)).await?,
        None => Vec::new(),
    };
    for live in in_memory.iter().rev() {
        let state = live.state();
        if !state.is_broken() {
            saves.retain(|save| save.run != live.id);
            saves.splice(0..0, live.summary(&state));
        }
    }
    let config = hub.config();
    saves.retain(|save| config.offers(&save.game) && !save.has_expired(now));
    Ok(saves)
}

/// The newest run in that slot that has started and not ended.
///
/// One that is still waiting on another screen ends here, so that the slot never starts two.
pub(super) async fn unfinished(user: &User, slot: &Slot) -> anyhow::Result<Option<RunLease>> {
    let is_solo = !matches!(slot, Slot::Table(_));
    for live in user
        .hub
        .runs
        .of(user.visitor.owner())
        .iter()
        .filter(|live| is_solo && live.setup.slot.as_ref() == Some(slot))
    {
        let others: Vec<_> = live
            .state()
            .holders()
            .filter(|holder| holder.id != user.visitor.id)
            .cloned()
            .collect();
        if live.discard_if_waiting() {
            for holder in others.iter() {
                holder.dismiss(Dismissal::for_good(TAKEN_OVER));
            }
        }
    }
    for save in resumable(user)
        .await?
        .iter()
        .filter(|save| save.slot == *slot)
    {
        if let Some(run) = load(&user.hub, save.run).await? {
            return Ok(Some(run));
        }
    }
    Ok(None)
}

/// The run, from memory or else from its save. `None` if it has ended.
async fn load(hub: &Arc<Hub>, id: RunId) -> anyhow::Result<Option<RunLease>> {
    let _alone = hub.loading.lock(id).await;
    if let Some(pinned) = hub.runs.pin(id) {
        let is_over = pinned.state().is_over();
        return Ok((!is_over).then_some(pinned));
    }
    let Some(save) = hub.store.read(move |db| db.save(id)).await? else {
        return Ok(None);
    };
    let slot = Some(save.summary.slot.clone());
    let party = party_of(hub, &save).await?;
    let mut run = revive(hub, save).await?;
    let mut against = None;
    // A challenge outlives the replay that it was against, without its ghost.
    if let Some(other) = run.terms.against
        && let Some(name) = hub.store.read(move |db| db.name_in_sight(other)).await?
        && let Some(stored) = hub.store.read(move |db| db.replay(other)).await?
    {
        against = Some((name, stored.record.clone()));
        run.ghost = replays::ghost(hub, run.game, stored, run.clock())
            .await
            .ok();
    }
    Ok(Some(keeper::adopt(
        hub,
        run,
        party,
        Setup {
            slot,
            against,
            ..Setup::default()
        },
    )))
}

/// Who sat where. The seat of a guest, or of a deleted profile, is free for any guest.
async fn party_of(hub: &Hub, save: &Save) -> anyhow::Result<Vec<(Owner, String)>> {
    let party = save.party.clone();
    let now = hub.clock.moment();
    let profiles = hub.store.read(|db| {
        party
            .into_iter()
            .map(|player| player.map(|it| db.profile(it)).transpose())
            .collect()
    });
    let profiles: Vec<Option<crate::store::Profile>> = profiles.await?;
    let is_banned = |owner: Owner| {
        owner
            .player()
            .is_some_and(|player| hub.admission.is_banned(player, now))
    };
    let seat = |profile: Option<crate::store::Profile>| match profile {
        Some(profile) if !is_banned(profile.owner) => (profile.owner, profile.name.to_string()),
        _ => (
            profile.map_or(Owner::Guest(GuestId(rand::random())), |it| it.owner),
            Name::nobody().to_string(),
        ),
    };
    Ok(profiles.into_iter().map(seat).collect())
}

/// A save that cannot be read is set aside, so that its slot can be used again.
pub(super) async fn revive(hub: &Hub, save: Save) -> anyhow::Result<Run> {
    let id = save.summary.run;
    let game = crate::game::named(hub.all_games, &save.summary.game)?;
    let now = hub.clock.instant();
    let away = save.summary.saved_at.seconds_until(hub.clock.moment()) as u64 * 1000;
    match hub
        .workers
        .deals
        .run(move || Run::resume(game, save.snapshot, away, now))
        .await
        .and_then(|run| run)
    {
        Ok(run) => Ok(run),
        Err(error) => {
            tracing::error!(
                "the save of run {id} could not be read, and was set aside: {:?}",
                error.to_string()
            );
            hub.store.write(move |db| db.set_save_aside(id)).await?;
            bail!(
                "your saved run could not be read ({error}) and was set aside; ask again for a new one"
            )
        }
    }
}
