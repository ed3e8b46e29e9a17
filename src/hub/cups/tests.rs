//! Cups, in a hub on virtual time.

use super::*;
use crate::calendar::{DAY, HOUR, MINUTE};
use crate::competition::Round;
use crate::config::Staff;
use crate::game::{Mode, Outcome, RunId, RunSpec, RunSummary, Stakes, Unranked, Verdict};
use crate::hub::play::{PlayRequest, play};
use crate::hub::records::{self, StandingsQuery};
use crate::hub::rig::{TestHub, best_keys, type_keys};
use crate::hub::{SoloRun, account, clubs, linking, replays, secrecy};
use crate::store::{Ban, BanTarget, CupTry, NewResult, Record};
use std::time::Duration;

async fn arcade() -> TestHub {
    let rig = TestHub::open("").await;
    for name in ["teacher", "ada", "bob", "cy"] {
        rig.enrol(name).await;
    }
    rig
}

/// Two small mazes, for an hour.
fn friday(rig: &TestHub) -> CupRequest {
    CupRequest {
        name: "Friday cup".into(),
        rounds: vec![level_named(&rig.hub, "maze:small").unwrap(); 2],
        seconds: Some(HOUR),
        ..CupRequest::default()
    }
}

/// Gives the code of the teacher's new cup.
async fn organise(rig: &TestHub, request: CupRequest) -> String {
    let teacher = rig.sign_in("teacher").await;
    create(&teacher, request)
        .await
        .unwrap()
        .cup
        .code
        .to_string()
}

async fn begin(user: &User, code: &str) -> SoloRun {
    let round = join(user, code).await.unwrap().to_play.remove(0);
    let game = user.hub.game(&round.level.game).unwrap();
    let mut solo = play(user, game, PlayRequest::Round(round.id))
        .await
        .unwrap();
    solo.start().unwrap();
    solo
}

async fn finish(rig: &TestHub, solo: SoloRun, idle_seconds: u64) -> Record {
    tokio::time::sleep(Duration::from_secs(idle_seconds)).await;
    type_keys(&solo.seat, best_keys(&solo.seat).unwrap()).await;
    rig.hub.flush().await;
    record(rig, solo.seat.run.id).await
}

async fn record(rig: &TestHub, run: RunId) -> Record {
    let reading = rig.hub.store.read(move |db| db.record(run));
    reading.await.unwrap().unwrap()
}

/// Plays the player's next round.
async fn win(rig: &TestHub, name: &str, code: &str, idle_seconds: u64) -> Record {
    let user = rig.sign_in(name).await;
    finish(rig, begin(&user, code).await, idle_seconds).await
}

async fn table_of(rig: &TestHub, viewer: &str, code: &str) -> CupTable {
    let user = rig.sign_in(viewer).await;
    let cup = find(&user, code).await.unwrap().cup;
    table(&user, &cup, None).await.unwrap()
}

/// Each row as rank, name, points, and for each round `-` not started, `>` playing, `x` unranked, or the rank.
async fn lines(rig: &TestHub, viewer: &str, code: &str) -> Vec<String> {
    let mark = |one: &CupTry| match one {
        CupTry::NotStarted => "-".to_string(),
        CupTry::Playing(_) => ">".to_string(),
        CupTry::Ended { place, .. } => place.map_or("x".into(), |place| place.rank.to_string()),
    };
    let line = |row: &CupRow| {
        let marks: String = row.tries.iter().map(mark).collect();
        format!(
            "{} {} {} {marks}",
            row.standing.rank, row.name, row.standing.points
        )
    };
    table_of(rig, viewer, code)
        .await
        .rows
        .iter()
        .map(line)
        .collect()
}

#[tokio::test(start_paused = true)]
async fn everybody_gets_the_same_deals_once_and_the_arcade_counts_none_of_it() {
    let rig = arcade().await;
    let code = organise(&rig, friday(&rig)).await;
    let first = win(&rig, "ada", &code, 1).await;
    let second = win(&rig, "ada", &code, 1).await;
    let bobs = win(&rig, "bob", &code, 5).await;
    assert_eq!((first.mode, first.unranked), (Mode::Cup, None));
    assert_eq!(first.seed, bobs.seed);
    assert_ne!(first.seed, second.seed);

    let bob = rig.sign_in("bob").await;
    let _playing = begin(&bob, &code).await;
    join(&*rig.sign_in("cy").await, &code).await.unwrap();
    assert!(!leave(&bob, &code).await.unwrap().is_member);
    assert_eq!(
        lines(&rig, "", &code).await,
        ["1 ada 3 11", "2 bob 1 2>", "3 cy 0 --"]
    );

    let ada = rig.sign_in("ada").await;
    assert_eq!(find(&ada, &code).await.unwrap().to_play, []);
    let maze = rig.hub.game("maze").unwrap();
    let again = play(&ada, maze, PlayRequest::Round(first.round.unwrap())).await;
    assert_eq!(again.unwrap().seat.run.spec.stakes(), Stakes::Nothing);

    let export = records::export(&ada).await.unwrap();
    assert!(export.bests.is_empty());
    assert_eq!(export.cups[0].name, "Friday cup");
    let season = StandingsQuery::season(rig.hub.now().today.month());
    assert!(
        records::standings(&rig.hub, season)
            .await
            .unwrap()
            .table
            .is_empty()
    );

    let guest = rig.sign_in("").await;
    let refusal = join(&guest, &code).await.unwrap_err().to_string();
    assert!(refusal.contains("ssh-keygen"), "{refusal}");
}

