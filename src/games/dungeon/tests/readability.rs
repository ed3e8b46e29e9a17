//! Whether a stranger can point at the hero, each enemy, each danger and each offer in a small window.

use super::*;
use crate::games::dungeon::frame::{HueCode, hue};
use crate::games::dungeon::view::Placement;
use crate::games::dungeon::view::palette::Palette;
use ratatui::layout::Rect;

/// How many pixels of the room have this hue at 80×24.
fn pixels_of(crawl: &Crawl, hue: HueCode) -> usize {
    let look = Look::plain(Depth::Indexed, Glyphs::Unicode);
    let ink = Palette::new(&look, crawl.floor.destination.realm).ink(hue);
    let mut viewer = window(80, 24, look);
    viewer.playing = false;
    let screen = viewer.draw(crawl, 0);
    let mut count = 0;
    for at in placement(80, 24).room.positions() {
        let cell = screen.get(at.x, at.y);
        let lower = if cell.char() == '▄' {
            cell.fg()
        } else {
            cell.bg()
        };
        count += usize::from(cell.bg() == ink) + usize::from(lower == ink);
    }
    count
}

fn placement(width: u16, height: u16) -> Placement {
    Placement::new(Rect::new(0, 0, width, height - 1), &Look::default())
}

/// A bare room, with a fight going on in its corner.
fn arena(class: Class, items: &[Item]) -> Crawl {
    let mut crawl = solo_as(class, items);
    crawl.add_dummy(tile_centre(1, 1));
    crawl
}

#[test]
fn no_enemy_wears_the_colour_of_a_hero_a_danger_or_treasure() {
    let reserved = [hue::YELLOW, hue::DARK_YELLOW, hue::DANGER, hue::CYAN];
    for (width, height) in [(80, 24), (120, 30), (150, 48)] {
        let sheet = placement(width, height).scale.sheet();
        for kind in Kind::ALL {
            for dot in &sheet.sprite(kind.code(), 0).unwrap().dots {
                assert!(!reserved.contains(&dot.hue), "{kind:?}");
                assert!(!hue::SEATS.contains(&dot.hue), "{kind:?}");
            }
        }
    }
}

#[test]
fn a_hit_whitens_a_few_pixels_and_a_wind_up_is_pink() {
    for &kind in Kind::ALL {
        let mut crawl = arena(Class::Ranger, &[]);
        crawl.add_foe(kind, tile_centre(11, 5));
        let white = pixels_of(&crawl, hue::WHITE);
        let yellow = pixels_of(&crawl, hue::YELLOW);
        assert_eq!(pixels_of(&crawl, hue::DANGER), 0);

        crawl.fight.foes[1].flash = 5;
        let most = if kind.is_boss() { 14 } else { 5 };
        assert!(pixels_of(&crawl, hue::WHITE) <= white + most, "{kind:?}");

        crawl.fight.foes[1].state = FoeState::WindingUp;
        assert!(pixels_of(&crawl, hue::DANGER) >= 8, "{kind:?}");
        assert_eq!(pixels_of(&crawl, hue::YELLOW), yellow, "{kind:?}");
    }
}

#[test]
fn a_hero_shows_whole_among_owls_and_inside_any_boss() {
    for &class in Class::ALL {
        let alone = pixels_of(&arena(class, &[]), hue::SKY);
        assert!(alone >= 10, "{class:?}");
        for &boss in Kind::ALL.iter().filter(|kind| kind.is_boss()) {
            let mut crawl = arena(class, &[Item::OwlWhistle]);
            crawl.add_foe(boss, MIDDLE);
            // The whistle itself is worn, as one pixel.
            assert!(
                pixels_of(&crawl, hue::SKY).abs_diff(alone) <= 1,
                "{class:?}"
            );
            assert!(pixels_of(&crawl, hue::BLACK) >= 12, "{class:?}");
        }
    }
}

#[test]
fn every_offer_is_named_from_the_door() {
    for heroes in 1..=4 {
        for seed in 1..=20 {
            for kind in [RoomKind::Spawn, RoomKind::Shop, RoomKind::Treasure] {
                let dungeon = DungeonSeed::new(Difficulty::Normal, seed);
                let mut crawl = Crawl::new(dungeon, &vec![Class::Ranger; heroes]);
                crawl.visit(kind);
                for hero in &mut crawl.heroes {
                    hero.at = tile_centre(7, 9);
                }
                let mut viewer = ascii_window(80, 24);
                viewer.playing = false;
                let text = viewer.draw(&crawl, 0).to_string();
                for pickup in &crawl.room().pickups {
                    if let Loot::Item(item) = pickup.loot {
                        let is_named = item.name.split(' ').all(|word| text.contains(word));
                        assert!(is_named, "{}\n{text}", item.name);
                    }
                }
            }
        }
    }
}

#[test]
fn a_window_of_thirty_rows_is_filled() {
    let room = placement(120, 30).room;
    assert_eq!((room.width, room.height), (75, 27));
}

#[test]
fn a_party_enters_apart_on_safe_ground() {
    for seed in 1..=30 {
        let mut crawl = new_crawl(Difficulty::Normal, seed, &[Class::Ranger; 4]);
        for room in 0..crawl.floor.rooms.len() {
            crawl.enter(room, crawl.first_door_of(room));
            for (seat, hero) in crawl.heroes.iter().enumerate() {
                let mut safe_tiles = crawl.fight.terrain.safe_tiles();
                assert!(safe_tiles.any(|tile| tile == hero.at.tile()), "{seed}");
                for other in &crawl.heroes[..seat] {
                    assert!(!hero.at.is_near(other.at, 2 * TILE - 1), "{seed}");
                }
            }
        }
    }
}
