//! Every screen at many sizes, with the longest names and figures. [`super::note_frame`] finds text that is
//! clipped or overlaps.

use super::{CLIPPED, Tty};
use crate::calendar::DAY;
use crate::game::{DAILY, RunSummary};
use crate::games::GAMES;
use crate::hub::rig::{TestHub, best_keys, type_keys};
use crate::term::{DEFAULT_WINDOW, MIN_WINDOW};
use ratatui::layout::Size;

const NAMES: [&str; 8] = [
    "Wwwwwwwwwwwwwww1",
    "Wwwwwwwwwwwwwww2",
    "Wwwwwwwwwwwwwww3",
    "Wwwwwwwwwwwwwww4",
    "Wwwwwwwwwwwwwww5",
    "Wwwwwwwwwwwwwww6",
    "Wwwwwwwwwwwwwww7",
    "Wwwwwwwwwwwwwww8",
];
/// Largest first, since a window that is too small for a game pauses it.
const SIZES: [(u16, u16); 13] = [
    (300, 100),
    (150, 48),
    (100, 35),
    (97, 22),
    (80, 24),
    (80, 23),
    (80, 22),
    (79, 40),
    (76, 20),
    (75, 24),
    (60, 20),
    (41, 50),
    (40, 20),
];

/// Presses each of `steps` in turn, and draws the screen that it leads to at every size. Each step
/// must change the screen. `--nocapture` shows the screens in the smallest window.
async fn tour(tty: &Tty, steps: &[&str]) {
    let mut transcript = String::new();
    let mut failures = String::new();
    for keys in [""].iter().chain(steps) {
        let before = tty.settle().await;
        let after = tty.press(keys).await;
        if after == before && !keys.is_empty() {
            failures += &format!("{keys:?} led nowhere from:\n{before}");
        }
        for (width, height) in SIZES {
            tty.resize(Size::new(width, height)).await;
        }
        transcript += &format!("After {keys:?}:\n{}", tty.settle().await);
        tty.resize(DEFAULT_WINDOW).await;
    }
    println!("{transcript}");
    assert!(failures.is_empty(), "{failures}");
}

/// Opens `command` in a new session, and tours it.
async fn tour_from(rig: &TestHub, key: &str, command: &str, steps: &[&str]) {
    let tty = Tty::open(rig, key, command).await;
    tour(&tty, steps).await;
}

/// An arcade with the longest name and message, and two months of full boards with huge_result figures.
async fn crowded() -> TestHub {
    let config = format!(
        "name = '{}'\nmotd = '{}'\naddress = '{}.example.com:22222'",
        "N".repeat(40),
        "word ".repeat(40),
        "h".repeat(30)
    );
    let rig = TestHub::open(&config).await;
    for name in NAMES {
        rig.enrol(name).await;
    }
    let huge_result = |bonus: usize| RunSummary {
        score: Some(1_999_999 + bonus as i64),
        time: 36_000_000,
        rank_time: 39_999_999 - 60_001 * bonus as u64,
        ..RunSummary::default()
    };
    for month in 0..2 {
        rig.skip(month * 31 * DAY).await;
        for spec in GAMES.iter().map(|game| game.spec()) {
            for (index, name) in NAMES.iter().enumerate() {
                for level in [spec.default_level, DAILY] {
                    rig.put_win(
                        &[name],
                        spec,
                        level,
                        huge_result(index + 8 * month as usize),
                    )
                    .await;
                }
            }
        }
    }
    rig.put_win(
        &NAMES[..4],
        GAMES[0].spec(),
        GAMES[0].spec().default_level,
        huge_result(0),
    )
    .await;
    rig
}

fn assert_nothing_was_clipped() {
    let mut clipped = CLIPPED.take();
    clipped.dedup();
    assert!(
        clipped.is_empty(),
        "{} frames were clipped:\n{}",
        clipped.len(),
        clipped.join("\n")
    );
}

