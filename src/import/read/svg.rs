//! SVG: the lines that a browser would show, where it would show them.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{CubicBez, ParamCurve, Point, QuadBez};
use resvg::tiny_skia::{self, PathSegment, Transform};
use resvg::usvg::{self, ImageHrefResolver, Node, roxmltree};

use super::about_the_file;
use super::svg_limits;
use super::traces::{Frame, Trace, Traces};
use super::xml::{self, Tag};
use crate::diagnostic::{Diagnostic, Source};
use crate::import::curve::bounds;

/// Ornaments are no part of a line, and some of them can be made to take for ever.
const BARE_LINES: &str = "* { marker-start: none !important; marker-mid: none !important; \
    marker-end: none !important; filter: none !important; mask: none !important; clip-path: none !important; \
    stroke-dasharray: none !important }";
const PIECES_OF_A_CURVE: usize = 12;

pub(super) fn read(source: &Arc<Source>, traces: &mut Traces) -> Result<(), Diagnostic> {
    traces.frame = Frame::Page;
    let prepared = prepare(source)?;
    let mut drawing = Drawing { traces, labels: &prepared.labels, is_stroked: Vec::new() };
    let read = parse(&prepared.text).and_then(|tree| drawing.add_group(tree.root(), Transform::identity()));
    read.map_err(|error| about_the_file(error, source))?;
    let is_stroked = drawing.is_stroked;
    set_backgrounds_aside(traces.lines_mut(), &is_stroked);
    traces.name_from(0, prepared.title.as_slice());
    Ok(())
}

/// A drawing's text, and the names in it that usvg does not keep.
struct Prepared {
    text: String,
    /// What Inkscape calls each layer and shape, by its id.
    labels: HashMap<String, String>,
    title: Option<String>,
}

/// Checks each shape, and gives an id to each element that has a label.
fn prepare(source: &Arc<Source>) -> Result<Prepared, Diagnostic> {
    let whole = source.text();
    let mut prepared = Prepared { text: String::new(), labels: HashMap::new(), title: None };
    // XML allows nothing before its declaration.
    let mut copied = whole.len() - whole.trim_start().len();
    let mut is_root = true;
    xml::walk(source, |tag| {
        let attributes = match tag {
            Tag::Open { attributes, .. } => attributes,
            Tag::Close { name: "title", parent: "svg", inside } => {
                prepared.title = Some(xml::plain(&whole[inside]).into_owned());
                return Ok(());
            }
            Tag::Close { .. } => return Ok(()),
        };
        svg_limits::check_shape(&attributes)?;
        let tag = &whole[attributes.tag.clone()];
        let mut added = String::new();
        // A drawing that was copied out of a web page lacks these.
        if std::mem::take(&mut is_root) {
            for (prefix, address) in [("xlink", "http://www.w3.org/1999/xlink"), ("inkscape", "inkscape")] {
                added.extend(
                    (!tag.contains(&format!("xmlns:{prefix}")))
                        .then(|| format!(" xmlns:{prefix}='{address}'")),
                );
            }
        }
        if let Some(label) = attributes.get("label") {
            let id = attributes.get("id").unwrap_or_else(|| {
                let id = format!("labelled-at-{}", attributes.tag.start);
                added.push_str(&format!(" id='{id}'"));
                id
            });
            prepared.labels.insert(id, label);
        }
        let end = attributes.tag.start + tag.trim_end_matches(['/', '>']).len();
        prepared.text.extend([&whole[copied..end], &added]);
        copied = end;
        Ok(())
    })?;
    prepared.text.push_str(&whole[copied..]);
    Ok(prepared)
}

fn parse(text: &str) -> Result<usvg::Tree, Diagnostic> {
    let unreadable = || {
        Diagnostic::error("this drawing cannot be read")
            .hint("open it in its program and save it again as plain SVG")
    };
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|_| unreadable())?;
    svg_limits::check_copies(&document)?;
    let options = usvg::Options {
        style_sheet: Some(BARE_LINES.to_owned()),
        // No picture is opened, whether it lies within the file or elsewhere.
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| None),
        },
        ..usvg::Options::default()
    };
    usvg::Tree::from_xmltree(&document, &options).map_err(|_| unreadable())
}

