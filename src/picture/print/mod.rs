//! Turns a track into a file to print or to share, with the rest of a game's kit if one is given.

mod board;
mod cards;
mod census;
mod cut_outs;
mod dashboards;
mod decks;
mod faces;
mod kit;
mod page;
mod pdf;
mod sheet;
mod tiles;
mod tiling;
mod warnings;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use cards::CardSize;
pub use faces::CardFace;
pub use kit::Kit;
pub use page::Paper;

use self::board::Printed;
use super::board::Subject;
use super::{Layout, Look, OpenPicture, Palette, Pictures, Scene, default_marks};
use crate::check::Rules;
use crate::diagnostic::words::count;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits;
use crate::track::{MarkDeclaration, Track};

/// The widths of a square that make sense on paper, in millimetres.
const SQUARE_MM: RangeInclusive<f64> = 3.0..=200.0;
/// The same for the bleed of a card.
const BLEED_MM: RangeInclusive<f64> = 0.0..=10.0;
/// No pawn stands on a smaller square.
const SMALL_SQUARE_MM: f64 = 12.0;

/// The kinds of file that a board can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The most sheets for the board of a PDF. It is then turned, and its squares sized, to fill them.
    pub sheets: Option<usize>,
    /// The size of a kit's cards.
    pub card_size: CardSize,
    /// Each page of cards is followed by one of their backs, to print on its other side.
    pub has_card_backs: bool,
    /// The spare edge round each card. With none, neighbours share a cut.
    pub bleed_mm: f64,
    /// The game's options and rules by name, as in a game's `Setup`.
    pub options: BTreeMap<String, i32>,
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
            sheets: None,
            card_size: CardSize::Mini,
            has_card_backs: true,
            bleed_mm: 0.0,
            options: BTreeMap::new(),
        }
    }

    fn check(&self) -> Result<(), Diagnostic> {
        let (message, hint) = if !SQUARE_MM.contains(&self.square_mm) {
            let message = format!("a square may be {} to {} mm wide", SQUARE_MM.start(), SQUARE_MM.end());
            (message, "20 mm suits most pawns, and 35 mm a toy car")
        } else if !BLEED_MM.contains(&self.bleed_mm) {
            (
                format!("a card's bleed may be {} to {} mm", BLEED_MM.start(), BLEED_MM.end()),
                "print shops ask for 3 mm",
            )
        } else if self.sheets.is_some_and(|sheets| !(1..=limits::PAGES).contains(&sheets)) {
            (
                format!("a board may take 1 to {} sheets", limits::PAGES),
                "4 to 9 sheets of A4 suit most tables",
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(message).hint(hint))
    }
}

/// A finished file.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    let kit = Kit::with_options(rules, Arc::clone(track), &settings.options)?;
    let mut file = export(track, rules.marks(), Some(&kit), settings)?;
    file.warnings.splice(..0, warnings);
    Ok(file)
}

/// The framed board. With a `kit` it shows only the marks in `declared`, as its rules change them, and a PDF also holds the kit.
pub fn export(
    track: &Track,
    declared: &[MarkDeclaration],
    kit: Option<&Kit>,
    settings: &ExportSettings,
) -> Result<Export, Diagnostic> {
    export_with_pictures(track, declared, kit, settings, &Pictures::from_disk)
}

/// The same, with the track's pictures from `open`.
pub fn export_with_pictures(
    track: &Track,
    declared: &[MarkDeclaration],
    kit: Option<&Kit>,
    settings: &ExportSettings,
    open: OpenPicture<'_>,
) -> Result<Export, Diagnostic> {
    settings.check()?;
    let changed = kit.map(|kit| track.with_changed_marks(&kit.changed_marks));
    let track = changed.as_ref().unwrap_or(track);
    let layout = Layout::new(track);
    let looks = if kit.is_some() { Look::of_declared(declared) } else { Look::of_all(track, declared) };
    let pictures = Pictures::of_track(track, open);
    let (palette, has_square_names) = (&settings.palette, settings.has_square_names);
    let subject =
        Subject { track, layout: &layout, looks: &looks, palette, pictures: &pictures, has_square_names };
    let mut file = match settings.format {
        Format::Pdf => document(subject, kit, settings)?,
        Format::Svg | Format::Png => picture(subject, settings)?,
    };
    let about_the_track =
        warnings::drawing_faults(track, &layout).into_iter().chain(warnings::long_description(track));
    file.warnings.splice(..0, about_the_track.chain(pictures.warnings));
    Ok(file)
}

