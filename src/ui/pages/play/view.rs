//! The card of a solo run that is not running: before its start, in a pause, or after its end.

use super::{HeroChoice, PlayPage};
use crate::game::{RunStatus, Stakes, clock_text};
use crate::hub::{RunState, SeatResult};
use crate::term::{Key, Role};
use crate::ui::page::PageContext;
use crate::ui::widgets::cards;
use crate::ui::widgets::frame::{Card, Frame, Priority, StyledLine, bold, prose, span};
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Span;

/// The hero's portrait takes the card's top left corner.
const PORTRAIT: Size = Size::new(18, 5);
/// The game's emblem stands above the card, at the first of these heights that fits.
const EMBLEM_HEIGHTS: [u16; 2] = [12, 6];
const EMBLEM_WIDTH: u16 = 48;
/// The rows between the emblem and the card's text.
const EMBLEM_GAP: u16 = 3;

impl PlayPage {
    pub(super) fn draw_card(&mut self, context: &PageContext, frame: &mut Frame) {
        let run = self.solo.seat.run.clone();
        let mut title = format!("{} · {}", self.game.spec().title, run.spec.level);
        if let Some(rung) = run.spec.rung() {
            title += &format!(" · rung {rung}");
        }
        // Made before the view, since it may look at another run.
        let prompt = self.prompt_line(context, run.status());
        let deadline = self.cup_deadline(context);
        match run.view(|state| state.result(0).cloned()) {
            Some(result) => self.draw_result(context, &result, &title, frame),
            None => {
                run.view(|state| {
                    self.draw_waiting_or_paused(context, state, title, &deadline, prompt, frame);
                });
            }
        }
    }

    /// The card stands over the dimmed world.
    fn draw_result(
        &mut self,
        context: &PageContext,
        result: &SeatResult,
        title: &str,
        frame: &mut Frame,
    ) {
        let viewer = &mut self.input.viewer;
        self.solo
            .seat
            .run
            .view(|state| viewer.draw(context, state, 0, false, frame));
        frame.screen.dim(frame.look);

        let mut card = Card::new(frame);
        cards::add_result(&mut card, context, self.run(), result);
        if let Some(cup_run) = &self.cup {
            cup_run.add_result(&mut card, context);
        }
        if let Some(days) = self.shared_for_days {
            card.text(
                Priority::Vital,
                Role::Muted,
                &format!("For {days} days, a friend can type:"),
            );
            card.line_to_copy(
                Priority::Vital,
                bold(frame.look, Role::Cyan, self.challenge_command(context)),
            );
        }
        let (outcome, role) = cards::outcome_words(result);
        let area = card.draw(frame, role, &format!("{outcome} · {title}"));
        frame.screen.set_cursor(area.as_position());
    }

    fn draw_waiting_or_paused(
        &self,
        context: &PageContext,
        state: &RunState,
        mut title: String,
        deadline: &str,
        prompt: StyledLine,
        frame: &mut Frame,
    ) {
        let spec = self.game.spec();
        let status = state.run.status();
        if status == RunStatus::Paused
            && let Some(hero) = state.run.hero(0)
        {
            title = format!("{title} · {hero}");
        }
        let hero_choice = if status == RunStatus::Waiting {
            self.hero_choice()
        } else {
            None
        };

        let mut card = Card::new(frame);
        if let Some(choice) = hero_choice {
            self.add_hero_lines(&mut card, context, choice);
        }
        if let Some(cup_run) = &self.cup {
            cup_run.add_heading(&mut card);
            card.text(Priority::Useful, Role::Yellow, deadline).gap();
        } else if status == RunStatus::Waiting {
            self.add_rung_line(&mut card);
        }
        cards::add_waiting_or_paused(&mut card, context, &self.run().setup, &state.run, self.best);
        card.line(Priority::Vital, prompt.centered());
        let area = card.draw(frame, spec.color, &title);

        // A click on the prompt presses Space, unless the prompt is a question.
        let prompt_area = Rect {
            y: area.bottom() - 1,
            height: 1,
            ..area
        };
        let presses = if self.is_confirming_new { 0 } else { 1 };
        frame.screen.set_cursor(prompt_area.as_position());
        frame.click_target(prompt_area, Key::Char(' '), presses);

        if let Some(choice) = hero_choice {
            self.draw_portrait(context, choice, area, frame);
        }
        // A puzzle's emblem would pass for its hidden board.
        if !spec.pace.can_be_planned {
            self.draw_emblem_above(context, area, frame);
        }
    }

