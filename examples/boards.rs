//! Times the commands that read boards, standings, news and profiles, with a million results stored.
//!
//! One board has all 100,000 players. The viewer is last there, stands on every other board, has
//! played every daily and has all the news that is kept. `cargo run --release --example boards
//! [DIR]` keeps the database in DIR, if one is given, for the next time.

use anyhow::{Context, bail, ensure};
use futures_util::TryStreamExt;
use jiff::tz::TimeZone;
use rusqlite::{Connection, params};
use ssh_arcade::access::Credential;
use ssh_arcade::calendar::{Moment, Now};
use ssh_arcade::clock::Clock;
use ssh_arcade::commands::{self, ParsedCommand};
use ssh_arcade::config::Config;
use ssh_arcade::game::{DAILY, Ranking};
use ssh_arcade::games::GAMES;
use ssh_arcade::hub::Peer;
use ssh_arcade::hub::sign_in::{SessionPurpose, sign_in};
use ssh_arcade::hub::{Hub, User};
use ssh_arcade::store::{DataDir, Store};
use std::net::Ipv4Addr;
use std::time::Instant;

const PLAYERS: i64 = 100_000;
const SOLO_RESULTS: i64 = 800_000;
/// They are spread over 25 days, and over a tenth of the players.
const DAILY_RESULTS: i64 = 200_000;
/// Noon on 25 March 2026.
const NOW: Moment = Moment(1_774_440_000);
/// How many times each command is timed.
const REPETITIONS: usize = 30;

/// Each command, and what its answer must hold. `player1` is the viewer.
const COMMANDS: [(&str, &str); 10] = [
    (
        "scores dungeon easy --limit 100",
        "You are 100000th of 100000",
    ),
    (
        "scores dungeon easy --limit 100 --period day",
        "You are 100000th of 100000",
    ),
    ("scores maze small --limit 100", "You are "),
    ("scores sudoku daily --limit 100", "You are "),
    ("scores overall --limit 100", "player"),
    ("scores season --limit 100", "player"),
    ("news", "passed"),
    ("profile", "sudoku"),
    ("profile player2", "sudoku"),
    ("achievements", "dungeon"),
];

