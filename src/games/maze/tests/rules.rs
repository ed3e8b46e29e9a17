//! Keys, motions, the clock and the score.

use super::*;
use crate::game::pin::play_hash;
use crate::game::{Outcome, WorldEvent};
use crate::games::maze::frame::Cue;
use crate::games::maze::score::score;
use crate::games::maze::tutorial::LESSONS;

/// Keys, then the column and row that they lead to, and the keystrokes counted.
const MOTIONS: &[(&str, (i16, i16), u32)] = &[
    ("lljk", (3, 1), 4),
    ("hk", (1, 1), 2),
    ("3j", (1, 4), 2),
    ("10l", (11, 1), 3),
    ("50l", (13, 1), 3),
    ("99999999999999999999l", (13, 1), 21),
    ("$", (13, 1), 1),
    ("$0", (1, 1), 2),
    ("$^", (1, 1), 2),
    ("G", (1, 5), 1),
    ("Ggg", (1, 1), 3),
    ("2$", (13, 1), 2),
    ("3l..", (10, 1), 4),
    ("3l2.", (6, 1), 4),
    ("3l2..", (8, 1), 5),
    (".", (1, 1), 1),
    ("5<Esc>l", (2, 1), 2),
    ("2l5<Esc>.", (5, 1), 4),
    ("Gg<Esc>g", (1, 5), 3),
    ("3gl", (2, 1), 3),
    ("g3l", (4, 1), 3),
    ("2xé<Tab>l", (3, 1), 2),
    ("<Right><Down><Space>", (1, 1), 0),
    ("G$l", (13, 5), 3),
];

#[test]
fn keys_move_and_count_as_in_vim() {
    for &(text, (x, y), keystrokes) in MOTIONS {
        let mut world = world_of(&HALL);
        play(&mut world, text, 0);
        let frame = current_frame(&world);
        assert_eq!(
            (frame.hero.pos.x, frame.hero.pos.y, frame.keystrokes),
            (x, y, keystrokes),
            "{text}"
        );
    }
}

#[test]
fn a_slide_takes_the_key_in_passing_and_the_exit_then_opens() {
    let mut world = world_of(&HALL);
    let now = play(&mut world, "2lG$", 0);
    assert_eq!(world.hero().pos.x, 11);
    assert!(world.hero().has_key);
    assert_eq!(
        world.take_events(),
        [WorldEvent::Milestone("took the key".into())]
    );
    let now = play(&mut world, "0gg$G$", now);
    assert_eq!(world.outcome(), Some((Outcome::Won, now)));
    assert_eq!(world.progress(), 100);
    assert_eq!(world.take_events(), []);
}

#[test]
fn keys_that_change_nothing_say_so() {
    let mut world = world_of(&HALL);
    let before = world.save().unwrap();
    let replies: Vec<Reply> = keys("x<Esc><Enter>q")
        .into_iter()
        .map(|key| world.input(0, Input::Key(key), 5))
        .collect();
    assert_eq!(
        replies,
        [Reply::Unknown, Reply::Ignored, Reply::Unknown, Reply::Pause]
    );
    assert_eq!(world.save().unwrap(), before);
}

#[test]
fn a_cue_fades_when_the_world_says_it_will() {
    let mut world = world_of(&HALL);
    let now = play(&mut world, "G$l", 0);
    assert!(matches!(
        current_frame(&world).cue(now),
        Some(Cue::Locked(_))
    ));
    let now = play(&mut world, "j", now);
    let fades = world.next_change(now);
    assert!(matches!(
        current_frame(&world).cue(fades - 1),
        Some(Cue::Blocked(_))
    ));
    assert_eq!(current_frame(&world).cue(fades), None);
    assert_eq!(world.next_change(fades), 1000);
}

#[test]
fn the_count_against_par_rises_only_with_wasted_keys() {
    let mut world = world_of(&HALL);
    let over = ["2", "l", "j", "j", "j", "4", "<Esc>"].map(|key| {
        play(&mut world, key, 0);
        current_frame(&world).over_par
    });
    assert_eq!(over, [0, 0, 1, 1, 2, 2, 3]);
}

