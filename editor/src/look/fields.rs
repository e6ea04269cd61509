//! The controls that forms are made of.

use std::ops::{Range, RangeInclusive};

use egui::text::CCursorRange;
use egui::text_edit::TextEditOutput;
use egui::{Align, ComboBox, DragValue, Id, Key, Label, Layout, TextEdit, Ui, vec2};

use super::Icon;
use super::widgets::icon_button;

/// A label on the left and its controls on the right, added from right to left. A long label gives way to them.
pub fn field<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let answer = controls(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(label).truncate()));
        answer
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

/// A `field` that holds only a `stepper`.
pub fn number_field(ui: &mut Ui, label: &str, value: i64, range: RangeInclusive<i64>) -> Option<i64> {
    field(ui, label, |ui| stepper(ui, label, value, range))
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

/// Which of `total` things to show. Where they are more than a frame should lay out, it adds a way to leaf through.
pub fn page(ui: &mut Ui, total: usize) -> Range<usize> {
    const PER_PAGE: usize = 120;
    if total <= PER_PAGE {
        return 0..total;
    }
    let (id, pages) = (ui.make_persistent_id(("page", total)), total.div_ceil(PER_PAGE));
    let mut page: usize = ui.data(|data| data.get_temp(id)).unwrap_or(1);
    ui.allocate_ui_with_layout(vec2(190.0, 26.0), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(9.0, 4.0);
        ui.weak(format!("of {pages}"));
        page = stepper(ui, "Page", page as i64, 1..=pages as i64)
            .map_or(page, |new| (new as usize).clamp(1, pages));
        ui.weak("Page");
    });
    ui.data_mut(|data| data.insert_temp(id, page));
    (page - 1) * PER_PAGE..total.min(page * PER_PAGE)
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

/// Gives a text field the keys, with all of its `text` selected so that typing replaces it.
pub fn focus_and_select(output: &mut TextEditOutput, text: &str) {
    output.state.cursor.set_char_range(Some(CCursorRange::select_all_str(text)));
    output.state.clone().store(&output.response.ctx, output.response.id);
    output.response.request_focus();
}

/// A drop-down list of values, each with its label.
pub fn drop_down<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    let options: Vec<(T, String)> = options.into_iter().collect();
    let shown = options.iter().find(|(option, _)| option == value).map(|(_, label)| label.clone());
    let list = ComboBox::from_id_salt(name).width(width).height(420.0).truncate();
    let list = list.selected_text(shown.unwrap_or_default()).show_ui(ui, |ui| {
        options.into_iter().for_each(|(option, label)| _ = ui.selectable_value(value, option, label));
    });
    list.response.accessible_name(name);
}
