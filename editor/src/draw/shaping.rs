//! Edits that need the drawn shape of the road, worked out from the board as it lies.

use std::collections::{BTreeMap, BTreeSet};

use chicane::diagnostic::Diagnostic;
use chicane::import::Marker;
use chicane::picture::{LANE_SHARE, Layout};
use chicane::track::edit::{Edit, draft};
use chicane::track::{GRID_MARK, Side};
use kurbo::{Affine, Point, Vec2};

use super::measure::Measure;
use crate::board::Board;
use crate::command::Change;

/// A section that turns by less than this many radians has no inside of its own.
const SLIGHT_TURN: f64 = 0.35;

/// One of the points that a road passes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PointId {
    pub road: usize,
    pub index: usize,
}

/// A line across a section, between two rows of squares or at its beginning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub section: usize,
    /// How much of the section lies before it.
    pub share: f64,
}

/// Points are kept to about a hundredth of a lane, so that the file stays readable.
pub fn tidy(point: Point, lane_width: f64) -> Point {
    let scale = 10f64.powf((1.7 - lane_width.log10()).round().clamp(0.0, 4.0));
    Point::new((point.x * scale).round() / scale, (point.y * scale).round() / scale)
}

fn points(board: &Board, road: usize, through: &[Point]) -> Edit {
    let known = board.through(road);
    let keep = |point: &Point| if known.contains(point) { *point } else { tidy(*point, board.lane_width()) };
    Edit::Points { road, through: through.iter().map(keep).collect() }
}

/// Writes down whatever the picture chose for itself, so that only what the user moves will move.
pub fn pin(board: &Board) -> Vec<Edit> {
    let file = board.track.file();
    let loose =
        file.sections.iter().enumerate().filter(|(road, entry)| entry.through != board.through(*road));
    let mut edits: Vec<Edit> = loose.map(|(road, _)| points(board, road, &board.through(road))).collect();
    if file.lane_width.is_none() {
        let width = board.lane_width();
        edits.push(Edit::LaneWidth(tidy(Point::new(width, 0.0), width).x));
    }
    edits
}

pub fn move_points(board: &Board, moved: &BTreeSet<PointId>, by: Vec2) -> Change {
    let mut roads: BTreeMap<usize, Vec<Point>> = BTreeMap::new();
    for id in moved {
        if let Some(point) = roads.entry(id.road).or_insert_with(|| board.through(id.road)).get_mut(id.index)
        {
            *point += by;
        }
    }
    let moves = roads.iter().map(|(road, through)| points(board, *road, through));
    Change::new("Move points", pin(board).into_iter().chain(moves).collect())
}

/// How many of the road's points lie before this share of its length.
fn points_before(board: &Board, road: usize, share: f64) -> usize {
    let (shape, through) = (board.road(road), board.through(road));
    let is_main = !board.track.sections()[road].is_branch;
    // A section's first point is its beginning, even where the section comes back to it.
    let is_before =
        |(index, point): &(usize, &Point)| is_main && *index == 0 || shape.fraction_nearest(**point) < share;
    through.iter().enumerate().take_while(is_before).count()
}

/// Adds a point to the road where it passes `near`, moved by `by`.
pub fn insert_point(board: &Board, road: usize, near: Point, by: Vec2) -> (Change, PointId) {
    let shape = board.road(road);
    let share = shape.fraction_nearest(near).clamp(0.02, 0.98);
    let (mut through, index) = (board.through(road), points_before(board, road, share));
    through.insert(index, shape.at(share).point + by);
    let edits = [pin(board), vec![points(board, road, &through)]].concat();
    (Change::new("Add a point", edits), PointId { road, index })
}

