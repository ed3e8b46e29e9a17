//! How the arcade works, and each game's manual.

use super::cards::labelled;
use super::page::{Page, Step, Visit};
use super::parts::{self, BACK, bold, is_back};
use crate::game::{Binding, Game};
use crate::store::OVERALL_FORMULA;
use crate::term::{Key, KeyEvent, Role, Screen};
use crate::text::{COMMON_KEYS, Section, manual};
use async_trait::async_trait;
use ratatui::text::Line;

struct Help {
    /// `None` for the arcade itself.
    game: Option<&'static dyn Game>,
    top: usize,
    /// The last line that can be at the top, as last drawn.
    last_top: usize,
}

pub fn open(game: Option<&'static dyn Game>) -> Box<dyn Page> {
    Box::new(Help { game, top: 0, last_top: usize::MAX - 1 })
}

fn arcade(visit: &Visit) -> Vec<Section> {
    let line = |screen, command| visit.hub.ssh_line(screen, command);
    let game = visit.hub.games[0].about().name;
    let profile = match visit.is_guest() {
        true => visit.guest_advice(),
        false => {
            "Your SSH key is your profile. Leave or lose the link at any time: the run is saved, and waits for you.".into()
        }
    };
    vec![
        Section::new("You", [("", profile)]),
        Section::new(
            "Keys in the lobby",
            super::lobby::KEYS.iter().map(|binding| (binding.keys, binding.does)),
        ),
        Section::new("Keys everywhere", COMMON_KEYS.iter().map(|binding| (binding.keys, binding.does))),
        Section::new(
            "Dailies",
            [(
                "",
                "Each game has one board a UTC day, the same for everyone, and you have one ranked attempt at it. Play one every day to keep a streak.",
            )],
        ),
        Section::new(
            "Together",
            [(
                "",
                "Open a table and pass its line to friends: puzzles are raced, and fights are shared. If you drop, your seat waits a while.",
            )],
        ),
        Section::new("Overall ranking", [("", OVERALL_FORMULA)]),
        Section::new(
            "From your shell",
            [
                (line(true, game), "straight into a game"),
                (line(false, "scores overall"), "a scoreboard"),
                (line(false, "help"), "every command"),
            ],
        ),
    ]
}

impl Help {
    fn tab(&self, visit: &Visit) -> usize {
        let name = self.game.map(|game| game.about().name);
        visit.hub.games.iter().position(|game| Some(game.about().name) == name).map_or(0, |index| index + 1)
    }
}

#[async_trait]
impl Page for Help {
    fn intercept(&mut self, _: &mut Visit, event: KeyEvent) -> Option<Step> {
        (event == KeyEvent::press(Key::Char('?'))).then_some(Step::Back)
    }

    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        if let Some(tab) = parts::turned(self.tab(visit), visit.hub.games.len() + 1, key) {
            (self.game, self.top) = (tab.checked_sub(1).map(|index| visit.hub.games[index]), 0);
        }
        let key = if key == Key::Char(' ') { Key::PageDown } else { key };
        self.top = parts::moved(self.top, self.last_top + 1, key).unwrap_or(self.top);
        Ok(if is_back(key) { Step::Back } else { Step::Stay })
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let look = &visit.look;
        let role = self.game.map_or(Role::Accent, |game| game.about().color);
        let titles = std::iter::once("Arcade").chain(visit.hub.games.iter().map(|game| game.about().title));
        let tabs = parts::tabs(look, role, titles, self.tab(visit));
        parts::sheet(screen, look, "Help", |area, buffer| {
            let mut lines = Vec::new();
            for section in self.game.map_or_else(|| arcade(visit), |game| manual(game.about())) {
                lines.extend([Line::default(), bold(look, role, section.heading).into()]);
                lines.extend(labelled(look, Role::Cyan, &section, area.width.into()));
            }
            self.last_top = lines.len().saturating_sub(usize::from(area.height) - 1);
            self.top = self.top.min(self.last_top);
            parts::rows(area, buffer, std::iter::once(tabs).chain(lines.into_iter().skip(self.top)));
        });
        let keys = [Binding::new("j/k", "scroll"), Binding::new("h/l", "topic"), BACK];
        parts::footer(screen, look, &keys, if self.top < self.last_top { "↓ more" } else { "" });
    }
}
