//! What a table shows while the player is not in a round: who is here, and how the last round went.

use crate::competition::Figure;
use crate::game::{Multiplayer, Outcome, Seat, Seating, Unranked};
use crate::hub::{
    MemberView, RunState, SeatResult, SharedRun, TableHandle, TablePhase, TableStatus, TableView,
};
use crate::store::{Code, Name};
use crate::term::{Look, Role};
use crate::ui::page::PageContext;
use crate::ui::widgets::cards;
use crate::ui::widgets::frame::{Card, Frame, Priority, StyledLine, bold, span};
use crate::words::{count, ordinal, shortened};
use std::cmp::Reverse;

/// On a narrower card, a person's row has only the name, the result, a mark and, if they fit, the points.
const MIN_WIDTH_FOR_DETAILS: usize = 64;
/// The list has room for this many even at a smaller table, since it keeps the racers who have left.
const MIN_ROSTER_ROWS: usize = 8;
const RESULT_WIDTH: usize = 15;
const TOTALS_WIDTH: usize = 16;

/// A row of the list: somebody who is at the table, or was in its race.
struct RosterRow<'a> {
    name: Name,
    /// The seat whose colour the name has.
    color_seat: Seat,
    /// `None` for a racer who has left the table.
    member: Option<&'a MemberView>,
    standing: RaceStanding,
    standing_text: String,
}

/// In the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RaceStanding {
    Finished(Figure),
    /// With the percent of the way that they got.
    Unplaced(Reverse<u8>),
    NotRacing,
}

pub fn draw(context: &PageContext, table: &TableHandle, frame: &mut Frame) {
    let look = &context.look;
    let view = table.view();
    let status = view.status;
    let spec = status.game.spec();
    let own_result = own_result(&view);

    let mut card = Card::new(frame);
    if let Some(round) = &view.round
        && let Some((seat, result)) = &own_result
    {
        add_own_result(&mut card, context, round, *seat, result);
    } else if status.phase == TablePhase::Regathering {
        card.text(
            Priority::Vital,
            Role::Text,
            "Your party's saved run is here, where it stood.",
        );
    } else {
        add_introduction(&mut card, context, &status);
    }
    card.gap();

    let width = card.width;
    let max_rows = spec.multiplayer.max_seats().max(MIN_ROSTER_ROWS);
    for row in roster(&view).iter().take(max_rows) {
        card.line(Priority::Vital, row.line(look, &status, width));
    }
    card.gap();

    if status.phase != TablePhase::Playing {
        add_how_to_join(&mut card, context, table.code(), &status);
    }
    let (key, words) = prompt(context, &view, own_result.is_some());
    let prompt_line = bold(look, Role::Green, key) + span(look, Role::Text, words);
    card.line(Priority::Vital, prompt_line.centered());

    let kind = match spec.multiplayer {
        Multiplayer::Race => "race",
        Multiplayer::Coop => "co-op",
    };
    let title = format!("{} {kind} · {}", spec.title, status.level.name);
    let area = card.draw(frame, spec.color, &title);
    frame.screen.set_cursor((area.x, area.bottom() - 1).into());
}

/// The player's seat in the table's round, and how that ended for them, once it has.
fn own_result(view: &TableView) -> Option<(Seat, SeatResult)> {
    let seat = view.own_member()?.seat?;
    let result = view
        .round
        .as_ref()?
        .view(|state| state.result(seat).cloned())?;
    Some((seat, result))
}

fn add_own_result(
    card: &mut Card,
    context: &PageContext,
    round: &SharedRun,
    seat: Seat,
    result: &SeatResult,
) {
    let look = &context.look;
    if round.spec.seating() == Seating::Race {
        card.line(
            Priority::Useful,
            bold(
                look,
                Role::Yellow,
                format!("Standings in {}", round.title()),
            ),
        );
        if let Some(objection) = objection_to(result) {
            card.text(
                Priority::Vital,
                Role::Orange,
                &format!("You get no place: {objection}."),
            );
        }
    } else {
        cards::add_headline(card, result);
        cards::add_placing(card, context, round, seat, result);
    }
    if let Some(command) = cards::claim_command(context, result, seat) {
        let advice = span(look, Role::Muted, "To keep it once you have a key: ");
        card.line_to_copy(Priority::Useful, advice + span(look, Role::Cyan, command));
    }
}

