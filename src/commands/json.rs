//! The public JSON for what the store holds. Scripts depend on it, so a released field stays.

use crate::calendar::Day;
use crate::competition::{Span, Streak};
use crate::hub::{Hub, secrecy};
use crate::store::{
    AchievementProgress, AuditEntry, Best, GameStats, HeadToHead, Invitation, Meetings, NewsItem,
    Record, Rivalry, RungWon, SaveSummary, Story, Totals, Trophy,
};
use crate::text::news_text;
use serde_json::{Value, json};

/// A JSON array of each item's JSON.
pub fn array<T>(items: impl IntoIterator<Item = T>, to_json: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(to_json).collect()
}

/// One object with the fields of `first`, and then those of `second`.
pub fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}

/// The text of `object` with one more field, an array that is left open: `{"a":1,"field":[`.
/// The caller streams the elements, and closes with `]}`.
pub fn with_open_array(object: &Value, field: &str) -> String {
    let mut text = object.to_string();
    text.pop();
    format!("{text},\"{field}\":[")
}

/// The fields that every command gives for a result.
pub fn result(record: &Record, hub: &Hub) -> Value {
    let mut fields = json!({
        "run": record.run,
        "game": record.game,
        "level": record.level,
        "mode": record.mode,
        "players": record.seats,
        "outcome": record.outcome,
        "ranked": record.unranked.is_none(),
        "time_ms": record.time,
        "rank_time_ms": record.sort_key.rank_time(),
        "paused": record.paused,
        "replay": record.has_replay,
        "edition": record.edition,
        "at": record.at,
    });
    if let Some(reason) = record.unranked {
        fields["unranked_reason"] = json!(reason.to_string());
    }
    if let Some(score) = record.score {
        fields["score"] = json!(score);
    }
    if let Some(rung) = record.variant.rung_number() {
        fields["rung"] = json!(rung);
    }
    if !record.variant.twists.is_empty() {
        fields["twists"] = json!(record.variant.twists);
    }
    if let Some(place) = record.place {
        fields["place"] = json!(place);
    }
    if let Some(run) = record.against {
        fields["against"] = json!(run);
    }
    if let Some(day) = record.day {
        fields["day"] = json!(day.to_string());
    }
    if let Some(seed) = secrecy::seed_of_record(hub, record) {
        fields["seed"] = json!(seed);
    }
    merged(fields, Value::Object(record.metrics.clone()))
}

pub fn achievement(attainment: &AchievementProgress) -> Value {
    let achievement = attainment.achievement;
    let (progress, goal) = achievement.goal.done_and_total(attainment.progress);
    json!({
        "game": attainment.spec.name,
        "id": achievement.id,
        "name": achievement.title,
        "about": achievement.about,
        "progress": progress,
        "goal": goal,
        "earned_at": attainment.earned_at,
    })
}

pub fn medals(bests: &[Best]) -> Value {
    let with_medal = bests.iter().filter(|best| best.medal.is_some());
    array(with_medal, |best| {
        json!({
            "game": best.record.game,
            "level": best.level,
            "medal": best.medal,
            "run": best.record.run,
        })
    })
}

pub fn trophy(trophy: &Trophy) -> Value {
    json!({ "month": trophy.month, "place": trophy.place, "at": trophy.at })
}

pub fn rung_won(won: &RungWon) -> Value {
    json!({ "game": won.game, "level": won.level, "hero": won.hero, "rung": won.rung })
}

pub fn head_to_head(record: &HeadToHead) -> Value {
    let meetings = |meetings: Meetings| json!({ "won": meetings.won, "lost": meetings.lost });
    json!({
        "boards": meetings(record.boards),
        "dailies": meetings(record.dailies),
        "races": meetings(record.races),
    })
}

pub fn game_stats(stats: &GameStats) -> Value {
    json!({
        "game": stats.game,
        "runs": stats.runs,
        "wins": stats.wins,
        "race_wins": stats.race_wins,
        "time_ms": stats.time_ms,
    })
}

pub fn streak(streak: Streak) -> Value {
    json!({ "current": streak.current, "longest": streak.longest })
}

/// Only the summary is public: a saved board would give away its solution, or what lies ahead.
pub fn save(save: &SaveSummary) -> Value {
    json!({
        "run": save.run,
        "game": save.game,
        "level": save.level,
        "time_ms": save.time,
        "progress": save.progress,
        "saved_at": save.saved_at,
    })
}

pub fn news(item: &NewsItem, today: Day) -> Value {
    let (kind, details) = match &item.story {
        Story::Passed(passed) => ("passed", rivalry(passed)),
        Story::Challenged(challenged) => ("challenged", rivalry(challenged)),
        Story::Dailies(day, ends) => {
            let places = array(ends, |end| {
                json!({
                    "game": end.board.game,
                    "rank": end.rank,
                    "entrants": end.entrants,
                    "winner": end.winner,
                })
            });
            ("daily", json!({ "day": day.to_string(), "places": places }))
        }
        Story::Standing {
            club,
            span,
            standing,
            players,
        } => {
            let kind = match span {
                Span::Day(_) => "day",
                Span::Month(_) => "season",
                _ => "week",
            };
            let mut details = json!({
                "day": span.days().start.to_string(),
                "rank": standing.rank,
                "entrants": players,
                "points": standing.points,
            });
            if let Some((_, name)) = club {
                details["club"] = json!(name);
                details["span"] = json!(kind);
            }
            (if club.is_some() { "club" } else { kind }, details)
        }
        Story::CupOpened(cup) => {
            let details = json!({ "code": cup.code, "cup": cup.name, "state": "open" });
            ("cup", details)
        }
        Story::CupEnded(cup, end) => {
            let details = json!({
                "code": cup.code,
                "cup": cup.name,
                "state": "closed",
                "rank": end.rank,
                "entrants": end.entrants,
                "winners": end.winners,
            });
            ("cup", details)
        }
        Story::Achievement(earned) => {
            let details = json!({ "game": earned.spec.name, "id": earned.achievement.id });
            ("achievement", details)
        }
        Story::Medal(medal, record) => {
            let details = json!({
                "game": record.game,
                "level": record.level,
                "medal": medal,
                "run": record.run,
            });
            ("medal", details)
        }
        Story::Trophy(trophy) => {
            let details = json!({ "month": trophy.month, "place": trophy.place });
            ("trophy", details)
        }
    };
    let text = news_text(&item.story, today);
    merged(
        json!({ "at": item.at, "kind": kind, "text": text }),
        details,
    )
}

fn rivalry(rivalry: &Rivalry) -> Value {
    json!({
        "name": rivalry.name,
        "game": rivalry.own.game,
        "level": rivalry.own.level,
        "run": rivalry.theirs.run,
        "own_run": rivalry.own.run,
        "times": rivalry.times,
        "others": rivalry.others,
    })
}

pub fn invitation(invitation: &Invitation) -> Value {
    json!({
        "code": invitation.code,
        "note": invitation.note,
        "expires_at": invitation.expires_at,
        "uses": invitation.uses,
    })
}

pub fn audit_entry(entry: &AuditEntry) -> Value {
    json!({
        "at": entry.at,
        "admin": entry.admin,
        "key": entry.key,
        "role": entry.role,
        "action": entry.action,
        "subject": entry.subject,
    })
}

pub fn totals(totals: &Totals) -> Value {
    json!({
        "profiles": totals.profiles,
        "results": totals.results,
        "saves": totals.saves,
        "replay_bytes": totals.replay_bytes,
        "database_bytes": totals.database_bytes,
    })
}
