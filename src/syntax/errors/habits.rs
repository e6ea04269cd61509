//! What people write who know plain English, a spreadsheet or another language better than these rules.

use super::{Failure, LONGEST_QUOTE, pattern};
use crate::diagnostic::Diagnostic;
use crate::syntax::Rule;

/// One habit to a paragraph: where it can stand and its pattern, what is wrong, and what to write.
const HABITS: &str = include_str!("habits.txt");

/// The message of the first habit that fits.
pub(super) fn recognise(failure: &Failure<'_>) -> Option<Diagnostic> {
    let lines: Vec<&str> =
        HABITS.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    let inside = failure.inside();
    lines.chunks_exact(3).find_map(|habit| {
        let (place, pattern) = habit[0].split_once(": ")?;
        let is_there = match place {
            "anywhere" => true,
            "outside" => inside.is_none(),
            "under a rule" => inside.is_none() && failure.wants(Rule::k_after),
            "no rule" => inside.is_none() && failure.here == failure.unit.start,
            "fields" => matches!(inside, Some("piece" | "player" | "state" | "square")),
            "braces" => matches!(inside, Some("action" | "rule" | "route" | "after" | "changes" | "instead")),
            declaration => inside == Some(declaration),
        };
        let found = pattern::find(failure, pattern).filter(|_| is_there)?;
        let bytes = |tokens: &std::ops::Range<usize>| {
            failure.tokens[tokens.start].range.start..failure.tokens[tokens.end - 1].range.end
        };
        let filled = |text: &str| {
            let mut parts = text.split('$');
            let first = parts.next().unwrap_or_default().to_owned();
            parts.fold(first, |filled, part| {
                let written =
                    &failure.source.text()[bytes(&found.captures[usize::from(part.as_bytes()[0] - b'1')])];
                filled + if written.len() > 2 * LONGEST_QUOTE { "..." } else { written } + &part[1..]
            })
        };
        Some(
            Diagnostic::error(filled(habit[1]))
                .at(failure.source, bytes(&found.tokens))
                .hint(filled(habit[2])),
        )
    })
}
