//! The board as a way to answer: lit squares, their ways and tallies, and why others are out of reach.

use chicane::diagnostic::words::within_sentence;
use chicane::play::exact_place;
use chicane::record::{Decision, LegalOption, Tally};
use chicane::track::SquareId;
use egui::{
    Align2, Area, Button, Color32, CursorIcon, Frame, Id, Key, Order, Pos2, Rect, RichText, Stroke, Tooltip,
    Ui, Vec2, vec2,
};

use super::question::{OpenQuestion, show_rule, why_not};
use super::race::Race;
use super::request::Request;
use super::{dashboard, landings};
use crate::board::{Board, Canvas, ink};
use crate::look::Icon;
use crate::look::fields::page;
use crate::look::props::INK;
use crate::look::theme::{bold, rgb};
use crate::look::widgets::is_by_touch;

pub const LIT: Color32 = rgb(0x35d6ff);
/// For the badges of a route's tallies, in their order.
const TALLY_COLOURS: [Color32; 4] = [ink::AMBER, rgb(0xff9ecb), rgb(0xc9b6ff), rgb(0xa5ec9a)];

/// What a badge reads, and its colour.
type Badge = (String, Color32);

/// Paints what lies under the pieces.
pub fn light(ui: &Ui, canvas: &Canvas, board: &Board, race: &mut Race) {
    for (square, field) in &race.view.table.squares {
        paint_badges(canvas, board, *square, &[(field.as_a_badge(), Color32::WHITE)]);
    }
    let starts: Vec<Option<SquareId>> = race.view.table.pieces.iter().map(|piece| piece.square).collect();
    let Some(question) = race.open_question() else { return };
    question.preview().into_iter().for_each(|preview| landings::light(ui, canvas, board, preview));
    let side = canvas.camera.scale(board.lane_width());
    for square in question.forbidden.iter().filter_map(|forbidden| forbidden.square) {
        let cross =
            Rect::from_center_size(canvas.camera.to_screen(board.centre(square)), Vec2::splat(side * 0.7));
        canvas.fill_square(board, square, Color32::from_black_alpha(90));
        Icon::CROSS.paint(&canvas.painter, cross, Color32::from_white_alpha(150));
    }
    for (&square, options) in &question.by_square {
        let is_pointed_at = question.pointed_at.is_some_and(|option| options.contains(&option));
        canvas.fill_square(board, square, LIT.gamma_multiply(if is_pointed_at { 0.95 } else { 0.72 }));
        canvas.outline_square(board, square, Stroke::new(2.0, Color32::WHITE));
    }
    if let Some(way) = question.pointed_at.and_then(|option| question.decision.options[option].way.as_ref()) {
        let start = question.decision.piece.and_then(|piece| starts[piece]);
        let points: Vec<_> = start.iter().chain(&way.path).map(|square| board.centre(*square)).collect();
        ink::line(canvas, &points, (side * 0.12).clamp(2.0, 5.0), Color32::WHITE);
        for point in points {
            let radius = (side * 0.14).clamp(2.5, 6.0);
            canvas.painter.circle(
                canvas.camera.to_screen(point),
                radius,
                Color32::WHITE,
                Stroke::new(1.0, INK),
            );
        }
    }
}

/// The places on screen that the question is about: the piece, its ways, and where the option pointed at could end.
pub fn in_question(canvas: &Canvas, board: &Board, race: &Race) -> Vec<Pos2> {
    let Some(question) = race.shown_question() else { return Vec::new() };
    let start = question.decision.piece.and_then(|piece| race.view.table.pieces[piece].square);
    let squares = start.into_iter().chain(question.destinations());
    squares.map(|square| canvas.camera.to_screen(board.centre(square))).collect()
}

/// The tallies of a way that have a badge. A word that is true of every way would tell them apart from nothing.
fn badged<'a>(decision: &'a Decision, option: &'a LegalOption) -> impl Iterator<Item = (&'a Tally, Badge)> {
    let is_common = |tally: &Tally| {
        decision.options.iter().flat_map(|option| &option.way).all(|way| way.tallies.contains(tally))
    };
    let tallies = option.way.iter().flat_map(|way| &way.tallies).zip(TALLY_COLOURS.into_iter().cycle());
    tallies
        .filter(move |(tally, _)| !tally.is_blank && (is_figure(tally) || !is_common(tally)))
        .map(|(tally, colour)| (tally, (sign(tally), colour)))
}

