//! The brushes: one for each mark that the game declares, one for the grid, and the eraser.

use std::collections::{BTreeSet, HashMap, HashSet};

use chicane::track::edit::Edit;
use chicane::track::{GRID_MARK, MarkDeclaration, MarkKind, MarkRole, MarkValue, SquareId, Track};
use egui::{Area, Color32, CursorIcon, Frame, Id, Key, Order, Stroke, TextEdit, Ui, vec2};

use super::row_line::LinePlace;
use super::{Hand, Phase};
use crate::board::{Board, Canvas, ink};
use crate::command::Change;
use crate::draw::shaping;
use crate::look::fields::focus_and_select;
use crate::look::theme::colour_of;

/// What a brush puts down.
#[derive(Clone, Copy)]
pub enum Paint<'a> {
    Mark(&'a MarkDeclaration),
    Grid,
    Eraser,
}

/// How much one touch covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Width {
    Square,
    Row,
    Section,
}

#[derive(Default)]
pub struct Brush {
    /// By the name of the mark.
    widths: HashMap<String, Width>,
    numbers: HashMap<String, i32>,
    /// The place whose number is being typed.
    typing: Option<Typing>,
    /// The first of the two clicks that point one square at another.
    pointing_from: Option<SquareId>,
    lit: Vec<SquareId>,
    lit_line: Option<LinePlace>,
}

struct Typing {
    target: Target,
    text: String,
    has_begun: bool,
}

/// What a number is painted on.
#[derive(Clone)]
enum Target {
    Squares(Vec<SquareId>),
    Line(LinePlace),
}

impl Target {
    fn put(&self, name: &str, value: Option<MarkValue>) -> Edit {
        match self {
            Self::Squares(squares) => put(name, squares.clone(), value),
            Self::Line(line) => line.put(name, value),
        }
    }

    /// The square beside which its number is typed.
    fn anchor(&self, track: &Track) -> Option<SquareId> {
        match self {
            Self::Squares(squares) => squares.last().copied(),
            Self::Line(line) => track.squares_past(line.section, line.row).last(),
        }
    }
}

impl Paint<'_> {
    fn name(&self) -> &str {
        match self {
            Self::Mark(mark) => &mark.name,
            Self::Grid => GRID_MARK,
            Self::Eraser => "",
        }
    }

    pub fn advice(&self) -> &'static str {
        match self {
            Self::Mark(mark) if mark.is_between_rows => {
                "Click between two rows to paint a line across the road. The right button rubs out."
            }
            Self::Mark(mark) => match mark.kind {
                MarkKind::Flag => "Click or drag to paint. The right button rubs out.",
                MarkKind::Number => "Click, then type the number. The right button rubs out.",
                MarkKind::Square => {
                    "Drag from a square to the one that it leads to. The right button rubs out."
                }
            },
            Self::Grid => "Click the starting squares in order, pole first. Click again to take one out.",
            Self::Eraser => "Click or drag to take every mark off.",
        }
    }
}

fn put(name: &str, squares: Vec<SquareId>, value: Option<MarkValue>) -> Edit {
    Edit::Mark { name: name.to_owned(), squares, value }
}

impl Brush {
    pub fn let_go(&mut self) {
        self.typing = None;
        self.pointing_from = None;
    }

    fn width(&self, paint: Paint<'_>, track: &Track) -> Width {
        let usual = match paint {
            Paint::Mark(mark) if matches!(mark.role, Some(MarkRole::Curve | MarkRole::Limit)) => Width::Row,
            _ => Width::Square,
        };
        if track.is_map() { Width::Square } else { self.widths.get(paint.name()).copied().unwrap_or(usual) }
    }

    /// The number last typed; to begin with the next free one on a map, where numbers tell starts apart.
    fn number(&self, mark: &MarkDeclaration, track: &Track) -> i32 {
        let numbers = track.squares().iter().filter_map(|square| number_on(square, &mark.name));
        let usual = mark.range.map_or(5, |(least, most)| least.midpoint(most));
        match track.is_map() {
            true => numbers.max().unwrap_or(0).saturating_add(1),
            false => self.numbers.get(&mark.name).copied().or(numbers.min()).unwrap_or(usual),
        }
    }

