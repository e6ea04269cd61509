//! Reads the outlines in a map, a drawing, a log or a table. The contents decide which it is, not the ending.

mod csv;
mod geojson;
mod gpx;
mod kml;
mod loggers;
mod network;
mod numbers;
mod osm;
mod svg;
mod svg_limits;
mod traces;
mod unpack;
mod xml;

use std::path::Path;
use std::sync::Arc;

pub use csv::Columns;
use serde::{Deserialize, Serialize};
use traces::Traces;
pub use unpack::unpack;

use super::outline::Outline;
use crate::diagnostic::{Diagnostic, Source, words};
use crate::limits;

const FORMATS: &str = "an outline comes as GeoJSON, OSM, GPX, TCX, KML, KMZ, SVG, NMEA, VBO or CSV";

/// What a file holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    /// In the file's order; at least one.
    pub outlines: Vec<Outline>,
    /// What could not be read, and was passed over.
    pub warnings: Vec<Diagnostic>,
}

/// Every outline in `source`. `columns` are for a table whose headings are not the usual ones.
pub fn read(source: &Arc<Source>, columns: Option<&Columns>) -> Result<Reading, Diagnostic> {
    let text = source.text();
    let refuse = |message: &str| Diagnostic::error(format!("`{}` {message}", source.name()));
    let mut traces = Traces::default();
    match text.trim_start().chars().next() {
        None => return Err(refuse("is empty").hint(FORMATS)),
        _ if text.contains('\0') || text.starts_with("%PDF") => {
            return Err(refuse("is not a text file")
                .hint(FORMATS)
                .note("to use a picture, trace over it in the editor"));
        }
        _ if columns.is_some() => csv::read(source, columns, &mut traces)?,
        _ if loggers::is_vbo(text) => loggers::read_vbo(source, &mut traces)?,
        Some('{' | '[') => geojson::read(source, &mut traces)?,
        Some('<') => match xml::root(source)? {
            ("gpx", _) => gpx::read(source, &mut traces)?,
            ("kml" | "Document", _) => kml::read(source, &mut traces)?,
            ("osm", _) => osm::read(source, &mut traces)?,
            ("svg", _) => svg::read(source, &mut traces)?,
            ("TrainingCenterDatabase", _) => loggers::read_tcx(source, &mut traces)?,
            (_, range) => {
                let error = Diagnostic::error("this is not a map, a drawing or a log");
                return Err(error.at(source, range).hint(FORMATS));
            }
        },
        _ if loggers::is_nmea(text) => loggers::read_nmea(source, &mut traces)?,
        Some(_) => csv::read(source, None, &mut traces)?,
    }
    let warnings = traces.warn_of_bad_points()?.into_iter().collect();
    let file_name = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let outlines = traces.into_outlines(&words::label_from_name(&file_name.replace('-', " ")));
    if outlines.is_empty() {
        let error = Diagnostic::error("there is no line to follow in this file");
        return Err(
            about_the_file(error, source).hint("a track needs a line through at least two different points")
        );
    }
    Ok(Reading { outlines, warnings })
}

/// Points an error that is about no one place in `source` at its beginning.
pub fn about_the_file(error: Diagnostic, source: &Arc<Source>) -> Diagnostic {
    let start = source.text().len() - source.text().trim_start().len();
    error.at(source, start..start + 1)
}

fn cut_short() -> Diagnostic {
    Diagnostic::error("the file stops short here").hint("download it or save it again")
}

fn nested_too_deeply() -> Diagnostic {
    Diagnostic::error(format!("this is nested more than {} deep", limits::IMPORT_NESTING))
        .hint("save the circuit in a file of its own")
}
