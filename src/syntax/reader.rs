//! Shared steps for reading the typed tree off the nodes: names, numbers and text.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::Rule;
use super::nodes::Node;
use super::tree::{Name, Span, Text, TextPart};
use crate::diagnostic::{Diagnostic, Source, words};
use crate::limits;

pub(super) type Read<T> = Result<T, Diagnostic>;

/// Reads one construct from its children.
pub(super) type ReadParts<T> = fn(&mut Reader, &mut Parts<'_>) -> Read<T>;

/// The reader of each alternative of one of the grammar's lists.
pub(super) type Readers<T> = &'static [(Rule, ReadParts<T>)];

/// Reads one part of a construct into it, such as a line of a route.
pub(super) type Fill<T> = fn(&mut Reader, &mut Parts<'_>, &mut T) -> Read<()>;

/// Like [`Readers`], for parts that may come in any order.
pub(super) type Fillers<T> = &'static [(Rule, Fill<T>)];

/// The children of a node, to be taken out by kind.
pub(super) struct Parts<'a> {
    pub whole: Node<'a>,
    left: Vec<Node<'a>>,
}

impl<'a> Parts<'a> {
    pub fn of(whole: Node<'a>) -> Self {
        Self { whole, left: whole.children().collect() }
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.left.iter().any(|node| node.rule() == rule)
    }

    /// The first child of this kind that is left.
    pub fn take(&mut self, rule: Rule) -> Option<Node<'a>> {
        self.left.iter().position(|node| node.rule() == rule).map(|index| self.left.remove(index))
    }

    pub fn need(&mut self, rule: Rule) -> Node<'a> {
        self.take(rule).expect("the grammar requires this part")
    }

    pub fn all(&mut self, rule: Rule) -> Vec<Node<'a>> {
        self.left.extract_if(.., |node| node.rule() == rule).collect()
    }

    /// All that are left, in order, without the words and signs between them.
    pub fn rest(&mut self) -> Vec<Node<'a>> {
        self.left.drain(..).filter(|node| node.children().next().is_some()).collect()
    }
}

/// An accent is the same letter whether it was stored as one character or as two.
pub(super) fn word(node: Node<'_>) -> String {
    let word = node.text();
    if word.is_ascii() { word.to_owned() } else { word.nfc().collect() }
}

pub(super) struct Reader {
    source: Arc<Source>,
    /// How many formulas are being read inside one another.
    pub depth: usize,
}

impl Reader {
    pub fn new(source: &Arc<Source>) -> Self {
        Self { source: Arc::clone(source), depth: 0 }
    }

    /// Reads `node` with its own reader.
    pub fn read<T>(&mut self, readers: Readers<T>, node: Node<'_>) -> Read<T> {
        self.look_up(readers, node)?(self, &mut Parts::of(node))
    }

    /// Reads all that is left of `parts` into `whole`.
    pub fn fill<T>(&mut self, fillers: Fillers<T>, parts: &mut Parts<'_>, whole: &mut T) -> Read<()> {
        parts
            .rest()
            .into_iter()
            .try_for_each(|node| self.look_up(fillers, node)?(self, &mut Parts::of(node), whole))
    }

    /// What `table` holds for the rule of `node`. A construct that has none is refused, never taken for another.
    pub fn look_up<F: Copy>(&self, table: &[(Rule, F)], node: Node<'_>) -> Read<F> {
        let found = table.iter().find(|(rule, _)| *rule == node.rule());
        found.map(|(_, entry)| *entry).ok_or_else(|| {
            self.error(node.span(), format!("Chicane has no reader for `{:?}`", node.rule()))
                .hint("this is a fault in Chicane, not in your file")
        })
    }

    /// Refuses a name or a text that is too long to be copied wherever it is used.
    pub fn check_lengths(&self, whole: Node<'_>) -> Read<()> {
        for node in whole.descendants() {
            let (what, most, quotes) = if node.rule() == Rule::text {
                ("text", limits::TEXT_LETTERS, 2)
            } else if matches!(node.rule(), Rule::name | Rule::word) {
                ("name", limits::NAME_LETTERS, 0)
            } else {
                continue;
            };
            if node.text().chars().count() > most + quotes {
                return Err(self
                    .error(node.span(), format!("this {what} is too long"))
                    .hint(format!("a {what} has {} at most", words::count(most, "letter"))));
            }
        }
        Ok(())
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(&self.source, span.range())
    }

    pub fn name(&self, node: Node<'_>) -> Name {
        Name { text: word(node), span: node.span() }
    }

    pub fn next_name(&self, parts: &mut Parts<'_>) -> Option<Name> {
        parts.take(Rule::name).map(|node| self.name(node))
    }

    /// The name inside a small clause, such as the unit of `as seconds`.
    pub fn name_in(&self, parts: &mut Parts<'_>, clause: Rule) -> Option<Name> {
        self.next_name(&mut Parts::of(parts.take(clause)?))
    }

    pub fn number(&self, node: Node<'_>) -> Read<i32> {
        let span = node.span();
        if node.text().contains('.') {
            return Err(self.error(span, "numbers are whole").hint("count in tenths or hundredths instead"));
        }
        node.text()
            .parse()
            .map_err(|_| self.error(span, "this number is too large").hint("2147483647 is the most"))
    }

    pub fn signed(&self, node: Node<'_>) -> Read<i32> {
        let mut parts = Parts::of(node);
        let number = self.number(parts.need(Rule::number))?;
        Ok(if parts.has(Rule::minus) { -number } else { number })
    }

    pub fn text(&mut self, node: Node<'_>) -> Read<Text> {
        let span = node.span();
        let mut parts = Vec::new();
        for part in node.children() {
            if part.rule() == Rule::plain {
                parts.push(TextPart::Plain(unescape(part.text())));
            } else if part.rule() == Rule::hole {
                let mut hole = Parts::of(part);
                let formula = self.formula(hole.need(Rule::formula))?;
                parts.push(TextPart::Hole(formula, self.name_in(&mut hole, Rule::shown_as)));
            }
        }
        Ok(Text { parts, span })
    }

    /// Text that is the same in every game, so it can have no `{holes}`.
    pub fn plain_text(&self, node: Node<'_>) -> Read<Name> {
        let span = node.span();
        let mut parts = Parts::of(node);
        if let Some(hole) = parts.take(Rule::hole) {
            return Err(self
                .error(hole.span(), "this text cannot have a value filled in")
                .hint("for a plain brace, write `\\{`"));
        }
        Ok(Name {
            text: parts.take(Rule::plain).map(|plain| unescape(plain.text())).unwrap_or_default(),
            span,
        })
    }

    pub fn label(&self, parts: &mut Parts<'_>) -> Read<Option<Name>> {
        parts.take(Rule::text).map(|node| self.plain_text(node)).transpose()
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
