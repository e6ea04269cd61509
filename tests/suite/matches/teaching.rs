//! The page that says how to play.

use chicane::files::{FileKind, built_in_names};
use chicane::{Driver, HowToPlay};

use crate::table::{built_in, setup, start, try_rules};

fn page(body: &str, settings: &[(&str, i32)]) -> HowToPlay {
    let rules = try_rules(body).unwrap_or_else(|errors| panic!("{errors}"));
    start(&rules, &setup(2, Driver::Human, 0, settings)).how_to_play()
}

#[test]
fn every_shipped_game_says_its_goal_its_turn_and_what_its_marks_and_numbers_mean() {
    for name in built_in_names(FileKind::Rules) {
        let rules = built_in(name);
        let page = start(&rules, &setup(rules.usual_players(), Driver::Human, 0, &[])).how_to_play();
        assert!(rules.sources().iter().any(|source| source.text().contains("goal \"")), "{name}");
        assert!(page.sections.iter().any(|section| section.heading.contains("turn")), "{name}");
        for term in page.marks.iter().chain(&page.numbers) {
            assert!(!term.meaning.is_empty(), "{name} does not explain {}", term.name);
        }
    }
}

#[test]
fn a_game_that_says_nothing_is_taught_from_its_actions() {
    let page = page(
        "language 1\ngame \"Mute\"\nabout \"Gamble\"\nplayers 2\ndie d4 = 1 to 4\nplayer { purse = 0 \"Purse\" }
         action round { for player in players { turn(player) }; end }
         action turn(player) {
           player chooses stake from 1 to 3 \"Name your stake\"
           player chooses { \"Dare\" { player.purse += stake * roll d4 } \"Pass\" { } }
         }",
        &[],
    );
    assert_eq!((page.goal.as_str(), page.sections[0].heading.as_str()), ("Gamble.", "Each round"));
    let steps = [
        "The players go one after another.",
        "Name your stake.",
        "Choose \"Dare\" or \"Pass\".",
        "After \"Dare\": roll a die.",
    ];
    assert_eq!(page.sections[0].steps, steps);
    assert_eq!(page.things[0].meaning, "A die that shows 1, 2, 3 or 4.");
}

#[test]
fn the_usual_turn_comes_in_its_order_and_rare_choices_stand_apart() {
    let page = page(
        r#"language 2
        game "Mute"
        players 2
        track "test-oval"
        die small = 1 to 2 "black die"
        die large = 1 to 6
        table Gear {
          | name | die   |
          | low  | large |
          | high | large |
        }
        piece car
        action setup { for car in cars { place car on grid } }
        action round { for car in race_order { if car.racing { turn(car) } } }
        action turn(car) {
          if round_number == 1 { go(car, 4); return }
          car chooses gear from Gear "Pick a gear"
          go(car, roll gear.die)
        }
        action go(car, speed) {
          car chooses way from drive(car, speed) "Move {speed}"
          move car along way
          if speed == 6 { car chooses "Give up?" { "Yes" { retire car } "No" { go(car, 1) } } }
          if speed == 5 { car chooses { "Wave" { } "Nod" { } } }
          repeat speed - 4 times { if roll small == 1 { retire car } }
        }
        route drive(car, speed) { steps speed }"#,
        &[],
    );
    let sections: Vec<String> = page
        .sections
        .iter()
        .map(|section| format!("{}: {}", section.heading, section.steps.join(" ")))
        .collect();
    let expected = [
        "Each round: The leader goes first, and the others follow in race order. Pick a gear. Roll the die of your gear. \
         Move to one of the squares that you can reach. As often as is due: roll the black die.",
        "Now and then: Give up? Choose \"Yes\" or \"No\". Choose \"Wave\" or \"Nod\".",
    ];
    assert_eq!(sections, expected);
}

#[test]
fn a_race_that_says_nothing_has_its_goal_and_lists_a_tally_of_two_routes_once() {
    let race = "language 2\ngame \"Mute\"\nplayers 2\ntrack \"test-oval\"\npiece car
        option laps = 2 from 1 to 9 \"Laps\", means laps
        route drive(car) { steps 1; tally mud = 0 \"Mud\" }
        route slide(car) { steps 2; tally mud = 0 \"Mud\" }
        action round { for car in cars { place car on grid; finish car }; end }";
    let plain = page(race, &[]);
    assert_eq!((plain.goal.as_str(), plain.numbers.len()), ("Be the first to finish lap 2.", 1));
    let by_points = page(&format!("{race}\nrank player in players by highest player.number"), &[]);
    assert_eq!(by_points.goal, "The race ends with lap 2.");
}

#[test]
fn the_page_shows_the_options_as_set_and_a_variant_may_take_away_what_its_base_explains() {
    let plain = page(
        "language 1\ngame \"Mine\" extends \"sprint-cup\"\nreplace explain tyres \"Rubber\"",
        &[("laps", 7)],
    );
    assert_eq!(plain.goal, "Be the first to finish lap 7, without running out of tyres.");
    assert_eq!((plain.numbers[0].label.as_str(), plain.numbers[0].meaning.as_str()), ("Tyres", "Rubber."));
    assert_eq!(plain.tables[0].columns[0].meaning, "Squares that are added to the die.");
    let endless = page("language 1\ngame \"Mine\" extends \"sprint-cup\"\nreplace define laps = 2", &[]);
    assert_eq!(endless.goal, "Be the first to finish.");
}

#[test]
fn what_cannot_be_explained_is_pointed_out() {
    let cases = [
        ("explain tires \"x\"", "there is no `tires` to explain", "did you mean `tyres`?"),
        (
            "explain Gears.bonus \"x\"",
            "`Gears` is neither a table nor a kind of piece",
            "did you mean `Gear`?",
        ),
        (
            "replace goal \"{lap}\"",
            "this text is read before the game, so it can show only options",
            "did you mean `laps`?",
        ),
        ("goal \"x\"", "`goal` is declared already", "to change it, put `replace` in front"),
    ];
    for (line, message, hint) in cases {
        let error = try_rules(&format!("language 1\ngame \"Mine\" extends \"sprint-cup\"\n{line}"))
            .unwrap_err()
            .0
            .remove(0);
        assert_eq!((error.message.as_str(), error.hint.as_deref()), (message, Some(hint)));
    }
}
