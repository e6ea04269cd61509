//! Small files that once got a wrong answer, each with the right one. They are in `tests/faults/language`.

use chicane::{Diagnostic, Driver, Game, LineKind, Rules, Viewer};

use super::diagnostics::complaints;
use crate::table::{
    assert_examples_pass, built_in, built_in_track, play_out, setup, start, step, track_from, try_rules,
};

fn file(name: &str, language: u8) -> String {
    let path = format!("{}/tests/faults/language/{name}.rules", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().replace("language 1", &format!("language {language}"))
}

fn open(text: &str) -> Rules {
    try_rules(text).unwrap_or_else(|errors| panic!("{errors}"))
}

fn started(rules: &Rules) -> Game {
    start(rules, &setup(rules.usual_players(), Driver::Random, 0, &[]))
}

/// All that a game says, with `|` between.
fn said(text: &str) -> String {
    let log = play_out(started(&open(text))).log(Viewer::Referee);
    let lines = log.iter().filter(|line| line.kind == LineKind::Say);
    lines.map(|line| line.text.trim_matches(['@', '.'])).collect::<Vec<_>>().join("|")
}

/// `language 1` plays as before and says how to move on; `language 2` is corrected, and has nothing to say.
#[track_caller]
fn assert_corrected(name: &str, before: &str, now: &str) {
    assert!(said(&file(name, 1)).starts_with(before), "{}", said(&file(name, 1)));
    assert_eq!(said(&file(name, 2)), now);
    assert_eq!(open(&file(name, 2)).warnings(), []);
    let warnings: Vec<String> = open(&file(name, 1)).warnings().iter().map(Diagnostic::to_string).collect();
    assert!(!warnings.is_empty() && warnings.iter().all(|warning| warning.contains("`language 2`")));
    insta::assert_snapshot!(name, warnings.join("\n\n"));
}

#[test]
fn forbids_ending_judges_the_way_of_no_steps() {
    assert_corrected("zero-step-ending", "took a way of 0 steps", "no legal way (expected)");
}

#[test]
fn none_equals_false() {
    assert_corrected("none-equals-false", "yes|no|yes|1|2", "yes|yes|yes|2|2");
}

#[test]
fn a_define_of_the_race_order_skips_those_that_have_left() {
    assert_corrected("define-race-order", "1|2", "1");
}

#[test]
fn a_fault_in_a_text_is_reported() {
    let old = file("say-hides-fault", 1);
    assert!(said(&old) == "?" && complaints(&old).contains("`language 2`"));
    assert!(complaints(&file("say-hides-fault", 2)).starts_with("error: this number has grown too large"));
    let missing = "language 1\ngame \"T\"\nplayers 1\nstate { n: number = none }\naction round { say \"{n + 1}\"; end }";
    let warning = play_out(started(&open(missing))).hidden_fault().unwrap();
    assert!(!warning.is_error() && warning.to_string().contains("as in `n otherwise 0`"), "{warning}");
    let prompt = "language 2\ngame \"T\"\nplayers 1\nstate { n: number = none }\n\
                  action round { first(players) chooses x from 1 to 2 \"{n + 1}\"; end }";
    assert!(complaints(prompt).contains("as in `n otherwise 0`"));
}

#[test]
fn what_a_hint_says_to_write_works() {
    assert_eq!(said(&file("sum-none-hint", 1)), "max skips none: 2|in a say the fault is hidden: 2");
    for (formula, value) in [("a + b * 2", "2"), ("b * 2 - a", "2"), ("a > b", "no"), ("count(a to b)", "2")]
    {
        let text = |formula: &str| {
            format!(
                "language 1\ngame \"T\"\nplayers 1\nstate {{ a: number = none; b = 1 }}\n\
                 action round {{ let x = {formula}; say \"@{{x}}\"; end }}"
            )
        };
        assert!(complaints(&text(formula)).contains("as in `a otherwise 0`"), "{formula}");
        assert_eq!(said(&text(&formula.replace('a', "a otherwise 0"))), value);
    }
}

#[test]
fn a_define_faults_only_where_it_is_used() {
    let text = file("define-faults-early", 1);
    assert_eq!(said(&text), "solo");
    assert_eq!(said(&text.replace("teams = 0", "teams = 4")), "3");
    let used = complaints(&text.replace("if teams > 0", "let early = share\nif teams > 0"));
    assert!(used.starts_with("error: this divides by zero") && used.contains("in round 1"), "{used}");
    assert_eq!(said(&format!("{text}define endless = 1 to 999999\ndefine through = share + 1")), "solo");
}

#[test]
fn a_name_for_a_pile_is_the_pile_and_a_list_of_its_cards_stays() {
    let text = file("let-pile-is-live", 1);
    assert_eq!(said(&text), "0");
    assert_eq!(said(&text.replace("let xs = p", "let xs = card for card in p")), "5");
}

#[test]
fn each_of_two_actions_that_call_one_another_has_the_whole_depth() {
    assert_eq!(said(&file("mutual-recursion", 1)), "ok");
    assert!(
        complaints(&file("mutual-recursion", 1).replace("150", "201")).contains("itself more than 200 times")
    );
}

#[test]
fn a_second_kind_of_piece_leaves_the_rest_valid() {
    let text = file("second-piece-kind", 1) + "race_order by highest car.gear";
    let view = play_out(started(&open(&text))).view(Viewer::Referee);
    assert_eq!(view.piles.iter().map(|pile| pile.size).collect::<Vec<_>>(), [0, 3]);
    let both = text
        .replace("flag = 0", "pile hand of Card by copies")
        .replace("in cars { place car", "in marshals { place car");
    let view = play_out(started(&open(&both))).view(Viewer::Referee);
    assert_eq!(view.piles.iter().map(|pile| pile.size).collect::<Vec<_>>(), [3, 3, 0, 3]);
}

#[test]
fn an_example_knows_a_square_of_a_single_lane_without_its_letter() {
    assert_examples_pass(&open(&file("pit", 1)));
}

#[test]
fn a_long_jump_that_would_lose_a_lap_is_warned_of() {
    let ring =
        track_from("name = 'Ring'\n[[section]]\nname = 'Lap'\nsquares = 40\nat.5 = { jump = 'Lap:30' }");
    let warnings = |direction: &str| {
        let text = format!(
            "language 1\ngame \"T\"\nplayers 1\nmark jump: square\npiece car\n\
             action round {{ for car in race_order {{ move car {direction} to car.square.jump }}; end }}"
        );
        let game = Game::new(&open(&text), Some(ring.clone()), &setup(1, Driver::Random, 0, &[])).unwrap();
        game.program().warnings().iter().map(Diagnostic::to_string).collect::<String>()
    };
    assert_eq!(warnings("forward"), "");
    insta::assert_snapshot!("long_jump", warnings(""));
}

#[test]
fn the_length_of_the_race_is_declared_and_only_an_old_file_has_it_guessed() {
    let laps = |language: u8, means: &str, compared: &str| {
        let text = format!(
            "language {language}\ngame \"T\"\nplayers 1\noption laps = 3{means}\npiece car\n\
             action round {{ place first(cars) on grid; if first(cars).laps < {compared} {{ end }} }}"
        );
        let game =
            Game::new(&open(&text), Some(built_in_track("hill-climb")), &setup(1, Driver::Random, 0, &[]));
        game.unwrap().view(Viewer::Referee).laps
    };
    assert_eq!([laps(1, "", "laps"), laps(1, "", "laps + 0"), laps(2, "", "laps")], [Some(1), None, None]);
    assert_eq!(
        [laps(1, ", means laps", "laps + 0"), laps(2, ", means laps", "laps + 0")],
        [Some(1), Some(1)]
    );
}

#[test]
fn qualifying_is_declared_and_only_an_old_file_has_it_guessed() {
    let is_qualifying = |language: u8, declarations: &str| {
        let text = format!(
            "language {language}\ngame \"T\"\nplayers 2\ntrack \"test-oval\"\npiece car\n{declarations}\n\
             action round {{ place first(cars) on grid; first(players) chooses x from 1 to 2 }}"
        );
        started(&open(&text)).view(Viewer::Referee).is_qualifying
    };
    assert!(is_qualifying(1, "") && !is_qualifying(2, ""));
    assert!(
        is_qualifying(2, "qualifying when round_number == 1") && !is_qualifying(1, "qualifying when false")
    );
}

#[test]
fn a_new_word_reserves_no_name() {
    let text = "language 1\ngame \"T\"\nplayers 1\ndefine ahead() = 1\nstate { lines = 2; rivals = 3; list = 4 }\n\
                action return(n) { figure = n }\nextend state { figure = 0; back = 0 }\n\
                action round { return(ahead() + lines); let return = rivals; return += list; say \"@{figure} {return}\"; end }";
    assert_eq!(said(text), "3 7");
}

/// Riders who always take the first option fall laps behind, so that the others complete laps before those are decided.
#[test]
fn an_elimination_ends_however_far_some_riders_are_ahead() {
    for (players, seed) in [(4, 11), (5, 3), (16, 1)] {
        let mut setup = setup(players, Driver::Random, seed, &[]);
        setup.seats[..2].iter_mut().for_each(|seat| seat.driver = Driver::Human);
        let (mut game, mut bots) =
            (start(&built_in("cycling-elimination"), &setup), chicane::Bots::default());
        while step(&mut game, &mut bots).unwrap() {
            assert!(game.moves_made() < 20_000);
        }
        let view = game.view(Viewer::Referee);
        assert_eq!(view.pieces.iter().filter(|piece| piece.retired).count(), players - 1);
    }
}