    /// The brush's settings, in the strip above the board.
    pub fn options(&mut self, ui: &mut Ui, board: &Board, paint: Paint<'_>) -> Option<Change> {
        match paint {
            Paint::Grid => {
                let button = ui.add_enabled(
                    !board.track.marked_grid().is_empty(),
                    egui::Button::new("Back to automatic"),
                );
                return button
                    .clicked()
                    .then(|| Change::new("Clear the grid", vec![shaping::clear_grid(board)]));
            }
            Paint::Mark(mark) if mark.kind == MarkKind::Square || mark.is_between_rows => return None,
            _ if board.track.is_map() => return None,
            _ => {}
        }
        ui.spacing_mut().item_spacing.x = 2.0;
        for (width, label) in [(Width::Section, "Section"), (Width::Row, "Row"), (Width::Square, "Square")] {
            if ui.selectable_label(self.width(paint, &board.track) == width, label).clicked() {
                self.widths.insert(paint.name().to_owned(), width);
            }
        }
        None
    }

    /// The squares that the gesture has touched, in order.
    fn touched(&self, hand: &Hand<'_>, board: &Board, paint: Paint<'_>) -> Vec<SquareId> {
        let points =
            if hand.is_dragging() { hand.fine_trail(board.lane_width() / 4.0) } else { vec![hand.at] };
        let (mut met, mut covered) = (HashSet::new(), HashSet::new());
        let squares = board.squares_along(points).into_iter().filter(|id| met.insert(*id));
        let spread = squares.flat_map(|id| match self.width(paint, &board.track) {
            Width::Square => vec![id],
            // A drag along a short lane must leave no gaps in a longer one.
            Width::Row if hand.is_dragging() => {
                let beside = board.track.square(id).beside.iter().copied();
                let level = beside.filter(|&other| board.track.squares_abreast(other).contains(&id));
                level.chain([id]).flat_map(|square| board.track.squares_abreast(square)).collect()
            }
            Width::Row => board.track.squares_abreast(id),
            Width::Section => board.track.sections()[board.track.square(id).section].lanes.concat(),
        });
        spread.filter(|id| covered.insert(*id)).collect()
    }

    pub fn act(&mut self, hand: &Hand<'_>, board: &Board, paint: Paint<'_>) -> Option<Change> {
        hand.ui.set_cursor_icon(CursorIcon::Crosshair);
        if let Paint::Mark(mark @ MarkDeclaration { is_between_rows: true, .. }) = paint {
            return self.paint_line(hand, board, mark);
        }
        let squares = self.touched(hand, board, paint);
        self.lit = if hand.is_dragging() { Vec::new() } else { squares.clone() };
        if hand.phase == Phase::Hover {
            return None;
        }
        let track = &board.track;
        let mark = match paint {
            Paint::Mark(mark) => mark,
            Paint::Grid => return Some(place_grid(hand, track, squares)),
            Paint::Eraser => {
                let names: BTreeSet<&String> =
                    squares.iter().flat_map(|&id| track.square(id).marks.keys()).collect();
                let edits = names.iter().map(|name| put(name, squares.clone(), None));
                return Some(Change::new(
                    "Erase",
                    edits.chain(LinePlace::erase_touched(hand, board)).collect(),
                ));
            }
        };
        let has_it = squares.iter().all(|&id| track.square(id).marks.contains_key(&mark.name));
        if hand.secondary || hand.is_click() && has_it && mark.kind == MarkKind::Flag {
            return Some(Change::new(
                format!("Rub out {}", mark.label),
                vec![put(&mark.name, squares, None)],
            ));
        }
        let edits = match mark.kind {
            MarkKind::Flag => flag(board, mark, squares),
            MarkKind::Number => self.put_number(hand, track, mark, squares)?,
            MarkKind::Square => self.point(hand, board, mark)?,
        };
        Some(Change::new(format!("Paint {}", mark.label), edits))
    }