#[tokio::test(start_paused = true)]
async fn the_arcades_own_screens_fit() {
    let rig = crowded().await;
    let tty = Tty::open(&rig, NAMES[0], "").await;
    tour(&tty, &["j"; 8]).await;
    // The news of a season and of a week have the same pane beside them.
    tour(&tty, &["jj", "j", "j"]).await;
    tour(&tty, &["n", "?", "qqc", "WRONG\r", "\x1b\x1b"]).await;
    tour_from(
        &rig,
        NAMES[1],
        "",
        &[
            "ls", "c", "cc", "chh", "[", "]\t", "\t", "\t", "\t", "[", "t", "[", "l", "u", "l",
        ],
    )
    .await;
    tour_from(
        &rig,
        NAMES[2],
        "",
        &["Gk\r", "l", "l", "l", "l", "c", "r", "\x1b\x1b"],
    )
    .await;
    tour_from(
        &rig,
        NAMES[3],
        "",
        &[
            "o", "j", "j", "j", "j", "j", "j", "j", "j", "j", "G\r", "\r", "p",
        ],
    )
    .await;
    tour_from(&rig, "newcomer", "", &["x\r"]).await;
    tour_from(&rig, "", "", &["u", "qs"]).await;
    assert_nothing_was_clipped();
}

#[tokio::test(start_paused = true)]
async fn every_game_fits_before_during_and_after_a_run() {
    let rig = crowded().await;
    for spec in GAMES.iter().map(|game| game.spec()) {
        for level in spec.levels {
            let tty = Tty::open(&rig, NAMES[0], &format!("{} {}", spec.name, level.name)).await;
            tour(&tty, &[" ", "p"]).await;
        }
        let tty = Tty::open(&rig, NAMES[0], spec.name).await;
        tour(&tty, &["?", "qn", "x "]).await;
        tour_from(&rig, NAMES[1], &format!("watch {}", NAMES[0]), &[]).await;
    }
    for (key, game) in [(NAMES[2], "maze"), (NAMES[3], "golf"), ("", "maze")] {
        let tty = Tty::open(&rig, key, game).await;
        tty.win(&rig, key, 59).await;
        let run = rig.seat_of(key).run.id;
        tour(&tty, &["c", "v"]).await;
        tour_from(&rig, NAMES[4], &format!("replay {run}"), &["G", "?"]).await;
        let challenge = Tty::open(&rig, NAMES[5], &format!("challenge {run}")).await;
        tour(&challenge, &[]).await;
        challenge.win(&rig, NAMES[5], 58).await;
        tour(&challenge, &[]).await;
    }
    tour_from(&rig, NAMES[6], "sudoku custom", &["123\r"]).await;
    tour_from(&rig, NAMES[6], "sudoku --drill x-wing", &[" "]).await;
    tour_from(&rig, "", "", &["jjhhh\r", "j"]).await;
    assert_nothing_was_clipped();
}

#[tokio::test(start_paused = true)]
async fn full_tables_fit() {
    for spec in GAMES.iter().map(|game| game.spec()) {
        let rig = crowded().await;
        let mut ttys = vec![Tty::open(&rig, NAMES[0], &format!("host {}", spec.name)).await];
        let join = format!("join {}", rig.hub.all_tables()[0].code);
        for name in &NAMES[1..spec.multiplayer.max_seats()] {
            ttys.push(Tty::open(&rig, name, &join).await);
        }
        tour_from(&rig, "", "", &["jjjjj"]).await;
        tour(&ttys[0], &["x", "q", "\r", "", "p", "n"]).await;
        if let Some(keys) = best_keys(&rig.seat_of(NAMES[0])) {
            type_keys(&rig.seat_of(NAMES[0]), keys).await;
            tour(&ttys[0], &["w", "q"]).await;
        }
    }
    assert_nothing_was_clipped();
}

#[tokio::test(start_paused = true)]
async fn a_window_that_is_too_small_says_what_would_fit_and_can_be_left() {
    let rig = TestHub::open("").await;
    let tty = Tty::open_in(MIN_WINDOW, &rig, "", "dungeon").await;
    tty.expect("", "This needs 80×22").await;
    tty.expect("q", "PLAY").await;
    assert!(
        tty.resize(Size::new(30, 10))
            .await
            .contains("This needs 40×20")
    );
    tty.press("q").await;
    assert!(tty.session.is_finished());
}
