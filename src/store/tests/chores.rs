//! Work that is done in steps: what each write costs, and that the answers are those of the plain computation.

use super::work::steps_of;
use super::*;
use crate::competition::{Standings, places};
use crate::store::chores::STEP_ROWS;
use std::collections::BTreeMap;

const ONE: PlayerId = PlayerId(1);

fn ban(db: &Db, player: i64, until: Option<Moment>) -> anyhow::Result<()> {
    let ban = Ban {
        target: BanTarget::Player(PlayerId(player), Name::nobody()),
        reason: String::new(),
        at: NOW,
        until,
    };
    db.put_ban(&ban, None, Staff::Admin)
}

fn unban(db: &Db, player: i64) -> anyhow::Result<()> {
    db.lift_ban(&BanTarget::Player(PlayerId(player), Name::nobody()))?;
    Ok(())
}

fn sweep_only(db: &Db, days_later: i64) -> anyhow::Result<()> {
    db.sweep(SweepRequest {
        wall: NOW.plus(days_later * DAY),
        zone: TimeZone::UTC,
        seconds: days_later * DAY,
        unplayed_profile_seconds: 999 * DAY,
    })?;
    Ok(())
}

/// Players 1 and 2 have played the daily of each of so many days before today.
fn database_with_past(days: i64) -> Db {
    let db = database();
    for ago in (1..=days).rev() {
        let day = NOW.utc_day().plus(-ago);
        for player in 1..=2 {
            let run = 2 * (days - ago) + player;
            db.put_result(&daily(run, player, run % 7, day)).unwrap();
        }
    }
    db
}

/// The most rows that one write changes, among `change` and the steps that follow from it.
fn largest_write(db: &Db, change: impl FnOnce() -> anyhow::Result<()>) -> u64 {
    let kept = MonthlyPoints::default();
    let before = db.sql.total_changes();
    change().unwrap();
    let mut largest = db.sql.total_changes() - before;
    while let Some(step) = db.plan_step(&kept).unwrap() {
        let before = db.sql.total_changes();
        db.take_step(step).unwrap();
        largest = largest.max(db.sql.total_changes() - before);
    }
    largest
}

#[test]
fn no_write_changes_more_rows_for_a_longer_past() {
    let largest_writes = |days| {
        let db = database_with_past(days);
        // News has a bound of its own, which so short a past has not reached.
        db.execute("DELETE FROM news", []).unwrap();
        let runs = db.runs_of(ONE).unwrap();
        [
            ("upkeep", largest_write(&db, || sweep_only(&db, 9))),
            ("ban", largest_write(&db, || ban(&db, 1, None))),
            ("unban", largest_write(&db, || unban(&db, 1))),
            ("hide", largest_write(&db, || db.set_hidden(&runs, true))),
            ("unhide", largest_write(&db, || db.set_hidden(&runs, false))),
            (
                "merge",
                largest_write(&db, || db.merge_rows(ONE, PlayerId(3))),
            ),
            ("forget", largest_write(&db, || db.forget(PlayerId(3), &[]))),
        ]
    };
    let short = largest_writes(2 * STEP_ROWS as i64);
    let long = largest_writes(5 * STEP_ROWS as i64);
    for ((change, short), (_, long)) in short.into_iter().zip(long) {
        assert!(long < short * 3 / 2, "{change}: {short} rows, then {long}");
    }
}

#[test]
fn no_change_to_a_player_reads_the_results_of_others() {
    let steps_beside = |other_results: i64| {
        let db = database_with_past(3);
        for run in 100..100 + other_results {
            let mut result = result(run, &[4], 5, 1);
            result.run_spec.level = format!("level {run}");
            db.put_result(&result).unwrap();
        }
        let runs = db.runs_of(ONE).unwrap();
        let changes: [&dyn Fn() -> anyhow::Result<()>; 6] = [
            &|| ban(&db, 1, None),
            &|| unban(&db, 1),
            &|| db.set_hidden(&runs, true),
            &|| db.set_hidden(&runs, false),
            &|| db.merge_rows(ONE, PlayerId(3)),
            &|| db.forget(PlayerId(3), &[]),
        ];
        changes.map(|change| steps_of(&db, || Ok(largest_write(&db, change))))
    };
    assert_eq!(steps_beside(2), steps_beside(50));
}

