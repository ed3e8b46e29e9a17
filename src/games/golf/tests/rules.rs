//! What keys cost, what carries over between holes, and what a round comes to.

use super::*;
use crate::game::Keymap;
use crate::games::trainer::testing::earned;

/// Keys, then the column that they lead to on the first line, and the keystrokes counted.
#[rustfmt::skip]
const KEYSTROKES: &[(&str, usize, u32)] = &[
    ("2l", 2, 2), ("h", 0, 1), ("5<Esc>l", 1, 2), ("f<Esc>l", 1, 2), ("/ad<Esc>l", 1, 4), ("/ad<CR>", 3, 4),
    ("/ax<BS>d<CR>", 3, 6), ("/<BS>l", 1, 3), ("/a.d<CR>", 3, 4), ("fq", 0, 2), ("f<Space>", 2, 2),
    ("xH<CR><Tab>é<Left>", 0, 0), ("gjl", 1, 1), ("3xl", 1, 1), ("fél", 1, 1), ("3<Down>l", 1, 1),
];

#[test]
fn only_motions_cost_keystrokes() {
    for &(text, column, keystrokes) in KEYSTROKES {
        let mut round = short_round();
        play(&mut round, text, 0);
        assert_eq!(
            round.frame().cursor,
            LineColumn { line: 0, column },
            "{text}"
        );
        assert_eq!(round.keystrokes(), keystrokes, "{text}");
    }
}

#[test]
fn a_word_or_all_of_a_search_is_erased_for_one_keystroke() {
    for (typed, input, left) in [
        ("/ab cd_e ", Input::EraseWord, "/ab "),
        ("2?a/b((", Input::EraseWord, "2?a/b"),
        ("/", Input::EraseWord, "/"),
        ("2/ab cd", Input::EraseLine, "2/"),
    ] {
        let mut round = short_round();
        let now = play(&mut round, typed, 0);
        round.input(0, input, now);
        assert_eq!(round.pending.keys, left);
        assert_eq!(round.keystrokes() as usize, typed.len() + 1);
    }
}

/// Input logs of release 2 hold such keys, and must replay as they were played.
#[test]
fn logged_keys_play_as_they_did() {
    let mut round = short_round();
    play(&mut round, "dw/ab<C-w>", 0);
    assert_eq!((round.vim.at, round.pending.keys.as_str()), (3, "/ab"));
}

#[test]
fn keys_that_change_nothing_say_so() {
    let mut round = short_round();
    let before = round.save().unwrap();
    let replies = Vec::from_iter(
        keys("é<Esc>q")
            .into_iter()
            .map(|key| round.input(0, Input::Key(key), 5)),
    );
    assert_eq!(replies, [Reply::Unknown, Reply::Ignored, Reply::Pause]);
    assert_eq!(round.save().unwrap(), before);
}

#[test]
fn every_key_that_golf_lacks_is_named_and_free() {
    let said = |text: &str| {
        let mut round = short_round();
        play(&mut round, text, 0);
        assert_eq!((round.vim.at, round.keystrokes()), (0, 0), "{text}");
        round.frame().remark.unwrap().text
    };
    assert_eq!(said("<Space>"), "`Space` is not a motion here: use `l`");
    assert_eq!(said("x<BS>"), "`Backspace` is not a motion here: use `h`");
    assert!(said("3<CR>").ends_with("use `+`"));
    for text in ["x", "z", "_", "|", "`", "<Tab>", "<C-o>", "<Home>"] {
        assert!(
            said(text).ends_with("is not a motion here: it was free"),
            "{text}"
        );
    }
}

#[test]
fn a_find_or_search_of_a_later_level_says_so_at_once_and_is_dropped_for_free() {
    for (begun, end) in [
        ("?", "<Esc>"),
        ("/abc<BS>", "<Esc>"),
        ("/", "<BS>"),
        ("2f", "<Esc>"),
        ("T", "<Esc>"),
    ] {
        let mut round = round_of(&["3w"], PLANS[0].allowed());
        play(&mut round, begun, 0);
        assert!(
            round.frame().remark.unwrap().text.ends_with("press Esc"),
            "{begun}"
        );
        play(&mut round, end, 0);
        assert_eq!(round.keystrokes(), 0, "{begun}");
        assert!(!round.wants_text(), "{begun}");
        assert!(round.attempt.shots.is_empty(), "{begun}");
    }
}

#[test]
fn text_is_wanted_after_a_find_and_during_a_search() {
    let mut round = short_round();
    let wanted = ["2", "T", "q", "g", "g", "?", "p", ":", "<CR>"].map(|key| {
        play(&mut round, key, 0);
        round.wants_text()
    });
    assert_eq!(
        wanted,
        [false, true, false, false, false, true, true, true, false]
    );
}

