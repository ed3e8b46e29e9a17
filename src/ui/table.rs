//! A table: gathering, the round itself, and the standings.

use super::board::{self, Hands, Viewer};
use super::cards::{self, DEAF};
use super::page::{Page, Step, Tick, Visit};
use super::parts::{self, HELP, is_back};
use crate::game::{Binding, Game, Reply, Seat, Together};
use crate::hub::{Chair, Phase};
use crate::term::{Key, KeyEvent, Role, Screen};
use async_trait::async_trait;
use std::sync::Arc;
use std::time::{Duration, Instant};

mod view;

struct AtTable {
    chair: Chair,
    /// At the round being played, or the last one.
    hands: Option<Hands>,
    /// The racer whom a finisher is watching.
    spectating: Option<(Seat, Viewer)>,
    /// The player has been asked whether to leave the round.
    asking: bool,
}

pub fn open(chair: Chair) -> Box<dyn Page> {
    Box::new(AtTable { chair, hands: None, spectating: None, asking: false })
}

impl AtTable {
    fn follow_round(&mut self) {
        let seated = self.chair.seated();
        if !seated
            .as_ref()
            .zip(self.hands.as_ref())
            .is_some_and(|(seated, hands)| Arc::ptr_eq(&seated.live, &hands.seated.live))
        {
            (self.hands, self.spectating, self.asking) = (seated.map(Hands::new), None, false);
        }
    }

    /// Whether this player has a board in front of them.
    fn is_playing(&self) -> bool {
        self.hands.as_ref().is_some_and(|hands| {
            let state = hands.seated.live.state();
            state.run.status().is_running() && !state.is_over() && state.finish(hands.seated.seat).is_none()
        })
    }

    fn finished_at(&self) -> Option<Instant> {
        let seated = &self.hands.as_ref()?.seated;
        Some(seated.live.state().finish(seated.seat)?.at)
    }

    /// The first racer after `seat` who is still going.
    fn racer_after(&self, seat: Option<Seat>) -> Option<Seat> {
        let state = self.hands.as_ref()?.seated.live.state();
        (seat.map_or(0, |seat| seat + 1)..state.names.len())
            .find(|&seat| state.finish(seat).is_none() && state.run.status().is_running())
    }

    fn last_call(&self, now: Instant) -> Option<Duration> {
        Some(self.chair.table.seating().last_call?.saturating_duration_since(now))
    }
}

#[async_trait]
impl Page for AtTable {
    fn intercept(&mut self, visit: &mut Visit, event: KeyEvent) -> Option<Step> {
        self.follow_round();
        let playing = self.is_playing() && !self.asking;
        if !matches!(
            self.hands.as_mut().filter(|_| playing)?.key(visit, event)?,
            Reply::Used | Reply::Ignored | Reply::Unknown | Reply::Scores
        ) {
            self.asking = true;
            self.interrupt();
        }
        Some(Step::Stay)
    }

    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        if std::mem::take(&mut self.asking) && self.is_playing() {
            if key != Key::Char('y') {
                return Ok(Step::Stay);
            }
            self.chair.concede();
            self.chair.stand_up();
            return Ok(Step::Back);
        }
        match key {
            _ if self.finished_at().is_some_and(|at| at.elapsed() < DEAF) => {}
            Key::Char(' ') => self.chair.toggle_ready(),
            Key::Enter => self.chair.hurry()?,
            Key::Char('v') => self.chair.toggle_public()?,
            Key::Char('w') | Key::Tab => {
                let next = self.racer_after(self.spectating.as_ref().map(|(seat, _)| *seat));
                self.spectating = next.map(|seat| (seat, Viewer::new(self.chair.table.game)));
            }
            key if is_back(key) && self.spectating.take().is_none() => {
                self.chair.stand_up();
                return Ok(Step::Back);
            }
            key => _ = self.spectating.as_mut().map(|(_, viewer)| viewer.key(visit, key)),
        }
        Ok(Step::Stay)
    }

    fn tick(&mut self, visit: &mut Visit, now: Instant) -> Tick {
        self.follow_round();
        visit.wonders_about_releases |= self.chair.table.game.about().is_real_time();
        let playing = self.is_playing();
        let Some(hands) = &mut self.hands else { return Tick::default() };
        let mut tick =
            if playing { hands.tick(visit, now) } else { board::tick(&hands.seated.live, now, false) };
        cards::leave_souvenirs(visit, &hands.seated.live, hands.seated.seat);
        self.spectating.take_if(|(seat, _)| hands.seated.live.state().finish(*seat).is_some());
        tick.due =
            tick.due.into_iter().chain(self.finished_at().map(|at| at + DEAF).filter(|&due| due > now)).min();
        tick
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let (look, playing) = (&visit.look, self.is_playing());
        let hurry = self
            .last_call(Instant::now())
            .map(|left| format!("last call: {}s", left.as_secs()))
            .unwrap_or_default();
        let racing = self.chair.table.game.about().together == Together::Race;
        match (&mut self.hands, &mut self.spectating) {
            (Some(hands), _) if playing => {
                hands.draw(visit, &Binding::new("p", "leave"), &hurry, screen);
                let question = if racing {
                    "A race does not pause. Give it up? y/n"
                } else {
                    "The others play on, and your seat waits a while. Leave? y/n"
                };
                if self.asking {
                    parts::notice(screen, look, question, Role::Red);
                }
            }
            (Some(hands), Some((seat, viewer))) => {
                let state = hands.seated.live.state();
                viewer.draw(visit, &state, *seat, false, screen);
                let keys = [Binding::new("w", "next"), Binding::new("q", "standings"), HELP];
                parts::footer(screen, look, &keys, &format!("watching {}", state.names[*seat]));
            }
            _ => {
                let (table, seating) = (&self.chair.table, self.chair.table.seating());
                view::draw(visit, table, &seating, screen);
                let hosting = seating.host().is_some_and(|host| host.is(&visit.visitor));
                let mut keys = vec![Binding::new(
                    "Space",
                    if seating.round.is_none() || seating.phase == Phase::Regathering {
                        "ready"
                    } else {
                        "rematch"
                    },
                )];
                match seating.phase {
                    Phase::Playing => keys.push(Binding::new("w", "watch the rest")),
                    _ if hosting => keys.extend([
                        Binding::new("Enter", "start now"),
                        Binding::new("v", if seating.public { "make private" } else { "make public" }),
                    ]),
                    _ => {}
                }
                parts::footer(screen, look, keys.iter().chain(&[Binding::new("q", "leave"), HELP]), &hurry);
            }
        }
    }

    fn interrupt(&mut self) {
        self.hands.iter().for_each(|hands| hands.seated.halt());
    }

    fn leave(&mut self, visit: &mut Visit, chosen: bool) {
        if self.is_playing() && !visit.hub.closing.is_cancelled() {
            let line = visit.hub.ssh_line(true, &format!("join {}", self.chair.table.code));
            visit.leave_in_scrollback(format!("Your seat is kept for a while:  {line}"));
        } else if chosen {
            self.chair.stand_up();
        }
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.chair.table.game)
    }
}
