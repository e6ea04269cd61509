//! Edits to a track's text that keep its comments, order, spelling and line ends.
//!
//! An [`Edit`] changes the [`TrackFile`] as plain data. Only what then differs is written into the text.

mod comments;
mod line_ends;
mod lines;
mod map;
mod mark_entries;
mod rewrite;
mod roads;
mod transform;

use std::sync::Arc;

use kurbo::{Affine, Point};

use super::{
    Background, BranchEntry, Decoration, Diagonals, FORMAT, MapCourse, MarkValue, Side, SquareId, Track,
    TrackFile, WrittenValue,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};

/// One change to a track. A `road` is a position in [`TrackFile::roads`], and a [`SquareId`] is one of the
/// track as the edits before have left it.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Name(String),
    /// Moves the file on to the newest format, which may change where pieces start.
    NewestFormat,
    Background(Option<Background>),
    Decorations(Vec<Decoration>),
    /// Turns, scales or mirrors all that has points. Every mark stays on its square.
    Transform(Affine),
    /// Keeps the points of a drawing that is not finished.
    Sketch(Vec<Point>),
    /// Takes the whole road from another file, in place of the sketch.
    Drawn(Box<TrackFile>),
    LaneWidth(f64),
    /// Reshapes a road, which changes nothing in play.
    Points {
        road: usize,
        through: Vec<Point>,
    },
    Inside {
        road: usize,
        side: Option<Side>,
    },
    Closed(bool),
    Landscape(super::Landscape),
    Diagonals(Diagonals),
    Rename {
        road: usize,
        name: String,
    },
    /// Gives every road its lanes and their squares. Squares come and go at the end, and lanes on the right.
    Resize {
        usual_lanes: u8,
        lane_lengths: Vec<Vec<u32>>,
    },
    /// Cuts a section in two, after so many squares of each lane. The second part has no points yet.
    Split {
        section: usize,
        after: Vec<u32>,
    },
    /// Joins a section and the next.
    Merge {
        section: usize,
    },
    /// Puts the finish line where this section begins.
    StartAt {
        section: usize,
    },
    /// Turns the direction of travel round. Every mark stays where it lies on the board.
    Reverse,
    /// Adds a branch, under a name that is still free.
    AddBranch(BranchEntry),
    BranchEnds {
        road: usize,
        leaves: SquareId,
        joins: SquareId,
    },
    RemoveBranch {
        road: usize,
    },
    /// Puts a mark on squares, or with no value takes it off.
    Mark {
        name: String,
        squares: Vec<SquareId>,
        value: Option<MarkValue>,
    },
    /// The same for lines between rows, each by its road and the row just past it.
    MarkLines {
        name: String,
        lines: Vec<(usize, u32)>,
        value: Option<MarkValue>,
    },
    /// Gives a map a finish line, a goal, or neither.
    MapCourse(Option<MapCourse>),
    /// Points come and go on the right and at the bottom.
    MapSize {
        columns: usize,
        rows: usize,
    },
    /// Makes points or gaps of these places, each a column and a row from 0.
    MapPoints {
        places: Vec<(usize, usize)>,
        present: bool,
    },
}

impl Edit {
    /// Whether it is sure to leave every square as it is.
    fn only_draws(&self) -> bool {
        matches!(
            self,
            Self::Background(_)
                | Self::Decorations(_)
                | Self::Sketch(_)
                | Self::LaneWidth(_)
                | Self::Points { .. }
        )
    }

    /// Whether it writes in other words what the file said, so that the comments on that still hold.
    fn only_rearranges(&self) -> bool {
        matches!(
            self,
            Self::Reverse
                | Self::Transform(_)
                | Self::Split { .. }
                | Self::Merge { .. }
                | Self::StartAt { .. }
        )
    }
}

/// What came of some edits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edited {
    pub text: String,
    /// The marks and links for which there was no room any more, such as "`limit` on Turn 1:5a".
    pub dropped: Vec<String>,
}

/// Makes the edits in order. Edits that would leave a broken track are refused as a whole.
pub fn apply(source: &Arc<Source>, edits: &[Edit]) -> Result<Edited, Diagnostic> {
    let old = TrackFile::parse(source).map_err(first)?;
    let editing = Editing::new(source, &old).after(edits)?;
    if editing.file == old {
        return Ok(Edited { text: source.text().to_owned(), dropped: Vec::new() });
    }
    let keeps_comments = edits.iter().any(Edit::only_rearranges);
    let text = rewrite::into_text(source.text(), &old.to_toml(), &editing.file.to_toml(), keeps_comments)?;
    let edited = Source::new(source.name(), text);
    let file = TrackFile::parse(&edited).map_err(first)?;
    if editing.changes_play {
        Track::from_file(&edited, file).map_err(first)?;
    }
    Ok(Edited { text: edited.text().to_owned(), dropped: editing.dropped })
}

/// What `file`, read from `source`, would say after the edits.
pub fn draft_file(source: &Arc<Source>, file: &TrackFile, edits: &[Edit]) -> Result<TrackFile, Diagnostic> {
    Ok(Editing::new(source, file).after(edits)?.file)
}

/// The track after the edits, with its old text. It is quick enough for each frame of a drag.
pub fn draft(track: &Track, edits: &[Edit]) -> Result<Track, Diagnostic> {
    Editing { built: Some(track), ..Editing::new(track.source(), track.file()) }.after(edits)?.track()
}

