//! Writes a track file as a person would type it.

use std::fmt::{self, Write};

use kurbo::Point;
use toml_edit::{Key, Value};

use super::artwork::{ArtUse, Decoration, Shown};
use super::file::{
    Diagonals, Keyword, LinkEntry, MapCourse, MapEntry, MarkEntry, SectionEntry, SquareCount, TrackFile,
    WrittenValue,
};

/// More points than this go on lines of their own.
const POINTS_ON_A_LINE: usize = 6;

impl TrackFile {
    /// The text of a new file. Numbers are rounded to four decimals.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = self.write(&mut text);
        text
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "format = {}\nname = {}", self.format, quoted(&self.name))?;
        optional(out, "about", self.about.as_deref().map(quoted))?;
        optional(out, "lanes", self.map.is_none().then_some(self.lanes))?;
        optional(out, "closed", (!self.closed).then_some(false))?;
        let diagonals = Some(self.diagonals).filter(|diagonals| *diagonals != Diagonals::default());
        optional(out, "diagonals", diagonals.map(|diagonals| quoted(diagonals.keyword())))?;
        optional(out, "lane_width", self.lane_width.map(number))?;
        let landscape = Some(self.landscape).filter(|landscape| *landscape != super::Landscape::default());
        optional(out, "scenery", landscape.map(|landscape| quoted(landscape.keyword())))?;
        points(out, "sketch", &self.sketch)?;
        if let Some(background) = &self.background {
            writeln!(out, "\n[background]\npath = {}", quoted(&background.path))?;
            writeln!(out, "scale = {}\noffset = {}", background.scale, point(background.offset))?;
            writeln!(out, "opacity = {}", number(background.opacity))?;
            optional(out, "angle", angle(background.angle))?;
            optional(out, "mirrored", background.is_mirrored.then_some(true))?;
            optional(
                out,
                "print",
                (background.print != ArtUse::Never).then(|| quoted(background.print.keyword())),
            )?;
        }
        for section in &self.sections {
            writeln!(out, "\n[[section]]\nname = {}", quoted(&section.name))?;
            road(out, section)?;
        }
        for branch in &self.branches {
            writeln!(out, "\n[[branch]]\nname = {}", quoted(&branch.road.name))?;
            writeln!(out, "leaves = {}\njoins = {}", quoted(&branch.leaves), quoted(&branch.joins))?;
            road(out, &branch.road)?;
        }
        self.map.iter().try_for_each(|entry| map(out, entry))?;
        self.links.iter().try_for_each(|entry| link(out, entry))?;
        self.decorations.iter().try_for_each(|entry| decoration(out, entry))
    }
}

fn road(out: &mut String, section: &SectionEntry) -> fmt::Result {
    match &section.squares {
        SquareCount::Each(count) => writeln!(out, "squares = {count}")?,
        SquareCount::PerLane(counts) => writeln!(out, "squares = {counts:?}")?,
    }
    optional(out, "lanes", section.lanes)?;
    optional(out, "align", section.align.map(|align| quoted(align.keyword())))?;
    optional(out, "inside", section.inside.map(|side| quoted(side.keyword())))?;
    points(out, "through", &section.through)?;
    optional(out, "marks", (!section.marks.is_empty()).then(|| marks(&section.marks)))?;
    section.runs.iter().try_for_each(|at| writeln!(out, "at.{} = {}", at.run, marks(&at.marks)))?;
    section.at.iter().try_for_each(|at| writeln!(out, "at.{} = {}", at.place, marks(&at.marks)))?;
    section.before.iter().try_for_each(|line| writeln!(out, "before.{} = {}", line.row, marks(&line.marks)))
}

fn points(out: &mut String, key: &str, points: &[Point]) -> fmt::Result {
    let line = |points: &[Point]| points.iter().copied().map(point).collect::<Vec<_>>().join(", ");
    let lines: Vec<String> = points.chunks(POINTS_ON_A_LINE).map(line).collect();
    match lines.as_slice() {
        [] => Ok(()),
        [only] => writeln!(out, "{key} = [{only}]"),
        _ => writeln!(out, "{key} = [\n  {},\n]", lines.join(",\n  ")),
    }
}

fn map(out: &mut String, map: &MapEntry) -> fmt::Result {
    let rows: String = map.rows.iter().map(|row| row.join(" ") + "\n").collect();
    writeln!(out, "\n[map]\nrows = {}", quoted(&rows))?;
    match &map.course {
        Some(MapCourse::Lap { line, heading }) => {
            writeln!(out, "line = {}\nheading = {}", quoted(line), quoted(heading.keyword()))?
        }
        Some(MapCourse::Goal(mark)) => writeln!(out, "goal = {}", quoted(mark))?,
        None => {}
    }
    map.legend
        .iter()
        .try_for_each(|entry| writeln!(out, "legend.{} = {}", quoted(&entry.symbol), marks(&entry.marks)))
}

fn link(out: &mut String, link: &LinkEntry) -> fmt::Result {
    writeln!(out, "\n[[link]]\nfrom = {}\nto = {}", quoted(&link.from), quoted(&link.to))?;
    writeln!(out, "kind = {}", quoted(link.kind.keyword()))?;
    optional(out, "crosses_line", link.crosses_line)
}

fn decoration(out: &mut String, decoration: &Decoration) -> fmt::Result {
    writeln!(out, "\n[[decoration]]")?;
    match &decoration.shows {
        Shown::Text(text, colour) => {
            writeln!(out, "text = {}", quoted(text))?;
            optional(out, "colour", colour.map(|colour| quoted(&colour.to_string())))?;
        }
        Shown::Picture(path) => writeln!(out, "picture = {}", quoted(path))?,
        Shown::Scenery(scenery) => writeln!(out, "scenery = {}", quoted(scenery.keyword()))?,
    }
    writeln!(out, "at = {}\nsize = {}", point(decoration.at), number(decoration.size))?;
    optional(out, "angle", angle(decoration.angle))
}

fn angle(degrees: f64) -> Option<f64> {
    Some(number(degrees)).filter(|degrees| *degrees != 0.0)
}

fn marks(marks: &[MarkEntry]) -> String {
    let pairs = marks.iter().map(|mark| format!("{} = {}", Key::new(&mark.name), mark.value));
    format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
}

impl fmt::Display for WrittenValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Square(name) => f.write_str(&quoted(name)),
        }
    }
}

fn optional(out: &mut String, key: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "{key} = {value}"))
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn point(point: Point) -> String {
    format!("[{}, {}]", number(point.x), number(point.y))
}

fn number(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 1e4).round() / 1e4 + 0.0
}
