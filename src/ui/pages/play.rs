//! A solo run: waiting, playing, paused, and its result.

mod cup;
mod review;
mod rung;
mod view;

use crate::competition::Figure;
use crate::game::{Game, HeroSpec, Mode, Origin, Outcome, PauseCause, Reply, RunStatus, Stakes};
use crate::hub::play::{self, PlayRequest};
use crate::hub::{SharedRun, SoloRun, User, cups, ladder, records, replays};
use crate::term::{Key, Mouse};
use crate::ui::input::game_input::GameInput;
use crate::ui::input::leftover_keys::{LeftoverKeys, RESULT_KEY_DELAY};
use crate::ui::page::{
    LeaveReason, Page, PageContext, PageStep, RefreshPolicy, SaveNotice, Tick, TypedKey,
};
use crate::ui::pages::cup::LiveTable;
use crate::ui::pages::{prompt, replay, scores, settings};
use crate::ui::widgets::cards;
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, KeyHint, Shortcut, on};
use async_trait::async_trait;
use cup::CupRun;
use ratatui::layout::Size;
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayAction {
    /// Start or resume.
    Start,
    New,
    Review,
    /// Replay how a real-time run was lost.
    LastSeconds,
    Share,
    Scores,
    Settings,
    Leave,
}

/// These work while the run is not running. While it is, the keys are the game's.
pub const KEYS: [Shortcut<PlayAction>; 8] = [
    on(PlayAction::Start, ' ', "start"),
    on(PlayAction::Review, 'v', "review"),
    on(PlayAction::LastSeconds, 'b', "last seconds"),
    on(PlayAction::Share, 'c', "challenge a friend"),
    on(PlayAction::New, 'n', "new"),
    on(PlayAction::Scores, 's', "scores"),
    on(PlayAction::Settings, 'o', "settings"),
    on(PlayAction::Leave, 'q', "lobby"),
];

struct PlayPage {
    game: &'static dyn Game,
    solo: SoloRun,
    input: GameInput,
    leftover_keys: LeftoverKeys,
    /// The player's best on this level.
    best: Option<Figure>,
    /// It is 0 unless the level is a ladder.
    highest_open_rung: u8,
    /// The player has pressed `n` in a pause, and is asked whether to give the run up.
    is_confirming_new: bool,
    /// The title of the game's review of the finished run, if it has one.
    review_title: Option<&'static str>,
    /// Once the player has shared the finished run, for how many days a friend can take it on.
    shared_for_days: Option<i64>,
    cup: Option<CupRun>,
}

/// The heroes of the level, and the index of the one that the run was dealt for.
#[derive(Clone, Copy)]
struct HeroChoice {
    heroes: &'static [HeroSpec],
    chosen: usize,
}

pub async fn open(
    user: &User,
    game: &'static dyn Game,
    request: PlayRequest,
) -> anyhow::Result<Box<dyn Page>> {
    Ok(open_page(user, game, request).await?)
}

async fn open_page(
    user: &User,
    game: &'static dyn Game,
    request: PlayRequest,
) -> anyhow::Result<Box<PlayPage>> {
    let solo = play::play(user, game, request).await?;
    let run_spec = &solo.seat.run.spec;
    let best = if matches!(run_spec.stakes(), Stakes::Board | Stakes::Round) {
        records::own_best(user, game.spec(), &run_spec.level).await?
    } else {
        None
    };
    let highest_open_rung = match game.spec().level(&run_spec.level) {
        Some(level) => ladder::highest_open_rung(user, game.spec(), level).await?,
        None => 0,
    };
    let cup = CupRun::load(user, run_spec).await?;
    Ok(Box::new(PlayPage {
        game,
        input: GameInput::new(solo.seat.clone()),
        leftover_keys: LeftoverKeys::default(),
        solo,
        best,
        highest_open_rung,
        is_confirming_new: false,
        review_title: None,
        shared_for_days: None,
        cup,
    }))
}

impl PlayPage {
    fn run(&self) -> &SharedRun {
        &self.solo.seat.run
    }

    /// A cup's round has one try, and its deal stays hidden.
    fn can_play_again(&self, status: RunStatus) -> bool {
        status == RunStatus::Over && self.cup.is_none()
    }

