//! Lays a rules file out: indents, single spaces and aligned tables. Its words and line breaks stay as they are.
//!
//! It reads only tokens and brackets, so a new construct needs nothing here.

use std::ops::Range;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::file::{File, Leaf};
use super::lexer::{TokenKind, is_line_end, is_space};
use super::nodes::Node;
use super::{Rule, vocabulary};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};

const INDENT: &str = "  ";
/// One cell that is wider than this sticks out, rather than pushing every row off the screen.
const WIDEST_COLUMN: usize = 60;

/// The text of `source`, laid out. A file with syntax errors is refused, with those errors.
pub fn format(source: &Arc<Source>) -> Result<String, Diagnostics> {
    let file = File::parse(source, 0);
    if !file.errors.is_empty() {
        return Err(Diagnostics(file.errors));
    }
    let text = source.text();
    let mut lines = lines_of(text, file.leaves());
    indent(&mut lines);
    let formatted = write(text, &lines);
    if !says_the_same(&file, &File::parse(&Source::new(source.name(), &*formatted), 0)) {
        return Err(Diagnostic::error("this file cannot be formatted safely, so it is left as it is")
            .at(source, 0..0)
            .hint("it may be too near the size limit; it plays the same without formatting")
            .into());
    }
    Ok(formatted)
}

fn says_the_same(old: &File, new: &File) -> bool {
    fn content(file: &File) -> impl Iterator<Item = (Rule, &str)> {
        let nodes = file.nodes.iter().filter(|node| !matches!(node.rule(), Rule::line_end | Rule::ruler));
        nodes.map(|node| (node.rule(), if node.is_leaf() { node.text() } else { "" }))
    }
    new.errors.is_empty() && content(old).eq(content(new))
}

#[derive(Default)]
struct Line<'a> {
    /// Its words and signs. A text in quotes is one of them.
    words: Vec<Node<'a>>,
    comment: Option<Range<usize>>,
    follows_blank: bool,
    depth: usize,
}

fn lines_of<'a>(text: &str, leaves: Vec<Leaf<'a>>) -> Vec<Line<'a>> {
    let mut lines: Vec<Line<'a>> = Vec::new();
    let mut done = 0;
    for Leaf { token, node } in leaves {
        if token.range.start < done {
            continue;
        }
        let gap = &text[done..token.range.start];
        let breaks = gap.matches(is_line_end).count() - gap.matches("\r\n").count();
        if breaks > 0 || lines.is_empty() {
            lines.push(Line { follows_blank: breaks > 1 && !lines.is_empty(), ..Line::default() });
        }
        let line = lines.last_mut().expect("one was just added");
        done = token.range.end;
        if token.kind == TokenKind::Comment {
            line.comment = Some(token.range);
        } else if let Some(node) = node {
            let word = node.parent().filter(|_| node.rule() == Rule::open_quote).unwrap_or(node);
            done = word.range().end;
            line.words.push(word);
        }
    }
    lines
}

fn opens(word: Node<'_>) -> bool {
    matches!(word.rule(), Rule::open_brace | Rule::open_paren | Rule::open_bracket)
}

fn closes(word: Node<'_>) -> bool {
    matches!(word.rule(), Rule::close_brace | Rule::close_paren | Rule::close_bracket)
}

/// Whether this word begins a declaration, a hook, or one of the things that stand between a pair of braces.
fn begins_unit(word: Node<'_>, innermost: Option<&Bracket<'_>>) -> bool {
    let mut node = word;
    while let Some(parent) = node.parent() {
        if parent.range().start < word.range().start {
            let is_hook = parent.rule() == Rule::named_rule
                && vocabulary::of_rule(word.rule()).is_some_and(vocabulary::Word::begins_hook);
            let is_inside =
                innermost.is_some_and(|bracket| bracket.is_brace() && bracket.sign.parent() == Some(parent));
            return is_hook || is_inside && !matches!(node.rule(), Rule::block | Rule::fallback);
        }
        node = parent;
    }
    true
}

/// An open bracket.
#[derive(Clone, Copy)]
struct Bracket<'a> {
    sign: Node<'a>,
    /// The depth of its closing line. The lines between are one deeper.
    depth: usize,
    /// The depth of the unit that it stands in.
    unit: usize,
}

impl Bracket<'_> {
    fn is_brace(&self) -> bool {
        self.sign.rule() == Rule::open_brace
    }
}

