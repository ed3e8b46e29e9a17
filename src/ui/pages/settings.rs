//! The settings. A change shows at once, and is stored at once.

use crate::game::Game;
use crate::hub::account;
use crate::settings::{Setting, SettingValue, all_settings};
use crate::term::{Key, Look, Rgb, Role};
use crate::ui::page::{Page, PageContext, PageStep};
use crate::ui::pages::bindings;
use crate::ui::widgets::frame::{Frame, KeyPresses, StyledLine, bold, prose, span, split_top};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint};
use crate::words::sentence;
use async_trait::async_trait;
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;

/// The steps round the colour wheel, from which the highlight's colour is picked.
const HUE_STEPS: usize = 24;
/// How far a hue is moved towards white, or black on a light theme, so that it can be read.
const HUE_TINT_PERCENT: u8 = 30;
const LABEL_WIDTH: u16 = 14;
const MAX_BOX_WIDTH: u16 = 78;

struct SettingsPage {
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum SettingsEntry {
    Setting(Setting),
    /// Opens the page of this game's key bindings.
    Keys(&'static dyn Game),
}

pub fn open() -> Box<dyn Page> {
    Box::new(SettingsPage {
        cursor: Cursor::default(),
    })
}

fn entries(context: &PageContext) -> Vec<SettingsEntry> {
    let games = context.hub().games();
    let mut entries: Vec<_> = all_settings(&games)
        .into_iter()
        .map(SettingsEntry::Setting)
        .collect();
    entries.extend(games.into_iter().map(SettingsEntry::Keys));
    entries
}

/// The colour at a step of the wheel, which goes from red through green and blue back to red.
fn hue(step: usize, look: &Look) -> Rgb {
    const THIRD: usize = HUE_STEPS / 3;
    const SIXTH: usize = HUE_STEPS / 6;
    // A channel is full within a sixth of the wheel from its peak, and fades out over the next sixth.
    let channel = |peak: usize| {
        let one_way = step.abs_diff(peak);
        let distance = one_way.min(HUE_STEPS - one_way);
        let strength = THIRD.saturating_sub(distance).min(SIXTH);
        (strength * 255 / SIXTH) as u8
    };
    let pure = Rgb(channel(0), channel(THIRD), channel(2 * THIRD));
    // On a background that may be light or dark, every hue is moved towards the middle.
    let darkens = if look.theme.keeps_background {
        pure.luma() > u8::MAX / 2
    } else {
        look.theme.light
    };
    let tint = if darkens { Rgb::BLACK } else { Rgb::WHITE };
    pure.mix(tint, HUE_TINT_PERCENT)
}

/// Moves the highlight so many steps on from the hue that is nearest to it now.
fn turn_highlight(look: &Look, steps: usize) -> SettingValue {
    let highlight = look.shade(Role::Highlight);
    let nearest = (0..HUE_STEPS)
        .min_by_key(|&step| hue(step, look).distance(highlight))
        .unwrap_or(0);
    let color = hue((nearest + steps) % HUE_STEPS, look);
    SettingValue {
        setting: Setting::Highlight,
        value: color.to_string(),
    }
}

/// The change that `key` makes while the cursor is on `setting`.
fn selection_for(key: Key, setting: Setting, context: &PageContext) -> Option<SettingValue> {
    match key {
        Key::Char('L') => Some(turn_highlight(&context.look, 1)),
        Key::Char('H') => Some(turn_highlight(&context.look, HUE_STEPS - 1)),
        _ => {
            let current = index_of_value(setting, &chosen_value(setting, context));
            let next = shortcuts::cycle_tab(current, setting.values().len(), key)?;
            Some(SettingValue {
                setting,
                value: setting.values()[next].into(),
            })
        }
    }
}

fn chosen_value(setting: Setting, context: &PageContext) -> String {
    context.user.session.profile().settings.get(setting).into()
}

/// A value that is not listed, such as a colour in hex, counts as the first.
fn index_of_value(setting: Setting, value: &str) -> usize {
    setting
        .values()
        .iter()
        .position(|&known| known == value)
        .unwrap_or(0)
}

/// A value or an arrow in a setting's row.
struct ValueButton {
    span: Span<'static>,
    /// What a click on it presses, if anything but Enter.
    click: Option<KeyPresses>,
}

/// All of a setting's values with the chosen one marked, or that one between arrows if they do not fit.
fn value_buttons(
    setting: Setting,
    context: &PageContext,
    role: Role,
    width: u16,
) -> Vec<ValueButton> {
    let look = &context.look;
    let values = setting.values();
    let chosen = chosen_value(setting, context);
    let chosen_button = || ValueButton {
        span: Span::styled(format!(" {chosen} "), look.on(role)),
        click: None,
    };

    let full_width: usize = values.iter().map(|value| value.len() + 2).sum();
    if full_width > width.into() || !values.contains(&chosen.as_str()) {
        let left = ValueButton {
            span: span(look, Role::Muted, "‹ "),
            click: Some(KeyPresses {
                key: Key::Left,
                times: 1,
            }),
        };
        let right = ValueButton {
            span: span(look, Role::Muted, " ›"),
            click: None,
        };
        return vec![left, chosen_button(), right];
    }

    let current = index_of_value(setting, &chosen);
    let mut buttons = Vec::new();
    for (index, value) in values.iter().enumerate() {
        if index == current {
            buttons.push(chosen_button());
            continue;
        }
        let times = (index + values.len() - current) % values.len();
        buttons.push(ValueButton {
            span: span(look, Role::Muted, format!(" {value} ")),
            click: Some(KeyPresses {
                key: Key::Right,
                times,
            }),
        });
    }
    buttons
}

fn entry_line(entry: SettingsEntry, context: &PageContext, width: u16) -> StyledLine {
    let look = &context.look;
    let label = |name: &str| {
        span(
            look,
            Role::Text,
            format!("{name:<0$}", usize::from(LABEL_WIDTH)),
        )
    };
    match entry {
        SettingsEntry::Setting(setting) => {
            let role = if setting.takes_color() {
                Role::Highlight
            } else {
                Role::Accent
            };
            let mut line = StyledLine::from(label(setting.name()));
            for button in value_buttons(setting, context, role, width - LABEL_WIDTH) {
                line.push_span(button.span);
            }
            line
        }
        SettingsEntry::Keys(game) => {
            label(&format!("{} keys", game.spec().name)) + span(look, Role::Muted, " change…")
        }
    }
}

/// Draws the selected setting's values again, without the list's highlight, and makes them clickable.
/// On a terminal without shades that highlight is reverse video, which would hide the chosen value.
fn redraw_selected_values(setting: Setting, context: &PageContext, area: Rect, frame: &mut Frame) {
    let mut line = StyledLine::default();
    for button in value_buttons(setting, context, Role::Accent, area.width) {
        if let Some(KeyPresses { key, times }) = button.click {
            let x = area.x + line.width() as u16;
            frame.click_target(
                Rect::new(x, area.y, button.span.width() as u16, 1),
                key,
                times,
            );
        }
        line.push_span(button.span);
    }
    frame.screen.fill(area, context.look.blank());
    frame.lines(area, vec![line]);
}

/// A line of colours and glyphs, on which a change of the look can be judged.
fn sample(look: &Look) -> StyledLine {
    let roles = [
        Role::Red,
        Role::Orange,
        Role::Yellow,
        Role::Green,
        Role::Cyan,
        Role::Blue,
        Role::Magenta,
    ];
    let mut sample = StyledLine::from_iter(roles.map(|role| span(look, role, "█ ")));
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
impl Page for SettingsPage {
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        if shortcuts::is_back(key) {
            return Ok(PageStep::Back);
        }
        let entries = entries(context);
        self.cursor.key(key, entries.len());
        self.cursor.keep_within(entries.len());

        let key = match key {
            Key::Enter | Key::Char(' ') => Key::Right,
            other => other,
        };
        match entries[self.cursor.row] {
            SettingsEntry::Keys(game) => {
                if matches!(key, Key::Right | Key::Char('l')) {
                    return Ok(PageStep::Push(bindings::open(game)));
                }
            }
            SettingsEntry::Setting(setting) => {
                if let Some(selection) = selection_for(key, setting, context) {
                    account::set(context.user(), selection).await?;
                }
            }
        }
        Ok(PageStep::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let entries = entries(context);
        // Below the list are an empty row, the selected entry's description, and a sample of the colours.
        let description_rows = if frame.is_narrow() { 3 } else { 2 };
        let rows_below_list = 1 + description_rows + 1;
        // The borders take two rows, and one is left empty.
        let box_height = entries.len() as u16 + rows_below_list + 3;
        let box_area = frame.centered_area(Size::new(MAX_BOX_WIDTH, box_height));
        let area = frame.boxed(box_area, Role::Accent, bold(look, Role::Accent, "Settings"));
        let (list_area, rest) = split_top(area, area.height - rows_below_list);
        let (_empty_row, rest) = split_top(rest, 1);
        let (description_area, sample_area) = split_top(rest, description_rows);

        let mut rows = Vec::new();
        for (index, &entry) in entries.iter().enumerate() {
            rows.push((entry_line(entry, context, area.width), Some(index)));
        }
        frame.list(list_area, rows, self.cursor.row);

        // The list has left the screen's cursor on the selected row.
        let selected = entries.get(self.cursor.row).copied();
        if let Some(SettingsEntry::Setting(setting)) = selected
            && let Some(at) = frame.screen.cursor()
        {
            let values_area = Rect::new(at.x + LABEL_WIDTH, at.y, area.width - LABEL_WIDTH, 1);
            redraw_selected_values(setting, context, values_area, frame);
        }

        let description = match selected {
            Some(SettingsEntry::Setting(Setting::Theme)) => look.theme.about,
            Some(SettingsEntry::Setting(setting)) => setting.help(),
            _ => "Move any action to another key",
        };
        frame.lines(
            description_area,
            prose(look, Role::Muted, &sentence(description), area.width.into()),
        );
        frame.lines(sample_area, vec![sample(look)]);

        let status = if context.user.is_guest() {
            "for this visit"
        } else {
            ""
        };
        frame.footer(&self.hints(context), status);
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Settings")
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        vec![
            KeyHint::new("h/l", "change"),
            KeyHint::new("j/k", "setting"),
            KeyHint::new("H/L", "highlight's hue"),
            KeyHint::new("q", "back"),
            KeyHint::help(),
        ]
    }
}
