//! What a track file says, as plain data. It may describe a track that is not finished.

use std::ops::Range;

use kurbo::Point;

use super::artwork::{ArtUse, Background, Decoration, Landscape, Scenery};
use super::direction::{Direction, Side};
use super::names::{Place, Run};

/// The newest `format` that this release reads, and the one that a new file gets.
pub const FORMAT: i64 = 2;

/// The one mark that belongs to the format rather than to a game: it numbers the starting squares.
pub const GRID_MARK: &str = "grid";

/// A track file.
#[derive(Clone, Debug, PartialEq)]
pub struct TrackFile {
    /// Format 2 differs from 1 only in the squares that the grid is filled up with.
    pub format: i64,
    pub name: String,
    /// A line of description or credit.
    pub about: Option<String>,
    /// Lanes of each section that does not say otherwise.
    pub lanes: u8,
    /// A lap, rather than an open road.
    pub closed: bool,
    pub diagonals: Diagonals,
    /// In the units of the points; absent if the picture should choose.
    pub lane_width: Option<f64>,
    pub landscape: Landscape,
    /// The points of a drawing that is not finished. Only the editor uses them.
    pub sketch: Vec<Point>,
    pub sections: Vec<SectionEntry>,
    pub branches: Vec<BranchEntry>,
    pub links: Vec<LinkEntry>,
    pub map: Option<MapEntry>,
    pub background: Option<Background>,
    pub decorations: Vec<Decoration>,
    pub spans: Spans,
}

/// A `[[section]]`, or the road of a `[[branch]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct SectionEntry {
    pub name: String,
    pub squares: SquareCount,
    /// Absent for the track's number of lanes, or for one lane in a branch.
    pub lanes: Option<u8>,
    pub align: Option<Align>,
    pub inside: Option<Side>,
    pub through: Vec<Point>,
    /// The marks of every square.
    pub marks: Vec<MarkEntry>,
    /// The marks of whole lanes and of several rows. They win over the section's, and a later over an earlier.
    pub runs: Vec<MarkedRun>,
    /// The marks of single rows and squares.
    pub at: Vec<MarkedPlace>,
    /// The marks on the lines between its rows.
    pub before: Vec<MarkedLine>,
    pub spans: Spans,
}

/// The value of `squares`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SquareCount {
    /// The same in every lane.
    Each(u32),
    /// Lane by lane, from the left.
    PerLane(Vec<u32>),
}

/// Where a change of lane leads among lanes of unequal length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Diagonals {
    /// To the first square that is further on at all.
    #[default]
    Nearest,
    /// To the first square of a later row, so that weaving is never longer than the outside lane.
    NextRow,
}

/// Where a narrow section meets a wider one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A `[[branch]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct BranchEntry {
    /// The name of the square that it leaves after.
    pub leaves: String,
    /// The name of the square that it joins before.
    pub joins: String,
    pub road: SectionEntry,
}

/// An `at.3a = { ... }` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkedPlace {
    pub place: Place,
    pub marks: Vec<MarkEntry>,
    pub spans: Spans,
}

/// An `at.b = { ... }` or `at.2-7b = { ... }` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkedRun {
    pub run: Run,
    pub marks: Vec<MarkEntry>,
    pub spans: Spans,
}

/// A `before.3 = { ... }` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkedLine {
    /// The row just past the line, from 1 along the section's longest lane.
    pub row: u32,
    pub marks: Vec<MarkEntry>,
    pub spans: Spans,
}

/// One `name = value` among marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkEntry {
    pub name: String,
    pub value: WrittenValue,
    /// The whole is the name; the key `value` is the value.
    pub spans: Spans,
}

/// The value of a mark as the file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenValue {
    /// `false` takes away a mark that the section or the row gave.
    Flag(bool),
    Number(i32),
    Square(String),
}

/// A `[[link]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkEntry {
    pub from: String,
    pub to: String,
    pub kind: LinkKind,
    /// Absent if the step goes the shorter way round the lap.
    pub crosses_line: Option<bool>,
    pub spans: Spans,
}

/// What a `[[link]]` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// Adds a step, or changes the direction of one.
    Step(Direction),
    /// Takes a step away.
    None,
}

