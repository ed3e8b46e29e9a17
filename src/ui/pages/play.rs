//! A solo run: waiting, playing, paused, and its result.

use crate::game::{
    Character, Figure, Game, Keymap, Mode, Outcome, PauseCause, Reply, Review, Status, clock_text,
};
use crate::hub::play::{self, Request, Solo};
use crate::hub::{User, records, replays};
use crate::term::{Key, Mouse, Role};
use crate::ui::destination::Destination;
use crate::ui::input::game_input::GameInput;
use crate::ui::page::{Leaving, Page, PageContext, Promise, Step, Tick, Typed};
use crate::ui::widgets::cards::{self, KEYS_IGNORED};
use crate::ui::widgets::frame::{Card, Frame, Need, Text, bold, span};
use crate::ui::widgets::shortcuts::{self, Hint, Shortcut, on};
use crate::ui::widgets::viewer::{Viewer, Viewpoint};
use crate::ui::{pages::prompt, pages::scores, pages::settings};
use async_trait::async_trait;
use ratatui::layout::{Constraint, Rect, Size};
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    Start,
    New,
    Review,
    Share,
    Scores,
    Settings,
    Leave,
}

pub const KEYS: [Shortcut<Do>; 7] = [
    on(Do::Start, ' ', "start"),
    on(Do::Review, 'v', "review"),
    on(Do::Share, 'c', "challenge a friend"),
    on(Do::New, 'n', "new"),
    on(Do::Scores, 's', "scores"),
    on(Do::Settings, 'o', "settings"),
    on(Do::Leave, 'q', "lobby"),
];

struct Play {
    game: &'static dyn Game,
    solo: Solo,
    hands: GameInput,
    /// The player's best on this level.
    best: Option<Figure>,
    /// `n` has asked whether to give the run up.
    asking: bool,
    /// What the result screen offers to look through.
    review: Option<&'static str>,
    /// For how many days the finished run is kept, once its line has been asked for.
    shared: Option<i64>,
}

pub async fn open(
    user: &User,
    game: &'static dyn Game,
    request: Request,
) -> anyhow::Result<Box<dyn Page>> {
    let solo = play::play(user, game, request).await?;
    let terms = &solo.seated.live.terms;
    let best = if terms.mode == Mode::Solo {
        records::own_best(user, game.about(), &terms.level).await?
    } else {
        None
    };
    Ok(Box::new(Play {
        game,
        hands: GameInput::new(solo.seated.clone()),
        solo,
        best,
        asking: false,
        review: None,
        shared: None,
    }))
}

impl Play {
    fn scores(&self, context: &PageContext) -> Step {
        Step::Push(scores::open_level(
            context,
            self.game,
            &self.solo.seated.live.terms.level,
        ))
    }

    fn applies(&self, action: Do, status: Status) -> bool {
        match (action, status) {
            (Do::Review, _) => self.review.is_some(),
            (Do::Share, _) => self.solo.seated.live.state().run.outcome(0).is_some(),
            (Do::Start | Do::Settings, Status::Over) => false,
            // In a fight, s is under the player's finger.
            (Do::Scores, Status::Paused) => !self.game.about().is_real_time(),
            _ => true,
        }
    }

    /// The heroes to choose from, and the one chosen.
    fn heroes(&self) -> Option<(&'static [Character], usize)> {
        let heroes = self
            .game
            .about()
            .dealt_from(&self.solo.seated.live.terms.level)?
            .heroes;
        Some((
            heroes,
            heroes
                .iter()
                .position(|hero| Some(hero.name) == self.solo.hero)?,
        ))
    }

    async fn deal_anew(
        &mut self,
        context: &PageContext,
        same_board: bool,
        hero: Option<&'static str>,
    ) -> anyhow::Result<Step> {
        self.solo.abandon();
        Ok(Step::Swap(
            open(
                context.user(),
                self.game,
                self.solo.sequel(same_board, hero),
            )
            .await?,
        ))
    }

    fn share_line(&self, context: &PageContext) -> String {
        context
            .hub()
            .ssh_line(true, &format!("challenge {}", self.solo.seated.live.id))
    }

