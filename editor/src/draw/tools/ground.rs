//! The tools for what lies under the marks: the points and the finish line of a map, and the image that is traced.

use chicane::track::edit::Edit;
use chicane::track::{Background, Direction, MapCourse, MapEntry, TrackFile};
use egui::{CursorIcon, Stroke, StrokeKind};
use kurbo::{Point, Rect};

use super::{Hand, Phase};
use crate::board::{Board, Canvas, ink};
use crate::command::Change;
use crate::draw::shaping::tidy;

/// Takes points out of a map, and puts them back.
#[derive(Default)]
pub struct PointsTool {
    lit: Option<Rect>,
}

/// Places the finish line of a map.
pub struct MapLineTool;

/// Drags the background image.
pub struct ImageTool;

impl PointsTool {
    pub fn act(&mut self, hand: &Hand<'_>, board: &Board) -> Option<Change> {
        let map = board.track.file().map.as_ref()?;
        let (id, pitch) = (board.track.square_ids().next()?, board.lane_width());
        let known = board.track.square(id);
        let first =
            board.centre(id) - kurbo::Vec2::new(f64::from(known.x - 1), f64::from(known.y - 1)) * pitch;
        let place_of = |point: Point| {
            let steps = ((point - first) / pitch).round();
            let (column, row) =
                (usize::try_from(steps.x as i64).ok()?, usize::try_from(steps.y as i64).ok()?);
            map.rows.get(row)?.get(column).map(|_| (column, row))
        };
        let centre =
            |(column, row): (usize, usize)| first + kurbo::Vec2::new(column as f64, row as f64) * pitch;
        self.lit = place_of(hand.at).map(|place| Rect::from_center_size(centre(place), (pitch, pitch)));
        hand.ui.set_cursor_icon(CursorIcon::Crosshair);
        let places: Vec<_> = hand.fine_trail(pitch / 3.0).into_iter().filter_map(place_of).collect();
        let &(column, row) = places.first().filter(|_| hand.phase != Phase::Hover)?;
        let present = map.rows[row][column] == MapEntry::GAP;
        Some(Change::new(
            if present { "Add points" } else { "Make gaps" },
            vec![Edit::MapPoints { places, present }],
        ))
    }

    pub fn paint(&mut self, canvas: &Canvas) {
        if let Some(rect) = self.lit.take().map(|rect| canvas.camera.rect_to_screen(rect)) {
            canvas.painter.rect(
                rect,
                3,
                ink::BLUE.gamma_multiply(0.25),
                Stroke::new(2.0, ink::BLUE),
                StrokeKind::Inside,
            );
        }
    }
}

impl MapLineTool {
    /// A drag gives the place and the direction, and the right button takes the line away.
    pub fn act(hand: &Hand<'_>, board: &Board) -> Option<Change> {
        hand.ui.set_cursor_icon(CursorIcon::Crosshair);
        if hand.secondary {
            return board
                .track
                .map_line()
                .map(|_| Change::new("Remove the finish line", vec![Edit::MapCourse(None)]));
        }
        let drag = Some(hand.at - hand.origin())
            .filter(|drag| hand.is_dragging() && drag.length() > 0.5 * board.lane_width())?;
        let heading = match (drag.x.abs() > drag.y.abs(), drag.x > 0.0, drag.y > 0.0) {
            (true, true, _) => Direction::East,
            (true, false, _) => Direction::West,
            (false, _, true) => Direction::South,
            (false, _, false) => Direction::North,
        };
        let line = board.track.square(board.square_at(hand.origin())?).name.clone();
        Some(Change::new(
            "Place the finish line",
            vec![Edit::MapCourse(Some(MapCourse::Lap { line, heading }))],
        ))
    }
}

impl ImageTool {
    pub fn act(hand: &Hand<'_>, file: &TrackFile) -> Option<Change> {
        hand.ui.set_cursor_icon(CursorIcon::Move);
        let old = file.background.clone().filter(|_| hand.is_dragging())?;
        let offset = tidy(old.offset + (hand.at - hand.origin()), hand.span(30.0));
        Some(Change::new("Move the image", vec![Edit::Background(Some(Background { offset, ..old }))]))
    }
}
