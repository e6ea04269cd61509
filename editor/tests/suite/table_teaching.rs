//! What the table teaches and shows: the page, previews, keys, the story, the board's news and the podium.

use chicane::play::Menu;
use chicane::{Bots, BuiltIns, Driver, FileKind, Game, Match, Rules, Setup, Shelf, Status, Track, Viewer};
use chicane_editor::command::{Command, View};
use chicane_editor::table::as_listed;
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::session::{GAME, Session};
use crate::table::{DASH, racing};

/// A 1 or a 2 moves two squares, and anything else five, which costs a tyre.
pub const HOP: &str = r#"language 1
game "Hop"
players 1 to 2, usually 1
die d6 = 1 to 6
piece car { tyres = 8 "Tyres" }
action setup { for car in cars { place car on "Home:1a" } }
action round { for car in cars { turn(car) } }
action turn(car) {
  car chooses "What now?" {
    "Hop" {
      let speed = if roll d6 <= 2 then 2 else 5
      car chooses way from hop(car, speed)
      move car along way
      car.tyres -= way.wear
    }
    "Jab" { last(cars).tyres -= 3 }
    "Leave" { retire car; end }
  }
}
route hop(car, speed) {
  steps speed along ahead
  tally wear = 0 "Tyre wear"
  each step { if speed == 5 { wear = 1 } }
}
goal "Hop about"
explain tyres "Long hops wear them"
"#;

#[test]
fn the_page_is_beside_the_set_up_and_a_key_away_from_the_table() {
    let mut session = Session::setting_up(HOP);
    assert!(session.shows("Hop about.") && session.shows("Tyres: Long hops wear them."));
    session.key(Key::Enter);
    session.wait_for_table();
    assert!(session.shows("Red: What now?") && !session.shows("Hop about."));
    session.key(Key::H);
    assert!(session.shows("How to play Hop") && session.shows("After \"Hop\": roll a die."));
    session.key(Key::Enter);
    assert!(!session.shows("Hop about.") && session.game().moves_made() == 0);
    session.press("How to play");
    session.press("Show the rules file");
    assert_eq!(session.editor().view, View::Rules);
}

#[test]
fn pointing_at_an_option_lights_where_it_could_end() {
    let mut session = racing(HOP);
    session.hover_for(session.place_of("Hop"), "May end on Home:3a: 33%");
    assert!(session.shows("May end on Home:6a: 67% tyre wear 1"));
    session.wait_until("the list", |session| session.shows("5 squares: 67%, tyre wear 1"));
    session.hover_for(session.place_of("Jab"), "100% to lose tyres (−3)");
    assert!(!session.shows("May end on"));

    session.harness.event(egui::Event::PointerGone);
    session.key(Key::ArrowRight);
    session.wait_until("the same by key", |session| session.shows("May end on Home:3a: 33%"));
}

#[test]
fn a_preview_with_many_costs_gives_their_span_and_joins_the_distances_that_cost_the_same_things() {
    let braking = HOP
        .replace("if roll d6 <= 2 then 2 else 5", "6 + roll d6")
        .replace("steps speed along", "steps 1 to speed along")
        .replace("each step { if speed == 5 { wear = 1 } }", "at end { wear = speed - step.number }");
    let mut session = racing(&braking);
    session.hover_for(session.place_of("Hop"), "7 to 11 squares: 33% to 100%, tyre wear up to 5");
    assert!(session.shows("1 to 6 squares: tyre wear 1 to 11"), "{:?}", session.labels());
    assert!(session.shows("12 squares: 17%") && !session.shows("and others"));
}

#[test]
fn b_leaves_qualifying_to_a_bot() {
    let mut session = seat_at("trajectory");
    assert!(session.shows("Qualifying") && session.game().view(Viewer::Referee).is_qualifying);
    session.key(Key::B);
    session.wait_for_table();
    assert!(!session.game().view(Viewer::Referee).is_qualifying);
}

