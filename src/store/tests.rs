//! The store's tables, on a database in memory.

mod chores;
mod migrations;
pub(super) mod work;

use super::*;
use crate::calendar::{DAY, Day, Moment, Now};
use crate::competition::{Figure, Medal, Span};
use crate::config::Staff;
use crate::game::{
    DAILY, Ending, GameSpec, InputLog, Mode, Outcome, RecordedRun, RunId, RunSpec, RunSummary,
    Verdict,
};
use crate::games::{GAMES, dungeon::Dungeon, maze::Maze};
use jiff::tz::TimeZone;
use proptest::prelude::*;
use sha2::{Digest, Sha256};
use std::cmp::Reverse;
use std::collections::BTreeSet;

const NOW: Moment = Moment(20_000 * DAY);

fn at(moment: Moment) -> Now {
    Now::new(moment, &TimeZone::UTC)
}

/// With players 1 to 4.
fn database() -> Db {
    let db = Db {
        sql: Connection::open_in_memory().unwrap(),
        games: GAMES,
    };
    for sql in schema::MIGRATIONS {
        db.sql.execute_batch(sql).unwrap();
    }
    for player in 1..=4 {
        db.enrol(&format!("key {player}"), NOW).unwrap();
        let name = format!("p{player}").parse().unwrap();
        db.set_name(PlayerId(player), &name).unwrap();
    }
    db
}

fn result_in(
    spec: &'static GameSpec,
    run: i64,
    players: &[i64],
    score: i64,
    time: u64,
) -> NewResult {
    let mode = if players.len() > 1 {
        Mode::Coop
    } else {
        Mode::Solo
    };
    let summary = RunSummary {
        score: Some(score),
        time,
        rank_time: time,
        ..RunSummary::default()
    };
    let recorded = RecordedRun {
        opening: "x".repeat(100),
        log: InputLog::default(),
    };
    let ending = Ending::of(Outcome::Won, &summary);
    NewResult {
        run: RunId(run),
        spec,
        run_spec: RunSpec {
            seats: players.len(),
            ..RunSpec::solo(mode, spec, spec.default_level, u64::MAX)
        },
        owners: players
            .iter()
            .map(|&player| Owner::Player(PlayerId(player)))
            .enumerate()
            .collect(),
        outcome: Outcome::Won,
        verdict: Verdict {
            summary,
            unranked: None,
            paused: false,
        },
        recording: Some(Recording {
            run: recorded,
            length: time,
            ending,
        }),
        started: None,
        ended: at(NOW),
    }
}

fn result(run: i64, players: &[i64], score: i64, time: u64) -> NewResult {
    result_in(Dungeon.spec(), run, players, score, time)
}

fn daily(run: i64, player: i64, score: i64, day: Day) -> NewResult {
    let run_spec = RunSpec {
        round: Some(crate::game::RoundId::daily(day)),
        ..RunSpec::solo(Mode::Daily, Dungeon.spec(), DAILY, 0)
    };
    NewResult {
        run_spec,
        ended: at(day.utc_start()),
        ..result(run, &[player], score, 1)
    }
}

/// The name and the run of each entry, from the top.
fn listed(db: &Db, board: &Scoreboard) -> Vec<(String, i64)> {
    let view = db.leaders(board, 100).unwrap();
    assert_eq!(view.entrants, view.entries.len() as u64);
    view.entries
        .iter()
        .map(|entry| (entry.name(), entry.record.run.0))
        .collect()
}

fn all_time(seats: usize) -> Scoreboard {
    Scoreboard {
        seats,
        ..Scoreboard::solo(Dungeon.spec(), Dungeon.spec().default_level, Period::All)
    }
}

fn sweep(db: &Db, wall: Moment, seconds: i64) {
    db.sweep(SweepRequest {
        wall,
        zone: TimeZone::UTC,
        seconds,
        unplayed_profile_seconds: 999 * DAY,
    })
    .unwrap();
    finish_chores(db);
}