fn is_figure(tally: &Tally) -> bool {
    tally.text.chars().count() <= 3 && tally.text.chars().any(|letter| letter.is_ascii_digit())
}

/// There is room on a square for a small number, or else for the first letter of the label's last word.
fn sign(tally: &Tally) -> String {
    let word = tally.label.split(' ').rev().find(|word| word.chars().count() > 2).unwrap_or(&tally.label);
    if is_figure(tally) {
        tally.text.clone()
    } else {
        word.chars().take(1).flat_map(char::to_uppercase).collect()
    }
}

/// Those of the cheapest of the ways to one square, with a `+` if others have others.
fn badges(decision: &Decision, ways: &[usize]) -> Vec<Badge> {
    let of_way = |way: &usize| badged(decision, &decision.options[*way]).map(|(_, badge)| badge).collect();
    let all: Vec<Vec<Badge>> = ways.iter().map(of_way).collect();
    let weight = |badges: &&Vec<Badge>| {
        let signs: String = badges.iter().map(|(sign, _)| sign.as_str()).collect();
        (signs.len(), signs)
    };
    let mut cheapest = all.iter().min_by_key(weight).cloned().unwrap_or_default();
    if all.iter().any(|badges| *badges != cheapest) {
        let (sign, colour) = cheapest.pop().unwrap_or(("0".to_owned(), Color32::WHITE));
        cheapest.push((sign + "+", colour));
    }
    cheapest
}

/// Each kind of badge on the board, with what it means.
pub fn legend(question: &OpenQuestion) -> Vec<(Badge, String)> {
    let decision = &question.decision;
    let mut legend: Vec<(Badge, String)> = Vec::new();
    for (tally, badge) in decision.options.iter().flat_map(|option| badged(decision, option)) {
        let meaning = within_sentence(&tally.label);
        if legend.iter().all(|(_, known)| *known != meaning) {
            legend.push((badge, meaning));
        }
    }
    let mut shown = question.by_square.values().flat_map(|ways| badges(decision, ways));
    if shown.any(|(sign, _)| sign.ends_with('+')) {
        legend.push((("+".to_owned(), Color32::WHITE), "several ways".to_owned()));
    }
    legend
}

/// Labels on the upper edge of a square, clear of the sign that may be painted in its middle.
fn paint_badges(canvas: &Canvas, board: &Board, square: SquareId, badges: &[Badge]) {
    let side = canvas.camera.scale(board.lane_width());
    let font = bold((side * 0.34).clamp(10.0, 14.0).round());
    let mut place = canvas.camera.to_screen(board.centre(square)) + vec2(0.3, -0.36) * side;
    let mut anchor = Align2::CENTER_CENTER;
    for (text, fill) in badges.iter().rev() {
        let galley = canvas.painter.layout_no_wrap(text.clone(), font.clone(), INK);
        let rect = anchor.anchor_size(place, galley.size());
        let plate = rect.expand2(vec2(3.0, 0.0));
        canvas.painter.rect(plate, 3, *fill, Stroke::new(1.0, INK), egui::StrokeKind::Outside);
        canvas.painter.galley(rect.min, galley, INK);
        place = plate.left_center() - vec2(4.0, 0.0);
        anchor = Align2::RIGHT_CENTER;
    }
}

/// Paints what lies over the pieces, and follows the pointer.
pub fn answer(ui: &Ui, canvas: &Canvas, board: &Board, race: &mut Race, requests: &mut Vec<Request>) {
    let Some(question) = race.open_question() else { return look_at_square(canvas, board, race) };
    for (&square, options) in &question.by_square {
        paint_badges(canvas, board, square, &badges(&question.decision, options));
    }
    let lit = lit_square_at_pointer(canvas, board, question);
    if canvas.response.clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
        // A finger cannot point, so its tap shows the way and its odds before anything is chosen.
        let must_ask = |square: &SquareId| is_by_touch(ui.ctx()) || question.by_square[square].len() > 1;
        question.fork = lit.filter(|square| canvas.response.clicked() && must_ask(square));
    }
    if let Some(square) = question.fork {
        return offer_ways(ui, canvas, board, square, question, requests);
    }
    let forbidden =
        question.forbidden.iter().find(|other| other.square.is_some() && other.square == canvas.hovered);
    if let Some(square) = lit {
        let options = question.by_square[&square].clone();
        ui.set_cursor_icon(CursorIcon::PointingHand);
        question.point_at(ui.ctx(), options[0]);
        tooltip(canvas, |ui| {
            ui.label(RichText::new(&question.labels[options[0]]).font(bold(13.0)));
            if options.len() > 1 {
                ui.weak(format!("Click to pick among {} ways to get here.", options.len()));
            }
        });
        requests.extend(canvas.response.clicked().then_some(question.choose(options[0])));
    } else if let Some(forbidden) = forbidden {
        tooltip(canvas, |ui| why_not(ui, forbidden));
        if canvas.response.secondary_clicked() {
            show_rule(forbidden, requests);
        }
    } else {
        look_at_square(canvas, board, race);
    }
}

