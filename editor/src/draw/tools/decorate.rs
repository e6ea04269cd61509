//! The tool that places text, pictures and scenery beside the road, and its part of the inspector.

use chicane::track::edit::Edit;
use chicane::track::{Colour, Decoration, Scenery, Shown};
use egui::{CursorIcon, DragValue, Id, Key, Modifiers, Response, Ui};
use kurbo::Point;

use super::{Hand, Phase, REACH};
use crate::board::ink::HandleShape;
use crate::board::{Board, Canvas, ink};
use crate::command::Change;
use crate::draw::shaping::{pin, tidy};
use crate::look::fields::{field, name_field};
use crate::look::widgets::caption;

const SCENERY: [(Scenery, &str); 4] = [
    (Scenery::Tree, "Tree"),
    (Scenery::Woods, "Woods"),
    (Scenery::Lake, "Lake"),
    (Scenery::Grandstand, "Grandstand"),
];
const NEW_TEXT: &str = "Your text";

#[derive(Default)]
pub struct DecorateTool {
    /// What a click on the bare ground places; text if it is absent.
    scenery: Option<Scenery>,
    /// By its position among the track's decorations.
    pub selected: Option<usize>,
}

/// The change that gives the track another decoration.
pub fn added(board: &Board, shows: Shown, at: Point) -> Change {
    let mut decorations = board.track.file().decorations.clone();
    decorations.push(Decoration::new(shows, tidy(at, board.lane_width())));
    // A road that is laid out by itself would move away from it at the next edit.
    let pins = if board.track.is_map() { Vec::new() } else { pin(board) };
    Change::new("Decorate", [pins, vec![Edit::Decorations(decorations)]].concat())
}

fn replaced(board: &Board, label: &str, index: usize, new: Option<Decoration>) -> Change {
    let mut decorations = board.track.file().decorations.clone();
    decorations.splice(index..=index, new);
    Change::new(label, vec![Edit::Decorations(decorations)])
}

impl DecorateTool {
    pub fn act(&mut self, hand: &Hand<'_>, board: &Board) -> Option<Change> {
        let decorations = &board.track.file().decorations;
        let off_by = |index: &usize| decorations[*index].at.distance(hand.origin());
        let is_hit = |index: &usize| {
            off_by(index) < hand.span(REACH).max(0.5 * decorations[*index].size * board.lane_width())
        };
        let hit = (0..decorations.len()).filter(is_hit).min_by(|a, b| off_by(a).total_cmp(&off_by(b)));
        hand.ui.set_cursor_icon(if hit.is_some() { CursorIcon::Move } else { CursorIcon::Crosshair });
        if hand.phase == Phase::Hover {
            return None;
        }
        self.selected = hit.filter(|_| !hand.secondary);
        match hit {
            Some(index) if hand.secondary => Some(replaced(board, "Remove a decoration", index, None)),
            Some(index) if hand.is_dragging() => {
                let at = tidy(decorations[index].at + (hand.at - hand.origin()), board.lane_width());
                Some(replaced(
                    board,
                    "Move a decoration",
                    index,
                    Some(Decoration { at, ..decorations[index].clone() }),
                ))
            }
            None if hand.is_click() && !hand.secondary => {
                self.selected = Some(decorations.len());
                Some(added(
                    board,
                    self.scenery.map_or(Shown::Text(NEW_TEXT.to_owned(), None), Shown::Scenery),
                    hand.at,
                ))
            }
            Some(_) | None => None,
        }
    }

    pub fn keys(&mut self, ui: &Ui, board: &Board) -> Option<Change> {
        let index = self.selected.filter(|&index| index < board.track.file().decorations.len())?;
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        (is_pressed(Key::Delete) || is_pressed(Key::Backspace)).then(|| self.remove(board, index))
    }

    fn remove(&mut self, board: &Board, index: usize) -> Change {
        self.selected = None;
        replaced(board, "Remove a decoration", index, None)
    }

    /// What to place, in the strip above the board. Gives whether a picture has been asked for.
    pub fn options(&mut self, ui: &mut Ui) -> bool {
        let wants_picture = ui.button("Picture…").clicked();
        ui.spacing_mut().item_spacing.x = 2.0;
        for (scenery, label) in SCENERY.into_iter().rev() {
            ui.selectable_value(&mut self.scenery, Some(scenery), label);
        }
        ui.selectable_value(&mut self.scenery, None, "Text");
        wants_picture
    }

    /// The settings of the selected decoration. Those that are dragged come back with their controls.
    pub fn settings(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        changes: &mut Vec<Change>,
    ) -> Vec<(Response, Change)> {
        let Some((index, old)) =
            self.selected.and_then(|index| Some((index, board.track.file().decorations.get(index)?)))
        else {
            return Vec::new();
        };
        caption(ui, "Decoration");
        let mut new = old.clone();
        let mut controls = Vec::new();
        if let Shown::Text(text, colour) = &mut new.shows {
            if let Some(typed) = name_field(ui, Id::unique(("decoration", index)), "Its text", text) {
                let shows = Shown::Text(typed, *colour);
                changes.push(replaced(
                    board,
                    "Change the text",
                    index,
                    Some(Decoration { shows, ..old.clone() }),
                ));
            }
            let mut parts = colour.map_or([0x22, 0x32, 0x1f], |Colour(red, green, blue)| [red, green, blue]);
            let picker = field(ui, "Colour", |ui| ui.color_edit_button_srgb(&mut parts));
            if picker.changed() {
                *colour = Some(Colour(parts[0], parts[1], parts[2]));
            }
            controls.push(picker.accessible_name("Its colour"));
        }
        let size =
            DragValue::new(&mut new.size).range(0.1..=200.0).speed(0.05).max_decimals(1).suffix(" lanes");
        controls.push(
            field(ui, "Size", |ui| ui.add(size.update_while_editing(false))).accessible_name("Its size"),
        );
        let angle = DragValue::new(&mut new.angle).range(-360.0..=360.0).max_decimals(0).suffix("°");
        controls.push(
            field(ui, "Angle", |ui| ui.add(angle.update_while_editing(false))).accessible_name("Its angle"),
        );
        changes.extend(ui.button("Remove it").clicked().then(|| self.remove(board, index)));
        let adjusted = || replaced(board, "Adjust a decoration", index, Some(new.clone()));
        controls.into_iter().map(|control| (control, adjusted())).collect()
    }

    pub fn paint(&self, canvas: &Canvas, board: &Board) {
        for (index, decoration) in board.track.file().decorations.iter().enumerate() {
            ink::handle(canvas, decoration.at, HandleShape::Round, self.selected == Some(index), false);
        }
    }
}