    fn paint_line(&mut self, hand: &Hand<'_>, board: &Board, mark: &MarkDeclaration) -> Option<Change> {
        self.lit_line = LinePlace::near(board, hand.at);
        let line = self.lit_line.filter(|_| hand.is_click() || hand.phase == Phase::Release)?;
        let value = match (line.mark(&board.track, &mark.name), mark.kind) {
            _ if hand.secondary => None,
            (own, MarkKind::Number) => {
                let own = if let Some(MarkValue::Number(number)) = own { Some(number) } else { None };
                let number = own.unwrap_or_else(|| self.number(mark, &board.track));
                self.typing =
                    Some(Typing { target: Target::Line(line), text: number.to_string(), has_begun: false });
                Some(MarkValue::Number(number))
            }
            (own, MarkKind::Flag | MarkKind::Square) => own.is_none().then_some(MarkValue::Flag),
        };
        let verb = if value.is_some() { "Paint" } else { "Rub out" };
        Some(Change::new(format!("{verb} {}", mark.label), vec![line.put(&mark.name, value)]))
    }

    fn put_number(
        &mut self,
        hand: &Hand<'_>,
        track: &Track,
        mark: &MarkDeclaration,
        squares: Vec<SquareId>,
    ) -> Option<Vec<Edit>> {
        let own = number_on(track.square(*squares.first()?), &mark.name).filter(|_| hand.is_click());
        let number = own.unwrap_or_else(|| self.number(mark, track));
        if hand.is_click() || hand.phase == Phase::Release {
            self.typing = Some(Typing {
                target: Target::Squares(squares.clone()),
                text: number.to_string(),
                has_begun: false,
            });
        }
        Some(vec![put(&mark.name, squares, Some(MarkValue::Number(number)))])
    }

    fn point(&mut self, hand: &Hand<'_>, board: &Board, mark: &MarkDeclaration) -> Option<Vec<Edit>> {
        let to = board.square_at(hand.at);
        self.lit.extend(to);
        if hand.phase == Phase::Grab || hand.is_click() && self.pointing_from.is_none() {
            self.pointing_from = board.square_at(hand.origin());
            return None;
        }
        let from = self.pointing_from.take_if(|_| hand.phase != Phase::Drag)?;
        Some(vec![put(&mark.name, vec![from], Some(MarkValue::Square(to.filter(|to| *to != from)?)))])
    }

