//! The tokens of one declaration, sound or broken, and what kind of name belongs at each.

use std::ops::Range;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::{Kind, Wanted};
use crate::diagnostic::Source;
use crate::syntax::lexer::{Token, TokenKind, is_line_end};
use crate::syntax::nodes::Node;
use crate::syntax::{File, Rule, vocabulary};

/// The words that a newly declared name follows.
pub(super) const DECLARING: &[(&str, &[Kind])] = &[
    ("option", &[Kind::Option]),
    ("unit", &[Kind::Unit]),
    ("mark", &[Kind::Mark]),
    ("die", &[Kind::Die]),
    ("table", &[Kind::Table]),
    ("pile", &[Kind::Pile]),
    ("piece", &[Kind::Piece]),
    ("plural", &[Kind::Piece]),
    ("define", &[Kind::Define]),
    ("action", &[Kind::Action]),
    ("route", &[Kind::Route]),
    ("rule", &[Kind::Rule]),
    ("let", &[Kind::Local]),
    ("for", &[Kind::Local]),
    ("tally", &[Kind::Local]),
    ("note", &[Kind::Local]),
    ("rank", &[Kind::Local]),
];

const HOOK_TARGETS: Wanted = Wanted::OneOf(&[Kind::Action, Kind::Route]);

pub(super) struct Passage {
    pub source: Arc<Source>,
    pub range: Range<usize>,
    /// Without the comments.
    pub tokens: Vec<Token>,
    /// Each name that a formula gives to the items of a list, by its first byte, with the bytes of that formula.
    pub item_names: Vec<(usize, Range<usize>)>,
    pub is_broken: bool,
}

