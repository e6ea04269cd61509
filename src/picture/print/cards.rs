//! Sheets of cards to cut out, each followed by a sheet of their backs. Every size is in millimetres.

use kurbo::{Point, Rect, Size, Vec2};
use serde::{Deserialize, Serialize};

use super::ExportSettings;
use super::decks::Deck;
use super::faces::CardFace;
use super::kit::Kit;
use super::page::{GREY, HAIRLINE, Page, Style, check_page_count};
use crate::diagnostic::Diagnostic;
use crate::picture::shape::{corners, rounded};
use crate::picture::{Paint, Shape};

/// What a printer leaves blank, with room for the caption.
const MARGIN: Size = Size::new(8.0, 7.5);
/// The blank edge of a face, so that a cut a little off the line does not show.
const EDGE: f64 = 3.0;
/// How far the backs of cards that share their edges reach past them.
const SHARED_BLEED: f64 = 2.0;
/// The sizes of lettering that are tried, on a mini card. The last can only just be read.
const LETTER_SIZES: [f64; 6] = [3.6, 3.1, 2.6, 2.2, 1.9, 1.7];
const MOST_WARNINGS: usize = 5;

/// The sizes of card for which sleeves are sold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CardSize {
    /// 44 by 63 mm.
    Mini,
    /// 63 by 88 mm.
    Poker,
}

impl CardSize {
    fn size(self) -> Size {
        match self {
            Self::Mini => Size::new(44.0, 63.0),
            Self::Poker => Size::new(63.0, 88.0),
        }
    }
}

/// Where the cards lie on a sheet. The block is centred, so that turning the sheet over takes it onto itself.
struct Grid {
    sheet: Size,
    card: Size,
    bleed: f64,
    columns: usize,
    rows: usize,
}

impl Grid {
    fn new(settings: &ExportSettings) -> Self {
        let (sheet, card, bleed) = (settings.paper.size(), settings.card_size.size(), settings.bleed_mm);
        let columns = ((sheet.width - 2.0 * MARGIN.width) / (card.width + 2.0 * bleed)) as usize;
        let rows = ((sheet.height - 2.0 * MARGIN.height) / (card.height + 2.0 * bleed)) as usize;
        Self { sheet, card, bleed, columns, rows }
    }

    fn block(&self) -> Rect {
        let cell = self.card + Size::new(2.0 * self.bleed, 2.0 * self.bleed);
        Rect::from_center_size(
            self.sheet.to_rect().center(),
            (cell.width * self.columns as f64, cell.height * self.rows as f64),
        )
    }

    fn front(&self, index: usize) -> Rect {
        let step = self.card.to_vec2() + Vec2::splat(2.0 * self.bleed);
        let place = Vec2::new((index % self.columns) as f64 * step.x, (index / self.columns) as f64 * step.y);
        Rect::from_origin_size(self.block().origin() + place + Vec2::splat(self.bleed), self.card)
    }

    /// Behind the front, once the sheet is turned over its long edge.
    fn back(&self, index: usize) -> Rect {
        let front = self.front(index);
        front.with_origin((self.sheet.width - front.x1, front.y0))
    }
}

