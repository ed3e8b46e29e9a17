//! Opening a solo run: the saved one if there is one, else a new one.

use super::ladder::choose_rung;
use super::saves::{self, find_unfinished};
use super::solo::OpenedRun;
use super::{Opponent, RunLease, RunSetup, SoloRun, random_seed, register, replays};
use super::{rounds, secrecy};
use crate::calendar::{MINUTE, span_text};
use crate::competition::{Refusal, visibility};
use crate::game::{
    CUSTOM, Game, GameSpec, Ghost, Level, Mode, RoundId, Run, RunId, RunSpec, SecretSeed, Variant,
    World,
};
use crate::hub::User;
use crate::hub::players::SessionHandle;
use crate::store::{Record, Slot};
use anyhow::{Context, bail, ensure};

pub use super::saves::resumable;

/// What a player asks to play.
#[derive(Clone, Debug)]
pub enum PlayRequest {
    /// Without a `level`, the one last played; without a `hero`, the one last played there. Without a `rung`, a
    /// ladder's highest that is open.
    Level {
        level: Option<&'static Level>,
        hero: Option<&'static str>,
        rung: Option<u8>,
    },
    /// At least one of `seed` and `custom` is given.
    Practice {
        level: &'static Level,
        seed: Option<SecretSeed>,
        /// A board of the player's own, in the game's notation.
        custom: Option<String>,
        hero: Option<&'static str>,
        rung: Option<u8>,
    },
    /// Today's daily, or yesterday's while a try at it can still be finished.
    Daily,
    /// The player's try at that round if they can have one, and otherwise practice on its deal.
    Round(RoundId),
    Challenge(RunId),
    Saved(RunId),
}

impl PlayRequest {
    pub fn level(level: &'static Level) -> Self {
        Self::Level {
            level: Some(level),
            hero: None,
            rung: None,
        }
    }

    pub fn custom(spec: &GameSpec, text: String) -> Self {
        Self::Practice {
            level: spec.default_level(),
            seed: None,
            custom: Some(text),
            hero: None,
            rung: None,
        }
    }

    /// The same on another rung. A round and a challenge come with theirs.
    pub fn on_rung(mut self, number: u8) -> Self {
        if let Self::Level { rung, .. } | Self::Practice { rung, .. } = &mut self {
            *rung = Some(number);
        }
        self
    }
}

/// The level that the player last played, or else the one that newcomers start on.
pub fn usual_level(session: &SessionHandle, spec: &GameSpec) -> &'static Level {
    let profile = session.profile();
    let last_played = profile.ui_state.levels.get(spec.name).map(String::as_str);
    last_played
        .or(spec.newcomer_level)
        .and_then(|name| spec.level(name))
        .unwrap_or(spec.default_level())
}

/// Finds or deals the run, and seats the user at it. It waits for [`SoloRun::start`].
pub async fn play(
    user: &User,
    game: &'static dyn Game,
    request: PlayRequest,
) -> anyhow::Result<SoloRun> {
    user.allow_request()?;
    let spec = game.spec();
    let _owner_lock = user.hub.owner_locks.lock(user.session.owner()).await;
    let opened = match request {
        PlayRequest::Saved(id) => open_saved(user, id).await?,
        PlayRequest::Level { level, hero, rung } => {
            open_level(user, game, level, hero, rung).await?
        }
        PlayRequest::Practice {
            level,
            seed,
            custom,
            hero,
            rung,
        } => {
            let level_name = match &custom {
                Some(text) => game.custom_level(text),
                None => level.name,
            };
            let mut run_spec = RunSpec::solo(
                Mode::Practice,
                spec,
                level_name,
                seed.unwrap_or_else(|| random_seed().into()),
            );
            run_spec.custom = custom;
            run_spec.variant.rung = choose_rung(user, spec, level, rung).await?;
            let hero = choose_hero(user, spec, level, hero);
            open_practice(user, game, run_spec, hero, seed.is_some()).await?
        }
        PlayRequest::Daily => open_daily(user, game).await?,
        PlayRequest::Round(round) => open_round(user, game, round).await?,
        PlayRequest::Challenge(against) => open_challenge(user, game, against).await?,
    };
    Ok(SoloRun::sit_at(user, opened))
}

/// The hero that was asked for, or else the one last played. `None` on a level without heroes.
fn choose_hero(
    user: &User,
    spec: &GameSpec,
    level: &Level,
    asked_for: Option<&str>,
) -> Option<&'static str> {
    let profile = user.session.profile();
    let last_played = profile.ui_state.heroes.get(spec.name).map(String::as_str);
    let hero = level.hero(asked_for.or(last_played).unwrap_or(""))?;
    Some(hero.name)
}

