//! How the window looks: colours, fonts, icons and the small widgets that every view shares.

pub mod bitmaps;
pub mod dialog;
pub mod fields;
mod icons;
pub mod messages;
pub mod props;
pub mod theme;
pub mod widgets;

pub use icons::{Icon, paint_emblem};
pub use theme::Palette;

/// A decoded image, ready to become a texture.
pub fn colour_image(image: image::DynamicImage) -> egui::ColorImage {
    egui::ColorImage::from_rgba_unmultiplied(
        [image.width() as usize, image.height() as usize],
        &image.into_rgba8(),
    )
}
