//! A link as a QR code, for a phone's camera.

use egui::{Color32, Mesh, Rect, Sense, Ui, Vec2, vec2};
use qrcode::{Color, EcLevel, QrCode};

use super::props::place;

/// The white margin that readers need, in modules.
const QUIET_ZONE: usize = 4;

pub struct QrPicture {
    /// Row by row.
    modules: Vec<Color>,
    width: usize,
}

impl QrPicture {
    /// Nothing if the text is too long for a code.
    pub fn of(text: &str) -> Option<Self> {
        // A screen gets no scratches, so larger modules are worth more than error correction.
        let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        Some(Self { width: code.width(), modules: code.into_colors() })
    }

    /// Black on white in either theme, and at most `side` wide: each module is a whole number of pixels.
    pub fn show(&self, ui: &mut Ui, side: f32, name: &str) {
        let (across, scale) = ((self.width + 2 * QUIET_ZONE) as f32, ui.pixels_per_point());
        let module = (side * scale / across).floor().max(1.0) / scale;
        let paper = place(ui, Vec2::splat(module * across), name, Sense::hover()).rect;
        ui.painter().rect_filled(paper, 6, Color32::WHITE);
        let corner = ((paper.min + Vec2::splat(module * QUIET_ZONE as f32)) * scale).round() / scale;
        // A mesh has no soft edges, which would show as a grid between the modules.
        let mut mesh = Mesh::default();
        for (index, _) in self.modules.iter().enumerate().filter(|(_, colour)| **colour == Color::Dark) {
            let offset = vec2((index % self.width) as f32, (index / self.width) as f32) * module;
            mesh.add_colored_rect(Rect::from_min_size(corner + offset, Vec2::splat(module)), Color32::BLACK);
        }
        ui.painter().add(mesh);
    }
}