/// Solo runs were all played today, so the day's and the week's boards are as full as those of all
/// time.
fn fill(db: &Connection, now: Now) -> anyhow::Result<()> {
    db.execute_batch(
        "PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN;
         CREATE TEMP TABLE levels (id INTEGER PRIMARY KEY, game TEXT, level TEXT, edition INTEGER, scored INTEGER)",
    )?;
    let specs = GAMES.iter().map(|game| game.spec());
    let mut levels: Vec<_> = specs
        .clone()
        .flat_map(|spec| spec.ranked_levels().map(move |level| (spec, level.name)))
        .collect();
    // Levels with ids below this are solo levels, and the rest are dailies.
    let solo = levels.len();
    let games = GAMES.len();
    levels.extend(specs.map(|spec| (spec, DAILY)));
    for (id, (spec, level)) in levels.into_iter().enumerate() {
        let row = params![
            id,
            spec.name,
            level,
            spec.edition_of(level),
            spec.ranking == Ranking::Score
        ];
        db.execute("INSERT INTO levels VALUES (?, ?, ?, ?, ?)", row)?;
    }

    let at = now.at.0;
    let today = now.today.0;
    let monday = now.today.monday().0;
    // src/store/sort_key.rs has the layout of the column `merit`.
    db.execute_batch(&format!(
        "CREATE TEMP TABLE numbers AS
             WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up LIMIT {SOLO_RESULTS}) SELECT n FROM up;

         -- Who played what. Everybody plays level 0 once, and the other runs are on random levels.
         CREATE TEMP TABLE plays AS SELECT n % {PLAYERS} + 1 AS player, NULL AS day,
             iif(n < {PLAYERS}, 0, 1 + abs(random() % ({solo} - 1))) AS level FROM numbers;
         -- The viewer plays every solo level, and every daily.
         UPDATE plays SET player = 1, level = rowid - {PLAYERS} WHERE rowid - {PLAYERS} BETWEEN 1 AND {solo} - 1;
         INSERT INTO plays SELECT iif(n < 25 * {games}, 1, 2 + (n / (25 * {games}) + n % 25 * 397) % 9999),
             {today} - n % 25, {solo} + n / 25 % {games} FROM numbers LIMIT {DAILY_RESULTS};
         -- Random times, but the viewer's first run is the slowest of all.
         CREATE TEMP TABLE timed AS SELECT rowid AS run, *,
             iif(rowid = 1, 250000, 5000 + abs(random() % 120000) + abs(random() % 120000)) AS time FROM plays;

         INSERT INTO players (id, name, created_at, seen_at, played)
             SELECT n + 1, 'player' || (n + 1), {at}, {at}, 1 FROM numbers LIMIT {PLAYERS};
         INSERT INTO keys (fingerprint, player, added_at) VALUES ('viewer', 1, {at});
         INSERT INTO results (run, seat, seats, player, entrant, game, level, mode, day, seed, edition, outcome,
                              score, time_ms, merit, paused, metrics, ended_at, ended_day)
             SELECT run, 0, 1, player, player, game, levels.level, iif(day, 'daily', 'solo'), day, run, edition, 'won',
                    iif(scored, 25000 - time / 10, NULL), time, time + scored * ((1 << 25) - 25001 + time / 10 << 36),
                    0, '{{\"keystrokes\":61,\"par\":48}}', {at}, coalesce(day, {today})
             FROM timed CROSS JOIN levels ON levels.id = timed.level;

         -- What the store would have derived from those results.
         INSERT INTO boards (game, level, edition, seats, period, start)
             SELECT game, level, edition, 1, column1, column2
             FROM levels, (VALUES ('all', 0), ('week', {monday}), ('day', {today})) WHERE id < {solo}
             UNION ALL SELECT game, level, edition, 1, 'day', {today} - n FROM levels, numbers WHERE id >= {solo} AND n < 25;
         INSERT INTO bests SELECT entrant, id, merit, run
             FROM (SELECT entrant, game, level, day, min(merit) AS merit, run FROM results GROUP BY 1, 2, 3, 4)
             CROSS JOIN boards USING (game, level) WHERE start = coalesce(day, start);
         INSERT INTO news SELECT 1, n, 0, n + 2, 1, 1, {at} + n FROM numbers LIMIT 30;
         UPDATE arcade SET last_run = (SELECT max(run) FROM results);
         COMMIT; PRAGMA wal_checkpoint(TRUNCATE)"
    ))?;
    Ok(())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let temporary = tempfile::tempdir()?;
    let dir = match std::env::args_os().nth(1) {
        Some(path) => DataDir(path.into()),
        None => DataDir(temporary.path().join("data")),
    };
    let _lock = dir.claim()?;
    let is_new = !dir.database().exists();
    let store = Store::open(&dir, GAMES)?;
    let db = Connection::open(dir.database())?;
    if is_new {
        eprintln!("Storing {} results", SOLO_RESULTS + DAILY_RESULTS);
        fill(&db, Now::new(NOW, &TimeZone::UTC))?;
    }
    let results: i64 = db.query_row("SELECT count(*) FROM results", [], |row| row.get(0))?;
    ensure!(
        results == SOLO_RESULTS + DAILY_RESULTS,
        "{} is not this benchmark's",
        dir.0.display()
    );
    println!(
        "The database has {} MB.",
        dir.database().metadata()?.len() / 1_000_000
    );

    let address = Ipv4Addr::LOCALHOST.into();
    let hub = Hub::open(
        GAMES,
        store,
        Config::default(),
        Clock::set_to(NOW),
        (address, 22).into(),
    )
    .await?;
    let viewer = Peer {
        credential: Some(Credential::of_key("viewer".into())),
        ..Peer::at(address)
    };
    let user = sign_in(&hub, viewer, SessionPurpose::Text).await?;
    println!(
        "{:<45} {:>19} {:>19}",
        "median and slowest, in ms", "from the database", "again"
    );
    for (command, expected) in COMMANDS {
        let mut first = Vec::new();
        let mut again = Vec::new();
        for _ in 0..REPETITIONS {
            // A write empties SQLite's caches, and a reload the arcade's own.
            db.execute("UPDATE arcade SET last_run = last_run + 1", [])?;
            hub.reconfigure(Config::default())?;
            for times in [&mut first, &mut again] {
                times.push(time(&user, command, expected).await.context(command)?);
            }
        }
        println!("{command:<45} {} {}", summary(first), summary(again));
    }
    Ok(())
}

/// In milliseconds, from the command line to the whole text of the answer.
async fn time(user: &User, command: &str, expected: &str) -> anyhow::Result<f64> {
    let began = Instant::now();
    let ParsedCommand::Text { command, json } = commands::parse(GAMES, command.as_bytes(), false)?
    else {
        bail!("it opens a screen")
    };
    let answer: String = commands::run(user, command, json)
        .await?
        .try_collect()
        .await?;
    let took = began.elapsed();
    ensure!(
        answer.contains(expected),
        "{expected:?} is not in:\n{answer}"
    );
    Ok(1000.0 * took.as_secs_f64())
}

fn summary(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!(
        "{:9.1} {:9.1}",
        times[times.len() / 2],
        times[times.len() - 1]
    )
}