#[test]
fn a_motion_of_a_later_level_is_refused_whole_and_free() {
    let mut round = round_of(&["3w"], PLANS[0].allowed());
    for (text, words) in [
        ("fe", "`fe` comes at level lines"),
        ("/web<CR>", "`/web<CR>` comes at level code"),
    ] {
        play(&mut round, text, 0);
        assert_eq!((round.vim.at, round.keystrokes()), (0, 0));
        assert!(round.frame().remark.unwrap().text.starts_with(words));
    }
}

#[test]
fn what_vim_remembers_carries_over_and_can_beat_par() {
    let mut round = round_of(&["fa", "fa"], SkillSet::up_to(VimSkill::RepeatSearches));
    let now = play(&mut round, "fa;", 0);
    let summary = round.summary(now);
    assert_eq!(summary.rank_time, now);
    assert_eq!(summary.headline, "Holed out 1 under par");
    assert_eq!(summary.metrics["birdies"], 1);
    assert_eq!(round.take_events().len(), 1);
}

#[test]
fn lost_keys_cost_a_second_each_and_count_against_the_motion_that_wins() {
    let mut round = short_round();
    let now = play(&mut round, "www", 0);
    assert_eq!(
        round.frame().remark.unwrap().text,
        "Hole 1: `3w` does it in 2; you took 3"
    );
    let now = play(&mut round, "j$hhG", now);
    let summary = round.summary(now);
    assert_eq!(summary.time, now);
    assert_eq!(summary.rank_time, now + 2000);
    assert_eq!(summary.score, None);
    assert!(
        summary
            .metrics
            .keys()
            .eq(SPEC.metrics.iter().map(|metric| metric.0))
    );
    assert_eq!(
        ["lost/words", "lost/find", "lost/jumps", "holes/jumps"].map(|name| summary.counts[name]),
        [1, 1, 0, 1]
    );
    assert_eq!(
        round
            .review()
            .unwrap()
            .key(crate::term::Key::Char('r'))
            .unwrap(),
        "words,find"
    );
}

#[test]
fn the_profile_leads_to_practice_of_the_costliest_motions() {
    let counts = [
        ("find", 9),
        ("words", 30),
        ("star", 1),
        ("till", 12),
        ("edges", 0),
    ];
    let counts = counts
        .into_iter()
        .flat_map(|(id, lost)| [(format!("lost/{id}"), lost), (format!("holes/{id}"), 10)]);
    let counts = Counts::from_iter(counts);
    let bound = [("word".to_owned(), "a".to_owned())].into();
    let layout = crate::term::KeyboardLayout::Qwerty;
    let keys = Keymap::new(Golf.spec().actions, layout, &bound);
    let rows = &Golf.collection(&counts, &keys)[0].rows;
    assert_eq!(
        rows[0],
        (
            "a b".to_owned(),
            "30 keys lost on 10 holes, +3.0 a hole".to_owned()
        )
    );
    assert_eq!(rows.len(), 5);
    assert_eq!(rows[4].1, "golf --practice words,find,till");

    let exercises = Golf.exercises(&counts, &keys);
    assert!(exercises[0].about.ends_with("a b and f F and t T"));
    let motions = &Golf.catalogues(&keys)[0].entries;
    assert_eq!(motions[2]["about"], "Words: a b");
    assert_eq!(exercises[3].name, "Words: a b");
    assert!(exercises[3].about.starts_with("a goes to the start"));
    assert_eq!(exercises[0].custom, "words,find,till");
    assert_eq!(exercises.iter().filter(|exercise| exercise.done).count(), 3);
    for exercise in &exercises {
        assert!(exercise.name.len() <= 22, "{exercise:?}");
        assert!(exercise.about.len() <= 240, "{exercise:?}");
    }
    assert_eq!(
        Golf.exercises(&Counts::new(), &keys).len(),
        VimSkill::ALL.len()
    );
}

#[test]
fn achievements_need_a_ranked_round() {
    let mut world = deal("code", 3);
    let keys = best_keys(&*world).concat();
    play(&mut *world, &keys, 0);
    let ranked = earned(&Golf, "code", &*world, true);
    for id in ["streak", "scratch", "speed"] {
        assert!(ranked.contains(&id), "{id}");
    }
    assert!(!ranked.contains(&"birdie"));
    assert!(earned(&Golf, "code", &*world, false).is_empty());
    assert_eq!(earned(&Golf, "practice", &*world, false), ["range"]);
}

#[test]
fn a_flood_of_keys_leaves_a_small_save() {
    let mut round = short_round();
    let flood = format!("lh{0}<Esc>/{0}<Esc>", "9".repeat(50));
    for key in keys(&flood).into_iter().cycle().take(200_000) {
        round.input(0, Input::Key(key), 0);
    }
    assert!(round.keystrokes() > 100_000);
    assert!(round.save().unwrap().len() < 8 * 1024);
}
