//! A board's scene as triangles and lettering, kept for as long as it looks the same.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};
use std::ops::Range;
use std::sync::Arc;

use chicane::picture::{Bitmap, Shape, Text};
use egui::emath::{Rot2, TSTransform};
use egui::epaint::TextShape;
use egui::{Mesh, Painter, Pos2, Rect, Ui, Vec2};

use super::triangles::Triangles;
use super::{Board, Camera};
use crate::look::bitmaps;
use crate::look::theme::{add_fonts_for, board_font, paint_colour};

/// Lettering outside these sizes, in screen points, could not be read or would not fit the font's texture.
const LETTER_SIZES: std::ops::RangeInclusive<f32> = 4.0..=400.0;

/// The side of a tile, in screen points. Smaller ones draw less again after an edit, but make more runs.
const TILE: f32 = 256.0;

/// Vertices that go to the graphics card together.
const BATCH: usize = 2_000;

/// One board as one camera sees it.
pub(super) struct Picture {
    board: Arc<Board>,
    sight: Sight,
    runs: Vec<Run>,
    /// The round signs and dots on the squares, once they have been asked for.
    signs: OnceCell<Arc<Mesh>>,
}

/// All that decides, beside the board, what its picture is like.
#[derive(Clone, Copy, PartialEq)]
struct Sight {
    camera: Camera,
    is_dark: bool,
    pixels_per_point: f32,
}

/// Shapes that follow each other in the scene and begin in one tile of the screen. Since runs end by place and
/// not by count, an edit leaves those elsewhere as they were, and their triangles serve again.
struct Run {
    shapes: Range<usize>,
    layer: Layer,
}

enum Layer {
    Triangles(Arc<Mesh>),
    /// Set afresh in each frame, because the font's texture may be rebuilt at any time.
    Text(Text),
    /// With its corners on screen.
    Bitmap(Arc<Bitmap>, [Pos2; 4]),
}

impl Picture {
    /// The picture that `kept` holds, brought up to date.
    pub fn fresh<'a>(kept: &'a mut Option<Self>, ui: &Ui, board: &Arc<Board>, camera: Camera) -> &'a Self {
        let sight =
            Sight { camera, is_dark: ui.visuals().dark_mode, pixels_per_point: ui.pixels_per_point() };
        let old = kept.take_if(|old| !Arc::ptr_eq(&old.board, board) || old.sight != sight);
        kept.get_or_insert_with(|| Self::new(board, sight, old.as_ref().filter(|old| old.sight == sight)))
    }

    /// Takes from `old` the triangles of every run that has not changed.
    fn new(board: &Arc<Board>, sight: Sight, old: Option<&Self>) -> Self {
        let known: HashMap<_, _> = old
            .into_iter()
            .flat_map(Self::meshes)
            .map(|(shapes, mesh)| (key(shapes), (shapes, mesh)))
            .collect();
        let mut triangles = Triangles::new(sight.camera, sight.pixels_per_point);
        let mut mesh_of = |shapes: &[Shape]| match known.get(&key(shapes)) {
            Some((same, mesh)) if *same == shapes => Arc::clone(mesh),
            _ => {
                shapes.iter().for_each(|shape| triangles.add(shape));
                Arc::new(triangles.take())
            }
        };
        let shapes = &board.scene(sight.is_dark).shapes;
        let tiles: Vec<_> = shapes.iter().map(|shape| sight.tile_of(shape)).collect();
        let mut end = 0;
        let runs = tiles.chunk_by(|a, b| a.is_some() && a == b).map(|tiles| {
            let range = end..end + tiles.len();
            end = range.end;
            let layer = match &shapes[range.clone()] {
                [Shape::Text(text)] if tiles[0].is_none() => Layer::Text(text.clone()),
                [Shape::Picture { bitmap, placement }] => {
                    Layer::Bitmap(Arc::clone(bitmap), sight.camera.corners_on_screen(*placement))
                }
                shapes => Layer::Triangles(mesh_of(shapes)),
            };
            Run { shapes: range, layer }
        });
        Self { board: Arc::clone(board), sight, runs: runs.collect(), signs: OnceCell::new() }
    }

    /// Each run of triangles, with the shapes that it shows.
    fn meshes(&self) -> impl Iterator<Item = (&[Shape], &Arc<Mesh>)> {
        let shapes = &self.board.scene(self.sight.is_dark).shapes;
        self.runs.iter().filter_map(|run| match &run.layer {
            Layer::Triangles(mesh) => Some((&shapes[run.shapes.clone()], mesh)),
            Layer::Text(_) | Layer::Bitmap(..) => None,
        })
    }

    pub fn paint(&self, painter: &Painter) {
        let apart = [0.01, 0.02].map(|hair| painter.with_clip_rect(painter.clip_rect().shrink(hair)));
        let mut vertices = 0;
        for run in &self.runs {
            let shape = match &run.layer {
                Layer::Triangles(mesh) if mesh.is_empty() => continue,
                Layer::Triangles(mesh) => {
                    vertices += mesh.vertices.len();
                    egui::Shape::mesh(Arc::clone(mesh))
                }
                Layer::Text(text) => lettering(painter, &self.sight.camera, text).into(),
                Layer::Bitmap(bitmap, corners) => {
                    bitmaps::paint(painter, bitmap, *corners);
                    continue;
                }
            };
            // egui gathers shapes with one clip into one mesh, and copies all of it each time that it grows.
            // A clip that differs by a hair begins another.
            apart[vertices / BATCH % 2].add(shape);
        }
    }

    pub fn paint_signs_and_lettering(&self, painter: &Painter) {
        let signs = self.signs.get_or_init(|| {
            let mut triangles = Triangles::new(self.sight.camera, self.sight.pixels_per_point);
            // A larger disc rounds off the verge, and lies under the road.
            let is_sign = |shape: &&Shape| {
                matches!(shape, Shape::Disc { centre, radius, .. }
                    if 2.0 * radius < self.board.lane_width() && self.board.square_at(*centre).is_some())
            };
            let shapes = &self.board.scene(self.sight.is_dark).shapes;
            shapes.iter().filter(is_sign).for_each(|shape| triangles.add(shape));
            Arc::new(triangles.take())
        });
        painter.add(egui::Shape::mesh(Arc::clone(signs)));
        for run in &self.runs {
            if let Layer::Text(text) = &run.layer {
                painter.add(lettering(painter, &self.sight.camera, text));
            }
        }
    }
}