    /// The little field beside a square whose number is being typed. Each keystroke shows on the board.
    pub fn number_field(&mut self, canvas: &Canvas, board: &Board, mark: &MarkDeclaration) -> Option<Change> {
        let typing = self.typing.as_mut()?;
        let corner = canvas.camera.to_screen(board.centre(typing.target.anchor(&board.track)?));
        let offset = vec2(canvas.camera.scale(board.lane_width()).max(16.0), 16.0);
        let area = Area::new(Id::unique("number"))
            .order(Order::Foreground)
            .fixed_pos(corner + offset)
            .fade_in(false);
        let field = |ui: &mut Ui| {
            ui.label(&mark.label);
            let mut output =
                TextEdit::singleline(&mut typing.text).desired_width(44.0).margin(vec2(6.0, 4.0)).show(ui);
            let field = output.response.response.clone().accessible_name(format!("{} here", mark.label));
            if !ui.is_sizing_pass() && !std::mem::replace(&mut typing.has_begun, true) {
                focus_and_select(&mut output, &typing.text);
            }
            match typed_number(mark, &typing.text) {
                Some(number) if mark.range.is_some_and(|(least, most)| !(least..=most).contains(&number)) => {
                    let (least, most) = mark.range.unwrap_or_default();
                    ui.colored_label(
                        ui.visuals().warn_fg_color,
                        format!("the game expects {least} to {most}"),
                    )
                }
                Some(number) if mark.times != 1 => {
                    ui.weak(format!("shown as {}", number.saturating_mul(mark.times)))
                }
                None if !typing.text.trim().is_empty() => {
                    ui.colored_label(ui.visuals().error_fg_color, "a whole number")
                }
                _ => ui.weak("Enter"),
            };
            field
        };
        let framed = |ui: &mut Ui| Frame::popup(ui.style()).show(ui, |ui| ui.horizontal(field).inner).inner;
        let field = area.show(&canvas.response.ctx, framed).inner;
        let number = typed_number(mark, &typing.text);
        let value = number.map(MarkValue::Number);
        let is_meant = field.changed() && (number.is_some() || typing.text.trim().is_empty());
        let change = is_meant.then(|| {
            Change::new(format!("Paint {}", mark.label), vec![typing.target.put(&mark.name, value)])
        });
        self.numbers.extend(number.map(|number| (mark.name.clone(), number)));
        let entered = field.ctx.input(|input| input.key_pressed(Key::Enter));
        self.typing.take_if(|typing| typing.has_begun && (entered || !field.has_focus()));
        change
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn paint(&mut self, canvas: &Canvas, board: &Board, paint: Paint<'_>) {
        let colour = match paint {
            Paint::Mark(mark) => board
                .looks()
                .iter()
                .find(|look| look.name == mark.name)
                .map_or(ink::BLUE, |look| colour_of(look.colour)),
            Paint::Grid => ink::BLUE,
            Paint::Eraser => Color32::WHITE,
        };
        ink::light(canvas, board, &std::mem::take(&mut self.lit), colour);
        if let Some(line) = self.lit_line.take() {
            ink::line(canvas, &board.layout.line_before(&board.track, line.section, line.row), 5.0, colour);
        }
        if let Some((from, to)) = self.pointing_from.zip(canvas.response.ctx.pointer_latest_pos()) {
            ink::arrow(canvas, canvas.camera.to_screen(board.centre(from)), to, Stroke::new(3.0, colour));
        }
    }
}

/// A sign that shows 120 for 4 may be typed as either.
fn typed_number(mark: &MarkDeclaration, text: &str) -> Option<i32> {
    let number: i32 = text.trim().parse().ok()?;
    let is_too_large = mark.range.is_some_and(|(_, most)| number > most);
    Some(if is_too_large && mark.times > 1 && number % mark.times == 0 {
        number / mark.times
    } else {
        number
    })
}

fn number_on(square: &chicane::track::Square, name: &str) -> Option<i32> {
    if let MarkValue::Number(number) = square.marks.get(name)? { Some(*number) } else { None }
}

/// A racing line passes through one square of a row, so painting it anew takes it off the others.
fn flag(board: &Board, mark: &MarkDeclaration, squares: Vec<SquareId>) -> Vec<Edit> {
    let mut kept = squares;
    let mut edits = Vec::new();
    if mark.role == Some(MarkRole::Line) {
        let mut crossed = BTreeSet::new();
        kept.reverse();
        kept.retain(|&id| {
            let is_last_in_its_row = !crossed.contains(&id);
            crossed.extend(
                board
                    .track
                    .squares_abreast(id)
                    .into_iter()
                    .filter(|other| is_last_in_its_row && *other != id),
            );
            is_last_in_its_row
        });
        edits.push(put(&mark.name, crossed.into_iter().collect(), None));
    }
    edits.push(put(&mark.name, kept, Some(MarkValue::Flag)));
    edits
}

/// Adds squares at the back of the grid or takes them out, and numbers it afresh.
fn place_grid(hand: &Hand<'_>, track: &Track, squares: Vec<SquareId>) -> Change {
    let old = track.marked_grid().to_vec();
    let mut grid = old.clone();
    let mut edits = Vec::new();
    if hand.secondary || hand.is_click() && squares.iter().all(|id| old.contains(id)) {
        grid.retain(|id| !squares.contains(id));
        edits.push(put(GRID_MARK, squares, None));
    } else {
        grid.extend(squares.into_iter().filter(|id| !old.contains(id)));
    }
    let moved = (1..).zip(grid).filter(|&(place, id)| number_on(track.square(id), GRID_MARK) != Some(place));
    edits.extend(moved.map(|(place, id)| put(GRID_MARK, vec![id], Some(MarkValue::Number(place)))));
    Change::new("Place the grid", edits)
}
