//! Turns a track into a file to print or to share, with the rest of a game's kit if one is given.

mod cards;
mod kit;
mod page;
mod pdf;
mod sheet;
mod tiles;
mod warnings;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

pub use page::Paper;

use super::{Layout, Look, Palette, Scene, default_marks};
use crate::check::Rules;
use crate::diagnostic::words::count;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::track::{MarkDeclaration, Track};
pub use kit::Kit;
use tiles::Tiling;

/// The widths of a square that make sense on paper, in millimetres.
const SQUARE_MM: RangeInclusive<f64> = 3.0..=200.0;

/// The kinds of file that a board can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A picture that is sharp at any size.
    Svg,
    /// A picture in pixels.
    Png,
    /// Pages to print.
    Pdf,
}

impl Format {
    /// The format that the ending of `path` names.
    pub fn of_path(path: &Path) -> Result<Self, Diagnostic> {
        match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("pdf") => Ok(Self::Pdf),
            _ => {
                Err(Diagnostic::error(format!("`{}` does not say what kind of file to make", path.display()))
                    .hint("end its name with .pdf to print it, or with .png or .svg for a picture"))
            }
        }
    }
}

/// How to export a board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExportSettings {
    /// The kind of file.
    pub format: Format,
    /// The width of a square across its lane, in a PDF or an SVG.
    pub square_mm: f64,
    /// The paper of a PDF.
    pub paper: Paper,
    /// The board of a PDF goes on one page of its own size, rather than on tiles.
    pub is_poster: bool,
    /// Along the longer side of a PNG.
    pub pixels: u32,
    /// The colours.
    pub palette: Palette,
    /// Each square bears its number and lane, as a game's log calls it.
    pub has_square_names: bool,
}

impl ExportSettings {
    /// The usual settings for this kind of file: squares of 20 mm on A4, or 3,000 pixels.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            square_mm: 20.0,
            paper: Paper::A4,
            is_poster: false,
            pixels: 3000,
            palette: Palette::LIGHT,
            has_square_names: false,
        }
    }
}

/// A finished file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// What to write to the file.
    pub bytes: Vec<u8>,
    /// Its size and its pages, in a line.
    pub summary: String,
    /// What will not look as its author meant.
    pub warnings: Vec<Diagnostic>,
}

/// A track as a file to print or to share. With `rules` it shows that game's marks, and a PDF holds its whole kit.
pub fn export_board(
    track: &Arc<Track>,
    rules: Option<&Rules>,
    settings: &ExportSettings,
) -> Result<Export, Diagnostics> {
    let Some(rules) = rules else { return Ok(export(track, default_marks(), None, settings)?) };
    let (errors, warnings): (Vec<_>, _) =
        track.check_marks(rules.marks()).into_iter().partition(Diagnostic::is_error);
    if !errors.is_empty() {
        return Err(Diagnostics(errors));
    }
    let kit = Kit::of(rules, Arc::clone(track))?;
    let mut file = export(track, rules.marks(), Some(&kit), settings)?;
    file.warnings.splice(..0, warnings);
    Ok(file)
}

/// The framed board. With a `kit` it shows only the marks in `declared`, and a PDF also holds the kit.
pub fn export(
    track: &Track,
    declared: &[MarkDeclaration],
    kit: Option<&Kit>,
    settings: &ExportSettings,
) -> Result<Export, Diagnostic> {
    if !SQUARE_MM.contains(&settings.square_mm) {
        let message = format!("a square may be {} to {} mm wide", SQUARE_MM.start(), SQUARE_MM.end());
        return Err(Diagnostic::error(message).hint("20 mm suits most pawns, and 35 mm a toy car"));
    }
    let layout = Layout::new(track);
    let looks = if kit.is_some() { Look::of_declared(declared) } else { Look::of_all(track, declared) };
    let board = Scene::framed(track, &layout, &looks, &settings.palette, settings.has_square_names);
    let at_track = |error: Diagnostic| error.at(track.source(), track.file().spans.of("name"));
    board.check_effort().map_err(at_track)?;
    let scale = settings.square_mm / layout.lane_width();
    let size = board.bounds.size() * scale;
    let mut summary = format!("a board of {:.0} x {:.0} mm", size.width, size.height);
    let mut pages = Vec::new();
    let bytes = match settings.format {
        Format::Svg => board.to_svg(scale).into_bytes(),
        Format::Png => {
            let [width, height] = board.pixel_size(settings.pixels);
            summary = format!("a picture of {width} x {height} pixels");
            board.to_png(settings.pixels)?
        }
        Format::Pdf => {
            if settings.is_poster {
                pages.push(tiles::poster(&board, scale).map_err(at_track)?);
                summary.push_str(" on one page");
            } else {
                let tiling = Tiling::new(size, settings.paper).map_err(at_track)?;
                pages.extend(tiling.pages(&board, scale, settings.square_mm).map_err(at_track)?);
                summary.push_str(&format!(
                    " on {} of {}",
                    count(tiling.count(), "sheet"),
                    settings.paper.name()
                ));
            }
            if let Some(kit) = kit {
                let at_rules = |error: Diagnostic| error.at(&kit.source, 0..0);
                pages.extend(sheet::pages(kit, settings.paper).map_err(at_rules)?);
                pages.extend(cards::pages(kit, settings.paper).map_err(at_rules)?);
            }
            summary.push_str(&format!(", {} in all", count(pages.len(), "page")));
            pdf::write(track.name(), &pages)?
        }
    };
    let shapes = board.shapes.iter().chain(pages.iter().flat_map(|page| &page.shapes));
    let mut warnings = warnings::drawing_faults(track, &layout);
    warnings.extend(warnings::missing_letters(shapes));
    Ok(Export { bytes, summary, warnings })
}
