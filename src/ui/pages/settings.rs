//! The settings. A change shows at once, and is stored at once.

use crate::game::Game;
use crate::hub::account;
use crate::settings::{Selection, Setting, all_settings};
use crate::term::{Key, Look, Rgb, Role};
use crate::ui::page::{Page, PageContext, Step};
use crate::ui::pages::bindings;
use crate::ui::widgets::frame::{Frame, Row, Text, bold, prose, span};
use crate::ui::widgets::shortcuts::{self, Cursor, Hint};
use crate::words::sentence;
use async_trait::async_trait;
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;

const HUES: usize = 24;
const LABEL: u16 = 14;

struct Chooser {
    cursor: Cursor,
}

enum Entry {
    Setting(Setting),
    Keys(&'static dyn Game),
}

pub fn open() -> Box<dyn Page> {
    Box::new(Chooser {
        cursor: Cursor::default(),
    })
}

fn entries(context: &PageContext) -> Vec<Entry> {
    let games = context.hub().games();
    all_settings(&games)
        .into_iter()
        .map(Entry::Setting)
        .chain(games.into_iter().map(Entry::Keys))
        .collect()
}

/// The colour wheel: light enough to read on, or dark enough on a light theme.
fn hue(step: usize, look: &Look) -> Rgb {
    let channel = |peak: usize| {
        let away = ((step + HUES - peak) % HUES).min((peak + HUES - step) % HUES);
        ((HUES / 3).saturating_sub(away).min(HUES / 6) * 255 / (HUES / 6)) as u8
    };
    let pure = Rgb(channel(0), channel(HUES / 3), channel(2 * HUES / 3));
    pure.mix(
        if look.theme.light {
            Rgb(0, 0, 0)
        } else {
            Rgb(255, 255, 255)
        },
        30,
    )
}

fn nearest_hue(look: &Look) -> usize {
    (0..HUES)
        .min_by_key(|&step| hue(step, look).distance(look.shade(Role::Highlight)))
        .unwrap_or(0)
}

/// The values in a row with the chosen one marked, or that one alone where they do not fit.
fn values(
    look: &Look,
    role: Role,
    setting: Setting,
    chosen: &str,
    width: usize,
) -> Vec<Span<'static>> {
    let value = |value: &str| {
        Span::styled(
            format!(" {value} "),
            if value == chosen {
                look.on(role)
            } else {
                look.fg(Role::Muted)
            },
        )
    };
    if setting.values().contains(&chosen)
        && setting
            .values()
            .iter()
            .map(|value| value.len() + 2)
            .sum::<usize>()
            <= width
    {
        return setting.values().iter().map(|known| value(known)).collect();
    }
    vec![
        span(look, Role::Muted, "‹ "),
        value(chosen),
        span(look, Role::Muted, " ›"),
    ]
}

/// What the look shows of colours and glyphs.
fn sample(look: &Look) -> Text {
    let roles = [
        Role::Red,
        Role::Orange,
        Role::Yellow,
        Role::Green,
        Role::Cyan,
        Role::Blue,
        Role::Magenta,
    ];
    let mut sample = Text::from_iter(roles.map(|role| span(look, role, "█ ")));
    sample.extend([
        Span::raw(" 3 "),
        Span::styled(" 7 ", look.on(Role::Highlight)),
        Span::raw(" 1  "),
    ]);
    sample.extend([
        span(look, Role::Red, "♥♥ "),
        span(look, Role::Muted, "▄▀▄ ╭─╮"),
    ]);
    sample.centered()
}

