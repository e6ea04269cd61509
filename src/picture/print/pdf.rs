//! Writes pages as a vector PDF, with text that can be searched.

use std::collections::HashMap;
use std::sync::Arc;

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, TextDirection};
use kurbo::{Affine, BezPath, Shape as _};

use super::page::Page;
use crate::diagnostic::Diagnostic;
use crate::picture::shape::trace;
use crate::picture::{Bitmap, Paint, Shape, Weight, font};
use crate::track::Colour;

const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// Text is set at this size and then scaled, because some readers round very small sizes.
const FONT_SIZE: f64 = 10.0;

pub(super) fn write(title: &str, pages: &[Page]) -> Result<Vec<u8>, Diagnostic> {
    let failure = |why: &str| Diagnostic::error(format!("the PDF could not be made: {why}"));
    let font = |weight: Weight| {
        Font::new(weight.font_file().into(), 0).ok_or_else(|| failure("its font is damaged"))
    };
    let mut resources =
        Resources { fonts: [font(Weight::Regular)?, font(Weight::Bold)?], images: HashMap::new() };
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()).creator("Chicane".to_owned()));
    for page in pages {
        let size = page.size * POINTS_PER_MM;
        let settings = PageSettings::from_wh(size.width as f32, size.height as f32);
        let mut pdf_page = document.start_page_with(settings.ok_or_else(|| failure("a page has no size"))?);
        let mut surface = pdf_page.surface();
        surface.push_transform(&transform(Affine::scale(POINTS_PER_MM)));
        if let Some((window, shapes)) = &page.picture
            && let Some(clip) = pdf_path(&window.to_path(0.1))
        {
            surface.push_clip_path(&clip, &FillRule::NonZero);
            shapes.iter().for_each(|shape| draw(&mut surface, shape, &mut resources));
            surface.pop();
        }
        page.shapes.iter().for_each(|shape| draw(&mut surface, shape, &mut resources));
        surface.pop();
    }
    document.finish().map_err(|error| failure(&error.to_string()))
}

/// What many pages share.
struct Resources {
    fonts: [Font; 2],
    /// By the address of the bitmap.
    images: HashMap<*const Bitmap, Option<Image>>,
}

fn draw(surface: &mut Surface<'_>, shape: &Shape, resources: &mut Resources) {
    if let Shape::Picture { bitmap, placement } = shape {
        let image = resources.images.entry(Arc::as_ptr(bitmap)).or_insert_with(|| {
            let file = bitmap.file().to_vec().into();
            if bitmap.is_jpeg() { Image::from_jpeg(file, true) } else { Image::from_png(file, true) }.ok()
        });
        if let Some((image, size)) = image.clone().zip(Size::from_wh(1.0, 1.0)) {
            surface.push_transform(&transform(*placement));
            surface.draw_image(image, size);
            surface.pop();
        }
    }
    // Letters from a system font go in as outlines, so that the file holds no part of that font.
    if let Shape::Text(text) = shape
        && font::is_embedded(&text.text, text.weight)
    {
        set_paint(surface, text.paint, None);
        surface.push_transform(&transform(text.placement().pre_scale(1.0 / FONT_SIZE)));
        let font = resources.fonts[text.weight as usize].clone();
        surface.draw_text(
            Point::from_xy(0.0, 0.0),
            font,
            FONT_SIZE as f32,
            &text.text,
            false,
            TextDirection::Auto,
        );
        return surface.pop();
    }
    if let Some(shape) = shape.to_path()
        && let Some(path) = pdf_path(&shape.path)
    {
        set_paint(surface, shape.paint, shape.stroke_width);
        surface.draw_path(&path);
    }
}

fn set_paint(surface: &mut Surface<'_>, paint: Paint, stroke_width: Option<f64>) {
    let Colour(red, green, blue) = paint.colour;
    let opacity = NormalizedF32::new(f32::from(paint.opacity) / 255.0).unwrap_or(NormalizedF32::ONE);
    let paint = || rgb::Color::new(red, green, blue).into();
    surface.set_fill(stroke_width.is_none().then(|| Fill {
        paint: paint(),
        opacity,
        rule: FillRule::NonZero,
    }));
    surface.set_stroke(stroke_width.map(|width| Stroke {
        paint: paint(),
        width: width as f32,
        line_join: LineJoin::Round,
        opacity,
        ..Stroke::default()
    }));
}

fn transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|number| number as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn pdf_path(path: &BezPath) -> Option<Path> {
    trace!(path, PathBuilder::new())
}
