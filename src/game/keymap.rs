//! A game's actions, and the keys that one player has them on.
//!
//! Rules and input logs only ever see an action's default key, so a replay does not depend on anybody's bindings.

use crate::term::{Key, KeyboardLayout};
use anyhow::{bail, ensure};
use std::collections::BTreeMap;

/// What the core takes for itself in every game.
const RESERVED: [(Key, &str); 4] = [
    (Key::Char('p'), "pause"),
    (Key::Char(':'), ":q"),
    (Key::Ctrl('c'), "quit"),
    (Key::Ctrl('l'), "redraw"),
];

#[derive(Debug)]
pub struct Action {
    /// Stored in profiles, and so never changed: "left", "undo".
    pub name: &'static str,
    /// The default key, which is what the rules are sent.
    pub key: Key,
    /// More default keys. They work for as long as no other action is bound to them.
    pub also: &'static [Key],
    /// Its keys are chosen for where they are and not for their letters, so they move with the layout.
    pub positional: bool,
    pub hold: Hold,
}

/// What holding an action's key means in real time. Terminals without key releases need this told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// Nothing: each press counts once.
    No,
    WalkHorizontally,
    WalkVertically,
    Attack,
    /// It ends a walk.
    Stop,
}

impl Action {
    pub const fn new(name: &'static str, key: Key) -> Self {
        Self {
            name,
            key,
            also: &[],
            positional: false,
            hold: Hold::No,
        }
    }

    pub const fn letter(name: &'static str, letter: char) -> Self {
        Self::new(name, Key::Char(letter))
    }

    pub const fn also(self, also: &'static [Key]) -> Self {
        Self { also, ..self }
    }

    pub const fn positional(self) -> Self {
        Self {
            positional: true,
            ..self
        }
    }

    pub const fn held(self, hold: Hold) -> Self {
        Self { hold, ..self }
    }

    fn defaults(&self) -> impl Iterator<Item = Key> {
        std::iter::once(self.key).chain(self.also.iter().copied())
    }

    /// What is typed for one of its default keys on a keyboard of this layout.
    fn in_layout(&self, key: Key, layout: KeyboardLayout) -> Key {
        if self.positional {
            layout.at_place_of(key)
        } else {
            key
        }
    }
}

/// The keys that a player has chosen in one game: by action, in Vim's notation.
pub type BoundKeys = BTreeMap<String, String>;

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    /// A key that is typed, and its action. Each action's main key comes before its others.
    keys: Vec<(Key, &'static Action)>,
    /// How many of `keys`, from the first, the player chose.
    chosen: usize,
    actions: &'static [Action],
}

impl Keymap {
    pub fn plain(actions: &'static [Action]) -> Self {
        Self::new(actions, KeyboardLayout::Qwerty, &BoundKeys::new())
    }

    /// Where a change of layout makes two keys collide, the one that the player chose wins.
    pub fn new(actions: &'static [Action], layout: KeyboardLayout, bound: &BoundKeys) -> Self {
        let chosen_key = |action: &Action| -> Option<Key> { bound.get(action.name)?.parse().ok() };
        let mut keymap = Self {
            keys: Vec::new(),
            chosen: 0,
            actions,
        };
        for action in actions {
            if let Some(key) = chosen_key(action) {
                keymap.add_if_free(key, action);
            }
        }
        keymap.chosen = keymap.keys.len();
        for action in actions {
            // A key that the layout reads as a digit stays one, if the action has another.
            let yields_to_digit =
                layout.as_command(action.key) != action.key && !action.also.is_empty();
            if chosen_key(action).is_none() && !yields_to_digit {
                keymap.add_if_free(action.in_layout(action.key, layout), action);
            }
        }
        for action in actions {
            for &key in action.also {
                keymap.add_if_free(action.in_layout(key, layout), action);
            }
        }
        keymap
    }

    fn add_if_free(&mut self, key: Key, action: &'static Action) {
        if self.action(key).is_none() {
            self.keys.push((key, action));
        }
    }

