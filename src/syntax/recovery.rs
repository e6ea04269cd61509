//! Finds the next declaration after one that could not be read.

use super::lexer::{Token, TokenKind, is_line_end};
use super::vocabulary;
use crate::diagnostic::words;

/// The byte at which to read on. `tokens` begin at the broken declaration, and its parse stopped at the byte `stop`.
///
/// Lines inside braces can begin with a declaration's word too (`player chooses`, `players 2`), so the next declaration
/// is the first such line that is indented no further and lies outside the braces, if they are ever closed.
pub(super) fn next_declaration(text: &str, tokens: &[Token], stop: usize) -> usize {
    let Some(first) = tokens.first() else { return text.len() };
    let line_start = |byte: usize| text[..byte].rfind(is_line_end).map_or(0, |end| end + 1);
    let indent = first.range.start - line_start(first.range.start);
    let failed_line = line_start(stop);
    let mut open_braces = 0_usize;
    let mut inside_braces = None;
    for (before, token) in tokens.iter().zip(&tokens[1..]) {
        let sign = &text[before.range.clone()];
        open_braces = (open_braces + usize::from(sign == "{")).saturating_sub(usize::from(sign == "}"));
        if open_braces == 0 {
            inside_braces = None;
        }
        let start = token.range.start;
        let begins_line = text[before.range.end..start].contains(is_line_end);
        if begins_line
            && start >= failed_line
            && start - line_start(start) <= indent
            && may_declare(text, token)
        {
            if open_braces == 0 {
                return start;
            }
            if token.kind == TokenKind::Keyword {
                inside_braces.get_or_insert(start);
            }
        }
    }
    let is_closed_at_last =
        open_braces == 1 && tokens.last().is_some_and(|last| &text[last.range.clone()] == "}");
    inside_braces.filter(|_| !is_closed_at_last).unwrap_or(text.len())
}

/// A hook belongs to the broken rule above it. A misspelt word counts, so that its own mistake is told too.
fn may_declare(text: &str, token: &Token) -> bool {
    let written = &text[token.range.clone()];
    match vocabulary::find(written) {
        Some(word) => word.begins_declaration() && !word.begins_hook(),
        None => words::nearest(written, vocabulary::declaration_words()).is_some(),
    }
}
