//! Makes a board fit to hang: a border, with the title and a legend beneath.

use kurbo::{Point, Rect, Vec2};

use super::marks::LINE_WIDTH;
use super::{Painter, Scene};
use crate::diagnostic::words::count;
use crate::picture::geometry::fractions;
use crate::picture::shape::corners;
use crate::picture::text::cut_short;
use crate::picture::{Look, Ribbon, Shape, Text, Weight};
use crate::track::{MarkKind, MarkStyle, MarkValue};

/// The lettering is sized for a board this many lanes wide, and grows or shrinks with it.
const USUAL_WIDTH: f64 = 30.0;
/// These are in units of the lettering.
const BORDER: f64 = 0.8;
const LEGEND_ROW: f64 = 1.05;
const SMALL_TEXT: f64 = 0.42;
/// In letters.
pub(in crate::picture) const LONGEST_ABOUT: usize = 600;

impl Painter<'_> {
    pub(super) fn framed_board(&mut self) -> Scene {
        let board = self.board();
        let margin = if self.track.is_map() || self.art().is_some() { 0.0 } else { 0.9 * self.lane };
        let ground = board.bounds.inset(margin);
        // A long thin track still needs room for its title.
        let ground = Rect::from_center_size(
            ground.center(),
            (ground.width().max(0.6 * ground.height()), ground.height()),
        );
        let unit =
            ground.width() / USUAL_WIDTH * (USUAL_WIDTH * self.lane / ground.width()).powf(0.3).min(1.4);

        self.shapes.push(Shape::rectangle(ground, self.palette.ground));
        self.landscape(ground);
        self.shapes.extend(board.shapes);
        self.shapes.push(Shape::outline(corners(ground), 0.07 * unit, self.palette.text));

        let top = ground.y1 + 0.6 * unit;
        let (legend_width, legend_height) =
            self.key_to_marks(Point::new(ground.x1, top), 0.55 * ground.width(), unit);
        let title_height = self.title(Point::new(ground.x0, top), ground.width() - legend_width - unit, unit);
        let content = Rect { y1: top + legend_height.max(title_height) - 0.2 * unit, ..ground };
        let shapes = std::mem::take(&mut self.shapes);
        Scene { bounds: content.inset(BORDER * unit), ground: self.palette.panel, shapes, ..board }
    }

    pub(super) fn tiled_board(&mut self, ground: Rect, unprinted: &[Rect]) -> (Scene, Option<Scene>) {
        self.taken.extend(unprinted);
        let board = self.board();
        let cartouche = self.cartouche();
        let place = self.art().is_none().then(|| self.place_for(cartouche.bounds, ground)).flatten();
        self.taken.extend(place.map(|(area, _)| area));
        self.shapes.push(Shape::rectangle(ground, self.palette.ground));
        self.landscape(ground);
        self.shapes.extend(board.shapes);
        if let Some((area, scale)) = place {
            let shapes = cartouche.shapes_from_origin(scale);
            self.shapes.extend(shapes.map(|shape| shape.placed(1.0, area.origin().to_vec2())));
        }
        let shapes = std::mem::take(&mut self.shapes);
        (Scene { bounds: ground, shapes, ..board }, place.is_none().then_some(cartouche))
    }

    /// The title above the legend, in lettering of size 1.
    fn cartouche(&mut self) -> Scene {
        const WIDTH: f64 = 11.0;
        let title = self.title(Point::ZERO, WIDTH, 1.0) + 0.3;
        let first = self.shapes.len();
        let (width, height) = self.key_to_marks(Point::new(0.0, title), WIDTH, 1.0);
        let key =
            self.shapes.split_off(first).into_iter().map(|shape| shape.placed(1.0, Vec2::new(width, 0.0)));
        self.shapes.extend(key);
        let right = self.shapes.iter().map(|shape| shape.bounds().x1).fold(0.0, f64::max);
        let bounds = Rect::new(0.0, 0.0, right, title + height - 0.2).inset(0.5);
        self.shapes.push(Shape::outline(corners(bounds.inset(-0.035)), 0.07, self.palette.text));
        Scene {
            title: String::new(),
            bounds,
            ground: self.palette.panel,
            shapes: std::mem::take(&mut self.shapes),
        }
    }

    /// The free place nearest the middle of the ground for a panel of this size, and by how much to scale it.
    fn place_for(&self, panel: Rect, ground: Rect) -> Option<(Rect, f64)> {
        const PLACES: usize = 48;
        [0.75, 0.6, 0.48, 0.38].into_iter().map(|size| size * self.lane).find_map(|scale| {
            let centres = fractions(PLACES).flat_map(|x| fractions(PLACES).map(move |y| (x, y)));
            let centres =
                centres.map(|(x, y)| ground.origin() + Vec2::new(x * ground.width(), y * ground.height()));
            let is_free = |area: &Rect| {
                ground.contains_rect(area.inset(0.2 * self.lane))
                    && !self.taken.iter().any(|taken| taken.overlaps(*area))
                    && self.layout.squares_near(area.inset(0.7 * self.lane)).next().is_none()
            };
            let free =
                centres.map(|centre| Rect::from_center_size(centre, panel.size() * scale)).filter(is_free);
            let from_middle = |area: &Rect| area.center().distance(ground.center());
            Some((free.min_by(|a, b| from_middle(a).total_cmp(&from_middle(b)))?, scale))
        })
    }

    /// Sets the title, the description and the size of the track, and gives their height.
    fn title(&mut self, corner: Point, width: f64, unit: f64) -> f64 {
        let ink = self.palette.text;
        let title = Text::new(
            self.track.name(),
            corner + Vec2::new(0.0, 0.55 * unit),
            1.35 * unit,
            Weight::Bold,
            ink,
        );
        self.shapes.push(Shape::Text(title.fitted(width).flush_left()));
        let line = |text: &str, weight, paint| {
            let whole = cut_short(text, LONGEST_ABOUT);
            Text::new(whole, Point::ZERO, SMALL_TEXT * unit, weight, paint).wrapped(width).into_iter()
        };
        let about = line(self.track.file().about.as_deref().unwrap_or_default(), Weight::Regular, ink);
        let mut height = 1.45 * unit;
        for text in line(&self.facts(), Weight::Bold, ink.mixed(self.palette.kerb, 0.8)).chain(about) {
            self.shapes.push(Shape::Text(
                Text { centre: corner + Vec2::new(0.0, height + 0.3 * unit), ..text }.flush_left(),
            ));
            height += 0.62 * unit;
        }
        height
    }

    fn facts(&self) -> String {
        let length = count(self.track.length() as usize, "square");
        match (self.track.is_map(), self.track.is_closed()) {
            (true, true) => format!("{} a lap", count(self.track.length() as usize, "point")),
            (true, false) => count(self.track.squares().len(), "point"),
            (_, true) => format!("{length} a lap"),
            _ => format!("{length} from start to finish"),
        }
    }

    /// Sets a sample of each mark on the track in columns that end at `corner`, and gives their size.
    fn key_to_marks(&mut self, corner: Point, room: f64, unit: f64) -> (f64, f64) {
        let entries = self.legend.in_use();
        let label = |look: &Look| {
            Text::new(&look.label, Point::ZERO, SMALL_TEXT * unit, Weight::Regular, self.palette.text)
                .fitted(room - 2.0 * unit)
        };
        let labels: Vec<Text> = entries.iter().map(|(look, _)| label(look)).collect();
        let widest = labels.iter().map(Text::width).fold(0.0, f64::max);
        let column = widest + 2.0 * unit;
        let rows = entries.len().div_ceil(((room / column) as usize).max(1)).max(entries.len().min(2));
        let width = (entries.len().div_ceil(rows.max(1)) as f64 * column - 0.6 * unit).max(0.0);
        for (index, ((look, value), label)) in entries.into_iter().zip(labels).enumerate() {
            let place =
                Vec2::new((index / rows) as f64 * column - width, (index % rows) as f64 * LEGEND_ROW * unit);
            let middle = corner + place + Vec2::new(0.55, 0.45) * unit;
            let sample = self.sample(look, value);
            let scale = 0.86 * unit / self.lane;
            self.shapes.extend(sample.into_iter().map(|shape| shape.placed(scale, middle.to_vec2())));
            self.shapes.push(Shape::Text(
                Text { centre: middle + Vec2::new(0.8 * unit, 0.0), ..label }.flush_left(),
            ));
        }
        (width, rows as f64 * LEGEND_ROW * unit)
    }

    /// One square with the mark on it, centred on the origin.
    fn sample(&mut self, look: &Look, value: MarkValue) -> Vec<Shape> {
        let first = self.shapes.len();
        let rung = |along: f64| [-0.5, 0.5].map(|across| Point::new(along * self.lane, across * self.lane));
        let square = Ribbon { rungs: vec![rung(-0.62), rung(0.62)] };
        if look.is_between_rows {
            self.shapes.push(Shape::Ribbon { ribbon: square, paint: self.surface() });
            self.bar(look, &rung(0.0), 0);
            self.roadside_sign(look, value, Point::ZERO, 0.7 * self.lane);
            return self.shapes.split_off(first);
        }
        let paint = if look.style == MarkStyle::Fill { self.paint_of(look) } else { self.surface() };
        self.shapes.push(Shape::Ribbon { ribbon: square.clone(), paint });
        self.pattern(look, &square, paint);
        let ends = [0.0, 1.0].map(|along| square.point(along, 0.5));
        if look.style == MarkStyle::Line {
            self.shapes.push(Shape::line(ends, LINE_WIDTH * self.lane, self.paint_of(look)));
        }
        if look.kind == MarkKind::Square {
            self.shapes.extend(Shape::arrow(
                vec![Point::ZERO, ends[1]],
                0.08 * self.lane,
                self.paint_of(look),
            ));
        }
        self.symbol(look, look.caption(value), Point::ZERO, self.lane, paint);
        self.shapes.push(Shape::outline(square.outline(), 0.03 * self.lane, self.palette.text));
        self.shapes.split_off(first)
    }
}
