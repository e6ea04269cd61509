//! People's saves beside the bots' games, in a game whose every figure follows from the choices.

use std::fs;
use std::sync::Arc;

use chicane::playtest::{
    Measure, People, Report, SaveFile, Saves, Unfit, Version, to_html, to_json, to_text,
};
use chicane::{Action, Command, Driver, Game, Match, Setup, Status};
use serde_json::{Value, json};

use super::{DASH, LOOP, play, rules_text, version, version_of};
use crate::command::chicane;

const PERSON: Driver = Driver::Human;
const BOT: Driver = Driver::Random;

/// Whoever first says "now" wins, unless it comes to the last round.
const NERVE: &str = r#"
option limit = 20 from 1 to 50
table Call {
  | name |
  | wait |
  | now  |
}
action round {
  for player in players { turn(player) }
  if round_number == limit { end }
}
action turn(player) {
  player chooses call from Call
  if call == now { win player }
}
"#;

/// They wait for so many turns, and then the next says "now". Bots are played by hand too, since a save cannot tell.
fn played(version: &Version, drivers: &[Driver], seed: u64, waits: usize) -> Game {
    let mut setup = Setup::new(drivers.len(), PERSON);
    setup.seats.iter_mut().zip(drivers).for_each(|(seat, driver)| seat.driver = *driver);
    setup.seats[0].name = "<Ann>".to_owned();
    setup.settings = version.program.setup().settings.clone();
    setup.seed = seed;
    let mut game = Game::new(version.program.rules(), version.program.track().cloned(), &setup).unwrap();
    (0..waits).for_each(|_| game.choose(0).unwrap());
    game.choose(1).unwrap();
    game
}

fn beside_bots(tested: &Version, saves: impl IntoIterator<Item = String>) -> Report {
    let mut all = Saves::default();
    for (text, letter) in saves.into_iter().zip('a'..) {
        all.add(SaveFile { name: format!("<{letter}>"), text: Ok(text) }, &tested.program);
    }
    let mut report = play(std::slice::from_ref(tested), 400, 1).remove(0);
    report.people = Some(People::of(all, &tested.program));
    report
}

fn reasons(report: &Report) -> Vec<(Unfit, &str)> {
    report.people.as_ref().unwrap().left_out.iter().map(|it| (it.reason, &*it.text)).collect()
}