fn finish_chores(db: &Db) {
    let kept = MonthlyPoints::default();
    while let Some(step) = db.plan_step(&kept).unwrap() {
        db.take_step(step).unwrap();
    }
}

#[test]
fn a_receipt_places_the_run_among_the_other_players_bests() {
    let db = database();
    let put = |run, player, score, time| {
        db.put_result(&result(run, &[player], score, time))
            .unwrap()
            .placing
            .unwrap()
    };
    // The rank, the number of entrants, whether it is a best, and the earlier best's rank.
    let brief = |placing: Placing| {
        (
            placing.rank,
            placing.entrants,
            placing.best,
            placing.earlier.map(|(_, rank)| rank),
        )
    };
    assert_eq!(brief(put(1, 1, 900, 50)), (1, 1, true, None));
    assert_eq!(
        put(2, 2, 900, 40).passed,
        (vec![("p1".into(), RunId(1))], 1)
    );
    assert_eq!(brief(put(3, 2, 800, 10)), (2, 2, false, Some(1)));
    assert_eq!(brief(put(2, 2, 900, 40)), (1, 2, true, None));
    assert_eq!(
        put(4, 3, 700, 1).next,
        Some((
            "p1".into(),
            Figure::Score {
                rung: 0,
                points: 900,
                time: 50
            }
        ))
    );
    assert_eq!(
        db.totals().unwrap().results,
        4,
        "a result stored twice counts once"
    );
}

#[test]
fn a_replay_off_the_boards_is_kept_for_a_week_or_a_month_once_shared() {
    let db = database();
    for (run, score) in [(1, 900), (2, 800), (3, 700)] {
        db.put_result(&result(run, &[1], score, 1)).unwrap();
    }
    db.keep_replay(RunId(2), NOW.plus(SHARED_DAYS * DAY))
        .unwrap();
    for (days, kept) in [
        (6, [true; 3]),
        (8, [true, true, false]),
        (31, [true, false, false]),
    ] {
        sweep(&db, NOW.plus(days * DAY), days * DAY);
        assert_eq!(
            [1, 2, 3].map(|run| db.replay(RunId(run)).unwrap().is_some()),
            kept,
            "after {days} days"
        );
    }
}

#[test]
fn a_maze_ranks_by_time_whatever_its_score() {
    let db = database();
    db.put_result(&result_in(Maze.spec(), 1, &[1], 1000, 14_000))
        .unwrap();
    db.put_result(&result_in(Maze.spec(), 2, &[2], 990, 3_000))
        .unwrap();
    assert_eq!(
        listed(&db, &Scoreboard::solo(Maze.spec(), "small", Period::All)),
        [("p2".into(), 2), ("p1".into(), 1)]
    );
}

#[test]
fn each_edition_has_a_board_of_its_own_on_one_day_too() {
    let db = database();
    let day = NOW.utc_day();
    let later = daily(2, 2, 100, day);
    let edition = later.run_spec.edition + 1;
    db.put_result(&daily(1, 1, 900, day)).unwrap();
    db.put_result(&NewResult {
        run_spec: RunSpec {
            edition,
            ..later.run_spec.clone()
        },
        ..later
    })
    .unwrap();
    let board = Scoreboard::solo(Dungeon.spec(), DAILY, Period::Day(day));
    assert_eq!(db.editions(&board).unwrap(), [edition - 1, edition]);
    assert_eq!(
        listed(&db, &Scoreboard { edition, ..board }),
        [("p2".into(), 2)]
    );
}

#[test]
fn a_merge_buys_no_second_attempt_at_a_daily() {
    let db = database();
    let day = NOW.utc_day();
    db.put_result(&daily(1, 1, 100, day)).unwrap();
    db.put_result(&daily(2, 2, 900, day)).unwrap();
    db.merge_rows(PlayerId(2), PlayerId(1)).unwrap();
    finish_chores(&db);
    assert_eq!(
        listed(
            &db,
            &Scoreboard::solo(Dungeon.spec(), DAILY, Period::Day(day))
        ),
        [("p1".into(), 1)]
    );
}

