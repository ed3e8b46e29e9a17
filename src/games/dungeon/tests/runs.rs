//! Whole runs: the bot's, and their sameness across frame rates, saves and replays.

use super::super::bot::{self, Habits, Played, Scheme, Style};
use super::*;
use crate::game::Pace;
use crate::game::film::{FilmReader, FilmWriter};

fn wins(order: impl Fn(Seed) -> DealRequest, habits: Habits, seeds: u64) -> usize {
    let outcome = |seed| {
        bot::play_with(&order(seed), &habits)
            .unwrap()
            .outcome
            .expect("the bot is stuck")
    };
    (0..seeds)
        .filter(|&seed| outcome(seed) == Outcome::Won)
        .count()
}

fn styled(style: Style) -> Habits {
    Habits {
        style,
        ..Habits::default()
    }
}

#[test]
fn the_bot_wins_as_every_hero_and_in_every_scheme_but_not_by_standing_still() {
    assert!(wins(|seed| order("classic", seed, 1), styled(Style::Both), 5) >= 4);
    for (class, scheme) in
        Class::ALL
            .iter()
            .zip([Scheme::Step, Scheme::Steer, Scheme::Held, Scheme::Mouse])
    {
        let order = |seed| DealRequest {
            party: vec![class.id()],
            ..order("easy", seed, 1)
        };
        assert_eq!(
            wins(
                order,
                Habits {
                    scheme,
                    ..styled(Style::Alert)
                },
                1
            ),
            1,
            "{class:?}"
        );
    }
    for level in SPEC.levels {
        assert_eq!(
            wins(
                |seed| order(level.name, seed, 1),
                styled(Style::StandStill),
                4
            ),
            0
        );
    }
}

/// With a mouse and lag, which are inputs like any other.
fn lagging_run(order: &DealRequest) -> Played {
    let habits = Habits {
        scheme: Scheme::Mouse,
        lag: 150,
        claimed_lag: 150,
        ..Habits::default()
    };
    bot::play_with(order, &habits).unwrap()
}

#[test]
fn the_frame_rate_changes_nothing() {
    let order = order("normal", 3, 1);
    let played = lagging_run(&order);
    let saves = [10, 30, 60].map(|rate| {
        let mut world = Dungeon.deal(&order).unwrap();
        let mut inputs = played.inputs.as_slice();
        for frame in 0..=played.length.div_ceil(1000) * rate {
            inputs = follow(&mut *world, inputs, frame * 1000 / rate);
        }
        assert_eq!(world.tally(world.outcome().unwrap().1), played.tally);
        world.save().unwrap()
    });
    assert!(saves[0] == saves[1] && saves[1] == saves[2]);
}

#[test]
fn saving_and_resuming_at_any_step_changes_nothing() {
    let order = order("hard", 2, 2);
    let played = lagging_run(&order);
    let [mut steady, mut resumed] = [(); 2].map(|()| Dungeon.deal(&order).unwrap());
    let mut inputs = played.inputs.as_slice();
    let mut step = 0;
    while steady.outcome().is_none() {
        // Every step of a stretch of fighting, and a sample of the rest.
        step += if (600..1200).contains(&step) { 1 } else { 97 };
        follow(&mut *steady, inputs, time_of(step));
        inputs = follow(&mut *resumed, inputs, time_of(step));
        let save = resumed.save().unwrap();
        assert!(save == steady.save().unwrap(), "step {step}");
        resumed = Dungeon.restore(&save).unwrap();
    }
    assert_eq!(
        resumed.outcome(),
        played.outcome.map(|outcome| (outcome, played.length))
    );
}

#[test]
fn a_room_is_the_same_whatever_was_done_before_it() {
    let foes = |dawdle| {
        let mut crawl = normal(1);
        crawl.tap("<Up>");
        crawl.run(dawdle);
        crawl.visit(Purpose::Normal);
        format!("{:?}", crawl.fight)
    };
    assert_eq!(foes(0), foes(777));
}

#[test]
fn a_replay_shows_what_was_seen_and_is_small() {
    let Pace::RealTime { film_step } = SPEC.pace else {
        panic!("the dungeon is real-time")
    };
    let order = order("easy", 1, 1);
    let played = lagging_run(&order);
    let mut world = Dungeon.deal(&order).unwrap();
    let mut inputs = played.inputs.as_slice();
    let mut writer = FilmWriter::default();
    let mut seen = Vec::new();
    let mut viewer = window(80, 24, Look::default());
    for frame in 0..=played.length / film_step {
        let now = frame * film_step;
        let mut bytes = Vec::new();
        inputs = follow(&mut *world, inputs, now);
        world.write_frame(&mut bytes);
        writer.push(now, &bytes);
        seen.extend((frame % 200 == 0).then(|| (now, viewer.draw(&*world, now))));
    }
    let film = writer.finish().unwrap();
    assert!(film.len() as u64 * 600_000 / played.length < 250_000);
    let mut reader = FilmReader::load(&film).unwrap();
    let mut viewer = window(80, 24, Look::default());
    for (now, live) in seen {
        let replayed = viewer.show(now, &[], |scene, screen| {
            Dungeon.draw_frame(reader.seek(now), scene, screen).unwrap()
        });
        assert!((0..24).all(|y| replayed.row(y) == live.row(y)), "at {now}");
    }
}