/// The `[map]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapEntry {
    /// The symbols of each row, from the top left.
    pub rows: Vec<Vec<String>>,
    pub legend: Vec<LegendEntry>,
    pub course: Option<MapCourse>,
    pub spans: Spans,
}

/// What the points of a map get their distances from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapCourse {
    /// A finish line, by the name of a point just past it and the direction in which it is crossed.
    Lap { line: String, heading: Direction },
    /// The points with this mark.
    Goal(String),
}

/// The marks that one symbol of a map stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendEntry {
    pub symbol: String,
    pub marks: Vec<MarkEntry>,
}

/// Where an entry and the values of its keys stand in the text. Use the default for an entry made in memory.
///
/// All spans are equal, so that two files which say the same are equal however they are spaced.
#[derive(Clone, Debug, Default, Eq)]
pub struct Spans {
    pub(super) whole: Range<usize>,
    pub(super) values: Vec<(&'static str, Range<usize>)>,
}

impl PartialEq for Spans {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Spans {
    /// The entry's heading or name.
    pub fn whole(&self) -> Range<usize> {
        self.whole.clone()
    }

    /// The value of `key`, or the heading if the entry has no such key.
    pub fn of(&self, key: &str) -> Range<usize> {
        self.values.iter().find(|(name, _)| *name == key).map_or(&self.whole, |(_, span)| span).clone()
    }
}

impl TrackFile {
    /// The paths of its background and of the pictures among its decorations, as it gives them.
    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        let background = self.background.iter().map(|background| background.path.as_str());
        background.chain(self.decorations.iter().filter_map(Decoration::picture))
    }

    /// A lap with no sections yet.
    pub fn new(name: impl Into<String>, lanes: u8) -> Self {
        Self {
            format: FORMAT,
            name: name.into(),
            about: None,
            lanes,
            closed: true,
            diagonals: Diagonals::default(),
            lane_width: None,
            landscape: Landscape::default(),
            sketch: Vec::new(),
            sections: Vec::new(),
            branches: Vec::new(),
            links: Vec::new(),
            map: None,
            background: None,
            decorations: Vec::new(),
            spans: Spans::default(),
        }
    }

    /// The sections and then the branches' roads, in the order of [`Track::sections`](super::Track::sections).
    pub fn roads(&self) -> impl Iterator<Item = &SectionEntry> {
        self.sections.iter().chain(self.branches.iter().map(|branch| &branch.road))
    }

    /// The squares in each lane of each of [`TrackFile::roads`].
    pub fn lane_lengths(&self) -> impl Iterator<Item = Vec<u32>> {
        let main = self.sections.iter().map(|section| section.lane_lengths(self.lanes));
        main.chain(self.branches.iter().map(|branch| branch.road.lane_lengths(1)))
    }

    /// Every mark written anywhere in the file.
    pub fn all_marks(&self) -> impl Iterator<Item = &MarkEntry> {
        self.square_marks().chain(self.line_marks())
    }

    /// Every mark written on a line between two rows.
    pub fn line_marks(&self) -> impl Iterator<Item = &MarkEntry> {
        self.roads().flat_map(|road| &road.before).flat_map(|line| &line.marks)
    }

    /// Every mark written on squares.
    pub fn square_marks(&self) -> impl Iterator<Item = &MarkEntry> {
        let on_roads = self.roads().flat_map(|road| {
            let runs = road.runs.iter().flat_map(|run| &run.marks);
            road.marks.iter().chain(runs).chain(road.at.iter().flat_map(|at| &at.marks))
        });
        on_roads.chain(self.map.iter().flat_map(|map| &map.legend).flat_map(|entry| &entry.marks))
    }
}

impl SectionEntry {
    /// A section with no points and no marks.
    pub fn new(name: impl Into<String>, squares: SquareCount) -> Self {
        Self {
            name: name.into(),
            squares,
            lanes: None,
            align: None,
            inside: None,
            through: Vec::new(),
            marks: Vec::new(),
            runs: Vec::new(),
            at: Vec::new(),
            before: Vec::new(),
            spans: Spans::default(),
        }
    }

    /// The squares in each lane, given the number of lanes that holds unless the section says otherwise.
    pub fn lane_lengths(&self, usual_lanes: u8) -> Vec<u32> {
        match &self.squares {
            SquareCount::Each(count) => vec![*count; usize::from(self.lanes.unwrap_or(usual_lanes))],
            SquareCount::PerLane(counts) => counts.clone(),
        }
    }

