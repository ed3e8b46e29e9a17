//! `news`, `profile` and `achievements`.

use super::answer::Answer;
use super::json;
use crate::hub::User;
use crate::hub::records::{self, PublicProfile};
use crate::store::AchievementProgress;
use crate::text::{
    TextTable, bests_grid, head_to_head_text, news_text, progress_text, rungs_lines,
};
use crate::words::{ordinal, wrap};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

const TEXT_WIDTH: usize = 78;

pub async fn news(user: &User) -> anyhow::Result<Answer> {
    let today = user.hub.now().today;
    let zone = user.hub.zone();
    let news = records::today(user).await?.news;
    Answer::lazy(
        news,
        move |news| {
            let rows = news
                .iter()
                .map(|item| [item.at.brief(&zone), news_text(&item.story, today)]);
            TextTable::new(["when", "news"])
                .with_rows(rows)
                .to_string_or("There is no news.")
        },
        move |news| json::array(&news, |item| json::news(item, today)),
    )
}

pub async fn achievements(user: &User) -> anyhow::Result<Answer> {
    let card = records::public_profile(user, None).await?;
    let zone = user.hub.zone();
    Answer::lazy(
        card.attainments,
        move |all| achievements_text(&all, &zone),
        |all| json::array(&all, json::achievement),
    )
}

fn achievements_text(all: &[AchievementProgress], zone: &TimeZone) -> String {
    let rows = all.iter().map(|attainment| {
        [
            attainment.spec.name.into(),
            attainment.achievement.title.into(),
            progress_text(attainment, zone),
            attainment.achievement.about.into(),
        ]
    });
    TextTable::new(["game", "achievement", "earned", "for"])
        .with_rows(rows)
        .to_string()
}

pub async fn profile(user: &User, name: Option<String>) -> anyhow::Result<Answer> {
    let card = records::public_profile(user, name).await?;
    let hub = user.hub.clone();
    Answer::lazy(
        card,
        |card| profile_text(&card),
        move |card| profile_json(&card, &hub),
    )
}

fn earned(card: &PublicProfile) -> impl Iterator<Item = &AchievementProgress> {
    card.attainments
        .iter()
        .filter(|attainment| attainment.earned_at.is_some())
}

fn profile_text(card: &PublicProfile) -> String {
    let mut lines = vec![card.name.to_string()];
    lines.extend(head_to_head_text(&card.head_to_head));
    for trophy in &card.trophies {
        let place = ordinal(trophy.place);
        lines.push(format!("{place} in the season of {}", trophy.month.title()));
    }
    lines.extend(rungs_lines(&card.rungs));
    lines.push(String::new());
    lines.push(bests_grid(&card.bests).to_string_or("No ranked runs yet.\n"));

    let titles: Vec<_> = earned(card)
        .map(|attainment| attainment.achievement.title)
        .collect();
    let mut achievements = format!(
        "Achievements, {} of {}",
        titles.len(),
        card.attainments.len()
    );
    if !titles.is_empty() {
        achievements += &format!(": {}", titles.join(", "));
    }
    lines.extend(wrap(&achievements, TEXT_WIDTH));
    lines.join("\n")
}

fn profile_json(card: &PublicProfile, hub: &crate::hub::Hub) -> Value {
    let bests = json::array(&card.bests, |best| {
        let mut fields = json::result(&best.record, hub);
        fields["rank"] = best.rank.into();
        fields["entrants"] = best.entrants.into();
        fields["counts_for"] = best.level.as_str().into();
        fields
    });
    json!({
        "name": card.name,
        "bests": bests,
        "medals": json::medals(&card.bests),
        "achievements": json::array(earned(card), json::achievement),
        "trophies": json::array(&card.trophies, json::trophy),
        "rungs": json::array(&card.rungs, json::rung_won),
        "head_to_head": json::head_to_head(&card.head_to_head),
    })
}
