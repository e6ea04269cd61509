//! Tables of points, as loggers and spreadsheets save them.

use std::ops::Range;
use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord};
use kurbo::Point;

use super::numbers::{self, Evidence};
use super::traces::{Frame, Traces, too_many_points};
use crate::diagnostic::{Diagnostic, Source};
use crate::import::curve::{bounds, extent};
use crate::limits;

/// A comma comes late, since it may be a decimal mark, and a space last, since it may follow any of the others.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];
/// The heading is looked for this far into the file, and no row is longer.
const HEAD_BYTES: usize = 1 << 16;
/// A row that begins with one of these sums the table up, and is no point.
const SUMMARIES: [&str; 6] = ["total", "sum", "average", "mean", "min", "max"];
const HEADING_HINT: &str = "add a first row that names them: `latitude` and `longitude`, or `x` and `y`";
/// Under its heading a logger writes rows of units and sources, but no more than this.
const MOST_ROWS_OF_UNITS: usize = 3;

/// The two columns of a table that hold its points, each by its heading or by its number from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Columns {
    /// Places on the globe.
    Degrees {
        /// Eastwards.
        longitude: String,
        /// Northwards.
        latitude: String,
    },
    /// Places on a plan, in any unit.
    Plan {
        /// Eastwards.
        x: String,
        /// Northwards.
        y: String,
    },
}

impl Columns {
    /// What they count in, and their names: eastwards, then northwards.
    fn parts(&self) -> (Frame, [&str; 2]) {
        match self {
            Self::Degrees { longitude, latitude } => (Frame::Globe, [longitude, latitude]),
            Self::Plan { x, y } => (Frame::Plan, [x, y]),
        }
    }
}

pub(super) fn read(
    source: &Arc<Source>,
    named: Option<&Columns>,
    traces: &mut Traces,
) -> Result<(), Diagnostic> {
    let table = Table::find(source, named)?;
    let decimal = table.decimal_mark()?;
    let mut points = Vec::new();
    table.each_point(|row| {
        points.extend(table.point(row, decimal));
        Ok(points.len() < 1000)
    })?;
    traces.frame = table.frame(&points)?;
    table.each_point(|row| {
        traces.add_or_skip(table.point(row, decimal), |error| error.at(source, row.range.clone()))?;
        Ok(true)
    })?;
    traces.end_line()
}

/// Where a table's points are.
struct Table<'a> {
    source: &'a Arc<Source>,
    separator: u8,
    /// The heading, or the first row of a table that has none.
    first_row: Range<usize>,
    /// What the heading, or the person who named the columns, says that they count in.
    heading: Option<Frame>,
    /// Eastwards, then northwards.
    columns: [usize; 2],
    /// What the heading calls them, since logs that were pasted together repeat it.
    names: Option<[String; 2]>,
    width: usize,
}

/// Given a separator and a row, the table that begins there.
type Recogniser<'call, 'a> = dyn Fn(u8, &Row<'_>) -> Result<Option<Table<'a>>, Diagnostic> + 'call;

/// A row's trimmed cells.
struct Row<'a> {
    cells: Vec<&'a str>,
    range: Range<usize>,
}

/// Calls `visit` for each row of `text[within]` that holds anything, until it returns `false`.
fn each_row(
    source: &Arc<Source>,
    within: Range<usize>,
    separator: u8,
    mut visit: impl FnMut(&Row<'_>) -> Result<bool, Diagnostic>,
) -> Result<(), Diagnostic> {
    let text = &source.text()[within.clone()];
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    let mut start = 0;
    let mut rows = 0;
    // Reading cannot fail: the text is in memory, and rows may differ in length.
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let line = text.get(start..end).unwrap_or_default();
        let range =
            within.start + end - line.trim_start().len()..within.start + start + line.trim_end().len();
        start = end;
        rows += 1;
        if rows > limits::IMPORT_POINTS + HEAD_BYTES {
            return Err(too_many_points().at(source, range));
        } else if record.len().max(record.as_slice().len()) > HEAD_BYTES {
            return Err(not_a_table().at(source, range));
        }
        let is_padding = |cell: &&str| separator == b' ' && matches!(*cell, "" | "#");
        let cells = record.iter().map(|cell| cell.trim().trim_matches('"')).filter(|cell| !is_padding(cell));
        let row = Row { cells: cells.collect(), range };
        if row.cells.iter().any(|cell| !cell.is_empty())
            && !visit(&row).map_err(|error| error.at(source, row.range.clone()))?
        {
            break;
        }
    }
    Ok(())
}