struct Drawing<'a> {
    traces: &'a mut Traces,
    labels: &'a HashMap<String, String>,
    /// For each line so far, whether it is drawn as one, rather than being the edge of a filled shape.
    is_stroked: Vec<bool>,
}

impl Drawing<'_> {
    fn add_group(&mut self, group: &usvg::Group, outer: Transform) -> Result<(), Diagnostic> {
        let transform = outer.pre_concat(group.transform());
        for node in group.children() {
            let first = self.traces.count();
            match node {
                Node::Group(inner) if inner.opacity().get() > 0.0 => self.add_group(inner, transform)?,
                Node::Path(path) if path.is_visible() => {
                    self.add_path(path.data(), transform)?;
                    self.is_stroked.resize(self.traces.count(), path.stroke().is_some());
                }
                Node::Group(_) | Node::Path(_) | Node::Image(_) | Node::Text(_) => {}
            }
            let label = self.labels.get(node.id()).filter(|label| !is_unnamed_layer(label));
            self.traces.name_from(first, label.as_slice());
        }
        Ok(())
    }

    fn add_path(&mut self, path: &tiny_skia::Path, transform: Transform) -> Result<(), Diagnostic> {
        let place = |mut point: tiny_skia::Point| {
            transform.map_point(&mut point);
            Point::new(point.x.into(), point.y.into())
        };
        let (mut start, mut last) = (Point::ZERO, Point::ZERO);
        for segment in path.segments() {
            last = match segment {
                PathSegment::MoveTo(to) => {
                    self.traces.end_line()?;
                    start = place(to);
                    start
                }
                PathSegment::LineTo(to) => place(to),
                PathSegment::QuadTo(by, to) => self.add_curve(QuadBez::new(last, place(by), place(to)))?,
                PathSegment::CubicTo(a, b, to) => {
                    self.add_curve(CubicBez::new(last, place(a), place(b), place(to)))?
                }
                PathSegment::Close => start,
            };
            self.traces.add(last)?;
        }
        self.traces.end_line()
    }

    /// Adds the points between its ends, and gives its last.
    fn add_curve(&mut self, curve: impl ParamCurve) -> Result<Point, Diagnostic> {
        for piece in 1..PIECES_OF_A_CURVE {
            self.traces.add(curve.eval(piece as f64 / PIECES_OF_A_CURVE as f64))?;
        }
        Ok(curve.end())
    }
}

/// Inkscape's own name for a layer, such as "Layer 1".
fn is_unnamed_layer(label: &str) -> bool {
    label.strip_prefix("Layer ").is_some_and(|number| number.parse::<u32>().is_ok())
}

/// A background or a frame lies round the longest line, and is an upright rectangle, or is filled where that is stroked.
fn set_backgrounds_aside(lines: &mut [Trace], is_stroked: &[bool]) {
    let is_rectangle = |line: &Trace| {
        let is_upright = |pair: &[Point]| pair[0].x == pair[1].x || pair[0].y == pair[1].y;
        (5..=6).contains(&line.points.len()) && line.points.windows(2).all(is_upright)
    };
    let has_strokes =
        lines.iter().zip(is_stroked).any(|(line, &is_stroked)| is_stroked && !is_rectangle(line));
    let is_suspect = |line: &Trace, is_stroked: bool| is_rectangle(line) || (has_strokes && !is_stroked);
    let others = lines.iter().zip(is_stroked).filter(|(line, is_stroked)| !is_suspect(line, **is_stroked));
    let Some(subject) =
        others.map(|(line, _)| bounds(&line.points)).max_by(|a, b| a.area().total_cmp(&b.area()))
    else {
        return;
    };
    for (line, &is_stroked) in lines.iter_mut().zip(is_stroked) {
        if is_suspect(line, is_stroked)
            && bounds(&line.points).overlaps(subject)
            && bounds(&line.points).area() > subject.area()
        {
            line.is_incidental = true;
            if line.names.is_empty() {
                line.names.push("Background".to_owned());
            }
        }
    }
}
