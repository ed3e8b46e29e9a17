//! A solo run: waiting, playing, paused, and its result.

use super::board::{Hands, Sight, Viewer};
use super::cards::{self, DEAF};
use super::page::{Page, Step, Tick, Visit};
use super::parts::{self, BACK, HELP, bold, is_back, span};
use super::{prompt, scores, settings};
use crate::game::{Binding, Game, Mode, Outcome, Reply, Review, Status, clock_text};
use crate::hub::{Request, Solo};
use crate::term::{Key, KeyEvent, Role, Screen};
use async_trait::async_trait;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use std::time::Instant;

const SCORES: Binding = Binding::new("s", "scores");
const LOBBY: Binding = Binding::new("q", "lobby");

struct Play {
    game: &'static dyn Game,
    solo: Solo,
    hands: Hands,
    /// `n` has asked whether to give the run up.
    asking: bool,
    /// What the result screen offers to look through.
    review: Option<&'static str>,
}

pub async fn open(
    visit: &mut Visit,
    game: &'static dyn Game,
    request: Request,
) -> anyhow::Result<Box<dyn Page>> {
    let solo = visit.hub.play(&visit.visitor, game, request).await?;
    Ok(Box::new(Play { game, hands: Hands::new(solo.seated.clone()), solo, asking: false, review: None }))
}

impl Play {
    fn scores(&self, visit: &Visit) -> Step {
        Step::Push(scores::open(visit, Some((self.game, &self.solo.seated.live.terms.level))))
    }

    async fn deal_anew(&mut self, visit: &mut Visit, same_board: bool) -> anyhow::Result<Step> {
        self.solo.abandon();
        Ok(Step::Swap(open(visit, self.game, self.solo.sequel(same_board)).await?))
    }

    async fn result_key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        let live = self.solo.seated.live.clone();
        if live
            .state()
            .finish(0)
            .is_some_and(|finish| finish.at.elapsed() < DEAF && finish.outcome != Outcome::Abandoned)
        {
            return Ok(Step::Stay);
        }
        Ok(match key {
            Key::Char(char) if char == self.game.about().again => self.deal_anew(visit, true).await?,
            Key::Char('n') => self.deal_anew(visit, false).await?,
            Key::Char('s') => self.scores(visit),
            Key::Char('v') => {
                let review = live.state().run.world(0).review();
                review.map_or(Step::Stay, |review| {
                    Step::Push(Box::new(Reviewing { review, viewer: Viewer::new(self.game) }))
                })
            }
            key if is_back(key) => Step::Back,
            _ => Step::Stay,
        })
    }

    fn call_to_play<'a>(&self, visit: &Visit, status: Status) -> Line<'a> {
        let look = &visit.look;
        let key = |key, does: String| bold(look, Role::Green, key) + span(look, Role::Text, does);
        match &self.solo.displaced {
            _ if self.asking && self.solo.seated.live.terms.mode == Mode::Daily => {
                bold(look, Role::Red, "Give up your one ranked attempt? y/n").into()
            }
            _ if self.asking => bold(look, Role::Red, "Abandon this run and deal a new one? y/n").into(),
            Some(old) => key(
                "Space",
                format!(
                    " starts, and abandons your saved practice run ({})",
                    clock_text(old.state().run.clock())
                ),
            ),
            None if status == Status::Waiting => key("Space", " to start".into()),
            None => key("Space", " to resume".into()),
        }
    }
}

