//! Who sits where: a newcomer gives a name and takes a seat, and the host hands seats out.

use chicane::diagnostic::words::{count, join};
use chicane_protocol::{Holder, NAME_LETTERS, Person, PersonId, Phase, Place, Request, Room};
use egui::{Align, Button, Id, Label, Layout, Response, RichText, TextEdit, Ui, vec2};

use super::{Wish, is_entered, status, text_field};
use crate::look::Palette;
use crate::look::fields::name_field;
use crate::look::props::Token;
use crate::look::theme::{bold, seat_colour};
use crate::look::widgets::{caption, primary_button};

/// `name` is what a newcomer has typed so far.
pub fn show(ui: &mut Ui, room: &Room, name: &mut String, wishes: &mut Vec<Wish>) {
    let me = room.you.and_then(|you| room.people.get(you.0));
    // A newcomer's name goes with their first wish.
    let mut asked = Vec::new();
    caption(ui, "Your name");
    let has_name = me.is_some() || !name.trim().is_empty();
    let can_sit = room.your_seat().is_none() && status::has_a_free_seat(room);
    let mut is_introduced = false;
    match me {
        Some(me) => {
            let field = |ui: &mut Ui| {
                // It would stretch, and leave its text at the top.
                ui.spacing_mut().interact_size = ui.ctx().global_style().spacing.interact_size;
                name_field(ui, Id::unique("my name"), "Your name", &me.name)
            };
            asked.extend(ui.scope(field).inner.map(|name| Request::Name { name }));
        }
        None => is_introduced = is_entered(&ask_for_name(ui, name)) && has_name,
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(16.0, 7.0);
        if !has_name {
            ui.disable();
        }
        if can_sit && (primary_button(ui, "Take a seat").clicked() || is_introduced) {
            asked.push(Request::Sit { seat: None });
        }
        is_introduced |= me.is_none() && ui.button("Just watch").clicked();
        if room.your_seat().is_some() && ui.button("Give up my seat").clicked() {
            asked.push(Request::Stand);
        }
    });
    caption(ui, "Seats");
    let may_move = has_name && (room.your_seat().is_none() || room.phase == Phase::Gathering);
    for (seat, place) in room.seats.iter().enumerate().take(chicane::limits::PLAYERS) {
        ui.push_id(seat, |ui| ui.horizontal(|ui| asked.extend(show_seat(ui, room, seat, place, may_move))));
    }
    show_watchers(ui, room);
    if me.is_none() && room.phase != Phase::Gathering {
        ui.weak("Do you have a seat here on another device? Choose “Continue on another device” there, under “This table”.");
    }
    if me.is_none() && (is_introduced || !asked.is_empty()) {
        asked.insert(0, Request::Name { name: name.trim().to_owned() });
    }
    wishes.extend(asked.into_iter().map(Wish::Ask));
}

pub fn ask_for_name(ui: &mut Ui, name: &mut String) -> Response {
    let field =
        TextEdit::singleline(name).char_limit(NAME_LETTERS).hint_text("What the others will call you");
    text_field(ui, field, "Your name")
}

fn show_seat(ui: &mut Ui, room: &Room, seat: usize, place: &Place, may_move: bool) -> Option<Request> {
    let number = seat + 1;
    let mut asked = None;
    Token { colour: seat_colour(place.colour), number: Some(number) }.show(ui, 24.0);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if room.is_host() {
            let menu = ui.button("Hand to…").accessible_name(format!("Hand seat {number} to"));
            egui::Popup::menu(&menu)
                .show(|ui| asked = other_holder(ui, room, place).map(|to| Request::HandSeat { seat, to }));
        }
        let sit = (place.holder == Holder::Free).then(|| ui.add_enabled(may_move, Button::new("Sit here")));
        if sit.is_some_and(|button| button.accessible_name(format!("Take seat {number}")).clicked()) {
            asked = Some(Request::Sit { seat: Some(seat) });
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (holder, remarks) = describe(room, seat, place);
            let colour =
                if place.holder == Holder::Free { Palette::of(ui).faint } else { Palette::of(ui).text };
            ui.add(Label::new(RichText::new(holder).font(bold(13.0)).color(colour)).truncate());
            ui.add(Label::new(RichText::new(remarks.join(", ")).small().weak()).truncate());
        });
    });
    asked
}

/// Who has a seat, and what else there is to say of them.
fn describe<'a>(room: &'a Room, seat: usize, place: &Place) -> (&'a str, Vec<String>) {
    let holder = match place.holder {
        Holder::Free => "Free",
        Holder::Bot(driver) => status::bot_label(driver),
        Holder::Person(_) => status::name_at(room, seat),
    };
    let remarks = [
        (room.phase != Phase::Gathering && holder != place.name).then(|| format!("as {}", place.name)),
        (room.your_seat() == Some(seat)).then(|| "you".to_owned()),
        (place.holder == Holder::Person(PersonId::HOST)).then(|| "host".to_owned()),
        status::person_at(room, seat).filter(|person| !person.is_connected).map(|_| "away".to_owned()),
    ];
    (holder, remarks.into_iter().flatten().collect())
}

fn without_seats(room: &Room) -> impl Iterator<Item = (Holder, &Person)> {
    let people = room.people.iter().enumerate().map(|(id, person)| (Holder::Person(PersonId(id)), person));
    people.filter(|(holder, _)| room.seats.iter().all(|place| place.holder != *holder))
}

fn other_holder(ui: &mut Ui, room: &Room, place: &Place) -> Option<Holder> {
    let people = without_seats(room).map(|(holder, person)| (holder, person.name.as_str()));
    let bots = status::bots().map(|(driver, label)| (Holder::Bot(driver), label));
    let holders = people.chain([(Holder::Free, "Whoever takes it")]).chain(bots);
    super::suit_fingers(ui);
    holders
        .filter(|(holder, label)| *holder != place.holder && ui.button(*label).clicked())
        .last()
        .map(|(holder, _)| holder)
}

fn show_watchers(ui: &mut Ui, room: &Room) {
    let named =
        without_seats(room).filter(|(_, person)| person.is_connected).map(|(_, person)| person.name.clone());
    let others = room.visitors.saturating_sub(usize::from(room.you.is_none()));
    let watchers: Vec<String> = named.chain((others > 0).then(|| count(others, "visitor"))).collect();
    if !watchers.is_empty() {
        ui.weak(format!("Watching: {}", join(watchers, "and")));
    }
}
