//! A random month of dailies. Every command and screen must order its results alike, and the standings must be the plain
//! sum of its boards. What is expected is worked out here, without `crate::competition`.

use super::Tty;
use crate::calendar::{DAY, Day};
use crate::commands::{self, ParsedCommand};
use crate::game::{DAILY, Random, RunSummary};
use crate::hub::rig::TestHub;
use futures_util::TryStreamExt;
use serde_json::Value;
use std::collections::BTreeMap;

const PLAYERS: [&str; 6] = ["alba", "bert", "cleo", "dino", "emre", "fynn"];
const GAMES: [&str; 2] = ["dungeon", "maze"];

#[derive(Clone, Copy, Debug)]
struct Played {
    player: &'static str,
    game: &'static str,
    day: Day,
    /// 0 in the maze.
    score: i64,
    time: u64,
}

impl Played {
    fn is_in_round_of(&self, other: &Self) -> bool {
        self.game == other.game && self.day == other.day
    }

    fn beats(&self, other: &Self) -> bool {
        let is_better =
            self.score > other.score || (self.score == other.score && self.time < other.time);
        self.is_in_round_of(other) && is_better
    }

    fn rank(&self, month: &[Self]) -> u64 {
        1 + month.iter().filter(|other| other.beats(self)).count() as u64
    }

    fn points(&self, month: &[Self]) -> u64 {
        1 + month.iter().filter(|other| self.beats(other)).count() as u64
    }
}

pub(super) async fn answer(rig: &TestHub, key: &str, line: &str) -> String {
    let Ok(ParsedCommand::Text { command, json }) =
        commands::parse(&rig.hub.games(), line.as_bytes(), false)
    else {
        panic!("{line} is no text command");
    };
    let user = rig.sign_in(key).await;
    let output = commands::run(&user, command, json).await.unwrap();
    output.try_collect().await.unwrap()
}

async fn json(rig: &TestHub, key: &str, line: &str) -> Value {
    serde_json::from_str(&answer(rig, key, &format!("{line} --json")).await).unwrap()
}

