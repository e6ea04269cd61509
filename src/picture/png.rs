//! Paints a scene as a PNG.

use kurbo::Affine;
use resvg::tiny_skia::{
    self, ColorU8, FillRule, FilterQuality, LineJoin, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};

use super::shape::trace;
use super::{Bitmap, Scene, Shape};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::thousands;
use crate::limits;
use crate::track::Colour;

impl Scene {
    /// The width and height of a picture whose longer side has `pixels`.
    pub(super) fn pixel_size(&self, pixels: u32) -> [u32; 2] {
        let size = self.bounds.size();
        [size.width, size.height]
            .map(|side| (f64::from(pixels) * side / size.max_side()).round().max(1.0) as u32)
    }

    /// A PNG file whose longer side has `pixels`.
    pub fn to_png(&self, pixels: u32) -> Result<Vec<u8>, Diagnostic> {
        let scale = f64::from(pixels) / self.bounds.size().max_side();
        let [width, height] = self.pixel_size(pixels);
        let is_allowed = (1..=limits::PICTURE_PIXELS).contains(&(pixels as usize));
        let mut pixmap = is_allowed.then(|| Pixmap::new(width, height)).flatten().ok_or_else(|| {
            Diagnostic::error(format!(
                "a PNG may be 1 to {} pixels across",
                thousands(limits::PICTURE_PIXELS)
            ))
            .hint("an SVG or a PDF is sharp at any size")
        })?;
        // The last row of pixels may lie partly outside the scene, and must not be left clear.
        let Colour(red, green, blue) = self.ground.colour;
        pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        // A speck changes no pixel, and a huge track has a million of them.
        for shape in self.shapes_from_origin(scale).filter(|shape| shape.bounds().size().max_side() > 0.5) {
            if let Shape::Picture { bitmap, placement } = &shape {
                draw_picture(&mut pixmap, bitmap, *placement);
            }
            let Some(shape) = shape.to_path() else { continue };
            let Some(path) = trace!(shape.path, PathBuilder::new()) else { continue };
            let (mut paint, Colour(red, green, blue)) = (tiny_skia::Paint::default(), shape.paint.colour);
            paint.set_color_rgba8(red, green, blue, shape.paint.opacity);
            match shape.stroke_width {
                Some(width) => {
                    let stroke =
                        Stroke { width: width as f32, line_join: LineJoin::Round, ..Stroke::default() };
                    pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
                }
                None => pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None),
            }
        }
        pixmap.encode_png().map_err(|error| Diagnostic::error(format!("the PNG could not be made: {error}")))
    }
}

fn draw_picture(onto: &mut Pixmap, bitmap: &Bitmap, placement: Affine) {
    // Sampling skips pixels, so a picture that comes out small is shrunk first.
    let [a, b, c, d, ..] = placement.as_coeffs();
    let side = |wanted: f64, own: u32| ((2.0 * wanted) as u32).clamp(1, own);
    let (width, height) = (side(a.hypot(b), bitmap.pixels.width()), side(c.hypot(d), bitmap.pixels.height()));
    let Some(mut picture) = Pixmap::new(width, height) else { return };
    for (to, from) in picture
        .pixels_mut()
        .iter_mut()
        .zip(image::imageops::thumbnail(&bitmap.pixels, width, height).pixels())
    {
        *to = ColorU8::from_rgba(from[0], from[1], from[2], from[3]).premultiply();
    }
    let [a, b, c, d, e, f] = placement
        .pre_scale_non_uniform(1.0 / f64::from(width), 1.0 / f64::from(height))
        .as_coeffs()
        .map(|it| it as f32);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    onto.draw_pixmap(0, 0, picture.as_ref(), &paint, Transform::from_row(a, b, c, d, e, f), None);
}
