//! Keys, layouts and the mouse, from the terminal's bytes to what the game is sent.

use super::Tty;
use crate::game::{Game, Input};
use crate::games::{GAMES, dungeon::Dungeon, golf::Golf, maze::Maze};
use crate::hub::account;
use crate::hub::rig::TestHub;
use crate::settings::SettingValue;
use crate::term::{Key, KeyKind};
use std::time::Duration;
use tokio::time::sleep;

/// Opens `command` as the player ada with these settings, and starts the run if it opens one.
pub(super) async fn playing(command: &str, settings: &[(&str, &str)]) -> (TestHub, Tty) {
    let rig = TestHub::open("").await;
    rig.enrol("ada").await;
    for (name, value) in settings {
        let selection = SettingValue::new(GAMES, name, value).unwrap();
        let ada = rig.sign_in("ada").await;
        account::set(&ada, selection).await.unwrap();
    }
    let tty = Tty::open(&rig, "ada", command).await;
    tty.press(if command.is_empty() { "" } else { " " }).await;
    (rig, tty)
}

/// What the replay will hold: a press as its key, and a release with `-` before it.
fn logged(rig: &TestHub) -> String {
    let seat = rig.seat_of("ada");
    let log = seat
        .run
        .view(|state| state.run.recording(0).unwrap().log.clone());
    let mut keys = String::new();
    for (.., input) in log.entries() {
        let Input::Key(event) = input else { continue };
        if event.kind == KeyKind::Release {
            keys.push('-');
        }
        keys += &event.key.to_string();
    }
    keys
}

#[tokio::test(start_paused = true)]
async fn a_russian_layout_plays_and_any_other_script_gets_a_remark() {
    let (rig, tty) = playing("maze", &[]).await;
    tty.press("оод").await;
    assert_eq!(logged(&rig), "jjl");
    tty.expect("ξ", "switch your keyboard's layout").await;
    tty.expect("w", "Maze has no words").await;
}

#[tokio::test(start_paused = true)]
async fn azerty_walks_and_counts_and_the_log_has_the_default_keys() {
    let (rig, tty) = playing("dungeon classic", &[("layout", "azerty")]).await;
    tty.press("z").await;
    sleep(Duration::from_secs(1)).await;
    assert_eq!(logged(&rig), "w-w");

    let (rig, tty) = playing("maze", &[("layout", "azerty")]).await;
    account::bind(
        &*rig.sign_in("ada").await,
        Maze.spec(),
        "down".into(),
        Key::Char('x'),
    )
    .await
    .unwrap();
    tty.press("").await;
    tty.press("éxj").await;
    assert_eq!(logged(&rig), "2j");
}

#[tokio::test(start_paused = true)]
async fn under_azerty_a_key_that_a_game_names_is_no_digit() {
    let (rig, tty) = playing("golf lines --seed 1", &[("layout", "azerty")]).await;
    tty.press("é-").await;
    assert_eq!(logged(&rig), "2-");

    // Sudoku needs every digit, so it names its other key for going back.
    let (rig, tty) = playing("sudoku", &[("layout", "azerty")]).await;
    tty.press("'").await;
    assert_eq!(logged(&rig), "4");
    let sudoku = crate::games::sudoku::Sudoku.spec();
    let keymap = account::keymap(&rig.sessions()[0].profile(), sudoku);
    assert_eq!(keymap.key_of("back"), Some(Key::Char('`')));
}

async fn bind_left(rig: &TestHub, tty: &Tty, game: &dyn Game, key: char) {
    let ada = rig.sign_in("ada").await;
    account::bind(&ada, game.spec(), "left".into(), Key::Char(key))
        .await
        .unwrap();
    tty.press("").await;
}

#[tokio::test(start_paused = true)]
async fn under_kitty_a_bound_key_goes_by_its_letter() {
    let (rig, tty) = playing("dungeon classic", &[]).await;
    bind_left(&rig, &tty, &Dungeon, 'y').await;
    // A German keyboard's z, and then its y.
    tty.press("\x1b[?15u\x1b[122::121u\x1b[122::121;1:3u").await;
    assert_eq!(logged(&rig), "");
    tty.press("\x1b[121::122u").await;
    tty.press("\x1b[121::122;1:3u").await;
    assert_eq!(logged(&rig), "a-a");
}

#[tokio::test(start_paused = true)]
async fn tutorials_teach_the_keys_that_are_bound() {
    let (rig, tty) = playing("golf tutorial", &[]).await;
    bind_left(&rig, &tty, &Golf, 'a').await;
    tty.expect("x", "a goes left").await;
    tty.expect("\x7f", "use a").await;

    let (rig, tty) = playing("maze tutorial", &[]).await;
    bind_left(&rig, &tty, &Maze, 'a').await;
    tty.expect("l", "a steps left").await;
}

#[tokio::test(start_paused = true)]
async fn golf_finds_and_searches_under_a_russian_layout() {
    let (rig, tty) = playing("golf code --seed 1", &[]).await;
    tty.press("афЪ/ву").await;
    assert_eq!(logged(&rig), "fa}/de");
    tty.expect(" xy\x17z", "/de z").await;
    tty.expect("\x15qq", "/qq").await;
}