#[test]
fn news_names_a_boards_latest_rival_and_follows_hidden_runs_and_answers() {
    let db = database();
    let passers = || -> Vec<_> {
        let news = db
            .news(PlayerId(1), at(NOW), Day::utc_start)
            .unwrap()
            .into_iter();
        news.filter_map(|item| {
            if let Story::Passed(rivalry) = item.story {
                Some((rivalry.name, rivalry.others))
            } else {
                None
            }
        })
        .collect()
    };
    for (run, player, score) in [(1, 1, 10), (2, 2, 20), (3, 3, 30)] {
        db.put_result(&result(run, &[player], score, 1)).unwrap();
    }
    assert_eq!(passers(), [("p3".into(), 1)]);
    db.set_hidden(&[RunId(3)], true).unwrap();
    finish_chores(&db);
    assert_eq!(passers(), [("p2".into(), 0)]);
    db.set_hidden(&[RunId(3)], false).unwrap();
    finish_chores(&db);
    assert_eq!(passers(), [("p3".into(), 1)]);
    db.put_result(&result(4, &[1], 40, 1)).unwrap();
    assert_eq!(passers(), [], "the place has been won back");
}

/// Each player's name, rank, points, rounds played and rounds won.
fn standings(db: &Db, span: Span, game: Option<&str>) -> Vec<(String, [u64; 4])> {
    let mut lines = Vec::new();
    for row in db
        .standings(&MonthlyPoints::default(), span.days(), game)
        .unwrap()
    {
        let standing = row.standing;
        assert_eq!(row.points_by_game().values().sum::<u64>(), standing.points);
        lines.push((
            row.name.to_string(),
            [
                standing.rank,
                standing.points,
                standing.played,
                standing.won,
            ],
        ));
    }
    lines
}

#[test]
fn standings_add_up_the_dailies_of_their_span_and_nothing_else() {
    let db = database();
    let day = NOW.utc_day();
    for (run, player, score) in [(1, 1, 900), (2, 2, 900), (3, 3, 100)] {
        db.put_result(&daily(run, player, score, day)).unwrap();
    }
    db.put_result(&daily(4, 2, 0, day.plus(1))).unwrap();
    db.put_result(&result(5, &[4], 9000, 1)).unwrap();

    let line = |name: &str, figures| (name.to_string(), figures);
    let first_day = [
        line("p1", [1, 2, 1, 1]),
        line("p2", [1, 2, 1, 1]),
        line("p3", [3, 1, 1, 0]),
    ];
    assert_eq!(standings(&db, Span::Day(day), None), first_day);
    let both_days = [
        line("p2", [1, 3, 2, 2]),
        line("p1", [2, 2, 1, 1]),
        line("p3", [3, 1, 1, 0]),
    ];
    assert_eq!(standings(&db, Span::AllTime, None), both_days);
    assert_eq!(standings(&db, Span::AllTime, Some("dungeon")), both_days);
    assert_eq!(standings(&db, Span::AllTime, Some("maze")), []);
}

#[test]
fn equal_figures_share_a_rank_and_points_however_the_board_is_cut() {
    let db = database();
    let day = NOW.utc_day();
    for (player, score) in [(1, 900), (2, 500), (3, 100)] {
        db.put_result(&daily(player, player, score, day)).unwrap();
    }
    let placing = db
        .put_result(&daily(4, 4, 500, day))
        .unwrap()
        .placing
        .unwrap();
    assert_eq!(placing.rank, 2);
    assert_eq!(placing.passed, (vec![("p3".into(), RunId(3))], 1));
    assert_eq!(placing.next.unwrap().0, "p1");

    let board = Scoreboard::solo(Dungeon.spec(), DAILY, Period::Day(day));
    let places = |entries: &[BoardEntry]| -> Vec<_> {
        entries
            .iter()
            .map(|entry| (entry.rank, entry.points.unwrap()))
            .collect()
    };
    let all = [(1, 4), (2, 2), (2, 2), (4, 1)];
    assert_eq!(places(&db.leaders(&board, 9).unwrap().entries), all);
    assert_eq!(places(&db.leaders(&board, 2).unwrap().entries), all[..2]);
    assert_eq!(places(&db.around(&board, PlayerId(3)).unwrap()), all[1..]);
    assert_eq!(
        db.head_to_head(PlayerId(2), PlayerId(4)).unwrap(),
        HeadToHead::default()
    );
}

