//! How things stand at an online table, in words.

use chicane::diagnostic::words::join;
use chicane::{Driver, Waiting};
use chicane_protocol::{Holder, Person, Phase, Room};

use crate::table::setup::DRIVERS;

pub const YOUR_TURN: &str = "Your turn";

pub fn bot_label(driver: Driver) -> &'static str {
    DRIVERS.iter().find(|(other, ..)| *other == driver).map_or("Bot", |(_, label, _)| label)
}

/// Each bot with its label.
pub fn bots() -> impl Iterator<Item = (Driver, &'static str)> {
    DRIVERS
        .into_iter()
        .filter(|(driver, ..)| *driver != Driver::Human)
        .map(|(driver, label, _)| (driver, label))
}

pub fn person_at(room: &Room, seat: usize) -> Option<&Person> {
    match room.seats.get(seat)?.holder {
        Holder::Person(person) => room.people.get(person.0),
        Holder::Free | Holder::Bot(_) => None,
    }
}

/// Whoever has the seat, or else what the game calls it.
pub fn name_at(room: &Room, seat: usize) -> &str {
    let of_seat = room.seats.get(seat).map_or("", |place| &place.name);
    person_at(room, seat).map_or(of_seat, |person| &person.name)
}

pub fn names_at(room: &Room, seats: &[usize]) -> String {
    join(seats.iter().map(|seat| name_at(room, *seat)), "and")
}

pub fn host_name(room: &Room) -> &str {
    room.people.first().map_or("the host", |host| &host.name)
}

pub fn has_a_free_seat(room: &Room) -> bool {
    room.seats.iter().any(|place| place.holder == Holder::Free)
}

pub fn needs_my_consent(room: &Room) -> bool {
    room.take_back.as_ref().zip(room.your_seat()).is_some_and(|(wish, seat)| wish.awaited.contains(&seat))
}

/// For the list of tables.
pub fn in_brief(room: &Room, waiting: Option<&Waiting>) -> String {
    let is_mine = |seats: &[usize]| room.your_seat().is_some_and(|seat| seats.contains(&seat));
    match (room.phase, waiting) {
        (Phase::Gathering, _) => "Not started".to_owned(),
        (Phase::Over | Phase::Ended, _) => "Over".to_owned(),
        (Phase::Playing, _) if needs_my_consent(room) => YOUR_TURN.to_owned(),
        (Phase::Playing, Some(Waiting::People(seats))) if is_mine(seats) => YOUR_TURN.to_owned(),
        (Phase::Playing, Some(Waiting::People(seats))) => format!("Waiting for {}", names_at(room, seats)),
        (Phase::Playing, Some(Waiting::NextRace)) => "Between races".to_owned(),
        (Phase::Playing, _) => "Under way".to_owned(),
    }
}

/// Why the wait for a move may be a long one.
pub fn hold_up(room: &Room, waiting: Option<&Waiting>) -> Option<String> {
    let (Phase::Playing, Some(Waiting::People(awaited))) = (room.phase, waiting) else { return None };
    let is_free = |seat: &&usize| room.seats.get(**seat).is_some_and(|place| place.holder == Holder::Free);
    if let Some(free) = awaited.iter().find(is_free) {
        return Some(format!("Nobody has {}'s seat.", name_at(room, *free)));
    }
    let is_away = |seat: &usize| person_at(room, *seat).is_some_and(|person| !person.is_connected);
    let away: Vec<usize> = awaited.iter().copied().filter(is_away).collect();
    let verb = if away.len() == 1 { "is" } else { "are" };
    (!away.is_empty()).then(|| format!("{} {verb} away.", names_at(room, &away)))
}

/// Who is playing at this screen.
pub fn own_part(room: &Room) -> String {
    let place = room.your_seat().and_then(|seat| room.seats.get(seat));
    place.map_or("You are watching.".to_owned(), |place| format!("You play as {}.", place.name))
}
