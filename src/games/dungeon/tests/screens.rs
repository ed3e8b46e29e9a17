//! What is drawn.

use super::super::rules::Herald;
use super::*;
use crate::game::Rival;
use crate::term::{Painter, Screen};
use ratatui::layout::{Rect, Size};

/// Every display mode, at a window size for each scale of art.
fn viewers() -> impl Iterator<Item = Offscreen> {
    let looks = [Depth::True, Depth::Indexed, Depth::Basic, Depth::Mono]
        .into_iter()
        .flat_map(|depth| {
            [Glyphs::Unicode, Glyphs::Ascii].map(|glyphs| Look::plain(depth, glyphs))
        });
    let sizes = [
        (80, 22),
        (80, 24),
        (110, 35),
        (150, 48),
        (200, 68),
        (300, 100),
    ];
    looks.flat_map(move |look| sizes.map(|(width, height)| window(width, height, look)))
}

fn is_same(a: &Screen, b: &Screen) -> bool {
    (0..a.size().height).all(|y| a.row(y) == b.row(y))
}

#[test]
fn the_spawn_room_teaches_the_scheme_in_use_to_whoever_plays() {
    let mut crawl = normal(1);
    let mut viewer = lettered(80, 24);
    insta::assert_snapshot!(viewer.draw(&crawl, 0));
    crawl.send(0, Input::Controls(Controls::Held));
    assert!(viewer.draw(&crawl, 0).to_string().contains("Hold w a s d"));
    viewer.playing = false;
    assert!(!viewer.draw(&crawl, 0).to_string().contains("w a s d"));
}

#[test]
fn a_ware_says_what_it_does_and_costs() {
    let mut crawl = normal(1);
    crawl.visit(Purpose::Shop);
    crawl.heroes[0].at = at(6, 3);
    insta::assert_snapshot!(lettered(80, 24).draw(&crawl, 61_000));
}

#[test]
fn a_boss_shows_its_health_and_the_lane_of_its_charge() {
    let mut crawl = classic(1);
    crawl.visit(Purpose::Boss);
    while crawl.fight.foes[0].state != State::WindingUp {
        crawl.step();
    }
    crawl.fight.foes[0].health = 900;
    insta::assert_snapshot!(lettered(80, 24).draw(&crawl, 0));
}

#[test]
fn heroes_are_numbered_and_named() {
    let mut crawl = normal(4);
    let mut viewer = lettered(80, 24);
    viewer.names = ["ada", "brook", "cy", "dee"].map(String::from).into();
    viewer.seat = 1;
    viewer.playing = false;
    crawl.heroes[0].at = at(3, 3);
    crawl.heroes[1].health = 0;
    crawl.heroes[2].at = at(11, 7);
    crawl.send(3, Input::Away);
    insta::assert_snapshot!(viewer.draw(&crawl, 0));
}

#[test]
fn every_enemy_looks_like_no_other_in_every_mode_and_size() {
    let rooms = Kind::ALL
        .iter()
        .copied()
        .map(Some)
        .chain([None])
        .map(|kind| {
            let mut crawl = classic(1);
            crawl.dummy(at(1, 1));
            kind.inspect(|&kind| crawl.awaken(kind, at(11, 5)).flash = 0);
            crawl
        });
    let rooms: Vec<Crawl> = rooms.collect();
    for mut viewer in viewers() {
        let screens: Vec<Screen> = rooms.iter().map(|crawl| viewer.draw(crawl, 0)).collect();
        for (index, screen) in screens.iter().enumerate() {
            // The middle row alone, so that a boss's health bar does not count.
            let y = screen.size().height / 2 - 1;
            let is_like = |other: &Screen| (y - 1..=y).all(|y| other.row(y) == screen.row(y));
            assert!(
                !screens[..index].iter().any(is_like),
                "{index} at {}",
                viewer.size
            );
        }
        assert!(
            viewer.look.glyphs == Glyphs::Unicode
                || screens.iter().all(|screen| screen.to_string().is_ascii())
        );
    }
}

#[test]
fn a_kept_backdrop_draws_what_a_fresh_one_would() {
    let mut crawl = normal(1);
    let mut kept = window(80, 24, Look::default());
    for (purpose, mut fresh) in [Purpose::Normal, Purpose::Shop, Purpose::Boss]
        .into_iter()
        .cycle()
        .zip(viewers())
    {
        crawl.visit(purpose);
        crawl.run(30);
        kept.size = fresh.size;
        kept.look = fresh.look;
        assert!(is_same(&kept.draw(&crawl, 0), &fresh.draw(&crawl, 0)));
    }
}