fn at_track(track: &Track) -> impl Fn(Diagnostic) -> Diagnostic + Copy {
    |error| error.at(track.source(), track.file().spans.of("name"))
}

/// The framed board, and the millimetres to one of its units.
fn framed(subject: Subject<'_>, settings: &ExportSettings) -> Result<(Scene, f64), Diagnostic> {
    let board = subject.framed();
    board.check_effort().map_err(at_track(subject.track))?;
    Ok((board, settings.square_mm / subject.layout.lane_width()))
}

fn size_in_words(board: &Scene, scale: f64) -> String {
    format!("a board of {:.0} x {:.0} mm", board.bounds.width() * scale, board.bounds.height() * scale)
}

fn picture(subject: Subject<'_>, settings: &ExportSettings) -> Result<Export, Diagnostic> {
    let (board, scale) = framed(subject, settings)?;
    let warnings = warnings::missing_letters(board.shapes.iter()).into_iter().collect();
    if settings.format == Format::Svg {
        return Ok(Export {
            bytes: board.to_svg(scale).into_bytes(),
            summary: size_in_words(&board, scale),
            warnings,
        });
    }
    let [width, height] = board.pixel_size(settings.pixels);
    Ok(Export {
        bytes: board.to_png(settings.pixels)?,
        summary: format!("a picture of {width} x {height} pixels"),
        warnings,
    })
}

fn document(
    subject: Subject<'_>,
    kit: Option<&Kit>,
    settings: &ExportSettings,
) -> Result<Export, Diagnostic> {
    let Printed { scene, mut pages, square_mm, mut summary } = if settings.is_poster {
        let (scene, scale) = framed(subject, settings)?;
        let pages = vec![tiles::poster(&scene, scale).map_err(at_track(subject.track))?];
        let summary = format!("{} on one page", size_in_words(&scene, scale));
        Printed { scene, pages, square_mm: settings.square_mm, summary }
    } else {
        board::on_tiles(subject, settings).map_err(at_track(subject.track))?
    };
    let mut warnings = Vec::new();
    if settings.sheets.is_some() && square_mm < SMALL_SQUARE_MM {
        let warning = Diagnostic::warning(format!("squares of {square_mm} mm are too small for most pawns"));
        warnings.push(warning.hint("allow more sheets, or use larger paper"));
    }
    let mut two_sided = String::new();
    if let Some(kit) = kit {
        let at_rules = |error: Diagnostic| error.at(&kit.source, 0..0);
        pages.extend(sheet::pages(kit, settings.paper).map_err(at_rules)?);
        pages.extend(cut_outs::pages(kit, settings.paper, square_mm).map_err(at_rules)?);
        let (cards, cut_short) = cards::pages(kit, settings).map_err(at_rules)?;
        if settings.has_card_backs && !cards.is_empty() {
            two_sided =
                format!("; print pages {} to {} on both sides", pages.len() + 1, pages.len() + cards.len());
        }
        pages.extend(cards);
        warnings.extend(kit.warnings.iter().cloned().chain(cut_short));
    }
    summary.push_str(&format!(", {} in all{two_sided}", count(pages.len(), "page")));
    warnings.extend(warnings::missing_letters(
        scene.shapes.iter().chain(pages.iter().flat_map(|page| &page.shapes)),
    ));
    Ok(Export { bytes: pdf::write(subject.track.name(), &pages)?, summary, warnings })
}