#[test]
fn bans_that_end_together_leave_their_boards_to_chores() {
    let db = database_with_past(100);
    sweep(&db, NOW, 0);
    let before = standings(&db, Span::AllTime, None);
    for player in 1..=2 {
        ban(&db, player, Some(NOW.plus(DAY))).unwrap();
    }
    finish_chores(&db);

    sweep_only(&db, 2).unwrap();
    let bests: i64 = db.query_value("SELECT count(*) FROM bests", []).unwrap();
    assert_eq!(bests, 0);
    finish_chores(&db);
    assert_eq!(standings(&db, Span::AllTime, None), before);
}

#[test]
fn a_claim_and_a_profiles_sums_cost_the_same_after_any_number_of_results() {
    let steps_after = |results| {
        let db = database();
        for run in 1..=results {
            db.put_result(&result(run, &[1], 5, 1)).unwrap();
        }
        let guest = GuestId(7);
        let guests_result = NewResult {
            owners: vec![(0, Owner::Guest(guest))],
            ..result(results + 1, &[1], 9, 1)
        };
        db.put_result(&guests_result).unwrap();
        let claim = steps_of(&db, || db.claim_results(guest, ONE));
        assert_eq!(listed(&db, &all_time(1)), [("p1".into(), results + 1)]);
        assert!(db.plan_step(&MonthlyPoints::default()).unwrap().is_none());
        [
            claim,
            steps_of(&db, || db.game_stats(ONE)),
            steps_of(&db, || db.totals()),
        ]
    };
    assert_eq!(steps_after(3), steps_after(300));
}

#[test]
fn a_result_today_has_no_earlier_board_read_again() {
    let today = NOW.utc_day();
    let extra_steps = |players_each_day: i64| {
        let db = database();
        let mut run = 0;
        for day in (1..40).map(|ago| today.plus(-ago)) {
            for player in 1..=players_each_day {
                run += 1;
                db.put_result(&daily(run, player, player, day)).unwrap();
            }
        }
        let spec = Dungeon.spec();
        let series = crate::competition::Series::DAILIES;
        let window = series.window_on(today, &TimeZone::UTC);
        let round = series.round(today.0, spec, DAILY, 0.into(), window);
        db.put_round(&round).unwrap();

        let kept = MonthlyPoints::default();
        let spans = [
            Span::AllTime,
            Span::Month(today.month()),
            Span::week_of(today),
        ];
        let read_all = || {
            for span in spans {
                db.standings(&kept, span.days(), None)?;
            }
            Ok(())
        };
        for player in 1..=4 {
            read_all().unwrap();
            db.put_result(&daily(run + player, player, 5, today))
                .unwrap();
        }
        steps_of(&db, read_all)
    };
    assert_eq!(extra_steps(1), extra_steps(4));
}

#[derive(Clone, Debug)]
enum Event {
    /// A daily on each of these days before today.
    Play(i64, std::ops::Range<i64>, i64),
    Ban(i64),
    Unban(i64),
    HideAll(i64, bool),
    Merge(i64, i64),
    Forget(i64),
}

fn any_event() -> impl Strategy<Value = Event> {
    let player = || 1..=4i64;
    let play = (player(), 0..20i64, 1..60i64, 1..4i64);
    prop_oneof![
        5 => play.prop_map(|(player, from, days, skill)| Event::Play(player, from..from + days, skill)),
        2 => player().prop_map(Event::Ban),
        2 => player().prop_map(Event::Unban),
        2 => (player(), any::<bool>()).prop_map(|(player, hidden)| Event::HideAll(player, hidden)),
        1 => (player(), player()).prop_map(|(from, into)| Event::Merge(from, into)),
        1 => player().prop_map(Event::Forget),
    ]
}

