//! Draws the marks of squares, each in its look.

use std::collections::BTreeMap;

use kurbo::Point;

use super::Painter;
use super::markings::bowed;
use crate::picture::geometry::fractions;
use crate::picture::ribbon::Ribbon;
use crate::picture::{Look, Paint, Shape, Text, Weight};
use crate::track::{MarkStyle, MarkValue, Section, SquareId, Track};

/// More signs than this on one square could not be read.
const MOST_SYMBOLS: usize = 4;
/// More lines than this on one board could not be told apart.
const MOST_LINES: usize = 16;
/// Fewer squares than this each bear their own number, even if they make up a whole section.
const FEWEST_SHARING: usize = 6;
pub(super) const LINE_WIDTH: f64 = 0.085;

/// The looks of a board, and which of them each square has.
pub(super) struct Legend<'a> {
    pub looks: &'a [Look],
    /// Positions in `looks`, in order, each with the square's value.
    by_square: Vec<Vec<(usize, MarkValue)>>,
    /// The same for the lines between rows.
    by_line: Vec<Vec<(usize, MarkValue)>>,
    /// For each section, the coloured numbers that are the same on all its squares, and so are written only once.
    by_section: Vec<Vec<(usize, MarkValue)>>,
}

impl<'a> Legend<'a> {
    pub fn new(track: &Track, looks: &'a [Look]) -> Self {
        let positions: BTreeMap<&String, usize> = looks.iter().map(|look| &look.name).zip(0..).collect();
        let looks_among = |marks: &BTreeMap<String, MarkValue>, is_between_rows: bool| {
            let known = marks.iter().filter_map(|(name, value)| Some((*positions.get(name)?, *value)));
            let mut marks: Vec<_> =
                known.filter(|(look, _)| looks[*look].is_between_rows == is_between_rows).collect();
            marks.sort_by_key(|(look, _)| *look);
            marks
        };
        let by_square: Vec<_> =
            track.squares().iter().map(|square| looks_among(&square.marks, false)).collect();
        let shared = |section: &Section| {
            let squares = section.lanes.concat();
            let is_shared = |mark: &&(usize, MarkValue)| {
                looks[mark.0].style == MarkStyle::Fill
                    && matches!(mark.1, MarkValue::Number(_))
                    && squares.iter().all(|id| by_square[id.index()].contains(mark))
            };
            let first = squares.first().filter(|_| squares.len() >= FEWEST_SHARING);
            first.iter().flat_map(|id| &by_square[id.index()]).filter(is_shared).copied().collect()
        };
        Self {
            looks,
            by_section: track.sections().iter().map(shared).collect(),
            by_square,
            by_line: track.lines().iter().map(|line| looks_among(&line.marks, true)).collect(),
        }
    }

    /// The looks of one of [`Track::lines`], each with its value.
    pub fn on_line(&self, line: usize) -> impl Iterator<Item = (&'a Look, MarkValue)> {
        self.by_line[line].iter().map(|&(look, value)| (&self.looks[look], value))
    }

    /// The same for the numbers that stand beside one of [`Track::sections`].
    pub fn on_section(&self, section: usize) -> impl Iterator<Item = (&'a Look, MarkValue)> {
        self.by_section[section].iter().map(|&(look, value)| (&self.looks[look], value))
    }

    /// Each look that some square or line has, with the first value that it has.
    pub fn in_use(&self) -> Vec<(&'a Look, MarkValue)> {
        let first_values: BTreeMap<usize, MarkValue> =
            self.by_square.iter().chain(&self.by_line).rev().flatten().copied().collect();
        first_values.into_iter().map(|(look, value)| (&self.looks[look], value)).collect()
    }
}

