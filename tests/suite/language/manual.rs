//! Runs the `rules` code blocks of the manual.
//!
//! A block that does not begin with `language` goes on the end of the last one that does.

use crate::table::{assert_examples_pass, try_rules};

fn run(page: &str) -> usize {
    let mut files: Vec<String> = Vec::new();
    for block in page.split("```rules\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
        match files.last_mut() {
            Some(file) if !block.starts_with("language") => *file += block,
            _ => files.push(block.to_owned()),
        }
    }
    for file in &files {
        let rules = try_rules(file).unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(rules.warnings(), []);
        if file.contains("\nexample ") {
            assert_examples_pass(&rules);
        }
        let setup = crate::table::setup(rules.usual_players(), chicane::Driver::Quick, 1, &[]);
        assert!(crate::table::play_out(crate::table::start(&rules, &setup)).moves_made() > 0);
    }
    files.len()
}

#[test]
fn the_reference() {
    assert_eq!(run(include_str!("../../../docs/language.md")), 4);
}

#[test]
fn the_cookbook() {
    let page = include_str!("../../../docs/cookbook.md");
    assert_eq!(run(page), 6);
    assert!(page.split("```rules\n").skip(1).all(|recipe| recipe.contains("\nexample ")));
}

#[test]
fn the_readme() {
    assert_eq!(run(include_str!("../../../README.md")), 1);
}
