//! The image that a track is traced over.

use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::picture::Bitmap;
use chicane::tasks::DecodePicture;
use chicane::track::edit::{Edit, apply};
use chicane::track::{Background, Decoration, Shown, TrackFile};
use egui::{Color32, Context, TextureHandle, TextureOptions};
use kurbo::Size;

use crate::board::Canvas;
use crate::document::Document;
use crate::look::{bitmaps, colour_image};
use crate::paths;
use crate::picture_files;
use crate::platform::{Job, files};

pub const IMAGE_ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

/// The image as it was last read.
#[derive(Default)]
pub struct Tracing {
    path: Option<PathBuf>,
    /// In the file's own pixels.
    size: Option<Size>,
    decoding: Option<Job<DecodePicture>>,
    texture: Option<TextureHandle>,
    pub failure: Option<Diagnostic>,
}

impl Tracing {
    /// Reads the image that the track names, if that is another than before.
    pub fn follow(&mut self, ctx: &Context, document: &Document, background: Option<&Background>) {
        let path = background.map(|background| locate(document, background));
        if path != self.path {
            *self = Self { path, ..Self::default() };
            match self.path.as_deref().map(open) {
                Some(Ok((bytes, size))) => {
                    self.size = Some(size);
                    let longest_side = bitmaps::longest_side(ctx);
                    self.decoding = Some(Job::start(ctx, DecodePicture { bytes, longest_side }));
                }
                Some(Err(failure)) => self.failure = Some(failure),
                None => {}
            }
        }
        let Some(path) = &self.path else { return };
        match Job::finish(&mut self.decoding).map(|decoded| decoded?.map_err(|why| refusal(path, why))) {
            Some(Ok(pixels)) => {
                let image = colour_image(&pixels);
                self.texture = Some(ctx.load_texture("background", image, TextureOptions::LINEAR));
            }
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
    }

    pub fn bounds(&self, background: &Background) -> Option<kurbo::Rect> {
        Some(background.placement().transform_rect_bbox(self.size?.to_rect()))
    }

    pub fn paint(&self, canvas: &Canvas, background: &Background) {
        if let Some((texture, size)) = self.texture.as_ref().zip(self.size) {
            let corners = canvas
                .camera
                .corners_on_screen(background.placement().pre_scale_non_uniform(size.width, size.height));
            let tint = Color32::WHITE.gamma_multiply(background.opacity as f32);
            bitmaps::paint_texture(&canvas.painter, texture.id(), corners, tint);
        }
    }
}

/// The bytes of an image and its size. Its pixels may take seconds, and are left for later.
pub fn open(path: &Path) -> Result<(Vec<u8>, Size), Diagnostic> {
    let bytes = picture_files::read(path).map_err(|why| refusal(path, why))?;
    let size = Bitmap::size_of(&bytes).map_err(|why| refusal(path, why))?;
    Ok((bytes, size))
}

fn refusal(path: &Path, why: String) -> Diagnostic {
    Diagnostic::error(format!("cannot show the image `{}`", path.display())).hint(why)
}

/// The image at `path`, placed to fill `area`.
pub fn placed(document: &Document, path: &Path, area: kurbo::Rect) -> Result<Background, Diagnostic> {
    let size = open(path)?.1;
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

/// Rewrites the paths of the images for a track that is about to be saved at `track_path`.
pub fn keep_image_in_reach(document: &mut Document, track_path: &Path) {
    let source = document.source();
    let is_moving = document.path().and_then(Path::parent) != track_path.parent();
    let Some(file) = TrackFile::parse(&source).ok().filter(|_| is_moving) else { return };
    let renamed = |path: &str| paths::as_named_by(Some(track_path), &files::named_by(document.path(), path));
    let follow = |decoration: Decoration| match decoration.picture() {
        Some(path) => Decoration { shows: Shown::Picture(renamed(path)), ..decoration },
        None => decoration,
    };
    let edits = [
        Edit::Background(file.background.map(|old| Background { path: renamed(&old.path), ..old })),
        Edit::Decorations(file.decorations.into_iter().map(follow).collect()),
    ];
    if let Some(edited) = apply(&source, &edits).ok().filter(|edited| edited.text != source.text()) {
        document.change("Follow the images", &edited.text);
    }
}

fn locate(document: &Document, background: &Background) -> PathBuf {
    files::named_by(document.path(), &background.path)
}