struct Editing<'source> {
    source: &'source Arc<Source>,
    file: TrackFile,
    /// A track whose squares are still those of `file`.
    built: Option<&'source Track>,
    dropped: Vec<String>,
    /// Whether an edit has touched the squares, so that they must be checked afterwards.
    changes_play: bool,
}

impl<'source> Editing<'source> {
    fn new(source: &'source Arc<Source>, file: &TrackFile) -> Self {
        Self { source, file: file.clone(), built: None, dropped: Vec::new(), changes_play: false }
    }

    fn after(mut self, edits: &[Edit]) -> Result<Self, Diagnostic> {
        for edit in edits {
            self.make(edit)?;
            self.built = self.built.filter(|_| edit.only_draws());
        }
        Ok(self)
    }

    fn make(&mut self, edit: &Edit) -> Result<(), Diagnostic> {
        match edit {
            Edit::Name(name) => name.clone_into(&mut self.file.name),
            Edit::Background(background) => self.file.background.clone_from(background),
            Edit::NewestFormat => {
                self.file.format = FORMAT;
                self.changes_play = true;
            }
            Edit::Decorations(decorations) => self.file.decorations.clone_from(decorations),
            Edit::Transform(transform) => self.transform(*transform)?,
            Edit::Sketch(points) => self.file.sketch.clone_from(points),
            Edit::Drawn(drawn) => {
                let TrackFile { name, about, background, decorations, .. } = self.file.clone();
                self.file = TrackFile { name, about, background, decorations, ..(**drawn).clone() };
                self.changes_play = true;
            }
            Edit::Landscape(landscape) => self.file.landscape = *landscape,
            Edit::LaneWidth(width) => self.file.lane_width = Some(*width),
            Edit::Points { road, through } => self.road(*road)?.through.clone_from(through),
            Edit::Inside { road, side } => self.road(*road)?.inside = *side,
            Edit::Closed(closed) => {
                self.file.closed = *closed;
                self.changes_play = true;
            }
            Edit::Diagonals(diagonals) => {
                self.file.diagonals = *diagonals;
                self.changes_play = true;
            }
            Edit::Rename { road, name } => self.rename(*road, name)?,
            Edit::Resize { usual_lanes, lane_lengths } => self.resize(*usual_lanes, lane_lengths)?,
            Edit::Split { section, after } => self.split(*section, after)?,
            Edit::Merge { section } => self.merge(*section)?,
            Edit::StartAt { section } => self.start_at(*section)?,
            Edit::Reverse => self.reverse()?,
            Edit::AddBranch(branch) => self.add_branch(branch),
            Edit::BranchEnds { road, leaves, joins } => self.move_branch_ends(*road, *leaves, *joins)?,
            Edit::RemoveBranch { road } => self.remove_branch(*road)?,
            Edit::Mark { name, squares, value } => self.mark(name, squares, *value)?,
            Edit::MarkLines { name, lines, value } => self.mark_lines(name, lines, *value)?,
            Edit::MapCourse(course) => {
                self.map()?.course.clone_from(course);
                self.changes_play = true;
            }
            Edit::MapSize { columns, rows } => self.resize_map(*columns, *rows)?,
            Edit::MapPoints { places, present } => self.set_map_points(places, *present)?,
        }
        Ok(())
    }

    /// The track as it stands, for an edit that is about to change its squares.
    fn track(&mut self) -> Result<Track, Diagnostic> {
        self.changes_play = true;
        match self.built {
            Some(built) => Ok(Track { file: self.file.clone(), ..built.clone() }),
            None => Track::from_file(self.source, self.file.clone()).map_err(first),
        }
    }

    fn mark(&mut self, name: &str, squares: &[SquareId], value: Option<MarkValue>) -> Result<(), Diagnostic> {
        let track = self.track()?;
        let target = if let Some(MarkValue::Square(target)) = value { Some(target) } else { None };
        if squares.iter().chain(&target).any(|square| square.index() >= track.squares().len()) {
            return Err(missing("square"));
        }
        let value = value.and_then(|value| written(value, |target| Some(track.square(target).name.clone())));
        match &mut self.file.map {
            Some(map) => map::mark(map, &track, name, squares, value.as_ref()),
            None => self.mark_roads(&track, name, squares, value.as_ref()),
        }
    }
}

/// A mark's value as a file has it. There is none if it names a square that has lost its name.
fn written(value: MarkValue, name_of: impl Fn(SquareId) -> Option<String>) -> Option<WrittenValue> {
    match value {
        MarkValue::Flag => Some(WrittenValue::Flag(true)),
        MarkValue::Number(number) => Some(WrittenValue::Number(number)),
        MarkValue::Square(target) => name_of(target).map(WrittenValue::Square),
    }
}

fn dropped_mark(name: &str, square: &str) -> String {
    format!("`{name}` on {square}")
}

fn dropped_link(link: &super::LinkEntry) -> String {
    format!("the link from {} to {}", link.from, link.to)
}

fn missing(what: &str) -> Diagnostic {
    Diagnostic::error(format!("the track has no such {what}"))
}

/// The text that it points into is about to be thrown away, so it points nowhere.
fn first(diagnostics: Diagnostics) -> Diagnostic {
    let mut diagnostic = diagnostics.0.into_iter().next().unwrap_or_else(|| missing("part"));
    diagnostic.location = None;
    diagnostic
}
