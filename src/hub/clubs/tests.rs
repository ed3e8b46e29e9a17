//! Clubs, through the commands' own requests to the hub.

use super::*;
use crate::calendar::DAY;
use crate::game::{DAILY, Game, Millis, RunSummary};
use crate::games::{dungeon::Dungeon, maze::Maze};
use crate::hub::rig::TestHub;
use crate::hub::sign_in::SignedIn;
use crate::hub::{account, linking, records};
use crate::store::Period;

/// The first of `names` owns the club, and the others join it a second apart.
async fn club_of<const N: usize>(rig: &TestHub, names: [&str; N]) -> (Club, Vec<SignedIn>) {
    let mut users = Vec::new();
    for name in names {
        rig.enrol(name).await;
        users.push(rig.sign_in(name).await);
    }
    let club = create(&users[0], "Attic").await.unwrap();
    for user in &users[1..] {
        rig.hub.clock.skip(1);
        join(user, &club.code.to_string()).await.unwrap();
    }
    (club, users)
}

async fn win_daily(rig: &TestHub, name: &str, time: Millis) {
    let summary = RunSummary {
        time,
        rank_time: time,
        ..RunSummary::default()
    };
    rig.put_win(&[name], Maze.spec(), DAILY, summary).await;
}

fn names(club: &Club) -> Vec<&str> {
    club.members
        .iter()
        .map(|member| member.name.as_str())
        .collect()
}

fn points(table: &[StandingsRow]) -> Vec<(&str, u64)> {
    table
        .iter()
        .map(|row| (row.name.as_str(), row.standing.points))
        .collect()
}

#[track_caller]
fn assert_refused<T>(result: anyhow::Result<T>, words: &str) {
    let error = result.err().expect("it was allowed").to_string();
    assert!(error.contains(words), "{error}");
}

#[tokio::test(start_paused = true)]
async fn places_and_points_are_among_the_members_even_from_before_they_joined() {
    let rig = TestHub::open("").await;
    for (name, time) in [
        ("stranger", 1000),
        ("ada", 2000),
        ("other", 3000),
        ("bob", 4000),
    ] {
        win_daily(&rig, name, time).await;
    }
    rig.skip(DAY).await;
    let (club, users) = club_of(&rig, ["ada", "bob", "cy", "di"]).await;
    for (name, time) in [
        ("stranger", 1000),
        ("cy", 2000),
        ("bob", 2000),
        ("ada", 3000),
    ] {
        win_daily(&rig, name, time).await;
    }
    let ada = &users[0];
    let day = rig.hub.now().today;

    let season = StandingsQuery::season(day.month());
    let season = standings(ada, club.id, season).await.unwrap();
    assert_eq!(points(&season.table), [("ada", 3), ("bob", 3), ("cy", 2)]);

    let daily = Scoreboard::solo(Maze.spec(), DAILY, Period::Day(day));
    let view = board(ada, club.id, daily).await.unwrap();
    let ranks: Vec<_> = view
        .entries()
        .map(|entry| (entry.rank, entry.points))
        .collect();
    assert_eq!(ranks, [(1, Some(2)), (1, Some(2)), (3, Some(1))]);

    let record = view.leaders.entries[2].record.clone();
    let whole_club = get(ada, club.id).await.unwrap();
    let ranking = rig
        .hub
        .store
        .read(move |db| db.club_rank(&whole_club, &record));
    assert_eq!(ranking.await.unwrap(), Some((3, 3)));

    let today = &today(ada).await.unwrap()[0];
    assert_eq!(
        points(&today.standings),
        [("bob", 2), ("cy", 2), ("ada", 1)]
    );
    assert_eq!(Name::join(&today.yet_to_play), "di");

    assert!(view.is_current(&rig.hub));
    leave(&users[1], club.id).await.unwrap();
    assert!(!view.is_current(&rig.hub));
}

#[tokio::test(start_paused = true)]
async fn a_team_is_on_the_board_if_all_of_it_is_in_the_club() {
    let rig = TestHub::open("").await;
    let (club, users) = club_of(&rig, ["ada", "bob"]).await;
    for team in [["ada", "stranger"], ["ada", "bob"]] {
        let summary = RunSummary {
            score: Some(100),
            ..RunSummary::default()
        };
        rig.put_win(&team, Dungeon.spec(), "easy", summary).await;
    }
    let teams = Scoreboard {
        seats: 2,
        ..Scoreboard::solo(Dungeon.spec(), "easy", Period::All)
    };
    let view = board(&users[0], club.id, teams).await.unwrap();
    let listed: Vec<_> = view.entries().map(|entry| entry.name()).collect();
    assert_eq!(listed, ["ada+bob"]);
}

