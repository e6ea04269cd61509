//! Setting up, racing, asking why and going back, by pointer and keys.

use chicane::check::Rules;
use chicane::compile::{Driver, Setup};
use chicane::files::{BuiltIns, FileKind, built_in_names};
use chicane::record::{Game, Status, Viewer};
use chicane_editor::command::{Command, View};
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::session::{GAME, Session};

/// Every car starts on Home:1a, and all that is left to chance is the gamble.
pub const DASH: &str = r#"language 1
game "Dash"
players 1 to 3, usually 2
option goal = 9 from 3 to 30 "Squares to go"
die d6 = 1 to 6
piece car { nerve = 20 "Nerve" }

action setup { for car in cars { place car on "Home:1a" } }
action round { for car in race_order { turn(car) } }
action turn(car) {
  car chooses "What now?" {
    "Drive" {
      car chooses way from drive(car) "Move 3"
      move car along way
    }
    "Gamble" {
      let pips = roll d6
      if pips <= 2 { car.nerve -= 1 }
      car chooses way from drive(car) "Move 3"
      move car along way
    }
    "Fly" { finish car }
  }
}
route drive(car) {
  steps 3
  tally swerves = 0 "Swerves"
  each step { if step.changes_lane { swerves += 1 } }
}

rule no_wings "Cars have no wings"
forbids "Fly" in turn when car.nerve >= 0

optional rule keep_left "You must end in the left lane"
forbids ending in drive when ending != "Home:4a"

rule chequered "The first past {goal} squares wins"
after turn when car.distance >= goal { win car.player }
"#;

/// Each player is dealt a card that the other cannot have, and keeps it to the end.
const SECRETS: &str = r#"language 1
game "Secrets"
players 2
table Card {
  | name   | copies | other |
  | falcon | 4      | 0     |
  | badger | 0      | 4     |
}
hidden pile birds of Card by copies
hidden pile beasts of Card by other
pile played of Card
player { secret pile hand of Card }
action setup {
  draw 4 from birds into first(players).hand
  draw 4 from beasts into last(players).hand
}
action round {
  for player in players {
    player chooses "Stay in?" {
      "Stay" { say "{player} stays" }
      "Show" {
        player chooses 2 cards from player.hand "Show two"
        put cards from player.hand into played
        win player
      }
    }
  }
}
"#;

pub fn racing(rules: &str) -> Session {
    let mut session = Session::setting_up(rules);
    session.play("Start the race");
    session
}

#[test]
fn the_set_up_reaches_the_game() {
    let mut session = Session::setting_up(DASH);
    session.press("Players: more");
    session.fill_in("Name of seat 1", "Ada");
    session.fill_in("Name of seat 2", "Ada");
    session.pick("Who plays seat 3", "Strong bot");
    session.press("Squares to go: more");
    session.press("You must end in the left lane");
    session.play("Start the race");

    let setup = session.game().setup();
    let seats: Vec<_> = setup.seats.iter().map(|seat| (seat.name.as_str(), seat.driver)).collect();
    assert_eq!(seats, [("Ada", Driver::Human), ("Blue", Driver::Quick), ("Green", Driver::Search)]);
    assert_eq!(setup.settings, [("goal".to_owned(), 10), ("keep_left".to_owned(), 1)].into());
    assert_eq!(setup.seed, 7);
    assert!(session.shows("Ada: What now?"));
}

#[test]
fn a_race_against_bots_is_clicked_to_the_flag() {
    let mut session = racing(GAME);
    session.pick("Speed", "Fast");
    while let Some(decision) = session.game().decision() {
        let square = session.track().square(decision.options[0].square.unwrap()).name.clone();
        session.click(session.on_table(&square));
        assert!(session.game().transcript().contains(&format!("to {square}")));
        session.wait_for_table();
    }
    let view = session.game().view(Viewer::Onlooker);
    let winner = view.players.iter().find(|player| player.has_won).unwrap();
    assert!(
        session.shows(&format!("{} wins", winner.name)) && session.shows("Finished") && session.shows("2nd")
    );
    session.press("Hide the result");
    assert!(session.shows("Show the result"));
}

#[test]
fn a_square_with_several_ways_asks_which() {
    let mut session = racing(DASH);
    session.play("Drive");
    session.hover_for(session.on_table("Home:4b"), "among 2 ways");
    session.click(session.on_table("Home:4b"));
    assert!(session.shows("Which way?"));
    assert_eq!(session.square_of(0), "Home:1a");
    let options = session.game().decision().unwrap().options;
    let weaving = options.iter().find(|option| option.way.as_ref().unwrap().tallies[0].text == "3").unwrap();
    session.play(&weaving.label);
    assert_eq!(session.square_of(0), "Home:4b");
    assert!(session.shows("moves 3 to Home, right lane (swerves 3)"));
}