    pub fn action(&self, typed: Key) -> Option<&'static Action> {
        self.keys
            .iter()
            .find(|(key, _)| *key == typed)
            .map(|(_, action)| *action)
    }

    /// The key to send to the rules. `None` for a default key whose action has moved away.
    pub fn translate(&self, typed: Key) -> Option<Key> {
        if let Some(action) = self.action(typed) {
            if action.also.contains(&typed) {
                return Some(typed);
            }
            return Some(action.key);
        }
        let mut default_keys = self.actions.iter().flat_map(Action::defaults);
        if default_keys.any(|key| key == typed) {
            return None;
        }
        Some(typed)
    }

    /// The key that is meant when both its `printed` character and its `place` are known. A key that the player
    /// chose goes by what is printed on it, and a positional action by its place.
    pub fn by_print_or_place(&self, printed: char, place: Key) -> Key {
        let chosen = &self.keys[..self.chosen];
        let is_chosen = |key: Key| chosen.iter().any(|(known, _)| *known == key);
        if is_chosen(Key::Char(printed)) {
            return Key::Char(printed);
        }
        let is_positional = self.action(place).is_some_and(|action| action.positional);
        if is_positional && !is_chosen(place) {
            return place;
        }
        if printed.is_ascii_alphabetic() {
            Key::Char(printed)
        } else {
            place
        }
    }

    /// The key that the player types for one of the game's default keys.
    pub fn key_for(&self, default: Key) -> Key {
        let bound = self.keys.iter().find(|(_, action)| action.key == default);
        bound.map_or(default, |(key, _)| *key)
    }

    /// A row of default keys such as `3h`, as the player types it.
    pub fn spell(&self, defaults: &str) -> String {
        let mut spelled = String::new();
        for default in defaults.chars() {
            match self.key_for(Key::Char(default)) {
                Key::Char(same) if same == default => spelled.push(same),
                bound => spelled += &bound.to_string(),
            }
        }
        spelled
    }

    pub fn key_of(&self, action: &str) -> Option<Key> {
        self.keys
            .iter()
            .find(|(_, known)| known.name == action)
            .map(|(key, _)| *key)
    }

    /// `text`, with the player's key in the place of each `{action}`. Other braces stay.
    pub fn fill_in_keys(&self, text: &str) -> String {
        let mut filled = String::new();
        let mut rest = text;
        while let Some((before, after_brace)) = rest.split_once('{') {
            filled += before;
            match after_brace.split_once('}') {
                Some((name, after)) if self.actions.iter().any(|action| action.name == name) => {
                    filled += &self.key_of(name).map_or("none".into(), Key::label);
                    rest = after;
                }
                _ => {
                    filled.push('{');
                    rest = after_brace;
                }
            }
        }
        filled + rest
    }

    /// The action of that name, if `key` is free for it.
    pub fn check(&self, action: &str, key: Key) -> anyhow::Result<&'static Action> {
        let found = self
            .actions
            .iter()
            .find(|known| known.name.eq_ignore_ascii_case(action));
        let Some(action) = found else {
            let names: Vec<_> = self.actions.iter().map(|action| action.name).collect();
            bail!(
                "there is no action {action:?}; there are {}",
                names.join(", ")
            );
        };
        let label = key.label();
        if let Some((_, purpose)) = RESERVED.iter().find(|(reserved, _)| *reserved == key) {
            bail!("{label} is kept for {purpose}");
        }
        ensure!(
            key != Key::Char('?') || action.key == key,
            "? is kept for help"
        );
        ensure!(
            !matches!(key, Key::Char('1'..='9')),
            "digits cannot be bound"
        );
        match self.action(key) {
            Some(other) if other.name != action.name && self.key_of(other.name) == Some(key) => {
                bail!("{label} is the key of {}; move that first", other.name)
            }
            _ => Ok(action),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static ACTIONS: [Action; 3] = [
        Action::letter("up", 'w').positional(),
        Action::new("swap", Key::Tab)
            .also(&[Key::Char('q')])
            .positional(),
        Action::letter("undo", 'u'),
    ];

    fn sent(keymap: &Keymap, typed: &str) -> String {
        typed
            .chars()
            .map(|char| {
                keymap
                    .translate(Key::Char(char))
                    .map_or("-".into(), |key| key.to_string())
            })
            .collect()
    }

    #[test]
    fn a_layout_moves_only_the_positional_keys() {
        let keymap = Keymap::new(&ACTIONS, KeyboardLayout::Azerty, &BoundKeys::new());
        assert_eq!(sent(&keymap, "zawu5"), "w<Tab>-u5");
        assert_eq!(keymap.fill_in_keys("{up} {swap} {undo} { }"), "z Tab u { }");
    }

    #[test]
    fn a_bound_key_stands_for_the_default_one() {
        let keymap = Keymap::new(
            &ACTIONS,
            KeyboardLayout::Qwerty,
            &[("undo".into(), "q".into())].into(),
        );
        assert_eq!(sent(&keymap, "quw"), "u-w");
    }

    #[test]
    fn conflicts_are_refused() {
        let refusal = |key| {
            Keymap::plain(&ACTIONS)
                .check("undo", Key::Char(key))
                .err()
                .map(|why| why.to_string())
        };
        assert_eq!(refusal('w').unwrap(), "w is the key of up; move that first");
        assert_eq!(refusal('p').unwrap(), "p is kept for pause");
        assert_eq!([refusal('u'), refusal('q')], [None, None]);
    }
}
