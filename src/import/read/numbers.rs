//! Numbers as programs write them, and as spreadsheets do.

use crate::diagnostic::Diagnostic;

/// A number with a decimal point and nothing else.
pub(super) fn plain(text: &str) -> Result<f64, Diagnostic> {
    finite(text).ok_or_else(|| not_a_number(text))
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn not_a_number(text: &str) -> Diagnostic {
    const LONGEST_QUOTE: usize = 30;
    let quote: String = text.trim().chars().take(LONGEST_QUOTE).collect();
    let message = if quote.is_empty() {
        "a number is missing here".to_owned()
    } else {
        format!("`{quote}` is not a number")
    };
    Diagnostic::error(message).hint("write a number such as `45.62`, or remove this point")
}

/// What a number shows about the decimal mark of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    Whole,
    Decimal(char),
    /// Such as `1,234`: a little over one, or over a thousand.
    Doubtful(char),
}

/// What the number in a cell shows about the decimal mark.
pub(super) fn evidence(text: &str) -> Evidence {
    if !text.contains(['.', ',']) {
        return Evidence::Whole;
    }
    let digits = Cell::new(text).digits;
    let Some(at) = digits.rfind(['.', ',']) else { return Evidence::Whole };
    let (before, after) = (digits[..at].trim_start_matches(['-', '+']), &digits[at + 1..]);
    let mark = char::from(digits.as_bytes()[at]);
    if before.contains(mark) {
        Evidence::Decimal(other(mark))
    } else if after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0') {
        Evidence::Doubtful(mark)
    } else {
        Evidence::Decimal(mark)
    }
}

/// Whether a cell holds a number, with either decimal mark.
pub(super) fn is_number(text: &str) -> bool {
    let cell = Cell::new(text);
    cell.value('.').or_else(|| cell.value(',')).is_some()
}

/// The number in a cell of a file whose decimal mark is `decimal`.
pub(super) fn in_cell(text: &str, decimal: char) -> Result<f64, Diagnostic> {
    let usual = finite(text).filter(|_| decimal == '.');
    usual.or_else(|| Cell::new(text).value(decimal)).ok_or_else(|| {
        if is_number(text) {
            Diagnostic::error(format!("`{}` is not written like the numbers before it", text.trim()))
                .hint(format!("use `{decimal}` as the decimal mark all through the file"))
        } else {
            not_a_number(text)
        }
    })
}

/// A cell without its spaces, units and compass letter, but with its dots and commas.
struct Cell {
    digits: String,
    negative: bool,
}

impl Cell {
    fn new(text: &str) -> Self {
        let text = text.trim();
        let negative = text.starts_with(['S', 'W']) || text.ends_with(['S', 'W']);
        let digits = text.trim_matches(['N', 'S', 'E', 'W']).trim_end().trim_end_matches(['°', 'm']).trim();
        // Only whole thousands may stand apart: `45 37 12` is degrees, minutes and seconds.
        let mut groups =
            digits.trim_start_matches('\'').split(|mark: char| mark.is_whitespace() || "'’".contains(mark));
        let mut joined = groups.next().unwrap_or_default().replace('−', "-");
        for group in groups {
            joined.push_str(if group.split(['.', ',']).next().is_some_and(|whole| whole.len() == 3) {
                ""
            } else {
                " "
            });
            joined.push_str(group);
        }
        Self { digits: joined, negative }
    }

    /// Its value where `decimal` is the decimal mark, and the other mark parts thousands.
    fn value(&self, decimal: char) -> Option<f64> {
        let (whole, fraction) = self.digits.split_once(decimal).unwrap_or((&self.digits, ""));
        if !whole.split(other(decimal)).skip(1).all(|group| group.len() == 3) {
            return None;
        }
        let point = if self.digits.contains(decimal) { "." } else { "" };
        let number = finite(&[&whole.replace(other(decimal), ""), point, fraction].concat())?;
        Some(if self.negative { -number.abs() } else { number })
    }
}

fn other(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}
