//! `admin …`: the commands of admins and moderators. The hub's `StaffUser` checks who may do what.

use super::answer::{Answer, OutputFormat};
use super::names::usage;
use super::options::{AdminAction, RunSelection};
use super::{clubs, cups, members, profile, scores, staff_reports};
use crate::config::TextLine;
use crate::game::RunId;
use crate::hub::User;
use crate::hub::staff::{Drained, StaffUser};
use crate::words::count;
use futures_util::{StreamExt, stream};
use serde_json::json;

/// The limit on a ban's reason, an invitation's note and an announcement.
const MAX_LINE_LENGTH: usize = 150;

fn one_line(words: &[String]) -> anyhow::Result<String> {
    TextLine::<MAX_LINE_LENGTH>::try_from(words.join(" "))
        .map(|line| line.0)
        .map_err(|why| usage(format_args!("the text {why}")))
}

pub async fn run(user: &User, action: AdminAction, format: OutputFormat) -> anyhow::Result<Answer> {
    let staff = StaffUser::of(user)?;
    let zone = user.hub.zone();
    match action {
        AdminAction::Status => staff_reports::status(user, &staff).await,
        AdminAction::Who => staff_reports::who(user, &staff).await,
        AdminAction::Bans => staff_reports::bans(&staff.bans().await?, &zone),
        AdminAction::Firsts { limit } => staff_reports::firsts(user, &staff, limit).await,
        AdminAction::Tables => staff_reports::tables(user),
        AdminAction::Players { limit } => members::players(user, staff, limit, format),
        AdminAction::Clubs { limit } => clubs::list_for_staff(user, staff, limit, format),
        AdminAction::Cups { limit } => cups::list_for_staff(user, &staff, limit).await,
        AdminAction::Invitations => members::invitations(&staff, &zone).await,
        AdminAction::Invited => members::invited(&staff, &zone).await,
        AdminAction::Revoked => members::revoked(&staff, &zone).await,
        AdminAction::Audit { limit } => staff_reports::audit(user, staff, limit, format),
        AdminAction::Metrics => staff_reports::metrics(user, &staff),
        AdminAction::Runs { name, limit } => {
            let owner = staff.owner(&name).await?;
            scores::history(user, owner, limit, format)
        }
        AdminAction::Export { name } => profile::export(user, staff.export(&name)).await,

        AdminAction::Kick { name } => kick(&staff, &name).await,
        AdminAction::Ban {
            target,
            reason,
            seconds,
            address,
        } => {
            let reason = if reason.is_empty() {
                "no reason was given".into()
            } else {
                one_line(&reason)?
            };
            let bans = staff.ban(&target, reason, seconds, address).await?;
            staff_reports::bans(&bans, &zone)
        }
        AdminAction::Unban { target } => unban(&staff, &target).await,
        AdminAction::Club { action } => clubs::run_for_staff(&staff, action).await,
        AdminAction::Cup { action } => cups::run_for_staff(&staff, action).await,
        AdminAction::Lock => set_locked(&staff, true).await,
        AdminAction::Unlock => set_locked(&staff, false).await,
        AdminAction::Rename { name, new, free } => {
            let new = staff.rename(&name, &new, free).await?;
            Answer::new(format!("{name} is now {new}."), json!({ "name": new }))
        }
        AdminAction::Hide(runs) => set_hidden(&staff, runs, true).await,
        AdminAction::Unhide(runs) => set_hidden(&staff, runs, false).await,
        AdminAction::Close { code } => close_table(&staff, &code).await,
        AdminAction::Invite {
            note,
            uses,
            seconds,
        } => members::invite(user, &staff, one_line(&note)?, uses, seconds).await,
        AdminAction::Uninvite { target } => members::uninvite(&staff, &target).await,
        AdminAction::Link { name } => members::recovery_code(user, &staff, &name).await,
        AdminAction::Revoke { fingerprint } => members::revoke(&staff, fingerprint).await,
        AdminAction::Unrevoke { fingerprint } => members::unrevoke(&staff, fingerprint).await,
        AdminAction::Forget { name } => forget(&staff, &name).await,
        AdminAction::Drain { cancel: true, .. } => {
            staff.cancel_drain().await?;
            Answer::new("The restart is off.", json!({ "draining": false }))
        }
        AdminAction::Drain { seconds, .. } => drain(staff, seconds, format),
        AdminAction::Announce { text } => announce(&staff, &text).await,
    }
}

