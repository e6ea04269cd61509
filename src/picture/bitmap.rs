//! Pictures of an author's own: reading them, and finding those that a track or a game names.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;
use std::path::{Component, Path};
use std::sync::{Arc, OnceLock};

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbaImage};
use kurbo::Size;

use crate::diagnostic::{Diagnostic, Source};
use crate::files::disk;
use crate::limits;
use crate::track::{ArtUse, Decoration, Track};

const MOST_MEGAPIXELS: f64 = 128.0;
/// A larger picture is shrunk to this, which still gives a board a metre wide 150 dots an inch.
const LONGEST_SIDE: u32 = 6000;
/// Of all the pictures of one board or one game.
const MOST_MEGAPIXELS_IN_ALL: f64 = 200.0;
const DAMAGED: &str = "it is damaged, or not a PNG, a JPEG or a WebP";

/// A picture in pixels. Two are equal only if they are the same one.
#[derive(Debug)]
pub struct Bitmap {
    /// In the file's own pixels, and the right way up, as a phone's photo often is not.
    pub size: Size,
    /// Perhaps fewer than `size` says.
    pub pixels: RgbaImage,
    is_photo: bool,
    file: OnceLock<Vec<u8>>,
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Bitmap {
    /// The size of the picture in a file, which is known long before its pixels are. An error is a hint for a message.
    pub fn size_of(bytes: &[u8]) -> Result<Size, String> {
        let size = upright_size(bytes).ok().filter(|size| size.area() > 0.0).ok_or(DAMAGED)?;
        match size.area() > MOST_MEGAPIXELS * 1e6 {
            true => Err(format!("it has more than {MOST_MEGAPIXELS} million pixels")),
            false => Ok(size),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let size = Self::size_of(bytes)?;
        let mut image = upright_pixels(bytes).map_err(|_| DAMAGED)?;
        if image.width().max(image.height()) > LONGEST_SIDE {
            image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
        }
        let is_photo = image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Jpeg);
        Ok(Self { size, pixels: image.into_rgba8(), is_photo, file: OnceLock::new() })
    }

    /// Whether [`Bitmap::file`] is a JPEG, rather than a PNG.
    pub(super) fn is_jpeg(&self) -> bool {
        self.is_photo
    }

    /// Its pixels and nothing else of the author's file, such as where a photo was taken.
    pub(super) fn file(&self) -> &[u8] {
        self.file.get_or_init(|| {
            let mut bytes = Vec::new();
            // Writing to memory cannot fail, and no side is too long for either format.
            let _ = match self.is_photo {
                true => JpegEncoder::new_with_quality(&mut bytes, 92).encode_image(&self.pixels),
                false => self.pixels.write_with_encoder(PngEncoder::new(&mut bytes)),
            };
            bytes
        })
    }
}

/// It has read the headers and no more.
fn decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    // The limit on pixels is ours, so that a large picture is not taken for a damaged one.
    reader.no_limits();
    reader.into_decoder()
}

fn upright_size(bytes: &[u8]) -> ImageResult<Size> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    let is_on_its_side =
        matches!(decoder.orientation()?, Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH);
    let (width, height) = if is_on_its_side { (height, width) } else { (width, height) };
    Ok(Size::new(width.into(), height.into()))
}

fn upright_pixels(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Opens the picture at a path, or says why not.
pub type OpenPicture<'a> = &'a dyn Fn(&Path) -> Result<Arc<Bitmap>, String>;

/// The pictures that a file names, by the paths that it gives them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pictures {
    by_path: BTreeMap<String, Option<Arc<Bitmap>>>,
    /// One for each that could not be had.
    pub warnings: Vec<Diagnostic>,
}

impl Pictures {
    /// The art and the decorations of a track.
    pub fn of_track(track: &Track, open: OpenPicture<'_>) -> Self {
        let mut pictures = Self::of_decorations(track, open);
        if let Some(art) =
            track.file().background.as_ref().filter(|background| background.print != ArtUse::Never)
        {
            pictures.load(track.source(), &art.path, track.file().spans.of("background"), open);
        }
        pictures
    }

    pub fn of_decorations(track: &Track, open: OpenPicture<'_>) -> Self {
        let mut pictures = Self::default();
        for path in track.file().decorations.iter().filter_map(Decoration::picture) {
            pictures.load(track.source(), path, track.file().spans.of("decoration"), open);
        }
        pictures
    }

    /// Reads a picture from the disk.
    pub fn from_disk(path: &Path) -> Result<Arc<Bitmap>, String> {
        if disk::is_stream(path) {
            return Err("it is not a file".to_owned());
        }
        let bytes = disk::read_bytes(path, limits::IMPORT_BYTES).map_err(|error| error.message)?;
        Bitmap::decode(&bytes).map(Arc::new)
    }

    pub(super) fn get(&self, path: &str) -> Option<&Arc<Bitmap>> {
        self.by_path.get(path)?.as_ref()
    }

    pub(super) fn load(&mut self, from: &Arc<Source>, path: &str, span: Range<usize>, open: OpenPicture<'_>) {
        if self.by_path.contains_key(path) {
            return;
        }
        let so_far: usize = self.by_path.values().flatten().map(|bitmap| bitmap.pixels.len() / 4).sum();
        let bitmap = match from.path() {
            None => Err("save the file that names it first".to_owned()),
            // Somebody else's file must not put one's own pictures into what one prints and passes on.
            Some(_) if !stays_in_project(path) => {
                Err("keep it in the project's folder, and give its path from this file".to_owned())
            }
            Some(_) if so_far as f64 > MOST_MEGAPIXELS_IN_ALL * 1e6 => {
                Err(format!("the pictures before it have more than {MOST_MEGAPIXELS_IN_ALL} million pixels"))
            }
            Some(from) => open(&disk::named_by(Some(from), path)),
        };
        if let Err(why) = &bitmap {
            let warning = Diagnostic::warning(format!("the picture `{path}` is left out"));
            self.warnings.push(warning.hint(why).at(from, span));
        }
        self.by_path.insert(path.to_owned(), bitmap.ok());
    }
}

/// Whether a path leads no further up than from `tracks/` or `rules/` to the project's own folder.
fn stays_in_project(path: &str) -> bool {
    let path = path.replace('\\', "/");
    let mut parts = Path::new(path.strip_prefix("../").unwrap_or(&path)).components();
    parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) && !path.contains(':')
}
