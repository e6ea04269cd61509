//! Text to tree: the pest grammar, the syntax tree, and a tolerant lexer for colouring.

mod declarations;
mod errors;
mod examples;
mod formulas;
pub mod lexer;
mod reader;
mod statements;
pub(crate) mod tree;

use std::sync::Arc;

use pest::Parser;

use self::grammar::{Grammar, Rule};
use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(super) struct Grammar;
}

/// The newest version of the language that this release reads.
pub(crate) const LANGUAGE_VERSION: i32 = 1;

/// Parses one rules file. `file` is the number that its spans will carry.
pub(crate) fn parse(source: &Arc<Source>, file: usize) -> Result<Vec<tree::Item>, Diagnostic> {
    if source.text().len() > limits::RULES_BYTES {
        return Err(Diagnostic::error("this rules file is too large")
            .at(source, 0..0)
            .hint(format!("a rules file may hold {} MB", limits::RULES_BYTES >> 20)));
    }
    errors::check_before_parsing(source)?;
    let pairs = Grammar::parse(Rule::file, source.text()).map_err(|error| errors::explain(source, &error))?;
    errors::check_lengths(source, pairs.clone())?;
    let mut reader = reader::Reader::new(source, file);
    pairs
        .flat_map(pest::iterators::Pair::into_inner)
        .filter(|pair| pair.as_rule() == Rule::item)
        .map(|pair| reader.item(pair))
        .collect()
}
