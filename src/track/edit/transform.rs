//! Turns, scales or mirrors a whole track.

use kurbo::{Affine, Point, Vec2};

use super::Editing;
use crate::diagnostic::Diagnostic;
use crate::track::{Scenery, Shown};

impl Editing<'_> {
    pub(super) fn transform(&mut self, transform: Affine) -> Result<(), Diagnostic> {
        if self.file.map.is_some() {
            return Err(
                Diagnostic::error("a map cannot be turned").hint("its points are named by column and row")
            );
        }
        let (scale, is_mirrored) = (transform.determinant().abs().sqrt(), transform.determinant() < 0.0);
        if is_mirrored && !self.file.sections.is_empty() {
            self.mirror_lanes()?;
        }
        self.file.lane_width = self.file.lane_width.map(|width| width * scale);
        // A hundredth of a lane is exact enough, and keeps the file readable.
        let parts = 10_f64.powf((1.7 - self.file.lane_width.unwrap_or(1.0).log10()).round().clamp(0.0, 4.0));
        let place = |point: &mut Point| {
            *point = (((transform * *point).to_vec2() * parts).round() / parts).to_point()
        };
        // The angle at which a direction comes out.
        let turned = |degrees: f64| {
            let direction =
                transform.with_translation(Vec2::ZERO) * Vec2::from_angle(degrees.to_radians()).to_point();
            direction.to_vec2().angle().to_degrees()
        };
        for road in 0..self.file.roads().count() {
            self.road(road)?.through.iter_mut().for_each(place);
        }
        self.file.sketch.iter_mut().for_each(place);
        // What is mirrored keeps the direction of its top.
        let upright = |degrees: f64| if is_mirrored { turned(degrees + 180.0) } else { turned(degrees) };
        for decoration in &mut self.file.decorations {
            place(&mut decoration.at);
            decoration.angle = upright(decoration.angle);
            let faces_the_road = decoration.shows == Shown::Scenery(Scenery::Grandstand);
            if is_mirrored && !faces_the_road && decoration.angle.abs() > 90.0 {
                decoration.angle -= 180_f64.copysign(decoration.angle);
            }
        }
        if let Some(background) = &mut self.file.background {
            place(&mut background.offset);
            background.scale *= scale;
            background.angle = upright(background.angle);
            background.is_mirrored ^= is_mirrored;
        }
        Ok(())
    }
}
