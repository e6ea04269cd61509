//! The pages to cut up, apart from the cards: fold-up pieces, labels for dice, and dashboards.

use kurbo::{Point, Rect, Size, Vec2};

use super::kit::{Die, Kit, Piece};
use super::page::{GREY, HAIRLINE, Page, Paper, Style};
use super::sheet::Sheet;
use crate::diagnostic::Diagnostic;
use crate::picture::shape::{corners, rounded};
use crate::picture::{Paint, Shape};
use crate::track::Colour;

/// The dice that shops sell, the most usual first.
const BLANK_DICE: [usize; 6] = [6, 4, 8, 10, 12, 20];
/// In millimetres, as is every size here. It fits a face of a die of 16.
const LABEL: f64 = 12.0;
/// For a die with more than six faces.
const SMALL_LABEL: f64 = 7.0;
const GAP: f64 = 2.0;

pub(super) fn pages(kit: &Kit, paper: Paper, square_mm: f64) -> Result<Vec<Page>, Diagnostic> {
    let mut sheet = Sheet::new(paper);
    if !kit.pieces.is_empty() {
        sheet.heading("Pieces");
        let how = "Cut each strip out, fold it on the dashed lines into a tent, and glue one grey flap on the other.";
        sheet.paragraph(how, 0.0, Style::BODY);
        let width = (0.8 * square_mm).clamp(10.0, 28.0);
        sheet.in_rows(&kit.pieces, Size::new(width, 3.8 * width), piece);
    }
    if kit.dice.iter().any(|die| die.is_special) {
        sheet.heading("Labels for dice");
        kit.dice.iter().filter(|die| die.is_special).for_each(|die| sheet.labels(die));
    }
    if let Some(first) = kit.dashboards.first() {
        sheet.make_room((40.0 + 12.0 * first.gauges.len() as f64).min(0.7 * sheet.area.height()));
        sheet.heading("Dashboards");
        let how = "Put a marker on the shaded box of each track. Where there is no track, write in pencil.";
        sheet.paragraph(how, 0.0, Style::BODY);
        kit.dashboards.iter().for_each(|dashboard| sheet.dashboard(dashboard));
    }
    sheet.finish(&kit.title, "cut-outs")
}

/// From the top: a flap, a side that hangs upside down, a side, and a flap.
fn piece(page: &mut Page, piece: &Piece, strip: Rect) {
    let (flap, colour) = (0.8 * strip.width(), Paint::from(piece.colour));
    let folds = [strip.y0 + flap, strip.center().y, strip.y1 - flap];
    page.shapes.push(Shape::rectangle(strip, GREY.mixed(Paint::WHITE, 0.85)));
    page.shapes.push(Shape::rectangle(Rect { y0: folds[0], y1: folds[2], ..strip }, colour));
    let first = page.shapes.len();
    let side = Rect { y0: folds[1], y1: folds[2], ..strip }.inset(-1.2);
    let figure = Rect { y1: side.y0 + 0.6 * side.height(), ..side };
    let reach = Vec2::new(0.55 * figure.height(), 0.0);
    page.shapes.extend(piece.shape.shapes(piece.colour, figure.center(), reach));
    let style = Style { size: 0.22 * strip.width(), paint: colour.lettering(), ..Style::STRONG };
    page.fill_with_text(&piece.name, Rect { y0: figure.y1, ..side }, style, true);
    let upright = page.shapes[first..].to_vec();
    page.shapes.extend(upright.into_iter().map(|shape| shape.upside_down(strip.center())));
    for y in folds {
        page.shapes.extend(Shape::dashes(
            &[Point::new(strip.x0, y), Point::new(strip.x1, y)],
            1.0,
            HAIRLINE,
            Paint::INK,
        ));
    }
    page.shapes.push(Shape::outline(corners(strip), HAIRLINE, Paint::INK));
}

impl Sheet {
    /// Sets things of one size side by side, in as many rows as they need.
    fn in_rows<T>(&mut self, things: &[T], size: Size, draw: impl Fn(&mut Page, &T, Rect)) {
        let across = ((self.area.width() + GAP) / (size.width + GAP)) as usize;
        for row in things.chunks(across) {
            self.make_room(size.height);
            for (index, thing) in row.iter().enumerate() {
                let corner =
                    Point::new(self.area.x0, self.y) + Vec2::new(index as f64 * (size.width + GAP), 0.0);
                draw(&mut self.page, thing, Rect::from_origin_size(corner, size));
            }
            self.y += size.height + GAP;
        }
    }

    fn labels(&mut self, die: &Die) {
        let sides = BLANK_DICE.into_iter().find(|sides| sides.is_multiple_of(die.faces.len()));
        let how = match sides {
            Some(sides) if die.copies > 1 => format!("stick these on {} dice with {sides} sides", die.copies),
            Some(sides) => format!("stick these on a die with {sides} sides"),
            None => "no die has so many sides, so draw one of these from a cup, and put it back".to_owned(),
        };
        self.make_room(LABEL + 2.0 * Style::BODY.leading());
        self.paragraph(&format!("{}: {how}.", die.name), 0.0, Style::BODY);
        let faces: Vec<&String> = die
            .faces
            .iter()
            .cycle()
            .take(sides.map_or(die.faces.len(), |sides| sides * die.copies))
            .collect();
        let side = if sides.is_some_and(|sides| sides != 6) { SMALL_LABEL } else { LABEL };
        self.in_rows(&faces, Size::new(side, side), |page, face, label| {
            let colour = Colour::named(face).or(die.colour).map_or(Paint::WHITE, Paint::from);
            page.shapes.push(Shape::Polygon { points: rounded(label, 0.12 * side), paint: colour });
            page.shapes.push(Shape::outline(rounded(label, 0.12 * side), HAIRLINE, Paint::INK));
            // The die's name tells it from the others once the labels are stuck on.
            let name = Rect { y0: label.y1 - 0.28 * side, ..label }.inset(-0.04 * side);
            page.fill_with_text(
                &die.name,
                name,
                Style { paint: colour.lettering().faded(0.7), ..Style::SMALL },
                true,
            );
            let style = Style { size: 0.55 * side, paint: colour.lettering(), ..Style::STRONG };
            page.fill_with_text(
                face,
                Rect { y1: name.y0 + 0.05 * side, ..label }.inset(-0.06 * side),
                style,
                true,
            );
        });
    }
}
