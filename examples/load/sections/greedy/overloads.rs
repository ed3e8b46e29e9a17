//! The known ways in which one address can ask too much, one function each.

use super::client::{CHANNELS, CONNECTIONS, Clients, Greedy, HUGE, RETRY_DELAY, on_every_channel};
use super::{Row, random};
use crate::arcade::Arcade;
use crate::crowd::{KEY_REPEAT, LEFT_CLICK, REDRAW, mouse_report_at};
use crate::sections::scoreboards::maze_solution;
use crate::terminal::ClientOptions;
use futures_util::future::join_all;
use rand::seq::IndexedRandom;
use ssh_arcade::game::Game;
use ssh_arcade::games::{golf::Golf, maze::Maze, sudoku::Sudoku};
use ssh_arcade::term::DEFAULT_WINDOW;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tokio::time::{interval, sleep};

const LONG_RUN_KEYS: usize = 64_000;
/// Long enough for that many keys to be played.
const LOSS_SECONDS: u64 = 2;
/// How many keys the long cast has beside those that win.
const CAST_KEYS: usize = 4000;
/// It lacks only the 5 in the middle of the first block.
const PUZZLE: [&str; 2] = [
    "1234567894.6789123789123456",
    "234567891567891234891234567345678912678912345912345678",
];
const PADDING_BYTES: usize = 3900;

/// Makes whatever `row` needs in the arcade, and gives its clients.
pub async fn prepare(
    row: Row,
    arcade: &Arcade,
    greedy: &Greedy,
    seed: u64,
) -> anyhow::Result<Clients> {
    Ok(match row {
        Row::Nothing | Row::Classroom => Clients::default(),
        Row::HangUps => Clients::repeating(4, greedy, click_and_hang_up),
        Row::Clicks => Clients::repeating(30 / CHANNELS, greedy, click),
        Row::Redraws => Clients::repeating(200 / CHANNELS, greedy, redraw),
        Row::Pauses => Clients::repeating(CONNECTIONS / 2, greedy, pause_on_every_level),
        Row::Settings => Clients::repeating(CONNECTIONS, greedy, change_settings),
        Row::Rematches => Clients::repeating(CONNECTIONS / 2, greedy, rematch),
        Row::Padding => Clients::repeating(CHANNELS, greedy, win_padded_sudokus),
        Row::Losses => Clients::repeating(CONNECTIONS, greedy, lose_long_maze),
        Row::Casts => {
            let command = format!("replay {} --cast", long_run(arcade).await?);
            Clients::repeating(3, greedy, move |greedy| ask(greedy, command.clone()))
        }
        Row::Prints => Clients::repeating(200 / CHANNELS, greedy, |greedy| {
            ask(greedy, "print golf code".into())
        }),
        Row::Random => {
            let next_seed = Arc::new(AtomicU64::new(seed << 32));
            Clients::repeating(CONNECTIONS, greedy, move |greedy| {
                random::visit(greedy, next_seed.fetch_add(1, Relaxed))
            })
        }
    })
}

/// 32 KB of clicks on a corner, where there is nothing to click.
fn clicks() -> String {
    let click = mouse_report_at(LEFT_CLICK, 1, 1);
    click.repeat(32_000 / click.len())
}

async fn click_and_hang_up(greedy: Greedy) -> anyhow::Result<()> {
    let guest = greedy.guest().await?;
    let screens = join_all((0..CHANNELS).map(|_| greedy.open(&guest, "", HUGE))).await;
    for screen in screens {
        screen?.press(clicks()).await?;
    }
    guest.hang_up().await
}

async fn click(greedy: Greedy) -> anyhow::Result<()> {
    let guest = greedy.guest().await?;
    on_every_channel(&guest, || async {
        let lobby = greedy.open(&guest, "", HUGE).await?;
        loop {
            lobby.press(clicks()).await?;
        }
    })
    .await
}

async fn redraw(greedy: Greedy) -> anyhow::Result<()> {
    let guest = greedy.guest().await?;
    on_every_channel(&guest, || async {
        let lobby = greedy.open(&guest, "", HUGE).await?;
        loop {
            lobby.press(REDRAW).await?;
            sleep(KEY_REPEAT).await;
        }
    })
    .await
}

/// As many keys as a very long run has.
fn long_run_of(keys: &str) -> String {
    keys.repeat(LONG_RUN_KEYS / keys.len())
}

