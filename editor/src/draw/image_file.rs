//! Reads a PNG or a JPEG: its size at once, and its pixels, which may take seconds, when they are asked for.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::files::disk;
use chicane::limits;
use egui::ColorImage;
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, ImageReader, RgbImage};
use kurbo::Size;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::look::colour_image;

pub const IMAGE_ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];
const MOST_MEGAPIXELS: f64 = 128.0;
/// A larger image is shrunk to this before it becomes a texture.
const LONGEST_SIDE: usize = 4096;
const DAMAGED: &str = "it is damaged, or neither a PNG nor a JPEG";

pub struct ImageFile {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The right way up, as a phone's photo often is not.
    pub size: Size,
}

type Bytes<'a> = Cursor<&'a [u8]>;

impl ImageFile {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        // Somebody else's track could name a pipe, and reading that would never end.
        if !path.is_file() {
            return Err(refusal(path, "there is no such file"));
        }
        let bytes = disk::read_bytes(path, limits::IMPORT_BYTES)?;
        let size = size(&bytes).filter(|size| size.area() > 0.0).ok_or_else(|| refusal(path, DAMAGED))?;
        if size.area() > MOST_MEGAPIXELS * 1e6 {
            return Err(refusal(path, &format!("it has more than {MOST_MEGAPIXELS} million pixels")));
        }
        Ok(Self { path: path.to_owned(), bytes, size })
    }

    /// The pixels, shrunk to fit a texture of at most `side` each way.
    pub fn decode(&self, side: usize) -> Result<ColorImage, Diagnostic> {
        let image = pixels(&self.bytes).ok_or_else(|| refusal(&self.path, DAMAGED))?;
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

fn size(bytes: &[u8]) -> Option<Size> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let Some((decoder, orientation)) = jpeg(bytes) else {
        let (width, height) = png(bytes).into_dimensions().ok()?;
        return Some(Size::new(width.into(), height.into()));
    };
    let (width, height) = decoder.dimensions().map(|(width, height)| (width as f64, height as f64))?;
    let is_on_its_side = matches!(orientation, Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH);
    Some(if is_on_its_side { Size::new(height, width) } else { Size::new(width, height) })
}

fn pixels(bytes: &[u8]) -> Option<DynamicImage> {
    let Some((mut decoder, orientation)) = jpeg(bytes) else { return png(bytes).decode().ok() };
    let (width, height) = decoder.dimensions()?;
    let mut image =
        DynamicImage::from(RgbImage::from_raw(width as u32, height as u32, decoder.decode().ok()?)?);
    image.apply_orientation(orientation);
    Some(image)
}

fn png(bytes: &[u8]) -> ImageReader<Bytes<'_>> {
    ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png)
}

/// A decoder that has read the headers, if they are a JPEG's.
fn jpeg(bytes: &[u8]) -> Option<(JpegDecoder<Bytes<'_>>, Orientation)> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Some((decoder, orientation.unwrap_or(Orientation::NoTransforms)))
}
