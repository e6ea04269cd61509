//! Sheets of cards to cut out. Neighbours share an edge, so one cut serves both.

use kurbo::{Point, Rect, Size, Vec2};

use super::kit::{Card, Kit};
use super::page::{GREY, HAIRLINE, Page, Paper, Style, check_page_count};
use crate::diagnostic::Diagnostic;
use crate::picture::shape::{corners, rounded};
use crate::picture::text::cut_short;
use crate::picture::{Paint, Shape};

/// In millimetres: the size of small board game cards, for which sleeves are sold.
const CARD: Size = Size::new(44.0, 63.0);
const MARGIN: f64 = 12.0;
const TITLE_LEADING: f64 = 5.0;
const MOST_TITLE_LINES: usize = 4;
/// A card has no room for more, and measuring them for every copy would take long.
const MOST_TITLE_LETTERS: usize = 100;
const MOST_LETTERS: usize = 1_000;
/// One for each deck, in turn.
const DECK_COLOURS: [Paint; 5] = [
    Paint::hex(0xb82d27),
    Paint::hex(0x2b5f9e),
    Paint::hex(0x2f7a47),
    Paint::hex(0x9a6412),
    Paint::hex(0x68429a),
];

pub(super) fn pages(kit: &Kit, paper: Paper) -> Result<Vec<Page>, Diagnostic> {
    let size = paper.size();
    let columns = ((size.width - 2.0 * MARGIN) / CARD.width) as usize;
    let rows = ((size.height - 2.0 * MARGIN) / CARD.height) as usize;
    let copies =
        kit.decks.iter().flat_map(|deck| &deck.cards).fold(0, |sum, card| card.copies.saturating_add(sum));
    let total = copies.div_ceil(columns * rows);
    check_page_count(total, "the cards", "export the track without the rules")?;

    let cards = kit.decks.iter().zip(DECK_COLOURS.iter().cycle()).flat_map(|(deck, colour)| {
        deck.cards
            .iter()
            .flat_map(move |card| std::iter::repeat_n((card, deck.name.as_str(), *colour), card.copies))
    });
    let cards: Vec<(&Card, &str, Paint)> = cards.collect();
    let block = Rect::from_center_size(
        size.to_rect().center(),
        (CARD.width * columns as f64, CARD.height * rows as f64),
    );
    let page = |(cards, number): (&[(&Card, &str, Paint)], usize)| {
        let mut page = Page::new(size);
        let caption = format!("{}: cards {number} of {total}. Cut along the grey lines.", kit.title);
        page.write(&caption, Point::new(block.x0, block.y0 - 4.0), block.width(), Style::SMALL);
        for (index, (card, deck, colour)) in cards.iter().enumerate() {
            let place =
                Vec2::new((index % columns) as f64 * CARD.width, (index / columns) as f64 * CARD.height);
            face(&mut page, Rect::from_origin_size(block.origin() + place, CARD), card, deck, *colour);
        }
        page
    };
    Ok(cards.chunks(columns * rows).zip(1..).map(page).collect())
}

fn face(page: &mut Page, outer: Rect, card: &Card, deck: &str, colour: Paint) {
    let inner = outer.inset(-3.0);
    let (middle, width) = (inner.center().x, inner.width() - 4.0);
    let heading = Style { paint: Paint::WHITE, size: 4.0, ..Style::HEADING };
    let title: Vec<String> = heading
        .lines(&cut_short(&card.title, MOST_TITLE_LETTERS), width)
        .into_iter()
        .take(MOST_TITLE_LINES)
        .collect();
    let band = Rect { y1: inner.y0 + 4.0 + title.len() as f64 * TITLE_LEADING, ..inner };
    page.shapes.push(Shape::outline(corners(outer), HAIRLINE, GREY.faded(0.6)));
    page.shapes.push(Shape::Polygon { points: rounded(band, 2.0), paint: colour });
    page.shapes.push(Shape::rectangle(Rect { y0: band.center().y, ..band }, colour));
    page.shapes.push(Shape::outline(rounded(inner, 2.0), 0.5, colour));
    let mut centred = |text: &str, y: f64, style: Style| {
        page.shapes.push(Shape::Text(style.text(text, Point::new(middle, y)).fitted(width)))
    };
    for (line, number) in title.iter().zip(0..) {
        centred(line, band.y0 + 2.0 + (f64::from(number) + 0.5) * TITLE_LEADING, heading);
    }
    centred(&cut_short(deck, MOST_TITLE_LETTERS), inner.y1 - 3.2, Style { paint: colour, ..Style::SMALL });

    let body = Rect { y0: band.y1 + 2.0, y1: inner.y1 - 6.5, ..inner };
    // A card with nothing but a name shows that large.
    let figure = card.figure.as_ref().or(card.lines.is_empty().then_some(&card.title));
    let figure_height = if figure.is_some() { 20.0 } else { 0.0 };
    let (style, lines) = fitted_lines(&card.lines, Size::new(width, body.height() - figure_height));
    let top = body.center().y - (figure_height + lines.len() as f64 * style.leading()) / 2.0;
    if let Some(figure) = figure {
        centred(
            &cut_short(figure, MOST_TITLE_LETTERS),
            top + figure_height / 2.0,
            Style { size: 21.0, paint: colour, ..Style::TITLE },
        );
    }
    for (line, number) in lines.iter().zip(0..) {
        centred(line, top + figure_height + (f64::from(number) + 0.5) * style.leading(), style);
    }
}

/// The largest lettering at which the lines fit `room`. What does not fit even the smallest is cut off.
fn fitted_lines(paragraphs: &[String], room: Size) -> (Style, Vec<String>) {
    let mut left = MOST_LETTERS;
    let within_room = |text: &String| {
        let kept = (left > 0).then(|| cut_short(text, left))?;
        left = left.saturating_sub(kept.chars().count().max(1));
        Some(kept)
    };
    let paragraphs: Vec<String> = paragraphs.iter().map_while(within_room).collect();
    let at_size = |size: f64| {
        let style = Style { size, ..Style::BODY };
        (style, paragraphs.iter().flat_map(|text| style.lines(text, room.width)).collect::<Vec<_>>())
    };
    let fits = |(style, lines): &(Style, Vec<String>)| lines.len() as f64 * style.leading() <= room.height;
    let (style, mut lines) =
        [3.6, 3.1, 2.6, 2.2].into_iter().map(at_size).find(fits).unwrap_or_else(|| at_size(1.8));
    lines.truncate((room.height / style.leading()) as usize);
    (style, lines)
}