#[test]
fn a_typed_number_takes_the_option_that_shows_it() {
    let mut session = racing(
        "language 1\ngame \"Numbers\"\nplayers 1\n\
         action round { first(players) chooses n from [3, 1, 12]; say \"Took {n}\" }",
    );
    for (typed, taken) in [("3", "Took 3."), ("12", "Took 12.")] {
        typed.chars().for_each(|digit| session.type_text(&digit.to_string()));
        session.wait_for_table();
        assert!(session.shows(taken), "{:?}", session.labels());
    }
    session.type_text("1");
    assert_eq!(session.game().moves_made(), 2, "it may yet become 12");
    session.key(Key::Enter);
    session.wait_for_table();
    assert!(session.shows("Took 1."));
}

/// Types what the `random` bot would choose: an option's number, or each of several cards and Enter.
fn answer_by_keys(session: &mut Session) {
    let view = Match::from(session.game().clone()).view(Viewer::Seat(0));
    let track = session.game().track().map(AsRef::as_ref);
    let (question, order) = as_listed(&view.question.unwrap(), &view.table, track);
    let wanted = Bots::default().choose(session.game(), Driver::Random).unwrap();
    let option = order.iter().position(|option| *option == wanted).unwrap();
    let (menu, cards) = (Menu::for_keys(&question), &question.decision.options[option].cards);
    let number = menu.keys[option].to_string();
    let needs_enter = cards.len() > 1 || menu.has_a_longer_number(&number);
    let typed = if cards.len() > 1 { cards.clone() } else { vec![number] };
    session.harness.input_mut().events.extend(typed.into_iter().map(egui::Event::Text));
    if needs_enter {
        session.harness.key_press(Key::Enter);
    }
    session.harness.run_steps(2);
    session.wait_for_table();
}

/// The shortest of a few games, with a person in the first seat.
fn play_by_keys(name: &str, track: &str, players: usize, settings: &[(&str, i32)]) {
    let rules = Rules::open(name, &BuiltIns).unwrap();
    let track = Track::parse(&BuiltIns.find(FileKind::Track, track, None).unwrap()).unwrap().into();
    let track = Some(track);
    let mut setup = Setup::new(players, Driver::Random);
    setup.settings.extend(settings.iter().map(|(name, value)| ((*name).to_owned(), *value)));
    let by_bots = (0..6).map(|seed| {
        setup.seed = seed;
        let mut play = Match::new(&rules, track.clone(), &setup).unwrap();
        play.play_on().unwrap();
        play.game().clone()
    });
    let shortest = by_bots.min_by_key(Game::moves_made).unwrap();
    let mut setup = shortest.setup().clone();
    setup.seats[0].driver = Driver::Human;

    let mut session = racing(DASH);
    session.pick("Speed", "Instant");
    let game = Game::new(&rules, track, &setup).unwrap();
    session.harness.state_mut().workshop.send(Command::Watch(Box::new(game)));
    session.settle();
    session.wait_for_table();
    while session.game().status() != Status::Over {
        let before = session.game().moves_made();
        answer_by_keys(&mut session);
        assert!(session.game().moves_made() > before, "{:?}", session.game().decision());
    }
    assert_eq!(session.game().transcript(), shortest.transcript());
    assert!(session.shows("Hide the result"));
}

#[test]
fn gear_race_is_played_to_its_end_by_keyboard() {
    play_by_keys("gear-race", "test-oval", 2, &[("laps", 1), ("durability", 30)]);
}

#[test]
fn motogp_is_played_to_its_end_by_keyboard() {
    play_by_keys("motogp", "test-oval", 4, &[("laps", 1), ("first_flag", 1)]);
}

#[test]
fn trajectory_is_played_to_its_end_by_keyboard() {
    play_by_keys("trajectory", "proving-ground", 2, &[("laps", 1), ("qualifying", 0)]);
}

#[test]
fn two_tanks_is_played_to_its_end_by_keyboard() {
    play_by_keys("two-tanks", "canyon", 2, &[("first_marker", 1), ("serious_damage", 0)]);
}

#[test]
fn cycling_is_played_to_its_end_by_keyboard() {
    play_by_keys("cycling-pursuit", "velodrome", 2, &[("laps", 1)]);
}

