//! How a board is cut into tiles: which are worth printing, and how large it can be on so many sheets.
//! Every size is in millimetres.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::page::{Paper, check_page_count};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::picture::bounds_of;

/// What printers leave blank, with room for the cut marks.
pub(super) const MARGIN: f64 = 11.0;
/// Room for the label and the ruler, above the bottom margin.
pub(super) const FOOTER: f64 = 7.0;
/// The strip that two neighbouring sheets both show.
pub(super) const OVERLAP: f64 = 10.0;
/// Angles that are tried within a half turn.
const ANGLES: usize = 36;
/// A board is turned only if that makes its squares larger by this factor.
const WORTH_TURNING: f64 = 1.03;

/// A tile's column and row.
pub(super) type Place = (usize, usize);

/// Equal tiles in columns and rows.
#[derive(Clone, Debug)]
pub(super) struct Tiling {
    pub board: Size,
    pub paper: Paper,
    /// Upright or on its side.
    pub sheet: Size,
    pub columns: usize,
    pub rows: usize,
    /// By row and then by column. Absent if all are.
    printed: Option<BTreeSet<(usize, usize)>>,
}

impl Tiling {
    /// Turns the paper whichever way takes fewer sheets. If it is known which points are `needed`, a tile is printed
    /// only for the sake of one.
    pub fn new(board: Size, paper: Paper, needed: Option<&[Point]>) -> Result<Self, Diagnostic> {
        let [upright, on_its_side] = sheets(paper).map(|sheet| Self::on(board, paper, sheet, needed));
        let best = std::cmp::min_by_key(upright, on_its_side, Self::count);
        check_page_count(best.count(), "this board", "print smaller squares, or use larger paper")?;
        Ok(best)
    }

    fn on(board: Size, paper: Paper, sheet: Size, needed: Option<&[Point]>) -> Self {
        let tiles = |length: f64, room: f64| ((length - OVERLAP) / (room - OVERLAP)).ceil().max(1.0) as usize;
        let room = picture_area(sheet);
        let (columns, rows) = (tiles(board.width, room.width()), tiles(board.height, room.height()));
        let mut tiling = Self { board, paper, sheet, columns, rows, printed: None };
        // With very many tiles it would take long to find that there are too many.
        if tiling.count() <= 10 * limits::PAGES {
            tiling.printed = needed.map(|points| tiling.tiles_for(points));
        }
        tiling
    }

    fn tiles_for(&self, points: &[Point]) -> BTreeSet<(usize, usize)> {
        let step = self.step();
        let own = |point: &Point| {
            (
                ((point.y / step.y) as usize).min(self.rows - 1),
                ((point.x / step.x) as usize).min(self.columns - 1),
            )
        };
        let mut points: Vec<((usize, usize), Point)> =
            points.iter().map(|point| (own(point), *point)).collect();
        points.sort_unstable_by_key(|(tile, _)| *tile);
        let mut printed = BTreeSet::new();
        for ((row, column), point) in points {
            // A point in the strip that an earlier tile shows too needs no tile of its own.
            let around = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter();
            let mut around =
                around.filter_map(|(up, left)| row.checked_sub(up).zip(column.checked_sub(left)));
            if !around.any(|(row, column)| {
                printed.contains(&(row, column)) && self.tile((column, row)).contains(point)
            }) {
                printed.insert((row, column));
            }
        }
        printed
    }

    /// Sheets of paper.
    pub fn count(&self) -> usize {
        self.printed.as_ref().map_or(self.columns.saturating_mul(self.rows), BTreeSet::len)
    }

    pub fn is_printed(&self, (column, row): Place) -> bool {
        self.printed
            .as_ref()
            .map_or(column < self.columns && row < self.rows, |tiles| tiles.contains(&(row, column)))
    }

