//! Dialogs, which lie over the window until they are answered.

use egui::{Align, Context, Frame, Id, Key, Layout, Modal, TextWrapMode, Ui, vec2};

use super::widgets::{is_narrow, primary_button};

/// A dialog in the middle of the window. Gives what `contents` gives, and whether Escape was pressed.
pub fn dialog<R>(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    let frame = Frame::window(&ctx.global_style()).inner_margin(20);
    let modal = Modal::new(Id::unique(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(widest_dialog(ctx)));
        ui.heading(title);
        ui.add_space(6.0);
        contents(ui)
    });
    let escaped = modal.is_top_modal
        && !modal.any_popup_open
        && ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
    (modal.inner, escaped)
}

/// The most room that a dialog has for its contents.
pub fn widest_dialog(ctx: &Context) -> f32 {
    ctx.content_rect().width() - 56.0
}

/// The row of buttons at the foot of a dialog, added from right to left.
pub fn dialog_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(12.0);
    ui.spacing_mut().button_padding = vec2(14.0, 6.0);
    if is_narrow(ui.ctx()) {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
    }
    let size = vec2(ui.available_width(), 30.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), buttons).inner
}

/// Asks a question. Gives the index of the button that was pressed; Enter is the first and Escape the last.
pub fn ask(ctx: &Context, title: &str, text: &str, buttons: &[&str]) -> Option<usize> {
    let (pressed, escaped) = dialog(ctx, title, 440.0, |ui| {
        ui.label(text);
        dialog_buttons(ui, |ui| {
            let mut button = |index: usize| match index {
                0 => primary_button(ui, buttons[0]),
                _ => ui.button(buttons[index]),
            };
            (0..buttons.len()).filter(|&index| button(index).clicked()).last()
        })
    });
    let entered = ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
    pressed.or(entered.then_some(0)).or(escaped.then(|| buttons.len() - 1))
}

/// Whether keys are meant for the view, rather than for a dialog above it.
pub fn no_dialog_is_open(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_none())
}