const PAIRS: &str = "language 1\ngame \"Pairs\"\nplayers 1\ntable Card {\n| name | copies |\n| ant | 1 |\n| bee | 1 |\n| cat | 1 |\n}\n\
         pile hand of Card by copies\naction round { first(players) chooses 2 cards from hand; say \"Took {cards}\" }";

#[test]
fn arrows_and_space_raise_cards_and_enter_takes_them() {
    let mut session = racing(PAIRS);
    [Key::ArrowRight, Key::Space, Key::Enter].into_iter().for_each(|key| session.key(key));
    assert_eq!(session.game().moves_made(), 0, "one card is too few");
    [Key::ArrowLeft, Key::Space, Key::Enter].into_iter().for_each(|key| session.key(key));
    assert!(session.shows("Took ant and cat."));
}

#[test]
fn enter_alone_raises_cards_and_the_tray_says_how_many_more() {
    let mut session = racing(PAIRS);
    assert!(session.shows("Pick 2"));
    [Key::Enter, Key::Enter].into_iter().for_each(|key| session.key(key));
    assert!(session.shows("Pick 1 more"));
    [Key::ArrowRight, Key::Enter, Key::Enter].into_iter().for_each(|key| session.key(key));
    assert!(session.shows("Took ant and bee."));
}

#[test]
fn one_enter_too_many_leaves_the_result_standing() {
    let mut session = racing(HOP);
    session.pick("Speed", "Instant");
    [Key::ArrowLeft, Key::Enter, Key::Enter].into_iter().for_each(|key| session.key(key));
    assert!(session.shows("Nobody wins"));
    session.wait(2.0);
    session.key(Key::Enter);
    session.wait_for_table();
    assert!(session.shows("Red: What now?"));
}

#[test]
fn what_an_option_leads_to_covers_neither_the_question_nor_its_squares() {
    let mut session = racing(HOP);
    session.hover_for(session.place_of("Hop"), "67% to lose tyres");
    let odds = session.harness.get_by_label_contains("67% to lose tyres").rect();
    assert!(odds.bottom() < session.harness.get_by_label("Red: What now?").rect().top());
    assert!(["Home:1a", "Home:3a", "Home:6a"].iter().all(|square| !odds.contains(session.on_table(square))));
    assert!(!session.shows("to be asked"));
}

fn seat_at(name: &str) -> Session {
    let rules = Rules::open(name, &BuiltIns).unwrap();
    let mut setup = Setup::new(2, Driver::Random);
    setup.seats[0].driver = Driver::Human;
    let game = Game::new(&rules, rules.default_track(&BuiltIns).unwrap(), &setup).unwrap();
    let mut session = racing(DASH);
    session.pick("Speed", "Instant");
    session.harness.state_mut().workshop.send(Command::Watch(Box::new(game)));
    session.settle();
    session.wait_for_table();
    session
}

#[test]
fn the_hand_is_in_sight_while_a_gear_is_picked_and_raised_cards_light_their_square() {
    let mut session = seat_at("redline");
    let tray = session.harness.get_by_label_contains("Pick a gear").rect();
    let cards = session.harness.query_all_by_label_contains("Card ");
    assert_eq!(cards.filter(|card| card.rect().top() > tray.bottom()).count(), 6);
    session.type_text("2");
    session.wait_for_table();
    [Key::ArrowRight, Key::Space, Key::ArrowRight, Key::Space].into_iter().for_each(|key| session.key(key));
    session.wait_until("the preview", |session| session.shows("May end on"));
}

#[test]
fn a_large_circuit_begins_in_close_up_with_the_whole_of_it_in_a_corner() {
    let mut session = seat_at("six-gears");
    assert!(session.shows("The whole board, in little"));
    session.press("Whole board");
    assert!(!session.shows("The whole board, in little"));
}

#[test]
fn a_rider_who_counts_laps_from_the_far_side_has_a_line_there() {
    let session = seat_at("cycling-pursuit");
    assert_eq!(session.harness.query_all_by_label_contains("The line of ").count(), 1);
    assert!(!seat_at("cycling-sprint").shows("The line of "));
}

