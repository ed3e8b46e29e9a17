//! Saves and replays as earlier releases stored them, and damaged ones.

use super::super::frame::DungeonFrame;
use super::super::save;
use super::*;
use crate::game::film::FilmReader;
use proptest::prelude::*;
use serde_json::Value;

/// A party in mid-fight, and ten seconds of a boss fight, as release 1.0 stored them.
const SAVE: &str = include_str!("fixtures/save-1.json");
const FILM: &[u8] = include_bytes!("fixtures/film-1.bin");

/// A fight with something of every kind in it.
fn busy() -> Crawl {
    let mut crawl = playing(
        Class::Tinker,
        &[
            Item::EmberTome,
            Item::FrostTome,
            Item::SapperPack,
            Item::Aegis,
        ],
    );
    crawl.floor.rooms.truncate(2);
    for room in crawl.floor.rooms.iter_mut() {
        room.terrain = super::super::terrain::Terrain::empty();
    }
    crawl.floor.cut_doors();
    crawl.fight.terrain = crawl.room().terrain.clone();
    crawl.send(0, Input::Lag(150));
    crawl.awaken(Kind::Lich, at(12, 5));
    crawl
        .awaken(Kind::Siren, at(3, 3))
        .crown(super::super::content::Champion::Swift);
    crawl.tap("e<Right>");
    crawl.run(60);
    crawl.tap("fd");
    crawl.run(12);
    crawl
}

/// If either differs, raise that format's version, and keep the old text as a fixture that must still open.
#[test]
fn todays_formats_stay_as_they_are() {
    let crawl = busy();
    let mut frame = Vec::new();
    crawl.write_frame(&mut frame);
    let today = crawl.save().unwrap();
    let stored = include_str!("fixtures/save-2.json").trim_end();
    assert_eq!(save::read(stored).unwrap().save().unwrap(), stored);
    assert_eq!(
        today[..today.find(',').unwrap()],
        stored[..stored.find(',').unwrap()]
    );
    let stored = include_bytes!("fixtures/frame-2.bin");
    let mut again = Vec::new();
    DungeonFrame::read(stored).unwrap().write(&mut again);
    assert_eq!((&again[..], frame[0]), (&stored[..], stored[0]));
    let screen = lettered(80, 24).show(0, &[], |scene, screen| {
        Dungeon.draw_frame(stored, scene, screen).unwrap()
    });
    insta::assert_snapshot!(screen);
}

#[test]
fn a_save_is_not_held_to_todays_balance() {
    let mut crawl = busy();
    crawl.heroes[0].full = 20;
    crawl.heroes[0].wards = 9;
    crawl.floor.depth = 7;
    crawl.fight.foes[0].health = 30_000;
    crawl.fight.foes[0].full = 30_000;
    crawl.fight.toughness = 2000;
    let save = crawl.save().unwrap();
    assert_eq!(save::read(&save).unwrap().save().unwrap(), save);
    assert!(save.contains(r#""gear":["ember-tome","frost-tome","#));
}

#[test]
fn a_frame_holds_any_number_of_items() {
    let mut crawl = playing(Class::Ranger, Item::ALL);
    let mut bytes = Vec::new();
    crawl.step();
    crawl.write_frame(&mut bytes);
    let frame = DungeonFrame::read(&bytes).unwrap();
    let gear = &crawl.heroes[0].gear;
    assert!(
        gear.items().len() > 60
            && gear
                .items()
                .iter()
                .all(|item| frame.belongings[0].contains(&item.code()))
    );
}

#[test]
fn the_first_releases_film_still_plays() {
    let mut reader = FilmReader::load(FILM).unwrap();
    let mut viewer = lettered(80, 24);
    let screen = viewer.show(5000, &[], |scene, screen| {
        Dungeon
            .draw_frame(reader.seek(5000), scene, screen)
            .unwrap()
    });
    insta::assert_snapshot!(screen);
}

#[test]
fn the_first_releases_save_still_opens() {
    let mut crawl = save::read(SAVE).unwrap();
    insta::assert_snapshot!(lettered(80, 24).draw(&crawl, time_of(crawl.steps)));
    let kills = crawl.score.kills;
    crawl.run(600);
    assert!(crawl.score.kills > kills, "the heroes were left firing");
    let later = SAVE.replacen("\"version\":1", "\"version\":3", 1);
    assert!(
        save::read(&later)
            .unwrap_err()
            .to_string()
            .contains("format 3")
    );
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
    let mut viewer = window(80, 24, Look::default());
    for text in [SAVE, &busy().save().unwrap()] {
        let whole: Value = serde_json::from_str(text).unwrap();
        for index in 0..numbers(&mut whole.clone()).len() {
            for extreme in [0, -128, 255, -32768, 32767, 65535, i64::from(u32::MAX)] {
                let mut save = whole.clone();
                *numbers(&mut save)[index] = extreme.into();
                let Ok(mut crawl) = save::read(&save.to_string()) else {
                    continue;
                };
                viewer.draw(&crawl, 0);
                crawl.tap("d<Left>efc");
                crawl.run(70);
                viewer.draw(&crawl, 0);
                assert!(crawl.progress() <= 100 && crawl.tally(0).score.is_some());
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_damaged_frame_is_refused_or_drawn(
        is_old: bool,
        (width, height) in prop_oneof![Just((80, 22)), Just((150, 48))],
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let today = include_bytes!("fixtures/frame-2.bin");
        let mut frame = if is_old { FilmReader::load(FILM).unwrap().seek(5000).to_vec() } else { today.to_vec() };
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut frame) = byte);
        let mut drawn = false;
        let screen = window(width, height, Look::default())
            .show(0, &[], |scene, screen| drawn = Dungeon.draw_frame(&frame, scene, screen).is_ok());
        prop_assert_eq!(screen.to_string().contains("Score"), drawn);
    }
}
