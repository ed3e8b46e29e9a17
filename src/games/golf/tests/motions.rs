//! Motions, and par against a search that tries every key.

use super::*;
use crate::game::Random;
use crate::games::golf::command::{ENTER, PLAIN, Parsed, parse};
use crate::games::golf::par::Routes;
use std::collections::{BTreeSet, HashSet};

/// Keys from the start of [`ROWS`], and the line and column where they end, from 1.
#[rustfmt::skip]
const MOTIONS: &[(&str, (usize, usize))] = &[
    ("99l", (1, 14)), ("$h", (1, 13)), ("99j", (7, 1)), ("9ljjj", (4, 1)), ("9l5j", (6, 10)), ("$l5j", (6, 20)),
    ("3w", (1, 8)), ("3W", (1, 14)), ("j$w", (3, 1)), ("j$e", (5, 5)), ("4j$ge", (4, 1)), ("Gb", (6, 18)),
    ("999w", (7, 3)), ("2$", (2, 18)), ("j^", (2, 5)), ("+", (2, 5)), ("G2-", (5, 5)), ("G2gg", (2, 5)),
    ("2fd", (1, 6)), ("3fd", (1, 1)), ("ta;", (1, 7)), ("fa;,", (1, 4)), ("$Tb", (1, 12)),
    ("%", (1, 12)), ("$%", (6, 1)), ("j%", (2, 17)), ("50%", (4, 1)), ("}}", (7, 3)), ("3}", (1, 1)), ("G{", (4, 1)),
    ("/add\rn", (6, 10)), ("?add\rN", (1, 4)), ("w*", (6, 18)), ("w*/\r", (1, 4)), ("/aa\rn", (6, 6)), ("/zz\r", (1, 1)),
];

#[test]
fn motions_end_where_vims_do() {
    let page = page();
    for &(keys, expected) in MOTIONS {
        let place = page.place(after(&page, Vim::fresh(&page, 0), keys).at);
        assert_eq!((place.line + 1, place.column + 1), expected, "{keys:?}");
        assert_eq!(
            commands(keys)
                .map(|command| command.to_string())
                .collect::<String>(),
            keys
        );
    }
}

#[test]
fn a_page_on_which_vim_would_differ_is_refused() {
    for rows in [
        ["a", "/* ( */"],
        ["#if", "a"],
        ["a", ".PP"],
        ["a\t", "b"],
        ["é", "b"],
        ["a", ""],
        ["a ", "b"],
    ] {
        assert!(Page::new(&rows).is_err(), "{rows:?}");
    }
}

/// The fewest keys to each offset, by pressing every key at every turn.
fn brute_force(page: &Page, from: Vim, skills: Skills, most_keys: u32) -> Vec<Option<u32>> {
    let motions = PLAIN
        .iter()
        .flat_map(|plain| plain.0.chars())
        .chain("0123456789fFtT/?".chars());
    let alphabet: BTreeSet<char> = motions.chain(page.text().chars()).chain([ENTER]).collect();
    let mut costs = vec![None; page.text().len()];
    costs[from.at] = Some(0);
    let mut layer = vec![(from, String::new())];
    let mut seen: HashSet<_> = layer.iter().cloned().collect();
    for cost in 1..=most_keys {
        for (vim, pending) in std::mem::take(&mut layer) {
            for &key in &alphabet {
                let mut keys = pending.clone();
                keys.push(key);
                let next = match parse(&keys) {
                    Parsed::Whole(it) if skills.has(Skill::of(it.motion)) => {
                        (vim.after(page, it), String::new())
                    }
                    Parsed::Partial | Parsed::Finding | Parsed::Searching => (vim, keys),
                    _ => continue,
                };
                costs[next.0.at].get_or_insert(cost);
                if cost < most_keys && seen.insert(next.clone()) {
                    layer.push(next);
                }
            }
        }
    }
    costs
}

fn assert_exact(page: &Page, from: Vim, skills: Skills, most_keys: u32) {
    let routes = Routes::search(page, from, skills, most_keys);
    let costs: Vec<_> = (0..page.text().len()).map(|to| routes.cost(to)).collect();
    assert_eq!(
        costs,
        brute_force(page, from, skills, most_keys),
        "from {from:?} on\n{}",
        page.text()
    );
    for route in routes.all() {
        let keys: String = route.commands.iter().map(ToString::to_string).collect();
        assert_eq!(
            (after(page, from, &keys).at, keys.len() as u32),
            (route.to, route.cost),
            "{keys:?}"
        );
    }
}

#[test]
fn par_is_what_brute_force_finds_on_dealt_pages() {
    for (seed, plan) in (0..).zip(&PLANS) {
        let course = Course::ranked(plan, seed).unwrap();
        let longest = course
            .holes
            .iter()
            .position(|hole| hole.par() == 4)
            .unwrap();
        assert_exact(
            &course.page,
            Vim::fresh(&course.page, course.tee(longest)),
            plan.allowed(),
            4,
        );
    }
}

#[test]
fn par_is_what_brute_force_finds_with_anything_remembered() {
    for seed in 0..12 {
        let random = &mut Random::new(seed);
        let page =
            Page::new(&[Style::Code, Style::Prose][seed as usize % 2].write(12, random)).unwrap();
        let start = Vim::fresh(
            &page,
            page.nearest(random.below(page.last_line()), random.below(20)),
        );
        let keys = ["$jte", "*Fa", "?e\rt $k", "w#2j"][seed as usize / 3];
        assert_exact(
            &page,
            after(&page, start, keys),
            Skills::up_to(Skill::Repeats),
            3,
        );
    }
}
