//! Playing by keyboard. The keys are read before the panels are drawn, so that a field that has them keeps them.

use chicane::{Action, Command, Waiting};
use egui::{Context, Event, Id, Key};

use super::question::OpenQuestion;
use super::race::Race;
use super::request::{Control, Request};
use super::results;
use super::settings::{Speed, TableSettings};
use crate::look::dialog::no_dialog_is_open;

/// For the list under F1.
pub const LISTED: [(&str, &str); 8] = [
    ("Point at an option or a card", "Arrows"),
    ("Take it, or go on", "Enter"),
    ("Take the option with a number", "Type the number"),
    ("Raise one of several cards", "Space, Enter or its number"),
    ("Step back or forward", "Shift+Left, Shift+Right"),
    ("Pause, or play on", "P"),
    ("Leave qualifying to a bot", "B"),
    ("How to play", "H"),
];

/// The plain keys and the text that were just typed, unless they are meant for a dialog or a widget.
fn typed(ctx: &Context) -> Vec<Event> {
    if !no_dialog_is_open(ctx) || ctx.memory(|memory| memory.focused().is_some()) {
        return Vec::new();
    }
    let is_meant = |event: &&Event| match event {
        // A held Enter must not answer one question after another, or lift the next person's cover.
        Event::Key { key, pressed: true, repeat, modifiers, .. } => {
            modifiers.is_none() && !(*repeat && *key == Key::Enter)
        }
        Event::Text(_) => true,
        _ => false,
    };
    ctx.input(|input| input.events.iter().filter(is_meant).cloned().collect())
}

pub fn at_set_up(ctx: &Context) -> Option<Request> {
    typed(ctx).iter().find_map(|event| match event {
        Event::Key { key: Key::Enter, .. } => Some(Request::Start),
        Event::Key { key: Key::H, .. } => Some(Request::HowToPlay),
        _ => None,
    })
}

pub fn at_table(ctx: &Context, race: &mut Race, settings: TableSettings) -> Option<Request> {
    // The name of a real die's face or of a card may have any letter in it.
    if race.view.waiting == Waiting::Entry {
        return None;
    }
    let events = typed(ctx);
    let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, .. });
    let is_hasty = is_too_soon_to_go_on(ctx, race, events.iter().any(is_enter));
    let may_leave = race.may_leave_to_bot();
    events.iter().find_map(|event| match (event, race.open_question()) {
        (Event::Key { key: Key::H, .. }, _) => Some(Request::HowToPlay),
        (Event::Key { key: Key::P, .. }, _) => {
            Some(Request::Control(if race.is_paused() { Control::PlayOn } else { Control::Pause }))
        }
        (Event::Key { key: Key::B, .. }, Some(question)) if may_leave => {
            Some(Request::Control(Control::LeaveToBot(question.decision.seat)))
        }
        (_, Some(question)) => answer(question, event),
        (Event::Key { key: Key::Enter, .. }, None) if !is_hasty => go_on(race, settings),
        _ => None,
    })
}

/// Whoever has been answering with one Enter after another must not sweep the result away with one too many. It has to
/// stand for a moment with no Enter.
fn is_too_soon_to_go_on(ctx: &Context, race: &Race, has_enter: bool) -> bool {
    const PAUSE_SECONDS: f64 = 1.5;
    let (id, now) = (Id::unique("result untouched since"), ctx.time());
    let since: Option<f64> = ctx.data(|data| data.get_temp(id));
    if has_enter || race.is_busy() || !race.view.is_over() {
        ctx.data_mut(|data| data.insert_temp(id, now));
    }
    race.view.is_over() && since.is_some_and(|since| now - since < PAUSE_SECONDS)
}

