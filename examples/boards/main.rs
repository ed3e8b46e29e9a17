//! Times commands, screens and long writes on a new arcade, and on one with a year of dailies.
//!
//! `cargo run --release --example boards [DIR]` keeps the filled databases in DIR, if one is given, for the next time.
//! It works on copies of them. It leaves out replays, watching and challenges.

mod fill;
mod screen;

use anyhow::{Context, bail, ensure};
use fill::{ArcadeSize, NEW, REGULARS, YEAR_OLD, fill};
use futures_util::TryStreamExt;
use jiff::tz::TimeZone;
use prometheus::Histogram;
use prometheus::core::Metric;
use rusqlite::Connection;
use screen::Screen;
use ssh_arcade::access::Credential;
use ssh_arcade::calendar::{DAY, Moment, Now};
use ssh_arcade::clock::Clock;
use ssh_arcade::commands::{self, ParsedCommand};
use ssh_arcade::config::{Config, StaffKey};
use ssh_arcade::game::{DAILY, Mode, Outcome, RoundId, RunId, RunSpec, RunSummary, Verdict};
use ssh_arcade::games::GAMES;
use ssh_arcade::hub::sign_in::{SessionPurpose, SignedIn, sign_in};
use ssh_arcade::hub::{Hub, Peer, upkeep};
use ssh_arcade::store::{DataDir, GuestId, NewResult, Owner, PlayerId, Store};
use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Noon on 25 March 2026.
const NOW: Moment = Moment(1_774_440_000);
/// How many times each command and screen is timed, after the first.
const REPETITIONS: usize = 7;
/// The viewer, who is an admin too. A player's key is their name.
const VIEWER: &str = "player1";

/// Each command, and what its answer must hold.
const COMMANDS: &[(&str, &str)] = &[
    ("scores dungeon easy --limit 100", VIEWER),
    ("scores dungeon easy --limit 100 --period day", VIEWER),
    ("scores dungeon easy --limit 1000", "player"),
    ("scores sudoku daily --limit 100", VIEWER),
    ("scores season --limit 100", "player"),
    ("scores overall --limit 100", "player"),
    ("scores overall --period week", "player"),
    ("scores overall --game maze", "player"),
    ("scores season --month 2026-01", "point"),
    ("scores dungeon easy --club Large", VIEWER),
    ("scores sudoku daily --club Large", VIEWER),
    ("scores season --club Large", VIEWER),
    ("scores overall --club Large", VIEWER),
    ("club show Large", VIEWER),
    ("admin clubs", "Large"),
    ("history", "maze"),
    ("history --limit 10000", "maze"),
    ("news", "passed"),
    ("profile", "sudoku"),
    ("profile player2", "sudoku"),
    ("achievements", "dungeon"),
    ("who", "Nobody"),
    ("feed --since 1 --limit 10", "player"),
    ("info maze", "maze"),
    ("print maze small --seed 1", "\n"),
    ("whoami", VIEWER),
    ("name player1", VIEWER),
    ("bind dungeon", "dodge"),
    ("keys", VIEWER),
    ("link", "link"),
    ("help", "scores"),
    ("export", VIEWER),
    ("admin status", "results"),
    ("admin metrics", "results"),
    ("admin who", VIEWER),
    ("admin bans", "Nobody"),
    ("admin runs player2", "maze"),
    ("admin firsts", "player"),
    ("admin players", "player"),
    ("admin tables", "no tables"),
    ("admin revoked", "No key"),
    ("admin invitations", "No invitation"),
    ("admin invited", "Nobody"),
    ("admin audit", VIEWER),
];

/// Each screen, the command that opens it, and what it must show.
const OPENED_SCREENS: &[(&str, &str, &str)] = &[
    ("lobby", "", "Scoreboards"),
    ("before a run", "maze small", "Space"),
    ("after a daily", "daily maze", "Space"),
    ("a table", "host maze", "leave"),
];

/// A walk from the lobby: each screen, the keys that lead to it, and what it must show. A `q` goes by way of the lobby.
const WALK: &[(&str, &str, &str)] = &[
    ("news", "n", "╭ News"),
    ("profile", "qu", "╭ player1"),
    ("settings", "qo", "╭ Settings"),
    ("scoreboards", "qs", "╭ Scoreboards"),
    // A click on the last tab.
    (
        "the week's standings",
        "\x1b[<0;34;2M\x1b[<0;34;2m",
        "PLAYED",
    ),
    ("the season", "t", "March 2026"),
    // Only here is the row of dates blank, under the tabs.
    ("all-time standings", "t", "│\n│            "),
];

fn config() -> Config {
    Config {
        admins: vec![StaffKey {
            fingerprint: VIEWER.into(),
        }],
        ..Config::default()
    }
}