/// The aim of the game, and its keys.
fn add_introduction(card: &mut Card, context: &PageContext, status: &TableStatus) {
    let spec = status.game.spec();
    card.text(Priority::Useful, Role::Text, spec.objective);
    card.gap();
    if !spec.pace.teaches_in_play {
        cards::add_keys(card, context, spec, true);
    }
}

fn add_how_to_join(card: &mut Card, context: &PageContext, code: &Code, status: &TableStatus) {
    let look = &context.look;
    let privacy = if status.is_public {
        "public"
    } else {
        "private"
    };
    let max_seats = status.game.spec().multiplayer.max_seats();
    let details = format!(
        " · {privacy} · {} of {max_seats} seats",
        status.member_count
    );
    let code_line = span(look, Role::Muted, "Code ")
        + bold(look, Role::Yellow, code.to_string())
        + span(look, Role::Muted, details);
    card.line(Priority::Vital, code_line);

    let command = context.hub().ssh_line(true, &format!("join {code}"));
    card.line_to_copy(Priority::Vital, bold(look, Role::Cyan, command));
    card.gap();
}

/// The card's last line: a key to press, if there is one, and the words after it.
fn prompt(
    context: &PageContext,
    view: &TableView,
    has_played: bool,
) -> (&'static str, &'static str) {
    let is_ready = view.own_member().is_some_and(|member| member.is_ready);
    match view.status.phase {
        TablePhase::Dealing => ("", "Dealing…"),
        TablePhase::Playing if view.status.awaits_latecomer && !is_ready => {
            ("Space", " to join the party")
        }
        TablePhase::Playing if view.status.is_latecomer => {
            ("", "The party has set out. You are in its next run")
        }
        TablePhase::Playing if is_ready => ("", "Waiting for the others"),
        TablePhase::Playing => ("Space", " asks for a rematch, and leaves the rest a minute"),
        _ if context.hub().is_draining() => ("", "No round starts until the arcade has restarted"),
        _ if !view.status.can_start => ("", "Waiting for somebody to join"),
        _ if is_ready => ("", "Waiting for the others"),
        _ if has_played => ("Space", " for another round"),
        _ => ("Space", " when you are ready"),
    }
}

/// The members in the order that they came, or during and after a race, everybody by their standing.
fn roster(view: &TableView) -> Vec<RosterRow<'_>> {
    let mut rows = Vec::new();
    for (index, member) in view.members.iter().enumerate() {
        rows.push(RosterRow {
            name: member.name.clone(),
            color_seat: member.seat.unwrap_or(index),
            member: Some(member),
            standing: RaceStanding::NotRacing,
            standing_text: String::new(),
        });
    }
    if let Some(round) = &view.round
        && round.spec.seating() == Seating::Race
    {
        round.view(|race| add_standings(&mut rows, race));
        rows.sort_by_key(|row| row.standing);
    }
    rows
}

/// Gives each racer's row their standing, and adds rows for the racers who have left.
fn add_standings(rows: &mut Vec<RosterRow>, race: &RunState) {
    for seat in 0..race.seat_count() {
        let (standing, standing_text) = standing_of(race, seat);
        let is_at_seat =
            |row: &&mut RosterRow| row.member.is_some_and(|member| member.seat == Some(seat));
        if let Some(row) = rows.iter_mut().find(is_at_seat) {
            row.standing = standing;
            row.standing_text = standing_text;
        } else {
            rows.push(RosterRow {
                name: race.name(seat),
                color_seat: seat,
                member: None,
                standing,
                standing_text,
            });
        }
    }
}

