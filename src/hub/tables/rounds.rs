//! A table's task: it deals and starts rounds, gives up on those who stay away, and closes the table.

use super::TablePhase;
use super::table::{Table, TableMember, TableState};
use crate::game::{
    Game, Level, Mode, Multiplayer, Outcome, PauseCause, Run, RunSpec, Seating, SecretSeed,
};
use crate::hub::Hub;
use crate::hub::players::SharedProfile;
use crate::hub::runs::{self, RunLease, RunSetup, TableLink};
use crate::share::{self, Resource, Share};
use crate::store::{Code, Slot};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What the task does next.
pub(super) enum TableStep {
    /// Sleep until the table is woken, or until then.
    Wait(Option<Instant>),
    Deal(RoundRequest),
    Close,
}

pub(super) struct RoundRequest {
    game: &'static dyn Game,
    level: &'static Level,
    /// By seat.
    pub party: Vec<Arc<SharedProfile>>,
    /// By seat. The names are empty on a level without heroes.
    heroes: Vec<&'static str>,
    /// That of the run which is dealt again for a latecomer. `None` for a new one.
    seed: Option<SecretSeed>,
    /// By seat.
    shares: Vec<Arc<Share>>,
}

pub(super) async fn serve(hub: Arc<Hub>, table: Arc<Table>) {
    // When the arcade stops, nobody is given up on: a race that it ends records nothing for those still in it.
    while !hub.closing.is_cancelled() {
        let max_absence = hub.config().limits.rejoin_seconds.0;
        let draining_until = hub.admission.draining_until(hub.clock.instant());
        match table.advance(max_absence, draining_until) {
            TableStep::Wait(Some(deadline)) => {
                let _ = tokio::time::timeout_at(deadline.into(), table.link.wake.notified()).await;
            }
            TableStep::Wait(None) => table.link.wake.notified().await,
            TableStep::Deal(request) => {
                pay_for_seats(&hub, &request.shares).await;
                let round = deal(&hub, &table.code, request).await;
                if let Err(error) = &round {
                    tracing::error!("a table could not be dealt: {error}");
                    table.tell_members(&format!("Nothing was dealt: {error}."));
                }
                table.begin_round(round.ok());
            }
            TableStep::Close => break,
        }
    }
    hub.tables.remove(&table.code);
    hub.events.note_activity();
}

/// Each player pays for their seat, and the first for the deal and the saves. Whoever opened the table may be gone.
async fn pay_for_seats(hub: &Hub, shares: &[Arc<Share>]) {
    for share in shares {
        share.wait_for(&[Resource::Seats]).await;
        share.charge(Resource::Seats, 1, hub.clock.instant());
    }
    if let Some(first) = shares.first() {
        share::switch_to(first.clone());
    }
}

async fn deal(hub: &Arc<Hub>, code: &Code, request: RoundRequest) -> anyhow::Result<RunLease> {
    let RoundRequest {
        game,
        level,
        party,
        mut heroes,
        seed,
        shares: _,
    } = request;
    hub.make_room_for_a_run()?;
    let mut setup = RunSetup::default();
    let mode = match game.spec().multiplayer {
        Multiplayer::Race => {
            // A world for one is dealt, and each racer gets a copy.
            heroes = vec![""];
            Mode::Race
        }
        Multiplayer::Coop => {
            setup.slot = Some(Slot::Table(code.clone()));
            Mode::Coop
        }
    };
    let (seed, world) = match seed {
        Some(seed) => {
            let again = RunSpec::solo(mode, game.spec(), level.name, seed);
            let request = again.deal_request(game.spec(), heroes);
            (seed, hub.workers.deal(game, request).await?)
        }
        None => {
            hub.dealer
                .deal_fresh(&hub.workers, game, level, heroes, level.first_variant())
                .await?
        }
    };
    let mut run_spec = RunSpec::solo(mode, game.spec(), level.name, seed);
    run_spec.seats = party.len();
    let run = Run::new(
        hub.runs.next_id(),
        game,
        run_spec,
        world,
        hub.clock.instant(),
    )?;
    Ok(runs::register(hub, run, party, setup))
}

impl Table {
    /// Brings the table up to now. A member's place is kept for `max_absence`. No round starts during a drain.
    pub(super) fn advance(
        &self,
        max_absence: Duration,
        draining_until: Option<Instant>,
    ) -> TableStep {
        let mut state = self.state();
        let now = self.clock.instant();
        let phase_before = state.phase;
        let members_before = state.members.len();

        // The party of a saved run may take as long as it likes to come back.
        if state.phase != TablePhase::Regathering {
            state.remove_absent(max_absence, now);
        }
        if state.phase == TablePhase::Playing {
            state.enforce_race_deadline(now);
            state.end_round_if_over();
        }
        let step = state.next_step(max_absence, draining_until, now);

        if state.phase != phase_before || state.members.len() != members_before {
            state.wake_members();
            self.events.note_activity();
        }
        step
    }

    fn tell_members(&self, notice: &str) {
        for member in &self.state().members {
            if let Some(session) = &member.session {
                session.post(|mail| mail.notice = Some(notice.into()));
            }
        }
    }

