//! Cuts text that the grammar cannot read into tokens. It never fails, however broken the text is.

use std::ops::Range;

use super::vocabulary;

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

/// The tokens of `text`, in order. Which words are keywords is a guess; [`super::File::tokens`] knows.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    let mut line_begins = true;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let until = |ends: fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        if is_space(first) || is_line_end(first) {
            line_begins |= is_line_end(first);
            at += first.len_utf8();
            continue;
        }
        let (kind, length) = if first == '#' {
            (TokenKind::Comment, until(is_line_end))
        } else if QUOTES.contains(&first) {
            (TokenKind::Text, text_length(rest))
        } else if first.is_ascii_digit() {
            (TokenKind::Number, until(|letter| !letter.is_ascii_digit()))
        } else if is_letter(first) {
            let length = until(|letter| !is_letter(letter));
            let before = tokens.last().filter(|_| !line_begins).map(|token| &text[token.range.clone()]);
            let keyword = is_keyword(&rest[..length], before, &rest[length..]);
            (if keyword { TokenKind::Keyword } else { TokenKind::Name }, length)
        } else {
            (TokenKind::Sign, first.len_utf8())
        };
        tokens.push(Token { kind, range: at..at + length });
        at += length;
        line_begins = false;
    }
    tokens
}

pub(super) fn is_line_end(letter: char) -> bool {
    letter == '\n' || letter == '\r'
}

/// A space of any width.
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() && !is_line_end(letter) || letter == '\u{feff}' || letter == '\u{200b}'
}

pub(super) fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Keywords are contextual, so this looks at the token before on the line and at what follows.
fn is_keyword(word: &str, before: Option<&str>, after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\t']);
    let is_value = after.starts_with(['.', '=']) || after.starts_with("+=") || after.starts_with("chooses");
    let Some(word) = vocabulary::find(word) else { return false };
    let begins_line =
        before.is_none_or(|before| ["{", ";", "replace", "extend", "optional", "drop"].contains(&before));
    !is_value && !matches!(before, Some("." | "|")) && (begins_line || !word.begins_declaration())
}

/// Up to and including the closing quote, or to the end of the line if there is none.
fn text_length(rest: &str) -> usize {
    let mut letters = rest.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if is_line_end(letter) {
            return at;
        } else if QUOTES.contains(&letter) {
            return at + letter.len_utf8();
        } else if letter == '\\' && !rest[at + 1..].starts_with(is_line_end) {
            letters.next();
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
