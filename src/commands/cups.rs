//! `cup`: its options, and the answers to all of it but the table.

use super::answer::{Answer, OutputFormat};
use super::names::usage;
use super::{cup_table, json};
use crate::calendar::{Day, read_duration, read_time, span_text};
use crate::competition::{CUP_GRACE, Heat, Phase, Repeat};
use crate::hub::cups::{self, CupRequest, CupView};
use crate::hub::staff::StaffUser;
use crate::hub::{Hub, User, clubs};
use crate::store::Cup;
use crate::text::{TextTable, cup_rounds_text};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

// Doc comments are what `help` shows.
#[derive(Subcommand)]
pub enum CupAction {
    /// Make a cup, and get the line that players paste
    New(NewCupOptions),
    /// Join a cup and play its rounds; it needs -t
    Play { code: String },
    /// The standings; with -t, a live table for a projector
    Show(ShowCupOptions),
    /// Join a cup, to play it later
    Join { code: String },
    /// Take a cup out of your lobby; your results stay
    Leave { code: String },
    /// As the organiser, give up your tries so that you can watch
    SitOut { code: String },
    /// End a cup now, and a repeating one for good
    Close { code: String },
}

#[derive(Args)]
pub struct NewCupOptions {
    name: String,
    /// Its rounds, such as maze:small golf:words
    #[arg(value_name = "GAME:LEVEL", required = true)]
    rounds: Vec<String>,
    /// When it opens, in the arcade's zone: 14:00, fri 14:00 or 2031-04-04 14:00; without it, now
    #[arg(long, value_name = "TIME")]
    at: Option<String>,
    /// Such as 30m, 1h or 7d; without it, a day, or until it repeats
    #[arg(long = "for", value_name = "DURATION", value_parser = read_duration)]
    seconds: Option<i64>,
    /// Hold it again with new deals
    #[arg(long, value_name = "day|week", value_parser = read_repeat)]
    every: Option<Repeat>,
    /// Only for this club of yours
    #[arg(long, value_name = "NAME")]
    club: Option<String>,
}

#[derive(Args)]
pub struct ShowCupOptions {
    pub code: String,
    /// A row for each player and round, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// For a repeating cup: the last time that it had opened by this date
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub date: Option<Day>,
}

#[derive(Subcommand)]
pub enum StaffCupAction {
    /// Change a cup's name
    Rename {
        code: String,
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// End a cup now, and a repeating one for good
    Close { code: String },
}

fn read_repeat(text: &str) -> Result<Repeat, &'static str> {
    [Repeat::Day, Repeat::Week]
        .into_iter()
        .find(|repeat| repeat.name().eq_ignore_ascii_case(text))
        .ok_or("a cup repeats every day or every week")
}

pub async fn run(
    user: &User,
    action: Option<CupAction>,
    format: OutputFormat,
) -> anyhow::Result<Answer> {
    let Some(action) = action else {
        return list(user).await;
    };
    let hub = &user.hub;
    let (view, last_line) = match action {
        CupAction::Show(options) => return cup_table::show(user, options, format).await,
        CupAction::Play { .. } => return Err(usage("cup play needs a terminal: add -t after ssh")),
        CupAction::New(options) => {
            let view = create(user, options).await?;
            let lines = invitation(hub, &view.cup);
            (view, lines)
        }
        CupAction::Join { code } => {
            let view = cups::join(user, &code).await?;
            let line = match view.phase {
                Phase::Closed if view.next_opening.is_none() => String::new(),
                _ => format!("To play:  {}", cups::play_line(hub, &view.cup)),
            };
            (view, line)
        }
        CupAction::Leave { code } => (cups::leave(user, &code).await?, "You have left it.".into()),
        CupAction::SitOut { code } => {
            let line = "You have given up your tries, and can watch and replay its rounds.";
            (cups::sit_out(user, &code).await?, line.into())
        }
        CupAction::Close { code } => (cups::close(user, &code).await?, String::new()),
    };
    let text = heading(hub, &view, view.heat) + &last_line;
    Answer::new(text, view_json(hub, &view, view.heat))
}

async fn create(user: &User, options: NewCupOptions) -> anyhow::Result<CupView> {
    let hub = &user.hub;
    // The player's shell takes the quotes off "Friday cup", so the name goes on until the first round.
    let is_round = |word: &String| word.contains(':') || hub.game(word).is_ok();
    let first_round = options.rounds.iter().position(is_round).unwrap_or(0);
    let (rest_of_name, round_names) = options.rounds.split_at(first_round);

    let mut request = CupRequest {
        name: [&[options.name], rest_of_name].concat().join(" "),
        seconds: options.seconds,
        every: options.every,
        ..CupRequest::default()
    };
    for name in round_names {
        let level = cups::level_named(hub, name).map_err(usage)?;
        request.rounds.push(level);
    }
    if let Some(text) = options.at {
        let at = read_time(&text, hub.clock.moment(), &hub.config().timezone.0);
        request.at = Some(at.map_err(usage)?);
    }
    if let Some(name) = options.club {
        request.club = Some(clubs::named(user, &name).await?.id);
    }
    cups::create(user, request).await
}

