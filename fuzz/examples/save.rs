//! A damaged save is refused, or it plays, draws and saves again without a panic.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use serde_json::Value;
use ssh_arcade::game::{
    DealRequest, Game, Input, Level, Mode, Multiplayer, Offscreen, Random, Run, RunId, RunSpec,
    Snapshot,
};
use ssh_arcade::games::GAMES;
use ssh_arcade::term::{Depth, Glyphs, KeyEvent, Look, THEMES, keys};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Keys that do something in some game. Those that move stand twice, to be pressed more often.
static KEYS: LazyLock<Vec<KeyEvent>> = LazyLock::new(|| {
    keys(
        "hjklhjklwasdwasdeqgG0^$.123456789ixutttFmnrc<Space><Tab><Esc><BS><Enter><C-r><Up><Down><Left><Right>",
    )
});

/// Real saves: every level of every game, alone and as a party, at the start and after some play.
static REAL_SAVES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut saves = Vec::new();
    for &game in GAMES {
        let is_coop = game.spec().multiplayer == Multiplayer::Coop;
        let max_seats = if is_coop { 2 } else { 1 };
        for level in game.spec().levels {
            for seats in [1, max_seats] {
                let seed = saves.len() as u32;
                saves.extend(saves_of_one_run(game, level, seats, seed));
            }
        }
    }
    saves
});

/// Plays a run with random keys, and saves it five times on the way.
fn saves_of_one_run(
    game: &'static dyn Game,
    level: &'static Level,
    seats: usize,
    seed: u32,
) -> Vec<Value> {
    let mut now = Instant::now();
    let mode = if seats > 1 {
        Mode::Coop
    } else {
        Mode::Practice
    };
    let run_spec = RunSpec {
        seats,
        ..RunSpec::solo(mode, game.spec(), level.name, seed.into())
    };
    let request = DealRequest {
        party: vec![""; seats],
        ..DealRequest::solo(level, seed.into())
    };
    let world = game.deal(&request).unwrap();
    let mut run = Run::new(RunId(1), game, run_spec, world, now).unwrap();

    let mut saves = Vec::new();
    for presses in [0, 30, 100, 100, 200] {
        let mut random = Random::new((seed + presses).into());
        play(&mut run, &mut random, presses, &mut now);
        let snapshot = run.snapshot(now).unwrap();
        let mut save: Value = serde_json::from_str(&snapshot.json).unwrap();
        // The opening board is only for the replay, and would double the size.
        save["opening"] = Value::Null;
        saves.push(save);
    }
    saves
}

/// Starts the run, waits out its countdown, and presses random keys. Moves `now` on by the time that takes.
fn play(run: &mut Run, random: &mut Random, presses: u32, now: &mut Instant) {
    run.start(*now);
    *now += Duration::from_secs(3);
    for _ in 0..presses {
        *now += Duration::from_millis(random.below(300) as u64);
        let seat = random.below(run.spec.seats);
        let key = *random.pick(&KEYS).unwrap();
        run.input(seat, Input::Key(key), *now);
        run.next_change(*now);
        run.take_events();
    }
}

/// Calls everything that a screen would, for a random seat and kind of terminal.
fn show(run: &Run, random: &mut Random) {
    let (width, height) = *random
        .pick(&[(80, 24), (80, 24), (120, 36), (160, 48)])
        .unwrap();
    let depth = *random
        .pick(&[Depth::True, Depth::Basic, Depth::Mono])
        .unwrap();
    let glyphs = *random.pick(&[Glyphs::Unicode, Glyphs::Ascii]).unwrap();
    let mut viewer = Offscreen::new(width, height, Look::new(&THEMES[0], None, depth, glyphs));
    viewer.seat = random.below(run.spec.seats);
    let world = run.world(viewer.seat);
    let mut frame = Vec::new();
    let _ = run.summary(viewer.seat);
    let _ = world.progress();
    let _ = world.notes(viewer.seat);
    world.write_frame(&mut frame);
    viewer.draw(world, run.clock());
    let is_over = run.outcome(viewer.seat).is_some();
    if is_over && let Some(review) = world.review() {
        viewer.show(0, &[], |scene, screen| review.draw(scene, screen));
    }
}

fuzz_target!(|bytes: &[u8]| {
    let Ok(json) = str::from_utf8(bytes) else {
        return;
    };
    for &game in GAMES {
        let mut now = Instant::now();
        let snapshot = Snapshot {
            json: json.into(),
            log: Vec::new(),
        };
        let Ok(mut run) = Run::resume(game, snapshot, 0, now) else {
            continue;
        };
        let seed: u32 = bytes.iter().map(|&byte| u32::from(byte)).sum();
        let mut random = Random::new(seed.into());
        show(&run, &mut random);
        play(&mut run, &mut random, 24, &mut now);
        show(&run, &mut random);
        run.snapshot(now).unwrap();
    }
});

/// A number that is close to `number`, or to a power of two, where integers overflow.
fn damaged_number(number: &serde_json::Number, random: &mut Random) -> Value {
    const EXPONENTS: [u32; 15] = [0, 1, 2, 3, 4, 7, 8, 12, 15, 16, 24, 31, 32, 63, 64];

    let power = 1_i128 << *random.pick(&EXPONENTS).unwrap();
    let near = number.as_i128().unwrap_or(0) + i128::from(random.within(-3..=3));
    let choices = [power, power - 1, power - 1, -power, near];
    let chosen = random.pick(&choices).unwrap();
    // It goes through text, since it may not fit in 64 bits.
    serde_json::from_str(&chosen.to_string()).unwrap()
}

/// Changes one value somewhere within `value`.
fn damage(value: &mut Value, random: &mut Random) {
    match value {
        Value::Object(fields) if !fields.is_empty() && random.percent(98) => {
            let index = random.below(fields.len());
            damage(fields.values_mut().nth(index).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() => {
            let index = random.below(items.len());
            match random.below(16) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                2 => items.truncate(index),
                _ => damage(&mut items[index], random),
            }
        }
        Value::Number(number) => *value = damaged_number(number, random),
        Value::String(text) => {
            let mut bytes = text.clone().into_bytes();
            let size = text.len();
            bytes.resize(size + 8, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 8);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Null => *value = random.below(100).into(),
        _ => *value = Value::Null,
    }
}

/// Mostly the save that libFuzzer gave, so that damage builds up, and otherwise a real one.
fn save_to_damage(given: &[u8], random: &mut Random) -> Value {
    if let Ok(save) = serde_json::from_slice::<Value>(given)
        && save["world"].is_object()
        && random.percent(80)
    {
        return save;
    }
    random.pick(&REAL_SAVES).unwrap().clone()
}

// Changing bytes would mostly test the JSON parser, so most changes are made to values.
fuzz_mutator!(
    |bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
        let mut random = Random::new(seed.into());
        if random.percent(10) {
            return fuzzer_mutate(bytes, size, max_size);
        }
        let mut save = save_to_damage(&bytes[..size], &mut random);
        let part = if random.percent(90) {
            &mut save["world"]
        } else {
            &mut save
        };
        damage(part, &mut random);
        let json = save.to_string();
        let size = json.len().min(max_size);
        bytes[..size].copy_from_slice(&json.as_bytes()[..size]);
        size
    }
);
