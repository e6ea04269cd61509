//! Writes a scene as SVG. Text goes in as outlines, so that it needs no font to open.

use std::fmt::Write;

use kurbo::{BezPath, PathEl, Point};
use quick_xml::escape::escape;

use super::{Paint, Scene, Shape};
use crate::track::Colour;

impl Scene {
    /// An SVG file in millimetres, at `scale` of them to one unit of the scene.
    pub fn to_svg(&self, scale: f64) -> String {
        let (width, height) = (rounded(self.bounds.width() * scale), rounded(self.bounds.height() * scale));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
             viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\">\n<title>{}</title>\n",
            escape(&self.title)
        );
        for shape in self.shapes_from_origin(scale) {
            let path = shape.to_path();
            let style = match path.stroke_width {
                Some(width) => format!(
                    "fill=\"none\" {} stroke-width=\"{}\"",
                    paint("stroke", path.paint),
                    rounded(width)
                ),
                None => paint("fill", path.paint),
            };
            let label = match &shape {
                Shape::Text(text) => {
                    format!(" aria-label=\"{}\"", escape(text.text.replace(char::is_control, " ")))
                }
                _ => String::new(),
            };
            // Writing to a string cannot fail.
            let _ = writeln!(svg, "<path {style}{label} d=\"{}\"/>", commands(&path.path));
        }
        svg + "</svg>\n"
    }
}

fn paint(attribute: &str, paint: Paint) -> String {
    let Colour(red, green, blue) = paint.colour;
    let colour = format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"");
    match paint.opacity {
        255 => colour,
        opacity => format!("{colour} {attribute}-opacity=\"{}\"", rounded(f64::from(opacity) / 255.0)),
    }
}

fn commands(path: &BezPath) -> String {
    let at = |point: Point| format!("{} {}", rounded(point.x), rounded(point.y));
    let command = |element| match element {
        PathEl::MoveTo(to) => format!("M{}", at(to)),
        PathEl::LineTo(to) => format!("L{}", at(to)),
        PathEl::QuadTo(by, to) => format!("Q{} {}", at(by), at(to)),
        PathEl::CurveTo(first, second, to) => format!("C{} {} {}", at(first), at(second), at(to)),
        PathEl::ClosePath => "Z".to_owned(),
    };
    path.iter().map(command).collect()
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
