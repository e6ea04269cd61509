//! No bot stalls, steers round a limit or is blind, and the trained one learns small games from their rules.

use chicane::bots::{Runner, Training};
use chicane::engine::Nobody;
use chicane::limits::Budgets;
use chicane::playtest::{Measure, Playtest, Report, Version, to_json};
use chicane::{Bots, BuiltIns, Driver, Game, Match, Rules, Setup, Source, Status};

use super::{rules_text, value};

const STAY: &str = include_str!("../../faults/bots/stay.rules");
const TOGETHER: &str = include_str!("../../faults/bots/together-blind-bot.rules");

/// Whoever takes the last of ten wins, so the first seat does by always leaving a multiple of four.
const NIM: &str = "state { left = 10 }
action round {
  for player in players {
    player chooses n from 1 to min(3, left)
    left -= n
    if left == 0 { win player }
  }
}";

fn rules(text: &str) -> Rules {
    Rules::load(Source::new("trial.rules", text), &BuiltIns).unwrap_or_else(|errors| panic!("{errors}"))
}

fn table(rules: &Rules, drivers: [Driver; 2]) -> Version {
    let mut setup = Setup::new(2, drivers[0]);
    setup.seats[1].driver = drivers[1];
    Version::new(rules, rules.default_track(&BuiltIns).unwrap(), &setup).unwrap()
}

fn playtest(rules: &Rules, drivers: [Driver; 2], games: u64, bots: &Bots) -> Playtest {
    let mut playtest =
        Playtest::with_bots(vec![table(rules, drivers)], 1, games, bots).unwrap().without_checks();
    playtest.finish();
    playtest
}

fn report(text: &str, drivers: [Driver; 2], games: u64) -> Report {
    playtest(&rules(text), drivers, games, &Bots::with_training(Training::BRIEF)).reports().remove(0)
}

#[test]
fn the_loser_crosses_the_line() {
    for driver in [Driver::Quick, Driver::Trained] {
        let report = report(STAY, [driver; 2], 4);
        assert_eq!((report.finished(), value(&report, Measure::Finishing)), (4, 1.0), "{driver}");
        assert!(value(&report, Measure::Rounds) < 25.0, "{driver}");
    }
}

#[test]
fn the_loser_does_not_pass_for_ever() {
    let game = r#"player { steps = 0; home: number = none }
action round {
  for player in players where player.home == none {
    player chooses { "Step" { player.steps += 3 - player.number }  "Pass" { } }
    if player.steps >= 4 { player.home = round_number }
  }
  if all(player in players where player.home != none) { end }
}
rank player in players by lowest player.home
prefer player: player.steps"#;
    assert_eq!(value(&report(&rules_text(game), [Driver::Quick; 2], 3), Measure::Rounds), 4.0);
}

#[test]
fn a_choice_made_together_is_not_made_blind() {
    let picks = |driver| report(TOGETHER, [driver; 2], 4).choices.remove(0).options;
    let quick = picks(Driver::Quick);
    // With a square or two to go, less than 3 gets home as well.
    let others =
        |picks: &[(String, u64)]| picks.iter().filter(|(n, _)| n != "3").map(|(_, count)| count).sum::<u64>();
    assert!(others(&quick) <= 2 * 4 && quick.last().unwrap().1 > 100, "{quick:?}");
    let trained = picks(Driver::Trained);
    assert!(others(&trained) <= 2 * 4, "{trained:?}");
}

#[test]
fn a_limit_is_not_steered_round() {
    let stall = rules(include_str!("../../faults/bots/stall.rules"));
    let stall = stall.with_budgets(Budgets { decisions: 200, ..Budgets::default() });
    let report = playtest(&stall, [Driver::Quick; 2], 2, &Bots::default()).reports().remove(0);
    assert_eq!(report.stalled, [1, 2]);
}

#[test]
fn ten_times_the_options_take_about_ten_times_the_work() {
    let [few, many] = ["100", "1000"].map(|options| {
        let text = include_str!("../../faults/bots/many-options.rules").replace("10000", options);
        let text = text.replace("round_number == 10", "round_number == 1") + "prefer player: player.s\n";
        let version = table(&rules(&text), [Driver::Quick; 2]);
        let mut runner = Runner::new(&version.program).unwrap();
        runner.play(1, &mut Nobody).unwrap();
        runner.work()
    });
    assert!(many < 12 * few, "{few} and {many}");
}

#[test]
fn the_trained_bot_learns_to_play_perfectly_and_the_easy_one_does_not() {
    let wins = |drivers| value(&report(&rules_text(NIM), drivers, 200), Measure::Seat(0));
    assert_eq!(wins([Driver::Trained, Driver::Quick]), 1.0);
    assert!((0.2..0.95).contains(&wins([Driver::Easy, Driver::Trained])));
}

#[test]
fn the_trained_bot_finds_its_way_across_a_map() {
    let game = r#"track "test-map"
piece walker
action setup { for walker in walkers { place walker on first(squares) } }
action round {
  for walker in race_order {
    walker chooses to from walker.square.beside
    move walker to to
    if to == last(squares) { finish walker }
  }
  if count(race_order) == 0 { end }
}"#;
    let report = report(&rules_text(game), [Driver::Trained; 2], 10);
    let squares = report.program.track().unwrap().squares();
    let (start, goal) = (&squares[0], &squares[squares.len() - 1]);
    assert!(value(&report, Measure::Rounds) <= f64::from(goal.x - start.x + goal.y - start.y) + 2.0);
}