    async fn share(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        let live = self.solo.seated.live.clone();
        let days = *self
            .shared
            .insert(replays::share(context.user(), &live).await?);
        context.leave_in_scrollback(format!(
            "To take on your {} within {days} days:  {}",
            live.title(),
            self.share_line(context)
        ));
        Ok(Step::Stay)
    }

    fn call_to_play(&self, context: &PageContext, status: Status) -> Text {
        let look = &context.look;
        let key = |does: String| bold(look, Role::Green, "Space") + span(look, Role::Text, does);
        match &self.solo.displaced {
            _ if self.asking && self.solo.seated.live.terms.mode == Mode::Daily => {
                bold(look, Role::Red, "Give up your one ranked attempt? y/n").into()
            }
            _ if self.asking => {
                bold(look, Role::Red, "Abandon this run and deal a new one? y/n").into()
            }
            Some(old) => key(format!(
                " starts, and abandons your saved {} run ({})",
                old.terms.mode.name(),
                clock_text(old.state().run.clock())
            )),
            None => key(if status == Status::Waiting {
                " to start"
            } else {
                " to resume"
            }
            .into()),
        }
    }

    fn draw_standing(&self, context: &PageContext, status: Status, title: &str, frame: &mut Frame) {
        let look = &context.look;
        let about = self.game.about();
        let live = &self.solo.seated.live;
        let mut card = Card::new(frame);
        let hero = self.heroes().filter(|_| status == Status::Waiting);
        // The portrait takes the card's top left corner.
        let portrait = Size::new(18, 5);
        if let Some((heroes, chosen)) = hero {
            let mut names = Text::default();
            for (index, hero) in heroes
                .iter()
                .enumerate()
                .filter(|&(index, _)| index == chosen || self.solo.can_pick_hero())
            {
                let style = if index == chosen {
                    look.on(about.color)
                } else {
                    look.fg(Role::Muted)
                };
                names.push_span(ratatui::text::Span::styled(
                    format!(" {} ", hero.name),
                    style,
                ));
            }
            let indent = " ".repeat(portrait.width.into());
            let mut lines = vec![Text::default(), names];
            lines.extend(crate::ui::widgets::frame::prose(
                look,
                Role::Text,
                heroes[chosen].about,
                card.width - indent.len(),
            ));
            lines.resize(portrait.height.into(), Text::default());
            for mut line in lines {
                line.spans.insert(0, indent.clone().into());
                card.line(Need::Vital, line);
            }
        }
        let call = self.call_to_play(context, status);
        cards::standing(&mut card, context, live, &live.state(), self.best);
        card.line(Need::Vital, call.centered());
        let area = card.draw(frame, about.color, title);
        let last = Rect {
            y: area.bottom() - 1,
            height: 1,
            ..area
        };
        frame.screen.park(last.as_position());
        frame.target(last, Key::Char(' '), usize::from(!self.asking));
        if let Some((heroes, chosen)) = hero {
            self.game.draw_hero(
                heroes[chosen].name,
                Rect::from((area.as_position(), portrait)),
                look,
                frame.screen,
            );
            frame.target(
                Rect {
                    height: portrait.height,
                    ..area
                },
                Key::Right,
                1,
            );
            let mut name = Rect::new(area.x + portrait.width, area.y + 1, 0, 1);
            for (index, hero) in heroes.iter().enumerate() {
                name.x = name.right();
                name.width = hero.name.len() as u16 + 2;
                frame.target(
                    name,
                    Key::Right,
                    (index + heroes.len() - chosen) % heroes.len(),
                );
            }
        }
        // A puzzle's picture would pass for its hidden board.
        if let Some(height) = [12, 6]
            .into_iter()
            .find(|&height| area.y > height + 3 && about.is_real_time())
        {
            let above = Rect {
                y: area.y - height - 3,
                height,
                ..area
            };
            self.game.draw_emblem(
                above.centered_horizontally(Constraint::Length(48)),
                look,
                frame.screen,
            );
        }
    }
}

