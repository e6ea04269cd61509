//! A dashboard for each player: a track of boxes for each field, to move a marker along.

use std::collections::BTreeSet;

use kurbo::{Point, Rect};

use super::census::{Census, MOST_VALUES};
use super::page::{GREY, HAIRLINE, Style};
use super::sheet::Sheet;
use crate::check::model::Field;
use crate::check::types::{KindId, NONE, Type};
use crate::engine::Position;
use crate::picture::shape::{corners, rounded};
use crate::picture::{Paint, Shape};
use crate::syntax::tree::Holder;
use crate::track::Colour;

/// In millimetres. A box holds a cube of 8 or 10.
const BOX: f64 = 10.0;
const NAME_WIDTH: f64 = 27.0;
const PADDING: f64 = 3.0;
const BAND: f64 = 8.0;
/// A field with more values than this gets a space to write in.
const MOST_BOXES: usize = 39;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Dashboard {
    pub title: String,
    pub colour: Colour,
    pub gauges: Vec<Gauge>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Gauge {
    /// With its unit, if it has one.
    pub label: String,
    /// None for a value that is written down.
    pub boxes: Vec<String>,
    /// The value at the start.
    pub start: String,
}

impl Dashboard {
    /// One for the player in `seat` and one for each of their pieces. With no seat, those that belong to nobody.
    pub fn all_of(position: Position<'_>, census: &Census, seat: Option<usize>) -> Vec<Self> {
        let program = position.program;
        let colour = seat.map_or(GREY.colour, |seat| {
            let [red, green, blue] = program.setup.seats[seat].colour;
            Colour(red, green, blue)
        });
        let own = |holder, kind, owner| gauges(position, census, holder, kind, owner);
        let mut boards = vec![match seat {
            Some(seat) => Self {
                title: program.setup.seats[seat].name.clone(),
                colour,
                gauges: own(Holder::Player, None, seat),
            },
            None => Self { title: "For all".to_owned(), colour, gauges: own(Holder::State, None, 0) },
        }];
        for (index, piece) in
            program.tables.pieces.iter().enumerate().filter(|(_, piece)| piece.owner == seat)
        {
            let gauges = own(Holder::Piece, Some(piece.kind), index).into_iter().chain(lap_gauge(position));
            match boards.iter_mut().find(|board| board.title == piece.name) {
                Some(players) => players.gauges.extend(gauges),
                None => boards.push(Self { title: piece.name.clone(), colour, gauges: gauges.collect() }),
            }
        }
        boards.retain(|board| !board.gauges.is_empty());
        boards
    }
}

fn gauges(
    position: Position<'_>,
    census: &Census,
    holder: Holder,
    kind: Option<KindId>,
    owner: usize,
) -> Vec<Gauge> {
    let program = position.program;
    let fields = program.model().fields.iter().zip(&program.layout.fields).zip(&census.values);
    let own = fields
        .filter(|((field, _), _)| field.holder == holder && field.starts.iter().any(|(of, _)| *of == kind));
    own.filter_map(|((field, column), seen)| gauge(position, field, position.get(column.plus(owner)), seen))
        .collect()
}

fn gauge(position: Position<'_>, field: &Field, start: i32, seen: &BTreeSet<i32>) -> Option<Gauge> {
    let model = position.program.model();
    let symbol = field.unit.map(|unit| &*model.units[unit].symbol).unwrap_or_default();
    let show = |value: i32| {
        let text = position.show(value, &field.ty, field.unit);
        text.strip_suffix(symbol).unwrap_or(&text).trim_end().to_owned()
    };
    let values = match &field.ty {
        // A number that has no value at first is a result, which is noted once.
        Type::Number if start != NONE => number_scale(seen, start),
        Type::Truth => vec![0, 1],
        Type::Row(table) => (0..model.tables[*table].rows.len() as i32).collect(),
        _ => Vec::new(),
    };
    let label = field.label.as_ref()?;
    Some(Gauge {
        label: if symbol.is_empty() { label.clone() } else { format!("{label} ({symbol})") },
        boxes: if values.len() > MOST_BOXES { Vec::new() } else { values.into_iter().map(show).collect() },
        start: if start == NONE { String::new() } else { show(start) },
    })
}

/// From nothing to the most that has been seen, and some more if the number rises in play, since people play better
/// than chance does.
fn number_scale(seen: &BTreeSet<i32>, start: i32) -> Vec<i32> {
    let (least, most) =
        (seen.first().map_or(0, |least| 0.min(*least)), seen.last().map_or(0, |most| 0.max(*most)));
    if seen.len() > MOST_VALUES || least == most {
        return Vec::new();
    }
    let step = [1000, 100, 50, 10, 5]
        .into_iter()
        .find(|step| seen.len() > 2 && seen.iter().all(|value| value % step == 0));
    let step = step.unwrap_or(1);
    let most = if most == start { most } else { most.saturating_add((most / 8).max(step)) };
    (least..=most).step_by(step as usize).take(MOST_BOXES + 1).collect()
}

fn lap_gauge(position: Position<'_>) -> Option<Gauge> {
    let program = position.program;
    let laps = program.options[program.model().options.iter().position(|option| option.counts_laps)?];
    let boxes = (0..=laps).take(MOST_BOXES).map(|laps| laps.to_string()).collect();
    (laps > 1).then(|| Gauge { label: "Laps done".to_owned(), boxes, start: "0".to_owned() })
}

impl Sheet {
    pub(super) fn dashboard(&mut self, board: &Dashboard) {
        let room = self.area.width() - 2.0 * PADDING - NAME_WIDTH;
        let box_width = |gauge: &Gauge| {
            let widest = gauge
                .boxes
                .iter()
                .map(|text| Style::BODY.text(text, Point::ZERO).width())
                .fold(0.0, f64::max);
            (widest + 2.0).clamp(BOX, 3.0 * BOX)
        };
        let per_row = |gauge: &Gauge| (room / box_width(gauge)) as usize;
        let height = |gauge: &Gauge| gauge.boxes.len().div_ceil(per_row(gauge)).max(1) as f64 * BOX + 2.0;
        // One that is too tall for a page goes on under the same title.
        let mut rest = &board.gauges[..];
        while !rest.is_empty() {
            let mut tall = BAND + 2.0 * PADDING - 2.0;
            let fits = |gauge: &&Gauge| {
                let fits = tall + height(gauge) <= self.area.height();
                tall += if fits { height(gauge) } else { 0.0 };
                fits
            };
            let (now, later) = rest.split_at(rest.iter().take_while(fits).count().max(1));
            rest = later;
            self.make_room(tall);
            let outline = Rect { y0: self.y, y1: self.y + tall, ..self.area };
            let colour = Paint::from(board.colour);
            self.page.shapes.push(Shape::rectangle(Rect { y1: outline.y0 + BAND, ..outline }, colour));
            self.page.shapes.push(Shape::outline(corners(outline), HAIRLINE, GREY));
            let title = Style { paint: colour.lettering(), ..Style::HEADING };
            self.page.write(
                &board.title,
                Point::new(outline.x0 + PADDING, outline.y0 + BAND / 2.0),
                room,
                title,
            );
            self.y += BAND + PADDING;
            for gauge in now {
                self.gauge(gauge, box_width(gauge), per_row(gauge), colour);
                self.y += height(gauge);
            }
            self.y = outline.y1 + 4.0;
        }
    }

    fn gauge(&mut self, gauge: &Gauge, width: f64, per_row: usize, colour: Paint) {
        let (left, top) = (self.area.x0 + PADDING, self.y);
        let name = Rect::from_origin_size((left, top), (NAME_WIDTH - 2.0, BOX));
        self.page.fill_with_text(&gauge.label, name, Style::STRONG, false);
        if gauge.boxes.is_empty() {
            let space = Rect::from_origin_size((left + NAME_WIDTH, top), (per_row as f64 * width, BOX));
            self.page.shapes.push(Shape::outline(rounded(space, 1.2), 0.3, GREY));
            self.page.write(
                &gauge.start,
                Point::new(space.x0 + 2.0, space.center().y),
                space.width() - 4.0,
                Style::BODY,
            );
        }
        for (index, text) in gauge.boxes.iter().enumerate() {
            let corner =
                (left + NAME_WIDTH + (index % per_row) as f64 * width, top + (index / per_row) as f64 * BOX);
            let cell = Rect::from_origin_size(corner, (width, BOX));
            if *text == gauge.start {
                self.page.shapes.push(Shape::rectangle(cell, colour.mixed(Paint::WHITE, 0.7)));
            }
            self.page.shapes.push(Shape::outline(corners(cell), 0.25, Paint::INK));
            self.page.fill_with_text(text, cell.inset(-0.8), Style::BODY, true);
        }
    }
}
