//! Writes a scene as SVG. Text goes in as outlines, so that it needs no font to open.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::PathEl;
use quick_xml::escape::escape;

use super::{Paint, Scene, Shape};

impl Scene {
    /// An SVG file in millimetres, at `scale` of them to one unit of the scene.
    pub fn to_svg(&self, scale: f64) -> String {
        let (width, height) = (rounded(self.bounds.width() * scale), rounded(self.bounds.height() * scale));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
             viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\">\n<title>{}</title>\n",
            escape(&self.title)
        );
        // Writing to a string cannot fail.
        let _ = self.shapes_from_origin(scale).try_for_each(|shape| write_shape(&mut svg, &shape));
        svg + "</svg>\n"
    }
}

fn write_shape(svg: &mut String, shape: &Shape) -> fmt::Result {
    if let Shape::Picture { bitmap, placement } = shape {
        let [a, b, c, d, e, f] = placement.as_coeffs().map(rounded);
        let kind = if bitmap.is_jpeg() { "jpeg" } else { "png" };
        return writeln!(
            svg,
            "<image width=\"1\" height=\"1\" preserveAspectRatio=\"none\" transform=\"matrix({a} {b} {c} {d} {e} {f})\" \
             href=\"data:image/{kind};base64,{}\"/>",
            BASE64_STANDARD.encode(bitmap.file())
        );
    }
    let Some(path) = shape.to_path() else { return Ok(()) };
    svg.push_str("<path ");
    match path.stroke_width {
        Some(width) => {
            write!(svg, "fill=\"none\" {} stroke-width=\"{}\"", paint("stroke", path.paint), rounded(width))?
        }
        None => svg.push_str(&paint("fill", path.paint)),
    }
    if let Shape::Text(text) = shape {
        write!(svg, " aria-label=\"{}\"", escape(text.text.replace(char::is_control, " ")))?;
    }
    svg.push_str(" d=\"");
    for element in path.path {
        let (command, points) = match element {
            PathEl::MoveTo(to) => ('M', &[to][..]),
            PathEl::LineTo(to) => ('L', &[to][..]),
            PathEl::QuadTo(by, to) => ('Q', &[by, to][..]),
            PathEl::CurveTo(first, second, to) => ('C', &[first, second, to][..]),
            PathEl::ClosePath => ('Z', &[][..]),
        };
        svg.push(command);
        for (index, number) in points.iter().flat_map(|point| [point.x, point.y]).enumerate() {
            svg.extend((index > 0).then_some(' '));
            write_rounded(svg, number)?;
        }
    }
    svg.write_str("\"/>\n")
}

fn paint(attribute: &str, paint: Paint) -> String {
    let colour = format!("{attribute}=\"{}\"", paint.colour);
    match paint.opacity {
        255 => colour,
        opacity => format!("{colour} {attribute}-opacity=\"{}\"", rounded(f64::from(opacity) / 255.0)),
    }
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// Writes [`rounded`] by way of whole numbers, which is several times faster, and nearly all of the work.
fn write_rounded(svg: &mut String, number: f64) -> fmt::Result {
    if !(0.0..1e12).contains(&number) {
        return write!(svg, "{}", rounded(number));
    }
    let hundredths = (number * 100.0).round() as u64;
    write!(svg, "{}", hundredths / 100)?;
    let digit = |place: u64| char::from(b'0' + (hundredths / place % 10) as u8);
    match (digit(10), digit(1)) {
        ('0', '0') => {}
        (tenths, '0') => svg.extend(['.', tenths]),
        (tenths, last) => svg.extend(['.', tenths, last]),
    }
    Ok(())
}
