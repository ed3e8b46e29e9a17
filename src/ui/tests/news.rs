//! What the news keeps, and the habit of the daily.

use super::Tty;
use crate::calendar::DAY;
use crate::game::{DAILY, RunSummary};
use crate::hub::records;
use crate::hub::rig::TestHub;
use crate::text::news_text;

async fn put_win(rig: &TestHub, key: &str, game: &str, level: &str, seconds: u64) {
    let summary = RunSummary {
        time: seconds * 1000,
        rank_time: seconds * 1000,
        ..RunSummary::default()
    };
    let spec = rig.hub.game(game).unwrap().spec();
    rig.put_win(&[key], spec, level, summary).await;
}

async fn play(rig: &TestHub, key: &str, command: &str, seconds: u64) {
    let tty = Tty::open(rig, key, command).await;
    tty.win(rig, key, seconds).await;
    tty.quit().await;
}

/// The items that have `text` in them.
async fn news_with(rig: &TestHub, key: &str, text: &str) -> Vec<String> {
    let today = rig.hub.now().today;
    let news = records::today(&*rig.sign_in(key).await).await.unwrap().news;
    let lines = news.iter().map(|item| news_text(&item.story, today));
    lines.filter(|line| line.contains(text)).collect()
}

#[tokio::test(start_paused = true)]
async fn a_crowd_that_passes_is_one_item_and_a_friends_win_stays() {
    let rig = TestHub::open("").await;
    rig.enrol("ada").await;
    rig.enrol("bob").await;
    play(&rig, "ada", "maze small", 90).await;
    put_win(&rig, "ada", "maze", DAILY, 60).await;
    rig.skip(DAY).await;
    for seconds in [85, 88, 95] {
        play(&rig, "bob", "challenge 1", seconds).await;
    }
    // Each is slower than the last, and so passes only Ada.
    for stranger in 0..35 {
        let name = format!("stranger{stranger}");
        rig.enrol(&name).await;
        put_win(&rig, &name, "maze", "small", 40 + stranger).await;
    }

    assert_eq!(
        news_with(&rig, "ada", "passed").await,
        ["stranger34 passed you in maze small by 16.00 s, as did 34 more"]
    );
    assert_eq!(
        news_with(&rig, "ada", "took on").await,
        ["bob took on your maze small and won by 5.00 s (×3)"]
    );
    assert_eq!(news_with(&rig, "ada", "Yesterday").await.len(), 1);
    let lobby = Tty::open(&rig, "ada", "").await;
    lobby.expect("", "bob took on").await;
    lobby.expect("", "Yesterday: 1st").await;
}

#[tokio::test(start_paused = true)]
async fn the_news_says_where_you_came_in_a_week_and_a_month() {
    let rig = TestHub::open("").await;
    for (player, seconds) in [("ada", 50), ("bob", 60), ("cy", 70), ("dee", 80)] {
        rig.enrol(player).await;
        put_win(&rig, player, "maze", DAILY, seconds).await;
    }
    // It is Saturday.
    rig.skip(DAY).await;
    assert_eq!(news_with(&rig, "bob", "You came").await, [""; 0]);
    rig.skip(DAY).await;
    assert_eq!(
        news_with(&rig, "bob", "You came").await,
        ["You came 2nd of 4 in the week of 2031-02-24, with 3 points"]
    );

    rig.skip(29 * DAY).await;
    assert_eq!(
        news_with(&rig, "dee", "season").await,
        ["You came 4th of 4 in the season of March 2031, with 1 point"]
    );
    assert_eq!(
        news_with(&rig, "bob", "season").await,
        ["You came 2nd in the season of March 2031"]
    );
}

#[tokio::test(start_paused = true)]
async fn d_opens_your_own_daily_until_you_move_to_another_game() {
    let rig = TestHub::open("").await;
    rig.enrol("ada").await;
    put_win(&rig, "ada", "sudoku", DAILY, 300).await;
    rig.skip(DAY).await;
    // The second visit has no news to go by.
    for _ in 0..2 {
        let lobby = Tty::open(&rig, "ada", "").await;
        lobby.expect("d", "Sudoku · daily").await;
        lobby.quit().await;
    }
    let lobby = Tty::open(&rig, "ada", "").await;
    lobby.expect("kd", "Golf · daily").await;
}
