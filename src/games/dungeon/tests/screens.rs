//! What is drawn.

use super::*;
use crate::game::Rival;
use crate::games::dungeon::rules::Announcement;
use crate::term::{Cell, Painter, Screen};
use ratatui::layout::{Rect, Size};

/// Every display mode, at a window size for each scale of art.
fn viewers() -> Vec<Offscreen> {
    let sizes = [
        (80, 22),
        (80, 24),
        (120, 30),
        (110, 35),
        (150, 48),
        (200, 68),
        (300, 100),
    ];
    let mut viewers = Vec::new();
    for depth in [Depth::True, Depth::Indexed, Depth::Basic, Depth::Mono] {
        for glyphs in [Glyphs::Unicode, Glyphs::Ascii] {
            for (width, height) in sizes {
                viewers.push(window(width, height, Look::plain(depth, glyphs)));
            }
        }
    }
    viewers
}

fn is_same(a: &Screen, b: &Screen) -> bool {
    (0..a.size().height).all(|y| a.row(y) == b.row(y))
}

#[test]
fn the_spawn_room_teaches_the_scheme_in_use_to_whoever_plays() {
    let mut crawl = normal_crawl(1);
    let mut viewer = ascii_window(80, 24);
    insta::assert_snapshot!(viewer.draw(&crawl, 0));
    crawl.send(0, Input::Controls(Controls::Held));
    assert!(viewer.draw(&crawl, 0).to_string().contains("Hold w a s d"));
    viewer.playing = false;
    assert!(!viewer.draw(&crawl, 0).to_string().contains("w a s d"));
}

#[test]
fn a_ware_says_what_it_does_and_costs() {
    let mut crawl = normal_crawl(1);
    crawl.visit(RoomKind::Shop);
    crawl.heroes[0].at = tile_centre(6, 3);
    insta::assert_snapshot!(ascii_window(80, 24).draw(&crawl, 61_000));
}

#[test]
fn a_boss_shows_its_health_and_the_lane_of_its_charge() {
    let mut crawl = classic_crawl(1);
    crawl.visit(RoomKind::Boss);
    while crawl.fight.foes[0].state != FoeState::WindingUp {
        crawl.step();
    }
    crawl.fight.foes[0].health = 900;
    insta::assert_snapshot!(ascii_window(80, 24).draw(&crawl, 0));
}

#[test]
fn heroes_are_numbered_and_named() {
    let mut crawl = normal_crawl(4);
    let mut viewer = ascii_window(80, 24);
    viewer.names = ["ada", "brook", "cy", "dee"].map(String::from).into();
    viewer.seat = 1;
    viewer.playing = false;
    crawl.heroes[0].at = tile_centre(3, 3);
    crawl.heroes[1].health = 0;
    crawl.heroes[2].at = tile_centre(11, 7);
    crawl.send(3, Input::Away);
    insta::assert_snapshot!(viewer.draw(&crawl, 0));
}

#[test]
fn every_enemy_looks_like_no_other_in_every_mode_and_size() {
    // One room for each enemy, and a last one without any.
    let mut bare_room = classic_crawl(1);
    bare_room.add_dummy(tile_centre(1, 1));
    let mut rooms = Vec::new();
    for &kind in Kind::ALL {
        let mut room = bare_room.clone();
        room.add_foe(kind, tile_centre(11, 5)).flash = 0;
        rooms.push(room);
    }
    rooms.push(bare_room);

    for mut viewer in viewers() {
        let screens: Vec<Screen> = rooms.iter().map(|crawl| viewer.draw(crawl, 0)).collect();
        // Only the middle rows, so that a boss's health bar does not count.
        let middle = viewer.size.height / 2 - 1;
        let rows = [middle - 1, middle];
        for (index, screen) in screens.iter().enumerate() {
            for earlier in &screens[..index] {
                let differs = rows.iter().any(|&y| earlier.row(y) != screen.row(y));
                assert!(differs, "{index} at {}", viewer.size);
            }
            if viewer.look.glyphs != Glyphs::Unicode {
                assert!(screen.to_string().is_ascii());
            }
        }
    }
}

#[test]
fn a_kept_backdrop_draws_what_a_fresh_one_would() {
    let mut crawl = normal_crawl(1);
    let mut kept = window(80, 24, Look::default());
    let room_kinds = [RoomKind::Normal, RoomKind::Shop, RoomKind::Boss]
        .into_iter()
        .cycle();
    for (room_kind, mut fresh) in room_kinds.zip(viewers()) {
        crawl.visit(room_kind);
        crawl.run_steps(30);
        kept.size = fresh.size;
        kept.look = fresh.look;
        // A player's tips depend on what they have been shown before.
        kept.playing = false;
        fresh.playing = false;
        assert!(is_same(&kept.draw(&crawl, 0), &fresh.draw(&crawl, 0)));
    }
}