#[test]
fn a_daily_is_its_levels_best_and_medal_until_free_play_beats_it() {
    let db = database();
    let spec = Dungeon.spec();
    let gold = i64::from(spec.dealt_from(DAILY).unwrap().medals.unwrap()[2]);
    let free_play = |run, score| {
        let mut result = result(run, &[1], score, 1);
        result.run_spec = RunSpec::solo(Mode::Solo, spec, spec.daily_level, 0);
        db.put_result(&result).unwrap().placing.unwrap()
    };
    let bests = || -> Vec<_> {
        let bests = db.bests(PlayerId(1)).unwrap();
        assert!(bests.iter().all(|best| best.level == spec.daily_level));
        bests
            .iter()
            .map(|best| (best.record.run.0, best.medal))
            .collect()
    };

    db.put_result(&daily(1, 1, gold, NOW.utc_day())).unwrap();
    assert_eq!(bests(), [(1, Some(Medal::Gold))]);
    assert_eq!(
        listed(&db, &Scoreboard::solo(spec, spec.daily_level, Period::All)),
        []
    );

    let earlier = free_play(2, gold - 1).earlier_personal_best;
    assert_eq!(
        earlier,
        Some(Figure::Score {
            rung: 0,
            points: gold,
            time: 1
        })
    );
    assert_eq!(bests(), [(1, Some(Medal::Gold)), (2, None)]);
    free_play(3, gold + 1);
    assert_eq!(bests(), [(3, Some(Medal::Gold))]);
}

/// Players 1, 2 and 3 came in that order in a season that has closed.
fn database_with_trophies() -> Db {
    let db = database();
    let day = NOW.utc_day();
    for player in 1..=3 {
        db.put_result(&daily(player, player, 900 - player, day))
            .unwrap();
    }
    sweep(&db, day.month().next().0.plus(1).utc_start(), 40 * DAY);
    db
}

fn trophy_places(db: &Db) -> [Option<u64>; 4] {
    [1, 2, 3, 4].map(|player| {
        let trophies = db.trophies(PlayerId(player)).unwrap();
        trophies.first().map(|trophy| trophy.place)
    })
}

#[test]
fn trophies_follow_hidden_runs() {
    let db = database_with_trophies();
    assert_eq!(trophy_places(&db), [Some(1), Some(2), Some(3), None]);
    db.set_hidden(&[RunId(1)], true).unwrap();
    finish_chores(&db);
    assert_eq!(trophy_places(&db), [None, Some(1), Some(2), None]);
}

#[test]
fn the_trophies_of_an_earlier_release_stay_and_a_merge_carries_them() {
    let db = database_with_trophies();
    db.execute("UPDATE seasons SET frozen = 1", []).unwrap();
    db.forget(PlayerId(1), &[]).unwrap();
    finish_chores(&db);
    db.set_hidden(&[RunId(3)], true).unwrap();
    finish_chores(&db);
    // The clock goes back into that month.
    sweep(&db, NOW, 60);
    assert_eq!(trophy_places(&db), [None, Some(2), Some(3), None]);
    db.merge_rows(PlayerId(2), PlayerId(4)).unwrap();
    finish_chores(&db);
    assert_eq!(trophy_places(&db), [None, None, Some(3), Some(2)]);
    db.merge_rows(PlayerId(4), PlayerId(3)).unwrap();
    finish_chores(&db);
    assert_eq!(trophy_places(&db), [None, None, Some(2), None]);
}