/// A running arcade.
struct Arcade {
    hub: Arc<Hub>,
    /// A connection of the benchmark's own.
    db: Connection,
    write_times: Histogram,
}

impl Arcade {
    async fn open(dir: &DataDir, store: Store, at: Moment) -> anyhow::Result<Self> {
        let write_times = store.stats().latency.clone();
        let address = (Ipv4Addr::LOCALHOST, 22).into();
        Ok(Self {
            hub: Hub::open(GAMES, store, config(), Clock::set_to(at), address).await?,
            db: Connection::open(dir.database())?,
            write_times,
        })
    }

    async fn stop(self) -> anyhow::Result<()> {
        self.hub.stop(Duration::from_secs(60)).await
    }

    async fn sign_in(&self, player: &str, purpose: SessionPurpose) -> anyhow::Result<SignedIn> {
        let peer = Peer {
            credential: Some(Credential::of_key(player.into())),
            ..Peer::at(Ipv4Addr::LOCALHOST.into())
        };
        sign_in(&self.hub, peer, purpose).await
    }

    /// From signing in to the whole text of the answer.
    async fn run(&self, player: &str, command: &str) -> anyhow::Result<String> {
        let user = self.sign_in(player, SessionPurpose::Text).await?;
        let ParsedCommand::Text { command, json } =
            commands::parse(GAMES, command.as_bytes(), false)?
        else {
            bail!("it opens a screen")
        };
        let answer = commands::run(&user, command, json).await?;
        answer.try_collect().await
    }

    /// Does to the caches what new results on today's boards do, and more: the write empties SQLite's, and the reload
    /// drops every board and table of standings.
    fn outdate_caches(&self) -> anyhow::Result<()> {
        let sql = "UPDATE boards SET version = version + 1 WHERE period = 'day' AND start = ?";
        self.db.execute(sql, [self.hub.now().today.0])?;
        self.hub.reconfigure(config())
    }

    /// Times a change, and reports on all the writes that were made meanwhile.
    async fn time_writes(
        &self,
        label: &str,
        change: impl Future<Output = anyhow::Result<impl Sized>>,
    ) -> anyhow::Result<()> {
        let before = WriteTimes::of(&self.write_times);
        let took = time(change).await.context(label.to_string())?;
        let writes = WriteTimes::of(&self.write_times).since(&before);
        println!("{label:<48} {took:9.1}  {writes}");
        Ok(())
    }

    async fn time_change(&self, label: &str, player: &str, command: &str) -> anyhow::Result<()> {
        self.time_writes(label, self.run(player, command)).await
    }

    async fn finish_chores(&self) -> anyhow::Result<()> {
        let sql = "SELECT EXISTS (SELECT 1 FROM chores)";
        while self.db.query_row(sql, [], |row| row.get(0))? {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        Ok(())
    }
}

/// A reading of the writer's histogram. Each time is from the call to the synced commit.
struct WriteTimes {
    count: u64,
    seconds: f64,
    /// How many took no longer than each bound.
    buckets: Vec<(f64, u64)>,
}

impl WriteTimes {
    fn of(histogram: &Histogram) -> Self {
        let metric = histogram.metric();
        let buckets = metric.get_histogram().get_bucket().iter();
        Self {
            count: histogram.get_sample_count(),
            seconds: histogram.get_sample_sum(),
            buckets: buckets
                .map(|bucket| (bucket.upper_bound(), bucket.cumulative_count()))
                .collect(),
        }
    }

