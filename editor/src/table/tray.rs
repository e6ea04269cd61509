//! The strip under the board, where the table asks and people answer.

use chicane::diagnostic::words::{in_singular, join};
use chicane::{Action, Citation, Command, Diagnostic, Line, LineKind, Viewer, Waiting};
use egui::{Frame, Label, Panel, RichText, ScrollArea, Ui, vec2};

use super::host::Host;
use super::how_to_play::Page;
use super::question::OpenQuestion;
use super::race::Race;
use super::request::{Control, Request};
use super::settings::{Speed, TableSettings};
use super::stage::Prop;
use super::{hand, options, referee, results, spread, squares};
use crate::look::Palette;
use crate::look::messages::{in_words, with_code};
use crate::look::props::{self, CARD_SHAPE, Token};
use crate::look::theme::bold;
use crate::look::widgets::{is_by_touch, is_narrow, primary_button};

/// Of a hand that is shown beside other options.
const MOST_CARDS_BESIDE: usize = 12;

/// It never changes, so that the board stays where it is.
pub fn height(ui: &Ui) -> f32 {
    if is_narrow(ui.ctx()) { 200.0 } else { 130.0 }
}

pub fn show(ui: &mut Ui, race: &mut Race, settings: TableSettings, requests: &mut Vec<Request>) {
    let has_spread = race.board.is_some() && !race.stage.props.is_empty() && !race.view.is_over();
    // With no room for a caption, a card that has just been drawn would seem to be in the hand twice.
    let would_repeat_the_hand = race.shown_question().is_some_and(|question| question.hand.is_some())
        && race.stage.props.iter().all(|prop| matches!(prop, Prop::Card(_)));
    if has_spread && is_narrow(ui.ctx()) && !would_repeat_the_hand {
        ui.horizontal(|ui| {
            let (seat, piece) = race.stage.actor;
            seat.iter().for_each(|_| race.token(seat, piece).show(ui, 22.0));
            spread::show(ui, &race.stage.props, 30.0);
        });
    } else if has_spread && !is_narrow(ui.ctx()) {
        let frame = Frame::NONE.inner_margin(egui::Margin { left: 12, ..egui::Margin::ZERO });
        let panel = Panel::right("spread").frame(frame).show_separator_line(false);
        panel.resizable(false).exact_size(190.0).show(ui, |ui| {
            let (seat, piece) = race.stage.actor;
            let title = RichText::new(race.name(seat, piece)).weak();
            headline(ui, seat.map(|_| race.token(seat, piece)), title);
            ui.horizontal(|ui| spread::show(ui, &race.stage.props, 52.0));
        });
    }
    ui.spacing_mut().button_padding = vec2(14.0, 7.0);
    if let Some(fault) = &race.fault {
        show_fault(ui, fault, requests);
    } else if let Some(percent) = race.feed.host().and_then(Host::learning) {
        headline(ui, None, strong(&format!("The bots are learning the game: {percent}%")));
    } else if race.is_busy() {
        wait(ui, race);
    } else if race.view.is_over() {
        headline(ui, None, strong(&results::verdict(race)));
        row(ui, |ui| results::ways_on(ui, race, requests));
    } else if let Some(seat) = race.view.hand_over_to {
        cover(ui, race, seat, requests);
    } else if let Some(question) = &race.question {
        let chooser = Some(question.decision.seat);
        let (piece, prompt) = (question.decision.piece, in_singular(&question.decision.prompt));
        let name = race.name(chooser, piece);
        let title = if prompt.contains(name) { prompt } else { format!("{name}: {prompt}") };
        let ask = |ui: &mut Ui| headline(ui, Some(race.token(chooser, piece)), strong(&title));
        if is_narrow(ui.ctx()) {
            ask(ui);
            ui.scope(|ui| {
                ui.spacing_mut().interact_size.y = 16.0;
                ui.horizontal_wrapped(|ui| advise(ui, question, &race.how_to_play));
            });
        } else {
            ui.horizontal(|ui| {
                ask(ui);
                advise(ui, question, &race.how_to_play);
            });
        }
        let tokens: Vec<Token> =
            (0..race.view.table.pieces.len()).map(|piece| race.token(None, Some(piece))).collect();
        // Cards in hand bear on other choices too, such as the gear that says how many to play.
        let is_about_cards_or_squares = question.hand.is_some() || !question.by_square.is_empty();
        let held = if is_about_cards_or_squares { Vec::new() } else { own_cards(race, piece) };
        let may_leave = race.may_leave_to_bot();
        let Some(question) = &mut race.question else { return };
        row(ui, |ui| {
            options::show(ui, question, &tokens, requests);
            if !held.is_empty() {
                set_apart(ui, 14.0);
                ui.spacing_mut().item_spacing.x = 3.0;
                held.iter().take(MOST_CARDS_BESIDE).for_each(|card| props::card(ui, card, 31.0));
            }
            if may_leave {
                set_apart(ui, 8.0);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                let leave = Request::Control(Control::LeaveToBot(question.decision.seat));
                requests.extend(ui.link("Leave qualifying to a bot").clicked().then_some(leave));
            }
        });
    } else if let Some(chance) = &race.view.chance {
        headline(ui, None, strong(&format!("{}: what does it show?", chance.prompt)));
        row(ui, |ui| referee::show(ui, chance, requests));
    } else if race.feed.is_remote() {
        wait(ui, race);
    } else if race.is_paused() || settings.speed == Speed::StepByStep {
        paused(ui, race, settings, requests);
    } else {
        wait(ui, race);
    }
}

