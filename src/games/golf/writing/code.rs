//! Pages of code: a few small functions about one subject, in a language much like Rust.

use super::{PageWords, WordLists, shuffled};
use crate::game::Random;

pub const KEYWORDS: [&str; 13] = [
    "const", "else", "fn", "for", "if", "in", "let", "match", "mut", "return", "struct", "use",
    "while",
];

#[rustfmt::skip]
const WORDS: &WordLists = &[
    ("item", &["job", "box", "order", "task", "query", "frame", "guest", "route", "token", "block"]),
    ("list", &["queue", "shelf", "batch", "stack", "pool", "inbox", "cache", "yard"]),
    ("field", &["size", "mass", "price", "age", "depth", "score", "width", "delay"]),
    ("verb", &["pack", "load", "check", "merge", "flush", "visit", "weigh", "zip", "scan", "fix"]),
    ("state", &["ready", "stale", "empty", "frozen", "valid", "busy", "lazy"]),
    ("limit", &["LIMIT", "MAX_LEN", "QUOTA", "BUDGET", "CUTOFF"]),
    ("type", &["Entry", "Slot", "Node", "Row", "Chunk", "Zone"]),
    ("number", &["2", "3", "8", "12", "16", "40", "64", "75", "100", "256"]),
    ("gripe", &["too heavy", "out of room", "try again", "not yet", "no luck"]),
];

const BLOCKS: &[&str] = &[
    "\
fn total_`field0`(`list0`: &[`type0`]) -> u32 {
    let mut sum = 0;
    for `item0` in `list0`.iter() {
        sum += `item0`.`field0` * (`item0`.`field1` + `number0`);
    }
    return min(sum, `limit0`);
}",
    "\
fn `verb0`(`item0`: `type0`, `list0`: &mut Vec<`type0`>) {
    if `item0`.is_`state0`() && `list0`.len() < `limit0` {
        `list0`.push(`verb1`(`item0`, [`number1`, `number2`]));
    } else {
        warn(\"`gripe0` ({})\", `item0`.`field0`);
    }
}",
    "\
struct `type0` {
    `field0`: u32,
    `field1`: Option<(u8, u8)>,
    `list1`: [`type1`; `number3`],
}",
    "\
const `limit0`: u32 = `number4` * (`number0` + 1);
const `limit1`: [u32; 3] = [`number1`, `number5`, `limit0`];",
    "\
fn `verb1`(`item0`: `type0`, span: [u32; 2]) -> `type0` {
    let `field0` = clamp(`item0`.`field0`, span[0], span[1]);
    return `type0` { `field0`, ..`item0` };
}",
    "\
fn drain(`list0`: &mut Vec<`type0`>) {
    while let Some(`item0`) = `list0`.pop() {
        match `verb2`(&`item0`, `limit0`) {
            Ok(`item1`) => send(`item1`.`field1`),
            Err(why) => log(\"`gripe1`: {}\", why),
        }
    }
}",
    "\
fn find_`state1`(`list0`: &[`type0`]) -> Option<usize> {
    let `field1` = |i| `list0`[i].`field1`.unwrap_or(`number2`);
    (0..`list0`.len()).find(|i| `field1`(i) > `limit0`)
}",
    "\
fn `verb2`(`item0`: &`type0`, most: u32) -> Result<`type1`> {
    if `item0`.`field0` > most || !`item0`.is_`state2`() {
        return Err(\"`gripe2`\".into());
    }
    Ok(`type1`::new(`item0`.`field0` % `number3`))
}",
    "\
fn swap_ends(`list1`: &mut [`type1`], n: usize) {
    for i in 0..min(n, `list1`.len() - 1) {
        let j = (`list1`.len() - 1) - i;
        (`list1`[i], `list1`[j]) = (`list1`[j], `list1`[i]);
    }
}",
    "\
fn main() {
    let mut `list0` = open(\"`item0`s.txt\", `limit0`);
    `list0`.retain(|`item0`| `item0`.is_`state0`());
    print(\"{} left\", total_`field0`(&`list0`));
}",
    "\
use `list2`::{`type0`, `type1`, `verb3`};
use util::{clamp, log, min};",
    "\
fn is_`state0`(`item0`: &`type0`) -> bool {
    (`item0`.`field0` >= `number0`) != (`item0`.`field2` < `limit1`[0])
}",
];

/// Takes the blocks that fit, in a random order, and then sorts them as a source file would have them.
pub fn write(lines: usize, random: &mut Random) -> Vec<String> {
    let words = PageWords::new(WORDS, random);
    let mut chosen = Vec::new();
    let mut taken = 0;
    for block in shuffled(BLOCKS, random) {
        let block_lines = block.lines().count();
        if taken + block_lines <= lines {
            // An empty line follows each block.
            taken += block_lines + 1;
            chosen.push(block);
        }
    }
    chosen.sort_by_key(|block| {
        ["use", "const", "struct", "fn"]
            .iter()
            .position(|word| block.starts_with(word))
    });
    words
        .fill(&chosen.join("\n\n"))
        .lines()
        .map(String::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::golf::page::MAX_COLUMNS;

    #[test]
    fn every_line_fits_with_the_longest_words() {
        let longest =
            |words: &[&'static str]| vec![*words.iter().max_by_key(|word| word.len()).unwrap(); 10];
        let words = PageWords(
            WORDS
                .iter()
                .map(|&(name, words)| (name, longest(words)))
                .collect(),
        );
        let text = words.fill(&BLOCKS.join("\n"));
        for line in text.lines() {
            assert!(line.len() <= MAX_COLUMNS, "{line}");
        }
    }
}
