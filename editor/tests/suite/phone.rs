//! Play by touch, at a phone's width.

use chicane::Status;
use egui::{Event, Modifiers, PointerButton, Pos2, Role, TouchDeviceId, TouchId, TouchPhase, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::session::{OVAL, Session};
use crate::table::{DASH, racing};

const WIDTH: f32 = 360.0;

fn tap(session: &mut Session, pos: Pos2) {
    touch_for(session, pos, 0.0);
}

/// The events of a finger, which unlike a mouse is nowhere before or after.
fn touch_for(session: &mut Session, pos: Pos2, seconds: f32) {
    let touch = |phase| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for events in [
        [touch(TouchPhase::Start), Event::PointerMoved(pos), button(true)],
        [touch(TouchPhase::End), button(false), Event::PointerGone],
    ] {
        session.harness.input_mut().events.extend(events);
        session.harness.step();
        session.wait(seconds);
    }
    session.settle();
    session.wait_for_table();
    // The camera follows the action.
    session.wait(1.0);
}

fn tap_on(session: &mut Session, label: &str) {
    for button in session.harness.query_all_by_role(Role::Button) {
        let rect = button.rect();
        assert!(
            rect.left() >= 0.0 && rect.right() <= WIDTH + 0.5,
            "{:?} is cut off",
            button.accesskit_node().label()
        );
    }
    let button = session.harness.query_all_by_role_and_label(Role::Button, label).last().unwrap().rect();
    tap(session, button.center());
}

/// Taps the square of the first way, and then the way.
fn take_a_way(session: &mut Session) {
    let way = session.game().decision().unwrap().options.remove(0);
    let (from, to) =
        (session.square_of(0).to_owned(), session.track().square_name(way.square.unwrap()).to_owned());
    let square = session.on_table(&to);
    tap(session, square);
    assert!(session.shows("Go here?") || session.shows("Which way?"));
    assert_eq!(session.square_of(0), from);
    let buttons = session.harness.query_all_by_role(Role::Button).map(|button| button.rect());
    let offered = buttons.filter(|rect| rect.height() == 40.0).min_by_key(|rect| rect.top() as i32).unwrap();
    tap(session, offered.center());
    assert_eq!(session.square_of(0), to);
}

#[test]
fn a_finger_that_rests_on_an_option_shows_where_it_leads_and_does_not_take_it() {
    let mut session = Session::setting_up(DASH);
    session.harness.set_size(vec2(WIDTH, 700.0));
    session.settle();
    tap_on(&mut session, "Start the race");
    let gamble = session.place_of("Gamble");
    touch_for(&mut session, gamble, 1.2);
    session
        .wait_until("the odds", |session| session.shows("33% to lose nerve") && session.shows("May end on"));
    assert_eq!(session.game().moves_made(), 0);
}

#[test]
fn a_card_that_has_just_been_drawn_is_shown_once() {
    let mut session = racing(
        "language 2\ngame \"Cards\"\nplayers 1\npiece car\ntable Card {\n| name | copies |\n| ace | 9 |\n| king | 0 |\n}
         pile deck of Card by copies\nplayer { pile hand of Card }
         action setup { place first(cars) on grid; put king into first(players).hand }
         action round { for car in cars { draw from deck into car.player.hand; car chooses card from car.player.hand } }",
    );
    assert!(session.shows("Card ace"), "beside a caption, it is the card that was drawn");
    session.harness.set_size(vec2(WIDTH, 700.0));
    session.settle();
    assert!(session.shows("ace") && !session.shows("Card ace"), "{:?}", session.labels());
}

#[test]
fn a_race_is_played_to_its_end_by_touch() {
    let mut session = Session::setting_up(&DASH.replace("goal = 9", "goal = 5"));
    session.harness.set_size(vec2(WIDTH, 700.0));
    session.settle();
    tap_on(&mut session, "Start the race");
    tap_on(&mut session, "Standings");
    assert!(session.shows("Blue"));
    tap_on(&mut session, "Board");
    while session.game().status() != Status::Over {
        tap_on(&mut session, "Drive");
        take_a_way(&mut session);
    }
    tap_on(&mut session, "Race again");
    assert_ne!(session.game().status(), Status::Over);
}

#[test]
fn the_panels_beside_a_view_open_one_at_a_time_from_its_foot() {
    let mut session = Session::drawing(OVAL);
    session.harness.set_size(vec2(WIDTH, 700.0));
    session.settle();
    let open = |session: &Session| ["Starting grid", "Track name"].map(|label| session.shows(label));
    assert_eq!(open(&session), [false, false]);
    session.press("Tools");
    assert_eq!(open(&session), [true, false]);
    session.press("Details");
    assert_eq!(open(&session), [false, true]);
    session.press("Details");
    assert_eq!(open(&session), [false, false]);
}
