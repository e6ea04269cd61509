//! Words a failed parse in the author's terms.

use std::ops::Range;
use std::sync::Arc;

use pest::error::{Error, ErrorVariant};

use super::lexer::{self, Token, TokenKind};
use super::{LANGUAGE_VERSION, Rule, vocabulary};
use crate::diagnostic::{Diagnostic, Location, Source, words};
use crate::limits;

/// Refuses a file from a newer release before its new words can be misreported, and one nested too deeply to parse.
pub(super) fn check_before_parsing(source: &Arc<Source>, tokens: &[Token]) -> Result<(), Diagnostic> {
    let text = source.text();
    if let [first, version, ..] = tokens
        && text[first.range.clone()].eq_ignore_ascii_case("language")
        && version.kind == TokenKind::Number
        && !text[version.range.clone()].parse().is_ok_and(|version| (1..=LANGUAGE_VERSION).contains(&version))
    {
        return Err(Diagnostic::error(format!(
            "this file is written in language {}",
            &text[version.range.clone()]
        ))
        .at(source, version.range.clone())
        .hint(format!(
            "this Chicane reads up to language {LANGUAGE_VERSION}; a newer release may open the file"
        )));
    }
    match open_brackets(text, tokens).get(limits::NESTING) {
        Some(bracket) => {
            Err(Diagnostic::error(format!("more than {} brackets are open here", limits::NESTING))
                .at(source, bracket.range.clone())
                .hint("move the inner part into an action or a `define` of its own"))
        }
        None => Ok(()),
    }
}

/// The brackets still open after `tokens`, outermost first. Stops as soon as there are too many.
fn open_brackets<'a>(text: &str, tokens: &'a [Token]) -> Vec<&'a Token> {
    let mut open = Vec::new();
    for token in tokens {
        let sign = &text[token.range.clone()];
        if open.len() > limits::NESTING {
            break;
        } else if matches!(sign, "(" | "[" | "{") {
            open.push(token);
        } else if matches!(sign, ")" | "]" | "}") {
            open.pop();
        }
    }
    open
}

/// `tokens` begin at the declaration that failed, and `at` is where the parse stopped.
pub(super) fn explain(source: &Arc<Source>, tokens: &[Token], at: usize, error: &Error<Rule>) -> Diagnostic {
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        return Diagnostic::error("this has too many parts inside one another")
            .at(source, at..at)
            .hint("split it up");
    };
    let text = source.text();
    let line_start = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let [line, here] =
        [line_start, at].map(|start| tokens.partition_point(|token| token.range.start < start));
    let failure = Failure { source, tokens, line, here, found: found_at(text, at), expected: positives };
    let likely = failure.common_slip().or_else(|| failure.open_bracket()).or_else(|| failure.misspelling());
    likely.unwrap_or_else(|| failure.plainly())
}

/// Where a parse stopped. That is often some way past the slip that caused it.
struct Failure<'a> {
    source: &'a Arc<Source>,
    tokens: &'a [Token],
    /// The first token of the line, and the first that was not read.
    line: usize,
    here: usize,
    found: Range<usize>,
    expected: &'a [Rule],
}

