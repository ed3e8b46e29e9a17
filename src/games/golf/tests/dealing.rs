//! Pages, holes and practice rounds.

use super::*;
use crate::game::Random;
use crate::game::pin::play_hash;
use crate::games::golf::course::LevelPlan;
use crate::games::golf::page::MAX_LINES;
use crate::games::golf::par::Routes;
use crate::games::golf::vim::LINE_END;

#[test]
fn a_seed_always_deals_the_same() {
    let deal = |level: &crate::game::Level| {
        let world = deal(level.name, 1);
        format!(
            "{}\n\n{}\n\n{}\n",
            level.name,
            world.print().unwrap().rows.join("\n"),
            best_keys(&*world).join(" ")
        )
    };
    insta::assert_snapshot!(SPEC.levels.iter().map(deal).collect::<Vec<_>>().join("\n"));
}

#[test]
fn recorded_play_scores_as_its_edition_did() {
    let hash = |level| {
        let request = DealRequest::solo(level, 7);
        let keys = format!(
            "5<Esc>x{}",
            best_keys(&*Golf.deal(&request).unwrap()).join("3<Esc>")
        );
        play_hash(&Golf, &request, testing::timed(&keys), 60_000)
    };
    insta::assert_snapshot!(SPEC.levels.iter().map(hash).collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_page_is_plain_and_fills_most_of_the_window() {
    for (seed, style) in (0..400).zip([PageStyle::Prose, PageStyle::Code].into_iter().cycle()) {
        let rows = style.write(MAX_LINES, &mut Random::new(seed));
        assert!(
            TextPage::new(&rows).is_ok() && rows.len() >= 15,
            "{rows:#?}"
        );
    }
}

#[test]
fn the_printed_keys_win_on_a_par_that_is_the_same_for_every_seed() {
    for (level, par) in [("words", 26), ("lines", 28), ("code", 29)] {
        for seed in 0..5 {
            let mut world = deal(level, seed);
            let lines = best_keys(&*world);
            let now = play(&mut *world, &lines.concat(), 0);
            let summary = world.summary(now);
            assert_eq!(world.outcome(), Some((Outcome::Won, now)));
            assert_eq!(summary.rank_time, now);
            assert_eq!(lines.len(), 9);
            assert_eq!(
                [&summary.metrics["keystrokes"], &summary.metrics["par"]],
                [par, par]
            );
        }
    }
}

#[test]
fn holes_are_won_by_different_motions_whatever_is_remembered() {
    for plan in &PLANS {
        for seed in 10..14 {
            assert_holes_are_varied_and_fair(plan, seed);
        }
    }
}

fn assert_holes_are_varied_and_fair(plan: &LevelPlan, seed: Seed) {
    let course = GolfCourse::ranked(plan, seed).unwrap();
    let page = &course.page;
    let skills = SkillSet::from_iter(course.holes.iter().map(|hole| hole.skill));
    assert!(
        skills.iter().count() >= plan.allowed().iter().count().min(8),
        "{:?}",
        course.holes
    );
    let mut carried = Vim::fresh(page, course.start);
    for (index, hole) in course.holes.iter().enumerate() {
        let fresh = Vim::fresh(page, course.tee(index));
        let column = if fresh.at + 1 == page.line_at(fresh.at).end {
            LINE_END
        } else {
            fresh.column
        };
        // At the tee, but remembering a find and a search that the best line must not depend on.
        let cluttered = Vim {
            at: fresh.at,
            column,
            ..after(page, fresh, "Tx?e\r")
        };
        for vim in [fresh, carried] {
            assert_eq!(
                Routes::search(page, vim, hole.allowed, hole.par() - 1).cost(hole.target),
                None
            );
        }
        carried = after(page, carried, &hole.best);
        assert_eq!(
            [carried.at, after(page, cluttered, &hole.best).at],
            [hole.target; 2],
            "{hole:?}"
        );
    }
}

#[test]
fn the_tutorial_teaches_each_motion_with_only_those_before_it() {
    let course = GolfCourse::tutorial().unwrap();
    assert!(
        course
            .holes
            .iter()
            .step_by(2)
            .map(|hole| hole.skill)
            .eq(VimSkill::ALL)
    );
    for hole in &course.holes {
        assert_eq!(
            SkillSet::used_by(&hole.best).iter().next_back(),
            Some(hole.skill),
            "{hole:?}"
        );
    }
}

#[test]
fn a_practice_round_has_holes_that_its_motions_win() {
    for (seed, skill) in (0..).zip(VimSkill::ALL) {
        let course = GolfCourse::practice(SkillSet::default().with(skill), seed).unwrap();
        let won_by = |skill| {
            course
                .holes
                .iter()
                .filter(|hole| SkillSet::used_by(&hole.best).has(skill))
                .count()
        };
        let set_ups = course
            .holes
            .iter()
            .filter(|hole| Some(hole.skill) == skill.prerequisite())
            .count();
        assert!(
            won_by(skill) + set_ups == 9 && set_ups <= 4,
            "{:?}",
            course.holes
        );
    }
    let refusal = |text: &str| {
        Golf.deal(&DealRequest {
            custom: Some(text.into()),
            ..DealRequest::solo(&SPEC.levels[1], 0)
        })
        .err()
    };
    assert!(
        refusal("find,putt")
            .unwrap()
            .contains("no motions called \"putt\"")
    );
    assert_eq!(
        refusal(" ").as_deref(),
        Some("name the motions to practise")
    );
    assert_eq!(refusal("Find till"), None);
}