impl<'a> Painter<'a> {
    pub(super) fn looks_of(&self, id: SquareId) -> impl Iterator<Item = (&'a Look, MarkValue)> + use<'a> {
        let legend = self.legend;
        legend.by_square[id.index()].iter().map(|&(look, value)| (&legend.looks[look], value))
    }

    /// Whether something is printed in the middle of the square.
    pub(super) fn has_symbol(&self, id: SquareId) -> bool {
        self.symbols_on(id).next().is_some()
    }

    fn symbols_on(&self, id: SquareId) -> impl Iterator<Item = (&'a Look, MarkValue)> + use<'a> {
        let (legend, section) = (self.legend, self.track.square(id).section);
        self.looks_of(id).filter(move |&(look, value)| {
            is_symbol(look, value) && legend.on_section(section).all(|(shared, _)| shared.name != look.name)
        })
    }

    /// The colour of a mark, made to stand out from the road.
    pub(super) fn paint_of(&self, look: &Look) -> Paint {
        Paint::from(look.colour).standing_out_from(self.surface())
    }

    /// The colour that the middle of a square has.
    pub(super) fn colour_of(&self, id: SquareId) -> Paint {
        let fills = self.looks_of(id).filter(|(look, _)| look.style == MarkStyle::Fill);
        fills.last().map_or(self.surface(), |(look, _)| self.paint_of(look))
    }

    /// The colour for lettering on a square.
    pub(super) fn paint_on(&self, id: SquareId) -> Paint {
        self.colour_of(id).lettering()
    }

    pub(super) fn mark_surfaces(&mut self, squares: &[SquareId]) {
        for &id in squares {
            let ribbon = &self.layout.square(id).ribbon;
            // A second colour leaves a rim of the first.
            for (earlier, (look, _)) in
                self.looks_of(id).filter(|(look, _)| look.style == MarkStyle::Fill).enumerate()
            {
                let ribbon = if earlier == 0 {
                    ribbon.clone()
                } else {
                    ribbon.inset(0.13 * self.lane * earlier as f64)
                };
                self.shapes.push(Shape::Ribbon { ribbon, paint: self.paint_of(look) });
            }
            let beneath = self.colour_of(id);
            self.looks_of(id).for_each(|(look, _)| self.pattern(look, ribbon, beneath));
        }
    }

    /// The stripes or the box of a mark, if it has either.
    pub(super) fn pattern(&mut self, look: &Look, square: &Ribbon, beneath: Paint) {
        let paint = || Paint::from(look.colour).standing_out_from(beneath);
        match look.style {
            MarkStyle::Box => self.shapes.push(Shape::outline(
                square.inset(0.15 * self.lane).outline(),
                0.065 * self.lane,
                paint(),
            )),
            MarkStyle::Stripes => self.shapes.extend((0..6).map(|stripe| {
                // Each edge of a stripe joins the points where `along + across` has one value.
                let rung = |sum: f64| {
                    [
                        square.point(sum.min(1.0), (sum - 1.0).max(0.0)),
                        square.point((sum - 1.0).max(0.0), sum.min(1.0)),
                    ]
                };
                let rungs = fractions(1).map(|edge| rung((f64::from(stripe) + 0.39 + 0.22 * edge) / 3.0));
                Shape::Ribbon { ribbon: Ribbon { rungs: rungs.collect() }, paint: paint() }
            })),
            MarkStyle::Fill | MarkStyle::Sign | MarkStyle::Line | MarkStyle::Dot => {}
        }
    }

    /// Each square draws its half of the line to each marked neighbour, so that a line passes under a bridge.
    pub(super) fn racing_lines(&mut self, squares: &[SquareId]) {
        let Some(is_raised) = squares.first().map(|&id| self.layout.square(id).is_on_bridge) else { return };
        let is_line = |look: &&Look| look.style == MarkStyle::Line && !look.is_between_rows;
        for look in self.legend.looks.iter().filter(is_line).take(MOST_LINES) {
            let (paint, width) = (self.paint_of(look), LINE_WIDTH * self.lane);
            let is_marked = |id: &SquareId| self.track.square(*id).marks.contains_key(&look.name);
            for id in self.track.square_ids().filter(is_marked) {
                let from = self.layout.square(id);
                if from.is_on_bridge == is_raised {
                    self.shapes.push(Shape::Disc { centre: from.centre, radius: width * 1.3, paint });
                }
                let links = || self.track.square(id).links.iter().filter(|link| is_marked(&link.to));
                let goes_straight_on = links().any(|link| !link.changes_lane);
                for link in links().filter(|link| link.changes_lane != goes_straight_on) {
                    let to = self.layout.square(link.to);
                    let heading = |heading| Some(heading).filter(|_| !self.track.is_map());
                    let points = bowed(from.centre, heading(from.heading), to.centre, heading(to.heading));
                    let first = if from.is_on_bridge == is_raised { 0 } else { points.len() / 2 };
                    let last = if to.is_on_bridge == is_raised { points.len() - 1 } else { points.len() / 2 };
                    if first < last {
                        self.shapes.push(Shape::line(&points[first..=last], width, paint));
                    }
                }
            }
        }
    }

    pub(super) fn mark_symbols(&mut self, squares: &[SquareId]) {
        for &id in squares {
            self.symbols_of(id, &self.layout.square(id).ribbon, 0.5, 1.0);
        }
    }

    /// The signs of a square in a row along `ribbon`, at a share of its width and a share of their full size.
    pub(super) fn symbols_of(&mut self, id: SquareId, ribbon: &Ribbon, across: f64, size: f64) {
        let symbols: Vec<_> = self.symbols_on(id).take(MOST_SYMBOLS).collect();
        for (index, (look, value)) in symbols.iter().enumerate() {
            let room = (ribbon.length() / symbols.len() as f64).clamp(0.3 * self.lane, self.lane);
            let centre = ribbon.point(size * (index as f64 + 0.5) / symbols.len() as f64, across);
            self.symbol(look, look.caption(*value), centre, size * room, self.colour_of(id));
        }
    }

    /// An arrow to the square that a mark names.
    pub(super) fn mark_arrows(&mut self) {
        for id in self.track.square_ids() {
            for (look, value) in self.looks_of(id).take(2 * MOST_SYMBOLS) {
                if let MarkValue::Square(target) = value {
                    self.jump_arrow(
                        self.layout.square(id).centre,
                        self.layout.square(target).centre,
                        self.paint_of(look),
                    );
                }
            }
        }
    }

    /// A sign, a dot or bare lettering, within a circle `room` across.
    pub(super) fn symbol(
        &mut self,
        look: &Look,
        caption: Option<String>,
        centre: Point,
        room: f64,
        beneath: Paint,
    ) {
        let disc = |share: f64, paint| Shape::Disc { centre, radius: share * room, paint };
        let mut ink = beneath.lettering();
        match look.style {
            MarkStyle::Sign => {
                let ring = Paint::from(look.colour).standing_out_from(Paint::WHITE);
                self.shapes.extend([disc(0.42, Paint::WHITE), disc(0.39, ring), disc(0.3, Paint::WHITE)]);
                ink = Paint::INK;
            }
            MarkStyle::Dot => {
                let paint = Paint::from(look.colour).standing_out_from(beneath);
                self.shapes.push(disc(if caption.is_some() { 0.34 } else { 0.17 }, paint));
                ink = paint.lettering();
            }
            MarkStyle::Fill | MarkStyle::Line | MarkStyle::Box | MarkStyle::Stripes => {}
        }
        let text = caption
            .map(|caption| Text::new(caption, centre, 0.46 * room, Weight::Bold, ink).fitted(0.5 * room));
        self.shapes.extend(text.map(Shape::Text));
    }
}

fn is_symbol(look: &Look, value: MarkValue) -> bool {
    matches!(look.style, MarkStyle::Sign | MarkStyle::Dot)
        || look.sign.is_some()
        || matches!(value, MarkValue::Number(_))
}
