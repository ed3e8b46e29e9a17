//! A damaged save is refused, or it plays, draws and saves again without a panic.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use serde_json::Value;
use ssh_arcade::game::{
    Input, Mode, Offscreen, DealRequest, Random, Run, RunId, Snapshot, RunSpec, Multiplayer,
};
use ssh_arcade::games::GAMES;
use ssh_arcade::term::{Depth, Glyphs, KeyEvent, Look, THEMES, keys};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

static KEYS: LazyLock<Vec<KeyEvent>> = LazyLock::new(|| {
    keys(
        "hjklhjklwasdwasdeqgG0^$.123456789ixutttFmnrc<Space><Tab><Esc><BS><Enter><C-r><Up><Down><Left><Right>",
    )
});

/// Real saves: every level of every game, alone and as a party, at the start and after some play.
static REAL: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut saves = Vec::new();
    for &game in GAMES {
        let most = if game.about().together == Multiplayer::Coop {
            2
        } else {
            1
        };
        for (level, seats) in game
            .about()
            .levels
            .iter()
            .flat_map(|level| [(level, 1), (level, most)])
        {
            let seed = saves.len() as u32;
            let mut now = Instant::now();
            let mode = if seats > 1 {
                Mode::Coop
            } else {
                Mode::Practice
            };
            let terms = RunSpec {
                seats,
                ..RunSpec::solo(mode, game.about(), level.name, seed.into())
            };
            let world = game
                .deal(&DealRequest {
                    party: vec![""; seats],
                    ..DealRequest::solo(level, terms.seed)
                })
                .unwrap();
            let mut run = Run::new(RunId(1), game, terms, world, now).unwrap();
            for presses in [0, 30, 100, 100, 200] {
                play(
                    &mut run,
                    &mut Random::new((seed + presses).into()),
                    presses,
                    &mut now,
                );
                let mut save: Value =
                    serde_json::from_str(&run.snapshot(now).unwrap().json).unwrap();
                save["opening"] = Value::Null;
                saves.push(save);
            }
        }
    }
    saves
});

fn play(run: &mut Run, random: &mut Random, presses: u32, now: &mut Instant) {
    run.start(*now);
    *now += Duration::from_secs(3);
    for _ in 0..presses {
        *now += Duration::from_millis(random.below(300) as u64);
        run.input(
            random.below(run.terms.seats),
            Input::Key(*random.pick(&KEYS).unwrap()),
            *now,
        );
        run.next_change(*now);
        run.take_news();
    }
}

fn show(run: &Run, random: &mut Random) {
    let (width, height) = *random
        .pick(&[(80, 24), (80, 24), (120, 36), (160, 48)])
        .unwrap();
    let depth = *random
        .pick(&[Depth::True, Depth::Basic, Depth::Mono])
        .unwrap();
    let glyphs = *random.pick(&[Glyphs::Unicode, Glyphs::Ascii]).unwrap();
    let mut viewer = Offscreen::new(width, height, Look::new(&THEMES[0], None, depth, glyphs));
    viewer.seat = random.below(run.terms.seats);
    let world = run.world(viewer.seat);
    let mut frame = Vec::new();
    let _ = (
        run.tally(viewer.seat),
        world.progress(),
        world.notes(viewer.seat),
    );
    world.write_frame(&mut frame);
    viewer.draw(world, run.clock());
    if let Some(review) = run.outcome(viewer.seat).and_then(|_| world.review()) {
        viewer.show(0, &[], |scene, screen| review.draw(scene, screen));
    }
}

fuzz_target!(|bytes: &[u8]| {
    let Ok(json) = str::from_utf8(bytes) else {
        return;
    };
    for &game in GAMES {
        let mut now = Instant::now();
        let Ok(mut run) = Run::resume(
            game,
            Snapshot {
                json: json.into(),
                log: Vec::new(),
            },
            0,
            now,
        ) else {
            continue;
        };
        let mut random = Random::new(
            bytes
                .iter()
                .map(|&byte| u32::from(byte))
                .sum::<u32>()
                .into(),
        );
        show(&run, &mut random);
        play(&mut run, &mut random, 24, &mut now);
        show(&run, &mut random);
        run.snapshot(now).unwrap();
    }
});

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
        Value::Number(number) => {
            let edge = 1_i128
                << random
                    .pick(&[0, 1, 2, 3, 4, 7, 8, 12, 15, 16, 24, 31, 32, 63, 64])
                    .unwrap();
            let near = number.as_i128().unwrap_or(0) + i128::from(random.within(-3..=3));
            let new = *random
                .pick(&[edge, edge - 1, edge - 1, -edge, near])
                .unwrap();
            *value = serde_json::from_str(&new.to_string()).unwrap();
        }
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

// Changing bytes would mostly test the JSON parser, so most changes are made to values.
fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = Random::new(seed.into());
    if random.percent(10) {
        return fuzzer_mutate(bytes, size, most);
    }
    let given = serde_json::from_slice(&bytes[..size])
        .ok()
        .filter(|save: &Value| save["world"].is_object());
    let mut save = given
        .filter(|_| random.percent(80))
        .unwrap_or_else(|| random.pick(&REAL).unwrap().clone());
    let part = if random.percent(90) {
        &mut save["world"]
    } else {
        &mut save
    };
    damage(part, &mut random);
    let json = save.to_string();
    let size = json.len().min(most);
    bytes[..size].copy_from_slice(&json.as_bytes()[..size]);
    size
});
