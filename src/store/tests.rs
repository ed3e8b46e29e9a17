use super::*;
use crate::calendar::{DAY, Day, Moment};
use crate::game::{DAILY, Log, Mode, Outcome, RunId, Tally, Tape, Terms};
use proptest::prelude::*;
use sha2::{Digest, Sha256};

const NOW: Moment = Moment(20_000 * DAY);

/// With players 1 to 4.
fn database() -> Db {
    let db = Db(Connection::open_in_memory().unwrap());
    schema::MIGRATIONS.iter().for_each(|sql| db.0.execute_batch(sql).unwrap());
    for player in 1..=4 {
        db.enrol(&format!("key {player}"), NOW).unwrap();
        db.rename(PlayerId(player), &format!("p{player}").parse().unwrap()).unwrap();
    }
    db
}

fn result(run: i64, players: &[i64], score: i64, time: u64) -> NewResult {
    let mode = if players.len() > 1 { Mode::Coop } else { Mode::Solo };
    NewResult {
        run: RunId(run),
        game: "game",
        edition: 1,
        terms: Terms { seats: players.len(), ..Terms::solo(mode, "level", u64::MAX) },
        owners: players.iter().map(|&player| Owner::Player(PlayerId(player))).enumerate().collect(),
        outcome: Outcome::Won,
        tally: Tally { score: Some(score), time, rank_time: time, ..Tally::default() },
        unranked: None,
        paused: false,
        place: None,
        tape: Some((Tape { opening: "x".repeat(100), log: Log::default() }, time)),
        at: NOW,
    }
}

fn listed(db: &Db, board: &Board) -> Vec<(String, i64)> {
    let view = db.board(board, 100, None).unwrap();
    assert_eq!(view.entrants, view.entries.len() as u64);
    view.entries.iter().map(|entry| (entry.name(), entry.record.run.0)).collect()
}

fn all_time(seats: usize) -> Board {
    Board { seats, ..Board::solo("game", "level", Period::All) }
}

#[test]
fn released_migrations_never_change() {
    let hashes: Vec<_> = schema::MIGRATIONS
        .iter()
        .map(|sql| Sha256::digest(sql.replace('\r', "")).to_vec()[..8].to_vec())
        .collect();
    insta::assert_snapshot!(format!("{hashes:02x?}"));
}

#[test]
fn a_receipt_places_the_run_among_the_other_players_bests() {
    let db = database();
    let put = |run, player, score, time| db.put_result(&result(run, &[player], score, time)).unwrap();
    assert_eq!(put(1, 1, 900, 50), Receipt { rank: 1, entrants: 1, best: true, standing: None });
    assert_eq!(put(2, 2, 900, 40), Receipt { rank: 1, entrants: 2, best: true, standing: None });
    assert_eq!(put(3, 2, 800, 10), Receipt { rank: 2, entrants: 2, best: false, standing: Some(1) });
    assert_eq!(put(2, 2, 900, 40), Receipt { rank: 1, entrants: 2, best: true, standing: None });
    assert_eq!(db.totals().unwrap().results, 3, "a result stored twice counts once");
    assert_eq!([1, 2, 3].map(|run| db.replay(RunId(run)).unwrap().is_some()), [true, true, false]);
}

#[test]
fn a_long_pause_ranks_last_in_a_daily_and_nowhere_else() {
    let db = database();
    for (run, player, score, paused) in [(1, 1, 900, true), (2, 2, 100, false)] {
        let plain = NewResult { paused, ..result(run, &[player], score, 1) };
        let terms = Terms { day: Some(Day(7)), ..Terms::solo(Mode::Daily, DAILY, 0) };
        db.put_result(&plain).unwrap();
        db.put_result(&NewResult { run: RunId(10 + run), terms, ..plain }).unwrap();
    }
    assert_eq!(listed(&db, &all_time(1)), [("p1".into(), 1), ("p2".into(), 2)]);
    assert_eq!(
        listed(&db, &Board::solo("game", DAILY, Period::Day(Day(7)))),
        [("p2".into(), 12), ("p1".into(), 11)]
    );

    db.merge(PlayerId(2), PlayerId(1), NOW).unwrap();
    assert_eq!(
        listed(&db, &Board::solo("game", DAILY, Period::Day(Day(7)))),
        [("p1".into(), 11)],
        "a merge buys no second attempt"
    );
}

#[test]
fn a_team_is_its_players_in_any_order_and_outlives_one_of_them() {
    let db = database();
    for (run, team, score) in [(1, [1, 2], 10), (2, [2, 1], 30), (3, [1, 3], 20)] {
        db.put_result(&result(run, &team, score, 1)).unwrap();
    }
    assert_eq!(listed(&db, &all_time(2)), [("p2+p1".into(), 2), ("p1+p3".into(), 3)]);
    assert_eq!(
        db.board(&all_time(2), 1, Some(PlayerId(3))).unwrap().entries.last().map(|own| (own.rank, own.own)),
        Some((2, true))
    );
    db.forget(PlayerId(2), NOW).unwrap();
    assert_eq!(listed(&db, &all_time(2))[0], ("guest+p1".into(), 2));
}

#[test]
fn the_lowest_ranked_replays_are_evicted_first() {
    let db = database();
    for (player, score) in [(1, 20), (2, 10), (3, 40), (4, 30)] {
        db.put_result(&result(player, &[player], score, 1)).unwrap();
    }
    assert_eq!(db.surplus_replays(400).unwrap(), []);
    assert_eq!(db.surplus_replays(250).unwrap(), [RunId(2), RunId(1)]);
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn the_board_is_always_each_unbanned_players_best(steps in prop::collection::vec((0..8, 1..=4i64, 0..4i64, 0..3u64), 1..30), scored: bool) {
        let db = database();
        let (mut results, mut banned) = (Vec::new(), std::collections::BTreeSet::new());
        for (run, (action, player, score, time)) in (1..).zip(steps) {
            let target = Banned::Player(PlayerId(player), Name::nobody());
            match action {
                0 => {
                    db.put_ban(&Ban { target, reason: String::new(), at: NOW, until: None }, None).unwrap();
                    banned.insert(player);
                }
                1 => prop_assert_eq!(db.lift_ban(&target, NOW).unwrap(), banned.remove(&player)),
                2 => {
                    db.strike_run(RunId(run - player), NOW).unwrap();
                    results.retain(|&(_, _, other, _)| other != run - player);
                }
                _ => {
                    // Some share a rung, and some do not.
                    let (score, time) = (if scored { 10 * score } else { 0 }, 200 * time);
                    let mut result = result(run, &[player], score, time);
                    result.tally.score.take_if(|_| !scored);
                    db.put_result(&result).unwrap();
                    results.push((-score, time, run, player));
                }
            }
            results.sort_unstable();
            let mut seen = banned.clone();
            let bests: Vec<_> = results.iter().filter(|&&(.., player)| seen.insert(player)).collect();
            for (rank, &&(.., player)) in (1..).zip(&bests) {
                prop_assert_eq!(db.bests(PlayerId(player)).unwrap()[0].rank, rank);
            }
            let expected: Vec<_> = bests.iter().map(|&&(_, _, run, player)| (format!("p{player}"), run)).collect();
            prop_assert_eq!(&listed(&db, &all_time(1)), &expected);
            prop_assert_eq!(&listed(&db, &Board::solo("game", "level", Period::Day(NOW.day()))), &expected);
        }
    }
}