fn standing_of(race: &RunState, seat: Seat) -> (RaceStanding, String) {
    let progress = race.run.world(seat).progress();
    let unplaced = RaceStanding::Unplaced(Reverse(progress.min(100)));
    let Some(result) = race.result(seat) else {
        return (unplaced, format!("racing: {progress}%"));
    };
    let finished = RaceStanding::Finished(result.figure);
    if let Some(place) = result.place {
        return (
            finished,
            format!("{} {}", ordinal(place.rank), result.figure),
        );
    }
    if result.awaits_place {
        return (finished, format!("done {}", result.figure));
    }
    if objection_to(result).is_some() {
        return (RaceStanding::Unplaced(Reverse(0)), "no place".into());
    }
    if result.outcome == Outcome::Abandoned {
        return (unplaced, "gave up".into());
    }
    (unplaced, format!("out at {progress}%"))
}

/// What the typing check has against a racer's result.
fn objection_to(result: &SeatResult) -> Option<Unranked> {
    let reason = result.verdict.unranked?;
    (!reason.is_fair() && reason != Unranked::Abandoned).then_some(reason)
}

/// Whether somebody is ready or away, in words for a wide card and as a mark for a narrow one.
struct Readiness {
    words: &'static str,
    mark: &'static str,
    role: Role,
}

impl RosterRow<'_> {
    fn line(&self, look: &Look, status: &TableStatus, width: usize) -> StyledLine {
        let is_viewer = self.member.is_some_and(|member| member.is_viewer);
        let pointer = if is_viewer { '▸' } else { ' ' };
        let name = bold(
            look,
            Role::of_seat(self.color_seat),
            format!("{pointer} {:<17}", self.name),
        );

        let hero = self.member.and_then(|member| member.hero);
        let hero_or_standing = shortened(hero.unwrap_or(&self.standing_text), RESULT_WIDTH);
        let hero_or_standing = span(
            look,
            Role::Text,
            format!("{hero_or_standing:<RESULT_WIDTH$}"),
        );

        let readiness = self.readiness(status.phase);
        if width < MIN_WIDTH_FOR_DETAILS {
            let line = name
                + hero_or_standing
                + span(look, readiness.role, format!("{:<1}", readiness.mark));
            let points = self
                .points(status)
                .map_or(String::new(), |points| format!(" {points}"));
            if line.width() + points.len() > width {
                return line;
            }
            return line + span(look, Role::Yellow, points);
        }

        let is_host = self.member.is_some_and(|member| member.is_host);
        let host = if is_host { "host" } else { "" };
        let totals = self.totals(status);
        name + span(look, Role::Muted, format!("{host:<5}"))
            + hero_or_standing
            + span(look, Role::Yellow, format!("{totals:<TOTALS_WIDTH$}"))
            + span(look, readiness.role, format!("{:<9}", readiness.words))
    }

    /// `None` before the first round, and while the table's game is not one that is raced.
    fn points(&self, status: &TableStatus) -> Option<String> {
        let member = self.member?;
        let is_race = matches!(status.game.spec().multiplayer, Multiplayer::Race);
        (is_race && status.rounds_played > 0).then(|| count(member.standing.points, "pt"))
    }

    /// What the table's rounds have added up to.
    fn totals(&self, status: &TableStatus) -> String {
        let Some(member) = self.member else {
            return String::new();
        };
        match self.points(status) {
            Some(points) => format!("{points}, {}", count(member.standing.won, "win")),
            None if status.rounds_played > 0 => count(member.coop_wins, "win"),
            None => String::new(),
        }
    }

    fn readiness(&self, phase: TablePhase) -> Readiness {
        let muted = |words, mark| Readiness {
            words,
            mark,
            role: Role::Muted,
        };
        match self.member {
            None => muted("left", "✗"),
            Some(member) if !member.is_here => muted("away", "…"),
            Some(member) if member.is_ready => Readiness {
                words: "✓ ready",
                mark: "✓",
                role: Role::Green,
            },
            Some(_) if phase == TablePhase::Playing => muted("", ""),
            Some(_) => muted("not ready", ""),
        }
    }
}
