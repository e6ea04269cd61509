//! What is wrong or doubtful about the track, and where on the board each thing is.

use std::collections::HashSet;

use chicane::diagnostic::Diagnostic;
use chicane::diagnostic::words::join;
use chicane::import::{Marker, with_role};
use chicane::picture::LANE_SHARE;
use chicane::track::{MarkDeclaration, MarkRole, SquareId, Track};

use super::tools::Tool;
use crate::board::Board;
use crate::workshop::Workshop;

/// Squares this many times the usual length look wrong.
const STRETCHED: f64 = 1.7;

pub struct Problem {
    pub diagnostic: Diagnostic,
    /// Where it is. With none, a click goes to the tool, or else to the text.
    pub squares: Vec<SquareId>,
    /// The tool that mends it.
    pub tool: Option<Tool>,
}

fn problem(diagnostic: Diagnostic, squares: Vec<SquareId>) -> Problem {
    Problem { diagnostic, squares, tool: None }
}

/// Errors first.
pub fn find(workshop: &Workshop) -> Vec<Problem> {
    let errors = workshop.track.errors();
    let Some(board) = workshop.track.board().filter(|_| errors.is_empty()) else {
        let errors = errors.iter().filter(|_| !workshop.track.is_blank());
        return errors.map(|error| problem(error.clone(), Vec::new())).collect();
    };
    let (track, marks) = (&*board.track, workshop.game.marks());
    let mut problems: Vec<Problem> = dead_end(track).into_iter().collect();
    problems.extend(workshop.pairing().errors.iter().map(|error| problem(error.clone(), Vec::new())));
    problems.extend(workshop.pairing().most_pieces.and_then(|pieces| short_grid(track, pieces)));
    problems.extend(drawing_faults(board));
    problems.extend(broken_line(board));
    problems.extend(board.pictures.warnings.iter().map(|warning| problem(warning.clone(), Vec::new())));
    problems.extend(
        track.check_marks(marks).into_iter().map(|diagnostic| about_a_mark(track, marks, diagnostic)),
    );
    problems.extend(track.warnings().iter().map(|warning| located(track, warning.clone())));
    problems.sort_by_key(|problem| problem.diagnostic.severity);
    problems
}

/// A mark that the track simply lacks is called what its brush is called, and leads to that brush.
fn about_a_mark(track: &Track, marks: &[MarkDeclaration], diagnostic: Diagnostic) -> Problem {
    let is_about_whole_track =
        diagnostic.location.as_ref().is_some_and(|at| at.range == track.file().spans.of("name"));
    let is_named = |mark: &&MarkDeclaration| diagnostic.message.ends_with(&format!("`{}`", mark.name));
    match marks.iter().find(is_named).filter(|_| is_about_whole_track) {
        Some(mark) => Problem {
            tool: Some(Tool::Brush(mark.name.clone())),
            ..problem(Diagnostic::warning(format!("no square has “{}”", mark.label)), Vec::new())
        },
        None => located(track, diagnostic),
    }
}

/// Finds the squares of the line that a diagnostic points at.
fn located(track: &Track, diagnostic: Diagnostic) -> Problem {
    let line_of = |byte: usize| track.source().text().get(..byte).and_then(|before| before.rfind('\n'));
    let squares = diagnostic.location.as_ref().and_then(|location| {
        let byte = location.range.start;
        let roads =
            track.file().roads().zip(track.sections()).filter(|(road, _)| road.spans.whole().start <= byte);
        let (road, section) = roads.max_by_key(|(road, _)| road.spans.whole().start)?;
        let heading = road.spans.whole().start;
        if track.file().links.iter().any(|link| (heading..=byte).contains(&link.spans.whole().start)) {
            return None;
        }
        Some(match road.at.iter().find(|at| line_of(at.spans.whole().start) == line_of(byte)) {
            Some(at) => section.squares_at(at.place).collect(),
            None => section.lanes.concat(),
        })
    });
    problem(diagnostic, squares.unwrap_or_default())
}

