//! Small widgets that give every view the same look.

use std::ops::RangeInclusive;

use chicane::diagnostic::Diagnostic;
use egui::text::LayoutJob;
use egui::{
    Align, Atom, Button, Color32, Context, DragValue, FontId, Frame, Id, IntoAtoms, Key, Layout, Margin,
    Modal, Response, RichText, Stroke, TextEdit, TextFormat, Ui, Vec2, vec2,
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

/// A label on the left and its controls on the right, added from right to left.
pub fn field<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), controls).inner
    })
    .inner
}

/// A whole number between a minus and a plus button, in a `field`. Gives the new number when it changes.
pub fn stepper(ui: &mut Ui, name: &str, value: i64, range: RangeInclusive<i64>) -> Option<i64> {
    let id = ui.make_persistent_id(name);
    // A number that is being dragged or typed counts only when it is let go.
    let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(value);
    ui.spacing_mut().item_spacing.x = 2.0;
    let step = |ui: &mut Ui, icon, word, by: i64| {
        let allowed = range.contains(&(value + by));
        let button = ui.add_enabled_ui(allowed, |ui| icon_button(ui, icon, &format!("{name}: {word}")));
        button.inner.clicked().then_some(value + by)
    };
    let more = step(ui, Icon::PLUS, "more", 1);
    let number = DragValue::new(&mut shown).range(range.clone()).clamp_existing_to_range(false).speed(0.1);
    let number = ui.add(number).accessible_name(name);
    let fewer = step(ui, Icon::MINUS, "fewer", -1);
    if number.dragged() || number.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, shown));
        return more.or(fewer);
    }
    ui.data_mut(|data| data.remove::<i64>(id));
    more.or(fewer).or((shown != value).then_some(shown))
}

/// A line of text that counts only once it is finished. Gives the new text then, unless Escape was pressed.
pub fn name_field(ui: &mut Ui, id: Id, name: &str, value: &str) -> Option<String> {
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| value.to_owned());
    let edit = TextEdit::singleline(&mut text).id(id).margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY);
    let response = ui.add(edit).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    (!cancelled && text.trim() != value && text != value).then(|| text.trim().to_owned())
}

/// A dialog in the middle of the window. Gives what `contents` gives, and whether Escape was pressed.
pub fn dialog<R>(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    let frame = Frame::window(&ctx.global_style()).inner_margin(20);
    let modal = Modal::new(Id::unique(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        ui.heading(title);
        ui.add_space(6.0);
        contents(ui)
    });
    let escaped = modal.is_top_modal
        && !modal.any_popup_open
        && ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
    (modal.inner, escaped)
}

/// The row of buttons at the foot of a dialog, added from right to left.
pub fn dialog_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(12.0);
    ui.spacing_mut().button_padding = vec2(14.0, 6.0);
    let size = vec2(ui.available_width(), 30.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), buttons).inner
}

/// A diagnostic as a sentence or two, for places with no room for its caret.
pub fn in_words(diagnostic: &Diagnostic) -> String {
    let sentences = [Some(&diagnostic.message), diagnostic.hint.as_ref()];
    sentences.into_iter().flatten().map(|text| sentence(text)).collect::<Vec<_>>().join(" ")
}

/// A message with a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    let stop = if text.ends_with(['.', '?', '!']) { "" } else { "." };
    format!("{capital}{}{stop}", letters.as_str())
}

/// A message in which what stands between backticks is set as code.
pub fn with_code(ui: &Ui, message: &str) -> LayoutJob {
    let palette = Palette::of(ui);
    let plain =
        TextFormat { valign: Align::Center, ..TextFormat::simple(FontId::proportional(13.0), palette.text) };
    let code = TextFormat {
        font_id: FontId::monospace(12.0),
        background: palette.text.gamma_multiply(0.09),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    for (part, format) in message.split('`').zip([plain, code].iter().cycle()) {
        job.append(part, 0.0, format.clone());
    }
    job
}

/// One line of a list of problems.
pub fn problem_row(ui: &mut Ui, diagnostic: &Diagnostic, place: &str) -> Response {
    let palette = Palette::of(ui);
    let icon = match diagnostic.is_error() {
        true => Icon::ERROR.coloured(palette.error),
        false => Icon::WARNING.coloured(palette.warning),
    };
    let row = Button::new((icon, with_code(ui, &format!("{place}{}", in_words(diagnostic))), Atom::grow()));
    ui.add(row.wrap().frame_when_inactive(false).min_size(vec2(ui.available_width(), 0.0)))
}

/// A tick and a few words that say that all is well.
pub fn all_clear(ui: &mut Ui, text: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), egui::Sense::hover());
        Icon::TICK.paint(ui.painter(), rect, Palette::of(ui).good);
        ui.label(text);
    });
}

/// Whether keys are meant for the view, rather than for a dialog above it.
pub fn no_dialog_is_open(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_none())
}