#[test]
fn the_end_of_one_race_stays_on_the_table_for_a_moment_before_the_next() {
    let heats = HOP.replace("retire car; end", "next race");
    let mut session = racing(&heats);
    session.pick("Speed", "Normal");
    session.press("Leave");
    session.wait(1.0);
    assert!(!session.shows("What now?"));
    session.wait(2.0);
    assert!(session.shows("What now?"));
}

#[test]
fn those_who_share_third_place_all_stand_on_the_podium() {
    let session = racing(
        "language 1\ngame \"Tie\"\nplayers 4\naction round { end }\nrank player in players by lowest min(player.number, 3)",
    );
    assert!(session.shows("Podium: 1st Red, 2nd Blue, 3rd Green, 3rd Yellow"), "{:?}", session.labels());
}

#[test]
fn a_result_gives_the_score_of_each_player() {
    let session = racing(
        "language 1\ngame \"Sums\"\nplayers 2\naction round { end }\nscore player: 10 * player.number - 15",
    );
    assert!(session.shows("Points: -5") && session.shows("Points: 5"), "{:?}", session.labels());
}

#[test]
fn a_loss_and_a_blow_are_called_out_on_the_board() {
    let mut session = Session::setting_up(HOP);
    session.press("Players: more");
    session.pick("Who plays seat 2", "Person");
    session.play("Start the race");
    session.press("Jab");
    assert!(session.shows("At Home:1a, struck: Tyres −3"));
    session.wait(3.0);
    session.press("Jab");
    assert!(session.shows("At Home:1a: Tyres −3") && !session.shows("struck"));
}

#[test]
fn a_number_that_is_set_is_no_loss_and_a_rule_is_called_out_with_what_it_takes() {
    let shifting = HOP.replace("{ last(cars).tyres -= 3 }", "{ car.tyres = 2 }");
    let mut session = racing(&shifting);
    session.press("Jab");
    assert!(!session.shows("At Home:1a"), "{:?}", session.labels());

    let mut session = racing(&format!(
        "{shifting}rule flat \"A flat\"\nafter turn when car.tyres == 2 {{ car.tyres -= 1 }}"
    ));
    session.press("Jab");
    assert!(session.shows("At Home:1a: Flat · Tyres −1"), "{:?}", session.labels());
}

#[test]
fn the_furthest_way_is_listed_first() {
    let mut session = racing(
        "language 2\ngame \"Stroll\"\nplayers 1\npiece car
         action setup { place first(cars) on \"Home:1a\" }
         action round { for car in cars { car chooses way from walk(car); move car along way } }
         route walk(car) { steps 1 to 3 along ahead }",
    );
    session.key(Key::ArrowRight);
    session.key(Key::Enter);
    session.wait_for_table();
    let game = session.game();
    let square = game.view(Viewer::Referee).pieces[0].square.unwrap();
    assert_eq!(game.track().unwrap().square_name(square), "Home:4a");
}

#[test]
fn a_result_has_a_podium_and_a_chart_unless_nobody_won() {
    let mut session =
        racing(&GAME.replace(
            "for car in cars { place car on grid }",
            "for car in reversed(cars) { place car on grid }",
        ));
    session.finish_race();
    assert!(session.shows("Podium: 1st ") && session.shows("Chart of positions over"));

    let mut session = racing(HOP);
    session.play("Leave");
    assert!(session.shows("Nobody wins") && !session.shows("Podium"));
    assert_eq!(session.labels().iter().filter(|label| *label == "1st").count(), 0);
}

#[test]
fn badges_have_a_legend_and_one_that_every_square_would_wear_is_left_out() {
    let flagged = DASH.replace("  each step {", "  tally fast = true \"Flat out\"\n  each step {");
    let mut session = racing(&flagged);
    session.play("Drive");
    let labels = session.labels();
    assert!(labels.contains(&"swerves".to_owned()) && !labels.contains(&"flat out".to_owned()), "{labels:?}");
}
