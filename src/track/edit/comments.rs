//! Puts back the comments of lines that an edit has had to write afresh.

use std::collections::HashMap;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A comment, and the number of its line from 0.
struct Comment<'a> {
    line: usize,
    /// All of its line that comes before it.
    code: &'a str,
    text: &'a str,
}

fn comments(text: &str) -> Vec<Comment<'_>> {
    let mut found = Vec::new();
    let (mut line, mut line_start) = (0, 0);
    for token in Source::new(text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        if token.kind() == TokenKind::Comment {
            found.push(Comment { line, code: &text[line_start..start], text: text[start..end].trim_end() });
        }
        for (at, _) in text[start..end].match_indices('\n') {
            line += 1;
            line_start = start + at + 1;
        }
    }
    found
}

/// `edited`, with each comment of `typed` that it lacks: on a new line that says the same, or else above the name of
/// the section that it stood in, or else at the end.
pub(super) fn restore(typed: &str, edited: &str) -> String {
    let kept = comments(edited);
    let mut spare: HashMap<&str, usize> = HashMap::new();
    kept.iter().for_each(|comment| *spare.entry(comment.text).or_default() += 1);
    let is_lost = |comment: &Comment<'_>| match spare.get_mut(comment.text) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    let lost: Vec<Comment<'_>> = comments(typed).into_iter().filter(is_lost).collect();
    if lost.is_empty() {
        return edited.to_owned();
    }
    let old_lines: Vec<&str> = typed.lines().collect();
    let mut lines: Vec<String> = edited.lines().map(str::to_owned).collect();
    let mut has_comment = vec![false; lines.len()];
    kept.iter().for_each(|comment| has_comment[comment.line] = true);
    let mut above = vec![String::new(); lines.len() + 1];
    for comment in lost {
        let is_name = |line: &&&str| line.trim_start().starts_with("name");
        let name = old_lines.iter().take(comment.line + 1).rev().find(is_name);
        let section = name.and_then(|name| lines.iter().position(|line| line.starts_with(name.trim_end())));
        let is_its_line = |&index: &usize| !has_comment[index] && says(&lines[index], comment.code);
        let own = section.map_or(0..0, |start| start + 1..lines.len());
        match own.take_while(|&index| !lines[index].starts_with("[[")).find(is_its_line) {
            Some(index) => {
                lines[index] = format!("{}  {}", lines[index].trim_end(), comment.text);
                has_comment[index] = true;
            }
            None => above[section.unwrap_or(lines.len())].extend([comment.text, "\n"]),
        }
    }
    let last = above.pop().unwrap_or_default();
    above.into_iter().zip(lines).map(|(above, line)| above + &line + "\n").chain([last]).collect()
}

/// Whether `line` gives the last value of `code` to the same name, such as `limit = 4`.
fn says(line: &str, code: &str) -> bool {
    let is_part_of_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    code.rsplit_once('=').is_some_and(|(key, value)| {
        let name = key.trim_end().rsplit(|letter| !is_part_of_name(letter)).next().unwrap_or_default();
        line.contains(&format!("{name} = {}", value.trim_matches([' ', '}', ','])))
    })
}
