//! The Shape tool: select sections, and drag, add and delete the points that the road passes through.

use std::collections::BTreeSet;

use chicane::diagnostic::Diagnostic;
use chicane::track::edit::Edit;
use egui::{CursorIcon, Key, Modifiers, Stroke, StrokeKind, Ui};
use kurbo::{Point, Rect, Vec2};

use super::{Hand, Phase, REACH, road_square_near};
use crate::board::ink::{self, HandleShape};
use crate::board::{Board, Canvas};
use crate::command::Change;
use crate::draw::shaping::{self, Cut, PointId};

#[derive(Default)]
pub struct ShapeTool {
    /// The section or branch that the inspector shows.
    pub road: Option<usize>,
    pub points: BTreeSet<PointId>,
    hovered: Option<Target>,
    held: Option<Target>,
    band: Option<Rect>,
    /// What was under the pointer when the menu was opened, and where.
    menu: Option<(Target, Point)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    Point(PointId),
    /// Where a branch leaves (0) or joins (1).
    BranchEnd(usize, usize),
    Road(usize),
    Ground,
    /// The ground, with Shift held.
    Band,
}

fn handles(board: &Board) -> Vec<(Target, Point)> {
    let mut handles = Vec::new();
    for (road, section) in board.track.sections().iter().enumerate() {
        let through = board.through(road).into_iter().enumerate();
        handles.extend(through.map(|(index, point)| (Target::Point(PointId { road, index }), point)));
        if let Some((leaves, joins)) = section.ends {
            handles.extend(
                [(0, leaves), (1, joins)]
                    .map(|(end, square)| (Target::BranchEnd(road, end), board.centre(square))),
            );
        }
    }
    handles
}

fn target_at(hand: &Hand<'_>, board: &Board, at: Point) -> Target {
    let near = handles(board).into_iter().map(|(target, point)| (target, point.distance(at)));
    let handle = near.filter(|(_, distance)| *distance < hand.span(REACH)).min_by(|a, b| a.1.total_cmp(&b.1));
    let road = || board.square_at(at).map(|square| Target::Road(board.track.square(square).section));
    handle.map(|(target, _)| target).or_else(road).unwrap_or(if hand.shift {
        Target::Band
    } else {
        Target::Ground
    })
}

impl ShapeTool {
    /// Whether a drag that began on bare ground is under way, which moves the view.
    pub fn is_panning(&self) -> bool {
        self.held == Some(Target::Ground)
    }

    pub fn let_go(&mut self) {
        self.held = None;
        self.band = None;
        self.hovered = None;
    }

    pub fn select_road(&mut self, road: Option<usize>) {
        self.road = road;
        self.points.clear();
    }

    pub fn select_nothing(&mut self) {
        self.select_road(None);
    }

    /// Forgets whatever an edit or an undo has taken away.
    pub fn keep_within(&mut self, board: &Board) {
        let roads = board.track.sections().len();
        self.road = self.road.filter(|&road| road < roads && !board.track.is_map());
        self.points.retain(|id| id.road < roads && id.index < board.through(id.road).len());
    }

    pub fn act(&mut self, hand: &Hand<'_>, board: &Board) -> Option<Change> {
        if hand.is_dragging() {
            return if hand.secondary { None } else { self.drag(hand, board) };
        }
        let target = target_at(hand, board, hand.at);
        self.hovered = Some(target);
        if matches!(target, Target::Point(_) | Target::BranchEnd(..)) {
            hand.ui.set_cursor_icon(CursorIcon::Grab);
        }
        match (hand.phase, target) {
            (Phase::Hover, _) => {}
            (_, _) if hand.secondary => {
                self.menu = Some((target, hand.at));
                self.select(target, false);
            }
            (Phase::DoubleClick, Target::Road(road)) => {
                return Some(self.insert(board, road, hand.at, Vec2::ZERO));
            }
            (_, Target::Point(id)) if hand.shift && self.points.contains(&id) => {
                self.points.retain(|other| *other != id)
            }
            _ => {
                self.points.retain(|_| hand.shift);
                self.select(target, hand.shift);
            }
        }
        None
    }

    fn select(&mut self, target: Target, adds: bool) {
        let is_kept = adds || matches!(target, Target::Point(id) if self.points.contains(&id));
        self.points.retain(|_| is_kept);
        self.road = match target {
            Target::Point(id) => {
                self.points.insert(id);
                Some(id.road)
            }
            Target::BranchEnd(road, _) | Target::Road(road) => Some(road),
            Target::Ground | Target::Band => None,
        };
    }

    fn insert(&mut self, board: &Board, road: usize, near: Point, by: Vec2) -> Change {
        let (change, id) = shaping::insert_point(board, road, near, by);
        self.points = BTreeSet::from([id]);
        change
    }

