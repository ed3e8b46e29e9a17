//! The commands of clubs.

use crate::harness::{Arcade, NO_TYPING_LIMIT, column};
use serde_json::json;

#[tokio::test]
async fn friends_see_the_boards_among_themselves_and_outsiders_see_nothing() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let eve = arcade.player("eve").await;
    for player in [&eve, &bob] {
        player.win_maze("daily maze").await.quit().await;
    }

    arcade
        .guest()
        .fails("club new Attic", 1, "ssh-keygen")
        .await;
    ada.fails("club new a;b", 1, "a club's name is").await;
    let made = ada.json("club new Year 9").await;
    let code = made["code"].as_str().unwrap();
    assert!(
        made["join"]
            .as_str()
            .unwrap()
            .ends_with(&format!("club join {code}"))
    );
    bob.ok(&format!("club join {code}")).await;
    ada.ok("club label year-9 bob Bob O'Neil").await;

    let arcade = arcade.restart().await;
    assert_eq!(column(&bob.json("club").await, "name"), ["Year-9"]);
    let members = &bob.json("club show Year 9").await["members"];
    assert_eq!(column(members, "label"), [json!(null), json!("Bob O'Neil")]);
    assert_eq!(bob.json("export").await["clubs"][0]["label"], "Bob O'Neil");
    for board in ["maze daily", "overall", "season"] {
        let command = format!("scores {board} --club Year-9");
        let rows = ada.json(&command).await;
        assert_eq!(column(&rows, "name"), ["bob"]);
        assert_eq!(column(&rows, "points"), [1]);
        assert_eq!(column(&rows, "label"), ["Bob O'Neil"]);
        assert!(ada.ok(&command).await.contains("Bob O'Neil"));
        eve.fails(&command, 1, "you are in no club named").await;
        assert!(
            !eve.ok(&format!("scores {board} --json"))
                .await
                .contains("Neil")
        );
    }
    for name in ["Year-9", "Nowhere", code] {
        eve.fails(&format!("club show {name}"), 1, "you are in no club named")
            .await;
    }

    eve.ok("club new Year-9").await;
    let admin = arcade.admin().await;
    admin
        .fails("admin club close Year-9", 1, "several clubs")
        .await;
    let listed = admin.json("admin clubs").await;
    assert_eq!(column(&listed, "owner"), ["eve", "ada"]);
    admin
        .ok(&format!("admin club rename {} Attic", listed[1]["number"]))
        .await;
    assert_eq!(column(&bob.json("club").await, "name"), ["Attic"]);
    admin.ok("admin club close attic").await;
    assert_eq!(bob.json("club").await, json!([]));
    assert!(admin.ok("admin audit").await.contains("club close Attic"));
}