/// The pages, and a warning for each card whose text has had to be cut.
pub(super) fn pages(
    kit: &Kit,
    settings: &ExportSettings,
) -> Result<(Vec<Page>, Vec<Diagnostic>), Diagnostic> {
    let grid = Grid::new(settings);
    let per_sheet = grid.columns * grid.rows;
    let total = kit.decks.iter().fold(0, |sum, deck| deck.size().saturating_add(sum)).div_ceil(per_sheet);
    check_page_count(total, "the cards", "export the track without the rules")?;

    let mut warnings = Vec::new();
    let mut cards: Vec<(Vec<Shape>, usize, &Deck)> = Vec::new();
    for (deck, (card, copies)) in
        kit.decks.iter().flat_map(|deck| deck.cards.iter().map(move |card| (deck, card)))
    {
        let (shapes, is_whole) = face(grid.card, card, &deck.name);
        cards.push((shapes, *copies, deck));
        let warning = Diagnostic::warning(format!(
            "the text of the card “{}” does not fit, and is cut short",
            card.title
        ))
        .hint("shorten it, or print poker cards; the reference sheet has all of it");
        if !is_whole && warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    let cards: Vec<_> = cards
        .iter()
        .flat_map(|(shapes, copies, deck)| std::iter::repeat_n((shapes, *deck), *copies))
        .collect();
    let mut pages = Vec::new();
    for (cards, number) in cards.chunks(per_sheet).zip(1..) {
        let (mut fronts, mut backs) = (Page::new(grid.sheet), Page::new(grid.sheet));
        let duplex = if settings.has_card_backs {
            " The next page goes on the back: flip on the long edge."
        } else {
            ""
        };
        let caption = format!("{}: cards {number} of {total}. Cut along the grey lines.{duplex}", kit.title);
        fronts.write(
            &caption,
            grid.block().origin() - Vec2::new(0.0, 2.2),
            grid.block().width(),
            Style::SMALL,
        );
        let reach = if grid.bleed > 0.0 { grid.bleed } else { SHARED_BLEED };
        for (index, (shapes, deck)) in cards.iter().enumerate() {
            fronts.shapes.extend(
                shapes.iter().map(|shape| shape.clone().placed(1.0, grid.front(index).origin().to_vec2())),
            );
            cut_marks(&mut fronts, grid.front(index), grid.bleed);
            backs.shapes.push(Shape::rectangle(grid.back(index).inset(reach), deck.back.1.into()));
        }
        for (index, (_, deck)) in cards.iter().enumerate() {
            back(&mut backs, grid.back(index), &kit.title, deck);
        }
        pages.push(fronts);
        pages.extend(settings.has_card_backs.then_some(backs));
    }
    Ok((pages, warnings))
}

/// Cards with a bleed get marks outside their corners, so that no line is left on them.
fn cut_marks(page: &mut Page, card: Rect, bleed: f64) {
    let corners = corners(card);
    if bleed == 0.0 {
        return page.shapes.push(Shape::outline(corners, HAIRLINE, GREY.faded(0.6)));
    }
    for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
        let out = (to - from).normalize() * bleed;
        page.rule(from - out * 0.2, from - out, HAIRLINE, GREY);
        page.rule(to + out * 0.2, to + out, HAIRLINE, GREY);
    }
}

/// Nothing comes near the edge, since no printer lines the two sides up exactly.
fn back(page: &mut Page, card: Rect, game: &str, deck: &Deck) {
    let (inner, colour) = (card.inset(-5.5), Paint::from(deck.back.1));
    page.shapes.push(Shape::rectangle(card, colour));
    page.shapes.push(Shape::outline(rounded(inner, 2.5), 0.5, Paint::WHITE.faded(0.7)));
    let middle = inner.center();
    let diamond = [(0.0, -0.42), (0.42, 0.0), (0.0, 0.42), (-0.42, 0.0)];
    let points = diamond.map(|(x, y)| middle + Vec2::new(x * inner.width(), y * inner.height())).into();
    page.shapes.push(Shape::Polygon { points, paint: Paint::WHITE.faded(0.14) });
    let white = |size: f64, style: Style| Style { size: size * card.width(), paint: Paint::WHITE, ..style };
    let room = |down: f64, height: f64| {
        Rect::from_center_size(
            middle + Vec2::new(0.0, down * inner.height()),
            (inner.width() - 4.0, height * inner.height()),
        )
    };
    page.fill_with_text(game, room(-0.03, 0.3), white(0.13, Style::STRONG), true);
    page.fill_with_text(&deck.back.0, room(0.2, 0.14), white(0.075, Style::BODY), true);
}