    /// The card's last line, which says what to press.
    fn prompt_line(&self, context: &PageContext, status: RunStatus) -> StyledLine {
        let look = &context.look;
        if self.is_confirming_new {
            let question = if self.run().spec.stakes() == Stakes::Round {
                "Give up your one ranked attempt? y/n"
            } else {
                "Abandon this run and deal a new one? y/n"
            };
            return bold(look, Role::Red, question).into();
        }
        let effect = match self.solo.displaced() {
            Some(displaced) => {
                let time = clock_text(displaced.view(|state| state.run.clock()));
                format!(
                    " starts, and abandons your saved {} run ({time})",
                    displaced.spec.mode.name()
                )
            }
            None if status == RunStatus::Waiting => " to start".into(),
            None => " to resume".into(),
        };
        bold(look, Role::Green, "Space") + span(look, Role::Text, effect)
    }

    /// The heroes' names and the chosen one's description, indented to leave room for the portrait.
    fn add_hero_lines(&self, card: &mut Card, context: &PageContext, choice: HeroChoice) {
        let look = &context.look;
        let mut names = StyledLine::default();
        for (index, hero) in choice.heroes.iter().enumerate() {
            let name = format!(" {} ", hero.name);
            if index == choice.chosen {
                names.push_span(Span::styled(name, look.on(self.game.spec().color)));
            } else if self.solo.can_pick_hero() {
                names.push_span(Span::styled(name, look.fg(Role::Muted)));
            }
        }

        let indent = " ".repeat(PORTRAIT.width.into());
        let description = choice.heroes[choice.chosen].about;
        let mut lines = vec![StyledLine::default(), names];
        lines.extend(prose(
            look,
            Role::Text,
            description,
            card.width - indent.len(),
        ));
        lines.resize(PORTRAIT.height.into(), StyledLine::default());
        for mut line in lines {
            line.spans.insert(0, indent.clone().into());
            card.line(Priority::Vital, line);
        }
    }

    /// A click on a hero's name presses Right until that hero is chosen. Elsewhere in these rows it presses it once.
    fn draw_portrait(
        &self,
        context: &PageContext,
        choice: HeroChoice,
        card_area: Rect,
        frame: &mut Frame,
    ) {
        let HeroChoice { heroes, chosen } = choice;
        let portrait_area = Rect::from((card_area.as_position(), PORTRAIT));
        self.game.draw_hero(
            heroes[chosen].name,
            portrait_area,
            &context.look,
            frame.screen,
        );

        let hero_rows = Rect {
            height: PORTRAIT.height,
            ..card_area
        };
        frame.click_target(hero_rows, Key::Right, 1);
        let mut x = card_area.x + PORTRAIT.width;
        for (index, hero) in heroes.iter().enumerate() {
            let padded_width = hero.name.len() as u16 + 2;
            let presses = (index + heroes.len() - chosen) % heroes.len();
            frame.click_target(
                Rect::new(x, card_area.y + 1, padded_width, 1),
                Key::Right,
                presses,
            );
            x += padded_width;
        }
    }

    fn draw_emblem_above(&self, context: &PageContext, card_area: Rect, frame: &mut Frame) {
        let fits = |&height: &u16| card_area.y > height + EMBLEM_GAP;
        let Some(height) = EMBLEM_HEIGHTS.into_iter().find(fits) else {
            return;
        };
        let rows = Rect {
            y: card_area.y - height - EMBLEM_GAP,
            height,
            ..card_area
        };
        let area = rows.centered_horizontally(Constraint::Length(EMBLEM_WIDTH));
        self.game.draw_emblem(area, &context.look, frame.screen);
    }
}
