//! Messages that float near the top of the window. Good news fades; a failure stays until it is dismissed.

use chicane::diagnostic::words::count;
use egui::{Align2, Area, Context, Id, LayerId, Order, vec2};

use crate::look::messages::with_code;
use crate::look::theme::bold;
use crate::look::widgets::{card_frame, icon_button};
use crate::look::{Icon, Palette};
use crate::timer;

const SECONDS_SHOWN: f64 = 4.0;
const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    /// Absent for a failure.
    fades_at: Option<f64>,
}

impl Notices {
    pub fn say(&mut self, ctx: &Context, text: String) {
        self.0.retain(|notice| notice.fades_at.is_none());
        self.add(Notice { text, fades_at: Some(ctx.time() + SECONDS_SHOWN) });
    }

    pub fn complain(&mut self, text: String) {
        self.add(Notice { text, fades_at: None });
    }

    fn add(&mut self, notice: Notice) {
        self.0.retain(|older| older.text != notice.text);
        self.0.push(notice);
        if self.0.len() > MOST_SHOWN {
            self.0.remove(0);
        }
    }

    pub fn show(&mut self, ctx: &Context) {
        self.0.retain_mut(|notice| !timer::has_rung(ctx, &mut notice.fades_at));
        if self.0.is_empty() {
            return;
        }
        // Good news lets clicks through to the board beneath it.
        let area = Area::new(Id::unique("notices"))
            .interactable(self.0.iter().any(|notice| notice.fades_at.is_none()))
            .anchor(Align2::CENTER_TOP, vec2(0.0, 92.0))
            .order(Order::Tooltip);
        area.show(ctx, |ui| {
            ui.set_max_width(560.0);
            self.0.retain(|notice| !notice.show(ui));
        });
    }
}

impl Notice {
    /// Gives whether it was dismissed.
    fn show(&self, ui: &mut egui::Ui) -> bool {
        let palette = Palette::of(ui);
        let failed = self.fades_at.is_none();
        let (icon, colour) = if failed { (Icon::ERROR, palette.error) } else { (Icon::TICK, palette.good) };
        let frame = card_frame(ui).shadow(ui.visuals().popup_shadow).fill(palette.tint(colour));
        let contents = |ui: &mut egui::Ui| {
            icon.show(ui, colour);
            let mut text = with_code(ui, &self.text);
            text.wrap.max_width = 470.0_f32.min(ui.ctx().content_rect().width() - 100.0);
            let label = ui.label(ui.painter().layout_job(text));
            ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
            failed && icon_button(ui, Icon::CROSS, "Dismiss").clicked()
        };
        frame.show(ui, |ui| ui.horizontal(contents).inner).inner
    }
}

/// Says what will happen while a file is held over the window.
pub fn invite_drop(ctx: &Context) {
    let files = ctx.input(|input| input.raw.hovered_files.len());
    if files > 0 {
        let painter = ctx.layer_painter(LayerId::new(Order::Foreground, Id::unique("drop")));
        painter.rect_filled(ctx.content_rect(), 0, egui::Color32::from_black_alpha(170));
        let text = format!("Drop to open {}", count(files, "file"));
        painter.text(
            ctx.content_rect().center(),
            Align2::CENTER_CENTER,
            text,
            bold(24.0),
            egui::Color32::WHITE,
        );
    }
}