    /// Adds `mark` to the line for `place`, in place of one of the same name. New lines go in order of place.
    pub fn mark_at(&mut self, place: Place, mark: MarkEntry) {
        let index = self.at.iter().position(|at| at.place == place).unwrap_or_else(|| {
            let index = self.at.iter().take_while(|at| at.place < place).count();
            self.at.insert(index, MarkedPlace { place, marks: Vec::new(), spans: Spans::default() });
            index
        });
        self.at[index].marks.retain(|other| other.name != mark.name);
        self.at[index].marks.push(mark);
    }

    /// Puts a mark on the line before `row`, or with no value takes it off. New lines go in order.
    pub fn mark_before(&mut self, row: u32, name: &str, value: Option<WrittenValue>) {
        let index = self.before.iter().position(|line| line.row == row).unwrap_or_else(|| {
            let index = self.before.iter().take_while(|line| line.row < row).count();
            self.before.insert(index, MarkedLine { row, marks: Vec::new(), spans: Spans::default() });
            index
        });
        let marks = &mut self.before[index].marks;
        marks.retain(|mark| mark.name != name);
        marks.extend(value.map(|value| MarkEntry::new(name, value)));
        self.before.retain(|line| !line.marks.is_empty());
    }
}

impl MarkEntry {
    pub fn new(name: impl Into<String>, value: WrittenValue) -> Self {
        Self { name: name.into(), value, spans: Spans::default() }
    }
}

impl MapEntry {
    /// The symbol of a point with no marks.
    pub const PLAIN: &str = ".";
    /// The symbol of a place with no point.
    pub const GAP: &str = "_";
}

/// A value that the file spells as one of a few words.
pub(super) trait Keyword: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    fn keyword(self) -> &'static str {
        Self::WORDS.iter().find(|(_, value)| *value == self).map_or("", |(word, _)| word)
    }
}

impl Keyword for Side {
    const WORDS: &[(&str, Self)] = &[("left", Self::Left), ("right", Self::Right)];
}

impl Keyword for Align {
    const WORDS: &[(&str, Self)] = &[("left", Self::Left), ("centre", Self::Centre), ("right", Self::Right)];
}

impl Keyword for Diagonals {
    const WORDS: &[(&str, Self)] = &[("nearest", Self::Nearest), ("next_row", Self::NextRow)];
}

/// The directions of a map.
impl Keyword for Direction {
    const WORDS: &[(&str, Self)] =
        &[("north", Self::North), ("south", Self::South), ("east", Self::East), ("west", Self::West)];
}

impl Keyword for ArtUse {
    const WORDS: &[(&str, Self)] =
        &[("never", Self::Never), ("beneath", Self::Beneath), ("instead", Self::Instead)];
}

impl Keyword for Landscape {
    const WORDS: &[(&str, Self)] = &[
        ("circuit", Self::Circuit),
        ("country", Self::Country),
        ("desert", Self::Desert),
        ("arena", Self::Arena),
        ("none", Self::None),
    ];
}

impl Landscape {
    /// As the file spells it.
    pub fn word(self) -> &'static str {
        self.keyword()
    }
}

impl Keyword for Scenery {
    const WORDS: &[(&str, Self)] = &[
        ("tree", Self::Tree),
        ("woods", Self::Woods),
        ("lake", Self::Lake),
        ("grandstand", Self::Grandstand),
    ];
}

impl Keyword for LinkKind {
    const WORDS: &[(&str, Self)] = &[
        ("ahead", Self::Step(Direction::Ahead)),
        ("diagonal", Self::Step(Direction::Diagonal)),
        ("north", Self::Step(Direction::North)),
        ("south", Self::Step(Direction::South)),
        ("east", Self::Step(Direction::East)),
        ("west", Self::Step(Direction::West)),
        ("none", Self::None),
    ];
}

impl Side {
    /// As the file spells it.
    pub fn word(self) -> &'static str {
        self.keyword()
    }
}

impl Align {
    /// As the file spells it.
    pub fn word(self) -> &'static str {
        self.keyword()
    }
}
