//! Spreads a board over sheets of paper at true scale, or puts it on one poster. Every size is in millimetres.

use kurbo::{Point, Rect, Size, Vec2};

use super::page::{ACCENT, GREY, HAIRLINE, Page, Paper, Style, check_page_count};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::{count, thousands};
use crate::limits;
use crate::picture::complexity::check_points;
use crate::picture::shape::corners;
use crate::picture::{Paint, Scene, Shape};
use crate::track::column_letters;

/// What printers leave blank, with room for the cut marks.
const MARGIN: f64 = 11.0;
/// Room for the label and the ruler, above the bottom margin.
const FOOTER: f64 = 7.0;
/// The strip that two neighbouring sheets both show.
const OVERLAP: f64 = 10.0;
/// PDF readers refuse a page of more than 200 inches.
const LARGEST_PAGE: f64 = 5080.0;

/// Equal tiles in columns and rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    board: Size,
    paper: Paper,
    /// Upright or on its side.
    sheet: Size,
    columns: usize,
    rows: usize,
}

impl Tiling {
    /// Turns the paper whichever way takes fewer sheets.
    pub fn new(board: Size, paper: Paper) -> Result<Self, Diagnostic> {
        let tiles = |length: f64, room: f64| ((length - OVERLAP) / (room - OVERLAP)).ceil().max(1.0) as usize;
        let tiling = |sheet: Size| {
            let room = picture_area(sheet);
            Self {
                board,
                paper,
                sheet,
                columns: tiles(board.width, room.width()),
                rows: tiles(board.height, room.height()),
            }
        };
        let upright = paper.size();
        let best = std::cmp::min_by_key(
            tiling(upright),
            tiling(Size::new(upright.height, upright.width)),
            Self::count,
        );
        check_page_count(best.count(), "this board", "print smaller squares, or use larger paper")?;
        Ok(best)
    }

    pub fn count(&self) -> usize {
        self.columns.saturating_mul(self.rows)
    }

