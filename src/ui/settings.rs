//! The settings. A change shows at once, and is stored at once.

use super::page::{Page, Step, Visit};
use super::parts::{self, BACK, HELP, bold, is_back, span};
use crate::game::Binding;
use crate::store::SETTINGS;
use crate::term::{Key, Look, Rgb, Role, Screen};
use async_trait::async_trait;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

const HUES: usize = 24;

struct Chooser {
    row: usize,
}

pub fn open() -> Box<dyn Page> {
    Box::new(Chooser { row: 0 })
}

/// The colour wheel: light enough to read on, or dark enough on a light theme.
fn hue(step: usize, look: &Look) -> Rgb {
    let channel = |peak: usize| {
        let away = ((step + HUES - peak) % HUES).min((peak + HUES - step) % HUES);
        ((HUES / 3).saturating_sub(away).min(HUES / 6) * 255 / (HUES / 6)) as u8
    };
    let pure = Rgb(channel(0), channel(HUES / 3), channel(2 * HUES / 3));
    pure.mix(if look.theme.light { Rgb(0, 0, 0) } else { Rgb(255, 255, 255) }, 30)
}

fn nearest_hue(look: &Look) -> usize {
    (0..HUES).min_by_key(|&step| hue(step, look).distance(look.shade(Role::Highlight))).unwrap_or(0)
}

#[async_trait]
impl Page for Chooser {
    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        self.row = parts::moved(self.row, SETTINGS.len(), key).unwrap_or(self.row);
        let (setting, mut settings) = (&SETTINGS[self.row], visit.visitor.profile().settings.clone());
        let choices = (setting.choices)();
        let current = choices.iter().position(|&choice| choice == settings.get(setting)).unwrap_or(0);
        let on_wheel =
            |steps| ("highlight", hue((nearest_hue(&visit.look) + steps) % HUES, &visit.look).to_string());
        let change = match key {
            Key::Char('L') => Some(on_wheel(1)),
            Key::Char('H') => Some(on_wheel(HUES - 1)),
            _ => {
                let key = if matches!(key, Key::Enter | Key::Char(' ')) { Key::Right } else { key };
                parts::turned(current, choices.len(), key).map(|next| (setting.name, choices[next].into()))
            }
        };
        if let Some((name, value)) = change {
            settings.set(name, &value)?;
            visit.hub.put_settings(&visit.visitor, settings.clone()).await?;
            visit.look = settings.look(&visit.client);
        }
        Ok(if is_back(key) { Step::Back } else { Step::Stay })
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let (look, settings) = (&visit.look, visit.visitor.profile().settings.clone());
        let mut lines = Vec::new();
        for (row, setting) in SETTINGS.iter().enumerate() {
            let (choices, here) = ((setting.choices)(), row == self.row);
            let current = choices.iter().position(|&choice| choice == settings.get(setting));
            let name = format!("{} {:<10}", if here { '▸' } else { ' ' }, setting.name);
            let mut line =
                Line::from(if here { bold(look, Role::Accent, name) } else { span(look, Role::Text, name) });
            let role = if setting.name == "highlight" {
                Role::Highlight
            } else if here {
                Role::Accent
            } else {
                Role::Muted
            };
            line.extend(parts::tabs(look, role, choices, current.unwrap_or(usize::MAX)));
            lines.push(line);
            if setting.name == "highlight" && look.has_shades() {
                let swatch = |step| {
                    let style =
                        Style::new().bg(hue(step, look).at(look.depth)).fg(look.color(Role::Background));
                    Span::styled(if step == nearest_hue(look) { "● " } else { "  " }, style)
                };
                let value = span(look, Role::Muted, format!(" {}", look.shade(Role::Highlight)));
                lines.push(Line::from_iter(
                    [Span::raw(" ".repeat(13))].into_iter().chain((0..HUES).map(swatch)).chain([value]),
                ));
            }
            lines.push(Line::default());
        }
        let about = if self.row == 0 { look.theme.about } else { SETTINGS[self.row].about };
        lines.extend([
            span(look, Role::Muted, format!("{:<72}", crate::text::sentence(about))).into(),
            Line::default(),
        ]);
        let roles =
            [Role::Red, Role::Orange, Role::Yellow, Role::Green, Role::Cyan, Role::Blue, Role::Magenta];
        let mut sample = Line::from_iter(roles.map(|role| span(look, role, "██ ")));
        sample.extend([
            span(look, Role::Border, " │ "),
            Span::raw("3 "),
            Span::styled(" 7 ", look.on(Role::Highlight)),
            Span::raw(" 1"),
        ]);
        sample.extend([
            span(look, Role::Border, " │  "),
            span(look, Role::Red, "♥♥♥ "),
            span(look, Role::Muted, "▄▀▄ ╭─╮"),
        ]);
        lines.push(sample.centered());
        parts::card(screen, look, Role::Accent, "Settings", lines);
        let keys = [
            Binding::new("j/k", "setting"),
            Binding::new("h/l", "change"),
            Binding::new("H/L", "highlight's hue"),
            BACK,
            HELP,
        ];
        parts::footer(screen, look, &keys, if visit.is_guest() { "for this visit" } else { "" });
    }
}
