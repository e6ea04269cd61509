//! Words a failed parse in the author's terms: what is wrong, and what to write.

mod expected;
mod habits;
mod pattern;

use std::ops::Range;
use std::sync::Arc;

use pest::error::{Error, ErrorVariant};

use super::lexer::{self, Token, TokenKind, is_line_end};
use super::vocabulary::{self, Word};
use super::{LANGUAGE_VERSION, Rule};
use crate::diagnostic::{Diagnostic, Location, Source, words};
use crate::limits;

/// Of a very long line, only this many tokens on each side of the mistake are looked at.
const NEAR: usize = 40;
const LONGEST_QUOTE: usize = 40;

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
    let failure = Failure::new(source, tokens, at, positives);
    let likely =
        failure.open_text().or_else(|| failure.open_bracket()).or_else(|| habits::recognise(&failure));
    likely.or_else(|| failure.misspelling()).unwrap_or_else(|| failure.plainly())
}

/// Where a parse stopped. That is often some way past the slip that caused it.
struct Failure<'a> {
    source: &'a Arc<Source>,
    tokens: &'a [Token],
    /// The first token that was not read.
    here: usize,
    /// The tokens of the declaration, hook or instruction that it is in, as far as they are on its line.
    unit: Range<usize>,
    /// The word or sign at which it stopped; empty at the end of a line.
    found: Range<usize>,
    expected: &'a [Rule],
}

impl<'a> Failure<'a> {
    fn new(source: &'a Arc<Source>, tokens: &'a [Token], at: usize, expected: &'a [Rule]) -> Self {
        let text = source.text();
        let here = tokens.partition_point(|token| token.range.end <= at);
        // After a sign, a formula may go on in the next line, so the parse stops only there.
        let wants_value =
            [Rule::formula, Rule::chain, Rule::operand].iter().any(|rule| expected.contains(rule));
        let sign_end = tokens[..here].last().map(|sign| sign.range.end);
        let at = sign_end.filter(|end| wants_value && text[*end..at].contains(is_line_end)).unwrap_or(at);
        let line_start = text[..at].rfind(is_line_end).map_or(0, |end| end + 1);
        let line_end = text[at..].find(is_line_end).map_or(text.len(), |length| at + length);
        let [first, last] =
            [line_start, line_end].map(|byte| tokens.partition_point(|token| token.range.start < byte));
        let mut failure =
            Self { source, tokens, here, unit: first..last, found: found_at(text, at), expected };
        let start =
            (first..here).rfind(|at| matches!(failure.word(*at), "{" | ";")).map_or(first, |at| at + 1);
        let end = (here + 1..last).find(|at| matches!(failure.word(*at), "}" | ";")).unwrap_or(last);
        let end = if failure.word(here) == "}" && start < here { here.min(last) } else { end };
        failure.unit = start.max(here.saturating_sub(NEAR))..end.min(here + NEAR);
        failure
    }

