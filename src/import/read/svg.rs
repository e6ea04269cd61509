//! SVG: paths and plain shapes, where their transforms put them.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Ellipse, ParamCurve, PathEl, PathSeg, Rect, Shape};
use svgtypes::{Length, PathParser, PathSegment};

use super::traces::{Frame, Traces, too_many_points};
use super::xml::{self, Attributes, Tag};
use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

/// Elements whose contents are not drawn where they stand.
const UNDRAWN: [&str; 7] = ["defs", "symbol", "clipPath", "mask", "marker", "pattern", "metadata"];

pub(super) fn read(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    traces.frame = Frame::Page;
    // For each open element: its transform, and whether it is drawn.
    let mut open: Vec<(Affine, bool)> = Vec::new();
    let mut by_id: BTreeMap<String, BezPath> = BTreeMap::new();
    let mut kept_elements = 0;
    let mut title = None;
    xml::walk(source, |tag| {
        let (name, attributes) = match tag {
            Tag::Open { name, attributes } => (name, attributes),
            Tag::Close { name, parent, inside } => {
                if (name, parent) == ("title", "svg") {
                    title = Some(inside);
                }
                open.pop();
                return Ok(());
            }
        };
        let (outer, outer_drawn) = open.last().copied().unwrap_or((Affine::IDENTITY, true));
        let own = transform(&attributes)?;
        let is_drawn = outer_drawn && !UNDRAWN.contains(&name) && !is_hidden(&attributes);
        open.push((outer * own, is_drawn));
        let shape = match name {
            "use" => {
                let used = attributes.get("href").and_then(|link| by_id.get(link.trim_start_matches('#')));
                used.map(|used| Affine::translate(pair(&attributes, "x", "y")) * used)
            }
            _ => shape(name, &attributes)?,
        };
        let Some(shape) = shape else { return Ok(()) };
        kept_elements += shape.elements().len().max(1);
        if kept_elements > limits::IMPORT_POINTS {
            return Err(too_many_points());
        }
        if is_drawn {
            let first = traces.count();
            add_lines(&(outer * own * &shape), traces)?;
            traces.name_from(first, attributes.get("label").as_slice());
        }
        by_id.extend(attributes.get("id").map(|id| (id, own * shape)));
        Ok(())
    })?;
    traces.name_from(0, title.map(|title| xml::plain(&source.text()[title])).as_slice());
    Ok(())
}

fn add_lines(path: &BezPath, traces: &mut Traces) -> Result<(), Diagnostic> {
    const PIECES_OF_A_CURVE: usize = 12;
    for part in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        for (index, segment) in kurbo::segments(part.iter().copied()).enumerate() {
            let pieces = if matches!(segment, PathSeg::Line(_)) { 1 } else { PIECES_OF_A_CURVE };
            for piece in usize::from(index > 0)..pieces {
                traces.add(segment.eval(piece as f64 / pieces as f64))?;
            }
            traces.add(segment.end())?;
        }
        traces.end_line()?;
    }
    Ok(())
}

/// A value from the `style` attribute, or else from an attribute of its own.
fn style(attributes: &Attributes<'_>, name: &str) -> Option<String> {
    let styled = attributes.get("style").and_then(|style| {
        let mut settings = style.split(';').filter_map(|setting| setting.split_once(':'));
        settings.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().to_owned())
    });
    styled.or_else(|| attributes.get(name))
}

fn is_hidden(attributes: &Attributes<'_>) -> bool {
    style(attributes, "display").is_some_and(|display| display == "none")
}

fn transform(attributes: &Attributes<'_>) -> Result<Affine, Diagnostic> {
    let Some(text) = attributes.get("transform").filter(|text| text != "none") else {
        return Ok(Affine::IDENTITY);
    };
    let matrix: svgtypes::Transform = text.parse().map_err(|_| unreadable("transform"))?;
    Ok(Affine::new([matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f]))
}