#[test]
fn what_is_forbidden_says_why_and_cannot_be_chosen() {
    let mut session = Session::setting_up(DASH);
    session.press("You must end in the left lane");
    session.play("Start the race");
    session.hover_for(session.place_of("Fly"), "Cars have no wings.");
    session.play("Fly");
    assert_eq!(session.game().moves_made(), 0);

    session.play("Drive");
    session.hover_for(session.on_table("Home:4b"), "You must end in the left lane.");
    session.hover_for(session.on_table("Back:4b"), "This move cannot end here.");
    session.click(session.on_table("Home:4b"));
    assert_eq!(session.square_of(0), "Home:1a");
    session.drag_with(egui::PointerButton::Secondary, &[session.on_table("Home:4b")]);
    assert_eq!(session.editor().view, View::Rules);
}

#[test]
fn hovering_a_choice_gives_its_odds() {
    let mut session = racing(DASH);
    // A 1 or a 2 on one die.
    session.hover_for(session.place_of("Gamble"), "33% to lose nerve");
    assert_eq!(session.game().moves_made(), 0);
}

#[test]
fn a_line_of_the_log_opens_its_rule() {
    let mut session = racing(DASH);
    session.finish_race();
    session.press("Hide the result");
    session.press_containing("squares wins.");
    session.press_containing("squares wins.  chequered");
    assert_eq!(session.editor().view, View::Rules);
    // The rule is selected, so that typing lands in it.
    session.type_text("§");
    let text = session.rules_text();
    assert!(text.find('§').unwrap() >= DASH.find("rule chequered").unwrap(), "{text}");
}

#[test]
fn the_cover_hides_each_hand_from_the_other_person() {
    let mut session = Session::setting_up(SECRETS);
    session.pick("Who plays seat 2", "Person");
    session.play("Start the race");
    let seen = |session: &Session| ["falcon", "badger"].map(|card| session.shows(card));
    assert!(session.shows("Pass the screen to Red") && !session.shows("Stay in?"));
    assert_eq!(seen(&session), [false, false]);
    session.play("I am Red");
    assert_eq!(seen(&session), [true, false]);
    session.press("Stay");
    assert_eq!(seen(&session), [false, false]);
    session.wait_for_table();
    session.play("I am Blue");
    assert_eq!(seen(&session), [false, true]);
    session.play("Undo the move");
    assert!(session.shows("Pass the screen to Red"));
    assert_eq!(seen(&session), [false, false]);
}

#[test]
fn several_cards_are_raised_and_then_chosen_against_a_bot_whose_hand_stays_hidden() {
    let mut session = racing(&SECRETS.replace("chooses 2 cards", "chooses 1 to 2 cards"));
    assert!(!session.shows("Pass the screen") && !session.shows("badger"));
    session.play("Show");
    let card = session.game().decision().unwrap().options[0].cards[0].clone();
    let last = session.place_of(&card);
    session.play("Choose these");
    assert_ne!(session.game().status(), Status::Over);
    // The third card is one too many, and stays down.
    (0..3).for_each(|step| session.click(last - egui::vec2(55.0 * step as f32, 0.0)));
    session.play("Choose these");
    let piles = session.game().view(Viewer::Referee).piles;
    assert_eq!(piles.iter().find(|pile| pile.name == "played").unwrap().size, 2);
}

#[test]
fn real_dice_are_typed_or_clicked_and_a_slip_is_undone() {
    let mut session = Session::setting_up(DASH);
    session.press("Real dice");
    session.play("Start the race");
    session.play("Gamble");
    assert_eq!(session.game().status(), Status::Chance);
    session.type_text("9");
    session.type_text("2");
    session.wait_for_table();
    assert!(session.shows("Die 2") && session.shows("Nerve: 19"));
    session.play("Undo the move");
    session.play("6");
    assert!(session.shows("rolls 6") && !session.shows("Nerve: 19"));
}

#[test]
fn undo_does_not_roll_again_and_the_timeline_steps_both_ways() {
    let mut session = racing(DASH);
    session.play("Gamble");
    let rolled = session.game().transcript();
    session.shortcut(Key::Z);
    assert!(session.shows("Red: What now?") && !session.shows("rolls"));
    session.play("Gamble");
    assert_eq!(session.game().transcript(), rolled);

    session.finish_race();
    let (whole, moves) = (session.game().transcript(), session.game().moves_made());
    session.click(session.place_of("Timeline"));
    let middle = session.game().moves_made();
    assert!(middle.abs_diff(moves / 2) <= 1 && !session.shows("Hide the result"));
    session.play("Step back");
    assert!(session.game().moves_made() < middle);
    while session.game().status() != Status::Over {
        session.play("Step forward");
    }
    assert_eq!(session.game().transcript(), whole);
}

