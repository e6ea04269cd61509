//! Turns a scene into triangles, and keeps them for as long as nothing moves.

use std::sync::Arc;

use chicane::picture::{Ribbon, Scene, Shape, Text};
use egui::emath::{Rot2, TSTransform};
use egui::epaint::tessellator::Path;
use egui::epaint::{PathStroke, TextShape};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Ui, Vec2};

use super::{Board, Camera};
use crate::look::theme::{board_font, paint_colour};

/// Lettering outside these sizes, in screen points, could not be read or would not fit the font's texture.
const LETTER_SIZES: std::ops::RangeInclusive<f32> = 4.0..=400.0;

/// How far, in pixels, a point may lie off a line and still be left out.
const TOLERANCE: f32 = 0.12;

/// One board as one camera sees it.
pub(super) struct Picture {
    board: Arc<Board>,
    camera: Camera,
    /// Whether the theme is dark, and the pixels to a point.
    style: (bool, f32),
    layers: Vec<Layer>,
}

enum Layer {
    Triangles(Arc<Mesh>),
    /// Set afresh in each frame, because the font's texture may be rebuilt at any time.
    Text(Text),
}

impl Picture {
    /// The picture that `kept` holds, made again if it is out of date.
    pub fn fresh<'a>(kept: &'a mut Option<Self>, ui: &Ui, board: &Arc<Board>, camera: Camera) -> &'a Self {
        let style = (ui.visuals().dark_mode, ui.pixels_per_point());
        kept.take_if(|old| !Arc::ptr_eq(&old.board, board) || old.camera != camera || old.style != style);
        kept.get_or_insert_with(|| {
            let layers = layers(board.scene(style.0), &camera, 1.0 / style.1);
            Self { board: Arc::clone(board), camera, style, layers }
        })
    }

    pub fn paint(&self, painter: &Painter) {
        // A clip of its own keeps egui from copying the whole board again each time that it appends to it.
        let apart = painter.with_clip_rect(painter.clip_rect().shrink(0.01));
        for layer in &self.layers {
            match layer {
                Layer::Triangles(mesh) => apart.add(egui::Shape::mesh(Arc::clone(mesh))),
                Layer::Text(text) => apart.add(lettering(painter, &self.camera, text)),
            };
        }
    }

    pub fn paint_lettering(&self, painter: &Painter) {
        for layer in &self.layers {
            if let Layer::Text(text) = layer {
                painter.add(lettering(painter, &self.camera, text));
            }
        }
    }
}

/// A board in little, with no lettering.
pub struct Thumbnail {
    board: Arc<Board>,
    picture: Option<Picture>,
}

impl Thumbnail {
    pub fn new(board: Arc<Board>) -> Self {
        Self { board, picture: None }
    }

    pub fn paint(&mut self, ui: &Ui, rect: Rect) {
        // Made at the origin and moved, so that scrolling does not make it again.
        let mut camera =
            Camera { screen: Rect::from_min_size(Pos2::ZERO, rect.size().round()), ..Camera::default() };
        camera.fit(
            self.board.layout.bounds().inflate(2.0 * self.board.lane_width(), 2.0 * self.board.lane_width()),
        );
        let mut mesh = Mesh::default();
        for layer in &Picture::fresh(&mut self.picture, ui, &self.board, camera).layers {
            if let Layer::Triangles(part) = layer {
                mesh.append_ref(part);
            }
        }
        mesh.translate(rect.min.to_vec2());
        ui.painter().rect_filled(rect, 6, paint_colour(self.board.scene(ui.visuals().dark_mode).ground));
        ui.painter_at(rect).add(mesh);
    }
}

