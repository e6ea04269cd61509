//! Reads the outlines in a GeoJSON, GPX, KML, CSV or SVG file. The contents decide which it is, not the ending.

mod csv;
mod geojson;
mod gpx;
mod kml;
mod numbers;
mod svg;
mod traces;
mod xml;

use std::path::Path;
use std::sync::Arc;

use super::outline::Outline;
use crate::diagnostic::{Diagnostic, Source, words};
use crate::limits;
use traces::Traces;

const FORMATS: &str = "an outline comes as GeoJSON, GPX, KML, CSV or SVG";

/// Every outline in `source`, in the file's order; at least one.
pub fn read(source: &Arc<Source>) -> Result<Vec<Outline>, Diagnostic> {
    let text = source.text();
    let refuse = |message: &str| Diagnostic::error(format!("`{}` {message}", source.name()));
    let mut traces = Traces::default();
    match text.trim_start().chars().next() {
        None => return Err(refuse("is empty").hint(FORMATS)),
        _ if text.starts_with("PK\u{3}\u{4}") => {
            return Err(refuse("is a packed file, such as a KMZ or a workbook")
                .hint("save it as KML or CSV, and import that"));
        }
        _ if text.contains('\0') || text.starts_with("%PDF") => {
            return Err(refuse("is not a text file")
                .hint(FORMATS)
                .note("to use a picture, trace over it in the editor"));
        }
        Some('{' | '[') => geojson::read(source, &mut traces)?,
        Some('<') => match xml::root(source)? {
            ("gpx", _) => gpx::read(source, &mut traces)?,
            ("kml" | "Document", _) => kml::read(source, &mut traces)?,
            ("svg", _) => svg::read(source, &mut traces)?,
            (_, range) => {
                return Err(Diagnostic::error("this is not GPX, KML or SVG").at(source, range).hint(FORMATS));
            }
        },
        Some(_) => csv::read(source, &mut traces)?,
    }
    let file_name = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let outlines = traces.into_outlines(&words::label_from_name(&file_name.replace('-', " ")));
    if outlines.is_empty() {
        let error = Diagnostic::error("there is no line to follow in this file");
        return Err(
            about_the_file(error, source).hint("a track needs a line through at least two different points")
        );
    }
    Ok(outlines)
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