fn indent(lines: &mut [Line<'_>]) {
    let mut open: Vec<Bracket<'_>> = Vec::new();
    // The depth of the line on which the present unit began.
    let mut unit = 0;
    let mut follows_brace = false;
    let mut comments_from = 0;
    for index in 0..lines.len() {
        let Some(&first) = lines[index].words.first() else { continue };
        let inner = open.last().map_or(0, |bracket| bracket.depth + 1);
        let depth = if closes(first) {
            inner.saturating_sub(1)
        } else if begins_unit(first, open.last()) || open.last().is_some_and(|bracket| !bracket.is_brace()) {
            inner
        } else if first.rule() == Rule::open_brace || first.rule() == Rule::k_else && follows_brace {
            unit
        } else {
            unit + 1
        };
        for word in lines[index].words.iter().copied() {
            if opens(word) {
                let depth = if word.rule() == Rule::open_brace { unit } else { depth };
                open.push(Bracket { sign: word, depth, unit });
            } else if closes(word) {
                unit = open.pop().map_or(0, |bracket| bracket.unit);
            } else if begins_unit(word, open.last()) {
                unit = depth;
            }
            follows_brace = word.rule() == Rule::close_brace;
        }
        // A comment on a line of its own speaks of what follows it.
        for comment in &mut lines[comments_from..index] {
            comment.depth = depth.max(inner);
        }
        lines[index].depth = depth;
        comments_from = index + 1;
    }
}

fn write(text: &str, lines: &[Line<'_>]) -> String {
    let line_end = text
        .find(is_line_end)
        .map_or("\n", |at| &text[at..at + 1 + usize::from(text[at..].starts_with("\r\n"))]);
    let mut written = String::with_capacity(text.len());
    let mut widths = Vec::new();
    let mut follows_opening = false;
    for line in lines {
        if line.follows_blank && !follows_opening && !line.words.first().copied().is_some_and(closes) {
            written += line_end;
        }
        let start = written.len();
        written += &INDENT.repeat(line.depth);
        let row = line.words.first().and_then(|first| row_of(*first));
        let rest = &line.words
            [row.map_or(0, |row| line.words.partition_point(|word| word.range().end <= row.range().end))..];
        if let Some(row) = row {
            written += &aligned(row, &widths);
            written += if rest.is_empty() { "" } else { " " };
        }
        written += &spaced(rest.iter().copied());
        if let Some(table) =
            rest.iter().rev().find(|word| word.rule() == Rule::k_table).and_then(|word| word.parent())
        {
            widths = column_widths(table);
        }
        if let Some(comment) = &line.comment {
            // Authors line their comments up, so one keeps its column while there is room.
            let column = text[..comment.start].rsplit(is_line_end).next().unwrap_or_default().width();
            let room = column.saturating_sub(written[start..].width()).max(2);
            written += &" ".repeat(if line.words.is_empty() { 0 } else { room });
            written += text[comment.clone()].trim_end_matches(is_space);
        }
        written += line_end;
        follows_opening = line.words.last().copied().is_some_and(opens);
    }
    written
}

fn spaced<'a>(words: impl Iterator<Item = Node<'a>>) -> String {
    let mut text = String::new();
    let mut before: Option<Node<'a>> = None;
    for word in words {
        if before.is_some_and(|before| !touches(before, word)) {
            text.push(' ');
        }
        text += word.text();
        before = Some(word);
    }
    text
}

fn touches(before: Node<'_>, word: Node<'_>) -> bool {
    let is_suffix = opens(word)
        && word
            .parent()
            .is_some_and(|parent| matches!(parent.rule(), Rule::arguments | Rule::parameters | Rule::index));
    is_suffix
        || matches!(before.rule(), Rule::open_paren | Rule::open_bracket | Rule::dot | Rule::minus)
        || matches!(
            word.rule(),
            Rule::close_paren | Rule::close_bracket | Rule::dot | Rule::comma | Rule::colon | Rule::line_end
        )
}

/// The row or the ruler of a table that begins with this word, if it is all on one line.
fn row_of(word: Node<'_>) -> Option<Node<'_>> {
    let row = if word.rule() == Rule::ruler { word } else { word.parent()? };
    Some(row).filter(|row| is_row(*row) && row.range().start == word.range().start)
}

fn is_row(node: Node<'_>) -> bool {
    matches!(node.rule(), Rule::table_row | Rule::ruler) && !node.text().contains(is_line_end)
}

/// Each cell of a row, with its dashes as few as can be if the row is a ruler.
fn cells(row: Node<'_>) -> Vec<String> {
    if row.rule() == Rule::ruler {
        let cells = row.text().split('|').map(str::trim).filter(|cell| !cell.is_empty());
        let colon = |is_there: bool| if is_there { ":" } else { "" };
        return cells
            .map(|cell| format!("{}--{}", colon(cell.starts_with(':')), colon(cell.ends_with(':'))))
            .collect();
    }
    let words = |cell: Node<'_>| {
        let mut done = 0;
        spaced(cell.descendants().filter(|node| {
            let is_word = (node.is_leaf() || node.rule() == Rule::text) && node.range().start >= done;
            done = if is_word { node.range().end } else { done };
            is_word
        }))
    };
    row.children().filter(|child| child.rule() == Rule::cell).map(words).collect()
}

fn column_widths(table: Node<'_>) -> Vec<usize> {
    let mut widths = Vec::new();
    for row in table.children().filter(|child| is_row(*child)).map(cells) {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(&row).filter(|(_, cell)| cell.width() <= WIDEST_COLUMN) {
            *width = cell.width().max(*width);
        }
    }
    widths
}

fn aligned(row: Node<'_>, widths: &[usize]) -> String {
    let mut text = "|".to_owned();
    for (cell, width) in cells(row).iter().zip(widths) {
        let missing = width.saturating_sub(cell.width());
        text += &if row.rule() == Rule::ruler {
            format!(" {} |", cell.replace("--", &"-".repeat(2 + missing)))
        } else {
            format!(" {cell}{} |", " ".repeat(missing))
        };
    }
    text
}