#[tokio::test(start_paused = true)]
async fn a_close_gives_a_grace_only_to_those_in_a_round() {
    let rig = arcade().await;
    let teacher = rig.sign_in("teacher").await;
    let code = organise(&rig, friday(&rig)).await;
    let ada = rig.sign_in("ada").await;
    let bob = rig.sign_in("bob").await;
    let quick = begin(&ada, &code).await;
    let slow = begin(&bob, &code).await;
    assert!(close(&ada, &code).await.is_err());
    assert_eq!(close(&teacher, &code).await.unwrap().phase, Phase::Closing);

    let in_time = finish(&rig, quick, 1).await;
    assert_eq!(in_time.unranked, None);
    assert_eq!(secrecy::seed_of_record(&rig.hub, &in_time), None);
    assert_eq!(find(&ada, &code).await.unwrap().to_play, []);
    rig.skip(CUP_GRACE).await;
    assert_eq!(
        finish(&rig, slow, 1).await.unranked,
        Some(Unranked::CupClosed)
    );
    assert!(secrecy::seed_of_record(&rig.hub, &in_time).is_some());
    assert_eq!(
        lines(&rig, "ada", &code).await,
        ["1 ada 1 1-", "2 bob 0 x-"]
    );

    let code = organise(&rig, friday(&rig)).await;
    let result = win(&rig, "ada", &code, 1).await;
    assert_eq!(close(&teacher, &code).await.unwrap().phase, Phase::Closed);
    assert!(secrecy::seed_of_record(&rig.hub, &result).is_some());
    assert!(!join(&bob, &code).await.unwrap().is_member);
}

#[tokio::test(start_paused = true)]
async fn nothing_is_dealt_before_it_opens_and_an_organiser_looks_only_after_sitting_out() {
    let rig = arcade().await;
    let request = CupRequest {
        at: Some(rig.hub.clock.moment().plus(HOUR)),
        ..friday(&rig)
    };
    let code = organise(&rig, request).await;
    let teacher = rig.sign_in("teacher").await;
    let view = find(&teacher, &code).await.unwrap();
    assert_eq!((view.phase, view.to_play.len()), (Phase::Upcoming, 0));
    let maze = rig.hub.game("maze").unwrap();
    let early = PlayRequest::Round(view.cup.round_id(0, 0));
    assert!(play(&teacher, maze, early).await.is_err());
    assert!(sit_out(&teacher, &code).await.is_err());

    rig.skip(HOUR).await;
    let result = win(&rig, "ada", &code, 1).await;
    assert!(replays::find(&teacher, result.run).await.is_err());
    assert!(sit_out(&*rig.sign_in("ada").await, &code).await.is_err());
    assert_eq!(sit_out(&teacher, &code).await.unwrap().to_play, []);
    rig.skip(MINUTE).await;
    assert!(replays::find(&teacher, result.run).await.is_ok());
    assert_eq!(lines(&rig, "teacher", &code).await, ["1 ada 1 1-"]);
}