    /// The column and row of each tile, in reading order.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (column, row)))
    }

    /// The part of the board that a tile shows.
    fn tile(&self, (column, row): (usize, usize)) -> Rect {
        let step = Vec2::new(
            (self.board.width - OVERLAP) / self.columns as f64,
            (self.board.height - OVERLAP) / self.rows as f64,
        );
        Rect::from_origin_size(
            (step.x * column as f64, step.y * row as f64),
            (step.x + OVERLAP, step.y + OVERLAP),
        )
    }

    /// The assembly map, if there is anything to assemble, and then each tile.
    pub fn pages(&self, board: &Scene, scale: f64, square_mm: f64) -> Result<Vec<Page>, Diagnostic> {
        let has_map = self.count() > 1;
        let tiles: Vec<Rect> = self.places().map(|place| self.tile(place)).collect();
        // A long road is on many pages, and whole on each.
        let on_pages = |shape: Shape| {
            let bounds = shape.bounds();
            shape.point_count()
                * (usize::from(has_map) + tiles.iter().filter(|tile| tile.overlaps(bounds)).count())
        };
        check_printable(board.shapes_from_origin(scale).map(on_pages).sum())?;
        let shapes: Vec<(Rect, Shape)> =
            board.shapes_from_origin(scale).map(|shape| (shape.bounds(), shape)).collect();
        let map = has_map.then(|| self.assembly_map(board, scale, square_mm));
        let tiles = self.places().map(|place| self.tile_page(place, &board.title, &shapes));
        Ok(map.into_iter().chain(tiles).collect())
    }

    fn tile_page(&self, place: (usize, usize), title: &str, shapes: &[(Rect, Shape)]) -> Page {
        let tile = self.tile(place);
        let offset = picture_area(self.sheet).center() - tile.center();
        let shown = shapes.iter().filter(|(bounds, _)| bounds.overlaps(tile));
        let shown = shown.map(|(_, shape)| shape.clone().placed(1.0, offset)).collect();
        let window = tile + offset;
        let mut page = Page { picture: Some((window, shown)), ..Page::new(self.sheet) };
        self.guides(&mut page, place, window);

        let foot = self.sheet.height - MARGIN + 1.0;
        let (column, row) = (place.0 + 1, place.1 + 1);
        let words = format!("{title}: column {column} of {}, row {row} of {}", self.columns, self.rows);
        page.write(&label(place), Point::new(MARGIN, foot - 1.0), 12.0, Style::HEADING);
        page.write(
            &words,
            Point::new(MARGIN + 12.0, foot - 1.0),
            self.sheet.width - 2.0 * MARGIN - 80.0,
            Style::SMALL,
        );
        page.ruler(Point::new(self.sheet.width - MARGIN - 62.0, foot), 50);
        page
    }

    /// Cut marks in line with each edge, and in each strip that the next sheet hides, a line to lay it along.
    fn guides(&self, page: &mut Page, (column, row): (usize, usize), window: Rect) {
        let corners = corners(window);
        for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
            let out = (to - from).normalize();
            page.rule(from - out * 0.5, from - out * 4.5, HAIRLINE, Paint::INK);
            page.rule(to + out * 0.5, to + out * 4.5, HAIRLINE, Paint::INK);
        }
        let mut glue_strip = |strip: Rect, end: Point, next: (usize, usize)| {
            let inwards = (strip.center() - strip.origin().midpoint(end)).normalize() * HAIRLINE;
            page.rule(strip.origin() + inwards, end + inwards, 2.0 * HAIRLINE, ACCENT);
            page.shapes.extend(badge(next, strip.center(), 3.5));
        };
        if column + 1 < self.columns {
            let strip = Rect { x0: window.x1 - OVERLAP, ..window };
            glue_strip(strip, Point::new(strip.x0, strip.y1), (column + 1, row));
        }
        if row + 1 < self.rows {
            let strip = Rect { y0: window.y1 - OVERLAP, ..window };
            glue_strip(strip, Point::new(strip.x1, strip.y0), (column, row + 1));
        }
    }

    fn assembly_map(&self, board: &Scene, scale: f64, square_mm: f64) -> Page {
        let mut page = Page::new(self.paper.size());
        let area = page.size.to_rect().inset(-18.0);
        page.write(&board.title, Point::new(area.x0, area.y0 + 4.0), area.width(), Style::TITLE);
        let facts = format!(
            "{:.0} x {:.0} mm on {} of {}. A square is {square_mm} mm wide.",
            self.board.width,
            self.board.height,
            count(self.count(), "sheet"),
            self.paper.name()
        );
        page.write(&facts, Point::new(area.x0, area.y0 + 14.0), area.width(), Style::STRONG);
        let steps = [
            "1. Print at actual size (100%), not \"fit to page\", and check the ruler below.",
            "2. Cut each sheet along the lines between its corner marks.",
            "3. Begin with A1. Glue each sheet over the strip that bears its name, up to the red line.",
        ];
        for (step, line) in steps.into_iter().zip(0..) {
            page.write(
                step,
                Point::new(area.x0, area.y0 + 22.0 + f64::from(line) * 5.5),
                area.width(),
                Style::BODY,
            );
        }
        page.ruler(Point::new(area.x0, area.y0 + 44.0), 100);

        let room = Rect { y0: area.y0 + 54.0, ..area };
        let shrink = (room.width() / self.board.width).min(room.height() / self.board.height);
        let offset = Vec2::new(room.center().x - self.board.width * shrink / 2.0, room.y0);
        page.shapes.extend(board.shapes_from_origin(scale * shrink).map(|shape| shape.placed(1.0, offset)));
        for place in self.places() {
            let tile = self.tile(place);
            let seen = Rect {
                x1: tile.x1 - if place.0 + 1 < self.columns { OVERLAP } else { 0.0 },
                y1: tile.y1 - if place.1 + 1 < self.rows { OVERLAP } else { 0.0 },
                ..tile
            };
            let seen = seen.scale_from_origin(shrink) + offset;
            let radius = (0.4 * seen.size().min_side()).min(5.0);
            page.shapes.push(Shape::outline(corners(seen), 0.35, Paint::INK));
            page.shapes.extend(badge(place, seen.center(), radius));
        }
        page
    }
}

/// The whole board on a page of its own size, with a ruler beneath.
pub(super) fn poster(board: &Scene, scale: f64) -> Result<Page, Diagnostic> {
    let picture = board.bounds.size() * scale;
    let size = Size::new(picture.width.max(65.0) + 2.0 * MARGIN, picture.height + 2.0 * MARGIN + FOOTER);
    if size.max_side() > LARGEST_PAGE {
        let message = format!("a PDF page may be {} mm across at most", thousands(LARGEST_PAGE as usize));
        return Err(Diagnostic::error(message).hint("print smaller squares, or on tiles"));
    }
    check_printable(board.point_count())?;
    let mut page = Page::new(size);
    page.shapes
        .extend(board.shapes_from_origin(scale).map(|shape| shape.placed(1.0, Vec2::new(MARGIN, MARGIN))));
    page.ruler(Point::new(MARGIN, size.height - MARGIN), 50);
    Ok(page)
}

fn check_printable(points: usize) -> Result<(), Diagnostic> {
    check_points(points, limits::DOCUMENT_POINTS, "print", "export it as an SVG or a PNG")
}

fn picture_area(sheet: Size) -> Rect {
    Rect::new(MARGIN, MARGIN, sheet.width - MARGIN, sheet.height - MARGIN - FOOTER)
}

/// The name of a tile on a white disc.
fn badge(place: (usize, usize), centre: Point, radius: f64) -> [Shape; 3] {
    [
        Shape::Disc { centre, radius: radius + HAIRLINE, paint: GREY },
        Shape::Disc { centre, radius, paint: Paint::WHITE },
        Shape::Text(Style::HEADING.text(&label(place), centre).fitted(1.4 * radius)),
    ]
}

