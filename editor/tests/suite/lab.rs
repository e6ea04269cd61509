//! The Lab view, and the live playtest in Draw.

use chicane::files::FileKind;
use chicane::playtest::{Measure, Report, Subject};
use chicane::{BuiltIns, Driver, Game, Rules, Setup, Source};
use chicane_editor::command::{Command, Origin, View};
use egui_kittest::kittest::Queryable;

use crate::session::{GAME, OVAL, Session};

/// Two cars on the plain oval, in the Lab.
fn in_the_lab(game: &str) -> Session {
    let mut session = Session::with(&[("cup.rules", game), ("track.toml", OVAL)]);
    session.press("Lab");
    session
}

fn results(session: &mut Session) -> Vec<Report> {
    session.wait_until("the playtest", |session| !session.editor().lab.is_running());
    session.editor().lab.reports().to_vec()
}

fn pick(session: &mut Session, list: &str, option: &str) {
    session.press(list);
    session.press(option);
}

fn save_the_page(session: &mut Session) {
    session.press("Save as a web page…");
    session.wait_until("the page", |session| session.shows("Save the report"));
    session.choose_file("report.html");
}

#[test]
fn the_lab_plays_at_once_and_saves_its_report() {
    let mut session = in_the_lab(GAME);
    let report = results(&mut session).remove(0);
    assert_eq!((report.finished(), report.heat_maps[0].subject.clone()), (1000, Subject::Stops));
    assert!(session.shows("1,000 games, 2 trained bots, seed 1") && session.shows("2nd on the grid"));
    pick(&mut session, "Heat map", "Rule flag");
    assert!(session.shows("Most of all on Home:"));
    save_the_page(&mut session);
    assert!(session.read("report.html").contains("<h1>Test Cup at Plain Oval</h1>"));
}

#[test]
fn cancel_keeps_the_results_so_far() {
    let mut session = in_the_lab(GAME);
    results(&mut session);
    pick(&mut session, "Games", "100,000");
    assert!(session.shows("The settings have changed"));
    session.press("Run the playtest");
    session.wait_until("some games", |session| !session.editor().lab.reports().is_empty());
    session.press("Cancel");
    assert!((1..100_000).contains(&results(&mut session)[0].games));
    assert!(session.shows("Starters that finish"));
}

#[test]
fn a_sweep_plays_each_value() {
    let game = GAME.replace("car.laps >= 1", "car.laps >= laps") + "option laps = 1 from 1 to 9 \"Laps\"\n";
    let mut session = in_the_lab(&game);
    results(&mut session);
    pick(&mut session, "Games", "100");
    pick(&mut session, "Compare", "Values of laps");
    session.press("Run the playtest");
    let reports = results(&mut session);
    assert_eq!(
        reports.iter().map(|report| &*report.label).collect::<Vec<_>>(),
        ["laps=1", "laps=2", "laps=3"]
    );
    assert!(reports.iter().map(|report| report.figure(Measure::Rounds).unwrap().estimate.value).is_sorted());
    assert!(session.shows("BY LAPS"));
}

#[test]
fn an_edit_is_compared_with_what_came_before() {
    let mut session = in_the_lab(GAME);
    results(&mut session);
    let faster = GAME.replace("d6 + 3", "d6 + 9");
    session.harness.state_mut().workshop.game.document.change("Speed up", &faster);
    session.wait(2.0);
    assert!(session.shows("The rules or the track have changed"));
    pick(&mut session, "Games", "100");
    pick(&mut session, "Compare", "Before the last change");
    session.press("Run the playtest");
    assert!(results(&mut session)[1].figure(Measure::Rounds).unwrap().difference.unwrap().high < -2.0);
    assert!(session.shows("(Before) to"));
}

#[test]
fn a_failed_game_is_listed_and_opens_at_the_table() {
    let mut session = in_the_lab(&GAME.replace("roll d6 + 3", "round_down(30 / (roll d6 - 1))"));
    let report = results(&mut session).remove(0);
    assert!(session.shows("ran into a fault") && session.shows("This divides by zero"));
    session.harness.get_all_by_label_contains("Ran into a fault").next().unwrap().click_accesskit();
    session.settle();
    assert_eq!(session.editor().view, View::Play);
    assert_eq!(session.editor().table.game().unwrap().setup().seed, report.seed_of_game(report.faulted[0]));
}

#[test]
fn a_hopeless_playtest_is_given_up() {
    let mut session = in_the_lab("language 1\ngame \"Endless\"\nplayers 2\naction round { repeat { } }\n");
    assert_eq!(results(&mut session)[0].games, 10);
    assert!(session.shows("No game finishes, so it gave up after 10 games."));
}

/// It takes as many rounds as its option says.
const TIMED: &str = "language 1\ngame \"Timed\"\nplayers 2\noption length = 3 from 1 to 20  # rounds\n\
    action round { if round_number == length { win first(players) } }\n";