#[tokio::test(start_paused = true)]
async fn a_clubs_daily_deals_anew_at_midnight_and_goes_with_the_club() {
    let rig = arcade().await;
    let teacher = rig.sign_in("teacher").await;
    let club = clubs::create(&teacher, "Attic").await.unwrap();
    for name in ["ada", "bob"] {
        let user = rig.sign_in(name).await;
        clubs::join(&user, &club.code.to_string()).await.unwrap();
    }
    let request = CupRequest {
        seconds: None,
        every: Some(Repeat::Day),
        club: Some(club.id),
        ..friday(&rig)
    };
    let code = organise(&rig, request).await;
    let cy = rig.sign_in("cy").await;
    assert_eq!(join(&cy, &code).await.unwrap_err().to_string(), NO_SUCH_CUP);

    let first_day = win(&rig, "ada", &code, 1).await;
    assert_eq!(
        lines(&rig, "bob", &code).await,
        ["1 ada 1 1-", "2 bob 0 --"]
    );
    rig.skip(12 * HOUR).await;
    assert_ne!(win(&rig, "ada", &code, 1).await.seed, first_day.seed);
    let today = table_of(&rig, "bob", &code).await;
    assert_eq!(today.heat.number, 1);
    assert_eq!(
        (today.rows[0].standing.points, today.rows[0].total_points),
        (1, 2)
    );

    close(&teacher, &code).await.unwrap();
    rig.skip(3 * DAY).await;
    let view = find(&teacher, &code).await.unwrap();
    assert_eq!(
        (view.heat.number, view.phase, view.next_opening),
        (1, Phase::Closed, None)
    );
    assert_eq!(open(&teacher).await.unwrap(), []);

    rig.hub
        .store
        .write(move |db| db.delete_club(club.id))
        .await
        .unwrap();
    assert!(find(&cy, &code).await.is_err());
    assert!(replays::find(&cy, first_day.run).await.is_err());
}

#[tokio::test(start_paused = true)]
async fn a_try_survives_a_kill_and_a_new_edition_gives_no_second() {
    let rig = arcade().await;
    let code = organise(&rig, friday(&rig)).await;
    let adas = win(&rig, "ada", &code, 1).await;
    let begun = begin(&*rig.sign_in("bob").await, &code).await;
    let run = begun.seat.run.id;
    rig.hub.flush().await;
    rig.crash().await;
    drop(begun);

    let rig = rig.reopen().await;
    assert_eq!(
        lines(&rig, "ada", &code).await,
        ["1 ada 1 1-", "2 bob 0 >-"]
    );
    assert_eq!(win(&rig, "bob", &code, 5).await.run, run);

    // As an upgrade finds it: the stored round is of other rules, and the teacher has played that deal.
    let id = adas.round.unwrap();
    let spec = rig.hub.game("maze").unwrap().spec();
    let old_result = NewResult {
        run: rig.hub.runs.next_id(),
        spec,
        run_spec: RunSpec {
            round: Some(id),
            edition: adas.edition + 1,
            ..RunSpec::solo(Mode::Cup, spec, "small", 7)
        },
        owners: vec![(0, rig.sign_in("teacher").await.session.owner())],
        outcome: Outcome::Won,
        verdict: Verdict {
            summary: RunSummary::default(),
            unranked: None,
            paused: false,
        },
        recording: None,
        started: None,
        ended: rig.hub.now(),
    };
    let ageing = rig.hub.store.write(move |db| {
        db.put_result(&old_result)?;
        let round = db.round("maze", id)?.unwrap();
        db.put_round(&Round {
            edition: round.edition + 1,
            seed: 7.into(),
            ..round
        })
    });
    ageing.await.unwrap();
    let cys = win(&rig, "cy", &code, 20).await;
    assert_eq!((cys.seed, cys.unranked), (adas.seed, None));
    assert_eq!(
        table_of(&rig, "teacher", &code).await.view.to_play[0].position,
        1
    );
    assert_eq!(
        lines(&rig, "ada", &code).await,
        ["1 ada 3 1-", "2 bob 2 2-", "3 cy 1 3-", "3 teacher 1 1-"]
    );
}

#[tokio::test(start_paused = true)]
async fn the_table_follows_a_ban_a_merge_and_a_deleted_profile() {
    let rig = arcade().await;
    let code = organise(&rig, friday(&rig)).await;
    let bobs = win(&rig, "bob", &code, 5).await;
    let adas = win(&rig, "ada", &code, 1).await;
    win(&rig, "cy", &code, 9).await;

    let ada = rig.sign_in("ada").await;
    let target = BanTarget::Player(ada.player().unwrap(), ada.session.name());
    let ban = Ban {
        target,
        reason: String::new(),
        at: rig.hub.clock.moment(),
        until: Some(rig.hub.clock.moment().plus(MINUTE)),
    };
    rig.hub
        .store
        .write(move |db| db.put_ban(&ban, None, Staff::Admin))
        .await
        .unwrap();
    assert_eq!(lines(&rig, "cy", &code).await, ["1 bob 2 1-", "2 cy 1 2-"]);
    rig.skip(2 * MINUTE).await;
    assert_eq!(lines(&rig, "cy", &code).await[0], "1 ada 3 1-");

    // The first try to end is the one that counts, and the cup is still somebody's to close.
    for name in ["bob", "teacher"] {
        let link_code = linking::link_code(&*rig.sign_in("ada").await)
            .await
            .unwrap();
        let user = rig.sign_in(name).await;
        linking::link(&user, &link_code.to_string(), true)
            .await
            .unwrap();
    }
    rig.skip(1).await;
    assert_eq!(lines(&rig, "cy", &code).await, ["1 ada 2 1-", "2 cy 1 2-"]);
    assert_eq!(record(&rig, bobs.run).await.unranked, None);
    assert_eq!(
        record(&rig, adas.run).await.unranked,
        Some(Unranked::SecondAttempt)
    );
    let ada = rig.sign_in("ada").await;
    assert!(find(&ada, &code).await.unwrap().may_close);
    assert!(records::export(&ada).await.unwrap().bests.is_empty());

    account::forget(&ada, "ada").await.unwrap();
    assert_eq!(lines(&rig, "cy", &code).await, ["1 cy 1 1-"]);
    let returned = join(&*rig.sign_in("ada").await, &code).await.unwrap();
    assert_eq!(returned.cup.organiser, None);
    assert_eq!(returned.to_play[0].position, 1);
}