fn label((column, row): (usize, usize)) -> String {
    format!("{}{}", column_letters(column).to_uppercase(), row + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{FileKind, built_in};
    use crate::picture::{Layout, Palette};
    use crate::random::Stream;
    use crate::track::Track;

    #[test]
    fn tiles_cover_the_board_overlap_and_fit_the_paper() {
        let mut random = Stream::new(5);
        for paper in Paper::ALL.into_iter().cycle().take(600) {
            let board = Size::new(40.0 + random.below(1800) as f64, 40.0 + random.below(1800) as f64);
            let tiling = Tiling::new(board, paper).unwrap();
            let (last, room) = ((tiling.columns - 1, tiling.rows - 1), picture_area(tiling.sheet));
            assert_eq!(tiling.tile((0, 0)).origin(), Point::ZERO);
            assert!(
                Point::new(tiling.tile(last).x1, tiling.tile(last).y1)
                    .distance((board.width, board.height).into())
                    < 1e-9
            );
            for (column, row) in tiling.places() {
                let (tile, next) = (tiling.tile((column, row)), tiling.tile((column + 1, row + 1)));
                assert!((tile.x1 - next.x0 - 10.0).abs() < 1e-9 && (tile.y1 - next.y0 - 10.0).abs() < 1e-9);
                assert!(tile.width() <= room.width() + 1e-9 && tile.height() <= room.height() + 1e-9);
            }
        }
    }

    #[test]
    fn a_board_may_take_so_many_sheets_and_a_poster_be_so_large() {
        // Each upright sheet of A4 adds 258 mm to a strip.
        let strip = |sheets: usize| Tiling::new(Size::new(185.0, 10.0 + 258.0 * sheets as f64), Paper::A4);
        assert_eq!(strip(limits::PAGES).unwrap().count(), limits::PAGES);
        assert!(strip(limits::PAGES + 1).is_err());
        let fits = |page: f64| poster(&dotted(page - 2.0 * MARGIN, 1), 1.0).is_ok();
        assert!(fits(LARGEST_PAGE) && !fits(LARGEST_PAGE + 1.0));
    }

    /// A board with one line of so many points from side to side.
    fn dotted(width: f64, points: usize) -> Scene {
        let mut line = vec![Point::ZERO; points];
        line[0].x = width;
        let (bounds, shapes) = (Rect::new(0.0, 0.0, width, 100.0), vec![Shape::line(line, 1.0, Paint::INK)]);
        Scene { title: String::new(), bounds, ground: Paint::WHITE, shapes }
    }

    #[test]
    fn the_points_of_a_pdf_count_on_each_page() {
        let fits = |points| poster(&dotted(400.0, points), 1.0).is_ok();
        assert!(fits(limits::DOCUMENT_POINTS - 4) && !fits(limits::DOCUMENT_POINTS - 3));
        // Two tiles and the assembly map each show the line and the ground, which cost 12 points more.
        let tiling = Tiling::new(Size::new(400.0, 100.0), Paper::A4).unwrap();
        let pages = |points| tiling.pages(&dotted(400.0, points), 1.0, 20.0).map(|pages| pages.len());
        assert_eq!(pages(limits::DOCUMENT_POINTS / 3 - 12), Ok(3));
        assert!(pages(limits::DOCUMENT_POINTS / 3 - 11).is_err());
    }

    #[test]
    fn the_paper_is_turned_to_save_sheets() {
        // A4 on its side shows 275 x 181 mm, so two such sheets span 540 mm. Upright it would take three.
        let tiling = Tiling::new(Size::new(540.0, 180.0), Paper::A4).unwrap();
        assert_eq!((tiling.columns, tiling.rows, tiling.sheet), (2, 1, Size::new(297.0, 210.0)));
    }

    #[test]
    fn every_square_is_on_a_page_at_the_width_that_was_asked() {
        let track = Track::parse(&built_in(FileKind::Track, "test-oval").unwrap()).unwrap();
        let layout = Layout::new(&track);
        let board = Scene::framed(&track, &layout, &[], &Palette::LIGHT, false);
        for square_mm in [12.0, 20.0, 33.5] {
            let scale = square_mm / layout.lane_width();
            let tiling = Tiling::new(board.bounds.size() * scale, Paper::Letter).unwrap();
            let pages = tiling.pages(&board, scale, square_mm).unwrap();
            let mut seen = std::collections::BTreeSet::new();
            for (page, place) in pages[pages.len() - tiling.count()..].iter().zip(tiling.places()) {
                let (window, shapes) = page.picture.as_ref().unwrap();
                for shape in shapes {
                    let Shape::Line { points, is_closed: true, paint, .. } = shape else { continue };
                    if *paint == Palette::LIGHT.lines && window.contains(points[0]) {
                        assert!((points[0].distance(points[points.len() - 1]) - square_mm).abs() < 0.03);
                        let on_board = points[0] - window.origin() + tiling.tile(place).origin().to_vec2();
                        let in_layout = board.bounds.origin() + on_board / scale;
                        seen.extend(
                            layout
                                .squares()
                                .iter()
                                .position(|it| it.ribbon.rungs[0][0].distance(in_layout) < 1e-6),
                        );
                    }
                }
            }
            assert_eq!(seen.len(), track.squares().len());
        }
    }
}