/// A lit square wins over the bridge above it, and is hit from close by when squares are small.
fn lit_square_at_pointer(canvas: &Canvas, board: &Board, question: &OpenQuestion) -> Option<SquareId> {
    // A finger has gone by the time that its tap is heard of.
    let tap = canvas.response.interact_pointer_pos().filter(|_| canvas.response.clicked());
    let pointer = canvas.response.hover_pos().or(tap)?;
    let reach = if is_by_touch(&canvas.response.ctx) { 24.0 } else { 7.0 };
    let distance = |square: &SquareId| canvas.camera.to_screen(board.centre(*square)).distance(pointer);
    let mut under = board.layout.squares_at(canvas.camera.to_track(pointer));
    let near = question.by_square.keys().copied().filter(|square| distance(square) < reach);
    under
        .find(|square| question.by_square.contains_key(square))
        .or_else(|| near.min_by(|one, other| distance(one).total_cmp(&distance(other))))
}

fn tooltip(canvas: &Canvas, contents: impl FnOnce(&mut Ui)) {
    if !canvas.response.dragged() {
        let mut tooltip = Tooltip::for_widget(&canvas.response).at_pointer().gap(26.0);
        // Which side it opens on decides whether it hides the way.
        tooltip.popup = tooltip.popup.align(egui::RectAlign::BOTTOM_START);
        tooltip.show(|ui| {
            ui.set_max_width(300.0);
            contents(ui)
        });
    }
}

fn offer_ways(
    ui: &Ui,
    canvas: &Canvas,
    board: &Board,
    square: SquareId,
    question: &mut OpenQuestion,
    requests: &mut Vec<Request>,
) {
    let corner = canvas.camera.to_screen(board.centre(square)) + vec2(16.0, 16.0);
    let area = Area::new(Id::unique("ways")).order(Order::Foreground).fixed_pos(corner);
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            let ways = question.by_square[&square].clone();
            ui.weak(match question.decision.options[ways[0]].piece {
                Some(_) => "Which one?",
                None if ways.len() > 1 => "Which way?",
                None => "Go here?",
            });
            ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
            if is_by_touch(ui.ctx()) {
                ui.spacing_mut().interact_size.y = 40.0;
                question.point_at(ui.ctx(), ways[0]);
            }
            egui::ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).show(ui, |ui| {
                for &option in &ways[page(ui, ways.len())] {
                    let button = Button::new(&question.labels[option]).wrap_mode(egui::TextWrapMode::Extend);
                    let response = ui.add(button).accessible_name(&question.decision.options[option].label);
                    if response.hovered() {
                        question.point_at(ui.ctx(), option);
                    }
                    requests.extend(response.clicked().then_some(question.choose(option)));
                }
            });
        });
    });
}

/// Says who and what is on the square under the pointer, if there is anything to say.
fn look_at_square(canvas: &Canvas, board: &Board, race: &Race) {
    let Some(square) = canvas.hovered else { return };
    let (pieces, changed) = (&race.view.table.pieces, &race.view.table.squares);
    let here: Vec<usize> = (0..pieces.len()).filter(|piece| pieces[*piece].square == Some(square)).collect();
    let fields: Vec<_> = changed.iter().filter(|(on, _)| *on == square).map(|(_, field)| field).collect();
    let is_asked_for_a_way = race.shown_question().is_some_and(|question| !question.by_square.is_empty());
    if here.is_empty() && fields.is_empty() && !is_asked_for_a_way {
        return;
    }
    tooltip(canvas, |ui| {
        ui.label(RichText::new(exact_place(&board.track, square)).font(bold(13.0)));
        fields.iter().for_each(|field| _ = ui.label(format!("{}: {}", field.label, field.text)));
        here.iter().for_each(|piece| dashboard::describe_piece(ui, race, *piece));
        if is_asked_for_a_way && here.is_empty() {
            ui.weak("This move cannot end here.");
        }
    });
}
