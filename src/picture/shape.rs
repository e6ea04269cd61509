//! The few kinds of shape that every picture is made of.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _, Vec2};

use super::bitmap::Bitmap;
use super::font;
use super::geometry::{bounds_of, fractions, length_through, unit};
use super::palette::Paint;
use super::ribbon::Ribbon;
use super::text::Text;

/// One thing to paint. Every size is in the units of the points, so all of it grows with the zoom.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A filled convex polygon.
    Polygon {
        points: Vec<Point>,
        paint: Paint,
    },
    /// A filled band. Paint its outline, or its quads as one mesh.
    Ribbon {
        ribbon: Ribbon,
        paint: Paint,
    },
    /// A filled circle.
    Disc {
        centre: Point,
        radius: f64,
        paint: Paint,
    },
    /// A line through points, with square-cut ends.
    Line {
        points: Vec<Point>,
        is_closed: bool,
        width: f64,
        paint: Paint,
    },
    Text(Text),
    /// `placement` takes the square from 0 to 1 to where the picture lies.
    Picture {
        bitmap: Arc<Bitmap>,
        placement: Affine,
    },
}

impl Shape {
    pub(super) fn line(points: impl Into<Vec<Point>>, width: f64, paint: Paint) -> Self {
        Self::Line { points: points.into(), is_closed: false, width, paint }
    }

    pub(super) fn outline(points: impl Into<Vec<Point>>, width: f64, paint: Paint) -> Self {
        Self::Line { points: points.into(), is_closed: true, width, paint }
    }

    pub(super) fn rectangle(area: Rect, paint: Paint) -> Self {
        Self::Polygon { points: corners(area).into(), paint }
    }

    /// A picture as large as fits in the middle of `area`.
    pub(super) fn picture_within(bitmap: &Arc<Bitmap>, area: Rect) -> Self {
        let size = bitmap.size * (area.width() / bitmap.size.width).min(area.height() / bitmap.size.height);
        let corner = area.center() - size.to_vec2() / 2.0;
        let placement = Affine::scale_non_uniform(size.width, size.height).then_translate(corner.to_vec2());
        Self::Picture { bitmap: Arc::clone(bitmap), placement }
    }

    /// A line along `points` with an arrowhead at the last.
    pub(super) fn arrow(mut points: Vec<Point>, width: f64, paint: Paint) -> [Self; 2] {
        let (tip, before) = (points[points.len() - 1], points[points.len().saturating_sub(2)]);
        let back = unit(before - tip) * width * 3.4;
        let base = tip + back;
        points.retain(|point| point.distance(tip) > back.length());
        points.push(base.lerp(tip, 0.1));
        let head = vec![tip, base + back.turn_90() * 0.5, base - back.turn_90() * 0.5];
        [Self::line(points, width, paint), Self::Polygon { points: head, paint }]
    }

    /// A broken line along `points`, with gaps as long as its dashes.
    pub(super) fn dashes(points: &[Point], dash: f64, width: f64, paint: Paint) -> Vec<Self> {
        let dash = dash.max(length_through(points) / 400.0).max(1e-9);
        let mut dashes: Vec<Vec<Point>> = Vec::new();
        for element in kurbo::dash(polyline(points, false).into_iter(), 0.0, &[dash, dash]) {
            match (element, dashes.last_mut()) {
                (kurbo::PathEl::LineTo(point), Some(last)) => last.push(point),
                _ => dashes.extend(element.end_point().map(|point| vec![point])),
            }
        }
        dashes.into_iter().map(|points| Self::line(points, width, paint)).collect()
    }

    /// Its first point, or its centre.
    pub fn start(&self) -> Point {
        match self {
            Self::Polygon { points, .. } | Self::Line { points, .. } => {
                points.first().copied().unwrap_or_default()
            }
            Self::Ribbon { ribbon, .. } => ribbon.edge(0).next().unwrap_or_default(),
            Self::Disc { centre, .. } | Self::Text(Text { centre, .. }) => *centre,
            Self::Picture { placement, .. } => *placement * Point::ZERO,
        }
    }

