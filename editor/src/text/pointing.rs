//! The word under the pointer: its explanation once the pointer rests, and a link to its declaration under Ctrl.

use std::ops::Range;

use chicane::diagnostic::Location;
use egui::text_edit::TextEditOutput;
use egui::{CursorIcon, Event, Frame, Label, ModifierNames, Modifiers, Stroke, Tooltip, Ui};

use super::margins::Page;
use super::{Guide, colours};
use crate::look::Palette;
use crate::look::messages::with_code;

const REST_SECONDS: f32 = 0.35;
const WIDEST: f32 = 460.0;
/// In letters.
const LONGEST_CODE: usize = 240;

pub struct Explanation {
    /// Those of the word.
    pub bytes: Range<usize>,
    /// With code between backticks.
    pub meaning: String,
    /// An example, or the line that declares it.
    pub code: String,
    pub declaration: Option<Location>,
}

#[derive(Default)]
pub struct Pointing {
    /// A pointer that was only left lying over the text must not cover what is being typed.
    is_left_lying: bool,
}

impl Pointing {
    /// Gives the declaration of a word that was Ctrl-clicked.
    pub fn show(
        &mut self,
        ui: &Ui,
        output: &TextEditOutput,
        page: &Page<'_>,
        text: &str,
        guide: &mut dyn Guide,
    ) -> Option<Location> {
        ui.input(|input| {
            for event in &input.events {
                self.is_left_lying |= matches!(event, Event::Key { .. } | Event::Text(_));
                self.is_left_lying &= !matches!(event, Event::PointerMoved(_));
            }
        });
        let pointer = output.response.hover_pos()?;
        let wants_link = ui.input(|input| input.modifiers.command);
        let rested = ui.input(|input| input.pointer.time_since_last_movement());
        if !wants_link && rested < REST_SECONDS {
            ui.ctx().request_repaint_after_secs(REST_SECONDS - rested);
            return None;
        }
        let clicked = wants_link && output.response.clicked();
        if !clicked && (self.is_left_lying || output.response.dragged()) {
            return None;
        }
        // The nearest gap between letters is the word's end when the pointer is on its last half letter.
        let gap = super::byte_of(text, output.galley.cursor_from_pos(pointer - output.galley_pos));
        let (explanation, place) = [gap, gap.saturating_sub(1)].into_iter().find_map(|byte| {
            let explanation = guide.explain(text, byte)?;
            let place = page.places(&explanation.bytes).find(|place| place.contains(pointer))?;
            Some((explanation, place))
        })?;
        if wants_link && explanation.declaration.is_some() {
            ui.painter().hline(
                place.x_range(),
                place.bottom() - 1.0,
                Stroke::new(1.0, Palette::of(ui).accent_text),
            );
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        let id = output.response.id.with(("explanation", explanation.bytes.start));
        Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), id, place)
            .width(WIDEST)
            .show(|ui| card(ui, &explanation));
        explanation.declaration.filter(|_| clicked)
    }
}

fn card(ui: &mut Ui, explanation: &Explanation) {
    ui.label(with_code(ui, &explanation.meaning));
    let code: String = explanation.code.chars().take(LONGEST_CODE).collect();
    Frame::new().fill(Palette::of(ui).well).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.add(Label::new(colours::of_a_fragment(ui, &code)).wrap());
    });
    if explanation.declaration.is_some() {
        let key = ModifierNames::NAMES.format(&Modifiers::COMMAND, ui.ctx().os().is_mac());
        ui.weak(format!("{key}-click to go there"));
    }
}