#[test]
fn a_team_is_its_players_in_any_order_and_outlives_one_of_them() {
    let db = database();
    for (run, team, score) in [(1, [1, 2], 10), (2, [2, 1], 30), (3, [1, 3], 20)] {
        db.put_result(&result(run, &team, score, 1)).unwrap();
    }
    assert_eq!(
        listed(&db, &all_time(2)),
        [("p2+p1".into(), 2), ("p1+p3".into(), 3)]
    );
    assert_eq!(
        db.around(&all_time(2), PlayerId(3))
            .unwrap()
            .last()
            .map(|own| (own.rank, own.has(Some(PlayerId(3))))),
        Some((2, true))
    );
    db.forget(PlayerId(2), &[]).unwrap();
    finish_chores(&db);
    assert_eq!(listed(&db, &all_time(2))[0], ("guest+p1".into(), 2));
}

#[test]
fn the_lowest_ranked_replays_are_evicted_first() {
    let db = database();
    for (player, score) in [(1, 20), (2, 10), (3, 40), (4, 30)] {
        db.put_result(&result(player, &[player], score, 1)).unwrap();
    }
    assert_eq!(evict_down_to(&db, 400), [0; 0]);
    assert_eq!(evict_down_to(&db, 250), [2, 1]);
}

/// The runs whose replays went, in that order.
fn evict_down_to(db: &Db, bytes: u64) -> Vec<i64> {
    let mut evicted = Vec::new();
    while let Some(surplus) = db.surplus_replays(bytes).unwrap() {
        db.evict(&surplus).unwrap();
        evicted.extend(surplus.runs.iter().map(|run| run.0));
    }
    evicted
}

fn guests_loss(run: i64) -> NewResult {
    let mut lost = result(run, &[1], 0, 1);
    lost.owners = vec![(0, Owner::Guest(GuestId(run)))];
    lost.outcome = Outcome::Lost;
    lost.verdict.unranked = Some(crate::game::Unranked::NotWon);
    lost
}

#[test]
fn a_shared_replay_outlasts_all_but_evidence() {
    let db = database();
    // Run 1 is shared, 2 is on the board, 3 has been beaten by it, and 4 is hidden.
    for (run, player, score) in [(1, 1, 10), (3, 1, 20), (2, 1, 30), (4, 2, 40)] {
        db.put_result(&result(run, &[player], score, 1)).unwrap();
    }
    db.keep_replay(RunId(1), NOW.plus(SHARED_DAYS * DAY))
        .unwrap();
    db.mark_hidden(&[RunId(4)], true).unwrap();
    for run in [5, 6] {
        db.put_result(&guests_loss(run)).unwrap();
    }
    assert_eq!(evict_down_to(&db, 0), [5, 6, 3, 2, 1, 4]);
}

#[test]
fn no_more_is_promised_than_half_the_room_and_a_promise_ends() {
    let db = database();
    for player in 1..=2 {
        db.put_result(&result(player, &[player], 10, 1)).unwrap();
    }
    let has_room = |run| db.has_room_to_share(RunId(run), 300).unwrap();
    assert!(has_room(1) && has_room(2));
    db.keep_replay(RunId(1), NOW.plus(SHARED_DAYS * DAY))
        .unwrap();
    assert!(has_room(1) && !has_room(2));
    sweep(&db, NOW.plus(31 * DAY), 31 * DAY);
    assert!(has_room(2));
}

#[test]
fn a_replay_that_is_shared_after_it_was_chosen_for_eviction_stays() {
    let db = database();
    db.put_result(&guests_loss(1)).unwrap();
    let surplus = db.surplus_replays(0).unwrap().unwrap();
    db.keep_replay(RunId(1), NOW.plus(DAY)).unwrap();
    db.evict(&surplus).unwrap();
    assert_eq!(db.replay_bytes().unwrap(), 100);
}

#[test]
fn one_write_drops_about_a_mebibyte_of_replays() {
    let db = database();
    for run in 1..=8 {
        let mut lost = guests_loss(run);
        lost.recording.as_mut().unwrap().run.opening = "x".repeat(512 << 10);
        db.put_result(&lost).unwrap();
    }
    assert_eq!(db.surplus_replays(0).unwrap().unwrap().runs.len(), 2);
    db.drop_lapsed_replays(NOW.plus(8 * DAY)).unwrap();
    assert_eq!(db.replay_bytes().unwrap(), 3 << 20);
}

