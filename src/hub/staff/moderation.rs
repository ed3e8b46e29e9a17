//! Dealing with players, their runs and their tables. Moderators can do all of this.

use super::StaffUser;
use crate::config::Staff;
use crate::game::{Input, Millis, RunId};
use crate::hub::{Dismissal, SessionHandle, account, chores, policy};
use crate::store::{Code, Db, Name, Owner, PlayerId, Record};
use crate::term::KeyKind;
use anyhow::{Context, ensure};

/// A review looks at so many of a run's first key presses.
const MAX_GAPS_REVIEWED: usize = 2000;

/// A result that took a first place, with what the staff need to tell a person from a script.
pub struct LeadReview {
    pub name: String,
    pub record: Record,
    /// The times between its key presses, shortest first. Empty without a replay.
    pub gaps: Vec<Millis>,
}

impl StaffUser {
    /// Gives the number of sessions ended.
    pub async fn kick(&self, name: &str) -> anyhow::Result<usize> {
        let hub = self.hub();
        let is_meant =
            |session: &SessionHandle| session.name().is(name) && session.id != self.user.session.id;
        let sessions = hub.presence.matching(is_meant);
        ensure!(!sessions.is_empty(), "nobody named {name:?} is connected");

        // An admin is known by any key of their profile, or without a profile by the key that they came with.
        if sessions
            .iter()
            .any(|session| session.owner().player().is_some())
        {
            self.find_player(name).await?;
        }
        let has_admin_key = sessions
            .iter()
            .any(|session| hub.staff(&session.peer) == Some(Staff::Admin));
        ensure!(
            self.is_admin() || !has_admin_key,
            "a moderator cannot do that to an admin"
        );

        let who = if self.is_admin() {
            "An admin"
        } else {
            "A moderator"
        };
        let dismissal = Dismissal::for_now(format!("{who} has disconnected you."));
        let kicked = hub.presence.dismiss(dismissal, is_meant).await;
        let subject = sessions[0].name().to_string();
        self.add_to_audit(format!("kick {name}"), Some(subject))
            .await;
        Ok(kicked)
    }

    /// The player cannot change the name again, unless `may_change_it`.
    pub async fn rename(&self, old: &str, new: &str, may_change_it: bool) -> anyhow::Result<Name> {
        let hub = self.hub();
        let (player, old) = self.find_player(old).await?;
        self.check_not_own_profile(player)?;
        let new: Name = new.parse().map_err(anyhow::Error::msg)?;
        let is_reserved = policy::is_reserved_name(&new, &hub.config());
        ensure!(
            self.is_admin() || !is_reserved,
            "the name {new} is reserved"
        );

        let stored_name = new.clone();
        let rename = move |db: &Db| {
            policy::rename(db, player, &stored_name, policy::ChosenBy::Staff)?;
            db.set_name_fixed(player, !may_change_it)
        };
        self.write_audited(format!("rename {old} {new}"), Some(new.to_string()), rename)
            .await?;
        account::apply_new_name(hub, Owner::Player(player), &new);
        hub.events.forget_name(&old);
        Ok(new)
    }

    /// The player of that name, for reading their history.
    pub async fn owner(&self, player: &str) -> anyhow::Result<Owner> {
        let (player, _) = self.find_player(player).await?;
        Ok(Owner::Player(player))
    }

    /// `verb` is what the audit calls it.
    pub async fn set_run_hidden(&self, verb: &str, run: RunId, hidden: bool) -> anyhow::Result<()> {
        let staff = self.clone();
        let checking = self.hub().store.read(move |db| {
            let players = db
                .players_of(run)?
                .with_context(|| format!("there is no run {run}"))?;
            for (player, _) in &players {
                staff.check_may_act_on(db, *player)?;
            }
            // A moderator may hide a run of their own, but not bring one back.
            if !hidden {
                for (player, _) in &players {
                    staff.check_not_own_profile(*player)?;
                }
            }
            Ok(Name::join(players.iter().map(|(_, name)| name)))
        });
        let names = checking.await?;
        self.set_hidden(format!("{verb} {run}"), names, vec![run], hidden)
            .await
    }

    /// Does so to all the runs of a player, and gives their number. A moderator's leaves out those shared with an admin.
    pub async fn set_runs_hidden(
        &self,
        verb: &str,
        player: &str,
        hidden: bool,
    ) -> anyhow::Result<usize> {
        let (player, name) = self.find_player(player).await?;
        self.check_not_own_profile(player)?;
        let staff = self.clone();
        let reading = self.hub().store.read(move |db| {
            let mut runs = db.runs_of(player)?;
            runs.retain(|&run| staff.check_may_act_on_teammates(db, run, player).is_ok());
            Ok(runs)
        });
        let runs = reading.await?;
        let count = runs.len();
        self.set_hidden(
            format!("{verb} --all {name}"),
            name.to_string(),
            runs,
            hidden,
        )
        .await?;
        Ok(count)
    }

    fn check_may_act_on_teammates(
        &self,
        db: &Db,
        run: RunId,
        player: PlayerId,
    ) -> anyhow::Result<()> {
        for (teammate, _) in db.players_of(run)?.unwrap_or_default() {
            if teammate != player {
                self.check_may_act_on(db, teammate)?;
            }
        }
        Ok(())
    }

    async fn set_hidden(
        &self,
        action: String,
        subject: String,
        runs: Vec<RunId>,
        hidden: bool,
    ) -> anyhow::Result<()> {
        let stored_runs = runs.clone();
        let change = move |db: &Db| db.set_hidden(&stored_runs, hidden);
        self.write_audited(action, Some(subject), change).await?;
        self.hub().events.forget_runs(&runs);
        chores::finish(self.hub()).await
    }

    /// The latest results that took a first place.
    pub async fn leads(&self, limit: u32) -> anyhow::Result<Vec<LeadReview>> {
        let reading = self.hub().store.read(move |db| {
            let mut leads = Vec::new();
            for record in db.leads_taken(limit)? {
                leads.push(LeadReview {
                    gaps: gaps_between_presses(db, record.run)?,
                    name: db.name_of(&record)?,
                    record,
                });
            }
            Ok(leads)
        });
        reading.await
    }

    pub async fn close_table(&self, code: &str) -> anyhow::Result<Code> {
        let hub = self.hub();
        let code = Code::typed(code);
        let table = hub
            .tables
            .get(&code)
            .with_context(|| format!("there is no table {code}"))?;
        let host = table.host_name().map(|name| name.to_string());

        let players = table.players();
        let staff = self.clone();
        let checking = hub.store.read(move |db| {
            for player in players {
                staff.check_may_act_on(db, player)?;
            }
            Ok(())
        });
        checking.await?;

        table.close();
        self.add_to_audit(format!("close {code}"), host).await;
        Ok(code)
    }
}

fn gaps_between_presses(db: &Db, run: RunId) -> anyhow::Result<Vec<Millis>> {
    let Some(replay) = db.replay(run)? else {
        return Ok(Vec::new());
    };
    let mut press_times = Vec::new();
    for (at, _, input) in replay.log.entries() {
        if matches!(input, Input::Key(event) if event.kind == KeyKind::Press) {
            press_times.push(at);
        }
    }
    let gaps = press_times.windows(2).map(|pair| pair[1] - pair[0]);
    let mut gaps: Vec<_> = gaps.take(MAX_GAPS_REVIEWED).collect();
    gaps.sort_unstable();
    Ok(gaps)
}
