//! Turns shapes into triangles whose edges fade over one pixel.

use chicane::picture::{Ribbon, Shape};
use egui::epaint::tessellator::Path;
use egui::epaint::{PathStroke, Vertex};
use egui::{Color32, Mesh, Pos2, Vec2};
use kurbo::Point;

use super::Camera;
use crate::look::theme::paint_colour;

/// How far, in pixels, a point may lie off a line and still be left out.
const TOLERANCE: f32 = 0.12;

/// Collects the triangles of shapes as one camera sees them.
#[derive(Default)]
pub(super) struct Triangles {
    camera: Camera,
    in_sight: kurbo::Rect,
    /// The size of a pixel in screen points.
    pixel: f32,
    mesh: Mesh,
    /// These three are only kept for their room, which a board would otherwise ask for ten thousand times.
    path: Path,
    places: Vec<Pos2>,
    rungs: Vec<[Pos2; 2]>,
}

impl Triangles {
    pub fn new(camera: Camera, pixels_per_point: f32) -> Self {
        Self { camera, in_sight: camera.in_sight(), pixel: 1.0 / pixels_per_point, ..Self::default() }
    }

    /// Those that were added since the last time.
    pub fn take(&mut self) -> Mesh {
        let mesh = self.mesh.clone();
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
        mesh
    }

    /// Leaves out lettering, pictures, and what is out of sight or too small to see.
    pub fn add(&mut self, shape: &Shape) {
        if matches!(shape, Shape::Text(_)) {
            return;
        }
        let (bounds, camera, pixel) = (shape.bounds(), self.camera, self.pixel);
        self.path.clear();
        match shape {
            _ if !bounds.overlaps(self.in_sight) => {}
            Shape::Polygon { points, paint } => {
                self.place(points);
                if self.places.len() > 2 {
                    self.path.add_line_loop(&self.places);
                    self.path.fill(pixel, paint_colour(*paint), &mut self.mesh);
                }
            }
            Shape::Ribbon { ribbon, paint } => self.add_ribbon(ribbon, paint_colour(*paint)),
            Shape::Disc { centre, radius, paint } if camera.scale(*radius) >= 0.6 * pixel => {
                self.path.add_circle(camera.to_screen(*centre), camera.scale(*radius));
                self.path.fill(pixel, paint_colour(*paint), &mut self.mesh);
            }
            Shape::Line { points, is_closed, width, paint }
                if camera.scale(bounds.size().max_side()) >= 1.5 * pixel =>
            {
                self.place(points);
                let stroke = PathStroke::new(camera.scale(*width), paint_colour(*paint));
                if *is_closed && self.places.len() > 2 {
                    self.path.add_line_loop(&self.places);
                    self.path.stroke_closed(pixel, &stroke, &mut self.mesh);
                } else if self.places.len() > 1 {
                    self.path.add_open_points(&self.places);
                    self.path.stroke_open(pixel, &stroke, &mut self.mesh);
                }
            }
            Shape::Disc { .. } | Shape::Line { .. } | Shape::Text(_) | Shape::Picture { .. } => {}
        }
    }

    fn place(&mut self, points: &[Point]) {
        self.places.clear();
        self.places.extend(points.iter().map(|point| self.camera.to_screen(*point)));
        thin_out(&mut self.places, |before, point, after| is_on_line(*before, *point, *after, self.pixel));
        self.places.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
    }

    /// A band need not be convex, so it is filled rung by rung, within a border that fades.
    pub fn add_ribbon(&mut self, ribbon: &Ribbon, colour: Color32) {
        let Self { camera, mesh, rungs, pixel, .. } = self;
        let pixel = *pixel;
        rungs.clear();
        rungs.extend(ribbon.rungs.iter().map(|rung| rung.map(|point| camera.to_screen(point))));
        thin_out(rungs, |before, rung, after| {
            (0..2).all(|side| is_on_line(before[side], rung[side], after[side], pixel))
        });
        let Some(last) = rungs.len().checked_sub(1).filter(|&last| last > 0) else { return };
        let middle = |index: usize| rungs[index][0].lerp(rungs[index][1], 0.5);
        let outwards = |end: usize, inner: usize| shortened(middle(end) - middle(inner), pixel) / 2.0;
        let (back, on) = (outwards(0, 1), outwards(last, last - 1));
        let first = mesh.vertices.len() as u32;
        // Each rung has two inner corners in the colour, and after them two outer ones that are clear.
        for (index, &[left, right]) in rungs.iter().enumerate() {
            let along = if index == 0 {
                back
            } else if index == last {
                on
            } else {
                Vec2::ZERO
            };
            let across = shortened(right - left, pixel) / 2.0;
            mesh.vertices.extend([
                Vertex::untextured(left + across - along, colour),
                Vertex::untextured(right - across - along, colour),
                Vertex::untextured(left - across + along, Color32::TRANSPARENT),
                Vertex::untextured(right + across + along, Color32::TRANSPARENT),
            ]);
        }
        let mut join = |[a, b]: [u32; 2], [c, d]: [u32; 2]| mesh.indices.extend([a, b, c, c, b, d]);
        let end = first + 4 * last as u32;
        for rung in (first..end).step_by(4) {
            for [a, b] in [[2, 0], [0, 1], [1, 3]] {
                join([rung + a, rung + b], [rung + 4 + a, rung + 4 + b]);
            }
        }
        for rung in [first, end] {
            join([rung, rung + 1], [rung + 2, rung + 3]);
        }
    }
}

/// `vector`, made no longer than `most`.
fn shortened(vector: Vec2, most: f32) -> Vec2 {
    vector * (most / vector.length_sq().sqrt()).min(1.0)
}

/// Drops each item that adds nothing between the last one kept and the next. A scene is fine enough to print,
/// and from afar most of its points would only make triangles smaller than a pixel.
fn thin_out<T: Copy>(items: &mut Vec<T>, adds_nothing: impl Fn(&T, &T, &T) -> bool) {
    let mut kept = 1;
    for index in 1..items.len() {
        if items.get(index + 1).is_none_or(|next| !adds_nothing(&items[kept - 1], &items[index], next)) {
            items[kept] = items[index];
            kept += 1;
        }
    }
    items.truncate(kept);
}

fn is_on_line(before: Pos2, point: Pos2, after: Pos2, pixel: f32) -> bool {
    let (chord, reach) = (after - before, point - before);
    let aside = chord.rot90().dot(reach);
    aside * aside <= (TOLERANCE * pixel).powi(2) * chord.length_sq() && reach.dot(after - point) >= 0.0
}