    /// Empty beyond the last token.
    fn word(&self, token: usize) -> &'a str {
        self.tokens.get(token).map_or("", |token| &self.source.text()[token.range.clone()])
    }

    fn wants(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn error_at(&self, token: usize, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.source, self.tokens[token].range.clone())
    }

    /// The word that opens the declaration whose braces the mistake is in.
    fn inside(&self) -> Option<&'static str> {
        let text = self.source.text();
        open_brackets(text, &self.tokens[..self.unit.start])
            .iter()
            .find(|open| &text[open.range.clone()] == "{")?;
        let openers =
            (0..3).map_while(|at| vocabulary::find(self.word(at)).filter(|word| word.begins_declaration()));
        Some(openers.last().map_or("", |word| word.text))
    }

    /// A mistake inside quotes, where the tokens show nothing.
    fn open_text(&self) -> Option<Diagnostic> {
        let text = self.source.text();
        let token = self.tokens[..self.tokens.len().min(self.here + 1)]
            .iter()
            .rfind(|token| token.range.start < self.found.start)?;
        if token.kind != TokenKind::Text {
            return None;
        }
        if self.wants(Rule::close_quote) && self.found.is_empty() {
            let error =
                Diagnostic::error("this text has no closing `\"`").at(self.source, token.range.clone());
            return Some(error.hint("close it on the line where it begins"));
        }
        let brace = text[token.range.start..self.found.start]
            .rfind('{')
            .filter(|_| token.range.contains(&self.found.start))?;
        Some(
            Diagnostic::error("this `{` fills a value into the text, but no value and `}` follow it")
                .at(self.source, token.range.start + brace..self.found.end)
                .hint("write it like `\"{car} spins off\"`; for a plain brace, write `\\{`"),
        )
    }

    /// A missing `}` shows only at the next declaration, and a missing `)` on the next line.
    fn open_bracket(&self) -> Option<Diagnostic> {
        let text = self.source.text();
        let bracket = *open_brackets(text, &self.tokens[..self.here]).last()?;
        let sign = &text[bracket.range.clone()];
        let is_earlier = text[bracket.range.end..self.found.start].contains(is_line_end);
        let has_run_on = if sign == "{" {
            self.here == self.tokens.len()
                || is_earlier && vocabulary::begins_declaration(self.word(self.unit.start))
        } else {
            is_earlier && self.here == self.unit.start
                || self.found.is_empty()
                || matches!(self.word(self.here), "{" | "}")
        };
        let count = |sign: &str| (0..self.tokens.len()).filter(|at| self.word(*at) == sign).count();
        let (_, closing) =
            [("{", "}"), ("(", ")"), ("[", "]")].into_iter().find(|(opening, _)| *opening == sign)?;
        let (line, _) = Location::new(self.source, self.found.clone()).line_and_column();
        (has_run_on && count(sign) > count(closing)).then(|| {
            Diagnostic::error(format!("this `{sign}` is never closed"))
                .at(self.source, bracket.range.clone())
                .hint(format!("close it with `{closing}` by line {line}"))
        })
    }

    /// A misspelt keyword reads as a name, so the parse may stop only at the word after it.
    fn misspelling(&self) -> Option<Diagnostic> {
        let mut keywords: Vec<&str> =
            self.expected.iter().filter_map(|rule| Some(vocabulary::of_rule(*rule)?.text)).collect();
        if self.wants(Rule::operator) {
            keywords.push("otherwise");
        }
        let openers = if self.inside().is_some() {
            vocabulary::instruction_words()
        } else {
            vocabulary::declaration_words()
        };
        let start = self.unit.start;
        let suspects = [
            (self.here, &keywords, !self.found.is_empty()),
            (start, &openers, self.here <= start + 1),
            (self.here.saturating_sub(1), &keywords, self.here > start + 1),
        ];
        suspects.into_iter().find_map(|(token, candidates, is_possible)| {
            let written = Some(self.word(token)).filter(|written| {
                is_possible && vocabulary::find(written).is_none_or(|_| token == self.here && token != start)
            })?;
            let near = vocabulary::find(&words::nearest(written, candidates)?)?;
            let hint = format!("did you mean `{}`, as in `{}`?", near.text, near.example);
            Some(self.error_at(token, format!("`{written}` makes no sense here")).hint(hint))
        })
    }

    fn plainly(&self) -> Diagnostic {
        let found = &self.source.text()[self.found.clone()];
        let (message, hint) = if self.here == self.unit.start && !found.is_empty() {
            self.wrong_beginning(found)
        } else if self.here == self.unit.start + 1 && self.wants(Rule::assign) && self.opener().is_none() {
            self.wrong_beginning(self.word(self.unit.start))
        } else {
            let hint = format!("write it like `{}`", self.example());
            (expected::what_is_wrong(self.expected, found, self.opener().is_some()), hint)
        };
        Diagnostic::error(message).at(self.source, self.found.clone()).hint(hint)
    }

    fn wrong_beginning(&self, found: &str) -> (String, String) {
        let keyword = vocabulary::find(found);
        let message = |what: &str| format!("{what} cannot begin with `{found}`");
        match self.inside() {
            None if keyword.is_some_and(Word::begins_instruction) => (
                format!("`{found}` is an instruction, so it belongs between the braces of an action or a rule"),
                "put it in a rule, as in `rule name \"What it does\" after turn { ... }`".to_owned(),
            ),
            None => (
                message("a line outside braces"),
                "begin with a word such as `rule`, `option`, `piece` or `action`; a note to yourself begins with `#`".to_owned(),
            ),
            Some("table") => (message("a row of a table"), "write it between bars, like `| top | 3 |`".to_owned()),
            Some("piece" | "player" | "state" | "square") => {
                (message("a field"), format!("write it like `{FIELD}`"))
            }
            Some("example") => (
                message("a line of an example"),
                "begin with `players`, `track`, `given`, `rolls`, `draws`, `picks` or `expect`".to_owned(),
            ),
            Some(_) if self.wants(Rule::k_steps) => (
                message("a line of a route"),
                "begin with `steps`, `tally` or `note`; instructions go in `each step { ... }`".to_owned(),
            ),
            Some(_) if self.wants(Rule::text) && !self.wants(Rule::assign) => {
                (message("an entry of a menu"), "write it like `\"Hold\" { ... }`".to_owned())
            }
            Some(_) => (
                format!("`{found}` is not an instruction"),
                "change a value like `car.tyres -= 1`, call an action like `turn(car)`, or begin with a word such as `if`, `let` or `move`".to_owned(),
            ),
        }
    }

    /// The keyword that says what the broken line is.
    fn opener(&self) -> Option<&'static Word> {
        let word = |at: usize| {
            vocabulary::find(self.word(at))
                .filter(|_| self.tokens[at].kind == TokenKind::Keyword || self.inside().is_none())
        };
        let read = self.unit.start..self.here;
        let chooses = read.clone().filter_map(word).find(|word| word.text == "chooses");
        let hook = read.clone().filter_map(word).rfind(|word| word.begins_hook());
        let declares = read.clone().map_while(word).take_while(|word| word.begins_declaration()).last();
        chooses.or(hook).or(declares).or_else(|| read.clone().next().and_then(word))
    }

    /// A right line of the kind that went wrong.
    fn example(&self) -> &'static str {
        let is_in_formula =
            |word: &&Word| matches!(word.text, "then" | "where" | "sorted" | "otherwise" | "has" | "roll");
        let last = (self.unit.start..self.here)
            .rev()
            .find_map(|at| vocabulary::find(self.word(at)))
            .filter(is_in_formula);
        match (last.or(self.opener()), self.inside()) {
            (_, Some("table")) => "| top | 3 |",
            (Some(word), _) => word.example,
            (None, Some("piece" | "player" | "state" | "square")) => FIELD,
            (None, _) => "car.tyres = max(0, car.tyres - 1)",
        }
    }
}

const FIELD: &str = "tyres = 8 \"Tyres\"";

/// The word or sign at `at`; nothing at the end of a line.
fn found_at(text: &str, at: usize) -> Range<usize> {
    let rest = &text[at..];
    let length = match rest.chars().next() {
        None | Some('\n' | '\r' | '#' | ' ' | '\t') => 0,
        Some('=') if rest.starts_with("==") => 2,
        Some(first) if !lexer::is_letter(first) => first.len_utf8(),
        Some(_) => rest.find(|letter| !lexer::is_letter(letter)).unwrap_or(rest.len()),
    };
    at..text.floor_char_boundary(at + length.min(LONGEST_QUOTE))
}