#[test]
fn people_s_figures_have_wide_intervals_and_few_games_show_no_difference() {
    let nerve = version(NERVE, None, 2);
    // The first seat wins in rounds 1 and 2, and the second in round 3.
    let report = beside_bots(&nerve, [0, 2, 5].map(|waits| played(&nerve, &[PERSON; 2], 1, waits).save()));
    let alone = &report.people.as_ref().unwrap().alone;
    let (rounds, wins) = (alone.figure(Measure::Rounds).unwrap(), alone.figure(Measure::Seat(0)).unwrap());
    assert_eq!((rounds.value, rounds.high), (2.0, f64::INFINITY));
    // Wilson's interval for 2 of 3.
    assert_eq!(
        [wins.value, wins.low, wins.high].map(|share| (1000.0 * share).round()),
        [667.0, 208.0, 939.0]
    );
    let text = to_text(&[report]);
    for part in
        ["3 games with a person in every seat. With so few", "too few games", "No figure clearly differs"]
    {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn a_large_difference_is_clear() {
    let nerve = version(NERVE, None, 2);
    // Random bots take 4/3 rounds. These games take 10 to 12, and each seat wins three.
    let report = beside_bots(&nerve, (18..24).map(|waits| played(&nerve, &[PERSON; 2], 1, waits).save()));
    let differences = report.people_beside().unwrap().differences();
    assert!(differences[0].starts_with("Rounds: 11.0 for people alone, and 1."), "{differences:?}");
    assert!(differences[1].starts_with("Decisions: 21.5") && differences.len() == 2, "{differences:?}");
}

#[test]
fn games_that_agree_by_luck_are_no_difference() {
    let nerve = version(NERVE, None, 2);
    // Five games of one round have no spread at all, but the bots would play five such one time in four.
    let report =
        beside_bots(&nerve, (0..5).map(|seed| played(&nerve, &[PERSON; 2], seed, seed as usize % 2).save()));
    assert_eq!(report.people_beside().unwrap().differences(), [""; 0]);
}

#[test]
fn people_s_seats_are_told_from_bots_at_a_mixed_table() {
    let nerve = version(NERVE, None, 3);
    let games = [
        played(&nerve, &[PERSON, BOT, BOT], 1, 3),
        played(&nerve, &[BOT, PERSON, PERSON], 1, 2),
        played(&nerve, &[Driver::Quick, PERSON, BOT], 1, 5),
    ];
    let report = beside_bots(&nerve, games.map(|game| game.save()));
    let json: Value = serde_json::from_str(&to_json(&[report])).unwrap();
    let people = &json["people"];
    assert_eq!([&people["games"], &people["alone"]["games"], &people["with_bots"]["games"]], [3, 0, 3]);
    let wins =
        |driver: &str| ["seats", "win_rate"].map(|key| people["with_bots"]["wins"][driver][key].clone());
    assert_eq!(wins("human"), [json!(4), json!(0.5)]);
    assert_eq!(wins("random"), [json!(4), json!(0.25)]);
    assert_eq!(wins("quick"), [json!(1), json!(0.0)]);
    // People waited once, once and twice, and the bots' six waits and one call are not theirs.
    assert_eq!(people["choices"], json!({ "call in turn": { "wait": 4, "now": 2 } }));
    assert_eq!(people["alone"]["seats"], json!([]));
}

#[test]
fn each_save_that_is_left_out_has_its_reason() {
    let nerve = version(NERVE, None, 2);
    let save = |version: &Version, drivers: &[Driver]| played(version, drivers, 1, 3).save();
    let good = save(&nerve, &[PERSON; 2]);
    let mut unfinished = played(&nerve, &[PERSON; 2], 2, 3);
    unfinished.go_to(2);
    let saves = [
        good.clone(),
        good.clone(),
        good[..good.len() - 5].to_owned(),
        "a letter".to_owned(),
        unfinished.save(),
        save(&nerve, &[BOT; 2]),
        save(&nerve, &[PERSON; 3]),
        save(&nerve.sweep("limit", &[9]).unwrap()[0], &[PERSON; 2]),
        save(&version(&NERVE.replace("== limit", "> limit"), None, 2), &[PERSON; 2]),
        save(
            &version_of(&(rules_text(NERVE).replace("Trial", "Dare") + "die d6 = 1 to 6"), None, 2),
            &[PERSON; 2],
        ),
    ];
    let report = beside_bots(&nerve, saves);
    assert_eq!(
        reasons(&report),
        [
            (Unfit::Repeated, "it is the same game as <a>"),
            (Unfit::Damaged, "this saved game is damaged: move 4 cannot be made"),
            (Unfit::Damaged, "`<d>` is not a saved game"),
            (Unfit::Unfinished, "it is not finished"),
            (Unfit::NoPeople, "only bots played it"),
            (Unfit::OtherPlayers, "it had 3 players, not 2"),
            (Unfit::OtherOptions, "it had limit=9"),
            (Unfit::OtherRules, "it was played by another version of the rules"),
            (Unfit::OtherRules, "it is a game of Dare"),
        ]
    );
    let page = to_html(&[report]);
    assert!(page.contains("1 game with a person in every seat. 9 more are left out."));
    assert!(page.contains("<li>&lt;b&gt;: it is the same game as &lt;a&gt;</li>") && !page.contains("<b>:"));
}

#[test]
fn comments_examples_and_a_new_figure_leave_the_rules_the_same() {
    let save = played(&version(NERVE, None, 2), &[PERSON; 2], 1, 4).save();
    let edited = NERVE.replace("{ end }", "{\n    end  # a draw\n  }")
        + "figure twice = 2 * round_number \"Twice the rounds\"\nexample \"Kept\" {\n  expect true\n}\n";
    let report = beside_bots(&version(&edited, None, 2), [save]);
    assert_eq!(reasons(&report), []);
    let json: Value = serde_json::from_str(&to_json(&[report])).unwrap();
    assert_eq!(json["people"]["alone"]["figures"]["twice"]["mean"], 6.0);
}

#[test]
fn each_race_of_a_championship_counts_for_its_own_track() {
    let dash = version(DASH, Some(LOOP), 1);
    let tracks =
        [LOOP.replace("name = \"Loop\"\n[", "name = \"Renamed\" # drawn anew\n["), LOOP.replace("20", "21")];
    let tracks = tracks.map(|text| Arc::new(crate::track::track(&text)));
    let mut season = Match::new(dash.program.rules(), tracks, &Setup::new(1, PERSON)).unwrap();
    season.play_on().unwrap();
    season.apply(Command::by_host(Action::NextRace)).unwrap();
    season.play_on().unwrap();
    assert_eq!(season.game().status(), Status::Over);
    let report = beside_bots(&dash, [season.save()]);
    assert_eq!(report.people.as_ref().unwrap().alone.names, ["<a>, race 1"]);
    assert_eq!(reasons(&report), [(Unfit::OtherTrack, "it was played on another version of the track")]);
}

#[test]
fn the_command_plays_as_most_of_the_saves_were_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("nerve.rules"), rules_text(NERVE)).unwrap();
    ["night", "empty"].iter().for_each(|name| fs::create_dir(path(name)).unwrap());
    let short = version(NERVE, None, 2).sweep("limit", &[9]).unwrap().remove(0);
    for (name, seats, waits) in [("a", 3, 1), ("b", 3, 4), ("c", 2, 0)] {
        let save = played(&short, &vec![PERSON; seats], 1, waits).save();
        fs::write(path(&format!("night/{name}.chicane")), save).unwrap();
    }
    let run = |more: &str| {
        chicane(folder.path(), &format!("simulate nerve.rules --games 20 --seats random {more}"), "")
    };
    let ran = run("--html page.html --saves night");
    assert!(
        ran.status == 0 && ran.err.contains("as most of the saves were: 3 players and limit=9"),
        "{}",
        ran.err
    );
    assert!(
        ran.out.contains("People alone, in 2 games")
            && ran.out.contains("c.chicane: it had 2 players, not 3")
    );
    assert!(fs::read_to_string(path("page.html")).unwrap().contains("<h2>People alone, in 2 games</h2>"));
    let json: Value = serde_json::from_str(&run("--json --players 2 --saves night/c.chicane").out).unwrap();
    assert_eq!(json["people"]["left_out"][0]["reason"], "other_options");
    assert!(run("--saves empty").err.contains("there is no saved game in `empty`"));
    assert!(run("--saves nowhere").err.contains("cannot read `nowhere`"));
    assert_eq!(run("--html night/a.chicane --saves night").status, 2, "a save is never written over");
}
