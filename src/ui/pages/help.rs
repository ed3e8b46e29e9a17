//! The keys of the screen that it was opened on, how the arcade works, and each game's manual.

use crate::game::Game;
use crate::hub::account;
use crate::term::{Key, KeyEvent, Role};
use crate::text::{COMMON_KEYS, Section, manual};
use crate::ui::page::{Page, PageContext, PageStep, TypedKey};
use crate::ui::widgets::frame::{Frame, MouseUse, StyledLine, bold, labelled, split_top};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint};
use async_trait::async_trait;

struct HelpPage {
    /// The topic. `None` for the arcade itself.
    game: Option<&'static dyn Game>,
    /// The topic is the last one, the rules of competition.
    shows_rules: bool,
    /// The keys of the page that help was opened from. They are shown until the topic changes.
    page_hints: Vec<KeyHint>,
    /// Its row is the first line in sight.
    scroll: Cursor,
    /// The furthest that it can scroll, as of the last frame.
    max_scroll: usize,
}

pub fn open(game: Option<&'static dyn Game>, mut page_hints: Vec<KeyHint>) -> Box<dyn Page> {
    page_hints.retain(|hint| hint.click != Some(Key::Char('?')));
    Box::new(HelpPage {
        game,
        shows_rules: false,
        page_hints,
        scroll: Cursor::default(),
        max_scroll: usize::MAX - 1,
    })
}

/// The rules of competition. They fit on one screen.
const RULES: [(&str, &str); 5] = [
    (
        "Figure",
        "A run has one: its time with everything added, or its score.",
    ),
    (
        "Round",
        "One deal and one try: a daily or a race. A result earns 1 point, and 1 more for each player that it beats.",
    ),
    (
        "Standings",
        "They add up the dailies' points, or a table's races'. The first three of each month keep a trophy.",
    ),
    (
        "Free play",
        "Each level has a board, with medals. Dailies earn them too.",
    ),
    (
        "Pauses",
        "A puzzle's clock runs on, for a minute at most. In fights, three a floor are free, and each more costs 2%.",
    ),
];

fn arcade_sections(context: &PageContext) -> Vec<Section> {
    let prose = |heading, text: &str| Section::new(heading, [("", text)]);
    let profile = if context.user.is_guest() {
        context.guest_advice()
    } else {
        "Your SSH key is your profile. Leave or lose the link at any time: the run is saved, and waits for you.".into()
    };
    vec![
        Section::new(
            "Keys everywhere",
            COMMON_KEYS
                .iter()
                .map(|binding| (binding.keys, binding.effect)),
        ),
        prose("You", &profile),
        prose(
            "Rivals",
            "Press a on anybody's run to take it on, against their ghost. They hear how it went.",
        ),
        prose(
            "Together",
            "Open a table and pass its line to friends: puzzles are raced, and fights are shared.",
        ),
    ]
}

fn shell_commands(context: &PageContext) -> Section {
    let hub = context.hub();
    let first_game = hub.games()[0].spec().name;
    Section::new(
        "From your shell",
        [
            (hub.ssh_line(true, ""), "the line for a friend"),
            (hub.ssh_line(true, first_game), "straight into a game"),
            (hub.ssh_line(false, "help"), "every command"),
        ],
    )
}

impl HelpPage {
    /// The first tab is the arcade. The games follow, and then the rules.
    fn tab(&self, context: &PageContext) -> usize {
        let name = self.game.map(|game| game.spec().name);
        let games = context.hub().games();
        if self.shows_rules {
            return games.len() + 1;
        }
        match games.iter().position(|game| Some(game.spec().name) == name) {
            Some(index) => index + 1,
            None => 0,
        }
    }

    /// The topic's text, without the shell commands.
    fn sections(&self, context: &PageContext) -> Vec<Section> {
        let page_keys = self.page_hints.iter().map(|hint| (&hint.keys, &hint.label));
        let mut sections = vec![Section::new("On this screen", page_keys)];
        match self.game {
            Some(game) => {
                let keymap = account::keymap(&context.user.session.profile(), game.spec());
                sections.extend(manual(game.spec(), &keymap));
            }
            None if self.shows_rules => sections.push(Section::new("Who is better", RULES)),
            None => sections.extend(arcade_sections(context)),
        }
        sections.retain(|section| !section.rows.is_empty());
        sections
    }
}

#[async_trait]
impl Page for HelpPage {
    fn intercept(&mut self, _: &mut PageContext, typed: TypedKey) -> Option<PageStep> {
        (typed.event == KeyEvent::press(Key::Char('?'))).then_some(PageStep::Back)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        if shortcuts::is_back(key) {
            return Ok(PageStep::Back);
        }
        let games = context.hub().games();
        if let Some(tab) = shortcuts::cycle_tab(self.tab(context), games.len() + 2, key) {
            self.game = tab
                .checked_sub(1)
                .and_then(|index| games.get(index).copied());
            self.shows_rules = tab > games.len();
            self.scroll = Cursor::default();
            self.page_hints.clear();
        }
        let key = if key == Key::Char(' ') {
            Key::PageDown
        } else {
            key
        };
        self.scroll.key(key, self.max_scroll + 1);
        Ok(PageStep::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let role = self.game.map_or(Role::Accent, |game| game.spec().color);
        let area = frame.page_box("Help");
        let (tab_row, body) = split_top(area, 1);
        let mut titles = vec!["Arcade"];
        titles.extend(context.hub().games().iter().map(|game| game.spec().title));
        titles.push("Rules");
        frame.tabs(tab_row, role, &titles, self.tab(context), Key::Right);

        let heading = |section: &Section| {
            [
                StyledLine::default(),
                bold(look, role, section.heading).into(),
            ]
        };
        let rows = |section: &Section| labelled(look, Role::Cyan, section, body.width.into());
        let mut lines = Vec::new();
        for section in self.sections(context) {
            lines.extend(heading(&section));
            lines.extend(rows(&section));
        }
        let mut first_command_line = None;
        if self.game.is_none() && !self.shows_rules {
            let commands = shell_commands(context);
            lines.extend(heading(&commands));
            first_command_line = Some(lines.len());
            lines.extend(rows(&commands));
        }

        let height = usize::from(body.height);
        self.max_scroll = lines.len().saturating_sub(height);
        self.scroll.keep_within(self.max_scroll + 1);
        let top = self.scroll.row;
        if first_command_line.is_some_and(|line| line < top + height) {
            frame.mouse_use = MouseUse::CopyingText;
        }
        frame.lines(body, lines.into_iter().skip(top).take(height).collect());

        let status = if top < self.max_scroll {
            "↓ more"
        } else {
            ""
        };
        frame.footer(&self.hints(context), status);
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        vec![
            KeyHint::new("j/k", "scroll"),
            KeyHint::new("h/l", "topic"),
            KeyHint::new("q", "back"),
        ]
    }
}
