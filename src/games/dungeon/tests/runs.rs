//! Whole runs: the bot's, and their sameness across frame rates, saves and replays.

use super::*;

use crate::game::film::{FilmReader, FilmWriter};
use crate::games::dungeon::bot::{self, BotConfig, BotRun, FightingStyle, InputMethod};

fn bot_wins(request: &DealRequest, style: FightingStyle, input_method: InputMethod) -> bool {
    let config = BotConfig {
        style,
        input_method,
        ..BotConfig::default()
    };
    let run = bot::play_with(request, &config).unwrap();
    run.outcome.expect("the bot is stuck") == Outcome::Won
}

/// Out of one solo run on each of the first `seeds`.
fn count_wins(level: &str, style: FightingStyle, seeds: Seed) -> usize {
    let requests = (0..seeds).map(|seed| deal_request(level, seed, 1));
    requests
        .filter(|request| bot_wins(request, style, InputMethod::Steer))
        .count()
}

#[test]
fn the_bot_wins_as_every_hero_and_in_every_scheme_but_not_by_standing_still() {
    assert!(count_wins("classic", FightingStyle::Both, 5) >= 4);

    let methods = [
        InputMethod::Step,
        InputMethod::Steer,
        InputMethod::Held,
        InputMethod::Mouse,
    ];
    for (class, method) in Class::ALL.iter().zip(methods) {
        let request = DealRequest {
            party: vec![class.id()],
            ..deal_request("easy", 0, 1)
        };
        assert!(
            bot_wins(&request, FightingStyle::Alert, method),
            "{class:?}"
        );
    }

    for level in SPEC.levels {
        assert_eq!(count_wins(level.name, FightingStyle::StandStill, 4), 0);
    }
}

/// With a mouse and lag, which are inputs like any other.
fn lagging_run(request: &DealRequest) -> BotRun {
    let config = BotConfig {
        input_method: InputMethod::Mouse,
        lag: 150,
        ..BotConfig::default()
    };
    bot::play_with(request, &config).unwrap()
}

#[test]
fn the_frame_rate_changes_nothing() {
    let request = deal_request("normal", 3, 1);
    let run = lagging_run(&request);
    let saves = [10, 30, 60].map(|rate| {
        let mut world = Dungeon.deal(&request).unwrap();
        let mut inputs = run.inputs.as_slice();
        for frame in 0..=run.length.div_ceil(1000) * rate {
            inputs = play_until(&mut *world, inputs, frame * 1000 / rate);
        }
        let (_, ended_at) = world.outcome().unwrap();
        assert_eq!(world.summary(ended_at), run.summary);
        world.save().unwrap()
    });
    assert!(saves[0] == saves[1] && saves[1] == saves[2]);
}

#[test]
fn saving_and_resuming_at_any_step_changes_nothing() {
    let request = deal_request("hard", 2, 2);
    let run = lagging_run(&request);
    let mut steady = Dungeon.deal(&request).unwrap();
    let mut resumed = Dungeon.deal(&request).unwrap();
    let mut inputs = run.inputs.as_slice();
    let mut step = 0;
    while steady.outcome().is_none() {
        // Every step of a stretch of fighting, and a sample of the rest.
        step += if (600..1200).contains(&step) { 1 } else { 97 };
        play_until(&mut *steady, inputs, time_of(step));
        inputs = play_until(&mut *resumed, inputs, time_of(step));
        let save = resumed.save().unwrap();
        assert!(save == steady.save().unwrap(), "step {step}");
        resumed = Dungeon.restore(&save).unwrap();
    }
    assert_eq!(
        resumed.outcome(),
        run.outcome.map(|outcome| (outcome, run.length))
    );
}

#[test]
fn a_room_is_the_same_whatever_was_done_before_it() {
    let first_fight = |steps_waited| {
        let mut crawl = normal_crawl(1);
        crawl.tap("<Up>");
        crawl.run_steps(steps_waited);
        crawl.visit(RoomKind::Normal);
        format!("{:?}", crawl.fight)
    };
    assert_eq!(first_fight(0), first_fight(777));
}

#[test]
fn a_replay_shows_what_was_seen_and_is_small() {
    let film_step = SPEC.pace.film_step.unwrap();
    let request = deal_request("easy", 1, 1);
    let run = lagging_run(&request);
    let mut world = Dungeon.deal(&request).unwrap();
    let mut inputs = run.inputs.as_slice();
    let mut writer = FilmWriter::default();
    let mut seen = Vec::new();
    let mut viewer = window(80, 24, Look::default());
    // Tips are for the player alone, and are not filmed.
    viewer.playing = false;
    for frame in 0..=run.length / film_step {
        let now = frame * film_step;
        let mut bytes = Vec::new();
        inputs = play_until(&mut *world, inputs, now);
        world.write_frame(&mut bytes);
        writer.push(now, &bytes);
        if frame % 200 == 0 {
            seen.push((now, viewer.draw(&*world, now)));
        }
    }
    let film = writer.finish().unwrap();
    let bytes_per_ten_minutes = film.len() as u64 * 600_000 / run.length;
    assert!(bytes_per_ten_minutes < 250_000);

    let mut reader = FilmReader::load(&film).unwrap();
    let mut viewer = window(80, 24, Look::default());
    viewer.playing = false;
    for (now, live) in seen {
        let replayed = viewer.show(now, &[], |scene, screen| {
            Dungeon.draw_frame(reader.seek(now), scene, screen).unwrap();
        });
        for y in 0..24 {
            assert!(
                replayed.row(y) == live.row(y),
                "row {y} at {now}:\n{replayed}\n{live}"
            );
        }
    }
}