/// `pixel` is the size of a pixel in points, over which edges fade.
fn layers(scene: &Scene, camera: &Camera, pixel: f32) -> Vec<Layer> {
    let in_sight = camera.in_sight();
    let (mut layers, mut mesh, mut path, mut places) =
        (Vec::new(), Mesh::default(), Path::default(), Vec::new());
    for shape in scene
        .shapes
        .iter()
        .filter(|shape| matches!(shape, Shape::Text(_)) || shape.bounds().overlaps(in_sight))
    {
        let mut place = |points: &[kurbo::Point]| {
            places.clear();
            places.extend(points.iter().map(|point| camera.to_screen(*point)));
            thin_out(&mut places, |before, point, after| is_on_line(*before, *point, *after, pixel));
            places.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
        };
        path.clear();
        match shape {
            Shape::Polygon { points, paint } => {
                place(points);
                if places.len() > 2 {
                    path.add_line_loop(&places);
                    path.fill(pixel, paint_colour(*paint), &mut mesh);
                }
            }
            Shape::Ribbon { ribbon, paint } => {
                add_ribbon(&mut mesh, camera, ribbon, paint_colour(*paint), pixel)
            }
            Shape::Disc { radius, .. } if camera.scale(*radius) < 0.6 * pixel => {}
            Shape::Disc { centre, radius, paint } => {
                path.add_circle(camera.to_screen(*centre), camera.scale(*radius));
                path.fill(pixel, paint_colour(*paint), &mut mesh);
            }
            Shape::Line { .. } if camera.scale(shape.bounds().size().max_side()) < 1.5 * pixel => {}
            Shape::Line { points, is_closed, width, paint } => {
                place(points);
                let stroke = PathStroke::new(camera.scale(*width), paint_colour(*paint));
                if *is_closed && places.len() > 2 {
                    path.add_line_loop(&places);
                    path.stroke_closed(pixel, &stroke, &mut mesh);
                } else if places.len() > 1 {
                    path.add_open_points(&places);
                    path.stroke_open(pixel, &stroke, &mut mesh);
                }
            }
            Shape::Text(text)
                if LETTER_SIZES.contains(&camera.scale(text.size)) && shape.bounds().overlaps(in_sight) =>
            {
                if !mesh.is_empty() {
                    layers.push(Layer::Triangles(Arc::new(std::mem::take(&mut mesh))));
                }
                layers.push(Layer::Text(text.clone()));
            }
            Shape::Text(_) => {}
        }
    }
    layers.push(Layer::Triangles(Arc::new(mesh)));
    layers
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

/// A band need not be convex, so it is filled rung by rung, within a border that fades over one pixel.
pub(super) fn add_ribbon(mesh: &mut Mesh, camera: &Camera, ribbon: &Ribbon, colour: Color32, pixel: f32) {
    let mut rungs: Vec<_> =
        ribbon.rungs.iter().map(|rung| rung.map(|point| camera.to_screen(point))).collect();
    thin_out(&mut rungs, |before, rung, after| {
        (0..2).all(|side| is_on_line(before[side], rung[side], after[side], pixel))
    });
    let rung = |index: usize| rungs[index];
    let Some(last) = rungs.len().checked_sub(1).filter(|&last| last > 0) else { return };
    let outwards = |end: usize, inner: usize| {
        (rung(end)[0].lerp(rung(end)[1], 0.5) - rung(inner)[0].lerp(rung(inner)[1], 0.5)).normalized() * pixel
            / 2.0
    };
    let (back, on) = (outwards(0, 1), outwards(last, last - 1));
    let clear = Color32::TRANSPARENT;
    let within = (1..last).map(|index| (index, Vec2::ZERO, colour));
    let rows = [(0, back, clear), (0, -back, colour)]
        .into_iter()
        .chain(within)
        .chain([(last, -on, colour), (last, on, clear)]);
    for (row, (index, shift, colour)) in rows.enumerate() {
        let [left, right] = rung(index).map(|end| end + shift);
        let across = (right - left).normalized() * pixel.min(left.distance(right)) / 2.0;
        let first = mesh.vertices.len() as u32;
        for (at, colour) in [
            (left - across, clear),
            (left + across, colour),
            (right - across, colour),
            (right + across, clear),
        ] {
            mesh.colored_vertex(at, colour);
        }
        for corner in (first..first + 3).filter(|_| row > 0) {
            mesh.indices.extend([corner - 4, corner - 3, corner, corner, corner - 3, corner + 1]);
        }
    }
}

fn lettering(painter: &Painter, camera: &Camera, text: &Text) -> TextShape {
    // Letters are set larger and shrunk: slanted ones stay smooth, and a zoom needs only a few sizes of the font.
    let wanted = camera.scale(text.size);
    let size = 1.25f32.powf((wanted * if wanted < 40.0 { 1.5 } else { 1.0 }).log(1.25).ceil());
    let colour = paint_colour(text.paint);
    let galley = painter.layout_no_wrap(text.text.clone(), board_font(size, text.weight), colour);
    let baseline = galley.rows.first().and_then(|row| row.glyphs.first()).map_or(size, |glyph| glyph.pos.y);
    let middle = Vec2::new(galley.size().x / 2.0, baseline - 0.357 * size);
    let corner = Pos2::ZERO - Rot2::from_angle(text.angle as f32) * middle;
    let mut shape = TextShape::new(corner, galley, colour).with_angle(text.angle as f32);
    shape.transform(TSTransform::new(camera.to_screen(text.centre).to_vec2(), wanted / size));
    shape
}
