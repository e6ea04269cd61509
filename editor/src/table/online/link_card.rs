//! A link to a table, to copy or to scan.

use egui::{Frame, Label, RichText, Ui, vec2};

use crate::look::Palette;
use crate::look::qr_code::QrPicture;
use crate::look::widgets::primary_button;
use crate::online::TableLink;

const CODE_SIDE: f32 = 210.0;

pub struct LinkCard {
    text: String,
    code: Option<QrPicture>,
    is_only_here: bool,
    is_copied: bool,
}

impl LinkCard {
    pub fn of(link: &TableLink) -> Self {
        let text = link.text(super::own_page().as_ref());
        Self { code: QrPicture::of(&text), text, is_only_here: link.server.is_only_here(), is_copied: false }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        Frame::new().fill(palette.well).stroke((1.0, palette.line)).corner_radius(5).inner_margin(8).show(
            ui,
            |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(RichText::new(&self.text).monospace().size(11.5)).wrap().selectable(true));
            },
        );
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = vec2(16.0, 7.0);
            if primary_button(ui, "Copy the link").clicked() {
                ui.ctx().copy_text(self.text.clone());
                self.is_copied = true;
            }
            if self.is_copied {
                ui.weak("Copied");
            }
        });
        if let Some(code) = &self.code {
            ui.vertical_centered(|ui| code.show(ui, CODE_SIDE, "The link as a QR code"));
        }
        if self.is_only_here {
            let text = "This link works only on this computer. For friends, reach the server by an address that they can reach too.";
            ui.label(RichText::new(text).small().color(palette.warning));
        }
    }
}
