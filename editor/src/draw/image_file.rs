//! Reads an image: its size at once, and its pixels, which may take seconds, when they are asked for.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::limits;
use egui::ColorImage;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};
use kurbo::Size;

use crate::look::colour_image;
use crate::platform::files;

pub const IMAGE_ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];
const MOST_MEGAPIXELS: f64 = 128.0;
/// A larger image is shrunk to this before it becomes a texture.
const LONGEST_SIDE: usize = 4096;
const DAMAGED: &str = "it is damaged, or not a PNG, a JPEG or a WebP";

pub struct ImageFile {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The right way up, as a phone's photo often is not.
    pub size: Size,
}

impl ImageFile {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        // Somebody else's track could name a pipe, and reading that would never end.
        if !files::is_file(path) {
            return Err(refusal(path, "there is no such file"));
        }
        let bytes = files::read_bytes(path, limits::IMPORT_BYTES)?;
        let size =
            size(&bytes).ok().filter(|size| size.area() > 0.0).ok_or_else(|| refusal(path, DAMAGED))?;
        if size.area() > MOST_MEGAPIXELS * 1e6 {
            return Err(refusal(path, &format!("it has more than {MOST_MEGAPIXELS} million pixels")));
        }
        Ok(Self { path: path.to_owned(), bytes, size })
    }

    /// The pixels, shrunk to fit a texture of at most `side` each way.
    pub fn decode(&self, side: usize) -> Result<ColorImage, Diagnostic> {
        let image = pixels(&self.bytes).map_err(|_| refusal(&self.path, DAMAGED))?;
        let side = side.min(LONGEST_SIDE) as u32;
        Ok(colour_image(if image.width().max(image.height()) > side {
            image.thumbnail(side, side)
        } else {
            image
        }))
    }
}

fn refusal(path: &Path, why: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot show the image `{}`", path.display())).hint(why)
}

/// It has read the headers and no more.
fn decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()
}

fn size(bytes: &[u8]) -> ImageResult<Size> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    let is_on_its_side =
        matches!(decoder.orientation()?, Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH);
    let (width, height) = if is_on_its_side { (height, width) } else { (width, height) };
    Ok(Size::new(width.into(), height.into()))
}

fn pixels(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}
