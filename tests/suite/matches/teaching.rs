//! How to play, previews, the log as a story, and teams.

use std::collections::BTreeSet;

use chicane::files::{FileKind, built_in_names};
use chicane::play::{Menu, story};
use chicane::{Action, Command, Driver, Game, HowToPlay, Match, Viewer};

use super::{arrange, begin, people_at, question};
use crate::table::{built_in, built_in_track, enter, option, rules_from, setup, start, try_rules};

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

/// One car on a straight of one lane, whose fourth square has a limit of 4.
fn on_a_straight(rules: &str, players: usize) -> Match {
    let track = crate::table::track_from(
        "format = 1\nname = \"Strip\"\nlanes = 1\n[[section]]\nname = \"Strip\"\nsquares = 40\nat.5a = { limit = 4 }\n",
    );
    let text = format!(
        "language 1\ngame \"Mine\" extends \"{rules}\"
         replace action setup {{ for car in cars {{ place car on (if car == first(cars) then \"Strip:1a\" else \"Strip:39a\") }} }}"
    );
    let rules = try_rules(&text).unwrap_or_else(|errors| panic!("{errors}"));
    let mut play =
        Match::from(Game::new(&rules, Some(track), &setup(players, Driver::Human, 0, &[])).unwrap());
    arrange(&mut play, |arrangement| arrangement.real_dice = true);
    play
}

/// Steps, sixths and costs.
fn previewed(play: &Match, option: usize) -> Vec<(usize, f64, String)> {
    let preview = play.preview(0, option).unwrap();
    assert!(!preview.is_estimate);
    let landings = preview.landings.into_iter();
    landings
        .map(|landing| {
            (landing.steps, (landing.probability * 6.0).round(), Vec::from_iter(landing.costs).join("|"))
        })
        .collect()
}

#[test]
fn a_preview_gives_each_square_its_chance_and_its_cost() {
    // Top gear is a die and 3, and each point above 4 wears a tyre.
    let top = (4..=9).map(|steps| {
        (steps, 1.0, if steps > 4 { format!("tyre wear {}", steps - 4) } else { String::new() })
    });
    assert_eq!(previewed(&on_a_straight("sprint-cup", 1), 2), top.collect::<Vec<_>>());
    // 1st gear is half the die. A rolled 1 can become any face, and so adds a sixth to each.
    let first = [(1, 2.0), (2, 3.0), (3, 3.0)].map(|(steps, sixths)| (steps, sixths, String::new()));
    let gear_race = on_a_straight("gear-race", 1);
    assert_eq!((previewed(&gear_race, 0), previewed(&gear_race, 1)), (Vec::new(), first.to_vec()));
}

/// In MotoGP a curve costs a check only at 8 or 9. With one lane the way is forced, and with two it is chosen.
#[test]
fn a_preview_tells_a_tally_that_costs_from_one_that_does_not() {
    for only_one_way in ["", "rule ahead \"Ahead\"\nforbids step in ride when step.changes_lane"] {
        let variant = format!(
            "language 1\ngame \"Test\" extends \"motogp\"\nreplace track \"test-oval\"\n{only_one_way}
             replace action setup {{
               place first(bikes) on \"Back straight:11a\"
               put [five, eight] from deck into first(players).hand
             }}"
        );
        let mut game = start(&try_rules(&variant).unwrap(), &setup(4, Driver::Human, 0, &[]));
        enter(&mut game, "5");
        let [five, eight] = ["five", "eight"].map(|card| option(&game, card));
        let play = Match::from(game);
        let harmless_curves = |card| -> BTreeSet<bool> {
            let landings = play.preview(0, card).unwrap().landings.into_iter();
            landings.filter(|it| it.costs.contains("through a curve")).map(|it| it.is_harmless).collect()
        };
        assert_eq!([five, eight].map(harmless_curves), [[true].into(), [false].into()]);
    }
}

#[test]
fn a_number_that_a_rule_sets_is_a_price_and_one_that_each_turn_notes_is_not() {
    let body = "players 1\ntrack \"test-oval\"\npiece car { speed = 0; misses = 0 }
        route drive(car, pace) { steps pace along ahead; tally far = true \"Far\" }
        action setup { place first(cars) on grid }
        action round { for car in cars { turn(car) }; end }
        action turn(car) { car chooses pace from 1 to 2; move car along first(drive(car, pace)); car.speed = pace }
        rule dizzy \"Dizzy\"\nafter turn when pace == 2 { car.misses = 1 }";
    let play = people_at(body, 1);
    assert_eq!([0, 1].map(|pace| play.preview(0, pace).unwrap().landings[0].is_harmless), [true, false]);
}

#[test]
fn a_preview_of_an_unseen_card_is_the_same_whichever_it_is() {
    let body = "players 1\ntrack \"test-oval\"\npiece car
        table Card {\n| name | speed | copies |\n| slow | 1 | 1 |\n| fast | 5 | 1 |\n}
        hidden pile deck of Card by copies\nhidden pile next of Card
        route drive(car, speed) { steps speed along ahead }
        action setup { place first(cars) on grid; draw from deck into next }
        action round {
          first(cars) chooses { \"Go\" { move first(cars) along first(drive(first(cars), first(next).speed)) } \"Stay\" { } }
        }";
    let previews = [0, 1].map(|card| {
        let mut game = start(&rules_from(body), &setup(1, Driver::Human, 0, &[]));
        game.enter(card).unwrap();
        Match::from(game).preview(0, 0).unwrap()
    });
    assert_eq!(previews[0], previews[1]);
    assert!(previews[0].is_estimate && previews[0].landings.len() == 2);
}

/// Both plan at once, and Blue, who leads, moves first.
const PLANNED: &str = "players 2\ntrack \"test-oval\"\npiece car { pace = 0 \"Pace\" }
    route drive(car) { steps car.pace along ahead }
    action setup { place first(cars) on \"Back straight:1a\"; place last(cars) on \"Back straight:2b\" }
    action round {
      together for player in players { plan(player.car) }
      for car in race_order { turn(car) }
    }
    action plan(car) { car chooses pace from 1 to 3; car.pace = pace }
    action turn(car) { say \"{car} sets off\"; move car along first(drive(car)) }";

#[test]
fn a_choice_that_all_make_at_once_is_previewed_past_the_moves_of_the_others() {
    let (play, track) = (people_at(PLANNED, 2), built_in_track("test-oval"));
    let preview = play.preview(0, 2).unwrap();
    let squares: Vec<_> = preview
        .landings
        .iter()
        .map(|landing| (track.square_name(landing.square), landing.probability))
        .collect();
    assert_eq!((squares, preview.is_estimate), (vec![("Back straight:4a", 1.0)], true));
}

#[test]
fn the_cards_of_the_shipped_games_that_plan_at_once_have_previews() {
    for name in ["peloton", "redline"] {
        let rules = built_in(name);
        let mut seats = setup(4, Driver::Random, 1, &[]);
        seats.seats[0].driver = Driver::Human;
        let preview = begin(&rules, &seats).preview(0, 0).unwrap();
        assert!(preview.by_steps.iter().any(|landing| landing.steps > 0), "{name}");
    }
}

#[test]
fn a_distance_has_one_chance_however_many_lanes_lie_there() {
    let play = begin(&built_in("sprint-cup"), &setup(1, Driver::Human, 0, &[]));
    let preview = play.preview(0, 0).unwrap();
    let sixths: Vec<_> =
        preview.by_steps.iter().map(|landing| (landing.steps, (landing.probability * 6.0).round())).collect();
    assert_eq!(sixths, (1..=6).map(|steps| (steps, 1.0)).collect::<Vec<_>>());
    assert!(preview.landings.len() > 6);
}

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
fn the_standings_are_in_the_race_order_of_the_game() {
    let body = "players 2\ntrack \"test-oval\"\npiece car
        action setup { for car in cars { place car on grid } }
        action round { first(players) chooses n from 1 to 2 }";
    let standings = |body: &str| people_at(body, 2).view(Viewer::Onlooker).table.standings;
    assert_eq!(standings(body), [0, 1]);
    assert_eq!(standings(&format!("{body}\nrace_order by highest car.player.number")), [1, 0]);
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

#[test]
fn motogp_ranks_the_teams_of_two_bikes_where_a_player_has_two_of_them() {
    let tracks = ["test-oval", "test-oval"].map(built_in_track);
    let mut play =
        Match::new(&built_in("motogp"), tracks, &setup(2, Driver::Random, 3, &[("laps", 1)])).unwrap();
    let mut expected = [0; 4];
    for race in 0..2 {
        play.play_on().unwrap();
        for (index, bike) in play.view(Viewer::Onlooker).table.pieces.iter().enumerate() {
            expected[index / 2] += bike.place.map_or(-5, |place| [25, 20, 16, 13, 11, 10, 9, 8][place - 1]);
        }
        assert_eq!(play.apply(Command::by_host(Action::NextRace)).is_ok(), race == 0);
    }
    let teams = play.championship().unwrap().unwrap().teams();
    let names = ["Red 1 and Red 2", "Red 3 and Red 4", "Blue 1 and Blue 2", "Blue 3 and Blue 4"];
    assert_eq!(names.map(|name| teams.iter().find(|team| team.name == name).unwrap().total), expected);
    assert!(teams.len() == 4 && teams.is_sorted_by_key(|team| -team.total));
}

#[test]
fn players_can_be_partners() {
    let body = "players 4\naction round { end }\nscore player: player.number\nteam player: remainder(player.number, 2)";
    let mut championship = chicane::Championship::default();
    championship.add(people_at(body, 4).game()).unwrap();
    let teams: Vec<_> = championship.teams().into_iter().map(|team| (team.name, team.total)).collect();
    assert_eq!(teams, [("Blue and Yellow".to_owned(), 6), ("Red and Green".to_owned(), 4)]);
}
