//! The rules language: what it means, and what it says when something is wrong.

mod companions;
mod constructs;
mod corrections;
mod diagnostics;
mod formatting;
mod house_rules;
mod index;
mod limits;
mod manual;
mod mistakes;
mod parsing;
mod recipes;
mod spelling;

use chicane::{Disk, Rules};

/// Each file in `tests/rules` tries one part of the language with examples of its own.
#[test]
fn the_language_means_what_its_examples_say() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules");
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() > 5);
    for path in files.iter().filter(|path| path.extension().is_some_and(|ending| ending == "rules")) {
        let rules = Rules::open(path.to_str().unwrap(), &Disk).unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(rules.warnings(), []);
        let results = chicane::record::examples::run_examples(&rules, &Disk);
        assert!(!results.is_empty());
        let failures: Vec<String> =
            results.iter().filter_map(|result| Some(result.failure.as_ref()?.to_string())).collect();
        assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    }
}
