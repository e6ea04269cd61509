//! How the window looks: colours, fonts, icons and the small widgets that every view shares.

pub mod bitmaps;
pub mod dialog;
pub mod drawers;
pub mod fields;
mod icons;
pub mod messages;
pub mod props;
pub mod qr_code;
pub mod theme;
pub mod widgets;

pub use icons::{Icon, paint_emblem};
pub use theme::Palette;

/// A decoded picture, ready to become a texture.
pub fn colour_image(pixels: &chicane::tasks::Pixels) -> egui::ColorImage {
    egui::ColorImage::from_rgba_unmultiplied(pixels.size, &pixels.rgba)
}
