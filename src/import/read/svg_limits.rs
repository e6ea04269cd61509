//! What is checked before usvg reads a drawing, since it passes over a damaged shape in silence, and sets no limits.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};
use svgtypes::{Length, PathParser, PathSegment};

use super::traces::too_many_points;
use super::xml::Attributes;
use crate::diagnostic::Diagnostic;
use crate::limits;

/// Refuses a shape of which only a part could be read, or which is far too large to cut into pieces.
pub(super) fn check_shape(attributes: &Attributes<'_>) -> Result<(), Diagnostic> {
    let transform = attributes.get("transform").filter(|text| text != "none");
    if transform.is_some_and(|text| text.parse::<svgtypes::Transform>().is_err()) {
        return Err(unreadable("transform"));
    }
    let mut radii =
        ["r", "rx", "ry"].into_iter().filter_map(|name| attributes.get(name)?.trim().parse::<Length>().ok());
    if radii.any(|radius| radius.number.abs() > limits::IMPORT_COORDINATE) {
        return Err(unreadable("size"));
    }
    let points = attributes.get("points").filter(|points| !points.trim().is_empty());
    attributes.get("d").or(points.map(|points| format!("M{points}"))).map_or(Ok(()), |data| check_path(&data))
}

fn check_path(data: &str) -> Result<(), Diagnostic> {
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
    Ok(())
}

fn unreadable(part: &str) -> Diagnostic {
    Diagnostic::error(format!("the {part} of this shape cannot be read"))
        .hint("open the drawing and save it again as plain SVG")
}

/// Refuses a drawing that would be too large or too deep if each `use` were written out.
pub(super) fn check_copies(document: &Document<'_>) -> Result<(), Diagnostic> {
    /// What an element costs beside its attributes, in bytes.
    const ELEMENT: usize = 64;
    let by_id: HashMap<&str, Node<'_, '_>> =
        document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut bytes = 0;
    let mut waiting = vec![(document.root_element(), 1)];
    while let Some((node, depth)) = waiting.pop() {
        bytes += ELEMENT + node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        if bytes > 2 * limits::IMPORT_BYTES {
            return Err(too_many_points());
        } else if depth > limits::IMPORT_NESTING {
            return Err(super::nested_too_deeply());
        }
        let link = node.attributes().find(|attribute| attribute.name() == "href");
        let used = link
            .filter(|_| node.has_tag_name("use"))
            .and_then(|link| by_id.get(link.value().strip_prefix('#')?));
        let inner = node.children().filter(Node::is_element).chain(used.copied());
        waiting.extend(inner.map(|inner| (inner, depth + 1)));
    }
    Ok(())
}