/// Nothing for a length that is missing or too large to draw.
fn length(attributes: &Attributes<'_>, name: &str) -> Option<f64> {
    let length: Length = attributes.get(name)?.trim().parse().ok()?;
    Some(length.number).filter(|number| number.abs() <= limits::IMPORT_COORDINATE)
}

fn pair(attributes: &Attributes<'_>, x: &str, y: &str) -> (f64, f64) {
    (length(attributes, x).unwrap_or(0.0), length(attributes, y).unwrap_or(0.0))
}

fn shape(name: &str, attributes: &Attributes<'_>) -> Result<Option<BezPath>, Diagnostic> {
    const TOLERANCE: f64 = 0.1;
    let oval = |radii| Ellipse::new(pair(attributes, "cx", "cy"), radii, 0.0).to_path(TOLERANCE);
    Ok(match name {
        "path" => attributes.get("d").map(|data| path(&data)).transpose()?,
        "polyline" | "polygon" => {
            let ending = if name == "polygon" { "Z" } else { "" };
            let points = attributes.get("points").filter(|points| !points.trim().is_empty());
            points.map(|points| path(&format!("M{points}{ending}"))).transpose()?
        }
        "line" => Some(
            kurbo::Line::new(pair(attributes, "x1", "y1"), pair(attributes, "x2", "y2")).to_path(TOLERANCE),
        ),
        "circle" => Some(oval(pair(attributes, "r", "r"))),
        "ellipse" => Some(oval(pair(attributes, "rx", "ry"))),
        // A rectangle with square corners is a background or a frame.
        "rect" => {
            let rect =
                Rect::from_origin_size(pair(attributes, "x", "y"), pair(attributes, "width", "height"));
            let radius = length(attributes, "rx").or(length(attributes, "ry")).filter(|radius| *radius > 0.0);
            radius.map(|radius| rect.to_rounded_rect(radius).to_path(TOLERANCE))
        }
        _ => None,
    })
}

fn path(data: &str) -> Result<BezPath, Diagnostic> {
    /// The curves that may stand in for one arc. Their number grows with its size, so sizes are checked first.
    const CURVES_OF_AN_ARC: usize = 100;
    const FLATTEST_ARC: f64 = 1000.0;
    let is_sane =
        |number: &f64| *number == 0.0 || (1e-60..=limits::IMPORT_COORDINATE).contains(&number.abs());
    let mut elements = 0;
    for segment in PathParser::from(data) {
        let (numbers, curves) = match segment.map_err(|_| unreadable("line"))? {
            PathSegment::EllipticalArc { rx, ry, x, y, .. } => {
                let (least, most) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
                if least > 0.0 && most > FLATTEST_ARC * least {
                    return Err(unreadable("line"));
                }
                ([rx, ry, x, y], CURVES_OF_AN_ARC)
            }
            PathSegment::HorizontalLineTo { x: one, .. } | PathSegment::VerticalLineTo { y: one, .. } => {
                ([one; 4], 1)
            }
            PathSegment::MoveTo { x, y, .. }
            | PathSegment::LineTo { x, y, .. }
            | PathSegment::CurveTo { x, y, .. }
            | PathSegment::SmoothCurveTo { x, y, .. }
            | PathSegment::Quadratic { x, y, .. }
            | PathSegment::SmoothQuadratic { x, y, .. } => ([x, y, x, y], 1),
            PathSegment::ClosePath { .. } => ([0.0; 4], 1),
        };
        elements += curves;
        if elements > limits::IMPORT_POINTS {
            return Err(too_many_points());
        } else if !numbers.iter().all(is_sane) {
            return Err(unreadable("line"));
        }
    }
    BezPath::from_svg(data).map_err(|_| unreadable("line"))
}

fn unreadable(part: &str) -> Diagnostic {
    Diagnostic::error(format!("the {part} of this shape cannot be read"))
        .hint("open the drawing and save it again as plain SVG")
}