fn invitation(hub: &Hub, cup: &Cup) -> String {
    let play = cups::play_line(hub, cup);
    let show = hub.ssh_line(true, &format!("cup show {}", cup.code));
    format!("\nTo join and play:  {play}\nThe live table:    {show}")
}

async fn list(user: &User) -> anyhow::Result<Answer> {
    let hub = &user.hub;
    user.player()?;
    let views = cups::list(user).await?;
    let rows = views.iter().map(|view| {
        let club = view.cup.club.as_ref();
        [
            view.cup.code.to_string(),
            view.cup.name.clone(),
            club.map(|(_, name)| name.to_string()).unwrap_or_default(),
            state_text(hub, view.heat),
        ]
    });
    let text = TextTable::new(["code", "cup", "club", ""])
        .with_rows(rows)
        .to_string_or("You are in no cup. To make one:  cup new NAME GAME:LEVEL");
    Answer::new(
        text,
        json::array(&views, |view| view_json(hub, view, view.heat)),
    )
}

fn state_text(hub: &Hub, heat: Heat) -> String {
    let zone = &hub.config().timezone.0;
    let window = heat.window;
    match heat.phase(hub.clock.moment()) {
        Phase::Upcoming => format!("opens {}", window.opens_at.local_text(zone)),
        Phase::Open => format!("is open until {}", window.ends_at.local_text(zone)),
        Phase::Closing => format!("is closing, at {}", window.closes_at.local_text(zone)),
        Phase::Closed => format!("ended {}", window.ends_at.local_text(zone)),
    }
}

/// Whole lines that say what the cup is, and when that heat of it is open.
pub fn heading(hub: &Hub, view: &CupView, heat: Heat) -> String {
    let cup = &view.cup;
    let mut text = cup.name.clone();
    if let Some((_, club)) = &cup.club {
        text += &format!(", for {club}");
    }
    text += &format!(": {}\nIt {}", cup_rounds_text(cup), state_text(hub, heat));

    let phase = heat.phase(hub.clock.moment());
    if phase == Phase::Upcoming {
        let length = heat.window.opens_at.seconds_until(heat.window.ends_at);
        text += &format!(", for {}", span_text(length));
    }
    if let Some(every) = cup.schedule.every
        && view.next_opening.is_some()
    {
        text += &format!(", and is held every {}", every.name());
    }
    text += ".\n";
    match phase {
        Phase::Upcoming | Phase::Open => {
            let grace = span_text(CUP_GRACE);
            text + &format!(
                "Each round is one try. A run in progress at the end gets {grace} more.\n"
            )
        }
        Phase::Closing => text + "Until then, only runs in progress can be finished.\n",
        Phase::Closed => text,
    }
}

pub fn cup_json(cup: &Cup) -> Value {
    json!({
        "code": cup.code,
        "name": cup.name,
        "organiser": cup.organiser.as_ref().map(|(_, name)| name),
        "club": cup.club.as_ref().map(|(_, name)| name),
        "rounds": cup.rounds,
        "every": cup.schedule.every,
    })
}

pub fn view_json(hub: &Hub, view: &CupView, heat: Heat) -> Value {
    let state = json!({
        "state": heat.phase(hub.clock.moment()),
        "opens_at": heat.window.opens_at,
        "ends_at": heat.window.ends_at,
        "closes_at": heat.window.closes_at,
        "next_opens_at": view.next_opening,
        "line": cups::play_line(hub, &view.cup),
    });
    json::merged(cup_json(&view.cup), state)
}

pub async fn list_for_staff(user: &User, staff: &StaffUser, limit: u32) -> anyhow::Result<Answer> {
    let zone = user.hub.zone();
    Answer::lazy(
        staff.cups(limit).await?,
        move |cups| {
            let rows = cups.iter().map(|cup| {
                let organiser = cup.organiser.as_ref().map(|(_, name)| name.to_string());
                let club = cup.club.as_ref().map(|(_, name)| name.to_string());
                let end = cup.schedule.ends_at.map(|end| end.brief(&zone));
                [
                    cup.code.to_string(),
                    cup.name.clone(),
                    organiser.unwrap_or_default(),
                    club.unwrap_or_default(),
                    end.unwrap_or("repeats".into()),
                ]
            });
            TextTable::new(["code", "cup", "organiser", "club", "end"])
                .with_rows(rows)
                .to_string_or("There are no cups.")
        },
        |cups| json::array(&cups, cup_json),
    )
}

pub async fn run_for_staff(staff: &StaffUser, action: StaffCupAction) -> anyhow::Result<Answer> {
    match action {
        StaffCupAction::Rename { code, name } => {
            let cup = staff.rename_cup(&code, &name.join(" ")).await?;
            Answer::new(format!("The cup is now {}.", cup.name), cup_json(&cup))
        }
        StaffCupAction::Close { code } => {
            let cup = staff.close_cup(&code).await?;
            Answer::new(format!("{} has ended.", cup.name), cup_json(&cup))
        }
    }
}
