//! Golf's tests, and what they share. `examples/golf_vim.rs` compares the motions with real Vim.

mod dealing;
mod motions;
mod rules;
mod screens;
mod storage;

use super::command::commands;
use super::course::Hole;
use super::page::{LineColumn, TextPage};
use super::skill::VimSkill;
use super::spec::SPEC;
use super::vim::Vim;
use super::writing::PageStyle;
use super::*;
use crate::game::{Input, Offscreen, Outcome, Reply, Seed};
use crate::games::trainer::testing::{self, frame, play};
use crate::term::keys;
use proptest::prelude::*;

#[rustfmt::skip]
const ROWS: [&str; 7] = [
    "fn add(a, b) {",
    "    say(\"(\", a.b);",
    "",
    "",
    "    a",
    "} -- aaa add_on, add",
    "end",
];

fn page() -> TextPage {
    TextPage::new(&ROWS).unwrap()
}

fn after(page: &TextPage, vim: Vim, keys: &str) -> Vim {
    commands(keys).fold(vim, |vim, command| vim.after(page, command))
}

/// A round on [`ROWS`] whose holes lie where these keys lead, one hole for each.
fn round_of(lines: &[&str], allowed: SkillSet) -> Round {
    let page = page();
    let mut holes = Vec::new();
    let mut vim = Vim::fresh(&page, 0);
    for &best in lines {
        vim = after(&page, vim, best);
        let skill = SkillSet::used_by(best).iter().next_back().unwrap();
        holes.push(Hole {
            target: vim.at,
            best: best.to_owned(),
            skill,
            allowed,
        });
    }
    Round::new(
        "code",
        GolfCourse {
            page,
            style: PageStyle::Code,
            start: 0,
            holes,
        },
    )
}

/// The first `a` in brackets, the last `b`, and the last line.
fn short_round() -> Round {
    round_of(
        &["3w", "+fb", "G"],
        SkillSet::up_to(VimSkill::RepeatSearches),
    )
}

fn deal(level: &str, seed: Seed) -> Box<dyn World> {
    Golf.deal(&DealRequest::solo(SPEC.level(level).unwrap(), seed))
        .unwrap()
}

/// By hole, as `print` gives them.
fn best_keys(world: &dyn World) -> Vec<String> {
    let holes = world.print().unwrap().extra["holes"]
        .as_array()
        .unwrap()
        .clone();
    holes
        .iter()
        .map(|hole| hole["best_keys"].as_str().unwrap().to_owned())
        .collect()
}

fn viewer() -> Offscreen {
    testing::window(&Golf, 80, 24, false)
}

/// Keys of the game and a few others, in Vim's notation.
fn random_keys(max_length: usize) -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const KEYS: [&str; 28] = [
        "h", "j", "k", "l", "w", "b", "e", "g", "$", "0", "3", "f", "T", "a", ";", ",", "/", "?", "n", "*", "%", "}",
        ".", "é", "<CR>", "<Esc>", "<BS>", "<Left>",
    ];
    proptest::collection::vec(proptest::sample::select(&KEYS[..]), 0..max_length)
        .prop_map(|keys| keys.concat())
}