/// A face with its top left corner at the origin, and whether all its text has fitted.
fn face(size: Size, card: &CardFace, deck: &str) -> (Vec<Shape>, bool) {
    let mut page = Page::new(size);
    let (inner, scale) = (size.to_rect().inset(-EDGE), size.width / CardSize::Mini.size().width);
    let (colour, width) = (Paint::from(card.colour), inner.width() - 4.0);
    let dark = colour.standing_out_from(Paint::WHITE);
    let across = |top: f64, height: f64| Rect::from_origin_size((inner.x0 + 2.0, top), (width, height));

    let heading = Style { paint: card.ink().into(), size: 4.0 * scale, ..Style::HEADING };
    let title_lines = heading.lines(&card.title, width).len().clamp(1, 3);
    let band = Rect { y1: inner.y0 + (4.0 + 5.0 * title_lines as f64) * scale, ..inner };
    page.shapes.push(Shape::Polygon { points: rounded(band, 2.0), paint: colour });
    page.shapes.push(Shape::rectangle(Rect { y0: band.center().y, ..band }, colour));
    page.shapes.push(Shape::outline(rounded(inner, 2.0), 0.5, dark));
    page.fill_with_text(&card.title, band.inset(-1.5), heading, true);
    page.fill_with_text(deck, across(inner.y1 - 5.0, 3.6), Style::SMALL, true);

    let mut body = Rect { y1: inner.y1 - 5.5, ..across(band.y1 + 1.5, 0.0) };
    if let Some(picture) = &card.picture {
        let share = if card.lines.is_empty() && card.figure.is_none() { 1.0 } else { 0.5 };
        page.shapes.push(Shape::picture_within(picture, across(body.y0, share * body.height())));
        body.y0 += share * body.height();
    }
    // A card with nothing but a name shows that large, and so does one whose name is a number or a sign.
    let is_title_all = card.picture.is_none() && (card.lines.is_empty() || card.title.chars().count() <= 2);
    let figure = card.figure.as_ref().or(is_title_all.then_some(&card.title));
    let figure_height = if figure.is_some() { (20.0 * scale).min(0.6 * body.height()) } else { 0.0 };
    let (style, lines, is_whole) =
        fitted_lines(&card.lines, Size::new(width, body.height() - figure_height), scale);
    let top = body.center().y - (figure_height + lines.len() as f64 * leading(style)) / 2.0;
    if let Some(figure) = figure {
        page.fill_with_text(
            figure,
            across(top, figure_height),
            Style { size: 17.0 * scale, paint: dark, ..Style::TITLE },
            true,
        );
    }
    for (line, number) in lines.iter().zip(0..) {
        let centre =
            Point::new(inner.center().x, top + figure_height + (f64::from(number) + 0.5) * leading(style));
        page.shapes.push(Shape::Text(style.text(line, centre).fitted(width)));
    }
    (page.shapes, is_whole)
}

fn leading(style: Style) -> f64 {
    1.27 * style.size
}

/// The largest lettering at which the paragraphs fit `room`, running them together if need be, and whether they do.
fn fitted_lines(paragraphs: &[String], room: Size, scale: f64) -> (Style, Vec<String>, bool) {
    // A heading must not be parted from its value, so a dot holds the place of the space until the lines are broken.
    let unbroken = |text: &String| text.replace(": ", ":·");
    let together = [paragraphs.iter().map(unbroken).collect::<Vec<_>>().join("; ")];
    let sizes = [LETTER_SIZES[0] * scale].into_iter().chain(LETTER_SIZES);
    let tries = sizes
        .flat_map(|size| [(size, paragraphs), (size, &together[..])])
        .filter(|(size, text)| *size < 3.0 || text.len() == paragraphs.len());
    let mut last = (Style::BODY, Vec::new());
    for (size, paragraphs) in tries {
        let style = Style { size, ..Style::BODY };
        let lines = paragraphs.iter().flat_map(|text| style.lines(text, room.width));
        last = (style, lines.map(|line| line.replace(":·", ": ")).collect());
        if last.1.len() as f64 * leading(style) <= room.height {
            return (last.0, last.1, true);
        }
    }
    let (style, mut lines) = last;
    lines.truncate(((room.height / leading(style)) as usize).saturating_sub(1));
    lines.push("(see the reference sheet)".to_owned());
    (style, lines, false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::{Format, Paper};

    #[test]
    fn each_back_lies_behind_its_front_and_within_the_margins() {
        for (paper, card_size, bleed_mm) in Paper::ALL.into_iter().flat_map(|paper| {
            [
                (paper, CardSize::Mini, 0.0),
                (paper, CardSize::Poker, 0.0),
                (paper, CardSize::Poker, 3.0),
                (paper, CardSize::Mini, 5.0),
            ]
        }) {
            let grid =
                Grid::new(&ExportSettings { paper, card_size, bleed_mm, ..ExportSettings::new(Format::Pdf) });
            for index in 0..grid.columns * grid.rows {
                let (front, back) = (grid.front(index), grid.back(index));
                assert!(
                    (front.center().x + back.center().x - paper.size().width).abs() < 1e-9
                        && front.y0 == back.y0
                );
                assert!((front.width() - card_size.size().width).abs() < 1e-9);
                assert!(paper.size().to_rect().inset(-7.0).contains_rect(front.inset(bleed_mm)));
            }
            assert!((grid.front(1).x0 - grid.front(0).x1 - 2.0 * bleed_mm).abs() < 1e-9);
        }
        let poker = |paper| {
            Grid::new(&ExportSettings {
                paper,
                card_size: CardSize::Poker,
                ..ExportSettings::new(Format::Pdf)
            })
        };
        assert!([Paper::A4, Paper::Letter].map(poker).iter().all(|grid| (grid.columns, grid.rows) == (3, 3)));
    }
}
