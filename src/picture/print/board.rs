//! A board at true scale on tiles.

use kurbo::Point;

use super::page::Page;
use super::tiling::Footprint;
use super::{ExportSettings, SQUARE_MM};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::count;
use crate::picture::Scene;
use crate::picture::board::Subject;
use crate::picture::shape::corners;

/// A board that is fitted to its sheets has squares of a whole number of these, in millimetres.
const GRAIN: f64 = 0.1;
/// The outlines of more squares than this are not needed to tell where a road lies.
const MOST_POINTS: usize = 6_000;

/// The pages of a board.
pub(super) struct Printed {
    pub scene: Scene,
    pub pages: Vec<Page>,
    pub square_mm: f64,
    /// Such as "a board of 520 x 340 mm on 4 sheets of A4".
    pub summary: String,
}

pub(super) fn on_tiles(subject: Subject<'_>, settings: &ExportSettings) -> Result<Printed, Diagnostic> {
    let (footprint, lane, paper) = (footprint(subject), subject.layout.lane_width(), settings.paper);
    let (angle, square_mm) = match settings.sheets {
        None => (0.0, settings.square_mm),
        Some(most) => {
            let fit = footprint.fit(most, paper, GRAIN / lane, SQUARE_MM.end() / lane);
            let fit = fit.map(|(angle, scale)| (angle, (scale * lane / GRAIN).round() / GRAIN.recip()));
            fit.filter(|(_, square_mm)| square_mm >= SQUARE_MM.start()).ok_or_else(|| {
                let message = format!(
                    "on {} a square would be under {} mm wide",
                    count(most, "sheet"),
                    SQUARE_MM.start()
                );
                Diagnostic::error(message).hint("allow more sheets, or use larger paper")
            })?
        }
    };
    let (ground, scale) = (footprint.ground(angle), square_mm / lane);
    let tiling = footprint.tiling(angle, scale, paper)?;
    let unprinted: Vec<_> = tiling
        .unprinted()
        .map(|part| part.scale_from_origin(scale.recip()) + ground.origin().to_vec2())
        .collect();
    let layout = subject.layout.clone().turned(angle);
    let (scene, key) = Subject { layout: &layout, ..subject }.for_tiles(ground, &unprinted);
    scene.check_effort()?;
    let pages = tiling.pages(&scene, key.as_ref(), scale, square_mm)?;
    let sheets = count(tiling.count(), "sheet");
    let mut summary = format!(
        "a board of {:.0} x {:.0} mm on {sheets} of {}",
        tiling.board.width,
        tiling.board.height,
        paper.name()
    );
    if settings.sheets.is_some() {
        summary.push_str(&format!(", with squares {square_mm} mm wide"));
    }
    Ok(Printed { scene, pages, square_mm, summary })
}

fn footprint(subject: Subject<'_>) -> Footprint {
    let squares = subject.layout.squares();
    let stride = (5 * squares.len()).div_ceil(MOST_POINTS);
    let outline = squares.iter().step_by(stride).flat_map(|square| {
        let ends = [0.0, 1.0]
            .into_iter()
            .flat_map(|along| [0.0, 1.0].map(|across| square.ribbon.point(along, across)));
        ends.chain([square.centre])
    });
    let (artwork, is_art_the_ground) = subject.artwork();
    let mut points: Vec<Point> = outline.chain(artwork.into_iter().flat_map(corners)).collect();
    // Sampling may have missed the outermost squares, and a map needs the letters round its edge.
    let is_solid = is_art_the_ground || subject.track.is_map() || stride > 1;
    points.extend(is_solid.then(|| corners(subject.layout.bounds())).into_iter().flatten());
    let lanes = if is_art_the_ground {
        0.0
    } else if subject.track.is_map() {
        1.0
    } else {
        1.5
    };
    Footprint { points, border: lanes * subject.layout.lane_width(), is_solid, may_turn: !is_solid }
}
