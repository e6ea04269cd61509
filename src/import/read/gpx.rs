//! GPX: each track or route is a line, whatever its segments.

use std::sync::Arc;

use kurbo::Point;

use super::numbers;
use super::traces::Traces;
use super::xml::{self, Attributes, Tag};
use crate::diagnostic::{Diagnostic, Source};

pub(super) fn read(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    let (mut line_name, mut file_name) = (None, None);
    xml::walk(source, |tag| {
        match tag {
            Tag::Open { name: "trkpt" | "rtept" | "wpt", attributes } => {
                traces
                    .add_or_skip(position(&attributes), |error| error.at(source, attributes.tag.clone()))?;
            }
            Tag::Close { name: "name", parent: "trk" | "rte", inside } => line_name = Some(inside),
            Tag::Close { name: "name", parent: "metadata" | "gpx", inside } => file_name = Some(inside),
            Tag::Close { name: "wpt" | "trk" | "rte", .. } => {
                let first = traces.count();
                traces.end_line()?;
                if let Some(name) = line_name.take() {
                    traces.name_from(first, &[xml::plain(&source.text()[name])]);
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    traces.name_from(0, file_name.map(|name| xml::plain(&source.text()[name])).as_slice());
    Ok(())
}

/// The `lon` and the `lat` of an element.
pub(super) fn position(attributes: &Attributes<'_>) -> Result<Point, Diagnostic> {
    Ok(Point::new(degrees(attributes, "lon")?, degrees(attributes, "lat")?))
}

fn degrees(attributes: &Attributes<'_>, name: &str) -> Result<f64, Diagnostic> {
    let text = attributes.get(name).ok_or_else(|| {
        Diagnostic::error(format!("this point has no `{name}`"))
            .hint("write it like `lat=\"45.62\" lon=\"9.28\"`")
    })?;
    // Degrees never reach a thousand, so a comma can only be a decimal one.
    numbers::plain(&text.replace(',', "."))
}
