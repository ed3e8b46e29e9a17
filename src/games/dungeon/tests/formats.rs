//! Saves and replays as earlier releases stored them, and damaged ones.

use super::*;
use crate::game::film::FilmReader;
use crate::games::dungeon::content::Champion;
use crate::games::dungeon::frame::DungeonFrame;
use crate::games::dungeon::save;
use crate::games::dungeon::terrain::Terrain;
use proptest::prelude::*;
use serde_json::Value;

/// A party in mid-fight, and ten seconds of a boss fight, as release 1.0 stored them.
const SAVE_V1: &str = include_str!("fixtures/save-1.json");
const FILM_V1: &[u8] = include_bytes!("fixtures/film-1.bin");
/// A save and a frame as release 2.0 stored them.
const SAVE_V2: &str = include_str!("fixtures/save-2.json");
const FRAME_V2: &[u8] = include_bytes!("fixtures/frame-2.bin");

/// A fight with something of every kind in it.
fn busy_fight() -> Crawl {
    let mut crawl = solo_as(
        Class::Tinker,
        &[
            Item::EmberTome,
            Item::FrostTome,
            Item::SapperPack,
            Item::Aegis,
        ],
    );
    crawl.floor.rooms.truncate(2);
    for room in &mut crawl.floor.rooms {
        room.terrain = Terrain::empty();
    }
    crawl.floor.cut_doors();
    crawl.fight.terrain = crawl.room().terrain.clone();
    crawl.send(0, Input::Lag(150));
    crawl.add_foe(Kind::Lich, tile_centre(12, 5));
    crawl
        .add_foe(Kind::Siren, tile_centre(3, 3))
        .make_champion(Champion::Swift);
    crawl.tap("e<Right>");
    crawl.run_steps(60);
    crawl.tap("fd");
    crawl.run_steps(12);
    crawl
}

/// If either differs, raise that format's version, and keep the old text as a fixture that must still open.
#[test]
fn todays_formats_stay_as_they_are() {
    let crawl = busy_fight();

    let rewritten_save = save::read(SAVE_V2).unwrap().save().unwrap();
    insta::assert_snapshot!("todays_save", rewritten_save);

    let mut rewritten_frame = Vec::new();
    DungeonFrame::read(FRAME_V2)
        .unwrap()
        .write(&mut rewritten_frame);
    assert_eq!(rewritten_frame, FRAME_V2);
    // So is a frame's first byte.
    let mut new_frame = Vec::new();
    crawl.write_frame(&mut new_frame);
    assert_eq!(new_frame[0], FRAME_V2[0]);

    let screen = ascii_window(80, 24).show(0, &[], |scene, screen| {
        Dungeon.draw_frame(FRAME_V2, scene, screen).unwrap();
    });
    insta::assert_snapshot!(screen);
}

#[test]
fn a_save_is_not_held_to_todays_balance() {
    let mut crawl = busy_fight();
    crawl.heroes[0].max_health = 20;
    crawl.heroes[0].wards = 9;
    crawl.floor.depth = 7;
    crawl.fight.foes[0].health = 30_000;
    crawl.fight.foes[0].max_health = 30_000;
    crawl.fight.toughness = 2000;
    let save = crawl.save().unwrap();
    assert_eq!(save::read(&save).unwrap().save().unwrap(), save);
    assert!(save.contains(r#""gear":["ember-tome","frost-tome","#));
}

#[test]
fn a_frame_holds_any_number_of_items() {
    let mut crawl = solo_as(Class::Ranger, Item::ALL);
    let mut bytes = Vec::new();
    crawl.step();
    crawl.write_frame(&mut bytes);
    let frame = DungeonFrame::read(&bytes).unwrap();
    let items = crawl.heroes[0].gear.items();
    assert!(items.len() > 60);
    for item in items {
        assert!(frame.belongings[0].contains(&item.code()), "{item:?}");
    }
}

#[test]
fn the_first_releases_film_still_plays() {
    let mut reader = FilmReader::load(FILM_V1).unwrap();
    let mut viewer = ascii_window(80, 24);
    let screen = viewer.show(5000, &[], |scene, screen| {
        Dungeon
            .draw_frame(reader.seek(5000), scene, screen)
            .unwrap();
    });
    insta::assert_snapshot!(screen);
}

#[test]
fn the_first_releases_save_still_opens() {
    let mut crawl = save::read(SAVE_V1).unwrap();
    insta::assert_snapshot!(ascii_window(80, 24).draw(&crawl, time_of(crawl.steps)));
    let kills = crawl.score.kills;
    crawl.run_steps(600);
    assert!(crawl.score.kills > kills, "the heroes were left firing");
    let later = SAVE_V1.replacen("\"version\":1", "\"version\":4", 1);
    let error = save::read(&later).unwrap_err();
    assert!(error.to_string().contains("format 4"));
}

#[test]
fn the_second_releases_save_still_opens() {
    let mut crawl = save::read(SAVE_V2).unwrap();
    assert_eq!(crawl.dungeon.setup, Difficulty::Normal.into());
    assert!(crawl.heroes[0].gear.has(Item::EmberTome));
    let damage = crawl.damage_to(0);
    crawl.run_steps(120);
    assert!(crawl.damage_to(0) > damage, "the fight goes on");
}

fn numbers_in(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(values) => values.iter_mut().flat_map(numbers_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers_in).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

#[test]
fn a_save_with_any_number_damaged_is_refused_or_plays() {
    let mut viewer = window(80, 24, Look::default());
    for text in [SAVE_V1, &busy_fight().save().unwrap()] {
        let whole: Value = serde_json::from_str(text).unwrap();
        for index in 0..numbers_in(&mut whole.clone()).len() {
            for extreme in [0, -128, 255, -32768, 32767, 65535, i64::from(u32::MAX)] {
                let mut save = whole.clone();
                *numbers_in(&mut save)[index] = extreme.into();
                let Ok(mut crawl) = save::read(&save.to_string()) else {
                    continue;
                };
                viewer.draw(&crawl, 0);
                crawl.tap("d<Left>efc");
                crawl.run_steps(70);
                viewer.draw(&crawl, 0);
                assert!(crawl.progress() <= 100);
                assert!(crawl.summary(0).score.is_some());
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
        let mut frame = if is_old {
            FilmReader::load(FILM_V1).unwrap().seek(5000).to_vec()
        } else {
            FRAME_V2.to_vec()
        };
        for (index, byte) in damage {
            *index.get_mut(&mut frame) = byte;
        }

        let mut is_drawn = false;
        let screen = window(width, height, Look::default()).show(0, &[], |scene, screen| {
            is_drawn = Dungeon.draw_frame(&frame, scene, screen).is_ok();
        });
        prop_assert_eq!(screen.to_string().contains("Score"), is_drawn);
    }
}
