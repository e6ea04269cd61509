//! What may be typed at a place. The grammar itself is asked which keywords it would take there.

use pest::Parser;
use pest::error::ErrorVariant;

use super::passage::Passage;
use super::{Declaration, Index, Kind, Wanted};
use crate::diagnostic::Source;
use crate::syntax::vocabulary::{self, Word};
use crate::syntax::{File, Grammar, Rule, glossary, stop_of};

/// What fits at one place.
#[derive(Debug)]
pub struct Fitting<'a> {
    pub keywords: Vec<&'static Word>,
    /// Absent where no name may stand.
    pub wanted: Option<Wanted>,
    /// The author's own names of that kind.
    pub names: Vec<&'a Declaration>,
    pub built_in: Vec<&'static str>,
}

/// How far the parser gets, and what it would take there.
type Attempt = (usize, Vec<Rule>);

impl Index {
    /// What may begin at this byte of `source`. Only keywords that begin with `typed` are tried.
    pub fn fitting(&self, source: &Source, byte: usize, typed: &str) -> Fitting<'_> {
        let before = Source::new(source.name(), &source.text()[..byte]);
        let passages = Passage::all_of(&File::parse(&before, 0));
        // A broken hook can only be read together with the sound rule above it.
        let start = match &passages[..] {
            [.., rule, last] if last.is_broken && !rule.is_broken => rule.range.start,
            [.., last] => last.range.start,
            [] => 0,
        };
        let lead = &before.text()[start..];
        let (stop, expected) = attempt(lead, "");
        let with_name = attempt(lead, "a_name");
        // After a mistake in the same declaration the grammar has no opinion.
        let is_lost = stop < lead.trim_end().len();
        let is_expected = |word: &Word| {
            expected.iter().filter_map(|rule| vocabulary::of_rule(*rule)).any(|other| other.text == word.text)
                || word.begins_instruction() && expected.contains(&Rule::statement)
        };
        let fits = |word: &&Word| {
            is_lost || is_expected(word) || {
                let with_word = attempt(lead, word.text);
                with_word.0 > lead.len() && (with_name.0 <= lead.len() || with_word.1 != with_name.1)
            }
        };
        let typed = typed.to_lowercase();
        let mut keywords: Vec<_> =
            vocabulary::all().filter(|word| word.text.starts_with(&typed)).filter(fits).collect();
        let last = passages.last().filter(|_| is_lost || with_name.0 > lead.len());
        let wanted = last.map(|last| last.wanted(last.tokens.len()));
        if wanted.as_ref().is_some_and(|wanted| matches!(wanted, Wanted::Member(_))) {
            keywords.clear();
        }
        let whole = self.passage_at(source, byte).zip(wanted.as_ref());
        let names = whole.map(|(passage, wanted)| self.visible(passage, byte, wanted)).unwrap_or_default();
        let inside = last.map_or("", |last| {
            let is_route = |name: String| {
                self.declarations.iter().any(|found| found.kind == Kind::Route && found.name == name)
            };
            if last.target_at(byte).is_some_and(is_route) { "route" } else { last.opening().1 }
        });
        let built_in = wanted.iter().flat_map(|wanted| glossary::names(wanted, inside)).collect();
        Fitting { keywords, wanted, names, built_in }
    }
}

fn attempt(lead: &str, word: &str) -> Attempt {
    // No rule takes this sign, so the parse fails at it, if not before.
    let text = format!("{lead}{word} \u{1}");
    match Grammar::parse(Rule::file, &text) {
        Ok(_) => (0, Vec::new()),
        Err(error) => match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => (stop_of(&error), positives.clone()),
            ErrorVariant::CustomError { .. } => (0, Vec::new()),
        },
    }
}
