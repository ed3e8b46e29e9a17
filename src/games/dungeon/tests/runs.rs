//! Whole runs: the bot's, and their sameness across frame rates, saves and replays.

use super::super::bot::{self, Style};
use super::*;
use crate::game::film::{FilmReader, FilmWriter};
use crate::game::{Offscreen, Outcome, Pace};
use crate::term::Look;
use proptest::prelude::*;
use serde_json::Value;

/// A party in mid-fight, and ten seconds of a boss fight, as release 1.0 stored them.
const SAVE: &str = include_str!("fixtures/save-1.json");
const FILM: &[u8] = include_bytes!("fixtures/film-1.bin");

fn wins(level: &str, style: Style, seeds: u64) -> usize {
    let outcome = |seed| bot::play(&order(level, seed, 1), style).unwrap().outcome.expect("the bot is stuck");
    (0..seeds).filter(|&seed| outcome(seed) == Outcome::Won).count()
}

#[test]
fn a_steering_bot_wins_with_either_weapon_but_not_by_standing_still() {
    assert!(wins("classic", Style::Both, 5) >= 4);
    assert!(wins("easy", Style::Pistol, 3) > 0 && wins("easy", Style::Knife, 3) > 0);
    assert!(ABOUT.levels.iter().all(|level| wins(level.name, Style::StandStill, 5) == 0));
}

#[test]
fn the_frame_rate_changes_nothing() {
    let order = order("normal", 3, 1);
    let played = bot::play(&order, Style::Alert).unwrap();
    let saves = [10, 30, 60].map(|rate| {
        let (mut world, mut presses) = (Dungeon.deal(&order).unwrap(), played.presses.as_slice());
        for frame in 0..=played.tally.time.div_ceil(1000) * rate {
            presses = follow(&mut *world, presses, frame * 1000 / rate);
        }
        assert_eq!(world.tally(world.outcome().unwrap().1), played.tally);
        world.save().unwrap()
    });
    assert!(saves[0] == saves[1] && saves[1] == saves[2]);
}

#[test]
fn saving_and_resuming_at_any_step_changes_nothing() {
    let order = order("hard", 2, 2);
    let played = bot::play(&order, Style::Alert).unwrap();
    let [mut steady, mut resumed] = [(); 2].map(|()| Dungeon.deal(&order).unwrap());
    let (mut presses, mut step) = (played.presses.as_slice(), 0);
    while steady.outcome().is_none() {
        // Every step of a stretch of fighting, and a sample of the rest.
        step += if (600..1200).contains(&step) { 1 } else { 97 };
        follow(&mut *steady, presses, time_of(step));
        presses = follow(&mut *resumed, presses, time_of(step));
        let save = resumed.save().unwrap();
        assert!(save == steady.save().unwrap(), "step {step}");
        resumed = Dungeon.restore(&save).unwrap();
    }
    assert_eq!(resumed.outcome(), played.outcome.map(|outcome| (outcome, played.tally.time)));
}

#[test]
fn a_room_is_the_same_whatever_was_done_before_it() {
    let foes = |dawdle| {
        let mut crawl = normal(1);
        crawl.tap("<Up>");
        crawl.run(dawdle);
        crawl.visit(Purpose::Normal);
        serde_json::to_string(&crawl.fight).unwrap()
    };
    assert_eq!(foes(0), foes(777));
}

#[test]
fn a_replay_shows_what_was_seen_and_is_small() {
    let Pace::RealTime { film_step } = ABOUT.pace else { panic!("the dungeon is real-time") };
    let order = order("easy", 1, 1);
    let played = bot::play(&order, Style::Alert).unwrap();
    let (mut world, mut presses) = (Dungeon.deal(&order).unwrap(), played.presses.as_slice());
    let (mut writer, mut seen) = (FilmWriter::default(), Vec::new());
    let mut stage = Offscreen::new(80, 24, Look::default());
    for frame in 0..=played.tally.time / film_step {
        let (now, mut sight) = (frame * film_step, Vec::new());
        presses = follow(&mut *world, presses, now);
        world.write_frame(&mut sight);
        writer.push(now, &sight);
        seen.extend((frame % 200 == 0).then(|| (now, stage.draw(&*world, now))));
    }
    let film = writer.finish().unwrap();
    assert!(film.len() as u64 * 600_000 / played.tally.time < 200_000);
    let mut reader = FilmReader::load(&film).unwrap();
    let mut stage = Offscreen::new(80, 24, Look::default());
    for (now, live) in seen {
        let replayed = stage
            .show(now, &[], |scene, screen| Dungeon.draw_frame(reader.seek(now), scene, screen).unwrap());
        assert!((0..24).all(|y| replayed.row(y) == live.row(y)), "at {now}");
    }
}

#[test]
fn the_first_releases_film_still_plays() {
    let mut reader = FilmReader::load(FILM).unwrap();
    let mut stage = super::screens::lettered(80, 24);
    let screen =
        stage.show(5000, &[], |scene, screen| Dungeon.draw_frame(reader.seek(5000), scene, screen).unwrap());
    insta::assert_snapshot!(screen);
}

#[test]
fn the_first_releases_save_still_opens() {
    let mut crawl = Crawl::restore(SAVE).unwrap();
    insta::assert_snapshot!(super::screens::lettered(80, 24).draw(&crawl, time_of(crawl.steps)));
    let kills = crawl.score.kills;
    crawl.run(600);
    assert!(crawl.score.kills > kills, "the heroes were left firing");
    let later = SAVE.replacen("\"version\":1", "\"version\":2", 1);
    assert!(Crawl::restore(&later).unwrap_err().to_string().contains("format 2"));
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(values) => values.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

#[test]
fn a_save_with_any_number_damaged_is_refused_or_plays() {
    let whole: Value = serde_json::from_str(SAVE).unwrap();
    let mut stage = Offscreen::new(80, 24, Look::default());
    for index in 0..numbers(&mut whole.clone()).len() {
        for extreme in [0, -128, 255, -32768, 32767, 65535, i64::from(u32::MAX)] {
            let mut save = whole.clone();
            *numbers(&mut save)[index] = extreme.into();
            let Ok(mut crawl) = Crawl::restore(&save.to_string()) else { continue };
            stage.draw(&crawl, 0);
            crawl.tap("d<Left>");
            crawl.run(70);
            stage.draw(&crawl, 0);
            assert!(crawl.progress() <= 100 && crawl.tally(0).score.is_some());
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_damaged_frame_is_refused_or_drawn(damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut frame = FilmReader::load(FILM).unwrap().seek(5000).to_vec();
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut frame) = byte);
        let mut drawn = false;
        let screen = Offscreen::new(80, 24, Look::default())
            .show(0, &[], |scene, screen| drawn = Dungeon.draw_frame(&frame, scene, screen).is_ok());
        prop_assert_eq!(screen.to_string().contains("Score"), drawn);
    }
}