impl Failure<'_> {
    fn word(&self, token: usize) -> &str {
        self.tokens.get(token).map_or("", |token| &self.source.text()[token.range.clone()])
    }

    fn error_at(&self, token: usize, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.source, self.tokens[token].range.clone())
    }

    fn plainly(&self) -> Diagnostic {
        let (text, expected) = (self.source.text(), phrases(self.expected));
        let message = match &text[self.found.clone()] {
            "" if self.found.start == text.len() => format!("expected {expected}, but the file ends here"),
            "" => format!("expected {expected}, but the line ends here"),
            found => format!("expected {expected}, but found `{found}`"),
        };
        Diagnostic::error(message).at(self.source, self.found.clone())
    }

    fn common_slip(&self) -> Option<Diagnostic> {
        if let Some(then) = (self.line..self.here + 1)
            .find(|token| self.word(self.line) == "if" && self.word(*token) == "then")
        {
            let error = self.error_at(then, "`then` belongs in a formula, not in an instruction".to_owned());
            return Some(error.hint("put what happens between braces: `if ... { ... }`"));
        }
        if let Some(hint) = self.habit() {
            return Some(self.plainly().hint(hint));
        }
        let text = self.source.text();
        let (before, after) = (&text[..self.found.start], &text[self.found.end..]);
        let digit = |letter: char| letter.is_ascii_digit();
        let hint = match &text[self.found.clone()] {
            "," if before.ends_with(digit) && after.starts_with(digit) => {
                "numbers are whole, with no decimal comma and no separator between the thousands"
            }
            "'" | "‘" | "’" => "text goes between double quotes, like \"this\"",
            "==" => "to give something a value, write a single `=`",
            "!" => "write `not`",
            "|" if after.starts_with('|') => "write `or`",
            "/" if after.starts_with('/') => "a comment begins with `#`",
            "/" if after.starts_with('=') => "write `a = round_down(a / b)`",
            "" if self.expected.contains(&Rule::close_quote) => {
                "text must be closed on the line where it begins"
            }
            _ => return None,
        };
        Some(self.plainly().hint(hint))
    }

    /// What people write who know a spreadsheet, or plain English, better than these rules.
    fn habit(&self) -> Option<&'static str> {
        let (opening, found) = (self.word(self.line), self.word(self.here));
        let wants = |rule| self.expected.contains(&rule);
        let follows =
            |word: &str| (self.line..self.here).any(|token| self.word(token).eq_ignore_ascii_case(word));
        Some(match (opening, found) {
            ("rule" | "optional", _)
                if phrases(self.expected) == phrase(Rule::text)
                    && (found == "-" || self.word(self.here + 1).starts_with('"')) =>
            {
                "a name is one word; join its parts with `_`, as in `catch_up`"
            }
            ("forbids" | "changes" | "instead" | "after", _)
                if self.here == self.line && wants(Rule::item) && !wants(Rule::k_after) =>
            {
                "this belongs to a rule: put a line like `rule spray \"What it does\"` above it"
            }
            ("before", _) if self.here == self.line => {
                "a rule acts with `forbids`, `changes`, `instead of` or `after`; `changes` a parameter to act first"
            }
            ("format" | "[", _) if self.here == self.line && wants(Rule::item) => {
                "this looks like a track, which goes in a .toml file of its own"
            }
            (_, ",") if follows("if") && wants(Rule::close_paren) => {
                "write it like `if speed > 3 then 1 else 2`"
            }
            (_, "is" | "equals") => "compare with `==`, as in `car == last(race_order)`",
            (_, "+" | "-") if wants(Rule::assign) => "to change it, write `+=` or `-=`",
            _ => return None,
        })
    }

    /// A missing `}` shows only at the next declaration, and a missing `)` on the next line.
    fn open_bracket(&self) -> Option<Diagnostic> {
        let text = self.source.text();
        let bracket = *open_brackets(text, &self.tokens[..self.here]).last()?;
        let (sign, is_earlier) = (
            &text[bracket.range.clone()],
            self.tokens.get(self.line).is_none_or(|first| bracket.range.start < first.range.start),
        );
        let has_run_on = sign != "{"
            || self.found.start == text.len()
            || vocabulary::begins_declaration(self.word(self.line));
        let (line, _) = Location::new(self.source, self.found.clone()).line_and_column();
        (is_earlier && has_run_on && !open_brackets(text, self.tokens).is_empty()).then(|| {
            Diagnostic::error(format!("this `{sign}` is never closed"))
                .at(self.source, bracket.range.clone())
                .hint(format!("close it by line {line}"))
        })
    }

    /// A misspelt keyword reads as a name, so the parse may stop only at the word after it.
    fn misspelling(&self) -> Option<Diagnostic> {
        let keywords: Vec<String> = self.expected.iter().filter_map(|rule| keyword(*rule)).collect();
        let found = &self.source.text()[self.found.clone()];
        if let Some(near) = words::nearest(found, &keywords) {
            return Some(self.plainly().hint(format!("did you mean `{near}`?")));
        }
        let is_inside = !open_brackets(self.source.text(), &self.tokens[..self.here]).is_empty();
        let openers =
            if is_inside { vocabulary::instruction_words() } else { vocabulary::declaration_words() };
        let (token, near) = match self.word(self.line) {
            opening if self.here <= self.line + 1 && !openers.contains(&opening) => {
                (self.line, words::nearest(opening, &openers)?)
            }
            _ if self.here > self.line + 1 => {
                (self.here - 1, words::nearest(self.word(self.here - 1), &keywords)?)
            }
            _ => return None,
        };
        Some(
            self.error_at(token, format!("`{}` makes no sense here", self.word(token)))
                .hint(format!("did you mean `{near}`?")),
        )
    }
}