/// What the one bright button in the tray does.
fn go_on(race: &Race, settings: TableSettings) -> Option<Request> {
    if race.fault.is_some() {
        Some(Request::Control(Control::Pause))
    } else if race.is_busy() {
        None
    } else if race.view.is_over() {
        Some(results::way_on(race).1)
    } else if let Some(seat) = race.view.hand_over_to {
        Some(Request::answer(Command::by_seat(seat, Action::Uncover)))
    } else {
        Some(Request::Control(if settings.speed == Speed::StepByStep {
            Control::Step
        } else {
            Control::PlayOn
        }))
    }
}

fn answer(question: &mut OpenQuestion, event: &Event) -> Option<Request> {
    let option = match event {
        Event::Text(text) => question.type_digits(text),
        Event::Key { key: Key::Enter, .. } => question.confirm(),
        Event::Key { key, .. } => {
            question.press(*key);
            None
        }
        _ => None,
    };
    option.map(|option| question.choose(option))
}

/// Where the keys point: at an option, or at one of several cards.
#[derive(Default)]
pub struct Cursor {
    at: Option<usize>,
    digits: String,
}

impl OpenQuestion {
    fn raises_cards(&self) -> bool {
        self.hand.as_ref().is_some_and(|hand| !hand.is_one_card)
    }

    /// The option that the keys point at.
    pub fn keyed_option(&self) -> Option<usize> {
        self.cursor.at.filter(|_| !self.raises_cards())
    }

    /// Points at an option as the keys do, until something else is pointed at.
    pub fn key_option(&mut self, option: usize) {
        if !self.raises_cards() {
            self.cursor.at = Some(option);
        }
    }

    /// The card that the keys point at.
    pub fn keyed_card(&self) -> Option<usize> {
        let Some(option) = self.keyed_option() else { return self.cursor.at };
        let card = self.decision.options[option].cards.first()?;
        self.hand.as_ref()?.cards.iter().position(|other| other == card)
    }

    fn press(&mut self, key: Key) {
        let hand = self.hand.as_mut().filter(|hand| !hand.is_one_card);
        let count = hand.as_ref().map_or(self.decision.options.len(), |hand| hand.cards.len());
        let at = self.cursor.at;
        match (key, hand, at) {
            (Key::ArrowRight | Key::ArrowDown, ..) => {
                self.cursor.at = Some(at.map_or(0, |at| (at + 1) % count))
            }
            (Key::ArrowLeft | Key::ArrowUp, ..) => {
                self.cursor.at = Some((at.unwrap_or(0) + count - 1) % count)
            }
            (Key::Space, Some(hand), Some(card)) => hand.toggle(card, &self.decision),
            (Key::Escape | Key::Backspace, ..) => self.cursor.at = None,
            _ => return,
        }
        self.cursor.digits.clear();
    }

    /// A number counts as soon as no other begins the same way. Enter tells 1 from 12.
    fn type_digits(&mut self, text: &str) -> Option<usize> {
        if let Some(hand) = self.hand.as_mut().filter(|hand| !hand.is_one_card) {
            let alike =
                || (0..hand.cards.len()).filter(|card| hand.cards[*card].split(' ').next() == Some(text));
            let card = alike().find(|card| !hand.raised[*card]).or(alike().next())?;
            hand.toggle(card, &self.decision);
            return None;
        }
        self.cursor.digits += text;
        self.cursor.at = self.cursor.digits.parse().ok().and_then(|number| self.menu.option_showing(number));
        if self.menu.has_a_longer_number(&self.cursor.digits) {
            return None;
        }
        self.cursor.digits.clear();
        self.cursor.at
    }

    /// With nothing pointed at, Enter only points at the first option. While too few cards are raised, it raises one.
    fn confirm(&mut self) -> Option<usize> {
        let Some(hand) = self.hand.as_mut().filter(|hand| !hand.is_one_card) else {
            return self.cursor.at.or_else(|| self.cursor.at.replace(0));
        };
        let option = hand.option_raised(&self.decision);
        match self.cursor.at {
            _ if option.is_some() => {}
            Some(card) if !hand.raised[card] => hand.toggle(card, &self.decision),
            Some(_) => {}
            None => self.cursor.at = Some(0),
        }
        option
    }
}