#[test]
fn a_still_room_costs_no_frames_and_no_bytes() {
    let mut crawl = normal(1);
    let mut viewer = window(80, 24, Look::default());
    let mut painter = Painter::default();
    let mut bytes = Vec::new();
    crawl.heroes[0].equip(Item::PaleMoon);
    crawl.heroes[0].at = at(2, 2);
    crawl.tap("w");
    assert_eq!(crawl.next_change(0), 0);
    crawl.advance(1000);
    assert_eq!(
        crawl.next_change(1000),
        2000,
        "though the hero walks on into the wall"
    );
    painter.paint(&mut viewer.draw(&crawl, 1000), &mut bytes);
    bytes.clear();
    crawl.advance(1999);
    painter.paint(&mut viewer.draw(&crawl, 1999), &mut bytes);
    assert_eq!(bytes, b"");
}

#[test]
fn a_result_fits_its_screen_with_every_item_held() {
    let mut crawl = classic(4);
    for hero in &mut crawl.heroes {
        for &item in Item::ALL.iter() {
            hero.equip(item);
        }
    }
    crawl.visit(Purpose::Treasure);
    crawl.visit(Purpose::Boss);
    crawl.slay_all();
    let tally = crawl.tally(1000);
    assert_eq!(tally.breakdown.len(), 9);
    assert!(
        tally
            .breakdown
            .iter()
            .all(|(label, value)| label.len() + 2 + value.len() <= 56)
    );
    assert!(
        tally
            .metrics
            .keys()
            .eq(SPEC.metrics.iter().map(|metric| metric.0))
    );
}

#[test]
fn the_emblem_keeps_to_its_area() {
    for (look, (width, height)) in viewers()
        .map(|viewer| viewer.look)
        .zip([(24, 6), (48, 12)].into_iter().cycle())
    {
        let blank = Screen::new(Size::new(60, 16), look.blank());
        let mut screen = blank.clone();
        let area = Rect::new(3, 2, width, height);
        Dungeon.draw_emblem(area, &look, &mut screen);
        assert!(!is_same(&screen, &blank));
        screen.fill(area, look.blank());
        assert!(is_same(&screen, &blank));
    }
}

