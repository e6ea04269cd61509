//! Finds the names that one declaration declares.

use std::ops::Range;

use super::passage::Passage;
use super::{Declaration, Kind, Wanted};
use crate::diagnostic::Location;

pub(super) fn in_passage(passage: &Passage) -> Vec<Declaration> {
    let (opening_at, opening) = passage.opening();
    let owner =
        if passage.is_name(opening_at + 1) { passage.name(opening_at + 1) } else { opening.to_owned() };
    let closings = closing_brackets(passage);
    let mut found = Vec::new();
    // Where the brackets that are open at a token close, the innermost last.
    let mut open: Vec<usize> = Vec::new();
    let mut table_rows = 0;
    for (at, token) in passage.tokens.iter().enumerate() {
        open.retain(|end| *end > token.range.start);
        open.extend(closings[at]);
        table_rows += usize::from(passage.word(at) == "|" && (passage.begins_line(at) || table_rows == 0));
        if !passage.is_name(at) {
            continue;
        }
        let Some(kind) = kind_declared(passage, at, open.len(), table_rows) else { continue };
        let in_formula = passage.item_names.iter().find(|(start, _)| *start == token.range.start);
        let scope = (kind == Kind::Local).then(|| match in_formula {
            Some((_, formula)) => formula.clone(),
            None => scope(passage, at, &open, &closings),
        });
        let declaration = Declaration {
            name: passage.name(at),
            kind,
            location: Location::new(&passage.source, token.range.clone()),
            owner: (at != opening_at + 1 || kind == Kind::Local).then(|| owner.clone()),
            is_hookable: kind == Kind::Local && in_formula.is_none() && matches!(opening, "action" | "route"),
            scope,
        };
        let has_plural = || (0..passage.tokens.len()).any(|at| passage.word(at) == "plural");
        let plural = (kind == Kind::Piece && !has_plural())
            .then(|| Declaration { name: format!("{}s", declaration.name), ..declaration.clone() });
        found.push(declaration);
        found.extend(plural);
    }
    found
}

/// `depth` counts the open brackets, and `table_rows` the lines of a table so far.
fn kind_declared(passage: &Passage, at: usize, depth: usize, table_rows: usize) -> Option<Kind> {
    let before = passage.word_before(at, 1);
    let after = passage.word(at + 1);
    let (opening_at, opening) = passage.opening();
    if let Some((_, kinds)) = super::passage::DECLARING.iter().find(|(word, _)| *word == before) {
        let is_new = passage.wanted(at) == Wanted::New || passage.word(0) == "replace";
        return (is_new && !passage.begins_line(at)).then_some(kinds[0]);
    }
    let is_chosen = after == "from"
        && (0..at)
            .rev()
            .take_while(|at| !passage.begins_line(at + 1) && passage.word(*at) != "from")
            .any(|at| passage.word(at) == "chooses");
    let names_items = passage.item_names.iter().any(|(start, _)| *start == passage.tokens[at].range.start);
    let is_subject = at == opening_at + 1 && matches!(opening, "score" | "prefer") && after == ":";
    let is_parameter = matches!(opening, "action" | "route" | "define") && passage.is_parameter(at);
    if is_chosen || names_items || is_subject || is_parameter {
        Some(Kind::Local)
    } else if opening == "table" && before == "|" && table_rows == 1 {
        (passage.word_before(at, 2) != "{").then_some(Kind::Column)
    } else if opening == "table" && before == "|" {
        passage.begins_line(at - 1).then_some(Kind::Row)
    } else {
        let holds_fields = matches!(opening, "piece" | "player" | "state" | "square");
        (holds_fields && depth == 1 && before != ":" && matches!(after, "=" | ":")).then_some(Kind::Field)
    }
}

/// A loop's name is known in the braces that follow it, a parameter to the end, and any other in its own braces.
fn scope(passage: &Passage, at: usize, open: &[usize], closings: &[Option<usize>]) -> Range<usize> {
    let start = passage.tokens[at].range.start;
    let end = if passage.is_parameter(at) {
        None
    } else if passage.word_before(at, 1) == "for" {
        (at..passage.tokens.len()).find(|at| passage.word(*at) == "{").and_then(|brace| closings[brace])
    } else {
        open.last().copied()
    };
    start..end.unwrap_or(passage.range.end + 1)
}

/// For each token that opens a bracket, the byte after the one that closes it.
fn closing_brackets(passage: &Passage) -> Vec<Option<usize>> {
    let mut closings = vec![None; passage.tokens.len()];
    let mut open = Vec::new();
    for (at, token) in passage.tokens.iter().enumerate() {
        if matches!(passage.word(at), "{" | "(" | "[") {
            open.push(at);
            closings[at] = Some(passage.range.end + 1);
        } else if matches!(passage.word(at), "}" | ")" | "]")
            && let Some(opening) = open.pop()
        {
            closings[opening] = Some(token.range.end);
        }
    }
    closings
}