/// The frame and the axis that a heading such as `GPS Latitude (deg)` or `# x_m` stands for.
fn axis(heading: &str) -> Option<(Frame, usize)> {
    let lower = heading.to_lowercase();
    let mut words = lower.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    // Loggers also record lateral and longitudinal acceleration.
    if words.clone().any(|word| word == "g" || word.starts_with("acc") || word.starts_with("vel")) {
        return None;
    }
    words.find_map(|word| match word.trim_start_matches("gps").trim_start_matches("pos") {
        "longitude" | "longitud" | "longitudine" | "längengrad" | "long" | "lon" | "lng" => {
            Some((Frame::Globe, 0))
        }
        "latitude" | "latitud" | "latitudine" | "breitengrad" | "lat" => Some((Frame::Globe, 1)),
        "x" | "xm" | "east" | "easting" => Some((Frame::Plan, 0)),
        "y" | "ym" | "north" | "northing" => Some((Frame::Plan, 1)),
        _ => None,
    })
}

impl<'a> Table<'a> {
    fn find(source: &'a Arc<Source>, named: Option<&Columns>) -> Result<Self, Diagnostic> {
        let text = source.text();
        let mut start = 0;
        for line in text.as_bytes().split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            if line.len() > HEAD_BYTES {
                return Err(not_a_table().at(source, start..start + 1));
            }
            start += line.len();
        }
        let head = 0..text.floor_char_boundary(HEAD_BYTES);
        let by_heading = |separator, row: &Row<'_>| Ok(Self::with_heading(source, separator, row, named));
        let by_numbers = |separator, row: &Row<'_>| match named {
            Some(named) => Ok(Self::numbered(source, separator, row, named)),
            None => Self::without_heading(source, separator, row),
        };
        let ways: [&Recogniser<'_, 'a>; 2] = [&by_heading, &by_numbers];
        for recognise in ways {
            for separator in SEPARATORS {
                let mut found = None;
                each_row(source, head.clone(), separator, |row| {
                    // A title such as "x and y of the lap" gives way to the true heading below it.
                    let has_number = row.cells.iter().any(|cell| numbers::is_number(cell));
                    let is_data = has_number && found.is_some();
                    if !is_data && let Some(table) = recognise(separator, row)? {
                        found = Some(table);
                    }
                    Ok(!is_data)
                })?;
                if let Some(table) = found {
                    return Ok(table);
                }
            }
        }
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        let start = text.len() - text.trim_start().len();
        let error = named.map(Columns::parts).map_or_else(not_a_table, |(_, [east, north])| {
            Diagnostic::error(format!("this file has no columns `{east}` and `{north}`"))
                .hint("give both by their headings, or both by their numbers from 1")
        });
        Err(error.at(source, start..start + first_line.len()))
    }

    fn with_heading(
        source: &'a Arc<Source>,
        separator: u8,
        row: &Row<'_>,
        named: Option<&Columns>,
    ) -> Option<Self> {
        let axis_of = |cell: &&str| match named.map(Columns::parts) {
            Some((frame, names)) => {
                let is_named = |name: &&str| name.trim().to_lowercase() == cell.to_lowercase();
                Some((frame, names.iter().position(is_named).filter(|_| !numbers::is_number(cell))?))
            }
            None => axis(cell),
        };
        let axes: Vec<_> = row.cells.iter().map(axis_of).collect();
        [Frame::Globe, Frame::Plan].into_iter().find_map(|frame| {
            let column = |wanted| axes.iter().position(|axis| *axis == Some((frame, wanted)));
            let columns = [column(0)?, column(1)?];
            let names = Some(columns.map(|column| row.cells[column].to_owned()));
            Some(Self {
                heading: Some(frame),
                names,
                ..Self::beginning_with(source, separator, row, columns)
            })
        })
    }

    /// The table that begins with `row`, if the columns are given by number and it has numbers in both.
    fn numbered(source: &'a Arc<Source>, separator: u8, row: &Row<'_>, named: &Columns) -> Option<Self> {
        let (frame, names) = named.parts();
        let column = |name: &str| {
            let column = name.trim().parse::<usize>().ok()?.checked_sub(1)?;
            numbers::is_number(row.cells.get(column)?).then_some(column)
        };
        let columns = [column(names[0])?, column(names[1])?];
        Some(Self { heading: Some(frame), ..Self::beginning_with(source, separator, row, columns) })
    }

    fn beginning_with(source: &'a Arc<Source>, separator: u8, row: &Row<'_>, columns: [usize; 2]) -> Self {
        let (first_row, width) = (row.range.clone(), row.cells.len());
        Self { source, separator, first_row, heading: None, columns, names: None, width }
    }

    fn without_heading(
        source: &'a Arc<Source>,
        separator: u8,
        row: &Row<'_>,
    ) -> Result<Option<Self>, Diagnostic> {
        let filled: Vec<usize> = (0..row.cells.len()).filter(|&at| !row.cells[at].is_empty()).collect();
        let numbers = filled.iter().filter(|&&at| numbers::is_number(row.cells[at])).count();
        match filled[..] {
            [east, north] if numbers == 2 => {
                Ok(Some(Self::beginning_with(source, separator, row, [east, north])))
            }
            _ if numbers >= 2 && separator != b' ' => {
                Err(Diagnostic::error("it is not clear which two columns hold the points").hint(HEADING_HINT))
            }
            _ => Ok(None),
        }
    }

    fn cells<'row>(&self, row: &Row<'row>) -> [&'row str; 2] {
        self.columns.map(|column| row.cells.get(column).copied().unwrap_or_default())
    }

    fn point(&self, row: &Row<'_>, decimal: char) -> Result<Point, Diagnostic> {
        if row.cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(Diagnostic::error("this row has more cells than the first")
                .hint("if its numbers have decimal commas, put semicolons between the cells"));
        }
        // The hemisphere may stand in a cell of its own, beside the number.
        let value = |axis: usize, negative: &str| {
            let number = numbers::in_cell(self.cells(row)[axis], decimal)?;
            let beside = [self.columns[axis] + 1, self.columns[axis].wrapping_sub(1)];
            let is_negative = beside.iter().any(|&column| row.cells.get(column) == Some(&negative));
            Ok(if is_negative && self.heading == Some(Frame::Globe) { -number.abs() } else { number })
        };
        Ok(Point::new(value(0, "W")?, value(1, "S")?))
    }

    /// Calls `visit` with each row that should hold a point, until it returns `false`.
    fn each_point(
        &self,
        mut visit: impl FnMut(&Row<'_>) -> Result<bool, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let start = if self.names.is_some() { self.first_row.end } else { self.first_row.start };
        let mut units_allowed = MOST_ROWS_OF_UNITS;
        each_row(self.source, start..self.source.text().len(), self.separator, |row| {
            let cells = self.cells(row);
            let is_heading_again = self.names.as_ref().is_some_and(|names| *names == cells);
            let is_summary =
                SUMMARIES.iter().any(|word| row.cells[0].trim_end_matches(':').eq_ignore_ascii_case(word));
            if row.cells[0].starts_with("# ") || is_summary || cells == ["", ""] || is_heading_again {
                return Ok(true);
            }
            let is_unit = |cell: &&str| {
                !cell.contains(|letter: char| letter.is_ascii_digit())
                    || (cell.contains(':') && !numbers::is_number(cell))
            };
            if units_allowed > 0 && cells.iter().all(is_unit) {
                units_allowed -= 1;
                return Ok(true);
            }
            units_allowed = 0;
            // All the rows that such a cell has swallowed would count as one bad point.
            if cells.iter().any(|cell| cell.contains(['\n', '\r'])) {
                return Err(Diagnostic::error("this cell runs on over several lines")
                    .hint("close its quote, or take the quote out"));
            }
            visit(row)
        })
    }

    fn decimal_mark(&self) -> Result<char, Diagnostic> {
        let (mut proven, mut doubtful, mut has_whole) = (None, None, false);
        self.each_point(|row| {
            for text in self.cells(row).into_iter().filter(|text| numbers::is_number(text)) {
                match numbers::evidence(text) {
                    Evidence::Whole => has_whole = true,
                    Evidence::Decimal(mark) => proven = proven.or(Some(mark)),
                    Evidence::Doubtful(mark) => doubtful = doubtful.or(Some(mark)),
                }
            }
            Ok(proven.is_none())
        })?;
        // If every number has three digits after its mark, either reading gives the same shape.
        if proven.is_none() && doubtful.is_some() && has_whole && self.heading != Some(Frame::Globe) {
            self.each_point(|row| {
                match self.cells(row).iter().find(|text| numbers::evidence(text) != Evidence::Whole) {
                    Some(text) if (doubtful, self.separator) != (Some('.'), b',') => Err(Diagnostic::error(
                        format!("`{text}` could be a decimal or a number of thousands"),
                    )
                    .hint("save the table without thousands separators, or with two decimal places")),
                    found => Ok(found.is_none()),
                }
            })?;
        }
        Ok(proven.or(doubtful).unwrap_or('.'))
    }

    /// Judges by the first points what a heading leaves open. Mapping programs call longitude and latitude x and y.
    fn frame(&self, points: &[Point]) -> Result<Frame, Diagnostic> {
        let centre = bounds(points).center();
        let are_degrees = extent(points) < 0.5 && (2.0..200.0).contains(&centre.to_vec2().hypot());
        match self.heading {
            Some(Frame::Plan) if are_degrees && centre.y.abs() < 90.0 => Ok(Frame::Globe),
            Some(frame) => Ok(frame),
            None if are_degrees => Err(Diagnostic::error("it is not clear which column is the latitude")
                .at(self.source, self.first_row.clone())
                .hint("add a first row: `latitude,longitude` or `longitude,latitude`")),
            None => Ok(Frame::Plan),
        }
    }
}

fn not_a_table() -> Diagnostic {
    Diagnostic::error("no table of points was found in this file")
        .hint("a table needs columns headed `latitude` and `longitude`, or `x` and `y`")
        .note("name other columns with `--latitude` and `--longitude`, or `--x` and `--y`")
        .note(super::FORMATS)
}
