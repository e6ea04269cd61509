//! Shared steps for turning pest's pairs into the tree: spans, names, numbers and text.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::Rule;
use super::tree::{Name, Span, Text, TextPart};
use crate::diagnostic::{Diagnostic, Source};

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Read<T> = Result<T, Diagnostic>;

/// The children of a pair, to be taken out by kind.
pub(super) struct Parts<'a>(Vec<Pair<'a>>);

impl<'a> Parts<'a> {
    pub fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner().collect())
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.0.iter().any(|pair| pair.as_rule() == rule)
    }

    /// The first child of this kind that is left.
    pub fn take(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.iter().position(|pair| pair.as_rule() == rule).map(|index| self.0.remove(index))
    }

    pub fn need(&mut self, rule: Rule) -> Pair<'a> {
        self.take(rule).expect("the grammar requires this part")
    }

    pub fn all(&mut self, rule: Rule) -> Vec<Pair<'a>> {
        self.0.extract_if(.., |pair| pair.as_rule() == rule).collect()
    }

    /// All that are left, in order.
    pub fn rest(&mut self) -> Vec<Pair<'a>> {
        std::mem::take(&mut self.0)
    }
}

pub(super) fn first_child(pair: Pair<'_>) -> Pair<'_> {
    pair.into_inner().next().expect("the grammar requires a part")
}

/// An accent is the same letter whether it was stored as one character or as two.
pub(super) fn word(pair: &Pair<'_>) -> String {
    let word = pair.as_str();
    if word.is_ascii() { word.to_owned() } else { word.nfc().collect() }
}

pub(super) struct Reader<'a> {
    source: &'a Arc<Source>,
    file: u32,
    /// How many formulas are being read inside one another.
    pub depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Arc<Source>, file: usize) -> Self {
        Self { source, file: file as u32, depth: 0 }
    }

    /// Ends at the pair's last word: pest's own span also takes in the spaces and comment after it.
    pub fn span(&self, pair: &Pair<'_>) -> Span {
        let mut last = pair.clone();
        while let Some(child) = last.clone().into_inner().next_back() {
            last = child;
        }
        Span { file: self.file, start: pair.as_span().start() as u32, end: last.as_span().end() as u32 }
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.source, span.range())
    }

    pub fn name(&self, pair: Pair<'_>) -> Name {
        Name { text: word(&pair), span: self.span(&pair) }
    }

    pub fn next_name(&self, parts: &mut Parts<'_>) -> Option<Name> {
        parts.take(Rule::name).map(|pair| self.name(pair))
    }

    /// The name inside a small clause, such as the unit of `as seconds`.
    pub fn name_in(&self, parts: &mut Parts<'_>, clause: Rule) -> Option<Name> {
        self.next_name(&mut Parts::of(parts.take(clause)?))
    }

    pub fn number(&self, pair: Pair<'_>) -> Read<i32> {
        let span = self.span(&pair);
        if pair.as_str().contains('.') {
            return Err(self.error(span, "numbers are whole").hint("count in tenths or hundredths instead"));
        }
        pair.as_str()
            .parse()
            .map_err(|_| self.error(span, "this number is too large").hint("2147483647 is the most"))
    }

    pub fn signed(&self, pair: Pair<'_>) -> Read<i32> {
        let mut parts = Parts::of(pair);
        let number = self.number(parts.need(Rule::number))?;
        Ok(if parts.has(Rule::minus) { -number } else { number })
    }

    pub fn text(&mut self, pair: Pair<'_>) -> Read<Text> {
        let (mut parts, span) = (Vec::new(), self.span(&pair));
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::plain => parts.push(TextPart::Plain(unescape(part.as_str()))),
                Rule::hole => {
                    let mut hole = Parts::of(part);
                    let formula = self.formula(hole.need(Rule::formula))?;
                    parts.push(TextPart::Hole(formula, self.name_in(&mut hole, Rule::shown_as)));
                }
                _ => {}
            }
        }
        Ok(Text { parts, span })
    }

    /// Text that is the same in every game, so it can have no `{holes}`.
    pub fn plain_text(&self, pair: Pair<'_>) -> Read<Name> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        if let Some(hole) = parts.take(Rule::hole) {
            return Err(self
                .error(self.span(&hole), "this text cannot have a value filled in")
                .hint("for a plain brace, write `\\{`"));
        }
        Ok(Name {
            text: parts.take(Rule::plain).map(|plain| unescape(plain.as_str())).unwrap_or_default(),
            span,
        })
    }

    pub fn label(&self, parts: &mut Parts<'_>) -> Read<Option<Name>> {
        parts.take(Rule::text).map(|pair| self.plain_text(pair)).transpose()
    }
}

/// A backslash before anything but a quote, a brace or a backslash stays, as in a Windows path.
fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let escaped = letters.next_if(|next| letter == '\\' && "\"“”„{}\\".contains(*next));
        plain.push(escaped.unwrap_or(letter));
    }
    // A control character could give orders to the terminal that shows it.
    plain.nfc().map(|letter| if letter == '\u{a0}' || letter.is_control() { ' ' } else { letter }).collect()
}