#[test]
fn a_still_room_costs_no_frames_and_no_bytes() {
    let mut crawl = normal_crawl(1);
    let mut viewer = window(80, 24, Look::default());
    let mut painter = Painter::default();
    let mut bytes = Vec::new();
    crawl.heroes[0].equip(Item::PaleMoon);
    crawl.heroes[0].at = tile_centre(2, 2);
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
    let mut crawl = classic_crawl(4);
    for hero in &mut crawl.heroes {
        for &item in Item::ALL {
            hero.equip(item);
        }
    }
    crawl.visit(RoomKind::Treasure);
    crawl.visit(RoomKind::Boss);
    crawl.slay_all();
    let summary = crawl.summary(1000);
    assert_eq!(summary.breakdown.len(), 9);
    for (label, value) in &summary.breakdown {
        assert!(label.len() + 2 + value.len() <= 56, "{label}: {value}");
    }
    let documented = SPEC.metrics.iter().map(|metric| metric.0);
    assert!(summary.metrics.keys().eq(documented));
}

#[test]
fn the_emblem_keeps_to_its_area() {
    let sizes = [(24, 6), (48, 12)].into_iter().cycle();
    for (viewer, (width, height)) in viewers().into_iter().zip(sizes) {
        let look = viewer.look;
        let blank = Screen::new(Size::new(60, 16), look.blank());
        let mut screen = blank.clone();
        let area = Rect::new(3, 2, width, height);
        Dungeon.draw_emblem(area, &look, &mut screen);
        assert!(!is_same(&screen, &blank));
        screen.fill(area, look.blank());
        assert!(is_same(&screen, &blank));
    }
}

/// The words of the two rows of the sidebar that compare `own` with a rival named brook.
fn lead_text(own: &Crawl, ghost: &Crawl) -> String {
    const SIDEBAR_COLUMN: usize = 62;
    let rivals = [Rival {
        seat: 1,
        name: "brook",
        world: ghost,
    }];
    let screen = ascii_window(80, 22).show(0, &rivals, |scene, screen| own.draw(scene, screen));
    let text = screen.to_string();
    let sidebar = text.lines().filter_map(|row| row.get(SIDEBAR_COLUMN..));
    let rows = sidebar.skip_while(|row| !row.contains("brook")).take(2);
    let words: Vec<_> = rows.flat_map(str::split_whitespace).collect();
    words.join(" ")
}

#[test]
fn a_ghost_shows_as_a_pace_by_floor_and_score() {
    let mut own = normal_crawl(1);
    let mut ghost = normal_crawl(1);
    assert_eq!(lead_text(&own, &ghost), "vs brook = level +0");
    ghost.visit(RoomKind::Treasure);
    assert_eq!(lead_text(&own, &ghost), "vs brook v behind -250");
    own.descend(own.floor.destination);
    assert_eq!(lead_text(&own, &ghost), "vs brook ^ 1 floor -250");
}

#[test]
fn a_large_window_has_a_large_hud() {
    let mut crawl = solo_as(
        Class::Knight,
        &[Item::EmberTome, Item::FrostTome, Item::WarHorn],
    );
    crawl.visit(RoomKind::Treasure);
    insta::assert_snapshot!(ascii_window(150, 48).draw(&crawl, 0));
}

#[test]
fn the_big_moments_are_announced() {
    let says = |crawl: &Crawl, words| {
        ascii_window(80, 22)
            .draw(crawl, 0)
            .to_string()
            .contains(words)
    };
    let mut crawl = solo_as(Class::Witch, &[]);
    crawl.take(0, Loot::Item(Item::EmberTome));
    assert!(says(&crawl, "E M B E R   T O M E"));
    assert!(says(&crawl, Item::EmberTome.description));

    crawl.take(0, Loot::Item(Item::FrostTome));
    assert!(says(&crawl, "S C A L D"));
    crawl.floor.depth = 2;
    crawl.descend(DoorDestination {
        realm: Realm::Vault,
        perilous: false,
    });
    assert!(says(&crawl, "F R O Z E N   V A U L T"));
    assert!(!says(&crawl, "LAST HEART"));

    crawl.heroes[0].health = 1;
    crawl.score.floors = 3;
    crawl.visit(RoomKind::Boss);
    assert!(says(&crawl, "T Y R A N T"));
    assert!(says(&crawl, "LAST HEART"));

    crawl.run_steps(crawl.freeze_left.into());
    crawl.fight.foes[0].health = 0;
    crawl.step();
    assert!(says(&crawl, "S L A I N"));
    crawl.run_steps(240);
    assert!(says(&crawl, Class::Witch.epilogue));
    assert!(crawl.outcome().is_none());

    crawl.run_steps(120);
    assert_eq!(crawl.outcome().unwrap().0, Outcome::Won);
}

