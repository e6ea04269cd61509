//! Writes changed numbers into text: a variant of the game, the game's own file, and its track.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::dials::{Dial, Target};
use crate::check::Rules;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::files::{FileKind, Shelf};
use crate::playtest::Version;
use crate::syntax::tree::ItemKind;
use crate::syntax::{self, File};
use crate::track::edit::{self, Edit};
use crate::track::{MarkValue, Track};

#[derive(Clone, Copy)]
pub(super) struct Changes<'a> {
    pub program: &'a Program,
    pub dials: &'a [Dial],
    pub values: &'a [i32],
}

/// An option's declaration from its name on, with a new value.
struct RewrittenOption {
    file: usize,
    range: Range<usize>,
    text: String,
}

/// Finds a game's files among those that it was read from, wherever they came from.
struct Chain<'a>(&'a Rules);

impl Shelf for Chain<'_> {
    fn find(&self, _: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        let (games, companions) = self.0.model.sources.split_at(self.0.sources().len());
        let companion = companions.iter().find(|source| stem(source.name()).eq_ignore_ascii_case(stem(name)));
        let asker = games.iter().position(|source| from.is_some_and(|from| std::ptr::eq(&**source, from)));
        let found = companion.or(games.get(asker.map_or(0, |asker| asker + 1)));
        found.cloned().ok_or_else(|| Diagnostic::error(format!("there is no game called `{name}`")))
    }
}

fn stem(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name).trim_end_matches(".rules")
}

impl Rules {
    /// The game that this one extends, if it is a variant.
    #[doc(hidden)]
    pub fn base(&self) -> Option<Result<Self, Diagnostics>> {
        Some(Self::load(Arc::clone(self.sources().get(1)?), &Chain(self)))
    }
}

impl Changes<'_> {
    fn changed(&self) -> impl Iterator<Item = (&Dial, i32)> {
        self.dials.iter().zip(self.values.iter().copied()).filter(|(dial, value)| dial.original != *value)
    }

    /// The game as its variant and its track would make it.
    pub fn version(&self) -> Result<Version, Diagnostics> {
        let (rules, mut setup) = (self.program.rules(), self.program.setup().clone());
        for (dial, value) in self.changed() {
            if let Target::Option { name, .. } = &dial.target {
                setup.settings.insert(name.clone(), value);
            }
        }
        let variant = Source::new("tuned.rules", self.variant(rules.title(), "base", None));
        let track = match (self.program.track(), self.track_text()?) {
            (Some(track), Some(text)) => {
                Some(Arc::new(Track::parse(&Source::new(track.source().name(), text))?))
            }
            (track, _) => track.cloned(),
        };
        Version::new(&Rules::load(variant, &Chain(rules))?, track, &setup)
    }

    /// `extends` and `track` are what the new file should call the game and its track.
    pub fn variant(&self, title: &str, extends: &str, track: Option<&str>) -> String {
        let mut text = self.program.rules().variant_heading(title, extends, track);
        text.extend(self.options().map(|option| format!("\nreplace option {}\n", option.text)));
        text.extend(self.tables().into_iter().map(|table| self.table(table)));
        text
    }

    /// The game's own file with the changes made in place, or added where they are to a game that it extends.
    pub fn own_file(&self) -> String {
        let model = self.program.model();
        let mut splices: Vec<(Range<usize>, String)> = Vec::new();
        let mut additions = String::new();
        for option in self.options() {
            match option.file {
                0 => splices.push((option.range, option.text)),
                _ => additions += &format!("\nreplace option {}\n", option.text),
            }
        }
        for table in self.tables() {
            let cells = || {
                self.cells(table)
                    .map(|(column, row, value)| (model.tables[table].columns[column].cells[row].span, value))
            };
            if cells().all(|(span, _)| span.file == 0) {
                splices.extend(cells().map(|(span, value)| (span.range(), value.to_string())));
            } else {
                additions += &self.table(table);
            }
        }
        let mut text = model.sources[0].text().to_owned();
        splices.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        for (mut range, mut new) in splices {
            // A cell keeps its width where it can, so that the table stays in line.
            let after = text[range.end..].trim_start_matches(' ');
            if after.starts_with('|') {
                range.end = text.len() - after.len();
                new = format!("{new:0$} ", range.len() - 1);
            }
            text.replace_range(range, &new);
        }
        text + &additions
    }

    /// Nothing if no mark has changed.
    pub fn track_text(&self) -> Result<Option<String>, Diagnostic> {
        let edits = self.changed().filter_map(|(dial, value)| {
            let value = Some(MarkValue::Number(value));
            match dial.target.clone() {
                Target::Squares { mark, squares } => Some(Edit::Mark { name: mark, squares, value }),
                Target::Line { mark, section, row } => {
                    Some(Edit::MarkLines { name: mark, lines: vec![(section, row)], value })
                }
                Target::Option { .. } | Target::Cell { .. } => None,
            }
        });
        let edits: Vec<Edit> = edits.collect();
        let track = self.program.track().filter(|_| !edits.is_empty());
        track.map(|track| Ok(edit::apply(track.source(), &edits)?.text)).transpose()
    }

    fn options(&self) -> impl Iterator<Item = RewrittenOption> {
        self.changed().filter_map(|(dial, value)| {
            let Target::Option { name, .. } = &dial.target else { return None };
            self.program.model().sources.iter().enumerate().find_map(|(file, source)| {
                let range = File::parse(source, file).items.iter().rev().find_map(|item| {
                    let ItemKind::Option(option) = &item.kind else { return None };
                    (option.name.text == *name).then(|| option.name.span.to(item.whole).range())
                })?;
                let (head, rest) = source.text()[range.clone()].split_once('=')?;
                let rest = rest
                    .trim_start()
                    .trim_start_matches(['-', ' '])
                    .trim_start_matches(char::is_alphanumeric);
                Some(RewrittenOption { file, range, text: format!("{head}= {}{rest}", dial.show(value)) })
            })
        })
    }

    fn tables(&self) -> BTreeSet<usize> {
        let table = |(dial, _): (&Dial, i32)| {
            if let Target::Cell { table, .. } = dial.target { Some(table) } else { None }
        };
        self.changed().filter_map(table).collect()
    }

    /// The column, the row and the value of each changed cell of a table.
    fn cells(&self, of: usize) -> impl Iterator<Item = (usize, usize, i32)> {
        self.changed().filter_map(move |(dial, value)| {
            let Target::Cell { table, column, row } = dial.target else { return None };
            (table == of).then_some((column, row, value))
        })
    }

    /// A `replace table` with all its rows.
    fn table(&self, index: usize) -> String {
        let model = self.program.model();
        let table = &model.tables[index];
        let headings: String = table.columns.iter().map(|column| format!(" {} |", column.name)).collect();
        let mut text = format!("replace table {} {{\n| name |{headings}\n", table.name);
        for (row, name) in table.rows.iter().enumerate() {
            text += &format!("| {name} |");
            for (column, cells) in table.columns.iter().enumerate() {
                let cell = match self.cells(index).find(|cell| (cell.0, cell.1) == (column, row)) {
                    Some((.., value)) => value.to_string(),
                    None if self.program.tables.cells[index][column][row] == NONE => String::new(),
                    None => model.written(cells.cells[row].span).to_owned(),
                };
                text += &format!(" {cell} |");
            }
            text += "\n";
        }
        text += "}\n";
        format!("\n{}", syntax::format(&Source::new("table", &*text)).unwrap_or(text))
    }
}
