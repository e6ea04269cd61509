//! The parser's own tree: a node for each rule of the grammar that matched, down to every word and sign.

use std::ops::Range;
use std::sync::Arc;

use pest::iterators::Pairs;

use super::Rule;
use super::lexer::{is_line_end, is_space};
use super::tree::Span;
use crate::diagnostic::Source;

/// All the nodes of a file, each before its children. The list is flat, so no depth of nesting can overflow the stack.
#[derive(Clone, Debug)]
pub(super) struct Nodes {
    pub source: Arc<Source>,
    file: u32,
    all: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    rule: Rule,
    /// From its first word to its last.
    range: Range<usize>,
    parent: Option<usize>,
    /// The index after its last descendant.
    after: usize,
}

impl Nodes {
    pub fn new(source: &Arc<Source>, file: usize) -> Self {
        Self { source: Arc::clone(source), file: file as u32, all: Vec::new() }
    }

    /// Adds what pest read from the text that begins at the byte `offset`.
    pub fn extend(&mut self, pairs: Pairs<'_, Rule>, offset: usize) {
        let text = self.source.text();
        let mut open: Vec<usize> = Vec::new();
        for token in pairs.tokens() {
            match token {
                pest::Token::Start { rule: Rule::file | Rule::EOI, .. }
                | pest::Token::End { rule: Rule::file | Rule::EOI, .. } => {}
                pest::Token::Start { rule, pos } => {
                    let start = offset + pos.pos();
                    self.all.push(Entry {
                        rule,
                        range: start..start,
                        parent: open.last().copied(),
                        after: 0,
                    });
                    open.push(self.all.len() - 1);
                }
                pest::Token::End { rule, pos } => {
                    let index = open.pop().expect("pest ends only what it has begun");
                    let after = self.all.len();
                    // pest's own spans take in the spaces, comments and line ends around the words.
                    let range = if after > index + 1 {
                        self.all[index + 1].range.start..self.all[after - 1].range.end
                    } else if matches!(rule, Rule::plain | Rule::line_end) {
                        self.all[index].range.start..offset + pos.pos()
                    } else {
                        let end = offset + pos.pos();
                        let words = without_leading_gap(&text[self.all[index].range.start..end]);
                        end - words.len()..end
                    };
                    self.all[index].range = range;
                    self.all[index].after = after;
                }
            }
        }
    }

    /// The declarations, and the line ends between them.
    pub fn top(&self) -> Children<'_> {
        Children { nodes: self, indexes: 0..self.all.len() }
    }

    /// Every node, each before its children.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        (0..self.all.len()).map(|index| Node { nodes: self, index })
    }
}

fn without_leading_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|letter| is_space(letter) || is_line_end(letter));
        if !text.starts_with('#') {
            return text;
        }
        text = text.trim_start_matches(|letter| !is_line_end(letter));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    nodes: &'a Nodes,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.nodes.all[self.index]
    }

    pub fn rule(self) -> Rule {
        self.entry().rule
    }

    pub fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub fn span(self) -> Span {
        Span { file: self.nodes.file, start: self.range().start as u32, end: self.range().end as u32 }
    }

    pub fn text(self) -> &'a str {
        &self.nodes.source.text()[self.range()]
    }

    pub fn is_leaf(self) -> bool {
        self.entry().after == self.index + 1
    }

    pub fn children(self) -> Children<'a> {
        Children { nodes: self.nodes, indexes: self.index + 1..self.entry().after }
    }

    pub fn first_child(self) -> Node<'a> {
        self.children().next().expect("the grammar requires a part")
    }

    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (self.index + 1..self.entry().after).map(move |index| Node { index, ..self })
    }

    pub fn parent(self) -> Option<Node<'a>> {
        self.entry().parent.map(|index| Node { index, ..self })
    }
}

#[derive(Clone)]
pub(super) struct Children<'a> {
    nodes: &'a Nodes,
    indexes: Range<usize>,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = Node { nodes: self.nodes, index: self.indexes.next()? };
        self.indexes.start = node.entry().after;
        Some(node)
    }
}