    fn since(&self, earlier: &Self) -> String {
        let count = self.count - earlier.count;
        let mean = 1000.0 * (self.seconds - earlier.seconds) / count as f64;
        let mut slowest = f64::INFINITY;
        let mut over_50_ms = count;
        for (&(bound, within), &(_, within_before)) in self.buckets.iter().zip(&earlier.buckets) {
            let slower = count.saturating_sub(within - within_before);
            if slower == 0 {
                slowest = slowest.min(1000.0 * bound);
            }
            if bound <= 0.05 {
                over_50_ms = slower;
            }
        }
        format!("{count:6} {mean:8.1} {slowest:9} {over_50_ms:10}")
    }
}

/// In milliseconds.
async fn time<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<f64> {
    let began = Instant::now();
    work.await?;
    Ok(1000.0 * began.elapsed().as_secs_f64())
}

fn print_times(label: &str, mut times: Vec<f64>) {
    let first = times.remove(0);
    times.sort_by(f64::total_cmp);
    println!("{label:<48} {first:9.1} {:9.1}", times[times.len() / 2]);
}

async fn time_command(arcade: &Arcade, command: &str, expected: &str) -> anyhow::Result<()> {
    let mut times = Vec::new();
    for _ in 0..=REPETITIONS {
        arcade.outdate_caches()?;
        let checked = async {
            let answer = arcade.run(VIEWER, command).await?;
            ensure!(
                answer.contains(expected),
                "{expected:?} is not in:\n{answer}"
            );
            Ok(())
        };
        times.push(time(checked).await?);
    }
    print_times(command, times);
    Ok(())
}

/// Returns the failures.
async fn time_commands(arcade: &Arcade) -> Vec<anyhow::Error> {
    let mut failures = Vec::new();
    for &(command, expected) in COMMANDS {
        let timed = time_command(arcade, command, expected).await;
        failures.extend(timed.context(command).err());
    }
    failures
}

async fn open_screen(arcade: &Arcade, command: &str, expected: &str) -> anyhow::Result<Screen> {
    let user = arcade.sign_in(VIEWER, SessionPurpose::Screen).await?;
    let mut screen = Screen::open(user, command).await?;
    screen.wait_for(expected).await?;
    Ok(screen)
}

async fn time_screens(arcade: &Arcade) -> anyhow::Result<()> {
    // Frames are spaced out, and a key that came sooner after one would be timed with that wait.
    let rest = || tokio::time::sleep(Duration::from_millis(100));
    for &(name, command, expected) in OPENED_SCREENS {
        let mut times = Vec::new();
        for _ in 0..=REPETITIONS {
            rest().await;
            arcade.outdate_caches()?;
            times.push(
                time(open_screen(arcade, command, expected))
                    .await
                    .context(name)?,
            );
        }
        print_times(&format!("screen: {name}"), times);
    }

    let mut times = vec![Vec::new(); WALK.len()];
    for _ in 0..=REPETITIONS {
        let mut screen = open_screen(arcade, "", "Scoreboards").await?;
        for (&(name, keys, expected), times) in WALK.iter().zip(&mut times) {
            rest().await;
            arcade.outdate_caches()?;
            let step = async {
                screen.press(keys).await?;
                screen.wait_for(expected).await
            };
            times.push(time(step).await.context(name)?);
        }
    }
    for ((name, ..), times) in WALK.iter().zip(times) {
        print_times(&format!("screen: {name}"), times);
    }
    Ok(())
}

/// The best result there can be, in the first game.
fn best_result(run: RunId, owner: Owner, run_spec: RunSpec, ended: Now) -> NewResult {
    let summary = RunSummary {
        score: Some(30_000),
        time: 1000,
        rank_time: 1000,
        ..RunSummary::default()
    };
    NewResult {
        run,
        spec: GAMES[0].spec(),
        run_spec,
        owners: vec![(0, owner)],
        outcome: Outcome::Won,
        verdict: Verdict {
            summary,
            unranked: None,
            paused: false,
        },
        recording: None,
        started: None,
        ended,
    }
}

/// Stores results that take the lead, and then a guest's. Returns the guest's run and code.
async fn time_results(store: &Store) -> anyhow::Result<(RunId, String)> {
    let spec = GAMES[0].spec();
    let now = Now::new(NOW, &TimeZone::UTC);
    let RunId(last_run) = store.read(|db| db.arcade_row()).await?.last_run;
    let level = RunSpec::solo(Mode::Solo, spec, spec.daily_level, 0);
    let daily = RunSpec {
        round: Some(RoundId::daily(now.today)),
        ..RunSpec::solo(Mode::Daily, spec, DAILY, 0)
    };
    let mut run = RunId(last_run);
    for (label, run_spec) in [
        ("storing a level's result", &level),
        ("storing a daily's", &daily),
    ] {
        let mut times = Vec::new();
        for player in 0..=REPETITIONS as i64 {
            run.0 += 1;
            // The regulars have had their try at the daily.
            let owner = Owner::Player(PlayerId(REGULARS + 1 + player));
            let result = best_result(run, owner, run_spec.clone(), now);
            times.push(time(store.write(move |db| db.put_result(&result))).await?);
        }
        print_times(label, times);
    }

    run.0 += 1;
    let result = best_result(run, Owner::Guest(GuestId(1)), level, now);
    let receipt = store.write(move |db| db.put_result(&result)).await?;
    let (_, code) = receipt.claims.first().context("the guest has no code")?;
    Ok((run, code.to_string()))
}

async fn time_changes(arcade: &Arcade, guests_run: RunId, guests_code: &str) -> anyhow::Result<()> {
    let claim = format!("link {guests_code}");
    let hide = format!("admin hide {}", guests_run.0);
    for (label, command) in [
        (
            "claiming a guest's code, with a long history",
            claim.as_str(),
        ),
        ("hiding a best, with a long history", &hide),
        ("banning a regular", "admin ban player3 test"),
        ("unbanning them", "admin unban player3"),
        ("hiding all their runs", "admin hide --all player3"),
        ("unhiding them", "admin unhide --all player3"),
        ("forgetting them", "admin forget player3"),
    ] {
        arcade.time_change(label, VIEWER, command).await?;
    }

    let answer = arcade.run("player4", "link --json").await?;
    let answer: serde_json::Value = serde_json::from_str(&answer)?;
    let code = answer["code"].as_str().context("there is no code")?;
    let merge = format!("link {code} --merge");
    arcade
        .time_change("merging two regulars", "player5", &merge)
        .await?;

    for (label, command) in [
        ("hiding all of a long history", "admin hide --all player2"),
        ("forgetting a long history", "admin forget player2"),
    ] {
        arcade.time_change(label, VIEWER, command).await?;
    }
    arcade
        .time_writes("a minute's upkeep", upkeep::sweep(&arcade.hub))
        .await?;

    for player in REGULARS - 9..=REGULARS {
        let ban = format!("admin ban player{player} test --for 1d");
        arcade.run(VIEWER, &ban).await?;
    }
    Ok(())
}

/// Meanwhile ten bans, the dailies, the week and the season have ended.
async fn time_late_start(dir: &DataDir) -> anyhow::Result<()> {
    let later = NOW.plus(8 * DAY);
    let db = Connection::open(dir.database())?;
    db.execute("UPDATE arcade SET trusted_at = ?", [later.0])?;
    let began = Instant::now();
    let store = Store::open(dir, GAMES)?;
    let opened = Instant::now();
    let arcade = Arcade::open(dir, store, later).await?;
    for (label, took) in [
        ("8 days later: checking the database", opened - began),
        ("the rest of that start", opened.elapsed()),
    ] {
        println!("{label:<48} {:9.1}", 1000.0 * took.as_secs_f64());
    }
    arcade
        .time_writes(
            "its chores: ten bans and a season have ended",
            arcade.finish_chores(),
        )
        .await?;
    arcade.stop().await
}

/// Returns the database's file. The arcade has run on it once, and so has given the trophies of its past.
async fn filled_database(folder: &Path, name: &str, size: &ArcadeSize) -> anyhow::Result<PathBuf> {
    let kept = folder.join(format!("{name}.db"));
    if kept.exists() {
        return Ok(kept);
    }
    eprintln!("Filling {}", kept.display());
    let draft = tempfile::tempdir_in(folder)?;
    let dir = DataDir(draft.path().join("data"));
    let _lock = dir.claim()?;
    let store = Store::open(&dir, GAMES)?;
    let now = Now::new(NOW, &TimeZone::UTC);
    fill(&Connection::open(dir.database())?, size, now)?;
    let arcade = Arcade::open(&dir, store, NOW).await?;
    arcade.finish_chores().await?;
    arcade.stop().await?;
    fs::rename(dir.database(), &kept)?;
    Ok(kept)
}

/// Returns the number of measurements that failed. The others are still made, since a fill takes minutes.
async fn measure(folder: &Path, name: &str, size: &ArcadeSize) -> anyhow::Result<usize> {
    let filled = filled_database(folder, name, size).await?;
    let copy = tempfile::tempdir_in(folder)?;
    let dir = DataDir(copy.path().join("data"));
    let _lock = dir.claim()?;
    fs::create_dir_all(dir.database().with_file_name(""))?;
    let bytes = fs::copy(filled, dir.database())?;
    File::open(dir.database())?.sync_all()?;

    let store = Store::open(&dir, GAMES)?;
    let results = store.read(|db| db.totals()).await?.results;
    println!(
        "\nThe {name} arcade has {results} results, in {} MB.",
        bytes / 1_000_000
    );
    println!("{:<48} {:>9} {:>9}", "ms", "first", "median");
    let (guests_run, guests_code) = time_results(&store).await?;
    let arcade = Arcade::open(&dir, store, NOW).await?;
    let mut failures = time_commands(&arcade).await;
    failures.extend(time_screens(&arcade).await.err());

    println!(
        "{:<48} {:>9}  writes  mean ms  all under  over 50 ms",
        "", "ms in all"
    );
    failures.extend(time_changes(&arcade, guests_run, &guests_code).await.err());
    arcade.stop().await?;
    failures.extend(time_late_start(&dir).await.err());
    for failure in &failures {
        eprintln!("{failure:#}");
    }
    Ok(failures.len())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let temporary = tempfile::tempdir()?;
    let given = std::env::args_os().nth(1).map(PathBuf::from);
    let folder = given.as_deref().unwrap_or(temporary.path());
    fs::create_dir_all(folder)?;
    let mut failures = measure(folder, "new", &NEW).await?;
    failures += measure(folder, "year-old", &YEAR_OLD).await?;
    ensure!(failures == 0, "{failures} measurements failed");
    Ok(())
}
