//! Replaying, undoing, saving and loading all give the same game.

use chicane::bots::Runner;
use chicane::engine::Nobody;
use chicane::random::Stream;
use chicane::record::Championship;
use chicane::{Bots, Driver, Game, Source, Status, Viewer};

use crate::table::{
    GAMES, assert_examples_pass, built_in, built_in_track, enter, pick, play_out, rules_from, setup, start,
    step, try_rules,
};

/// A short game of each, played by people who choose at random.
fn played_games() -> impl Iterator<Item = Game> {
    GAMES.iter().enumerate().map(|(seed, name)| {
        let rules = built_in(name);
        let laps = rules.settings().iter().any(|setting| setting.name == "laps").then_some(("laps", 2));
        let mut game =
            start(&rules, &setup(rules.usual_players(), Driver::Human, seed as u64, laps.as_slice()));
        while game.status() != Status::Over {
            match Bots::default().choose(&game, Driver::Random) {
                Some(option) => game.choose(option).unwrap(),
                None => game.roll().unwrap(),
            }
        }
        game
    })
}

#[track_caller]
fn assert_same(one: &Game, other: &Game) {
    assert_eq!(one.transcript(), other.transcript());
    assert_eq!(
        (one.status(), one.decision(), one.chance()),
        (other.status(), other.decision(), other.chance())
    );
    assert_eq!(one.view(Viewer::Referee), other.view(Viewer::Referee));
}

fn reloaded(game: &Game) -> Game {
    let (loaded, damage) = Game::load(&Source::new("game.chicane", game.save())).unwrap();
    assert_eq!(damage, None);
    loaded
}

#[test]
fn saving_and_loading_at_any_pause_gives_the_same_game_and_the_same_future() {
    let mut stream = Stream::new(5);
    for mut game in played_games() {
        assert_same(&reloaded(&game), &game);
        for _ in 0..6 {
            game.go_to(stream.below(game.moves_known()));
            let (mut loaded, mut original) = (reloaded(&game), game.clone());
            for _ in 0..10 {
                assert_same(&loaded, &original);
                [&mut loaded, &mut original]
                    .into_iter()
                    .for_each(|game| drop(step(game, &mut Bots::default())));
            }
        }
    }
}

#[test]
fn undo_then_redo_gives_the_same_game() {
    let mut stream = Stream::new(6);
    for whole in played_games() {
        let (mut game, steps) = (whole.clone(), 1 + stream.below(8));
        assert!((0..steps).all(|_| game.undo() && matches!(game.status(), Status::Decision { .. })));
        assert!((0..steps).all(|_| game.redo()) && !game.redo());
        assert_same(&game, &whole);
        game.go_to(0);
        game.go_to(usize::MAX);
        assert_same(&game, &whole);
    }
}

#[test]
fn undo_does_not_roll_again() {
    for seed in 0..20 {
        let mut game = start(&built_in("sprint-cup"), &setup(1, Driver::Human, seed, &[]));
        let rolls = ["low", "top"].map(|gear| {
            pick(&mut game, gear);
            game.roll().unwrap();
            let roll =
                game.log(Viewer::Referee).into_iter().rfind(|line| line.text.contains("rolls")).unwrap().text;
            assert!(game.undo());
            roll
        });
        assert_eq!(rolls[0], rolls[1]);
    }
}

#[test]
fn a_playtest_game_is_the_game_that_its_seed_gives_at_the_table() {
    for (seed, name) in GAMES.iter().enumerate() {
        let rules = built_in(name);
        let game =
            play_out(start(&rules, &setup(2, [Driver::Random, Driver::Quick][seed % 2], seed as u64, &[])));
        let mut runner = Runner::new(game.program()).unwrap();
        runner.play(seed as u64, &mut Nobody).unwrap();
        let (position, view) = (runner.position(), game.view(Viewer::Referee));
        assert_eq!(
            position.decisions(),
            (0..game.moves_made()).filter_map(|index| game.mover(index)).count()
        );
        assert!(view.pieces.iter().enumerate().all(|(index, piece)| (piece.distance, piece.rank)
            == (position.distance(index), position.piece_rank(index))));
    }
}

#[test]
fn a_game_kept_as_an_example_passes() {
    for (mut game, name) in played_games().zip(GAMES) {
        for moves in [game.moves_known(), game.moves_known() / 2] {
            game.go_to(moves);
            let example = game.as_example("A \"kept\" {game}", None);
            assert_examples_pass(
                &try_rules(&format!("language 1\ngame \"Kept\" extends \"{name}\"\n{example}"))
                    .unwrap_or_else(|errors| panic!("{errors}")),
            );
        }
    }
}