    /// A rectangle that holds all of it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Polygon { points, .. } => bounds_of(points.iter().copied()),
            Self::Ribbon { ribbon, .. } => ribbon.bounds(),
            Self::Disc { centre, radius, .. } => {
                Rect::from_center_size(*centre, (2.0 * radius, 2.0 * radius))
            }
            Self::Line { points, width, .. } => bounds_of(points.iter().copied()).inflate(*width, *width),
            Self::Text(text) => {
                let upright = Rect::from_center_size(text.centre, (text.width(), 1.3 * text.size));
                Affine::rotate_about(text.angle, text.centre).transform_rect_bbox(upright)
            }
            Self::Picture { placement, .. } => placement.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)),
        }
    }

    /// The same shape, given half a turn about a point.
    pub(super) fn upside_down(self, about: Point) -> Self {
        let mut turned = self.placed(-1.0, 2.0 * about.to_vec2());
        if let Self::Text(text) = &mut turned {
            text.angle += std::f64::consts::PI;
        }
        turned
    }

    /// The same shape, scaled about the origin and then moved.
    pub(super) fn placed(mut self, scale: f64, offset: Vec2) -> Self {
        let place = |point: &mut Point| *point = (point.to_vec2() * scale + offset).to_point();
        match &mut self {
            Self::Polygon { points, .. } => points.iter_mut().for_each(place),
            Self::Ribbon { ribbon, .. } => ribbon.rungs.iter_mut().flatten().for_each(place),
            Self::Line { points, width, .. } => {
                points.iter_mut().for_each(place);
                *width *= scale.abs();
            }
            Self::Disc { centre, radius: size, .. } | Self::Text(Text { centre, size, .. }) => {
                place(centre);
                *size *= scale.abs();
            }
            Self::Picture { placement, .. } => {
                *placement = placement.then_scale(scale).then_translate(offset)
            }
        }
        self
    }

    /// The path that a file needs, with text as outlines. A picture has none.
    pub(super) fn to_path(&self) -> Option<Path> {
        let filled = |path, paint: &Paint| Path { path, paint: *paint, stroke_width: None };
        Some(match self {
            Self::Picture { .. } => return None,
            Self::Polygon { points, paint } => filled(polyline(points, true), paint),
            Self::Ribbon { ribbon, paint } => filled(polyline(&ribbon.outline(), true), paint),
            Self::Disc { centre, radius, paint } => {
                filled(Circle::new(*centre, *radius).to_path(radius / 1000.0), paint)
            }
            Self::Line { points, is_closed, width, paint } => {
                Path { path: polyline(points, *is_closed), paint: *paint, stroke_width: Some(*width) }
            }
            Self::Text(text) => {
                filled(text.placement() * font::outlines(&text.text, text.weight), &text.paint)
            }
        })
    }
}

/// A shape as the file formats take it.
pub(super) struct Path {
    pub path: BezPath,
    pub paint: Paint,
    /// Absent if it is filled.
    pub stroke_width: Option<f64>,
}

pub(super) fn corners(area: Rect) -> [Point; 4] {
    [(area.x0, area.y0), (area.x1, area.y0), (area.x1, area.y1), (area.x0, area.y1)].map(Point::from)
}

/// The outline of a rectangle with round corners.
pub(super) fn rounded(area: Rect, radius: f64) -> Vec<Point> {
    let arcs =
        corners(area.inset(-radius)).into_iter().zip([2.0, 3.0, 0.0, 1.0]).flat_map(|(centre, quarter)| {
            fractions(6).map(move |at| centre + Vec2::from_angle((quarter + at) * FRAC_PI_2) * radius)
        });
    arcs.collect()
}

/// Feeds a path to a builder and finishes it. The PNG and the PDF library have builders alike in all but type.
macro_rules! trace {
    ($path:expr, $builder:expr) => {{
        let mut builder = $builder;
        for element in $path.iter() {
            match element {
                kurbo::PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
                kurbo::PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
                kurbo::PathEl::QuadTo(by, to) => {
                    builder.quad_to(by.x as f32, by.y as f32, to.x as f32, to.y as f32)
                }
                kurbo::PathEl::CurveTo(a, b, to) => {
                    builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32)
                }
                kurbo::PathEl::ClosePath => builder.close(),
            }
        }
        builder.finish()
    }};
}
pub(super) use trace;

fn polyline(points: &[Point], is_closed: bool) -> BezPath {
    let mut path = BezPath::new();
    if let Some((first, others)) = points.split_first() {
        path.move_to(*first);
        others.iter().for_each(|point| path.line_to(*point));
        if is_closed {
            path.close_path();
        }
    }
    path
}