async fn pause_on_every_level(greedy: Greedy) -> anyhow::Result<()> {
    let guest = greedy.guest().await?;
    // None of these keys gets anywhere. The sudoku's make marks, which fill its undo history.
    let games: [(&dyn Game, &str); 3] = [(&Sudoku, "a1 l2 h"), (&Maze, "lhjk"), (&Golf, "lh")];
    for (game, keys) in games {
        let spec = game.spec();
        for level in spec.levels.iter().filter(|level| level.is_ranked()) {
            let command = format!("{} {}", spec.name, level.name);
            // A refusal must not end the connection, which holds the runs so far.
            if let Ok(screen) = greedy.open(&guest, &command, DEFAULT_WINDOW).await {
                screen.press(format!(" {}", long_run_of(keys))).await?;
                screen.quit().await?;
            }
        }
    }
    std::future::pending().await
}

async fn change_settings(greedy: Greedy) -> anyhow::Result<()> {
    let player = greedy.player().await?;
    let screen = greedy.open(&player, "", DEFAULT_WINDOW).await?;
    // Enter accepts the name that a new player is offered.
    screen.press("\ro").await?;
    loop {
        screen.press("l".repeat(1000)).await?;
    }
}

/// A race's maze is secret, so two players walk it at random, which takes some 20,000 keys.
async fn rematch(greedy: Greedy) -> anyhow::Result<()> {
    let host = greedy.player_keeping_text().await?;
    let rival = greedy.player().await?;
    for player in [&host, &rival] {
        // Between two races, `h` and `l` would change the level.
        greedy.command(player, "bind maze left b").await?;
        greedy.command(player, "bind maze right n").await?;
    }
    host.open("host maze beginner").await?;
    let join = format!("join {}", host.table_code()?);
    let rivals_screen = greedy.open(&rival, &join, DEFAULT_WINDOW).await?;
    loop {
        // The host's Enter starts the next race.
        host.press(random_walk() + "\r").await?;
        rivals_screen.press(random_walk()).await?;
        sleep(Duration::from_millis(100)).await;
    }
}

fn random_walk() -> String {
    let mut rng = rand::rng();
    let steps = (0..2000).filter_map(|_| ['b', 'j', 'k', 'n'].choose(&mut rng));
    steps.collect()
}

async fn win_padded_sudokus(greedy: Greedy) -> anyhow::Result<()> {
    let player = greedy.player().await?;
    let command = format!(
        "sudoku --puzzle '{}'",
        PUZZLE.join(&" ".repeat(PADDING_BYTES))
    );
    while !player.is_closed() {
        // A refusal must not end the connection, or each would cost a new profile.
        let Ok(screen) = greedy.open(&player, &command, DEFAULT_WINDOW).await else {
            sleep(RETRY_DELAY).await;
            continue;
        };
        screen.press(" g15 ").await?;
        screen.quit().await?;
    }
    Ok(())
}

async fn lose_long_maze(greedy: Greedy) -> anyhow::Result<()> {
    let guest = greedy.guest().await?;
    let command = format!("maze --rows 30 --cols 40 --time {LOSS_SECONDS}");
    let screen = greedy.open(&guest, &command, DEFAULT_WINDOW).await?;
    screen.press(format!(" {}", long_run_of("lhjk"))).await?;
    sleep(Duration::from_secs(LOSS_SECONDS + 1)).await;
    screen.quit().await
}

async fn ask(greedy: Greedy, command: String) -> anyhow::Result<()> {
    let guest = greedy.guest().await?;
    on_every_channel(&guest, || greedy.command(&guest, &command)).await
}

/// Wins the largest maze after pressing a key each millisecond for a while. Gives the run's number.
async fn long_run(arcade: &Arcade) -> anyhow::Result<i64> {
    let player = arcade.connect(ClientOptions::exempt()).await?;
    player.open("maze --rows 200 --cols 200 --seed 1").await?;
    player.press_and_see(" ").await?;
    let solution = maze_solution(arcade).await?;
    let mut ticks = interval(Duration::from_millis(1));
    // The start is a corner, so these lead back to it.
    for key in ["l", "h", "j", "k"].into_iter().cycle().take(CAST_KEYS) {
        ticks.tick().await;
        player.press(key).await?;
    }
    arcade.finish_run(&player, &solution).await
}
