//! Making a board into a file, and a picture's file into pixels.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::{Environment, Task};
use crate::check::Rules;
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::Diagnostics;
use crate::picture::{self, Bitmap, CardFace, Export, ExportSettings, Format, Kit, Pictures};
use crate::track::{MarkDeclaration, Track};

/// A picture that is ready for a screen.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pixels {
    pub size: [usize; 2],
    /// Row by row, and not multiplied by their opacity.
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// Shrunk, if need be, to at most `side` each way.
    pub fn of(image: &RgbaImage, side: usize) -> Self {
        let (width, height) = image.dimensions();
        let shrink = (side as f64 / f64::from(width.max(height))).min(1.0);
        let [width, height] = [width, height].map(|side| ((f64::from(side) * shrink) as u32).max(1));
        let rgba = image::imageops::thumbnail(image, width, height).into_raw();
        Self { size: [width as usize, height as usize], rgba }
    }
}

#[derive(Serialize, Deserialize)]
pub struct DecodePicture {
    pub bytes: Vec<u8>,
    pub longest_side: usize,
}

impl Task for DecodePicture {
    type Progress = ();
    /// An error is a hint for a message.
    type Output = Result<Pixels, String>;

    fn run(self, _: &Environment<'_, ()>) -> Self::Output {
        Ok(Pixels::of(&Bitmap::decode(&self.bytes)?.pixels, self.longest_side))
    }
}

/// Makes a file to print or to share. Its progress is a small picture of the board, which is ready long before.
#[derive(Serialize, Deserialize)]
pub struct ExportBoard {
    #[serde(with = "crate::wire")]
    track: Arc<Track>,
    marks: Vec<MarkDeclaration>,
    /// The game whose kit goes with the board.
    #[serde(with = "crate::wire")]
    rules: Option<Rules>,
    settings: ExportSettings,
    preview_pixels: u32,
    /// The author's own pictures, or why they could not be read.
    files: BTreeMap<PathBuf, Result<Vec<u8>, String>>,
}

impl ExportBoard {
    /// With `rules` the board shows that game's marks, and not `marks`. Pictures are taken along with `read`.
    pub fn new(
        track: Arc<Track>,
        marks: &[MarkDeclaration],
        rules: Option<&Rules>,
        settings: ExportSettings,
        preview_pixels: u32,
        read: impl Fn(&Path) -> Result<Vec<u8>, String>,
    ) -> Self {
        let files = RefCell::new(BTreeMap::new());
        let take_along = |path: &Path| {
            files.borrow_mut().entry(path.to_owned()).or_insert_with(|| read(path));
            Err(String::new())
        };
        Pictures::of_track(&track, &take_along);
        if let Some(rules) = rules {
            let mut setup = Setup::new(rules.usual_players(), Driver::Human);
            setup.settings.clone_from(&settings.options);
            // If the game cannot be set out, making its kit says why.
            if let Ok(program) = Program::new(rules, Some(Arc::clone(&track)), &setup) {
                CardFace::all(&program, &take_along);
            }
        }
        Self {
            track,
            marks: rules.map_or(marks, Rules::marks).to_vec(),
            rules: rules.cloned(),
            settings,
            preview_pixels,
            files: files.into_inner(),
        }
    }
}

impl Task for ExportBoard {
    type Progress = Pixels;
    type Output = Result<Export, Diagnostics>;

    fn run(self, environment: &Environment<'_, Pixels>) -> Self::Output {
        // The preview and the file share each picture.
        let decoded = RefCell::new(BTreeMap::new());
        let decode = |path: &Path| {
            let bytes = self.files.get(path).ok_or("there is no such file")?.as_ref()?;
            Bitmap::decode(bytes).map(Arc::new)
        };
        let open =
            |path: &Path| decoded.borrow_mut().entry(path.to_owned()).or_insert_with(|| decode(path)).clone();
        let kit_of =
            |rules| Kit::with_pictures(rules, Arc::clone(&self.track), &self.settings.options, &open);
        let kit = self.rules.as_ref().map(kit_of).transpose()?;
        let export = |settings: &ExportSettings| {
            picture::export_with_pictures(&self.track, &self.marks, kit.as_ref(), settings, &open)
        };
        let small =
            ExportSettings { format: Format::Png, pixels: self.preview_pixels, ..self.settings.clone() };
        if let Some(preview) = export(&small).ok().and_then(|png| Bitmap::decode(&png.bytes).ok()) {
            (environment.tell)(Pixels::of(&preview.pixels, usize::MAX));
        }
        Ok(export(&self.settings)?)
    }
}
