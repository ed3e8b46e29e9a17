//! Cups, from the line that makes one to its spreadsheet.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Player, Terminal, column, json_lines, wait_until};
use serde_json::{Value, json};
use ssh_arcade::calendar::{DAY, HOUR, MINUTE};

/// Wins the maze that is on the screen, and gives its result once that is stored.
async fn finish(player: &Player, terminal: Terminal) -> Value {
    let earlier = player.last_result().await["run"].clone();
    terminal.solve_maze().await;
    wait_until("it is stored", async || {
        player.last_result().await["run"] != earlier
    })
    .await;
    terminal.quit().await;
    player.last_result().await
}

async fn win_round(player: &Player, code: &str) -> Value {
    finish(player, player.start(&format!("cup play {code}")).await).await
}

async fn cup_news(player: &Player) -> Vec<Value> {
    let mut news = player.json("news").await;
    let items = news.as_array_mut().unwrap();
    items.retain(|item| item["kind"] == "cup");
    column(&news, "text")
}

#[tokio::test]
async fn a_class_holds_its_friday_cup() {
    let config = format!("timezone = \"Europe/Berlin\"\n{NO_TYPING_LIMIT}");
    let arcade = Arcade::open(&config).await;
    let teacher = arcade.player("teacher").await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let absent = arcade.player("007").await;
    let club = teacher.new_code("club new Year9").await;
    for pupil in [&ada, &bob, &absent] {
        pupil.ok(&format!("club join {club}")).await;
    }
    teacher.ok("club label Year9 ada =Lovelace, Ada").await;

    let new = "cup new Friday cup maze:beginner maze:small maze:small --at fri 14:00 --for 1h --club Year9";
    let cup = teacher.json(new).await;
    assert_eq!(cup["name"], "Friday cup");
    assert_eq!(cup["opens_at"], "2031-04-04T12:00:00Z");
    let code = cup["code"].as_str().unwrap();
    let show = format!("cup show {code}");
    let shown = ada.ok(&show).await;
    assert!(shown.contains("opens Fri 2031-04-04 14:00 CEST"), "{shown}");
    assert!(cup_news(&ada).await.is_empty());
    let play = format!("cup play {code}");
    arcade.guest().open_fails(&play, "ssh-keygen").await;

    arcade.clock.skip(2 * DAY);
    assert_eq!(
        cup_news(&ada).await,
        ["Friday cup has opened: maze beginner, maze small, maze small"]
    );
    let result = win_round(&ada, code).await;
    assert_eq!(result["mode"], "cup");
    assert!(result.get("seed").is_none());
    let _arcade = arcade.restart().await;
    // With all three rounds, Ada wins whoever is the quicker in the first.
    win_round(&ada, code).await;
    win_round(&ada, code).await;
    win_round(&bob, code).await;

    teacher
        .fails(&format!("{show} --csv --json"), 2, "--csv")
        .await;
    bob.fails(&format!("cup close {code}"), 1, "only the organiser")
        .await;
    assert_eq!(
        teacher.json(&format!("cup close {code}")).await["state"],
        "closed"
    );
    let standings = teacher.json(&show).await["standings"].clone();
    assert_eq!(column(&standings, "name"), ["ada", "bob", "007"]);
    assert_eq!(column(&standings, "rank"), [1, 2, 3]);
    assert!(ada.last_result().await["seed"].is_u64());
    assert_eq!(
        cup_news(&bob).await,
        ["Friday cup has ended: you came 2nd of 2, and ada won"]
    );
    assert_eq!(cup_news(&teacher).await, ["Friday cup has ended: ada won"]);
    assert_eq!(ada.json("scores overall").await, json!([]));

    let sheet = teacher.ok(&format!("{show} --csv")).await;
    let mut reader = csv::Reader::from_reader(sheet.as_bytes());
    let headings = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let cell = |row: usize, name| &rows[row][headings.iter().position(|one| one == name).unwrap()];
    assert_eq!(rows.len(), 9, "{sheet}");
    assert_eq!(cell(0, "label"), "'=Lovelace, Ada");
    assert_eq!(cell(0, "keystrokes"), result["keystrokes"].to_string());
    assert_eq!(cell(0, "par"), result["par"].to_string());
    assert_eq!(
        [cell(8, "name"), cell(8, "state"), cell(8, "figure")],
        ["'007", "not started", ""]
    );
}

