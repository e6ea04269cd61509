//! A phone has no room for panels beside a view, so there they are drawers, which open one at a time from its foot.

use egui::{Button, Id, Margin, Panel, Ui, vec2};

use super::widgets::{is_narrow, panel_frame};

const SHARE_OF_HEIGHT: f32 = 0.45;

pub enum Drawers {
    NotNeeded,
    Closed,
    Open { name: &'static str, height: f32 },
}

impl Drawers {
    /// Shows a button for each, if the window is narrow.
    pub fn show(ui: &mut Ui, names: &[&'static str]) -> Self {
        if !is_narrow(ui.ctx()) {
            return Self::NotNeeded;
        }
        let id = Id::unique(("open drawer", names[0]));
        let mut open: Option<&str> = ui.data(|data| data.get_temp(id)).flatten();
        let frame = panel_frame(ui).inner_margin(Margin::symmetric(10, 5));
        Panel::bottom("drawers").frame(frame).resizable(false).show(ui, |ui| {
            ui.columns(names.len(), |columns| {
                for (ui, &name) in columns.iter_mut().zip(names) {
                    let is_open = open == Some(name);
                    let handle = Button::new(name).selected(is_open);
                    if ui.add_sized(vec2(ui.available_width(), 34.0), handle).clicked() {
                        open = (!is_open).then_some(name);
                    }
                }
            });
        });
        ui.data_mut(|data| data.insert_temp(id, open));
        let height = (ui.available_height() * SHARE_OF_HEIGHT).round();
        open.map_or(Self::Closed, |name| Self::Open { name, height })
    }

    /// Where the contents of this name go: `beside` if there is room, and else into their drawer.
    pub fn panel(&self, name: &str, beside: Panel) -> Option<Panel> {
        if matches!(self, Self::NotNeeded) { Some(beside) } else { self.drawer(name) }
    }

    /// The drawer of this name, while it is open.
    pub fn drawer(&self, wanted: &str) -> Option<Panel> {
        let Self::Open { name, height } = *self else { return None };
        (name == wanted).then(|| Panel::bottom(("drawer", name)).resizable(false).exact_size(height))
    }
}
