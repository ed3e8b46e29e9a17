//! Motions, and par against a search that tries every key.

use super::*;
use crate::game::Random;
use crate::games::golf::command::{ENTER, ParsedKeys, SIMPLE_MOTIONS, parse};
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
        assert!(TextPage::new(&rows).is_err(), "{rows:?}");
    }
}

/// The fewest keys to each offset, by pressing every key at every turn.
fn brute_force(page: &TextPage, from: Vim, skills: SkillSet, max_keys: u32) -> Vec<Option<u32>> {
    let motions = SIMPLE_MOTIONS
        .iter()
        .flat_map(|(keys, _)| keys.chars())
        .chain("0123456789fFtT/?".chars());
    let alphabet: BTreeSet<char> = motions.chain(page.text().chars()).chain([ENTER]).collect();
    let mut costs = vec![None; page.text().len()];
    costs[from.at] = Some(0);
    let mut layer = vec![(from, String::new())];
    let mut seen: HashSet<_> = layer.iter().cloned().collect();
    for cost in 1..=max_keys {
        for (vim, pending) in std::mem::take(&mut layer) {
            for &key in &alphabet {
                let mut keys = pending.clone();
                keys.push(key);
                let next = match parse(&keys) {
                    ParsedKeys::Whole(command) if skills.has(VimSkill::of(command.motion)) => {
                        (vim.after(page, command), String::new())
                    }
                    ParsedKeys::Partial | ParsedKeys::Finding | ParsedKeys::Searching => {
                        (vim, keys)
                    }
                    _ => continue,
                };
                costs[next.0.at].get_or_insert(cost);
                if cost == max_keys {
                    continue;
                }
                let is_new = seen.insert(next.clone());
                if is_new {
                    layer.push(next);
                }
            }
        }
    }
    costs
}

fn assert_exact(page: &TextPage, from: Vim, skills: SkillSet, max_keys: u32) {
    let routes = Routes::search(page, from, skills, max_keys);
    let costs: Vec<_> = (0..page.text().len()).map(|to| routes.cost(to)).collect();
    assert_eq!(
        costs,
        brute_force(page, from, skills, max_keys),
        "from {from:?} on\n{}",
        page.text()
    );
    for route in routes.all() {
        let keys: String = route.commands.iter().map(ToString::to_string).collect();
        assert_eq!(after(page, from, &keys).at, route.to, "{keys:?}");
        assert_eq!(keys.len() as u32, route.cost, "{keys:?}");
    }
}

#[test]
fn par_is_what_brute_force_finds_on_dealt_pages() {
    for (seed, plan) in (0..).zip(&PLANS) {
        let course = GolfCourse::ranked(plan, seed).unwrap();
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
        let style = [PageStyle::Code, PageStyle::Prose][seed as usize % 2];
        let page = TextPage::new(&style.write(12, random)).unwrap();
        let line = random.below(page.last_line());
        let column = random.below(20);
        let start = Vim::fresh(&page, page.nearest(line, column));
        let keys = ["$jte", "*Fa", "?e\rt $k", "w#2j"][seed as usize / 3];
        assert_exact(
            &page,
            after(&page, start, keys),
            SkillSet::up_to(VimSkill::RepeatSearches),
            3,
        );
    }
}