/// The cursor is parked on the viewer's own hero.
fn cells_around_hero(screen: &Screen) -> Vec<Cell> {
    let hero = screen.cursor().unwrap();
    let reach = screen.size().height / 7;
    let area = Rect::new(hero.x - 2 * reach, hero.y - reach, 4 * reach, 2 * reach);
    area.positions().map(|at| screen.get(at.x, at.y)).collect()
}

#[test]
fn every_hero_looks_like_no_other_and_shows_what_they_hold() {
    let mut crawls = Vec::new();
    for &class in Class::ALL {
        crawls.push(solo_as(class, &[]));
    }
    for item in [
        Item::GlassCrown,
        Item::DuelCape,
        Item::CinderBoots,
        Item::LongArm,
        Item::OwlWhistle,
    ] {
        crawls.push(solo_as(Class::Ranger, &[item]));
    }

    for mut viewer in viewers() {
        let depth = viewer.look.depth;
        if depth == Depth::Mono {
            continue;
        }
        let mut seen = Vec::new();
        for (index, crawl) in crawls.iter().enumerate() {
            let cells = cells_around_hero(&viewer.draw(crawl, 0));
            assert!(
                !seen.contains(&cells),
                "{index} at {} in {depth:?}",
                viewer.size
            );
            seen.push(cells);
        }
    }
}

/// A party beside `ware` in a shop. They hold every other item, and each number is as wide as it gets.
fn fullest_screen(heroes: usize, ware: Item) -> Crawl {
    let mut crawl = normal_crawl(heroes);
    crawl.descend(DoorDestination {
        realm: Realm::Vault,
        perilous: true,
    });
    crawl.visit(RoomKind::Shop);
    crawl.floor.rooms[crawl.room_index].pickups[0].loot = Loot::Item(ware);
    for hero in &mut crawl.heroes {
        for &item in Item::ALL.iter().filter(|&&item| item != ware) {
            hero.equip(item);
        }
        hero.at = tile_centre(4, 4);
        hero.max_health = MAX_HEALTH;
        hero.health = MAX_HEALTH;
        hero.wards = MAX_WARDS;
    }
    crawl.coins = 999;
    crawl.score.kill_points = 60_000;
    crawl.send(0, Input::Lag(u16::MAX));
    crawl
}

#[test]
fn nothing_is_clipped_with_the_longest_words_in_any_window() {
    let sizes = [
        (80, 22),
        (80, 23),
        (80, 24),
        (95, 29),
        (120, 30),
        (109, 34),
        (110, 35),
        (119, 35),
        (140, 46),
        (149, 47),
        (300, 100),
    ];
    let looks = [Look::default(), Look::plain(Depth::Mono, Glyphs::Ascii)];
    let longest_name = "w".repeat(16);
    let ghost = normal_crawl(1);
    let challenged = [Rival {
        seat: 1,
        name: &longest_name,
        world: &ghost,
    }];

    let bosses = Kind::ALL.iter().copied().filter(|kind| kind.is_boss());
    let mut announcements: Vec<_> = bosses.map(Announcement::Boss).collect();
    announcements.extend(
        Item::ALL
            .iter()
            .map(|&item| Announcement::Found(0, Loot::Item(item))),
    );
    announcements.extend(Pair::ALL.iter().copied().map(Announcement::Pair));

    for (index, announcement) in announcements.into_iter().enumerate() {
        let heroes = 1 + index % 4;
        let mut crawl = fullest_screen(heroes, Item::ALL[index % Item::ALL.len()]);
        crawl.announcement = Some((announcement, 9));
        let rivals: &[Rival] = if heroes == 1 { &challenged } else { &[] };

        for (width, height) in sizes {
            for look in looks {
                let mut viewer = window(width, height, look);
                viewer.names = vec![longest_name.clone(); heroes];
                let screen =
                    viewer.show(6_000_000, rivals, |scene, screen| crawl.draw(scene, screen));
                assert!(
                    !screen.is_clipped(),
                    "{announcement:?} at {width}×{height}\n{screen}"
                );
            }
        }
    }
}