#[async_trait]
impl Page for Chooser {
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        let mut entries = entries(context);
        self.cursor.key(key, entries.len());
        self.cursor.keep_within(entries.len());
        let key = if matches!(key, Key::Enter | Key::Char(' ')) {
            Key::Right
        } else {
            key
        };
        let setting = match entries.swap_remove(self.cursor.row) {
            _ if shortcuts::is_back(key) => return Ok(Step::Back),
            Entry::Keys(game) if matches!(key, Key::Right | Key::Char('l')) => {
                return Ok(Step::Push(bindings::open(game)));
            }
            Entry::Keys(_) => return Ok(Step::Stay),
            Entry::Setting(setting) => setting,
        };
        let profile = context.user.visitor.profile();
        let chosen = profile.settings.get(setting);
        let current = setting
            .values()
            .iter()
            .position(|&value| value == chosen)
            .unwrap_or(0);
        let on_wheel = |steps| {
            Some(Selection {
                setting: Setting::Highlight,
                value: hue((nearest_hue(&context.look) + steps) % HUES, &context.look).to_string(),
            })
        };
        let selection = match key {
            Key::Char('L') => on_wheel(1),
            Key::Char('H') => on_wheel(HUES - 1),
            _ => shortcuts::turned(current, setting.values().len(), key).map(|next| Selection {
                setting,
                value: setting.values()[next].into(),
            }),
        };
        if let Some(selection) = selection {
            account::set(context.user(), selection).await?;
        }
        Ok(Step::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let settings = context.user.visitor.profile().settings.clone();
        let entries = entries(context);
        let area = frame.boxed(
            frame.middle(Size::new(78, entries.len() as u16 + 8)),
            Role::Accent,
            bold(look, Role::Accent, "Settings"),
        );
        let row = |(index, entry): (usize, &Entry)| -> Row {
            let (name, values) = match entry {
                Entry::Setting(setting) => {
                    let role = if setting.takes_color() {
                        Role::Highlight
                    } else {
                        Role::Accent
                    };
                    (
                        setting.name().into(),
                        values(
                            look,
                            role,
                            *setting,
                            settings.get(*setting),
                            (area.width - LABEL).into(),
                        ),
                    )
                }
                Entry::Keys(game) => (
                    format!("{} keys", game.about().name),
                    vec![span(look, Role::Muted, " change…")],
                ),
            };
            let name = span(look, Role::Text, format!("{name:<0$}", usize::from(LABEL)));
            (
                Text::from_iter([name].into_iter().chain(values)),
                Some(index),
            )
        };
        let list = Rect {
            height: area.height - 5,
            ..area
        };
        let foot = Rect {
            y: area.bottom() - 4,
            height: 3,
            ..area
        };
        frame.list(
            list,
            entries.iter().enumerate().map(row).collect(),
            self.cursor.row,
        );
        // Without shades the chosen row is all reversed, which would hide its chosen value.
        if let Some((at, Entry::Setting(setting))) =
            frame.screen.cursor().zip(entries.get(self.cursor.row))
        {
            let line = Text::from_iter(values(
                look,
                Role::Accent,
                *setting,
                settings.get(*setting),
                (area.width - LABEL).into(),
            ));
            let mut place = Rect::new(at.x + LABEL, at.y, 0, 1);
            let current = setting
                .values()
                .iter()
                .position(|&value| value == settings.get(*setting))
                .unwrap_or(0);
            for span in &line.spans {
                place.x = place.right();
                place.width = span.width() as u16;
                let count = setting.values().len();
                let text = span.content.trim();
                let named = setting.values().iter().position(|&value| value == text);
                match named.filter(|&named| named != current) {
                    Some(named) => {
                        frame.target(place, Key::Right, (named + count - current) % count)
                    }
                    None if text == "‹" => frame.target(place, Key::Left, 1),
                    None => {}
                }
            }
            let row = Rect::new(at.x + LABEL, at.y, area.width - LABEL, 1);
            frame.screen.fill(row, look.blank());
            frame.lines(row, vec![line]);
        }
        let about = match entries.get(self.cursor.row) {
            _ if self.cursor.row == 0 => look.theme.about,
            Some(Entry::Setting(setting)) => setting.help(),
            _ => "Move any action to another key",
        };
        frame.lines(
            foot,
            prose(look, Role::Muted, &sentence(about), area.width.into()),
        );
        frame.lines(
            Rect {
                y: area.bottom() - 1,
                height: 1,
                ..area
            },
            vec![sample(look)],
        );
        frame.footer(
            &self.hints(context),
            if context.user.is_guest() {
                "for this visit"
            } else {
                ""
            },
        );
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        let hints = [
            ("h/l", "change"),
            ("j/k", "setting"),
            ("H/L", "highlight's hue"),
            ("q", "back"),
            ("?", "help"),
        ];
        hints.map(|(keys, does)| Hint::new(keys, does)).into()
    }
}