#[test]
fn a_damaged_save_opens_up_to_the_last_good_move() {
    let mut game = start(&built_in("pig"), &setup(2, Driver::Human, 0, &[]));
    for pips in ["4", "5"] {
        pick(&mut game, "Roll");
        enter(&mut game, pips);
    }
    let save = game.save();
    let load = |text: &str| {
        Game::load(&Source::new("game.chicane", text))
            .map(|(game, damage)| format!("{} moves\n{}", game.moves_made(), damage.unwrap()))
    };
    let cases = [
        ("changed", save.replace("{\"roll\":\"5\"}", "{\"roll\":\"7\"}")),
        ("cut_in_a_line", save[..save.len() - 4].to_owned()),
        ("cut_between_lines", save.replace("{\"roll\":\"5\"}\n", "")),
        ("cut_in_the_rules", save[..400].to_owned()),
        ("cut_in_the_set_up", save[..40].to_owned()),
        ("newer", save.replace("\"chicane_save\":1", "\"chicane_save\":2")),
        ("with_more_after_it", save.clone() + "{\"pick\":\"Hold\"}\n"),
        ("with_an_unknown_option", save.replace("\"settings\":{}", "\"settings\":{\"laps\":2}")),
        ("with_an_endless_name", save.replacen("\"Red\"", &format!("\"{}\"", "R".repeat(101)), 1)),
        ("with_damaged_rules", save.replace("action round", "action rund")),
        ("something_else", "Dear diary".to_owned()),
    ];
    for (name, text) in cases {
        insta::assert_snapshot!(
            format!("save_{name}"),
            load(&text).unwrap_or_else(|errors| errors.to_string())
        );
    }
}

#[test]
fn a_save_opens_however_an_editor_has_laid_it_out() {
    let game = play_out(start(&built_in("sprint-cup"), &setup(2, Driver::Random, 1, &[("laps", 1)])));
    let save = game.save();
    let indented = save.lines().map(|line| format!("{:#}\n", line.parse::<serde_json::Value>().unwrap()));
    for text in [
        save.replace('\n', "\r\n"),
        save.replace('\n', " \n\n"),
        save.trim_end().to_owned(),
        indented.collect(),
    ] {
        let (loaded, damage) = Game::load(&Source::new("game.chicane", text)).unwrap();
        assert_eq!(damage, None);
        assert_same(&loaded, &game);
    }
}

#[test]
fn a_save_tells_apart_two_ways_to_the_same_square() {
    let rules = rules_from(
        "players 1
         track \"test-oval\"
         piece car, 2 each
         action setup { place cars[1] on \"Back straight:1a\"; place cars[2] on \"Back straight:1b\" }
         route hop(car) { steps 1 along ahead, diagonal }
         action round {
           first(players) chooses way from hop(cars[1]) + hop(cars[2]) where way.end.lane == 1
           move cars[2] along way
           end
         }",
    );
    let mut game = start(&rules, &setup(1, Driver::Human, 0, &[]));
    let labels: Vec<String> =
        game.decision().unwrap().options.into_iter().map(|option| option.label).collect();
    assert_eq!(labels, ["Back straight:2a", "Back straight:2a"]);
    game.choose(1).unwrap();
    assert_same(&reloaded(&game), &game);
}

#[test]
fn a_fault_leaves_the_last_pause_whole() {
    let rules = rules_from(
        "players 1\nstate { n = 0 \"N\" }\naction round { first(players) chooses d from 0 to 1; n = 5; n = round_down(8 / d); end }",
    );
    let mut game = start(&rules, &setup(1, Driver::Human, 0, &[]));
    let before = game.clone();
    assert!(game.choose(0).unwrap_err().message.contains("divides by zero"));
    assert_same(&game, &before);
    game.choose(1).unwrap();
    assert_eq!(game.view(Viewer::Referee).fields[0].number, Some(8));
}

#[test]
fn a_championship_adds_up_the_scores_of_teams_and_of_riders() {
    let (rules, mut championship, mut expected) = (built_in("motogp"), Championship::default(), [0; 8]);
    for (race, track) in ["jerez", "losail"].into_iter().enumerate() {
        let setup = Championship::setup_of_race(&setup(4, Driver::Quick, 3, &[("laps", 1)]), race);
        let game = play_out(Game::new(&rules, Some(built_in_track(track)), &setup).unwrap());
        championship.add(&game).unwrap();
        for (points, bike) in expected.iter_mut().zip(game.view(Viewer::Referee).pieces) {
            *points += bike.place.map_or(-5, |place| [25, 20, 16, 13, 11, 10, 9, 8][place - 1]);
        }
    }
    assert_eq!(championship.races(), ["Jerez", "Losail"]);
    for team in championship.players() {
        assert_eq!(team.total, expected[2 * team.seat.unwrap()..][..2].iter().sum::<i64>());
    }
    expected.sort_by_key(|points| -points);
    assert_eq!(championship.pieces().iter().map(|bike| bike.total).collect::<Vec<_>>(), expected);
}

#[test]
fn without_a_score_each_rival_beaten_is_a_point() {
    let mut championship = Championship::default();
    championship.add(&play_out(start(&built_in("cycling"), &setup(3, Driver::Random, 1, &[])))).unwrap();
    assert_eq!(
        championship.players().iter().map(|row| (row.rank, row.total)).collect::<Vec<_>>(),
        [(1, 2), (2, 1), (3, 0)]
    );
}