/// What the badges on the squares mean, and a hint if there is room.
fn advise(ui: &mut Ui, question: &OpenQuestion, page: &Page) {
    for ((sign, colour), meaning) in squares::legend(question) {
        ui.add_space(6.0);
        ui.label(
            RichText::new(format!(" {sign} ")).font(bold(11.5)).color(props::INK).background_color(colour),
        );
        ui.weak(&meaning)
            .on_hover_text(page.meaning_of(&meaning).unwrap_or("What this badge on a square means"));
    }
    if ui.available_size_before_wrap().x > 150.0 {
        ui.add_space(6.0);
        ui.add(Label::new(RichText::new(hint(ui, question)).weak()).truncate());
    }
}

/// How else the question can be answered or looked into.
fn hint(ui: &Ui, question: &OpenQuestion) -> &'static str {
    match (question.by_square.is_empty(), is_by_touch(ui.ctx())) {
        (false, true) => "Tap a lit square",
        (true, true) => "Hold one to look ahead",
        (_, false) if question.keyed_option().is_some() => "Enter takes it",
        (false, false) if options::lists_squares(question) => "Click a lit square, or choose below",
        (false, false) => "Click a lit square, or use the arrows",
        (true, false) => "Point at one to look ahead",
    }
}

/// The viewer's secret cards: those of this piece and their own, or with no piece, all.
fn own_cards(race: &Race, piece: Option<usize>) -> Vec<String> {
    let own = race.view.table.piles.iter().filter(|pile| {
        pile.is_secret
            && pile.seat.map(Viewer::Seat) == Some(race.view.viewer)
            && pile.piece.zip(piece).is_none_or(|(holder, piece)| holder == piece)
    });
    own.filter_map(hand::cards_of).flatten().collect()
}

fn strong(text: &str) -> RichText {
    RichText::new(text).font(bold(15.0))
}

fn headline(ui: &mut Ui, token: Option<Token>, text: RichText) {
    ui.horizontal(|ui| {
        token.into_iter().for_each(|token| token.show(ui, 22.0));
        let label = Label::new(text);
        ui.add(if is_narrow(ui.ctx()) { label.wrap() } else { label.truncate() });
    });
}

fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    // A bar that floats shows only under the pointer, and nothing else would tell of the options below.
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.horizontal_wrapped(contents));
}

/// Begins something else in a row that wraps: after a gap, or on a narrow screen in the next row.
fn set_apart(ui: &mut Ui, gap: f32) {
    if is_narrow(ui.ctx()) { ui.end_row() } else { ui.add_space(gap) }
}

