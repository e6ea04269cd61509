//! The two large dialogs, each a preview with its settings beside it.

mod export;
mod import;

use egui::{Align, Context, Layout, Ui, Vec2, vec2};

pub use export::ExportDialog;
pub use import::{ImportDialog, OUTLINE_ENDINGS};

const SETTINGS_WIDTH: f32 = 260.0;

/// The size of a preview that suits the window.
fn preview_size(ctx: &Context) -> Vec2 {
    (ctx.content_rect().size() - vec2(SETTINGS_WIDTH + 160.0, 220.0))
        .clamp(vec2(300.0, 300.0), vec2(820.0, 600.0))
}

/// A column of this size, in a row of them.
fn column<R>(ui: &mut Ui, size: Vec2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let fixed = |ui: &mut Ui| {
        ui.set_min_size(size);
        contents(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), fixed).inner
}
