//! The ready-made rules do what they say, and suit every game that offers them.

use std::sync::Arc;

use chicane::files::built_in_names;
use chicane::recipes::{NewMark, Recipe, Recipes};
use chicane::record::examples::run_examples;
use chicane::{BuiltIns, Diagnostic, FileKind, Rules, Shelf, Source};

use crate::table::{built_in, rules_from, try_rules};

fn oil() -> NewMark {
    NewMark { label: "Oil".to_owned(), colour: "black".to_owned(), style: "dot".to_owned() }
}

/// Each rule and each mark that the game is offered, with its lines.
fn offered(rules: &Rules) -> Vec<(&'static Recipe, String)> {
    let recipes = Recipes::new(rules);
    let rules = recipes
        .rules()
        .into_iter()
        .map(|recipe| (recipe, recipes.write_rule(recipe, &recipe.defaults(), false, 2)));
    let marks = recipes
        .effects()
        .into_iter()
        .map(|effect| (effect, recipes.write_mark(&oil(), effect, &effect.defaults()).unwrap()));
    rules.chain(marks).collect()
}

fn variant(base: &str, lines: &str) -> String {
    format!("language 2\ngame \"Variant\" extends \"{base}\"\n\n{lines}")
}

/// Test Oval, with oil across the fourth row of the back straight and on the limits of Turn 2.
struct Oily;

impl Shelf for Oily {
    fn find(&self, kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        let text = BuiltIns
            .find(kind, name, from)?
            .text()
            .replace("squares = 14\n", "squares = 14\nat.4 = { oil = true }\n");
        Ok(Source::new("oily.toml", text.replace("at.2 = { limit = 5", "at.2 = { oil = true, limit = 5")))
    }
}