/// While others move, a person can look at their hand.
fn wait(ui: &mut Ui, race: &Race) {
    // The lines after an act may be about others: those whom it harmed, or the ranking.
    let is_an_act = |line: &Line<Citation>| line.is_landmark() || line.kind == LineKind::Cards;
    // Once all is shown, an act of the round before says nothing of who has the turn.
    let mut recent =
        race.view.log.iter().rev().take_while(|line| race.is_busy() || line.kind != LineKind::Heading);
    let last = recent.find(|line| line.seat.is_some() && is_an_act(line));
    let (seat, piece) = last.map_or((None, None), |line| (line.seat, line.piece));
    let title = match seat {
        Some(_) => format!("{} is playing…", race.name(seat, piece)),
        None if race.view.table.round == 0 => "Setting up…".to_owned(),
        None => "The bots are thinking…".to_owned(),
    };
    match &race.view.waiting {
        Waiting::People(seats) if !race.is_busy() => {
            let names = seats.iter().map(|seat| race.name(Some(*seat), None));
            let token = Some(race.token(seats.first().copied(), None)).filter(|_| seats.len() == 1);
            headline(ui, token, strong(&format!("Waiting for {}", join(names, "and"))));
        }
        _ => headline(ui, seat.map(|_| race.token(seat, piece)), strong(&title).weak()),
    }
    let cards = own_cards(race, None);
    let width = options::card_width(ui.available_width(), cards.len());
    ui.add_space(8.0);
    row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = options::CARD_GAP;
        cards.iter().for_each(|card| props::card(ui, card, width));
    });
}

fn cover(ui: &mut Ui, race: &Race, seat: usize, requests: &mut Vec<Request>) {
    let name = race.name(Some(seat), None);
    headline(ui, Some(race.token(Some(seat), None)), strong(&format!("Pass the screen to {name}")));
    ui.horizontal_wrapped(|ui| {
        let (_, fan) = ui.allocate_space(vec2(110.0, 50.0 * CARD_SHAPE));
        for card in 0..4 {
            let rect = fan.with_max_x(fan.left() + 50.0).translate(vec2(18.0 * card as f32, 0.0));
            props::paint_card_back(ui.painter(), rect, race.colour(Some(seat)));
        }
        // The button may have taken the place of a card that the last player clicked twice.
        let button = primary_button(ui, &format!("I am {name}"));
        if button.clicked() && !button.double_clicked() {
            requests.push(Request::answer(Command::by_seat(seat, Action::Uncover)));
        }
        ui.weak("Everybody else, look away.");
    });
}

fn paused(ui: &mut Ui, race: &Race, settings: TableSettings, requests: &mut Vec<Request>) {
    let is_looking_back = race.view.moves_made < race.view.moves_known;
    let title = match (is_looking_back, settings.speed) {
        (true, _) => "Looking back",
        (_, Speed::StepByStep) => "Step by step",
        _ => "Paused",
    };
    headline(ui, None, strong(title));
    row(ui, |ui| {
        let (step, play_on) = if settings.speed == Speed::StepByStep {
            (primary_button(ui, "Next step").clicked(), false)
        } else {
            let play_on = primary_button(ui, "Play on from here").clicked();
            (ui.button("Next step").clicked(), play_on)
        };
        requests.extend(
            step.then_some(Control::Step).or(play_on.then_some(Control::PlayOn)).map(Request::Control),
        );
    });
}

fn show_fault(ui: &mut Ui, fault: &Diagnostic, requests: &mut Vec<Request>) {
    headline(ui, None, strong("The rules cannot go on from here").color(Palette::of(ui).error));
    ui.spacing_mut().button_padding = vec2(9.0, 4.0);
    ui.horizontal(|ui| {
        if let Some(location) = &fault.location
            && primary_button(ui, &format!("Show line {}", location.line_and_column().0)).clicked()
        {
            requests.push(Request::ShowRule(location.clone()));
        }
        requests.extend(ui.button("Back to the game").clicked().then_some(Request::Control(Control::Pause)));
    });
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.label(with_code(ui, &in_words(fault)));
        fault.notes.iter().for_each(|note| _ = ui.label(with_code(ui, note)));
    });
}