/// A section that loses all its points becomes part of its neighbour.
pub fn delete_points(board: &Board, gone: &BTreeSet<PointId>) -> Result<Change, Diagnostic> {
    let file = board.track.file();
    let left = |road: usize| -> Vec<Point> {
        let through = board.through(road).into_iter().enumerate();
        through
            .filter(|&(index, _)| !gone.contains(&PointId { road, index }))
            .map(|(_, point)| point)
            .collect()
    };
    let fewest = if file.closed { 3 } else { 2 };
    if (0..file.sections.len()).map(|road| left(road).len()).sum::<usize>() < fewest {
        return Err(Diagnostic::error(format!("the road needs at least {fewest} points")));
    }
    let roads: BTreeSet<usize> = gone.iter().map(|id| id.road).collect();
    let mut edits = pin(board);
    edits.extend(roads.iter().map(|&road| points(board, road, &left(road))));
    let emptied = roads.iter().rev().filter(|&&road| road < file.sections.len() && left(road).is_empty());
    edits.extend(emptied.map(|road| Edit::Merge { section: road.saturating_sub(1) }));
    Ok(Change::new("Delete points", edits))
}

impl Cut {
    /// The cut of `section` that is nearest to `point`.
    pub fn near(board: &Board, section: usize, point: Point) -> Self {
        let lanes = &board.track.sections()[section].lanes;
        let rows = lanes.iter().map(Vec::len).min().unwrap_or(1) as f64;
        let share = (board.road(section).fraction_nearest(point) * rows).round() / rows;
        let sections = board.track.file().sections.len();
        let has_next = section + 1 < sections || board.track.is_closed();
        if share >= 1.0 && has_next {
            Self { section: (section + 1) % sections, share: 0.0 }
        } else {
            Self { section, share }
        }
    }

    pub fn is_within_section(self) -> bool {
        0.0 < self.share && self.share < 1.0
    }

    /// Its two ends, a little beyond the edges of the road.
    pub fn ends(self, board: &Board) -> [Point; 2] {
        let shape = board.road(self.section);
        let lanes = board.track.sections()[self.section].lanes.len() as f64;
        let across = shape.at(self.share).heading.turn_90() * board.lane_width() * (lanes / 2.0 + 0.4);
        [shape.at(self.share).point - across, shape.at(self.share).point + across]
    }
}

pub fn split(board: &Board, cut: Cut) -> Change {
    let Cut { section, share } = cut;
    let (shape, mut first) = (board.road(section), board.through(section));
    let is_curved = !shape.is_straight();
    let mut second = first.split_off(points_before(board, section, share));
    let is_apart = |point: &Point| point.distance(shape.at(share).point) > 0.5 * board.lane_width();
    let beginning = first.first().copied();
    first.retain(|point| is_apart(point) || Some(*point) == beginning);
    second.retain(is_apart);
    second.insert(0, shape.at(share).point);
    // A section with one point is straight, so each part of a curve needs two.
    if is_curved && first.len() == 1 {
        first.push(shape.at(share / 2.0).point);
    }
    if is_curved && second.len() == 1 {
        second.push(shape.at((share + 1.0) / 2.0).point);
    }
    let lanes = &board.track.sections()[section].lanes;
    let after = lanes.iter().map(|lane| (lane.len() as f64 * share).round() as u32).collect();
    let parts = vec![
        Edit::Split { section, after },
        points(board, section, &first),
        points(board, section + 1, &second),
    ];
    Change::new("Split a section", [pin(board), parts].concat())
}

/// Merges a section and the next, keeping their shape.
pub fn merge(board: &Board, section: usize) -> Change {
    let mut edits = pin(board);
    edits.push(Edit::Merge { section });
    if section + 1 < board.track.file().sections.len() {
        let (first, second) = (board.road(section), board.road(section + 1));
        let is_one_straight = first.is_straight()
            && second.is_straight()
            && first.at(0.5).heading.dot(second.at(0.5).heading) > 0.9995;
        let mut through = Vec::new();
        for (road, shape) in [(section, first), (section + 1, second)] {
            let mut own = board.through(road);
            if is_one_straight && road > section {
                own.remove(0);
            } else if own.len() == 1 && !is_one_straight {
                // Within a curve, it takes points near both ends to hold a straight in shape.
                own.extend([0.2, 0.8].map(|share| shape.at(share).point));
            }
            through.extend(own);
        }
        edits.push(points(board, section, &through));
    }
    Change::new("Merge sections", edits)
}

