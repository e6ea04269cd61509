//! OpenStreetMap's own XML, as its Export button and Overpass write it: points, and ways that list them.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::Point;

use super::gpx::position;
use super::traces::{Tags, Traces, too_many_points};
use super::xml::{self, Tag};
use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

#[derive(Default)]
struct Way {
    stops: Vec<Stop>,
    name: Option<String>,
    tags: Tags,
}

enum Stop {
    At(Point),
    /// The id of a point, which may come later in the file.
    Node(String),
}

pub(super) fn read(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    let mut nodes: HashMap<String, Point> = HashMap::new();
    let mut ways: Vec<Way> = Vec::new();
    let mut open: Option<Way> = None;
    xml::walk(source, |tag| {
        match (tag, &mut open) {
            (Tag::Open { name: "node", .. }, _) if nodes.len() == limits::IMPORT_POINTS => {
                return Err(too_many_points());
            }
            (Tag::Open { name: "node", attributes }, _) => {
                nodes.extend(attributes.get("id").zip(position(&attributes).ok()));
            }
            (Tag::Open { name: "way", .. }, _) => open = Some(Way::default()),
            (Tag::Open { name: "nd", attributes }, Some(way)) => {
                way.stops.extend(
                    position(&attributes).ok().map(Stop::At).or(attributes.get("ref").map(Stop::Node)),
                );
            }
            (Tag::Open { name: "tag", attributes }, Some(way)) => {
                match attributes.get("k").zip(attributes.get("v")) {
                    Some((key, value)) if key == "name" => way.name = Some(value),
                    Some((key, value)) if Tags::KEYS.contains(&&*key) => way.tags.note(&key, &value),
                    _ => {}
                }
            }
            (Tag::Close { name: "way", .. }, _) => ways.extend(open.take()),
            _ => {}
        }
        Ok(())
    })?;
    // The streets of a town would be too many lines.
    if ways.iter().any(|way| way.tags.is_raceway) {
        ways.retain(|way| way.tags.is_raceway);
    }
    let added = ways.iter().try_for_each(|way| {
        for stop in &way.stops {
            match stop {
                Stop::At(point) => traces.add(*point)?,
                Stop::Node(id) => traces.add(*nodes.get(id).ok_or_else(lacks_its_points)?)?,
            }
        }
        let first = traces.count();
        traces.end_line()?;
        traces.name_from(first, way.name.as_slice());
        traces.tag_from(first, way.tags);
        Ok(())
    });
    added.map_err(|error| super::about_the_file(error, source))
}

fn lacks_its_points() -> Diagnostic {
    Diagnostic::error("this map lists its ways without all of their points")
        .hint("export it again as GeoJSON, or end the query with `out geom`")
}
