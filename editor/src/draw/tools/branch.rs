//! The pit lane tool: one gesture from where the lane leaves the road to where it joins.

use chicane::track::edit::Edit;
use chicane::track::{
    BranchEntry, MarkDeclaration, MarkEntry, MarkKind, MarkRole, MarkedRun, Run, SectionEntry, Spans,
    SquareCount, SquareId, Track, WrittenValue,
};
use egui::CursorIcon;
use kurbo::Point;

use super::{Hand, Phase, road_square_near};
use crate::board::{Board, Canvas, ink};
use crate::command::Change;
use crate::draw::measure::Measure;
use crate::draw::shaping;

#[derive(Default)]
pub struct BranchTool {
    /// The first of two clicks.
    clicked: Option<Point>,
    lit: Vec<SquareId>,
    trail: Vec<Point>,
}

impl BranchTool {
    pub fn let_go(&mut self) {
        self.clicked = None;
    }

    pub fn act(&mut self, hand: &Hand<'_>, board: &Board) -> Option<Change> {
        hand.ui.set_cursor_icon(CursorIcon::Crosshair);
        if hand.secondary || hand.phase == Phase::Grab {
            self.clicked = None;
        }
        self.trail = match self.clicked {
            _ if hand.is_dragging() => hand.fine_trail(board.lane_width() / 2.0),
            Some(first) => vec![first, hand.at],
            None => vec![hand.at],
        };
        let ends = [self.trail[0], hand.at].map(|point| road_square_near(board, point));
        self.lit = ends.into_iter().flatten().collect();
        let is_done = hand.phase == Phase::Release || hand.is_click() && self.clicked.is_some();
        if hand.is_click() && !hand.secondary {
            self.clicked = ends[0].filter(|_| !is_done).map(|_| hand.at);
        }
        let ends = [ends[0]?, ends[1]?];
        let branch = (is_done && !hand.secondary).then(|| branch(board, ends, &self.trail, hand.marks))??;
        let label = format!("Add a {}", branch.road.name.to_lowercase());
        Some(Change::new(label, [shaping::pin(board), vec![Edit::AddBranch(branch)]].concat()))
    }

    pub fn paint(&mut self, canvas: &Canvas, board: &Board) {
        ink::light(canvas, board, &std::mem::take(&mut self.lit), ink::BLUE);
        let trail = std::mem::take(&mut self.trail);
        ink::line(canvas, &trail, 4.0, ink::BLUE);
        if let Some(&at) = trail.last() {
            ink::tag(
                canvas,
                at,
                if trail.len() > 1 { "…to where it joins" } else { "From where it leaves…" },
            );
        }
    }
}

/// Rows from one square on to another, round the lap if need be.
fn rows_between(track: &Track, from: SquareId, to: SquareId) -> i32 {
    let rows = track.square(to).distance - track.square(from).distance;
    if track.is_closed() { rows.rem_euclid(track.length()) } else { rows }
}

/// A gesture along the road gives a pit lane beside it. One that leaves the road gives plain road of its own shape.
fn branch(
    board: &Board,
    mut ends: [SquareId; 2],
    trail: &[Point],
    marks: &[MarkDeclaration],
) -> Option<BranchEntry> {
    let track = &board.track;
    let mut trail = trail.to_vec();
    let (forwards, backwards) =
        (rows_between(track, ends[0], ends[1]), rows_between(track, ends[1], ends[0]));
    if forwards < 0 || (0..forwards).contains(&backwards) {
        ends.reverse();
        trail.reverse();
    }
    let rows = u32::try_from(rows_between(track, ends[0], ends[1]) - 1).ok().filter(|&rows| rows > 0)?;
    let is_far = |point: &&Point| road_square_near(board, **point).is_none();
    let drawn = shaping::squares_in(board, trail.windows(2).map(|pair| pair[0].distance(pair[1])).sum());
    // Between two stretches that lie close, a short cut never gets far from the road.
    let cuts_across = trail.len() > 2 && drawn < 0.5 * f64::from(rows);
    let swings_out = cuts_across || trail.iter().filter(is_far).count() * 3 > trail.len();
    let to_the_right: f64 = trail.iter().filter_map(|point| offset_from_road(board, *point)).sum();
    let on_edge = |id: SquareId| {
        let row = board.track.squares_abreast(id);
        *if to_the_right > 0.0 { row.last() } else { row.first() }.unwrap_or(&id)
    };
    let mut road = SectionEntry::new("Pit lane", SquareCount::Each(rows));
    if swings_out {
        let steps = trail.windows(2).map(|pair| pair[0].distance(pair[1]));
        let covered: Vec<f64> =
            steps.scan(0.0, |sum, step| Some(*sum + step).inspect(|new| *sum = *new)).collect();
        let length = covered.last().copied().unwrap_or(0.0);
        let squares = (shaping::squares_in(board, length).round() - 1.0).max(1.0);
        let points = (squares / 3.0).round().clamp(2.0, 12.0) as u32;
        let at = |point| {
            let wanted = length * f64::from(point) / f64::from(points + 1);
            shaping::tidy(trail[covered.partition_point(|&so_far| so_far < wanted)], board.lane_width())
        };
        road.squares = SquareCount::Each(squares as u32);
        road.through = (1..=points).map(at).collect();
        road.name = if (squares as u32) < rows { "Short cut" } else { "Side road" }.to_owned();
    } else {
        furnish(&mut road, marks);
    }
    let [leaves, joins] = ends.map(|end| track.square(on_edge(end)).name.clone());
    Some(BranchEntry { leaves, joins, road })
}

/// How far to the right of the main road's middle a point lies, if it is near the road.
fn offset_from_road(board: &Board, point: Point) -> Option<f64> {
    let shape = board.road(board.track.square(road_square_near(board, point)?).section);
    let share = shape.fraction_nearest(point);
    Some(shape.at(share).heading.cross(point - shape.at(share).point))
}

/// Marks the lane as the game marks pit lanes, with boxes along its middle.
fn furnish(road: &mut SectionEntry, marks: &[MarkDeclaration]) {
    let flag = |role| {
        let mark = marks.iter().find(|mark| mark.role == Some(role) && mark.kind == MarkKind::Flag)?;
        Some(vec![MarkEntry::new(&mark.name, WrittenValue::Flag(true))])
    };
    let squares = road.lane_lengths(1)[0];
    let run = Run { numbers: Some((squares / 3 + 1, squares - squares / 3)), lane: None };
    road.marks = flag(MarkRole::PitLane).unwrap_or_default();
    road.runs.extend(flag(MarkRole::PitBox).map(|marks| MarkedRun { run, marks, spans: Spans::default() }));
}
