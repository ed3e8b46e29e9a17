//! `news`, `profile` and `achievements`.

use super::answer::Answer;
use crate::hub::User;
use crate::hub::records::{self, Card, Secrets};
use crate::store::{Attainment, Best};
use crate::text::{Grid, bests_grid, head_to_head_text, news_json, news_text, standing_text};
use crate::words::ordinal;
use serde_json::{Value, json};

pub async fn news(user: &User) -> anyhow::Result<Answer> {
    let today = user.hub.now().today;
    Answer::of(
        records::today(user).await?.news,
        move |news| {
            let rows = news
                .iter()
                .map(|item| [item.at.brief(), news_text(&item.story, today)]);
            Grid::new(["when (utc)", "news"])
                .with(rows)
                .or("There is no news.")
        },
        move |news| {
            news.iter()
                .map(|item| news_json(item, today))
                .collect::<Vec<_>>()
        },
    )
}

pub fn attainment_json(it: &Attainment) -> Value {
    let achievement = it.achievement;
    let (progress, goal) = it.achievement.goal.standing(it.progress);
    json!({
        "game": it.about.name, "id": achievement.id, "name": achievement.title, "about": achievement.about,
        "progress": progress, "goal": goal, "earned_at": it.earned_at,
    })
}

pub fn medals_json(bests: &[Best]) -> Vec<Value> {
    let medal = |best: &Best| {
        Some(
            json!({ "game": best.record.game, "level": best.record.level, "medal": best.medal?, "run": best.record.run }),
        )
    };
    bests.iter().filter_map(medal).collect()
}

pub async fn achievements(user: &User) -> anyhow::Result<Answer> {
    Answer::of(
        records::card(user, None).await?.attainments,
        |all| {
            let row = |it: &Attainment| {
                [
                    it.about.name.into(),
                    it.achievement.title.into(),
                    standing_text(it),
                    it.achievement.about.into(),
                ]
            };
            Grid::new(["game", "achievement", "earned", "for"])
                .with(all.iter().map(row))
                .to_string()
        },
        |all| all.iter().map(attainment_json).collect::<Vec<_>>(),
    )
}

fn card_text(card: &Card) -> String {
    let earned: Vec<_> = card
        .attainments
        .iter()
        .filter(|it| it.earned_at.is_some())
        .map(|it| it.achievement.title)
        .collect();
    let mut lines = vec![card.name.to_string()];
    lines.extend(head_to_head_text(&card.head_to_head));
    lines.extend(card.trophies.iter().map(|it| {
        format!(
            "{} in the season of {}",
            ordinal(it.place),
            it.month.title()
        )
    }));
    lines.push(format!(
        "\n{}",
        bests_grid(&card.bests).or("No ranked runs yet.\n")
    ));
    lines.extend(crate::words::wrap(
        &format!(
            "Achievements, {} of {}: {}",
            earned.len(),
            card.attainments.len(),
            earned.join(", ")
        ),
        78,
    ));
    lines.join("\n").trim_end_matches([':', ' ']).into()
}

pub async fn profile(user: &User, name: Option<String>) -> anyhow::Result<Answer> {
    let card = records::card(user, name).await?;
    let secrets = Secrets::of(&user.hub);
    Answer::of(
        card,
        |card| card_text(&card),
        move |card| {
            let best = |best: &Best| {
                let mut fields = secrets.json(&best.record);
                fields.extend([
                    ("rank".into(), best.rank.into()),
                    ("entrants".into(), best.entrants.into()),
                ]);
                fields
            };
            let earned = card.attainments.iter().filter(|it| it.earned_at.is_some());
            json!({
                "name": card.name, "bests": card.bests.iter().map(best).collect::<Vec<_>>(), "medals": medals_json(&card.bests),
                "achievements": earned.map(attainment_json).collect::<Vec<_>>(), "trophies": card.trophies,
                "head_to_head": card.head_to_head,
            })
        },
    )
}
