//! The large dialogs. Two of them are a preview with its settings beside it.

mod export;
mod import;
mod recipe;
mod share;

use egui::{Align, Context, Layout, ScrollArea, Ui, Vec2, vec2};

use crate::look::dialog::{dialog, dialog_buttons, widest_dialog};
use crate::look::widgets::is_narrow;
use crate::workshop::Workshop;

pub use export::ExportDialog;
pub use import::{ImportDialog, OUTLINE_ENDINGS};
pub use recipe::RecipeDialog;
pub use share::{OpenLinkDialog, ShareDialog, title_of_match};

const SETTINGS_WIDTH: f32 = 260.0;

/// The size of a preview that suits the window.
fn preview_size(ctx: &Context) -> Vec2 {
    if is_narrow(ctx) {
        return vec2(widest_dialog(ctx), ctx.content_rect().height() * 0.28);
    }
    (ctx.content_rect().size() - vec2(SETTINGS_WIDTH + 160.0, 220.0))
        .clamp(vec2(300.0, 300.0), vec2(820.0, 600.0))
}

trait PreviewDialog {
    const TITLE: &str;

    fn preview(&mut self, ui: &mut Ui);
    fn settings(&mut self, ui: &mut Ui);
    /// Gives whether the dialog stays open.
    fn buttons(&self, ui: &mut Ui, workshop: &mut Workshop) -> bool;

    /// Gives whether the dialog stays open.
    fn lay_out(&mut self, ctx: &Context, workshop: &mut Workshop) -> bool {
        let size = preview_size(ctx);
        let (stays, escaped) = dialog(ctx, Self::TITLE, size.x + SETTINGS_WIDTH + 16.0, |ui| {
            if is_narrow(ctx) {
                column(ui, size, |ui| self.preview(ui));
                scrolled(ui, "settings", size.y * 1.3, |ui| self.settings(ui));
            } else {
                ui.horizontal_top(|ui| {
                    column(ui, size, |ui| self.preview(ui));
                    ui.add_space(8.0);
                    column(ui, vec2(SETTINGS_WIDTH, size.y), |ui| self.settings(ui));
                });
            }
            dialog_buttons(ui, |ui| self.buttons(ui, workshop))
        });
        stays && !escaped
    }
}

fn scrolled(ui: &mut Ui, id: &str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().id_salt(id).max_height(height).min_scrolled_height(height);
    area.auto_shrink(false).show(ui, contents);
}

/// A column of this size, in a row of them.
fn column<R>(ui: &mut Ui, size: Vec2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let fixed = |ui: &mut Ui| {
        ui.set_min_size(size);
        contents(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), fixed).inner
}
