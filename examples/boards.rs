//! Times opening each kind of scoreboard, own rank included, with a million results from 100,000 players stored.
//!
//! One level has every player on it, and the viewers include whoever is last there, which is the worst case.
//! `cargo run --release --example boards`

use anyhow::{Context, ensure};
use rusqlite::{Connection, params};
use ssh_arcade::calendar::{Clock, Day};
use ssh_arcade::games::GAMES;
use ssh_arcade::store::{Board, DataDir, Db, Period, PlayerId, Store};
use std::time::{Duration, Instant};

const PLAYERS: i64 = 100_000;
const RESULTS: i64 = 1_000_000;
/// As many as the scores screen shows.
const TOP: u32 = 100;
const OPENINGS: usize = 30;

/// Everything was played today, so the day's and the week's boards are as full as those of all time.
fn fill(db: &Connection, levels: &[(&str, &str)], today: Day) -> anyhow::Result<()> {
    db.execute_batch(
        "PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN;
         CREATE TEMP TABLE levels (id INTEGER PRIMARY KEY, game TEXT, level TEXT)",
    )?;
    for (id, (game, level)) in (0_i64..).zip(levels) {
        db.execute("INSERT INTO levels VALUES (?, ?, ?)", params![id, game, level])?;
    }
    let (now, monday, levels) = (today.start().0, today.monday().0, levels.len());
    db.execute_batch(&format!(
        "CREATE TEMP TABLE numbers AS
             WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up LIMIT {RESULTS})
             SELECT n, n % {PLAYERS} + 1 AS player, 5000 + abs(random() % 120000) + abs(random() % 120000) AS time,
                    iif(n < {PLAYERS}, 0, abs(random() % {levels})) AS level FROM up;
         INSERT INTO players (id, name, created_at, seen_at, played)
             SELECT player, 'player' || player, {now}, {now}, 1 FROM numbers LIMIT {PLAYERS};
         INSERT INTO results (run, seat, seats, player, entrant, game, level, mode, seed, edition, outcome,
                              time_ms, merit, paused, metrics, ended_at)
             SELECT n + 1, 0, 1, player, player, game, levels.level, 'solo', n, 1, 'won',
                    time, time, 0, '{{\"keystrokes\":61,\"par\":48}}', {now}
             FROM numbers CROSS JOIN levels ON levels.id = numbers.level;
         INSERT INTO boards (game, level, seats, period, start)
             SELECT game, level, 1, column1, column2
             FROM levels, (VALUES ('all', 0), ('week', {monday}), ('day', {}));
         INSERT INTO bests SELECT entrant, id, merit, run
             FROM (SELECT entrant, game, level, min(merit) AS merit, run FROM results GROUP BY 1, 2, 3)
             CROSS JOIN boards USING (game, level);
         COMMIT; PRAGMA wal_checkpoint(TRUNCATE)",
        today.0
    ))?;
    Ok(())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let place = tempfile::tempdir()?;
    let (dir, today) = (DataDir(place.path().join("data")), Clock::default().now().day());
    let _lock = dir.claim()?;
    let store = Store::open(&dir)?;
    let abouts = GAMES.iter().map(|game| game.about());
    let levels: Vec<_> = abouts
        .flat_map(|about| {
            about.levels.iter().filter(|level| level.is_ranked()).map(|level| (about.name, level.name))
        })
        .collect();
    eprintln!("Storing {RESULTS} results");
    let filler = Connection::open(dir.database())?;
    fill(&filler, &levels, today)?;
    println!("The database has {} MB.", dir.database().metadata()?.len() / 1_000_000);

    println!("board                     entrants  viewer's rank   median    worst");
    for (when, period) in
        [("all", Period::All), ("week", Period::week_of(today)), ("day", Period::Day(today))]
    {
        for &(game, level) in &levels[..2] {
            let sql = "SELECT entrant FROM bests JOIN boards ON id = board WHERE game = ? AND level = ? AND period = ?
                       ORDER BY merit, run";
            let mut ranking = filler.prepare(sql)?;
            let ranking: Vec<PlayerId> =
                ranking.query_map([game, level, when], |row| row.get(0))?.collect::<Result<_, _>>()?;
            for rank in [1, ranking.len() / 2, ranking.len()] {
                let (board, viewer) = (Board::solo(game, level, period), ranking[rank - 1]);
                let open = move |db: &Db| {
                    let entries = db.board(&board, TOP, Some(viewer))?.entries;
                    let own = entries.iter().find(|entry| entry.own).context("the viewer is missing")?;
                    ensure!(own.rank == rank as u64, "the viewer is shown at {}, not {rank}", own.rank);
                    Ok(())
                };
                let name = format!("{game} {level}, {when}");
                println!("{name:<25} {:>8} {rank:>14} {}", ranking.len(), time(&store, open).await?);
            }
        }
        let open = move |db: &Db| {
            ensure!(db.overall(period, TOP, Some(PlayerId(PLAYERS)))?.iter().any(|points| points.own));
            Ok(())
        };
        println!("{:<49} {}", format!("overall, {when}"), time(&store, open).await?);
    }
    Ok(())
}

/// A write before each opening empties the readers' caches, as it would in a busy arcade.
async fn time(
    store: &Store,
    open: impl Fn(&Db) -> anyhow::Result<()> + Clone + Send + 'static,
) -> anyhow::Result<String> {
    let mut times = Vec::new();
    for _ in 0..OPENINGS {
        store.write(move |db| db.enrol(&rand::random::<u64>().to_string(), Clock::default().now())).await?;
        let began = Instant::now();
        store.read(open.clone()).await?;
        times.push(began.elapsed());
    }
    times.sort_unstable();
    let millis = |time: Duration| format!("{:5.1} ms", 1000.0 * time.as_secs_f64());
    Ok(format!("{} {}", millis(times[OPENINGS / 2]), millis(times[OPENINGS - 1])))
}
