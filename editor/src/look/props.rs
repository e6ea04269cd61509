//! The things that lie on a table, painted: tokens, dice and cards. They look the same in both themes.

use std::collections::HashMap;
use std::sync::Arc;

use chicane::picture::CardFace;
use chicane::picture::DieLook;
use chicane::track::Colour;
use egui::{
    Align, Align2, Color32, Painter, Pos2, Rect, Response, Role, Sense, Shadow, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, text::LayoutJob, vec2,
};

use super::theme::{bold, colour_of, rgb};
use super::{Palette, bitmaps};

pub const INK: Color32 = rgb(0x1c2028);
const IVORY: Color32 = rgb(0xfdfbf4);
const EDGE: Color32 = rgb(0xb4b0a4);
/// A card's height to its width.
pub const CARD_SHAPE: f32 = 1.4;

/// The dice of the game on the table, each with its label.
pub type DieLooks = Arc<[(String, DieLook)]>;

/// The faces of the cards of the game on the table, by label.
pub type CardFaces = Arc<HashMap<String, CardFace>>;

/// The round counter of a piece or a seat.
#[derive(Clone, Copy)]
pub struct Token {
    pub colour: Color32,
    pub number: Option<usize>,
}

impl Token {
    pub fn paint(self, painter: &Painter, centre: Pos2, radius: f32) {
        painter.circle_filled(centre + vec2(0.0, 1.0), radius + 1.2, Color32::from_black_alpha(110));
        painter.circle_filled(centre, radius, Color32::WHITE);
        painter.circle_filled(centre, radius - (radius * 0.13).max(1.2), self.colour);
        if let Some(number) = self.number {
            let size = (radius * if number < 10 { 1.3 } else { 1.05 }).round();
            painter.text(centre, Align2::CENTER_CENTER, number, bold(size), legible_on(self.colour));
        }
    }

    pub fn show(self, ui: &mut Ui, diameter: f32) {
        let (_, rect) = ui.allocate_space(Vec2::splat(diameter));
        self.paint(ui.painter(), rect.center(), diameter / 2.0 - 1.0);
    }
}

pub fn legible_on(colour: Color32) -> Color32 {
    if colour.intensity() > 0.6 { INK } else { Color32::WHITE }
}

/// Room for something painted, with the name that a screen reader gives it.
pub fn place(ui: &mut Ui, size: Vec2, name: &str, sense: Sense) -> Response {
    let response = ui.allocate_response(size, sense);
    let role = if sense.senses_click() { Role::Button } else { Role::Image };
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}

fn slab(painter: &Painter, rect: Rect, rounding: f32, fill: Color32, edge: Stroke) {
    let shadow = Shadow { offset: [0, 1], blur: 4, spread: 0, color: Color32::from_black_alpha(60) };
    painter.add(shadow.as_shape(rect, rounding));
    painter.rect(rect, rounding, fill, edge, StrokeKind::Inside);
}

/// Writes in the middle of `rect`, as large as will fit.
pub fn inscribe(painter: &Painter, rect: Rect, text: &str, largest: f32, colour: Color32) {
    let width = |word: &str| painter.layout_no_wrap(word.to_owned(), bold(20.0), colour).size().x;
    let widest = text.split(' ').map(width).fold(1.0, f32::max);
    let tallest = rect.height() / (1.25 * text.split(' ').count().min(3) as f32);
    let size = (20.0 * rect.width() / widest).min(largest).min(tallest).max(6.0).floor();
    let mut job = LayoutJob::simple(text.to_owned(), bold(size), colour, rect.width() + 2.0);
    job.halign = Align::Center;
    job.wrap.max_rows = ((rect.height() / (size * 1.2)) as usize).max(1);
    let galley = painter.layout_job(job);
    painter.galley(rect.center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
}

/// Has dice painted as those of this game, from now on.
pub fn use_dice(ctx: &egui::Context, dice: &DieLooks) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique("die looks"), Arc::clone(dice)));
}

pub fn look_of_die(ctx: &egui::Context, label: &str) -> DieLook {
    let dice: Option<DieLooks> = ctx.data(|data| data.get_temp(egui::Id::unique("die looks")));
    let known = dice.and_then(|dice| dice.iter().find(|(known, _)| known == label).map(|(_, look)| *look));
    known.unwrap_or(DieLook::PLAIN)
}

/// An ivory die.
pub fn paint_die(painter: &Painter, rect: Rect, face: &str, is_lit: bool) {
    paint_die_as(DieLook::PLAIN, painter, rect, face, is_lit);
}