    fn is_available(&self, action: PlayAction, status: RunStatus) -> bool {
        if self.cup.is_some()
            && let Some(is_available) = cup::is_available(action, status)
        {
            return is_available;
        }
        match action {
            PlayAction::Review => self.review_title.is_some(),
            PlayAction::LastSeconds => {
                let outcome = self.run().view(|state| state.run.outcome(0));
                self.game.spec().pace.moves_by_itself && outcome == Some(Outcome::Lost)
            }
            PlayAction::Share => self.run().view(|state| state.run.outcome(0).is_some()),
            PlayAction::Start | PlayAction::Settings => status != RunStatus::Over,
            // In a fight, `s` is under the player's finger.
            PlayAction::Scores => {
                !(status == RunStatus::Paused && self.game.spec().pace.keys_are_held)
            }
            PlayAction::New | PlayAction::Leave => true,
        }
    }

    fn hero_choice(&self) -> Option<HeroChoice> {
        let hero = self.solo.hero?;
        let heroes = self.game.spec().dealt_from(&self.run().spec.level)?.heroes;
        let chosen = heroes.iter().position(|known| known.name == hero)?;
        Some(HeroChoice { heroes, chosen })
    }

    /// The hero that `key` moves the choice to, while there is a choice.
    fn hero_picked_by(&self, key: Key, status: RunStatus) -> Option<&'static str> {
        if status != RunStatus::Waiting || !self.solo.can_pick_hero() {
            return None;
        }
        let HeroChoice { heroes, chosen } = self.hero_choice()?;
        let picked = shortcuts::cycle_tab(chosen, heroes.len(), key)?;
        Some(heroes[picked].name)
    }

    /// When the run ended, if it did so by itself.
    fn ended_at(&self) -> Option<Instant> {
        self.run().view(|state| {
            let result = state.result(0)?;
            (result.outcome != Outcome::Abandoned).then_some(result.at)
        })
    }

    fn action_of(&self, key: Key, status: RunStatus) -> Option<PlayAction> {
        let is_paused = status == RunStatus::Paused;
        match key {
            // Esc pauses a fight, so it resumes one too. In a puzzle it is pressed out of habit, and must not leave.
            Key::Esc if is_paused && self.game.spec().pace.keys_are_held => Some(PlayAction::Start),
            Key::Esc if is_paused => None,
            Key::Char('p' | 'P') if is_paused => Some(PlayAction::Start),
            Key::Enter => Some(PlayAction::Start),
            _ => shortcuts::action(&KEYS, key),
        }
    }

    async fn perform(
        &mut self,
        context: &mut PageContext,
        action: PlayAction,
        status: RunStatus,
    ) -> anyhow::Result<PageStep> {
        if let Some(step) = self.perform_in_cup(context, action, status).await? {
            return Ok(step);
        }
        match action {
            PlayAction::Start if self.solo.is_too_late() => self.start_next_round(context).await,
            PlayAction::Start => {
                self.input.sync(context);
                self.solo.start()?;
                Ok(PageStep::Stay)
            }
            PlayAction::New if status == RunStatus::Paused => {
                self.is_confirming_new = true;
                Ok(PageStep::Stay)
            }
            PlayAction::New => self.deal_again(context, false, None).await,
            PlayAction::Review => Ok(self.open_review()),
            PlayAction::LastSeconds => self.open_last_seconds(context).await,
            PlayAction::Share => self.share(context).await,
            PlayAction::Scores => Ok(self.open_scores(context)),
            PlayAction::Settings => Ok(PageStep::Push(settings::open())),
            PlayAction::Leave => Ok(PageStep::Back),
        }
    }

    /// Gives this run up, and opens the next in its place.
    async fn deal_again(
        &mut self,
        context: &PageContext,
        same_board: bool,
        hero: Option<&'static str>,
    ) -> anyhow::Result<PageStep> {
        self.solo.abandon();
        let request = self.solo.next_request(same_board, hero);
        let page = open(context.user(), self.game, request).await?;
        Ok(PageStep::Swap(page))
    }

    async fn deal_on_rung(&mut self, context: &PageContext, rung: u8) -> anyhow::Result<PageStep> {
        self.solo.abandon();
        let request = self.solo.next_request(true, None).on_rung(rung);
        let page = open(context.user(), self.game, request).await?;
        Ok(PageStep::Swap(page))
    }

    /// Midnight has passed since this card was opened, so today's daily starts in its place.
    async fn start_next_round(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        self.solo.abandon();
        let request = self.solo.next_request(false, None);
        let mut page = open_page(context.user(), self.game, request).await?;
        // Anything but a fresh try is not what the player meant to start.
        if page.run().spec.try_at().is_some() && page.run().status() == RunStatus::Waiting {
            page.input.sync(context);
            page.solo.start()?;
        }
        Ok(PageStep::Swap(page))
    }

    fn open_scores(&self, context: &PageContext) -> PageStep {
        PageStep::Push(scores::open_board_of(
            context,
            self.game.spec(),
            &self.run().spec,
        ))
    }

    fn open_review(&self) -> PageStep {
        match self.run().view(|state| state.run.world(0).review()) {
            Some(review) => PageStep::Push(review::open(self.game, review)),
            None => PageStep::Stay,
        }
    }

    async fn open_last_seconds(&mut self, context: &PageContext) -> anyhow::Result<PageStep> {
        anyhow::ensure!(self.run().is_stored(), "this result is not stored yet");
        let id = self.run().id;
        let replay = replays::open(context.user(), id).await?;
        Ok(PageStep::Push(replay::open_near_end(replay, context.now())))
    }

    fn challenge_command(&self, context: &PageContext) -> String {
        context
            .hub()
            .ssh_line(true, &format!("challenge {}", self.run().id))
    }

    async fn share(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let run = self.solo.seat.run.clone();
        let days = replays::share(context.user(), &run).await?;
        self.shared_for_days = Some(days);
        let command = self.challenge_command(context);
        context.leave_in_scrollback(format!(
            "To take on your {} within {days} days:  {command}",
            run.title()
        ));
        Ok(PageStep::Stay)
    }

    /// The command that opens this run again. That of a practice run is the lobby, which lists it.
    fn resume_command(&self, context: &PageContext) -> String {
        let game = self.game.spec().name;
        let run_spec = &self.run().spec;
        if let Some(cup_run) = &self.cup {
            return cups::play_line(context.hub(), cup_run.cup());
        }
        let command = match run_spec.origin() {
            Origin::Fresh => format!("{game} {}", run_spec.level),
            Origin::Round(_) if run_spec.mode == Mode::Daily => format!("daily {game}"),
            Origin::Run(against) => format!("challenge {against}"),
            Origin::Round(_) | Origin::Chosen => String::new(),
        };
        context.hub().ssh_line(true, &command)
    }

    /// Takes note of the result, if there is one. Gives the time to draw again, to say that it is still not stored.
    fn follow_result(&mut self, context: &mut PageContext, now: Instant) -> Option<Instant> {
        let run = &self.solo.seat.run;
        let result = run.view(|state| state.result(0).cloned())?;
        if self.review_title.is_none() {
            self.review_title = run.view(|state| Some(state.run.world(0).review()?.title()));
        }
        if result.outcome == Outcome::Won {
            self.solo.note_win();
        }
        cards::leave_exit_lines(context, run, 0);

        let warn_at = result.at + RESULT_KEY_DELAY;
        (result.receipt.is_none() && warn_at > now).then_some(warn_at)
    }
}

