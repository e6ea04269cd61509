//! Slips of the kind that get past a parser.

use std::ops::Range;

use chicane::random::Stream;
use chicane::syntax::lexer::tokens;

const ODD_VALUES: &[&str] = &[
    "0",
    "-1",
    "none",
    "2147483647",
    "[]",
    "[none]",
    "nan",
    "9e99",
    "70000",
    "true",
    "\"\"",
    "players",
    "path",
];

/// Drops, doubles or replaces a few words, copies a line or a stretch of one to another place, or cuts the text short.
pub fn damaged(text: &str, stream: &mut Stream) -> String {
    let mut text = text.to_owned();
    for _ in 0..=stream.below(2) {
        let tokens = tokens(&text);
        let (at, other) = (stream.below(tokens.len()), stream.below(tokens.len()));
        let Some(token) = tokens.get(at) else { break };
        let few = |first: usize, stream: &mut Stream| {
            tokens[first].range.start..tokens[(first + stream.below(6)).min(tokens.len() - 1)].range.end
        };
        let (here, there) = (token.range.clone(), tokens[other].range.clone());
        let (range, new) = match stream.below(20) {
            0 => (here, String::new()),
            1 => (here.clone(), format!("{0} {0}", &text[here])),
            2..=4 => (here, ODD_VALUES[stream.below(ODD_VALUES.len())].to_owned()),
            5 => (here.start..text.len(), String::new()),
            6 | 7 => (line_of(&text, here), String::new()),
            8..=10 => {
                let start = line_of(&text, here).start;
                (start..start, text[line_of(&text, there)].to_owned())
            }
            11 | 12 => (few(at, stream), text[few(other, stream)].to_owned()),
            _ => {
                let alike: Vec<_> = tokens.iter().filter(|other| other.kind == token.kind).collect();
                (here, text[alike[stream.below(alike.len())].range.clone()].to_owned())
            }
        };
        text.replace_range(range, &new);
    }
    text
}

fn line_of(text: &str, word: Range<usize>) -> Range<usize> {
    let start = text[..word.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[word.end..].find('\n').map_or(text.len(), |length| word.end + length + 1)
}
