//! Reads single TOML values as numbers, names, points and tables of known keys.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use kurbo::Point;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::words::{join, nearest, thousands};
use crate::diagnostic::{Diagnostic, Source};
use crate::limits;
use crate::track::file::{Keyword, Spans};
use crate::track::messages::{has_room, shortened};
use crate::track::names::single_spaced;

pub(super) type Value<'text> = Spanned<DeValue<'text>>;

/// Collects errors, so that one run reports several. A method returns `None` only after recording one.
pub(super) struct Reader<'source> {
    pub source: &'source Arc<Source>,
    pub errors: Vec<Diagnostic>,
    points: usize,
}

/// A table whose keys have been checked.
pub(super) struct Fields<'table, 'text> {
    /// What messages call it, such as "a section".
    noun: &'static str,
    heading: Range<usize>,
    known: Vec<(&'static str, &'table Value<'text>)>,
    /// A misspelt key is reported once, and not again as a missing one.
    has_unknown_key: bool,
}

impl<'table, 'text> Fields<'table, 'text> {
    pub fn get(&self, key: &str) -> Option<&'table Value<'text>> {
        self.known.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    pub fn spans(&self) -> Spans {
        let values = self.known.iter().map(|(key, value)| (*key, value.span())).collect();
        Spans { whole: self.heading.clone(), values }
    }
}

impl<'source> Reader<'source> {
    pub fn new(source: &'source Arc<Source>) -> Self {
        Self { source, errors: Vec::new(), points: 0 }
    }

    pub fn refuse(&mut self, span: Range<usize>, message: impl Into<String>, hint: impl Into<String>) {
        if has_room(&self.errors) {
            self.errors.push(Diagnostic::error(message).hint(hint).at(self.source, span));
        }
    }

    /// Passes `found` on, and if it is absent says what `key` should have been.
    pub fn expect<T>(
        &mut self,
        found: Option<T>,
        key: &str,
        value: &Value<'_>,
        wanted: &str,
        example: &str,
    ) -> Option<T> {
        if found.is_none() {
            self.refuse(value.span(), format!("`{}` must be {wanted}", shortened(key)), example);
        }
        found
    }

    pub fn table<'table, 'text>(
        &mut self,
        key: &str,
        value: &'table Value<'text>,
        example: &str,
    ) -> Option<&'table DeTable<'text>> {
        self.expect(value.get_ref().as_table(), key, value, "names with values", example)
    }

