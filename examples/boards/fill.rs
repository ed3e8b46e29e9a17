//! Fills an empty database with players and results, and with what the store would have derived from them.
//!
//! The first [`REGULARS`] players have played every daily. Players 1 and 2 have a long history of free play too, and
//! player 1 has all the news that is kept. Everybody has a result on the first level's all-time board.
//! Player 1 is in the first club, which is called `Large`, with the other regulars.

use rusqlite::{Connection, params};
use ssh_arcade::calendar::Now;
use ssh_arcade::game::{DAILY, Ranking};
use ssh_arcade::games::GAMES;

pub const REGULARS: i64 = 20;

pub struct ArcadeSize {
    pub players: i64,
    /// Those who play dailies, and who have played the first level today.
    pub active_players: i64,
    pub days: i64,
    pub players_of_a_daily: i64,
    /// Of free play, for each of players 1 and 2.
    pub long_history: i64,
    /// All but the first have ten members.
    pub clubs: i64,
    pub large_club_members: i64,
}

pub const NEW: ArcadeSize = ArcadeSize {
    players: 32,
    active_players: 32,
    days: 2,
    players_of_a_daily: REGULARS,
    long_history: 40,
    clubs: 2,
    large_club_members: REGULARS,
};

/// With four games, that is 200,000 results of dailies a month.
pub const YEAR_OLD: ArcadeSize = ArcadeSize {
    players: 100_000,
    active_players: 10_000,
    days: 365,
    players_of_a_daily: 1_650,
    long_history: 100_000,
    clubs: 1_000,
    large_club_members: 200,
};

/// Returns the number of solo levels. Their ids come first, and then one for each game's daily.
fn list_levels(db: &Connection) -> anyhow::Result<usize> {
    db.execute_batch(
        "CREATE TEMP TABLE levels (id INTEGER PRIMARY KEY, game TEXT, level TEXT, edition INTEGER, scored INTEGER)",
    )?;
    let specs = GAMES.iter().map(|game| game.spec());
    let mut levels = Vec::new();
    for spec in specs.clone() {
        levels.extend(spec.ranked_levels().map(|level| (spec, level.name)));
    }
    let solo = levels.len();
    levels.extend(specs.map(|spec| (spec, DAILY)));
    for (id, (spec, level)) in levels.into_iter().enumerate() {
        let is_scored = spec.ranking == Ranking::Score;
        let row = params![id, spec.name, level, spec.edition_of(level), is_scored];
        db.execute("INSERT INTO levels VALUES (?, ?, ?, ?, ?)", row)?;
    }
    Ok(solo)
}

pub fn fill(db: &Connection, size: &ArcadeSize, now: Now) -> anyhow::Result<()> {
    db.execute_batch("PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; BEGIN")?;
    let solo = list_levels(db)?;
    let games = GAMES.len();
    let ArcadeSize {
        players,
        active_players,
        days,
        players_of_a_daily,
        long_history,
        clubs,
        large_club_members,
    } = size;
    let at = now.at.0;
    let today = now.today.0;
    let monday = now.today.monday().0;
    let free_play_a_day = (2 * long_history + days - 1) / days;
    // src/store/sort_key.rs has the layout of the column `merit`.
    db.execute_batch(&format!(
        "CREATE TEMP TABLE numbers (n INTEGER PRIMARY KEY);
         INSERT INTO numbers WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up LIMIT {players} + 1000)
             SELECT n FROM up;
         CREATE TEMP TABLE days AS SELECT {today} - n AS day FROM numbers WHERE n < {days};

         -- Who played what, and on which day.
         CREATE TEMP TABLE plays AS
             SELECT iif(n < {active_players}, {today}, {today} - 30) AS day, n + 1 AS player, 0 AS level
                 FROM numbers WHERE n < {players}
             UNION ALL SELECT day, 1 + n % 2, 1 + (day + n / 2) % ({solo} - 1)
                 FROM days CROSS JOIN numbers WHERE n < {free_play_a_day}
             UNION ALL SELECT day, 1 + iif(n < {REGULARS}, n,
                     {REGULARS} + (n + day * 397 + id * 1013) % ({active_players} - {REGULARS})), id
                 FROM days CROSS JOIN numbers CROSS JOIN levels
                 WHERE n < {players_of_a_daily} AND id BETWEEN {solo} AND {solo} + {games}
             ORDER BY 1;
         -- Random times, but player 1 is last on the first level.
         CREATE TEMP TABLE timed AS SELECT rowid AS run, *, level >= {solo} AS is_daily,
             iif(player = 1 AND level = 0, 250000, 5000 + abs(random() % 120000) + abs(random() % 120000)) AS time
             FROM plays;

         INSERT INTO players (id, name, created_at, seen_at, played)
             SELECT n + 1, 'player' || (n + 1), {at}, {at}, 1 FROM numbers LIMIT {players};
         INSERT INTO keys (fingerprint, player, added_at) SELECT name, id, {at} FROM players;
         INSERT INTO results (run, seat, seats, player, entrant, game, level, mode, day, series, round, is_try, seed,
                              edition, outcome, score, time_ms, merit, paused, metrics, ended_at, ended_day)
             SELECT run, 0, 1, player, player, game, levels.level, iif(is_daily, 'daily', 'solo'),
                    iif(is_daily, day, NULL), iif(is_daily, 1, NULL), iif(is_daily, day, NULL), is_daily, run,
                    edition, 'won', iif(scored, 25000 - time / 10, NULL), time,
                    time + scored * ((1 << 25) - 25001 + time / 10 << 36),
                    0, '{{\"keystrokes\":61,\"par\":48}}', {at} - ({today} - day) * 86400, day
             FROM timed CROSS JOIN levels ON levels.id = timed.level;

         INSERT INTO boards (game, level, edition, seats, period, start)
             SELECT game, level, edition, 1, column1, column2
             FROM levels, (VALUES ('all', 0), ('week', {monday}), ('day', {today})) WHERE id < {solo}
             UNION ALL SELECT game, level, edition, 1, 'day', day FROM levels, days WHERE id >= {solo};
         INSERT INTO bests SELECT entrant, boards.id, min(merit), run
             FROM results CROSS JOIN boards USING (game, level)
             WHERE day IS NULL AND start <= ended_day GROUP BY 1, 2;
         INSERT INTO bests SELECT entrant, boards.id, merit, run
             FROM results CROSS JOIN boards USING (game, level, seats) WHERE period = 'day' AND start = day;
         INSERT INTO news (player, topic, rival, run, own, times, at, challenge)
             SELECT 1, n, player, run, (SELECT run FROM timed WHERE player = 1 AND level = 0), 1, {at} + n, 0
             FROM numbers CROSS JOIN bests ON bests.entrant = n + 2 AND board = 1 JOIN results USING (run) WHERE n < 30;

         INSERT INTO audiences SELECT n + 1 FROM numbers LIMIT {clubs};
         INSERT INTO audience_members (player, audience)
             SELECT n + 1, 1 FROM numbers WHERE n < {large_club_members}
             UNION ALL SELECT 10 * id + n, id FROM audiences CROSS JOIN numbers WHERE id > 1 AND n < 10;
         INSERT INTO clubs (id, name, code, owner)
             SELECT audience, iif(audience = 1, 'Large', 'Small'), 'CODE' || audience, min(player)
             FROM audience_members GROUP BY audience;
         UPDATE arcade SET last_run = (SELECT max(run) FROM results);
         COMMIT; PRAGMA wal_checkpoint(TRUNCATE)"
    ))?;
    Ok(())
}