#[test]
fn a_variant_is_compared_with_its_base() {
    let mine = "language 1\ngame \"Mine\" extends \"timed\"\nreplace option length = 5 from 1 to 20\n";
    let mut session = Session::with(&[("timed.rules", TIMED), ("mine.rules", mine)]);
    session.press("Lab");
    results(&mut session);
    pick(&mut session, "Compare", "The game that it extends");
    session.press("Run the playtest");
    assert_eq!(results(&mut session)[1].figure(Measure::Rounds).unwrap().difference.unwrap().value, 2.0);
}

#[test]
fn any_file_of_mine_can_be_compared_with() {
    let mut session = in_the_lab(TIMED);
    std::fs::write(session.path("longer.rules"), TIMED.replace("length = 3", "length = 7")).unwrap();
    results(&mut session);
    session.press("Compare with a file…");
    session.choose_file("longer.rules");
    session.press("Run the playtest");
    assert_eq!(results(&mut session)[1].figure(Measure::Rounds).unwrap().difference.unwrap().value, -4.0);
}

#[test]
fn people_s_saves_stand_beside_the_bots_games() {
    let mut session = in_the_lab(TIMED);
    let rules = Rules::load(Source::new("timed.rules", TIMED), &BuiltIns).unwrap();
    for (name, length) in [("a", 5), ("b", 5), ("c", 3)] {
        let mut setup = Setup::new(2, Driver::Human);
        setup.settings.insert("length".to_owned(), length);
        setup.seed = name.as_bytes()[0].into();
        let save = Game::new(&rules, None, &setup).unwrap().save();
        std::fs::write(session.path(&format!("{name}.chicane")), save).unwrap();
    }
    results(&mut session);
    session.press("Add people's saves…");
    session.choose_file("b.chicane");
    session.wait_until("the saves", |session| session.shows("1 game with a person in every seat. 2 more"));
    session.press("Test it as most of them were played");
    session.wait_until("the saves again", |session| session.shows("PEOPLE ALONE, IN 2 GAMES"));
    session.press("Saves that are left out");
    assert!(session.shows("c.chicane: it had length=3"));
    results(&mut session);
    save_the_page(&mut session);
    assert!(session.read("report.html").contains("<h2>People alone, in 2 games</h2>"));
    session.press("Leave the saves out");
    assert!(!session.shows("People's games"));
}

#[test]
fn balancing_is_applied_as_one_step_of_undo() {
    let mut session = in_the_lab(&TIMED.replace("== length", "== length + 6"));
    results(&mut session);
    session.press("Balance");
    session.press("length");
    // The aim begins around the figure as it is: 8 to 10 rounds. Then the game grows to 11.
    session.press("Rounds");
    let longer = TIMED.replace("== length", "== length + 8");
    session.harness.state_mut().workshop.game.document.change("Lengthen", &longer);
    session.wait(2.0);
    session.press("Balance it for me");
    session.wait_until("the search", |session| session.editor().lab.balance.answer().is_some());
    session.press("Apply");
    let document = &session.editor().workshop.game.document;
    assert_eq!(document.text(), longer.replace("length = 3", "length = 2"));
    assert_eq!(document.undo_label(), Some("Balance the game"));
    session.press("Undo the change");
    assert_eq!(session.editor().workshop.game.document.text(), longer);
}

#[test]
fn opening_another_game_tests_that() {
    let mut session = in_the_lab(GAME);
    pick(&mut session, "Games", "100");
    session
        .harness
        .state_mut()
        .workshop
        .send(Command::Pick(FileKind::Rules, Origin::BuiltIn("pig".to_owned())));
    session.settle();
    assert_eq!(results(&mut session)[0].title(), "Pig");
    assert!(session.shows("CHOICE OF \"ROLL OR HOLD?\" IN TURN") && !session.shows("Heat map"));
}

#[test]
fn broken_rules_are_not_played() {
    let session = in_the_lab(&GAME.replace("roll d6", "roll d7"));
    assert!(session.shows("cup.rules, line 19: ") && session.editor().lab.reports().is_empty());
}

#[test]
fn the_live_playtest_follows_each_edit() {
    let mut session = Session::drawing(OVAL);
    let squares = |session: &Session| {
        session.editor().draw.live.report().map(|report| report.heat_maps[0].counts.len())
    };
    session.press("Live playtest");
    session.wait_until("the first figures", |session| squares(session) == Some(82));
    session.wait_until("all the games", |session| {
        session.shows("1,000 games of trained bots") && !session.shows("bots…")
    });
    assert!(session.shows("Wins from pole"));
    let longer = OVAL.replacen("squares = 10", "squares = 14", 1);
    session.harness.state_mut().workshop.track.document.change("Lengthen", &longer);
    session.wait_until("fresh figures", |session| squares(session) == Some(90));
    assert!(session.shows("was "), "the figures from before the edit stand beside the new ones");
    session.press("Live playtest");
    assert!(squares(&session).is_none() && !session.shows("Wins from pole"));
}
