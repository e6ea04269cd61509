//! Says what is missing, from the rules that the parser would have taken.

use crate::diagnostic::words;
use crate::syntax::{Rule, vocabulary};

/// A longer list of what may come next helps nobody; the example in the hint does.
const MOST_NAMED: usize = 3;

/// Nearly any value could go on with one of these, so naming them would only hide what is missing.
const GO_ON: &[Rule] = &[
    Rule::operator,
    Rule::dot,
    Rule::open_bracket,
    Rule::open_paren,
    Rule::k_for,
    Rule::k_sorted,
    Rule::k_where,
];

const PHRASES: &[(&[Rule], &str)] = &[
    (&[Rule::name, Rule::word], "a name"),
    (&[Rule::number, Rule::signed, Rule::usual], "a whole number"),
    (&[Rule::text, Rule::open_quote], "text in double quotes"),
    (&[Rule::formula, Rule::chain, Rule::operand, Rule::literal, Rule::simple, Rule::setting], "a value"),
    (&[Rule::key], "`highest` or `lowest`"),
    (&[Rule::choice], "a name for what is chosen"),
    (&[Rule::bar], "`|`"),
    (&[Rule::open_brace], "`{`"),
    (&[Rule::open_paren], "`(`"),
    (&[Rule::close_paren], "`)`"),
    (&[Rule::close_bracket], "`]`"),
    (&[Rule::equals, Rule::assign], "`=`"),
    (&[Rule::comma], "`,`"),
    (&[Rule::colon], "`:`"),
];

/// `found` is empty at the end of a line. `has_keyword` says whether the line is a keyword's, so that it is no help
/// that the keyword could also be a name.
pub(super) fn what_is_wrong(expected: &[Rule], found: &str, has_keyword: bool) -> String {
    let could_be_name = has_keyword && expected.contains(&Rule::assign);
    let is_noise = |rule: &Rule| {
        expected.contains(&Rule::operator) && GO_ON.contains(rule)
            || expected.contains(&Rule::dot) && GO_ON.contains(rule)
            || could_be_name && matches!(rule, Rule::assign | Rule::k_chooses)
            || *rule == Rule::k_not
    };
    let mut phrases: Vec<String> = Vec::new();
    for phrase in expected.iter().filter(|rule| !is_noise(rule)).filter_map(|rule| phrase(*rule)) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    let could_end = expected.contains(&Rule::line_end) && !could_be_name;
    let missing =
        (!could_end && (1..=MOST_NAMED).contains(&phrases.len())).then(|| words::join(phrases, "or"));
    let found = if found.starts_with(['"', '“', '”', '„']) {
        "this text".to_owned()
    } else if found.is_empty() {
        String::new()
    } else {
        format!("`{found}`")
    };
    match (missing, found.is_empty()) {
        (Some(missing), true) => format!("this line stops too soon: {missing} is missing"),
        (Some(missing), false) => format!("{missing} is needed here, not {found}"),
        (None, true) => "this line stops too soon".to_owned(),
        (None, false) if could_end => format!("the line is complete before {found}, which is left over"),
        (None, false) => format!("{found} does not fit here"),
    }
}

fn phrase(rule: Rule) -> Option<String> {
    let named =
        PHRASES.iter().find(|(rules, _)| rules.contains(&rule)).map(|(_, phrase)| (*phrase).to_owned());
    named.or_else(|| vocabulary::of_rule(rule).map(|word| format!("`{}`", word.text)))
}
