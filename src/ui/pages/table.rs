//! A table: gathering, the round itself, and the standings.

mod view;

use crate::game::{Game, Multiplayer, PauseCause, Reply, Seat, Seating};
use crate::hub::{SeatHandle, TableHandle, TablePhase, TableStatus, User, replays, seating};
use crate::store::Name;
use crate::term::{Key, MIN_WINDOW, Mouse};
use crate::ui::input::game_input::GameInput;
use crate::ui::input::leftover_keys::{LeftoverKeys, RESULT_KEY_DELAY};
use crate::ui::page::{LeaveReason, Page, PageContext, PageStep, SaveNotice, Tick, TypedKey};
use crate::ui::widgets::cards;
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint, Shortcut, on};
use crate::ui::widgets::viewer::{self, GameViewer};
use anyhow::ensure;
use async_trait::async_trait;
use ratatui::layout::Size;
use std::sync::Arc;
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableAction {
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

/// These work while the player is not in a round. In one, the keys are the game's.
pub const KEYS: [Shortcut<TableAction>; 10] = [
    on(TableAction::Ready, ' ', "ready"),
    on(TableAction::Watch, 'w', "watch the rest"),
    Shortcut(TableAction::Start, Key::Enter, "start now"),
    on(TableAction::Hero, 'e', "hero"),
    on(TableAction::Invite, 'i', "invite"),
    on(TableAction::NextGame, 'g', "game"),
    on(TableAction::Privacy, 'v', "public or private"),
    on(TableAction::Eject, 'x', "eject"),
    on(TableAction::Share, 'c', "challenge a friend"),
    on(TableAction::Leave, 'q', "leave"),
];

struct TablePage {
    table: TableHandle,
    /// For the player's seat in the round being played, or in the last one.
    input: Option<GameInput>,
    leftover_keys: LeftoverKeys,
    /// Whom the player watches, having finished their own race.
    watched: Option<WatchedRacer>,
    /// The player is asked whether to leave the round.
    is_confirming_leave: bool,
    picker: Option<NamePicker>,
    /// How the table stood when alerts were last taken.
    last_status: TableStatus,
}

struct WatchedRacer {
    seat: Seat,
    viewer: GameViewer,
}

/// A list of people, from which the player picks one.
struct NamePicker {
    purpose: PickerPurpose,
    names: Vec<Name>,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum PickerPurpose {
    Invite,
    Eject,
}

pub fn open(user: &User, table: TableHandle, hero: Option<&str>) -> Box<dyn Page> {
    if let Some(hero) = hero {
        seating::pick_hero(user, &table, hero);
    }
    Box::new(TablePage {
        last_status: table.status(),
        table,
        input: None,
        leftover_keys: LeftoverKeys::default(),
        watched: None,
        is_confirming_leave: false,
        picker: None,
    })
}

impl NamePicker {
    fn draw(&self, frame: &mut Frame) {
        let area = frame.page_box(match self.purpose {
            PickerPurpose::Invite => "Invite whom?",
            PickerPurpose::Eject => "Send whom away?",
        });
        let rows = self
            .names
            .iter()
            .enumerate()
            .map(|(index, name)| (name.to_string().into(), Some(index)));
        frame.list(area, rows.collect(), self.cursor.row);
    }
}

impl TablePage {
    fn game(&self) -> &'static dyn Game {
        self.table.status().game
    }

    fn seat(&self) -> Option<&SeatHandle> {
        Some(&self.input.as_ref()?.seat)
    }

    /// Starts the page afresh when the table has gone on to another round.
    fn follow_round(&mut self) {
        let seat = self.table.seat();
        let current_run = seat.as_ref().map(|seat| Arc::as_ptr(&seat.run));
        let shown_run = self.seat().map(|seat| Arc::as_ptr(&seat.run));
        if current_run == shown_run {
            return;
        }
        self.input = seat.map(GameInput::new);
        self.watched = None;
        self.is_confirming_leave = false;
        self.picker = None;
    }

    /// Whether this player is in a round that is running, and has not finished.
    fn is_playing(&self) -> bool {
        let Some(seat) = self.seat() else {
            return false;
        };
        seat.run.view(|state| {
            state.run.status().is_running()
                && !state.is_over()
                && state.result(seat.index).is_none()
        })
    }

    /// The input to the game, while keys and clicks are the game's.
    fn active_input(&mut self) -> Option<&mut GameInput> {
        if !self.is_playing() || self.is_confirming_leave {
            return None;
        }
        self.input.as_mut()
    }

    fn finished_at(&self) -> Option<Instant> {
        let seat = self.seat()?;
        seat.run.view(|state| Some(state.result(seat.index)?.at))
    }

    fn is_available(&self, action: TableAction) -> bool {
        let status = self.table.status();
        let is_gathering = status.phase == TablePhase::Gathering;
        match action {
            TableAction::Ready | TableAction::Leave => true,
            TableAction::Watch => status.phase == TablePhase::Playing && !status.is_latecomer,
            TableAction::Start | TableAction::Privacy => {
                status.is_host && status.phase != TablePhase::Playing
            }
            TableAction::Hero => {
                (is_gathering || status.is_latecomer) && !status.level.heroes.is_empty()
            }
            TableAction::Invite => is_gathering,
            TableAction::NextGame => is_gathering && status.is_host,
            TableAction::Eject => is_gathering && status.is_host && status.member_count > 1,
            TableAction::Share => is_gathering && self.finished_at().is_some(),
        }
    }

    fn action_of(&self, key: Key) -> Option<TableAction> {
        let action = match key {
            Key::Tab => TableAction::Watch,
            _ => shortcuts::action(&KEYS, key)?,
        };
        // These two are sent whoever presses them, so that the table can answer that they are the host's.
        let is_always_sent = matches!(action, TableAction::Start | TableAction::Privacy);
        (is_always_sent || self.is_available(action)).then_some(action)
    }

    async fn perform(
        &mut self,
        context: &mut PageContext,
        action: TableAction,
    ) -> anyhow::Result<PageStep> {
        match action {
            TableAction::Ready => {
                self.check_window_fits(context)?;
                self.table.toggle_ready();
            }
            TableAction::Start => {
                self.check_window_fits(context)?;
                self.table.start_now()?;
            }
            TableAction::Privacy => self.table.toggle_public()?,
            TableAction::NextGame => self.choose_next_game(context)?,
            TableAction::Hero => self.pick_next_hero(context),
            TableAction::Invite => self.open_picker(context, PickerPurpose::Invite)?,
            TableAction::Eject => self.open_picker(context, PickerPurpose::Eject)?,
            TableAction::Share => self.share(context).await?,
            TableAction::Watch => self.watch_next_racer(),
            TableAction::Leave if self.watched.is_some() => self.watched = None,
            TableAction::Leave => return Ok(self.close(context)),
        }
        Ok(PageStep::Stay)
    }

    fn check_window_fits(&self, context: &PageContext) -> anyhow::Result<()> {
        let min_size = self.game().spec().min_size;
        ensure!(
            context.fits(min_size),
            "this game needs a window of {}×{}",
            min_size.width,
            min_size.height
        );
        Ok(())
    }

    /// Goes on to the next game that has seats for everybody, and from the last to the first.
    fn choose_next_game(&self, context: &PageContext) -> anyhow::Result<()> {
        let status = self.table.status();
        let is_current = |game: &&dyn Game| game.spec().name == status.game.spec().name;
        let mut games = context.hub().games();
        games.retain(|game| game.spec().multiplayer.max_seats() >= status.member_count);
        if let Some(current) = games.iter().position(is_current) {
            games.rotate_left(current);
            games.remove(0);
        }
        match games.first() {
            Some(&game) => self.table.choose_game(game, game.spec().default_level()),
            None => Ok(()),
        }
    }

    /// Chooses the level to the left or the right, if `key` is one of those.
    fn change_level(&self, key: Key) -> anyhow::Result<()> {
        let status = self.table.status();
        let levels = status.game.spec().levels.iter();
        let levels: Vec<_> = levels.filter(|level| level.suits_a_table()).collect();
        let current = levels
            .iter()
            .position(|&level| level == status.level)
            .unwrap_or(0);
        match shortcuts::cycle_tab(current, levels.len(), key) {
            Some(next) => self.table.choose_game(status.game, levels[next]),
            None => Ok(()),
        }
    }

    fn pick_next_hero(&self, context: &PageContext) {
        let view = self.table.view();
        let heroes = view.status.level.heroes;
        // The host may have chosen another game since the key was checked.
        if heroes.is_empty() {
            return;
        }
        let own_hero = view.own_member().and_then(|member| member.hero);
        let current = heroes
            .iter()
            .position(|hero| Some(hero.name) == own_hero)
            .unwrap_or(0);
        let next = heroes[(current + 1) % heroes.len()].name;
        seating::pick_hero(context.user(), &self.table, next);
    }

    /// Goes on to the next racer who is still going, and after the last back to the standings.
    fn watch_next_racer(&mut self) {
        let first_candidate = self.watched.as_ref().map_or(0, |watched| watched.seat + 1);
        self.watched = None;
        let Some(own) = self.seat() else { return };
        let next = own.run.view(|state| {
            let is_racing =
                |&seat: &Seat| state.run.status().is_running() && state.result(seat).is_none();
            (first_candidate..state.seat_count()).find(is_racing)
        });
        if let Some(seat) = next {
            self.watched = Some(WatchedRacer {
                seat,
                viewer: GameViewer::new(self.game()),
            });
        }
    }

    fn open_picker(&mut self, context: &PageContext, purpose: PickerPurpose) -> anyhow::Result<()> {
        let names = match purpose {
            PickerPurpose::Invite => seating::invitable(context.user(), &self.table),
            PickerPurpose::Eject => {
                let members = self.table.view().members.into_iter();
                members
                    .filter(|member| !member.is_viewer)
                    .map(|member| member.name)
                    .collect()
            }
        };
        ensure!(!names.is_empty(), "there is nobody else to ask just now");
        self.picker = Some(NamePicker {
            purpose,
            names,
            cursor: Cursor::default(),
        });
        Ok(())
    }

    /// The picker has been taken out of the page. It is put back unless `key` closes it.
    fn picker_key(
        &mut self,
        context: &mut PageContext,
        mut picker: NamePicker,
        key: Key,
    ) -> anyhow::Result<()> {
        picker.cursor.key(key, picker.names.len());
        if !matches!(key, Key::Enter | Key::Char(' ')) {
            if !shortcuts::is_back(key) {
                self.picker = Some(picker);
            }
            return Ok(());
        }
        let name = picker.names[picker.cursor.row].as_str();
        match picker.purpose {
            PickerPurpose::Eject => self.table.eject(name)?,
            PickerPurpose::Invite => {
                seating::invite(context.user(), &self.table, name)?;
                context.remark = Some(format!("{name} is invited."));
            }
        }
        Ok(())
    }

    async fn share(&mut self, context: &mut PageContext) -> anyhow::Result<()> {
        let Some(run) = self.seat().map(|seat| seat.run.clone()) else {
            return Ok(());
        };
        let days = replays::share(context.user(), &run).await?;
        let command = context
            .hub()
            .ssh_line(true, &format!("challenge {}", run.id));
        let whom = if run.spec.seating() == Seating::Race {
            "the winner"
        } else {
            "your party"
        };
        let message = format!("To take on {whom} within {days} days:  {command}");
        context.leave_in_scrollback(message.clone());
        context.remark = Some(message);
        Ok(())
    }

    fn gathering_hints(&self) -> Vec<KeyHint> {
        let mut hints = Vec::new();
        for shortcut in &KEYS {
            let action = shortcut.action();
            if !self.is_available(action) {
                continue;
            }
            hints.push(shortcut.hint());
            if action == TableAction::NextGame {
                hints.push(KeyHint::new("h/l", "level"));
            }
        }
        hints.push(KeyHint::help());
        hints
    }

    /// The seat whose round is cut short for this player, if their session ends now.
    fn interrupted_seat(&self, cause: PauseCause) -> Option<&SeatHandle> {
        // When the arcade stops, the first of a party to go has paused the run for the rest.
        let is_paused_by_shutdown = cause == PauseCause::Server && self.finished_at().is_none();
        if self.is_playing() || is_paused_by_shutdown {
            self.seat()
        } else {
            None
        }
    }
}

#[async_trait]
impl Page for TablePage {
    fn intercept(&mut self, context: &mut PageContext, typed: TypedKey) -> Option<PageStep> {
        self.follow_round();
        match self.active_input()?.key(context, typed)? {
            Reply::Pause | Reply::Leave => Some(self.close(context)),
            _ => Some(PageStep::Stay),
        }
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        let is_an_answer = self.is_confirming_leave && self.is_playing();
        self.is_confirming_leave = false;
        if is_an_answer {
            if !matches!(key, Key::Char('y' | 'Y')) {
                return Ok(PageStep::Stay);
            }
            self.table.concede();
            self.table.leave();
            return Ok(PageStep::Back);
        }
        if let Some(ended_at) = self.finished_at()
            && self.leftover_keys.catch(key, ended_at, context.now())
        {
            return Ok(PageStep::Stay);
        }

        if let Some(picker) = self.picker.take() {
            self.picker_key(context, picker, key)?;
        } else if let Some(action) = self.action_of(key) {
            return self.perform(context, action).await;
        } else if self.is_available(TableAction::NextGame) {
            // Whoever may choose the game may choose its level.
            self.change_level(key)?;
        } else if let Some(watched) = &mut self.watched {
            watched.viewer.key(context, key);
        }
        Ok(PageStep::Stay)
    }

    fn mouse(&mut self, context: &mut PageContext, mouse: Mouse) -> bool {
        match self.active_input() {
            Some(input) => input.mouse(context, mouse),
            None => false,
        }
    }

    fn wants_text(&self) -> bool {
        self.is_playing() && self.input.as_ref().is_some_and(GameInput::wants_text)
    }

    /// In a round, it asks first.
    fn close(&mut self, context: &mut PageContext) -> PageStep {
        self.is_confirming_leave = self.is_playing();
        if self.is_confirming_leave {
            self.interrupt(context, PauseCause::Player);
            return PageStep::Stay;
        }
        self.table.leave();
        PageStep::Back
    }

    fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        let status = self.table.status();
        if !status.is_member {
            let message =
                "You are no longer at that table: its host or the arcade's staff has seen to that.";
            context.remark = Some(message.into());
            return Tick {
                step: PageStep::Back,
                ..Tick::default()
            };
        }
        self.follow_round();
        if status.game.spec().pace.keys_are_held {
            context.ask_about_releases();
        }

        let is_playing = self.is_playing();
        let Some(input) = &mut self.input else {
            return Tick::default();
        };
        let mut tick = if is_playing {
            input.tick(context, now)
        } else {
            viewer::tick(&input.seat.run, now)
        };

        let seat = &input.seat;
        cards::leave_exit_lines(context, &seat.run, seat.index);
        if let Some(watched) = &self.watched
            && seat.run.view(|state| state.result(watched.seat).is_some())
        {
            self.watched = None;
        }

        // By then, a result that is still not stored says so.
        let warn_at = self
            .finished_at()
            .map(|at| at + RESULT_KEY_DELAY)
            .filter(|&at| at > now);
        tick.due = tick.due.into_iter().chain(warn_at).min();
        tick
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let status = self.table.status();
        let mut footer_status = String::new();
        if let Some(deadline) = status.race_deadline {
            let seconds_left = deadline.saturating_duration_since(context.now()).as_secs();
            footer_status = format!("last call: {seconds_left}s");
        } else if status.awaits_latecomer && !status.is_latecomer {
            footer_status = "a friend is joining: wait here".into();
        }

        if self.is_playing()
            && let Some(input) = &mut self.input
        {
            input.draw_if_running(context, &footer_status, frame);
            if self.is_confirming_leave {
                let question = match status.game.spec().multiplayer {
                    Multiplayer::Race => "A race does not pause. Give it up?",
                    Multiplayer::Coop => "The others play on, and your seat waits a while. Leave?",
                };
                frame.question(question, &shortcuts::yes_or_no());
            }
            return;
        }

        if let Some(input) = &self.input
            && let Some(watched) = &mut self.watched
        {
            input.seat.run.view(|state| {
                watched
                    .viewer
                    .draw(context, state, watched.seat, false, frame);
                footer_status = format!("watching {}", watched.viewer.names(state)[watched.seat]);
            });
        } else if let Some(picker) = &self.picker {
            picker.draw(frame);
        } else {
            view::draw(context, &self.table, frame);
        }
        frame.footer(&self.hints(context), &footer_status);
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Table")
    }

    fn hints(&self, context: &PageContext) -> Vec<KeyHint> {
        if let Some(input) = &self.input
            && self.is_playing()
        {
            return input.hints(context);
        }
        if self.watched.is_some() {
            return vec![
                KeyHint::new("w", "next"),
                KeyHint::new("q", "standings"),
                KeyHint::help(),
            ];
        }
        if self.picker.is_some() {
            return vec![
                KeyHint::new("Enter", "choose"),
                KeyHint::new("j/k", "move"),
                KeyHint::new("q", "back"),
            ];
        }
        self.gathering_hints()
    }

    fn min_size(&self) -> Size {
        if self.is_playing() || self.watched.is_some() {
            self.game().spec().min_size
        } else {
            MIN_WINDOW
        }
    }

    /// Whoever has finished is watching the rest of the round.
    fn needs_no_keys(&self) -> bool {
        let is_live = |seat: &SeatHandle| seat.run.view(|state| state.run.status().is_running());
        self.finished_at().is_some() && self.seat().is_some_and(is_live)
    }

    fn take_alert(&mut self) -> Option<String> {
        let status = self.table.status();
        let before = std::mem::replace(&mut self.last_status, status);
        if !status.is_member {
            return None;
        }
        if status.phase == TablePhase::Playing && before.phase != TablePhase::Playing {
            let game = status.game.spec().name;
            let level = status.level.name;
            return Some(format!("Your table is starting {game} {level}."));
        }
        if status.member_count > before.member_count && !self.is_playing() {
            let newest = self.table.view().members.pop()?;
            return Some(format!("{} has joined the table.", newest.name));
        }
        None
    }

    fn is_timed(&self) -> bool {
        self.is_playing()
    }

    fn interrupt(&mut self, _: &mut PageContext, cause: PauseCause) {
        if let Some(input) = &mut self.input {
            input.halt(cause);
        }
    }

    fn leave(&mut self, context: &mut PageContext, leaving: LeaveReason) -> Option<SaveNotice> {
        self.table.leave_cause = leaving.cause;
        self.follow_round();
        let Some(seat) = self.interrupted_seat(leaving.cause) else {
            // After a lost link the place is kept for a while, but not for somebody who quits.
            if leaving.cause == PauseCause::Player {
                self.table.leave();
            }
            return None;
        };
        if !leaving.may_return {
            return None;
        }

        let command = context
            .hub()
            .ssh_line(true, &format!("join {}", self.table.code()));
        if leaving.cause != PauseCause::Server {
            context.leave_in_scrollback(format!("Your seat is kept for a while:  {command}"));
            return None;
        }
        let words = if seat.run.spec.seating() == Seating::Race {
            "The race has ended, and nothing is recorded for those who were still in it.".into()
        } else if seat.run.view(|state| state.has_only_guests()) {
            "A party of guests has no save, so your run has ended.".into()
        } else {
            seat.pause_for_shutdown();
            format!("Your party's run is saved. Once one with a key has reopened it:  {command}")
        };
        Some(SaveNotice {
            run: seat.run.clone(),
            text: words,
        })
    }

    fn help_topic(&self) -> Option<&'static dyn Game> {
        Some(self.game())
    }
}
