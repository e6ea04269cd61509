//! A parsed file. Nothing of its text is lost, and a mistake costs only the declaration that it is in.

use std::ops::Range;
use std::sync::Arc;

use pest::Parser;

use super::lexer::{self, Token, TokenKind};
use super::nodes::{Node, Nodes};
use super::reader::Reader;
use super::tree::Item;
use super::{Grammar, Rule, errors, recovery, stop_of, vocabulary};
use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

/// After this many, the rest of a file is left unread: it is probably not a rules file at all.
const MOST_ERRORS: usize = 20;

#[derive(Clone, Debug)]
pub struct File {
    pub(super) nodes: Nodes,
    /// The stretches that the grammar could not read, in order.
    pub(super) broken: Vec<Range<usize>>,
    /// The declarations that could be read.
    pub(crate) items: Vec<Item>,
    /// One for each declaration that could not, in order.
    pub errors: Vec<Diagnostic>,
}

impl File {
    /// Reads any text. `number` is the file's place among a game's files, which its spans will carry.
    pub fn parse(source: &Arc<Source>, number: usize) -> Self {
        let mut file = Self {
            nodes: Nodes::new(source, number),
            broken: Vec::new(),
            items: Vec::new(),
            errors: Vec::new(),
        };
        if let Err(error) = file.read_nodes(source) {
            file.broken.push(0..source.text().len());
            file.errors.push(error);
        }
        for node in file.nodes.top().filter(|node| node.rule() == Rule::item) {
            match Reader::new(source).item(node) {
                Ok(item) => file.items.push(item),
                Err(error) if file.errors.len() < MOST_ERRORS => file.errors.push(error),
                Err(_) => break,
            }
        }
        file.errors.sort_by_key(|error| error.location.as_ref().map(|location| location.range.start));
        file
    }

    /// Fails only if no part of the file should be read.
    fn read_nodes(&mut self, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let text = source.text();
        if text.len() > limits::RULES_BYTES {
            return Err(Diagnostic::error("this rules file is too large")
                .at(source, 0..0)
                .hint(format!("a rules file may hold {} MB", limits::RULES_BYTES >> 20)));
        }
        let mut tokens = lexer::tokens(text);
        tokens.retain(|token| token.kind != TokenKind::Comment);
        errors::check_before_parsing(source, &tokens)?;
        let mut at = 0;
        while at < text.len() {
            let error = match Grammar::parse(Rule::file, &text[at..]) {
                Ok(pairs) => {
                    self.nodes.extend(pairs, at);
                    break;
                }
                Err(error) => error,
            };
            if let Ok(pairs) = Grammar::parse(Rule::sound_part, &text[at..]) {
                self.nodes.extend(pairs, at);
            }
            let start = self.nodes.iter().next_back().map_or(at, |last| last.range().end.max(at));
            let rest = &tokens[tokens.partition_point(|token| token.range.start < start)..];
            let stop = at + stop_of(&error);
            self.errors.push(errors::explain(source, rest, stop, &error));
            at = if self.errors.len() < MOST_ERRORS {
                recovery::next_declaration(text, rest, stop)
            } else {
                text.len()
            };
            self.broken.push(start..at);
        }
        Ok(())
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.nodes.source
    }

    /// Every word, sign and comment, in order. Only spaces and line ends lie between them.
    pub fn tokens(&self) -> Vec<Token> {
        self.leaves().into_iter().map(|leaf| leaf.token).collect()
    }

    pub(super) fn leaves(&self) -> Vec<Leaf<'_>> {
        let text = self.source().text();
        let mut leaves = Vec::new();
        let mut done = 0;
        let unread = |gap: Range<usize>| {
            lexer::tokens(&text[gap.clone()]).into_iter().map(move |Token { kind, range }| Leaf {
                token: Token { kind, range: gap.start + range.start..gap.start + range.end },
                node: None,
            })
        };
        for node in self.nodes.iter().filter(|node| node.is_leaf()) {
            let Some(kind) = kind_of(node) else { continue };
            leaves.extend(unread(done..node.range().start));
            leaves.push(Leaf { token: Token { kind, range: node.range() }, node: Some(node) });
            done = node.range().end;
        }
        leaves.extend(unread(done..text.len()));
        leaves
    }
}

/// A token with its place in the tree. A comment has none, nor has a token of a broken declaration.
pub(super) struct Leaf<'a> {
    pub token: Token,
    pub node: Option<Node<'a>>,
}

/// Nothing for a line end or an empty cell.
fn kind_of(node: Node<'_>) -> Option<TokenKind> {
    let rule = node.rule();
    let first = node.text().chars().next()?;
    Some(if matches!(rule, Rule::plain | Rule::open_quote | Rule::close_quote) {
        TokenKind::Text
    } else if matches!(rule, Rule::name | Rule::word) {
        TokenKind::Name
    } else if rule == Rule::number {
        TokenKind::Number
    } else if vocabulary::of_rule(rule).is_some() || lexer::is_letter(first) {
        TokenKind::Keyword
    } else if lexer::is_line_end(first) {
        return None;
    } else {
        TokenKind::Sign
    })
}
