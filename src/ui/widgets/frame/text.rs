//! Makes styled lines of text, and wraps them to a width.

use crate::term::{Look, Role};
use crate::text::Section;
use crate::words::wrap;
use ratatui::text::{Line, Span};

pub type StyledLine = Line<'static>;

pub fn span(look: &Look, role: Role, text: impl Into<String>) -> Span<'static> {
    Span::styled(text.into(), look.fg(role))
}

pub fn bold(look: &Look, role: Role, text: impl Into<String>) -> Span<'static> {
    Span::styled(text.into(), look.fg(role).bold())
}

/// Wraps a styled line to `width`. It breaks between spans where it can, and else between words.
pub fn wrap_line(line: StyledLine, width: usize) -> Vec<StyledLine> {
    if line.width() <= width {
        return vec![line];
    }
    let mut lines = vec![Line {
        spans: Vec::new(),
        style: line.style,
        alignment: line.alignment,
    }];
    for span in line.spans {
        let last = lines.len() - 1;
        if lines[last].width() + span.width() <= width {
            lines[last].push_span(span);
            continue;
        }

        if lines[last].width() == 0 {
            lines.pop();
        }
        for piece in wrap(span.content.trim_start(), width) {
            let mut wrapped = Line::from(Span::styled(piece, span.style));
            wrapped.alignment = line.alignment;
            lines.push(wrapped);
        }
        if lines.is_empty() {
            lines.push(Line::default());
        }
    }
    lines
}

/// A paragraph in one colour, wrapped to `width`.
pub fn prose(look: &Look, role: Role, text: &str, width: usize) -> Vec<StyledLine> {
    wrap(text, width)
        .into_iter()
        .map(|line| span(look, role, line).into())
        .collect()
}

/// A section's rows, wrapped to `width`. Each line has two spans: a label in `role`, and its text.
pub fn labelled(look: &Look, role: Role, section: &Section, width: usize) -> Vec<StyledLine> {
    section
        .lines(width)
        .into_iter()
        .map(|(label, text)| span(look, role, label) + span(look, Role::Text, text))
        .collect()
}