#[tokio::test(start_paused = true)]
async fn bad_requests_are_refused_and_a_cup_that_nobody_played_expires() {
    let rig = arcade().await;
    let teacher = rig.sign_in("teacher").await;
    let now = rig.hub.clock.moment();
    let good = friday(&rig);
    let refusal = async |change: &dyn Fn(&mut CupRequest)| {
        let mut request = good.clone();
        change(&mut request);
        create(&teacher, request).await.unwrap_err().to_string()
    };
    assert!(
        refusal(&|cup| cup.name = "a\x1b[2J".into())
            .await
            .contains("name")
    );
    assert!(
        refusal(&|cup| cup.rounds.clear())
            .await
            .contains("1 to 12 rounds")
    );
    assert!(
        refusal(&|cup| cup.rounds[0].level = "vast".into())
            .await
            .contains("small")
    );
    assert!(
        refusal(&|cup| cup.seconds = Some(i64::MAX))
            .await
            .contains("31 days")
    );
    assert!(
        refusal(&|cup| cup.at = Some(now.plus(-HOUR)))
            .await
            .contains("passed")
    );
    assert!(
        refusal(&|cup| cup.at = Some(now.plus(400 * DAY)))
            .await
            .contains("366 days")
    );

    let mut code = String::new();
    for _ in 0..50 {
        code = create(&teacher, good.clone())
            .await
            .unwrap()
            .cup
            .code
            .to_string();
    }
    assert!(
        refusal(&|_| {})
            .await
            .contains("50 cups that have not ended")
    );
    win(&rig, "ada", &code, 1).await;
    close(&teacher, &code).await.unwrap();
    assert!(refusal(&|_| {}).await.contains("in a day"));

    // Deleting believes the leap after a day.
    rig.skip(32 * DAY).await;
    tokio::time::advance(Duration::from_secs(25 * HOUR as u64)).await;
    rig.skip(1).await;
    let kept = list(&teacher).await.unwrap();
    assert_eq!(kept.len(), 1);
    assert_eq!(kept[0].cup.code.to_string(), code);
}

#[tokio::test(start_paused = true)]
async fn staff_rename_and_close_a_cup_and_a_saved_try_ends_with_the_grace() {
    let rig = arcade().await;
    let code = organise(&rig, friday(&rig)).await;
    drop(begin(&*rig.sign_in("ada").await, &code).await);
    rig.hub.flush().await;

    let (_admin, staff) = rig.appoint_admin().await;
    assert_eq!(staff.rename_cup(&code, "Tame").await.unwrap().name, "Tame");
    staff.close_cup(&code).await.unwrap();

    let view = table_of(&rig, "ada", &code).await.view;
    assert_eq!((view.phase, view.to_play.len()), (Phase::Closing, 1));
    rig.skip(CUP_GRACE).await;
    assert_eq!(lines(&rig, "ada", &code).await, ["1 ada 0 x-"]);
}

#[tokio::test(start_paused = true)]
async fn a_pupil_can_neither_hide_a_try_nor_crowd_out_the_teacher() {
    let rig = arcade().await;
    let teacher = rig.sign_in("teacher").await;
    let ada = rig.sign_in("ada").await;
    let club = clubs::create(&teacher, "Year9").await.unwrap();
    clubs::join(&ada, &club.code.to_string()).await.unwrap();
    let for_the_club = || CupRequest {
        club: Some(club.id),
        ..friday(&rig)
    };
    while create(&ada, for_the_club()).await.is_ok() {}
    let code = organise(&rig, for_the_club()).await;

    win(&rig, "ada", &code, 1).await;
    clubs::leave(&ada, club.id).await.unwrap();
    assert_eq!(lines(&rig, "teacher", &code).await, ["1 ada 1 1-"]);
}