impl Sight {
    /// The column and row of the tile where a shape begins. A picture, or lettering that shows, has none, and is a
    /// run by itself.
    fn tile_of(&self, shape: &Shape) -> Option<[i32; 2]> {
        let shows = |text: &Text| {
            LETTER_SIZES.contains(&self.camera.scale(text.size))
                && shape.bounds().overlaps(self.camera.in_sight())
        };
        // All that lies beyond an edge of the screen counts as one row of tiles.
        let place = self.camera.screen.expand(TILE).clamp(self.camera.to_screen(shape.start())) / TILE;
        let is_alone =
            matches!(shape, Shape::Picture { .. }) || matches!(shape, Shape::Text(text) if shows(text));
        (!is_alone).then_some([place.x as i32, place.y as i32])
    }
}

/// Enough to find a run again. Two runs with one key may still differ.
fn key(shapes: &[Shape]) -> (usize, [(Discriminant<Shape>, u64, u64); 2]) {
    let ends = [&shapes[0], &shapes[shapes.len() - 1]];
    (
        shapes.len(),
        ends.map(|shape| (discriminant(shape), shape.start().x.to_bits(), shape.start().y.to_bits())),
    )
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
        let picture = Picture::fresh(&mut self.picture, ui, &self.board, camera);
        picture.meshes().for_each(|(_, part)| mesh.append_ref(part));
        mesh.translate(rect.min.to_vec2());
        ui.painter().rect_filled(rect, 6, paint_colour(self.board.scene(ui.visuals().dark_mode).ground));
        ui.painter_at(rect).add(mesh);
    }
}

fn lettering(painter: &Painter, camera: &Camera, text: &Text) -> TextShape {
    add_fonts_for(painter.ctx(), &text.text);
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

#[cfg(test)]
mod tests {
    use chicane::files::{FileKind, built_in};
    use chicane::picture::default_marks;
    use chicane::track::edit::{Edit, draft};
    use chicane::track::{MarkValue, SquareId, Track};

    use super::*;

    fn board(track: Track) -> Arc<Board> {
        Board::new(Arc::new(track), default_marks())
    }

    /// Checks that the picture after an edit is the same whether or not it borrows from the one before, and gives
    /// the percentage of its triangles that were made again.
    fn redrawn(track: &str, edit: impl Fn(&Board) -> Edit) -> usize {
        let before = board(Track::parse(&built_in(FileKind::Track, track).unwrap()).unwrap());
        let after = board(draft(&before.track, &[edit(&before)]).unwrap());
        let screen = Rect::from_min_size(Pos2::ZERO, Vec2::new(1920.0, 1080.0));
        let mut camera = Camera { screen, ..Camera::default() };
        camera.fit(before.scene(false).bounds);
        let sight = Sight { camera, is_dark: false, pixels_per_point: 1.0 };

        let old = Picture::new(&before, sight, None);
        let (mended, anew) = (Picture::new(&after, sight, Some(&old)), Picture::new(&after, sight, None));
        assert!(mended.meshes().eq(anew.meshes()), "{track} kept triangles that are out of date");
        assert!(!mended.meshes().eq(old.meshes()), "the edit of {track} does not show");
        let is_new = |mesh: &&Arc<Mesh>| old.meshes().all(|(_, old)| !Arc::ptr_eq(old, mesh));
        let meshes = || mended.meshes().map(|(_, mesh)| mesh);
        let size = |mesh: &Arc<Mesh>| mesh.indices.len();
        100 * meshes().filter(is_new).map(size).sum::<usize>() / meshes().map(size).sum::<usize>()
    }

    #[test]
    fn a_moved_point_leaves_most_triangles_as_they_were() {
        let moved = |board: &Board| {
            let mut through = board.through(3);
            through[0].x += board.lane_width();
            Edit::Points { road: 3, through }
        };
        assert!(redrawn("suzuka", moved) < 50);
    }

    #[test]
    fn a_new_mark_leaves_most_triangles_as_they_were() {
        for track in ["suzuka", "hill-climb", "canyon"] {
            let (name, squares) = ("oil".to_owned(), vec![SquareId(20)]);
            let mark = Edit::Mark { name, squares, value: Some(MarkValue::Flag) };
            assert!(redrawn(track, |_| mark.clone()) < 25, "{track}");
        }
    }
}
