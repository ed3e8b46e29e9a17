//! A table: gathering, the round itself, and the standings.

use crate::game::{Game, Mode, Multiplayer, PauseCause, Reply, Seat};
use crate::hub::parts::table::{Phase, TableHandle};
use crate::hub::{User, replays, seating};
use crate::store::Name;
use crate::term::{Key, Mouse, SMALLEST};
use crate::ui::input::game_input::GameInput;
use crate::ui::page::{Leaving, Page, PageContext, Promise, Step, Tick, Typed};
use crate::ui::widgets::cards::{self, KEYS_IGNORED};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, Hint, Shortcut, on};
use crate::ui::widgets::viewer::{self, Viewer};
use async_trait::async_trait;
use ratatui::layout::Size;
use std::sync::Arc;
use std::time::Instant;

mod view;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    Ready,
    Watch,
    Start,
    Hero,
    Invite,
    NextGame,
    Privacy,
    Eject,
    Share,
    Leave,
}

pub const KEYS: [Shortcut<Do>; 10] = [
    on(Do::Ready, ' ', "ready"),
    on(Do::Watch, 'w', "watch the rest"),
    Shortcut(Do::Start, Key::Enter, "start now"),
    on(Do::Hero, 'e', "hero"),
    on(Do::Invite, 'i', "invite"),
    on(Do::NextGame, 'g', "game"),
    on(Do::Privacy, 'v', "public or private"),
    on(Do::Eject, 'x', "eject"),
    on(Do::Share, 'c', "challenge a friend"),
    on(Do::Leave, 'q', "leave"),
];

/// A list of people, for inviting or ejecting one.
struct Picker {
    action: Do,
    names: Vec<String>,
    cursor: Cursor,
}

struct AtTable {
    chair: TableHandle,
    /// At the round being played, or the last one.
    hands: Option<GameInput>,
    /// The racer whom a finisher is watching.
    spectating: Option<(Seat, Viewer)>,
    /// The player has been asked whether to leave the round.
    asking: bool,
    picker: Option<Picker>,
}

pub fn open(user: &User, chair: TableHandle, hero: Option<&str>) -> Box<dyn Page> {
    if let Some(hero) = hero {
        seating::pick_hero(user, &chair, hero);
    }
    Box::new(AtTable {
        chair,
        hands: None,
        spectating: None,
        asking: false,
        picker: None,
    })
}

