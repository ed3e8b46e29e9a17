//! Pages of prose: a small tale in a few paragraphs.

use super::{PageWords, WordLists, shuffled};
use crate::game::Random;
use crate::games::golf::page::MAX_COLUMNS;

#[rustfmt::skip]
const WORDS: &WordLists = &[
    ("name", &["Ada", "Bram", "Cleo", "Dmitri", "Esme", "Felix", "Greta", "Hugo", "Ines", "Jasper", "Kiko",
               "Mabel", "Nuno", "Oona", "Quentin", "Rufus", "Vera", "Yusuf", "Zelda"]),
    ("job", &["ferryman", "bee-keeper", "night clerk", "map-maker", "baker", "piano tuner", "vicar",
              "locksmith", "postmistress", "ex-mayor", "organist", "junior vet"]),
    ("place", &["boat-house", "old quarry", "signal box", "orchard", "fish market", "clock tower", "library",
                "bandstand", "jam factory", "pump room", "lighthouse", "tram depot"]),
    ("thing", &["brass key", "jigsaw", "tide table", "music box", "kettle", "tuba", "pocket-watch", "quilt",
                "zinc bucket", "weather-vane", "ledger", "top hat", "violin case", "paper lantern"]),
    ("beast", &["goat", "jackdaw", "fox", "grey mule", "heron", "ginger cat", "goose", "tortoise", "spaniel"]),
    ("state", &["half-mended", "rain-soaked", "lopsided", "well-thumbed", "dusty", "second-hand", "sky-blue",
                "home-made", "squeaky", "long-lost"]),
    ("day", &["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]),
    ("hour", &["6:15", "7:40", "9:05", "10:30", "noon", "dusk", "first light", "tea-time"]),
    ("number", &["three", "five", "six", "nine", "twelve", "17", "twenty-two", "40", "sixty-odd"]),
    ("food", &["plum cake", "kippers", "cold toast", "quince jelly", "pea soup", "fig rolls", "waffles"]),
    ("sky", &["fog", "drizzle", "hail", "sleet", "a north-east wind", "thin snow", "a yellow haze"]),
];

const OPENINGS: &[&str] = &[
    "On `day0`, just after `hour0`, `name0` found a `state0` `thing0` behind the `place0`.",
    "Nobody at the `place0` could say who'd left the `thing0` there, least of all `name0`.",
    "The `thing0` arrived on `day0`, wrapped in sacking and addressed to \"`name0`, c.o. the `place0`\".",
    "`name0` had kept the `place0` for `number0` years, and had never once lost a `thing0`.",
    "It began (as these things do) with a `beast0`, a `state0` `thing0` and an open gate.",
    "By `hour0` the whole town knew: the `job0`'s `thing0` was gone, and so was the `beast0`.",
];

const MIDDLES: &[&str] = &[
    "\"That's not mine,\" said the `job0`, rather too quickly.",
    "`name1`, who knew about such things, turned it over twice and sniffed.",
    "A label on one side read: \"Keep dry; do not wind.\"",
    "The `beast0` watched from a wall, chewing.",
    "They tried the `place1` first, but it's shut on a `day1`.",
    "Outside, `sky0` came in off the water.",
    "There were `number1` footprints in the yard, all of them left feet.",
    "`name0` made a list, lost it, and made a shorter one.",
    "Was it a joke? `name1` didn't think so.",
    "The `job1` offered a `state1` `thing1` in exchange, then `food0`, then both.",
    "Somebody (probably `name2`) had oiled the hinges.",
    "At `hour1` they stopped for `food1` and a short quarrel.",
    "\"Left at the `place2`,\" called `name2`, \"and mind the `beast1`!\"",
    "The map was no help; it showed the `place1` in two places.",
    "Under the stairs they found string, a `thing2` and `number2` jars of buttons.",
    "It ticked. Then, just as quietly, it didn't.",
    "The `job0` wrote to the council, in green ink, twice.",
    "A crowd gathered, gave advice, and went home to its `food2`.",
    "`name1` climbed up for a better view and saw only `sky1`.",
    "No two witnesses agreed, except about the `beast0`.",
    "The last bus (No. 8) had left at `hour2`, empty.",
    "\"Next time,\" said `name0`, \"we bring a ladder.\"",
    "One key fitted, but it wouldn't turn; the other turned, but didn't fit.",
    "Half-way there, the `state2` cart lost a wheel.",
    "A light was burning in the `place2`, which was odd for a `day2`.",
    "`name2` counted the spoons, just in case.",
    "The reward rose to `number3` shillings and a `thing3`.",
    "Something sneezed inside the `thing1`.",
];

const ENDINGS: &[&str] = &[
    "The `thing0` is still there, if you care to look.",
    "`name0` never spoke of it again; the `beast0` did.",
    "And that's why the `place0` now shuts at `hour3`.",
    "By `day3` it was, everyone agreed, the `job1`'s fault.",
    "They walked home the long way, through `sky2`.",
    "It rained on `day3`, and the matter was dropped.",
];

/// An opening, as many middle sentences as fit in `lines`, and an ending.
pub fn write(lines: usize, random: &mut Random) -> Vec<String> {
    let words = PageWords::new(WORDS, random);
    let opening = words.fill(OPENINGS[random.below(OPENINGS.len())]);
    let ending = words.fill(ENDINGS[random.below(ENDINGS.len())]);

    let mut paragraphs = vec![vec![opening]];
    for template in shuffled(MIDDLES, random) {
        let sentence = words.fill(template);
        let max_sentences = 3 + random.below(2);
        let mut longer = paragraphs.clone();
        match longer.last_mut() {
            Some(last) if last.len() < max_sentences => last.push(sentence),
            _ => longer.push(vec![sentence]),
        }
        if lay_out(&longer, &ending).len() > lines {
            break;
        }
        paragraphs = longer;
    }
    lay_out(&paragraphs, &ending)
}

/// The rows of the page, with an empty one between paragraphs. `ending` goes on the last paragraph.
fn lay_out(paragraphs: &[Vec<String>], ending: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for (index, sentences) in paragraphs.iter().enumerate() {
        let mut text = sentences.join(" ");
        if index + 1 == paragraphs.len() {
            text.push(' ');
            text.push_str(ending);
        }
        if index > 0 {
            rows.push(String::new());
        }
        rows.extend(wrap(&text));
    }
    rows
}

/// This does not use `words::wrap`, so that a change to how screens wrap text cannot change a seed's page.
fn wrap(paragraph: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match rows.last_mut() {
            Some(row) if row.len() + 1 + word.len() <= MAX_COLUMNS => row.extend([" ", word]),
            _ => rows.push(word.to_owned()),
        }
    }
    rows
}
