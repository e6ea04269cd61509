//! Draws what the author has placed: art as the ground, and text, pictures and scenery on it.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Vec2};

use super::Painter;
use crate::picture::{Paint, Palette, Ribbon, Shape, Text, Weight};
use crate::random::Stream;
use crate::track::{ArtUse, Decoration, Scenery, Shown};

/// More trees than this in one wood would only lie on each other.
const MOST_TREES: usize = 300;

impl Painter<'_> {
    /// The background, if it is printed and could be read.
    pub(super) fn art(&self) -> Option<Shape> {
        let background = self.track.file().background.as_ref().filter(|it| it.print != ArtUse::Never)?;
        let bitmap = Arc::clone(self.pictures.get(&background.path)?);
        let placement = background.placement().pre_scale_non_uniform(bitmap.size.width, bitmap.size.height);
        Some(Shape::Picture { bitmap, placement: placement.then_rotate(self.layout.angle) })
    }

    /// Pictures and scenery, which the road passes over. Room is kept for the text too.
    pub(super) fn decorations_beneath(&mut self) {
        for decoration in &self.track.file().decorations {
            let first = self.shapes.len();
            match &decoration.shows {
                Shown::Text(..) => {}
                Shown::Picture(path) => self.picture(decoration, path),
                Shown::Scenery(scenery) => self.placed_scenery(decoration, *scenery),
            }
            let text = self.lettering(decoration);
            let bounds =
                self.shapes[first..].iter().chain(&text).map(Shape::bounds).reduce(|a, b| a.union(b));
            self.taken.extend(bounds);
        }
    }

    pub(super) fn lettering_on_top(&mut self) {
        let texts: Vec<Shape> =
            self.track.file().decorations.iter().filter_map(|it| self.lettering(it)).collect();
        self.shapes.extend(texts);
    }

    /// Its middle, its angle in radians and its size, on the board as that lies.
    fn pose(&self, decoration: &Decoration) -> (Point, f64, f64) {
        let centre = Affine::rotate(self.layout.angle) * decoration.at;
        (centre, decoration.angle.to_radians() + self.layout.angle, decoration.size * self.lane)
    }

    fn lettering(&self, decoration: &Decoration) -> Option<Shape> {
        let Shown::Text(text, colour) = &decoration.shows else { return None };
        let (centre, angle, size) = self.pose(decoration);
        let paint = colour.map_or(self.palette.text, Paint::from);
        Some(Shape::Text(Text { angle, ..Text::new(text, centre, size, Weight::Bold, paint) }))
    }

    fn picture(&mut self, decoration: &Decoration, path: &str) {
        let Some(bitmap) = self.pictures.get(path).map(Arc::clone) else { return };
        let (centre, angle, width) = self.pose(decoration);
        let placement = Affine::translate((-0.5, -0.5))
            .then_scale_non_uniform(width, width * bitmap.size.height / bitmap.size.width)
            .then_rotate(angle)
            .then_translate(centre.to_vec2());
        self.shapes.push(Shape::Picture { bitmap, placement });
    }

    fn placed_scenery(&mut self, decoration: &Decoration, scenery: Scenery) {
        let (centre, angle, width) = self.pose(decoration);
        // It keeps its shape while it is dragged, and a turn gives it another.
        let mut random = Stream::new(decoration.angle.to_bits());
        let leaves = self.palette.trees.or(Palette::LIGHT.trees).unwrap_or(self.palette.text);
        match scenery {
            Scenery::Tree => self.trees(&[(centre, width / 2.0, 0.3)], leaves),
            Scenery::Woods => {
                let count = ((1.1 * decoration.size * decoration.size) as usize).clamp(3, MOST_TREES);
                let mut chance = || random.below(1000) as f64 / 1000.0;
                // Seeds on a sunflower lie evenly, and in no rows.
                let tree = |index: usize| {
                    let out = (index as f64 / count as f64).sqrt() * width * (0.38 + 0.08 * chance());
                    let radius = width / (count as f64).sqrt() * (0.4 + 0.25 * chance());
                    (centre + Vec2::from_angle(angle + 2.4 * index as f64) * out, radius, chance())
                };
                self.trees(&(0..count).map(tree).collect::<Vec<_>>(), leaves);
            }
            Scenery::Lake => self.water(centre, width / 2.0, &mut random),
            Scenery::Grandstand => {
                let area = Rect::from_center_size(Point::ZERO, (width, 0.24 * width));
                let place = |x, y| Affine::rotate(angle).then_translate(centre.to_vec2()) * Point::new(x, y);
                let rungs = [area.x0, area.x1].map(|x| [place(x, area.y0), place(x, area.y1)]).into();
                self.grandstand(&Ribbon { rungs }, &mut random);
            }
        }
    }
}