#[tokio::test(start_paused = true)]
async fn only_the_owner_runs_a_club_and_a_removed_member_needs_a_new_code() {
    let rig = TestHub::open("").await;
    let (club, users) = club_of(&rig, ["ada", "bob", "cy"]).await;
    let ada = &users[0];
    let bob = &users[1];
    assert_refused(remove_member(bob, club.id, "cy").await, "only the owner");
    assert_refused(change_code(bob, club.id).await, "only the owner");
    assert_refused(hand_over(bob, club.id, "bob").await, "only the owner");
    assert_refused(set_label(bob, club.id, "cy", "x").await, "only the owner");

    let without_bob = remove_member(ada, club.id, "BOB").await.unwrap();
    let season = StandingsQuery::season(rig.hub.now().today.month());
    assert_refused(standings(bob, club.id, season).await, "not in that club");
    let old_code = club.code.to_string();
    assert_refused(join(bob, &old_code).await, "no club has that code");
    let new_code = change_code(ada, club.id).await.unwrap().code.to_string();
    let second_code = without_bob.code.to_string();
    assert_refused(join(bob, &second_code).await, "no club has that code");
    join(bob, &new_code).await.unwrap();

    hand_over(ada, club.id, "bob").await.unwrap();
    assert_refused(change_code(ada, club.id).await, "only the owner");
}

#[tokio::test(start_paused = true)]
async fn a_code_tells_two_clubs_of_one_name_apart() {
    let rig = TestHub::open("").await;
    let (first, users) = club_of(&rig, ["ada"]).await;
    let (second, _) = club_of(&rig, ["bob"]).await;
    let ada = &users[0];
    assert_eq!(named(ada, "attic").await.unwrap().id, first.id);
    let code = second.code.to_string();
    assert_refused(named(ada, &code).await, "in no club named");

    join(ada, &code).await.unwrap();
    assert_refused(named(ada, "Attic").await, &format!("{code} (bob's)"));
    assert_eq!(named(ada, &code).await.unwrap().id, second.id);
}

#[tokio::test(start_paused = true)]
async fn a_club_outlasts_a_ban_a_merge_a_deletion_and_a_kill() {
    let rig = TestHub::open("").await;
    let (club, users) = club_of(&rig, ["ada", "bob", "cy", "di"]).await;
    let (_admin, staff) = rig.appoint_admin().await;
    set_label(&users[0], club.id, "ada", "Ms Lovelace")
        .await
        .unwrap();

    // A ban waits for its player's sessions to end.
    let mut users = users.into_iter();
    drop(users.next());
    let bob = users.next().unwrap();
    let cy = users.next().unwrap();
    let di = users.next().unwrap();
    staff
        .ban("ada", "a test".into(), None, false)
        .await
        .unwrap();
    let seen = get(&di, club.id).await.unwrap();
    assert_eq!(names(&seen), ["bob", "cy", "di"]);
    assert_eq!(seen.owner, bob.player().unwrap());
    staff.unban("ada").await.unwrap();

    let code = linking::link_code(&cy).await.unwrap().to_string();
    linking::link(&*rig.sign_in("ada").await, &code, true)
        .await
        .unwrap();
    let seen = get(&di, club.id).await.unwrap();
    assert_eq!(names(&seen), ["cy", "bob", "di"]);
    assert_eq!(seen.owner, cy.player().unwrap());
    assert_eq!(seen.label_of(seen.owner).unwrap().as_str(), "Ms Lovelace");
    assert_eq!(records::export(&cy).await.unwrap().clubs, [seen]);

    account::forget(&cy, "cy").await.unwrap();
    let seen = get(&di, club.id).await.unwrap();
    assert_eq!(names(&seen), ["bob", "di"]);
    assert_eq!(seen.owner, bob.player().unwrap());

    // Nobody has played, and profiles without a run expire.
    drop((bob, cy, di));
    for _ in 0..3 {
        rig.skip(40 * DAY).await;
    }
    rig.crash().await;
    let rig = rig.reopen().await;
    assert_eq!(get(&*rig.sign_in("di").await, club.id).await.unwrap(), seen);

    for name in ["bob", "di"] {
        leave(&*rig.sign_in(name).await, club.id).await.unwrap();
    }
    assert_eq!(rig.hub.store.read(Db::club_count).await.unwrap(), 0);
}

#[tokio::test(start_paused = true)]
async fn clubs_are_bounded_in_number_and_size() {
    let rig = TestHub::open("").await;
    let (club, users) = club_of(&rig, ["ada"]).await;
    for number in 1..20 {
        create(&users[0], &format!("club{number}")).await.unwrap();
    }
    assert_refused(create(&users[0], "more").await, "20 clubs at most");

    let now = rig.hub.clock.moment();
    let filling = rig.hub.store.write(move |db| {
        for number in 1..500 {
            let player = db.enrol(&format!("key{number}"), now)?.owner.player();
            policy::join_club(db, player.unwrap(), club.id, now)?;
        }
        Ok(())
    });
    filling.await.unwrap();
    let bob = rig.sign_in("bob").await;
    assert_refused(join(&bob, &club.code.to_string()).await, "full");

    create(&bob, "Cellar").await.unwrap();
    let code = linking::link_code(&users[0]).await.unwrap().to_string();
    assert_refused(linking::link(&bob, &code, true).await, "more than 20 clubs");
}