/// Whether a piece can get from the front of the grid to the finish, and if not, how far it gets.
fn dead_end(track: &Track) -> Option<Problem> {
    let pole = *track.grid().first().filter(|_| !track.is_map())?;
    let (mut seen, mut waiting) = (HashSet::from([(0, pole)]), vec![(0, pole)]);
    while let Some((crossings, id)) = waiting.pop() {
        let square = track.square(id);
        if crossings == 2 || !track.is_closed() && square.distance + 1 == track.length() {
            return None;
        }
        let steps = square.links.iter().map(|link| (crossings + u8::from(link.crosses_line), link.to));
        waiting.extend(steps.filter(|step| seen.insert(*step)));
    }
    let (_, furthest) =
        seen.into_iter().max_by_key(|&(crossings, id)| (crossings, track.square(id).progress, id))?;
    let what = if track.is_closed() { "the track cannot be lapped" } else { "the finish cannot be reached" };
    let error = Diagnostic::error(format!("{what}: no way leads on from {}", track.square(furthest).name));
    Some(problem(error.hint("look at the `[[link]]` entries in its text"), vec![furthest]))
}

fn short_grid(track: &Track, pieces: usize) -> Option<Problem> {
    let mut diagnostic = track.check_grid(pieces)?;
    diagnostic.location = None;
    let squares = Some(track.marked_grid()).filter(|marked| !marked.is_empty()).unwrap_or(track.grid());
    Some(Problem {
        diagnostic,
        squares: squares.iter().copied().take(pieces).collect(),
        tool: Some(Tool::Grid),
    })
}

fn broken_line(board: &Board) -> Option<Problem> {
    let mark = with_role(&board.marks, MarkRole::Line)?;
    let square = Marker::new(&board.track, &board.layout, &board.marks).line_break()?;
    let warning =
        Diagnostic::warning(format!("“{}” stops short at {}", mark.label, board.track.square(square).name));
    Some(Problem {
        diagnostic: warning.hint("paint it on, or press “Mark again”"),
        squares: vec![square],
        tool: Some(Tool::Brush(mark.name.clone())),
    })
}

fn drawing_faults(board: &Board) -> Vec<Problem> {
    if board.is_a_tangle() {
        let warning = Diagnostic::warning("the road lies over itself again and again");
        return vec![problem(warning.hint("look at the `through` points in its text"), Vec::new())];
    }
    let (track, faults) = (&board.track, board.layout.faults());
    let is_stretched = |road: &usize| {
        let square = board.road(*road).length() / track.sections()[*road].length() as f64;
        square > STRETCHED * board.lane_width() / LANE_SHARE
    };
    let stretched = (0..board.layout.roads().len())
        .filter(is_stretched)
        .flat_map(|road| track.sections()[road].lanes.concat());
    let kinds: [(Vec<SquareId>, &str, &str); 3] = [
        (
            faults.overlapping.iter().flat_map(|&pair| <[_; 2]>::from(pair)).collect(),
            "overlap",
            "drag the road apart",
        ),
        (faults.crushed, "are crushed", "open the corner up, or even out the squares"),
        (stretched.collect(), "are stretched", "“Even out” adds as many as fit"),
    ];
    let found =
        kinds.into_iter().filter(|(squares, ..)| !squares.is_empty()).map(|(mut squares, fault, hint)| {
            squares.sort();
            squares.dedup();
            let mut names: Vec<&str> =
                squares.iter().map(|&id| &*track.sections()[track.square(id).section].name).collect();
            names.dedup();
            if names.len() > 3 {
                names.splice(2.., ["elsewhere"]);
            }
            let warning =
                Diagnostic::warning(format!("squares {fault} in {}", join(names, "and"))).hint(hint);
            Problem { diagnostic: warning, squares, tool: Some(Tool::Shape) }
        });
    found.collect()
}
