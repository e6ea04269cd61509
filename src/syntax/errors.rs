//! Words a failed parse in the author's terms.

use std::ops::Range;
use std::sync::Arc;

use pest::error::{Error, ErrorVariant, InputLocation};

use super::lexer::{self, Token, TokenKind};
use super::{LANGUAGE_VERSION, Rule};
use crate::diagnostic::{Diagnostic, Source, words};
use crate::limits;

/// Refuses a file from a newer release before its new words can be misreported, and one nested too deeply to parse.
pub(super) fn check_before_parsing(source: &Arc<Source>) -> Result<(), Diagnostic> {
    let text = source.text();
    let mut tokens = lexer::tokens(text);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    if let [first, version, ..] = &tokens[..]
        && text[first.range.clone()].eq_ignore_ascii_case("language")
        && version.kind == TokenKind::Number
        && text[version.range.clone()].parse() != Ok(LANGUAGE_VERSION)
    {
        return Err(Diagnostic::error(format!(
            "this file is written in language {}",
            &text[version.range.clone()]
        ))
        .at(source, version.range.clone())
        .hint(format!("this Chicane reads language {LANGUAGE_VERSION}; a newer release may open the file")));
    }
    match open_brackets(text, &tokens).get(limits::NESTING) {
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
        match &text[token.range.clone()] {
            _ if open.len() > limits::NESTING => break,
            "(" | "[" | "{" => open.push(token),
            ")" | "]" | "}" => drop(open.pop()),
            _ => {}
        }
    }
    open
}

pub(super) fn explain(source: &Arc<Source>, error: &Error<Rule>) -> Diagnostic {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        return Diagnostic::error("this has too many parts inside one another")
            .at(source, at..at)
            .hint("split it up");
    };
    let text = source.text();
    let tokens = lexer::tokens(text);
    let found = found_at(text, at);
    let expected = phrases(positives);
    let message = match &text[found.clone()] {
        "" if at == text.len() => format!("expected {expected}, but the file ends here"),
        "" => format!("expected {expected}, but the line ends here"),
        found => format!("expected {expected}, but found `{found}`"),
    };
    let diagnostic = Diagnostic::error(message).at(source, found.clone());
    let before = &tokens[..tokens.partition_point(|token| token.range.start < at)];
    if let Some(hint) = common_slip(text, &found, positives) {
        return diagnostic.hint(hint);
    }
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let first_word =
        tokens.iter().find(|token| token.range.start >= line_start).map(|token| token.range.clone());
    let first_word = first_word.unwrap_or(at..at);
    let open = open_brackets(text, before);
    if let Some(bracket) = open.last().filter(|_| !open_brackets(text, &tokens).is_empty())
        && (at == text.len() || lexer::DECLARATION_WORDS.contains(&&text[first_word.clone()]))
        && bracket.range.start < line_start
    {
        let (line, _) = crate::diagnostic::Location::new(source, bracket.range.clone()).line_and_column();
        return diagnostic
            .hint(format!("the `{}` on line {line} is still open", &text[bracket.range.clone()]));
    }
    let keywords = positives.iter().filter_map(|rule| keyword(*rule));
    let line_words = if open.is_empty() { lexer::DECLARATION_WORDS } else { lexer::INSTRUCTION_WORDS };
    let opening = &text[first_word.clone()];
    match (words::nearest(&text[found], keywords), words::nearest(opening, line_words)) {
        (Some(near), _) => diagnostic.hint(format!("did you mean `{near}`?")),
        (_, Some(near))
            if !line_words.contains(&opening) && text[first_word.end.min(at)..at].trim().is_empty() =>
        {
            Diagnostic::error(format!("a line cannot begin with `{opening}` like this"))
                .at(source, first_word)
                .hint(format!("did you mean `{near}`?"))
        }
        _ => diagnostic,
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

fn common_slip(text: &str, found: &Range<usize>, expected: &[Rule]) -> Option<&'static str> {
    let (before, after) = (&text[..found.start], &text[found.end..]);
    let digit = |letter: char| letter.is_ascii_digit();
    Some(match &text[found.clone()] {
        "," if before.ends_with(digit) && after.starts_with(digit) => {
            "numbers are whole, with no decimal comma and no separator between the thousands"
        }
        "'" | "‘" | "’" => "text goes between double quotes, like \"this\"",
        "==" => "to give something a value, write a single `=`",
        "!" => "write `not`",
        "|" if after.starts_with('|') => "write `or`",
        "/" if after.starts_with('/') => "a comment begins with `#`",
        "/" if after.starts_with('=') => "write `a = round_down(a / b)`",
        "then" if expected.contains(&Rule::open_brace) || expected.contains(&Rule::block) => {
            "put what happens between braces: `if ... { ... }`"
        }
        "" if expected.contains(&Rule::close_quote) => "text must be closed on the line where it begins",
        _ => return None,
    })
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
        Rule::file | Rule::item => "a declaration such as `action`, `rule` or `piece`",
        Rule::statement => "an instruction such as `let`, `if` or `move`",
        Rule::line_end => "the end of the line",
        Rule::name | Rule::word => "a name",
        Rule::number | Rule::signed | Rule::usual | Rule::minus => "a whole number",
        Rule::text | Rule::open_quote => "text in double quotes",
        Rule::close_quote => "a closing `\"`",
        Rule::member | Rule::field => "a field such as `tyres = 8`",
        Rule::table_row | Rule::ruler | Rule::bar => "`|`",
        Rule::mark_trait => "`colour`, `style`, `sign`, `means`, `from` or `as`",
        Rule::key => "`highest` or `lowest`",
        Rule::choice | Rule::menu => "a name for what is chosen, or `{`",
        Rule::feed => "`rolls`, `draws`, `picks`",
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
        _ => "a declaration such as `action`, `rule` or `piece`",
    };
    phrase.to_owned()
}