impl AtTable {
    fn game(&self) -> &'static dyn Game {
        self.chair.table.seating().game
    }

    fn follow_round(&mut self) {
        let seated = self.chair.seated();
        if seated.as_ref().map(|seated| Arc::as_ptr(&seated.live))
            != self
                .hands
                .as_ref()
                .map(|hands| Arc::as_ptr(&hands.seated.live))
        {
            self.hands = seated.map(GameInput::new);
            self.spectating = None;
            self.asking = false;
            self.picker = None;
        }
    }

    /// Whether this player has a board in front of them.
    fn is_playing(&self) -> bool {
        self.hands.as_ref().is_some_and(|hands| {
            let state = hands.seated.live.state();
            state.run.status().is_running()
                && !state.is_over()
                && state.finish(hands.seated.seat).is_none()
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

    fn applies(&self, action: Do, context: &PageContext) -> bool {
        let has_finished = self.finished_at().is_some();
        let seating = self.chair.table.seating();
        let is_host = seating
            .host()
            .is_some_and(|host| host.is(&context.user.visitor));
        let is_gathering = seating.phase == Phase::Gathering;
        match action {
            Do::Ready | Do::Leave => true,
            Do::Watch => seating.phase == Phase::Playing,
            Do::Start | Do::Privacy => is_host && seating.phase != Phase::Playing,
            Do::Hero => is_gathering && !seating.level.heroes.is_empty(),
            Do::Invite => is_gathering,
            Do::NextGame => is_host && is_gathering,
            Do::Eject => is_host && is_gathering && seating.members.len() > 1,
            Do::Share => is_gathering && has_finished,
        }
    }

    fn next_game(&self, context: &PageContext) -> anyhow::Result<()> {
        let mut games = context.hub().games();
        let own = self.game().about().name;
        let players = self.chair.table.seating().members.len();
        games.retain(|game| game.about().together.most_seats() >= players);
        let next = games
            .iter()
            .skip_while(|game| game.about().name != own)
            .chain(&games)
            .find(|game| game.about().name != own);
        next.map_or(Ok(()), |&game| {
            self.chair.choose(game, game.about().usual_level())
        })
    }

    fn turn_level(&self, key: Key) -> anyhow::Result<()> {
        let game = self.game();
        let level = self.chair.table.seating().level;
        let levels: Vec<_> = game.about().ranked_levels().collect();
        let turned = shortcuts::turned(
            levels.iter().position(|&known| known == level).unwrap_or(0),
            levels.len(),
            key,
        );
        turned.map_or(Ok(()), |next| self.chair.choose(game, levels[next]))
    }

    fn next_hero(&self, context: &PageContext) {
        let seating = self.chair.table.seating();
        let heroes = seating.level.heroes;
        let own = seating
            .member(&context.user.visitor)
            .and_then(|own| seating.level.hero(&own.hero));
        let next = heroes[(heroes
            .iter()
            .position(|hero| Some(hero) == own)
            .unwrap_or(0)
            + 1)
            % heroes.len()]
        .name;
        drop(seating);
        seating::pick_hero(context.user(), &self.chair, next);
    }

    fn pick(
        &mut self,
        context: &mut PageContext,
        mut picker: Picker,
        key: Key,
    ) -> anyhow::Result<()> {
        picker.cursor.key(key, picker.names.len());
        let name = &picker.names[picker.cursor.row];
        match (key, picker.action) {
            (Key::Enter | Key::Char(' '), Do::Eject) => self.chair.eject(name)?,
            (Key::Enter | Key::Char(' '), _) => {
                seating::invite(context.user(), &self.chair.table, name)?;
                context.remark = Some(format!("{name} is invited."));
            }
            _ if shortcuts::is_back(key) => {}
            _ => self.picker = Some(picker),
        }
        Ok(())
    }

    fn open_picker(&mut self, context: &PageContext, action: Do) -> anyhow::Result<()> {
        let names: Vec<_> = match action {
            Do::Invite => seating::invitable(context.user(), &self.chair.table)
                .iter()
                .map(Name::to_string)
                .collect(),
            _ => self
                .chair
                .table
                .seating()
                .members
                .iter()
                .filter(|it| !it.is(&context.user.visitor))
                .map(|it| it.name.clone())
                .collect(),
        };
        anyhow::ensure!(!names.is_empty(), "there is nobody else to ask just now");
        self.picker = Some(Picker {
            action,
            names,
            cursor: Cursor::default(),
        });
        Ok(())
    }

    async fn share(&mut self, context: &mut PageContext) -> anyhow::Result<()> {
        let Some(live) = self.hands.as_ref().map(|hands| hands.seated.live.clone()) else {
            return Ok(());
        };
        let days = replays::share(context.user(), &live).await?;
        let line = context
            .hub()
            .ssh_line(true, &format!("challenge {}", live.id));
        let whom = if live.terms.mode == Mode::Race {
            "the winner"
        } else {
            "your party"
        };
        let words = format!("To take on {whom} within {days} days:  {line}");
        context.leave_in_scrollback(words.clone());
        context.remark = Some(words);
        Ok(())
    }
}

#[async_trait]
impl Page for AtTable {
    fn intercept(&mut self, context: &mut PageContext, typed: Typed) -> Option<Step> {
        self.follow_round();
        let is_playing = self.is_playing() && !self.asking;
        let reply = self
            .hands
            .as_mut()
            .filter(|_| is_playing)?
            .key(context, typed)?;
        Some(if matches!(reply, Reply::Pause | Reply::Leave) {
            self.close(context)
        } else {
            Step::Stay
        })
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        if std::mem::take(&mut self.asking) && self.is_playing() {
            if !matches!(key, Key::Char('y' | 'Y')) {
                return Ok(Step::Stay);
            }
            self.chair.concede();
            self.chair.stand_up();
            return Ok(Step::Back);
        }
        if self
            .finished_at()
            .is_some_and(|at| context.now() < at + KEYS_IGNORED)
        {
            return Ok(Step::Stay);
        }
        if let Some(picker) = self.picker.take() {
            return self.pick(context, picker, key).map(|()| Step::Stay);
        }
        let action = if key == Key::Tab {
            Some(Do::Watch)
        } else {
            shortcuts::action(&KEYS, key)
        };
        // The host's keys tell the others why they do nothing.
        match action.filter(|&action| {
            matches!(action, Do::Start | Do::Privacy) || self.applies(action, context)
        }) {
            Some(Do::Ready | Do::Start) if !context.fits(self.game().about().smallest) => {
                let Size { width, height } = self.game().about().smallest;
                anyhow::bail!("this game needs a window of {width}×{height}")
            }
            Some(Do::Ready) => self.chair.toggle_ready(),
            Some(Do::Start) => self.chair.hurry()?,
            Some(Do::Privacy) => self.chair.toggle_public()?,
            Some(Do::NextGame) => self.next_game(context)?,
            Some(Do::Hero) => self.next_hero(context),
            Some(action @ (Do::Invite | Do::Eject)) => self.open_picker(context, action)?,
            Some(Do::Share) => self.share(context).await?,
            Some(Do::Watch) => {
                let next = self.racer_after(self.spectating.as_ref().map(|(seat, _)| *seat));
                self.spectating = next.map(|seat| (seat, Viewer::new(self.game())));
            }
            Some(Do::Leave) if self.spectating.take().is_none() => return Ok(self.close(context)),
            None if self.applies(Do::NextGame, context) => self.turn_level(key)?,
            _ => {
                _ = self
                    .spectating
                    .as_mut()
                    .map(|(_, viewer)| viewer.key(context, key))
            }
        }
        Ok(Step::Stay)
    }

    fn mouse(&mut self, context: &mut PageContext, mouse: Mouse) -> bool {
        self.is_playing()
            && !self.asking
            && self
                .hands
                .as_mut()
                .is_some_and(|hands| hands.mouse(context, mouse))
    }

    fn wants_text(&self) -> bool {
        self.is_playing() && self.hands.as_ref().is_some_and(GameInput::wants_text)
    }

    fn close(&mut self, context: &mut PageContext) -> Step {
        self.asking = self.is_playing();
        if self.asking {
            self.interrupt(context, PauseCause::Player);
            return Step::Stay;
        }
        self.chair.stand_up();
        Step::Back
    }

    fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        if self
            .chair
            .table
            .seating()
            .member(&context.user.visitor)
            .is_none()
        {
            context.remark = Some(
                "You are no longer at that table: its host or the arcade's staff has seen to that."
                    .into(),
            );
            return Tick {
                step: Step::Back,
                ..Tick::default()
            };
        }
        self.follow_round();
        context.ask_about_releases(self.game().about());
        let is_playing = self.is_playing();
        let Some(hands) = &mut self.hands else {
            return Tick::default();
        };
        let mut tick = if is_playing {
            hands.tick(context, now)
        } else {
            viewer::tick(&hands.seated.live, now)
        };
        cards::leave_exit_lines(context, &hands.seated.live, hands.seated.seat);
        self.spectating
            .take_if(|(seat, _)| hands.seated.live.state().finish(*seat).is_some());
        tick.due = tick
            .due
            .into_iter()
            .chain(
                self.finished_at()
                    .map(|at| at + KEYS_IGNORED)
                    .filter(|&due| due > now),
            )
            .min();
        tick
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let last_call = self
            .chair
            .table
            .seating()
            .last_call
            .map(|end| end.saturating_duration_since(context.now()));
        let mut status = last_call
            .map(|left| format!("last call: {}s", left.as_secs()))
            .unwrap_or_default();
        let is_playing = self.is_playing();
        let is_race = self.game().about().together == Multiplayer::Race;
        match (&mut self.hands, &mut self.spectating, &self.picker) {
            (Some(hands), ..) if is_playing => {
                hands.draw(context, &status, frame);
                let question = if is_race {
                    "A race does not pause. Give it up?"
                } else {
                    "The others play on, and your seat waits a while. Leave?"
                };
                if self.asking {
                    frame.question(question, &shortcuts::yes_or_no());
                }
                return;
            }
            (Some(hands), Some((seat, viewer)), _) => {
                let state = hands.seated.live.state();
                viewer.draw(context, &state, *seat, false, frame);
                status = format!("watching {}", state.names[*seat]);
            }
            (.., Some(picker)) => {
                let area = frame.sheet(if picker.action == Do::Invite {
                    "Invite whom?"
                } else {
                    "Send whom away?"
                });
                let rows = picker
                    .names
                    .iter()
                    .enumerate()
                    .map(|(index, name)| (name.clone().into(), Some(index)));
                frame.list(area, rows.collect(), picker.cursor.row);
            }
            _ => view::draw(context, &self.chair.table, frame),
        }
        frame.footer(&self.hints(context), &status);
    }

    fn hints(&self, context: &PageContext) -> Vec<Hint> {
        let few = |hints: &[(&str, &str)]| {
            hints
                .iter()
                .map(|(keys, does)| Hint::new(keys, does))
                .collect()
        };
        match &self.hands {
            Some(hands) if self.is_playing() => hands.hints(context),
            _ if self.spectating.is_some() => {
                few(&[("w", "next"), ("q", "standings"), ("?", "help")])
            }
            _ if self.picker.is_some() => {
                few(&[("Enter", "choose"), ("j/k", "move"), ("q", "back")])
            }
            _ => {
                let mut hints = Vec::new();
                for shortcut in KEYS
                    .iter()
                    .filter(|shortcut| self.applies(shortcut.action(), context))
                {
                    hints.push(shortcut.hint());
                    if shortcut.action() == Do::NextGame {
                        hints.push(Hint::new("h/l", "level"));
                    }
                }
                hints.push(Hint::help());
                hints
            }
        }
    }

    fn smallest(&self) -> Size {
        if self.is_playing() || self.spectating.is_some() {
            self.game().about().smallest
        } else {
            SMALLEST
        }
    }

    fn is_timed(&self) -> bool {
        self.is_playing()
    }

    fn interrupt(&mut self, _: &mut PageContext, cause: PauseCause) {
        for hands in self.hands.iter_mut() {
            hands.halt(cause);
        }
    }

    fn leave(&mut self, context: &mut PageContext, leaving: Leaving) -> Option<Promise> {
        self.chair.leaving = leaving.cause;
        self.follow_round();
        // At a stop, the first of a party to go has paused the run for the rest.
        let is_in_a_round = self.is_playing()
            || leaving.cause == PauseCause::Server
                && self.hands.is_some()
                && self.finished_at().is_none();
        let Some(live) = self
            .hands
            .as_ref()
            .filter(|_| is_in_a_round)
            .map(|hands| hands.seated.live.clone())
        else {
            if leaving.cause == PauseCause::Player {
                self.chair.stand_up();
            }
            return None;
        };
        let line = context
            .hub()
            .ssh_line(true, &format!("join {}", self.chair.table.code));
        let has_a_profile = live
            .state()
            .owners()
            .iter()
            .any(|owner| owner.player().is_some());
        let words = match (leaving.cause, live.terms.mode) {
            _ if !leaving.may_return => return None,
            (PauseCause::Server, Mode::Race) => {
                "The race has ended, and nothing is recorded for those who were still in it.".into()
            }
            (PauseCause::Server, _) if !has_a_profile => {
                "A party of guests has no save, so your run has ended.".into()
            }
            (PauseCause::Server, _) => {
                live.pause_for_a_stop();
                format!("Your party's run is saved. Once one with a key has reopened it:  {line}")
            }
            _ => {
                context.leave_in_scrollback(format!("Your seat is kept for a while:  {line}"));
                return None;
            }
        };
        Some(Promise { live, words })
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.game())
    }
}