/// The word or sign at `at`; nothing at the end of a line.
fn found_at(text: &str, at: usize) -> Range<usize> {
    let rest = &text[at..];
    let length = match rest.chars().next() {
        None | Some('\n' | '\r') => 0,
        Some('=') if rest.starts_with("==") => 2,
        Some(first) if !lexer::is_letter(first) => first.len_utf8(),
        _ => rest.find(|letter| !lexer::is_letter(letter)).unwrap_or(rest.len()),
    };
    at..text.floor_char_boundary(at + length.min(40))
}

fn keyword(rule: Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("k_").map(str::to_owned)
}

fn phrases(expected: &[Rule]) -> String {
    use Rule::{
        EOI, arguments, dot, filter, index, k_for, k_sorted, open_bracket, open_paren, operator, plain,
    };
    // Nearly any value could go on with one of these, so listing them would only hide what is missing.
    let goes_on =
        [operator, dot, index, arguments, open_bracket, open_paren, filter, k_for, k_sorted, plain, EOI];
    let after_value = [operator, dot, plain].iter().any(|rule| expected.contains(rule));
    let mut telling: Vec<Rule> = expected.to_vec();
    telling.retain(|rule| !(after_value && goes_on.contains(rule) || *rule == EOI));
    if telling.len() > 1 {
        telling.retain(|rule| !matches!(rule, Rule::k_where | Rule::k_then));
    }
    if telling.contains(&Rule::close_quote) {
        telling = vec![Rule::close_quote];
    } else if telling.contains(&Rule::operand) || telling.contains(&Rule::chain) {
        telling.retain(|rule| !matches!(rule, Rule::k_not | Rule::minus));
    } else if telling.contains(&Rule::item) || telling.contains(&Rule::statement) {
        telling.retain(|rule| matches!(rule, Rule::item | Rule::statement | Rule::close_brace));
    }
    let mut phrases: Vec<String> = Vec::new();
    for phrase in telling.into_iter().map(phrase) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    if phrases.is_empty() { "the end of the line".to_owned() } else { words::join(phrases, "or") }
}

fn phrase(rule: Rule) -> String {
    if let Some(word) = keyword(rule) {
        return format!("`{word}`");
    }
    let phrase = match rule {
        Rule::file | Rule::item => "a declaration (such as `action` or `rule`)",
        Rule::statement => "an instruction (such as `let` or `move`)",
        Rule::line_end => "the end of the line",
        Rule::name | Rule::word => "a name",
        Rule::number | Rule::signed | Rule::usual | Rule::minus => "a whole number",
        Rule::text | Rule::open_quote => "text in double quotes",
        Rule::close_quote => "a closing `\"`",
        Rule::member | Rule::field => "a field such as `tyres = 8`",
        Rule::table_row | Rule::ruler | Rule::bar => "`|`",
        Rule::key => "`highest` or `lowest`",
        Rule::choice | Rule::menu => "a name for what is chosen, or `{`",
        Rule::block | Rule::fields | Rule::open_brace | Rule::hole => "`{`",
        Rule::close_brace => "`}`",
        Rule::open_paren | Rule::parameters | Rule::arguments => "`(`",
        Rule::close_paren => "`)`",
        Rule::open_bracket | Rule::index => "`[`",
        Rule::close_bracket => "`]`",
        Rule::equals | Rule::assign => "`=`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::dot => "`.`",
        Rule::slash => "`/`",
        Rule::operator => "a sign such as `+`",
        Rule::formula
        | Rule::chain
        | Rule::operand
        | Rule::literal
        | Rule::simple
        | Rule::pick
        | Rule::cell => "a value",
        Rule::how_many | Rule::setting => "a value",
        Rule::drawing | Rule::bounds => "`from`",
        _ => "a declaration (such as `action` or `rule`)",
    };
    phrase.to_owned()
}