/// The first van gets one square out of the 9 and the second nine, so the first should leave it.
#[test]
fn a_piece_leaves_the_best_of_a_shared_hand_to_a_team_mate_that_gets_more_out_of_it() {
    let rules = rules(
        r#"language 2
        game "Convoy"
        players 2
        track "test-oval"
        piece van, 2 each
        table Card {
        | name | speed |
        | low | 3 |
        | middle | 6 |
        | high | 9 |
        }
        player { pile hand of Card }
        route drive(van, speed) { steps speed along ahead }
        action setup { for van in vans { place van on first(squares) } }
        action round {
          for player in players { put [low, middle, high] into player.hand }
          for van in vans { turn(van) }
          for player in players { remove all from player.hand }
          if round_number == 8 { end }
        }
        action turn(van) {
          van chooses card from van.player.hand
          remove card from van.player.hand
          move van along first(drive(van, if van == first(van.player.vans) then round_down(card.speed / 9) else card.speed))
        }"#,
    );
    let setup = Setup::new(2, Driver::Trained);
    let mut play = Match::new(&rules, rules.default_track(&BuiltIns).unwrap(), &setup).unwrap();
    play.play_on().unwrap();
    let turns_with = |words: &str| play.game().transcript().matches(words).count();
    assert!(turns_with("2 chooses high") > 2 * turns_with("1 chooses high"), "{}", play.game().transcript());
}

#[test]
fn the_trained_bot_drives_the_same_race_from_either_seat() {
    let rules = Rules::open("gear-race", &BuiltIns).unwrap();
    let mut bots = Bots::with_training(Training::BRIEF);
    let races = [0, 1].map(|pole| {
        let track = rules.default_track(&BuiltIns).unwrap();
        let mut game = Game::new(&rules, track, &Setup::new(2, Driver::Trained)).unwrap();
        game.enter(pole).unwrap();
        let mut choices = Vec::new();
        loop {
            match game.status() {
                Status::Chance => game.roll().unwrap(),
                Status::Decision { seat } => {
                    let option = bots.choose(&game, Driver::Trained).unwrap();
                    choices.push((seat == pole, option));
                    game.choose(option).unwrap();
                }
                Status::Over => break choices,
            }
        }
    });
    assert!(races[0].len() > 40);
    assert_eq!(races[0], races[1]);
}

#[test]
fn training_gives_the_same_bot_each_time() {
    // A comment keeps the second from being taken out of the cache.
    let [one, other] = ["# one", "# other"]
        .map(|comment| to_json(&[report(&(rules_text(NIM) + comment), [Driver::Easy; 2], 50)]));
    assert_eq!(one, other);
}

#[test]
fn training_shows_its_progress_and_is_done_once() {
    let game =
        Game::new(&rules(&(rules_text(NIM) + "# progress")), None, &Setup::new(2, Driver::Trained)).unwrap();
    let shares = |driver| {
        let mut bots = Bots::with_training(Training::BRIEF);
        std::iter::from_fn(|| bots.prepare(&game, driver)).collect::<Vec<f32>>()
    };
    let first = shares(Driver::Trained);
    assert!(first.len() > 1 && first.is_sorted() && first[first.len() - 1] <= 1.0, "{first:?}");
    assert!(shares(Driver::Search).is_empty() && shares(Driver::Quick).is_empty());
}

#[test]
fn a_warm_start_keeps_what_was_learnt_before_an_edit() {
    let drivers = [Driver::Trained, Driver::Random];
    let before = playtest(&rules(&rules_text(NIM)), drivers, 1, &Bots::with_training(Training::BRIEF));
    let edited = rules(&rules_text(&format!("player {{ idle = 0 }}\n{NIM}")));
    let wins = |bots: &Bots| value(&playtest(&edited, drivers, 200, bots).reports()[0], Measure::Seat(0));
    assert_eq!(wins(&before.bots().unwrap().going_on(Training::NONE)), 1.0);
    assert!(wins(&Bots::with_training(Training::NONE)) < 0.8);
}

#[test]
fn the_trained_bot_learns_nothing_of_a_card_that_it_cannot_see() {
    let game = "table Card {\n| name | copies |\n| a | 1 |\n| b | 1 |\n| c | 1 |\n| d | 1 |\n}
hidden pile deck of Card by copies
player { secret pile hand of Card }
action round {
  let card = draw from deck into last(players).hand
  guess(first(players), card)
}
action guess(player, card) {
  player chooses named from Card
  if named == card { win player }
  win last(players)
}";
    let wins = |game: &str| value(&report(&rules_text(game), [Driver::Trained; 2], 600), Measure::Seat(0));
    assert!((0.19..0.31).contains(&wins(game)));
    assert!(wins(&game.replace("secret pile", "pile")) > 0.95);
}

#[test]
fn the_trained_bot_plays_for_its_score_where_it_has_no_rival() {
    // It is best to sow for three days and reap 4 on each of the other four, which makes 16.
    let game = r#"player { fields = 1; grain = 0 }
action round {
  for player in players {
    player chooses { "Sow" { player.fields += 1 }  "Reap" { player.grain += player.fields } }
  }
  if round_number == 7 { end }
}
rank player in players by highest player.grain
figure grain = sum(players.grain)"#;
    let version = Version::new(&rules(&rules_text(game)), None, &Setup::new(1, Driver::Trained)).unwrap();
    let bots = Bots::with_training(Training::BRIEF);
    let mut playtest = Playtest::with_bots(vec![version], 1, 10, &bots).unwrap().without_checks();
    playtest.finish();
    let report = playtest.reports().remove(0);
    let grain = report.figures.iter().find(|figure| figure.key.as_deref() == Some("grain")).unwrap();
    assert!(grain.estimate.value > 15.5, "{grain:?}");
}