#[tokio::test(start_paused = true)]
async fn a_russian_layout_is_told_of_the_signs_that_it_lacks() {
    const REMARK: &str = "$ and ^ need a Latin layout.";
    for command in ["golf lines --seed 1", "maze"] {
        let (_rig, tty) = playing(command, &[]).await;
        for (key, is_told) in [
            (";", false),
            ("о", true),
            ("л", false),
            (";", true),
            ("j", false),
            (";", false),
        ] {
            let screen = tty.press(key).await;
            assert_eq!(screen.contains(REMARK), is_told, "{key}:\n{screen}");
        }
    }
    let (_rig, tty) = playing("sudoku", &[]).await;
    assert!(!tty.press("о;").await.contains(REMARK));
}

#[tokio::test(start_paused = true)]
async fn golf_refuses_a_whole_command_for_free() {
    let (rig, tty) = playing("golf code --seed 1", &[]).await;
    for command in [
        "dw", "ciw", "viw", "mb", "dap", "2d10j", "d0", "yf:", "gUw", "d/web\r", "\"ayy", "rj",
        "dge", "zb", "d\x1b[D",
    ] {
        tty.expect(command, "keys 0").await;
    }
    assert_eq!(logged(&rig), "dcvmd2ddygUd\"yrdzd");
    tty.expect("l", "keys 1").await;
}

#[tokio::test(start_paused = true)]
async fn a_terminal_that_claims_releases_and_sends_none_leaves_no_key_down() {
    let (rig, tty) = playing("dungeon classic", &[]).await;
    for bytes in ["\x1b[?15u", "\x1b[100u", "\x1b[97u", "\x1b[100u"] {
        tty.press(bytes).await;
    }
    sleep(Duration::from_secs(1)).await;
    assert_eq!(logged(&rig), "d-da-ad-d");
}

#[tokio::test(start_paused = true)]
async fn with_releases_a_plain_byte_is_a_tap_and_ctrl_hides_no_release() {
    let (rig, tty) = playing("dungeon classic", &[]).await;
    for bytes in [
        "\x1b[?15u\x1b[100u",
        "\x1b[100;1:3u",
        "\x1b[97u",
        "\x1b[97;5:3u",
        "\x1b[57417u\x1b[57417;1:3u",
        "s",
    ] {
        tty.press(bytes).await;
    }
    sleep(Duration::from_secs(1)).await;
    assert_eq!(logged(&rig), "d-da-a<Left>-<Left>s-s");
}

#[tokio::test(start_paused = true)]
async fn caps_lock_pauses_resumes_and_quits() {
    let (_rig, tty) = playing("dungeon", &[]).await;
    tty.expect("P", "Paused").await;
    tty.expect("P", "p pause").await;
    tty.expect("PQ", "PLAY").await;
    tty.press("Q").await;
    assert!(tty.session.is_finished());
}

#[tokio::test(start_paused = true)]
async fn vims_ways_out_save_and_leave() {
    for (game, keys) in [("maze", ":q\r"), ("sudoku", "ZZ"), ("golf", ":wq\r")] {
        let (_rig, tty) = playing(game, &[]).await;
        tty.expect(keys, "RESUME").await;
    }
}

#[tokio::test(start_paused = true)]
async fn the_keypad_is_digits() {
    let (rig, tty) = playing("sudoku", &[]).await;
    tty.expect("\x1bOt\x1bOq", "p pause").await;
    assert_eq!(logged(&rig), "41");
}

#[tokio::test(start_paused = true)]
async fn a_probe_reply_that_comes_in_two_parts_is_no_key() {
    let (_rig, tty) = playing("dungeon", &[]).await;
    tty.press("\x1b").await;
    tty.expect("[24;80R", "p pause").await;
}

#[tokio::test(start_paused = true)]
async fn a_puzzle_pasted_without_brackets_is_read_and_the_rest_dropped() {
    let (rig, tty) = playing("sudoku easy --seed 1", &[]).await;
    let rows = rig
        .seat_of("ada")
        .run
        .view(|state| state.run.world(0).print())
        .unwrap()
        .rows;
    tty.quit().await;
    let csv: Vec<_> = rows
        .iter()
        .map(|row| row.split("").skip(1).take(9).collect::<Vec<_>>().join(","))
        .collect();
    for text in [
        format!("#AAda\r{}\r", rows.join("\r")),
        format!("{}\r\n", csv.join("\r\n")),
        format!("{0}\r{0}\rqq\r", rows.concat()),
    ] {
        let tty = Tty::open(&rig, "", "sudoku custom").await;
        tty.expect(&text, "Sudoku · custom").await;
        tty.expect("", "Space to start").await;
    }
}

