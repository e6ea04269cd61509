//! Text that is not TOML: what is forgiven, and how the rest is explained.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::toml_fault;
use crate::diagnostic::{Diagnostic, Source};
use crate::syntax::vocabulary;

/// `text` with each non-breaking or other unusual space replaced by as many plain spaces as it has bytes,
/// so that TOML accepts it and every position stays the same. Old Mac line ends become line feeds.
pub fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let is_unusual = |letter: char| {
        !letter.is_ascii() && (letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'))
    };
    let is_old_mac = text.contains('\r') && !text.contains('\n');
    if !is_old_mac && (text.is_ascii() || !text.contains(is_unusual)) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unusual(letter) {
            plain.extend(std::iter::repeat_n(' ', letter.len_utf8()));
        } else {
            plain.push(if is_old_mac && letter == '\r' { '\n' } else { letter });
        }
    }
    Cow::Owned(plain)
}

/// Says in plain words why `text`, the source with plain spaces, is not TOML.
pub(super) fn explain(source: &Arc<Source>, text: &str, error: &toml::de::Error) -> Diagnostic {
    let span = error.span().unwrap_or(0..0);
    let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
    let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[span.start..].find('\n').map_or(text.len(), |at| span.start + at);
    let slip = typing_slip(text, line_start..line_end, &span);
    let (message, hint, span) = slip.unwrap_or_else(|| {
        let (message, hint) = toml_fault::describe(text, &span);
        (message, hint, span)
    });
    Diagnostic::error(message).hint(hint).at(source, span)
}

type Slip = (&'static str, &'static str, Range<usize>);

/// The habits of word processors, of other languages and of programmers.
fn typing_slip(text: &str, line: Range<usize>, fault: &Range<usize>) -> Option<Slip> {
    // A comment may hold anything, so the search ends where one could begin after the fault.
    let end = text[fault.start..line.end].find('#').map_or(line.end, |at| fault.start + at);
    let find = |letters: &[char]| {
        let (at, found) = text[line.start..end].match_indices(letters).next()?;
        Some(line.start + at..line.start + at + found.len())
    };

    if let Some(span) = find(&['“', '”', '„', '‘', '’', '«', '»']) {
        Some(("a track file needs straight quotes, and this one is curly", "write \" instead", span))
    } else if let Some(word) = text[line.start..end].split_once(' ').map(|(word, _)| word)
        && vocabulary::begins_declaration(word)
        && !text[line.start + word.len()..end].trim_start().starts_with('=')
    {
        Some((
            "this is a line of rules, but the file is a track",
            "move it to the game's .rules file",
            line.start..end,
        ))
    } else if let Some(at) = decimal_comma(&text[line.start..end]) {
        let hint = "squares and marks are whole; write a decimal with a point, as 1.5, and a list as [5, 3]";
        Some(("a number cannot have a comma in it", hint, line.start + at..line.start + at + 1))
    } else if ["true", "false"].iter().any(|word| text[fault.clone()].eq_ignore_ascii_case(word)) {
        Some(("`true` and `false` are written in small letters", "use no capitals here", fault.clone()))
    } else if fault.is_empty()
        && !text[line.start..end].contains(['"', '\''])
        && is_missing_value(&text[line.start..fault.start], &text[fault.start..end])
    {
        Some(("a value is missing here", "write it as `name = true` or `name = 5`", fault.clone()))
    } else if let Some(at) = text[line.start..end].find("==") {
        Some(("a track file has no `==`", "write a single `=`", line.start + at..line.start + at + 2))
    } else if let Some(span) = find(&['–', '—', '−']).filter(|span| fault.contains(&span.start)) {
        Some(("this dash is not a minus sign", "write - instead", span))
    } else {
        let hint = "separate the items of a list with commas";
        find(&[';'])
            .filter(|span| span.end >= fault.start)
            .map(|span| ("a track file has no `;`", hint, span))
    }
}

/// Where a value that is not a list has a comma between digits.
fn decimal_comma(line: &str) -> Option<usize> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    line.match_indices(',').map(|(at, _)| at).find(|&at| {
        let before = line[..at].trim_end_matches(is_digit);
        before.len() < at
            && before.trim_end_matches([' ', '-']).ends_with('=')
            && line[at + 1..].starts_with(is_digit)
    })
}

/// Whether a fault between these two parts of a line comes after a bare `=`, or after a bare name in braces.
fn is_missing_value(before: &str, after: &str) -> bool {
    let (before, after) = (before.trim_end(), after.trim());
    (before.ends_with('=') && after.is_empty()) || (before.contains('{') && after.starts_with(['}', ',']))
}