    /// Seats the members at a round that was dealt for them. If the deal failed, or the members changed while it
    /// was made, they gather again.
    fn begin_round(&self, round: Option<RunLease>) {
        self.change(|state| {
            for member in &mut state.members {
                member.is_ready = false;
            }
            let owners: Vec<_> = state.members.iter().map(TableMember::owner).collect();
            let round = round.filter(|round| round.view(|run| run.owners() == owners));
            let Some(round) = round else {
                state.phase = TablePhase::Gathering;
                return;
            };

            if let Some(previous) = &state.round {
                // Its results may still wait to be stored, and must stay as private as they are now.
                previous.attach_to_table(Arc::new(TableLink::new(self.link.is_public())));
            }
            round.attach_to_table(self.link.clone());
            for (seat, member) in state.members.iter_mut().enumerate() {
                member.seat = Some(seat);
                if let Some(session) = &member.session {
                    round.sit(seat, session);
                } else {
                    round.vacate(seat, PauseCause::Link);
                }
            }
            state.round = Some(round);
            state.start_round(self.clock.instant());
        });
    }
}

impl TableState {
    fn remove_absent(&mut self, max_absence: Duration, now: Instant) {
        let is_overdue = |member: &TableMember| {
            member
                .away_since
                .is_some_and(|since| since + max_absence <= now)
        };
        while let Some(index) = self.members.iter().position(is_overdue) {
            self.remove(index);
        }
    }

    /// Those who are still racing at the deadline have lost, and those who have gone have abandoned it.
    fn enforce_race_deadline(&mut self, now: Instant) {
        let Some(round) = &self.round else { return };
        if self.race_deadline.is_none_or(|deadline| now < deadline) {
            return;
        }
        self.race_deadline = None;
        if round.spec.seating() == Seating::Race {
            for seat in 0..round.spec.seats {
                let is_here = round.view(|run| run.is_held(seat));
                let outcome = if is_here {
                    Outcome::Lost
                } else {
                    Outcome::Abandoned
                };
                round.give_up(seat, outcome);
            }
        }
    }

    fn end_round_if_over(&mut self) {
        let Some(round) = &self.round else { return };
        if !round.view(|run| run.is_over()) {
            return;
        }
        for member in &mut self.members {
            let Some(result) = round.view(|run| run.result(member.seat?).cloned()) else {
                continue;
            };
            if let Some(place) = result.place {
                member.standing.add(place);
            } else if result.outcome == Outcome::Won {
                member.coop_wins += 1;
            }
        }
        self.phase = TablePhase::Gathering;
        self.race_deadline = None;
        self.rounds_played += 1;
    }

    fn next_step(
        &mut self,
        max_absence: Duration,
        draining_until: Option<Instant>,
        now: Instant,
    ) -> TableStep {
        let is_regathering = self.phase == TablePhase::Regathering;
        if self.members.is_empty() || (is_regathering && self.host().is_none()) {
            self.phase = TablePhase::Closed;
            self.round = None;
            return TableStep::Close;
        }

        let is_latecomer_ready = self.latecomers().any(|member| member.is_ready);
        if is_latecomer_ready && self.takes_latecomers() && draining_until.is_none() {
            return TableStep::Deal(self.begin_dealing_again());
        }

        let wants_to_start =
            self.start_requested || self.members.iter().all(|member| member.is_ready);
        self.start_requested = false;
        let starts = wants_to_start && self.can_start() && draining_until.is_none();
        match self.phase {
            TablePhase::Gathering if starts => TableStep::Deal(self.begin_dealing()),
            TablePhase::Regathering if starts => {
                self.start_round(now);
                TableStep::Wait(Some(now))
            }
            TablePhase::Regathering => TableStep::Wait(draining_until),
            _ => {
                let absences_end = self
                    .members
                    .iter()
                    .filter_map(|member| Some(member.away_since? + max_absence));
                let deadlines = absences_end.chain(self.race_deadline).chain(draining_until);
                TableStep::Wait(deadlines.min())
            }
        }
    }

    /// Those who are away lose their place.
    fn begin_dealing(&mut self) -> RoundRequest {
        self.phase = TablePhase::Dealing;
        self.members.retain(TableMember::is_here);
        let hero_of =
            |member: &TableMember| self.level.hero(&member.hero).map_or("", |hero| hero.name);
        let sessions = self.members.iter().flat_map(|member| &member.session);
        RoundRequest {
            shares: sessions.map(|session| session.peer.share.clone()).collect(),
            game: self.game,
            level: self.level,
            party: self
                .members
                .iter()
                .map(|member| member.profile.clone())
                .collect(),
            heroes: self.members.iter().map(hero_of).collect(),
            seed: None,
        }
    }

    /// Withdraws the party's run, and asks for the same deal with a seat for everybody who is here now.
    fn begin_dealing_again(&mut self) -> RoundRequest {
        let mut request = self.begin_dealing();
        for member in &mut self.members {
            member.seat = None;
        }
        if let Some(round) = self.round.take() {
            request.seed = Some(round.spec.seed);
            round.withdraw();
        }
        request
    }

    fn start_round(&mut self, now: Instant) {
        self.phase = TablePhase::Playing;
        self.race_deadline = None;
        for member in &mut self.members {
            member.is_ready = false;
            member.away_since = if member.is_here() { None } else { Some(now) };
        }
        // With nobody here, the run waits for the first to come back.
        if let Some(round) = &self.round
            && self.host().is_some()
        {
            round.start();
        }
    }
}
