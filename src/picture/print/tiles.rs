//! The pages of a board: its tiles with their assembly map, or one poster. Every size is in millimetres.

use kurbo::{Point, Rect, Size, Vec2};

use super::page::{ACCENT, GREY, HAIRLINE, Page, Style};
use super::tiling::{FOOTER, MARGIN, OVERLAP, Tiling, picture_area};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::{count, thousands};
use crate::limits;
use crate::picture::complexity::check_points;
use crate::picture::shape::corners;
use crate::picture::{Paint, Scene, Shape};
use crate::track::column_letters;

/// PDF readers refuse a page of more than 200 inches.
const LARGEST_PAGE: f64 = 5080.0;

impl Tiling {
    /// The assembly map, if there is anything to assemble or a `key` that has no place on the board, and then each tile.
    pub fn pages(
        &self,
        board: &Scene,
        key: Option<&Scene>,
        scale: f64,
        square_mm: f64,
    ) -> Result<Vec<Page>, Diagnostic> {
        let has_map = self.count() > 1 || key.is_some();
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
        let map = has_map.then(|| self.assembly_map(board, key, scale, square_mm));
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
        if self.is_printed((column + 1, row)) {
            let strip = Rect { x0: window.x1 - OVERLAP, ..window };
            glue_strip(strip, Point::new(strip.x0, strip.y1), (column + 1, row));
        }
        if self.is_printed((column, row + 1)) {
            let strip = Rect { y0: window.y1 - OVERLAP, ..window };
            glue_strip(strip, Point::new(strip.x1, strip.y0), (column, row + 1));
        }
    }

    fn assembly_map(&self, board: &Scene, key: Option<&Scene>, scale: f64, square_mm: f64) -> Page {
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
            "3. Begin at the top left. Glue each sheet over the strip that bears its name, up to the red line.",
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

        let mut room = Rect { y0: area.y0 + 54.0, ..area };
        if let Some(key) = key {
            let scale = 6.0_f64.min(0.4 * room.height() / key.bounds.height());
            room.y1 -= key.bounds.height() * scale + 6.0;
            page.shapes.extend(
                key.shapes_from_origin(scale)
                    .map(|shape| shape.placed(1.0, Vec2::new(room.x0, room.y1 + 6.0))),
            );
        }
        let shrink = (room.width() / self.board.width).min(room.height() / self.board.height);
        let offset = Vec2::new(room.center().x - self.board.width * shrink / 2.0, room.y0);
        page.shapes.extend(board.shapes_from_origin(scale * shrink).map(|shape| shape.placed(1.0, offset)));
        let veil = |part: Rect| {
            Shape::rectangle((part.scale_from_origin(shrink) + offset).inset(0.05), Paint::WHITE)
        };
        page.shapes.extend(self.unprinted().map(veil));
        for place in self.places() {
            let tile = self.tile(place);
            let seen = Rect {
                x1: tile.x1 - if self.is_printed((place.0 + 1, place.1)) { OVERLAP } else { 0.0 },
                y1: tile.y1 - if self.is_printed((place.0, place.1 + 1)) { OVERLAP } else { 0.0 },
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
mod tests;
