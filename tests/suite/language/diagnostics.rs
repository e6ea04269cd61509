//! Each message that a rules file can earn, as a snapshot of the source and what is said about it.

use chicane::limits::Budgets;
use chicane::record::examples::run_examples;
use chicane::{Bots, BuiltIns, Driver, Game, Setup};

use crate::table::{step, try_rules};

/// The cases are a text file, so that they read as an author would type them.
const CASES: &str = include_str!("diagnostics.txt");

/// Stands before a case that does not begin a file of its own.
const PRELUDE: &str = "\
language 1
game \"Test\"
players 2
track \"test-oval\"
mark limit: number
die d6 = 1 to 6
table Card {
  | name | speed | copies |
  | five | 5     | 2      |
}
hidden pile deck of Card by copies
player { secret pile hand of Card }
state { heat = 0 }
piece car { tyres = 8 }
action setup { for car in cars { place car on grid } }
action round { for car in race_order { turn(car) } }
";

#[test]
fn each_diagnostic_reads_as_its_snapshot() {
    for case in CASES.split("\n=== ").skip(1) {
        let (name, text) = case.split_once('\n').unwrap();
        let file = match text.strip_prefix("FILE\n") {
            Some(whole) => whole.to_owned(),
            None if text.contains("action turn") => format!("{PRELUDE}{text}"),
            None => format!("{PRELUDE}action turn(car) {{ end }}\n{text}"),
        };
        let said = complaints(&file);
        assert!(!said.is_empty(), "nothing is said about `{name}`");
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, format!("{}\n\n{said}", text.trim_start_matches("FILE\n").trim_end()));
        });
    }
}

/// What the first stage that objects has to say: checking, the examples, or a game.
pub fn complaints(file: &str) -> String {
    complaints_within(file, Budgets::default())
}

pub fn complaints_within(file: &str, budgets: Budgets) -> String {
    let rules = match try_rules(file) {
        Ok(rules) => rules.with_budgets(budgets),
        Err(errors) => return errors.to_string(),
    };
    let mut said: Vec<String> = rules.warnings().iter().map(ToString::to_string).collect();
    let examples = run_examples(&rules, &BuiltIns);
    said.extend(examples.iter().filter_map(|result| Some(result.failure.as_ref()?.to_string())));
    if examples.is_empty() {
        let setup = Setup::new(rules.usual_players(), Driver::Random);
        let played = rules
            .default_track(&BuiltIns)
            .and_then(|track| Game::new(&rules, track, &setup))
            .and_then(|mut game| {
                while step(&mut game, &mut Bots::default())? {}
                Ok(())
            });
        said.extend(played.err().map(|errors| errors.to_string()));
    }
    said.join("\n\n")
}
