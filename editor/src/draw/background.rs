//! The image that a track is traced over.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::files::disk;
use chicane::limits;
use chicane::track::edit::{Edit, apply};
use chicane::track::{Background, TrackFile};
use egui::{Color32, Context, Rect, TextureHandle, TextureOptions, pos2};
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, ImageReader, RgbImage};
use kurbo::Size;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::board::Canvas;
use crate::document::Document;
use crate::look::colour_image;
use crate::paths;

pub const IMAGE_ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];
const MOST_PIXELS: usize = 1 << 27;
/// A larger image is shrunk to this before it becomes a texture.
const LONGEST_SIDE: usize = 4096;

/// The image as it was last read.
#[derive(Default)]
pub struct Tracing {
    path: Option<PathBuf>,
    /// With its size in the file's own pixels.
    texture: Option<(TextureHandle, Size)>,
    pub failure: Option<Diagnostic>,
}

impl Tracing {
    /// Reads the image that the track names, if that is another than before.
    pub fn follow(&mut self, ctx: &Context, document: &Document, background: Option<&Background>) {
        let path = background.map(|background| locate(document, background));
        if path != self.path {
            *self = Self::default();
            match path.as_deref().map(|path| texture(ctx, path)) {
                Some(Ok(texture)) => self.texture = Some(texture),
                Some(Err(failure)) => self.failure = Some(failure),
                None => {}
            }
            self.path = path;
        }
    }

    pub fn bounds(&self, background: &Background) -> Option<kurbo::Rect> {
        let (_, size) = self.texture.as_ref()?;
        Some(kurbo::Rect::from_origin_size(background.offset, *size * background.scale))
    }

    pub fn paint(&self, canvas: &Canvas, background: &Background) {
        if let Some(((texture, _), bounds)) = self.texture.as_ref().zip(self.bounds(background)) {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let tint = Color32::WHITE.gamma_multiply(background.opacity as f32);
            canvas.painter.image(texture.id(), canvas.camera.rect_to_screen(bounds), whole, tint);
        }
    }
}

/// The image at `path`, placed to fill `area`.
pub fn placed(document: &Document, path: &Path, area: kurbo::Rect) -> Result<Background, Diagnostic> {
    let image = read(path)?;
    let size = Size::new(image.width().into(), image.height().into());
    let scale = (area.width() / size.width).min(area.height() / size.height);
    let scale = ((scale * 1e4).round() / 1e4).max(1e-4);
    let offset = (area.center() - size.to_vec2() * scale / 2.0).round();
    Ok(Background { path: paths::as_named_by(document.path(), path), scale, offset, opacity: 0.6 })
}

/// Rewrites the image's path for a track that is about to be saved at `track_path`.
pub fn keep_image_in_reach(document: &mut Document, track_path: &Path) {
    let source = document.source();
    let background = TrackFile::parse(&source).ok().and_then(|file| file.background);
    let Some(background) =
        background.filter(|_| document.path().and_then(Path::parent) != track_path.parent())
    else {
        return;
    };
    let path = paths::as_named_by(Some(track_path), &locate(document, &background));
    if let Ok(edited) = apply(&source, &[Edit::Background(Some(Background { path, ..background }))]) {
        document.change("Follow the image", &edited.text);
    }
}

fn locate(document: &Document, background: &Background) -> PathBuf {
    let folder = document.path().and_then(Path::parent).unwrap_or(Path::new(""));
    folder.join(background.path.replace('\\', "/"))
}

fn texture(ctx: &Context, path: &Path) -> Result<(TextureHandle, Size), Diagnostic> {
    let mut image = read(path)?;
    let size = Size::new(image.width().into(), image.height().into());
    let side = LONGEST_SIDE.min(ctx.input(|input| input.max_texture_side)) as u32;
    if image.width().max(image.height()) > side {
        image = image.thumbnail(side, side);
    }
    Ok((ctx.load_texture("background", colour_image(image), TextureOptions::LINEAR), size))
}

fn read(path: &Path) -> Result<DynamicImage, Diagnostic> {
    let refusal = |hint| Diagnostic::error(format!("cannot show the image `{}`", path.display())).hint(hint);
    // Somebody else's track could name a pipe, and reading that would never end.
    if !path.is_file() {
        return Err(refusal("there is no such file"));
    }
    let bytes = disk::read_bytes(path, limits::IMPORT_BYTES)?;
    let image = match image::guess_format(&bytes) {
        Ok(ImageFormat::Jpeg) => jpeg(&bytes),
        _ => ImageReader::with_format(Cursor::new(&bytes), ImageFormat::Png).decode().ok(),
    };
    image.ok_or_else(|| refusal("it is damaged, too large, or neither a PNG nor a JPEG"))
}

/// The right way up, as a phone's photo often is not.
fn jpeg(bytes: &[u8]) -> Option<DynamicImage> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    let (width, height) = decoder.dimensions().filter(|(width, height)| width * height <= MOST_PIXELS)?;
    let mut image =
        DynamicImage::from(RgbImage::from_raw(width as u32, height as u32, decoder.decode().ok()?)?);
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Some(image)
}