/// A result as the model sees it. The order of the fields is the order of a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ModelResult {
    score: Reverse<i64>,
    time: u64,
    run: i64,
    player: i64,
}

/// What a board should hold, worked out the slow and obvious way.
#[derive(Default)]
struct Model {
    results: BTreeSet<ModelResult>,
    banned: BTreeSet<i64>,
}

impl Model {
    fn bests(&self) -> Vec<ModelResult> {
        let mut bests: Vec<ModelResult> = Vec::new();
        for result in &self.results {
            let is_listed = bests.iter().any(|best| best.player == result.player);
            if !is_listed && !self.banned.contains(&result.player) {
                bests.push(*result);
            }
        }
        bests
    }

    fn check(&self, db: &Db, spec: &GameSpec) {
        let mut expected = Vec::new();
        let bests = self.bests();
        for best in &bests {
            let better = bests
                .iter()
                .filter(|other| (other.score, other.time) < (best.score, best.time));
            let rank = 1 + better.count() as u64;
            assert_eq!(db.bests(PlayerId(best.player)).unwrap()[0].rank, rank);
            expected.push((format!("p{}", best.player), best.run));
        }
        for period in [Period::All, Period::Day(NOW.utc_day())] {
            let board = Scoreboard::solo(spec, spec.default_level, period);
            assert_eq!(listed(db, &board), expected);
        }
    }
}

#[derive(Clone, Debug)]
enum ModelStep {
    Ban(i64),
    Unban(i64),
    Hide { steps_ago: i64 },
    Play { player: i64, score: i64, time: u64 },
}

fn any_step() -> impl Strategy<Value = ModelStep> {
    // Some of these scores and times share a rank bucket, and some do not.
    let play = (1..=4i64, 0..4i64, 0..3u64).prop_map(|(player, score, time)| ModelStep::Play {
        player,
        score: 10 * score,
        time: 200 * time,
    });
    prop_oneof![
        1 => (1..=4i64).prop_map(ModelStep::Ban),
        1 => (1..=4i64).prop_map(ModelStep::Unban),
        1 => (1..=4i64).prop_map(|steps_ago| ModelStep::Hide { steps_ago }),
        5 => play,
    ]
}

fn check_against_model(steps: Vec<ModelStep>, by_score: bool) {
    let db = database();
    let spec = if by_score {
        Dungeon.spec()
    } else {
        Maze.spec()
    };
    let target = |player| BanTarget::Player(PlayerId(player), Name::nobody());
    let mut model = Model::default();
    for (run, step) in (1..).zip(steps) {
        match step {
            ModelStep::Ban(player) => {
                let ban = Ban {
                    target: target(player),
                    reason: String::new(),
                    at: NOW,
                    until: None,
                };
                db.put_ban(&ban, None, Staff::Admin).unwrap();
                model.banned.insert(player);
            }
            ModelStep::Unban(player) => {
                let was_banned = model.banned.remove(&player);
                assert_eq!(db.lift_ban(&target(player)).unwrap(), was_banned);
            }
            ModelStep::Hide { steps_ago } => {
                let hidden = run - steps_ago;
                db.set_hidden(&[RunId(hidden)], true).unwrap();
                finish_chores(&db);
                model.results.retain(|result| result.run != hidden);
            }
            ModelStep::Play {
                player,
                score,
                time,
            } => {
                let score = if by_score { score } else { 0 };
                db.put_result(&result_in(spec, run, &[player], score, time))
                    .unwrap();
                model.results.insert(ModelResult {
                    score: Reverse(score),
                    time,
                    run,
                    player,
                });
            }
        }
        finish_chores(&db);
        model.check(&db, spec);
    }
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn the_board_is_always_each_unbanned_players_best(
        steps in prop::collection::vec(any_step(), 1..30),
        by_score: bool,
    ) {
        check_against_model(steps, by_score);
    }
}
