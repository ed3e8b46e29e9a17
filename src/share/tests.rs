//! Shares on virtual time. Work takes none there, so these tests charge what it would take.

use super::*;
use futures_util::FutureExt;
use std::sync::atomic::AtomicUsize;
use tokio::task::yield_now;
use tokio::time::sleep;

const SECOND: Duration = Duration::from_secs(1);

/// Screens that each take `micros` of a worker and send `bytes`, then rest for `period`. Gives their count of frames.
fn draw_for_ever(
    share: &Arc<Share>,
    screens: usize,
    micros: usize,
    bytes: usize,
    period: Duration,
) -> Arc<AtomicUsize> {
    let frames = Arc::new(AtomicUsize::new(0));
    for _ in 0..screens {
        let share = share.clone();
        let frames = frames.clone();
        tokio::spawn(async move {
            loop {
                share.wait_for_turn().await;
                share.charge(Resource::WorkerTime, micros, now());
                share.charge(Resource::BytesOut, bytes, now());
                frames.fetch_add(1, Relaxed);
                sleep(period).await;
            }
        });
    }
    frames
}

#[tokio::test(start_paused = true)]
async fn thirty_fighters_in_large_windows_are_never_slowed() {
    let slowed = IntCounter::new("slowed", "Waits").unwrap();
    let share = Share::new(Some(slowed.clone()));
    let frames = draw_for_ever(&share, 30, 200, 4000, Duration::from_millis(33));
    sleep(33 * SECOND).await;
    assert_eq!(slowed.get(), 0);
    assert!(frames.load(Relaxed) >= 30 * 1000);
}

#[tokio::test(start_paused = true)]
async fn thirty_screens_of_costly_clicks_get_one_share_of_the_workers_between_them() {
    let frames = draw_for_ever(&Share::new(None), 30, 2000, 0, Duration::from_millis(1));
    let rate = Resource::WorkerTime.rate();
    sleep(rate.period).await;

    let before = frames.load(Relaxed);
    sleep(rate.period).await;
    let micros = (frames.load(Relaxed) - before) * 2000;
    assert!(micros.abs_diff(rate.count as usize) < rate.count as usize / 20);
}

#[tokio::test(start_paused = true)]
async fn a_key_waits_for_a_few_of_another_clients_screens_and_not_for_all() {
    let frames = draw_for_ever(&Share::new(None), 200, 2000, 0, SECOND);
    let key = tokio::spawn(async move {
        yield_now().await;
        Share::new(None).wait_for_turn().await;
        frames.load(Relaxed)
    });
    let frames_before_it = key.await.unwrap();
    assert!(frames_before_it <= 5, "{frames_before_it}");
}

#[tokio::test(start_paused = true)]
async fn a_client_holds_one_place_in_a_pool() {
    let pool = FairPool::new("test", 2, &[]);
    let greedy = Share::new(None);
    let try_as = |share: &Arc<Share>| charged_to(share.clone(), pool.acquire()).now_or_never();

    let first = try_as(&greedy).unwrap();
    assert!(try_as(&greedy).is_none());
    assert!(try_as(&Share::new(None)).is_some());
    let for_all = charged_to(greedy.clone(), for_all_clients(pool.acquire()));
    assert!(for_all.now_or_never().is_some());
    drop(first);
    assert!(try_as(&greedy).is_some());
}

#[tokio::test(start_paused = true)]
async fn a_spawned_task_runs_up_its_clients_debt_and_the_next_job_waits_for_it() {
    let share = Share::new(None);
    let rate = Resource::PoolTime.rate();
    let pool = FairPool::new("test", 2, &[Resource::PoolTime]);
    let began = now();
    let work = async {
        let twice_the_burst = async move { charge(Resource::PoolTime, 2 * rate.count as usize) };
        tokio::spawn(inherit(twice_the_burst)).await.unwrap();
        pool.acquire().await.unwrap();
    };
    charged_to(share.clone(), work).await;
    assert_eq!((now() - began).as_secs(), rate.period.as_secs());
    assert!(!share.is_unused(now()));
    assert!(share.is_unused(now() + rate.period));
}

#[tokio::test]
async fn time_on_a_worker_and_on_another_thread_is_charged_without_being_asked() {
    let share = Share::new(None);
    let take_a_while = || std::thread::sleep(Duration::from_millis(5));
    let began = now();
    let work = async {
        take_a_while();
        let job = timed(Resource::DatabaseTime, move |(): &()| take_a_while());
        tokio::task::spawn_blocking(move || job(&())).await.unwrap();
    };
    // A limiter that is full by the start has never been spent from.
    charged_to(share.clone(), work).await;
    let limiters = share.usage.lock().by_resource;
    assert!(!limiters[Resource::WorkerTime as usize].is_full(began));
    assert!(!limiters[Resource::DatabaseTime as usize].is_full(began));
    assert!(limiters[Resource::PoolTime as usize].is_full(began));
}

#[test]
fn memory_is_refused_past_the_share_and_comes_back() {
    let share = Share::new(None);
    let mut most = share.hold(MAX_MEMORY - 10).unwrap();
    assert!(share.hold(11).is_none());
    assert!(!most.resize(MAX_MEMORY + 1));
    assert!(most.resize(10));
    assert!(share.hold(MAX_MEMORY - 10).is_some());
    drop(most);
    assert_eq!(share.memory.bytes(), 0);

    share.set_weight(2);
    assert!(share.hold(2 * MAX_MEMORY).is_some());
}