    pub fn fields_of<'table, 'text>(
        &mut self,
        noun: &'static str,
        table: &'table DeTable<'text>,
        heading: Range<usize>,
        keys: &[&'static str],
    ) -> Fields<'table, 'text> {
        let mut fields = Fields { noun, heading, known: Vec::new(), has_unknown_key: false };
        for (key, value) in table {
            let name: &str = key.get_ref();
            if let Some(known) = keys.iter().find(|known| **known == name) {
                fields.known.push((known, value));
            } else if has_room(&self.errors) {
                fields.has_unknown_key = true;
                let hint = match nearest(name, keys) {
                    _ if super::KEYS.contains(&name) => "move it to the top, above every heading".to_owned(),
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("it may have {}", join(keys.iter().map(|key| format!("`{key}`")), "and")),
                };
                self.refuse(key.span(), format!("{noun} has no `{}`", shortened(name)), hint);
            }
        }
        fields
    }

    pub fn optional<T>(
        &mut self,
        fields: &Fields<'_, '_>,
        key: &str,
        read: impl FnOnce(&mut Self, &str, &Value<'_>) -> Option<T>,
    ) -> Option<T> {
        read(self, key, fields.get(key)?)
    }

    pub fn required<T>(
        &mut self,
        fields: &Fields<'_, '_>,
        key: &str,
        example: &str,
        read: impl FnOnce(&mut Self, &str, &Value<'_>) -> Option<T>,
    ) -> Option<T> {
        if fields.get(key).is_none() && !fields.has_unknown_key {
            let message = format!("{} needs `{key}`", fields.noun);
            self.refuse(fields.heading.clone(), message, format!("add a line such as `{key} = {example}`"));
        }
        self.optional(fields, key, read)
    }

    /// Reads each `[[key]]`.
    pub fn entries<T>(
        &mut self,
        fields: &Fields<'_, '_>,
        key: &str,
        read: impl Fn(&mut Self, &DeTable<'_>, Range<usize>) -> Option<T>,
    ) -> Vec<T> {
        let Some(value) = fields.get(key) else { return Vec::new() };
        let tables = value.get_ref().as_array().and_then(|items| {
            items
                .iter()
                .map(|item| Some((item.get_ref().as_table()?, item.span())))
                .collect::<Option<Vec<_>>>()
        });
        if tables.is_none() {
            let message = format!("each {key} begins with a heading in double brackets");
            self.refuse(value.span(), message, format!("write `[[{key}]]`"));
        }
        tables.into_iter().flatten().filter_map(|(table, heading)| read(self, table, heading)).collect()
    }

    pub fn flag(&mut self, key: &str, value: &Value<'_>) -> Option<bool> {
        self.expect(value.get_ref().as_bool(), key, value, "`true` or `false`", "write one, without quotes")
    }

    pub fn text<'value>(&mut self, key: &str, value: &'value Value<'_>) -> Option<&'value str> {
        self.expect(value.get_ref().as_str(), key, value, "text", "put it between quotes")
    }

    /// Text on one line, in which any run of spaces counts as one.
    pub fn words(&mut self, key: &str, value: &Value<'_>) -> Option<String> {
        self.text(key, value).map(single_spaced)
    }

    pub fn name(&mut self, key: &str, value: &Value<'_>) -> Option<String> {
        let name = self.text(key, value)?;
        self.checked_name(name, value.span())
    }

    pub fn checked_name(&mut self, text: &str, span: Range<usize>) -> Option<String> {
        let name = single_spaced(text);
        let letters = name.chars().count();
        if (1..=limits::NAME_LETTERS).contains(&letters) {
            return Some(name);
        }
        let message = format!("a name has 1 to {} letters", limits::NAME_LETTERS);
        self.refuse(span, message, format!("this one has {}", thousands(letters)));
        None
    }

    pub fn keyword<T: Keyword>(&mut self, key: &str, value: &Value<'_>) -> Option<T> {
        let written = value.get_ref().as_str().unwrap_or_default();
        let found = T::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(written));
        if found.is_none() {
            let words = || T::WORDS.iter().map(|(word, _)| *word);
            let message =
                format!("`{key}` must be {}", join(words().map(|word| format!("\"{word}\"")), "or"));
            let near = nearest(written, words()).map(|near| format!("did you mean \"{near}\"?"));
            self.refuse(value.span(), message, near.unwrap_or("write one of those".to_owned()));
        }
        found.map(|(_, meaning)| *meaning)
    }

    pub fn whole_number(&mut self, key: &str, value: &Value<'_>, range: RangeInclusive<i64>) -> Option<i64> {
        let found = integer(value).filter(|number| range.contains(number));
        if found.is_none() {
            let hint = match value.get_ref() {
                DeValue::String(_) => "write it in figures, without quotes",
                DeValue::Float(_) => "write it without a decimal point",
                DeValue::Integer(_) => "this is out of range",
                _ => "this is not a number",
            };
            let [least, most] = [range.start(), range.end()].map(|end| {
                format!("{}{}", if *end < 0 { "-" } else { "" }, thousands(end.unsigned_abs() as usize))
            });
            let message = format!("`{}` must be a whole number from {least} to {most}", shortened(key));
            self.refuse(value.span(), message, hint);
        }
        found
    }

    pub fn lanes(&mut self, key: &str, value: &Value<'_>) -> Option<u8> {
        self.whole_number(key, value, 1..=limits::LANES as i64).map(|lanes| lanes as u8)
    }

    /// A length or a scale.
    pub fn size(&mut self, key: &str, value: &Value<'_>) -> Option<f64> {
        let most = limits::COORDINATE as f64;
        let found = decimal(value).filter(|size| (1.0 / most..=most).contains(size));
        let wanted = format!("a number above 0, and {} at most", thousands(limits::COORDINATE));
        self.expect(found, key, value, &wanted, "such as 20 or 1.5")
    }

    pub fn share(&mut self, key: &str, value: &Value<'_>) -> Option<f64> {
        let found = decimal(value).filter(|share| (0.0..=1.0).contains(share));
        self.expect(found, key, value, "a number from 0 to 1", "such as 0.5")
    }

    pub fn points(&mut self, key: &str, value: &Value<'_>) -> Option<Vec<Point>> {
        let items =
            value.get_ref().as_array().filter(|items| items.iter().all(|item| item.get_ref().is_array()));
        let items = self.expect(items, key, value, "a list of points", "such as `[[0, 0], [300, 60]]`")?;
        let were_few_enough = self.points <= limits::POINTS;
        self.points += items.len();
        if were_few_enough && self.points > limits::POINTS {
            let message = format!("a track may have {} points at most", thousands(limits::POINTS));
            self.refuse(value.span(), message, "a few for each corner are enough");
        }
        Some(items.iter().filter_map(|item| self.point(key, item)).collect())
    }

    pub fn point(&mut self, _key: &str, value: &Value<'_>) -> Option<Point> {
        match value.get_ref().as_array().map_or(&[][..], |items| items) {
            [x, y] => Some(Point::new(self.coordinate(x)?, self.coordinate(y)?)),
            items => {
                let hint = match items.len() {
                    3 | 4 => "write a decimal with a point, not a comma: `[12.5, 40]`",
                    _ => "such as `[300, 60]`",
                };
                self.refuse(value.span(), "a point is two numbers, across and down", hint);
                None
            }
        }
    }

    fn coordinate(&mut self, value: &Value<'_>) -> Option<f64> {
        let found = decimal(value).filter(|number| number.abs() <= limits::COORDINATE as f64);
        if found.is_none() {
            let hint = format!("write a number from -{0} to {0}", thousands(limits::COORDINATE));
            self.refuse(value.span(), "a point cannot be drawn here", hint);
        }
        found
    }
}

/// The entries of a table as they stand in the file.
pub(super) fn in_file_order<'table, 'text>(
    table: &'table DeTable<'text>,
) -> Vec<(&'table str, Range<usize>, &'table Value<'text>)> {
    let mut entries: Vec<_> =
        table.iter().map(|(key, value)| (&**key.get_ref(), key.span(), value)).collect();
    entries.sort_by_key(|(_, span, _)| span.start);
    entries
}

fn integer(value: &Value<'_>) -> Option<i64> {
    let integer = value.get_ref().as_integer()?;
    i64::from_str_radix(integer.as_str(), integer.radix()).ok()
}

pub(super) fn decimal(value: &Value<'_>) -> Option<f64> {
    match value.get_ref() {
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => integer(value).map(|whole| whole as f64),
    }
}