/// A die that shows pips from one to six, a colour as a spot, and any other face in writing.
pub fn paint_die_as(look: DieLook, painter: &Painter, rect: Rect, face: &str, is_lit: bool) {
    let side = rect.width();
    let body = look.colour.map_or(IVORY, colour_of);
    let ink = legible_on(body);
    let edge =
        if is_lit { Stroke::new(2.0, rgb(0x2f74f0)) } else { Stroke::new(1.0, body.lerp_to_gamma(INK, 0.3)) };
    slab(painter, rect, side * 0.2, body, edge);
    if let Some(colour) = Colour::named(face).map(colour_of) {
        painter.circle(rect.center(), side * 0.4, colour, Stroke::new(1.0, EDGE));
        return inscribe(painter, rect.shrink(side * 0.16), face, side * 0.24, legible_on(colour));
    }
    let (Ok(pips @ 1..=6), true) = (face.parse::<usize>(), look.has_pips) else {
        return inscribe(painter, rect.shrink(side * 0.1), face, side * 0.55, ink);
    };
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].into_iter().take(pips / 2);
    for pip in pairs.flat_map(|pip| [pip, -pip]).chain((pips % 2 == 1).then_some(Vec2::ZERO)) {
        painter.circle_filled(rect.center() + pip * side * 0.25, side * 0.092, ink);
    }
}

/// Says what the cards that are painted from now on look like.
pub fn use_faces(ctx: &egui::Context, faces: &CardFaces) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique("card faces"), Arc::clone(faces)));
}

fn face_of(ctx: &egui::Context, label: &str) -> CardFace {
    let faces: Option<CardFaces> = ctx.data(|data| data.get_temp(egui::Id::unique("card faces")));
    faces.and_then(|faces| faces.get(label).cloned()).unwrap_or_else(|| CardFace::plain(label))
}

/// All that is printed on a card, which is too small on screen to bear it.
pub fn card_in_words(ctx: &egui::Context, label: &str) -> String {
    let CardFace { title, figure, mut lines, .. } = face_of(ctx, label);
    if let Some((figure, heading)) = figure.zip(lines.first_mut()) {
        heading.extend([": ", &figure]);
    }
    [vec![title], lines].concat().join("\n")
}

pub fn paint_card(painter: &Painter, rect: Rect, label: &str, is_lit: bool) {
    let width = rect.width();
    let card = face_of(painter.ctx(), label);
    let (suit, label) = (colour_of(card.colour), &card.title);
    slab(
        painter,
        rect,
        width * 0.12,
        IVORY,
        if is_lit { Stroke::new(2.5, suit) } else { Stroke::new(1.0, EDGE) },
    );
    if width < 30.0 {
        let initial: String = label.chars().take(if label.chars().count() > 2 { 1 } else { 2 }).collect();
        return inscribe(painter, rect.shrink(2.0), &initial, width * 0.7, suit);
    }
    let face = rect.shrink(width * 0.09);
    painter.rect_filled(face, width * 0.06, suit);
    let mut words = face.shrink(2.0);
    if let Some(picture) = &card.picture {
        let (room, rest) = words.split_top_bottom_at_fraction(0.65);
        let size = vec2(picture.size.width as f32, picture.size.height as f32);
        let shown = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        bitmaps::paint(
            painter,
            picture,
            [shown.left_top(), shown.right_top(), shown.right_bottom(), shown.left_bottom()],
        );
        words = rest;
    }
    inscribe(painter, words, label, width * 0.6, colour_of(card.ink()));
}

pub fn paint_card_back(painter: &Painter, rect: Rect, colour: Color32) {
    let width = rect.width();
    slab(painter, rect, width * 0.12, IVORY, Stroke::new(1.0, EDGE));
    let back = rect.shrink(width * 0.1);
    painter.rect_filled(back, width * 0.05, colour);
    let diamond = vec![back.center_top(), back.right_center(), back.center_bottom(), back.left_center()];
    painter.add(egui::Shape::convex_polygon(diamond, Color32::from_white_alpha(70), Stroke::NONE));
}

/// A card that is only looked at.
pub fn card(ui: &mut Ui, label: &str, width: f32) {
    let response = place(ui, vec2(width, width * CARD_SHAPE), &format!("Card {label}"), Sense::hover());
    paint_card(ui.painter(), response.rect, label, false);
    response.on_hover_text(card_in_words(ui.ctx(), label));
}

/// Greys out what has been painted in `rect`.
pub fn dim(ui: &Ui, rect: Rect) {
    ui.painter().rect_filled(rect.expand(1.0), 4, Palette::of(ui).panel.gamma_multiply(0.58));
}
