//! What is drawn.

use super::super::bestiary::{GUARDIANS, ROAMERS};
use super::*;
use crate::game::{Controls, Offscreen};
use crate::term::{Depth, Glyphs, Look, Painter, Screen};
use ratatui::layout::{Rect, Size};

pub fn lettered(width: u16, height: u16) -> Offscreen {
    Offscreen::new(width, height, Look::plain(Depth::Mono, Glyphs::Ascii))
}

/// Every display mode, at a window size for each scale of art.
fn stages() -> impl Iterator<Item = Offscreen> {
    let looks = [Depth::True, Depth::Indexed, Depth::Basic, Depth::Mono]
        .into_iter()
        .flat_map(|depth| [Glyphs::Unicode, Glyphs::Ascii].map(|glyphs| Look::plain(depth, glyphs)));
    let sizes = [(80, 24), (110, 35), (160, 48), (200, 68), (300, 100)];
    looks.flat_map(move |look| sizes.map(|(width, height)| Offscreen::new(width, height, look)))
}

fn is_same(a: &Screen, b: &Screen) -> bool {
    (0..a.size().height).all(|y| a.row(y) == b.row(y))
}

#[test]
fn the_spawn_room_teaches_the_scheme_in_use_to_whoever_plays() {
    let (mut crawl, mut stage) = (normal(1), lettered(80, 24));
    insta::assert_snapshot!(stage.draw(&crawl, 0));
    crawl.send(0, Input::Controls(Controls::Held));
    assert!(stage.draw(&crawl, 0).to_string().contains("Hold W A S D"));
    stage.playing = false;
    assert!(!stage.draw(&crawl, 0).to_string().contains("W A S D"));
}

#[test]
fn a_ware_says_what_it_does_and_costs() {
    let mut crawl = normal(1);
    crawl.visit(Purpose::Shop);
    crawl.heroes[0].at = at(6, 3);
    insta::assert_snapshot!(lettered(80, 24).draw(&crawl, 61_000));
    assert!(Item::all().map(Item::relic).all(|relic| relic.does.len() <= 40 && relic.name.len() <= 13));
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
    let (mut crawl, mut stage) = (normal(4), lettered(80, 24));
    (stage.names, stage.seat, stage.playing) =
        (["ada", "brook", "cy", "dee"].map(String::from).into(), 1, false);
    (crawl.heroes[0].at, crawl.heroes[1].health, crawl.heroes[2].at) = (at(3, 3), 0, at(11, 7));
    crawl.send(3, Input::Away);
    insta::assert_snapshot!(stage.draw(&crawl, 0));
}

#[test]
fn every_enemy_looks_like_no_other_in_every_mode_and_size() {
    let kinds =
        ROAMERS.map(|roamer| roamer.0).into_iter().chain(GUARDIANS).chain([Kind::Tyrant, Kind::Slimelet]);
    let rooms = kinds.map(Some).chain([None]).map(|kind| {
        let mut crawl = classic(1);
        crawl.dummy(at(1, 1));
        kind.inspect(|&kind| crawl.awaken(kind, at(11, 5)).flash = 0);
        crawl
    });
    let rooms: Vec<Crawl> = rooms.collect();
    for mut stage in stages() {
        let screens: Vec<Screen> = rooms.iter().map(|crawl| stage.draw(crawl, 0)).collect();
        for (index, screen) in screens.iter().enumerate() {
            // The middle row alone, so that a boss's health bar does not count.
            let y = screen.size().height / 2 - 1;
            let is_like = |other: &Screen| (y - 1..=y).all(|y| other.row(y) == screen.row(y));
            assert!(!screens[..index].iter().any(is_like), "{index} at {}", stage.size);
        }
        assert!(
            stage.look.glyphs == Glyphs::Unicode
                || screens.iter().all(|screen| screen.to_string().is_ascii())
        );
    }
}

#[test]
fn a_kept_backdrop_draws_what_a_fresh_one_would() {
    let mut crawl = normal(1);
    let mut kept = Offscreen::new(80, 24, Look::default());
    for (purpose, mut fresh) in
        [Purpose::Normal, Purpose::Shop, Purpose::Boss].into_iter().cycle().zip(stages())
    {
        crawl.visit(purpose);
        crawl.run(30);
        (kept.size, kept.look) = (fresh.size, fresh.look);
        assert!(is_same(&kept.draw(&crawl, 0), &fresh.draw(&crawl, 0)));
    }
}

#[test]
fn a_still_room_costs_no_frames_and_no_bytes() {
    let (mut crawl, mut stage) = (normal(1), Offscreen::new(80, 24, Look::default()));
    let (mut painter, mut bytes) = (Painter::default(), Vec::new());
    crawl.heroes[0].equip(item("Pale Moon"));
    crawl.heroes[0].at = at(2, 2);
    crawl.tap("w");
    assert_eq!(crawl.next_change(0), 0);
    crawl.advance(1000);
    assert_eq!(crawl.next_change(1000), 2000, "though the hero walks on into the wall");
    painter.paint(&mut stage.draw(&crawl, 1000), &mut bytes);
    bytes.clear();
    crawl.advance(1999);
    painter.paint(&mut stage.draw(&crawl, 1999), &mut bytes);
    assert_eq!(bytes, b"");
}

#[test]
fn a_result_fits_its_screen_with_every_item_held() {
    let mut crawl = classic(4);
    for hero in &mut crawl.heroes {
        Item::all().for_each(|item| hero.equip(item));
    }
    crawl.visit(Purpose::Treasure);
    crawl.visit(Purpose::Boss);
    crawl.slay_all();
    let tally = crawl.tally(1000);
    assert_eq!(tally.breakdown.len(), 9);
    assert!(tally.breakdown.iter().all(|(label, value)| label.len() + 2 + value.len() <= 56));
    assert!(tally.metrics.keys().eq(ABOUT.metrics.iter().map(|metric| metric.0)));
}

#[test]
fn the_emblem_keeps_to_its_area() {
    for (look, (width, height)) in
        stages().map(|stage| stage.look).zip([(24, 6), (48, 12)].into_iter().cycle())
    {
        let blank = Screen::new(Size::new(60, 16), look.blank());
        let (mut screen, area) = (blank.clone(), Rect::new(3, 2, width, height));
        Dungeon.draw_emblem(area, &look, &mut screen);
        assert!(!is_same(&screen, &blank));
        screen.fill(area, look.blank());
        assert!(is_same(&screen, &blank));
    }
}