#[tokio::test(start_paused = true)]
async fn the_mouse_picks_rows_and_is_left_free_where_a_line_is_to_be_copied() {
    let (_rig, tty) = playing("", &[]).await;

    assert!(tty.reports_mouse());
    assert!(tty.click("Sudoku").await.contains("▸ Sudoku"));
    tty.expect("\x1b[<64;5;5M", "▸ Maze").await;
    assert_eq!(
        tty.emulator.lock().screen().cursor_position().0,
        7,
        "the cursor is parked on the chosen row"
    );
    assert!(tty.click("▸ Maze").await.contains("Space to start"));
    tty.expect("qt", "localhost join").await;
    assert!(!tty.reports_mouse());

    let (_rig, tty) = playing("", &[("mouse", "off")]).await;
    assert!(!tty.reports_mouse());
}

#[tokio::test(start_paused = true)]
async fn help_and_the_account_free_the_mouse_while_they_show_a_command() {
    let (_rig, tty) = playing("", &[]).await;
    tty.expect("?", "On this screen").await;
    assert!(tty.reports_mouse());
    tty.expect("G", "every command").await;
    assert!(!tty.reports_mouse());

    tty.expect("qu", "Bests").await;
    assert!(tty.reports_mouse());
    tty.expect("h", "localhost export").await;
    assert!(!tty.reports_mouse());
}

#[tokio::test(start_paused = true)]
async fn a_leader_called_ssh_takes_nobodys_mouse_away() {
    let (rig, ada) = playing("", &[]).await;
    rig.enrol("ssh").await;
    let leader = Tty::open(&rig, "ssh", "maze small").await;
    leader.win(&rig, "ssh", 40).await;
    leader.quit().await;

    // The lobby follows the arcade's events within a few seconds.
    sleep(Duration::from_secs(6)).await;
    ada.expect("", "★ ssh ").await;
    assert!(ada.reports_mouse());
    assert!(ada.click("Sudoku").await.contains("▸ Sudoku"));
}

#[tokio::test(start_paused = true)]
async fn a_click_picks_the_hero_that_it_names() {
    let (_rig, tty) = playing("", &[]).await;
    tty.press("\r").await;
    tty.click("tinker").await;
    tty.expect(" p", "easy · tinker").await;
}

#[tokio::test(start_paused = true)]
async fn a_drill_leaves_a_practice_puzzle_alone() {
    let rig = TestHub::open("").await;
    for command in ["sudoku easy --seed 1", "sudoku --drill x-wing"] {
        let tty = Tty::open(&rig, "ada", command).await;
        tty.expect("", "Space to start").await;
        tty.press(" ").await;
        tty.quit().await;
    }
    Tty::open(&rig, "ada", "sudoku easy --seed 1")
        .await
        .expect("", "Paused")
        .await;
}

#[tokio::test(start_paused = true)]
async fn a_tap_picks_the_value_and_the_answer_that_it_names() {
    let (rig, tty) = playing("", &[]).await;
    tty.press("o").await;
    for _ in 0..2 {
        tty.click("step").await;
    }
    let settings = rig.sessions()[0].profile().settings.clone();
    assert!(settings.controls == crate::settings::Movement::Step);
    tty.expect("qj\r pn", "y yes").await;
    assert!(tty.click("n no").await.contains("Space to resume"));
    tty.expect(" J", "Is Caps Lock on?").await;
}

#[tokio::test(start_paused = true)]
async fn a_phone_is_not_led_into_a_game_that_it_cannot_show() {
    let rig = TestHub::open("").await;
    let tty = Tty::open_in(crate::term::MIN_WINDOW, &rig, "", "").await;
    tty.expect("", "▸ Maze").await;
    tty.expect("k", "Needs a window of 80×22").await;
    tty.expect("t ", "needs a window").await;
}

#[tokio::test(start_paused = true)]
async fn keys_that_change_nothing_are_drawn_within_the_frame_cap_too() {
    let (_rig, tty) = playing("sudoku", &[]).await;
    let before = super::FRAMES_DRAWN.get();
    for _ in 0..500 {
        tty.keyboard
            .send(super::Incoming::Bytes("w".into()))
            .await
            .unwrap();
        sleep(Duration::from_millis(2)).await;
    }
    let frames_in_a_second = super::FRAMES_DRAWN.get() - before;
    assert!((25..=32).contains(&frames_in_a_second));
}

#[tokio::test(start_paused = true)]
async fn the_dungeons_footer_says_what_space_does_on_its_level() {
    let (_rig, tty) = playing("dungeon classic", &[]).await;
    tty.expect("", "Space attack").await;
    let (_rig, tty) = playing("dungeon normal", &[]).await;
    tty.expect("", "Space take").await;
}

#[tokio::test(start_paused = true)]
async fn a_reviews_own_key_wins_over_a_bound_zoom() {
    let rig = TestHub::open("").await;
    rig.enrol("ada").await;
    let ada = rig.sign_in("ada").await;
    for (action, key) in [("down", 'x'), ("zoom", 'j')] {
        account::bind(&ada, Maze.spec(), action.into(), Key::Char(key))
            .await
            .unwrap();
    }
    let tty = Tty::open(&rig, "ada", "maze small").await;
    tty.win(&rig, "ada", 90).await;
    tty.expect("v", " 1/").await;
    tty.expect("j", " 2/").await;
}