#[async_trait]
impl Page for Play {
    fn intercept(&mut self, visit: &mut Visit, event: KeyEvent) -> Option<Step> {
        match self.hands.status() {
            Status::Waiting if event.pasted && self.game.about().custom.is_some() => {
                let mut page = prompt::open(prompt::Question::Custom(self.game), "");
                page.intercept(visit, event);
                Some(Step::Swap(page))
            }
            status if status.is_running() => Some(match self.hands.key(visit, event)? {
                Reply::Pause => {
                    self.interrupt();
                    Step::Stay
                }
                Reply::Scores => self.scores(visit),
                Reply::Leave => Step::Back,
                Reply::Used | Reply::Ignored | Reply::Unknown => Step::Stay,
            }),
            _ => None,
        }
    }

    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        let status = self.hands.status();
        if status == Status::Over {
            return self.result_key(visit, key).await;
        }
        match (std::mem::take(&mut self.asking), key) {
            (true, Key::Char('y')) => return self.deal_anew(visit, false).await,
            (true, _) => {}
            (_, Key::Char('n')) if status == Status::Waiting => return self.deal_anew(visit, false).await,
            (_, Key::Char('n')) => self.asking = true,
            (_, Key::Char('s')) if status == Status::Waiting || !self.game.about().is_real_time() => {
                return Ok(self.scores(visit));
            }
            (_, Key::Char('o')) => return Ok(Step::Push(settings::open())),
            (_, Key::Char('q')) => return Ok(Step::Back),
            (_, Key::Esc) if status == Status::Waiting => return Ok(Step::Back),
            (_, Key::Char('p')) if status == Status::Waiting => {}
            (_, Key::Esc) if !self.game.about().is_real_time() => {}
            (_, Key::Char(' ' | 'p') | Key::Enter | Key::Esc) => {
                self.hands.sync_controls(visit);
                self.solo.start();
            }
            _ => {}
        }
        Ok(Step::Stay)
    }

    fn tick(&mut self, visit: &mut Visit, now: Instant) -> Tick {
        let mut tick = self.hands.tick(visit, now);
        let live = &self.solo.seated.live;
        let state = live.state();
        if let Some(finish) = state.finish(0) {
            // A result that is still not stored by then says so.
            tick.due = Some(finish.at + DEAF).filter(|&due| due > now && finish.receipt.is_none());
            self.review = self.review.or_else(|| Some(state.run.world(0).review()?.title()));
            drop(state);
            cards::leave_souvenirs(visit, live, 0);
        }
        tick
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let (look, about, status) = (&visit.look, self.game.about(), self.hands.status());
        if status.is_running() {
            return self.hands.draw(visit, &Binding::new("p", "pause"), "", screen);
        }
        let (live, call) = (&self.solo.seated.live, self.call_to_play(visit, status));
        let (state, title) = (live.state(), format!("{} · {}", about.title, live.terms.level));
        let Some(finish) = state.finish(0) else {
            let height = usize::from(screen.size().height) - 5;
            let lines = cards::standing(visit, live, &state, self.hands.controls(), call, height.min(30));
            let card = parts::card(screen, look, about.color, &title, lines);
            // A puzzle's picture would pass for its hidden board.
            if let Some(height) = [12, 6].into_iter().find(|&height| card.y > height && about.is_real_time())
            {
                let above = Rect { y: card.y - height - 1, height, ..card };
                self.game.draw_emblem(above.centered_horizontally(Constraint::Length(48)), look, screen);
            }
            let start = Binding::new("Space", if status == Status::Waiting { "start" } else { "resume" });
            let scores = (status == Status::Waiting || !about.is_real_time()).then_some(&SCORES);
            let keys = [start, Binding::new("n", "new")];
            let more = [Binding::new("o", "settings"), LOBBY, HELP];
            return parts::footer(screen, look, keys.iter().chain(scores).chain(&more), "");
        };
        self.hands.viewer.draw(visit, &state, 0, false, screen);
        screen.dim(look);
        let (verdict, role) = cards::verdict(finish);
        parts::card(screen, look, role, &format!("{verdict} · {title}"), cards::result(visit, live, finish));
        let again = Binding::new(if about.again == ' ' { "Space" } else { "r" }, "play again");
        let review = self.review.map(|title| Binding::new("v", title));
        parts::footer(screen, look, [&again].into_iter().chain(&review).chain(&[SCORES, LOBBY, HELP]), "");
    }

    fn interrupt(&mut self) {
        self.solo.seated.halt();
    }

    fn leave(&mut self, visit: &mut Visit, chosen: bool) {
        let (terms, name) = (&self.solo.seated.live.terms, self.game.about().name);
        let command = match terms.mode {
            Mode::Solo => format!("{name} {}", terms.level),
            Mode::Daily => format!("daily {name}"),
            _ => String::new(),
        };
        let welcome_back = (chosen || visit.hub.closing.is_cancelled()) && !visit.is_guest();
        if welcome_back && !matches!(self.hands.status(), Status::Waiting | Status::Over) {
            visit.leave_in_scrollback(format!(
                "Your run is saved. To resume it:  {}",
                visit.hub.ssh_line(true, &command)
            ));
        }
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}

struct Reviewing {
    review: Box<dyn Review>,
    viewer: Viewer,
}

#[async_trait]
impl Page for Reviewing {
    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        if is_back(key) {
            return Ok(Step::Back);
        }
        if !self.viewer.key(visit, key) {
            self.review.key(key);
        }
        Ok(Step::Stay)
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let sight = Sight { now: 0, seat: 0, playing: false, names: &[], rivals: &[] };
        self.viewer.show(visit, sight, screen, |scene, screen| self.review.draw(scene, screen));
        parts::footer(screen, &visit.look, self.review.footer().iter().chain([&BACK]), "");
    }
}