fn rows(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// The players who start a row of a table after its rank, from the top.
fn names_in_table(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for line in text.lines() {
        let words: Vec<_> = line
            .split(|char: char| !char.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        if let [rank, name, ..] = words[..]
            && rank.parse::<u32>().is_ok()
            && PLAYERS.contains(&name)
        {
            names.push(name);
        }
    }
    names
}

fn names_in_json(list: &Value) -> Vec<&str> {
    rows(list)
        .iter()
        .map(|row| row["name"].as_str().unwrap())
        .collect()
}

/// There are few scores and times, so that many are equal.
async fn play_day(rig: &TestHub, random: &mut Random, month: &mut Vec<Played>) {
    for game in GAMES {
        let mut players = PLAYERS;
        random.shuffle(&mut players);
        for player in players.into_iter().skip(random.below(4)) {
            let score = if game == "dungeon" {
                100 * random.below(3) as i64
            } else {
                0
            };
            let time = 60_000 + 1000 * random.below(4) as u64;
            let summary = RunSummary {
                score: Some(score),
                time,
                rank_time: time,
                ..RunSummary::default()
            };
            let spec = rig.hub.game(game).unwrap().spec();
            rig.put_win(&[player], spec, DAILY, summary.clone()).await;
            // Free play gives no points, however good.
            if random.percent(10) {
                rig.put_win(&[player], spec, spec.default_level, summary)
                    .await;
            }
            month.push(Played {
                player,
                game,
                day: rig.hub.now().today,
                score,
                time,
            });
        }
    }
}

async fn check_todays_boards(rig: &TestHub, month: &[Played]) {
    let today = rig.hub.now().today;
    for game in GAMES {
        let command = format!("scores {game} daily");
        let board = json(rig, "alba", &command).await;
        let round: Vec<_> = month
            .iter()
            .filter(|played| played.game == game && played.day == today)
            .collect();
        assert_eq!(rows(&board).len(), round.len());
        assert!(rows(&board).is_sorted_by_key(|row| row["rank"].as_u64()));
        for played in &round {
            let row = rows(&board)
                .iter()
                .find(|row| row["name"] == played.player)
                .unwrap();
            assert_eq!(row["rank"], played.rank(month), "{played:?} on {board}");
            assert_eq!(row["points"], played.points(month), "{played:?} on {board}");
        }
        assert_eq!(
            names_in_table(&answer(rig, "alba", &command).await),
            names_in_json(&board)
        );

        let tty = Tty::open(rig, round[0].player, &format!("daily {game}")).await;
        let screen = tty.press("s").await;
        assert_eq!(names_in_table(&screen), names_in_json(&board), "{screen}");
        tty.quit().await;
    }
}

async fn check_news_of_yesterday(rig: &TestHub, month: &[Played]) {
    let yesterday = rig.hub.now().today.plus(-1);
    for played in month.iter().filter(|played| played.day == yesterday) {
        let news = json(rig, played.player, "news").await;
        let item = rows(&news)
            .iter()
            .find(|item| item["kind"] == "daily")
            .unwrap();
        let place = rows(&item["places"])
            .iter()
            .find(|place| place["game"] == played.game)
            .unwrap();
        assert_eq!(place["rank"], played.rank(month), "{played:?}");
    }
}

/// Gives the names in their order.
async fn check_standings(
    rig: &TestHub,
    month: &[Played],
    command: &str,
    counts: impl Fn(&Played) -> bool,
) -> Vec<String> {
    let mut sums: BTreeMap<&str, [u64; 3]> = BTreeMap::new();
    for played in month.iter().filter(|played| counts(played)) {
        let [points, rounds, wins] = sums.entry(played.player).or_default();
        *points += played.points(month);
        *rounds += 1;
        if played.rank(month) == 1 {
            *wins += 1;
        }
    }
    let table = json(rig, "alba", command).await;
    assert_eq!(rows(&table).len(), sums.len(), "{command}");
    assert!(rows(&table).is_sorted_by_key(|row| row["rank"].as_u64()));
    for row in rows(&table) {
        let own = sums[row["name"].as_str().unwrap()];
        assert_eq!(
            ["points", "played", "won"].map(|field| row[field].as_u64().unwrap()),
            own,
            "{command}"
        );
        let above = sums.values().filter(|other| other[0] > own[0]).count();
        assert_eq!(row["rank"], above + 1, "{command}");
    }
    assert_eq!(
        names_in_table(&answer(rig, "alba", command).await),
        names_in_json(&table)
    );
    names_in_json(&table)
        .into_iter()
        .map(String::from)
        .collect()
}

async fn check_head_to_head(rig: &TestHub, month: &[Played]) {
    let wins = |winner: &str, loser: &str| {
        let own = month.iter().filter(|played| played.player == winner);
        own.filter(|own| {
            month
                .iter()
                .any(|other| other.player == loser && own.beats(other))
        })
        .count()
    };
    for other in &PLAYERS[1..] {
        let profile = json(rig, "alba", &format!("profile {other}")).await;
        let dailies = &profile["head_to_head"]["dailies"];
        assert_eq!(dailies["won"], wins("alba", other));
        assert_eq!(dailies["lost"], wins(other, "alba"));
    }
}

#[tokio::test(start_paused = true)]
async fn everything_orders_a_random_month_alike_and_the_standings_are_its_sum() {
    let rig = TestHub::open("").await;
    let mut random = Random::new(23);
    for player in PLAYERS {
        rig.enrol(player).await;
    }
    let mut month = Vec::new();
    for day in 1..=30 {
        if day > 1 {
            rig.skip(DAY).await;
        }
        check_news_of_yesterday(&rig, &month).await;
        play_day(&rig, &mut random, &mut month).await;
        check_todays_boards(&rig, &month).await;
    }

    let today = rig.hub.now().today;
    check_standings(&rig, &month, "scores overall --period all", |_| true).await;
    check_standings(&rig, &month, "scores overall --period day", |played| {
        played.day == today
    })
    .await;
    check_standings(&rig, &month, "scores season --game maze", |played| {
        played.game == "maze"
    })
    .await;
    let season = check_standings(&rig, &month, "scores season", |_| true).await;
    let week = check_standings(&rig, &month, "scores overall --period week", |played| {
        played.day >= today.monday()
    })
    .await;
    check_head_to_head(&rig, &month).await;

    let tty = Tty::open(&rig, "alba", "").await;
    tty.press("s").await;
    let screen = tty.click("Standings").await;
    assert_eq!(names_in_table(&screen), week, "{screen}");
    tty.quit().await;

    rig.skip(2 * DAY).await;
    let champion = json(&rig, "alba", &format!("profile {}", season[0])).await;
    assert_eq!(champion["trophies"][0]["place"], 1);

    let runner_up = format!("profile {}", season[1]);
    let trophies = json(&rig, &season[1], &runner_up).await["trophies"].clone();
    answer(&rig, &season[0], &format!("forget {}", season[0])).await;
    assert_eq!(
        json(&rig, &season[1], &runner_up).await["trophies"],
        trophies,
        "a leaver moves no trophy"
    );
}

#[tokio::test(start_paused = true)]
async fn the_rules_fit_on_one_screen_of_help() {
    let rig = TestHub::open("").await;
    rig.enrol("alba").await;
    let tty = Tty::open(&rig, "alba", "").await;
    let screen = tty.expect("?h", "Who is better").await;
    assert!(
        screen.contains("costs 2%") && !screen.contains("↓ more"),
        "{screen}"
    );
}
