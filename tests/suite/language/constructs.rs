//! Movement, changed marks, results, stacks and owners, as the log, the view, reasons, odds, bots and saves meet them.

use chicane::track::{MarkValue, MarkedThing};
use chicane::{Bots, Disk, Driver, Game, Rules, Source, Status, Viewer};

use crate::table::{enter, pick, setup};

fn game(name: &str, driver: Driver, seed: u64, settings: &[(&str, i32)]) -> Game {
    let path = format!("{}/tests/rules/{name}.rules", env!("CARGO_MANIFEST_DIR"));
    let rules = Rules::open(&path, &Disk).unwrap_or_else(|errors| panic!("{errors}"));
    let setup = setup(rules.usual_players(), driver, seed, settings);
    Game::new(&rules, rules.default_track(&Disk).unwrap(), &setup).unwrap()
}

/// The lines that these picks add to the log, without those of the picks themselves.
fn told(game: &mut Game, picks: &[&str]) -> Vec<String> {
    let before = game.log(Viewer::Onlooker).len();
    picks.iter().for_each(|name| pick(game, name));
    let lines = game.log(Viewer::Onlooker).into_iter().skip(before).map(|line| line.text);
    lines.filter(|text| !text.starts_with("Round") && !text.starts_with("Red chooses")).collect()
}

#[test]
fn each_has_odds_and_bots_and_comes_back_from_a_save() {
    for name in ["movement", "maps", "changed-marks", "results", "stacks", "owners"] {
        let mut game = game(name, Driver::Human, 5, &[]);
        let mut bots = Bots::default();
        for _ in 0..60 {
            // These files are made for their examples, and a random pick may run into a fault, which changes nothing.
            let _refused = match game.status() {
                Status::Over => break,
                Status::Chance => game.roll(),
                Status::Decision { .. } => {
                    assert!(chicane::odds(&game, 0).is_some(), "{name}");
                    let options = game.decision().unwrap().options.len();
                    let wish = bots.choose(&game, Driver::Random).unwrap();
                    (0..options).map(|next| game.choose((wish + next) % options)).find(Result::is_ok).unwrap()
                }
            };
        }
        assert!(game.moves_made() > 3, "{name}");
        let (again, damage) = Game::load(&Source::new("game.chicane", game.save())).unwrap();
        assert_eq!((again.transcript(), damage), (game.transcript(), None), "{name}");
        assert_eq!(again.view(Viewer::Referee), game.view(Viewer::Referee), "{name}");
    }
}

#[test]
fn the_log_and_the_view_tell_who_stands_on_whom() {
    let mut game = game("stacks", Driver::Human, 0, &[]);
    assert_eq!(
        told(&mut game, &["frog2", "On top"]),
        ["Brown moves 2 to Back straight:3a.", "Gold rides along on Brown."]
    );
    assert_eq!(
        told(&mut game, &["frog1", "Under"]),
        ["Green is moved to Back straight:3a.", "Green goes to the bottom of the stack."]
    );
    let view = game.view(Viewer::Onlooker);
    assert_eq!(view.pieces.iter().map(|piece| piece.height).collect::<Vec<_>>(), [0, 1, 2]);
    assert_eq!(view.standings, [2, 1, 0]);
}

#[test]
fn the_log_and_the_view_tell_of_new_owners_and_of_a_rival_that_wins() {
    let mut game = game("owners", Driver::Human, 0, &[]);
    assert_eq!(told(&mut game, &["Take", "car2"]), ["Blue now belongs to Red."]);
    assert_eq!(told(&mut game, &["Boost", "4", "5"]), ["Blue chooses boost 5.", "Rival chooses boost 4."]);
    assert_eq!(game.view(Viewer::Onlooker).pieces[1].seat, Some(0));
    assert!(told(&mut game, &["Finish", "car3"]).contains(&"Rival wins".to_owned()));
    let view = game.view(Viewer::Onlooker);
    assert!(view.winning_rival == Some(2) && view.players.iter().all(|player| !player.has_won));
}

#[test]
fn a_list_in_a_field_is_logged_and_shown() {
    let mut game = game("results", Driver::Human, 0, &[]);
    for faces in [["3", "1"], ["5", "1"]] {
        pick(&mut game, "Keep");
        faces.into_iter().for_each(|face| enter(&mut game, face));
    }
    assert!(game.transcript().contains("Red's throws: 3 and 5."));
    assert_eq!(game.view(Viewer::Onlooker).players[1].fields[0].text, "1 and 1");
}

#[test]
fn the_board_and_the_reasons_follow_a_changed_mark() {
    assert_eq!(game("changed-marks", Driver::Human, 0, &[]).view(Viewer::Onlooker).marks, []);
    let mut game = game("changed-marks", Driver::Human, 0, &[("wet", 1)]);
    let track = game.track().unwrap().clone();
    let signs = game.view(Viewer::Onlooker).marks.into_iter().map(|change| match (change.on, change.value) {
        (MarkedThing::Square(square), Some(MarkValue::Number(limit))) => {
            format!("{} {limit}", track.square_name(square))
        }
        other => panic!("{other:?}"),
    });
    assert_eq!(signs.collect::<Vec<_>>(), ["Turn 1:3a 4", "Turn 1:2b 3", "Turn 2:2a 4", "Turn 2:2b 4"]);

    // From the grid, 4 and 6 lead to the end of the straight. A 4 would pass the dry limit of 4, but not the wet one.
    told(&mut game, &["4", "6"]);
    assert_eq!(told(&mut game, &["4"]), ["Red moves 1 to Turn 1:1b."]);
}

#[test]
fn a_straight_line_gives_the_rule_that_ends_it_as_its_reason() {
    let mut game =
        crate::table::start(&crate::table::built_in("vector-race"), &setup(2, Driver::Human, 0, &[]));
    while game.status() == Status::Chance {
        game.roll().unwrap();
    }
    let forbidden = game.forbidden();
    let reasons: Vec<_> = forbidden.iter().map(|option| (&*option.label, &*option.reasons[0].rule)).collect();
    assert_eq!(reasons, [("n20", "no_sharing")]);
}
