//! What each migration makes of the rows that earlier releases stored.

use super::*;
use crate::game::{RoundId, Unranked};

/// Makes a database in the format of `release`, runs `fill` on it, and upgrades it.
fn upgraded_from(release: usize, fill: &str) -> Db {
    let (applied, pending) = schema::MIGRATIONS.split_at(release);
    let sql = Connection::open_in_memory().unwrap();
    sql.execute_batch("PRAGMA foreign_keys = OFF").unwrap();
    for batch in [applied, &[fill], pending].concat() {
        sql.execute_batch(batch).unwrap();
    }
    Db { sql, games: GAMES }
}

#[test]
fn released_migrations_never_change() {
    const RELEASED: usize = 2;
    let hashes: Vec<_> = schema::MIGRATIONS[..RELEASED]
        .iter()
        .map(|sql| Sha256::digest(sql.replace('\r', ""))[..8].to_vec())
        .collect();
    insta::assert_snapshot!(format!("{hashes:02x?}"));
}

#[test]
fn every_reason_that_was_stored_in_words_becomes_its_code() {
    let reasons = [
        ("abandoned", Unranked::Abandoned),
        ("practice", Unranked::Practice),
        ("a challenge", Unranked::Challenge),
        ("a race", Unranked::Race),
        ("this level has no board", Unranked::NoBoard),
        ("only wins rank", Unranked::NotWon),
        ("the daily had closed", Unranked::DailyClosed),
        ("a second attempt at this daily", Unranked::SecondAttempt),
        ("it was dealt under earlier rules", Unranked::RulesChanged),
        ("keys were pasted", Unranked::Pasted),
        ("faster than 3 keys a second", Unranked::TooFast(3)),
        ("faster than 120 keys a second", Unranked::TooFast(120)),
        ("too many keys came at once", Unranked::Bunched),
        ("removed by an admin", Unranked::Removed),
    ];
    let insert = |run: i64, reason: &str| {
        format!(
            "INSERT INTO results (run, seat, seats, game, level, mode, seed, edition, outcome,
                 unranked, time_ms, merit, paused, metrics, ended_at)
             VALUES ({run}, 0, 1, 'maze', 'small', 'solo', '1', 1, 'won', {reason}, 1, 1, 0, '{{}}', 0);"
        )
    };
    let mut fill = insert(0, "NULL");
    for (run, (words, _)) in (1..).zip(reasons) {
        fill += &insert(run, &format!("'{words}'"));
    }

    for release in [1, 2] {
        let db = upgraded_from(release, &fill);
        let reason_of = |run| db.record(RunId(run)).unwrap().unwrap().unranked;
        assert_eq!(reason_of(0), None);
        for (run, (words, reason)) in (1..).zip(reasons) {
            assert_eq!(reason_of(run), Some(reason), "{words}");
            assert_eq!(
                Unranked::from_code(reason.code(), reason.speed_limit()),
                Some(reason)
            );
        }
    }
}

#[test]
fn every_slot_that_was_stored_as_a_path_gets_its_columns() {
    let game = || "maze".to_string();
    let level_slot = Slot::Level {
        game: game(),
        level: "small".into(),
    };
    for (path, slot) in [
        ("level/maze/small", Some(level_slot)),
        ("practice/maze", Some(Slot::Practice { game: game() })),
        ("challenge/maze", Some(Slot::Challenge { game: game() })),
        (
            "daily/maze/20000",
            Some(Slot::round("maze", RoundId::daily(Day(20_000)))),
        ),
        ("table/234567", Some(Slot::Table(Code::typed("234567")))),
        ("spare/1", Some(Slot::Spare)),
        ("spare", Some(Slot::Spare)),
        ("unreadable/1", None),
    ] {
        let fill = format!(
            "INSERT INTO saves VALUES (1, '{path}', 'maze', 'small', 1, 0, 0, 0, NULL, 0, '{{}}', x'')"
        );
        let db = upgraded_from(2, &fill);
        let save = db.save(RunId(1)).unwrap();
        assert_eq!(save.map(|save| save.summary.slot), slot, "{path}");
    }
}

#[test]
fn the_rival_is_taken_out_of_a_news_topic() {
    let db = upgraded_from(
        2,
        "INSERT INTO news VALUES (1, 'challenged/52/17', 60, 52, 1, 0),
                                 (1, 'passed/maze/small/1/1/0/0', 61, 52, 1, 0)",
    );
    let sql = "SELECT topic, rival FROM news ORDER BY run";
    let rows: Vec<(String, i64)> = db.query_all(sql, [], |row| row.try_into()).unwrap();
    assert_eq!(
        rows,
        [
            ("challenged/52".into(), 17),
            ("passed/maze/small/1/1/0".into(), 0)
        ]
    );
}

#[test]
fn a_daily_that_was_played_or_saved_gets_its_round() {
    let db = upgraded_from(
        2,
        r#"UPDATE arcade SET first_open = 20001;
           INSERT INTO results (run, seat, seats, game, level, mode, day, seed, edition, outcome,
               time_ms, merit, paused, metrics, ended_at)
           VALUES (1, 0, 1, 'maze', 'daily', 'daily', 20000, '11', 1, 'won', 1, 1, 0, '{}', 0),
                  (2, 0, 1, 'maze', 'daily', 'daily', 20000, '22', 2, 'won', 1, 1, 0, '{}', 0);
           INSERT INTO saves VALUES (3, 'daily/maze/20001', 'maze', 'daily', 1, 0, 0, 0, NULL, 0,
               '{"edition":1,"terms":{"day":20001,"seed":33}}', x'')"#,
    );
    let round_on = |day| db.round("maze", RoundId::daily(Day(day))).unwrap().unwrap();
    assert_eq!(
        (round_on(20_000).edition, round_on(20_000).seed),
        (2, 22.into())
    );
    assert_eq!(round_on(20_001).seed, 33.into());
    assert_eq!(db.unclosed_rounds().unwrap(), [round_on(20_001)]);
    assert_eq!(
        db.record(RunId(1)).unwrap().unwrap().round,
        Some(round_on(20_000).id)
    );
}
