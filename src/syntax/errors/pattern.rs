//! Matches the tokens round a mistake against the pattern of a habit.
//!
//! A pattern is a row of parts with spaces between. `^` and `$` are the start and the end of the line's instruction,
//! `NAME`, `NUMBER` and `TEXT` are one such token, and `…` is one token or more. Any other part is a word or a sign, or
//! several words with `/` between them.

use std::ops::Range;

use super::Failure;
use crate::syntax::lexer::TokenKind;

pub(super) struct Match {
    pub tokens: Range<usize>,
    /// The tokens that each `NAME`, `NUMBER`, `TEXT` and `…` stood for.
    pub captures: Vec<Range<usize>>,
}

/// The first match that reaches the place where the parse stopped.
pub(super) fn find(failure: &Failure<'_>, pattern: &str) -> Option<Match> {
    let parts: Vec<&str> = pattern.split(' ').collect();
    (failure.unit.start..=failure.here).find_map(|start| {
        let mut captures = Vec::new();
        let end = end_of_match(failure, &parts, start, &mut captures)?;
        Some(Match { tokens: start..end, captures })
    })
}

fn end_of_match(
    failure: &Failure<'_>,
    parts: &[&str],
    at: usize,
    captures: &mut Vec<Range<usize>>,
) -> Option<usize> {
    let Some((&part, rest)) = parts.split_first() else { return (at >= failure.here).then_some(at) };
    let kind = failure.tokens[..failure.unit.end].get(at).map(|token| token.kind);
    let one_if = |fits: bool| at + 1..at + 1 + usize::from(fits);
    let none_if = |fits: bool| at..at + usize::from(fits);
    let mut ends = match part {
        "^" => none_if(at == failure.unit.start),
        "$" => none_if(at == failure.unit.end),
        "…" => at + 1..failure.unit.end + 1,
        "NAME" => one_if(matches!(kind, Some(TokenKind::Name | TokenKind::Keyword))),
        "NUMBER" => one_if(kind == Some(TokenKind::Number)),
        "TEXT" => one_if(kind == Some(TokenKind::Text)),
        "/" => one_if(kind.is_some() && failure.word(at) == "/"),
        words => {
            one_if(kind.is_some() && words.split('/').any(|word| word.eq_ignore_ascii_case(failure.word(at))))
        }
    };
    let is_captured = matches!(part, "…" | "NAME" | "NUMBER" | "TEXT");
    let earlier = captures.len();
    ends.find_map(|end| {
        captures.truncate(earlier);
        captures.extend(is_captured.then_some(at..end));
        end_of_match(failure, rest, end, captures)
    })
}
