//! The log as a story, and options in a player's words.

use chicane::play::{Menu, story};
use chicane::{Action, Command, Driver, Match, Viewer};

use super::previews::{PLANNED, on_a_straight};
use super::{begin, people_at, question};
use crate::table::{built_in, built_in_track, setup};

#[test]
fn words_that_open_a_turn_are_told_with_it_and_a_field_does_not_repeat_a_choice() {
    let mut play = people_at(PLANNED, 2);
    super::answer(&mut play, 0, 0);
    super::answer(&mut play, 1, 1);
    assert_eq!(
        told(&play)[4..7],
        [
            "Red chooses pace 1.",
            "Blue chooses pace 2. Blue sets off. Blue moves 2 to Back straight, right lane.",
            "Red sets off. Red moves 1 to Back straight, left lane.",
        ]
    );
}

#[test]
fn a_mishap_in_a_turn_without_a_choice_is_not_told_as_part_of_the_turn_before() {
    let body = "players 2\ntrack \"test-oval\"\npiece car { dents = 0 \"Dents\" }
        route drive(car) { steps 1 }
        action round { for car in cars { place car on grid }; for car in cars { turn(car) }; end }
        action turn(car) {
          if car == first(cars) { move car along first(drive(car)) } else { say \"{car} crashes\"; car.dents += 1 }
        }";
    let passages = told(&people_at(body, 2));
    assert!(passages.contains(&"Blue crashes. Dents: 1 (was 0).".to_owned()), "{passages:#?}");
}

#[test]
fn a_rule_is_spelt_out_once_a_round_and_asking_for_a_roll_goes_without_saying() {
    let body = "players 2\ndie one = [4]\nplayer { coins = 5 \"Coins\" }
        action round { for player in players { turn(player) }; end }
        action turn(player) { player chooses { \"Roll\" { player.coins += 0 * (roll one + roll one + roll one) } \"Pass\" { } } }
        rule toll \"A turn costs a coin\" after turn when player.coins > 0 { player.coins -= 1 }";
    let mut play = people_at(body, 2);
    super::answer(&mut play, 0, 0);
    super::answer(&mut play, 1, 1);
    assert_eq!(
        told(&play)[2..4],
        [
            "Red rolls 4, 4 and 4. A turn costs a coin. Coins: 4 (was 5).",
            "Blue chooses \"Pass\". Coins: 4 (was 5)."
        ]
    );
}

#[test]
fn no_option_of_a_shipped_game_is_labelled_like_another_or_by_the_name_of_a_square() {
    for name in ["gear-race", "sprint-cup", "six-gears", "cycling"] {
        let mut play = begin(&built_in(name), &setup(2, Driver::Human, 1, &[]));
        for _ in 0..12 {
            let view = play.view(Viewer::Referee);
            let Some(asked) = &view.question else { break };
            let labels = asked.plain_labels(&view.table, play.game().track().map(AsRef::as_ref));
            let distinct: std::collections::BTreeSet<_> = labels.iter().collect();
            assert!(distinct.len() == labels.len() && !labels.concat().contains(':'), "{name}: {labels:?}");
            super::answer(&mut play, asked.decision.seat, labels.len() - 1);
        }
    }
}

#[test]
fn a_square_is_told_in_plain_words_wherever_its_name_comes_up() {
    let body = "players 1\ntrack \"test-oval\"\npiece car
        action setup { place first(cars) on \"Back straight:2a\" }
        action round { say \"At 10:30, oil lies on {first(cars).square}: take care\"; end }";
    let story = told(&people_at(body, 1));
    assert_eq!(story[3], "At 10:30, oil lies on Back straight, square 2, left lane: take care.");
}

#[test]
fn what_lies_on_a_square_is_told_by_its_label() {
    let body = "players 1\ntrack \"test-oval\"\npiece car\nsquare { oil = false \"Oil\" }
        action setup { place first(cars) on \"Back straight:2a\" }
        action round { for oily in [true, false, true] { first(cars).square.oil = oily }; end }";
    let play = people_at(body, 1);
    let story = told(&play).join(" ");
    assert!(
        story.contains("Oil on Back straight, left lane. No oil on Back straight, left lane."),
        "{story}"
    );
    assert_eq!(play.view(Viewer::Onlooker).table.squares[0].1.as_a_badge(), "Oil");
    assert!(play.game().transcript().contains("Back straight:2a's oil: yes."));
}

#[test]
fn a_qualifying_run_is_not_told_as_a_race() {
    let headings = |name: &str, heading: &str| {
        let play = begin(&built_in(name), &setup(2, Driver::Random, 1, &[("laps", 1)]));
        told(&play).iter().filter(|passage| *passage == heading).count()
    };
    assert_eq!(
        [headings("trajectory", "End of the qualifying run"), headings("trajectory", "Next race")],
        [2, 0]
    );
    assert!(headings("cycling-sprint", "Next race") > 0);
}

#[test]
fn a_remark_is_in_the_story_and_not_in_the_transcript() {
    let play = people_at("players 1\naction round { say \"Fire\"; remark \"Missed by {1 + 1}\"; end }", 1);
    assert!(told(&play).iter().any(|passage| passage.ends_with("Missed by 2.")), "{:?}", told(&play));
    let transcript: Vec<String> =
        play.game().log(Viewer::Referee).into_iter().map(|line| line.text).collect();
    assert!(transcript.contains(&"Fire.".to_owned()) && !transcript.concat().contains("Missed"));
}

#[test]
fn one_lap_is_not_laps_on_the_page_or_in_the_story() {
    let play = begin(&built_in("sprint-cup"), &setup(2, Driver::Quick, 1, &[("laps", 1)]));
    let sentence = "A car finishes after 1 lap.";
    assert!(play.game().how_to_play().rules.contains(&sentence.to_owned()));
    assert!(told(&play).iter().any(|passage| passage.contains(sentence)), "{:?}", told(&play));
}

#[test]
fn the_key_of_a_gear_is_its_own_number() {
    let asked = question(&begin(&built_in("gear-race"), &setup(1, Driver::Human, 0, &[])), 0);
    let taken = |menu: Menu| asked.decision.options[menu.option_showing(3).unwrap()].label.clone();
    assert_eq!((taken(Menu::for_keys(&asked)), taken(Menu::new(&asked))), ("3rd".into(), "2nd".into()));
}

fn told(play: &Match) -> Vec<String> {
    let view = play.view(Viewer::Onlooker);
    let passages = story(&view.log, &view.table, play.game().track().map(AsRef::as_ref));
    passages.into_iter().map(|passage| passage.text()).filter(|text| !text.is_empty()).collect()
}

#[test]
fn a_turn_is_told_as_one_passage_with_its_sum() {
    let turn = |play: &mut Match, seat: usize, gear: usize, pips: usize| {
        play.apply(question(play, seat).answer(gear)).unwrap();
        play.apply(Command::by_host(Action::Enter(pips - 1))).unwrap();
    };
    let mut play = on_a_straight("sprint-cup", 2);
    turn(&mut play, 0, 0, 1);
    turn(&mut play, 1, 2, 3);
    turn(&mut play, 0, 2, 3);
    assert_eq!(
        told(&play)[3..],
        [
            "Round 1",
            "Red chooses low, rolls 1 and moves 1 to square 2.",
            "Blue chooses top, rolls 3 and moves 2 to square 1: 3 rolled + 3 for top gear, blocked after 2.",
            "Round 2",
            "Red chooses top, rolls 3 and moves 6 to square 8 (tyre wear 2): 3 rolled + 3 for top gear. Tyres: 6 (was 8).",
        ]
    );
    let mut wet = on_a_straight("sprint-cup-wet", 2);
    turn(&mut wet, 0, 2, 1);
    turn(&mut wet, 1, 1, 2);
    assert!(
        told(&wet)[5].ends_with("moves 2 to square 1: 2 rolled + 1 for middle gear − 1 for spray."),
        "{:?}",
        told(&wet)
    );
}

#[test]
fn the_story_leaves_out_rule_names_forced_picks_and_shuffling() {
    let play = begin(&built_in("motogp"), &setup(4, Driver::Random, 1, &[("laps", 1)]));
    let (transcript, story) = (play.game().transcript(), told(&play).join("\n"));
    for folded in ["grid_tie", "into the deck", "1 card", ":1a"] {
        assert!(!story.contains(folded), "{folded} in {story}");
    }
    assert!(transcript.contains("grid_tie") && story.contains("lane") && story.contains(" wins"));
    assert!(story.contains(" plays 8 and moves ") && !story.contains("discards and moves"), "{story}");
    let forced =
        people_at("players 1\naction round { first(players) chooses n from [4]; say \"Done\"; end }", 1);
    assert!(forced.game().transcript().contains("can only choose") && told(&forced)[2] == "Done.");
}

#[test]
fn ways_are_labelled_as_a_player_sees_them_and_negative_speeds_are_not_offered_even_greyed() {
    let body = "players 1\ntrack \"test-oval\"\npiece car\nroute drive(car) { steps 2 }
        action setup { place first(cars) on \"Back straight:1a\" }
        action round { first(cars) chooses way from drive(first(cars)); first(cars) chooses speed from -1 to 2 }
        rule slow \"Not so slow\" forbids speed in round when speed < 1";
    let mut play = people_at(body, 1);
    let (view, track) = (play.view(Viewer::Seat(0)), built_in_track("test-oval"));
    let mut labels = question(&play, 0).plain_labels(&view.table, Some(&track));
    labels.sort();
    assert_eq!(labels, ["2 to Back straight, left lane", "2 to Back straight, right lane"]);
    super::answer(&mut play, 0, 0);
    let asked = question(&play, 0);
    let shown = asked.forbidden.iter().filter(|forbidden| asked.is_worth_showing(forbidden));
    assert_eq!(shown.map(|forbidden| forbidden.label.as_str()).collect::<Vec<_>>(), ["0"]);
}
