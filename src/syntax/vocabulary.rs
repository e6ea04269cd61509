//! The words of the language and what they mean, as `words.pest` gives them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use pest::Parser;

use super::{Grammar, Rule, stop_of};

/// One keyword.
#[derive(Debug)]
pub struct Word {
    pub text: &'static str,
    /// What it does, with code between backticks.
    pub meaning: &'static str,
    /// A line, or a part of one, that uses it.
    pub example: &'static str,
    declares: bool,
    instructs: bool,
    hooks: bool,
}

impl Word {
    /// Whether a declaration, or a rule's hook, can begin with it.
    pub fn begins_declaration(&self) -> bool {
        self.declares || self.hooks
    }

    pub fn begins_hook(&self) -> bool {
        self.hooks
    }

    pub fn begins_instruction(&self) -> bool {
        self.instructs
    }
}

static WORDS: LazyLock<BTreeMap<&str, Word>> = LazyLock::new(|| {
    let lines: Vec<&str> = include_str!("words.pest").lines().collect();
    let words = lines.windows(2).filter_map(|lines| {
        let text = lines[1].strip_prefix("k_")?.split([' ', '=']).next()?;
        let explanation = lines[0].strip_prefix("/// ").and_then(|line| line.strip_suffix('`'));
        let (meaning, example) = explanation.and_then(|line| line.rsplit_once(": `")).unwrap_or_default();
        let begins = |rule| Grammar::parse(rule, text).err().is_none_or(|error| stop_of(&error) > 0);
        let word = Word {
            text,
            meaning,
            example,
            declares: begins(Rule::item),
            instructs: begins(Rule::instruction),
            hooks: begins(Rule::hook),
        };
        Some((text, word))
    });
    words.collect()
});

/// Every keyword, in the order of the alphabet.
pub fn all() -> impl Iterator<Item = &'static Word> {
    WORDS.values()
}

/// The keyword that is spelt like this, in capitals or not.
pub fn find(text: &str) -> Option<&'static Word> {
    WORDS.get(text.to_ascii_lowercase().as_str())
}

/// The keyword that a rule of the grammar matches.
pub(super) fn of_rule(rule: Rule) -> Option<&'static Word> {
    static BY_RULE: LazyLock<BTreeMap<Rule, &Word>> = LazyLock::new(|| {
        let word = |rule: &Rule| Some((*rule, WORDS.get(format!("{rule:?}").strip_prefix("k_")?)?));
        Rule::all_rules().iter().filter_map(word).collect()
    });
    BY_RULE.get(&rule).copied()
}

pub fn begins_declaration(text: &str) -> bool {
    find(text).is_some_and(Word::begins_declaration)
}

pub fn declaration_words() -> Vec<&'static str> {
    all().filter(|word| word.begins_declaration()).map(|word| word.text).collect()
}

pub fn instruction_words() -> Vec<&'static str> {
    all().filter(|word| word.begins_instruction()).map(|word| word.text).collect()
}