async fn kick(staff: &StaffUser, name: &str) -> anyhow::Result<Answer> {
    let sessions = staff.kick(name).await?;
    let text = format!("Ended {}.", count(sessions, "session"));
    Answer::new(text, json!({ "sessions": sessions }))
}

async fn unban(staff: &StaffUser, target: &str) -> anyhow::Result<Answer> {
    let target = staff.unban(target).await?.to_string();
    let text = format!("{target} is no longer banned.");
    Answer::new(text, json!({ "target": target }))
}

async fn set_locked(staff: &StaffUser, locked: bool) -> anyhow::Result<Answer> {
    staff.set_locked(locked).await?;
    let text = if locked {
        "Locked: no new profiles or renames."
    } else {
        "Unlocked."
    };
    Answer::new(text, json!({ "locked": locked }))
}

async fn set_hidden(staff: &StaffUser, runs: RunSelection, hidden: bool) -> anyhow::Result<Answer> {
    let verb = if hidden { "hide" } else { "unhide" };
    let state = if hidden {
        "off the boards"
    } else {
        "no longer hidden"
    };
    if let Some(run) = runs.run {
        staff.set_run_hidden(verb, RunId(run), hidden).await?;
        return Answer::new(format!("Run {run} is {state}."), json!({ "run": run }));
    }

    let player = runs.all.unwrap_or_default();
    let changed = staff.set_runs_hidden(verb, &player, hidden).await?;
    let text = format!("{}: {state}.", count(changed, "run"));
    Answer::new(text, json!({ "runs": changed }))
}

async fn close_table(staff: &StaffUser, code: &str) -> anyhow::Result<Answer> {
    let code = staff.close_table(code).await?;
    let text = format!("The table {code} is closed.");
    Answer::new(text, json!({ "code": code }))
}

async fn forget(staff: &StaffUser, name: &str) -> anyhow::Result<Answer> {
    let name = staff.forget(name).await?;
    let text = format!(
        "{}\nThe copies from before an upgrade or a restore go after {} days, and daily backups as they rotate. \
         Backups made by hand stay until you delete them.",
        crate::text::profile_deleted(&name),
        crate::store::OLD_COPY_DAYS
    );
    Answer::new(text, json!({ "forgotten": name }))
}

async fn announce(staff: &StaffUser, words: &[String]) -> anyhow::Result<Answer> {
    let screens = staff.announce(&one_line(words)?).await?;
    let text = format!("Shown on {}.", count(screens, "screen"));
    Answer::new(text, json!({ "screens": screens }))
}

/// A drain can take minutes. It waits inside the answer's stream, so that the admin can disconnect.
fn drain(staff: StaffUser, seconds: i64, format: OutputFormat) -> anyhow::Result<Answer> {
    staff.require_admin()?;
    let draining = async move {
        let left = staff.drain(seconds).await?;
        Ok(match format {
            OutputFormat::Json => format!("{}\n", json!(left)),
            OutputFormat::Text => drained_text(left),
        })
    };
    Ok(Answer::InPieces(stream::once(draining).boxed()))
}

fn drained_text(left: Drained) -> String {
    if left.fights + left.races == 0 {
        return "No fight or race is going on. Restart within ten minutes.\n".into();
    }
    let fights = count(left.fights, "fight");
    let races = count(left.races, "race");
    format!("Time is up, with {fights} and {races} going on. Restart within ten minutes.\n")
}
