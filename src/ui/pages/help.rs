//! The keys of the screen that it was opened on, how the arcade works, and each game's manual.

use crate::game::Game;
use crate::hub::account;
use crate::store::{OVERALL_FORMULA, SEASON_FORMULA};
use crate::term::{Key, KeyEvent, Role};
use crate::text::{COMMON_KEYS, Section, manual};
use crate::ui::page::{Page, PageContext, Step, Typed};
use crate::ui::widgets::frame::{Frame, Text, bold, labelled};
use crate::ui::widgets::shortcuts::{self, Cursor, Hint};
use async_trait::async_trait;
use ratatui::layout::Rect;

struct Help {
    /// `None` for the arcade itself.
    game: Option<&'static dyn Game>,
    /// Those of the screen below, until another topic is chosen.
    keys_here: Vec<Hint>,
    top: Cursor,
    /// The last line that can be at the top, as last drawn.
    last_top: usize,
}

pub fn open(game: Option<&'static dyn Game>, mut keys_here: Vec<Hint>) -> Box<dyn Page> {
    keys_here.retain(|hint| hint.keys != "?");
    Box::new(Help {
        game,
        keys_here,
        top: Cursor::default(),
        last_top: usize::MAX - 1,
    })
}

fn arcade(context: &PageContext) -> Vec<Section> {
    let hub = context.hub();
    let prose = |heading, text: &str| Section::new(heading, [("", text)]);
    let profile = match context.user.is_guest() {
        true => context.guest_advice(),
        false => "Your SSH key is your profile. Leave or lose the link at any time: the run is saved, and waits for you.".into(),
    };
    let lines = [
        (true, "", "the line for a friend"),
        (true, hub.games()[0].about().name, "straight into a game"),
        (false, "help", "every command"),
    ];
    vec![
        Section::new(
            "Keys everywhere",
            COMMON_KEYS
                .iter()
                .map(|binding| (binding.keys, binding.does)),
        ),
        prose("You", &profile),
        prose(
            "Dailies",
            "Each game has one board a day, the same for everyone, and you have one ranked attempt at it.",
        ),
        prose(
            "Seasons",
            &format!(
                "Each month is a league of the dailies, and its first three keep a trophy. {SEASON_FORMULA}"
            ),
        ),
        prose(
            "Rivals",
            "Press a on anybody's run to take it on, against their ghost. They hear how it went.",
        ),
        prose(
            "Together",
            "Open a table and pass its line to friends: puzzles are raced, and fights are shared.",
        ),
        prose("Overall ranking", OVERALL_FORMULA),
        Section::new(
            "From your shell",
            lines.map(|(screen, command, does)| (hub.ssh_line(screen, command), does)),
        ),
    ]
}

impl Help {
    fn tab(&self, context: &PageContext) -> usize {
        let name = self.game.map(|game| game.about().name);
        context
            .hub()
            .games()
            .iter()
            .position(|game| Some(game.about().name) == name)
            .map_or(0, |index| index + 1)
    }
}

#[async_trait]
impl Page for Help {
    fn intercept(&mut self, _: &mut PageContext, typed: Typed) -> Option<Step> {
        (typed.event == KeyEvent::press(Key::Char('?'))).then_some(Step::Back)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        let games = context.hub().games();
        if let Some(tab) = shortcuts::turned(self.tab(context), games.len() + 1, key) {
            self.game = tab.checked_sub(1).map(|index| games[index]);
            self.top = Cursor::default();
            self.keys_here = Vec::new();
        }
        self.top.key(
            if key == Key::Char(' ') {
                Key::PageDown
            } else {
                key
            },
            self.last_top + 1,
        );
        Ok(if shortcuts::is_back(key) {
            Step::Back
        } else {
            Step::Stay
        })
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let role = self.game.map_or(Role::Accent, |game| game.about().color);
        let area = frame.sheet("Help");
        let titles: Vec<_> = std::iter::once("Arcade")
            .chain(context.hub().games().iter().map(|game| game.about().title))
            .collect();
        frame.tabs(area, role, &titles, self.tab(context), Key::Right);
        let here = Section::new(
            "On this screen",
            self.keys_here.iter().map(|hint| (&hint.keys, &hint.does)),
        );
        let manual = |game: &dyn Game| {
            manual(
                game.about(),
                &account::keymap(&context.user.visitor.profile(), game.about()),
            )
        };
        let mut lines = Vec::new();
        for section in [here]
            .into_iter()
            .chain(self.game.map_or_else(|| arcade(context), manual))
            .filter(|it| !it.rows.is_empty())
        {
            lines.extend([Text::default(), bold(look, role, section.heading).into()]);
            lines.extend(labelled(look, Role::Cyan, &section, area.width.into()));
        }
        let body = Rect {
            y: area.y + 1,
            height: area.height - 1,
            ..area
        };
        self.last_top = lines.len().saturating_sub(body.height.into());
        self.top.keep_within(self.last_top + 1);
        frame.lines(
            body,
            lines
                .into_iter()
                .skip(self.top.row)
                .take(body.height.into())
                .collect(),
        );
        frame.footer(
            &self.hints(context),
            if self.top.row < self.last_top {
                "↓ more"
            } else {
                ""
            },
        );
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        vec![
            Hint::new("j/k", "scroll"),
            Hint::new("h/l", "topic"),
            Hint::new("q", "back"),
        ]
    }
}
