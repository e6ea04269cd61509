//! Small widgets that give every view the same look.

use egui::{
    Align, Atom, Button, Color32, Frame, IntoAtoms, Layout, Margin, Panel, Response, RichText, Stroke, Ui,
    UiBuilder, Vec2, vec2,
};

use super::theme::bold;
use super::{Icon, Palette};

/// The frame of a side panel.
pub fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui).panel).inner_margin(Margin::symmetric(12, 10))
}

/// The frame of a card that lies on a panel or floats over a board.
pub fn card_frame(ui: &Ui) -> Frame {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.card).stroke(Stroke::new(1.0, palette.line)).corner_radius(8).inner_margin(10)
}

/// The small heading of a group in a panel.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    let text = RichText::new(text.to_uppercase()).font(bold(10.5)).extra_letter_spacing(0.7);
    ui.label(text.color(Palette::of(ui).faint));
}

/// The one button that leads on.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let text = RichText::new(text).font(bold(13.0)).color(Color32::WHITE);
    let button = Button::new((Atom::grow(), text, Atom::grow())).gap(0.0).min_size(vec2(72.0, 0.0));
    ui.add(button.fill(Palette::of(ui).accent).stroke(Stroke::NONE))
}

/// A button that shows only an icon. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = Vec2::splat(5.0);
        ui.add(Button::new(icon.atom()).frame_when_inactive(false)).accessible_name(name).on_hover_text(name)
    })
    .inner
}

/// A line of a list, as wide as the panel.
pub fn list_row<'a>(ui: &mut Ui, selected: bool, contents: impl IntoAtoms<'a>, note: &str) -> Response {
    let note = RichText::new(note).small().weak();
    let button = Button::selectable(selected, contents).right_text(note).truncate();
    ui.add(button.min_size(vec2(ui.available_width(), 26.0)))
}

/// The strip above a board.
pub fn strip_above(ui: &Ui, id: &'static str) -> Panel {
    bar(ui, Panel::top(id), 40.0)
}

/// The line below a board. It is handed back empty, to be filled once the board has said what is pointed at.
pub fn status_line(ui: &mut Ui, id: &'static str) -> Ui {
    let row = UiBuilder::new().layout(Layout::left_to_right(Align::Center));
    bar(ui, Panel::bottom(id), 26.0).show(ui, |ui| ui.new_child(row)).inner
}

fn bar(ui: &Ui, panel: Panel, height: f32) -> Panel {
    panel.frame(panel_frame(ui).inner_margin(Margin::symmetric(12, 0))).exact_size(height).resizable(false)
}

/// Whether the window is as narrow as a phone, with no room for a panel beside the board.
pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < 720.0
}

/// Whether the latest press came from a finger, which needs larger targets and cannot point without pressing.
pub fn is_by_touch(ctx: &egui::Context) -> bool {
    ctx.data(|data| data.get_temp(egui::Id::unique("by touch"))).unwrap_or(false)
}

/// Keeps [`is_by_touch`] right for a computer that has both a mouse and a touch screen.
pub fn note_kind_of_pointer(ctx: &egui::Context) {
    let is_touch = |event: &egui::Event| matches!(event, egui::Event::Touch { .. });
    let pressed = ctx.input(|input| input.pointer.any_pressed().then(|| input.events.iter().any(is_touch)));
    if let Some(is_finger) = pressed {
        ctx.data_mut(|data| data.insert_temp(egui::Id::unique("by touch"), is_finger));
    }
}