#[test]
fn time_runs_out_at_the_limit() {
    let mut world = deal_custom("6x6 30", 1).unwrap();
    world.advance(29_999);
    assert_eq!(world.outcome(), None);
    world.advance(45_000);
    assert_eq!(world.outcome(), Some((Outcome::Lost, 30_000)));
    assert_eq!(world.summary(30_000).score, Some(0));
}

#[test]
fn scores_follow_the_formula() {
    assert_eq!(score(60_000, 80, 16 * 24), 954);
    assert_eq!(score(120_000, 150, 24 * 32), 1000);
    assert_eq!(score(180_000, 200, 32 * 48), 1000);
    assert_eq!(score(5_000, 0, 192), 1000);
    assert_eq!(score(5_001, 0, 192), 999);
    assert_eq!(score(100_000, 1000, 24 * 32), 753);
    assert_eq!(score(Millis::MAX, u32::MAX, u16::MAX), 0);
}

#[test]
fn each_keystroke_over_par_costs_a_second_of_rank() {
    let mut world = deal("small", 1);
    let line = format!("kkk{}", best_keys(&*world));
    let now = play(&mut *world, &line, 0);
    let summary = world.summary(now);
    assert_eq!(summary.time, now);
    assert_eq!(summary.rank_time, now + 3000);
    assert_eq!(summary.metrics["keystrokes"], printed_par(&*world) + 3);
    assert!(
        summary
            .metrics
            .keys()
            .eq(SPEC.metrics.iter().map(|metric| metric.0))
    );
}

#[test]
fn the_result_speaks_of_the_time_that_ranks() {
    let mut world = world_of(&HALL);
    let now = play(&mut world, "kk2lG$0gg$G$", 0);
    let summary = world.summary(now);
    assert_eq!(summary.headline, "Escaped 2 over par");
    assert_eq!(summary.score, Some(994));
    assert_eq!(
        ["blocked", "slides", "counts"].map(|name| summary.metrics[name].clone()),
        [2, 7, 1]
    );
}

#[test]
fn achievements_need_a_ranked_win() {
    let earned = |before: &str, ranked| {
        let mut world = deal("small", 1);
        let line = before.to_owned() + &best_keys(&*world);
        play(&mut *world, &line, 0);
        testing::earned(&Maze, "small", &*world, ranked)
    };
    assert_eq!(earned("", true), ["par", "sprint", "clean"]);
    assert_eq!(earned("k", true), ["sprint"]);
    assert!(earned("", false).is_empty());
}

#[test]
fn recorded_play_scores_as_its_edition_did() {
    let hash = |level| {
        let request = DealRequest::solo(level, 7);
        let keys = format!("k5<Esc>x3gh.{}", best_keys(&*Maze.deal(&request).unwrap()));
        play_hash(&Maze, &request, testing::timed(&keys), 60_000)
    };
    insta::assert_snapshot!(SPEC.levels.iter().map(hash).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_megabyte_of_keys_leaves_a_small_save() {
    let mut world = world_of(&HALL);
    for key in keys("l9h.gx<Esc>7").into_iter().cycle().take(1 << 20) {
        world.input(0, Input::Key(key), 0);
    }
    // Six of every eight keys are keystrokes.
    assert_eq!(current_frame(&world).keystrokes, (1 << 20) / 8 * 6);
    assert!(world.save().unwrap().len() < 64 * 1024);
}

#[test]
fn each_lesson_needs_only_what_has_been_taught() {
    let lines = [
        "lllllljjjjhhkkhhhhlllljjllllkkkklllljjhhjjlll",
        "6l4j8l3k4lk",
        "$2j02j$2j0j",
        "G$gg$G0ggG$gg$G$gg$G$",
        "6l.G0G",
    ];
    let mut world = deal("tutorial", 0);
    let mut now = 0;
    for (index, line) in lines.into_iter().enumerate() {
        let frame = current_frame(&*world);
        assert_eq!((frame.lesson, frame.keystrokes), (Some(index), 0));
        assert!(
            index == 0 || frame.par == line.len() as u32,
            "{}",
            LESSONS[index].title
        );
        now = play(&mut *world, line, now + 3_600_000);
        world = Maze.restore(&world.save().unwrap()).unwrap();
    }
    assert_eq!(world.outcome(), Some((Outcome::Won, now)));
}