fn apply(db: &Db, event: Event, last_run: &mut i64) -> anyhow::Result<()> {
    let exists = |player| {
        db.fingerprints(PlayerId(player))
            .is_ok_and(|keys| !keys.is_empty())
    };
    match event {
        Event::Play(player, days_ago, skill) if exists(player) => {
            for ago in days_ago {
                *last_run += 1;
                let day = NOW.utc_day().plus(-ago);
                db.put_result(&daily(*last_run, player, ago * skill % 3, day))?;
            }
            Ok(())
        }
        Event::Ban(player) if exists(player) => ban(db, player, None),
        Event::Unban(player) if exists(player) => unban(db, player),
        Event::HideAll(player, hidden) => db.set_hidden(&db.runs_of(PlayerId(player))?, hidden),
        Event::Merge(from, into) if from != into && exists(from) && exists(into) => {
            db.merge_rows(PlayerId(from), PlayerId(into))
        }
        Event::Forget(player) if exists(player) => db.forget(PlayerId(player), &[]),
        _ => Ok(()),
    }
}

/// From the results alone. A player's first try at a daily is the one that counts.
fn plain_standings(db: &Db, span: Span) -> Vec<(PlayerId, crate::competition::Standing)> {
    let sql = "SELECT day, player, merit FROM results
               WHERE id IN (SELECT min(id) FROM results GROUP BY player, day) AND NOT hidden
               AND player NOT IN (SELECT player FROM bans)";
    let results: Vec<(Day, PlayerId, SortKey)> =
        db.query_all(sql, [], |row| row.try_into()).unwrap();
    let mut by_day: BTreeMap<Day, (Vec<PlayerId>, Vec<SortKey>)> = BTreeMap::new();
    for (day, player, key) in results {
        if span.days().contains(&day) {
            let (players, keys) = by_day.entry(day).or_default();
            players.push(player);
            keys.push(key);
        }
    }
    let mut standings = Standings::default();
    for (players, keys) in by_day.into_values() {
        for (player, place) in players.into_iter().zip(places(&keys)) {
            standings.add(player, place);
        }
    }
    standings.ranked()
}

fn check_sums_of_results(db: &Db) {
    let sql = "SELECT count(*) FROM results WHERE player = ?";
    let mut all_results = 0;
    for player in (1..=4).map(PlayerId) {
        let results: u64 = db.query_value(sql, [player]).unwrap();
        let stats = db.game_stats(player).unwrap();
        let sums: Vec<_> = stats
            .iter()
            .map(|game| [game.runs, game.wins, game.time_ms])
            .collect();
        let expected = if results == 0 {
            vec![]
        } else {
            vec![[results; 3]]
        };
        assert_eq!(sums, expected);
        all_results += results;
    }
    assert_eq!(db.totals().unwrap().results, all_results);
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    /// Each event comes after only some steps of the chores before it.
    #[test]
    fn chores_that_overlap_end_in_the_plain_standings(
        events in prop::collection::vec((any_event(), 0..4), 1..12),
    ) {
        let db = database();
        let kept = MonthlyPoints::default();
        let today = NOW.utc_day();
        let spans = [Span::AllTime, Span::Month(today.plus(-30).month()), Span::week_of(today.plus(-7))];
        let mut last_run = 0;
        for (event, steps) in events {
            // It was planned before the event, and is taken after it.
            let mut planned = db.plan_step(&kept).unwrap();
            apply(&db, event, &mut last_run).unwrap();
            for _ in 0..steps {
                if let Some(step) = planned {
                    db.take_step(step).unwrap();
                }
                planned = db.plan_step(&kept).unwrap();
            }
            for span in spans {
                db.standings(&kept, span.days(), None).unwrap();
            }
        }

        finish_chores(&db);
        for span in spans {
            let rows = db.standings(&kept, span.days(), None).unwrap();
            let lines: Vec<_> = rows.iter().map(|row| (row.player, row.standing)).collect();
            prop_assert_eq!(lines, plain_standings(&db, span));
        }
        check_sums_of_results(&db);
    }
}