pub fn move_finish(board: &Board, cut: Cut) -> Change {
    let mut edits = if cut.is_within_section() { split(board, cut).edits } else { pin(board) };
    edits.push(Edit::StartAt { section: cut.section + usize::from(cut.is_within_section()) });
    with_fresh_grid(board, Change::new("Move the finish line", edits))
}

pub fn reverse(board: &Board) -> Change {
    let change = Change::new(
        "Reverse the direction",
        [pin(board), vec![Edit::Reverse], pole_in_front(board.track.is_closed())].concat(),
    );
    let change = with_fresh_grid(board, change);
    followed_by(
        board,
        change,
        |marker| marker.limits_to_entries(),
        "The limits now stand before their corners again",
    )
}

/// On an open road only the newest format starts the pole in front.
fn pole_in_front(is_closed: bool) -> Vec<Edit> {
    (!is_closed).then_some(Edit::NewestFormat).into_iter().collect()
}

/// `change`, and then what the marks need on the track that it leaves.
fn followed_by(
    board: &Board,
    mut change: Change,
    mend: impl Fn(&Marker<'_>) -> Vec<Edit>,
    remark: &'static str,
) -> Change {
    let Ok(track) = draft(&board.track, &change.edits) else { return change };
    let edits = mend(&Marker::new(&track, &Layout::new(&track), &board.marks));
    if !edits.is_empty() {
        change.edits.extend(edits);
        change.remark = Some(remark);
    }
    change
}

fn with_whole_line(board: &Board, change: Change) -> Change {
    followed_by(board, change, |marker| marker.mend_line(), "The racing line has been joined up again")
}

/// Places the curves, the limits and the racing line afresh, on one section or on all.
pub fn mark_again(board: &Board, only: Option<usize>) -> Change {
    let edits = Marker::new(&board.track, &board.layout, &board.marks).mark_again(only);
    let remark = edits.is_empty().then_some("The marks already follow the road");
    Change { remark, ..Change::new("Mark again", edits) }
}

/// Turns or mirrors everything about the middle of the board.
pub fn transform(board: &Board, label: &str, transform: Affine) -> Change {
    let middle = board.layout.bounds().center().to_vec2();
    let about_middle = Affine::translate(middle) * transform * Affine::translate(-middle);
    Change::new(label, [pin(board), vec![Edit::Transform(about_middle)]].concat())
}

/// Makes the lap longer or shorter. The lanes stay as wide, and the image that is traced as it is.
pub fn scale(board: &Board, factor: f64) -> Change {
    let mut change = transform(board, "Scale the track", Affine::scale(factor));
    let width = tidy(Point::new(board.lane_width(), 0.0), board.lane_width()).x;
    let file = board.track.file();
    change.edits.extend([
        Edit::LaneWidth(file.lane_width.unwrap_or(width)),
        Edit::Background(file.background.clone()),
    ]);
    Change { remark: Some("“Even out” fits squares of the usual size to it"), ..change }
}

/// A grid that was placed by hand would be left on the wrong side of the line.
fn with_fresh_grid(board: &Board, mut change: Change) -> Change {
    if board.track.squares().iter().any(|square| square.marks.contains_key(GRID_MARK)) {
        change.edits.insert(0, clear_grid(board));
        change.remark = Some("The grid now stands behind the line again");
    }
    change
}

pub fn clear_grid(board: &Board) -> Edit {
    Edit::Mark { name: GRID_MARK.to_owned(), squares: board.track.square_ids().collect(), value: None }
}

/// Opens the lap at the line, or closes the road.
pub fn set_closed(board: &Board, closed: bool) -> Change {
    let last = board.track.file().sections.len() - 1;
    let (shape, mut through) = (board.road(last), board.through(last));
    let square = 1.0 / board.track.sections()[last].length() as f64;
    let end = 1.0 - square.min(0.3);
    if !closed {
        through.truncate(points_before(board, last, end));
        through.push(shape.at(end).point);
    } else if through.len() > 1
        && shape.at(1.0).point.distance(board.road(0).at(0.0).point) < 2.0 * board.lane_width()
    {
        through.pop();
    }
    let edits =
        [pin(board), vec![Edit::Closed(closed), points(board, last, &through)], pole_in_front(closed)]
            .concat();
    Change::new(if closed { "Close the lap" } else { "Open the road" }, edits)
}

/// The squares of usual size that it takes to fill a length.
pub fn squares_in(board: &Board, length: f64) -> f64 {
    length * LANE_SHARE / board.lane_width()
}

/// Squares of usual size for each of so many lanes of the road: fewer on the inside of a curve.
fn even_lengths(board: &Board, road: usize, lanes: usize) -> Vec<u32> {
    let shape = board.road(road);
    let fewer_each_lane = squares_in(board, shape.turn() * board.lane_width());
    let leftmost = squares_in(board, shape.length()) + fewer_each_lane * (lanes - 1) as f64 / 2.0;
    (0..lanes)
        .map(|lane| (leftmost.round() - (fewer_each_lane * lane as f64).round()).max(1.0) as u32)
        .collect()
}

fn resize(board: &Board, usual_lanes: u8, lengths: impl Fn(usize, Vec<u32>) -> Vec<u32>) -> Vec<Edit> {
    let lane_lengths =
        board.track.file().lane_lengths().enumerate().map(|(road, old)| lengths(road, old)).collect();
    [pin(board), vec![Edit::Resize { usual_lanes, lane_lengths }]].concat()
}

/// Fits the squares of one road, or of all, to its shape.
pub fn even_out(board: &Board, only: Option<usize>) -> Change {
    let is_chosen = |road| only.is_none_or(|only| only == road);
    let lengths =
        |road, old: Vec<u32>| if is_chosen(road) { even_lengths(board, road, old.len()) } else { old };
    let mut edits = resize(board, board.track.file().lanes, lengths);
    for (road, entry) in board.track.file().sections.iter().enumerate().filter(|(road, _)| is_chosen(*road)) {
        let (turn, lanes) = (board.road(road).turn(), board.track.sections()[road].lanes.len());
        let even = even_lengths(board, road, lanes);
        let must_state = lanes > 1 && (entry.inside.is_some() || even.first() == even.last());
        if must_state && turn.abs() > SLIGHT_TURN {
            edits.push(Edit::Inside { road, side: Some(if turn > 0.0 { Side::Right } else { Side::Left }) });
        }
    }
    with_whole_line(board, Change::new("Even out the squares", edits))
}

/// Lanes come and go on the right. A new one differs from its neighbour as much as the curve asks for.
fn with_lanes(board: &Board, road: usize, mut lengths: Vec<u32>, lanes: usize) -> Vec<u32> {
    let is_even = lengths.len() > 1 && lengths.first() == lengths.last();
    let fewer =
        if is_even { 0.0 } else { squares_in(board, board.road(road).turn() * board.lane_width()).round() };
    while let Some(&last) = lengths.last().filter(|_| lengths.len() < lanes) {
        lengths.push((f64::from(last) - fewer).max(1.0) as u32);
    }
    lengths.truncate(lanes);
    lengths
}

/// Changes every section that has the track's usual number of lanes.
pub fn set_usual_lanes(board: &Board, lanes: u8) -> Change {
    let file = board.track.file();
    let lengths = |road: usize, old: Vec<u32>| match road < file.sections.len()
        && old.len() == usize::from(file.lanes)
    {
        true => with_lanes(board, road, old, lanes.into()),
        false => old,
    };
    with_whole_line(board, Change::new("Change the lanes", resize(board, lanes, lengths)))
}

pub fn set_lanes(board: &Board, road: usize, lanes: usize) -> Change {
    let lengths = |other, old| if other == road { with_lanes(board, road, old, lanes) } else { old };
    with_whole_line(board, Change::new("Change the lanes", resize(board, board.track.file().lanes, lengths)))
}

pub fn set_squares(board: &Board, road: usize, lengths: &[u32]) -> Change {
    let lengths = |other, old| if other == road { lengths.to_vec() } else { old };
    with_whole_line(
        board,
        Change::new("Change the squares", resize(board, board.track.file().lanes, lengths)),
    )
}

pub fn remove_branch(road: usize) -> Change {
    Change::new("Remove a branch", vec![Edit::RemoveBranch { road }])
}
