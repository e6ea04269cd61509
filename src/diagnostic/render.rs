//! Draws a diagnostic as text, with its source line and a caret.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Location, Severity};

/// Bytes of a line shown on each side of the caret. A pasted megabyte on one line must not flood the terminal.
const CONTEXT: usize = 120;

pub(super) fn render(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    let mut true_position = None;
    match &diagnostic.location {
        Some(location) => {
            let (line, column) = location.line_and_column();
            let (excerpt, caret) = excerpt(location);
            let shown_column = excerpt[..caret.start].chars().count() + 1;
            true_position = Some((format!(":{line}:{shown_column}\n"), format!(":{line}:{column}\n")));
            let caret = AnnotationKind::Primary.span(caret).label(diagnostic.hint.as_deref());
            group = group.element(
                Snippet::source(excerpt).line_start(line).path(location.source.name()).annotation(caret),
            );
        }
        None => group = group.elements(diagnostic.hint.iter().map(|hint| Level::HELP.message(hint))),
    }
    group = group.elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(note)));
    let text = Renderer::plain().render(&[group]);
    match true_position {
        Some((shown, real)) if shown != real => text.replacen(&shown, &real, 1),
        _ => text,
    }
}

/// The first line of the location, cut down around it, and where the caret falls in that.
fn excerpt(location: &Location) -> (String, std::ops::Range<usize>) {
    let text = location.source.text();
    let start = location.range.start;
    let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
    let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(location.line_start());
    let end = text.floor_char_boundary(location.range.end.min(start + CONTEXT)).min(line_end);
    let to = text.floor_char_boundary(end + CONTEXT).min(line_end);
    // The trailing space gives a caret at the very end of the line something to stand under.
    let padding = if start == to { " " } else { "" };
    (format!("{}{padding}", &text[from..to]), start - from..end - from)
}