#[test]
fn bots_wait_for_each_step_when_asked_to() {
    let mut session = Session::setting_up(GAME);
    session.pick("Who plays seat 1", "Quick bot");
    session.press("Start the race");
    session.pick("Speed", "Step by step");
    session.wait_for_table();
    let moves = session.game().moves_made();
    session.wait(5.0);
    assert_eq!(session.game().moves_made(), moves);
    session.play("Next step");
    assert!((moves + 1..=moves + 2).contains(&session.game().moves_made()));
    session.finish_race();
    assert!(session.shows(" wins"));
}

#[test]
fn a_fault_is_shown_with_its_line_and_the_game_goes_on() {
    let mut session = racing(
        &DASH.replace("car.nerve -= 1 }", "car.nerve -= 1 }\n car.nerve = round_up(1 / (pips - pips))"),
    );
    session.play("Gamble");
    assert!(session.shows("The rules cannot go on from here") && session.shows("Show line 19"));
    session.play("Undo the move");
    session.play("Drive");
    assert!(session.shows("Red: Move 3"));
}

#[test]
fn a_table_that_waits_for_a_person_is_not_painted_again() {
    let mut session = racing(DASH);
    session.play("Drive");
    session.harness.event(egui::Event::PointerGone);
    session.wait(3.0);
    let delay = session.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert_eq!(delay, std::time::Duration::MAX);
}

#[test]
fn every_built_in_game_can_be_watched_to_its_result() {
    let mut session = racing(DASH);
    session.pick("Speed", "Instant");
    for name in built_in_names(FileKind::Rules) {
        let rules = Rules::open(name, &BuiltIns).unwrap();
        let mut setup = Setup::new(*rules.players().start().max(&2), Driver::Quick);
        let laps = rules.settings().into_iter().find(|setting| setting.name == "laps");
        setup.settings.extend(laps.and_then(|laps| Some((laps.name, laps.bounds?.0))));
        let game = Game::new(&rules, rules.default_track(&BuiltIns).unwrap(), &setup).unwrap();
        session.harness.state_mut().workshop.send(Command::Watch(Box::new(game)));
        session.settle();
        session.wait_for_table();
        assert_eq!((session.game().rules().title(), session.game().status()), (rules.title(), Status::Over));
        assert!(session.shows("Hide the result"), "{name}");
    }
}

#[test]
fn a_run_that_some_pieces_sit_out_is_not_given_the_laps_of_the_race() {
    let game = GAME.replace("car.laps >= 1", "car.laps >= laps") + "option laps = 3 from 1 to 9 \"Laps\"\n";
    assert!(racing(&game).shows("Lap 1/3"));
    let alone = racing(&game.replace("for car in cars { place car on grid }", "place first(cars) on grid"));
    assert!(alone.shows("Lap 1") && !alone.shows("Lap 1/3"));
}

#[test]
fn only_a_person_s_own_dashboard_may_take_more_than_a_line() {
    let fields: String =
        (1..=9).map(|number| format!("part{number} = 0 \"Spare part {number}\"\n")).collect();
    let session = racing(&GAME.replace("{ tyres = 8 }", &format!("{{\n{fields}}}")));
    let rows = |text| session.harness.query_all_by_label_contains(text).count();
    assert_eq!((rows("part\u{a0}1"), rows("part\u{a0}9")), (2, 1));
}

#[test]
fn a_choice_among_thousands_is_made_a_page_at_a_time() {
    let game = "language 1\ngame \"Guess\"\nplayers 1\n\
        action round {\nfirst(players) chooses guess from 1 to 100000\nsay \"It was {guess}\"\nend }\n\
        rule low \"Not so high\" forbids guess in round when guess > 50000";
    let mut session = racing(game);
    session.fill_in("Page", "3");
    session.play("242");
    assert!(session.shows("It was 242"));
}

#[test]
fn the_table_names_who_acts_and_not_who_is_affected_or_ranked() {
    let rules = r#"language 1
game "Nudge"
players 2
player { bruises = 0 "Bruises" }
action round {
  for player in players {
    player chooses "What now?" {
      "Nudge" { last(players).bruises += 1 }
      "Win" { win player }
    }
  }
}
"#;
    for option in ["Nudge", "Win"] {
        let mut session = racing(rules);
        session.press(option);
        assert!(session.shows("Red is playing"), "after {option}: {:?}", session.labels());
    }
}
