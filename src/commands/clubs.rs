//! `club …`, and the staff's commands for clubs. The doc comments of the enums are what `help` shows.

use super::answer::{Answer, ListStyle, OutputFormat, paged, reserve_rows};
use super::json;
use crate::hub::staff::StaffUser;
use crate::hub::{User, clubs};
use crate::store::{Club, ClubMember, Name, PlayerId};
use crate::text::TextTable;
use crate::words::count;
use clap::Subcommand;
use serde_json::{Value, json};

#[derive(Subcommand)]
pub enum ClubAction {
    /// Make a club, and get the line with which friends join it
    New {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Join the club that has this code
    Join { code: String },
    /// The members of one of your clubs
    Show {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Leave a club; an owner leaves it to the member who joined first
    Leave {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// For the owner: remove a member, and change the code
    Remove { name: String, player: String },
    /// For the owner: change the code, so that the old one lets nobody in
    Code { name: String },
    /// For the owner: hand the club over to another member
    Owner { name: String, player: String },
    /// For the owner: give a member a label that only the club sees
    Label {
        name: String,
        player: String,
        /// Such as their real name; without it, the label is taken away
        label: Vec<String>,
    },
}

#[derive(Subcommand)]
pub enum StaffClubAction {
    /// Change a club's name
    Rename {
        /// Its number in `admin clubs`, its code, or a name that no other club has
        club: String,
        new: String,
    },
    /// End a club, with its cups; its members keep their results
    Close {
        /// Its number in `admin clubs`, its code, or a name that no other club has
        club: String,
    },
}

pub async fn run(
    user: &User,
    action: Option<ClubAction>,
    format: OutputFormat,
) -> anyhow::Result<Answer> {
    let Some(action) = action else {
        return list(user).await;
    };
    match action {
        ClubAction::New { name } => {
            let club = clubs::create(user, &name.join(" ")).await?;
            let line = clubs::join_line(user, &club);
            let text = format!(
                "You have made the club {}. Friends join with:\n\n  {line}",
                club.name
            );
            changed(user, &club, text)
        }
        ClubAction::Join { code } => {
            let club = clubs::join(user, &code).await?;
            let text = format!(
                "You are in {}, which has {}. To play:  {}",
                club.name,
                count(club.members.len(), "member"),
                user.hub.ssh_line(true, "")
            );
            changed(user, &club, text)
        }
        ClubAction::Show { name } => show(user, &name.join(" "), format).await,
        ClubAction::Leave { name } => {
            let club = clubs::named(user, &name.join(" ")).await?;
            clubs::leave(user, club.id).await?;
            Answer::new(
                format!("You have left {}.", club.name),
                json!({ "left": club.name }),
            )
        }
        ClubAction::Remove { name, player } => {
            let club = clubs::named(user, &name).await?;
            let club = clubs::remove_member(user, club.id, &player).await?;
            let line = clubs::join_line(user, &club);
            let text = format!(
                "{player} is no longer in {}, and its code has changed. Friends now join with:\n\n  {line}",
                club.name
            );
            changed(user, &club, text)
        }
        ClubAction::Code { name } => {
            let club = clubs::named(user, &name).await?;
            let club = clubs::change_code(user, club.id).await?;
            let line = clubs::join_line(user, &club);
            let text = format!("The old code lets nobody in. Friends now join with:\n\n  {line}");
            changed(user, &club, text)
        }
        ClubAction::Owner { name, player } => {
            let club = clubs::named(user, &name).await?;
            let club = clubs::hand_over(user, club.id, &player).await?;
            changed(user, &club, format!("{player} now owns {}.", club.name))
        }
        ClubAction::Label {
            name,
            player,
            label,
        } => set_label(user, &name, &player, &label.join(" ")).await,
    }
}

fn summary_json(club: &Club) -> Value {
    json!({ "name": club.name, "owner": club.owner_name(), "size": club.members.len() })
}

/// What a member is told of a club, without its members.
fn club_json(user: &User, club: &Club) -> Value {
    let way_in = json!({ "code": club.code, "join": clubs::join_line(user, club) });
    json::merged(summary_json(club), way_in)
}

fn member_json(member: &ClubMember) -> Value {
    json!({ "name": member.name, "label": member.label, "joined_at": member.joined_at })
}

/// A club in a player's export. It has no code, since staff can export too, and only the player's own label.
pub fn export_json(club: &Club, player: Option<PlayerId>) -> Value {
    let own = player.and_then(|player| club.member(player));
    let membership = json!({
        "label": own.map(|own| &own.label),
        "joined_at": own.map(|own| own.joined_at),
    });
    json::merged(summary_json(club), membership)
}

fn changed(user: &User, club: &Club, text: String) -> anyhow::Result<Answer> {
    Answer::new(text, club_json(user, club))
}

fn owner_cell(club: &Club) -> String {
    club.owner_name().map_or("-".into(), Name::to_string)
}

async fn list(user: &User) -> anyhow::Result<Answer> {
    let clubs = clubs::list(user).await?;
    let rows = clubs.iter().map(|club| {
        [
            club.name.to_string(),
            club.members.len().to_string(),
            owner_cell(club),
            club.code.to_string(),
        ]
    });
    let table = TextTable::new(["club", ">members", "owner", "code"]).with_rows(rows);
    let line = user.hub.ssh_line(false, "club new NAME");
    let text = table.to_string_or(&format!("You are in no club. Make one:  {line}"));
    Answer::new(text, json::array(&clubs, |club| club_json(user, club)))
}

async fn show(user: &User, name: &str, format: OutputFormat) -> anyhow::Result<Answer> {
    let club = clubs::named(user, name).await?;
    let reservation = reserve_rows(user, club.members.len() as u32)?;
    let head = club_json(user, &club);
    let scores = format!("scores season --club {}", club.name);
    let hints = format!(
        "\nStandings:  {}\nTo join:    {}",
        user.hub.ssh_line(false, &scores),
        clubs::join_line(user, &club)
    );
    let answer = Answer::lazy(
        club,
        move |club| members_text(&club) + &hints,
        move |club| {
            json::merged(
                head,
                json!({ "members": json::array(&club.members, member_json) }),
            )
        },
    );
    answer?
        .with_reservation(reservation, &user.hub, format)
        .await
}

fn members_text(club: &Club) -> String {
    let rows = club.members.iter().map(|member| {
        let role = if member.player == club.owner {
            "owner"
        } else {
            "member"
        };
        [member.name.to_string(), role.into()]
    });
    let table = TextTable::new(["name", "role"]).with_rows(rows);
    let table = with_labels(
        table,
        Some(club),
        club.members.iter().map(|member| Some(member.player)),
    );
    let size = count(club.members.len(), "member");
    format!("{} has {size}.\n\n{}", club.name, table.to_string_or(""))
}

/// Adds a column of labels to a table that has a row for each of `players`, if the club has any.
pub fn with_labels(
    table: TextTable,
    club: Option<&Club>,
    players: impl Iterator<Item = Option<PlayerId>>,
) -> TextTable {
    let has_labels = |club: &&Club| club.members.iter().any(|member| member.label.is_some());
    let Some(club) = club.filter(has_labels) else {
        return table;
    };
    let labels = players.map(|player| {
        let label = player.and_then(|player| club.label_of(player));
        label.map(ToString::to_string).unwrap_or_default()
    });
    table.with_column("label", labels)
}

/// Adds `label` to a row of a club's scores.
pub fn with_label(mut row: Value, club: Option<&Club>, player: Option<PlayerId>) -> Value {
    if let Some(club) = club {
        row["label"] = json!(player.and_then(|player| club.label_of(player)));
    }
    row
}

async fn set_label(user: &User, name: &str, player: &str, label: &str) -> anyhow::Result<Answer> {
    let club = clubs::named(user, name).await?;
    let club = clubs::set_label(user, club.id, player, label).await?;
    let text = if label.trim().is_empty() {
        format!("{player} has no label in {}.", club.name)
    } else {
        format!("{player} has that label, which only {} sees.", club.name)
    };
    changed(user, &club, text)
}

/// Staff see neither codes nor labels.
pub fn list_for_staff(
    user: &User,
    staff: StaffUser,
    limit: u32,
    format: OutputFormat,
) -> anyhow::Result<Answer> {
    let reservation = reserve_rows(user, limit)?;
    let style = ListStyle {
        format,
        brackets: ("[".into(), "]\n"),
        grid: |clubs, _| staff_table(clubs),
        json: |_, clubs| clubs.iter().map(staff_json).collect(),
        empty_text: "There are no clubs.",
        id: |club| club.id.0,
    };
    let read = move |before, rows| {
        let staff = staff.clone();
        async move { staff.clubs(before, rows).await }
    };
    Ok(paged(user.hub.clone(), reservation, limit, style, read))
}

fn staff_table(clubs: &[Club]) -> TextTable {
    let rows = clubs.iter().map(|club| {
        [
            club.id.0.to_string(),
            club.name.to_string(),
            club.members.len().to_string(),
            owner_cell(club),
        ]
    });
    TextTable::new([">number", "club", ">members", "owner"]).with_rows(rows)
}

fn staff_json(club: &Club) -> Value {
    json::merged(json!({ "number": club.id.0 }), summary_json(club))
}

pub async fn run_for_staff(staff: &StaffUser, action: StaffClubAction) -> anyhow::Result<Answer> {
    match action {
        StaffClubAction::Rename { club, new } => {
            let name = staff.rename_club(&club, &new).await?;
            Answer::new(format!("The club is now {name}."), json!({ "name": name }))
        }
        StaffClubAction::Close { club } => {
            let name = staff.close_club(&club).await?;
            Answer::new(
                format!("The club {name} is closed."),
                json!({ "closed": name }),
            )
        }
    }
}