    fn all_places(&self) -> impl Iterator<Item = Place> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)))
    }

    /// The tiles that are printed, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.all_places().filter(|place| self.is_printed(*place))
    }

    /// The parts of the board that no printed tile shows.
    pub fn unprinted(&self) -> impl Iterator<Item = Rect> {
        self.all_places().filter(|place| !self.is_printed(*place)).map(|(column, row)| {
            let tile = self.tile((column, row));
            let hidden = |neighbour: Option<Place>| {
                if neighbour.is_some_and(|it| self.is_printed(it)) { OVERLAP } else { 0.0 }
            };
            Rect {
                x0: tile.x0 + hidden(column.checked_sub(1).map(|column| (column, row))),
                y0: tile.y0 + hidden(row.checked_sub(1).map(|row| (column, row))),
                x1: tile.x1 - if column + 1 < self.columns { OVERLAP } else { 0.0 },
                y1: tile.y1 - if row + 1 < self.rows { OVERLAP } else { 0.0 },
            }
        })
    }

    fn step(&self) -> Vec2 {
        Vec2::new(
            (self.board.width - OVERLAP) / self.columns as f64,
            (self.board.height - OVERLAP) / self.rows as f64,
        )
    }

    /// The part of the board that a tile shows.
    pub fn tile(&self, (column, row): Place) -> Rect {
        let step = self.step();
        Rect::from_origin_size(
            (step.x * column as f64, step.y * row as f64),
            (step.x + OVERLAP, step.y + OVERLAP),
        )
    }
}

/// All that must be printed of a board, in the units of its points.
pub(super) struct Footprint {
    pub points: Vec<Point>,
    /// The ground round them.
    pub border: f64,
    /// Whether a tile is printed even if none of the points is on it.
    pub is_solid: bool,
    pub may_turn: bool,
}

impl Footprint {
    /// The ground of the board once that is turned by `angle`.
    pub fn ground(&self, angle: f64) -> Rect {
        let rotation = Affine::rotate(angle);
        bounds_of(self.points.iter().map(|point| rotation * *point)).inset(self.border)
    }

    /// With `scale` millimetres to a unit.
    pub fn tiling(&self, angle: f64, scale: f64, paper: Paper) -> Result<Tiling, Diagnostic> {
        let ground = self.ground(angle);
        let onto_paper = Affine::rotate(angle).then_translate(-ground.origin().to_vec2()).then_scale(scale);
        let points: Vec<Point> = self.points.iter().map(|point| onto_paper * *point).collect();
        Tiling::new(ground.size() * scale, paper, (!self.is_solid).then_some(&points))
    }

    /// The angle and the largest scale at which it takes no more than `most` sheets. A scale is a whole number of
    /// `grain`, and no more than `largest`.
    pub fn fit(&self, most: usize, paper: Paper, grain: f64, largest: f64) -> Option<(f64, f64)> {
        let mut tries: Vec<(f64, f64)> = Vec::new();
        for angle in (0..if self.may_turn { ANGLES } else { 1 }).map(|step| PI * step as f64 / ANGLES as f64)
        {
            // No board is turned so far that its top lies at the bottom.
            let angle = if angle > PI / 2.0 { angle - PI } else { angle };
            let size = self.ground(angle).size();
            for room in sheets(paper).map(picture_area) {
                // Each of these just fills a whole number of columns, or of rows.
                for (length, room) in [(size.width, room.width()), (size.height, room.height())] {
                    let scales = (1..=most).map(|tiles| (tiles as f64 * (room - OVERLAP) + OVERLAP) / length);
                    let scales = scales.filter(|scale| {
                        size.area() * scale * scale < 3.0 * most as f64 * paper.size().area()
                    });
                    tries.extend(scales.map(|scale| (angle, (scale.min(largest) / grain).floor() * grain)));
                }
            }
        }
        let worth = |&(angle, scale): &(f64, f64)| if angle == 0.0 { scale * WORTH_TURNING } else { scale };
        tries.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let fits = |&(angle, scale): &(f64, f64)| {
            self.tiling(angle, scale, paper).is_ok_and(|tiling| tiling.count() <= most)
        };
        tries.into_iter().filter(|(_, scale)| *scale > 0.0).find(fits)
    }
}

/// Upright, and on its side.
fn sheets(paper: Paper) -> [Size; 2] {
    [paper.size(), Size::new(paper.size().height, paper.size().width)]
}

pub(super) fn picture_area(sheet: Size) -> Rect {
    Rect::new(MARGIN, MARGIN, sheet.width - MARGIN, sheet.height - MARGIN - FOOTER)
}
