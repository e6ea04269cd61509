//! Says why a text is not TOML, from what stands round the fault. The author thinks of lines, quotes and brackets.

use std::ops::Range;

use toml_parser::lexer::TokenKind::{self, *};

/// Far more brackets than any track opens.
const TOO_DEEP: usize = 16;

/// A message and its hint.
type Wording = (&'static str, &'static str);

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Line,
    Heading,
    List,
    Braces,
}

/// How the text stands where the fault begins.
struct Place<'a> {
    open: Vec<Within>,
    /// Whether a value belongs here, rather than a name.
    wants_value: bool,
    before: (TokenKind, &'a str),
    here: (TokenKind, &'a str),
    /// The part of `here` that comes before the fault.
    begun: &'a str,
    after: TokenKind,
}

pub(super) fn describe(text: &str, fault: &Range<usize>) -> Wording {
    let place = Place::at(text, fault.start);
    let line = text[..fault.start].rsplit('\n').next().unwrap_or_default();
    let (before, here) = (place.before.0, place.here.0);
    let is_name = |kind| matches!(kind, Atom | BasicString | LiteralString);
    let faulty = &text[fault.clone()];
    if text[..fault.start].ends_with('\r') && !text[fault.start..].starts_with('\n') {
        return ("the lines of this file end in an unusual way", "save it again as plain text");
    } else if place.open.len() > TOO_DEEP {
        return ("this is nested far too deeply", "a track needs two levels of brackets at most");
    } else if matches!(here, BasicString | MlBasicString) && place.begun.contains('\\') {
        return ("a backslash has a special meaning in quotes", "write / instead, also in a Windows path");
    } else if is_unclosed(place.before) || is_unclosed(place.here) {
        return ("this text has no closing quote", "end it with the quote that it began with");
    }
    match (place.within(), place.wants_value) {
        (Within::List | Within::Braces, _) if here == Comma && !is_name(before) => {
            ("there is one comma too many here", "take it out")
        }
        (_, false) if here == Atom && faulty.contains(|letter| !is_for_names(letter)) => {
            ("a name before `=` has only letters, digits, `_` and `-`", "or put it in quotes")
        }
        (_, false) if is_name(here) && faulty == place.here.1 && !is_name(before) => match place.after {
            Dot => ("this is given twice", "put all of it between one pair of braces"),
            _ => ("this is given twice", "keep one; each new section begins with `[[section]]`"),
        },
        (Within::Heading, _) if line.trim_start().starts_with("[[") => {
            ("this heading is not closed", "write it as `[[section]]`")
        }
        (Within::Heading, _) => ("this heading is not closed", "end it with `]`"),
        (Within::Line, false) if is_name(before) => {
            ("a `=` and a value should follow here", "write it as `squares = 5`")
        }
        (Within::Braces, false) if is_name(before) => {
            ("a `=` and a value should follow here", "write a mark as `name = true` or `name = 5`")
        }
        (_, true)
            if matches!(before, Equals | Comma | LeftSquareBracket)
                && faulty.contains(char::is_alphabetic) =>
        {
            ("text needs quotes round it", "write it as \"Turn 1\"")
        }
        (Within::List, _) if matches!(here, Newline | Eof) => ("this list is not closed", "end it with `]`"),
        (Within::Braces, _) if matches!(here, Newline | Eof) => {
            ("these braces are not closed", "end them with `}`")
        }
        (Within::List | Within::Braces, _) if faulty.is_empty() || here == Equals => {
            ("a comma or a closing bracket is missing before this", "add `,`, `]` or `}`")
        }
        _ if text[fault.start..].trim().is_empty() => {
            ("the file ends in the middle of a line", "it may have been cut short")
        }
        _ => ("this part of the track file cannot be read", "each line looks like `squares = 5`"),
    }
}

impl<'a> Place<'a> {
    fn at(text: &'a str, fault: usize) -> Self {
        let nothing = (Eof, "");
        let mut place = Self {
            open: Vec::new(),
            wants_value: false,
            before: nothing,
            here: nothing,
            begun: "",
            after: Eof,
        };
        let mut tokens = toml_parser::Source::new(text)
            .lex()
            .filter(|token| !matches!(token.kind(), Whitespace | Comment | Eof));
        for token in tokens.by_ref() {
            let (start, end) = (token.span().start(), token.span().end());
            if end > fault {
                place.here = (token.kind(), &text[start..end]);
                place.begun = &text[start.min(fault)..fault];
                break;
            }
            place.pass(token.kind(), &text[start..end]);
        }
        place.after = tokens.next().map_or(Eof, |token| token.kind());
        place
    }

    fn within(&self) -> Within {
        self.open.last().copied().unwrap_or(Within::Line)
    }

    fn pass(&mut self, kind: TokenKind, text: &'a str) {
        match (kind, self.within()) {
            (Newline, Within::List | Within::Braces) => return,
            (Newline, Within::Line | Within::Heading) => {
                self.open.clear();
                self.wants_value = false;
            }
            (LeftSquareBracket, _) if self.wants_value => self.open.push(Within::List),
            (LeftSquareBracket, _) => self.open.push(Within::Heading),
            (LeftCurlyBracket, _) => {
                self.open.push(Within::Braces);
                self.wants_value = false;
            }
            (RightSquareBracket | RightCurlyBracket, within) => {
                self.open.pop();
                self.wants_value = within != Within::Heading;
            }
            (Equals, _) => self.wants_value = true,
            (Comma, Within::Braces) => self.wants_value = false,
            _ => {}
        }
        self.before = (kind, text);
    }
}

fn is_for_names(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

fn is_unclosed((kind, text): (TokenKind, &str)) -> bool {
    let quote = match kind {
        BasicString => "\"",
        LiteralString => "'",
        MlBasicString => "\"\"\"",
        MlLiteralString => "'''",
        _ => return false,
    };
    !text[quote.len()..].ends_with(quote)
}
