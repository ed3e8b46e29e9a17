//! Rewrites the keys that golf names, which are Vim's, as the keys that the viewer has bound.

use crate::game::Keymap;
use crate::games::golf::frame::GolfFrame;

pub fn respell(frame: &mut GolfFrame, keymap: &Keymap) {
    for group in &mut frame.motions {
        *group = spell_list(group, keymap);
    }
    frame.recent = spell(&frame.recent, keymap);
    frame.pending = spell(&frame.pending, keymap);
    if let Some(remark) = &mut frame.remark {
        remark.text = spell_sentence(&remark.text, keymap);
    }
    if let Some(lesson) = &mut frame.lesson {
        lesson.text = spell_sentence(&lesson.text, keymap);
        if let Some(answer) = &mut lesson.answer {
            *answer = spell(answer, keymap);
        }
    }
}

/// Spells commands that have spaces between them, such as `f F`.
pub fn spell_list(list: &str, keymap: &Keymap) -> String {
    let commands: Vec<_> = list.split(' ').map(|keys| spell(keys, keymap)).collect();
    commands.join(" ")
}

/// Spells the commands between backticks. What "is not" a motion or plain text is no command, and stays.
pub fn spell_sentence(text: &str, keymap: &Keymap) -> String {
    let mut parts: Vec<String> = text.split('`').map(str::to_owned).collect();
    for index in (1..parts.len()).step_by(2) {
        let after = parts.get(index + 1);
        if !after.is_some_and(|words| words.starts_with(" is not")) {
            parts[index] = spell(&parts[index], keymap);
        }
    }
    parts.join("`")
}

/// Spells commands as a screen shows them. A find's character and a search's text are typed as they are.
fn spell(mut keys: &str, keymap: &Keymap) -> String {
    let mut spelled = String::new();
    while let Some(key) = keys.chars().next() {
        let (command, rest) = keys.split_at(key.len_utf8());
        let text_length = match key {
            'f' | 'F' | 't' | 'T' if rest.starts_with("<Space>") => "<Space>".len(),
            'f' | 'F' | 't' | 'T' => rest.chars().next().map_or(0, char::len_utf8),
            '/' | '?' => rest.find("<CR>").unwrap_or(rest.len()),
            _ => 0,
        };
        spelled += &keymap.spell(command);
        spelled += &rest[..text_length];
        keys = &rest[text_length..];
    }
    spelled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::golf::spec::SPEC;
    use crate::term::KeyboardLayout;

    #[test]
    fn only_commands_take_the_bound_keys() {
        let bound = [("left", "a"), ("find", "s"), ("end", "x"), ("star", "o")];
        let bound = bound.map(|(action, key)| (action.to_owned(), key.to_owned()));
        let keymap = Keymap::new(SPEC.actions, KeyboardLayout::Qwerty, &bound.into());
        assert_eq!(
            spell("3hfhf<Space>/he<CR>ge", &keymap),
            "3ashs<Space>/he<CR>gx"
        );
        assert_eq!(
            spell_sentence("`Backspace` is not a motion here: use `h`", &keymap),
            "`Backspace` is not a motion here: use `a`"
        );
    }
}
