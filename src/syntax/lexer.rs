//! Cuts any text into tokens for colouring. It never fails, however broken the text is.

use std::ops::Range;

/// Words that begin a declaration or a rule's hook.
pub const DECLARATION_WORDS: &[&str] = &[
    "about",
    "action",
    "after",
    "changes",
    "define",
    "die",
    "drop",
    "example",
    "extend",
    "forbids",
    "game",
    "hidden",
    "instead",
    "language",
    "mark",
    "option",
    "optional",
    "piece",
    "pile",
    "player",
    "players",
    "prefer",
    "race_order",
    "rank",
    "replace",
    "route",
    "rule",
    "score",
    "secret",
    "square",
    "state",
    "table",
    "track",
    "unit",
];

/// Words that begin a line inside braces.
pub const INSTRUCTION_WORDS: &[&str] = &[
    "break", "draw", "draws", "each", "end", "expect", "finish", "for", "given", "if", "let", "move", "next",
    "note", "picks", "place", "put", "remove", "repeat", "retire", "return", "rolls", "say", "set", "steps",
    "stop", "tally", "together", "win",
];

/// Words that stand within a line.
pub const JOINING_WORDS: &[&str] = &[
    "allowed",
    "along",
    "and",
    "as",
    "aside",
    "blocked",
    "by",
    "chooses",
    "draw",
    "each",
    "else",
    "extends",
    "false",
    "fewer",
    "for",
    "forbidden",
    "from",
    "has",
    "highest",
    "if",
    "in",
    "into",
    "lowest",
    "means",
    "none",
    "not",
    "of",
    "on",
    "or",
    "otherwise",
    "pile",
    "refilled",
    "roll",
    "sorted",
    "then",
    "times",
    "to",
    "true",
    "when",
    "where",
    "while",
    "with",
];

/// A stretch of text of one colour. Spaces and line ends lie between tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    Text,
    Number,
    Keyword,
    Name,
    Sign,
}

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The tokens of `text`, in order.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    let mut line_begins = true;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let until = |ends: fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let (kind, length) = match first {
            _ if first.is_whitespace() => {
                line_begins |= matches!(first, '\n' | '\r');
                at += first.len_utf8();
                continue;
            }
            '#' => (TokenKind::Comment, until(|letter| letter == '\n' || letter == '\r')),
            _ if QUOTES.contains(&first) => (TokenKind::Text, text_length(rest)),
            '0'..='9' => (TokenKind::Number, until(|letter| !letter.is_ascii_digit())),
            _ if is_letter(first) => {
                let length = until(|letter| !is_letter(letter));
                let before = tokens.last().filter(|_| !line_begins).map(|token| &text[token.range.clone()]);
                let keyword = is_keyword(&rest[..length], before, &rest[length..]);
                (if keyword { TokenKind::Keyword } else { TokenKind::Name }, length)
            }
            _ => (TokenKind::Sign, first.len_utf8()),
        };
        tokens.push(Token { kind, range: at..at + length });
        at += length;
        line_begins = false;
    }
    tokens
}

pub(super) fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Keywords are contextual, so this looks at the token before on the line and at what follows.
fn is_keyword(word: &str, before: Option<&str>, after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\t']);
    let is_value = after.starts_with(['.', '=']) || after.starts_with("+=") || after.starts_with("chooses");
    match before {
        Some("." | "|") => false,
        None | Some("{" | ";" | "replace" | "extend" | "optional" | "drop") => {
            !is_value
                && [DECLARATION_WORDS, INSTRUCTION_WORDS, JOINING_WORDS]
                    .iter()
                    .any(|words| words.contains(&word))
        }
        _ => JOINING_WORDS.contains(&word),
    }
}

/// Up to and including the closing quote, or to the end of the line if there is none.
fn text_length(rest: &str) -> usize {
    let mut letters = rest.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\n' | '\r' => return at,
            '\\' if !rest[at + 1..].starts_with(['\n', '\r']) => drop(letters.next()),
            _ if QUOTES.contains(&letter) => return at + letter.len_utf8(),
            _ => {}
        }
    }
    rest.len()
}

#[cfg(test)]
mod tests {
    use super::TokenKind::{Comment, Keyword, Name, Number, Sign, Text};
    use super::*;

    #[test]
    fn a_word_is_a_keyword_only_where_it_works_as_one() {
        let kinds: Vec<_> =
            tokens("move car to way.end # so\nend = 2 \"open").iter().map(|token| token.kind).collect();
        assert_eq!(kinds, [Keyword, Name, Keyword, Name, Sign, Name, Comment, Name, Sign, Number, Text]);
    }
}