/// A deal takes a hero for each player. The empty name stands for the default, or for none.
fn party_of_one(hero: Option<&'static str>) -> Vec<&'static str> {
    vec![hero.unwrap_or("")]
}

async fn open_saved(user: &User, id: RunId) -> anyhow::Result<OpenedRun> {
    const ENDED: &str = "that run has ended";
    let own_saves = resumable(user).await?;
    let is_own_solo_run = own_saves
        .iter()
        .any(|save| save.run == id && !matches!(save.slot, Slot::Table(_)));
    ensure!(is_own_solo_run, ENDED);
    let run = saves::load(&user.hub, id).await?.context(ENDED)?;
    Ok(OpenedRun::resumed(run))
}

async fn open_level(
    user: &User,
    game: &'static dyn Game,
    level: Option<&'static Level>,
    hero: Option<&'static str>,
    rung: Option<u8>,
) -> anyhow::Result<OpenedRun> {
    let hub = &user.hub;
    let spec = game.spec();
    let last_played = usual_level(&user.session, spec);
    let level = match level {
        Some(level) => level,
        None if hero.is_some() && last_played.heroes.is_empty() => spec.default_level(),
        None => last_played,
    };
    let hero = choose_hero(user, spec, level, hero);

    let variant = Variant {
        rung: choose_rung(user, spec, level, rung).await?,
        twists: Vec::new(),
    };

    let slot = Slot::Level {
        game: spec.name.into(),
        level: level.name.into(),
    };
    if let Some(run) = find_unfinished(user, &slot).await? {
        return Ok(OpenedRun::resumed(run));
    }

    let (seed, world) = hub
        .dealer
        .deal_fresh(
            &hub.workers,
            game,
            level,
            party_of_one(hero),
            variant.clone(),
        )
        .await?;
    let mut run_spec = RunSpec::solo(Mode::Solo, spec, level.name, seed);
    run_spec.variant = variant;
    let run = create_run(user, game, run_spec, world, slot, None).await?;
    Ok(OpenedRun {
        run,
        displaced: None,
        hero,
    })
}

/// Resumes the saved practice run if it is of the same board. Unless `seed_matters`, any seed counts as the same.
async fn open_practice(
    user: &User,
    game: &'static dyn Game,
    run_spec: RunSpec,
    hero: Option<&'static str>,
    seed_matters: bool,
) -> anyhow::Result<OpenedRun> {
    let spec = game.spec();
    // A drill has a slot of its own: it is taken between other things, and must not cost a half-solved puzzle.
    let is_drill = run_spec.custom.is_some() && run_spec.level != CUSTOM;
    let slot = if is_drill {
        Slot::Level {
            game: spec.name.into(),
            level: run_spec.level.clone(),
        }
    } else {
        Slot::Practice {
            game: spec.name.into(),
        }
    };
    let custom = canonical_custom(game, &run_spec);
    let is_same_board = |saved: &RunSpec| {
        saved.level == run_spec.level
            && canonical_custom(game, saved) == custom
            && saved.round == run_spec.round
            && saved.rung() == run_spec.rung()
            && (saved.seed == run_spec.seed || !seed_matters)
    };
    let displaced = match find_unfinished(user, &slot).await? {
        Some(saved) if is_same_board(&saved.spec) => return Ok(OpenedRun::resumed(saved)),
        other => other,
    };

    let request = run_spec.deal_request(spec, party_of_one(hero));
    let world = user.hub.workers.deal(game, request).await?;
    let run = create_run(user, game, run_spec, world, slot, None).await?;
    Ok(OpenedRun {
        run,
        displaced,
        hero,
    })
}

async fn open_daily(user: &User, game: &'static dyn Game) -> anyhow::Result<OpenedRun> {
    // A guest could try again and again, so a daily needs a profile.
    user.player()?;
    let today = user.hub.now().today;
    let yesterdays = Slot::round(game.spec().name, RoundId::daily(today.plus(-1)));
    if let Some(run) = find_unfinished(user, &yesterdays).await? {
        return Ok(OpenedRun::resumed(run));
    }
    open_round(user, game, RoundId::daily(today)).await
}

async fn open_round(
    user: &User,
    game: &'static dyn Game,
    id: RoundId,
) -> anyhow::Result<OpenedRun> {
    let hub = &user.hub;
    let spec = game.spec();
    let slot = Slot::round(spec.name, id);
    if let Some(run) = find_unfinished(user, &slot).await? {
        return Ok(OpenedRun::resumed(run));
    }

    let round = rounds::deal(hub, spec, id).await?;
    let viewer = secrecy::viewer(user, spec.name, Some(id)).await?;
    ensure!(!viewer.is_outsider, "there is no such round");
    let hero = rounds::hero_of(spec, &round.level, round.seed);
    let mode = match id.day() {
        Some(_) => Mode::Daily,
        None => Mode::Cup,
    };
    let mut run_spec = RunSpec::solo(mode, spec, &round.level, round.seed);
    run_spec.round = Some(id);
    let twists = hub.dealer.round_twists(game, id);
    run_spec.variant.twists = twists.iter().map(|twist| twist.id.into()).collect();

    if viewer.has_had_try || !round.window.takes_new_tries(hub.clock.moment()) {
        let deal = secrecy::of_deal(hub, spec.name, Some(id), round.seed);
        if visibility(&deal, &viewer).recorded == Err(Refusal::OwnTryFirst) {
            let wait = hub.clock.moment().seconds_until(round.window.closes_at);
            let wait = span_text(wait.max(MINUTE));
            bail!("others may still be playing that deal; it opens for practice in {wait}");
        }
        run_spec.mode = Mode::Practice;
        return open_practice(user, game, run_spec, hero, true).await;
    }

    user.player()?;
    hub.check_not_draining()?;
    let request = run_spec.deal_request(spec, party_of_one(hero));
    let world = hub.workers.deal(game, request).await?;
    let run = create_run(user, game, run_spec, world, slot, None).await?;
    Ok(OpenedRun {
        run,
        displaced: None,
        hero,
    })
}

async fn open_challenge(
    user: &User,
    game: &'static dyn Game,
    against: RunId,
) -> anyhow::Result<OpenedRun> {
    let hub = &user.hub;
    let spec = game.spec();
    let slot = Slot::Challenge {
        game: spec.name.into(),
    };
    let displaced = match find_unfinished(user, &slot).await? {
        Some(saved) if saved.spec.against == Some(against) => return Ok(OpenedRun::resumed(saved)),
        other => other,
    };

    let (_, replay) = replays::find(user, against).await?;
    let record = replay.record.clone();
    let hero = replays::party_of(spec, &record)[0];
    let mut run_spec = replays::challenge_spec(spec, &replay);
    run_spec.against = Some(against);

    let ghost = replays::ghost(hub, game, replay, 0).await?;
    let world = hub
        .workers
        .deal(game, run_spec.deal_request(spec, vec![hero]))
        .await?;
    let run = create_run(user, game, run_spec, world, slot, Some((ghost, record))).await?;

    let hero = if hero.is_empty() { None } else { Some(hero) };
    Ok(OpenedRun {
        run,
        displaced,
        hero,
    })
}

/// A text that deals nothing is left as it is, so that it is the same as no run's.
fn canonical_custom(game: &dyn Game, run_spec: &RunSpec) -> Option<String> {
    let text = run_spec.custom.as_ref()?;
    Some(game.canonical_custom(text).unwrap_or_else(|| text.clone()))
}

async fn create_run(
    user: &User,
    game: &'static dyn Game,
    mut run_spec: RunSpec,
    world: Box<dyn World>,
    slot: Slot,
    challenged: Option<(Ghost, Record)>,
) -> anyhow::Result<RunLease> {
    saves::check_room_for_a_save(user).await?;
    let hub = &user.hub;
    let session = &user.session;
    hub.make_room_for_a_run()?;
    run_spec.custom = canonical_custom(game, &run_spec);
    let takes_on_private_run = secrecy::takes_on_private_run(hub, &run_spec).await?;
    let mut run = Run::new(
        hub.runs.next_id(),
        game,
        run_spec,
        world,
        hub.clock.instant(),
    )?;
    let mut opponent = None;
    if let Some((ghost, record)) = challenged {
        let name = ghost.name.clone();
        opponent = Some(Opponent { name, record });
        run.ghost = Some(ghost);
    }
    let memory = hub.hold_memory(&session.peer, run.bytes())?;
    let setup = RunSetup {
        memory: Some(memory.into()),
        slot: Some(slot),
        opponent,
        takes_on_private_run,
        guest_connection: user.is_guest().then(|| session.peer.disconnected.clone()),
        ..RunSetup::default()
    };
    Ok(register(hub, run, vec![session.shared_profile()], setup))
}