/// In Sprint Cup, low gear moves what the die shows. `B` is the back straight; Turn 2 has a limit of 5 in its second row.
const EFFECTS: &[(&str, &str)] = &[
    (
        "Rain",
        r#"players 1; given car1.square = "B:12a"; rolls 5; picks low, "Turn 2:3a"; expect car1.tyres == 7"#,
    ),
    (
        "Showers",
        r#"players 1; given car1.square = "B:7a"; rolls 5, 2, 5, 3; picks low, "B:12a", low, "Turn 2:3a"
           expect car1.tyres == 7 and not raining"#,
    ),
    (
        "Slipstream",
        r#"players 2; given car1.square = "B:1a", car1.laps = 1, car2.square = "B:2a"
           rolls 3, 3; picks low, "B:5b", low; expect car2.square == "B:5a""#,
    ),
    (
        "Headwind",
        r#"players 2; given car1.square = "B:6a", car2.square = "B:1a"
           rolls 3, 3; picks low, "B:8a", low, "B:4a"; expect round_number == 2"#,
    ),
    (
        "Catch-up",
        r#"players 2; given car1.square = "B:6a", car2.square = "B:1a"
           rolls 3, 3; picks low, "B:9a", low, "B:6a"; expect round_number == 2"#,
    ),
    (
        "Handicap",
        r#"players 2; given car1.square = "B:1a", car2.square = "B:6a"
           rolls 3, 3; picks low, "B:9a", low, "B:3a"; expect round_number == 2"#,
    ),
    (
        "Fuel",
        r#"players 1; given car1.square = "B:1a", car1.fuel = 3; rolls 4, 6; picks low, "B:5a", low, "B:7a"
           expect car1.fuel == 0
           given car1.square = "Pit lane:3a"; rolls 6; picks low; expect car1.fuel == 80"#,
    ),
    (
        "Boosts",
        r#"players 1; given car1.square = "B:1a"; rolls 3; picks low, "Boost", "B:6a"; expect car1.boosts == 2"#,
    ),
    (
        "Breakdowns",
        r#"players 1; given car1.square = "B:1a"; rolls 3, 1; picks low, "B:4a"; expect round_number == 3"#,
    ),
    (
        "Careful start",
        r#"players 1; given car1.square = "B:1a", round_number = 2
           rolls 6, 6; picks low, "B:4a", low, "B:10a"; expect round_number == 4"#,
    ),
    (
        "Elimination",
        r#"players 2; given car1.square = "B:6a", car2.square = "B:1a", round_number = 5
           rolls 3, 3; picks low, "B:9a", low, "B:4a"; expect race_order == [car1]"#,
    ),
    (
        "Time limit",
        r#"players 2; given car1.square = "B:1a", car2.square = "B:6a", round_number = 15
           rolls 3, 3; picks low, "B:9a", low, "B:4a"; expect winner == player2"#,
    ),
    (
        "Costs a turn",
        r#"players 1; given car1.square = "B:1a"; rolls 3; picks low, "B:4a"; expect round_number == 3"#,
    ),
    (
        "Lengthens the next move",
        r#"players 1; given car1.square = "B:4a"; rolls 3; picks low; expect allowed "B:9a""#,
    ),
    (
        "Shortens the next move",
        r#"players 1; given car1.square = "B:4a"; rolls 3; picks low; expect allowed "B:5a""#,
    ),
    (
        "Lowers the limit",
        r#"players 1; given car1.square = "B:12a"; rolls 5; picks low, "Turn 2:3a"
           expect car1.tyres == 7 and min(squares.limit) == 4"#,
    ),
    ("Ends the move", r#"players 1; given car1.square = "B:1a"; rolls 6; picks low; expect allowed "B:4a""#),
    (
        "Cannot be entered",
        r#"players 1; given car1.square = "B:1a"; rolls 6; picks low; expect allowed "B:3a""#,
    ),
    ("Nothing yet", r#"players 1; given car1.square = "B:4a"; expect car1.square has oil"#),
];

#[test]
fn each_recipe_does_what_it_says() {
    let offered = offered(&built_in("sprint-cup"));
    assert_eq!(offered.len(), EFFECTS.len());
    for ((recipe, lines), (title, example)) in offered.iter().zip(EFFECTS) {
        assert_eq!(recipe.title, *title);
        let text = variant(
            "sprint-cup",
            &format!("{lines}\nexample \"It\" {{ {} }}", example.replace("B:", "Back straight:")),
        );
        let rules = try_rules(&text).unwrap_or_else(|errors| panic!("{errors}"));
        if let Some(failure) = &run_examples(&rules, &Oily)[0].failure {
            panic!("{title}: {failure}");
        }
    }
}

/// The slow tier plays each of them alone.
#[test]
fn every_game_takes_all_that_it_is_offered_as_tidy_lines() {
    for name in built_in_names(FileKind::Rules) {
        let base = built_in(name);
        let recipes = Recipes::new(&base);
        let rules = recipes
            .rules()
            .into_iter()
            .map(|recipe| recipes.write_rule(recipe, &recipe.defaults(), false, 2));
        let marks = (1..).zip(recipes.effects()).map(|(number, effect)| {
            recipes
                .write_mark(&NewMark { label: format!("Oil {number}"), ..oil() }, effect, &effect.defaults())
                .unwrap()
        });
        let text = variant(name, &rules.chain(marks).collect::<Vec<_>>().join("\n"));
        assert_eq!(try_rules(&text).unwrap_or_else(|errors| panic!("{name}: {errors}")).warnings(), []);
        assert_eq!(chicane::syntax::format(&Source::new(name, &*text)).unwrap().trim_end(), text.trim_end());
    }
}

#[test]
fn a_game_is_offered_only_what_fits_it() {
    let offers =
        |game: &str, title: &str| offered(&built_in(game)).iter().any(|(recipe, _)| recipe.title == title);
    assert!(offers("gear-race", "Rain") && offers("trajectory", "Rain") && !offers("motogp", "Rain"));
    assert!(
        offers("cycling", "Slipstream")
            && offers("two-tanks", "Boosts")
            && !offers("two-tanks", "Slipstream")
    );
    assert_eq!(offered(&built_in("pig")).len(), 0);
}

#[test]
fn the_lines_use_the_names_and_units_of_the_game_and_clash_with_none() {
    let rules = rules_from(
        "players 1\ntrack \"test-oval\"\nunit knots = 5 \"kn\"\nmark höchst: number, means limit, as knots\n\
         piece goose, plural geese { fuel = 1 }\ndefine rain = 0\naction round { for g in geese { hop(g, 3) } }\n\
         action hop(bird, n) { bird chooses line from flight(bird, n); move bird along line }\n\
         route flight(who, far) { steps far }",
    );
    let lines =
        |title: &str| offered(&rules).into_iter().find(|(recipe, _)| recipe.title == title).unwrap().1;
    assert_eq!(
        lines("Rain"),
        "rule rain_2 \"Rain lowers every limit by 5 kn\"\nchanges höchst to höchst - 1\n"
    );
    assert!(lines("Fuel").contains("extend piece goose { fuel_2 = 80"));
    assert!(lines("Fuel").contains("changes n in hop to 2 when bird.fuel_2 == 0 and n > 2"));
}

#[test]
fn a_house_rule_is_off_until_it_is_set_in_either_language() {
    let recipes = Recipes::new(&built_in("sprint-cup"));
    let fuel = recipes.rules().into_iter().find(|recipe| recipe.title == "Fuel").unwrap();
    for language in [1, 2] {
        let text = variant("sprint-cup", &recipes.write_rule(fuel, &[9, 1], true, language));
        let rules = try_rules(&text.replace("language 2", &format!("language {language}"))).unwrap();
        assert_eq!(rules.warnings(), []);
        assert!(rules.settings().iter().any(|setting| setting.name == "thirst" && setting.is_house_rule));
    }
}

#[test]
fn any_words_make_a_mark_or_are_told_why_not() {
    let recipes = Recipes::new(&built_in("sprint-cup"));
    for (label, name) in [
        ("Deep sand!", "deep_sand"),
        (" Öl {\"so\"} <mark> \\", "öl_so_mark"),
        ("Lane", "lane_2"),
        ("If", "if_2"),
    ] {
        assert_eq!(recipes.name_mark(label).unwrap(), name);
        let effect = recipes.effects()[0];
        let lines = recipes
            .write_mark(&NewMark { label: label.to_owned(), ..oil() }, effect, &effect.defaults())
            .unwrap();
        let rules = try_rules(&variant("sprint-cup", &lines)).unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(rules.marks().last().unwrap().label, label.trim());
    }
    assert!(["", "3 ways", "?!", "Pit lane"].iter().all(|label| recipes.name_mark(label).is_err()));
}
