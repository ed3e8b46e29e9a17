//! Times the calls that take a lock which all workers share, in an arcade that is full of runs.
//!
//! A call's time bounds how long it holds its lock. `cargo run --release --example locks`

use futures_util::FutureExt;
use ssh_arcade::clock::Clock;
use ssh_arcade::config::Config;
use ssh_arcade::game::Game;
use ssh_arcade::games::GAMES;
use ssh_arcade::games::dungeon::Dungeon;

use ssh_arcade::hub::play::{self, PlayRequest};
use ssh_arcade::hub::sign_in::{SessionPurpose, sign_in};
use ssh_arcade::hub::{Hub, Peer, census, watch};
use ssh_arcade::store::{DataDir, Store};
use std::hint::black_box;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

const PLAYERS: usize = 4000;
/// The clock is read only once for so many calls, since it costs as much as some of them.
const CALLS_PER_BATCH: u32 = 100;
/// How long each call is repeated for.
const MEASURING_TIME: Duration = Duration::from_millis(250);

/// The nanoseconds from one call to the next, while so many threads all make it.
fn nanos_per_call(threads: usize, call: &(impl Fn() + Sync)) -> f64 {
    let runtime = tokio::runtime::Handle::current();
    let began = Instant::now();
    let repeat = || {
        let _entered = runtime.enter();
        let mut calls = 0_u32;
        while began.elapsed() < MEASURING_TIME {
            for _ in 0..CALLS_PER_BATCH {
                call();
            }
            calls += CALLS_PER_BATCH;
        }
        calls
    };
    let calls: u32 = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..threads).map(|_| scope.spawn(repeat)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("a call panicked"))
            .sum()
    });
    began.elapsed().as_nanos() as f64 / f64::from(calls)
}

fn report<T>(what: &str, call: impl Fn() -> T + Sync) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let call = || drop(black_box(call()));
    let alone = nanos_per_call(1, &call);
    let together = nanos_per_call(cores, &call);
    println!("{what:<45} {alone:>10.0} {together:>10.0}");
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let temp_dir = tempfile::tempdir()?;
    let dir = DataDir(temp_dir.path().join("data"));
    let _lock = dir.claim()?;
    let address = Ipv4Addr::LOCALHOST.into();
    let store = Store::open(&dir, GAMES)?;
    let hub = Hub::open(
        GAMES,
        store,
        Config::default(),
        Clock::system(),
        (address, 22).into(),
    )
    .await?;
    let mut players = Vec::new();
    for _ in 0..PLAYERS {
        let user = sign_in(&hub, Peer::at(address), SessionPurpose::Screen).await?;
        let request = PlayRequest::level(Dungeon.spec().default_level());
        let mut solo = play::play(&user, &Dungeon, request).await?;
        solo.start()?;
        players.push((solo, user));
    }

    println!(
        "{:<45} {:>10} {:>10}",
        format!("ns a call, with {PLAYERS} runs"),
        "one core",
        "all cores"
    );
    report("each frame: the config", || hub.config());
    report("each frame: the counters", || {
        hub.metrics.count_lag(Duration::ZERO);
        hub.governor.note_drawing(Duration::ZERO);
        hub.metrics.count_frame(0);
    });
    let due = hub.clock.instant() + Duration::from_secs(3600);
    report("each frame: a place in the queue", || {
        hub.frame_queue.turn(due, 0).now_or_never()
    });
    // The workers' threads would be woken for a timer that is earlier than all others.
    let _earlier = tokio::spawn(tokio::time::sleep(Duration::from_secs(60)));
    report("each frame: setting and clearing a timer", || {
        tokio::time::sleep(Duration::from_secs(3600)).now_or_never()
    });
    let config = hub.config();
    report("a login: admission", || {
        hub.admit_connection(address, &config).is_ok()
    });
    report("a lobby's refresh: who is here", || hub.online(24));
    report("a lobby's refresh: the runs to watch", || {
        watch::listings(&hub, 32)
    });
    report("the metrics: a count of all runs", || census::census(&hub));
    Ok(())
}