#[tokio::test]
async fn a_round_is_for_its_club_and_only_after_ones_own_try() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let teacher = arcade.player("teacher").await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let eve = arcade.player("eve").await;
    let club = teacher.new_code("club new Year9").await;
    for pupil in [&ada, &bob] {
        pupil.ok(&format!("club join {club}")).await;
    }
    let code = teacher
        .new_code("cup new Friday maze:beginner --for 1h --club Year9")
        .await;
    for command in ["show", "join", "close"] {
        eve.fails(&format!("cup {command} {code}"), 1, "no cup has that code")
            .await;
    }
    let feed = eve.open("feed").await;

    let playing = ada.start(&format!("cup play {code}")).await;
    assert_eq!(eve.json("who").await, json!([]));
    eve.open_fails("watch ada", "is not playing").await;
    for member in [&bob, &teacher] {
        member
            .open_fails("watch ada", "finish it yourself first")
            .await;
    }
    let run = finish(&ada, playing).await["run"].clone();
    let replay = format!("replay {run} --json");
    let challenge = format!("challenge {run}");
    for member in [&bob, &teacher] {
        member.fails(&replay, 1, "finish it yourself first").await;
        member
            .open_fails(&challenge, "finish it yourself first")
            .await;
    }

    teacher.ok(&format!("cup sit-out {code}")).await;
    let playing = bob.start(&format!("cup play {code}")).await;
    for member in [&ada, &teacher] {
        let watching = member.open("watch bob").await;
        assert_eq!(watching.maze_keys().await, playing.maze_keys().await);
        watching.quit().await;
    }
    finish(&bob, playing).await;
    assert!(!bob.ok(&replay).await.contains("\"seed\""));
    let taken_on = finish(&bob, bob.start(&challenge).await).await;
    assert!(taken_on.get("seed").is_none());

    // The close changes nothing for an outsider.
    arcade.clock.skip(HOUR + 10 * MINUTE);
    for run in [&run, &taken_on["run"]] {
        eve.fails(&format!("replay {run} --json"), 1, "is private")
            .await;
        eve.open_fails(&format!("challenge {run}"), "is private")
            .await;
    }
    assert_eq!(eve.json("profile ada").await["bests"], json!([]));
    eve.win_maze("maze beginner").await;
    let live = feed.sees("eve finished").await;
    assert!(!live.contains("ada") && !live.contains("bob"), "{live}");
    let past = json_lines(&eve.ok("feed --since 0 --limit 1").await);
    assert_eq!(past[0]["name"], "eve");
}

#[tokio::test]
async fn a_repeating_cup_keeps_each_day_and_staff_can_end_it() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    for (options, said) in [
        ("chess:small", "there is no game"),
        ("maze:huge", "no level"),
        ("maze:small --at noon", "write the time as"),
        ("maze:small --every month", "every day or every week"),
    ] {
        ada.fails(&format!("cup new Ours {options}"), 2, said).await;
    }
    let code = ada.new_code("cup new Ours maze:beginner --every day").await;
    bob.fails(&format!("cup play {code}"), 2, "add -t").await;
    win_round(&bob, &code).await;

    arcade.clock.skip(DAY);
    let today = bob.json(&format!("cup show {code}")).await;
    assert_eq!(today["standings"][0]["played"], 0);
    let earlier = bob
        .json(&format!("cup show {code} --date 2031-04-02"))
        .await;
    assert_eq!(earlier["standings"][0]["played"], 1);
    assert!(
        cup_news(&bob)
            .await
            .contains(&json!("Ours has ended: you came 1st of 1"))
    );

    let admin = arcade.admin().await;
    admin
        .ok(&format!("admin cup rename {code} Plain name"))
        .await;
    admin.ok(&format!("admin cup close {code}")).await;
    assert_eq!(
        column(&admin.json("admin cups").await, "name"),
        ["Plain name"]
    );
    arcade.clock.skip(DAY);
    assert_eq!(column(&bob.json("cup").await, "state"), ["closed"]);
}

#[tokio::test]
async fn boards_and_standings_come_as_csv() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let player = arcade.player("1e5").await;
    assert_eq!(
        player.ok("scores maze daily --csv").await.lines().count(),
        1
    );
    player.win_maze("daily maze").await;
    let board = player.ok("scores maze daily --csv").await;
    assert!(
        board.starts_with("rank,name,points,figure,keystrokes,par,"),
        "{board}"
    );
    assert!(board.contains("\n1,'1e5,"), "{board}");

    player.ok("club new Attic").await;
    let points = player.json("scores season").await[0]["points"].clone();
    assert_eq!(
        player
            .ok("scores season --club Attic --game maze --csv")
            .await,
        format!("rank,name,label,points,played,won\n1,'1e5,,{points},1,1\n")
    );
}