impl Passage {
    /// In the order of the file.
    pub fn all_of(file: &File) -> Vec<Self> {
        let mut tokens = file.tokens();
        tokens.retain(|token| token.kind != TokenKind::Comment);
        let passage = |range: Range<usize>, node: Option<Node<'_>>| {
            let [first, last] =
                [range.start, range.end].map(|byte| tokens.partition_point(|token| token.range.start < byte));
            Self {
                source: Arc::clone(file.source()),
                range,
                tokens: tokens[first..last].to_vec(),
                item_names: node.into_iter().flat_map(Node::descendants).filter_map(item_name).collect(),
                is_broken: node.is_none(),
            }
        };
        let sound = file.nodes.top().filter(|node| node.rule() == Rule::item);
        let mut passages: Vec<Self> = sound.map(|node| passage(node.range(), Some(node))).collect();
        passages.extend(file.broken.iter().map(|range| passage(range.clone(), None)));
        passages.sort_by_key(|passage| passage.range.start);
        passages
    }

    /// Empty beyond the last token.
    pub fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.source.text()[token.range.clone()])
    }

    pub fn name(&self, at: usize) -> String {
        self.text(at).nfc().collect()
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == TokenKind::Name)
    }

    /// A sign, or a keyword in small letters. Empty for anything else.
    pub fn word(&self, at: usize) -> &str {
        let Some(token) = self.tokens.get(at) else { return "" };
        // In a broken declaration, the lexer takes a word such as the `pile` of `hidden pile` for a name.
        let may_be_keyword = token.kind == TokenKind::Keyword
            || self.is_broken && token.kind == TokenKind::Name && self.text(at.wrapping_sub(1)) != ".";
        if token.kind == TokenKind::Sign {
            self.text(at)
        } else {
            vocabulary::find(self.text(at)).filter(|_| may_be_keyword).map_or("", |word| word.text)
        }
    }

    pub fn word_before(&self, at: usize, back: usize) -> &str {
        self.word(at.wrapping_sub(back))
    }

    pub fn begins_line(&self, at: usize) -> bool {
        let end = self.tokens.get(at).map_or(self.source.text().len(), |token| token.range.start);
        at == 0 || self.source.text()[self.tokens[at - 1].range.end..end].contains(is_line_end)
    }

    /// Its own word, such as `piece`, after any such as `extend` or `optional`, and where that stands.
    pub fn opening(&self) -> (usize, &str) {
        let is_keyword = |at: &usize| vocabulary::begins_declaration(self.word(*at));
        let at = (0..self.tokens.len()).take_while(is_keyword).last().unwrap_or(0);
        (at, self.word(at))
    }

    /// The file that it extends, or its companion.
    pub fn file_named(&self) -> Option<String> {
        let at =
            (0..self.tokens.len().min(8)).find(|at| matches!(self.word(*at), "extends" | "companion"))?;
        let parts = (at + 1..self.tokens.len()).take_while(|at| self.tokens[*at].kind == TokenKind::Text);
        Some(parts.map(|at| self.text(at)).collect::<String>().replace(['"', '“', '”', '„'], ""))
    }

    /// The action or route whose names are known at this byte, though they are declared elsewhere.
    pub fn target_at(&self, byte: usize) -> Option<String> {
        let (at, opening) = self.opening();
        if opening == "route" && self.word(0) == "extend" {
            return Some(self.name(at + 1));
        }
        let before = self.tokens.partition_point(|token| token.range.start <= byte);
        let heading = (0..before).rfind(|at| self.begins_heading(*at))?;
        (heading + 1..heading + 7).find(|at| self.is_name(*at) && self.is_target(*at)).map(|at| self.name(at))
    }

    fn begins_heading(&self, at: usize) -> bool {
        self.word(at) == "prefer"
            || vocabulary::find(self.word(at)).is_some_and(vocabulary::Word::begins_hook)
    }

    /// Whether a hook's heading names its action here: `after NAME`, `instead of NAME` or `forbids gear in NAME`.
    fn is_target(&self, at: usize) -> bool {
        let subject = (0..at.saturating_sub(2)).rfind(|at| self.tokens[*at].kind != TokenKind::Text);
        self.word_before(at, 1) == "after"
            || self.word_before(at, 2) == "instead"
            || self.word_before(at, 1) == "in" && subject.is_some_and(|at| self.begins_heading(at))
    }

    /// `at` may be one beyond the last token, for a name that is still to be typed.
    pub fn wanted(&self, at: usize) -> Wanted {
        let before = if self.begins_line(at) { "" } else { self.word_before(at, 1) };
        let (opening_at, opening) = self.opening();
        if let Some((_, kinds)) = DECLARING.iter().find(|(word, _)| *word == before) {
            let is_known = at == opening_at + 1 && matches!(self.word(0), "replace" | "extend" | "drop");
            return if is_known { Wanted::OneOf(kinds) } else { Wanted::New };
        }
        if self.is_target(at) {
            return HOOK_TARGETS;
        }
        match (opening, before) {
            (_, ".") => Wanted::Member(self.path_before(at)),
            (_, "chooses") => Wanted::New,
            (_, "has") => Wanted::OneOf(&[Kind::Mark]),
            (_, "as") => Wanted::OneOf(&[Kind::Unit]),
            (_, "forbids" | "changes") => Wanted::Hooked,
            ("prefer", "prefer") if self.word(at + 1) == "in" => Wanted::Hooked,
            (_, "of" | "per") => Wanted::OneOf(&[Kind::Table]),
            ("example", "by") => Wanted::OneOf(&[Kind::Rule]),
            ("example", "with") => Wanted::Member(Vec::new()),
            (_, "by") => Wanted::OneOf(&[Kind::Column]),
            ("mark", "colour") => Wanted::Fixed("colour"),
            ("mark", "style") => Wanted::Fixed("style"),
            ("mark", "means") => Wanted::Fixed("means"),
            ("route", "along") => Wanted::Fixed("along"),
            ("action" | "route" | "define", "(" | ",") if self.is_parameter(at) => Wanted::New,
            ("action" | "rule" | "after" | "changes" | "instead" | "route", _)
                if self.begins_instruction(at) =>
            {
                Wanted::Instruction
            }
            (_, _) => Wanted::Value,
        }
    }

    /// Whether this token stands in the brackets after the declaration's name.
    pub fn is_parameter(&self, at: usize) -> bool {
        let bracket = self.opening().0 + 2;
        self.word(bracket) == "("
            && at > bracket
            && (bracket..at).all(|at| !matches!(self.word(at), ")" | "{"))
    }

    fn begins_instruction(&self, at: usize) -> bool {
        let before = self.word_before(at, 1);
        let is_in_text = at >= 2
            && self.tokens[at - 2].kind == TokenKind::Text
            && self.tokens[at - 2].range.end == self.tokens[at - 1].range.start;
        let has_ended = matches!(
            before,
            "" | ")"
                | "]"
                | "}"
                | "true"
                | "false"
                | "none"
                | "return"
                | "end"
                | "break"
                | "stop"
                | "grid"
                | "aside"
        );
        before == ";" || before == "{" && !is_in_text || self.begins_line(at) && has_ended
    }

    /// `car` and `square`, for the name after `car.square.`.
    fn path_before(&self, mut at: usize) -> Vec<String> {
        let mut path = Vec::new();
        while at >= 2 && self.text(at - 1) == "." {
            at -= 2;
            if self.tokens[at].kind == TokenKind::Sign {
                return Vec::new();
            }
            path.push(self.name(at));
        }
        path.reverse();
        path
    }
}

/// The `other` of `other in cars where ...` and of `... for other in cars`.
fn item_name(node: Node<'_>) -> Option<(usize, Range<usize>)> {
    if node.rule() != Rule::formula {
        return None;
    }
    if let Some(name) = node.children().find(|child| child.rule() == Rule::name) {
        return Some((name.range().start, node.range()));
    }
    node.children().nth(1)?;
    let mut head = node.first_child().children();
    let name = head.next()?;
    let operator = head.next()?;
    operator.text().eq_ignore_ascii_case("in").then(|| (name.range().start, node.range()))
}
