//! The image that a track is traced over.

use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::track::edit::{Edit, apply};
use chicane::track::{Background, TrackFile};
use egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, pos2};
use kurbo::Size;

use super::image_file::ImageFile;
use crate::board::Canvas;
use crate::document::Document;
use crate::paths;
use crate::platform::{Job, files};

/// The image as it was last read.
#[derive(Default)]
pub struct Tracing {
    path: Option<PathBuf>,
    /// In the file's own pixels.
    size: Option<Size>,
    decoding: Option<Job<Result<ColorImage, Diagnostic>>>,
    texture: Option<TextureHandle>,
    pub failure: Option<Diagnostic>,
}

impl Tracing {
    /// Reads the image that the track names, if that is another than before.
    pub fn follow(&mut self, ctx: &Context, document: &Document, background: Option<&Background>) {
        let path = background.map(|background| locate(document, background));
        if path != self.path {
            *self = Self { path, ..Self::default() };
            match self.path.as_deref().map(ImageFile::open) {
                Some(Ok(file)) => {
                    let side = ctx.input(|input| input.max_texture_side);
                    self.size = Some(file.size);
                    self.decoding = Some(Job::start(ctx, move || file.decode(side)));
                }
                Some(Err(failure)) => self.failure = Some(failure),
                None => {}
            }
        }
        match Job::finish(&mut self.decoding).map(Result::flatten) {
            Some(Ok(image)) => {
                self.texture = Some(ctx.load_texture("background", image, TextureOptions::LINEAR))
            }
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
    }

    pub fn bounds(&self, background: &Background) -> Option<kurbo::Rect> {
        Some(kurbo::Rect::from_origin_size(background.offset, self.size? * background.scale))
    }

    pub fn paint(&self, canvas: &Canvas, background: &Background) {
        if let Some((texture, bounds)) = self.texture.as_ref().zip(self.bounds(background)) {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let tint = Color32::WHITE.gamma_multiply(background.opacity as f32);
            canvas.painter.image(texture.id(), canvas.camera.rect_to_screen(bounds), whole, tint);
        }
    }
}

/// The image at `path`, placed to fill `area`.
pub fn placed(document: &Document, path: &Path, area: kurbo::Rect) -> Result<Background, Diagnostic> {
    let size = ImageFile::open(path)?.size;
    let scale = (area.width() / size.width).min(area.height() / size.height);
    let scale = ((scale * 1e4).round() / 1e4).max(1e-4);
    let offset = (area.center() - size.to_vec2() * scale / 2.0).round();
    Ok(Background {
        scale,
        offset,
        opacity: 0.6,
        ..Background::new(paths::as_named_by(document.path(), path))
    })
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
    files::named_by(document.path(), &background.path)
}
