//! Text to tree: the pest grammar, the parser's own nodes, and the typed tree that is read off them.

mod declarations;
mod errors;
mod examples;
mod file;
mod format;
mod formulas;
pub mod glossary;
mod hooks;
pub mod index;
pub mod lexer;
mod nodes;
mod reader;
mod recovery;
mod routes;
mod spelling;
mod statements;
pub(crate) mod tree;
pub mod vocabulary;

use pest::error::{Error, InputLocation};

pub use self::file::File;
pub use self::format::format;
use self::grammar::{Grammar, Rule};
pub use self::spelling::{is_name, quoted};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    #[grammar = "syntax/words.pest"]
    pub(super) struct Grammar;
}

/// The newest version of the language that this release reads.
pub const LANGUAGE_VERSION: i32 = 2;

/// The furthest byte that a failed parse reached.
fn stop_of(error: &Error<Rule>) -> usize {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRAMMAR: &str = include_str!("grammar.pest");

    #[track_caller]
    fn assert_all_are_read<F>(list: &str, table: &[(Rule, F)]) {
        let (_, rest) = GRAMMAR.split_once(&format!("\n{list} ")).unwrap();
        for alternative in rest.split(['{', '}']).nth(1).unwrap().split('|').map(str::trim) {
            let is_read = table.iter().any(|(rule, _)| format!("{rule:?}") == alternative);
            assert!(is_read, "`{alternative}` is an alternative of `{list}`, but has no reader");
        }
    }

    #[test]
    fn every_construct_of_the_grammar_has_a_reader() {
        assert_all_are_read("declaration", declarations::DECLARATIONS);
        assert_all_are_read("dropping", declarations::DECLARATIONS);
        assert_all_are_read("mark_trait", declarations::MARK_TRAITS);
        assert_all_are_read("route_part", routes::ROUTE_PARTS);
        assert_all_are_read("hook", hooks::HOOKS);
        assert_all_are_read("example_line", examples::EXAMPLE_LINES);
        assert_all_are_read("instruction", statements::STATEMENTS);
        assert_all_are_read("primary", formulas::VALUES);
        assert_all_are_read("suffix", formulas::SUFFIXES);
    }

    #[test]
    fn every_word_of_the_grammar_is_explained() {
        assert!(!GRAMMAR.contains("^\""), "a word belongs in words.pest");
        for rule in Rule::all_rules().iter().filter(|rule| format!("{rule:?}").starts_with("k_")) {
            let word = vocabulary::of_rule(*rule).unwrap_or_else(|| panic!("{rule:?} belongs in words.pest"));
            let is_explained = !word.meaning.is_empty() && word.example.contains(word.text);
            assert!(is_explained, "put a line like this above {rule:?}:\n/// What it does: `an example`");
        }
    }
}
