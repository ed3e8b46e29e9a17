//! The settings that take something off the screen: the theme `terminal`, and `clock off`.

use super::keys::playing;
use ratatui::layout::Size;
use std::time::Duration;
use tokio::time::sleep;

/// Whether `screen` has a time such as `01:22` on it.
fn has_time(screen: &str) -> bool {
    screen
        .as_bytes()
        .windows(4)
        .any(|text| text[1] == b':' && [text[0], text[2], text[3]].iter().all(u8::is_ascii_digit))
}

#[tokio::test(start_paused = true)]
async fn without_the_clock_a_puzzles_screen_stands_still() {
    for game in ["sudoku easy", "maze", "golf"] {
        for clock in ["on", "off"] {
            let (_rig, tty) = playing(game, &[("clock", clock)]).await;
            tty.press("l").await;
            for (width, height) in [(40, 20), (80, 24), (200, 60)] {
                tty.resize(Size::new(width, height)).await;
                sleep(Duration::from_secs(4)).await;
                let before = tty.settle().await;
                sleep(Duration::from_secs(4)).await;
                let after = tty.settle().await;
                assert_eq!(before == after, clock == "off", "{before}{after}");
                assert_eq!(after.contains("--:--"), clock == "off", "{after}");
            }
            let paused = tty.expect("p", "Each pause adds").await;
            assert_eq!(paused.contains("Your time is"), clock == "on");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn without_the_clock_a_maze_warns_of_its_last_minute() {
    let (_rig, tty) = playing("maze", &[("clock", "off")]).await;
    assert!(!tty.press("l").await.contains("<1min"));
    for _ in 0..60 {
        sleep(Duration::from_secs(30)).await;
        if tty.press("l").await.contains("<1min") {
            return;
        }
    }
    panic!("no warning on:\n{}", tty.settle().await);
}

#[tokio::test(start_paused = true)]
async fn without_the_clock_a_result_gives_the_time() {
    let (_rig, tty) = playing("sudoku easy", &[("clock", "off")]).await;
    for _ in 0..300 {
        if !tty.press("t").await.contains("--:--") {
            break;
        }
        if tty.settle().await.contains("81/81") {
            break;
        }
    }
    sleep(Duration::from_secs(5)).await;
    let screen = tty.settle().await;
    let time = screen.lines().find(|line| line.contains("Time"));
    assert!(time.is_some_and(has_time), "{screen}");
}

#[tokio::test(start_paused = true)]
async fn the_terminal_theme_leaves_the_background_alone() {
    for command in ["", "sudoku easy", "maze", "golf"] {
        for theme in ["terminal", "paper"] {
            let (_rig, tty) = playing(command, &[("theme", theme)]).await;
            let emulator = tty.emulator.lock();
            let mut painted = 0;
            for row in 0..24 {
                for column in 0..80 {
                    let cell = emulator.screen().cell(row, column).unwrap();
                    if cell.bgcolor() != vt100::Color::Default {
                        painted += 1;
                    }
                }
            }
            // Only small blocks, such as the cursor and the buttons, have a colour behind them.
            let is_mostly_bare = painted < 80 * 24 / 8;
            assert_eq!(is_mostly_bare, theme == "terminal", "{command}: {painted}");
        }
    }
}
