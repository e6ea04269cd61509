//! An `optional rule` switches whatever follows it in its paragraph.

use chicane::{BuiltIns, Driver, Game, Rules, Source};

use crate::table::{assert_examples_pass, play_out, setup, start, try_rules};

fn variant(language: i32, body: &str) -> String {
    format!("language {language}\ngame \"Sprint Cup\" extends \"sprint-cup\"\n{body}")
}

fn loaded(text: &str) -> Rules {
    try_rules(text).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Without the lines that name the settings, which come before the first round.
fn race(rules: &Rules, settings: &[(&str, i32)]) -> String {
    let settings = [&[("laps", 1)], settings].concat();
    let transcript = play_out(start(rules, &setup(3, Driver::Random, 4, &settings))).transcript();
    transcript[transcript.find("Round 1").unwrap()..].to_owned()
}

const RAIN: &str = "extend route drive {\n  each step { if step.to has limit { wear += 1 } }\n}\n";

#[test]
fn off_it_is_the_base_game_and_on_it_is_the_variant() {
    let base = race(&loaded(&variant(2, "")), &[]);
    for change in [
        RAIN,
        "replace die d6 = 1 to 3",
        "drop rule no_sharing",
        "extend table Gear {\n| name | bonus |\n| crawl | -1 |\n}",
        "extend piece car { replace tyres = 1 \"Tyres\" }",
        "replace action setup { for car in reversed(cars) { place car on grid } }",
        "replace rule pit_gear \"Low gear only\" forbids gear in turn when gear != low",
        "race_order by lowest car.distance",
    ] {
        let always = race(&loaded(&variant(2, change)), &[]);
        let rules =
            loaded(&variant(2, &format!("optional rule house \"A house rule\"\n# It is this:\n{change}")));
        assert_eq!(rules.warnings(), []);
        assert!(
            always != base && race(&rules, &[]) == base && race(&rules, &[("house", 1)]) == always,
            "{change}"
        );
    }
}

#[test]
fn an_empty_line_ends_the_house_rule() {
    let rule = "optional rule house \"A house rule\"\nafter round { say \"Hello\" }\n";
    let always = race(&loaded(&variant(2, RAIN)), &[]);
    for line_end in ["\n", "\r\n", "\r"] {
        let text = |gap| variant(2, &format!("{rule}{gap}{RAIN}")).replace('\n', line_end);
        assert!(race(&loaded(&text(" \n")), &[]) == always && race(&loaded(&text("")), &[]) != always);
    }
}

#[test]
fn in_language_1_it_always_holds_and_a_warning_says_so() {
    let rules = loaded(&variant(1, &format!("optional rule rain \"Rain\"\n{RAIN}")));
    assert_eq!(race(&rules, &[]), race(&loaded(&variant(1, RAIN)), &[]));
    let says_so =
        |warning: &chicane::Diagnostic| warning.message.contains("even when the house rule `rain` is off");
    assert!(rules.warnings().iter().any(says_so));
}

const FUEL: &str = "optional rule thirst \"A turn burns 1 fuel\"
after turn { car.fuel -= 1 }
extend piece car { fuel = 20 \"Fuel\" }
";

#[test]
fn examples_saves_and_the_outline_follow_the_switch() {
    let examples = "
example \"On\" { players 1; given thirst = true; rolls 1; picks low, \"Main straight:1b\"; expect car1.fuel == 19 }
example \"Off\" { players 1; expect car1.tyres == 8 }";
    let rules = loaded(&variant(2, &format!("{FUEL}{examples}")));
    assert_examples_pass(&rules);
    let results = chicane::record::examples::run_examples(&rules, &BuiltIns);
    assert_eq!(results.iter().map(|result| &*result.title).collect::<Vec<_>>(), ["On", "Off"]);
    assert!(rules.outline().iter().flat_map(|action| &action.hooks).any(|hook| hook.rule.name == "thirst"));

    let game = play_out(start(&rules, &setup(2, Driver::Random, 1, &[("laps", 1), ("thirst", 1)])));
    let (opened, _) = Game::load(&Source::new("saved", game.save())).unwrap();
    assert!(game.transcript().contains("uel") && opened.transcript() == game.transcript());
    // A game's own rules can be set up afresh, with the house rule off.
    assert!(!race(game.rules(), &[]).contains("uel"));
}

#[test]
fn what_cannot_work_is_refused_with_its_cause() {
    let refusal = |body: &str| try_rules(&variant(2, body)).unwrap_err().to_string();
    let uses_it =
        refusal(&format!("{FUEL}\nrule dry \"Dry\" after turn when car.fuel == 0 {{ retire car }}"));
    assert!(uses_it.contains("has no `fuel`") && uses_it.contains("with `thirst` off"), "{uses_it}");
    assert!(
        refusal("optional rule short \"Short\"\nreplace option laps = 1").contains("chosen before a game")
    );
}

#[test]
fn a_variant_that_drops_or_replaces_the_rule_takes_all_of_it_away() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("fuel.rules"), variant(2, FUEL)).unwrap();
    for change in ["drop rule thirst", "replace rule thirst \"Nothing\" after round { say \"Dry\" }"] {
        let text =
            format!("language 2\ngame \"G\" extends \"fuel\"\n{change}\nextend piece car {{ fuel = 1 }}");
        let rules =
            Rules::load(Source::at_path(&folder.path().join("g.rules"), text), &chicane::Disk).unwrap();
        assert_eq!(race(&rules, &[]).contains("Dry"), change.starts_with("replace"));
    }
}