    fn drag(&mut self, hand: &Hand<'_>, board: &Board) -> Option<Change> {
        if hand.phase == Phase::Grab {
            let target = target_at(hand, board, hand.origin());
            self.held = Some(target);
            if target != Target::Ground {
                self.select(target, hand.shift);
            }
        }
        let (held, by) = (self.held?, hand.at - hand.origin());
        self.hovered = None;
        hand.ui.set_cursor_icon(if held == Target::Band {
            CursorIcon::Crosshair
        } else {
            CursorIcon::Grabbing
        });
        match held {
            Target::Ground => None,
            Target::Point(_) => Some(shaping::move_points(board, &self.points, by)),
            Target::Road(road) => Some(self.insert(board, road, hand.origin(), by)),
            Target::BranchEnd(road, end) => {
                let mut ends: [_; 2] = board.track.sections()[road].ends?.into();
                ends[end] = road_square_near(board, hand.at)?;
                Some(Change::new(
                    "Move a branch",
                    vec![Edit::BranchEnds { road, leaves: ends[0], joins: ends[1] }],
                ))
            }
            Target::Band => {
                let band = *self.band.insert(Rect::from_points(hand.origin(), hand.at));
                let inside = handles(board).into_iter().filter(|(_, point)| band.contains(*point));
                self.points = inside
                    .filter_map(|(target, _)| if let Target::Point(id) = target { Some(id) } else { None })
                    .collect();
                None
            }
        }
    }

    /// Deletes, nudges or selects all.
    pub fn keys(&mut self, ui: &Ui, board: &Board, zoom: f32) -> Option<Result<Change, Diagnostic>> {
        let pressed = |held, key| ui.input_mut(|input| input.consume_key(held, key));
        if pressed(Modifiers::COMMAND, Key::A) {
            let ids = |road| (0..board.through(road).len()).map(move |index| PointId { road, index });
            self.points = (0..board.track.sections().len()).flat_map(ids).collect();
        }
        if pressed(Modifiers::NONE, Key::Delete) || pressed(Modifiers::NONE, Key::Backspace) {
            return self.delete(board);
        }
        let step = f64::from(if ui.input(|input| input.modifiers.shift) { 10.0 } else { 2.0 } / zoom);
        let arrows = [
            (Key::ArrowLeft, -1.0, 0.0),
            (Key::ArrowRight, 1.0, 0.0),
            (Key::ArrowUp, 0.0, -1.0),
            (Key::ArrowDown, 0.0, 1.0),
        ];
        let (_, across, down) =
            arrows.into_iter().find(|(key, ..)| !self.points.is_empty() && pressed(Modifiers::NONE, *key))?;
        // The arrow must not also carry the keyboard's focus off to a button.
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        let step = step.max(board.lane_width() / 20.0);
        Some(Ok(shaping::move_points(board, &self.points, Vec2::new(across, down) * step)))
    }

    fn delete(&mut self, board: &Board) -> Option<Result<Change, Diagnostic>> {
        if !self.points.is_empty() {
            return Some(shaping::delete_points(board, &std::mem::take(&mut self.points)));
        }
        let road = self.road.take_if(|road| board.track.sections()[*road].is_branch)?;
        Some(Ok(shaping::remove_branch(road)))
    }

    /// The menu of the right button.
    pub fn menu(&mut self, ui: &mut Ui, board: &Board) -> Option<Result<Change, Diagnostic>> {
        let Some((road, (target, at))) = self.road.zip(self.menu) else {
            ui.close();
            return None;
        };
        ui.spacing_mut().button_padding = egui::vec2(8.0, 4.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut item =
            |label: &str, enabled: bool| ui.add_enabled(enabled, egui::Button::new(label)).clicked();
        if !self.points.is_empty() && item("Delete point", true) {
            return self.delete(board);
        }
        if target == Target::Road(road) && item("Add a point here", true) {
            return Some(Ok(self.insert(board, road, at, Vec2::ZERO)));
        }
        if item("Even out the squares", true) {
            return Some(Ok(shaping::even_out(board, Some(road))));
        }
        if board.track.sections()[road].is_branch {
            return item("Remove this branch", true).then(|| Ok(shaping::remove_branch(road)));
        }
        let cut = Cut::near(board, road, at);
        let has_next = road + 1 < board.track.file().sections.len();
        let chosen = [
            item("Split here", cut.is_within_section()).then(|| shaping::split(board, cut)),
            item("Merge with the next section", has_next).then(|| shaping::merge(board, road)),
            item("Put the finish line here", board.track.is_closed())
                .then(|| shaping::move_finish(board, cut)),
        ];
        chosen.into_iter().flatten().next().map(Ok)
    }

    pub fn paint(&mut self, canvas: &Canvas, board: &Board) {
        let hovered = self.hovered.take();
        if let Some(Target::Road(road)) = hovered {
            ink::light_road(canvas, board, road, false);
        }
        self.road.into_iter().for_each(|road| ink::light_road(canvas, board, road, true));
        for (target, point) in handles(board) {
            let (begins, is_selected) = match target {
                Target::Point(id) => {
                    (id.index == 0 && !board.track.sections()[id.road].is_branch, self.points.contains(&id))
                }
                _ => (true, self.held == Some(target)),
            };
            let shape = if begins { HandleShape::Square } else { HandleShape::Round };
            ink::handle(canvas, point, shape, is_selected, hovered == Some(target));
        }
        if let Some(band) = self.band.map(|band| canvas.camera.rect_to_screen(band)) {
            canvas.painter.rect(
                band,
                0,
                ink::BLUE.gamma_multiply(0.12),
                Stroke::new(1.0, ink::BLUE),
                StrokeKind::Middle,
            );
        }
    }
}