#[test]
fn a_ghost_shows_as_a_pace_by_floor_and_score() {
    let mut ahead = normal(1);
    let mut behind = normal(1);
    let pace = |own: &Crawl, ghost: &Crawl| {
        let rivals = [Rival {
            seat: 1,
            name: "brook",
            world: ghost,
        }];
        let screen = lettered(80, 22)
            .show(0, &rivals, |scene, screen| own.draw(scene, screen))
            .to_string();
        let rows = screen
            .lines()
            .filter_map(|row| row.get(62..))
            .skip_while(|row| !row.contains("brook"));
        rows.take(2)
            .flat_map(str::split_whitespace)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(pace(&ahead, &behind), "vs brook = level +0");
    behind.visit(Purpose::Treasure);
    assert_eq!(pace(&ahead, &behind), "vs brook v behind -250");
    ahead.descend(ahead.floor.way);
    assert_eq!(pace(&ahead, &behind), "vs brook ^ 1 floor -250");
}

#[test]
fn a_large_window_has_a_large_hud() {
    let mut crawl = playing(
        Class::Knight,
        &[Item::EmberTome, Item::FrostTome, Item::WarHorn],
    );
    crawl.visit(Purpose::Treasure);
    insta::assert_snapshot!(lettered(150, 48).draw(&crawl, 0));
}

#[test]
fn the_big_moments_are_announced() {
    let says = |crawl: &Crawl, words| lettered(80, 22).draw(crawl, 0).to_string().contains(words);
    let mut crawl = playing(Class::Witch, &[]);
    crawl.take(0, Loot::Item(Item::EmberTome));
    assert!(says(&crawl, "E M B E R   T O M E") && says(&crawl, Item::EmberTome.does));
    crawl.take(0, Loot::Item(Item::FrostTome));
    assert!(says(&crawl, "S C A L D"));
    crawl.floor.depth = 2;
    crawl.descend(Way {
        realm: Realm::Vault,
        perilous: false,
    });
    assert!(says(&crawl, "F R O Z E N   V A U L T") && !says(&crawl, "LAST HEART"));
    crawl.heroes[0].health = 1;
    crawl.score.floors = 3;
    crawl.visit(Purpose::Boss);
    assert!(says(&crawl, "T Y R A N T") && says(&crawl, "LAST HEART"));
    crawl.run(crawl.hold.into());
    crawl.fight.foes[0].health = 0;
    crawl.step();
    assert!(says(&crawl, "S L A I N"));
    crawl.run(240);
    assert!(says(&crawl, Class::Witch.epilogue) && crawl.outcome().is_none());
    crawl.run(120);
    assert_eq!(crawl.outcome().unwrap().0, Outcome::Won);
}

#[test]
fn every_hero_looks_like_no_other_and_shows_what_they_hold() {
    let dressed = [
        Item::GlassCrown,
        Item::DuelCape,
        Item::CinderBoots,
        Item::LongArm,
        Item::OwlWhistle,
    ];
    let heroes = Class::ALL.iter().map(|&class| playing(class, &[]));
    let crawls: Vec<_> = heroes
        .chain(dressed.map(|item| playing(Class::Ranger, &[item])))
        .collect();
    for mut viewer in viewers().filter(|viewer| viewer.look.depth != Depth::Mono) {
        let around_hero = |crawl: &Crawl| {
            let screen = viewer.draw(crawl, 0);
            let hero = screen.cursor().unwrap();
            let reach = viewer.size.height / 7;
            let area = Rect::new(hero.x - 2 * reach, hero.y - reach, 4 * reach, 2 * reach);
            area.positions()
                .map(|at| screen.get(at.x, at.y))
                .collect::<Vec<_>>()
        };
        let looks: Vec<_> = crawls.iter().map(around_hero).collect();
        for (index, look) in looks.iter().enumerate() {
            assert!(
                !looks[..index].contains(look),
                "{index} at {} in {:?}",
                viewer.size,
                viewer.look.depth
            );
        }
    }
}

#[test]
fn nothing_is_clipped_with_the_longest_words_in_any_window() {
    let sizes = [
        (80, 22),
        (80, 23),
        (80, 24),
        (109, 34),
        (110, 35),
        (119, 35),
        (140, 46),
        (149, 47),
        (300, 100),
    ];
    let looks = [Look::default(), Look::plain(Depth::Mono, Glyphs::Ascii)];
    let heralds = Kind::ALL
        .iter()
        .filter(|kind| kind.is_boss())
        .map(|&boss| Herald::Boss(boss));
    let heralds = heralds.chain(
        Item::ALL
            .iter()
            .map(|&item| Herald::Found(0, Loot::Item(item))),
    );
    for (index, herald) in heralds
        .chain(Pair::ALL.iter().map(|&pair| Herald::Pair(pair)))
        .enumerate()
    {
        let mut crawl = normal(1 + index % 4);
        let ghost = normal(1);
        crawl.descend(Way {
            realm: Realm::Vault,
            perilous: true,
        });
        crawl.visit(Purpose::Shop);
        let ware = Item::ALL[index % Item::ALL.len()];
        crawl.floor.rooms[crawl.here].pickups[0].loot = Loot::Item(ware);
        for hero in &mut crawl.heroes {
            for &item in Item::ALL.iter().filter(|&&item| item != ware) {
                hero.equip(item);
            }
            hero.at = at(4, 4);
            hero.full = MAX_HEALTH;
            hero.health = MAX_HEALTH;
            hero.wards = MAX_WARDS;
        }
        crawl.herald = Some((herald, 9));
        crawl.coins = 999;
        crawl.score.kill_points = 60_000;
        crawl.send(0, Input::Lag(u16::MAX));
        let names = vec!["w".repeat(16); crawl.heroes.len()];
        let rivals = [Rival {
            seat: 1,
            name: &names[0],
            world: &ghost,
        }];
        let rivals = &rivals[..usize::from(names.len() == 1)];
        for ((width, height), look) in sizes
            .into_iter()
            .flat_map(|size| looks.map(|look| (size, look)))
        {
            let mut viewer = window(width, height, look);
            viewer.names.clone_from(&names);
            let screen = viewer.show(6_000_000, rivals, |scene, screen| crawl.draw(scene, screen));
            assert!(
                !screen.is_clipped(),
                "{herald:?} at {width}×{height}\n{screen}"
            );
        }
    }
}
