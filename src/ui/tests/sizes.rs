//! Every screen at many sizes, with the longest names and figures. [`super::note_frame`] finds text that is
//! clipped or overlaps.

use super::{CLIPPED, Tty};
use crate::calendar::DAY;
use crate::game::{DAILY, RunSummary};
use crate::games::GAMES;
use crate::hub::rig::Rig;
use crate::term::{SMALLEST, USUAL};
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

/// Goes through the screens that each of `steps` leads to. `--nocapture` shows them in the smallest window.
async fn tour(tty: &Tty, steps: &[&str]) {
    let mut smallest = String::new();
    let mut astray = String::new();
    for keys in [""].iter().chain(steps) {
        let before = tty.settle().await;
        if tty.press(keys).await == before && !keys.is_empty() {
            astray += &format!("{keys:?} led nowhere from:\n{before}");
        }
        for (width, height) in SIZES {
            tty.resize(Size::new(width, height)).await;
        }
        smallest += &format!("After {keys:?}:\n{}", tty.settle().await);
        tty.resize(USUAL).await;
    }
    println!("{smallest}");
    assert!(astray.is_empty(), "{astray}");
}

async fn crowded() -> Rig {
    let config = format!(
        "name = '{}'\nmotd = '{}'\naddress = '{}.example.com:22222'",
        "N".repeat(40),
        "word ".repeat(40),
        "h".repeat(30)
    );
    let rig = Rig::open(&config).await;
    for name in NAMES {
        rig.enrol(name).await;
    }
    let huge = |less: usize| RunSummary {
        score: Some(9_999_999 + less as i64),
        time: 36_000_000,
        rank_time: 39_999_999 - 60_001 * less as u64,
        ..RunSummary::default()
    };
    for day in 0..2 {
        rig.skip(day * 31 * DAY).await;
        for about in GAMES.iter().map(|game| game.about()) {
            for (index, name) in NAMES.iter().enumerate() {
                for level in [about.default_level, DAILY] {
                    rig.put_win(&[name], about, level, huge(index + 8 * day as usize))
                        .await;
                }
            }
        }
    }
    rig.put_win(
        &NAMES[..4],
        GAMES[0].about(),
        GAMES[0].about().default_level,
        huge(0),
    )
    .await;
    rig
}

fn check() {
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
    tour(&tty, &["j"; 12]).await;
    tour(&tty, &["n", "?", "qqc", "WRONG\r", "\x1b\x1b"]).await;
    tour(
        &Tty::open(&rig, NAMES[1], "").await,
        &[
            "s", "[", "]h", "\t", "\t", "[", "\t", "c", "cc", "c\t", "\t", "u", "l",
        ],
    )
    .await;
    tour(
        &Tty::open(&rig, NAMES[2], "").await,
        &["Gk\r", "l", "l", "l", "l", "c", "r", "\x1b\x1b"],
    )
    .await;
    tour(
        &Tty::open(&rig, NAMES[3], "").await,
        &[
            "o", "j", "j", "j", "j", "j", "j", "j", "j", "j", "G\r", "\r", "p",
        ],
    )
    .await;
    tour(&Tty::open(&rig, "newcomer", "").await, &["x\r"]).await;
    tour(&Tty::open(&rig, "", "").await, &["u", "qs"]).await;
    check();
}

#[tokio::test(start_paused = true)]
async fn every_game_fits_before_during_and_after_a_run() {
    let rig = crowded().await;
    for about in GAMES.iter().map(|game| game.about()) {
        for level in about.levels {
            let tty = Tty::open(&rig, NAMES[0], &format!("{} {}", about.name, level.name)).await;
            tour(&tty, &[" ", "p"]).await;
        }
        let tty = Tty::open(&rig, NAMES[0], about.name).await;
        tour(&tty, &["?", "qn", "x "]).await;
        tour(
            &Tty::open(&rig, NAMES[1], &format!("watch {}", NAMES[0])).await,
            &[],
        )
        .await;
    }
    for (key, game) in [(NAMES[2], "maze"), (NAMES[3], "golf"), ("", "maze")] {
        let tty = Tty::open(&rig, key, game).await;
        tty.win(&rig, key, 59).await;
        let run = rig.seat_of(key).live.id;
        tour(&tty, &["c", "v"]).await;
        tour(
            &Tty::open(&rig, NAMES[4], &format!("replay {run}")).await,
            &["G", "?"],
        )
        .await;
        let challenge = Tty::open(&rig, NAMES[5], &format!("challenge {run}")).await;
        tour(&challenge, &[]).await;
        challenge.win(&rig, NAMES[5], 58).await;
        tour(&challenge, &[]).await;
    }
    tour(
        &Tty::open(&rig, NAMES[6], "sudoku custom").await,
        &["123\r"],
    )
    .await;
    tour(
        &Tty::open(&rig, NAMES[6], "sudoku --drill x-wing").await,
        &[" "],
    )
    .await;
    tour(&Tty::open(&rig, "", "").await, &["jjhhh\r", "j"]).await;
    check();
}

#[tokio::test(start_paused = true)]
async fn full_tables_fit() {
    for about in GAMES.iter().map(|game| game.about()) {
        let rig = crowded().await;
        let mut ttys = vec![Tty::open(&rig, NAMES[0], &format!("host {}", about.name)).await];
        let join = format!("join {}", rig.hub.tables.all()[0].code);
        for name in &NAMES[1..about.together.most_seats()] {
            ttys.push(Tty::open(&rig, name, &join).await);
        }
        tour(&Tty::open(&rig, "", "").await, &["jjjjj"]).await;
        tour(&ttys[0], &["x", "q", "\r", "", "p", "n"]).await;
        if let Some(keys) = crate::hub::rig::best_keys(&rig.seat_of(NAMES[0])) {
            crate::hub::rig::type_keys(&rig.seat_of(NAMES[0]), keys).await;
            tour(&ttys[0], &["w", "q"]).await;
        }
    }
    check();
}

#[tokio::test(start_paused = true)]
async fn a_window_that_is_too_small_says_what_would_fit_and_can_be_left() {
    let rig = Rig::open("").await;
    let tty = Tty::open_in(SMALLEST, &rig, "", "dungeon").await;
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