#[async_trait]
impl Page for PlayPage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        if let Some(cup_run) = &mut self.cup {
            cup_run.live.refresh(context.user()).await?;
        }
        Ok(PageStep::Stay)
    }

    /// A cup's result follows the table, as the others finish.
    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        let shows_cup_result = self.cup.is_some() && self.run().status() == RunStatus::Over;
        shows_cup_result.then_some(LiveTable::REFRESH_POLICY)
    }

    fn intercept(&mut self, context: &mut PageContext, typed: TypedKey) -> Option<PageStep> {
        let status = self.run().status();
        // Text pasted before the start is taken for a board of the player's own. A round has its board.
        let takes_own_board = status == RunStatus::Waiting
            && self.game.spec().custom.is_some()
            && self.run().spec.round.is_none();
        if typed.event.pasted && takes_own_board {
            let mut page = prompt::open(prompt::Question::Custom(self.game), "");
            page.intercept(context, typed);
            return Some(PageStep::Swap(page));
        }
        if !status.is_running() && !typed.event.pasted {
            return None;
        }
        let step = match self.input.key(context, typed)? {
            Reply::Pause => {
                self.interrupt(context, PauseCause::Player);
                PageStep::Stay
            }
            // A cup's table has to be read, which cannot be done here. It is a key away from the pause.
            Reply::Scores if self.cup.is_some() => {
                self.interrupt(context, PauseCause::Player);
                PageStep::Stay
            }
            Reply::Scores => self.open_scores(context),
            Reply::Leave => PageStep::Back,
            Reply::Used | Reply::Ignored | Reply::Unknown => PageStep::Stay,
        };
        Some(step)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        let status = self.run().status();
        if let Some(ended_at) = self.ended_at()
            && self.leftover_keys.catch(key, ended_at, context.now())
        {
            return Ok(PageStep::Stay);
        }
        let is_letter =
            |letter: char| matches!(key, Key::Char(typed) if typed.to_ascii_lowercase() == letter);

        if self.is_confirming_new {
            self.is_confirming_new = false;
            if is_letter('y') && self.cup.is_some() {
                self.solo.abandon();
            } else if is_letter('y') {
                return self.deal_again(context, false, None).await;
            }
            return Ok(PageStep::Stay);
        }
        if let Some(hero) = self.hero_picked_by(key, status) {
            return self.deal_again(context, true, Some(hero)).await;
        }
        if let Some(rung) = self.rung_picked_by(key, status) {
            return self.deal_on_rung(context, rung).await;
        }
        if self.can_play_again(status) && is_letter(self.game.spec().play_again_key) {
            return self.deal_again(context, true, None).await;
        }
        match self.action_of(key, status) {
            Some(action) if self.is_available(action, status) => {
                self.perform(context, action, status).await
            }
            _ => Ok(PageStep::Stay),
        }
    }

    fn mouse(&mut self, context: &mut PageContext, mouse: Mouse) -> bool {
        if !self.run().status().is_running() {
            return false;
        }
        self.input.mouse(context, mouse)
    }

    fn wants_text(&self) -> bool {
        self.input.wants_text()
    }

    fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        let mut tick = self.input.tick(context, now);
        if tick.due.is_none() {
            tick.due = self.follow_result(context, now);
        }
        if tick.due.is_none() {
            tick.due = self.run().view(|state| state.run.next_second_in_pause(now));
        }
        tick
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let warning = self.cup_warning(context);
        let is_running = self.input.draw_if_running(context, &warning, frame);
        if !is_running {
            self.draw_card(context, frame);
            frame.footer(&self.hints(context), "");
        }
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Playing")
    }

    fn hints(&self, context: &PageContext) -> Vec<KeyHint> {
        let status = self.run().status();
        if status.is_running() {
            return self.input.hints(context);
        }
        if self.is_confirming_new {
            return shortcuts::yes_or_no();
        }

        let mut hints = Vec::new();
        if self.can_play_again(status) {
            hints.push(KeyHint::new(
                &Key::Char(self.game.spec().play_again_key).label(),
                "again",
            ));
        }
        for shortcut in &KEYS {
            let action = shortcut.action();
            // After a run `n` still works, but "again" is offered in its place.
            if !self.is_available(action, status)
                || (status == RunStatus::Over && action == PlayAction::New)
            {
                continue;
            }
            let label = match (action, self.review_title) {
                (PlayAction::Start, _) if status == RunStatus::Paused => "resume",
                (PlayAction::Review, Some(title)) => title,
                _ => shortcut.label(),
            };
            hints.push(shortcut.hint_labelled(label));
            if action == PlayAction::Start
                && status == RunStatus::Waiting
                && self.solo.can_pick_hero()
            {
                hints.push(KeyHint::new("h/l", "hero"));
            }
            if action == PlayAction::Start && self.can_pick_rung(status) {
                hints.push(KeyHint::new("j/k", "rung"));
            }
        }
        if self.cup.is_some() {
            cup::relabel(&mut hints, status);
        }
        hints.push(KeyHint::help());
        hints
    }

    fn min_size(&self) -> Size {
        self.game.spec().min_size
    }

    fn is_timed(&self) -> bool {
        self.run().status().is_running()
    }

    fn interrupt(&mut self, context: &mut PageContext, cause: PauseCause) {
        self.input.halt(context.hub().pause_cause(cause));
    }

    fn leave(&mut self, context: &mut PageContext, leaving: LeaveReason) -> Option<SaveNotice> {
        self.solo.leave_cause = leaving.cause;
        let words = match self.run().status() {
            RunStatus::Waiting => return None,
            // Nothing needs saying, unless its result cannot be stored.
            RunStatus::Over => String::new(),
            _ if !leaving.may_return => return None,
            _ if context.user.is_guest() => "A guest's run ends with their connection.".into(),
            _ => format!(
                "Your run is saved. To resume it:  {}",
                self.resume_command(context)
            ),
        };
        Some(SaveNotice {
            run: self.solo.seat.run.clone(),
            text: words,
        })
    }

    fn help_topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}