#[async_trait]
impl Page for Play {
    fn intercept(&mut self, context: &mut PageContext, typed: Typed) -> Option<Step> {
        match self.hands.status() {
            Status::Waiting if typed.event.pasted && self.game.about().custom.is_some() => {
                let mut page = prompt::open(prompt::Question::Custom(self.game), "");
                page.intercept(context, typed);
                Some(Step::Swap(page))
            }
            status if status.is_running() => Some(match self.hands.key(context, typed)? {
                Reply::Pause => {
                    self.interrupt(context, PauseCause::Player);
                    Step::Stay
                }
                Reply::Scores => self.scores(context),
                Reply::Leave => Step::Back,
                Reply::Used | Reply::Ignored | Reply::Unknown => Step::Stay,
            }),
            _ => None,
        }
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        let status = self.hands.status();
        let about = self.game.about();
        let finish = self
            .solo
            .seated
            .live
            .state()
            .finish(0)
            .map(|finish| (finish.at, finish.outcome));
        if finish.is_some_and(|(at, outcome)| {
            context.now() < at + KEYS_IGNORED && outcome != Outcome::Abandoned
        }) {
            return Ok(Step::Stay);
        }
        let letter = if let Key::Char(char) = key {
            char.to_ascii_lowercase()
        } else {
            '\0'
        };
        if std::mem::take(&mut self.asking) {
            return if letter == 'y' {
                self.deal_anew(context, false, None).await
            } else {
                Ok(Step::Stay)
            };
        }
        let turn = self
            .heroes()
            .filter(|_| status == Status::Waiting && self.solo.can_pick_hero());
        if let Some(hero) = turn.and_then(|(heroes, chosen)| {
            Some(heroes[shortcuts::turned(chosen, heroes.len(), key)?].name)
        }) {
            return self.deal_anew(context, true, Some(hero)).await;
        }
        let action = match (status, key) {
            (Status::Over, _) if letter == about.again => {
                return self.deal_anew(context, true, None).await;
            }
            (Status::Paused, Key::Esc) => about.is_real_time().then_some(Do::Start),
            (Status::Paused, _) if letter == 'p' => Some(Do::Start),
            (_, Key::Enter) => Some(Do::Start),
            _ => shortcuts::action(&KEYS, key),
        };
        Ok(
            match action.filter(|&action| self.applies(action, status)) {
                Some(Do::Start) => {
                    self.hands.sync(context);
                    self.solo.start().map(|()| Step::Stay)?
                }
                Some(Do::New) if status == Status::Paused => {
                    self.asking = true;
                    Step::Stay
                }
                Some(Do::New) => self.deal_anew(context, false, None).await?,
                Some(Do::Review) => {
                    let review = self.solo.seated.live.state().run.world(0).review();
                    review.map_or(Step::Stay, |review| {
                        Step::Push(Box::new(Reviewing {
                            game: self.game,
                            review,
                            viewer: Viewer::new(self.game),
                        }))
                    })
                }
                Some(Do::Share) => self.share(context).await?,
                Some(Do::Scores) => self.scores(context),
                Some(Do::Settings) => Step::Push(settings::open()),
                Some(Do::Leave) => Step::Back,
                None => Step::Stay,
            },
        )
    }

    fn mouse(&mut self, context: &mut PageContext, mouse: Mouse) -> bool {
        self.hands.status().is_running() && self.hands.mouse(context, mouse)
    }

    fn wants_text(&self) -> bool {
        self.hands.wants_text()
    }

    fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        let mut tick = self.hands.tick(context, now);
        if tick.due.is_none() {
            let live = &self.solo.seated.live;
            let state = self.solo.seated.live.state();
            let Some(finish) = state.finish(0) else {
                return tick;
            };
            // A result that is still not stored by then says so.
            tick.due =
                Some(finish.at + KEYS_IGNORED).filter(|&due| due > now && finish.receipt.is_none());
            self.review = self
                .review
                .or_else(|| Some(state.run.world(0).review()?.title()));
            let has_won = finish.outcome == Outcome::Won;
            drop(state);
            if has_won {
                self.solo.note_win();
            }
            cards::leave_exit_lines(context, live, 0);
        }
        tick
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        if self.hands.draw(context, "", frame) {
            return;
        }
        let live = self.solo.seated.live.clone();
        let state = live.state();
        let title = format!("{} · {}", self.game.about().title, live.terms.level);
        if let Some(finish) = state.finish(0) {
            self.hands.viewer.draw(context, &state, 0, false, frame);
            frame.screen.dim(frame.look);
            let (words, role) = cards::outcome_words(finish);
            let mut card = Card::new(frame);
            cards::result(&mut card, context, &live, finish);
            if let Some(days) = self.shared {
                card.text(
                    Need::Vital,
                    Role::Muted,
                    &format!("For {days} days, a friend can type:"),
                );
                card.line_to_copy(
                    Need::Vital,
                    bold(frame.look, Role::Cyan, self.share_line(context)),
                );
            }
            let area = card.draw(frame, role, &format!("{words} · {title}"));
            frame.screen.park(area.as_position());
            drop(state);
        } else {
            let status = state.run.status();
            let hero = state.run.hero(0).filter(|_| status == Status::Paused);
            drop(state);
            let title = hero.map_or(title.clone(), |hero| format!("{title} · {hero}"));
            self.draw_standing(context, status, &title, frame);
        }
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, context: &PageContext) -> Vec<Hint> {
        let status = self.hands.status();
        if status.is_running() {
            return self.hands.hints(context);
        }
        if self.asking {
            return shortcuts::yes_or_no();
        }
        let is_over = status == Status::Over;
        let mut hints = Vec::new();
        if is_over {
            hints.push(Hint::new(
                &Key::Char(self.game.about().again).label(),
                "again",
            ));
        }
        for shortcut in &KEYS {
            let action = shortcut.action();
            if !self.applies(action, status) || (is_over && action == Do::New) {
                continue;
            }
            let label = match (action, self.review) {
                (Do::Start, _) if status == Status::Paused => "resume",
                (Do::Review, Some(title)) => title,
                _ => shortcut.label(),
            };
            hints.push(shortcut.hint_labelled(label));
            if action == Do::Start && status == Status::Waiting && self.solo.can_pick_hero() {
                hints.push(Hint::new("h/l", "hero"));
            }
        }
        hints.push(Hint::new("?", "help"));
        hints
    }

    fn smallest(&self) -> Size {
        self.game.about().smallest
    }

    fn is_timed(&self) -> bool {
        self.hands.status().is_running()
    }

    fn interrupt(&mut self, context: &mut PageContext, cause: PauseCause) {
        self.hands.halt(context.hub().pause_cause(cause));
    }

    fn leave(&mut self, context: &mut PageContext, leaving: Leaving) -> Option<Promise> {
        self.solo.leaving = leaving.cause;
        let live = self.solo.seated.live.clone();
        let name = self.game.about().name;
        let status = self.hands.status();
        let command = match (live.terms.mode, live.terms.against) {
            (Mode::Solo, _) => format!("{name} {}", live.terms.level),
            (Mode::Daily, _) => format!("daily {name}"),
            (_, against) => against
                .map(|run| format!("challenge {run}"))
                .unwrap_or_default(),
        };
        let words = match status {
            Status::Waiting => return None,
            // Nothing needs saying, unless its result cannot be stored.
            Status::Over => String::new(),
            _ if !leaving.may_return => return None,
            _ if context.user.is_guest() => "A guest's run ends with their connection.".into(),
            _ => format!(
                "Your run is saved. To resume it:  {}",
                context.hub().ssh_line(true, &command)
            ),
        };
        Some(Promise { live, words })
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}

struct Reviewing {
    game: &'static dyn Game,
    review: Box<dyn Review>,
    viewer: Viewer,
}

#[async_trait]
impl Page for Reviewing {
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        if shortcuts::is_back(key) {
            return Ok(Step::Back);
        }
        match if self.viewer.key(context, key) {
            None
        } else {
            self.review.key(key)
        } {
            Some(custom) => {
                Destination::Play(self.game, Request::custom(self.game.about(), custom))
                    .go(context)
                    .await
            }
            None => Ok(Step::Stay),
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        self.viewer.scene(context, Viewpoint::default(), |scene| {
            self.review.draw(scene, frame.screen)
        });
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        let keymap = Keymap::plain(self.game.about().actions);
        self.review
            .footer()
            .iter()
            .map(|binding| Hint::of_game(binding, &keymap))
            .chain([Hint::new("q", "back")])
            .collect()
    }

    fn smallest(&self) -> Size {
        self.game.about().smallest
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}
